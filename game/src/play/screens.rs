//! Play's screens: drawing them in the game or in a host, and what is pressed on them.

use std::path::PathBuf;

use egui::emath::TSTransform;
use notebook::bindings::Action;
use widgets::thumb;

use super::Playing;
use crate::{
    controls::{
        hands,
        thumbs::{Layout, Spot},
    },
    hud::{Offers, Scene},
    outing::cards::{Card, Form, Outcome},
    shell::Destination,
};

impl Playing {
    /// Lets the player choose a tomb from a card, with times kept under `home`.
    pub fn offer_tombs(&mut self, home: PathBuf) {
        self.home = Some(home);
    }

    pub(crate) fn offer(&mut self, offers: Offers) {
        self.hud.offers = offers;
    }

    /// Whether a card, a question or a leaf has the player's attention.
    pub(crate) fn is_asking(&self) -> bool {
        self.hud.is_covering() && !self.is_covered
    }

    pub fn open_the_card(&mut self) {
        let outing = self.outing.as_ref();
        let form = outing.map_or(Form::Side, |outing| {
            Form::of(outing.tomb.header.shape, outing.view)
        });
        if let Some(home) = &self.home {
            self.hud.card = Some(Card::opening(home.clone(), form).over(self.hud.card.take()));
        }
    }

    pub(super) fn press(&mut self, spot: Spot) {
        let hud = &mut self.hud;
        hud.has_more_out = match spot {
            Spot::More => !hud.has_more_out,
            _ => false,
        };
        match (spot, &mut hud.card) {
            (Spot::Notebook, _) => self.wants_notebook = true,
            (Spot::Editor, _) => self.wanted = Some(Destination::BackToEditor),
            (Spot::Do(Action::Tombs), Some(card)) => {
                let outcome = card.put_away();
                self.follow_card(outcome);
            }
            (_, Some(_)) => {}
            (Spot::Do(Action::Tombs), _) if !hud.screens.is_open() => self.open_the_card(),
            (Spot::Do(Action::Leaves), _) => hud.screens.browse(self.performance.world()),
            (Spot::Do(Action::Map), _) => hud.is_map_large ^= true,
            (Spot::Do(action), _) => self.controls.press(action),
            _ => {}
        }
    }

    fn follow_card(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Stay => {}
            Outcome::Close => self.hud.card = None,
            Outcome::Go(destination) => self.wanted = Some(destination),
            Outcome::AnotherTomb => self.open_the_card(),
            Outcome::Press(spot) => self.press(spot),
        }
    }

    /// Paints notes, prompts and screens over the picture in `rect` of a host's own interface. They
    /// are scaled on a layer of their own, so the host's zoom and style stay as they are.
    pub fn hud_ui(&mut self, ui: &mut egui::Ui, rect: egui::Rect) {
        let (ctx, id, unit) = (ui.ctx(), ui.id().with("hud"), thumb::unit(rect.size()));
        let (layer, to_points) = (
            egui::LayerId::new(ui.layer_id().order, id),
            TSTransform::new(rect.min.to_vec2(), unit),
        );
        ctx.set_transform_layer(layer, to_points);
        ctx.set_sublayer(ui.layer_id(), layer);
        let whole = to_points.inverse() * rect;
        let mut ui = egui::Ui::new(
            ctx.clone(),
            id,
            egui::UiBuilder::new().layer_id(layer).max_rect(whole),
        );
        thumb::begin(ctx, hands::take(&mut self.pad));
        self.screen_ui(&mut ui, whole.shrink2(thumb::EDGE));
    }

    /// Over the whole of `ui`, whose points are units.
    pub(crate) fn screen_ui(&mut self, ui: &mut egui::Ui, safe: egui::Rect) {
        let scene = Scene {
            whole: ui.max_rect(),
            safe,
            performance: &self.performance,
            orbit: &self.orbit,
            controls: &self.controls,
            preferences: &self.preferences,
            device: thumb::pad(ui).device,
        };
        self.hud.offers.outside = self.outside.is_some();
        let drawn = self.hud.show(ui, scene);
        let from_points = ui.ctx().layer_transform_from_global(ui.layer_id());
        self.controls.thumbs.layout = Layout {
            units_from_window: from_points.unwrap_or_default()
                * TSTransform::from_scaling(ui.ctx().zoom_factor().recip()),
            spots: drawn.spots,
        };
        drawn.clicked.into_iter().for_each(|spot| self.press(spot));
        match (&mut self.hud.card, drawn.worked) {
            (Some(card), Some((row, 0))) => {
                let outcome = card.confirm(row, self.outing.as_ref(), self.performance.world());
                self.follow_card(outcome);
            }
            (Some(card), Some((row, by))) => card.change(row, by),
            _ => {}
        }
    }
}

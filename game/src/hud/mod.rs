//! What is written over the picture, on scraps of the boy's squared notebook.

mod card;
mod notes;
mod page;
pub mod papyrus;
mod run;
mod screens;

use common::{glyphs::Writing, level::Kind};
use egui::{Pos2, Rect, Ui};
use sim::{Activity, Deed, Input, Offer, TICK, World};

use crate::{
    controls::{Controls, Press},
    outing::cards::Card,
};
use page::{DARK, Page};
use screens::Screens;

/// How long he must have been moving before the help is put away, and how long a fade takes.
const HELP_TIME: f32 = 4.0;
const FADE_TIME: f32 = 0.2;
/// What each control does, its key, and its place on a gamepad.
const HELP: &[[&str; 3]] = &[
    ["Run", "W A S D", "Left stick"],
    ["Walk", "Shift", "Push gently"],
    ["Jump", "Space", "A"],
    ["Duck", "C", "B"],
    ACT,
    ["Look", "Drag", "Right stick"],
    ["Restart", "R", "Back"],
    ["Tombs", "T", "Start"],
];
const ACT: [&str; 3] = ["Act", "E", "X"];
const LEAVES: [&str; 3] = ["Leaves", "B", "LB"];

/// Fades go by ticks, so a picture of a given tick is always the same.
#[derive(Default)]
pub struct Hud {
    time_moving: f32,
    time_holding: f32,
    pub screens: Screens,
    pub card: Option<Card>,
    pub is_map_large: bool,
    /// Whether there is a card to choose a tomb from.
    pub offers_tombs: bool,
    /// The heading and the words of what was last read, kept while they fade.
    note: (&'static str, String),
    note_opacity: f32,
    /// The last text in signs that he read, and what it means.
    translated: (String, String),
    darkness: f32,
}

impl Hud {
    /// `hint` is the step that the Ba is showing, in words.
    pub fn follow(&mut self, world: &World, input: Input, hint: Option<&str>) {
        let fade = |opacity: f32, is_shown: bool, time: f32| {
            (opacity + if is_shown { TICK } else { -TICK } / time).clamp(0.0, 1.0)
        };
        if input.stick() != glam::Vec2::ZERO {
            self.time_moving += TICK;
        }
        self.time_holding = world.held().map_or(0.0, |_| self.time_holding + TICK);
        self.screens.follow(world);
        let inscribed = world.inscription().and_then(|item| match &item.kind {
            Kind::Inscription(inscription) => Some(("The writing says", inscription.text.as_str())),
            _ => None,
        });
        let riddle = world.riddle().map(|riddle| ("The sphinx asks", riddle));
        let in_signs = riddle.or(inscribed);
        if let Some((_, text)) = in_signs.filter(|(_, text)| *text != self.translated.0) {
            self.translated = (text.to_owned(), Writing::of(text).translation);
        }
        let translation = in_signs.map(|(heading, _)| (heading, self.translated.1.as_str()));
        let notes = [
            hint.map(|step| ("The Ba shows the way", step)),
            world.reading().map(|text| ("", text)),
            translation,
        ];
        let note = notes
            .into_iter()
            .flatten()
            .find(|(_, text)| !text.trim().is_empty());
        if let Some((heading, text)) = note {
            self.note.0 = heading;
            text.clone_into(&mut self.note.1);
        }
        self.note_opacity = fade(self.note_opacity, note.is_some(), FADE_TIME);
        let is_lost = matches!(world.boy().activity, Activity::Down { ticks, .. } if ticks > Activity::DOWN_TICKS / 2);
        self.darkness = fade(self.darkness, is_lost, 0.45);
    }

    /// The words of the note that is showing.
    pub fn note(&self) -> Option<&str> {
        (self.note_opacity > 0.0).then_some(&self.note.1)
    }

    /// Whether play waits for something on the screen.
    pub fn is_covering(&self) -> bool {
        self.screens.is_open() || self.card.is_some()
    }

    /// `ring` is the place of what the hook would hold on. Says what has been clicked.
    pub fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        world: &World,
        controls: &Controls,
        ring: Option<Pos2>,
    ) -> Option<Press> {
        let (painter, device) = (ui.painter_at(rect), controls.device);
        painter.rect_filled(rect, 0.0, DARK.gamma_multiply(self.darkness));
        let unit = (rect.height() / 42.0)
            .min(rect.width() / 40.0)
            .clamp(11.0, 30.0)
            .round();
        let page = |opacity: f32| {
            let mut painter = painter.clone();
            painter.multiply_opacity(opacity.clamp(0.0, 1.0));
            Page {
                painter,
                unit,
                within: rect.shrink(1.4 * unit),
                device,
            }
        };
        if let Some(card) = &mut self.card {
            return card::show(ui, &page(1.0), card);
        }
        let is_covered = self.screens.is_open();
        self.screens.show(ui, &page(1.0), world);
        if is_covered {
            return None;
        }
        page((HELP_TIME - self.time_moving) / FADE_TIME)
            .help(&world.level().header().title, self.offers_tombs);
        page(self.note_opacity).note(self.note.0, &self.note.1);
        if let Some(at) = ring {
            page(1.0).ring(at);
        }
        // What is in his hand needs saying only for a while.
        let is_news = world.held().is_none() || self.time_holding < HELP_TIME;
        let offer = world.offer(controls.holds_duck());
        let is_shown = is_news || controls.holds_duck() || ring.is_some();
        if let Some(words) = offer
            .filter(|_| is_shown)
            .and_then(|offer| words_for(offer, world))
        {
            page(1.0).prompt(&words);
        }
        run::show(ui, &page(1.0), world, self.is_map_large)
    }
}

fn words_for(offer: Offer, world: &World) -> Option<String> {
    let item = world.subject(offer)?;
    let verb = match offer {
        Offer::Pull(_) if world.circuit().is_on(item.id, "on") => "Push back",
        Offer::Pull(_) => "Pull",
        Offer::Wear(_) if world.is_taken(item.id) => "Take off",
        Offer::Wear(_) => "Put on",
        Offer::Ask(_) => "Speak to",
        Offer::Do(Deed::PickUp { .. }) => "Pick up",
        Offer::Do(Deed::PutDown) => "Put down",
        Offer::Do(Deed::Throw | Deed::Cast { .. }) => "Throw",
        Offer::Do(Deed::Swing) => "Swing",
    };
    let noun = match &item.kind {
        Kind::Pebble(_) => "stone".to_owned(),
        Kind::Tool(tool) => format!("{:?}", tool.implement),
        kind => kind.about().key.to_owned(),
    };
    Some(format!("{verb} the {}", noun.to_lowercase()))
}

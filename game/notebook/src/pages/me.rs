//! His photograph, and the wardrobe.

use common::{
    level::kind::God,
    settings::{Choice, Form, Settings, Value},
    wardrobe::{Appearance, Cloth, Dyed, Eyes, Face, Hair, HairColour, Outfit, Skin},
};
use egui::{Color32, Pos2, Rect, Rgba, Sense, Shape, Ui, Vec2, pos2, vec2};
use shapes::Recipes;
use widgets::thumb::{self, GAP, Key, TARGET, icon, ink};

use super::{cells, foot, sections};
use crate::{
    Here, Preferences,
    portrait::{self, Portrait, Sitting},
    wheel::Wheel,
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    Face,
    Hair,
    #[default]
    Clothes,
    Colour,
}

const SECTIONS: [(Section, &str, &str); 4] = [
    (Section::Face, icon::SMILEY, "Face"),
    (Section::Hair, icon::SCISSORS, "Hair"),
    (Section::Clothes, icon::COAT_HANGER, "Clothes"),
    (Section::Colour, icon::PALETTE, "Colour"),
];

#[derive(Default)]
pub struct Page {
    section: Section,
    /// Among [`Dyed::ALL`].
    part: usize,
    turn: f32,
    wheel: Wheel,
    portrait: Portrait,
}

impl Page {
    pub fn is_mixing(&self) -> bool {
        self.wheel.is_held()
    }

    pub fn put_away(&mut self) {
        (self.wheel, self.turn) = (Wheel::default(), 0.0);
    }

    pub fn ui(
        &mut self,
        [mut left, mut right]: [Ui; 2],
        preferences: &mut Preferences,
        here: &Here,
    ) {
        let mut buttons = foot(&mut left);
        let places: Vec<_> = cells(&mut buttons, 2).collect();
        if Key::new(icon::DICE_FIVE, "Surprise")
            .at(&buttons, places[0], "me:surprise")
            .clicked()
        {
            preferences.appearance = Some(surprise());
            preferences.dyes.clear();
        }
        if Key::new(icon::ARROW_COUNTER_CLOCKWISE, "As I was")
            .at(&buttons, places[1], "me:reset")
            .clicked()
        {
            preferences.appearance = None;
            preferences.dyes.clear();
        }

        let was = preferences
            .appearance
            .as_ref()
            .unwrap_or(&here.appearance)
            .clone();
        let mut appearance = was.clone();
        sections(&mut right, "me", &SECTIONS, &mut self.section);
        match self.section {
            Section::Colour => self.colour_ui(&mut right, &appearance, preferences),
            section => {
                self.wheel = Wheel::default();
                thumb::scroll(
                    &mut right,
                    &format!("me:{}", SECTIONS[section as usize].2),
                    |ui| match section {
                        Section::Face => grid_ui(ui, &mut appearance, "face"),
                        Section::Hair => grid_ui(ui, &mut appearance, "hair"),
                        _ => {
                            grid_ui(ui, &mut appearance, "outfit");
                            thumb::toggle(ui, "me:cap", "Cap", &mut appearance.cap);
                            thumb::toggle(ui, "me:backpack", "Backpack", &mut appearance.backpack);
                            thumb::label(ui, "Helmet");
                            grid_ui(ui, &mut appearance, "helmet");
                        }
                    },
                );
            }
        }
        if appearance != was {
            preferences.appearance = Some(appearance.clone());
        }
        let mixing = (self.section == Section::Colour).then_some(Dyed::ALL[self.part]);
        let is_of_head = matches!(
            mixing,
            Some(Dyed::Hair | Dyed::Eyes | Dyed::Cap | Dyed::Neckerchief)
        );
        // He bares his head while his hair is being chosen.
        if self.section == Section::Hair || mixing == Some(Dyed::Hair) {
            (appearance.cap, appearance.helmet) = (false, None);
        }
        let sitting = Sitting {
            appearance,
            dyes: preferences.dyes.clone(),
            mixing,
            turn: self.turn + 0.3,
            is_close: is_of_head || matches!(self.section, Section::Face | Section::Hair),
        };
        self.photograph_ui(&left, sitting);
        if self.is_mixing() {
            use thumb::Button::*;
            let hue = if thumb::pad(&left).device == thumb::Device::Pad {
                LeftStick
            } else {
                RightShoulder
            };
            let hints = [
                (hue, "Hue"),
                (RightStick, "Shade"),
                (A, "Keep"),
                (B, "Put back"),
            ];
            let foot = thumb::safe(left.ctx()).center_bottom();
            thumb::hints(&left, foot, egui::Align2::CENTER_BOTTOM, &hints);
        }
    }

    /// A finger, or the right stick, turns him.
    fn photograph_ui(&mut self, ui: &Ui, sitting: Sitting) {
        let (painter, room) = (ui.painter(), ui.max_rect().shrink2(vec2(24.0, 22.0)));
        let shape = vec2(portrait::SIZE[0] as f32, portrait::SIZE[1] as f32);
        let photograph =
            Rect::from_center_size(room.center(), shape * (room.size() / shape).min_elem());
        let print = photograph.expand(14.0);
        painter.rect_filled(
            print.translate(vec2(2.0, 4.0)),
            2.0,
            Color32::from_black_alpha(70),
        );
        painter.rect_filled(print, 2.0, Color32::from_rgb(0xFD, 0xFA, 0xF0));
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(
            self.portrait.texture(ui.ctx(), sitting),
            photograph,
            whole,
            Color32::WHITE,
        );
        for way in [
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
        ] {
            let tip = print.center() + way * (print.size() / 2.0 + Vec2::splat(4.0));
            let mount = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|side| tip - way * side * 46.0);
            painter.add(Shape::convex_polygon(
                mount.into(),
                ink::PENCIL,
                egui::Stroke::NONE,
            ));
        }
        self.turn += 0.012
            * thumb::unmarked_target(ui, photograph, "portrait", Sense::DRAG)
                .drag_delta()
                .x;
        if !self.is_mixing() {
            self.turn += 3.0 * thumb::pad(ui).right.x * ui.input(|input| input.stable_dt).min(0.1);
        }
    }

    fn colour_ui(&mut self, ui: &mut Ui, appearance: &Appearance, preferences: &mut Preferences) {
        let labels: Vec<_> = Dyed::ALL.iter().map(|part| part.label()).collect();
        thumb::choice(ui, "me:part", "Colour of", &labels, &mut self.part);
        let part = Dyed::ALL[self.part];
        let usual = match appearance.get(part.paint()) {
            Some(Value::Choice(choice)) => paint(&format!("{}.{}", part.paint(), choice.key)),
            _ => paint(part.paint()),
        };
        let mut colour = preferences.dyes.get(&part).copied().unwrap_or(usual);
        let room = ui.available_rect_before_wrap();
        let (wheel, pans) = room.split_left_right_at_x(room.right() - TARGET - 14.0);
        let side = (wheel.size() - vec2(GAP, 0.0)).min_elem();
        self.wheel.ui(
            ui,
            Rect::from_center_size(wheel.center() - vec2(GAP / 2.0, 0.0), Vec2::splat(side)),
            &mut colour,
        );
        let (family, choices): (_, &[Choice]) = match part {
            Dyed::Skin => ("skin", Skin::CHOICES),
            Dyed::Hair => ("hair_colour", HairColour::CHOICES),
            Dyed::Eyes => ("eyes", Eyes::CHOICES),
            _ => ("cloth", Cloth::CHOICES),
        };
        thumb::scroll(&mut thumb::within(ui, "pans", pans), "me:paints", |ui| {
            let ready = choices
                .iter()
                .map(|choice| (choice.key, paint(&format!("{family}.{}", choice.key))));
            for (name, pan) in [("usual", usual)]
                .into_iter()
                .chain(ready.filter(|(_, pan)| *pan != usual))
            {
                let rect = ui.allocate_space(Vec2::splat(TARGET)).1;
                ink::plate(ui.painter(), rect, pan == colour);
                (ui.painter()).circle_filled(
                    rect.center(),
                    27.0,
                    Color32::from_rgb(pan[0], pan[1], pan[2]),
                );
                ink::ring(ui.painter(), rect.center(), 27.0, (1.5, ink::PENCIL));
                if thumb::target(ui, rect, format!("paint:{name}")).clicked() {
                    colour = pan;
                }
            }
        });
        preferences.dyes.remove(&part);
        preferences
            .dyes
            .extend((colour != usual).then_some((part, colour)));
    }
}

fn paint(name: &str) -> [u8; 3] {
    let linear = Recipes::embedded().colour(name).unwrap_or_default();
    let colour = Color32::from(Rgba::from_rgb(linear.x, linear.y, linear.z));
    [colour.r(), colour.g(), colour.b()]
}

/// Every choice of one setting, two to a row, named `KEY:CHOICE`.
fn grid_ui(ui: &mut Ui, appearance: &mut Appearance, key: &str) {
    let setting = appearance
        .described()
        .iter()
        .find(|setting| setting.key == key);
    let Some(Form::Choice(choices)) = setting.map(|setting| &setting.form) else {
        return;
    };
    for pair in choices.chunks(2) {
        for (rect, &choice) in cells(ui, 2).zip(pair) {
            let button = Key::new("", choice.label)
                .chosen(appearance.get(key) == Some(Value::Choice(choice)));
            if button
                .at(ui, rect, format!("{key}:{}", choice.key))
                .clicked()
            {
                appearance.set(key, Value::Choice(choice));
            }
        }
    }
}

fn surprise() -> Appearance {
    fn any<T: Copy>(all: &[T]) -> T {
        all[fastrand::usize(..all.len())]
    }
    Appearance {
        face: Face::Sculpted,
        hair: any(Hair::ALL),
        outfit: any(Outfit::ALL),
        cap: fastrand::bool(),
        backpack: fastrand::f32() < 0.25,
        helmet: (fastrand::f32() < 0.1).then(|| any(God::ALL)),
        skin: any(Skin::ALL),
        hair_colour: any(HairColour::ALL),
        eyes: any(Eyes::ALL),
        cloth: any(Cloth::ALL),
    }
}

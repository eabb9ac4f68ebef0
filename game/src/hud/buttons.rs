//! What can be touched or clicked during play.

use egui::{Align2, Color32, Pos2, Rect, Sense, Ui, Vec2, vec2};
use notebook::bindings::Action;
use widgets::{
    probe,
    thumb::{self, Device, GAP, SMALL, TARGET, icon, ink},
};

use super::{Drawn, Offers, Scene};
use crate::controls::thumbs::{Spot, THROW};

/// Paper thin enough to see the picture through.
const VELLUM: Color32 = Color32::from_rgba_premultiplied(0xB8, 0xB1, 0x9F, 0x9A);
/// Each with its middle from the corner under the thumb, and its width.
const UNDER_THUMB: [(Action, &str, Vec2, f32); 3] = [
    (Action::Jump, icon::ARROW_FAT_UP, vec2(84.0, 92.0), 164.0),
    (
        Action::Duck,
        icon::ARROW_FAT_LINE_DOWN,
        vec2(246.0, 66.0),
        128.0,
    ),
    (Action::Act, icon::HAND_GRABBING, vec2(96.0, 260.0), 140.0),
];

/// A button in the top right corner.
#[derive(Clone, Copy)]
struct Corner<'a> {
    spot: Spot,
    /// For the probe.
    name: &'a str,
    word: &'a str,
    icon: &'a str,
    key: Option<&'a str>,
}

pub struct Buttons<'a> {
    pub ui: &'a Ui,
    scene: Scene<'a>,
    pub drawn: Drawn,
}

impl<'a> Buttons<'a> {
    pub fn new(ui: &'a Ui, scene: Scene<'a>) -> Self {
        let mut halves: [Rect; 2] = scene.whole.split_left_right_at_fraction(0.5).into();
        if scene.preferences.left_handed {
            halves.reverse();
        }
        // Seen from the side, there is no camera to turn.
        let far = scene
            .world()
            .side_view()
            .map_or(Spot::Look, |_| Spot::Do(Action::Jump));
        let drawn = Drawn {
            spots: vec![(halves[0], Spot::Stick), (halves[1], far)],
            ..Drawn::default()
        };
        Self { ui, scene, drawn }
    }

    /// Something that has been painted.
    pub fn add(&mut self, rect: Rect, name: &str, spot: Spot) {
        let response = thumb::unmarked_target(self.ui, rect, name, Sense::CLICK);
        self.drawn.spots.push((rect.expand(GAP / 2.0), spot));
        if response.clicked() && self.scene.device != Device::Touch {
            self.drawn.clicked = Some(spot);
        }
    }

    /// The stick and the three buttons. `verb` is what Act would do.
    pub fn thumbs(&mut self, verb: Option<&str>, has_help: bool) {
        let Scene {
            safe,
            controls,
            preferences,
            ..
        } = self.scene;
        let (painter, side) = (
            self.ui.painter(),
            if preferences.left_handed { -1.0 } else { 1.0 },
        );
        let from_corner = |side: f32, inwards: Vec2| {
            safe.center_bottom() + vec2(side * (safe.width() / 2.0 - inwards.x), -inwards.y)
        };
        for (action, icon, inwards, width) in UNDER_THUMB {
            let (middle, spot) = (from_corner(side, inwards), Spot::Do(action));
            let offered = verb.filter(|_| action == Action::Act);
            let fill = match (controls.thumbs.holds(spot), offered) {
                (true, _) => ink::WASH,
                (_, Some(_)) => ink::CARD,
                _ => VELLUM,
            };
            disc(self.ui, middle, width / 2.0 - 2.0, fill);
            if offered.is_some() {
                ink::ring(painter, middle, width / 2.0 - 4.0, (4.0, ink::RED));
            }
            ink::icon(
                painter,
                middle - vec2(0.0, 0.15 * width),
                icon,
                0.32 * width,
                ink::PENCIL,
            );
            let words =
                Rect::from_center_size(middle + vec2(0.0, 0.16 * width), vec2(width - 14.0, 40.0));
            ink::centred(painter, words, offered.unwrap_or(action.label()), SMALL);
            self.add(
                Rect::from_center_size(middle, Vec2::splat(width)),
                action.label(),
                spot,
            );
        }

        let rest = from_corner(-side, vec2(150.0, 130.0));
        probe::mark(
            self.ui,
            "stick",
            Rect::from_center_size(rest, Vec2::splat(2.0 * THROW)),
        );
        let look = safe.center() + vec2(side * safe.width() / 7.0, 0.0);
        probe::mark(
            self.ui,
            "look",
            Rect::from_center_size(look, Vec2::splat(2.0 * THROW)),
        );
        let held = controls.thumbs.stick();
        let (middle, push) = held.unwrap_or((rest, Vec2::ZERO));
        if held.is_some() || has_help {
            ink::ring(painter, middle, THROW + 14.0, (7.0, VELLUM));
            ink::ring(painter, middle, THROW + 14.0, (1.8, ink::PENCIL));
            disc(self.ui, middle + push * THROW, 46.0, VELLUM);
        }
        if held.is_none() && has_help {
            ink::centred(
                painter,
                Rect::from_center_size(middle, Vec2::splat(TARGET)),
                "Run",
                SMALL,
            );
        }
    }

    /// The row in the top right corner, and what is let down under More. Returns the row.
    pub fn corner(&mut self, offers: Offers, has_more_out: bool) -> Rect {
        let (scene, world) = (self.scene, self.scene.world());
        let (is_touch, is_in_tomb) = (scene.device == Device::Touch, world.run().is_some());
        let menu = match scene.device {
            Device::Touch => None,
            Device::Pad => Some("Start"),
            _ => Some("Esc"),
        };
        let of = |action: Action, name, icon| Corner {
            spot: Spot::Do(action),
            name,
            word: action.label(),
            icon,
            key: scene.label(action),
        };
        let other = |spot, name, word, icon, key| Corner {
            spot,
            name,
            word,
            icon,
            key,
        };
        let stuck = of(Action::Restart, "Stuck", icon::ARROW_COUNTER_CLOCKWISE);
        let leaves =
            (!world.leaves().is_empty()).then(|| of(Action::Leaves, "leaves", icon::SCROLL));
        let row = [
            (offers.notebook).then(|| {
                other(
                    Spot::Notebook,
                    "notebook",
                    "",
                    "",
                    menu.filter(|_| !offers.editor),
                )
            }),
            is_touch.then(|| other(Spot::More, "More", "More", icon::DOTS_THREE_OUTLINE, None)),
            is_in_tomb.then(|| of(Action::Hint, "Hint", icon::BIRD)),
            (is_in_tomb && !is_touch).then_some(stuck),
            leaves.filter(|_| !is_touch),
            (offers.editor).then(|| {
                other(
                    Spot::Editor,
                    "back-to-editor",
                    "Edit",
                    icon::PENCIL_RULER,
                    menu,
                )
            }),
        ];
        let first = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(TARGET), scene.safe);
        let mut taken = first;
        let mut next = first.right_top();
        for button in row.into_iter().flatten() {
            let width = if button.spot == Spot::Do(Action::Leaves) {
                108.0
            } else {
                TARGET
            };
            let rect = Align2::RIGHT_TOP.anchor_size(next, vec2(width, TARGET));
            self.key(rect, button, button.spot == Spot::More && has_more_out);
            (taken, next.x) = (taken | rect, rect.left() - GAP);
        }
        if offers.news {
            let dot = first.right_top() + vec2(-8.0, 8.0);
            (self.ui.painter()).circle(dot, 9.0, ink::RED, (2.0, ink::CARD));
        }
        let more = [
            Some(stuck),
            Some(of(Action::Limp, "Limp", icon::PERSON_SIMPLE_THROW)),
            leaves,
        ];
        let more = more
            .into_iter()
            .flatten()
            .filter(|_| is_touch && has_more_out);
        for (button, place) in more.zip(0_u8..) {
            let corner = first.right_bottom() + vec2(-(124.0 + GAP) * f32::from(place), GAP);
            let rect = Align2::RIGHT_TOP.anchor_size(corner, vec2(124.0, TARGET));
            self.key(rect, button, false);
            taken |= rect;
        }
        taken
    }

    /// Its key, if it has one, stands in for its icon.
    fn key(&mut self, rect: Rect, button: Corner, is_on: bool) {
        let painter = self.ui.painter();
        let mut middle = rect.center();
        if button.spot == Spot::Notebook {
            notebook::sketch::closed_book(painter, rect);
        } else {
            ink::plate(
                painter,
                rect,
                is_on || self.scene.controls.thumbs.holds(button.spot),
            );
            let (above, below) = rect.shrink(5.0).split_top_bottom_at_fraction(0.55);
            ink::centred(painter, below, button.word, SMALL);
            middle = above.center() + vec2(0.0, 2.0);
        }
        match button.key {
            Some(key) => _ = ink::cap(painter, middle, Align2::CENTER_CENTER, key, ink::FAINT),
            None => ink::icon(painter, middle, button.icon, 38.0, ink::PENCIL),
        }
        self.add(rect, button.name, button.spot);
    }
}

fn disc(ui: &Ui, middle: Pos2, radius: f32, fill: Color32) {
    ui.painter().circle_filled(middle, radius, fill);
    ink::ring(ui.painter(), middle, radius - 1.0, (2.0, ink::PENCIL));
}

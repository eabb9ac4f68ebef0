//! A ring of every hue, round a square of that hue from white across and down to black.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Pos2, Rect, Sense, Ui, Vec2, vec2};
use widgets::thumb::{self, Button, ink};

/// The ring's inner radius, and half the square's side, as shares of the radius.
const HOLE: f32 = 0.76;
const SQUARE: f32 = 0.5;
/// The strength and lightness that the ring is painted in.
const RING: [f32; 2] = [0.56, 0.84];

#[derive(Default)]
pub struct Wheel {
    /// Kept beside the colour, since grey has no hue.
    place: Option<([u8; 3], [f32; 3])>,
    /// While a pad has hold of it, the colour to go back to.
    held: Option<[u8; 3]>,
}

/// Hue, strength and lightness, of the sRGB bytes themselves.
fn mixed([h, s, v]: [f32; 3]) -> [u8; 3] {
    egui::ecolor::rgb_from_hsv((h, s, v)).map(|part| (part * 255.0).round() as u8)
}

fn paint_of(place: [f32; 3]) -> Color32 {
    let [red, green, blue] = mixed(place);
    Color32::from_rgb(red, green, blue)
}

impl Wheel {
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub fn ui(&mut self, ui: &Ui, rect: Rect, colour: &mut [u8; 3]) {
        let was = match self.place {
            Some((shown, place)) if shown == *colour => place,
            _ => egui::ecolor::hsv_from_rgb(colour.map(|byte| f32::from(byte) / 255.0)).into(),
        };
        let [mut hue, mut strength, mut light] = was;
        let (middle, radius) = (rect.center(), rect.width() / 2.0 - 8.0);
        let square = Rect::from_center_size(middle, Vec2::splat(2.0 * SQUARE * radius));
        let hue_of = |way: Vec2| (way.angle() / TAU).rem_euclid(1.0);

        let target = thumb::target(ui, rect, "wheel");
        let finger = ui.interact(rect, target.id.with("finger"), Sense::CLICK | Sense::DRAG);
        if let Some(at) = finger.interact_pointer_pos() {
            let began = ui.input(|input| input.pointer.press_origin());
            let began = began.or(finger.clicked().then_some(at));
            match began.map(|began| began.distance(middle) > HOLE * radius * 0.97) {
                Some(true) => hue = hue_of(at - middle),
                Some(false) => {
                    let share = (at - square.min) / square.size();
                    (strength, light) = (share.x, 1.0 - share.y);
                }
                None => {}
            }
            self.held = None;
        } else if let Some(before) = self.held {
            thumb::hide_mark(ui);
            let pad = thumb::pad(ui);
            let mut push = pad.right * ui.input(|input| input.stable_dt).min(0.1) * 0.7;
            for button in [Button::Up, Button::Down, Button::Left, Button::Right] {
                push +=
                    button.way().unwrap_or_default() * 0.05 * f32::from(thumb::pressed(ui, button));
            }
            (strength, light) = (strength + push.x, light - push.y);
            for (button, by) in [(Button::LeftShoulder, -1.0), (Button::RightShoulder, 1.0)] {
                hue += by / 36.0 * f32::from(thumb::pressed(ui, button));
            }
            if pad.left.length() > 0.5 {
                hue = hue_of(pad.left);
            }
            if thumb::pressed(ui, Button::B) {
                (*colour, self.held) = (before, None);
                return;
            }
            self.held.take_if(|_| thumb::pressed(ui, Button::A));
        } else if target.clicked() {
            self.held = Some(*colour);
        }
        let place = [
            hue.rem_euclid(1.0),
            strength.clamp(0.0, 1.0),
            light.clamp(0.0, 1.0),
        ];
        if place != was {
            *colour = mixed(place);
        }
        self.place = Some((*colour, place));
        self.paint(ui, middle, radius, square, place);
    }

    fn paint(
        &self,
        ui: &Ui,
        middle: Pos2,
        radius: f32,
        square: Rect,
        [hue, strength, light]: [f32; 3],
    ) {
        let painter = ui.painter();
        painter.add(patch([72, 1], |share| {
            let out = radius * egui::lerp(HOLE..=1.0, share.y);
            (
                middle + Vec2::angled(share.x * TAU) * out,
                paint_of([share.x, RING[0], RING[1]]),
            )
        }));
        painter.add(patch([12, 12], |share| {
            (
                square.lerp_inside(share),
                paint_of([hue, share.x, 1.0 - share.y]),
            )
        }));
        for share in [HOLE, 1.0] {
            ink::ring(painter, middle, share * radius, (1.8, ink::PENCIL));
        }
        ink::frame(painter, square, (1.8, ink::PENCIL));
        let on_ring = middle + Vec2::angled(hue * TAU) * radius * (1.0 + HOLE) / 2.0;
        let in_square = square.lerp_inside(vec2(strength, 1.0 - light));
        for (at, place) in [
            (on_ring, [hue, RING[0], RING[1]]),
            (in_square, [hue, strength, light]),
        ] {
            painter.circle(at, 16.0, paint_of(place), (4.0, ink::CARD));
            ink::ring(
                painter,
                at,
                21.0,
                (
                    3.0,
                    if self.is_held() {
                        ink::RED
                    } else {
                        ink::PENCIL
                    },
                ),
            );
        }
    }
}

/// A grid of `cells`, each corner placed and coloured by its share of the way across and down.
fn patch([across, down]: [u32; 2], corner: impl Fn(Vec2) -> (Pos2, Color32)) -> Mesh {
    let mut mesh = Mesh::default();
    for (x, y) in (0..=down).flat_map(|y| (0..=across).map(move |x| (x, y))) {
        let (at, colour) = corner(vec2(x as f32 / across as f32, y as f32 / down as f32));
        mesh.colored_vertex(at, colour);
        if x > 0 && y > 0 {
            let (own, above) = (y * (across + 1) + x, (y - 1) * (across + 1) + x);
            mesh.indices
                .extend([own, own - 1, above, own - 1, above, above - 1]);
        }
    }
    mesh
}

//! Which part of the sheet is on the screen.

use egui::{Pos2, Rect, Vec2, emath::TSTransform};

const MIN_SCALE: f32 = 0.08;
const MAX_SCALE: f32 = 2.5;
/// Kept clear round a fitted tomb, in the sheet's units.
pub const MARGIN: f32 = 52.0;

#[derive(Clone, Copy, PartialEq)]
pub struct View {
    /// On the screen.
    pub area: Rect,
    /// The point of the sheet at its middle.
    pub centre: Pos2,
    pub scale: f32,
}

impl View {
    pub fn fitting(area: Rect, bounds: Rect, largest: f32) -> Self {
        let scale = (area.size() / bounds.expand(MARGIN).size()).min_elem();
        let (centre, scale) = match bounds.is_finite() {
            true => (
                bounds.center(),
                scale.clamp(MIN_SCALE, largest.max(MIN_SCALE)),
            ),
            false => (Pos2::ZERO, 1.0),
        };
        Self {
            area,
            centre,
            scale,
        }
    }

    pub fn to_screen(self) -> TSTransform {
        TSTransform::new(
            (self.area.center() - self.centre * self.scale).round(),
            self.scale,
        )
    }

    /// Moves the sheet by points of the screen.
    pub fn slide(&mut self, by: Vec2) {
        self.centre -= by / self.scale;
    }

    /// Keeps what is at `about` on the screen where it is.
    pub fn zoom(&mut self, factor: f32, about: Pos2) {
        let zoomed = (self.scale * factor).clamp(MIN_SCALE, MAX_SCALE);
        self.centre += (about - self.area.center()) * (1.0 / self.scale - 1.0 / zoomed);
        self.scale = zoomed;
    }

    /// Comes to at least `scale`, as near to centred on a point as it can be without leaving `bounds`.
    pub fn close_in(&mut self, scale: f32, on: Pos2, bounds: Rect) {
        self.scale = self.scale.max(scale);
        let slack = (bounds.expand(MARGIN).size() - self.area.size() / self.scale).max(Vec2::ZERO);
        self.centre = Rect::from_center_size(bounds.center(), slack).clamp(on);
    }

    /// Slides no further than it must to show a part of the sheet.
    pub fn bring_in(&mut self, part: Rect) {
        let slack = (self.area.size() / self.scale - part.size()).max(Vec2::ZERO);
        self.centre = Rect::from_center_size(part.center(), slack).clamp(self.centre);
    }
}

//! Draws in the sheet's own units, whatever the zoom.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2,
    emath::TSTransform,
    text::{LayoutJob, TextWrapping},
};

use super::Hand;

/// Smaller than this, in points, signs are left off.
const LEAST_SIGN: f32 = 6.5;

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub to_screen: TSTransform,
    pub hand: Hand,
}

impl Pen<'_> {
    fn scaled(&self, length: f32) -> f32 {
        length * self.to_screen.scaling
    }

    fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new(self.scaled(width).max(1.0), colour)
    }

    fn placed(&self, points: impl IntoIterator<Item = Pos2>) -> Vec<Pos2> {
        points
            .into_iter()
            .map(|point| self.to_screen * point)
            .collect()
    }

    /// The part of the sheet that can be seen.
    pub fn view(&self) -> Rect {
        self.to_screen.inverse() * self.painter.clip_rect()
    }

    pub fn fill(&self, rect: Rect, radius: f32, colour: Color32) {
        self.painter
            .rect_filled(self.to_screen * rect, self.scaled(radius), colour);
    }

    pub fn outline(&self, rect: Rect, radius: f32, width: f32, colour: Color32) {
        self.painter.rect_stroke(
            self.to_screen * rect,
            self.scaled(radius),
            self.stroke(width, colour),
            StrokeKind::Outside,
        );
    }

    pub fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        self.painter
            .add(Shape::line(self.placed(points), self.stroke(width, colour)));
    }

    /// A level or upright hairline.
    pub fn rule(&self, from: Pos2, to: Pos2, colour: Color32) {
        let rect = (self.to_screen * Rect::from_two_pos(from, to)).expand(0.5);
        self.painter.rect_filled(rect, 0.0, colour);
    }

    pub fn dashes(&self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        let points = self.placed(points);
        // However long the line, it has a bounded number of dashes.
        let length: f32 = points
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .sum();
        let dash = self.scaled(5.0).max(3.0).max(length / 200.0);
        self.painter.extend(Shape::dashed_line(
            &points,
            self.stroke(width, colour),
            dash,
            dash * 0.7,
        ));
    }

    pub fn dashed_outline(&self, rect: Rect, width: f32, colour: Color32) {
        self.dashes(
            [
                rect.left_top(),
                rect.right_top(),
                rect.right_bottom(),
                rect.left_bottom(),
                rect.left_top(),
            ],
            width,
            colour,
        );
    }

    /// The corners must make a convex shape.
    pub fn polygon(&self, corners: impl IntoIterator<Item = Pos2>, colour: Color32) {
        self.painter.add(Shape::convex_polygon(
            self.placed(corners),
            colour,
            Stroke::NONE,
        ));
    }

    pub fn disc(&self, centre: Pos2, radius: f32, colour: Color32) {
        self.painter
            .circle_filled(self.to_screen * centre, self.scaled(radius), colour);
    }

    pub fn ring(&self, centre: Pos2, radius: f32, width: f32, colour: Color32) {
        self.painter.circle_stroke(
            self.to_screen * centre,
            self.scaled(radius),
            self.stroke(width, colour),
        );
    }

    pub fn arrowhead(&self, tip: Pos2, direction: Vec2, size: f32, colour: Color32) {
        let back = direction.normalized() * size;
        self.polygon(
            [
                tip,
                tip - back + back.rot90() * 0.5,
                tip - back - back.rot90() * 0.5,
            ],
            colour,
        );
    }

    /// Slanting lines across a rectangle.
    pub fn hatch(&self, rect: Rect, spacing: f32, colour: Color32) {
        let rect = rect.intersect(self.view());
        if !rect.is_positive() {
            return;
        }
        let painter = self.painter.with_clip_rect(self.to_screen * rect);
        let spacing = spacing.max(5.0 / self.to_screen.scaling);
        // Counted from the sheet's origin, so that the lines of neighbouring rectangles meet.
        let lines = |sum: f32| (sum / spacing) as i32;
        for line in lines(rect.left() + rect.top()) - 1..=lines(rect.right() + rect.bottom()) + 1 {
            let ends = [rect.top(), rect.bottom()].map(|y| Pos2::new(line as f32 * spacing - y, y));
            Pen {
                painter: &painter,
                ..*self
            }
            .line(ends, 0.8, colour);
        }
    }

    /// Whether words of this size are large enough to be written, if need be at the hand's least size.
    pub fn can_letter(&self, size: f32) -> bool {
        self.scaled(size) >= self.hand.least_text() * self.hand.least_share()
    }

    /// The size at which such words are written.
    pub fn lettered(&self, size: f32) -> f32 {
        size.max(self.hand.least_text() / self.to_screen.scaling)
    }

    /// An icon, which shrinks with the drawing.
    pub fn sign(&self, at: Pos2, anchor: Align2, icon: &str, size: f32, colour: Color32) {
        if self.scaled(size) >= LEAST_SIGN {
            self.write(at, anchor, icon, self.scaled(size), colour, f32::INFINITY);
        }
    }

    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        self.text_within(at, anchor, text, size, colour, f32::INFINITY);
    }

    /// One line of text, ending in "…" if it is wider than `width`.
    pub fn text_within(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        size: f32,
        colour: Color32,
        width: f32,
    ) {
        if self.can_letter(size) {
            self.write(
                at,
                anchor,
                text,
                self.scaled(size).max(self.hand.least_text()),
                colour,
                width,
            );
        }
    }

    fn write(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        points: f32,
        colour: Color32,
        width: f32,
    ) {
        // Few sizes, so that zooming does not fill the font atlas.
        let font = FontId::proportional((points * 2.0).floor() / 2.0);
        let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(self.scaled(width));
        let galley = self.painter.layout_job(job);
        self.painter.galley(
            anchor.anchor_size(self.to_screen * at, galley.size()).min,
            galley,
            colour,
        );
    }
}

/// A colour laid thinly on the floor. It is mixed here, since renderers differ in how they blend.
pub fn wash(colour: Color32, strength: f32) -> Color32 {
    crate::theme::paper::FLOOR.lerp_to_gamma(colour, strength)
}

/// Points along a curve that bows to one side of the straight line.
pub fn arc(from: Pos2, to: Pos2) -> [Pos2; 17] {
    let bow = from.lerp(to, 0.5) + (to - from).rot90() * 0.18;
    std::array::from_fn(|index| {
        let t = index as f32 / 16.0;
        from.lerp(bow, t).lerp(bow.lerp(to, t), t)
    })
}

//! The boy's squared paper, and his pencil.

use std::sync::Arc;

use bevy::math::ops;
use egui::{
    Align, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, Vec2,
    text::LayoutJob, vec2,
};

use crate::controls::Device;

pub const PAPER: Color32 = Color32::from_rgb(0xF7, 0xEF, 0xDA);
const SQUARES: Color32 = Color32::from_rgb(0xE2, 0xE0, 0xD2);
pub const PENCIL: Color32 = Color32::from_rgb(0x45, 0x3C, 0x40);
pub const RED: Color32 = Color32::from_rgb(0xB0, 0x48, 0x2F);
pub const DARK: Color32 = Color32::from_rgb(0x12, 0x14, 0x1F);

/// Sizes are in `unit`s, the height of the writing.
#[derive(Clone)]
pub struct Page {
    pub painter: Painter,
    pub unit: f32,
    pub within: Rect,
    pub device: Device,
}

impl Page {
    /// With its unit made smaller, if need be, so that `size` of them fit.
    pub fn fitting(&self, size: Vec2) -> Self {
        Self {
            unit: self
                .unit
                .min((self.within.size() / size).min_elem())
                .max(1.0),
            ..self.clone()
        }
    }

    pub fn centred(&self, text: &str, rect: Rect, size: f32) {
        self.centred_in(text, rect, size, PENCIL);
    }

    pub fn centred_in(&self, text: &str, rect: Rect, size: f32, colour: Color32) {
        let font = FontId::proportional(size * self.unit);
        let mut job = LayoutJob::simple(text.to_owned(), font, colour, rect.width());
        job.halign = Align::Center;
        let words = self.painter.layout_job(job);
        self.painter.galley(
            rect.center() - vec2(0.0, words.size().y / 2.0),
            words,
            colour,
        );
    }

    pub fn written(&self, text: &str, size: f32, width: f32) -> Arc<Galley> {
        self.painter.layout(
            text.to_owned(),
            FontId::proportional(size * self.unit),
            PENCIL,
            width * self.unit,
        )
    }

    /// Draws paper at one side of the picture, and returns the room of `size` on it.
    pub fn scrap(&self, side: Align2, size: Vec2) -> Rect {
        let margin = vec2(1.1, 0.7) * self.unit;
        let paper = side.align_size_within_rect(size + 2.0 * margin, self.within);
        self.paper(paper);
        paper.shrink2(margin)
    }

    pub fn paper(&self, paper: Rect) {
        self.painter.rect_filled(
            paper.translate(vec2(2.0, 3.0)),
            3.0,
            DARK.gamma_multiply(0.18),
        );
        self.painter.rect_filled(paper, 2.0, PAPER);
        let rules = |length: f32| {
            (1..(length / self.unit * 1.5).ceil() as u32).map(|rule| rule as f32 * self.unit / 1.5)
        };
        for x in rules(paper.width()) {
            self.painter
                .vline(paper.left() + x, paper.y_range(), (1.0, SQUARES));
        }
        for y in rules(paper.height()) {
            self.painter
                .hline(paper.x_range(), paper.top() + y, (1.0, SQUARES));
        }
        self.frame(paper, PENCIL.gamma_multiply(0.55), 1.1);
    }

    pub fn key_of<'a>(&self, control: &[&'a str; 3]) -> &'a str {
        control[1 + self.device as usize]
    }

    pub fn key(&self, left: Pos2, control: &[&str; 3], colour: Color32) {
        self.cap(left, self.key_of(control), colour);
    }

    pub fn large_key(&self, left: Pos2, name: &str) -> Rect {
        let large = Self {
            unit: 2.0 * self.unit,
            ..self.clone()
        };
        large.cap(left, name, PENCIL.gamma_multiply(0.7))
    }

    fn cap(&self, left: Pos2, name: &str, colour: Color32) -> Rect {
        let name = self.written(name, 0.78, 20.0);
        let size = vec2(
            (name.size().x + 0.7 * self.unit).max(1.25 * self.unit),
            1.2 * self.unit,
        );
        let cap = Align2::LEFT_CENTER.anchor_size(left, size);
        self.frame(cap, colour, 1.1);
        self.painter.galley_with_override_text_color(
            cap.center() - name.size() / 2.0,
            name,
            colour,
        );
        cap
    }

    pub fn frame(&self, rect: Rect, colour: Color32, width: f32) {
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
        ];
        for side in 0..4 {
            self.line(corners[side], corners[(side + 1) % 4], colour, width);
        }
    }

    /// Drawn by hand: it wavers, and runs a little past its ends.
    pub fn line(&self, from: Pos2, to: Pos2, colour: Color32, width: f32) {
        let (length, way) = (from.distance(to), (to - from).normalized());
        let steps = (length / 7.0).ceil().max(1.0);
        let points = (0..=steps as u32).map(|step| {
            let along = (length + 3.0) * step as f32 / steps - 1.5;
            let phase = along + from.x + 3.0 * from.y;
            from + way * along
                + way.rot90() * (0.55 * ops::sin(phase * 0.06) + 0.3 * ops::sin(phase * 0.19))
        });
        self.painter
            .add(Shape::line(points.collect(), Stroke::new(width, colour)));
    }
}

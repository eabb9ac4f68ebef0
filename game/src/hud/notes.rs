//! The scraps that come and go during play.

use bevy::math::ops;
use egui::{Align2, FontId, Pos2, Stroke, Vec2, pos2, vec2};

use super::{
    ACT, HELP,
    page::{PAPER, PENCIL, Page, RED},
};

impl Page {
    pub fn help(&self, title: &str, offers_tombs: bool) {
        let (unit, controls) = (self.unit, &HELP[..HELP.len() - usize::from(!offers_tombs)]);
        let title = (!title.is_empty()).then(|| self.written(title, 1.25, 14.0));
        let heading = title
            .as_ref()
            .map_or(Vec2::ZERO, |title| title.size() + vec2(0.0, 0.8 * unit));
        let row = 1.55 * unit;
        let area = self.scrap(
            Align2::LEFT_BOTTOM,
            vec2(
                heading.x.max(10.0 * unit),
                heading.y + row * controls.len() as f32,
            ),
        );
        if let Some(title) = title {
            let under = area.min + vec2(0.0, title.size().y + 0.15 * unit);
            self.line(under, under + vec2(title.size().x, 0.0), RED, 2.0);
            self.painter.galley(area.min, title, PENCIL);
        }
        for (index, control) in controls.iter().enumerate() {
            let y = area.top() + heading.y + row * (index as f32 + 0.5);
            self.painter.text(
                pos2(area.left(), y),
                Align2::LEFT_CENTER,
                control[0],
                FontId::proportional(0.9 * unit),
                PENCIL,
            );
            self.key(pos2(area.left() + 4.2 * unit, y), control, PENCIL);
        }
    }

    pub fn note(&self, heading: &str, text: &str) {
        // A long notice is written wider and smaller, so that it stays on the picture.
        let crowding = (text.len() as f32 / 300.0).sqrt().clamp(1.0, 1.5);
        let words = self.written(
            text,
            1.1 / crowding,
            (26.0 * crowding).min(self.within.width() / self.unit - 3.0),
        );
        let heading = (!heading.is_empty()).then(|| self.written(heading, 0.8, 20.0));
        let above = heading
            .as_ref()
            .map_or(Vec2::ZERO, |heading| heading.size() * vec2(1.0, 1.3));
        let area = self.scrap(
            Align2::CENTER_TOP,
            vec2(words.size().x.max(above.x), words.size().y + above.y),
        );
        if let Some(heading) = heading {
            self.painter
                .galley_with_override_text_color(area.min, heading, RED);
        }
        let margin = area.left() - 0.55 * self.unit;
        self.line(
            pos2(margin, area.top() - 0.6 * self.unit),
            pos2(margin, area.bottom() + 0.6 * self.unit),
            RED,
            1.5,
        );
        self.painter
            .galley(area.min + vec2(0.0, above.y), words, PENCIL);
    }

    pub fn prompt(&self, text: &str) {
        let words = self.written(text, 1.05, 20.0);
        let indent = vec2(2.0 * self.unit, 0.0);
        let area = self.scrap(Align2::CENTER_BOTTOM, words.size() + indent);
        self.key(area.left_center(), &ACT, RED);
        self.painter.galley(area.min + indent, words, PENCIL);
    }

    /// Twice round in red pencil. A point off the picture is ringed at its edge.
    pub fn ring(&self, at: Pos2) {
        let at = self.within.clamp(at);
        let points = (0..48_u8).map(f32::from).map(|step| {
            let radius = self.unit * (1.15 + 0.005 * step + 0.05 * ops::sin(step * 0.7));
            at + Vec2::angled(step * 0.24) * radius
        });
        let points: Vec<_> = points.collect();
        self.painter
            .line(points.clone(), Stroke::new(0.3 * self.unit, PAPER));
        self.painter
            .line(points, Stroke::new(0.13 * self.unit, RED));
    }
}

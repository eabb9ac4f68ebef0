//! Flat sheets: every sign, and every guardian as a papyrus draws him.

use common::{
    glyphs::{Flow, Sign, Writing},
    level::kind::Name,
};
use egui::{Align2, Color32, FontId, Painter, Rect, vec2};
use widgets::{
    glyphs::{self, Brush},
    theme::paper,
};

use notebook::leaf;

/// Paints all of its painter.
pub type Chart = fn(&Painter);

pub const CHARTS: &[(&str, Chart)] = &[("signs", signs), ("names", names)];

/// A grid of `count` cells, each about `aspect` times as wide as it is tall.
fn cells(painter: &Painter, count: usize, aspect: f32) -> impl Iterator<Item = Rect> {
    painter.rect_filled(painter.clip_rect(), 0.0, paper::FLOOR);
    let rect = painter.clip_rect().shrink(8.0);
    let across = (count as f32 * rect.aspect_ratio() / aspect).sqrt().ceil();
    let size = rect.size() / vec2(across, (count as f32 / across).ceil());
    (0..count).map(move |index| {
        let place = vec2(index as f32 % across, (index as f32 / across).floor());
        let cell = Rect::from_min_size(rect.min + place * size, size);
        painter.rect_stroke(cell, 0.0, (1.0, paper::SHADE), egui::StrokeKind::Middle);
        cell
    })
}

fn caption(painter: &Painter, cell: Rect, down: f32, text: &str, size: f32, colour: Color32) {
    let (at, font) = (
        cell.lerp_inside(vec2(0.5, down)),
        FontId::proportional(size * cell.height()),
    );
    painter.text(at, Align2::CENTER_CENTER, text, font, colour);
}

fn signs(painter: &Painter) {
    for (sign, cell) in Sign::all()
        .iter()
        .zip(cells(painter, Sign::all().len(), 0.9))
    {
        let brush = Brush::new(0.54 * cell.height(), glyphs::colour(sign.pigment));
        brush.paint(painter, &sign.drawing, cell.lerp_inside(vec2(0.5, 0.33)));
        let typed = if sign.typed == sign.number {
            ""
        } else {
            &sign.typed
        };
        caption(
            painter,
            cell,
            0.69,
            format!("{}   {typed}", sign.number).trim(),
            0.11,
            leaf::INK,
        );
        caption(painter, cell, 0.81, &sign.shows, 0.09, paper::INK_WEAK);
        caption(painter, cell, 0.92, &sign.says, 0.09, paper::TROUBLE);
    }
}

fn names(painter: &Painter) {
    for (name, cell) in Name::all().zip(cells(painter, Name::CHOICES.len(), 1.0)) {
        let (picture, signs) = cell.shrink(8.0).split_top_bottom_at_fraction(0.7);
        leaf::guardian(painter, picture, name.beast());
        let (signs, _) = signs.split_top_bottom_at_fraction(0.75);
        glyphs::paint(
            painter,
            &Writing::of_name(name),
            signs,
            Flow::default(),
            Some(leaf::INK),
        );
        caption(painter, cell, 0.95, name.label(), 0.045, paper::INK_WEAK);
    }
}

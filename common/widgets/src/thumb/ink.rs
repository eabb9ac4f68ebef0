//! The boy's squared paper, and his pencil.

use std::sync::Arc;

use egui::{
    Align, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shadow, Shape, Stroke, Vec2,
    text::LayoutJob, vec2,
};
use libm::sinf;

use super::{SMALL, text_scale};

pub const PAPER: Color32 = Color32::from_rgb(0xF4, 0xEB, 0xD3);
/// The inside of anything to touch.
pub const CARD: Color32 = Color32::from_rgb(0xFB, 0xF5, 0xE4);
const SQUARES: Color32 = Color32::from_rgba_premultiplied(0x09, 0x0F, 0x12, 0x1C);
pub const PENCIL: Color32 = Color32::from_rgb(0x3E, 0x36, 0x3A);
/// For writing that matters less.
pub const FAINT: Color32 = Color32::from_rgb(0x70, 0x64, 0x5C);
/// Watercolour, over what is chosen.
pub const WASH: Color32 = Color32::from_rgb(0xEC, 0xD3, 0x96);
pub const RED: Color32 = Color32::from_rgb(0xB0, 0x48, 0x2F);
pub const DARK: Color32 = Color32::from_rgb(0x12, 0x14, 0x1F);
/// The side of a ruled square.
pub const SQUARE: f32 = 25.0;

/// A loose piece of paper, with its shadow.
pub fn paper(painter: &Painter, rect: Rect) {
    let shadow = Shadow {
        offset: [2, 5],
        blur: 14,
        spread: 0,
        color: DARK.gamma_multiply(0.3),
    };
    painter.add(shadow.as_shape(rect, 4));
    squared(painter, rect);
    painter.rect_stroke(
        rect,
        3.0,
        (1.2, FAINT.gamma_multiply(0.45)),
        egui::StrokeKind::Inside,
    );
}

pub fn squared(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 3.0, PAPER);
    let rules = |length: f32| (1..(length / SQUARE).ceil() as u32).map(|rule| rule as f32 * SQUARE);
    for x in rules(rect.width()) {
        painter.vline(rect.left() + x, rect.y_range(), (1.0, SQUARES));
    }
    for y in rules(rect.height()) {
        painter.hline(rect.x_range(), rect.top() + y, (1.0, SQUARES));
    }
}

/// Drawn by hand: it wavers, and runs a little past its ends. It keeps its shape as it is moved.
pub fn line(painter: &Painter, from: Pos2, to: Pos2, stroke: impl Into<Stroke>) {
    let (length, way) = (from.distance(to), (to - from).normalized());
    let steps = (length / 12.0).ceil().max(1.0);
    let points = (0..=steps as u32).map(|step| {
        let along = (length + 4.0) * step as f32 / steps - 2.0;
        let phase = along + 1.7 * length.round() + 90.0 * way.x + 37.0 * way.y;
        from + way * along + way.rot90() * (0.9 * sinf(phase * 0.031) + 0.45 * sinf(phase * 0.12))
    });
    painter.add(Shape::line(points.collect(), stroke.into()));
}

pub fn frame(painter: &Painter, rect: Rect, stroke: impl Into<Stroke> + Copy) {
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
    ];
    for side in 0..4 {
        line(painter, corners[side], corners[(side + 1) % 4], stroke);
    }
}

/// A little more than once round.
pub fn ring(painter: &Painter, middle: Pos2, radius: f32, stroke: impl Into<Stroke>) {
    let points = (0..45_u8).map(f32::from).map(|step| {
        let wander = 0.07 * (step - 22.0) + 0.7 * sinf(step * 0.4 + radius);
        middle + Vec2::angled(step * 0.155 - 2.0) * (radius + wander)
    });
    painter.add(Shape::line(points.collect(), stroke.into()));
}

/// Slanting strokes, `apart` from each other, that shade a rectangle.
pub fn hatch(painter: &Painter, rect: Rect, apart: f32, stroke: impl Into<Stroke> + Copy) {
    let size = rect.size();
    for step in 1..((size.x + size.y) / apart) as u32 {
        let along = step as f32 * apart;
        let from = vec2((along - size.y).max(0.0), along.min(size.y));
        let to = vec2(along.min(size.x), (along - size.x).max(0.0));
        painter.line_segment([rect.min + from, rect.min + to], stroke.into());
    }
}

pub fn tick(painter: &Painter, within: Rect, colour: Color32) {
    let points = [(0.15, 0.5), (0.42, 0.85), (0.7, 0.3), (1.15, -0.2)];
    let points = points.map(|(x, y)| within.lerp_inside(vec2(x, y)));
    painter.line(points.into(), Stroke::new(4.0, colour));
}

pub fn red_mark(painter: &Painter, rect: Rect) {
    frame(painter, rect.shrink(2.0), (4.5, RED));
    frame(painter, rect.shrink2(vec2(6.0, 5.0)), (1.5, RED));
}

/// The face of something to touch. What is chosen is washed, and shaded down its edge.
pub fn plate(painter: &Painter, rect: Rect, is_chosen: bool) {
    let rect = rect.shrink(2.0);
    painter.rect_filled(rect, 2.0, if is_chosen { WASH } else { CARD });
    frame(painter, rect, (1.7, PENCIL.gamma_multiply(0.8)));
    if is_chosen {
        hatch(
            painter,
            rect.with_max_x(rect.left() + 8.0),
            6.0,
            (1.6, PENCIL),
        );
    }
}

fn laid(
    painter: &Painter,
    text: &str,
    size: f32,
    width: f32,
    align: Align,
    rows: usize,
) -> Arc<Galley> {
    let font = FontId::proportional(size.round());
    let mut job = LayoutJob::simple(text.to_owned(), font, Color32::PLACEHOLDER, width);
    job.halign = align;
    job.wrap.max_rows = rows;
    for section in &mut job.sections {
        section.format.line_height = Some((size * LEADING).round());
    }
    painter.layout_job(job)
}

/// The height of a line, in sizes.
const LEADING: f32 = 1.25;

/// Laid out at the player's size of writing, in lines of at most `width`.
pub fn written(painter: &Painter, text: &str, size: f32, width: f32) -> Arc<Galley> {
    let size = size * text_scale(painter.ctx());
    laid(painter, text, size, width, Align::LEFT, usize::MAX)
}

/// Writes within `rect`: smaller if need be, but never under [`SMALL`], where it is cut short.
/// Returns the room that it took.
pub fn write(
    painter: &Painter,
    rect: Rect,
    align: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) -> Rect {
    let tallest = (rect.height() / LEADING).floor().max(SMALL);
    let mut size = (size * text_scale(painter.ctx())).min(tallest);
    let words = loop {
        let rows = ((rect.height() + 1.0) / (size * LEADING).round()).max(1.0) as usize;
        let words = laid(painter, text, size, rect.width(), align.x(), rows);
        let splits_a_word = words.rows.len() > text.split_whitespace().count().max(1);
        let fits = !words.elided && !splits_a_word && words.size().y <= rect.height() + 1.0;
        if fits || size <= SMALL {
            break words;
        }
        size = (size - 3.0).max(SMALL);
    };
    let place = align.align_size_within_rect(words.size(), rect);
    painter.galley(place.min - words.rect.min.to_vec2(), words, colour);
    place
}

pub fn centred(painter: &Painter, rect: Rect, text: &str, size: f32) -> Rect {
    write(painter, rect, Align2::CENTER_CENTER, text, size, PENCIL)
}

pub fn icon(painter: &Painter, middle: Pos2, icon: &str, size: f32, colour: Color32) {
    let font = FontId::proportional(size);
    painter.text(middle, Align2::CENTER_CENTER, icon, font, colour);
}

/// The name of a key or a button in an outline, with `side` of it at `at`. Returns the outline.
pub fn cap(painter: &Painter, at: Pos2, side: Align2, name: &str, colour: Color32) -> Rect {
    let name = laid(painter, name, SMALL, f32::INFINITY, Align::LEFT, 1);
    let cap = side.anchor_size(at, vec2((name.size().x + 20.0).max(38.0), 38.0));
    painter.rect(cap, 13.0, CARD, (1.7, colour), egui::StrokeKind::Inside);
    painter.galley(
        cap.center() - name.size() / 2.0 - vec2(0.5, 1.5),
        name,
        colour,
    );
    cap
}

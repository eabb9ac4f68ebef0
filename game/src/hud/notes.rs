//! The scraps that come and go during play.

use egui::{Align2, Painter, Pos2, Rect, Vec2, vec2};
use notebook::bindings::Action;
use widgets::thumb::{BODY, Device, GAP, SMALL, ink};

use super::{Scene, run};

const MARGIN: Vec2 = vec2(20.0, 12.0);
/// A note that is longer than this is cut short. The journal has the whole.
const LARGEST_NOTE: Vec2 = vec2(840.0, 250.0);

pub fn help(painter: &Painter, scene: Scene) {
    let key = |action| scene.label(action).unwrap_or_default().to_owned();
    let [run, look] = match scene.device {
        Device::Pad => ["Left stick", "Right stick"].map(str::to_owned),
        _ => [
            [Action::Forward, Action::Left, Action::Back, Action::Right]
                .map(key)
                .join(" "),
            "Drag".into(),
        ],
    };
    let rows = [
        ("Run", run),
        ("Jump", key(Action::Jump)),
        ("Duck", key(Action::Duck)),
        ("Act", key(Action::Act)),
        ("Look", look),
    ];
    let paper = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(280.0, 244.0), scene.safe);
    ink::paper(painter, paper);
    for ((does, key), row) in rows.iter().zip(0_u8..) {
        let line = Rect::from_min_size(
            paper.min + MARGIN + vec2(0.0, 44.0 * f32::from(row)),
            vec2(80.0, 44.0),
        );
        ink::write(painter, line, Align2::LEFT_CENTER, does, SMALL, ink::PENCIL);
        ink::cap(
            painter,
            line.right_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            key,
            ink::PENCIL,
        );
    }
}

/// At the top, between the map and the buttons in `corner`, or under those if there is little room.
pub fn note(painter: &Painter, safe: Rect, corner: Rect, heading: &str, text: &str) {
    let beside_map = safe.with_min_x(safe.left() + run::WIDTH + GAP);
    let between = beside_map.with_max_x(corner.left() - GAP);
    let needed = |room: Rect| {
        let width = (room.width() - 2.0 * MARGIN.x).min(LARGEST_NOTE.x);
        let [heading, text] = [(heading, SMALL), (text, BODY)]
            .map(|(text, size)| ink::written(painter, text, size, width).size());
        vec2((heading.x.max(text.x) + 2.0).min(width), text.y)
    };
    let room = match needed(between).y < 160.0 {
        true => between,
        false => beside_map.with_min_y(corner.bottom() + GAP),
    };
    let above = if heading.is_empty() { 0.0 } else { 36.0 };
    let size = needed(room).min(LARGEST_NOTE) + vec2(0.0, above) + 2.0 * MARGIN;
    let left = (safe.center().x - size.x / 2.0)
        .min(room.right() - size.x)
        .max(room.left());
    let paper = Rect::from_min_size(egui::pos2(left, room.top()), size);
    ink::paper(painter, paper);
    let inside = paper.shrink2(MARGIN);
    let (top, words) = inside.split_top_bottom_at_y(inside.top() + above);
    ink::write(painter, top, Align2::LEFT_TOP, heading, SMALL, ink::RED);
    ink::write(painter, words, Align2::LEFT_TOP, text, BODY, ink::PENCIL);
}

pub fn prompt(painter: &Painter, room: Rect, key: Option<&str>, text: &str) {
    let key = key.unwrap_or_default();
    let [cap, words] = [(key, SMALL), (text, BODY)]
        .map(|(text, size)| ink::written(painter, text, size, f32::INFINITY).size().x);
    let size = vec2(
        (cap.max(18.0) + words + 36.0 + 2.0 * MARGIN.x).min(room.width()),
        66.0,
    );
    let paper = Align2::CENTER_BOTTOM.align_size_within_rect(size, room);
    ink::paper(painter, paper);
    let inside = paper.shrink2(vec2(MARGIN.x, 0.0));
    let cap = ink::cap(
        painter,
        inside.left_center(),
        Align2::LEFT_CENTER,
        key,
        ink::RED,
    );
    ink::write(
        painter,
        inside.with_min_x(cap.right() + GAP),
        Align2::LEFT_CENTER,
        text,
        BODY,
        ink::PENCIL,
    );
}

/// Round what the hook would hold on.
pub fn ring(painter: &Painter, at: Pos2) {
    for stroke in [(7.0, ink::PAPER), (3.0, ink::RED)] {
        ink::ring(painter, at, 24.0, stroke);
    }
}

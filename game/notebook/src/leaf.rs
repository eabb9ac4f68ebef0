//! A leaf of the Book of the Dead, shown large.

use common::{
    glyphs::{Flow, Pigment, Vignette, Writing},
    level::kind::{Beast, Name},
};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};
use widgets::{
    glyphs::{self, Brush},
    thumb::ink::{self, DARK, RED},
};

pub const INK: Color32 = Color32::from_rgb(0x2A, 0x22, 0x22);
const PITH: Color32 = Color32::from_rgb(0xE9, 0xD3, 0xA0);
const BROWNED: Color32 = Color32::from_rgb(0xC4, 0x9C, 0x5E);
const FIBRE: Color32 = Color32::from_rgb(0x8A, 0x62, 0x2C);

/// The size that a leaf is shown at.
pub const SIZE: Vec2 = vec2(960.0, 550.0);
/// What its margins and fibres are measured in.
const UNIT: f32 = 17.5;

pub fn leaf(painter: &Painter, rect: Rect, name: Name) {
    let write = |text: &str, rect, size, colour| {
        ink::write(
            painter,
            rect,
            egui::Align2::CENTER_CENTER,
            text,
            size * UNIT,
            colour,
        )
    };
    sheet(painter, rect, name as u32);
    let within = rect.shrink(2.4 * UNIT);
    let ochre = glyphs::colour(Pigment::Yellow);
    for (y, out) in [(within.top(), -1.0), (within.bottom(), 1.0)] {
        for (step, colour) in [(0.0, ochre), (0.45, RED)] {
            let [from, to] =
                [within.left(), within.right()].map(|x| pos2(x, y + out * step * UNIT));
            ink::line(painter, from, to, (0.35 * UNIT, colour));
        }
    }
    let (words, picture) = within.split_left_right_at_x(within.right() - 0.9 * within.height());
    ink::line(
        painter,
        picture.left_top(),
        picture.left_bottom(),
        (0.1 * UNIT, INK),
    );
    guardian(painter, picture.shrink(0.6 * UNIT), name.beast());
    let words = words.shrink(UNIT);
    let band = |from: f32, to: f32| {
        words
            .with_min_y(words.top() + from * words.height())
            .with_max_y(words.top() + to * words.height())
    };
    glyphs::paint(
        painter,
        &Writing::of_name(name),
        band(0.0, 0.46),
        Flow::default(),
        Some(INK),
    );
    write(&name.in_egyptian().says, band(0.47, 0.57), 1.55, RED);
    write(name.label(), band(0.58, 0.82), 2.0, INK);
    let spell = if name == Name::LongHorned {
        "146"
    } else {
        "144"
    };
    write(
        &format!("From the Book of the Dead,\nspell {spell}"),
        band(0.83, 1.0),
        1.55,
        FIBRE,
    );
}

/// As large as fits, in the middle of `rect`.
pub fn guardian(painter: &Painter, rect: Rect, beast: Beast) {
    let scale = rect.size().min_elem();
    for (pigment, drawing) in Vignette::layers(beast) {
        let middle = Vec2::from((drawing.corner + drawing.size / 2.0 - 0.5).to_array());
        for (colour, swell) in [(INK, 0.005), (glyphs::colour(*pigment), 0.0)] {
            let brush = Brush {
                swell,
                ..Brush::new(scale, colour)
            };
            brush.paint(painter, drawing, rect.center() + middle * scale);
        }
    }
}

/// Strips of pith laid both ways, browned and ragged at the edge.
pub fn sheet(painter: &Painter, rect: Rect, seed: u32) {
    const STEPS: u32 = 40;
    let mut dice = fastrand::Rng::with_seed(seed.into());
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
    ];
    let mut bite = 0.0;
    let edge = (0..4 * STEPS).map(|step| {
        let side = (step / STEPS) as usize;
        let at = corners[side].lerp(
            corners[(side + 1) % 4],
            (step % STEPS) as f32 / STEPS as f32,
        );
        bite = 0.5 * bite + dice.f32() * if dice.f32() < 0.08 { 1.1 } else { 0.25 };
        at + (rect.center() - at).normalized() * bite * UNIT
    });
    let edge: Vec<Pos2> = edge.collect();
    let shadow = DARK.gamma_multiply(0.3);
    for (offset, rim, inner) in [
        (vec2(0.25, 0.4), shadow, shadow),
        (Vec2::ZERO, BROWNED, PITH),
    ] {
        let mut mesh = Mesh::default();
        mesh.colored_vertex(rect.center(), inner);
        for (at, index) in edge.iter().zip(0..) {
            mesh.colored_vertex(*at + offset * UNIT, rim);
            mesh.colored_vertex(at.lerp(rect.center(), 0.13), inner);
            let [own, next] = [index, (index + 1) % (4 * STEPS)].map(|index| 1 + 2 * index);
            mesh.indices.extend([
                own,
                next,
                own + 1,
                next,
                next + 1,
                own + 1,
                own + 1,
                next + 1,
                0,
            ]);
        }
        painter.add(mesh);
    }
    let within = rect.shrink(0.8 * UNIT);
    for fibre in 0..(rect.area() / 1200.0) as u32 {
        let from = within.lerp_inside(vec2(dice.f32(), dice.f32()));
        let way = if fibre % 3 == 0 { Vec2::Y } else { Vec2::X } * UNIT * (2.0 + 9.0 * dice.f32());
        let ends = [from - way, from + way].map(|end| within.clamp(end));
        let width = UNIT * if fibre % 7 == 0 { 0.9 } else { 0.07 };
        painter.line_segment(
            ends,
            (
                width,
                FIBRE.gamma_multiply(0.015 + 0.005 * UNIT / width * dice.f32()),
            ),
        );
    }
}

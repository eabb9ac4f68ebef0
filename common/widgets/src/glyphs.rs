//! Paints hieroglyphs, and previews a text in them.

use common::glyphs::{Drawing, Field, Figure, Flow, Pigment, Writing};
use egui::{
    Color32, ColorImage, Id, Label, Painter, Pos2, Rect, RichText, Sense, StrokeKind,
    TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};

use crate::{probe, theme};

/// The side of a square in a preview, when there is room for it.
const PREVIEW_SQUARE: f32 = 30.0;
const TALLEST_PREVIEW: f32 = 220.0;

pub fn colour(pigment: Pigment) -> Color32 {
    let [red, green, blue] = pigment.srgb();
    Color32::from_rgb(red, green, blue)
}

/// How a drawing is put on the screen.
#[derive(Clone, Copy)]
pub struct Brush {
    /// The side of its square.
    pub scale: f32,
    pub colour: Color32,
    pub faces_right: bool,
    /// How far it is thickened all round, in squares.
    pub swell: f32,
}

impl Brush {
    pub fn new(scale: f32, colour: Color32) -> Self {
        Self {
            scale,
            colour,
            faces_right: false,
            swell: 0.0,
        }
    }

    pub fn paint(self, painter: &Painter, drawing: &'static Drawing, middle: Pos2) {
        // Sizes go in steps, so that few pictures are kept.
        let wanted = (self.scale * painter.pixels_per_point()).clamp(8.0, 1024.0) as u32;
        let pixels = wanted.next_multiple_of(wanted.next_power_of_two() / 4) as f32;
        let id = Id::new((
            std::ptr::from_ref(drawing),
            pixels as u32,
            self.swell.to_bits(),
        ));
        let ctx = painter.ctx();
        let texture = ctx.data(|data| data.get_temp::<TextureHandle>(id));
        let texture = texture.unwrap_or_else(|| {
            let made = ctx.load_texture(
                "sign",
                self.picture(drawing, pixels),
                TextureOptions::LINEAR,
            );
            ctx.data_mut(|data| data.insert_temp(id, made.clone()));
            made
        });
        let rect = Rect::from_center_size(middle, texture.size_vec2() * self.scale / pixels);
        let left = f32::from(self.faces_right);
        let part = Rect::from_min_max(pos2(left, 0.0), pos2(1.0 - left, 1.0));
        painter.image(texture.id(), rect, part, self.colour);
    }

    fn picture(self, drawing: &Drawing, pixels: f32) -> ColorImage {
        let (own, swell) = (drawing.size * pixels, self.swell * pixels);
        let size = (own + 2.0 * swell + 2.0).ceil();
        let mut field = Field::new(size.as_uvec2(), swell + 1.0);
        field.draw(drawing, (size - own) / 2.0, pixels);
        let covered = |far: &f32| Color32::from_white_alpha(((0.5 + swell - far) * 255.0) as u8);
        let all = field.distances.iter().map(covered).collect();
        ColorImage::new([size.x as usize, size.y as usize], all)
    }
}

/// In one ink, or else in the signs' own colours.
pub fn paint(painter: &Painter, writing: &Writing, rect: Rect, flow: Flow, ink: Option<Color32>) {
    for mark in writing
        .fitted([rect.width(), rect.height()].into(), flow)
        .marks
    {
        let middle = rect.min + Vec2::from(mark.middle.to_array());
        let brush = Brush {
            faces_right: mark.faces_right,
            ..Brush::new(mark.scale, ink.unwrap_or(colour(mark.pigment())))
        };
        match mark.figure {
            Figure::Sign(sign) => brush.paint(painter, &sign.drawing, middle),
            Figure::Frame { radius } => {
                let width = (common::glyphs::Mark::LINE * mark.scale).max(1.0);
                let frame = Rect::from_center_size(middle, mark.size.to_array().into());
                let (frame, radius) = (frame.expand(width / 2.0), radius + width / 2.0);
                painter.rect_stroke(frame, radius, (width, brush.colour), StrokeKind::Inside);
            }
        }
    }
}

/// The signs, what the player will read, and whatever could not be written.
pub fn preview_ui(ui: &mut Ui, text: &str) {
    let writing = Writing {
        repeats: false,
        ..Writing::of(text)
    };
    if !writing.groups.is_empty() {
        let width = ui.available_width();
        let squares: usize = writing
            .groups
            .iter()
            .map(|group| group.squares.len() + usize::from(group.surround.is_some()))
            .sum();
        let rows = (0.8 * squares as f32 * PREVIEW_SQUARE / width).ceil();
        let height = (1.2 * rows * PREVIEW_SQUARE + theme::GAP).min(TALLEST_PREVIEW);
        let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
        ui.painter()
            .rect_filled(rect, theme::RADIUS, theme::paper::SHEET);
        let within = rect.shrink(theme::GAP / 2.0);
        paint(ui.painter(), &writing, within, Flow::default(), None);
        probe::mark(ui, "signs", rect);
    }
    let mut note = |text: String, colour| {
        ui.add(Label::new(RichText::new(text).font(theme::small()).color(colour)).wrap());
    };
    if !writing.translation.is_empty() && writing.translation != text.trim() {
        note(writing.translation, theme::TEXT_WEAK);
    }
    for fault in writing.faults {
        note(
            format!("{} {fault}", egui_phosphor::regular::WARNING),
            theme::WARNING,
        );
    }
}

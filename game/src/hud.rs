//! What is written over the picture, on scraps of the boy's squared notebook.

use std::sync::Arc;

use bevy::math::ops;
use common::level::Kind;
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use sim::{Activity, Deed, Input, Offer, TICK, World};

use crate::controls::{Controls, Device};

const PAPER: Color32 = Color32::from_rgb(0xF7, 0xEF, 0xDA);
const SQUARES: Color32 = Color32::from_rgb(0xE2, 0xE0, 0xD2);
const PENCIL: Color32 = Color32::from_rgb(0x45, 0x3C, 0x40);
const RED: Color32 = Color32::from_rgb(0xB0, 0x48, 0x2F);
const DARK: Color32 = Color32::from_rgb(0x12, 0x14, 0x1F);

/// How long he must have been moving before the help is put away, and how long a fade takes.
const HELP_TIME: f32 = 4.0;
const FADE_TIME: f32 = 0.2;
/// What each control does, its key, and its place on a gamepad.
const HELP: &[[&str; 3]] = &[
    ["Run", "W A S D", "Left stick"],
    ["Walk", "Shift", "Push gently"],
    ["Jump", "Space", "A"],
    ["Duck", "C", "B"],
    ACT,
    ["Look", "Drag", "Right stick"],
    ["Restart", "R", "Back"],
];
const ACT: [&str; 3] = ["Act", "E", "X"];

/// Fades go by ticks, so a picture of a given tick is always the same.
#[derive(Default)]
pub struct Hud {
    time_moving: f32,
    time_holding: f32,
    /// The last sign read, kept while it fades.
    sign: String,
    sign_opacity: f32,
    darkness: f32,
}

impl Hud {
    pub fn follow(&mut self, world: &World, input: Input) {
        let fade = |opacity: f32, is_shown: bool, time: f32| {
            (opacity + if is_shown { TICK } else { -TICK } / time).clamp(0.0, 1.0)
        };
        if input.stick() != glam::Vec2::ZERO {
            self.time_moving += TICK;
        }
        self.time_holding = world.held().map_or(0.0, |_| self.time_holding + TICK);
        let reading = world.reading().filter(|text| !text.trim().is_empty());
        if let Some(text) = reading {
            text.clone_into(&mut self.sign);
        }
        self.sign_opacity = fade(self.sign_opacity, reading.is_some(), FADE_TIME);
        let is_lost = matches!(world.boy().activity, Activity::Down { ticks, .. } if ticks > Activity::DOWN_TICKS / 2);
        self.darkness = fade(self.darkness, is_lost, 0.45);
    }

    /// `ring` is the place of what the hook would hold on.
    pub fn paint(&self, painter: &Painter, world: &World, controls: &Controls, ring: Option<Pos2>) {
        let (rect, device) = (painter.clip_rect(), controls.device);
        painter.rect_filled(rect, 0.0, DARK.gamma_multiply(self.darkness));
        let unit = (rect.height() / 42.0)
            .min(rect.width() / 40.0)
            .clamp(11.0, 30.0)
            .round();
        let page = |opacity: f32| {
            let mut painter = painter.clone();
            painter.multiply_opacity(opacity.clamp(0.0, 1.0));
            Page {
                painter,
                unit,
                within: rect.shrink(1.4 * unit),
                device,
            }
        };
        page((HELP_TIME - self.time_moving) / FADE_TIME).help(&world.level().header().title);
        page(self.sign_opacity).sign(&self.sign);
        if let Some(at) = ring {
            page(1.0).ring(at);
        }
        // What is in his hand needs saying only for a while.
        let is_news = world.held().is_none() || self.time_holding < HELP_TIME;
        let offer = world.offer(controls.holds_duck());
        let is_shown = is_news || controls.holds_duck() || ring.is_some();
        if let Some(words) = offer
            .filter(|_| is_shown)
            .and_then(|offer| words_for(offer, world))
        {
            page(1.0).prompt(&words);
        }
    }
}

fn words_for(offer: Offer, world: &World) -> Option<String> {
    let item = world.subject(offer)?;
    let verb = match offer {
        Offer::Pull(_) if world.circuit().is_on(item.id, "on") => "Push back",
        Offer::Pull(_) => "Pull",
        Offer::Wear(_) if world.is_taken(item.id) => "Take off",
        Offer::Wear(_) => "Put on",
        Offer::Ask(_) => "Speak to",
        Offer::Do(Deed::PickUp { .. }) => "Pick up",
        Offer::Do(Deed::PutDown) => "Put down",
        Offer::Do(Deed::Throw | Deed::Cast { .. }) => "Throw",
        Offer::Do(Deed::Swing) => "Swing",
    };
    let noun = match &item.kind {
        Kind::Pebble(_) => "stone".to_owned(),
        Kind::Tool(tool) => format!("{:?}", tool.implement),
        kind => kind.about().key.to_owned(),
    };
    Some(format!("{verb} the {}", noun.to_lowercase()))
}

/// Sizes are in `unit`s, the height of the writing.
struct Page {
    painter: Painter,
    unit: f32,
    within: Rect,
    device: Device,
}

impl Page {
    fn help(&self, title: &str) {
        let unit = self.unit;
        let title = (!title.is_empty()).then(|| self.written(title, 1.25, 14.0));
        let heading = title
            .as_ref()
            .map_or(Vec2::ZERO, |title| title.size() + vec2(0.0, 0.8 * unit));
        let row = 1.55 * unit;
        let area = self.scrap(
            Align2::LEFT_BOTTOM,
            vec2(
                heading.x.max(10.0 * unit),
                heading.y + row * HELP.len() as f32,
            ),
        );
        if let Some(title) = title {
            let under = area.min + vec2(0.0, title.size().y + 0.15 * unit);
            self.line(under, under + vec2(title.size().x, 0.0), RED, 2.0);
            self.painter.galley(area.min, title, PENCIL);
        }
        for (index, control) in HELP.iter().enumerate() {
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

    fn sign(&self, text: &str) {
        // A long notice is written wider and smaller, so that it stays on the picture.
        let crowding = (text.len() as f32 / 300.0).sqrt().clamp(1.0, 1.5);
        let words = self.written(
            text,
            1.1 / crowding,
            (26.0 * crowding).min(self.within.width() / self.unit - 3.0),
        );
        let area = self.scrap(Align2::CENTER_TOP, words.size());
        let margin = area.left() - 0.55 * self.unit;
        self.line(
            pos2(margin, area.top() - 0.6 * self.unit),
            pos2(margin, area.bottom() + 0.6 * self.unit),
            RED,
            1.5,
        );
        self.painter.galley(area.min, words, PENCIL);
    }

    fn prompt(&self, text: &str) {
        let words = self.written(text, 1.05, 20.0);
        let indent = vec2(2.0 * self.unit, 0.0);
        let area = self.scrap(Align2::CENTER_BOTTOM, words.size() + indent);
        self.key(area.left_center(), &ACT, RED);
        self.painter.galley(area.min + indent, words, PENCIL);
    }

    /// Twice round in red pencil. A point off the picture is ringed at its edge.
    fn ring(&self, at: Pos2) {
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

    fn written(&self, text: &str, size: f32, width: f32) -> Arc<Galley> {
        self.painter.layout(
            text.to_owned(),
            FontId::proportional(size * self.unit),
            PENCIL,
            width * self.unit,
        )
    }

    /// Draws paper at one side of the picture, and returns the room of `size` on it.
    fn scrap(&self, side: Align2, size: Vec2) -> Rect {
        let margin = vec2(1.1, 0.7) * self.unit;
        let paper = side.align_size_within_rect(size + 2.0 * margin, self.within);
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
        self.frame(paper, PENCIL.gamma_multiply(0.55));
        paper.shrink2(margin)
    }

    fn key(&self, left: Pos2, control: &[&str; 3], colour: Color32) {
        let name = self.written(control[1 + self.device as usize], 0.78, 20.0);
        let size = vec2(
            (name.size().x + 0.7 * self.unit).max(1.25 * self.unit),
            1.2 * self.unit,
        );
        let cap = Align2::LEFT_CENTER.anchor_size(left, size);
        self.frame(cap, colour);
        self.painter.galley_with_override_text_color(
            cap.center() - name.size() / 2.0,
            name,
            colour,
        );
    }

    fn frame(&self, rect: Rect, colour: Color32) {
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
        ];
        for side in 0..4 {
            self.line(corners[side], corners[(side + 1) % 4], colour, 1.1);
        }
    }

    /// Drawn by hand: it wavers, and runs a little past its ends.
    fn line(&self, from: Pos2, to: Pos2, colour: Color32, width: f32) {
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

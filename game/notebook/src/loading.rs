//! The page that covers a change of place.

use egui::{Align2, Context, Id, LayerId, Order, Painter, Rect, vec2};
use widgets::thumb::{self, BODY, ink};

use crate::sketch::{Pen, Sketch};

/// In seconds.
const COMING: f32 = 0.25;
const GOING: f32 = 0.3;
/// So that a quick change is not a flash.
const SHORTEST: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct Loading {
    /// Where he is going.
    pub name: String,
    pub sketch: Sketch,
    phase: Phase,
    /// In this phase, and in all.
    seconds: f32,
    age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Coming,
    /// It has been drawn right across, so the work can be done behind it.
    Across,
    /// The place is there, and is being drawn for the first time.
    Waiting,
    Going,
    Gone,
}

impl Loading {
    pub fn new(name: String, sketch: Sketch, phase: Phase) -> Self {
        Self {
            name,
            sketch,
            phase,
            seconds: 0.0,
            age: 0.0,
        }
    }

    /// Once a frame. It is [`Phase::Across`] for one frame only.
    pub fn advance(&mut self, seconds: f32, is_ready: bool) -> Phase {
        let next = match self.phase {
            // Two frames, since a picture reaches the screen a frame after it is made.
            Phase::Coming if self.seconds - seconds >= COMING => Phase::Across,
            Phase::Across => Phase::Waiting,
            Phase::Waiting if is_ready && self.age >= COMING + SHORTEST => Phase::Going,
            Phase::Going if self.seconds + seconds >= GOING => Phase::Gone,
            phase => phase,
        };
        self.seconds = if next == self.phase {
            self.seconds + seconds
        } else {
            0.0
        };
        (self.phase, self.age) = (next, self.age + seconds);
        next
    }

    /// Over everything. `is_still` has it fade instead of sliding, and the scarab stand.
    pub fn paint(&self, ctx: &Context, is_still: bool) {
        let away = match self.phase {
            Phase::Coming => (1.0 - self.seconds / COMING).max(0.0),
            Phase::Going | Phase::Gone => -self.seconds / GOING,
            _ => 0.0,
        };
        let (mut painter, mut page) = (top_painter(ctx), ctx.viewport_rect());
        if is_still {
            painter.set_opacity(1.0 - away.abs());
        } else {
            page = page.translate(vec2(page.width() * away * away.abs(), 0.0));
        }
        ink::paper(&painter, page.expand(4.0));
        let band = |y: f32, height| {
            Rect::from_center_size(page.center() + vec2(0.0, y), vec2(1100.0, height))
        };
        self.sketch.paint(&painter, band(-130.0, 370.0));
        let doing = if self.sketch == Sketch::Plan {
            "Drawing up"
        } else {
            "On my way to"
        };
        ink::write(
            &painter,
            band(104.0, 50.0),
            Align2::CENTER_CENTER,
            doing,
            BODY,
            ink::FAINT,
        );
        let name = ink::centred(&painter, band(168.0, 80.0), &self.name, 56.0);
        let under = name.translate(vec2(0.0, 6.0));
        ink::line(
            &painter,
            under.left_bottom(),
            under.right_bottom(),
            (3.5, ink::RED),
        );

        let age = if is_still { 1.0 } else { self.age };
        let path = band(284.0, 0.0);
        let corner = path
            .left_center()
            .lerp(path.right_center(), age / (age + 1.2));
        painter.line_segment([path.left_center(), corner], (2.0, ink::FAINT));
        let pen = Pen {
            painter: &painter,
            corner,
            scale: 6.0,
        };
        pen.scarab(age * 16.0);
    }
}

fn top_painter(ctx: &Context) -> Painter {
    ctx.layer_painter(LayerId::new(Order::Tooltip, Id::new("page")))
}

/// Over everything, for a phone that is held upright.
pub fn ask_to_turn(ctx: &Context) {
    let (painter, page) = (top_painter(ctx), ctx.viewport_rect());
    ink::squared(&painter, page.expand(4.0));
    let middle = page.center() - vec2(0.0, 200.0);
    ink::icon(
        &painter,
        middle,
        thumb::icon::DEVICE_ROTATE,
        420.0,
        ink::PENCIL,
    );
    let words = Rect::from_center_size(middle + vec2(0.0, 420.0), vec2(1000.0, 300.0));
    ink::centred(&painter, words, "Turn your phone on its side", 100.0);
}

//! Runs a screen with no window, for tests.

use egui::{Context, Event, Pos2, RawInput, Rect, Ui, Vec2, ViewportId, epaint::ClippedShape};

use super::{Button, Device, Pad, audit, begin, fit, install, mark};
use crate::probe::{self, Marks};

type Screen<S> = Box<dyn FnMut(&mut Ui, &mut S)>;

pub struct Rehearsal<S> {
    pub state: S,
    pub ctx: Context,
    /// Given to every pass. What is pressed is given once.
    pub pad: Pad,
    /// What the last pass named.
    pub marks: Marks,
    shapes: Vec<ClippedShape>,
    screen: Screen<S>,
    pixels: Vec2,
    density: f32,
}

impl<S> Rehearsal<S> {
    /// Each screen that the rules are measured on: its size in pixels, and its pixels to a point.
    pub const SCREENS: [([f32; 2], f32); 4] = [
        ([1560.0, 720.0], 1.0),
        ([1280.0, 720.0], 1.0),
        ([2340.0, 1080.0], 3.0),
        ([1920.0, 1080.0], 2.0),
    ];

    pub fn new(
        (pixels, density): ([f32; 2], f32),
        state: S,
        screen: impl FnMut(&mut Ui, &mut S) + 'static,
    ) -> Self {
        let ctx = Context::default();
        install(&ctx);
        probe::take(&ctx);
        let mut rehearsal = Self {
            state,
            ctx,
            pad: Pad::default(),
            marks: Marks::new(),
            shapes: Vec::new(),
            screen: Box::new(screen),
            pixels: pixels.into(),
            density,
        };
        rehearsal.settle();
        rehearsal
    }

    pub fn pass(&mut self, events: Vec<Event>) {
        let size = self.pixels / (self.density * self.ctx.zoom_factor());
        let mut input = RawInput {
            events,
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.density);
        let mut output = self.ctx.run_ui(input, |ui| {
            let pad = self.pad.clone();
            self.pad.pressed.clear();
            begin(ui.ctx(), pad);
            if fit(ui.ctx()) {
                (self.screen)(ui, &mut self.state);
            }
        });
        self.shapes = std::mem::take(&mut output.shapes);
        output.drop_without_applying_deltas();
        self.marks = probe::take(&self.ctx);
    }

    /// Enough passes for a sheet to find its size, and the mark its place.
    pub fn settle(&mut self) {
        (0..5).for_each(|_| self.pass(Vec::new()));
    }

    pub fn faults(&self) -> Vec<String> {
        audit(&self.ctx, &self.shapes)
    }

    /// Each piece of writing that the last pass drew.
    pub fn writing(&self) -> Vec<String> {
        let texts = self
            .shapes
            .iter()
            .filter_map(|clipped| match &clipped.shape {
                egui::Shape::Text(text) => Some(text.galley.text().to_owned()),
                _ => None,
            });
        texts.collect()
    }

    /// Puts a finger down at the first point, draws it through the rest, and lifts it.
    pub fn stroke(&mut self, points: &[Pos2]) {
        self.pad.device = Device::Touch;
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: egui::Modifiers::NONE,
        };
        let (first, last) = (points[0], points[points.len() - 1]);
        self.pass(vec![Event::PointerMoved(first), button(first, true)]);
        (points[1..].iter()).for_each(|&at| self.pass(vec![Event::PointerMoved(at)]));
        self.pass(vec![button(last, false), Event::PointerGone]);
        self.settle();
    }

    /// Taps what is named, which must be in sight.
    #[track_caller]
    pub fn tap(&mut self, name: &str) {
        let Some(rect) = self.marks.get(name) else {
            panic!("no {name} among {:?}", self.marks.keys());
        };
        self.stroke(&[rect.center()]);
    }

    pub fn press(&mut self, button: Button) {
        self.pad.device = Device::Pad;
        self.pad.pressed.push(button);
        self.settle();
    }

    /// The name of what has the mark.
    pub fn marked(&self) -> Option<String> {
        mark::marked(&self.ctx)
    }
}

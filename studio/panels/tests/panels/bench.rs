//! A workbench for one panel: a desk, a harness, and a hand to work it with.

use std::time::{Duration, Instant};

use common::{
    document::Document,
    id::Id,
    level::{Item, Level},
};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Ui};
use egui_kittest::Harness;
use panels::{Desk, Requests};
use widgets::{probe, theme};

pub fn id(text: &str) -> Id {
    text.parse().unwrap()
}

pub struct State<P, D: Document> {
    pub desk: Desk<D>,
    pub panel: P,
    marks: probe::Marks,
}

pub struct Bench<P: 'static, D: Document + 'static = Level> {
    pub harness: Harness<'static, State<P, D>>,
}

pub type Show<P, D = Level> = fn(&mut P, &mut Ui, &Desk<D>, &mut Requests<D>);

impl<P: Default> Bench<P> {
    pub fn new(items: &str, show: Show<P>) -> Self {
        let level = Level::read(format!("Level(version: 1, items: [{items}])").as_bytes()).unwrap();
        Self::on(level, show)
    }

    pub fn item(&self, name: &str) -> &Item {
        self.desk().document().item(id(name)).unwrap()
    }
}

impl<P: Default, D: Document> Bench<P, D> {
    pub fn on(document: D, show: Show<P, D>) -> Self {
        let state = State {
            desk: Desk::new(document),
            panel: P::default(),
            marks: probe::Marks::new(),
        };
        let frame = move |ui: &mut Ui, state: &mut State<P, D>| {
            let mut requests = Requests::default();
            show(&mut state.panel, ui, &state.desk, &mut requests);
            state.desk.handle(ui.ctx(), requests);
            state.marks = probe::take(ui.ctx());
        };
        let harness = Harness::builder()
            .with_size([900.0, 700.0])
            .with_step_dt(0.05)
            .build_ui_state(frame, state);
        theme::install(&harness.ctx);
        let mut bench = Self { harness };
        bench.settle();
        bench
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(8);
    }

    pub fn desk(&self) -> &Desk<D> {
        &self.harness.state().desk
    }

    pub fn selected(&self) -> Vec<&str> {
        self.desk().selection().iter().map(Id::as_str).collect()
    }

    pub fn steps(&self) -> usize {
        self.desk().history().position()
    }

    pub fn request(&mut self, ask: impl FnOnce(&D, &mut Requests<D>)) {
        let mut requests = Requests::default();
        ask(self.desk().document(), &mut requests);
        let ctx = self.harness.ctx.clone();
        self.harness.state_mut().desk.handle(&ctx, requests);
        self.settle();
    }

    pub fn select(&mut self, names: &[&str]) {
        self.request(|_, requests| requests.select(names.iter().map(|name| id(name))));
    }

    pub fn shows(&self, name: &str) -> bool {
        self.harness.state().marks.contains_key(name)
    }

    /// Runs frames until something that another thread is working on has appeared.
    pub fn wait_for(&mut self, name: &str) {
        let patience = Instant::now() + Duration::from_secs(60);
        while !self.shows(name) && Instant::now() < patience {
            self.harness.step();
        }
        self.rect(name);
    }

    pub fn rect(&self, name: &str) -> Rect {
        let marks = &self.harness.state().marks;
        *marks
            .get(name)
            .unwrap_or_else(|| panic!("no {name} among {:?}", marks.keys()))
    }

    pub fn at(&self, name: &str) -> Pos2 {
        self.rect(name).center()
    }

    pub fn point(&mut self, pos: Pos2) {
        self.harness.hover_at(pos);
        self.harness.run_steps(2);
    }

    pub fn button(
        &mut self,
        pos: Pos2,
        button: PointerButton,
        pressed: bool,
        modifiers: Modifiers,
    ) {
        self.harness.event_modifiers(
            Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            },
            modifiers,
        );
        self.harness.step();
    }

    pub fn click_with(&mut self, pos: Pos2, button: PointerButton, modifiers: Modifiers) {
        self.point(pos);
        self.button(pos, button, true, modifiers);
        self.button(pos, button, false, modifiers);
        self.settle();
    }

    pub fn click(&mut self, name: &str) {
        self.click_with(self.at(name), PointerButton::Primary, Modifiers::NONE);
    }

    /// Presses at `from` and moves to `to`, without letting go.
    pub fn carry(&mut self, from: Pos2, to: Pos2) {
        self.point(from);
        self.button(from, PointerButton::Primary, true, Modifiers::NONE);
        self.point(from.lerp(to, 0.5));
        self.point(to);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.carry(from, to);
        self.button(to, PointerButton::Primary, false, Modifiers::NONE);
        self.settle();
    }

    /// Types a character at a time, as a person does.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.harness.event(Event::Text(character.into()));
            self.harness.run_steps(2);
        }
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }
}

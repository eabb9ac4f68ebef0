//! Someone at an editor. They find things by the probe's names, and send only real events.

use std::sync::{Arc, LazyLock};

use common::{
    document::Document,
    id::Id,
    level::{Item, Level},
    library::Library,
    tomb::Tomb,
};
use editors::{Layout, LevelEditor, TombEditor, Wish, Work};
use egui::{
    Event, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Ui, Vec2, vec2,
};
use shapes::Models;
use tempfile::TempDir;
use widgets::thumb::{self, Button, Device, Rehearsal};

pub type Screen = ([f32; 2], f32);
pub const PHONE: Screen = ([1560.0, 720.0], 1.0);
pub const NARROW: Screen = ([1280.0, 720.0], 1.0);

/// With comments, groups and places in the graph, as the studio writes them.
pub const YARD: &str = r#"// The yard, as it left the studio.
Level(version: 1, title: "Yard", ground: (dune_height: 0), items: [
    // He starts here.
    (id: "start", kind: Start(), at: (0, 0, 8), turn: 180),
    (id: "lever", group: "Gate", kind: Lever(), at: (-4, 0, 2), node: (40, -120)),
    // It sticks.
    (id: "door", group: "Gate", kind: Door(), at: (3, 0, -3), node: (300, -100), links: [(from: "lever", output: "on", input: "open")]),
    (id: "plate", kind: Plate(), at: (4, 0, 3)),
    (id: "crate", kind: Crate(), at: (-1, 0, 1)),
])"#;

static MODELS: LazyLock<Arc<Models>> = LazyLock::new(Arc::default);

pub struct Home {
    pub library: Library,
    _folder: TempDir,
}

impl Home {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            library: Library::at(folder.path()),
            _folder: folder,
        }
    }

    pub fn with_level(level: &Level) -> Self {
        let home = Self::new();
        home.library.add("yard", level).unwrap();
        home
    }

    pub fn with_yard() -> Self {
        Self::with_level(&Level::read(YARD.as_bytes()).unwrap())
    }

    pub fn level(&self, name: &str) -> Level {
        self.library.open(name).unwrap().0
    }

    pub fn edit_level(&self, name: &str, screen: Screen, layout: Layout) -> Player<LevelEditor> {
        let work = Work::kept(self.library.clone(), self.library.open(name).unwrap());
        let editor = LevelEditor::new(work, MODELS.clone(), None, layout);
        Player::new(screen, editor, |editor, ui| {
            thumb::set_room(ui.ctx(), editor.layout().room());
            editor.show(ui, Some(&mut |ui, name, _| send_ui(ui, name)))
        })
    }

    /// With no name, a new one.
    pub fn edit_tomb(&self, name: Option<&str>, screen: Screen) -> Player<TombEditor> {
        let library = self.library.clone();
        let editor = match name {
            Some(name) => TombEditor::new(
                Work::kept(library.clone(), library.open(name).unwrap()),
                Layout::Thumbs,
            ),
            None => TombEditor::for_a_new_one(library, Layout::Thumbs),
        };
        Player::new(screen, editor, |editor, ui| {
            editor.show(ui, Some(&mut |ui, name, _| send_ui(ui, name)))
        })
    }
}

fn send_ui(ui: &mut Ui, name: &str) {
    thumb::button(ui, format_args!("sending:{name}"), "", "As a file");
}

pub fn id(name: &str) -> Id {
    name.parse().unwrap()
}

pub struct Player<E>(pub Rehearsal<(E, Option<Wish>)>);

impl<E: 'static> Player<E> {
    fn new(screen: Screen, editor: E, show: fn(&mut E, &mut Ui) -> Option<Wish>) -> Self {
        let screen = Rehearsal::new(screen, (editor, None), move |ui, (editor, wish)| {
            *wish = show(editor, ui).or(*wish);
        });
        Self(screen)
    }

    pub fn editor(&self) -> &E {
        &self.0.state.0
    }

    pub fn wish(&mut self) -> Option<Wish> {
        self.0.state.1.take()
    }

    pub fn sees(&self, name: &str) -> bool {
        self.0.marks.contains_key(name)
    }

    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        let marks = &self.0.marks;
        *marks
            .get(name)
            .unwrap_or_else(|| panic!("no {name} among {:?}", marks.keys()))
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> Pos2 {
        self.rect(name).center()
    }

    /// A frame of touches. The first finger is also the pointer, as a window reports it.
    pub fn touches(&mut self, touches: &[(u64, TouchPhase, Pos2)]) {
        self.0.pad.device = Device::Touch;
        let mut events = Vec::new();
        for &(finger, phase, pos) in touches {
            events.push(Event::Touch {
                device_id: TouchDeviceId(0),
                id: TouchId(finger),
                phase,
                pos,
                force: None,
            });
            match phase {
                _ if finger > 0 => {}
                TouchPhase::Start => events.extend([
                    Event::PointerMoved(pos),
                    button(pos, PointerButton::Primary, true),
                ]),
                TouchPhase::Move => events.push(Event::PointerMoved(pos)),
                TouchPhase::End => events.extend([
                    button(pos, PointerButton::Primary, false),
                    Event::PointerGone,
                ]),
                TouchPhase::Cancel => events.push(Event::PointerGone),
            }
        }
        self.0.pass(events);
    }

    /// Down and up in one frame, as when frames are slow.
    pub fn tap_at(&mut self, at: Pos2) {
        self.touches(&[(0, TouchPhase::Start, at), (0, TouchPhase::End, at)]);
        self.0.settle();
    }

    /// Scrolls to it first, if it is in a list.
    #[track_caller]
    pub fn tap(&mut self, name: &str) {
        for by in [-1.0, 1.0].into_iter().flat_map(|way| [way; 30]) {
            if self.0.marks.get(name).is_some_and(|rect| {
                rect.height() > 30.0 || name.contains("item:") || name.contains("part:")
            }) || !self.scroll(by) && by > 0.0
            {
                break;
            }
        }
        self.tap_at(self.at(name));
    }

    #[track_caller]
    pub fn taps(&mut self, names: &[&str]) {
        for name in names {
            self.tap(name);
        }
    }

    /// Draws the topmost list up (-1) or down (1). Returns whether it moved.
    pub fn scroll(&mut self, way: f32) -> bool {
        let lists = self
            .0
            .marks
            .iter()
            .filter(|(name, _)| name.ends_with(":scroll"));
        let Some((_, &list)) = lists.min_by_key(|(name, _)| *name == "drawer:scroll") else {
            return false;
        };
        let (before, from) = (self.0.marks.clone(), list.center() - vec2(0.0, 150.0 * way));
        // It rests before it lifts, so that the list does not fly on.
        let path = [0.0, 30.0]
            .into_iter()
            .chain([300.0; 20])
            .map(|down| from + vec2(0.0, down * way));
        self.drag(&Vec::from_iter(path));
        before != self.0.marks
    }

    /// A frame for each point.
    pub fn drag(&mut self, path: &[Pos2]) {
        self.touches(&[(0, TouchPhase::Start, path[0])]);
        path[1..]
            .iter()
            .for_each(|&at| self.touches(&[(0, TouchPhase::Move, at)]));
        self.touches(&[(0, TouchPhase::End, path[path.len() - 1])]);
        self.0.settle();
    }

    /// A whole drag in one frame.
    pub fn flick(&mut self, from: Pos2, to: Pos2) {
        self.touches(&[
            (0, TouchPhase::Start, from),
            (0, TouchPhase::Move, to),
            (0, TouchPhase::End, to),
        ]);
        self.0.settle();
    }

    /// Two fingers on either side of `middle`, in one frame.
    pub fn pinch(&mut self, middle: Pos2, from: Vec2, to: Vec2) {
        let steps = [
            (TouchPhase::Start, from),
            (TouchPhase::Move, to),
            (TouchPhase::End, to),
        ];
        let both =
            |(phase, by): (TouchPhase, Vec2)| [(0, phase, middle + by), (1, phase, middle - by)];
        self.touches(steps.map(both).as_flattened());
        self.0.settle();
    }

    pub fn mouse_drag(&mut self, with: PointerButton, from: Pos2, to: Pos2) {
        self.0.pad.device = Device::Mouse;
        for event in [
            Event::PointerMoved(from),
            button(from, with, true),
            Event::PointerMoved(to),
            button(to, with, false),
        ] {
            self.0.pass(vec![event]);
        }
        self.0.settle();
    }

    pub fn key(&mut self, modifiers: Modifiers, key: egui::Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        };
        self.0.pass(vec![event(true), event(false)]);
        self.0.settle();
    }

    pub fn press(&mut self, buttons: &[Button]) {
        buttons.iter().for_each(|&button| self.0.press(button));
    }

    /// Walks the mark to a target with the d-pad, and leaves it there.
    #[track_caller]
    pub fn walk_to(&mut self, name: &str) {
        let mut tried = Vec::new();
        for _ in 0..80 {
            let here = self.0.marked().expect("the mark is shown");
            if here == name {
                return;
            }
            let towards = self
                .0
                .marks
                .get(name)
                .map_or(Vec2::DOWN, |rect| rect.center() - self.at(&here));
            // Left and right would change a value.
            let is_value = self.sees(&format!("{here}:more"));
            let ways = [Button::Down, Button::Up, Button::Left, Button::Right]
                .into_iter()
                .take(if is_value { 2 } else { 4 });
            let cost = |way: &Button| {
                (
                    tried
                        .iter()
                        .filter(|&step| *step == (here.clone(), *way))
                        .count(),
                    -way.way().unwrap().dot(towards) as i32,
                )
            };
            let way = ways.min_by_key(cost).unwrap();
            tried.push((here, way));
            self.0.press(way);
        }
        panic!("the mark never came to {name}: {tried:?}");
    }

    #[track_caller]
    pub fn choose(&mut self, name: &str) {
        self.walk_to(name);
        self.0.press(Button::A);
    }

    /// The rules that it breaks. The small signs of a drawing are pictures and not writing, though
    /// they come from a font.
    pub fn faults(&self) -> Vec<String> {
        let is_sign = |fault: &String| {
            let mut quoted = fault.split(['“', '”']).skip(1).step_by(2);
            quoted.any(|text| {
                text.chars()
                    .all(|letter| ('\u{e000}'..='\u{f8ff}').contains(&letter))
            })
        };
        self.0
            .faults()
            .into_iter()
            .filter(|fault| !is_sign(fault))
            .collect()
    }
}

fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

impl Player<LevelEditor> {
    pub fn level(&self) -> &Level {
        self.editor().desk().document()
    }

    pub fn item(&self, name: &str) -> Item {
        Item::clone(self.level().item(id(name)).unwrap())
    }

    #[track_caller]
    pub fn chosen(&self) -> Item {
        self.item(
            self.editor()
                .desk()
                .selection()
                .first()
                .expect("something is chosen")
                .as_str(),
        )
    }

    /// Pushes the left stick until the cross is on something.
    #[track_caller]
    pub fn aim_at(&mut self, name: &str) {
        self.0.pad.device = Device::Pad;
        for _ in 0..2000 {
            let by = self.at(name) - self.0.ctx.viewport_rect().center();
            self.0.pad.left = if by.length() < 4.0 {
                Vec2::ZERO
            } else {
                by.normalized() * 0.6
            };
            if self.0.pad.left == Vec2::ZERO {
                return self.0.settle();
            }
            self.0.pass(Vec::new());
        }
        panic!("the cross never came to {name}");
    }
}

impl Player<TombEditor> {
    pub fn tomb(&self) -> &Tomb {
        self.editor().desk().document()
    }

    #[track_caller]
    pub fn chosen(&self) -> Id {
        *self
            .editor()
            .desk()
            .selection()
            .first()
            .expect("something is chosen")
    }

    /// The probe's name for a room, counted from the entrance.
    pub fn room(&self, index: usize) -> String {
        format!("part:{}", self.tomb().survey().rooms[index].id)
    }

    /// Runs frames until something is there, as the report is worked out on another thread.
    #[track_caller]
    pub fn wait_for(&mut self, name: &str) {
        for _ in 0..4000 {
            if self.sees(name) {
                return self.0.settle();
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.0.pass(Vec::new());
        }
        self.rect(name);
    }
}

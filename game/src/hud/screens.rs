//! The screens for which the world stands still: a guardian's question, and the leaves.

use common::{
    glyphs::{Flow, Writing},
    level::kind::Name,
};
use egui::{Align2, Rect, Ui, Vec2, vec2};
use notebook::leaf;
use sim::{Interlude, Reply, World};
use widgets::{
    glyphs, probe,
    thumb::{self, BODY, Button, Device, HEADING, Key, TARGET, icon, ink},
};

use super::Scene;

/// For this long a new screen takes no answer, so that a jump or a tap meant for play gives none.
const DEAF_TIME: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Asked(Interlude),
    /// One of the leaves that he has found.
    Browsing(usize),
}

#[derive(Default)]
pub struct Screens {
    open: Option<Screen>,
    seconds_open: f32,

    reply: Option<Reply>,
}

impl Screens {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The name on the leaf that is showing.
    pub fn leaf(&self, world: &World) -> Option<Name> {
        match self.open? {
            Screen::Asked(Interlude::Leaf(name)) => Some(name),
            Screen::Asked(Interlude::Question { .. }) => None,
            Screen::Browsing(leaf) => world.leaves().get(leaf).copied(),
        }
    }

    /// After each tick.
    pub fn follow(&mut self, world: &World) {
        let open = world.interlude().map(Screen::Asked);
        if open != self.open {
            *self = Self {
                open,

                ..Self::default()
            };
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        self.seconds_open += seconds;
    }

    pub fn has_been_seen(&self) -> bool {
        self.seconds_open > 1.5
    }

    /// It is given only once.
    pub fn take_reply(&mut self) -> Option<Reply> {
        self.reply.take()
    }

    /// Takes out the leaves that he has found, or puts them away.
    pub fn browse(&mut self, world: &World) {
        match self.open {
            None => self.open = world.leaves().len().checked_sub(1).map(Screen::Browsing),
            Some(Screen::Browsing(_)) => self.open = None,
            Some(Screen::Asked(_)) => {}
        }
    }

    /// Says the name in this place, from 0, if he is being asked.
    pub fn say(&mut self, place: u8) {
        if matches!(self.open, Some(Screen::Asked(Interlude::Question { .. }))) {
            self.answer(Reply::Name(place));
        }
    }

    fn answer(&mut self, reply: Reply) {
        if self.seconds_open >= DEAF_TIME {
            self.reply.get_or_insert(reply);
        }
    }

    pub(super) fn show(&mut self, ui: &Ui, scene: Scene) {
        let (beside, leaves) = (thumb::cover(ui, 0.7), scene.world().leaves());
        let middle = scene.safe.center();
        let placed = |x: f32, y: f32, size| Rect::from_center_size(middle + vec2(x, y), size);
        let (name, others) = match self.open {
            None => return,
            Some(Screen::Asked(Interlude::Question { names, known })) => {
                return self.question_ui(ui, placed, names, known);
            }
            Some(Screen::Asked(Interlude::Leaf(name))) => (name, None),
            Some(Screen::Browsing(at)) => (leaves[at], Some(at)),
        };
        let sheet = placed(0.0, -56.0, leaf::SIZE);
        leaf::leaf(ui.painter(), sheet, name);
        probe::mark(ui, "leaf", sheet);
        let turns = [
            (-1, "previous-leaf", icon::CARET_LEFT, Button::Left),
            (1, "next-leaf", icon::CARET_RIGHT, Button::Right),
        ];
        for (by, name, icon, button) in turns {
            let Some(at) = others.filter(|_| leaves.len() > 1) else {
                break;
            };
            let rect = placed(220.0 * by as f32, 290.0, vec2(110.0, TARGET));
            if Key::new(icon, "").unmarked().at(ui, rect, name).clicked()
                || thumb::pressed(ui, button)
            {
                let turned = (at + leaves.len()).saturating_add_signed(by) % leaves.len();
                self.open = Some(Screen::Browsing(turned));
            }
        }
        let away = Key::new("", "Put away").on(Button::B).at(
            ui,
            placed(0.0, 290.0, vec2(300.0, TARGET)),
            "put-away",
        );
        if away.clicked() || beside.clicked() {
            match others {
                Some(_) => self.open = None,
                None => self.answer(Reply::Back),
            }
        }
    }

    fn question_ui(
        &mut self,
        ui: &Ui,
        placed: impl Fn(f32, f32, Vec2) -> Rect,
        names: [Name; 3],
        known: Option<u8>,
    ) {
        let heading = placed(0.0, -276.0, vec2(800.0, 84.0));
        ink::paper(ui.painter(), heading);
        ink::centred(
            ui.painter(),
            heading.shrink(6.0),
            "“Say my name, and you may pass.”",
            HEADING,
        );
        for (name, place) in names.into_iter().zip(0..) {
            let rect = placed(390.0 * (f32::from(place) - 1.0), -6.0, vec2(366.0, 400.0));
            name_card(ui, rect, name, place, known == Some(place));
            if thumb::target(ui, rect, format!("name:{place}")).clicked() {
                self.say(place);
            }
        }
        let back = Key::new("", "Step back").on(Button::B).at(
            ui,
            placed(0.0, 270.0, vec2(300.0, TARGET)),
            "step-back",
        );
        // So that a stray jump is never an answer.
        if self.seconds_open < DEAF_TIME {
            thumb::mark(&back);
        }
        thumb::mark_first(&back);
        if back.clicked() {
            self.answer(Reply::Back);
        }
    }
}

fn name_card(ui: &Ui, rect: Rect, name: Name, place: u8, is_known: bool) {
    let painter = ui.painter();
    ink::paper(painter, rect);
    if matches!(thumb::pad(ui).device, Device::Keys | Device::Mouse) {
        let number = (place + 1).to_string();
        ink::cap(
            painter,
            rect.min + Vec2::splat(18.0),
            Align2::LEFT_TOP,
            &number,
            ink::FAINT,
        );
    }
    let (signs, english) = rect.shrink(20.0).split_top_bottom_at_fraction(0.68);
    let signs = signs.with_min_y(signs.top() + 40.0);
    glyphs::paint(
        painter,
        &Writing::of_name(name),
        signs,
        Flow::default(),
        Some(leaf::INK),
    );
    if is_known {
        ink::centred(painter, english, name.label(), BODY);
    } else {
        // The line that he would write its meaning on.
        let line = english.shrink(40.0);
        ink::line(
            painter,
            line.left_center(),
            line.right_center(),
            (1.4, ink::FAINT),
        );
    }
}

//! The screens for which the world stands still: a guardian's question, and the leaves.

use common::{
    glyphs::{Flow, Writing},
    level::kind::Name,
};
use egui::{Align2, FontId, Rect, Sense, Ui, vec2};
use sim::{Interlude, Reply, World};
use widgets::{glyphs, probe};

use super::{
    LEAVES,
    page::{DARK, PENCIL, Page, RED},
    papyrus,
};
use crate::controls::{Device, Press};

/// For this long a new screen takes no answer, so that a jump or a tap meant for play gives none.
const DEAF_TIME: f32 = 0.3;
/// The place of "Step back", after the three names.
const STEP_BACK: u8 = 3;
/// In units: the least height of anything to touch, and the size of the writing.
const HAND: f32 = 5.2;
const LARGE: f32 = 1.55;
const BACK: [&str; 3] = ["Step back", "C", "B"];
const PUT_AWAY: [&str; 3] = ["Put away", "Space", "A"];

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
    /// What confirming would choose.
    marked: u8,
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
            // So that a stray jump is never an answer.
            *self = Self {
                open,
                marked: STEP_BACK,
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

    pub fn press(&mut self, press: Press, world: &World) {
        use {Interlude::*, Press::*, Screen::*};
        let leaves = world.leaves().len();
        match (self.open, press) {
            (None, Leaves) => self.open = leaves.checked_sub(1).map(Browsing),
            (Some(Browsing(leaf)), Right) => self.open = Some(Browsing((leaf + 1) % leaves)),
            (Some(Browsing(leaf)), Left) => {
                self.open = Some(Browsing((leaf + leaves - 1) % leaves))
            }
            (Some(Browsing(_)), Confirm | Back | Leaves) => self.open = None,
            (Some(Asked(Leaf(_))), Confirm | Back) => self.answer(STEP_BACK),
            (Some(Asked(Question { .. })), _) => match press {
                Left => self.marked = self.marked.saturating_sub(1),
                Right => self.marked = (self.marked + 1).min(STEP_BACK),
                Up => self.marked %= STEP_BACK,
                Down => self.marked = STEP_BACK,
                Number(place) => self.answer(place),
                Confirm => self.answer(self.marked),
                Back => self.answer(STEP_BACK),
                _ => {}
            },
            _ => {}
        }
    }

    fn answer(&mut self, place: u8) {
        if self.seconds_open >= DEAF_TIME {
            self.reply.get_or_insert(match place {
                STEP_BACK => Reply::Back,
                _ => Reply::Name(place),
            });
        }
    }

    pub(super) fn show(&mut self, ui: &Ui, page: &Page, world: &World) {
        let whole = page.painter.clip_rect();
        if self.is_open() {
            page.painter
                .rect_filled(whole, 0.0, DARK.gamma_multiply(0.55));
        }
        let press = match self.open {
            None => tab_ui(ui, page, world.leaves().len()),
            Some(Screen::Asked(Interlude::Question { names, known })) => {
                self.question_ui(ui, page, names, known)
            }
            Some(Screen::Asked(Interlude::Leaf(name))) => leaf_ui(ui, page, name, false),
            Some(Screen::Browsing(leaf)) => {
                leaf_ui(ui, page, world.leaves()[leaf], world.leaves().len() > 1)
            }
        };
        press.into_iter().for_each(|press| self.press(press, world));
    }

    fn question_ui(
        &mut self,
        ui: &Ui,
        page: &Page,
        names: [Name; 3],
        known: Option<u8>,
    ) -> Option<Press> {
        let page = &page.fitting(vec2(66.0, 37.0));
        let (unit, middle) = (page.unit, page.within.center());
        let placed =
            |x: f32, y: f32, size| Rect::from_center_size(middle + vec2(x, y) * unit, size * unit);
        let heading = placed(0.0, -15.4, vec2(38.0, 4.6));
        page.paper(heading);
        page.centred("“Say my name, and you may pass.”", heading, 1.9);
        let mut press = None;
        for place in 0..=STEP_BACK {
            let name = names.get(usize::from(place));
            let (rect, key) = match name {
                Some(_) => (
                    placed(22.0 * (f32::from(place) - 1.0), -0.5, vec2(20.4, 21.6)),
                    format!("name:{place}"),
                ),
                None => (placed(0.0, 15.0, vec2(17.0, HAND)), "step-back".to_owned()),
            };
            let response = touchable(ui, rect, &key);
            if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                self.marked = place;
            }
            press = press.or(response.clicked().then_some(Press::Number(place)));
            match name {
                Some(name) => name_card(page, rect, *name, place, known == Some(place)),
                None => button(page, rect, &BACK),
            }
            if self.marked == place {
                page.frame(rect.shrink(0.45 * unit), RED, 0.2 * unit);
            }
        }
        press
    }
}

/// It never takes the keyboard's focus, which in the studio would take the keys from play.
pub(super) fn touchable(ui: &Ui, rect: Rect, name: &str) -> egui::Response {
    probe::mark(ui, name, rect);
    ui.interact(rect, ui.id().with(name), Sense::CLICK)
}

fn name_card(page: &Page, rect: Rect, name: Name, place: u8, is_known: bool) {
    let unit = page.unit;
    page.paper(rect);
    if page.device == Device::Keyboard {
        let number = (place + 1).to_string();
        page.large_key(rect.min + vec2(1.2, 2.2) * unit, &number);
    }
    let (signs, english) = rect.shrink(1.2 * unit).split_top_bottom_at_fraction(0.66);
    let signs = signs.with_min_y(signs.top() + 2.2 * unit);
    glyphs::paint(
        &page.painter,
        &Writing::of_name(name),
        signs,
        Flow::default(),
        Some(papyrus::INK),
    );
    if is_known {
        page.centred(name.label(), english, LARGE);
    } else {
        // The line that he would write its meaning on.
        let line = english.shrink(2.5 * unit);
        page.line(
            line.left_center(),
            line.right_center(),
            PENCIL.gamma_multiply(0.4),
            1.1,
        );
    }
}

fn button(page: &Page, rect: Rect, control: &[&str; 3]) {
    page.paper(rect);
    let key = page.large_key(
        rect.left_center() + vec2(1.4 * page.unit, 0.0),
        page.key_of(control),
    );
    page.centred(control[0], rect.with_min_x(key.right()), LARGE);
}

fn leaf_ui(ui: &Ui, page: &Page, name: Name, has_others: bool) -> Option<Press> {
    let page = &page.fitting(vec2(54.0, 38.0));
    let (unit, middle) = (page.unit, page.within.center());
    let anywhere = touchable(ui, page.painter.clip_rect(), "leaf").clicked();
    papyrus::leaf(
        page,
        Rect::from_center_size(middle - vec2(0.0, 3.4) * unit, vec2(54.0, 31.0) * unit),
        name,
    );
    let below = |x: f32, width: f32| {
        Rect::from_center_size(middle + vec2(x, 16.2) * unit, vec2(width, HAND) * unit)
    };
    button(page, below(0.0, 18.0), &PUT_AWAY);
    let mut press = anywhere.then_some(Press::Back);
    let turns = [
        (-1.0, "previous-leaf", Press::Left),
        (1.0, "next-leaf", Press::Right),
    ];
    for (side, key, turn) in turns.into_iter().filter(|_| has_others) {
        let rect = below(13.5 * side, 6.5);
        page.paper(rect);
        for tail in [-1.0, 1.0] {
            let [from, to] = [vec2(-0.5 * side, tail), vec2(0.6 * side, 0.0)]
                .map(|end| rect.center() + end * unit);
            page.line(from, to, PENCIL, 0.18 * unit);
        }
        press = touchable(ui, rect, key).clicked().then_some(turn).or(press);
    }
    press
}

/// Once he has a leaf, a tab in the corner opens them.
fn tab_ui(ui: &Ui, page: &Page, leaves: usize) -> Option<Press> {
    if leaves == 0 {
        return None;
    }
    let area = page.scrap(Align2::RIGHT_BOTTOM, vec2(7.6, 1.4) * page.unit);
    page.key(area.left_center(), &LEAVES, PENCIL);
    let (words, font) = (
        format!("{}: {leaves}", LEAVES[0]),
        FontId::proportional(page.unit),
    );
    page.painter.text(
        area.right_center(),
        Align2::RIGHT_CENTER,
        words,
        font,
        PENCIL,
    );
    let clicked = touchable(ui, area.expand(1.9 * page.unit), "leaves").clicked();
    clicked.then_some(Press::Leaves)
}

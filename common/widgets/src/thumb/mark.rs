//! The red mark that a gamepad or the arrow keys move from one target to the next.
//!
//! It is not egui's focus, which would take the keys from play inside the studio. Screens are given
//! one press a pass. A direction that none of them takes moves the mark.

use std::{collections::VecDeque, fmt::Display};

use egui::{Context, Id, LayerId, Rect, Response, Sense, Ui, Vec2, response::Flags};

use super::{Button, Device, Pad, ink};
use crate::probe;

/// In seconds: before a held direction repeats, and between repeats.
const REPEAT: (f64, f64) = (0.4, 0.11);
/// How far the stick must be pushed to count as a direction.
const PUSH: f32 = 0.6;

#[derive(Clone)]
pub(super) struct Target {
    pub id: Id,
    pub name: String,
    pub layer: LayerId,
    pub rect: Rect,
    /// What is not scrolled out of sight.
    pub seen: Rect,
    clip: Rect,
    takes_mark: bool,
}

/// What one pass has drawn and asked for.
#[derive(Clone, Default)]
struct Pass {
    targets: Vec<Target>,
    /// The layer that covers the others.
    cover: Option<LayerId>,
    first: Vec<Id>,
    hides_mark: bool,
    keeps_stick: bool,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pad: Pad,
    waiting: VecDeque<Button>,
    press: Option<Button>,
    /// The direction that is held, and when it next repeats.
    repeating: Option<(Button, f64)>,
    pass: Pass,
    /// The last pass's cover.
    top: Option<LayerId>,
    is_hidden: bool,
    marked: Option<(Id, Rect)>,
    /// Where the mark was under each cover that is still up.
    beneath: Vec<(Option<LayerId>, (Id, Rect))>,
    has_moved: bool,
}

pub(super) fn state<R>(ctx: &Context, work: impl FnOnce(&mut State) -> R) -> R {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
}

impl State {
    /// Those of this pass that nothing covers.
    pub(super) fn targets(&self) -> impl Iterator<Item = &Target> {
        let is_open = |target: &&Target| self.pass.cover.is_none_or(|top| top == target.layer);
        self.pass.targets.iter().filter(is_open)
    }

    fn is_on_top(&self, layer: LayerId) -> bool {
        (self.pass.cover.or(self.top)).is_none_or(|top| top == layer)
    }

    fn settle(&mut self) {
        if self.top != self.pass.cover {
            let left = self.marked.take();
            match (self.beneath.iter()).position(|(layer, _)| *layer == self.pass.cover) {
                Some(at) => self.marked = self.beneath.drain(at..).next().map(|(_, mark)| mark),
                None => self.beneath.extend(left.map(|mark| (self.top, mark))),
            }
        }
        let places = || self.targets().filter(|target| target.takes_mark);
        let find = |id: Id| places().find(|target| target.id == id);
        let nearest = |(_, rect): (Id, Rect)| {
            let far = |target: &&Target| target.rect.center().distance(rect.center());
            places().min_by(|a, b| far(a).total_cmp(&far(b)))
        };
        let from = (self.marked.and_then(|(id, _)| find(id)))
            .or_else(|| self.pass.first.iter().rev().find_map(|id| find(*id)))
            .or_else(|| self.marked.and_then(nearest))
            .or_else(|| places().next());
        let way = (self.press.and_then(Button::way)).filter(|_| !self.pass.hides_mark);
        let to = from.zip(way).and_then(|(from, way)| {
            let costs = places().filter_map(|to| Some((cost(from, to, way)?, to)));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, to)| to)
        });
        let marked = to.or(from).map(|target| (target.id, target.rect));
        self.has_moved |= marked.map(|mark| mark.0) != self.marked.map(|mark| mark.0);
        self.marked = marked;
    }

    /// What was held before a screen came up does nothing until it is let go.
    fn repeat(&mut self, pad: &Pad, now: f64) {
        let pushes = |way: Vec2| pad.left.dot(way) > PUSH.max(pad.left.dot(way.rot90()).abs());
        let held = (Button::WAYS.into_iter().find(|button| pad.holds(*button))).or_else(|| {
            Button::WAYS
                .into_iter()
                .find(|button| button.way().is_some_and(pushes))
        });
        let is_stick_taken = self.pass.keeps_stick || self.pass.hides_mark;
        self.repeating = held.map(|button| match self.repeating {
            _ if self.top != self.pass.cover || (is_stick_taken && !pad.holds(button)) => {
                (button, f64::INFINITY)
            }
            Some((was, due)) if was == button && now < due && !pad.pressed.contains(&button) => {
                (button, due)
            }
            Some((was, due)) if was == button && now >= due => {
                self.waiting
                    .extend((!pad.pressed.contains(&button)).then_some(button));
                (button, now + REPEAT.1)
            }
            _ => {
                self.waiting.extend((!pad.holds(button)).then_some(button));
                (button, now + REPEAT.0)
            }
        });
    }
}

/// Straight ahead is better than near, and a list is gone through before it is left.
fn cost(from: &Target, to: &Target, way: Vec2) -> Option<f32> {
    let is_same_list = from.clip == to.clip;
    if to.id == from.id || !(is_same_list || to.seen.is_positive()) {
        return None;
    }
    let (offset, reach) = (
        to.rect.center() - from.rect.center(),
        (to.rect.size() + from.rect.size()) / 2.0,
    );
    let across = way.rot90().abs();
    let ahead = offset.dot(way) - reach.dot(way.abs());
    let aside = offset.dot(across).abs();
    let misses = (aside - reach.dot(across) + 1.0).max(0.0);
    let penalty = match (misses > 0.0, is_same_list) {
        (false, true) => 0.0,
        (false, false) => 300.0,
        (true, _) if way.y == 0.0 => 2000.0,
        (true, true) => 60.0,
        (true, false) => 600.0,
    };
    (ahead > -1.0).then_some(ahead + 2.0 * misses + 0.05 * aside + penalty)
}

/// Starts a pass, with what the pad has done since the last.
pub fn begin(ctx: &Context, mut pad: Pad) {
    if ctx.text_edit_focused() && pad.device != Device::Pad {
        (pad.pressed, pad.held) = Default::default();
    }
    let now = ctx.input(|input| input.time);
    state(ctx, |state| {
        state.settle();
        state.repeat(&pad, now);
        state.waiting.extend(pad.pressed.drain(..));
        state.press = state.waiting.pop_front();
        let last = std::mem::take(&mut state.pass);
        (state.top, state.is_hidden, state.pad) = (last.cover, last.hides_mark, pad);
    });
}

/// The sticks and what is held. They are at rest for a `ui` that is covered.
pub fn pad(ui: &Ui) -> Pad {
    state(ui.ctx(), |state| match state.is_on_top(ui.layer_id()) {
        true => state.pad.clone(),
        false => Pad {
            device: state.pad.device,
            ..Pad::default()
        },
    })
}

/// Takes this pass's press, if it is `button` and nothing covers `ui`.
pub fn pressed(ui: &Ui, button: Button) -> bool {
    state(ui.ctx(), |state| {
        state.is_on_top(ui.layer_id()) && state.press.take_if(|press| *press == button).is_some()
    })
}

/// For this pass the screen reads the pad itself: the mark is not shown, moved or pressed.
pub fn hide_mark(ui: &Ui) {
    state(ui.ctx(), |state| {
        state.pass.hides_mark |= state.is_on_top(ui.layer_id());
    });
}

/// For this pass the left stick is the screen's, and only the d-pad moves the mark.
pub fn keep_stick(ui: &Ui) {
    state(ui.ctx(), |state| {
        state.pass.keeps_stick |= state.is_on_top(ui.layer_id());
    });
}

/// Dims what has been drawn in `ui`'s clip, and puts it out of reach. Answers a tap on the dimness.
pub fn cover(ui: &Ui, dimness: f32) -> Response {
    let (whole, layer) = (ui.clip_rect(), ui.layer_id());
    (ui.painter()).rect_filled(whole, 0.0, ink::DARK.gamma_multiply(dimness));
    state(ui.ctx(), |state| {
        state.pass.targets.retain(|target| target.layer != layer);
        state.pass.cover = Some(layer);
        (state.pass.hides_mark, state.pass.keeps_stick) = (false, false);
    });
    ui.interact(whole, ui.id().with("cover"), Sense::CLICK | Sense::DRAG)
}

/// Puts the mark on a target.
pub fn mark(response: &Response) {
    state(&response.ctx, |state| {
        if state.is_on_top(response.layer_id) {
            (state.marked, state.has_moved) = (Some((response.id, response.rect)), true);
        }
    });
}

/// The mark goes to this target when what it was on has gone.
pub fn mark_first(response: &Response) {
    state(&response.ctx, |state| state.pass.first.push(response.id));
}

pub fn is_marked(response: &Response) -> bool {
    state(&response.ctx, |state| {
        !state.is_hidden && state.marked.is_some_and(|(id, _)| id == response.id)
    })
}

/// Something to touch that the mark passes by, since the pad has another way to work it.
pub fn unmarked_target(ui: &Ui, rect: Rect, name: impl Display, sense: Sense) -> Response {
    register(ui, rect, name.to_string(), sense, false)
}

/// Something to touch, which the caller has painted. It is clicked also by A while it has the mark.
pub fn target(ui: &Ui, rect: Rect, name: impl Display) -> Response {
    let mut response = register(ui, rect, name.to_string(), Sense::CLICK, true);
    if response.clicked() {
        mark(&response);
    }
    if !is_marked(&response) {
        return response;
    }
    if ui.is_enabled() && pressed(ui, Button::A) {
        response.flags.insert(Flags::FAKE_PRIMARY_CLICKED);
    }
    let has_moved = state(ui.ctx(), |state| std::mem::take(&mut state.has_moved));
    if matches!(pad(ui).device, Device::Keys | Device::Pad) {
        if has_moved {
            let at_once = egui::style::ScrollAnimation::none();
            ui.scroll_to_rect_animation(rect.expand(40.0), None, at_once);
        }
        ink::red_mark(ui.painter(), rect);
    }
    response
}

/// It takes the mark, but leaves fingers to the list that it stands for.
pub(super) fn reading_target(ui: &Ui, rect: Rect, name: &str) -> Response {
    register(ui, rect, name.into(), Sense::hover(), true)
}

fn register(ui: &Ui, rect: Rect, name: String, sense: Sense, takes_mark: bool) -> Response {
    let (id, layer, clip) = (ui.id().with(&name), ui.layer_id(), ui.clip_rect());
    if state(ui.ctx(), |state| state.is_on_top(layer)) {
        probe::mark(ui, &name, rect);
    }
    let target = Target {
        id,
        name,
        layer,
        rect,
        seen: rect.intersect(clip),
        clip,
        takes_mark,
    };
    if ui.is_visible() {
        state(ui.ctx(), |state| state.pass.targets.push(target));
    }
    ui.interact(rect, id, sense - Sense::FOCUSABLE)
}

/// The name of what has the mark, for the probe.
pub fn marked(ctx: &Context) -> Option<String> {
    state(ctx, |state| {
        let (id, _) = state.marked.filter(|_| !state.is_hidden)?;
        Some(state.targets().find(|target| target.id == id)?.name.clone())
    })
}

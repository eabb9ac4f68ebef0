//! What pointing at the picture does, and what is drawn over it.

use common::{
    document::{Edit, Refusal},
    id::Id,
    level::Level,
};
use desk::{
    Selection,
    level::{Hold, Overlay, Route},
};
use egui::{Align2, PointerButton, Pos2, Rect, Sense, Ui, Vec2};
use widgets::{
    hands::Gesture,
    probe, theme,
    thumb::{self, Button, Device, SMALL, TARGET, ink},
};

use super::{LevelEditor, Mode, STEP};

const KNOB: f32 = 22.0;
/// A finger that lands on sand looks this far round for something small.
const REACH: f32 = 26.0;

/// What a drag has hold of.
pub enum Grip {
    Ground,
    View,
    Items(Hold),
    Brush,
    Scatter,
    /// A point of a route, which keeps this offset from the finger.
    Point(usize, Vec2),
}

/// The owner of a drag's gesture.
fn carrying() -> egui::Id {
    egui::Id::new("carrying")
}

impl LevelEditor {
    pub(super) fn picture_ui(&mut self, ui: &mut Ui, free: Rect) {
        self.look.rect = ui.ctx().viewport_rect();
        let picture = ui.interact(
            self.look.rect,
            ui.id().with("picture"),
            Sense::CLICK | Sense::DRAG,
        );
        probe::mark(ui, "picture", free);
        for gesture in self.hands.read(&picture) {
            if gesture == Gesture::Abandon {
                // Escape has done its work.
                thumb::pressed(ui, Button::B);
            }
            self.obey_gesture(gesture);
        }
        let pointer = match thumb::pad(ui).device {
            Device::Pad => self.pad_ui(ui),
            Device::Touch => None,
            Device::Mouse | Device::Keys => picture.hover_pos(),
        };
        if let Some(at) = picture
            .hover_pos()
            .filter(|_| !ui.input(|input| input.any_touches()))
        {
            let (pinch, wheel) =
                ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.y));
            if (pinch, wheel) != (1.0, 0.0) {
                self.look.zoom(
                    &self.space,
                    (1.0 - wheel.clamp(-200.0, 200.0) / 400.0) / pinch,
                    at,
                );
            }
        }
        if self.hands.dragging().is_none() && !thumb::pad(ui).holds(Button::A) {
            self.grip = None;
        }
        if self.grip.is_some() {
            self.bench.requests.hold(carrying());
        } else {
            self.brush.lift();
            self.scatter.lift();
        }
        self.look.keep_in_bounds(&self.space);
        self.overlay_ui(ui, free, pointer);
    }

    fn obey_gesture(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Tap(at) => self.tap(at),
            Gesture::Take(at, button) => {
                self.look.grip(&self.space, at);
                self.grip = Some(match button {
                    PointerButton::Primary => self.take(at).unwrap_or(Grip::Ground),
                    PointerButton::Secondary => Grip::View,
                    _ => Grip::Ground,
                });
                if matches!(self.grip, Some(Grip::Brush | Grip::Scatter)) {
                    self.scatter.lift();
                    self.brush.lift();
                    self.carry(at);
                }
            }
            Gesture::Drag { from, to } => match self.grip {
                Some(Grip::Ground) => self.look.pan(from, to),
                Some(Grip::View) => self.look.camera.orbit((to - from) * 0.6),
                _ => self.carry(to),
            },
            Gesture::Release(_) => {
                if matches!(self.grip.take(), Some(Grip::Ground)) {
                    self.look.refocus(&self.space);
                }
            }
            Gesture::Abandon => {
                self.grip = None;
                self.bench.requests.cancel_gesture();
            }
            Gesture::Pinch(pinch) => self.look.pinch(&self.space, pinch),
        }
    }

    /// The sticks move the view, and A does at the cross what a finger would. Returns the cross.
    fn pad_ui(&mut self, ui: &Ui) -> Option<Pos2> {
        let (pad, cross) = (thumb::pad(ui), self.look.rect.center());
        if self.drawer.is_some() {
            self.is_on_keys = false;
            return None;
        }
        thumb::keep_stick(ui);
        self.look.steer(
            &self.space,
            &pad,
            ui.input(|input| input.stable_dt).min(0.1),
        );
        if self.is_on_keys {
            let wants_cross = [Button::B, Button::Start]
                .iter()
                .any(|&button| thumb::pressed(ui, button));
            self.is_on_keys = pad.left == Vec2::ZERO && !wants_cross;
            return None;
        }
        thumb::hide_mark(ui);
        let to_keys = [
            Button::Start,
            Button::Up,
            Button::Down,
            Button::Left,
            Button::Right,
        ];
        self.is_on_keys = to_keys.iter().any(|&button| thumb::pressed(ui, button));
        if thumb::pressed(ui, Button::A) {
            self.tap(cross);
            self.may_carry = true;
        } else if !pad.holds(Button::A) {
            self.may_carry = false;
        } else if std::mem::take(&mut self.may_carry) {
            self.grip = self.take(cross);
        } else if pad.left != Vec2::ZERO {
            self.carry(cross);
        }
        Some(cross)
    }

    fn tap(&mut self, at: Pos2) {
        let (lens, selection) = (self.look.lens(), self.bench.desk.selection());
        self.tapped = Some(at);
        match self.mode.clone() {
            Mode::Choosing => self.bench.requests.select(self.item_near(at)),
            Mode::Placing(_) => match self.item_to_place(at) {
                Some(item) => {
                    self.placing
                        .put_down(&self.space.level, item, &mut self.bench.requests);
                    self.mode = Mode::Choosing;
                }
                None => self
                    .bench
                    .requests
                    .refuse("That is the sky. Choose a place on the ground."),
            },
            Mode::Painting => {
                self.brush.lift();
                if let Some(edit) = self.brush.draw_to(&self.space, &lens, at) {
                    self.bench.requests.attempt(edit);
                }
            }
            Mode::Scattering => {
                self.scatter.lift();
                if let Some(dab) = self.scatter_at(at) {
                    self.bench.requests.attempt(dab);
                }
            }
            Mode::Moving if self.take(at).is_some() => {}
            Mode::Moving => {
                if let Some(foot) = self.space.landing(lens.ray(at), STEP, selection) {
                    self.bench.requests.attempt(self.moved_to(foot));
                }
            }
            Mode::Linking => {
                let end = self.space.link_end_at(&lens, at).map(|place| place.item.id);
                if let Some((one, other)) =
                    self.bench.only().zip(end.or_else(|| self.item_near(at)))
                {
                    self.joining = Some([one, other]);
                }
            }
            Mode::Points(key, chosen) => match (self.take(at), self.route()) {
                (Some(Grip::Point(index, _)), _) => self.mode = Mode::Points(key, index),
                (_, Some(route)) if chosen < route.points().len() => {
                    if let Some(edit) = route
                        .landing(lens.ray(at), STEP)
                        .map(|to| route.put(chosen, to))
                    {
                        self.bench.requests.attempt(edit);
                    }
                }
                _ => {}
            },
        }
    }

    /// What is at a point of the screen, or failing that, close beside it.
    fn item_near(&self, at: Pos2) -> Option<Id> {
        let lens = self.look.lens();
        let ring = |reach: f32| {
            (0..8_u8).map(move |step| {
                at + Vec2::angled(f32::from(step) * std::f32::consts::FRAC_PI_4) * reach
            })
        };
        let mut points = [at].into_iter().chain(ring(REACH / 2.0)).chain(ring(REACH));
        let is_seen = |id: &Id| {
            self.marks.contains(id) || self.space.place(*id).is_some_and(|place| !place.is_marked)
        };
        points.find_map(|point| self.space.items_at(&lens, point).into_iter().find(is_seen))
    }

    /// Only what is already chosen can be dragged, so looking round never moves anything.
    fn take(&self, at: Pos2) -> Option<Grip> {
        let (lens, selection) = (self.look.lens(), self.bench.desk.selection());
        match self.mode {
            Mode::Choosing | Mode::Moving => {
                let mut chosen = selection.iter().filter_map(|&id| self.space.place(id));
                let under = self.space.items_at(&lens, at);
                let place = chosen.find(|place| {
                    let is_close = |middle: Pos2| middle.distance(at) < TARGET / 2.0;
                    under.contains(&place.item.id)
                        || lens.project(place.middle()).is_some_and(is_close)
                })?;
                Hold::take(&self.space, &lens, selection, place, at).map(Grip::Items)
            }
            Mode::Points(..) => {
                let route = self.route()?;
                let offsets = route
                    .points()
                    .enumerate()
                    .filter_map(|(index, point)| Some((index, lens.project(point)? - at)));
                let near = offsets.filter(|(_, offset)| offset.length() < TARGET / 2.0);
                let (index, offset) = near.min_by(|a, b| a.1.length().total_cmp(&b.1.length()))?;
                Some(Grip::Point(index, offset))
            }
            Mode::Painting => Some(Grip::Brush),
            Mode::Scattering => Some(Grip::Scatter),
            Mode::Placing(_) | Mode::Linking => None,
        }
    }

    fn scatter_at(&mut self, at: Pos2) -> Option<Result<Edit<Level>, Refusal>> {
        let centre = self.space.on_the_sand(self.look.lens().ray(at))?;
        self.tapped = Some(at);
        (self
            .scatter
            .stroke(&self.space, self.bench.desk.selection(), centre))
        .transpose()
    }

    fn carry(&mut self, to: Pos2) {
        let lens = self.look.lens();
        let edit = match (&self.grip, self.route()) {
            (Some(Grip::Brush), _) => self.brush.draw_to(&self.space, &lens, to),
            (Some(Grip::Scatter), _) => self.scatter_at(to),
            (Some(Grip::Items(hold)), _) => hold.moved_to(&self.space, &lens, to, STEP).map(Ok),
            (Some(Grip::Point(index, offset)), Some(route)) if *index < route.points().len() => {
                route
                    .landing(lens.ray(to + *offset), STEP)
                    .map(|at| route.put(*index, at))
            }
            _ => None,
        };
        if let Some(edit) = edit {
            self.bench.requests.try_out(carrying(), edit);
        }
        if let (Some(Grip::Point(index, _)), Mode::Points(_, chosen)) = (&self.grip, &mut self.mode)
        {
            *chosen = *index;
        }
    }

    /// The line of points that is being changed.
    pub(super) fn route(&self) -> Option<Route<'_>> {
        let Mode::Points(key, _) = self.mode else {
            return None;
        };
        let mut routes = Route::all_of(&self.space, self.bench.desk.selection()).into_iter();
        routes.find(|route| route.setting.key == key)
    }

    fn item_to_place(&self, at: Pos2) -> Option<common::level::Item> {
        let Mode::Placing(kind) = &self.mode else {
            return None;
        };
        let foot = self
            .space
            .landing(self.look.lens().ray(at), STEP, &Selection::new())?;
        Some(self.placing.item_at(
            &self.space,
            kind.clone(),
            foot,
            self.look.camera.facing_quarter(),
            STEP,
        ))
    }

    /// `pointer` is the mouse or the cross. A finger has none.
    fn overlay_ui(&mut self, ui: &Ui, free: Rect, pointer: Option<Pos2>) {
        let (lens, desk) = (self.look.lens(), &self.bench.desk);
        let may_choose = matches!(self.mode, Mode::Choosing | Mode::Linking) && self.grip.is_none();
        self.hovered = pointer
            .filter(|_| may_choose)
            .and_then(|at| self.item_near(at));
        let overlay = Overlay {
            painter: ui.painter_at(free.expand2(Vec2::new(thumb::GAP, 0.0))),
            lens,
            space: &self.space,
            selection: desk.selection(),
            hovered: self.hovered,
        };
        overlay.links(true, None);
        self.marks = overlay.markers(pointer.or(self.tapped));
        match pointer.and_then(|at| self.item_to_place(at)) {
            Some(item) => self.placing.show(desk, &overlay, item),
            None => self.placing.put_away(),
        }
        if let Some(at) = pointer
            .or(self.hands.dragging())
            .filter(|_| self.mode == Mode::Painting)
        {
            self.brush.show(&overlay, at);
        }
        if let Some(at) = pointer
            .or(self.tapped)
            .filter(|_| self.mode == Mode::Scattering)
            && let Some(centre) = self.space.on_the_sand(lens.ray(at))
        {
            self.scatter.show(&overlay, centre);
        }
        let is_moving = self.mode == Mode::Moving || matches!(self.grip, Some(Grip::Items(_)));
        if let Some(place) = self
            .bench
            .only()
            .and_then(|id| self.space.place(id))
            .filter(|_| is_moving)
        {
            overlay.grid(place.foot, STEP);
        }
        // Something small is ringed as widely as a thumb may take it.
        if let Some(place) = self.bench.only().and_then(|id| self.space.place(id))
            && let Some(middle) = lens.project(place.middle())
            && (place.is_marked
                || lens
                    .project_bounds(place.bounds)
                    .is_some_and(|rect| rect.size().max_elem() < TARGET))
        {
            for stroke in [(6.5, ink::CARD), (3.0, ink::RED)] {
                ink::ring(&overlay.painter, middle, TARGET / 2.0, stroke);
            }
        }
        Route::all_of(&self.space, desk.selection())
            .iter()
            .for_each(|route| overlay.route(route));
        if let (Some(route), &Mode::Points(_, chosen)) = (self.route(), &self.mode) {
            for (index, at) in route
                .points()
                .enumerate()
                .filter_map(|(index, point)| Some((index, lens.project(point)?)))
            {
                let fill = if index == chosen {
                    theme::SELECTED
                } else {
                    ink::CARD
                };
                let knob = Rect::from_center_size(at, Vec2::splat(2.0 * KNOB));
                overlay.painter.rect(
                    knob,
                    KNOB,
                    fill,
                    (2.0, ink::PENCIL),
                    egui::StrokeKind::Inside,
                );
                let font = egui::FontId::proportional(SMALL);
                overlay
                    .painter
                    .text(at, Align2::CENTER_CENTER, index + 1, font, ink::PENCIL);
                probe::mark(ui, format_args!("route:point:{index}"), knob);
            }
        }
        if let Some(cross) = pointer.filter(|_| thumb::pad(ui).device == Device::Pad) {
            for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
                for stroke in [(7.0, ink::CARD), (3.5, ink::RED)] {
                    overlay
                        .painter
                        .line_segment([cross + way * 8.0, cross + way * 26.0], stroke);
                }
            }
        }
        self.space.mark_items(ui, &lens);
    }
}

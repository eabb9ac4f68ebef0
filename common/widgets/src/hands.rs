//! What fingers or a mouse do on a picture: taps, drags and pinches.
//!
//! It reads the frame's events in order and never the clock, so a gesture means the same whether it
//! comes over many frames or all in one.

use egui::{Event, Key, PointerButton, Pos2, Response, TouchPhase, emath::Rot2};

/// How far each may stray and still tap, in points.
const FINGER_SLOP: f32 = 14.0;
const MOUSE_SLOP: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Pos2),
    /// A drag begins, from where it was pressed. A finger counts as the primary button.
    Take(Pos2, PointerButton),
    Drag {
        from: Pos2,
        to: Pos2,
    },
    Release(Pos2),
    /// A drag is called off: by Escape, by a second finger, or by the system.
    Abandon,
    Pinch(Pinch),
}

/// Where two fingers were, and where they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinch {
    pub from: [Pos2; 2],
    pub to: [Pos2; 2],
}

impl Pinch {
    pub fn middles(&self) -> [Pos2; 2] {
        [self.from, self.to].map(|[a, b]| a.lerp(b, 0.5))
    }

    /// Over one as they spread.
    pub fn spread(&self) -> f32 {
        let [before, now] = [self.from, self.to].map(|[a, b]| a.distance(b).max(1.0));
        now / before
    }

    /// Clockwise on the screen, in radians.
    pub fn twist(&self) -> f32 {
        let [before, now] = [self.from, self.to].map(|[a, b]| Rot2::from_angle((b - a).angle()));
        (now * before.inverse()).angle()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Finger(u64),
    Mouse(PointerButton),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Pressed,
    Dragging,
    /// Nothing but a pinch can follow until everything is let go.
    Spent,
}

#[derive(Default)]
pub struct Hands {
    /// What is down on the picture. Until a drag begins, the first is where it was pressed.
    contacts: Vec<(Source, Pos2)>,
    phase: Phase,
    /// Fingers anywhere on the screen. The first of them also poses as the mouse.
    fingers: Vec<u64>,
    gestures: Vec<Gesture>,
}

impl Hands {
    /// Where the drag has got to, if one is going on.
    pub fn dragging(&self) -> Option<Pos2> {
        let (_, at) = self.contacts.first()?;
        (self.phase == Phase::Dragging).then_some(*at)
    }

    /// This frame's gestures that began on `picture`, and on nothing that lies over it.
    pub fn read(&mut self, picture: &Response) -> Vec<Gesture> {
        let events = picture.ctx.input(|input| input.events.clone());
        let is_touch = |event: &Event| matches!(event, Event::Touch { .. });
        let is_mouse = self.fingers.is_empty() && !events.iter().any(is_touch);
        for event in events {
            match event {
                Event::Touch { id, phase, pos, .. } => self.touch(picture, id.0, phase, pos),
                Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    ..
                } if is_mouse => match pressed {
                    true if self.contacts.is_empty() => {
                        self.press(picture, Source::Mouse(button), pos)
                    }
                    true => {}
                    false => self.lift(Source::Mouse(button), pos),
                },
                Event::PointerMoved(pos) if is_mouse => {
                    if let Some(&(source, _)) = self.contacts.first() {
                        self.slide(source, pos);
                    }
                }
                Event::Key {
                    key: Key::Escape,
                    pressed: true,
                    ..
                } => self.abandon(),
                Event::WindowFocused(false) => self.let_go(),
                _ => {}
            }
        }
        // The picture may have been out of sight when they were lifted.
        if !picture
            .ctx
            .input(|input| input.pointer.any_down() || input.any_touches())
        {
            self.let_go();
        }
        std::mem::take(&mut self.gestures)
    }

    fn touch(&mut self, picture: &Response, id: u64, phase: TouchPhase, at: Pos2) {
        let finger = Source::Finger(id);
        match phase {
            TouchPhase::Start => {
                self.fingers.push(id);
                self.press(picture, finger, at);
            }
            TouchPhase::Move => self.slide(finger, at),
            TouchPhase::End | TouchPhase::Cancel => {
                if phase == TouchPhase::Cancel {
                    self.abandon();
                }
                self.fingers.retain(|&down| down != id);
                self.lift(finger, at);
            }
        }
    }

    fn press(&mut self, picture: &Response, source: Source, at: Pos2) {
        if is_bare_at(picture, at) {
            match self.contacts.len() {
                0 => self.phase = Phase::Pressed,
                _ => self.abandon(),
            }
            self.contacts.push((source, at));
        }
    }

    fn slide(&mut self, source: Source, to: Pos2) {
        let Some(index) = self.contacts.iter().position(|contact| contact.0 == source) else {
            return;
        };
        let from = self.contacts[index].1;
        if self.phase == Phase::Pressed {
            let (slop, button) = match source {
                Source::Finger(_) => (FINGER_SLOP, PointerButton::Primary),
                Source::Mouse(button) => (MOUSE_SLOP, button),
            };
            if from.distance(to) <= slop {
                return;
            }
            self.phase = Phase::Dragging;
            self.gestures.push(Gesture::Take(from, button));
        }
        let before = self.pair();
        self.contacts[index].1 = to;
        // Moves in a row are joined, since two fingers report by turns.
        match (before.zip(self.pair()), self.gestures.last_mut()) {
            _ if from == to => {}
            (Some((_, now)), Some(Gesture::Pinch(pinch))) if Some(pinch.to) == before => {
                pinch.to = now
            }
            (Some((from, to)), _) => self.gestures.push(Gesture::Pinch(Pinch { from, to })),
            _ if self.phase != Phase::Dragging => {}
            (None, Some(Gesture::Drag { to: end, .. })) => *end = to,
            (None, _) => self.gestures.push(Gesture::Drag { from, to }),
        }
    }

    fn pair(&self) -> Option<[Pos2; 2]> {
        Some([self.contacts.first()?.1, self.contacts.get(1)?.1])
    }

    fn lift(&mut self, source: Source, at: Pos2) {
        self.slide(source, at);
        let Some((_, last)) = self
            .contacts
            .extract_if(.., |contact| contact.0 == source)
            .next()
        else {
            return;
        };
        let is_primary = matches!(
            source,
            Source::Finger(_) | Source::Mouse(PointerButton::Primary)
        );
        self.gestures.extend(match self.phase {
            Phase::Pressed if is_primary => Some(Gesture::Tap(last)),
            Phase::Dragging => Some(Gesture::Release(at)),
            _ => None,
        });
    }

    fn abandon(&mut self) {
        if self.dragging().is_some() {
            self.gestures.push(Gesture::Abandon);
        }
        self.phase = Phase::Spent;
    }

    fn let_go(&mut self) {
        self.abandon();
        self.contacts.clear();
        self.fingers.clear();
    }
}

/// Whether nothing that takes a press lay over the picture there, as the screen was last drawn.
fn is_bare_at(picture: &Response, at: Pos2) -> bool {
    let (ctx, layer) = (&picture.ctx, picture.layer_id);
    let topmost = ctx.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(layer);
        let takers =
            widgets.filter(|widget| widget.sense.senses_click() || widget.sense.senses_drag());
        takers
            .filter(|widget| widget.interact_rect.contains(at))
            .last()
            .map(|widget| widget.id)
    });
    topmost == Some(picture.id)
        && ctx.layer_id_at(at).is_none_or(|top| top == layer)
        && ctx.memory(|memory| memory.is_above_modal_layer(layer))
}

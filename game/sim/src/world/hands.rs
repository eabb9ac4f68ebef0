//! The act button: what it would do, and doing it.

use std::sync::Arc;

use common::{
    boy::*,
    level::{Item, Kind},
    settings::Settings,
};
use glam::{Vec3, Vec3Swizzles};

use super::{State, World};
use crate::{
    Activity, Deed, Grip, GuardianPhase, Held, Keeper, Line, TICK, boy::STOOP_STANCE,
    fixtures::ARM_HEIGHT,
};

/// How far a cast with nothing to catch goes.
const SHORT_CAST: f32 = 3.5;
/// How much nearer than its point the way to it must be clear, since a point is on something.
const POINT_ROOM: f32 = 1.2;

/// What the act button would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    /// The numbers index the world's fixtures.
    Pull(u32),
    /// Puts it on, or takes it off again.
    Wear(u32),
    /// Has a guardian put its question. This number indexes the keepers.
    Ask(u32),
    Do(Deed),
}

impl World {
    /// What pressing act would do now, with duck held or not.
    pub fn offer(&self, is_ducking: bool) -> Option<Offer> {
        let boy = &self.state.boy;
        let is_ready = boy.is_at_leisure();
        let Some(held) = boy.held else {
            return is_ready.then(|| self.nearest_to_use()).flatten();
        };
        Some(Offer::Do(match held.grip {
            _ if is_ready && is_ducking => Deed::PutDown,
            Grip::Hook if is_ready || boy.is_flying() => self.cast()?,
            _ if !is_ready => return None,
            Grip::Haft => Deed::Swing,
            _ => Deed::Throw,
        }))
    }

    /// The item that an offer is about.
    pub fn subject(&self, offer: Offer) -> Option<&Arc<Item>> {
        let thing = match offer {
            Offer::Pull(index) | Offer::Wear(index) => {
                return Some(&self.layout.fixtures[index as usize].item);
            }
            Offer::Ask(index) => return Some(&self.layout.keepers[index as usize].0),
            Offer::Do(Deed::PickUp { thing, .. }) => thing,
            Offer::Do(_) => self.state.boy.held?.thing,
        };
        Some(&self.layout.things[thing as usize].item)
    }

    fn nearest_to_use(&self) -> Option<Offer> {
        let boy = &self.state.boy;
        let fixtures = (self.layout.fixtures.iter().zip(0..)).filter_map(|(fixture, index)| {
            let offer = match fixture.item.kind {
                Kind::Lever(_) => Offer::Pull(index),
                Kind::Helmet(_) | Kind::Backpack(_) => Offer::Wear(index),
                _ => return None,
            };
            Some((fixture.placement.at, HEIGHT * 0.6, LEVER_REACH, offer))
        });
        let keepers = self.state.keepers.iter().zip(&self.layout.keepers).zip(0..);
        let guardians = keepers.filter_map(|((keeper, (item, home)), index)| {
            let size = item.kind.number("size")?;
            let before = home.point(Vec3::Z * 0.55 * size);
            matches!(keeper, Keeper::Guardian(guardian) if guardian.phase.is == GuardianPhase::Seated)
                .then_some((before, HEIGHT * 0.6, LEVER_REACH, Offer::Ask(index)))
        });
        let things = (self.state.things.iter().zip(0..))
            .filter(|(loose, _)| !loose.is_kept)
            .map(|(loose, thing)| {
                let from = loose.at;
                (
                    from,
                    0.15,
                    PICK_UP_REACH,
                    Offer::Do(Deed::PickUp { thing, from }),
                )
            });
        let within =
            fixtures
                .chain(guardians)
                .chain(things)
                .filter_map(|(at, up, reach, offer)| {
                    let distance = (at - boy.at).xz().length();
                    // A stand's own post does not hide it.
                    let seen = (at + Vec3::Y * up).move_towards(boy.hand(), up / 3.0);
                    let is_in_reach = distance <= reach
                        && (at.y - boy.at.y).abs() <= ARM_HEIGHT
                        && self.space().sees(boy.hand(), seen)
                        && self
                            .subject(offer)
                            .is_some_and(|item| !self.bars().forbid(item.id));
                    is_in_reach.then_some((distance, offer))
                });
        let nearest = within.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, offer)| offer)
    }

    /// The nearest point that the hook in his hand would hold on.
    pub fn hook_target(&self) -> Option<Vec3> {
        let (boy, reach) = (&self.state.boy, self.hook_reach()?);
        let hands = boy.rope_hands();
        let is_fit = |point: &&Vec3| {
            let offset = **point - hands;
            let level = offset.with_y(0.0);
            offset.length() <= reach
                && offset.y >= HOOK_RISE
                && (level.dot(boy.front()) >= HOOK_AIM * level.length() || level.length() < 0.6)
                && (self.space()).sees(boy.hand(), point.move_towards(hands, POINT_ROOM))
        };
        let distance = |point: &&Vec3| point.distance_squared(hands);
        (self.layout.hook_points.iter().filter(is_fit))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .copied()
    }

    fn hook_reach(&self) -> Option<f32> {
        match &self.held()?.kind {
            Kind::Hook(hook) => Some(hook.reach),
            _ => None,
        }
    }

    fn cast(&self) -> Option<Deed> {
        let boy = &self.state.boy;
        if let Some(to) = self.hook_target() {
            return Some(Deed::Cast { to, bites: true });
        }
        let short = boy.at + boy.front() * SHORT_CAST + Vec3::Y * 0.15;
        let share = self.clear_share(boy.hand(), short, 0.05);
        let to = boy.hand().lerp(short, share);
        boy.is_standing().then_some(Deed::Cast { to, bites: false })
    }

    /// Begins or carries on with whatever takes him time.
    pub(super) fn act(&mut self, pressed: bool, is_ducking: bool) {
        match pressed.then(|| self.offer(is_ducking)).flatten() {
            Some(Offer::Pull(fixture)) => {
                self.state.boy.activity = Activity::Pulling { fixture, ticks: 0 };
            }
            Some(Offer::Wear(fixture)) => self.wear(fixture),
            Some(Offer::Ask(keeper)) => {
                if let Keeper::Guardian(guardian) = &mut self.state.keepers[keeper as usize] {
                    guardian.ask();
                }
            }
            Some(Offer::Do(deed)) => {
                self.state.boy.activity = Activity::Handling { deed, ticks: 0 }
            }
            None => {}
        }
        match &mut self.state.boy.activity {
            Activity::Pulling {
                ticks: Activity::PULL_TICKS..,
                ..
            } => self.state.boy.activity = Activity::Free,
            Activity::Pulling { fixture, ticks } => {
                *ticks += 1;
                if *ticks == Activity::REACH_TICKS {
                    self.circuit
                        .flip(self.layout.fixtures[*fixture as usize].item.id);
                }
            }
            Activity::Handling { deed, ticks } if *ticks >= deed.ticks() => {
                self.state.boy.activity = Activity::Free;
            }
            Activity::Handling { deed, ticks } => {
                *ticks += 1;
                let deed = *deed;
                if *ticks == deed.moment() {
                    self.carry_out(deed);
                }
            }
            Activity::Down { ticks, .. } | Activity::Limp { ticks } => {
                *ticks = ticks.saturating_add(1);
            }
            _ => {}
        }
        self.move_hook();
    }

    fn wear(&mut self, fixture: u32) {
        let item = &self.layout.fixtures[fixture as usize].item;
        let (worn, takes_off) = (self.state.boy.worn, self.is_taken(item.id));
        self.state.boy.worn = match &item.kind {
            Kind::Helmet(helmet) => crate::Worn {
                helmet: (!takes_off).then_some(helmet.god),
                ..worn
            },
            _ => crate::Worn {
                backpack: !takes_off,
                ..worn
            },
        };
        self.circuit.set(item.id, "found", true);
    }

    fn carry_out(&mut self, deed: Deed) {
        let State { boy, things, .. } = &mut self.state;
        let front = boy.front();
        match deed {
            Deed::PickUp { thing, from } => {
                let grip = self.layout.things[thing as usize].grip;
                let loose = things[thing as usize];
                let is_there = loose.at.distance(from) < PICK_UP_REACH && !loose.is_kept;
                boy.held = is_there.then_some(Held { thing, grip });
            }
            Deed::PutDown => {
                let from = boy.at + Vec3::Y * STEP;
                self.let_go(from, front * STOOP_STANCE, Vec3::ZERO);
            }
            Deed::Throw => {
                let from = boy.hand();
                self.let_go(from, Vec3::ZERO, (front * THROW_FORWARD).with_y(THROW_UP));
            }
            Deed::Swing => {
                let blow = (front + Vec3::Y * 0.4).normalize() * SWING_BLOW;
                for (thing, index) in things.iter_mut().zip(0..) {
                    if boy.held.is_some_and(|held| held.thing != index)
                        && !thing.is_kept
                        && boy.strikes(thing.at)
                    {
                        thing.launch(blow);
                    }
                }
                self.strike_keepers();
            }
            Deed::Cast { .. } => boy.hook_at = Some(boy.hand()),
        }
    }

    fn let_go(&mut self, from: Vec3, out: Vec3, velocity: Vec3) {
        let Some(held) = self.state.boy.held.take() else {
            return;
        };
        let mut thing = self.state.things[held.thing as usize];
        thing.release(&self.space(), from, out, self.state.boy.facing);
        thing.launch(velocity);
        self.state.things[held.thing as usize] = thing;
        self.state.boy.hook_at = None;
    }

    /// The hook flies out, holds, or is wound in.
    fn move_hook(&mut self) {
        let reach = self.hook_reach().unwrap_or_default();
        let boy = &mut self.state.boy;
        let Some(at) = boy.hook_at else {
            return;
        };
        match boy.activity {
            Activity::Swinging(swing) if matches!(swing.line, Line::Hook { .. }) => {}
            Activity::Handling { deed, ticks } if ticks >= deed.moment() => {
                let Deed::Cast { to, bites } = deed else {
                    return;
                };
                let at = at.move_towards(to, HOOK_SPEED * TICK);
                boy.hook_at = Some(at);
                match (at == to, bites) {
                    (true, true) => boy.swing_from(to, reach),
                    (true, false) => boy.activity = Activity::Free,
                    (false, _) => {}
                }
            }
            _ => {
                let at = at.move_towards(boy.hand(), HOOK_SPEED * TICK * 0.6);
                boy.hook_at = (at != boy.hand()).then_some(at);
            }
        }
    }

    /// Moves what he carries with him, and whatever lies loose by itself.
    pub(super) fn move_things(&mut self) {
        if self.state.boy.needs_both_hands() {
            // It is left where he last stood dry, so that a climb or a swim never loses it.
            let from = self.state.boy.last_stood + Vec3::Y * STEP;
            self.let_go(from, Vec3::ZERO, Vec3::ZERO);
        }
        let mut things = std::mem::take(&mut self.state.things);
        let (boy, space) = (&self.state.boy, self.space());
        for (thing, index) in things.iter_mut().zip(0..) {
            if boy.held.is_some_and(|held| held.thing == index) {
                thing.at = boy.hand();
                thing.launch(boy.velocity);
            } else if !thing.is_kept
                && (!thing.is_settled()
                    || thing.at.distance(boy.at) < 8.0
                    || !space.heaps.is_empty())
            {
                thing.step(&space, self.layout.bound());
            }
        }
        self.state.things = things;
    }
}

impl crate::Boy {
    /// Whether a swung tool reaches a point.
    pub(super) fn strikes(&self, point: Vec3) -> bool {
        let offset = point - self.at;
        let level = offset.with_y(0.0);
        level.length() <= SWING_REACH
            && (-STEP..HEIGHT).contains(&offset.y)
            && level.dot(self.front()) >= 0.3 * level.length()
    }
}

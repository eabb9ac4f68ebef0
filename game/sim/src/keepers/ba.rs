//! The Ba, a friend who flies ahead and waits.

use common::{keepers::*, level::kind};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Phase, Scene, Walker, route,
    walker::{body, foothold},
};
use crate::{TICK, solids::Space};

/// The room that it flies in, above the floors that its way is found along.
const FLYER: Build = Build {
    radius: 0.22,
    height: 1.45,
    up: 0.9,
    down: 3.0,
    swims: true,
};
const CRUISE: f32 = 0.92;
const PERCHED: Build = Build {
    radius: 0.15,
    height: BA_HEIGHT,
    up: 0.1,
    down: 20.0,
    swims: false,
};
/// How long he may come no nearer before it calls, and then between calls.
const CALLS_AFTER: f32 = 4.5;
/// How much farther off than when it landed he must go to have strayed.
const STRAYED: f32 = 8.0;
const SHORTEST_HOP: f32 = 1.4;
const HINT_TIME: f32 = 5.0;
const LOOKING_BACK: f32 = 1.2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ba {
    pub walker: Walker,
    pub phase: Phase<BaPhase>,
    /// How much of it is there, from 0 to 1. It thins away to come and go, and to pass walls.
    pub presence: f32,
    errand: Errand,
    /// What is left of its flight, with the next point last.
    way: Vec<Vec3>,
    /// How many places of its route it has landed at.
    reached: u32,
    /// How many times it has come back for him.
    fetches: u32,
    /// How far off he was when it landed, the nearest he has been since, and the ticks since then.
    landed_at: f32,
    nearest: f32,
    waited: u32,
    has_begun: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BaPhase {
    /// Not yet called, or sent away.
    Away,
    Perched,
    Calling,
    Flying,
    /// Thinning away here, to come out of the air at its goal.
    Spirited,
    /// For good.
    Gone,
}

/// Why it flew last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Errand {
    /// Towards the next place, or all the way to it.
    Lead {
        arrives: bool,
    },
    Fetch,
    /// To one place of its route after another, and then back to where it was.
    Show {
        place: u32,
        back_to: Vec3,
    },
    Flit,
    /// To what he should do next in a tomb, after which it goes.
    Hint,
}

impl Ba {
    pub const CALL_TIME: f32 = 1.0;
    pub const FADE_TIME: f32 = 0.6;

    pub(super) fn new(walker: Walker) -> Self {
        Self {
            walker,
            phase: Phase::new(BaPhase::Perched),
            presence: 1.0,
            errand: Errand::Flit,
            way: Vec::new(),
            reached: 0,
            fetches: 0,
            landed_at: f32::MAX,
            nearest: f32::MAX,
            waited: 0,
            has_begun: false,
        }
    }

    pub(super) fn step(&mut self, settings: &kind::Ba, scene: &mut Scene) {
        use BaPhase::*;
        let is_called = scene.calls.is_on || !scene.calls.is_linked;
        if !std::mem::replace(&mut self.has_begun, true) && !is_called {
            (self.phase.is, self.presence) = (Away, 0.0);
        }
        let next = match self.phase.is {
            Gone => Gone,
            Away if is_called => Perched,
            Away => Away,
            _ if !is_called && !settings.stays => Away,
            Flying => self.fly(scene),
            Spirited if self.presence > 0.0 => Spirited,
            Spirited => {
                self.walker.at = self.way[0];
                self.land(scene)
            }
            Calling if !self.phase.has_lasted(Self::CALL_TIME) => Calling,
            Perched | Calling => self.wait(settings, scene),
        };
        self.phase.go_on(next);
        let swell = if matches!(next, Away | Spirited | Gone) {
            -TICK
        } else {
            TICK
        };
        self.presence = (self.presence + swell / Self::FADE_TIME).clamp(0.0, 1.0);
    }

    fn wait(&mut self, settings: &kind::Ba, scene: &mut Scene) -> BaPhase {
        let to_boy = scene.boy.at - self.walker.at;
        let distance = to_boy.length();
        self.walker.turn_to(to_boy, 5.0);
        let place = |index: u32| {
            Some(perch(
                &scene.space,
                scene.home.point(*settings.route.get(index as usize)?),
            ))
        };
        if self.errand == Errand::Hint {
            return match self.phase.is {
                BaPhase::Calling => BaPhase::Perched,
                _ if self.phase.ticks == 0 && self.waited == 0 => {
                    self.waited = 1;
                    BaPhase::Calling
                }
                _ if self.phase.has_lasted(HINT_TIME) => BaPhase::Away,
                _ => BaPhase::Perched,
            };
        }
        if let Errand::Show {
            place: shown,
            back_to,
        } = self.errand
        {
            let (to, errand) = match place(shown + 1) {
                Some(to) => (
                    to,
                    Errand::Show {
                        place: shown + 1,
                        back_to,
                    },
                ),
                None if self.phase.has_lasted(LOOKING_BACK) => (back_to, Errand::Flit),
                None => return BaPhase::Perched,
            };
            return self.take_off(&scene.space, to, errand);
        }
        if let Some(first) = place(0).filter(|_| scene.calls.has_fired) {
            return self.take_off(
                &scene.space,
                first,
                Errand::Show {
                    place: 0,
                    back_to: self.walker.at,
                },
            );
        }

        let is_near = distance < settings.near
            && scene
                .space
                .sees(self.walker.at + Vec3::Y * 0.3, scene.boy.hand());
        // One that is told when to show its route does not also lead along it.
        let leads = !scene.circuit.is_linked(scene.item.id, "show");
        let Some(goal) =
            (leads && (self.reached as usize) < settings.route.len()).then_some(self.reached)
        else {
            return if is_near {
                self.finish(settings, scene)
            } else {
                BaPhase::Perched
            };
        };
        let has_left = self.landed_at < f32::MAX;
        self.waited = if distance < self.nearest - 0.5 || !has_left {
            0
        } else {
            self.waited + 1
        };
        self.nearest = if self.waited == 0 {
            distance
        } else {
            self.nearest
        };
        let waited = self.waited as f32 * TICK;
        let is_lost = waited > settings.patience * (1.0 + 0.5 * self.fetches as f32)
            || distance > self.landed_at + STRAYED;
        let goal = || place(goal).unwrap_or(scene.home.at);
        if self.errand == Errand::Fetch && self.phase.is != BaPhase::Calling {
            BaPhase::Calling
        } else if (is_near && self.phase.has_lasted(0.4)) || self.errand == Errand::Fetch {
            self.lead(settings, scene, goal())
        } else if is_lost {
            self.fetches += 1;
            let beside = beside(&scene.space, scene.boy.at, goal());
            self.take_off(&scene.space, beside, Errand::Fetch)
        } else if self.waited > 0
            && self
                .waited
                .is_multiple_of(common::number::ticks(CALLS_AFTER))
        {
            BaPhase::Calling
        } else {
            BaPhase::Perched
        }
    }

    /// He has come to it, and it has nowhere left to lead him.
    fn finish(&mut self, settings: &kind::Ba, scene: &mut Scene) -> BaPhase {
        scene.set("finished", true);
        if settings.leaves {
            return BaPhase::Gone;
        }
        if !settings.shy || !self.phase.has_lasted(0.4) {
            return BaPhase::Perched;
        }
        let centre = scene
            .home
            .point(settings.route.last().copied().unwrap_or_default());
        let distance = |point: &Vec3| point.distance_squared(scene.boy.at);
        let tops = scene.space.scenery.tops_near(centre, settings.roam);
        let farthest = (tops
            .filter(|&top| top.y > scene.boy.at.y + 0.5 && has_room(&scene.space, top)))
        .max_by(|a, b| distance(a).total_cmp(&distance(b)));
        match farthest.filter(|top| distance(top) > distance(&self.walker.at) + 1.0) {
            Some(top) => self.take_off(&scene.space, top, Errand::Flit),
            None => BaPhase::Perched,
        }
    }

    /// Towards `goal`, but no farther than a hop, nor than he can see.
    fn lead(&mut self, settings: &kind::Ba, scene: &Scene, goal: Vec3) -> BaPhase {
        let (space, waiting) = (&scene.space, self.clone());
        let phase = self.take_off(&scene.space, goal, Errand::Lead { arrives: true });
        let (mut flown, mut from) = (0.0, self.walker.at);
        let mut stops = Vec::new();
        for (index, &point) in self.way.iter().enumerate().rev() {
            flown += std::mem::replace(&mut from, point).distance(point);
            let ground = perch(space, point);
            if flown > settings.hop && !stops.is_empty() {
                break;
            }
            if index == 0
                || (flown > SHORTEST_HOP && point.y - ground.y < 2.0 && has_room(space, ground))
            {
                stops.push((index, ground));
            }
        }
        let is_seen =
            |(_, ground): &&(usize, Vec3)| space.sees(scene.boy.hand(), *ground + Vec3::Y * 0.3);
        let is_beside_him = self.walker.at.distance(scene.boy.at) < 1.2 * SHORTEST_HOP;
        match stops
            .iter()
            .rfind(is_seen)
            .or(stops.first().filter(|_| is_beside_him))
        {
            Some(&(index @ 1.., ground)) => {
                self.way.splice(..index, [ground]);
                self.errand = Errand::Lead { arrives: false };
            }
            // It would be out of his sight at once, so it lets him come nearer.
            None if phase == BaPhase::Flying => {
                *self = Self {
                    phase: Phase::new(BaPhase::Perched),
                    errand: Errand::Flit,
                    ..waiting
                };
                return BaPhase::Perched;
            }
            _ => {}
        }
        phase
    }

    /// Comes out of the air beside the boy, and flies to a place.
    pub(crate) fn point_out(&mut self, space: &Space, boy: Vec3, place: Vec3) {
        (self.walker.at, self.presence, self.has_begun) = (beside(space, boy, place), 0.0, true);
        self.phase = Phase::new(self.take_off(space, perch(space, place), Errand::Hint));
    }

    fn take_off(&mut self, space: &Space, to: Vec3, errand: Errand) -> BaPhase {
        let way = flight(space, self.walker.at, to);
        let phase = if way.is_some() {
            BaPhase::Flying
        } else {
            BaPhase::Spirited
        };
        self.way = way.into_iter().flatten().chain([to]).rev().collect();
        (self.errand, self.walker.is_standing) = (errand, false);
        phase
    }

    fn fly(&mut self, scene: &mut Scene) -> BaPhase {
        let was = self.walker.at;
        let slowing = (was.distance(self.way[0]) * 3.0 + 1.0).min(BA_SPEED);
        let mut left = slowing.min(1.5 + 12.0 * self.phase.seconds()) * TICK;
        while let Some(&next) = self.way.last() {
            let gap = self.walker.at.distance(next);
            self.walker.at = self.walker.at.move_towards(next, left);
            if gap > left {
                self.walker.velocity = (self.walker.at - was) / TICK;
                self.walker.turn_to(self.walker.velocity, 9.0);
                return BaPhase::Flying;
            }
            left -= gap;
            self.way.pop();
        }
        self.land(scene)
    }

    fn land(&mut self, scene: &mut Scene) -> BaPhase {
        self.way.clear();
        (self.walker.velocity, self.walker.is_standing) = (Vec3::ZERO, true);
        self.landed_at = self.walker.at.distance(scene.boy.at);
        (self.nearest, self.waited) = (self.landed_at, 0);
        if self.errand == (Errand::Lead { arrives: true }) {
            self.reached += 1;
            scene.set("landed", true);
        }
        BaPhase::Perched
    }
}

/// What is under a place, or the top of what that is just inside.
fn perch(space: &Space, place: Vec3) -> Vec3 {
    let from = place + Vec3::Y * 0.3;
    foothold(
        space,
        &Build {
            swims: true,
            ..PERCHED
        },
        from,
    )
    .map_or(place, |floor| place.with_y(floor))
}

fn has_room(space: &Space, at: Vec3) -> bool {
    body(&PERCHED).overlap(space, at) == 0.0 && space.water_depth(at) == 0.0
}

/// A place near the boy, on the side that he should go if there is room there.
fn beside(space: &Space, boy: Vec3, goal: Vec3) -> Vec3 {
    let way = (goal - boy).with_y(0.0).normalize_or(Vec3::Z) * 1.5;
    let mut places = [0.0, 0.8, -0.8, 1.6, -1.6, 3.1]
        .into_iter()
        .map(|turn| perch(space, boy + Quat::from_rotation_y(turn) * way));
    let is_fit = |at: &Vec3| {
        has_room(space, *at)
            && (at.y - boy.y).abs() < 1.0
            && space.sees(boy + Vec3::Y * 0.5, *at + Vec3::Y * 0.3)
    };
    places.find(is_fit).unwrap_or(boy)
}

/// The points to fly by between two perches, a pace apart; none if there is no way.
fn flight(space: &Space, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
    let middle = Vec3::Y * (BA_HEIGHT / 2.0 + 0.02);
    let is_clear =
        |a: Vec3, b: Vec3| space.clear_share(a + middle, b + middle, FLYER.radius * 0.9) == 1.0;
    let is_open = |way: &Vec<Vec3>| {
        let points: Vec<_> = [from].iter().chain(way).chain([&to]).copied().collect();
        points.windows(2).all(|leg| is_clear(leg[0], leg[1]))
    };
    let paces = (from.distance(to) / 0.6).ceil().clamp(2.0, 400.0);
    let arched = |height: f32| {
        let point = |along: f32| {
            let lift = (along.min(1.0 - along) * paces / 3.0).min(1.0).sqrt();
            from.lerp(to, along) + Vec3::Y * height * lift
        };
        (1..paces as u32)
            .map(|pace| point(pace as f32 / paces))
            .collect()
    };
    let round = || {
        let floors = route::find(space, &FLYER, from, to)?;
        Some(
            floors[1..]
                .iter()
                .map(|floor| *floor + Vec3::Y * CRUISE)
                .collect(),
        )
        .filter(is_open)
    };
    ([CRUISE * 1.5, CRUISE, 0.3]
        .into_iter()
        .map(arched)
        .find(is_open))
    .or_else(round)
    .or_else(|| [3.0, 6.0].into_iter().map(arched).find(is_open))
}

//! Mummies and jackals. They differ only in their [`Hunt`] and their [`Blow`]s.

use std::f32::consts::TAU;

use common::{
    boy::SWING_BLOW,
    keepers::{Build, Hunt, Pace},
    number::ticks,
    settings::Settings,
};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Blow, Packmate, Phase, Scene, Walker,
    pursuit::Pursuit,
    walker::{body, foothold},
};
use crate::TICK;

/// How long it tries to get at him before it halts.
const PATIENCE: f32 = 3.0;
/// How far off he must be for one that goes back to give him up.
const GIVES_UP_AT: f32 = 3.0;
const STAGGER_TIME: f32 = 0.7;
/// The share of its reach at which it strikes, and at which it stops coming.
const STRIKES_AT: f32 = 0.9;
const STANDS_AT: f32 = 0.75;
/// How far from him a pack spreads round.
const PACK_RING: f32 = 7.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hunter {
    pub walker: Walker,
    pub phase: Phase<HunterPhase>,
    pursuit: Pursuit,
    blows: u32,
    /// Its links were on in the last tick.
    was_called: bool,
    /// For how many ticks it has got no farther.
    balked: u32,
    /// The level velocity of a leap, a hop or a stagger.
    flight: Vec3,
    /// It has given him up, and is on its way back to its place or has got there.
    has_given_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HunterPhase {
    Dormant,
    Waking,
    Hunting,
    /// It cannot get at him. A mummy stands, and a jackal prowls.
    Baffled,
    Striking(Blow),
    /// Knocked aside by a tool.
    Staggered,
}

impl Hunter {
    pub(super) fn new(walker: Walker) -> Self {
        Self {
            walker,
            phase: Phase::new(HunterPhase::Dormant),
            pursuit: Pursuit::default(),
            blows: 0,
            was_called: false,
            balked: 0,
            flight: Vec3::ZERO,
            has_given_up: false,
        }
    }

    pub fn is_up(&self) -> bool {
        self.phase.is != HunterPhase::Dormant
    }

    /// Only a jackal is light enough to be knocked aside.
    pub(crate) fn be_struck(&mut self, hunt: &Hunt, way: Vec3) {
        if is_jackal(hunt) {
            self.flight = way * SWING_BLOW / 2.0;
            self.phase = Phase::new(HunterPhase::Staggered);
        }
    }

    pub(super) fn step(&mut self, hunt: &Hunt, scene: &mut Scene) {
        use HunterPhase::*;
        if std::mem::replace(&mut self.was_called, scene.calls.is_on) && !scene.calls.is_on {
            *self = Self::new(Walker::new(scene.home.at, scene.home_facing()));
        }
        let next = match self.phase.is {
            Dormant => {
                let eyes = self.walker.at + Vec3::Y * hunt.build.height * 0.9;
                let range = scene.item.kind.number("wake").unwrap_or_default();
                let wakes = match self.has_given_up {
                    true => scene.notices(eyes, range.max(GIVES_UP_AT)),
                    false => scene.calls.is_on || scene.notices(eyes, range),
                };
                self.has_given_up &= !wakes;
                if wakes { Waking } else { Dormant }
            }
            Waking if self.phase.has_lasted(hunt.waking) => Hunting,
            Waking => Waking,
            Hunting if self.has_given_up => self.go_back(hunt, scene),
            Baffled
                if scene.item.kind.is_switched("returns")
                    && self.walker.at.distance(scene.boy.at) > GIVES_UP_AT =>
            {
                self.has_given_up = true;
                Hunting
            }
            Hunting | Baffled => self.hunt(hunt, scene),
            Striking(blow) => self.strike(blow, hunt, scene),
            Staggered => {
                self.flight *= 1.0 - 4.0 * TICK;
                self.walker.go(&scene.space, &hunt.build, self.flight);
                if self.phase.has_lasted(STAGGER_TIME) {
                    Hunting
                } else {
                    Staggered
                }
            }
        };
        self.phase.go_on(next);
        scene.set("awake", self.is_up());
        scene.shove(self.walker.at, hunt.build.radius, hunt.build.height);
    }

    fn hunt(&mut self, hunt: &Hunt, scene: &Scene) -> HunterPhase {
        let (space, at) = (&scene.space, self.walker.at);
        if !self.walker.is_standing {
            self.walker.go(space, &hunt.build, self.flight);
            return HunterPhase::Hunting;
        }
        let blow = Blow::next(&scene.item.kind, self.blows);
        let to_boy = scene.boy.at - at;
        let distance = to_boy.with_y(0.0).length();
        let is_near = distance < hunt.reach * STRIKES_AT && self.can_reach(blow, hunt, scene);
        let is_faced =
            to_boy.with_y(0.0).dot(self.walker.front()) >= distance * blow.arc().max(0.9);
        let is_its_turn = !is_jackal(hunt) || !mates(scene).any(|mate| mate.is_springing);
        if is_near && is_faced && is_its_turn && !scene.boy.is_down() {
            self.blows += 1;
            return HunterPhase::Striking(blow);
        }

        let way = self.way(hunt, scene);
        let stands = is_near && (distance < hunt.reach * STANDS_AT || !is_its_turn);
        let is_baffled = self.balked >= ticks(if is_jackal(hunt) { 0.3 } else { PATIENCE });
        let prowls = is_baffled && is_jackal(hunt);
        let heading = match (stands, prowls) {
            (true, _) => to_boy,
            (_, true) => Vec3::Y.cross(way) * libm::sinf(self.phase.seconds() * 1.6 + 0.1).signum(),
            _ => way,
        };
        let askew = self.walker.turn_to(heading, hunt.turning);
        let speed = if stands {
            0.0
        } else {
            self.speed(hunt) * libm::cosf(askew).max(0.0)
        };
        let apart = mates(scene).map(|mate| {
            let (way, gap) = (at - mate.at).with_y(0.0).normalize_and_length();
            way * 6.0 * (mate.radius + hunt.build.radius + 0.25 - gap).max(0.0)
        });
        let velocity =
            self.walker.front() * speed * if prowls { 0.3 } else { 1.0 } + apart.sum::<Vec3>();
        self.flight = velocity;

        // Whether it could get on is tried straight at its aim, whatever its feet are doing.
        let mut trying = self.walker;
        trying.go(space, &hunt.build, way * hunt.speed);
        let is_beneath = distance < hunt.build.radius && !is_near;
        let gets_on = stands || (trying.velocity.dot(way) > 0.25 * hunt.speed && !is_beneath);
        self.balked = if gets_on {
            0
        } else {
            self.balked.saturating_add(1)
        };
        if self.hops(hunt, scene, way) {
            return HunterPhase::Hunting;
        }
        let halts = is_baffled && !prowls;
        self.walker.go(
            space,
            &hunt.build,
            if halts { Vec3::ZERO } else { velocity },
        );
        if is_baffled {
            HunterPhase::Baffled
        } else {
            HunterPhase::Hunting
        }
    }

    /// It sleeps where it stops, if it cannot get all the way.
    fn go_back(&mut self, hunt: &Hunt, scene: &Scene) -> HunterPhase {
        let way = (scene.home.at - self.walker.at).with_y(0.0);
        let is_there = way.length() < 0.1 || self.phase.has_lasted(10.0);
        let askew = self.walker.turn_to(
            if is_there {
                scene.home.rotation * Vec3::Z
            } else {
                way
            },
            hunt.turning,
        );
        let speed = if is_there || askew > 0.3 {
            0.0
        } else {
            self.speed(hunt)
        };
        self.walker
            .go(&scene.space, &hunt.build, self.walker.front() * speed);
        self.balked = 0;
        self.has_given_up = self.walker.at.distance(scene.boy.at) > hunt.reach;
        if is_there && askew < 0.01 {
            HunterPhase::Dormant
        } else {
            HunterPhase::Hunting
        }
    }

    /// Level. The jackals of a pack bear off to either side as they close in.
    fn way(&mut self, hunt: &Hunt, scene: &Scene) -> Vec3 {
        let to_aim = (self.pursuit.aim(scene, self.walker.at) - self.walker.at).with_y(0.0);
        let way = to_aim.normalize_or(self.walker.front());
        if !is_jackal(hunt) || self.pursuit.is_on_trail() || to_aim.length() > PACK_RING {
            return way;
        }
        let crowding = mates(scene).map(|mate| {
            let theirs = (scene.boy.at - mate.at).with_y(0.0).normalize_or_zero();
            // In file, the order of their ids parts them.
            let side = theirs.cross(way).y + if mate.id < scene.item.id { 1e-3 } else { -1e-3 };
            -side.signum() * theirs.dot(way).max(0.0)
        });
        Quat::from_rotation_y(0.8 * crowding.sum::<f32>().clamp(-1.0, 1.0)) * way
    }

    fn speed(&self, hunt: &Hunt) -> f32 {
        let time = self.phase.seconds();
        hunt.speed
            * match hunt.pace {
                Pace::Even => 1.0,
                Pace::Surging { period, depth } => 1.0 - depth * libm::cosf(TAU * time / period),
                Pace::Bursts { period, share } => {
                    f32::from((time / period).fract() < share) / share
                }
            }
    }

    /// Jumps a gap before it, if there is a floor near enough beyond.
    fn hops(&mut self, hunt: &Hunt, scene: &Scene, way: Vec3) -> bool {
        let span = hunt.hop + 2.0 * hunt.build.radius;
        let level = Build {
            down: hunt.build.up,
            ..hunt.build
        };
        let has_floor =
            |ahead: f32| foothold(&scene.space, &level, self.walker.at + way * ahead).is_some();
        let is_open = || {
            body(&level)
                .first_wall(&scene.space, self.walker.at, way * span)
                .is_none()
        };
        let hops = hunt.hop > 0.0
            && has_floor(0.0)
            && !has_floor(hunt.build.radius)
            && has_floor(span)
            && is_open();
        if hops {
            self.flight = way * hunt.speed;
            self.walker.jump(span / hunt.speed);
        }
        hops
    }

    fn can_reach(&self, blow: Blow, hunt: &Hunt, scene: &Scene) -> bool {
        let rise = scene.boy.at.y - self.walker.at.y;
        let [_, high] = blow.heights();
        // A leap is along the floor, so it needs one to come down on.
        let is_level = !blow.is_leap() || !scene.boy.is_standing() || rise <= hunt.build.up + 0.01;
        let from = self.walker.at + Vec3::Y * hunt.build.height * 0.6;
        (-1.0..high.max(1.2)).contains(&rise) && is_level && scene.space.sees(from, scene.chest())
    }

    fn strike(&mut self, blow: Blow, hunt: &Hunt, scene: &mut Scene) -> HunterPhase {
        let timing = blow.timing();
        let to_boy = scene.boy.at - self.walker.at;
        // Its aim is fixed half way through the warning, which is his chance.
        if !self.phase.has_lasted(timing.warning / 2.0) {
            self.walker.turn_to(to_boy, hunt.turning);
        }
        let is_stroke = self.phase.has_lasted(timing.warning)
            && !self.phase.has_lasted(timing.warning + timing.stroke);
        let speed = match blow {
            _ if blow.is_leap() && is_stroke && !scene.boy.is_down() => hunt.reach / timing.stroke,
            Blow::Crook if to_boy.length() > hunt.reach * STANDS_AT => hunt.speed,
            _ => 0.0,
        };
        self.flight = self.walker.front() * speed;
        self.walker.go(&scene.space, &hunt.build, self.flight);
        if is_stroke
            && blow.lands(hunt, &self.walker, scene.boy)
            && self.can_reach(blow, hunt, scene)
        {
            scene.catch(self.walker.at);
        }
        if self.phase.has_lasted(timing.total()) {
            HunterPhase::Hunting
        } else {
            HunterPhase::Striking(blow)
        }
    }

    /// Whether it has begun a spring and not yet come down.
    pub(crate) fn is_springing(&self) -> bool {
        let timing = Blow::Spring.timing();
        self.phase.is == HunterPhase::Striking(Blow::Spring)
            && !self.phase.has_lasted(timing.warning + timing.stroke)
    }
}

fn is_jackal(hunt: &Hunt) -> bool {
    *hunt == common::keepers::JACKAL
}

fn mates<'a>(scene: &'a Scene) -> impl Iterator<Item = &'a Packmate> {
    let is_near = |mate: &&Packmate| mate.at.distance(scene.boy.at) < 3.0 * PACK_RING;
    (scene.pack.iter().filter(|mate| mate.id != scene.item.id)).filter(is_near)
}

//! Apophis. Only his head meets the world; his body lies along the path that it took.

use common::{boy, keepers::*, level::kind, number::ticks};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use shapes::Placement;

use super::{
    Phase, Scene, Walker,
    pursuit::Pursuit,
    route,
    serpent::{SPACING, Serpent},
    walker::{Step, body},
};
use crate::{Flame, TICK, bearing};

const TURNING: f32 = 3.2;
/// The shares of his speed on the straight, in the tightest turn, and at the edge of a light.
const STRAIGHT: f32 = 1.11;
const TURN: f32 = 0.4;
const WARY: f32 = 0.35;
const REARING_SPEED: f32 = 4.0;
/// How long before he strikes he takes his aim, and how near it must land.
const AIMED_BEFORE: f32 = 0.2;
const BITE: f32 = 0.5;
/// A longer fall takes him out of the world.
const BOTTOMLESS: f32 = 6.5;
/// How far apart he notes his way back.
const STRIDE: f32 = 1.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Apophis {
    /// The ground under his head.
    pub head: Walker,
    pub phase: Phase<ApophisPhase>,
    body: Serpent,
    pursuit: Pursuit,
    was_called: bool,
    /// From home outwards.
    way_back: Vec<Vec3>,
    /// What is left of a way round a ledge, or of his coil, with the next point last.
    detour: Vec<Vec3>,
    stood_at: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ApophisPhase {
    Resting,
    /// Coming up his hole.
    Emerging,
    Hunting,
    /// At the edge of a light that the boy is in.
    HeldOff,
    /// Reared at a ledge, before he looks for a way up.
    Waiting,
    /// At a shut door, or anything else that he cannot get over.
    Battering,
    /// Going up a face, to the height `top`.
    Rising {
        top: f32,
        speed: f32,
    },
    /// His head stays where it is for the rules; it is drawn thrown at `aim`.
    Striking {
        aim: Vec3,
    },
    Returning,
    Coiling,
}

impl Apophis {
    /// How long his head is on its way, and how long he is getting it back.
    pub const LUNGE: f32 = 0.12;
    pub const RECOVERY: f32 = 1.0;
    pub const SPACING: f32 = SPACING;

    pub(super) fn new(settings: &kind::Apophis, home: Placement) -> Self {
        let body = Serpent::resting(settings, home);
        Self {
            head: Walker::new(body.0[0], bearing::of(home.rotation * Vec3::Z)),
            phase: Phase::new(ApophisPhase::Resting),
            body,
            pursuit: Pursuit::default(),
            was_called: false,
            way_back: Vec::new(),
            detour: Vec::new(),
            stood_at: home.at.y,
        }
    }

    /// The ground under him, from just behind his head to his tail, [`Self::SPACING`] apart.
    pub fn path(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.body.0.iter().copied()
    }

    pub fn is_out(&self) -> bool {
        use ApophisPhase::*;
        !matches!(self.phase.is, Resting | Returning | Coiling)
    }

    pub(super) fn step(&mut self, settings: &kind::Apophis, scene: &mut Scene) {
        use ApophisPhase::*;
        let was_called = std::mem::replace(&mut self.was_called, scene.calls.is_on);
        let is_sent_home = was_called && !scene.calls.is_on;
        let eyes = scene.home.at + Vec3::Y * 0.8;
        let phase = self.phase.is;
        let next = match phase {
            Resting if !scene.calls.is_on && !scene.notices(eyes, settings.wake) => Resting,
            Resting if settings.hole => Emerging,
            Resting => Hunting,
            Emerging if is_sent_home => Returning,
            Emerging if self.glide(scene.home.at, settings.speed) => Emerging,

            Emerging => Hunting,
            Returning | Coiling if scene.calls.is_on => self.set_out(settings, Hunting),
            _ if is_sent_home => self.set_out(settings, Returning),
            Returning => self.go_home(settings, scene),
            Coiling => self.coil(settings, scene),
            Rising { top, speed } => self.rise(scene, top, speed),
            Striking { aim } => self.strike(scene, aim),
            Hunting | HeldOff | Waiting | Battering => self.hunt(settings, scene),
        };
        match (&mut self.phase.is, next) {
            // A new aim is still the same strike.
            (Striking { aim }, Striking { aim: new }) => {
                (*aim, self.phase.ticks) = (new, self.phase.ticks + 1)
            }
            _ => self.phase.go_on(next),
        }
        self.body.follow(self.head.at);
        if self.head.is_standing || !matches!(next, Hunting | Returning) {
            self.stood_at = self.head.at.y;
        } else if self.stood_at - self.head.at.y > BOTTOMLESS {
            *self = Self::new(settings, scene.home);
        }
        scene.set("awake", self.is_out());
        for point in self.path().step_by(2) {
            scene.shove(point, APOPHIS.radius * 0.8, APOPHIS.height * 0.8);
        }
    }

    fn set_out(&mut self, settings: &kind::Apophis, phase: ApophisPhase) -> ApophisPhase {
        self.detour.clear();
        self.pursuit = Pursuit::default();
        if settings.hole && self.phase.is == ApophisPhase::Coiling {
            return ApophisPhase::Emerging;
        }
        phase
    }

    fn hunt(&mut self, settings: &kind::Apophis, scene: &Scene) -> ApophisPhase {
        let at = self.head.at;
        self.note_way_back();
        self.detour
            .pop_if(|next| (*next - at).with_y(0.0).length() < 0.5);
        let quarry = self.pursuit.aim(scene, at);
        let aim = self.detour.last().copied().unwrap_or(quarry);
        let mut way = (aim - at).with_y(0.0).normalize_or(self.head.front());

        let eyes = at + Vec3::Y * 0.5;
        let shines_on = |flame: &&Flame, point: Vec3, margin: f32| {
            settings.fears_light
                && flame.at.distance(point) < flame.light() + margin
                && scene.space.sees(flame.at + Vec3::Y * 0.2, point)
        };
        let is_sheltered = scene
            .flames
            .iter()
            .any(|flame| shines_on(&flame, scene.chest(), 0.0));
        let is_near =
            at.distance(scene.boy.at) < APOPHIS_REACH && scene.space.sees(eyes, scene.chest());
        if is_near && !is_sheltered && !scene.boy.is_down() {
            self.head.velocity = Vec3::ZERO;
            return ApophisPhase::Striking { aim: scene.chest() };
        }
        let mut share = if is_near && scene.boy.is_down() {
            0.0
        } else {
            1.0
        };
        let light = scene
            .flames
            .iter()
            .find(|flame| shines_on(flame, eyes, 0.4));
        if let Some(flame) = light {
            let out = (at - flame.at).with_y(0.0).normalize_or(-self.head.front());
            let depth = flame.light() + 0.2 - flame.at.distance(eyes);
            let along = Vec3::Y.cross(out);
            let along = along
                * along
                    .dot(if is_sheltered { self.head.front() } else { way })
                    .signum();
            if way.dot(out) < 0.0 || depth > 0.0 {
                // He does not wait to turn before he draws back.
                self.head.go(
                    &scene.space,
                    &APOPHIS,
                    out * (8.0 * depth).clamp(0.0, boy::SPRINT_SPEED),
                );
                way = (along + out * 2.0 * depth).normalize();
                share = if is_sheltered { WARY } else { 1.0 };
            }
        }
        let step = self.slither(scene, way, settings.speed * share);
        match step {
            _ if light.is_some() && is_sheltered => ApophisPhase::HeldOff,
            Step::Walled(out) if out.dot(way) < -0.5 => self.meet_wall(scene, -out, quarry),
            _ => ApophisPhase::Hunting,
        }
    }

    fn slither(&mut self, scene: &Scene, way: Vec3, speed: f32) -> Step {
        let askew = self.head.turn_to(way, TURNING);
        let share = TURN + (STRAIGHT - TURN) * (1.0 - askew / 0.8).max(0.0);
        let step = self
            .head
            .go(&scene.space, &APOPHIS, self.head.front() * speed * share);
        // He swims with his head just under the surface.
        let depth = scene.space.water_depth(self.head.at);
        if depth > APOPHIS.height * 0.7 {
            self.head.at.y += (depth - APOPHIS.height * 0.7).min(REARING_SPEED * TICK);
            (self.head.velocity.y, self.head.is_standing) = (0.0, false);
            self.stood_at = self.head.at.y;
        }
        step
    }

    fn meet_wall(&mut self, scene: &Scene, into: Vec3, quarry: Vec3) -> ApophisPhase {
        let Some(top) = self.top_of_face(scene, into) else {
            return ApophisPhase::Battering;
        };
        if top - self.head.at.y <= APOPHIS_STEP + 0.01 {
            return ApophisPhase::Rising {
                top,
                speed: REARING_SPEED,
            };
        }
        let has_waited =
            self.phase.is == ApophisPhase::Waiting && self.phase.has_lasted(APOPHIS_WAIT);
        if !has_waited {
            return ApophisPhase::Waiting;
        }
        let stepping = Build {
            up: APOPHIS_STEP,
            down: APOPHIS_STEP,
            ..APOPHIS
        };
        match route::find(&scene.space, &stepping, self.head.at, quarry)
            .filter(|_| self.detour.is_empty())
        {
            Some(way) => {
                self.detour = way.into_iter().rev().collect();
                ApophisPhase::Hunting
            }
            None => {
                self.detour.clear();
                ApophisPhase::Rising {
                    top,
                    speed: APOPHIS_CLIMB_SPEED,
                }
            }
        }
    }

    /// The height at which the face before him ends, if he can get up that far and over.
    fn top_of_face(&self, scene: &Scene, into: Vec3) -> Option<f32> {
        let (space, body, at) = (&scene.space, body(&APOPHIS), self.head.at);
        let roof = space.cast(&body.solid(at), Vec3::Y * APOPHIS_CLIMB);
        let room = APOPHIS_CLIMB * roof.first().map_or(1.0, |roof| roof.amount);
        let mut lifts = (1..=(room / 0.2) as u32).map(|step| at + Vec3::Y * 0.2 * step as f32);
        let clear = lifts.find(|&lifted| body.first_wall(space, lifted, into * 0.3).is_none())?;
        Some(
            body.floor(space, clear + into * 0.3, 0.3)
                .map_or(clear.y, |floor| floor.height),
        )
    }

    fn rise(&mut self, scene: &Scene, top: f32, speed: f32) -> ApophisPhase {
        let by = (top - self.head.at.y).min(speed * TICK);
        let has_room = body(&APOPHIS).rise(&scene.space, &mut self.head.at, by);
        self.head.velocity = Vec3::Y * speed;
        if has_room && self.head.at.y < top - 1e-3 {
            return self.phase.is;
        }
        // Over the lip, before he can fall back.
        let over = self.head.front() * 0.2;
        body(&APOPHIS).slide(&scene.space, &mut self.head.at, over);
        self.head.is_standing = true;
        ApophisPhase::Hunting
    }

    fn strike(&mut self, scene: &mut Scene, mut aim: Vec3) -> ApophisPhase {
        if !self.phase.has_lasted(APOPHIS_WARNING - AIMED_BEFORE) {
            let eyes = self.head.at + Vec3::Y * 0.5;
            aim = eyes + (scene.chest() - eyes).clamp_length_max(APOPHIS_REACH + BITE);
            self.head.turn_to(aim - eyes, TURNING);
        }
        let lands = self.phase.ticks == ticks(APOPHIS_WARNING + Self::LUNGE);
        let is_open = || {
            scene
                .space
                .sees(self.head.at + Vec3::Y * 0.5, scene.chest())
        };
        if lands && aim.distance(scene.chest()) < BITE && is_open() {
            scene.catch(self.head.at);
        }
        if self
            .phase
            .has_lasted(APOPHIS_WARNING + Self::LUNGE + Self::RECOVERY)
        {
            ApophisPhase::Hunting
        } else {
            ApophisPhase::Striking { aim }
        }
    }

    /// Loops are cut out of it as he closes them.
    fn note_way_back(&mut self) {
        let at = self.head.at;
        if self
            .way_back
            .last()
            .is_none_or(|last| last.distance(at) > STRIDE)
        {
            let passed = self
                .way_back
                .iter()
                .position(|point| point.distance(at) < 0.6 * STRIDE);
            self.way_back.truncate(passed.unwrap_or(usize::MAX));
            self.way_back.push(at);
        }
    }

    /// Back along his own path, up and down whatever he came by. Only a door that has shut stops him.
    fn go_home(&mut self, settings: &kind::Apophis, scene: &Scene) -> ApophisPhase {
        let rest = Serpent::resting(settings, scene.home);
        let ring = if settings.hole {
            0.0
        } else {
            rest.0[rest.0.len() - 1].distance(scene.home.at)
        };
        let is_home = |point: &Vec3| point.distance(scene.home.at) < ring;
        let Some(&next) = self.way_back.last().filter(|next| !is_home(next)) else {
            self.way_back.clear();
            self.detour = rest.0.into();
            if settings.hole {
                self.detour.reverse();
                self.detour.push(scene.home.at);
            }
            return ApophisPhase::Coiling;
        };
        let ahead = body(&APOPHIS).first_wall(
            &scene.space,
            self.head.at,
            (next - self.head.at).with_y(0.0),
        );
        let is_shut_out =
            ahead.is_some_and(|wall| matches!(wall.owner, crate::solids::Owner::Fixture(_)));
        if !is_shut_out && !self.glide(next, settings.speed) {
            self.way_back.pop();
        }
        ApophisPhase::Returning
    }

    fn coil(&mut self, settings: &kind::Apophis, scene: &Scene) -> ApophisPhase {
        let Some(&next) = self.detour.last() else {
            *self = Self::new(settings, scene.home);
            return ApophisPhase::Resting;
        };
        if !self.glide(next, settings.speed) {
            self.detour.pop();
        }
        ApophisPhase::Coiling
    }

    /// Straight towards a point that is known to be clear. Says whether he is still on his way.
    fn glide(&mut self, to: Vec3, speed: f32) -> bool {
        let was = self.head.at;
        self.head.turn_to(to - was, 3.0 * TURNING);
        self.head.at = was.move_towards(to, speed * TICK);
        (self.head.velocity, self.head.is_standing) = ((self.head.at - was) / TICK, true);
        self.head.at != to
    }
}

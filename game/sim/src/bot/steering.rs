//! Getting the boy to a place on any level's solids: round what is in the way, over kerbs and gaps,
//! under low roofs, and by ledges, ladders, ropes and water.

use common::{boy::*, keepers::Build, number::ticks, tomb::dice::Dice};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    Activity, Climb, Input, Interlude, Keeper, Line, Reply, World,
    keepers::{foothold, route},
    mover::Body,
};

const ON_FOOT: Build = Build {
    radius: RADIUS + 0.06,
    height: HEIGHT,
    up: STEP,
    down: 1.4,
    swims: true,
};
/// The highest thing that it jumps onto, and the highest that it catches.
const HOP: f32 = 1.12;
const CATCH: f32 = JUMP_HEIGHT + HIGHEST_CATCH;
const LOOK_AHEAD: f32 = 1.5;
const GENTLE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failed {
    Died,
    /// It got no nearer for too long.
    Balked,
}

/// A world, and the inputs that have been played in it.
pub struct Pilot {
    pub world: World,
    pub inputs: Vec<Input>,
    /// With none it takes the plain way; with some it also hesitates and dodges.
    pub(super) whims: Option<Dice>,
    /// An input that it has taken a fancy to, and for how many more ticks.
    fancy: (Input, u32),
}

impl Pilot {
    pub fn new(world: World) -> Self {
        Self::with_whims(world, None)
    }

    pub(super) fn with_whims(world: World, whims: Option<Dice>) -> Self {
        Self {
            world,
            inputs: Vec::new(),
            whims,
            fancy: (Input::default(), 0),
        }
    }

    /// A number below `bound`, which is zero with no whims.
    pub(super) fn whim(&mut self, bound: usize) -> usize {
        self.whims.as_mut().map_or(0, |dice| dice.below(bound))
    }

    /// One tick. It names a guardian only if it knows the name.
    pub(super) fn play(&mut self, mut input: Input) -> Result<(), Failed> {
        input.reply = self.world.interlude().map(|interlude| match interlude {
            Interlude::Question {
                known: Some(place), ..
            } => Reply::Name(place),
            _ => Reply::Back,
        });
        self.world.step(input);
        self.inputs.push(input);
        if self.world.boy().is_down() {
            Err(Failed::Died)
        } else {
            Ok(())
        }
    }

    pub(super) fn restart(&mut self, most: u32) {
        (0..most)
            .take_while(|_| self.play(Input::default()).is_err())
            .count();
    }

    pub(super) fn until(
        &mut self,
        seconds: f32,
        input: impl Fn(&World) -> Input,
        is_done: impl Fn(&World) -> bool,
    ) -> Result<(), Failed> {
        for _ in 0..ticks(seconds) {
            if is_done(&self.world) {
                return Ok(());
            }
            self.play(input(&self.world))?;
        }
        Err(Failed::Balked)
    }

    /// Goes straight there if it can, and otherwise finds a way round.
    pub fn go_to(&mut self, to: Vec3, within: f32) -> Result<(), Failed> {
        if self.head_for(to, within, false) != Err(Failed::Balked) {
            return if self.world.boy().is_down() {
                Err(Failed::Died)
            } else {
                Ok(())
            };
        }
        let way = route::find(&self.world.space(), &ON_FOOT, self.world.boy().at, to)
            .ok_or(Failed::Balked)?;
        way.into_iter()
            .try_for_each(|point| self.head_for(point, 0.35, true))?;
        self.head_for(to, within, false)
    }

    /// Straight there, doing what each obstacle asks. If it is `passing`, it does not slow down.
    pub(super) fn head_for(&mut self, to: Vec3, within: f32, passing: bool) -> Result<(), Failed> {
        self.follow([self.world.boy().at, to], within, passing)
    }

    /// The same along a line, to which it comes back if it is pushed off.
    pub(super) fn follow(
        &mut self,
        [from, to]: [Vec3; 2],
        within: f32,
        passing: bool,
    ) -> Result<(), Failed> {
        let (mut nearest, mut waited) = (f32::MAX, 0);
        loop {
            let boy = self.world.boy();
            let distance = boy.at.distance(to);
            if (to - boy.at).xz().length() <= within
                && (to.y - boy.at.y).abs() < 0.5
                && boy.is_standing()
            {
                return Ok(());
            }
            // It waits for doors and sand, and is patient on a climb.
            (nearest, waited) = if distance < nearest - 0.1 {
                (distance, 0)
            } else {
                (nearest, waited + 1)
            };
            let is_busy = !boy.is_standing() || self.world.is_anything_opening();
            if waited > ticks(if is_busy { 9.0 } else { 2.0 }) {
                return Err(Failed::Balked);
            }
            let plain = self.steer([from, to], passing);
            let input = self.dodge(plain);
            self.play(input)?;
        }
    }

    fn steer(&self, [from, to]: [Vec3; 2], passing: bool) -> Input {
        let boy = self.world.boy();
        let (along, left) = (
            (to - from).with_y(0.0).normalize_or_zero(),
            (to - boy.at).with_y(0.0),
        );
        let aim = left - along * (left.dot(along) - LOOK_AHEAD).max(0.0);
        let (way, distance) = (
            self.round_bystanders(aim.normalize_or_zero()),
            left.length(),
        );
        let rise = to.y - boy.at.y;
        let towards = |push: f32| Input::towards(way.xz() * push);
        let last = self.inputs.last().copied().unwrap_or_default();
        let is_lip_within = |ahead: f32| {
            (HEIGHT..CATCH).contains(&rise)
                && self.wall(way, ahead, rise - 0.2, rise - 0.05)
                && !self.wall(way, ahead + 0.3, STEP, HEIGHT)
        };
        match boy.activity {
            Activity::Climbing {
                ledge,
                climb: Climb::Ladder { .. },
            } => Input::towards(ledge.out.xz() * -(rise - 0.3).signum()),
            Activity::Climbing { .. } => Input {
                jump: rise > 0.0 && !last.jump,
                duck: rise <= 0.0 && !last.duck,
                ..Input::default()
            },
            Activity::Swinging(swing) if matches!(swing.line, Line::Hook { .. }) => Input {
                jump: boy.velocity.dot(way) >= 0.0 && boy.velocity.y >= 0.0 && !last.jump,
                ..towards(1.0)
            },
            Activity::Swinging(_) => Input {
                act: rise > 0.0,
                duck: rise <= 0.0,
                ..towards(f32::from(rise > 0.0))
            },
            Activity::Swimming { .. } => Input {
                jump: self.wall(way, 0.1, STEP, HEIGHT) && !last.jump,
                ..towards(1.0)
            },
            // In the air it brakes in time to come down on the place.
            _ if !boy.is_standing() => {
                let speed = boy.velocity.dot(way).max(0.0);
                let overshoots =
                    !passing && rise < 0.3 && speed * speed > 2.0 * AIR_ACCELERATION * distance;
                let is_going_up = speed == 0.0 && boy.velocity.y > 2.0 && rise > HEIGHT;
                Input {
                    jump: last.jump && boy.velocity.y > 0.0,
                    ..towards(f32::from(!overshoots && !is_going_up))
                }
            }
            // A run would take it under an overhang, so it stops and jumps straight up.
            _ if is_lip_within(0.2) => Input {
                jump: boy.velocity == Vec3::ZERO && !last.jump,
                ..Input::default()
            },
            _ if is_lip_within(1.0) => towards(GENTLE),
            _ => {
                let speed = boy.velocity.length();
                let is_near = !passing && distance < 0.25 + speed * speed / BRAKING / 1.6;
                let input = towards(if is_near {
                    GENTLE * (distance * 5.0).min(1.0)
                } else {
                    1.0
                });
                let ahead = (0.25 + 0.16 * speed).min(distance);
                let is_low = self.wall(way, 0.5, DUCKED_HEIGHT, HEIGHT)
                    && !self.wall(way, 0.9, STEP, DUCKED_HEIGHT);
                let stays_down =
                    boy.height < HEIGHT && last.duck && !self.world.has_room(boy.at + Vec3::Y, 0.2);
                let jumps = !is_low && !last.jump && self.should_jump(way, ahead, distance, rise);
                Input {
                    duck: is_low || stays_down,
                    jump: jumps,
                    ..input
                }
            }
        }
    }

    /// Bears off to pass a keeper that stands in the way and does him no harm.
    fn round_bystanders(&self, way: Vec3) -> Vec3 {
        let (boy, aside) = (self.world.boy(), Vec3::Y.cross(way));
        let bystanders = self
            .world
            .keepers()
            .filter(|(_, keeper)| matches!(keeper, Keeper::Medjed(_)));
        let mut offsets = bystanders.filter_map(|(_, keeper)| Some(keeper.walker()?.at - boy.at));
        match offsets.find(|offset| offset.length() < 1.2 && offset.dot(way) > 0.0) {
            Some(offset) if self.world.side_view().is_none() => {
                (way - aside * 0.7 * offset.dot(aside).signum()).normalize()
            }
            _ => way,
        }
    }

    /// Whether something between two heights is within `ahead` of his body.
    fn wall(&self, way: Vec3, ahead: f32, clearance: f32, height: f32) -> bool {
        let body = Body {
            clearance,
            height,
            half_width: RADIUS,
            ..crate::keepers::body(&ON_FOOT)
        };
        let hits = self
            .world
            .space()
            .cast(&body.solid(self.world.boy().at), way * ahead);
        hits.iter().any(|hit| hit.normal.dot(way) < -0.5)
    }

    fn should_jump(&self, way: Vec3, ahead: f32, distance: f32, rise: f32) -> bool {
        let (space, boy) = (self.world.space(), self.world.boy());
        let level = Build {
            down: 0.6,
            ..ON_FOOT
        };
        let has_floor = |by: f32| foothold(&space, &level, boy.at + way * by).is_some();
        if self.wall(way, ahead, STEP, HEIGHT) {
            // Stairs rise as fast, but have a floor to step on all the way.
            let is_stair = (1..=4).all(|step| {
                let from = boy.at + way * (0.3 * step as f32) + Vec3::Y * 0.19 * (step - 1) as f32;
                foothold(&space, &level, from).is_some_and(|floor| {
                    floor < from.y + 0.3 && self.world.has_room(from.with_y(floor + 0.5), 0.1)
                })
            });
            let can_hop = !self.wall(way, ahead + 0.2, HOP, HOP + 0.6);
            let can_catch = rise > STEP
                && rise < CATCH
                && boy.held.is_none()
                && self.wall(way, 0.3, STEP, HEIGHT);
            if !is_stair && (can_hop || can_catch) {
                return true;
            }
        }
        let has_rope = rise > CATCH
            && self
                .world
                .ropes()
                .any(|(_, rope)| (rope.top() - boy.at).xz().length() < 1.3);
        let is_at_a_gap = distance > 1.2
            && rise > -1.0
            && !has_floor(0.12 + ahead * 0.15)
            && [2.3, 2.8].into_iter().any(has_floor);
        has_rope || is_at_a_gap
    }

    /// Near something that hunts him, it may stand, back off, jump or swerve for a moment.
    fn dodge(&mut self, plain: Input) -> Input {
        let boy = self.world.boy();
        let is_near = |walker: &crate::Walker| walker.at.distance(boy.at) < 4.5;
        let is_hunted = (self.world.keepers())
            .any(|(_, keeper)| keeper.is_pursuing() && keeper.walker().is_some_and(is_near));
        if self.fancy.1 == 0 && is_hunted && boy.is_standing() && self.whim(25) == 1 {
            let stick = plain.stick();
            let swerve = |side: f32| Input::towards(stick + stick.perp() * side);
            let fancies = [
                Input::default(),
                Input::towards(-stick),
                Input {
                    jump: true,
                    ..plain
                },
                swerve(1.0),
                swerve(-1.0),
                Input::towards(Vec2::ZERO),
            ];
            self.fancy = (fancies[self.whim(fancies.len())], 8 + self.whim(30) as u32);
        }
        self.fancy.1 = self.fancy.1.saturating_sub(1);
        if self.fancy.1 > 0 {
            self.fancy.0
        } else {
            plain
        }
    }
}

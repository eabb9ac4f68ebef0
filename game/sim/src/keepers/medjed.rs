//! Medjed, who does not chase: it is his look that must be kept out of.

use std::f32::consts::TAU;

use common::{keepers::*, level::kind, number::ticks};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Phase, Scene, Walker, walker::Step};
use crate::{TICK, bearing, solids::Space};

const SMITING_TIME: f32 = 0.5;
const GRACE: f32 = 3.0;
const SEARCHING_TIME: f32 = 1.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Medjed {
    /// He looks the way that he faces.
    pub walker: Walker,
    pub phase: Phase<MedjedPhase>,
    /// How near he is to smiting, from 0 to 1.
    pub alarm: f32,
    /// For how many more ticks an unseen one shows.
    pub shown_for: u32,
    last_seen: Vec3,
    /// For how many more ticks he spares a boy who has restarted in his sight.
    spares_for: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MedjedPhase {
    Sweeping {
        is_leftward: bool,
    },
    /// At an end of the sweep.
    Waiting {
        is_leftward: bool,
    },
    Staring,
    Smiting,
    /// Shuffling to where he last saw the boy, looking about there, and shuffling home.
    Following,
    Searching,
    Returning,
    Shut,
}

const WATCHING: MedjedPhase = MedjedPhase::Sweeping { is_leftward: true };

impl Medjed {
    pub(super) fn new(walker: Walker) -> Self {
        Self {
            walker,
            phase: Phase::new(WATCHING),
            alarm: 0.0,
            shown_for: 0,
            last_seen: walker.at,
            spares_for: 0,
        }
    }

    pub(crate) fn spare_him(&mut self) {
        self.spares_for = ticks(GRACE);
    }

    pub fn eyes(&self) -> Vec3 {
        self.walker.at + Vec3::Y * MEDJED_EYES
    }

    pub(super) fn step(&mut self, settings: &kind::Medjed, scene: &mut Scene) {
        use MedjedPhase::*;
        let is_in_sight = !scene.calls.is_on && self.sees(settings, scene);
        self.spares_for = if is_in_sight {
            self.spares_for.saturating_sub(1)
        } else {
            0
        };
        let sees = is_in_sight && self.spares_for == 0;
        let rise = if sees { TICK } else { -TICK / 2.0 };
        self.alarm = (self.alarm + rise / settings.warning).clamp(0.0, 1.0);
        self.shown_for = self.shown_for.saturating_sub(1);
        self.walker.velocity = Vec3::ZERO;
        if sees {
            self.last_seen = scene.boy.at;
        }
        let phase = self.phase.is;
        let next = match phase {
            _ if scene.calls.is_on => Shut,
            Smiting if !self.phase.has_lasted(SMITING_TIME) => Smiting,
            Staring if sees && self.alarm > 0.999 => {
                self.shown_for = ticks(MEDJED_SHOWN);
                scene.catch(self.walker.at);
                Smiting
            }
            _ if sees => {
                self.walker.turn_to(
                    self.last_seen - self.walker.at,
                    MEDJED_TRACKING.to_radians(),
                );
                Staring
            }
            Staring if self.alarm > 0.0 => Staring,
            Staring if settings.follows => Following,
            Staring | Smiting | Shut => Returning,
            Following => {
                let offset = (self.last_seen - scene.home.at).with_y(0.0);
                let to = scene.home.at + offset.clamp_length_max(settings.roam);
                if self.shuffle(scene, to) {
                    Following
                } else {
                    Searching
                }
            }
            Searching if self.phase.has_lasted(SEARCHING_TIME) => Returning,
            Searching => Searching,
            Returning if self.shuffle(scene, scene.home.at) => Returning,
            Returning => WATCHING,
            Waiting { is_leftward } if self.phase.has_lasted(settings.pause) => Sweeping {
                is_leftward: !is_leftward,
            },
            Waiting { .. } => self.phase.is,
            Sweeping { is_leftward } => self.sweep(settings, scene, is_leftward),
        };
        self.phase.go_on(next);
        scene.set("staring", next == Staring);
        scene.shove(self.walker.at, MEDJED.radius, MEDJED.height);
    }

    /// Covering either his chest or his head hides the boy.
    fn sees(&self, settings: &kind::Medjed, scene: &Scene) -> bool {
        let offset = scene.boy.at - self.walker.at;
        // A pole is too thin to hide behind.
        let past_posts = Space {
            sees_past_posts: true,
            ..scene.space
        };
        let head = scene.boy.at + Vec3::Y * (scene.boy.height - 0.1);
        offset.length() <= settings.reach
            && bearing::between(self.walker.facing, offset).abs()
                <= settings.cone.to_radians() / 2.0
            && !scene.boy.is_down()
            && [scene.chest(), head]
                .into_iter()
                .all(|part| past_posts.sees(self.eyes(), part))
    }

    fn sweep(&mut self, settings: &kind::Medjed, scene: &Scene, is_leftward: bool) -> MedjedPhase {
        let most = settings.speed.to_radians() * TICK;
        if settings.sweep >= 360.0 {
            self.walker.facing = (self.walker.facing + most).rem_euclid(TAU);
            return self.phase.is;
        }
        let now = bearing::between(scene.home_facing(), self.walker.front());
        let end = settings.sweep.to_radians() / if is_leftward { 2.0 } else { -2.0 };
        self.walker.facing = (self.walker.facing + (end - now).clamp(-most, most)).rem_euclid(TAU);
        if (end - now).abs() <= most {
            MedjedPhase::Waiting { is_leftward }
        } else {
            self.phase.is
        }
    }

    /// Says whether he is still on his way. What he cannot get past he does not try to.
    fn shuffle(&mut self, scene: &Scene, to: Vec3) -> bool {
        let way = (to - self.walker.at).with_y(0.0);
        if way.length() < 0.02 {
            return false;
        }
        self.walker.turn_to(way, MEDJED_TRACKING.to_radians()) > 0.05
            || self
                .walker
                .go(&scene.space, &MEDJED, way.normalize() * MEDJED_SHUFFLE)
                == Step::Taken
    }
}

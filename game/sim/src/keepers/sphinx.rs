//! The sphinx, which keeps the right gift and sweeps away the wrong one.

use common::{
    keepers::UNCOVER_TIME,
    level::kind::{self, Want},
};
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Phase, Scene};
use crate::{Heap, TICK, Thing};

/// How many wrong gifts a wrathful one bears.
const FORBEARANCE: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sphinx {
    pub phase: Phase<SphinxPhase>,
    /// How much of its sand has gone, from 0 to 1.
    pub cleared: f32,
    wrong_gifts: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SphinxPhase {
    #[default]
    Asleep,
    /// He is between its paws, and hears the riddle.
    Asking,
    /// It growls, and its right paw sweeps a thing off the slab, where it lay at `from`.
    Refusing {
        thing: u32,
        from: Vec3,
    },
    /// It lifts its paw and brings it down.
    Smiting,
    Pleased,
}

impl Sphinx {
    /// When the paw meets a wrong gift, when that comes down, and when the paw is back.
    pub const SWEEP: [f32; 3] = [0.8, 1.4, 2.0];
    /// When the lifted paw lands, and when it is back.
    pub const SMITE: [f32; 2] = [0.9, 1.7];

    pub(crate) fn heap(&self, settings: &kind::Sphinx, foot: Vec3) -> Heap {
        let (radius, height) = settings.heap();
        Heap {
            foot,
            radius,
            height: height * (1.0 - self.cleared),
        }
    }

    pub(super) fn step(&mut self, settings: &kind::Sphinx, scene: &mut Scene) {
        use SphinxPhase::*;
        if scene.calls.is_on {
            self.cleared = (self.cleared + TICK / UNCOVER_TIME).min(1.0);
        }
        let slab = scene.home.point(settings.slab());
        let is_within = |at: Vec3, reach: f32| {
            (at - slab).xz().length() < reach && (-0.5..reach).contains(&(at.y - slab.y))
        };
        // Anywhere between the slab and its chest is as good as on the slab.
        let front = scene.home.rotation * Vec3::Z;
        let before_chest =
            |at: Vec3| front * (slab - at).dot(front).clamp(0.0, 0.22 * settings.size);
        let is_in_court = is_within(scene.boy.at + before_chest(scene.boy.at), settings.court());
        let next = match self.phase.is {
            _ if settings.buried > 0.0 && self.cleared < 1.0 => Asleep,
            Asleep | Asking if scene.calls.is_barred => Asleep,
            Asleep | Asking => {
                let is_gift = |thing: &Thing| {
                    thing.is_at_rest()
                        && !thing.is_kept
                        && is_within(thing.at + before_chest(thing.at), settings.slab_reach())
                };
                match scene.things.iter().position(is_gift) {
                    Some(gift) => self.judge(settings, scene, gift),
                    None if is_in_court => Asking,
                    None => Asleep,
                }
            }
            Refusing { thing, from } => self.sweep(settings, scene, thing as usize, from),
            Smiting => {
                if self.phase.is_at(Self::SMITE[0]) && is_in_court {
                    scene.catch(scene.home.at);
                }
                if self.phase.has_lasted(Self::SMITE[1]) {
                    Asleep
                } else {
                    Smiting
                }
            }
            Pleased => Pleased,
        };
        self.phase.go_on(next);
        scene.set("answered", next == Pleased);
    }

    fn judge(&mut self, settings: &kind::Sphinx, scene: &mut Scene, gift: usize) -> SphinxPhase {
        let thing = &mut scene.things[gift];
        thing.is_kept = true;
        let is_lit_aright = thing.is_burning == (settings.wants == Want::BurningTorch);
        if is_lit_aright && settings.wants.could_be(&scene.laid[gift].item.kind) {
            return SphinxPhase::Pleased;
        }
        let from = thing.at;
        self.wrong_gifts += 1;
        scene.set("refused", true);
        SphinxPhase::Refusing {
            thing: gift as u32,
            from,
        }
    }

    fn sweep(
        &mut self,
        settings: &kind::Sphinx,
        scene: &mut Scene,
        gift: usize,
        from: Vec3,
    ) -> SphinxPhase {
        let [meets, lands, ends] = Self::SWEEP;
        let thing = &mut scene.things[gift];
        if !self.phase.has_lasted(lands) {
            let along = ((self.phase.seconds() - meets) / (lands - meets)).max(0.0);
            let arc = 4.0 * along * (1.0 - along) * (0.4 + 0.1 * settings.size);
            thing.at = from.lerp(scene.home.point(settings.discard()), along) + Vec3::Y * arc;
        } else if self.phase.is_at(lands) {
            thing.is_kept = false;
            thing.launch(Vec3::ZERO);
        }
        if !self.phase.has_lasted(ends) {
            self.phase.is
        } else if settings.wrathful && self.wrong_gifts >= FORBEARANCE {
            self.wrong_gifts = 0;
            SphinxPhase::Smiting
        } else {
            SphinxPhase::Asleep
        }
    }
}

//! What the keepers' animators share: the dormant pose, legs that carry a body, and loose ends.

use std::sync::Arc;

use bevy::prelude::*;
use shapes::Model;
use sim::TICK;

use super::Scene;
use crate::{ToBevy, ToShapes, rig::*};

/// Too small to see. Nothing at all would leave a skin without normals.
pub const VANISHED: f32 = 1e-3;

/// A recipe's bones.
pub struct Rigging {
    pub skeleton: Skeleton,
    /// Each from its parent, when slid and turned as the recipe says.
    dormant: Vec<Transform>,
}

impl Rigging {
    pub fn of(model: Arc<Model>) -> Self {
        let skeleton = Skeleton::of(&model);
        let joint = |bone| model.motion(bone, 1.0) * shapes::Placement::at(model.bones[bone].at);
        let from_parent = |bone| (joint(skeleton.parent(bone)).inverse() * joint(bone)).to_bevy();
        Self {
            dormant: (0..model.bones.len()).map(from_parent).collect(),
            skeleton,
        }
    }

    /// As it was modelled.
    pub fn rest(&self, place: Transform) -> Pose {
        let mut pose = self.skeleton.pose(place.translation);
        for (bone, joint) in pose.bones.iter_mut().enumerate() {
            *joint = place * Transform::from_translation(self.skeleton.rest(bone));
        }
        pose
    }

    /// As the editor shows it.
    pub fn dormant(&self, place: Transform) -> Pose {
        let mut pose = self.rest(place);
        self.lull(&mut pose, |_| 1.0);
        pose
    }

    /// Takes each bone its `share` of the way to the dormant pose.
    pub fn lull(&self, pose: &mut Pose, share: impl Fn(usize) -> f32) {
        let awake = pose.bones.clone();
        for (bone, dormant) in self.dormant.iter().enumerate().skip(1) {
            let parent = self.skeleton.parent(bone);
            let back = awake[parent].rotation.inverse();
            let at = back * (awake[bone].translation - awake[parent].translation);
            let rotation = (back * awake[bone].rotation).slerp(dormant.rotation, share(bone));
            pose.bones[bone] = pose.bones[parent]
                * Transform::from_translation(at.lerp(dormant.translation, share(bone)))
                    .with_rotation(rotation.normalize());
        }
    }

    /// Bends the bones of these names from their parents, by a pitch, turn and roll.
    pub fn bend<const N: usize>(&self, pose: &mut Pose, bends: [(&str, Vec3); N]) {
        for (name, angles) in bends {
            (self.skeleton).bend(pose, self.skeleton.bone(name), turned(angles));
        }
    }
}

/// Bandages, tails and locks of hair.
#[derive(Clone)]
pub struct LooseEnds {
    chains: Vec<Chain>,
    /// Each of their bones, and how it was turned in the last tick.
    turns: Vec<(usize, Option<Quat>)>,
}

impl LooseEnds {
    /// Each is a run of bones in the recipe.
    pub fn new<const N: usize>(skeleton: &Skeleton, ends: [(&str, Looseness); N]) -> Self {
        let chain = |(name, looseness)| {
            let bones: Vec<_> = skeleton.run(name).collect();
            let link = skeleton.rest(bones[1]) - skeleton.rest(bones[0]);
            Chain::new(skeleton, &bones, link, looseness)
        };
        let bones = ends.iter().flat_map(|(name, _)| skeleton.run(name));
        Self {
            turns: bones.map(|bone| (bone, None)).collect(),
            chains: ends.map(chain).into(),
        }
    }

    /// One tick, after the rest has been posed.
    pub fn swing(&mut self, skeleton: &Skeleton, pose: &mut Pose) {
        for chain in &mut self.chains {
            chain.swing(skeleton, pose);
        }
        for (bone, earlier) in &mut self.turns {
            let now = pose.bones[*bone].rotation;
            let held = earlier.map_or(now, |earlier| earlier.rotate_towards(now, WHIP));
            skeleton.turn(pose, *bone, *earlier.insert(held.normalize()));
        }
    }
}

/// The most that a loose end turns in a tick, in radians.
const WHIP: f32 = 0.35;

pub const LINEN: Looseness = Looseness {
    pace: 1.5,
    weight: 9.0,
    drag: 2.5,
    bend: 2.6,
};

/// From a pitch, a turn and a roll, in radians.
pub fn turned(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
}

/// From 0 to 1 between two moments, smoothly.
pub fn during(from: f32, to: f32, now: f32) -> f32 {
    eased((now - from) / (to - from))
}

/// From 0 to 1 in so many starts, with a halt after each.
pub fn in_jerks(share: f32, jerks: f32) -> f32 {
    let along = share.clamp(0.0, 1.0) * jerks;
    (along.floor() + eased(along.fract() / 0.7)) / jerks
}

/// A [`Gait`] that follows a keeper's body, and eases it over steps.
#[derive(Clone)]
pub struct Legs<const N: usize> {
    pub gait: Gait<N>,
    pub limbs: [Limb; N],
    pub walker: Walker,
    height: Spring<f32>,
    /// The foremost point of the body, which it stands back to keep out of walls.
    nose: Vec3,
    setback: Spring<f32>,
    /// How far it is to a wall ahead of the nose, up to [`FEELER`].
    pub room: f32,
    earlier: Option<Pose>,
}

/// How far ahead of its nose it feels for a wall, and how far to each side.
pub const FEELER: f32 = 0.7;
const WHISKERS: f32 = 0.08;
/// The most that a leg turns in a tick, in radians. A short one on a high step would flip over.
const KICK: f32 = 0.6;

impl<const N: usize> Legs<N> {
    pub fn new(scene: &Scene, limbs: [Limb; N], toe: f32, nose: Vec3, manner: &Manner<N>) -> Self {
        let walker = Walker {
            at: scene.place.translation,
            rotation: scene.place.rotation,
            velocity: Vec3::ZERO,
        };
        Self {
            gait: Gait::new(&scene.rigging.skeleton, limbs, toe, &walker, manner),
            limbs,
            walker,
            height: Spring::at(walker.at.y),
            nose,
            setback: default(),
            room: FEELER,
            earlier: None,
        }
    }

    /// One tick: on the ground, or `flying` so high above its place with its feet held so. Says
    /// where the body is drawn.
    pub fn step(
        &mut self,
        scene: &Scene,
        body: &sim::Walker,
        manner: &Manner<N>,
        flying: Option<(f32, [Vec3; N])>,
    ) -> Transform {
        let pace = if body.is_standing { 22.0 } else { 90.0 };
        let at = (body.at.to_bevy()).with_y(self.height.follow(body.at.y, pace, 1.0));
        let at = at + Vec3::Y * flying.map_or(0.0, |(height, _)| height);
        let at = at - self.stand_back(scene);
        let moved = at - self.walker.at;
        self.walker = Walker {
            at,
            rotation: scene.place.rotation,
            velocity: self.walker.velocity.lerp(moved.with_y(0.0) / TICK, 0.35),
        };
        if let Some((_, places)) = flying {
            self.walker.velocity = Vec3::ZERO;
            self.gait.carry(moved);
            self.gait.dangle(&self.walker, manner, places);
        } else {
            let floor = |at: Vec3| scene.world.floor_near(at.to_shapes(), 0.4);
            self.gait.walk(&self.walker, manner, floor);
        }
        scene.place.with_translation(at)
    }

    /// Solves the legs, once the body has been posed.
    pub fn pose(&mut self, skeleton: &Skeleton, pose: &mut Pose) {
        self.gait.pose_legs(skeleton, pose, &self.walker);
        if let Some(earlier) = &self.earlier {
            (self.limbs.iter()).for_each(|&limb| skeleton.restrain(pose, earlier, limb, KICK));
        }
        self.earlier = Some(pose.clone());
    }

    fn stand_back(&mut self, scene: &Scene) -> Vec3 {
        let is_awake = !scene.is_dormant;

        let [from, to] = [0.0, self.nose.z + FEELER]
            .map(|ahead| (scene.place * self.nose.with_z(ahead)).to_shapes());
        let room = from.distance(to) * scene.world.clear_share(from, to, WHISKERS) + WHISKERS
            - self.nose.z;
        self.room = self.room.lerp(room.max(0.0), 0.2);
        scene.place.rotation
            * Vec3::Z
            * self
                .setback
                .follow((-room).max(0.0) * f32::from(is_awake), 16.0, 1.0)
    }

    pub fn planted(&self) -> Vec<usize> {
        let feet = self.gait.feet.iter().zip(self.limbs);
        (feet
            .filter(|(foot, _)| foot.is_planted())
            .map(|(_, limb)| limb.bones[2]))
        .collect()
    }
}

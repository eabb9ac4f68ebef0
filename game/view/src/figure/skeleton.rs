//! Poses a model's bones, by turning them or by reaching a limb to a point.

use bevy::prelude::*;
use shapes::Model;

use crate::ToBevy;

/// For each bone, where its joint is in the level and how it has turned from rest.
#[derive(Clone, Debug)]
pub struct Pose {
    /// The ground between his feet.
    pub root: Vec3,
    pub bones: Vec<Transform>,
}

impl Pose {
    pub fn blended(&self, other: &Self, share: f32) -> Self {
        let bones = self.bones.iter().zip(&other.bones).map(|(a, b)| {
            Transform::from_translation(a.translation.lerp(b.translation, share))
                .with_rotation(a.rotation.slerp(b.rotation, share))
        });
        Self {
            root: self.root.lerp(other.root, share),
            bones: bones.collect(),
        }
    }

    /// The same pose, turned about its root and put down somewhere else.
    pub fn placed(&self, place: Transform) -> Self {
        let moved = place * Transform::from_translation(-self.root);
        Self {
            root: place.translation,
            bones: self.bones.iter().map(|bone| moved * *bone).collect(),
        }
    }
}

#[derive(Clone)]
pub struct Skeleton {
    /// Each joint at rest, and its parent.
    joints: Vec<(Vec3, usize)>,
}

/// Two bones that bend at one hinge, and the hand or foot at their end.
#[derive(Clone, Copy)]
pub struct Limb {
    pub bones: [usize; 3],
    /// The way its knee or elbow points, at rest.
    pub bends: Vec3,
}

impl Skeleton {
    pub fn of(model: &Model) -> Self {
        Self {
            joints: model
                .bones
                .iter()
                .map(|bone| (bone.at.to_bevy(), bone.parent))
                .collect(),
        }
    }

    pub fn rest(&self, bone: usize) -> Vec3 {
        self.joints[bone].0
    }

    /// A pose to fill in, parents first.
    pub fn pose(&self, root: Vec3) -> Pose {
        Pose {
            root,
            bones: vec![Transform::from_translation(root); self.joints.len()],
        }
    }

    /// Where a bone's parent has carried its joint.
    pub fn joint(&self, pose: &Pose, bone: usize) -> Vec3 {
        let (at, parent) = self.joints[bone];
        pose.bones[parent] * (at - self.rest(parent))
    }

    /// Gives a bone a turn in the level's space.
    pub fn turn(&self, pose: &mut Pose, bone: usize, rotation: Quat) {
        pose.bones[bone] =
            Transform::from_translation(self.joint(pose, bone)).with_rotation(rotation);
    }

    /// Moves a bone rigidly with its parent.
    pub fn carry(&self, pose: &mut Pose, bone: usize) {
        self.turn(pose, bone, pose.bones[self.joints[bone].1].rotation);
    }

    /// Holds a limb back, so that none of its bones has turned more than `most` radians since `earlier`.
    pub fn restrain(&self, pose: &mut Pose, earlier: &Pose, limb: Limb, most: f32) {
        for bone in limb.bones {
            let rotation = earlier.bones[bone]
                .rotation
                .rotate_towards(pose.bones[bone].rotation, most);
            self.turn(pose, bone, rotation);
        }
    }

    pub fn lengths(&self, limb: Limb) -> [f32; 2] {
        [0, 1].map(|part| {
            self.rest(limb.bones[part])
                .distance(self.rest(limb.bones[part + 1]))
        })
    }

    /// Brings a limb's end as near `target` as it goes, with its hinge pointing `bends`.
    pub fn reach(&self, pose: &mut Pose, limb: Limb, target: Vec3, bends: Vec3) {
        let [upper, lower] = self.lengths(limb);
        let from = self.joint(pose, limb.bones[0]);
        let way = (target - from).normalize_or(Vec3::NEG_Y);
        let span = from
            .distance(target)
            .clamp(0.25 * (upper + lower), 0.999 * (upper + lower));
        let along = (span * span + upper * upper - lower * lower) / (2.0 * span);
        let out = bends
            .reject_from_normalized(way)
            .normalize_or(way.any_orthonormal_vector());
        let hinge = way * along + out * (upper * upper - along * along).max(0.0).sqrt();
        for (part, direction) in [hinge, way * span - hinge].into_iter().enumerate() {
            let at_rest = self.rest(limb.bones[part + 1]) - self.rest(limb.bones[part]);
            let rotation = frame(direction, way.cross(out))
                * frame(at_rest, at_rest.cross(limb.bends)).inverse();
            self.turn(pose, limb.bones[part], rotation);
        }
        self.turn(pose, limb.bones[2], pose.bones[limb.bones[1]].rotation);
    }
}

/// From two directions at right angles.
fn frame(along: Vec3, axis: Vec3) -> Quat {
    let (along, axis) = (along.normalize(), axis.normalize());
    Quat::from_mat3(&Mat3::from_cols(along, axis, along.cross(axis)))
}

//! Poses a model's bones, by turning them or by reaching a limb to a point.

use std::{ops::Range, sync::Arc};

use bevy::prelude::*;
use shapes::Model;

use crate::ToBevy;

/// For each bone, where its joint is in the level and how it has turned from rest.
#[derive(Clone, Debug)]
pub struct Pose {
    /// The ground between the feet.
    pub root: Vec3,
    pub bones: Vec<Transform>,
    /// The grip of what is held, with its length along +y.
    pub held: Option<Transform>,
}

impl Pose {
    pub fn blended(&self, other: &Self, share: f32) -> Self {
        let between = |a: &Transform, b: &Transform| {
            Transform::from_translation(a.translation.lerp(b.translation, share))
                .with_rotation(a.rotation.slerp(b.rotation, share))
                .with_scale(a.scale.lerp(b.scale, share))
        };
        let bones = self.bones.iter().zip(&other.bones);
        Self {
            root: self.root.lerp(other.root, share),
            bones: bones.map(|(a, b)| between(a, b)).collect(),
            held: other
                .held
                .map(|held| between(&self.held.unwrap_or(held), &held)),
        }
    }

    /// The same pose, turned about its root and put down somewhere else.
    pub fn placed(&self, place: Transform) -> Self {
        let moved = place * Transform::from_translation(-self.root);
        Self {
            root: place.translation,
            bones: self.bones.iter().map(|bone| moved * *bone).collect(),
            held: self.held.map(|held| moved * held),
        }
    }
}

#[derive(Clone)]
pub struct Skeleton {
    /// Each joint at rest, and its parent.
    joints: Vec<(Vec3, usize)>,
    names: Arc<[String]>,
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
            names: model.bones.iter().map(|bone| bone.name.clone()).collect(),
        }
    }

    /// Panics if there is none: an animator is written for its creature's built-in recipe.
    pub fn bone(&self, name: &str) -> usize {
        let found = self.names.iter().position(|own| own == name);
        found.unwrap_or_else(|| panic!("the recipe has no bone \"{name}\" to animate"))
    }

    /// Every bone of a name that the recipe repeats.
    pub fn run(&self, name: &str) -> Range<usize> {
        let first = self.bone(name);
        first..first + self.names.iter().filter(|own| *own == name).count()
    }

    /// The bones `NAME_l` and `NAME_r`.
    pub fn pair(&self, name: &str) -> [usize; 2] {
        ["l", "r"].map(|side| self.bone(&format!("{name}_{side}")))
    }

    /// A left limb and a right, whose knees or elbows point along `bends`.
    pub fn limbs(&self, names: [&str; 3], bends: Vec3) -> [Limb; 2] {
        [0, 1].map(|side| Limb {
            bones: names.map(|name| self.pair(name)[side]),
            bends,
        })
    }

    pub fn parent(&self, bone: usize) -> usize {
        self.joints[bone].1
    }

    /// Its parent, and so on to the root.
    pub fn ancestors(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.parent(bone)), |&above| {
            (above > 0).then(|| self.parent(above))
        })
    }

    pub fn rest(&self, bone: usize) -> Vec3 {
        self.joints[bone].0
    }

    /// A pose to fill in, parents first.
    pub fn pose(&self, root: Vec3) -> Pose {
        Pose {
            root,
            bones: vec![Transform::from_translation(root); self.joints.len()],
            held: None,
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

    /// Gives a bone a turn from its parent's.
    pub fn bend(&self, pose: &mut Pose, bone: usize, rotation: Quat) {
        self.turn(
            pose,
            bone,
            pose.bones[self.parent(bone)].rotation * rotation,
        );
    }

    /// Takes `pose` a `share` of the way to `other`, joint by joint, so that bones keep their lengths.
    /// Bone 1 is the one that the others hang from.
    pub fn mix(&self, pose: &mut Pose, other: &Pose, share: f32) {
        let own = pose.clone();
        pose.bones[1] = own.blended(other, share).bones[1];
        for bone in 2..self.joints.len() {
            let [from, to] = [&own, other].map(|pose| {
                pose.bones[self.parent(bone)].rotation.inverse() * pose.bones[bone].rotation
            });
            self.bend(pose, bone, from.slerp(to, share).normalize());
        }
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

    pub fn length(&self, limb: Limb) -> f32 {
        self.lengths(limb).iter().sum()
    }

    fn lengths(&self, limb: Limb) -> [f32; 2] {
        [0, 1].map(|part| {
            self.rest(limb.bones[part])
                .distance(self.rest(limb.bones[part + 1]))
        })
    }

    /// The way that a limb's hinge would point, were it swung as it is in `bent` towards `target` in `pose`.
    pub fn hinge_for(&self, pose: &Pose, limb: Limb, bent: &Pose, target: Vec3) -> Vec3 {
        let [root, middle, tip] = limb.bones.map(|bone| bent.bones[bone].translation);
        let was = (tip - root).normalize_or(Vec3::NEG_Y);
        let way = (target - self.joint(pose, limb.bones[0])).normalize_or(was);
        Quat::from_rotation_arc(was, way) * (middle - root).reject_from(was).normalize_or_zero()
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
pub fn frame(along: Vec3, axis: Vec3) -> Quat {
    let (along, axis) = (along.normalize(), axis.normalize());
    Quat::from_mat3(&Mat3::from_cols(along, axis, along.cross(axis)))
}

//! What stays in its place: the gate guardian, the sphinx, and the leaf that hangs in the air.

mod guardian;
mod sphinx;

use bevy::prelude::*;
use common::level::Kind;
use shapes::Placement;
use sim::TICK;

use super::Scene;
use crate::{Pose, ToBevy};
pub use guardian::Guardian;
pub use sphinx::Sphinx;

impl Scene<'_> {
    /// At rest, but for the bones that the simulation has slid or turned.
    fn worked(&self) -> Pose {
        let own = self.world.travels().find(|(id, _)| *id == self.item.id);
        let mut pose = self.rigging.rest(self.place);
        (self.rigging).lull(&mut pose, |_| own.map_or(0.0, |(_, travel)| travel));
        pose
    }

    /// The pitch and turn that would face a bone towards the boy's head, and how far off that is.
    fn sight_from(&self, bone: &str) -> (Vec2, f32) {
        let skeleton = &self.rigging.skeleton;
        let head = self.world.boy().at.to_bevy() + Vec3::Y * common::boy::HEIGHT;
        let way = self.place.rotation.inverse() * (head - self.place.translation)
            - skeleton.rest(skeleton.bone(bone));
        let away = way.xz().length();
        let angles = vec2(ops::atan2(-way.y, away), ops::atan2(way.x, way.z));
        (angles, away)
    }
}

/// For a leaf, how it has turned and bobbed from its place after so many ticks.
pub(crate) fn hovering(kind: &Kind, ticks: f32) -> Option<Placement> {
    let seconds = ticks * TICK;
    matches!(kind, Kind::Leaf(_)).then(|| Placement {
        at: glam::Vec3::Y * 0.025 * ops::sin(1.7 * seconds),
        // It hurries through the moments when it is edge on to its front.
        rotation: glam::Quat::from_rotation_y(0.8 * seconds - 0.3 * ops::sin(1.6 * seconds)),
    })
}

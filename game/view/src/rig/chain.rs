//! Bones that hang from a body and swing after it: hair, hems, tails and bandages.

use bevy::prelude::*;
use sim::TICK;

use super::{Pose, Skeleton};

#[derive(Clone, Copy)]
pub struct Looseness {
    /// How quickly it springs back to the shape it was modelled in, in radians a second.
    pub pace: f32,
    /// How fast it falls, in metres a second each second.
    pub weight: f32,
    /// The share of its speed that the air takes in a second.
    pub drag: f32,
    /// The most that a bone bends from its parent, in radians.
    pub bend: f32,
}

const DAMPING: f32 = 0.3;

#[derive(Clone)]
pub struct Chain {
    links: Vec<Link>,
    looseness: Looseness,
}

#[derive(Clone)]
struct Link {
    bone: usize,
    /// From its joint to its tip, at rest.
    reach: Vec3,
    /// Once it has been posed.
    tip: Option<Tip>,
    /// How far it is drawn bent, which trails the tip a little so that a knock never rattles it.
    bent: Quat,
}

#[derive(Clone, Copy)]
struct Tip {
    at: Vec3,
    velocity: Vec3,
    /// Where it would be if it were stiff.
    home: Vec3,
}

impl Chain {
    /// Each of `bones` is the parent of the next. `end` is from the last one's joint to its tip.
    pub fn new(skeleton: &Skeleton, bones: &[usize], end: Vec3, looseness: Looseness) -> Self {
        let reaches =
            (bones.windows(2)).map(|pair| skeleton.rest(pair[1]) - skeleton.rest(pair[0]));
        let links = bones.iter().zip(reaches.chain([end]));
        Self {
            links: links
                .map(|(&bone, reach)| Link {
                    bone,
                    reach,
                    tip: None,
                    bent: Quat::IDENTITY,
                })
                .collect(),
            looseness,
        }
    }

    /// One tick, after what it hangs from has been posed.
    pub fn swing(&mut self, skeleton: &Skeleton, pose: &mut Pose) {
        let Looseness {
            pace,
            weight,
            drag,
            bend,
        } = self.looseness;
        for link in &mut self.links {
            let stiff = pose.bones[skeleton.parent(link.bone)].rotation;
            let (joint, reach) = (skeleton.joint(pose, link.bone), stiff * link.reach);
            let home = joint + reach;
            let was = link.tip.unwrap_or(Tip {
                at: home,
                velocity: Vec3::ZERO,
                home,
            });
            let slip = was.velocity - (home - was.home) / TICK;
            let pull = (was.home - was.at) * pace * pace
                - slip * 2.0 * DAMPING * pace
                - was.velocity * drag
                - Vec3::Y * weight;
            let free = was.at + (was.velocity + pull * TICK) * TICK;
            let along = reach.normalize();
            let swung = Quat::from_rotation_arc(along, (free - joint).normalize_or(along));
            let swung = Quat::IDENTITY.rotate_towards(swung, bend);
            let at = joint + swung * reach;
            link.tip = Some(Tip {
                at,
                velocity: (at - was.at) / TICK,
                home,
            });
            link.bent = link
                .bent
                .slerp(stiff.inverse() * swung * stiff, 0.3)
                .normalize();
            skeleton.bend(pose, link.bone, link.bent);
        }
    }
}

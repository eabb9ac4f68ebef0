//! A body gone limp, as jointed rigid bodies in a small physics world of their own.

use bevy::{math::ops, prelude::*};
use bevy_rapier3d::rapier::{math::Pose as Isometry, prelude as rapier};
use rapier::{ColliderBuilder, GenericJointBuilder, JointAxis, PhysicsWorld, RigidBodyBuilder};
use shapes::{Solid, SolidForm};
use sim::TICK;

use super::{Pose, Skeleton};
use crate::{ToBevy, ToShapes};

const AXES: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
/// How far round the body the level is copied.
const SURROUNDS: f32 = 2.5;
/// The side of a square of the copied sand.
const CELL: f32 = 0.5;
/// How far it strays from the simulation's body before it is drawn back, and before it is put back.
const SLACK: f32 = 0.45;
const LEASH: f32 = 1.0;
/// How quickly a joint that starts beyond its limits is brought within them, in radians a second.
const EASING: f32 = 5.0;
/// The share of a joint's turning that flesh takes in a second.
const STIFFNESS: f32 = 10.0;
const FALL_TIME: f32 = 0.9;
const FASTEST_SPIN: f32 = 9.0;

/// One rigid body: a capsule on a bone. It is jointed to the nearest part above it in the skeleton.
#[derive(Clone, Copy)]
pub struct Part {
    pub bone: usize,
    /// From the bone's joint, at rest.
    pub ends: [Vec3; 2],
    pub radius: f32,
    pub mass: f32,
    /// The least and most that the joint turns from rest, in radians, about each of `axes`. With
    /// no play about the last two, it is a hinge.
    pub limits: [Vec3; 2],
    pub axes: Quat,
}

#[derive(Clone)]
pub struct Ragdoll {
    physics: Physics,
    /// Each part's bone and body. The first is the root.
    bodies: Vec<(usize, rapier::RigidBodyHandle)>,
    /// Each joint, how far it may turn each way from its middle, and how far it may just now.
    joints: Vec<(rapier::ImpulseJointHandle, Vec3, Vec3)>,
    /// What the level's colliders were made from: a corner of the sand's grid, and the solids.
    copied: Option<(Vec3, Vec<Solid>)>,
    scenery: Vec<rapier::ColliderHandle>,
    /// The seconds for which its anchor has been still.
    rested: f32,
}

#[derive(Default, Deref, DerefMut)]
struct Physics(PhysicsWorld);

/// The rest of a physics world is working space.
impl Clone for Physics {
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            ..default()
        })
    }
}

impl Ragdoll {
    /// Takes over from `pose`, moving as it has since the tick `before`. Parents come first in `parts`.
    pub fn new(skeleton: &Skeleton, parts: &[Part], pose: &Pose, before: &Pose) -> Self {
        let mut physics = Physics::default();
        physics.integration_parameters.dt = TICK;
        physics.integration_parameters.num_solver_iterations = 12;
        let (mut bodies, mut joints) = (Vec::<(usize, _)>::new(), Vec::new());
        for part in parts {
            let (now, was) = (pose.bones[part.bone], before.bones[part.bone]);
            let middle = part.ends[0].midpoint(part.ends[1]);
            let spin = shortest(now.rotation * was.rotation.inverse()).to_scaled_axis() / TICK;
            let body = RigidBodyBuilder::dynamic()
                .pose(Isometry::from_parts(now.translation, now.rotation))
                .linvel((now * middle - was * middle) / TICK)
                .angvel(spin.clamp_length_max(FASTEST_SPIN))
                .soft_ccd_prediction(0.6);
            let capsule =
                ColliderBuilder::capsule_from_endpoints(part.ends[0], part.ends[1], part.radius);
            let (body, _) = physics.insert(body, capsule.mass(part.mass).friction(0.7));
            let above = (skeleton.ancestors(part.bone))
                .find_map(|above| bodies.iter().find(|(bone, _)| *bone == above));
            if let Some(&(parent, parent_body)) = above {
                // Limits are measured from the middle of the range, where they are best behaved.
                let [least, most] = part.limits;
                let middle = part.axes * Quat::from_scaled_axis(least.midpoint(most));
                let holder = pose.bones[parent];
                let anchor = holder.rotation.inverse() * (now.translation - holder.translation);
                let bent =
                    shortest((holder.rotation * middle).inverse() * now.rotation * part.axes);
                let is_hinge = least.yz() == most.yz();
                let locked = if is_hinge {
                    rapier::JointAxesMask::LOCKED_REVOLUTE_AXES
                } else {
                    rapier::JointAxesMask::LOCKED_SPHERICAL_AXES
                };
                let joint = GenericJointBuilder::new(locked)
                    .local_frame1(Isometry::from_parts(anchor, middle))
                    .local_frame2(Isometry::from_parts(Vec3::ZERO, part.axes))
                    .contacts_enabled(false);
                let joint = (AXES.iter()).fold(joint, |joint, axis| {
                    joint.motor_velocity(*axis, 0.0, STIFFNESS)
                });
                joints.push((
                    physics.insert_impulse_joint(parent_body, body, joint),
                    (most - least) / 2.0,
                    bent.xyz().map(|sine| 2.0 * ops::asin(sine.abs().min(1.0))),
                ));
            }
            bodies.push((part.bone, body));
        }
        Self {
            physics,
            bodies,
            joints,
            copied: None,
            scenery: Vec::new(),
            rested: 0.0,
        }
    }

    /// One tick, keeping near `anchor`, which is moving at `velocity`.
    pub fn step(&mut self, world: &sim::World, anchor: Vec3, velocity: Vec3, gravity: f32) {
        self.physics.gravity = Vec3::NEG_Y * gravity;
        // Once it has had time to fall it is damped, or it would roll on down a dune.
        self.rested = if velocity == Vec3::ZERO {
            self.rested + TICK
        } else {
            0.0
        };
        let drag = 60.0 * (self.rested - FALL_TIME).clamp(0.0, 0.5);
        for (_, body) in &self.bodies {
            let body = &mut self.physics.bodies[*body];
            body.set_linear_damping(drag);
            body.set_angular_damping(1.5 + 3.0 * drag);
        }
        for (handle, range, allowed) in &mut self.joints {
            *allowed = (*allowed - EASING * TICK).max(*range);
            if let Some(joint) = self.physics.impulse_joints.get_mut(*handle, false) {
                for (axis, most) in AXES.into_iter().zip(allowed.to_array()) {
                    joint.data.set_limits(axis, [-most, most]);
                }
            }
        }
        let root = &self.physics.bodies[self.bodies[0].1];
        let at = root.translation();
        let (way, gap) = (anchor - at).normalize_and_length();
        if gap > SLACK {
            let lag = (velocity - root.linvel()).dot(way) + 6.0 * (gap - SLACK);
            // It is drawn along by its trunk, and the limbs trail.
            let mass: f32 = (self.bodies.iter())
                .map(|(_, body)| self.physics.bodies[*body].mass())
                .sum();
            if lag > 0.5 && drag == 0.0 {
                self.physics.bodies[self.bodies[0].1]
                    .apply_impulse(way * 0.3 * (lag - 0.5) * mass, true);
            }
            self.carry(way * (gap - LEASH).max(0.0));
        }
        self.copy_surrounds(world, at);
        self.physics.step();
    }

    /// Moves all of it, as a lift does.
    pub fn carry(&mut self, by: Vec3) {
        for (_, body) in self.bodies.iter().filter(|_| by != Vec3::ZERO) {
            let body = &mut self.physics.bodies[*body];
            body.set_translation(body.translation() + by, true);
        }
    }

    /// Only the root's place is read, so a strained joint never stretches the skin.
    pub fn pose(&self, skeleton: &Skeleton, pose: &mut Pose) {
        let (root, body) = self.bodies[0];
        pose.bones[root].translation = self.physics.bodies[body].translation();
        pose.bones[root].rotation = *self.physics.bodies[body].rotation();
        for bone in root + 1..pose.bones.len() {
            match self.bodies.iter().find(|(own, _)| *own == bone) {
                Some((_, body)) => {
                    skeleton.turn(pose, bone, *self.physics.bodies[*body].rotation())
                }
                None => skeleton.bend(pose, bone, Quat::IDENTITY),
            }
        }
    }

    fn copy_surrounds(&mut self, world: &sim::World, at: Vec3) {
        let middle = at.round();
        let wanted = (middle, world.solids_near(middle.to_shapes(), SURROUNDS));
        if self.copied.as_ref() == Some(&wanted) {
            return;
        }
        for collider in self.scenery.drain(..) {
            self.physics.remove_collider(collider);
        }
        let solids = wanted.1.iter().filter_map(|solid| {
            let (half, place) = (solid.half, solid.placement.to_bevy());
            let shape = match solid.form {
                SolidForm::Box => ColliderBuilder::cuboid(half.x, half.y, half.z),
                SolidForm::Cylinder => ColliderBuilder::cylinder(half.y, half.x),
                SolidForm::Wedge(corners) => {
                    ColliderBuilder::convex_hull(&corners.map(|corner| corner.to_bevy()))?
                }
            };
            Some(shape.position(Isometry::from_parts(place.translation, place.rotation)))
        });
        for collider in solids.chain([sand(world, middle)]) {
            self.scenery
                .push(self.physics.insert_collider(collider.friction(0.7), None));
        }
        self.copied = Some(wanted);
    }
}

fn sand(world: &sim::World, middle: Vec3) -> ColliderBuilder {
    let points = (2.0 * SURROUNDS / CELL) as usize + 1;
    let heights = (0..points * points).map(|index| {
        let [x, z] = [index / points, index % points].map(|step| step as f32 * CELL - SURROUNDS);
        world.terrain().height(middle.x + x, middle.z + z)
    });
    ColliderBuilder::heightfield(
        bevy_rapier3d::parry::utils::Array2::new(points, points, heights.collect()),
        vec3(2.0 * SURROUNDS, 1.0, 2.0 * SURROUNDS),
    )
    .translation(middle.with_y(0.0))
}

/// The same turn, the short way round.
fn shortest(turn: Quat) -> Quat {
    if turn.w < 0.0 { -turn } else { turn }
}

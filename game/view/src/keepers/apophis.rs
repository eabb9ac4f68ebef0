//! Apophis. His body lies along the path of his head, with a wave that stays where it was laid. His
//! head is lifted and thrown from there, and the neck draws the rest after it.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::{math::ops, prelude::*};
use common::keepers::{APOPHIS, APOPHIS_WARNING};
use sim::{ApophisPhase, TICK};

use super::{Scene, rigging::*};
use crate::{ToBevy, ToShapes, rig::*};

const SPACING: f32 = sim::Apophis::SPACING;
const WAVE_LENGTH: f32 = 3.0;
const WAVE_WIDTH: f32 = 0.27;
/// How much of him leaves the ground with his head, and how much lines up behind it.
const NECK: f32 = 2.5;
const NAPE: f32 = 1.0;
/// From the head's joint to the fangs.
const SNOUT: f32 = 0.55;
/// How high he holds his head in his coil, as the recipe has it.
const COILED: f32 = 1.1;
/// How high he rides over his own body.
const OVER: f32 = 0.4;

#[derive(Clone, Default)]
pub struct Apophis {
    /// One for each point of his path.
    trail: VecDeque<Place>,
    laid: f32,
    waviness: f32,
    /// Where his head is held, from its place and in its own space.
    carriage: Spring<Vec3>,
    jaw: Spring<f32>,
    height: Spring<f32>,
}

#[derive(Clone, Copy)]
struct Place {
    at: Vec3,
    wave: Vec3,
    lift: f32,
}

impl Apophis {
    pub fn step(&mut self, apophis: &sim::Apophis, scene: &Scene) -> Pose {
        let (rigging, skeleton) = (scene.rigging, &scene.rigging.skeleton);
        let (carriage, gape) = bearing(apophis);
        let is_new = self.trail.is_empty();
        self.lay(apophis, scene);
        let home = scene.world.terrain().place(scene.item).at.to_bevy();
        let has_hole = scene.item.kind.is_switched("hole");
        let is_down_hole =
            |at: Vec3| has_hole && at.y < home.y && at.xz().distance(home.xz()) < 0.6;
        let ground = scene.place.translation;
        if is_new {
            self.height = Spring::at(ground.y);
            self.carriage = Spring::at(carriage * f32::from(!has_hole));
        }
        let ground = ground.with_y(self.height.follow(ground.y, 40.0, 1.0));
        let climb = f32::from(is_down_hole(ground))
            .max(0.6 * f32::from(matches!(apophis.phase.is, ApophisPhase::Rising { .. })));
        let carriage = carriage * (1.0 - climb) + Vec3::Y * self.trail[0].lift * 0.5;
        let mut offset = scene.place.rotation * self.carriage.follow(carriage, 11.0, 0.8);
        let mut front = scene.place.rotation * Vec3::Z;
        let belly = Vec3::Y * skeleton.rest(1).y;
        if let ApophisPhase::Striking { aim } = apophis.phase.is {
            let (time, lands) = (
                apophis.phase.seconds(),
                APOPHIS_WARNING + sim::Apophis::LUNGE,
            );
            let thrown = during(APOPHIS_WARNING - 0.08, lands, time)
                - during(lands + 0.1, lands + 0.9, time);
            let to_aim = aim.to_bevy() - ground - belly;
            let way = to_aim.normalize_or(front);
            offset = offset.lerp(to_aim - way * SNOUT, thrown);
            front = front.slerp(way, thrown);
        }
        // Down his hole or up a face, he points the way that he goes.
        let rise = (ground - self.trail[2].at).normalize_or_zero().y;
        front = front.slerp(Vec3::Y * rise.signum(), 0.95 * during(0.3, 1.0, rise.abs()));

        let mut line = vec![ground + offset];
        let first = ground.distance(self.trail[0].at);
        for (place, index) in self.trail.iter().zip(0_u8..) {
            let back = first + SPACING * f32::from(index);
            let lying = place.at + (place.wave + Vec3::Y * place.lift) * during(0.0, NAPE, back);
            let lifted = lying + offset * (1.0 - during(0.0, NECK, back));
            line.push((line[0] - front * back).lerp(lifted, during(0.0, NAPE, back)));
        }
        let body = skeleton.run("body");
        let points = smoothed(&spaced(&line, body.len()));
        let mut pose = rigging.rest(scene.world.terrain().place(scene.item).to_bevy());
        let mut across = scene.place.rotation * Vec3::X;
        for (index, bone) in body.clone().enumerate() {
            let along = points[index.saturating_sub(1)] - points[(index + 1).min(points.len() - 1)];
            let along = along.normalize_or(front);
            // Belly down, but where he is upright he keeps the turn that he had.
            let level = Vec3::Y.cross(along);
            across = (across + level * level.length_squared() * 2.0)
                .reject_from(along)
                .normalize_or(across);
            pose.bones[bone] = Transform::from_translation(points[index] + belly)
                .with_rotation(frame(across, along.cross(across)));
        }
        let gape = self.jaw.follow(gape, 26.0, 0.8);
        pose.bones[1] = pose.bones[body.start];
        pose.bones[1].rotate_local_x(0.15 - 0.55 * gape);
        rigging.bend(
            &mut pose,
            [
                ("jaw", Vec3::X * 1.15 * gape),
                ("fangs", Vec3::X * 1.3 * (1.0 - gape)),
                ("tongue", Vec3::ZERO),
            ],
        );
        let time = scene.world.tick() as f32 * TICK;
        let flick = (2.5 * ops::sin(4.0 * time) - 1.2)
            .max(gape * 0.7)
            .clamp(0.0, 1.0)
            * f32::from(apophis.phase.is != ApophisPhase::Resting);
        let tongue = &mut pose.bones[skeleton.bone("tongue")];
        tongue.translation += tongue.rotation * Vec3::Z * 0.42 * flick;
        tongue.rotate_local_x(flick * (0.12 * ops::sin(38.0 * time) - 0.3 * gape));

        // Nothing of him is under the floor of his hole: he is pressed flat at its mouth, and then shrunk.
        let head = pose.bones[1].translation;
        let sunk = |at: Vec3| {
            if is_down_hole(at) {
                ((home.y - at.y) / SNOUT).min(1.0)
            } else {
                0.0
            }
        };
        for (index, bone) in pose.bones.iter_mut().enumerate().skip(1) {
            let joint = if body.contains(&index) {
                bone.translation
            } else {
                head
            };
            let size = (1.0 - sunk(joint)).max(VANISHED);
            let held = if is_down_hole(joint) {
                joint.with_y(home.y - 0.02)
            } else {
                joint
            };
            let girth = (6.0 * size).min(1.0);
            bone.translation = held + (bone.translation - joint) * vec3(girth, size, girth);
            bone.scale = vec3(girth, girth, size);
        }
        pose
    }

    /// Gives each new point of his path its place in the wave, and lifts him where he crosses himself.
    fn lay(&mut self, apophis: &sim::Apophis, scene: &Scene) {
        let path: Vec<_> = apophis.path().map(|at| at.to_bevy()).collect();
        let known = self
            .trail
            .front()
            .and_then(|first| path.iter().position(|at| *at == first.at));
        if known.is_none() {
            self.trail = (path.iter().map(|&at| Place {
                at,
                wave: Vec3::ZERO,
                lift: 0.0,
            }))
            .collect();
        }
        for &at in path[..known.unwrap_or(0)].iter().rev() {
            let last = self.trail[0];
            self.laid += SPACING;
            let aside = Vec3::Y.cross(at - last.at) / SPACING;
            let is_open = scene.world.has_room(
                (at + Vec3::Y * 0.9).to_shapes(),
                WAVE_WIDTH + APOPHIS.radius,
            );
            let is_wavy = is_open
                && !matches!(
                    apophis.phase.is,
                    ApophisPhase::Coiling | ApophisPhase::Emerging
                );
            self.waviness = self.waviness.lerp(f32::from(is_wavy), 0.35);
            let wave = aside * WAVE_WIDTH * self.waviness * ops::sin(TAU * self.laid / WAVE_LENGTH);
            self.trail.push_front(Place { at, wave, ..last });
            self.trail.pop_back();
        }
        for (index, place) in self.trail.iter_mut().enumerate() {
            let behind = path
                .iter()
                .skip(index + 6)
                .map(|at| at.distance_squared(place.at));
            let nearest = behind.fold(1.0, f32::min).sqrt();
            place.lift = place
                .lift
                .lerp(OVER * (1.0 - during(0.3, 0.54, nearest)), 0.15);
        }
    }
}

/// Where he holds his head, and how wide his jaw is.
fn bearing(apophis: &sim::Apophis) -> (Vec3, f32) {
    use ApophisPhase::*;
    let time = apophis.phase.seconds();
    let sway = |width: f32| width * ops::sin(2.6 * time);
    match apophis.phase.is {
        Resting | Coiling => (Vec3::Y * COILED, 0.0),
        Emerging | Returning | Rising { .. } => (vec3(0.0, 0.15, 0.0), 0.0),
        Hunting => (vec3(0.0, 0.16, -0.2), 0.08),
        HeldOff => (
            vec3(sway(0.2), 1.2, -0.55),
            0.65 + 0.3 * ops::sin(5.0 * time),
        ),
        Waiting => (vec3(sway(0.3), 1.25, -0.6), 0.15),
        // He draws back slowly and rams.
        Battering if (time / 0.9).fract() < 0.72 => (vec3(0.0, 0.85, -1.15), 0.3),
        Battering => (vec3(0.0, 0.5, -0.3), 0.0),
        Striking { .. } if time < APOPHIS_WARNING + sim::Apophis::LUNGE => {
            (vec3(0.0, 1.25, -0.7), 1.0)
        }
        Striking { .. } => (vec3(0.0, 0.4, -0.2), 0.0),
    }
}

/// So many points along a line, a body's spacing apart, or less if it is too short for that.
fn spaced(line: &[Vec3], count: usize) -> Vec<Vec3> {
    let length: f32 = line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let apart = SPACING.min(length / count as f32);
    let (mut points, mut owed) = (Vec::new(), 0.0);
    for pair in line.windows(2) {
        let span = pair[0].distance(pair[1]);
        while owed < span && points.len() < count {
            points.push(pair[0].lerp(pair[1], owed / span));
            owed += apart;
        }
        owed -= span;
    }
    points.resize(count, line[line.len() - 1]);
    points
}

/// With its corners rounded, and its ends where they were.
fn smoothed(points: &[Vec3]) -> Vec<Vec3> {
    let mut rounded = points.to_vec();
    for (point, three) in rounded[1..].iter_mut().zip(points.windows(3)) {
        *point = three[1].midpoint(three[0].midpoint(three[2]));
    }
    rounded
}

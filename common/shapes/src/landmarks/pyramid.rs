//! A pyramid: courses of blocks, what is left of their casing, and a cap.

use std::f32::consts::{FRAC_PI_2, TAU};

use common::level::kind::{Porch, Pyramid};
use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::Mason;
use crate::{
    Placement, Surface, Vertex,
    noise::{ease, hash, smooth},
};

/// The ruin at which each corner falls.
const CORNERS: [(f32, Vec2); 4] = [
    (0.2, vec2(1.0, 1.0)),
    (0.5, vec2(-1.0, -1.0)),
    (0.75, vec2(1.0, -1.0)),
    (0.95, vec2(-1.0, 1.0)),
];
/// How far under the sand it goes.
const FOOTING: f32 = 3.0;
/// The height of the pavement round it.
const PAVEMENT: f32 = 0.1;
/// How far a porch stands out from the base.
const PORCH_DEPTH: f32 = 3.3;

pub fn porch(pyramid: &Pyramid) -> Placement {
    Placement::at(Vec3::Z * (pyramid.base / 2.0 + PORCH_DEPTH))
}

struct Works<'a> {
    plan: &'a Pyramid,
    /// The rise of a face in a metre.
    steepness: f32,
    height: f32,
    courses: u32,
    stone: Vertex,
    casing: Vertex,
}

/// A square of blocks.
#[derive(Clone, Copy)]
struct Course {
    index: u32,
    top: f32,
    half: f32,
    /// Along each side.
    blocks: i32,
}

impl Course {
    /// Where the joint before a block is, along either axis.
    fn joint(self, block: i32) -> f32 {
        let is_inner = f32::from(0 < block && block < self.blocks);
        let shift = 0.36 * (hash(self.index, block as u32, 1) - 0.5) * is_inner;
        self.half * (2.0 * (block as f32 + shift) / self.blocks as f32 - 1.0)
    }

    fn middle(self, x: i32, z: i32) -> Vec2 {
        self.half * ((2.0 * vec2(x as f32, z as f32) + 1.0) / self.blocks as f32 - 1.0)
    }
}

fn quarter(side: u32) -> Quat {
    Quat::from_rotation_y(side as f32 * FRAC_PI_2)
}

impl Works<'_> {
    fn half_at(&self, height: f32) -> f32 {
        (self.height - height) / self.steepness
    }

    fn course(&self, index: u32) -> Course {
        let top = (index + 1) as f32 * self.plan.course;
        let tread = self.plan.course / self.steepness;
        let long = (1.45 * self.plan.course)
            .max(1.25 * tread + 0.5)
            .max(self.plan.base / 28.0);
        let half = self.half_at(top);
        Course {
            index,
            top,
            half,
            blocks: ((2.0 * half / long) as i32).max(1),
        }
    }

    /// The height above which everything has fallen.
    fn ruin_over(&self, at: Vec2) -> f32 {
        let Pyramid {
            ruin,
            base,
            seed,
            course,
            ..
        } = *self.plan;
        if ruin == 0.0 {
            return f32::MAX;
        }
        let ragged =
            (smooth(at / (0.15 * base), seed) - 0.5) * (0.26 * self.height).max(2.0 * course);
        let bites = ease(4.0 * smooth(at / (0.1 * base), seed + 2) - 2.0);
        let face = self.height - at.abs().max_element() * self.steepness;
        let fallen = CORNERS.iter().filter(|(from, _)| ruin >= *from);
        let scoops =
            fallen.map(|(_, corner)| ease(1.15 - at.distance(corner * 0.27 * base) / (0.3 * base)));
        let scoop = scoops.fold(0.0, f32::max);
        let left = self.height * (1.0 - 0.75 * ruin) + ragged;
        left.min(
            face + course
                - scoop * (0.3 * self.height - 0.5 * ragged)
                - ruin * 2.0 * course * bites,
        )
    }

    /// The first course from which the casing is whole to the top.
    fn whole_from(&self) -> u32 {
        if self.plan.ruin > 0.0 {
            return self.courses;
        }
        ((1.0 - self.plan.casing) * self.courses as f32).round() as u32
    }

    /// Robbers took the casing from the bottom up. A ruin sheds it from the top down.
    fn is_cased(&self, course: Course, at: Vec2) -> bool {
        let Pyramid {
            casing,
            ruin,
            base,
            seed,
            ..
        } = *self.plan;
        let ragged = smooth(at / (0.09 * base), seed + 1);
        if ruin == 0.0 {
            let fringe = (0.2 * self.courses as f32).min(8.0) * ragged * f32::from(casing > 0.0);
            return course.index as f32 + fringe >= self.whole_from() as f32;
        }
        let reach = casing * self.height * (1.0 - 0.75 * ruin) * (0.5 + 0.7 * ragged);
        course.top < reach && course.top + 0.5 * self.plan.course < self.ruin_over(at)
    }

    fn lay(&self, mason: &mut Mason, course: Course) {
        let stands = |x: i32, z: i32| {
            let is_within = (0..course.blocks).contains(&x) && (0..course.blocks).contains(&z);
            // Some of the outermost have been taken, and more at the corners.
            let sides = [x, z].map(|block| block == 0 || block == course.blocks - 1);
            let odds = [0.0, 0.025, 0.3][usize::from(sides[0]) + usize::from(sides[1])];
            let is_taken = course.blocks > 4
                && hash(course.index + 256 * self.plan.seed, x as u32, z as u32) < odds;
            is_within && !is_taken && course.top <= self.ruin_over(course.middle(x, z))
        };
        let rows = Vec::from_iter(
            (0..course.blocks).map(|z| Vec::from_iter((0..course.blocks).map(|x| stands(x, z)))),
        );
        // Like rows make one solid for each run of blocks.
        let mut z = 0;
        for alike in rows.chunk_by(|a, b| a == b) {
            let (mut x, next_z) = (0, z + alike.len() as i32);
            for run in alike[0].chunk_by(|a, b| a == b) {
                let next_x = x + run.len() as i32;
                let [from, to] = [(x, z), (next_x, next_z)]
                    .map(|(x, z)| vec3(course.joint(x), -FOOTING, course.joint(z)));
                if run[0] {
                    mason.solid(
                        Placement::at((from + to) / 2.0),
                        (to - from).with_y(course.top + FOOTING),
                    );
                }
                x = next_x;
            }
            z = next_z;
        }
        if !mason.is_drawn {
            return;
        }
        let is_there = |x: i32, z: i32| {
            (rows.get(z as usize).and_then(|row| row.get(x as usize))) == Some(&true)
        };
        for (x, z) in (0..course.blocks).flat_map(|z| (0..course.blocks).map(move |x| (x, z))) {
            let is_open = [(0, 1), (1, 0), (0, -1), (-1, 0)]
                .map(|(east, south)| !is_there(x + east, z + south));
            let is_bared = || {
                course.index + 1 == self.courses
                    || self.ruin_over(course.middle(x, z)) < course.top + 3.0 * self.plan.course
            };
            if is_there(x, z) && (is_open.contains(&true) || is_bared()) {
                self.block(mason, course, (x, z), is_open);
            }
        }
    }

    /// `is_open` is for its front, right, back and left, which are worn where no block is beside them.
    fn block(&self, mason: &mut Mason, course: Course, (x, z): (i32, i32), is_open: [bool; 4]) {
        let seed = (self.plan.seed * 256 + course.index) * 4096 + (z * 64 + x) as u32;
        let dice = |which| hash(seed, which, 2);
        let rise = self.plan.course;
        let worn = (0.07 + 0.17 * dice(0) * dice(0)) * rise;
        let [south, east, north, west] = is_open.map(f32::from);
        // Each corner has a foot, deep in the course beneath, a shoulder and a top.
        let corners = [(0, 1), (1, 1), (1, 0), (0, 0)].map(|(right, front)| {
            let which = (1 + 2 * right + 4 * front) as u32;
            let inwards = vec3([west, -east][right], 0.0, [north, -south][front]) * worn;
            let top = vec3(
                course.joint(x + right as i32),
                course.top,
                course.joint(z + front as i32),
            );
            let chip = (0.3 + 1.6 * dice(which) * dice(which)) * inwards.length();
            let shoulder = top + inwards * 0.6 * dice(which + 1);
            let foot = top + inwards * dice(9) - Vec3::Y * 2.1 * rise;
            [
                foot,
                shoulder - Vec3::Y * chip,
                shoulder + inwards.normalize_or_zero() * 0.55 * chip,
            ]
        });
        let patches = smooth((course.middle(x, z) + course.top) / 9.0, self.plan.seed);
        let tone = 0.14 * dice(10) + 0.17 * patches + 0.14 * hash(course.index, self.plan.seed, 3);
        let like = self.stone.shaded(0.8 + tone);
        let corner = |at: Vec3, across: f32| Vertex {
            on_face: vec2(across, 1.0 - 2.0 * (course.top - at.y) / rise),
            half_face: rise / 2.0,
            ..like.moved_to(at)
        };
        mason.face(
            &[0, 1, 2, 3].map(|index| corner(corners[index][2], [-1.0, 1.0, 1.0, -1.0][index])),
        );
        for side in (0..4).filter(|side| is_open[*side] || !is_open[(side + 2) % 4]) {
            let left = corners[side].map(|at| corner(at, -1.0));
            let right = corners[(side + 1) % 4].map(|at| corner(at, 1.0));
            mason.face(&[left[0], right[0], right[1], left[1]]);
            mason.face(&[left[1], right[1], right[2], left[2]]);
        }
    }

    /// The sloping stones that fill the step under a course, on one side.
    fn case(&self, mason: &mut Mason, course: Course, side: u32) {
        let (foot, turn) = (course.top - self.plan.course, quarter(side));
        let out = self.half_at(foot);
        for block in 0..course.blocks {
            let middle = course.middle(block, course.blocks - 1);
            let middle = turn * vec3(middle.x, 0.0, middle.y);
            if !self.is_cased(course, vec2(middle.x, middle.z)) {
                continue;
            }
            let [[a, d, e], [b, c, f]] = [block, block + 1].map(|joint| {
                let x = course.joint(joint);
                let mitred = if joint % course.blocks == 0 {
                    out * x.signum()
                } else {
                    x
                };
                [
                    vec3(mitred, foot, out),
                    vec3(x, course.top, course.half),
                    vec3(x, foot, course.half),
                ]
            });
            let seed = course.index * 4 + side;
            let stains = smooth(
                vec2(middle.x + middle.z, 0.25 * course.top) / 4.0,
                self.plan.seed,
            );
            let like = self.casing.shaded(
                0.85 + 0.06 * hash(seed, block as u32, 4)
                    + 0.05 * hash(course.index, 0, 5)
                    + 0.14 * stains,
            );
            let corner = |at: Vec3| Vertex {
                on_face: vec2(at.x, at.y),
                ..like.moved_to(turn * at)
            };
            mason.face(&[a, b, c, d].map(corner));
            if course.index <= self.whole_from() {
                mason.face(&[a, d, e].map(corner));
                mason.face(&[b, f, c].map(corner));
                mason.face(&[a, e, f, b].map(corner));
            }
            if course.index < self.whole_from() {
                mason.wedge([a, b, c, d, e, f].map(|at| turn * at));
            }
        }
    }

    /// Everything above the last course, and one solid for all that is smooth, so that it has no seam to stand on.
    fn point(&self, mason: &mut Mason) {
        let corners = |course: u32| {
            let height = course as f32 * self.plan.course;
            [0, 1, 2, 3].map(|side| {
                quarter(side) * vec3(-1.0, 0.0, 1.0) * self.half_at(height) + Vec3::Y * height
            })
        };
        let (tip, [a, b, c, d]) = (Vec3::Y * self.height, corners(self.whole_from()));
        mason.wedge([a, b, c, d, tip, tip]);
        let like = if self.plan.cap {
            mason.paint("gold", Surface::Metal)
        } else {
            self.casing
        };
        let foot = corners(self.courses);
        for side in 0..4 {
            mason.face(&[foot[side], foot[(side + 1) % 4], tip].map(|at| Vertex {
                on_face: vec2(at.x + at.z, at.y),
                ..like.moved_to(at)
            }));
        }
    }

    /// A fan of rubble spills from each fallen corner.
    fn strew(&self, mason: &mut Mason) {
        const SIDES: u8 = 16;
        let Pyramid { base, course, .. } = *self.plan;
        let (radius, height) = (0.3 * base, 0.125 * base);
        let sand = mason.paint("sand", Surface::Scree);
        let chips = Vertex {
            colour: self.stone.colour.lerp(sand.colour, 0.35),
            ..sand
        };
        let fallen = CORNERS.iter().filter(|(from, _)| self.plan.ruin >= *from);
        for ((_, corner), first) in fallen.zip((self.plan.seed * 512..).step_by(128)) {
            let on_fan = |round: f32, out: f32| {
                let at = corner * 0.34 * base + Vec2::from_angle(-TAU * round) * out * radius;
                vec3(at.x, height * (1.0 - out), at.y)
            };
            for side in 0..SIDES {
                let [from, to] = [side, side + 1].map(|edge| f32::from(edge) / f32::from(SIDES));
                let [tip, left, right] = [on_fan(0.0, 0.0), on_fan(from, 1.2), on_fan(to, 1.2)];
                mason.wedge([tip, left, right, tip.with_y(left.y), left, right]);
                let [inner, outer] = [
                    (0.7, chips),
                    (
                        1.2,
                        Vertex {
                            on_face: Vec2::X * 1.6,
                            ..sand
                        },
                    ),
                ]
                .map(|(out, like)| [from, to].map(|round| like.moved_to(on_fan(round, out))));
                mason.face(&[chips.moved_to(tip), inner[0], inner[1]]);
                mason.face(&[inner[0], outer[0], outer[1], inner[1]]);
            }
            let like = Vertex {
                surface: Surface::Stone,
                ..self.stone
            };
            for seed in first..first + (3.0 * base).min(120.0) as u32 {
                let dice = |which| hash(seed, which, 6);
                let at = on_fan(dice(0), 0.25 + dice(1));
                if (at.x * corner.x).max(at.z * corner.y) > 0.42 * base {
                    mason.fallen(
                        at.with_y(at.y.max(0.0)),
                        course * (0.35 + 1.5 * dice(2) * dice(3)),
                        seed,
                        like,
                    );
                }
            }
        }
    }
}

pub fn build(mason: &mut Mason, plan: &Pyramid) {
    let steepness = libm::tanf(plan.slope.to_radians());
    let height = plan.base / 2.0 * steepness;
    let mut stone = mason.paint(&format!("{:?}", plan.stone), Surface::Block);
    let dust = mason.paint("sand", Surface::Sand).colour;
    stone.colour = stone.colour.lerp(dust, 0.4 * stone.colour.x);
    let pale = mason.paint("Limestone", Surface::Stone);
    let works = Works {
        plan,
        steepness,
        height,
        courses: ((height - (0.08 * height).max(0.9 * steepness)) / plan.course).max(1.0) as u32,
        stone,
        casing: Vertex {
            colour: stone.colour.lerp(pale.colour, 0.45),
            ..pale
        },
    };
    for course in (0..works.courses).map(|index| works.course(index)) {
        if course.index < works.whole_from() {
            works.lay(mason, course);
        }
        (0..4).for_each(|side| works.case(mason, course, side));
    }
    if plan.ruin == 0.0 && (plan.cap || plan.casing > 0.0) {
        works.point(mason);
    }
    works.strew(mason);
    let (foot, size) = (
        Placement::at(Vec3::NEG_Y * FOOTING),
        Vec3::splat(plan.base + 1.0).with_y(FOOTING + PAVEMENT),
    );
    mason.solid(foot, size);
    mason.chunk(
        foot,
        size,
        0.05,
        plan.seed,
        Vertex {
            surface: Surface::Masonry,
            ..stone
        },
    );
    if plan.door {
        mason.include(
            Porch {
                stone: plan.stone,
                ..Porch::default()
            },
            porch(plan),
        );
    }
}

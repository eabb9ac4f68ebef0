//! Moves an upright body among solids. The boy and the blocks he pushes both use it.
//!
//! Only the part of a body above its `clearance` collides. Its foot is then put on the highest
//! floor under it, which is all there is to taking a step or a slope. The sand is a height under
//! the body's middle, so nothing can get beneath it.

use common::boy::STEEPEST;
use glam::{Quat, Vec3, Vec3Swizzles};
use shapes::{Placement, Solid, SolidForm};

use crate::solids::{Hit, Owner, Space};

/// The gap kept from walls, so that a cast never starts in contact.
const SKIN: f32 = 0.002;
const MOST_SLIDES: usize = 4;

#[derive(Clone, Copy)]
pub struct Body {
    pub form: SolidForm,
    pub rotation: Quat,
    pub half_width: f32,
    pub height: f32,
    pub clearance: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub height: f32,
    pub owner: Owner,
}

impl Body {
    pub fn solid(&self, foot: Vec3) -> Solid {
        let half_height = (self.height - self.clearance) / 2.0;
        Solid {
            form: self.form,
            half: Vec3::splat(self.half_width).with_y(half_height),
            placement: Placement {
                at: foot + Vec3::Y * (self.clearance + half_height),
                rotation: self.rotation,
            },
            bone: 0,
        }
    }

    /// Moves along the level as far as it can, sliding along what it meets, and says what that was.
    pub fn slide(&self, space: &Space, foot: &mut Vec3, mut motion: Vec3) -> Vec<Hit> {
        let mut met: Vec<Hit> = Vec::new();
        let wanted = motion;
        while met.len() < MOST_SLIDES && motion.length_squared() > 1e-10 && motion.dot(wanted) > 0.0
        {
            let Some(mut hit) = self.first_wall(space, *foot, motion) else {
                *foot += motion;
                break;
            };
            hit.normal = hit.normal.with_y(0.0).normalize_or(-motion.normalize());
            *foot += motion * hit.amount + hit.normal * if hit.amount > 0.0 { SKIN } else { 0.0 };
            motion = (motion * (1.0 - hit.amount)).reject_from_normalized(hit.normal);
            met.push(hit);
        }
        met
    }

    /// The first solid in the way, or sand too steep to climb.
    pub fn first_wall(&self, space: &Space, foot: Vec3, motion: Vec3) -> Option<Hit> {
        let ahead = foot + motion + motion.normalize_or_zero() * self.half_width;
        let bank = [foot + motion, ahead].into_iter().find_map(|at| {
            let (height, normal) = space.terrain.surface(at.xz());
            let is_bank = normal.y < STEEPEST && height > foot.y && normal.dot(motion) < -1e-5;
            is_bank.then_some(Hit {
                amount: 0.0,
                normal,
                owner: Owner::Ground,
            })
        });
        bank.or_else(|| space.cast(&self.solid(foot), motion).first().copied())
    }

    /// Moves straight up or down, slipping off slopes too steep to stand on. False if a roof or
    /// a wedge stopped it.
    pub fn rise(&self, space: &Space, foot: &mut Vec3, by: f32) -> bool {
        let mut motion = Vec3::Y * by;
        for _ in 0..MOST_SLIDES {
            let Some(&hit) = space.cast(&self.solid(*foot), motion).first() else {
                *foot += motion;
                return true;
            };
            *foot += motion * hit.amount + hit.normal * SKIN;
            if hit.normal.y.abs() >= STEEPEST {
                return false;
            }
            motion = (motion * (1.0 - hit.amount)).reject_from_normalized(hit.normal);
        }
        false
    }

    /// The highest floor that is within the clearance above the foot, or `reach` below it. The
    /// sand counts however deep in it the foot is.
    pub fn floor(&self, space: &Space, foot: Vec3, reach: f32) -> Option<Floor> {
        let drop = self.clearance + reach;
        let hits = space.cast(&self.solid(foot), Vec3::NEG_Y * drop);
        let stone = hits
            .iter()
            .find(|hit| hit.normal.y >= STEEPEST)
            .map(|hit| Floor {
                height: foot.y + self.clearance - hit.amount * drop,
                owner: hit.owner,
            });
        let sand = Floor {
            height: space.sand(foot),
            owner: Owner::Ground,
        };
        let floor = stone
            .filter(|stone| stone.height > sand.height)
            .unwrap_or(sand);
        (floor.height >= foot.y - reach).then_some(floor)
    }

    /// Pushes the body out of whatever has moved into it.
    pub fn push_out(&self, space: &Space, foot: &mut Vec3) {
        for _ in 0..MOST_SLIDES {
            let Some(overlap) = space.deepest_overlap(&self.solid(*foot)) else {
                return;
            };
            *foot += overlap.normal * (overlap.amount + SKIN);
        }
    }

    /// How deep it is in the solid that it is deepest in.
    pub fn overlap(&self, space: &Space, foot: Vec3) -> f32 {
        space
            .deepest_overlap(&self.solid(foot))
            .map_or(0.0, |overlap| overlap.amount)
    }
}

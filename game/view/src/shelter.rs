//! A map of how dark it is under roofs. Daylight spreads in from each opening, round walls, and
//! fades as it goes. `shelter.wgsl` reads it.

use std::collections::VecDeque;

use bevy::{math::ops, prelude::*};
use shapes::{Bounds, Solid, Terrain};

use crate::{ToBevy, skyline::HEADROOM};

/// In metres. Cells are larger where the roofs are spread too widely for `MOST_CELLS` a side.
const FINEST_CELL: f32 = 0.3;
const MOST_CELLS: f32 = 400.0;
/// How far round the roofs the map reaches, in cells.
const MARGIN: f32 = 4.0;
/// Light needs a gap this high.
const CHINK: f32 = 0.4;
/// Daylight is whole for the first of these many metres, and then falls by a factor of e in each of the second.
const PORCH: f32 = 0.8;
const FADE: f32 = 2.0;
/// Anything narrower is a beam, and darkens nothing.
const NARROWEST_ROOF: f32 = 0.9;

pub struct Shelter {
    /// Its north-west corner.
    corner: Vec2,
    cell: f32,
    pub size: UVec2,
    /// Row by row.
    rooms: Vec<Room>,
}

/// The open space in one cell.
#[derive(Clone, Copy)]
struct Room {
    floor: f32,
    /// Infinite under the sky.
    ceiling: f32,
}

impl Room {
    fn opens_on(self, other: Self) -> bool {
        self.ceiling.min(other.ceiling) - self.floor.max(other.floor) > CHINK
    }
}

impl Shelter {
    /// From solids listed from the lowest up. None if nothing is roofed.
    pub fn of(terrain: &Terrain, solids: &[Solid]) -> Option<Self> {
        let is_overhead = |solid: &&Solid| {
            let at = solid.placement.at;
            2.0 * solid.half.x.min(solid.half.z) >= NARROWEST_ROOF
                && at.y - solid.half.y >= terrain.height(at.x, at.z) + HEADROOM
        };
        let roofs = (solids.iter().filter(is_overhead).map(Solid::bounds)).reduce(Bounds::union)?;
        let cell = (roofs.size().to_bevy().xz().max_element() / MOST_CELLS).max(FINEST_CELL);
        let area = roofs.grown(MARGIN * cell);
        let mut shelter = Self {
            corner: area.min.to_bevy().xz(),
            cell,
            size: (area.size().to_bevy().xz() / cell).ceil().as_uvec2(),
            rooms: Vec::new(),
        };
        // Most of a desert is far from any roof, and there the height of the floor does not matter.
        let unroofed = Room {
            floor: f32::MAX,
            ceiling: f32::INFINITY,
        };
        shelter.rooms = vec![unroofed; shelter.size.element_product() as usize];
        for roof in solids.iter().filter(is_overhead) {
            for near in shelter.cells_under(roof.bounds().grown(2.0 * cell)) {
                let at = shelter.middle(near);
                let room = shelter.room(near);
                if room.floor == unroofed.floor {
                    room.floor = terrain.height(at.x, at.y);
                }
            }
        }
        solids.iter().for_each(|solid| shelter.stack(solid));
        Some(shelter)
    }

    /// Its corner, and then its size in metres.
    pub fn area(&self) -> Vec4 {
        Vec4::from((self.corner, self.size.as_vec2() * self.cell))
    }

    /// For each cell: its darkness, that times its ceiling, and a weight that is zero in a wall.
    /// Dividing one by the next after filtering keeps each side of a wall to itself.
    pub fn texels(&self) -> impl Iterator<Item = Vec3> {
        let from_sky = self.steps_from_sky();
        (self.rooms.iter().enumerate()).map(move |(index, room)| {
            let is_wall = |other: usize| {
                let other = self.rooms[other];
                other.ceiling.is_finite() && room.floor > other.ceiling - CHINK
            };
            if self.beside(index).any(is_wall) {
                return Vec3::ZERO;
            }
            let darkness = 1.0 - ops::exp(-(from_sky[index] * self.cell - PORCH).max(0.0) / FADE);
            vec3(
                darkness,
                if darkness > 0.0 {
                    darkness * room.ceiling
                } else {
                    0.0
                },
                1.0,
            )
        })
    }

    fn middle(&self, cell: UVec2) -> Vec2 {
        self.corner + (cell.as_vec2() + 0.5) * self.cell
    }

    fn room(&mut self, cell: UVec2) -> &mut Room {
        &mut self.rooms[(cell.y * self.size.x + cell.x) as usize]
    }

    /// With a cell or two more on each side.
    fn cells_under(&self, bounds: Bounds) -> impl Iterator<Item = UVec2> + use<> {
        let [from, to] =
            [bounds.min, bounds.max].map(|at| (at.to_bevy().xz() - self.corner) / self.cell);
        let (from, to) = (
            (from - 1.0).as_uvec2(),
            (to + 2.0).as_uvec2().min(self.size),
        );
        (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| uvec2(x, y)))
    }

    fn stack(&mut self, solid: &Solid) {
        let bounds = solid.bounds();
        // A wall is at least a cell thick, so that no light slips through it.
        let half = solid.half.max(glam::Vec3::splat(self.cell / 2.0));
        let (centre, unturn) = (solid.placement.at, solid.placement.rotation.inverse());
        for cell in self.cells_under(bounds) {
            let at = self.middle(cell);
            let room = self.room(cell);
            let local = unturn * (glam::vec3(at.x, centre.y, at.y) - centre);
            if local.abs().cmpgt(half).any() || bounds.min.y > room.ceiling {
                continue;
            }
            if bounds.min.y < room.floor + HEADROOM {
                room.floor = room.floor.max(bounds.max.y);
            } else {
                room.ceiling = bounds.min.y;
            }
        }
    }

    fn beside(&self, index: usize) -> impl Iterator<Item = usize> {
        let size = self.size.as_ivec2();
        let cell = ivec2(index as i32 % size.x, index as i32 / size.x);
        ([IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].into_iter())
            .map(move |step| cell + step)
            .filter(move |next| next.cmpge(IVec2::ZERO).all() && next.cmplt(size).all())
            .map(move |next| (next.y * size.x + next.x) as usize)
    }

    /// Infinite in a sealed room.
    fn steps_from_sky(&self) -> Vec<f32> {
        let mut steps = vec![f32::INFINITY; self.rooms.len()];
        let mut front: VecDeque<_> = (0..steps.len())
            .filter(|&index| self.rooms[index].ceiling.is_infinite())
            .collect();
        front.iter().for_each(|&index| steps[index] = 0.0);
        while let Some(index) = front.pop_front() {
            for next in self.beside(index) {
                if steps[next].is_infinite() && self.rooms[index].opens_on(self.rooms[next]) {
                    steps[next] = steps[index] + 1.0;
                    front.push_back(next);
                }
            }
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use common::level::{Ground, Header, Level};
    use shapes::{Placement, SolidForm};

    use super::*;

    /// Down the middle of a passage 3 m wide that runs from its mouth at x = 0 to x = 12.
    fn darkness(is_shut: bool, at: Vec2) -> f32 {
        let solid = |at: [f32; 3], half: [f32; 3]| Solid {
            form: SolidForm::Box,
            half: half.into(),
            placement: Placement::at(at.into()),
            bone: 0,
        };
        let end = |x| solid([x, 1.5, 0.0], [0.1, 1.5, 1.6]);
        let side = |z| solid([6.0, 1.5, z], [6.0, 1.5, 0.1]);
        let roof = solid([6.0, 3.25, 0.0], [6.0, 0.25, 1.6]);
        let solids = [
            side(-1.5),
            side(1.5),
            end(12.0),
            end(if is_shut { 0.0 } else { 12.0 }),
            roof,
        ];
        let ground = Ground {
            dune_height: 0.0,
            ..default()
        };
        let terrain = Terrain::new(&Level::new(
            Header {
                ground,
                ..default()
            },
            [],
        ));
        let shelter = Shelter::of(&terrain, &solids).unwrap();
        let cell = ((at - shelter.corner) / shelter.cell).as_uvec2();
        shelter
            .texels()
            .nth((cell.y * shelter.size.x + cell.x) as usize)
            .unwrap()
            .x
    }

    #[test]
    fn daylight_comes_in_by_the_mouth_and_not_through_thin_walls() {
        assert_eq!(darkness(false, vec2(0.3, 0.0)), 0.0);
        assert!((0.3..0.8).contains(&darkness(false, vec2(2.5, 0.0))));
        assert!(darkness(false, vec2(11.0, 1.0)) > 0.98);
        assert_eq!(darkness(false, vec2(11.0, 2.2)), 0.0);
        assert_eq!(darkness(true, vec2(1.0, 0.0)), 1.0);
    }
}

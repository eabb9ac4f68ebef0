//! How each floor, wall and ceiling is finished.

use common::tomb::Role;
use glam::Vec3;

use super::{COMPASS, Finish, Site, side};
use crate::{
    Bounds, Mesh, Surface,
    tomb::{Floor, Look},
};

/// How far below its lip the air of a pit becomes deadly.
pub const FATAL_DEPTH: f32 = 3.0;
/// Seen from the side, the court's far wall is this low, to show the sky.
pub const PARAPET: f32 = 2.5;
pub const ROCK: Finish = Finish::new(0xB8936C, Surface::Hewn);
pub const SANDSTONE: Finish = Finish::new(0xD2A878, Surface::Ashlar);
const LIMESTONE: Finish = Finish::new(0xCDB896, Surface::Ashlar);

/// The colours of a room's walls, floor and ceiling.
fn scheme(role: Role) -> [u32; 3] {
    match role {
        Role::Entrance => [0xC4976A, 0xC8A880, 0],
        Role::Corridor => [0xE2D2AE, 0xB49C7C, 0x22386E],
        Role::Antechamber => [0xA4B8C8, 0xA89880, 0x1C2E62],
        Role::Hall => [0xE4D0A0, 0xC0AC8C, 0x27479A],
        Role::Gallery => [0xDCB098, 0x98806C, 0x1E2C58],
        Role::Well => [0xA8C4AC, 0x9C947C, 0x1C3A58],
        Role::Burial => [0xF0BC48, 0x94786C, 0x182868],
    }
}

impl Site<'_> {
    pub(super) fn line(&self, mesh: &mut Mesh) {
        let wall = self.wall();
        for normal in COMPASS {
            for mut face in self.faces(normal) {
                if self.air.is_court() && self.is_cut() && normal == Vec3::Z {
                    face.max.y = face.min.y + PARAPET;
                }
                wall.face(mesh, face, normal);
            }
        }
        let [floor, ceiling] = match self.air.look {
            _ if wall.surface == Surface::Abyss => [wall; 2],
            Look::Room(role) => {
                let [_, floor, ceiling] = scheme(role);
                [(floor, Surface::Paved), (ceiling, Surface::Starred)]
                    .map(|(colour, surface)| self.fitted(Finish::new(colour, surface)))
            }
            Look::Passage => [self.fitted(Finish::new(0xB09878, Surface::Paved)), ROCK],
            Look::Rough => [ROCK; 2],
        };
        for (finish, normal) in [(floor, Vec3::Y), (ceiling, Vec3::NEG_Y)] {
            for face in self.faces(normal) {
                finish.face(mesh, face, normal);
            }
        }
    }

    /// The height of the lip of the deadly pit that this is part of, or is over.
    pub(super) fn brink(&self) -> Option<f32> {
        let mut all = self.neighbours().chain([self.air]);
        let pit = all.find(|air| air.floor == Floor::Deadly)?;
        Some(pit.bounds.max.y + FATAL_DEPTH)
    }

    pub(super) fn wall(&self) -> Finish {
        let mut bounds = self.air.bounds;
        if let Some(brink) = self.brink() {
            return Finish {
                surface: Surface::Abyss,
                origin: Vec3::Y * brink,
                ..ROCK
            };
        }
        let finish = match self.air.look {
            Look::Room(role) => {
                // Its bands run on round niches and under lofts.
                let room = (self.shell.air.iter())
                    .filter(|air| air.near == self.air.near && air.look == self.air.look);
                bounds = room.map(|air| air.bounds).fold(bounds, Bounds::union);
                let surface = match role {
                    Role::Entrance => Surface::Ashlar,
                    Role::Burial => Surface::Gilded,
                    _ => Surface::Mural,
                };
                Finish::new(scheme(role)[0], surface)
            }
            Look::Passage => LIMESTONE,
            Look::Rough => ROCK,
        };
        Finish {
            origin: Vec3::Y * bounds.min.y,
            size: bounds.size().y,
            ..finish
        }
    }

    /// The level direction from one side wall to the other.
    pub(super) fn across(&self) -> Vec3 {
        let walled = |axis: Vec3| {
            let area = |face: Bounds| (face.size() + axis).element_product();
            let faces = [axis, -axis].into_iter().flat_map(|way| self.faces(way));
            faces.map(area).sum::<f32>() / area(side(self.air.bounds, axis))
        };
        let line = self.built.rooms[self.air.near].line;
        let runs_east = match self.air.look {
            _ if self.is_cut() => true,
            Look::Room(_) => (line[1] - line[0]).abs().max_position() == 0,
            _ => walled(Vec3::Z) >= walled(Vec3::X),
        };
        if runs_east { Vec3::Z } else { Vec3::X }
    }

    /// Measured from the middle of the way, and fitted to its width.
    fn fitted(&self, finish: Finish) -> Finish {
        let (across, bounds) = (self.across(), self.built.air[self.index].bounds);
        Finish {
            origin: bounds.centre() * across,
            size: bounds.size().dot(across) / 2.0,
            is_turned: across == Vec3::Z,
            ..finish
        }
    }
}

//! What a tomb is sunk in: a plateau with the court as a hole in it, or the rock's cut face.

use common::tomb::View;
use glam::{Vec3, vec3};

use super::{
    Audience, COMPASS, CUT, Finish, Shell,
    faces::{PARAPET, ROCK, SANDSTONE},
    pierced, side, swept,
};
use crate::{Bounds, Mesh, Surface};

const SAND: Finish = Finish::new(0xE3BE86, Surface::Sand);
const SECTION: Finish = Finish::new(0x4A4048, Surface::Section);
/// Where the haze has hidden everything.
const HORIZON: f32 = 2000.0;
/// How much stone is shown round the air.
const COAT: f32 = 0.5;

pub fn of(shell: &Shell, view: View, audience: Audience) -> Mesh {
    let mut mesh = Mesh::default();
    match (audience, view) {
        (Audience::Player, View::Side) => cliff(shell, &mut mesh),
        (Audience::Player, _) => plateau(shell, &mut mesh),
        (Audience::Editor, View::Side) => outline(shell, &mut mesh, Vec3::Z),
        (Audience::Editor, _) => outline(shell, &mut mesh, Vec3::Y),
    }
    mesh
}

fn ground(height: f32) -> Bounds {
    Bounds::centred(Vec3::Y * height, vec3(HORIZON, 0.0, HORIZON))
}

fn plateau(shell: &Shell, mesh: &mut Mesh) {
    let rim = shell.court.max.y;
    for face in pierced(ground(rim), Vec3::Y, [shell.court].into_iter()) {
        SAND.face(mesh, face, Vec3::Y);
    }
    for out in COMPASS {
        let along = out.cross(Vec3::Y) * COAT;
        let edge = side(side(shell.court, out), Vec3::Y);
        let coping = swept(swept(swept(edge, out * COAT), along), Vec3::Y * 0.2);
        SANDSTONE.block(mesh, coping.grown(0.08));
    }
    // Whatever would break the surface has a mastaba over it.
    for air in (shell.air.iter()).filter(|air| air.bounds.max.y > rim - 0.1 && !air.is_court()) {
        let mut mastaba = air.bounds.grown(COAT);
        mastaba.min.y = rim;
        SANDSTONE.block(mesh, mastaba);
    }
}

/// The court is the end of a ravine that runs away to the north.
fn cliff(shell: &Shell, mesh: &mut Mesh) {
    let all = shell.air.iter().map(|air| air.bounds);
    let mut rock = all.clone().fold(shell.court, Bounds::union).grown(30.0);
    (rock.min.z, rock.max.z) = (CUT, CUT);
    let ravine = swept(shell.court, Vec3::Y * HORIZON);
    for face in pierced(rock, Vec3::Z, all.chain([ravine])) {
        SECTION.face(mesh, face, Vec3::Z);
    }
    let mut beyond = swept(side(shell.court, Vec3::NEG_Z), Vec3::NEG_Z * 3.0);
    let mut desert = ground(beyond.min.y + PARAPET - 1.0);
    desert.max.z = beyond.max.z - 0.01;
    let niches = shell.air.iter().map(|air| air.bounds);
    for face in pierced(desert, Vec3::Y, niches) {
        SAND.face(mesh, face, Vec3::Y);
    }
    beyond.max.y = rock.max.y;
    let mut above = side(shell.court, Vec3::Y);
    above.max.y = rock.max.y;
    for out in [Vec3::X, Vec3::NEG_X] {
        for part in [beyond, above] {
            ROCK.face(mesh, side(part, out), -out);
        }
    }
}

/// A band of cut stone round the air: in the plane of the cut, or else of each floor.
fn outline(shell: &Shell, mesh: &mut Mesh, normal: Vec3) {
    for air in &shell.air {
        let mut band = air.bounds.grown(COAT);
        if normal == Vec3::Z {
            (band.min.z, band.max.z) = (CUT, CUT);
            band.max.y -= COAT * f32::from(air.is_court());
        } else {
            (band.min.y, band.max.y) = (air.bounds.min.y - 0.02, air.bounds.min.y - 0.02);
        }
        for face in pierced(band, normal, shell.air.iter().map(|air| air.bounds)) {
            SECTION.face(mesh, face, normal);
        }
    }
}

//! What is seen of a tomb's stone: the inner faces of its air, and what is fixed to them.

mod faces;
mod ornament;
mod outside;
mod trim;

use common::{
    level::Kind,
    tomb::{Role, View},
};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{Air, Built, Look, stone};
use crate::{Bounds, Mesh, Model, Placement, Surface, Vertex, geometry};
pub use ornament::Ornaments;

/// Seen from the side, whatever is south of this has been cut away.
pub const CUT: f32 = 1.7;
/// Boxes that are this near each other meet.
const TOUCH: f32 = 0.006;
/// Each face laps over the next by this, so that no crack opens between them.
const LAP: f32 = 0.0015;

pub struct Shell {
    /// The air as it is drawn. Seen from the side, all that is on his line reaches the cut.
    pub air: Vec<Air>,
    /// For each box of air, those that it meets.
    pub neighbours: Vec<Vec<usize>>,
    /// For each of the plan's rooms, everything that is near it.
    pub rooms: Vec<Mesh>,
    /// The desert above, or the rock's cut face.
    pub outside: Mesh,
    /// The air that is open to the sky.
    pub court: Bounds,
    /// The way from the court into the tomb.
    pub inward: Vec3,
}

/// Who is looking at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Player,
    /// Sees in from anywhere, since no face has a back.
    Editor,
}

impl Shell {
    pub fn of(built: &Built, ornaments: &Ornaments, audience: Audience) -> Self {
        let mut air = built.air.clone();
        for air in air.iter_mut().filter(|_| built.view == View::Side) {
            if air.bounds.max.z > 0.0 {
                air.bounds.max.z = CUT;
            }
        }
        let meeting = |own: usize| {
            let reach = air[own].bounds.grown(TOUCH);
            let meets = |&other: &usize| other != own && air[other].bounds.overlaps(reach);
            (0..air.len()).filter(meets).collect()
        };
        let court = air.iter().find(|air| air.is_court());
        let line = court.map_or([Vec3::ZERO; 2], |court| built.rooms[court.near].line);
        let mut shell = Self {
            neighbours: (0..air.len()).map(meeting).collect(),
            rooms: Vec::new(),
            outside: Mesh::default(),
            court: court.map(|court| court.bounds).unwrap_or_default(),
            inward: (line[1] - line[0]).normalize_or(Vec3::X).round(),
            air,
        };
        let inscriptions = built.level.items().filter_map(|item| match &item.kind {
            Kind::Inscription(text) => {
                let normal = geometry::rotation(Vec3::Y * item.turn) * Vec3::Z;
                Some((item.at, normal.round(), [text.width, text.height]))
            }
            _ => None,
        });
        let inscriptions: Vec<_> = inscriptions.collect();
        let room = |room: usize| {
            let near = shell
                .air
                .iter()
                .enumerate()
                .filter(|(_, air)| air.near == room);
            let site = |(index, air)| Site {
                built,
                shell: &shell,
                ornaments,
                index,
                air,
            };
            let (mut mesh, mut sites) = (Mesh::default(), Vec::from_iter(near.map(site)));
            for site in &sites {
                site.line(&mut mesh);
                site.trim(&mut mesh);
                site.tablets(&mut mesh, &inscriptions);
            }
            sites.retain(|site| matches!(site.air.look, Look::Room(_)) && !site.air.is_court());
            ornament::paint(&sites, &mut mesh);
            for goods in built.goods.iter().filter(|goods| goods.room == room) {
                ornaments.put(&mut mesh, goods.name, goods.at, goods.normal, goods.scale);
            }
            mesh
        };
        let rooms = (0..built.rooms.len()).map(room).collect();
        shell.outside = outside::of(&shell, built.view, audience);
        shell.rooms = rooms;
        shell
    }
}

/// A model's mesh as it is seen from the side: ending at the cut, and without the near post of a door.
pub fn cut_away(kind: &Kind, model: &Model, placement: Placement) -> Mesh {
    let mut mesh = model.mesh.clone();
    if let Kind::Door(door) = kind {
        let is_post = |index: &u32| {
            let Vertex { at, bones, .. } = model.mesh.vertices[*index as usize];
            bones[0] == 0 && at.y < door.height + 0.001 && placement.point(at).z > 0.0
        };
        mesh.triangles
            .retain(|triangle| !triangle.iter().all(is_post));
    }
    let back = placement.inverse();
    for vertex in &mut mesh.vertices {
        let at = placement.point(vertex.at);
        vertex.at = back.point(at.with_z(at.z.min(CUT + 0.01)));
    }
    mesh
}

impl Air {
    pub fn is_court(&self) -> bool {
        self.look == Look::Room(Role::Entrance)
    }
}

/// One box of air, and what is round it.
struct Site<'a> {
    built: &'a Built,
    shell: &'a Shell,
    ornaments: &'a Ornaments,
    index: usize,
    air: &'a Air,
}

impl Site<'_> {
    fn neighbours(&self) -> impl Iterator<Item = &Air> {
        let near = &self.shell.neighbours[self.index];
        near.iter().map(|&other| &self.shell.air[other])
    }

    fn is_cut(&self) -> bool {
        self.built.view == View::Side
    }

    /// The stone on the side of the box that faces the way of `normal`, as flat boxes.
    fn faces(&self, normal: Vec3) -> Vec<Bounds> {
        let face = side(self.air.bounds, -normal);
        let is_open = (normal == Vec3::NEG_Y && self.air.is_court())
            || (normal == Vec3::NEG_Z && self.is_cut() && face.max.z == CUT);
        match is_open {
            true => Vec::new(),
            false => pierced(face, normal, self.neighbours().map(|air| air.bounds)),
        }
    }
}

/// The side of a box that lies the way of `out`.
pub(super) fn side(bounds: Bounds, out: Vec3) -> Bounds {
    Bounds {
        min: Vec3::select(out.cmpgt(Vec3::ZERO), bounds.max, bounds.min),
        max: Vec3::select(out.cmplt(Vec3::ZERO), bounds.min, bounds.max),
    }
}

/// A box with all that it passes through when it is moved.
fn swept(bounds: Bounds, by: Vec3) -> Bounds {
    bounds.union(Bounds {
        min: bounds.min + by,
        max: bounds.max + by,
    })
}

/// What is left of a face where there is no hole just behind it.
fn pierced(face: Bounds, normal: Vec3, holes: impl Iterator<Item = Bounds>) -> Vec<Bounds> {
    let mut pieces = vec![swept(face, -normal * TOUCH)];
    for hole in holes {
        while let Some(index) = (pieces.iter()).position(|&piece| is_holed(piece, hole)) {
            let piece = pieces.swap_remove(index);
            pieces.extend(stone::less(piece, hole));
        }
    }
    pieces.iter().map(|&piece| side(piece, normal)).collect()
}

fn is_holed(piece: Bounds, hole: Bounds) -> bool {
    (piece.max.min(hole.max) - piece.min.max(hole.min)).min_element() > TOUCH / 2.0
}

#[derive(Clone, Copy)]
struct Finish {
    /// As in CSS.
    colour: u32,
    surface: Surface,
    /// Where its pattern is measured from, and the size that it is fitted to.
    origin: Vec3,
    size: f32,
    /// A floor or ceiling whose pattern runs along x.
    is_turned: bool,
}

impl Finish {
    const fn new(colour: u32, surface: Surface) -> Self {
        Self {
            colour,
            surface,
            origin: Vec3::ZERO,
            size: 0.0,
            is_turned: false,
        }
    }

    fn linear(&self) -> Vec3 {
        let [_, channels @ ..] = self.colour.to_be_bytes();
        Vec3::from(channels.map(|byte| libm::powf(f32::from(byte) / 255.0, 2.2)))
    }

    fn on_face(&self, at: Vec3, normal: Vec3) -> Vec2 {
        let at = at - self.origin;
        match normal.abs().max_position() {
            0 => at.zy(),
            1 if self.is_turned => at.zx(),
            1 => at.xz(),
            _ => at.xy(),
        }
    }

    /// A flat, convex face, anticlockwise from outside.
    fn polygon<const N: usize>(&self, mesh: &mut Mesh, corners: [Vec3; N]) {
        let [first, second] = [1, 2].map(|next| corners[next] - corners[0]);
        let (normal, colour) = (first.cross(second).normalize_or(Vec3::Y), self.linear());
        let corners = corners.map(|at| {
            mesh.add(Vertex {
                at,
                normal,
                colour,
                surface: self.surface,
                on_face: self.on_face(at, normal),
                half_face: self.size,
                ..Vertex::default()
            })
        });
        mesh.face(&corners);
    }

    fn face(&self, mesh: &mut Mesh, face: Bounds, normal: Vec3) {
        let axis = normal.abs().max_position();
        let [across, up] = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
        let lapped = face.grown(LAP);
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[a, b]| {
            let share = if normal[axis] > 0.0 {
                vec2(a, b)
            } else {
                vec2(b, a)
            };
            let is_far = (across * share.x + up * share.y).cmpgt(Vec3::ZERO);
            let mut corner = Vec3::select(is_far, lapped.max, lapped.min);
            corner[axis] = face.min[axis];
            corner
        });
        self.polygon(mesh, corners);
    }

    fn block(&self, mesh: &mut Mesh, bounds: Bounds) {
        for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            self.face(mesh, side(bounds, normal), normal);
        }
    }
}

pub(super) const COMPASS: [Vec3; 4] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

//! Grave goods along the walls, and the statues by the way in. Each is a bone of the recipe
//! `grave_goods`, and is solid as one box.

use common::{
    level::Kind,
    tomb::{Role, View},
};
use glam::{Vec3, vec3};

use super::{
    Air, Floor, Look, Works,
    dressing::BAY,
    shell::{COMPASS, side},
};
use crate::{Bounds, noise};

/// How far goods keep from other things, and from the line through a room.
const CLEARANCE: [f32; 2] = [1.6, 0.9];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goods {
    pub name: &'static str,
    pub room: usize,
    /// At the foot of a wall that faces the way of `normal`.
    pub at: Vec3,
    pub normal: Vec3,
    /// A negative width mirrors it.
    pub scale: Vec3,
    pub solid: Bounds,
}

/// A name, with its width, height and depth.
type Group = (&'static str, [f32; 3]);

const CHESTS: Group = ("chests", [1.8, 0.6, 0.55]);
const WINE: Group = ("wine", [1.7, 0.9, 0.55]);
const COUCH: Group = ("couch", [1.7, 0.76, 0.65]);
const WHEELS: Group = ("wheels", [2.0, 1.0, 0.4]);
const BOAT: Group = ("boat", [1.8, 0.8, 0.5]);
const SHRINE: Group = ("shrine", [1.8, 1.14, 0.62]);
const SENTRY: Group = ("sentry", [0.26, 1.0, 0.15]);

/// What may stand under each painted scene.
fn groups(role: Role) -> &'static [Option<Group>] {
    match role {
        Role::Entrance => &[None],
        Role::Corridor => &[None, Some(WINE), None, None, Some(CHESTS)],
        Role::Antechamber => &[
            Some(COUCH),
            Some(WHEELS),
            Some(CHESTS),
            Some(WINE),
            Some(BOAT),
        ],
        Role::Hall => &[None, Some(WINE), None, Some(SHRINE), None, Some(WHEELS)],
        Role::Gallery => &[Some(BOAT), None, Some(CHESTS), Some(BOAT), None],
        Role::Well => &[Some(WINE), None, None],
        Role::Burial => &[
            Some(SHRINE),
            Some(COUCH),
            Some(CHESTS),
            Some(SHRINE),
            Some(BOAT),
        ],
    }
}

/// A box that stands against a wall.
fn against(at: Vec3, normal: Vec3, size: Vec3) -> Bounds {
    let half = Vec3::Y.cross(normal) * size.x / 2.0;
    Bounds::around([at - half, at + half + Vec3::Y * size.y + normal * size.z])
}

impl Goods {
    fn new((name, size): Group, room: usize, at: Vec3, normal: Vec3, scale: Vec3) -> Self {
        let solid = against(at, normal, Vec3::from(size) * scale.abs());
        Self {
            name,
            room,
            at,
            normal,
            scale,
            solid,
        }
    }
}

impl Works<'_> {
    pub(super) fn goods(&self) -> Vec<Goods> {
        let mut all = Vec::new();
        for air in &self.air {
            let Look::Room(role) = air.look else { continue };
            if (air.bounds.min.y - self.rooms[air.near].line[0].y).abs() > 0.01 {
                continue;
            }
            for (order, normal) in COMPASS.into_iter().enumerate() {
                // From the side, the near wall is cut away.
                if self.view == View::Walked || normal == Vec3::Z {
                    all.extend(self.along_wall(air, role, order, normal));
                }
                if role == Role::Entrance && self.view == View::Walked {
                    all.extend(self.sentries(air, normal));
                }
            }
        }
        all
    }

    fn along_wall(
        &self,
        air: &Air,
        role: Role,
        order: usize,
        normal: Vec3,
    ) -> impl Iterator<Item = Goods> {
        let (wall, along) = (side(air.bounds, -normal), Vec3::Y.cross(normal).abs());
        let [from, to] = [wall.min, wall.max].map(|end| end.dot(along));
        let scenes = (from / BAY - 0.5).ceil() as i32..(to / BAY - 0.5).ceil() as i32;
        scenes.filter_map(move |scene| {
            let at = wall.min + along * ((scene as f32 + 0.5) * BAY - from);
            let turn = (scene + 1000) as usize + order;
            let group = groups(role)[(turn + air.near) % groups(role).len()]?;
            let mirror = (noise::hash(turn as u32, air.near as u32, 1) - 0.5).signum();
            (self.has_place(air.near, at, normal))
                .then(|| Goods::new(group, air.near, at, normal, vec3(mirror, 1.0, 1.0)))
        })
    }

    /// Whether there is plain wall behind, plain floor below, and nothing of the puzzle near.
    fn has_place(&self, room: usize, at: Vec3, normal: Vec3) -> bool {
        let is_stone = |at, size| {
            let space = against(at, normal, size).grown(-0.01);
            self.air.iter().all(|air| !air.bounds.overlaps(space))
        };
        let is_floor = |by: f32| {
            let point =
                Bounds::around([at + Vec3::Y.cross(normal) * by + normal * 0.69 + Vec3::Y * 1.3]);
            (self.air.iter()).any(|air| air.floor == Floor::Of(room) && air.bounds.overlaps(point))
        };
        let (middle, front) = (at + normal * 0.3, at + normal * 0.7);
        let is_off_the_line = [-1.0, 1.0].into_iter().all(|by| {
            let corner = front + Vec3::Y.cross(normal) * by;
            self.rooms[room].nearest(corner).distance(corner) > CLEARANCE[1]
        });
        is_off_the_line
            && [-1.39, -0.7, 0.0, 0.7, 1.39].into_iter().all(is_floor)
            && is_stone(at - normal * 0.1, vec3(2.8, 1.5, 0.1))
            && is_stone(at - Vec3::Y * 0.1, vec3(2.8, 0.1, 0.7))
            && (self.items.iter()).all(|item| {
                matches!(item.kind, Kind::Sconce(_)) || item.at.distance(middle) > CLEARANCE[0]
            })
    }

    /// One on each side of a doorway of the court.
    fn sentries(&self, court: &Air, normal: Vec3) -> impl Iterator<Item = Goods> {
        let wall = side(court.bounds, -normal);
        let beyond = Bounds::around([wall.centre().with_y(wall.min.y + 0.5) - normal * 0.1]);
        let has_doorway =
            (self.air.iter()).any(|air| air.look == Look::Passage && air.bounds.overlaps(beyond));
        let foot = side(wall, Vec3::NEG_Y).centre();
        [-3.3, 3.3]
            .into_iter()
            .filter(move |_| has_doorway)
            .map(move |by| {
                Goods::new(
                    SENTRY,
                    court.near,
                    foot + Vec3::Y.cross(normal) * by,
                    normal,
                    vec3(4.8, 4.8, 3.4),
                )
            })
    }
}

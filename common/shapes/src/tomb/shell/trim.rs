//! What marks an edge: the lip of a drop, the stakes of a pit and the frame of a doorway.

use glam::{Vec3, vec3};

use super::{COMPASS, CUT, Finish, Site, TOUCH, faces::FATAL_DEPTH, side, swept};
use crate::{
    Bounds, Mesh, Surface, noise,
    tomb::{Air, Floor, Look},
};

const LIP: Finish = Finish::new(0xEADFC6, Surface::Lip);
const FATAL_LIP: Finish = Finish::new(0xC8482C, Surface::Lip);
const STAKE: Finish = Finish::new(0xE0D0B8, Surface::Lip);
const JAMB: f32 = 0.44;

impl Site<'_> {
    pub(super) fn trim(&self, mesh: &mut Mesh) {
        let own = self.air.bounds;
        for out in COMPASS {
            let wall = side(own, out);
            for other in self.neighbours() {
                let mouth = side(other.bounds, -out);
                let shared = Bounds {
                    min: mouth.min.max(wall.min),
                    max: mouth.max.min(wall.max),
                };
                let is_facing = (mouth.min - wall.min).dot(out).abs() < TOUCH;
                if !is_facing || shared.size().with_y(0.0).max_element() < 0.3 {
                    continue;
                }
                if mouth.min.y > own.min.y + 0.3 {
                    self.lip(mesh, side(shared, Vec3::NEG_Y), out);
                } else if self.is_doorway(other) {
                    self.frame(mesh, shared, out);
                }
            }
        }
        if self.air.floor == Floor::Deadly {
            self.stakes(mesh);
        }
    }

    fn is_doorway(&self, other: &Air) -> bool {
        matches!(self.air.look, Look::Room(_)) && other.look == Look::Passage
    }

    /// Along an `edge`, if there is floor beyond it.
    fn lip(&self, mesh: &mut Mesh, edge: Bounds, out: Vec3) {
        let under = Bounds::around([edge.centre() + out * 0.05 - Vec3::Y * 0.05]);
        if self.neighbours().any(|air| air.bounds.overlaps(under)) {
            return;
        }
        let finish = if self.brink().is_some() {
            FATAL_LIP
        } else {
            LIP
        };
        let kerb = swept(swept(edge, out * 0.22), Vec3::Y * -0.16);
        finish.block(mesh, kerb.grown(0.008));
    }

    /// Two carved jambs and a lintel, a little proud of the wall.
    fn frame(&self, mesh: &mut Mesh, opening: Bounds, out: Vec3) {
        let across = out.cross(Vec3::Y).abs();
        let proud = -out * if self.air.is_court() { 0.14 } else { 0.06 };
        let mut lintel = side(opening, Vec3::Y);
        for way in [across, -across] {
            let edge = side(opening, way);
            if self.is_cut() && edge.min.z >= CUT {
                continue;
            }
            let jamb = swept(swept(edge, way * JAMB), proud);
            let finish = Finish {
                origin: jamb.centre(),
                size: JAMB / 2.0,
                ..Finish::new(0xDCC8A0, Surface::Carved)
            };
            finish.block(mesh, jamb);
            lintel = lintel.union(side(jamb, Vec3::Y));
        }
        let room = (self.air.bounds.max.y - opening.max.y).min(0.8);
        let lintel = swept(lintel, Vec3::Y * room);
        Finish::new(0xDCC8A0, Surface::Stone).block(mesh, lintel);
        let mut put = |name, at, size| self.ornaments.put(mesh, name, at, -out, size);
        if !self.is_cut() && room > 0.25 {
            let span = (room * 6.0).min(3.8);
            put("sun", side(lintel, -out).centre(), Vec3::splat(span));
        }
        if !self.air.is_court() {
            return;
        }
        let foot = side(opening, Vec3::NEG_Y).centre();
        if self.is_cut() {
            // Against the far wall, where they face the camera.
            let wall = foot.with_z(self.air.bounds.min.z);
            for back in [0.9, self.air.bounds.size().x - 0.9] {
                (self.ornaments).put(mesh, "sentry", wall - out * back, Vec3::Z, Vec3::splat(3.6));
            }
        } else {
            put("cornice", foot.with_y(lintel.max.y), Vec3::ONE);
        }
    }

    /// They are short under his line, where he may swing or hang.
    fn stakes(&self, mesh: &mut Mesh) {
        let (pit, across) = (self.air.bounds, self.across());
        let line = self.built.air[self.index].bounds.centre();
        let counts = (pit.size() / 0.45).as_uvec3();
        for (x, z) in (0..counts.x).flat_map(|x| (0..counts.z).map(move |z| (x, z))) {
            let chance = |salt| noise::hash(x, z, salt).abs();
            let cell = vec3(
                x as f32 + 0.3 + 0.4 * chance(1),
                0.0,
                z as f32 + 0.3 + 0.4 * chance(2),
            );
            let foot = pit.min + pit.size() * cell / counts.as_vec3().with_y(1.0);
            let aside = ((foot - line).dot(across).abs() - 0.3).clamp(0.0, 1.0);
            let tip = foot.with_y(pit.max.y + FATAL_DEPTH * (0.5 * aside + 0.22 * chance(3)));
            let feet = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z].map(|way| foot + way * 0.2);
            for index in 0..4 {
                STAKE.polygon(mesh, [feet[index], feet[(index + 1) % 4], tip]);
            }
        }
    }
}

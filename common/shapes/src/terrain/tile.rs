//! The sand as meshes: a quadtree of tiles, each twice as coarse as the ones nearer the eye.

use glam::{IVec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};

use super::Terrain;
use crate::{Bounds, Mesh, Surface, Vertex, noise::ease};

/// Along each side of a tile.
const CELLS: i32 = 32;
/// Four tiles of this level make the whole landscape.
const COARSEST: u8 = 6;
/// `#E3BE86` and `#B98A6C`, in linear light.
const SAND: Vec3 = vec3(0.768, 0.515, 0.238);
const HILL_ROCK: Vec3 = vec3(0.485, 0.254, 0.15);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Its cells are 2 to this power metres across.
    level: u8,
    index: IVec2,
}

impl Tile {
    /// The tiles that cover the landscape for an eye this far `above` the sand. Within 64 m of
    /// the eye they are the finest.
    pub fn around(eye: Vec3, above: f32) -> Vec<Self> {
        let mut open: Vec<_> = Self::four(COARSEST, IVec2::NEG_ONE).into();
        let mut tiles = Vec::new();
        while let Some(tile) = open.pop() {
            let bounds = tile.bounds();
            let across = eye.xz() - eye.xz().clamp(bounds.min.xz(), bounds.max.xz());
            // Looking down from high up, an editor still needs the edges of level ground.
            let distance = across.extend(above / 2.0).length();
            if tile.level > 0 && distance < tile.cell() * CELLS as f32 {
                open.extend(Self::four(tile.level - 1, tile.index * 2));
            } else {
                tiles.push(tile);
            }
        }
        tiles
    }

    fn four(level: u8, first: IVec2) -> [Self; 4] {
        [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|step| Self {
            level,
            index: first + step,
        })
    }

    fn cell(self) -> f32 {
        (1 << self.level) as f32
    }

    fn bounds(self) -> Bounds {
        let [from, to] =
            [self.index, self.index + 1].map(|corner| (corner * CELLS).as_vec2() * self.cell());
        Bounds {
            min: vec3(from.x, 0.0, from.y),
            max: vec3(to.x, 0.0, to.y),
        }
    }

    /// Whether a change of the sand within `area` changes its mesh.
    pub fn is_touched_by(self, area: Bounds) -> bool {
        self.bounds().grown(self.cell()).overlaps(area)
    }

    /// In the level's space.
    pub fn mesh(self, terrain: &Terrain) -> Mesh {
        let cell = self.cell();
        let place = |x: i32, z: i32| self.bounds().min.xz() + vec2(x as f32, z as f32) * cell;
        // A border of one more sample all round gives the edges their normals.
        let grid = || (-1..=CELLS + 1).flat_map(|z| (-1..=CELLS + 1).map(move |x| (x, z)));
        let heights: Vec<f32> = grid().map(|(x, z)| terrain.sample(place(x, z))).collect();
        let height = |x: i32, z: i32| heights[((z + 1) * (CELLS + 3) + x + 1) as usize];

        let mut mesh = Mesh::default();
        for (outer_x, outer_z) in grid() {
            // The border's own vertices hang below the edge, as a skirt over the cracks between
            // tiles of different levels.
            let (x, z) = (outer_x.clamp(0, CELLS), outer_z.clamp(0, CELLS));
            let drop = if (x, z) == (outer_x, outer_z) {
                0.0
            } else {
                cell
            };
            let at = place(x, z);
            let normal = vec3(
                height(x - 1, z) - height(x + 1, z),
                2.0 * cell,
                height(x, z - 1) - height(x, z + 1),
            );
            mesh.add(Vertex {
                at: vec3(at.x, height(x, z) - drop, at.y),
                normal: normal.normalize(),
                colour: SAND.lerp(HILL_ROCK, ease(terrain.desert.hills(at) / 40.0)),
                surface: Surface::Sand,
                ..Vertex::default()
            });
        }
        let row = CELLS as u32 + 3;
        for corner in (0..row - 1).flat_map(|z| (0..row - 1).map(move |x| z * row + x)) {
            mesh.face(&[corner, corner + row, corner + row + 1, corner + 1]);
        }
        mesh
    }
}

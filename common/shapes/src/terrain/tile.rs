//! The ground as meshes: a quadtree of tiles, each twice as coarse as the ones nearer the eye.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};

use super::{Sample, Soil, Terrain};
use crate::{Bounds, noise::ease};

/// Along each side of a tile.
const CELLS: i32 = 32;
/// Along each side of its vertices, which have a border of one all round.
const ROW: i32 = CELLS + 3;
/// Four tiles of this level make the whole landscape.
const COARSEST: u8 = 6;
/// A tile nearer to the eye than this share of its side is split into four.
const SPLIT: f32 = 0.8;
/// As in `light.wgsl`: how far the sand of an endless level is seen.
const SIGHT: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Its cells are 2 to this power metres across.
    level: u8,
    index: IVec2,
}

/// A corner of a tile's grid, in the level's space.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub at: Vec3,
    /// Near a brink, this is the back's.
    pub normal: Vec3,
    /// Positive in the lee of a brink, where the slope is less by `lee` than the normal says. From
    /// these the shader draws a clean crest however coarse the triangles are.
    pub fold: f32,
    pub lee: Vec2,
    pub soil: Soil,
    /// How far under water it is; less than zero on dry land.
    pub depth: f32,
    pub flow: Vec2,
}

pub struct TileMesh {
    pub corners: Vec<Corner>,
    /// The surface of any water on it, as the corners of each square, anticlockwise from above.
    pub water: Vec<[Corner; 4]>,
}

impl Tile {
    /// The tiles that cover the landscape for an eye. Within 25 m of it they are the finest.
    pub fn around(eye: Vec3, terrain: &Terrain) -> Vec<Self> {
        let above = (eye.y - terrain.height(eye.x, eye.z)).max(0.0);
        let is_endless = terrain.desert.ground.endless;
        let middle = eye.xz() * f32::from(is_endless) / (CELLS << COARSEST) as f32;
        let mut open: Vec<_> = Self::four(COARSEST, middle.round().as_ivec2() - 1).into();
        let mut tiles = Vec::new();
        while let Some(tile) = open.pop() {
            let bounds = tile.bounds();
            let across = eye.xz() - eye.xz().clamp(bounds.min.xz(), bounds.max.xz());
            // Looking down from high up, an editor still needs the edges of level ground.
            let distance = across.extend(above / 2.0).length();
            let sides = distance / (tile.cell() * CELLS as f32);
            if is_endless && across.length() > SIGHT {
                continue;
            }
            // A narrow river would be lost between the corners.
            let is_wet = || tile.level > 1 && terrain.has_water_in(bounds, 1.5 * tile.cell());
            if tile.level > 0 && (sides < SPLIT || (sides < 2.0 * SPLIT && is_wet())) {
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

    /// Whether a change of the ground within `area` changes its mesh.
    pub fn is_touched_by(self, area: Bounds) -> bool {
        self.bounds().grown(self.cell()).overlaps(area)
    }

    /// The same for every tile: indices of its corners, anticlockwise from above.
    pub fn triangles() -> impl Iterator<Item = [u16; 3]> {
        let row = ROW as u16;
        let firsts = (0..row - 1).flat_map(move |z| (0..row - 1).map(move |x| z * row + x));
        firsts.flat_map(move |at| [[at, at + row, at + row + 1], [at, at + row + 1, at + 1]])
    }

    pub fn mesh(self, terrain: &Terrain) -> TileMesh {
        let (cell, origin) = (self.cell(), self.bounds().min.xz());
        let place = |index: i32| origin + (ivec2(index % ROW, index / ROW) - 1).as_vec2() * cell;
        // The border gives the edges their normals.
        let samples: Vec<_> = (0..ROW * ROW)
            .map(|index| terrain.sample(place(index)))
            .collect();
        let corners = (0..ROW * ROW).map(|outer| {
            let index = (outer / ROW).clamp(1, CELLS + 1) * ROW + (outer % ROW).clamp(1, CELLS + 1);
            let round = [-1, 1, -ROW, ROW].map(|step| &samples[(index + step) as usize]);
            let mut corner = corner(terrain, place(index), &samples[index as usize], round, cell);
            // The border's own corners hang below the edge, as a skirt over the cracks between
            // tiles of different levels.
            corner.at.y -= cell * f32::from(index != outer);
            corner
        });
        let corners: Vec<_> = corners.collect();
        let squares = (1..=CELLS).flat_map(|z| (1..=CELLS).map(move |x| z * ROW + x));
        let water = squares.filter_map(|first| {
            let square = [0, ROW, ROW + 1, 1].map(|step| &corners[(first + step) as usize]);
            let wet = square.iter().find(|corner| corner.depth > 0.0)?;
            let surface = wet.at.y + wet.depth;
            Some(square.map(|corner| Corner {
                at: corner.at.with_y(surface),
                ..*corner
            }))
        });
        TileMesh {
            water: water.collect(),
            corners,
        }
    }
}

/// `round` is its neighbours to the west, east, north and south.
fn corner(terrain: &Terrain, at: Vec2, own: &Sample, round: [&Sample; 4], cell: f32) -> Corner {
    let gradient =
        |[west, east, north, south]: [f32; 4]| vec2(east - west, south - north) / (2.0 * cell);
    let mut slope = gradient(round.map(|sample| sample.height));
    let mut lee = Vec2::ZERO;
    let (fold, folds) = (own.dune.fold, round.map(|sample| sample.dune.fold));
    let rounding = terrain.desert.rounding() * (own.dune.height / 2.0).clamp(0.01, 1.0);
    // Across the meeting of two dunes the fold jumps, and says nothing of a brink.
    let is_near = own.dune.height > 0.0 && fold.abs() < rounding + 3.0 * cell;
    if is_near && folds.iter().all(|other| (other - fold).abs() < 1.2 * cell) {
        let across = gradient(folds);
        let near = ease(2.5 - (fold.abs() - rounding) / (across.length() * cell + 1e-3));
        let share = near * ease(own.dune.height / (0.25 * cell + 0.8));
        let cut = folds.map(|fold| -crate::noise::soft_min(-fold, 0.0, rounding));
        slope += gradient(cut) * share;
        lee = across * share;
    }
    let depth = own.shore.map_or(-1.0, |shore| match shore.may_be_wet() {
        true => shore.surface - own.height,
        false => -(shore.surface - own.height).abs().max(0.2),
    });
    Corner {
        at: vec3(at.x, own.height, at.y),
        normal: vec3(-slope.x, 1.0, -slope.y).normalize(),
        fold: fold.clamp(-4.0 * cell, 4.0 * cell),
        lee,
        soil: terrain.soil_of(at, own),
        depth,
        flow: own.shore.map_or(Vec2::ZERO, |shore| shore.flow),
    }
}

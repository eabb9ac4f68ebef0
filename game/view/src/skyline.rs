//! A map of how high the level stands round each place. `surface.wgsl` reads it to darken corners,
//! the feet of walls and the depths of pits, and to drown what stands in a pond, since WebGL2 has no pass that would.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use common::level::Kind;
use shapes::{Solid, SolidForm, Terrain};

use crate::{Stage, ViewSystems, look::Ambience, props::Props, shelter::Shelter};

/// Along each side of the map, which covers the level's square.
const CELLS: usize = 256;
/// How far, in metres, a wall darkens its foot and the yard round it.
const NEAR: f32 = 0.5;
const FAR: f32 = 2.5;
/// A hollow is a pit if it is narrower and deeper than this.
const PIT_WIDTH: f32 = 14.0;
const PIT_DEPTH: f32 = 2.5;
/// The height of the water where there is none.
const DRY: f32 = -1e4;
/// A beam higher than this over what is beneath it lets the sky in.
pub const HEADROOM: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, survey.in_set(ViewSystems::Pose));
}

/// Row by row, from the north-west.
#[derive(Clone)]
struct Heights {
    cell: f32,
    values: Vec<f32>,
}

impl Heights {
    fn of(size: f32, height: impl Fn(glam::Vec2) -> f32) -> Self {
        let cell = size / CELLS as f32;
        let values = (0..CELLS * CELLS)
            .map(|index| {
                height(glam::vec2(
                    middle(index % CELLS, cell),
                    middle(index / CELLS, cell),
                ))
            })
            .collect();
        Self { cell, values }
    }

    fn stack(&mut self, solid: &Solid) {
        let (bounds, cell) = (solid.bounds(), self.cell);
        let cells = |from: f32, to: f32| {
            let index = |at: f32| ((at / cell + CELLS as f32 / 2.0).round() as usize).min(CELLS);
            index(from)..index(to)
        };
        let (centre, unturn) = (solid.placement.at, solid.placement.rotation.inverse());
        for row in cells(bounds.min.z, bounds.max.z) {
            for column in cells(bounds.min.x, bounds.max.x) {
                let at = glam::vec3(middle(column, cell), centre.y, middle(row, cell));
                let height = &mut self.values[row * CELLS + column];
                if (unturn * (at - centre)).abs().cmple(solid.half).all()
                    && bounds.min.y < *height + HEADROOM
                {
                    *height = height.max(bounds.max.y);
                }
            }
        }
    }

    /// Puts `sum_up` of the heights within `reach` in place of each, along rows and then columns.
    fn filtered(&self, reach: f32, sum_up: impl Fn(&[f32]) -> f32) -> Self {
        let reach = (reach / self.cell).round() as usize;
        let transposed = |values: &[f32]| -> Vec<f32> {
            let near = |index: usize| {
                let (row, column) = (&values[index % CELLS * CELLS..], index / CELLS);
                sum_up(&row[column.saturating_sub(reach)..CELLS.min(column + reach + 1)])
            };
            (0..CELLS * CELLS).map(near).collect()
        };
        Self {
            cell: self.cell,
            values: transposed(&transposed(&self.values)),
        }
    }

    fn blurred(&self, reach: f32) -> Self {
        let mean = |near: &[f32]| near.iter().sum::<f32>() / near.len() as f32;
        self.filtered(reach, mean).filtered(reach, mean)
    }

    /// With each pit filled to its brim.
    fn brimmed(&self) -> Self {
        let reach = PIT_WIDTH / 2.0;
        let mut filled = self
            .filtered(reach, |near| near.iter().copied().fold(f32::MIN, f32::max))
            .filtered(reach, |near| near.iter().copied().fold(f32::MAX, f32::min));
        for (brim, &sand) in filled.values.iter_mut().zip(&self.values) {
            *brim = sand.lerp(*brim, (*brim - sand - PIT_DEPTH).clamp(0.0, 1.0));
        }
        filled
    }
}

fn middle(index: usize, cell: f32) -> f32 {
    (index as f32 + 0.5 - CELLS as f32 / 2.0) * cell
}

/// The part of the map that only a change to the ground makes stale.
struct Ground {
    /// The sand, or the water on it.
    sand: Heights,
    water: Heights,
    brim: Heights,
}

fn survey(
    stage: Res<Stage>,
    props: Res<Props>,
    mut ambience: ResMut<Ambience>,
    mut is_stale: Local<bool>,
    (mut ground, mut seen): (Local<Option<Ground>>, Local<Option<Terrain>>),
    mut images: ResMut<Assets<Image>>,
) -> Result {
    if stage.tomb().is_some() {
        (ambience.skyline, ambience.shelter, *is_stale) = (None, None, true);
        return Ok(());
    }
    let (terrain, size) = (stage.terrain(), stage.level().header().ground.size);
    let has_new_ground = (seen.replace(terrain.clone())).is_none_or(|old| !terrain.is_like(&old));
    ground.take_if(|_| has_new_ground);
    // It waits for a frame without changes, so as not to slow a drag.
    let is_changing = has_new_ground || props.is_changed();
    if !std::mem::replace(&mut *is_stale, is_changing) || is_changing {
        return Ok(());
    }
    let Ground { sand, water, brim } = ground.get_or_insert_with(|| {
        let water = Heights::of(size, |at| terrain.water(at).unwrap_or(DRY));
        let mut sand = Heights::of(size, |at| terrain.height(at.x, at.y));
        for (sand, water) in sand.values.iter_mut().zip(&water.values) {
            *sand = sand.max(*water);
        }
        Ground {
            brim: sand.brimmed(),
            sand,
            water,
        }
    });
    let mut built = sand.clone();
    let solids = fixed_solids(&stage, &props);
    solids.iter().for_each(|solid| built.stack(solid));
    let channels = [&built.blurred(NEAR), &built.blurred(FAR), &*brim, &*water];
    let texels = (0..CELLS * CELLS).map(|index| channels.map(|map| map.values[index]).into());
    ambience.skyline = Some(images.add(image(UVec2::splat(CELLS as u32), texels)?));
    ambience.shelter = match Shelter::of(terrain, &solids) {
        Some(shelter) => Some((
            shelter.area(),
            images.add(image(
                shelter.size,
                shelter.texels().map(|texel| texel.extend(1.0)),
            )?),
        )),
        None => None,
    };
    Ok(())
}

/// Those that never move, from the lowest up.
fn fixed_solids(stage: &Stage, props: &Props) -> Vec<Solid> {
    let mut solids: Vec<_> = stage
        .level()
        .items()
        .filter(|item| !matches!(item.kind, Kind::PushBlock(_)))
        .filter_map(|item| props.by_item.get(&item.id))
        .flat_map(|prop| {
            // Rock has its shade in its own colours.
            let counts =
                |solid: &&Solid| solid.bone == 0 && !matches!(solid.form, SolidForm::Wedge(_));
            let fixed = prop.kit.model.solids.iter().filter(counts);
            fixed.map(|solid| solid.placed(prop.placement))
        })
        .collect();
    solids.sort_by(|a, b| a.placement.at.y.total_cmp(&b.placement.at.y));
    solids
}

fn image(size: UVec2, texels: impl Iterator<Item = Vec4>) -> Result<Image> {
    let mut image = Image::new_fill(
        Extent3d {
            width: size.x,
            height: size.y,
            ..default()
        },
        TextureDimension::D2,
        &[0; 8],
        TextureFormat::Rgba16Float,
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::linear();
    for (texel, index) in texels.zip(0..) {
        image.set_color_at(
            index % size.x,
            index / size.x,
            LinearRgba::from_vec4(texel).into(),
        )?;
    }
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_trench_is_a_pit_and_a_shallow_one_is_not() {
        let middle_of_trench = |depth: f32| {
            let in_trench = |index| middle(index % CELLS, 0.5).abs() < 4.0;
            let values = (0..CELLS * CELLS)
                .map(|index| -depth * f32::from(in_trench(index)))
                .collect();
            Heights { cell: 0.5, values }.brimmed().values[CELLS / 2]
        };
        assert!(middle_of_trench(8.0).abs() < 0.01);
        assert!((middle_of_trench(2.0) + 2.0).abs() < 0.01);
    }
}

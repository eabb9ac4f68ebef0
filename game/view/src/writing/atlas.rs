//! The two pictures that shaders read signs from. Red is the distance from an edge, and green the
//! share of a pixel that is covered, which alone means anything in the smaller copies.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::Image,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use common::glyphs::{Field, Flow, Sign, Writing};
use glam::{Vec2, uvec2, vec2};

/// In pixels: the side of a square, and the farthest distance that is kept, as in `patterns.wgsl`.
pub const SQUARE: f32 = 100.0;
const REACH: f32 = 8.0;
const CELL: u32 = 128;
const CELLS_ACROSS: u32 = 16;
const SMALLER_COPIES: u32 = 5;
/// A column of a carved wall, in pixels and in metres.
const COLUMN: Vec2 = vec2(64.0, 2048.0);
const COLUMN_WIDTH: f32 = 0.3;
const WALL_TEXTS: [&str; 8] = [
    "@king",
    "@offering",
    "@hymn",
    "@filler",
    "@praise",
    "@khufu @hymn",
    "@curse",
    "@filler @king",
];

/// Where the top left of a sign is in [`of_signs`].
pub fn corner(sign: &Sign) -> Vec2 {
    let index = sign.index() as u32;
    (uvec2(index % CELLS_ACROSS, index / CELLS_ACROSS) * CELL + 12).as_vec2()
}

pub fn of_signs() -> Image {
    let rows = (Sign::all().len() as u32).div_ceil(CELLS_ACROSS);
    let mut field = Field::new(uvec2(CELLS_ACROSS, rows) * CELL, REACH);
    for sign in Sign::all() {
        field.draw(&sign.drawing, corner(sign), SQUARE);
    }
    image(&field)
}

/// Columns of text side by side, for the surface `Carved`.
pub fn of_wall() -> Image {
    let size = COLUMN * vec2(WALL_TEXTS.len() as f32, 1.0);
    let mut field = Field::new(size.as_uvec2(), REACH);
    let flow = Flow {
        columns: true,
        ..Flow::default()
    };
    let scale = COLUMN.x / COLUMN_WIDTH;
    for (index, text) in WALL_TEXTS.iter().enumerate() {
        let writing = Writing {
            repeats: true,
            ..Writing::of(text)
        };
        for mark in writing.fitted(COLUMN / scale, flow).marks {
            field.mark(&mark.placed(vec2(index as f32 * COLUMN.x, 0.0), scale));
        }
    }
    image(&field)
}

fn image(field: &Field) -> Image {
    let byte = |share: f32| (share * 255.0 + 0.5) as u8;
    let pixel = |far: &f32| [byte(0.5 + far / (2.0 * REACH)), byte(0.5 - far)];
    let mut pixels: Vec<_> = field.distances.iter().map(pixel).collect();
    let (mut start, mut width) = (0, field.size.x as usize);
    for _ in 0..SMALLER_COPIES {
        let end = pixels.len();
        for row in (start..end).step_by(2 * width) {
            for at in (row..row + width).step_by(2) {
                let four = [at, at + 1, at + width, at + width + 1].map(|at| pixels[at]);
                let sum = |channel: usize| -> u16 {
                    four.iter().map(|one| u16::from(one[channel])).sum()
                };
                pixels.push([0, 1].map(|channel| (sum(channel) / 4) as u8));
            }
        }
        (start, width) = (end, width / 2);
    }
    let size = Extent3d {
        width: field.size.x,
        height: field.size.y,
        depth_or_array_layers: 1,
    };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rg8Unorm, usage);
    image.data = Some(pixels.into_flattened());
    image.texture_descriptor.mip_level_count = SMALLER_COPIES + 1;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

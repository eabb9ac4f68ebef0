//! What he leaves in the sand: prints, dents, furrows, and tongues that run down slip faces. They
//! are one mesh that lies on the ground, and `tracks.wgsl` shapes each. The wind fills them in.

use std::collections::VecDeque;

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};
use glam::{Vec2, Vec3Swizzles};
use shapes::{Terrain, terrain::Soil};
use sim::{Material, TICK, World};

use crate::{
    Cue, Happening, ToShapes, ViewSystems,
    ground::{Layer, TRACKS, each, positioned},
};

/// A new one takes the place of the oldest.
const MOST_MARKS: usize = 400;
/// The seconds that a mark lasts in a calm, and in a storm.
const LIFE: (f32, f32) = (120.0, 7.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Trodden>()
        .add_systems(PostUpdate, draw.in_set(ViewSystems::Surround));
}

/// As in `tracks.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkForm {
    Print,
    Dent,
    Furrow,
    Tongue,
}

#[derive(Clone)]
pub struct Mark {
    pub form: MarkForm,
    pub at: Vec2,
    /// The way that it points, as east and south.
    pub way: Vec2,
    tick: u32,
    soil: Soil,
    /// Pairs of corners from its back to its front.
    corners: Vec<Corner>,
}

#[derive(Clone, Copy)]
struct Corner {
    at: glam::Vec3,
    normal: glam::Vec3,
    /// From -1 to 1, across and along.
    inside: Vec2,
}

/// From the oldest.
#[derive(Clone, Default)]
pub(crate) struct Tracks(pub VecDeque<Mark>);

impl Tracks {
    /// `feet` are those that have come down in this tick, and `cues` its others.
    pub fn step(&mut self, world: &World, feet: impl Iterator<Item = Vec3>, cues: &[Cue]) {
        let boy = world.boy();
        let facing = boy.front().xz();
        let prints = feet.map(|foot| (MarkForm::Print, foot, facing, Vec2::new(0.17, 0.24)));
        let others = cues.iter().filter_map(|cue| match cue.what {
            Happening::Landing(_) => Some((
                MarkForm::Dent,
                cue.at,
                facing,
                Vec2::splat(0.26 + 0.3 * cue.strength),
            )),
            Happening::Knock(_) => Some((MarkForm::Dent, cue.at, facing, Vec2::splat(0.16))),
            Happening::Skid(_) => {
                let way = boy.velocity.xz().normalize_or(facing);
                Some((MarkForm::Furrow, cue.at, way, Vec2::new(0.34, 0.5)))
            }
            _ => None,
        });
        let terrain = world.terrain();
        for (form, at, way, half) in prints.chain(others) {
            let at = at.to_shapes();
            let is_on_ground = (at.y - terrain.height(at.x, at.z)).abs() < 0.15;
            if !is_on_ground
                || world.material(at.with_y(terrain.height(at.x, at.z))) != Material::Sand
            {
                continue;
            }
            let (at, slip) = (at.xz() + way * 0.04, terrain.slip(at.xz()));
            if slip.length() > 0.2 {
                let half = Vec2::new(0.35 + half.x, 0.5 + 1.1 * slip.length());
                let down = slip.normalize();
                self.add(
                    world,
                    MarkForm::Tongue,
                    at + down * 0.85 * half.y,
                    down,
                    half,
                );
            }
            self.add(world, form, at, way, half);
        }
        let life = life(world);
        while (self.0.front()).is_some_and(|mark| (world.tick() - mark.tick) as f32 * TICK > life) {
            self.0.pop_front();
        }
    }

    fn add(&mut self, world: &World, form: MarkForm, at: Vec2, way: Vec2, half: Vec2) {
        let lengths = (half.y / 0.25).ceil() as u8;
        let insides = (0..=lengths).flat_map(|row| {
            [1.0, -1.0].map(|side| Vec2::new(side, 2.0 * f32::from(row) / f32::from(lengths) - 1.0))
        });
        let corners = insides.map(|inside| {
            let place = at + way.perp() * inside.x * half.x + way * inside.y * half.y;
            corner(world.terrain(), place, inside)
        });
        self.0.push_back(Mark {
            form,
            at,
            way,
            tick: world.tick(),
            soil: world.terrain().soil(at),
            corners: corners.collect(),
        });
        if self.0.len() > MOST_MARKS {
            self.0.pop_front();
        }
    }
}

fn life(world: &World) -> f32 {
    LIFE.0
        .lerp(LIFE.1, world.level().header().weather.air.strength().sqrt())
}

/// Its normal is as smooth as the drawn ground's.
fn corner(terrain: &Terrain, at: Vec2, inside: Vec2) -> Corner {
    let height = |off: Vec2| terrain.height(at.x + off.x, at.y + off.y);
    let fall = |way: Vec2| height(-way) - height(way);
    Corner {
        at: at.extend(height(Vec2::ZERO)).xzy(),
        normal: glam::vec3(fall(Vec2::X), 2.0, fall(Vec2::Y)).normalize(),
        inside,
    }
}

/// The tracks to draw in this frame.
#[derive(Resource, Default)]
pub(crate) struct Trodden(Option<Mesh>);

impl Trodden {
    pub fn follow(&mut self, tracks: &Tracks, world: &World, between: f32) {
        let (mut corners, mut indices) = (Vec::new(), Vec::new());
        for mark in &tracks.0 {
            let rows = (corners.len() as u16..)
                .step_by(2)
                .take(mark.corners.len() / 2 - 1);
            indices.extend(rows.flat_map(|first| [0, 2, 1, 1, 2, 3].map(|corner| first + corner)));
            corners.extend(mark.corners.iter().map(|corner| (mark, corner)));
        }
        let age = |mark: &Mark| ((world.tick() - mark.tick) as f32 + between) * TICK;
        let life = life(world);
        self.0 = (!corners.is_empty()).then(|| {
            positioned(&corners, indices, |(_, corner)| corner.at.to_array())
                .with_inserted_attribute(
                    Mesh::ATTRIBUTE_NORMAL,
                    each(&corners, |(_, corner)| corner.normal.to_array()),
                )
                .with_inserted_attribute(
                    Mesh::ATTRIBUTE_UV_0,
                    each(&corners, |(_, corner)| corner.inside.to_array()),
                )
                .with_inserted_attribute(
                    Mesh::ATTRIBUTE_UV_1,
                    each(&corners, |(mark, _)| mark.way.to_array()),
                )
                .with_inserted_attribute(
                    Mesh::ATTRIBUTE_TANGENT,
                    each(&corners, |(mark, _)| {
                        // What the wind cannot ripple holds the shape of a boot.
                        let crisp = (1.0 - 2.0 * mark.soil.ripples).max(0.0);
                        [
                            f32::from(mark.form as u8),
                            age(mark),
                            crisp,
                            (mark.tick % 251) as f32,
                        ]
                    }),
                )
                .with_inserted_attribute(
                    Mesh::ATTRIBUTE_COLOR,
                    each(&corners, |(mark, _)| {
                        let left = (3.0 * (1.0 - age(mark) / life)).clamp(0.0, 1.0);
                        mark.soil
                            .colour
                            .extend(mark.soil.give.sqrt() * left)
                            .to_array()
                    }),
                )
        });
    }
}

fn draw(
    mut commands: Commands,
    mut trodden: ResMut<Trodden>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut drawn: Local<Option<(Entity, Handle<Mesh>)>>,
    layer: Res<Layer<TRACKS>>,
) -> Result {
    if let Some(mesh) = trodden.0.take() {
        let (_, handle) = drawn.get_or_insert_with(|| {
            let handle = meshes.reserve_handle();
            let tracks = (
                layer.drawn(handle.clone()),
                NotShadowCaster,
                NoFrustumCulling,
            );
            (commands.spawn(tracks).id(), handle)
        });
        meshes.insert(&*handle, mesh)?;
    } else if let Some((entity, _)) = drawn.take() {
        commands.entity(entity).despawn();
    }
    Ok(())
}

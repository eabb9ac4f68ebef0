//! What gathers in a tomb: cobwebs, falling sand and heaps of it. A model's bone `gauze` is drawn
//! by `gauze.wgsl` instead of as a solid.

use std::collections::BTreeMap;

use bevy::{
    light::NotShadowCaster,
    prelude::*,
    render::render_resource::{AsBindGroup, ShaderType},
    shader::ShaderRef,
};
use common::{
    id::Id,
    level::{Item, Kind},
};
use sim::{Harm, Heap, TICK, Web, World};

use crate::{
    Stage, ToBevy, ViewSystems,
    look::{self, Daylight, Look, Surfaces},
    props::{self, Props},
    reload::shader,
};

/// As in `gauze.wgsl`.
const SAND: u32 = 4;
const UNHARMED: Vec4 = Vec4::NEG_ONE;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Gauze>::default())
        .init_resource::<Drift>()
        .add_systems(
            PostUpdate,
            (
                notice.before(props::build).in_set(ViewSystems::Build),
                (pile, weave.after(look::follow_weather))
                    .chain()
                    .in_set(ViewSystems::Surround),
            ),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Drift {
    /// The items on the stage that have any of this.
    items: BTreeMap<Id, Option<Handle<Gauze>>>,
    /// What play has made of them, if it was shown in this frame.
    played: Option<Played>,
}

#[derive(Default)]
struct Played {
    seconds: f32,
    webs: BTreeMap<Id, Web>,
    moving: Vec<Id>,
    heaps: Vec<Heap>,
}

impl Drift {
    pub fn follow(&mut self, earlier: &World, now: &World, between: f32) {
        let played = self.played.get_or_insert_default();
        played.seconds = (now.tick() as f32 + between) * TICK;
        played.webs.extend(now.webs().map(|(id, web)| (id, *web)));
        let moved = earlier
            .travels()
            .zip(now.travels())
            .filter(|(was, is)| was != is);
        played.moving.extend(moved.map(|((id, _), _)| id));
        played.heaps.extend(now.heaps());
    }
}

#[derive(ShaderType, Clone, Default)]
struct Weave {
    torn: Vec4,
    lit: Vec4,
    size: Vec2,
    seconds: f32,
    form: u32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct Gauze {
    #[uniform(0)]
    daylight: Daylight,
    #[uniform(1)]
    weave: Weave,
    #[texture(3)]
    #[sampler(4)]
    shelter: Option<Handle<Image>>,
}

impl Material for Gauze {
    fn fragment_shader() -> ShaderRef {
        shader("gauze").into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Premultiplied
    }

    fn enable_shadows() -> bool {
        false
    }
}

fn notice(stage: Res<Stage>, mut drift: ResMut<Drift>) {
    for &id in &stage.stale_items {
        match stage
            .level()
            .item(id)
            .filter(|item| stage.draws(item))
            .map(|item| &item.kind)
        {
            Some(Kind::Cobweb(_) | Kind::SandFall(_) | Kind::Sphinx(_)) => {
                drift.items.insert(id, None)
            }
            _ => drift.items.remove(&id),
        };
    }
}

fn weave(
    mut commands: Commands,
    mut drift: ResMut<Drift>,
    mut gauzes: ResMut<Assets<Gauze>>,
    (stage, props, look): (Res<Stage>, Res<Props>, Res<Look>),
    surfaces: Res<Assets<Surfaces>>,
) -> Result {
    let played = drift.played.take();
    let Surfaces {
        daylight, shelter, ..
    } = surfaces.get(&look.surfaces).cloned().unwrap_or_default();
    for (id, handle) in &mut drift.items {
        let piece = props.by_item.get(id).and_then(|prop| prop.piece("gauze"));
        let weave = stage
            .level()
            .item(*id)
            .and_then(|item| weave_of(item, played.as_ref()));
        let (Some(piece), Some(weave)) = (piece, weave) else {
            continue;
        };
        let handle = handle.get_or_insert_with(|| {
            let handle = gauzes.reserve_handle();
            let mut piece = commands.entity(piece);
            piece
                .remove::<MeshMaterial3d<Surfaces>>()
                .insert((MeshMaterial3d(handle.clone()), NotShadowCaster));
            handle
        });
        let (daylight, shelter) = (daylight.clone(), shelter.clone());
        gauzes.insert(
            &*handle,
            Gauze {
                daylight,
                weave,
                shelter,
            },
        )?;
    }
    Ok(())
}

fn weave_of(item: &Item, played: Option<&Played>) -> Option<Weave> {
    let seconds = played.map_or(0.0, |played| played.seconds);
    let aged = |harm: Option<Harm>| {
        harm.map_or(UNHARMED, |harm| {
            harm.at.to_bevy().extend(seconds - harm.tick as f32 * TICK)
        })
    };
    let web = played
        .and_then(|played| played.webs.get(&item.id))
        .copied()
        .unwrap_or_default();
    let (form, size, torn) = match &item.kind {
        Kind::Cobweb(cobweb) => (
            cobweb.web as u32,
            vec2(cobweb.width, cobweb.height),
            aged(web.torn),
        ),
        // A stream that has stopped is torn right through.
        Kind::SandFall(fall) => {
            let pours = played.is_none_or(|played| played.moving.contains(&item.id));
            (
                SAND,
                vec2(0.0, fall.height),
                if pours { UNHARMED } else { Vec4::ZERO },
            )
        }
        _ => return None,
    };
    Some(Weave {
        torn,
        lit: aged(web.lit),
        size,
        seconds,
        form,
    })
}

#[derive(Component)]
struct Pile;

fn pile(
    mut commands: Commands,
    mut piles: Query<(Entity, &mut Transform), With<Pile>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut cone: Local<Option<Handle<Mesh>>>,
    (stage, drift, look): (Res<Stage>, Res<Drift>, Res<Look>),
) {
    let at_rest = drift.items.keys().filter_map(|&id| {
        let item = stage.level().item(id)?;
        let Kind::Sphinx(sphinx) = &item.kind else {
            return None;
        };
        let (radius, height) = sphinx.heap();
        (height > 0.0).then(|| Heap {
            foot: stage.terrain().place(item).at,
            radius,
            height,
        })
    });
    let heaps =
        (drift.played.as_ref()).map_or_else(|| at_rest.collect(), |played| played.heaps.clone());
    let mut wanted = heaps.into_iter().map(|heap| {
        Transform::from_translation(heap.foot.to_bevy()).with_scale(vec3(
            heap.radius,
            heap.height,
            heap.radius,
        ))
    });
    for (entity, mut transform) in &mut piles {
        match wanted.next() {
            Some(place) => _ = transform.set_if_neq(place),
            None => commands.entity(entity).despawn(),
        }
    }
    for place in wanted {
        let model = || stage.models().recipes().named("heap").unwrap_or_default();
        let cone = cone.get_or_insert_with(|| meshes.add(model().mesh.to_bevy()));
        commands.spawn((Pile, look.drawn(cone.clone()), place));
    }
}

//! Contact sheets, for judging models and moves by eye.

mod charts;
mod desert;
mod keepers;
mod moves;
mod scenes;
mod statues;
mod strip;
mod tombs;
mod wardrobe;

use bevy::prelude::*;
use common::{
    id::Id,
    level::{Ground, Header, Item, Kind, Level, Weather},
};
use shapes::Models;
use sim::Input;
use view::{Cast, Costume, Eye, Performance, Pose, Puppets, Stage, ViewSystems};

pub use charts::CHARTS;
use desert::DESERT;
use moves::MOVES;
use scenes::SCENES;
use statues::STATUES;
use wardrobe::SHEETS;

/// Narrow, so that every figure in a row is seen from nearly the same side.
const LENS: f32 = 0.2;
/// The same from side to side, which is the limit in a long, low window.
const WIDEST_LENS: f32 = 0.5;

type Maker = fn() -> Sheet;

/// A row of things on flat sand.
#[derive(Resource, Default)]
pub struct Sheet {
    items: Vec<Item>,
    /// How far each of the first items has been worked.
    travels: Vec<f32>,
    poses: Vec<Pose>,
    /// Each moves its own items.
    performances: Vec<Performance>,
    cast: Vec<(Costume, Pose)>,
    /// The point to look at, and the width and height to fit in.
    middle: Vec3,
    size: Vec2,
    /// How much higher than usual the eye is, for each metre that it stands back.
    raised: f32,
    /// Keepers are drawn as silhouettes.
    is_black: bool,
    /// Is shown instead of all the rest.
    tour: Option<tombs::Tour>,
}

impl Sheet {
    /// A sheet of the wardrobe, a scene, a move, or a kind as files name it.
    pub fn named(name: &str) -> Result<Self, String> {
        if let tour @ Some(_) = tombs::Tour::named(name) {
            return Ok(Self { tour, ..default() });
        }
        let models = Models::default();
        let kinds: Vec<_> = Kind::all()
            .into_iter()
            .filter(|kind| models.recipes().solids(kind).is_some())
            .collect();
        if let Some(kind) = kinds
            .iter()
            .find(|kind| kind.about().key.eq_ignore_ascii_case(name))
        {
            return Ok(Self::of_kind(kind, &models));
        }
        if let Some((_, make)) = (SHEETS.iter().chain(SCENES).chain(STATUES).chain(DESERT))
            .find(|(listed, _)| *listed == name)
        {
            return Ok(make());
        }
        if let Some(found) = MOVES.iter().find(|listed| listed.name == name) {
            return Ok(Self::of_move(found));
        }
        if let Some(sheet) = keepers::sheet(name) {
            return Ok(sheet);
        }
        let names: Vec<_> = (SHEETS
            .iter()
            .chain(SCENES)
            .chain(STATUES)
            .chain(DESERT)
            .map(|(name, _)| *name))
        .chain(CHARTS.iter().map(|(name, _)| *name))
        .chain(MOVES.iter().map(|listed| listed.name))
        .chain(kinds.iter().map(|kind| kind.about().key))
        .collect();
        Err(format!(
            "there is no gallery \"{name}\"; try {}, {}, {}",
            names.join(", "),
            keepers::names(),
            tombs::names()
        ))
    }

    fn of_kind(kind: &Kind, models: &Models) -> Self {
        let bounds = models.bounds(kind);
        let apart = bounds.size().with_y(0.0).length() * 0.9 + 0.3;
        let items = [0.0, -40.0, 90.0, 160.0]
            .into_iter()
            .zip(0..)
            .map(|(turn, index)| item(kind.clone(), index, [index as f32 * apart, 0.0, 0.0], turn));
        let height = bounds.max.y.max(common::boy::HEIGHT);
        Self {
            items: items.collect(),
            travels: vec![0.0, 0.0, 0.0, 0.8],
            poses: vec![standing(-apart / 2.0 - 0.4, 0.3)],
            middle: vec3(1.5 * apart - 0.4, height / 2.0, 0.0),
            size: vec2(4.0 * apart + 1.2, 1.2 * height),
            ..default()
        }
    }

    pub fn plugin(mut self, app: &mut App) {
        if let Some(tour) = self.tour.take() {
            return tour.plugin(app);
        }
        let level = flat(self.items.iter().cloned());

        app.world_mut().resource_mut::<Stage>().begin_play(&level);
        if self.is_black {
            app.insert_resource(view::Silhouettes);
        }
        app.insert_resource(Cast(self.cast.clone()))
            .insert_resource(self)
            .add_systems(PostUpdate, (pose, frame).in_set(ViewSystems::Pose));
    }
}

fn pose(sheet: Res<Sheet>, mut puppets: Puppets) {
    for (item, travel) in sheet.items.iter().zip(&sheet.travels) {
        puppets.pose_item(item.id, None, *travel);
    }
    for performance in &sheet.performances {
        puppets.pose(performance);
    }
    puppets.show_boys(sheet.poses.iter().cloned());
}

fn frame(
    sheet: Res<Sheet>,
    window: Single<&Window>,
    eye: Single<(&mut Transform, &mut Projection), With<Eye>>,
) {
    let (mut transform, mut projection) = eye.into_inner();
    let height = sheet
        .size
        .y
        .max(sheet.size.x * window.height() / window.width());
    let fov = LENS.min(WIDEST_LENS * window.height() / window.width());
    *transform = Transform::from_translation(
        sheet.middle + vec3(0.0, 0.14 + sheet.raised, 1.0) * height / fov,
    )
    .looking_at(sheet.middle, Vec3::Y);
    if let Projection::Perspective(lens) = &mut *projection {
        lens.fov = fov;
    }
}

fn item(kind: Kind, index: u32, at: [f32; 3], turn: f32) -> Item {
    Item::new(Id::derived(&index.to_string()), kind).placed(at, turn)
}

fn flat(items: impl IntoIterator<Item = Item>) -> Level {
    let ground = Ground {
        dune_height: 0.0,
        ..default()
    };
    let weather = Weather {
        sun: -40.0,
        sun_height: 32.0,
        haze: 0.0,
        ..default()
    };
    Level::new(
        Header {
            ground,
            weather,
            ..default()
        },
        items,
    )
}

fn standing(x: f32, turn: f32) -> Pose {
    let mut performance = Performance::new(sim::World::new(&flat([])));
    (0..20).for_each(|_| performance.step(Input::default()));
    performance
        .pose()
        .placed(Transform::from_xyz(x, 0.0, 0.0).with_rotation(Quat::from_rotation_y(turn)))
}

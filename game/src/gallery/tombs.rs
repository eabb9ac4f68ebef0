//! Each kind of room and way in the shipped and some daily tombs, as the player's camera sees it when the bot gets
//! there. The right arrow key goes on to the next.

use std::sync::Arc;

use bevy::prelude::*;
use common::{
    document::Document,
    level::Kind,
    tomb::{Role, Shape, Tomb, View, daily::Day},
};
use shapes::{
    Bounds,
    tomb::{Air, Built, Floor, Look},
};
use view::{Eye, Performance, Puppets, Stage, ToBevy, ViewSystems};

use crate::orbit::Orbit;

const TOMBS: [&[u8]; 6] = [
    include_bytes!("../../../tombs/scribes-stair.tomb.ron"),
    include_bytes!("../../../tombs/drowned-gallery.tomb.ron"),
    include_bytes!("../../../tombs/rope-makers-house.tomb.ron"),
    include_bytes!("../../../tombs/serpents-mile.tomb.ron"),
    include_bytes!("../../../tombs/three-keepers.tomb.ron"),
    include_bytes!("../../../tombs/queens-wings.tomb.ron"),
];

#[derive(Clone, Copy)]
enum Sight {
    Room(Role),
    /// He is within a few steps of such air.
    Air(fn(&Air) -> bool),
    /// He is well into it.
    Inside(fn(&Air) -> bool),
    Item(fn(&Kind) -> bool),
    /// As an editor shows it.
    Whole,
}

const SIGHTS: [(&str, Sight); 21] = [
    ("court", Sight::Room(Role::Entrance)),
    ("corridor", Sight::Room(Role::Corridor)),
    ("antechamber", Sight::Room(Role::Antechamber)),
    ("hall", Sight::Room(Role::Hall)),
    ("gallery", Sight::Room(Role::Gallery)),
    ("well", Sight::Air(|air| is_hole(air, 2.5))),
    (
        "burial",
        Sight::Item(|kind| matches!(kind, Kind::Falcon(_))),
    ),
    ("pit", Sight::Air(|air| is_hole(air, 3.0))),
    ("trench", Sight::Air(|air| is_hole(air, 1.0))),
    ("loft", Sight::Air(|air| is_hole(air, 1.75))),
    ("crawl", Sight::Inside(|air| is_hole(air, 0.8))),
    ("crypt", Sight::Inside(|air| is_hole(air, 2.2))),
    (
        "piers",
        Sight::Air(|air| air.look != Look::Passage && is_high(air, 2.6)),
    ),
    ("door", Sight::Item(|kind| matches!(kind, Kind::Door(_)))),
    (
        "stairs",
        Sight::Item(|kind| matches!(kind, Kind::Stairs(_))),
    ),
    (
        "ladder",
        Sight::Item(|kind| matches!(kind, Kind::Ladder(_))),
    ),
    ("water", Sight::Item(|kind| matches!(kind, Kind::Tank(_)))),
    (
        "swing",
        Sight::Air(|air| air.floor == Floor::Between && is_high(air, 9.5)),
    ),
    (
        "sand",
        Sight::Air(|air| air.is_smooth && matches!(air.floor, Floor::Beside(_))),
    ),
    (
        "guardian",
        Sight::Item(|kind| matches!(kind, Kind::Guardian(_))),
    ),
    ("whole", Sight::Whole),
];

fn is_high(air: &Air, height: f32) -> bool {
    (air.bounds.size().y - height).abs() < 0.01
}

fn is_hole(air: &Air, height: f32) -> bool {
    air.look == Look::Rough && is_high(air, height)
}

impl Sight {
    fn is_seen(self, built: &Built, from: glam::Vec3) -> bool {
        let near = Bounds::centred(from + glam::Vec3::Y * 1.3, glam::vec3(0.7, 1.5, 0.7));
        match self {
            Self::Room(role) => built.air_at(from).is_some_and(|air| {
                air.look == Look::Room(role) && built.rooms[air.near].line[0].distance(from) > 4.0
            }),
            Self::Air(is_it) => {
                (built.air.iter()).any(|air| is_it(air) && air.bounds.overlaps(near))
            }
            Self::Item(is_it) => (built.level.items())
                .any(|item| is_it(&item.kind) && (item.at - from).with_y(0.0).length() < 2.2),
            Self::Inside(is_it) => [glam::Vec3::X, glam::Vec3::Z].into_iter().all(|way| {
                [way, -way]
                    .into_iter()
                    .all(|way| built.air_at(from + way * 0.6).is_some_and(is_it))
            }),
            Self::Whole => true,
        }
    }
}

#[derive(Resource)]
pub struct Tour {
    /// Each tomb that can be seen in this view, and how the bot plays it.
    runs: Vec<(Arc<Built>, Vec<sim::Input>)>,
    sight: usize,
    /// None until it has been found, and for a whole tomb.
    shown: Option<Performance>,
}

pub fn names() -> String {
    let sights = SIGHTS.map(|(name, _)| name).join("|");
    format!("tomb-[side-]{sights}")
}

impl Tour {
    pub fn named(name: &str) -> Option<Self> {
        let name = name.strip_prefix("tomb-")?;
        let (name, view) = match name.strip_prefix("side-") {
            Some(name) => (name, View::Side),
            None => (name, View::Walked),
        };
        let sight = SIGHTS.iter().position(|(listed, _)| *listed == name)?;
        let shipped = TOMBS.iter().filter_map(|file| Tomb::read(file).ok());
        let daily = (0..7).map(|day| Day(day).tomb(Shape::Axis));
        let runs = daily.chain(shipped).filter_map(|tomb| {
            let built = Arc::new(Built::of(&tomb, view).ok()?);
            let played = sim::bot::play(sim::World::in_tomb(built.clone()));
            Some((built, played.inputs))
        });
        Some(Self {
            runs: runs.collect(),
            sight,
            shown: None,
        })
    }

    pub fn plugin(self, app: &mut App) {
        app.insert_resource(self)
            .add_systems(Update, go_on)
            .add_systems(PostUpdate, pose.in_set(ViewSystems::Pose));
    }

    fn find(&self, sight: Sight) -> Option<Performance> {
        self.runs.iter().find_map(|(built, inputs)| {
            let mut world = sim::World::in_tomb(built.clone());
            let mut inputs = inputs.iter().copied();
            // The last steps are animated, so that he is caught in his stride.
            let mut ahead = world.clone();
            let ticks = inputs.clone().position(|input| {
                ahead.step(input);
                sight.is_seen(built, ahead.boy().at)
            })?;
            let unseen = ticks.saturating_sub(30);
            (inputs.by_ref().take(unseen)).for_each(|input| world.step(input));
            let mut performance = Performance::new(world);
            (inputs.take(ticks - unseen)).for_each(|input| performance.step(input));
            Some(performance)
        })
    }
}

fn go_on(
    keys: Res<ButtonInput<KeyCode>>,
    mut has_begun: Local<bool>,
    mut tour: ResMut<Tour>,
    mut stage: ResMut<Stage>,
    mut eye: Single<&mut Transform, With<Eye>>,
) {
    if keys.just_pressed(KeyCode::ArrowRight) {
        tour.sight = (tour.sight + 1) % SIGHTS.len();
    } else if std::mem::replace(&mut *has_begun, true) {
        return;
    }
    let sight = SIGHTS[tour.sight].1;
    tour.shown = tour.find(sight).filter(|_| !matches!(sight, Sight::Whole));
    if let Some(performance) = &tour.shown {
        stage.begin_world(performance.world());
        **eye = Orbit::behind(performance).transform();
    } else if let Some((built, _)) = tour.runs.last() {
        stage.end_play();
        stage.show_tomb(built);
        let all = Bounds::around(built.air.iter().map(|air| air.bounds.centre()));
        let (middle, above) = (all.centre().to_bevy(), f32::from(built.view != View::Side));
        let back = vec3(0.0, 0.1 + above, 1.0).normalize() * all.size().length() * 0.75;
        **eye = Transform::from_translation(middle + back).looking_at(middle, Vec3::Y);
    }
}

fn pose(tour: Res<Tour>, mut puppets: Puppets) {
    match &tour.shown {
        Some(performance) => puppets.pose(performance),
        None => puppets.show_boys([]),
    }
}

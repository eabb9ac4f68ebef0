//! The keepers' animators. Each follows one keeper's state, a tick at a time, and gives a [`Pose`]
//! of the bones of its kind's recipe. A kind with no animator stays a prop.

mod apophis;
mod ba;
mod drawing;
mod gaze;
mod glimmer;
mod jackal;
mod medjed;
mod mummy;
mod rigging;
mod stance;
mod statues;

use std::sync::Arc;

use bevy::prelude::*;
use common::level::{Item, Kind};
use shapes::Models;
use sim::{ApophisPhase, HunterPhase, Keeper, World};

use crate::{ToBevy, rig::Pose};
pub use drawing::Silhouettes;
pub(crate) use drawing::Troupe;
pub(crate) use glimmer::Glimmers;
use rigging::Rigging;
pub(crate) use statues::hovering;

/// Farther than this from the boy, a keeper is not animated.
const FAR: f32 = 80.0;
/// How long a dormant keeper's loose ends are given to come to rest.
const SETTLING_TICKS: u32 = 120;
/// Anything that moves farther in a tick has been put back.
const LEAP: f32 = 1.0;
/// The haze before the eyes of a mummy or a jackal that is awake.
const EYE_LIGHT: Vec4 = vec4(0.01, 0.085, 0.06, 0.0);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((drawing::plugin, glimmer::plugin));
}

#[derive(Clone)]
enum Animator {
    Mummy(Box<mummy::Mummy>),
    Jackal(Box<jackal::Jackal>),
    Apophis(Box<apophis::Apophis>),
    Medjed(Box<medjed::Medjed>),
    Ba(ba::Ba),
    Guardian(statues::Guardian),
    Sphinx(statues::Sphinx),
}

/// What an animator is given each tick, besides its keeper.
struct Scene<'a> {
    world: &'a World,
    item: &'a Item,
    rigging: &'a Rigging,
    /// Where the keeper is, and which way it faces.
    place: Transform,
    is_dormant: bool,
}

impl Animator {
    fn of(scene: &Scene) -> Option<Self> {
        Some(match &scene.item.kind {
            Kind::Mummy(it) => Self::Mummy(mummy::Mummy::new(it.breed, scene).into()),
            Kind::Jackal(_) => Self::Jackal(jackal::Jackal::new(scene).into()),
            Kind::Apophis(_) => Self::Apophis(default()),
            Kind::Medjed(_) => Self::Medjed(medjed::Medjed::new(scene).into()),
            Kind::Ba(_) => Self::Ba(default()),
            Kind::Guardian(_) => Self::Guardian(default()),
            Kind::Sphinx(_) => Self::Sphinx(default()),
            _ => return None,
        })
    }

    fn step(&mut self, keeper: &Keeper, scene: &Scene) -> Pose {
        match (self, keeper) {
            (Self::Mummy(own), Keeper::Hunter(it)) => own.step(it, scene),
            (Self::Jackal(own), Keeper::Hunter(it)) => own.step(it, scene),
            (Self::Apophis(own), Keeper::Apophis(it)) => own.step(it, scene),
            (Self::Medjed(own), Keeper::Medjed(it)) => own.step(it, scene),
            (Self::Ba(own), Keeper::Ba(it)) => own.step(it, scene),
            (Self::Guardian(own), Keeper::Guardian(it)) => own.step(it, scene),
            (Self::Sphinx(own), Keeper::Sphinx(it)) => own.step(it, scene),
            _ => scene.rigging.dormant(scene.place),
        }
    }

    fn planted_feet(&self) -> Vec<usize> {
        match self {
            Self::Mummy(own) => own.legs.planted(),
            Self::Jackal(own) => own.legs.planted(),
            Self::Medjed(own) => own.legs.planted(),
            _ => Vec::new(),
        }
    }
}

fn is_dormant(keeper: &Keeper) -> bool {
    match keeper {
        Keeper::Hunter(it) => it.phase.is == HunterPhase::Dormant,
        Keeper::Apophis(it) => it.phase.is == ApophisPhase::Resting,
        _ => false,
    }
}

/// One keeper in a [`crate::Performance`].
#[derive(Clone)]
pub struct Actor {
    rigging: Arc<Rigging>,
    animator: Animator,
    /// In the tick before, and in the latest. They are the same `Arc` while it is still.
    poses: [Arc<Pose>; 2],
    place: Transform,
    /// For how long it has been dormant.
    dormant_ticks: u32,
    is_far: bool,
}

fn place_of(item: &Item, keeper: &Keeper, world: &World) -> Transform {
    let walking = keeper.walker().map(sim::Walker::placement);
    (walking.unwrap_or_else(|| world.terrain().place(item))).to_bevy()
}

/// A serpent that is out lies on the ground behind its head, so it cannot be carried along.
fn is_far(keeper: &Keeper, place: Transform, world: &World) -> bool {
    place.translation.distance(world.boy().at.to_bevy()) > FAR
        && (is_dormant(keeper) || !matches!(keeper, Keeper::Apophis(_)))
}

impl Actor {
    /// None for a kind that has no animator.
    pub(crate) fn new(
        item: &Item,
        keeper: &Keeper,
        world: &World,
        models: &Models,
    ) -> Option<Self> {
        let rigging = Arc::new(Rigging::of(models.of(&item.kind)?));
        let place = place_of(item, keeper, world);
        let scene = Scene {
            world,
            item,
            rigging: &rigging,
            place,
            is_dormant: is_dormant(keeper),
        };
        let mut animator = Animator::of(&scene)?;
        let pose = Arc::new(animator.step(keeper, &scene));
        Some(Self {
            rigging,
            animator,
            poses: [pose.clone(), pose],
            place,
            dormant_ticks: u32::from(is_dormant(keeper)),
            is_far: is_far(keeper, place, world),
        })
    }

    pub(crate) fn step(&mut self, item: &Item, keeper: &Keeper, world: &World) {
        self.poses[0] = self.poses[1].clone();
        let was_up = self.dormant_ticks == 0;
        self.dormant_ticks = u32::from(is_dormant(keeper)) * self.dormant_ticks.saturating_add(1);
        let place = place_of(item, keeper, world);
        let was = std::mem::replace(&mut self.place, place);
        let is_put_back =
            (was_up && is_dormant(keeper)) || was.translation.distance(place.translation) > LEAP;
        let is_far = is_far(keeper, place, world);
        let was_far = std::mem::replace(&mut self.is_far, is_far);
        if is_far {
            self.dormant_ticks = self.dormant_ticks.min(1);
        } else if self.dormant_ticks > SETTLING_TICKS {
            return;
        }
        let scene = Scene {
            world,
            item,
            rigging: &self.rigging,
            place,
            is_dormant: is_dormant(keeper),
        };
        if is_put_back || (was_far && !is_far) {
            if let Some(afresh) = Animator::of(&scene) {
                self.animator = afresh;
            }
            self.poses.fill(self.animator.step(keeper, &scene).into());
        } else if !is_far {
            self.poses[1] = self.animator.step(keeper, &scene).into();
        } else if place != was {
            let turn = place.rotation * was.rotation.inverse();
            self.poses[1] = self.poses[1]
                .placed(place.with_rotation(turn.normalize()))
                .into();
        }
    }

    /// Dormant and far off, it is left to its prop.
    pub(crate) fn is_prop(&self) -> bool {
        self.is_far && self.dormant_ticks > 0
    }

    /// As it is drawn, `between` the tick before and the latest.
    pub fn pose(&self, between: f32) -> Arc<Pose> {
        let [earlier, now] = &self.poses;
        if Arc::ptr_eq(earlier, now) {
            now.clone()
        } else {
            earlier.blended(now, between).into()
        }
    }

    /// The bones of the feet that are bearing on the ground.
    pub fn planted_feet(&self) -> Vec<usize> {
        self.animator.planted_feet()
    }

    /// Adds whatever light it gives.
    pub(crate) fn shine(
        &self,
        item: &Item,
        keeper: &Keeper,
        world: &World,
        pose: &Pose,
        glimmers: &mut Glimmers,
    ) {
        match (keeper, &item.kind) {
            _ if self.is_far => {}
            (Keeper::Medjed(it), Kind::Medjed(settings)) => {
                let eyes = self
                    .rigging
                    .skeleton
                    .pair("eye")
                    .map(|eye| pose.bones[eye].translation);
                gaze::draw(it, settings, world, (pose.bones[0], eyes), glimmers);
            }
            (Keeper::Hunter(it), _) if it.is_up() => {
                let eyes = pose.bones[self.rigging.skeleton.bone("glow")].translation;
                glimmers.halos.push((eyes, 0.22, EYE_LIGHT));
            }
            _ if let Animator::Sphinx(own) = &self.animator => {
                own.shine(&self.rigging, pose, glimmers)
            }
            (Keeper::Ba(it), _) => ba::shine(it, pose, glimmers),
            _ => {}
        }
    }
}

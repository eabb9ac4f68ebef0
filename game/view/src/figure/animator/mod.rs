//! Turns what the boy is doing into a pose, a layer at a time: the gait, then a whole-body shape over
//! it, his look, his hands, the ragdoll, and what swings. Each layer eases in and out, so no pose snaps.

mod body;
mod climbing;
mod feats;
mod handling;
mod hands;
mod keys;
mod ledges;
mod limp;
mod posture;
mod ropes;
mod shaping;
mod swimming;
mod trimmings;
mod walking;

use std::sync::Arc;

use bevy::prelude::*;
use shapes::Models;
use sim::{Boy, Feat, TICK};

use super::RECIPE;
use crate::rig::{Pose, Skeleton, fade};
use body::{Body, RIGHT};
use handling::Handling;
use hands::Hand;
use ledges::Ledges;
use limp::Limp;
use shaping::Shaping;
use trimmings::{Looking, Trimmings};
use walking::{Walking, running};

/// In radians a tick. A knee or elbow whose target passes close by would otherwise flip.
const FASTEST_TURN: f32 = 0.68;

#[derive(Clone)]
pub struct Animator {
    body: Body,
    models: Arc<Models>,
    /// As he was in the last tick.
    boy: Boy,
    walking: Walking,

    /// From zero to one, as a sprint takes hold, and as he pulls his cap over his face.
    sprinting: f32,
    dozing: f32,
    shaping: Shaping,
    ledges: Ledges,
    looking: Looking,
    hands: [Hand; 2],
    handling: Handling,
    limp: Limp,
    trimmings: Trimmings,
    /// The last two poses, the latest last.
    earlier: Option<[Pose; 2]>,
}

impl Animator {
    pub fn new(world: &sim::World, models: Models) -> Self {
        let model = (models.recipes().bones(RECIPE)).expect("the boy's recipe is embedded");
        Self::standing(
            world.boy(),
            Body::new(Skeleton::of(&model)),
            Arc::new(models),
        )
    }

    fn standing(boy: &Boy, body: Body, models: Arc<Models>) -> Self {
        Self {
            walking: Walking::new(&body, boy),
            trimmings: Trimmings::new(&body),
            body,
            models,
            boy: boy.clone(),

            sprinting: 0.0,
            dozing: 0.0,
            shaping: default(),
            ledges: default(),
            looking: default(),
            hands: default(),
            handling: default(),
            limp: default(),
            earlier: None,
        }
    }

    /// Follows one tick of the world.
    pub fn step(&mut self, world: &sim::World) -> Pose {
        let boy = world.boy();
        if boy.restarts != self.boy.restarts {
            *self = Self::standing(boy, self.body.clone(), self.models.clone());
        }
        fade(&mut self.sprinting, boy.is_sprinting(), 0.4);
        self.walking.move_feet(world, &self.boy);
        let ledge = self.ledges.coming(world, &self.models);
        let (posture, walker) = (self.posture(world, ledge), self.walking.walker);

        let mut pose = self.walking.pose(&self.body, &posture);

        let lip = self.ledges.held_lip(world, &self.models);
        (self.shaping).apply(&mut pose, &self.body, boy, &walker, lip);

        let regard = self.regard(world, ledge);
        self.looking
            .apply(&mut pose, &self.body, world, &walker, regard);
        let ease = 0.25 + 0.55 * running(walker.velocity.length());
        let ease = if self.shaping.is_at_work() {
            0.12
        } else {
            ease
        };
        // The right goes first, since the left may take hold of what it carries.
        for side in [RIGHT, 0] {
            let ease = if side == RIGHT && boy.held.is_some() {
                1.0
            } else {
                ease
            };
            let grasp = self.grasp(world, &pose, side, ledge);
            self.hands[side].apply(&mut pose, &self.body, side, &walker, grasp, ease);
        }

        if let Some(earlier) = &self.earlier {
            self.limp.apply(&mut pose, &self.body, world, earlier);
            for limb in self.body.legs.into_iter().chain(self.body.arms) {
                (self.body.skeleton).restrain(&mut pose, &earlier[1], limb, FASTEST_TURN);
            }
        }
        if boy.is_limp() {
            self.shaping.lie(&pose, &self.body, &walker);
        }
        pose.held = self.handling.held(world, &self.models, &self.body, &pose);
        for (side, hand) in self.hands.iter().enumerate() {
            hand.curl_fingers(&mut pose, &self.body, side);
        }
        let is_dozing = matches!(boy.feat(), Some((Feat::Sleep, ticks)) if ticks as f32 * TICK > feats::CAP_DOWN);
        let tipped = fade(
            &mut self.dozing,
            is_dozing,
            if is_dozing { 0.5 } else { 0.25 },
        );
        (self.trimmings).apply(
            &mut pose,
            &self.body,
            &self.looking,
            self.sprinting > 0.5,
            tipped,
        );

        let last = self
            .earlier
            .take()
            .map_or_else(|| pose.clone(), |[_, last]| last);
        self.earlier = Some([last, pose.clone()]);
        self.boy.clone_from(boy);
        pose
    }

    pub fn models(&self) -> &Models {
        &self.models
    }

    pub fn planted_feet(&self) -> [bool; 2] {
        let is_walking = !self.shaping.is_at_work() && !self.limp.is_at_work();
        (self.walking.gait.feet).map(|foot| foot.is_planted() && is_walking)
    }

    /// Where his left foot, and his right, is or would be if it lay flat.
    pub fn feet(&self) -> [Vec3; 2] {
        self.walking.gait.feet.map(|foot| foot.at)
    }
}

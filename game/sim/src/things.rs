//! Loose things: what he picks up, throws and knocks about.

use std::f32::consts::TAU;

use common::{
    boy::{FASTEST_FALL, GRAVITY},
    level::Kind,
};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use shapes::{Placement, SolidForm};

use crate::{
    TICK,
    mover::Body,
    solids::{Owner, Space},
};

const BODY: Body = Body {
    form: SolidForm::Cylinder,
    rotation: Quat::IDENTITY,
    half_width: 0.1,
    height: 0.2,
    clearance: 0.08,
};
/// The share of its speed that it keeps in a bounce, and the slowest fall that bounces.
const BOUNCE: f32 = 0.3;
const LEAST_BOUNCE: f32 = 2.5;
const FRICTION: f32 = 14.0;
/// In water: the share of its speed that it loses in a second, by which it also sinks slowly.
const WATER_DRAG: f32 = 8.0;
/// In radians for each metre that it flies.
const TUMBLE: f32 = 1.3;

/// How a thing is held, which decides what the act button does with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grip {
    /// In one hand, to throw.
    Palm,
    /// Up before him, to light his way.
    Torch,
    /// In both hands, to swing.
    Haft,
    Hook,
}

impl Grip {
    /// None for what cannot be picked up.
    pub fn of(kind: &Kind) -> Option<Self> {
        match kind {
            Kind::Pebble(_)
            | Kind::Jar(_)
            | Kind::Pot(_)
            | Kind::Brush(_)
            | Kind::Lantern(_)
            | Kind::Basket(_)
            | Kind::Trowel(_)
            | Kind::Tape(_)
            | Kind::Sieve(_) => Some(Self::Palm),
            Kind::Torch(_) => Some(Self::Torch),
            Kind::Tool(_) => Some(Self::Haft),
            Kind::Hook(_) => Some(Self::Hook),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    /// Its underside. While it is held, roughly his hand.
    pub at: Vec3,
    pub velocity: Vec3,
    pub is_burning: bool,
    /// A table or a sphinx has it, and he cannot take it back.
    pub is_kept: bool,
    /// In radians: about the upright, and end over end.
    turn: f32,
    tumble: f32,
    /// What it lies on, and where that then was.
    rest: Option<(Owner, Vec3)>,
    /// Where it goes when he restarts without it.
    pub(crate) home: Vec3,
}

impl Thing {
    pub(crate) fn new(at: Vec3, turn: f32, is_burning: bool) -> Self {
        Self {
            at,
            velocity: Vec3::ZERO,
            is_burning,
            is_kept: false,
            turn,
            tumble: 0.0,
            rest: None,
            home: at,
        }
    }

    pub fn placement(&self) -> Placement {
        Placement {
            at: self.at,
            rotation: Quat::from_rotation_y(self.turn) * Quat::from_rotation_x(self.tumble),
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.rest.is_some() && self.velocity == Vec3::ZERO && self.tumble == 0.0
    }

    pub(crate) fn is_on_a_block(&self) -> bool {
        matches!(self.rest, Some((Owner::Block(_), _)))
    }

    /// Whether only something coming into it could move it.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_at_rest() && matches!(self.rest, Some((Owner::Ground, _)))
    }

    pub(crate) fn launch(&mut self, velocity: Vec3) {
        (self.velocity, self.rest) = (velocity, None);
    }

    pub(crate) fn go_home(&mut self) {
        (self.at, self.tumble) = (self.home, 0.0);
        self.launch(Vec3::ZERO);
    }

    pub(crate) fn keep_at(&mut self, at: Vec3) {
        *self = Self {
            is_kept: true,
            ..Self::new(at, self.turn, self.is_burning)
        };
    }

    /// Lets it go `out` from a point that is clear, or as far that way as there is room.
    pub(crate) fn release(&mut self, space: &Space, from: Vec3, out: Vec3, turn: f32) {
        (self.at, self.turn) = (from, turn);
        BODY.slide(space, &mut self.at, out);
        self.launch(Vec3::ZERO);
    }

    /// One tick of flying, sliding or lying.
    pub(crate) fn step(&mut self, space: &Space, bound: f32) {
        if let Some((owner, was)) = self.rest {
            self.at += space.offset(owner) - was;
        }
        // A block that is pushed onto it scoops it up.
        match space
            .deepest_overlap(&BODY.solid(self.at))
            .map(|hit| (hit.owner, hit.normal.y))
        {
            Some((Owner::Block(block), ..-0.5)) => self.at.y = space.blocks[block as usize].top().y,
            Some(_) => BODY.push_out(space, &mut self.at),
            None => {}
        }
        if space.water_depth(self.at) > BODY.height {
            self.velocity *= 1.0 - WATER_DRAG * TICK;
            self.is_burning = false;
        }
        for hit in BODY.slide(space, &mut self.at, self.velocity.with_y(0.0) * TICK) {
            self.velocity -= hit.normal * self.velocity.dot(hit.normal).min(0.0) * (1.0 + BOUNCE);
        }
        let limit = Vec3::splat(bound).with_y(f32::MAX);
        self.at = self.at.clamp(-limit, limit);

        self.velocity.y = (self.velocity.y - GRAVITY * TICK).max(-FASTEST_FALL);
        let reach = (-self.velocity.y * TICK).max(0.0) + self.rest.map_or(0.0, |_| BODY.clearance);
        let floor = BODY.floor(space, self.at, reach);
        self.rest = None;
        match floor {
            Some(floor) if self.velocity.y <= 0.0 => self.strike(space, floor.height, floor.owner),
            _ if BODY.rise(space, &mut self.at, self.velocity.y * TICK) => {
                self.at.y = self.at.y.max(space.terrain.height(self.at.x, self.at.z));
                let flown = self.velocity.with_y(0.0).length() * TICK;
                self.tumble = (self.tumble + TUMBLE * flown).rem_euclid(TAU);
            }
            // Wedged between slopes, it has as good as landed.
            _ if self.velocity.y < 0.0 => self.strike(space, self.at.y, Owner::Ground),
            _ => self.velocity.y = 0.0,
        }
    }

    fn strike(&mut self, space: &Space, height: f32, owner: Owner) {
        self.at.y = height;
        if -self.velocity.y > LEAST_BOUNCE {
            self.velocity *= Vec3::new(0.5, -BOUNCE, 0.5);
            return;
        }
        self.velocity = (self.velocity.with_y(0.0)).move_towards(Vec3::ZERO, FRICTION * TICK);
        let flat = (self.tumble / TAU).round() * TAU;
        self.tumble = (self.tumble + (flat - self.tumble).clamp(-0.35, 0.35)) % TAU;
        self.rest = Some((owner, space.offset(owner)));
    }
}

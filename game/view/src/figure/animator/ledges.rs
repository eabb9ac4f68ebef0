//! The ledge that he is flying at or hanging from, as it is drawn. A cornice stands out beyond the
//! solid that the simulation gives him to hold.

use std::sync::Arc;

use bevy::prelude::*;
use common::boy::{HIGHEST_CATCH, LOWEST_CATCH};
use shapes::Models;
use sim::{Activity, Climb, Ledge};

use crate::{ToBevy, ToShapes};

/// How far ahead he reaches for a ledge, and the farthest that one stands out.
const REACHES: [f32; 3] = [0.45, 0.8, 1.15];
const WIDEST_LIP: f32 = 0.6;

#[derive(Clone, Default)]
pub struct Ledges {
    /// With triangles, for the few things that he climbs.
    models: Arc<Models>,
    /// The last edge that was measured, and its lip.
    measured: Option<(Vec3, f32)>,
}

impl Ledges {
    /// The drawn edge of a ledge that he is about to catch.
    pub fn coming(&mut self, world: &sim::World, solids: &Models) -> Option<Vec3> {
        let boy = world.boy();
        if boy.is_standing() || boy.activity != Activity::Free {
            return None;
        }
        let highest = HIGHEST_CATCH + 0.14 * boy.velocity.y.max(0.0);
        let (middle, range) = (
            (highest + LOWEST_CATCH) / 2.0,
            (highest - LOWEST_CATCH) / 2.0,
        );
        let top = REACHES.into_iter().find_map(|reach| {
            let above = boy.at + boy.front() * reach;
            Some(above.with_y(world.floor_near(above + glam::Vec3::Y * middle, range)?))
        })?;
        let (from, to) = (boy.at.with_y(top.y - 0.06), top.with_y(top.y - 0.06));
        let share = world.clear_share(from, to, 0.01);
        let ledge = Ledge {
            edge: from.lerp(to, share).with_y(top.y),
            out: -boy.front(),
        };
        (share > 0.0 && share < 1.0)
            .then(|| (ledge.edge + ledge.out * self.lip(world, solids, ledge)).to_bevy())
    }

    /// How far what he holds stands out from its solid.
    pub fn held_lip(&mut self, world: &sim::World, solids: &Models) -> f32 {
        match world.boy().activity {
            Activity::Climbing {
                climb: Climb::Ladder { .. },
                ..
            } => 0.0,
            Activity::Climbing { ledge, .. } => self.lip(world, solids, ledge),
            _ => 0.0,
        }
    }

    fn lip(&mut self, world: &sim::World, solids: &Models, ledge: Ledge) -> f32 {
        let edge = ledge.edge.to_bevy();
        if let Some((_, lip)) = self.measured.filter(|(at, _)| at.distance(edge) < 0.5) {
            return lip;
        }
        let from = ledge.edge + ledge.out * WIDEST_LIP - glam::Vec3::Y * 0.04;
        let owners = world.level().items().filter(|item| {
            solids.of(&item.kind).is_some_and(|model| {
                let local = world
                    .terrain()
                    .place(item)
                    .inverse()
                    .point(edge.to_shapes());
                let near = |solid: &shapes::Solid| {
                    solid
                        .placement
                        .inverse()
                        .point(local)
                        .abs()
                        .cmplt(solid.half + 0.1)
                        .all()
                };
                model.solids.iter().any(near)
            })
        });
        let hits =
            owners.filter_map(|item| self.models.raycast(world.terrain(), item, from, -ledge.out));
        let lip = WIDEST_LIP - hits.fold(WIDEST_LIP, f32::min);
        self.measured = Some((edge, lip));
        lip
    }
}

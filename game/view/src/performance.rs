//! A world together with the animation that follows it, drawn between one tick and the next.

use bevy::{ecs::system::SystemParam, prelude::*};
use common::id::Id;
use shapes::{Models, Placement};
use sim::Input;

use crate::{
    effects::Effects,
    figure::{Animator, Body, Pose},
    props::Props,
};

#[derive(Clone)]
pub struct Performance {
    now: Moment,
    earlier: Moment,
    animator: Animator,
    /// How far the picture is from the tick before to the latest one, from 0 to 1.
    pub between: f32,
}

#[derive(Clone)]
struct Moment {
    world: sim::World,
    pose: Pose,
}

impl Performance {
    pub fn new(world: sim::World) -> Self {
        let mut animator = Animator::new(&world, Models::solids_only());
        let now = Moment {
            pose: animator.step(&world),
            world,
        };
        Self {
            earlier: now.clone(),
            now,
            animator,
            between: 1.0,
        }
    }

    pub fn step(&mut self, input: Input) {
        self.earlier.clone_from(&self.now);
        self.now.world.step(input);
        self.now.pose = self.animator.step(&self.now.world);
        if self.now.world.boy().restarts != self.earlier.world.boy().restarts {
            self.earlier.clone_from(&self.now);
        }
    }

    pub fn world(&self) -> &sim::World {
        &self.now.world
    }

    /// Where the boy's feet are drawn, which eases over steps.
    pub fn boy_at(&self) -> Vec3 {
        self.earlier
            .pose
            .root
            .lerp(self.now.pose.root, self.between)
    }

    /// Whether his left foot, and his right, is bearing on the ground.
    pub fn planted_feet(&self) -> [bool; 2] {
        self.animator.planted_feet()
    }

    /// The boy's pose as it is drawn.
    pub fn pose(&self) -> Pose {
        self.earlier.pose.blended(&self.now.pose, self.between)
    }
}

/// Moves what is on the stage to match a performance of its level.
#[derive(SystemParam)]
pub struct Puppets<'w, 's> {
    props: Res<'w, Props>,
    body: ResMut<'w, Body>,
    effects: ResMut<'w, Effects>,
    transforms: Query<'w, 's, &'static mut Transform, Without<Camera>>,
}

impl Puppets<'_, '_> {
    pub fn pose(&mut self, performance: &Performance) {
        let Performance {
            now,
            earlier,
            between,
            ..
        } = performance;
        let travels = (earlier.world.travels().zip(now.world.travels()))
            .map(|((id, from), (_, to))| (id, None, from.lerp(to, *between)));
        let blocks =
            (earlier.world.blocks().zip(now.world.blocks())).map(|((id, from), (_, to))| {
                (
                    id,
                    Some(Placement {
                        at: from.at.lerp(to.at, *between),
                        ..to
                    }),
                    0.0,
                )
            });
        for (id, placement, travel) in travels.chain(blocks) {
            self.pose_item(id, placement, travel);
        }
        self.effects.follow(performance);
        self.show_boys([performance.pose()]);
        self.body.stand_on(&now.world, performance.boy_at());
    }

    /// Moves an item's bones by `travel`, and the whole of it to `placement` if one is given.
    pub fn pose_item(&mut self, id: Id, placement: Option<Placement>, travel: f32) {
        let Some(prop) = self.props.by_item.get(&id) else {
            return;
        };
        let placement = placement.unwrap_or(prop.placement);
        self.effects
            .move_flame(id, &prop.kit.model, placement, travel);
        for (entity, posed) in prop.posed(placement, travel) {
            if let Ok(mut transform) = self.transforms.get_mut(entity) {
                transform.set_if_neq(posed);
            }
        }
    }

    /// Draws the boy once in each pose.
    pub fn show_boys(&mut self, poses: impl IntoIterator<Item = Pose>) {
        self.body.poses = poses.into_iter().collect();
    }
}

//! A world together with the animation that follows it, drawn between one tick and the next.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};
use common::{id::Id, level::Item};
use shapes::{Models, Placement};
use sim::{Input, Keeper};

use crate::{
    Cue, ToBevy, ToShapes,
    cords::{Cord, Cords},
    cues::{self, Change},
    effects::Effects,
    figure::{Animator, Body, Pose},
    keepers::{Actor, Glimmers, Troupe, hovering},
    props::Props,
    sound::Heard,
    tracks::{Mark, Tracks, Trodden},
};

/// How many ticks a cue is kept for.
const CUE_TICKS: u32 = 180;

#[derive(Clone)]
pub struct Performance {
    now: Moment,
    earlier: Moment,
    animator: Animator,
    /// One for each of the world's keepers, if it is animated.
    actors: Vec<Option<Actor>>,
    cues: VecDeque<Cue>,
    tracks: Tracks,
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
        let actors = (world.keepers())
            .map(|(item, keeper)| Actor::new(item, keeper, &world, animator.models()))
            .collect();
        let now = Moment {
            pose: animator.step(&world),
            world,
        };
        Self {
            earlier: now.clone(),
            now,
            animator,
            actors,
            cues: VecDeque::new(),
            tracks: Tracks::default(),
            between: 1.0,
        }
    }

    pub fn step(&mut self, input: Input) {
        self.earlier.clone_from(&self.now);
        self.now.world.step(input);
        let planted = self.planted_feet();
        self.now.pose = self.animator.step(&self.now.world);
        for ((item, keeper), actor) in self.now.world.keepers().zip(&mut self.actors) {
            if let Some(actor) = actor {
                actor.step(item, keeper, &self.now.world);
            }
        }
        self.note_cues(planted);
        if self.now.world.boy().restarts != self.earlier.world.boy().restarts {
            self.earlier.clone_from(&self.now);
        }
    }

    fn note_cues(&mut self, were_planted: [bool; 2]) {
        let (feet, are_planted) = (self.animator.feet(), self.planted_feet());
        let steps = (0..2).filter(|&side| are_planted[side] && !were_planted[side]);
        let change = Change {
            before: &self.earlier.world,
            now: &self.now.world,
            cues: Vec::new(),
        };
        let cues = change.read(steps.clone().count());
        self.tracks
            .step(&self.now.world, steps.map(|side| feet[side]), &cues);
        self.cues.extend(cues);
        self.cues
            .retain(|cue| cue.tick + CUE_TICKS > self.now.world.tick());
    }

    /// What has happened in the last three seconds, the oldest first.
    pub fn cues(&self) -> impl Iterator<Item = &Cue> {
        self.cues.iter()
    }

    /// What he has left in the sand, the oldest first.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.tracks.0.iter()
    }

    pub fn world(&self) -> &sim::World {
        &self.now.world
    }

    /// The keepers that are animated.
    pub fn actors(&self) -> impl Iterator<Item = (&Item, &Keeper, &Actor)> {
        let all = self.now.world.keepers().zip(&self.actors);
        all.filter_map(|((item, keeper), actor)| Some((item, keeper, actor.as_ref()?)))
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

    /// What he is holding, and where it is drawn: at a travel of one, with its bone `grip` in his fist.
    pub fn held(&self) -> Option<(Id, Placement)> {
        let (item, grip) = (self.world().held()?, self.pose().held?);
        let model = self.animator.models().of(&item.kind)?;
        let rotation = glam::Quat::from_array(grip.rotation.to_array());
        let at = grip.translation.to_shapes() - rotation * model.bones[model.bone("grip")?].at;
        Some((item.id, Placement { at, rotation }))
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
    cords: ResMut<'w, Cords>,
    heard: ResMut<'w, Heard>,
    troupe: ResMut<'w, Troupe>,
    glimmers: ResMut<'w, Glimmers>,
    silhouettes: Option<Res<'w, crate::Silhouettes>>,
    drift: ResMut<'w, crate::drift::Drift>,
    trodden: ResMut<'w, Trodden>,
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
            let hover = || {
                let ticks = earlier.world.tick() as f32
                    + between * f32::from(earlier.world.tick() != now.world.tick());
                let hover = hovering(&now.world.level().item(id)?.kind, ticks)?;
                Some(self.props.by_item.get(&id)?.placement * hover)
            };
            self.pose_item(id, placement.or_else(hover), travel);
        }
        self.effects.follow(performance);
        for (id, _) in now
            .world
            .travels()
            .filter(|(id, _)| now.world.is_taken(*id))
        {
            self.hide(id, "prize");
        }
        self.pose_things(performance);
        if let Some((id, placement)) = performance.held() {
            self.pose_item(id, Some(placement), 1.0);
        }
        self.pose_cords(performance);
        for (item, keeper, actor) in performance.actors().filter(|(.., actor)| !actor.is_prop()) {
            let pose = actor.pose(*between);
            actor.shine(item, keeper, &now.world, &pose, &mut self.glimmers);
            // A skinned figure could not carry the sphinx's writing.
            if matches!(keeper, Keeper::Sphinx(_)) && self.silhouettes.is_none() {
                self.pose_bones(item.id, &pose);
            } else {
                self.troupe.0.insert(item.id, pose);
            }
        }
        self.listen(performance);
        self.drift.follow(&earlier.world, &now.world, *between);
        self.trodden
            .follow(&performance.tracks, &now.world, *between);

        self.show_boys([performance.pose()]);
        self.body.stand_on(&now.world, performance.boy_at());
    }

    /// Those that are not in his hand.
    fn pose_things(
        &mut self,
        Performance {
            now,
            earlier,
            between,
            ..
        }: &Performance,
    ) {
        let held = now.world.held().map(|item| item.id);
        for ((item, was), (_, thing)) in earlier.world.things().zip(now.world.things()) {
            let (from, to) = (was.placement(), thing.placement());
            let placement = Placement {
                at: from.at.lerp(to.at, *between),
                rotation: from.rotation.slerp(to.rotation, *between),
            };
            if held != Some(item.id) {
                self.pose_item(item.id, Some(placement), 0.0);
            }
        }
    }

    fn pose_cords(&mut self, performance: &Performance) {
        let Performance {
            now,
            earlier,
            between,
            ..
        } = performance;
        for ((id, was), (_, rope)) in earlier.world.ropes().zip(now.world.ropes()) {
            let points = was.points.into_iter().zip(rope.points);
            self.cords
                .0
                .push(Cord::rope(points.map(|(from, to)| from.lerp(to, *between))));
            self.hide(id, "cord");
        }
        let (was, boy) = (earlier.world.boy(), now.world.boy());
        let Some((hook, to)) = now.world.held().zip(boy.hook_at) else {
            return;
        };
        let at = was.hook_at.unwrap_or(to).lerp(to, *between);
        let fist = performance.pose().held;
        let hands = fist.map_or(boy.hand(), |fist| fist.translation.to_shapes());
        let sag = if boy.swing().is_some() { 0.0 } else { 0.06 };
        // Its claws lead, and its ring is where the line ends.
        let way = (at - hands).normalize_or(glam::Vec3::Y);
        let rotation = glam::Quat::from_rotation_arc(glam::Vec3::Z, way);
        let placement = Placement { at, rotation } * Placement::at(glam::vec3(0.0, -0.07, -0.1));
        self.pose_item(hook.id, Some(placement), 0.0);
        self.hide(hook.id, "coil");
        self.cords.0.push(Cord::line(hands, at - way * 0.25, sag));
    }

    fn listen(&mut self, performance: &Performance) {
        let world = performance.world();
        let since = std::mem::replace(&mut self.heard.tick, world.tick());
        self.heard.from = world.boy().at.to_bevy();
        self.heard.new = performance
            .cues()
            .filter(|cue| cue.tick > since)
            .copied()
            .collect();
        self.heard.ongoing = cues::ongoing(&performance.earlier.world, world);
    }

    /// Until the item is next posed.
    fn hide(&mut self, id: Id, bone: &str) {
        let piece = self
            .props
            .by_item
            .get(&id)
            .and_then(|prop| prop.piece(bone));
        if let Some(mut transform) = piece.and_then(|piece| self.transforms.get_mut(piece).ok()) {
            transform.scale = Vec3::splat(1e-4);
        }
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

    fn pose_bones(&mut self, id: Id, pose: &Pose) {
        let prop = self.props.by_item.get(&id);
        for (entity, posed) in prop.into_iter().flat_map(|prop| prop.following(pose)) {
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

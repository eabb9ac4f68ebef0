//! How each step of the rules is made in a built tomb.

use common::tomb::{
    bits::has,
    plan::{SwitchKind, WayKind},
    rules::Step,
};
use glam::{Vec3, Vec3Swizzles};
use shapes::tomb::{Built, Floor, Lane};

use super::{Failed, Pilot};
use crate::{Input, Offer, World};

/// From the middle of a block to where he stands to push it.
const PUSHING_FROM: f32 = 0.9;

impl Pilot {
    /// Makes one step, and no other that moves a thing.
    pub(super) fn make(&mut self, step: Step) -> Result<(), Failed> {
        let built = self.world.tomb().ok_or(Failed::Balked)?.clone();
        let (plan, position) = (
            &built.compiled.plan,
            self.world.run().ok_or(Failed::Balked)?.position,
        );
        let wanted = position.after(plan, step).ok_or(Failed::Balked)?;
        let place = self.world.place_of(step).ok_or(Failed::Balked)?;
        // Now and then it waits long enough for a mummy to go back to its place.
        let pause = if self.whim(5) == 1 {
            600
        } else {
            self.whim(3) * self.whim(40)
        };
        (0..pause).try_for_each(|_| self.play(Input::default()))?;
        match step {
            Step::Go { way } => self.cross(&built, way, place)?,
            Step::Push { thing, .. } => {
                let lane = built
                    .lanes
                    .iter()
                    .find(|lane| lane.block == built.compiled.things[thing]);
                let goes_on = position.room() == plan.things[thing].room;
                self.push(&built, lane.ok_or(Failed::Balked)?, goes_on, |world| {
                    let room = built.room_at(world.boy().at);
                    world
                        .run()
                        .is_some_and(|run| run.position.place(thing) == wanted.place(thing))
                        && room == Some(wanted.room())
                })?;
            }
            Step::Take { thing } => self.take(&built, thing)?,
            Step::Put => {
                let [from, to] = built.rooms[position.room()].line;
                let is_fit = built
                    .air_at(place)
                    .is_some_and(|air| air.floor == Floor::Of(position.room()));
                if self.whims.is_some() || !is_fit {
                    let spot = [to, from.move_towards(to, 0.6)][self.whim(2)];
                    self.walk(&built, spot, 0.3)?;
                }
                self.put_down()?;
            }
            Step::Do { switch } => self.work(&built, switch)?,
            Step::Guess { .. } => return Err(Failed::Balked),
        }
        let now = self.world.run().ok_or(Failed::Balked)?.position;
        let is_as_wanted = |thing: usize| now.place(thing) == wanted.place(thing);
        let is_made = now.room() == wanted.room() && now.done() & wanted.done() == wanted.done();
        // Giving a thing a little early does no harm, and the solver is asked again.
        let is_near_enough = (0..plan.things.len()).all(is_as_wanted) || self.whim(4) == 1;
        (is_made && is_near_enough)
            .then_some(())
            .ok_or(Failed::Balked)
    }

    /// Within the room that he is in, by its line.
    fn walk(&mut self, built: &Built, to: Vec3, within: f32) -> Result<(), Failed> {
        let room = built.rooms[self.world.run().map_or(0, |run| run.position.room())];
        let from = self.world.boy().at;
        let (on, off) = (room.nearest(from), room.nearest(to));
        let is_beside = on.distance(off) < 1.5
            && self
                .world
                .clear_share(from + Vec3::Y * 0.6, to + Vec3::Y * 0.6, 0.25)
                == 1.0;
        if !is_beside {
            if on.distance(from) > 0.6 && self.is_floor(on) {
                self.go_to(on, 0.55)?;
            }
            if off.distance(to) < 0.3 {
                return self
                    .follow([on, to], within, false)
                    .or_else(|_| self.go_to(to, within));
            } else if self.is_floor(off) {
                let is_hurried = self.whim(2) == 0;
                self.follow([on, off], 0.55, is_hurried)
                    .or_else(|_| self.go_to(off, 0.55))?;
            }
        }
        self.go_to(to, within)
    }

    fn is_floor(&self, point: Vec3) -> bool {
        self.world.floor_near(point, 0.4).is_some()
            && self.world.has_room(point + Vec3::Y * 0.6, 0.25)
    }

    fn cross(&mut self, built: &Built, way: usize, mouth: Vec3) -> Result<(), Failed> {
        let [a, b] = built.ways[way].ends;
        let beyond = if mouth == a { b } else { a };
        let kind = built.compiled.plan.ways[way].kind;
        let (from, along) = (
            self.world.boy().at,
            (beyond - mouth).with_y(0.0).normalize_or_zero(),
        );
        let is_in_it = (from - mouth).dot(along) > -0.3
            && (from - mouth).reject_from(along).with_y(0.0).length() < 1.0
            && kind != WayKind::Ledge;
        if !is_in_it {
            let within = if kind == WayKind::Ledge { 0.3 } else { 1.3 };
            self.walk(built, mouth, within)?;
        }
        if kind == WayKind::Pit {
            self.swing_over(beyond, along)?;
        }
        let within = if kind == WayKind::Ledge { 0.3 } else { 0.9 };
        self.follow([mouth, beyond], within, kind != WayKind::Ledge)
    }

    /// Runs up, throws the hook, and leaps off as the swing rises.
    fn swing_over(&mut self, beyond: Vec3, along: Vec3) -> Result<(), Failed> {
        let onward = move |_: &World| Input::towards(along.xz());
        let throws_at = 3.9 + 0.2 * self.whim(5) as f32;
        let ahead = move |world: &World, point: Vec3| (point - world.boy().at).dot(along);
        self.until(12.0, onward, |world| {
            world
                .hook_target()
                .is_some_and(|ring| ahead(world, ring) < throws_at)
        })?;
        self.play(Input {
            act: true,
            ..Input::default()
        })?;
        self.until(
            2.0,
            |_| Input::default(),
            |world| world.boy().swing().is_some(),
        )?;
        let leaps_at = 1.9 - 0.2 * self.whim(5) as f32;
        let pump = move |world: &World| {
            Input::towards(along.xz() * world.boy().velocity.dot(along).signum())
        };
        self.until(12.0, pump, |world| {
            world
                .boy()
                .swing()
                .is_none_or(|swing| ahead(world, swing.anchor) < -leaps_at)
        })?;
        self.until(
            3.0,
            |_| Input {
                jump: true,
                ..Input::towards(along.xz())
            },
            |world| world.boy().is_standing(),
        )?;
        (ahead(&self.world, beyond) < 6.0)
            .then_some(())
            .ok_or(Failed::Balked)
    }

    fn take(&mut self, built: &Built, thing: usize) -> Result<(), Failed> {
        // Things may lie in a pile, so it picks up whatever comes first and carries that clear.
        for _ in 0..4 {
            let at = self
                .world
                .place_of(Step::Take { thing })
                .ok_or(Failed::Balked)?;
            // A block may have scooped it up on the way.
            if self.walk(built, at, 0.12).is_err() && self.world.within_reach().is_none() {
                continue;
            }
            self.until(
                2.0,
                |_| Input::default(),
                |world| matches!(world.offer(false), Some(Offer::Do(_))),
            )?;
            self.play(Input {
                act: true,
                ..Input::default()
            })?;
            self.until(
                1.0,
                |_| Input::default(),
                |world| world.boy().deed().is_none(),
            )?;
            if self
                .world
                .held()
                .is_none_or(|held| held.id == built.compiled.things[thing])
            {
                return Ok(());
            }
            let [from, to] =
                built.rooms[self.world.run().map_or(0, |run| run.position.room())].line;
            let clear = if at.distance(from) < at.distance(to) {
                to
            } else {
                from
            };
            self.walk(built, at.move_towards(clear, 1.0), 0.2)?;
            self.put_down()?;
        }
        Err(Failed::Balked)
    }

    fn put_down(&mut self) -> Result<(), Failed> {
        let is_still =
            |world: &World| world.boy().velocity == Vec3::ZERO && world.offer(true).is_some();
        self.until(3.0, |_| Input::default(), is_still)?;
        self.play(Input {
            duck: true,
            act: true,
            ..Input::default()
        })?;
        self.until(
            2.0,
            |_| Input::default(),
            |world| world.boy().deed().is_none() && world.held().is_none(),
        )
    }

    fn push(
        &mut self,
        built: &Built,
        lane: &Lane,
        goes_on: bool,
        is_done: impl Fn(&World) -> bool,
    ) -> Result<(), Failed> {
        let way = lane.way() * if goes_on { 1.0 } else { -1.0 };
        let block = self
            .world
            .blocks()
            .find(|(id, _)| *id == lane.block)
            .ok_or(Failed::Balked)?
            .1
            .at;
        let behind = block - way * PUSHING_FROM;
        let offset = behind - self.world.boy().at;
        if offset.length() > 0.5 || offset.reject_from(way).length() > 0.2 {
            self.walk(built, behind, 0.15)?;
        }
        self.until(60.0, |_| Input::towards(way.xz() * 0.5), is_done)
    }

    fn work(&mut self, built: &Built, switch: usize) -> Result<(), Failed> {
        let control = built.switches[switch];
        let is_done = |world: &World| {
            world
                .run()
                .is_some_and(|run| has(run.position.done(), switch))
        };
        if let Some(lane) = control.lane {
            return self.push(built, &built.lanes[lane], true, is_done);
        }
        self.walk(built, control.stand, 0.15)?;
        let kind = built.compiled.plan.switches[switch].kind;
        let item = self
            .world
            .level()
            .item(control.item)
            .map_or(control.stand, |item| item.at);
        if kind.uses_up() {
            // It faces what it gives to, unless it is kept to a line.
            let face = Input::towards((item - control.stand).xz().normalize_or_zero() * 0.06);
            (0..20).try_for_each(|_| self.play(face))?;
            self.put_down()?;
        } else if matches!(kind, SwitchKind::Guardian { .. }) && !is_done(&self.world) {
            // He had stepped back from its question, and must come to the threshold afresh.
            let room = built.rooms[built.compiled.plan.switches[switch].room];
            self.head_for(control.stand.move_towards(room.line[1], 1.2), 0.2, false)?;
            self.head_for(control.stand, 0.15, false)?;
        }
        self.until(2.0, |_| Input::default(), is_done)
    }
}

//! Keeps a played tomb to the rules that the solver proved. The world holds a position of the
//! board game, and changes it only by steps of those rules.

use std::sync::Arc;

use common::{
    id::Id,
    level::kind::PushBlock,
    number::ticks,
    tomb::{
        View,
        bits::{Bits, bit, has},
        plan::{Plan, SwitchKind},
        rules::{Place as Whereabouts, Position, Step},
    },
};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use shapes::tomb::{Built, Floor};

use super::{Place, World, layout::Layout};
use crate::{Input, Mishap, Thing, bearing};

/// How far above its room's floor, and from the line of a side view, a thing may lie.
const HIGHEST_REST: f32 = 0.33;
const WIDEST_REST: f32 = 0.7;

/// One go at a tomb.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub position: Position,
    /// From his first step until he is out with the falcon.
    pub ticks: u32,
    /// Stuck counts as one.
    pub deaths: u32,
    /// The rooms that he has stood in.
    pub found: Bits,
    pub is_finished: bool,
    /// Ticks since he last found a room, did a switch, moved a thing or had a hint.
    pub idle: u32,
    /// How often the stone let him into a room that the rules do not. He was put back.
    pub trespasses: u32,
    /// What the Ba is showing him.
    #[serde(skip)]
    pub hint: Option<Step>,
    /// Those made in the last tick.
    #[serde(skip)]
    pub steps: Vec<Step>,
}

/// What of a tomb's layout the referee looks up.
pub(super) struct Tomb {
    pub built: Arc<Built>,
    /// For each of the plan's things: its index among the world's things, or among its blocks.
    pub bodies: Vec<usize>,
}

/// Says which switches and things are out of bounds, because he is not in their room.
pub(super) struct Bars(Option<(Arc<Built>, Position)>);

impl Bars {
    pub fn forbid(&self, id: Id) -> bool {
        let Some((built, position)) = &self.0 else {
            return false;
        };
        let (compiled, here) = (&built.compiled, position.room());
        let switch = compiled.switches.iter().position(|&switch| switch == id);
        let thing = || compiled.things.iter().position(|&thing| thing == id);
        switch.is_some_and(|switch| {
            compiled.plan.switches[switch].room != here && !has(position.done(), switch)
        }) || thing().is_some_and(|thing| position.room_of(thing) != Some(here))
    }
}

impl Run {
    pub(super) fn at(position: Position) -> Self {
        Self {
            position,
            ticks: 0,
            deaths: 0,
            found: bit(position.room()),
            is_finished: false,
            idle: 0,
            trespasses: 0,
            hint: None,
            steps: Vec::new(),
        }
    }

    /// Makes all of `steps`, or none if the rules forbid one.
    fn make(&mut self, plan: &Plan, steps: &[Step]) -> bool {
        let Some(position) = self.position.after_all(plan, steps) else {
            return false;
        };
        let is_news = !has(self.found, position.room())
            || steps.iter().any(|step| !matches!(step, Step::Go { .. }));
        self.idle = if is_news { 0 } else { self.idle };
        (self.position, self.hint) = (position, None);
        self.found |= bit(position.room());
        self.steps.extend(steps);
        true
    }

    /// Whether it is time for the Ba to come unasked.
    pub fn needs_a_hint(&self) -> bool {
        self.idle >= ticks(45.0) && !self.is_finished
    }
}

impl World {
    pub fn run(&self) -> Option<&Run> {
        self.state.run.as_ref()
    }

    pub fn tomb(&self) -> Option<&Arc<Built>> {
        self.layout.tomb.as_ref().map(|tomb| &tomb.built)
    }

    pub(super) fn bars(&self) -> Bars {
        Bars(self.tomb().cloned().zip(self.run().map(|run| run.position)))
    }

    /// Calls `judge` with the run taken out of the world, if this is a tomb.
    pub(super) fn referee(&mut self, judge: impl FnOnce(&mut Self, &Tomb, &mut Run)) {
        let layout: Arc<Layout> = self.layout.clone();
        if let Some((tomb, mut run)) = layout.tomb.as_ref().zip(self.state.run.take()) {
            judge(self, tomb, &mut run);
            self.state.run = Some(run);
        }
    }

    pub(super) fn judge_places(&mut self, tomb: &Tomb, run: &mut Run, input: Input) {
        run.steps.clear();
        if !run.is_finished && (run.ticks > 0 || input != Input::default()) {
            (run.ticks, run.idle) = (run.ticks + 1, run.idle + 1);
        }
        self.judge_hands(tomb, run);
        self.judge_blocks(tomb, run);
        self.judge_boy(tomb, run);
        self.judge_things(tomb, run);
    }

    fn judge_hands(&mut self, tomb: &Tomb, run: &mut Run) {
        let compiled = &tomb.built.compiled;
        let held = self
            .held()
            .and_then(|item| compiled.things.iter().position(|&id| id == item.id));
        if held != run.position.held() {
            run.make(&compiled.plan, &[Step::Put]);
            held.map(|thing| run.make(&compiled.plan, &[Step::Take { thing }]));
        }
    }

    /// He follows a block through its doorway, though not always at once.
    fn judge_blocks(&mut self, tomb: &Tomb, run: &mut Run) {
        let (compiled, plan) = (&tomb.built.compiled, &tomb.built.compiled.plan);
        for lane in &tomb.built.lanes {
            let thing = compiled.things.iter().position(|&id| id == lane.block);
            let Some((thing, threshold)) = thing.zip(lane.threshold) else {
                continue;
            };
            let block = &plan.things[thing];
            let is_through = lane.along(self.state.blocks[tomb.bodies[thing]].at) > threshold;
            let room = block
                .pushed_to()
                .filter(|_| is_through)
                .unwrap_or(block.room);
            let way = plan.ways.iter().position(|way| way.is_lane_of(block));
            if let Some(way) = way.filter(|_| run.position.room_of(thing) != Some(room)) {
                let (go, push) = (Step::Go { way }, Step::Push { way, thing });
                if !run.make(plan, &[push, go]) {
                    run.make(plan, &[go, push]);
                }
            }
        }
    }

    fn judge_boy(&mut self, tomb: &Tomb, run: &mut Run) {
        let (built, boy) = (&tomb.built, &self.state.boy);
        let (plan, here) = (&built.compiled.plan, run.position.room());
        let floor = built
            .air_at(boy.at)
            .map(|air| air.floor)
            .filter(|_| !boy.is_down());
        let room = match floor {
            Some(Floor::Deadly) => return self.state.boy.come_to_grief(Mishap::Fell),
            Some(Floor::EmptyHanded) => return self.empty_his_hands(tomb, run),
            Some(Floor::Of(room) | Floor::Beside(room)) if room != here && boy.is_standing() => {
                room
            }
            _ => return,
        };
        let way = plan
            .ways
            .iter()
            .position(|way| way.beyond(here) == Some(room));
        let way = way.filter(|&way| {
            let go = Step::Go { way };
            if run.position.after(plan, go).is_none()
                && run.position.after_all(plan, &[Step::Put, go]).is_some()
            {
                self.empty_his_hands(tomb, run);
            }
            run.make(plan, &[go])
        });
        let Some(way) = way else {
            run.trespasses += 1;
            let fresh = self.layout.boy_at(self.state.restart_at, &self.space());
            self.state.boy = self.state.boy.restarted_as(fresh);
            return;
        };
        let [a, b] = built.ways[way].ends;
        let (from, to) = if plan.ways[way].b == room {
            (a, b)
        } else {
            (b, a)
        };
        self.state.restart_at = Place {
            at: to,
            turn: bearing::of(to - from).to_degrees(),
        };
        if let Some(held) = self.state.boy.held {
            self.state.things[held.thing as usize].home = to;
        }
    }

    fn empty_his_hands(&mut self, tomb: &Tomb, run: &mut Run) {
        if let Some(held) = self.state.boy.held.take() {
            self.state.boy.hook_at = None;
            self.state.things[held.thing as usize].go_home();
            run.make(&tomb.built.compiled.plan, &[Step::Put]);
        }
    }

    /// A thing belongs to the room where he last held it, and goes back to where he last stood there.
    fn judge_things(&mut self, tomb: &Tomb, run: &Run) {
        let built = &tomb.built;
        let lies_well = |at: Vec3, room: usize| {
            let is_on_line = built.view == View::Walked || at.z.abs() < WIDEST_REST;
            (built.air_at(at)).is_some_and(|air| {
                air.floor == Floor::Of(room) && at.y - air.bounds.min.y < HIGHEST_REST && is_on_line
            })
        };
        let carried = built
            .compiled
            .plan
            .things
            .iter()
            .enumerate()
            .filter(|(_, thing)| thing.carried().is_some());
        for (index, _) in carried {
            let (body, boy) = (tomb.bodies[index], &self.state.boy);
            let thing: &mut Thing = &mut self.state.things[body];
            thing.is_burning |= self.layout.things[body].start.is_burning;
            match run.position.place(index) {
                Whereabouts::Held
                    if boy.is_standing() && lies_well(boy.last_stood, run.position.room()) =>
                {
                    thing.home = boy.last_stood
                }
                Whereabouts::In(room) if !thing.is_kept && thing.at != thing.home => {
                    let is_lost = built
                        .air_at(thing.at)
                        .is_none_or(|air| air.floor == Floor::Deadly);
                    let is_left = room != run.position.room();
                    let foot = thing.at
                        - Vec3::Y
                            * if thing.is_on_a_block() {
                                PushBlock::default().size
                            } else {
                                0.0
                            };
                    if !lies_well(foot, room) && (thing.is_at_rest() || is_lost || is_left) {
                        thing.go_home();
                    } else if is_left {
                        thing.launch(thing.velocity.with_x(0.0).with_z(0.0));
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn judge_switches(&mut self, tomb: &Tomb, run: &mut Run) {
        let plan = &tomb.built.compiled.plan;
        for (switch, control) in tomb.built.switches.iter().enumerate() {
            if has(run.position.done(), switch) || !self.circuit.is_on(control.item, control.output)
            {
                continue;
            }
            let (kind, done) = (plan.switches[switch].kind, Step::Do { switch });
            // A thing that was thrown or put down counts as held.
            let is_given = |&thing: &usize| {
                plan.things[thing]
                    .carried()
                    .is_some_and(|given| Some(given) == kind.wants())
                    && run.position.place(thing) == Whereabouts::In(run.position.room())
                    && self.state.things[tomb.bodies[thing]].is_kept == kind.uses_up()
            };
            let held = run.position.held();
            if let Some(thing) = (0..plan.things.len()).find(is_given) {
                let steps = [
                    held.map(|_| Step::Put),
                    Some(Step::Take { thing }),
                    Some(done),
                    (!kind.uses_up()).then_some(Step::Put),
                    held.map(|thing| Step::Take { thing }),
                ];
                let is_in_hand = !kind.uses_up() && run.make(plan, &[done]);
                _ = is_in_hand || run.make(plan, &steps.into_iter().flatten().collect::<Vec<_>>());
            } else if !run.make(plan, &[done]) && matches!(kind, SwitchKind::Guardian { .. }) {
                run.make(plan, &[Step::Guess { switch }]);
            }
        }
        run.is_finished |= run.position.is_won(plan);
    }
}

//! Beginning a tomb, at its door or part of the way through; and the Ba that shows the next step.

use std::sync::Arc;

use common::{
    signal::Progress,
    tomb::{
        bits::members,
        plan::SwitchKind,
        rules::{Place as Whereabouts, Position, Step},
        solver::{Budget, Solver},
    },
};
use glam::Vec3;
use shapes::tomb::Built;

use super::{
    Place, World,
    layout::Layout,
    referee::{Run, Tomb},
};
use crate::{BaPhase, Held, Keeper, bearing};

impl World {
    pub fn in_tomb(built: Arc<Built>) -> Self {
        let start = Position::start(&built.compiled.plan);
        let mut world = Self::of(Layout::of_tomb(built), None);
        world.state.run = Some(Run::at(start));
        world
    }

    /// With things and switches as they are at `position`, which must be one of this tomb's.
    pub fn in_tomb_at(built: Arc<Built>, position: Position) -> Self {
        let mut world = Self::in_tomb(built);
        if world.run().is_some_and(|run| run.position != position) {
            world.state.run = Some(Run::at(position));
            world.referee(Self::arrange);
            world.sense();
            let fixtures = world.layout.fixtures.iter();
            world.state.progress = fixtures
                .map(|fixture| Progress::initial(&fixture.item, &world.circuit))
                .collect();
            world.pile_sand();
        }
        world
    }

    fn arrange(&mut self, tomb: &Tomb, run: &mut Run) {
        let (built, position) = (&tomb.built, run.position);
        let plan = &built.compiled.plan;
        let first_floor = |room: usize| {
            let [from, to] = built.rooms[room].line;
            (from.move_towards(to, 0.6), bearing::of(to - from))
        };
        let (at, facing) = first_floor(position.room());
        self.state.restart_at = Place {
            at,
            turn: facing.to_degrees(),
        };
        self.state.boy = self.layout.boy_at(self.state.restart_at, &self.space());

        let mut used_up = Vec::new();
        for (index, (thing, &body)) in plan.things.iter().zip(&tomb.bodies).enumerate() {
            let lane = built
                .lanes
                .iter()
                .find(|lane| lane.block == built.compiled.things[index]);
            match (position.place(index), lane) {
                (Whereabouts::In(room), _) if room == thing.room => {}
                (_, Some(lane)) => self.state.blocks[body].at = lane.ends[1] - lane.way() * 1.6,
                (Whereabouts::In(room), None) => {
                    self.state.things[body].home = first_floor(room).0;
                    self.state.things[body].go_home();
                }
                (Whereabouts::Held, None) => {
                    self.state.things[body].home = at;
                    self.state.boy.held = Some(Held {
                        thing: body as u32,
                        grip: self.layout.things[body].grip,
                    });
                }
                (Whereabouts::UsedUp, None) => used_up.push((thing.carried(), body)),
            }
        }
        for switch in members(position.done()) {
            let (control, kind) = (built.switches[switch], plan.switches[switch].kind);
            self.circuit.set(control.item, control.output, true);
            if let Some(lane) = control.lane.map(|lane| built.lanes[lane]) {
                let block = self
                    .layout
                    .blocks
                    .iter()
                    .position(|(id, _)| *id == lane.block);
                let has_come_back = kind == SwitchKind::Plate
                    && block.is_some_and(|block| self.state.blocks[block].at == lane.ends[0]);
                block
                    .filter(|_| !has_come_back)
                    .into_iter()
                    .for_each(|block| self.state.blocks[block].at = lane.ends[1]);
            }
            if let Some(gift) = used_up
                .iter()
                .position(|(given, _)| kind.uses_up() && *given == kind.wants())
            {
                let table = self
                    .level()
                    .item(control.item)
                    .filter(|_| kind == SwitchKind::Offering);
                let at = table.map_or(control.stand, |table| {
                    table.at + Vec3::Y * super::keeping::TABLE_TOP
                });
                self.state.things[used_up.swap_remove(gift).1].keep_at(at);
            }
            self.have_done(control.item);
        }
    }

    /// Brings a brazier, a leaf or a keeper into line with its output being on.
    fn have_done(&mut self, item: common::id::Id) {
        self.state.leaves.extend(self.layout.leaf_names.get(&item));
        for ((flame, _), is_burning) in self.layout.hearths.iter().zip(&mut self.state.hearths) {
            *is_burning |= flame.id == item;
        }
        let keepers = self.layout.keepers.iter().zip(&mut self.state.keepers);
        for (_, keeper) in keepers.filter(|((keeper, _), _)| keeper.id == item) {
            match keeper {
                Keeper::Guardian(guardian) => guardian.hear(Some(true)),
                Keeper::Sphinx(sphinx) => sphinx.phase.is = crate::SphinxPhase::Pleased,
                _ => {}
            }
        }
    }

    /// Where a step from the present position is made: at the thing, the switch, or the mouth of the way.
    pub fn place_of(&self, step: Step) -> Option<Vec3> {
        let (tomb, run) = (self.layout.tomb.as_ref()?, self.run()?);
        self.place_in(tomb, run, step)
    }

    fn place_in(&self, tomb: &Tomb, run: &Run, step: Step) -> Option<Vec3> {
        let built = &tomb.built;
        Some(match step {
            Step::Go { way } => {
                let is_at_a = built.compiled.plan.ways.get(way)?.a == run.position.room();
                built.ways[way].ends[usize::from(!is_at_a)]
            }
            Step::Push { thing, .. } => self.state.blocks[*tomb.bodies.get(thing)?].top(),
            Step::Take { thing } => self.state.things[*tomb.bodies.get(thing)?].at,
            Step::Put => self.state.boy.at,
            Step::Do { switch } | Step::Guess { switch } => built.switches.get(switch)?.stand,
        })
    }

    /// The Ba comes out of the air and flies to where the solver's next step is made.
    pub(super) fn give_hint(&mut self, tomb: &Tomb, run: &mut Run, is_asked: bool) {
        let is_away =
            |keeper: &Keeper| matches!(keeper, Keeper::Ba(ba) if ba.phase.is == BaPhase::Away);
        if self.state.keepers.iter().any(is_away) {
            run.hint = None;
        }
        if !is_asked {
            return;
        }
        let mut solver = Solver::new(&tomb.built.compiled.plan, Budget::STANDARD);
        (run.hint, run.idle) = (solver.next_step(&run.position).ok().flatten(), 0);
        let Some(to) = run.hint.and_then(|step| self.place_in(tomb, run, step)) else {
            return;
        };
        let mut keepers = std::mem::take(&mut self.state.keepers);
        for keeper in &mut keepers {
            if let Keeper::Ba(ba) = keeper {
                ba.point_out(&self.space(), self.state.boy.at, to);
            }
        }
        self.state.keepers = keepers;
    }
}

//! A level being played.

mod entering;
mod fire;
mod hands;
mod keeping;
mod layout;
mod nearby;
mod referee;
mod seen;

use std::sync::Arc;

use common::{
    level::{Kind, Level, kind::Name},
    signal::{Circuit, CircuitState, Progress},
};
use glam::{Vec3, vec3};
use serde::{Deserialize, Serialize};

use crate::{
    Activity, Boy, Heap, Input, Keeper, Line, Rope, Thing, Web,
    blocks::Block,
    fixtures::Fixture,
    input::Intent,
    keepers::Trail,
    solids::{Owner, Space},
};
pub use fire::Flame;
pub use hands::Offer;
pub use keeping::Interlude;
pub(crate) use layout::LaidThing;
use layout::Layout;
pub use layout::leaf_names;
pub use referee::Run;

/// How far in front of a checkpoint's pole he restarts.
const RESTART_OFFSET: Vec3 = vec3(0.0, 0.0, 0.8);
/// No door or lift reaches farther than this from its foot, its travel apart.
const LARGEST_FIXTURE: f32 = 16.0;
/// A door or lift stalls rather than squeeze a block deeper than this.
const JAM_DEPTH: f32 = 0.01;

/// A copy is cheap, and shares all that does not change.
#[derive(Clone)]
pub struct World {
    layout: Arc<Layout>,
    state: State,
    circuit: Circuit,
}

/// Somewhere for the boy to begin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// In the level's space: `y` is a height, not a height above the sand. He is put on the floor
    /// below it, or on top of what is in the way.
    pub at: Vec3,
    /// In degrees, as an item's.
    pub turn: f32,
}

/// With the circuit's state, all that changes.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    tick: u32,
    /// The last tick's, to tell when a button is pressed.
    input: Input,
    boy: Boy,
    restart_at: Place,
    /// One for each fixture.
    progress: Vec<Progress>,
    blocks: Vec<Block>,
    ropes: Vec<Rope>,
    things: Vec<Thing>,
    heaps: Vec<Heap>,
    /// Whether each is alight.
    hearths: Vec<bool>,
    webs: Vec<Web>,
    keepers: Vec<Keeper>,
    trail: Trail,
    leaves: Vec<Name>,
    /// A leaf that he has found and not yet put away.
    unread: Option<Name>,
    /// In a tomb.
    run: Option<Run>,
}

/// A moment of a world, as bytes that can be kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot(pub Vec<u8>);

#[derive(Debug, thiserror::Error)]
#[error("the snapshot is damaged, or is of another level")]
pub struct BadSnapshot;

impl World {
    /// Begins at the level's start, or at its centre if it has none.
    pub fn new(level: &Level) -> Self {
        Self::starting_at(level, None)
    }

    pub fn starting_at(level: &Level, place: Option<Place>) -> Self {
        Self::of(Layout::of(level), place)
    }

    fn of(layout: Layout, place: Option<Place>) -> Self {
        let level = &layout.level;
        let start = level
            .items()
            .find(|item| matches!(item.kind, Kind::Start(_)));
        let start = start.map(|item| Place {
            at: layout.terrain.place(item).at,
            turn: item.turn,
        });
        let restart_at = place.or(start).unwrap_or_default();
        let circuit = Circuit::new(level);
        let progress: Vec<_> = layout
            .fixtures
            .iter()
            .map(|fixture| Progress::initial(&fixture.item, &circuit))
            .collect();
        let blocks: Vec<_> = layout.blocks.iter().map(|(_, block)| *block).collect();
        let boy = layout.boy_at(restart_at, &layout.space(&progress, &blocks, &[]));
        let state = State {
            tick: 0,
            input: Input::default(),
            boy,
            restart_at,
            progress,
            blocks,
            ropes: layout.ropes.iter().map(|(_, rope)| rope.clone()).collect(),
            things: layout.things.iter().map(|laid| laid.start).collect(),
            heaps: Vec::new(),
            hearths: layout.hearths.iter().map(|(_, is_lit)| *is_lit).collect(),
            webs: vec![Web::default(); layout.webs.len()],
            keepers: layout.resting_keepers().collect(),
            trail: Trail::default(),
            leaves: Vec::new(),
            unread: None,
            run: None,
        };
        let mut world = Self {
            layout: Arc::new(layout),
            state,
            circuit,
        };

        // A door is also open from the start if a block begins on its plate.
        world.move_blocks();
        world.sense();
        world.state.progress = world
            .layout
            .fixtures
            .iter()
            .map(|fixture| Progress::initial(&fixture.item, &world.circuit))
            .collect();
        world.pile_sand();
        world.state.boy = world.layout.boy_at(restart_at, &world.space());
        world.sense();
        world
    }

    /// During an [`Interlude`] only the reply counts, and no time passes.
    pub fn step(&mut self, input: Input) {
        if self.interlude().is_some() {
            self.state.input = input;
            return input.reply.into_iter().for_each(|reply| self.reply(reply));
        }
        let input = self.allowed(input);
        let calls = self.calls();
        let before = std::mem::replace(&mut self.state.input, input);
        self.state.tick += 1;
        self.circuit.step();

        let footing = self.state.boy.footing.unwrap_or(Owner::Ground);
        let footing_was = self.space().offset(footing);
        self.move_fixtures();
        self.pile_sand();
        self.move_blocks();
        self.state.boy.carried = self.space().offset(footing) - footing_was
            + self.state.boy.slipping(&self.layout.terrain);

        self.act(input.act && !before.act, input.duck);
        self.move_boy(Intent::of(input, before));
        self.move_keepers(&calls);
        self.move_things();
        self.referee(|world, tomb, run| world.judge_places(tomb, run, input));
        let boy = &self.state.boy;
        if (input.restart && !before.restart)
            || matches!(
                boy.activity,
                Activity::Down {
                    ticks: Activity::DOWN_TICKS..,
                    ..
                }
            )
        {
            self.restart();
        }
        self.sense();
        self.referee(|world, tomb, run| {
            world.judge_switches(tomb, run);
            world.give_hint(tomb, run, input.hint && !before.hint);
        });
    }

    fn move_boy(&mut self, intent: Intent) {
        let State {
            boy,
            progress,
            blocks,
            heaps,
            ropes,
            ..
        } = &mut self.state;
        let space = Space {
            ropes,
            ..self.layout.space(progress, blocks, heaps)
        };
        boy.step(&space, intent, self.layout.bound());
        let line = boy.swing().map(|swing| swing.line);
        for (rope, index) in ropes.iter_mut().zip(0..) {
            rope.step((line == Some(Line::Rope(index))).then(|| boy.rope_hands()));
        }
    }

    pub(crate) fn space(&self) -> Space<'_> {
        self.layout
            .space(&self.state.progress, &self.state.blocks, &self.state.heaps)
    }

    fn space_for_block(&self, index: usize) -> Space<'_> {
        Space {
            ignoring: Some(Owner::Block(index as u32)),
            ..self.space()
        }
    }

    fn move_fixtures(&mut self) {
        for index in 0..self.layout.fixtures.len() {
            let fixture = &self.layout.fixtures[index];
            let was = self.state.progress[index];
            let now = was.advanced(&fixture.item, &self.circuit);
            let motion = fixture.slide * (now.travel - was.travel);
            if motion == Vec3::ZERO {
                self.state.progress[index] = now;
                continue;
            }
            let reach = fixture.slide.length() + LARGEST_FIXTURE;
            let area = shapes::Bounds::centred(fixture.placement.at, Vec3::splat(reach));
            let near: Vec<_> = (self.state.blocks.iter().enumerate())
                .filter(|(_, block)| block.is_near(area))
                .map(|(index, block)| (index, *block, block.overlap(&self.space_for_block(index))))
                .collect();
            self.state.progress[index] = now;
            self.carry(Owner::Fixture(index as u32), motion);
            let jams = near.iter().any(|&(index, _, overlap)| {
                self.state.blocks[index].overlap(&self.space_for_block(index))
                    > overlap.max(JAM_DEPTH) + 1e-3
            });
            if jams {
                self.state.progress[index] = was;
                near.iter()
                    .for_each(|&(index, block, _)| self.state.blocks[index] = block);
            }
        }
    }

    /// Moves the blocks that stand on `owner`, and those that stand on them.
    fn carry(&mut self, owner: Owner, motion: Vec3) {
        let mut carriers = vec![owner];
        let mut next = 0;
        while let Some(&carrier) = carriers.get(next) {
            for (block, index) in self.state.blocks.iter_mut().zip(0..) {
                if block.footing == Some(carrier) && !carriers.contains(&Owner::Block(index)) {
                    block.at += motion;
                    carriers.push(Owner::Block(index));
                }
            }
            next += 1;
        }
    }

    fn move_blocks(&mut self) {
        for index in 0..self.state.blocks.len() {
            let way = match self.state.boy.activity {
                Activity::Pushing { block, way, .. } if block as usize == index => Some(way),
                _ => None,
            };
            let block = self.state.blocks[index];
            if way.is_some() || block.footing != Some(Owner::Ground) {
                self.state.blocks[index] =
                    block.stepped(&self.space_for_block(index), way, self.layout.bound());
            }
        }
    }

    fn sense(&mut self) {
        self.spread_fire();
        self.find_and_offer();
        let bars = self.bars();
        let State {
            boy,
            progress,
            blocks,
            things,
            restart_at,
            ..
        } = &mut self.state;
        for (fixture, progress) in self.layout.fixtures.iter().zip(progress) {
            let is_pressed = matches!(fixture.item.kind, Kind::Plate(_) | Kind::Seal(_));
            if !is_pressed || !bars.forbid(fixture.item.id) {
                fixture.report(*progress, boy, blocks, &mut self.circuit);
            }
        }
        let reached = self
            .layout
            .fixtures
            .iter()
            .filter(|fixture| fixture.is_reached_by(boy));
        let distance = |fixture: &&Fixture| fixture.placement.at.distance_squared(boy.at);
        if let Some(nearest) = reached.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            *restart_at = Place {
                at: nearest.placement.point(RESTART_OFFSET),
                turn: nearest.item.turn,
            };
            if let Some(held) = boy.held {
                things[held.thing as usize].home = boy.at;
            }
        }
    }

    /// As when he comes out of a doorway. He restarts there too.
    pub fn put_him_at(&mut self, placement: shapes::Placement) {
        let front = placement.rotation * Vec3::Z;
        self.state.restart_at = Place {
            at: placement.at,
            turn: libm::atan2f(front.x, front.z).to_degrees(),
        };
        self.send_him_back();
        self.state.boy.restarts -= 1;
    }

    fn send_him_back(&mut self) {
        self.state.trail = Trail::default();
        let fresh = self.layout.boy_at(self.state.restart_at, &self.space());
        self.state.boy = self.state.boy.restarted_as(fresh);
    }

    /// The keepers that chase him go back. In a tomb nothing else changes.
    fn restart(&mut self) {
        match &mut self.state.run {
            Some(run) => run.deaths += u32::from(!run.is_finished),
            None => self.put_loose_things_back(),
        }
        for (keeper, resting) in self
            .state
            .keepers
            .iter_mut()
            .zip(self.layout.resting_keepers())
        {
            if keeper.is_reset_by_restart() {
                *keeper = resting;
            }
            if let Keeper::Medjed(medjed) = keeper {
                medjed.spare_him();
            }
        }
        self.send_him_back();
    }

    /// So that a block pushed into a corner, or a thing thrown out of reach, is not the end. Blocks
    /// on plates stay, and things go to the last checkpoint that he carried them to.
    fn put_loose_things_back(&mut self) {
        for (block, (_, original)) in self.state.blocks.iter_mut().zip(&self.layout.blocks) {
            if !self
                .layout
                .fixtures
                .iter()
                .any(|fixture| fixture.is_held_by(block))
            {
                *block = *original;
            }
        }
        let loose = self.state.things.iter_mut().filter(|thing| !thing.is_kept);
        loose.for_each(Thing::go_home);
    }

    fn nearest(&self, reach: f32, suits: impl Fn(&Fixture) -> bool) -> Option<usize> {
        let within = self
            .layout
            .fixtures
            .iter()
            .enumerate()
            .filter_map(|(index, fixture)| {
                Some((
                    index,
                    fixture
                        .distance_within(&self.state.boy, reach)
                        .filter(|_| suits(fixture))?,
                ))
            });
        within
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    pub fn snapshot(&self) -> Snapshot {
        let bytes = postcard::to_stdvec(&(&self.state, self.circuit.state()));
        Snapshot(bytes.expect("plain data always serialises"))
    }

    /// Goes back to a moment of a world of the same level. On an error, nothing has changed.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), BadSnapshot> {
        let (state, circuit): (State, CircuitState) =
            postcard::from_bytes(&snapshot.0).map_err(|_| BadSnapshot)?;
        let sizes = |state: &State| {
            [
                state.progress.len(),
                state.blocks.len(),
                state.ropes.len(),
                state.things.len(),
                state.hearths.len(),
                state.webs.len(),
                state.keepers.len(),
            ]
        };
        if sizes(&state) != sizes(&self.state) || !self.circuit.restore(circuit) {
            return Err(BadSnapshot);
        }
        self.state = state;
        Ok(())
    }

    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.snapshot().0)
    }
}

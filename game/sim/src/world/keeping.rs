//! The keepers' part of a tick, and the moments for which the world stands still: a guardian's
//! question, and the reading of a leaf.

use common::{
    id::Id,
    keepers::HEAP_SPREAD,
    level::{Kind, kind::Name},
    tomb::rules::Step,
};
use glam::{Vec3, Vec3Swizzles};

use super::{State, World};
use crate::{
    GuardianPhase, Heap, Input, Keeper, Reply,
    keepers::{Calls, Packmate, Scene},
};

/// How near he takes a leaf or the falcon, and how near a table a jar is offered.
const FINDING_REACH: f32 = 0.85;
const OFFERING_REACH: f32 = 1.3;
/// The height of an offering table's top.
pub(super) const TABLE_TOP: f32 = 0.8;

/// Why the world is standing still. It waits for a [`Reply`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interlude {
    /// `known` is the place among the names of the true one, if he has its leaf.
    Question { names: [Name; 3], known: Option<u8> },
    /// He has just found the leaf with this name.
    Leaf(Name),
}

impl World {
    pub fn interlude(&self) -> Option<Interlude> {
        let question = || {
            let (index, own, names) = self.question()?;
            let known = (0..3).find(|&place| names[usize::from(place)] == own);
            let known = known.filter(|_| self.knows(self.layout.keepers[index].0.id, own));
            Some(Interlude::Question { names, known })
        };
        self.state.unread.map(Interlude::Leaf).or_else(question)
    }

    /// In a tomb the plan says which leaf is whose, since one may name several guardians.
    fn knows(&self, guardian: Id, name: Name) -> bool {
        let Some((built, run)) = self.tomb().zip(self.run()) else {
            return self.state.leaves.contains(&name);
        };
        let switch = built
            .compiled
            .switches
            .iter()
            .position(|&id| id == guardian);
        switch.is_some_and(|switch| {
            run.position
                .after(&built.compiled.plan, Step::Do { switch })
                .is_some()
        })
    }

    /// The names on the leaves that he has found, in order.
    pub fn leaves(&self) -> &[Name] {
        &self.state.leaves
    }

    /// The keeper that is asking, its own name, and the three dealt.
    fn question(&self) -> Option<(usize, Name, [Name; 3])> {
        let seed = self.level().header().ground.seed;
        self.keepers()
            .enumerate()
            .find_map(|(index, (item, keeper))| match (keeper, &item.kind) {
                (Keeper::Guardian(guardian), Kind::Guardian(settings))
                    if guardian.phase.is == GuardianPhase::Asking =>
                {
                    Some((
                        index,
                        settings.name,
                        guardian.deal(settings.name, item.id, seed),
                    ))
                }
                _ => None,
            })
    }

    pub(super) fn reply(&mut self, reply: Reply) {
        if self.state.unread.take().is_none()
            && let Some((index, own, names)) = self.question()
            && let Keeper::Guardian(guardian) = &mut self.state.keepers[index]
        {
            let said = match reply {
                Reply::Name(place) => names.get(usize::from(place)),
                Reply::Back => None,
            };
            guardian.hear(said.map(|name| *name == own));
        }
    }

    /// A guardian that is striking holds him where he stands.
    pub(super) fn allowed(&self, input: Input) -> Input {
        let holds_him =
            |keeper: &Keeper| matches!(keeper, Keeper::Guardian(guardian) if guardian.holds_him());
        if self.state.keepers.iter().any(holds_him) {
            Input::default()
        } else {
            input
        }
    }

    pub(super) fn calls(&self) -> Vec<Calls> {
        let bars = self.bars();
        self.keepers()
            .map(|(item, _)| Calls::to(item, &self.circuit, bars.forbid(item.id)))
            .collect()
    }

    pub(super) fn move_keepers(&mut self, calls: &[Calls]) {
        if calls.is_empty() {
            return;
        }
        let flames: Vec<_> = self.flames().collect();
        let mut pack: Vec<_> = self
            .keepers()
            .filter_map(|(item, keeper)| packmate(item, keeper))
            .collect();
        let State {
            boy,
            progress,
            blocks,
            heaps,
            things,
            keepers,
            trail,
            ..
        } = &mut self.state;
        if boy.is_standing() || boy.water > 0.0 {
            trail.pass(boy.at);
        }
        for ((keeper, (item, home)), &calls) in
            keepers.iter_mut().zip(&self.layout.keepers).zip(calls)
        {
            keeper.step(&mut Scene {
                item,
                home: *home,
                calls,
                space: self.layout.space(progress, blocks, heaps),
                boy,
                trail,
                flames: &flames,
                pack: &pack,
                things,
                laid: &self.layout.things,
                circuit: &mut self.circuit,
            });
            // So that two jackals never begin to spring in the same tick.
            if let Some(now) = packmate(item, keeper).filter(|now| now.is_springing) {
                pack.iter_mut()
                    .filter(|mate| mate.id == now.id)
                    .for_each(|mate| *mate = now);
            }
        }
        if keepers.iter().any(Keeper::is_pursuing) {
            boy.be_startled();
        }
    }

    /// A tool has been swung.
    pub(super) fn strike_keepers(&mut self) {
        let State { boy, keepers, .. } = &mut self.state;
        for (keeper, (item, _)) in keepers.iter_mut().zip(&self.layout.keepers) {
            if let (Keeper::Hunter(hunter), Some(hunt)) = (keeper, item.kind.hunt())
                && boy.strikes(hunter.walker.at.move_towards(boy.at, hunt.build.radius))
            {
                hunter.be_struck(&hunt, boy.front());
            }
        }
    }

    pub(super) fn pile_sand(&mut self) {
        let fixtures = self.layout.fixtures.iter().zip(&self.state.progress);
        let poured = fixtures.filter_map(|(fixture, progress)| {
            let Kind::SandFall(fall) = &fixture.item.kind else {
                return None;
            };
            // Sand pours evenly, so the heap grows quickly at first.
            let height = fall.heap * libm::cbrtf(progress.travel);
            Some(Heap {
                foot: fixture.placement.at,
                radius: height * HEAP_SPREAD,
                height,
            })
        });
        let keepers = self.state.keepers.iter().zip(&self.layout.keepers);
        let drifted = keepers.filter_map(|(keeper, (item, home))| match (keeper, &item.kind) {
            (Keeper::Sphinx(sphinx), Kind::Sphinx(settings)) => {
                Some(sphinx.heap(settings, home.at))
            }
            _ => None,
        });
        self.state.heaps = poured
            .chain(drifted)
            .filter(|heap| heap.height > 0.0)
            .collect();
    }

    /// Leaves and the falcon are taken by coming to them, and a jar is offered by leaving it.
    pub(super) fn find_and_offer(&mut self) {
        let bars = self.bars();
        for fixture in &self.layout.fixtures {
            let (id, at) = (fixture.item.id, fixture.placement.at);
            let is_found = || {
                fixture
                    .distance_within(&self.state.boy, FINDING_REACH)
                    .is_some()
                    && !self.circuit.is_on(id, "found")
                    && !self.state.boy.is_down()
                    && !bars.forbid(id)
            };
            match fixture.item.kind {
                Kind::Falcon(_) if is_found() => self.circuit.set(id, "found", true),
                Kind::Leaf(_) if is_found() => {
                    self.circuit.set(id, "found", true);
                    self.state.unread = self.layout.leaf_names.get(&id).copied();
                    let new = self
                        .state
                        .unread
                        .filter(|name| !self.state.leaves.contains(name));
                    self.state.leaves.extend(new);
                }
                Kind::Table(_) if !self.circuit.is_on(id, "offered") && !bars.forbid(id) => {
                    let held = self.state.boy.held.map(|held| held.thing as usize);
                    let things = self
                        .layout
                        .things
                        .iter()
                        .zip(&mut self.state.things)
                        .enumerate();
                    let mut jars = things.filter(|(index, (laid, thing))| {
                        matches!(laid.item.kind, Kind::Jar(_))
                            && held != Some(*index)
                            && !thing.is_kept
                    });
                    let is_there = |jar: Vec3| {
                        (jar - at).xz().length() < OFFERING_REACH
                            && (-0.3..TABLE_TOP + 0.5).contains(&(jar.y - at.y))
                    };
                    if let Some((_, (_, jar))) = jars.find(|(_, (_, jar))| is_there(jar.at)) {
                        jar.keep_at(at + Vec3::Y * TABLE_TOP);
                        self.circuit.set(id, "offered", true);
                    }
                }
                _ => {}
            }
        }
    }
}

fn packmate(item: &common::level::Item, keeper: &Keeper) -> Option<Packmate> {
    let Keeper::Hunter(hunter) = keeper else {
        return None;
    };
    hunter.is_up().then_some(Packmate {
        id: item.id,
        at: hunter.walker.at,
        radius: item.kind.hunt()?.build.radius,
        is_springing: hunter.is_springing(),
    })
}

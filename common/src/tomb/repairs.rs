//! Single edits that the solver has shown to make an unsound tomb sound.

use std::collections::BTreeSet;

use super::{
    Object, Passage, Role, SIDES, Survey, Tomb, Trigger,
    draft::Draft,
    report::{Report, Trouble},
    rules::Step,
    solver::{Budget, OutOfWork, Solver},
};
use crate::{document::Edit, id::Id};

/// The most repairs offered.
pub const MOST_REPAIRS: usize = 3;
/// The work allowed for judging one candidate.
const TRIAL: u32 = 50_000;
/// What building and checking a candidate costs for each room, in the solver's units of work.
const COST_A_ROOM: u32 = 10;

impl Tomb {
    /// Whether it can be built and is sound.
    pub fn is_flawless(&self, budget: &mut Budget) -> Result<bool, OutOfWork> {
        let survey = self.survey();
        let Some(compiled) = survey
            .faults()
            .is_empty()
            .then(|| survey.compile().ok())
            .flatten()
        else {
            return Ok(false);
        };
        let mut solver = Solver::new(&compiled.plan, *budget);
        let is_sound = solver.is_sound();
        *budget = solver.budget();
        is_sound
    }
}

#[derive(Clone, Copy)]
enum Change {
    Convert { way: Id, kind: Passage },
    Move { part: Id, room: Id },
    Supply { kind: Object, room: Id },
    Leaf { guardian: Id, room: Id },
    Join { from: Id, to: Id },
    Untie { switch: Id, way: Id },
    Remove { part: Id },
}

/// A search for repairs that tries one candidate at a time, so that it can be dropped, or spread
/// over frames. Each item is a try, with the repair if it worked.
pub struct Repairs {
    tomb: Tomb,
    /// Last first. The changes in a group are alternatives, of which one is enough to offer.
    groups: Vec<Vec<Change>>,
    found: usize,
    budget: Budget,
}

impl Repairs {
    /// Tries nothing unless `report`, which is of `tomb`, finds it unsound.
    pub fn new(tomb: &Tomb, report: &Report, budget: Budget) -> Self {
        let mut groups = if report.needs_repair() {
            candidates(&tomb.survey(), report)
        } else {
            Vec::new()
        };
        groups.reverse();
        groups.iter_mut().for_each(|group| group.reverse());
        Self {
            tomb: tomb.clone(),
            groups,
            found: 0,
            budget,
        }
    }

    /// What is left of the budget.
    pub fn budget(&self) -> Budget {
        self.budget
    }
}

impl Iterator for Repairs {
    type Item = Option<Edit<Tomb>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.budget.0 = self
            .budget
            .0
            .checked_sub(COST_A_ROOM * self.tomb.rooms.len() as u32)
            .filter(|_| self.found < MOST_REPAIRS)?;
        let Some(change) = self.groups.last_mut()?.pop() else {
            self.groups.pop();
            return Some(None);
        };
        let allowed = TRIAL.min(self.budget.0);
        let mut trial = Budget(allowed);
        let repair = change
            .edit(&self.tomb)
            .filter(|edit| edit.change.is_flawless(&mut trial) == Ok(true));
        self.budget.0 -= allowed - trial.0;
        if repair.is_some() {
            self.groups.pop();
            self.found += 1;
        }
        Some(repair)
    }
}

impl Change {
    fn edit(self, tomb: &Tomb) -> Option<Edit<Tomb>> {
        let survey = tomb.survey();
        let name = |id| survey.name(id);
        let mut draft = Draft::derived(tomb, tomb.ids().count() as u64);
        let label = match self {
            Self::Convert { way, kind } => {
                draft.way(way).kind = kind;
                let article = if matches!(kind, Passage::Stairs | Passage::Water) {
                    ""
                } else {
                    "a "
                };
                format!(
                    "Make {} {article}{}",
                    name(way),
                    kind.label().to_lowercase()
                )
            }
            Self::Move { part, room } => {
                draft.carry(part, room);
                format!("Move {} to {}", name(part), name(room))
            }
            Self::Supply { kind, room } => {
                draft.add_thing(kind, room);
                format!("Add a {} to {}", kind.label().to_lowercase(), name(room))
            }
            Self::Leaf { guardian, room } => {
                draft.switch(guardian).leaf = Some(draft.add_switch(Trigger::Leaf, room));
                format!("Put a leaf for {} in {}", name(guardian), name(room))
            }
            Self::Join { from, to } => {
                draft.add_second_way(from, to);
                draft.settle_ways();
                format!("Join {} to {}", name(from), name(to))
            }
            Self::Untie { switch, way } => {
                draft.untie(switch, way);
                format!("Let {} open without {}", name(way), name(switch))
            }
            Self::Remove { part } => {
                draft.tomb = tomb.delete(&BTreeSet::from([part])).ok()?.change;
                format!("Remove {}", name(part))
            }
        };
        draft.into_edit(label).ok()
    }
}

/// The changes worth trying, in groups. Those that keep the puzzle come before those that take it
/// away, and among each the parts that the report blames come first.
fn candidates(survey: &Survey, report: &Report) -> Vec<Vec<Change>> {
    let tomb = survey.tomb;
    let blamed = blamed(report);
    let all = survey
        .compile()
        .map(|compiled| [compiled.ways, compiled.things, compiled.switches].concat())
        .unwrap_or_default();
    let others: Vec<Id> = all.into_iter().filter(|id| !blamed.contains(id)).collect();
    let mut groups = Vec::new();
    for parts in [&blamed, &others] {
        groups.extend(parts.iter().flat_map(|&part| adjustments(survey, part)));
        groups.extend(parts.iter().map(|&part| additions(survey, part)));
    }
    groups.push(joins(survey));
    for &part in blamed.iter().chain(&others) {
        let untyings = tomb.ways_opened_by(part).map(|way| Change::Untie {
            switch: part,
            way: way.id,
        });
        // Removing a switch is much the same repair as untying it, so only one of them is offered.
        let removal = tomb
            .switches
            .contains_key(&part)
            .then_some(Change::Remove { part });
        groups.push(untyings.chain(removal).collect());
    }
    let unreached = survey
        .rooms
        .iter()
        .map(|room| room.id)
        .filter(|room| report.trouble.get(room) == Some(&Trouble::Unreached));
    let removable = blamed
        .iter()
        .chain(&others)
        .copied()
        .filter(|id| !tomb.rooms.contains_key(id) && !tomb.switches.contains_key(id));
    groups.push(
        unreached
            .chain(removable)
            .map(|part| Change::Remove { part })
            .collect(),
    );
    groups
}

/// The parts that the report names, root cause first, with the way or switch of a fatal step.
fn blamed(report: &Report) -> Vec<Id> {
    let fatal = report
        .trap
        .as_ref()
        .and_then(|trap| trap.moments.last()?.step)
        .zip(report.compiled.as_ref());
    let fatal = fatal.and_then(|(step, compiled)| match step {
        Step::Go { way } => Some(compiled.ways[way]),
        Step::Do { switch } => Some(compiled.switches[switch]),
        _ => None,
    });
    let mut seen = BTreeSet::new();
    let causes = report.causes.iter().rev().filter_map(|cause| cause.place);
    fatal
        .into_iter()
        .chain(causes)
        .filter(|&id| seen.insert(id))
        .collect()
}

/// Every room but the burial chamber, nearest to `part` first.
fn rooms_near(survey: &Survey, part: Id) -> Vec<Id> {
    let cell = |room| survey.spot(room).map(|spot| spot.cell).unwrap_or_default();
    let home = survey.tomb.room_of(part).map(cell).unwrap_or_default();
    let mut rooms: Vec<_> = survey
        .main_rooms()
        .filter(|room| room.inside.role != Role::Burial)
        .map(|room| room.id)
        .collect();
    rooms.sort_by_key(|&room| cell(room).manhattan_distance(home));
    rooms
}

/// Changes to `part` itself: another kind for a way, another room for a thing or switch.
fn adjustments(survey: &Survey, part: Id) -> Option<Vec<Change>> {
    use Passage::{Crawl, Doorway, Ladder, Pit, Rope, Stairs, Water};
    let Some(way) = survey.tomb.ways.get(&part) else {
        let is_movable = !survey.tomb.rooms.contains_key(&part);
        return is_movable.then(|| {
            rooms_near(survey, part)
                .into_iter()
                .map(|room| Change::Move { part, room })
                .collect()
        });
    };
    // A kind that keeps the depths comes first.
    let kinds: &[Passage] = match way.kind {
        Rope => &[Ladder, Stairs],
        Ladder => &[Rope, Stairs],
        Water | Pit => &[Crawl, Doorway],
        Doorway | Crawl => &[Water, Doorway],
        Stairs => &[Ladder, Doorway],
        Passage::Sand | Passage::Drop => &[],
    };
    Some(
        kinds
            .iter()
            .map(|&kind| Change::Convert { way: part, kind })
            .collect(),
    )
}

/// Supplying what `part` wants: a thing for a switch or a pit, a leaf for a guardian.
fn additions(survey: &Survey, part: Id) -> Vec<Change> {
    let tomb = survey.tomb;
    let switch = tomb.switches.get(&part);
    let is_pit = tomb
        .ways
        .get(&part)
        .is_some_and(|way| way.kind == Passage::Pit);
    let wanted = switch
        .and_then(|switch| switch.kind.wants())
        .or(is_pit.then_some(Object::Hook));
    let lacks_leaf =
        switch.is_some_and(|switch| switch.kind == Trigger::Guardian && switch.leaf.is_none());
    let mut rooms = rooms_near(survey, part);
    // A key in its lock's own room is no puzzle, so that room is tried last.
    rooms.sort_by_key(|&room| tomb.room_of(part) == Some(room));
    let add = |room| {
        wanted
            .map(|kind| Change::Supply { kind, room })
            .or(lacks_leaf.then_some(Change::Leaf {
                guardian: part,
                room,
            }))
    };
    rooms.into_iter().filter_map(add).collect()
}

fn joins(survey: &Survey) -> Vec<Change> {
    let neighbours = survey.main_rooms().flat_map(|room| {
        let cell = survey
            .spot(room.id)
            .map(|spot| spot.cell)
            .unwrap_or_default();
        SIDES[1..3]
            .iter()
            .filter_map(move |&side| Some((room.id, survey.room_at(cell + side)?.id)))
    });
    let apart = neighbours.filter(|&(from, to)| {
        survey
            .tomb
            .ways_at(from)
            .all(|way| way.beyond(from) != Some(to))
    });
    apart.map(|(from, to)| Change::Join { from, to }).collect()
}

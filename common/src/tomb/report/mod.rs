//! What the editors and `falcon check` say of a tomb: the solver's findings in words.

mod cause;
mod walkthrough;

use std::collections::BTreeMap;

pub use self::walkthrough::{Moment, Walkthrough};
use super::{
    Compiled, Passage, Survey, Tomb, Trigger,
    faults::Note,
    plan::Plan,
    rules::Position,
    solver::{Budget, OutOfWork, Solution, Solver, Verdict},
};
use crate::{id::Id, number::counted, problem::Problem};

/// Why a room is tinted. Of two reasons, the later here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    /// He can never stand in it.
    Unreached,
    /// Something in it cannot be built.
    Fault,
    /// It is part of why he is stopped.
    Cause,
    /// The fatal step ends here.
    Trap,
}

/// Everything that is known of one state of one tomb.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// What cannot be built.
    pub faults: Vec<Note>,
    /// None, like the verdict, for a tomb with no entrance or no burial chamber.
    pub compiled: Option<Compiled>,
    pub verdict: Option<Verdict>,
    /// The verdict in a sentence.
    pub sentence: String,
    /// Why it is not sound, from the lock that stops him down to the root of the matter.
    pub causes: Vec<Note>,
    pub way: Option<Walkthrough>,
    /// Whether no way is shorter than `way`.
    pub is_shortest: bool,
    pub trap: Option<Walkthrough>,
    pub trouble: BTreeMap<Id, Trouble>,
    /// Locks, switches and things that he can win without.
    pub needless: Vec<Note>,
}

impl Report {
    pub fn of(tomb: &Tomb, budget: Budget) -> Self {
        let survey = tomb.survey();
        let mut report = Self {
            faults: survey.faults(),
            ..Self::default()
        };
        match survey.compile() {
            Err(incomplete) => report.sentence = format!("It cannot be judged: {incomplete}."),
            Ok(compiled) => {
                report.judge(&survey, &compiled, budget);
                report.compiled = Some(compiled);
            }
        }
        for (notes, trouble) in [
            (&report.faults, Trouble::Fault),
            (&report.causes, Trouble::Cause),
        ] {
            // A way lies between rooms, and by the end of a trap a thing may have left its own.
            let is_in_its_room = |id: &Id| {
                !tomb.ways.contains_key(id)
                    && (report.trap.is_none() || !tomb.things.contains_key(id))
            };
            let places = notes
                .iter()
                .filter_map(|note| note.place)
                .filter(is_in_its_room);
            for room in places.filter_map(|place| tomb.room_of(place)) {
                let worst = report.trouble.entry(room).or_insert(trouble);
                *worst = trouble.max(*worst);
            }
        }
        report
    }

    /// Whether it can be built and is proved sound.
    pub fn is_flawless(&self) -> bool {
        self.faults.is_empty() && self.verdict == Some(Verdict::Sound)
    }

    /// Whether it is proved unsound, so that repairs are worth looking for.
    pub fn needs_repair(&self) -> bool {
        matches!(
            self.verdict,
            Some(Verdict::Unfinishable | Verdict::Stuck | Verdict::Unreached)
        )
    }

    /// Its faults, and its verdict unless that is sound.
    pub fn problems(&self) -> Vec<Problem<Tomb>> {
        let faults = self
            .faults
            .iter()
            .map(|fault| Problem::error(fault.place, fault.words.clone()));
        let unsound = self
            .verdict
            .filter(|&verdict| verdict != Verdict::Sound)
            .map(|_| {
                let causes = self.causes.iter().map(|cause| cause.words.as_str());
                let words: Vec<&str> = [self.sentence.as_str()].into_iter().chain(causes).collect();
                Problem::error(
                    self.causes.first().and_then(|cause| cause.place),
                    words.join(" "),
                )
            });
        faults.chain(unsound).collect()
    }

    fn judge(&mut self, survey: &Survey, compiled: &Compiled, budget: Budget) {
        let plan = &compiled.plan;
        let mut solver = Solver::new(plan, budget);
        let Solution {
            judgement,
            shortest,
            trap,
            way,
        } = solver.solve();
        self.verdict = Some(judgement.verdict);
        self.is_shortest = shortest;
        self.way = way.map(|steps| Walkthrough::of(survey, compiled, &steps));
        self.trap = trap.map(|steps| Walkthrough::of(survey, compiled, &steps));
        self.trouble.extend(
            judgement
                .unreached
                .iter()
                .map(|&room| (compiled.rooms[room], Trouble::Unreached)),
        );

        let start = Position::start(plan);
        let fatal = self.trap.as_ref().and_then(|trap| trap.moments.last());
        self.trouble
            .extend(fatal.map(|fatal| (compiled.rooms[fatal.position.room()], Trouble::Trap)));
        self.sentence = match (judgement.verdict, fatal) {
            (Verdict::Sound, _) if !self.faults.is_empty() => "The puzzle is sound, but it breaks the rules of building.".into(),
            (Verdict::Sound, _) => "It can be finished, he can never get stuck, and every room can be reached.".into(),
            (_, Some(fatal)) => format!("He can get stuck. The fatal step: {}", fatal.words),
            (Verdict::Unreached, _) => format!("It can be finished, but {} can never be reached.", counted(judgement.unreached.len(), "room")),
            (Verdict::Undecided, _) => "The solver ran out of work. Fewer loose things or one-way passages would let it finish.".into(),
            _ => "It cannot be finished.".into(),
        };
        let causes = match (judgement.verdict, fatal, judgement.unreached.first()) {
            (Verdict::Unfinishable, ..) => cause::of_loss(survey, compiled, &mut solver, &start),
            (_, Some(fatal), _) => cause::of_loss(survey, compiled, &mut solver, &fatal.position),
            (_, _, Some(&room)) => cause::of_unreached(survey, compiled, &mut solver, room),
            _ => Ok(Vec::new()),
        };
        // These only add to a verdict that is proved, so they are left out if the work runs out.
        self.causes = causes.unwrap_or_default();
        if self.way.is_some() {
            self.needless = needless(survey, compiled, solver.budget()).unwrap_or_default();
        }
    }
}

impl Verdict {
    /// The verdict in a word or two.
    pub fn label(self) -> &'static str {
        match self {
            Self::Sound => "Sound",
            Self::Unreached => "Rooms out of reach",
            Self::Stuck => "Has a trap",
            Self::Unfinishable => "Unfinishable",
            Self::Undecided => "Undecided",
        }
    }
}

fn needless(
    survey: &Survey,
    compiled: &Compiled,
    mut budget: Budget,
) -> Result<Vec<Note>, OutOfWork> {
    let (tomb, plan) = (survey.tomb, &compiled.plan);
    let mut wins_without = |remove: &dyn Fn(&mut Plan)| {
        let mut lesser = plan.clone();
        remove(&mut lesser);
        let mut solver = Solver::new(&lesser, budget);
        let wins = solver.can_win(&Position::start(&lesser));
        budget = solver.budget();
        wins
    };
    let note = |id, words| Note {
        place: Some(id),
        words: format!("{} {words}.", survey.title(id)),
    };
    let mut notes = Vec::new();
    for (index, way) in compiled
        .ways
        .iter()
        .enumerate()
        .filter_map(|(index, id)| Some((index, tomb.ways.get(id)?)))
    {
        if way.is_locked() && wins_without(&|plan| drop(plan.ways.remove(index)))? {
            let words = match way.kind {
                _ if way.second => "is a short cut that he need never open",
                Passage::Pit => "need never be crossed",
                _ => "need never be opened",
            };
            notes.push(note(way.id, words));
        }
    }
    // Spare things go together, so that of two torches where one will do only one is listed.
    let mut spare = Vec::new();
    for (index, &thing) in compiled.things.iter().enumerate().rev() {
        if wins_without(&|plan| {
            spare
                .iter()
                .chain([&index])
                .for_each(|&index| _ = plan.things.remove(index))
        })? {
            spare.push(index);
            notes.push(note(thing, "can be done without"));
        }
    }
    for switch in compiled
        .switches
        .iter()
        .filter_map(|id| tomb.switches.get(id))
    {
        if switch.kind == Trigger::Leaf
            && tomb
                .switches
                .values()
                .all(|guardian| guardian.leaf != Some(switch.id))
        {
            notes.push(note(switch.id, "names no guardian"));
        } else if switch.kind != Trigger::Leaf && tomb.ways_opened_by(switch.id).next().is_none() {
            notes.push(note(switch.id, "opens nothing"));
        }
    }
    Ok(notes)
}

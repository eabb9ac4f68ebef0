//! Makes sound tombs from seeds.
//!
//! A tomb grows in stages: trunk, locks with their keys, dead ends, kinds of way, loops, and
//! dangers. Each addition is kept only if the tomb can still be built and the solver still finds
//! it sound, so no stage needs to reason about what the others have done.

mod keys;
mod stages;
mod tables;

use self::tables::Table;
use super::{
    Shape, Tomb,
    dice::Dice,
    draft::Draft,
    rules::Position,
    solver::{Budget, OutOfWork, Solver},
};

/// Goes into every roll, so raising it makes every seed give another tomb.
pub const VERSION: u64 = 1;

/// A tomb smaller than vast is thrown away unless this is enough to prove it and find a shortest
/// way, so that it opens at once on a phone.
const QUICK_PROOF: Budget = Budget(12_000);
/// The work allowed for judging each addition.
const STEP_PROOF: Budget = Budget(400_000);

crate::choices! {
    pub enum Difficulty {
        Easy = "Easy",
        Middling = "Middling",
        Hard = "Hard",
        /// 40 to 60 rooms, and always branching.
        Vast = "Vast",
    }
}

crate::settings! {
    /// What an editor asks for to make a tomb from a seed.
    pub struct Request {
        /// The same number always makes the same tomb.
        seed: u32 = 1 => crate::settings::count("Seed", 0, 999_999),
        /// How many rooms, locks and keepers it has. A vast tomb always branches.
        difficulty: Difficulty = Difficulty::Middling => crate::settings::choice("Difficulty", Difficulty::CHOICES),
        /// One room after another, or on a floor plan.
        shape: Shape = Shape::Branching => crate::settings::choice("Shape", Shape::CHOICES),
    }
}

/// Everything that decides a generated tomb, but for [`VERSION`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub shape: Shape,
}

impl From<&Request> for Recipe {
    fn from(request: &Request) -> Self {
        Self {
            seed: request.seed.into(),
            difficulty: request.difficulty,
            shape: request.shape,
        }
    }
}

pub struct Generated {
    pub tomb: Tomb,
    /// How many tries it took, the last included.
    pub tries: usize,
    /// How many of them were thrown away because the solver ran out of work.
    pub undecided: usize,
}

/// Why a try was thrown away.
enum Discard {
    /// It did not come out as its table asks.
    Misshapen,
    Undecided,
}

impl From<OutOfWork> for Discard {
    fn from(_: OutOfWork) -> Self {
        Self::Undecided
    }
}

impl Recipe {
    /// A tomb that can be built and is proved sound.
    pub fn generate(mut self) -> Generated {
        if self.difficulty == Difficulty::Vast {
            self.shape = Shape::Branching;
        }
        let (mut tries, mut undecided) = (0, 0);
        loop {
            tries += 1;
            match self.attempt(tries) {
                Ok(tomb) => {
                    return Generated {
                        tomb,
                        tries,
                        undecided,
                    };
                }
                Err(Discard::Undecided) => undecided += 1,
                Err(Discard::Misshapen) => {}
            }
        }
    }

    /// A name for its file, without the ending: `hard-branching-12`.
    pub fn stem(self) -> String {
        format!("{:?}-{:?}-{}", self.difficulty, self.shape, self.seed).to_lowercase()
    }

    fn attempt(self, number: usize) -> Result<Tomb, Discard> {
        let mut dice = Dice::new(&[
            VERSION,
            self.seed,
            self.difficulty as u64,
            self.shape as u64,
            number as u64,
        ]);
        let table = Table::of(self.difficulty, self.shape);
        let mut draft = Draft::derived(&Tomb::default(), dice.any());
        draft.header.shape = self.shape;
        draft.header.title = format!("{} tomb {}", self.difficulty.label(), self.seed);
        draft.comments.opening.push(format!(
            "// First made by generator version {VERSION} as {}.",
            self.stem()
        ));
        let side_rooms = dice.within(table.side_rooms.clone());
        let mut builder = Builder {
            table: &table,
            dice,
            draft,
            side_rooms,
        };
        builder.lay_trunk()?;
        builder.add_locks()?;
        builder.add_dead_ends()?;
        builder.vary_ways()?;
        builder.add_loops()?;
        builder.add_dangers();
        if self.difficulty != Difficulty::Vast {
            prove_quickly(&builder.draft)?;
        }
        Ok(builder.draft.tomb)
    }
}

fn prove_quickly(tomb: &Tomb) -> Result<(), Discard> {
    let plan = tomb
        .survey()
        .compile()
        .map_err(|_| Discard::Misshapen)?
        .plan;
    let mut solver = Solver::new(&plan, QUICK_PROOF);
    solver.is_sound()?;
    let way = solver.way_from(&Position::start(&plan))?;
    if way.is_some_and(|way| way.shortest) {
        Ok(())
    } else {
        Err(Discard::Undecided)
    }
}

struct Builder<'a> {
    table: &'a Table,
    dice: Dice,
    draft: Draft,
    /// How many side rooms are still to be added.
    side_rooms: usize,
}

impl Builder<'_> {
    /// Makes a change, and takes it back unless the tomb is still within its caps, buildable and sound.
    fn try_change(
        &mut self,
        change: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Result<bool, OutOfWork> {
        let before = (self.draft.clone(), self.side_rooms);
        let is_kept = change(self).is_some()
            && self.is_within_caps()
            && self.draft.is_flawless(&mut { STEP_PROOF })?;
        if !is_kept {
            (self.draft, self.side_rooms) = before;
        }
        Ok(is_kept)
    }

    fn is_within_caps(&self) -> bool {
        let (tomb, table) = (&self.draft, self.table);
        tomb.rooms.len() + self.side_rooms <= table.most_rooms
            && tomb.things.len() <= table.most_things
            && tomb.switches.len() < table.most_switches
    }
}

//! The rules of the board game: positions, and the steps that lead from one to the next.

use serde::{Serialize, Serializer};

use super::bits::{Bits, bit, has, has_all};
use super::plan::{Carried, MAX_THINGS, Plan, SwitchKind};

/// Where a thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    In(usize),
    Held,
    UsedUp,
}

const HELD: u8 = 254;
const USED_UP: u8 = 255;

/// Everything about a game in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
pub struct Position {
    places: [u8; MAX_THINGS],
    done: Bits,
    room: u8,
}

/// One move of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Go {
        way: usize,
    },
    /// He follows the block through the doorway.
    Push {
        way: usize,
        thing: usize,
    },
    Take {
        thing: usize,
    },
    Put,
    Do {
        switch: usize,
    },
    /// A lucky guess at a guardian's name.
    Guess {
        switch: usize,
    },
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Go { way } => ("go", way).serialize(serializer),
            Self::Push { way, thing } => ("push", way, thing).serialize(serializer),
            Self::Take { thing } => ("take", thing).serialize(serializer),
            Self::Put => ("put",).serialize(serializer),
            Self::Do { switch } => ("do", switch).serialize(serializer),
            Self::Guess { switch } => ("guess", switch).serialize(serializer),
        }
    }
}

impl Position {
    /// At the entrance, empty-handed, with nothing done.
    pub fn start(plan: &Plan) -> Self {
        let mut places = [USED_UP; MAX_THINGS];
        for (place, thing) in places.iter_mut().zip(&plan.things) {
            *place = thing.room as u8;
        }
        Self {
            places,
            done: 0,
            room: plan.entrance as u8,
        }
    }

    /// The room he is in.
    pub fn room(&self) -> usize {
        self.room.into()
    }

    /// The switches that are done.
    pub fn done(&self) -> Bits {
        self.done
    }

    pub fn place(&self, thing: usize) -> Place {
        match self.places[thing] {
            HELD => Place::Held,
            USED_UP => Place::UsedUp,
            room => Place::In(room.into()),
        }
    }

    /// The thing in his hand.
    pub fn held(&self) -> Option<usize> {
        self.places.iter().position(|&place| place == HELD)
    }

    /// The kind of thing in his hand.
    pub fn hand(&self, plan: &Plan) -> Option<Carried> {
        plan.things[self.held()?].carried()
    }

    /// The room a thing is in, whether it lies there or he holds it.
    pub fn room_of(&self, thing: usize) -> Option<usize> {
        match self.place(thing) {
            Place::In(room) => Some(room),
            Place::Held => Some(self.room()),
            Place::UsedUp => None,
        }
    }

    pub fn is_won(&self, plan: &Plan) -> bool {
        self.room() == plan.entrance && has(self.done, plan.falcon())
    }

    /// The position after `step`, or `None` where the rules forbid it.
    pub fn after(mut self, plan: &Plan, step: Step) -> Option<Self> {
        let here = Place::In(self.room());
        match step {
            Step::Go { way } => {
                let way = plan.ways.get(way)?;
                let beyond = way.beyond(self.room())?;
                require(
                    has_all(self.done, way.needs()) && way.allows(self.room(), self.hand(plan)),
                )?;
                self.room = beyond as u8;
            }
            Step::Push { way, thing } => {
                require(
                    plan.ways.get(way)?.is_lane_of(plan.things.get(thing)?)
                        && self.place(thing) == here,
                )?;
                self = self.after(plan, Step::Go { way })?;
                self.set_place(thing, Place::In(self.room()));
            }
            Step::Take { thing } => {
                plan.things.get(thing)?.carried()?;
                require(self.place(thing) == here && self.held().is_none())?;
                self.set_place(thing, Place::Held);
            }
            Step::Put => self.set_place(self.held()?, here),
            Step::Do { switch } => {
                let kind = self.undone_here(plan, switch)?;
                require(self.has_what_it_needs(plan, kind))?;
                if kind.uses_up() {
                    self.set_place(self.held()?, Place::UsedUp);
                }
                self.done |= bit(switch);
            }
            Step::Guess { switch } => {
                let kind = self.undone_here(plan, switch)?;
                require(matches!(kind, SwitchKind::Guardian { leaf } if !has(self.done, leaf)))?;
                self.done |= bit(switch);
            }
        }
        Some(self)
    }

    /// The position after all of `steps`, or `None` if one is forbidden.
    pub fn after_all(self, plan: &Plan, steps: &[Step]) -> Option<Self> {
        steps
            .iter()
            .try_fold(self, |position, &step| position.after(plan, step))
    }

    /// Calls `visit` with every legal step, guesses included, and the position it leads to.
    pub fn for_each_step(&self, plan: &Plan, mut visit: impl FnMut(Step, Self)) {
        let mut attempt = |step| {
            if let Some(next) = self.after(plan, step) {
                visit(step, next);
            }
        };
        let lying_here = || (0..plan.things.len()).filter(|&thing| self.places[thing] == self.room);
        for way in (0..plan.ways.len()).filter(|&way| plan.ways[way].beyond(self.room()).is_some())
        {
            attempt(Step::Go { way });
            lying_here().for_each(|thing| attempt(Step::Push { way, thing }));
        }
        lying_here().for_each(|thing| attempt(Step::Take { thing }));
        attempt(Step::Put);
        for switch in
            (0..plan.switches.len()).filter(|&switch| plan.switches[switch].room == self.room())
        {
            attempt(Step::Do { switch });
            attempt(Step::Guess { switch });
        }
    }

    pub(super) fn set_place(&mut self, thing: usize, place: Place) {
        self.places[thing] = match place {
            Place::In(room) => room as u8,
            Place::Held => HELD,
            Place::UsedUp => USED_UP,
        };
    }

    fn undone_here(&self, plan: &Plan, index: usize) -> Option<SwitchKind> {
        let switch = plan.switches.get(index)?;
        (switch.room == self.room() && !has(self.done, index)).then_some(switch.kind)
    }

    fn has_what_it_needs(&self, plan: &Plan, kind: SwitchKind) -> bool {
        match kind {
            SwitchKind::Guardian { leaf } => has(self.done, leaf),
            SwitchKind::Plate => (plan.things.iter().zip(self.places))
                .any(|(thing, place)| place == self.room && thing.pushed_to() == Some(self.room())),
            _ => kind
                .wants()
                .is_none_or(|wanted| self.hand(plan) == Some(wanted)),
        }
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

//! A player that follows the solver, using only [`Input`].
//!
//! It tries each step out in a copy of the world first, hesitating and dodging by the dice, and
//! plays the first try that works. The inputs that it settles on are an ordinary run.

mod errands;
mod steering;

use common::{
    number::{clock, counted, ticks},
    tomb::{
        Tomb,
        bits::has,
        dice::Dice,
        rules::Step,
        solver::{self, Budget, Solver},
    },
};

use crate::{Input, Keeper, World};
pub use steering::{Failed, Pilot};

/// How many ways it tries a step before it takes a death, and how many deaths it takes in a room.
const TRIES: u64 = 40;
const DEATHS_IN_A_ROOM: u32 = 3;

/// Why it did not get out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GaveUp {
    #[error("the solver has no way from here")]
    NoWay,
    #[error("it died {DEATHS_IN_A_ROOM} times in one room")]
    Deaths,
    #[error("it could not make a step")]
    Balked(Step),
}

/// What came of playing.
pub struct Played {
    /// As it was left.
    pub world: World,
    pub inputs: Vec<Input>,
    pub gave_up: Option<GaveUp>,
}

/// Plays a tomb from wherever `world` has got to. It stops if its thread's work is called off.
pub fn play(world: World) -> Played {
    let mut played = Played {
        world,
        inputs: Vec::new(),
        gave_up: None,
    };
    played.gave_up = played.finish().err();
    played
}

impl Played {
    /// Its time and deaths, or where and why it gave up; and how it fared with Apophis.
    pub fn summary(&self, tomb: &Tomb) -> String {
        let (Some(run), Some(built)) = (self.world.run(), self.world.tomb()) else {
            return String::new();
        };
        let (survey, deaths) = (tomb.survey(), counted(run.deaths as usize, "death"));
        let room = survey.name(built.compiled.rooms[run.position.room()]);
        let outcome = match &self.gave_up {
            None => format!("{} ticks ({}), {deaths}", run.ticks, clock(run.ticks)),
            Some(GaveUp::Balked(step)) => {
                let step = built.compiled.describe(&survey, &run.position, *step);
                format!("gave up in {room}, after {deaths}, at the step “{step}”")
            }
            Some(why) => format!("gave up in {room}, after {deaths}: {why}"),
        };
        match self.outran_apophis() {
            Some(true) => outcome + "; it outran Apophis",
            Some(false) => outcome + "; it did not outrun Apophis",
            None => outcome,
        }
    }

    /// None if the tomb has no Apophis.
    pub fn outran_apophis(&self) -> Option<bool> {
        let has_him = self
            .world
            .keepers()
            .any(|(_, keeper)| matches!(keeper, Keeper::Apophis(_)));
        let run = self.world.run().filter(|_| has_him)?;
        Some(run.is_finished && run.deaths == 0)
    }

    fn finish(&mut self) -> Result<(), GaveUp> {
        let built = self.world.tomb().ok_or(GaveUp::NoWay)?.clone();
        let plan = &built.compiled.plan;
        let mut deaths = vec![0; plan.rooms];
        let mut way = Vec::new();
        // Where it was before the last step, to try that again if the next cannot be made.
        let mut before: Option<(World, usize, Vec<Step>)> = None;
        // How often it has gone back since it was last this far on.
        let (mut retreats, mut stuck_at) = (0, usize::MAX);
        while let Some(run) = self
            .world
            .run()
            .filter(|run| !run.is_finished && !solver::is_lost())
        {
            let position = run.position;
            // A switch may have been done in passing.
            way.retain(
                |step| !matches!(*step, Step::Do { switch } if has(position.done(), switch)),
            );
            if !position
                .after_all(plan, &way)
                .is_some_and(|end| end.is_won(plan))
            {
                let route = Solver::new(plan, Budget::STANDARD).way_from(&position);
                way = route.ok().flatten().ok_or(GaveUp::NoWay)?.steps;
            }
            let step = *way.first().ok_or(GaveUp::NoWay)?;
            match (
                self.rehearse(step, retreats),
                before.take().filter(|_| retreats < 3),
            ) {
                (Ok(pilot), _) => {
                    before = Some((self.world.clone(), self.inputs.len(), way.clone()));
                    way.remove(0);
                    if way.len() < stuck_at {
                        retreats = 0;
                    }
                    self.follow(pilot);
                }
                (Err(_), Some((world, played, earlier))) => {
                    stuck_at = way.len();
                    (self.world, way, retreats) = (world, earlier, retreats + 1);
                    self.inputs.truncate(played);
                }
                (Err(None), None) => return Err(GaveUp::Balked(step)),
                (Err(Some(dying)), None) => {
                    self.follow(*dying);
                    retreats = 0;
                    deaths[position.room()] += 1;
                    if deaths[position.room()] == DEATHS_IN_A_ROOM {
                        return Err(GaveUp::Deaths);
                    }
                }
            }
        }
        Ok(())
    }

    /// The first try that makes the step. Failing that, one that dies and restarts, if any did.
    fn rehearse(&self, step: Step, retreats: u64) -> Result<Pilot, Option<Box<Pilot>>> {
        let mut death = None;
        for attempt in 0..TRIES {
            let dice = (attempt + retreats > 0).then(|| Dice::new(&[attempt, retreats]));
            let mut pilot = Pilot::with_whims(self.world.clone(), dice);
            match pilot.make(step) {
                Ok(()) => return Ok(pilot),
                Err(Failed::Died) if death.is_none() => {
                    pilot.restart(ticks(3.0));
                    death = Some(Box::new(pilot));
                }
                Err(_) => {}
            }
        }
        Err(death)
    }

    fn follow(&mut self, pilot: Pilot) {
        self.world = pilot.world;
        self.inputs.extend(pilot.inputs);
    }
}

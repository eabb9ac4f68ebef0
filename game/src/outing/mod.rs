//! One go at a tomb, as the player meets it: the inputs that are recorded, the ghost, and what is
//! kept at the end.

pub(crate) mod cards;

use std::{path::PathBuf, sync::Arc};

use common::{
    number::{clock, counted},
    store,
    tomb::{
        Tomb, View,
        daily::Day,
        times::{self, Time, Times},
    },
};
use shapes::tomb::{Built, Unbuildable};
use sim::{Input, World, replay::Replay};
use view::Performance;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::platform;

pub struct Outing {
    pub tomb: Tomb,
    pub view: View,
    pub day: Option<Day>,
    /// Where times and runs are kept; none in an editor or a replay, which keep nothing.
    pub(crate) home: Option<PathBuf>,
    pub(crate) times: Times,
    /// The world that it began in, to play again from.
    pub(crate) start: World,
    inputs: Vec<Input>,
    /// For a replay, what is left to play.
    pub(crate) script: Option<std::vec::IntoIter<Input>>,
    pub(crate) ghost: Option<Ghost>,
}

/// His best run, played along beside him.
pub(crate) struct Ghost {
    pub performance: Performance,
    inputs: std::vec::IntoIter<Input>,
}

/// Seconds since 1970, by this machine's clock.
pub fn now() -> u64 {
    (SystemTime::now().duration_since(UNIX_EPOCH)).map_or(0, |since| since.as_secs())
}

impl Outing {
    /// From the side, if it can be.
    pub fn usual_view(tomb: &Tomb) -> View {
        if tomb.is_axis() {
            View::Side
        } else {
            View::Walked
        }
    }

    /// A run that counts, with its times kept under `home`.
    pub fn kept(
        tomb: Tomb,
        view: View,
        day: Option<Day>,
        home: PathBuf,
    ) -> Result<Self, Unbuildable> {
        let start = World::in_tomb(Arc::new(Built::of(&tomb, view)?));
        // A file of times that cannot be read is named on the cards.
        let times = Times::read(&home).unwrap_or_default();
        let mut outing = Self {
            day,
            home: Some(home),
            times,
            ..Self::trial(tomb, start)
        };
        let best = outing
            .best_run()
            .filter(|_| outing.times.ghost)
            .and_then(|path| Replay::open(&path).ok());
        outing.ghost = best.and_then(|best| {
            Some(Ghost {
                performance: Performance::new(best.start().ok()?),
                inputs: best.inputs.into_iter(),
            })
        });
        Ok(outing)
    }

    /// One that keeps nothing, from any moment of a world of `tomb`.
    pub fn trial(tomb: Tomb, start: World) -> Self {
        Self {
            tomb,
            view: start.tomb().map_or(View::Walked, |built| built.view),
            day: None,
            home: None,
            times: Times::default(),
            start,
            inputs: Vec::new(),
            script: None,
            ghost: None,
        }
    }

    /// One that plays `inputs` by itself.
    pub fn watched(tomb: Tomb, start: World, inputs: Vec<Input>) -> Self {
        Self {
            script: Some(inputs.into_iter()),
            ..Self::trial(tomb, start)
        }
    }

    pub(crate) fn again(&self) -> Self {
        let kept = (self.home.clone()).and_then(|home| {
            // Yesterday's daily is only practice today.
            let day = self.day.filter(|&day| day == Day::at(now()));
            Self::kept(self.tomb.clone(), self.view, day, home).ok()
        });
        kept.unwrap_or_else(|| match self.script {
            Some(_) => Self::watched(self.tomb.clone(), self.start.clone(), self.inputs.clone()),
            None => Self::trial(self.tomb.clone(), self.start.clone()),
        })
    }

    pub(crate) fn key(&self) -> String {
        times::key(&self.tomb, self.view)
    }

    fn best_run(&self) -> Option<PathBuf> {
        Some(
            self.home
                .as_ref()?
                .join(Times::BEST_RUNS)
                .join(self.key() + Replay::ENDING),
        )
    }

    /// What the world is to be stepped with, given what the player asks for.
    pub(crate) fn input(&mut self, world: &World, asked: Input) -> Input {
        let run = world.run().filter(|run| !run.is_finished);
        let needs_a_hint = self.times.hints && run.is_some_and(|run| run.needs_a_hint());
        let input = match &mut self.script {
            Some(script) => script.next().unwrap_or_default(),
            None => Input {
                hint: asked.hint || needs_a_hint,
                ..asked
            },
        };
        self.inputs.extend(run.map(|_| input));
        input
    }

    /// Keeps the ghost's clock level with his.
    pub(crate) fn follow(&mut self, world: &World) {
        let ticks = |world: &World| world.run().map_or(0, |run| run.ticks);
        if let Some(Ghost {
            performance,
            inputs,
        }) = &mut self.ghost
        {
            while let Some(input) = (ticks(performance.world()) < ticks(world))
                .then(|| inputs.next())
                .flatten()
            {
                performance.step(input);
            }
        }
        self.ghost.take_if(|ghost| {
            ghost
                .performance
                .world()
                .run()
                .is_some_and(|run| run.is_finished)
        });
    }

    /// The step that the Ba is showing, in words, until he has made it.
    pub(crate) fn hint(&self, world: &World) -> Option<String> {
        let (run, compiled) = (world.run()?, &world.tomb()?.compiled);
        let step = run
            .hint
            .filter(|&step| run.position.after(&compiled.plan, step).is_some())?;
        Some(compiled.hint(&self.tomb.survey(), &run.position, step))
    }

    fn replay(&self, world: &World) -> Option<Replay> {
        Replay::of(self.tomb.clone(), world, self.inputs.clone(), self.day)
    }

    /// Keeps a finished run's time, and the run itself if it is his best.
    pub(crate) fn keep(&mut self, world: &World) -> Result<(), store::StoreError> {
        let (Some(home), Some(replay), Some(path)) =
            (&self.home, self.replay(world), self.best_run())
        else {
            return Ok(());
        };
        let (key, time) = (
            self.key(),
            Time {
                ticks: replay.ticks,
                deaths: replay.deaths,
            },
        );
        self.times = Times::update(home, |times| times.add(&key, time, self.day))?;
        if self.times.best(&key) == Some(time) {
            store::replace(&path, replay.write().as_bytes())?;
        }
        Ok(())
    }

    /// Hands the player a finished run as a file, and says what came of it.
    pub(crate) fn export(&self, world: &World) -> Option<String> {
        let replay = self.replay(world)?;
        let name = format!("{}-{}{}", self.key(), replay.ticks, Replay::ENDING);
        let offered = platform::offer_file(self.home.as_ref()?, &name, &replay.write());
        Some(offered.unwrap_or_else(|error| error.to_string()))
    }

    /// The result, to send to a friend.
    pub(crate) fn line(&self, time: Time) -> String {
        let form = cards::Form::of(self.tomb.header.shape, self.view)
            .label()
            .to_lowercase();
        let deaths = match time.deaths {
            0 => "no deaths".to_owned(),
            deaths => counted(deaths as usize, "death"),
        };
        format!(
            "Gold Falcon: {}, {form}, {}, {deaths}",
            self.title(),
            clock(time.ticks)
        )
    }

    pub(crate) fn title(&self) -> &str {
        match self.tomb.header.title.trim() {
            "" => "A tomb",
            title => title,
        }
    }
}

//! The cards before and after a tomb, as rows that keys, a pad or a finger can work.

use std::path::PathBuf;

use common::{
    number::{clock, counted},
    tomb::{
        Shape, Tomb, View,
        daily::Day,
        generate::{Difficulty, Recipe},
        times::{self, Time, Times},
    },
};
use sim::World;

use super::{Outing, now};
use crate::{controls::Press, shell::Destination};

common::choices! {
    pub enum Form {
        Side = "Side-on",
        Walked = "Walked through",
        Branching = "Branching",
    }
}

impl Form {
    pub fn of(shape: Shape, view: View) -> Self {
        match (shape, view) {
            (Shape::Branching, _) => Self::Branching,
            (Shape::Axis, View::Walked) => Self::Walked,
            (Shape::Axis, View::Side) => Self::Side,
        }
    }

    fn parts(self) -> (Shape, View) {
        match self {
            Self::Side => (Shape::Axis, View::Side),
            Self::Walked => (Shape::Axis, View::Walked),
            Self::Branching => (Shape::Branching, View::Walked),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Tomb,
    Difficulty,
    Number,
    Form,
    Hints,
    Ghost,
    Enter,
    Close,
    Copy,
    Export,
    Again,
    Another,
}

pub struct Card {
    pub title: String,
    pub marked: Row,
    /// What came of the last thing asked, or why something could not be kept.
    pub message: String,
    /// To be put on the clipboard.
    pub copied: Option<String>,
    face: Face,
}

enum Face {
    Opening(Box<Choice>),
    Closing {
        time: Time,
        lines: Vec<String>,
        is_kept: bool,
    },
}

struct Choice {
    home: PathBuf,
    times: Times,
    is_daily: bool,
    difficulty: Difficulty,
    seed: u64,
    form: Form,
    /// What those make, and the day that it was made on.
    tomb: (Tomb, Day),
}

/// What a card has been asked to do.
pub enum Outcome {
    Stay,
    Close,
    Go(Destination),
}

impl Choice {
    fn make(&mut self) {
        let (today, shape) = (Day::at(now()), self.form.parts().0);
        let recipe = Recipe {
            seed: self.seed,
            difficulty: self.difficulty,
            shape,
        };
        self.tomb = (
            if self.is_daily {
                today.tomb(shape)
            } else {
                recipe.generate().tomb
            },
            today,
        );
    }
}

impl Card {
    pub fn opening(home: PathBuf, form: Form) -> Self {
        let read = Times::read(&home);
        let message = read
            .as_ref()
            .err()
            .map(ToString::to_string)
            .unwrap_or_default();
        let mut choice = Choice {
            home,
            times: read.unwrap_or_default(),
            is_daily: true,
            difficulty: Difficulty::Easy,
            seed: fastrand::u64(1..10_000),
            form,
            tomb: (Tomb::default(), Day(0)),
        };
        choice.make();
        Self {
            title: "Into a tomb".into(),
            marked: Row::Enter,
            message,
            copied: None,
            face: Face::Opening(Box::new(choice)),
        }
    }

    /// Keeps the run that has just been finished.
    pub fn closing(outing: &mut Outing, world: &World) -> Option<Self> {
        let run = world.run()?;
        let time = Time {
            ticks: run.ticks,
            deaths: run.deaths,
        };
        let earlier = outing.times.best(&outing.key());
        let message = outing
            .keep(world)
            .err()
            .map(|error| format!("This time could not be kept. {error}"));
        let mut lines = vec![outing.line(time)];
        lines.extend(earlier.map(|best| match time < best {
            true => format!("A new best. The last was {}.", clock(best.ticks)),
            false => format!("Your best is {}.", clock(best.ticks)),
        }));
        lines.extend(
            outing
                .day
                .map(|day| format!("{} in a row.", counted(outing.times.streak(day), "day"))),
        );
        Some(Self {
            title: format!("Out with the falcon in {}", clock(time.ticks)),
            marked: Row::Copy,
            message: message.unwrap_or_default(),
            copied: None,
            face: Face::Closing {
                time,
                lines,
                is_kept: outing.home.is_some(),
            },
        })
    }

    pub fn lines(&self) -> Vec<String> {
        let choice = match &self.face {
            Face::Closing { lines, .. } => return lines.clone(),
            Face::Opening(choice) => choice,
        };
        let (tomb, day) = &choice.tomb;
        let best = choice.times.best(&times::key(tomb, choice.form.parts().1));
        let best = best.map_or("not yet finished".into(), |best| {
            format!("your best is {}", clock(best.ticks))
        });
        let (left, streak) = (Day::seconds_left(now()), choice.times.streak(*day));
        vec![
            format!("{}: {best}.", tomb.header.title),
            format!(
                "{} in a row. The next daily is in {}:{:02}:{:02}.",
                counted(streak, "day"),
                left / 3600,
                left / 60 % 60,
                left % 60
            ),
        ]
    }

    /// Each with its label, and its value if it has one to change.
    pub fn rows(&self) -> Vec<(Row, &'static str, Option<String>)> {
        let said = |is_on, on: &str, off: &str| Some(if is_on { on } else { off }.to_owned());
        let rows = match &self.face {
            Face::Opening(choice) => vec![
                (
                    true,
                    Row::Tomb,
                    "Tomb",
                    said(
                        choice.is_daily,
                        &format!(
                            "Today's ({})",
                            choice.tomb.1.difficulty().label().to_lowercase()
                        ),
                        "Practice",
                    ),
                ),
                (
                    !choice.is_daily,
                    Row::Difficulty,
                    "Difficulty",
                    Some(choice.difficulty.label().into()),
                ),
                (
                    !choice.is_daily,
                    Row::Number,
                    "Number",
                    Some(choice.seed.to_string()),
                ),
                (true, Row::Form, "Seen", Some(choice.form.label().into())),
                (
                    true,
                    Row::Hints,
                    "The Ba comes",
                    said(choice.times.hints, "When you are lost", "Only when asked"),
                ),
                (
                    true,
                    Row::Ghost,
                    "Your best run",
                    said(choice.times.ghost, "Races along", "Stays away"),
                ),
                (true, Row::Enter, "Go in", None),
                (true, Row::Close, "Not now", None),
            ],
            Face::Closing { is_kept, .. } => vec![
                (true, Row::Copy, "Copy the line", None),
                (*is_kept, Row::Export, "Save the run", None),
                (true, Row::Again, "Again", None),
                (*is_kept, Row::Another, "Another tomb", None),
            ],
        };
        rows.into_iter()
            .filter_map(|(is_shown, row, label, value)| is_shown.then_some((row, label, value)))
            .collect()
    }

    pub fn press(&mut self, press: Press, outing: Option<&Outing>, world: &World) -> Outcome {
        let rows: Vec<_> = self
            .rows()
            .into_iter()
            .map(|(row, _, value)| (row, value.is_some()))
            .collect();
        let at = rows
            .iter()
            .position(|(row, _)| *row == self.marked)
            .unwrap_or(0);
        match (press, rows[at].1) {
            (Press::Up, _) => self.marked = rows[(at + rows.len() - 1) % rows.len()].0,
            (Press::Down, _) => self.marked = rows[(at + 1) % rows.len()].0,
            (Press::Left, true) => self.change(-1),
            (Press::Right | Press::Confirm, true) => self.change(1),
            (Press::Confirm, false) => return self.confirm(outing, world),
            (Press::Back | Press::Tombs, _) if matches!(self.face, Face::Opening(_)) => {
                return Outcome::Close;
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn change(&mut self, by: isize) {
        let Face::Opening(choice) = &mut self.face else {
            return;
        };
        let turned = |at: usize| (at + 3).wrapping_add_signed(by) % 3;
        match self.marked {
            Row::Tomb => choice.is_daily ^= true,
            Row::Difficulty => {
                choice.difficulty = Difficulty::ALL[turned(choice.difficulty as usize)]
            }
            Row::Number => choice.seed = choice.seed.saturating_add_signed(by as i64),
            Row::Form => choice.form = Form::ALL[turned(choice.form as usize)],
            row => {
                let flip = |times: &mut Times| {
                    *(if row == Row::Hints {
                        &mut times.hints
                    } else {
                        &mut times.ghost
                    }) ^= true
                };
                match Times::update(&choice.home, flip) {
                    Ok(times) => choice.times = times,
                    Err(error) => self.message = error.to_string(),
                }
            }
        }
        choice.make();
    }

    fn confirm(&mut self, outing: Option<&Outing>, world: &World) -> Outcome {
        match (self.marked, &mut self.face, outing) {
            (Row::Enter, Face::Opening(choice), _) => {
                // Midnight may have passed while the card was up.
                choice.make();
                let (tomb, day) = choice.tomb.clone();
                let day = choice.is_daily.then_some(day);
                return Outcome::Go(Destination::Outing(
                    Box::new(tomb),
                    choice.form.parts().1,
                    day,
                ));
            }
            (Row::Copy, Face::Closing { time, .. }, Some(outing)) => {
                (self.copied, self.message) = (Some(outing.line(*time)), "Copied.".into());
            }
            (Row::Export, _, Some(outing)) => {
                self.message = match outing.export(world) {
                    Ok(path) => format!("Saved as {}", path.unwrap_or_default().display()),
                    Err(error) => error.to_string(),
                }
            }
            (Row::Again, ..) => return Outcome::Go(Destination::Again),
            (
                Row::Another,
                _,
                Some(Outing {
                    home: Some(home),
                    tomb,
                    view,
                    ..
                }),
            ) => {
                *self = Self::opening(home.clone(), Form::of(tomb.header.shape, *view));
            }
            _ => return Outcome::Close,
        }
        Outcome::Stay
    }
}

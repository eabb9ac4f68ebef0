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
use crate::{controls::thumbs::Spot, hud::Offers, shell::Destination};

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
    Outside,
    Notebook,
    Editor,
}

pub struct Card {
    pub title: String,

    /// What came of the last thing asked, or why something could not be kept.
    pub message: String,
    /// To be put on the clipboard.
    pub copied: Option<String>,
    face: Face,
    /// The closing card that this one was opened from.
    beneath: Option<Box<Self>>,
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
    AnotherTomb,
    /// As if this had been touched in play.
    Press(Spot),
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

            message,
            copied: None,
            beneath: None,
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

            message: message.unwrap_or_default(),
            copied: None,
            beneath: None,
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
        let streak = match streak {
            0 => String::new(),
            days => format!("{} in a row. ", counted(days, "day")),
        };
        vec![
            format!("{}: {best}.", tomb.header.title),
            format!(
                "{streak}The next daily is in {}:{:02}:{:02}.",
                left / 3600,
                left / 60 % 60,
                left % 60
            ),
        ]
    }

    /// Putting it away comes back to `beneath`, if that is a closing card.
    pub fn over(self, beneath: Option<Self>) -> Self {
        let beneath = beneath.and_then(|card| match card.face {
            Face::Opening(_) => card.beneath,
            Face::Closing { .. } => Some(Box::new(card)),
        });
        Self { beneath, ..self }
    }

    /// A closing card stays, since the run is over.
    pub fn put_away(&mut self) -> Outcome {
        match (self.beneath.take(), &self.face) {
            (Some(closing), _) => *self = *closing,
            (None, Face::Opening(_)) => return Outcome::Close,
            (None, Face::Closing { .. }) => {}
        }
        Outcome::Stay
    }

    /// Each with its label, and its value if it has one to change.
    pub fn rows(&self, offers: Offers) -> Vec<(Row, &'static str, Option<String>)> {
        let choice = match &self.face {
            Face::Opening(choice) => choice,
            Face::Closing { is_kept, .. } => {
                let rows = [
                    (offers.outside, Row::Outside, "Back outside"),
                    (true, Row::Copy, "Copy the line"),
                    (*is_kept, Row::Export, "Save the run"),
                    (true, Row::Again, "Again"),
                    (*is_kept, Row::Another, "Another tomb"),
                    (offers.editor, Row::Editor, "Back to the editor"),
                    (offers.notebook, Row::Notebook, "The notebook"),
                ];
                let shown = rows.into_iter().filter(|(is_shown, ..)| *is_shown);
                return shown.map(|(_, row, label)| (row, label, None)).collect();
            }
        };
        let said = |is_on, on: &str, off: &str| Some(if is_on { on } else { off }.to_owned());
        let (which, difficulty) = match choice.is_daily {
            true => ("Today's", choice.tomb.1.difficulty()),
            false => ("Practice", choice.difficulty),
        };
        let mut rows = vec![
            (
                Row::Tomb,
                "Tomb",
                Some(format!("{which} ({})", difficulty.label().to_lowercase())),
            ),
            (Row::Number, "Number", Some(choice.seed.to_string())),
            (Row::Form, "Seen", Some(choice.form.label().into())),
            (
                Row::Hints,
                "The Ba comes",
                said(choice.times.hints, "When you are lost", "Only when asked"),
            ),
            (
                Row::Ghost,
                "Your best run",
                said(choice.times.ghost, "Races along", "Stays away"),
            ),
            (Row::Enter, "Go in", None),
            (Row::Close, "Not now", None),
        ];
        rows.retain(|(row, ..)| *row != Row::Number || !choice.is_daily);
        rows
    }

    pub fn change(&mut self, row: Row, by: i32) {
        let Face::Opening(choice) = &mut self.face else {
            return;
        };
        let turned = |at: usize, count: i32| (at as i32 + by).rem_euclid(count) as usize;
        match row {
            // Today's comes before the three for practice.
            Row::Tomb => {
                let at = turned(
                    if choice.is_daily {
                        0
                    } else {
                        choice.difficulty as usize + 1
                    },
                    4,
                );
                (choice.is_daily, choice.difficulty) =
                    (at == 0, Difficulty::ALL[at.saturating_sub(1)]);
            }
            Row::Number => choice.seed = choice.seed.saturating_add_signed(by.into()),
            Row::Form => choice.form = Form::ALL[turned(choice.form as usize, 3)],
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

    pub fn confirm(&mut self, row: Row, outing: Option<&Outing>, world: &World) -> Outcome {
        match (row, &mut self.face, outing) {
            (Row::Notebook, ..) => return Outcome::Press(Spot::Notebook),
            (Row::Editor, ..) => return Outcome::Press(Spot::Editor),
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
                self.message = outing.export(world).unwrap_or_default()
            }
            (Row::Outside, ..) => return Outcome::Go(Destination::Outside),
            (Row::Again, ..) => return Outcome::Go(Destination::Again),
            (Row::Another, ..) => return Outcome::AnotherTomb,

            _ => return self.put_away(),
        }
        Outcome::Stay
    }
}

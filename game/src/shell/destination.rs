//! Where the game can go, and opening it.

use std::{error::Error, sync::Arc};

use bevy::prelude::*;
use common::{
    level::Level,
    library::{Kept, Library},
    tomb::{Shape, Tomb, View, daily::Day, generate::Recipe, rules::Position},
};
use notebook::{Named, Shelf, sketch::Sketch};
use shapes::{
    landmarks::{Destination as Lead, Entrance},
    tomb::Built,
};
use sim::Place;

use super::Mode;
use crate::{
    Playing,
    outing::{self, Outing},
};

/// Write one to go there, behind the loading page. One that is written while that is up is refused.
#[derive(Message, Clone)]
pub enum Destination {
    /// Of the library, by name.
    Level(String),
    /// With no view, it is seen from the side if it can be.
    Tomb(String, Option<View>),
    /// One that is not in the library, such as the daily.
    Outing(Box<Tomb>, View, Option<Day>),
    /// Through a doorway of the level that is being played, which then waits for him.
    Below(Entrance),
    /// Back to that level.
    Outside,
    /// What is being played, from its start.
    Again,
    /// Of the library, by name. The editor is handed it as [`Opened`].
    EditLevel(String),
    EditTomb(String),
    /// The tomb editor, on its sheet for starting one.
    NewTomb,
    /// Play from an editor, which keeps no times and offers the way back.
    TryLevel(Box<Level>, Option<Place>),
    TryTomb(Box<Tomb>, View, Option<Position>),
    BackToEditor,
}

/// What an editor is to work on. It is written in the frame in which [`Mode::Editing`] begins.
#[derive(Message, Clone)]
pub enum Opened {
    Level(Box<Level>, Kept<Level>),
    Tomb(Box<Tomb>, Kept<Tomb>),
    NewTomb,
}

pub(crate) enum Arrival {
    Play(Box<Playing>, Mode),
    Edit(Option<Opened>),
}

impl Destination {
    pub fn editing(Named { shelf, name }: Named) -> Self {
        match shelf {
            Shelf::Levels => Self::EditLevel(name),
            Shelf::Tombs => Self::EditTomb(name),
        }
    }

    /// Which of the library's places will be played, where `now` is, and `outside` was before it.
    pub(super) fn named(&self, now: Option<&Named>, outside: Option<&Named>) -> Option<Named> {
        let (shelf, name) = match self {
            Self::Level(name) => (Shelf::Levels, name.clone()),
            Self::Tomb(name, _) => (Shelf::Tombs, name.clone()),
            Self::Below(Entrance {
                destination: Lead::Named(name),
                ..
            }) => (Shelf::Tombs, name.clone()),
            Self::Again => return now.cloned(),
            Self::Outside => return outside.cloned(),
            _ => return None,
        };
        Some(Named { shelf, name })
    }

    /// What the loading page says and shows. `here` is the same for the place that he is in.
    pub(super) fn heading(
        &self,
        library: &Library,
        here: &(String, Sketch),
        now: Option<&Playing>,
    ) -> (String, Sketch) {
        let level = |name: &String| {
            library
                .open::<Level>(name)
                .map_or(name.clone(), |(level, _)| level.header().title.clone())
        };
        let tomb = |name: &String| {
            library
                .open::<Tomb>(name)
                .map_or(name.clone(), |(tomb, _)| tomb.header.title)
        };
        let (title, sketch) = match self {
            Self::Level(name) => (level(name), Sketch::Desert),
            Self::Tomb(name, _) => (tomb(name), Sketch::Doorway),
            Self::EditLevel(name) => (level(name), Sketch::Plan),
            Self::EditTomb(name) => (tomb(name), Sketch::Plan),
            Self::TryLevel(level, _) => (level.header().title.clone(), Sketch::Desert),
            Self::Outing(tomb, ..) | Self::TryTomb(tomb, ..) => {
                (tomb.header.title.clone(), Sketch::Doorway)
            }
            Self::Below(entrance) => {
                let title = tomb_below(entrance, library).map(|(tomb, _)| tomb.header.title);
                (title.unwrap_or("The tomb".into()), Sketch::Doorway)
            }
            Self::Outside => (
                now.and_then(Playing::outside_title)
                    .unwrap_or_default()
                    .into(),
                Sketch::Desert,
            ),
            Self::NewTomb => ("A new tomb".into(), Sketch::Plan),
            Self::Again => here.clone(),
            Self::BackToEditor => (here.0.clone(), Sketch::Plan),
        };
        (named(&title).to_owned(), sketch)
    }

    pub(crate) fn open(
        self,
        library: &Library,
        now: Option<&Playing>,
        mode: Mode,
    ) -> Result<Arrival, Box<dyn Error>> {
        let kept = |tomb, view, day| {
            Outing::kept(tomb, view, day, library.home().into()).map(Playing::in_tomb)
        };
        let trial = |tomb: Tomb, view, from| -> Result<_, Box<dyn Error>> {
            let built = Arc::new(Built::of(&tomb, view)?);
            let start = match from {
                Some(position) => sim::World::in_tomb_at(built, position),
                None => sim::World::in_tomb(built),
            };
            Ok(Playing::in_tomb(Outing::trial(tomb, start)))
        };
        let playing_now = || now.ok_or("Nothing is being played.");
        // The level waits through any number of tombs.
        let outside = match &self {
            Self::Below(entrance) => Some(playing_now()?.left_by(entrance)),
            Self::Again => playing_now()?.outside.clone(),
            Self::Tomb(..) | Self::Outing(..) if mode == Mode::Playing => {
                now.and_then(|now| now.outside.clone())
            }
            _ => None,
        };
        let (mut playing, mode) = match self {
            Self::Below(entrance) => {
                let (tomb, day) = tomb_below(&entrance, library)?;
                match mode {
                    Mode::Playing => (kept(tomb, View::Walked, day)?, mode),
                    _ => (trial(tomb, View::Walked, None)?, mode),
                }
            }
            Self::Outside => (
                playing_now()?
                    .back_outside()
                    .ok_or("He came by no doorway.")?,
                mode,
            ),
            Self::Level(name) => (Playing::new(&library.open(&name)?.0, None), Mode::Playing),
            Self::Tomb(name, view) => {
                let tomb: Tomb = library.open(&name)?.0;
                let view = view.unwrap_or(Outing::usual_view(&tomb));
                (kept(tomb, view, None)?, Mode::Playing)
            }
            Self::Outing(tomb, view, day) => (kept(*tomb, view, day)?, Mode::Playing),
            Self::Again => (playing_now()?.again(), mode),
            Self::TryLevel(level, place) => (Playing::new(&level, place), Mode::Trying),
            Self::TryTomb(tomb, view, from) => (trial(*tomb, view, from)?, Mode::Trying),
            Self::EditLevel(name) => {
                let (level, kept) = library.open(&name)?;
                return Ok(Arrival::Edit(Some(Opened::Level(Box::new(level), kept))));
            }
            Self::EditTomb(name) => {
                let (tomb, kept) = library.open(&name)?;
                return Ok(Arrival::Edit(Some(Opened::Tomb(Box::new(tomb), kept))));
            }
            Self::NewTomb => return Ok(Arrival::Edit(Some(Opened::NewTomb))),
            Self::BackToEditor if mode == Mode::Trying => return Ok(Arrival::Edit(None)),
            Self::BackToEditor => return Err("No editor is open.".into()),
        };
        playing.outside = outside;
        Ok(Arrival::Play(Box::new(playing), mode))
    }
}

/// With its day, if it is the daily.
fn tomb_below(
    entrance: &Entrance,
    library: &Library,
) -> Result<(Tomb, Option<Day>), Box<dyn Error>> {
    Ok(match entrance.destination {
        Lead::Daily => {
            let today = Day::at(outing::now());
            (today.tomb(Shape::Axis), Some(today))
        }
        Lead::Seeded {
            seed,
            shape,
            difficulty,
        } => {
            let seed = seed.into();
            (
                Recipe {
                    seed,
                    difficulty,
                    shape,
                }
                .generate()
                .tomb,
                None,
            )
        }
        Lead::Named(ref name) => {
            if !library
                .entries::<Tomb>()
                .iter()
                .any(|tomb| tomb.name == *name)
            {
                return Err(format!(
                    "This doorway leads to “{name}”, and you have no tomb of that name."
                )
                .into());
            }
            (library.open(name)?.0, None)
        }
    })
}

pub(super) fn named(title: &str) -> &str {
    match title.trim() {
        "" => "A place with no name",
        title => title,
    }
}

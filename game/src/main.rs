//! The `game` binary.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};
use clap::{
    Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use common::{
    document::Document,
    level::Level,
    library::Library,
    store::{self, StoreError},
    tomb::{
        Shape, Tomb, View,
        daily::Day,
        generate::{Difficulty, Recipe},
    },
};
use game::{
    PlayCamera, PlayPlugin, Playing,
    editing::{self, EditingPlugin},
    gallery::{CHARTS, Sheet},
    outing::{self, Outing},
    platform,
    shell::{Shell, ShellPlugin},
    window::{Probe, WindowArgs},
};
use shapes::Detail;
use sim::replay::Replay;
use view::{Shading, Style, ViewPlugin};

/// An hour of play.
const LATEST_TICK: i64 = 216_000;

/// Plays a Gold Falcon level or tomb.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A .level.ron or .tomb.ron file; without one, the level that comes with the game
    #[arg(group = "what")]
    file: Option<PathBuf>,
    /// Today's tomb. With no --shape or --view, its card comes up first
    #[arg(long, group = "what")]
    daily: bool,
    /// A practice tomb, made from this number
    #[arg(long, group = "what")]
    seed: Option<u64>,
    /// Show a recorded run
    #[arg(long, value_name = "RUN", group = "what", conflicts_with_all = ["view", "shape"])]
    replay: Option<PathBuf>,
    /// Open a level or tomb of the library in its editor; with no name, start a tomb
    #[arg(long, value_name = "NAME", group = "what", conflicts_with = "shot")]
    edit: Option<Option<String>>,
    /// Of a practice tomb
    #[arg(long, requires = "seed", value_name = "easy|middling|hard|vast", value_parser = common::settings::parse::<Difficulty>(Difficulty::CHOICES))]
    difficulty: Option<Difficulty>,
    /// Of a daily or practice tomb
    #[arg(long, conflicts_with = "file", value_name = "axis|branching", value_parser = common::settings::parse::<Shape>(Shape::CHOICES))]
    shape: Option<Shape>,
    /// How a tomb is played; from the side if it can be
    #[arg(long, value_name = "side|3d")]
    view: Option<View>,
    /// Lay it out for thumbs; the mouse is then one finger
    #[arg(long, conflicts_with = "desk")]
    phone: bool,
    /// Lay it out for a mouse and keys, as it is on a desk anyway
    #[arg(long)]
    desk: bool,
    #[command(flatten)]
    window: WindowArgs,
    /// Begin after this many ticks of standing still, or of a replay
    #[arg(long, value_name = "TICK", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=LATEST_TICK))]
    at: u32,
    /// Show a contact sheet instead: boy, outfits, a move such as run, or a kind such as Door
    #[arg(long, value_name = "NAME", conflicts_with_all = ["what", "at"])]
    gallery: Option<String>,
    /// How finely figures are built
    #[arg(long, default_value = "full", value_parser = either([("full", Detail::Full), ("low", Detail::Low)]))]
    figures: Detail,
    /// How light turns to shade
    #[arg(long, default_value = "smooth", value_parser = either([("smooth", Shading::Smooth), ("banded", Shading::Banded)]))]
    light: Shading,
}

impl Args {
    fn is_at_first_level(&self) -> bool {
        self.file.is_none() && self.replay.is_none() && self.seed.is_none() && !self.daily
    }
}

fn either<T: Copy + Send + Sync + 'static>(
    words: [(&'static str, T); 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words.map(|(word, _)| word))
        .map(move |word| words[usize::from(word == words[1].0)].1)
}

fn main() -> AppExit {
    run(&platform::arguments()).unwrap_or_else(|error| {
        platform::stop(&error.to_string());
        AppExit::from_code(2)
    })
}

fn run(args: &Args) -> Result<AppExit, Box<dyn Error>> {
    if let Some(name) = &args.gallery {
        if let Some(&(_, chart)) = CHARTS.iter().find(|(listed, _)| listed == name) {
            let paint = move |mut contexts: EguiContexts| -> Result {
                chart(
                    &contexts
                        .ctx_mut()?
                        .layer_painter(egui::LayerId::background()),
                );
                Ok(())
            };
            return Ok(app(args)
                .add_plugins(EguiPlugin::default())
                .add_systems(EguiPrimaryContextPass, paint)
                .run());
        }
        let sheet = Sheet::named(name)?;
        let mut app = app(args);
        sheet.plugin(&mut app);
        return Ok(app.run());
    }
    let library = Library::at(platform::home());
    let first = args
        .edit
        .as_ref()
        .map(|name| editing::named(&library, name.as_deref()))
        .transpose()?;
    let (mut playing, trouble) = playing(args, &library)?;
    (0..args.at).for_each(|_| playing.step(default()));
    playing.is_paused = args.window.shot.is_some();
    let is_phone = args.phone || (platform::is_phone() && !args.desk);
    let mut shell = Shell::new(library, &playing, is_phone, playing.is_paused);
    if args.is_at_first_level() {
        let name = game::FIRST_LEVEL.into();
        shell.named = Some(notebook::Named {
            shelf: notebook::Shelf::Levels,
            name,
        });
    }
    if let Some(cause) = trouble {
        shell.tell("This is the original level", cause);
    }
    Ok(app(args)
        .add_plugins((
            EguiPlugin::default(),
            PlayPlugin,
            ShellPlugin,
            EditingPlugin { first },
        ))
        .insert_resource(playing)
        .insert_resource(shell)
        .add_systems(PostUpdate, report.run_if(resource_exists::<Probe>))
        .run())
}

/// With the reason, if the player's own copy of the first level cannot be read.
fn playing(
    args: &Args,
    library: &Library,
) -> Result<(Playing, Option<StoreError>), Box<dyn Error>> {
    let (home, today) = (library.home().to_owned(), Day::at(outing::now()));
    let mut trouble = None;
    let difficulty = args.difficulty.unwrap_or(Difficulty::Easy);
    let usual = if difficulty == Difficulty::Vast {
        Shape::Branching
    } else {
        Shape::Axis
    };
    let shape = args.shape.unwrap_or(usual);
    let in_tomb = |tomb: Tomb, day| {
        let view = args.view.unwrap_or(Outing::usual_view(&tomb));
        Outing::kept(tomb, view, day, home.clone()).map(Playing::in_tomb)
    };
    let named =
        |path: &Path, cause: &dyn Error| format!("{}: cannot be played: {cause}", path.display());
    let mut playing = match (&args.file, &args.replay, args.seed) {
        (Some(path), ..) if Tomb::is_named(path) => {
            in_tomb(store::open(path)?.0, None).map_err(|cause| named(path, &cause))?
        }
        (_, Some(path), _) => {
            let replay = Replay::open(path)?;
            let start = replay.start().map_err(|cause| named(path, &cause))?;
            Playing::in_tomb(Outing::watched(replay.tomb, start, replay.inputs))
        }
        (.., Some(seed)) => in_tomb(
            Recipe {
                seed,
                difficulty,
                shape,
            }
            .generate()
            .tomb,
            None,
        )?,
        _ if args.daily => in_tomb(today.tomb(shape), Some(today))?,
        _ if args.view.is_some() || args.shape.is_some() => {
            return Err("--view and --shape are only for tombs".into());
        }
        (Some(path), ..) => Playing::new(&store::open::<Level>(path)?.0, None),
        _ => {
            let first = library
                .open(game::FIRST_LEVEL)
                .map_err(|cause| trouble = Some(cause));
            Playing::new(
                &first.map_or_else(|()| game::shipped_level(), |(level, _)| level),
                None,
            )
        }
    };
    playing.offer_tombs(home);
    if args.daily && args.shape.is_none() && args.view.is_none() {
        playing.open_the_card();
    }
    Ok((playing, trouble))
}

fn app(args: &Args) -> App {
    let window = Window {
        title: "Gold Falcon".into(),
        ..default()
    };
    let mut app = args.window.app(WindowPlugin {
        primary_window: Some(window),
        ..default()
    });
    app.add_plugins((ViewPlugin, view::sound::SoundPlugin))
        .insert_resource(Style {
            figures: args.figures,
            light: args.light,
        })
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((view::camera(), PlayCamera));
        });
    app
}

fn report(playing: Option<Res<Playing>>, draws: view::Draws, mut probe: ResMut<Probe>) {
    probe.extend(playing.iter().flat_map(|playing| playing.report()));
    probe.insert("draws".into(), draws.count().into());
}

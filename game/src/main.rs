//! The `game` binary.

use std::{error::Error, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};
use clap::{
    Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use common::{level::Level, store};
use game::{
    PlayCamera, PlayPlugin, Playing,
    gallery::{CHARTS, Sheet},
    window::{Probe, WindowArgs},
};
use shapes::Detail;
use view::{Shading, Style, ViewPlugin};

/// An hour of play.
const LATEST_TICK: i64 = 216_000;

/// Plays a Gold Falcon level.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A .level.ron file; without one, the level that comes with the game
    file: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
    /// Begin after this many ticks of standing still
    #[arg(long, value_name = "TICK", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=LATEST_TICK))]
    at: u32,
    /// Show a contact sheet instead: boy, outfits, a move such as run, or a kind such as Door
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "at"])]
    gallery: Option<String>,
    /// How finely figures are built
    #[arg(long, default_value = "full", value_parser = either([("full", Detail::Full), ("low", Detail::Low)]))]
    figures: Detail,
    /// How light turns to shade
    #[arg(long, default_value = "smooth", value_parser = either([("smooth", Shading::Smooth), ("banded", Shading::Banded)]))]
    light: Shading,
}

fn either<T: Copy + Send + Sync + 'static>(
    words: [(&'static str, T); 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words.map(|(word, _)| word))
        .map(move |word| words[usize::from(word == words[1].0)].1)
}

fn main() -> AppExit {
    run(&Args::parse()).unwrap_or_else(|error| {
        eprintln!("{error}");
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
    let level: Level = match &args.file {
        Some(path) => store::open(path)?.0,
        None => game::shipped_level(),
    };
    let mut playing = Playing::new(&level, None);
    (0..args.at).for_each(|_| playing.step(default()));
    playing.is_paused = args.window.shot.is_some();
    Ok(app(args)
        .add_plugins((EguiPlugin::default(), PlayPlugin))
        .insert_resource(playing)
        .add_systems(EguiPrimaryContextPass, hud)
        .add_systems(PostUpdate, report.run_if(resource_exists::<Probe>))
        .run())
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

fn hud(
    mut contexts: EguiContexts,
    mut playing: ResMut<Playing>,
    probe: Option<ResMut<Probe>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut ui = egui::Ui::new(context.clone(), "hud".into(), egui::UiBuilder::new());
    playing.hud_ui(&mut ui, context.content_rect());
    if let Some(mut probe) = probe {
        probe.insert("rects".into(), game::window::rects(context));
    }
    Ok(())
}

fn report(playing: Res<Playing>, mut probe: ResMut<Probe>) {
    probe.extend(playing.report());
}

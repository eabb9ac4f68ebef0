//! What the game's and the studio's windows share: opening, `--size`, `--shot` and `--probe`.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use bevy::{
    log::{Level, LogPlugin},
    material::descriptor::PipelineDescriptor,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{CachedPipelineState, PipelineCache},
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    shader::ShaderCacheError,
};
use serde_json::{Map, Value, json};

use crate::platform;

const SIDES: std::ops::RangeInclusive<u32> = 64..=8192;
/// How many frames in a row must have had no shader compiling before a picture is taken.
const SETTLED_FRAMES: u32 = 5;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct WindowArgs {
    /// Save a picture of the window once it is fully drawn, and exit
    #[arg(long, value_name = "OUT.png", value_parser = png_path)]
    pub shot: Option<PathBuf>,
    /// The size of the window, in pixels
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// Keep a JSON report of what is on screen in this file, for tests to read
    #[arg(long, value_name = "FILE")]
    pub probe: Option<PathBuf>,
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    (text
        .split_once('x')
        .and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?))))
    .ok_or_else(|| {
        format!(
            "give a size such as 1280x720, each side from {} to {}",
            SIDES.start(),
            SIDES.end()
        )
    })
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = Path::new(text)
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    is_png
        .then(|| text.into())
        .ok_or("the name must end in .png")
}

/// What `--probe` writes at the end of each frame. Whoever knows something puts it here.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Probe(pub Map<String, Value>);

/// The rectangles marked since the last call: left, top, right and bottom, in the window's pixels.
pub fn rects(ctx: &egui::Context) -> Value {
    let in_pixels = |(name, rect): (String, egui::Rect)| {
        let rect = rect * ctx.pixels_per_point();
        (
            name,
            json!([rect.left(), rect.top(), rect.right(), rect.bottom()]),
        )
    };
    Value::Object(
        widgets::probe::take(ctx)
            .into_iter()
            .map(in_pixels)
            .collect(),
    )
}

impl WindowArgs {
    /// An app with Bevy's plugins and one window. [`Probe`] exists only if it was asked for.
    /// `window` gives the title, the usual size, and whatever else the caller wants of it.
    pub fn app(&self, mut window: WindowPlugin) -> App {
        if let (Some(size), Some(window)) = (self.size, &mut window.primary_window) {
            window.resolution = size.into();
        }
        let mut app = App::new();
        platform::adapt(&mut app, &mut window);
        app.add_plugins(DefaultPlugins.set(window).set(LogPlugin {
            level: Level::WARN,
            ..default()
        }));
        let settled = Settled::default();
        app.insert_resource(settled.clone());
        if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
            renderer
                .insert_resource(settled)
                .add_systems(Render, count_settled_frames.in_set(RenderSystems::Cleanup));
        }
        if let Some(path) = self.shot.clone() {
            app.add_systems(Last, shoot(path));
        }
        if let Some(path) = self.probe.clone() {
            app.init_resource::<Probe>()
                .add_systems(Last, write_probe(path));
        }
        app
    }
}

/// Shared with the renderer: how many frames it has drawn since it last waited for a shader.
#[derive(Resource, Clone, Default)]
pub struct Settled(Arc<AtomicU32>);

impl Settled {
    /// Something new is on the stage, whose shaders have yet to be asked for.
    pub fn forget(&self) {
        self.0.store(0, Ordering::Relaxed);
    }

    pub fn is_drawn(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= SETTLED_FRAMES
    }
}

fn count_settled_frames(settled: Res<Settled>, pipelines: Res<PipelineCache>) {
    use {
        CachedPipelineState::{Creating, Err, Queued},
        ShaderCacheError::*,
    };
    // Under WebGL2's limits Bevy queues compute pipelines that never get a shader.
    let is_compiling = pipelines.pipelines().any(|pipeline| {
        matches!(
            pipeline.descriptor,
            PipelineDescriptor::RenderPipelineDescriptor(_)
        ) && matches!(
            pipeline.state,
            Queued | Creating(_) | Err(ShaderNotLoaded(_) | ShaderImportNotYetAvailable)
        )
    });
    if is_compiling {
        settled.0.store(0, Ordering::Relaxed);
    } else {
        settled.0.fetch_add(1, Ordering::Relaxed);
    }
}

fn shoot(path: PathBuf) -> impl FnMut(Commands, Res<Settled>) {
    let mut path = Some(path);
    move |mut commands, settled| {
        let Some(path) = path.take_if(|_| settled.is_drawn()) else {
            return;
        };
        commands.spawn(Screenshot::primary_window()).observe(
            move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                let save = || -> Result<(), Box<dyn std::error::Error>> {
                    Ok(shot
                        .image
                        .clone()
                        .try_into_dynamic()?
                        .to_rgb8()
                        .save(&path)?)
                };
                exit.write(
                    save().map_or_else(|cause| cannot_write(&path, &cause), |()| AppExit::Success),
                );
            },
        );
    }
}

fn write_probe(path: PathBuf) -> impl FnMut(ResMut<Probe>, Res<Settled>, MessageWriter<AppExit>) {
    move |mut probe, settled, mut exit| {
        let is_loading = probe.get("loading") == Some(&Value::Bool(true));
        probe.insert("drawn".into(), (settled.is_drawn() && !is_loading).into());
        let report = Value::Object(probe.0.clone()).to_string();
        if let Err(cause) = platform::write_report(&path, &report) {
            exit.write(cannot_write(&path, &cause));
        }
    }
}

fn cannot_write(path: &Path, cause: &dyn std::fmt::Display) -> AppExit {
    eprintln!("{}: cannot be written: {cause}", path.display());
    AppExit::from_code(2)
}

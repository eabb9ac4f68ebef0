//! Runs the studio in a Bevy window.

mod input;
mod picture;

use std::time::{Duration, Instant};

use bevy::{
    camera::visibility::RenderLayers,
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass,
    PrimaryEguiContext,
};
use egui::{LayerId, Ui, UiBuilder};
use game::{
    PlayPlugin, Playing,
    window::{Probe, WindowArgs},
};
use serde_json::json;
use view::{Stage, ViewPlugin};
use widgets::theme;

use crate::{editor::Engine, shell::Studio};
use picture::Picture;

/// An idle studio wakes this often, to notice changed files and to let notices go.
const IDLE_WAKE: Duration = Duration::from_millis(500);

pub fn run(studio: Studio, args: &WindowArgs) -> AppExit {
    let mut window = Window {
        title: crate::TITLE.into(),

        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 400.0,
            ..default()
        },
        ..default()
    };
    if args.size.is_none() && args.shot.is_none() {
        window.set_maximized(true);
    }
    let mut app = args.app(WindowPlugin {
        primary_window: Some(window),
        close_when_requested: false,
        ..default()
    });
    let mode = if args.shot.is_some() {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(IDLE_WAKE)
    };
    app.add_plugins((
        EguiPlugin::default(),
        ViewPlugin,
        view::sound::SoundPlugin,
        PlayPlugin,
        input::plugin,
        picture::plugin,
    ))
    .insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    })
    .insert_non_send(studio)
    .add_systems(Startup, spawn_interface_camera)
    .add_systems(
        EguiPrimaryContextPass,
        (interface, report.run_if(resource_exists::<Probe>)).chain(),
    )
    .add_systems(Update, follow_window);
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    app.run()
}

fn spawn_interface_camera(mut commands: Commands) {
    let [r, g, b, _] = theme::BACKDROP.to_array();
    let camera = Camera {
        clear_color: Color::srgb_u8(r, g, b).into(),
        ..default()
    };
    let mut context = EguiContext::default();
    theme::install(context.get_mut());
    context.get_mut().options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A press and its release are a frame apart, and a software renderer's frame can be long.
        options.input_options.max_click_duration = 10.0;
    });
    let tonemapping = bevy::core_pipeline::tonemapping::Tonemapping::None;
    commands.spawn((
        PrimaryEguiContext,
        context,
        Camera2d,
        camera,
        tonemapping,
        Msaa::Off,
        RenderLayers::none(),
    ));
}

fn interface(
    mut studio: NonSendMut<Studio>,
    mut context: Single<&mut EguiContext>,
    mut clipboard: ResMut<EguiClipboard>,
    picture: Res<Picture>,
    stage: Res<Stage>,
    mut playing: Option<ResMut<Playing>>,
    report: Option<ResMut<Probe>>,
) {
    let began = Instant::now();
    let ctx = context.get_mut();
    let whole = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(ctx.viewport_rect());
    // A copy, since the screens of play are changed while the graph reads it.
    let circuit = playing
        .as_ref()
        .map(|playing| playing.world().circuit().clone());
    let engine = Engine {
        picture: picture.texture,
        models: stage.models().clone(),
        circuit: circuit.as_ref(),
        hud: &mut |ui, rect| {
            playing
                .iter_mut()
                .for_each(|playing| playing.hud_ui(ui, rect))
        },
        clipboard: &mut || clipboard.get_text(),
    };
    studio.show(&mut Ui::new(ctx.clone(), "studio".into(), whole), engine);
    if let Some(mut report) = report {
        report.0 = [(
            "interface_ms".into(),
            json!(began.elapsed().as_secs_f64() * 1000.0),
        )]
        .into_iter()
        .collect();
    }
}

fn follow_window(
    mut studio: NonSendMut<Studio>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    if close_requests.read().count() > 0 {
        studio.quit();
    } else if studio.has_quit() {
        exit.write(AppExit::Success);
    }
    let title = studio.window_title();
    if window.title != title {
        window.title = title;
    }
}

/// Fills in `--probe`'s report.
fn report(
    studio: NonSend<Studio>,
    mut context: Single<&mut EguiContext>,
    playing: Option<Res<Playing>>,
    input: Res<input::Queue>,
    frame: Res<bevy::diagnostic::FrameCount>,
    mut report: ResMut<Probe>,
) {
    let ctx = context.get_mut();
    report.extend(playing.iter().flat_map(|playing| playing.report()));
    let editor = studio.active().map(|(_, editor)| editor);
    let fields = [
        ("frame", json!(frame.0)),
        ("idle", json!(!ctx.has_requested_repaint())),
        (
            "pointer",
            json!(
                ctx.pointer_latest_pos()
                    .map(|at| <[f32; 2]>::from(at * ctx.pixels_per_point()))
            ),
        ),
        ("inputs", json!(input.delivered)),
        ("rects", game::window::rects(ctx)),
        ("document", json!(editor.map(|editor| editor.file().name()))),
        (
            "saved",
            json!(editor.map(|editor| editor.file().is_saved())),
        ),
        (
            "undo",
            json!(editor.map(|editor| editor.file().undo_and_redo()[0])),
        ),
        ("selection", json!(editor.map(|editor| editor.selection()))),
        ("notice", json!(studio.notice().map(|notice| &notice.text))),
    ];
    report.extend(fields.map(|(key, value)| (key.to_owned(), value)));
}

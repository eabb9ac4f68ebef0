//! Runs a world at 60 Hz under the player's hands, and shows it.

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use common::level::Level;
use serde_json::{Map, Value, json};
use sim::{Input, Place, TICK};
use view::{Performance, Puppets, Stage, ToBevy, ViewSystems};

use crate::{
    controls::{Controls, Devices},
    hud::Hud,
    orbit::Orbit,
};

/// After a longer frame than this, play slows instead of leaping ahead.
const LONGEST_FRAME: f32 = 0.5;

/// Does nothing until a [`Playing`] is inserted, and puts the stage and the camera back when it is
/// removed. It needs [`view::ViewPlugin`].
pub struct PlayPlugin;

impl Plugin for PlayPlugin {
    fn build(&self, app: &mut App) {
        let is_playing = resource_exists::<Playing>;
        app.configure_sets(
            PostUpdate,
            ViewSystems::Choose.after(EguiPostUpdateSet::EndPass),
        )
        .add_systems(Update, advance.run_if(is_playing))
        .add_systems(
            PostUpdate,
            (
                begin_or_end.in_set(ViewSystems::Choose),
                show.in_set(ViewSystems::Pose).run_if(is_playing),
            ),
        );
    }
}

/// Marks the camera that play moves.
#[derive(Component, Default)]
pub struct PlayCamera;

#[derive(Resource)]
pub struct Playing {
    /// Whether the keys, and the mouse, are play's. A host clears them while it wants them itself.
    pub has_keys: bool,
    pub has_mouse: bool,
    /// Stops time. The camera still turns.
    pub is_paused: bool,
    performance: Performance,
    controls: Controls,
    orbit: Orbit,
    hud: Hud,
    is_on_stage: bool,
}

impl Playing {
    /// Begins at `place`, or at the level's start.
    pub fn new(level: &Level, place: Option<Place>) -> Self {
        Self::of(sim::World::starting_at(level, place))
    }

    pub fn of(world: sim::World) -> Self {
        let performance = Performance::new(world);
        Self {
            has_keys: true,
            has_mouse: true,
            is_paused: false,
            orbit: Orbit::behind(&performance),
            performance,
            controls: Controls::default(),
            hud: Hud::default(),
            is_on_stage: false,
        }
    }

    pub fn world(&self) -> &sim::World {
        self.performance.world()
    }

    /// Plays one tick, whatever the clock and the controls say.
    pub fn step(&mut self, input: Input) {
        let restarts = self.world().boy().restarts;
        self.performance.step(input);
        self.hud.follow(self.performance.world(), input);
        if self.world().boy().restarts != restarts {
            self.orbit = Orbit::behind(&self.performance);
        }
    }

    /// Paints notes, prompts and screens over the picture in `rect`. Only screens take clicks.
    pub fn hud_ui(&mut self, ui: &mut egui::Ui, rect: egui::Rect) {
        let target = self
            .world()
            .hook_target()
            .filter(|_| self.world().boy().hook_at.is_none());
        let ring = target.and_then(|point| self.orbit.project(point.to_bevy(), rect));
        (self.hud).show(ui, rect, self.performance.world(), &self.controls, ring);
    }

    /// For the probe: the tick, the boy's place, and each output that is on, as `id.output`.
    pub fn report(&self) -> Map<String, Value> {
        let world = self.world();
        let on = world.level().items().flat_map(|item| {
            let lit = item
                .kind
                .outputs()
                .iter()
                .filter(|output| world.circuit().is_on(item.id, output.key));
            lit.map(|output| format!("{}.{}", item.id, output.key))
        });
        let fields = [
            ("tick", json!(world.tick())),
            ("boy", json!(world.boy().at.to_array())),
            ("on", on.collect()),
            ("reading", json!(world.reading())),
            ("note", json!(self.hud.note())),
            ("screen", json!(self.hud.screens.is_open())),
            ("leaf", json!(self.hud.screens.leaf(world))),
            ("held", json!(world.held().map(|item| item.id))),
            ("reach", json!(world.within_reach().map(|item| item.id))),
        ];
        fields
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }
}

fn advance(mut playing: ResMut<Playing>, devices: Devices, time: Res<Time<Real>>) {
    let playing = &mut *playing;
    let seconds = time.delta_secs().min(LONGEST_FRAME);
    let screens = &mut playing.hud.screens;
    let was_covered = screens.is_open();
    let has_mouse = playing.has_mouse && !was_covered;
    let look = playing
        .controls
        .read(&devices, playing.has_keys, has_mouse, seconds);
    for press in devices.presses(playing.has_keys) {
        screens.press(press, playing.performance.world());
    }
    screens.wait(seconds);
    if was_covered || screens.is_open() {
        playing.controls.spend();
    }
    playing.orbit.turn(look, &playing.performance);
    if !playing.is_paused {
        playing.performance.between += seconds / TICK;
        while playing.performance.between > 1.0 {
            let reply = playing.hud.screens.take_reply();
            if playing.hud.screens.is_open() && reply.is_none() {
                playing.performance.between = 1.0;
                break;
            }
            playing.performance.between -= 1.0;
            let input = playing.controls.next_input(playing.orbit.bearing());
            playing.step(Input { reply, ..input });
        }
    }
    playing.orbit.follow(&playing.performance, seconds);
}

fn begin_or_end(
    playing: Option<ResMut<Playing>>,
    mut stage: ResMut<Stage>,
    mut camera: Single<&mut Transform, With<PlayCamera>>,
    mut camera_was: Local<Option<Transform>>,
) {
    match playing {
        Some(mut playing) if !playing.is_on_stage => {
            stage.begin_world(playing.world());
            playing.is_on_stage = true;
            camera_was.get_or_insert(**camera);
        }
        Some(_) => {}
        None => {
            if let Some(transform) = camera_was.take() {
                stage.end_play();
                **camera = transform;
            }
        }
    }
}

fn show(
    playing: Res<Playing>,
    mut puppets: Puppets,
    mut camera: Single<&mut Transform, (With<PlayCamera>, With<Camera>)>,
) {
    puppets.pose(&playing.performance);
    **camera = playing.orbit.transform();
    if playing.orbit.is_inside_boy() {
        puppets.show_boys([]);
    }
}

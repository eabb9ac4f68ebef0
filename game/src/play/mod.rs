//! Runs a world at 60 Hz under the player's hands, and shows it.

mod doorways;
mod screens;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use common::{
    level::Level,
    library::Library,
    wardrobe::{self, Appearance},
};
use notebook::{Preferences, sketch::Sketch};
use serde_json::{Map, Value, json};
use shapes::landmarks::{self, Entrance};
use sim::{Input, Place, TICK};
use view::{Cast, Costume, Performance, Puppets, Stage, ViewSystems};
use widgets::thumb::Pad;

use crate::{
    controls::{
        Controls, Share,
        hands::{self, Devices, Hands},
    },
    hud::{Hud, omens},
    orbit::Orbit,
    outing::{Outing, cards::Card},
    shell::{Arrival, Destination, Mode, Shell},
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
        .init_resource::<Hands>()
        .add_systems(PreUpdate, hands::read.after(bevy::input::InputSystems))
        .add_systems(
            Update,
            (
                travel_at_once.run_if(not(resource_exists::<Shell>)),
                advance,
            )
                .chain()
                .run_if(is_playing),
        )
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
    /// A page of the shell's is over it: time stands still, and nothing is pressed.
    pub(crate) is_covered: bool,
    /// Where a card has asked to go.
    pub(crate) wanted: Option<Destination>,
    pub(crate) wants_notebook: bool,
    pub(crate) preferences: Preferences,
    /// For screens that have no shell to give it to them.
    pad: Pad,
    start: sim::World,
    performance: Performance,
    controls: Controls,
    orbit: Orbit,
    hud: Hud,
    /// In a tomb.
    outing: Option<Outing>,
    entrances: Vec<Entrance>,
    /// If he came to this tomb by a doorway.
    pub(crate) outside: Option<doorways::Outside>,
    /// Where times are kept, if he may choose a tomb.
    home: Option<PathBuf>,
    is_on_stage: bool,
}

impl Playing {
    /// Begins at `place`, or at the level's start.
    pub fn new(level: &Level, place: Option<Place>) -> Self {
        Self::of(sim::World::starting_at(level, place))
    }

    pub fn of(world: sim::World) -> Self {
        let performance = Performance::new(world.clone());
        Self {
            is_covered: false,
            wanted: None,
            wants_notebook: false,
            preferences: Preferences::default(),
            pad: Pad::default(),
            entrances: landmarks::entrances(world.level(), world.terrain()),
            outside: None,
            hud: Hud::of(&world),
            start: world,
            has_keys: true,
            has_mouse: true,
            is_paused: false,
            orbit: Orbit::behind(&performance),
            performance,
            controls: Controls::default(),

            outing: None,
            home: None,
            is_on_stage: false,
        }
    }

    pub fn in_tomb(outing: Outing) -> Self {
        let playing = Self::of(outing.start.clone());
        Self {
            outing: Some(outing),
            ..playing
        }
    }

    /// Whether it is a replay.
    pub(crate) fn is_watched(&self) -> bool {
        self.outing
            .as_ref()
            .is_some_and(|outing| outing.script.is_some())
    }

    pub(crate) fn tomb(&self) -> Option<&common::tomb::Tomb> {
        self.outing.as_ref().map(|outing| &outing.tomb)
    }

    /// The same place from its start.
    pub(crate) fn again(&self) -> Self {
        match &self.outing {
            Some(outing) => Self::in_tomb(outing.again()),
            None => Self::of(self.start.clone()),
        }
    }

    /// The title of the place, and its drawing.
    pub(crate) fn heading(&self) -> (&str, Sketch) {
        match &self.outing {
            Some(outing) => (outing.title(), Sketch::Doorway),
            None => (&self.start.level().header().title, Sketch::Desert),
        }
    }

    /// Whether nothing would be lost by leaving: he has not set off, or he is out with the falcon.
    pub fn is_between_runs(&self) -> bool {
        match self.world().run() {
            Some(run) => run.ticks == 0 || run.is_finished,
            None => {
                self.hud.card.is_some()
                    || self.world().tick() < 2 * common::number::TICKS_PER_SECOND
            }
        }
    }

    pub fn world(&self) -> &sim::World {
        self.performance.world()
    }

    /// Plays one tick, whatever the clock and the controls say.
    pub fn step(&mut self, input: Input) {
        let restarts = self.world().boy().restarts;
        let is_finished = |world: &sim::World| world.run().is_some_and(|run| run.is_finished);
        let was_finished = is_finished(self.world());
        let input = (self.outing.as_mut()).map_or(input, |outing| {
            outing.input(self.performance.world(), input)
        });
        let was_in_a_doorway = self.entrance().is_some();
        self.performance.step(input);
        if let Some(entrance) = self.entrance().filter(|_| !was_in_a_doorway) {
            self.wanted = Some(Destination::Below(entrance.clone()));
        }
        let world = self.performance.world();
        let hint = self.outing.as_ref().and_then(|outing| outing.hint(world));
        self.hud.follow(world, input, hint.as_deref());
        if let Some(outing) = &mut self.outing {
            outing.follow(world);
            if is_finished(world) && !was_finished {
                self.hud.card = Card::closing(outing, world);
            }
            if outing.script.is_some() {
                self.orbit.trail(&self.performance);
            }
        }
        if self.world().boy().restarts != restarts {
            self.orbit = Orbit::behind(&self.performance);
        }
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
            ("hash", json!(format!("{:016x}", world.hash()))),
            ("boy", json!(world.boy().at.to_array())),
            ("on", on.collect()),
            ("reading", json!(world.reading())),
            ("note", json!(self.hud.note())),
            ("screen", json!(self.hud.screens.is_open())),
            ("card", json!(self.hud.card.as_ref().map(|card| [&card.title, &card.message]))),
            ("run", json!(world.run().map(|run| json!({ "ticks": run.ticks, "deaths": run.deaths, "room": run.position.room(), "finished": run.is_finished })))),
            ("leaf", json!(self.hud.screens.leaf(world))),
            ("omens", omens::of(&self.performance).iter().map(|omen| omen.words).collect()),
            ("held", json!(world.held().map(|item| item.id))),
            ("reach", json!(world.within_reach().map(|item| item.id))),
        ];
        fields
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }
}

/// With no shell there is no loading page, and no times are kept.
fn travel_at_once(mut playing: ResMut<Playing>) {
    let Some(wanted) = playing.wanted.take() else {
        return;
    };
    let library = Library::at(common::store::home());
    match wanted.open(&library, Some(&playing), Mode::Trying) {
        Ok(Arrival::Play(next, _)) => *playing = *next,
        Ok(Arrival::Edit(_)) => {}
        Err(cause) => playing.hud.jot("It cannot be opened", cause.to_string()),
    }
}

fn advance(
    mut playing: ResMut<Playing>,
    devices: Devices,
    hands: Res<Hands>,
    time: Res<Time<Real>>,
) {
    use KeyCode::*;
    let playing = &mut *playing;
    let seconds = time.delta_secs().min(LONGEST_FRAME);
    if playing.is_covered {
        return playing.controls.spend();
    }
    playing.pad.clone_from(&hands.pad);
    let was_covered = playing.hud.is_covering();
    let share = Share {
        has_keys: playing.has_keys,
        has_mouse: playing.has_mouse && !was_covered,
        has_fingers: !was_covered,
        is_mouse_a_finger: hands.is_phone,
    };
    let look = playing
        .controls
        .read(&devices, share, &playing.preferences, seconds);
    for spot in std::mem::take(&mut playing.controls.pressed) {
        playing.press(spot);
    }
    for (keys, place) in [[Digit1, Numpad1], [Digit2, Numpad2], [Digit3, Numpad3]]
        .into_iter()
        .zip(0..)
    {
        if playing.has_keys && devices.keys.any_just_pressed(keys) {
            playing.hud.screens.say(place);
        }
    }
    playing.hud.screens.wait(seconds);
    if was_covered || playing.hud.is_covering() {
        playing.controls.spend();
    }
    playing.orbit.turn(look, &playing.performance);
    if !playing.is_paused {
        playing.performance.between += seconds / TICK;
        while playing.performance.between > 1.0 {
            let reply = playing.hud.screens.take_reply();
            // A replay answers for itself, once the question has been up long enough to see.
            let is_scripted = playing.is_watched();
            let is_answered =
                reply.is_some() || (is_scripted && playing.hud.screens.has_been_seen());
            if playing.hud.card.is_some() || (playing.hud.screens.is_open() && !is_answered) {
                playing.performance.between = 1.0;
                break;
            }
            playing.performance.between -= 1.0;
            let input = playing.controls.next_input(playing.orbit.bearing());
            playing.step(Input { reply, ..input });
        }
    }
    playing.orbit.follow(
        &playing.performance,
        seconds,
        playing.preferences.reduced_motion,
    );
}

fn begin_or_end(
    playing: Option<ResMut<Playing>>,
    mut stage: ResMut<Stage>,
    mut cast: ResMut<Cast>,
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
                cast.0.clear();
                **camera = transform;
            }
        }
    }
}

fn show(
    playing: Res<Playing>,
    mut puppets: Puppets,
    mut cast: ResMut<Cast>,
    mut camera: Single<&mut Transform, (With<PlayCamera>, With<Camera>)>,
) {
    puppets.pose(&playing.performance);
    let ghost = playing
        .outing
        .as_ref()
        .and_then(|outing| outing.ghost.as_ref());
    // It is left out while it would hide him.
    let ghost = ghost.filter(|ghost| {
        ghost
            .performance
            .boy_at()
            .distance(playing.performance.boy_at())
            > 0.5
    });
    cast.0 = Vec::from_iter(ghost.map(|ghost| (ghostly(), ghost.performance.pose())));
    **camera = playing.orbit.transform();
    if playing.orbit.is_inside_boy() {
        puppets.show_boys([]);
    }
}

/// Pale, and cut from few faces, so that it is not taken for him.
fn ghostly() -> Costume {
    let appearance = Appearance {
        skin: wardrobe::Skin::Pale,
        hair_colour: wardrobe::HairColour::White,
        cloth: wardrobe::Cloth::Khaki,
        cap: false,
        ..default()
    };
    Costume {
        detail: Some(shapes::Detail::Low),
        ..Costume::of_boy(appearance)
    }
}

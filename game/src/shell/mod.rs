//! What is round play in the `game` program: going from place to place, and the screens over it.
//!
//! Write a [`Destination`] to go somewhere. An editor draws in [`ShellSystems::Place`] while the
//! [`Shell`]'s mode is [`Mode::Editing`], and keeps its work through [`Mode::Trying`].

mod book;
mod destination;
mod screens;

use bevy::prelude::*;
use bevy_egui::{
    EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass, input::EguiContextPointerTouchId,
};
use common::library::Library;
use notebook::{
    Named, Notebook,
    loading::{Loading, Phase},
    sketch::Sketch,
};
use widgets::thumb::{Device, Pad};

use crate::{
    Playing,
    controls::hands::{self, Hands},
    exchange::Exchange,
    window::{Probe, Settled},
};
pub(crate) use destination::Arrival;
pub use destination::{Destination, Opened};

/// Needs a [`Shell`], [`crate::PlayPlugin`] and bevy_egui's plugin.
pub struct ShellPlugin;

/// In `EguiPrimaryContextPass`, in this order, and only once a point is a unit.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShellSystems {
    /// Play's screens, or an editor's.
    Place,
    /// The notebook, notices and the loading page.
    Over,
}

impl Plugin for ShellPlugin {
    fn build(&self, app: &mut App) {
        let sets = (ShellSystems::Place, ShellSystems::Over).chain();
        let is_fitted = |shell: Res<Shell>| shell.is_fitted;
        app.add_message::<Destination>()
            .add_message::<Opened>()
            .configure_sets(
                EguiPrimaryContextPass,
                sets.after(screens::begin).run_if(is_fitted),
            )
            .add_systems(Startup, start)
            .add_systems(
                PreUpdate,
                (travel, book::pause, book::obey, swallow)
                    .chain()
                    .after(hands::read)
                    .after(EguiPreUpdateSet::ProcessInput),
            )
            .add_systems(PostUpdate, book::observe.run_if(resource_exists::<Playing>))
            .add_systems(
                EguiPrimaryContextPass,
                (
                    screens::begin,
                    screens::play_ui.in_set(ShellSystems::Place),
                    (book::ui, screens::exchange_ui, screens::over_ui)
                        .chain()
                        .in_set(ShellSystems::Over),
                    (screens::report.after(ShellSystems::Over)).run_if(resource_exists::<Probe>),
                ),
            );
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Playing,
    /// There is no [`Playing`], and the stage and the camera are the editor's.
    Editing,
    /// Playing what an editor holds.
    Trying,
}

#[derive(Resource)]
pub struct Shell {
    pub library: Library,
    /// Laid out for thumbs from the start, by `--phone` or because it is one.
    pub is_phone: bool,
    pub notebook: Notebook,
    pub exchange: Exchange,
    /// What is being played, if it is of the library.
    pub named: Option<Named>,
    /// The same for the level that he last left by a doorway.
    named_outside: Option<Named>,
    mode: Mode,
    /// The title of the place, and its drawing.
    here: (String, Sketch),
    loading: Option<Loading>,
    /// Where the page is taking him.
    bound_for: Option<Destination>,
    /// Headings and words, the first of them showing.
    notices: Vec<(String, String)>,
    is_fitted: bool,
    is_upright: bool,
}

impl Shell {
    /// With the loading page over the first place, unless `is_instant`.
    pub fn new(library: Library, first: &Playing, is_phone: bool, is_instant: bool) -> Self {
        let (title, sketch) = first.heading();
        let here = (destination::named(title).to_owned(), sketch);
        Self {
            notebook: Notebook::new(library.clone()),
            exchange: Exchange::new(library.clone()),
            named: None,
            named_outside: None,
            library,
            is_phone,
            mode: Mode::Playing,
            loading: (!is_instant).then(|| Loading::new(here.0.clone(), sketch, Phase::Waiting)),
            here,
            bound_for: None,
            notices: Vec::new(),
            is_fitted: false,
            is_upright: false,
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether a page hides the place. Whoever reads Bevy's input itself must then ignore it.
    pub fn is_covered(&self) -> bool {
        self.loading.is_some() || self.is_upright
    }

    /// Puts up a notice, which stops play until it is put away.
    pub fn tell(&mut self, heading: &str, words: impl ToString) {
        let notice = (heading.to_owned(), words.to_string());
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}

fn start(shell: Res<Shell>, mut hands: ResMut<Hands>) {
    hands.is_phone = shell.is_phone;
    if shell.is_phone {
        hands.pad.device = Device::Touch;
    }
}

fn travel(
    mut commands: Commands,
    mut shell: ResMut<Shell>,
    mut playing: Option<ResMut<Playing>>,
    mut asked: MessageReader<Destination>,
    mut opened: MessageWriter<Opened>,
    settled: Option<Res<Settled>>,
    time: Res<Time<Real>>,
) {
    let shell = &mut *shell;
    let from_a_card = playing.as_mut().and_then(|playing| playing.wanted.take());
    let wanted = asked.read().last().cloned().or(from_a_card);
    if let Some(wanted) = wanted.filter(|_| shell.loading.is_none()) {
        let (name, sketch) = wanted.heading(&shell.library, &shell.here, playing.as_deref());
        shell.loading = Some(Loading::new(name, sketch, Phase::Coming));
        shell.bound_for = Some(wanted);
    }
    let Some(page) = &mut shell.loading else {
        return;
    };
    let is_ready = settled.as_ref().is_none_or(|settled| settled.is_drawn());
    let phase = page.advance(time.delta_secs(), is_ready);
    let heading = (page.name.clone(), page.sketch);
    shell.loading.take_if(|_| phase == Phase::Gone);
    let Some(wanted) = shell.bound_for.take_if(|_| phase == Phase::Across) else {
        return;
    };
    let named = wanted.named(shell.named.as_ref(), shell.named_outside.as_ref());
    if matches!(wanted, Destination::Below(_)) {
        shell.named_outside.clone_from(&shell.named);
    }
    match wanted.open(&shell.library, playing.as_deref(), shell.mode) {
        Err(cause) => {
            (cause.downcast_ref().into_iter()).for_each(|error| shell.exchange.notice(error));
            return shell.tell(&format!("{} cannot be opened", heading.0), cause);
        }
        Ok(Arrival::Play(mut playing, mode)) => {
            playing.offer_tombs(shell.library.home().into());
            commands.insert_resource(*playing);
            shell.mode = mode;
        }
        Ok(Arrival::Edit(work)) => {
            commands.remove_resource::<Playing>();
            opened.write_batch(work);
            shell.mode = Mode::Editing;
        }
    }
    (shell.here, shell.named) = (heading, named);
    shell.notebook.close();
    settled.into_iter().for_each(|settled| settled.forget());
}

/// Under a page nothing is pressed, though what was down may come up.
fn swallow(
    shell: Res<Shell>,
    playing: Option<ResMut<Playing>>,
    mut hands: ResMut<Hands>,
    mut inputs: Query<(&mut EguiInput, &mut EguiContextPointerTouchId)>,
) {
    if let Some(mut playing) = playing {
        playing.is_covered = shell.is_covered()
            || !shell.notices.is_empty()
            || shell.notebook.tab().is_some()
            || shell.exchange.is_open();
        // egui follows one finger. A thumb left on the stick must not keep it from the next screen.
        if !(playing.is_covered || playing.is_asking()) {
            inputs
                .iter_mut()
                .for_each(|(_, mut finger)| finger.pointer_touch_id = None);
        }
    }
    if !shell.is_covered() {
        return;
    }
    hands.pad = Pad {
        device: hands.pad.device,
        ..default()
    };
    for (mut input, _) in &mut inputs {
        input.events.retain(|event| {
            use egui::{Event::*, TouchPhase::Start};
            !matches!(
                event,
                Key { pressed: true, .. }
                    | PointerButton { pressed: true, .. }
                    | Touch { phase: Start, .. }
                    | Text(_)
                    | Paste(_)
                    | MouseWheel { .. }
            )
        });
    }
}

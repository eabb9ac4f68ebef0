//! The notebook in the game: when it comes out, what it is shown, and doing as it says.

use bevy::{
    prelude::*,
    window::{AppLifecycle, WindowFocused, WindowOccluded},
};
use bevy_egui::EguiContexts;
use common::{level::Level, store::StoreError};
use notebook::{Here, Named, Shelf, Wish};
use shapes::Detail;
use view::{Dress, Shading, Style, sound::Loudness};
use widgets::thumb::{self, Button, Device};

use super::{Destination, Mode, Shell, screens::whole_ui};
use crate::{Playing, controls::hands};

/// How many ticks go by between looks at the world, for the journal.
const GLANCE: u32 = 6;

/// Whatever takes the player's hands off the game brings out the notebook, which stops it.
pub fn pause(
    mut shell: ResMut<Shell>,
    playing: Option<ResMut<Playing>>,
    touches: Res<Touches>,
    mut focus: MessageReader<WindowFocused>,
    mut hidden: MessageReader<WindowOccluded>,
    mut life: MessageReader<AppLifecycle>,
) {
    let has_left = focus.read().last().is_some_and(|focus| !focus.focused)
        | (hidden.read().filter(|window| window.occluded).count() > 0)
        | (life
            .read()
            .filter(|now| !now.is_active() || **now == AppLifecycle::WillSuspend)
            .count()
            > 0);
    let Some(mut playing) = playing else {
        return;
    };
    let is_running = !(shell.is_covered() || playing.is_paused || playing.is_asking());
    let is_interrupted = is_running && (has_left || touches.any_just_canceled());
    if std::mem::take(&mut playing.wants_notebook) || is_interrupted {
        shell.notebook.open();
    }
}

pub fn observe(mut shell: ResMut<Shell>, playing: Res<Playing>, mut last: Local<u32>) {
    let (shell, world) = (&mut *shell, playing.world());
    let is_due = world.tick().abs_diff(*last) >= if playing.is_asking() { 1 } else { GLANCE };
    if is_due && shell.mode == Mode::Playing && !playing.is_watched() && !playing.is_covered {
        *last = world.tick();
        shell.notebook.observe(&shell.here.0, world);
    }
}

/// What the command line asked for stands until the notebook's setting is changed.
pub fn obey(
    mut shell: ResMut<Shell>,
    playing: Option<ResMut<Playing>>,
    mut style: ResMut<Style>,
    mut dress: ResMut<Dress>,
    mut loudness: ResMut<Loudness>,
    mut obeyed: Local<(bool, bool)>,
) {
    for trouble in shell.notebook.take_troubles() {
        shell.tell("Something is amiss with a file", trouble);
    }
    let chosen = shell.notebook.preferences();
    if std::mem::replace(&mut obeyed.0, chosen.low_figures) != chosen.low_figures {
        style.figures = [Detail::Full, Detail::Low][usize::from(chosen.low_figures)];
    }
    if std::mem::replace(&mut obeyed.1, chosen.banded_light) != chosen.banded_light {
        style.light = [Shading::Smooth, Shading::Banded][usize::from(chosen.banded_light)];
    }
    // The ear hears the square as even steps.
    let volume = f32::from(chosen.volume) / 100.0;
    loudness.0 = volume * volume;
    // He is hidden behind the book, and each change is a new mesh.
    if shell.notebook.tab().is_none() {
        dress.set_if_neq(Dress {
            appearance: chosen.appearance.clone(),
            dyes: chosen.dyes.clone(),
        });
    }
    if let Some(mut playing) = playing.filter(|playing| playing.preferences != *chosen) {
        playing.preferences = chosen.clone();
    }
}

pub fn ui(
    mut contexts: EguiContexts,
    mut shell: ResMut<Shell>,
    playing: Option<ResMut<Playing>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut go: MessageWriter<Destination>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let (ui, Some(mut playing)) = (whole_ui(contexts.ctx_mut()?, "notebook"), playing) else {
        return Ok(());
    };
    let is_escaped = thumb::pad(&ui).device != Device::Pad && thumb::pressed(&ui, Button::B);
    if is_escaped || thumb::pressed(&ui, Button::Start) {
        match shell.mode {
            Mode::Trying => _ = go.write(Destination::BackToEditor),
            _ => shell.notebook.open(),
        }
    }
    let here = Here {
        title: shell.here.0.clone(),
        named: shell.named.clone(),
        is_trial: shell.mode == Mode::Trying,
        outside: playing.outside_title().map(str::to_owned),
        appearance: playing.world().level().header().boy.clone(),
        key: keys.get_just_pressed().next().map(hands::name_of),
    };
    let destination = match shell.notebook.ui(&ui, &here) {
        None => None,
        Some(Wish::Play(
            Named {
                shelf: Shelf::Levels,
                name,
            },
            _,
        )) => Some(Destination::Level(name)),
        Some(Wish::Play(Named { name, .. }, view)) => Some(Destination::Tomb(name, view)),
        Some(Wish::Edit(named)) => Some(Destination::editing(named)),
        Some(Wish::EditHere) => (here.named.map_or_else(|| copy_of(&playing, &shell), Ok))
            .map_err(|cause| shell.tell("No copy can be kept", cause))
            .ok()
            .map(Destination::editing),
        Some(Wish::NewTomb) => Some(Destination::NewTomb),
        Some(Wish::Outside) => Some(Destination::Outside),
        Some(Wish::Again) => Some(Destination::Again),
        Some(Wish::BackToEditor) => Some(Destination::BackToEditor),
        Some(Wish::TombCard) => {
            playing.open_the_card();
            None
        }
        Some(Wish::Quit) => {
            exit.write(AppExit::Success);
            None
        }
        Some(Wish::Send(named)) => {
            shell.exchange.send(named);
            None
        }
        Some(Wish::Exchange) => {
            shell.exchange.open();
            None
        }
    };
    go.write_batch(destination);
    Ok(())
}

/// Adds to the library a place that came from elsewhere.
fn copy_of(playing: &Playing, shell: &Shell) -> Result<Named, StoreError> {
    let (library, title) = (&shell.library, &shell.here.0);
    let (shelf, name) = match playing.tomb() {
        Some(tomb) => (Shelf::Tombs, library.add(title, tomb)?),
        None => (
            Shelf::Levels,
            library.add::<Level>(title, playing.world().level())?,
        ),
    };
    Ok(Named { shelf, name })
}

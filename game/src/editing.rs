//! Hosts the editors: gives them their documents, draws what they stage, and grants their wishes.

use bevy::{camera::visibility::RenderLayers, input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{
    EguiContexts, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, helpers,
};
use common::{
    level::Level,
    library::{Entry, Library, Shelved},
    tomb::Tomb,
};
use editors::{Layout, LevelEditor, TombEditor, Wish, Work};
use serde_json::{Value, json};
use view::{Stage, ToBevy, ViewSystems};
use widgets::{
    thumb::{self, Device},
    tomb::report::headline,
};

use crate::{
    FIRST_LEVEL, Place, PlayCamera, Playing,
    controls::hands::Hands,
    shell::{Destination, Mode, Opened, Shell, ShellSystems},
    window::Probe,
};

/// Needs [`crate::shell::ShellPlugin`].
pub struct EditingPlugin {
    /// Where to go as soon as the game has begun.
    pub first: Option<Destination>,
}

/// The editor of whatever has this name in the library; with no name, of a new tomb.
pub fn named(library: &Library, name: Option<&str>) -> Result<Destination, String> {
    let Some(name) = name else {
        return Ok(Destination::NewTomb);
    };
    let (levels, tombs) = (library.entries::<Level>(), library.entries::<Tomb>());
    let has = |entries: &[Entry]| entries.iter().any(|entry| entry.name == name);
    if has(&levels) {
        Ok(Destination::EditLevel(name.into()))
    } else if has(&tombs) {
        Ok(Destination::EditTomb(name.into()))
    } else {
        let names = Vec::from_iter(levels.into_iter().chain(tombs).map(|entry| entry.name));
        Err(format!(
            "The library has no \"{name}\". It has: {}",
            names.join(", ")
        ))
    }
}

impl Plugin for EditingPlugin {
    fn build(&self, app: &mut App) {
        let mut first = self.first.clone();
        let set_out = move |shell: Res<Shell>, mut go: MessageWriter<Destination>| {
            go.write_batch(first.take_if(|_| !shell.is_covered()));
        };
        app.init_non_send::<Editing>()
            .add_systems(
                PreUpdate,
                keep_modifiers
                    .after(EguiPreUpdateSet::ProcessInput)
                    .before(EguiPreUpdateSet::BeginPass),
            )
            .add_systems(Update, (set_out, follow_shell))
            .add_systems(
                EguiPrimaryContextPass,
                editor_ui.in_set(ShellSystems::Place),
            )
            .add_systems(
                PostUpdate,
                (stage, report.run_if(resource_exists::<Probe>))
                    .after(EguiPostUpdateSet::EndPass)
                    .before(ViewSystems::Choose),
            );
    }
}

enum Editor {
    Level(Box<LevelEditor>),
    Tomb(Box<TombEditor>),
}

#[derive(Default)]
struct Editing {
    /// It is kept, with its history, while what it holds is played.
    editor: Option<Editor>,
    /// The title of the level last played, and where the boy stood in it.
    boy: Option<(String, Place)>,
    /// The layout last chosen, which the next editor opens in.
    chosen_layout: Option<Layout>,
}

fn follow_shell(
    mut editing: NonSendMut<Editing>,
    mut opened: MessageReader<Opened>,
    shell: Res<Shell>,
    playing: Option<Res<Playing>>,
    hands: Res<Hands>,
    stage: Res<Stage>,
) {
    if let Some(world) = playing
        .as_ref()
        .filter(|_| shell.mode() == Mode::Playing)
        .map(|playing| playing.world())
    {
        let place = Place {
            at: world.boy().at,
            turn: world.boy().facing.to_degrees(),
        };
        editing.boy = Some((world.level().title().to_owned(), place));
        editing.editor = None;
    }
    let Some(opened) = opened.read().last().cloned() else {
        return;
    };
    let is_for_thumbs = shell.is_phone || matches!(hands.pad.device, Device::Touch | Device::Pad);
    let usual = if is_for_thumbs {
        Layout::Thumbs
    } else {
        Layout::Desk
    };
    let (layout, library) = (
        editing.chosen_layout.unwrap_or(usual),
        shell.library.clone(),
    );
    editing.editor = Some(match opened {
        Opened::Level(level, kept) => {
            let boy = editing
                .boy
                .take()
                .filter(|(title, _)| title == level.title());
            let boy = boy.map(|(_, place)| (place.at, place.turn));
            let work = Work::kept(library, (*level, kept));
            Editor::Level(LevelEditor::new(work, stage.models().clone(), boy, layout).into())
        }
        Opened::Tomb(tomb, kept) => {
            Editor::Tomb(TombEditor::new(Work::kept(library, (*tomb, kept)), layout).into())
        }
        Opened::NewTomb => Editor::Tomb(TombEditor::for_a_new_one(library, layout).into()),
    });
}

impl Editor {
    fn layout(&self) -> Layout {
        match self {
            Self::Level(editor) => editor.layout(),
            Self::Tomb(editor) => editor.layout(),
        }
    }

    fn grant(&self, wish: Wish, shell: &Shell) -> Destination {
        match (self, wish) {
            (Self::Level(editor), Wish::PlayLevel(from)) => {
                let place = from.map(|(at, turn)| Place { at, turn });
                Destination::TryLevel(editor.desk().document().clone().into(), place)
            }
            (Self::Tomb(editor), Wish::PlayTomb(view, from)) => {
                Destination::TryTomb(editor.desk().document().clone().into(), view, from)
            }
            (Self::Level(editor), _) => {
                // It may have just gone to the bin.
                let name = editor
                    .name()
                    .filter(|name| shell.library.open::<Level>(name).is_ok());
                Destination::Level(name.unwrap_or(FIRST_LEVEL).into())
            }
            (Self::Tomb(_), _) => Destination::Level(FIRST_LEVEL.into()),
        }
    }
}

/// bevy_egui reads modifiers once a frame, so in a slow frame a quick Ctrl+Z would lose its Ctrl.
fn keep_modifiers(
    mut keys: MessageReader<KeyboardInput>,
    mut inputs: Query<&mut EguiInput>,
    mut held: Local<egui::Modifiers>,
) {
    use KeyCode::{ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    for typed in keys.read() {
        match typed.key_code {
            ControlLeft | ControlRight | SuperLeft | SuperRight => {
                held.command = typed.state.is_pressed()
            }
            ShiftLeft | ShiftRight => held.shift = typed.state.is_pressed(),
            code if held.command => {
                let code = helpers::bevy_to_egui_physical_key(&code);
                for event in inputs
                    .iter_mut()
                    .flat_map(|input| &mut input.into_inner().events)
                {
                    if let egui::Event::Key {
                        physical_key,
                        modifiers,
                        ..
                    } = event
                        && *physical_key == code
                    {
                        *modifiers |= *held;
                    }
                }
            }
            _ => {}
        }
    }
}

fn editor_ui(
    mut contexts: EguiContexts,
    mut editing: NonSendMut<Editing>,
    mut shell: ResMut<Shell>,
    mut go: MessageWriter<Destination>,
) -> Result {
    let (ctx, editing) = (contexts.ctx_mut()?, &mut *editing);
    let editor = editing
        .editor
        .as_mut()
        .filter(|_| shell.mode() == Mode::Editing);
    let layout = editor.as_ref().map(|editor| editor.layout());
    thumb::set_room(ctx, layout.unwrap_or(Layout::Thumbs).room());
    let Some(editor) = editor else { return Ok(()) };
    let whole = egui::UiBuilder::new().max_rect(ctx.viewport_rect());
    let ui = &mut egui::Ui::new(ctx.clone(), "editor".into(), whole);
    let wish = match editor {
        Editor::Level(editor) => editor.show(
            ui,
            Some(&mut |ui, name, work| shell.exchange.send_ui(ui, name, work)),
        ),
        Editor::Tomb(editor) => editor.show(
            ui,
            Some(&mut |ui, name, work| shell.exchange.send_ui(ui, name, work)),
        ),
    };
    if Some(editor.layout()) != layout {
        editing.chosen_layout = Some(editor.layout());
    }
    go.write_batch(wish.map(|wish| editor.grant(wish, &shell)));
    Ok(())
}

fn stage(
    mut commands: Commands,
    editing: NonSend<Editing>,
    shell: Res<Shell>,
    mut stage: ResMut<Stage>,
    camera: Single<(Entity, &mut Transform, Has<RenderLayers>), With<PlayCamera>>,
) {
    let (camera, mut transform, is_blind) = camera.into_inner();
    let editor = editing
        .editor
        .as_ref()
        .filter(|_| shell.mode() == Mode::Editing);
    if let Some(Editor::Level(editor)) = editor {
        stage.show(editor.staged());
        stage.outline(editor.desk().selection().iter().copied(), editor.hovered());
        let view = editor.camera();
        *transform = Transform::from_translation(view.eye().to_bevy())
            .with_rotation(view.rotation().to_bevy());
    }
    // A tomb's paper fills the screen, so nothing need be drawn behind it.
    match (matches!(editor, Some(Editor::Tomb(_))), is_blind) {
        (true, false) => _ = commands.entity(camera).insert(RenderLayers::none()),
        (false, true) => _ = commands.entity(camera).remove::<RenderLayers>(),
        _ => {}
    }
}

/// Puts `editor` in the probe: null, or its document's name, selection and steps, and a tomb's verdict.
fn report(editing: NonSend<Editing>, mut probe: ResMut<Probe>) {
    fn about<D: Shelved>(kind: &str, name: Option<&str>, desk: &desk::Desk<D>) -> Value {
        json!({
            "kind": kind,
            "name": name,
            "selection": desk.selection(),
            "steps": desk.history().position(),
            "saying": desk.notice.as_ref().map(|notice| &notice.text),
        })
    }
    let report = editing.editor.as_ref().map(|editor| match editor {
        Editor::Level(editor) => about("level", editor.name(), editor.desk()),
        Editor::Tomb(editor) => {
            let mut report = about("tomb", editor.name(), editor.desk());
            report["verdict"] = headline(editor.report()).1.into();
            report["rooms"] = editor
                .desk()
                .document()
                .survey()
                .rooms
                .iter()
                .map(|room| room.id.as_str())
                .collect();
            report
        }
    });
    probe.insert("editor".into(), report.into());
}

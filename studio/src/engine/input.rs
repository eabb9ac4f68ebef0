//! Gives egui the keys and the mouse in the order they happened, one decisive event a frame.
//!
//! bevy_egui reads modifiers once a frame, and egui sees only where the pointer ended up. On a slow
//! frame a quick Ctrl+S would lose its Ctrl, and a quick drag its start. Paced, they mean the same
//! at any frame rate.

use std::collections::VecDeque;

use bevy::{
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::MouseScrollUnit,
    },
    prelude::*,
    window::{RequestRedraw, WindowEvent},
};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiGlobalSettings, EguiInput, EguiPreUpdateSet, helpers,
};
use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2};

pub fn plugin(app: &mut App) {
    let systems = &mut app
        .world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .into_inner()
        .input_system_settings;
    systems.run_write_window_pointer_moved_messages = false;
    systems.run_write_pointer_button_messages = false;
    systems.run_write_mouse_wheel_messages_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    app.init_resource::<Queue>().add_systems(
        PreUpdate,
        deliver
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

#[derive(Resource, Default)]
pub struct Queue {
    waiting: VecDeque<Event>,
    /// The pointer, keys and buttons as they are at the back of the queue.
    pointer: Pos2,
    keys_down: Vec<(KeyCode, Key)>,
    buttons_down: u32,

    /// How many presses and releases egui has been given, for tests to wait on.
    pub delivered: u64,
}

fn deliver(
    mut queue: ResMut<Queue>,
    mut window_events: MessageReader<WindowEvent>,
    mut clipboard: ResMut<EguiClipboard>,
    context: Single<(&mut EguiContext, &mut EguiInput)>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (mut context, mut input) = context.into_inner();
    for event in window_events.read() {
        queue.add(event, context.get_mut().zoom_factor());
    }
    input
        .events
        .retain(|event| !matches!(event, Event::ModifiersChanged(_)));
    let mut has_moved = false;
    while let Some(event) = queue
        .waiting
        .pop_front_if(|event| !(has_moved && is_decisive(event)))
    {
        has_moved |= matches!(event, Event::PointerMoved(_));
        queue.delivered += u64::from(matches!(
            event,
            Event::PointerButton { .. } | Event::Key { .. }
        ));
        if let Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } = event
            && modifiers.command
        {
            input.events.extend(match key {
                egui::Key::C => Some(Event::Copy),
                egui::Key::X => Some(Event::Cut),
                egui::Key::V if context.get_mut().text_edit_focused() => {
                    clipboard.get_text().map(Event::Paste)
                }
                _ => None,
            });
        }
        let ends_frame = is_decisive(&event);
        input.events.push(event);
        if ends_frame {
            break;
        }
    }

    if !queue.waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}

/// Whether it may change what the next event means. Typing and held keys do not.
fn is_decisive(event: &Event) -> bool {
    use egui::Key::{Enter, Escape, F2, Slash, Tab};
    match *event {
        Event::PointerButton { .. } => true,
        Event::Key {
            key,
            pressed,
            repeat,
            modifiers,
            ..
        } => {
            pressed
                && !repeat
                && (modifiers.command || matches!(key, Enter | Escape | Tab | F2 | Slash))
        }
        _ => false,
    }
}

impl Queue {
    fn add(&mut self, event: &WindowEvent, zoom: f32) {
        let modifiers = self.held_modifiers();
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = helpers::vec2_into_egui_pos2(moved.position / zoom);
                self.waiting.push_back(Event::PointerMoved(self.pointer));
            }
            WindowEvent::CursorLeft(_) if self.buttons_down == 0 => {
                self.waiting.push_back(Event::PointerGone)
            }
            WindowEvent::MouseButtonInput(input) => {
                let button = match input.button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                let pressed = input.state.is_pressed();
                self.buttons_down =
                    self.buttons_down
                        .saturating_add_signed(if pressed { 1 } else { -1 });
                self.waiting.push_back(Event::PointerButton {
                    pos: self.pointer,
                    button,
                    pressed,
                    modifiers,
                });
            }
            WindowEvent::MouseWheel(wheel) => {
                let unit = if wheel.unit == MouseScrollUnit::Line {
                    MouseWheelUnit::Line
                } else {
                    MouseWheelUnit::Point
                };
                self.waiting.push_back(Event::MouseWheel {
                    unit,
                    delta: egui::vec2(wheel.x, wheel.y),
                    phase: egui::TouchPhase::Move,
                    modifiers,
                });
            }
            WindowEvent::KeyboardInput(input) => self.add_key(input),
            // The releases will go to another window.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                for (code, key) in std::mem::take(&mut self.keys_down) {
                    self.waiting
                        .extend(key_event(code, &key, false, false, Modifiers::NONE));
                }
            }
            _ => {}
        }
        if self.held_modifiers() != modifiers {
            self.waiting
                .push_back(Event::ModifiersChanged(self.held_modifiers()));
        }
    }

    fn add_key(&mut self, input: &KeyboardInput) {
        let (pressed, modifiers) = (input.state.is_pressed(), self.held_modifiers());
        // A key is released as what it was pressed as, whatever Shift has done since.
        let was_down = self
            .keys_down
            .iter()
            .position(|(code, _)| *code == input.key_code)
            .map(|index| self.keys_down.swap_remove(index).1);
        let key = was_down
            .filter(|_| !pressed)
            .unwrap_or_else(|| input.logical_key.clone());
        // AltGr arrives as Ctrl and Alt on some systems.
        let types = pressed && (!modifiers.command || modifiers.alt);
        let text = input
            .text
            .as_ref()
            .filter(|text| types && !text.chars().any(char::is_control));
        self.waiting
            .extend(text.map(|text| Event::Text(text.to_string())));
        self.waiting.extend(key_event(
            input.key_code,
            &key,
            pressed,
            input.repeat,
            modifiers,
        ));
        if pressed {
            self.keys_down.push((input.key_code, key));
        }
    }

    fn held_modifiers(&self) -> Modifiers {
        let is_down = |wanted: Key| self.keys_down.iter().any(|(_, key)| *key == wanted);
        let (ctrl, mac_cmd) = (
            is_down(Key::Control),
            cfg!(target_os = "macos") && is_down(Key::Super),
        );
        Modifiers {
            alt: is_down(Key::Alt),
            shift: is_down(Key::Shift),
            ctrl,
            mac_cmd,
            command: if cfg!(target_os = "macos") {
                mac_cmd
            } else {
                ctrl
            },
        }
    }
}

/// A key that egui has no name for, as on a Cyrillic keyboard, goes by its place.
fn key_event(
    code: KeyCode,
    key: &Key,
    pressed: bool,
    repeat: bool,
    modifiers: Modifiers,
) -> Option<Event> {
    let physical_key = helpers::bevy_to_egui_physical_key(&code);
    Some(Event::Key {
        key: helpers::bevy_to_egui_key(key).or(physical_key)?,
        physical_key,
        pressed,
        repeat,
        modifiers,
    })
}

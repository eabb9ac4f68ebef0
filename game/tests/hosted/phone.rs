//! The whole game with no renderer, worked by the messages that a window and a pad would send.

use std::time::Duration;

use bevy::{
    camera::RenderTargetInfo,
    input::{
        ButtonState, InputPlugin,
        gamepad::*,
        keyboard::{Key, KeyboardInput},
        touch::TouchPhase,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowResolution},
};
use bevy_egui::{EguiContext, EguiPlugin};
use common::library::Library;
use game::{
    PlayCamera, PlayPlugin, Playing,
    shell::{Shell, ShellPlugin},
    window::Probe,
};
use serde_json::Value;
use tempfile::TempDir;
use view::ToBevy;
use widgets::thumb;

pub type Screen = ([f32; 2], f32);
pub const SCREENS: [Screen; 4] = thumb::Rehearsal::<()>::SCREENS;

pub struct Phone {
    pub app: App,
    pub home: TempDir,
    window: Entity,
    pad: Entity,
    density: f32,
    fingers: u64,
}

/// Keeps what the last pass drew.
struct Auditor(Vec<egui::epaint::ClippedShape>);

impl egui::Plugin for Auditor {
    fn debug_name(&self) -> &'static str {
        "auditor"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        self.0.clone_from(&output.shapes);
    }
}

impl Phone {
    pub fn playing(playing: Playing) -> Self {
        Self::new(SCREENS[2], tempfile::tempdir().unwrap(), playing)
    }

    pub fn new(([width, height], density): Screen, home: TempDir, mut playing: Playing) -> Self {
        let physical_size = uvec2(width as u32, height as u32);
        let window = Window {
            resolution: WindowResolution::from(physical_size).with_scale_factor_override(density),
            ..default()
        };
        playing.offer_tombs(home.path().into());
        let mut app = view::headless_app();
        app.add_plugins((
            InputPlugin,
            WindowPlugin {
                primary_window: Some(window),
                ..default()
            },
            EguiPlugin::default(),
            PlayPlugin,
            ShellPlugin,
        ))
        .init_resource::<Probe>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            50,
        )))
        .insert_resource(Shell::new(Library::at(home.path()), &playing, true, true))
        .insert_resource(playing);
        let world = app.world_mut();
        let mut camera = Camera::default();
        camera.computed.target_info = Some(RenderTargetInfo {
            physical_size,
            scale_factor: density,
        });
        world.spawn((view::camera(), camera, PlayCamera));
        let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
        let (window, pad) = (windows.single(world).unwrap(), world.spawn_empty().id());
        let connection = GamepadConnection::Connected {
            name: "Pad".into(),
            vendor_id: None,
            product_id: None,
        };
        world.write_message(GamepadConnectionEvent::new(pad, connection));
        let mut phone = Self {
            app,
            home,
            window,
            pad,
            density,
            fingers: 100,
        };
        phone.frames(6);
        phone.context().add_plugin(Auditor(Vec::new()));
        phone.frames(1);
        phone
    }

    /// The game started again, with what it kept.
    pub fn restarted(self, playing: Playing) -> Self {
        Self::new(SCREENS[2], self.home, playing)
    }

    fn context(&mut self) -> egui::Context {
        let world = self.app.world_mut();
        let mut contexts = world.query::<&mut EguiContext>();
        contexts.single_mut(world).unwrap().get_mut().clone()
    }

    pub fn faults(&mut self) -> Vec<String> {
        let ctx = self.context();
        let shapes = ctx.with_plugin(|auditor: &mut Auditor| auditor.0.clone());
        let shapes = shapes.unwrap();
        // Only a long note may be cut short.
        let cut = shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) if text.galley.elided && text.galley.text().len() < 200 => {
                Some(format!("“{}” is cut short", text.galley.text()))
            }
            _ => None,
        });
        cut.chain(thumb::audit(&ctx, &shapes)).collect()
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    pub fn world(&self) -> &sim::World {
        self.app.world().resource::<Playing>().world()
    }

    pub fn boy(&self) -> Vec3 {
        self.world().boy().at.to_bevy()
    }

    /// The way that the camera looks.
    pub fn view(&mut self) -> Vec3 {
        let world = self.app.world_mut();
        let mut cameras = world.query_filtered::<&Transform, With<PlayCamera>>();
        *cameras.single(world).unwrap().forward()
    }

    pub fn report(&self, key: &str) -> Value {
        let world = self.app.world();
        let of_play = || world.get_resource::<Playing>()?.report().remove(key);
        (world.resource::<Probe>().get(key).cloned())
            .or_else(of_play)
            .unwrap_or_default()
    }

    pub fn shows(&self, name: &str) -> bool {
        !self.report("rects")[name].is_null()
    }

    /// In the window's logical pixels, as a touch is.
    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        let rects = self.report("rects");
        let Ok([left, top, right, bottom]) =
            serde_json::from_value::<[f32; 4]>(rects[name].clone())
        else {
            panic!(
                "no {name} among {:?}",
                Vec::from_iter(rects.as_object().unwrap().keys())
            );
        };
        Rect::from_corners(
            vec2(left, top) / self.density,
            vec2(right, bottom) / self.density,
        )
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.app.world_mut().write_message(TouchInput {
            phase,
            position,
            window: self.window,
            force: None,
            id,
        });
    }

    /// Puts a new finger down on what is named, and pushes it by so many of its half sizes.
    #[track_caller]
    pub fn hold(&mut self, name: &str, push: Vec2) -> (u64, Vec2) {
        let rect = self.rect(name);
        self.fingers += 1;
        self.touch(self.fingers, TouchPhase::Started, rect.center());
        self.frames(1);
        let to = rect.center() + push * rect.half_size();
        for share in [0.5, 1.0].into_iter().filter(|_| push != Vec2::ZERO) {
            self.touch(
                self.fingers,
                TouchPhase::Moved,
                rect.center().lerp(to, share),
            );
            self.frames(1);
        }
        (self.fingers, to)
    }

    pub fn lift(&mut self, (id, at): (u64, Vec2)) {
        self.touch(id, TouchPhase::Ended, at);
        self.frames(1);
    }

    /// Each in turn.
    #[track_caller]
    pub fn tap(&mut self, names: &[&str]) {
        for name in names {
            let finger = self.hold(name, Vec2::ZERO);
            self.lift(finger);
            self.frames(4);
        }
    }

    pub fn stick(&mut self, axes: [GamepadAxis; 2], push: Vec2) {
        for (axis, value) in axes.into_iter().zip(push.to_array()) {
            let event = RawGamepadAxisChangedEvent::new(self.pad, axis, value);
            self.app
                .world_mut()
                .write_message(RawGamepadEvent::Axis(event));
        }
    }

    /// Each in turn.
    pub fn press(&mut self, buttons: &[GamepadButton]) {
        for (button, value) in buttons
            .iter()
            .flat_map(|button| [(*button, 1.0), (*button, 0.0)])
        {
            let event = RawGamepadButtonChangedEvent::new(self.pad, button, value);
            self.app
                .world_mut()
                .write_message(RawGamepadEvent::Button(event));
            self.frames(if value > 0.0 { 1 } else { 4 });
        }
    }

    /// Presses the d-pad towards what is named until it has the mark, and down if that is out of sight.
    #[track_caller]
    pub fn mark(&mut self, name: &str) {
        use GamepadButton::*;
        for _ in 0..30 {
            let marked = self.report("marked");
            if marked == name {
                return;
            }
            let from = self.rect(marked.as_str().unwrap());
            let to = self.shows(name).then(|| self.rect(name));
            self.press(&[match to {
                Some(to) if to.min.x > from.max.x => DPadRight,
                Some(to) if to.max.x < from.min.x => DPadLeft,
                Some(to) if to.center().y < from.center().y => DPadUp,
                _ => DPadDown,
            }]);
        }
        panic!(
            "the mark is stuck on {}, short of {name}",
            self.report("marked")
        );
    }

    /// Marks and presses each in turn.
    #[track_caller]
    pub fn choose(&mut self, names: &[&str]) {
        for name in names {
            self.mark(name);
            self.press(&[GamepadButton::South]);
        }
    }

    /// Each in turn, down and up within a frame.
    pub fn keys(&mut self, keys: &[KeyCode]) {
        for &key_code in keys {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                self.app.world_mut().write_message(KeyboardInput {
                    key_code,
                    logical_key: Key::Dead(None),
                    state,
                    text: None,
                    repeat: false,
                    window: self.window,
                });
            }
            self.frames(4);
        }
    }

    pub fn set_focus(&mut self, focused: bool) {
        let window = self.window;
        (self.app.world_mut()).write_message(bevy::window::WindowFocused { window, focused });
        self.frames(3);
    }

    /// Waits out the loading page, which must be up.
    #[track_caller]
    pub fn arrive(&mut self) {
        assert_eq!(self.report("loading"), true);
        self.frames(26);
        assert_eq!(self.report("loading"), false);
    }
}

//! The play plugin as a host embeds it, with no window: keys and pads in, a boy and a camera out.

mod asking;
mod fingers;
mod gamepad;
mod outings;
mod phone;
mod thumb_rules;
mod travel;

use std::time::Duration;

use bevy::{
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};
use common::{
    document::Document,
    id::Id,
    level::{Ground, Header, Item, Kind, Level, kind::*},
};
use game::{PlayCamera, PlayPlugin, Playing};
use view::{Stage, ToBevy, ToShapes};

const EDITING_FROM: Vec3 = vec3(30.0, 20.0, 10.0);

/// He starts facing east on flat sand.
fn level_of(others: impl IntoIterator<Item = (Kind, [f32; 3])>) -> Level {
    let item =
        |(kind, at): (Kind, _)| Item::new(Id::derived(kind.about().key), kind).placed(at, 90.0);
    let header = Header {
        ground: Ground {
            dune_height: 0.0,
            ..default()
        },
        ..default()
    };
    Level::new(
        header,
        others
            .into_iter()
            .chain([(Start {}.into(), [0.0; 3])])
            .map(item),
    )
}

struct Host(App);

impl Host {
    fn playing(frame_millis: u64, others: impl IntoIterator<Item = (Kind, [f32; 3])>) -> Self {
        let mut app = view::headless_app();
        app.add_plugins((InputPlugin, PlayPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                frame_millis,
            )))
            .insert_resource(Playing::new(&level_of(others), None));
        app.world_mut().spawn((
            view::camera(),
            PlayCamera,
            Transform::from_translation(EDITING_FROM),
        ));
        app.update();
        Self(app)
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        self.0.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    /// Down and up again before the next frame.
    fn tap(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed);
        self.key(key, ButtonState::Released);
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.0.update());
    }

    fn world(&self) -> &sim::World {
        self.0.world().resource::<Playing>().world()
    }

    fn boy(&self) -> Vec3 {
        self.world().boy().at.to_bevy()
    }

    fn camera(&mut self) -> Vec3 {
        let mut cameras = self
            .0
            .world_mut()
            .query_filtered::<&Transform, With<PlayCamera>>();
        cameras.single(self.0.world()).unwrap().translation
    }
}

#[test]
fn w_goes_the_way_the_start_faces_and_d_to_its_right() {
    for (key, way) in [(KeyCode::KeyW, Vec3::X), (KeyCode::KeyD, Vec3::Z)] {
        let mut host = Host::playing(100, []);
        host.key(key, ButtonState::Pressed);
        host.frames(10);
        assert!(host.boy().distance(way * 3.9) < 0.2, "{}", host.boy());
    }
}

#[test]
fn every_tap_counts_however_slow_or_fast_the_frames() {
    for frame_millis in [3, 16, 400] {
        let mut host = Host::playing(frame_millis, []);
        for _ in 0..3 {
            host.tap(KeyCode::KeyR);
            host.frames(if frame_millis > 100 { 1 } else { 12 });
        }
        assert_eq!(host.world().boy().restarts, 3, "at {frame_millis} ms");
        host.tap(KeyCode::KeyW);
        host.frames(12);
        assert!(host.boy().x > 0.0, "at {frame_millis} ms");
    }
}

#[test]
fn keys_that_the_host_keeps_do_nothing() {
    let mut host = Host::playing(100, []);
    host.0.world_mut().resource_mut::<Playing>().has_keys = false;
    host.key(KeyCode::KeyW, ButtonState::Pressed);
    host.frames(5);
    assert_eq!(host.boy(), Vec3::ZERO);
}

#[test]
fn a_gamepad_walks_and_jumps() {
    let mut host = Host::playing(100, []);
    let mut pad = Gamepad::default();
    pad.analog_mut().set(GamepadAxis::LeftStickY, 0.5);
    pad.digital_mut().press(GamepadButton::South);
    host.0.world_mut().spawn(pad);
    host.frames(3);
    assert!(host.boy().y > 1.0);
    host.frames(10);
    assert!((host.world().boy().velocity.x - common::boy::WALK_SPEED).abs() < 0.01);
}

#[test]
fn the_camera_stays_on_his_side_of_a_wall_as_it_circles() {
    let wall = Wall {
        width: 40.0,
        height: 9.0,
        ..default()
    };
    let mut host = Host::playing(50, [(wall.into(), [-1.5, 0.0, 0.0])]);
    host.key(KeyCode::KeyL, ButtonState::Pressed);
    let mut farthest = 0.0_f32;
    for _ in 0..60 {
        host.frames(1);
        assert!(
            host.camera().x > -0.9 && host.camera().y > 0.1,
            "{}",
            host.camera()
        );
        farthest = farthest.max(host.camera().x);
    }
    assert!(farthest > 4.0);
}

#[test]
fn stopping_puts_back_the_camera_and_the_stage() {
    let mut host = Host::playing(100, [(Door::default().into(), [4.0, 0.0, 0.0])]);
    host.frames(2);
    assert_eq!(host.0.world().resource::<Stage>().level().items().len(), 2);
    host.0.world_mut().remove_resource::<Playing>();
    host.frames(1);
    assert_eq!(host.camera(), EDITING_FROM);
    assert_eq!(
        host.0.world().resource::<Stage>().level(),
        &Level::default()
    );
}

#[test]
fn c_ducks_him_to_a_sneak() {
    let mut host = Host::playing(100, []);
    host.key(KeyCode::KeyC, ButtonState::Pressed);
    host.key(KeyCode::KeyW, ButtonState::Pressed);
    host.frames(10);
    assert!(
        (host.boy().x - common::boy::SNEAK_SPEED).abs() < 0.2,
        "{}",
        host.boy()
    );
}

#[test]
fn q_swings_the_camera_behind_him() {
    let mut host = Host::playing(50, []);
    host.key(KeyCode::KeyD, ButtonState::Pressed);
    host.frames(10);
    host.key(KeyCode::KeyD, ButtonState::Released);
    host.tap(KeyCode::KeyQ);
    host.frames(30);
    let behind = (host.camera() - host.boy()).with_y(0.0).normalize();
    assert!(behind.distance(Vec3::NEG_Z) < 0.01, "{behind}");
}

#[test]
fn in_a_side_view_the_camera_stands_off_and_a_held_key_still_takes_him_on() {
    let side = Item::new(Id::derived("side"), SideView::default()).placed([10.0, 0.0, 0.5], 0.0);
    let start = Item::new(Id::derived("start"), Start {}).placed([0.0; 3], 90.0);
    let mut host = Host::playing(50, []);
    let level = Level::new(host.world().level().header().clone(), [side, start]);
    host.0.insert_resource(Playing::new(&level, None));
    host.key(KeyCode::KeyW, ButtonState::Pressed);
    host.frames(45);
    let (boy, off) = (host.boy(), host.camera() - host.boy());
    assert!(boy.x > 10.0 && (boy.z - 0.5).abs() < 0.01, "{boy}");
    assert!(off.z > 7.0 && off.x.abs() < 0.6, "{off}");

    host.key(KeyCode::KeyW, ButtonState::Released);
    host.key(KeyCode::KeyA, ButtonState::Pressed);
    host.frames(30);
    assert!(
        host.boy().x < boy.x - 3.0,
        "A is now to the left of the picture"
    );
}

#[test]
fn indoors_the_camera_is_never_in_stone_or_cut_off_from_him() {
    let yard = Level::read(include_bytes!("../../../levels/test-yard.level.ron")).unwrap();
    let in_the_dark_room = sim::Place {
        at: glam::vec3(10.0, 0.0, 45.0),
        turn: 0.0,
    };
    let mut host = Host::playing(50, []);
    host.0
        .insert_resource(Playing::new(&yard, Some(in_the_dark_room)));
    let keys = {
        use KeyCode::*;
        [
            KeyW, KeyA, KeyS, KeyD, KeyI, KeyJ, KeyK, KeyL, KeyC, KeyQ, Space,
        ]
    };
    let mut dice = fastrand::Rng::with_seed(1922);
    for _ in 0..1500 {
        let state = [ButtonState::Pressed, ButtonState::Released][dice.usize(..2)];
        host.key(keys[dice.usize(..keys.len())], state);
        host.frames(1);
        let camera = host.camera().to_shapes();
        let head = host.world().boy().hand();
        assert!(host.world().has_room(camera, 0.13), "{camera}");
        assert!(camera.distance(head) < 0.6 || host.world().clear_share(camera, head, 0.01) > 0.5);
    }
}

#[test]
fn he_reads_the_translation_of_what_he_stands_before() {
    let note = |host: &Host| host.0.world().resource::<Playing>().report()["note"].clone();
    let text = "@follow_water <Tut>".to_owned();
    let mut host = Host::playing(
        50,
        [(Inscription { text, ..default() }.into(), [-1.0, 0.0, 0.0])],
    );
    host.frames(10);
    assert_eq!(note(&host), "Follow the water. Tut");
    host.key(KeyCode::KeyW, ButtonState::Pressed);
    host.frames(40);
    assert!(note(&host).is_null());
}

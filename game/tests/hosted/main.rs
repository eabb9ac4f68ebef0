//! The play plugin as a host embeds it, with no window: keys and pads in, a boy and a camera out.

mod outings;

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
    level::{
        Ground, Header, Item, Kind, Level,
        kind::{Name, *},
    },
};
use game::{PlayCamera, PlayPlugin, Playing};
use sim::Interlude;
use view::{Stage, ToBevy, ToShapes};

const EDITING_FROM: Vec3 = vec3(30.0, 20.0, 10.0);

struct Host(App);

impl Host {
    /// He starts facing east on flat sand.
    fn playing(frame_millis: u64, others: impl IntoIterator<Item = (Kind, [f32; 3])>) -> Self {
        let item =
            |(kind, at): (Kind, _)| Item::new(Id::derived(kind.about().key), kind).placed(at, 90.0);
        let header = Header {
            ground: Ground {
                dune_height: 0.0,
                ..default()
            },
            ..default()
        };
        let level = Level::new(
            header,
            others
                .into_iter()
                .chain([(Start {}.into(), [0.0; 3])])
                .map(item),
        );
        let mut app = view::headless_app();
        app.add_plugins((InputPlugin, PlayPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                frame_millis,
            )))
            .insert_resource(Playing::new(&level, None));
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

impl Host {
    /// He has just asked a guardian, with a key that is still down.
    fn asked(frame_millis: u64, has_leaf: bool) -> Self {
        let guardian = Guardian {
            name: Name::LongHorned,
            gate_at: 8.0,
            ..default()
        };
        let leaf = (
            Leaf::default().into(),
            [0.0, 0.0, if has_leaf { 0.0 } else { 9.0 }],
        );
        let mut host = Self::playing(frame_millis, [(guardian.into(), [-1.7, 0.0, 0.0]), leaf]);
        host.seconds(0.6);
        if has_leaf {
            assert_eq!(
                host.world().interlude(),
                Some(Interlude::Leaf(Name::LongHorned))
            );
            host.tap(KeyCode::Space);
            host.seconds(0.1);
        }
        host.key(KeyCode::KeyE, ButtonState::Pressed);
        host.seconds(1.0);
        host
    }

    fn seconds(&mut self, seconds: f32) {
        let now = |host: &Self| host.0.world().resource::<Time<Real>>().elapsed_secs();
        let until = now(self) + seconds;
        while now(self) < until {
            self.frames(1);
        }
    }

    fn true_place(&self) -> usize {
        let Some(Interlude::Question { names, .. }) = self.world().interlude() else {
            panic!("he is not being asked");
        };
        names
            .iter()
            .position(|name| *name == Name::LongHorned)
            .unwrap()
    }

    fn report(&self, key: &str) -> serde_json::Value {
        self.0.world().resource::<Playing>().report()[key].clone()
    }

    fn has_named_it(&self) -> bool {
        self.world()
            .circuit()
            .is_on(Id::derived("Guardian"), "named")
    }

    /// Clicks a rectangle of the screens at 1560 by 720, and returns its size.
    fn click(&mut self, name: &str) -> egui::Vec2 {
        let ctx = egui::Context::default();
        let whole = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1560.0, 720.0));
        let mut playing = self.0.world_mut().resource_mut::<Playing>();
        let mut frame = |events| {
            let input = egui::RawInput {
                events,
                screen_rect: Some(whole),
                ..default()
            };
            ctx.run_ui(input, |ui| playing.hud_ui(ui, whole))
                .drop_without_applying_deltas();
            widgets::probe::take(&ctx)
        };
        frame(vec![]);
        let rect = frame(vec![])[name];
        for pressed in [true, false] {
            let (pos, button) = (rect.center(), egui::PointerButton::Primary);
            frame(vec![egui::Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: default(),
            }]);
        }
        self.seconds(0.2);
        rect.size()
    }
}

#[test]
fn a_guardian_is_answered_by_number_or_by_arrows_but_not_by_the_key_that_asked() {
    use KeyCode::*;
    for frame_millis in [4, 200] {
        let mut host = Host::asked(frame_millis, false);
        host.tap([Digit1, Digit2, Digit3][host.true_place()]);
        host.seconds(0.2);
        assert!(host.has_named_it());

        let mut host = Host::asked(frame_millis, true);
        let across = [ArrowRight].repeat(host.true_place());
        for key in [&[ArrowUp][..], &across, &[Space]].concat() {
            host.tap(key);
            host.frames(1);
        }
        host.seconds(0.2);
        assert!(host.has_named_it() && host.boy().y < 0.01);
    }
}

#[test]
fn a_gamepad_steps_back_and_is_not_asked_again() {
    let mut host = Host::asked(50, false);
    host.true_place();
    let mut pad = Gamepad::default();
    pad.digital_mut().press(GamepadButton::East);
    // Added after the frame's input has been cleared, as a real press is.
    let mut pad = Some(pad);
    let plug_in = move |mut commands: Commands| {
        pad.take()
            .into_iter()
            .for_each(|pad| _ = commands.spawn(pad))
    };
    host.0
        .add_systems(PreUpdate, plug_in.after(bevy::input::InputSystems));
    host.seconds(3.0);
    assert!(host.world().interlude().is_none() && !host.has_named_it());
    assert_eq!(host.world().boy().restarts, 0);
}

#[test]
fn the_names_are_buttons_the_size_of_a_hand_and_a_wrong_one_is_fatal() {
    let mut host = Host::asked(50, false);
    assert!(host.click("step-back").min_elem() >= 88.0);
    assert_eq!(host.world().interlude(), None);
    for (wrong_by, restarts) in [(0, 0), (1, 1)] {
        let mut host = Host::asked(50, false);
        let name = format!("name:{}", (host.true_place() + wrong_by) % 3);
        assert!(host.click(&name).min_elem() >= 88.0);
        host.seconds(6.0);
        assert_eq!(host.has_named_it(), wrong_by == 0);
        assert_eq!(host.world().boy().restarts, restarts);
    }
}

#[test]
fn time_stands_still_while_he_looks_again_at_his_leaves() {
    let mut host = Host::asked(50, true);
    host.click("step-back");
    host.tap(KeyCode::KeyB);
    host.frames(1);
    let tick = host.world().tick();
    host.seconds(1.0);
    assert_eq!(host.world().tick(), tick);
    host.click("leaf");
    assert!(host.world().tick() > tick);
}

#[test]
fn he_reads_the_translation_of_what_he_stands_before() {
    let text = "@follow_water <Tut>".to_owned();
    let mut host = Host::playing(
        50,
        [(Inscription { text, ..default() }.into(), [-1.0, 0.0, 0.0])],
    );
    host.seconds(0.5);
    assert_eq!(host.report("note"), "Follow the water. Tut");
    host.key(KeyCode::KeyW, ButtonState::Pressed);
    host.seconds(2.0);
    assert!(host.report("note").is_null());
}

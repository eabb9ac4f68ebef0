//! Play with several fingers at once.

use bevy::{input::touch::TouchPhase, prelude::*};
use common::level::kind::*;
use game::Playing;

use crate::{
    asking, level_of,
    outings::trial,
    phone::{Phone, SCREENS},
};

fn on_sand() -> Phone {
    Phone::playing(Playing::new(&level_of([]), None))
}

#[test]
fn he_runs_jumps_and_turns_the_camera_under_three_fingers() {
    for screen in SCREENS {
        let mut phone = Phone::new(
            screen,
            tempfile::tempdir().unwrap(),
            Playing::new(&level_of([]), None),
        );
        let stick = phone.hold("stick", Vec2::NEG_Y);
        phone.frames(10);
        assert!(phone.boy().x > 1.8, "{}", phone.boy());
        let jump = phone.hold("Jump", Vec2::ZERO);
        let look = phone.hold("look", Vec2::X);
        phone.frames(3);
        assert!(phone.boy().y > 0.9, "{}", phone.boy());
        assert!((phone.view().z - 0.46).abs() < 0.03, "{}", phone.view());
        phone.lift(jump);
        phone.lift(look);
        phone.frames(20);
        assert!(phone.world().boy().velocity.length() > 3.9);
        phone.lift(stick);
        phone.frames(20);
        assert!(phone.world().boy().velocity.length() < 0.01);
    }
}

#[test]
fn half_a_push_walks_duck_sneaks_and_two_taps_bring_the_camera_round() {
    let mut phone = on_sand();
    let speed = |phone: &Phone| phone.world().boy().velocity.length();
    let stick = phone.hold("stick", Vec2::X / 2.0);
    phone.frames(15);
    assert!((speed(&phone) - common::boy::WALK_SPEED).abs() < 0.05);
    phone.hold("Duck", Vec2::ZERO);
    phone.frames(10);
    assert!(phone.world().boy().height < 0.8);
    phone.lift(stick);
    phone.tap(&["look"]);
    phone.frames(20);
    assert!(phone.view().x > 0.9, "one tap is not enough");
    for _ in 0..2 {
        let finger = phone.hold("look", Vec2::ZERO);
        phone.lift(finger);
    }
    phone.frames(20);
    assert!(phone.view().z > 0.9);
}

#[test]
fn act_picks_up_and_more_has_limp_and_stuck() {
    let torch = (Torch::default().into(), [0.6, 0.0, 0.0]);
    let mut phone = Phone::playing(Playing::new(&level_of([torch]), None));
    phone.tap(&["Act"]);
    phone.frames(10);
    assert!(phone.world().held().is_some());
    phone.tap(&["More", "Limp"]);
    assert!(phone.world().boy().is_limp() && !phone.shows("Stuck"));
    phone.tap(&["More", "Stuck"]);
    assert_eq!(phone.world().boy().restarts, 1);
}

#[test]
fn a_second_finger_reaches_the_hint_and_the_map_while_he_runs() {
    let mut phone = Phone::playing(trial());
    phone.hold("stick", Vec2::X / 2.0);
    phone.tap(&["Hint"]);
    assert!(phone.report("note").is_string());
    phone.tap(&["Map"]);
    assert!(phone.shows("large-map") && phone.world().boy().velocity.x > 1.0);
    phone.tap(&["large-map", "look"]);
    assert!(
        phone.boy().y
            > phone
                .world()
                .floor_near(phone.world().boy().at, 3.0)
                .unwrap()
                + 0.1,
        "a tap jumps"
    );
}

#[test]
fn a_cancelled_touch_or_lost_focus_pauses_and_lets_go() {
    for is_cancelled in [true, false] {
        let mut phone = on_sand();
        let (id, at) = phone.hold("stick", Vec2::NEG_Y);
        phone.hold("Duck", Vec2::ZERO);
        match is_cancelled {
            true => phone.touch(id, TouchPhase::Canceled, at),
            false => phone.set_focus(false),
        }
        phone.frames(3);
        let tick = phone.world().tick();
        phone.frames(5);
        assert_eq!(phone.world().tick(), tick);
        phone.tap(&["notebook:close"]);
        phone.frames(30);
        let boy = phone.world().boy();
        assert!(phone.world().tick() > tick && boy.velocity.length() < 0.01 && boy.height > 1.2);
    }
}

#[test]
fn left_handed_the_stick_and_the_buttons_change_sides() {
    let mut phone = on_sand();
    phone.tap(&["notebook", "tab:Notes", "left-handed", "notebook:close"]);
    assert!(phone.rect("Jump").max.x < phone.rect("stick").min.x);
    phone.hold("stick", Vec2::NEG_Y);
    phone.frames(10);
    assert!(phone.boy().x > 1.5);
}

#[test]
fn held_upright_it_waits_to_be_turned() {
    let upright = ([1080.0, 2340.0], 3.0);
    let mut phone = Phone::new(
        upright,
        tempfile::tempdir().unwrap(),
        Playing::new(&level_of([]), None),
    );
    let tick = phone.world().tick();
    phone.frames(5);
    assert!(phone.report("upright") == true && phone.world().tick() == tick);
}

#[test]
fn the_controls_on_show_follow_what_was_last_used() {
    let mut phone = on_sand();
    let jump = phone.rect("Jump").center();
    phone.press(&[GamepadButton::South]);
    assert!(phone.report("device") == "pad" && !phone.shows("Jump"));
    phone.keys(&[KeyCode::KeyW]);
    assert!(phone.report("device") == "keys" && !phone.shows("Jump"));
    phone.touch(1, TouchPhase::Started, jump);
    phone.frames(2);
    assert!(phone.shows("Jump"));
}

#[test]
fn a_guardian_is_answered_though_a_thumb_rests_on_the_stick_and_a_wrong_name_is_fatal() {
    for (wrong_by, restarts) in [(0, 0), (1, 1)] {
        let mut phone = Phone::playing(Playing::new(&asking::gate(false), None));
        phone.hold("stick", Vec2::ZERO);
        phone.tap(&["Act"]);
        phone.frames(10);
        let name = format!(
            "name:{}",
            (asking::true_place(phone.world()) + wrong_by) % 3
        );
        phone.tap(&[&name]);
        phone.frames(120);
        assert_eq!(asking::is_named(phone.world()), wrong_by == 0);
        assert_eq!(phone.world().boy().restarts, restarts);
    }
}

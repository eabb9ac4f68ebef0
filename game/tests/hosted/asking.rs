//! A guardian's question and the leaves, under the keys, a pad and a host's mouse.

use bevy::prelude::*;
use common::{
    id::Id,
    level::{
        Level,
        kind::{Guardian, Leaf, Name},
    },
};
use game::Playing;
use sim::{Interlude, World};

use crate::{Host, level_of, phone::Phone};

/// He starts before a guardian, and on its leaf if `has_leaf`.
pub fn gate(has_leaf: bool) -> Level {
    let guardian = Guardian {
        name: Name::LongHorned,
        gate_at: 8.0,
        ..default()
    };
    let leaf = [0.0, 0.0, if has_leaf { 0.0 } else { 9.0 }];
    level_of([
        (guardian.into(), [-1.7, 0.0, 0.0]),
        (Leaf::default().into(), leaf),
    ])
}

pub fn true_place(world: &World) -> usize {
    let Some(Interlude::Question { names, .. }) = world.interlude() else {
        panic!("he is not being asked");
    };
    names
        .iter()
        .position(|name| *name == Name::LongHorned)
        .unwrap()
}

pub fn is_named(world: &World) -> bool {
    world.circuit().is_on(Id::derived("Guardian"), "named")
}

/// He has put the leaf away, and asked.
fn asked() -> Phone {
    let mut phone = Phone::playing(Playing::new(&gate(true), None));
    phone.frames(10);
    assert_eq!(
        phone.world().interlude(),
        Some(Interlude::Leaf(Name::LongHorned))
    );
    phone.keys(&[KeyCode::Space, KeyCode::KeyE]);
    phone.frames(10);
    phone
}

#[test]
fn a_guardian_is_answered_by_number_or_by_arrows_and_a_stray_jump_steps_back() {
    use KeyCode::*;
    let mut phone = asked();
    phone.keys(&[[Digit1, Digit2, Digit3][true_place(phone.world())]]);
    assert!(is_named(phone.world()));

    let mut phone = asked();
    let across = [KeyA, ArrowUp, ArrowRight][true_place(phone.world())];
    phone.keys(&[KeyW, across, Space]);
    assert!(is_named(phone.world()) && phone.boy().y < 0.01);

    for key in [Space, KeyC, Backspace] {
        let mut phone = asked();
        phone.keys(&[key]);
        assert!(phone.world().interlude().is_none() && !is_named(phone.world()));
    }
}

#[test]
fn a_stick_that_was_held_does_not_move_the_mark_and_b_steps_back_for_good() {
    use GamepadAxis::*;
    let mut phone = Phone::playing(Playing::new(&gate(false), None));
    phone.stick([LeftStickX, LeftStickY], Vec2::Y * 0.7);
    phone.press(&[GamepadButton::West]);
    phone.frames(30);
    assert_eq!(phone.report("marked"), "step-back");
    phone.stick([LeftStickX, LeftStickY], Vec2::ZERO);
    phone.press(&[GamepadButton::East]);
    phone.frames(60);
    assert!(phone.world().interlude().is_none() && phone.world().boy().restarts == 0);
}

#[test]
fn time_stands_still_while_he_looks_again_at_his_leaves() {
    let ways: [fn(&mut Phone); 3] = [
        |phone| phone.keys(&[KeyCode::KeyB]),
        |phone| phone.press(&[GamepadButton::LeftTrigger]),
        |phone| phone.tap(&["notebook", "notebook:close", "More", "leaves"]),
    ];
    for take_them_out in ways {
        let mut phone = asked();
        phone.keys(&[KeyCode::KeyC]);
        take_them_out(&mut phone);
        let tick = phone.world().tick();
        phone.frames(10);
        assert_eq!(phone.world().tick(), tick);
        phone.tap(&["leaf"]);
        assert!(phone.world().tick() > tick);
    }
}

#[test]
fn in_a_hosts_viewport_a_name_is_clicked_where_it_is_drawn_and_the_zoom_is_left_alone() {
    let mut host = Host::playing(50, []);
    host.0.insert_resource(Playing::new(&gate(false), None));
    host.frames(10);
    host.tap(KeyCode::KeyE);
    host.frames(20);
    let name = format!("name:{}", true_place(host.world()));
    let (ctx, viewport) = (
        egui::Context::default(),
        egui::Rect::from_x_y_ranges(300.0..=940.0, 80.0..=480.0),
    );
    let mut playing = host.0.world_mut().resource_mut::<Playing>();
    let mut pass = |events| {
        let input = egui::RawInput {
            events,
            ..default()
        };
        (ctx.run_ui(input, |ui| playing.hud_ui(ui, viewport))).drop_without_applying_deltas();
        widgets::probe::take(&ctx)
    };
    pass(vec![]);
    let rect = pass(vec![])[&name];
    for pressed in [true, false] {
        pass(vec![egui::Event::PointerButton {
            pos: rect.center(),
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        }]);
    }
    host.frames(4);
    assert!(viewport.contains_rect(rect) && is_named(host.world()));
    assert_eq!(ctx.zoom_factor(), 1.0);
}

//! The whole game with nothing but a gamepad.

use bevy::{input::gamepad::GamepadButton::*, prelude::*};
use common::{
    level::Level,
    library::Library,
    wardrobe::{Dyed, Hair},
};
use game::Playing;
use view::{Dress, Shading, Style, sound::Loudness};

use crate::{level_of, outings::trial, phone::Phone};

const LEFT: [GamepadAxis; 2] = [GamepadAxis::LeftStickX, GamepadAxis::LeftStickY];
const RIGHT: [GamepadAxis; 2] = [GamepadAxis::RightStickX, GamepadAxis::RightStickY];

fn on_sand() -> Playing {
    Playing::new(&level_of([]), None)
}

/// With the notebook open at `tab`.
fn at(tab: &str) -> Phone {
    let mut phone = Phone::playing(on_sand());
    phone.press(&[Start]);
    for _ in 0..5 {
        if phone.report("notebook") != tab {
            phone.press(&[RightTrigger]);
        }
    }
    assert_eq!(phone.report("notebook"), tab);
    phone
}

#[test]
fn it_plays_and_reaches_all_that_a_tomb_offers() {
    let mut phone = Phone::playing(trial());
    let start = phone.boy();
    phone.stick(LEFT, Vec2::X);
    phone.frames(6);
    phone.stick(LEFT, Vec2::ZERO);
    assert!(phone.boy().x > start.x + 0.5);
    phone.press(&[RightTrigger]);
    assert!(phone.report("note").is_string());
    phone.press(&[RightTrigger2]);
    assert!(phone.shows("large-map"));
    phone.press(&[North]);
    assert!(phone.world().boy().is_limp());
    phone.press(&[Select]);
    assert_eq!(phone.report("run")["deaths"], 1);
}

#[test]
fn he_wears_what_is_chosen_and_the_world_is_the_same() {
    let mut phone = at("Me");
    phone.choose(&[
        "me:Hair",
        "hair:Crop",
        "me:Colour",
        "me:part",
        "me:part:Shirt",
        "wheel",
    ]);
    phone.stick(LEFT, Vec2::X);
    phone.stick(RIGHT, vec2(1.0, 1.0).normalize());
    phone.frames(50);
    phone.stick(LEFT, Vec2::ZERO);
    phone.stick(RIGHT, Vec2::ZERO);
    // Kept, taken again, changed, and put back.
    phone.press(&[South, South, DPadDown, DPadLeft, East, Start]);

    let mut phone = phone.restarted(on_sand());
    let dress = phone.app.world().resource::<Dress>();
    assert_eq!(dress.appearance.as_ref().unwrap().hair, Hair::Crop);
    assert_eq!(
        Vec::from_iter(dress.dyes.clone()),
        [(Dyed::Shirt, [255, 0, 0])]
    );
    let mut plain = Phone::playing(on_sand());
    for phone in [&mut phone, &mut plain] {
        phone.stick(LEFT, Vec2::Y);
        phone.press(&[South, East]);
    }
    assert_eq!(phone.world().hash(), plain.world().hash());
}

#[test]
fn volume_looking_figures_and_light_are_obeyed_and_kept() {
    let pitch_and_turn = |phone: &mut Phone| {
        let before = phone.view();
        phone.stick(RIGHT, vec2(0.6, -0.6));
        phone.frames(3);
        phone.view() - before
    };
    let mut phone = at("Notes");
    phone.mark("volume");
    phone.press(&[DPadLeft; 5]);
    phone.press(&[DPadDown, DPadLeft, DPadLeft, DPadLeft, DPadLeft, DPadLeft]);
    phone.choose(&["invert-look", "figures", "light"]);
    phone.press(&[East, East]);
    assert!(phone.report("notebook").is_null());

    let mut phone = phone.restarted(on_sand());
    let (world, usual) = (
        phone.app.world(),
        pitch_and_turn(&mut Phone::playing(on_sand())),
    );
    assert_eq!(world.resource::<Loudness>().0, 0.25);
    let style = *world.resource::<Style>();
    assert_eq!(
        (style.figures, style.light),
        (shapes::Detail::Low, Shading::Banded)
    );
    let turned = pitch_and_turn(&mut phone);
    assert!(turned.y > 0.0 && usual.y < 0.0 && (turned.z / usual.z - 0.5).abs() < 0.05);
}

#[test]
fn a_button_or_a_key_that_is_rebound_changes_places_with_the_other() {
    let mut phone = at("Notes");
    phone.choose(&["notes:Gamepad", "bind:Jump"]);
    phone.press(&[East]);
    phone.choose(&["notes:Keys", "bind:Jump"]);
    phone.keys(&[KeyCode::ControlLeft, KeyCode::KeyR, KeyCode::Escape]);
    let mut phone = phone.restarted(on_sand());
    phone.press(&[South]);
    assert!(phone.boy().y < 0.01);
    phone.frames(10);
    phone.press(&[East]);
    assert!(phone.boy().y > 0.2);
    phone.keys(&[KeyCode::KeyR]);
    assert_eq!(phone.world().boy().restarts, 0);
    phone.keys(&[KeyCode::Space]);
    assert_eq!(phone.world().boy().restarts, 1);
}

#[test]
fn it_works_the_letters_and_comes_back_to_the_row_that_opened_them() {
    let mut phone = at("Papyrus");
    phone.choose(&["papyrus:write"]);
    phone.press(&[North]);
    phone.choose(&["words:R"]);
    phone.press(&[Start]);
    assert!(phone.report("notebook") == "Papyrus" && phone.report("marked") == "papyrus:write");
}

#[test]
fn it_goes_by_the_card_into_a_practice_tomb_and_starts_it_again() {
    let mut phone = at("Places");
    phone.choose(&["places:Here", "daily"]);
    assert_eq!(phone.report("marked"), "card:Enter");
    phone.mark("card:Tomb");
    phone.press(&[DPadRight]);
    phone.choose(&["card:Enter"]);
    phone.arrive();
    assert!(
        phone
            .report("place")
            .as_str()
            .unwrap()
            .starts_with("Easy tomb")
    );
    phone.press(&[Select, Start]);
    assert_eq!(phone.report("run")["deaths"], 1);
    phone.choose(&["tab:Places", "places:Here", "again"]);
    phone.arrive();
    assert_eq!(phone.report("run")["deaths"], 0);
}

#[test]
fn it_bins_a_level_and_brings_it_back() {
    let mut phone = at("Places");
    let library = Library::at(phone.home.path());
    library.add("Mine", &level_of([])).unwrap();
    phone.press(&[Start, Start]);
    phone.choose(&["places:Levels", "level:Mine", "place:remove"]);
    assert_eq!(library.binned::<Level>(), ["Mine"]);
    phone.choose(&["places:Bin", "restore:level:Mine"]);
    assert!(library.open::<Level>("Mine").is_ok());
}

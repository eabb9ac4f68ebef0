//! The thumb rules, measured on every screen, at each size, density and size of writing.

use bevy::prelude::*;
use common::{
    level::{Level, kind::*},
    library::Library,
    store,
    tomb::View,
};
use game::{Playing, shell::Destination};
use notebook::TextSize;

use crate::{
    asking, level_of,
    outings::{finished, trial},
    phone::{Phone, SCREENS},
};

struct Survey {
    phone: Phone,
    faults: Vec<String>,
}

impl Survey {
    fn measure(&mut self, screen: &str) {
        let faults = self.phone.faults();
        self.faults
            .extend(faults.into_iter().map(|fault| format!("{screen}: {fault}")));
    }

    /// Measures after each tap.
    #[track_caller]
    fn tap(&mut self, names: &str) {
        for name in names.split(", ") {
            self.phone.tap(&[name]);
            self.measure(name);
        }
    }

    fn play(&mut self, mut playing: Playing, screen: &str) {
        playing.offer_tombs(self.phone.home.path().into());
        self.phone.app.insert_resource(playing);
        self.phone.frames(10);
        self.measure(screen);
    }

    /// As it is for a pad, for the keys, and then again for thumbs.
    fn on_each_device(&mut self, screen: &str) {
        self.phone.press(&[GamepadButton::LeftThumb]);
        self.measure(&format!("{screen}, for a pad"));
        self.phone.keys(&[KeyCode::KeyZ]);
        self.measure(&format!("{screen}, for keys"));
        for phase in [
            bevy::input::touch::TouchPhase::Started,
            bevy::input::touch::TouchPhase::Ended,
        ] {
            self.phone.touch(1, phase, Vec2::splat(4.0));
        }
        self.phone.frames(3);
    }
}

fn wordy() -> Level {
    let text = "The lift is slow to wake, and soon tires. ".repeat(9);
    let inscription = Inscription {
        text: "@follow_water <Tut>".into(),
        ..default()
    };
    level_of([
        (Sign { text }.into(), [1.0, 0.0, 0.0]),
        (inscription.into(), [-1.0, 0.0, 0.0]),
        (Hook::default().into(), [0.5, 0.0, 0.3]),
        (
            Medjed {
                warning: 9.0,
                ..default()
            }
            .into(),
            [-5.0, 0.0, 1.5],
        ),
    ])
}

fn walk_through_every_screen(survey: &mut Survey) {
    survey.phone.frames(20);
    survey.measure("play");
    survey.tap("More, More");
    survey.on_each_device("play");
    survey.play(Playing::new(&asking::gate(true), None), "leaf");
    survey.tap("put-away, More, leaves, put-away, Act");
    survey.phone.frames(10);
    survey.measure("question");
    survey.tap("step-back");
    survey.play(trial(), "side view");
    survey.tap("Hint, More, Stuck, Map");
    survey.on_each_device("large map");
    survey.tap("large-map");
    survey.on_each_device("side view");

    survey.tap("notebook, tab:Me, me:Face, me:Hair, me:Clothes, me:Colour, me:part, me:part:Hair");
    survey.phone.press(&[GamepadButton::LeftThumb]);
    survey.phone.choose(&["me:Colour", "wheel"]);
    survey.measure("the wheel, held");
    survey.tap("tab:Papyrus, papyrus:write, words:capitals, words:cancel");
    survey.tap(
        "tab:Notes, notes:Keys, bind:Forward, bind:close, notes:Gamepad, bind:Jump, bind:close",
    );
    survey.tap("tab:Places, places:Bin, places:Tombs, places:Levels, level:Torn, place:play");
    survey.phone.frames(4);
    survey.measure("loading");
    survey.phone.frames(22);
    survey.measure("notice");
    survey.tap("notice:close, notebook, pin:scribes-stair, place:close, places:Here, daily, card:Tomb:more, card:Close");

    survey.tap("notebook, exchange, exchange:backup, exchange:paste, words:cancel, exchange:close");
    survey.tap("pin:scribes-stair, place:send, exchange:link, exchange:export, exchange:close");
    survey.phone.keys(&[KeyCode::Escape]);

    let tried = Destination::TryLevel(Box::new(asking::gate(true)), None);
    survey.phone.app.world_mut().write_message(tried);
    survey.phone.frames(40);
    survey.tap("put-away, More");
    survey.on_each_device("a trial");

    let walked = Destination::Tomb("scribes-stair".into(), Some(View::Walked));
    survey.phone.app.world_mut().write_message(walked);
    survey.phone.frames(30);
    survey.tap("Hint, More, Stuck, Map");
    survey.on_each_device("walked tomb");
    survey.play(finished(survey.phone.home.path()), "closing card");
    survey.tap(
        "card:Export, card:Another, card:Close, card:Notebook, tab:Journal, journal:place:less",
    );
}

fn measure(text_size: TextSize) {
    for (screen, is_left_handed) in SCREENS.into_iter().zip([false, false, true, true]) {
        let home = tempfile::tempdir().unwrap();
        let settings = format!(
            "(version: 1, kept: (text_size: {text_size:?}, left_handed: {is_left_handed}))"
        );
        store::replace(&home.path().join("settings.ron"), settings.as_bytes()).unwrap();
        store::replace(&Library::at(home.path()).path::<Level>("Torn"), b"Level(").unwrap();
        let mut survey = Survey {
            phone: Phone::new(screen, home, Playing::new(&wordy(), None)),
            faults: Vec::new(),
        };
        walk_through_every_screen(&mut survey);
        assert!(
            survey.faults.is_empty(),
            "at {screen:?}:\n{}",
            survey.faults.join("\n")
        );
    }
}

#[test]
fn they_hold_with_usual_writing() {
    measure(TextSize::Usual);
}

#[test]
fn they_hold_with_large_writing() {
    measure(TextSize::Large);
}

#[test]
fn they_hold_with_the_largest_writing() {
    measure(TextSize::Largest);
}

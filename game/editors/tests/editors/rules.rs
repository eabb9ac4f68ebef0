//! The thumb rules, on every screen of both editors.

use common::{
    document::Document,
    level::{Header, Item, Kind, Level, kind::Page},
    settings::Settings,
    tomb::Tomb,
};
use editors::Layout;
use egui::pos2;
use widgets::thumb::{self, Button, Device};

use crate::player::{Home, NARROW, PHONE, Player, Screen, id};

/// Each with the size of its writing, which the player can enlarge.
const SCREENS: [(Screen, f32); 3] = [(PHONE, 1.0), (NARROW, 1.0), (NARROW, 1.3)];

/// He can drop the only torch down a rope that he cannot bring it back up.
pub fn trapped() -> Tomb {
    let text = r#"Tomb(version: 1, shape: Branching,
        rooms: [(id: "court", inside: (role: Entrance)), (id: "hall", at: (1, 0)), (id: "burial", at: (2, 0), inside: (role: Burial)), (id: "below", at: (1, 1))],
        ways: [(id: "in", kind: Stairs, from: "court", to: "hall"), (id: "rope", kind: Rope, from: "hall", to: "below"),
            (id: "door", kind: Doorway, from: "hall", to: "burial", opened_by: ["fire"])],
        things: [(id: "torch", kind: Torch, room: "court")], switches: [(id: "fire", kind: Brazier, room: "hall")])"#;
    Tomb::read(text.as_bytes()).unwrap()
}

impl<E: 'static> Player<E> {
    /// As a finger and as a gamepad see it, from the top of any list to its end. Returns all that it named.
    #[track_caller]
    fn measure(&mut self, screen: &str) -> Vec<String> {
        let mut named = Vec::new();
        self.0.pad.device = Device::Pad;
        self.0.settle();
        assert_eq!(self.faults(), [""; 0], "{screen}, with a gamepad");
        self.0.pad.device = Device::Touch;
        self.0.settle();
        loop {
            assert_eq!(self.faults(), [""; 0], "{screen}");
            named.extend(self.0.marks.keys().cloned());
            if !self.scroll(-1.0) {
                return named;
            }
        }
    }

    #[track_caller]
    fn tour(&mut self, names: &[&str]) {
        for name in names {
            self.tap(name);
            self.measure(name);
        }
    }
}

#[test]
fn every_setting_of_every_kind_has_a_row_that_keeps_the_rules() {
    for kind in Kind::all() {
        let key = kind.about().key;
        let home = Home::with_level(&Level::new(
            Header::default(),
            [Item::new(id("it"), kind.clone())],
        ));
        for screen in [PHONE, NARROW] {
            let mut player = home.edit_level("yard", screen, Layout::Thumbs);
            player.taps(&["tool:List", "list:it"]);
            player.measure(key);
            player.tap("tool:Settings");
            let named = player.measure(key);
            for setting in kind.described().iter().chain(player.chosen().described()) {
                assert!(
                    named.contains(&format!("field:{}", setting.key)),
                    "{key}: {}",
                    setting.key
                );
            }
        }
    }
}

#[test]
fn every_screen_of_the_level_editor_keeps_the_rules() {
    for (screen, text) in SCREENS {
        let home = Home::with_yard();
        let mut player = home.edit_level("yard", screen, Layout::Thumbs);
        thumb::set_text_scale(&player.0.ctx, text);
        player.measure("the first screen");
        player.tour(&[
            "tool:Settings",
            "drawer:explain",
            "field:title",
            "words:cancel",
            "drawer:close",
            "tool:List",
            "drawer:close",
        ]);
        player.tour(&[
            "problems",
            "drawer:close",
            "tool:More",
            "more:How it is worked",
            "help:close",
        ]);
        player.tour(&[
            "tool:More",
            "more:Send it elsewhere",
            "send:close",
            "tool:More",
            "more:Remove it",
            "remove:close",
        ]);
        player.tour(&[
            "item:door",
            "tool:Move",
            "tool:Done",
            "tool:Link",
            "links:point",
            "item:crate",
            "tool:Done",
        ]);
        player.tour(&[
            "tool:Link",
            "links:logic",
            "logic:Sequence",
            "ports:0",
            "drawer:close",
            "tool:Undo",
            "tool:Add",
        ]);
        for page in Page::ALL {
            player.tour(&[&format!("page:{}", page.label())]);
        }
        player.tour(&["page:Keepers", "palette:Ba"]);
        player.tap_at(pos2(600.0, 300.0));
        player.tour(&[
            "tool:Settings",
            "field:route",
            "tool:Add",
            "tool:Add",
            "tool:Done",
        ]);

        let path = home.library.path::<Level>("yard");
        std::fs::write(&path, Level::starter().write()).unwrap();
        player.tour(&["tool:Undo", "tool:Settings", "beside"]);
        std::fs::remove_dir_all(home.library.folder::<Level>()).unwrap();
        std::fs::write(home.library.folder::<Level>(), "").unwrap();
        player.tour(&["tool:Undo", "unsaved"]);
    }
}

#[test]
fn every_screen_of_the_tomb_editor_keeps_the_rules() {
    for (screen, text) in SCREENS {
        let home = Home::new();
        home.library.add("trap", &trapped()).unwrap();
        let mut player = home.edit_tomb(Some("trap"), screen);
        thumb::set_text_scale(&player.0.ctx, text);
        player.wait_for("verdict:Has a trap");
        player.tap("verdict");
        player.wait_for("repair:0");
        player.measure("the report");
        player.tour(&[
            "walk:Trap",
            "tool:Next",
            "tool:Next",
            "tool:Next",
            "tool:Done",
            "tool:Settings",
            "drawer:close",
        ]);
        player.tour(&[
            "tool:More",
            "more:How it is worked",
            "help:close",
            "tool:More",
            "more:New tomb",
            "new:close",
        ]);
        player.tour(&[
            "tool:Rooms",
            "list:hall",
            "tool:Move",
            "move:branch",
            "drawer:close",
        ]);
        player.tour(&[
            "tool:Add",
            "page:Things",
            "page:Locks",
            "page:Switches",
            "add:close",
        ]);
        player.tour(&[
            "tool:Settings",
            "field:role",
            "field:role:list:close",
            "related:door",
            "field:Add a lock",
            "pick:close",
        ]);
        player.tour(&[
            "related:fire",
            "field:Tie to",
            "pick:close",
            "drawer:close",
            "tool:Move",
            "drawer:close",
        ]);

        std::fs::write(home.library.path::<Tomb>("trap"), Tomb::default().write()).unwrap();
        player.tour(&["part:below", "button:Add a room to the south"]);
        assert!(player.sees("beside") && player.sees("button:Add a room to the south"));
    }
}

#[test]
fn every_room_of_every_shipped_tomb_keeps_the_rules_at_any_zoom() {
    let home = Home::new();
    for (entry, screen) in home
        .library
        .entries::<Tomb>()
        .iter()
        .flat_map(|entry| [(entry, PHONE), (entry, NARROW)])
    {
        let mut player = home.edit_tomb(Some(&entry.name), screen);
        player.wait_for("verdict:Sound");
        for _ in 0..player.tomb().rooms.len() {
            player.measure(&entry.name);
            player.press(&[Button::RightShoulder]);
        }
        for _ in 0..8 {
            let corner = player.rect("floor-plan").center_bottom() - egui::vec2(0.0, 1.0);
            player.pinch(corner, egui::vec2(250.0, 0.0), egui::vec2(300.0, 0.0));
            player.measure(&entry.name);
        }
    }
}

#[test]
fn every_part_of_a_tomb_is_reached_from_its_room_and_its_settings_keep_the_rules() {
    for screen in [PHONE, NARROW] {
        let home = Home::new();
        let mut player = home.edit_tomb(Some("three-keepers"), screen);
        let tomb = player.tomb().clone();
        for part in tomb.ids() {
            let room = tomb.room_of(part).unwrap();
            player.taps(&["tool:Rooms", &format!("list:{room}"), "tool:Settings"]);
            if part != room {
                player.tap(&format!("related:{part}"));
            }
            assert_eq!(player.chosen(), part);
            player.measure(part.as_str());
            player.press(&[Button::B, Button::B]);
        }
    }
}

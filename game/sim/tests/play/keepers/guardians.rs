use std::collections::BTreeSet;

use sim::{Interlude, Reply};

use super::*;

const OWN: Name = Name::LivesOnSnakes;

/// Its gateway is 6 m north of the start.
fn gate() -> Item {
    item(
        "it",
        Guardian {
            name: OWN,
            ..Guardian::default()
        },
        [-2.0, 0.0, -6.0],
    )
}

impl Player {
    fn until_asked(&mut self) -> ([Name; 3], Option<u8>) {
        loop {
            self.until(north(), |player| player.0.interlude().is_some());
            match self.0.interlude() {
                Some(Interlude::Question { names, known }) => return (names, known),
                _ => self.reply(Reply::Back),
            }
        }
    }

    fn reply(&mut self, reply: Reply) {
        self.0.step(Input {
            reply: Some(reply),
            ..still()
        });
    }

    fn say(&mut self, names: [Name; 3], is_right: bool) {
        let place = names.iter().position(|&name| (name == OWN) == is_right);
        self.reply(Reply::Name(place.unwrap() as u8));
    }
}

#[test]
fn the_world_stands_still_until_he_answers_and_stepping_back_does_nothing() {
    let mut player = Player::among([gate()]);
    let (names, known) = player.until_asked();
    assert_eq!((BTreeSet::from(names).len(), known), (3, None));
    let (tick, at) = (player.0.tick(), player.at());
    player.hold(jumping(north()), 2.0);
    assert_eq!((player.0.tick(), player.at()), (tick, at));

    player.reply(Reply::Back);
    player.hold(north(), 2.0);
    assert!(
        player.at().z > -6.0 && player.0.interlude().is_none(),
        "the knives bar the way"
    );
    player.go_to(0.0, -2.0);
    assert_eq!(player.until_asked().0, names);
}

#[test]
fn with_the_leaf_he_knows_the_name_and_it_unbars_the_way_and_opens_a_door() {
    let door = item("door", Door::default(), [9.0, 0.0, 0.0]).linked(id("it"), "named", "open");
    let mut player = Player::among([
        gate(),
        door,
        item("leaf", Leaf::default(), [0.0, 0.0, -2.0]),
    ]);
    player.until(north(), |player| {
        player.0.interlude() == Some(Interlude::Leaf(OWN))
    });
    let (names, known) = player.until_asked();
    assert_eq!(names[usize::from(known.unwrap())], OWN);
    player.say(names, true);
    player.until(north(), |player| player.at().z < -8.0);
    player.restart();
    assert!(player.is_on("door", "opened") && player.0.is_taken(id("leaf")));
    assert_eq!(player.0.leaves(), [OWN]);
}

#[test]
fn a_wrong_name_kills_and_the_same_level_deals_the_same_new_hands() {
    let deals = || {
        let mut player = Player::among([gate()]);
        [1, 2, 3, 4, 5, 6, 7, 8].map(|restarts| {
            let (names, _) = player.until_asked();
            player.say(names, false);
            assert!(
                player
                    .caught_within(Input::towards(glam::Vec2::Y), 1.0)
                    .is_some()
            );
            player.until(still(), |player| player.0.boy().restarts == restarts);
            names
        })
    };
    assert_eq!(deals(), deals());
    assert!(BTreeSet::from(deals()).len() > 6);
    let places = deals().map(|names| names.iter().position(|&name| name == OWN).unwrap());
    assert!(BTreeSet::from(places).len() > 1);
}

#[test]
fn one_that_does_not_challenge_is_asked_by_acting() {
    let quiet = Guardian {
        challenges: false,
        ..Guardian::default()
    };
    let mut player = Player::among([item("it", quiet, [-2.0, 0.0, -6.0])]);
    player.hold(north(), 3.0);
    player.go_to(0.0, -4.0);
    player.go_to(-2.0, -4.0);
    assert_eq!(player.0.interlude(), None);
    player.act();
    assert!(matches!(
        player.0.interlude(),
        Some(Interlude::Question { .. })
    ));
}

#[test]
fn each_leaf_takes_the_nearest_name_that_has_none() {
    let other = item(
        "other",
        Guardian {
            name: Name::Sharpest,
            ..Guardian::default()
        },
        [40.0, 0.0, 0.0],
    );
    let leaf = |name, z| item(name, Leaf::default(), [0.0, 0.0, z]);
    let mut player = Player::among([gate(), other, leaf("a", -1.5), leaf("b", -3.5)]);
    player.until_asked();
    assert_eq!(player.0.leaves(), [Name::Sharpest, OWN]);
}

#[test]
fn its_knives_give_no_hold() {
    let quiet = Guardian {
        challenges: false,
        ..Guardian::default()
    };
    let mut player = Player::among([item("it", quiet, [-2.0, 0.0, -3.0])]);
    for _ in 0..ticks(8.0) {
        player.0.step(player.scrambling(north()));
        assert!(player.at().y < 1.2 && player.at().z > -3.0);
    }
}

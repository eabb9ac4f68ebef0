use common::keepers::UNCOVER_TIME;
use sim::{Place, SphinxPhase, World};

use super::*;

/// With its slab 2 m north of the start.
fn sphinx(settings: Sphinx) -> Item {
    let away = 2.0 + settings.slab().z;
    it(settings, away)
}

fn wanting(wants: Want) -> Sphinx {
    Sphinx {
        wants,
        ..Sphinx::default()
    }
}

impl Player {
    fn sphinx(&self) -> SphinxPhase {
        match self.keeper() {
            Keeper::Sphinx(sphinx) => sphinx.phase.is,
            other => panic!("{other:?}"),
        }
    }

    fn give(&mut self) {
        self.go_to(0.0, 0.0);
        self.go_to(0.0, -1.4);
        self.wait(0.3);
        self.put_down();
    }
}

#[test]
fn it_asks_when_he_comes_between_its_paws() {
    let own = Sphinx {
        riddle: "What is it?".into(),
        ..Sphinx::default()
    };
    for (settings, words) in [
        (wanting(Want::Jar), Want::Jar.riddle()),
        (own, "What is it?"),
    ] {
        let mut player = Player::among([sphinx(settings)]);
        player.go_to(0.0, 3.0);
        assert_eq!(player.0.riddle(), None);
        player.go_to(0.0, -1.0);
        assert_eq!(player.0.riddle(), Some(words));
    }
}

#[test]
fn it_keeps_the_answer_to_each_riddle_and_refuses_the_rest() {
    let tool = |implement| Kind::from(Tool { implement });
    let answers = [
        Torch { burning: true }.into(),
        Torch { burning: false }.into(),
        Jar::default().into(),
        Pebble {}.into(),
        tool(Implement::Pickaxe),
        tool(Implement::Shovel),
        tool(Implement::Turia),
        tool(Implement::Khopesh),
        Hook::default().into(),
        Pot {}.into(),
        Brush {}.into(),
        Lantern {}.into(),
        Basket {}.into(),
        Trowel {}.into(),
        Tape {}.into(),
        Sieve {}.into(),
    ];
    assert_eq!(answers.len(), Want::ALL.len());
    for (asked, &wants) in Want::ALL.iter().enumerate() {
        for (given, gift) in answers.iter().enumerate() {
            let mut player = Player::holding(gift.clone(), [sphinx(wanting(wants))]);
            player.give();
            player.wait(3.0);
            assert_eq!(
                player.is_on("it", "answered"),
                asked == given,
                "{wants:?} {gift:?}"
            );
            assert_eq!(player.thing("thing").is_kept, asked == given);
        }
    }
}

#[test]
fn a_wrong_gift_is_swept_beyond_its_paw_and_the_third_is_too_many_for_a_wrathful_one() {
    for wrathful in [false, true] {
        let mut player = Player::holding(
            Pebble {},
            [sphinx(Sphinx {
                wrathful,
                ..Sphinx::default()
            })],
        );
        for gift in 1..=3 {
            player.give();
            assert!(matches!(player.sphinx(), SphinxPhase::Refusing { .. }));
            assert_eq!(player.is_safe_for(3.0), !wrathful || gift < 3);
            let swept = player.thing("thing").at;
            assert!(swept.x > 1.5, "{swept}");
            player.go_to(0.0, 0.0);
            player.go_to(swept.x, swept.z + 0.6);
            player.act();
        }
    }
}

#[test]
fn answered_one_that_opens_lets_him_through() {
    for opens in [false, true] {
        let great = Sphinx {
            size: 12.0,
            opens,
            ..wanting(Want::Stone)
        };
        let mut player = Player::holding(Pebble {}, [sphinx(great)]);
        player.give();
        player.hold(north(), 8.0);
        assert_eq!(player.at().z < -14.0, opens, "{}", player.at());
    }
}

#[test]
fn a_buried_one_is_a_hill_that_sleeps_until_its_sand_is_cleared() {
    let buried = it(
        Sphinx {
            buried: 1.0,
            ..Sphinx::default()
        },
        7.0,
    )
    .linked(id("lever"), "on", "clear");
    let mut player = Player::among([lever(), buried]);
    player.go_to(0.0, -4.5);
    assert!(player.at().y > 0.7 && player.0.riddle().is_none());
    player.go_to(0.0, 0.0);
    player.act();
    player.wait(2.0);
    player.act();
    let left = player.0.heaps()[0].height;
    player.wait(1.0);
    assert_eq!(player.0.heaps()[0].height, left);
    player.act();
    assert!(player.until(still(), |player| player.0.heaps().is_empty()) < UNCOVER_TIME - 2.5);
    player.go_to(0.0, -4.0);
    assert!(player.0.riddle().is_some());
}

#[test]
fn at_any_size_he_can_climb_onto_its_head() {
    for size in [2.5, 6.0, 12.0, 20.0, 30.0] {
        let level = flat([it(
            Sphinx {
                size,
                ..Sphinx::default()
            },
            0.0,
        )]);
        let beside = Place {
            at: glam::vec3(0.25 * size + 1.5, 0.0, -0.25 * size),
            turn: -90.0,
        };
        let mut player = Player(World::starting_at(&level, Some(beside)));
        // Up a hind paw and a haunch to its back, and along that to its head.
        for (x, z) in [(0.0, -0.25 * size), (0.0, 0.14 * size)] {
            let left = |player: &Player| glam::vec2(x - player.at().x, z - player.at().z);
            player.steer(
                |player| player.scrambling(Input::towards(left(player).clamp_length_max(0.5))),
                |player| left(player).length() < 0.15 && player.is_standing(),
            );
        }
        assert!(player.at().y > 0.37 * size, "{size}: {}", player.at());
    }
}

#[test]
fn a_gift_put_down_at_its_chest_counts() {
    for size in [2.5, 6.0, 12.0] {
        let mut player = Player::holding(
            Pebble {},
            [sphinx(Sphinx {
                size,
                ..wanting(Want::Stone)
            })],
        );
        player.hold(north(), 3.0);
        player.put_down();
        assert!(player.is_on("it", "answered"), "{size}");
    }
}

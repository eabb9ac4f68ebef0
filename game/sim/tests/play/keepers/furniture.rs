use super::*;
use crate::moving::slab;

#[test]
fn a_seal_answers_only_to_the_boy_and_stays_down() {
    let mut player = Player::among([
        it(Seal {}, 4.0),
        item("block", PushBlock::default(), [0.0, 0.0, -2.0]),
    ]);
    player.until(north(), |player| player.block().z < -4.0);
    assert!(!player.is_on("it", "on"));
    player.until(north(), |player| player.at().z < -6.0);
    player.restart();
    assert!(player.is_on("it", "on"));
}

#[test]
fn a_table_keeps_a_jar_that_is_put_down_at_it_or_thrown_onto_it_and_nothing_else() {
    for (gift, throws, offered) in [
        (Kind::from(Jar::default()), false, true),
        (Jar::default().into(), true, true),
        (Pebble {}.into(), false, false),
    ] {
        let mut player = Player::holding(gift, [it(Table {}, 7.0)]);
        if throws {
            player.act();
        } else {
            player.hold(north(), 3.0);
            assert!(!player.is_on("it", "offered"));
            player.put_down();
        }
        player.wait(2.0);
        player.restart();
        assert_eq!(player.is_on("it", "offered"), offered);
        assert_eq!(player.thing("thing").at.y == 0.8, offered);
    }
}

#[test]
fn a_torch_lights_a_brazier_or_a_wall_torch_and_is_lit_at_one() {
    let sconce = |burning| item("it", Sconce { burning }, [0.0, 1.4, -4.4]);
    for burning in [false, true] {
        for hearth in [it(Brazier { burning }, 4.0), sconce(burning)] {
            let mut player = Player::holding(
                Torch { burning: !burning },
                [hearth, slab("wall", [4.0, 3.0, 1.0], [0.0, 0.0, -4.9])],
            );
            assert_eq!(player.0.flames().count(), 1);
            player.hold(north(), 2.0);
            assert!(player.is_on("it", "burning") && player.is_on("thing", "burning"));
        }
    }
}

#[test]
fn he_takes_the_falcon_with_full_hands_and_never_loses_it() {
    let mut player = Player::holding(Torch::default(), [it(Falcon {}, 4.0)]);
    player.hold(north(), 2.0);
    player.restart();
    assert!(player.0.is_taken(id("it")) && player.is_holding());
}

#[test]
fn sand_pours_while_it_is_worked_into_a_heap_that_takes_him_up_a_wall() {
    let wall = || slab("wall", [30.0, 4.5, 4.0], [0.0, 0.0, -8.0]);
    let fall = it(SandFall::default(), 5.7).linked(id("lever"), "on", "pour");
    let mut player = Player::among([lever(), wall(), fall]);
    player.act();
    player.wait(1.0);
    player.act();
    let part = player.0.heaps()[0].height;
    player.wait(1.0);
    assert!(part > 0.5 && player.0.heaps()[0].height == part);
    player.act();
    assert!(player.until(still(), |player| player.is_on("it", "full")) < 6.0);
    player.go_to(0.0, -5.6);
    assert_near(player.at().y, 2.2, 0.15);
    player.steer(
        |player| player.scrambling(north()),
        |player| player.at().y > 4.4,
    );
}

#[test]
fn he_tears_a_web_where_he_goes_through_and_a_torch_burns_those_that_touch() {
    let web = |name, web, x| {
        item(
            name,
            Cobweb {
                web,
                ..Cobweb::default()
            },
            [x, 0.0, -3.0],
        )
    };
    let webs = || {
        [
            web("a", Web::Sheet, 0.3),
            web("b", Web::Drape, 2.3),
            web("c", Web::Corner, 4.3),
            web("d", Web::Sheet, 7.0),
        ]
    };
    let mut player = Player::among(webs());
    assert!(
        player.until(north(), |player| player.at().z < -4.0) < 1.15,
        "it does not hold him"
    );
    let torn: Vec<_> = player
        .0
        .webs()
        .map(|(_, web)| web.torn.map(|tear| ((tear.at.x * 10.0).round(), tear.at.z)))
        .collect();
    assert_eq!(torn, [Some((-3.0, -1.0)), None, None, None]);

    let mut player = Player::holding(Torch::default(), webs());
    player.go_to(0.0, -2.5);
    player.wait(2.0);
    let lit: Vec<_> = player.0.webs().map(|(_, web)| web.lit.is_some()).collect();
    assert_eq!(lit, [true, true, true, false]);
}

#[test]
fn an_inscription_is_read_from_anywhere_before_it() {
    let panel = Inscription {
        width: 10.0,
        ..Inscription::default()
    };
    let mut player = Player::among([it(panel, 4.0)]);
    for (x, z, reads) in [
        (0.0, -1.0, false),
        (4.5, -2.5, true),
        (7.5, -3.0, false),
        (6.0, -5.0, false),
    ] {
        player.go_to(x, z);
        assert_eq!(player.0.inscription().is_some(), reads, "{x} {z}");
    }
}

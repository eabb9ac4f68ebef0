//! Ponds, slip faces, hard ground, and sand with no edge.

use common::{
    boy::*,
    level::{Cover, Dunes, Ground, Header, Item, Level, kind::*},
};
use glam::Vec3;
use sim::{Activity, Material, World};

use crate::player::*;

/// On flat sand, among items that take the forms they have in a field of dunes.
fn in_desert(endless: bool, items: impl IntoIterator<Item = Item>) -> Player {
    let ground = Ground {
        size: 120.0,
        dunes: Dunes::Crescents,
        dune_height: 0.0,
        endless,
        ..Ground::default()
    };
    let start = item("start", Start {}, [0.0; 3]).placed([0.0; 3], 180.0);
    let header = Header {
        ground,
        ..Header::default()
    };
    Player(World::new(&Level::new(
        header,
        items.into_iter().chain([start]),
    )))
}

#[test]
fn he_wades_into_a_pond_or_a_river_swims_across_and_walks_out() {
    let river = River {
        course: vec![Vec3::X * 60.0],
        ..River::default()
    };
    for water in [
        item("pond", Pond::default(), [0.0, 0.0, -20.0]),
        item("river", river, [-30.0, 0.0, -20.0]),
    ] {
        let mut player = in_desert(false, [water]);
        let mut stages = Vec::new();
        for _ in 0..140 {
            player.hold(north(), 0.1);
            let boy = player.0.boy();
            stages.push(match boy.activity {
                Activity::Swimming { .. } => "swims",
                _ if boy.water > 0.0 => "wades",
                _ => "walks",
            });
        }
        stages.dedup();
        assert_eq!(stages, ["walks", "wades", "swims", "wades", "walks"]);
        assert!(player.at().z < -30.0);
    }
}

#[test]
fn a_slip_face_gives_under_him_as_he_climbs_but_holds_him_still_and_rock_does_not_give() {
    let climbed = |cover| {
        let dune = Dune {
            width: 120.0,
            height: 12.0,
            ..Dune::default()
        };
        let paint = Paint {
            cover,
            width: 80.0,
            ..Paint::default()
        };
        let mut player = in_desert(
            false,
            [
                item("dune", dune, [0.0, 0.0, -30.0]),
                item("paint", paint, [0.0; 3]),
            ],
        );
        player.hold(north(), 0.7);
        let from = player.at();
        assert!(player.0.terrain().surface([from.x, from.z].into()).1.y < 0.86);
        player.wait(1.0);
        let rest = player.at();
        player.wait(1.0);
        assert_eq!(player.at(), rest);
        player.hold(north(), 1.0);
        (rest.z - player.at().z, player.0.material(player.at()))
    };
    let (sand, rock) = (climbed(Cover::Sand), climbed(Cover::Sandstone));
    assert_near(rock.0 - sand.0, SLIP_SPEED, 0.15);
    assert_eq!([sand.1, rock.1], [Material::Sand, Material::Stone]);
}

#[test]
fn he_leaves_the_square_only_if_the_level_has_no_edge() {
    for (endless, leaves) in [(false, false), (true, true)] {
        let mut player = in_desert(endless, []);
        player.hold(north(), 20.0);
        assert_eq!(player.at().z < -60.0, leaves);
    }
}

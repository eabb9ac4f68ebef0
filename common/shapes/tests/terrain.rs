use common::{
    id::Id,
    level::{
        Ground, Header, Item, Kind, Level, Weather,
        kind::{Dune, Pad},
    },
};
use glam::{Vec3, vec3};
use proptest::{prelude::*, test_runner::RngSeed};
use shapes::{Model, Terrain, terrain::Tile};

fn item(kind: impl Into<Kind>, at: [f32; 3], turn: f32) -> Item {
    Item::new(Id::derived(&format!("{at:?}")), kind).placed(at, turn)
}

fn terrain(dune_height: f32, items: impl IntoIterator<Item = Item>) -> Terrain {
    let ground = Ground {
        dune_height,
        ..Ground::default()
    };
    Terrain::new(&Level::new(
        Header {
            ground,
            ..Header::default()
        },
        items,
    ))
}

fn pad(width: f32, depth: f32) -> Pad {
    Pad {
        width,
        depth,
        blend: 2.0,
        ..Pad::default()
    }
}

#[test]
fn level_ground_is_flat_at_its_own_height_within_its_turned_outline() {
    let shaped = terrain(6.0, [item(pad(30.0, 6.0), [0.0, 9.0, 0.0], 90.0)]);
    assert_eq!(
        [shaped.height(2.0, 14.0), shaped.height(-2.0, -14.0)],
        [9.0, 9.0]
    );
    assert_eq!(shaped.height(8.0, 0.0), terrain(6.0, []).height(8.0, 0.0));

    let oval = terrain(
        0.0,
        [item(
            Pad {
                round: true,
                ..pad(30.0, 20.0)
            },
            [0.0, 2.0, 0.0],
            0.0,
        )],
    );
    assert_eq!(
        [
            oval.height(0.0, 0.0),
            oval.height(14.0, 0.0),
            oval.height(14.0, 9.0)
        ],
        [2.0, 2.0, 0.0]
    );
}

#[test]
fn a_small_pad_sinks_a_pit_in_a_large_one() {
    let shaped = terrain(
        3.0,
        [
            item(pad(4.0, 4.0), [0.0, -5.0, 0.0], 0.0),
            item(pad(40.0, 40.0), [0.0, 1.0, 0.0], 0.0),
        ],
    );
    assert_eq!(
        [shaped.height(0.0, 0.0), shaped.height(10.0, 0.0)],
        [-5.0, 1.0]
    );
}

#[test]
fn a_dune_has_its_height_and_its_steep_face_in_front() {
    for lift in [-2.0, 0.0, 2.0] {
        let dune = item(Dune::default(), [0.0, lift, 0.0], 0.0);
        let shaped = terrain(0.0, [dune.clone()]);
        let line: Vec<_> = (-30..30).map(|z| shaped.height(0.0, z as f32)).collect();
        let crest = line.iter().copied().fold(0.0, f32::max);
        assert!((crest - (6.0 + lift)).abs() < 0.2, "{crest}");
        let steepest = |sign: f32| {
            line.windows(2)
                .map(|pair| sign * (pair[1] - pair[0]))
                .fold(0.0, f32::max)
        };
        assert!(steepest(-1.0) > 1.5 * steepest(1.0));
        assert_eq!(shaped.base(&dune), 0.0);
    }
}

#[test]
fn wind_and_seed_change_the_dunes() {
    let height = |wind, seed| {
        let header = Header {
            ground: Ground {
                seed,
                ..Ground::default()
            },
            weather: Weather {
                wind,
                ..Weather::default()
            },
            ..Header::default()
        };
        Terrain::new(&Level::new(header, [])).height(20.0, 30.0)
    };
    assert_ne!(height(0.0, 1), height(60.0, 1));
    assert_ne!(height(0.0, 1), height(0.0, 2));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1912), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_drawn_near_the_eye_is_what_is_stood_on(x in -300.0..300.0_f32, z in -300.0..300.0_f32, away in -40.0..40.0_f32) {
        let shaped = terrain(12.0, [item(pad(9.0, 5.0), [x, 2.0, z + 3.0], 30.0)]);
        let point = vec3(x, 100.0, z);
        let tiles = Tile::around(point + away, 2.0).into_iter().filter(|tile| tile.is_touched_by(shapes::Bounds::around([point.with_y(0.0)])));
        let drop = tiles.filter_map(|tile| {
            let mesh = tile.mesh(&shaped);
            let bounds = shapes::Bounds::around(mesh.vertices.iter().map(|vertex| vertex.at));
            Model { mesh, bounds, ..Model::default() }.raycast(point, Vec3::NEG_Y)
        });
        prop_assert!((100.0 - drop.fold(f32::MAX, f32::min) - shaped.height(x, z)).abs() < 0.002);
    }

    #[test]
    fn a_ray_stops_on_the_sand(x in -1.0..1.0_f32, z in -1.0..1.0_f32, height in 25.0..300.0_f32) {
        let (shaped, origin, direction) = (terrain(12.0, []), Vec3::Y * height, vec3(x, -0.7, z));
        let hit = origin + direction * shaped.raycast(origin, direction).unwrap();
        prop_assert!((hit.y - shaped.height(hit.x, hit.z)).abs() < 0.01);
        prop_assert_eq!(shaped.raycast(origin, direction.with_y(1.0)), None);
    }

    #[test]
    fn an_edit_changes_only_the_tiles_it_says(turn in -180.0..180.0_f32, size in 8.0..40.0_f32, which in 0..3_usize) {
        let kinds: [Kind; 3] = [pad(size, 8.0).into(), Pad { round: true, ..pad(size, 8.0) }.into(), Dune { width: size, height: 9.0 }.into()];
        let (before, after) = (terrain(3.0, []), terrain(3.0, [item(kinds[which].clone(), [21.0, 5.0, 13.0], turn)]));
        let areas = after.changed_since(&before);
        let (touched, others): (Vec<_>, Vec<_>) = Tile::around(Vec3::ZERO, 2.0).into_iter().partition(|tile| areas.iter().any(|area| tile.is_touched_by(*area)));
        prop_assert!(touched.len() <= 9);
        let shape = |tile: Tile, terrain| -> Vec<_> { tile.mesh(terrain).vertices.iter().map(|vertex| (vertex.at, vertex.normal)).collect() };
        prop_assert!(others.into_iter().all(|tile| shape(tile, &before) == shape(tile, &after)));
        prop_assert!(after.changed_since(&after).is_empty());
    }
}

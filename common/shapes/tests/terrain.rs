use common::{
    id::Id,
    level::{
        Cover, Dunes, Ground, Header, Item, Kind, Level, Weather,
        kind::{Dune, Pad, Paint, Pond, Ridge, River, StarDune},
    },
    settings::Settings,
};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use proptest::{prelude::*, test_runner::RngSeed};
use shapes::{
    Bounds, Mesh, Model, Terrain, Vertex,
    terrain::{Soil, Tile},
};

fn item(kind: impl Into<Kind>, at: [f32; 3], turn: f32) -> Item {
    Item::new(Id::derived(&format!("{at:?}")), kind).placed(at, turn)
}

fn terrain(dune_height: f32, items: impl IntoIterator<Item = Item>) -> Terrain {
    desert(Dunes::Rolling, dune_height, items)
}

fn desert(dunes: Dunes, dune_height: f32, items: impl IntoIterator<Item = Item>) -> Terrain {
    let ground = Ground {
        dunes,
        dune_height,
        endless: true,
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

/// The middle of each square of `step` metres, out to `reach` on every side.
fn places(reach: i16, step: usize) -> impl Iterator<Item = Vec2> + Clone {
    let line = (-reach..reach)
        .step_by(step)
        .map(|along| f32::from(along) + 0.3);
    (line.clone()).flat_map(move |x| line.clone().map(move |z| vec2(x, z)))
}

fn degrees(terrain: &Terrain, at: Vec2) -> f32 {
    libm::acosf(terrain.surface(at).1.y).to_degrees()
}

/// Of all that is steeper than 25°: the median slope, the steepest, and the mean way that it faces.
fn steep_faces(terrain: &Terrain, reach: i16, step: usize) -> (f32, f32, Vec2) {
    let steep = places(reach, step).filter(|&at| degrees(terrain, at) > 25.0);
    let mut slopes: Vec<_> = steep.clone().map(|at| degrees(terrain, at)).collect();
    slopes.sort_by(f32::total_cmp);
    let facing: Vec2 = steep.map(|at| terrain.surface(at).1.xz()).sum();
    (
        slopes[slopes.len() / 2],
        slopes[slopes.len() - 1],
        facing.normalize(),
    )
}

fn downwind() -> Vec2 {
    libm::sincosf(Weather::default().wind.to_radians()).into()
}

#[test]
fn slip_faces_lie_at_32_degrees_and_away_from_the_wind() {
    for &dunes in &Dunes::ALL[1..] {
        for height in [5.0, 14.0] {
            let field = desert(dunes, height, []);
            let (median, steepest, facing) = steep_faces(&field, 400, 3);
            let story = format!("{dunes:?} {height}: {median} {steepest}");
            // A star's arms are low, so more of their faces are rounded crest and toe.
            let within = if dunes == Dunes::Stars { 4.0 } else { 1.5 };
            assert!((median - 32.0).abs() < within && steepest < 40.0, "{story}");
            assert!(
                dunes == Dunes::Stars || facing.dot(downwind()) > 0.95,
                "{story}"
            );
        }
    }
    let placed: [Kind; 4] = [
        Dune::default().into(),
        Ridge::default().into(),
        Ridge {
            linked: true,
            ..Ridge::default()
        }
        .into(),
        StarDune::default().into(),
    ];
    for kind in placed {
        let alone = desert(Dunes::Sea, 0.0, [item(kind.clone(), [0.0; 3], 0.0)]);
        let (median, steepest, facing) = steep_faces(&alone, 70, 1);
        assert!(
            (median - 32.0).abs() < 4.0 && steepest < 42.0,
            "{kind:?}: {median} {steepest}"
        );
        assert!(!matches!(kind, Kind::Ridge(_)) || facing.dot(downwind()) > 0.9);
        let top = places(70, 1)
            .map(|at| alone.height(at.x, at.y))
            .fold(0.0, f32::max);
        assert!(
            (top / kind.number("height").unwrap() - 1.0).abs() < 0.15,
            "{kind:?}: {top}"
        );
    }
}

#[test]
fn the_backs_of_dunes_are_gentle() {
    for dunes in [Dunes::Crescents, Dunes::Ridges, Dunes::Linked] {
        let field = desert(dunes, 7.0, []);
        let rise = |at: Vec2| {
            let normal = field.surface(at).1;
            -normal.xz().dot(downwind()) / normal.y
        };
        let steepest = libm::atanf(places(300, 3).map(rise).fold(0.0, f32::max)).to_degrees();
        assert!((10.0..16.0).contains(&steepest), "{dunes:?}: {steepest}");
    }
}

#[test]
fn dunes_keep_off_level_ground_and_water() {
    let kinds: [Kind; 2] = [
        pad(40.0, 40.0).into(),
        Pond {
            radius: 20.0,
            ..Pond::default()
        }
        .into(),
    ];
    for kind in kinds {
        for x in [0.0, 130.0, 260.0] {
            let field = desert(Dunes::Linked, 9.0, [item(kind.clone(), [x, 0.0, 0.0], 0.0)]);
            let near = places(24, 1).filter(|at| at.length() < 24.0);
            let highest = near
                .map(|at| field.height(x + at.x, at.y))
                .fold(f32::MIN, f32::max);
            assert!(highest < 2.6, "{kind:?} at {x}: {highest}");
        }
    }
}

#[test]
fn a_river_runs_through_its_points_at_one_level_and_never_spills() {
    let course = vec![vec3(30.0, 0.0, 40.0), vec3(-10.0, 0.0, 70.0)];
    let river = item(
        River {
            course,
            level: 1.5,
            ..River::default()
        },
        [0.0; 3],
        90.0,
    );
    let shaped = desert(Dunes::Rolling, 6.0, [river.clone()]);
    let surface = shaped.base(&river) + 1.5;
    for at in [Vec2::ZERO, vec2(40.0, -30.0), vec2(70.0, 10.0)] {
        assert_eq!(shaped.water(at), Some(surface));
        assert!(
            (surface - shaped.height(at.x, at.y) - 1.3).abs() < 0.15,
            "{at}"
        );
    }
    assert_eq!(shaped.water(vec2(0.0, 30.0)), None);
    // It stands above the sand round it, so only its banks hold it.
    for at in places(90, 1).filter(|&at| shaped.water(at).is_some()) {
        let is_edge = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .iter()
            .any(|&step| shaped.water(at + 0.2 * step).is_none());
        assert!(!is_edge || shaped.height(at.x, at.y) > surface, "{at}");
    }
}

#[test]
fn a_pond_at_a_rivers_end_finds_its_level_and_does_not_dam_it() {
    let straight = River {
        course: vec![Vec3::Z * 40.0],
        ..River::default()
    };
    let shaped = terrain(
        0.0,
        [
            item(straight, [0.0; 3], 0.0),
            item(Pond::default(), [0.0, 0.0, 40.0], 0.0),
        ],
    );
    assert!((0..40_u8).all(|z| shaped.height(0.0, z.into()) < -1.5));
    assert!((0..46_u8).all(|z| shaped.water(vec2(0.0, z.into())) == Some(-0.5)));
}

#[test]
fn paint_lies_along_its_stroke_and_over_lower_layers() {
    let stroke = |cover, layer, at| {
        let stroke = vec![Vec3::Z * 20.0];
        item(
            Paint {
                cover,
                layer,
                stroke,
                ..Paint::default()
            },
            at,
            90.0,
        )
    };
    for (layers, on_top) in [([0, 1], Cover::Snow), ([1, 0], Cover::Dirt)] {
        let painted = terrain(
            3.0,
            [
                stroke(Cover::Dirt, layers[0], [0.0; 3]),
                stroke(Cover::Snow, layers[1], [15.0, 0.0, 0.0]),
            ],
        );
        let is = |x, z, cover| {
            painted
                .soil(vec2(x, z))
                .colour
                .abs_diff_eq(Soil::of(cover).colour, 1e-5)
        };
        assert!(is(5.0, 1.0, Cover::Dirt) && is(30.0, -1.0, Cover::Snow));
        assert!(is(17.0, 0.0, on_top) && is(17.0, 7.0, Cover::Sand));
        assert_eq!(painted.height(5.0, 1.0), terrain(3.0, []).height(5.0, 1.0));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1912), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_drawn_near_the_eye_is_what_is_stood_on(x in -3000.0..3000.0_f32, z in -3000.0..3000.0_f32, away in -25.0..25.0_f32, dunes in prop::sample::select(Dunes::ALL)) {
        let shaped = desert(dunes, 12.0, [item(pad(9.0, 5.0), [x, 2.0, z + 30.0], 30.0), item(Pond::default(), [x - 20.0, 0.0, z], 0.0)]);
        let point = vec3(x, 100.0, z);
        let eye = point.with_y(shaped.height(x + away, z + away) + 2.0) + vec3(away, 0.0, away);
        let tiles = Tile::around(eye, &shaped).into_iter().filter(|tile| tile.is_touched_by(Bounds::around([point.with_y(0.0)])));
        let drop = tiles.filter_map(|tile| {
            let vertices: Vec<_> = tile.mesh(&shaped).corners.iter().map(|corner| Vertex { at: corner.at, ..Vertex::default() }).collect();
            let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.at));
            let mesh = Mesh { vertices, triangles: Tile::triangles().map(|triangle| triangle.map(u32::from)).collect() };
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
    fn an_edit_changes_only_the_tiles_it_says(turn in -180.0..180.0_f32, size in 8.0..40.0_f32, has_field: bool) {
        let kinds: [Kind; 8] = [
            pad(size, 8.0).into(),
            Pad { round: true, ..pad(size, 8.0) }.into(),
            Dune { width: size, height: 9.0, ..Dune::default() }.into(),
            Ridge { length: 2.0 * size, height: size / 5.0, linked: turn > 0.0 }.into(),
            StarDune { width: size + 12.0, ..StarDune::default() }.into(),
            Pond { radius: size / 2.0, ..Pond::default() }.into(),
            River::default().into(),
            Paint { width: size, stroke: vec![Vec3::X * 20.0], ..Paint::default() }.into(),
        ];
        let dunes = if has_field { Dunes::Sea } else { Dunes::Rolling };
        let before = desert(dunes, 3.0, []);
        let shape = |tile: Tile, terrain: &Terrain| -> Vec<_> { tile.mesh(terrain).corners.iter().map(|corner| (corner.at, corner.normal, corner.soil, corner.depth)).collect() };
        let near = Bounds::centred(Vec3::ZERO, Vec3::splat(110.0));
        let tiles = Tile::around(Vec3::ZERO, &before).into_iter().filter(|tile| tile.is_touched_by(near));
        let tiles: Vec<_> = tiles.map(|tile| (tile, shape(tile, &before))).collect();
        for kind in kinds {
            let after = desert(dunes, 3.0, [item(kind.clone(), [21.0, 5.0, 13.0], turn)]);
            let areas = after.changed_since(&before);
            let (touched, others): (Vec<_>, Vec<_>) = tiles.iter().partition(|(tile, _)| areas.iter().any(|area| tile.is_touched_by(*area)));
            prop_assert!(touched.len() <= 25, "{kind:?}");
            prop_assert!(others.into_iter().all(|(tile, was)| *was == shape(*tile, &after)), "{kind:?}");
            prop_assert!(after.changed_since(&after).is_empty());
        }
    }
}

use std::sync::Arc;

use common::{
    id::Id,
    level::{
        Item, Kind, Level,
        kind::{Door, Sign, Wall},
    },
    settings::{Form, Settings, Value},
};
use glam::{Vec3, vec3};
use shapes::{Mesh, Model, Models, Recipes, Terrain};

fn built(parts: &str) -> Result<Model, String> {
    let files = [
        ("palette", r##"{"red": ("#FF0000", Plain)}"##.to_owned()),
        ("thing", format!("Model({parts})")),
    ];
    let recipes = Recipes::read(&files.map(|(name, text)| (name.to_owned(), text)).into());
    Ok(recipes
        .map_err(|error| error.to_string())?
        .named("thing")
        .unwrap())
}

/// Right only for a closed mesh whose faces all look outwards.
fn volume(mesh: &Mesh) -> f32 {
    mesh.faces()
        .map(|[a, b, c]| (a.at + 1.0).dot((b.at + 1.0).cross(c.at + 1.0)) / 6.0)
        .sum()
}

/// The kind as it is, and with each setting in turn at each of its limits or choices.
fn extremes(kind: &Kind) -> Vec<Kind> {
    let variants = kind.described().iter().flat_map(|setting| {
        let values = match setting.form {
            Form::Number { min, max, .. } => vec![Value::Number(min), Value::Number(max)],
            Form::Switch => vec![Value::Switch(true)],
            Form::Choice(choices) => choices.iter().copied().map(Value::Choice).collect(),
            Form::Count { .. } | Form::Text { .. } | Form::Points { .. } => Vec::new(),
        };
        values.into_iter().map(|value| {
            let mut kind = kind.clone();
            kind.set(setting.key, value);
            kind
        })
    });
    variants.chain([kind.clone()]).collect()
}

#[test]
fn every_kind_with_a_body_has_a_sound_model_at_every_limit() {
    let recipes = Recipes::embedded();
    for kind in Kind::all().iter().flat_map(extremes) {
        let model = recipes.model(&kind);
        assert_eq!(
            model.is_none(),
            kind.is_logic() || kind.shapes_ground(),
            "{kind:?}"
        );
        if let Some(model) = model {
            let most = if kind.is_landmark() { 100_000 } else { 40_000 };
            assert!(
                (12..most).contains(&model.mesh.triangles.len()),
                "{kind:?}: {}",
                model.mesh.triangles.len()
            );
            assert!(
                model
                    .mesh
                    .vertices
                    .iter()
                    .all(|vertex| vertex.at.is_finite() && vertex.normal.is_normalized()),
                "{kind:?}"
            );
            assert_eq!(model.solids, recipes.solids(&kind).unwrap().solids);
            let is_masonry = kind.about().page == common::level::kind::Page::Stone;
            assert!(!is_masonry || !model.solids.is_empty(), "{kind:?}");
        }
    }
}

#[test]
fn each_shape_is_closed_and_faces_outwards_even_mirrored() {
    let ball = 4.0 / 3.0 * std::f32::consts::PI;
    for (part, wanted) in [
        ("shape: Box(size: (1, 2, 3), bevel: 0.05)", 6.0),
        ("shape: Box(size: (2, 3, 2), batter: (1, 1))", 4.0),
        (
            "shape: Lathe(profile: [(1, 0), (1, 2)], section: Rectangle)",
            8.0,
        ),
        (
            "shape: Loft(rings: [(radii: (1, 2)), (at: (3, 0, 4), radii: (1, 2))], section: Rectangle)",
            40.0,
        ),
        ("shape: Ball(radii: (1, 2, 1))", 2.0 * ball),
        (
            "shape: Limb(from: (0, 0, 0), to: (0, 0, 9), radii: (1, 1))",
            ball + 6.75 * ball,
        ),
        (
            "blend: (cell: 0.1, soften: 0.1), parts: [(shape: Ball(radii: (1, 1, 1))), (role: Cut, shape: Box(size: (3, 3, 3)))]",
            ball / 2.0,
        ),
    ] {
        let model = built(&format!("parts: [(mirror: [X], at: (5, 0, 0), {part})]")).unwrap();
        let ratio = volume(&model.mesh) / (2.0 * wanted);
        assert!((0.88..1.03).contains(&ratio), "{part}: {ratio}");
        assert!(model.bounds.centre().x.abs() < 0.01, "{part}");
    }
}

#[test]
fn a_blend_is_one_skin_that_passes_from_bone_to_bone() {
    let model = built(r#"bones: [(name: "arm_l", at: (1, 0, 0))], parts: [(blend: (cell: 0.05, soften: 0.2), parts: [
        (shape: Ball(radii: (0.5, 0.5, 0.5))),
        (mirror: [X], bone: "arm_l", shape: Limb(from: (0.5, 0, 0), to: (2, 0, 0), radii: (0.2, 0.2))),
    ])]"#).unwrap();
    // Euler's formula holds for one closed surface.
    assert_eq!(
        model.mesh.vertices.len(),
        model.mesh.triangles.len() / 2 + 2
    );
    let right = model.bone("arm_r").unwrap();
    assert_eq!(model.bones[right].at, vec3(-1.0, 0.0, 0.0));
    let vertices = || model.mesh.vertices.iter();
    assert!(
        vertices()
            .filter(|vertex| vertex.at.x < -1.0)
            .all(|vertex| usize::from(vertex.bones[0]) == right)
    );
    assert!(vertices().any(|vertex| vertex.weights[1] > 0.3));
    assert!(vertices().all(|vertex| (vertex.weights.iter().sum::<f32>() - 1.0).abs() < 1e-4));
}

#[test]
fn a_strip_lies_on_its_blend_and_takes_its_bone() {
    let model = built(
        r#"bones: [(name: "belly")], parts: [(blend: (cell: 0.02, soften: 0.02), parts: [
        (bone: "belly", shape: Ball(radii: (0.2, 0.2, 0.2))),
        (paint: "red", shape: Strip(lift: 0.01, path: [(-0.1, 0, 0.2, 0.04), (0.1, 0, 0.2, 0.04)])),
    ])]"#,
    )
    .unwrap();
    let strip: Vec<_> = (model.mesh.vertices.iter())
        .filter(|vertex| vertex.colour == Vec3::X)
        .collect();
    assert!(strip.len() > 20);
    assert!(
        strip
            .iter()
            .all(|vertex| (vertex.at.length() - 0.21).abs() < 0.002 && vertex.bones[0] == 1)
    );
}

#[test]
fn mistakes_in_a_recipe_are_named_even_where_a_condition_hides_them() {
    for (parts, cause) in [
        (r#"parts: [(when: 0, at: ("widht", 0, 0))]"#, "`widht`"),
        (r#"parts: [(repeat: ("i", 0), paint: "blue")]"#, "\"blue\""),
        (r#"parts: [(bone: "tail")]"#, "\"tail\""),
        (
            r#"parts: [(shape: Recipe(name: "thing"))]"#,
            "includes itself",
        ),
        (r#"parts: [(at: ("1 +", 0, 0))]"#, "thing.ron:1:"),
        ("parts: [(colour: 1)]", "colour"),
        (
            "parts: [(shape: Strip(lift: 0, path: [(0, 0, 0, 1), (1, 0, 0, 1)]))]",
            "inside a `blend`",
        ),
        (
            "parts: [(blend: (cell: 0.0001, soften: 0.1), shape: Ball(radii: (1, 1, 1)))]",
            "cells",
        ),
    ] {
        let error = built(parts).unwrap_err();
        assert!(
            error.starts_with("assets/models/thing.ron:") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_wall_is_its_settings_in_size_with_no_more_triangles() {
    let models = Models::default();
    let wall = |width| {
        models
            .of(&Wall {
                width,
                ..Wall::default()
            }
            .into())
            .unwrap()
    };
    assert_eq!(wall(300.0).bounds.size(), vec3(300.0, 3.5, 1.0));
    assert_eq!(
        wall(300.0).mesh.triangles.len(),
        wall(2.0).mesh.triangles.len()
    );
}

#[test]
fn like_kinds_share_a_model_while_it_is_in_use() {
    let models = Models::default();
    let sign = |text: &str| models.of(&Sign { text: text.into() }.into()).unwrap();
    let first = sign("one");
    (1..2000).for_each(|step| {
        drop(
            models.of(&Wall {
                width: step as f32 / 10.0,
                ..Wall::default()
            }
            .into()),
        )
    });
    assert!(Arc::ptr_eq(&first, &sign("another")));
}

#[test]
fn a_ray_meets_a_placed_item_where_its_triangles_are() {
    let (models, terrain) = (Models::default(), Terrain::new(&Level::default()));
    let door = Item::new(Id::derived("door"), Door::default()).placed([10.0, 2.0, 0.0], 90.0);
    let origin = terrain.place(&door).at + vec3(5.0, 0.6, 1.2);
    assert!(
        (models
            .raycast(&terrain, &door, origin, Vec3::NEG_X)
            .unwrap()
            - 4.8)
            .abs()
            < 0.001
    );
    assert_eq!(models.raycast(&terrain, &door, origin, Vec3::X), None);
    assert_eq!(
        models.raycast(&terrain, &door, origin + Vec3::Z * 2.0, Vec3::NEG_X),
        None
    );
}

#[test]
fn a_panel_faces_out_and_reads_forwards_even_mirrored_and_can_be_picked() {
    let part = r#"(mirror: [Z], at: (0, 1, 0.5), scale: (2, 2, 2), shape: Panel(size: (1, 0.5)))"#;
    let model = built(&format!("parts: [{part}]")).unwrap();
    for (panel, side) in model.panels.iter().zip([1.0, -1.0]) {
        assert_eq!(panel.right.cross(panel.up), Vec3::Z * side);
        assert_eq!(panel.top_left, vec3(-side, 2.0, 0.5 * side));
        assert_eq!(panel.point(panel.size), vec3(side, 1.0, 0.5 * side));
    }
    let hit = model.raycast(vec3(0.3, 1.5, 2.0), Vec3::NEG_Z).unwrap();
    assert!(model.panels.len() == 2 && (1.48..1.5).contains(&hit));
}

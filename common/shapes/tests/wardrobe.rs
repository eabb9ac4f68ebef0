use std::collections::BTreeSet;

use common::{
    level::kind::{God, Helmet},
    settings::{Form, Settings, Value},
    wardrobe::{Appearance, Hair},
};
use shapes::{Detail, Model, Recipes, Surface};

fn boy(appearance: &Appearance, detail: Detail) -> Model {
    Recipes::embedded()
        .figure("boy", appearance, detail)
        .unwrap()
}

/// The usual boy, and then him with each other choice of each setting.
fn wardrobe() -> Vec<Appearance> {
    let usual = Appearance::default();
    let changed = usual.described().iter().flat_map(|setting| {
        let values = match setting.form {
            Form::Choice(choices) => choices.iter().copied().map(Value::Choice).collect(),
            _ => vec![Value::Switch(false), Value::Switch(true)],
        };
        values.into_iter().map(|value| {
            let mut appearance = Appearance::default();
            appearance.set(setting.key, value);
            appearance
        })
    });
    let others = changed.filter(|appearance| *appearance != usual);
    [usual.clone()].into_iter().chain(others).collect()
}

fn looks(model: &Model) -> Vec<[u32; 6]> {
    let bits = |vertex: &shapes::Vertex| {
        let ([x, y, z], [r, g, b]) = (vertex.at.into(), vertex.colour.into());
        [x, y, z, r, g, b].map(f32::to_bits)
    };
    model.mesh.vertices.iter().map(bits).collect()
}

#[test]
fn every_choice_looks_different_and_is_skinned_to_one_skeleton() {
    let joints = |model: &Model| -> Vec<_> {
        (model.bones.iter())
            .map(|bone| (bone.name.clone(), bone.parent, bone.at))
            .collect()
    };
    let skeleton = joints(&Recipes::embedded().bones("boy").unwrap());
    let mut seen = BTreeSet::new();
    for appearance in wardrobe() {
        let model = boy(&appearance, Detail::Full);
        assert_eq!(joints(&model), skeleton);
        assert!(seen.insert(looks(&model)), "{appearance:?} is like another");
        for vertex in &model.mesh.vertices {
            assert!(
                vertex.normal.is_normalized() && vertex.colour.is_finite(),
                "{appearance:?}"
            );
            assert!((vertex.weights.iter().sum::<f32>() - 1.0).abs() < 1e-4);
            // Nothing is left behind on the root, or hung on a far bone.
            let bone = &model.bones[usize::from(vertex.bones[0])];
            assert!(
                vertex.bones[0] != 0 && vertex.at.distance(bone.at) < 0.5,
                "{appearance:?}: {}",
                bone.name
            );
        }
    }
}

#[test]
fn the_low_boy_is_the_same_size_in_far_fewer_flat_triangles() {
    let usual = Appearance::default();
    let colours = |appearance: &Appearance| {
        (
            appearance.skin,
            appearance.hair_colour,
            appearance.eyes,
            appearance.cloth,
        )
    };
    for appearance in wardrobe()
        .iter()
        .filter(|one| colours(one) == colours(&usual))
    {
        let [full, low] = [Detail::Full, Detail::Low].map(|detail| boy(appearance, detail));
        let counts = [&full, &low].map(|model| model.mesh.triangles.len());
        assert!(counts[1] * 8 < counts[0], "{appearance:?}: {counts:?}");
        assert!(
            low.bounds.size().abs_diff_eq(full.bounds.size(), 0.05),
            "{appearance:?}"
        );
        assert!((low.mesh.faces()).all(|[a, b, c]| a.normal == b.normal && b.colour == c.colour));
    }
}

#[test]
fn he_stands_as_tall_as_the_rules_say_and_every_bone_moves_something() {
    let model = boy(&Appearance::default(), Detail::Full);
    assert!((model.bounds.max.y - common::boy::HEIGHT).abs() < 0.03);
    let moved: BTreeSet<_> = wardrobe()
        .iter()
        .flat_map(|appearance| boy(appearance, Detail::Full).mesh.vertices)
        .map(|vertex| vertex.bones[0])
        .collect();
    assert_eq!(moved.len(), model.bones.len() - 1);
}

#[test]
fn a_helmet_hides_cap_and_hair() {
    let helmeted = |hair, cap| {
        let appearance = Appearance {
            hair,
            cap,
            helmet: Some(God::Sobek),
            ..Appearance::default()
        };
        boy(&appearance, Detail::Full)
    };
    let model = helmeted(Hair::Mullet, true);
    assert!(looks(&model) == looks(&helmeted(Hair::Plaits, false)));
    assert!(
        model
            .mesh
            .vertices
            .iter()
            .all(|vertex| vertex.surface != Surface::Hair)
    );
}

#[test]
fn a_placed_helmet_is_its_gods_and_comes_off_its_post() {
    let prizes = God::ALL.iter().map(|&god| {
        let model = Recipes::embedded().model(&Helmet { god }.into()).unwrap();
        let prize = model.mesh.on_bone(model.bone("prize").unwrap());
        assert!(prize.triangles.len() < model.mesh.triangles.len());
        prize.triangles.len()
    });
    assert_eq!(prizes.collect::<BTreeSet<_>>().len(), God::ALL.len());
}

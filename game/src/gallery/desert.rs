//! Rows of rocks, pyramids and props.

use bevy::prelude::*;
use common::level::{Kind, kind::*};
use shapes::Models;

use super::{Maker, Sheet, item, standing};

#[rustfmt::skip]
pub const DESERT: &[(&str, Maker)] = &[
    ("formations", || row(Formation::ALL.iter().map(|&formation| Rock { formation, ..default() }.into()))),
    ("bedrocks", || row(Bedrock::ALL.iter().map(|&rock| Mesa { rock, width: 12.0, scree: 0.1, ..default() }.into()))),
    ("pyramids", || row([(0.0, 0.0), (0.4, 0.0), (1.0, 0.0), (0.6, 0.3), (0.0, 0.8)].map(|(casing, ruin)| {
        Pyramid { casing, ruin, cap: casing == 1.0, door: ruin == 0.0, ..default() }.into()
    }))),
    ("plants", || named(&["Palm", "DoumPalm", "PalmBush", "Reeds", "Shrub", "Grass"])),
    ("camp", || named(&["Tent", "Awning", "Scaffold", "Well", "TorchStand", "WaterJar", "FindsCrate"])),
    ("statuary", || named(&["King", "JackalShrine", "Porch", "Doorway", "CarvedWall"])),
    ("ruins", || named(&["FallenColumn", "Lintel", "RuinedWall", "BlockStack", "Rubble"])),
    ("dig", || named(&["Baskets", "ToolRack", "Wheelbarrow", "SurveyLevel", "PlumbTripod", "RangingPole", "MeasuringStaff", "CampTable", "Bedroll", "KhopeshStand"])),
    ("carried", || named(&["Pot", "Trowel", "Brush", "Tape", "Lantern", "Basket", "Sieve", "Brushes"])),
];

fn named(keys: &[&str]) -> Sheet {
    let all = Kind::all();
    let find = |key: &&str| all.iter().find(|kind| kind.about().key == *key).cloned();
    row(keys.iter().filter_map(find))
}

/// Side by side, each turned a little, with the boy at the left.
fn row(kinds: impl IntoIterator<Item = Kind>) -> Sheet {
    let models = Models::default();
    let (mut items, mut right, mut height) = (Vec::new(), 0.0, 0.0_f32);
    for (kind, index) in kinds.into_iter().zip(0..) {
        let bounds = models.bounds(&kind);
        let width = bounds.size().x + 0.4 * bounds.size().z;
        items.push(item(kind, index, [right + width / 2.0, 0.0, 0.0], -25.0));
        (right, height) = (right + width + 0.1, height.max(bounds.max.y));
    }
    Sheet {
        items,
        poses: vec![standing(-0.4, 0.3)],
        middle: vec3(right / 2.0 - 0.4, 0.45 * height, 0.0),
        size: vec2(1.03 * right + 1.0, 1.3 * height),
        raised: 0.1,
        ..default()
    }
}

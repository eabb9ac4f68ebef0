//! Sheets of the boy standing: from each side, and in each choice of the wardrobe.

use std::f32::consts::PI;

use bevy::prelude::*;
use common::{level::kind::God, wardrobe::*};
use shapes::Detail;
use view::Costume;

use super::{Maker, Sheet, standing};

const SIDES: [f32; 4] = [0.0, -0.25 * PI, 0.5 * PI, PI];
const FRONT: f32 = -0.45;
const BACK: f32 = 2.5;

/// How far apart the figures stand, then the middle and the height of what is seen of them.
type Crop = [f32; 3];
const WHOLE: Crop = [0.62, 0.62, 1.45];
const HEAD: Crop = [0.4, 1.06, 0.55];
const HELMET: Crop = [0.46, 1.14, 0.75];

pub const SHEETS: &[(&str, Maker)] = &[
    ("boy", || row(WHOLE, seen([boy(|_| ())], &SIDES))),
    ("face", || row(HEAD, seen([boy(|_| ())], &SIDES))),
    ("faces", || {
        row(
            HEAD,
            seen(each(Face::ALL, |boy, face| boy.face = face), &[FRONT / 2.0]),
        )
    }),
    ("hair", || row(HEAD, seen(cuts(false), &[FRONT]))),
    ("hair-behind", || row(HEAD, seen(cuts(false), &[BACK]))),
    ("hair-capped", || row(HEAD, seen(cuts(true), &[BACK - 0.6]))),
    ("outfits", || row(WHOLE, seen(outfits(), &[FRONT]))),
    ("outfits-behind", || row(WHOLE, seen(outfits(), &[BACK]))),
    ("helmets", || {
        let helmets = each(God::ALL, |boy, god| boy.helmet = Some(god));
        let mut figures = seen(helmets, &[-0.7]);
        figures.push((figures[0].0.clone(), BACK));
        row(HELMET, figures)
    }),
    ("colours", || {
        row([0.5, 0.85, 1.0], seen(colours(), &[FRONT / 2.0]))
    }),
    ("low", || {
        let low = |costume| Costume {
            detail: Some(Detail::Low),
            ..costume
        };
        let found = boy(|boy| (boy.helmet, boy.backpack) = (Some(God::Anubis), true));
        let costumes = [boy(|_| ()), low(boy(|_| ())), low(found)];
        row([0.62, 0.74, 1.7], seen(costumes, &[FRONT, BACK]))
    }),
];

fn boy(change: impl FnOnce(&mut Appearance)) -> Costume {
    let mut appearance = Appearance::default();
    change(&mut appearance);
    Costume::of_boy(appearance)
}

fn each<T: Copy>(choices: &[T], choose: impl Fn(&mut Appearance, T)) -> Vec<Costume> {
    let chosen = |&choice: &T| boy(|boy| choose(boy, choice));
    choices.iter().map(chosen).collect()
}

fn cuts(cap: bool) -> Vec<Costume> {
    each(Hair::ALL, |boy, hair| (boy.hair, boy.cap) = (hair, cap))
}

/// Each in another cloth, and then the backpack.
fn outfits() -> Vec<Costume> {
    let mut costumes = each(Outfit::ALL, |boy, outfit| {
        boy.outfit = outfit;
        boy.cloth = Cloth::ALL[outfit as usize % Cloth::ALL.len()];
        if outfit >= Outfit::Dress {
            (boy.hair, boy.cap) = (Hair::Plaits, false);
        }
    });
    costumes.push(boy(|boy| boy.backpack = true));
    costumes
}

/// Every swatch at least once.
fn colours() -> Vec<Costume> {
    each(HairColour::ALL, |boy, hair| {
        let index = hair as usize;
        (boy.hair_colour, boy.cap) = (hair, false);
        boy.skin = Skin::ALL[Skin::ALL.len() - 1 - index % Skin::ALL.len()];
        boy.eyes = Eyes::ALL[index % Eyes::ALL.len()];
        boy.cloth = Cloth::ALL[index % Cloth::ALL.len()];
    })
}

/// Each costume at each turn.
fn seen(costumes: impl IntoIterator<Item = Costume>, turns: &[f32]) -> Vec<(Costume, f32)> {
    let turned = |costume: Costume| turns.iter().map(move |&turn| (costume.clone(), turn));
    costumes.into_iter().flat_map(turned).collect()
}

fn row([apart, middle, height]: Crop, figures: Vec<(Costume, f32)>) -> Sheet {
    let width = apart * figures.len() as f32;
    let placed = (figures.into_iter().zip(0..))
        .map(|((costume, turn), index)| (costume, standing((index as f32 + 0.5) * apart, turn)));
    Sheet {
        cast: placed.collect(),
        middle: vec3(width / 2.0, middle, 0.0),
        size: vec2(width, height),
        ..default()
    }
}

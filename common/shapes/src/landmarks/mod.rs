//! Models that are too large and too irregular for recipes: rocks, cliffs, the valley and pyramids.

mod cliffs;
mod entrances;
mod formations;
mod mason;
mod pyramid;
mod scarp;
mod terraces;
mod valley;

pub use cliffs::ways_up;
use common::level::Kind;
pub use entrances::{Destination, Entrance, entrances};

use crate::{Model, Recipes};
use mason::Mason;

/// None for any other kind. Unless it `is_drawn`, it has only its bones and solids.
pub(crate) fn build(recipes: &Recipes, kind: &Kind, is_drawn: bool) -> Option<Model> {
    let mut mason = Mason::new(recipes, is_drawn);
    match kind {
        Kind::Rock(rock) => formations::rock(&mut mason, rock),
        Kind::RockField(field) => formations::field(&mut mason, field),
        Kind::Pyramid(pyramid) => pyramid::build(&mut mason, pyramid),
        Kind::Valley(valley) => valley::build(&mut mason, valley),
        _ => cliffs::scarp(kind)?.build(&mut mason),
    }
    Some(mason.finish())
}

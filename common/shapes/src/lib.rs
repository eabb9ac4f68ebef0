//! The geometry of levels, with no engine: the sand, and the models of what stands on it.
//!
//! [`Terrain`] says where the ground and each item are. [`Models`] builds a kind's [`Model`] from
//! its recipe in `assets/models`, whose format is in `docs/models.md`.

pub mod assets;
mod formula;
mod geometry;
pub mod landmarks;
mod mesher;
mod model;
mod models;
mod noise;
mod recipe;
pub mod terrain;
pub mod tomb;

pub use geometry::{Bounds, Placement};
pub use model::{Bone, Detail, Mesh, Model, Panel, Solid, SolidForm, Surface, Vertex};
pub use models::Models;
pub use recipe::{RecipeError, Recipes};
pub use terrain::Terrain;

/// From the top of every camera's picture to its bottom, in radians.
pub const FIELD_OF_VIEW: f32 = 48_f32.to_radians();

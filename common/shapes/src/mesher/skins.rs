//! Keeps the meshes of blends, which are nearly all of the work of building a figure. A change of
//! hair then costs only the hair.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use super::{blend::Grid, facets};
use crate::{Detail, Mesh};

/// More than the whole wardrobe has in one set of colours.
const MOST_KEPT: usize = 160;

/// By the text of everything that went into each.
#[derive(Debug, Default)]
pub struct Skins(Mutex<HashMap<(String, Detail), Arc<Mesh>>>);

impl Skins {
    pub fn of(&self, grid: &Grid, detail: Detail) -> Arc<Mesh> {
        let key = (format!("{:?}", grid.mixture), detail);
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(mesh) = kept().get(&key) {
            return mesh.clone();
        }
        let mut mesh = grid.mesh();
        if detail == Detail::Low {
            mesh = facets::simplified(mesh);
        }
        for strip in &grid.mixture.strips {
            strip.lay(grid.mixture, detail, &mut mesh);
        }
        let (mesh, mut kept) = (Arc::new(mesh), kept());
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert(key, mesh.clone());
        mesh
    }
}

//! Recipes as they stand in `assets/models`. `docs/models.md` explains each field.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use common::{
    level::Kind,
    settings::Settings,
    text,
    wardrobe::{Appearance, Dyes},
};
use glam::Vec3;
use serde::Deserialize;

use crate::{
    Detail, Model, Surface,
    assets::{self, Folder},
    formula::Formula,
    landmarks,
    mesher::{self, Skins, Wanted},
};

const PALETTE: &str = "palette";

/// A set of recipes, each known to build.
#[derive(Debug)]
pub struct Recipes {
    pub(crate) palette: BTreeMap<String, Paint>,
    pub(crate) by_name: BTreeMap<String, Recipe>,
    pub(crate) skins: Skins,
}

#[derive(Debug, thiserror::Error)]
#[error("assets/models/{name}.ron:{cause}")]
pub struct RecipeError {
    name: String,
    cause: String,
}

impl Recipes {
    pub const FOLDER: &str = "models";

    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Recipes>> = LazyLock::new(|| {
            let recipes = Recipes::read(&assets::embedded(Recipes::FOLDER));
            Arc::new(recipes.unwrap_or_else(|error| panic!("{error}")))
        });
        EMBEDDED.clone()
    }

    pub fn read(files: &Folder) -> Result<Self, RecipeError> {
        let mut recipes = Self {
            palette: BTreeMap::new(),
            by_name: BTreeMap::new(),
            skins: Skins::default(),
        };
        for (name, source) in files {
            let refused = |cause: text::ReadError| RecipeError {
                name: name.clone(),
                cause: cause.to_string(),
            };
            if name == PALETTE {
                recipes.palette = text::parse(source).map_err(refused)?;
            } else {
                recipes
                    .by_name
                    .insert(name.clone(), text::parse(source).map_err(refused)?);
            }
        }
        let kinds = Kind::all();
        for (name, recipe) in (recipes.by_name.iter()).filter(|(name, _)| !is_piece(name)) {
            let kind = kinds.iter().find(|kind| name_of(kind) == *name);
            let settings = kind.map(|kind| kind as &dyn Settings);
            mesher::build(&recipes, recipe, settings, &Dyes::new(), Wanted::Rehearsal).map_err(
                |cause| RecipeError {
                    name: name.clone(),
                    cause: format!(" {cause}"),
                },
            )?;
        }
        Ok(recipes)
    }

    /// A kind's bones and solids without its mesh, which is far quicker. None for a kind with no
    /// recipe.
    pub fn solids(&self, kind: &Kind) -> Option<Model> {
        landmarks::build(self, kind, false)
            .or_else(|| self.build(&name_of(kind), Some(kind), Wanted::Solids))
    }

    pub fn model(&self, kind: &Kind) -> Option<Model> {
        if let landmark @ Some(_) = landmarks::build(self, kind, true) {
            return landmark;
        }
        let model = self.unposed(kind, Detail::Full)?;
        let is_posed = self.by_name[&name_of(kind)].posed;
        Some(if is_posed {
            mesher::posed(model)
        } else {
            model
        })
    }

    /// A kind as it was modelled, for an animator to pose.
    pub fn unposed(&self, kind: &Kind, detail: Detail) -> Option<Model> {
        self.build(&name_of(kind), Some(kind), Wanted::Everything(detail))
    }

    /// A model that is no kind's, such as `"boy"`.
    pub fn named(&self, name: &str) -> Option<Model> {
        self.build(name, None, Wanted::Everything(Detail::Full))
    }

    /// As [`Recipes::named`]. A recipe that is `dressed` follows `appearance`.
    pub fn figure(&self, name: &str, appearance: &Appearance, detail: Detail) -> Option<Model> {
        self.dyed(name, appearance, &Dyes::new(), detail)
    }

    pub fn dyed(
        &self,
        name: &str,
        appearance: &Appearance,
        dyes: &Dyes,
        detail: Detail,
    ) -> Option<Model> {
        let recipe = self.by_name.get(name)?;
        mesher::build(
            self,
            recipe,
            Some(appearance),
            dyes,
            Wanted::Everything(detail),
        )
        .ok()
    }

    /// A paint of the palette, in linear light.
    pub fn colour(&self, paint: &str) -> Option<Vec3> {
        self.palette.get(paint).map(|paint| paint.colour)
    }

    /// As [`Recipes::named`], without the mesh.
    pub fn bones(&self, name: &str) -> Option<Model> {
        self.build(name, None, Wanted::Solids)
    }

    /// The rehearsal has met every mistake but having too many parts, which leaves no model.
    fn build(&self, name: &str, settings: Option<&dyn Settings>, wanted: Wanted) -> Option<Model> {
        mesher::build(
            self,
            self.by_name.get(name)?,
            settings,
            &Dyes::new(),
            wanted,
        )
        .ok()
    }
}

/// A recipe in a folder is a piece of others. It has their bones and settings, so it is checked
/// where it is included.
pub fn is_piece(name: &str) -> bool {
    name.contains('/')
}

/// `PushBlock` has the recipe `push_block`.
fn name_of(kind: &Kind) -> String {
    let mut name = String::new();
    for letter in kind.about().key.chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "(String, Surface)")]
pub struct Paint {
    /// In linear light.
    pub colour: Vec3,
    pub surface: Surface,
}

impl TryFrom<(String, Surface)> for Paint {
    type Error = String;

    fn try_from((hex, surface): (String, Surface)) -> Result<Self, String> {
        let digits = hex.strip_prefix('#').filter(|digits| digits.len() == 6);
        let [_, srgb @ ..] = (digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()))
            .ok_or_else(|| format!("{hex:?} is not a colour such as \"#C99B6A\""))?
            .to_be_bytes();
        Ok(Self {
            colour: linear(srgb),
            surface,
        })
    }
}

pub(crate) fn linear(srgb: [u8; 3]) -> Vec3 {
    let linear = |byte| match f32::from(byte) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    };
    srgb.map(linear).into()
}

pub type Triple = [Formula; 3];
pub type Names = Vec<(String, Formula)>;
/// A counter's name, and how many times it counts from zero.
pub type Repeat = Option<(String, Formula)>;

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Model", default, deny_unknown_fields)]
pub struct Recipe {
    /// Its settings are an [`Appearance`].
    pub dressed: bool,
    /// It waits with its bones slid and turned.
    pub posed: bool,
    #[serde(rename = "let")]
    pub names: Names,
    pub bones: Vec<Bone>,
    pub parts: Vec<Part>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bone {
    pub repeat: Repeat,
    #[serde(rename = "let")]
    pub names: Names,
    pub name: String,
    pub parent: Option<String>,
    pub at: Triple,
    pub slides: Triple,
    pub turns: Triple,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub repeat: Repeat,
    #[serde(rename = "let")]
    pub names: Names,
    pub when: Option<Formula>,
    pub mirror: Vec<Axis>,
    pub at: Triple,
    pub turn: Triple,
    pub scale: Option<Triple>,
    pub paint: Option<String>,
    pub surface: Option<Surface>,
    /// Another paint, and how much of its colour shows.
    pub coat: Option<(String, Formula)>,
    pub shade: Option<Formula>,
    pub tint: Option<Triple>,
    pub bone: Option<String>,
    pub role: Role,
    pub blend: Option<Blend>,
    pub shape: Option<Shape>,
    pub parts: Vec<Part>,
}

impl Part {
    pub fn holds_solids(&self) -> bool {
        matches!(self.role, Role::Solid | Role::Unseen) || self.parts.iter().any(Self::holds_solids)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Axis {
    X,
    Z,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Role {
    #[default]
    Seen,
    /// Seen and solid.
    Solid,
    /// Solid only.
    Unseen,
    /// Carved out of the blend it is in.
    Cut,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blend {
    pub cell: f32,
    pub soften: f32,
    /// Meshed in its own space and then placed, so that one skin serves at any scale.
    #[serde(default)]
    pub local: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    Box {
        size: Triple,
        #[serde(default)]
        bevel: Formula,
        #[serde(default)]
        batter: [Formula; 2],
    },
    Chunk {
        size: Triple,
        rough: Formula,
        #[serde(default)]
        seed: Formula,
    },
    Lathe {
        profile: Vec<[Formula; 2]>,
        #[serde(default)]
        section: Section,
    },
    Loft {
        rings: Vec<Ring>,
        #[serde(default)]
        section: Section,
        #[serde(default)]
        level: bool,
    },
    Ball {
        radii: Triple,
    },
    Limb {
        from: Triple,
        to: Triple,
        radii: [Formula; 2],
    },
    Sheet {
        corners: Vec<Triple>,
    },
    Strip {
        path: Vec<[Formula; 4]>,
        lift: Formula,
    },
    Recipe {
        name: String,
    },
    Panel {
        size: [Formula; 2],
        #[serde(default)]
        relief: Formula,
        #[serde(default)]
        columns: Formula,
        #[serde(default)]
        from_right: Formula,
        #[serde(default)]
        ruled: Formula,
        #[serde(default)]
        painted: Formula,
        #[serde(default)]
        wear: Formula,
    },
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Section {
    Round { sides: u8 },
    Lobed { lobes: u8, depth: f32 },
    Rectangle,
}

impl Default for Section {
    fn default() -> Self {
        Self::Round { sides: 16 }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ring {
    pub repeat: Repeat,
    #[serde(rename = "let")]
    pub names: Names,
    pub at: Triple,
    pub radii: [Formula; 2],
}

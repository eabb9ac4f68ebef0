//! Walks a recipe, working out its formulas and handing each shape to the code that meshes it.

mod blend;
mod chunk;
mod facets;
mod placing;
mod primitives;
mod skinning;
mod skins;
mod strip;

use std::ops::Range;

use common::{
    boy,
    glyphs::Flow,
    settings::{Settings, Value},
    wardrobe::{Appearance, Dyes},
};
use glam::{Affine3A, Vec2, Vec3};

use crate::{
    Bone, Bounds, Detail, Model, Panel, Recipes, Surface, Vertex,
    formula::Formula,
    geometry,
    recipe::{self, Axis, Names, Paint, Part, Recipe, Repeat, Role, Shape},
};
use blend::{Lump, Mixture};
pub use chunk::chunk;
pub use placing::append;
use placing::solid;
use primitives::Form;
pub use skinning::posed;
pub use skins::Skins;
use strip::Strip;

/// Stops a runaway repeat.
const MOST_PARTS: usize = 50_000;
/// Stops a recipe that includes itself.
const DEEPEST_INCLUSION: u8 = 8;
/// Of the clear box by which a panel is picked before the wall that it lies on.
const PANEL_DEPTH: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Everything(Detail),
    Solids,
    /// Visits every part once, whatever its conditions, to find mistakes. Builds nothing.
    Rehearsal,
}

type Outcome<T = ()> = Result<T, String>;

pub fn build(
    recipes: &Recipes,
    recipe: &Recipe,
    settings: Option<&dyn Settings>,
    dyes: &Dyes,
    wanted: Wanted,
) -> Outcome<Model> {
    let usual = Appearance::default();
    let is_low = wanted == Wanted::Everything(Detail::Low);
    let mut mesher = Mesher {
        recipes,
        dyes,
        settings: (settings.into_iter())
            .chain(recipe.dressed.then_some(&usual as &dyn Settings))
            .collect(),
        wanted,
        names: vec![
            ("boy.step", boy::STEP),
            ("boy.height", boy::HEIGHT),
            ("boy.rung", boy::RUNG),
            ("low", is_low.into()),
        ],
        model: Model {
            bones: vec![Bone::default()],
            ..Model::default()
        },
        mixture: None,
        parts_made: 0,
    };
    mesher.define(&recipe.names)?;
    let mut runs = Vec::new();
    for bone in &recipe.bones {
        runs.push(mesher.add_run(bone, false)?);
        if bone.name.ends_with("_l") {
            runs.push(mesher.add_run(bone, true)?);
        }
    }
    let inherited = Inherited {
        transform: Affine3A::IDENTITY,
        paint: Paint {
            colour: Vec3::ONE,
            surface: Default::default(),
        },
        bone: 0,
        is_right_side: false,
        is_rigid: false,
        inclusions: 0,
    };
    mesher.parts(&recipe.parts, inherited)?;
    let mut model = mesher.model;
    for run in runs.into_iter().filter(|run| run.len() > 1) {
        skinning::share(&mut model, run);
    }
    if is_low {
        model.mesh = facets::flat(&model.mesh);
    }
    model.bounds = Bounds::around(model.mesh.vertices.iter().map(|vertex| vertex.at));
    Ok(model)
}

struct Mesher<'a> {
    recipes: &'a Recipes,
    dyes: &'a Dyes,
    /// The first that has a key gives its value.
    settings: Vec<&'a dyn Settings>,
    wanted: Wanted,
    /// The innermost last.
    names: Vec<(&'a str, f32)>,
    model: Model,
    /// Gathers shapes while inside a blend.
    mixture: Option<Mixture>,
    parts_made: usize,
}

/// What a part hands down to the parts in it.
#[derive(Clone, Copy)]
struct Inherited {
    transform: Affine3A,
    paint: Paint,
    bone: usize,
    is_right_side: bool,
    /// Within a whole recipe that another includes, whose own bones count for nothing.
    is_rigid: bool,
    inclusions: u8,
}

impl<'a> Mesher<'a> {
    fn number(&self, formula: &Formula) -> Outcome<f32> {
        formula.value(&|name| {
            let defined = self.names.iter().rfind(|(defined, _)| *defined == name);
            defined
                .map(|(_, value)| *value)
                .or_else(|| self.settings.iter().find_map(|from| setting(*from, name)))
        })
    }

    fn numbers<const N: usize, V: From<[f32; N]>>(&self, formulas: &[Formula; N]) -> Outcome<V> {
        let mut numbers = [0.0; N];
        for (number, formula) in numbers.iter_mut().zip(formulas) {
            *number = self.number(formula)?;
        }
        Ok(numbers.into())
    }

    fn define(&mut self, names: &'a Names) -> Outcome {
        for (name, formula) in names {
            self.names.push((name, self.number(formula)?));
        }
        Ok(())
    }

    /// Runs `body` once for each count, with the counter and `names` defined.
    fn repeat(
        &mut self,
        repeat: &'a Repeat,
        names: &'a Names,
        mut body: impl FnMut(&mut Self) -> Outcome,
    ) -> Outcome {
        let (counter, count) = match repeat {
            Some((counter, count)) => (counter.as_str(), self.number(count)?.round() as usize),
            None => ("", 1),
        };
        let outer_names = self.names.len();
        for index in 0..if self.wanted == Wanted::Rehearsal {
            1
        } else {
            count
        } {
            self.parts_made += 1;
            if self.parts_made > MOST_PARTS {
                return Err(format!("a model has at most {MOST_PARTS} parts"));
            }
            self.names.push((counter, index as f32));
            self.define(names)?;
            body(self)?;
            self.names.truncate(outer_names);
        }
        Ok(())
    }

    fn bone_index(&self, name: &str, is_right_side: bool) -> Outcome<usize> {
        let name = sided(name, is_right_side);
        self.model
            .bone(&name)
            .ok_or_else(|| format!("there is no bone \"{name}\""))
    }

    /// A bone, as many times as it repeats. They have one name, which finds the first.
    fn add_run(&mut self, bone: &'a recipe::Bone, is_right_side: bool) -> Outcome<Range<usize>> {
        let first = self.model.bones.len();
        self.repeat(&bone.repeat, &bone.names, |mesher| {
            mesher.add_bone(bone, is_right_side)
        })?;
        let run = first..self.model.bones.len();
        for link in run.clone().skip(1).filter(|_| bone.parent.is_some()) {
            self.model.bones[link].parent = link - 1;
        }
        Ok(run)
    }

    fn add_bone(&mut self, bone: &recipe::Bone, is_right_side: bool) -> Outcome {
        let flip = Vec3::ONE.with_x(if is_right_side { -1.0 } else { 1.0 });
        let parent = bone
            .parent
            .as_ref()
            .map(|name| self.bone_index(name, is_right_side));
        self.model.bones.push(Bone {
            name: sided(&bone.name, is_right_side),
            parent: parent.transpose()?.unwrap_or(0),
            at: self.numbers::<3, Vec3>(&bone.at)? * flip,
            slides: self.numbers::<3, Vec3>(&bone.slides)? * flip,
            turns: self.numbers::<3, Vec3>(&bone.turns)? * flip * flip.x,
        });
        Ok(())
    }

    /// The name of a choice, such as `stone`, stands for the paint named after what is chosen:
    /// `stone.Dark` if there is one, or else `Dark`.
    fn paint(&self, name: &str) -> Outcome<Paint> {
        let palette = &self.recipes.palette;
        let paint = match self.settings.iter().find_map(|from| from.get(name)) {
            Some(Value::Choice(choice)) => {
                (palette.get(&format!("{name}.{}", choice.key))).or(palette.get(choice.key))
            }
            _ => palette.get(name),
        };
        let dye = self.dyes.iter().find(|(part, _)| part.paint() == name);
        let dye = dye.map(|(_, srgb)| recipe::linear(*srgb));
        paint
            .map(|paint| Paint {
                colour: dye.unwrap_or(paint.colour),
                ..*paint
            })
            .ok_or_else(|| format!("the palette has no paint \"{name}\""))
    }

    fn parts(&mut self, parts: &'a [Part], outer: Inherited) -> Outcome {
        for part in parts {
            if self.wanted == Wanted::Solids && !part.holds_solids() {
                continue;
            }
            self.repeat(&part.repeat, &part.names, |mesher| {
                let condition = part
                    .when
                    .as_ref()
                    .map(|when| mesher.number(when))
                    .transpose()?;
                if condition == Some(0.0) && mesher.wanted != Wanted::Rehearsal {
                    return Ok(());
                }
                mesher.mirror(part, &part.mirror, outer)
            })?;
        }
        Ok(())
    }

    fn mirror(&mut self, part: &'a Part, axes: &[Axis], outer: Inherited) -> Outcome {
        let Some((axis, others)) = axes.split_first() else {
            return self.part(part, outer);
        };
        let mut mirrored = outer;
        mirrored.transform *= Affine3A::from_scale(
            Vec3::ONE
                - 2.0
                    * match axis {
                        Axis::X => Vec3::X,
                        Axis::Z => Vec3::Z,
                    },
        );
        mirrored.is_right_side ^= matches!(axis, Axis::X);
        self.mirror(part, others, outer)?;
        self.mirror(part, others, mirrored)
    }

    fn part(&mut self, part: &'a Part, mut own: Inherited) -> Outcome {
        let scale = part
            .scale
            .as_ref()
            .map(|scale| self.numbers(scale))
            .transpose()?;
        own.transform *= Affine3A::from_scale_rotation_translation(
            scale.unwrap_or(Vec3::ONE),
            geometry::rotation(self.numbers(&part.turn)?),
            self.numbers(&part.at)?,
        );
        if let Some(name) = &part.paint {
            own.paint = self.paint(name)?;
        }
        own.paint.surface = part.surface.unwrap_or(own.paint.surface);
        if let Some((name, share)) = &part.coat {
            let (over, share) = (self.paint(name)?.colour, self.number(share)?);
            own.paint.colour = own.paint.colour.lerp(over, share.clamp(0.0, 1.0));
        }
        if let Some(shade) = &part.shade {
            own.paint.colour *= self.number(shade)?;
        }
        if let Some(tint) = &part.tint {
            own.paint.colour *= self.numbers::<3, Vec3>(tint)?;
        }
        if let (Some(name), false) = (&part.bone, own.is_rigid) {
            own.bone = self.bone_index(name, own.is_right_side)?;
        }
        let is_local = part.blend.is_some_and(|blend| blend.local);
        let to_model = is_local.then(|| std::mem::take(&mut own.transform));
        let outer = (part.blend).map(|blend| self.mixture.replace(Mixture::new(blend)));
        if let Some(shape) = &part.shape {
            self.shape(shape, part.role, own)?;
        }
        self.parts(&part.parts, own)?;
        if let Some(mixture) = outer.and_then(|outer| std::mem::replace(&mut self.mixture, outer)) {
            let grid = blend::Grid::around(&mixture)?;
            if let Wanted::Everything(detail) = self.wanted {
                let skin = self.recipes.skins.of(&grid, detail);
                match to_model {
                    Some(transform) => placing::append_skin(&mut self.model.mesh, &skin, transform),
                    None => self.model.mesh.extend(&skin),
                }
            }
        }
        Ok(())
    }

    fn shape(&mut self, shape: &'a Shape, role: Role, own: Inherited) -> Outcome {
        let mut vertex = Vertex {
            colour: own.paint.colour,
            surface: own.paint.surface,
            bones: [own.bone as u16, 0, 0, 0],
            weights: [1.0, 0.0, 0.0, 0.0],
            ..Vertex::default()
        };
        let form = match shape {
            Shape::Strip { path, lift } => {
                let point = |point| {
                    let [x, y, z, half_width]: [f32; 4] = self.numbers(point)?;
                    Ok(own
                        .transform
                        .transform_point3(Vec3::new(x, y, z))
                        .extend(half_width))
                };
                let strip = Strip {
                    path: path.iter().map(point).collect::<Outcome<_>>()?,
                    lift: self.number(lift)?,
                    like: vertex,
                };
                let mixture = self.mixture.as_mut().filter(|_| path.len() > 1);
                let mixture =
                    mixture.ok_or("a `Strip` needs two points, and must be inside a `blend`")?;
                mixture.strips.push(strip);
                return Ok(());
            }
            Shape::Panel {
                size,
                relief,
                columns,
                from_right,
                ruled,
                painted,
                wear,
            } => {
                if self.mixture.is_some() {
                    return Err("a `Panel` cannot be inside a `blend`".into());
                }
                let size = self.numbers::<2, Vec2>(size)?.max(Vec2::splat(0.001));
                let is_on = |formula| self.number(formula).map(|number| number != 0.0);
                // A mirrored panel still reads forwards.
                let across = own.transform.transform_vector3(Vec3::X * size.x)
                    * own.transform.matrix3.determinant().signum();
                let up = own.transform.transform_vector3(Vec3::Y * size.y);
                let panel = Panel {
                    top_left: own.transform.transform_point3(Vec3::ZERO) + up - across / 2.0,
                    right: across.normalize_or(Vec3::X),
                    up: up.normalize_or(Vec3::Y),
                    size: Vec2::new(across.length(), up.length()),
                    bone: own.bone,
                    colour: own.paint.colour,
                    flow: Flow {
                        columns: is_on(columns)?,
                        from_right: is_on(from_right)?,
                        ruled: is_on(ruled)?,
                    },
                    relief: self.number(relief)?.clamp(-1.0, 1.0),
                    is_painted: is_on(painted)?,
                    wear: self.number(wear)?.clamp(0.0, 1.0),
                };
                self.model.panels.push(panel);
                vertex.surface = Surface::Clear;
                Form::Box {
                    size: size.extend(PANEL_DEPTH),
                    bevel: 0.0,
                    batter: Vec2::ZERO,
                }
            }
            Shape::Recipe { name } => return self.include(name, own),
            Shape::Box {
                size,
                bevel,
                batter,
            } => Form::Box {
                size: self.numbers::<3, Vec3>(size)?.max(Vec3::splat(0.001)),
                bevel: self.number(bevel)?,
                batter: self.numbers(batter)?,
            },
            Shape::Chunk { size, rough, seed } => Form::Chunk {
                size: self.numbers::<3, Vec3>(size)?.max(Vec3::splat(0.001)),
                rough: self.number(rough)?,
                seed: self.number(seed)? as u32,
            },
            Shape::Ball { radii } => Form::Ball {
                radii: self.numbers(radii)?,
            },
            Shape::Limb { from, to, radii } => Form::Limb {
                ends: [self.numbers(from)?, self.numbers(to)?],
                radii: self.numbers(radii)?,
            },
            Shape::Sheet { corners } => Form::Sheet {
                corners: corners
                    .iter()
                    .map(|corner| self.numbers(corner))
                    .collect::<Outcome<_>>()?,
            },
            Shape::Lathe { profile, section } => {
                let ring = |point| {
                    self.numbers(point)
                        .map(|[radius, y]: [f32; 2]| (Vec3::Y * y, Vec2::splat(radius)))
                };
                Form::Loft {
                    rings: profile.iter().map(ring).collect::<Outcome<_>>()?,
                    section: *section,
                    level: true,
                }
            }
            Shape::Loft {
                rings: listed,
                section,
                level,
            } => {
                let mut rings = Vec::new();
                for ring in listed {
                    self.repeat(&ring.repeat, &ring.names, |mesher| {
                        rings.push((mesher.numbers(&ring.at)?, mesher.numbers(&ring.radii)?));
                        Ok(())
                    })?;
                }
                Form::Loft {
                    rings,
                    section: *section,
                    level: *level,
                }
            }
        };
        if matches!(role, Role::Solid | Role::Unseen) && own.inclusions == 0 {
            self.model
                .solids
                .push(solid(&form, own.transform, own.bone));
        }
        match (&mut self.mixture, role) {
            (_, Role::Unseen) => {}
            (Some(mixture), _) => {
                mixture
                    .lumps
                    .push(Lump::new(form, own.transform, vertex, role == Role::Cut)?)
            }
            (None, Role::Cut) => return Err("a `Cut` must be inside a `blend`".into()),
            (None, _) => {
                if let Wanted::Everything(detail) = self.wanted {
                    append(
                        &mut self.model.mesh,
                        form.mesh(detail),
                        own.transform,
                        vertex,
                    );
                }
            }
        }
        Ok(())
    }

    fn include(&mut self, name: &str, mut own: Inherited) -> Outcome {
        let recipe = (self.recipes.by_name.get(name))
            .ok_or_else(|| format!("there is no recipe \"{name}\""))?;
        own.inclusions += 1;
        own.is_rigid |= !recipe::is_piece(name);
        if own.inclusions > DEEPEST_INCLUSION {
            return Err(format!("the recipe \"{name}\" includes itself"));
        }
        // Its own names are defaults, for those that the including part does not give.
        for (name, formula) in &recipe.names {
            if !self.names.iter().any(|(defined, _)| defined == name) {
                self.names.push((name, self.number(formula)?));
            }
        }
        let is_outermost = own.inclusions == 1;
        self.parts(&recipe.parts, own).map_err(|cause| {
            if is_outermost {
                format!("{cause}, by way of {name}.ron")
            } else {
                cause
            }
        })
    }
}

/// A number or switch by its key, or whether a choice has been made, as in `heading.Up`.
fn setting(settings: &dyn Settings, name: &str) -> Option<f32> {
    let (key, option) = name.split_once('.').unwrap_or((name, ""));
    match settings.get(key)? {
        Value::Switch(on) => Some(on.into()),
        Value::Choice(choice) if !option.is_empty() => Some((choice.key == option).into()),
        _ => settings.number(name),
    }
}

fn sided(name: &str, is_right_side: bool) -> String {
    match name.strip_suffix("_l") {
        Some(stem) if is_right_side => format!("{stem}_r"),
        _ => name.to_owned(),
    }
}

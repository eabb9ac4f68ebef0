//! The palette's pictures, drawn from the models on the processor, so that they need no camera each.

use std::{collections::BTreeMap, sync::Arc};

use common::level::Kind;
use egui::{Color32, ColorImage, Context, Rgba, TextureHandle, TextureOptions};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use shapes::{Bounds, Mesh, Models, Recipes};

const TO_SUN: Vec3 = vec3(-0.45, 0.75, 0.48);
const SUNLIGHT: Vec3 = vec3(0.85, 0.76, 0.62);
const SHADE: Vec3 = vec3(0.30, 0.27, 0.36);

#[derive(Default)]
pub struct Thumbnails {
    /// The recipes that the pictures show.
    drawn_from: Option<Arc<Recipes>>,
    /// By kind key. Logic and ground have none.
    pictures: BTreeMap<&'static str, Option<TextureHandle>>,
}

impl Thumbnails {
    pub fn of(&self, kind: &Kind) -> Option<&TextureHandle> {
        self.pictures.get(kind.about().key)?.as_ref()
    }

    /// Draws them the first time, and again when a recipe is edited. A `side` of twice the size
    /// shown lets shrinking smooth their edges.
    pub fn draw_missing(&mut self, ctx: &Context, models: &Models, kinds: &[Kind], side: usize) {
        let drawn_from = self.drawn_from.replace(models.recipes().clone());
        if !drawn_from.is_some_and(|drawn| Arc::ptr_eq(&drawn, models.recipes())) {
            self.pictures.clear();
        }
        for kind in kinds {
            let key = kind.about().key;
            self.pictures.entry(key).or_insert_with(|| {
                let picture = picture(&models.of(kind)?.mesh, side);
                Some(ctx.load_texture(key, picture, TextureOptions::LINEAR))
            });
        }
    }
}

/// The mesh from the front, above and to one side, filling a square.
fn picture(mesh: &Mesh, side: usize) -> ColorImage {
    let view = Quat::from_rotation_x(0.42) * Quat::from_rotation_y(-0.55);
    let bounds = Bounds::around(mesh.vertices.iter().map(|vertex| view * vertex.at));
    let scale = 0.88 * side as f32 / bounds.size().xy().max_element();
    let on_picture =
        |at: Vec3| (view * at - bounds.centre()) * vec3(scale, -scale, 1.0) + side as f32 / 2.0;

    let mut image = ColorImage::filled([side; 2], Color32::TRANSPARENT);
    let mut nearest = vec![f32::MIN; side * side];
    for face in mesh.faces() {
        let [a, b, c] = face.map(|vertex| on_picture(vertex.at));
        let lit = face
            .map(|vertex| vertex.colour * (SHADE + SUNLIGHT * vertex.normal.dot(TO_SUN).max(0.0)));
        let area = |p: Vec3, q: Vec3, r: Vec2| (q.xy() - p.xy()).perp_dot(r - p.xy());
        let (from, to) = (
            a.min(b).min(c).as_uvec3(),
            a.max(b).max(c).as_uvec3().min([side as u32 - 1; 3].into()),
        );
        for (x, y) in
            (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| (x as usize, y as usize)))
        {
            let centre = vec2(x as f32, y as f32) + 0.5;
            let weights = vec3(area(b, c, centre), area(c, a, centre), area(a, b, centre))
                / area(a, b, c.xy());
            let depth = weights.dot(vec3(a.z, b.z, c.z));
            if weights.min_element() >= 0.0 && depth > nearest[y * side + x] {
                nearest[y * side + x] = depth;
                let colour = lit[0] * weights.x + lit[1] * weights.y + lit[2] * weights.z;
                image[(x, y)] = Rgba::from_rgb(colour.x, colour.y, colour.z).into();
            }
        }
    }
    image
}

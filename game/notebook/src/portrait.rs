//! His photograph. It is drawn by the processor, so that it needs no second camera, and only when
//! it would differ.

use common::wardrobe::{Appearance, Dyed, Dyes};
use egui::{Color32, ColorImage, Context, Rgba, TextureHandle, TextureId, TextureOptions};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use shapes::{Detail, Model, Recipes};

/// In pixels.
pub const SIZE: [usize; 2] = [640, 720];

#[derive(Clone, PartialEq)]
pub struct Sitting {
    pub appearance: Appearance,
    pub dyes: Dyes,
    /// The part whose colour is being mixed, which must follow a finger without a new mesh.
    pub mixing: Option<Dyed>,
    /// In radians.
    pub turn: f32,
    pub is_close: bool,
}

#[derive(Default)]
pub struct Portrait {
    shown: Option<(Sitting, TextureHandle)>,
    built: Option<Built>,
}

/// He is built with the part that is being mixed black. `stain` is what white adds to each vertex.
struct Built {
    of: (Appearance, Dyes, Option<Dyed>),
    model: Model,
    stain: Vec<Vec3>,
}

impl Portrait {
    pub fn texture(&mut self, ctx: &Context, sitting: Sitting) -> TextureId {
        if let Some((_, texture)) = self.shown.as_ref().filter(|(shown, _)| *shown == sitting) {
            return texture.id();
        }
        let mut dyes = sitting.dyes.clone();
        let mixing = sitting.mixing.filter(|part| dyes.contains_key(part));
        let [red, green, blue] = mixing
            .and_then(|part| dyes.insert(part, [0; 3]))
            .unwrap_or_default();
        let of = (sitting.appearance.clone(), dyes, mixing);
        self.built.take_if(|built| built.of != of);
        let built = self.built.get_or_insert_with(|| Built::new(of));
        let dye = Vec3::from_slice(&Rgba::from(Color32::from_rgb(red, green, blue)).to_array());
        let texture = ctx.load_texture(
            "portrait",
            built.picture(&sitting, dye),
            TextureOptions::LINEAR,
        );
        self.shown.insert((sitting, texture)).1.id()
    }
}

impl Built {
    fn new(of: (Appearance, Dyes, Option<Dyed>)) -> Self {
        let build = |dyes: &Dyes| {
            Recipes::embedded()
                .dyed("boy", &of.0, dyes, Detail::Full)
                .unwrap_or_default()
        };
        let mut model = build(&of.1);
        let stain = of.2.map_or(Vec::new(), |part| {
            let white = build(&of.1.clone().into_iter().chain([(part, [255; 3])]).collect());
            let pairs = white.mesh.vertices.iter().zip(&model.mesh.vertices);
            pairs
                .map(|(white, black)| white.colour - black.colour)
                .collect()
        });
        stand_easy(&mut model);
        Self { of, model, stain }
    }

    fn picture(&self, sitting: &Sitting, dye: Vec3) -> ColorImage {
        let size = vec2(SIZE[0] as f32, SIZE[1] as f32);
        let (middle, height) = if sitting.is_close {
            (1.07, 0.62)
        } else {
            (0.67, 1.56)
        };
        let facing = Quat::from_rotation_x(0.06) * Quat::from_rotation_y(sitting.turn);
        let mesh = &self.model.mesh;
        let corners: Vec<_> = (mesh.vertices.iter().enumerate())
            .map(|(index, vertex)| {
                let at = facing * (vertex.at - Vec3::Y * middle);
                let flat = size / 2.0 + vec2(at.x, -at.y) * size.y / height * 3.0 / (3.0 - at.z);
                let colour =
                    vertex.colour + dye * self.stain.get(index).copied().unwrap_or_default();
                (flat.extend(at.z), lit(colour, facing * vertex.normal))
            })
            .collect();
        let floor = size.y * (0.5 + middle / height);
        let mut pixels: Vec<_> = (0..SIZE[0] * SIZE[1])
            .map(|index| {
                backdrop(
                    vec2((index % SIZE[0]) as f32, (index / SIZE[0]) as f32),
                    size,
                    floor,
                )
            })
            .collect();
        let mut depths = vec![f32::MIN; pixels.len()];
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
            let area = (b.0 - a.0).xy().perp_dot((c.0 - a.0).xy());
            let least = a.0.min(b.0).min(c.0).xy().ceil().max(Vec2::ZERO);
            let most = a.0.max(b.0).max(c.0).xy().min(size - 1.0);
            if area >= 0.0 || least.cmpgt(most).any() {
                continue;
            }
            for y in least.y as usize..=most.y as usize {
                for x in least.x as usize..=most.x as usize {
                    let [to_a, to_b, to_c] =
                        [a, b, c].map(|corner| corner.0.xy() - vec2(x as f32, y as f32));
                    let shares = vec3(
                        to_b.perp_dot(to_c),
                        to_c.perp_dot(to_a),
                        to_a.perp_dot(to_b),
                    ) / area;
                    let (depth, index) = (shares.dot(vec3(a.0.z, b.0.z, c.0.z)), y * SIZE[0] + x);
                    if shares.min_element() >= 0.0 && depth > depths[index] {
                        depths[index] = depth;
                        pixels[index] =
                            byte_colour(a.1 * shares.x + b.1 * shares.y + c.1 * shares.z);
                    }
                }
            }
        }
        ColorImage::new(SIZE, pixels)
    }
}

/// Lets his arms down from where they were modelled, and tips his head.
fn stand_easy(model: &mut Model) {
    let turns = [("arm_l", -0.3), ("arm_r", 0.3), ("head", 0.05)];
    let turn_of = |mut bone: usize| loop {
        let own = &model.bones[bone];
        match turns.iter().find(|(name, _)| own.name == *name) {
            Some((_, roll)) => break (own.at, Quat::from_rotation_z(*roll)),
            None if own.parent >= bone => break (Vec3::ZERO, Quat::IDENTITY),
            None => bone = own.parent,
        }
    };
    let turns: Vec<_> = (0..model.bones.len()).map(turn_of).collect();
    for vertex in &mut model.mesh.vertices {
        let (mut at, mut normal) = (Vec3::ZERO, Vec3::ZERO);
        for (bone, weight) in vertex.bones.into_iter().zip(vertex.weights) {
            let (joint, turn) = turns[usize::from(bone)];
            at += (joint + turn * (vertex.at - joint)) * weight;
            normal += turn * vertex.normal * weight;
        }
        (vertex.at, vertex.normal) = (at, normal);
    }
}

/// By a warm window on his right, with cool shade. The result is nearly sRGB.
fn lit(colour: Vec3, normal: Vec3) -> Vec3 {
    let sun = ((normal.dot(vec3(-0.52, 0.46, 0.72)) + 0.15) / 1.15).max(0.0);
    let shade = vec3(0.36, 0.33, 0.4) * (0.9 + 0.2 * normal.y);
    let rim = (1.0 - normal.z).clamp(0.0, 1.0) * normal.x.max(0.0) * 0.25;
    (colour * (shade + vec3(0.86, 0.76, 0.6) * sun + rim)).map(egui::ecolor::gamma_from_linear)
}

/// A photographer's cloth, darker towards its corners, with his shadow on the floor.
fn backdrop(at: Vec2, size: Vec2, floor: f32) -> Color32 {
    let far = ((at - size * vec2(0.45, 0.4)) / size).length_squared();
    let under = ((at - vec2(size.x * 0.52, floor)) / (size * vec2(0.24, 0.04))).length_squared();
    let dark = (1.3 * far + 0.5 * (1.0 - under).max(0.0)).min(1.0);
    byte_colour(vec3(0.86, 0.78, 0.65).lerp(vec3(0.45, 0.36, 0.3), dark))
}

fn byte_colour(colour: Vec3) -> Color32 {
    let [red, green, blue] = colour.to_array().map(|part| (part * 255.0) as u8);
    Color32::from_rgb(red, green, blue)
}

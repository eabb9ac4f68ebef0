// What the keepers are covered in: bandages, crossed bindings and scales.
#define_import_path falcon::hides
#import falcon::light::{hash, noise}
#import falcon::patterns::{Pattern, cloth, fade, mottle}

const BANDAGE = 0.052;

// Turns of linen at a slant, each lapping the last, with a few wound back across them.
fn wound(at: vec2<f32>, pixel: f32) -> Pattern {
    let waver = 0.012 * noise(at * 14.0);
    let under = (at.y + 0.24 * at.x + waver) / BANDAGE;
    let over = (at.y - 0.42 * at.x + waver) / BANDAGE;
    let is_over = hash(vec2(floor(over), 3.0)) > 0.66;
    let turn = select(under, over, is_over);
    let own = hash(vec2(floor(turn), f32(is_over)));
    let from_edge = (0.5 - abs(fract(turn) - 0.5)) * BANDAGE;
    let gap = smoothstep(0.003 + 0.004 * own + 0.6 * pixel, 0.001, from_edge) * fade(0.07, pixel);
    var tint = 1.0 - vec3(0.3, 0.36, 0.44) * mix(0.33, own * own, fade(0.14, pixel));
    tint *= mix(1.0, 0.86 + 0.24 * fract(turn), fade(0.06, pixel)) * cloth(at, pixel);
    // Resin has soaked through in patches.
    tint *= 1.0 - vec3(0.26, 0.34, 0.42) * smoothstep(0.1, 0.8, mottle(at, 0.19, pixel));
    return Pattern(tint * mix(vec3(1.0), vec3(0.3, 0.24, 0.23), gap), 0.0);
}

// Strips in two tones that cross in nested lozenges, a whole number of them round a loft.
fn lozenged(at: vec2<f32>, half_face: f32, pixel: f32) -> Pattern {
    let grid = vec2(3.0 * at.x / half_face, at.y / 0.16);
    let inside = abs(fract(vec2(grid.x + grid.y, grid.x - grid.y)) - 0.5);
    let out = 2.0 * max(inside.x, inside.y);
    let soft = 0.02 + 12.0 * pixel;
    let dark = smoothstep(0.72 + soft, 0.72 - soft, out) - 0.8 * smoothstep(0.44 + soft, 0.44 - soft, out) + 0.9 * smoothstep(0.22 + soft, 0.22 - soft, out);
    return Pattern(mix(vec3(1.0), vec3(0.2, 0.12, 0.085), mix(0.4, dark, fade(0.1, pixel))) * cloth(at, pixel), 0.0);
}

// Dark saddles down a loft's back, spots between them on its flanks, and pale plates beneath.
fn scaled(at: vec2<f32>, half_face: f32, colour: vec3<f32>, pixel: f32) -> vec3<f32> {
    // From 0 on the spine to 1 under the belly.
    let down = abs(fract(at.x / (2.0 * half_face) + 0.25) * 2.0 - 1.0);
    let along = abs(fract(at.y / 0.9) * 2.0 - 1.0);
    let soft = 0.015 + 2.5 * pixel;
    let saddle = along * 0.95 + down * 1.9;
    let spot = (1.0 - along) * 2.6 + abs(down - 0.44) * 5.0 + 0.3;
    let mark = min(saddle, spot);
    var hide = mix(colour, vec3(0.85, 0.72, 0.42), smoothstep(0.98 + soft, 0.98 - soft, mark));
    hide = mix(hide, vec3(0.035, 0.025, 0.04), smoothstep(0.88 + soft, 0.88 - soft, mark));
    hide = mix(hide, vec3(0.36, 0.07, 0.03), smoothstep(0.5 + soft, 0.5 - soft, saddle));
    let lattice = abs(fract(vec2(down * 11.0) + vec2(1.0, -1.0) * at.y / 0.09) - 0.5);
    hide *= 1.0 - 0.22 * smoothstep(0.36, 0.5, max(lattice.x, lattice.y)) * fade(0.05, pixel);
    let plates = vec3(0.78, 0.66, 0.42) * (1.0 - 0.45 * smoothstep(0.6, 1.0, fract(at.y / 0.13)) * fade(0.12, pixel));
    return mix(hide, plates, smoothstep(0.66 - soft, 0.66 + soft, down));
}

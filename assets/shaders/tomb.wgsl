// The floors, walls and ceilings of a tomb. A wall is measured along the world and up from its
// room's floor; a floor or a ceiling across from its middle, and then along the world.
#define_import_path falcon::tomb
#import falcon::light::{hash, noise}
#import falcon::patterns::{Pattern, fade, mottle, masonry, painted, sign_at, stone}

// As in `dressing.rs`: from one strip of text to the next, with a scene between them.
const BAY: f32 = 3.6;
const COLUMN: f32 = 0.3;
const SCENE: vec2<f32> = vec2(1.0, 2.9);

const INK: vec3<f32> = vec3(0.018, 0.016, 0.026);
const RED: vec3<f32> = vec3(0.4, 0.065, 0.028);
const BLUE: vec3<f32> = vec3(0.025, 0.085, 0.32);
const GREEN: vec3<f32> = vec3(0.04, 0.25, 0.19);
const YELLOW: vec3<f32> = vec3(0.78, 0.46, 0.07);
const WHITE: vec3<f32> = vec3(0.8, 0.73, 0.58);
const SAND: vec3<f32> = vec3(0.7, 0.48, 0.24);

// How much of a pixel is within `half` of a line that is `off` away.
fn within(off: f32, half: f32, pixel: f32) -> f32 {
    return saturate((half - abs(off)) / pixel + 0.5) * min(2.0 * half / pixel, 1.0);
}

fn between(at: f32, low: f32, high: f32, pixel: f32) -> f32 {
    return within(at - (low + high) / 2.0, (high - low) / 2.0, pixel);
}

fn pigment(index: f32) -> vec3<f32> {
    let which = i32(floor(index)) & 3;
    return select(select(GREEN, RED, which == 1), select(BLUE, YELLOW, which == 2), (which & 1) == 0);
}

// A border of coloured blocks, 0.12 high.
fn blocks(along: f32, up: f32, pixel: f32) -> vec3<f32> {
    let bar = (fract(along / 0.24 + 0.5) - 0.5) * 0.24;
    let colour = mix(mix(pigment(along / 0.24), WHITE, within(bar, 0.035, pixel)), INK, within(bar, 0.012, pixel));
    return mix(GREEN * 0.5, mix(vec3(0.3, 0.24, 0.17), colour, fade(0.3, pixel)), within(up, 0.042, pixel));
}

// Bundles of reeds, knotted near the top. `up` is from 0 to 1.
fn kheker(along: f32, up: f32, ground: vec3<f32>, pixel: f32) -> vec3<f32> {
    let off = abs(fract(along / 0.24) - 0.5) * 0.24;
    let body = 0.1 * sqrt(saturate(1.0 - pow(abs(up - 0.3) / 0.36, 2.0)));
    let half = max(max(body, 0.09 - up * 0.4), 0.02 + 0.3 * (up - 0.74));
    var reeds = mix(GREEN, BLUE, within(off, half * 0.7, pixel));
    reeds = mix(reeds, RED, within(off, half * 0.36, pixel));
    let knot = length(vec2(off, (up - 0.68) * 0.5));
    let colour = mix(mix(ground, reeds, within(off, half, pixel)), mix(YELLOW, RED, within(knot, 0.025, pixel)), within(knot, 0.055, pixel));
    return mix(0.35 * ground + vec3(0.06, 0.07, 0.1), colour, fade(0.3, pixel));
}

// Ruled columns of the named texts.
fn text(at: vec2<f32>, ground: vec3<f32>, pixel: f32) -> vec3<f32> {
    let across = at.x / COLUMN + 0.5;
    let own = hash(vec2(floor(across), 5.0));
    let place = vec2(floor(hash(vec2(floor(across), 9.0)) * 8.0) + fract(across), floor(own * 32.0) - at.y / COLUMN) * 64.0;
    let blur = pixel / COLUMN * 64.0;
    let read = sign_at(place, log2(max(blur, 1.0)));
    let sign = mix(smoothstep(0.5 + 0.6 * blur, -0.5 - 0.6 * blur, read.x), read.y, smoothstep(0.8, 1.6, blur));
    let paint = select(select(INK, RED * 0.8, own < 0.5), BLUE * 0.7, own < 0.3);
    return mix(mix(ground, paint, 0.92 * sign), BLUE, 0.8 * within((across - round(across)) * COLUMN, 0.007, pixel));
}

fn dado(up: f32, wall: vec3<f32>, pixel: f32) -> vec3<f32> {
    var colour = mix(wall, vec3(0.11, 0.085, 0.09), between(up, -9.0, SCENE.x, pixel));
    colour = mix(colour, RED, between(up, 0.66, 0.8, pixel));
    return mix(colour, YELLOW, between(up, 0.83, 0.97, pixel));
}

// Corners gather soot and shade.
fn cornered(up: f32, height: f32) -> f32 {
    return (1.0 - 0.45 * exp(-abs(up) * 3.0)) * (1.0 - 0.5 * exp(-abs(height - up) * 2.0));
}

fn mural(at: vec2<f32>, height: f32, ground: vec3<f32>, pixel: f32) -> Pattern {
    let frieze = height - 0.56;
    let is_strip = abs(fract(at.x / BAY + 0.5) - 0.5) * BAY < 1.5 * COLUMN + 0.01;
    var colour = ground;
    if at.y > frieze {
        colour = kheker(at.x, (at.y - frieze) / 0.52, ground, pixel);
    } else if at.y > SCENE.y + 0.12 && frieze > SCENE.y + 0.7 {
        colour = text(at, ground, pixel);
    } else if at.y > SCENE.y + 0.12 {
        colour = BLUE * 0.6;
    } else if is_strip {
        colour = text(at, mix(ground, select(YELLOW, WHITE, ground.b < 0.1), 0.6), pixel);
    }
    for (var i = 0; i < 2; i++) {
        let up = at.y - select(SCENE.y + 0.06, frieze - 0.06, i == 1);
        colour = mix(colour, blocks(at.x, up, pixel), within(up, 0.06, pixel));
    }
    colour = painted(at, dado(at.y, colour, pixel), pixel);
    // Damp has brought the plaster down in places, most of all near the floor.
    let damp = noise(at * 0.8) + 0.22 * mottle(at, 0.23, pixel) + 0.06 * mottle(at, 0.05, pixel) - 0.3 * min(at.y, 1.3);
    let fallen = smoothstep(0.8, 0.81 + 2.0 * pixel, damp);
    let rock = stone(at, pixel);
    colour = mix(colour, vec3(0.22, 0.16, 0.115), fallen) * rock.tint * cornered(at.y, height);
    return Pattern(colour, 0.4 * rock.relief - 0.008 * fallen * fade(0.06, pixel));
}

// Dressed blocks. A way of the usual height, and the court, have a painted border.
fn ashlar(at: vec2<f32>, height: f32, foot: f32, ground: vec3<f32>, pixel: f32) -> Pattern {
    var face = masonry(vec2(at.x, at.y + foot) * 0.625, 3.0, pixel * 0.625);
    face.tint *= ground;
    if abs(height - 3.5) < 0.01 || abs(height - 6.0) < 0.01 {
        let up = at.y - 2.3;
        var colour = mix(face.tint, blocks(at.x, up, pixel), within(up, 0.06, pixel));
        colour = mix(colour, RED, 0.8 * between(at.y, 0.7, 0.8, pixel));
        face.tint = mix(face.tint, colour, 0.55 + 0.4 * noise(at * 1.7));
    }
    face.tint *= select(1.0, cornered(at.y, height), height > 0.0);
    return face;
}

// Bedded rock, with the scallops that a chisel leaves.
fn hewn(at: vec2<f32>, ground: vec3<f32>, pixel: f32) -> Pattern {
    let lumps = mottle(at * vec2(0.7, 1.0), 0.55, pixel);
    let beds = mottle(vec2(at.x * 0.05, at.y + 0.08 * lumps), 0.3, pixel);
    let cuts = abs(mottle(vec2(at.x + 0.6 * at.y, 0.45 * at.y), 0.1, pixel));
    let tint = 0.84 + vec3(0.1, 0.12, 0.13) * beds + 0.1 * lumps + 0.12 * cuts + 0.04 * mottle(at, 0.03, pixel);
    return Pattern(ground * tint, 0.06 * lumps + 0.025 * beds + 0.012 * cuts);
}

fn paved(at: vec2<f32>, half: f32, ground: vec3<f32>, pixel: f32) -> Pattern {
    var face = masonry(vec2(at.y * 0.8, at.x * 0.5 + 0.25), 7.0, pixel * 0.7);
    let from_wall = max(half - abs(at.x), 0.0);
    let drift = 0.8 * noise(at * vec2(0.55, 0.3)) + 0.12 * mottle(at, 0.35, pixel) + 0.55 * exp(-from_wall * 1.1);
    let sand = smoothstep(0.55, 0.8, drift + 0.04 * mottle(at, 0.02, pixel));
    let ripple = sin(at.y * 24.0 + 9.0 * noise(at * 1.4)) * fade(0.2, pixel);
    let colour = mix(ground * face.tint, SAND * (1.0 + 0.03 * ripple), sand);
    return Pattern(1.2 * colour * (1.0 - 0.4 * exp(-from_wall * 3.0)), mix(face.relief, 0.012 + 0.002 * ripple + 0.05 * drift, sand));
}

// How much of a pixel is star: five thin rays each, in staggered rows.
fn stars(at: vec2<f32>, pixel: f32) -> f32 {
    let row = at.x / 0.42;
    let off = (fract(vec2(row, at.y / 0.46 + 0.5 * floor(row))) - 0.5) * vec2(0.42, 0.46);
    let turn = (fract(atan2(off.x, off.y) / 1.2566 + 0.5) - 0.5) * 1.2566;
    let out = length(off);
    let star = saturate((0.026 * (1.0 - out / 0.19) - out * abs(sin(turn))) / pixel + 0.5) * step(out, 0.19);
    return mix(0.1, star, fade(0.36, pixel));
}

fn starred(at: vec2<f32>, half: f32, ground: vec3<f32>, pixel: f32) -> Pattern {
    let from_wall = half - abs(at.x);
    var colour = mix(ground * (1.0 + 0.25 * mottle(at, 0.7, pixel)), YELLOW * 1.2, stars(at, pixel));
    colour = mix(colour, blocks(at.y, from_wall - 0.1, pixel), step(from_wall, 0.16));
    return Pattern(colour, 0.0);
}

// Beds of rock and flints, too dim to draw the eye from the rooms.
fn section(at: vec2<f32>, ground: vec3<f32>, pixel: f32) -> Pattern {
    let up = at.y + 0.5 * noise(at * vec2(0.16, 0.3)) + 0.05 * mottle(at, 0.5, pixel);
    let bed = up / 0.45 + 0.8 * noise(vec2(up * 1.3, 0.0));
    let seam = within((fract(bed + 0.5) - 0.5) * 0.45, 0.008, pixel);
    let flint = smoothstep(0.74, 0.78, mottle(at * vec2(0.55, 1.0), 0.09, pixel)) * step(0.6, hash(vec2(floor(bed), 2.0)));
    return Pattern(ground * (0.75 + 0.45 * hash(vec2(floor(bed), 1.0)) + 0.1 * mottle(at, 0.04, pixel) + 0.45 * flint) * (1.0 - 0.4 * seam), 0.0);
}

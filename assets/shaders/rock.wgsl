// Living rock, scree, and the worn blocks of pyramids. They are measured in the world's own metres,
// so beds run level from one cliff into the next.
#define_import_path falcon::rock
#import falcon::light::{hash, noise}
#import falcon::patterns::{Pattern, fade, mottle}

// Noise that has no grain on any face, from -1 to 1.
fn blotches(at: vec3<f32>, size: f32, pixel: f32) -> f32 {
    return 0.6 * (mottle(at.xz + 0.7 * at.y, size, pixel) + mottle(vec2(0.8 * (at.x - at.z), at.y + 0.3 * at.x), size, pixel));
}

// How much sand lies on what is nearly level.
fn drifted(at: vec3<f32>, form: vec3<f32>, pixel: f32) -> f32 {
    return smoothstep(0.8, 1.0, form.y + 0.1 * mottle(at.xz, 0.9, pixel)) * (0.42 + 0.3 * mottle(at.xz, 2.7, pixel));
}

fn bedded(at: vec3<f32>, form: vec3<f32>, colour: vec3<f32>, sand: vec3<f32>, pixel: f32) -> Pattern {
    let steep = smoothstep(0.9, 0.5, abs(form.y));
    // Chalk is soft, and wears smooth.
    let hard = 1.0 - 0.6 * smoothstep(0.6, 0.8, colour.b / colour.r) * step(0.4, colour.r);
    let height = at.y + 0.5 * noise(at.xz * 0.09) + 0.07 * noise(at.xz * 0.9);
    let course = height / 1.05 + 1.1 * noise(vec2(height * 0.6, 0.5));
    let bed = floor(course);
    let own = hash(vec2(bed, 3.0));
    let seen = fade(0.9, pixel);

    // A parting under each bed comes and goes, and upright joints cross it.
    let open = smoothstep(0.42, 0.75, noise(at.xz * 0.35 + 17.0 * bed));
    let from_parting = min(fract(course), 1.0 - fract(course)) * 1.05;
    let from_joint = abs(fract(3.0 * noise(at.xz * 0.22 + 31.0 * floor(course / 2.0)) + 0.05 * noise(vec2(at.y * 2.0, bed))) - 0.5);
    let parting = smoothstep(0.045 + pixel, 0.0, from_parting) * open;
    let joint = smoothstep(0.014 + 0.6 * pixel, 0.0, from_joint) * (1.0 - open) * hard;
    let crack = max(parting, 0.7 * joint) * steep * hard * fade(0.3, pixel);

    let bands = 2.0 * noise(vec2(height * 0.33, 7.5)) - 1.0;
    let streaks = smoothstep(0.1, 0.9, mottle(at.xz + 0.03 * at.y, 0.6, pixel)) * noise(vec2(at.y * 0.3, 0.1 * (at.x + at.z)));
    let pits = blotches(at * vec3(1.0, 2.5, 1.0), 0.45, pixel);
    let grain = blotches(at, 0.06, pixel);
    let tone = 0.17 * bands + (0.17 * (own - 0.5) * seen - 0.22 * streaks) * steep + 0.09 * pits + 0.045 * grain;
    var tint = colour * (1.0 + (0.3 + 0.7 * hard) * tone * vec3(0.75, 1.0, 1.25)) * mix(vec3(1.0), vec3(0.7, 0.62, 0.6), crack);
    tint = mix(tint, sand, drifted(at, form, pixel) * hard);
    let relief = 0.022 * pits + 0.0015 * grain + 0.035 * smoothstep(0.0, 0.12, from_parting) * open * steep * hard * fade(0.15, pixel);
    return Pattern(tint, relief);
}

// How high a chip stands at a place, from 0 between chips to 1, and its tone. `share` of the cells have one.
fn chips(at: vec2<f32>, share: f32) -> vec2<f32> {
    let cell = floor(at);
    let dice = vec3(hash(cell), hash(cell + 19.0), hash(cell + 41.0));
    let off = at - cell - 0.35 - 0.3 * dice.xy;
    let along = normalize(dice.yx - 0.499);
    let turned = abs(vec2(dot(off, along), 1.4 * dot(off, vec2(along.y, -along.x))));
    let out = max(max(turned.x, turned.y), 0.68 * (turned.x + turned.y)) / (0.14 + 0.18 * dice.x);
    return vec2(smoothstep(1.0, 0.65, out) * smoothstep(0.0, 0.1, share - dice.z), dice.y - 0.55);
}

fn scree(at: vec3<f32>, sandy: f32, colour: vec3<f32>, pixel: f32) -> Pattern {
    let bare = saturate(1.0 - sandy);
    let share = bare * (0.5 + 0.45 * mottle(at.xz, 2.3, pixel));
    let large = chips(at.xz / 0.55, 0.6 * share) * vec2(fade(0.3, pixel), 1.0);
    let small = chips(vec2(at.x + at.z, at.x - at.z) / 0.24, 1.3 * share) * vec2(fade(0.1, pixel), 1.0);
    let washes = mottle(at.xz, 3.1, pixel) + 0.6 * mottle(at.xz, 0.8, pixel);
    let tone = 0.08 * washes * bare + 0.75 * (large.x * large.y + small.x * small.y) + 0.04 * mottle(at.xz, 0.03, pixel);
    return Pattern(colour * (1.0 + tone * vec3(0.8, 1.0, 1.25)), 0.03 * large.x * fade(0.12, pixel) + 0.01 * small.x + 0.04 * washes * bare);
}

// `on_face` runs from -1 to 1 across a block and up its course, which is twice `half` high.
fn block(at: vec3<f32>, form: vec3<f32>, on_face: vec2<f32>, half: f32, colour: vec3<f32>, sand: vec3<f32>, pixel: f32) -> Pattern {
    let upright = saturate(1.0 - form.y);
    let beds = blotches(at * vec3(1.0, 4.0, 1.0), 0.8, pixel);
    let grain = blotches(at, 0.04, pixel);
    // Its soft beds are eaten into pits.
    let eaten = blotches(at * vec3(1.0, 1.8, 1.0), 0.13, pixel) + 0.6 * beds + 0.2 * grain;
    let pit = smoothstep(0.55, 0.85, eaten) * upright;
    let from_joint = (1.0 - abs(on_face.x)) * 1.6 * half - 0.03 * eaten;
    let joint = smoothstep(0.04 + pixel, 0.0, from_joint) * fade(0.3, pixel) * (0.3 + 0.7 * upright);
    // A dark foot and a bright lip keep the courses apart from far off.
    let foot = (smoothstep(0.2, -1.0, on_face.y) - 0.6 * smoothstep(0.55, 0.95, on_face.y)) * upright * fade(2.5, pixel);
    var tint = colour * (1.0 + (0.05 * grain - 0.1 * beds - 0.14 * pit - 0.27 * foot) * vec3(0.92, 1.0, 0.9));
    tint = mix(tint * mix(vec3(1.0), vec3(0.66, 0.58, 0.58), joint), sand, drifted(at, form, pixel));
    let rounded = 0.05 * smoothstep(-0.03, 0.16, from_joint) * fade(0.15, pixel);
    return Pattern(tint, 0.0012 * grain - 0.012 * beds - 0.008 * pit + rounded);
}

//! Medjed's gaze: a fan on the floor as far as he can see, and a line from each eye.

use bevy::prelude::*;
use common::{boy, level::kind};
use sim::{MedjedPhase, TICK};

use super::glimmer::{Corner, Glimmers};
use crate::{ToBevy, ToShapes};

const WATCHING: Vec3 = vec3(0.05, 0.24, 0.8);
const STARING: Vec3 = vec3(0.9, 0.3, 0.0);
const SMITING: Vec3 = vec3(1.6, 1.4, 0.9);
/// In degrees.
const SPOKES_APART: f32 = 1.5;
const MOST_SPOKES: f32 = 48.0;
/// How many pieces a spoke is in, to follow the sand.
const PIECES: u8 = 8;
const LIFT: f32 = 0.035;
const RIM: f32 = 0.08;
/// How much of the floor the fan covers, and its rim.
const FAN_COVER: f32 = 0.34;
const RIM_COVER: f32 = 0.7;
/// How much of its width the fan loses as he stares.
const CLOSING: f32 = 0.8;
const FLASH_TIME: f32 = 0.45;

/// `place` and `eyes` are as he is drawn.
pub fn draw(
    medjed: &sim::Medjed,
    settings: &kind::Medjed,
    world: &sim::World,
    (place, eyes): (Transform, [Vec3; 2]),
    glimmers: &mut Glimmers,
) {
    let flash = match medjed.phase.is {
        MedjedPhase::Shut => return,
        MedjedPhase::Smiting => (1.0 - medjed.phase.seconds() / FLASH_TIME).max(0.0),
        _ => 0.0,
    };
    let (foot, alarm) = (place.translation, medjed.alarm);
    let hue = WATCHING
        .lerp(STARING, (3.0 * alarm).min(1.0))
        .lerp(SMITING, flash);
    let colour = hue.extend(1.0) * (1.0 + alarm.min(0.4));
    let sand = |at: Vec3| world.terrain().height(at.x, at.z);
    let is_on_sand = foot.y - sand(foot) < LIFT;
    let floor =
        |at: Vec3| at.with_y(sand(at).max(if is_on_sand { f32::MIN } else { foot.y }) + LIFT);
    // He is looking for the boy's chest.
    let sight = |way: Vec3| {
        let far = floor(foot + way * settings.reach) + Vec3::Y * 0.6 * boy::HEIGHT;
        settings.reach * world.clear_share(medjed.eyes(), far.to_shapes(), 0.01)
    };
    let way = |angle: f32| place.rotation * Quat::from_rotation_y(angle) * Vec3::Z;
    let outward = world.tick() as f32 * TICK * 1.1;
    let corner = |way: Vec3, out: f32, strength: f32| Corner {
        at: floor(foot + way * out),
        colour: colour * strength,
        rings: vec2(
            out / 0.9 - outward.fract(),
            if strength < RIM_COVER { 0.9 } else { 0.0 },
        ),
    };
    let spoke = |way: Vec3, length: f32, strength: f32| {
        let piece =
            |piece: u8| corner(way, length * f32::from(piece) / f32::from(PIECES), strength);
        (0..=PIECES).map(piece).collect::<Vec<_>>()
    };

    let cone = settings.cone.to_radians() * (1.0 - CLOSING * alarm);
    let count = (settings.cone / SPOKES_APART).min(MOST_SPOKES) as u8;
    let spokes: Vec<_> = (0..=count)
        .map(|index| way(cone * (f32::from(index) / f32::from(count) - 0.5)))
        .map(|way| (way, sight(way)))
        .collect();
    for pair in spokes.windows(2) {
        // Each wedge is as long as its shorter side, so that the shadow of cover has a clean edge.
        let length = pair[0].1.min(pair[1].1);
        let sides = [pair[0].0, pair[1].0];
        let [one, other] = sides.map(|way| spoke(way, length, FAN_COVER));
        glimmers.band(&one, &other);
        let [one, other] =
            sides.map(|way| [length - RIM, length].map(|out| corner(way, out, RIM_COVER)));
        glimmers.band(&one, &other);
    }
    let last = usize::from(count);
    for [(way, length), (_, beside)] in
        [[0, 1], [last, last - 1]].map(|pair| pair.map(|index| spokes[index]))
    {
        let edge = spoke(way, length.min(beside), RIM_COVER);
        let aside = Vec3::Y.cross(way) * RIM / 2.0;
        let [one, other] = [aside, -aside].map(|by| {
            Vec::from_iter(edge.iter().map(|it| Corner {
                at: it.at + by,
                ..*it
            }))
        });
        glimmers.band(&one, &other);
    }

    let chest = world.boy().at.to_bevy() + Vec3::Y * 0.6 * world.boy().height;
    let ahead = floor(foot + way(0.0) * sight(way(0.0)));
    let is_fixed = matches!(medjed.phase.is, MedjedPhase::Staring | MedjedPhase::Smiting)
        && world.clear_share(medjed.eyes(), chest.to_shapes(), 0.01) == 1.0;
    let end = ahead.lerp(chest, f32::from(is_fixed) * (3.0 * alarm).min(1.0));
    for eye in eyes {
        let ends = [
            Corner::plain(eye, colour * RIM_COVER),
            Corner::plain(end, colour * (0.3 + 0.4 * alarm)),
        ];
        glimmers.ray(ends, 0.005 + 0.006 * alarm + 0.05 * flash);
        glimmers.halos.push((
            eye + way(0.0) * 0.1,
            0.25 + 0.9 * flash,
            hue.extend(0.3) * alarm,
        ));
    }
    if flash > 0.0 {
        glimmers
            .halos
            .push((end, 1.7 - flash, SMITING.extend(0.5) * 1.5 * flash));
    }
}

//! Frames of a move, side by side. Each is a world of its own, played up to its moment.

use bevy::prelude::*;
use common::level::{Item, Kind, kind::*};
use sim::Input;
use view::Performance;

use super::{Sheet, WIDEST_LENS, flat, item, moves::Move};

/// The shape of picture that a strip is laid out for.
const ASPECT: f32 = 4.7;

impl Sheet {
    pub(super) fn of_move(shown: &Move) -> Self {
        // A rehearsal finds where he must begin, to be in his place in the row when the time comes.
        let rehearsed: Vec<_> = (0..shown.frames)
            .map(|frame| play(shown, frame, Vec3::ZERO, 0.0).0)
            .collect();
        let heights = rehearsed.iter().map(|rehearsal| rehearsal.boy_at().y);
        let low = heights.clone().fold(f32::MAX, f32::min) - 0.15;
        let high = heights.fold(0.0, f32::max) + 1.6;
        let width = shown.frames as f32 * shown.apart;
        let mut sheet = Self {
            middle: vec3((width - shown.apart) / 2.0, low.midpoint(high), 0.0),
            size: vec2(width + 0.8, high - low),
            ..default()
        };
        for (rehearsal, frame) in rehearsed.into_iter().zip(0..) {
            let (at, place) = (rehearsal.boy_at(), Vec3::X * frame as f32 * shown.apart);
            // Each is turned to the camera, so that a wall never hides him.
            let aside = (sheet.middle.x - place.x) * WIDEST_LENS / width.max(sheet.size.y * ASPECT);
            let turn = shown.turn.to_radians() + ops::atan(aside);
            if (shown.seen)().is_empty() && shown.water == 0.0 {
                // A rag doll falls differently in another place, so the one rehearsal is used where it can be.
                let place = Transform::from_translation(place.with_y(at.y));
                sheet.poses.push(
                    rehearsal
                        .pose()
                        .placed(place.with_rotation(Quat::from_rotation_y(turn))),
                );
                continue;
            }
            let origin = place - Quat::from_rotation_y(turn) * at.with_y(0.0);
            let (performance, seen) = play(shown, frame, origin, turn);
            sheet.items.extend(seen);
            sheet.poses.push(performance.pose());
            sheet.performances.push(performance);
        }
        if shown.water > 0.0 {
            let at = [sheet.middle.x, 0.0, 0.0];
            (sheet.items).push(item(
                water(width + 4.0, shown.water, 1.5),
                u32::MAX,
                at,
                0.0,
            ));
        }
        sheet
    }
}

pub fn water(width: f32, height: f32, depth: f32) -> Kind {
    Tank {
        width,
        height,
        depth,
        walls: false,
        ..default()
    }
    .into()
}

/// The move begun at `origin` and played to one of its frames, and the items that are to be drawn.
fn play(shown: &Move, frame: u32, origin: Vec3, turn: f32) -> (Performance, Vec<Item>) {
    let (seen, unseen) = ((shown.seen)(), (shown.unseen)());
    let (count, pool) = (
        seen.len(),
        (shown.water > 0.0).then(|| (water(80.0, shown.water, 80.0), [0.0; 3])),
    );
    let start = (Start {}.into(), [0.0, shown.from_height, 0.0]);
    let items: Vec<_> = (seen
        .into_iter()
        .chain(unseen)
        .chain(pool)
        .chain([start])
        .zip(100 * frame..))
    .map(|((kind, at), index)| {
        let facing = if matches!(kind, Kind::Start(_)) {
            90.0
        } else {
            -90.0
        };
        item(
            kind,
            index,
            (origin + Quat::from_rotation_y(turn) * Vec3::from(at)).to_array(),
            facing + turn.to_degrees(),
        )
    })
    .collect();
    let mut performance = Performance::new(sim::World::new(&flat(items.iter().cloned())));
    for tick in 0..shown.ticks.0 + frame * shown.ticks.1 {
        let input = (shown.input)(tick);
        let stick = Input::towards(input.stick().rotate(glam::Vec2::from_angle(-turn)));
        performance.step(Input {
            east: stick.east,
            south: stick.south,
            ..input
        });
    }
    (performance, items.into_iter().take(count).collect())
}

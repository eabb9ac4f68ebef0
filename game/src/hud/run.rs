//! What is shown during a tomb: the clock, and the map of what he has found.

use common::{
    number::{clock, counted},
    tomb::{
        View,
        bits::{has, has_all},
    },
};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use glam::Vec3;
use notebook::bindings::Action;
use shapes::tomb::{Air, Built, Floor};
use sim::{Run, World};
use widgets::thumb::{
    BODY, GAP, SMALL,
    ink::{self, PENCIL, RED},
};

use super::{Scene, buttons::Buttons};
use crate::controls::thumbs::Spot;

const GOLD: Color32 = Color32::from_rgb(0xD9, 0xA0, 0x20);
/// Of the scrap in the corner.
pub const WIDTH: f32 = 280.0;
/// In units to a metre: the small map's scale, and the most that the large one takes.
const NEARBY: f32 = 5.0;
const CLOSEST: f32 = 18.0;

/// The clock and the small map, in the corner, where they hide no floor that he is about to tread.
pub fn strip(buttons: &mut Buttons, scene: Scene) {
    let (world, painter) = (scene.world(), buttons.ui.painter());
    let Some((run, built)) = world.run().zip(world.tomb()) else {
        return;
    };
    let deaths = (run.deaths > 0).then(|| counted(run.deaths as usize, "death"));
    // A section needs less height than a plan, and leaves more of a loft in sight.
    let height = match built.view {
        View::Side => 128.0,
        View::Walked => 176.0,
    };
    let paper = Rect::from_min_size(scene.safe.min, vec2(WIDTH, height));
    let inside = paper.shrink2(vec2(14.0, 6.0));
    let (words, small) = inside.split_top_bottom_at_y(inside.top() + 42.0);
    ink::paper(painter, paper);
    let (time, count) = match deaths {
        None => (words, words),
        Some(_) => words.split_left_right_at_fraction(0.5),
    };
    ink::write(
        painter,
        time,
        Align2::LEFT_CENTER,
        &clock(run.ticks),
        BODY,
        PENCIL,
    );
    ink::write(
        painter,
        count,
        Align2::LEFT_CENTER,
        &deaths.unwrap_or_default(),
        SMALL,
        ink::FAINT,
    );
    map(painter, small, world, (run, built), false);
    if let Some(key) = scene.label(Action::Map) {
        ink::cap(
            painter,
            paper.max - Vec2::splat(6.0),
            Align2::RIGHT_BOTTOM,
            key,
            ink::FAINT,
        );
    }
    buttons.add(paper, "Map", Spot::Do(Action::Map));
}

/// Clear of the buttons in `corner`, and of those under his thumbs.
pub fn large_map(buttons: &mut Buttons, scene: Scene, corner: Rect) {
    let (world, safe) = (scene.world(), scene.safe);
    let Some((run, built)) = world.run().zip(world.tomb()) else {
        return;
    };
    let (left, right) = (safe.left() + WIDTH + GAP, safe.right() - 170.0 - GAP);
    let paper = Rect::from_x_y_ranges(
        left..=right,
        corner.bottom() + GAP..=safe.bottom() - 130.0 - GAP,
    );
    ink::paper(buttons.ui.painter(), paper);
    map(
        buttons.ui.painter(),
        paper.shrink(16.0),
        world,
        (run, built),
        true,
    );
    buttons.add(paper, "large-map", Spot::Do(Action::Map));
}

/// A plan of a tomb that is walked through, and a section of one seen from the side.
fn map(
    painter: &Painter,
    rect: Rect,
    world: &World,
    (run, built): (&Run, &Built),
    shows_all: bool,
) {
    let flat = |point: Vec3| {
        if built.view == View::Side {
            pos2(point.x, -point.y)
        } else {
            pos2(point.x, point.z)
        }
    };
    let outline = |air: &Air| Rect::from_two_pos(flat(air.bounds.min), flat(air.bounds.max));
    let found = || built.air.iter().filter(|air| has(run.found, air.near));
    let boy = world.boy();
    let shown = match shows_all {
        true => found()
            .map(outline)
            .fold(Rect::NOTHING, Rect::union)
            .expand(6.0),
        false => Rect::from_center_size(flat(boy.at), rect.size() / NEARBY),
    };
    let scale = (rect.size() / shown.size()).min_elem().min(CLOSEST);
    let place = |point: Pos2| rect.center() + (point - shown.center()) * scale;
    let painter = painter.with_clip_rect(rect);
    let placed = |air: &Air| Rect::from_min_max(place(outline(air).min), place(outline(air).max));
    found().for_each(|air| _ = painter.rect_filled(placed(air).expand(2.5), 0.0, PENCIL));
    for air in found() {
        let tint = match air.floor {
            Floor::Deadly => PENCIL,
            Floor::Of(room) | Floor::Beside(room) if room == run.position.room() => {
                Color32::from_rgb(0xFF, 0xFB, 0xEE)
            }
            _ => Color32::from_rgb(0xDD, 0xCF, 0xB0),
        };
        painter.rect_filled(placed(air).expand(0.5), 0.0, tint);
    }

    let (plan, size) = (&built.compiled.plan, (0.9 * scale).clamp(4.0, 9.0));
    for (way, crossing) in plan.ways.iter().zip(&built.ways) {
        let known = [way.a, way.b].map(|room| has(run.found, room));
        let mouth = crossing.ends[usize::from(!known[0])];
        let at = place(flat(mouth + Vec3::Y * 0.8));
        if known.contains(&true) && !has_all(run.position.done(), way.needs()) {
            painter.rect_filled(
                Rect::from_center_size(at, Vec2::splat(2.0 * size)),
                0.0,
                RED,
            );
        } else if known[0] != known[1] {
            painter.circle_stroke(at, size, Stroke::new(1.3, PENCIL));
        }
    }
    let goal = if has(run.position.done(), plan.falcon()) {
        built.rooms[plan.entrance].line[1]
    } else {
        built.switches[plan.falcon()].stand
    };
    if built.room_at(goal).is_some_and(|room| has(run.found, room)) {
        painter.circle(
            place(flat(goal + Vec3::Y)),
            1.3 * size,
            GOLD,
            Stroke::new(1.0, PENCIL),
        );
    }
    let (at, ahead) = (
        flat(boy.at + Vec3::Y * 0.8),
        flat(boy.at + Vec3::Y * 0.8 + boy.front()),
    );
    let (at, way) = (place(at), (ahead - at).normalized() * 1.8 * size);
    let arrow = vec![
        at + way,
        at - way + way.rot90() * 0.8,
        at - way - way.rot90() * 0.8,
    ];
    painter.add(Shape::convex_polygon(
        arrow,
        RED,
        Stroke::new(1.0, Color32::WHITE),
    ));
}

//! What is shown during a tomb: the clock, the map of what he has found, and what he can ask for.

use common::{
    number::{clock, counted},
    tomb::{
        View,
        bits::{has, has_all},
    },
};
use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use glam::Vec3;
use shapes::tomb::{Air, Built, Floor};
use sim::{Run, World};

use super::{
    page::{PENCIL, Page, RED},
    screens::touchable,
};
use crate::controls::Press;

const GOLD: Color32 = Color32::from_rgb(0xD9, 0xA0, 0x20);
const ASKS: [([&str; 3], Press); 3] = [
    (["Stuck", "R", "Back"], Press::Stuck),
    (["Hint", "H", "RB"], Press::Hint),
    (["Map", "M", "RT"], Press::Map),
];
/// How many metres of the tomb the small map shows from side to side.
const NEARBY: f32 = 70.0;

pub fn show(ui: &Ui, page: &Page, world: &World, is_map_large: bool) -> Option<Press> {
    let (run, built) = world.run().zip(world.tomb())?;
    let unit = page.unit;
    let area = page.scrap(Align2::RIGHT_TOP, vec2(10.0, 14.0) * unit);
    let write = |at: Pos2, align, text: &str, size: f32| {
        page.painter
            .text(at, align, text, FontId::proportional(size * unit), PENCIL)
    };
    write(area.left_top(), Align2::LEFT_TOP, &clock(run.ticks), 1.6);
    if run.deaths > 0 {
        write(
            area.right_top() + vec2(0.0, 0.6 * unit),
            Align2::RIGHT_TOP,
            &counted(run.deaths as usize, "death"),
            0.85,
        );
    }
    let small = Rect::from_min_size(area.min + vec2(0.0, 2.2) * unit, vec2(10.0, 6.4) * unit);
    map(page, small, world, (run, built), false);
    let mut press = touchable(ui, small, "map").clicked().then_some(Press::Map);
    for ((control, asks), row) in ASKS.iter().zip(0_u8..) {
        let rect = Rect::from_min_size(
            small.left_bottom() + vec2(0.0, 0.3 + 1.7 * f32::from(row)) * unit,
            vec2(10.0, 1.7) * unit,
        );
        write(rect.left_center(), Align2::LEFT_CENTER, control[0], 0.95);
        page.key(rect.center(), control, PENCIL);
        press = press.or(touchable(ui, rect, control[0]).clicked().then_some(*asks));
    }
    if is_map_large {
        let large = page.within.with_max_x(area.left() - 2.5 * unit);
        page.paper(large);
        map(page, large.shrink(2.0 * unit), world, (run, built), true);
        press = press.or(touchable(ui, large, "large-map")
            .clicked()
            .then_some(Press::Map));
    }
    press
}

/// A plan of a tomb that is walked through, and a section of one seen from the side.
fn map(page: &Page, rect: Rect, world: &World, (run, built): (&Run, &Built), shows_all: bool) {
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
        false => Rect::from_center_size(
            flat(boy.at),
            Vec2::splat(NEARBY * rect.height() / rect.width()),
        ),
    };
    let scale = (rect.size() / shown.size()).min_elem().min(page.unit);
    let place = |point: Pos2| rect.center() + (point - shown.center()) * scale;
    let painter = page.painter.with_clip_rect(rect);
    let placed = |air: &Air| Rect::from_min_max(place(outline(air).min), place(outline(air).max));
    found().for_each(|air| _ = painter.rect_filled(placed(air).expand(1.8), 0.0, PENCIL));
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

    let (plan, size) = (&built.compiled.plan, (1.1 * scale).max(0.2 * page.unit));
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

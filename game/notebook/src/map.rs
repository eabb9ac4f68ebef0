//! His map of the river and the desert, with a pin for each place that comes with the game.

use egui::{Align2, Painter, Rect, Stroke, Ui, Vec2, vec2};
use widgets::thumb::{self, SMALL, TARGET, ink};

use crate::{
    Named, Shelf,
    sketch::{self, Pen, Point},
};

const HEIGHT: f32 = 126.0;
/// Levels lie in the desert to the north, and tombs in the cliffs to the south.
const LEVELS: [Point; 3] = [(14.0, 45.0), (42.0, 36.0), (30.0, 12.0)];
const TOMBS: [Point; 6] = [
    (11.0, 76.0),
    (34.0, 70.0),
    (13.0, 106.0),
    (37.0, 98.0),
    (88.0, 62.0),
    (88.0, 92.0),
];

/// `places` are numbered from 1 in their order. Says which has been chosen.
pub fn ui<'a>(
    ui: &Ui,
    places: impl Iterator<Item = &'a Named>,
    here: Option<&Named>,
) -> Option<&'a Named> {
    let (painter, room) = (ui.painter(), ui.available_rect_before_wrap());
    let pen = Pen::fitting(painter, room, HEIGHT);
    land(pen);
    let (mut levels, mut tombs, mut chosen) = (LEVELS.iter(), TOMBS.iter(), None);
    for (place, number) in places.zip(1..) {
        let is_level = place.shelf == Shelf::Levels;
        let Some(&(x, y)) = (if is_level {
            levels.next()
        } else {
            tombs.next()
        }) else {
            continue;
        };
        let rect = Rect::from_center_size(pen.at((x, y)), Vec2::splat(TARGET));
        if is_level {
            pen.moved((x + 4.5, y + 3.0), 0.55).pyramid();
            pen.moved((x - 1.0, y + 5.0), 0.9).pyramid();
        } else {
            pen.moved((x, y + 5.0), 0.8).door();
        }
        let is_here = Some(place) == here;
        badge(painter, rect.right_bottom() - vec2(12.0, 10.0), number);
        if is_here {
            ink::ring(painter, rect.center(), TARGET * 0.62, (3.0, ink::RED));
        }
        if thumb::target(ui, rect, format!("pin:{}", place.name)).clicked() {
            chosen = Some(place);
        }
    }
    chosen
}

fn badge(painter: &Painter, middle: egui::Pos2, number: u32) {
    painter.circle(middle, 17.0, ink::CARD, (1.6, ink::PENCIL));
    ink::icon(
        painter,
        middle - vec2(1.0, 0.0),
        &number.to_string(),
        SMALL,
        ink::PENCIL,
    );
}

fn land(pen: Pen) {
    let faint = Stroke::new(1.3, ink::FAINT);
    let river = [
        (70.0, 3.0),
        (76.0, 20.0),
        (58.0, 42.0),
        (56.0, 60.0),
        (72.0, 80.0),
        (58.0, 104.0),
        (66.0, 123.0),
    ];
    pen.curve(
        &river,
        (15.0 * pen.scale, sketch::thinned(sketch::LEAF, 0.3)),
    );
    pen.curve(&river, (5.0 * pen.scale, sketch::RIVER));
    for bank in [-2.5, 2.5] {
        pen.curve(&river.map(|(x, y)| (x + bank, y)), (1.6, ink::PENCIL));
    }
    for palm in [
        (66.5, 24.0),
        (52.5, 53.0),
        (65.0, 58.0),
        (60.5, 84.0),
        (69.0, 106.0),
        (78.0, 30.0),
        (55.0, 117.0),
    ] {
        pen.moved(palm, 0.5).palm();
    }
    pen.shape(&[(64.0, 37.0), (66.5, 28.5), (68.5, 36.0)], ink::CARD);
    pen.lines(&[(62.5, 37.4), (64.0, 38.8), (68.0, 38.2), (70.0, 36.2)]);
    for (x, y) in [
        (6.0, 20.0),
        (17.0, 12.0),
        (35.0, 8.0),
        (13.0, 28.0),
        (33.0, 47.0),
        (48.0, 12.0),
        (84.0, 40.0),
        (82.0, 115.0),
    ] {
        let dune = [
            (x - 5.0, y + 1.5),
            (x, y - 2.0),
            (x + 2.0, y + 0.5),
            (x + 7.0, y + 1.5),
        ];
        pen.curve(
            &dune.map(|(x, y)| (x + 0.4, y + 0.8)),
            (1.6 * pen.scale, sketch::SAND),
        );
        pen.curve(&dune, faint);
    }
    let cliffs: [&[Point]; 2] = [
        &[
            (1.0, 63.0),
            (20.0, 62.0),
            (36.0, 55.0),
            (49.0, 66.0),
            (47.0, 82.0),
            (52.0, 98.0),
            (44.0, 114.0),
            (22.0, 121.0),
            (2.0, 118.0),
        ],
        &[
            (99.0, 106.0),
            (82.0, 105.0),
            (77.0, 92.0),
            (79.0, 74.0),
            (74.0, 58.0),
            (84.0, 48.0),
            (99.0, 50.0),
        ],
    ];
    for cliff in cliffs {
        let edge = pen.smoothed(cliff);
        pen.painter.line(
            edge.clone(),
            (2.4 * pen.scale, sketch::thinned(sketch::SHADE, 0.5)),
        );
        for (pair, step) in edge.windows(2).zip(0..) {
            let out = (pair[1] - pair[0]).normalized().rot90() * pen.scale * [1.4, 2.4][step % 2];
            pen.painter.line_segment([pair[0], pair[0] + out], faint);
        }
        pen.painter.line(edge, (1.8, ink::PENCIL));
    }
    let track = pen.smoothed(&[
        (54.0, 38.0),
        (44.0, 38.0),
        (30.0, 34.0),
        (28.0, 52.0),
        (22.0, 66.0),
        (25.0, 88.0),
        (24.0, 112.0),
    ]);
    pen.painter.extend(egui::Shape::dashed_line(
        &track,
        Stroke::new(1.8, ink::FAINT),
        7.0,
        7.0,
    ));

    pen.lines(&[(91.0, 28.0), (91.0, 12.0)]);
    pen.shape(&[(91.0, 11.0), (93.0, 17.0), (89.0, 17.0)], ink::PENCIL);
    pen.lines_in(&[(86.0, 22.0), (96.0, 22.0)], faint);
    let north = Rect::from_center_size(pen.at((91.0, 6.0)), Vec2::splat(36.0));
    ink::write(
        pen.painter,
        north,
        Align2::CENTER_CENTER,
        "N",
        SMALL,
        ink::PENCIL,
    );
}

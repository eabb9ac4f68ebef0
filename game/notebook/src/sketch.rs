//! The boy's drawings, in pencil and a little watercolour.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use libm::sinf;
use widgets::thumb::ink::{self, FAINT, PAPER, PENCIL};

pub const SAND: Color32 = Color32::from_rgb(0xE9, 0xCF, 0x9C);
pub const SHADE: Color32 = Color32::from_rgb(0xC9, 0xAE, 0x9C);
pub const RIVER: Color32 = Color32::from_rgb(0xA5, 0xC6, 0xC0);
pub const LEAF: Color32 = Color32::from_rgb(0x7C, 0x8F, 0x5C);
pub const GOLD: Color32 = Color32::from_rgb(0xEE, 0xC3, 0x5C);
pub const CLOTH: Color32 = Color32::from_rgb(0x4A, 0x45, 0x36);
const NIGHT: Color32 = Color32::from_rgb(0x55, 0x4C, 0x56);

/// Watercolour at a share of its strength. It is opaque, since renderers blend a tint differently.
pub fn thinned(colour: Color32, strength: f32) -> Color32 {
    PAPER.lerp_to_gamma(colour, strength)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Sketch {
    Desert,
    Doorway,
    Plan,
}

/// Across and down, in hundredths of the drawing's width.
pub type Point = (f32, f32);

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub corner: Pos2,
    /// Points to a hundredth.
    pub scale: f32,
}

impl Sketch {
    /// As large as fits, in the middle of `rect`.
    pub fn paint(self, painter: &Painter, rect: Rect) {
        let pen = Pen::fitting(painter, rect, 60.0);
        match self {
            Self::Desert => desert(pen),
            Self::Doorway => doorway(pen),
            Self::Plan => plan(pen),
        }
    }
}

impl<'a> Pen<'a> {
    /// For a drawing that is 100 wide and `height` high.
    pub fn fitting(painter: &'a Painter, rect: Rect, height: f32) -> Self {
        let scale = (rect.size() / vec2(100.0, height)).min_elem();
        let corner = rect.center() - vec2(100.0, height) * scale / 2.0;
        Self {
            painter,
            corner,
            scale,
        }
    }

    /// With its corner at `point`, and `size` times as large.
    pub fn moved(self, point: Point, size: f32) -> Self {
        Self {
            corner: self.at(point),
            scale: self.scale * size,
            ..self
        }
    }

    pub fn at(self, (x, y): Point) -> Pos2 {
        self.corner + vec2(x, y) * self.scale
    }

    pub fn lines(self, points: &[Point]) {
        self.lines_in(points, Stroke::new(2.0, PENCIL));
    }

    pub fn lines_in(self, points: &[Point], stroke: Stroke) {
        for pair in points.windows(2) {
            ink::line(self.painter, self.at(pair[0]), self.at(pair[1]), stroke);
        }
    }

    /// Points along a smooth line that cuts the corners of `points`.
    pub fn smoothed(self, points: &[Point]) -> Vec<Pos2> {
        let mut line: Vec<_> = points.iter().map(|&point| self.at(point)).collect();
        for _ in 0..3 {
            let cuts =
                (line.windows(2)).flat_map(|ends| [0.25, 0.75].map(|t| ends[0].lerp(ends[1], t)));
            line = [line[0]]
                .into_iter()
                .chain(cuts)
                .chain(line.last().copied())
                .collect();
        }
        line
    }

    pub fn curve(self, points: &[Point], stroke: impl Into<Stroke>) {
        self.painter.line(self.smoothed(points), stroke.into());
    }

    /// Of a convex shape.
    pub fn wash(self, points: &[Point], colour: Color32) {
        let points = points.iter().map(|&point| self.at(point)).collect();
        (self.painter).add(Shape::convex_polygon(points, colour, Stroke::NONE));
    }

    /// Washed and outlined.
    pub fn shape(self, points: &[Point], colour: Color32) {
        self.wash(points, colour);
        self.lines(&[points, &points[..1]].concat());
    }

    /// `count` strokes from one edge to another.
    pub fn strokes(
        self,
        from: [Point; 2],
        to: [Point; 2],
        count: u8,
        stroke: impl Into<Stroke> + Copy,
    ) {
        for step in (0..count).map(f32::from) {
            let share = (step + 0.5 + 0.2 * sinf(step * 2.4)) / f32::from(count);
            let [a, b] = [from, to].map(|edge| self.at(edge[0]).lerp(self.at(edge[1]), share));
            ink::line(
                self.painter,
                a.lerp(b, 0.04 + 0.03 * sinf(step * 5.1)),
                b,
                stroke,
            );
        }
    }

    /// 20 wide and 12 high, with the middle of its foot at the corner.
    pub fn pyramid(self) {
        let (top, left, near, right) = ((0.0, -12.0), (-10.0, -0.4), (2.6, 0.6), (10.0, -0.6));
        let count = (self.scale * 1.3).clamp(3.0, 16.0) as u8;
        self.shape(&[top, near, left], SAND);
        self.shape(&[top, right, near], SHADE);
        self.strokes(
            [top, left],
            [top, near],
            count,
            (1.0, FAINT.gamma_multiply(0.5)),
        );
        self.strokes(
            [top, near],
            [top, right],
            count * 2,
            (1.1, PENCIL.gamma_multiply(0.7)),
        );
    }

    /// 14 high, with its foot at the corner.
    pub fn palm(self) {
        let weight = (self.scale * 0.45).clamp(1.6, 4.0);
        self.curve(&[(0.0, 0.0), (-0.4, -6.0), (1.2, -12.0)], (weight, PENCIL));
        for frond in (0..7_u8).map(f32::from) {
            let way = Vec2::angled(-3.5 + frond * 0.64) * 5.5;
            let spine = [(0.0, 0.0), (0.6, -1.2), (1.0, 1.6)]
                .map(|(out, droop)| (1.2 + way.x * out, -12.0 + way.y * out + droop));
            self.curve(&spine, (weight * 2.0, thinned(LEAF, 0.8)));
            self.curve(&spine, (1.3, PENCIL));
        }
    }

    /// A tomb's door, 12 wide and 13 high, with the middle of its sill at the corner.
    pub fn door(self) {
        self.shape(
            &[(-5.0, -10.5), (5.0, -10.5), (5.8, 0.0), (-5.8, 0.0)],
            SAND,
        );
        self.shape(
            &[(-6.4, -13.0), (6.4, -13.0), (5.2, -10.5), (-5.2, -10.5)],
            SAND,
        );
        self.shape(&[(-2.5, -7.8), (2.5, -7.8), (2.5, 0.0), (-2.5, 0.0)], NIGHT);
    }

    /// Seen from above, walking to the right, about 10 long. `stride` turns its legs.
    pub fn scarab(self, stride: f32) {
        for (leg, along) in [(0.0, -2.2), (1.0, 0.0), (2.0, 2.0)] {
            for side in [-1.0_f32, 1.0] {
                let swing = 1.2 * sinf(stride + (leg + side.max(0.0)) * std::f32::consts::PI);
                let (knee, foot) = (along * 1.3 + swing * 0.5, along * 2.1 + swing);
                let points = [(along, side * 1.5), (knee, side * 4.0), (foot, side * 4.8)];
                (self.painter).line(points.map(|point| self.at(point)).into(), (2.0, PENCIL));
            }
        }
        for (x, radius) in [(4.3, (1.2, 1.3)), (2.2, (1.7, 2.4)), (-1.3, (3.2, 2.8))] {
            let (middle, radius) = (self.at((x, 0.0)), Vec2::from(radius) * self.scale);
            self.painter
                .add(Shape::ellipse_filled(middle, radius, RIVER));
            self.painter
                .add(Shape::ellipse_stroke(middle, radius, (2.0, PENCIL)));
        }
        self.lines(&[(-4.0, 0.0), (1.4, 0.0)]);
    }
}

/// The notebook as it lies in the corner of the picture, with a label on its cover.
pub fn closed_book(painter: &Painter, rect: Rect) {
    let part = |left, top, right, bottom| {
        Rect::from_min_max(
            rect.lerp_inside(vec2(left, top)),
            rect.lerp_inside(vec2(right, bottom)),
        )
    };
    painter.rect(
        part(0.08, 0.06, 0.98, 1.0),
        6.0,
        PAPER,
        (1.5, PENCIL),
        egui::StrokeKind::Inside,
    );
    painter.rect(
        part(0.04, 0.0, 0.93, 0.93),
        6.0,
        CLOTH,
        (1.5, SAND),
        egui::StrokeKind::Inside,
    );
    painter.rect_filled(
        part(0.06, 0.02, 0.18, 0.91),
        3.0,
        Color32::from_rgb(0x7A, 0x50, 0x34),
    );
    painter.rect_filled(part(0.27, 0.25, 0.84, 0.68), 3.0, PAPER);
    for (down, length) in [(0.39, 0.76), (0.54, 0.64)] {
        let line = part(0.36, down, length, down);
        ink::line(painter, line.min, line.max, (2.0, PENCIL));
    }
}

/// Where a cup of tea has stood.
pub fn tea_ring(painter: &Painter, middle: Pos2) {
    let at = |step: f32| middle + Vec2::angled(step * 0.08 + 0.6) * (84.0 + 1.5 * sinf(step * 0.3));
    for step in (0..70_u8).map(f32::from) {
        let depth = sinf(step * 0.045) * (1.0 + 0.35 * sinf(step * 0.21));
        painter.line_segment(
            [at(step), at(step + 1.1)],
            (1.0 + 5.0 * depth, thinned(SAND, 0.25 + 0.25 * depth)),
        );
    }
}

fn desert(pen: Pen) {
    let faint = Stroke::new(1.3, FAINT);
    pen.painter
        .circle_filled(pen.at((20.0, 14.0)), 6.5 * pen.scale, thinned(GOLD, 0.7));
    ink::ring(pen.painter, pen.at((20.4, 13.7)), 6.5 * pen.scale, faint);
    for (x, y) in [(74.0, 7.0), (81.0, 11.0), (86.0, 5.5)] {
        for side in [-1.0, 1.0] {
            pen.curve(
                &[(x, y), (x + side, y - 1.4), (x + 2.4 * side, y - 0.8)],
                (1.8, PENCIL),
            );
        }
    }
    pen.lines_in(&[(2.0, 39.0), (98.0, 39.0)], faint);
    pen.moved((79.0, 40.0), 1.5).pyramid();
    pen.moved((52.0, 42.5), 2.6).pyramid();
    pen.moved((27.0, 44.0), 0.8).pyramid();
    for dune in [
        [(0.0, 50.0), (16.0, 43.0), (40.0, 51.0), (62.0, 50.0)],
        [(42.0, 57.0), (64.0, 50.0), (80.0, 44.0), (100.0, 50.0)],
    ] {
        pen.curve(
            &dune.map(|(x, y)| (x, y + 1.4)),
            (2.6 * pen.scale, thinned(SAND, 0.6)),
        );
        pen.curve(&dune, (2.0, PENCIL));
    }
    pen.moved((8.0, 47.0), 1.4).palm();
    pen.moved((15.0, 45.4), 0.95).palm();
    for step in (0..9_u8).map(f32::from) {
        let print = (24.0 + 2.6 * step, 59.0 - 0.62 * step + 0.9 * (step % 2.0));
        pen.lines_in(
            &[print, (print.0 + 0.3, print.1 - 0.1)],
            Stroke::new(2.6, FAINT),
        );
    }
}

fn doorway(pen: Pen) {
    let cliff = [
        (3.0, 50.0),
        (9.0, 27.0),
        (17.0, 14.0),
        (36.0, 5.0),
        (62.0, 3.0),
        (82.0, 11.0),
        (92.0, 27.0),
        (97.0, 50.0),
    ];
    pen.wash(&cliff, thinned(SAND, 0.55));
    pen.lines(&cliff);
    for (y, from, to) in [
        (17.0, 19.0, 31.0),
        (25.0, 13.0, 27.0),
        (36.0, 9.0, 24.0),
        (14.0, 70.0, 80.0),
        (29.0, 72.0, 89.0),
        (39.0, 76.0, 93.0),
    ] {
        pen.lines_in(&[(from, y), (to, y + 0.8)], Stroke::new(1.4, FAINT));
        let ledge = [(from + 1.0, y + 0.4), (to - 1.0, y + 1.0)];
        pen.strokes(
            ledge,
            ledge.map(|(x, y)| (x - 1.0, y + 2.4)),
            8,
            (1.0, FAINT),
        );
    }
    let door = pen.moved((50.0, 50.0), 3.0);
    door.door();
    let hatching = (1.2, PENCIL);
    door.strokes(
        [(-2.5, -7.8), (2.5, -7.8)],
        [(-2.5, 0.0), (2.5, 0.0)],
        16,
        hatching,
    );
    door.strokes(
        [(-6.2, -12.8), (6.2, -12.8)],
        [(-5.2, -10.6), (5.2, -10.6)],
        18,
        (1.0, FAINT),
    );
    for side in [-1.0, 1.0] {
        door.shape(
            &[
                (0.8 * side, -9.7),
                (4.2 * side, -9.7),
                (3.0 * side, -8.8),
                (0.8 * side, -8.7),
            ],
            RIVER,
        );
        let column = |x: f32| [(x * side, -7.4), ((x + 0.3) * side, -0.6)];
        door.strokes(column(3.4), column(4.4), 8, (1.6, FAINT));
    }
    pen.painter
        .circle(door.at((0.0, -9.2)), 0.8 * door.scale, GOLD, (1.6, PENCIL));
    for (y, half) in [(50.0, 19.0), (53.0, 22.0)] {
        pen.shape(
            &[
                (50.0 - half, y),
                (50.0 + half, y),
                (50.0 + half, y + 3.0),
                (50.0 - half, y + 3.0),
            ],
            PAPER,
        );
    }
    pen.curve(&[(0.0, 51.0), (12.0, 47.0), (28.0, 54.0)], (2.0, PENCIL));
    pen.curve(&[(72.0, 54.0), (88.0, 48.0), (100.0, 51.0)], (2.0, PENCIL));
}

fn plan(pen: Pen) {
    let room = |[left, top, right, bottom]: [f32; 4]| {
        [(left, top), (right, top), (right, bottom), (left, bottom)]
    };
    for rock in [
        [10.0, 22.0, 86.0, 40.0],
        [38.0, 4.0, 62.0, 56.0],
        [66.0, 15.0, 92.0, 47.0],
    ] {
        let rock = Rect::from_two_pos(pen.at((rock[0], rock[1])), pen.at((rock[2], rock[3])));
        ink::hatch(pen.painter, rock, 9.0, (1.1, FAINT.gamma_multiply(0.7)));
    }
    for air in [
        [6.0, 28.0, 74.0, 34.0],
        [47.0, 14.0, 53.0, 46.0],
        [41.0, 7.0, 59.0, 16.0],
        [41.0, 45.0, 59.0, 53.0],
        [36.0, 24.0, 62.0, 38.0],
        [70.0, 19.0, 88.0, 43.0],
    ] {
        pen.shape(&room(air), ink::CARD);
    }
    pen.strokes(
        [(8.0, 28.0), (24.0, 28.0)],
        [(8.0, 34.0), (24.0, 34.0)],
        8,
        (1.5, PENCIL),
    );
    for column in [41.0, 46.5, 52.0, 57.5]
        .into_iter()
        .flat_map(|x| [(x, 27.5), (x, 34.5)])
    {
        pen.painter
            .circle(pen.at(column), pen.scale, SAND, (1.6, PENCIL));
    }
    pen.shape(&room([76.5, 26.0, 81.5, 36.0]), GOLD);
    pen.lines(&[
        (14.0, 54.0),
        (14.0, 44.0),
        (12.0, 48.0),
        (16.0, 48.0),
        (14.0, 44.0),
    ]);
}

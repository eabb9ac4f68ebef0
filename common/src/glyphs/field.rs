//! A picture of how far each pixel is from the edge of what is drawn on it.

use glam::{UVec2, Vec2, uvec2};

use super::{Drawing, Figure, Mark, drawing::Stroke};

pub struct Field {
    pub size: UVec2,
    /// In pixels, row by row, and negative inside. None is farther than `reach`.
    pub distances: Vec<f32>,
    reach: f32,
}

impl Field {
    pub fn new(size: UVec2, reach: f32) -> Self {
        Self {
            size,
            distances: vec![reach; size.element_product() as usize],
            reach,
        }
    }

    /// With the drawing's top left at `corner`, and `scale` pixels to a square.
    pub fn draw(&mut self, drawing: &Drawing, corner: Vec2, scale: f32) {
        for stroke in &drawing.strokes {
            let place = |point: &Vec2| corner + (point - drawing.corner) * scale;
            let points: Vec<_> = stroke.points.iter().map(place).collect();
            let margin = stroke.radii.map_or(0.0, |[a, b]| a.max(b) * scale);
            let min = points.iter().copied().fold(Vec2::MAX, Vec2::min) - margin;
            let max = points.iter().copied().fold(Vec2::MIN, Vec2::max) + margin;
            let [from, to] = self.near(min, max);
            let mut own = Self::new(to - from, self.reach);
            let points: Vec<_> = points.iter().map(|point| point - from.as_vec2()).collect();
            own.trace(stroke, &points, scale);
            self.change(min, max, |at, distance| {
                let at = at.as_uvec2() - from;
                match own.distances[(at.y * own.size.x + at.x) as usize] {
                    own if stroke.cuts => distance.max(-own),
                    own => distance.min(own),
                }
            });
        }
    }

    /// A mark that faces left and is measured in pixels.
    pub fn mark(&mut self, mark: &Mark) {
        let half = mark.size / 2.0;
        match mark.figure {
            Figure::Sign(sign) => self.draw(&sign.drawing, mark.middle - half, mark.scale),
            Figure::Frame { radius } => {
                let width = Mark::LINE * mark.scale / 2.0;
                let outer = half + width;
                self.change(mark.middle - outer, mark.middle + outer, |at, distance| {
                    let out = (at - mark.middle).abs() - half + radius;
                    let from_box = out.max(Vec2::ZERO).length() + out.max_element().min(0.0);
                    distance.min((from_box - radius).abs() - width)
                });
            }
        }
    }

    fn trace(&mut self, stroke: &Stroke, points: &[Vec2], scale: f32) {
        for (index, ends) in points.windows(2).enumerate() {
            let (a, b) = (ends[0], ends[1]);
            let [from, to] = [index, index + 1].map(|point| stroke.radius(point) * scale);
            let (way, widest) = (b - a, from.max(to));
            let per_length = way / way.length_squared().max(1e-9);
            self.change(a.min(b) - widest, a.max(b) + widest, |at, distance| {
                let along = (at - a).dot(per_length).clamp(0.0, 1.0);
                distance.min(at.distance(a + way * along) - from - (to - from) * along)
            });
        }
        if stroke.radii.is_none() {
            self.turn_inside(points);
        }
    }

    fn turn_inside(&mut self, outline: &[Vec2]) {
        let width = self.size.x.max(1) as usize;
        for (row, distances) in self.distances.chunks_mut(width).enumerate() {
            let y = row as f32 + 0.5;
            let crossing = |ends: &[Vec2]| {
                let (a, b) = (ends[0], ends[1]);
                ((a.y < y) != (b.y < y)).then(|| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
            };
            let mut crossings: Vec<_> = (outline.windows(2).filter_map(crossing))
                .map(|x| (x.round() as usize).min(width))
                .collect();
            crossings.sort_unstable();
            for span in crossings.chunks_exact(2) {
                (distances[span[0]..span[1]].iter_mut()).for_each(|distance| *distance *= -1.0);
            }
        }
    }

    /// The first and the past-the-last pixel within reach of a box.
    fn near(&self, min: Vec2, max: Vec2) -> [UVec2; 2] {
        [min - self.reach, max + self.reach + 1.0].map(|at| at.as_uvec2().min(self.size))
    }

    fn change(&mut self, min: Vec2, max: Vec2, new: impl Fn(Vec2, f32) -> f32) {
        let [from, to] = self.near(min, max);
        for y in from.y..to.y {
            for x in from.x..to.x {
                let distance = &mut self.distances[(y * self.size.x + x) as usize];
                *distance = new(uvec2(x, y).as_vec2() + 0.5, *distance);
            }
        }
    }
}

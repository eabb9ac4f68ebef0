//! Patches of ground, and how far a place is from them.

use glam::{Vec2, Vec2Swizzles, vec2, vec3};

use crate::Bounds;

/// A curve is cut into pieces about this long, and each span into no more than so many.
const PIECE: f32 = 12.0;
const MOST_PIECES: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub centre: Vec2,
    pub front: Vec2,
    pub half: Vec2,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Rectangle,
    Oval,
    /// A piece of a line, from back to front, with round ends that reach past `half.y`.
    Piece,
}

impl Outline {
    /// The pieces of a line through points; for one point, a disc.
    pub fn along(points: &[Vec2], width: f32) -> Vec<Self> {
        let ends = points.iter().zip(&points[usize::from(points.len() > 1)..]);
        ends.map(|(&from, &to)| Self {
            centre: from.midpoint(to),
            front: (to - from).normalize_or_zero(),
            half: vec2(width, from.distance(to)) / 2.0,
            form: Form::Piece,
        })
        .collect()
    }

    pub fn local(&self, at: Vec2) -> Vec2 {
        let offset = at - self.centre;
        vec2(offset.perp_dot(self.front), offset.dot(self.front))
    }

    /// How far outside it a point is. Only a piece of a line gives less than zero inside.
    #[inline]
    pub fn distance(&self, at: Vec2) -> f32 {
        let (local, half) = (self.local(at), self.half);
        match self.form {
            Form::Rectangle => (local.abs() - half).max(Vec2::ZERO).length(),
            Form::Oval => {
                let reach = (local / half).length().max(1.0);
                let to_rim = reach * (reach - 1.0) / (local / (half * half)).length().max(1e-6);
                to_rim.max((local.abs() - half).max_element())
            }
            Form::Piece => {
                let nearest = self.centre + self.front * local.y.max(-half.y).min(half.y);
                at.distance_squared(nearest).sqrt() - half.x
            }
        }
    }

    /// Whether the middle or an end of this piece of a line comes within its width of another.
    pub fn meets(&self, other: &Self) -> bool {
        let places = [-1.0, 0.0, 1.0].map(|end| self.centre + self.front * self.half.y * end);
        places.iter().any(|&at| other.distance(at) < self.half.x)
    }

    /// A box of endless height that holds all within `margin` of it.
    pub fn bounds(&self, margin: f32) -> Bounds {
        let half = match self.form {
            Form::Piece => self.front.abs() * self.half.y + self.half.x + margin,
            _ => {
                let own = self.half + margin;
                vec2(own.dot(self.front.yx().abs()), own.dot(self.front.abs()))
            }
        };
        Bounds::centred(
            vec3(self.centre.x, 0.0, self.centre.y),
            vec3(half.x, f32::MAX, half.y),
        )
    }
}

/// More points, on a smooth curve through those given.
pub fn curved(points: &[Vec2]) -> Vec<Vec2> {
    let last = points.len() - 1;
    let heading = |index: usize| {
        let (before, after) = (points[index.max(1) - 1], points[last.min(index + 1)]);
        let (arriving, leaving) = (points[index] - before, after - points[index]);
        (arriving.normalize_or_zero() + leaving.normalize_or_zero()).normalize_or_zero()
    };
    let spans = (0..last).flat_map(|index| {
        let (from, to) = (points[index], points[index + 1]);
        let length = from.distance(to);
        let (out, back) = (
            from + heading(index) * length / 3.0,
            to - heading(index + 1) * length / 3.0,
        );
        let pieces = (length / PIECE + 2.0).ceil().min(MOST_PIECES);
        (1..=pieces as u32).map(move |piece| {
            let t = piece as f32 / pieces;
            let middle = out.lerp(back, t);
            let (near, far) = (from.lerp(out, t), back.lerp(to, t));
            near.lerp(middle, t).lerp(middle.lerp(far, t), t)
        })
    });
    [points[0]].into_iter().chain(spans).collect()
}

//! An outline, read from the few verbs that `docs/hieroglyphs.md` lists.

use std::{f32::consts::TAU, str::FromStr};

use glam::{Vec2, vec2};
use serde::Deserialize;

/// The side of the square that outlines are drawn in.
const SIDE: f32 = 100.0;
const STEPS_IN_A_CURVE: u8 = 6;
const STEPS_IN_A_CIRCLE: u8 = 32;

/// Measured in squares, with y downwards.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Drawing {
    pub(super) strokes: Vec<Stroke>,
    pub corner: Vec2,
    pub size: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stroke {
    pub points: Vec<Vec2>,
    /// Half its width at its start and at its end. Without one, it is filled.
    pub radii: Option<[f32; 2]>,
    /// It is taken out of what came before.
    pub cuts: bool,
}

impl TryFrom<String> for Drawing {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut strokes = Vec::new();
        for phrase in text.split(';').map(str::trim) {
            let stroke = stroke(phrase).ok_or_else(|| format!("{phrase:?} cannot be drawn"))?;
            if phrase.starts_with('=') {
                let mut mirrored = stroke.clone();
                (mirrored.points.iter_mut()).for_each(|point| point.x = 1.0 - point.x);
                strokes.push(mirrored);
            }
            strokes.push(stroke);
        }
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        for stroke in strokes.iter().filter(|stroke| !stroke.cuts) {
            for (index, point) in stroke.points.iter().enumerate() {
                min = min.min(point - stroke.radius(index));
                max = max.max(point + stroke.radius(index));
            }
        }
        Ok(Self {
            strokes,
            corner: min,
            size: max - min,
        })
    }
}

impl Stroke {
    pub fn radius(&self, point: usize) -> f32 {
        let [first, last] = self.radii.unwrap_or_default();
        first + (last - first) * point as f32 / (self.points.len() - 1) as f32
    }
}

fn stroke(phrase: &str) -> Option<Stroke> {
    let number = |text| f32::from_str(text).ok().map(|number| number / SIDE);
    let mut words = phrase.split_whitespace();
    let marked = words.next()?;
    let verb = marked.trim_start_matches(['=', '-']);
    let radii = if matches!(verb, "line" | "loop" | "rule" | "ring") {
        let width = words.next()?;
        let (first, last) = width.split_once('>').unwrap_or((width, width));
        Some([number(first)? / 2.0, number(last)? / 2.0])
    } else {
        None
    };
    let knots = words.map(|word| {
        let (x, y) = word.trim_end_matches('!').split_once(',')?;
        Some((vec2(number(x)?, number(y)?), word.ends_with('!')))
    });
    let knots: Vec<_> = knots.collect::<Option<_>>()?;
    let straight = knots.iter().map(|knot| knot.0);
    let points = match (verb, &knots[..]) {
        (_, [] | [_]) => return None,
        ("disc" | "ring", &[(middle, _), (radii, _)]) => (0..=STEPS_IN_A_CIRCLE)
            .map(|step| f32::from(step % STEPS_IN_A_CIRCLE) * TAU / f32::from(STEPS_IN_A_CIRCLE))
            .map(|angle| middle + Vec2::from_angle(angle) * radii)
            .collect(),
        ("rule", _) => straight.collect(),
        ("poly", _) => straight.chain([knots[0].0]).collect(),
        ("line", _) => curve(&knots, false),
        ("fill" | "loop", _) => curve(&knots, true),
        _ => return None,
    };
    Some(Stroke {
        points,
        radii,
        cuts: marked.contains('-'),
    })
}

/// Passes through every knot, smoothly except at those that are corners.
fn curve(knots: &[(Vec2, bool)], is_closed: bool) -> Vec<Vec2> {
    let count = knots.len();
    let at = |index: usize| knots[index % count].0;
    let tangent = |index: usize, chord: Vec2| {
        let is_end = !is_closed && (index == 0 || index == count - 1);
        let way = if is_end || knots[index % count].1 {
            chord
        } else {
            (at(index) - at(index + count - 1)).normalize_or_zero()
                + (at(index + 1) - at(index)).normalize_or_zero()
        };
        way.normalize_or_zero() * chord.length() * 1.05
    };
    let spans = count - usize::from(!is_closed);
    let points = (0..spans).flat_map(|span| {
        let (from, chord) = (at(span), at(span + 1) - at(span));
        let (leaves, arrives) = (tangent(span, chord), tangent(span + 1, chord));
        (0..STEPS_IN_A_CURVE).map(move |step| {
            let t = f32::from(step) / f32::from(STEPS_IN_A_CURVE);
            from + chord * t * t * (3.0 - 2.0 * t)
                + (leaves * (1.0 - t) - arrives * t) * t * (1.0 - t)
        })
    });
    points.chain([at(spans)]).collect()
}

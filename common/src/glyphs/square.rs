//! The square that a scribe fills with one to four signs.

use glam::{Vec2, vec2};

use super::Sign;

const GAP: f32 = 0.08;
/// A sign no taller than this keeps its size when others shrink to make room.
const FLAT: f32 = 0.32;
/// The signs below it lie within the bend of its tail.
const COBRA: &str = "I10";

/// Tiers from the top down, each of signs side by side.
#[derive(Clone, Debug, PartialEq)]
pub struct Square(pub Vec<Vec<&'static Sign>>);

/// A sign's middle, from the middle of its square, and how much it is shrunk.
pub(super) type Placed = (&'static Sign, Vec2, f32);

fn tier_size(tier: &[&Sign]) -> Vec2 {
    let sizes = tier.iter().map(|sign| sign.drawing.size);
    (sizes.reduce(|a, b| vec2(a.x + GAP + b.x, a.y.max(b.y)))).unwrap_or_default()
}

impl Square {
    /// Flat signs go over each other, small ones together, and tall ones alone.
    pub(super) fn pack(signs: impl IntoIterator<Item = &'static Sign>) -> Vec<Self> {
        let mut squares: Vec<Self> = Vec::new();
        for sign in signs {
            if !squares.last_mut().is_some_and(|square| square.take(sign)) {
                squares.push(Self(vec![vec![sign]]));
            }
        }
        squares
    }

    fn take(&mut self, sign: &'static Sign) -> bool {
        let size = sign.drawing.size;
        let height: f32 = self.0.iter().map(|tier| tier_size(tier).y + GAP).sum();
        let is_first = matches!(&self.0[..], [only] if only.len() == 1);
        let Some(last) = self.0.last_mut() else {
            return false;
        };
        let room = tier_size(last);
        if !is_first && room.max(size).max_element() < 0.5 {
            last.push(sign);
        } else if height + size.y < 1.15 && size.y < 0.9 && room.y < 0.9 {
            self.0.push(vec![sign]);
        } else {
            return false;
        }
        true
    }

    /// Its signs, and the size of what they cover. In a row they spread to fill its height.
    pub(super) fn arranged(&self, spreads: bool) -> (Vec<Placed>, Vec2) {
        if let [first, below @ ..] = &self.0[..]
            && let [cobra] = first[..]
            && cobra.number == COBRA
            && !below.is_empty()
        {
            return Self(below.to_vec()).under(cobra);
        }
        let sizes: Vec<_> = self.0.iter().map(|tier| tier_size(tier)).collect();
        let gaps = sizes.len().saturating_sub(1) as f32;
        let height = |is_flat: bool| -> f32 {
            let alike = sizes.iter().filter(|size| (size.y <= FLAT) == is_flat);
            alike.map(|size| size.y / size.x.max(1.0)).sum()
        };
        let (flat, tall) = (height(true), height(false));
        let shrink = ((1.0 - flat - GAP * gaps) / tall.max(1e-3)).clamp(0.5, 1.0);
        let filled = flat + tall * shrink;
        let widest_gap = if spreads { 0.24 } else { 1.3 * GAP };
        let gap = ((1.0 - filled) / gaps.max(1.0)).clamp(GAP, widest_gap);
        let whole = filled + gap * gaps;
        let fit = 1.0 / whole.max(1.0);
        let (mut placed, mut top, mut width) = (Vec::new(), -whole / 2.0, 0.0_f32);
        for (tier, size) in self.0.iter().zip(sizes) {
            let scale = if size.y <= FLAT { 1.0 } else { shrink } / size.x.max(1.0);
            let mut left = -size.x * scale / 2.0;
            for sign in tier {
                let own = sign.drawing.size.x * scale;
                let middle = vec2(left + own / 2.0, top + size.y * scale / 2.0);
                placed.push((*sign, middle * fit, scale * fit));
                left += own + GAP * scale;
            }
            top += size.y * scale + gap;
            width = width.max(size.x * scale);
        }
        (placed, vec2(width, whole) * fit)
    }

    fn under(&self, cobra: &'static Sign) -> (Vec<Placed>, Vec2) {
        let (signs, size) = self.arranged(false);
        let fit = (vec2(0.76, 0.68) / size).min_element().min(1.0);
        let own = cobra.drawing.size;
        let height = own.y.max(0.32 + size.y * fit);
        let room = vec2(-0.1, 0.16);
        let below = (signs.into_iter())
            .map(|(sign, middle, scale)| (sign, room + middle * fit, scale * fit));
        let above = (cobra, vec2(0.0, (own.y - height) / 2.0), 1.0);
        (
            [above].into_iter().chain(below).collect(),
            vec2(own.x, height),
        )
    }
}

//! Repeatable randomness, the same on every platform.

use glam::Vec2;

/// From 0 up to 1.
#[inline]
pub fn hash(a: u32, b: u32, c: u32) -> f32 {
    let mut bits =
        a.wrapping_mul(0x8da6_b343) ^ b.wrapping_mul(0xd816_3841) ^ c.wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ (bits >> 16) ^ 0x9e37_79b9).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth hills about one unit wide, from 0 to 1.
#[inline]
pub fn smooth(at: Vec2, seed: u32) -> f32 {
    let cell = at.map(floor);
    let (x, y) = (cell.x as i32, cell.y as i32);
    let (across, down) = (ease(at.x - cell.x), ease(at.y - cell.y));
    let row = |y: i32| {
        let corner = |x: i32| hash(x as u32, y as u32, seed);
        corner(x) * (1.0 - across) + corner(x + 1) * across
    };
    row(y) * (1.0 - down) + row(y + 1) * down
}

/// As `f32::floor` for numbers within ±2³¹, but never a call into a library.
#[inline]
pub fn floor(number: f32) -> f32 {
    let whole = number as i32 as f32;
    whole - f32::from(whole > number)
}

/// An S-curve from 0 to 1, flat outside them.
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The lesser of two values, with the corner between them rounded over `width`.
pub fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0) / width;
    a.min(b) - overlap * overlap * width / 4.0
}

//! Numbers as documents keep them, and time as the simulation counts it.

pub const TICKS_PER_SECOND: u32 = 60;

/// Rounds to the thousandth that files keep, so a saved number reads back the same.
pub fn round(value: f32) -> f32 {
    // Adding zero turns -0 into 0.
    ((f64::from(value) * 1000.0).round() / 1000.0) as f32 + 0.0
}

/// The nearest multiple of `step`; a step of zero leaves the value alone.
pub fn snap(value: f32, step: f32) -> f32 {
    if step > 0.0 {
        (value / step).round() * step
    } else {
        value
    }
}

/// The same bearing, above -180° and up to 180°.
pub fn wrap_degrees(degrees: f32) -> f32 {
    let within_a_turn = round(degrees % 360.0);
    if within_a_turn > 180.0 {
        round(within_a_turn - 360.0)
    } else if within_a_turn <= -180.0 {
        round(within_a_turn + 360.0)
    } else {
        within_a_turn
    }
}

/// A duration in whole ticks, at least one.
pub fn ticks(seconds: f32) -> u32 {
    ((seconds * TICKS_PER_SECOND as f32).round() as u32).max(1)
}

/// "1 item", "2 items".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Minutes, seconds and tenths, as in 1:22.8.
pub fn clock(ticks: u32) -> String {
    let tenths = u64::from(ticks) * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

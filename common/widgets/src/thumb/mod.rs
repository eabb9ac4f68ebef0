//! Screens for two thumbs or a gamepad, in pencil on the boy's squared paper.
//!
//! One point is one unit, 1/720 of the screen's height, and a screen is at least [`SMALLEST`].
//! A host calls [`install`] once, and [`fit`] and [`begin`] before each pass. Screens are then made of
//! the widgets here, or of [`target`] and [`ink`]. Each takes a name, which is its mark in the
//! [`probe`](crate::probe), and is worked alike by a finger, a mouse, the arrow keys and a gamepad.
//! [`audit`] measures what a pass drew, and a [`Rehearsal`] runs screens in a test.

mod audit;
mod buttons;
pub mod ink;
mod mark;
mod pad;
mod rehearsal;
mod rows;
mod sheets;
mod words;

pub use audit::audit;
pub use buttons::{Key, button, hints};
pub use egui_phosphor::regular as icon;
pub use mark::{
    begin, cover, hide_mark, is_marked, keep_stick, mark, mark_first, marked, pad, pressed, target,
    unmarked_target,
};
pub use pad::{Button, Device, Pad};
pub use rehearsal::Rehearsal;
pub use rows::{choice, row, slider, stepper, toggle};
pub use sheets::{Sheet, heading, label, over, reading, scroll, sheet, within};
pub use words::{Keyboard, Words, Written, text_row, words};

use egui::{Context, FontData, FontFamily, FontId, Id, Rect, Stroke, TextStyle, Theme, Vec2, vec2};

/// The least side of anything to touch, and the least space between two.
pub const TARGET: f32 = 88.0;
pub const GAP: f32 = 12.0;
/// The sizes of writing, before the player's own choice enlarges them.
pub const SMALL: f32 = 26.0;
pub const BODY: f32 = 29.0;
pub const HEADING: f32 = 40.0;
/// What is left clear at the sides, and above and below.
pub const EDGE: Vec2 = vec2(40.0, 16.0);
pub const SMALLEST: Vec2 = vec2(1280.0, 720.0);

/// Gives a context the notebook's hand and style, from its next pass.
pub fn install(ctx: &Context) {
    let mut fonts = egui::FontDefinitions::default();
    let hand = FontData::from_static(ttf_noto_sans::ITALIC);
    fonts.font_data.insert("hand".into(), hand.into());
    (fonts.families.entry(FontFamily::Proportional).or_default()).insert(0, "hand".into());
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Light);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A thumb rolls as it taps, and may rest.
        options.input_options.max_click_dist = 20.0;
        options.input_options.max_click_duration = f64::INFINITY;
    });
    ctx.style_mut_of(Theme::Light, restyle);
}

fn restyle(style: &mut egui::Style) {
    for (kind, font) in &mut style.text_styles {
        *font = FontId::proportional(match kind {
            TextStyle::Small => SMALL,
            TextStyle::Heading => HEADING,
            _ => BODY,
        });
    }
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = Vec2::splat(GAP);
    style.spacing.interact_size = Vec2::splat(TARGET);
    style.spacing.scroll.fade.strength = 0.0;
    let visuals = &mut style.visuals;
    visuals.override_text_color = Some(ink::PENCIL);
    visuals.weak_text_color = Some(ink::FAINT);
    (visuals.panel_fill, visuals.window_fill) = (ink::PAPER, ink::PAPER);
    visuals.extreme_bg_color = ink::CARD;
    visuals.selection.bg_fill = ink::WASH;
    visuals.selection.stroke = Stroke::new(2.0, ink::PENCIL);
    visuals.text_cursor.stroke = Stroke::new(3.0, ink::RED);
}

/// How many of a picture's points make a unit. One narrower than 16:9 goes by its width.
pub fn unit(size: Vec2) -> f32 {
    (size / SMALLEST).min_elem().max(0.01)
}

/// Zooms the context so that a point is a unit, from its next pass. Says whether it already is.
pub fn fit(ctx: &Context) -> bool {
    let room = ctx.data(|data| data.get_temp(Id::new("room")));
    let unit = unit(ctx.viewport_rect().size() / room.unwrap_or(1.0_f32));
    let is_fitted = (unit - 1.0).abs() < 0.001;
    if !is_fitted {
        ctx.set_zoom_factor(ctx.zoom_factor() * unit);
    }
    is_fitted
}

/// Has [`fit`] give the screen `room` times as many units each way, for a mouse. At 1 it is for thumbs.
pub fn set_room(ctx: &Context, room: f32) {
    ctx.data_mut(|data| data.insert_temp(Id::new("room"), room));
}

/// The part of the screen that targets and writing keep to.
pub fn safe(ctx: &Context) -> Rect {
    (ctx.viewport_rect().shrink2(EDGE)).intersect(ctx.content_rect())
}

/// Enlarges all writing, where there is room for it, by `scale`.
pub fn set_text_scale(ctx: &Context, scale: f32) {
    ctx.data_mut(|data| data.insert_temp(Id::new("text scale"), scale));
}

pub fn text_scale(ctx: &Context) -> f32 {
    (ctx.data(|data| data.get_temp(Id::new("text scale")))).unwrap_or(1.0)
}

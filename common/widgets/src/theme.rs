//! Every colour and size of the editors, named by its role.

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Stroke, TextStyle, Theme, vec2,
};

/// Behind everything: the gaps between panels, and the graph's canvas.
pub const BACKDROP: Color32 = Color32::from_rgb(0x19, 0x17, 0x15);
pub const PANEL: Color32 = Color32::from_rgb(0x24, 0x21, 0x1e);
/// Menus, dialogs and nodes.
pub const RAISED: Color32 = Color32::from_rgb(0x2e, 0x2a, 0x26);
pub const CONTROL: Color32 = Color32::from_rgb(0x37, 0x32, 0x2d);
pub const HOVERED: Color32 = Color32::from_rgb(0x45, 0x3f, 0x38);
pub const LINE: Color32 = Color32::from_rgb(0x3d, 0x38, 0x32);

pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xd5, 0xc8);
pub const TEXT_STRONG: Color32 = Color32::from_rgb(0xf6, 0xf0, 0xe4);
pub const TEXT_WEAK: Color32 = Color32::from_rgb(0xa3, 0x9a, 0x8d);
pub const TEXT_FAINT: Color32 = Color32::from_rgb(0x7a, 0x72, 0x68);

/// Gold marks what is selected, and nothing else.
pub const SELECTED: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x4e);
pub const SELECTED_FILL: Color32 = Color32::from_rgb(0x4f, 0x41, 0x20);

/// Verdicts. Always shown with an icon or a word.
pub const GOOD: Color32 = Color32::from_rgb(0x86, 0xc0, 0x7c);
pub const WARNING: Color32 = Color32::from_rgb(0xf0, 0xa2, 0x4a);
pub const ERROR: Color32 = Color32::from_rgb(0xf0, 0x71, 0x62);

pub const WIRE: Color32 = Color32::from_rgb(0x80, 0x84, 0x84);
/// A wire, pin or node that carries a signal now.
pub const WIRE_LIVE: Color32 = Color32::from_rgb(0x62, 0xe0, 0xf0);

/// Lines drawn over the sunlit scene, and the dark edge that keeps them readable on it.
pub const OVERLAY: Color32 = Color32::from_rgb(0xff, 0xfa, 0xf0);
pub const OVERLAY_LINK: Color32 = Color32::from_rgb(0x27, 0x47, 0x9a);
pub const OVERLAY_EDGE: Color32 = Color32::from_rgba_premultiplied(0x14, 0x11, 0x0e, 0xc8);
/// East, up and south.
pub const AXES: [Color32; 3] = [
    Color32::from_rgb(0xe0, 0x44, 0x3c),
    Color32::from_rgb(0x3c, 0xa8, 0x4c),
    Color32::from_rgb(0x2f, 0x6c, 0xe8),
];

/// The floor plan is ink on paper, and has colours of its own.
pub mod paper {
    use egui::Color32;

    pub const SHEET: Color32 = Color32::from_rgb(0xe9, 0xdf, 0xc8);
    pub const GRID: Color32 = Color32::from_rgb(0xda, 0xce, 0xb3);
    pub const ROCK: Color32 = Color32::from_rgb(0xdc, 0xce, 0xae);
    pub const HATCH: Color32 = Color32::from_rgb(0xb4, 0xa2, 0x80);
    pub const FLOOR: Color32 = Color32::from_rgb(0xfa, 0xf5, 0xe8);
    pub const SHADE: Color32 = Color32::from_rgb(0xe6, 0xdc, 0xc6);
    /// The floor of an unlit room.
    pub const DARK: Color32 = Color32::from_rgb(0xc2, 0xbf, 0xc4);
    pub const INK: Color32 = Color32::from_rgb(0x30, 0x28, 0x20);
    pub const INK_WEAK: Color32 = Color32::from_rgb(0x68, 0x5a, 0x48);
    pub const INK_FAINT: Color32 = Color32::from_rgb(0xb0, 0xa2, 0x88);
    pub const WATER: Color32 = Color32::from_rgb(0x5c, 0xa4, 0xa8);
    pub const SAND: Color32 = Color32::from_rgb(0xdd, 0xb4, 0x72);
    pub const ROPE: Color32 = Color32::from_rgb(0x8a, 0x58, 0x28);
    pub const GOLD: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x4e);
    /// Doors, and the switches that open them.
    pub const LOCK: Color32 = Color32::from_rgb(0x27, 0x47, 0x9a);
    pub const THING: Color32 = Color32::from_rgb(0x7a, 0x48, 0x24);
    pub const BOY: Color32 = Color32::from_rgb(0x2c, 0x6e, 0x70);
    pub const SELECTED: Color32 = Color32::from_rgb(0xe8, 0xa8, 0x10);
    pub const TROUBLE: Color32 = Color32::from_rgb(0xc0, 0x34, 0x26);
    pub const DOUBT: Color32 = Color32::from_rgb(0xcc, 0x6a, 0x10);
}

/// The unit of the layout grid.
pub const GAP: f32 = 8.0;
pub const ROW_HEIGHT: f32 = 24.0;
pub const RADIUS: u8 = 4;
pub const ICON_SIZE: f32 = 16.0;

pub fn body() -> FontId {
    FontId::proportional(13.0)
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn icon() -> FontId {
    FontId::proportional(ICON_SIZE)
}

/// Gives a context the fonts and the style. They take effect from its next frame.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(
        "Noto Sans".into(),
        FontData::from_static(ttf_noto_sans::REGULAR).into(),
    );
    fonts
        .families
        .entry(FontFamily::Proportional)
        .or_default()
        .insert(0, "Noto Sans".into());
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, restyle);
}

fn restyle(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Small, small()),
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Heading, FontId::proportional(16.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP / 2.0);
    spacing.button_padding = vec2(GAP, 3.0);
    spacing.interact_size = vec2(40.0, ROW_HEIGHT);
    spacing.window_margin = Margin::same(16);
    spacing.menu_margin = Margin::same(6);
    spacing.icon_width = ICON_SIZE;
    spacing.tooltip_width = 320.0;
    spacing.scroll.dormant_handle_opacity = 0.35;
    spacing.scroll.floating_allocated_width = 6.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = RAISED;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_corner_radius = CornerRadius::same(2 * RADIUS);
    visuals.window_shadow = Shadow {
        offset: [0, 8],
        blur: 24,
        spread: 0,
        color: Color32::from_black_alpha(110),
    };
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 12,
        ..visuals.window_shadow
    };
    visuals.extreme_bg_color = BACKDROP;
    visuals.faint_bg_color = RAISED;
    visuals.weak_text_color = Some(TEXT_WEAK);
    visuals.hyperlink_color = TEXT_STRONG;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.selection.bg_fill = SELECTED_FILL;
    visuals.selection.stroke = Stroke::new(1.0, SELECTED);
    visuals.text_cursor.stroke.color = SELECTED;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, CONTROL, TEXT),
        (&mut widgets.hovered, HOVERED, TEXT_STRONG),
        (&mut widgets.active, HOVERED, TEXT_STRONG),
        (&mut widgets.open, HOVERED, TEXT_STRONG),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::NONE;
        state.fg_stroke = Stroke::new(1.3, text);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
}

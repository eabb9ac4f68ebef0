//! Small pieces that give every panel the same look.

use egui::{
    Align, Align2, Button, Color32, Layout, Rect, Response, RichText, Sense, TextEdit, Ui,
    WidgetInfo, WidgetType, pos2, text::LayoutJob, text::TextWrapping, vec2,
};

use crate::{
    icons,
    probe::Probed,
    theme::{self, GAP, ROW_HEIGHT},
};

/// A square button that shows only an icon. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str, is_on: bool) -> Response {
    bare_icon_button(ui, icon, name, is_on).on_hover_text(name)
}

/// The same with no tooltip, for a caller that has a fuller one.
pub fn bare_icon_button(ui: &mut Ui, icon: &str, name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ROW_HEIGHT, ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    paint_highlight(ui, &response, is_on);
    let colour = if is_on {
        theme::SELECTED
    } else {
        ui.style().interact(&response).text_color()
    };
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon,
        theme::icon(),
        colour,
    );
    response.probed(ui, format_args!("button:{name}"))
}

pub fn button(ui: &mut Ui, label: &str) -> Response {
    ui.button(label).probed(ui, format_args!("button:{label}"))
}

/// A dialog's buttons, from the right; the first is the one that most people want. Returns the one clicked.
pub fn dialog_buttons<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    ui.add_space(GAP);
    let mut clicked = None;
    let size = vec2(ui.available_width(), ROW_HEIGHT + 4.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(2.0 * GAP, 5.0);
        for (index, &label) in labels.iter().enumerate() {
            let button = match index {
                0 => Button::new(RichText::new(label).color(theme::BACKDROP)).fill(theme::TEXT),
                _ => Button::new(label).fill(theme::HOVERED),
            };
            if ui
                .add(button)
                .probed(ui, format_args!("dialog:{label}"))
                .clicked()
            {
                clicked = Some(label);
            }
        }
    });
    clicked
}

pub fn search_box(ui: &mut Ui, query: &mut String, hint: &str) -> Response {
    let field = TextEdit::singleline(query)
        .prefix(RichText::new(icons::MAGNIFYING_GLASS).color(theme::TEXT_FAINT))
        .hint_text(hint)
        .margin(vec2(6.0, 3.0))
        .desired_width(ui.available_width());
    let response = ui.add(field).probed(ui, format_args!("search:{hint}"));
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        query.clear();
    }
    response
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(GAP / 2.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(theme::small())
            .extra_letter_spacing(0.8)
            .color(theme::TEXT_WEAK),
    );
}

/// What an empty panel says to do.
pub fn empty_hint(ui: &mut Ui, icon: &str, text: &str) {
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.add_space((ui.available_height() / 2.0 - 40.0).clamp(0.0, 96.0));
        ui.label(RichText::new(icon).size(24.0).color(theme::TEXT_FAINT));
        ui.set_max_width(ui.available_width().min(360.0));
        ui.label(RichText::new(text).weak());
    });
}

fn paint_highlight(ui: &Ui, response: &Response, is_selected: bool) {
    if is_selected {
        ui.painter()
            .rect_filled(response.rect, theme::RADIUS, theme::SELECTED_FILL);
    } else if response.contains_pointer() && ui.is_enabled() || response.has_focus() {
        ui.painter()
            .rect_filled(response.rect, theme::RADIUS, theme::CONTROL);
    }
}

/// Paints one line from the left of `rect`, ending in "…" if it does not fit. Returns its right edge.
pub fn paint_line(ui: &Ui, rect: Rect, text: &str, font: egui::FontId, colour: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let size = galley.size();
    ui.painter().galley(
        pos2(rect.left(), rect.center().y - size.y / 2.0),
        galley,
        colour,
    );
    rect.left() + size.x
}

/// A full-width line of a list: an icon, a label, and a fainter detail.
pub struct ListRow<'a> {
    pub icon: &'a str,
    pub icon_colour: Color32,
    pub label: &'a str,
    pub detail: &'a str,
    pub indent: f32,
    /// Kept clear on the right, for buttons.
    pub reserved: f32,
    /// A long label takes more lines, instead of ending in "…". Such a row shows no detail.
    pub wraps: bool,
    pub is_selected: bool,
    pub is_dim: bool,
}

impl<'a> ListRow<'a> {
    pub fn new(icon: &'a str, label: &'a str) -> Self {
        Self {
            icon,
            icon_colour: theme::TEXT_WEAK,
            label,
            detail: "",
            indent: 0.0,
            reserved: 0.0,
            wraps: false,
            is_selected: false,
            is_dim: false,
        }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let text_left = self.indent + ROW_HEIGHT / 2.0 + 2.0 * GAP;
        let text_width = ui.available_width() - text_left - self.reserved - GAP / 2.0;
        let wrapped = self.wraps.then(|| {
            ui.painter().layout(
                self.label.into(),
                theme::body(),
                Color32::PLACEHOLDER,
                text_width,
            )
        });
        let height = wrapped
            .as_ref()
            .map_or(ROW_HEIGHT, |text| (text.size().y + 6.0).max(ROW_HEIGHT));
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, self.is_selected, self.label)
        });
        paint_highlight(ui, &response, self.is_selected);
        let (icon_colour, text_colour) = match (self.is_selected, self.is_dim) {
            (true, _) => (theme::SELECTED, theme::TEXT_STRONG),
            (false, true) => (theme::TEXT_FAINT, theme::TEXT_FAINT),
            (false, false) => (self.icon_colour, theme::TEXT),
        };
        let icon_centre = rect.min + vec2(self.indent + ROW_HEIGHT / 2.0, ROW_HEIGHT / 2.0);
        ui.painter().text(
            icon_centre,
            Align2::CENTER_CENTER,
            self.icon,
            theme::icon(),
            icon_colour,
        );
        let text_rect =
            Rect::from_min_size(rect.min + vec2(text_left, 0.0), vec2(text_width, height));
        if let Some(text) = wrapped {
            ui.painter()
                .galley(text_rect.min + vec2(0.0, 3.0), text, text_colour);
            return response;
        }
        let label_end = paint_line(ui, text_rect, self.label, theme::body(), text_colour);
        let detail_rect = text_rect.with_min_x(label_end + GAP);
        if !self.detail.is_empty() && detail_rect.width() > 3.0 * GAP {
            paint_line(
                ui,
                detail_rect,
                self.detail,
                theme::small(),
                theme::TEXT_FAINT,
            );
        }
        response
    }
}

/// A `Ui` over the right end of a row, for its buttons.
pub fn row_end(ui: &mut Ui, row: &Response) -> Ui {
    let builder = egui::UiBuilder::new()
        .id_salt(row.id)
        .max_rect(row.rect)
        .layout(Layout::right_to_left(Align::Center));
    let mut end = ui.new_child(builder);
    end.spacing_mut().item_spacing.x = 0.0;
    end
}

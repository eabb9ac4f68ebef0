//! A field over a row of a list, to type the row's name in.

use common::document::{Document, Edit};
use egui::{Key, Response, TextEdit, Ui, UiBuilder, text::CCursorRange, vec2};
use widgets::theme::ROW_HEIGHT;

use crate::Requests;

pub struct NameField {
    text: String,
    pub has_begun: bool,
}

impl NameField {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            has_begun: false,
        }
    }

    /// Shows each name as it is typed, by the edit that `rename` makes. Returns whether it is still open.
    pub fn show<D: Document>(
        &mut self,
        ui: &mut Ui,
        row: &Response,
        requests: &mut Requests<D>,
        rename: impl FnOnce(&str) -> Option<Edit<D>>,
    ) -> bool {
        let mut over_row = ui.new_child(
            UiBuilder::new().max_rect(row.rect.with_min_x(row.rect.left() + ROW_HEIGHT)),
        );
        let field = TextEdit::singleline(&mut self.text)
            .id(egui::Id::new("rename"))
            .margin(vec2(4.0, 3.0));
        let mut field = field.desired_width(f32::INFINITY).show(&mut over_row);
        let id = field.response.id;
        if !std::mem::replace(&mut self.has_begun, true) {
            field.response.request_focus();
            field
                .state
                .cursor
                .set_char_range(Some(CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), id);
        } else if field.response.changed() {
            rename(self.text.trim())
                .into_iter()
                .for_each(|edit| requests.preview(id, edit));
        } else if !field.response.has_focus() {
            if ui.input(|input| input.key_pressed(Key::Escape)) {
                requests.cancel_gesture();
            }
            return false;
        }
        true
    }
}

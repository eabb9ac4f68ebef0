//! Every step so far. A click undoes or redoes to that step.

use common::document::Document;
use egui::{ScrollArea, Ui};
use widgets::{controls::ListRow, icons, probe::Probed, theme::ROW_HEIGHT};

use crate::{Desk, Requests};

pub fn show<D: Document>(ui: &mut Ui, desk: &Desk<D>, requests: &mut Requests<D>) {
    let history = desk.history();
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true);
    list.show_rows(ui, ROW_HEIGHT, history.len() + 1, |ui, positions| {
        for position in positions {
            let label = position.checked_sub(1).and_then(|step| history.label(step));
            let row = ListRow {
                detail: if history.saved_position() == Some(position) {
                    "saved"
                } else {
                    ""
                },
                is_selected: position == history.position(),
                is_dim: position > history.position(),
                ..label.map_or(ListRow::new(icons::FILE, "Opened"), |label| {
                    ListRow::new(icons::DOT_OUTLINE, label)
                })
            };
            if row
                .show(ui)
                .probed(ui, format_args!("history:{position}"))
                .clicked()
            {
                requests.go_to(position);
            }
        }
    });
}

//! What the checks found. A click goes to the place.

use common::{document::Document, problem::Problem};
use egui::{ScrollArea, Ui};
use widgets::{
    controls::{self, ListRow},
    icons,
    probe::Probed,
    theme::ROW_HEIGHT,
};

use crate::{Desk, Requests};

pub fn show<D: Document>(ui: &mut Ui, desk: &Desk<D>, requests: &mut Requests<D>) {
    list(ui, desk.problems(), requests);
}

pub fn list<D: Document>(ui: &mut Ui, problems: &[Problem<D>], requests: &mut Requests<D>) {
    if problems.is_empty() {
        return controls::empty_hint(
            ui,
            icons::CHECK_CIRCLE,
            "No problems. They are listed here as you edit.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        problems.len(),
        |ui, shown| {
            for index in shown {
                let problem = &problems[index];
                let (icon, icon_colour) = icons::of_severity(problem.severity);
                let row = ListRow {
                    icon_colour,
                    detail: problem.place.as_ref().map_or("", |id| id.as_str()),
                    reserved: if problem.fix.is_some() {
                        ROW_HEIGHT
                    } else {
                        0.0
                    },
                    ..ListRow::new(icon, &problem.message)
                };
                let row = row
                    .show(ui)
                    .on_hover_text(&problem.message)
                    .probed(ui, format_args!("problem:{index}"));
                if row.clicked() {
                    match problem.place {
                        Some(id) => requests.reveal(id),
                        None => requests.select([]),
                    }
                }
                if let Some(fix) = &problem.fix
                    && controls::icon_button(
                        &mut controls::row_end(ui, &row),
                        icons::WRENCH,
                        &fix.label,
                        false,
                    )
                    .clicked()
                {
                    requests.apply(fix.clone());
                }
            }
        },
    );
}

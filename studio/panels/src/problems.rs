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

/// Errors come first, so these are the worst.
const MAX_LISTED: usize = 100;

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
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, problem) in problems.iter().take(MAX_LISTED).enumerate() {
            problem_ui(ui, index, problem, requests);
        }
        if problems.len() > MAX_LISTED {
            ui.weak(format!(
                "{} more will be listed as these are mended.",
                problems.len() - MAX_LISTED
            ));
        }
    });
}

fn problem_ui<D: Document>(
    ui: &mut Ui,
    index: usize,
    problem: &Problem<D>,
    requests: &mut Requests<D>,
) {
    let (icon, icon_colour) = icons::of_severity(problem.severity);
    let row = ListRow {
        icon_colour,
        wraps: true,
        reserved: if problem.fix.is_some() {
            ROW_HEIGHT
        } else {
            0.0
        },
        ..ListRow::new(icon, &problem.message)
    };
    let row = row.show(ui).probed(ui, format_args!("problem:{index}"));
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

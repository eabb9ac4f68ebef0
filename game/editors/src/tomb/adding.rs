//! The sheet of what can be added at the chosen room or way. Its keys are named `add:LABEL`.

use common::{
    id::Id,
    tomb::{Outcome, Survey},
};
use egui::Ui;
use widgets::{
    thumb::{self, Key, TARGET},
    tomb::menus::{Addition, Growth},
};

use crate::lists;

const COLUMNS: usize = 3;
/// Every page takes the room of this many rows, so that the tabs stay under the thumb.
const ROWS: usize = 5;

/// Once it is answered: the edit, if something was picked.
pub fn show(ui: &Ui, survey: &Survey, part: Id, page: &mut usize) -> Option<Option<Outcome>> {
    let tomb = survey.tomb;
    let mut groups = Addition::groups();
    groups.rotate_right(1);
    let title = format!("Add at {}", survey.name(part));
    let sheet = thumb::sheet(ui, "add", &title, 1260.0, |ui| {
        lists::tabs(ui, &groups.each_ref().map(|(heading, _)| *heading), page);
        let additions = &groups[*page].1;
        let room = tomb
            .room_of(part)
            .filter(|_| additions.contains(&Addition::Annex));
        let growths = room.map_or(Vec::new(), |room| Growth::round(survey, room));
        thumb::scroll(ui, "add", |ui| {
            let mut cells = lists::cells(
                ui,
                (growths.len() + additions.len()).max(ROWS * COLUMNS),
                COLUMNS,
                TARGET,
            );
            let mut is_first = true;
            let mut is_pressed = |icon, label: &str| {
                cells.next().is_some_and(|rect| {
                    let key = Key::new(icon, label).at(ui, rect, format_args!("add:{label}"));
                    if std::mem::take(&mut is_first) {
                        thumb::mark_first(&key);
                    }
                    key.clicked()
                })
            };
            let grown = Vec::from_iter(
                growths
                    .iter()
                    .filter(|growth| is_pressed(growth.icon(), &growth.name)),
            );
            let added = Vec::from_iter(
                additions
                    .iter()
                    .filter(|addition| is_pressed(addition.icon(), addition.label())),
            );
            (grown.first().map(|growth| growth.outcome(tomb)))
                .or_else(|| Some(added.first()?.at(tomb, part)))
        })
    });
    (sheet.inner.is_some() || sheet.is_dismissed).then_some(sheet.inner)
}

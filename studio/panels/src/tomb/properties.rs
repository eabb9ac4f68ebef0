//! The settings of the selected parts, or of the tomb when nothing is selected.

use common::{
    document::Document,
    tomb::{Survey, Tomb},
};
use desk::tomb::properties::{Deed, Pick, Properties, Related};
use egui::{ComboBox, ScrollArea, Ui};
use widgets::{
    controls::{self, ListRow},
    fields, icons,
    probe::Probed,
    theme::ROW_HEIGHT,
};

use crate::{
    Desk, Requests, Selection,
    properties::{blocks_ui, comments_ui, title_ui},
};

pub fn show(ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
    let (survey, selection) = (desk.document().survey(), desk.selection());
    let properties = Properties::of(&survey, selection);
    let only = selection.first().filter(|_| selection.len() == 1);
    // Fields get new ids with a new selection, so that half-typed text never reaches another part.
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.push_id(desk.selection_revision(), |ui| {
            title_ui(
                ui,
                properties.icon,
                &properties.title,
                only.map_or("", |id| id.as_str()),
                &properties.help,
            );
            blocks_ui(ui, &properties.blocks, desk, requests);
            for deed in properties.picks.iter().filter_map(|pick| pick_ui(ui, pick)) {
                requests.attempt(deed.outcome(survey.tomb, selection));
            }
            for (heading, list) in &properties.lists {
                controls::heading(ui, heading);
                for &related in list {
                    related_ui(ui, &survey, selection, related, requests);
                }
            }
            comments_ui(ui, properties.comments);
        })
    });
}

/// Another part, a click away.
fn related_ui(
    ui: &mut Ui,
    survey: &Survey,
    selection: &Selection,
    Related { id, tie }: Related,
    requests: &mut Requests<Tomb>,
) {
    let tomb = survey.tomb;
    let (label, detail) = survey.brief(id, selection.first().copied());
    let row = ListRow {
        detail: &detail,
        reserved: if tie.is_some() { ROW_HEIGHT } else { 0.0 },
        ..ListRow::new(icons::of_part(tomb, id), &label)
    };
    let row = row.show(ui).on_hover_text(survey.title(id));
    if row.clicked() && tomb.has(id) {
        requests.select([id]);
    }
    if tie.is_some()
        && controls::icon_button(&mut controls::row_end(ui, &row), icons::X, "Untie", false)
            .clicked()
    {
        requests.apply(tomb.disconnect(tie.as_slice()));
    }
}

fn pick_ui(
    ui: &mut Ui,
    Pick {
        label,
        shown,
        options,
    }: &Pick,
) -> Option<Deed> {
    let mut picked = None;
    ui.horizontal_top(|ui| {
        fields::label_ui(ui, label);
        let list = ComboBox::from_id_salt(label)
            .width(ui.available_width())
            .height(420.0)
            .truncate()
            .selected_text(shown);
        let list = list.show_ui(ui, |ui| {
            for (name, option) in options {
                if ui
                    .selectable_label(name == shown, name)
                    .probed(ui, format_args!("choice:{name}"))
                    .clicked()
                {
                    picked = Some(*option);
                }
            }
        });
        list.response.probed(ui, format_args!("field:{label}"));
    });
    picked
}

//! Every room in the order of a visit, each with its way in and what it holds.

use common::{
    id::Id,
    settings::Value,
    tomb::{Room, Survey, Tomb},
};
use egui::{Key, ScrollArea, Sense, Ui};
use widgets::{
    controls::{self, ListRow},
    icons,
    probe::Probed,
    theme::GAP,
};

use crate::{Desk, Requests, Selection, renaming::NameField};

#[derive(Default)]
pub struct Outliner {
    query: String,
    /// Where a Shift-click's range begins.
    anchor: Option<Id>,
    seen_selection: u64,
    renaming: Option<(Id, NameField)>,
}

struct Row {
    id: Id,
    depth: u8,
    label: String,
    detail: String,
}

impl Outliner {
    /// Opens a field over the room's row, to type its name in.
    pub fn rename(&mut self, room: &Room) {
        self.query.clear();
        self.renaming = Some((room.id, NameField::new(&room.inside.name)));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
        let (tomb, selection) = (desk.document(), desk.selection());
        let search = controls::search_box(ui, &mut self.query, "Search the tomb")
            .on_hover_text("By name or kind. Enter selects all that is found.");
        let query = self.query.to_lowercase();
        let mut rows = rows(&tomb.survey());
        rows.retain(|row| {
            query.split_whitespace().all(|word| {
                format!("{} {} {}", row.label, row.detail, row.id)
                    .to_lowercase()
                    .contains(word)
            })
        });
        if search.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !query.is_empty()
        {
            requests.select(rows.iter().map(|row| row.id));
        }
        if rows.is_empty() {
            return controls::empty_hint(ui, icons::TREE_VIEW, "Nothing matches.");
        }
        let is_new = std::mem::replace(&mut self.seen_selection, desk.selection_revision())
            != desk.selection_revision();
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for &Row {
                id,
                depth,
                ref label,
                ref detail,
            } in &rows
            {
                let is_selected = selection.contains(&id);
                let row = ListRow {
                    indent: f32::from(depth) * 2.0 * GAP,
                    detail,
                    is_selected,
                    ..ListRow::new(icons::of_part(tomb, id), label)
                };
                let row = row
                    .show(ui)
                    .interact(Sense::drag())
                    .probed(ui, format_args!("outliner:{id}"));
                if is_new && is_selected && selection.len() == 1 {
                    row.scroll_to_me(None);
                }
                if let Some((_, field)) = self.renaming.as_mut().filter(|renaming| renaming.0 == id)
                {
                    row.scroll_to_me(None);
                    let rename = |name: &str| {
                        tomb.set(&[id].into(), "name", &Value::Text(name.into()))
                            .ok()
                    };
                    if !field.show(ui, &row, requests, rename) {
                        self.renaming = None;
                    }
                }
                if row.drag_started() {
                    row.dnd_set_drag_payload(if is_selected {
                        selection.clone()
                    } else {
                        [id].into()
                    });
                }
                if let Some((dropped, room)) = row
                    .dnd_release_payload::<Selection>()
                    .zip(tomb.rooms.contains_key(&id).then_some(id))
                {
                    requests.attempt(tomb.move_into(&dropped, room));
                }
                if row.double_clicked() && self.anchor == Some(id) {
                    requests.reveal(id);
                } else if row.clicked() {
                    let order: Vec<Id> = rows.iter().map(|row| row.id).collect();
                    requests.click_in_list(
                        desk,
                        &order,
                        &mut self.anchor,
                        id,
                        ui.input(|input| input.modifiers),
                    );
                }
                row.context_menu(|ui| {
                    let action = widgets::tomb::menus::context_ui(ui, tomb, id);
                    super::carry_out(desk, action, ui.input(|input| input.modifiers), requests);
                });
            }
        });
    }
}

fn rows(survey: &Survey) -> Vec<Row> {
    let tomb = survey.tomb;
    let row = |id, depth, room| {
        let (label, detail) = survey.brief(id, room);
        Row {
            id,
            depth,
            label,
            detail,
        }
    };
    let mut rows = Vec::new();
    for room in survey
        .main_rooms()
        .flat_map(|room| [room].into_iter().chain(tomb.annexes_of(room.id)))
    {
        let depth = u8::from(room.role().is_none());
        let ways = tomb
            .ways
            .values()
            .filter(|way| way.to == room.id)
            .map(|way| way.id);
        let things = tomb.things_in(room.id).map(|thing| thing.id);
        let switches = tomb.switches_in(room.id).map(|switch| switch.id);
        rows.push(row(room.id, depth, None));
        rows.extend(
            ways.chain(things)
                .chain(switches)
                .map(|id| row(id, depth + 1, Some(room.id))),
        );
    }
    // Whatever names a room that is gone must still be found, to be mended or deleted.
    let listed: Selection = rows.iter().map(|row| row.id).collect();
    rows.extend(
        tomb.ids()
            .filter(|id| !listed.contains(id))
            .map(|id| row(id, 0, None)),
    );
    rows
}

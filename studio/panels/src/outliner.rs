//! Every item by group, to find, rename, hide and lock.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use common::{
    id::Id,
    level::{Item, Level},
};
use egui::{Key, Response, ScrollArea, Ui};
use widgets::{
    controls::{self, ListRow},
    icons,
    probe::Probed,
    theme::{GAP, ROW_HEIGHT},
};

use crate::{Desk, Requests, Selection, renaming::NameField};

#[derive(Default)]
pub struct Outliner {
    query: String,
    closed_groups: BTreeSet<String>,
    sorted: Sorted,
    /// The listed items in order, and the rows that show them.
    order: Vec<Id>,
    rows: Vec<Row>,
    /// The revision and the query that the rows were made for.
    listed: Option<(u64, String)>,
    renaming: Option<Renaming>,
    /// Where a Shift-click's range begins.
    anchor: Option<Id>,
    seen_selection: u64,
    scrolled: f32,
}

/// Every item of a level, in the outliner's order.
#[derive(Default)]
struct Sorted {
    items: Vec<Arc<Item>>,
    level: Level,
}

impl Sorted {
    /// Sorts only what has changed, and merges it in.
    fn follow(&mut self, level: &Level) {
        let changed = level.changed_since(&self.level);
        let mut gone: Vec<_> = self.level.items_among(&changed).map(Arc::as_ptr).collect();
        gone.sort_unstable();
        self.items
            .retain(|item| gone.binary_search(&Arc::as_ptr(item)).is_err());
        let mut new: Vec<_> = level.items_among(&changed).collect();
        new.sort_by_cached_key(|item| sort_key(item));
        let mut kept = std::mem::take(&mut self.items).into_iter();
        for item in new {
            let before = kept
                .as_slice()
                .partition_point(|kept| sort_key(kept) < sort_key(item));
            self.items
                .extend(kept.by_ref().take(before).chain([item.clone()]));
        }
        self.items.extend(kept);
        self.level = level.clone();
    }
}

/// Groups come first, and "Gate 2" comes before "Gate 10".
fn sort_key(item: &Item) -> impl Ord {
    let label = item.label();
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
    (
        item.group.is_empty(),
        item.group.as_str(),
        stem,
        label.len(),
        label,
        item.id,
    )
}

#[derive(Clone)]
enum Row {
    Group { name: String, members: Range<usize> },
    Item(Id),
}

/// What is being renamed: an item, or a group by its first member.
struct Renaming {
    id: Id,
    group: Option<Selection>,
    field: NameField,
}

impl Outliner {
    /// Opens a field over the item's row, to type its name in.
    pub fn rename(&mut self, item: &Item) {
        self.begin_renaming(item.id, None, &item.name);
    }

    /// The same for the group that `members` are in.
    pub fn rename_group(&mut self, name: &str, members: Selection) {
        if let Some(&first) = members.first() {
            self.begin_renaming(first, Some(members), name);
        }
    }

    fn begin_renaming(&mut self, id: Id, group: Option<Selection>, text: &str) {
        self.renaming = Some(Renaming {
            id,
            group,
            field: NameField::new(text),
        });
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &Desk<Level>, requests: &mut Requests<Level>) {
        let search = controls::search_box(ui, &mut self.query, "Search the level")
            .on_hover_text("By name, kind, group or value, such as  door stone:dark.  Enter selects all that is found.");
        let wanted = self.item_to_show(desk);
        self.list(desk);
        if search.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.query.is_empty()
        {
            requests.select(self.order.iter().copied());
        }
        if self.rows.is_empty() {
            let hint = if self.query.is_empty() {
                "Pick something in the palette, then click the sand."
            } else {
                "Nothing matches."
            };
            return controls::empty_hint(ui, icons::TREE_VIEW, hint);
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = wanted.and_then(|id| self.row_of(id)) {
            let (top, height) = (row as f32 * ROW_HEIGHT, ui.available_height());
            if top < self.scrolled || top + ROW_HEIGHT > self.scrolled + height {
                list = list.vertical_scroll_offset((top - height / 3.0).max(0.0));
            }
        }
        let list = list.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, shown| {
            for index in shown {
                match self.rows[index].clone() {
                    Row::Group { name, members } => {
                        self.group_ui(ui, desk, &name, members, requests)
                    }
                    Row::Item(id) => self.item_ui(ui, desk, id, requests),
                }
            }
        });
        self.scrolled = list.state.offset.y;
    }

    /// An item just chosen elsewhere, or about to be renamed. Its group is opened.
    fn item_to_show(&mut self, desk: &Desk<Level>) -> Option<Id> {
        let is_new = std::mem::replace(&mut self.seen_selection, desk.selection_revision())
            != desk.selection_revision();
        let renamed = self
            .renaming
            .as_ref()
            .filter(|renaming| !renaming.field.has_begun)
            .map(|renaming| renaming.id);
        let chosen = desk
            .selection()
            .first()
            .copied()
            .filter(|_| is_new && desk.selection().len() == 1);
        let item = desk.document().item(renamed.or(chosen)?)?;
        if renamed.is_some() && !self.order.contains(&item.id) {
            self.query.clear();
        }
        if self.closed_groups.remove(&item.group) {
            self.listed = None;
        }
        Some(item.id)
    }

    fn row_of(&self, id: Id) -> Option<usize> {
        let wants_group = self
            .renaming
            .as_ref()
            .is_some_and(|renaming| renaming.group.is_some());
        self.rows.iter().position(|row| match row {
            Row::Group { members, .. } => wants_group && self.order[members.clone()].contains(&id),
            Row::Item(row_id) => *row_id == id,
        })
    }

    fn list(&mut self, desk: &Desk<Level>) {
        let query = self.query.trim().to_lowercase();
        let wanted = Some((desk.settled_revision(), query.clone()));
        if std::mem::replace(&mut self.listed, wanted.clone()) == wanted {
            return;
        }
        self.sorted.follow(desk.document());
        let found: Vec<_> = self
            .sorted
            .items
            .iter()
            .filter(|item| query.is_empty() || item.matches(&query))
            .collect();
        self.order = found.iter().map(|item| item.id).collect();
        self.rows.clear();
        let mut start = 0;
        for group in found.chunk_by(|a, b| a.group == b.group) {
            let name = &group[0].group;
            if !name.is_empty() {
                self.rows.push(Row::Group {
                    name: name.clone(),
                    members: start..start + group.len(),
                });
            }
            if !query.is_empty() || !self.closed_groups.contains(name) {
                self.rows
                    .extend(group.iter().map(|item| Row::Item(item.id)));
            }
            start += group.len();
        }
    }

    fn group_ui(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<Level>,
        name: &str,
        members: Range<usize>,
        requests: &mut Requests<Level>,
    ) {
        let level = desk.document();
        let members = &self.order[members];
        let is_closed = self.closed_groups.contains(name);
        let row = ListRow {
            detail: &members.len().to_string(),
            reserved: 2.0 * ROW_HEIGHT,
            is_selected: members.iter().all(|id| desk.selection().contains(id)),
            ..ListRow::new(
                if is_closed {
                    icons::CARET_RIGHT
                } else {
                    icons::CARET_DOWN
                },
                name,
            )
        };
        let row = row.show(ui).probed(ui, format_args!("group:{name}"));
        switches_ui(ui, &row, level, members, requests);
        if let Some(dropped) = row.dnd_release_payload::<Selection>() {
            requests.apply(level.modify("Group", &*dropped, |item| item.group = name.to_owned()));
        }
        let is_renamed =
            |renaming: &Renaming| renaming.group.is_some() && members.contains(&renaming.id);
        if self.renaming.as_ref().is_some_and(is_renamed) {
            return self.renaming_ui(ui, &row, level, requests);
        }

        let on_caret = row
            .interact_pointer_pos()
            .is_some_and(|pointer| pointer.x < row.rect.left() + ROW_HEIGHT);
        let all_members = || {
            level
                .items()
                .filter(|item| item.group == name)
                .map(|item| item.id)
                .collect::<Selection>()
        };
        if row.clicked() && on_caret {
            if !self.closed_groups.remove(name) {
                self.closed_groups.insert(name.to_owned());
            }
            self.listed = None;
        } else if row.double_clicked() {
            self.rename_group(name, all_members());
        } else if row.clicked() {
            requests.click_select(
                desk,
                members.iter().copied().collect(),
                ui.input(|input| input.modifiers),
            );
        }
        row.context_menu(|ui| {
            if ui.button("Rename group").clicked() {
                self.rename_group(name, all_members());
            }
            if ui.button("Ungroup").clicked() {
                requests.apply(level.modify("Ungroup", &all_members(), |item| item.group.clear()));
            }
        });
    }

    fn item_ui(&mut self, ui: &mut Ui, desk: &Desk<Level>, id: Id, requests: &mut Requests<Level>) {
        let level = desk.document();
        let Some(item) = level.item(id) else {
            return ui.add_space(ROW_HEIGHT);
        };
        let is_selected = desk.selection().contains(&id);
        let is_pointed_at = ui.rect_contains_pointer(
            ui.available_rect_before_wrap()
                .with_max_y(ui.cursor().top() + ROW_HEIGHT),
        );
        let has_switches = is_pointed_at || item.hidden || item.locked;
        let row = ListRow {
            indent: if item.group.is_empty() {
                0.0
            } else {
                2.0 * GAP
            },
            reserved: if has_switches { 2.0 * ROW_HEIGHT } else { 0.0 },
            is_selected,
            is_dim: item.hidden,
            detail: if item.name.is_empty() {
                id.as_str()
            } else {
                ""
            },
            ..ListRow::new(icons::of_kind(&item.kind), item.label())
        };
        let row = row
            .show(ui)
            .interact(egui::Sense::drag())
            .probed(ui, format_args!("outliner:{id}"));
        switches_ui(ui, &row, level, &[id], requests);
        if self
            .renaming
            .as_ref()
            .is_some_and(|renaming| renaming.group.is_none() && renaming.id == id)
        {
            return self.renaming_ui(ui, &row, level, requests);
        }

        let acted_on = || {
            if is_selected {
                desk.selection().clone()
            } else {
                [id].into()
            }
        };
        if row.drag_started() {
            row.dnd_set_drag_payload(acted_on());
        }
        if let Some(dropped) = row
            .dnd_release_payload::<Selection>()
            .filter(|dropped| !dropped.contains(&id))
        {
            requests.apply(level.modify("Group", &*dropped, |moved| {
                moved.group.clone_from(&item.group)
            }));
        }
        if row.double_clicked() && self.anchor == Some(id) {
            requests.reveal(id);
        } else if row.clicked() {
            let modifiers = ui.input(|input| input.modifiers);
            requests.click_in_list(desk, &self.order, &mut self.anchor, id, modifiers);
        }
        row.context_menu(|ui| {
            if ui.button("Go to").clicked() {
                requests.reveal(id);
            }
            if ui.button("Rename").clicked() {
                self.rename(item);
            }
            if ui.button("Delete").clicked() {
                requests.attempt(level.unlocked(&acted_on()).map(|ids| level.delete(&ids)));
            }
        });
    }

    fn renaming_ui(
        &mut self,
        ui: &mut Ui,
        row: &Response,
        level: &Level,
        requests: &mut Requests<Level>,
    ) {
        let Some(renaming) = &mut self.renaming else {
            return;
        };
        let rename = |name: &str| {
            Some(match &renaming.group {
                Some(members) => level.modify("Name the group of", members, |item| {
                    item.group = name.to_owned()
                }),
                None => level.modify("Rename", [&renaming.id], |item| item.name = name.to_owned()),
            })
        };
        if !renaming.field.show(ui, row, requests, rename) {
            self.renaming = None;
        }
    }
}

/// The eye and the lock of a row. They show when the pointer is there, or when they are in force.
fn switches_ui(
    ui: &mut Ui,
    row: &Response,
    level: &Level,
    ids: &[Id],
    requests: &mut Requests<Level>,
) {
    let hidden = level.items_among(ids).all(|item| item.hidden);
    let locked = level.items_among(ids).all(|item| item.locked);
    let is_pointed_at = ui.rect_contains_pointer(row.rect);
    if !(is_pointed_at || hidden || locked) {
        return;
    }
    let end = &mut controls::row_end(ui, row);
    let mut switch = |is_on: bool, [off, on]: [(&str, &'static str); 2]| {
        let (icon, verb) = if is_on { on } else { off };
        if is_on || is_pointed_at {
            controls::icon_button(end, icon, verb, false)
                .clicked()
                .then_some(verb)
        } else {
            end.add_space(ROW_HEIGHT);
            None
        }
    };
    if let Some(verb) = switch(hidden, [(icons::EYE, "Hide"), (icons::EYE_SLASH, "Show")]) {
        requests.apply(level.modify(verb, ids, |item| item.hidden = !hidden));
    }
    if let Some(verb) = switch(
        locked,
        [
            (icons::LOCK_SIMPLE_OPEN, "Lock"),
            (icons::LOCK_SIMPLE, "Unlock"),
        ],
    ) {
        requests.apply(level.modify(verb, ids, |item| item.locked = !locked));
    }
}

//! Everything that can be added to a room or a way. A click adds it to the selection.

use common::{document::Refusal, tomb::Tomb};
use egui::{Key, ScrollArea, Ui};
use widgets::{
    controls::{self, ListRow},
    icons,
    probe::Probed,
    tomb::menus::Addition,
};

use crate::{Desk, Requests};

#[derive(Default)]
pub struct Palette {
    /// Set to put the cursor in the search box.
    pub wants_search: bool,
    query: String,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk<Tomb>, requests: &mut Requests<Tomb>) {
        let search = controls::search_box(ui, &mut self.query, "Search locks and things");
        if std::mem::take(&mut self.wants_search) {
            self.query.clear();
            search.request_focus();
        }
        let query = self.query.to_lowercase();
        let mut groups = Addition::groups();
        for (_, additions) in &mut groups {
            additions.retain(|addition| {
                query
                    .split_whitespace()
                    .all(|word| addition.label().to_lowercase().contains(word))
            });
        }
        let Some(&first) = groups.iter().find_map(|(_, additions)| additions.first()) else {
            return controls::empty_hint(
                ui,
                icons::MAGNIFYING_GLASS,
                "Nothing is called that. Try fewer letters.",
            );
        };
        let mut chosen = (search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
            .then_some(first);
        let target = desk
            .selection()
            .first()
            .filter(|_| desk.selection().len() == 1);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (heading, additions) in groups
                .into_iter()
                .filter(|(_, additions)| !additions.is_empty())
            {
                controls::heading(ui, heading);
                for addition in additions {
                    let row = ListRow {
                        is_dim: target.is_none(),
                        ..ListRow::new(addition.icon(), addition.label())
                    }
                    .show(ui);
                    let row =
                        row.probed(ui, format_args!("palette:{heading}:{}", addition.label()));
                    if row
                        .on_hover_text(format!("{}. {}", addition.label(), addition.help()))
                        .clicked()
                    {
                        chosen = Some(addition);
                    }
                }
            }
        });
        if let Some(addition) = chosen {
            let target =
                target.ok_or_else(|| Refusal("Select one room or way on the plan first.".into()));
            requests.attempt(target.and_then(|&part| addition.at(desk.document(), part)));
        }
    }
}

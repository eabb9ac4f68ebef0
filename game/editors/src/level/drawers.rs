//! The level editor's pages at the side: settings, the list of items, and problems.

use std::sync::Arc;

use common::{level::Item, number::counted};
use desk::level::{Scatter, properties};
use egui::{Rect, Ui};
use glam::{Vec3, Vec3Swizzles};
use widgets::{
    icons,
    thumb::{self, Key, icon},
};

use super::{Drawer, LevelEditor, Mode};
use crate::{fields, frame, lists};

/// A list holds only the nearest or the worst.
pub const MOST_LISTED: usize = 60;

impl LevelEditor {
    pub(super) fn drawer_ui(&mut self, ui: &mut Ui, rect: Rect) {
        let (level, selection) = (&self.space.level, self.bench.desk.selection());
        let drawer = self.drawer.unwrap_or(Drawer::Settings);
        let first = level.items_among(selection).next();
        let (icon, title, page) = match (drawer, first) {
            (Drawer::List, _) => (
                icon::LIST_BULLETS,
                counted(level.items().len(), "item"),
                "list".into(),
            ),
            (Drawer::Problems, _) => (icon::WARNING, "Problems".into(), "problems".into()),
            (Drawer::Links, None) => (icon::LINK, "Links".into(), "links".into()),
            (Drawer::Links, Some(_)) => (
                icon::LINK,
                level.name_of(selection),
                self.bench.page("links"),
            ),
            (Drawer::Settings, _) if self.mode == Mode::Painting => {
                (icon::PAINT_BRUSH, "The brush".into(), "brush".into())
            }
            (Drawer::Settings, None) => (icon::MAP_TRIFOLD, "The level".into(), "level".into()),
            (Drawer::Settings, Some(item)) => (
                icons::of_kind(&item.kind),
                level.name_of(selection),
                self.bench.page("settings"),
            ),
        };
        let mut explains = self.bench.explains;
        let page = frame::Drawer {
            explains: (drawer == Drawer::Settings).then_some(&mut explains),
            rect,
            icon,
            title: &title,
            page,
            can_close: self.drawer.is_some(),
        };
        let is_closed = page.show(ui, |ui| match drawer {
            Drawer::Settings => self.settings_ui(ui),
            Drawer::Links => self.links_ui(ui),
            Drawer::List => self.list_ui(ui),
            Drawer::Problems => self.problems_ui(ui),
        });
        self.bench.explains = explains;
        self.drawer.take_if(|_| is_closed);
    }

    fn settings_ui(&mut self, ui: &mut Ui) {
        if self.mode == Mode::Painting {
            return self.brush.settings_ui(ui, |ui, field| {
                let event = fields::field_ui(ui, field);
                if self.bench.explains {
                    lists::aside(ui, field.setting.help);
                }
                event
            });
        }
        let (desk, requests) = (&self.bench.desk, &mut self.bench.requests);
        let (level, selection) = (desk.document(), desk.selection());
        let mut blocks = properties::blocks(level, selection);
        let Some(first) = level.items_among(selection).next() else {
            fields::blocks_ui(ui, &blocks, self.bench.explains, desk, requests);
            return;
        };
        let mut is_locked = level.items_among(selection).any(|item| item.locked);
        if !is_locked {
            // What is particular to it comes first, and its names last.
            blocks[0].heading = "Names";
            blocks.rotate_left(1);
            blocks[0].heading = "";
            if let Some(key) = fields::blocks_ui(ui, &blocks, self.bench.explains, desk, requests) {
                (self.mode, self.drawer) = (Mode::Points(key, 0), None);
            }
        }
        if thumb::toggle(ui, "field:locked", "Locked", &mut is_locked).changed() {
            let verb = if is_locked { "Lock" } else { "Unlock" };
            requests.apply(level.modify(verb, selection, |item| item.locked = is_locked));
        }
        let mut is_hidden = first.hidden;
        if thumb::toggle(ui, "field:hidden", "Hidden while editing", &mut is_hidden).changed() {
            let verb = if is_hidden { "Hide" } else { "Show" };
            requests.apply(level.modify(verb, selection, |item| item.hidden = is_hidden));
        }
        if Scatter::samples(&self.space, selection).is_ok()
            && Key::new(icon::DOTS_NINE, "Scatter copies")
                .wide(ui, "scatter")
                .clicked()
        {
            (self.mode, self.drawer) = (Mode::Scattering, None);
        }
        if selection.len() == 1 {
            if !first.group.is_empty()
                && Key::new(icon::STACK, "Choose its whole group")
                    .wide(ui, "group")
                    .clicked()
            {
                requests.select(
                    level
                        .items()
                        .filter(|item| item.group == first.group)
                        .map(|item| item.id),
                );
            }
            lists::aside(ui, first.kind.about().help);
        }
    }

    /// The wanted items nearest to a place, each with how far off it is in words.
    pub(super) fn nearest(
        &self,
        to: Vec3,
        is_wanted: impl Fn(&Item) -> bool,
    ) -> Vec<(Arc<Item>, String)> {
        let metres = |item: &Item| item.at.xz().distance(to.xz()).round() as u32;
        let mut items: Vec<_> = self
            .space
            .level
            .items()
            .filter(|item| is_wanted(item))
            .collect();
        items.sort_by_cached_key(|item| metres(item));
        let with_words = |item: &Arc<Item>| (item.clone(), format!("{} m away", metres(item)));
        items
            .into_iter()
            .take(MOST_LISTED)
            .map(with_words)
            .collect()
    }

    fn list_ui(&mut self, ui: &mut Ui) {
        thumb::text_row(
            ui,
            "search",
            "Search by name, kind or group",
            &mut self.query,
        );
        let query = self.query.to_lowercase();
        let found = self.nearest(self.listed_from, |item| {
            query.is_empty() || item.matches(&query)
        });
        for (item, distance) in &found {
            let notes = [
                distance.as_str(),
                &item.group,
                if item.locked { "locked" } else { "" },
                if item.hidden { "hidden" } else { "" },
            ];
            let detail =
                Vec::from_iter(notes.into_iter().filter(|note| !note.is_empty())).join(", ");
            let is_chosen = self.bench.desk.selection().contains(&item.id);
            let name = format!("list:{}", item.id);
            if thumb::row(
                ui,
                &name,
                icons::of_kind(&item.kind),
                [item.label(), &detail],
                is_chosen,
            )
            .clicked()
            {
                self.bench.requests.reveal(item.id);
                self.drawer = None;
            }
        }
        match found.len() {
            0 => lists::aside(ui, "Nothing is called that. Try fewer letters."),
            MOST_LISTED => lists::aside(ui, "These are the nearest. Search for the rest."),
            _ => {}
        }
    }

    fn problems_ui(&mut self, ui: &mut Ui) {
        let (problems, requests) = (self.bench.desk.problems(), &mut self.bench.requests);
        if problems.is_empty() {
            lists::aside(ui, "No problems.");
        }
        for (index, problem) in problems.iter().take(MOST_LISTED).enumerate() {
            let icon = icons::of_severity(problem.severity).0;
            if lists::sentence(ui, &format!("problem:{index}"), icon, &problem.message).clicked() {
                problem.place.into_iter().for_each(|id| requests.reveal(id));
            }
            if let Some(fix) = &problem.fix
                && lists::sentence(ui, &format!("fix:{index}"), icon::WRENCH, &fix.label).clicked()
            {
                requests.apply(fix.clone());
            }
        }
    }
}

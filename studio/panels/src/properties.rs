//! The settings of whatever is selected, or of the level when nothing is.

use common::{
    document::Document,
    level::{Item, Level, Link},
    number::counted,
};
use desk::{Block, level::properties};
use egui::{Label, RichText, ScrollArea, Ui};
use widgets::{
    controls::{self, ListRow},
    icons,
    theme::{self, ROW_HEIGHT},
};

use crate::{Desk, Requests};

/// Links listed for one item; the graph shows them all.
const MAX_LINKS_SHOWN: usize = 50;

#[derive(Default)]
pub struct Properties {
    /// Set when "Link to…" is clicked; for the viewport to act on and clear.
    pub wants_linking: bool,
    blocks: Vec<Block<Level>>,
    /// The links from the one selected item, with the items that hold them.
    outgoing: Vec<(common::id::Id, Link)>,
    /// The revisions of the document and the selection that these were read at.
    read_at: Option<(u64, u64)>,
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk<Level>, requests: &mut Requests<Level>) {
        self.read(desk);
        // Fields get new ids with a new selection, so that half-typed text never reaches another item.
        let scroll = ScrollArea::vertical().auto_shrink(false);
        scroll.show(ui, |ui| {
            ui.push_id(desk.selection_revision(), |ui| {
                match desk.document().items_among(desk.selection()).next() {
                    Some(first) => self.items_ui(ui, desk, first, requests),
                    None => self.level_ui(ui, desk, requests),
                }
            })
        });
    }

    fn read(&mut self, desk: &Desk<Level>) {
        let now = Some((desk.history().revision(), desk.selection_revision()));
        if std::mem::replace(&mut self.read_at, now) == now {
            return;
        }
        let (level, selection) = (desk.document(), desk.selection());
        self.blocks = properties::blocks(level, selection);
        let only = selection.first().filter(|_| selection.len() == 1);
        let links = only
            .into_iter()
            .flat_map(|&id| properties::links_from(level, id));
        self.outgoing = links
            .map(|(target, link)| (target.id, link.clone()))
            .collect();
    }

    fn level_ui(&self, ui: &mut Ui, desk: &Desk<Level>, requests: &mut Requests<Level>) {
        title_ui(
            ui,
            icons::MAP_TRIFOLD,
            "Level",
            "",
            "Select an item to see its settings.",
        );
        blocks_ui(ui, &self.blocks, desk, requests);
        comments_ui(ui, &desk.document().header().comments.opening);
    }

    fn items_ui(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<Level>,
        first: &Item,
        requests: &mut Requests<Level>,
    ) {
        let (level, selection) = (desk.document(), desk.selection());
        let about = first.kind.about();
        if selection.len() == 1 {
            title_ui(
                ui,
                icons::of_kind(&first.kind),
                about.label,
                first.id.as_str(),
                about.help,
            );
        } else {
            title_ui(
                ui,
                icons::STACK,
                &counted(selection.len(), "item"),
                "",
                "A change goes to all of them.",
            );
        }
        let is_locked = level.items_among(selection).any(|item| item.locked);
        if is_locked {
            ui.horizontal(|ui| {
                ui.weak(format!("{} Locked", icons::LOCK_SIMPLE));
                if controls::button(ui, "Unlock").clicked() {
                    requests.apply(level.modify("Unlock", selection, |item| item.locked = false));
                }
            });
        }
        ui.add_enabled_ui(!is_locked, |ui| blocks_ui(ui, &self.blocks, desk, requests));
        if selection.len() == 1 {
            self.links_ui(ui, level, first, requests);
            comments_ui(ui, &first.comments);
        }
    }

    fn links_ui(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        item: &Item,
        requests: &mut Requests<Level>,
    ) {
        if !item.links.is_empty() {
            controls::heading(ui, "Worked by");
        }
        for link in item.links.iter().take(MAX_LINKS_SHOWN) {
            link_ui(
                ui,
                level,
                item,
                link,
                level.item(link.from).map(|source| &**source),
                requests,
            );
        }
        if !self.outgoing.is_empty() {
            controls::heading(ui, "Works");
        }
        for (target, link) in self.outgoing.iter().take(MAX_LINKS_SHOWN) {
            if let Some(target) = level.item(*target) {
                link_ui(ui, level, target, link, Some(target), requests);
            }
        }
        if item.links.len().max(self.outgoing.len()) > MAX_LINKS_SHOWN {
            ui.weak("The wiring graph shows the rest.");
        }
        if item.kind.has_ports() {
            ui.add_space(theme::GAP / 2.0);
            self.wants_linking |= controls::button(ui, "Link to…")
                .on_hover_text("Then click the other item in the viewport")
                .clicked();
        }
    }
}

/// One of `target`'s links, named by the item at its far end.
fn link_ui(
    ui: &mut Ui,
    level: &Level,
    target: &Item,
    link: &Link,
    other: Option<&Item>,
    requests: &mut Requests<Level>,
) {
    let broken = level.follow(link, target).err();
    let label = other.map_or(link.from.as_str(), Item::label);
    let row = match (other, &broken) {
        (Some(other), None) => ListRow::new(icons::of_kind(&other.kind), label),
        _ => ListRow {
            icon_colour: theme::ERROR,
            ..ListRow::new(icons::LINK_BREAK, label)
        },
    };
    let ports = format!("{} {} {}", link.output, icons::ARROW_RIGHT, link.input);
    let row = ListRow {
        detail: &ports,
        reserved: ROW_HEIGHT,
        ..row
    }
    .show(ui);
    if let Some(broken) = broken {
        row.clone().on_hover_text(broken.0);
    }
    if let Some(other) = other.filter(|_| row.clicked()) {
        requests.select([other.id]);
    }
    if controls::icon_button(
        &mut controls::row_end(ui, &row),
        icons::X,
        "Remove link",
        false,
    )
    .clicked()
    {
        requests.apply(level.disconnect(target.id, std::slice::from_ref(link)));
    }
}

pub fn blocks_ui<D: Document>(
    ui: &mut Ui,
    blocks: &[Block<D>],
    desk: &Desk<D>,
    requests: &mut Requests<D>,
) {
    for (index, block) in blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| !block.fields.is_empty())
    {
        if !block.heading.is_empty() {
            controls::heading(ui, block.heading);
        }
        ui.push_id(index, |ui| {
            for field in &block.fields {
                if let Some(event) = field.show(ui) {
                    block.obey(desk, field, event, requests);
                }
            }
        });
    }
}

pub fn title_ui(ui: &mut Ui, icon: &str, title: &str, id: &str, help: &str) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon).size(20.0).color(theme::TEXT_STRONG));
        ui.label(RichText::new(title).heading().color(theme::TEXT_STRONG));
        ui.add(
            Label::new(RichText::new(id).small().color(theme::TEXT_FAINT))
                .truncate()
                .selectable(true),
        );
    });
    ui.add(Label::new(RichText::new(help).size(12.0).weak()).wrap());
    ui.add_space(theme::GAP / 2.0);
}

pub fn comments_ui(ui: &mut Ui, comments: &[String]) {
    if !comments.is_empty() {
        controls::heading(ui, "Comments in the file");
        let lines: Vec<_> = comments
            .iter()
            .map(|comment| comment.trim_matches(['/', '*', ' ']))
            .collect();
        ui.add(Label::new(RichText::new(lines.join(" ")).size(12.0).weak()).wrap());
    }
}

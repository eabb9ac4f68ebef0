//! Seeing, making and cutting an item's links.

use std::sync::Arc;

use common::{
    document::Edit,
    level::{Item, Level, Link, kind::Page},
};
use desk::level::properties::links_from;
use egui::Ui;
use glam::Vec3;
use widgets::{
    icons,
    thumb::{self, Key, TARGET, icon},
};

use super::{LevelEditor, Mode, STEP, drawers::MOST_LISTED, palette};
use crate::lists;

/// One way in which two items could be linked.
struct Joint {
    /// Its ports, and which item works which.
    words: [String; 2],
    edit: Edit<Level>,
}

/// Every pair of ports that fits and is not linked yet: from `one` first, and then to it.
fn joints(level: &Level, one: &Item, other: &Item) -> Vec<Joint> {
    let mut joints = Vec::new();
    for (from, to) in [(one, other), (other, one)]
        .into_iter()
        .filter(|_| one.id != other.id)
    {
        for output in from.kind.outputs() {
            for input in to.kind.inputs() {
                if let Ok(edit) = level.connect((from.id, output.key), (to.id, input.key)) {
                    let words = [
                        ports(output.label, input.label),
                        format!("{} works {}", from.label(), to.label()),
                    ];
                    joints.push(Joint { words, edit });
                }
            }
        }
    }
    joints
}

fn ports(output: &str, input: &str) -> String {
    format!("{output} {} {input}", icon::ARROW_RIGHT)
}

impl LevelEditor {
    /// The one chosen item, if it has ports or links.
    pub(super) fn linkable(&self) -> Option<&Arc<Item>> {
        let item = self.space.level.item(self.bench.only()?)?;
        (item.kind.has_ports() || !item.links.is_empty()).then_some(item)
    }

    pub(super) fn links_ui(&mut self, ui: &mut Ui) {
        let Some(item) = self.linkable().cloned() else {
            return lists::aside(
                ui,
                "Choose a lever, a door, or anything else that works or is worked.",
            );
        };
        let keys = [
            (icon::HAND_POINTING, "Point at it", "links:point"),
            (icon::INTERSECT, "New logic", "links:logic"),
        ];
        let pressed: Vec<_> = (lists::cells(ui, 2, 2, TARGET).zip(keys))
            .map(|(rect, (icon, word, name))| Key::new(icon, word).at(ui, rect, name).clicked())
            .collect();
        if pressed[0] {
            (self.mode, self.drawer) = (Mode::Linking, None);
        }
        self.wants_logic |= pressed[1];

        let level = self.space.level.clone();
        let incoming: Vec<_> = item.links.iter().map(|link| (&*item, link)).collect();
        let outgoing: Vec<_> = links_from(&level, item.id).take(MOST_LISTED).collect();
        for (heading, links) in [("Worked by", incoming), ("Works", outgoing)] {
            if !links.is_empty() {
                lists::heading(ui, heading);
            }
            for (target, link) in links {
                ui.push_id(heading, |ui| self.link_ui(ui, &item, target, link));
            }
        }

        let fits = |other: &Item| {
            let works =
                |a: &Item, b: &Item| !a.kind.outputs().is_empty() && !b.kind.inputs().is_empty();
            other.id != item.id && (works(&item, other) || works(other, &item))
        };
        let others = self.nearest(item.at, fits);
        if !others.is_empty() {
            lists::heading(ui, "Link to");
        }
        for (other, distance) in others {
            let name = format!("link-to:{}", other.id);
            if thumb::row(
                ui,
                &name,
                icons::of_kind(&other.kind),
                [other.label(), &distance],
                false,
            )
            .clicked()
            {
                self.joining = Some([item.id, other.id]);
            }
        }
    }

    /// One of `target`'s links, named by the item at its end that is not `chosen`.
    fn link_ui(&mut self, ui: &mut Ui, chosen: &Item, target: &Item, link: &Link) {
        let (level, requests) = (&self.space.level, &mut self.bench.requests);
        let far = level.item(if target.id == chosen.id {
            link.from
        } else {
            target.id
        });
        let labels = level.follow(link, target).ok().and_then(|source| {
            let output = source.kind.outputs()[source.kind.output_index(&link.output)?];
            Some(ports(
                output.label,
                target.kind.inputs()[target.kind.input_index(&link.input)?].label,
            ))
        });
        let icon = far
            .filter(|_| labels.is_some())
            .map_or(icon::LINK_BREAK, |far| icons::of_kind(&far.kind));
        let words = [
            far.map_or(link.from.as_str(), |far| far.label()),
            labels.as_deref().unwrap_or("Broken"),
        ];
        let name = format!(
            "link:{}:{}:{}:{}",
            link.from, link.output, target.id, link.input
        );
        match (lists::row_with_cut(ui, &name, icon, words), far) {
            ((_, true), _) => {
                requests.apply(level.disconnect(target.id, std::slice::from_ref(link)))
            }
            ((true, _), Some(far)) => requests.reveal(far.id),
            _ => {}
        }
    }

    /// Links the two items that are waiting, and asks by which ports if there is a choice.
    pub(super) fn joining_ui(&mut self, ui: &Ui) {
        let (level, requests) = (&self.space.level, &mut self.bench.requests);
        let Some([Some(one), Some(other)]) =
            self.joining.take().map(|ids| ids.map(|id| level.item(id)))
        else {
            return;
        };
        let mut joints = joints(level, one, other);
        let rows: Vec<_> = (joints.iter().enumerate())
            .map(|(index, Joint { words, .. })| (index, [words[0].as_str(), &words[1]]))
            .map(|(index, words)| lists::Answer {
                name: index.to_string(),
                icon: icon::LINK,
                words,
            })
            .collect();
        let is_linked = |from: &Item, to: &Item| to.links.iter().any(|link| link.from == from.id);
        let answer = match joints.len() {
            0 => return requests.attempt(level.connect_items(one, other)),
            // A second link between the same two is seldom meant, so it is asked about.
            1 if !is_linked(one, other) && !is_linked(other, one) => Some(Some(0)),
            _ => lists::ask(ui, "ports", "Link them how?", &rows),
        };
        match answer {
            None => self.joining = Some([one.id, other.id]),
            Some(None) => {}
            Some(Some(index)) => {
                let Joint {
                    words: [_, who],
                    edit,
                } = joints.swap_remove(index);
                requests.apply(edit);
                requests.tell(format!("{who}."));
            }
        }
    }

    /// Puts a logic item beside the chosen one, chooses it, and links the two.
    pub(super) fn logic_ui(&mut self, ui: &Ui) {
        let Some(place) = self
            .bench
            .only()
            .and_then(|id| self.space.place(id))
            .filter(|_| self.wants_logic)
        else {
            return self.wants_logic = false;
        };
        let kinds = palette::on_page(Page::Logic);
        let rows = kinds.iter().map(|kind| lists::Answer {
            name: kind.about().key.into(),
            icon: icons::of_kind(kind),
            words: [
                kind.about().label,
                kind.about()
                    .help
                    .split_inclusive(". ")
                    .next()
                    .unwrap_or_default(),
            ],
        });
        let Some(answer) = lists::ask(ui, "logic", "New logic", &Vec::from_iter(rows)) else {
            return;
        };
        self.wants_logic = false;
        if let Some(index) = answer {
            let (id, space) = (place.item.id, &self.space);
            let beside = space
                .offset_beside(&[id].into(), &self.look.camera, STEP)
                .normalize_and_length();
            let foot: Vec3 = place.foot + beside.0 * (beside.1 / 2.0 + 1.5);
            let foot = space.support(foot, &[id].into());
            let item = self
                .placing
                .item_at(space, kinds[index].clone(), foot, 0.0, STEP);
            self.joining = Some([id, item.id]);
            self.placing
                .put_down(&space.level, item, &mut self.bench.requests);
        }
    }
}

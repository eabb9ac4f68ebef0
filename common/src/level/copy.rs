//! Copying and pasting. What is copied is itself a level, so the clipboard holds ordinary text.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::{Change, Header, Item, Level, Refusal};
use crate::{document::Edit, id::Id};

pub struct Pasted {
    pub edit: Edit<Level>,
    /// The ids of the copies.
    pub ids: BTreeSet<Id>,
}

impl Level {
    pub fn copy(&self, ids: &BTreeSet<Id>) -> Self {
        let items = self
            .items_among(ids)
            .map(|item| (item.id, item.clone()))
            .collect();
        Self {
            header: Header::default(),
            items,
        }
    }

    /// Adds copies with fresh ids and names, moved by `offset`. Links among the copied items join
    /// the copies; a link from any other item is kept only if that item is in this level.
    pub fn paste(&self, verb: &str, copied: &Self, offset: Vec3) -> Result<Pasted, Refusal> {
        self.room_for(copied.items.len())?;
        let new_ids: BTreeMap<Id, Id> =
            copied.items.keys().copied().zip(self.fresh_ids()).collect();
        let ids = new_ids.values().copied().collect();
        let (mut names, groups) = (Names::of(self), self.groups_for(copied));
        let copies = copied.items().map(|original| {
            let mut copy = Item::clone(original);
            copy.id = new_ids[&original.id];
            names.give(&mut copy);
            copy.at += offset;
            copy.node = None;
            if let Some(group) = groups.get(original.group.as_str()) {
                copy.group.clone_from(group);
            }
            copy.links.retain_mut(|link| match new_ids.get(&link.from) {
                Some(&new) => {
                    link.from = new;
                    true
                }
                None => self.items.contains_key(&link.from),
            });
            copy
        });
        let label = format!("{verb} {}", copied.name_of(copied.items.keys()));
        Ok(Pasted {
            edit: Edit::new(label, Change::putting(copies)),
            ids,
        })
    }
}

impl Level {
    /// New names for the groups that are copied whole. A copy of part of a group stays in it.
    fn groups_for<'a>(&self, copied: &'a Self) -> BTreeMap<&'a str, String> {
        let (here, theirs) = (group_sizes(self), group_sizes(copied));
        let mut names = Names {
            taken: here.keys().map(|&name| name.to_owned()).collect(),
            numbers: BTreeMap::new(),
        };
        let whole = theirs
            .into_iter()
            .filter(|(name, size)| here.get(name).is_none_or(|here| size >= here));
        whole.map(|(name, _)| (name, names.take(name))).collect()
    }
}

fn group_sizes(level: &Level) -> BTreeMap<&str, usize> {
    let mut sizes = BTreeMap::new();
    for item in level.items().filter(|item| !item.group.is_empty()) {
        *sizes.entry(item.group.as_str()).or_default() += 1;
    }
    sizes
}

/// Puzzle parts are told apart by name in the graph and in problems, so none shares one.
fn needs_own_name(item: &Item) -> bool {
    !item.name.is_empty() || item.kind.has_ports()
}

/// Hands out names that a level does not use yet: "Gate" becomes "Gate 2".
pub(super) struct Names {
    taken: BTreeSet<String>,
    /// The last number tried for each stem, so that many copies do not each count from 2.
    numbers: BTreeMap<String, u64>,
}

impl Names {
    pub fn of(level: &Level) -> Self {
        let named = level.items().filter(|item| needs_own_name(item));
        Self {
            taken: named.map(|item| item.label().to_owned()).collect(),
            numbers: BTreeMap::new(),
        }
    }

    pub fn give(&mut self, item: &mut Item) {
        if needs_own_name(item) {
            let name = self.take(item.label());
            if name != item.label() {
                item.name = name;
            }
        }
    }

    fn take(&mut self, wanted: &str) -> String {
        let stem = match wanted.rsplit_once(' ') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => wanted,
        };
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(stem.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{stem} {number}");
        }
        name
    }
}

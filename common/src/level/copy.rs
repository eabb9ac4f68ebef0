//! Copying and pasting. What is copied is itself a level, so the clipboard holds ordinary text.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::{Change, Header, Item, Level, Refusal};
use crate::{document::Edit, id::Id};

/// How far a copy's node lies from its original's in the wiring graph.
const NODE_OFFSET: i32 = 48;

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
        let mut ids = BTreeSet::new();
        let mut fresh_id = || loop {
            let id = self.fresh_id();
            if ids.insert(id) {
                return id;
            }
        };
        let new_ids: BTreeMap<Id, Id> = copied.items.keys().map(|&old| (old, fresh_id())).collect();
        let mut names = Names::of(self);
        let copies = copied.items().map(|original| {
            let mut copy = Item::clone(original);
            copy.id = new_ids[&original.id];
            copy.name = names.take(&original.name);
            copy.at += offset;
            copy.node = copy
                .node
                .map(|(x, y)| (x.saturating_add(NODE_OFFSET), y.saturating_add(NODE_OFFSET)));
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

/// Hands out names that a level does not use yet: "Gate" becomes "Gate 2".
struct Names {
    taken: BTreeSet<String>,
    /// The last number tried for each stem, so that many copies do not each count from 2.
    numbers: BTreeMap<String, u64>,
}

impl Names {
    fn of(level: &Level) -> Self {
        let named = level.items().filter(|item| !item.name.is_empty());
        Self {
            taken: named.map(|item| item.name.clone()).collect(),
            numbers: BTreeMap::new(),
        }
    }

    fn take(&mut self, wanted: &str) -> String {
        let stem = match wanted.rsplit_once(' ') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => wanted,
        };
        let mut name = wanted.to_owned();
        while !name.is_empty() && !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(stem.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{stem} {number}");
        }
        name
    }
}

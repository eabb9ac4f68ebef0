//! The edits that every level editor makes. Each is built from the level and changes nothing
//! until a [`History`](crate::document::History) applies it.

use std::collections::BTreeSet;

use super::{Change, Header, Item, Level, Link, MAX_ITEMS};
use crate::{
    document::{Edit, Refusal},
    id::Id,
    number::counted,
    signal::{Input, Output},
};

/// One end of a link: an item and the key of one of its ports.
pub type End = (Id, &'static str);

impl Level {
    /// "Gate" for one item, "3 items" for more.
    pub fn name_of<'a>(&'a self, ids: impl IntoIterator<Item = &'a Id>) -> String {
        let mut items = self.items_among(ids);
        match (items.next(), items.count()) {
            (Some(only), 0) => only.label().to_owned(),
            (first, others) => counted(others + usize::from(first.is_some()), "item"),
        }
    }

    /// A second lever is called "Lever 2".
    pub fn add(&self, mut item: Item) -> Result<Edit<Self>, Refusal> {
        self.room_for(1)?;
        if self.item(item.id).is_none() {
            super::copy::Names::of(self).give(&mut item);
        }
        Ok(Edit::new(
            format!("Add {}", item.label()),
            Change::putting([item]),
        ))
    }

    /// Adds each under an id of its own.
    pub fn add_all(&self, label: String, mut items: Vec<Item>) -> Result<Edit<Self>, Refusal> {
        self.room_for(items.len())?;
        for (item, id) in items.iter_mut().zip(self.fresh_ids()) {
            item.id = id;
        }
        Ok(Edit::new(label, Change::putting(items)))
    }

    pub(super) fn fresh_ids(&self) -> impl Iterator<Item = Id> {
        let mut given = BTreeSet::new();
        std::iter::repeat_with(|| self.fresh_id()).filter(move |&id| given.insert(id))
    }

    pub(super) fn room_for(&self, more: usize) -> Result<(), Refusal> {
        if self.items.len() + more > MAX_ITEMS {
            return Err(Refusal(format!("A level holds at most {MAX_ITEMS} items.")));
        }
        Ok(())
    }

    /// Changes each of `ids`. The step is called `verb` and then what it changed.
    pub fn modify<'a>(
        &'a self,
        verb: &str,
        ids: impl IntoIterator<Item = &'a Id> + Clone,
        mut change: impl FnMut(&mut Item),
    ) -> Edit<Self> {
        let changed = self.items_among(ids.clone()).map(|item| {
            let mut item = Item::clone(item);
            change(&mut item);
            item
        });
        Edit::new(
            format!("{verb} {}", self.name_of(ids)),
            Change::putting(changed),
        )
    }

    pub fn modify_header(&self, label: &str, change: impl FnOnce(&mut Header)) -> Edit<Self> {
        let mut header = self.header.clone();
        change(&mut header);
        Edit::new(label, Change::default().with_header(header))
    }

    /// Those of `ids` that may be moved or deleted, if there are any.
    pub fn unlocked(&self, ids: &BTreeSet<Id>) -> Result<BTreeSet<Id>, Refusal> {
        let free: BTreeSet<Id> = self
            .items_among(ids)
            .filter(|item| !item.locked)
            .map(|item| item.id)
            .collect();
        if free.is_empty() {
            return Err(Refusal(format!("Unlock {} first.", self.name_of(ids))));
        }
        Ok(free)
    }

    /// Removes items, and the links that came from them.
    pub fn delete(&self, ids: &BTreeSet<Id>) -> Edit<Self> {
        let from_deleted = |link: &Link| ids.contains(&link.from);
        let unlinked = self
            .items()
            .filter(|item| item.links.iter().any(from_deleted))
            .map(|item| {
                let mut item = Item::clone(item);
                item.links.retain(|link| !from_deleted(link));
                item
            });
        let change = Change::putting(unlinked).removing(ids.iter().copied());
        Edit::new(format!("Delete {}", self.name_of(ids)), change)
    }

    /// Links an output to an input.
    pub fn connect(&self, (from, output): End, (to, input): End) -> Result<Edit<Self>, Refusal> {
        let link = Link::new(from, output, input);
        let target = self
            .item(to)
            .ok_or_else(|| Refusal("That item is gone.".into()))?;
        let source = self.follow(&link, target)?;
        let (source, target_name) = (source.label(), target.label());
        if target.links.contains(&link) {
            return Err(Refusal(format!(
                "{source} is already linked to {target_name} there."
            )));
        }
        let linked = Item::clone(target).linked(from, output, input);
        Ok(Edit::new(
            format!("Link {source} to {target_name}"),
            Change::putting([linked]),
        ))
    }

    /// Links two items by their first ports that fit, for when a person only points at them.
    /// Pointed at in the wrong order, a door and a lever are still joined the only way they can be.
    pub fn connect_items(&self, from: &Item, to: &Item) -> Result<Edit<Self>, Refusal> {
        if from.id == to.id {
            return Err(Refusal("Point at another item to link it to.".into()));
        }
        let (from, to) = if to.kind.inputs().is_empty() && !from.kind.inputs().is_empty() {
            (to, from)
        } else {
            (from, to)
        };
        let Some(output) = from.kind.outputs().first() else {
            return Err(Refusal(format!(
                "{} is never on or off, so it cannot work anything.",
                from.label()
            )));
        };
        let Some(input) = to.next_input() else {
            return Err(Refusal(format!("{} is not worked by links.", to.label())));
        };
        self.connect((from.id, output.key), (to.id, input.key))
    }

    pub fn disconnect(&self, to: Id, links: &[Link]) -> Edit<Self> {
        self.modify("Unlink", [&to], |item| {
            item.links.retain(|link| !links.contains(link))
        })
    }

    /// The item that one of `target`'s links comes from, or why that link cannot work.
    pub fn follow(&self, link: &Link, target: &Item) -> Result<&Item, Refusal> {
        let name = target.label();
        let Some(source) = self.item(link.from) else {
            return Err(Refusal(format!(
                "{name} is linked to \"{}\", which does not exist.",
                link.from
            )));
        };
        let source_name = source.label();
        let Some(output) = source.kind.output_index(&link.output) else {
            let known = keys(source.kind.outputs().iter().map(|output| output.key));
            return Err(Refusal(format!(
                "{name} is linked to the output {:?} of {source_name}, which has {known}.",
                link.output
            )));
        };
        let Some(input) = target.kind.input_index(&link.input) else {
            let known = keys(target.kind.inputs().iter().map(|input| input.key));
            return Err(Refusal(format!(
                "{name} has a link into {:?}, but its inputs are {known}.",
                link.input
            )));
        };
        let output: Output = source.kind.outputs()[output];
        if !target.kind.inputs()[input].takes(output) {
            return Err(Refusal(format!(
                "“{}” of {source_name} is a one-tick pulse, too short to work {name}. \
                 Put a timer, latch or toggle between them.",
                output.label
            )));
        }
        Ok(source)
    }
}

impl Item {
    /// The input a new link most likely wants: a sequence's next free step, or else the first.
    pub fn next_input(&self) -> Option<Input> {
        let inputs = self.kind.inputs().iter().copied();
        let mut wanted = inputs.filter(|input| input.key != "reset");
        let is_free = |input: &Input| self.links.iter().all(|link| link.input != input.key);
        match self.kind {
            super::Kind::Sequence(_) => wanted.clone().find(is_free).or(wanted.next_back()),
            _ => wanted.next(),
        }
    }
}

fn keys(ports: impl Iterator<Item = &'static str>) -> String {
    let quoted: Vec<_> = ports.map(|key| format!("{key:?}")).collect();
    if quoted.is_empty() {
        "none".into()
    } else {
        quoted.join(", ")
    }
}

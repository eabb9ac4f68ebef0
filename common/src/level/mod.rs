//! A level: its ground, its weather, how the boy is dressed, and its items.
//!
//! Space is right-handed and in metres: x east, y up, z south. An item with no turn faces +z,
//! and a turn of 90° makes it face +x.

mod check;
mod copy;
mod edit;
mod file;
mod item;
pub mod kind;
mod land;
pub mod reference;

use std::{collections::BTreeMap, mem, sync::Arc};

pub use crate::document::Refusal;
use crate::{
    document::Document,
    id::Id,
    problem::Problem,
    settings::{Setting, line},
    text::{FileComments, ReadError},
    wardrobe::Appearance,
};
pub use copy::Pasted;
pub use edit::End;
pub use item::{Item, Link};
pub use kind::Kind;
pub use land::{Air, Cover, Dunes, Earthwork, Ground, Ripples, Weather, Work};

pub const VERSION: u32 = 1;
pub const MAX_ITEMS: usize = crate::text::MAX_ENTRIES;

/// Everything in a level but its items.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    pub title: String,
    pub ground: Ground,
    pub weather: Weather,
    pub boy: Appearance,
    pub comments: FileComments,
}

impl Header {
    pub const TITLE: Setting = line("Title").named("title", "What players see it called.");
}

/// Items are shared between copies of a level, so a copy is cheap, and an item that is the same
/// `Arc` in two copies has not changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    header: Header,
    items: BTreeMap<Id, Arc<Item>>,
}

impl Level {
    /// Values are brought within their limits; of two items with one id, the later stays.
    pub fn new(header: Header, items: impl IntoIterator<Item = Item>) -> Self {
        let mut level = Self::default();
        level.swap(&mut Change::putting(items).with_header(header));
        level
    }

    /// What a new document holds: a start on a patch of level ground.
    pub fn starter() -> Self {
        let pad = kind::Pad {
            width: 30.0,
            depth: 30.0,
            ..Default::default()
        };
        let start = Item::new(Id::random(), kind::Start {}).placed([0.0, 0.0, 6.0], 180.0);
        Self::new(Header::default(), [Item::new(Id::random(), pad), start])
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn item(&self, id: Id) -> Option<&Arc<Item>> {
        self.items.get(&id)
    }

    /// In the order of their ids.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &Arc<Item>> + Clone {
        self.items.values()
    }

    /// Those of `ids` that exist.
    pub fn items_among<'a>(
        &'a self,
        ids: impl IntoIterator<Item = &'a Id>,
    ) -> impl Iterator<Item = &'a Arc<Item>> {
        ids.into_iter().filter_map(|id| self.items.get(id))
    }

    /// The ids whose items were added, removed or replaced since `earlier`, a copy of this level.
    pub fn changed_since(&self, earlier: &Self) -> Vec<Id> {
        let mut changed = Vec::new();
        let mut old = earlier.items.iter().peekable();
        for (id, item) in &self.items {
            while let Some((gone, _)) = old.next_if(|(old_id, _)| *old_id < id) {
                changed.push(*gone);
            }
            if !old
                .next_if(|(old_id, _)| *old_id == id)
                .is_some_and(|(_, was)| Arc::ptr_eq(was, item))
            {
                changed.push(*id);
            }
        }
        changed.extend(old.map(|(gone, _)| *gone));
        changed
    }

    pub fn fresh_id(&self) -> Id {
        loop {
            let id = Id::random();
            if !self.items.contains_key(&id) {
                return id;
            }
        }
    }
}

/// New contents for a level's header and some of its items; `None` removes an item.
#[derive(Clone, Debug, Default)]
pub struct Change {
    header: Option<Header>,
    items: BTreeMap<Id, Option<Arc<Item>>>,
}

impl Change {
    /// Adds or replaces items. Every edit passes through here, so no edit can make a level that
    /// its file could not hold.
    pub fn putting(items: impl IntoIterator<Item = Item>) -> Self {
        let entry = |item: Item| (item.id, Some(Arc::new(item.tidied())));
        Self {
            header: None,
            items: items.into_iter().map(entry).collect(),
        }
    }

    pub fn with_header(self, mut header: Header) -> Self {
        use crate::settings::{Settings, Typed};
        header.ground.tidy();
        header.weather.tidy();
        let title = Header::TITLE.nearest(header.title.to_value());
        header.title = title.and_then(String::from_value).unwrap_or_default();
        Self {
            header: Some(header),
            ..self
        }
    }

    pub fn removing(mut self, ids: impl IntoIterator<Item = Id>) -> Self {
        self.items.extend(ids.into_iter().map(|id| (id, None)));
        self
    }
}

impl Document for Level {
    type Change = Change;

    const ENDING: &str = ".level.ron";

    fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        file::read(bytes)
    }

    fn write(&self) -> String {
        file::write(self)
    }

    fn has(&self, id: Id) -> bool {
        self.items.contains_key(&id)
    }

    fn problems(&self) -> Vec<Problem<Self>> {
        check::problems(self)
    }

    fn swap(&mut self, change: &mut Change) {
        if let Some(header) = &mut change.header {
            mem::swap(&mut self.header, header);
        }
        for (&id, slot) in &mut change.items {
            *slot = match slot.take() {
                Some(item) => self.items.insert(id, item),
                None => self.items.remove(&id),
            };
        }
    }

    fn already_has(&self, change: &Change) -> bool {
        change
            .header
            .as_ref()
            .is_none_or(|header| *header == self.header)
            && change
                .items
                .iter()
                .all(|(id, item)| self.items.get(id) == item.as_ref())
    }

    fn absorb(first: &mut Change, later: Change) {
        first.header = first.header.take().or(later.header);
        for (id, item) in later.items {
            first.items.entry(id).or_insert(item);
        }
    }

    fn change_into(&self, other: Self) -> Change {
        let differing = other
            .changed_since(self)
            .into_iter()
            .filter(|&id| self.item(id) != other.item(id));
        let items = differing.map(|id| (id, other.item(id).cloned())).collect();
        Change {
            header: Some(other.header),
            items,
        }
    }
}

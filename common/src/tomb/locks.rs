//! Locks are presets: each adds the ways, things and switches that make one familiar puzzle.

use super::{Object, Passage, Site, Trigger, Way, draft::Draft};
use crate::id::Id;

crate::choices! {
    pub enum Lock {
        Block = "Block and plate",
        BlockBefore = "Block from the room before",
        TwoPlates = "Two plates",
        Offering = "Plate and offering",
        Brazier = "Brazier and torch",
        Seal = "Seal stone in another room",
        SealInLoft = "Seal stone in a loft",
        SealInCrypt = "Seal stone in a crypt",
        OverTheWall = "Over the wall",
        HookPit = "Hook pit",
        Sand = "Sand and seal stone",
        Guardian = "Guardian, leaf in the open",
        GuardianLoft = "Guardian, leaf in a loft",
        GuardianCrypt = "Guardian, leaf in a crypt",
        SphinxJar = "Sphinx that wants a jar",
        SphinxTorch = "Sphinx that wants a torch",
        SphinxHook = "Sphinx that wants a hook",
        MedjedBlock = "Medjed, block and plate",
        MedjedSeal = "Medjed, seal stone in another room",
        MedjedLoft = "Medjed, seal stone in a loft",
        MedjedCrypt = "Medjed, seal stone in a crypt",
    }
}

/// Where the parts of a lock go. A lock ignores the room that it has no use for.
#[derive(Clone, Copy)]
pub struct Keys {
    /// The room with the block and plate, or the brazier.
    pub works: Id,
    /// The room with the seal stone, leaf or thing to carry, or over or under which it lies.
    pub key: Id,
}

impl Lock {
    /// Whether its key lies in a crypt.
    pub fn has_crypt(self) -> bool {
        matches!(
            self,
            Self::SealInCrypt | Self::GuardianCrypt | Self::MedjedCrypt
        )
    }

    /// Whether it has a key that belongs in some other room than its door's.
    pub fn has_key(self) -> bool {
        !matches!(
            self,
            Self::Block
                | Self::BlockBefore
                | Self::TwoPlates
                | Self::OverTheWall
                | Self::MedjedBlock
        )
    }
}

impl Draft {
    /// Puts `lock` on `way`, whether or not the result can be built. Returns the thing that it added
    /// for him to carry, if any.
    pub fn lock(&mut self, way: Id, lock: Lock, keys: Keys) -> Option<Id> {
        let Way { from, to, kind, .. } = self.ways[&way];
        let key = match lock {
            Lock::SealInLoft | Lock::GuardianLoft | Lock::MedjedLoft => {
                self.annex(Site::Over(keys.key))
            }
            _ if lock.has_crypt() => self.annex(Site::Under(keys.key)),
            _ => keys.key,
        };
        self.way(way).medjed |= matches!(
            lock,
            Lock::MedjedBlock | Lock::MedjedSeal | Lock::MedjedLoft | Lock::MedjedCrypt
        );
        self.way(way).kind = match lock {
            Lock::OverTheWall => Passage::Stairs,
            Lock::HookPit => Passage::Pit,
            Lock::Sand => Passage::Sand,
            _ => kind,
        };
        let openers: &[(Trigger, Id)] = match lock {
            Lock::Block | Lock::MedjedBlock => &[(Trigger::Weight, keys.works)],
            Lock::BlockBefore => &[(Trigger::Plate, from)],
            Lock::TwoPlates => &[(Trigger::Weight, from), (Trigger::Plate, from)],
            Lock::Offering => &[(Trigger::Weight, from), (Trigger::Offering, from)],
            Lock::Brazier => &[(Trigger::Brazier, keys.works)],
            Lock::Seal
            | Lock::SealInLoft
            | Lock::SealInCrypt
            | Lock::Sand
            | Lock::MedjedSeal
            | Lock::MedjedLoft
            | Lock::MedjedCrypt => &[(Trigger::Seal, key)],
            Lock::OverTheWall => {
                let loft = self.annex(Site::Over(from));
                self.add_way(loft, to, Passage::Drop);
                &[(Trigger::Seal, to)]
            }
            Lock::HookPit => return Some(self.add_thing(Object::Hook, key)),
            Lock::Guardian | Lock::GuardianLoft | Lock::GuardianCrypt => {
                &[(Trigger::Guardian, from)]
            }
            Lock::SphinxJar => &[(Trigger::SphinxJar, from)],
            Lock::SphinxTorch => &[(Trigger::SphinxTorch, from)],
            Lock::SphinxHook => &[(Trigger::SphinxHook, from)],
        };
        let mut carried = None;
        for &(trigger, room) in openers {
            let switch = self.add_opener(way, trigger, room);
            match trigger {
                Trigger::Guardian => {
                    self.switch(switch).leaf = Some(self.add_switch(Trigger::Leaf, key))
                }
                Trigger::Brazier if self.rooms[&room].role().is_some() => {
                    self.room(room).inside.dark = true
                }
                _ => {}
            }
            match trigger.wants() {
                Some(Object::Block) => self.add_block_for(room),
                Some(kind) => carried = Some(self.add_thing(kind, key)),
                None => {}
            }
        }
        carried
    }

    fn add_block_for(&mut self, room: Id) {
        let before = self.survey().way_in(room).map_or(room, |way| way.from);
        let block = self.add_thing(Object::Block, before);
        self.thing(block).to = Some(room);
    }
}

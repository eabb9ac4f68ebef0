//! The stage that puts locks on ways, and chooses where their keys lie.

use super::{Builder, Difficulty, Discard, tables::Rule};
use crate::{
    id::Id,
    tomb::{Lock, Object, Passage, Role, Survey, Way, locks::Keys},
};

/// How many rooms back from its door a seal stone or a jar may lie, and any other key.
const NEAR: usize = 2;
const FAR: usize = 3;
/// How often a key on a floor plan gets a side chamber, while the tomb is due more of those.
const SIDE_CHAMBER_PERCENT: usize = 70;
/// How many ways a rule is tried on before another is rolled.
const WAYS_TRIED: usize = 6;

/// The three forms of a lock whose key may be hidden: in the open, in a loft, in a crypt.
type Forms = [Lock; 3];
const SEAL: Forms = [Lock::Seal, Lock::SealInLoft, Lock::SealInCrypt];
const GUARDIAN: Forms = [Lock::Guardian, Lock::GuardianLoft, Lock::GuardianCrypt];
const MEDJED: Forms = [Lock::MedjedSeal, Lock::MedjedLoft, Lock::MedjedCrypt];

impl Builder<'_> {
    pub(super) fn add_locks(&mut self) -> Result<(), Discard> {
        let wanted = self.dice.within(self.table.locks.clone());
        let mut made = 0;
        for _ in 0..4 * wanted {
            if made < wanted && self.add_lock()? {
                made += 1;
            }
        }
        if self.table.locks.contains(&made) {
            Ok(())
        } else {
            Err(Discard::Misshapen)
        }
    }

    fn add_lock(&mut self) -> Result<bool, Discard> {
        let rule = self
            .dice
            .weighted(&self.table.lock_weights)
            .ok_or(Discard::Misshapen)?;
        let survey = self.draft.survey();
        let mut ways: Vec<Way> = self
            .draft
            .ways
            .values()
            .filter(|way| self.may_lock(&survey, way, rule))
            .cloned()
            .collect();
        self.dice.shuffle(&mut ways);
        for way in ways.iter().take(WAYS_TRIED) {
            let mut brought = None;
            if self
                .try_change(|builder| builder.put_lock(way, rule).map(|thing| brought = thing))?
            {
                let is_shared = self.dice.chance(self.table.sharing_percent);
                let is_lasting = |thing: &Id| {
                    self.draft.things[thing].kind != Object::Jar && rule != Rule::Sphinx
                };
                if let Some(thing) = brought.filter(|thing| is_shared && is_lasting(thing)) {
                    self.try_change(|builder| builder.draft.things.remove(&thing).map(drop))?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a way is plain, leads to something that he needs, and suits the rule.
    fn may_lock(&self, survey: &Survey, way: &Way, rule: Rule) -> bool {
        let tomb = &self.draft;
        let kept = || tomb.ways.values().filter(|other| tomb.is_kept(other));
        let is_near =
            |other: &Way| other.from == way.from || other.from == way.to || other.to == way.from;
        let branch = survey.branch(way.to);
        let is_burial = |room: Id| tomb.rooms[&room].inside.role == Role::Burial;
        let is_allowed = match rule {
            Rule::Sand => self.count_ways(Passage::Sand) < self.table.most_sand,
            // A sphinx lies on the way to the falcon, never before a side chamber.
            Rule::Sphinx if !branch.iter().any(|&room| is_burial(room)) => false,
            Rule::Guardian | Rule::Sphinx | Rule::Medjed => {
                kept().count() < self.table.most_keepers && !kept().any(is_near)
            }
            _ => true,
        };
        let is_wanted = |room: Id| {
            is_burial(room)
                || tomb.things_in(room).count()
                    + tomb.switches_in(room).count()
                    + tomb.annexes_of(room).count()
                    > 0
        };
        is_allowed
            && way.kind == Passage::Doorway
            && !way.is_locked()
            && branch.into_iter().any(is_wanted)
    }

    /// Puts a lock on a way, and returns the thing it added for him to carry, if any.
    fn put_lock(&mut self, way: &Way, rule: Rule) -> Option<Option<Id>> {
        let (door, difficulty) = (way.from, self.table.difficulty);
        let hides = |builder: &mut Self, percent| {
            difficulty != Difficulty::Easy && builder.dice.chance(percent)
        };
        let mut works = door;
        let (lock, key) = match rule {
            Rule::Block => (Lock::Block, door),
            Rule::BlockBefore => (Lock::BlockBefore, door),
            Rule::TwoPlates => (Lock::TwoPlates, door),
            Rule::OverTheWall => (Lock::OverTheWall, door),
            Rule::Offering => (Lock::Offering, self.room_before(door, NEAR)?),
            Rule::Brazier => (Lock::Brazier, self.room_before(door, FAR)?),
            Rule::HookPit => (Lock::HookPit, self.room_before(door, FAR)?),
            Rule::HiddenSeal => self.hide(door, NEAR, SEAL)?,
            Rule::Sand => {
                let (lock, key) = if hides(self, 50) {
                    self.hide(door, NEAR, SEAL)?
                } else {
                    (Lock::Seal, self.side_chamber(door, 50).unwrap_or(door))
                };
                self.draft.way(way.id).kind = Passage::Sand;
                (lock, key)
            }
            Rule::Guardian if hides(self, 60) => self.hide(door, FAR, GUARDIAN)?,
            Rule::Guardian => (Lock::Guardian, self.room_before(door, FAR)?),
            Rule::Sphinx => {
                let hook = if difficulty >= Difficulty::Hard { 2 } else { 0 };
                let lock = self.dice.weighted(&[
                    (Lock::SphinxJar, 3),
                    (Lock::SphinxTorch, 3),
                    (Lock::SphinxHook, hook),
                ])?;
                (lock, self.room_before(door, FAR)?)
            }
            Rule::Medjed if self.dice.chance(40) => {
                works = self.side_chamber(door, 40).unwrap_or(door);
                (Lock::MedjedBlock, door)
            }
            Rule::Medjed => match self.side_chamber(door, 40) {
                Some(room) => (Lock::MedjedSeal, room),
                None => self.hide(door, NEAR, MEDJED)?,
            },
            Rule::SideSeal => (Lock::Seal, self.side_chamber(door, 100)?),
            Rule::SideBlock => {
                works = self.side_chamber(door, 100)?;
                (Lock::Block, door)
            }
            Rule::SideBrazier => {
                works = self.side_chamber(door, 100)?;
                (Lock::Brazier, self.room_before(door, FAR)?)
            }
        };
        Some(self.draft.lock(way.id, lock, Keys { works, key }))
    }

    /// The door's room and up to `reach` rooms before it, short of the entrance.
    fn rooms_back(&self, door: Id, reach: usize) -> Vec<Id> {
        let survey = self.draft.survey();
        survey
            .way_back(door)
            .take(reach + 1)
            .filter(|&room| survey.way_in(room).is_some())
            .collect()
    }

    fn side_chamber(&mut self, door: Id, percent: usize) -> Option<Id> {
        let hosts = self.rooms_back(door, FAR);
        self.dice
            .chance(percent)
            .then(|| self.add_side_room(&hosts))?
    }

    /// Where to leave a key in the open: a new side chamber, or else a room before the door's.
    fn room_before(&mut self, door: Id, reach: usize) -> Option<Id> {
        let rooms = self.rooms_back(door, reach);
        self.side_chamber(door, SIDE_CHAMBER_PERCENT)
            .or_else(|| self.dice.pick(rooms.get(1..)?))
    }

    /// The form of a lock that hides its key, and the room over or under which it does.
    fn hide(
        &mut self,
        door: Id,
        reach: usize,
        [_, in_loft, in_crypt]: Forms,
    ) -> Option<(Lock, Id)> {
        let mut rooms = self.rooms_back(door, reach);
        rooms.retain(|&room| self.draft.annexes_of(room).next().is_none());
        let room = self
            .side_chamber(door, 30)
            .or_else(|| self.dice.pick(&rooms))?;
        Some((
            if self.draft.rooms[&room].inside.role == Role::Well {
                in_crypt
            } else {
                in_loft
            },
            room,
        ))
    }
}

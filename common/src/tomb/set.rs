//! The edits that change a setting, with whatever has to follow from it.

use std::collections::BTreeSet;

use super::{
    Cell, Header, Object, Outcome, Passage, Site, Switch, Thing, Tomb, Trigger, Way, draft::Draft,
};
use crate::{
    id::Id,
    settings::{Settings, Typed, Value},
};

impl Tomb {
    /// Changes the setting called `key` of each of `ids` that has it.
    pub fn set(&self, ids: &BTreeSet<Id>, key: &str, value: &Value) -> Outcome {
        let mut draft = Draft::of(self);
        for &id in ids {
            if let Some(room) = draft
                .rooms
                .get_mut(&id)
                .filter(|room| room.role().is_some())
            {
                room.inside.set(key, value.clone());
            } else if self.ways.contains_key(&id) {
                draft.set_way(id, key, value.clone());
            } else if let Some(kind) = Object::from_value(value.clone())
                .filter(|_| key == Thing::KIND.key && self.things.contains_key(&id))
            {
                draft.thing(id).kind = kind;
                draft.aim(id);
            } else if let Some(kind) = Trigger::from_value(value.clone())
                .filter(|_| key == Switch::KIND.key && self.switches.contains_key(&id))
            {
                draft.set_trigger(id, kind);
            }
        }
        draft.into_edit(format!("Change the {key} of {}", self.name_of(ids)))
    }

    /// Changes a setting of the [`Header`]. An axis that becomes a floor plan is laid out in a row.
    pub fn set_header(&self, key: &str, value: Value) -> Outcome {
        let mut draft = Draft::of(self);
        Header::set(&mut draft.header, key, value);
        if self.is_axis() && !draft.is_axis() {
            let survey = self.survey();
            let is_laid_out = self
                .rooms
                .values()
                .filter(|room| room.site == Site::At(Cell::ZERO))
                .count()
                <= 1;
            for (index, room) in survey.main_rooms().enumerate().filter(|_| !is_laid_out) {
                draft.room(room.id).site = Site::At(Cell::new(index as i32, 0));
            }
        }
        draft.into_edit(format!("Change the {key}"))
    }
}

impl Draft {
    fn set_way(&mut self, id: Id, key: &str, value: Value) {
        let way = self.way(id);
        match (Passage::from_value(value.clone()), value) {
            (_, Value::Switch(on)) if key == Way::MEDJED.key => way.medjed = on,
            (Some(kind), _) if key == Way::KIND.key => way.kind = kind,
            _ => return,
        }
        if way.kind == Passage::Sand && way.opened_by.is_empty() {
            let foot = way.from;
            let seal = self
                .switches_in(foot)
                .find(|switch| switch.kind == Trigger::Seal)
                .map(|seal| seal.id);
            let seal = seal.unwrap_or_else(|| self.add_switch(Trigger::Seal, foot));
            self.way(id).opened_by.insert(seal);
        }
    }

    fn set_trigger(&mut self, id: Id, kind: Trigger) {
        let switch = self.switch(id);
        let old = std::mem::replace(&mut switch.kind, kind);
        switch.leaf.take_if(|_| kind != Trigger::Guardian);
        if (old == Trigger::Leaf) != (kind == Trigger::Leaf) {
            self.unwire(id);
        }
    }
}

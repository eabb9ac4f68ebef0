//! The things and switches that stand in a room.

use common::{
    level::{
        Kind,
        kind::{self, Lid, SphinxHead, Want},
    },
    tomb::{Object, Room, Switch, Trigger},
};

use super::{
    Lane, Works,
    rooms::HOOK_REACH,
    strip::{ONWARD, RIGHTWARD, Strip},
};

impl Works<'_> {
    pub(super) fn things_of(
        &self,
        room: &Room,
    ) -> impl Iterator<Item = (common::id::Id, Kind)> + use<> {
        let compiled = self.compiled.things.iter().zip(0..);
        let here = compiled.filter_map(|(id, index): (_, usize)| {
            let thing = self
                .survey
                .tomb
                .things
                .get(id)
                .filter(|thing| thing.room == room.id)?;
            let kind = match thing.kind {
                Object::Torch => kind::Torch::default().into(),
                Object::Hook => kind::Hook { reach: HOOK_REACH }.into(),
                Object::Jar => kind::Jar {
                    lid: Lid::ALL[index % Lid::ALL.len()],
                }
                .into(),
                Object::Block => return None,
            };
            Some((thing.id, kind))
        });
        here.collect::<Vec<_>>().into_iter()
    }

    /// The things and the small switches of a room, a loft or a crypt.
    pub(super) fn contents(&mut self, room: &Room, strip: &mut Strip) {
        let aside = self.aside((strip.half_width - 1.0).min(1.3));
        for (id, kind) in self.things_of(room) {
            let place = strip.dig(self, 1.4);
            self.items
                .push(place.item(id, kind, [0.7, aside, 0.0], 70.0));
        }
        let tomb = self.survey.tomb;
        let in_order = self
            .compiled
            .switches
            .iter()
            .filter_map(|id| tomb.switches.get(id));
        for switch in in_order.filter(|switch| switch.room == room.id) {
            // What stands in his way is to the left of the line, and just within reach of it.
            let (kind, right, length): (Kind, _, _) = match switch.kind {
                Trigger::Seal => (kind::Seal {}.into(), aside, 2.0),
                Trigger::Leaf => (self.leaf(switch).into(), aside, 2.0),
                Trigger::Brazier => (kind::Brazier::default().into(), -0.68 - aside, 3.0),
                Trigger::Offering => (kind::Table {}.into(), -0.75 - aside, 3.0),
                Trigger::Weight => {
                    self.weight(switch, strip, aside);
                    continue;
                }
                _ => continue,
            };
            let place = strip.dig(self, length);
            self.items
                .push(place.item(switch.id, kind, [length / 2.0, right, 0.0], RIGHTWARD));
            self.control(
                switch,
                place.point([length / 2.0, if right < 0.0 { -aside } else { aside }, 0.0]),
                None,
            );
        }
    }

    fn leaf(&self, leaf: &Switch) -> kind::Leaf {
        let mut switches = self.survey.tomb.switches.values();
        let guardian = switches.find(|switch| switch.leaf == Some(leaf.id));
        kind::Leaf {
            chosen: true,
            name: guardian.map_or(kind::Name::StretchedBrow, |guardian| self.name_of(guardian)),
            rolled: false,
        }
    }

    fn weight(&mut self, switch: &Switch, strip: &mut Strip, aside: f32) {
        let (place, block) = (strip.dig(self, 7.0), self.fresh_id());
        let ends = [1.9, 4.5].map(|ahead| [ahead, aside, 0.0]);
        self.items
            .push(place.item(block, kind::PushBlock::default(), ends[0], ONWARD));
        self.lanes.push(Lane {
            block,
            ends: ends.map(|end| place.point(end)),
            threshold: None,
        });
        self.plate(switch, &place, ends[1], Some(self.lanes.len() - 1));
    }

    pub(super) fn plate(
        &mut self,
        switch: &Switch,
        strip: &Strip,
        place: [f32; 3],
        lane: Option<usize>,
    ) {
        let plate = kind::Plate {
            width: 1.3,
            depth: 1.3,
            latches: true,
            only_blocks: true,
            ..kind::Plate::default()
        };
        self.items.push(strip.item(switch.id, plate, place, ONWARD));
        self.control(switch, strip.point(place), lane);
    }

    /// It lies out from the left wall, with its slab just beside the line.
    pub(super) fn sphinx(&mut self, switch: &Switch, strip: &mut Strip) {
        let size = (strip.half_width - 0.2).clamp(2.5, 3.4);
        let sphinx = kind::Sphinx {
            size,
            head: SphinxHead::ALL[strip.near % SphinxHead::ALL.len()],
            painted: true,
            wants: match switch.kind {
                Trigger::SphinxJar => Want::Jar,
                Trigger::SphinxTorch => Want::BurningTorch,
                _ => Want::Hook,
            },
            ..kind::Sphinx::default()
        };
        let (place, right) = (strip.dig(self, 4.4), -0.45 - sphinx.slab().z);
        place.hollow(
            self,
            1.2..=3.2,
            right - size / 2.0 - 0.1..=-place.half_width,
            0.0..=2.4,
        );
        self.items
            .push(place.item(switch.id, sphinx, [2.2, right, 0.0], RIGHTWARD));
        self.control(switch, place.ahead(2.2), None);
    }
}

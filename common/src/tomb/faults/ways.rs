//! The rules of building that are about ways.

use super::Check;
use crate::{
    number::counted,
    tomb::{Mummy, Passage, Role, SIDES, Way},
};

/// The most levels that a second way's stairs can join.
const LONGEST_STAIRS: i32 = 3;

impl Check<'_> {
    pub(super) fn way(&mut self, way: &Way) {
        let (survey, tomb, id) = (self.survey, self.survey.tomb, way.id);
        let is_shut = !way.opened_by.is_empty();
        self.forbid(
            is_shut && !way.kind.takes_a_lock(),
            id,
            "cannot be locked: only a doorway, stairs, water or sand can",
        );
        self.forbid(
            way.medjed && !is_shut,
            id,
            "has Medjed, and no switch to shut his eyes",
        );
        let keepers = tomb
            .switches_of(way)
            .filter(|switch| switch.kind.is_keeper())
            .count()
            + usize::from(way.medjed);
        self.forbid(keepers > 1, id, "has more than one keeper");
        if way.kind == Passage::Drop {
            let beside = survey
                .way_in(way.to)
                .filter(|stairs| stairs.kind == Passage::Stairs);
            let is_its_drop = beside
                .and_then(|stairs| survey.drop_beside(stairs))
                .is_some_and(|drop| drop.id == id);
            let is_second = tomb
                .ways_at(way.from)
                .any(|other| other.kind == Passage::Drop && other.id < id);
            self.forbid(
                is_second,
                id,
                "is the second from that loft: a loft runs over one wall",
            );
            return self.forbid(
                !is_its_drop,
                id,
                "must lead from a loft to the foot of stairs that leave the room under it",
            );
        }
        if self.role(way.from).and(self.role(way.to)).is_none() {
            return self.fault(
                id,
                "cannot be built: a loft or crypt is reached only by its ledge",
            );
        }
        let is_adjacent = survey
            .heading(way)
            .is_some_and(|heading| SIDES.contains(&heading));
        self.forbid(
            !is_adjacent && !tomb.is_axis(),
            id,
            "joins rooms that are not side by side",
        );
        let has_twin = tomb
            .ways_at(way.from)
            .any(|other| other.id < id && other.beyond(way.from) == Some(way.to));
        self.forbid(has_twin, id, "is not the only way between those rooms");
        if self.role(way.from) == Some(Role::Entrance) {
            let is_plain = matches!(way.kind, Passage::Doorway | Passage::Stairs) && !is_shut;
            self.forbid(
                !is_plain,
                id,
                "leaves the entrance, so it must be a doorway or stairs with no lock",
            );
        }
        if way.kind == Passage::Sand {
            let top = &tomb.rooms[&way.to].inside;
            self.forbid(!is_shut, id, "needs a switch to let the sand in");
            self.forbid(
                keepers > 0,
                id,
                "cannot have a guardian, a sphinx or Medjed",
            );
            self.forbid(
                tomb.has_loft(way.from),
                id,
                "leaves no room for the loft at its foot",
            );
            self.forbid(
                top.mummy != Mummy::None && top.role != Role::Burial,
                id,
                "cannot have a mummy at its top",
            );
        }
        if way.second {
            self.second_way(way);
        }
    }

    fn second_way(&mut self, way: &Way) {
        let (survey, id) = (self.survey, way.id);
        if survey.tomb.is_axis() {
            return self.fault(id, "makes a loop, which a tomb down an axis cannot have");
        }
        for room in [way.from, way.to] {
            let is_an_end = matches!(self.role(room), Some(Role::Entrance | Role::Burial));
            self.forbid(
                is_an_end,
                id,
                "is a second way, which the entrance and the burial chamber cannot have",
            );
            self.forbid(
                survey.tomb.has_loft(room),
                id,
                "is a second way, which a room with a loft cannot have",
            );
        }
        self.forbid(
            survey.tomb.is_kept(way),
            id,
            "is a second way, which no guardian, sphinx or Medjed can keep",
        );
        let levels = survey.descent(way).map_or(0, i32::abs);
        let apart = || format!("its rooms are {} apart", counted(levels as usize, "level"));
        match way.kind {
            _ if levels > LONGEST_STAIRS => self.fault(
                id,
                &format!(
                    "cannot be built: {}, and stairs join at most {LONGEST_STAIRS}",
                    apart()
                ),
            ),
            Passage::Doorway | Passage::Crawl | Passage::Water if levels > 0 => {
                self.fault(id, &format!("is level, but {}: make it stairs", apart()))
            }
            Passage::Doorway | Passage::Crawl | Passage::Water => {}
            Passage::Stairs => self.forbid(
                levels == 0,
                id,
                "would join rooms on one level: make it a doorway",
            ),
            _ => self.fault(
                id,
                "is a second way, so it must be a doorway, a crawl, water or stairs",
            ),
        }
    }
}

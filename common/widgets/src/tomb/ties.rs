//! Which key belongs to which lock.

use common::{
    id::Id,
    tomb::{Object, Passage, plan::WayKind, report::Report, rules::Step},
};

use super::sheet::Sheet;

pub struct Ties {
    /// The locked ways, in the order of their letters.
    locks: Vec<Id>,
    /// From a key to what wants it: switch to way, leaf to guardian, thing to switch or pit.
    pub pairs: Vec<(Id, Id)>,
}

impl Ties {
    pub fn of(sheet: &Sheet, report: Option<&Report>) -> Self {
        let tomb = sheet.survey.tomb;
        let locked = || {
            sheet
                .links
                .iter()
                .map(|link| link.way)
                .filter(|way| way.is_locked())
        };
        let mut pairs: Vec<_> = locked()
            .flat_map(|way| way.opened_by.iter().map(|&switch| (switch, way.id)))
            .collect();
        pairs.extend(
            tomb.switches
                .values()
                .filter_map(|switch| Some((switch.leaf?, switch.id))),
        );

        let pits = locked()
            .filter(|way| way.kind == Passage::Pit)
            .map(|pit| (pit.id, Object::Hook));
        let wanting = tomb
            .switches
            .values()
            .filter_map(|switch| Some((switch.id, switch.kind.wants()?)));
        for (wanter, kind) in wanting.chain(pits) {
            let used = report.and_then(|report| thing_used_on(report, wanter));
            pairs.extend(
                used.or_else(|| nearest(sheet, kind, wanter))
                    .map(|thing| (thing, wanter)),
            );
        }
        Self {
            locks: locked().map(|way| way.id).collect(),
            pairs,
        }
    }

    /// The letter of a lock, or of the first lock that a key helps to open.
    pub fn letter(&self, id: Id) -> Option<String> {
        let place = self
            .onward(id)
            .into_iter()
            .filter_map(|id| self.locks.iter().position(|&lock| lock == id))
            .min()?;
        let letter = char::from(b'A' + (place % 26) as u8);
        Some(if place < 26 {
            letter.into()
        } else {
            format!("{letter}{}", place / 26)
        })
    }

    /// `id`, what wants it, and what wants that. No chain is longer than thing, switch, way.
    pub fn onward(&self, id: Id) -> Vec<Id> {
        let wanters = |key: Id| {
            self.pairs
                .iter()
                .filter(move |pair| pair.0 == key)
                .map(|pair| pair.1)
        };
        [id].into_iter()
            .chain(wanters(id))
            .chain(wanters(id).flat_map(wanters))
            .collect()
    }
}

/// What the report's way has in his hand as he does a switch or crosses a pit.
fn thing_used_on(report: &Report, wanter: Id) -> Option<Id> {
    let (compiled, way) = report.compiled.as_ref().zip(report.way.as_ref())?;
    let before = way.moments.windows(2).find(|pair| match pair[1].step {
        Some(Step::Do { switch }) => {
            compiled.switches[switch] == wanter
                && compiled.plan.switches[switch].kind.wants().is_some()
        }
        Some(Step::Go { way }) => {
            compiled.ways[way] == wanter && compiled.plan.ways[way].kind == WayKind::Pit
        }
        _ => false,
    })?;
    Some(compiled.things[before[0].position.held()?])
}

fn nearest(sheet: &Sheet, kind: Object, wanter: Id) -> Option<Id> {
    let (tomb, place) = (sheet.survey.tomb, sheet.bounds_of(wanter)?.center());
    let fitting = tomb.things.values().filter(|thing| {
        thing.kind == kind && (kind != Object::Block || thing.to == tomb.room_of(wanter))
    });
    let distances =
        fitting.filter_map(|thing| Some((thing.id, sheet.tokens.get(&thing.id)?.distance(place))));
    distances
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|nearest| nearest.0)
}

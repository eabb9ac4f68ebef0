//! A tomb's graph: which switch opens which way, and which leaf names which guardian.

use common::{
    document::{Edit, Refusal},
    id::Id,
    level::{End, Link},
    tomb::{Survey, Switch, Tomb, Trigger, Way},
};
use egui::{Pos2, Ui};
use widgets::{icons, tomb::Instant};

use super::{
    Wiring,
    card::{Card, Lights, Socket, Wired},
};
use crate::{Desk, Requests, Selection};

const HINT: &str =
    "Add a lock or a switch from the palette, then drag from a switch's pin to a way's.";
const DONE: &str = "done";
const OPEN: &str = "open";
const NAME: &str = "name";

#[derive(Default)]
pub struct TombGraph(Wiring);

impl TombGraph {
    /// `instant` is where the report's scrubber stands, which lights what is done by then.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<Tomb>,
        instant: Option<Instant>,
        requests: &mut Requests<Tomb>,
    ) {
        let walked = instant.map(|instant| Walked {
            tomb: desk.document(),
            instant,
        });
        self.0.show(
            ui,
            desk,
            walked.as_ref().map(|walked| walked as &dyn Lights),
            false,
            HINT,
            requests,
        );
    }
}

struct Walked<'a> {
    tomb: &'a Tomb,
    instant: Instant<'a>,
}

impl Lights for Walked<'_> {
    fn is_on(&self, id: Id, _: &str) -> bool {
        self.instant.is_done(id)
    }

    fn is_worked(&self, id: Id) -> bool {
        self.tomb.ways.get(&id).map_or_else(
            || self.instant.is_done(id),
            |way| self.instant.has_opened(way),
        )
    }

    fn progress(&self, _: Id) -> Option<String> {
        None
    }
}

impl Wired for Tomb {
    fn cards(&self, selection: &Selection, with_unwired: bool) -> Vec<Card> {
        let has_node = |way: &&Way| {
            !way.opened_by.is_empty()
                || (way.kind.takes_a_lock() && (with_unwired || selection.contains(&way.id)))
        };
        let ways = self.ways.values().filter(has_node).map(|way| way.id);
        self.cards_among(&ways.chain(self.switches.keys().copied()).collect())
    }

    fn cards_among(&self, ids: &Selection) -> Vec<Card> {
        let survey = self.survey();
        let card = |id| {
            (self.ways.get(id).map(|way| way_card(&survey, way)))
                .or_else(|| Some(switch_card(&survey, self.switches.get(id)?)))
        };
        ids.iter().filter_map(card).collect()
    }

    fn link(&self, (switch, _): End, (target, _): End) -> Result<Edit<Self>, Refusal> {
        self.connect(switch, target)
    }

    fn unlink(&self, links: &[(Id, Link)]) -> Edit<Self> {
        self.disconnect(
            &links
                .iter()
                .map(|(target, link)| (link.from, *target))
                .collect::<Vec<_>>(),
        )
    }

    fn putting_nodes(&self, corners: impl Iterator<Item = (Id, Pos2)>) -> Self {
        self.with_nodes(
            corners.map(|(id, corner)| (id, (corner.x.round() as i32, corner.y.round() as i32))),
        )
    }

    fn naming(&self, ids: &Selection) -> String {
        self.name_of(ids)
    }
}

fn socket(key: &'static str, label: impl Into<String>) -> Socket {
    Socket {
        key,
        label: label.into(),
        is_event: false,
    }
}

/// A room's name, cut to fit beside a pin.
fn short_name(survey: &Survey, room: Id, letters: usize) -> String {
    let name = survey.name(room);
    let name = name.trim_start_matches("the ");
    if name.chars().count() <= letters {
        name.into()
    } else {
        name.chars().take(letters - 1).chain(['…']).collect()
    }
}

fn way_card(survey: &Survey, way: &Way) -> Card {
    Card {
        id: way.id,
        icon: if way.medjed {
            icons::EYE
        } else {
            icons::of_passage(way.kind)
        },
        label: way.kind.label().into(),
        note: if way.opened_by.len() > 1 {
            "needs all".into()
        } else {
            String::new()
        },
        is_logic: false,
        can_flip: false,
        inputs: vec![socket(
            OPEN,
            format!("to {}", short_name(survey, way.to, 22)),
        )],
        outputs: Vec::new(),
        next_input: Some(OPEN),
        links: way
            .opened_by
            .iter()
            .map(|&switch| Link::new(switch, DONE, OPEN))
            .collect(),
        corner: way.node,
    }
}

fn switch_card(survey: &Survey, switch: &Switch) -> Card {
    let is_guardian = switch.kind == Trigger::Guardian;
    Card {
        id: switch.id,
        icon: icons::of_trigger(switch.kind),
        label: switch.kind.label().into(),
        note: String::new(),
        is_logic: false,
        can_flip: false,
        inputs: Vec::from_iter(is_guardian.then(|| socket(NAME, "Leaf"))),
        outputs: vec![socket(
            DONE,
            format!(
                "in {}",
                short_name(survey, switch.room, if is_guardian { 16 } else { 22 })
            ),
        )],
        next_input: is_guardian.then_some(NAME),
        links: Vec::from_iter(switch.leaf.map(|leaf| Link::new(leaf, DONE, NAME))),
        corner: switch.node,
    }
}

//! A level's graph: a node for each item that takes part in a puzzle, and a wire for each link.

use common::{
    document::{Edit, Refusal},
    id::Id,
    level::{Change, End, Item, Kind, Level, Link, kind::Page},
    settings::{Form, Settings, Value},
    signal::{Circuit, Input, Output, Sense},
};
use egui::{Pos2, Ui};
use widgets::{controls, icons};

use super::{
    Wiring,
    card::{Card, Lights, Socket, Wired},
    menu::LogicMenu,
    trial::Trial,
};
use crate::{Desk, Requests, Selection};

const HINT: &str = "Place a lever and a door, then drag from one's pin to the other's.\nRight-click here to add logic.";

#[derive(Default)]
pub struct Graph {
    wiring: Wiring,
    trial: Option<Trial>,
    menu: Option<LogicMenu>,
}

impl Graph {
    /// The circuit being tried out in the graph, if a trigger has been flipped.
    pub fn trial(&self) -> Option<&Circuit> {
        self.trial.as_ref().map(Trial::circuit)
    }

    /// How far that trial has moved each door, lift and lever.
    pub fn travels(&self) -> Vec<(Id, f32)> {
        self.trial.as_ref().map(Trial::travels).unwrap_or_default()
    }

    /// `playing` is the circuit of the world being played, which then lights the wires.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<Level>,
        playing: Option<&Circuit>,
        requests: &mut Requests<Level>,
    ) {
        match &mut self.trial {
            Some(trial) if playing.is_none() => trial.advance(ui.ctx(), desk),
            _ => self.trial = None,
        }
        if self
            .menu
            .as_ref()
            .is_some_and(|menu| !menu.show(ui, desk.document(), &self.wiring.board, requests))
        {
            self.menu = None;
        }
        let lights = playing
            .or(self.trial.as_ref().map(Trial::circuit))
            .map(|circuit| circuit as &dyn Lights);
        let mut shown = self
            .wiring
            .show(ui, desk, lights, playing.is_none(), HINT, requests);
        if let Some(id) = shown.flipped {
            self.trial.get_or_insert_with(|| Trial::new(desk)).flip(id);
        }
        if let Some(opening) = shown.opening {
            self.menu = Some(LogicMenu::new(
                opening.on_screen,
                opening.in_graph,
                opening.held,
            ));
        }

        let tools = &mut shown.tools;
        let add = controls::icon_button(tools, icons::PLUS, "Add logic", false);
        if add.clicked() {
            let spot = self.wiring.board.free_spot(self.wiring.canvas.view());
            self.menu = Some(LogicMenu::new(add.rect.right_top(), spot, None));
        }
        if self.trial.is_some()
            && controls::icon_button(
                tools,
                icons::ARROW_COUNTER_CLOCKWISE,
                "Reset the signals",
                false,
            )
            .clicked()
        {
            self.trial = None;
        }
    }
}

impl Lights for Circuit {
    fn is_on(&self, id: Id, output: &str) -> bool {
        self.is_on(id, output)
    }

    fn is_worked(&self, id: Id) -> bool {
        self.is_worked(id)
    }

    fn progress(&self, id: Id) -> Option<String> {
        self.progress(id)
    }
}

impl Wired for Level {
    fn cards(&self, selection: &Selection, with_unwired: bool) -> Vec<Card> {
        let mut sources: Vec<Id> = self
            .items()
            .flat_map(|item| &item.links)
            .map(|link| link.from)
            .collect();
        sources.sort_unstable();
        let has_node = |item: &Item| {
            item.kind.has_ports()
                && (item.kind.is_logic()
                    || (with_unwired && item.kind.about().page == Page::Puzzle)
                    || !item.links.is_empty()
                    || sources.binary_search(&item.id).is_ok()
                    || selection.contains(&item.id))
        };
        self.items()
            .filter(|item| has_node(item))
            .map(|item| card(item))
            .collect()
    }

    fn cards_among(&self, ids: &Selection) -> Vec<Card> {
        self.items_among(ids)
            .filter(|item| item.kind.has_ports())
            .map(|item| card(item))
            .collect()
    }

    fn link(&self, output: End, input: End) -> Result<Edit<Self>, Refusal> {
        self.connect(output, input)
    }

    fn unlink(&self, links: &[(Id, Link)]) -> Edit<Self> {
        let holders: Selection = links.iter().map(|(holder, _)| *holder).collect();
        self.modify("Unlink", &holders, |item| {
            item.links.retain(|link| {
                !links
                    .iter()
                    .any(|(holder, cut)| *holder == item.id && cut == link)
            })
        })
    }

    fn putting_nodes(&self, corners: impl Iterator<Item = (Id, Pos2)>) -> Change {
        Change::putting(corners.filter_map(|(id, corner)| {
            let mut item = Item::clone(self.item(id)?);
            item.put_node_at(glam::vec2(corner.x, corner.y));
            Some(item)
        }))
    }

    fn naming(&self, ids: &Selection) -> String {
        self.name_of(ids)
    }
}

pub fn card(item: &Item) -> Card {
    let input = |input: &Input| {
        let links = item
            .links
            .iter()
            .filter(|link| link.input == input.key)
            .count();
        // Say how wires that meet are read, since people guess differently.
        let label = match item.kind.get("needs") {
            Some(Value::Choice(needs)) if links > 1 => {
                format!("{}: {}", input.label, needs.key.to_lowercase())
            }
            _ => input.label.to_owned(),
        };
        Socket {
            key: input.key,
            label,
            is_event: input.sense == Sense::Event,
        }
    };
    let output = |output: &Output| Socket {
        key: output.key,
        label: output.label.to_owned(),
        is_event: output.is_pulse,
    };
    Card {
        id: item.id,
        icon: icons::of_kind(&item.kind),
        label: item.label().to_owned(),
        note: summary(&item.kind),
        is_logic: item.kind.is_logic(),
        can_flip: !item.kind.is_logic() && !common::signal::is_worked_by_links(&item.kind),
        inputs: item.kind.inputs().iter().map(input).collect(),
        outputs: item.kind.outputs().iter().map(output).collect(),
        next_input: item.next_input().map(|input| input.key),
        links: item.links.clone(),
        corner: item.node,
    }
}

/// What matters most among a node's settings: a timer's time, or that a door is inverted.
fn summary(kind: &Kind) -> String {
    match kind.values().first() {
        _ if kind.is_switched("inverted") => "inverted".into(),
        Some((setting, value)) if kind.is_logic() => match setting.form {
            Form::Number { unit, .. } => format!("{value} {unit}"),
            Form::Count { .. } => value.to_string(),
            _ => String::new(),
        },
        _ => String::new(),
    }
}

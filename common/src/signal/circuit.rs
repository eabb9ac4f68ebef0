//! A level's links, running.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::logic::{self, Memory, Readings};
use crate::{
    id::Id,
    level::{Item, Kind, Level, kind::Needs},
    settings::{Settings, Typed},
};

/// How many gates deep a circuit has settled before its first tick.
const SETTLING_ROUNDS: usize = 64;

/// The game and the studio's graph both run this. Whoever owns it tells it what the world did with
/// [`Circuit::set`], steps it once a tick, and asks [`Circuit::is_worked`]. Broken links are ignored.
#[derive(Clone)]
pub struct Circuit {
    wiring: Arc<Wiring>,
    state: CircuitState,
}

/// All that changes as a circuit runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CircuitState {
    outputs: Vec<bool>,
    /// The outputs as the last tick read them, to tell when one comes on.
    outputs_before: Vec<bool>,
    /// One for each logic item.
    memories: Vec<Memory>,
}

impl CircuitState {
    /// Every output of every item.
    pub fn outputs(&self) -> &[bool] {
        &self.outputs
    }
}

struct Wiring {
    nodes: Vec<Node>,
    node_of: FxHashMap<Id, usize>,
    logic_nodes: Vec<usize>,
    pulse_outputs: Vec<usize>,
}

struct Node {
    item: Arc<Item>,
    first_output: usize,
    wires: Vec<Wire>,
}

struct Wire {
    output: usize,
    input: &'static str,
}

impl Wiring {
    fn of(level: &Level) -> (Self, usize) {
        let mut nodes = Vec::new();
        let mut pulse_outputs = Vec::new();
        let mut output_count = 0;
        for item in level.items().filter(|item| item.kind.has_ports()) {
            nodes.push(Node {
                item: item.clone(),
                first_output: output_count,
                wires: Vec::new(),
            });
            for output in item.kind.outputs() {
                pulse_outputs.extend(output.is_pulse.then_some(output_count));
                output_count += 1;
            }
        }
        let node_of = nodes
            .iter()
            .enumerate()
            .map(|(index, node)| (node.item.id, index))
            .collect();
        let logic_nodes = (0..nodes.len())
            .filter(|&index| nodes[index].item.kind.is_logic())
            .collect();
        let mut wiring = Self {
            nodes,
            node_of,
            logic_nodes,
            pulse_outputs,
        };
        for index in 0..wiring.nodes.len() {
            let item = &wiring.nodes[index].item;
            let sound_links = item
                .links
                .iter()
                .filter(|link| level.follow(link, item).is_ok());
            wiring.nodes[index].wires = sound_links
                .filter_map(|link| {
                    let input = item.kind.inputs()[item.kind.input_index(&link.input)?].key;
                    Some(Wire {
                        output: wiring.output(link.from, &link.output)?,
                        input,
                    })
                })
                .collect();
        }
        (wiring, output_count)
    }

    fn node(&self, id: Id) -> Option<&Node> {
        Some(&self.nodes[*self.node_of.get(&id)?])
    }

    fn output(&self, id: Id, key: &str) -> Option<usize> {
        let node = self.node(id)?;
        Some(node.first_output + node.item.kind.output_index(key)?)
    }
}

impl Circuit {
    /// The circuit as play begins. And, Or and Not have already settled, so that a Not which is on
    /// from the start does not count as having come on.
    pub fn new(level: &Level) -> Self {
        let (wiring, output_count) = Wiring::of(level);
        let mut outputs = vec![false; output_count];
        for node in wiring
            .nodes
            .iter()
            .filter(|node| node.item.kind.is_switched("starts_on"))
        {
            outputs[node.first_output] = true;
        }
        let mut state = CircuitState {
            outputs_before: outputs.clone(),
            outputs,
            memories: vec![Memory::default(); wiring.logic_nodes.len()],
        };
        for _ in 0..SETTLING_ROUNDS {
            let mut settled = state.outputs.clone();
            for node in wiring.logic_nodes.iter().map(|&index| &wiring.nodes[index]) {
                if let Some(on) = logic::gate(
                    &node.item.kind,
                    &Reader {
                        node,
                        state: &state,
                    },
                ) {
                    settled[node.first_output] = on;
                }
            }
            if settled == state.outputs {
                break;
            }
            state.outputs = settled;
        }
        state.outputs_before.clone_from(&state.outputs);
        Self {
            wiring: Arc::new(wiring),
            state,
        }
    }

    /// Reports what the world did to an output. A pulse goes off again by itself.
    pub fn set(&mut self, id: Id, output: &str, on: bool) {
        if let Some(output) = self.wiring.output(id, output) {
            self.state.outputs[output] = on;
        }
    }

    /// Works an item as the boy would: its first output changes over, and its pulses fire.
    pub fn flip(&mut self, id: Id) {
        let Some(node) = self.wiring.node(id) else {
            return;
        };
        for (index, output) in node.item.kind.outputs().iter().enumerate() {
            let on = &mut self.state.outputs[node.first_output + index];
            *on = output.is_pulse || (*on != (index == 0));
        }
    }

    pub fn step(&mut self) {
        let wiring = &*self.wiring;
        let mut next = self.state.outputs.clone();
        for &pulse in &wiring.pulse_outputs {
            next[pulse] = false;
        }
        let mut memories = std::mem::take(&mut self.state.memories);
        for (&index, memory) in wiring.logic_nodes.iter().zip(&mut memories) {
            let node = &wiring.nodes[index];
            let outputs = &mut next[node.first_output..][..node.item.kind.outputs().len()];
            logic::step(
                &node.item.kind,
                &Reader {
                    node,
                    state: &self.state,
                },
                memory,
                outputs,
            );
        }
        self.state.memories = memories;
        self.state.outputs_before = std::mem::replace(&mut self.state.outputs, next);
        // Two pulses in a row are two events.
        for &pulse in &wiring.pulse_outputs {
            self.state.outputs_before[pulse] = false;
        }
    }

    pub fn is_on(&self, id: Id, output: &str) -> bool {
        self.wiring
            .output(id, output)
            .is_some_and(|output| self.state.outputs[output])
    }

    /// Whether a door, lift or the like is being worked, by its `needs` and `inverted` settings.
    pub fn is_worked(&self, id: Id) -> bool {
        let Some(node) = self.wiring.node(id) else {
            return false;
        };
        let kind = &node.item.kind;
        let Some(input) = kind.inputs().first() else {
            return false;
        };
        let links = Reader {
            node,
            state: &self.state,
        };
        let on = match kind.get("needs").and_then(Needs::from_value) {
            Some(Needs::Every) => links.every(input.key),
            _ => links.any(input.key),
        };
        on != kind.is_switched("inverted")
    }

    /// Whether any sound link goes into an input.
    pub fn is_linked(&self, id: Id, input: &str) -> bool {
        let node = self.wiring.node(id);
        node.is_some_and(|node| node.wires.iter().any(|wire| wire.input == input))
    }

    /// Whether a link into an input has come on or pulsed since the last step.
    pub fn has_fired(&self, id: Id, input: &str) -> bool {
        let state = &self.state;
        let links = self.wiring.node(id).map(|node| Reader { node, state });
        links.is_some_and(|links| links.links(input).any(|(was, is)| is && !was))
    }

    /// What a logic item remembers, in a few words: "2 of 3".
    pub fn progress(&self, id: Id) -> Option<String> {
        let index = *self.wiring.node_of.get(&id)?;
        let memory = &self.state.memories[self.wiring.logic_nodes.binary_search(&index).ok()?];
        let kind: &Kind = &self.wiring.nodes[index].item.kind;
        logic::progress(kind, memory)
    }

    pub fn state(&self) -> &CircuitState {
        &self.state
    }

    /// Goes back to a state taken from a circuit of the same level; false if it was not.
    #[must_use]
    pub fn restore(&mut self, state: CircuitState) -> bool {
        let sizes = |state: &CircuitState| {
            [
                state.outputs.len(),
                state.outputs_before.len(),
                state.memories.len(),
            ]
        };
        let fits = sizes(&state) == sizes(&self.state);
        if fits {
            self.state = state;
        }
        fits
    }
}

/// The links into one item.
struct Reader<'a> {
    node: &'a Node,
    state: &'a CircuitState,
}

impl Readings for Reader<'_> {
    fn links(&self, input: &str) -> impl Iterator<Item = (bool, bool)> {
        let wires = self
            .node
            .wires
            .iter()
            .filter(move |wire| wire.input == input);
        wires.map(|wire| {
            (
                self.state.outputs_before[wire.output],
                self.state.outputs[wire.output],
            )
        })
    }
}

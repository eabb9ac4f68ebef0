//! What the graph needs to know of a document, whichever kind it is.

use common::{
    document::{Document, Edit, Refusal},
    id::Id,
    level::{End, Link},
};
use egui::Pos2;

use crate::Selection;

/// What one node says.
pub struct Card {
    pub id: Id,
    pub icon: &'static str,
    pub label: String,
    /// A few words beside the label.
    pub note: String,
    pub is_logic: bool,
    /// Whether it has a switch to flip in place of the note.
    pub can_flip: bool,
    pub inputs: Vec<Socket>,
    pub outputs: Vec<Socket>,
    /// The input that a wire dropped on the node is most likely meant for.
    pub next_input: Option<&'static str>,
    /// The links into it.
    pub links: Vec<Link>,
    /// Where the document puts it, if anywhere.
    pub corner: Option<(i32, i32)>,
}

pub struct Socket {
    pub key: &'static str,
    pub label: String,
    /// It is a pulse, or acts on one.
    pub is_event: bool,
}

/// Where the socket called `key` is among `sockets`.
pub fn index_of(sockets: &[Socket], key: &str) -> Option<usize> {
    sockets.iter().position(|socket| socket.key == key)
}

/// A document that can be shown and edited as a graph.
pub trait Wired: Document {
    /// Everything that has a node, in the order of ids. What is selected has one even with no link.
    fn cards(&self, selection: &Selection, with_unwired: bool) -> Vec<Card>;

    fn cards_among(&self, ids: &Selection) -> Vec<Card>;

    fn link(&self, output: End, input: End) -> Result<Edit<Self>, Refusal>;

    /// Removes links, each given with what holds it.
    fn unlink(&self, links: &[(Id, Link)]) -> Edit<Self>;

    fn putting_nodes(&self, corners: impl Iterator<Item = (Id, Pos2)>) -> Self::Change;

    /// What a step of the history calls these.
    fn naming(&self, ids: &Selection) -> String;
}

/// What is on just now, which lights the nodes and wires.
pub trait Lights {
    fn is_on(&self, id: Id, output: &str) -> bool;

    /// Whether its inputs have it open or moving.
    fn is_worked(&self, id: Id) -> bool;

    /// Shown in place of its card's note.
    fn progress(&self, id: Id) -> Option<String>;
}

//! Which items have nodes, where those lie, and the wires between them.
//!
//! A node lies where its item says. One whose item does not say is given a spot here, which goes
//! into the document only when its puzzle is edited in the graph. So looking changes nothing.

use std::{collections::BTreeMap, rc::Rc};

use common::{document::Edit, id::Id};
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::{
    card::{self, Card, Wired},
    layout, node,
};
use crate::{Desk, Selection};

/// More new nodes than this are laid out together instead of being fitted in one by one.
const MAX_FITTED_IN: usize = 4;

pub struct Node {
    pub card: Rc<Card>,
    pub rect: Rect,
}

/// A link that works, by the indices of its nodes and ports.
#[derive(Clone, Copy)]
pub struct Wire {
    pub from: usize,
    pub output: usize,
    pub to: usize,
    pub input: usize,
}

#[derive(Default)]
pub struct Board {
    /// How much of the graph the panel can show at a size that can be read.
    pub page: Vec2,
    /// In the order of their ids.
    nodes: Vec<Node>,
    wires: Vec<Wire>,
    spots: BTreeMap<Id, Pos2>,
    /// The settled revision, the selection's revision and the setting that the nodes were chosen at.
    chosen_at: Option<(u64, u64, bool)>,
    placed_at: u64,
}

impl Board {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn wires(&self) -> &[Wire] {
        &self.wires
    }

    pub fn index_of(&self, id: Id) -> Option<usize> {
        self.nodes
            .binary_search_by_key(&id, |node| node.card.id)
            .ok()
    }

    pub fn node(&self, id: Id) -> Option<&Node> {
        Some(&self.nodes[self.index_of(id)?])
    }

    pub fn bounds(&self) -> Rect {
        union(self.nodes.iter().map(|node| node.rect))
    }

    /// Catches up with the document. Returns the rectangle round the nodes that were given new spots.
    pub fn read(
        &mut self,
        desk: &Desk<impl Wired>,
        with_unwired: bool,
        view: Option<Rect>,
    ) -> Rect {
        let document = desk.document();
        let now = Some((
            desk.settled_revision(),
            desk.selection_revision(),
            with_unwired,
        ));
        let revision = desk.history().revision();
        if std::mem::replace(&mut self.chosen_at, now) != now {
            self.choose(document.cards(desk.selection(), with_unwired));
        } else if self.placed_at != revision {
            // A gesture changes only what is selected.
            for card in document.cards_among(desk.selection()) {
                if let Some(index) = self.index_of(card.id) {
                    self.nodes[index] = self.node_for(card.into());
                }
            }
        } else {
            return Rect::NOTHING;
        }
        self.placed_at = revision;
        self.find_spots(view)
    }

    fn choose(&mut self, cards: Vec<Card>) {
        self.nodes = cards
            .into_iter()
            .map(|card| self.node_for(card.into()))
            .collect();
        let wires = self.nodes.iter().enumerate().flat_map(|(to, node)| {
            let board = &*self;
            node.card.links.iter().filter_map(move |link| {
                let from = board.index_of(link.from)?;
                let output = card::index_of(&board.nodes[from].card.outputs, &link.output)?;
                Some(Wire {
                    from,
                    output,
                    to,
                    input: card::index_of(&node.card.inputs, &link.input)?,
                })
            })
        });
        self.wires = wires.collect();
    }

    /// Its rectangle is `Rect::NOTHING` if it has no place yet.
    fn node_for(&self, card: Rc<Card>) -> Node {
        let corner = card
            .corner
            .map(|(x, y)| pos2(x as f32, y as f32))
            .or_else(|| self.spots.get(&card.id).copied());
        let rect = corner.map_or(Rect::NOTHING, |corner| {
            Rect::from_min_size(corner, node::size(&card))
        });
        Node { card, rect }
    }

    /// What a graph opens on. A first node comes with room for the rest of its puzzle.
    pub fn opening_bounds(&self) -> Rect {
        let half_width = 1.5 * node::WIDTH + layout::GAP.x;
        match &self.nodes[..] {
            [only] if self.spots.contains_key(&only.card.id) => only
                .rect
                .union(Rect::from_x_y_ranges(-half_width..=half_width, 0.0..=160.0)),
            _ => self.bounds(),
        }
    }

    fn find_spots(&mut self, view: Option<Rect>) -> Rect {
        let unplaced: Vec<usize> = (0..self.nodes.len())
            .filter(|&index| !self.nodes[index].rect.is_finite())
            .collect();
        if unplaced.len() > MAX_FITTED_IN || (view.is_none() && unplaced.len() > 1) {
            let taken = self.bounds();
            let origin = if taken.is_finite() {
                taken.left_bottom().to_vec2() + vec2(0.0, 3.0 * layout::GAP.y)
            } else {
                Vec2::ZERO
            };
            for (&index, corner) in unplaced.iter().zip(self.arranged(&unplaced)) {
                self.give_spot(index, corner + origin);
            }
        } else {
            for &index in &unplaced {
                // Triggers to the left of the view's middle, and what they work to the right.
                let card = &self.nodes[index].card;
                let column = if card.inputs.is_empty() {
                    -1.0
                } else {
                    f32::from(!card.is_logic)
                };
                let corner = self.spot_in_column(view, column, node::size(card));
                self.give_spot(index, corner);
            }
        }
        union(unplaced.iter().map(|&index| self.nodes[index].rect))
    }

    fn give_spot(&mut self, index: usize, corner: Pos2) {
        self.spots.insert(self.nodes[index].card.id, corner.round());
        self.nodes[index] = self.node_for(self.nodes[index].card.clone());
    }

    /// Somewhere empty for a new logic node.
    pub fn free_spot(&self, view: Option<Rect>) -> Pos2 {
        self.spot_in_column(view, 0.0, vec2(node::WIDTH, 80.0))
    }

    fn spot_in_column(&self, view: Option<Rect>, column: f32, size: Vec2) -> Pos2 {
        let step = node::WIDTH + layout::GAP.x;
        let (middle, top) = view.map_or((0.0, 0.0), |view| {
            (view.center().x, view.top() + layout::GAP.y)
        });
        self.clear_spot(Rect::from_min_size(
            pos2(middle + column * step - node::WIDTH / 2.0, top),
            size,
        ))
    }

    /// The corner of `spot`, slid down until it covers no node.
    pub fn clear_spot(&self, mut spot: Rect) -> Pos2 {
        let mut in_the_way: Vec<Rect> = (self
            .nodes
            .iter()
            .map(|node| node.rect.expand(layout::GAP.y)))
        .filter(|rect| rect.is_finite() && rect.x_range().intersects(spot.x_range()))
        .collect();
        in_the_way.sort_by(|a, b| a.top().total_cmp(&b.top()));
        for rect in in_the_way {
            if rect.intersects(spot) {
                spot = spot.translate(vec2(0.0, rect.bottom() + 1.0 - spot.top()));
            }
        }
        spot.min
    }

    /// Corners for some nodes, given in ascending order, by the wires among them.
    fn arranged(&self, indices: &[usize]) -> Vec<Pos2> {
        let sizes: Vec<_> = indices
            .iter()
            .map(|&index| node::size(&self.nodes[index].card))
            .collect();
        let among = |wire: &Wire| {
            Some((
                indices.binary_search(&wire.from).ok()?,
                indices.binary_search(&wire.to).ok()?,
            ))
        };
        let mut wires = self.wires.clone();
        // Sources then stand in the order of the inputs they feed.
        wires.sort_by_key(|wire| (wire.to, wire.input));
        layout::arrange(
            &sizes,
            &wires.iter().filter_map(among).collect::<Vec<_>>(),
            self.page,
        )
    }

    /// Lays out every node afresh. Also returns the rectangle they will fill.
    pub fn tidy<D: Wired>(&self, document: &D) -> (Edit<D>, Rect) {
        let corners = self.arranged(&Vec::from_iter(0..self.nodes.len()));
        let placed = || self.nodes.iter().zip(corners.iter().copied());
        let bounds =
            union(placed().map(|(node, corner)| Rect::from_min_size(corner, node.rect.size())));
        (
            Edit::new(
                "Tidy the graph",
                document.putting_nodes(placed().map(|(node, corner)| (node.card.id, corner))),
            ),
            bounds,
        )
    }

    /// Writes down the spots of all nodes wired to `ids`, so that their puzzle opens as it looks now.
    pub fn pin_puzzles<D: Wired>(&self, document: &D, ids: &Selection) -> Edit<D> {
        let wires: Vec<_> = self.wires.iter().map(|wire| (wire.from, wire.to)).collect();
        let puzzles = layout::components(self.nodes.len(), &wires).into_iter();
        let touched = puzzles.filter(|puzzle| {
            puzzle
                .iter()
                .any(|&index| ids.contains(&self.nodes[index].card.id))
        });
        let unpinned = touched
            .flatten()
            .map(|index| &self.nodes[index])
            .filter(|node| node.card.corner.is_none());
        let label = format!("Move the node of {}", document.naming(ids));
        Edit::new(
            label,
            document.putting_nodes(unpinned.map(|node| (node.card.id, node.rect.min))),
        )
    }
}

fn union(rects: impl Iterator<Item = Rect>) -> Rect {
    rects.fold(Rect::NOTHING, Rect::union)
}

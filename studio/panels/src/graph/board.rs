//! Which items have nodes, where those lie, and the wires between them.
//!
//! A node lies where its item says. One whose item does not say is given a spot here, which goes
//! into the document only when its puzzle is edited in the graph. So looking changes nothing.

use std::{collections::BTreeMap, sync::Arc};

use common::{
    document::Edit,
    id::Id,
    level::{Change, Item, Level, kind::Page},
};
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::{layout, node};
use crate::{Desk, Selection};

/// More new nodes than this are laid out together instead of being fitted in one by one.
const MAX_FITTED_IN: usize = 4;

pub struct Node {
    pub item: Arc<Item>,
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
            .binary_search_by_key(&id, |node| node.item.id)
            .ok()
    }

    pub fn node(&self, id: Id) -> Option<&Node> {
        Some(&self.nodes[self.index_of(id)?])
    }

    pub fn bounds(&self) -> Rect {
        union(self.nodes.iter().map(|node| node.rect))
    }

    /// Catches up with the document. Returns the rectangle round the nodes that were given new spots.
    pub fn read(&mut self, desk: &Desk<Level>, with_unwired: bool, view: Option<Rect>) -> Rect {
        let level = desk.document();
        let now = Some((
            desk.settled_revision(),
            desk.selection_revision(),
            with_unwired,
        ));
        let revision = desk.history().revision();
        if std::mem::replace(&mut self.chosen_at, now) != now {
            self.choose(level, desk.selection(), with_unwired);
        } else if self.placed_at != revision {
            // A gesture changes only what is selected.
            for item in level.items_among(desk.selection()) {
                if let Some(index) = self.index_of(item.id) {
                    self.nodes[index] = self.node_for(item);
                }
            }
        } else {
            return Rect::NOTHING;
        }
        self.placed_at = revision;
        self.find_spots(view)
    }

    fn choose(&mut self, level: &Level, selection: &Selection, with_unwired: bool) {
        let mut sources: Vec<Id> = level
            .items()
            .flat_map(|item| &item.links)
            .map(|link| link.from)
            .collect();
        sources.sort_unstable();
        let has_node = |item: &&Arc<Item>| {
            item.kind.has_ports()
                && (item.kind.is_logic()
                    || (with_unwired && item.kind.about().page == Page::Puzzle)
                    || !item.links.is_empty()
                    || sources.binary_search(&item.id).is_ok()
                    || selection.contains(&item.id))
        };
        self.nodes = level
            .items()
            .filter(has_node)
            .map(|item| self.node_for(item))
            .collect();
        let wires = self.nodes.iter().enumerate().flat_map(|(to, node)| {
            let board = &*self;
            node.item.links.iter().filter_map(move |link| {
                let from = board.index_of(link.from)?;
                let output = board.nodes[from].item.kind.output_index(&link.output)?;
                Some(Wire {
                    from,
                    output,
                    to,
                    input: node.item.kind.input_index(&link.input)?,
                })
            })
        });
        self.wires = wires.collect();
    }

    /// Its rectangle is `Rect::NOTHING` if it has no place yet.
    fn node_for(&self, item: &Arc<Item>) -> Node {
        let corner = item
            .node
            .map(|(x, y)| pos2(x as f32, y as f32))
            .or_else(|| self.spots.get(&item.id).copied());
        let rect = corner.map_or(Rect::NOTHING, |corner| {
            Rect::from_min_size(corner, node::size(&item.kind))
        });
        Node {
            item: item.clone(),
            rect,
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
                let kind = &self.nodes[index].item.kind;
                let column = if kind.inputs().is_empty() {
                    -1.0
                } else {
                    f32::from(!kind.is_logic())
                };
                let corner = self.spot_in_column(view, column, node::size(kind));
                self.give_spot(index, corner);
            }
        }
        union(unplaced.iter().map(|&index| self.nodes[index].rect))
    }

    fn give_spot(&mut self, index: usize, corner: Pos2) {
        self.spots.insert(self.nodes[index].item.id, corner.round());
        self.nodes[index] = self.node_for(&self.nodes[index].item);
    }

    /// Somewhere empty for a new logic node.
    pub fn free_spot(&self, view: Option<Rect>) -> Pos2 {
        self.spot_in_column(view, 0.0, vec2(node::WIDTH, 80.0))
    }

    fn spot_in_column(&self, view: Option<Rect>, column: f32, size: Vec2) -> Pos2 {
        let step = node::WIDTH + layout::GAP.x;
        let (middle, top) = view.map_or((-column * step, 0.0), |view| {
            (view.center().x, view.top() + layout::GAP.y)
        });
        let mut spot =
            Rect::from_min_size(pos2(middle + column * step - node::WIDTH / 2.0, top), size);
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
            .map(|&index| node::size(&self.nodes[index].item.kind))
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
        layout::arrange(&sizes, &wires.iter().filter_map(among).collect::<Vec<_>>())
    }

    /// Lays out every node afresh. Also returns the rectangle they will fill.
    pub fn tidy(&self, level: &Level) -> (Edit<Level>, Rect) {
        let corners = self.arranged(&Vec::from_iter(0..self.nodes.len()));
        let placed = || self.nodes.iter().zip(corners.iter().copied());
        let bounds =
            union(placed().map(|(node, corner)| Rect::from_min_size(corner, node.rect.size())));
        (
            Edit::new(
                "Tidy the graph",
                putting_nodes(level, placed().map(|(node, corner)| (node.item.id, corner))),
            ),
            bounds,
        )
    }

    /// Writes down the spots of all nodes wired to `ids`, so that their puzzle opens as it looks now.
    pub fn pin_puzzles(&self, level: &Level, ids: &Selection) -> Edit<Level> {
        let wires: Vec<_> = self.wires.iter().map(|wire| (wire.from, wire.to)).collect();
        let puzzles = layout::components(self.nodes.len(), &wires).into_iter();
        let touched = puzzles.filter(|puzzle| {
            puzzle
                .iter()
                .any(|&index| ids.contains(&self.nodes[index].item.id))
        });
        let unpinned = touched
            .flatten()
            .map(|index| &self.nodes[index])
            .filter(|node| node.item.node.is_none());
        let label = format!("Move the node of {}", level.name_of(ids));
        Edit::new(
            label,
            putting_nodes(level, unpinned.map(|node| (node.item.id, node.rect.min))),
        )
    }
}

pub fn putting_nodes(level: &Level, corners: impl Iterator<Item = (Id, Pos2)>) -> Change {
    Change::putting(corners.filter_map(|(id, corner)| {
        let mut item = Item::clone(level.item(id)?);
        item.put_node_at(glam::vec2(corner.x, corner.y));
        Some(item)
    }))
}

fn union(rects: impl Iterator<Item = Rect>) -> Rect {
    rects.fold(Rect::NOTHING, Rect::union)
}

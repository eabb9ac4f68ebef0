//! The part of the board that is in view, and how it is drawn.
//!
//! Only nodes in or next to the view go into egui-snarl. The rest, and all of them when there are too
//! many to read, are painted as plain shapes, so a frame costs the same for any size of level.

use std::{collections::BTreeMap, rc::Rc};

use common::{id::Id, level::Link};
use egui::{
    Color32, Frame, Mesh, Painter, Rect, Response, Stroke, Ui, Vec2, emath::TSTransform, pos2, vec2,
};
use egui_snarl::{
    InPinId, NodeId, OutPinId, Snarl,
    ui::{PinPlacement, SelectionStyle, SnarlStyle, SnarlWidget},
};
use widgets::{probe, theme};

use super::{
    card::{self, Card},
    node::{self, Scene, Viewer},
};

/// More nodes than this are drawn in full only if their words can be read, and a pile of them never is.
const MAX_DETAILED_NODES: usize = 64;
const MAX_READABLE_NODES: usize = 500;
const MIN_SCALE: f32 = 0.02;
const MAX_SCALE: f32 = 1.5;
/// Smaller than this, a node's words cannot be read.
const READABLE_SCALE: f32 = 0.8;
const VIEW_MARGIN: f32 = 16.0;

/// egui-snarl colours a wire halfway between its two pins. Every input gives this colour, so that
/// the output alone decides, by [`output_wire`].
pub const INPUT_WIRE: Color32 = Color32::from_rgb(0xa0, 0xd0, 0xe4);

pub fn output_wire(wanted: Color32) -> Color32 {
    let [r, g, b] = [0, 1, 2].map(|channel| {
        (2 * i32::from(wanted[channel]) - i32::from(INPUT_WIRE[channel])).clamp(0, 255) as u8
    });
    Color32::from_rgb(r, g, b)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Port {
    pub item: Id,
    pub key: &'static str,
    pub is_input: bool,
}

pub struct Pin {
    pub port: Port,
    pub response: Response,
}

/// What was drawn this frame, in the graph's own coordinates, and what was done to it.
#[derive(Default)]
pub struct Drawn {
    pub to_screen: TSTransform,
    /// From back to front.
    pub nodes: Vec<(Id, Rect)>,
    pub pins: Vec<Pin>,
    pub background: Option<Response>,
    pub is_on_switch: bool,
    pub flipped: Option<Id>,
    /// A wire that was right-clicked, and the item that holds its link.
    pub cut: Option<(Id, Link)>,
}

#[derive(Default)]
pub struct Canvas {
    snarl: Snarl<Rc<Card>>,
    node_ids: BTreeMap<Id, NodeId>,
    /// Where the panel is, and the part of the graph that it shows; none until there is a node.
    view: Option<(Rect, TSTransform)>,
    has_moved: bool,
    /// The pin whose wire is being dragged.
    dragged: Option<Port>,
    /// Counts the times egui-snarl was made to forget its state.
    generation: u64,
}

impl Canvas {
    pub fn view(&self) -> Option<Rect> {
        self.view
            .map(|(area, to_screen)| to_screen.inverse() * area)
    }

    /// Shows all of `bounds` if it can be read so, and otherwise its beginning.
    pub fn open_on(&mut self, bounds: Rect, area: Rect) {
        let readable = Rect::from_min_size(bounds.min, page(area));
        self.fit(bounds.intersect(readable), area);
    }

    pub fn fit(&mut self, bounds: Rect, area: Rect) {
        if bounds.is_finite() {
            let scale = (area.size() / bounds.expand(VIEW_MARGIN).size())
                .min_elem()
                .clamp(MIN_SCALE, 1.0);
            self.look_at(bounds.center(), scale, area);
        }
    }

    pub fn zoom_in_on(&mut self, point: egui::Pos2) {
        if let Some((area, _)) = self.view {
            self.look_at(point, 1.0, area);
        }
    }

    fn look_at(&mut self, point: egui::Pos2, scale: f32, area: Rect) {
        self.view = Some((
            area,
            TSTransform::new((area.center() - point * scale).round(), scale),
        ));
        self.has_moved = true;
    }

    /// Slides the view as little as will show `rect`.
    pub fn bring_into_view(&mut self, rect: Rect) {
        let (Some(view), Some((area, to_screen))) = (self.view(), self.view) else {
            return;
        };
        if rect.is_finite() && !view.contains_rect(rect) {
            let rect = rect.expand(VIEW_MARGIN);
            let slide = (rect.max - view.max)
                .max(Vec2::ZERO)
                .min(rect.min - view.min);
            self.look_at(view.center() + slide, to_screen.scaling, area);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) -> Drawn {
        let area = ui.max_rect();
        if let Some((was, to_screen)) = &mut self.view
            && *was != area
        {
            to_screen.translation += area.center() - was.center();
            *was = area;
            self.has_moved = true;
        }
        let is_detailed = self.choose_detailed(scene);
        self.fill_snarl(ui, scene, &is_detailed);

        let mut drawn = Drawn::default();
        let wanted_view = self
            .view
            .filter(|_| std::mem::take(&mut self.has_moved))
            .map(|(_, to_screen)| to_screen);
        let mut viewer = Viewer {
            scene,
            drawn: &mut drawn,
            wanted_view,
            is_detailed: &is_detailed,
        };
        ui.spacing_mut().item_spacing = vec2(0.0, node::ROW_GAP);
        ui.spacing_mut().interact_size.y = 0.0;
        let widget = SnarlWidget::new()
            .id(ui.id().with(self.generation))
            .style(style());
        drawn.background = Some(widget.show(&mut self.snarl, &mut viewer, ui));

        if let Some((_, to_screen)) = &mut self.view {
            *to_screen = drawn.to_screen;
        }
        for Pin { port, response } in &drawn.pins {
            let side = if port.is_input { "in" } else { "out" };
            probe::mark(
                ui,
                format_args!("pin:{}:{side}:{}", port.item, port.key),
                drawn.to_screen * response.rect,
            );
        }
        self.dragged = drawn
            .pins
            .iter()
            .find(|pin| pin.response.dragged())
            .map(|pin| pin.port);
        drawn
    }

    fn choose_detailed(&self, scene: &Scene) -> Vec<bool> {
        let (nodes, view) = (
            scene.board.nodes(),
            self.view().unwrap_or(Rect::EVERYTHING).expand(VIEW_MARGIN),
        );
        let mut in_view: Vec<bool> = nodes
            .iter()
            .map(|node| view.intersects(node.rect))
            .collect();
        let mut count = in_view.iter().filter(|&&seen| seen).count();
        let is_readable = self
            .view
            .is_some_and(|(_, to_screen)| to_screen.scaling >= READABLE_SCALE - 0.05);
        if count
            > if is_readable {
                MAX_READABLE_NODES
            } else {
                MAX_DETAILED_NODES
            }
        {
            in_view.fill(false);
        }
        let mut is_detailed = in_view.clone();
        for wire in scene
            .board
            .wires()
            .iter()
            .filter(|wire| in_view[wire.from] != in_view[wire.to])
        {
            if count < MAX_DETAILED_NODES {
                (is_detailed[wire.from], is_detailed[wire.to]) = (true, true);
                count += 1;
            }
        }
        if let Some(index) = self
            .dragged
            .and_then(|port| scene.board.index_of(port.item))
        {
            is_detailed[index] = true;
        }
        is_detailed
    }

    fn fill_snarl(&mut self, ui: &Ui, scene: &Scene, is_detailed: &[bool]) {
        let board = scene.board;
        // egui-snarl panics if the pin of a wire in hand is gone, as after an undo, or a release it never saw.
        let still_has = |port: Port| {
            let node = board.node(port.item);
            let is_held = ui
                .ctx()
                .dragged_id()
                .or(ui.ctx().drag_stopped_id())
                .is_some();
            is_held
                && node.is_some_and(|node| {
                    !port.is_input || card::index_of(&node.card.inputs, port.key).is_some()
                })
        };
        if self.dragged.is_some_and(|port| !still_has(port)) {
            self.generation += 1;
            self.has_moved = true;
        }

        for (from, to) in self.snarl.wires().collect::<Vec<_>>() {
            self.snarl.disconnect(from, to);
        }
        self.node_ids.retain(|&id, node_id| {
            let stays = board.index_of(id).is_some_and(|index| is_detailed[index]);
            if !stays {
                self.snarl.remove_node(*node_id);
            }
            stays
        });
        for (node, _) in board
            .nodes()
            .iter()
            .zip(is_detailed)
            .filter(|(_, detailed)| **detailed)
        {
            let inside = node.rect.min + node::INSET;
            let node_id = *self
                .node_ids
                .entry(node.card.id)
                .or_insert_with(|| self.snarl.insert_node(inside, node.card.clone()));
            if let Some(shown) = self.snarl.get_node_info_mut(node_id) {
                (shown.pos, shown.value) = (inside, node.card.clone());
            }
        }
        for wire in board
            .wires()
            .iter()
            .filter(|wire| is_detailed[wire.from] && is_detailed[wire.to])
        {
            let [from, to] =
                [wire.from, wire.to].map(|index| self.node_ids[&board.nodes()[index].card.id]);
            self.snarl.connect(
                OutPinId {
                    node: from,
                    output: wire.output,
                },
                InPinId {
                    node: to,
                    input: wire.input,
                },
            );
        }
    }
}

/// How much of the graph a panel shows at the smallest size that can be read.
pub fn page(area: Rect) -> Vec2 {
    area.size() / READABLE_SCALE - Vec2::splat(2.0 * VIEW_MARGIN)
}

fn style() -> SnarlStyle {
    SnarlStyle {
        header_frame: Some(Frame::NONE),
        header_drag_space: Some(Vec2::ZERO),
        collapsible: Some(false),
        pin_placement: Some(PinPlacement::Edge),
        wire_width: Some(2.0),
        wire_frame_size: Some(40.0),
        bg_frame: Some(Frame::new().fill(theme::BACKDROP)),
        min_scale: Some(MIN_SCALE),
        max_scale: Some(MAX_SCALE),
        centering: Some(false),
        select_stoke: Some(Stroke::new(1.0, theme::SELECTED)),
        select_fill: Some(theme::SELECTED.gamma_multiply(0.1)),
        // Its own selection is not shown: there is one selection, the desk's.
        select_style: Some(SelectionStyle::default()),
        ..SnarlStyle::new()
    }
}

/// The dotted ground, and the nodes and wires that egui-snarl is not drawing.
pub fn paint_background(
    painter: &Painter,
    view: Rect,
    scale: f32,
    scene: &Scene,
    is_detailed: &[bool],
) {
    let pixel = 1.0 / scale;
    let mut mesh = Mesh::default();
    let spacing = 32.0 * (pixel.max(1.0) as u32).next_power_of_two() as f32;
    let dots = |from: f32, to: f32| {
        ((from / spacing) as i32..=(to / spacing) as i32).map(move |step| step as f32 * spacing)
    };
    for x in dots(view.left(), view.right()) {
        for y in dots(view.top(), view.bottom()) {
            mesh.add_colored_rect(
                Rect::from_min_size(pos2(x, y), Vec2::splat(1.5 * pixel)),
                theme::LINE,
            );
        }
    }
    let nodes = scene.board.nodes();
    for wire in scene
        .board
        .wires()
        .iter()
        .filter(|wire| !(is_detailed[wire.from] && is_detailed[wire.to]))
    {
        let (source, target) = (&nodes[wire.from], &nodes[wire.to]);
        let ends = [source.rect.right_center(), target.rect.left_center()];
        if view.intersects(Rect::from_points(&ends)) {
            let is_on = source
                .card
                .outputs
                .get(wire.output)
                .is_some_and(|output| scene.is_on(source.card.id, output.key));
            painter.line_segment(
                ends,
                Stroke::new(pixel, if is_on { theme::WIRE_LIVE } else { theme::WIRE }),
            );
        }
    }
    for (node, _) in nodes
        .iter()
        .zip(is_detailed)
        .filter(|(node, detailed)| !**detailed && view.intersects(node.rect))
    {
        mesh.add_colored_rect(node.rect, scene.edge_colour(&node.card));
    }
    painter.add(mesh);
}

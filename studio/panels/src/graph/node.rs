//! How one node looks, told to egui-snarl.

use std::rc::Rc;

use common::{id::Id, level::Link};
use egui::{
    Align2, Color32, Frame, Margin, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2,
    WidgetInfo, WidgetType, emath::TSTransform, pos2, vec2,
};
use egui_snarl::{
    InPin, NodeId, OutPin, Snarl,
    ui::{BackgroundPattern, PinWireInfo, SnarlPin, SnarlStyle, SnarlViewer, WireStyle},
};
use widgets::{controls, probe, theme};

use super::{
    board::Board,
    canvas::{self, Drawn, Pin, Port},
    card::{Card, Lights},
};
use crate::Selection;

pub const WIDTH: f32 = 168.0;
const MARGIN: Margin = Margin::symmetric(8, 4);
/// From the corner of a node to its contents, which is where egui-snarl counts from.
pub const INSET: Vec2 = vec2(MARGIN.left as f32 + 1.0, MARGIN.top as f32 + 1.0);
const HEADER_HEIGHT: f32 = 20.0;
const PORT_HEIGHT: f32 = 16.0;
pub const ROW_GAP: f32 = 2.0;
const PIN_RADIUS: f32 = 4.5;

pub fn size(card: &Card) -> Vec2 {
    let rows = card.inputs.len().max(card.outputs.len()) as f32;
    vec2(
        WIDTH,
        MARGIN.sum().y + HEADER_HEIGHT + rows * (PORT_HEIGHT + ROW_GAP) + ROW_GAP,
    )
}

/// All that a frame of the graph is drawn from.
pub struct Scene<'a> {
    pub selection: &'a Selection,
    pub board: &'a Board,
    pub lights: Option<&'a dyn Lights>,
    pub can_flip: bool,
}

impl Scene<'_> {
    pub fn is_on(&self, id: Id, output: &str) -> bool {
        self.lights.is_some_and(|lights| lights.is_on(id, output))
    }

    /// Whether a door or lift is worked, or anything else is on.
    pub fn is_lit(&self, card: &Card) -> bool {
        if card.is_logic || card.inputs.is_empty() {
            card.outputs
                .first()
                .is_some_and(|output| self.is_on(card.id, output.key))
        } else {
            self.lights.is_some_and(|lights| lights.is_worked(card.id))
        }
    }

    pub fn edge_colour(&self, card: &Card) -> Color32 {
        if self.selection.contains(&card.id) {
            theme::SELECTED
        } else if self.is_lit(card) {
            theme::WIRE_LIVE
        } else {
            theme::HOVERED
        }
    }
}

pub struct Viewer<'a> {
    pub scene: &'a Scene<'a>,
    pub drawn: &'a mut Drawn,
    /// Where the view is to be, if it is not to stay where egui-snarl has it.
    pub wanted_view: Option<TSTransform>,
    /// Whether each of the board's nodes is in the snarl.
    pub is_detailed: &'a [bool],
}

type Nodes = Snarl<Rc<Card>>;

impl SnarlViewer<Rc<Card>> for Viewer<'_> {
    fn title(&mut self, card: &Rc<Card>) -> String {
        card.label.clone()
    }

    fn inputs(&mut self, card: &Rc<Card>) -> usize {
        card.inputs.len()
    }

    fn outputs(&mut self, card: &Rc<Card>) -> usize {
        card.outputs.len()
    }

    fn node_frame(
        &mut self,
        _: Frame,
        node: NodeId,
        _: &[InPin],
        _: &[OutPin],
        nodes: &Nodes,
    ) -> Frame {
        let card = &nodes[node];
        Frame::new()
            .inner_margin(MARGIN)
            .corner_radius(if card.is_logic {
                3 * theme::RADIUS
            } else {
                theme::RADIUS
            })
            .fill(if card.is_logic {
                theme::PANEL
            } else {
                theme::CONTROL
            })
            .stroke(Stroke::new(1.0, self.scene.edge_colour(card)))
    }

    fn show_header(
        &mut self,
        node: NodeId,
        _: &[InPin],
        _: &[OutPin],
        ui: &mut Ui,
        nodes: &mut Nodes,
    ) {
        let card = &nodes[node];
        let (rect, _) = ui.allocate_exact_size(
            vec2(WIDTH - MARGIN.sum().x - 2.0, HEADER_HEIGHT),
            Sense::hover(),
        );
        let is_lit = self.scene.is_lit(card);
        let colour = if is_lit {
            theme::WIRE_LIVE
        } else {
            theme::TEXT_WEAK
        };
        ui.painter().text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            card.icon,
            theme::icon(),
            colour,
        );

        let taken = if card.can_flip {
            self.switch_ui(ui, card, rect, is_lit)
        } else {
            let progress = self
                .scene
                .lights
                .and_then(|lights| lights.progress(card.id));
            let note = progress.unwrap_or_else(|| card.note.clone());
            ui.painter().text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                note,
                theme::small(),
                theme::TEXT_WEAK,
            )
        };
        let label = rect
            .with_min_x(rect.left() + theme::ICON_SIZE + 4.0)
            .with_max_x(taken.left() - 2.0);
        controls::paint_line(ui, label, &card.label, theme::body(), theme::TEXT_STRONG);
    }

    fn show_input(
        &mut self,
        pin: &InPin,
        ui: &mut Ui,
        nodes: &mut Nodes,
    ) -> impl SnarlPin + 'static {
        let card = &nodes[pin.id.node];
        let input = &card.inputs[pin.id.input];
        let mut links = card
            .links
            .iter()
            .filter(|link| link.input == input.key)
            .peekable();
        let is_linked = links.peek().is_some();
        let is_on = links.any(|link| self.scene.is_on(link.from, &link.output));
        let look = PinLook {
            is_event: input.is_event,
            is_linked,
            is_on,
            wire: canvas::INPUT_WIRE,
            y: 0.0,
        };
        self.port_ui(
            ui,
            Port {
                item: card.id,
                key: input.key,
                is_input: true,
            },
            &input.label,
            look,
        )
    }

    fn show_output(
        &mut self,
        pin: &OutPin,
        ui: &mut Ui,
        nodes: &mut Nodes,
    ) -> impl SnarlPin + 'static {
        let card = &nodes[pin.id.node];
        let output = &card.outputs[pin.id.output];
        let is_on = self.scene.is_on(card.id, output.key);
        let wire = canvas::output_wire(if is_on { theme::WIRE_LIVE } else { theme::WIRE });
        let look = PinLook {
            is_event: output.is_event,
            is_linked: !pin.remotes.is_empty(),
            is_on,
            wire,
            y: 0.0,
        };
        self.port_ui(
            ui,
            Port {
                item: card.id,
                key: output.key,
                is_input: false,
            },
            &output.label,
            look,
        )
    }

    fn final_node_rect(&mut self, node: NodeId, rect: Rect, ui: &mut Ui, nodes: &mut Nodes) {
        let id = nodes[node].id;
        probe::mark(ui, format_args!("node:{id}"), rect);
        self.drawn.nodes.push((id, rect));
    }

    // Wires are made when they are dropped, by `Gestures`, which also sees drops that miss a pin.
    fn connect(&mut self, _: &OutPin, _: &InPin, _: &mut Nodes) {}

    fn disconnect(&mut self, from: &OutPin, to: &InPin, nodes: &mut Nodes) {
        let (source, target) = (&nodes[from.id.node], &nodes[to.id.node]);
        let output = source.outputs[from.id.output].key;
        let link = Link::new(source.id, output, target.inputs[to.id.input].key);
        self.drawn.cut = Some((target.id, link));
    }

    fn current_transform(&mut self, to_screen: &mut TSTransform, _: &mut Nodes) {
        *to_screen = self.wanted_view.unwrap_or(*to_screen);
        self.drawn.to_screen = *to_screen;
    }

    fn draw_background(
        &mut self,
        _: Option<&BackgroundPattern>,
        view: &Rect,
        _: &SnarlStyle,
        _: &egui::Style,
        painter: &Painter,
        _: &Nodes,
    ) {
        canvas::paint_background(
            painter,
            *view,
            self.drawn.to_screen.scaling,
            self.scene,
            self.is_detailed,
        );
    }
}

impl Viewer<'_> {
    /// The switch that flips a trigger. Returns its rectangle.
    fn switch_ui(&mut self, ui: &mut Ui, card: &Card, header: Rect, is_on: bool) -> Rect {
        let rect = header.with_min_x(header.right() - 26.0);
        let response = ui.interact(
            rect,
            ui.id().with("flip"),
            if self.scene.can_flip {
                Sense::CLICK
            } else {
                Sense::hover()
            },
        );
        response.widget_info(|| {
            WidgetInfo::selected(
                WidgetType::Checkbox,
                true,
                is_on,
                format!("Flip {}", card.label),
            )
        });
        probe::mark(ui, format_args!("flip:{}", card.id), rect);
        let track = rect.shrink2(vec2(1.0, 3.5));
        ui.painter().rect_filled(
            track,
            7.0,
            if is_on {
                theme::WIRE_LIVE
            } else {
                theme::BACKDROP
            },
        );
        let (knob, colour) = match (is_on, response.hovered()) {
            (true, _) => (track.right() - 6.5, theme::BACKDROP),
            (false, true) => (track.left() + 6.5, theme::TEXT_STRONG),
            (false, false) => (track.left() + 6.5, theme::TEXT_WEAK),
        };
        ui.painter()
            .circle_filled(pos2(knob, track.center().y), 4.5, colour);
        self.drawn.is_on_switch |= response.contains_pointer();
        if response
            .on_hover_text("Flip it, and watch the signal travel")
            .clicked()
        {
            self.drawn.flipped = Some(card.id);
        }
        rect
    }

    fn port_ui(&mut self, ui: &mut Ui, port: Port, label: &str, mut look: PinLook) -> PinLook {
        let galley =
            ui.painter()
                .layout_no_wrap(label.to_owned(), theme::small(), theme::TEXT_WEAK);
        let (rect, _) = ui.allocate_exact_size(vec2(galley.size().x, PORT_HEIGHT), Sense::hover());
        ui.painter().galley(
            rect.left_center() - vec2(0.0, galley.size().y / 2.0),
            galley,
            theme::TEXT_WEAK,
        );
        look.y = rect.center().y;

        // egui-snarl gives the pin the next id.
        let widget = ui.next_auto_id();
        if let Some(response) = ui.ctx().read_response(widget) {
            if response.dragged() {
                look.wire = theme::TEXT_STRONG;
            }
            self.drawn.pins.push(Pin { port, response });
        }
        look
    }
}

/// A pin is round if it is on or off, and a diamond if it is a pulse or acts on one.
struct PinLook {
    is_event: bool,
    is_linked: bool,
    is_on: bool,
    wire: Color32,
    y: f32,
}

impl SnarlPin for PinLook {
    /// Larger than it looks, to be easy to hit.
    fn pin_rect(&self, x: f32, _: f32, _: f32, _: f32) -> Rect {
        Rect::from_center_size(pos2(x, self.y), vec2(24.0, PORT_HEIGHT + ROW_GAP))
    }

    fn draw(self, _: &SnarlStyle, _: &egui::Style, rect: Rect, painter: &Painter) -> PinWireInfo {
        let colour = if self.is_on {
            theme::WIRE_LIVE
        } else {
            theme::TEXT
        };
        let fill = if self.is_linked || self.is_on {
            colour
        } else {
            theme::BACKDROP
        };
        let (centre, radius) = (rect.center(), PIN_RADIUS * rect.width() / 24.0);
        if self.is_event {
            let corners: Vec<Pos2> = [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP]
                .map(|way| centre + way * (radius + 1.0))
                .into();
            painter.add(Shape::convex_polygon(
                corners,
                fill,
                Stroke::new(1.2, colour),
            ));
        } else {
            painter.circle(centre, radius, fill, Stroke::new(1.2, colour));
        }
        PinWireInfo {
            color: self.wire,
            style: WireStyle::Bezier5,
        }
    }
}

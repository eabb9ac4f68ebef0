//! Turns what the pointer does in the graph into selections and edits.

use common::{
    document::{Edit, Refusal},
    id::Id,
    level::Link,
};
use egui::{Key, Pos2, Rect, Response, RichText, Tooltip, Ui};
use widgets::theme;

use super::{
    board::Board,
    canvas::{Canvas, Drawn, Port},
    card::{Card, Wired},
};
use crate::{Desk, Requests, Selection};

/// Empty space that was right-clicked, or that a wire from `held` was dropped on.
pub struct Opening {
    pub on_screen: Pos2,
    pub in_graph: Pos2,
    pub held: Option<Port>,
}

#[derive(Default)]
pub struct Gestures {
    press: Option<Press>,
}

/// The primary button is down, since this point of the graph.
struct Press {
    at: Pos2,
    on: Option<Id>,
    /// The nodes being dragged and where they were, once it is a drag.
    carried: Option<Vec<(Id, Pos2)>>,
}

impl Gestures {
    pub fn is_pressing(&self) -> bool {
        self.press.is_some()
    }

    pub fn act<D: Wired>(
        &mut self,
        ui: &Ui,
        (desk, board): (&Desk<D>, &Board),
        drawn: &Drawn,
        canvas: &mut Canvas,
        requests: &mut Requests<D>,
    ) -> Option<Opening> {
        let document = desk.document();
        let (background, on_screen) = drawn
            .background
            .as_ref()
            .zip(ui.ctx().pointer_interact_pos())?;
        let pointer = drawn.to_screen.inverse() * on_screen;
        let is_inside = background.contains_pointer();

        let pin_here = pin_at(drawn, pointer).filter(|_| is_inside);
        if let Some(port) = pin_here.filter(|_| ui.input(|input| input.pointer.secondary_clicked()))
        {
            requests.attempt(unlink_port(document, board, port));
            return None;
        } else if drawn.cut.is_some() {
            requests.apply(document.unlink(drawn.cut.as_slice()));
            return None;
        }
        let opening = |held| {
            Some(Opening {
                on_screen,
                in_graph: pointer,
                held,
            })
        };
        for pin in &drawn.pins {
            if pin.response.dragged() || pin.response.drag_stopped() {
                match wire_to(document, board, drawn, pin.port, pointer).filter(|_| is_inside) {
                    Some(edit) if pin.response.drag_stopped() => requests.attempt(edit),
                    Some(Err(refusal)) => refusal_ui(&pin.response, &refusal),
                    None if is_inside
                        && pin.response.drag_stopped()
                        && node_at(drawn, pointer).is_none() =>
                    {
                        return opening(Some(pin.port));
                    }
                    _ => {}
                }
            }
        }
        if background.secondary_clicked() {
            return opening(None);
        }
        if background.double_clicked() && drawn.nodes.is_empty() {
            canvas.zoom_in_on(pointer);
        }

        let is_on_control = drawn.is_on_switch || pin_here.is_some();
        if is_inside && !is_on_control && ui.input(|input| input.pointer.primary_pressed()) {
            self.press = Some(Press {
                at: pointer,
                on: node_at(drawn, pointer),
                carried: None,
            });
        }
        self.follow_press(ui, desk, board, pointer, requests);
        None
    }

    fn follow_press<D: Wired>(
        &mut self,
        ui: &Ui,
        desk: &Desk<D>,
        board: &Board,
        pointer: Pos2,
        requests: &mut Requests<D>,
    ) {
        let Some(press) = &mut self.press else { return };
        let (modifiers, is_down, is_click, is_double) = ui.input(|input| {
            let is_double = input
                .pointer
                .button_double_clicked(egui::PointerButton::Primary);
            (
                input.modifiers,
                input.pointer.primary_down(),
                input.pointer.primary_clicked(),
                is_double,
            )
        });
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.press = None;
            return requests.cancel_gesture();
        }
        if is_click {
            requests.click_select(desk, press.on.into_iter().collect(), modifiers);
            if is_double && press.on.is_some() && desk.selection().first() == press.on.as_ref() {
                requests.frame_selection();
            }
        } else if let (Some(id), Some(owner)) = (press.on, ui.ctx().dragged_id()) {
            let carried = press.carried.get_or_insert_with(|| {
                let ids = if desk.selection().contains(&id) {
                    desk.selection().clone()
                } else {
                    [id].into()
                };
                requests.preview(owner, board.pin_puzzles(desk.document(), &ids));
                requests.select(ids.clone());
                ids.into_iter()
                    .filter_map(|id| Some((id, board.node(id)?.rect.min)))
                    .collect()
            });
            let corners = carried
                .iter()
                .map(|&(id, corner)| (id, corner + (pointer - press.at)));
            let label = format!(
                "Move the node of {}",
                desk.document()
                    .naming(&carried.iter().map(|(id, _)| *id).collect())
            );
            requests.preview(
                owner,
                Edit::new(label, desk.document().putting_nodes(corners)),
            );
        } else if !is_down && press.on.is_none() && modifiers.shift {
            let swept = Rect::from_two_pos(press.at, pointer);
            let inside = board
                .nodes()
                .iter()
                .filter(|node| node.rect.intersects(swept));
            requests.select(
                inside
                    .map(|node| node.card.id)
                    .chain(desk.selection().iter().copied()),
            );
        }
        if !is_down {
            self.press = None;
        }
    }
}

fn pin_at(drawn: &Drawn, pointer: Pos2) -> Option<Port> {
    drawn
        .pins
        .iter()
        .rev()
        .find(|pin| pin.response.rect.contains(pointer))
        .map(|pin| pin.port)
}

fn node_at(drawn: &Drawn, pointer: Pos2) -> Option<Id> {
    drawn
        .nodes
        .iter()
        .rev()
        .find(|(_, rect)| rect.contains(pointer))
        .map(|(id, _)| *id)
}

/// What dropping a wire from `held` here would do; none if nothing else is here.
fn wire_to<D: Wired>(
    document: &D,
    board: &Board,
    drawn: &Drawn,
    held: Port,
    pointer: Pos2,
) -> Option<Result<Edit<D>, Refusal>> {
    let other = match pin_at(drawn, pointer) {
        Some(port) if port == held => return None,
        Some(port) => Ok(port),
        None => likely_port(
            &board
                .node(node_at(drawn, pointer).filter(|&id| id != held.item)?)?
                .card,
            held,
        ),
    };
    Some(other.and_then(|other| {
        let link = join(document, held, other)?;
        Edit::compound(link.label.clone(), document, |scratch| {
            scratch.apply(link);
            scratch.apply(board.pin_puzzles(
                scratch.document(),
                &Selection::from([held.item, other.item]),
            ));
            Ok(())
        })
    }))
}

/// The port of `card` that a wire from `held` is most likely meant for.
pub fn likely_port(card: &Card, held: Port) -> Result<Port, Refusal> {
    let (key, lack) = if held.is_input {
        (
            card.outputs.first().map(|output| output.key),
            "works nothing",
        )
    } else {
        (card.next_input, "is not worked by links")
    };
    let key = key.ok_or_else(|| Refusal(format!("{} {lack}.", card.label)))?;
    Ok(Port {
        item: card.id,
        key,
        is_input: !held.is_input,
    })
}

pub fn join<D: Wired>(document: &D, a: Port, b: Port) -> Result<Edit<D>, Refusal> {
    match (a.is_input, b.is_input) {
        (false, true) => document.link((a.item, a.key), (b.item, b.key)),
        (true, false) => join(document, b, a),
        (false, false) => Err(Refusal(
            "Both of these are outputs. Drop the wire on an input, on the left of a node.".into(),
        )),
        (true, true) => Err(Refusal(
            "Both of these are inputs. Drop the wire on an output, on the right of a node.".into(),
        )),
    }
}

fn unlink_port<D: Wired>(document: &D, board: &Board, port: Port) -> Result<Edit<D>, Refusal> {
    let is_cut = |holder: Id, link: &Link| match port.is_input {
        true => holder == port.item && link.input == port.key,
        false => link.from == port.item && link.output == port.key,
    };
    let held = board
        .nodes()
        .iter()
        .flat_map(|node| node.card.links.iter().map(|link| (node.card.id, link)));
    let links: Vec<_> = held
        .filter(|(holder, link)| is_cut(*holder, link))
        .map(|(holder, link)| (holder, link.clone()))
        .collect();
    if links.is_empty() {
        return Err(Refusal(
            "That pin has no wires to cut. Drag from it to make one.".into(),
        ));
    }
    Ok(document.unlink(&links))
}

fn refusal_ui(pin: &Response, refusal: &Refusal) {
    let tooltip = Tooltip::always_open(
        pin.ctx.clone(),
        pin.layer_id,
        pin.id,
        egui::PopupAnchor::Pointer,
    )
    .gap(2.0 * theme::GAP);
    tooltip.show(|ui| {
        ui.label(
            RichText::new(format!("{} {refusal}", widgets::icons::PROHIBIT)).color(theme::ERROR),
        )
    });
}

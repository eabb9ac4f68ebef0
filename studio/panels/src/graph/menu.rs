//! The menu of logic items, offered for a right-click or for a wire dropped on empty space.

use common::{
    document::Edit,
    id::Id,
    level::{Item, Kind, Level, Refusal},
};
use egui::{Button, Layout, Popup, PopupCloseBehavior, Pos2, Ui, vec2};
use widgets::{controls, icons, probe::Probed};

use super::{
    board::Board,
    canvas::Port,
    gestures::{join, likely_port},
    level::card,
    node,
};
use crate::Requests;

/// In the level, logic floats this high, beside what it is wired to.
const FLOATING_HEIGHT: f32 = 1.0;

pub struct LogicMenu {
    on_screen: Pos2,
    in_graph: Pos2,
    /// The pin of the dropped wire.
    held: Option<Port>,
}

impl LogicMenu {
    pub fn new(on_screen: Pos2, in_graph: Pos2, held: Option<Port>) -> Self {
        Self {
            on_screen,
            in_graph,
            held,
        }
    }

    /// Returns whether it is still open.
    pub fn show(
        &self,
        ui: &Ui,
        level: &Level,
        board: &Board,
        requests: &mut Requests<Level>,
    ) -> bool {
        let mut is_open = true;
        let popup = Popup::new(
            ui.id().with("logic menu"),
            ui.ctx().clone(),
            self.on_screen,
            ui.layer_id(),
        )
        .open_bool(&mut is_open)
        .close_behavior(PopupCloseBehavior::CloseOnClick)
        .layout(Layout::top_down_justified(egui::Align::Min))
        .style(egui::containers::menu::menu_style);
        popup.show(|ui| {
            ui.set_width(144.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            controls::heading(
                ui,
                if self.held.is_some() {
                    "Link to a new"
                } else {
                    "Add logic"
                },
            );
            for kind in Kind::all().into_iter().filter(Kind::is_logic) {
                let about = kind.about();
                let row = ui
                    .add(Button::new((icons::of_kind(&kind), about.label)))
                    .on_hover_text(about.help);
                if row
                    .probed(ui, format_args!("logic:{}", about.key))
                    .clicked()
                {
                    let id = level.fresh_id();
                    requests.attempt(self.add(level, board, id, kind));
                    requests.select([id]);
                }
            }
        });
        is_open
    }

    fn add(
        &self,
        level: &Level,
        board: &Board,
        id: Id,
        kind: Kind,
    ) -> Result<Edit<Level>, Refusal> {
        let mut item = Item::new(id, kind);
        // The new node's pin comes to where the wire was dropped.
        let corner = match self.held {
            Some(held) => self.in_graph - vec2(if held.is_input { node::WIDTH } else { 0.0 }, 32.0),
            None => self.in_graph,
        };
        let corner = board.clear_spot(egui::Rect::from_min_size(corner, node::size(&card(&item))));
        item.put_node_at(glam::vec2(corner.x, corner.y));
        let nearest = board
            .nodes()
            .iter()
            .min_by_key(|node| node.rect.distance_to_pos(self.in_graph) as u32);
        if let Some(neighbour) = self
            .held
            .map(|held| held.item)
            .or(nearest.map(|node| node.card.id))
            .and_then(|id| level.item(id))
        {
            item.at = neighbour.at + glam::Vec3::X * 1.5;
            item.group.clone_from(&neighbour.group);
        }
        item.at.y = FLOATING_HEIGHT;

        Edit::compound(format!("Add {}", item.label()), level, |scratch| {
            scratch.apply(level.add(item.clone())?);
            if let Some(held) = self.held {
                scratch.apply(join(
                    scratch.document(),
                    held,
                    likely_port(&card(&item), held)?,
                )?);
                scratch.apply(board.pin_puzzles(scratch.document(), &[held.item].into()));
            }
            Ok(())
        })
    }
}

//! The page of keys and pointer gestures.

use egui::{Grid, RichText, ScrollArea, Ui};
use widgets::{controls, theme};

use crate::command::Command;

const GESTURES: &[(&str, &[(&str, &str)])] = &[
    (
        "Viewport",
        &[
            ("Orbit", "Right-drag, Alt-drag, two fingers"),
            ("Pan", "Middle-drag, or orbit with Shift"),
            ("Zoom", "Wheel, pinch"),
            ("Fly", "W A S D, Q down, E up; Shift hurries"),
            ("Select", "Click or drag a box; Shift adds"),
            ("Select what is behind", "Alt-click"),
            ("Nudge", "Arrows, Page Up, Page Down"),
            ("Snap, or not, for now", "Hold Ctrl while dragging"),
            ("Place several", "Hold Shift while placing"),
        ],
    ),
    (
        "Tomb plan",
        &[
            ("Pan, zoom", "Drag the paper; wheel, pinch"),
            ("Select many", "Shift-click, Shift-drag the paper"),
            (
                "Add or join a room",
                "Select a room, then its round buttons",
            ),
            ("Move a branch", "Shift-drag its first room"),
            ("Move a key", "Drag it into a room"),
            ("Tie a switch", "Drag it onto a way"),
        ],
    ),
    (
        "Wiring graph",
        &[
            ("Link", "Drag from a pin to a pin or a node"),
            ("Add logic", "Drop a wire on space, or right-click"),
            ("Cut", "Right-click a wire or a pin"),
            ("Try it", "Click a trigger's switch"),
            ("Pan", "Drag the background, or scroll"),
            ("Zoom", "Ctrl and the wheel, pinch"),
            ("Select many", "Shift-drag"),
        ],
    ),
];

pub fn show(ui: &mut Ui) {
    let height = ui.ctx().content_rect().height() - 180.0;
    ScrollArea::vertical()
        .min_scrolled_height(height.min(480.0))
        .max_height(height)
        .show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            ui.spacing_mut().item_spacing.y = theme::GAP / 2.0;
            ui.columns_const(|[left, right]| {
                for (title, rows) in GESTURES {
                    table_ui(
                        left,
                        title,
                        rows.iter().map(|&(what, how)| (what, how.to_owned())),
                    );
                }
                let ctx = right.ctx().clone();
                let keys = Command::ALL
                    .iter()
                    .map(|command| (command.label(), command.shortcut_text(&ctx)));
                table_ui(right, "Keys", keys.filter(|(_, keys)| !keys.is_empty()));
            });
        });
}

fn table_ui(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (&'static str, String)>) {
    controls::heading(ui, title);
    Grid::new(title).min_col_width(136.0).show(ui, |ui| {
        for (what, how) in rows {
            ui.label(what);
            ui.label(RichText::new(how).weak());
            ui.end_row();
        }
    });
}

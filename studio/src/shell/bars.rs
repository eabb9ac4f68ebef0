//! The menus, the documents' tabs, the toolbar and the status bar.

use std::path::PathBuf;

use common::{number::counted, problem::Severity};
use egui::{
    Align, Button, ComboBox, Frame, Label, Layout, Margin, MenuBar, Panel, Response, RichText,
    ScrollArea, Ui,
};
use widgets::{controls, icons, probe::Probed, theme};

use super::{
    Studio,
    dock::{Tab, Workbench},
};
use crate::{
    command::Command::{self, *},
    editor::Shared,
};

/// Commands in groups, with a line between one group and the next.
pub type Groups = &'static [&'static [Command]];

const OPENING: &[Command] = &[NewLevel, NewTomb, Open, OpenLibrary, OpenExample];

const MENUS: &[(&str, Groups)] = &[
    (
        "File",
        &[
            OPENING,
            &[Save, SaveAs, SaveToLibrary, Send],
            &[NextDocument, Close, Quit],
        ],
    ),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Cut, Copy, Paste, PasteInPlace, Duplicate, Delete],
            &[SelectAll],
        ],
    ),
    (
        "Item",
        &[
            &[Add, LinkTool, ScatterTool],
            &[QuarterTurn, Settle],
            &[Rename, Group, Ungroup],
            &[Hide, ShowAll, Lock],
        ],
    ),
    (
        "View",
        &[&[Frame, ShowLinks, Snap], &[ZoomIn, ZoomOut, ResetLayout]],
    ),
    ("Play", &[&[Play, PlayFromHere, Watch, Stop]]),
    ("Help", &[&[Help]]),
];

const TOOLBAR: Groups = &[
    &[NewLevel, NewTomb, Open, Save],
    &[Undo, Redo],
    &[MoveTool, TurnTool, ScaleTool, LinkTool, ScatterTool],
    &[Frame, ShowLinks],
    &[Snap],
];

const TOMB_TOOLBAR: Groups = &[
    TOOLBAR[0],
    TOOLBAR[1],
    &[Duplicate, QuarterTurn, Delete],
    &[Frame],
];

/// The lines of a menu. Returns the command that was chosen.
pub fn menu_ui(
    ui: &mut Ui,
    groups: Groups,
    can: impl Fn(Command) -> bool,
    is_on: impl Fn(Command) -> bool,
) -> Option<Command> {
    let mut chosen = None;
    ui.set_min_width(232.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let icon = RichText::new(if is_on(command) {
                icons::CHECK
            } else {
                command.icon()
            })
            .font(theme::icon())
            .weak();
            let line = Button::new((icon, command.label()))
                .gap(theme::GAP)
                .shortcut_text(command.shortcut_text(ui.ctx()));
            if ui
                .add_enabled(can(command), line)
                .probed(ui, format_args!("menu:{command:?}"))
                .clicked()
            {
                chosen = Some(command);
            }
        }
    }
    chosen
}

impl Studio {
    pub(super) fn bars_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let bar = |panel: Panel, fill, margin| {
            let frame = egui::Frame::new()
                .fill(fill)
                .inner_margin(Margin::symmetric(theme::GAP as i8, margin));
            panel.frame(frame).show_separator_line(false)
        };
        bar(Panel::top("menus"), theme::BACKDROP, 2).show(ui, |ui| self.menus_ui(ui, shared));
        bar(Panel::top("toolbar"), theme::PANEL, 4)
            .show(ui, |ui| ui.horizontal(|ui| self.toolbar_ui(ui, shared)));
        bar(Panel::bottom("status"), theme::BACKDROP, 0)
            .show(ui, |ui| ui.horizontal(|ui| self.status_ui(ui, shared)));
        ui.add_space(3.0);
    }

    fn menus_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = theme::GAP;
            ui.spacing_mut().item_spacing.x = 0.0;
            for &(title, groups) in MENUS {
                let menu = ui.menu_button(title, |ui| {
                    shared.commands.extend(menu_ui(
                        ui,
                        groups,
                        |command| self.can(command),
                        |command| self.is_on(command),
                    ));
                    if title == "File" && !self.preferences.recent.is_empty() {
                        ui.separator();
                        self.recent_ui(ui);
                    } else if title == "View" {
                        ui.separator();
                        for tab in self.workbench().tabs() {
                            let line = Button::new((
                                RichText::new(tab.icon()).font(theme::icon()).weak(),
                                format!("{tab:?}"),
                            ));
                            if ui.add(line.gap(theme::GAP)).clicked() {
                                shared.wanted_tab = Some(tab);
                            }
                        }
                    }
                });
                menu.response.probed(ui, format_args!("menus:{title}"));
            }
            ui.add_space(3.0 * theme::GAP);
            let tabs = ScrollArea::horizontal()
                .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
            tabs.show(ui, |ui| self.document_tabs_ui(ui));
        });
    }

    fn recent_ui(&mut self, ui: &mut Ui) {
        controls::heading(ui, "Recent");
        let mut chosen: Option<PathBuf> = None;
        for (index, path) in self.preferences.recent.iter().enumerate() {
            let line = ui
                .button(path.file_name().unwrap_or_default().to_string_lossy())
                .on_hover_text(path.to_string_lossy());
            if line.probed(ui, format_args!("recent:{index}")).clicked() {
                chosen = Some(path.clone());
            }
        }
        if let Some(path) = chosen {
            self.open(&path);
        }
    }

    fn document_tabs_ui(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        for (index, (number, editor)) in self.documents.iter().enumerate() {
            let (file, is_active) = (editor.file(), index == self.active);
            let fill = if is_active {
                theme::CONTROL
            } else {
                theme::PANEL
            };
            Frame::new()
                .fill(fill)
                .corner_radius(theme::RADIUS)
                .show(ui, |ui| {
                    let text = format!(
                        "{}{}",
                        file.name(),
                        if file.is_saved() { "" } else { "  •" }
                    );
                    let text = RichText::new(text).color(if is_active {
                        theme::TEXT_STRONG
                    } else {
                        theme::TEXT_WEAK
                    });
                    let place = file
                        .path()
                        .map_or("Not saved to a file yet".into(), |path| {
                            path.to_string_lossy()
                        });
                    let tab = ui
                        .add(Button::new(text).fill(fill))
                        .on_hover_text(place)
                        .probed(ui, format_args!("document:{index}"));
                    if tab.clicked() {
                        chosen = Some(index);
                    }
                    let close = ui
                        .add(Button::new(RichText::new(icons::X).small().weak()))
                        .on_hover_text("Close");
                    if close.clicked() || tab.middle_clicked() {
                        self.closing = vec![*number];
                    }
                });
            ui.add_space(theme::GAP / 2.0);
        }
        if let Some(index) = chosen {
            self.activate(index);
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.spacing_mut().item_spacing.x = theme::GAP / 2.0;
        let is_level = self.workbench() == Workbench::Level;
        let groups = if is_level { TOOLBAR } else { TOMB_TOOLBAR };
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                let button = |ui: &mut Ui| {
                    controls::bare_icon_button(
                        ui,
                        command.icon(),
                        command.label(),
                        self.is_on(command),
                    )
                };
                let button = ui.add_enabled(self.can(command), button);
                shared.commands.extend(self.chosen(button, command));
            }
        }
        if is_level {
            self.snapping_ui(ui);
        }
        self.play_buttons_ui(ui, shared);
    }

    fn snapping_ui(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(self.preferences.snapping.is_on && self.can(Snap), |ui| {
            let snapping = &mut self.preferences.snapping;
            step_ui(
                ui,
                &mut snapping.metres,
                &[0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0],
                " m",
            );
            step_ui(
                ui,
                &mut snapping.degrees,
                &[1.0, 5.0, 15.0, 45.0, 90.0],
                "°",
            );
        });
    }

    fn play_buttons_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let commands: &[Command] = if self.can(Stop) {
                &[Stop]
            } else {
                &[Play, PlayFromHere]
            };
            for &command in commands {
                let (fill, text) = if command == PlayFromHere {
                    (theme::CONTROL, theme::TEXT)
                } else {
                    (theme::TEXT, theme::BACKDROP)
                };
                let label =
                    RichText::new(format!("{}  {}", command.icon(), command.label())).color(text);
                let button = ui.add_enabled(self.can(command), Button::new(label).fill(fill));
                shared.commands.extend(self.chosen(
                    button.probed(ui, format_args!("button:{}", command.label())),
                    command,
                ));
            }
        });
    }

    /// Gives a command's button its tooltip, and returns the command if it was clicked.
    fn chosen(&self, button: Response, command: Command) -> Option<Command> {
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(
                    self.step_name(command)
                        .map_or(command.label().into(), |step| {
                            format!("{}: {step}", command.label())
                        }),
                );
                ui.weak(command.shortcut_text(ui.ctx()));
            });
        };
        button
            .on_hover_ui(tooltip)
            .on_disabled_hover_ui(tooltip)
            .clicked()
            .then_some(command)
    }

    fn status_ui(&self, ui: &mut Ui, shared: &mut Shared) {
        let Some(editor) = self.editor() else { return };
        let small = |text: String| RichText::new(text).size(12.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let mut verdicts = Vec::new();
            for severity in [Severity::Warning, Severity::Error] {
                let (icon, colour) = icons::of_severity(severity);
                if let Some(count @ 1..) = editor.problem_count(severity) {
                    verdicts.push(
                        small(format!("{icon} {}", counted(count, &severity.to_string())))
                            .color(colour),
                    );
                }
            }
            if editor.problem_count(Severity::Error).is_none() {
                verdicts.push(small(format!("{} Checking…", icons::HOURGLASS)).weak());
            } else if verdicts.is_empty() {
                verdicts
                    .push(small(format!("{} No problems", icons::CHECK_CIRCLE)).color(theme::GOOD));
            }
            for verdict in verdicts {
                if ui.add(Button::new(verdict).frame(false)).clicked() {
                    shared.wanted_tab = Some(Tab::Problems);
                }
            }
            ui.add_space(theme::GAP);
            ui.label(small(editor.summary()).weak());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(small(editor.hint(shared)).weak()).truncate())
            });
        });
    }

    /// What the window shows with no document open.
    pub(super) fn welcome_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        egui::CentralPanel::default_margins().show(ui, |ui| {
            let middle = egui::Rect::from_center_size(
                ui.max_rect().center(),
                egui::vec2(280.0, ui.available_height().min(400.0)),
            );
            let mut ui = ui.new_child(
                egui::UiBuilder::new()
                    .max_rect(middle)
                    .layout(Layout::top_down_justified(Align::Min)),
            );
            ui.label(
                RichText::new(crate::TITLE)
                    .size(22.0)
                    .color(theme::TEXT_STRONG),
            );
            ui.add_space(theme::GAP);
            egui::containers::menu::menu_style(ui.style_mut());
            shared
                .commands
                .extend(menu_ui(&mut ui, &[OPENING], |_| true, |_| false));
            if !self.preferences.recent.is_empty() {
                ui.add_space(theme::GAP);
                self.recent_ui(&mut ui);
            }
        });
    }
}

fn step_ui(ui: &mut Ui, step: &mut f32, choices: &[f32], unit: &str) {
    let list = ComboBox::from_id_salt(unit)
        .width(56.0)
        .selected_text(format!("{step}{unit}"))
        .show_ui(ui, |ui| {
            for &choice in choices {
                ui.selectable_value(step, choice, format!("{choice}{unit}"));
            }
        });
    list.response.on_hover_text("The step that things snap to");
}

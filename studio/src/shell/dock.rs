//! The docked panels and their arrangement.

use common::problem::Severity;
use egui::{CornerRadius, Id, Margin, Response, Stroke, Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, Style, TabStyle, TabViewer};
use serde::{Deserialize, Serialize};
use widgets::{icons, probe, theme};

use crate::editor::{Editor, Shared};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Viewport,
    Plan,
    Report,
    Wiring,
    Palette,
    Outliner,
    Properties,
    Problems,
    History,
}

impl Tab {
    pub fn icon(self) -> &'static str {
        match self {
            Self::Viewport => icons::CUBE_FOCUS,
            Self::Plan => icons::MAP_TRIFOLD,
            Self::Report => icons::CLIPBOARD_TEXT,
            Self::Wiring => icons::GRAPH,
            Self::Palette => icons::SHAPES,
            Self::Outliner => icons::TREE_VIEW,
            Self::Properties => icons::SLIDERS_HORIZONTAL,
            Self::Problems => icons::WARNING,
            Self::History => icons::CLOCK_COUNTER_CLOCKWISE,
        }
    }

    /// A canvas fills its tab, with no margin.
    fn is_canvas(self) -> bool {
        matches!(self, Self::Viewport | Self::Plan | Self::Wiring)
    }
}

/// Each kind of document has its own tabs, and its own arrangement of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Workbench {
    Level,
    Tomb,
}

impl Workbench {
    pub fn tabs(self) -> impl Iterator<Item = Tab> {
        let layout = self.standard_layout();
        Vec::from_iter(layout.iter_all_tabs().map(|(_, &tab)| tab)).into_iter()
    }

    pub fn standard_layout(self) -> DockState<Tab> {
        match self {
            Self::Level => level_layout(),
            Self::Tomb => tomb_layout(),
        }
    }
}

fn level_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::Viewport]);
    let tree = layout.main_surface_mut();
    let [rest, left] = tree.split_left(NodeIndex::root(), 0.178, vec![Tab::Palette]);
    let [middle, right] = tree.split_right(rest, 0.76, vec![Tab::Properties]);
    tree.split_below(left, 0.52, vec![Tab::Outliner]);
    tree.split_below(middle, 0.64, vec![Tab::Wiring]);
    tree.split_below(right, 0.76, vec![Tab::Problems, Tab::History]);
    layout
}

fn tomb_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::Plan, Tab::Viewport, Tab::Wiring]);
    let tree = layout.main_surface_mut();
    let [rest, left] = tree.split_left(NodeIndex::root(), 0.19, vec![Tab::Palette, Tab::Outliner]);
    tree.split_right(rest, 0.7, vec![Tab::Report, Tab::Problems, Tab::History]);
    tree.split_below(left, 0.52, vec![Tab::Properties]);
    layout
}

/// Shows a tab, opening it again if it was closed.
pub fn bring_forward(layout: &mut DockState<Tab>, tab: Tab) {
    match layout.find_tab(&tab) {
        Some(path) => drop(layout.set_active_tab(path)),
        None => layout.push_to_focused_leaf(tab),
    }
}

/// `number` tells one document's scroll positions and half-typed fields from another's.
pub fn show(
    ui: &mut Ui,
    layout: &mut DockState<Tab>,
    number: u64,
    editor: &mut dyn Editor,
    shared: &mut Shared,
) {
    let mut tabs = Tabs {
        number,
        editor,
        shared,
        buttons: Vec::new(),
    };
    DockArea::new(layout)
        .style(style(ui.style()))
        .show_close_buttons(false)
        .show_leaf_close_all_buttons(false)
        .show_leaf_collapse_buttons(false)
        .show_inside(ui, &mut tabs);
    for (tab, rect) in tabs.buttons {
        probe::mark(ui, format_args!("tab:{tab:?}"), rect);
    }
}

struct Tabs<'a, 'b> {
    number: u64,
    editor: &'a mut dyn Editor,
    shared: &'a mut Shared<'b>,
    buttons: Vec<(Tab, egui::Rect)>,
}

impl TabViewer for Tabs<'_, '_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::new(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        let count = |severity| self.editor.problem_count(severity).unwrap_or(0);
        match (*tab == Tab::Problems).then(|| count(Severity::Error) + count(Severity::Warning)) {
            Some(problems @ 1..) => format!("{}  Problems  {problems}", tab.icon()).into(),
            _ => format!("{}  {tab:?}", tab.icon()).into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        ui.push_id(self.number, |ui| self.editor.tab_ui(ui, *tab, self.shared));
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &Response) {
        self.buttons.push((*tab, response.rect));
    }

    fn tab_style_override(&self, tab: &Tab, usual: &TabStyle) -> Option<TabStyle> {
        let mut style = usual.clone();
        style.tab_body.inner_margin = Margin::ZERO;
        tab.is_canvas().then_some(style)
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}

fn style(base: &egui::Style) -> Style {
    let mut style = Style::from_egui(base);
    style.main_surface_border_stroke = Stroke::NONE;
    style.separator.width = 3.0;
    style.separator.extra = 96.0;
    style.separator.color_idle = theme::BACKDROP;
    style.separator.color_hovered = theme::HOVERED;
    style.separator.color_dragged = theme::TEXT_FAINT;
    style.tab_bar.bg_fill = theme::BACKDROP;
    style.tab_bar.hline_color = theme::PANEL;
    style.tab_bar.corner_radius = CornerRadius::ZERO;
    style.overlay.selection_color = theme::SELECTED.gamma_multiply(0.25);

    let tab = &mut style.tab;
    tab.tab_body.inner_margin = Margin::same(theme::GAP as i8);
    tab.tab_body.bg_fill = theme::PANEL;
    tab.tab_body.stroke = Stroke::NONE;
    tab.tab_body.corner_radius = CornerRadius::ZERO;
    for (state, fill, text) in [
        (&mut tab.active, theme::PANEL, theme::TEXT),
        (&mut tab.focused, theme::PANEL, theme::TEXT_STRONG),
        (&mut tab.inactive, theme::BACKDROP, theme::TEXT_WEAK),
        (&mut tab.hovered, theme::RAISED, theme::TEXT_STRONG),
    ] {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, fill, text);
        state.corner_radius = CornerRadius {
            nw: theme::RADIUS,
            ne: theme::RADIUS,
            ..CornerRadius::ZERO
        };
    }
    style
}

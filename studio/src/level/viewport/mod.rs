//! The 3D view of a level. The engine draws the picture; everything that is done in it is here.

mod faces;
mod handles;
mod linking;
mod navigation;
mod painting;
mod placing;
mod routes;
mod scattering;
mod selecting;

use std::sync::Arc;

use common::{
    id::Id,
    level::{Kind, Level},
    number::snap,
    signal::Circuit,
};
use egui::{Color32, Key, Pos2, Rect, Response, Sense, Ui, pos2};
use glam::Vec3;
use panels::{Desk, Requests, Selection};
use shapes::{Bounds, Models};
use widgets::probe;

use crate::{
    command::Command,
    editor::{Play, Shared, Staging},
    preferences::Snapping,
};
use desk::level::{Brush, Overlay, Placing, Scatter, Space};
pub use desk::level::{Camera, Lens, Ray, Transform};
pub use navigation::Navigation;
use selecting::Selecting;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Turn,
    Scale,
    Link,
    Scatter,
}

impl Tool {
    /// Whether it is taken up for a while, and put down again for the handles.
    fn is_errand(self) -> bool {
        matches!(self, Self::Link | Self::Scatter)
    }

    pub fn of(command: Command) -> Option<Self> {
        match command {
            Command::MoveTool => Some(Self::Move),
            Command::TurnTool => Some(Self::Turn),
            Command::ScaleTool => Some(Self::Scale),
            Command::LinkTool => Some(Self::Link),
            Command::ScatterTool => Some(Self::Scatter),
            _ => None,
        }
    }
}

pub struct Viewport {
    camera: Camera,
    navigation: Navigation,
    tool: Tool,
    selecting: Selecting,
    placing: Placing,
    brush: Brush,
    scatter: Scatter,
    space: Space,
    /// The revision of the document that `space` has followed.
    followed: Option<u64>,
    hovered: Option<Id>,
    /// Where the picture is, and whether it was drawn this frame and the last.
    rect: Rect,
    is_drawn: bool,
    was_drawn: bool,
    /// What "here" means to a command: where the pointer is, or where it opened a menu.
    here: Option<Pos2>,
}

/// What the tools work from during a frame.
struct Scene<'a> {
    response: &'a Response,
    desk: &'a Desk<Level>,
    space: &'a Space,
    overlay: &'a Overlay<'a>,
    lens: Lens,
    /// The snapping steps in force; zero for none.
    metres: f32,
    degrees: f32,
}

/// Fills what is left of `ui` with the engine's picture.
pub fn paint_picture(ui: &mut Ui, shared: &Shared) -> Response {
    let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    ui.painter()
        .image(shared.engine.picture, response.rect, whole, Color32::WHITE);
    probe::mark(ui, "viewport", response.rect);
    response
}

impl Viewport {
    pub fn new() -> Self {
        Self {
            camera: Camera::default(),
            navigation: Navigation::default(),
            tool: Tool::default(),
            selecting: Selecting::default(),
            placing: Placing::default(),
            brush: Brush::default(),
            scatter: Scatter::default(),
            space: Space::new(Arc::default()),
            followed: None,
            hovered: None,
            rect: Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            is_drawn: false,
            was_drawn: false,
            here: None,
        }
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn take_up(&mut self, tool: Tool) {
        self.tool = if tool == self.tool && tool.is_errand() {
            Tool::Move
        } else {
            tool
        };
    }

    pub fn is_placing(&self) -> bool {
        self.placing.level_with_ghost().is_some()
    }

    pub fn turn_ghost(&mut self) {
        self.placing.turn += 90.0;
    }

    fn picture_ui(&mut self, ui: &mut Ui, shared: &Shared) -> Response {
        let response = paint_picture(ui, shared);
        (self.rect, self.is_drawn) = (response.rect, response.rect.is_positive());
        response
    }

    pub fn show_play(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.picture_ui(ui, shared);
        self.placing.put_away();
        (shared.engine.hud)(ui, self.rect);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<Level>,
        trial: Option<&Circuit>,
        shared: &mut Shared,
        requests: &mut Requests<Level>,
    ) -> Response {
        self.follow(desk, &shared.engine.models);
        let response = self.picture_ui(ui, shared);
        let lens = Lens::new(&self.camera, self.rect);
        self.navigation.steer(&mut self.camera, &response, |at| {
            self.space.surface(lens.ray(at), &Selection::new())
        });
        let lens = Lens::new(&self.camera, self.rect);
        if !response.context_menu_opened() || response.secondary_clicked() {
            self.here = response.hover_pos();
        }

        let is_free = !self.navigation.is_dragging
            && shared.palette.chosen.is_none()
            && ui.ctx().dragged_id().is_none();
        let pointed_at = response
            .hover_pos()
            .filter(|_| is_free)
            .map(|pointer| self.space.items_at(&lens, pointer));
        self.hovered = pointed_at.and_then(|items| items.first().copied());
        let painter = ui.painter_at(self.rect);
        let overlay = Overlay {
            painter,
            lens,
            space: &self.space,
            selection: desk.selection(),
            hovered: self.hovered,
        };
        overlay.links(shared.shows_links, trial);
        overlay.markers(
            response
                .hover_pos()
                .filter(|_| !self.navigation.is_dragging),
        );
        overlay.compass();

        let (metres, degrees) = shared.snapping.steps(ui.input(|input| input.modifiers));
        let scene = Scene {
            response: &response,
            desk,
            space: &self.space,
            overlay: &overlay,
            lens,
            metres,
            degrees,
        };
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape)) && shared.hears_keys;
        if matches!(shared.palette.chosen, Some(Kind::Paint(_))) {
            self.placing.put_away();
            painting::act(
                ui,
                &mut self.brush,
                &scene,
                self.navigation.is_dragging,
                requests,
            );
            shared.palette.chosen.take_if(|_| is_escaped);
        } else if placing::act(
            &mut self.placing,
            &scene,
            self.camera.facing_quarter(),
            &mut shared.palette,
            requests,
        ) {
            self.tool = if self.tool.is_errand() {
                Tool::Move
            } else {
                self.tool
            };
            shared.palette.chosen.take_if(|_| is_escaped);
        } else if self.tool == Tool::Link {
            if linking::act(&scene, requests) || is_escaped {
                self.tool = Tool::Move;
            }
        } else if self.tool == Tool::Scatter {
            if is_escaped {
                self.tool = Tool::Move;
            } else if !self.navigation.is_dragging {
                scattering::act(&mut self.scatter, &scene, shared.hears_keys, requests);
            }
        } else {
            self.selecting.act(
                &scene,
                self.tool,
                self.navigation.is_dragging,
                is_escaped,
                requests,
            );
            routes::act(ui, &scene, requests);
            if shared.hears_keys && response.contains_pointer() {
                selecting::nudge(&scene, self.camera.facing_quarter(), requests);
            }
        }

        self.space.mark_items(ui, &lens);
        if probe::is_on(ui.ctx()) {
            self.selecting.mark_handles(ui, &scene, self.tool);
        }
        response
    }

    pub fn follow(&mut self, desk: &Desk<Level>, models: &Arc<Models>) {
        let is_first = self.followed.is_none();
        if !self.space.uses(models) {
            (self.space, self.followed) = (Space::new(models.clone()), None);
        }
        if self.followed.replace(desk.history().revision()) != self.followed {
            self.space.follow(desk.document());
        }
        if is_first {
            self.camera = self.space.opening_view();
        }
    }

    pub fn end_frame(&mut self, desk: &Desk<Level>, models: &Arc<Models>) {
        self.follow(desk, models);
        self.was_drawn = std::mem::take(&mut self.is_drawn);
    }

    /// With nothing selected, the whole level.
    pub fn frame(&mut self, selection: &Selection) {
        self.space.frame(&mut self.camera, selection);
    }

    /// What is under the pointer, or in the middle of the view if the pointer is elsewhere.
    fn point_here(&self) -> Vec3 {
        self.space.point_at(
            &self.camera,
            self.rect,
            self.here.unwrap_or(self.rect.center()),
        )
    }

    pub fn play_here(&self) -> Play {
        Play::From {
            at: self.point_here(),
            turn: self.camera.heading(),
        }
    }

    /// How far copied items must move to arrive here.
    pub fn offset_to_here(&self, copied: &Level, snapping: Snapping) -> Vec3 {
        let step = snapping.steps(Default::default()).0;
        let middle = Bounds::around(copied.items().map(|item| item.at)).centre();
        (self.point_here() - middle)
            .map(|along| snap(along, step))
            .with_y(0.0)
    }

    pub fn offset_beside(&self, ids: &Selection, snapping: Snapping) -> Vec3 {
        self.space
            .offset_beside(ids, &self.camera, snapping.steps(Default::default()).0)
    }

    pub fn hint(&self, desk: &Desk<Level>, shared: &Shared) -> String {
        match (&shared.palette.chosen, self.tool) {
            (Some(Kind::Paint(_)), _) => format!("Click or drag to paint: {}. Plain sand paints over the rest. Esc puts the brush down.", self.brush.label()),
            (Some(kind), _) => format!("Click to place: {}. R turns it, Shift places several, Esc cancels.", kind.about().label),
            (None, Tool::Link) if desk.selection().is_empty() => "Click a lever, a plate or anything else that goes on and off. Esc cancels.".into(),
            (None, Tool::Link) => format!("Click what to link {} to. Shift links several, Esc cancels.", desk.document().name_of(desk.selection())),
            (None, Tool::Scatter) => match Scatter::samples(&self.space, desk.selection()) {
                Ok(_) => format!("Click or drag to scatter {} within {} m. [ and ] size the brush, Esc ends.", desk.document().name_of(desk.selection()), self.scatter.radius()),
                Err(why) => why.to_string(),
            },
            (None, _) if desk.selection().is_empty() => "Right-drag or Alt-drag orbits, with Shift pans. W A S D flies. F1 lists the rest.".into(),
            (None, _) => "Drag it or its handles. 1 moves, 2 turns, 3 scales, L links, F frames. Ctrl frees the snap.".into(),
        }
    }

    pub fn staging<'a>(&'a self, desk: &'a Desk<Level>, play: Option<Play>) -> Staging<'a> {
        let ghost = self
            .placing
            .level_with_ghost()
            .filter(|_| self.was_drawn && play.is_none());
        Staging {
            level: ghost.map_or(desk.document(), |(level, _)| level),
            revision: (
                desk.history().revision(),
                ghost.map_or(0, |(_, count)| count),
            ),
            camera: self.camera,
            rect: self.was_drawn.then_some(self.rect),
            selection: desk.selection(),
            selection_revision: desk.selection_revision(),
            hovered: self.placing.ghost_id().or(self.hovered),
            travels: Vec::new(),
            tomb: None,
            play,
        }
    }
}

//! Picking things in the viewport, and dragging them or their handles.

use common::{
    document::Edit,
    level::{Level, kind::Page},
    number::snap,
    settings::Settings,
};
use desk::level::Hold;
use egui::{Key, PointerButton, Pos2, Rect, Ui, Vec2};
use glam::{Quat, Vec3};
use panels::{Requests, Selection};
use widgets::probe;

use super::{
    Scene, Tool, Transform,
    faces::{self, Face},
    handles::{self, Dragged, Grip, Handles},
};

#[derive(Default)]
pub struct Selecting {
    handles: Handles,
    /// The selected items, and the revisions of the document and the selection they were read at.
    selected: Option<((u64, u64), Option<Transform>)>,
    drag: Option<Drag>,
}

enum Drag {
    Box(Pos2),
    Handle,
    /// A face, and how far out along its line it was taken hold of.
    Face(Face, f32),
    Items(Hold),
    /// Escape was pressed, and the button is still down.
    Abandoned,
}

impl Selecting {
    pub fn act(
        &mut self,
        scene: &Scene,
        tool: Tool,
        is_navigating: bool,
        is_escaped: bool,
        requests: &mut Requests<Level>,
    ) {
        let response = scene.response;
        if is_escaped {
            match self.drag.take() {
                Some(_) => {
                    self.drag = Some(Drag::Abandoned);
                    requests.cancel_gesture();
                }
                None => requests.select([]),
            }
        }
        let by_handle = self.handles_ui(scene, tool, is_navigating);
        let Some(pointer) = response.interact_pointer_pos() else {
            self.drag = None;
            return;
        };
        if response.drag_started_by(PointerButton::Primary) && !is_navigating && self.drag.is_none()
        {
            let origin = response
                .ctx
                .input(|input| input.pointer.press_origin())
                .unwrap_or(pointer);
            self.drag = Some(begin_drag(scene, tool, origin, requests));
        }
        let edit = match &self.drag {
            Some(Drag::Handle | Drag::Face(..)) => by_handle,
            Some(Drag::Items(hold)) => {
                hold.moved_to(scene.space, &scene.lens, pointer, scene.metres)
            }
            Some(Drag::Box(origin)) => {
                sweep(scene, Rect::from_two_pos(*origin, pointer), requests);
                None
            }
            Some(Drag::Abandoned) | None => None,
        };
        if let Some(edit) = edit.filter(|_| response.dragged()) {
            requests.preview(response.id, edit);
            self.readout(scene, tool, pointer);
        }
        if response.clicked() || response.secondary_clicked() {
            click(scene, pointer, requests);
        }
        if !response.is_pointer_button_down_on() {
            self.drag = None;
        }
    }

    fn items(&self) -> Option<&Transform> {
        self.selected.as_ref()?.1.as_ref()
    }

    /// Draws the handles, and returns the edit of one that is held.
    fn handles_ui(
        &mut self,
        scene: &Scene,
        tool: Tool,
        is_navigating: bool,
    ) -> Option<Edit<Level>> {
        let (desk, response) = (scene.desk, scene.response);
        let now = (desk.history().revision(), desk.selection_revision());
        let is_holding = matches!(self.drag, Some(Drag::Handle | Drag::Face(..)));
        if !is_holding
            && self
                .selected
                .as_ref()
                .is_none_or(|(read_at, _)| *read_at != now)
        {
            self.selected = Some((
                now,
                Transform::of(desk.document(), &scene.space.terrain, desk.selection()).ok(),
            ));
        }
        let items = self.selected.as_ref()?.1.as_ref()?;
        let foot = scene
            .space
            .place(items.anchor.id)
            .filter(|place| !place.item.hidden)?
            .foot;
        scene.lens.project(foot)?;

        let (is_pressed, is_down, alt) = response.ctx.input(|input| {
            (
                input.pointer.primary_pressed(),
                input.pointer.primary_down(),
                input.modifiers.alt,
            )
        });
        let is_free = self.drag.is_none() && !is_navigating && !alt;
        let pointer = if is_holding {
            response.ctx.pointer_latest_pos()
        } else {
            response.hover_pos().filter(|_| is_free)
        };
        let faces = self.faces(scene, tool);
        if !faces.is_empty() {
            return self.faces_ui(scene, &faces, pointer, is_pressed);
        }
        let grip = Grip {
            pointer,
            is_pressed,
            is_held: is_down && (is_holding || is_pressed),
        };
        let dragged = self.handles.update(
            tool,
            &scene.lens,
            items,
            foot,
            grip,
            response.ctx.pixels_per_point(),
        );
        self.handles.paint(&scene.overlay.painter);
        if is_pressed && is_free && self.handles.is_pointed_at() {
            self.drag = Some(Drag::Handle);
        }
        Some(match dragged? {
            Dragged::Move(by) => items.moved(by, scene.metres),
            Dragged::Turn(degrees) => {
                items.turned(snap(items.anchor.turn + degrees, scene.degrees) - items.anchor.turn)
            }
            Dragged::Scale(factors) => items.scaled(factors, scene.metres.min(0.5)),
        })
    }

    /// What stands in for the scale handles on one box-like item.
    fn faces(&self, scene: &Scene, tool: Tool) -> Vec<Face> {
        let items = self
            .items()
            .filter(|items| tool == Tool::Scale && items.is_single());
        let item = items.and_then(|items| scene.desk.document().item(items.anchor.id));
        item.map(|item| faces::of(item, scene.space))
            .unwrap_or_default()
    }

    fn faces_ui(
        &mut self,
        scene: &Scene,
        faces: &[Face],
        pointer: Option<Pos2>,
        is_pressed: bool,
    ) -> Option<Edit<Level>> {
        let lit = match self.drag {
            Some(Drag::Face(face, _)) => Some(face),
            _ => pointer.and_then(|pointer| faces::at(faces, &scene.lens, pointer)),
        };
        for face in faces {
            let is_lit =
                lit.is_some_and(|lit| (lit.axis, lit.is_far_side) == (face.axis, face.is_far_side));
            face.paint(&scene.overlay.painter, &scene.lens, is_lit);
        }
        let (face, reached) = (lit?, lit?.reached_by(scene.lens.ray(pointer?))?);
        if is_pressed {
            self.drag = Some(Drag::Face(face, reached));
        }
        let Some(Drag::Face(_, from)) = self.drag else {
            return None;
        };
        Some(self.items()?.edit("Scale", |item| {
            face.pull(item, reached - from, scene.metres.min(0.5), scene.space)
        }))
    }

    /// The numbers that a drag is changing.
    fn readout(&self, scene: &Scene, tool: Tool, pointer: Pos2) {
        let Some(item) = self
            .items()
            .and_then(|items| scene.desk.document().item(items.anchor.id))
        else {
            return;
        };
        let text = match tool {
            Tool::Turn if matches!(self.drag, Some(Drag::Handle)) => format!("{}°", item.turn),
            Tool::Scale => {
                let sizes = item
                    .kind
                    .values()
                    .into_iter()
                    .filter(|(setting, _)| setting.axes.contains(&true));
                format!(
                    "{} m",
                    sizes
                        .map(|(_, size)| size.to_string())
                        .collect::<Vec<_>>()
                        .join(" × ")
                )
            }
            _ => format!("{} east, {} south, {} up", item.at.x, item.at.z, item.at.y),
        };
        if let Some(place) = scene.space.place(item.id).filter(|_| tool == Tool::Move) {
            scene.overlay.grid(place.foot, scene.metres);
        }
        scene.overlay.caption(pointer, text);
    }

    /// Names a point on each axis handle for the probe.
    pub fn mark_handles(&self, ui: &Ui, scene: &Scene, tool: Tool) {
        let Some(place) = self
            .items()
            .and_then(|items| scene.space.place(items.anchor.id))
        else {
            return;
        };
        for face in self
            .faces(scene, tool)
            .iter()
            .filter(|face| !face.is_far_side)
        {
            let at = scene.lens.project(face.centre).unwrap_or(Pos2::ZERO);
            probe::mark(
                ui,
                format_args!("face:{}", ["x", "y", "z"][face.axis]),
                Rect::from_center_size(at, Vec2::splat(2.0)),
            );
        }
        let reach = scene.lens.metres_per_point(place.foot)
            * handles::SIZE
            * if tool == Tool::Turn { 1.0 } else { 0.8 };
        let rotation = if tool == Tool::Scale {
            place.item.rotation()
        } else {
            Quat::IDENTITY
        };
        for (name, axis) in [
            ("x", Vec3::X),
            ("y", Vec3::Y),
            ("z", Vec3::Z),
            ("foot", Vec3::ZERO),
        ] {
            if let Some(at) = scene.lens.project(place.foot + rotation * axis * reach) {
                probe::mark(
                    ui,
                    format_args!("handle:{name}"),
                    Rect::from_center_size(at, Vec2::splat(2.0)),
                );
            }
        }
    }
}

/// A drag from a selected item moves the selection. From anywhere else it draws a box, so that a
/// floor is never moved by someone sweeping over what stands on it.
fn begin_drag(scene: &Scene, tool: Tool, origin: Pos2, requests: &mut Requests<Level>) -> Drag {
    let (desk, space) = (scene.desk, scene.space);
    let Some(place) = space
        .items_at(&scene.lens, origin)
        .first()
        .and_then(|&id| space.place(id))
    else {
        return Drag::Box(origin);
    };
    let (id, is_building) = (place.item.id, place.item.kind.about().page == Page::Stone);
    let is_selected = desk.selection().contains(&id);
    let is_adding = scene.response.ctx.input(|input| input.modifiers.shift);
    if tool != Tool::Move || is_adding || (is_building && !is_selected) {
        return Drag::Box(origin);
    }
    let ids: Selection = if is_selected {
        desk.selection().clone()
    } else {
        [id].into()
    };
    let Some(hold) = Hold::take(space, &scene.lens, &ids, place, origin) else {
        return Drag::Box(origin);
    };
    requests.select(ids);
    Drag::Items(hold)
}

fn sweep(scene: &Scene, rect: Rect, requests: &mut Requests<Level>) {
    scene.overlay.selection_box(rect);
    if scene.response.drag_stopped() {
        let modifiers = scene.response.ctx.input(|input| input.modifiers);
        requests.click_select(
            scene.desk,
            scene.space.items_in(&scene.lens, rect),
            modifiers,
        );
    }
}

fn click(scene: &Scene, pointer: Pos2, requests: &mut Requests<Level>) {
    let (selection, modifiers) = (
        scene.desk.selection(),
        scene.response.ctx.input(|input| input.modifiers),
    );
    let stack = scene.space.items_at(&scene.lens, pointer);
    let behind_selected = stack
        .iter()
        .skip_while(|id| !selection.contains(id))
        .nth(1)
        .filter(|_| modifiers.alt);
    let clicked = behind_selected.or(stack.first());
    // A menu opened on the selection, or on bare sand, is about the selection.
    if !scene.response.secondary_clicked() || clicked.is_some_and(|id| !selection.contains(id)) {
        requests.click_select(
            scene.desk,
            clicked.copied().into_iter().collect(),
            modifiers,
        );
    }
}

/// The arrow keys move the selection a step, as seen from the camera.
pub fn nudge(scene: &Scene, facing: f32, requests: &mut Requests<Level>) {
    let keys = [
        (Key::ArrowLeft, Vec3::NEG_X),
        (Key::ArrowRight, Vec3::X),
        (Key::ArrowUp, Vec3::NEG_Z),
        (Key::ArrowDown, Vec3::Z),
        (Key::PageUp, Vec3::Y),
        (Key::PageDown, Vec3::NEG_Y),
    ];
    for (key, way) in keys {
        if scene.response.ctx.input(|input| input.key_pressed(key))
            && !scene.desk.selection().is_empty()
        {
            let by =
                (Quat::from_rotation_y(facing.to_radians()) * way).round() * scene.metres.max(0.05);
            requests.attempt(
                Transform::of(
                    scene.desk.document(),
                    &scene.space.terrain,
                    scene.desk.selection(),
                )
                .map(|items| items.moved(by, 0.0)),
            );
        }
    }
}

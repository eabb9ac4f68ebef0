//! The move, turn and scale handles: an adapter for transform-gizmo, which knows another egui.

use common::settings::Settings;
use egui::{Color32, Mesh, Painter, Pos2, Rgba};
use glam::{Mat4, Quat, Vec3};
use transform_gizmo::{
    EnumSet, Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoResult,
    GizmoVisuals, math, mint,
};
use widgets::theme;

use super::{Lens, Tool, Transform};

/// How far the handles reach on the screen, in points.
pub const SIZE: f32 = 72.0;

/// How far a handle has been dragged since it was taken hold of.
pub enum Dragged {
    Move(Vec3),
    Turn(f32),
    Scale(Vec3),
}

#[derive(Default)]
pub struct Handles {
    gizmo: Gizmo,
}

pub struct Grip {
    pub pointer: Option<Pos2>,
    pub is_pressed: bool,
    pub is_held: bool,
}

impl Handles {
    pub fn is_pointed_at(&self) -> bool {
        self.gizmo.is_focused()
    }

    pub fn update(
        &mut self,
        tool: Tool,
        lens: &Lens,
        items: &Transform,
        foot: Vec3,
        grip: Grip,
        pixels_per_point: f32,
    ) -> Option<Dragged> {
        let [view_matrix, projection_matrix] = lens.view_and_projection().map(rows);
        let [x_color, y_color, z_color] = theme::AXES.map(foreign_colour);
        self.gizmo.update_config(GizmoConfig {
            view_matrix,
            projection_matrix,
            viewport: math::Rect::from_x_y_ranges(
                lens.rect.left()..=lens.rect.right(),
                lens.rect.top()..=lens.rect.bottom(),
            ),
            modes: modes(tool, items),
            orientation: if tool == Tool::Scale {
                GizmoOrientation::Local
            } else {
                GizmoOrientation::Global
            },
            visuals: GizmoVisuals {
                x_color,
                y_color,
                z_color,
                s_color: foreign_colour(theme::OVERLAY),
                inactive_alpha: 1.0,
                highlight_color: Some(foreign_colour(theme::SELECTED)),
                stroke_width: 3.5,
                gizmo_size: SIZE,
                ..Default::default()
            },
            pixels_per_point,
            ..Default::default()
        });
        let rotation = if tool == Tool::Scale {
            items.anchor.rotation()
        } else {
            Quat::IDENTITY
        };
        let target = math::Transform::from_scale_rotation_translation(
            [1.0; 3],
            rotation.as_dquat().to_array(),
            foot.as_dvec3().to_array(),
        );
        let interaction = GizmoInteraction {
            cursor_pos: grip.pointer.unwrap_or_default().into(),
            hovered: grip.pointer.is_some(),
            drag_started: grip.is_pressed,
            dragging: grip.is_held,
        };
        let vector = |total: mint::Vector3<f64>| glam::DVec3::from_array(total.into()).as_vec3();
        match self.gizmo.update(interaction, &[target])?.0 {
            GizmoResult::Translation { total, .. } => Some(Dragged::Move(vector(total))),
            GizmoResult::Rotation { total, .. } => Some(Dragged::Turn(-total.to_degrees() as f32)),
            GizmoResult::Scale { total } => Some(Dragged::Scale(vector(total))),
            GizmoResult::Arcball { .. } => None,
        }
    }

    pub fn paint(&self, painter: &Painter) {
        let drawn = self.gizmo.draw();
        let mut mesh = Mesh {
            indices: drawn.indices,
            ..Default::default()
        };
        for (at, [r, g, b, a]) in drawn.vertices.into_iter().zip(drawn.colors) {
            mesh.colored_vertex(at.into(), Rgba::from_rgba_premultiplied(r, g, b, a).into());
        }
        painter.add(mesh);
    }
}

fn modes(tool: Tool, items: &Transform) -> EnumSet<GizmoMode> {
    use GizmoMode::*;
    match tool {
        Tool::Move => TranslateX | TranslateY | TranslateZ | TranslateXZ,
        Tool::Turn => RotateY.into(),
        Tool::Scale if items.is_single() => {
            let measures = |axis: usize| {
                items
                    .anchor
                    .kind
                    .described()
                    .iter()
                    .any(|setting| setting.axes[axis])
            };
            let axes: EnumSet<_> = [ScaleX, ScaleY, ScaleZ]
                .into_iter()
                .enumerate()
                .filter_map(|(axis, mode)| measures(axis).then_some(mode))
                .collect();
            if axes.is_empty() {
                axes
            } else {
                axes | ScaleUniform
            }
        }
        Tool::Scale => ScaleUniform.into(),
        Tool::Link | Tool::Scatter => EnumSet::empty(),
    }
}

fn rows(matrix: Mat4) -> mint::RowMatrix4<f64> {
    matrix.as_dmat4().transpose().to_cols_array_2d().into()
}

fn foreign_colour(colour: Color32) -> transform_gizmo::Color32 {
    transform_gizmo::Color32::from_rgb(colour.r(), colour.g(), colour.b())
}

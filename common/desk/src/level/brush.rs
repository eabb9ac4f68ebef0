//! Painting the ground. A stroke is an ordinary item, so it can be moved, changed or removed later.

use common::{
    document::{Edit, Refusal},
    level::{Change, Cover, Item, Kind, Level, kind::Paint},
    settings::{Form, Settings},
};
use egui::{Pos2, Ui};
use glam::{Vec3, Vec3Swizzles};
use widgets::fields::{Field, FieldEvent};

use super::{Lens, Overlay, Space};

/// The group that strokes are listed in.
const GROUP: &str = "Paint";
/// A stroke gains a point when the brush has gone this share of its whole width, or half a metre.
const STRIDE: f32 = 0.3;

pub struct Brush {
    paint: Paint,
    /// The one being drawn.
    stroke: Option<Item>,
}

/// It begins with a ground that shows plainly on sand.
impl Default for Brush {
    fn default() -> Self {
        let paint = Paint {
            cover: Cover::Dirt,
            ..Paint::default()
        };
        Self {
            paint,
            stroke: None,
        }
    }
}

impl Brush {
    pub fn label(&self) -> &'static str {
        self.paint.cover.label()
    }

    /// Shows each of its settings with `field_ui`.
    pub fn settings_ui(
        &mut self,
        ui: &mut Ui,
        field_ui: impl Fn(&mut Ui, &Field) -> Option<FieldEvent>,
    ) {
        let fields = Field::shared_by([&self.paint as &dyn Settings].into_iter());
        let is_chosen =
            |field: &&Field| matches!(field.setting.form, Form::Number { .. } | Form::Choice(_));
        for field in fields.iter().filter(is_chosen) {
            if let Some(FieldEvent::Set(value) | FieldEvent::Trying(_, value)) = field_ui(ui, field)
            {
                self.paint.set(field.setting.key, value);
            }
        }
    }

    /// Draws its outline on the ground under a point of the screen.
    pub fn show(&self, overlay: &Overlay, pointer: Pos2) {
        if let Some(at) = ground_under(overlay.space, &overlay.lens, pointer) {
            let dab = Item::new(overlay.space.level.fresh_id(), self.paint.clone()).placed(at, 0.0);
            overlay.footprint(&overlay.space.place_of(dab.into()));
        }
    }

    /// Begins a stroke under a point of the screen, or carries it on to there. None if nothing changes.
    pub fn draw_to(
        &mut self,
        space: &Space,
        lens: &Lens,
        pointer: Pos2,
    ) -> Option<Result<Edit<Level>, Refusal>> {
        let at = ground_under(space, lens, pointer)?;
        let name = format!("Paint {}", self.label().to_lowercase());
        let stride = (STRIDE * (self.paint.width + self.paint.feather)).max(0.5);
        let Some(Item {
            at: from,
            kind: Kind::Paint(paint),
            ..
        }) = &mut self.stroke
        else {
            let stroke = self.stroke.insert(self.begun(&space.level, at));
            return Some(
                space
                    .level
                    .add(stroke.clone())
                    .map(|edit| Edit::new(name, edit.change)),
            );
        };
        let last = *from + paint.stroke.last().copied().unwrap_or_default();
        if last.xz().distance(at.xz()) < stride {
            return None;
        }
        paint.stroke.push(at - *from);
        let is_full = paint.stroke.len() == Paint::MOST_POINTS;
        let mut drawn = vec![self.stroke.clone()?];
        if is_full {
            drawn.push(self.stroke.insert(self.begun(&space.level, at)).clone());
        }
        Some(Ok(Edit::new(name, Change::putting(drawn))))
    }

    pub fn is_down(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn lift(&mut self) {
        self.stroke = None;
    }

    /// A dab that lies over all the paint there is.
    fn begun(&self, level: &Level, at: Vec3) -> Item {
        let above = level.items().filter_map(|item| match &item.kind {
            Kind::Paint(paint) => Some(paint.layer + 1),
            _ => None,
        });
        let paint = Paint {
            layer: above.max().unwrap_or(0),
            ..self.paint.clone()
        };
        Item {
            name: self.label().into(),
            group: GROUP.into(),
            ..Item::new(level.fresh_id(), paint).placed(at, 0.0)
        }
    }
}

/// At a height of zero.
fn ground_under(space: &Space, lens: &Lens, pointer: Pos2) -> Option<Vec3> {
    Some(space.on_the_sand(lens.ray(pointer))?.with_y(0.0))
}

//! Names the rectangles of widgets, so that tests can find them and then send real input.

use std::{collections::BTreeMap, fmt::Display};

use egui::{Context, Id, Rect, Response, Ui};

/// By name, in points from the window's corner.
pub type Marks = BTreeMap<String, Rect>;

/// Returns the marks made since the last call. Until the first call, none are kept.
pub fn take(ctx: &Context) -> Marks {
    ctx.data_mut(|data| std::mem::take(data.get_temp_mut_or_default::<Marks>(Id::NULL)))
}

pub fn is_on(ctx: &Context) -> bool {
    ctx.data_mut(|data| {
        let marks = data.remove_temp::<Marks>(Id::NULL);
        marks
            .map(|marks| data.insert_temp(Id::NULL, marks))
            .is_some()
    })
}

/// Names a rectangle of `ui`, if any of it can be seen.
pub fn mark(ui: &Ui, name: impl Display, rect: Rect) {
    let seen = rect.intersect(ui.clip_rect());
    if seen.is_positive() && ui.is_visible() {
        let on_screen = ui
            .ctx()
            .layer_transform_to_global(ui.layer_id())
            .unwrap_or_default()
            * seen;
        ui.data_mut(|data| {
            if let Some(mut marks) = data.remove_temp::<Marks>(Id::NULL) {
                marks.insert(name.to_string(), on_screen);
                data.insert_temp(Id::NULL, marks);
            }
        });
    }
}

pub trait Probed {
    fn probed(self, ui: &Ui, name: impl Display) -> Self;
}

impl Probed for Response {
    fn probed(self, ui: &Ui, name: impl Display) -> Self {
        mark(ui, name, self.rect);
        self
    }
}

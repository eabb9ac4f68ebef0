//! The sheet that starts a tomb, blank or from a seed.

use common::{
    settings::Settings,
    tomb::{
        Tomb,
        generate::{Recipe, Request},
    },
};
use egui::Ui;
use widgets::{
    fields::{Field, FieldEvent},
    thumb::{self, Key, TARGET, icon},
};

use crate::{fields, lists};

/// Once it is answered: the tomb, if one was made.
pub fn show(ui: &Ui, request: &mut Request) -> Option<Option<Tomb>> {
    let sheet = thumb::sheet(ui, "new", "New tomb", 900.0, |ui| {
        for field in Field::shared_by([&*request as &dyn Settings].into_iter())
            .iter()
            .rev()
        {
            if let Some(FieldEvent::Set(value) | FieldEvent::Trying(_, value)) =
                fields::field_ui(ui, field)
            {
                request.set(field.setting.key, value);
            }
        }
        let cells = Vec::from_iter(lists::cells(ui, 2, 2, TARGET));
        let blank = Key::new(icon::FILE_PLUS, "Start blank").at(ui, cells[0], "new:blank");
        let seeded = Key::new(icon::DICE_FIVE, "Make from the seed").at(ui, cells[1], "new:seeded");
        thumb::mark_first(&blank);
        (blank.clicked().then(|| Tomb::starter(request.shape))).or_else(|| {
            seeded
                .clicked()
                .then(|| Recipe::from(&*request).generate().tomb)
        })
    });
    (sheet.inner.is_some() || sheet.is_dismissed).then_some(sheet.inner)
}

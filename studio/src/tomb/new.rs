//! The dialog that starts a tomb: empty, from a seed, from today's date, or from an example.

use std::time::SystemTime;

use common::{
    settings::Settings,
    tomb::{
        self, Tomb,
        daily::Day,
        generate::{Recipe, Request},
    },
};
use egui::Ui;
use widgets::{
    controls::{self, ListRow},
    fields::{Field, FieldEvent},
    icons,
    probe::Probed,
};

const FROM_SEED: &str = "Make from the seed";
const EMPTY: &str = "Start empty";
const DAILY: &str = "Today's tomb";

pub struct NewTomb {
    request: Request,
    examples: Vec<Tomb>,
}

pub enum Answer {
    Made(Box<Tomb>),
    Cancelled,
}

impl Default for NewTomb {
    fn default() -> Self {
        Self {
            request: Request::default(),
            examples: tomb::shipped().collect(),
        }
    }
}

impl NewTomb {
    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        for field in Field::shared_by([&self.request as &dyn Settings].into_iter()) {
            if let Some(FieldEvent::Set(value) | FieldEvent::Trying(_, value)) = field.show(ui) {
                self.request.set(field.setting.key, value);
            }
        }
        let example = self.examples_ui(ui).cloned();
        let shape = self.request.shape;
        let made = match controls::dialog_buttons(ui, &[FROM_SEED, "Cancel", EMPTY, DAILY]) {
            Some(FROM_SEED) => Recipe::from(&self.request).generate().tomb,
            Some(EMPTY) => Tomb::starter(shape),
            Some(DAILY) => {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
                Day::at(now.as_secs()).tomb(shape)
            }
            Some(_) => return Some(Answer::Cancelled),
            None => example?,
        };
        Some(Answer::Made(made.into()))
    }

    fn examples_ui(&self, ui: &mut Ui) -> Option<&Tomb> {
        controls::heading(ui, "Or start from an example");
        let mut chosen = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for example in &self.examples {
                let title = &example.header.title;
                let detail = format!(
                    "{}, {} rooms",
                    example.header.shape.label(),
                    example.rooms.len()
                );
                let row = ListRow {
                    detail: &detail,
                    ..ListRow::new(icons::MAP_TRIFOLD, title)
                }
                .show(ui);
                if row.probed(ui, format_args!("example:{title}")).clicked() {
                    chosen = Some(example);
                }
            }
        });
        chosen
    }
}

//! The dialog that starts a tomb: empty, from a seed, from today's date, or from an example.

use std::{
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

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
const POLL: Duration = Duration::from_millis(16);

pub struct NewTomb {
    request: Request,
    examples: Vec<Tomb>,
    /// A vast tomb takes long enough to generate that the window would be seen to stop.
    making: Option<JoinHandle<Tomb>>,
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
            making: None,
        }
    }
}

impl NewTomb {
    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        if let Some(worker) = self.making.take_if(|worker| worker.is_finished()) {
            let made = worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            return Some(Answer::Made(made.into()));
        }
        if self.making.is_some() {
            ui.disable();
            ui.ctx().request_repaint_after(POLL);
        }
        for field in Field::shared_by([&self.request as &dyn Settings].into_iter()) {
            if let Some(FieldEvent::Set(value) | FieldEvent::Trying(_, value)) = field.show(ui) {
                self.request.set(field.setting.key, value);
            }
        }
        let example = self.examples_ui(ui).cloned();
        let (shape, recipe) = (self.request.shape, Recipe::from(&self.request));
        self.making = Some(
            match controls::dialog_buttons(ui, &[FROM_SEED, "Cancel", EMPTY, DAILY]) {
                Some(FROM_SEED) => thread::spawn(move || recipe.generate().tomb),
                Some(DAILY) => {
                    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
                    thread::spawn(move || Day::at(now.as_secs()).tomb(shape))
                }
                Some(EMPTY) => return Some(Answer::Made(Tomb::starter(shape).into())),
                Some(_) => return Some(Answer::Cancelled),
                None => return Some(Answer::Made(example?.into())),
            },
        );
        ui.ctx().request_repaint();
        None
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

//! The right rail, whose keys follow what is chosen, or walk the report.

use common::document::Refusal;
use widgets::{
    thumb::{Button, icon},
    tomb::Playback,
};

use super::{Drawer, TombEditor};
use crate::frame::Tool;

#[derive(Clone, Copy)]
pub enum Deed {
    Open(Drawer),
    Add,
    Frame,
    Copy,
    Remove,
    Step(f32),
    Walk,
    Done,
}

impl TombEditor {
    fn last_step(&self) -> usize {
        let walked = self
            .live
            .report()
            .and_then(|report| self.playback.walkthrough(report));
        walked.map_or(0, |(_, walkthrough)| walkthrough.steps())
    }

    pub(super) fn tools(&self) -> Vec<Tool<Deed>> {
        let settings = Tool::settings(Deed::Open(Drawer::Settings));
        let add = Tool::new(Deed::Add, icon::PLUS, "Add");
        if self.playback.at.is_some() {
            let (icon, word) = if self.playback.is_playing {
                (icon::PAUSE, "Pause")
            } else {
                (icon::FOOTPRINTS, "Walk")
            };
            vec![
                Tool::done(Deed::Done),
                Tool::new(Deed::Walk, icon, word).on(Button::Y),
                Tool::new(Deed::Step(-1.0), icon::CARET_LEFT, "Back")
                    .on(Button::LeftShoulder)
                    .enabled(self.step() > 0),
                Tool::new(Deed::Step(1.0), icon::CARET_RIGHT, "Next")
                    .on(Button::RightShoulder)
                    .enabled(self.step() < self.last_step()),
            ]
        } else if self.desk().selection().is_empty() {
            vec![
                Tool::frame(Deed::Frame),
                Tool::new(Deed::Open(Drawer::Rooms), icon::LIST_BULLETS, "Rooms"),
                settings,
                add,
            ]
        } else {
            let is_way = self
                .bench
                .only()
                .is_some_and(|id| self.desk().document().ways.contains_key(&id));
            vec![
                Tool::remove(Deed::Remove),
                Tool::copy(Deed::Copy).enabled(!is_way),
                Tool::new(Deed::Open(Drawer::Move), icon::ARROWS_OUT_CARDINAL, "Move")
                    .enabled(!is_way),
                settings,
                add,
            ]
        }
    }

    pub(super) fn obey(&mut self, deed: Deed) -> Result<(), Refusal> {
        let (step, last) = (self.step(), self.last_step());
        let (desk, requests) = (&self.bench.desk, &mut self.bench.requests);
        let (tomb, selection) = (desk.document(), desk.selection());
        match deed {
            Deed::Open(drawer) => self.drawer = Some(drawer),
            Deed::Frame => self.plan.fit(),
            Deed::Add if selection.is_empty() => {
                requests.tell("Choose the room or way to add it at.")
            }
            Deed::Add => self.is_adding = true,
            Deed::Copy => desk::tomb::paste(desk, "Copy", &tomb.copy(selection), requests)?,
            Deed::Remove => {
                requests.apply(tomb.delete(selection)?);
                requests.select([]);
            }
            Deed::Step(by) => {
                (self.playback.at, self.playback.is_playing) = (Some(step as f32 + by), false)
            }
            Deed::Walk => {
                self.playback.is_playing ^= true;
                self.playback.at = Some(if step == last { 0.0 } else { step as f32 });
            }
            Deed::Done => self.playback = Playback::default(),
        }
        Ok(())
    }
}

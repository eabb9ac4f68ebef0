//! The right rail, whose keys follow what is being done.

use common::{
    document::{Edit, Refusal},
    level::Level,
};
use desk::level::Transform;
use glam::Vec3;
use widgets::thumb::{Button, icon};

use super::{Drawer, LevelEditor, Mode, STEP};
use crate::frame::Tool;

/// What one press raises something by, in metres, and turns it by, in degrees.
const RISE: f32 = 0.25;
const TURN: f32 = 15.0;

#[derive(Clone, Copy)]
pub enum Deed {
    Open(Drawer),
    Palette,
    Frame,
    Move,
    Copy,
    Remove,
    Done,
    Raise(f32),
    Turn(f32),
    Drop,
    NextPoint,
    AddPoint,
    Resize(isize),
}

impl LevelEditor {
    pub(super) fn tools(&self) -> Vec<Tool<Deed>> {
        let add = |deed| Tool::new(deed, icon::PLUS, "Add").on(Button::RightShoulder);
        let up = Tool::new(Deed::Raise(RISE), icon::ARROW_LINE_UP, "Up").on(Button::Y);
        let down = Tool::new(Deed::Raise(-RISE), icon::ARROW_LINE_DOWN, "Down");
        let left = Tool::new(Deed::Turn(TURN), icon::ARROW_COUNTER_CLOCKWISE, "Left")
            .on(Button::LeftShoulder);
        let right =
            Tool::new(Deed::Turn(-TURN), icon::ARROW_CLOCKWISE, "Right").on(Button::RightShoulder);
        let done = Tool::done(Deed::Done);
        match self.mode {
            Mode::Choosing if self.bench.desk.selection().is_empty() => vec![
                Tool::frame(Deed::Frame),
                Tool::new(Deed::Open(Drawer::List), icon::LIST_BULLETS, "List")
                    .on(Button::LeftShoulder),
                Tool::settings(Deed::Open(Drawer::Settings)),
                add(Deed::Palette),
            ],
            Mode::Choosing => vec![
                Tool::remove(Deed::Remove),
                Tool::copy(Deed::Copy),
                Tool::new(Deed::Open(Drawer::Links), icon::LINK, "Link")
                    .enabled(self.linkable().is_some()),
                Tool::new(Deed::Move, icon::ARROWS_OUT_CARDINAL, "Move").on(Button::LeftShoulder),
                Tool::settings(Deed::Open(Drawer::Settings)),
                add(Deed::Palette),
            ],
            Mode::Moving => vec![
                up,
                down.on(Button::X),
                Tool::new(Deed::Drop, icon::DOWNLOAD_SIMPLE, "Drop"),
                left,
                right,
                done,
            ],
            Mode::Placing(_) => vec![Tool::new(Deed::Done, icon::X, "Cancel").on(Button::B)],
            Mode::Painting => vec![
                Tool::new(Deed::Open(Drawer::Settings), icon::PAINT_BRUSH, "Brush").on(Button::Y),
                done,
            ],
            Mode::Linking => vec![done],
            Mode::Scattering => vec![
                Tool::new(Deed::Resize(1), icon::ARROWS_OUT, "Wider").on(Button::RightShoulder),
                Tool::new(Deed::Resize(-1), icon::ARROWS_IN, "Closer").on(Button::LeftShoulder),
                done,
            ],
            Mode::Points(..) => {
                let has_any = self.route().is_some_and(|route| route.points().len() > 0);
                vec![
                    Tool::remove(Deed::Remove).enabled(has_any),
                    up.enabled(has_any),
                    down.enabled(has_any),
                    Tool::new(Deed::NextPoint, icon::SKIP_FORWARD, "Next")
                        .on(Button::LeftShoulder)
                        .enabled(has_any),
                    add(Deed::AddPoint),
                    done,
                ]
            }
        }
    }

    pub(super) fn obey(&mut self, deed: Deed) -> Result<(), Refusal> {
        let (space, selection) = (&self.space, self.bench.desk.selection());
        if let (Some(route), &Mode::Points(key, chosen)) = (self.route(), &self.mode) {
            let (count, point) = (route.points().len(), route.points().nth(chosen));
            let (edit, chosen) = match (deed, point) {
                (Deed::AddPoint, _) => {
                    let index = (chosen + 1).min(count);
                    (Some(route.insert(index)?), index)
                }
                (Deed::NextPoint, _) => (None, (chosen + 1) % count.max(1)),
                (Deed::Remove, Some(_)) => (Some(route.remove(chosen)?), chosen.saturating_sub(1)),
                (Deed::Raise(by), Some(point)) => {
                    (Some(route.put(chosen, point + Vec3::Y * by)?), chosen)
                }
                _ => (None, chosen),
            };
            edit.into_iter()
                .for_each(|edit| self.bench.requests.apply(edit));
            self.mode = if matches!(deed, Deed::Done) {
                Mode::Choosing
            } else {
                Mode::Points(key, chosen)
            };
            return Ok(());
        }
        match deed {
            Deed::Open(drawer) => self.drawer = Some(drawer),
            Deed::Frame => self.bench.requests.frame_selection(),
            Deed::Palette => self.palette.open(),
            Deed::Resize(steps) => self.scatter.resize(steps),
            Deed::Move => {
                self.items()?;
                self.mode = Mode::Moving;
            }
            Deed::Done | Deed::NextPoint | Deed::AddPoint => self.mode = Mode::Choosing,
            Deed::Copy => {
                let offset = space.offset_beside(selection, &self.look.camera, STEP);
                space.paste(
                    "Copy",
                    &space.copy(selection),
                    offset,
                    &mut self.bench.requests,
                )?;
            }
            Deed::Remove => {
                let edit = space.level.delete(&space.level.unlocked(selection)?);
                self.bench.requests.apply(edit);
                self.bench.requests.select([]);
            }
            Deed::Raise(by) => self
                .bench
                .requests
                .apply(self.items()?.moved(Vec3::Y * by, 0.0)),
            Deed::Turn(degrees) => self.bench.requests.apply(self.items()?.turned(degrees)),
            Deed::Drop => self.bench.requests.apply(space.settle(selection)?),
        }
        Ok(())
    }

    fn items(&self) -> Result<Transform, Refusal> {
        Transform::of(
            &self.space.level,
            &self.space.terrain,
            self.bench.desk.selection(),
        )
    }

    /// One thing stands there. Several, or a mark, slide there at the height that they have.
    pub(super) fn moved_to(&self, foot: Vec3) -> Result<Edit<Level>, Refusal> {
        let items = self.items()?;
        let is_marked = self
            .space
            .place(items.anchor.id)
            .is_some_and(|place| place.is_marked);
        Ok(match items.is_single() && !is_marked {
            true => items.edit("Move", |item| self.space.stand(item, foot)),
            false => items.moved((foot - items.anchor.at).with_y(0.0), STEP),
        })
    }
}

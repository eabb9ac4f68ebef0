//! The level editor, drawn over the host's picture of the level.

mod drawers;
mod links;
mod look;
mod palette;
mod picture;
mod tools;

use std::sync::Arc;

use common::{
    id::Id,
    level::{Kind, Level},
    number::counted,
};
use desk::{
    Desk,
    level::{Brush, Camera, Placing, Scatter, Space},
};
use egui::{Align2, Pos2, Rect, Ui, vec2};
use glam::Vec3;
use shapes::Models;
use widgets::{
    hands::Hands,
    icons,
    thumb::{self, Button, Device, GAP, Key, TARGET, icon, ink},
};

use self::{look::Look, palette::Palette, picture::Grip};
use crate::{
    Layout, Sender, Wish, Work,
    bench::{Asked, Bench, More},
    frame::{self, Frame, Tool},
};

/// What places snap to, in metres.
const STEP: f32 = 0.5;

const MORE: More = More {
    extras: &[
        (icon::FLAG, "Play from the start"),
        (icon::FILE_PLUS, "New level"),
    ],
    help: &[
        "Drag the sand to look round. Pinch to come nearer, twist to turn, and slide two fingers up or down to tip the view.",
        "Tap a thing to choose it. Only then does dragging it move it. Play puts the boy in the middle of the picture.",
        "With a mouse, the wheel comes nearer and a right-drag turns. Ctrl+Z undoes, Ctrl+D copies, and Delete removes.",
        "With a gamepad, the sticks and triggers move the view. A chooses what is at the cross, and carries it while held. The d-pad goes to the keys.",
    ],
};

/// What pointing at the picture means.
#[derive(Clone, PartialEq)]
enum Mode {
    Choosing,
    Placing(Kind),
    Painting,
    Moving,
    Linking,
    Scattering,
    /// A line of points, by its setting's key, and the point in hand.
    Points(&'static str, usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Drawer {
    Settings,
    Links,
    List,
    Problems,
}

pub struct LevelEditor {
    bench: Bench<Level>,
    models: Arc<Models>,
    space: Space,
    /// The revision that `space` has followed.
    followed: u64,
    look: Look,
    mode: Mode,
    drawer: Option<Drawer>,
    palette: Palette,
    placing: Placing,
    brush: Brush,
    scatter: Scatter,
    hands: Hands,
    grip: Option<Grip>,
    hovered: Option<Id>,
    /// The last tap, where the marks of the ground are shown for a finger.
    tapped: Option<Pos2>,
    /// The marks that were last drawn.
    marks: Vec<Id>,
    /// Whether a gamepad's mark is on the keys, in place of the cross.
    is_on_keys: bool,
    /// A is still down from choosing something.
    may_carry: bool,
    /// Two items to be linked.
    joining: Option<[Id; 2]>,
    wants_logic: bool,
    query: String,
    /// Where the list of items counts distances from. It stays put while the list is open.
    listed_from: Vec3,
}

impl LevelEditor {
    /// `boy` is where he stood, and his turn, if he was playing it.
    pub fn new(
        work: Work<Level>,
        models: Arc<Models>,
        boy: Option<(Vec3, f32)>,
        layout: Layout,
    ) -> Self {
        Self::at(Bench::new(work, layout), models, boy)
    }

    fn at(bench: Bench<Level>, models: Arc<Models>, boy: Option<(Vec3, f32)>) -> Self {
        let mut space = Space::new(models.clone());
        space.follow(bench.desk.document());
        Self {
            followed: bench.desk.history().revision(),
            look: Look::new(&space, boy),
            bench,
            models,
            space,
            mode: Mode::Choosing,
            drawer: None,
            palette: Palette::default(),
            placing: Placing::default(),
            brush: Brush::default(),
            scatter: Scatter::default(),
            hands: Hands::default(),
            grip: None,
            hovered: None,
            tapped: None,
            marks: Vec::new(),
            is_on_keys: false,
            may_carry: false,
            joining: None,
            wants_logic: false,
            query: String::new(),
            listed_from: Vec3::ZERO,
        }
    }

    pub fn desk(&self) -> &Desk<Level> {
        &self.bench.desk
    }

    /// Its name in the library, once it has one.
    pub fn name(&self) -> Option<&str> {
        self.bench.keeping.name()
    }

    pub fn layout(&self) -> Layout {
        self.bench.layout
    }

    pub fn camera(&self) -> Camera {
        self.look.camera
    }

    /// What the host is to draw: the level, with whatever is about to be placed in it.
    pub fn staged(&self) -> &Level {
        self.placing
            .level_with_ghost()
            .map_or(self.desk().document(), |(level, _)| level)
    }

    pub fn hovered(&self) -> Option<Id> {
        self.placing.ghost_id().or(self.hovered)
    }

    pub fn show(&mut self, ui: &mut Ui, send: Sender<Level>) -> Option<Wish> {
        let frame = Frame::new(ui, self.bench.layout, self.drawer.is_some());
        let had_drawer = self.drawer.is_some();
        self.picture_ui(ui, frame.free);
        self.captions_ui(ui, frame.free);
        let asked = self.bench.rail_ui(ui, &frame);
        if let Some(rect) = frame.drawer {
            self.drawer_ui(ui, rect);
        }
        if let Some(Err(refusal)) =
            frame::rail(ui, "right", frame.right, &self.tools()).map(|deed| self.obey(deed))
        {
            self.bench.requests.refuse(refusal.0);
        }
        frame::rail(ui, "right", None, &[Tool::frame(())])
            .into_iter()
            .for_each(|()| self.bench.requests.frame_selection());
        self.bench.step_back(ui);
        if let Some(kind) = self.palette.show(ui, &self.models) {
            let mode = match kind {
                Kind::Paint(_) => Mode::Painting,
                kind => Mode::Placing(kind),
            };
            (self.mode, self.drawer, self.is_on_keys) = (mode, None, false);
            self.bench.requests.select([]);
        }
        self.joining_ui(ui);
        self.logic_ui(ui);
        let asked = self.bench.sheets_ui(ui, MORE, send).or(asked);
        self.end_frame(ui, had_drawer);
        self.answer(asked?, frame.free)
    }

    fn end_frame(&mut self, ui: &Ui, had_drawer: bool) {
        self.bench.end_frame(ui.ctx());
        let desk = &mut self.bench.desk;
        if std::mem::replace(&mut self.followed, desk.history().revision()) != self.followed {
            self.space.follow(desk.document());
        }
        if desk.selection().is_empty() && !matches!(self.mode, Mode::Placing(_) | Mode::Painting) {
            self.mode = Mode::Choosing;
        }
        if self.drawer != Some(Drawer::List) {
            self.listed_from = self.look.camera.target;
        }
        let free = Frame::new(ui, self.bench.layout, self.drawer.is_some()).free;
        if std::mem::take(&mut self.bench.desk.wants_framing) {
            self.frame(free);
        } else if let Some(chosen) = self.space.bounds_of(self.desk().selection())
            && self.drawer.is_some()
            && !had_drawer
        {
            self.look.keep_within(chosen.centre(), free);
        } else if had_drawer && self.drawer.is_none() {
            self.look.turn_back();
        }
    }

    /// Shows what is chosen, or the whole level, in what is left of the picture.
    fn frame(&mut self, free: Rect) {
        let place = self.bench.only().and_then(|id| self.space.place(id));
        self.space
            .frame(&mut self.look.camera, self.bench.desk.selection());
        self.look.camera.distance = self.look.camera.distance.max(12.0);
        place
            .into_iter()
            .for_each(|place| self.look.look_over_walls(&self.space, place));
        self.look.keep_within(self.look.camera.target, free);
    }

    fn answer(&mut self, asked: Asked, free: Rect) -> Option<Wish> {
        match asked {
            Asked::Leave => return Some(Wish::Leave),
            Asked::Play => {
                let here = self
                    .space
                    .point_at(&self.look.camera, self.look.rect, free.center());
                return Some(Wish::PlayLevel(Some((here, self.look.camera.heading()))));
            }
            Asked::Extra(0) => return Some(Wish::PlayLevel(None)),
            Asked::Extra(_) => {
                if let Some(bench) = self.bench.anew(Level::starter()) {
                    *self = Self::at(bench, self.models.clone(), None);
                }
            }
        }
        None
    }

    /// What is in hand and what to do with it, above; and what there is to say, below.
    fn captions_ui(&mut self, ui: &Ui, free: Rect) {
        let (mut above, mut below) = (free, free);
        let problems = self.bench.desk.problems();
        if let Some(worst) = problems
            .first()
            .filter(|_| self.drawer.is_none() && self.mode == Mode::Choosing)
        {
            let words = counted(problems.len(), "problem");
            let key = Key::new(icons::of_severity(worst.severity).0, &words);
            let rect = Align2::RIGHT_TOP.anchor_size(free.right_top(), vec2(key.width(ui), TARGET));
            if key.at(ui, rect, "problems").clicked() {
                self.drawer = Some(Drawer::Problems);
            }
            above.max.x = rect.left() - GAP;
        }
        let device = thumb::pad(ui).device;
        if let Some(words) = self.caption(device).filter(|_| self.drawer.is_none()) {
            frame::slip(
                ui,
                "caption",
                above.min,
                Align2::LEFT_TOP,
                above.width(),
                &words,
                ink::PENCIL,
            );
        }
        if device == Device::Pad && self.drawer.is_none() {
            let hints = match self.is_on_keys {
                true => [(Button::A, "Press"), (Button::B, "Back to the cross")],
                false => [(Button::A, "At the cross"), (Button::Start, "The keys")],
            };
            thumb::hints(ui, free.center_bottom(), Align2::CENTER_BOTTOM, &hints);
            below.max.y -= 50.0 + GAP;
        }
        self.bench.notices_ui(ui, below);
    }

    fn caption(&self, device: Device) -> Option<String> {
        let (level, selection) = (&self.space.level, self.desk().selection());
        let (name, first) = (
            level.name_of(selection),
            level.items_among(selection).next(),
        );
        let tap = match device {
            Device::Touch => "Tap",
            Device::Pad => "Press A",
            Device::Mouse | Device::Keys => "Click",
        };
        Some(match (&self.mode, first) {
            (Mode::Placing(kind), _) => format!("{}. {tap} where it goes.", kind.about().label),
            (Mode::Painting, _) => format!("{}. {tap} or drag to paint.", self.brush.label()),
            (_, None)
                if self.desk().history().is_empty()
                    && self.tapped.is_none()
                    && device != Device::Pad =>
            {
                format!("Drag to look round. {tap} a thing to choose it.")
            }
            (_, None) => return None,
            (Mode::Linking, _) => format!("{tap} on what to link {name} to."),
            (Mode::Points(..), _) if self.route()?.points().len() == 0 => {
                "Add the first point.".into()
            }
            (Mode::Points(_, index), _) => {
                format!("Point {}. {tap} where it goes, or drag it.", index + 1)
            }
            (Mode::Moving, Some(item)) => format!(
                "{name}: {} m up, turned {}°. {tap} where it goes.",
                item.at.y, item.turn
            ),
            (Mode::Scattering, _) => format!(
                "{tap} or drag to scatter {name} within {} m.",
                self.scatter.radius()
            ),
            (Mode::Choosing, _) => name,
        })
    }
}

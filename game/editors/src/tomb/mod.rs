//! The tomb editor, on the studio's floor plan.

mod adding;
mod drawers;
mod moves;
mod new;
mod tools;

use common::{
    id::Id,
    library::Library,
    tomb::{Shape, Survey, Tomb, View, generate::Request, report::Report},
};
use desk::{Desk, tomb::Live};
use egui::{Align2, Modifiers, Rect, Ui, UiBuilder, Vec2, vec2};
use widgets::{
    probe,
    theme::paper,
    thumb::{self, Button, Device, GAP, Key, TARGET, icon, ink},
    tomb::{FloorPlan, Hand, Playback, Route, Scene, report},
};

use crate::{
    Layout, Sender, Wish, Work,
    bench::{Asked, Bench, More},
    frame::{self, Frame},
};

/// At full push, each second: in points, and as a factor.
const STICK_PAN: f32 = 700.0;
const TRIGGER_ZOOM: f32 = 1.3;

const EXTRAS: [(&str, &str); 2] = [
    (icon::FILE_PLUS, "New tomb"),
    (icon::PERSON_SIMPLE_WALK, "Play it walked through"),
];
const HELP: [&str; 4] = [
    "Tap a room, a way or a thing to choose it. A plus beside a room adds another. Drag the paper to look round, and pinch to come nearer.",
    "What is chosen can be dragged: a room to another square, a thing into another room, a switch onto a way to open it.",
    "Every change is judged at once. Tap the verdict for the way through, a trap step by step, and repairs.",
    "With a gamepad, the shoulders go from room to room, and Settings lists a room's ways and things. With a mouse, the wheel comes nearer and Ctrl+Z undoes.",
];

#[derive(Clone, Copy, PartialEq)]
enum Drawer {
    Settings,
    Move,
    Rooms,
    Report,
}

pub struct TombEditor {
    bench: Bench<Tomb>,
    live: Live,
    plan: FloorPlan,
    /// While it has a step, the report is being walked.
    playback: Playback,
    drawer: Option<Drawer>,
    is_adding: bool,
    adding_page: usize,
    /// The label of the list of choices that is open.
    picking: Option<&'static str>,
    moves: Vec<moves::Move>,
    /// The revision, the part and the manner that `moves` are for.
    moves_about: Option<(u64, Id, bool)>,
    /// What the sheet for a new tomb holds, while that is open.
    request: Option<Request>,
    /// It was opened to make a tomb, and none has been made yet.
    is_blank: bool,
}

impl TombEditor {
    pub fn new(work: Work<Tomb>, layout: Layout) -> Self {
        Self::at(Bench::new(work, layout))
    }

    /// Opens on the sheet that starts a tomb.
    pub fn for_a_new_one(library: Library, layout: Layout) -> Self {
        let work = Work::loose(library, Tomb::starter(Shape::Branching));
        Self {
            request: Some(Request::default()),
            is_blank: true,
            ..Self::new(work, layout)
        }
    }

    fn at(bench: Bench<Tomb>) -> Self {
        let mut plan = FloorPlan::default();
        (plan.hand, plan.hides_legend) = (Hand::Thumb, true);
        Self {
            bench,
            live: Live::default(),
            plan,
            playback: Playback::default(),
            drawer: None,
            is_adding: false,
            adding_page: 0,
            picking: None,
            moves: Vec::new(),
            moves_about: None,
            request: None,
            is_blank: false,
        }
    }

    pub fn desk(&self) -> &Desk<Tomb> {
        &self.bench.desk
    }

    /// Its name in the library, once it has one.
    pub fn name(&self) -> Option<&str> {
        self.bench.keeping.name()
    }

    pub fn layout(&self) -> Layout {
        self.bench.layout
    }

    /// None while it is being worked out.
    pub fn report(&self) -> Option<&Report> {
        self.live.report()
    }

    pub fn show(&mut self, ui: &mut Ui, send: Sender<Tomb>) -> Option<Wish> {
        if self.live.follow(ui.ctx(), &self.bench.desk) {
            self.playback = Playback::default();
        }
        if let Some(report) = self.live.report() {
            self.playback.advance(ui.ctx(), report);
        }
        let tomb = self.desk().document().clone();
        let survey = &tomb.survey();
        let frame = Frame::new(ui, self.bench.layout, self.drawer.is_some());
        ui.painter()
            .rect_filled(ui.ctx().viewport_rect(), 0.0, paper::SHEET);
        let (top, below) = frame
            .free
            .split_top_bottom_at_y(frame.free.top() + TARGET + GAP);
        self.plan_ui(
            ui,
            below.with_max_y(below.bottom() - self.bench.warning_height()),
        );
        self.heading_ui(ui, top, survey);
        self.bench.notices_ui(ui, below);
        let asked = self.bench.rail_ui(ui, &frame);
        if let Some(rect) = frame.drawer {
            self.drawer_ui(ui, rect, survey);
        }
        if let Some(Err(refusal)) =
            frame::rail(ui, "right", frame.right, &self.tools()).map(|deed| self.obey(deed))
        {
            self.bench.requests.refuse(refusal.0);
        }
        self.pad_ui(ui, survey);
        self.adding_ui(ui, survey);
        let more = More {
            extras: &EXTRAS[..1 + usize::from(tomb.is_axis())],
            help: &HELP,
        };
        let asked = self.bench.sheets_ui(ui, more, send).or(asked);
        let wish = asked
            .and_then(|asked| self.answer(asked, survey))
            .or(self.new_ui(ui));
        self.bench.end_frame(ui.ctx());
        if std::mem::take(&mut self.bench.desk.wants_framing) {
            self.plan.show_selection();
        }
        wish
    }

    fn plan_ui(&mut self, ui: &mut Ui, area: Rect) {
        let desk = &self.bench.desk;
        let scene = Scene {
            tomb: desk.document(),
            selection: desk.selection(),
            report: self.live.report(),
            playback: self.playback,
        };
        let mut actions = self.plan.show(
            &mut ui.new_child(UiBuilder::new().id_salt("plan").max_rect(area)),
            scene,
        );
        // He is only watched while he walks.
        actions.retain(|_| self.playback.at.is_none());
        desk::tomb::carry_out(desk, actions, Modifiers::NONE, &mut self.bench.requests);
        ink::frame(ui.painter(), area, (1.4, ink::FAINT));
        if desk.document().rooms.is_empty() {
            let rect = Rect::from_center_size(area.center(), vec2(400.0, TARGET));
            if Key::new(icon::PLUS, "Add the first rooms")
                .at(ui, rect, "first-rooms")
                .clicked()
            {
                self.bench
                    .requests
                    .attempt(desk.document().add_first_rooms());
            }
        }
    }

    /// What is chosen and the verdict; or the step that he has just made.
    fn heading_ui(&mut self, ui: &Ui, top: Rect, survey: &Survey) {
        let mut top = top.with_max_y(top.top() + TARGET);
        let report = self.live.report();
        let walked = report.and_then(|report| {
            self.playback
                .walkthrough(report)
                .zip(self.playback.moment(report))
        });
        if let Some(((route, walkthrough), moment)) = walked {
            let (step, last) = (self.step(), walkthrough.steps());
            let is_fatal = route == Route::Trap && step == last;
            let words = format!(
                "{step} of {last}. {}{}",
                report::unbroken(&moment.words),
                if is_fatal { " Now he is stuck." } else { "" }
            );
            ink::write(
                ui.painter(),
                top,
                Align2::LEFT_CENTER,
                &words,
                thumb::BODY,
                if is_fatal { ink::RED } else { ink::PENCIL },
            );
            return probe::mark(ui, format_args!("step:{step}"), top);
        }
        let (icon, word, _) = report::headline(report);
        let is_troubled = report.is_some_and(|report| !report.is_flawless());
        let key = Key::new(icon, word).chosen(is_troubled).on(Button::Start);
        let rect =
            Align2::RIGHT_TOP.anchor_size(top.right_top(), vec2(key.width(ui).max(220.0), TARGET));
        probe::mark(ui, format_args!("verdict:{word}"), rect);
        if key.at(ui, rect, "verdict").clicked() {
            self.drawer = (self.drawer != Some(Drawer::Report)).then_some(Drawer::Report);
        }
        top.max.x = rect.left() - GAP;
        let words = match (self.bench.only(), survey.tomb.header.title.as_str()) {
            (Some(part), _) => survey.title(part),
            (None, _) if thumb::pad(ui).device == Device::Pad => {
                "LB and RB go from room to room.".into()
            }
            (None, "") => "Choose a room to build on from it.".into(),
            (None, title) => title.into(),
        };
        if top.width() > 3.0 * TARGET {
            ink::write(
                ui.painter(),
                top,
                Align2::LEFT_CENTER,
                &words,
                34.0,
                ink::PENCIL,
            );
        }
    }

    fn step(&self) -> usize {
        self.playback.at.unwrap_or(0.0).round() as usize
    }

    /// The stick and triggers move the paper, and the shoulders go from room to room.
    fn pad_ui(&mut self, ui: &Ui, survey: &Survey) {
        let (pad, seconds) = (thumb::pad(ui), ui.input(|input| input.stable_dt).min(0.1));
        let inwards =
            f32::from(pad.holds(Button::LeftTrigger)) - f32::from(pad.holds(Button::RightTrigger));
        if self.drawer.is_none() {
            thumb::keep_stick(ui);
            if pad.left != Vec2::ZERO || inwards != 0.0 {
                self.plan.nudge(
                    -pad.left * STICK_PAN * seconds,
                    1.0 + inwards * TRIGGER_ZOOM * seconds,
                );
            }
        }
        let count = survey.rooms.len();
        let here = self
            .desk()
            .selection()
            .first()
            .and_then(|&id| survey.spot(survey.tomb.room_of(id)?));
        for (button, by) in [
            (Button::LeftShoulder, count.saturating_sub(1)),
            (Button::RightShoulder, 1),
        ] {
            if count > 0 && thumb::pressed(ui, button) && self.playback.at.is_none() {
                self.bench
                    .requests
                    .select([survey.rooms[here.map_or(0, |spot| (spot.index + by) % count)].id]);
            }
        }
        self.bench.step_back(ui);
    }

    fn adding_ui(&mut self, ui: &Ui, survey: &Survey) {
        let part = self
            .desk()
            .selection()
            .first()
            .copied()
            .filter(|_| self.is_adding);
        let answer = part.map_or(Some(None), |part| {
            adding::show(ui, survey, part, &mut self.adding_page)
        });
        self.is_adding = answer.is_none();
        if let Some(outcome) = answer.flatten() {
            desk::tomb::edit(survey.tomb, outcome, &mut self.bench.requests);
        }
    }

    fn new_ui(&mut self, ui: &Ui) -> Option<Wish> {
        let made = new::show(ui, self.request.as_mut()?)?;
        self.request = None;
        match made {
            Some(tomb) => *self = Self::at(self.bench.anew(tomb)?),
            None if self.is_blank => return Some(Wish::Leave),
            None => {}
        }
        None
    }

    fn answer(&mut self, asked: Asked, survey: &Survey) -> Option<Wish> {
        let view = match asked {
            Asked::Leave => return Some(Wish::Leave),
            Asked::Extra(0) => {
                self.request = Some(Request::default());
                return None;
            }
            Asked::Play if survey.tomb.is_axis() => View::Side,
            Asked::Play | Asked::Extra(_) => View::Walked,
        };
        if let Some(fault) = survey.faults().first() {
            self.bench
                .requests
                .refuse(format!("It cannot be built yet. {}", fault.words));
            return None;
        }
        let moment = self
            .live
            .report()
            .and_then(|report| self.playback.moment(report));
        Some(Wish::PlayTomb(view, moment.map(|moment| moment.position)))
    }
}

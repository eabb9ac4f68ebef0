//! The tomb editor's pages at the side: settings, moves, the list of rooms, and the report.

use common::tomb::{Survey, Tomb, faults::Note};
use desk::{
    Requests,
    tomb::properties::{Properties, Related},
};
use egui::{Rect, Ui};
use widgets::{
    icons,
    thumb::{self, Key, icon},
    tomb::{Playback, Route, report},
};

use super::{Drawer, TombEditor, moves};
use crate::{fields, frame, lists};

impl TombEditor {
    pub(super) fn drawer_ui(&mut self, ui: &mut Ui, rect: Rect, survey: &Survey) {
        let drawer = self.drawer.unwrap_or(Drawer::Settings);
        let mut properties = Properties::of(survey, self.bench.desk.selection());
        // A room is seldom named, and the top of the page is what a thumb sees.
        for block in &mut properties.blocks {
            block
                .fields
                .sort_by_key(|field| field.setting.key == "name");
        }
        let (icon, title, page) = match drawer {
            Drawer::Settings => (
                properties.icon,
                &*properties.title,
                self.bench.page("settings"),
            ),
            Drawer::Move => (
                icon::ARROWS_OUT_CARDINAL,
                &*properties.title,
                self.bench.page("move"),
            ),
            Drawer::Rooms => (icon::LIST_BULLETS, "Rooms", "rooms".into()),
            Drawer::Report => {
                let (icon, words, _) = report::headline(self.live.report());
                (icon, words, format!("report {words}"))
            }
        };
        let mut explains = self.bench.explains;
        let page = frame::Drawer {
            explains: (drawer == Drawer::Settings).then_some(&mut explains),
            rect,
            icon,
            title,
            page,
            can_close: self.drawer.is_some(),
        };
        let is_closed = page.show(ui, |ui| match drawer {
            Drawer::Settings => self.settings_ui(ui, survey, &properties),
            Drawer::Move => self.moves_ui(ui, survey),
            Drawer::Rooms => self.rooms_ui(ui, survey),
            Drawer::Report => self.report_ui(ui),
        });
        self.bench.explains = explains;
        self.drawer.take_if(|_| is_closed);
    }

    fn settings_ui(&mut self, ui: &mut Ui, survey: &Survey, properties: &Properties) {
        let (desk, requests, tomb) = (&self.bench.desk, &mut self.bench.requests, survey.tomb);
        fields::blocks_ui(ui, &properties.blocks, self.bench.explains, desk, requests);
        for pick in &properties.picks {
            if thumb::row(
                ui,
                &format!("field:{}", pick.label),
                icon::CARET_DOWN,
                [pick.label, &pick.shown],
                false,
            )
            .clicked()
            {
                self.picking = Some(pick.label);
            }
        }
        for (heading, list) in &properties.lists {
            lists::heading(ui, heading);
            for &Related { id, tie } in list {
                let (label, detail) = survey.brief(id, desk.selection().first().copied());
                let (name, icon, words) = (
                    format!("related:{id}"),
                    icons::of_part(tomb, id),
                    [label.as_str(), &detail],
                );
                let (is_opened, is_cut) = match tie {
                    Some(_) => lists::row_with_cut(ui, &name, icon, words),
                    None => (thumb::row(ui, &name, icon, words, false).clicked(), false),
                };
                if is_cut {
                    requests.apply(tomb.disconnect(tie.as_slice()));
                } else if is_opened {
                    requests.select([id]);
                }
            }
        }
        lists::aside(ui, &properties.help);

        let Some(pick) = properties
            .picks
            .iter()
            .find(|pick| Some(pick.label) == self.picking)
        else {
            return self.picking = None;
        };
        let answers = pick.options.iter().map(|(name, _)| lists::Answer {
            name: name.clone(),
            icon: "",
            words: [name, ""],
        });
        if let Some(answer) = lists::ask(ui, "pick", pick.label, &Vec::from_iter(answers)) {
            self.picking = None;
            answer.into_iter().for_each(|index| {
                requests.attempt(pick.options[index].1.outcome(tomb, desk.selection()))
            });
        }
    }

    fn moves_ui(&mut self, ui: &mut Ui, survey: &Survey) {
        let Some(part) = self.bench.only() else {
            return lists::aside(ui, "Choose a room, a thing or a switch.");
        };
        if survey.spot(part).is_some() && !survey.tomb.is_axis() {
            thumb::toggle(
                ui,
                "move:branch",
                "With all that lies beyond it",
                &mut self.plan.moves_branches,
            );
        }
        let about = Some((
            self.bench.desk.history().revision(),
            part,
            self.plan.moves_branches,
        ));
        if std::mem::replace(&mut self.moves_about, about) != about {
            self.moves = moves::of(survey, part, self.plan.moves_branches);
        }
        for way in &self.moves {
            if lists::sentence(ui, &format!("move:{}", way.words), way.icon, &way.words).clicked() {
                self.bench.requests.apply(way.edit.clone());
            }
        }
        lists::aside(
            ui,
            match self.moves.is_empty() {
                true => "There is nowhere else for it.",
                false => "It can also be dragged on the plan.",
            },
        );
    }

    fn rooms_ui(&mut self, ui: &mut Ui, survey: &Survey) {
        for room in &survey.rooms {
            let (name, icon) = (
                format!("list:{}", room.id),
                icons::of_part(survey.tomb, room.id),
            );
            if lists::sentence(ui, &name, icon, &survey.title(room.id)).clicked() {
                self.bench.requests.reveal(room.id);
                self.drawer = None;
            }
        }
    }

    fn report_ui(&mut self, ui: &mut Ui) {
        let Some(report) = self.live.report() else {
            return;
        };
        let (requests, offers) = (&mut self.bench.requests, self.live.offers());
        thumb::label(ui, &report::unbroken(&report.sentence));
        let walks = [
            (Route::Trap, &report.trap, icon::SKULL, "Walk into the trap"),
            (
                Route::Way,
                &report.way,
                icon::FOOTPRINTS,
                "Walk the way through",
            ),
        ];
        for (route, _, icon, words) in walks.into_iter().filter(|walk| walk.1.is_some()) {
            if Key::new(icon, words)
                .wide(ui, format_args!("walk:{route:?}"))
                .clicked()
            {
                self.playback = Playback {
                    route,
                    at: Some(0.0),
                    is_playing: false,
                };
                self.drawer = None;
                requests.select([]);
            }
        }
        notes_ui(ui, "Cannot be built", &report.faults, requests);
        if report.needs_repair() {
            lists::heading(ui, "Repairs that make it sound");
            for (index, repair) in offers.repairs.iter().enumerate() {
                if lists::sentence(
                    ui,
                    &format!("repair:{index}"),
                    icon::WRENCH,
                    &report::unbroken(&repair.label),
                )
                .clicked()
                {
                    requests.apply(repair.clone());
                }
            }
            offers
                .remark(report)
                .into_iter()
                .for_each(|remark| lists::aside(ui, remark));
        }
        notes_ui(ui, "Why", &report.causes, requests);
        notes_ui(ui, "Never needed", &report.needless, requests);
        report::length(report)
            .into_iter()
            .for_each(|length| lists::aside(ui, &length));
    }
}

/// Sentences that go to their place when pressed.
fn notes_ui(ui: &mut Ui, heading: &str, notes: &[Note], requests: &mut Requests<Tomb>) {
    if !notes.is_empty() {
        lists::heading(ui, heading);
    }
    for (index, note) in notes.iter().enumerate() {
        let (name, words) = (
            format!("note:{heading}:{index}"),
            report::unbroken(&note.words),
        );
        if lists::sentence(ui, &name, icon::MAP_PIN, &words).clicked()
            && let Some(place) = note.place
        {
            requests.reveal(place);
        }
    }
}

//! Between desk and phone: the sheets on which work is sent, received, backed up and restored,
//! and on which a newer build of the site is offered.

use common::{
    level::Level,
    library::{Library, Post, Received, Shelved},
    number::counted,
    store::StoreError,
    tomb::{Tomb, daily::Day},
};
use egui::Ui;
use notebook::{Named, Shelf};
use widgets::thumb::{self, Key, Words, Written, icon};

use crate::{outing, platform, shell::Destination};

const NAME: &str = "exchange";
const WIDTH: f32 = 900.0;

pub struct Exchange {
    library: Library,
    page: Option<Page>,
    /// What came of the last thing asked.
    message: String,
    pasting: Option<Words>,
    /// For the notebook to see and clear.
    pub has_received: bool,
    was_build_offered: bool,
    has_met_a_newer_file: bool,
    /// So that a sheet opened afresh does not show an old message.
    last_sending_pass: u64,
}

enum Page {
    Post,
    SendingLevel(String, Box<Level>),
    SendingTomb(String, Box<Tomb>),
    Received(Received),
    NewBuild,
}

impl Exchange {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            page: None,
            message: String::new(),
            pasting: None,
            has_received: false,
            was_build_offered: false,
            has_met_a_newer_file: false,
            last_sending_pass: 0,
        }
    }

    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.message) = (Some(page), String::new());
    }

    pub fn open(&mut self) {
        self.turn_to(Page::Post);
    }

    pub fn send(&mut self, Named { shelf, name }: Named) {
        let page = match shelf {
            Shelf::Levels => (self.library.open(&name))
                .map(|(level, _)| Page::SendingLevel(name, Box::new(level))),
            Shelf::Tombs => {
                (self.library.open(&name)).map(|(tomb, _)| Page::SendingTomb(name, Box::new(tomb)))
            }
        };
        match page {
            Ok(page) => self.turn_to(page),
            Err(error) => self.refuse(&error),
        }
    }

    fn refuse(&mut self, error: &StoreError) {
        self.notice(error);
        (self.page, self.message) = (Some(Page::Post), error.to_string());
    }

    /// To be called in every pass. It is offered once, between runs or when a file needs it.
    pub fn offer_new_build(&mut self, is_between_runs: bool) {
        let is_due = self.has_met_a_newer_file
            || (is_between_runs && !self.was_build_offered && !self.is_open());
        if is_due && platform::has_new_build() {
            (self.was_build_offered, self.has_met_a_newer_file) = (true, false);
            self.page.get_or_insert(Page::NewBuild);
        }
    }

    pub fn notice(&mut self, error: &StoreError) {
        if error.is_newer() {
            self.has_met_a_newer_file = true;
            platform::look_for_new_build();
        }
    }

    fn receive(&mut self, name: Option<&str>, bytes: &[u8]) {
        self.open();
        match self.library.receive(&Post { name, bytes }) {
            Ok(Received::Backup { restored }) => {
                self.message = match restored {
                    0 => "Everything in that backup is here already.".into(),
                    _ => format!(
                        "Restored {}. Nothing that was here is lost.",
                        counted(restored, "file")
                    ),
                };
            }
            Ok(received) => self.turn_to(Page::Received(received)),
            Err(error) => self.refuse(&error),
        }
        self.has_received = true;
    }

    /// In every pass, after everything that it may cover.
    pub fn ui(&mut self, ui: &Ui) -> Option<Destination> {
        if let Some(arrival) = platform::take_arrival() {
            match arrival.bytes {
                Ok(bytes) => self.receive(Some(&arrival.name), &bytes),
                Err(why) => (self.page, self.message) = (Some(Page::Post), why),
            }
        }
        if let Some(words) = &mut self.pasting {
            let written = thumb::words(ui, words)?;
            self.pasting = None;
            if let Written::Done(text) = written {
                self.receive(None, text.as_bytes());
            }
            return None;
        }
        let page = self.page.take()?;
        let title = match &page {
            Page::Post => "Receive and back up".to_owned(),
            Page::SendingLevel(name, _) | Page::SendingTomb(name, _) => format!("Send {name}"),
            Page::Received(Received::Tomb { .. }) => "A tomb has come".into(),
            Page::Received(_) => "A level has come".into(),
            Page::NewBuild => "A newer Gold Falcon".into(),
        };
        let sheet = thumb::sheet(ui, NAME, &title, WIDTH, |ui| {
            thumb::scroll(ui, NAME, |ui| {
                match &page {
                    Page::Post => self.post_ui(ui),
                    Page::SendingLevel(name, level) => self.send_ui(ui, name, &**level),
                    Page::SendingTomb(name, tomb) => self.send_ui(ui, name, &**tomb),
                    Page::Received(received) => return received_ui(ui, received),
                    Page::NewBuild => {
                        thumb::label(
                            ui,
                            "It is all here, and takes a moment to open. Your work and times stay as they are.",
                        );
                        new_build_ui(ui);
                    }
                }
                None
            })
        });
        self.page = (!sheet.is_dismissed && sheet.inner.is_none()).then_some(page);
        sheet.inner
    }

    fn post_ui(&mut self, ui: &mut Ui) {
        self.message_ui(ui);
        new_build_ui(ui);
        if row(
            ui,
            "file",
            icon::FOLDER_OPEN,
            ["Open a file", "A level, a tomb or a backup"],
        ) {
            platform::ask_for_file();
        }
        if row(
            ui,
            "paste",
            icon::CLIPBOARD_TEXT,
            ["Paste", "A link to a tomb, or the text of a file"],
        ) {
            self.pasting = Some(Words::of_lines("Paste a link, or the text of a file"));
        }
        if row(
            ui,
            "backup",
            icon::ARCHIVE,
            ["Back up", "Levels, tombs, times and settings, in one file"],
        ) {
            self.message = self.back_up().unwrap_or_else(|error| error.to_string());
        }
        if platform::may_be_cleared() {
            thumb::label(
                ui,
                "This browser has not promised to keep your work. Add the game to the home screen, and back up now and then.",
            );
        }
    }

    fn back_up(&self) -> Result<String, StoreError> {
        let (text, left_out) = self.library.backup()?;
        let name = format!(
            "Gold Falcon day {}.backup.ron",
            Day::at(outing::now()).number()
        );
        let said = platform::offer_file(self.library.home(), &name, &text)?;
        Ok(left_out
            .iter()
            .fold(said, |said, error| format!("{said}\nLeft out: {error}")))
    }

    fn message_ui(&self, ui: &mut Ui) {
        if !self.message.is_empty() {
            thumb::label(ui, &self.message);
        }
    }

    /// The ways to send a document, as rows of a sheet.
    pub fn send_ui<D: Shelved>(&mut self, ui: &mut Ui, name: &str, document: &D) {
        let pass = ui.ctx().cumulative_pass_nr();
        if std::mem::replace(&mut self.last_sending_pass, pass) + 1 < pass {
            self.message.clear();
        }
        let mut copied = None;
        if let Some(link_to) = D::LINK
            && row(
                ui,
                "link",
                icon::LINK,
                ["Copy a link", "The whole tomb is in it"],
            )
        {
            let site = platform::site().unwrap_or_else(|| self.library.site());
            copied = Some(link_to(&site, document));
        }
        if row(
            ui,
            "export",
            icon::DOWNLOAD_SIMPLE,
            ["Save as a file", "The studio opens it as it is"],
        ) {
            let offered = platform::offer_file(
                self.library.home(),
                &format!("{name}{}", D::ENDING),
                &document.write(),
            );
            self.message = offered.unwrap_or_else(|error| error.to_string());
        }
        if row(
            ui,
            "text",
            icon::COPY,
            ["Copy as text", "To paste into a message"],
        ) {
            copied = Some(document.write());
        }
        if let Some(copied) = copied {
            ui.ctx().copy_text(copied);
            self.message = "Copied.".into();
        }
        self.message_ui(ui);
    }
}

fn row(ui: &mut Ui, name: &str, icon: &str, words: [&str; 2]) -> bool {
    let response = thumb::row(ui, &format!("{NAME}:{name}"), icon, words, false);
    thumb::mark_first(&response);
    response.clicked()
}

fn new_build_ui(ui: &mut Ui) {
    if platform::has_new_build()
        && row(
            ui,
            "update",
            icon::ARROWS_CLOCKWISE,
            ["Open the newer game", ""],
        )
    {
        platform::take_new_build();
    }
}

fn received_ui(ui: &mut Ui, received: &Received) -> Option<Destination> {
    let (Received::Level { name, was_here } | Received::Tomb { name, was_here }) = received else {
        return None;
    };
    let kept = if *was_here {
        "You have it already, as"
    } else {
        "It is kept among your places as"
    };
    thumb::label(ui, &format!("{kept} “{name}”."));
    let play = Key::new(icon::PLAY, "Play")
        .chosen(true)
        .wide(ui, format!("{NAME}:play"));
    thumb::mark_first(&play);
    let edit = Key::new(icon::PENCIL_SIMPLE, "Edit").wide(ui, format!("{NAME}:edit"));
    let name = name.clone();
    match (received, play.clicked(), edit.clicked()) {
        (_, false, false) => None,
        (Received::Tomb { .. }, true, _) => Some(Destination::Tomb(name, None)),
        (Received::Tomb { .. }, false, _) => Some(Destination::EditTomb(name)),
        (_, true, _) => Some(Destination::Level(name)),
        (_, false, _) => Some(Destination::EditLevel(name)),
    }
}

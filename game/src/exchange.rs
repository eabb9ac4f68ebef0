//! Between desk and phone: the sheets on which work is sent, received, backed up and restored,
//! and on which a newer build of the site is offered.

use common::{
    library::{Library, Post, Received, Shelved},
    number::counted,
    store::StoreError,
    tomb::daily::Day,
};
use egui::Ui;
use widgets::thumb::{self, Key, Words, Written, icon};

use crate::{outing, platform};

const NAME: &str = "exchange";
const WIDTH: f32 = 900.0;

pub struct Exchange {
    library: Library,
    page: Option<Page>,
    /// What came of the last thing asked.
    message: String,
    pasting: Option<Words>,
    was_build_offered: bool,
}

enum Page {
    Post,
    Sending {
        file: String,
        text: String,
        link: Option<String>,
    },
    Received(Received),
    NewBuild,
}

/// What the rest of the game is to do.
#[derive(Debug, PartialEq, Eq)]
pub enum Wish {
    Play(Received),
    Edit(Received),
    /// A backup has changed what is kept.
    Reload,
}

impl Exchange {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            page: None,
            message: String::new(),
            pasting: None,
            was_build_offered: false,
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

    pub fn send<D: Shelved>(&mut self, name: &str, document: &D) {
        let site = platform::site().unwrap_or_else(|| self.library.site());
        self.turn_to(Page::Sending {
            file: format!("{name}{}", D::ENDING),
            link: document.link(&site),
            text: document.write(),
        });
    }

    /// Once in a visit, when the player is between runs.
    pub fn offer_new_build(&mut self) {
        if !self.was_build_offered && !self.is_open() && platform::has_new_build() {
            self.was_build_offered = true;
            self.turn_to(Page::NewBuild);
        }
    }

    /// A file that is too new is a reason to look for a newer build, and to offer it again.
    pub fn notice(&mut self, error: &StoreError) {
        if error.is_newer() {
            self.was_build_offered = false;
            platform::look_for_new_build();
        }
    }

    pub fn receive(&mut self, name: Option<&str>, bytes: &[u8]) -> Option<Wish> {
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
                return Some(Wish::Reload);
            }
            Ok(received) => self.turn_to(Page::Received(received)),
            Err(error) => {
                self.notice(&error);
                self.message = error.to_string();
            }
        }
        None
    }

    /// In every pass, after everything that it may cover.
    pub fn ui(&mut self, ui: &Ui) -> Option<Wish> {
        if let Some(arrival) = platform::take_arrival() {
            match arrival.bytes {
                Ok(bytes) => return self.receive(Some(&arrival.name), &bytes),
                Err(why) => (self.page, self.message) = (Some(Page::Post), why),
            }
        }
        if let Some(words) = &mut self.pasting {
            let written = thumb::words(ui, words)?;
            self.pasting = None;
            return match written {
                Written::Done(text) if !text.trim().is_empty() => {
                    self.receive(None, text.as_bytes())
                }
                _ => None,
            };
        }
        let page = self.page.take()?;
        let title = match &page {
            Page::Post => "Receive and back up".to_owned(),
            Page::Sending { file, .. } => format!("Send {file}"),
            Page::Received(Received::Tomb { .. }) => "A tomb has come".into(),
            Page::Received(_) => "A level has come".into(),
            Page::NewBuild => "A newer Gold Falcon".into(),
        };
        let sheet = thumb::sheet(ui, NAME, &title, WIDTH, |ui| {
            thumb::scroll(ui, NAME, |ui| {
                if !self.message.is_empty() {
                    thumb::label(ui, &self.message);
                }
                match &page {
                    Page::Post => self.post_ui(ui),
                    Page::Sending { file, text, link } => {
                        self.sending_ui(ui, file, text, link.as_deref())
                    }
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
        let said = platform::offer_file(&name, &text)?;
        Ok(left_out
            .iter()
            .fold(said, |said, error| format!("{said}\nLeft out: {error}")))
    }

    fn sending_ui(&mut self, ui: &mut Ui, file: &str, text: &str, link: Option<&str>) {
        let mut copied = None;
        if link.is_some()
            && row(
                ui,
                "link",
                icon::LINK,
                ["Copy a link", "The whole tomb is in it"],
            )
        {
            copied = link;
        }
        if row(
            ui,
            "export",
            icon::DOWNLOAD_SIMPLE,
            ["Save as a file", "The studio opens it as it is"],
        ) {
            self.message =
                platform::offer_file(file, text).unwrap_or_else(|error| error.to_string());
        }
        if row(
            ui,
            "text",
            icon::COPY,
            ["Copy as text", "To paste into a message"],
        ) {
            copied = Some(text);
        }
        if let Some(copied) = copied {
            ui.ctx().copy_text(copied.to_owned());
            self.message = "Copied.".into();
        }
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

fn received_ui(ui: &mut Ui, received: &Received) -> Option<Wish> {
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
    (play.clicked().then(|| Wish::Play(received.clone())))
        .or(edit.clicked().then(|| Wish::Edit(received.clone())))
}

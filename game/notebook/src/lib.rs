//! The boy's notebook, which is the game's menu, and what it keeps. Nothing here knows an engine.
//!
//! A host opens a [`Notebook`], calls [`Notebook::ui`] in every pass and carries out the [`Wish`]
//! that it returns, shows it the world with [`Notebook::observe`], and obeys its [`Preferences`].

pub mod bindings;
mod book;
mod filed;
pub mod journal;
pub mod leaf;
pub mod loading;
mod map;
mod pages;
mod portrait;
mod preferences;
pub mod sketch;
mod wheel;

use common::{library::Library, tomb::View, wardrobe::Appearance};
use egui::Ui;
use widgets::thumb::{self, Button};

pub use book::Tab;
use filed::Filed;
use journal::Journal;
pub use pages::places::{Named, Shelf};
pub use preferences::{Preferences, TextSize};
use sketch::Sketch;

/// What the player has asked of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    /// With no view, a tomb is seen in its usual way.
    Play(Named, Option<View>),
    Edit(Named),
    Send(Named),
    Again,
    Outside,
    EditHere,
    NewTomb,
    BackToEditor,
    TombCard,
    Exchange,
    Quit,
}

/// Where he is, as the host tells it.
#[derive(Clone, Debug, Default)]
pub struct Here {
    pub title: String,
    /// If it is of the library.
    pub named: Option<Named>,
    /// It is an editor's, being played.
    pub is_trial: bool,
    /// The title of the level that he came down from by a doorway.
    pub outside: Option<String>,
    /// How the place dresses him.
    pub appearance: Appearance,
    /// The key that has just gone down, by its place on the board, such as `KeyW`.
    pub key: Option<String>,
}

pub struct Notebook {
    library: Library,
    preferences: Filed<Preferences>,
    journal: Filed<Journal>,
    /// Something has been written since the journal was last looked at.
    has_news: bool,
    is_open: bool,
    book: book::Book,
    pages: pages::Pages,
    troubles: Vec<String>,
}

impl Notebook {
    pub fn new(library: Library) -> Self {
        let mut notebook = Self {
            preferences: Filed::under(library.home()),
            journal: Filed::under(library.home()),
            library,
            has_news: false,
            is_open: false,
            book: book::Book::default(),
            pages: pages::Pages::default(),
            troubles: Vec::new(),
        };
        notebook.sync();
        notebook
    }

    /// Keeps what has changed here, and takes up what has changed elsewhere.
    pub fn sync(&mut self) {
        self.troubles.extend(self.preferences.sync());
        self.troubles.extend(self.journal.sync());
        self.pages.places.forget();
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences.now
    }

    pub fn journal(&self) -> &Journal {
        &self.journal.now
    }

    pub fn has_news(&self) -> bool {
        self.has_news
    }

    /// What could not be read or kept, each said once.
    pub fn take_troubles(&mut self) -> Vec<String> {
        std::mem::take(&mut self.troubles)
    }

    /// The part that is open.
    pub fn tab(&self) -> Option<Tab> {
        self.is_open.then_some(self.book.tab)
    }

    /// At the journal if there is news in it, or else where it was left.
    pub fn open(&mut self) {
        if !std::mem::replace(&mut self.is_open, true) {
            self.sync();
            let tab = if self.has_news {
                Tab::Journal
            } else {
                self.book.tab
            };
            self.book = book::Book::at(tab);
            self.pages.reopen();
        }
    }

    pub fn close(&mut self) {
        if std::mem::take(&mut self.is_open) {
            self.troubles.extend(self.preferences.sync());
        }
    }

    /// Writes down what he is meeting in the place called `title`.
    pub fn observe(&mut self, title: &str, world: &sim::World) {
        let sketch = world.tomb().map_or(Sketch::Desert, |_| Sketch::Doorway);
        if self.journal.now.write(title, sketch, journal::met(world)) {
            self.has_news = true;
            self.troubles.extend(self.journal.sync());
        }
    }

    pub fn ui(&mut self, ui: &Ui, here: &Here) -> Option<Wish> {
        thumb::set_text_scale(ui.ctx(), self.preferences().text_size.scale());
        if !self.is_open {
            return None;
        }
        let wish = thumb::over(ui, "notebook", |ui| self.open_ui(ui, here));
        // A finger on a slider or the wheel would write the file in every frame.
        let is_busy = ui.input(|input| input.pointer.any_down()) || self.pages.me.is_mixing();
        if !is_busy && self.preferences.is_changed() {
            self.troubles.extend(self.preferences.sync());
        }
        if wish
            .as_ref()
            .is_some_and(|wish| !matches!(wish, Wish::Send(_) | Wish::Exchange))
        {
            self.close();
        }
        wish
    }

    fn open_ui(&mut self, ui: &mut Ui, here: &Here) -> Option<Wish> {
        let spread = self.book.paint(ui, &self.preferences.now);
        let (pages, preferences) = (&mut self.pages, &mut self.preferences.now);
        let sides = spread.sides(ui, self.book.tab);
        let mut wish = None;
        match self.book.tab {
            Tab::Journal => {
                self.has_news = false;
                pages.journal.ui(sides, &self.journal.now, here);
            }
            Tab::Me => pages.me.ui(sides, preferences, here),
            Tab::Places => {
                wish = (pages.places.ui(sides, &self.library, here)).unwrap_or_else(|error| {
                    self.troubles.push(error.to_string());
                    None
                });
            }
            Tab::Papyrus => pages.papyrus.ui(sides, &self.journal.now),
            Tab::Notes => pages.notes.ui(sides, preferences, here),
        }
        if self.book.tabs_ui(ui, &spread) || thumb::pressed(ui, Button::Start) {
            self.close();
        }
        wish
    }
}

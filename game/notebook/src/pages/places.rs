//! The map, and the library's levels and tombs.

use common::{
    level::Level,
    library::{Library, Origin, Shelved},
    store::StoreError,
    tomb::{Tomb, View},
};
use egui::Ui;
use widgets::thumb::{self, Key, icon};

use super::{cells, sections};
use crate::{Here, Wish, map};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Levels,
    Tombs,
}

/// A document of the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    pub shelf: Shelf,
    pub name: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Here,
    Of(Shelf),
    Bin,
}

const SECTIONS: [(Section, &str, &str); 4] = [
    (Section::Here, icon::MAP_PIN, "Here"),
    (Section::Of(Shelf::Levels), icon::SUN_HORIZON, "Levels"),
    (Section::Of(Shelf::Tombs), icon::DOOR, "Tombs"),
    (Section::Bin, icon::TRASH, "Bin"),
];

struct Listed {
    named: Named,
    title: String,
    origin: Origin,
    /// A tomb that can be played both ways.
    has_two_views: bool,
    is_readable: bool,
}

/// What is done to the library here.
enum Chore {
    Wish(Wish),
    NewLevel,

    Remove(Named),
    Restore(Named),
}

#[derive(Default)]
pub struct Page {
    section: Section,
    /// The place whose sheet is up.
    sheet: Option<Named>,
    /// The library and its bin, as they were last read.
    shelves: Option<(Vec<Listed>, Vec<Named>)>,
}

fn listed<D: Shelved>(
    library: &Library,
    shelf: Shelf,
    has_two_views: fn(&D) -> bool,
) -> (Vec<Listed>, Vec<Named>) {
    let entries = library.entries::<D>().into_iter().map(|entry| {
        let document = library
            .open::<D>(&entry.name)
            .ok()
            .map(|(document, _)| document);
        let title = document.as_ref().map(|document| document.title().trim());
        Listed {
            title: title
                .filter(|title| !title.is_empty())
                .unwrap_or(&entry.name)
                .to_owned(),
            named: Named {
                shelf,
                name: entry.name,
            },
            origin: entry.origin,
            has_two_views: document.as_ref().is_some_and(has_two_views),
            is_readable: document.is_some(),
        }
    });
    let binned = library
        .binned::<D>()
        .into_iter()
        .map(|name| Named { shelf, name });
    (entries.collect(), binned.collect())
}

impl Shelf {
    fn word(self) -> &'static str {
        ["level", "tomb"][self as usize]
    }

    fn icon(self) -> &'static str {
        [icon::SUN_HORIZON, icon::DOOR][self as usize]
    }
}

impl Page {
    pub fn forget(&mut self) {
        self.shelves = None;
    }

    pub fn put_away(&mut self) {
        self.sheet = None;
    }

    pub fn ui(
        &mut self,
        [left, mut right]: [Ui; 2],
        library: &Library,
        here: &Here,
    ) -> Result<Option<Wish>, StoreError> {
        let (places, binned) = self.shelves.get_or_insert_with(|| {
            let (mut levels, mut binned) = listed::<Level>(library, Shelf::Levels, |_| false);
            let tombs = listed(library, Shelf::Tombs, Tomb::is_axis);
            levels.extend(tombs.0);
            binned.extend(tombs.1);
            (levels, binned)
        });
        let shipped = || places.iter().filter(|place| place.origin != Origin::Own);
        if let Some(named) = map::ui(
            &left,
            shipped().map(|place| &place.named),
            here.named.as_ref(),
        ) {
            self.sheet = Some(named.clone());
        }
        sections(&mut right, "places", &SECTIONS, &mut self.section);
        let mut chore = None;
        let list = SECTIONS
            .iter()
            .find(|section| section.0 == self.section)
            .map_or("", |section| section.2);
        thumb::scroll(&mut right, &format!("places:{list}"), |ui| {
            match self.section {
                Section::Here => chore = here_ui(ui, here).map(Chore::Wish),
                Section::Bin => chore = bin_ui(ui, binned),
                Section::Of(shelf) => {
                    let new = Key::new(icon::PLUS, ["New level", "New tomb"][shelf as usize]);
                    match (
                        new.wide(ui, format!("new-{}", shelf.word())).clicked(),
                        shelf,
                    ) {
                        (true, Shelf::Levels) => chore = Some(Chore::NewLevel),
                        (true, Shelf::Tombs) => chore = Some(Chore::Wish(Wish::NewTomb)),
                        _ => {}
                    }
                    let own = places.iter().filter(|place| place.origin == Origin::Own);
                    let numbered = own.map(|place| (place, 0)).chain(shipped().zip(1..));
                    for (place, number) in numbered.filter(|(place, _)| place.named.shelf == shelf)
                    {
                        let detail = match place.origin {
                            _ if !place.is_readable => "It cannot be read".into(),
                            Origin::Shipped => format!("{number} on the map"),
                            Origin::Changed => format!("{number} on the map, changed"),
                            Origin::Own if place.title == place.named.name => "My own".into(),
                            Origin::Own => format!("My own: {}", place.named.name),
                        };
                        let (name, is_here) =
                            (&place.named.name, here.named.as_ref() == Some(&place.named));
                        let name = format!("{}:{name}", shelf.word());
                        if thumb::row(ui, &name, shelf.icon(), [&place.title, &detail], is_here)
                            .clicked()
                        {
                            self.sheet = Some(place.named.clone());
                        }
                    }
                }
            }
        });
        let open = places
            .iter()
            .find(|place| Some(&place.named) == self.sheet.as_ref());
        let shown = open.map(|place| {
            thumb::sheet(&right, "place", &place.title, 760.0, |ui| {
                about_ui(ui, place)
            })
        });
        if let Some(shown) = shown.filter(|shown| shown.is_dismissed || shown.inner.is_some()) {
            (self.sheet, chore) = (None, shown.inner);
        }
        chore.map_or(Ok(None), |chore| {
            self.forget();
            chore.carry_out(library)
        })
    }
}

impl Chore {
    fn carry_out(self, library: &Library) -> Result<Option<Wish>, StoreError> {
        Ok(match self {
            Self::Wish(wish) => Some(wish),
            Self::NewLevel => Some(Wish::Edit(Named {
                shelf: Shelf::Levels,
                name: library.add("My level", &Level::starter())?,
            })),
            Self::Remove(Named { shelf, name }) => {
                [Library::remove::<Level>, Library::remove::<Tomb>][shelf as usize](
                    library, &name,
                )?;
                None
            }
            Self::Restore(Named { shelf, name }) => {
                [Library::restore::<Level>, Library::restore::<Tomb>][shelf as usize](
                    library, &name,
                )?;
                None
            }
        })
    }
}

fn here_ui(ui: &mut Ui, here: &Here) -> Option<Wish> {
    let edit = match (here.is_trial, &here.named) {
        (true, _) => (Wish::BackToEditor, "Back to the editor"),
        (false, Some(_)) => (Wish::EditHere, "Edit this place"),
        (false, None) => (Wish::EditHere, "Edit a copy of this place"),
    };
    let rows = [
        (
            "daily",
            icon::CALENDAR_STAR,
            ["Today's tomb", "Or one for practice"],
            Wish::TombCard,
        ),
        (
            "again",
            icon::ARROW_COUNTER_CLOCKWISE,
            ["Start this place again", &here.title],
            Wish::Again,
        ),
        ("edit-here", icon::PENCIL_RULER, [edit.1, ""], edit.0),
        (
            "exchange",
            icon::ENVELOPE_OPEN,
            ["Receive and back up", ""],
            Wish::Exchange,
        ),
        ("quit", icon::SIGN_OUT, ["Leave the game", ""], Wish::Quit),
    ];
    // A page in a browser has nowhere to leave to.
    let rows = rows
        .into_iter()
        .filter(|row| row.3 != Wish::Quit || !cfg!(target_family = "wasm"));
    let outside = (here.outside.as_deref())
        .map(|title| ("outside", icon::SUN, ["Back outside", title], Wish::Outside));
    let rows = outside.into_iter().chain(rows);
    let clicked =
        rows.filter(|(name, icon, words, _)| thumb::row(ui, name, icon, *words, false).clicked());
    clicked.fold(None, |_, row| Some(row.3))
}

fn bin_ui(ui: &mut Ui, binned: &[Named]) -> Option<Chore> {
    if binned.is_empty() {
        thumb::label(
            ui,
            "The bin is empty. A level or a tomb that is removed waits here, and can be brought back.",
        );
    }
    let clicked = binned.iter().filter(|Named { shelf, name }| {
        let words = [name.as_str(), "Bring it back"];
        thumb::row(
            ui,
            &format!("restore:{}:{name}", shelf.word()),
            shelf.icon(),
            words,
            false,
        )
        .clicked()
    });
    clicked.fold(None, |_, named| Some(Chore::Restore(named.clone())))
}

fn about_ui(ui: &mut Ui, place: &Listed) -> Option<Chore> {
    let named = || place.named.clone();
    let play = |view| Chore::Wish(Wish::Play(named(), view));
    let first = match place.has_two_views {
        true => vec![
            ("play", icon::PLAY, "Go in, side-on", play(Some(View::Side))),
            (
                "walk",
                icon::FOOTPRINTS,
                "Walk through",
                play(Some(View::Walked)),
            ),
        ],
        false => vec![("play", icon::PLAY, "Go there", play(None))],
    };
    let second = vec![
        (
            "edit",
            icon::PENCIL_RULER,
            "Edit",
            Chore::Wish(Wish::Edit(named())),
        ),
        (
            "send",
            icon::PAPER_PLANE_TILT,
            "Send",
            Chore::Wish(Wish::Send(named())),
        ),
    ];
    let last = match place.origin {
        Origin::Shipped => None,
        Origin::Changed => Some(vec![(
            "original",
            icon::ARROW_U_UP_LEFT,
            "Back to the original",
            Chore::Remove(named()),
        )]),
        Origin::Own => Some(vec![(
            "remove",
            icon::TRASH,
            "Put it in the bin",
            Chore::Remove(named()),
        )]),
    };
    let mut chosen = None;
    for row in [first, second].into_iter().chain(last) {
        for (rect, (name, icon, word, chore)) in cells(ui, row.len()).zip(row) {
            if Key::new(icon, word)
                .chosen(name == "play")
                .at(ui, rect, format!("place:{name}"))
                .clicked()
            {
                chosen = Some(chore);
            }
        }
    }
    if place.origin == Origin::Changed {
        thumb::label(ui, "Going back puts my copy in the bin.");
    }
    chosen
}

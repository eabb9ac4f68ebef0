//! What he has written down, read from the world as he meets it.

use common::{
    level::{
        Item, Kind,
        kind::{Name, Want},
    },
    tomb::bits::has,
};
use serde::{Deserialize, Serialize};
use sim::{Interlude, Keeper, SphinxPhase, World};

use crate::{filed::Record, sketch::Sketch};

/// In metres: how near he must come to write of a door, or of a creature.
const NEAR: f32 = 7.0;
/// The oldest places, and a place's oldest entries, give way after these.
const MOST_CHAPTERS: usize = 60;
const MOST_ENTRIES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Journal {
    /// The latest last.
    pub chapters: Vec<Chapter>,
    /// Every leaf that he has ever found.
    pub leaves: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    pub sketch: Sketch,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// `of` tells it from others of the same words.
    Task {
        of: String,
        words: String,
        is_done: bool,
    },
    /// Of a creature or a place.
    Note(String),
    /// A sign's words.
    Read(String),
    Find(String),
    Leaf(Name),
    /// Both hold a text in signs.
    Riddle(String),
    Writing(String),
}

impl Journal {
    /// Adds what is new and ticks what is done. Says whether there was any.
    pub fn write(&mut self, title: &str, sketch: Sketch, entries: Vec<Entry>) -> bool {
        let at = self
            .chapters
            .iter()
            .position(|chapter| chapter.title == title);
        let known = at.map_or(&[][..], |at| &self.chapters[at].entries);
        let news: Vec<_> = (entries.into_iter())
            .filter(|entry| !known.iter().any(|known| known.covers(entry)))
            .collect();
        if news.is_empty() {
            return false;
        }
        let mut entries = at.map_or(Vec::new(), |at| self.chapters.remove(at).entries);
        for entry in news {
            if let Entry::Leaf(name) = entry {
                self.leaves
                    .extend((!self.leaves.contains(&name)).then_some(name));
            }
            match entries.iter_mut().find(|known| entry.covers(known)) {
                Some(known) => *known = entry,
                None => entries.push(entry),
            }
        }
        entries.drain(..entries.len().saturating_sub(MOST_ENTRIES));
        let title = title.to_owned();
        self.chapters.push(Chapter {
            title,
            sketch,
            entries,
        });
        self.chapters
            .drain(..self.chapters.len().saturating_sub(MOST_CHAPTERS));
        true
    }
}

impl Entry {
    /// Whether it says all that `other` does.
    fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Task { of, is_done, .. },
                Self::Task {
                    of: same,
                    is_done: is_also,
                    ..
                },
            ) => of == same && is_done >= is_also,
            _ => self == other,
        }
    }
}

impl Record for Journal {
    const NAME: &str = "journal";

    fn merge(&mut self, was: &Self, now: &Self) {
        for chapter in now
            .chapters
            .iter()
            .filter(|chapter| !was.chapters.contains(chapter))
        {
            self.write(&chapter.title, chapter.sketch, chapter.entries.clone());
        }
    }
}

/// What there is to write in this moment.
pub fn met(world: &World) -> Vec<Entry> {
    let (boy, mut entries) = (world.boy(), Vec::new());
    let place = |item: &Item| world.terrain().place(item).at;
    let is_near = |at: glam::Vec3| at.distance(boy.at) < NEAR;
    let task = |item: &Item, words: String, output| Entry::Task {
        of: item.id.to_string(),
        words,
        is_done: world.circuit().is_on(item.id, output),
    };
    if let Some((run, built)) = world.run().zip(world.tomb()) {
        let has_falcon = has(run.position.done(), built.compiled.plan.falcon());
        for (words, is_done) in [
            ("Find the gold falcon", has_falcon),
            ("Carry it out", run.is_finished),
        ] {
            let (of, words) = (words.to_owned(), words.to_owned());
            entries.push(Entry::Task { of, words, is_done });
        }
    }
    let fixtures = world.travels().filter_map(|(id, _)| world.level().item(id));
    for item in fixtures {
        match item.kind {
            Kind::Door(_)
                if world.run().is_none() && !item.links.is_empty() && is_near(place(item)) =>
            {
                let door = item.label().to_lowercase();
                let door = door.trim_start_matches("the ");
                entries.push(task(item, format!("Get the {door} open"), "opened"));
            }
            Kind::Falcon(_) if world.is_taken(item.id) => {
                entries.push(Entry::Find("The gold falcon".into()))
            }
            _ => {}
        }
    }
    for (id, area) in world.visited() {
        let [note, words] = [&area.note, &area.task].map(|text| text.trim().to_owned());
        entries.extend((!note.is_empty()).then_some(Entry::Note(note)));
        entries.extend((!words.is_empty()).then(|| Entry::Task {
            of: id.to_string(),
            words,
            is_done: world.circuit().is_worked(id),
        }));
    }
    for (item, keeper) in world.keepers() {
        let at = keeper
            .walker()
            .map_or_else(|| place(item), |walker| walker.at);
        let is_seen =
            || is_near(at) && world.clear_share(boy.hand(), at + glam::Vec3::Y, 0.01) > 0.6;
        match keeper {
            Keeper::Guardian(_) if is_near(at) => {
                entries.push(task(item, "Say the guardian's name".into(), "named"))
            }
            Keeper::Sphinx(sphinx) if sphinx.phase.is != SphinxPhase::Asleep => {
                entries.push(task(
                    item,
                    "Bring the sphinx what it wants".into(),
                    "answered",
                ));
            }
            _ => entries.extend(
                note_of(item, keeper)
                    .filter(|_| is_seen())
                    .map(|note| Entry::Note(note.into())),
            ),
        }
    }
    if let Some(Kind::Inscription(inscription)) = world.inscription().map(|item| &item.kind) {
        entries.push(Entry::Writing(inscription.text.clone()));
    }
    let read = world.reading().filter(|words| !words.trim().is_empty());
    entries.extend(read.map(|words| Entry::Read(words.into())));
    entries.extend(world.riddle().map(|riddle| Entry::Riddle(riddle.into())));
    entries.extend(world.leaves().iter().copied().map(Entry::Leaf));
    if let Some(Interlude::Leaf(name)) = world.interlude() {
        entries.push(Entry::Leaf(name));
    }
    let held = world.held().and_then(|item| match &item.kind {
        Kind::Torch(_) => Some("A torch".to_owned()),
        Kind::Hook(_) => Some("A grappling hook".into()),
        Kind::Jar(_) => Some("A canopic jar".into()),
        Kind::Tool(tool) => Some(format!(
            "The diggers' {}",
            tool.implement.label().to_lowercase()
        )),
        Kind::Pebble(_) => None,
        kind => (Want::ALL.iter().find(|want| want.could_be(kind))).map(|want| want.label().into()),
    });
    let helmet = (boy.worn.helmet).map(|god| format!("A helmet: {}", god.label()));
    let backpack = boy.worn.backpack.then(|| "A backpack".to_owned());
    entries.extend(
        [held, helmet, backpack]
            .into_iter()
            .flatten()
            .map(Entry::Find),
    );
    entries
}

fn note_of(item: &Item, keeper: &Keeper) -> Option<&'static str> {
    Some(match keeper {
        Keeper::Hunter(_) if !keeper.is_pursuing() => return None,
        Keeper::Hunter(_) if matches!(item.kind, Kind::Jackal(_)) => {
            "A jackal, nearly as quick as I am. It crouches before it springs, and it will not go into water."
        }
        Keeper::Hunter(_) => {
            "One of the dead got up. It strikes where I was, so a step to the side is enough."
        }
        Keeper::Medjed(_) => {
            "A sheet with two eyes and two feet. I must not stay where it can see me."
        }
        Keeper::Apophis(serpent) if serpent.is_out() => {
            "The serpent Apophis. He will not come near a flame."
        }
        Keeper::Ba(_) => "A bird with a man's face. It flies on a little way, and waits for me.",
        _ => return None,
    })
}

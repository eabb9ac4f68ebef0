//! What is written over the picture, on scraps of the boy's squared notebook. Sizes are in the units
//! of [`widgets::thumb`].

mod buttons;
mod card;
mod notes;
pub mod omens;
mod run;
mod screens;

use std::collections::HashSet;

use common::{glyphs::Writing, id::Id, level::Kind};
use egui::{Painter, Rect, Ui};
use notebook::{Preferences, bindings::Action};
use sim::{Activity, Deed, Input, Offer, TICK, World};
use view::{Performance, ToBevy};
use widgets::thumb::{self, Device, ink};

use crate::{
    controls::{Controls, thumbs::Spot},
    orbit::Orbit,
    outing::cards::{Card, Row},
};
use buttons::Buttons;
use screens::Screens;

/// How long he must have been moving before the help is put away, and how long a fade takes.
const HELP_TIME: f32 = 4.0;
const FADE_TIME: f32 = 0.2;
/// How fast a note in the journal is read, as it shows over the picture.
const LETTERS_A_SECOND: f32 = 14.0;

/// What the host has for play to lead to.
#[derive(Clone, Copy, Default)]
pub struct Offers {
    pub notebook: bool,
    /// Something new is written in it.
    pub news: bool,
    pub editor: bool,
    /// A level waits for him above.
    pub outside: bool,
}

/// Fades go by ticks, so a picture of a given tick is always the same.
#[derive(Default)]
pub struct Hud {
    time_moving: f32,
    time_holding: f32,
    pub screens: Screens,
    pub card: Option<Card>,
    pub is_map_large: bool,
    /// Whether the buttons that a thumb seldom needs are out.
    pub has_more_out: bool,
    pub offers: Offers,
    /// The heading and the words of what was last read, kept while they fade.
    note: (&'static str, String),
    note_opacity: f32,
    /// The last text in signs that he read, and what it means.
    translated: (String, String),
    /// The trigger areas whose notes have been shown.
    noted: HashSet<Id>,
    /// The heading and words of a note that goes by itself, and the seconds left to it.
    jotting: (&'static str, String, f32),
    darkness: f32,
}

/// What the HUD is drawn from.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The picture, and the part of it that is clear of the edges.
    pub whole: Rect,
    pub safe: Rect,
    pub performance: &'a Performance,
    pub orbit: &'a Orbit,
    pub controls: &'a Controls,
    pub preferences: &'a Preferences,
    pub device: Device,
}

impl<'a> Scene<'a> {
    fn world(self) -> &'a World {
        self.performance.world()
    }

    /// What is written on its key or button.
    fn label(self, action: Action) -> Option<&'a str> {
        self.preferences.bindings.label(action, self.device)
    }
}

/// What one pass of the HUD leaves to play.
#[derive(Default)]
pub struct Drawn {
    /// For fingers, which are read in the next frame.
    pub spots: Vec<(Rect, Spot)>,
    /// By the mouse.
    pub clicked: Option<Spot>,
    /// A row of the card, and which way it is turned; not at all if it is a button.
    pub worked: Option<(Row, i32)>,
}

impl Hud {
    /// A world that is under way has had its notes shown.
    pub fn of(world: &World) -> Self {
        let seen = world.visited().filter(|_| world.tick() > 0);
        Self {
            noted: seen.map(|(id, _)| id).collect(),
            ..Self::default()
        }
    }

    pub fn jot(&mut self, heading: &'static str, words: String) {
        let seconds = 2.0 + words.chars().count() as f32 / LETTERS_A_SECOND;
        self.jotting = (heading, words, seconds);
    }

    /// `hint` is the step that the Ba is showing, in words.
    pub fn follow(&mut self, world: &World, input: Input, hint: Option<&str>) {
        let fade = |opacity: f32, is_shown: bool, time: f32| {
            (opacity + if is_shown { TICK } else { -TICK } / time).clamp(0.0, 1.0)
        };
        if input.stick() != glam::Vec2::ZERO {
            self.time_moving += TICK;
        }
        self.time_holding = world.held().map_or(0.0, |_| self.time_holding + TICK);
        self.screens.follow(world);
        for (id, area) in world.visited() {
            if self.noted.insert(id) {
                let task = Some(area.task.trim()).filter(|task| !task.is_empty());
                let task = task.map_or(String::new(), |task| format!("To do: {task}"));
                let words = format!("{}\n{task}", area.note.trim());
                if !words.trim().is_empty() {
                    self.jot("In my journal", words.trim().to_owned());
                }
            }
        }
        self.jotting.2 -= TICK;
        let inscribed = world.inscription().and_then(|item| match &item.kind {
            Kind::Inscription(inscription) => Some(("The writing says", inscription.text.as_str())),
            _ => None,
        });
        let riddle = world.riddle().map(|riddle| ("The sphinx asks", riddle));
        let in_signs = riddle.or(inscribed);
        if let Some((_, text)) = in_signs.filter(|(_, text)| *text != self.translated.0) {
            self.translated = (text.to_owned(), Writing::of(text).translation);
        }
        let translation = in_signs.map(|(heading, _)| (heading, self.translated.1.as_str()));
        let notes = [
            hint.map(|step| ("The Ba shows the way", step)),
            world.reading().map(|text| ("", text)),
            translation,
            (self.jotting.2 > 0.0).then_some((self.jotting.0, self.jotting.1.as_str())),
        ];
        let note = notes
            .into_iter()
            .flatten()
            .find(|(_, text)| !text.trim().is_empty());
        if let Some((heading, text)) = note {
            self.note.0 = heading;
            text.clone_into(&mut self.note.1);
        }
        self.note_opacity = fade(self.note_opacity, note.is_some(), FADE_TIME);
        let is_lost = matches!(world.boy().activity, Activity::Down { ticks, .. } if ticks > Activity::DOWN_TICKS / 2);
        self.darkness = fade(self.darkness, is_lost, 0.45);
    }

    /// The words of the note that is showing.
    pub fn note(&self) -> Option<&str> {
        (self.note_opacity > 0.0).then_some(&self.note.1)
    }

    /// Whether play waits for something on the screen.
    pub fn is_covering(&self) -> bool {
        self.screens.is_open() || self.card.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, scene: Scene) -> Drawn {
        let (painter, world) = (ui.painter().clone(), scene.world());
        painter.rect_filled(scene.whole, 0.0, ink::DARK.gamma_multiply(self.darkness));
        if let Some(card) = &mut self.card {
            let worked = card::show(ui, scene.safe, card, self.offers);
            return Drawn {
                worked,
                ..Drawn::default()
            };
        }
        if self.screens.is_open() {
            self.screens.show(ui, scene);
            return Drawn::default();
        }
        thumb::hide_mark(ui);
        let faded = |opacity: f32| -> Option<Painter> {
            let mut painter = painter.clone();
            painter.multiply_opacity(opacity.min(1.0));
            (opacity > 0.0).then_some(painter)
        };
        let hook = world
            .hook_target()
            .filter(|_| world.boy().hook_at.is_none());
        let ring = hook.and_then(|point| scene.orbit.project(point.to_bevy(), scene.whole));
        if let Some(at) = ring {
            notes::ring(&painter, scene.safe.shrink(24.0).clamp(at));
        }
        let is_ducking = scene.controls.holds_duck();
        let offer = world
            .offer(is_ducking)
            .and_then(|offer| words_for(offer, world));

        let mut buttons = Buttons::new(ui, scene);
        if scene.device == Device::Touch {
            buttons.thumbs(
                offer.as_ref().map(|(verb, _)| *verb),
                self.time_moving < HELP_TIME,
            );
        }
        let corner = buttons.corner(self.offers, self.has_more_out);
        run::strip(&mut buttons, scene);
        if self.is_map_large && world.run().is_some() {
            run::large_map(&mut buttons, scene, corner);
            return buttons.drawn;
        }
        omens::show(&painter, scene);
        if let Some(painter) = faded(self.note_opacity) {
            notes::note(&painter, scene.safe, corner, self.note.0, &self.note.1);
        }
        if scene.device == Device::Touch {
            return buttons.drawn;
        }
        if let Some(painter) = faded((HELP_TIME - self.time_moving) / FADE_TIME) {
            notes::help(&painter, scene);
        }
        // What is in his hand needs saying only for a while.
        let is_news = world.held().is_none() || self.time_holding < HELP_TIME;
        if let Some((verb, noun)) = offer.filter(|_| is_news || is_ducking || ring.is_some()) {
            notes::prompt(
                &painter,
                scene.safe,
                scene.label(Action::Act),
                &format!("{verb} the {noun}"),
            );
        }
        buttons.drawn
    }
}

fn words_for(offer: Offer, world: &World) -> Option<(&'static str, String)> {
    let item = world.subject(offer)?;
    let verb = match offer {
        Offer::Pull(_) if world.circuit().is_on(item.id, "on") => "Push back",
        Offer::Pull(_) => "Pull",
        Offer::Wear(_) if world.is_taken(item.id) => "Take off",
        Offer::Wear(_) => "Put on",
        Offer::Ask(_) => "Speak to",
        Offer::Do(Deed::PickUp { .. }) => "Pick up",
        Offer::Do(Deed::PutDown) => "Put down",
        Offer::Do(Deed::Throw | Deed::Cast { .. }) => "Throw",
        Offer::Do(Deed::Swing) => "Swing",
    };
    let noun = match &item.kind {
        Kind::Pebble(_) => "stone".to_owned(),
        Kind::Tool(tool) => format!("{:?}", tool.implement),
        kind => kind.about().key.to_owned(),
    };
    Some((verb, noun.to_lowercase()))
}

//! What has just happened, and what is going on, for sound and dust to follow. It is all read from
//! the difference between one tick's world and the next.

mod keepers;

use bevy::prelude::*;
use common::{boy, level::Kind};
use sim::{Activity, Boy, Deed, Feat, Material, World};

use crate::ToBevy;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub what: Happening,
    pub at: Vec3,
    /// From 0 to 1.
    pub strength: f32,
    pub tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Happening {
    Footfall(Material),
    Landing(Material),
    /// Every few ticks of a slide or a roll.
    Skid(Material),
    Splash,
    /// Of a swimmer's arms.
    Stroke,
    /// Something swung or thrown.
    Whoosh,
    /// Cloth: a jump, a catch, or something picked up.
    Rustle,
    /// A loose thing comes down.
    Knock(Material),
    /// The hook bites.
    Clink,
    /// A lever or a plate.
    Click,
    /// Stone comes to a stop.
    Thud,
    /// A checkpoint, or something found.
    Chime,
    Kindling,
    Dousing,
    /// A keeper's: a mummy's groan, a jackal's jaws, the serpent, the Ba's two notes and its wings,
    /// a voice of stone, knives, and Medjed's flash.
    Groan,
    Clack,
    Hiss,
    Call,
    Flap,
    Growl,
    Slash,
    Flash,
    /// Something has caught him.
    Blow,
    Tearing,
    /// These go on for as long as they are among [`ongoing`].
    Grinding,
    Burning,
    Wind,
    /// Medjed's stare, the serpent's scales, and falling sand.
    Humming,
    Slithering,
    Pouring,
}

/// One tick's worth.
pub(crate) struct Change<'a> {
    pub before: &'a World,
    pub now: &'a World,
    pub cues: Vec<Cue>,
}

impl Change<'_> {
    pub fn tell(&mut self, what: Happening, at: glam::Vec3, strength: f32) {
        self.cues.push(cue(self.now, what, at, strength));
    }

    /// `steps` is how many feet have just come down.
    pub fn read(mut self, steps: usize) -> Vec<Cue> {
        let (was, boy) = (self.before.boy(), self.now.boy());
        if was.restarts == boy.restarts {
            self.on_foot(was, boy, steps);
            self.in_water(was, boy);
            self.by_hand(was, boy);
            self.of_things();
            self.of_keepers();
        }
        self.of_fixtures();
        self.cues
    }

    fn on_foot(&mut self, was: &Boy, boy: &Boy, steps: usize) {
        let ground = || self.now.material(boy.at);
        let speed = boy.velocity.length() / boy::SPRINT_SPEED;
        let is_skidding = boy.is_limp()
            || matches!(
                boy.feat(),
                Some((Feat::Slide | Feat::Roll | Feat::Sprawl, _))
            );
        let (what, strength) = match (was.is_standing(), boy.is_standing()) {
            (false, true) => (Happening::Landing(ground()), -was.velocity.y / 16.0),
            (true, false) if boy.velocity.y > 1.0 => (Happening::Rustle, 0.6),
            (true, true) if is_skidding && self.now.tick().is_multiple_of(5) => {
                (Happening::Skid(ground()), speed)
            }
            (true, true) if steps > 0 && !is_skidding => {
                (Happening::Footfall(ground()), 0.15 + speed)
            }
            _ => return,
        };
        if strength > 0.05 {
            self.tell(what, boy.at, strength);
        }
    }

    fn in_water(&mut self, was: &Boy, boy: &Boy) {
        let surface = boy.at + glam::Vec3::Y * boy.water;
        let is_afloat = boy.activity == Activity::Swimming { is_under: false };
        let speed = boy.velocity.length() / boy::SWIM_SPEEDS[1];
        if was.water == 0.0 && boy.water > 0.0 && was.velocity.y < -2.0 {
            self.tell(Happening::Splash, surface, -was.velocity.y / 12.0);
        } else if is_afloat && speed > 0.2 && self.now.tick().is_multiple_of(28) {
            self.tell(Happening::Stroke, surface + boy.front() * 0.4, speed);
        }
    }

    fn by_hand(&mut self, was: &Boy, boy: &Boy) {
        let is_held_up = |boy: &Boy| {
            matches!(
                boy.activity,
                Activity::Climbing { .. } | Activity::Swinging(_)
            )
        };
        let is_on_rungs = boy.velocity.y.abs() > 0.5 && is_held_up(boy);
        match boy
            .deed()
            .filter(|(deed, ticks)| ticks + 4 == deed.moment())
        {
            Some((Deed::PickUp { .. } | Deed::PutDown, _)) => {
                self.tell(Happening::Rustle, boy.at, 0.5)
            }
            Some(_) => self.tell(Happening::Whoosh, boy.hand(), 0.8),
            None if is_held_up(boy) && !is_held_up(was) => match boy.hook_at {
                Some(hook) => self.tell(Happening::Clink, hook, 1.0),
                None => self.tell(Happening::Rustle, boy.hand(), 0.9),
            },
            None if is_on_rungs && self.now.tick().is_multiple_of(20) => {
                self.tell(Happening::Rustle, boy.hand(), 0.35);
            }
            None if boy.worn != was.worn => self.tell(Happening::Chime, boy.at, 0.8),
            None => {}
        }
    }

    fn of_things(&mut self) {
        let (before, now) = (self.before, self.now);
        for ((item, was), (_, thing)) in before.things().zip(now.things()) {
            if was.is_burning != thing.is_burning {
                let what = if thing.is_burning {
                    Happening::Kindling
                } else {
                    Happening::Dousing
                };
                self.tell(what, thing.at, 0.8);
            }
            if was.is_at_rest() || now.held().is_some_and(|held| held.id == item.id) {
                continue;
            }
            let (depth, jolt) = (
                now.water_depth(thing.at),
                thing.velocity.distance(was.velocity),
            );
            if depth > 0.0 && before.water_depth(was.at) == 0.0 {
                self.tell(Happening::Splash, thing.at + glam::Vec3::Y * depth, 0.3);
            } else if depth == 0.0 && jolt > 2.0 && thing.velocity.length() < was.velocity.length()
            {
                self.tell(
                    Happening::Knock(now.material(thing.at)),
                    thing.at,
                    jolt / 10.0,
                );
            }
        }
    }

    fn of_fixtures(&mut self) {
        let (before, now) = (self.before, self.now);
        for ((id, was), (_, travel)) in before.travels().zip(now.travels()) {
            let Some(item) = now.level().item(id).filter(|_| was != travel) else {
                continue;
            };
            let what = match item.kind {
                Kind::Door(_) | Kind::Lift(_) if travel.fract() == 0.0 => Happening::Thud,
                Kind::Lever(_) | Kind::Plate(_) | Kind::Seal(_) if was.fract() == 0.0 => {
                    Happening::Click
                }
                Kind::Brazier(_) | Kind::Sconce(_) if was == 0.0 => Happening::Kindling,
                Kind::Checkpoint(_)
                | Kind::Leaf(_)
                | Kind::Falcon(_)
                | Kind::Table(_)
                | Kind::Guardian(_)
                | Kind::Sphinx(_)
                    if was == 0.0 =>
                {
                    Happening::Chime
                }
                _ => continue,
            };
            self.tell(what, now.terrain().place(item).at, 0.8);
        }
    }
}

/// What is going on: fires, stone on the move, and the wind.
pub(crate) fn ongoing(before: &World, now: &World) -> Vec<Cue> {
    let fires = (now.flames()).map(|flame| (Happening::Burning, flame.at, flame.size));
    let slabs = (before.travels().zip(now.travels()))
        .filter(|((_, was), (_, travel))| was != travel)
        .filter_map(|((id, _), _)| now.level().item(id))
        .filter_map(|item| {
            let what = match &item.kind {
                Kind::Door(_) | Kind::Lift(_) => Happening::Grinding,
                Kind::Sphinx(sphinx) if sphinx.opens => Happening::Grinding,
                Kind::SandFall(_) => Happening::Pouring,
                _ => return None,
            };
            Some((what, now.terrain().place(item).at, 1.0))
        });
    let blocks = (before.blocks().zip(now.blocks()))
        .filter(|((_, was), (_, block))| was.at.with_y(0.0) != block.at.with_y(0.0))
        .map(|(_, (_, block))| (Happening::Grinding, block.at, 0.6));
    let boy = now.boy();
    let open_sky = now.clear_share(boy.hand(), boy.hand() + glam::Vec3::Y * 12.0, 0.05);
    let gale = now.level().header().weather.air.strength();
    let gust = 0.2 + (0.3 + 0.5 * gale) * open_sky + boy.velocity.length() / 40.0;
    let is_under = boy.activity == Activity::Swimming { is_under: true };
    let wind = (!is_under).then_some((Happening::Wind, boy.hand(), gust * open_sky));
    (fires
        .chain(slabs)
        .chain(blocks)
        .chain(keepers::ongoing(before, now))
        .chain(wind))
    .map(|(what, at, strength)| cue(now, what, at, strength))
    .collect()
}

fn cue(world: &World, what: Happening, at: glam::Vec3, strength: f32) -> Cue {
    Cue {
        what,
        at: at.to_bevy(),
        strength: strength.clamp(0.0, 1.0),
        tick: world.tick(),
    }
}

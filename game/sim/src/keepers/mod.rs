//! What lives in a tomb. Each keeper is plain state, stepped against a [`Scene`]; they share the
//! walker, the pursuit of the boy's trail, and the way of catching him. Their numbers are in
//! [`common::keepers`].

mod apophis;
mod ba;
mod blow;
mod guardian;
mod hunter;
mod medjed;
mod pursuit;
pub(crate) mod route;
mod serpent;
mod sphinx;
mod walker;

use common::{
    boy,
    level::{Item, Kind},
    signal::Circuit,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use shapes::Placement;

pub use apophis::{Apophis, ApophisPhase};
pub use ba::{Ba, BaPhase};
pub use blow::{Blow, Timing};
pub use guardian::{Guardian, GuardianPhase};
pub use hunter::{Hunter, HunterPhase};
pub use medjed::{Medjed, MedjedPhase};
pub(crate) use pursuit::Trail;
pub use sphinx::{Sphinx, SphinxPhase};
pub use walker::Walker;
pub(crate) use walker::{body, foothold};

use crate::{Boy, Flame, TICK, Thing, solids::Space, world::LaidThing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Keeper {
    /// A mummy or a jackal.
    Hunter(Hunter),
    Guardian(Guardian),
    Sphinx(Sphinx),
    Medjed(Medjed),
    Apophis(Apophis),
    Ba(Ba),
}

/// What a keeper is doing, and for how long it has been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Phase<T> {
    pub is: T,
    pub ticks: u32,
}

impl<T: PartialEq> Phase<T> {
    fn new(is: T) -> Self {
        Self { is, ticks: 0 }
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    /// Whether this is the tick at which it has lasted so long.
    fn is_at(&self, seconds: f32) -> bool {
        self.ticks == common::number::ticks(seconds)
    }

    fn has_lasted(&self, seconds: f32) -> bool {
        self.ticks >= common::number::ticks(seconds)
    }

    /// One tick on: in the same phase, or at the start of another.
    fn go_on(&mut self, next: T) {
        self.ticks = if next == self.is {
            self.ticks.saturating_add(1)
        } else {
            0
        };
        self.is = next;
    }
}

/// What a keeper's links said as the tick began.
#[derive(Clone, Copy, Default)]
pub(crate) struct Calls {
    /// Of its first input.
    pub is_linked: bool,
    pub is_on: bool,
    /// Of its second, if it has one.
    pub has_fired: bool,
    /// In a tomb, he is not in its room.
    pub is_barred: bool,
}

impl Calls {
    pub fn to(item: &Item, circuit: &Circuit, is_barred: bool) -> Self {
        let key = |index: usize| item.kind.inputs().get(index).map(|input| input.key);
        Self {
            is_linked: key(0).is_some_and(|key| circuit.is_linked(item.id, key)),
            is_barred,
            is_on: circuit.is_worked(item.id),
            has_fired: key(1).is_some_and(|key| circuit.has_fired(item.id, key)),
        }
    }
}

/// All that one keeper can know and change in a tick.
pub(crate) struct Scene<'a> {
    pub item: &'a Item,
    /// Where the level put it.
    pub home: Placement,
    pub calls: Calls,
    pub space: Space<'a>,
    pub boy: &'a mut Boy,
    pub trail: &'a Trail,
    pub flames: &'a [Flame],
    /// The other hunters that are up.
    pub pack: &'a [Packmate],
    pub things: &'a mut [Thing],
    pub laid: &'a [LaidThing],
    pub circuit: &'a mut Circuit,
}

#[derive(Clone, Copy)]
pub(crate) struct Packmate {
    pub id: common::id::Id,
    pub at: Vec3,
    pub radius: f32,
    pub is_springing: bool,
}

impl Scene<'_> {
    fn set(&mut self, output: &str, on: bool) {
        self.circuit.set(self.item.id, output, on);
    }

    /// Strikes him down, away from a point.
    fn catch(&mut self, from: Vec3) {
        if self.boy.be_caught(from) {
            self.set("caught", true);
        }
    }

    /// Keeps him out of an upright body.
    fn shove(&mut self, foot: Vec3, radius: f32, height: f32) {
        let offset = self.boy.at - foot;
        let (way, distance) = offset.with_y(0.0).normalize_and_length();
        let depth = radius + boy::RADIUS - distance;
        // Seen from the side he has no room to go round, so he slips by.
        let is_in_file = self.space.scenery.side_view(self.boy.at).is_some();
        if depth > 0.0 && !is_in_file && (-self.boy.height..height - 0.1).contains(&offset.y) {
            self.boy.be_shoved(&self.space, way * depth.min(0.15));
        }
    }

    fn chest(&self) -> Vec3 {
        self.boy.at + Vec3::Y * self.boy.height * 0.6
    }

    /// Whether he is within `range` of `eyes`, and not behind a wall.
    fn notices(&self, eyes: Vec3, range: f32) -> bool {
        self.boy.at.distance(eyes.with_y(self.home.at.y)) < range
            && self.space.sees(eyes, self.boy.hand())
    }

    fn home_facing(&self) -> f32 {
        self.item.turn.to_radians()
    }
}

impl Keeper {
    /// As it waits at `home`; none if the item is no keeper.
    pub fn of(item: &Item, home: Placement) -> Option<Self> {
        let walker = Walker::new(home.at, item.turn.to_radians());
        Some(match &item.kind {
            Kind::Mummy(_) | Kind::Jackal(_) => Self::Hunter(Hunter::new(walker)),
            Kind::Guardian(_) => Self::Guardian(Guardian::default()),
            Kind::Sphinx(_) => Self::Sphinx(Sphinx::default()),
            Kind::Medjed(_) => Self::Medjed(Medjed::new(walker)),
            Kind::Apophis(settings) => Self::Apophis(Apophis::new(settings, home)),
            Kind::Ba(_) => Self::Ba(Ba::new(walker)),
            _ => return None,
        })
    }

    /// Those that chase him go back when he restarts. The others remember.
    pub(crate) fn is_reset_by_restart(&self) -> bool {
        matches!(self, Self::Hunter(_) | Self::Medjed(_) | Self::Apophis(_))
    }

    /// Where it is, if it is one that moves.
    pub fn walker(&self) -> Option<&Walker> {
        match self {
            Self::Hunter(hunter) => Some(&hunter.walker),
            Self::Medjed(medjed) => Some(&medjed.walker),
            Self::Apophis(apophis) => Some(&apophis.head),
            Self::Ba(ba) => Some(&ba.walker),
            Self::Guardian(_) | Self::Sphinx(_) => None,
        }
    }

    /// Whether it is after him.
    pub fn is_pursuing(&self) -> bool {
        match self {
            Self::Hunter(hunter) => hunter.is_up(),
            Self::Apophis(apophis) => apophis.is_out(),
            _ => false,
        }
    }

    pub(crate) fn step(&mut self, scene: &mut Scene) {
        match (self, &scene.item.kind) {
            (Self::Hunter(hunter), kind) => {
                if let Some(hunt) = kind.hunt() {
                    hunter.step(&hunt, scene);
                }
            }
            (Self::Guardian(guardian), Kind::Guardian(settings)) => guardian.step(settings, scene),
            (Self::Sphinx(sphinx), Kind::Sphinx(settings)) => sphinx.step(settings, scene),
            (Self::Medjed(medjed), Kind::Medjed(settings)) => medjed.step(settings, scene),
            (Self::Apophis(apophis), Kind::Apophis(settings)) => apophis.step(settings, scene),
            (Self::Ba(ba), Kind::Ba(settings)) => ba.step(settings, scene),
            _ => {}
        }
    }
}

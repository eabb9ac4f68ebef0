//! The numbers of what lives in a tomb, in metres and seconds. The simulation moves them by these,
//! models are built to them, and the studio draws their ranges from them.

use glam::{Vec3, vec3};

use crate::{
    level::kind::{Beast, Breed, Guardian, Implement, Kind, Name, Sphinx, Want},
    settings::Settings,
};

/// The size of a body, and what it can walk over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    pub radius: f32,
    pub height: f32,
    /// The highest step that it takes up, and the deepest down.
    pub up: f32,
    pub down: f32,
    pub swims: bool,
}

/// A mummy's or a jackal's way of hunting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hunt {
    pub build: Build,
    /// On average.
    pub speed: f32,
    /// In radians a second.
    pub turning: f32,
    pub pace: Pace,
    pub reach: f32,
    /// The widest gap that it hops.
    pub hop: f32,
    pub waking: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Even,
    /// Its speed rises and falls by `depth` of itself, once in each `period`.
    Surging {
        period: f32,
        depth: f32,
    },
    /// It goes for `share` of each `period`, and stands for the rest.
    Bursts {
        period: f32,
        share: f32,
    },
}

const WALKER: Build = Build {
    radius: 0.28,
    height: 1.75,
    up: 0.3,
    down: 0.5,
    swims: false,
};
/// Lower than any kerb, and higher than a plate.
const FLAT: f32 = 0.12;
const ANY_DROP: f32 = 50.0;

const SHAMBLER: Hunt = Hunt {
    build: WALKER,
    speed: 1.3,
    turning: 3.0,
    pace: Pace::Surging {
        period: 1.1,
        depth: 0.6,
    },
    reach: 1.4,
    hop: 0.0,
    waking: 1.2,
};

pub const JACKAL: Hunt = Hunt {
    build: Build {
        radius: 0.24,
        height: 0.75,
        up: 0.5,
        down: 2.0,
        swims: false,
    },
    speed: 3.8,
    turning: 7.0,
    pace: Pace::Even,
    reach: 2.4,
    hop: 1.5,
    waking: 1.1,
};

impl Breed {
    pub fn hunt(self) -> Hunt {
        let (build, speed, turning, pace, reach) = match self {
            Self::Shambler => return SHAMBLER,
            Self::Priest => (
                Build {
                    height: 2.0,
                    up: FLAT,
                    ..WALKER
                },
                1.35,
                1.3,
                Pace::Even,
                1.8,
            ),
            Self::Brute => {
                let pace = Pace::Surging {
                    period: 0.7,
                    depth: 0.3,
                };
                (
                    Build {
                        radius: 0.42,
                        height: 1.55,
                        ..WALKER
                    },
                    0.95,
                    2.2,
                    pace,
                    1.75,
                )
            }
            Self::Crawler => {
                let pace = Pace::Surging {
                    period: 0.6,
                    depth: 0.7,
                };
                (
                    Build {
                        height: 0.7,
                        up: FLAT,
                        down: ANY_DROP,
                        ..WALKER
                    },
                    2.3,
                    3.5,
                    pace,
                    1.6,
                )
            }
            Self::Child => {
                let build = Build {
                    radius: 0.18,
                    height: 1.0,
                    up: 0.5,
                    down: 2.0,
                    swims: false,
                };
                (
                    build,
                    1.8,
                    8.0,
                    Pace::Bursts {
                        period: 1.6,
                        share: 0.62,
                    },
                    1.0,
                )
            }
            Self::Royal => (
                Build {
                    height: 1.9,
                    ..WALKER
                },
                0.8,
                2.0,
                Pace::Even,
                2.3,
            ),
        };
        Hunt {
            build,
            speed,
            turning,
            pace,
            reach,
            ..SHAMBLER
        }
    }
}

/// How far something reaches, sees or wakes: a ring, or a sector of one about its front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub label: &'static str,
    /// In its item's own space.
    pub centre: Vec3,
    pub radius: f32,
    /// In degrees.
    pub spread: f32,
    pub is_deadly: bool,
}

impl Range {
    fn ring(label: &'static str, radius: f32) -> Self {
        Self {
            label,
            centre: Vec3::ZERO,
            radius,
            spread: 360.0,
            is_deadly: false,
        }
    }

    fn deadly(label: &'static str, radius: f32) -> Self {
        Self {
            is_deadly: true,
            ..Self::ring(label, radius)
        }
    }
}

impl Kind {
    /// For an editor to draw.
    pub fn ranges(&self) -> Vec<Range> {
        let wakes = Range::ring("Wakes", self.number("wake").unwrap_or_default());
        let mut ranges = match self {
            Self::Mummy(mummy) => vec![wakes, Range::deadly("Reach", mummy.breed.hunt().reach)],
            Self::Jackal(_) => vec![wakes, Range::deadly("Springs", JACKAL.reach)],
            Self::Apophis(_) => vec![wakes, Range::deadly("Strikes", APOPHIS_REACH)],
            Self::Medjed(medjed) => vec![
                Range {
                    spread: (medjed.sweep + medjed.cone).min(360.0),
                    ..Range::deadly("Sees", medjed.reach)
                },
                Range::ring("Roams", if medjed.follows { medjed.roam } else { 0.0 }),
            ],
            Self::Ba(ba) => vec![
                Range::ring("Flies", ba.near),
                Range {
                    centre: ba.route.last().copied().unwrap_or_default(),
                    ..Range::ring("Perches", if ba.shy { ba.roam } else { 0.0 })
                },
            ],
            Self::Sphinx(sphinx) => [
                Range::ring("Asks", sphinx.court()),
                Range::ring("Gifts", sphinx.slab_reach()),
            ]
            .map(|range| Range {
                centre: sphinx.slab(),
                ..range
            })
            .into(),
            Self::Guardian(guardian) => vec![Range {
                centre: Vec3::X * guardian.gate_at,
                ..Range::ring("Gateway", guardian.gate_width / 2.0)
            }],
            Self::SandFall(fall) => vec![Range::ring("Heap", fall.heap * HEAP_SPREAD)],
            Self::Brazier(_) | Self::Campfire(_) => vec![Range::ring("Safe", FIRE_LIGHT)],
            _ => Vec::new(),
        };
        ranges.retain(|range| range.radius > 0.0);
        ranges
    }

    /// For a mummy or a jackal.
    pub fn hunt(&self) -> Option<Hunt> {
        match self {
            Self::Mummy(mummy) => Some(mummy.breed.hunt()),
            Self::Jackal(_) => Some(JACKAL),
            _ => None,
        }
    }
}

pub const MEDJED: Build = Build {
    radius: 0.36,
    height: 1.5,
    up: FLAT,
    down: FLAT,
    swims: false,
};
pub const MEDJED_EYES: f32 = 1.05;
pub const MEDJED_SHUFFLE: f32 = 0.5;
/// How fast his stare follows the boy, in degrees a second.
pub const MEDJED_TRACKING: f32 = 70.0;
/// How long an unseen one shows after smiting.
pub const MEDJED_SHOWN: f32 = 3.0;

/// His head.
pub const APOPHIS: Build = Build {
    radius: 0.28,
    height: 0.6,
    up: 0.3,
    down: ANY_DROP,
    swims: true,
};
/// What he rears over at once, and the highest face that he goes up.
pub const APOPHIS_STEP: f32 = 1.0;
pub const APOPHIS_CLIMB: f32 = 4.0;
pub const APOPHIS_CLIMB_SPEED: f32 = 0.6;
/// How long a ledge holds him.
pub const APOPHIS_WAIT: f32 = 3.0;
pub const APOPHIS_REACH: f32 = 2.3;
pub const APOPHIS_WARNING: f32 = 0.6;
/// How near he comes to a torch, and to a brazier or a campfire.
pub const TORCH_LIGHT: f32 = 2.5;
pub const FIRE_LIGHT: f32 = 3.4;

pub const BA_HEIGHT: f32 = 0.5;
pub const BA_SPEED: f32 = 5.5;

/// Within this a guardian's knives twitch.
pub const GUARDIAN_NOTICE: f32 = 5.0;
/// How far before and behind its gateway the threshold reaches.
pub const THRESHOLD: f32 = 1.1;

/// How far poured sand spreads for each metre of its height: a slope of 32°.
pub const HEAP_SPREAD: f32 = 1.6;
/// How long a sphinx's sand takes to clear.
pub const UNCOVER_TIME: f32 = 8.0;

impl Guardian {
    /// Never [`Beast::OfName`].
    pub fn beast(&self) -> Beast {
        match self.head {
            Beast::OfName => self.name.beast(),
            head => head,
        }
    }
}

impl Name {
    /// The game's choice: the papyri do not match heads to names.
    pub fn beast(self) -> Beast {
        match self {
            Self::TurnedBack => Beast::Hare,
            Self::Eavesdropper | Self::WatchfulOfHeart => Beast::Jackal,
            Self::EaterOfFoulness | Self::Sharpest => Beast::Vulture,
            Self::WatchfulOfFace | Self::LoudOfVoice => Beast::Lion,
            Self::ManyVoiced | Self::StretchedBrow => Beast::Ram,
            Self::LivesOnSnakes => Beast::Snake,
            Self::HippopotamusFaced => Beast::Hippopotamus,
            Self::SeizerOfBread => Beast::Crocodile,
            Self::LongHorned => Beast::Bull,
        }
    }
}

impl Sphinx {
    /// The middle of the slab between its paws, at the level of the ground.
    pub fn slab(&self) -> Vec3 {
        vec3(0.0, 0.0, 0.42 * self.size)
    }

    /// How near the slab a gift must lie.
    pub fn slab_reach(&self) -> f32 {
        0.5 + 0.07 * self.size
    }

    /// How near the slab he must be for it to wake, or for its paw to land on him.
    pub fn court(&self) -> f32 {
        1.6 + 0.12 * self.size
    }

    /// Where a wrong gift ends up: beyond its left paw.
    pub fn discard(&self) -> Vec3 {
        vec3(0.2 * self.size + 0.8, 0.0, 0.5 * self.size + 0.3)
    }

    /// The radius and height of the sand over it, before any is cleared.
    pub fn heap(&self) -> (f32, f32) {
        (
            0.75 * self.size * self.buried.sqrt(),
            0.3 * self.size * self.buried,
        )
    }

    pub fn words(&self) -> &str {
        match self.riddle.trim() {
            "" => self.wants.riddle(),
            own => own,
        }
    }
}

impl Want {
    /// Whether a thing of this kind would do, lit or put out if need be.
    pub fn could_be(self, kind: &Kind) -> bool {
        match kind {
            Kind::Torch(_) => matches!(self, Self::BurningTorch | Self::ColdTorch),
            Kind::Jar(_) => self == Self::Jar,
            Kind::Pebble(_) => self == Self::Stone,
            Kind::Hook(_) => self == Self::Hook,
            Kind::Pot(_) => self == Self::Pot,
            Kind::Brush(_) => self == Self::Brush,
            Kind::Lantern(_) => self == Self::Lantern,
            Kind::Basket(_) => self == Self::Basket,
            Kind::Trowel(_) => self == Self::Trowel,
            Kind::Tape(_) => self == Self::Tape,
            Kind::Sieve(_) => self == Self::Sieve,
            Kind::Tool(tool) => {
                self == match tool.implement {
                    Implement::Pickaxe => Self::Pickaxe,
                    Implement::Shovel => Self::Shovel,
                    Implement::Turia => Self::Turia,
                    Implement::Khopesh => Self::Khopesh,
                }
            }
            _ => false,
        }
    }

    pub fn riddle(self) -> &'static str {
        match self {
            Self::BurningTorch => {
                "A red bird sits on a dead branch, and the night runs from it. Bring me the branch, and do not lose the bird."
            }
            Self::ColdTorch => {
                "Its golden hair is gone and its head is black. It sleeps until its brother kisses it. Bring it to me asleep."
            }
            Self::Jar => {
                "Four brothers stand by the king, with no arms and no feet. Each has a full belly and never ate. Bring me one."
            }
            Self::Stone => {
                "The mountain has a small child who fits in your fist. It never walks, but it goes where you send it."
            }
            Self::Pickaxe => {
                "What bird has a beak before and a beak behind, and pecks at the mountain until it falls?"
            }
            Self::Shovel => {
                "Put your foot on my shoulder and I go down into the earth. The more I take, the greater is what I leave."
            }
            Self::Turia => {
                "I bow to the field from dawn until dark, and each time I bow I pull the field to my master's feet."
            }
            Self::Khopesh => {
                "It has the shape of the reaper's friend, but it goes out with the king, and its harvest is not bread."
            }
            Self::Hook => {
                "Three bent fingers and one long arm. Throw it away and it will lift you up."
            }
            Self::Pot => {
                "I was mud until I went through the fire. Now I have a lip and do not speak, and I drink only to give it back."
            }
            Self::Brush => {
                "An old man of wood has a beard and no face. He rubs it on the dead king, and the king's name comes back."
            }
            Self::Lantern => {
                "A little house with walls that you see through. When its master is at home, the night waits at the door."
            }
            Self::Basket => {
                "I grew by the river and was tied in knots. I can carry a hill away, but not one cup of water."
            }
            Self::Trowel => {
                "One iron leaf on a wooden stem. It never grew, but it goes into the ground and brings up kings."
            }
            Self::Tape => {
                "A thin snake sleeps in a round house. Pull its tail, and it will tell you how far you have gone."
            }
            Self::Sieve => {
                "I have a thousand eyes and see nothing. I let the desert go, and keep what it has hidden."
            }
        }
    }
}

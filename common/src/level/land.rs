//! A level's ground and weather, and what items do to the ground round them.

use glam::Vec2;

use super::{Kind, kind::Paint};
use crate::settings::{amount, choice, count, degrees, fraction, metres, switch};

crate::choices! {
    /// How the wind has set out the sand.
    pub enum Dunes {
        Rolling = "Soft and rolling",
        Crescents = "Crescents",
        Ridges = "Ridges across the wind",
        Linked = "Linked crescents",
        Stars = "Stars",
        Sea = "A sea of all kinds",
    }

    pub enum Ripples {
        Soft = "Soft waves",
        Mixed = "Mixed",
        Fine = "Fine lines",
        Bare = "None",
    }

    /// What lies on the ground.
    pub enum Cover {
        Sand = "Plain sand",
        Coarse = "Coarse sand",
        Damp = "Damp sand",
        Packed = "Packed sand",
        Pale = "Pale sand",
        Dirt = "Hard dirt",
        Sandstone = "Bare sandstone",
        White = "White sand",
        Red = "Red sand",
        Black = "Black sand",
        Snow = "Snow",
    }

    pub enum Air {
        Calm = "Calm",
        Breeze = "A breeze",
        Storm = "A sandstorm",
    }
}

crate::settings! {
    /// The rolling sand that everything stands on.
    pub struct Ground {
        /// The side of the square he can walk in, centred on the origin.
        size: f32 = 160.0 => metres("Size", 40.0, 800.0),
        /// He can walk out of the square, and the hills keep their distance.
        endless: bool = false => switch("No edge"),
        /// All but the first have sharp brinks and slip faces, and keep off level ground and water.
        dunes: Dunes = Dunes::Rolling => choice("Dunes", Dunes::CHOICES),
        /// How high the sand rolls. Zero is flat.
        dune_height: f32 = 3.0 => metres("Dune height", 0.0, 18.0),
        /// Below one, there are gaps among the dunes.
        dune_amount: f32 = 1.0 => amount("How many", 0.0, 2.5, ""),
        /// How sharp their crests are.
        sharpness: f32 = 0.3 => fraction("Crests"),
        /// How much flat ground lies between them.
        flats: f32 = 0.35 => fraction("Flats"),
        /// Another number gives other dunes.
        seed: u32 = 7 => count("Dune seed", 0, 999),
        /// What the ground is where nothing is painted on it.
        cover: Cover = Cover::Sand => choice("Made of", Cover::CHOICES),
        /// The look of the ripples in loose sand.
        ripples: Ripples = Ripples::Soft => choice("Ripples", Ripples::CHOICES),
        /// How high the ring of far hills stands.
        hills: f32 = 0.5 => fraction("Far hills"),
    }

    pub struct Weather {
        /// The way the wind blows, as a turn. Dunes and ripples lie across it.
        wind: f32 = 75.0 => degrees("Wind", -180.0, 180.0),
        /// A breeze drives sand along the ground, and a storm hides the distance.
        air: Air = Air::Calm => choice("Blowing", Air::CHOICES),
        /// Where the sun stands, as a turn: 0° is south and 90° is east.
        sun: f32 = -55.0 => degrees("Sun", -180.0, 180.0),
        /// How high the sun is. Low suns are warmer and throw long shadows.
        sun_height: f32 = 24.0 => degrees("Sun height", 5.0, 85.0),
        /// How soon distance fades into the sky.
        haze: f32 = 0.5 => fraction("Haze"),
        /// Far sand shimmers with pools of false sky. Wind and a low sun weaken it.
        mirage: f32 = 0.0 => fraction("Mirage"),
    }
}

impl Air {
    /// How hard it blows, from 0 to 1.
    pub fn strength(self) -> f32 {
        match self {
            Self::Calm => 0.0,
            Self::Breeze => 0.35,
            Self::Storm => 1.0,
        }
    }
}

impl Paint {
    pub const MOST_POINTS: usize = 64;
}

/// Something done to a patch of ground by an item that stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Earthwork {
    pub work: Work,
    /// In the item's own space, as x and z.
    pub centre: Vec2,
    pub size: Vec2,
    /// An oval instead of a rectangle.
    pub round: bool,
    /// How far beyond its edge it fades out, in metres. More than zero.
    pub blend: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    /// Flattens it to this height above the item's foot, and keeps the field of dunes well away.
    Level(f32),
    /// Only keeps the field of dunes off.
    Clear,
    /// So much of a cover, from 0 to 1. What is painted by hand lies over it.
    Paint(Cover, f32),
}

impl Kind {
    /// What it does to the ground round itself, in order.
    pub fn earthworks(&self) -> Vec<Earthwork> {
        match self {
            Self::Pad(pad) => vec![Earthwork {
                work: Work::Level(0.0),
                centre: Vec2::ZERO,
                size: Vec2::new(pad.width, pad.depth),
                round: pad.round,
                blend: pad.blend,
            }],
            _ => self.landmark_earthworks(),
        }
    }

    /// Whether the ground may differ for its being there.
    pub fn touches_ground(&self) -> bool {
        self.shapes_ground() || !self.earthworks().is_empty()
    }
}

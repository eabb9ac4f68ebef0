//! What each sound is made of.

use sim::Material;

use crate::Happening;

#[derive(Clone, Copy)]
pub struct Layer {
    pub timbre: Timbre,
    /// At its start and at its end.
    pub hertz: [f32; 2],
    pub gain: f32,
    pub delay: f32,
    pub seconds: f32,
    /// How long it takes to swell before dying away; none if it is steady.
    pub attack: Option<f32>,
    /// How many times a second its loudness wanders, and how far.
    pub flutter: (f32, f32),
}

#[derive(Clone, Copy)]
pub enum Timbre {
    Noise { sharpness: f32 },
    Tone,
    Buzz,
}

pub fn seconds(what: Happening) -> f32 {
    let ends = layers(what)
        .into_iter()
        .map(|layer| layer.delay + layer.seconds);
    ends.fold(0.0, f32::max)
}

pub fn layers(what: Happening) -> Vec<Layer> {
    use {Happening::*, Material::*};
    match what {
        Footfall(Sand) => vec![
            hiss([1900.0, 1100.0], 0.16, 0.13)
                .swelling(0.025)
                .fluttering(260.0, 0.8),
            tone([110.0, 70.0], 0.08, 0.1),
        ],
        Footfall(Stone) => vec![
            ring([1300.0, 900.0], 0.06, 0.22),
            hiss([3800.0, 3000.0], 0.05, 0.06).after(0.03),
            tone([170.0, 110.0], 0.06, 0.16),
        ],
        Footfall(Wood) => vec![
            ring([420.0, 380.0], 0.13, 0.3),
            tone([190.0, 165.0], 0.12, 0.22),
        ],
        Footfall(Water) | Stroke | Skid(Water) | Knock(Water) => vec![
            hiss([700.0, 2200.0], 0.38, 0.22)
                .swelling(0.07)
                .fluttering(45.0, 0.8),
            tone([380.0, 820.0], 0.07, 0.06).after(0.14),
        ],
        Splash | Landing(Water) => vec![
            hiss([2600.0, 1100.0], 0.95, 0.5)
                .swelling(0.03)
                .fluttering(60.0, 0.6),
            tone([190.0, 70.0], 0.25, 0.35),
            tone([450.0, 1100.0], 0.08, 0.1).after(0.3),
            tone([620.0, 1400.0], 0.06, 0.07).after(0.48),
        ],
        Landing(ground) => {
            let mut layers = layers(Footfall(ground));
            layers.extend([
                tone([105.0, 50.0], 0.2, 0.42),
                hiss([700.0, 350.0], 0.24, 0.18),
            ]);
            layers
        }
        Skid(Sand) => vec![
            hiss([1500.0, 1200.0], 0.24, 0.15)
                .swelling(0.06)
                .fluttering(180.0, 0.6),
        ],
        Skid(_) => vec![
            hiss([900.0, 750.0], 0.22, 0.14)
                .swelling(0.06)
                .fluttering(90.0, 0.7),
        ],
        Knock(Sand) => vec![
            hiss([900.0, 500.0], 0.14, 0.25),
            tone([130.0, 75.0], 0.1, 0.25),
        ],
        Knock(Stone) => vec![
            ring([2100.0, 1900.0], 0.09, 0.4),
            tone([620.0, 540.0], 0.05, 0.2),
        ],
        Knock(Wood) => layers(Footfall(Wood)),
        Whoosh => vec![ring([500.0, 1500.0], 0.3, 0.3).swelling(0.1)],
        Rustle => vec![
            hiss([2400.0, 1500.0], 0.18, 0.1)
                .swelling(0.04)
                .fluttering(50.0, 0.7),
        ],
        Clink => vec![
            tone([2310.0; 2], 0.4, 0.3),
            tone([3470.0; 2], 0.25, 0.2),
            ring([5200.0; 2], 0.05, 0.3),
        ],
        Click => vec![
            ring([900.0, 700.0], 0.07, 0.35),
            ring([520.0, 430.0], 0.14, 0.45).after(0.11),
            tone([140.0, 90.0], 0.14, 0.3).after(0.11),
        ],
        Thud => vec![
            tone([85.0, 42.0], 0.6, 0.6),
            hiss([320.0, 120.0], 0.8, 0.35),
        ],
        Chime => ([587.0, 784.0, 880.0, 1175.0].into_iter().zip(0..4_u8))
            .map(|(hertz, beat)| tone([hertz; 2], 1.1, 0.12).after(0.09 * f32::from(beat)))
            .collect(),
        Kindling => vec![
            hiss([250.0, 900.0], 0.7, 0.45)
                .swelling(0.12)
                .fluttering(25.0, 0.4),
        ],
        Dousing => vec![
            hiss([5200.0, 3600.0], 0.8, 0.25)
                .swelling(0.03)
                .fluttering(70.0, 0.5),
        ],
        Groan => vec![
            buzz([92.0, 66.0], 1.3, 0.3)
                .swelling(0.35)
                .fluttering(22.0, 0.55),
            ring([520.0, 380.0], 1.3, 0.16)
                .swelling(0.4)
                .fluttering(30.0, 0.6),
        ],
        Clack => [0.0, 0.08, 0.15]
            .map(|delay| ring([1700.0, 1300.0], 0.05, 0.35).after(delay))
            .into(),
        Hiss => vec![
            hiss([4200.0, 6400.0], 1.1, 0.4).swelling(0.25),
            buzz([58.0, 50.0], 0.9, 0.18).swelling(0.2),
        ],
        Call => vec![
            tone([880.0, 930.0], 0.4, 0.22).swelling(0.06),
            tone([700.0, 655.0], 0.6, 0.22).swelling(0.06).after(0.3),
        ],
        Flap => vec![hiss([420.0, 900.0], 0.2, 0.2).swelling(0.06)],
        Growl => vec![
            buzz([55.0, 41.0], 1.6, 0.45)
                .swelling(0.3)
                .fluttering(26.0, 0.7),
            hiss([200.0, 130.0], 1.6, 0.35)
                .swelling(0.3)
                .fluttering(14.0, 0.6),
        ],
        Slash => vec![
            ring([1200.0, 4800.0], 0.25, 0.4).swelling(0.1),
            tone([2900.0; 2], 0.7, 0.12).after(0.15),
        ],
        Flash => vec![
            buzz([900.0, 120.0], 0.6, 0.4),
            hiss([5000.0, 900.0], 0.7, 0.4),
        ],
        Blow => vec![
            tone([120.0, 45.0], 0.35, 0.6),
            hiss([900.0, 300.0], 0.15, 0.3),
        ],
        Tearing => vec![
            hiss([3600.0, 5200.0], 0.45, 0.14)
                .swelling(0.05)
                .fluttering(120.0, 2.0),
        ],
        Humming => vec![
            buzz([110.0; 2], 1.4, 0.25).steady(),
            tone([330.0; 2], 1.4, 0.12).steady().fluttering(12.0, 0.4),
        ],
        Slithering => vec![
            hiss([1100.0; 2], 3.4, 0.22).steady().fluttering(2.5, 0.7),
            hiss([140.0; 2], 3.4, 0.2).steady(),
        ],
        Pouring => vec![
            hiss([3000.0; 2], 2.4, 0.16).steady().fluttering(200.0, 0.4),
            hiss([500.0; 2], 2.4, 0.1).steady(),
        ],
        Grinding => vec![
            hiss([130.0; 2], 2.4, 0.5).steady().fluttering(17.0, 0.6),
            ring([480.0; 2], 2.4, 0.2).steady().fluttering(41.0, 0.9),
            buzz([46.0; 2], 2.4, 0.12).steady().fluttering(9.0, 0.7),
        ],
        Burning => vec![
            hiss([190.0; 2], 4.4, 0.3).steady().fluttering(6.0, 0.6),
            hiss([3300.0; 2], 4.4, 0.55)
                .steady()
                .fluttering(140.0, 14.0),
        ],
        Wind => vec![
            hiss([260.0; 2], 8.4, 0.22).steady().fluttering(0.45, 0.75),
            ring([640.0, 560.0], 8.4, 0.1).steady().fluttering(0.3, 1.1),
        ],
    }
}

fn layer(timbre: Timbre, hertz: [f32; 2], seconds: f32, gain: f32) -> Layer {
    Layer {
        timbre,
        hertz,
        gain,
        delay: 0.0,
        seconds,
        attack: Some(0.003),
        flutter: (0.0, 0.0),
    }
}

/// A broad band of noise.
fn hiss(hertz: [f32; 2], seconds: f32, gain: f32) -> Layer {
    layer(Timbre::Noise { sharpness: 0.8 }, hertz, seconds, gain)
}

/// A narrow one, which has a pitch.
fn ring(hertz: [f32; 2], seconds: f32, gain: f32) -> Layer {
    layer(Timbre::Noise { sharpness: 4.0 }, hertz, seconds, gain)
}

fn tone(hertz: [f32; 2], seconds: f32, gain: f32) -> Layer {
    layer(Timbre::Tone, hertz, seconds, gain)
}

fn buzz(hertz: [f32; 2], seconds: f32, gain: f32) -> Layer {
    layer(Timbre::Buzz, hertz, seconds, gain)
}

impl Layer {
    fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    fn swelling(self, attack: f32) -> Self {
        let attack = Some(attack);
        Self { attack, ..self }
    }

    fn steady(self) -> Self {
        Self {
            attack: None,
            ..self
        }
    }

    fn fluttering(self, rate: f32, depth: f32) -> Self {
        let flutter = (rate, depth);
        Self { flutter, ..self }
    }
}

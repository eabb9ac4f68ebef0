//! Makes a sound from its layers.

use fundsp::prelude32::{
    AudioUnit, Wave, bandpass, lfo, lowpole_hz, noise, saw, sine, spline_noise,
};

use super::score::{self, Layer, Timbre};
use crate::Happening;

pub const SAMPLE_RATE: u32 = 32_000;
/// How much of an ongoing sound's end is folded over its start, so that it loops unheard.
const OVERLAP: f32 = 0.4;

/// One channel, from -1 to 1.
pub fn render(what: Happening) -> Vec<f32> {
    let count = |seconds: f32| (seconds * SAMPLE_RATE as f32) as usize;
    let mut mix = vec![0.0; count(score::seconds(what))];
    for (layer, seed) in score::layers(what).into_iter().zip(0..) {
        let wave = Wave::render(
            SAMPLE_RATE.into(),
            layer.seconds.into(),
            &mut *source(layer),
        );
        let gain = layer.gain / wave.amplitude().max(1e-6);
        let samples = mix[count(layer.delay)..].iter_mut().zip(wave.channel(0));
        for (index, (mixed, sample)) in samples.enumerate() {
            *mixed += sample * gain * layer.envelope(index as f32 / SAMPLE_RATE as f32, seed);
        }
    }
    if score::layers(what)
        .iter()
        .any(|layer| layer.attack.is_none())
    {
        let tail = mix.split_off(mix.len() - count(OVERLAP));
        for (index, (head, tail)) in mix.iter_mut().zip(&tail).enumerate() {
            let share = index as f32 / count(OVERLAP) as f32;
            *head = *head * share.sqrt() + tail * (1.0 - share).sqrt();
        }
    }
    mix
}

fn source(layer: Layer) -> Box<dyn AudioUnit> {
    let [from, to] = layer.hertz;
    let pitch = move |time: f32| from + (to - from) * time / layer.seconds;
    match layer.timbre {
        Timbre::Noise { sharpness } => {
            Box::new((noise() | lfo(move |time| (pitch(time), sharpness))) >> bandpass())
        }
        Timbre::Tone => Box::new(lfo(pitch) >> sine()),
        Timbre::Buzz => Box::new(lfo(pitch) >> saw() >> lowpole_hz(5.0 * from)),
    }
}

impl Layer {
    fn envelope(&self, time: f32, seed: u64) -> f32 {
        let swell = self.attack.map_or(1.0, |attack| {
            let left = ((self.seconds - time) / (self.seconds - attack)).clamp(0.0, 1.0);
            (time / attack).min(1.0) * left * left * left
        });
        let (rate, depth) = self.flutter;
        let wander: f32 = (0.5 + 0.5 * spline_noise(seed, time * rate)).clamp(0.0, 1.0);
        // Past a depth of one, only the peaks are left: a crackle.
        swell * (1.0 - depth * (1.0 - wander)).max(0.0)
    }
}

//! Plays the cues of the performance that is on the stage. With no audio device it is silent.

mod score;
mod synth;

use std::sync::Arc;

use bevy::{
    audio::{AddAudioSource, AudioSinkPlayback, ChannelCount, SampleRate, Source, Volume},
    platform::collections::HashMap,
    prelude::*,
};

use crate::{Cue, Eye, Happening, ViewSystems};
pub use synth::{SAMPLE_RATE, render};

/// Within this distance of the boy a sound is at its loudest.
const NEAR: f32 = 4.0;
const FAINTEST: f32 = 0.01;
/// How quickly an ongoing sound follows its strength, as a share of the difference in a second.
const SWELL: f32 = 10.0;

/// Needs Bevy's `AudioPlugin` and [`ViewPlugin`](crate::ViewPlugin).
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        app.add_audio_source::<Recording>()
            .init_resource::<Recordings>()
            .add_systems(
                PostUpdate,
                (play, sustain, tidy).chain().in_set(ViewSystems::Surround),
            );
    }
}

/// What every sound is multiplied by.
#[derive(Resource, PartialEq)]
pub struct Loudness(pub f32);

impl Default for Loudness {
    fn default() -> Self {
        Self(1.0)
    }
}

/// What this frame has to be heard.
#[derive(Resource, Default)]
pub(crate) struct Heard {
    pub new: Vec<Cue>,
    pub ongoing: Vec<Cue>,
    /// Loudness goes by the boy's place, and direction by the camera's.
    pub from: Vec3,
    /// The tick up to which cues have been taken.
    pub tick: u32,
}

impl Heard {
    fn loudness(&self, cue: &Cue) -> f32 {
        let falloff = (NEAR / cue.at.distance(self.from)).min(1.0);
        cue.strength * falloff * falloff.sqrt()
    }
}

#[derive(Asset, TypePath, Clone)]
struct Recording(Arc<[f32]>);

struct Playhead {
    recording: Recording,
    next: usize,
}

impl Iterator for Playhead {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.next += 1;
        self.recording.0.get(self.next - 1).copied()
    }
}

impl Source for Playhead {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<std::time::Duration> {
        None
    }
}

impl Decodable for Recording {
    type Decoder = Playhead;

    fn decoder(&self) -> Playhead {
        Playhead {
            recording: self.clone(),
            next: 0,
        }
    }
}

/// Each is made when it is first wanted.
#[derive(Resource, Default)]
struct Recordings(HashMap<Happening, AudioPlayer<Recording>>);

impl Recordings {
    fn player(
        &mut self,
        what: Happening,
        assets: &mut Assets<Recording>,
    ) -> AudioPlayer<Recording> {
        let record = || AudioPlayer(assets.add(Recording(render(what).into())));
        self.0.entry(what).or_insert_with(record).clone()
    }
}

/// Bevy removes a finished sound only if there is a device to play it.
#[derive(Component)]
struct Passing(Timer);

#[derive(Component)]
struct Sustained {
    what: Happening,
    loudness: f32,
}

fn play(
    mut commands: Commands,
    mut heard: ResMut<Heard>,
    mut recordings: ResMut<Recordings>,
    mut assets: ResMut<Assets<Recording>>,
    listeners: Query<(), With<SpatialListener>>,
    eye: Single<&Transform, With<Eye>>,
    overall: Res<Loudness>,
) {
    if listeners.is_empty() {
        commands.spawn(SpatialListener::new(0.6));
    }
    for cue in std::mem::take(&mut heard.new) {
        let loudness = heard.loudness(&cue) * overall.0;
        if loudness < FAINTEST {
            continue;
        }
        let settings = PlaybackSettings::ONCE
            .with_volume(Volume::Linear(loudness))
            // No two steps sound quite alike.
            .with_speed(0.9 + 0.2 * fastrand::f32())
            .with_spatial(true);
        let direction = eye.rotation.inverse() * (cue.at - eye.translation).normalize_or_zero();
        commands.spawn((
            recordings.player(cue.what, &mut assets),
            settings,
            Transform::from_translation(direction * 0.7),
            Passing(Timer::from_seconds(
                score::seconds(cue.what) + 0.5,
                TimerMode::Once,
            )),
        ));
    }
}

fn sustain(
    mut commands: Commands,
    mut heard: ResMut<Heard>,
    mut recordings: ResMut<Recordings>,
    mut assets: ResMut<Assets<Recording>>,
    mut voices: Query<(Entity, &mut Sustained, Option<&mut AudioSink>)>,
    time: Res<Time<Real>>,
    overall: Res<Loudness>,
) {
    let mut wanted = HashMap::<Happening, f32>::new();
    for cue in std::mem::take(&mut heard.ongoing) {
        let loudest = wanted.entry(cue.what).or_default();
        *loudest = loudest.max(heard.loudness(&cue) * overall.0);
    }
    wanted.retain(|_, loudness| *loudness > FAINTEST);
    for (entity, mut voice, sink) in &mut voices {
        let loudness = wanted.remove(&voice.what).unwrap_or_default();
        voice
            .loudness
            .smooth_nudge(&loudness, SWELL, time.delta_secs());
        if loudness == 0.0 && voice.loudness < FAINTEST {
            commands.entity(entity).despawn();
        } else if let Some(mut sink) = sink {
            sink.set_volume(Volume::Linear(voice.loudness));
        }
    }
    for what in wanted.into_keys() {
        commands.spawn((
            recordings.player(what, &mut assets),
            PlaybackSettings::LOOP.with_volume(Volume::SILENT),
            Sustained {
                what,
                loudness: 0.0,
            },
        ));
    }
}

fn tidy(mut commands: Commands, mut sounds: Query<(Entity, &mut Passing)>, time: Res<Time<Real>>) {
    for (entity, mut passing) in &mut sounds {
        if passing.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}

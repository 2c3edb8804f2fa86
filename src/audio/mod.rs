//! Sound, all of it synthesised. The world is summed up as a [`Soundscape`], which kira's audio
//! thread turns into samples.

mod ambience;
mod cues;
mod listener;
mod music;
mod signal;
mod soundscape;
mod surroundings;
#[cfg(test)]
mod tests;
mod voices;

pub use cues::{Cue, CueKind};
pub use music::MusicStyle;
pub use soundscape::Soundscape;

use crate::base::math::square;
use ambience::Ambience;
use anyhow::{Result, anyhow};
use core::time::Duration;
use glam::Vec2;
use kira::backend::{Backend, Renderer};
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::effect::compressor::CompressorBuilder;
use kira::effect::reverb::ReverbBuilder;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Frame, Mix};
use music::Composer;
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use std::fmt::Display;
use voices::VoicePool;

/// Samples per second, wherever the program and not a device chooses the rate.
pub const SAMPLE_RATE: u32 = 48_000;

/// The gain at full volume.
const MAX_GAIN: f32 = 1.8;
/// The time constant with which a track's gain follows its volume.
const GAIN_SMOOTHING_S: f32 = 0.05;
/// At this gain or less, a track's synthesiser is not run.
const SILENT_GAIN: f32 = 1e-4;

/// Each volume runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    pub all: f32,
    pub vehicles: f32,
    pub surroundings: f32,
    pub music: f32,
    pub style: MusicStyle,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            all: 0.9,
            vehicles: 0.9,
            surroundings: 0.9,
            music: 0.5,
            style: MusicStyle::Drift,
        }
    }
}

/// What makes the samples of one track of the mix.
trait Synthesiser: Send + 'static {
    /// Takes in what is to be heard from now on.
    fn set_input(&mut self, soundscape: &Soundscape, style: MusicStyle);

    /// Is called before each run of samples, for a synthesiser that works in blocks.
    fn prepare(&mut self, _sample_count: usize, _dt: f32, _: &Info) {}

    /// The next sample for the left ear and the right. `dt` is the seconds between samples.
    fn next_sample(&mut self, dt: f32) -> Vec2;
}

/// What is sent to a track on the audio thread each frame.
#[derive(Clone, Copy)]
struct TrackUpdate {
    soundscape: Soundscape,
    style: MusicStyle,
    gain: f32,
}

/// A synthesiser as one of kira's sounds.
struct SynthesisedSound<S> {
    synthesiser: S,
    updates: CommandReader<TrackUpdate>,
    gain: f32,
    target_gain: f32,
}

impl<S: Synthesiser> Sound for SynthesisedSound<S> {
    fn on_start_processing(&mut self) {
        if let Some(update) = self.updates.read() {
            self.synthesiser.set_input(&update.soundscape, update.style);
            self.target_gain = update.gain;
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let dt = dt as f32;
        if self.gain.max(self.target_gain) > SILENT_GAIN {
            self.synthesiser.prepare(out.len(), dt, info);
        }
        for frame in out {
            signal::smooth_towards(&mut self.gain, self.target_gain, dt / GAIN_SMOOTHING_S);
            let stereo = if self.gain > SILENT_GAIN {
                self.synthesiser.next_sample(dt) * self.gain
            } else {
                Vec2::ZERO
            };
            *frame = Frame::new(stereo.x, stereo.y);
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

impl<S: Synthesiser> SoundData for SynthesisedSound<S> {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

/// A backend without a device. It hands over kira's renderer to whoever pulls the samples.
pub struct PullBackend {
    renderer: Option<Renderer>,
}

impl Backend for PullBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { renderer: None }, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

/// The main thread's end of one track.
struct MixerTrack {
    /// The track plays for as long as its handle lives.
    _handle: TrackHandle,
    updates: CommandWriter<TrackUpdate>,
}

impl MixerTrack {
    /// Adds a track that plays `synthesiser`. It is silent until it is updated.
    fn start<B: Backend>(
        manager: &mut AudioManager<B>,
        synthesiser: impl Synthesiser,
        track: TrackBuilder,
    ) -> Result<Self> {
        let mut handle = manager.add_sub_track(track)?;
        let (writer, reader) = command_writer_and_reader();
        let sound = SynthesisedSound {
            synthesiser,
            updates: reader,
            gain: 0.0,
            target_gain: 0.0,
        };
        handle.play(sound).map_err(|error| anyhow!("{error}"))?;
        Ok(Self {
            _handle: handle,
            updates: writer,
        })
    }
}

/// Four tracks, each with its own reverb, into one limiter.
pub struct Mixer<B: Backend> {
    vehicles: MixerTrack,
    surroundings: MixerTrack,
    music: MixerTrack,
    cues: MixerTrack,
    manager: AudioManager<B>,
}

impl<B: Backend<Settings: Default, Error: Display>> Mixer<B> {
    /// Starts the backend and the tracks, which are silent until [`Self::play`].
    pub fn new() -> Result<Self> {
        let limiter = CompressorBuilder::new()
            .threshold(-16.0)
            .ratio(10.0)
            .attack_duration(Duration::from_millis(1));
        let settings = AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            ..Default::default()
        };
        let mut manager = AudioManager::<B>::new(settings).map_err(|error| anyhow!("{error}"))?;
        let reverb = |feedback: f64, wet_share: f32| {
            let reverb = ReverbBuilder::new().feedback(feedback).damping(0.4);
            TrackBuilder::new().with_effect(reverb.mix(Mix(wet_share)))
        };
        Ok(Self {
            vehicles: MixerTrack::start(&mut manager, VoicePool::default(), reverb(0.6, 0.04))?,
            surroundings: MixerTrack::start(&mut manager, Ambience::default(), reverb(0.7, 0.05))?,
            // Each style has its own amount of reverb.
            music: MixerTrack::start(&mut manager, Composer::default(), TrackBuilder::new())?,
            cues: MixerTrack::start(&mut manager, cues::CuePlayer::default(), reverb(0.5, 0.05))?,
            manager,
        })
    }

    /// Sends the audio thread what is to be heard until the next call.
    pub fn play(&mut self, soundscape: &Soundscape, volumes: &Volumes) {
        let update = |volume: f32| TrackUpdate {
            soundscape: *soundscape,
            style: volumes.style,
            // Squared, so that a slider's steps sound about equal.
            gain: MAX_GAIN * square(volume * volumes.all),
        };
        self.vehicles.updates.write(update(volumes.vehicles));
        self.surroundings
            .updates
            .write(update(volumes.surroundings));
        self.music.updates.write(update(volumes.music));
        self.cues.updates.write(update(1.0));
    }
}

impl Mixer<PullBackend> {
    /// A mixer, and a function that fills a buffer with its next interleaved stereo samples.
    pub fn with_pull_callback() -> Result<(Self, impl FnMut(&mut [f32]) + Send + 'static)> {
        const CHANNEL_COUNT: u16 = 2;
        let mut mixer = Self::new()?;
        let backend = mixer.manager.backend_mut();
        let mut renderer = backend.renderer.take().expect("kira starts its backend");
        let fill = move |samples: &mut [f32]| {
            renderer.on_start_processing();
            renderer.process(samples, CHANNEL_COUNT);
        };
        Ok((mixer, fill))
    }
}

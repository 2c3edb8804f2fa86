//! Sound, all of it synthesised. The world is summed up as a [`Soundscape`], which kira's thread turns into samples.

mod ambience;
mod music;
mod signal;
mod soundscape;
#[cfg(test)]
mod tests;
mod voices;

pub use music::Style;
pub use soundscape::Soundscape;

use crate::base::math::square;
use ambience::Ambience;
use anyhow::{Result, anyhow};
use kira::backend::{Backend, Renderer};
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::effect::compressor::CompressorBuilder;
use kira::effect::reverb::ReverbBuilder;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Frame, Mix};
use music::Band;
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use std::fmt::Display;
use voices::Voices;

/// Samples a second, wherever the program may choose.
pub const SAMPLE_RATE: u32 = 48_000;

/// The gain at full volume.
const LOUDEST: f32 = 1.8;

/// Each volume runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    pub all: f32,
    pub vehicles: f32,
    pub surroundings: f32,
    pub music: f32,
    pub style: Style,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            all: 0.9,
            vehicles: 0.9,
            surroundings: 0.9,
            music: 0.5,
            style: Style::Drift,
        }
    }
}

/// One part of the mix.
trait Synthesiser: Send + 'static {
    fn hear(&mut self, scape: &Soundscape, style: Style);
    /// The next sample for the left and the right ear; `dt` is the seconds between samples.
    fn sample(&mut self, dt: f32) -> glam::Vec2;
}

/// What a part is told each frame.
#[derive(Clone, Copy)]
struct Cue {
    scape: Soundscape,
    style: Style,
    gain: f32,
}

/// A synthesiser as one of kira's sounds.
struct Part<S> {
    synthesiser: S,
    cues: CommandReader<Cue>,
    gain: f32,
    wanted_gain: f32,
}

impl<S: Synthesiser> Sound for Part<S> {
    fn on_start_processing(&mut self) {
        if let Some(Cue { scape, style, gain }) = self.cues.read() {
            self.synthesiser.hear(&scape, style);
            self.wanted_gain = gain;
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        for frame in out {
            signal::glide(&mut self.gain, self.wanted_gain, dt as f32 / 0.05);
            let listener = if self.gain > 1e-4 {
                self.synthesiser.sample(dt as f32) * self.gain
            } else {
                glam::Vec2::ZERO
            };
            *frame = Frame::new(listener.x, listener.y);
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

impl<S: Synthesiser> SoundData for Part<S> {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

/// A backend that hands over kira's renderer, for whoever pulls the samples.
pub struct Tap(Option<Renderer>);

impl Backend for Tap {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub struct Mixer<B: Backend> {
    /// Vehicles, surroundings and music. A track plays for as long as its handle lives.
    parts: [(TrackHandle, CommandWriter<Cue>); 3],
    manager: AudioManager<B>,
}

impl<B: Backend<Settings: Default, Error: Display>> Mixer<B> {
    pub fn new() -> Result<Self> {
        let limiter = CompressorBuilder::new()
            .threshold(-16.0)
            .ratio(10.0)
            .attack_duration(core::time::Duration::from_millis(1));
        let settings = AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            ..Default::default()
        };
        let mut manager = AudioManager::<B>::new(settings).map_err(|error| anyhow!("{error}"))?;
        let reverb = |feedback: f64, wet: f32| {
            ReverbBuilder::new()
                .feedback(feedback)
                .damping(0.4)
                .mix(Mix(wet))
        };
        let parts = [
            Self::part(&mut manager, Voices::default(), reverb(0.6, 0.04))?,
            Self::part(&mut manager, Ambience::default(), reverb(0.7, 0.05))?,
            Self::part(&mut manager, Band::default(), reverb(0.88, 0.16))?,
        ];
        Ok(Self { parts, manager })
    }

    fn part(
        manager: &mut AudioManager<B>,
        synthesiser: impl Synthesiser,
        reverb: ReverbBuilder,
    ) -> Result<(TrackHandle, CommandWriter<Cue>)> {
        let mut track = manager.add_sub_track(TrackBuilder::new().with_effect(reverb))?;
        let (writer, cues) = command_writer_and_reader();
        track
            .play(Part {
                synthesiser,
                cues,
                gain: 0.0,
                wanted_gain: 0.0,
            })
            .map_err(|error| anyhow!("{error}"))?;
        Ok((track, writer))
    }

    pub fn play(&mut self, scape: &Soundscape, volumes: &Volumes) {
        for ((_, cues), volume) in
            self.parts
                .iter_mut()
                .zip([volumes.vehicles, volumes.surroundings, volumes.music])
        {
            // Squared, so that a slider's steps sound about equal.
            cues.write(Cue {
                scape: *scape,
                style: volumes.style,
                gain: LOUDEST * square(volume * volumes.all),
            });
        }
    }
}

impl Mixer<Tap> {
    /// A mixer, and a function that fills a buffer with its next samples, left and right in turn.
    pub fn tapped() -> Result<(Self, impl FnMut(&mut [f32]) + Send + 'static)> {
        let mut mixer = Self::new()?;
        let mut renderer = mixer
            .manager
            .backend_mut()
            .0
            .take()
            .expect("kira starts its backend");
        let fill = move |samples: &mut [f32]| {
            renderer.on_start_processing();
            renderer.process(samples, 2);
        };
        Ok((mixer, fill))
    }
}

//! The short sounds with which the builder's tools answer, and the chime before an announcement.

use super::signal::{Filter, Noise, Oscillator};
use super::{MusicStyle, Soundscape, Synthesiser};
use crate::base::math::exp;
use glam::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CueKind {
    #[default]
    Road,
    Zone,
    Works,
    Demolition,
    Earth,
    Trees,
    Signs,
    Undo,
    Refusal,
    Milestone,
    Announcement,
}

/// The latest cue. It sounds once, when its number changes to any but 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cue {
    pub number: u32,
    pub kind: CueKind,
}

/// A run of plucked notes over a burst of noise.
struct CueScore {
    notes_hz: &'static [f32],
    note_s: f32,
    /// The noise's level, and the frequency above which it is cut.
    noise_gain: f32,
    noise_hz: f32,
}

impl CueKind {
    fn score(self) -> CueScore {
        let (notes_hz, note_s, noise_gain, noise_hz): (&[f32], f32, f32, f32) = match self {
            Self::Road => (&[147.0, 196.0], 0.08, 0.8, 900.0),
            Self::Zone => (&[523.0, 659.0], 0.06, 0.2, 4000.0),
            Self::Works => (&[131.0, 196.0, 262.0], 0.11, 1.0, 500.0),
            Self::Demolition => (&[73.0, 55.0], 0.2, 2.2, 700.0),
            Self::Earth => (&[82.0], 0.3, 1.8, 260.0),
            Self::Trees => (&[784.0, 988.0, 880.0], 0.05, 0.35, 6000.0),
            Self::Signs => (&[1047.0, 1047.0], 0.05, 0.0, 1000.0),
            Self::Undo => (&[440.0, 330.0], 0.07, 0.0, 1000.0),
            Self::Refusal => (&[156.0, 147.0], 0.13, 0.0, 1000.0),
            Self::Announcement => (&[784.0, 622.0], 0.42, 0.0, 1000.0),
            Self::Milestone => (&[392.0, 523.0, 659.0, 784.0, 1047.0], 0.14, 0.0, 1000.0),
        };
        CueScore {
            notes_hz,
            note_s,
            noise_gain,
            noise_hz,
        }
    }
}

#[derive(Default)]
pub struct CuePlayer {
    cue: Cue,
    /// How long the cue has sounded, until it has died away.
    elapsed_s: Option<f32>,
    tone: Oscillator,
    noise: Noise,
    filter: Filter,
}

impl Synthesiser for CuePlayer {
    fn set_input(&mut self, soundscape: &Soundscape, _: MusicStyle) {
        if soundscape.cue.number != self.cue.number {
            self.cue = soundscape.cue;
            self.elapsed_s = (self.cue.number != 0).then_some(0.0);
        }
    }

    fn next_sample(&mut self, dt: f32) -> Vec2 {
        const GAIN: f32 = 0.16;
        const ATTACK_S: f32 = 0.004;
        const LENGTH_S: f32 = 2.0;
        let Some(elapsed_s) = self.elapsed_s else {
            return Vec2::ZERO;
        };
        self.elapsed_s = Some(elapsed_s + dt).filter(|&elapsed_s| elapsed_s < LENGTH_S);
        let score = self.cue.kind.score();
        let note = ((elapsed_s / score.note_s) as usize).min(score.notes_hz.len() - 1);
        let in_note_s = elapsed_s - score.note_s * note as f32;
        let envelope = |age_s: f32| (age_s / ATTACK_S).min(1.0) * exp(-2.0 * age_s / score.note_s);
        let tone = self.tone.next_sine(score.notes_hz[note] * dt) * envelope(in_note_s);
        let rush = self
            .filter
            .low_pass(self.noise.white(), score.noise_hz * dt, 1.2);
        Vec2::splat(GAIN * (tone + score.noise_gain * rush * envelope(elapsed_s / 2.0)))
    }
}

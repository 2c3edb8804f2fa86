//! Quiet music that is made up as it goes: chords wander by familiar steps, and a tune wanders over them.

use super::signal::{Noise, Phase, glide, pan, sine};
use super::{Soundscape, Synthesiser};
use crate::base::math::pow;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The D below middle C.
const TONIC_HZ: f32 = 146.83;
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
/// For the chord on each degree of the scale, those that may follow it.
const FOLLOWERS: [&[i32]; 7] = [
    &[3, 5, 1, 2],
    &[4, 4, 3],
    &[5, 3],
    &[0, 4, 1],
    &[0, 0, 5],
    &[1, 3, 3],
    &[0],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Slow chords, and a bell now and then.
    #[default]
    Drift,
    /// A piano in a minor key.
    Nocturne,
    /// An electric piano over a walking bass.
    Lounge,
    /// A waltz on a music box.
    Carousel,
    /// No music.
    Off,
}

/// Two-operator FM: an overtone at `ratio` times the pitch bends the wave by `brightness`, and fades with the note.
#[derive(Clone, Copy, Default)]
struct Timbre {
    ratio: f32,
    brightness: f32,
    attack_s: f32,
    decay_s: f32,
}

const PAD: Timbre = Timbre {
    ratio: 2.003,
    brightness: 0.08,
    attack_s: 1.6,
    decay_s: 4.5,
};
const BELL: Timbre = Timbre {
    ratio: 3.5,
    brightness: 0.12,
    attack_s: 0.004,
    decay_s: 1.5,
};
const PIANO: Timbre = Timbre {
    ratio: 1.001,
    brightness: 0.26,
    attack_s: 0.005,
    decay_s: 1.1,
};
const TINE: Timbre = Timbre {
    ratio: 2.0,
    brightness: 0.16,
    attack_s: 0.008,
    decay_s: 0.6,
};
const BASS: Timbre = Timbre {
    ratio: 1.0,
    brightness: 0.15,
    attack_s: 0.012,
    decay_s: 0.38,
};
const COMB: Timbre = Timbre {
    ratio: 5.0,
    brightness: 0.05,
    attack_s: 0.002,
    decay_s: 0.55,
};

#[derive(Clone, Copy, Default)]
struct Note {
    timbre: Timbre,
    pitch_hz: f32,
    gains: Vec2,
    onset: f32,
    life: f32,
    phases: [Phase; 2],
}

#[derive(Default)]
pub struct Band {
    style: Style,
    notes: [Note; 24],
    rng: Noise,
    /// Seconds until the next quaver, and its place in a phrase of four bars.
    rest_s: f32,
    quaver: u32,
    /// Degrees of the scale.
    chord: i32,
    tune: i32,
    /// Which quavers of two bars carry the tune; it is kept for a phrase, so that the ear finds a pattern.
    rhythm: u32,
}

impl Band {
    /// In place of the faintest note. `degree` counts up the scale from the tonic.
    fn strike(&mut self, timbre: Timbre, degree: i32, loudness: f32) {
        let scale = if self.style == Style::Nocturne {
            MINOR
        } else {
            MAJOR
        };
        let semitones = 12 * degree.div_euclid(7) + scale[degree.rem_euclid(7) as usize];
        let gains = pan((degree as f32 / 20.0 - 0.3).clamp(-0.6, 0.6))
            * loudness
            * self.rng.between(0.75, 1.0);
        let note = Note {
            timbre,
            pitch_hz: TONIC_HZ * pow(2.0, semitones as f32 / 12.0),
            gains,
            life: 1.0,
            ..Note::default()
        };
        if let Some(faintest) = self
            .notes
            .iter_mut()
            .min_by(|a, b| a.life.total_cmp(&b.life))
        {
            *faintest = note;
        }
    }

    /// Each step counts up the scale from the chord's root.
    fn strike_chord(&mut self, timbre: Timbre, steps: &[i32], loudness: f32) {
        steps
            .iter()
            .for_each(|step| self.strike(timbre, self.chord + step, loudness));
    }

    /// Plays one quaver, and returns its length in seconds.
    fn play(&mut self) -> f32 {
        let bar = if matches!(self.style, Style::Carousel | Style::Nocturne) {
            6
        } else {
            8
        };
        self.quaver %= 4 * bar;
        let beat = self.quaver % bar;
        if self.quaver == 0 {
            let density = if self.style == Style::Drift {
                0.3
            } else {
                0.65
            };
            self.rhythm = (0..16)
                .map(|bit| {
                    u32::from(
                        self.rng
                            .chance(density * if bit % 2 == 0 { 1.0 } else { 0.3 }),
                    ) << bit
                })
                .sum();
        }
        if beat == 0 {
            self.chord = self.rng.pick(FOLLOWERS[self.chord as usize]);
        }
        let chord = self.chord;
        let (lead, seconds) = match self.style {
            Style::Drift => {
                if beat == 0 {
                    self.strike_chord(PAD, &[-7, 0, 4, 9], 0.11);
                }
                (BELL, 0.9)
            }
            Style::Nocturne => {
                self.strike(PIANO, chord + [-7, -3, 0, 2, 4, 2][beat as usize], 0.09);
                (PIANO, 0.5 + 0.08 * f32::from(beat == 5))
            }
            Style::Lounge => {
                if beat.is_multiple_of(2) {
                    self.strike(BASS, chord + [-7, -5, -3, -2][beat as usize / 2], 0.2);
                }
                if beat == 0 || beat == 3 {
                    self.strike_chord(TINE, &[2, 4, 6, 8], 0.05);
                }
                (TINE, if beat.is_multiple_of(2) { 0.44 } else { 0.24 })
            }
            Style::Carousel => {
                let steps: &[i32] = [&[0][..], &[], &[9, 11], &[], &[9, 11], &[]][beat as usize];
                self.strike_chord(COMB, steps, 0.08);
                (COMB, 0.27)
            }
            Style::Off => return 0.25,
        };
        // The tune takes a breath at the end of each phrase.
        if self.rhythm >> (self.quaver % (2 * bar)) & 1 == 1 && self.quaver < 4 * bar - 4 {
            self.tune = (self.tune + self.rng.pick(&[-2, -1, -1, 1, 1, 2, 3, -3])).clamp(8, 17);
            let is_of_chord = |degree: i32| [0, 2, 4].contains(&(degree - chord).rem_euclid(7));
            if beat.is_multiple_of(2) {
                self.tune = [0, -1, 1]
                    .map(|step| self.tune + step)
                    .into_iter()
                    .find(|&degree| is_of_chord(degree))
                    .unwrap_or(self.tune);
            }
            self.strike(
                lead,
                self.tune + if self.style == Style::Carousel { 7 } else { 0 },
                0.11,
            );
        }
        self.quaver += 1;
        seconds
    }
}

impl Synthesiser for Band {
    fn hear(&mut self, _: &Soundscape, style: Style) {
        if std::mem::replace(&mut self.style, style) != style {
            self.quaver = 0;
            self.rest_s = 0.0;
        }
    }

    fn sample(&mut self, dt: f32) -> Vec2 {
        self.rest_s -= dt;
        if self.rest_s <= 0.0 {
            self.rest_s = self.play();
        }
        let sound = |note: &mut Note| {
            glide(&mut note.onset, 1.0, dt / note.timbre.attack_s);
            glide(&mut note.life, 0.0, dt / note.timbre.decay_s);
            let bend = note.phases[1].sine(note.pitch_hz * note.timbre.ratio * dt)
                * note.timbre.brightness
                * note.life;
            note.phases[0].turn(note.pitch_hz * dt);
            note.gains * sine(note.phases[0].0 + bend) * note.onset * note.life
        };
        self.notes
            .iter_mut()
            .filter(|note| note.life > 0.002)
            .map(sound)
            .sum()
    }
}

//! Quiet generative music: chords follow one another by familiar steps, and a melody wanders over
//! them. A degree counts notes up the scale from the tonic, so 7 is an octave.

use super::signal::{Noise, Oscillator, fast_sine, pan_gains, smooth_towards};
use super::{Soundscape, Synthesiser};
use crate::base::math::pow;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The D below middle C.
const TONIC_HZ: f32 = 146.83;
const DEGREES_PER_OCTAVE: i32 = 7;
/// Each scale's degrees, in semitones above the tonic.
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
/// For the chord on each degree of the scale, those that may follow it.
const NEXT_CHORDS: [&[i32]; 7] = [
    &[3, 5, 1, 2],
    &[4, 4, 3],
    &[5, 3],
    &[0, 4, 1],
    &[0, 0, 5],
    &[1, 3, 3],
    &[0],
];
const BARS_PER_PHRASE: u32 = 4;
/// A note whose envelope has decayed this far is no longer computed.
const INAUDIBLE: f32 = 0.002;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum MusicStyle {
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

impl MusicStyle {
    fn scale(self) -> [i32; 7] {
        if self == Self::Nocturne { MINOR } else { MAJOR }
    }

    fn quavers_per_bar(self) -> u32 {
        match self {
            Self::Carousel | Self::Nocturne => 6,
            Self::Drift | Self::Lounge | Self::Off => 8,
        }
    }

    /// The length of the quaver at a place in its bar.
    fn quaver_s(self, quaver_in_bar: u32) -> f32 {
        match self {
            Self::Drift => 0.9,
            // The pianist lingers at the end of each bar.
            Self::Nocturne => 0.5 + 0.08 * f32::from(quaver_in_bar == 5),
            // Swing: long, then short.
            Self::Lounge if quaver_in_bar.is_multiple_of(2) => 0.44,
            Self::Lounge => 0.24,
            Self::Carousel => 0.27,
            Self::Off => 0.25,
        }
    }

    /// The instrument that plays the melody, or None if there is no music.
    fn lead_timbre(self) -> Option<Timbre> {
        match self {
            Self::Drift => Some(BELL),
            Self::Nocturne => Some(PIANO),
            Self::Lounge => Some(ELECTRIC_PIANO),
            Self::Carousel => Some(MUSIC_BOX),
            Self::Off => None,
        }
    }
}

/// An instrument of two-operator FM synthesis.
#[derive(Clone, Copy, Default)]
struct Timbre {
    /// The modulator's frequency over the note's pitch.
    ratio: f32,
    /// The depth of modulation in turns. It fades with the note.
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
const ELECTRIC_PIANO: Timbre = Timbre {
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
const MUSIC_BOX: Timbre = Timbre {
    ratio: 5.0,
    brightness: 0.05,
    attack_s: 0.002,
    decay_s: 0.55,
};

#[derive(Clone, Copy, Default)]
struct Note {
    timbre: Timbre,
    pitch_hz: f32,
    /// For the left ear and the right.
    gains: Vec2,
    /// The envelope is the product of these two. The first rises to 1, and the second falls to 0.
    attack: f32,
    decay: f32,
    carrier: Oscillator,
    modulator: Oscillator,
}

impl Note {
    /// The next stereo sample of the FM tone under its envelope, `dt` seconds after the last.
    fn next_sample(&mut self, dt: f32) -> Vec2 {
        let timbre = self.timbre;
        smooth_towards(&mut self.attack, 1.0, dt / timbre.attack_s);
        smooth_towards(&mut self.decay, 0.0, dt / timbre.decay_s);
        let modulation = self.modulator.next_sine(self.pitch_hz * timbre.ratio * dt);
        let phase_shift = modulation * timbre.brightness * self.decay;
        self.carrier.advance(self.pitch_hz * dt);
        self.gains * fast_sine(self.carrier.phase + phase_shift) * self.attack * self.decay
    }
}

/// Makes up the music a quaver at a time, and plays it.
#[derive(Default)]
pub struct Composer {
    style: MusicStyle,
    notes: [Note; 24],
    rng: Noise,
    until_next_quaver_s: f32,
    quaver_in_phrase: u32,
    /// The degree of the present chord's root.
    chord_root: i32,
    /// The degree of the melody's last note.
    melody_degree: i32,
    /// A bit for each quaver of two bars, set if the melody has a note on it. It is kept for a
    /// phrase, so that the ear finds a pattern.
    rhythm: u32,
}

impl Synthesiser for Composer {
    fn set_input(&mut self, _: &Soundscape, style: MusicStyle) {
        if self.style != style {
            self.style = style;
            self.quaver_in_phrase = 0;
            self.until_next_quaver_s = 0.0;
        }
    }

    fn next_sample(&mut self, dt: f32) -> Vec2 {
        self.until_next_quaver_s -= dt;
        if self.until_next_quaver_s <= 0.0 {
            self.until_next_quaver_s = self.play_quaver();
        }
        let sounding = self.notes.iter_mut().filter(|note| note.decay > INAUDIBLE);
        sounding.map(|note| note.next_sample(dt)).sum()
    }
}

impl Composer {
    /// Starts the notes of the next quaver, and returns its length in seconds. Each phrase has a
    /// new rhythm, and each bar a new chord.
    fn play_quaver(&mut self) -> f32 {
        let quavers_per_bar = self.style.quavers_per_bar();
        self.quaver_in_phrase %= BARS_PER_PHRASE * quavers_per_bar;
        let quaver_in_bar = self.quaver_in_phrase % quavers_per_bar;
        if self.quaver_in_phrase == 0 {
            self.rhythm = self.random_rhythm();
        }
        if quaver_in_bar == 0 {
            self.chord_root = self.rng.pick(NEXT_CHORDS[self.chord_root as usize]);
        }
        if let Some(lead) = self.style.lead_timbre() {
            self.play_accompaniment(quaver_in_bar);
            if self.melody_has_note() {
                self.play_melody_note(lead, quaver_in_bar);
            }
            self.quaver_in_phrase += 1;
        }
        self.style.quaver_s(quaver_in_bar)
    }

    /// A bit for each of 16 quavers. Those on the beat are likelier to be set.
    fn random_rhythm(&mut self) -> u32 {
        let density = if self.style == MusicStyle::Drift {
            0.3
        } else {
            0.65
        };
        let mut rhythm = 0;
        for quaver in 0..16 {
            let weight = if quaver % 2 == 0 { 1.0 } else { 0.3 };
            if self.rng.chance(density * weight) {
                rhythm |= 1 << quaver;
            }
        }
        rhythm
    }

    /// Starts whatever notes of the style's chords and bass fall on a quaver.
    fn play_accompaniment(&mut self, quaver_in_bar: u32) {
        let quaver = quaver_in_bar as usize;
        match self.style {
            MusicStyle::Drift if quaver == 0 => self.start_chord(PAD, &[-7, 0, 4, 9], 0.11),
            MusicStyle::Nocturne => {
                const ARPEGGIO: [i32; 6] = [-7, -3, 0, 2, 4, 2];
                self.start_note(PIANO, self.chord_root + ARPEGGIO[quaver], 0.09);
            }
            MusicStyle::Lounge => {
                const WALKING_BASS: [i32; 4] = [-7, -5, -3, -2];
                if quaver.is_multiple_of(2) {
                    self.start_note(BASS, self.chord_root + WALKING_BASS[quaver / 2], 0.2);
                }
                if quaver == 0 || quaver == 3 {
                    self.start_chord(ELECTRIC_PIANO, &[2, 4, 6, 8], 0.05);
                }
            }
            MusicStyle::Carousel => {
                const WALTZ: [&[i32]; 6] = [&[0], &[], &[9, 11], &[], &[9, 11], &[]];
                self.start_chord(MUSIC_BOX, WALTZ[quaver], 0.08);
            }
            MusicStyle::Drift | MusicStyle::Off => {}
        }
    }

    /// Whether the melody has a note on this quaver. It takes a breath at the end of each phrase.
    fn melody_has_note(&self) -> bool {
        const BREATH_QUAVERS: u32 = 4;
        let quavers_per_bar = self.style.quavers_per_bar();
        let bit = self.quaver_in_phrase % (2 * quavers_per_bar);
        let is_in_rhythm = (self.rhythm >> bit) & 1 == 1;
        let breath_start = BARS_PER_PHRASE * quavers_per_bar - BREATH_QUAVERS;
        is_in_rhythm && self.quaver_in_phrase < breath_start
    }

    /// Moves the melody by a random step and starts its note. On the beat it lands on the chord.
    fn play_melody_note(&mut self, timbre: Timbre, quaver_in_bar: u32) {
        const STEPS: [i32; 8] = [-2, -1, -1, 1, 1, 2, 3, -3];
        const MIN_DEGREE: i32 = 8;
        const MAX_DEGREE: i32 = 17;
        let step = self.rng.pick(&STEPS);
        self.melody_degree = (self.melody_degree + step).clamp(MIN_DEGREE, MAX_DEGREE);
        if quaver_in_bar.is_multiple_of(2) {
            self.melody_degree = self.nearest_chord_tone(self.melody_degree);
        }
        let transposition = if self.style == MusicStyle::Carousel {
            DEGREES_PER_OCTAVE
        } else {
            0
        };
        self.start_note(timbre, self.melody_degree + transposition, 0.11);
    }

    /// The degree at or beside `degree` that belongs to the present triad, the lower by preference.
    fn nearest_chord_tone(&self, degree: i32) -> i32 {
        const TRIAD: [i32; 3] = [0, 2, 4];
        let is_chord_tone = |&candidate: &i32| {
            TRIAD.contains(&(candidate - self.chord_root).rem_euclid(DEGREES_PER_OCTAVE))
        };
        let candidates = [degree, degree - 1, degree + 1];
        candidates.into_iter().find(is_chord_tone).unwrap_or(degree)
    }

    /// Starts a note at each of some degrees above the present chord's root.
    fn start_chord(&mut self, timbre: Timbre, degrees_above_root: &[i32], loudness: f32) {
        for above_root in degrees_above_root {
            self.start_note(timbre, self.chord_root + above_root, loudness);
        }
    }

    /// Starts a note in place of the faintest one. Higher notes are panned further right.
    fn start_note(&mut self, timbre: Timbre, degree: i32, loudness: f32) {
        let octave = degree.div_euclid(DEGREES_PER_OCTAVE);
        let degree_in_octave = degree.rem_euclid(DEGREES_PER_OCTAVE) as usize;
        let semitones = 12 * octave + self.style.scale()[degree_in_octave];
        let side = (degree as f32 / 20.0 - 0.3).clamp(-0.6, 0.6);
        let note = Note {
            timbre,
            pitch_hz: TONIC_HZ * pow(2.0, semitones as f32 / 12.0),
            gains: pan_gains(side) * loudness * self.rng.between(0.75, 1.0),
            decay: 1.0,
            ..Note::default()
        };
        let faintest = self
            .notes
            .iter_mut()
            .min_by(|a, b| a.decay.total_cmp(&b.decay));
        if let Some(faintest) = faintest {
            *faintest = note;
        }
    }
}

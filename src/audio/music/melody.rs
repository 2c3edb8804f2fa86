//! Composes the melody of a section: four phrases of two bars.

use super::arrangement::{Arrangement, Notation};
use super::harmony::{Chord, Harmony, OCTAVE};
use crate::base::random::Rng;

pub const BARS_PER_SECTION: usize = 8;
const BARS_PER_PHRASE: usize = 2;
/// A melody turns back at this interval above the bottom of its range.
pub const MELODY_RANGE: i32 = 16;
const KEEP_DIRECTION_CHANCE: f32 = 0.68;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MelodyNote {
    /// From the start of the section.
    pub step: usize,
    pub length_steps: usize,
    pub pitch: i32,
}

/// A phrase's rhythm and shape, which can be played from any pitch and over any chords.
struct Motif {
    rhythm: Notation,
    /// How many notes of the scale each note lies above the one before.
    moves: Vec<i32>,
}

pub struct MelodyWriter<'a> {
    pub arrangement: &'a Arrangement,
    pub tonic: i32,
    pub progression: &'a [Chord],
    /// The bottom of the melody's range.
    pub lowest: i32,
}

impl MelodyWriter<'_> {
    /// A period: a motif, an answer, the motif again and a cadence. `motif_index` picks the rhythm.
    pub fn tune(&self, motif_index: usize, rng: &mut Rng) -> Vec<MelodyNote> {
        let style = &self.arrangement.melody;
        let rhythm = |index: usize| style.motifs[index % style.motifs.len()];
        let motif = self.random_motif(rhythm(motif_index), rng);
        let answer_index = motif_index + rng.pick(&[0, 2, 2]);
        let answer = self.random_motif(rhythm(answer_index), rng);
        let cadence = self.random_motif(style.cadence, rng);
        let start = self.lowest + rng.pick(&[4, 6, 8]);
        // The motif may come back higher, as the peak of the tune.
        let second_start = start + rng.pick(&[0, 0, 4]);

        let mut notes = Vec::new();
        self.add_phrase(&mut notes, 0, &motif, Some(start));
        self.add_phrase(&mut notes, 1, &answer, None);
        self.add_phrase(&mut notes, 2, &motif, Some(second_start));
        self.add_cadence(&mut notes, &cadence);
        notes
    }

    /// Three runs that do not repeat, and a cadence.
    pub fn solo(&self, rng: &mut Rng) -> Vec<MelodyNote> {
        let style = &self.arrangement.melody;
        let mut notes = Vec::new();
        for phrase in 0..3 {
            let run = self.random_motif(rng.pick(style.runs), rng);
            self.add_phrase(&mut notes, phrase, &run, None);
        }
        self.add_cadence(&mut notes, &self.random_motif(style.cadence, rng));
        notes
    }

    fn steps_per_phrase(&self) -> usize {
        BARS_PER_PHRASE * self.arrangement.groove.steps_per_bar()
    }

    /// A line that mostly goes on by step, and steps back after a leap.
    fn random_motif(&self, rhythm: &'static str, rng: &mut Rng) -> Motif {
        let style = &self.arrangement.melody;
        let mut direction = rng.pick(&[-1, 1]);
        let mut has_leapt = false;
        let next_move = |_| {
            if has_leapt || !rng.chance(KEEP_DIRECTION_CHANCE) {
                direction = -direction;
            }
            has_leapt = !has_leapt && rng.chance(style.leap_chance);
            if has_leapt {
                direction * rng.pick(&[2, 2, 3])
            } else {
                direction * i32::from(!rng.chance(style.repeat_chance))
            }
        };
        Motif {
            rhythm: Notation(rhythm),
            moves: (0..self.steps_per_phrase()).map(next_move).collect(),
        }
    }

    /// The harmony under the middle of a note, so that one tied over a bar line anticipates it.
    pub fn harmony_under(&self, step: usize, length_steps: usize) -> Harmony {
        let bar = (step + length_steps / 2) / self.arrangement.groove.steps_per_bar();
        Harmony {
            tonic: self.tonic,
            scale: self.arrangement.scale,
            chord: self.progression[bar % self.progression.len()],
        }
    }

    /// Fits a motif to the chords of one phrase. It begins near `start`, or else goes on from the
    /// last note. Only a short note on a weak step, reached by step, may be outside the chord.
    fn add_phrase(
        &self,
        notes: &mut Vec<MelodyNote>,
        phrase: usize,
        motif: &Motif,
        start: Option<i32>,
    ) {
        let steps_per_beat = self.arrangement.groove.steps_per_beat;
        let last_pitch = notes.last().map(|note| note.pitch);
        let mut pitch = start
            .or(last_pitch)
            .unwrap_or(self.lowest + MELODY_RANGE / 2);
        let mut must_resolve = false;
        // The shape is turned upside down where it would leave the range.
        let mut orientation = 1;
        let written = (0..self.steps_per_phrase())
            .filter_map(|step| Some((step, motif.rhythm.note_at(step)?)));
        for ((step_in_phrase, written), &wanted_move) in written.zip(&motif.moves) {
            let step = phrase * self.steps_per_phrase() + step_in_phrase;
            let length_steps = written.length_steps;
            let harmony = self.harmony_under(step, length_steps);
            let is_followed = motif
                .rhythm
                .note_at(step_in_phrase + length_steps)
                .is_some()
                && step_in_phrase + length_steps < self.steps_per_phrase();
            let step_in_bar = step % self.arrangement.groove.steps_per_bar();
            let is_strong =
                step_in_bar.is_multiple_of(2 * steps_per_beat) || length_steps > steps_per_beat;
            let scale_steps = if must_resolve {
                wanted_move.signum() | 1
            } else {
                wanted_move
            };
            let may_pass = is_followed && !is_strong && scale_steps.abs() == 1;

            let moved =
                |orientation: i32| self.moved(pitch, orientation * scale_steps, harmony, may_pass);
            let stray = |pitch: i32| {
                (self.lowest - pitch)
                    .max(pitch - self.lowest - MELODY_RANGE)
                    .max(0)
            };
            if stray(moved(orientation)) > stray(moved(-orientation)) {
                orientation = -orientation;
            }
            pitch = moved(orientation);
            must_resolve = !harmony.is_chord_tone(pitch);
            notes.push(MelodyNote {
                step,
                length_steps,
                pitch,
            });
        }
    }

    /// The pitch that lies some notes of the scale from another. Unless it `may_pass`, that is moved
    /// to the nearest stable pitch that keeps the direction.
    fn moved(&self, from: i32, scale_steps: i32, harmony: Harmony, may_pass: bool) -> i32 {
        if scale_steps == 0 {
            return nearest(from, |pitch| harmony.is_stable(pitch));
        }
        let is_in_gap = |pitch: i32| {
            let gapped_scale = self.arrangement.melody.gapped_scale;
            gapped_scale
                .is_some_and(|scale| !scale.contains(&(pitch - self.tonic).rem_euclid(OCTAVE)))
        };
        let is_usable = |&pitch: &i32| {
            harmony.is_chord_tone(pitch) || harmony.is_scale_tone(pitch) && !is_in_gap(pitch)
        };
        let direction = scale_steps.signum();
        let mut onwards = (1..)
            .map(|interval| from + direction * interval)
            .filter(is_usable);
        let reached = onwards
            .nth(scale_steps.unsigned_abs() as usize - 1)
            .unwrap_or(from);
        if may_pass {
            return reached;
        }
        nearest(reached, |pitch| {
            harmony.is_stable(pitch) && (pitch - from).signum() == direction
        })
    }

    /// Adds the last phrase, which comes to rest on its chord's third or root, or on the fifth
    /// where the root would grate.
    fn add_cadence(&self, notes: &mut Vec<MelodyNote>, cadence: &Motif) {
        self.add_phrase(notes, BARS_PER_SECTION / BARS_PER_PHRASE - 1, cadence, None);
        let [.., before, last] = notes.as_mut_slice() else {
            return;
        };
        let harmony = self.harmony_under(last.step, last.length_steps);
        let degrees = if harmony.is_stable(harmony.root()) {
            [1, 3]
        } else {
            [3, 5]
        };
        let intervals = degrees.map(|degree| harmony.degree(degree));
        let is_restful =
            |pitch: i32| intervals.contains(&(pitch - harmony.root()).rem_euclid(OCTAVE));
        last.pitch = nearest(before.pitch, |pitch| {
            pitch != before.pitch && is_restful(pitch)
        });
    }
}

/// The pitch nearest to `target` that is wanted, the lower by preference.
fn nearest(target: i32, is_wanted: impl Fn(i32) -> bool) -> i32 {
    let mut outwards = (0..=OCTAVE).flat_map(|interval| [target - interval, target + interval]);
    outwards.find(|&pitch| is_wanted(pitch)).unwrap_or(target)
}

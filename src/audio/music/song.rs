//! One song in a style: its key, its tunes and its form, played a step at a time.

use super::arrangement::{Arrangement, InstrumentPart, Notation, PartRole, PlaysIn, WrittenNote};
use super::harmony::{Chord, Harmony, OCTAVE, in_octave_from};
use super::melody::{BARS_PER_SECTION, MelodyNote, MelodyWriter};
use super::tone::Note;
use crate::base::math::{sin, square};
use crate::base::random::Rng;
use std::f32::consts::PI;

/// A song's tempo is within this share of its style's.
const TEMPO_SPREAD: f32 = 0.03;
/// A note is held for this share of its written length, so that the next is heard to begin.
const HELD_SHARE: f32 = 0.92;
const LAST_CHORD_S: f32 = 2.2;
const PAUSE_BETWEEN_SONGS_S: f32 = 1.0;
/// A bridge's melody lies this interval higher than the theme's.
const BRIDGE_LIFT: i32 = 2;
/// How far to each side the voices of a chord are spread.
const CHORD_WIDTH: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
enum SongSection {
    /// The theme's last bars, with no melody.
    Intro,
    /// The theme, lightly scored.
    Verse,
    /// The theme, with the whole band.
    Refrain,
    Bridge,
    /// An improvisation on the theme's chords.
    Solo,
    /// The bridge's last bars, with no melody and few drums.
    Break,
}

const FORM: [SongSection; 9] = {
    use SongSection::*;
    [
        Intro, Verse, Refrain, Bridge, Verse, Solo, Break, Bridge, Refrain,
    ]
};

impl SongSection {
    fn first_bar(self) -> usize {
        match self {
            Self::Intro | Self::Break => BARS_PER_SECTION - 2,
            _ => 0,
        }
    }

    fn has(self, part: &InstrumentPart) -> bool {
        match part.plays_in {
            PlaysIn::All => true,
            PlaysIn::AllButBreak => self != Self::Break,
            PlaysIn::Peaks => matches!(self, Self::Refrain | Self::Bridge),
            PlaysIn::Themes => matches!(self, Self::Verse | Self::Refrain),
            PlaysIn::Refrains => self == Self::Refrain,
            PlaysIn::Episodes => matches!(self, Self::Bridge | Self::Solo),
        }
    }
}

/// The chords and the tune of a theme, a bridge or a solo.
struct Strain {
    progression: &'static [Chord],
    /// For a part whose range begins at [`Song::melody_lowest`].
    melody: Vec<MelodyNote>,
}

pub struct Song {
    pub arrangement: &'static Arrangement,
    /// The length of a step, before swing and rubato.
    pub step_s: f32,
    tonic: i32,
    melody_lowest: i32,
    theme: Strain,
    bridge: Strain,
    solo: Strain,
    /// For each part, which of its patterns goes with the theme.
    pattern_choices: Vec<usize>,
    rng: Rng,
    /// An index into [`FORM`]. Just past its end comes the last chord.
    section_index: usize,
    /// From the start of a whole section.
    step: usize,
}

impl Song {
    pub fn compose(arrangement: &'static Arrangement, mut rng: Rng) -> Self {
        let groove = arrangement.groove;
        let tempo = groove.beats_per_minute * (1.0 + rng.between(-TEMPO_SPREAD, TEMPO_SPREAD));
        let tonic = rng.index_below(OCTAVE as usize) as i32;
        let parts = arrangement.parts;
        let lead = parts.iter().find(|part| part.role == PartRole::Melody);
        let melody_lowest = lead.map_or(0, |part| part.lowest);
        let writer = |progression, lowest| MelodyWriter {
            arrangement,
            tonic,
            progression,
            lowest,
        };
        let theme = rng.pick(arrangement.themes);
        let bridge = rng.pick(arrangement.bridges);
        let motif_index = rng.index_below(arrangement.melody.motifs.len());
        Self {
            arrangement,
            step_s: 60.0 / tempo / groove.steps_per_beat as f32,
            tonic,
            melody_lowest,
            theme: Strain {
                progression: theme,
                melody: writer(theme, melody_lowest).tune(motif_index, &mut rng),
            },
            bridge: Strain {
                progression: bridge,
                melody: writer(bridge, melody_lowest + BRIDGE_LIFT).tune(motif_index + 1, &mut rng),
            },
            solo: Strain {
                progression: theme,
                melody: writer(theme, melody_lowest).solo(&mut rng),
            },
            pattern_choices: parts
                .iter()
                .map(|part| rng.index_below(part.patterns.len().max(1)))
                .collect(),
            rng,
            section_index: 0,
            step: FORM[0].first_bar() * groove.steps_per_bar(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.section_index > FORM.len()
    }

    /// Adds the notes that start on the next step, and returns the seconds until the one after.
    pub fn play_step(&mut self, notes: &mut Vec<Note>) -> f32 {
        let Some(&section) = FORM.get(self.section_index) else {
            self.play_last_chord(notes);
            self.section_index += 1;
            return LAST_CHORD_S + PAUSE_BETWEEN_SONGS_S;
        };
        let first_new = notes.len();
        for (part, &choice) in self.arrangement.parts.iter().zip(&self.pattern_choices) {
            match part.role {
                _ if !section.has(part) => {}
                PartRole::Melody => notes.extend(self.melody_note(section, part)),
                _ => self.play_pattern(section, part, choice, notes),
            }
        }
        self.loosen(&mut notes[first_new..]);

        let step_s = self.duration_s(1);
        let steps_per_bar = self.arrangement.groove.steps_per_bar();
        self.step += 1;
        if self.step == BARS_PER_SECTION * steps_per_bar {
            self.section_index += 1;
            let next = FORM.get(self.section_index);
            self.step = next.map_or(0, |section| section.first_bar() * steps_per_bar);
        }
        step_s
    }

    fn strain(&self, section: SongSection) -> &Strain {
        match section {
            SongSection::Intro | SongSection::Verse | SongSection::Refrain => &self.theme,
            SongSection::Bridge | SongSection::Break => &self.bridge,
            SongSection::Solo => &self.solo,
        }
    }

    fn harmony_of(&self, chord: Chord) -> Harmony {
        Harmony {
            tonic: self.tonic,
            scale: self.arrangement.scale,
            chord,
        }
    }

    /// The harmony of a bar of the present section, or of the bar that follows the section.
    fn harmony_in_bar(&self, bar: usize) -> Harmony {
        let (section, bar) = match FORM.get(self.section_index + bar / BARS_PER_SECTION) {
            Some(&next) if bar >= BARS_PER_SECTION => (next, next.first_bar()),
            Some(&present) => (present, bar),
            None => return self.harmony_of(self.arrangement.home),
        };
        let progression = self.strain(section).progression;
        self.harmony_of(progression[bar % progression.len()])
    }

    /// How long some steps from the present one last, with swing and rubato.
    fn duration_s(&self, step_count: usize) -> f32 {
        const BARS_PER_BREATH: usize = 4;
        let groove = self.arrangement.groove;
        let steps_per_breath = BARS_PER_BREATH * groove.steps_per_bar();
        let stretch = |step: usize| {
            let swing = if step.is_multiple_of(2) {
                groove.swing
            } else {
                -groove.swing
            };
            let progress = (step % steps_per_breath) as f32 / steps_per_breath as f32;
            1.0 + swing + groove.rubato * square(square(square(progress)))
        };
        self.step_s
            * (self.step..self.step + step_count)
                .map(stretch)
                .sum::<f32>()
    }

    /// From 0 at the ends of a section to 1 in its middle.
    fn swell(&self) -> f32 {
        let step_count = BARS_PER_SECTION * self.arrangement.groove.steps_per_bar();
        sin(PI * self.step as f32 / step_count as f32)
    }

    /// A note on the present step, which is stressed by its sign or by its place in the bar.
    fn note(&self, part: &'static InstrumentPart, pitch: i32, written: WrittenNote) -> Note {
        let groove = self.arrangement.groove;
        let step_in_bar = self.step % groove.steps_per_bar();
        let stress = match written.sign {
            b'X' => 1.0,
            b'x' => 0.8,
            b'o' => 0.42,
            _ if step_in_bar == 0 => 0.92,
            _ if step_in_bar.is_multiple_of(groove.steps_per_beat) => 0.82,
            _ => 0.72,
        };
        let length_steps = if part.is_pedalled {
            written
                .length_steps
                .max(groove.steps_per_bar() - step_in_bar)
        } else {
            written.length_steps
        };
        // Those who bend the time also shape the phrase.
        let velocity = stress * (1.0 - 0.6 * groove.rubato * (1.0 - self.swell()));
        let sweep = if part.is_swept {
            0.5 + 1.5 * self.swell()
        } else {
            1.0
        };
        Note {
            part,
            pitch,
            velocity,
            brightness: sweep * (0.4 + 0.75 * velocity),
            side: part.side,
            delay_s: 0.0,
            held_s: HELD_SHARE * self.duration_s(length_steps),
        }
    }

    fn melody_note(&self, section: SongSection, part: &'static InstrumentPart) -> Option<Note> {
        if section.first_bar() > 0 {
            return None;
        }
        let melody = &self.strain(section).melody;
        let found = melody.iter().find(|note| note.step == self.step)?;
        // Other instruments play it by whole octaves nearer to their own range.
        let octaves = (part.lowest - self.melody_lowest + OCTAVE / 2).div_euclid(OCTAVE);
        let written = WrittenNote {
            sign: b'1',
            length_steps: found.length_steps,
        };
        Some(self.note(part, found.pitch + OCTAVE * octaves, written))
    }

    /// Adds whatever a part's pattern has on the present step.
    fn play_pattern(
        &self,
        section: SongSection,
        part: &'static InstrumentPart,
        choice: usize,
        notes: &mut Vec<Note>,
    ) {
        let groove = self.arrangement.groove;
        let bar = self.step / groove.steps_per_bar();
        let is_bridge = matches!(section, SongSection::Bridge | SongSection::Break);
        let pattern = part.patterns[(choice + usize::from(is_bridge)) % part.patterns.len()];
        let fill = part.fill.filter(|_| bar == BARS_PER_SECTION - 1);
        let Some(written) = Notation(fill.unwrap_or(pattern)).note_at(self.step) else {
            return;
        };
        // A chord that is tied over the bar line belongs to the next bar.
        let harmony =
            self.harmony_in_bar((self.step + written.length_steps / 2) / groove.steps_per_bar());
        let mut play = |pitch| notes.push(self.note(part, pitch, written));
        match part.role {
            PartRole::Bass => play(bass_pitch(
                written.sign,
                part.lowest,
                harmony,
                self.harmony_in_bar(bar + 1),
            )),
            PartRole::Arpeggio => {
                let index = usize::from(written.sign - b'1');
                play(
                    harmony
                        .pitches_from(part.lowest)
                        .nth(index)
                        .unwrap_or(part.lowest),
                );
            }
            PartRole::Chords => add_chord(self.note(part, part.lowest, written), harmony, notes),
            PartRole::Drum | PartRole::Melody => play(part.lowest),
        }
    }

    /// Has the melody, the bass and the chords of the last section end together on the home chord.
    fn play_last_chord(&self, notes: &mut Vec<Note>) {
        let harmony = self.harmony_of(self.arrangement.home);
        let parts = self.arrangement.parts.iter();
        for part in parts.filter(|part| SongSection::Refrain.has(part)) {
            let pitch = in_octave_from(part.lowest, self.tonic);
            let written = WrittenNote {
                sign: b'x',
                length_steps: 1,
            };
            let note = Note {
                held_s: LAST_CHORD_S,
                ..self.note(part, pitch, written)
            };
            match part.role {
                PartRole::Melody | PartRole::Bass | PartRole::Arpeggio => notes.push(note),
                PartRole::Chords => add_chord(note, harmony, notes),
                PartRole::Drum => {}
            }
        }
    }

    /// Makes notes a little late and uneven, as players do.
    fn loosen(&mut self, notes: &mut [Note]) {
        let looseness_s = self.arrangement.groove.looseness_s;
        if looseness_s > 0.0 {
            for note in notes {
                note.delay_s += self.rng.between(0.0, looseness_s);
                note.velocity *= self.rng.between(0.88, 1.08);
            }
        }
    }
}

/// Adds a copy of a note for each voice of a chord, strummed upwards and spread from left to right.
fn add_chord(note: Note, harmony: Harmony, notes: &mut Vec<Note>) {
    for (voice, pitch) in harmony.voicing(note.part.lowest).enumerate() {
        let voice = voice as f32;
        notes.push(Note {
            pitch,
            delay_s: voice * note.part.timbre.strum_s,
            side: note.side + CHORD_WIDTH * (voice / 1.5 - 1.0),
            ..note
        });
    }
}

/// The pitch that a sign of [`Notation`] stands for in a bass line.
fn bass_pitch(sign: u8, lowest: i32, harmony: Harmony, next: Harmony) -> i32 {
    let root = in_octave_from(lowest, harmony.root());
    let next_root = in_octave_from(lowest, next.root());
    let fifth = root + harmony.degree(5);
    match sign {
        b'1'..=b'9' => root + harmony.degree(i32::from(sign - b'0')),
        b't' => root + harmony.degree(10),
        b'v' if fifth - OCTAVE >= lowest => fifth - OCTAVE,
        b'v' => fifth,
        b'a' if next_root == root => fifth,
        b'a' if next_root > root => next_root - 1,
        b'a' => next_root + next.degree(2),
        _ => root,
    }
}

//! How a style is written down: its groove, its harmony, its kind of melody, and its parts.

use super::harmony::Chord;
use super::timbre::Timbre;

pub struct Arrangement {
    pub groove: Groove,
    /// How much of the sound goes into the reverb, from 0 to 1.
    pub hall: f32,
    pub scale: &'static [i32],
    /// The chord that ends a song.
    pub home: Chord,
    /// The progressions that a song's theme may have, with a chord to a bar. Four bars are repeated.
    pub themes: &'static [&'static [Chord]],
    /// The same for its bridge.
    pub bridges: &'static [&'static [Chord]],
    pub melody: MelodyStyle,
    pub parts: &'static [InstrumentPart],
}

#[derive(Clone, Copy)]
pub struct Groove {
    pub beats_per_minute: f32,
    pub beats_per_bar: usize,
    pub steps_per_beat: usize,
    /// The share of its length that every second step gives to the one before. A third makes
    /// triplets.
    pub swing: f32,
    /// The share by which time stretches at the end of a phrase.
    pub rubato: f32,
    /// Players are up to this late, and uneven in their touch. Machines have 0.
    pub looseness_s: f32,
}

impl Groove {
    /// Four beats to a bar and four steps to a beat, played exactly.
    pub const fn straight(beats_per_minute: f32) -> Self {
        Self {
            beats_per_minute,
            beats_per_bar: 4,
            steps_per_beat: 4,
            swing: 0.0,
            rubato: 0.0,
            looseness_s: 0.0,
        }
    }

    pub fn steps_per_bar(&self) -> usize {
        self.beats_per_bar * self.steps_per_beat
    }
}

/// What a style's melodies are made from. Each rhythm is two bars of [`Notation`].
pub struct MelodyStyle {
    /// The rhythms of motifs. There are at least three.
    pub motifs: &'static [&'static str],
    /// The rhythm that ends a section.
    pub cadence: &'static str,
    /// The busier rhythms of a solo.
    pub runs: &'static [&'static str],
    /// If it is given, the melody leaves the chord only for these intervals above the tonic.
    pub gapped_scale: Option<&'static [i32]>,
    pub leap_chance: f32,
    pub repeat_chance: f32,
}

/// Whole bars of a part, with a sign for each step. Spaces and `|` are only for the eye.
///
/// | Sign | Means |
/// |---|---|
/// | `.` | A rest |
/// | `-` | The note goes on |
/// | `X`, `x`, `o` | A loud, a plain and a soft note, chord or stroke |
/// | `1` to `9` | In a bass, that degree over the root; in an arpeggio, that tone from the bottom |
/// | `t`, `v` | In a bass, the tenth above the root and the fifth below it |
/// | `a` | In a bass, a note that leads to the next bar's root |
#[derive(Clone, Copy)]
pub struct Notation(pub &'static str);

/// The start of a note in [`Notation`].
#[derive(Clone, Copy)]
pub struct WrittenNote {
    pub sign: u8,
    pub length_steps: usize,
}

impl Notation {
    fn signs(self) -> impl Iterator<Item = u8> + Clone {
        self.0.bytes().filter(|sign| !b" |".contains(sign))
    }

    /// The note that starts on a step, if one does. The bars repeat without end.
    pub fn note_at(self, step: usize) -> Option<WrittenNote> {
        let mut signs = self.signs().cycle().skip(step);
        let sign = signs.next().filter(|sign| !b".-".contains(sign))?;
        let length_steps = 1 + signs.take_while(|&sign| sign == b'-').count();
        Some(WrittenNote { sign, length_steps })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartRole {
    Melody,
    Bass,
    Chords,
    Arpeggio,
    Drum,
}

/// The sections of a song in which a part plays.
#[derive(Clone, Copy, PartialEq)]
pub enum PlaysIn {
    All,
    AllButBreak,
    /// The refrains and the bridges, in which the whole band plays.
    Peaks,
    /// The verse and the refrains.
    Themes,
    Refrains,
    /// The bridges and the solo.
    Episodes,
}

#[derive(Clone, Copy)]
pub struct InstrumentPart {
    pub role: PartRole,
    pub timbre: &'static Timbre,
    /// The pitch at which its range begins.
    pub lowest: i32,
    pub level_db: f32,
    /// In [`Notation`]. A song takes one for its theme and the next for its bridge.
    pub patterns: &'static [&'static str],
    /// What it plays instead in the last bar of a section.
    pub fill: Option<&'static str>,
    pub plays_in: PlaysIn,
    /// From -1 (left) to 1 (right).
    pub side: f32,
    /// How much of it goes into the echo, from 0 to 1.
    pub echo: f32,
    /// Whether its notes ring on to the end of the bar.
    pub is_pedalled: bool,
    /// Whether its filter opens and closes over each section.
    pub is_swept: bool,
}

type Patterns = &'static [&'static str];

pub const fn chords(
    timbre: &'static Timbre,
    lowest: i32,
    level_db: f32,
    patterns: Patterns,
) -> InstrumentPart {
    InstrumentPart {
        role: PartRole::Chords,
        timbre,
        lowest,
        level_db,
        patterns,
        fill: None,
        plays_in: PlaysIn::All,
        side: 0.0,
        echo: 0.0,
        is_pedalled: false,
        is_swept: false,
    }
}

pub const fn arpeggio(
    timbre: &'static Timbre,
    lowest: i32,
    level_db: f32,
    patterns: Patterns,
) -> InstrumentPart {
    InstrumentPart {
        role: PartRole::Arpeggio,
        ..chords(timbre, lowest, level_db, patterns)
    }
}

pub const fn bass(
    timbre: &'static Timbre,
    lowest: i32,
    level_db: f32,
    patterns: Patterns,
) -> InstrumentPart {
    InstrumentPart {
        role: PartRole::Bass,
        ..chords(timbre, lowest, level_db, patterns)
    }
}

pub const fn melody(timbre: &'static Timbre, lowest: i32, level_db: f32) -> InstrumentPart {
    InstrumentPart {
        role: PartRole::Melody,
        ..chords(timbre, lowest, level_db, &[])
    }
}

pub const fn drum(timbre: &'static Timbre, level_db: f32, patterns: Patterns) -> InstrumentPart {
    InstrumentPart {
        role: PartRole::Drum,
        plays_in: PlaysIn::AllButBreak,
        ..chords(timbre, 0, level_db, patterns)
    }
}

impl InstrumentPart {
    pub const fn during(self, plays_in: PlaysIn) -> Self {
        Self { plays_in, ..self }
    }

    pub const fn fill(self, bar: &'static str) -> Self {
        Self {
            fill: Some(bar),
            ..self
        }
    }

    pub const fn side(self, side: f32) -> Self {
        Self { side, ..self }
    }

    pub const fn echo(self, echo: f32) -> Self {
        Self { echo, ..self }
    }

    pub const fn pedalled(self) -> Self {
        Self {
            is_pedalled: true,
            ..self
        }
    }

    pub const fn swept(self) -> Self {
        Self {
            is_swept: true,
            ..self
        }
    }
}

//! Keys, chords and the scales that go with them. A pitch is a MIDI number, and an interval is a
//! number of semitones.

pub const OCTAVE: i32 = 12;

// The pitches at which parts' ranges begin. C4 is middle C.
pub const E1: i32 = 28;
pub const G1: i32 = 31;
pub const C2: i32 = 36;
pub const E2: i32 = 40;
pub const C3: i32 = 48;
pub const E3: i32 = 52;
pub const G3: i32 = 55;
pub const C4: i32 = 60;
pub const E4: i32 = 64;
pub const G4: i32 = 67;
pub const C5: i32 = 72;
pub const G5: i32 = 79;

// Each scale's intervals above its tonic.
pub const MAJOR: &[i32] = &[0, 2, 4, 5, 7, 9, 11];
pub const MINOR: &[i32] = &[0, 2, 3, 5, 7, 8, 10];
pub const DORIAN: &[i32] = &[0, 2, 3, 5, 7, 9, 10];
pub const PHRYGIAN: &[i32] = &[0, 1, 3, 5, 7, 8, 10];
pub const MAJOR_PENTATONIC: &[i32] = &[0, 2, 4, 7, 9];
pub const MINOR_PENTATONIC: &[i32] = &[0, 3, 5, 7, 10];

/// A chord, in whatever key it is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chord {
    /// The interval from the key's tonic up to its root.
    pub root: i32,
    /// Its intervals above the root, within an octave. The root's own is the first.
    tones: &'static [i32],
}

// The major triads. The other kinds are made from them, as in `II.m7()`.
pub const I: Chord = Chord::major(0);
pub const FLAT_II: Chord = Chord::major(1);
pub const II: Chord = Chord::major(2);
pub const FLAT_III: Chord = Chord::major(3);
pub const III: Chord = Chord::major(4);
pub const IV: Chord = Chord::major(5);
pub const V: Chord = Chord::major(7);
pub const FLAT_VI: Chord = Chord::major(8);
pub const VI: Chord = Chord::major(9);
pub const FLAT_VII: Chord = Chord::major(10);

/// The methods have the names of chord symbols.
impl Chord {
    const fn major(root: i32) -> Self {
        Self {
            root,
            tones: &[0, 4, 7],
        }
    }

    const fn with(self, tones: &'static [i32]) -> Self {
        Self { tones, ..self }
    }

    pub const fn m(self) -> Self {
        self.with(&[0, 3, 7])
    }

    pub const fn add9(self) -> Self {
        self.with(&[0, 4, 7, 2])
    }

    pub const fn six9(self) -> Self {
        self.with(&[0, 4, 7, 9, 2])
    }

    pub const fn dom7(self) -> Self {
        self.with(&[0, 4, 7, 10])
    }

    pub const fn dom9(self) -> Self {
        self.with(&[0, 4, 7, 10, 2])
    }

    pub const fn maj7(self) -> Self {
        self.with(&[0, 4, 7, 11])
    }

    pub const fn maj9(self) -> Self {
        self.with(&[0, 4, 7, 11, 2])
    }

    pub const fn m7(self) -> Self {
        self.with(&[0, 3, 7, 10])
    }

    pub const fn m9(self) -> Self {
        self.with(&[0, 3, 7, 10, 2])
    }

    pub const fn m7_flat5(self) -> Self {
        self.with(&[0, 3, 6, 10])
    }
}

/// A chord in a key.
#[derive(Clone, Copy)]
pub struct Harmony {
    /// Any pitch of the key's tonic.
    pub tonic: i32,
    pub scale: &'static [i32],
    pub chord: Chord,
}

/// The pitch with the same name that lies in the octave from `lowest` up.
pub fn in_octave_from(lowest: i32, pitch: i32) -> i32 {
    lowest + (pitch - lowest).rem_euclid(OCTAVE)
}

impl Harmony {
    pub fn root(self) -> i32 {
        self.tonic + self.chord.root
    }

    fn interval_of(self, pitch: i32) -> i32 {
        (pitch - self.root()).rem_euclid(OCTAVE)
    }

    pub fn is_chord_tone(self, pitch: i32) -> bool {
        self.chord.tones.contains(&self.interval_of(pitch))
    }

    /// Whether a melody can rest on a pitch. The root grates against a major seventh below it.
    pub fn is_stable(self, pitch: i32) -> bool {
        let grates = self.interval_of(pitch) == 0 && self.is_chord_tone(pitch - 1);
        self.is_chord_tone(pitch) && !grates
    }

    /// The interval from the root up to a degree of the chord's scale, where 1 is the root and 8 its
    /// octave. That scale is the key's, bent to hold the chord's tones.
    pub fn degree(self, degree: i32) -> i32 {
        const DIMINISHED_FIFTH: i32 = 6;
        const DEGREE_COUNT: i32 = 7;
        let forms: &[i32] = match (degree - 1) % DEGREE_COUNT + 1 {
            1 => &[0],
            2 => &[2, 1],
            3 => &[4, 3],
            4 if self.chord.tones.contains(&DIMINISHED_FIFTH) => &[5],
            4 => &[5, 6],
            5 => &[7, 6],
            6 => &[9, 8],
            _ => &[10, 11],
        };
        let is_in_key = |form: &&i32| self.scale.contains(&((self.chord.root + **form) % OCTAVE));
        let of_chord = forms.iter().find(|form| self.chord.tones.contains(form));
        let form = of_chord
            .or(forms.iter().find(is_in_key))
            .unwrap_or(&forms[0]);
        form + OCTAVE * ((degree - 1) / DEGREE_COUNT)
    }

    pub fn is_scale_tone(self, pitch: i32) -> bool {
        (1..=7).any(|degree| self.degree(degree) == self.interval_of(pitch))
    }

    /// The chord's tones from `lowest` upwards, without end. Since every chord is taken from the
    /// same place, the voices move little between chords. A ninth chord leaves its root to the bass.
    pub fn pitches_from(self, lowest: i32) -> impl Iterator<Item = i32> {
        let is_rootless = self.voice_count() < self.chord.tones.len();
        (lowest..).filter(move |&pitch| {
            self.is_chord_tone(pitch) && !(is_rootless && self.interval_of(pitch) == 0)
        })
    }

    fn voice_count(self) -> usize {
        self.chord.tones.len().min(4)
    }

    /// The chord in close position from about `lowest` up. It is turned so that no two voices are a
    /// semitone apart at the top, where that hides the tune, or low down, where it is rough.
    pub fn voicing(self, lowest: i32) -> impl Iterator<Item = i32> {
        let voices_from = move |bottom| self.pitches_from(bottom).take(self.voice_count());
        let is_clear = |&bottom: &i32| {
            let top = voices_from(bottom).last();
            let mut pairs = voices_from(bottom).zip(voices_from(bottom).skip(1));
            pairs.all(|(lower, upper)| upper - lower > 1 || lower >= C4 && Some(upper) != top)
        };
        let mut bottoms = (0..OCTAVE).flat_map(|shift| [lowest + shift, lowest - shift]);
        voices_from(bottoms.find(is_clear).unwrap_or(lowest))
    }
}

//! The styles of the concert hall and the club, for acoustic instruments.

use crate::audio::music::arrangement::{PlaysIn::*, *};
use crate::audio::music::harmony::*;
use crate::audio::music::instruments::*;

pub const CLASSICAL: Arrangement = Arrangement {
    groove: Groove { beats_per_bar: 2, rubato: 0.12, looseness_s: 0.006, ..Groove::straight(80.0) },
    hall: 0.45,
    scale: MAJOR,
    home: I,
    themes: &[
        &[I, V.dom7(), I, V, I, IV, V.dom7(), I],
        &[I, IV, II.m(), V, I, II.m(), V.dom7(), I],
        &[I, V, VI.m(), III.m(), IV, II.m(), V.dom7(), I],
    ],
    bridges: &[
        &[V, II.dom7(), V, I, VI.m(), III.m(), II.dom7(), V],
        &[VI.m(), III.dom7(), VI.m(), II.m(), V, I, II.dom7(), V.dom7()],
    ],
    melody: MelodyStyle {
        motifs: &["x--- x-x- | x--x x-..", "x-xx x-x- | x--- x-..", "x--x x-x- | xxxx x---", "x.x. xxxx | x-x- x-.."],
        cadence: "x-xx x-x- | x--- --..",
        runs: &["xxxx xxxx | x-x- x-..", "x-xx xxxx | xxxx x-x-"],
        gapped_scale: None,
        leap_chance: 0.18,
        repeat_chance: 0.08,
    },
    parts: &[
        melody(&VIOLIN, G4, -22.0).during(Themes).side(-0.25),
        melody(&FLUTE, G4, -20.5).during(Episodes).side(0.2),
        arpeggio(&HARPSICHORD, G3, -24.5, &["1323 1323", "1234 3232"]).side(0.3),
        bass(&CELLO, C2, -19.0, &["1--. 8-5.", "1-.. 1-3."]).side(0.15),
        chords(&STRINGS, G3, -30.0, &["x--- ----"]).during(Peaks).side(-0.1),
    ],
};

pub const CINEMATIC: Arrangement = Arrangement {
    groove: Groove { steps_per_beat: 3, rubato: 0.05, looseness_s: 0.008, ..Groove::straight(66.0) },
    hall: 0.7,
    scale: MINOR,
    home: I.m(),
    themes: &[
        &[I.m(), FLAT_VI, FLAT_III, FLAT_VII],
        &[I.m(), FLAT_III, FLAT_VII, IV, I.m(), FLAT_VI, FLAT_VII, I.m()],
        &[I.m(), I.m(), FLAT_VI, IV.m(), I.m(), FLAT_III, FLAT_VI, V],
    ],
    bridges: &[&[FLAT_VI, FLAT_VII, V.m(), I.m(), FLAT_VI, FLAT_III, IV.m(), V], &[IV.m(), I.m(), FLAT_VI, FLAT_VII]],
    melody: MelodyStyle {
        motifs: &["x-- --- x-- x-- | x-- --- --- ...", "x-- --x x-- --- | x-- x-- x-- ---", "x-- --- --- xxx | x-- --- x-- --."],
        cadence: "x-- --- x-- --x | x-- --- --- ...",
        runs: &["x-- xxx x-- x-- | x-- --x x-- ...", "... x-x x-- xxx | x-- --- x-- x--"],
        gapped_scale: None,
        leap_chance: 0.4,
        repeat_chance: 0.05,
    },
    parts: &[
        melody(&HORNS, G3, -19.5).during(Themes).side(-0.15),
        melody(&STRINGS, G4, -21.5).during(Episodes).side(-0.2),
        melody(&STRINGS, G4, -26.5).during(Refrains).side(0.25),
        chords(&STRINGS, E3, -27.5, &["x-- --- --- ---"]),
        arpeggio(&SPICCATO, C3, -18.0, &["411 311 411 323", "134 134 135 432"]).side(0.35),
        bass(&CELLO, G1, -20.0, &["1-- --- --- ---"]),
        bass(&TIMPANI, E2, -21.5, &["1.. ... ... ... | 1.. ... ... v.v"]).during(Peaks).side(-0.3),
        drum(&TAIKO, -16.5, &["X.. ... x.. ..o", "X.. ..o x.o x.."]).fill("X.. x.o xoo xxX"),
    ],
};

pub const TANGO: Arrangement = Arrangement {
    groove: Groove { rubato: 0.1, looseness_s: 0.006, ..Groove::straight(116.0) },
    hall: 0.28,
    scale: MINOR,
    home: I.m(),
    themes: &[
        &[I.m(), V.dom7(), V.dom7(), I.m(), IV.m(), I.m(), V.dom7(), I.m()],
        &[I.m(), FLAT_VII, FLAT_VI, V.dom7(), I.dom7(), IV.m(), V.dom7(), I.m()],
        &[I.m(), IV.m(), II.m7_flat5(), V.dom7(), I.m(), FLAT_VI, V.dom7(), I.m()],
    ],
    bridges: &[
        &[IV.m(), FLAT_VII.dom7(), FLAT_III, FLAT_VI, II.m7_flat5(), I.m(), II.dom7(), V.dom7()],
        &[FLAT_III, FLAT_VII.dom7(), FLAT_III, I.dom7(), IV.m(), I.m(), FLAT_VI, V.dom7()],
    ],
    melody: MelodyStyle {
        motifs: &[
            "x... x... x--x x... | ..xx x-x- x--- ....",
            "..x- x-x- x--- --xx | x... x... x--- --..",
            "x--- --x- ---- x-x- | x--- ---- ..xx xxx.",
        ],
        cadence: "x--x x-x- x.x. x-x- | x--- --.. .... ....",
        runs: &["xxxx xxxx x.x. x... | xxxx xxxx x--- ....", "..xx xxxx x-xx x-x- | x--x x-x- x--- --.."],
        gapped_scale: None,
        leap_chance: 0.15,
        repeat_chance: 0.14,
    },
    parts: &[
        melody(&BANDONEON, C4, -17.0).during(Themes).side(-0.15),
        melody(&VIOLIN, C5, -22.0).during(Episodes).side(0.3),
        melody(&VIOLIN, C5, -28.0).during(Refrains).side(0.3),
        chords(&BANDONEON, E3, -25.5, &["X... x... X... x...", "X... x... X... x.o."]).side(-0.3),
        chords(&PIANO, G3, -29.5, &["X-.. ..x. X-.. x...", "X--- ..X- --.. X-.."]).side(0.25),
        bass(&UPRIGHT_BASS, G1, -17.0, &["1--. ..5. 8-.. 5-..", "1--- ..5- --.. 8-a-"]).fill("1-.. v-.. 1-.. ..a-"),
    ],
};

pub const JAZZ: Arrangement = Arrangement {
    groove: Groove { steps_per_beat: 2, swing: 0.28, looseness_s: 0.009, ..Groove::straight(164.0) },
    hall: 0.22,
    scale: MAJOR,
    home: I.six9(),
    themes: &[
        &[II.m9(), V.dom9(), I.maj9(), VI.dom7(), II.m9(), FLAT_II.dom9(), I.maj9(), I.six9()],
        &[I.six9(), VI.dom7(), II.m7(), V.dom9(), III.m7(), VI.dom7(), II.m9(), V.dom9()],
        &[I.maj9(), I.dom9(), IV.maj7(), FLAT_VII.dom9(), III.m7(), II.dom9(), V.dom9(), I.six9()],
    ],
    bridges: &[
        &[III.dom9(), III.dom9(), VI.dom9(), VI.dom9(), II.dom9(), II.dom9(), V.dom9(), V.dom7()],
        &[V.m9(), I.dom9(), IV.maj9(), IV.six9(), VI.m9(), II.dom9(), II.m9(), V.dom9()],
    ],
    melody: MelodyStyle {
        motifs: &[".x xx x- .x | -- -- .. ..", "x- -x .. xx | xx -x -- ..", "xx xx .x -x | -- .. xx ..", ".. x- xx xx | x- -x -- .."],
        cadence: "xx xx xx .x | -- -- -- ..",
        runs: &[".x xx xx xx | xx xx x- ..", "xx xx xx xx | xx .x -- ..", ".. .x xx xx | xx xx xx x."],
        gapped_scale: None,
        leap_chance: 0.25,
        repeat_chance: 0.04,
    },
    parts: &[
        melody(&SAXOPHONE, C4, -18.5).side(0.15),
        chords(&PIANO, E3, -28.0, &["x- .x .. .. | .. x. .. .x | -- .. .x .. | .x .. x. ..", ".x -. .. x. | x- .x -. .."]).side(-0.35),
        bass(&UPRIGHT_BASS, E1, -18.0, &["1- 3- 5- a- | 1- 2- 3- a- | 8- 7- 5- a- | 1- 5- 3- a-", "1- 5- 8- a- | 8- 5- 3- a-"]),
        drum(&RIDE, -38.0, &["x. Xo x. Xo"]).during(All).side(0.35),
        drum(&HI_HAT, -25.0, &[".. x. .. x."]).side(-0.2),
        drum(&SNARE, -26.0, &[".. .o .. .. | .. .. .o .. | .. .. .. .o | .o .. .. x."]).fill(".o .x .o xx"),
    ],
};

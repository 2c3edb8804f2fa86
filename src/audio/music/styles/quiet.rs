//! The quiet styles, for keys and bells.

use crate::audio::music::arrangement::{PlaysIn::*, *};
use crate::audio::music::harmony::*;
use crate::audio::music::instruments::*;

pub const DRIFT: Arrangement = Arrangement {
    groove: Groove { steps_per_beat: 2, looseness_s: 0.03, ..Groove::straight(44.0) },
    hall: 0.75,
    scale: MAJOR,
    home: I.add9(),
    themes: &[
        &[I.add9(), IV.maj7(), VI.m7(), IV.add9()],
        &[I.maj7(), III.m7(), IV.add9(), I.add9()],
        &[VI.m7(), IV.add9(), I.add9(), V.add9()],
    ],
    bridges: &[&[II.m7(), VI.m7(), IV.maj7(), V.add9()], &[IV.maj7(), V.add9(), III.m7(), VI.m7()]],
    melody: MelodyStyle {
        motifs: &["x- -- .. x- | x- -- -- ..", ".. x- x- -- | .. x- -- ..", "x- -x -- -- | .. .. x- --"],
        cadence: ".. x- -- x- | x- -- -- ..",
        runs: &["xx x- -- .. | x- x- -- ..", ".. xx x- -- | .x x- -- .."],
        gapped_scale: Some(MAJOR_PENTATONIC),
        leap_chance: 0.35,
        repeat_chance: 0.0,
    },
    parts: &[
        melody(&BELL, E4, -22.0).side(0.25).echo(0.3),
        chords(&GLASS_PAD, E3, -25.0, &["x- -- -- --"]),
        bass(&GLASS_PAD, C2, -22.0, &["1- -- -- --"]),
        arpeggio(&HARP, C4, -25.5, &[".. .1 .3 .4", ".2 .. .4 .3"]).during(Peaks).pedalled().side(-0.4),
    ],
};

pub const NOCTURNE: Arrangement = Arrangement {
    groove: Groove { beats_per_bar: 2, steps_per_beat: 6, rubato: 0.35, looseness_s: 0.012, ..Groove::straight(38.0) },
    hall: 0.55,
    scale: MINOR,
    home: I.m(),
    themes: &[
        &[I.m(), IV.m(), V.dom7(), I.m(), FLAT_VI, II.m7_flat5(), V.dom7(), I.m()],
        &[I.m(), FLAT_VI, IV.m(), V, I.m(), FLAT_II, V.dom7(), I.m()],
        &[I.m(), V.dom7(), I.m(), FLAT_III, IV.m(), I.m(), V.dom7(), I.m()],
    ],
    bridges: &[
        &[FLAT_III, FLAT_VII.dom7(), FLAT_III, FLAT_VI, IV.m(), I.m(), II.m7_flat5(), V.dom7()],
        &[FLAT_VI, FLAT_III, IV.m(), I.m(), FLAT_VI, IV.m(), II.dom7(), V],
    ],
    melody: MelodyStyle {
        motifs: &["x----- x-x-x- | x---x- x-----", "x---x- x---xx | x----- ----..", "..x-x- x--xx- | x----- x---.."],
        cadence: "x---x- x-x-x- | x----- ----..",
        runs: &["x-xxxx x-x-x- | x---xx x---..", "..xxxx xxxxx- | x----- x-x-x-"],
        gapped_scale: None,
        leap_chance: 0.22,
        repeat_chance: 0.08,
    },
    parts: &[
        melody(&PIANO, E4, -18.0).side(0.2),
        melody(&SOFT_PIANO, C5, -27.0).during(Refrains),
        bass(&SOFT_PIANO, C2, -21.0, &["1.5.8. t.8.5.", "1.5.t. 8.t.5."]).pedalled().side(-0.2),
    ],
};

pub const LOUNGE: Arrangement = Arrangement {
    groove: Groove { steps_per_beat: 2, swing: 0.3, looseness_s: 0.012, ..Groove::straight(88.0) },
    hall: 0.35,
    scale: MAJOR,
    home: I.six9(),
    themes: &[
        &[I.maj7(), VI.m7(), II.m7(), V.dom9(), III.m7(), VI.m7(), V.dom9(), I.six9()],
        &[I.maj7(), I.dom9(), IV.maj7(), FLAT_VII.dom9(), I.maj7(), II.m7(), V.dom9(), I.six9()],
        &[II.m9(), V.dom9(), I.maj9(), VI.m7()],
    ],
    bridges: &[
        &[IV.maj7(), IV.m7(), III.m7(), VI.dom7(), II.m7(), II.dom9(), II.m7(), V.dom9()],
        &[VI.m7(), II.dom9(), II.m9(), V.dom9()],
    ],
    melody: MelodyStyle {
        motifs: &["x- -x x- xx | -- -- .. ..", ".x xx x- -x | -- x- -- ..", "x- x- .x -x | x- -- -- .."],
        cadence: ".x x- x- xx | -- -- -- ..",
        runs: &[".x xx xx x- | .x xx x- ..", "xx x- .x xx | xx -x -- .."],
        gapped_scale: Some(MAJOR_PENTATONIC),
        leap_chance: 0.2,
        repeat_chance: 0.1,
    },
    parts: &[
        melody(&ELECTRIC_PIANO, E4, -19.0).during(Themes).side(0.15),
        melody(&VIBRAPHONE, E4, -18.0).during(Episodes).side(0.3),
        chords(&ELECTRIC_PIANO, E3, -27.0, &["x- .x -- ..", "x- -- .x -. | .x -- x- .."]).side(-0.25),
        bass(&UPRIGHT_BASS, G1, -15.5, &["1- 3- 5- a-", "1- -1 5- a-"]),
        drum(&BRUSH, -26.0, &["o. Xo o. Xo"]).side(0.2),
    ],
};

pub const CAROUSEL: Arrangement = Arrangement {
    groove: Groove { beats_per_bar: 3, steps_per_beat: 2, rubato: 0.15, ..Groove::straight(138.0) },
    hall: 0.4,
    scale: MAJOR,
    home: I,
    themes: &[
        &[I, I, V.dom7(), V.dom7(), V.dom7(), II.m(), V.dom7(), I],
        &[I, IV, I, V, I, IV, V.dom7(), I],
        &[I, VI.m(), II.m(), V.dom7(), I, II.dom7(), V.dom7(), I],
    ],
    bridges: &[&[IV, IV, I, I, II.m(), VI.m(), II.dom7(), V.dom7()], &[VI.m(), III.dom7(), VI.m(), I, IV, I, II.m(), V.dom7()]],
    melody: MelodyStyle {
        motifs: &["x- -- x- | x- x- x-", "x- -x x- | x- -- ..", "x- xx xx | x- -- x-", "x- x- x- | x- -- --"],
        cadence: "x- x- x- | x- -- ..",
        runs: &["xx xx xx | x- x- x-", "x- xx xx | xx xx x-"],
        gapped_scale: None,
        leap_chance: 0.3,
        repeat_chance: 0.08,
    },
    parts: &[
        melody(&MUSIC_BOX, C5, -18.5).side(0.2),
        chords(&MUSIC_BOX, C4, -25.5, &[".. x. x."]).side(-0.15),
        bass(&MUSIC_BOX, C3, -19.0, &["1- -- -- | v- -- --"]).side(-0.3),
        arpeggio(&MUSIC_BOX, G5, -29.0, &[".. .. .. | .3 21 2."]).during(Refrains).side(0.5),
    ],
};

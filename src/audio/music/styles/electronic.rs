//! The styles of synthesisers and drum machines.

use crate::audio::music::arrangement::{PlaysIn::*, *};
use crate::audio::music::harmony::*;
use crate::audio::music::instruments::*;

pub const LOFI: Arrangement = Arrangement {
    groove: Groove { swing: 0.22, looseness_s: 0.016, ..Groove::straight(74.0) },
    hall: 0.2,
    scale: MAJOR,
    home: I.maj9(),
    themes: &[
        &[IV.maj9(), III.m7(), II.m9(), I.maj9()],
        &[II.m9(), V.dom9(), I.maj9(), VI.m9()],
        &[IV.maj7(), III.dom7(), VI.m9(), I.dom9()],
    ],
    bridges: &[&[VI.m9(), II.m9(), IV.maj7(), IV.m7()], &[II.m9(), III.m7(), IV.maj9(), V.dom9()]],
    melody: MelodyStyle {
        motifs: &[
            "..x- x--x ---- .... | ..x- x--- ---- ....",
            "x--x --x- ---- ..xx | x--- ---- .... ....",
            ".... x-x- x--x ---- | .... ..x- x--- --..",
        ],
        cadence: "..x- x-x- ---- x-x- | ---- ---- .... ....",
        runs: &["..xx x-x- -xx- --.. | x-xx --x- ---- ....", "x-x- .xx- x--- ..xx | x-x- x--- --.. ...."],
        gapped_scale: Some(MAJOR_PENTATONIC),
        leap_chance: 0.2,
        repeat_chance: 0.1,
    },
    parts: &[
        melody(&SOFT_PIANO, G4, -21.0).during(Themes).side(0.2).echo(0.25),
        melody(&NYLON_GUITAR, G4, -19.0).during(Episodes).side(0.2).echo(0.25),
        chords(&WORN_KEYS, E3, -21.5, &["x--- ---- --x- ----", "x--- --o- ---- ----"]).side(-0.1),
        bass(&DEEP_BASS, G1, -19.0, &["1--- --.1 ..1- --..", "1--- --.. ..5- -.1."]),
        drum(&SOFT_KICK, -11.0, &["X... ...o ..x. ....", "X..o .... x.x. ...."]),
        drum(&DUSTY_SNARE, -13.0, &[".... X... .... X..."]).fill(".... X..o .o.. X.xo"),
        drum(&DULL_HAT, -20.5, &["x.o. x.o. x.oo x.o.", "x.oo x.o. x.o. x.oo"]).side(0.25),
    ],
};

pub const CHIPTUNE: Arrangement = Arrangement {
    groove: Groove::straight(150.0),
    hall: 0.03,
    scale: MAJOR,
    home: I,
    themes: &[
        &[I, V, VI.m(), IV, I, V, IV, V],
        &[I, I, FLAT_VII, IV, I, FLAT_VI, FLAT_VII, I],
        &[I, III.m(), IV, V, VI.m(), IV, V, I],
    ],
    bridges: &[&[IV, V, III.m(), VI.m(), II.m(), III.m(), IV, V], &[VI.m(), IV, V, I, VI.m(), II, V, V]],
    melody: MelodyStyle {
        motifs: &[
            "x--x --x- x-x- x--- | x-x- x--- ---- ....",
            "x.x. ..x. ..x- x-x- | x--- --x- x--- --..",
            "x--- x-xx x-x- x-x- | x--x --x- ---- ....",
        ],
        cadence: "x-x- x-x- x--x --x- | x--- ---- ---- ....",
        runs: &["xxxx x-x- xxxx x-x- | x-xx x-x- x--- ....", "x-xx x-xx x-x- xxxx | x--x --x- x-x- x-.."],
        gapped_scale: None,
        leap_chance: 0.3,
        repeat_chance: 0.12,
    },
    parts: &[
        melody(&CHIP_PULSE, G4, -20.5).during(Themes).echo(0.15),
        melody(&CHIP_SQUARE, G4, -21.5).during(Episodes).echo(0.15),
        arpeggio(&CHIP_THIN, G3, -18.5, &["1234 1234 1234 1234", "1324 3243 1324 3243"]).side(-0.3),
        bass(&CHIP_TRIANGLE, E2, -20.5, &["1-1. 5-1. 1-1. 5-8.", "1-.1 8-1. 1-.1 5-3."]),
        drum(&CHIP_KICK, -15.5, &["X... .... X.x. ...."]),
        drum(&CHIP_NOISE, -24.0, &["..o. X.o. ..o. X.oo"]).fill("..o. X.o. X.xx XxXX").side(0.2),
    ],
};

pub const SYNTHWAVE: Arrangement = Arrangement {
    groove: Groove::straight(94.0),
    hall: 0.5,
    scale: MINOR,
    home: I.m(),
    themes: &[
        &[I.m(), I.m(), FLAT_VI.maj7(), FLAT_VII],
        &[I.m7(), FLAT_III, FLAT_VII, FLAT_VI.maj7()],
        &[FLAT_VI.maj7(), FLAT_VII, I.m(), V.m7()],
    ],
    bridges: &[&[IV.m7(), FLAT_VI.maj7(), FLAT_III, FLAT_VII], &[FLAT_VI, FLAT_III, IV.m7(), V.m()]],
    melody: MelodyStyle {
        motifs: &[
            "x--- --x- ---- x-x- | x--- ---- ---- ....",
            "..x- x-x- x--x --x- | ---- ---- x--- --..",
            "x--x --x- ---- ---- | x--x --x- ---- x---",
        ],
        cadence: "x--- x--- x--x --x- | ---- ---- ---- ....",
        runs: &["x-xx x-x- x--x --x- | x-x- xxx- ---- ....", "..xx x-x- x-x- xxxx | x--- --x- x--- --.."],
        gapped_scale: None,
        leap_chance: 0.25,
        repeat_chance: 0.15,
    },
    parts: &[
        melody(&SAW_LEAD, E4, -22.0).echo(0.3),
        chords(&WARM_PAD, G3, -28.5, &["x--- ---- ---- ----"]).swept(),
        arpeggio(&SYNTH_PLUCK, G4, -30.5, &["1234 3212 3432 1232", "1413 1413 2423 2423"]).during(Peaks).side(0.4).echo(0.35),
        bass(&SYNTH_BASS, G1, -20.0, &["1111 1111 1111 1111", "1181 1181 1181 1818"]),
        drum(&MACHINE_KICK, -13.5, &["X... .... X... ....", "X... .... X.x. ...."]),
        drum(&BIG_SNARE, -19.5, &[".... X... .... X..."]),
        drum(&HI_HAT, -28.0, &["x.o. x.o. x.o. x.oo"]).side(-0.25),
        drum(&TOM, -23.5, &[".... .... .... ...."]).fill(".... .... ..xx .xXX").side(0.3),
    ],
};

pub const TECHNO: Arrangement = Arrangement {
    groove: Groove::straight(132.0),
    hall: 0.25,
    scale: PHRYGIAN,
    home: I.m(),
    themes: &[&[I.m7(), I.m7(), I.m7(), I.m7()], &[I.m(), I.m(), I.m(), I.m(), I.m(), I.m(), FLAT_II, FLAT_II]],
    bridges: &[&[IV.m7(), IV.m7(), I.m7(), I.m7()], &[FLAT_VII.m(), FLAT_VII.m(), I.m(), I.m()]],
    melody: MelodyStyle {
        motifs: &[
            "x..x ..x. .... .... | x..x ..x. ..x. ....",
            "..x. .x.. x... .... | ..x. .x.. x..x ....",
            "x.x. ...x .... x... | x.x. ...x .... ....",
        ],
        cadence: "x..x ..x. .x.. x... | x... .... .... ....",
        runs: &["x.xx .x.x x.xx .x.. | x.xx .x.x x... ....", "xx.x x.xx .xx. x... | xx.x x.x. .... ...."],
        gapped_scale: Some(MINOR_PENTATONIC),
        leap_chance: 0.3,
        repeat_chance: 0.45,
    },
    parts: &[
        melody(&BLIP, G4, -20.5).side(0.2).echo(0.5),
        bass(&ACID, C2, -20.5, &["1.18 .1.1 7.1. 81.3", ".11. 8-1. .151 .87.", "1.81 .12. 1.8- .171"]).swept().echo(0.12),
        bass(&DEEP_BASS, E1, -18.5, &["..1- ..1- ..1- ..1-"]).during(AllButBreak),
        chords(&DUB_STAB, G3, -21.5, &["...x .... ..x. ....", "..x. .... .x.. ...."]).swept().side(-0.2).echo(0.55),
        drum(&MACHINE_KICK, -12.5, &["X... X... X... X..."]).fill("X... X... X... ...."),
        drum(&OPEN_HAT, -27.5, &["..x. ..x. ..x. ..x."]).during(All).side(0.15),
        drum(&HI_HAT, -28.5, &["oo.x oo.x oo.x ox.x"]).side(-0.3),
        drum(&CLAP, -10.5, &[".... X... .... X..."]).during(Peaks).fill(".... X... o.oo xxXX"),
    ],
};

//! The styles of a band with a rhythm section.

use crate::audio::music::arrangement::{PlaysIn::*, *};
use crate::audio::music::harmony::*;
use crate::audio::music::instruments::*;

pub const FUNK: Arrangement = Arrangement {
    groove: Groove { swing: 0.1, looseness_s: 0.005, ..Groove::straight(103.0) },
    hall: 0.1,
    scale: DORIAN,
    home: I.m7(),
    themes: &[
        &[I.m7(), I.m7(), IV.dom9(), I.m7()],
        &[I.m9(), IV.dom9(), I.m9(), IV.dom9()],
        &[I.m7(), I.m7(), I.m7(), I.m7(), IV.dom9(), IV.dom9(), I.m7(), I.m7()],
    ],
    bridges: &[&[IV.dom9(), IV.dom9(), FLAT_VII.dom9(), V.dom7()], &[FLAT_III.maj7(), IV.dom9(), V.m7(), V.dom7()]],
    melody: MelodyStyle {
        motifs: &[
            "x..x ..x- .... .xx. | x-.x .... .... ....",
            "..xx .x.x x--. .... | ..x. x..x ---. ....",
            "x-.. ..xx .xx. x--. | .... ..x. xx.x -...",
        ],
        cadence: "xx.x x.xx .x.x x-x- | x--. .... .... ....",
        runs: &["xxx. xx.x x-xx .x.. | .xxx x.x- --.. ....", "..xx xx.x .xx. xxx. | x-.x .xx- -... ...."],
        gapped_scale: Some(MINOR_PENTATONIC),
        leap_chance: 0.15,
        repeat_chance: 0.25,
    },
    parts: &[
        melody(&BRASS, E4, -17.0).during(Themes).side(0.2),
        melody(&SAXOPHONE, E3, -23.5).during(Refrains).side(-0.2),
        melody(&ORGAN, E4, -21.0).during(Episodes).side(0.2),
        arpeggio(&CLAVINET, E3, -20.5, &["1.34 .3.1 .43. 4.23", "3.14 ..34 .1.4 .32."]).side(-0.45),
        chords(&CHOPPED_GUITAR, E4, -28.5, &["..oo X..o .oX. o.xo", ".o.o X.o. .ox. X..o"]).side(0.45),
        bass(&SLAP_BASS, E1, -16.5, &["1-.1 ..8. .1.5 7.8. | 1-.1 ..8. ..34 5.7.", "1-.8 .1.. 1.78 .5a."]),
        drum(&KICK, -13.5, &["X..x ..x. ..x. .... | X..x .... .xx. ...o", "X.x. .... ..x. .x.."]),
        drum(&SNARE, -18.5, &[".... X..o .o.o X..o"]).fill(".... X..o .oxo XxXx"),
        drum(&HI_HAT, -27.0, &["xoxo xoxo xoxo xoxo"]).during(All).side(0.2),
    ],
};

pub const BOSSA: Arrangement = Arrangement {
    groove: Groove { steps_per_beat: 2, looseness_s: 0.008, ..Groove::straight(128.0) },
    hall: 0.25,
    scale: MAJOR,
    home: I.six9(),
    themes: &[
        &[I.maj9(), I.six9(), II.m9(), V.dom9(), III.m7(), VI.dom7(), II.m9(), FLAT_II.dom9()],
        &[I.maj7(), VI.m7(), II.dom9(), II.m7(), IV.m7(), FLAT_VII.dom9(), I.maj9(), I.six9()],
        &[VI.m9(), II.dom9(), II.m9(), V.dom9(), I.maj9(), IV.maj7(), V.dom9(), I.six9()],
    ],
    bridges: &[
        &[IV.maj7(), IV.m7(), III.m7(), FLAT_III.dom9(), II.m9(), FLAT_VI.maj7(), II.m7(), V.dom9()],
        &[V.m9(), I.dom9(), IV.maj9(), IV.maj7(), IV.m7(), FLAT_VII.dom9(), II.m9(), V.dom7()],
    ],
    melody: MelodyStyle {
        motifs: &["x- -x -- xx | -- -- -- ..", ".x -x x- -x | -x -- -- ..", "x- xx -x -x | -- -- x- ..", ".. .x xx -x | -- x- -- --"],
        cadence: ".x -x -x xx | -- -- -- ..",
        runs: &[".x xx -x xx | -x xx -- ..", "xx -x xx -x | xx -x -- .."],
        gapped_scale: None,
        leap_chance: 0.12,
        repeat_chance: 0.25,
    },
    parts: &[
        melody(&FLUTE, E4, -19.5).during(Themes).side(0.2),
        melody(&PIANO, E4, -19.5).during(Episodes).side(0.25),
        chords(&NYLON_GUITAR, E3, -23.5, &["x- x- .x -. | .x -. x- ..", "x- .x -. x- | .. x- .x -."]).side(-0.25),
        bass(&UPRIGHT_BASS, G1, -18.0, &["1- -v v- -1"]).fill("1- -v v- a-"),
        drum(&RIM, -13.0, &["x. .x .. x. | .. x. .x .."]).side(0.3),
        drum(&SHAKER, -23.0, &["xo xx xo xx"]).during(All).side(-0.4),
        drum(&SOFT_KICK, -20.0, &["x. .o x. .o"]),
    ],
};

pub const REGGAE: Arrangement = Arrangement {
    groove: Groove { steps_per_beat: 2, swing: 0.2, looseness_s: 0.007, ..Groove::straight(146.0) },
    hall: 0.2,
    scale: MAJOR,
    home: I,
    themes: &[
        &[I, I, II.m(), II.m()],
        &[I, I, IV, IV, I, V, IV, I],
        &[VI.m(), VI.m(), II.m(), III.m()],
    ],
    bridges: &[&[IV, IV, III.m(), III.m(), II.m(), II.m(), V, V], &[VI.m(), V, IV, V]],
    melody: MelodyStyle {
        motifs: &[".. x- x- xx | -- -- .. ..", "x- -x -- x- | x- -- .. ..", ".x x- .x x- | x- -- -- .."],
        cadence: ".. xx x- xx | -- -- .. ..",
        runs: &[".x xx x- xx | x- x- .. ..", "xx -x xx x- | .x x- -- .."],
        gapped_scale: Some(MAJOR_PENTATONIC),
        leap_chance: 0.15,
        repeat_chance: 0.2,
    },
    parts: &[
        melody(&MELODICA, E4, -21.5).during(Themes).side(0.1).echo(0.35),
        melody(&HORNS, E3, -18.0).during(Episodes).side(0.1).echo(0.25),
        chords(&CHOPPED_GUITAR, C4, -21.0, &[".. X. .. X.", ".. X. .. Xo"]).side(0.35).echo(0.12),
        chords(&ORGAN, E3, -32.0, &[".x .x .x .x"]).during(AllButBreak).side(-0.4),
        bass(&DEEP_BASS, G1, -17.5, &["1- .1 3- 5- | 1- v- .. ..", ".. 11 1- 53 | 1- -. v- .."]),
        drum(&KICK, -11.0, &[".. .. X. .."]),
        drum(&RIM, -10.5, &[".. .. X. .. | .. .. X. .o"]).echo(0.25),
        drum(&HI_HAT, -27.0, &["xo Xo xo Xo"]).during(All).side(-0.2),
        drum(&CONGA, -21.0, &[".. .. .. .."]).fill(".. xx .x XX").side(0.3).echo(0.3),
    ],
};

pub const DISCO: Arrangement = Arrangement {
    groove: Groove { looseness_s: 0.003, ..Groove::straight(119.0) },
    hall: 0.28,
    scale: MINOR,
    home: I.m7(),
    themes: &[
        &[I.m7(), IV.m7(), FLAT_VII, FLAT_III.maj7(), FLAT_VI.maj7(), IV.m7(), V.m7(), V.dom7()],
        &[I.m9(), I.m7(), IV.m9(), V.m7()],
        &[I.m7(), FLAT_VI.maj7(), IV.m7(), FLAT_VII.dom9()],
    ],
    bridges: &[&[FLAT_VI.maj7(), V.m7(), IV.m7(), FLAT_VII.dom9()], &[IV.m9(), FLAT_VII.dom9(), FLAT_III.maj7(), V.dom7()]],
    melody: MelodyStyle {
        motifs: &[
            "x--- --x- x-x- --x- | ---- ---- .... xxxx",
            "..x- x-x- x--x --x- | x--- --.. x.x. ....",
            "x--x --x- --x- x--- | ..x. x.x- ---- --..",
        ],
        cadence: "x-x- --x- x-x- xxxx | x--- ---- ---- ....",
        runs: &["xxxx x--- ..x- x-x- | xxxx x--- ---- ....", "..xx x-xx x-x- x-x- | x--x --x- ---- xxxx"],
        gapped_scale: None,
        leap_chance: 0.18,
        repeat_chance: 0.12,
    },
    parts: &[
        melody(&BRIGHT_STRINGS, C5, -20.5).during(Themes).side(-0.15),
        melody(&BRASS, C4, -19.0).during(Episodes).side(0.15),
        chords(&STRINGS, C4, -33.0, &["x--- ---- ---- ----"]).during(Peaks).side(-0.2),
        chords(&ELECTRIC_PIANO, E3, -33.0, &["x--- ..x- ---. ....", "x--x --.. ..x- -..."]).side(-0.3),
        chords(&CHOPPED_GUITAR, E4, -29.5, &["x.oo X.oo x.oo X.ox"]).side(0.45),
        bass(&ELECTRIC_BASS, G1, -19.5, &["1-8. 1-8. 1-8. 1-8.", "1-88 1-88 1-88 1-8."]).fill("1-8. 1-8. 5-8. 5-a-"),
        drum(&KICK, -14.0, &["X... X... X... X..."]),
        drum(&SNARE, -21.5, &[".... X... .... X..."]).fill(".... X... ..x. Xxxx"),
        drum(&CLAP, -14.0, &[".... X... .... X..."]).during(Peaks).side(-0.15),
        drum(&OPEN_HAT, -28.0, &["..x. ..x. ..x. ..x."]).during(All).side(0.2),
        drum(&HI_HAT, -29.5, &["xo.o xo.o xo.o xo.o"]).side(0.2),
    ],
};

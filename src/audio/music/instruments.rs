//! The instruments. The methods of [`Timbre`] name the numbers.

use super::timbre::ToneSource::{Fm, Partials, Pulse, Saws};
use super::timbre::{Timbre, ToneSource};

const SAW: ToneSource = Saws { detune: 0.0 };
const SQUARE: ToneSource = Pulse { width: 0.5 };

const fn fm(ratio: f32, depth_turns: f32) -> ToneSource {
    Fm { ratio, depth_turns }
}

const fn harmonics(levels: &'static [f32], damping_per_s: f32) -> ToneSource {
    let ratios = &[
        1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0,
    ];
    Partials {
        ratios,
        levels,
        damping_per_s,
    }
}

/// Stiff strings, whose partials are a little sharp. Two of them beat against each other.
#[rustfmt::skip]
const PIANO_STRINGS: ToneSource = Partials {
    ratios: &[1.0, 1.0013, 2.001, 3.004, 4.009, 5.018, 6.03, 7.05, 8.07, 9.1, 10.14, 11.2],
    levels: &[0.7, 0.25, 0.55, 0.3, 0.2, 0.15, 0.09, 0.07, 0.03, 0.03, 0.02, 0.012],
    damping_per_s: 0.5,
};
const VIBRAPHONE_BAR: ToneSource = Partials {
    ratios: &[1.0, 4.0, 10.0],
    levels: &[1.0, 0.3, 0.1],
    damping_per_s: 1.2,
};
const STEEL_TOOTH: ToneSource = Partials {
    ratios: &[1.0, 2.0, 6.27, 8.9],
    levels: &[1.0, 0.1, 0.4, 0.15],
    damping_per_s: 1.6,
};
const KETTLE: ToneSource = Partials {
    ratios: &[1.0, 1.5, 1.98, 2.44],
    levels: &[1.0, 0.6, 0.35, 0.2],
    damping_per_s: 4.0,
};
const BRONZE: ToneSource = Partials {
    ratios: &[1.0, 1.19, 1.47, 1.71, 2.09, 2.33, 2.76, 3.17],
    levels: &[0.4, 0.5, 0.8, 0.9, 1.0, 1.2, 1.4, 1.4],
    damping_per_s: 0.4,
};
const BLOCK: ToneSource = Partials {
    ratios: &[1.0, 2.2, 3.7],
    levels: &[1.0, 0.9, 0.5],
    damping_per_s: 12.0,
};

// Keys and bars
pub const PIANO: Timbre = Timbre::struck(PIANO_STRINGS, 1.2, 0.09);
pub const SOFT_PIANO: Timbre = Timbre::struck(PIANO_STRINGS, 1.6, 0.22).filtered(1500.0, 1.4);
pub const HARPSICHORD: Timbre = Timbre::struck(
    harmonics(
        &[0.6, 0.8, 0.7, 0.6, 0.5, 0.4, 0.2, 0.3, 0.35, 0.3, 0.25, 0.2],
        0.25,
    ),
    0.6,
    0.05,
);
pub const ELECTRIC_PIANO: Timbre = Timbre::struck(fm(2.0, 0.16), 0.8, 0.1).tremolo(0.15, 4.5);
pub const WORN_KEYS: Timbre = Timbre::struck(fm(1.0, 0.2), 1.5, 0.15)
    .filtered(900.0, 1.4)
    .vibrato(0.005, 0.9)
    .strummed(0.022);
pub const CLAVINET: Timbre =
    Timbre::struck(Pulse { width: 0.12 }, 0.25, 0.02).biting(1100.0, 0.45, 2600.0, 0.07);
pub const ORGAN: Timbre = Timbre::held(
    harmonics(&[1.0, 0.8, 0.6, 0.35, 0.0, 0.2, 0.0, 0.15], 0.0),
    0.006,
    0.02,
)
.tremolo(0.18, 6.5);
pub const VIBRAPHONE: Timbre = Timbre::struck(VIBRAPHONE_BAR, 1.1, 0.2).tremolo(0.3, 5.0);
pub const MUSIC_BOX: Timbre = Timbre::struck(STEEL_TOOTH, 0.55, 0.35);
pub const BELL: Timbre = Timbre::struck(fm(3.5, 0.12), 1.5, 1.2);

// Strings
pub const NYLON_GUITAR: Timbre = Timbre::struck(
    harmonics(&[1.0, 0.7, 0.45, 0.22, 0.06, 0.1, 0.08, 0.04], 1.6),
    0.8,
    0.06,
)
.strummed(0.006);
pub const CHOPPED_GUITAR: Timbre = Timbre::struck(
    harmonics(&[0.5, 0.8, 0.9, 0.7, 0.5, 0.3, 0.3, 0.2], 2.0),
    0.11,
    0.025,
)
.hissing(0.5, 2400.0, 0.8, 0.015)
.strummed(0.004);
pub const HARP: Timbre = Timbre::struck(harmonics(&[1.0, 0.4, 0.2, 0.08], 2.0), 0.9, 0.3);
pub const VIOLIN: Timbre = Timbre::held(SAW, 0.045, 0.07)
    .filtered(2300.0, 0.9)
    .vibrato(0.007, 5.9)
    .hissing(0.08, 3000.0, 1.0, 0.08);
pub const CELLO: Timbre = Timbre::held(Saws { detune: 0.001 }, 0.04, 0.08)
    .filtered(700.0, 1.0)
    .vibrato(0.004, 5.2);
pub const STRINGS: Timbre = Timbre::held(Saws { detune: 0.003 }, 0.35, 0.25)
    .filtered(1900.0, 1.3)
    .vibrato(0.004, 5.3);
pub const BRIGHT_STRINGS: Timbre = Timbre::held(Saws { detune: 0.004 }, 0.03, 0.09)
    .filtered(3800.0, 1.2)
    .vibrato(0.005, 6.2)
    .bent(-0.02, 0.03);
pub const SPICCATO: Timbre =
    Timbre::struck(Saws { detune: 0.003 }, 0.16, 0.05).biting(900.0, 1.2, 1200.0, 0.06);

// Winds
pub const FLUTE: Timbre = Timbre::held(fm(1.0, 0.1), 0.05, 0.06)
    .vibrato(0.005, 5.0)
    .hissing(0.2, 2200.0, 0.7, 0.15);
pub const SAXOPHONE: Timbre = Timbre::held(Pulse { width: 0.3 }, 0.025, 0.04)
    .biting(1500.0, 0.7, -900.0, 0.04)
    .bent(-0.035, 0.035)
    .vibrato(0.007, 5.0)
    .hissing(0.14, 2000.0, 0.8, 0.25);
pub const HORNS: Timbre = Timbre::held(Saws { detune: 0.0015 }, 0.1, 0.2)
    .biting(750.0, 1.1, -600.0, 0.18)
    .vibrato(0.002, 4.8);
pub const BRASS: Timbre = Timbre::held(Saws { detune: 0.002 }, 0.015, 0.035)
    .biting(2900.0, 1.0, -2400.0, 0.03)
    .bent(-0.03, 0.025);
pub const BANDONEON: Timbre = Timbre::held(Saws { detune: 0.0012 }, 0.018, 0.03)
    .filtered(1900.0, 0.6)
    .tremolo(0.08, 6.0);
pub const MELODICA: Timbre = Timbre::held(Pulse { width: 0.22 }, 0.025, 0.05)
    .filtered(1700.0, 0.9)
    .tremolo(0.1, 4.6);

// Synthesisers
pub const GLASS_PAD: Timbre = Timbre::held(fm(2.003, 0.14), 1.6, 0.9);
pub const WARM_PAD: Timbre = Timbre::held(Saws { detune: 0.006 }, 0.25, 0.25).filtered(1500.0, 1.0);
pub const SAW_LEAD: Timbre = Timbre::held(Saws { detune: 0.004 }, 0.012, 0.12)
    .biting(2200.0, 0.9, 1500.0, 0.2)
    .vibrato(0.006, 5.4);
pub const SYNTH_PLUCK: Timbre = Timbre::struck(SQUARE, 0.16, 0.06).biting(700.0, 0.8, 2800.0, 0.06);
pub const ACID: Timbre = Timbre::struck(SAW, 0.25, 0.025).biting(260.0, 0.28, 1000.0, 0.07);
pub const DUB_STAB: Timbre =
    Timbre::struck(Saws { detune: 0.005 }, 0.12, 0.06).biting(400.0, 0.7, 1100.0, 0.06);
pub const BLIP: Timbre = Timbre::struck(fm(3.0, 0.15), 0.09, 0.06);
pub const CHIP_SQUARE: Timbre = Timbre::held(SQUARE, 0.003, 0.012).vibrato(0.009, 6.5);
pub const CHIP_PULSE: Timbre =
    Timbre::held(Pulse { width: 0.25 }, 0.003, 0.012).vibrato(0.009, 6.5);
pub const CHIP_THIN: Timbre = Timbre::struck(Pulse { width: 0.125 }, 0.09, 0.012);

// Basses
pub const UPRIGHT_BASS: Timbre = Timbre::struck(
    harmonics(&[1.0, 0.75, 0.4, 0.2, 0.1, 0.06, 0.04, 0.02], 4.0),
    0.5,
    0.05,
);
pub const ELECTRIC_BASS: Timbre = Timbre::struck(
    harmonics(&[1.0, 0.8, 0.55, 0.35, 0.25, 0.15, 0.1, 0.06], 2.0),
    0.7,
    0.025,
);
pub const SLAP_BASS: Timbre = Timbre::struck(SAW, 0.4, 0.02).biting(330.0, 0.7, 2400.0, 0.04);
pub const DEEP_BASS: Timbre = Timbre::held(harmonics(&[1.0, 0.45, 0.16, 0.05], 1.5), 0.012, 0.035);
pub const SYNTH_BASS: Timbre = Timbre::struck(SAW, 0.3, 0.03).biting(260.0, 0.9, 900.0, 0.07);
pub const CHIP_TRIANGLE: Timbre = Timbre::held(
    harmonics(&[1.0, 0.0, 0.14, 0.0, 0.06, 0.0, 0.03], 0.0),
    0.004,
    0.012,
);

// Drums
pub const KICK: Timbre = Timbre::skin(58.0, 0.075, 1.8).hissing(0.15, 1800.0, 1.0, 0.006);
pub const SOFT_KICK: Timbre = Timbre::skin(60.0, 0.09, 0.9);
pub const MACHINE_KICK: Timbre = Timbre::skin(50.0, 0.12, 3.2);
pub const SNARE: Timbre = Timbre::skin(190.0, 0.04, 0.4).hissing(1.8, 3200.0, 1.2, 0.06);
pub const DUSTY_SNARE: Timbre = Timbre::skin(175.0, 0.035, 0.3).hissing(2.2, 1400.0, 0.9, 0.05);
pub const BIG_SNARE: Timbre = Timbre::skin(165.0, 0.07, 0.7).hissing(1.9, 2300.0, 1.2, 0.15);
pub const CLAP: Timbre = Timbre::rattle(0.008, 1300.0, 0.6, 0.05);
pub const BRUSH: Timbre = Timbre::rattle(0.025, 3000.0, 1.2, 0.08);
pub const SHAKER: Timbre = Timbre::rattle(0.016, 5600.0, 0.5, 0.028);
pub const HI_HAT: Timbre = Timbre::rattle(0.002, 6100.0, 0.7, 0.022);
pub const DULL_HAT: Timbre = Timbre::rattle(0.003, 4200.0, 0.5, 0.02);
pub const OPEN_HAT: Timbre = Timbre::rattle(0.003, 6100.0, 0.7, 0.085);
pub const RIDE: Timbre = Timbre {
    source: BRONZE,
    ..Timbre::skin(2750.0, 0.22, 0.0).hissing(3.0, 6100.0, 0.6, 0.2)
};
pub const RIM: Timbre = Timbre {
    source: BLOCK,
    ..Timbre::skin(480.0, 0.018, 0.0).hissing(0.6, 2200.0, 0.8, 0.008)
};
pub const CONGA: Timbre = Timbre::skin(250.0, 0.07, 0.2);
pub const TOM: Timbre = Timbre::skin(115.0, 0.13, 0.8);
pub const TAIKO: Timbre = Timbre::skin(66.0, 0.25, 0.9).hissing(2.5, 260.0, 1.0, 0.07);
pub const TIMPANI: Timbre = Timbre::struck(KETTLE, 0.7, 0.6).hissing(1.0, 300.0, 1.0, 0.03);
pub const CHIP_KICK: Timbre = Timbre::skin(75.0, 0.04, 4.0);
pub const CHIP_NOISE: Timbre = Timbre::rattle(0.002, 4000.0, 1.4, 0.035);

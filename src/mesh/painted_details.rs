//! The colours and measures of what the shaders paint on flat faces.
//!
//! The exports paint the same things without the shaders, so the values are stated here, once, and
//! the renderer writes them into the GLSL under the same names. Colours are in linear light.

use glam::Vec3;

/// Declares constants, and a list of their names and values for the shaders.
macro_rules! shared_constants {
    ($list:ident: $kind:ty { $($(#[$doc:meta])* $name:ident = $value:expr;)* }) => {
        $($(#[$doc])* pub const $name: $kind = $value;)*

        pub const $list: &[(&str, $kind)] = &[$((stringify!($name), $name),)*];
    };
}

shared_constants! {
    SHARED_COLORS: Vec3 {
        /// Autumn leaves run through these three as a tree's variation goes from 0 to 1.
        AUTUMN_YELLOW = Vec3::new(0.52, 0.36, 0.06);
        AUTUMN_ORANGE = Vec3::new(0.46, 0.19, 0.04);
        AUTUMN_RED = Vec3::new(0.3, 0.07, 0.035);
        /// It is brighter than white, since the leaves' own shading darkens it.
        PINK_BLOSSOM = Vec3::new(1.3, 0.72, 0.76);
    }
}

shared_constants! {
    SHARED_NUMBERS: f32 {
        /// Trees whose variation is under this blossom.
        BLOSSOM_SHARE = 0.13;
        /// A tree starts to turn when the autumn's progress, times this, passes the tree's delay.
        AUTUMN_PACE = 1.25;
        /// It has turned fully so much later.
        AUTUMN_TURNING_SPAN = 0.45;

        /// The shares of their paint's colour that unlit lenses reflect.
        TAILLIGHT_DIMMING = 0.35;
        INDICATOR_DIMMING = 0.3;
        SIGNAL_LENS_DIMMING = 0.11;
        /// A sign always glows by the first, and by the second more once the lamps are on.
        SIGN_GLOW_BY_DAY = 0.12;
        SIGN_GLOW_AT_NIGHT = 0.9;

        /// A body's dip and lean are stored in steps of this angle.
        ATTITUDE_STEP_RAD = 0.0005;

        /// An office's lights are switched so many bays at a time.
        BAYS_PER_OFFICE = 3.0;
        /// A face whose normal's z is over this is textured from above, and any other from the
        /// side.
        LEVEL_NORMAL_Z = 0.7;
        /// The side of a paving slab.
        SLAB_M = 1.0;

        /// From one bar of a zebra crossing to the next. The bars are half as wide.
        ZEBRA_PITCH_M = 1.1;
        /// The bars stop this far from the kerb.
        ZEBRA_MARGIN_M = 0.45;
        STOP_LINE_WIDTH_M = 0.45;
        /// From one dash of a lane line to the next, and the share of that which is paint.
        DASH_PITCH_M = 9.0;
        DASH_SHARE = 0.36;
        /// How often the asphalt's mottling repeats.
        ASPHALT_REPEATS_PER_M = 0.071;
        /// From one mark of a give-way line to the next.
        GIVE_WAY_PITCH_M = 0.8;
    }
}

shared_constants! {
    SHARED_CODES: u8 {
        /// A road's flags say what is painted across its start, and so many bits up, across its
        /// end.
        END_FLAG_BITS = 3;
        END_HAS_CROSSING = 1;
        /// The line before the crossing is broken, or there is none, in place of a stop line.
        END_GIVES_WAY = 2;
        END_HAS_PRIORITY = 4;
        /// The bits of a road's third colour, after its numbers of lanes along it and against it.
        LAYOUT_KEEPS_LEFT = 1;
        LAYOUT_SETTS = 2;
        LAYOUT_BUS_LANES = 4;
        LAYOUT_CYCLE_LANES = 8;
        /// Which of a vehicle's indicators is lit, or its reversing lamps. With 0, none is.
        LEFT_INDICATOR = 1;
        RIGHT_INDICATOR = 2;
        REVERSING_LAMPS = 3;
        /// Above so many bits of the same byte is its speed in m/s.
        INDICATOR_BITS = 2;
    }
}

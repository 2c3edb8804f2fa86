//! The colours of instances and lights, from the same values as `seasons.glsl` and `finishes.glsl`.
//! A file has fewer kinds of tree than the shaders draw, and no colour or glow brighter than white.

use crate::base::color::{linear_to_srgb, srgb_to_linear};
use crate::base::math::smoothstep;
use crate::mesh::Finish;
use crate::mesh::instances::Instance;
use crate::mesh::painted_details::{
    AUTUMN_ORANGE, AUTUMN_PACE, AUTUMN_RED, AUTUMN_TURNING_SPAN, AUTUMN_YELLOW, BLOSSOM_SHARE,
    INDICATOR_DIMMING, PINK_BLOSSOM, SIGN_GLOW_AT_NIGHT, SIGN_GLOW_BY_DAY, SIGNAL_LENS_DIMMING,
    TAILLIGHT_DIMMING,
};
use crate::sim::environment::season::Season;
use glam::Vec3;

/// Trees turn and blossom in only so many ways, so that they can share meshes.
const TREE_VARIANTS: f32 = 8.0;
/// A tree's delay in turning runs from 0 to 1 so many times over the variants, so that trees of
/// like colours do not turn together.
const DELAY_CYCLES: f32 = 3.0;

/// Whether a finish is multiplied by its instance's colour.
pub fn takes_tint(finish: Finish) -> bool {
    (Finish::Bodywork..=Finish::Corrugated).contains(&finish)
}

/// An instance's own colour, in sRGB. That of a deciduous tree follows the season.
pub fn instance_tint(instance: &Instance, season: Season) -> [u8; 3] {
    let [red, green, blue, _] = instance.tint;
    let tint = [red, green, blue];
    if instance.is_deciduous() {
        seasonal_leaf_color(tint, instance.state.x, season)
    } else {
        tint
    }
}

/// The colour of a tree's leaves in a season. `variation`, from 0 to 1, decides when it turns, to
/// which colour, and whether it blossoms.
fn seasonal_leaf_color(summer_color: [u8; 3], variation: f32, season: Season) -> [u8; 3] {
    let variation = ((variation * TREE_VARIANTS).floor() + 0.5) / TREE_VARIANTS;
    let delay = (DELAY_CYCLES * variation).fract();
    let turned_share = smoothstep(
        0.0,
        AUTUMN_TURNING_SPAN,
        AUTUMN_PACE * season.autumn - delay,
    );
    let leaf_color = srgb_to_linear(summer_color).lerp(autumn_color(variation), turned_share);
    let blossom_color = PINK_BLOSSOM / PINK_BLOSSOM.max_element();
    let blossom_share = season.blossom * f32::from(variation < BLOSSOM_SHARE);
    linear_to_srgb(leaf_color.lerp(blossom_color, blossom_share))
}

/// From yellow through orange to red, as `variation` goes from 0 to 1.
fn autumn_color(variation: f32) -> Vec3 {
    if variation < 0.5 {
        AUTUMN_YELLOW.lerp(AUTUMN_ORANGE, 2.0 * variation)
    } else {
        AUTUMN_ORANGE.lerp(AUTUMN_RED, 2.0 * variation - 1.0)
    }
}

/// How strongly a finish glows, from 0 to 1. `lamp_brightness` is how far the lamps are on.
/// `lights` is which lens is lit on a signal, and on anything else 1 if it is running.
pub fn glow_strength(finish: Finish, lamp_brightness: f32, lights: u8) -> f32 {
    match finish {
        Finish::Lamp | Finish::Beacon => lamp_brightness,
        Finish::Sign | Finish::Neon => {
            (SIGN_GLOW_BY_DAY + SIGN_GLOW_AT_NIGHT * lamp_brightness).min(1.0)
        }
        Finish::Headlight | Finish::Taillight if lights > 0 => lamp_brightness,
        Finish::SignalRed | Finish::SignalAmber | Finish::SignalGreen => {
            let lens = finish as u8 - Finish::SignalRed as u8;
            f32::from(lens == lights)
        }
        _ => 0.0,
    }
}

/// The share of its paint's colour that a finish reflects. A lens that is not lit is dark.
pub fn reflectance(finish: Finish) -> f32 {
    const DARK_GLASS: f32 = 0.04;
    match finish {
        Finish::Taillight => TAILLIGHT_DIMMING,
        Finish::Indicator => INDICATOR_DIMMING,
        Finish::LitCabin | Finish::BusGlass => DARK_GLASS,
        Finish::SignalRed | Finish::SignalAmber | Finish::SignalGreen => SIGNAL_LENS_DIMMING,
        _ => 1.0,
    }
}

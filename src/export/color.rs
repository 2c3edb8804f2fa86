//! The colours of instances and lights. They follow `seasons.glsl` and `finishes.glsl` only
//! roughly: a file has fewer kinds of tree, and no colour or glow brighter than white.

use crate::base::color::{linear_to_srgb, srgb_to_linear};
use crate::base::math::smoothstep;
use crate::mesh::Finish;
use crate::mesh::instances::Instance;
use crate::sim::environment::season::Season;
use glam::Vec3;

/// Trees turn and blossom in only so many ways, so that they can share meshes.
const TREE_VARIANTS: f32 = 8.0;
/// In linear light. Autumn leaves run from the first to the second as a tree's variation grows.
const AUTUMN_YELLOW: Vec3 = Vec3::new(0.62, 0.4, 0.04);
const AUTUMN_RED: Vec3 = Vec3::new(0.4, 0.06, 0.025);
const BLOSSOM: Vec3 = Vec3::new(1.0, 0.62, 0.66);
/// A tree starts to turn when the season's autumn, times this, passes the tree's own delay. It has
/// fully turned when that is `AUTUMN_TURN_SPAN` further.
const AUTUMN_PACE: f32 = 1.25;
const AUTUMN_TURN_SPAN: f32 = 0.45;
/// How strongly a sign glows by day, and how much more with the lamps fully on.
const SIGN_DAY_GLOW: f32 = 0.1;
const SIGN_NIGHT_GLOW: f32 = 0.7;
/// The shares of their paint's colour that a vehicle's lenses, and a signal's, reflect.
const VEHICLE_LENS_REFLECTANCE: f32 = 0.35;
const DARK_GLASS_REFLECTANCE: f32 = 0.04;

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
    let delay = (3.0 * variation).fract();
    let turned_share = smoothstep(0.0, AUTUMN_TURN_SPAN, AUTUMN_PACE * season.autumn - delay);
    let autumn_color = AUTUMN_YELLOW.lerp(AUTUMN_RED, variation);
    let leaf_color = srgb_to_linear(summer_color).lerp(autumn_color, turned_share);
    let has_blossom = variation < 1.0 / TREE_VARIANTS;
    linear_to_srgb(leaf_color.lerp(BLOSSOM, season.blossom * f32::from(has_blossom)))
}

/// How strongly a finish glows, from 0 to 1. `lamp_level` is how far the lamps are on. `lights` is
/// which lens is lit on a signal, and on anything else 1 if it is running.
pub fn glow_strength(finish: Finish, lamp_level: f32, lights: u8) -> f32 {
    match finish {
        Finish::Lamp | Finish::Beacon => lamp_level,
        Finish::Sign => SIGN_DAY_GLOW + SIGN_NIGHT_GLOW * lamp_level,
        Finish::Headlight | Finish::Taillight if lights > 0 => lamp_level,
        Finish::SignalRed | Finish::SignalAmber | Finish::SignalGreen => {
            let lens = finish as u8 - Finish::SignalRed as u8;
            f32::from(lens == lights)
        }
        _ => 0.0,
    }
}

/// The share of its paint's colour that a finish reflects. A lens that is not lit is dark.
pub fn reflectance(finish: Finish) -> f32 {
    match finish {
        Finish::Taillight | Finish::Indicator => VEHICLE_LENS_REFLECTANCE,
        Finish::LitCabin | Finish::SignalRed | Finish::SignalAmber | Finish::SignalGreen => {
            DARK_GLASS_REFLECTANCE
        }
        _ => 1.0,
    }
}

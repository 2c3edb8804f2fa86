//! The colours of instances and lights. They follow `seasons.glsl` and `finishes.glsl` only
//! roughly: a file has fewer kinds of tree, and no colour or glow brighter than white.

pub use crate::base::color::{linear_to_srgb, srgb_to_linear};
use crate::base::math::smoothstep;
use crate::mesh::Finish;
use crate::mesh::instances::Instance;
use crate::sim::environment::season::Season;
use glam::Vec3;

/// Trees turn and blossom in so many ways, so that they can share meshes.
const WHIMS: f32 = 8.0;
/// In linear light. Autumn leaves run from the first to the second as a tree's whim grows.
const AUTUMN_YELLOW: Vec3 = Vec3::new(0.62, 0.4, 0.04);
const AUTUMN_RED: Vec3 = Vec3::new(0.4, 0.06, 0.025);
const BLOSSOM: Vec3 = Vec3::new(1.0, 0.62, 0.66);

/// Whether a finish is multiplied by its instance's colour.
pub fn takes_tint(finish: Finish) -> bool {
    (Finish::Bodywork..=Finish::Corrugated).contains(&finish)
}

/// An instance's own colour; a tree's follows the season.
pub fn tint(instance: &Instance, season: Season) -> [u8; 3] {
    let own = [0, 1, 2].map(|channel| instance.tint[channel]);
    if !instance.is_deciduous() {
        return own;
    }
    let whim = ((instance.state.x * WHIMS).floor() + 0.5) / WHIMS;
    let earliness = (3.0 * whim).fract();
    let blossoms = whim < 1.0 / WHIMS;
    let turned = smoothstep(0.0, 0.45, 1.25 * season.autumn - earliness);
    let leaf = srgb_to_linear(own).lerp(AUTUMN_YELLOW.lerp(AUTUMN_RED, whim), turned);
    linear_to_srgb(leaf.lerp(BLOSSOM, season.blossom * f32::from(blossoms)))
}

/// How strongly a finish glows, from 0 to 1, while the lamps are so far on.
/// `lights` is as [`Instance::lights`].
pub fn glow(finish: Finish, lamps: f32, lights: u8) -> f32 {
    match finish {
        Finish::Lamp | Finish::Beacon => lamps,
        Finish::Sign => 0.1 + 0.7 * lamps,
        Finish::Headlight | Finish::Taillight if lights > 0 => lamps,
        Finish::SignalRed | Finish::SignalAmber | Finish::SignalGreen => {
            f32::from(finish as u8 - Finish::SignalRed as u8 == lights)
        }
        _ => 0.0,
    }
}

/// The share of its paint's colour that a finish reflects; a lens that is not lit is dark.
pub fn dimming(finish: Finish) -> f32 {
    match finish {
        Finish::Taillight | Finish::Indicator => 0.35,
        Finish::Saloon | Finish::SignalRed | Finish::SignalAmber | Finish::SignalGreen => 0.04,
        _ => 1.0,
    }
}

//! What the hour, the weather and the season make of the picture.

use super::banks::Bank;
use crate::render::Environment;
use crate::sim::environment::season::Season;

/// Dusk's bank holds while the sun is between these altitudes.
const DUSK_BELOW_DEG: f64 = 8.0;
const NIGHT_BELOW_DEG: f64 = -5.0;
/// Columns of shadow for each row of height. They are halves, which keeps shadows' edges clean.
const DAY_SHADOW_LENGTH: f32 = 0.5;
const DUSK_SHADOW_LENGTH: f32 = 1.5;
const OVERCAST_FROM_CLOUD: f32 = 0.7;
const WHITE_FROM_SNOW_COVER: f32 = 0.3;
/// Rain and fog take the cold light of the snow's bank.
const COLD_LIGHT_FROM_MURK: f32 = 0.45;
const WET_FROM_WETNESS: f32 = 0.5;
/// A season passes in so many steps, each of which has the tiles drawn again.
const SEASON_STEPS: f32 = 4.0;

/// All that the look of what stands still depends on. It changes only in steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureMood {
    /// None when there is no sun to cast a shadow.
    pub shadow_length: Option<f32>,
    pub has_snow: bool,
    pub is_wet: bool,
    pub leaves: f32,
    pub autumn: f32,
    pub blossom: f32,
}

impl PictureMood {
    pub fn of(environment: &Environment) -> Self {
        let Season {
            leaves,
            autumn,
            blossom,
        } = environment.season;
        let stepped = |share: f32| (share * SEASON_STEPS).round() / SEASON_STEPS;
        let shadow_length = match environment.sun.altitude_deg {
            _ if environment.weather.cloud > OVERCAST_FROM_CLOUD || is_foggy(environment) => None,
            ..0.0 => None,
            ..DUSK_BELOW_DEG => Some(DUSK_SHADOW_LENGTH),
            _ => Some(DAY_SHADOW_LENGTH),
        };
        Self {
            shadow_length,
            has_snow: environment.weather.snow_cover > WHITE_FROM_SNOW_COVER,
            is_wet: environment.weather.wetness > WET_FROM_WETNESS,
            leaves: stepped(leaves),
            autumn: stepped(autumn),
            blossom: stepped(blossom),
        }
    }

    pub fn is_winter(&self) -> bool {
        self.leaves < 0.5
    }
}

pub fn is_foggy(environment: &Environment) -> bool {
    const FOG_FROM_MURK: f32 = 0.9;
    environment.weather.murk > FOG_FROM_MURK
}

impl Bank {
    pub fn for_environment(environment: &Environment) -> Self {
        match environment.sun.altitude_deg {
            ..NIGHT_BELOW_DEG => Self::Night,
            ..DUSK_BELOW_DEG => Self::Dusk,
            _ if environment.weather.snow_cover > WHITE_FROM_SNOW_COVER => Self::Snow,
            _ if environment.weather.murk > COLD_LIGHT_FROM_MURK => Self::Snow,
            _ => Self::Day,
        }
    }
}

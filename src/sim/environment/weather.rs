//! The state of the air and the ground, which follows the chosen weather with a lag.

use crate::base::math::move_towards;
use crate::recipe::Weather;
use crate::sim::TICK_S;
use serde::Serialize;

/// The time for a whole change: of the air, and of the ground as it gains or loses water or snow.
const AIR_CHANGE_S: f32 = 8.0;
const SOAKING_S: f32 = 12.0;
const DRYING_S: f32 = 40.0;

/// Each amount runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WeatherConditions {
    /// What they are heading for.
    pub weather: Weather,
    pub cloud: f32,
    /// How far the view is cut short; it is even in the logarithm of the distance.
    pub murk: f32,
    pub rain: f32,
    pub snowfall: f32,
    pub wetness: f32,
    pub snow_cover: f32,
}

impl WeatherConditions {
    /// The conditions once a weather has lasted.
    pub fn settled(weather: Weather) -> Self {
        let clear = Self {
            weather,
            cloud: 0.0,
            murk: 0.0,
            rain: 0.0,
            snowfall: 0.0,
            wetness: 0.0,
            snow_cover: 0.0,
        };
        let clouded = Self {
            cloud: 1.0,
            ..clear
        };
        match weather {
            Weather::Clear => clear,
            Weather::Overcast => Self {
                murk: 0.25,
                ..clouded
            },
            Weather::Fog => Self {
                murk: 1.0,
                wetness: 0.3,
                ..clouded
            },
            Weather::Rain => Self {
                murk: 0.6,
                rain: 1.0,
                wetness: 1.0,
                ..clouded
            },
            Weather::Snow => Self {
                murk: 0.76,
                snowfall: 1.0,
                wetness: 0.35,
                snow_cover: 1.0,
                ..clouded
            },
        }
    }

    /// Moves each amount one tick towards what the weather would settle at.
    pub fn step(&mut self) {
        let target = Self::settled(self.weather);
        // Nothing falls from a clear sky, and nothing lies before it has fallen.
        let rain = step_air(self.rain, target.rain * self.cloud);
        let snowfall = step_air(self.snowfall, target.snowfall * self.cloud);
        *self = Self {
            weather: self.weather,
            cloud: step_air(self.cloud, target.cloud.max(rain).max(snowfall)),
            murk: step_air(self.murk, target.murk),
            rain,
            snowfall,
            wetness: step_ground(self.wetness, target.wetness * self.cloud),
            snow_cover: step_ground(self.snow_cover, target.snow_cover * snowfall),
        };
    }
}

/// An amount of the air, one tick nearer to its target.
fn step_air(amount: f32, target: f32) -> f32 {
    move_towards(amount, target, TICK_S / AIR_CHANGE_S)
}

/// An amount on the ground, one tick nearer to its target. It builds up faster than it clears.
fn step_ground(amount: f32, target: f32) -> f32 {
    let whole_change_s = if target > amount { SOAKING_S } else { DRYING_S };
    move_towards(amount, target, TICK_S / whole_change_s)
}

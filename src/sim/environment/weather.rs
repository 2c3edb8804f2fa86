//! The state of the air and the ground, which follows the chosen weather with a lag.

use crate::base::math::approach;
use crate::recipe::Weather;
use crate::sim::TICK_S;
use serde::Serialize;

/// Seconds for a whole change.
const CLOUDING_S: f32 = 8.0;
const SOAKING_S: f32 = 12.0;
const DRYING_S: f32 = 40.0;

/// Each amount runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Conditions {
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

impl Conditions {
    /// As they are once the weather has lasted.
    pub fn settled(weather: Weather) -> Self {
        let (cloud, murk, wetness) = match weather {
            Weather::Clear => (0.0, 0.0, 0.0),
            Weather::Overcast => (1.0, 0.25, 0.0),
            Weather::Fog => (1.0, 1.0, 0.3),
            Weather::Rain => (1.0, 0.6, 1.0),
            Weather::Snow => (1.0, 0.76, 0.35),
        };
        let [rain, snow] =
            [Weather::Rain, Weather::Snow].map(|falling| f32::from(weather == falling));
        Self {
            weather,
            cloud,
            murk,
            rain,
            snowfall: snow,
            wetness,
            snow_cover: snow,
        }
    }

    pub fn step(&mut self) {
        let goal = Self::settled(self.weather);
        let air = |now: f32, goal: f32| approach(now, goal, TICK_S / CLOUDING_S);
        let ground = |now: f32, goal: f32| {
            approach(
                now,
                goal,
                TICK_S / if goal > now { SOAKING_S } else { DRYING_S },
            )
        };
        // Nothing falls from a clear sky, and nothing lies before it has fallen.
        let rain = air(self.rain, goal.rain * self.cloud);
        let snowfall = air(self.snowfall, goal.snowfall * self.cloud);
        *self = Self {
            weather: self.weather,
            cloud: air(self.cloud, goal.cloud.max(rain).max(snowfall)),
            murk: air(self.murk, goal.murk),
            rain,
            snowfall,
            wetness: ground(self.wetness, goal.wetness * self.cloud),
            snow_cover: ground(self.snow_cover, goal.snow_cover * snowfall),
        };
    }
}

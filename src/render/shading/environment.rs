//! The sun, the weather and the season at one moment, and what follows directly from them.

use super::sky::Sky;
use crate::base::math::{pow, smoothstep};
use crate::city::Compass;
use crate::export::ExportLighting;
use crate::recipe::Weather;
use crate::sim::demand::lit_window_shares;
use crate::sim::environment::moon;
use crate::sim::environment::season::Season;
use crate::sim::environment::sun::Sun;
use crate::sim::environment::weather::WeatherConditions;
use crate::world::World;
use glam::Vec3;

/// The distance over which the air takes all but 1/e of the light, on a clear day.
const CLEAR_VISIBILITY_M: f32 = 9_500.0;
/// The same distance in fog.
const FOG_VISIBILITY_M: f32 = 460.0;
/// Once the sun is lower than this, the moon casts the shadows.
const MOONLIGHT_BELOW_DEG: f64 = -2.0;

/// Everything that the light depends on.
#[derive(Clone, Copy, Debug)]
pub struct Environment {
    pub sun: Sun,
    /// The unit vector towards the moon, in the grid frame.
    pub to_moon: Vec3,
    pub compass: Compass,
    pub hour: f32,
    /// A number that changes each night, and so changes which windows are lit.
    pub night_number: i32,
    /// The world's running time, which drives the shaders' animation.
    pub seconds: f64,
    pub weather: WeatherConditions,
    pub season: Season,
}

impl Environment {
    /// Reads the environment of a world, `step_lag` steps (0 to 1) behind its state.
    pub fn from_world(world: &World, step_lag: f32) -> Self {
        let clock = &world.simulation().clock;
        Self {
            sun: world.sun(),
            to_moon: moon::over_site(&world.city().recipe().parameters, clock)
                .direction(world.city().compass()),
            compass: world.city().compass(),
            hour: clock.hour(),
            night_number: clock.night_number(),
            seconds: world.elapsed_s(step_lag),
            weather: world.simulation().conditions,
            season: world.season(),
        }
    }

    pub fn clear_summer_day(sun: Sun, compass: Compass) -> Self {
        Self {
            sun,
            to_moon: Vec3::NEG_Z,
            compass,
            hour: 12.0,
            night_number: 0,
            seconds: 0.0,
            weather: WeatherConditions::settled(Weather::Clear),
            season: Season {
                leaves: 1.0,
                autumn: 0.0,
                blossom: 0.0,
            },
        }
    }

    /// Returns the share of light that a metre of air at sea level scatters.
    pub fn haze_per_m(&self) -> f32 {
        pow(CLEAR_VISIBILITY_M / FOG_VISIBILITY_M, self.weather.murk) / CLEAR_VISIBILITY_M
    }

    /// Returns how far the lamps are on, from 0 to 1. They come on early in thick weather.
    pub fn lamp_brightness(&self) -> f32 {
        const IN_FULL_GLOOM: f32 = 0.16;
        self.sun
            .street_lamp_brightness()
            .max(IN_FULL_GLOOM * self.gloom())
    }

    /// Returns how far lit windows show, from 0 to 1. They show early in thick weather.
    pub fn window_brightness(&self) -> f32 {
        const IN_FULL_GLOOM: f32 = 0.2;
        self.sun.darkness().max(IN_FULL_GLOOM * self.gloom())
    }

    /// Returns how far thick weather darkens the day, from 0 to 1.
    fn gloom(&self) -> f32 {
        smoothstep(0.3, 0.9, self.weather.murk)
    }

    /// Returns whether any lamp or lit window shows.
    pub fn has_artificial_light(&self) -> bool {
        self.lamp_brightness() != 0.0 || self.window_brightness() != 0.0
    }

    /// Works out the light for an export. It needs no graphics context.
    pub fn light_for_export(&self) -> ExportLighting {
        let sky = Sky::new(self.sun, self.weather);
        ExportLighting {
            direction: self.light_direction(),
            direct: sky.direct_light * self.direct_light_share(),
            sky: sky.ambient_light,
            lamp_brightness: self.lamp_brightness(),
            lit_window_shares: lit_window_shares(self.hour).scaled(self.window_brightness()),
        }
    }

    /// Returns the direction towards the sun by day, and towards the moon by night. A low moon is
    /// raised, since shadows of any length would not fit in their maps.
    pub fn light_direction(&self) -> Vec3 {
        const MIN_MOON_HEIGHT: f32 = 0.15;
        if self.sun.altitude_deg < MOONLIGHT_BELOW_DEG {
            self.to_moon
                .with_z(self.to_moon.z.max(MIN_MOON_HEIGHT))
                .normalize()
        } else {
            self.sun.direction(self.compass)
        }
    }

    /// Returns 1 by day. By night, returns the moon's light as a share of a full moon's.
    pub fn direct_light_share(&self) -> f32 {
        if self.sun.altitude_deg >= MOONLIGHT_BELOW_DEG {
            return 1.0;
        }
        let lit_share = 0.5 - 0.5 * self.to_moon.dot(self.sun.direction(self.compass));
        lit_share * smoothstep(0.0, 0.15, self.to_moon.z)
    }
}

//! Keeps the sky's colours on the GPU, and gives the shaders the light of the moment.

use super::atmosphere::SKY_TABLE_TEXELS;
use super::environment::Environment;
use super::sky::Sky;
use crate::render::gl::gpu::{self, Sampling};
use crate::sim::demand::lit_window_shares;
use crate::sim::environment::sun::Sun;
use crate::sim::environment::weather::WeatherConditions;
use glam::{Vec2, Vec3};
use three_d::{Context, Program, Texture2D, f16};

/// The sky is worked out again when the sun's altitude has changed by more than this.
const MAX_SUN_DRIFT_DEG: f64 = 0.03;
/// The shaders' clock wraps after this long, since it is only an `f32`.
const SHADER_CLOCK_PERIOD_S: f64 = 3600.0;

/// A sky, with the sun and the weather that it was worked out for.
pub struct Lighting {
    sun: Sun,
    weather: WeatherConditions,
    sky: Sky,
    sky_texture: Texture2D,
}

impl Lighting {
    /// Works out the sky for an environment, and uploads its table.
    pub fn new(context: &Context, environment: &Environment) -> Self {
        let sky = Sky::new(environment.sun, environment.weather);
        let texels: Vec<[f16; 4]> = sky
            .table
            .iter()
            .map(|color| color.extend(1.0).to_array().map(f16::from_f32))
            .collect();
        Self {
            sun: environment.sun,
            weather: environment.weather,
            sky,
            sky_texture: gpu::upload_texture(
                context,
                SKY_TABLE_TEXELS as u32,
                &texels,
                Sampling::Linear,
            ),
        }
    }

    /// Works the sky out again if the sun has moved enough or the weather has changed.
    pub fn update_if_stale(&mut self, context: &Context, environment: &Environment) {
        let sun_drift_deg = (environment.sun.altitude_deg - self.sun.altitude_deg).abs();
        if sun_drift_deg > MAX_SUN_DRIFT_DEG || environment.weather != self.weather {
            *self = Self::new(context, environment);
        }
    }

    /// Gives a program the sky's colours, and the moment's sun, lamps, weather and season.
    pub fn set_uniforms(&self, program: &Program, environment: &Environment) {
        let weather = environment.weather;
        let season = environment.season;
        let foliage = Vec3::new(season.leaves, season.autumn, season.blossom);
        let to_sun = environment.sun.direction(environment.compass);
        let clock_s = environment.seconds.rem_euclid(SHADER_CLOCK_PERIOD_S) as f32;
        let lit_shares = lit_window_shares(environment.hour);
        gpu::set_uniforms(
            program,
            &[
                ("u_sky", &self.sky_texture),
                ("u_sun_direction", &to_sun),
                ("u_light_direction", &environment.light_direction()),
                (
                    "u_light_color",
                    &(self.sky.direct_light * environment.direct_light_share()),
                ),
                ("u_moon_direction", &environment.to_moon),
                ("u_skylight", &self.sky.ambient_light),
                ("u_zenith", &self.sky.zenith_color()),
                ("u_horizon_sunward", &self.sky.sunward_horizon_color()),
                ("u_horizon_opposite", &self.sky.opposite_horizon_color()),
                ("u_lamp_brightness", &environment.lamp_brightness()),
                ("u_darkness", &environment.window_brightness()),
                ("u_cloud", &weather.cloud),
                ("u_rain", &weather.rain),
                ("u_wetness", &weather.wetness),
                ("u_snow", &weather.snow_cover),
                ("u_season", &foliage),
                (
                    "u_occupancy",
                    &Vec2::new(lit_shares.homes, lit_shares.offices),
                ),
                ("u_night", &environment.night_number),
                ("u_seconds", &clock_s),
            ],
        );
    }
}

//! Turns the one sun into every colour that the shaders need, with the exposure already applied.
//!
//! The physical sky comes from [`atmosphere`]. Here it is exposed, graded and clouded over.

use super::atmosphere::{self, SKY_TABLE_TEXELS};
use crate::base::color::LUMINANCE_WEIGHTS;
use crate::base::math::{lerp, smoothstep};
use crate::sim::environment::sun::Sun;
use crate::sim::environment::weather::WeatherConditions;
use glam::{Vec2, Vec3};

const NIGHT_ZENITH: Vec3 = Vec3::new(0.006, 0.012, 0.034);
/// At night the city lights the sky near the horizon.
const NIGHT_HORIZON: Vec3 = Vec3::new(0.026, 0.031, 0.056);
/// The underside of the clouds at night, lit by the city.
const NIGHT_CLOUD: Vec3 = Vec3::new(0.036, 0.038, 0.052);
const FULL_MOONLIGHT: Vec3 = Vec3::new(0.05, 0.072, 0.125);
/// In the blue hour, ozone has taken the red out of all but the low sky.
const BLUE_HOUR_TINT: Vec3 = Vec3::new(0.42, 0.72, 1.45);
/// The rosy belt that lies all round the horizon at dusk.
const AFTERGLOW: Vec3 = Vec3::new(0.2, 0.085, 0.06);
/// Low sunlight is shown warmer than it is, as film shows it.
const GOLDEN_HOUR_TINT: Vec3 = Vec3::new(1.3, 0.92, 0.6);
/// Even a high sun is shown a little warm, which sets it off against the shade.
const NOON_TINT: Vec3 = Vec3::new(1.08, 1.03, 0.9);
/// The sky is shown brighter than it is, which keeps the shade readable.
const SKY_GAIN: f32 = 2.1;
/// Once the sun is lower than this, twilight keeps its colours and only fades.
const MIN_SCATTERING_ALTITUDE_DEG: f32 = -6.0;

/// How bright the day is shown with the sun at one altitude.
struct BrightnessKey {
    altitude_deg: f32,
    brightness: f32,
}

/// The picture dims as the sun sinks, because the eye adapts but not wholly.
#[rustfmt::skip]
const BRIGHTNESS_CURVE: [BrightnessKey; 7] = [
    BrightnessKey { altitude_deg: -14.0, brightness: 0.0 },
    BrightnessKey { altitude_deg: -9.0, brightness: 0.022 },
    BrightnessKey { altitude_deg: -5.0, brightness: 0.1 },
    BrightnessKey { altitude_deg: -1.0, brightness: 0.3 },
    BrightnessKey { altitude_deg: 3.0, brightness: 0.72 },
    BrightnessKey { altitude_deg: 12.0, brightness: 1.3 },
    BrightnessKey { altitude_deg: 40.0, brightness: 1.72 },
];

/// The light from above, in linear RGB where 1 is a white surface as the screen should show it.
pub struct Sky {
    /// What a white surface that faces the sun or the moon would show.
    pub direct_light: Vec3,
    /// What a white, level surface in the open would show with no sun on it.
    pub ambient_light: Vec3,
    /// The sky's colour along each ray of [`atmosphere::sky_table_ray`], row by row.
    pub table: Vec<Vec3>,
}

/// Takes physical light to the light that is shown, for one sun and one weather.
struct ColorGrading {
    sun_altitude_deg: f32,
    /// The factor that brings physical light to the wanted brightness.
    exposure: f32,
    /// From 0 for a clear sky to 1 for an overcast one.
    cloud_cover: f32,
    overcast_color: Vec3,
    /// From 0 for clear air to 1 for fog.
    fog: f32,
}

impl Sky {
    /// Scatters the sun's light through the atmosphere, and grades it for the hour and the weather.
    pub fn new(sun: Sun, weather: WeatherConditions) -> Self {
        let sun_altitude_deg = sun.altitude_deg as f32;
        let scattering_altitude_rad = sun_altitude_deg
            .max(MIN_SCATTERING_ALTITUDE_DEG)
            .to_radians();
        let [cos_altitude, sin_altitude] = Vec2::from_angle(scattering_altitude_rad).to_array();
        let to_sun = Vec3::new(cos_altitude, 0.0, sin_altitude);

        let rays: Vec<Vec3> = (0..SKY_TABLE_TEXELS * SKY_TABLE_TEXELS)
            .map(atmosphere::sky_table_ray)
            .collect();
        let radiances: Vec<Vec3> = rays
            .iter()
            .map(|&ray| atmosphere::sky_radiance(ray, to_sun))
            .collect();
        let skylight = cosine_weighted_mean(&radiances, &rays);
        let share_risen = smoothstep(-0.6, 0.3, sun_altitude_deg);
        let sunlight = atmosphere::direct_sunlight(sin_altitude) * share_risen;

        // The exposure is metered from the sky and a share of the sun that grows with its height.
        let metered_sun_share = 0.3 + 0.6 * sin_altitude;
        let metered_light = sunlight * metered_sun_share + skylight * SKY_GAIN;
        let grading = ColorGrading {
            sun_altitude_deg,
            exposure: target_brightness(sun_altitude_deg) / metered_light.dot(LUMINANCE_WEIGHTS),
            cloud_cover: smoothstep(0.0, 1.0, weather.cloud),
            overcast_color: overcast_color(skylight, sun_altitude_deg, weather),
            fog: weather.murk,
        };
        let table: Vec<Vec3> = radiances
            .iter()
            .zip(&rays)
            .map(|(&radiance, ray)| grading.sky_color(radiance, *ray))
            .collect();
        Self {
            direct_light: grading.direct_light(sunlight),
            ambient_light: grading.ambient_light(cosine_weighted_mean(&table, &rays)),
            table,
        }
    }

    /// Returns the colour of the high sky, about a quarter turn round from the sun.
    pub fn zenith_color(&self) -> Vec3 {
        let row = SKY_TABLE_TEXELS - 6;
        let column = SKY_TABLE_TEXELS * 2 / 3;
        self.table[row * SKY_TABLE_TEXELS + column]
    }

    /// Returns the colour just above the horizon, about 15° round from the sun.
    pub fn sunward_horizon_color(&self) -> Vec3 {
        self.horizon_row()[SKY_TABLE_TEXELS / 8]
    }

    /// Returns the colour just above the horizon, about 100° round from the sun.
    pub fn opposite_horizon_color(&self) -> Vec3 {
        self.horizon_row()[SKY_TABLE_TEXELS * 3 / 4]
    }

    /// Returns the table's row that is about two degrees above the horizon.
    fn horizon_row(&self) -> &[Vec3] {
        const ROW: usize = 7;
        &self.table[ROW * SKY_TABLE_TEXELS..(ROW + 1) * SKY_TABLE_TEXELS]
    }
}

impl ColorGrading {
    /// Returns the colour that is shown along a ray, clouds included. `radiance` is that of the
    /// physical clear sky, and the sun lies towards x.
    fn sky_color(&self, radiance: Vec3, ray: Vec3) -> Vec3 {
        /// Fog glows towards a low sun, and is blue away from it and overhead.
        const SUNWARD_FOG: Vec3 = Vec3::new(2.2, 1.75, 1.15);
        const SHADED_FOG: Vec3 = Vec3::new(0.66, 0.92, 1.14);
        let altitude_deg = self.sun_altitude_deg;
        let is_sun_low = smoothstep(25.0, 5.0, altitude_deg) * smoothstep(-8.0, -2.0, altitude_deg);
        let sunward = smoothstep(-0.9, 1.0, ray.x) * smoothstep(0.6, 0.0, ray.z);
        let fog_tint = Vec3::ONE.lerp(SHADED_FOG.lerp(SUNWARD_FOG, sunward), is_sun_low);
        // An overcast sky is brightest overhead, but fog is even.
        let overcast =
            self.overcast_color * Vec3::splat(0.82 + 0.4 * ray.z).lerp(fog_tint, self.fog);
        self.clear_sky_color(radiance, ray.z)
            .lerp(overcast, self.cloud_cover)
    }

    /// Exposes and tints the physical clear sky along a ray, and adds the night's own glow. `ray_z`
    /// is the sine of the ray's altitude.
    fn clear_sky_color(&self, radiance: Vec3, ray_z: f32) -> Vec3 {
        /// The horizon is many times brighter than the zenith, more than a screen can show.
        const HIGHLIGHT_COMPRESSION: f32 = 0.62;
        let altitude_deg = self.sun_altitude_deg;
        let golden_hour = smoothstep(14.0, 3.0, altitude_deg) * smoothstep(-5.0, 0.0, altitude_deg);
        let blue_hour = smoothstep(3.0, -4.0, altitude_deg);
        let near_horizon = smoothstep(0.32, 0.0, ray_z);
        let above_horizon = smoothstep(-0.12, 0.3, ray_z);
        let golden_tint = Vec3::ONE.lerp(GOLDEN_HOUR_TINT, golden_hour * near_horizon);
        let blue_tint = Vec3::ONE.lerp(BLUE_HOUR_TINT, blue_hour * above_horizon);

        let exposed = radiance * golden_tint * self.exposure * SKY_GAIN * blue_tint;
        let compressed = exposed / (1.0 + HIGHLIGHT_COMPRESSION * exposed.dot(LUMINANCE_WEIGHTS));
        let twilight = smoothstep(6.0, -1.0, altitude_deg) * smoothstep(-10.0, -3.0, altitude_deg);
        let afterglow = AFTERGLOW * twilight * near_horizon * near_horizon;
        compressed + afterglow + NIGHT_HORIZON.lerp(NIGHT_ZENITH, ray_z.sqrt())
    }

    /// Exposes and tints the physical sunlight, adds the moon at night, and dims both under cloud.
    fn direct_light(&self, sunlight: Vec3) -> Vec3 {
        const SHARE_TAKEN_BY_CLOUD: f32 = 0.96;
        let golden_hour = smoothstep(24.0, 3.0, self.sun_altitude_deg);
        let night = smoothstep(-3.0, -10.0, self.sun_altitude_deg);
        let sun = sunlight * self.exposure * NOON_TINT.lerp(GOLDEN_HOUR_TINT, golden_hour);
        let moon = FULL_MOONLIGHT * night;
        (sun + moon) * (1.0 - SHARE_TAKEN_BY_CLOUD * self.cloud_cover)
    }

    /// Returns the light in the shade, given the mean colour of the sky that is shown.
    fn ambient_light(&self, mean_sky: Vec3) -> Vec3 {
        /// Clouds and sunlit walls make real shade less blue than the clear sky.
        const DESATURATION: f32 = 0.4;
        const CLEAR_GAIN: f32 = 1.3;
        const OVERCAST_GAIN: f32 = 1.55;
        let grey = Vec3::splat(mean_sky.dot(LUMINANCE_WEIGHTS));
        mean_sky.lerp(grey, DESATURATION) * lerp(CLEAR_GAIN, OVERCAST_GAIN, self.cloud_cover)
    }
}

/// Returns how bright the day is shown with the sun at this altitude. It interpolates
/// [`BRIGHTNESS_CURVE`], and is constant beyond its ends.
fn target_brightness(sun_altitude_deg: f32) -> f32 {
    let upper_index = BRIGHTNESS_CURVE
        .partition_point(|key| key.altitude_deg < sun_altitude_deg)
        .clamp(1, BRIGHTNESS_CURVE.len() - 1);
    let lower = &BRIGHTNESS_CURVE[upper_index - 1];
    let upper = &BRIGHTNESS_CURVE[upper_index];
    let share = (sun_altitude_deg - lower.altitude_deg) / (upper.altitude_deg - lower.altitude_deg);
    lerp(lower.brightness, upper.brightness, share.clamp(0.0, 1.0))
}

/// Averages a table of the sky as a level surface receives it. `rays` holds each entry's direction.
fn cosine_weighted_mean(table: &[Vec3], rays: &[Vec3]) -> Vec3 {
    // A level surface weighs each ray by its sine, and rows of the table spread as its root.
    let weight = |ray: &Vec3| ray.z * ray.z.sqrt();
    let weighted_sum: Vec3 = table
        .iter()
        .zip(rays)
        .map(|(&light, ray)| light * weight(ray))
        .sum();
    let total_weight: f32 = rays.iter().map(weight).sum();
    weighted_sum / total_weight
}

/// Returns the colour that a wholly overcast sky is shown in. Under cloud the light is even, and
/// keeps a trace of the hue that the clear sky would have.
fn overcast_color(clear_skylight: Vec3, sun_altitude_deg: f32, weather: WeatherConditions) -> Vec3 {
    let hue = clear_skylight / clear_skylight.dot(LUMINANCE_WEIGHTS);
    let desaturation = lerp(0.6, 0.9, smoothstep(-4.0, 8.0, sun_altitude_deg));
    let tint = hue.lerp(Vec3::ONE, desaturation);
    let share_of_daylight = 0.4 - 0.15 * weather.rain + 0.03 * weather.snow_cover;
    let city_glow = NIGHT_CLOUD * (1.0 + weather.snow_cover);
    tint * target_brightness(sun_altitude_deg) * share_of_daylight + city_glow
}

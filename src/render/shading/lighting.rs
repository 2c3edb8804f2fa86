//! Turns the one sun into every colour that the shaders need, with the exposure already applied.

use super::atmosphere::{self, TEXELS};
use super::programs::Features;
use crate::base::color::LUMINANCE;
use crate::base::math::{lerp, pow, smoothstep};
use crate::city::Compass;
use crate::export::Light;
use crate::recipe::Weather;
use crate::render::gl::gpu;
use crate::render::gl::gpu::Sampling;
use crate::sim::demand::occupancy;
use crate::sim::environment::season::Season;
use crate::sim::environment::sun::Sun;
use crate::sim::environment::weather::Conditions;
use crate::world::World;
use glam::{Vec2, Vec3};
use three_d::{Context, Program, Texture2D, f16};

/// The night sky at the zenith and at the horizon, where the city lights it, and the full moon.
const NIGHT_SKY: [Vec3; 2] = [
    Vec3::new(0.006, 0.012, 0.034),
    Vec3::new(0.026, 0.031, 0.056),
];
const MOONLIGHT: Vec3 = Vec3::new(0.05, 0.072, 0.125);
/// How bright the day is shown, by the sun's altitude in degrees. The eye adapts, but not wholly.
const SHOWN_BRIGHTNESS: [(f32, f32); 7] = [
    (-14.0, 0.0),
    (-9.0, 0.022),
    (-5.0, 0.1),
    (-1.0, 0.3),
    (3.0, 0.72),
    (12.0, 1.3),
    (40.0, 1.72),
];
/// The sky is worked out again when the sun has moved this many degrees.
const STALE_DEG: f64 = 0.03;

/// The distance over which air takes all but 1/e of the light, on a clear day and in fog.
const SIGHT_M: [f32; 2] = [21_000.0, 400.0];
const BLUE_HOUR: Vec3 = Vec3::new(0.42, 0.72, 1.45);
/// Low sunlight is shown warmer than it is, as film shows it.
const GOLDEN_HOUR: Vec3 = Vec3::new(1.3, 0.92, 0.6);
/// The underside of the clouds at night, lit by the city.
const NIGHT_CLOUD: Vec3 = Vec3::new(0.036, 0.038, 0.052);

/// What the light depends on.
#[derive(Clone, Copy, Debug)]
pub struct Ambience {
    pub sun: Sun,
    pub compass: Compass,
    pub hour: f32,
    pub night: i32,
    pub seconds: f64,
    pub conditions: Conditions,
    pub season: Season,
}

pub struct Lighting {
    /// What these colours were worked out for.
    sun: Sun,
    conditions: Conditions,
    sky: Sky,
    table: Texture2D,
}

struct Sky {
    light_color: Vec3,
    skylight: Vec3,
    zenith: Vec3,
    horizon: [Vec3; 2],
    texels: Vec<[f16; 4]>,
}

impl Ambience {
    pub fn of(world: &World, step_lag: f32) -> Self {
        let clock = &world.simulation().clock;
        let sun = world.sun();
        let compass = world.city().compass();
        let conditions = world.simulation().conditions;
        let season = world.season();
        Self {
            sun,
            compass,
            hour: clock.hour(),
            night: clock.night(),
            seconds: world.seconds(step_lag),
            conditions,
            season,
        }
    }

    /// A clear summer's day.
    pub fn plain(sun: Sun, compass: Compass) -> Self {
        let conditions = Conditions::settled(Weather::Clear);
        let season = Season {
            leaves: 1.0,
            autumn: 0.0,
            blossom: 0.0,
        };
        Self {
            sun,
            compass,
            hour: 12.0,
            night: 0,
            seconds: 0.0,
            conditions,
            season,
        }
    }

    /// The share of light that a metre of air at sea level scatters.
    pub fn haze(&self) -> f32 {
        pow(SIGHT_M[0] / SIGHT_M[1], self.conditions.murk) / SIGHT_M[0]
    }

    /// How far lamps are on, and how far lit windows show. Both come early in thick weather.
    pub fn lights(&self) -> Vec2 {
        let gloom = smoothstep(0.3, 0.9, self.conditions.murk);
        Vec2::new(self.sun.lamps(), self.sun.darkness()).max(Vec2::new(0.16, 0.2) * gloom)
    }

    pub fn features(&self) -> Features {
        Features {
            lamps: self.lights() != Vec2::ZERO,
            weather: self.conditions.wetness + self.conditions.snow_cover > 0.0,
        }
    }

    /// For an export, which needs no graphics context.
    pub fn light(&self) -> Light {
        let Sky {
            light_color,
            skylight,
            ..
        } = Sky::of(self);
        Light {
            direction: self.light_direction(),
            direct: light_color,
            sky: skylight,
            lamps: self.lights().x,
            windows: Vec2::from(occupancy(self.hour)) * self.lights().y,
        }
    }

    /// Towards the sun by day, and by night towards a full moon, which stands opposite it.
    pub fn light_direction(&self) -> Vec3 {
        self.sun.direction(self.compass)
            * if self.sun.altitude_deg < -2.0 {
                -1.0
            } else {
                1.0
            }
    }
}

fn shown_brightness(altitude_deg: f32) -> f32 {
    let above = SHOWN_BRIGHTNESS
        .partition_point(|&(altitude, _)| altitude < altitude_deg)
        .clamp(1, SHOWN_BRIGHTNESS.len() - 1);
    let (low, dim) = SHOWN_BRIGHTNESS[above - 1];
    let (high, bright) = SHOWN_BRIGHTNESS[above];
    lerp(
        dim,
        bright,
        ((altitude_deg - low) / (high - low)).clamp(0.0, 1.0),
    )
}

impl Sky {
    fn of(
        &Ambience {
            sun, conditions, ..
        }: &Ambience,
    ) -> Self {
        let altitude_deg = sun.altitude_deg as f32;
        let cloud = smoothstep(0.0, 1.0, conditions.cloud);
        // Deeper than this, twilight keeps its colours and only fades.
        let toward = Vec2::from_angle(altitude_deg.max(-6.0).to_radians());
        let rays: Vec<Vec3> = (0..TEXELS * TEXELS).map(atmosphere::table_ray).collect();
        let day: Vec<Vec3> = rays
            .iter()
            .map(|&ray| atmosphere::radiance(ray, Vec3::new(toward.x, 0.0, toward.y)))
            .collect();
        // A level surface weighs each ray by its sine, and rows of the table spread as its root.
        let mean = |sky: &[Vec3]| {
            let weights = rays.iter().map(|ray| ray.z * ray.z.sqrt());
            sky.iter()
                .zip(weights.clone())
                .map(|(&light, weight)| light * weight)
                .sum::<Vec3>()
                / weights.sum::<f32>()
        };
        let sunlight = atmosphere::sunlight(toward.y) * smoothstep(-0.6, 0.3, altitude_deg);
        // The sky is shown brighter than it is, which keeps the shade readable.
        const SKY_GAIN: f32 = 2.1;
        let exposure = shown_brightness(altitude_deg)
            / (sunlight * (0.3 + 0.6 * toward.y) + mean(&day) * SKY_GAIN).dot(LUMINANCE);
        // Under cloud the light is even, and keeps a trace of the hour's colour.
        let tint = (mean(&day) / mean(&day).dot(LUMINANCE)).lerp(
            Vec3::ONE,
            lerp(0.6, 0.9, smoothstep(-4.0, 8.0, altitude_deg)),
        );
        let overcast = tint
            * shown_brightness(altitude_deg)
            * (0.4 - 0.15 * conditions.rain + 0.03 * conditions.snow_cover)
            + NIGHT_CLOUD * (1.0 + conditions.snow_cover);
        let shown = |(&light, ray): (&Vec3, &Vec3)| {
            let light = light
                * Vec3::ONE.lerp(
                    GOLDEN_HOUR,
                    smoothstep(14.0, 3.0, altitude_deg)
                        * smoothstep(-5.0, 0.0, altitude_deg)
                        * smoothstep(0.32, 0.0, ray.z),
                );
            // In the blue hour ozone has taken the red out of all but the low sky.
            let light = light
                * exposure
                * SKY_GAIN
                * Vec3::ONE.lerp(
                    BLUE_HOUR,
                    smoothstep(3.0, -4.0, altitude_deg) * smoothstep(-0.12, 0.3, ray.z),
                );
            // The horizon is many times brighter than the zenith, more than a screen can show.
            let clear = light / (1.0 + 0.62 * light.dot(LUMINANCE))
                + NIGHT_SKY[1].lerp(NIGHT_SKY[0], ray.z.sqrt());
            clear.lerp(
                overcast * lerp(0.82 + 0.4 * ray.z, 1.0, conditions.murk),
                cloud,
            )
        };
        let sky: Vec<Vec3> = day.iter().zip(&rays).map(shown).collect();
        let low_row = &sky[7 * TEXELS..8 * TEXELS];
        let texels: Vec<[f16; 4]> = sky
            .iter()
            .map(|light| light.extend(1.0).to_array().map(f16::from_f32))
            .collect();
        let skylight = mean(&sky);
        Self {
            light_color: (sunlight
                * exposure
                * Vec3::ONE.lerp(GOLDEN_HOUR, smoothstep(24.0, 3.0, altitude_deg))
                + MOONLIGHT * smoothstep(-3.0, -10.0, altitude_deg))
                * (1.0 - 0.96 * cloud),
            // Clouds and sunlit walls make real shade less blue than the clear sky.
            skylight: skylight.lerp(Vec3::splat(skylight.dot(LUMINANCE)), 0.3)
                * lerp(1.3, 1.55, cloud),
            zenith: sky[(TEXELS - 6) * TEXELS + TEXELS * 2 / 3],
            horizon: [low_row[TEXELS / 8], low_row[TEXELS * 3 / 4]],
            texels,
        }
    }
}

impl Lighting {
    pub fn new(context: &Context, ambience: &Ambience) -> Self {
        let sky = Sky::of(ambience);
        let table = gpu::texture(context, TEXELS as u32, &sky.texels, Sampling::Smooth);
        Self {
            sun: ambience.sun,
            conditions: ambience.conditions,
            sky,
            table,
        }
    }

    pub fn is_stale(&self, ambience: &Ambience) -> bool {
        (ambience.sun.altitude_deg - self.sun.altitude_deg).abs() > STALE_DEG
            || ambience.conditions != self.conditions
    }

    pub fn send(&self, program: &Program, ambience: &Ambience) {
        let Conditions {
            cloud,
            rain,
            wetness,
            snow_cover,
            ..
        } = ambience.conditions;
        let season = ambience.season;
        gpu::send(
            program,
            &[
                ("u_sky", &self.table),
                ("u_sun_direction", &ambience.sun.direction(ambience.compass)),
                ("u_light_direction", &ambience.light_direction()),
                ("u_light_color", &self.sky.light_color),
                ("u_skylight", &self.sky.skylight),
                ("u_zenith", &self.sky.zenith),
                ("u_horizon_sunward", &self.sky.horizon[0]),
                ("u_horizon_opposite", &self.sky.horizon[1]),
                ("u_lamps", &ambience.lights().x),
                ("u_darkness", &ambience.lights().y),
                ("u_cloud", &cloud),
                ("u_rain", &rain),
                ("u_wetness", &wetness),
                ("u_snow", &snow_cover),
                (
                    "u_season",
                    &Vec3::new(season.leaves, season.autumn, season.blossom),
                ),
                ("u_occupancy", &Vec2::from(occupancy(ambience.hour))),
                ("u_night", &ambience.night),
                ("u_seconds", &(ambience.seconds.rem_euclid(3600.0) as f32)),
            ],
        );
    }
}

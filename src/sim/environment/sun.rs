//! The one sun, from NREL's Solar Position Algorithm, without refraction.

use super::clock::Clock;
use crate::base::math::smoothstep;
use crate::city::{Compass, Pose};
use crate::recipe::Parameters;
use chrono::{Datelike, NaiveDateTime, Timelike};
use glam::Vec3;
use solar_positioning::spa::solar_position_from_julian;
use solar_positioning::time::{DeltaT, JulianDate};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    pub altitude_deg: f64,
    /// Clockwise from true north.
    pub azimuth_deg: f64,
}

impl Sun {
    /// Where the sun stands, seen from sea level at a place and a time. It fails for coordinates
    /// off the globe, or a year outside -500 to 3000.
    pub fn at(
        latitude_deg: f64,
        longitude_deg: f64,
        utc: NaiveDateTime,
    ) -> solar_positioning::Result<Self> {
        let delta_t = DeltaT::estimate_from_date(utc.year(), utc.month())?;
        // chrono keeps a leap second in the nanoseconds.
        let second = f64::from(utc.second()) + f64::from(utc.nanosecond().min(999_999_999)) * 1e-9;
        let date = JulianDate::from_utc(
            utc.year(),
            utc.month(),
            utc.day(),
            utc.hour(),
            utc.minute(),
            second,
            delta_t,
        )?;
        let position = solar_position_from_julian(date, latitude_deg, longitude_deg, 0.0, None)?;
        Ok(Self {
            altitude_deg: position.elevation_angle(),
            azimuth_deg: position.azimuth(),
        })
    }

    /// Where the sun stands over a recipe's site, at the time on its clock.
    pub fn over_site(parameters: &Parameters, clock: &Clock) -> Self {
        Self::at(
            parameters.latitude_deg.into(),
            parameters.longitude_deg.into(),
            clock.utc(parameters.longitude_deg),
        )
        .expect("a recipe's site and date are within the algorithm's range")
    }

    /// The unit vector towards the sun, in the grid frame.
    pub fn direction(&self, compass: Compass) -> Vec3 {
        Pose {
            position: Vec3::ZERO,
            yaw: compass.yaw_from_heading(self.azimuth_deg as f32),
            pitch: self.altitude_deg.to_radians() as f32,
        }
        .forward()
    }

    /// How far the street lamps are on, from 0 to 1.
    pub fn street_lamp_brightness(&self) -> f32 {
        const OFF_ABOVE_DEG: f32 = 1.0;
        const ON_BELOW_DEG: f32 = -2.0;
        smoothstep(OFF_ABOVE_DEG, ON_BELOW_DEG, self.altitude_deg as f32)
    }

    /// How far the windows have reached their night-time level, from 0 to 1.
    pub fn darkness(&self) -> f32 {
        const DAY_ABOVE_DEG: f32 = 4.0;
        const NIGHT_BELOW_DEG: f32 = -8.0;
        smoothstep(DAY_ABOVE_DEG, NIGHT_BELOW_DEG, self.altitude_deg as f32)
    }
}

//! Where the moon stands, to about a degree, from the largest terms of its orbit. Its phase follows
//! from its angle to the sun.

use super::clock::Clock;
use super::sun::Sun;
use crate::recipe::Parameters;
use chrono::NaiveDateTime;
use glam::{DQuat, DVec3};
use libm::{asin, atan2, cos, sin};

/// Noon on 1 January 2000, from which the orbit's angles are counted.
const EPOCH_UNIX_S: f64 = 946_728_000.0;
const AXIAL_TILT_DEG: f64 = 23.44;

/// The moon's altitude and azimuth over a recipe's site, at the time on its clock.
pub fn over_site(parameters: &Parameters, clock: &Clock) -> Sun {
    let utc = clock.utc(parameters.longitude_deg);
    position_at(
        parameters.latitude_deg.into(),
        parameters.longitude_deg.into(),
        utc,
    )
}

fn position_at(latitude_deg: f64, longitude_deg: f64, utc: NaiveDateTime) -> Sun {
    let days = (utc.and_utc().timestamp() as f64 - EPOCH_UNIX_S) / 86_400.0;
    let angle_rad =
        |at_epoch_deg: f64, deg_per_day: f64| (at_epoch_deg + deg_per_day * days).to_radians();
    let anomaly = angle_rad(134.963, 13.064_993);
    let elongation = angle_rad(297.850, 12.190_749);
    // These are the equation of the centre, the evection and the variation.
    let inequalities_deg = 6.289 * sin(anomaly)
        + 1.274 * sin(2.0 * elongation - anomaly)
        + 0.658 * sin(2.0 * elongation);
    let longitude = angle_rad(218.316 + inequalities_deg, 13.176_396);
    let latitude = 5.128_f64.to_radians() * sin(angle_rad(93.272, 13.229_350));
    let on_ecliptic = DVec3::new(
        cos(longitude) * cos(latitude),
        sin(longitude) * cos(latitude),
        sin(latitude),
    );

    let sidereal_time = angle_rad(280.461 + longitude_deg, 360.985_647_4);
    let to_local = DQuat::from_rotation_y(latitude_deg.to_radians())
        * DQuat::from_rotation_z(-sidereal_time)
        * DQuat::from_rotation_x(AXIAL_TILT_DEG.to_radians());
    let [up, east, north] = (to_local * on_ecliptic).to_array();
    Sun {
        altitude_deg: asin(up.clamp(-1.0, 1.0)).to_degrees(),
        azimuth_deg: atan2(east, north).to_degrees(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::city::Compass;

    fn degrees_from_sun(latitude_deg: f64, longitude_deg: f64, utc: &str) -> f32 {
        let utc = utc.parse().unwrap();
        let towards = |body: Sun| body.direction(Compass::new(0.0));
        let sun = towards(Sun::at(latitude_deg, longitude_deg, utc).unwrap());
        towards(position_at(latitude_deg, longitude_deg, utc))
            .angle_between(sun)
            .to_degrees()
    }

    #[test]
    fn the_moon_is_in_line_with_the_sun_at_eclipses() {
        // The sun's, over Spain and over Texas, and then the moon's, over the Pacific.
        assert!(degrees_from_sun(42.3, -3.7, "2026-08-12T18:29:00") < 1.5);
        assert!(degrees_from_sun(32.8, -96.8, "2024-04-08T18:42:00") < 1.5);
        assert!(degrees_from_sun(21.3, -157.9, "2026-03-03T11:34:00") > 178.5);
    }
}

//! Puts the city on the globe.

use crate::base::polygon::Rect;
use crate::city::City;
use crate::recipe::{InputError, Parameters};
use glam::{DVec2, Vec2};

/// The WGS 84 ellipsoid.
const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
/// The greatest longitude and latitude at which the city can be laid flat.
const MAX_COORDINATES_DEG: DVec2 = DVec2::new(180.0, 89.0);

/// A longitude and a latitude, in degrees.
pub type LonLat = [f64; 2];

/// Maps the grid frame to longitude and latitude, with the scale that the ellipsoid has at the
/// site.
pub struct SiteProjection {
    /// The longitude and the latitude of the grid's origin.
    site_deg: DVec2,
    /// The degrees in a metre to the east and in a metre to the north.
    degrees_per_m: DVec2,
    /// The unit vector that turns the grid's axes to east and north.
    rotation: DVec2,
}

impl SiteProjection {
    pub fn new(parameters: &Parameters) -> Self {
        // Rounding removes the stray digits that widening from single precision adds.
        let site_deg = Vec2::new(parameters.longitude_deg, parameters.latitude_deg)
            .as_dvec2()
            .map(|degrees| (degrees * 1e5).round() / 1e5);
        let (sine, cosine) = libm::sincos(site_deg.y.to_radians());
        let w_squared = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let prime_vertical_radius_m = EQUATORIAL_RADIUS_M / w_squared.sqrt();
        let parallel_radius_m = prime_vertical_radius_m * cosine;
        let meridian_radius_m =
            prime_vertical_radius_m * ((1.0 - ECCENTRICITY_SQUARED) / w_squared);
        let radians_per_m = DVec2::new(parallel_radius_m, meridian_radius_m).recip();
        Self {
            site_deg,
            degrees_per_m: radians_per_m.map(f64::to_degrees),
            rotation: DVec2::from_angle(-f64::from(parameters.rotation_deg).to_radians()),
        }
    }

    /// The coordinates of a point of the grid frame, rounded to about a millimetre.
    pub fn lon_lat(&self, point: Vec2) -> LonLat {
        let east_north_m = self.rotation.rotate(point.as_dvec2());
        let degrees = self.site_deg + east_north_m * self.degrees_per_m;
        ((degrees * 1e8).round() / 1e8).into()
    }

    /// Refuses a city that would reach across the antimeridian or come near a pole.
    pub fn check_fits(&self, city: &City) -> Result<(), InputError> {
        let mut extent = city.terrain.built_bounds;
        for place in city.places.iter() {
            extent = extent.union(Rect::from_centre(place.position.truncate(), Vec2::ZERO));
        }
        let is_off_map = |corner: Vec2| {
            let degrees = DVec2::from(self.lon_lat(corner));
            degrees.abs().cmpgt(MAX_COORDINATES_DEG).any()
        };
        if extent.to_polygon().vertices.into_iter().any(is_off_map) {
            return Err(InputError(format!(
                "at latitude {} and longitude {} the city would reach past longitude ±180 or latitude ±89, \
                 where it cannot be laid flat; move site.latitude_deg or site.longitude_deg",
                self.site_deg.y, self.site_deg.x
            )));
        }
        Ok(())
    }
}

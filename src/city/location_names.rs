//! What to call the spot where someone is.

use super::{City, Pier, PierKind, Place, PlaceKind};
use glam::Vec2;

/// A road gives its name to whatever is within about this distance of it.
const ROADSIDE_M: f32 = 40.0;

impl City {
    /// The name of the pier, the beach, the park or the street that a point is on or beside.
    pub(crate) fn feature_name_at(&self, point: Vec2) -> Option<&str> {
        let terrain = &self.terrain;
        let is_offshore = terrain.land_at(point).is_none();
        if is_offshore {
            let pier = terrain
                .piers
                .iter()
                .find(|pier| pier.outline.contains(point));
            if let Some(pier) = pier {
                return Some(self.pier_name(pier));
            }
            let sand_height_m = terrain.beach.height_at(point);
            if sand_height_m.is_some_and(|height_m| height_m > 0.0) {
                return name_of_nearest(self.places_of_kind(PlaceKind::Beach), point);
            }
        }
        if let Some(park) = self.park_at(point) {
            return Some(&park.name);
        }
        let road = self.nearest_road_within(point, ROADSIDE_M)?;
        Some(self.streets.road_name(road))
    }

    /// A name for any point at all: that of the feature there, or else of its district, or else a
    /// word for the far shore or the water.
    pub(crate) fn location_name_at(&self, point: Vec2) -> &str {
        if let Some(name) = self.feature_name_at(point) {
            name
        } else if self.terrain.land_at(point).is_some() {
            &self.district_at(point).name
        } else if self.terrain.mainland.height_at(point) > 0.0 {
            "The far shore"
        } else {
            "Open water"
        }
    }

    /// The name of the place that stands for a pier, or else a plain word for its kind.
    fn pier_name(&self, pier: &Pier) -> &str {
        let (suffix, fallback) = match pier.kind {
            PierKind::Pleasure => (" Pier", "The pier"),
            PierKind::Ferry => (" Landing", "The landing"),
            PierKind::Breakwater => (" Breakwater", "The breakwater"),
            PierKind::Moorings => return "The moorings",
        };
        let namesakes = self
            .places_of_kind(PlaceKind::Pier)
            .filter(|place| place.name.ends_with(suffix));
        let landward_end = pier.centre_line[0];
        name_of_nearest(namesakes, landward_end).unwrap_or(fallback)
    }

    pub(super) fn places_of_kind(&self, kind: PlaceKind) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(move |place| place.kind == kind)
    }
}

/// The name of the first of `places` that is nearest to a point, to the metre.
fn name_of_nearest<'a>(places: impl Iterator<Item = &'a Place>, point: Vec2) -> Option<&'a str> {
    places
        .min_by_key(|place| place.position.truncate().distance(point) as u32)
        .map(|place| place.name.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::recipe;

    #[test]
    fn a_pier_a_breakwater_and_a_beach_go_by_their_own_names() {
        let mut breakwaters = 0;
        for seed in 0..8 {
            let city = City::generate(&recipe(&[("seed", &seed.to_string()), ("scale", "0.1")]));
            let is_waterside =
                |place: &&Place| matches!(place.kind, PlaceKind::Pier | PlaceKind::Beach);
            let offshore =
                |place: &&Place| city.terrain.land_at(place.position.truncate()).is_none();
            for place in city.places.iter().filter(is_waterside).filter(offshore) {
                assert_eq!(
                    city.location_name_at(place.position.truncate()),
                    place.name,
                    "seed {seed}"
                );
            }
            for pier in city
                .terrain
                .piers
                .iter()
                .filter(|pier| pier.kind == PierKind::Breakwater)
            {
                let [.., before, end] = pier.centre_line[..] else {
                    panic!("a pier has two ends")
                };
                assert!(
                    city.location_name_at(before.lerp(end, 0.8))
                        .ends_with(" Breakwater"),
                    "seed {seed}"
                );
                breakwaters += 1;
            }
            assert_eq!(
                city.location_name_at(city.terrain.island_bounds.max + Vec2::X * 3000.0),
                "The far shore"
            );
        }
        assert!(breakwaters > 0);
    }
}

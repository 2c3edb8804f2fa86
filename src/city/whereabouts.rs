//! What the place that someone is at is called.

use super::{City, Pier, PierKind, Place, PlaceKind};
use glam::Vec2;

/// A road gives its name to what is within about this of it.
const BY_ROAD_M: f32 = 40.0;

impl City {
    /// The name of the pier, the beach, the park or the street that a point is on or by.
    pub(crate) fn whereabouts(&self, point: Vec2) -> Option<&str> {
        if self.terrain.land_at(point).is_none() {
            if let Some(pier) = self
                .terrain
                .piers
                .iter()
                .find(|pier| pier.outline.contains(point))
            {
                return Some(self.pier_name(pier));
            }
            if self
                .terrain
                .beach
                .height(point)
                .is_some_and(|height_m| height_m > 0.0)
            {
                return self.nearest_place(PlaceKind::Beach, point);
            }
        }
        let park = self.park_at(point).map(|park| park.name.as_str());
        park.or_else(|| {
            self.road_near(point, BY_ROAD_M)
                .map(|road| self.streets.name(road))
        })
    }

    /// The same, or else something for anywhere at all.
    pub(crate) fn name_at(&self, point: Vec2) -> &str {
        self.whereabouts(point)
            .unwrap_or_else(|| match self.terrain.land_at(point) {
                Some(_) => &self.district_at(point).name,
                None if self.terrain.mainland.height(point) > 0.0 => "The far shore",
                None => "Open water",
            })
    }

    fn pier_name(&self, pier: &Pier) -> &str {
        let (ending, unnamed) = match pier.kind {
            PierKind::Pleasure => (" Pier", "The pier"),
            PierKind::Ferry => (" Landing", "The landing"),
            PierKind::Breakwater => (" Breakwater", "The breakwater"),
            PierKind::Moorings => return "The moorings",
        };
        let of_its_kind = self
            .places
            .iter()
            .filter(|place| place.kind == PlaceKind::Pier && place.name.ends_with(ending));
        nearest(of_its_kind, pier.spine[0]).unwrap_or(unnamed)
    }

    fn nearest_place(&self, kind: PlaceKind, point: Vec2) -> Option<&str> {
        nearest(self.places.iter().filter(|place| place.kind == kind), point)
    }
}

fn nearest<'a>(places: impl Iterator<Item = &'a Place>, point: Vec2) -> Option<&'a str> {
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
                    city.name_at(place.position.truncate()),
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
                let [.., before, end] = pier.spine[..] else {
                    panic!("a pier has two ends")
                };
                assert!(
                    city.name_at(before.lerp(end, 0.8)).ends_with(" Breakwater"),
                    "seed {seed}"
                );
                breakwaters += 1;
            }
            assert_eq!(
                city.name_at(city.terrain.bounds.max + Vec2::X * 3000.0),
                "The far shore"
            );
        }
        assert!(breakwaters > 0);
    }
}

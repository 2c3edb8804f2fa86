//! The height of the built ground: the relief, graded to meet every sidewalk.
//!
//! On a road or a junction it is the sidewalk's level. Away from them it is a mean of their levels
//! and the relief's, weighted by nearness, which makes embankments and cuttings.

use super::{
    City, CityFeature, KERB_HEIGHT_M, Park, Relief, Road, RoadClass, RoadOffset, SIDEWALK_LEVEL_M,
    STREET_LEVEL_M, Span,
};
use crate::base::math::square;
use crate::base::polygon::{Polygon, Rect};
use glam::{Vec2, Vec3};

/// No road moves the ground further from its building line than this.
pub const GRADING_REACH_M: f32 = 24.0;
/// The relief has the weight of a road that is this far off.
const RELIEF_DISTANCE_M: f32 = 14.0;

/// All that shapes the ground in one area, gathered once for any number of points there.
pub struct GroundSurface<'a> {
    relief: &'a Relief,
    parks: Vec<&'a Park>,
    /// There are none if they and the relief are all at the level of a flat city.
    pavements: Vec<Pavement<'a>>,
    is_flat: bool,
}

/// A road or a junction that the ground must meet.
struct Pavement<'a> {
    /// It has no effect outside these.
    bounds: Rect,
    shape: PavementShape<'a>,
}

enum PavementShape<'a> {
    Stretch { road: &'a Road, span: Span },
    Plateau { corridor: Polygon, level_m: f32 },
}

/// How far a point lies beyond a pavement's edge, and the level of the asphalt there.
struct PavementProbe {
    distance_m: f32,
    level_m: f32,
}

impl PavementShape<'_> {
    fn probe(&self, point: Vec2) -> PavementProbe {
        match self {
            Self::Plateau { corridor, level_m } => PavementProbe {
                distance_m: corridor.distance_outside(point),
                level_m: *level_m,
            },
            Self::Stretch { road, span } => {
                let RoadOffset { along_m, left_m } = road.offset_of(point);
                let nearest_m = along_m.clamp(span.start_m, span.end_m);
                let aside_m = (left_m.abs() - road.building_line_m()).max(0.0);
                PavementProbe {
                    distance_m: Vec2::new(along_m - nearest_m, aside_m).length(),
                    level_m: road.level_at(nearest_m),
                }
            }
        }
    }
}

impl City {
    /// The ground within an area.
    pub(crate) fn surface_in(&self, area: Rect) -> GroundSurface<'_> {
        let relief = &self.terrain.relief;
        let features = self.street_features_in(area.grown(GRADING_REACH_M));
        let is_at_street_level = |feature: &CityFeature| match *feature {
            CityFeature::Road(id) => {
                let road = &self.streets.roads[id];
                // A great bridge leaves the ground where it starts to climb.
                road.class == RoadClass::Bridge
                    || (road.is_level() && road.level_at(0.0) == STREET_LEVEL_M)
            }
            CityFeature::Junction(id) => self.streets.junctions[id].level_m == STREET_LEVEL_M,
            _ => true,
        };
        let is_flat = features.iter().all(is_at_street_level) && relief.is_flat_in(area);
        let mut pavements = Vec::new();
        if !is_flat {
            for feature in features {
                self.add_pavements(feature, &mut pavements);
            }
        }
        GroundSurface {
            relief,
            parks: self
                .parks
                .iter()
                .filter(|park| park.bounds.touches(&area))
                .collect(),
            pavements,
            is_flat,
        }
    }

    fn add_pavements<'a>(&'a self, feature: CityFeature, pavements: &mut Vec<Pavement<'a>>) {
        match feature {
            CityFeature::Road(id) => {
                let road = &self.streets.roads[id];
                let spans = road
                    .ground_spans()
                    .into_iter()
                    .map(|span| span.intersection(road.free_span()));
                pavements.extend(spans.filter(|span| !span.is_empty()).map(|span| Pavement {
                    bounds: road.bounds().grown(GRADING_REACH_M),
                    shape: PavementShape::Stretch { road, span },
                }));
            }
            CityFeature::Junction(id) => {
                let junction = &self.streets.junctions[id];
                let corridor = junction.corridor();
                pavements.push(Pavement {
                    bounds: corridor.bounds().grown(GRADING_REACH_M),
                    shape: PavementShape::Plateau {
                        corridor,
                        level_m: junction.level_m,
                    },
                });
            }
            _ => {}
        }
    }

    /// The height above the sea of the sidewalk, the yard or the lawn at a point of the land. Over
    /// asphalt it is a kerb's height too much.
    pub(crate) fn pavement_level_m(&self, point: Vec2) -> f32 {
        self.surface_in(Rect::from_centre(point, Vec2::ZERO))
            .level_at(point)
    }

    /// A point of the land, at the height of [`City::pavement_level_m`].
    pub(crate) fn on_pavement(&self, point: Vec2) -> Vec3 {
        point.extend(self.pavement_level_m(point))
    }
}

impl GroundSurface<'_> {
    /// Whether all of it lies at the level of a flat city's sidewalks, but for the parks.
    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// As [`City::pavement_level_m`], for a point of its area.
    pub fn level_at(&self, point: Vec2) -> f32 {
        let graded_m = if self.is_flat {
            SIDEWALK_LEVEL_M
        } else {
            self.graded_level_m(point) + KERB_HEIGHT_M
        };
        match self
            .parks
            .iter()
            .find(|park| park.bounds.distance_inside(point) > 0.0)
        {
            Some(park) => graded_m + park.rise_at(point),
            None => graded_m,
        }
    }

    /// The level that asphalt would have at a point, by Shepard's interpolation.
    fn graded_level_m(&self, point: Vec2) -> f32 {
        /// A point this near to a pavement is on it.
        const TOUCHING_M: f32 = 0.01;
        let natural_m = STREET_LEVEL_M + self.relief.rise_at(point);
        let mut total_weight = square(RELIEF_DISTANCE_M).recip();
        let mut weighted_rise_m = 0.0;
        for pavement in &self.pavements {
            if pavement.bounds.distance_inside(point) < 0.0 {
                continue;
            }
            let PavementProbe {
                distance_m,
                level_m,
            } = pavement.shape.probe(point);
            if distance_m < TOUCHING_M {
                return level_m;
            }
            let weight = square((1.0 - distance_m / GRADING_REACH_M).max(0.0) / distance_m);
            total_weight += weight;
            weighted_rise_m += weight * (level_m - natural_m);
        }
        natural_m + weighted_rise_m / total_weight
    }

    /// The unit normal at a point, by differences over `step_m`.
    pub fn normal_at(&self, position: Vec3, step_m: f32) -> Vec3 {
        let fall_along =
            |axis: Vec2| position.z - self.level_at(position.truncate() + axis * step_m);
        Vec3::new(fall_along(Vec2::X), fall_along(Vec2::Y), step_m).normalize()
    }
}

//! Lines of sight through the city, worked out from its data, so that they are the same on every platform.

use super::{Bridge, Building, City, DECK_DEPTH_M, Feature, Road, SIDEWALK_LEVEL_M, Solid};
use crate::base::id::ThingId;
use crate::base::path::distance_to_segment;
use crate::base::polygon::{Polygon, Rect};
use glam::Vec3;
use std::ops::Range;

/// A ray looks things up this much of its length at a time, so that one that is soon stopped costs little.
const STRETCH_M: f32 = 40.0;
/// How far a crown, a signal's arm or an awning may overhang what the city's index files it under.
const OVERHANG_M: f32 = 10.0;
/// Rolling ground and bridge decks are sampled at these steps.
const RELIEF_STEP_M: f32 = 4.0;
const DECK_STEP_M: f32 = 1.0;

/// What stops a line of sight.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub city: &'a City,
    /// Vehicles, and whatever else is there only for now.
    pub movers: &'a [Solid],
    /// Whatever comes this near to the line stops it.
    pub margin_m: f32,
    pub passes_poles: bool,
    /// The building that is being looked at, which does not hide itself.
    pub passes_building: Option<ThingId>,
}

#[derive(Clone, Copy)]
struct Ray {
    from: Vec3,
    direction: Vec3,
}

impl Ray {
    fn at(&self, along_m: f32) -> Vec3 {
        self.from + self.direction * along_m
    }

    /// The first of evenly spaced points in a stretch that passes a test.
    fn march(
        &self,
        stretch_m: &Range<f32>,
        step_m: f32,
        is_inside: impl Fn(Vec3) -> bool,
    ) -> Option<f32> {
        let steps = ((stretch_m.end - stretch_m.start) / step_m) as u32;
        (1..=steps)
            .map(|step| stretch_m.start + step as f32 * step_m)
            .find(|&along_m| is_inside(self.at(along_m)))
    }
}

impl<'a> Sight<'a> {
    pub fn new(city: &'a City, movers: &'a [Solid]) -> Self {
        Self {
            city,
            movers,
            margin_m: 0.0,
            passes_poles: false,
            passes_building: None,
        }
    }

    /// How far one sees along a unit vector, up to `limit_m`. Level ground and water stop nothing.
    pub fn reach_m(&self, from: Vec3, direction: Vec3, limit_m: f32) -> f32 {
        let ray = Ray { from, direction };
        let mut reach_m = self
            .first_solid(ray, self.movers.iter().copied())
            .map_or(limit_m, |hit_m| hit_m.min(limit_m));
        let mut searched_m = 0.0;
        while searched_m < reach_m {
            let stretch_m = searched_m..reach_m.min(searched_m + STRETCH_M);
            let area = Rect::between(
                ray.at(stretch_m.start).truncate(),
                ray.at(stretch_m.end).truncate(),
            );
            let features = self
                .city
                .unordered_features_in(area.grown(OVERHANG_M + self.margin_m));
            let hits = features.filter_map(|feature| self.hit_feature(ray, &stretch_m, feature));
            reach_m = hits
                .chain(self.hit_relief(ray, &stretch_m))
                .fold(reach_m, f32::min);
            searched_m = stretch_m.end;
        }
        reach_m
    }

    /// Whether a point is within the margin of a building, a prop or a mover.
    pub fn is_obstructed(&self, point: Vec3) -> bool {
        let holds = |solid: Solid| solid.contains(point, self.margin_m);
        let is_in = |feature: Feature| match feature {
            Feature::Building(index) => {
                let building = &self.city.buildings[index];
                building.encloses(point, self.margin_m)
                    || building
                        .awnings()
                        .chain(building.roof_silhouette())
                        .any(holds)
            }
            Feature::Prop(index) => self.city.props[index].silhouette().into_iter().any(holds),
            Feature::Road(road) => self.city.streets.roads[road].viaduct().is_some_and(holds),
            Feature::Block(_) => false,
        };
        self.movers.iter().copied().any(holds)
            || self
                .city
                .features_near(point.truncate(), OVERHANG_M + self.margin_m)
                .into_iter()
                .any(is_in)
    }

    fn first_solid(&self, ray: Ray, solids: impl IntoIterator<Item = Solid>) -> Option<f32> {
        let opaque = solids
            .into_iter()
            .filter(|solid| !(self.passes_poles && solid.is_pole()));
        opaque
            .filter_map(|solid| solid.entry_m(ray.from, ray.direction, self.margin_m))
            .reduce(f32::min)
    }

    fn hit_feature(&self, ray: Ray, stretch_m: &Range<f32>, feature: Feature) -> Option<f32> {
        match feature {
            Feature::Building(index) => self.hit_building(ray, &self.city.buildings[index]),
            Feature::Prop(index) => {
                let prop = &self.city.props[index];
                let [start, end] =
                    [stretch_m.start, stretch_m.end].map(|along_m| ray.at(along_m).truncate());
                let aside_m = distance_to_segment(prop.position.truncate(), start, end);
                let is_near = aside_m < prop.silhouette_radius_m() + self.margin_m;
                is_near.then(|| self.first_solid(ray, prop.silhouette()))?
            }
            Feature::Road(id) => {
                let road = &self.city.streets.roads[id];
                match self.city.bridges.iter().find(|bridge| bridge.road == id) {
                    Some(bridge) => self.hit_bridge(ray, stretch_m, bridge, road),
                    None => self.first_solid(ray, road.viaduct()),
                }
            }
            Feature::Block(_) => None,
        }
    }

    fn hit_building(&self, ray: Ray, building: &Building) -> Option<f32> {
        if self.passes_building == Some(building.id) {
            return None;
        }
        let tiers = building.tiers.iter().filter_map(|tier| {
            // Each stands on a wider one, so it may as well reach down to the street.
            let levels = SIDEWALK_LEVEL_M..building.level(tier.top_floor as f32) + self.margin_m;
            self.hit_prism(ray, &tier.outline, levels)
        });
        tiers
            .chain(self.first_solid(ray, building.awnings().chain(building.roof_silhouette())))
            .reduce(f32::min)
    }

    fn hit_prism(&self, ray: Ray, outline: &Polygon, levels: Range<f32>) -> Option<f32> {
        let walls = outline.edges().filter_map(|(start, end)| {
            let (along, length_m) = (end - start).normalize_and_length();
            let closing = ray.direction.truncate().dot(along.perp());
            let gap_m = (start - ray.from.truncate()).dot(along.perp());
            if closing <= 0.0 || gap_m < 0.0 {
                return None;
            }
            let margin_m = if gap_m > self.margin_m {
                self.margin_m
            } else {
                0.0
            };
            let hit_m = (gap_m - margin_m) / closing;
            let hit = ray.at(hit_m);
            let is_on_wall =
                (-margin_m..=length_m + margin_m).contains(&(hit.truncate() - start).dot(along));
            (is_on_wall && levels.contains(&hit.z)).then_some(hit_m)
        });
        let is_over_roof = ray.direction.z < 0.0 && ray.from.z > levels.end;
        let roof = is_over_roof.then(|| (levels.end - ray.from.z) / ray.direction.z);
        walls
            .chain(roof.filter(|&hit_m| outline.contains(ray.at(hit_m).truncate())))
            .reduce(f32::min)
    }

    fn hit_bridge(
        &self,
        ray: Ray,
        stretch_m: &Range<f32>,
        bridge: &Bridge,
        road: &Road,
    ) -> Option<f32> {
        let [west_m, east_m] = bridge.abutments();
        let deck = ray.march(stretch_m, DECK_STEP_M, |point| {
            let local = road.locate(point.truncate());
            let is_within = local.y.abs() < road.class.building_line_m()
                && (0.0..road.length_m).contains(&local.x);
            // Beyond the abutments the ramps are solid.
            let depth_m = if (west_m..east_m).contains(&local.x) {
                DECK_DEPTH_M
            } else {
                f32::INFINITY
            };
            is_within && (0.0..depth_m).contains(&(road.level(local.x) - point.z))
        });
        deck.into_iter()
            .chain(self.first_solid(ray, bridge.legs(road).chain(bridge.frames(road))))
            .reduce(f32::min)
    }

    /// The hills of the parks and of the open country.
    fn hit_relief(&self, ray: Ray, stretch_m: &Range<f32>) -> Option<f32> {
        let terrain = &self.city.terrain;
        ray.march(stretch_m, RELIEF_STEP_M, |point| {
            let flat = point.truncate();
            match self.city.park_at(flat) {
                Some(park) => point.z < park.height(flat),
                None => {
                    terrain.built_bounds.depth(flat) < 0.0
                        && point.z < terrain.mainland.height(flat)
                }
            }
        })
    }
}

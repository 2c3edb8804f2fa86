//! Casts rays through the city. It works from the city's data and not from what is drawn, so its
//! results are the same on every platform.

use super::{
    BoundingVolume, Bridge, Building, City, CityFeature, DECK_DEPTH_M, KERB_HEIGHT_M, Prop, Road,
    RoadId, RoadOffset, StructureKind,
};
use crate::base::id::ThingId;
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::distance_to_segment;
use glam::{Vec2, Vec3};
use std::ops::Range;

/// A ray searches the spatial index this much of its length at a time, so that one that is soon
/// stopped costs little.
const STRETCH_M: f32 = 40.0;
/// How far a tree's crown, a signal's arm or an awning may overhang its box in the spatial index.
const MAX_OVERHANG_M: f32 = 10.0;
/// The steps at which a ray is marched against rolling ground, and against a bridge's deck.
const TERRAIN_STEP_M: f32 = 4.0;
const DECK_STEP_M: f32 = 1.0;

/// Tests lines of sight against the city and whatever moves in it.
#[derive(Clone, Copy)]
pub struct Raycaster<'a> {
    pub city: &'a City,
    /// Vehicles, and whatever else is there only for now.
    pub movers: &'a [BoundingVolume],
    /// Whatever comes this near to a ray stops it.
    pub margin_m: f32,
    pub ignores_poles: bool,
    /// The building that is being looked at, which does not hide itself.
    pub ignored_building: Option<ThingId>,
}

#[derive(Clone, Copy)]
struct Ray {
    origin: Vec3,
    /// A unit vector.
    direction: Vec3,
}

impl Ray {
    fn point_at(&self, along_m: f32) -> Vec3 {
        self.origin + self.direction * along_m
    }

    /// The two ends of a stretch of the ray, seen from above.
    fn plan_segment(&self, stretch_m: &Range<f32>) -> [Vec2; 2] {
        [stretch_m.start, stretch_m.end].map(|along_m| self.point_at(along_m).truncate())
    }

    /// Steps along a stretch of the ray, and returns the first distance at which `is_inside` holds.
    fn march(
        &self,
        stretch_m: &Range<f32>,
        step_m: f32,
        is_inside: impl Fn(Vec3) -> bool,
    ) -> Option<f32> {
        let step_count = ((stretch_m.end - stretch_m.start) / step_m) as u32;
        (1..=step_count)
            .map(|step| stretch_m.start + step as f32 * step_m)
            .find(|&along_m| is_inside(self.point_at(along_m)))
    }
}

/// The least of some distances, if there are any.
fn nearest_hit(hits_m: impl IntoIterator<Item = f32>) -> Option<f32> {
    hits_m.into_iter().reduce(f32::min)
}

impl<'a> Raycaster<'a> {
    /// A raycaster with no margin, which ignores nothing.
    pub fn new(city: &'a City, movers: &'a [BoundingVolume]) -> Self {
        Self {
            city,
            movers,
            margin_m: 0.0,
            ignores_poles: false,
            ignored_building: None,
        }
    }

    /// How far one sees from `origin` along a unit vector, up to `limit_m`. Level ground and water
    /// stop nothing.
    pub fn clear_distance_m(&self, origin: Vec3, direction: Vec3, limit_m: f32) -> f32 {
        let ray = Ray { origin, direction };
        let mover_hit_m = self.hit_volumes(ray, self.movers.iter().copied());
        let mut clear_m = mover_hit_m.map_or(limit_m, |hit_m| hit_m.min(limit_m));
        let mut searched_m = 0.0;
        while searched_m < clear_m {
            let stretch_m = searched_m..clear_m.min(searched_m + STRETCH_M);
            let [start, end] = ray.plan_segment(&stretch_m);
            let search_area = Rect::from_corners(start, end).grown(MAX_OVERHANG_M + self.margin_m);
            clear_m = self
                .city
                .unordered_features_in(search_area)
                .filter_map(|feature| self.hit_feature(ray, &stretch_m, feature))
                .chain(self.hit_terrain(ray, &stretch_m))
                .fold(clear_m, f32::min);
            searched_m = stretch_m.end;
        }
        clear_m
    }

    /// Whether a point is within the margin of a mover, a building, a prop or the elevated railway.
    pub fn is_obstructed(&self, point: Vec3) -> bool {
        let is_in_mover = |mover: &BoundingVolume| mover.contains(point, self.margin_m);
        if self.movers.iter().any(is_in_mover) {
            return true;
        }
        self.city
            .features_near(point.truncate(), MAX_OVERHANG_M + self.margin_m)
            .into_iter()
            .any(|feature| self.feature_contains(feature, point))
    }

    /// Whether a point is within the margin of one feature.
    fn feature_contains(&self, feature: CityFeature, point: Vec3) -> bool {
        let contains_point = |volume: BoundingVolume| volume.contains(point, self.margin_m);
        match feature {
            CityFeature::Building(index) => {
                let building = &self.city.buildings[index];
                building.encloses(point, self.margin_m)
                    || building.attachment_volumes().any(contains_point)
            }
            CityFeature::Prop(index) => {
                let volumes = self.city.props[index].bounding_volumes();
                volumes.into_iter().any(contains_point)
            }
            CityFeature::Road(id) => {
                let viaduct = self.city.streets.roads[id].viaduct_volume();
                viaduct.is_some_and(contains_point)
            }
            CityFeature::Junction(_)
            | CityFeature::Footway(_)
            | CityFeature::Block(_)
            | CityFeature::Lot(_) => false,
        }
    }

    /// The distance at which a ray first enters one of some volumes.
    fn hit_volumes(
        &self,
        ray: Ray,
        volumes: impl IntoIterator<Item = BoundingVolume>,
    ) -> Option<f32> {
        let is_ignored = |volume: &BoundingVolume| self.ignores_poles && volume.is_pole();
        let hits_m = volumes
            .into_iter()
            .filter(|volume| !is_ignored(volume))
            .filter_map(|volume| volume.ray_entry_m(ray.origin, ray.direction, self.margin_m));
        nearest_hit(hits_m)
    }

    /// The distance at which a ray hits a feature near the stretch that is being searched. The hit
    /// may lie outside that stretch.
    fn hit_feature(&self, ray: Ray, stretch_m: &Range<f32>, feature: CityFeature) -> Option<f32> {
        match feature {
            CityFeature::Building(index) => self.hit_building(ray, &self.city.buildings[index]),
            CityFeature::Prop(index) => self.hit_prop(ray, stretch_m, &self.city.props[index]),
            CityFeature::Road(id) => self.hit_road(ray, stretch_m, id),
            CityFeature::Junction(_)
            | CityFeature::Footway(_)
            | CityFeature::Block(_)
            | CityFeature::Lot(_) => None,
        }
    }

    /// The distance at which a ray hits a prop. One that is well clear of the stretch is skipped.
    fn hit_prop(&self, ray: Ray, stretch_m: &Range<f32>, prop: &Prop) -> Option<f32> {
        let [start, end] = ray.plan_segment(stretch_m);
        let aside_m = distance_to_segment(prop.position.truncate(), start, end);
        if aside_m < prop.bounding_radius_m() + self.margin_m {
            self.hit_volumes(ray, prop.bounding_volumes())
        } else {
            None
        }
    }

    /// The distance at which a ray hits the bridge that carries a road, or the railway over it.
    fn hit_road(&self, ray: Ray, stretch_m: &Range<f32>, id: RoadId) -> Option<f32> {
        let road = &self.city.streets.roads[id];
        match self.city.bridges.iter().find(|bridge| bridge.road == id) {
            Some(bridge) => self.hit_bridge(ray, stretch_m, bridge, road),
            None if road.structures.is_empty() => self.hit_volumes(ray, road.viaduct_volume()),
            None => ray.march(stretch_m, DECK_STEP_M, |point| {
                is_inside_overpass(road, point)
            }),
        }
    }

    /// The distance at which a ray hits a building's tiers, awnings or roof.
    fn hit_building(&self, ray: Ray, building: &Building) -> Option<f32> {
        if self.ignored_building == Some(building.id) {
            return None;
        }
        let tier_hits_m = building.tiers.iter().filter_map(|tier| {
            // Each tier stands on a wider one, so it may as well reach down to the street.
            let levels_m =
                building.foundation.foot_level_m..building.roof_level_m(tier) + self.margin_m;
            self.hit_prism(ray, &tier.outline, &levels_m)
        });
        nearest_hit(tier_hits_m.chain(self.hit_volumes(ray, building.attachment_volumes())))
    }

    /// The distance at which a ray hits the walls or the top of an upright prism from outside.
    fn hit_prism(&self, ray: Ray, outline: &Polygon, levels_m: &Range<f32>) -> Option<f32> {
        let wall_hits_m = outline
            .edges()
            .filter_map(|edge| self.hit_wall(ray, edge, levels_m));
        let descends_from_above = ray.direction.z < 0.0 && ray.origin.z > levels_m.end;
        let top_hit_m = descends_from_above
            .then(|| (levels_m.end - ray.origin.z) / ray.direction.z)
            .filter(|&hit_m| outline.contains(ray.point_at(hit_m).truncate()));
        nearest_hit(wall_hits_m.chain(top_hit_m))
    }

    /// The distance at which a ray comes within the margin of the outer side of an upright wall,
    /// which stands on an edge of an anticlockwise outline.
    fn hit_wall(&self, ray: Ray, (start, end): (Vec2, Vec2), levels_m: &Range<f32>) -> Option<f32> {
        let (along, length_m) = (end - start).normalize_and_length();
        let inward = along.perp();
        let closing_rate = ray.direction.truncate().dot(inward);
        let gap_m = (start - ray.origin.truncate()).dot(inward);
        if closing_rate <= 0.0 || gap_m < 0.0 {
            return None;
        }
        // A ray that starts within the margin runs on to the wall itself.
        let margin_m = if gap_m > self.margin_m {
            self.margin_m
        } else {
            0.0
        };
        let hit_m = (gap_m - margin_m) / closing_rate;
        let hit = ray.point_at(hit_m);
        let along_wall_m = (hit.truncate() - start).dot(along);
        let is_between_ends = (-margin_m..=length_m + margin_m).contains(&along_wall_m);
        (is_between_ends && levels_m.contains(&hit.z)).then_some(hit_m)
    }

    /// The distance at which a ray hits a bridge's deck, ramps, main piers or side frames.
    fn hit_bridge(
        &self,
        ray: Ray,
        stretch_m: &Range<f32>,
        bridge: &Bridge,
        road: &Road,
    ) -> Option<f32> {
        let deck_hit_m = ray.march(stretch_m, DECK_STEP_M, |point| {
            is_inside_deck(bridge, road, point)
        });
        let structure = bridge.pier_volumes(road).chain(bridge.frame_volumes(road));
        nearest_hit(
            deck_hit_m
                .into_iter()
                .chain(self.hit_volumes(ray, structure)),
        )
    }

    /// The distance at which a stretch of a ray runs into a hill.
    fn hit_terrain(&self, ray: Ray, stretch_m: &Range<f32>) -> Option<f32> {
        let terrain = &self.city.terrain;
        let [start, end] = ray.plan_segment(stretch_m);
        let surface = self.city.surface_in(Rect::from_corners(start, end));
        ray.march(stretch_m, TERRAIN_STEP_M, |point| {
            let spot = point.truncate();
            let is_hilly = !surface.is_flat() || self.city.park_at(spot).is_some();
            if is_hilly && point.z < surface.level_at(spot) - KERB_HEIGHT_M {
                return !self.city.is_below_ground(point);
            }
            let is_in_country = terrain.built_bounds.distance_inside(spot) < 0.0;
            is_in_country && point.z < terrain.mainland.height_at(spot)
        })
    }
}

/// Whether a point is inside a bridge's deck, or inside one of the solid ramps beyond its
/// abutments.
fn is_inside_deck(bridge: &Bridge, road: &Road, point: Vec3) -> bool {
    let RoadOffset { along_m, left_m } = road.offset_of(point.truncate());
    let is_within_plan =
        left_m.abs() < road.building_line_m() && (0.0..road.length_m).contains(&along_m);
    let depth_m = if bridge.abutments_m().contains(along_m) {
        DECK_DEPTH_M
    } else {
        f32::INFINITY
    };
    is_within_plan && (0.0..depth_m).contains(&(road.level_at(along_m) - point.z))
}

/// Whether a point is inside the deck of any but a great bridge.
fn is_inside_overpass(road: &Road, point: Vec3) -> bool {
    let RoadOffset { along_m, left_m } = road.offset_of(point.truncate());
    road.structure_at(along_m) == Some(StructureKind::Bridge)
        && left_m.abs() < road.building_line_m()
        && (0.0..DECK_DEPTH_M).contains(&(road.level_at(along_m) - point.z))
}

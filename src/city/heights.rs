//! How high the ground, bridge decks, roofs and the skyline are at a point. All are in metres above
//! the sea.

use super::{
    BRIDGE_FRAME_OFFSET_M, Bridge, City, DECK_DEPTH_M, KERB_HEIGHT_M, RoadOffset, SIDEWALK_LEVEL_M,
    STOP_LINE_SETBACK_M, STREET_LEVEL_M,
};
use glam::{Vec2, Vec3};

impl City {
    /// The height of the ground or the water at a point, ignoring buildings and bridges.
    pub(crate) fn ground_height_m(&self, point: Vec2) -> f32 {
        let terrain = &self.terrain;
        if let Some(park) = self.park_at(point) {
            park.height_at(point)
        } else if terrain.is_on_pier(point) {
            SIDEWALK_LEVEL_M
        } else if terrain.land_at(point).is_none() {
            let sand_height = terrain.beach.height_at(point);
            let bed_height_m = sand_height.unwrap_or_else(|| terrain.mainland.height_at(point));
            bed_height_m.max(0.0)
        } else if self.is_asphalt(point) {
            STREET_LEVEL_M
        } else {
            SIDEWALK_LEVEL_M
        }
    }

    /// The height of what someone at or above `point` would stand on: a bridge, unless they are
    /// under it, or else the ground.
    pub(crate) fn standing_height_m(&self, point: Vec3) -> f32 {
        self.bridges
            .iter()
            .find_map(|bridge| self.deck_height_m(bridge, point))
            .unwrap_or_else(|| self.ground_height_m(point.truncate()))
    }

    /// The height of a bridge's asphalt or sidewalk at a point. Returns `None` if the point is
    /// beside the bridge or under it.
    fn deck_height_m(&self, bridge: &Bridge, point: Vec3) -> Option<f32> {
        let road = &self.streets.roads[bridge.road];
        let RoadOffset { along_m, left_m } = road.offset_of(point.truncate());
        let deck = road.span_m(STOP_LINE_SETBACK_M);
        let is_within_deck = deck.contains(along_m) && left_m.abs() < road.class.building_line_m();

        let is_on_sidewalk = left_m.abs() > road.class.half_width_m();
        let kerb_m = if is_on_sidewalk { KERB_HEIGHT_M } else { 0.0 };
        let level_m = road.level_at(along_m) + kerb_m;

        let is_under = bridge.abutments_m().contains(along_m) && point.z < level_m - DECK_DEPTH_M;
        (is_within_deck && !is_under).then_some(level_m)
    }

    /// Whether a point is in a building or within `margin_m` of one.
    pub(crate) fn is_inside_building(&self, point: Vec3, margin_m: f32) -> bool {
        self.buildings_near(point.truncate(), margin_m)
            .any(|building| building.encloses(point, margin_m))
    }

    /// The height of an open flat roof that `point` stands on, or hovers up to `max_drop_m` above,
    /// at least `edge_margin_m` from its edge.
    pub(crate) fn roof_height_under_m(
        &self,
        point: Vec3,
        max_drop_m: f32,
        edge_margin_m: f32,
    ) -> Option<f32> {
        /// A point this far below a roof still counts as standing on it.
        const MAX_SINK_M: f32 = 0.3;
        /// A roof is open if no higher tier comes within the margin of a point this far above it.
        const PROBE_HEIGHT_M: f32 = 1.0;
        const PROBE_MARGIN_M: f32 = 0.5;

        let spot = point.truncate();
        for building in self.buildings_near(spot, 0.0) {
            for tier in building.flat_roofed_tiers() {
                let level_m = building.roof_level_m(tier);
                let is_over_roof = (-MAX_SINK_M..max_drop_m).contains(&(point.z - level_m))
                    && tier.outline.contains(spot)
                    && tier.outline.distance_to_outline(spot) >= edge_margin_m;
                let probe = point.with_z(level_m + PROBE_HEIGHT_M);
                if is_over_roof && !self.is_inside_building(probe, PROBE_MARGIN_M) {
                    return Some(level_m);
                }
            }
        }
        None
    }

    /// The height of the highest building or bridge within `radius_m` of a point, or of the ground
    /// there if that is higher.
    pub(crate) fn skyline_height_m(&self, point: Vec2, radius_m: f32) -> f32 {
        let mut height_m = self.ground_height_m(point);
        for building in self.buildings_near(point, radius_m) {
            height_m = height_m.max(SIDEWALK_LEVEL_M + building.peak_height_m());
        }
        for bridge in &self.bridges {
            let road = &self.streets.roads[bridge.road];
            let is_near = road.bounds().distance_outside(point) < radius_m + BRIDGE_FRAME_OFFSET_M;
            if is_near {
                height_m = height_m.max(bridge.top_level_m(road));
            }
        }
        height_m
    }
}

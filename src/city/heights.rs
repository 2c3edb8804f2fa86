//! How high the ground, bridge decks, roofs and the skyline are at a point. All are in metres above
//! the sea.

use super::{
    BRIDGE_FRAME_OFFSET_M, City, DECK_DEPTH_M, KERB_HEIGHT_M, RoadOffset, SIDEWALK_LEVEL_M,
    StructureKind, TUNNEL_HEIGHT_M,
};
use glam::{Vec2, Vec3};

/// What one would stand on, on a road that does not lie on the ground.
pub(super) struct StructureFloor {
    pub kind: StructureKind,
    pub level_m: f32,
    pub is_asphalt: bool,
}

impl City {
    /// The height of the ground or the water at a point, ignoring buildings, bridges and tunnels.
    pub(crate) fn ground_height_m(&self, point: Vec2) -> f32 {
        let terrain = &self.terrain;
        if terrain.is_on_pier(point) {
            SIDEWALK_LEVEL_M
        } else if terrain.land_at(point).is_none() {
            let sand_height = terrain.beach.height_at(point);
            let bed_height_m = sand_height.unwrap_or_else(|| terrain.mainland.height_at(point));
            bed_height_m.max(0.0)
        } else if let Some(floor) = self
            .structures_at(point)
            .find(|floor| floor.kind == StructureKind::Cutting)
        {
            floor.level_m
        } else if self.is_asphalt(point) {
            self.pavement_level_m(point) - KERB_HEIGHT_M
        } else {
            self.pavement_level_m(point)
        }
    }

    /// The height of what someone at or above `point` would stand on: a bridge unless they are
    /// under it, a tunnel's floor if they are in it, or else the ground.
    pub(crate) fn standing_height_m(&self, point: Vec3) -> f32 {
        let bears_them = |floor: &StructureFloor| match floor.kind {
            StructureKind::Bridge => point.z >= floor.level_m - DECK_DEPTH_M,
            StructureKind::Cutting => true,
            StructureKind::Tunnel => point.z < floor.level_m + TUNNEL_HEIGHT_M,
        };
        let floors = self.structures_at(point.truncate()).filter(bears_them);
        let highest_m = floors.map(|floor| floor.level_m).reduce(f32::max);
        highest_m.unwrap_or_else(|| self.ground_height_m(point.truncate()))
    }

    /// Whether a point is in a tunnel or a cutting, below the ground round about.
    pub(crate) fn is_below_ground(&self, point: Vec3) -> bool {
        self.structures_at(point.truncate()).any(|floor| {
            floor.kind != StructureKind::Bridge && point.z < floor.level_m + TUNNEL_HEIGHT_M
        })
    }

    /// The asphalt or the sidewalk of each bridge, cutting and tunnel at a point.
    pub(super) fn structures_at(&self, point: Vec2) -> impl Iterator<Item = StructureFloor> {
        self.roads_near(point, 0.0).filter_map(move |id| {
            let road = &self.streets.roads[id];
            if road.structures.is_empty() {
                return None;
            }
            let RoadOffset { along_m, left_m } = road.offset_of(point);
            let kind = road
                .structure_at(along_m)
                .filter(|_| left_m.abs() < road.building_line_m())?;
            let is_asphalt = left_m.abs() < road.half_width_m();
            let kerb_m = if is_asphalt { 0.0 } else { KERB_HEIGHT_M };
            Some(StructureFloor {
                kind,
                level_m: road.level_at(along_m) + kerb_m,
                is_asphalt,
            })
        })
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
            height_m = height_m.max(building.peak_level_m());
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

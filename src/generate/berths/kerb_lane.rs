//! The lane beside a kerb, and the ways that lead from it into a berth and back.

use crate::base::math::smoothstep;
use crate::base::polygon::Rect;
use crate::base::polyline::Polyline;
use crate::city::{
    Berth, BerthClearance, BerthKind, City, DRIVEWAY_LANE_OFFSET_M, KERB_HEIGHT_M, LANE_WIDTH_M,
    Lane, LaneId, Prop, Road, RoadId, STREET_LEVEL_M, Strip,
};
use crate::generate::sides::KerbSide;
use glam::Vec2;
use std::f32::consts::FRAC_PI_2;

/// A vehicle comes on to a lane with its whole length, and then needs this much room to slow or to
/// stop.
pub const STOPPING_MARGIN_M: f32 = 3.0;
/// The longest short vehicle that a recipe allows, and the longest of all.
pub const SHORT_VEHICLE_M: f32 = 5.7;
pub const LONG_VEHICLE_M: f32 = 10.4;
pub const CURVE_STEPS: u32 = 12;

/// A berth that would fit, and what it would do to the street.
pub struct BerthProposal {
    pub berth: Berth,
    /// A driveway clears these of every prop, and a space at the kerb only of parked cars.
    pub cleared_areas: Vec<Rect>,
    pub driveway: Option<Strip>,
    pub prop: Option<Prop>,
}

/// The lane beside a kerb. It serves as a frame: so far along it, and so far out towards the kerb.
pub struct KerbLane<'a> {
    pub id: LaneId,
    pub lane: &'a Lane,
    pub road: &'a Road,
    /// The unit vector from the lane to its kerb.
    pub outward: Vec2,
}

impl<'a> KerbLane<'a> {
    /// Returns the lane that runs beside the kerb on one side of a road.
    pub fn new(city: &'a City, road_id: RoadId, side: KerbSide) -> Self {
        let road = &city.streets.roads[road_id];
        // Lanes along the road come first, and each direction is listed from its kerb inwards.
        let lanes = road.class.lane_counts();
        let index_in_road = match side {
            KerbSide::Right => 0,
            KerbSide::Left if lanes.against == 0 => lanes.along - 1,
            KerbSide::Left => lanes.along,
        };
        let id = LaneId(city.network.road_lanes[road_id.index()].start + index_in_road as u32);
        Self {
            id,
            lane: &city.network.lanes[id],
            road,
            outward: road.direction.perp() * side.sign(),
        }
    }

    /// Returns the point so far along the lane, and so far out from its middle towards the kerb.
    pub fn point(&self, along_m: f32, out_m: f32) -> Vec2 {
        self.lane.path.point_at(along_m).truncate() + self.outward * out_m
    }

    /// Returns the distance from the lane's middle to the kerb.
    fn to_kerb_m(&self) -> f32 {
        let class = self.road.class;
        class.half_width_m() - class.half_carriageway_m() + LANE_WIDTH_M / 2.0
    }

    /// Returns the distance from the lane's middle to the back of the sidewalk.
    pub fn to_building_line_m(&self) -> f32 {
        let class = self.road.class;
        class.building_line_m() - class.half_carriageway_m() + LANE_WIDTH_M / 2.0
    }

    /// Whether a vehicle has room on the lane before and after a berth whose middle is `middle_m`
    /// along it.
    pub fn has_room(&self, middle_m: f32, half_length_m: f32, vehicle_length_m: f32) -> bool {
        let has_room_before = middle_m - half_length_m >= vehicle_length_m + STOPPING_MARGIN_M;
        let has_room_after =
            middle_m + half_length_m + vehicle_length_m + STOPPING_MARGIN_M <= self.lane.length_m;
        has_room_before && has_room_after
    }

    /// Returns a berth whose middle is `middle_m` along the lane. `way_in` is in this frame, from
    /// that middle, and the way out is its mirror image.
    pub fn new_berth(
        &self,
        kind: BerthKind,
        middle_m: f32,
        way_in: &[Vec2],
        clearance: BerthClearance,
    ) -> Berth {
        let kerb_m = self.to_kerb_m();
        let to_world = |point: Vec2| {
            let level_m =
                STREET_LEVEL_M + KERB_HEIGHT_M * smoothstep(kerb_m - 0.5, kerb_m + 0.5, point.y);
            self.point(middle_m + point.x, point.y).extend(level_m)
        };
        let way_out = way_in
            .iter()
            .rev()
            .map(|point| Vec2::new(-point.x, point.y));
        let half_length_m = -way_in[0].x;
        let is_for_long_vehicles = matches!(kind, BerthKind::Bay | BerthKind::Highway);
        let long_vehicle_fits = self.lane.admits_long_vehicles
            && self.has_room(middle_m, half_length_m, LONG_VEHICLE_M);
        Berth {
            kind,
            lane: self.id,
            diverge_m: middle_m - half_length_m,
            merge_m: middle_m + half_length_m,
            way_in: Polyline::new(way_in.iter().copied().map(to_world)),
            way_out: Polyline::new(way_out.map(to_world)),
            clearance,
            driveway: None,
            admits_long_vehicles: is_for_long_vehicles && long_vehicle_fits,
            home_weight: 0.0,
            job_weight: 0.0,
        }
    }

    /// Proposes a berth at the end of a driveway, which makes a quarter turn over the sidewalk and
    /// runs straight on to `depth_m` from the lane. There is none if the lane has no room for it.
    pub fn propose_driveway(
        &self,
        kind: BerthKind,
        middle_m: f32,
        radius_m: f32,
        depth_m: f32,
    ) -> Option<BerthProposal> {
        let half_length_m = radius_m + DRIVEWAY_LANE_OFFSET_M;
        if !self.has_room(middle_m, half_length_m, SHORT_VEHICLE_M) {
            return None;
        }
        let arc = (0..=CURVE_STEPS).map(|step| {
            let Vec2 { x: cosine, y: sine } =
                Vec2::from_angle(FRAC_PI_2 * step as f32 / CURVE_STEPS as f32);
            Vec2::new(radius_m * sine - half_length_m, radius_m * (1.0 - cosine))
        });
        let way_in: Vec<Vec2> = arc
            .chain([Vec2::new(-DRIVEWAY_LANE_OFFSET_M, depth_m)])
            .collect();

        let class = self.road.class;
        let back_m = self.to_building_line_m();
        let arc_m = radius_m * FRAC_PI_2;
        let clear_of_lane_m = arc_m + (self.to_kerb_m() - radius_m).max(0.0);
        let clear_of_sidewalk_m = arc_m + back_m - radius_m + 0.5;
        let walking_line_m = back_m - class.building_line_m() + class.walking_line_m();
        Some(BerthProposal {
            berth: self.new_berth(
                kind,
                middle_m,
                &way_in,
                BerthClearance {
                    of_lane_m: clear_of_lane_m,
                    of_sidewalk_m: clear_of_sidewalk_m,
                },
            ),
            cleared_areas: self.areas_across_sidewalk(middle_m, half_length_m),
            driveway: Some(Strip {
                centre: self.point(middle_m, walking_line_m),
                axis: self.lane.direction(),
            }),
            prop: None,
        })
    }

    /// Returns rectangles a metre apart that cover a stretch from the lane's edge to the back of
    /// the sidewalk. One axis-aligned rectangle would not do beside a slanting road.
    fn areas_across_sidewalk(&self, middle_m: f32, half_length_m: f32) -> Vec<Rect> {
        const LANE_EDGE_M: f32 = 1.5;
        let reach_m = half_length_m as i32 + 1;
        let area_at = |offset_m: i32| {
            let along_m = middle_m + offset_m as f32;
            Rect::from_corners(
                self.point(along_m, LANE_EDGE_M),
                self.point(along_m, self.to_building_line_m()),
            )
            .grown(1.0)
        };
        (-reach_m..=reach_m).map(area_at).collect()
    }
}

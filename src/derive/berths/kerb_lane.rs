//! The lane beside a kerb, and the ways that lead from it into a berth and back.

use crate::base::math::smoothstep;
use crate::base::polyline::Polyline;
use crate::city::{
    Berth, BerthClearance, BerthKind, City, DRIVEWAY_LANE_OFFSET_M, Flow, KERB_HEIGHT_M, KerbSide,
    Lane, LaneId, Prop, PropKind, Road, RoadId, RoadOffset, Span, Strip,
};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

/// A vehicle comes on to a lane with its whole length, and then needs this much room to slow or to
/// stop.
pub const STOPPING_MARGIN_M: f32 = 3.0;
/// The longest short vehicle that a recipe allows, and the longest of all.
pub const SHORT_VEHICLE_M: f32 = 5.7;
pub const LONG_VEHICLE_M: f32 = 10.4;
pub const CURVE_STEPS: u32 = 12;
/// Where a lane bends by more than 10° along a berth, a long vehicle that turns in would sweep over
/// one that waits to come out.
const MIN_BEND_COSINE: f32 = 0.985;

/// A berth that would fit, and what it would do to the street.
pub struct BerthProposal {
    pub berth: Berth,
    /// It clears this stretch of its lane's kerb: of every prop if it has a driveway, and otherwise
    /// of parked cars.
    pub cleared: Span,
    pub driveway: Option<Strip>,
    pub prop: Option<Prop>,
}

impl BerthProposal {
    /// Whether a prop beside the berth's `lane` is in its way.
    pub fn clears(&self, lane: &Lane, prop: &Prop) -> bool {
        let berth_side = lane
            .offset_of(self.berth.way_out.point_at(0.0).truncate())
            .left_m
            .signum();
        let RoadOffset { along_m, left_m } = lane.offset_of(prop.position.truncate());
        let is_cleared_kind = self.driveway.is_some() || matches!(prop.kind, PropKind::Parked(_));
        is_cleared_kind && self.cleared.contains(along_m) && left_m * berth_side > 1.0
    }
}

/// The lane beside a kerb. It serves as a frame: so far along it, and so far out towards the kerb.
pub struct KerbLane<'a> {
    pub id: LaneId,
    pub lane: &'a Lane,
    pub road: &'a Road,
    /// It is 1 if the kerb is on the drivers' left, and -1 if on their right.
    kerb_sign: f32,
    /// From the lane's middle to the kerb.
    pub to_kerb_m: f32,
}

impl<'a> KerbLane<'a> {
    /// Returns the lane that runs beside the kerb on one side of a road.
    pub fn new(city: &'a City, road_id: RoadId, side: KerbSide) -> Self {
        let road = &city.streets.roads[road_id];
        let flows = [Flow::Along, Flow::Against].into_iter();
        let bands = flows.flat_map(|flow| road.section.lanes(flow, city.network.side));
        let (id, band) = city
            .network
            .lanes_of(road_id)
            .zip(bands)
            .max_by(|(_, a), (_, b)| (a.left_m * side.sign()).total_cmp(&(b.left_m * side.sign())))
            .expect("every road has a lane");
        let runs_along = band.usage.motor_flow() == Some(Flow::Along);
        Self {
            id,
            lane: &city.network.lanes[id],
            road,
            kerb_sign: if runs_along {
                side.sign()
            } else {
                -side.sign()
            },
            to_kerb_m: road.half_width_m() - band.left_m * side.sign(),
        }
    }

    /// Returns the unit vector from the lane to its kerb, so far along it.
    pub fn outward(&self, along_m: f32) -> Vec2 {
        self.lane.direction_at(along_m).perp() * self.kerb_sign
    }

    /// Returns the point so far along the lane, and so far out from its middle towards the kerb. It
    /// is level with the lane.
    pub fn point(&self, along_m: f32, out_m: f32) -> Vec3 {
        self.lane.path.point_at(along_m) + (self.outward(along_m) * out_m).extend(0.0)
    }

    /// Returns the distance from the lane's middle to the back of the sidewalk.
    pub fn to_building_line_m(&self) -> f32 {
        self.to_kerb_m + self.road.widths().sidewalk_m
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
        let kerb_m = self.to_kerb_m;
        let to_world = |point: Vec2| {
            let step_m = KERB_HEIGHT_M * smoothstep(kerb_m - 0.5, kerb_m + 0.5, point.y);
            // Beyond the sidewalk the ways in and out stay parallel, however the lane bends.
            let beyond_m = (point.y - self.to_building_line_m()).max(0.0);
            self.point(middle_m + point.x, point.y - beyond_m)
                + (self.outward(middle_m) * beyond_m).extend(step_m)
        };
        let way_out = way_in
            .iter()
            .rev()
            .map(|point| Vec2::new(-point.x, point.y));
        let half_length_m = -way_in[0].x;
        let is_for_long_vehicles = matches!(kind, BerthKind::Bay | BerthKind::Highway);
        let [first, last] = [-1.0, 1.0].map(|end| self.outward(middle_m + end * half_length_m));
        let long_vehicle_fits = self.has_room(middle_m, half_length_m, LONG_VEHICLE_M)
            && first.dot(last) > MIN_BEND_COSINE;
        Berth {
            kind,
            lane: self.id,
            diverge_m: middle_m - half_length_m,
            merge_m: middle_m + half_length_m,
            way_in: Polyline::new(way_in.iter().copied().map(to_world)),
            way_out: Polyline::new(way_out.map(to_world)),
            clearance,
            driveway: None,
            fits_long_vehicles: is_for_long_vehicles && long_vehicle_fits,
            admits_long_vehicles: false,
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

        let back_m = self.to_building_line_m();
        let arc_m = radius_m * FRAC_PI_2;
        let clear_of_lane_m = arc_m + (self.to_kerb_m - radius_m).max(0.0);
        let clear_of_sidewalk_m = arc_m + back_m - radius_m + 0.5;
        let walking_line_m =
            back_m - self.road.building_line_m() + self.road.widths().walking_line_m();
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
            cleared: Span {
                start_m: middle_m - half_length_m - 2.0,
                end_m: middle_m + half_length_m + 2.0,
            },
            driveway: Some(Strip {
                centre: self.point(middle_m, walking_line_m).truncate(),
                axis: self.lane.direction_at(middle_m),
            }),
            prop: None,
        })
    }
}

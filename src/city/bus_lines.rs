//! Bus lines as the plan has them: a number, and where the buses stop in each direction.

use super::{BerthKind, City, Lane, LaneId, OverheadRailway, RoadClass};
use glam::Vec2;
use serde::Serialize;
use std::ops::Range;

/// The numbers of the lines that users draw. Generated lines have the others.
pub const DRAWN_LINE_NUMBERS: Range<u16> = 101..200;
/// A lane with no shelter needs this length to be a stop.
const MIN_STOP_LANE_M: f32 = 26.0;
/// There a bus stands this far short of the stop line, where no car is parked beside its door.
const SHORT_OF_LINE_M: f32 = 2.5;
/// A stop moves this far at most to follow an edit of its road.
const MAX_STOP_SHIFT_M: f32 = 60.0;

/// A stop is named by its place, so that it outlasts the lane that it was made on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct StopSite {
    /// Where the front of a bus stands.
    pub position: Vec2,
    pub heading: Vec2,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BusLine {
    pub number: u16,
    /// The stops of the way out, and those of the way back.
    pub directions: [Vec<StopSite>; 2],
}

impl Lane {
    /// Where the front of a bus stands if it stops in this lane.
    pub fn bus_front_m(&self) -> f32 {
        self.bus_stop_m.unwrap_or(self.length_m - SHORT_OF_LINE_M)
    }

    pub fn stop_site(&self) -> StopSite {
        StopSite {
            position: self.path.point_at(self.bus_front_m()).truncate(),
            heading: self.direction_at(self.bus_front_m()),
        }
    }
}

impl City {
    /// Whether a bus can stop in a lane, with a sidewalk beside it that no driveway crosses.
    pub(crate) fn takes_bus_stop(&self, id: LaneId) -> bool {
        let network = &self.network;
        let lane = &network.lanes[id];
        let has_driveway = lane.berth.is_some_and(|berth| {
            matches!(
                network.berths[berth].kind,
                BerthKind::Garage | BerthKind::Highway
            )
        });
        let road = &self.streets.roads[lane.road];
        let has_room = lane.length_m >= MIN_STOP_LANE_M
            && !has_driveway
            && road.structures.is_empty()
            && road.overhead == OverheadRailway::Absent
            && road.class != RoadClass::Bridge;
        lane.admits_long_vehicles
            && network.kerb_lane(id) == id
            && (lane.bus_stop_m.is_some() || has_room)
    }

    /// The lane of the stop that best serves a bus which is to pass `wanted`, among those within
    /// `radius_m` that `accepts` allows.
    pub(crate) fn stop_lane_near(
        &self,
        wanted: StopSite,
        radius_m: f32,
        accepts: impl Fn(&Lane) -> bool,
    ) -> Option<LaneId> {
        /// What heading the opposite way is worth in distance.
        const WRONG_WAY_M: f32 = 700.0;
        /// What a shelter is worth.
        const SHELTER_M: f32 = 25.0;
        let weigh = |id: LaneId| {
            let lane = &self.network.lanes[id];
            let site = lane.stop_site();
            let along_m = lane.path.project(wanted.position).clamp(0.0, lane.length_m);
            let to_lane_m = lane
                .path
                .point_at(along_m)
                .truncate()
                .distance(wanted.position);
            let cost_m = to_lane_m
                + 0.3 * site.position.distance(wanted.position)
                + WRONG_WAY_M * (1.0 - site.heading.dot(wanted.heading)) / 2.0
                + SHELTER_M * f32::from(lane.bus_stop_m.is_none());
            (to_lane_m < radius_m && accepts(lane)).then_some((cost_m as u32, id))
        };
        let lanes = self.lanes_near(wanted.position, radius_m).into_iter();
        let (_, id) = lanes
            .filter(|&id| self.takes_bus_stop(id))
            .filter_map(weigh)
            .min()?;
        Some(id)
    }

    /// The lane in which buses now serve a stop, unless edits have left none.
    pub(crate) fn lane_of_stop(&self, site: StopSite) -> Option<LaneId> {
        const SAME_WAY_COSINE: f32 = 0.7;
        let shift_m = |&id: &LaneId| {
            let now = self.network.lanes[id].stop_site();
            let is_same_way = now.heading.dot(site.heading) > SAME_WAY_COSINE;
            if is_same_way {
                now.position.distance(site.position)
            } else {
                f32::INFINITY
            }
        };
        let lanes = self.lanes_near(site.position, MAX_STOP_SHIFT_M).into_iter();
        lanes
            .filter(|id| self.takes_bus_stop(*id) && shift_m(id) < MAX_STOP_SHIFT_M)
            .min_by_key(|id| shift_m(id).to_bits())
    }

    /// The stops that suit a bus which passes some points in order. A point with no stop near it is
    /// left out, and so is one that would repeat a stop.
    pub(crate) fn stops_along(
        &self,
        points: &[Vec2],
        radius_m: f32,
        accepts: impl Fn(&Lane) -> bool,
    ) -> Vec<StopSite> {
        let mut stops: Vec<StopSite> = Vec::new();
        for (index, &position) in points.iter().enumerate() {
            let towards = |from: usize, to: usize| (points[to] - points[from]).normalize_or_zero();
            let arriving = towards(index.saturating_sub(1), index);
            let leaving = towards(index, (index + 1).min(points.len() - 1));
            // At a corner it is better to stop before turning than to go round a block.
            let heading = (2.0 * arriving + leaving).normalize_or(Vec2::X);
            let lane = self.stop_lane_near(StopSite { position, heading }, radius_m, &accepts);
            let site = lane.map(|lane| self.network.lanes[lane].stop_site());
            stops.extend(site.filter(|site| !stops.contains(site)));
        }
        stops
    }
}

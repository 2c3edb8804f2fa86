//! Where passengers wait, and how they get there from the sidewalk and on into the vehicle.

use crate::base::polyline::nearest_on_segment;
use crate::base::random::hashed_fraction;
use crate::city::{BUS_DOORS_X, CabinKind, City, KERB_HEIGHT_M, LaneId, StopSite, WalkId};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// Someone who gets in or out is this far from the vehicle's side.
pub(super) const DOORSTEP_M: f32 = 0.45;
/// People wait this far apart along a stop, and in rows this far apart.
const WAITING_SPACE_M: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct StopId(pub u32);

/// A way that leaves the walks, up to a platform or over to a parked car.
#[derive(Clone, Debug)]
pub struct Access {
    pub walk: WalkId,
    /// The first is on that walk.
    pub points: Vec<Vec3>,
}

impl Access {
    /// The way from the walk that is nearest to the first of some points, if one is near.
    pub fn through(city: &City, points: &[Vec3]) -> Option<Self> {
        const REACH_M: f32 = 9.0;
        let (walk, on_walk) = city.walk_like(points[0], Vec2::ZERO, false, REACH_M)?;
        Some(Self {
            walk,
            points: [&[on_walk], points].concat(),
        })
    }
}

pub struct Stop {
    pub name: String,
    /// Where its sign stands.
    pub position: Vec3,
    /// The unit vector from those who wait to the vehicle.
    pub facing: Vec2,
    /// A bus stop's, unless an edit has left it none.
    pub lane: Option<LaneId>,
    /// It has none if nobody can get to it.
    pub access: Option<Access>,
    /// The ends of the front row of those who wait, and how many rows there is room for.
    pub waiting_line: [Vec3; 2],
    pub waiting_rows: u32,
    /// For each door, the way from that row to the doorstep.
    pub doorways: Vec<[Vec3; 2]>,
}

impl Stop {
    /// The stop at a site. It is closed if no lane can serve it any more.
    pub(super) fn for_buses(city: &City, site: StopSite) -> Self {
        let closed = || Self {
            name: "A former stop".into(),
            position: site.position.extend(0.0),
            facing: site.heading,
            lane: None,
            access: None,
            waiting_line: [site.position.extend(0.0); 2],
            waiting_rows: 1,
            doorways: Vec::new(),
        };
        city.lane_of_stop(site)
            .and_then(|lane| Self::in_lane(city, lane))
            .unwrap_or_else(closed)
    }

    fn in_lane(city: &City, id: LaneId) -> Option<Self> {
        /// From the bus's front, where people cross the strip by the kerb for each door. Both ways
        /// pass the ends of a shelter, and are moved aside for anything else.
        const CROSSINGS_M: [f32; 2] = [-0.35, -5.8];
        let lane = &city.network.lanes[id];
        let road = &city.streets.roads[lane.road];
        let kerb_sign = city.network.side.kerb_sign();
        let front_m = lane.bus_front_m();
        let beside = |ahead_m: f32, out_m: f32| {
            let along_m = front_m + ahead_m;
            let outward = lane.direction_at(along_m).perp() * kerb_sign;
            lane.path.point_at(along_m) + (outward * out_m).extend(0.0)
        };
        let from_centre_m = road.distance_to_centre_line_m(beside(0.0, 0.0).truncate());
        let on_sidewalk = |ahead_m: f32, from_centre_line_m: f32| {
            beside(ahead_m, from_centre_line_m - from_centre_m) + Vec3::Z * KERB_HEIGHT_M
        };
        let mut access =
            Access::through(city, &[on_sidewalk(-3.0, road.widths().walking_line_m())])?;
        access.points.truncate(1);
        let walk = &city.walks.walks[access.walk];
        let row_m = road.widths().walking_line_m() - city.walks.room_m(walk);

        let half_size = CabinKind::Bus(city.network.side).cabin().half_size;
        let has_shelter = lane.bus_stop_m.is_some();
        // With no shelter, cars may be parked beside the second door.
        let doors = BUS_DOORS_X
            .into_iter()
            .zip(CROSSINGS_M)
            .take(1 + usize::from(has_shelter));
        let doorway = |(door_x, crossing_m): (f32, f32)| {
            let way_at = |ahead_m: f32| {
                [
                    on_sidewalk(ahead_m, row_m),
                    beside(
                        ahead_m.min(0.0).max(door_x - half_size.x - 0.9),
                        half_size.y + DOORSTEP_M,
                    ),
                ]
            };
            let mut ways = [0.0, 0.6, -0.6, 1.2, -1.2]
                .into_iter()
                .map(|aside_m| way_at(crossing_m + aside_m));
            ways.find(|&[from, to]| city.is_way_clear(from, to))
                .unwrap_or_else(|| way_at(crossing_m))
        };
        Some(Self {
            name: city.streets.road_name_with_cross_street(lane.road),
            position: on_sidewalk(0.6, road.widths().furniture_line_m()),
            facing: -lane.direction_at(front_m).perp() * kerb_sign,
            lane: Some(id),
            access: Some(access),
            waiting_line: [on_sidewalk(-11.0, row_m), on_sidewalk(1.0, row_m)],
            waiting_rows: 1,
            doorways: doors.map(doorway).collect(),
        })
    }

    /// Where the person with this place in the stop's count waits. Successive ones stand apart,
    /// until the stop is full.
    pub fn waiting_spot(&self, count: u32) -> Vec3 {
        const GOLDEN_SECTION: f32 = 0.618_034;
        let [one_end, other_end] = self.waiting_line;
        let share = ((count % 1024) as f32 * GOLDEN_SECTION).fract();
        let back_m =
            WAITING_SPACE_M * (count % self.waiting_rows) as f32 + 0.25 * hashed_fraction(count, 0);
        one_end.lerp(other_end, share) - (self.facing * back_m).extend(0.0)
    }

    /// How far a point is from the front row of those who wait.
    pub fn distance_to_row_m(&self, point: Vec3) -> f32 {
        let [one_end, other_end] = self.waiting_line;
        let nearest =
            nearest_on_segment(point.truncate(), one_end.truncate(), other_end.truncate());
        nearest.extend(one_end.z).distance(point)
    }

    /// The way to the door that is nearest to a point.
    pub fn doorway_near(&self, point: Vec3) -> Option<[Vec3; 2]> {
        let doorways = self.doorways.iter().copied();
        doorways.min_by_key(|[_, doorstep]| doorstep.distance(point).to_bits())
    }
}

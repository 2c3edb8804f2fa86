//! Where each kind of berth would go: at the kerb, into a garage, and off the map behind a town.

use super::BerthProposal;
use super::kerb_lane::{CURVE_STEPS, KerbLane, LONG_VEHICLE_M, SHORT_VEHICLE_M, STOPPING_MARGIN_M};
use crate::base::math::smoothstep;
use crate::base::random::Rng;
use crate::city::{
    BerthClearance, BerthKind, Building, City, DRIVEWAY_LANE_OFFSET_M, HIGHWAY_LENGTH_M,
    KERB_HEIGHT_M, KerbSide, OverheadRailway, Prop, PropFooting, PropKind, Road, RoadId,
    RoadOffset, STOP_LINE_SETBACK_M, Span, Wall,
};
use crate::derive::furniture::bus_stop_m;
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};

/// The distance from a lane's middle to that of a vehicle parked beside it.
const PARKED_OFFSET_M: f32 = 2.7;
/// This share of the spaces on lanes that are long enough are bays for lorries and buses.
const BAY_SHARE: f32 = 0.3;
const MIN_BAY_LANE_M: f32 = 64.0;
const HIGHWAY_TURN_RADIUS_M: f32 = 7.0;

/// The size of a space at the kerb.
struct KerbSpace {
    kind: BerthKind,
    /// Half the straight that holds both axles.
    half_straight_m: f32,
    /// The length of the swerve from the lane.
    taper_m: f32,
    vehicle_length_m: f32,
}

const CAR_SPACE: KerbSpace = KerbSpace {
    kind: BerthKind::Kerb,
    half_straight_m: 1.9,
    taper_m: 8.0,
    vehicle_length_m: SHORT_VEHICLE_M,
};
const LOADING_BAY: KerbSpace = KerbSpace {
    kind: BerthKind::Bay,
    half_straight_m: 4.3,
    taper_m: 13.0,
    vehicle_length_m: LONG_VEHICLE_M,
};

/// Proposes a space near the middle of a road that has parking and is long enough. It is on the
/// drivers' own side, which on a two-way road is either.
pub fn propose_kerb_space(city: &City, road: RoadId, rng: &mut Rng) -> Option<BerthProposal> {
    /// Parked cars are cleared for this far beyond each end.
    const END_GAP_M: f32 = 1.2;
    let section = &city.streets.roads[road].section;
    let side = if section.lane_counts().against > 0 {
        rng.pick(&KerbSide::BOTH)
    } else {
        KerbSide::of_offset(city.network.side.kerb_sign())
    };
    let kerb = KerbLane::new(city, road, side);
    let lane_length_m = kerb.lane.length_m;
    let suits_bay = lane_length_m > MIN_BAY_LANE_M;
    let space = if rng.chance(BAY_SHARE) && suits_bay {
        LOADING_BAY
    } else {
        CAR_SPACE
    };
    let half_length_m = space.half_straight_m + space.taper_m;
    let slack_m =
        lane_length_m - 2.0 * (half_length_m + space.vehicle_length_m + STOPPING_MARGIN_M);
    if !section.has_parking() || slack_m < 0.0 {
        return None;
    }
    let middle_m = (lane_length_m + slack_m * rng.between(-0.3, 0.3)) / 2.0;
    let taper = (0..=CURVE_STEPS).map(|step| {
        let share = step as f32 / CURVE_STEPS as f32;
        Vec2::new(
            space.taper_m * share - half_length_m,
            PARKED_OFFSET_M * smoothstep(0.0, 1.0, share),
        )
    });
    let way_in: Vec<Vec2> = taper.chain([Vec2::Y * PARKED_OFFSET_M]).collect();
    Some(BerthProposal {
        berth: kerb.new_berth(
            space.kind,
            middle_m,
            &way_in,
            BerthClearance {
                of_lane_m: space.taper_m,
                of_sidewalk_m: space.taper_m,
            },
        ),
        cleared: Span {
            start_m: middle_m - half_length_m - END_GAP_M,
            end_m: middle_m + half_length_m + END_GAP_M,
        },
        driveway: None,
        prop: None,
    })
}

/// Proposes a driveway through the first of a garage's long front walls that has room for one.
pub fn propose_garage_entrance(
    city: &City,
    road: RoadId,
    garage: &Building,
) -> Option<BerthProposal> {
    const MIN_WALL_M: f32 = 12.0;
    let walls = garage.walls();
    let mut long_fronts = walls
        .iter()
        .filter(|wall| wall.faces_street && wall.length_m > MIN_WALL_M);
    long_fronts.find_map(|wall| propose_door_in_wall(city, road, garage, wall))
}

/// Proposes a driveway through the middle of a wall, if that squarely faces a road with no railway
/// over it, and there is room indoors.
fn propose_door_in_wall(
    city: &City,
    id: RoadId,
    garage: &Building,
    wall: &Wall,
) -> Option<BerthProposal> {
    const TURN_RADIUS_M: f32 = 4.5;
    /// A vehicle stops with its centre this far behind the door, and needs this much room aside.
    const INDOORS_M: f32 = 3.4;
    const HALF_WIDTH_INDOORS_M: f32 = 3.0;
    let door = wall.start + wall.direction * wall.length_m / 2.0;
    let road = &city.streets.roads[id];
    let RoadOffset { along_m, left_m } = road.offset_of(door);
    let passes_door =
        road.free_span().contains(along_m) && left_m.abs() < road.building_line_m() + 1.5;
    let is_level_with_floor =
        (road.level_at(along_m) + KERB_HEIGHT_M - garage.foundation.base_level_m).abs() < 0.5;
    if !passes_door || !is_level_with_floor || road.overhead != OverheadRailway::Absent {
        return None;
    }
    let kerb = KerbLane::new(city, id, KerbSide::of_offset(left_m));
    let door_offset = kerb.lane.offset_of(door);
    let along_m = door_offset.along_m.abs();
    let out_m = door_offset.left_m.abs();

    let faces_lane = wall.outward().dot(kerb.outward(along_m)) < -0.99;
    let has_room_indoors = [-HALF_WIDTH_INDOORS_M, HALF_WIDTH_INDOORS_M]
        .into_iter()
        .all(|aside_m| {
            let far_corner = kerb.point(along_m + aside_m, out_m + 2.0 * INDOORS_M);
            garage.tiers[0].outline.contains(far_corner.truncate())
        });
    if !faces_lane || !has_room_indoors {
        return None;
    }
    let mut proposal =
        kerb.propose_driveway(BerthKind::Garage, along_m, TURN_RADIUS_M, out_m + INDOORS_M)?;
    let foot = door.extend(garage.foundation.base_level_m);
    proposal.prop = Some(Prop::new(
        PropKind::GarageDoor,
        foot,
        wall.outward(),
        PropFooting::Derived,
    ));
    Some(proposal)
}

/// Proposes the road that leaves the map through a tunnel, if `exit` lies at the back of one of
/// this road's sidewalks.
pub fn propose_highway(city: &City, id: RoadId, exit: Vec2) -> Option<BerthProposal> {
    const UNDERGROUND_M: f32 = 7.0;
    let road = &city.streets.roads[id];
    let RoadOffset { along_m, left_m } = road.offset_of(exit);
    if !road.free_span().contains(along_m) || (left_m.abs() - road.building_line_m()).abs() > 4.0 {
        return None;
    }
    let kerb = KerbLane::new(city, id, KerbSide::of_offset(left_m));
    let middle_m = kerb.lane.offset_of(exit).along_m;
    let back_m = kerb.to_building_line_m();
    let depth_m = back_m + HIGHWAY_LENGTH_M + UNDERGROUND_M;
    let mut proposal =
        kerb.propose_driveway(BerthKind::Highway, middle_m, HIGHWAY_TURN_RADIUS_M, depth_m)?;
    let foot = kerb.point(middle_m, back_m) + Vec3::Z * KERB_HEIGHT_M;
    proposal.prop = Some(Prop::new(
        PropKind::Highway,
        foot,
        kerb.outward(middle_m),
        PropFooting::Derived,
    ));
    Some(proposal)
}

/// Returns the point at which a road off the map could leave one side of a road: halfway along it,
/// if it is long enough and has no bus stop there.
pub fn exit_site(road: &Road, side: KerbSide, traffic: TrafficSide) -> Option<Vec2> {
    let span = road.span_m(STOP_LINE_SETBACK_M);
    let needed_m =
        HIGHWAY_TURN_RADIUS_M + DRIVEWAY_LANE_OFFSET_M + SHORT_VEHICLE_M + STOPPING_MARGIN_M + 1.0;
    let is_free = span.length_m() > 2.0 * needed_m && bus_stop_m(road, side, traffic).is_none();
    is_free.then(|| road.point_at(span.middle_m(), side.sign() * road.building_line_m()))
}

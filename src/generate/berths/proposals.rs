//! Where each kind of berth would go: at the kerb, into a garage, and off the map behind a town.

use super::kerb_lane::{
    BerthProposal, CURVE_STEPS, KerbLane, LONG_VEHICLE_M, SHORT_VEHICLE_M, STOPPING_MARGIN_M,
};
use crate::base::math::smoothstep;
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{
    BerthClearance, BerthKind, Building, City, CoastKind, DRIVEWAY_LANE_OFFSET_M, HIGHWAY_LENGTH_M,
    Land, OverheadRailway, Prop, PropKind, Road, RoadClass, RoadId, RoadOffset, SIDEWALK_LEVEL_M,
    Wall,
};
use crate::generate::coast::MIN_FORESHORE_M;
use crate::generate::sides::{KerbSide, ShoreSide};
use glam::Vec2;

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
/// right, or on either side of a two-way street.
pub fn propose_kerb_space(city: &City, road: RoadId, rng: &mut Rng) -> Option<BerthProposal> {
    /// Parked cars are cleared for this far beyond each end.
    const END_GAP_M: f32 = 1.2;
    let class = city.streets.roads[road].class;
    let side = if class == RoadClass::Street {
        rng.pick(&KerbSide::BOTH)
    } else {
        KerbSide::Right
    };
    let kerb = KerbLane::new(city, road, side);
    let lane_length_m = kerb.lane.length_m;
    let suits_bay = kerb.lane.admits_long_vehicles && lane_length_m > MIN_BAY_LANE_M;
    let space = if rng.chance(BAY_SHARE) && suits_bay {
        LOADING_BAY
    } else {
        CAR_SPACE
    };
    let half_length_m = space.half_straight_m + space.taper_m;
    let slack_m =
        lane_length_m - 2.0 * (half_length_m + space.vehicle_length_m + STOPPING_MARGIN_M);
    if !class.has_parking() || slack_m < 0.0 {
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
    let parking_strip = Rect::from_corners(
        kerb.point(middle_m - half_length_m - END_GAP_M, 2.0),
        kerb.point(middle_m + half_length_m + END_GAP_M, 3.5),
    );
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
        cleared_areas: vec![parking_strip],
        driveway: None,
        prop: None,
    })
}

/// Proposes a driveway through the first of a garage's long front walls that has room for one.
pub fn propose_garage_entrance(city: &City, garage: &Building) -> Option<BerthProposal> {
    const MIN_WALL_M: f32 = 12.0;
    let walls = garage.walls();
    let mut long_fronts = walls
        .iter()
        .filter(|wall| wall.faces_street && wall.length_m > MIN_WALL_M);
    long_fronts.find_map(|wall| propose_door_in_wall(city, garage, wall))
}

/// Proposes a driveway through the middle of a wall, if that squarely faces a road with no railway
/// over it, and there is room indoors.
fn propose_door_in_wall(city: &City, garage: &Building, wall: &Wall) -> Option<BerthProposal> {
    const TURN_RADIUS_M: f32 = 4.5;
    /// A vehicle stops with its centre this far behind the door, and needs this much room aside.
    const INDOORS_M: f32 = 3.4;
    const HALF_WIDTH_INDOORS_M: f32 = 3.0;
    let door = wall.start + wall.direction * wall.length_m / 2.0;
    let passes_door = |road: &Road| {
        let RoadOffset { along_m, left_m } = road.offset_of(door);
        (0.0..road.length_m).contains(&along_m) && left_m.abs() < road.class.building_line_m() + 1.5
    };
    let roads = &city.streets.roads;
    let road_index = roads
        .iter()
        .position(|road| passes_door(road) && road.overhead == OverheadRailway::Absent)?;
    let side = KerbSide::of_offset(roads[road_index].offset_of(door).left_m);
    let kerb = KerbLane::new(city, RoadId::new(road_index), side);
    let door_offset = kerb.lane.offset_of(door);
    let along_m = door_offset.along_m.abs();
    let out_m = door_offset.left_m.abs();

    let faces_lane = wall.outward().dot(kerb.outward) < -0.99;
    let has_room_indoors = [-HALF_WIDTH_INDOORS_M, HALF_WIDTH_INDOORS_M]
        .into_iter()
        .all(|aside_m| {
            let far_corner = kerb.point(along_m + aside_m, out_m + 2.0 * INDOORS_M);
            garage.tiers[0].outline.contains(far_corner)
        });
    if !faces_lane || !has_room_indoors {
        return None;
    }
    let mut proposal =
        kerb.propose_driveway(BerthKind::Garage, along_m, TURN_RADIUS_M, out_m + INDOORS_M)?;
    proposal.prop = Some(Prop {
        kind: PropKind::GarageDoor,
        position: door.extend(SIDEWALK_LEVEL_M),
        facing: wall.outward(),
        scale: 1.0,
    });
    Some(proposal)
}

/// Proposes the road that leaves the map through a tunnel behind the town on one side.
pub fn propose_highway(city: &City, town_side: ShoreSide) -> Option<BerthProposal> {
    const UNDERGROUND_M: f32 = 7.0;
    /// Props are cleared from squares at this spacing, along the road and on beyond the portal.
    const CLEARING_STEP_M: u32 = 5;
    const CLEARING_HALF_WIDTH_M: f32 = 10.0;
    let kerb = choose_highway_lane(city, town_side)?;
    let middle_m = kerb.lane.length_m / 2.0;
    let back_m = kerb.to_building_line_m();
    let depth_m = back_m + HIGHWAY_LENGTH_M + UNDERGROUND_M;
    let mut proposal =
        kerb.propose_driveway(BerthKind::Highway, middle_m, HIGHWAY_TURN_RADIUS_M, depth_m)?;
    for step in 2..HIGHWAY_LENGTH_M as u32 / CLEARING_STEP_M + 8 {
        let centre = kerb.point(middle_m, back_m + CLEARING_STEP_M as f32 * step as f32);
        proposal.cleared_areas.push(Rect::from_centre(
            centre,
            Vec2::splat(CLEARING_HALF_WIDTH_M),
        ));
    }
    proposal.prop = Some(Prop {
        kind: PropKind::Highway,
        position: kerb.point(middle_m, back_m).extend(SIDEWALK_LEVEL_M),
        facing: kerb.outward,
        scale: 1.0,
    });
    Some(proposal)
}

/// Returns the lane that a town's highway leaves: a free one on the drive behind the town, near the
/// town's middle, where the drive runs most nearly north and for preference takes long vehicles.
fn choose_highway_lane(city: &City, town_side: ShoreSide) -> Option<KerbLane<'_>> {
    const SLANT_PENALTY_M: f32 = 1500.0;
    const NO_LONG_VEHICLES_PENALTY_M: f32 = 300.0;
    let town = &city.terrain.lands[1 + town_side.index()];
    let inland = Vec2::new(town_side.sign(), 0.0);
    let town_middle_y = town.coast.bounds().centre().y;
    let is_free = |kerb: &KerbLane| {
        let half_length_m = HIGHWAY_TURN_RADIUS_M + DRIVEWAY_LANE_OFFSET_M;
        kerb.lane.bus_stop_m.is_none()
            && kerb.has_room(kerb.lane.length_m / 2.0, half_length_m, SHORT_VEHICLE_M)
    };
    let penalty_m = |kerb: &KerbLane| {
        (kerb.road.midpoint().y - town_middle_y).abs()
            + SLANT_PENALTY_M * kerb.outward.y.abs()
            + NO_LONG_VEHICLES_PENALTY_M * f32::from(!kerb.lane.admits_long_vehicles)
    };
    let roads = city.streets.roads.iter().enumerate();
    roads
        .filter(|(_, road)| is_drive_behind_town(road, town, inland))
        .map(|(index, road)| {
            let inland_side = KerbSide::of_offset(road.direction.perp().dot(inland));
            KerbLane::new(city, RoadId::new(index), inland_side)
        })
        .filter(is_free)
        .min_by(|a, b| penalty_m(a).total_cmp(&penalty_m(b)))
}

/// Whether a road is one of a town's shore drives, with a verge just `inland` of it.
fn is_drive_behind_town(road: &Road, town: &Land, inland: Vec2) -> bool {
    const TOLERANCE_M: f32 = 15.0;
    let is_shore_drive = road.class == RoadClass::Shore && road.direction.y != 0.0;
    let on_coast = road.midpoint() + inland * MIN_FORESHORE_M;
    is_shore_drive
        && town.coast.contains(road.midpoint())
        && town
            .coast_edges_of(CoastKind::Verge)
            .any(|(a, b)| a.midpoint(b).distance(on_coast) < TOLERANCE_M)
}

//! Adds bus stops and berths beside the lanes, and clears the furniture and parked cars from their
//! way. A berth is where trips begin and end: a space at the kerb, a garage, or a road off the map.

mod kerb_lane;
mod proposals;

use super::context::CityContext;
use super::props::bus_stop_m;
use super::sides::{KerbSide, ShoreSide};
use crate::base::math::pow;
use crate::base::polyline::distance_to_segment;
use crate::city::{
    Berth, BerthId, BerthKind, BuildingUse, BySize, City, PropKind, RoadId, Strip, StripId,
    StripSweep, WalkNetwork,
};
use kerb_lane::{BerthProposal, KerbLane, LONG_VEHICLE_M, STOPPING_MARGIN_M};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

/// Which props a berth removes from an area.
#[derive(Clone, Copy)]
enum PropsToClear {
    ParkedCars,
    All,
}

/// Marks the bus stops, adds every proposed berth whose lane is free, removes the props in their
/// way, and weights each berth by the buildings around it.
pub fn add_berths_and_bus_stops(context: &CityContext, city: &mut City) {
    mark_bus_stops(city);
    let mut cleared_areas = Vec::new();
    let mut new_props = Vec::new();
    for proposal in propose_berths(context, city) {
        if !try_add_berth(city, proposal.berth, proposal.driveway) {
            continue;
        }
        let to_clear = match proposal.driveway {
            Some(_) => PropsToClear::All,
            None => PropsToClear::ParkedCars,
        };
        for area in proposal.cleared_areas {
            let rectangle = Rectangle::from_corners(area.min.to_array(), area.max.to_array());
            cleared_areas.push(GeomWithData::new(rectangle, to_clear));
        }
        new_props.extend(proposal.prop);
    }
    let cleared_areas = RTree::bulk_load(cleared_areas);
    city.props.retain(|prop| {
        let mut areas = cleared_areas.locate_all_at_point(&prop.position.truncate().to_array());
        !areas.any(|area| match area.data {
            PropsToClear::ParkedCars => matches!(prop.kind, PropKind::Parked(_)),
            PropsToClear::All => true,
        })
    });
    city.props.extend(new_props);
    assign_floor_area_to_berths(city);
    flatten_trip_weights(&mut city.network.berths);
}

/// Tells each lane that passes a bus shelter where the front of a bus stands.
fn mark_bus_stops(city: &mut City) {
    const FRONT_BEYOND_SHELTER_M: f32 = 3.0;
    for (index, road) in city.streets.roads.iter().enumerate() {
        for side in KerbSide::BOTH {
            let Some(shelter_m) = bus_stop_m(road, side) else {
                continue;
            };
            let lane_id = KerbLane::new(city, RoadId::new(index), side).id;
            let lane = &mut city.network.lanes[lane_id];
            let front_m =
                lane.offset_of(road.point_at(shelter_m, 0.0)).along_m + FRONT_BEYOND_SHELTER_M;
            lane.bus_stop_m = Some(front_m.max(LONG_VEHICLE_M + 2.0 * STOPPING_MARGIN_M));
        }
    }
}

/// Returns the berths that would fit, in the order in which they may claim a lane: the highways,
/// the garages, and a space at the kerb of each road.
fn propose_berths(context: &CityContext, city: &City) -> Vec<BerthProposal> {
    let highways = ShoreSide::BOTH
        .into_iter()
        .filter_map(|side| proposals::propose_highway(city, side));
    let garages = city
        .buildings
        .iter()
        .filter(|building| building.usage == BuildingUse::Garage)
        .filter_map(|garage| proposals::propose_garage_entrance(city, garage));
    let stream = context.stream("berths");
    let kerb_spaces = (0..city.streets.roads.len()).filter_map(|index| {
        proposals::propose_kerb_space(city, RoadId::new(index), &mut stream.rng(index as u64))
    });
    highways.chain(garages).chain(kerb_spaces).collect()
}

/// Adds a berth to the network, and returns whether it did. It does not if the lane has a berth or
/// a bus stop already, or if the `driveway` has no free sidewalk to cross.
fn try_add_berth(city: &mut City, mut berth: Berth, driveway: Option<Strip>) -> bool {
    let network = &mut city.network;
    let lane = &network.lanes[berth.lane];
    if lane.berth.is_some() || lane.bus_stop_m.is_some() {
        return false;
    }
    if let Some(strip) = driveway {
        let id = StripId::new(network.strips.len());
        if !try_mark_crossed_sidewalk(&mut city.walks, strip, id) {
            return false;
        }
        let half_width_m = (berth.merge_m - berth.diverge_m) / 2.0 - 1.0;
        berth.driveway = Some(StripSweep {
            strip: id,
            cell_masks: BySize::splat(Strip::cell_mask(-half_width_m, half_width_m)),
        });
        network.strips.push(strip);
    }
    network.lanes[berth.lane].berth = Some(BerthId::new(network.berths.len()));
    network.berths.push(berth);
    true
}

/// Marks both directions of the sidewalk that a driveway cuts. Returns false if there is none, or
/// if it has a driveway already.
fn try_mark_crossed_sidewalk(walks: &mut WalkNetwork, driveway: Strip, id: StripId) -> bool {
    const TOLERANCE_M: f32 = 1.2;
    let is_crossed = |&index: &usize| {
        let (from, to) = walks.end_positions(&walks.walks[index]);
        distance_to_segment(driveway.centre, from.truncate(), to.truncate()) < TOLERANCE_M
    };
    // Each even walk is followed by its reverse.
    let Some(index) = (0..walks.walks.len()).step_by(2).find(is_crossed) else {
        return false;
    };
    if walks.walks[index].driveway.is_some() {
        return false;
    }
    for walk in &mut walks.walks[index..index + 2] {
        walk.driveway = Some(id);
    }
    true
}

/// Adds each building's floor area, in square metres, to the homes or the jobs of the nearest
/// berth. Shops count as one more floor of jobs.
fn assign_floor_area_to_berths(city: &mut City) {
    let berths = &mut city.network.berths;
    let lanes = &city.network.lanes;
    let forks = berths.iter().enumerate().map(|(index, berth)| {
        let fork = lanes[berth.lane].path.point_at(berth.diverge_m).truncate();
        GeomWithData::new(fork.to_array(), index)
    });
    let forks = RTree::bulk_load(forks.collect());
    for building in &city.buildings {
        let lot_corner = building.lot.vertices[0];
        let Some(nearest) = forks.nearest_neighbor(&lot_corner.to_array()) else {
            return;
        };
        let berth = &mut berths[nearest.data];
        let floor_m2 = building.tiers[0].outline.area();
        let all_floors_m2 = floor_m2 * building.floor_count() as f32;
        berth.job_weight += floor_m2 * f32::from(building.has_shops);
        if building.usage == BuildingUse::Homes {
            berth.home_weight += all_floors_m2;
        } else {
            berth.job_weight += all_floors_m2;
        }
    }
}

/// Turns each berth's floor areas into weights for trips. They are flattened, since a berth serves
/// only so many a minute and most who work in a tower do not drive.
fn flatten_trip_weights(berths: &mut [Berth]) {
    const EXPONENT: f32 = 0.4;
    for berth in berths {
        // Each kind counts as if so many more square metres stood beyond it.
        let (extra_homes_m2, extra_jobs_m2) = match berth.kind {
            BerthKind::Highway => (3e6, 1e6),
            BerthKind::Garage => (3e4, 3e5),
            BerthKind::Kerb | BerthKind::Bay => (300.0, 300.0),
        };
        berth.home_weight = pow(berth.home_weight + extra_homes_m2, EXPONENT);
        berth.job_weight = pow(berth.job_weight + extra_jobs_m2, EXPONENT);
    }
}

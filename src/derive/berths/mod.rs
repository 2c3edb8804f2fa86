//! Adds bus stops and berths beside the lanes, and clears the furniture and parked cars from their
//! way. A berth is where trips begin and end: a space at the kerb, a garage, or a road off the map.

mod kerb_lane;
mod proposals;

use super::furniture::bus_stop_m;
use super::{CityContext, Stale};
use crate::base::math::pow;
use crate::base::polyline::are_within;
use crate::city::{
    Berth, BerthId, BerthKind, BuildingUse, BySize, City, KerbSide, LaneId, Prop, RoadClass,
    RoadId, Strip, StripId, StripSweep, WalkId,
};
use kerb_lane::{KerbLane, LONG_VEHICLE_M, STOPPING_MARGIN_M};
use rayon::prelude::*;

pub use kerb_lane::BerthProposal;
pub use proposals::exit_site;

/// A berth draws the trips of the buildings this near to it.
const CATCHMENT_M: f32 = 70.0;

/// Returns the berths that would fit on a road, in the order in which they may claim a lane: a road
/// off the map, the garages, and a space at the kerb.
pub fn propose_berths(city: &City, id: RoadId) -> Vec<BerthProposal> {
    let road = &city.streets.roads[id];
    if !road.structures.is_empty() || road.class == RoadClass::Bridge {
        return Vec::new();
    }
    let highways = city
        .exits
        .iter()
        .filter_map(|&exit| proposals::propose_highway(city, id, exit));
    let beside = city
        .buildings_in(road.bounds().grown(2.0))
        .into_iter()
        .map(|index| &city.buildings[index]);
    let garages = beside
        .filter(|building| building.usage == BuildingUse::Garage)
        .filter_map(|garage| proposals::propose_garage_entrance(city, id, garage));
    let rng = &mut CityContext::of(city).stream("berths").rng(id.0.into());
    highways
        .chain(garages)
        .chain(proposals::propose_kerb_space(city, id, rng))
        .collect()
}

/// Marks a road's bus stops, adds each proposed berth whose lane is free, and takes what is in
/// their way out of the road's `props`.
pub fn add_berths_and_bus_stops(
    city: &mut City,
    id: RoadId,
    proposals: Vec<BerthProposal>,
    props: &mut Vec<Prop>,
) {
    if !city.streets.roads.is_live(id.index()) {
        return;
    }
    // Until now a lane has named the berth that it had before, whose id it may use again.
    let lanes = city.network.lanes_of(id);
    let former: Vec<Option<BerthId>> = lanes
        .clone()
        .map(|lane| city.network.lanes[lane].berth.take())
        .collect();
    mark_bus_stops(city, id);
    for mut proposal in proposals {
        let lane_id = proposal.berth.lane;
        let lane = &city.network.lanes[lane_id];
        if lane.berth.is_some() || lane.bus_stop_m.is_some() {
            continue;
        }
        props.retain(|prop| !proposal.clears(lane, prop));
        props.extend(proposal.prop);
        if let Some(strip) = proposal.driveway {
            let half_width_m = (proposal.berth.merge_m - proposal.berth.diverge_m) / 2.0 - 1.0;
            proposal.berth.driveway = Some(StripSweep {
                strip: add_driveway_strip(city, id, strip),
                cell_masks: BySize::splat(Strip::cell_mask(-half_width_m, half_width_m)),
            });
        }
        let network = &mut city.network;
        let berth = match former[(lane_id.0 - network.road_lanes[id.index()].start) as usize] {
            Some(berth) => {
                network.berths.set(berth.index(), proposal.berth);
                berth
            }
            None => BerthId::new(network.berths.push(proposal.berth)),
        };
        network.lanes[lane_id].berth = Some(berth);
    }
}

/// Does to a road's `props` what [`add_berths_and_bus_stops`] did, for the berths that it added.
pub fn make_way_for_berths(city: &City, proposals: Vec<BerthProposal>, props: &mut Vec<Prop>) {
    let mut served: Vec<LaneId> = Vec::new();
    for proposal in proposals {
        let lane = &city.network.lanes[proposal.berth.lane];
        if lane.berth.is_some() && !served.contains(&proposal.berth.lane) {
            served.push(proposal.berth.lane);
            props.retain(|prop| !proposal.clears(lane, prop));
            props.extend(proposal.prop);
        }
    }
}

/// Tells each lane that passes a bus shelter where the front of a bus stands.
fn mark_bus_stops(city: &mut City, id: RoadId) {
    const FRONT_BEYOND_SHELTER_M: f32 = 3.0;
    let road = &city.streets.roads[id];
    for side in KerbSide::BOTH {
        let Some(shelter_m) = bus_stop_m(road, side, city.network.side) else {
            continue;
        };
        let lane_id = KerbLane::new(city, id, side).id;
        let lane = &mut city.network.lanes[lane_id];
        let front_m =
            lane.offset_of(road.point_at(shelter_m, 0.0)).along_m + FRONT_BEYOND_SHELTER_M;
        lane.bus_stop_m = Some(front_m.max(LONG_VEHICLE_M + 2.0 * STOPPING_MARGIN_M));
    }
}

/// Adds a driveway's strip, and marks the walks of its road that lead over it.
fn add_driveway_strip(city: &mut City, road: RoadId, driveway: Strip) -> StripId {
    const HALF_LENGTH_M: f32 = 9.0;
    const TOLERANCE_M: f32 = 2.0;
    let id = StripId::new(city.network.strips.push(driveway));
    let stretch = (
        driveway.centre - driveway.axis * HALF_LENGTH_M,
        driveway.centre + driveway.axis * HALF_LENGTH_M,
    );
    for walk in city.ownership.roads[road.index()].walks.clone().map(WalkId) {
        let (from, to) = city.walks.end_positions(&city.walks.walks[walk]);
        if are_within((from.truncate(), to.truncate()), stretch, TOLERANCE_M) {
            city.walks.walks[walk].driveway = Some(id);
        }
    }
    id
}

/// Weights each berth near the stale areas by the buildings around it.
pub fn weigh_berths(city: &mut City, stale: &Stale) {
    let roads = stale.found_in_areas(CATCHMENT_M, |area| city.roads_in(area).collect());
    let lanes = roads
        .into_iter()
        .flat_map(|road| city.network.lanes_of(road));
    let berths: Vec<BerthId> = lanes
        .filter_map(|lane| city.network.lanes[lane].berth)
        .collect();
    let weigh = |&id: &BerthId| trip_weights(city, &city.network.berths[id]);
    let weights: Vec<[f32; 2]> = berths.par_iter().with_min_len(128).map(weigh).collect();
    for (id, [home_weight, job_weight]) in berths.into_iter().zip(weights) {
        let berth = &mut city.network.berths[id];
        berth.home_weight = home_weight;
        berth.job_weight = job_weight;
    }
}

/// Returns how strongly the homes, and the jobs, around a berth draw trips. Their floor areas are
/// flattened, since a berth serves only so many a minute and most who work in a tower do not drive.
fn trip_weights(city: &City, berth: &Berth) -> [f32; 2] {
    const EXPONENT: f32 = 0.4;
    /// About this many berths share each building.
    const RIVALS: f32 = 4.0;
    // Each kind counts as if so many more square metres stood beyond it.
    let (mut homes_m2, mut jobs_m2) = match berth.kind {
        BerthKind::Highway => (3e6, 1e6),
        BerthKind::Garage => (3e4, 3e5),
        BerthKind::Kerb | BerthKind::Bay => (300.0, 300.0),
    };
    let fork = berth.way_in.point_at(0.0).truncate();
    for building in city.buildings_near(fork, CATCHMENT_M) {
        let floor_m2 = building.tiers[0].outline.area() / RIVALS;
        let all_floors_m2 = floor_m2 * building.floor_count() as f32;
        // Shops count as one more floor of jobs.
        jobs_m2 += floor_m2 * f32::from(building.has_shops);
        if building.usage == BuildingUse::Homes {
            homes_m2 += all_floors_m2;
        } else {
            jobs_m2 += all_floors_m2;
        }
    }
    [homes_m2, jobs_m2].map(|area_m2| pow(area_m2, EXPONENT))
}

//! Lanes, and the network that ties them to turns, crossings and signals.

use super::junctions::arm_index_of_road;
use super::phases::SignalPhases;
use super::sides::KerbSide;
use super::{crossings, signals, swept_path, turns};
use crate::base::polyline::Polyline;
use crate::city::{
    BySide, CrossingId, JunctionId, LANE_WIDTH_M, Lane, LaneCounts, LaneId, Network, RoadClass,
    RoadId, STOP_LINE_SETBACK_M, Streets, Turn,
};
use crate::recipe::Parameters;
use glam::Vec2;
use rayon::prelude::*;

/// Returns the network of shaped streets, with no berths yet. `demand_at` says how strongly a place
/// attracts traffic.
pub fn build_network(
    streets: &Streets,
    parameters: &Parameters,
    demand_at: impl Fn(Vec2) -> f32,
) -> Network {
    let mut network = Network::default();
    for (index, road) in streets.roads.iter().enumerate() {
        let attractiveness = class_importance(road.class) * demand_at(road.midpoint());
        add_road_lanes(
            &mut network,
            streets,
            RoadId::new(index),
            parameters,
            attractiveness,
        );
    }
    let mut first_crossings = Vec::new();
    for (index, junction) in streets.junctions.iter().enumerate() {
        network
            .signals
            .push(signals::signal_plan(junction, parameters));
        let next_crossing = CrossingId::new(network.crossings.len());
        first_crossings.push(junction.is_signalled().then_some(next_crossing));
        network.crossings.extend(crossings::junction_crossings(
            JunctionId::new(index),
            junction,
        ));
    }
    network.strips = network
        .crossings
        .iter()
        .map(crossings::crossing_strip)
        .collect();
    let junctions = streets.junctions.par_iter().zip(first_crossings);
    let turns = junctions
        .flat_map_iter(|(junction, first_crossing)| {
            turns::junction_turns(junction, &network, first_crossing)
        })
        .collect();
    store_turns_by_lane(&mut network, turns);
    swept_path::keep_long_vehicles_from_dead_ends(&mut network);
    network
}

/// Returns how strongly a class of road attracts traffic, relative to the others.
fn class_importance(class: RoadClass) -> f32 {
    match class {
        RoadClass::Avenue | RoadClass::Diagonal | RoadClass::Bridge => 1.4,
        RoadClass::Boulevard | RoadClass::Shore => 1.0,
        RoadClass::Street | RoadClass::OneWay => 0.7,
    }
}

/// Adds a road's lanes: those on its right, which run along it, and then those on its left, which
/// run against it. Each group is ordered from the kerb inwards.
fn add_road_lanes(
    network: &mut Network,
    streets: &Streets,
    road_id: RoadId,
    parameters: &Parameters,
    attractiveness: f32,
) {
    let road = &streets.roads[road_id];
    let first_lane = network.lanes.len() as u32;
    let has_one_lane_each_way = road.class.lane_counts()
        == LaneCounts {
            along: 1,
            against: 1,
        };
    let speed_limit_mps = road.class.speed_limit_mps(parameters);
    let [road_start, road_end] = road.ends;
    let mut stations_m = road.profile_samples_m(STOP_LINE_SETBACK_M);
    for (side, destination) in [(KerbSide::Right, road_end), (KerbSide::Left, road_start)] {
        let junction = &streets.junctions[destination];
        let phase =
            SignalPhases::of_junction(junction).of_traffic(arm_index_of_road(junction, road_id));
        let oncoming_lane = LaneId(first_lane + side.opposite().index() as u32);
        let lane_count = side.lane_count(road.class.lane_counts());
        for from_kerb in 0..lane_count {
            let from_centre_m =
                road.class.half_carriageway_m() - (from_kerb as f32 + 0.5) * LANE_WIDTH_M;
            let left_m = side.sign() * from_centre_m;
            let path = Polyline::new(
                stations_m
                    .iter()
                    .map(|&along_m| road.surface_at(along_m, left_m)),
            );
            let index = network.lanes.len();
            let lane_to_right = (from_kerb > 0).then(|| LaneId::new(index - 1));
            let lane_to_left = (from_kerb + 1 < lane_count).then(|| LaneId::new(index + 1));
            network.lanes.push(Lane {
                phase,
                attractiveness,
                neighbours: BySide {
                    right: lane_to_right,
                    left: lane_to_left,
                },
                opposite: has_one_lane_each_way.then_some(oncoming_lane),
                is_side_street: road.class.is_side_street(),
                ..Lane::new(path, speed_limit_mps, destination)
            });
        }
        stations_m.reverse();
    }
    network
        .road_lanes
        .push(first_lane..network.lanes.len() as u32);
}

/// Stores the turns in the order of the lanes that they leave, and gives each lane its range.
fn store_turns_by_lane(network: &mut Network, mut turns: Vec<Turn>) {
    turns.sort_by_key(|turn| turn.from);
    let mut first = 0;
    for of_lane in turns.chunk_by(|a, b| a.from == b.from) {
        let end = first + of_lane.len() as u32;
        network.lanes[of_lane[0].from].turns = first..end;
        first = end;
    }
    network.turns = turns;
}

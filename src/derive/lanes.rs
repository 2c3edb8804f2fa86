//! The lanes of a road.

use super::CityContext;
use super::turn_paths::speed_round_radius_mps;
use crate::base::polyline::Polyline;
use crate::city::{
    BandUse, BySide, City, Flow, Lane, LaneCounts, LaneId, Road, RoadClass, RoadId,
    STOP_LINE_SETBACK_M,
};
use crate::recipe::TrafficSide;

/// Derives the lanes of some roads. They have no turns until their junctions are derived.
pub fn derive_lanes(city: &mut City, roads: &[RoadId]) {
    for &id in roads {
        let old = city.network.road_lanes[id.index()].clone();
        let road = city.streets.roads.get(id.index());
        let count = road.map_or(0, |road| road.lane_counts().to_array().iter().sum());
        let first = LaneId(city.network.lanes.replacement_range(&old, count).start);
        let mut lanes = road.map_or(Vec::new(), |road| {
            road_lanes(&CityContext::of(city), id, road, first)
        });

        let network = &mut city.network;
        // A berth keeps its id if its lane does, and then has one again.
        for (old_lane, place) in old.clone().map(LaneId).zip(0..) {
            let berth = network.lanes[old_lane].berth;
            if let Some(berth) = berth {
                network.berths.remove(berth.index());
            }
            if old.len() == count {
                lanes[place].berth = berth;
            }
        }
        network.road_lanes[id.index()] = network.lanes.replace_range(old, lanes);
    }
}

/// Returns how strongly a class of road attracts traffic, relative to the others.
fn class_importance(class: RoadClass) -> f32 {
    match class {
        RoadClass::Avenue | RoadClass::Diagonal | RoadClass::Bridge | RoadClass::Parkway => 1.4,
        RoadClass::Boulevard | RoadClass::Shore | RoadClass::Busway => 1.0,
        RoadClass::Street | RoadClass::OneWay => 0.7,
        RoadClass::Lane => 0.35,
    }
}

/// Returns a road's lanes, of which the first is to have the id `first`: those that run along it,
/// and then those that run against it. Each group is ordered from its kerb inwards.
pub fn road_lanes(context: &CityContext, id: RoadId, road: &Road, first: LaneId) -> Vec<Lane> {
    let side = context.recipe.choices.traffic_side();
    let has_one_lane_each_way = road.lane_counts()
        == LaneCounts {
            along: 1,
            against: 1,
        };
    let attractiveness = class_importance(road.class) * context.traffic_demand(road.midpoint());
    let speed_limit_mps = road
        .speed_limit_mps
        .min(speed_round_radius_mps(road.line.min_radius_m()));
    let mut stations_m = road.stations_m(road.span_m(STOP_LINE_SETBACK_M));
    let mut lanes = Vec::new();
    for (flow, destination) in [(Flow::Along, road.ends[1]), (Flow::Against, road.ends[0])] {
        let bands = road.section.lanes(flow, side);
        let line_at = |left_m: f32| {
            Polyline::new(
                stations_m
                    .iter()
                    .map(|&along_m| road.surface_at(along_m, left_m)),
            )
        };
        let middle_m =
            bands.iter().map(|band| band.left_m).sum::<f32>() / bands.len().max(1) as f32;
        let middle = line_at(middle_m);
        for (from_kerb, band) in bands.iter().enumerate() {
            let path =
                Polyline::with_distances(line_at(band.left_m).points().zip(middle.distances_m()));
            let own = first.index() + lanes.len();
            let outer = (from_kerb > 0).then(|| LaneId::new(own - 1));
            let inner = (from_kerb + 1 < bands.len()).then(|| LaneId::new(own + 1));
            let cycle_lane = road
                .section
                .band(BandUse::Cycle(flow))
                .filter(|_| from_kerb == 0);
            lanes.push(Lane {
                road: id,
                attractiveness,
                neighbours: match side {
                    TrafficSide::Right => BySide {
                        right: outer,
                        left: inner,
                    },
                    TrafficSide::Left => BySide {
                        right: inner,
                        left: outer,
                    },
                },
                opposite: has_one_lane_each_way
                    .then(|| LaneId(first.0 + u32::from(flow == Flow::Along))),
                is_side_street: road.class.is_side_street(),
                is_bus_lane: matches!(band.usage, BandUse::Bus(_)),
                cycle_lane_m: cycle_lane
                    .map_or(0.0, |cycle_lane| (cycle_lane.left_m - band.left_m).abs()),
                ..Lane::new(path, speed_limit_mps, destination)
            });
        }
        stations_m.reverse();
    }
    lanes
}

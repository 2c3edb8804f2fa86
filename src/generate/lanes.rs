//! Lanes and crossings, and the network that ties them to turns and signals.

use super::{signals, sweep, turns};
use crate::base::path::Path;
use crate::city::{
    Arm, CROSSING_M, Crossing, CrossingId, Junction, JunctionId, LANE_WIDTH_M, Lane, LaneId,
    Network, RoadClass, SIDEWALK_LEVEL_M, STOP_LINE_M, Streets, Strip,
};
use crate::recipe::Parameters;
use glam::{FloatExt, Vec2};
use rayon::prelude::*;

/// `draw` says how strongly a place draws traffic.
pub fn network(streets: &Streets, parameters: &Parameters, draw: impl Fn(Vec2) -> f32) -> Network {
    let mut network = Network::default();
    add_lanes(streets, parameters, draw, &mut network);
    let mut first_crossings = Vec::new();
    for (index, junction) in streets.junctions.iter().enumerate() {
        network.signals.push(signals::plan(junction, parameters));
        first_crossings.push(
            junction
                .is_signalled()
                .then_some(CrossingId::new(network.crossings.len())),
        );
        network
            .crossings
            .extend(crossings(JunctionId::new(index), junction));
    }
    let strip = |crossing: &Crossing| {
        let [from, to] = crossing
            .kerbs
            .map(|[left, right]| left.midpoint(right).truncate());
        let across = (crossing.kerbs[1][1] - crossing.kerbs[0][1]).truncate();
        Strip {
            middle: from.midpoint(to),
            axis: across.normalize(),
        }
    };
    network.strips = network.crossings.iter().map(strip).collect();
    let at_junction =
        |(junction, first_crossing)| turns::through(junction, &network, first_crossing);
    let mut all_turns: Vec<_> = streets
        .junctions
        .par_iter()
        .zip(first_crossings)
        .flat_map_iter(at_junction)
        .collect();
    all_turns.sort_by_key(|turn| turn.from);
    let mut first = 0;
    for group in all_turns.chunk_by(|a, b| a.from == b.from) {
        network.lanes[group[0].from].turns = first..first + group.len() as u32;
        first += group.len() as u32;
    }
    network.turns = all_turns;
    sweep::keep_long_vehicles_from_dead_ends(&mut network);
    network
}

/// The lanes that leave and the lanes that enter a junction by an arm, each from the kerb inwards.
pub fn on_arm(network: &Network, arm: &Arm) -> [Vec<LaneId>; 2] {
    let all = network.road_lanes[arm.road.index()].clone();
    let first_against = all.start + arm.class.lanes()[0] as u32;
    let mut ways =
        [all.start..first_against, first_against..all.end].map(|range| range.map(LaneId).collect());
    ways.rotate_left(arm.end);
    ways
}

/// One crossing for each arm, in the arms' order, from the arm's right kerb to its left.
fn crossings(id: JunctionId, junction: &Junction) -> impl Iterator<Item = Crossing> + '_ {
    junction
        .arms
        .iter()
        .enumerate()
        .filter(|_| junction.is_signalled())
        .map(move |(index, arm)| {
            let kerbs =
                [(junction.previous_arm(index), -1.0), (index, 1.0)].map(|(corner, side)| {
                    // The near end of a crossing may meet the kerb where that is already curving away.
                    let curve = junction.corners[corner]
                        .kerb
                        .iter()
                        .map(|&point| point - junction.position);
                    let curve: Vec<Vec2> = curve
                        .map(|offset| {
                            Vec2::new(
                                arm.direction.dot(offset),
                                side * arm.direction.perp_dot(offset),
                            )
                        })
                        .collect();
                    // Nor does it begin before the tip of a sharp corner.
                    let tip_m = curve.iter().map(|point| point.x).fold(f32::MAX, f32::min);
                    [
                        (arm.mouth_m + CROSSING_M[0] + 0.3).max(tip_m + 0.8),
                        arm.mouth_m + CROSSING_M[1] - 0.3,
                    ]
                    .map(|along_m| {
                        let pieces = curve
                            .windows(2)
                            .filter(|piece| (piece[0].x > along_m) != (piece[1].x > along_m));
                        let on_curve = pieces.map(|piece| {
                            along_m.remap(piece[0].x, piece[1].x, piece[0].y, piece[1].y)
                        });
                        let aside_m = on_curve
                            .reduce(f32::min)
                            .unwrap_or(arm.class.half_width_m());
                        (junction.position + arm.offset(along_m, side * (aside_m + 0.01)))
                            .extend(SIDEWALK_LEVEL_M)
                    })
                });
            Crossing {
                junction: id,
                phase: signals::walking_phase(junction, arm),
                kerbs,
            }
        })
}

fn add_lanes(
    streets: &Streets,
    parameters: &Parameters,
    draw: impl Fn(Vec2) -> f32,
    network: &mut Network,
) {
    for (index, road) in streets.roads.iter().enumerate() {
        let first = network.lanes.len() as u32;
        let importance = match road.class {
            RoadClass::Avenue | RoadClass::Diagonal | RoadClass::Bridge => 1.4,
            RoadClass::Boulevard | RoadClass::Shore => 1.0,
            RoadClass::Street | RoadClass::OneWay => 0.7,
        };
        let appeal = importance * draw(road.middle());
        let mut stations = road.stations(STOP_LINE_M);
        for (destination, side) in [(1, -1.0), (0, 1.0)] {
            let junction = &streets.junctions[road.ends[destination]];
            let arm = junction
                .arms
                .iter()
                .find(|arm| arm.road.index() == index)
                .expect("each end of a road is an arm");
            let count = road.class.lanes()[1 - destination];
            for from_kerb in 0..count {
                let left = side
                    * (road.class.half_carriageway_m() - (from_kerb as f32 + 0.5) * LANE_WIDTH_M);
                let path = Path::new(stations.iter().map(|&along| road.surface(along, left)));
                let own = network.lanes.len();
                network.lanes.push(Lane {
                    phase: signals::phase(junction, arm),
                    appeal,
                    beside: [
                        (from_kerb > 0).then(|| LaneId::new(own - 1)),
                        (from_kerb + 1 < count).then(|| LaneId::new(own + 1)),
                    ],
                    opposite: (road.class.lanes() == [1, 1])
                        .then_some(LaneId(first + destination as u32)),
                    is_side_street: road.class.is_side_street(),
                    ..Lane::new(
                        path,
                        road.class.speed_limit_mps(parameters),
                        road.ends[destination],
                    )
                });
            }
            stations.reverse();
        }
        network.road_lanes.push(first..network.lanes.len() as u32);
    }
}

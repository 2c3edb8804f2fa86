//! Junctions, lanes, turns and signal plans. Shapes are given, so that netconvert has none to
//! guess.

use super::{Attributes, Edges, Xml};
use crate::city::{
    City, JunctionId, LANE_WIDTH_M, LaneId, Network, STOP_LINE_M, STREET_LEVEL_M, SignalPlan,
    TICKS_PER_SECOND, Turn,
};
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};

fn shape(city: &City, points: impl Iterator<Item = Vec3>) -> String {
    let text = |point: Vec3| {
        let spot = city.compass().east_north(point.truncate());
        format!("{:.2},{:.2},{:.2}", spot.x, spot.y, point.z)
    };
    points.map(text).collect::<Vec<String>>().join(" ")
}

fn node_name(junction: JunctionId) -> String {
    format!("j{}", junction.0)
}

/// The turns that lead from one edge of the crop to another, by junction.
fn turns<'a>(network: &'a Network, edges: &Edges) -> BTreeMap<JunctionId, Vec<&'a Turn>> {
    let mut turns: BTreeMap<JunctionId, Vec<&Turn>> = BTreeMap::new();
    let is_kept = |lane: LaneId| edges.contains_key(&network.kerb_lane(lane));
    for turn in network
        .turns
        .iter()
        .filter(|turn| is_kept(turn.from) && is_kept(turn.to))
    {
        turns
            .entry(network.lanes[turn.from].junction)
            .or_default()
            .push(turn);
    }
    turns
}

pub fn nodes(city: &City, edges: &Edges) -> Vec<u8> {
    let mut xml = Xml::new("nodes");
    let turns = turns(&city.network, edges);
    let ends: BTreeSet<JunctionId> = edges
        .values()
        .flat_map(|edge| city.streets.roads[edge.road].ends)
        .collect();
    for id in ends {
        let junction = &city.streets.junctions[id];
        let spot = city.compass().east_north(junction.position);
        let outline = junction.outline(STOP_LINE_M);
        let has_signal = junction.is_signalled() && turns.contains_key(&id);
        xml.add(
            "node",
            &[
                ("id", &node_name(id)),
                ("x", &format!("{:.2}", spot.x)),
                ("y", &format!("{:.2}", spot.y)),
                ("z", &STREET_LEVEL_M),
                (
                    "type",
                    &if has_signal {
                        "traffic_light"
                    } else {
                        "priority"
                    },
                ),
                (
                    "shape",
                    &shape(
                        city,
                        outline.0.iter().map(|corner| corner.extend(STREET_LEVEL_M)),
                    ),
                ),
            ],
        );
    }
    xml.finish()
}

pub fn edges(city: &City, edges: &Edges) -> Vec<u8> {
    let mut xml = Xml::new("edges");
    for (&kerb_lane, edge) in edges {
        let road = &city.streets.roads[edge.road];
        let lane = &city.network.lanes[kerb_lane];
        let count = road.class.lanes()[edge.from];
        let to_middle =
            (lane.direction().perp() * (count - 1) as f32 * LANE_WIDTH_M / 2.0).extend(0.0);
        xml.add(
            "edge",
            &[
                ("id", &edge.name),
                ("from", &node_name(road.ends[edge.from])),
                ("to", &node_name(road.ends[1 - edge.from])),
                ("name", &city.streets.name(edge.road)),
                ("priority", &if lane.is_side_street { 1 } else { 2 }),
                ("numLanes", &count),
                ("width", &LANE_WIDTH_M),
                ("speed", &format!("{:.2}", lane.speed_limit_mps)),
                ("length", &format!("{:.2}", lane.length_m)),
                ("spreadType", &"center"),
                (
                    "shape",
                    &shape(city, lane.path.points().map(|point| point + to_middle)),
                ),
            ],
        );
    }
    xml.finish()
}

/// Time 0 is the signals' `raw_tick`.
pub fn connections_and_signals(city: &City, edges: &Edges, raw_tick: u64) -> [Vec<u8>; 2] {
    let network = &city.network;
    let mut connections = Xml::new("connections");
    let mut signals = Xml::new("tlLogics");
    let end = |lane: LaneId| {
        (
            &edges[&network.kerb_lane(lane)].name,
            lane.0 - network.kerb_lane(lane).0,
        )
    };
    let mut dead_ends: BTreeSet<LaneId> = edges.keys().copied().collect();
    for (junction, turns) in turns(network, edges) {
        let plan = network.signals[junction.index()].as_ref();
        let name = node_name(junction);
        if let Some(plan) = plan {
            add_plan(&mut signals, network, &name, plan, &turns, raw_tick);
        }
        for (link, turn) in turns.iter().enumerate() {
            dead_ends.remove(&network.kerb_lane(turn.from));
            let (from, from_lane) = end(turn.from);
            let (to, to_lane) = end(turn.to);
            let ends: Attributes = &[
                ("from", from),
                ("to", to),
                ("fromLane", &from_lane),
                ("toLane", &to_lane),
            ];
            let own: Attributes = &[
                ("speed", &format!("{:.2}", turn.speed_limit_mps)),
                ("disallow", &if turn.takes_long { "" } else { "truck bus" }),
                ("shape", &shape(city, turn.path.points())),
            ];
            connections.add("connection", &[ends, own].concat());
            if plan.is_some() {
                signals.add(
                    "connection",
                    &[ends, &[("tl", &name), ("linkIndex", &link)]].concat(),
                );
            }
        }
    }
    // Otherwise netconvert would make up turns for them.
    dead_ends
        .iter()
        .for_each(|lane| connections.add("connection", &[("from", &edges[lane].name)]));
    [connections.finish(), signals.finish()]
}

fn add_plan(
    xml: &mut Xml,
    network: &Network,
    name: &str,
    plan: &SignalPlan,
    turns: &[&Turn],
    raw_tick: u64,
) {
    let seconds = |ticks: u32| f64::from(ticks) / f64::from(TICKS_PER_SECOND);
    let cycle = plan.phase_ends[plan.phase_ends.len() - 1];
    let offset = (plan.offset + cycle - (raw_tick % u64::from(cycle)) as u32) % cycle;
    xml.open(
        "tlLogic",
        &[
            ("id", &name),
            ("type", &"static"),
            ("programID", &0),
            ("offset", &seconds(offset)),
        ],
    );
    let starts = [0].into_iter().chain(plan.phase_ends.iter().copied());
    for ((start, &end), phase) in starts.zip(&plan.phase_ends).zip(0..) {
        let is_served = |turn: &Turn| network.lanes[turn.from].phase == phase;
        // For a turn that has the right of way, and for one that yields.
        let stages = [
            (end - start - plan.amber - plan.all_red, ['G', 'g']),
            (plan.amber, ['y'; 2]),
            (plan.all_red, ['r'; 2]),
        ];
        for (ticks, letters) in stages.into_iter().filter(|stage| stage.0 > 0) {
            let letter = |(link, turn): (usize, &&Turn)| {
                // Where two go into one lane, ours take turns; in SUMO one must be the minor.
                let merges = turns[..link]
                    .iter()
                    .any(|other| other.to == turn.to && other.yields_to == 0 && is_served(other));
                if is_served(turn) {
                    letters[usize::from(turn.yields_to != 0 || merges)]
                } else {
                    'r'
                }
            };
            xml.add(
                "phase",
                &[
                    ("duration", &seconds(ticks)),
                    (
                        "state",
                        &turns.iter().enumerate().map(letter).collect::<String>(),
                    ),
                ],
            );
        }
    }
    xml.close();
}

//! Junctions, lanes, turns and signal plans. Shapes are given, so that netconvert has none to
//! guess.

use super::EdgesByKerbLane;
use super::xml::{Attributes, XmlWriter, two_decimals};
use crate::city::{
    City, Control, EntryRule, JunctionId, LANE_WIDTH_M, LaneId, Network, SignalPlan,
    TICKS_PER_SECOND, Turn,
};
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};

/// Writes points as the value of a `shape` attribute: "east,north,up" for each, with spaces
/// between.
fn shape_attribute(city: &City, points: impl Iterator<Item = Vec3>) -> String {
    let point_text = |point: Vec3| {
        let [east, north] = city.compass().to_east_north(point.truncate()).to_array();
        format!("{east:.2},{north:.2},{:.2}", point.z)
    };
    points.map(point_text).collect::<Vec<String>>().join(" ")
}

/// The id of a junction's node, which is also that of its signal.
fn node_id(junction: JunctionId) -> String {
    format!("j{}", junction.0)
}

/// The turns that lead from one edge of the crop to another, by junction.
fn turns_by_junction<'a>(
    network: &'a Network,
    edges: &EdgesByKerbLane,
) -> BTreeMap<JunctionId, Vec<&'a Turn>> {
    let is_in_crop = |lane: LaneId| edges.contains_key(&network.kerb_lane(lane));
    let mut turns: BTreeMap<JunctionId, Vec<&Turn>> = BTreeMap::new();
    for turn in network.turns.iter() {
        if is_in_crop(turn.from) && is_in_crop(turn.to) {
            let junction = network.lanes[turn.from].junction;
            turns.entry(junction).or_default().push(turn);
        }
    }
    turns
}

/// The file of nodes: one for each junction at which an edge starts or ends.
pub fn nodes_xml(city: &City, edges: &EdgesByKerbLane) -> Vec<u8> {
    let mut xml = XmlWriter::new("nodes");
    let turns = turns_by_junction(&city.network, edges);
    let junction_ids: BTreeSet<JunctionId> = edges
        .values()
        .flat_map(|edge| city.streets.roads[edge.road].ends)
        .collect();
    for id in junction_ids {
        let junction = &city.streets.junctions[id];
        let [east, north] = city.compass().to_east_north(junction.position).to_array();
        let has_signal = junction.is_signalled() && turns.contains_key(&id);
        let node_type = match junction.control {
            _ if has_signal => "traffic_light",
            Control::Stop => "allway_stop",
            _ => "priority",
        };
        let outline = junction.outline(0.0);
        let outline = outline
            .vertices
            .iter()
            .map(|vertex| vertex.extend(junction.level_m));
        xml.add_element(
            "node",
            &[
                ("id", &node_id(id)),
                ("x", &two_decimals(east)),
                ("y", &two_decimals(north)),
                ("z", &two_decimals(junction.level_m)),
                ("type", &node_type),
                ("shape", &shape_attribute(city, outline)),
            ],
        );
    }
    xml.finish()
}

/// The file of edges. The shape of each runs along the middle of its lanes.
pub fn edges_xml(city: &City, edges: &EdgesByKerbLane) -> Vec<u8> {
    let mut xml = XmlWriter::new("edges");
    for (&kerb_lane, edge) in edges {
        let road = &city.streets.roads[edge.road];
        let lane = &city.network.lanes[kerb_lane];
        let lane_count = road.lane_counts().leaving_end(edge.start_end);
        let innermost = &city.network.lanes[kerb_lane.index() + lane_count - 1];
        let middle_line = lane
            .path
            .points()
            .zip(innermost.path.points())
            .map(|(outer, inner)| outer.midpoint(inner));
        let priority = match lane.entry {
            EntryRule::Priority => 3,
            EntryRule::GiveWay => 1,
            _ => 2 - u8::from(lane.is_side_street),
        };
        xml.add_element(
            "edge",
            &[
                ("id", &edge.id),
                ("from", &node_id(road.ends[edge.start_end])),
                ("to", &node_id(road.ends[1 - edge.start_end])),
                ("name", &city.streets.road_name(edge.road)),
                ("priority", &priority),
                ("numLanes", &lane_count),
                ("width", &LANE_WIDTH_M),
                ("speed", &two_decimals(lane.speed_limit_mps)),
                ("length", &two_decimals(lane.length_m)),
                ("spreadType", &"center"),
                ("shape", &shape_attribute(city, middle_line)),
            ],
        );
    }
    xml.finish()
}

/// The file of connections: one for each turn.
pub fn connections_xml(city: &City, edges: &EdgesByKerbLane) -> Vec<u8> {
    let network = &city.network;
    let mut xml = XmlWriter::new("connections");
    let mut dead_ends: BTreeSet<LaneId> = edges.keys().copied().collect();
    for turn in turns_by_junction(network, edges).into_values().flatten() {
        dead_ends.remove(&network.kerb_lane(turn.from));
        let disallowed_classes = if turn.admits_long_vehicles {
            ""
        } else {
            "truck bus"
        };
        let attributes: Attributes = &[
            ("speed", &two_decimals(turn.speed_limit_mps)),
            ("disallow", &disallowed_classes),
            ("shape", &shape_attribute(city, turn.path.points())),
        ];
        add_connection(&mut xml, network, edges, turn, attributes);
    }
    // A connection that leads nowhere keeps netconvert from making up turns for a dead end.
    for kerb_lane in dead_ends {
        xml.add_element("connection", &[("from", &edges[&kerb_lane].id)]);
    }
    xml.finish()
}

/// The file of signal programs, with the turn that each letter of their states controls. SUMO's
/// time 0 is `start_raw_tick` on our signals' clock.
pub fn signals_xml(network: &Network, edges: &EdgesByKerbLane, start_raw_tick: u64) -> Vec<u8> {
    let mut xml = XmlWriter::new("tlLogics");
    for (junction, turns) in turns_by_junction(network, edges) {
        let Some(plan) = &network.signals[junction.index()] else {
            continue;
        };
        let signal_id = node_id(junction);
        xml.open_element(
            "tlLogic",
            &[
                ("id", &signal_id),
                ("type", &"static"),
                ("programID", &0),
                (
                    "offset",
                    &to_seconds(ticks_until_cycle_starts(plan, start_raw_tick)),
                ),
            ],
        );
        add_phases(&mut xml, network, plan, &turns);
        xml.close_element();
        for (link_index, turn) in turns.iter().enumerate() {
            let attributes: Attributes = &[("tl", &signal_id), ("linkIndex", &link_index)];
            add_connection(&mut xml, network, edges, turn, attributes);
        }
    }
    xml.finish()
}

/// Adds a `connection` element that names a turn's two lanes, and then has `other_attributes`.
fn add_connection(
    xml: &mut XmlWriter,
    network: &Network,
    edges: &EdgesByKerbLane,
    turn: &Turn,
    other_attributes: Attributes,
) {
    let lane_attributes: Attributes = &[
        ("from", &edges[&network.kerb_lane(turn.from)].id),
        ("to", &edges[&network.kerb_lane(turn.to)].id),
        ("fromLane", &network.lanes_from_kerb(turn.from)),
        ("toLane", &network.lanes_from_kerb(turn.to)),
    ];
    xml.add_element("connection", &[lane_attributes, other_attributes].concat());
}

fn to_seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

/// How long after `raw_tick` a plan's first phase next turns green.
fn ticks_until_cycle_starts(plan: &SignalPlan, raw_tick: u64) -> u32 {
    let cycle_ticks = plan.phase_end_ticks[plan.phase_end_ticks.len() - 1];
    let ticks_into_cycle = (raw_tick % u64::from(cycle_ticks)) as u32;
    (plan.offset_ticks + cycle_ticks - ticks_into_cycle) % cycle_ticks
}

/// One of the parts of a phase, each of which SUMO counts as a phase of its own.
#[derive(Clone, Copy)]
enum PhaseInterval {
    Green,
    Amber,
    AllRed,
}

/// Adds a `phase` element for the green, the amber and the all-red of each of a plan's phases.
fn add_phases(xml: &mut XmlWriter, network: &Network, plan: &SignalPlan, turns: &[&Turn]) {
    let mut start_tick = 0;
    for (&end_tick, phase) in plan.phase_end_ticks.iter().zip(0..) {
        let green_ticks = end_tick - start_tick - plan.amber_ticks - plan.all_red_ticks;
        let intervals = [
            (PhaseInterval::Green, green_ticks),
            (PhaseInterval::Amber, plan.amber_ticks),
            (PhaseInterval::AllRed, plan.all_red_ticks),
        ];
        for (interval, ticks) in intervals {
            if ticks > 0 {
                let state = signal_state(network, turns, phase, interval);
                xml.add_element(
                    "phase",
                    &[("duration", &to_seconds(ticks)), ("state", &state)],
                );
            }
        }
        start_tick = end_tick;
    }
}

/// SUMO's state of a signal in one interval of a phase. It has a letter for each turn: `G` for a
/// green with priority, `g` for a green that yields, `y` for amber and `r` for red.
fn signal_state(network: &Network, turns: &[&Turn], phase: u8, interval: PhaseInterval) -> String {
    let is_served = |turn: &Turn| network.lanes[turn.from].phase == phase;
    let has_priority = |turn: &Turn| turn.yields_to == 0;
    let mut state = String::new();
    for (index, turn) in turns.iter().enumerate() {
        // Where two turns merge into one lane, our vehicles take turns, but in SUMO one must yield.
        let merges_with_earlier = turns[..index]
            .iter()
            .any(|other| other.to == turn.to && has_priority(other) && is_served(other));
        state.push(match interval {
            _ if !is_served(turn) => 'r',
            PhaseInterval::Green if has_priority(turn) && !merges_with_earlier => 'G',
            PhaseInterval::Green => 'g',
            PhaseInterval::Amber => 'y',
            PhaseInterval::AllRed => 'r',
        });
    }
    state
}

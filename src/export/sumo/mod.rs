//! The street network and the trips on it, as SUMO's plain XML.

mod network;
mod routes;
mod trips;
mod xml;

pub use trips::TripSummary;

use super::{Crop, provenance_text};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::city::{City, LaneId, RoadId};
use crate::recipe::{InputError, TrafficSide};
use crate::sim::TICK_S;
use crate::world::World;
use std::collections::BTreeMap;
use xml::XmlWriter;

const NODES_FILE: &str = "city.nod.xml";
const EDGES_FILE: &str = "city.edg.xml";
const CONNECTIONS_FILE: &str = "city.con.xml";
const SIGNALS_FILE: &str = "city.tll.xml";
const ROUTES_FILE: &str = "city.rou.xml";
/// The file that netconvert makes from the first four.
const NETWORK_FILE: &str = "city.net.xml";

/// All that SUMO needs to drive our trips again.
pub struct Scenario {
    /// Each file's name and contents.
    pub files: Vec<(&'static str, Vec<u8>)>,
    /// How our own traffic fared on the same trips.
    pub summary: TripSummary,
}

/// What SUMO calls an edge: the lanes of a road that run one way.
struct SumoEdge {
    /// The road's public id, with a minus sign if the edge runs against the road's direction.
    id: String,
    road: RoadId,
    /// Which end of the road it starts at: 0 or 1.
    start_end: usize,
}

/// The edges in the crop, by the lanes at their kerbs.
type EdgesByKerbLane = BTreeMap<LaneId, SumoEdge>;

/// Finds the one or two edges of each road that reaches into a crop.
fn edges_in_crop(city: &City, crop: Crop) -> EdgesByKerbLane {
    let mut edges = EdgesByKerbLane::new();
    for (index, road) in city.streets.roads.indexed() {
        if !crop.overlaps(road.bounds()) {
            continue;
        }
        // A road's lanes that run along it come first, and each way starts with the lane at its
        // kerb.
        let mut kerb_lane = LaneId(city.network.road_lanes[index].start);
        for (start_end, lane_count) in road.lane_counts().to_array().into_iter().enumerate() {
            if lane_count > 0 {
                let sign = if start_end == 0 { "" } else { "-" };
                let edge = SumoEdge {
                    id: format!("{sign}{}", ThingId::road(index).0),
                    road: RoadId::new(index),
                    start_end,
                };
                edges.insert(kerb_lane, edge);
            }
            kerb_lane = LaneId::new(kerb_lane.index() + lane_count);
        }
    }
    edges
}

/// A configuration file that gives each of these options its value.
fn configuration_xml(options: &[(&'static str, &str)]) -> Vec<u8> {
    let mut xml = XmlWriter::new("configuration");
    for (name, value) in options {
        xml.add_element(name, &[("value", value)]);
    }
    xml.finish()
}

/// The configuration with which netconvert builds the network, keeping our coordinates.
fn netconvert_configuration(side: TrafficSide) -> Vec<u8> {
    configuration_xml(&[
        ("node-files", NODES_FILE),
        ("edge-files", EDGES_FILE),
        ("connection-files", CONNECTIONS_FILE),
        ("tllogic-files", SIGNALS_FILE),
        ("output-file", NETWORK_FILE),
        ("offset.disable-normalization", "true"),
        ("no-turnarounds", "true"),
        ("lefthand", &(side == TrafficSide::Left).to_string()),
    ])
}

/// The configuration with which SUMO runs for `ticks` steps of the same length as ours.
fn sumo_configuration(ticks: u64) -> Vec<u8> {
    let duration_s = ticks as f64 * f64::from(TICK_S);
    configuration_xml(&[
        ("net-file", NETWORK_FILE),
        ("route-files", ROUTES_FILE),
        ("end", &format!("{duration_s:.1}")),
        ("step-length", &TICK_S.to_string()),
        ("step-method.ballistic", "true"),
    ])
}

/// Makes a scenario of the roads in a crop. It runs the world on for `ticks`, to learn which trips
/// are made.
pub async fn record_scenario(
    world: &mut World,
    crop: Crop,
    ticks: u64,
    progress: Progress,
) -> Result<Scenario, InputError> {
    let city = world.shared_city().clone();
    let start_raw_tick = world.simulation().raw_tick;
    let edges = edges_in_crop(&city, crop);
    if edges.is_empty() {
        return Err(InputError("no road comes within that radius".into()));
    }
    if world.will_be_edited_within(ticks) {
        return Err(InputError(
            "the script edits the city during the recording, but SUMO takes \
            one network; make the edits at the start, or export from a save made after \
            them"
                .into(),
        ));
    }
    let (trips, summary) = trips::record_trips(world, &edges, ticks, progress).await;
    let traffic = &world.simulation().traffic;
    let files = vec![
        (NODES_FILE, network::nodes_xml(&city, &edges)),
        (EDGES_FILE, network::edges_xml(&city, &edges)),
        (CONNECTIONS_FILE, network::connections_xml(&city, &edges)),
        (
            SIGNALS_FILE,
            network::signals_xml(&city.network, &edges, start_raw_tick),
        ),
        (
            ROUTES_FILE,
            routes::routes_xml(&city.network, traffic, &edges, &trips),
        ),
        ("city.netccfg", netconvert_configuration(city.network.side)),
        ("city.sumocfg", sumo_configuration(ticks)),
        (
            "recipe.toml",
            format!("# {}", provenance_text(&city.recipe)).into(),
        ),
    ];
    Ok(Scenario { files, summary })
}

//! Writes recorded trips as SUMO's vehicle types, vehicles and routes.

use super::EdgesByKerbLane;
use super::trips::RecordedTrip;
use super::xml::{XmlWriter, two_decimals};
use crate::base::id::ThingId;
use crate::city::{LaneId, Network, TICKS_PER_SECOND, VehicleKind};
use crate::sim::traffic::{EMERGENCY_BRAKING_MPS2, Traffic, Vehicle};
use std::collections::BTreeMap;

/// The highest top speed that is written for a type of vehicle.
const MAX_TOP_SPEED_MPS: f32 = 55.0;
/// The IDM's acceleration exponent.
const IDM_DELTA: u32 = 4;
/// Positions and speeds stay this far below their limits, so that rounding cannot take them over.
const ROUNDING_MARGIN: f32 = 0.01;

/// The file of routes: the types of vehicle, and then a vehicle for each trip.
pub fn routes_xml(
    network: &Network,
    traffic: &Traffic,
    edges: &EdgesByKerbLane,
    trips: &[RecordedTrip],
) -> Vec<u8> {
    let mut xml = XmlWriter::new("routes");
    let example_by_type: BTreeMap<String, &Vehicle> = trips
        .iter()
        .map(|trip| {
            (
                vehicle_type_id(traffic, &trip.first_state),
                &trip.first_state,
            )
        })
        .collect();
    for (type_id, example) in &example_by_type {
        add_vehicle_type(&mut xml, traffic, type_id, example);
    }

    let mut trip_counts: BTreeMap<ThingId, u32> = BTreeMap::new();
    for trip in trips {
        let vehicle = &trip.first_state;
        let trip_count = trip_counts.entry(vehicle.id).or_default();
        *trip_count += 1;
        let ids = SumoVehicleIds {
            vehicle: sumo_vehicle_id(vehicle.id, *trip_count),
            vehicle_type: vehicle_type_id(traffic, vehicle),
        };
        add_vehicle(&mut xml, network, edges, &ids, trip);
    }
    xml.finish()
}

struct SumoVehicleIds {
    vehicle: String,
    vehicle_type: String,
}

/// SUMO's id for a vehicle's nth trip, counting from 1. Later trips get a suffix, such as ".2".
fn sumo_vehicle_id(id: ThingId, trip_number: u32) -> String {
    match trip_number {
        1 => id.0.to_string(),
        _ => format!("{}.{trip_number}", id.0),
    }
}

/// The id of a vehicle's type, such as "taxi-1.35". Vehicles of one kind share a type if their
/// drivers' headways agree to a hundredth of a second.
fn vehicle_type_id(traffic: &Traffic, vehicle: &Vehicle) -> String {
    let headway_s = traffic.idm(vehicle).headway_s(vehicle.headway_fraction);
    format!("{:?}-{headway_s:.2}", vehicle.body.kind).to_lowercase()
}

/// SUMO's `vClass` for a kind of vehicle.
fn vehicle_class(kind: VehicleKind) -> &'static str {
    match kind {
        VehicleKind::Saloon | VehicleKind::Hatchback | VehicleKind::Estate => "passenger",
        VehicleKind::Taxi => "taxi",
        VehicleKind::Van => "delivery",
        VehicleKind::Lorry => "truck",
        VehicleKind::Bus => "bus",
        VehicleKind::Cyclist => "bicycle",
    }
}

/// Adds a `vType` element with the size and the IDM parameters of one vehicle of that type.
fn add_vehicle_type(xml: &mut XmlWriter, traffic: &Traffic, type_id: &str, example: &Vehicle) {
    let idm = traffic.idm(example);
    let [length_m, width_m, height_m] = example.body.size().to_array();
    xml.add_element(
        "vType",
        &[
            ("id", &type_id),
            ("vClass", &vehicle_class(example.body.kind)),
            ("carFollowModel", &"IDM"),
            ("accel", &two_decimals(idm.acceleration_mps2)),
            ("decel", &two_decimals(idm.braking_mps2)),
            ("emergencyDecel", &EMERGENCY_BRAKING_MPS2),
            (
                "tau",
                &two_decimals(idm.headway_s(example.headway_fraction)),
            ),
            ("minGap", &two_decimals(idm.standing_gap_m)),
            ("delta", &IDM_DELTA),
            (
                "maxSpeed",
                &two_decimals(idm.top_speed_mps.min(MAX_TOP_SPEED_MPS)),
            ),
            ("speedFactor", &1),
            ("speedDev", &0),
            ("length", &two_decimals(length_m)),
            ("width", &two_decimals(width_m)),
            ("height", &two_decimals(height_m)),
        ],
    );
}

/// Where and how SUMO inserts a trip's vehicle.
struct SumoDeparture<'a> {
    /// The edges from there on, by their kerb lanes.
    route: &'a [LaneId],
    lane: LaneId,
    /// How far along that lane the vehicle's front is.
    front_m: f32,
    /// The speed of a vehicle that is placed as it was at time 0. Any other starts from rest, as
    /// soon as there is room.
    initial_speed_mps: Option<f32>,
}

impl<'a> SumoDeparture<'a> {
    /// Starts a trip where its vehicle was first seen. SUMO cannot start a vehicle inside a
    /// junction, so one that was turning starts beyond it.
    fn new(network: &Network, trip: &'a RecordedTrip) -> Self {
        let vehicle = &trip.first_state;
        let lane = &network.lanes[vehicle.lane];
        let is_turning = vehicle.front_m > lane.length_m && trip.route.len() > 1;
        if is_turning {
            return Self {
                route: &trip.route[1..],
                lane: network.turns[vehicle.turn].to,
                front_m: 0.0,
                initial_speed_mps: None,
            };
        }
        let legal_speed_mps =
            (vehicle.speed_mps.min(lane.speed_limit_mps) - ROUNDING_MARGIN).max(0.0);
        Self {
            route: &trip.route,
            lane: vehicle.lane,
            front_m: vehicle.front_m,
            initial_speed_mps: (trip.first_tick == 0).then_some(legal_speed_mps),
        }
    }
}

/// How far along its final edge a trip ends: where the vehicle leaves for its berth, or else where
/// it was last seen, or else at the very end.
fn arrival_position_m(network: &Network, trip: &RecordedTrip, final_edge: LaneId) -> f32 {
    let vehicle = &trip.last_state;
    let is_on_final_edge = |lane: LaneId| network.kerb_lane(lane) == final_edge;
    match vehicle.destination.map(|goal| &network.berths[goal]) {
        Some(berth) if is_on_final_edge(berth.lane) => berth.diverge_m,
        _ if is_on_final_edge(vehicle.lane) => vehicle.front_m,
        _ => f32::MAX,
    }
}

/// Writes a distance along a lane, clamped to lie within it.
fn lane_position_text(network: &Network, lane: LaneId, along_m: f32) -> String {
    let last_m = network.lanes[lane].length_m - ROUNDING_MARGIN;
    two_decimals(along_m.min(last_m).max(0.0))
}

/// Adds a `vehicle` element for a trip, with its route inside it.
fn add_vehicle(
    xml: &mut XmlWriter,
    network: &Network,
    edges: &EdgesByKerbLane,
    ids: &SumoVehicleIds,
    trip: &RecordedTrip,
) {
    let departure = SumoDeparture::new(network, trip);
    let route = departure.route;
    let final_edge = route[route.len() - 1];
    let mut arrival_m = arrival_position_m(network, trip, final_edge);
    // A trip along one edge cannot end behind its start.
    if route.len() == 1 {
        arrival_m = arrival_m.max(departure.front_m);
    }
    // A vehicle that is placed at time 0 need only not overlap another.
    let (speed_text, insertion_checks) = match departure.initial_speed_mps {
        Some(speed_mps) => (two_decimals(speed_mps), "collision"),
        None => ("0".into(), ""),
    };
    let departure_s = trip.first_tick as f64 / f64::from(TICKS_PER_SECOND);
    xml.open_element(
        "vehicle",
        &[
            ("id", &ids.vehicle),
            ("type", &ids.vehicle_type),
            ("depart", &departure_s),
            ("departLane", &network.lanes_from_kerb(departure.lane)),
            (
                "departPos",
                &lane_position_text(network, departure.lane, departure.front_m),
            ),
            ("departSpeed", &speed_text),
            (
                "arrivalPos",
                &lane_position_text(network, final_edge, arrival_m),
            ),
            ("insertionChecks", &insertion_checks),
        ],
    );
    let edge_ids: Vec<&str> = route
        .iter()
        .map(|kerb_lane| edges[kerb_lane].id.as_str())
        .collect();
    xml.add_element("route", &[("edges", &edge_ids.join(" "))]);
    xml.close_element();
}

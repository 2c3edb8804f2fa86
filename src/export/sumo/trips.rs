//! Watches our own traffic, and writes down each vehicle's trip for SUMO to drive again.

use super::{Edges, Xml};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::city::{LaneId, Network, TICKS_PER_SECOND, VehicleKind};
use crate::sim::traffic::{Course, HARDEST_BRAKING_MPS2, Traffic, Vehicle};
use crate::world::World;
use serde::Serialize;
use std::collections::BTreeMap;

/// How our traffic fared, counted as SUMO's summary counts.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct TripSummary {
    pub trips: usize,
    pub arrived: usize,
    /// Over every vehicle on every tick.
    pub mean_speed_mps: f64,
}

/// From where a vehicle joins a lane of the crop to where it leaves the last.
struct Trip {
    tick: u64,
    first: Vehicle,
    last: Vehicle,
    last_tick: u64,
    /// Kerb lanes.
    route: Vec<LaneId>,
}

pub async fn record(
    world: &mut World,
    edges: &Edges,
    ticks: u64,
    progress: Progress,
) -> (Vec<u8>, TripSummary) {
    let city = world.shared_city().clone();
    let network = &city.network;
    let mut trips: Vec<Trip> = Vec::new();
    // Where in `trips` each vehicle's latest is.
    let mut latest: BTreeMap<ThingId, usize> = BTreeMap::new();
    let mut speed_sum = 0.0;
    let mut speed_count = 0_u64;
    for tick in 0..=ticks {
        world.run_ticks(tick.min(1));
        for &vehicle in world.simulation().traffic.vehicles() {
            if !matches!(vehicle.course, Course::InLane | Course::Swerving(_)) {
                continue;
            }
            let edge = network.kerb_lane(vehicle.lane);
            if !edges.contains_key(&edge) {
                continue;
            }
            speed_sum += f64::from(vehicle.speed);
            speed_count += 1;
            match latest
                .get(&vehicle.id)
                .map(|&index| &mut trips[index])
                .filter(|trip| trip.last_tick + 1 == tick)
            {
                Some(trip) => {
                    trip.route
                        .extend((trip.route.last() != Some(&edge)).then_some(edge));
                    trip.last = vehicle;
                    trip.last_tick = tick;
                }
                None => {
                    latest.insert(vehicle.id, trips.len());
                    trips.push(Trip {
                        tick,
                        first: vehicle,
                        last: vehicle,
                        last_tick: tick,
                        route: vec![edge],
                    });
                }
            }
        }
        progress.reach(tick as f32 / ticks.max(1) as f32).await;
    }
    let traffic = &world.simulation().traffic;
    for trip in trips.iter_mut().filter(|trip| trip.last_tick == ticks) {
        let ahead = traffic
            .way_ahead(network, &trip.last)
            .into_iter()
            .map(|lane| network.kerb_lane(lane));
        trip.route
            .extend(ahead.take_while(|edge| edges.contains_key(edge)));
    }
    let arrived = trips.iter().filter(|trip| trip.last_tick < ticks).count();
    let tally = TripSummary {
        trips: trips.len(),
        arrived,
        mean_speed_mps: speed_sum / speed_count.max(1) as f64,
    };
    (routes(network, traffic, edges, &trips), tally)
}

/// Drivers of one kind share a type if their headways agree to a hundredth of a second.
fn type_name(traffic: &Traffic, vehicle: &Vehicle) -> String {
    format!(
        "{:?}-{:.2}",
        vehicle.body.kind,
        traffic.idm(vehicle).headway_s(vehicle.temper)
    )
    .to_lowercase()
}

fn add_type(xml: &mut Xml, traffic: &Traffic, name: &str, vehicle: &Vehicle) {
    let idm = traffic.idm(vehicle);
    let size = vehicle.body.size();
    let text = |value: f32| format!("{value:.2}");
    let class = match vehicle.body.kind {
        VehicleKind::Saloon | VehicleKind::Hatchback | VehicleKind::Estate => "passenger",
        VehicleKind::Taxi => "taxi",
        VehicleKind::Van => "delivery",
        VehicleKind::Lorry => "truck",
        VehicleKind::Bus => "bus",
        VehicleKind::Cyclist => "bicycle",
    };
    xml.add(
        "vType",
        &[
            ("id", &name),
            ("vClass", &class),
            ("carFollowModel", &"IDM"),
            ("accel", &text(idm.acceleration)),
            ("decel", &text(idm.braking)),
            ("emergencyDecel", &HARDEST_BRAKING_MPS2),
            ("tau", &text(idm.headway_s(vehicle.temper))),
            ("minGap", &text(idm.standing_gap)),
            ("delta", &4),
            ("maxSpeed", &text(idm.top_speed.min(55.0))),
            ("speedFactor", &1),
            ("speedDev", &0),
            ("length", &text(size.x)),
            ("width", &text(size.y)),
            ("height", &text(size.z)),
        ],
    );
}

fn routes(network: &Network, traffic: &Traffic, edges: &Edges, trips: &[Trip]) -> Vec<u8> {
    let mut xml = Xml::new("routes");
    let mut visits = BTreeMap::<ThingId, u32>::new();
    let types: BTreeMap<String, &Vehicle> = trips
        .iter()
        .map(|trip| (type_name(traffic, &trip.first), &trip.first))
        .collect();
    types
        .iter()
        .for_each(|(name, vehicle)| add_type(&mut xml, traffic, name, vehicle));
    for trip in trips {
        let id = trip.first.id;
        let visit = *visits
            .entry(id)
            .and_modify(|count| *count += 1)
            .or_insert(1);
        let name = if visit == 1 {
            id.0.to_string()
        } else {
            format!("{}.{visit}", id.0)
        };
        add_vehicle(
            &mut xml,
            network,
            edges,
            &name,
            &type_name(traffic, &trip.first),
            trip,
        );
    }
    xml.finish()
}

fn add_vehicle(
    xml: &mut Xml,
    network: &Network,
    edges: &Edges,
    name: &str,
    type_name: &str,
    trip: &Trip,
) {
    let Trip {
        tick,
        first,
        last,
        route,
        ..
    } = trip;
    // SUMO cannot start a vehicle inside a junction, so it starts beyond it, as soon as there is
    // room.
    let is_turning = first.front_m > network.lanes[first.lane].length_m && route.len() > 1;
    let (route, lane, front_m) = if is_turning {
        (&route[1..], network.turns[first.turn].to, 0.0)
    } else {
        (&route[..], first.lane, first.front_m)
    };
    let along = |lane: LaneId, metres: f32| {
        format!(
            "{:.2}",
            metres.min(network.lanes[lane].length_m - 0.01).max(0.0)
        )
    };
    let end = route[route.len() - 1];
    let goal = last
        .goal
        .map(|goal| &network.berths[goal])
        .filter(|berth| network.kerb_lane(berth.lane) == end);
    let arrival_m = if network.kerb_lane(last.lane) == end && goal.is_none() {
        last.front_m
    } else {
        goal.map_or(f32::MAX, |berth| berth.fork_m)
    };
    let is_placed = *tick == 0 && !is_turning;
    let legal_speed = (first.speed.min(network.lanes[lane].speed_limit_mps) - 0.01).max(0.0);
    let speed = if is_placed {
        format!("{legal_speed:.2}")
    } else {
        "0".into()
    };
    xml.open(
        "vehicle",
        &[
            ("id", &name),
            ("type", &type_name),
            ("depart", &(*tick as f64 / f64::from(TICKS_PER_SECOND))),
            ("departLane", &(lane.0 - network.kerb_lane(lane).0)),
            ("departPos", &along(lane, front_m)),
            ("departSpeed", &speed),
            (
                "arrivalPos",
                &along(
                    end,
                    if route.len() == 1 {
                        arrival_m.max(front_m)
                    } else {
                        arrival_m
                    },
                ),
            ),
            ("insertionChecks", &if is_placed { "collision" } else { "" }),
        ],
    );
    let names: Vec<&str> = route.iter().map(|edge| edges[edge].name.as_str()).collect();
    xml.add("route", &[("edges", &names.join(" "))]);
    xml.close();
}

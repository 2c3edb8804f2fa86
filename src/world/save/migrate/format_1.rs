//! Format 1, which was one record with no sections. Its parts are version 1 of the present
//! sections.

use super::plan_1;
use crate::world::save::records::{Count, Damage, DoorRef, Flat, Id, Point, StripRef, WalkRef};
use crate::world::save::sections::{
    self, ABOUT, About, LIFE, LOG, PLAN, PLAYER, SERVICES, SectionKind, Sections,
};
use crate::world::save::{life, log, plan, solver};
use serde::Deserialize;

#[derive(Deserialize)]
struct Contents {
    about: About,
    plan: plan_1::Plan,
    services: plan::Services,
    snapshot: Snapshot,
    log: log::CommandLog,
}

#[derive(Deserialize)]
struct Snapshot {
    steps: u64,
    /// The log has the same count.
    _played: Count,
    controls: log::Controls,
    gaze: log::Gaze,
    simulation: Simulation,
    player: Option<Player>,
}

#[derive(Deserialize)]
struct Player {
    poses: log::Poses,
    /// Rapier's state. It has no checksum of its own, so it is not used.
    _physics: Vec<u8>,
}

#[derive(Deserialize)]
struct Simulation {
    raw_tick: u64,
    clock: life::Clock,
    conditions: life::WeatherConditions,
    traffic: Traffic,
    crowd: Crowd,
    crowd_dial: life::CrowdDial,
    _crosswalks: solver::Crosswalks,
    whereabouts: life::Whereabouts,
    changes: life::CityChanges,
}

#[derive(Deserialize)]
struct Traffic {
    queues: Vec<solver::LaneQueue>,
    berthing: Vec<solver::Vehicle>,
    berths: Vec<solver::BerthOccupancy>,
    _occupancies: Occupancies,
    driving: life::Driving,
    _travel_times: solver::TravelTimes,
    next_serial: u32,
    _pending_decisions: Vec<(u32, u32)>,
}

#[derive(Deserialize)]
struct Crowd {
    people: Vec<Person>,
    _going_indoors: Count,
    visitors: u32,
    /// Each is a position, a velocity, a heading and an id.
    _neighbours: Vec<([Flat; 3], Id)>,
}

#[derive(Clone, Deserialize)]
struct Person {
    id: Id,
    phase: life::WalkPhase,
    is_jogger: bool,
    purpose: life::Purpose,
    destination_door: Option<DoorRef>,
    is_roaming: bool,
    _packed_route: u64,
    walk: WalkRef,
    position: Point,
    _last_step: Point,
    facing: Flat,
    _walked_m: f32,
    _gait_blend: f32,
    _leg: solver::Leg,
    /// Along the leg, to its left, and the line that they make for.
    _offsets_m: [f32; 3],
    desired_speed_mps: f32,
    _speed_factor: f32,
    lateral_preference: f32,
    _strip: Option<StripRef>,
    phase_value: u32,
}

/// The masks of a junction's turns that all vehicles have, and that long ones have.
type TurnMasks = [u64; 2];

#[derive(Deserialize)]
struct Occupancies {
    _snapshots: [(Vec<solver::LaneOccupancy>, Vec<TurnMasks>); 2],
    _reservations: Vec<solver::Reservation>,
    _turn_requests: Vec<TurnRequests>,
    _raw_tick: u64,
}

/// Each is for the last tick, and for this one.
#[derive(Deserialize)]
struct TurnRequests {
    _requested: [u64; 2],
    _insisted: [TurnMasks; 2],
    _longest_waiting: [(TurnMasks, u16); 2],
}

/// Decodes a payload of format 1, and regroups its parts as version 1 of each section, but
/// for `life`, which is made afresh. The solver's state and the physics are left behind.
pub fn into_sections(payload: &[u8]) -> Result<Sections, Damage> {
    let contents: Contents = sections::decode(payload)?;
    let snapshot = contents.snapshot;
    let life = life_facts(snapshot.simulation);
    let player = log::Player {
        steps: snapshot.steps,
        controls: snapshot.controls,
        gaze: snapshot.gaze,
        poses: snapshot.player.map(|player| player.poses),
    };

    let version_1 = |kind: SectionKind| SectionKind { version: 1, ..kind };
    let mut sections = Sections::default();
    sections.write(version_1(ABOUT), &contents.about);
    sections.write(version_1(PLAN), &contents.plan);
    sections.write(version_1(SERVICES), &contents.services);
    sections.write(LIFE, &life);
    sections.write(version_1(PLAYER), &player);
    sections.write(version_1(LOG), &contents.log);

    Ok(sections)
}

/// Takes the durable facts out of format 1's one record of the simulation.
fn life_facts(simulation: Simulation) -> life::Life {
    life::Life {
        raw_tick: simulation.raw_tick,
        clock: simulation.clock,
        conditions: simulation.conditions,
        crowd_multiplier: simulation.crowd_dial,
        traffic: traffic_facts(&simulation.traffic),
        crowd: crowd_facts(&simulation.crowd),
        whereabouts: simulation.whereabouts,
        changes: simulation.changes,
    }
}

/// Copies the durable facts out of the traffic's solver state. The vehicles in lanes come first,
/// and then those that are pulling in or out.
fn traffic_facts(traffic: &Traffic) -> life::Traffic {
    let in_lanes = traffic.queues.iter().flat_map(|queue| &queue.vehicles);
    let vehicles = in_lanes.chain(&traffic.berthing);
    let parked = traffic.berths.iter().map(|berth| berth.parked.clone());
    life::Traffic {
        vehicles: vehicles.cloned().map(vehicle_facts).collect(),
        parked: parked.collect(),
        driving: traffic.driving.clone(),
        next_serial: traffic.next_serial,
    }
}

/// Copies the durable facts out of the crowd's solver state.
fn crowd_facts(crowd: &Crowd) -> life::Crowd {
    life::Crowd {
        people: crowd.people.iter().cloned().map(person_facts).collect(),
        visitors: crowd.visitors,
    }
}

/// Keeps the fields of a vehicle that are durable facts.
fn vehicle_facts(vehicle: solver::Vehicle) -> life::Vehicle {
    life::Vehicle {
        id: vehicle.id,
        body: vehicle.body,
        headway_fraction: vehicle.headway_fraction,
        lane: vehicle.lane,
        turn: vehicle.turn,
        manoeuvre: vehicle.manoeuvre,
        front_m: vehicle.front_m,
        speed_mps: vehicle.speed_mps,
        right_of_way: vehicle.right_of_way,
        lane_task: vehicle.lane_task,
        waited_ticks: vehicle.waited_ticks,
        destination: vehicle.destination,
        callout_lane: vehicle.callout_lane,
    }
}

/// Keeps the fields of a person that are durable facts.
fn person_facts(person: Person) -> life::Person {
    life::Person {
        company: life::Company {
            leader: person.id.clone(),
            place: 0,
            party_size: 1,
            nodes_passed: 0,
            escort: None,
        },
        id: person.id,
        desired_speed_mps: person.desired_speed_mps,
        lateral_preference: person.lateral_preference,
        is_jogger: person.is_jogger,
        purpose: person.purpose,
        destination_door: person.destination_door,
        is_roaming: person.is_roaming,
        phase: person.phase,
        phase_value: person.phase_value,
        walk: person.walk,
        position: person.position,
        facing: person.facing,
    }
}

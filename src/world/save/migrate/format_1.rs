//! Format 1, which was one record with no sections. Its parts are version 1 of today's.

use crate::world::save::records::{Count, Damage};
use crate::world::save::sections::{
    self, ABOUT, About, Kind, LIFE, LOG, PLAN, PLAYER, SERVICES, SOLVER, Sections,
};
use crate::world::save::{life, log, plan, solver};
use serde::Deserialize;

#[derive(Deserialize)]
struct Contents {
    about: About,
    plan: plan::Plan,
    services: plan::Services,
    snapshot: Snapshot,
    log: log::Log,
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
    /// Rapier's state. Nothing vouches for it, so it is left behind.
    _physics: Vec<u8>,
}

#[derive(Deserialize)]
struct Simulation {
    raw_tick: u64,
    clock: life::Clock,
    conditions: life::Conditions,
    traffic: solver::Traffic,
    crowd: solver::Crowd,
    crowd_dial: life::CrowdDial,
    crosswalks: solver::Crosswalks,
    whereabouts: life::Whereabouts,
    changes: life::Changes,
}

pub fn into_sections(payload: &[u8]) -> Result<Sections, Damage> {
    let Contents {
        about,
        plan,
        services,
        snapshot,
        log,
    } = sections::decode(payload)?;
    let Snapshot {
        steps,
        controls,
        gaze,
        simulation,
        player,
        ..
    } = snapshot;
    let Simulation {
        raw_tick,
        clock,
        conditions,
        traffic,
        crowd,
        crowd_dial,
        crosswalks,
        whereabouts,
        changes,
    } = simulation;
    let life = life::Life {
        raw_tick,
        clock,
        conditions,
        crowd_dial,
        traffic: traffic_facts(&traffic),
        crowd: life::Crowd {
            people: crowd.people.iter().cloned().map(person_facts).collect(),
            visitors: crowd.visitors,
        },
        whereabouts,
        changes,
    };
    let first = |kind: Kind| Kind { version: 1, ..kind };
    let mut sections = Sections::default();
    sections.put(first(ABOUT), &about);
    sections.put(first(PLAN), &plan);
    sections.put(first(SERVICES), &services);
    sections.put(first(LIFE), &life);
    sections.put(
        first(PLAYER),
        &log::Player {
            steps,
            controls,
            gaze,
            poses: player.map(|player| player.poses),
        },
    );
    sections.put(first(LOG), &log);
    sections.put(
        first(SOLVER),
        &solver::Solver {
            traffic,
            crowd,
            crosswalks,
        },
    );
    Ok(sections)
}

fn traffic_facts(traffic: &solver::Traffic) -> life::Traffic {
    let in_lanes = traffic.queues.iter().flat_map(|queue| &queue.vehicles);
    life::Traffic {
        vehicles: in_lanes
            .chain(&traffic.berthing)
            .cloned()
            .map(vehicle_facts)
            .collect(),
        parked: traffic
            .berths
            .iter()
            .map(|berth| berth.parked.clone())
            .collect(),
        driving: traffic.driving.clone(),
        next_serial: traffic.next_serial,
    }
}

fn vehicle_facts(vehicle: solver::Vehicle) -> life::Vehicle {
    let solver::Vehicle {
        id,
        body,
        temper,
        lane,
        turn,
        course,
        front_m,
        speed,
        passage,
        lane_task,
        waited,
        goal,
        callout,
        ..
    } = vehicle;
    life::Vehicle {
        id,
        body,
        temper,
        lane,
        turn,
        course,
        front_m,
        speed,
        passage,
        lane_task,
        waited,
        goal,
        callout,
    }
}

fn person_facts(person: solver::Person) -> life::Person {
    let solver::Person {
        id,
        speed,
        lean,
        is_jogger,
        purpose,
        door,
        is_roaming,
        stage,
        memo,
        walk,
        position,
        facing,
        ..
    } = person;
    life::Person {
        id,
        speed,
        lean,
        is_jogger,
        purpose,
        door,
        is_roaming,
        stage,
        memo,
        walk,
        position,
        facing,
    }
}

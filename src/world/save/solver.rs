//! The section `solver`: all that traffic and crowd need to go on exactly as they would have.
//!
//! New rules may change it freely, and raise its version. Format 1 holds version 1 of these types,
//! so a copy of what is changed then moves to `format_1.rs`.

use super::life::{Body, Course, Driving, LaneTask, Passage, Purpose, Stage};
use super::records::*;
use crate::sim;
use crate::sim::street_control::{crosswalks, signals};
use crate::sim::traffic::state as traffic_state;
use crate::sim::{crowd, traffic};

wrappers! {
    Crosswalks(Vec<Crosswalk>) = crosswalks::Crosswalks {
        from_live: |live| Record::from_live(&live.0),
        into_live: |stored, lengths| stored.into_live(lengths).map(crosswalks::Crosswalks),
    }
    TurnSet([u64; 2]) = traffic_state::TurnSet {
        from_live: |set| set.0,
        into_live: |bits, _| Ok(traffic_state::TurnSet(bits)),
    }
}

records! {
    struct Solver = sim::facts::SolverState {
        traffic: Traffic,
        crowd: Crowd,
        crosswalks: Crosswalks,
    }
    struct Crosswalk = crosswalks::Crosswalk { people: u32, vehicles: u32, yielded: u32 }

    struct Traffic = traffic_state::State {
        queues: Vec<Queue>,
        berthing: Vec<Vehicle>,
        berths: Vec<Occupancy>,
        occupancies: Occupancies,
        driving: Driving,
        knowledge: Knowledge,
        next_serial: u32,
        restless: Vec<(LaneRef, Id)>,
    }
    struct Queue = traffic_state::Queue {
        vehicles: Vec<Vehicle>,
        asleep: Stretch,
        asleep_m: f32,
        aspect: Aspect,
        changes_at: u64,
    }
    enum Aspect = signals::Aspect { Red, Amber, Green, Dark }
    struct Vehicle = traffic::Vehicle {
        id: Id,
        body: Body,
        lane: LaneRef,
        turn: TurnRef,
        course: Course,
        front_m: f32,
        speed: f32,
        acceleration: Bound,
        stride_m: f32,
        odometer_m: f32,
        temper: f32,
        next: LaneRef,
        route_m: Bound,
        turn_speed: f32,
        passage: Passage,
        lane_task: LaneTask,
        goal: Option<BerthRef>,
        callout: Option<LaneRef>,
        misses: u8,
        gains_s: [f32; 2],
        waited: u16,
        denied: u16,
        entered: u16,
        ceiling: Bound,
    }
    struct Occupancy = traffic_state::Occupancy { parked: Option<Body>, moving: [u8; 2] }
    struct Occupancies = traffic_state::Occupancies {
        now: OccupancySnapshot,
        coming: OccupancySnapshot,
        reservations: Vec<Reservation>,
        claims: Vec<Claims>,
        raw_tick: u64,
    }
    struct OccupancySnapshot = traffic_state::OccupancySnapshot {
        entrances: Vec<Entrance>,
        claimed: Vec<TurnSet>,
    }
    struct Entrance = traffic_state::Entrance {
        tail: Rear,
        obstacle: Option<Rear>,
        taken_m: Bound,
        booked_m: f32,
        incoming: [Bound; 2],
    }
    struct Rear = traffic_state::Rear { along_m: Bound, speed: Bound }
    struct Reservation = traffic_state::Reservation { waited: u16, length_m: f32, raw_tick: u64 }
    struct Claims = traffic_state::Claims {
        wanted: [u64; 2],
        insisted: [TurnSet; 2],
        senior: [(TurnSet, u16); 2],
    }
    struct Knowledge = traffic_state::Knowledge {
        lane_seconds: Vec<f32>,
        timings: [Timings; 2],
        hurried_until: u64,
    }
    struct Timings = traffic_state::Timings { taken: Vec<Vec<f32>>, followed: Vec<u32> }

    struct Crowd = crowd::State {
        people: Vec<Person>,
        homebound: Count,
        visitors: u32,
        neighbours: Vec<Neighbour>,
    }
    struct Person = crowd::Person {
        id: Id,
        stage: Stage,
        is_jogger: bool,
        purpose: Purpose,
        door: Option<DoorRef>,
        is_roaming: bool,
        route: u64,
        walk: WalkRef,
        position: Point,
        stride: Point,
        facing: Flat,
        walked_m: f32,
        gait: f32,
        leg: Leg,
        along_m: f32,
        left_m: f32,
        wanted_left_m: f32,
        speed: f32,
        pace: f32,
        lean: f32,
        strip: Option<StripRef>,
        memo: u32,
    }
    struct Leg = crowd::Leg {
        origin: Point,
        direction: Flat,
        slope: f32,
        length_m: f32,
        room_m: f32,
    }
    struct Neighbour = crowd::Neighbour { position: Flat, velocity: Flat, heading: Flat, id: Id }
}

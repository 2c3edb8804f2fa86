//! The section `solver`: all that traffic and crowd need to go on exactly as they would have.
//!
//! New rules may change it freely, and raise its version. Format 1 holds version 1 of these types, so a copy of what
//! is changed then moves to `format_1.rs`.

use super::life::{Body, Course, Driving, LaneTask, Passage, Purpose, Stage};
use super::records::*;
use crate::sim;
use crate::sim::street_control::{crosswalks, signals};
use crate::sim::traffic::state as roads;
use crate::sim::{crowd, traffic};
use serde::{Deserialize, Serialize};

wrappers! {
    Crosswalks(Vec<Crosswalk>) = crosswalks::Crosswalks: |all| Record::of(&all.0), |all, counts| all.open(counts).map(crosswalks::Crosswalks);
    TurnSet([u64; 2]) = roads::TurnSet: |set| set.0, |bits, _| Ok(roads::TurnSet(bits));
}

records! {
    struct Solver = sim::facts::SolverState { traffic: Traffic, crowd: Crowd, crosswalks: Crosswalks }
    struct Crosswalk = crosswalks::Crosswalk { people: u32, vehicles: u32, yielded: u32 }

    struct Traffic = roads::State {
        queues: Vec<Queue>, berthing: Vec<Vehicle>, berths: Vec<Occupancy>, occupancies: Occupancies, driving: Driving,
        knowledge: Knowledge, next_serial: u32, restless: Vec<(LaneRef, Id)>,
    }
    struct Queue = roads::Queue { vehicles: Vec<Vehicle>, asleep: Stretch, asleep_m: f32, aspect: Aspect, changes_at: u64 }
    enum Aspect = signals::Aspect { Red, Amber, Green, Dark }
    struct Vehicle = traffic::Vehicle {
        id: Id, body: Body, lane: LaneRef, turn: TurnRef, course: Course, front_m: f32, speed: f32, acceleration: Bound,
        stride_m: f32, odometer_m: f32, temper: f32, next: LaneRef, route_m: Bound, turn_speed: f32, passage: Passage,
        lane_task: LaneTask, goal: Option<BerthRef>, callout: Option<LaneRef>, misses: u8, gains_s: [f32; 2], waited: u16,
        denied: u16, entered: u16, ceiling: Bound,
    }
    struct Occupancy = roads::Occupancy { parked: Option<Body>, moving: [u8; 2] }
    struct Occupancies = roads::Occupancies { now: OccupancySnapshot, coming: OccupancySnapshot, reservations: Vec<Reservation>, claims: Vec<Claims>, raw_tick: u64 }
    struct OccupancySnapshot = roads::OccupancySnapshot { entrances: Vec<Entrance>, claimed: Vec<TurnSet> }
    struct Entrance = roads::Entrance { tail: Rear, obstacle: Option<Rear>, taken_m: Bound, booked_m: f32, incoming: [Bound; 2] }
    struct Rear = roads::Rear { along_m: Bound, speed: Bound }
    struct Reservation = roads::Reservation { waited: u16, length_m: f32, raw_tick: u64 }
    struct Claims = roads::Claims { wanted: [u64; 2], insisted: [TurnSet; 2], senior: [(TurnSet, u16); 2] }
    struct Knowledge = roads::Knowledge { lane_seconds: Vec<f32>, timings: [Timings; 2], hurried_until: u64 }
    struct Timings = roads::Timings { taken: Vec<Vec<f32>>, followed: Vec<u32> }

    struct Crowd = crowd::State { people: Vec<Person>, homebound: Count, visitors: u32, neighbours: Vec<Neighbour> }
    struct Person = crowd::Person {
        id: Id, stage: Stage, is_jogger: bool, purpose: Purpose, door: Option<DoorRef>, is_roaming: bool, route: u64,
        walk: WalkRef, position: Point, stride: Point, facing: Flat, walked_m: f32, gait: f32, leg: Leg, along_m: f32,
        left_m: f32, wanted_left_m: f32, speed: f32, pace: f32, lean: f32, strip: Option<StripRef>, memo: u32,
    }
    struct Leg = crowd::Leg { origin: Point, direction: Flat, slope: f32, length_m: f32, room_m: f32 }
    struct Neighbour = crowd::Neighbour { position: Flat, velocity: Flat, heading: Flat, id: Id }
}

//! The section `solver`: all that traffic and crowd need to go on exactly as they would have.
//!
//! New rules may change it freely, and raise its version. Format 1 holds version 1 of these types,
//! so a copy of what is changed then moves to `format_1.rs`.

use super::life::{
    Company, Driving, LaneTask, Manoeuvre, Purpose, RightOfWay, VehicleBody, WalkPhase,
};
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
}

records! {
    struct Solver = sim::facts::SolverState {
        traffic: Traffic,
        crowd: Crowd,
        crosswalks: Crosswalks,
    }
    struct Crosswalk = crosswalks::Crosswalk { people: u32, vehicles: u32, yielded: u32 }

    struct Traffic = traffic_state::TrafficState {
        queues: Vec<LaneQueue>,
        berthing: Vec<Vehicle>,
        berths: Vec<BerthOccupancy>,
        occupancies: Occupancies,
        driving: Driving,
        travel_times: TravelTimes,
        recent_edits: [RecentEdits; 2],
        itineraries: Pairs<Id, Vec<LaneRef>>,
        next_serial: u32,
        pending_decisions: Vec<(LaneRef, Id)>,
    }
    struct RecentEdits = traffic_state::RecentEdits {
        former_links: Vec<LinksInto>,
        known_by_table: Vec<u32>,
    }
    struct LinksInto = traffic_state::LinksInto { lanes: Vec<LaneRef>, links: Vec<LaneLink> }
    struct LaneLink = traffic_state::LaneLink {
        from: LaneRef,
        to: LaneRef,
        cost_s: f32,
        lane_time_weight: f32,
    }
    struct LaneQueue = traffic_state::LaneQueue {
        vehicles: Vec<Vehicle>,
        asleep: Stretch,
        asleep_m: f32,
        aspect: Aspect,
        aspect_expiry_tick: u64,
    }
    enum Aspect = signals::Aspect { Red, Amber, Green, Dark }
    struct Vehicle = traffic::Vehicle {
        id: Id,
        body: VehicleBody,
        lane: LaneRef,
        turn: TurnRef,
        manoeuvre: Manoeuvre,
        front_m: f32,
        speed_mps: f32,
        acceleration_mps2: Bound,
        last_step_m: f32,
        odometer_m: f32,
        headway_fraction: f32,
        next_lane: LaneRef,
        next_lane_start_m: Bound,
        turn_speed_mps: f32,
        right_of_way: RightOfWay,
        lane_task: LaneTask,
        destination: Option<BerthRef>,
        callout_lane: Option<LaneRef>,
        missed_berths: u8,
        lane_gains_s: LaneGains,
        waited_ticks: u16,
        green_wait_ticks: u16,
        lane_entry_tick: u16,
        acceleration_cap_mps2: Bound,
    }
    struct BerthOccupancy = traffic_state::BerthOccupancy {
        parked: Option<VehicleBody>,
        arriving_count: u8,
        leaving_count: u8,
    }
    struct LaneGains = crate::city::BySide<f32> { right: f32, left: f32 }
    struct Occupancies = traffic_state::Occupancies {
        current: OccupancySnapshot,
        next: OccupancySnapshot,
        reservations: Vec<Reservation>,
        turn_requests: Vec<TurnRequests>,
        raw_tick: u64,
    }
    struct OccupancySnapshot = traffic_state::OccupancySnapshot {
        lanes: Vec<LaneOccupancy>,
        claimed_turns: Vec<TurnSet>,
    }
    struct LaneOccupancy = traffic_state::LaneOccupancy {
        tail: Rear,
        obstacle: Option<Rear>,
        occupied_m: Bound,
        claimed_m: f32,
        incoming_front_m: Bound,
        incoming_speed_mps: Bound,
    }
    struct Rear = traffic_state::Rear { along_m: Bound, speed_mps: Bound }
    struct Reservation = traffic_state::Reservation { waited_ticks: u16, length_m: f32, raw_tick: u64 }
    struct TurnRequests = traffic_state::TurnRequests {
        requested: RequestedTurns,
        insisted: InsistedTurns,
        longest_waiting: LongestWaiting,
    }
    struct RequestedTurns = traffic_state::ByTick<u64> { last_tick: u64, this_tick: u64 }
    struct InsistedTurns = traffic_state::ByTick<traffic_state::TurnSet> {
        last_tick: TurnSet,
        this_tick: TurnSet,
    }
    struct LongestWaiting = traffic_state::ByTick<traffic_state::WaitingTurn> {
        last_tick: WaitingTurn,
        this_tick: WaitingTurn,
    }
    struct WaitingTurn = traffic_state::WaitingTurn { turn: TurnSet, waited_ticks: u16 }
    struct TurnSet = traffic_state::TurnSet { of_all: u64, of_long: u64, rivals_held: u64 }
    struct TravelTimes = traffic_state::TravelTimes {
        lane_seconds: Vec<f32>,
        histories: [TravelTimeHistory; 2],
        fast_renewal_until_tick: u64,
    }
    struct TravelTimeHistory = traffic_state::TravelTimeHistory { snapshots: Vec<Vec<f32>>, snapshot_of_table: Vec<u32> }

    struct Crowd = crowd::CrowdState {
        people: Vec<Person>,
        going_indoors: Count,
        visitors: u32,
        neighbours: Vec<Neighbour>,
    }
    struct Person = crowd::Person {
        id: Id,
        phase: WalkPhase,
        is_jogger: bool,
        purpose: Purpose,
        company: Company,
        destination_door: Option<DoorRef>,
        is_roaming: bool,
        packed_route: u64,
        walk: WalkRef,
        position: Point,
        last_step: Point,
        facing: Flat,
        walked_m: f32,
        gait_blend: f32,
        leg: Leg,
        along_m: f32,
        left_m: f32,
        target_left_m: f32,
        desired_speed_mps: f32,
        speed_factor: f32,
        lateral_preference: f32,
        strip: Option<StripRef>,
        phase_value: u32,
    }
    struct Leg = crowd::Leg {
        origin: Point,
        direction: Flat,
        slope: f32,
        length_m: f32,
        half_width_m: f32,
    }
    struct Neighbour = crowd::Neighbour {
        position: Flat,
        velocity: Flat,
        heading: Flat,
        id: Id,
        leader: Id,
        place: u8,
        extra_width_m: f32,
    }
}

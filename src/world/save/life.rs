//! All that moves in a city, as format 1 stores it.

use super::plan::{SignalPlan, VehicleKind};
use super::records::*;
use crate::recipe;
use crate::sim::traffic::state as roads;
use crate::sim::{self, causes, crosswalks, crowd, residents, signals, traffic, utilities};
use crate::world::commands::MOST_CROWD;
use serde::{Deserialize, Serialize};

wrappers! {
    Crosswalks(Vec<Crosswalk>) = crosswalks::Crosswalks: |all| Record::of(&all.0), |all, counts| all.open(counts).map(crosswalks::Crosswalks);
    TurnSet([u64; 2]) = roads::TurnSet: |set| set.0, |bits, _| Ok(roads::TurnSet(bits));
    CrowdDial(f32) = f32: |multiple| *multiple, |multiple, _| {
        require((0.0..=MOST_CROWD).contains(&multiple), "the crowd's multiple is out of range").map(|()| multiple)
    };
}

records! {
    struct Simulation = sim::state::State {
        beat: u64, clock: Clock, conditions: Conditions, traffic: Traffic, crowd: Crowd, crowd_dial: CrowdDial,
        crosswalks: Crosswalks, whereabouts: Whereabouts, changes: Changes,
    }
    struct Clock = sim::clock::Clock { day: i32, tick_of_day: u32 }
    struct Conditions = sim::weather::Conditions {
        weather: Weather, cloud: f32, murk: f32, rain: f32, snowfall: f32, wetness: f32, snow_cover: f32,
    }
    enum Weather = recipe::Weather { Clear, Overcast, Fog, Rain, Snow }
    struct Crosswalk = crosswalks::Crosswalk { people: u32, vehicles: u32, yielded: u32 }

    struct Traffic = roads::State {
        queues: Vec<Queue>, berthing: Vec<Vehicle>, berths: Vec<Occupancy>, survey: Survey, driving: Driving,
        knowledge: Knowledge, next_serial: u32, restless: Vec<(LaneRef, Id)>,
    }
    struct Queue = roads::Queue { vehicles: Vec<Vehicle>, asleep: Stretch, asleep_m: f32, aspect: Aspect, changes_at: u64 }
    enum Aspect = signals::Aspect { Red, Amber, Green, Dark }
    struct Vehicle = traffic::Vehicle {
        id: Id, body: Body, lane: LaneRef, turn: TurnRef, course: Course, front_m: f32, speed: f32, acceleration: Bound,
        stride_m: f32, odometer_m: f32, temper: f32, next: LaneRef, route_m: Bound, turn_speed: f32, passage: Passage,
        errand: Errand, goal: Option<BerthRef>, callout: Option<LaneRef>, misses: u8, gains_s: [f32; 2], waited: u16,
        denied: u16, entered: u16, ceiling: Bound,
    }
    struct Body = traffic::Body { kind: VehicleKind, length_m: f32, paint: u32 }
    enum Course = traffic::Course { InLane, Swerving(swerve: Swerve), Arriving(berth: BerthRef), Leaving(berth: BerthRef) }
    struct Swerve = roads::Swerve { other: LaneRef, left_m: f32, out_m: Bound, back_m: f32, run_m: f32, ends_in_junction: bool }
    enum Passage = roads::Passage { Approaching, Held, Claimed }
    enum Errand = roads::Errand { None, Halt(front_m: f32), Berth(fork_m: f32) }
    struct Occupancy = roads::Occupancy { parked: Option<Body>, moving: [u8; 2] }
    struct Driving = traffic::Driving { acceleration: f32, braking: f32, headways_s: [f32; 2], standing_gap: f32 }
    struct Survey = roads::Survey { now: Census, coming: Census, reservations: Vec<Reservation>, claims: Vec<Claims>, beat: u64 }
    struct Census = roads::Census { entrances: Vec<Entrance>, claimed: Vec<TurnSet> }
    struct Entrance = roads::Entrance { tail: Rear, obstacle: Option<Rear>, taken_m: Bound, booked_m: f32, incoming: [Bound; 2] }
    struct Rear = roads::Rear { along_m: Bound, speed: Bound }
    struct Reservation = roads::Reservation { waited: u16, length_m: f32, beat: u64 }
    struct Claims = roads::Claims { wanted: [u64; 2], insisted: [TurnSet; 2], senior: [(TurnSet, u16); 2] }
    struct Knowledge = roads::Knowledge { lane_seconds: Vec<f32>, timings: [Timings; 2], hurried_until: u64 }
    struct Timings = roads::Timings { taken: Vec<Vec<f32>>, followed: Vec<u32> }

    struct Crowd = crowd::State { people: Vec<Person>, homebound: Count, visitors: u32, neighbours: Vec<Neighbour> }
    struct Person = crowd::Person {
        id: Id, stage: Stage, is_jogger: bool, purpose: Purpose, door: Option<DoorRef>, is_roaming: bool, route: u64,
        walk: WalkRef, position: Point, stride: Point, facing: Flat, walked_m: f32, gait: f32, leg: Leg, along_m: f32,
        left_m: f32, wanted_left_m: f32, speed: f32, pace: f32, lean: f32, strip: Option<StripRef>, memo: u32,
    }
    enum Stage = crowd::Stage {
        ComingOut(point: u8), Walking, ToRest, Resting, ToStall, ToKerb, Waiting, SteppingOff, Crossing, SteppingUp, ToDoor,
        GoingIn(point: u8), Indoors,
    }
    enum Purpose = crowd::Purpose {
        Plan(haunt: Haunt), Errand, Stroll, Jog, Vending(stall: u8), Browsing(stall: u8), Returning, Shelter, Thwarted, Whim,
    }
    struct Leg = crowd::Leg { origin: Point, direction: Flat, slope: f32, length_m: f32, room_m: f32 }
    struct Neighbour = crowd::Neighbour { position: Flat, velocity: Flat, heading: Flat, id: Id }

    struct Whereabouts = residents::Whereabouts { haunts: Vec<Haunt>, hosts: Pairs<u32, RankRef>, news: News }
    enum Haunt = residents::Haunt { Home, Work, Lunch, Out, Elsewhere, Outdoors }
    struct News = residents::News { topics: [Option<u32>; 8], knowledge: Vec<[u8; 2]> }

    struct Changes = sim::state::Changes {
        signals: Signals, closures: Vec<(RoadRef, bool)>, cuts: Vec<Cut>, market: Option<Market>, storm: Option<Storm>,
        causes: Causes,
    }
    struct Signals = signals::Signals { retimed: Pairs<JunctionRef, Retiming>, working_from: Pairs<JunctionRef, u64> }
    struct Retiming = signals::Retiming { before: SignalPlan, after: SignalPlan, from: u64 }
    struct Cut = utilities::Cut { utility: Utility, road: RoadRef, crew: Crew }
    enum Utility = utilities::Utility { Power, Water }
    enum Crew = utilities::Crew { NotCalled, Called, Driving(van: Id), Working(van: Id) }
    struct Market = sim::market::Market { stalls: Vec<Stall>, until: u64, record: u32 }
    struct Stall = sim::market::Stall { walk: WalkRef, front: Point, position: Point, is_up: bool }
    struct Storm = sim::interventions::Storm { until: u64, weather_before: Weather }
    struct Causes = causes::Causes { records: Vec<Cause>, written: u32 }
    struct Cause = causes::Record { number: u32, second: u32, event: Event, because: Option<u32> }
    enum Event = causes::Event {
        Closed(road: RoadRef), Reopened(road: RoadRef), Cut(utility: Utility, road: RoadRef),
        CrewCalled(utility: Utility, road: RoadRef), Retimed(junction: JunctionRef), MarketCalled, StormCalled,
        Mended(utility: Utility, road: RoadRef), Hindered(hindrance: Hindrance), BusHeld { bus: Id, road: RoadRef, seconds: u16 },
    }
    enum Hindrance = causes::Hindrance {
        DeadSignal(junction: JunctionRef), Crew(road: RoadRef), Detour { along: RoadRef, round: RoadRef },
        NewTiming(junction: JunctionRef), RedLight(junction: JunctionRef), Junction(junction: JunctionRef),
    }
}

//! The section `life`: the facts of all that moves in a city, which hold under any rules.

use super::plan::{SignalPlan, VehicleKind};
use super::records::*;
use crate::recipe;
use crate::sim;
use crate::sim::street_control::signals;
use crate::sim::traffic::state as traffic_state;
use crate::sim::{causes, crowd, residents, traffic, utilities};
use crate::world::commands::MOST_CROWD;

wrappers! {
    /// The multiple of the usual number of people that is outdoors.
    CrowdDial(f32) = f32 {
        from_live: |multiple| *multiple,
        into_live: |multiple, _| {
            let is_in_range = (0.0..=MOST_CROWD).contains(&multiple);
            require(is_in_range, "the crowd's multiple is out of range")?;
            Ok(multiple)
        },
    }
}

records! {
    struct Life = sim::facts::Facts {
        raw_tick: u64,
        clock: Clock,
        conditions: Conditions,
        crowd_dial: CrowdDial,
        traffic: Traffic,
        crowd: Crowd,
        whereabouts: Whereabouts,
        changes: Changes,
    }
    struct Clock = sim::environment::clock::Clock { day: i32, tick_of_day: u32 }
    struct Conditions = sim::environment::weather::Conditions {
        weather: Weather,
        cloud: f32,
        murk: f32,
        rain: f32,
        snowfall: f32,
        wetness: f32,
        snow_cover: f32,
    }
    enum Weather = recipe::Weather { Clear, Overcast, Fog, Rain, Snow }

    struct Traffic = traffic::facts::TrafficFacts {
        vehicles: Vec<Vehicle>,
        parked: Vec<Option<Body>>,
        driving: Driving,
        next_serial: u32,
    }
    struct Vehicle = traffic::facts::VehicleFacts {
        id: Id,
        body: Body,
        temper: f32,
        lane: LaneRef,
        turn: TurnRef,
        course: Course,
        front_m: f32,
        speed: f32,
        passage: Passage,
        lane_task: LaneTask,
        waited: u16,
        goal: Option<BerthRef>,
        callout: Option<LaneRef>,
    }
    struct Body = traffic::Body { kind: VehicleKind, length_m: f32, paint: u32 }
    enum Course = traffic::Course {
        InLane,
        Swerving(swerve: Swerve),
        Arriving(berth: BerthRef),
        Leaving(berth: BerthRef),
    }
    struct Swerve = traffic_state::Swerve {
        other: LaneRef,
        left_m: f32,
        out_m: Bound,
        back_m: f32,
        run_m: f32,
        ends_in_junction: bool,
    }
    enum Passage = traffic_state::Passage { Approaching, Held, Claimed }
    enum LaneTask = traffic_state::LaneTask { None, Halt(front_m: f32), Berth(fork_m: f32) }
    struct Driving = traffic::Driving {
        acceleration: f32,
        braking: f32,
        headways_s: [f32; 2],
        standing_gap: f32,
    }

    struct Crowd = crowd::facts::CrowdFacts { people: Vec<Person>, visitors: u32 }
    struct Person = crowd::facts::PersonFacts {
        id: Id,
        speed: f32,
        lean: f32,
        is_jogger: bool,
        purpose: Purpose,
        door: Option<DoorRef>,
        is_roaming: bool,
        stage: Stage,
        memo: u32,
        walk: WalkRef,
        position: Point,
        facing: Flat,
    }
    enum Stage = crowd::Stage {
        ComingOut(point: u8),
        Walking,
        ToRest,
        Resting,
        ToStall,
        ToKerb,
        Waiting,
        SteppingOff,
        Crossing,
        SteppingUp,
        ToDoor,
        GoingIn(point: u8),
        Indoors,
    }
    enum Purpose = crowd::Purpose {
        Plan(activity: Activity),
        Errand,
        Stroll,
        Jog,
        Vending(stall: u8),
        Browsing(stall: u8),
        Returning,
        Shelter,
        Thwarted,
        Whim,
    }

    struct Whereabouts = residents::Whereabouts {
        activities: Vec<Activity>,
        hosts: Pairs<u32, RankRef>,
        news: News,
    }
    enum Activity = residents::Activity { Home, Work, Lunch, Out, Elsewhere, Outdoors }
    struct News = residents::News { topics: [Option<u32>; 8], knowledge: Vec<[u8; 2]> }

    struct Changes = sim::state::Changes {
        signals: Signals,
        closures: Vec<(RoadRef, bool)>,
        cuts: Vec<Cut>,
        market: Option<Market>,
        storm: Option<Storm>,
        causes: Causes,
    }
    struct Signals = signals::Signals {
        retimed: Pairs<JunctionRef, Retiming>,
        working_from: Pairs<JunctionRef, u64>,
    }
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
        Closed(road: RoadRef),
        Reopened(road: RoadRef),
        Cut(utility: Utility, road: RoadRef),
        CrewCalled(utility: Utility, road: RoadRef),
        Retimed(junction: JunctionRef),
        MarketCalled,
        StormCalled,
        Mended(utility: Utility, road: RoadRef),
        Hindered(hindrance: Hindrance),
        BusHeld { bus: Id, road: RoadRef, seconds: u16 },
    }
    enum Hindrance = causes::Hindrance {
        DeadSignal(junction: JunctionRef),
        Crew(road: RoadRef),
        Detour { along: RoadRef, round: RoadRef },
        NewTiming(junction: JunctionRef),
        RedLight(junction: JunctionRef),
        Junction(junction: JunctionRef),
    }
}

//! The section `life`: the facts of all that moves in a city, which hold under any rules.

use super::plan::{SignalPlan, VehicleKind};
use super::records::*;
use crate::sim::street_control::signals;
use crate::sim::traffic::state as traffic_state;
use crate::sim::{causes, crowd, residents, traffic, utilities};
use crate::world::commands::MAX_CROWD_MULTIPLE;
use crate::{recipe, sim};

wrappers! {
    /// The multiple of the usual number of people that is outdoors.
    CrowdDial(f32) = f32 {
        from_live: |multiple| *multiple,
        into_live: |multiple, _| {
            let is_in_range = (0.0..=MAX_CROWD_MULTIPLE).contains(&multiple);
            require(is_in_range, "the crowd's multiple is out of range")?;
            Ok(multiple)
        },
    }
}

records! {
    struct Life = sim::facts::Facts {
        raw_tick: u64,
        clock: Clock,
        conditions: WeatherConditions,
        crowd_multiplier: CrowdDial,
        traffic: Traffic,
        crowd: Crowd,
        whereabouts: Whereabouts,
        changes: CityChanges,
    }
    struct Clock = sim::environment::clock::Clock { day: i32, tick_of_day: u32 }
    struct WeatherConditions = sim::environment::weather::WeatherConditions {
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
        parked: Vec<Option<VehicleBody>>,
        driving: Driving,
        next_serial: u32,
    }
    struct Vehicle = traffic::facts::VehicleFacts {
        id: Id,
        body: VehicleBody,
        headway_fraction: f32,
        lane: LaneRef,
        turn: TurnRef,
        manoeuvre: Manoeuvre,
        front_m: f32,
        speed_mps: f32,
        right_of_way: RightOfWay,
        lane_task: LaneTask,
        waited_ticks: u16,
        destination: Option<BerthRef>,
        callout_lane: Option<LaneRef>,
    }
    struct VehicleBody = traffic::VehicleBody { kind: VehicleKind, length_m: f32, paint: u32 }
    enum Manoeuvre = traffic::Manoeuvre {
        InLane,
        Swerving(swerve: Swerve),
        Arriving(berth: BerthRef),
        Leaving(berth: BerthRef),
    }
    struct Swerve = traffic_state::Swerve {
        other_lane: LaneRef,
        left_m: f32,
        out_start_m: Bound,
        back_start_m: f32,
        taper_m: f32,
        ends_in_junction: bool,
    }
    enum RightOfWay = traffic_state::RightOfWay { Undecided, MustStop, Claimed }
    enum LaneTask = traffic_state::LaneTask { None, Halt(front_m: f32), Berth(diverge_m: f32) }
    struct Driving = traffic::DrivingParameters {
        acceleration_mps2: f32,
        braking_mps2: f32,
        headway_min_s: f32,
        headway_max_s: f32,
        standing_gap_m: f32,
    }

    struct Crowd = crowd::facts::CrowdFacts { people: Vec<Person>, visitors: u32 }
    struct Person = crowd::facts::PersonFacts {
        id: Id,
        desired_speed_mps: f32,
        lateral_preference: f32,
        is_jogger: bool,
        purpose: Purpose,
        company: Company,
        destination_door: Option<DoorRef>,
        is_roaming: bool,
        phase: WalkPhase,
        phase_value: u32,
        walk: WalkRef,
        position: Point,
        facing: Flat,
    }
    struct Company = crowd::Company {
        leader: Id,
        place: u8,
        party_size: u8,
        nodes_passed: u16,
        escort: Option<Escort>,
    }
    enum Escort = crowd::Escort { Dog, Pram, Bicycle }
    enum WalkPhase = crowd::WalkPhase {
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
        ToSeat,
        Sitting,
        ToWaypoint,
        ToPoint,
        StandingBy,
    }
    enum Purpose = crowd::Purpose {
        Scheduled(activity: Activity),
        Errand,
        Stroll,
        Jog,
        Vending(stall: u8),
        Browsing(stall: u8),
        Returning,
        Shelter,
        CutOff,
        EndingEarly,
        Accompanying,
        Travelling(waypoint: WalkGoal),
        OnMission,
        HeedingCurfew,
    }
    struct WalkGoal = crowd::WalkGoal { walk: WalkRef, position: Point }

    struct Whereabouts = residents::Whereabouts {
        activities: Vec<Activity>,
        hosts: Pairs<u32, RankRef>,
        news: News,
    }
    enum Activity = residents::Activity { Home, Work, Lunch, Out, Elsewhere, Outdoors, Visit }
    struct News = residents::News { topics: [Option<u32>; 8], knowledge: Vec<Knowledge> }
    struct Knowledge = residents::Knowledge { known: u8, witnessed: u8 }

    struct ClosedRoad = sim::street_control::closures::ClosedRoad {
        road: RoadRef,
        is_cleared: bool,
    }
    struct CityChanges = sim::state::CityChanges {
        signals: Signals,
        closures: Vec<ClosedRoad>,
        cuts: Vec<Cut>,
        market: Option<Market>,
        storm: Option<Storm>,
        causes: CauseLog,
    }
    struct Signals = signals::Signals {
        retimed: Pairs<JunctionRef, Retiming>,
        working_from: Pairs<JunctionRef, u64>,
    }
    struct Retiming = signals::Retiming { before: SignalPlan, after: SignalPlan, switch_tick: u64 }
    struct Cut = utilities::Cut { utility: Utility, road: RoadRef, crew: Crew }
    enum Utility = utilities::Utility { Power, Water, Gas, Drains, Post }
    enum Crew = utilities::Crew { NotCalled, Called, Driving(van: Id), Working(van: Id) }
    struct Market = sim::market::Market { stalls: Vec<Stall>, end_tick: u64, record: u32 }
    struct Stall = sim::market::Stall { walk: WalkRef, front: Point, position: Point, is_up: bool }
    struct Storm = sim::interventions::Storm { end_tick: u64, weather_before: Weather }
    struct CauseLog = causes::CauseLog { records: Vec<EventRecord>, written: u32 }
    struct EventRecord = causes::EventRecord { number: u32, second: u32, event: Event, because: Option<u32> }
    enum Event = causes::Event {
        Closed(road: RoadRef),
        Reopened(road: RoadRef),
        Cut(utility: Utility, road: RoadRef),
        CrewCalled(utility: Utility, road: RoadRef),
        Retimed(junction: JunctionRef),
        MarketCalled,
        StormCalled,
        Mended(utility: Utility, road: RoadRef),
        QueueFormed(bottleneck: Bottleneck),
        BusDelayed { bus: Id, road: RoadRef, seconds: u16 },
        Enacted(ordinance: Ordinance),
        Repealed(ordinance: Ordinance),
        Granted(plea: Plea),
        Refused(plea: Plea),
        Ignored(plea: Plea),
        RefugeOpened(door: DoorRef),
    }
    enum Ordinance = sim::ordinances::Ordinance {
        Curfew,
        CarFree,
        SpeedLimit,
        LateOpening,
        BridgeToll,
        WaterRationing,
        FreeFares,
    }
    enum Plea = sim::civic::Plea {
        Enact(ordinance: Ordinance),
        Repeal(ordinance: Ordinance),
        Mend(utility: Utility, road: RoadRef),
        Reopen(road: RoadRef),
    }
    enum Bottleneck = causes::Bottleneck {
        DarkSignal(junction: JunctionRef),
        Crew(road: RoadRef),
        Detour { along: RoadRef, round: RoadRef },
        NewTiming(junction: JunctionRef),
        RedLight(junction: JunctionRef),
        Junction(junction: JunctionRef),
    }
}

//! The section `travel`: the lines with their vehicles and passengers, the journeys that are under
//! way, and what the player rides or has left. A save of the first release has none.

use super::life::Activity;
use super::log::Avatar;
use super::plan::VehicleKind;
use super::records::*;
use crate::sim::{transit, travel};
use crate::{city, player, sim};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Travel {
    pub state: TravelState,
    pub passage: Option<CabinPassage>,
    pub left_vehicles: Vec<Avatar>,
}

wrappers! {
    /// It is checked once the stops have been found.
    StopRef(u32) = transit::StopId {
        from_live: |id| id.0,
        into_live: |index, _| Ok(transit::StopId(index)),
    }
}

records! {
    struct TravelState = sim::state::TravelState { transit: Transit, journeys: Journeys }

    struct Transit = transit::TransitState {
        plans: Vec<LinePlan>,
        runs: Pairs<Id, Run>,
        dispatches: Vec<Dispatch>,
        boats: Vec<Boat>,
        counts: PassengerCounts,
    }
    struct LinePlan = transit::LinePlan { line: BusLine, headway_s: u16, is_withdrawn: bool }
    struct BusLine = city::BusLine { number: u16, directions: [Vec<StopSite>; 2] }
    struct StopSite = city::StopSite { position: Flat, heading: Flat }
    struct Run = transit::Run {
        route: Count,
        call: Count,
        age_ticks: i32,
        under_way_ticks: u32,
        dwell: Option<Dwell>,
        passengers: Vec<Passenger>,
    }
    struct Dwell = transit::Dwell { ticks: u32, doors_free_at: u32, boarding: u32, closing_since: Option<u32> }
    struct Passenger = transit::Passenger { person: u32, to: StopRef, place: Count }
    struct Dispatch = transit::Dispatch { route: Count, age_s: i32 }
    struct Boat = transit::Boat { river: Count, along_m: f32, speed_mps: f32 }
    struct PassengerCounts = transit::PassengerCounts { boardings: u64, alightings: u64, waited_ticks: u64 }

    struct Journeys = travel::Journeys {
        under_way: Pairs<u32, Journey>,
        emerging: Vec<u32>,
        parked: Pairs<u32, BerthRef>,
        arrivals_at: Pairs<u32, u32>,
        shares: ShownShares,
        bookings: Bookings,
        hire: Option<Hire>,
    }
    struct Journey = travel::Journey {
        door: DoorRef,
        activity: Option<Activity>,
        means: Means,
        stage: Stage,
        since_tick: u64,
        steps: Vec<Point>,
    }
    enum Means = travel::Means {
        Walk,
        Road { kind: VehicleKind, from: BerthRef, to: BerthRef },
        Transit(rides: Vec<Ride>),
    }
    struct Ride = transit::Ride { from: StopRef, to: StopRef }
    enum Stage = travel::Stage {
        SettingOut(door: DoorRef),
        Approaching,
        Entering,
        Waiting,
        Boarding(vehicle: Id),
        Riding(vehicle: Id),
        Alighting(walk: WalkRef),
        Leaving,
    }
    struct ShownShares = travel::ShownShares { period: u32, on_foot: f32, by_road: f32, by_transit: f32 }
    struct Bookings = travel::Bookings { places: Pairs<Hop, u16> }
    struct Hop = travel::Hop { route: Count, start_s: u32, call: Count }
    struct Hire = travel::Hire { taxi: Id, pickup: LaneRef, set_down: LaneRef, stage: HireStage, since_tick: u64 }
    enum HireStage = travel::HireStage { Coming, Waiting, Carrying, Arrived }

    struct CabinPassage = player::CabinPassage {
        vehicle: Id,
        local: Point,
        seat: Option<Count>,
        is_rising: bool,
        exit: Option<Point>,
        headings_rad: [f32; 2],
        is_moving: bool,
        was_button_held: bool,
    }
}

//! The section `civic`: ordinances, wards, envoys and petitions. A save of the first release has none.

use super::life::{Event, Plea};
use super::records::*;
use crate::sim::{civic, ordinances, state};

records! {
    struct CivicLife = state::CivicState { ordinances: Ordinances, civic: Civic }
    struct Ordinances = ordinances::Ordinances { since_ticks: [Option<u64>; 7] }
    struct Civic = civic::Civic {
        wards: Vec<Ward>,
        tally: HourlyTally,
        this_minute: MinuteCount,
        last_minute: MinuteCount,
        outings_forgone: [u32; 10],
        envoys: Pairs<u32, Envoy>,
        petitions: Vec<Petition>,
        last_petition_tick: u64,
        voiced: Vec<(u32, u32)>,
        refuge: Option<DoorRef>,
        seeking_refuge: Vec<u32>,
        posted_below: u32,
        first_records: [u32; 2],
    }
    struct MinuteCount = civic::MinuteCount { at_home: u32, rations_drawn: u32, out_late: u32 }

    struct Ward = civic::Ward {
        pressures: [f32; 4],
        influences: Vec<Influence>,
        resting_mood: f32,
        support: f32,
        opinions: Vec<Opinion>,
    }
    struct Influence = civic::Influence {
        happening: Happening,
        origin: Option<Event>,
        because: Option<u32>,
        weight: f32,
        count: u32,
        second: u32,
    }
    struct Opinion = civic::Opinion { person: u32, door: DoorRef, is_pleased: bool, record: u32, second: u32, shift: f32 }
    struct HourlyTally = civic::HourlyTally { incidences: Pairs<Circumstance, Incidence>, ticks: u32 }
    struct Circumstance = civic::Circumstance { ward: DistrictRef, happening: Happening, origin: Option<Event> }
    struct Incidence = civic::Incidence { count: u32, person: u32 }
    enum Happening = civic::Happening {
        WithoutPower,
        WithoutWater,
        InColdHome,
        FloodedIn,
        InRefuge,
        OffWork,
        WithoutMeal,
        LostCustom,
        KeptIn,
        QuietNight,
        BreakingCurfew,
        OutLate,
        OnRations,
        Hoarding,
        HeldUp,
        Woken,
        Purchase,
        Walk,
        CalmWalk,
        DrivingOffence,
        CarLeftBehind,
        SlowDrive,
        TollPaid,
        FreeRide,
        WalkGivenUp,
        BehindBarriers,
    }

    struct Envoy = civic::Envoy {
        mission: Mission,
        door: DoorRef,
        has_arrived: bool,
        since_tick: u64,
        resting_until_tick: u64,
    }
    enum Mission = civic::Mission {
        Plead(petition: u32),
        Oppose(petition: u32),
        Voice { ward: DistrictRef, record: u32, is_pleased: bool },
        CallOn(host: u32),
        TakeRefuge,
    }
    struct Petition = civic::Petition {
        number: u32,
        plea: Plea,
        petitioner: u32,
        ward: DistrictRef,
        stage: PetitionStage,
        since_tick: u64,
        outcome: Option<u32>,
    }
    enum PetitionStage = civic::PetitionStage { OnTheWay, Waiting, Granted, Refused, Ignored, Withdrawn }
}

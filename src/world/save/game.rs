//! The section `game`: the builder's lots, books and calendar.

use super::records::*;
use crate::{city, game, recipe};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Builder {
    pub lots: Kept<Lot>,
    pub game: Game,
}

records! {
    struct Lot = city::Lot {
        outline: Polygon,
        usage: LotUse,
        condition: LotCondition,
        level: u8,
        places: u32,
        building: Option<BuildingRef>,
        parts: Vec<LotRef>,
        is_inherited: bool,
        road: Option<RoadRef>,
    }

    enum LotUse = city::LotUse { Zoned(zone: Zone), Works(kind: WorksKind), Landmark }
    enum LotCondition = city::LotCondition { Vacant, Rising, Standing, Abandoned, Rubble }
    enum Zone = city::Zone { Homes, Shops, Industry }

    enum WorksKind = city::WorksKind {
        CoalPlant,
        GasPlant,
        WindTurbine,
        SolarFarm,
        WaterTower,
        Pump,
        Tip,
        Incinerator,
        Police,
        FireStation,
        Clinic,
        Hospital,
        School,
        University,
        Park,
        Playground,
        Square,
        Theatre,
        Museum,
        Stadium,
        Harbour,
        Heliport,
        Airport,
    }

    enum Service = city::Service {
        Power,
        Water,
        Waste,
        Police,
        Fire,
        Health,
        Schools,
        Leisure,
        Trade,
    }

    enum Installation = city::Installation {
        Chimney,
        CoolingTower,
        Tank,
        Silo,
        GasSphere,
        Transformer,
        CoalHeap,
        RefuseHeap,
        RubbleHeap,
        Pallets,
        WindTurbine,
        SolarPanels,
        WaterTower,
        SettlingBasin,
        TowerCrane,
        Helipad,
        Stands,
        Goal,
        ControlTower,
        Airliner,
        EngineDoors,
        Marquee,
        ServiceSign(service: Service),
    }

    struct Game = game::Game {
        difficulty: Difficulty,
        day: u32,
        pace: CalendarPace,
        days_to_run: u32,
        rates: Rates,
        books: Books,
        estate: Estate,
        lots: Vec<LotLife>,
        census: Census,
        is_survey_due: bool,
        has_grown: bool,
        outside_demand: [i32; 3],
        wage_factor: f32,
        peak_population: u32,
        incidents: Vec<Incident>,
        months: Vec<MonthRecord>,
    }

    enum Difficulty = recipe::Difficulty { Sandbox, Easy, Normal, Hard }
    enum CalendarPace = game::CalendarPace { Stopped, Slow, Medium, Fast }

    struct Rates = game::Rates {
        tax_percent: u8,
        funding_percent: [u8; 9],
        felt_tax_percent: f32,
        felt_funding_percent: [f32; 9],
    }

    struct Books = game::Books {
        money: Amount,
        ledger: Ledger,
        accrued: Accruals,
        loans: Vec<Loan>,
    }

    struct Ledger = game::Ledger {
        opening: Amount,
        income: Amount,
        grants: Amount,
        borrowed: Amount,
        upkeep: Amount,
        services: Amount,
        loans: Amount,
        spent: Amount,
        closing: Amount,
    }

    struct Accruals = game::Accruals {
        income: Amount,
        upkeep: Amount,
        services: Amount,
    }

    struct Loan = game::Loan {
        balance: Amount,
        instalment: Amount,
        yearly_interest_percent: u8,
    }

    struct Estate = game::Estate {
        owns_all: bool,
        bought_parcels: Vec<[i32; 2]>,
        receipts: Vec<Receipt>,
        undone_receipts: Vec<Receipt>,
    }

    struct Receipt = game::Receipt { quote: Quote, day: u32 }
    struct Quote = game::Quote { price: Amount, parcels: Vec<[i32; 2]> }

    struct LotLife = game::LotLife {
        occupants: u32,
        schooling: f32,
        progress_days: f32,
        distress_days: u32,
        resting_until_day: u32,
        split_count: u8,
        inherited_value: f32,
        reading: Reading,
    }

    struct Reading = game::Reading {
        network: Option<u32>,
        cover: [f32; 9],
        land_value: f32,
        pollution: f32,
        noise: f32,
        congestion: f32,
        crime: f32,
        happiness: f32,
    }

    struct Census = game::Census {
        population: u32,
        jobs: u32,
        places: [u32; 3],
        supplies: [Supply; 9],
        spare_utilities: Vec<[Amount; 2]>,
        university_share: f32,
        wellbeing: Wellbeing,
        road_upkeep: u64,
        running_costs: [u64; 9],
    }

    struct Supply = game::Supply { capacity: u32, load: u32 }

    struct Wellbeing = game::Wellbeing {
        happiness: f32,
        education: f32,
        land_value: f32,
        pollution: f32,
        crime: f32,
    }

    struct MonthRecord = game::MonthRecord {
        ledger: Ledger,
        population: u32,
        jobs: u32,
        wellbeing: Wellbeing,
    }

    struct Incident = game::Incident {
        kind: IncidentKind,
        lot: LotRef,
        start_tick: u64,
        response: Response,
    }

    enum IncidentKind = game::IncidentKind { Fire, Crime, Illness, Refuse }
    enum Response = game::Response { Awaited, Driving(vehicle: Id), Working(vehicle: Id) }

    enum Decree = game::Decree {
        TakeOffice(difficulty: Difficulty),
        Tax { percent: u8 },
        Fund { service: Service, percent: u8 },
        Borrow(amount: u32),
        Repay(amount: u32),
        RunDays(days: u32),
        SetPace(pace: CalendarPace),
        Ignite { near: Flat },
    }
}

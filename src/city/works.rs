//! The works that a mayor can build, and the services that they give.

use super::Yard;
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Service {
    Power,
    Water,
    Waste,
    Police,
    Fire,
    Health,
    Schools,
    Leisure,
    /// Ports, whose capacity is the jobs that trade with the world brings.
    Trade,
}

pub const SERVICE_COUNT: usize = Service::ALL.len();

impl Service {
    #[rustfmt::skip]
    pub const ALL: [Self; 9] = {
        use Service::*;
        [Power, Water, Waste, Police, Fire, Health, Schools, Leisure, Trade]
    };

    /// Its name in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Power => "power",
            Self::Water => "water",
            Self::Waste => "waste",
            Self::Police => "police",
            Self::Fire => "fire",
            Self::Health => "health",
            Self::Schools => "schools",
            Self::Leisure => "leisure",
            Self::Trade => "trade",
        }
    }
}

/// What all works of one kind have in common.
pub struct WorksTraits {
    /// Its name in scripts.
    pub name: &'static str,
    pub title: &'static str,
    pub service: Service,
    /// The frontage and the depth of its lot.
    pub size_m: Vec2,
    pub yard: Option<Yard>,
    pub price: u32,
    /// What it costs a month, at full funding.
    pub running_cost: u32,
    /// How many people it can serve.
    pub capacity: u32,
    /// The longest drive over which it is of any use. It is 0 where distance does not matter.
    pub reach_s: f32,
    pub jobs: u32,
    /// How much it fouls the air, as a multiple of a coal plant.
    pub pollution: f32,
    /// The population from which it can be built.
    pub unlocked_at: u32,
}

/// Declares [`WorksKind`] and its traits from one table.
macro_rules! works {
    ($($kind:ident: $name:literal, $title:literal, $service:ident, $size_m:expr, $yard:expr,
        $price:literal, $running_cost:literal, $capacity:literal, $reach_s:literal, $jobs:literal,
        $pollution:literal, $unlocked_at:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub enum WorksKind {
            $($kind,)*
        }

        impl WorksKind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            pub fn traits(self) -> &'static WorksTraits {
                match self {
                    $(Self::$kind => &const {
                        WorksTraits {
                            name: $name,
                            title: $title,
                            service: Service::$service,
                            size_m: Vec2::from_array($size_m),
                            yard: $yard,
                            price: $price,
                            running_cost: $running_cost,
                            capacity: $capacity,
                            reach_s: $reach_s,
                            jobs: $jobs,
                            pollution: $pollution,
                            unlocked_at: $unlocked_at,
                        }
                    },)*
                }
            }
        }
    };
}

// Kind: name, title, service, size, yard,
//     price, running cost, capacity, reach, jobs, pollution, unlocked at.
works! {
    CoalPlant: "coal_plant", "Coal plant", Power, [64.0, 72.0], Some(Yard::Earth),
        40_000, 5000, 12_000, 0.0, 60, 1.0, 0;
    GasPlant: "gas_plant", "Gas plant", Power, [56.0, 56.0], Some(Yard::Concrete),
        110_000, 15_000, 36_000, 0.0, 70, 0.4, 5000;
    WindTurbine: "wind_turbine", "Wind turbine", Power, [14.0, 14.0], None,
        9000, 350, 1200, 0.0, 0, 0.0, 0;
    SolarFarm: "solar_farm", "Solar farm", Power, [56.0, 44.0], None,
        45_000, 1200, 5000, 0.0, 0, 0.0, 1500;
    WaterTower: "water_tower", "Water tower", Water, [14.0, 16.0], None,
        8000, 700, 4000, 0.0, 0, 0.0, 0;
    Pump: "pump", "Pumping station", Water, [42.0, 28.0], Some(Yard::Concrete),
        36_000, 3600, 24_000, 0.0, 12, 0.0, 500;
    Tip: "tip", "Tip", Waste, [42.0, 44.0], Some(Yard::Earth),
        10_000, 1000, 6000, 420.0, 8, 0.5, 0;
    Incinerator: "incinerator", "Incinerator", Waste, [42.0, 44.0], Some(Yard::Concrete),
        60_000, 5500, 36_000, 480.0, 30, 0.45, 5000;
    Police: "police", "Police station", Police, [28.0, 28.0], Some(Yard::Paving),
        15_000, 3600, 9000, 110.0, 30, 0.0, 0;
    FireStation: "fire_station", "Fire station", Fire, [28.0, 28.0], Some(Yard::Concrete),
        15_000, 3200, 9000, 120.0, 24, 0.0, 0;
    Clinic: "clinic", "Clinic", Health, [28.0, 28.0], Some(Yard::Paving),
        14_000, 3000, 5000, 100.0, 20, 0.0, 0;
    Hospital: "hospital", "Hospital", Health, [56.0, 44.0], Some(Yard::Paving),
        90_000, 16_000, 32_000, 220.0, 260, 0.0, 5000;
    School: "school", "School", Schools, [42.0, 44.0], None,
        20_000, 4200, 6000, 120.0, 40, 0.0, 0;
    University: "university", "University", Schools, [84.0, 72.0], None,
        140_000, 20_000, 30_000, 300.0, 320, 0.0, 12_000;
    Park: "park", "Park", Leisure, [42.0, 28.0], None,
        3000, 300, 2500, 60.0, 0, 0.0, 0;
    Playground: "playground", "Playground", Leisure, [14.0, 28.0], None,
        1500, 140, 1000, 45.0, 0, 0.0, 0;
    Square: "square", "Square", Leisure, [28.0, 28.0], Some(Yard::Paving),
        6000, 450, 4000, 70.0, 0, 0.0, 500;
    Theatre: "theatre", "Theatre", Leisure, [28.0, 44.0], Some(Yard::Paving),
        40_000, 3600, 14_000, 140.0, 40, 0.0, 1500;
    Museum: "museum", "Museum", Leisure, [56.0, 44.0], Some(Yard::Paving),
        70_000, 5000, 20_000, 170.0, 50, 0.0, 5000;
    Stadium: "stadium", "Stadium", Leisure, [130.0, 96.0], Some(Yard::Paving),
        220_000, 14_000, 60_000, 300.0, 120, 0.0, 25_000;
    Harbour: "harbour", "Harbour", Trade, [84.0, 44.0], Some(Yard::Concrete),
        90_000, 5000, 2400, 0.0, 120, 0.2, 1500;
    Heliport: "heliport", "Heliport", Trade, [42.0, 44.0], Some(Yard::Concrete),
        50_000, 2600, 900, 0.0, 20, 0.0, 12_000;
    Airport: "airport", "Airport", Trade, [170.0, 760.0], None,
        400_000, 18_000, 9000, 0.0, 400, 0.3, 25_000;
}

impl WorksKind {
    /// Its title as the object of a sentence, such as "an airport".
    pub fn with_article(self) -> String {
        let article = match self {
            Self::Incinerator | Self::Airport => "an",
            _ => "a",
        };
        format!("{article} {}", self.traits().title.to_lowercase())
    }
}

/// The layout of an airport, in its lot's frame. The runway runs inwards from the road.
pub mod airfield {
    use std::ops::Range;

    pub const RUNWAY_X: f32 = 140.0;
    pub const RUNWAY_Y: Range<f32> = 40.0..750.0;
    pub const RUNWAY_WIDTH_M: f32 = 34.0;
    /// The paving on which planes stand, between the terminal and the runway.
    pub const APRON_X: Range<f32> = 6.0..123.0;
    pub const APRON_Y: Range<f32> = 44.0..150.0;
}

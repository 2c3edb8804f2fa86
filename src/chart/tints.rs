//! Overlays: a colour for each building and road, for the chart and for the city itself.

use super::lot_tints::{BENEFIT_LEGEND, LEVEL_LEGEND, NUISANCE_LEGEND};
use super::marks::ChartColor;
use super::transit::{ChartedLine, WALK_LEGEND};
use crate::base::math::KMH_PER_MPS;
use crate::base::polygon::Rect;
use crate::base::random::hashed_pick;
use crate::city::{Building, BuildingUse, City, CityFeature, LaneId, RoadId};
use crate::sim::utilities::Utility;
use crate::world::{World, percent};
use glam::Vec2;
use std::ops::Range;

/// A caption, and the colour that it explains.
pub(super) type LegendEntry = (&'static str, ChartColor);

/// A building about which the overlay says nothing.
const NEUTRAL: ChartColor = [214, 210, 202, 255];
const BLOCK_HUES: [ChartColor; 6] = [
    [222, 128, 110, 255],
    [232, 186, 96, 255],
    [140, 186, 120, 255],
    [104, 176, 190, 255],
    [126, 140, 208, 255],
    [196, 134, 190, 255],
];
/// The land prices that separate the classes of the legend, in dollars per m².
const PRICE_BREAKS: [u32; 5] = [1000, 2000, 4000, 8000, 16_000];
const PRICE_LEGEND: [LegendEntry; 6] = [
    ("to $1k", [250, 238, 176, 255]),
    ("to $2k", [246, 204, 118, 255]),
    ("to $4k", [238, 154, 84, 255]),
    ("to $8k", [212, 96, 82, 255]),
    ("to $16k", [158, 52, 104, 255]),
    ("more", [84, 36, 110, 255]),
];
const USE_LEGEND: [LegendEntry; 6] = [
    ("homes", [240, 204, 110, 255]),
    ("offices", [72, 128, 200, 255]),
    ("hotels", [218, 96, 96, 255]),
    ("industry", [150, 110, 176, 255]),
    ("garages", [96, 100, 108, 255]),
    ("public", [60, 168, 128, 255]),
];
/// The mean speeds that separate the classes of the legend.
const SPEED_BREAKS_KMH: [f32; 3] = [5.0, 15.0, 30.0];
const SPEED_LEGEND: [LegendEntry; 5] = [
    ("under 5", [176, 32, 48, 255]),
    ("to 15", [238, 124, 48, 255]),
    ("to 30", [244, 208, 72, 255]),
    ("faster", [48, 160, 176, 255]),
    ("empty", [168, 170, 174, 255]),
];

/// The least percentages of the classes of a ward's support or of one of its pressures.
const WARD_BREAKS: [u32; 4] = [35, 47, 54, 66];
const WARD_LEGEND: [LegendEntry; 5] = [
    ("under 35", [190, 60, 52, 255]),
    ("35–46", [236, 160, 108, 255]),
    ("47–53", [226, 220, 200, 255]),
    ("54–65", [128, 188, 196, 255]),
    ("over 65", [40, 112, 168, 255]),
];

/// A main that feeds at least this many mains is a trunk.
const MIN_FED_BY_TRUNK: usize = 60;
/// One that feeds fewer, but at least this many, is a branch. The rest are twigs.
const MIN_FED_BY_BRANCH: usize = 6;
const POWER_COLORS: MainColors = MainColors {
    trunk: [226, 110, 16, 255],
    branch: [244, 178, 52, 255],
    twig: [250, 226, 150, 255],
};
const WATER_COLORS: MainColors = MainColors {
    trunk: [20, 70, 176, 255],
    branch: [56, 142, 220, 255],
    twig: [166, 212, 240, 255],
};
const GAS_COLORS: MainColors = MainColors {
    trunk: [112, 48, 160, 255],
    branch: [164, 112, 204, 255],
    twig: [216, 192, 232, 255],
};
const DRAIN_COLORS: MainColors = MainColors {
    trunk: [24, 110, 72, 255],
    branch: [84, 168, 112, 255],
    twig: [184, 220, 180, 255],
};
const POST_COLORS: MainColors = MainColors {
    trunk: [124, 72, 28, 255],
    branch: [184, 132, 76, 255],
    twig: [228, 204, 164, 255],
};
const GAS_LEGEND: [LegendEntry; 5] = GAS_COLORS.legend();
const DRAIN_LEGEND: [LegendEntry; 5] = DRAIN_COLORS.legend();
const POST_LEGEND: [LegendEntry; 5] = POST_COLORS.legend();
const POWER_LEGEND: [LegendEntry; 5] = POWER_COLORS.legend();
const WATER_LEGEND: [LegendEntry; 5] = WATER_COLORS.legend();
/// A main or a building that has lost its supply.
pub(super) const UNSUPPLIED: ChartColor = [52, 50, 66, 255];
const CUT_MAIN: ChartColor = [226, 28, 92, 255];

/// The colours of a utility's working mains, from the largest to the smallest.
struct MainColors {
    trunk: ChartColor,
    branch: ChartColor,
    twig: ChartColor,
}

impl MainColors {
    fn for_utility(utility: Utility) -> Self {
        match utility {
            Utility::Power => POWER_COLORS,
            Utility::Water => WATER_COLORS,
            Utility::Gas => GAS_COLORS,
            Utility::Drains => DRAIN_COLORS,
            Utility::Post => POST_COLORS,
        }
    }

    const fn legend(&self) -> [LegendEntry; 5] {
        [
            ("trunk", self.trunk),
            ("branch", self.branch),
            ("twig", self.twig),
            ("off", UNSUPPLIED),
            ("cut", CUT_MAIN),
        ]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    /// The blocks that the streets cut out, and their lots.
    Lots,
    /// The price of land.
    Value,
    /// What each building is for.
    Use,
    /// The mean speed on each road.
    Traffic,
    /// The power mains, and what has no power.
    Power,
    /// The water mains, and what has no water.
    Water,
    /// The lines of the buses, the trains and the ferries.
    Transit,
    /// The gas mains, and what has no gas.
    Gas,
    /// The drains, and what has none.
    Drains,
    /// The routes of the post, and what gets none.
    Post,
    /// Each ward's support for the council.
    Support,
    /// With a mayor: how far each zoned building has grown.
    Level,
    /// With a mayor: how content each household is.
    Happiness,
    /// With a mayor: how educated each household is.
    Education,
    /// With a mayor: smoke and uncollected rubbish.
    Pollution,
    /// With a mayor: the noise of roads, industry and aircraft.
    Noise,
    /// With a mayor: how badly each building's road is jammed.
    Congestion,
    /// With a mayor: crime.
    Crime,
    /// With a mayor: the cover of tips and incinerators.
    Waste,
    /// With a mayor: the cover of police stations.
    Police,
    /// With a mayor: the cover of fire stations.
    Fire,
    /// With a mayor: the cover of clinics and hospitals.
    Health,
    /// With a mayor: the cover of schools and universities.
    Schools,
    /// With a mayor: the cover of parks, theatres and the like.
    Leisure,
}

/// The colours of one overlay.
pub struct Tints {
    pub layer: Layer,
    /// In the order of the city's buildings.
    pub buildings: Vec<ChartColor>,
    /// In the order of the city's roads, or empty if they keep their own colour.
    pub roads: Vec<ChartColor>,
    /// The chart shows these in place of the roads' colours, if there are any.
    pub lines: Vec<ChartedLine>,
}

impl Layer {
    /// Those that any city has.
    pub const ALL: [Self; 11] = [
        Self::Lots,
        Self::Value,
        Self::Use,
        Self::Traffic,
        Self::Power,
        Self::Water,
        Self::Transit,
        Self::Support,
        Self::Gas,
        Self::Drains,
        Self::Post,
    ];

    /// Those that a mayor is offered.
#[rustfmt::skip]
    pub const FOR_MAYORS: [Self; 20] = {
    use Layer::*;
    [
        Use, Level, Value, Happiness, Education, Pollution, Noise, Crime, Traffic, Congestion,
        Transit, Power, Water, Waste, Police, Fire, Health, Schools, Leisure, Support,
    ]
};

    /// The heading of the overlay's legend.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lots => "Cells and lots",
            Self::Value => "Price of a m²",
            Self::Use => "Use",
            Self::Traffic => "Traffic speed, km/h",
            Self::Power => "Power mains",
            Self::Water => "Water mains",
            Self::Transit => "Transit lines",
            Self::Gas => "Gas mains",
            Self::Drains => "Drains",
            Self::Post => "Routes of the post",
            Self::Support => "Support, %",
            Self::Level => "Level",
            Self::Happiness => "Happiness",
            Self::Education => "Education",
            Self::Pollution => "Pollution",
            Self::Noise => "Noise",
            Self::Congestion => "Congestion",
            Self::Crime => "Crime",
            Self::Waste => "Waste collection",
            Self::Police => "Police cover",
            Self::Fire => "Fire cover",
            Self::Health => "Health cover",
            Self::Schools => "School cover",
            Self::Leisure => "Leisure",
        }
    }

    /// The utility whose mains the overlay shows, if any.
    pub fn utility(self) -> Option<Utility> {
        match self {
            Self::Power => Some(Utility::Power),
            Self::Water => Some(Utility::Water),
            Self::Gas => Some(Utility::Gas),
            Self::Drains => Some(Utility::Drains),
            Self::Post => Some(Utility::Post),
            _ => None,
        }
    }

    pub fn legend(self) -> &'static [LegendEntry] {
        match self {
            Self::Lots => &[("a hue for each cell, a shade for each lot", BLOCK_HUES[3])],
            Self::Value => &PRICE_LEGEND,
            Self::Use => &USE_LEGEND,
            Self::Traffic => &SPEED_LEGEND,
            Self::Power => &POWER_LEGEND,
            Self::Water => &WATER_LEGEND,
            Self::Gas => &GAS_LEGEND,
            Self::Drains => &DRAIN_LEGEND,
            Self::Post => &POST_LEGEND,
            Self::Support => &WARD_LEGEND,
            Self::Transit => &WALK_LEGEND,
            Self::Level => &LEVEL_LEGEND,
            Self::Pollution | Self::Noise | Self::Congestion | Self::Crime => &NUISANCE_LEGEND,
            Self::Happiness
            | Self::Education
            | Self::Waste
            | Self::Police
            | Self::Fire
            | Self::Health
            | Self::Schools
            | Self::Leisure => &BENEFIT_LEGEND,
        }
    }
}

impl Tints {
    /// Colours the world as it is now.
    pub fn new(world: &World, layer: Layer) -> Self {
        let mut tints = Self::of_any_city(world, layer);
        for (_, lot, life) in world
            .game()
            .into_iter()
            .flat_map(|game| game.lots_of(world.city()))
        {
            if let (Some(index), Some(color)) = (lot.building, layer.lot_color(lot, life)) {
                tints.buildings[index] = color;
            }
        }
        tints
    }

    /// The same, as it would be with no mayor.
    fn of_any_city(world: &World, layer: Layer) -> Self {
        if layer == Layer::Transit {
            return Self::of_transit(world);
        }
        if let Some(utility) = layer.utility() {
            return Self {
                layer,
                buildings: supply_colors(world, utility),
                roads: main_colors(world, utility),
                lines: Vec::new(),
            };
        }
        let city = world.city();
        let building_color = |building: &Building| match layer {
            Layer::Lots => lot_color(city, building),
            Layer::Value => price_color(building.land_price_per_m2()),
            Layer::Use => use_color(building),
            Layer::Support => ward_color(
                world.simulation().civic.wards[usize::from(building.district_index)].support,
            ),
            _ => NEUTRAL,
        };
        let roads = if layer == Layer::Traffic {
            let road_lanes = city.network.road_lanes.iter();
            road_lanes
                .map(|lanes| speed_color(world, lanes.clone()))
                .collect()
        } else {
            Vec::new()
        };
        Self {
            layer,
            buildings: city.buildings.slots().map(building_color).collect(),
            roads,
            lines: Vec::new(),
        }
    }
}

/// The colour of the main under each road: cut, unsupplied, or by how many mains it feeds.
fn main_colors(world: &World, utility: Utility) -> Vec<ChartColor> {
    let utilities = &world.simulation().utilities;
    let road_count = world.city().streets.roads.slot_count();
    let mut fed_counts = vec![0; road_count];
    for road in world.city().streets.roads.ids() {
        for feeder in utilities.mains.upstream(world.city(), utility, road) {
            fed_counts[feeder.index()] += 1;
        }
    }
    let colors = MainColors::for_utility(utility);
    let main_color = |road: RoadId| match utilities.cut_upstream_of_road(utility, road) {
        Some(cut) if cut == road => CUT_MAIN,
        Some(_) => UNSUPPLIED,
        None if fed_counts[road.index()] >= MIN_FED_BY_TRUNK => colors.trunk,
        None if fed_counts[road.index()] >= MIN_FED_BY_BRANCH => colors.branch,
        None => colors.twig,
    };
    (0..road_count).map(RoadId::new).map(main_color).collect()
}

/// The colour of each building. Only the utility's works and what has lost its supply stand out.
fn supply_colors(world: &World, utility: Utility) -> Vec<ChartColor> {
    let supply_color = |(index, building): (usize, &Building)| {
        if world
            .simulation()
            .lack_in(world.city(), index, utility)
            .is_some()
        {
            UNSUPPLIED
        } else if Some(building.usage) == utility.plant_use() {
            MainColors::for_utility(utility).trunk
        } else {
            NEUTRAL
        }
    };
    world
        .city()
        .buildings
        .slots()
        .enumerate()
        .map(supply_color)
        .collect()
}

/// The legend's colour for a ward's support, or for the level of one of its pressures.
pub fn ward_color(level: f32) -> ChartColor {
    let (_, color) = WARD_LEGEND[WARD_BREAKS.partition_point(|&least| least <= percent(level))];
    color
}

/// The legend's colour for the price of a square metre.
pub(super) fn price_color(price: u32) -> ChartColor {
    let class = PRICE_BREAKS.partition_point(|&limit| limit <= price);
    let (_, color) = PRICE_LEGEND[class];
    color
}

fn use_color(building: &Building) -> ChartColor {
    let [homes, offices, hotels, industry, garages, public] = USE_LEGEND.map(|(_, color)| color);
    match building.usage {
        BuildingUse::Homes => homes,
        BuildingUse::Offices | BuildingUse::Shops => offices,
        BuildingUse::Hotel => hotels,
        BuildingUse::Workshops | BuildingUse::Storage | BuildingUse::Factory => industry,
        BuildingUse::Garage | BuildingUse::BuildingSite | BuildingUse::Derelict => garages,
        _ => public,
    }
}

/// The colour for the mean speed of the vehicles on one road's lanes.
fn speed_color(world: &World, lanes: Range<u32>) -> ChartColor {
    let lanes: Vec<LaneId> = lanes.map(LaneId).collect();
    let mut vehicle_count = 0.0;
    let mut total_kmh = 0.0;
    for vehicle in world.simulation().traffic.vehicles_on_lanes(&lanes) {
        vehicle_count += 1.0;
        total_kmh += KMH_PER_MPS * vehicle.speed_mps;
    }
    let [by_speed @ .., empty] = SPEED_LEGEND.map(|(_, color)| color);
    if vehicle_count == 0.0 {
        return empty;
    }
    let mean_kmh = total_kmh / vehicle_count;
    by_speed[SPEED_BREAKS_KMH.partition_point(|&limit| limit <= mean_kmh)]
}

/// The hue of a building's block, in one of three shades so that neighbouring lots differ.
fn lot_color(city: &City, building: &Building) -> ChartColor {
    const BRIGHTNESSES: [f32; 3] = [1.08, 0.92, 0.78];
    let block = block_containing(city, building.lot.centroid());
    let [red, green, blue, _] =
        block.map_or(NEUTRAL, |index| hashed_pick(index as u32, 0, &BLOCK_HUES));
    let brightness = BRIGHTNESSES[building.id.0 as usize % BRIGHTNESSES.len()];
    let shade = |channel: u8| (f32::from(channel) * brightness) as u8;
    [shade(red), shade(green), shade(blue), 255]
}

/// The index of the block that holds `point`.
fn block_containing(city: &City, point: Vec2) -> Option<usize> {
    let features = city.features_in(Rect::from_centre(point, Vec2::ZERO));
    features.into_iter().find_map(|feature| match feature {
        CityFeature::Block(index) if city.blocks[index].interior.contains(point) => Some(index),
        _ => None,
    })
}

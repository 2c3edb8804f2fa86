//! Overlays: a colour for each building and road, for the chart and for the city itself.

use super::marks::Color;
use crate::base::math::KMH_PER_MPS;
use crate::base::polygon::Rect;
use crate::base::random::hashed_pick;
use crate::city::{Building, City, Feature, LaneId, RoadId, Use};
use crate::sim::utilities::Utility;
use crate::world::World;
use glam::Vec2;
use std::ops::Range;

const QUIET: Color = [214, 210, 202, 255];
const CELLS: [Color; 6] = [
    [222, 128, 110, 255],
    [232, 186, 96, 255],
    [140, 186, 120, 255],
    [104, 176, 190, 255],
    [126, 140, 208, 255],
    [196, 134, 190, 255],
];
const VALUES: [(&str, Color); 6] = [
    ("to $1k", [250, 238, 176, 255]),
    ("to $2k", [246, 204, 118, 255]),
    ("to $4k", [238, 154, 84, 255]),
    ("to $8k", [212, 96, 82, 255]),
    ("to $16k", [158, 52, 104, 255]),
    ("more, per m²", [84, 36, 110, 255]),
];
const USES: [(&str, Color); 6] = [
    ("homes", [240, 204, 110, 255]),
    ("offices", [72, 128, 200, 255]),
    ("hotels", [218, 96, 96, 255]),
    ("industry", [150, 110, 176, 255]),
    ("garages", [96, 100, 108, 255]),
    ("public", [60, 168, 128, 255]),
];
const SPEEDS: [(&str, Color); 5] = [
    ("under 5", [176, 32, 48, 255]),
    ("to 15", [238, 124, 48, 255]),
    ("to 30", [244, 208, 72, 255]),
    ("faster", [48, 160, 176, 255]),
    ("empty", [168, 170, 174, 255]),
];

/// Mains that feed at least so many others are trunks, and branches.
const FEEDING: [usize; 2] = [60, 6];
const POWER: [(&str, Color); 5] = mains([
    [226, 110, 16, 255],
    [244, 178, 52, 255],
    [250, 226, 150, 255],
]);
const WATER: [(&str, Color); 5] = mains([
    [20, 70, 176, 255],
    [56, 142, 220, 255],
    [166, 212, 240, 255],
]);

const OFF: Color = [52, 50, 66, 255];
const CUT: Color = [226, 28, 92, 255];

const fn mains([trunk, branch, twig]: [Color; 3]) -> [(&'static str, Color); 5] {
    [
        ("trunk", trunk),
        ("branch", branch),
        ("twig", twig),
        ("off", OFF),
        ("cut", CUT),
    ]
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
}

pub struct Tints {
    pub layer: Layer,
    pub buildings: Vec<Color>,
    /// Empty where roads keep their own colour.
    pub roads: Vec<Color>,
}

impl Layer {
    pub const ALL: [Self; 6] = [
        Self::Lots,
        Self::Value,
        Self::Use,
        Self::Traffic,
        Self::Power,
        Self::Water,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lots => "Cells and lots",
            Self::Value => "Price of a m²",
            Self::Use => "Use",
            Self::Traffic => "Traffic speed, km/h",
            Self::Power => "Power mains",
            Self::Water => "Water mains",
        }
    }

    pub fn utility(self) -> Option<Utility> {
        match self {
            Self::Power => Some(Utility::Power),
            Self::Water => Some(Utility::Water),
            _ => None,
        }
    }

    pub fn legend(self) -> &'static [(&'static str, Color)] {
        match self {
            Self::Lots => &[("a hue for each cell, a shade for each lot", CELLS[3])],
            Self::Value => &VALUES,
            Self::Use => &USES,
            Self::Traffic => &SPEEDS,
            Self::Power => &POWER,
            Self::Water => &WATER,
        }
    }
}

impl Tints {
    pub fn new(world: &World, layer: Layer) -> Self {
        if let Some(utility) = layer.utility() {
            return Self::of_mains(world, layer, utility);
        }
        let city = world.city();
        let tint = |building: &Building| match layer {
            Layer::Lots => lot(city, building),
            Layer::Value => value(building),
            Layer::Use => usage(building),
            Layer::Traffic | Layer::Power | Layer::Water => QUIET,
        };
        let roads = match layer {
            Layer::Traffic => city
                .network
                .road_lanes
                .iter()
                .map(|lanes| speed(world, lanes.clone()))
                .collect(),
            _ => Vec::new(),
        };
        Self {
            layer,
            buildings: city.buildings.iter().map(tint).collect(),
            roads,
        }
    }

    fn of_mains(world: &World, layer: Layer, utility: Utility) -> Self {
        let city = world.city();
        let utilities = &world.simulation().utilities;
        let key = layer.legend();
        let roads = (0..city.streets.roads.len()).map(RoadId::new);
        let mut fed = vec![0; city.streets.roads.len()];
        roads
            .clone()
            .flat_map(|road| utilities.mains.upstream(utility, road))
            .for_each(|main| fed[main.index()] += 1);
        let main = |road: RoadId| match utilities.stopped_at(utility, road) {
            Some(cut) if cut == road => CUT,
            Some(_) => OFF,
            None => key[FEEDING.partition_point(|&least| least > fed[road.index()])].1,
        };
        let building = |index: usize| match utilities.lacks(utility, index) {
            Some(_) => OFF,
            None if city.buildings[index].usage == utility.works() => key[0].1,
            None => QUIET,
        };
        Self {
            layer,
            buildings: (0..city.buildings.len()).map(building).collect(),
            roads: roads.clone().map(main).collect(),
        }
    }
}

fn value(building: &Building) -> Color {
    let price = building.land_price();
    VALUES[[1000, 2000, 4000, 8000, 16_000].partition_point(|&limit| limit <= price)].1
}

fn usage(building: &Building) -> Color {
    let [homes, offices, hotels, industry, garages, public] = USES.map(|(_, color)| color);
    match building.usage {
        Use::Homes => homes,
        Use::Offices => offices,
        Use::Hotel => hotels,
        Use::Workshops | Use::Storage => industry,
        Use::Garage => garages,
        _ => public,
    }
}

/// By the mean speed on one road's lanes.
fn speed(world: &World, lanes: Range<u32>) -> Color {
    let lanes: Vec<LaneId> = lanes.map(LaneId).collect();
    let vehicles = world.simulation().traffic.on_lanes(&lanes);
    let (count, kmh) = vehicles.fold((0.0, 0.0), |(count, kmh), vehicle| {
        (count + 1.0, kmh + KMH_PER_MPS * vehicle.speed)
    });
    let [by_speed @ .., empty] = SPEEDS.map(|(_, color)| color);
    if count == 0.0 {
        empty
    } else {
        by_speed[[5.0, 15.0, 30.0].partition_point(|&limit| limit <= kmh / count)]
    }
}

fn lot(city: &City, building: &Building) -> Color {
    let middle = building.lot.centroid();
    let block = city
        .features_in(Rect::around(middle, Vec2::ZERO))
        .into_iter()
        .find_map(|feature| match feature {
            Feature::Block(index) if city.blocks[index].kerb.contains(middle) => Some(index as u32),
            _ => None,
        });
    let [red, green, blue, _] = block.map_or(QUIET, |index| hashed_pick(index, 0, &CELLS));
    let shade =
        |channel: u8| (f32::from(channel) * [1.08, 0.92, 0.78][building.id.0 as usize % 3]) as u8;
    [shade(red), shade(green), shade(blue), 255]
}

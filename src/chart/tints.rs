//! Overlays: a colour for each building and road, for the chart and for the city itself.

use super::marks::Color;
use crate::base::polygon::Rect;
use crate::city::{Building, City, Feature, LaneId, Use};
use crate::world::World;
use glam::Vec2;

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
    ("to 1k", [250, 238, 176, 255]),
    ("to 2k", [246, 204, 118, 255]),
    ("to 4k", [238, 154, 84, 255]),
    ("to 8k", [212, 96, 82, 255]),
    ("to 16k", [158, 52, 104, 255]),
    ("more", [84, 36, 110, 255]),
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
}

pub struct Tints {
    pub layer: Layer,
    pub buildings: Vec<Color>,
    /// Empty where roads keep their own colour.
    pub roads: Vec<Color>,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Lots, Self::Value, Self::Use, Self::Traffic];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lots => "Cells and lots",
            Self::Value => "Price of a m²",
            Self::Use => "Use",
            Self::Traffic => "Traffic speed, km/h",
        }
    }

    pub fn legend(self) -> &'static [(&'static str, Color)] {
        match self {
            Self::Lots => &[("a hue for each cell, a shade for each lot", CELLS[3])],
            Self::Value => &VALUES,
            Self::Use => &USES,
            Self::Traffic => &SPEEDS,
        }
    }
}

impl Tints {
    pub fn new(world: &World, layer: Layer) -> Self {
        let city = world.city();
        let tint = |building: &Building| match layer {
            Layer::Lots => lot(city, building),
            Layer::Value => {
                VALUES[[1000, 2000, 4000, 8000, 16_000].partition_point(|&price| price <= building.land_price())].1
            }
            Layer::Use => {
                USES[match building.usage {
                    Use::Homes => 0,
                    Use::Offices => 1,
                    Use::Hotel => 2,
                    Use::Workshops | Use::Storage => 3,
                    Use::Garage => 4,
                    _ => 5,
                }]
                .1
            }
            Layer::Traffic => QUIET,
        };
        let speed = |lanes: &std::ops::Range<u32>| {
            let lanes: Vec<LaneId> = lanes.clone().map(LaneId).collect();
            let (count, kmh) = world
                .simulation()
                .traffic
                .on_lanes(&lanes)
                .fold((0.0, 0.0), |(count, kmh), vehicle| (count + 1.0, kmh + 3.6 * vehicle.speed));
            SPEEDS[if count == 0.0 { 4 } else { [5.0, 15.0, 30.0].partition_point(|&limit| limit <= kmh / count) }].1
        };
        let roads = city.network.road_lanes.iter().filter(|_| layer == Layer::Traffic).map(speed).collect();
        Self { layer, buildings: city.buildings.iter().map(tint).collect(), roads }
    }
}

fn lot(city: &City, building: &Building) -> Color {
    let middle = building.lot.centroid();
    let block = city.features_in(Rect::around(middle, Vec2::ZERO)).into_iter().find_map(|feature| match feature {
        Feature::Block(index) if city.blocks[index].kerb.contains(middle) => Some(index as u32),
        _ => None,
    });
    let [red, green, blue, _] = block.map_or(QUIET, |index| crate::base::random::hashed_pick(index, 0, &CELLS));
    let shade = |channel: u8| (f32::from(channel) * [1.08, 0.92, 0.78][building.id.0 as usize % 3]) as u8;
    [shade(red), shade(green), shade(blue), 255]
}

//! The colours and builds of cars, people and trees, derived from their ids.

use crate::base::random::{hashed_pick, hashed_unit};
use crate::city::VehicleKind;
use std::ops::Range;

#[rustfmt::skip]
const CAR_COLORS: [[u8; 3]; 14] = [
    [228, 228, 226], [228, 228, 226], [176, 180, 184], [176, 180, 184], [104, 108, 114], [58, 60, 66], [22, 22, 26],
    [22, 22, 26], [30, 54, 104], [72, 112, 152], [150, 28, 30], [96, 26, 34], [44, 78, 62], [188, 172, 144],
];
const VAN_COLORS: [[u8; 3]; 5] = [
    [232, 232, 228],
    [232, 232, 228],
    [206, 208, 210],
    [98, 66, 44],
    [40, 78, 138],
];
const LIVERIES: [[u8; 3]; 5] = [
    [170, 40, 34],
    [34, 74, 140],
    [226, 226, 222],
    [36, 96, 70],
    [220, 130, 30],
];
const BUS_GREEN: [u8; 3] = [22, 112, 104];
const TAXI_YELLOW: [u8; 3] = [244, 184, 24];
const LEAF_COLORS: [[u8; 3]; 5] = [
    [96, 138, 52],
    [116, 150, 56],
    [78, 122, 54],
    [132, 156, 62],
    [88, 130, 68],
];

/// Clothes, then skin, then hair; a person's tint holds indices into this.
#[rustfmt::skip]
pub const WARDROBE: [[u8; 3]; 32] = [
    // Worn above or below the waist.
    [30, 34, 44], [44, 58, 92], [72, 96, 132], [92, 92, 96], [168, 150, 118], [24, 24, 26], [84, 66, 52], [74, 82, 62],
    // Worn above it.
    [232, 230, 224], [170, 44, 44], [214, 168, 60], [50, 116, 110], [150, 180, 212], [208, 140, 146], [110, 48, 74],
    [204, 108, 52], [58, 108, 66], [188, 188, 192], [46, 88, 168], [212, 198, 170],
    // Skin.
    [238, 198, 172], [222, 172, 138], [196, 144, 106], [160, 110, 76], [118, 78, 54], [84, 56, 42],
    // Hair.
    [22, 18, 16], [46, 32, 24], [88, 58, 36], [176, 140, 84], [132, 64, 34], [168, 166, 162],
];

/// The wardrobe's shelves.
const TOPS: Range<u8> = 0..20;
const BOTTOMS: Range<u8> = 0..8;
const SKINS: Range<u8> = 20..26;
const HAIRS: Range<u8> = 26..32;

pub fn vehicle_tint(kind: VehicleKind, entity: u32) -> [u8; 3] {
    match kind {
        VehicleKind::Taxi => TAXI_YELLOW,
        VehicleKind::Van => hashed_pick(entity, 0, &VAN_COLORS),
        VehicleKind::Lorry | VehicleKind::Cyclist => hashed_pick(entity, 0, &LIVERIES),
        VehicleKind::Bus => BUS_GREEN,
        _ => hashed_pick(entity, 0, &CAR_COLORS),
    }
}

pub fn leaf_tint(entity: u32) -> [u8; 3] {
    hashed_pick(entity, 0, &LEAF_COLORS)
}

pub fn needle_tint(entity: u32) -> [u8; 3] {
    hashed_pick(entity, 0, &[[54, 92, 62], [62, 100, 58], [58, 92, 76]])
}

pub fn container_tint(entity: u32) -> [u8; 3] {
    hashed_pick(
        entity,
        0,
        &[
            [150, 58, 44],
            [150, 58, 44],
            [36, 78, 132],
            [204, 116, 36],
            [52, 110, 84],
            [188, 190, 188],
            [92, 150, 176],
        ],
    )
}

pub fn hull_tint(entity: u32) -> [u8; 3] {
    hashed_pick(
        entity,
        0,
        &[
            [238, 238, 232],
            [238, 238, 232],
            [238, 238, 232],
            [30, 54, 104],
            [150, 40, 36],
        ],
    )
}

pub fn canvas_tint(entity: u32) -> [u8; 3] {
    hashed_pick(
        entity,
        0,
        &[
            [214, 64, 52],
            [240, 196, 64],
            [52, 132, 190],
            [238, 234, 222],
            [64, 164, 140],
        ],
    )
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Indices into [`WARDROBE`] for top, bottom, skin and hair.
    pub outfit: [u8; 4],
    /// A bit for each of the figure's optional parts that is shown.
    pub extras: u8,
    /// Against the figure as it was modelled.
    pub stature: f32,
    pub girth: f32,
    /// Where in its cycle their walk began, from 0 to 1.
    pub phase: f32,
}

impl Look {
    /// `cold` and `rain` run from 0 to 1.
    pub fn of(person: u32, [cold, rain]: [f32; 2]) -> Self {
        let unit = |trait_index: u32| hashed_unit(person, trait_index);
        let among = |trait_index: u32, shelf: Range<u8>| {
            shelf.start + (unit(trait_index) * shelf.len() as f32) as u8
        };
        let extras = super::figure::EXTRAS
            .iter()
            .zip(0..)
            .map(|(&(extra, odds), bit)| {
                let odds = match extra {
                    "coat" | "cap" => odds * (1.0 + 1.8 * cold),
                    "umbrella" => 0.7 * rain,
                    _ => odds,
                };
                u8::from(unit(10 + bit) < odds) << bit
            });
        Self {
            outfit: [
                among(0, TOPS),
                among(1, BOTTOMS),
                among(2, SKINS),
                among(3, HAIRS),
            ],
            extras: extras.sum(),
            stature: 0.89 + 0.17 * unit(4),
            girth: 0.9 + 0.3 * unit(5) * unit(5),
            phase: unit(6),
        }
    }
}

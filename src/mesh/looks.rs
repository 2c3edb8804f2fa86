//! The colours and builds of cars, people and trees, derived from their ids.

use super::figure::{ACCESSORIES, BACKPACK, BAG, CAP, COAT, LONG_HAIR, PHONE, SKIRT, UMBRELLA};
use crate::base::math::lerp;
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::city::VehicleKind;
use crate::mesh::models::Manner;
use crate::sim::residents::AgeGroup;
use std::ops::Range;

// In these tables, a colour that is listed more than once is that much more common.
#[rustfmt::skip]
const CAR_COLORS: [[u8; 3]; 14] = [
    [212, 212, 208], [212, 212, 208], [158, 162, 168], [140, 148, 156], [104, 108, 114],
    [58, 60, 66], [22, 22, 26], [22, 22, 26], [30, 54, 104], [72, 112, 152],
    [150, 28, 30], [96, 26, 34], [44, 78, 62], [188, 172, 144],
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
const BUS_LIVERIES: [[u8; 3]; 3] = [[22, 112, 104], [186, 34, 30], [28, 84, 164]];
const TAXI_YELLOW: [u8; 3] = [232, 172, 30];
const LEAF_COLORS: [[u8; 3]; 5] = [
    [92, 124, 62],
    [108, 134, 66],
    [74, 108, 62],
    [122, 138, 72],
    [84, 116, 74],
];
const NEEDLE_COLORS: [[u8; 3]; 3] = [[62, 86, 58], [70, 92, 56], [64, 86, 70]];
const CONTAINER_COLORS: [[u8; 3]; 7] = [
    [150, 58, 44],
    [150, 58, 44],
    [36, 78, 132],
    [204, 116, 36],
    [52, 110, 84],
    [188, 190, 188],
    [92, 150, 176],
];
const HULL_COLORS: [[u8; 3]; 5] = [
    [238, 238, 232],
    [238, 238, 232],
    [238, 238, 232],
    [30, 54, 104],
    [150, 40, 36],
];
const CANVAS_COLORS: [[u8; 3]; 5] = [
    [214, 64, 52],
    [240, 196, 64],
    [52, 132, 190],
    [238, 234, 222],
    [64, 164, 140],
];

const AWNING_COLORS: [[u8; 3]; 5] = [
    [226, 218, 196],
    [226, 218, 196],
    [132, 36, 38],
    [38, 82, 62],
    [40, 60, 104],
];

/// The sRGB colours of clothes, then skin, then hair. A person's tint holds indices into this.
#[rustfmt::skip]
pub const PERSON_PALETTE: [[u8; 3]; 32] = [
    // Worn above or below the waist.
    [30, 34, 44], [44, 58, 92], [72, 96, 132], [92, 92, 96], [168, 150, 118],
    [24, 24, 26], [84, 66, 52], [74, 82, 62],
    // Worn above it.
    [226, 224, 218], [150, 48, 46], [186, 150, 72], [56, 102, 98], [150, 174, 200],
    [190, 142, 142], [96, 50, 68], [170, 100, 62], [64, 94, 68], [176, 176, 180],
    [52, 82, 140], [204, 192, 168],
    // Skin.
    [222, 178, 152], [208, 160, 128], [196, 144, 106], [160, 110, 76], [118, 78, 54],
    [84, 56, 42],
    // Hair.
    [22, 18, 16], [46, 32, 24], [88, 58, 36], [158, 128, 84], [70, 44, 30],
    [168, 166, 162],
];

// The parts of that palette.
const TOPS: Range<u8> = 0..20;
const BOTTOMS: Range<u8> = 0..8;
const SKINS: Range<u8> = 20..26;
const HAIRS: Range<u8> = 26..31;
const GREY_HAIR: u8 = 31;
const BRIGHT_TOPS: Range<u8> = 8..20;

/// Picks the sRGB colour of a vehicle's bodywork. The same seed always gives the same colour.
pub fn vehicle_tint(kind: VehicleKind, seed: u32) -> [u8; 3] {
    match kind {
        VehicleKind::Taxi => TAXI_YELLOW,
        VehicleKind::Van => hashed_pick(seed, 0, &VAN_COLORS),
        VehicleKind::Lorry | VehicleKind::Cyclist => hashed_pick(seed, 0, &LIVERIES),
        VehicleKind::Bus => hashed_pick(seed, 0, &BUS_LIVERIES),
        _ => hashed_pick(seed, 0, &CAR_COLORS),
    }
}

/// Picks the sRGB colour of a broadleaf tree's leaves in summer.
pub fn leaf_tint(seed: u32) -> [u8; 3] {
    hashed_pick(seed, 0, &LEAF_COLORS)
}

/// Picks the sRGB colour of a conifer's needles.
pub fn needle_tint(seed: u32) -> [u8; 3] {
    hashed_pick(seed, 0, &NEEDLE_COLORS)
}

/// Picks the sRGB colour of a shipping container.
pub fn container_tint(seed: u32) -> [u8; 3] {
    hashed_pick(seed, 0, &CONTAINER_COLORS)
}

/// Picks the sRGB colour of a boat's hull.
pub fn hull_tint(seed: u32) -> [u8; 3] {
    hashed_pick(seed, 0, &HULL_COLORS)
}

/// Picks the sRGB colour of a parasol or of a stall's canopy.
pub fn canvas_tint(seed: u32) -> [u8; 3] {
    hashed_pick(seed, 0, &CANVAS_COLORS)
}

/// Picks the sRGB colour of a café's parasol, or of a parked bicycle.
pub fn awning_tint(seed: u32) -> [u8; 3] {
    hashed_pick(seed, 0, &AWNING_COLORS)
}

/// Picks the sRGB colour of a dog.
pub fn fur_tint(seed: u32) -> [u8; 3] {
    hashed_pick(
        seed,
        0,
        &[
            [204, 164, 108],
            [40, 36, 34],
            [122, 78, 48],
            [226, 220, 206],
        ],
    )
}

/// The weather, as far as people dress for it. Both values run from 0 to 1.
#[derive(Clone, Copy)]
pub struct DressWeather {
    pub cold: f32,
    pub rain: f32,
}

impl DressWeather {
    pub const FAIR: Self = Self {
        cold: 0.0,
        rain: 0.0,
    };
}

/// A person's colours, as indices into [`PERSON_PALETTE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outfit {
    top: u8,
    bottom: u8,
    skin: u8,
    hair: u8,
}

impl Outfit {
    /// Returns them in the order in which an instance's tint holds them.
    pub fn pack(self) -> [u8; 4] {
        [self.top, self.bottom, self.skin, self.hair]
    }
}

/// What makes one person look different from the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    pub outfit: Outfit,
    /// A bit for each of the figure's optional parts that is shown.
    pub accessories: u8,
    /// A factor on the size of the figure as it was modelled.
    pub stature: f32,
    /// A further factor on its width.
    pub girth: f32,
    /// Where in its cycle their walk began, from 0 to 1.
    pub start_phase: f32,
    /// How they walk and stand, unless that is the plain way.
    pub manner: Option<Manner>,
}

impl Appearance {
    /// Derives a person's appearance from a seed. Only their accessories depend on the weather.
    pub fn new(seed: u32, weather: DressWeather) -> Self {
        let random = |trait_index: u32| hashed_fraction(seed, trait_index);
        let pick_color = |trait_index: u32, colors: Range<u8>| {
            colors.start + (random(trait_index) * colors.len() as f32) as u8
        };
        let outfit = Outfit {
            top: pick_color(0, TOPS),
            bottom: pick_color(1, BOTTOMS),
            skin: pick_color(2, SKINS),
            hair: pick_color(3, HAIRS),
        };
        let accessories = pick_accessories(seed, weather);
        let manner = match random(7) {
            ..0.18 => Some(Manner::Texting),
            0.6..0.82 if accessories & (BAG | UMBRELLA) == 0 => Some(Manner::Pocketed),
            0.82.. if accessories & BAG == 0 => Some(Manner::Ambling),
            _ => None,
        };
        Self {
            outfit,
            manner,
            accessories: accessories | (PHONE * u8::from(manner == Some(Manner::Texting))),
            stature: 0.93 + 0.13 * random(4) - 0.05 * f32::from(accessories & LONG_HAIR),
            // The square makes slim people more common than stout ones.
            girth: 0.9 + 0.3 * random(5) * random(5),
            start_phase: random(6),
        }
    }
}

impl Appearance {
    /// The same person at an age.
    pub fn at_age(mut self, age: AgeGroup) -> Self {
        match age {
            AgeGroup::Child => {
                self.stature = 0.66 + 1.1 * (self.stature - 0.97);
                self.girth = 1.1;
                self.outfit.top = BRIGHT_TOPS.start + self.outfit.top % BRIGHT_TOPS.len() as u8;
                self.accessories &= !(BAG | PHONE | UMBRELLA);
                self.manner = None;
            }
            AgeGroup::Adult => {}
            AgeGroup::Elderly => {
                self.stature *= 0.97;
                self.girth += 0.05;
                self.outfit.hair = GREY_HAIR;
                self.accessories &= !(BAG | PHONE | BACKPACK);
                self.manner = Some(Manner::Ambling);
            }
        }
        self
    }
}

/// Returns a bit for each accessory that a person has. The cold brings out coats and caps, and the
/// rain umbrellas.
fn pick_accessories(seed: u32, weather: DressWeather) -> u8 {
    const FIRST_TRAIT_INDEX: u32 = 10;
    let mut accessories = 0;
    for (accessory, index) in ACCESSORIES.iter().zip(0..) {
        let bit: u8 = 1 << index;
        let chance = match bit {
            COAT => lerp(accessory.fair_weather_chance, 1.0, weather.cold),
            CAP => accessory.fair_weather_chance * (1.0 + 2.5 * weather.cold),
            UMBRELLA => 0.7 * weather.rain,
            SKIRT if accessories & LONG_HAIR == 0 => 0.0,
            _ => accessory.fair_weather_chance,
        };
        if hashed_fraction(seed, FIRST_TRAIT_INDEX + index) < chance {
            accessories |= bit;
        }
    }
    accessories
}

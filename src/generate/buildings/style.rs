//! What a district builds: families, colours, uses and ages.

use crate::base::math::lerp;
use crate::base::random::Rng;
use crate::city::{Building, BuildingFamily, BuildingUse, DistrictCharacter};
use std::ops::Range;

/// Wall colours in sRGB.
pub type WallPalette = &'static [[u8; 3]];

pub const GLASS: WallPalette = &[
    [92, 132, 160],
    [74, 104, 134],
    [96, 138, 140],
    [52, 62, 76],
    [150, 168, 182],
    [124, 104, 82],
];
pub const STONE: WallPalette = &[
    [206, 194, 170],
    [190, 176, 152],
    [214, 206, 190],
    [176, 170, 162],
    [188, 160, 128],
    [160, 124, 100],
];
pub const CONCRETE: WallPalette = &[
    [200, 198, 192],
    [168, 166, 160],
    [218, 214, 204],
    [84, 82, 84],
    [178, 164, 146],
];
const MIXED_BRICK: WallPalette = &[
    [146, 88, 70],
    [128, 78, 64],
    [164, 112, 86],
    [186, 156, 120],
    [118, 84, 70],
    [200, 184, 156],
];
pub const RED_BRICK: WallPalette = &[
    [148, 84, 66],
    [132, 72, 60],
    [162, 100, 76],
    [116, 72, 62],
    [158, 112, 88],
    [140, 96, 80],
];
const YELLOW_BRICK: WallPalette = &[
    [198, 166, 112],
    [184, 148, 100],
    [206, 182, 136],
    [170, 128, 88],
    [150, 92, 66],
];
const PALE_BRICK: WallPalette = &[
    [214, 202, 180],
    [200, 184, 156],
    [222, 214, 200],
    [196, 164, 136],
    [206, 186, 168],
];
const DARK_BRICK: WallPalette = &[
    [112, 66, 54],
    [96, 76, 70],
    [134, 78, 58],
    [84, 84, 88],
    [190, 186, 176],
    [122, 96, 78],
];
const BROWNSTONE: WallPalette = &[
    [118, 88, 74],
    [134, 102, 84],
    [104, 78, 68],
    [146, 114, 94],
    [142, 88, 70],
    [190, 178, 156],
];
const PAINT: WallPalette = &[
    [203, 178, 122],
    [189, 136, 117],
    [143, 167, 170],
    [154, 172, 144],
    [221, 212, 191],
    [197, 160, 157],
    [117, 140, 154],
    [172, 113, 87],
];
const HOUSE_PAINT: WallPalette = &[
    [221, 216, 202],
    [209, 198, 170],
    [175, 185, 183],
    [178, 184, 162],
    [218, 213, 204],
];

/// The surroundings of a lot, as far as they decide what is built on it.
#[derive(Clone, Copy)]
pub struct LotSetting {
    pub character: DistrictCharacter,
    pub is_on_main_road: bool,
}

/// Draws a family that suits a height and a setting. One that is listed twice is twice as likely.
pub fn random_family(setting: LotSetting, height_m: f32, rng: &mut Rng) -> BuildingFamily {
    use BuildingFamily::*;
    use DistrictCharacter::*;
    rng.pick(match (height_m, setting.character) {
        (_, Suburb) if !setting.is_on_main_road => &[House],
        (_, Suburb) => &[Tenement, Tenement, Apartments],
        (110.0.., Commercial) => &[
            GlassTower,
            GlassTower,
            GlassTower,
            GlassTower,
            ConcreteOffice,
            DecoTower,
        ],
        (110.0.., Financial | Parkside | OldTown) => &[DecoTower, DecoTower, DecoTower, GlassTower],
        (110.0.., _) => &[GlassTower, DecoTower, ConcreteOffice],
        (30.0.., Commercial) => &[
            GlassTower,
            GlassTower,
            ConcreteOffice,
            ConcreteOffice,
            MasonryOffice,
            Apartments,
        ],
        (30.0.., Financial) => &[
            MasonryOffice,
            MasonryOffice,
            MasonryOffice,
            DecoTower,
            DecoTower,
            ConcreteOffice,
        ],
        (45.0.., Parkside) => &[Apartments, Apartments, Apartments, DecoTower, MasonryOffice],
        (45.0.., Lofts | Docks) => &[MasonryOffice, MasonryOffice, Apartments, ConcreteOffice],
        (45.0.., _) => &[Apartments, Apartments, Apartments, MasonryOffice, DecoTower],
        (_, Lofts) => &[
            Warehouse,
            Warehouse,
            Warehouse,
            Warehouse,
            MasonryOffice,
            Tenement,
        ],
        (_, Docks) => &[Warehouse, Warehouse, Warehouse, Tenement],
        (16.0.., Parkside) => &[Apartments, Apartments, Apartments, MasonryOffice],
        (16.0.., Commercial | Financial) => &[MasonryOffice, MasonryOffice, Apartments, Tenement],
        (26.0.., _) => &[Apartments, Apartments, Tenement],
        (_, Tenements) => &[Tenement],
        (19.0.., _) => &[Tenement, Tenement, Apartments],
        _ if setting.is_on_main_road => &[Tenement],
        _ => &[RowHouse, RowHouse, RowHouse, RowHouse, RowHouse, Tenement],
    })
}

/// Draws a colour from a palette, and makes it a little darker or lighter.
pub fn random_wall_color(palette: WallPalette, rng: &mut Rng) -> [u8; 3] {
    let brightness = rng.between(0.92, 1.06);
    rng.pick(palette)
        .map(|channel| (f32::from(channel) * brightness) as u8)
}

pub fn random_year(years: Range<u16>, rng: &mut Rng) -> u16 {
    years.start + rng.index_below(years.len()) as u16
}

/// Gives a shaped building its walls, use, year and shops.
pub fn apply_random_style(building: &mut Building, setting: LotSetting, rng: &mut Rng) {
    let finish = random_wall_finish(building, setting.character, rng);
    building.is_stuccoed = finish.is_stuccoed;
    building.usage = random_use(building, setting.character, rng);
    building.year_built = random_year_built(building, setting.character, rng);
    building.wall_color = random_wall_color(finish.palette, rng);
    building.has_shops = rng.chance(shop_probability(building, setting));
}

struct WallFinish {
    palette: WallPalette,
    is_stuccoed: bool,
}

/// Draws what a building's walls are made of: by its family if it is large, and otherwise by its
/// district.
fn random_wall_finish(
    building: &Building,
    character: DistrictCharacter,
    rng: &mut Rng,
) -> WallFinish {
    use BuildingFamily::*;
    use DistrictCharacter::*;
    let bare = |palette| WallFinish {
        palette,
        is_stuccoed: false,
    };
    let stuccoed = |palette| WallFinish {
        palette,
        is_stuccoed: true,
    };
    match (building.family, character) {
        (GlassTower, _) => bare(GLASS),
        (ConcreteOffice, _) => bare(CONCRETE),
        (MasonryOffice, OldTown | Lofts | Docks) if rng.chance(0.5) => bare(RED_BRICK),
        (DecoTower | MasonryOffice, _) => bare(STONE),
        // Larger buildings came later, and follow their district less.
        (Apartments, _) if building.height_m > 22.0 && rng.chance(0.6) => {
            bare(rng.pick(&[MIXED_BRICK, PALE_BRICK, STONE]))
        }
        (_, Suburb) if rng.chance(0.6) => stuccoed(HOUSE_PAINT),
        (_, Painted) => stuccoed(PAINT),
        (_, Parkside) => bare(PALE_BRICK),
        (_, OldTown) => bare(RED_BRICK),
        (_, Brownstone) => bare(BROWNSTONE),
        (_, Tenements) => bare(YELLOW_BRICK),
        (_, Lofts) => bare(DARK_BRICK),
        _ => bare(MIXED_BRICK),
    }
}

/// Draws what a building is for. Hotels and offices are likelier on dear land.
fn random_use(building: &Building, character: DistrictCharacter, rng: &mut Rng) -> BuildingUse {
    use BuildingFamily::*;
    match building.family {
        Warehouse if character == DistrictCharacter::Docks => BuildingUse::Storage,
        Warehouse => BuildingUse::Workshops,
        Tenement | RowHouse | House => BuildingUse::Homes,
        _ if rng.chance(0.2 * building.land_value.sqrt()) => BuildingUse::Hotel,
        Apartments => BuildingUse::Homes,
        _ if rng.chance(0.55 + building.land_value) => BuildingUse::Offices,
        _ => BuildingUse::Homes,
    }
}

/// Draws a year from the era of a building's family. Dear land is built on again sooner, so its
/// buildings are newer.
fn random_year_built(building: &Building, character: DistrictCharacter, rng: &mut Rng) -> u16 {
    use BuildingFamily::*;
    let era = match building.family {
        GlassTower => 1968.0..2025.0,
        ConcreteOffice => 1952.0..1985.0,
        DecoTower => 1924.0..1940.0,
        MasonryOffice => 1885.0..1926.0,
        Apartments => 1902.0..1962.0,
        House => 1920.0..1975.0,
        _ if character == DistrictCharacter::OldTown && building.floor_count() <= 4 => {
            1770.0..1860.0
        }
        _ if building.floor_count() > 6 => 1890.0..1925.0,
        _ => 1855.0..1915.0,
    };
    let share_of_era = 0.6 * rng.fraction() + 0.4 * building.land_value.sqrt();
    lerp(era.start, era.end, share_of_era) as u16
}

/// Returns the probability that a building has shops on its ground floor.
fn shop_probability(building: &Building, setting: LotSetting) -> f32 {
    use BuildingFamily::*;
    use DistrictCharacter::*;
    match (building.family, setting.character) {
        (RowHouse | House, _) | (Warehouse, Docks) => 0.0,
        (Warehouse, _) => 0.45 * f32::from(setting.is_on_main_road),
        (_, Parkside) => 0.55 * f32::from(setting.is_on_main_road),
        _ if setting.is_on_main_road => 0.92,
        (_, Tenements) => 0.55,
        _ => 1.1 * building.land_value,
    }
}

//! What a district builds: families, colours, uses and ages.

use crate::base::math::lerp;
use crate::base::random::Rng;
use crate::city::{Building, Character, Family, Use};

type Palette = &'static [[u8; 3]];

pub const GLASS: Palette = &[
    [92, 132, 160],
    [74, 104, 134],
    [96, 138, 140],
    [52, 62, 76],
    [150, 168, 182],
    [124, 104, 82],
];
pub const STONE: Palette = &[
    [206, 194, 170],
    [190, 176, 152],
    [214, 206, 190],
    [176, 170, 162],
    [188, 160, 128],
    [160, 124, 100],
];
pub const CONCRETE: Palette = &[
    [200, 198, 192],
    [168, 166, 160],
    [218, 214, 204],
    [84, 82, 84],
    [178, 164, 146],
];
const MIXED_BRICK: Palette = &[
    [146, 88, 70],
    [128, 78, 64],
    [164, 112, 86],
    [186, 156, 120],
    [118, 84, 70],
    [200, 184, 156],
];
pub const RED_BRICK: Palette = &[
    [148, 84, 66],
    [132, 72, 60],
    [162, 100, 76],
    [116, 72, 62],
    [158, 112, 88],
    [140, 96, 80],
];
const YELLOW_BRICK: Palette = &[
    [198, 166, 112],
    [184, 148, 100],
    [206, 182, 136],
    [170, 128, 88],
    [150, 92, 66],
];
const PALE_BRICK: Palette = &[
    [214, 202, 180],
    [200, 184, 156],
    [222, 214, 200],
    [196, 164, 136],
    [206, 186, 168],
];
const DARK_BRICK: Palette = &[
    [112, 66, 54],
    [96, 76, 70],
    [134, 78, 58],
    [84, 84, 88],
    [190, 186, 176],
    [122, 96, 78],
];
const BROWNSTONE: Palette = &[
    [118, 88, 74],
    [134, 102, 84],
    [104, 78, 68],
    [146, 114, 94],
    [142, 88, 70],
    [190, 178, 156],
];
#[rustfmt::skip]
const PAINT: Palette = &[
    [226, 190, 110], [214, 136, 112], [138, 176, 190], [156, 186, 150], [232, 222, 200], [214, 160, 164], [110, 146, 176],
    [200, 112, 76],
];
const HOUSE_PAINT: Palette = &[
    [230, 226, 214],
    [222, 208, 174],
    [176, 194, 200],
    [184, 196, 170],
    [226, 222, 218],
];

pub fn family(character: Character, height_m: f32, on_main_road: bool, rng: &mut Rng) -> Family {
    use {Character::*, Family::*};
    rng.pick(match (height_m, character) {
        (_, Suburb) if !on_main_road => &[House],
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
        _ if on_main_road => &[Tenement],
        _ => &[RowHouse, RowHouse, RowHouse, RowHouse, RowHouse, Tenement],
    })
}

pub fn color(palette: Palette, rng: &mut Rng) -> [u8; 3] {
    let shade = rng.between(0.92, 1.06);
    rng.pick(palette)
        .map(|channel| (f32::from(channel) * shade) as u8)
}

/// Gives a shaped building its colour, use, shops and year.
pub fn dress(
    building: Building,
    character: Character,
    on_main_road: bool,
    rng: &mut Rng,
) -> Building {
    use {Character::*, Family::*};
    let family = building.family;
    let land_value = building.land_value;
    let (palette, is_stuccoed) = match (family, character) {
        (GlassTower, _) => (GLASS, false),
        (ConcreteOffice, _) => (CONCRETE, false),
        (MasonryOffice, OldTown | Lofts | Docks) if rng.chance(0.5) => (RED_BRICK, false),
        (DecoTower | MasonryOffice, _) => (STONE, false),
        // Larger buildings came later, and follow their district less.
        (Apartments, _) if building.height_m > 22.0 && rng.chance(0.6) => {
            (rng.pick(&[MIXED_BRICK, PALE_BRICK, STONE]), false)
        }
        (_, Suburb) if rng.chance(0.6) => (HOUSE_PAINT, true),
        (_, Painted) => (PAINT, true),
        (_, Parkside) => (PALE_BRICK, false),
        (_, OldTown) => (RED_BRICK, false),
        (_, Brownstone) => (BROWNSTONE, false),
        (_, Tenements) => (YELLOW_BRICK, false),
        (_, Lofts) => (DARK_BRICK, false),
        _ => (MIXED_BRICK, false),
    };
    let usage = match family {
        Warehouse if character == Docks => Use::Storage,
        Warehouse => Use::Workshops,
        Tenement | RowHouse | House => Use::Homes,
        _ if rng.chance(0.2 * land_value.sqrt()) => Use::Hotel,
        Apartments => Use::Homes,
        _ if rng.chance(0.55 + land_value) => Use::Offices,
        _ => Use::Homes,
    };
    let shop_odds = match (family, character) {
        (RowHouse | House, _) | (Warehouse, Docks) => 0.0,
        (Warehouse, _) => 0.45 * f32::from(on_main_road),
        (_, Parkside) => 0.55 * f32::from(on_main_road),
        _ if on_main_road => 0.92,
        (_, Tenements) => 0.55,
        _ => 1.1 * land_value,
    };
    let [first, last] = match family {
        GlassTower => [1968.0, 2025.0],
        ConcreteOffice => [1952.0, 1985.0],
        DecoTower => [1924.0, 1940.0],
        MasonryOffice => [1885.0, 1926.0],
        Apartments => [1902.0, 1962.0],
        House => [1920.0, 1975.0],
        _ if character == OldTown && building.floors() <= 4 => [1770.0, 1860.0],
        _ if building.floors() > 6 => [1890.0, 1925.0],
        _ => [1855.0, 1915.0],
    };
    // Dear land is built on again sooner.
    let year = lerp(first, last, 0.6 * rng.unit() + 0.4 * land_value.sqrt()) as u16;
    Building {
        wall_color: color(palette, rng),
        is_stuccoed,
        usage,
        has_shops: rng.chance(shop_odds),
        year,
        ..building
    }
}

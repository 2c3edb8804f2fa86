//! The drawings of windows, doors and what else hangs on a wall. They are drawn square, and sheared
//! onto the wall.
//!
//! | Letter | Is |
//! |---|---|
//! | `l`, `d` | The wall, a tone lighter or darker |
//! | `F`, `f` | Trim, and trim in shade |
//! | `G`, `g`, `h` | Glass: in the reveal's shade, plain, and with a glint |
//! | `c` | Glass, or a curtain in some windows |
//! | `A`, `a` | The building's own paint, and the same in shade |
//! | `k` | Iron |
//! | `v`, `r` | Leaves and flowers |
//! | `y`, `x` | Stained glass |
//! | `*` | A lamp |

use crate::city::{Building, BuildingFamily, BuildingUse};
use crate::render::pixel::stamp::Stamp;

#[rustfmt::skip]
const SASH: Stamp = Stamp(&[
    "FFFFFF",
    "fGGGGF",
    "fcghcF",
    "fchgcF",
    "fffffF",
    "fGgggF",
    "fGgggF",
    "fGgggF",
    "FFFFFF",
    "dddddd",
]);
#[rustfmt::skip]
const HOODED: Stamp = Stamp(&[
    ".FFFF.",
    "FddddF",
    ".GGGG.",
    ".cghc.",
    ".chgc.",
    ".ffff.",
    ".Gggg.",
    ".Gggg.",
    "FFFFFF",
    ".d..d.",
]);
#[rustfmt::skip]
const SHUTTERED: Stamp = Stamp(&[
    "..ffff..",
    "AAGGGGAA",
    "aaGghgaa",
    "AAGhggAA",
    "aaffffaa",
    "AAcggcAA",
    "aacggcaa",
    ".FFFFFF.",
    "..dddd..",
]);
#[rustfmt::skip]
const FLOWERED: Stamp = Stamp(&[
    "FFFFFFF",
    "FGGfGGF",
    "FcgfhcF",
    "FchfgcF",
    "FgrfrgF",
    "rvvrvvr",
    "AAAAAAA",
    ".ddddd.",
]);
#[rustfmt::skip]
const CASEMENT: Stamp = Stamp(&[
    "ddddddd",
    "GGGfGGG",
    "cghfggc",
    "chgfghc",
    "cggfhgc",
    "Gggfggg",
    "Gggfggg",
    "FFFFFFF",
    ".ddddd.",
]);
#[rustfmt::skip]
pub const BALCONY: Stamp = Stamp(&[
    ".dddddd.",
    ".GGGGGG.",
    ".cghfgc.",
    ".chgfgc.",
    ".Gggfgg.",
    ".Gggfgg.",
    "FFFFFFFF",
    "FGFgFgFF",
    "FGFgFgFF",
    "FFFFFFFF",
    "ffffffff",
    ".ddddddd",
]);
#[rustfmt::skip]
pub const FIRE_ESCAPE: Stamp = Stamp(&[
    "......kk",
    ".FFFFkk.",
    ".GGGGk..",
    ".Ggkk...",
    ".Ghkg...",
    ".kkff...",
    ".kggg...",
    "kkkkkkkk",
    "kGgkg.k.",
    "kGgkg.k.",
    "kkkkkkkk",
    ".ddddddd",
]);
#[rustfmt::skip]
const PIERED: Stamp = Stamp(&[
    "l.dddd.d",
    "l.GGGG.d",
    "l.Gghg.d",
    "l.Ghgg.d",
    "l.Gggg.d",
    "l.ffff.d",
    "l.Gggg.d",
    "l.Gggg.d",
    "l.Gggg.d",
    "l.dddd.d",
    "l.dlld.d",
    "l.dddd.d",
]);
#[rustfmt::skip]
const PAIRED: Stamp = Stamp(&[
    "lllllllll",
    "dGGGdGGG.",
    "dGghdGgg.",
    "dGhgdGgh.",
    "dfffdfff.",
    "dGggdGhg.",
    "dGggdGgg.",
    "dGggdGgg.",
    "dGggdGgg.",
    "FFFFFFFFF",
    ".ddddddd.",
]);
#[rustfmt::skip]
const DEEP_SET: Stamp = Stamp(&[
    "dddddddd",
    "dGGGGGGG",
    "dGgghggg",
    "dGghgggg",
    "dGhggghg",
    "dGggghgg",
    "dGgggggg",
    "dGgggggg",
    "dGgggggg",
    "llllllll",
]);
#[rustfmt::skip]
const INDUSTRIAL: Stamp = Stamp(&[
    "..lllllll..",
    "lldddddddll",
    "GGGkGGGkGGG",
    "GghkgggkghG",
    "kkkkkkkkkkk",
    "GggkghgkggG",
    "GggkhggkggG",
    "kkkkkkkkkkk",
    "GggkgggkggG",
    "FFFFFFFFFFF",
    ".ddddddddd.",
]);
#[rustfmt::skip]
const ARCHED: Stamp = Stamp(&[
    "..FFF..",
    ".FGGGF.",
    "FGgfhGF",
    "FGhfggF",
    "FfffffF",
    "FGgfggF",
    "FGgfghF",
    "FGgfhgF",
    "FfffffF",
    "FGgfggF",
    "FGgfggF",
    "FGgfggF",
    "FFFFFFF",
    ".ddddd.",
]);
#[rustfmt::skip]
const LANCET: Stamp = Stamp(&[
    "...ll...",
    "..lGGl..",
    ".lGyyGl.",
    "lGgyygGl",
    "lGxGGxGl",
    "lGgffggl",
    "lGyffxgl",
    "lGgffggl",
    "lGxffygl",
    "lGgffggl",
    "lGgffggl",
    "llllllll",
    ".dddddd.",
]);
/// For walls that are seen at a slant.
#[rustfmt::skip]
const NARROW: Stamp = Stamp(&["FFFF", "GGGG", "Gghg", "Ghgg", "ffff", "cggc", "Gggg", "FFFF", "ddd."]);
#[rustfmt::skip]
const SLIT: Stamp = Stamp(&["FF", "GG", "Gh", "Gg", "ff", "Gg", "Gg", "FF"]);

#[rustfmt::skip]
const HOUSE_DOOR: Stamp = Stamp(&[
    "FFFFFFFF",
    ".F****F.",
    ".FaaaaF.",
    ".FAAAAF.",
    ".FAaaAF.",
    ".FAaaAF.",
    ".FAAAlF.",
    ".FAaaAF.",
    ".FAaaAF.",
    ".FAAAAF.",
    ".FAAAAF.",
    "FFFFFFFF",
]);
#[rustfmt::skip]
const LOBBY_DOOR: Stamp = Stamp(&[
    "AAAAAAAAAA",
    "aaaaaaaaaa",
    "F********F",
    "FkkkkkkkkF",
    "FGGGkkGGGF",
    "FGghkkGghF",
    "FGhgkkGhgF",
    "FGggffGggF",
    "FGggkkGggF",
    "FGggkkGggF",
    "FkkkkkkkkF",
    "FFFFFFFFFF",
]);
#[rustfmt::skip]
const NARROW_DOOR: Stamp = Stamp(&[
    "FFFF", "aaaa", "aAAA", "aAAA", "aAAA", "aAAl", "aAAA", "aAAA", "aAAA", "FFFF",
]);

/// Advertisements that are painted on party walls, at twice this size.
#[rustfmt::skip]
pub const MURALS: [Stamp; 5] = [
    Stamp(&[
        "AAAAAAAAAAA",
        "AAAFAAFAAAA",
        "AAAAFAAFAAA",
        "AAAAAAAAAAA",
        "AAFFFFFFFFA",
        "AAFFFFFfAFA",
        "AAFFFFFfFFA",
        "AAAFFFfAAAA",
        "AFFFFFFFFAA",
        "AAAAAAAAAAA",
    ]),
    Stamp(&[
        "FFFFFFFFFFF",
        "FFFFFkAFFFF",
        "FFFFAkAAFFF",
        "FFFAAkAAAFF",
        "FFAAAkAAAAF",
        "FFFFFkFFFFF",
        "FFaaaaaaaFF",
        "FFFaaaaaFFF",
        "aaaaaaaaaaa",
        "aFFaaFFaaFa",
    ]),
    Stamp(&[
        "AAAAAAAAAAAAA",
        "AFFFAFFFAFFFA",
        "AAFAAFAAAFAFA",
        "AAFAAFFAAFFFA",
        "AAFAAFAAAFAFA",
        "AAFAAFFFAFAFA",
        "AAAAAAAAAAAAA",
    ]),
    Stamp(&[
        "FFFFFFFFFFFFFF",
        "FAAAFAFFAFAFAF",
        "FFAFFAAFAFAAFF",
        "FFAFFAFAAFAAFF",
        "FAAAFAFFAFAFAF",
        "FFFFFFFFFFFFFF",
        "aaaaaaaaaaaaaa",
    ]),
    Stamp(&[
        "AAAAAAAAAAAAA",
        "AAAAFFFFAAAFA",
        "AAFFFFFFFAFFA",
        "AFFkFFFFFFFAA",
        "AAFFFfffFAFFA",
        "AAAAffffAAAFA",
        "AAAAAAAAAAAAA",
        "aaFFaFFFaFFaa",
    ]),
];

/// Returns the widest of a building's windows that fits so many columns. `choice` is the building's
/// own number.
pub fn window(building: &Building, choice: usize, columns: i32) -> Option<Stamp> {
    use BuildingFamily::*;
    let designs: &[Stamp] = match building.family {
        Civic if building.usage == BuildingUse::Church => &[LANCET],
        GlassTower | ConcreteOffice | Garage => &[DEEP_SET],
        DecoTower => &[PIERED],
        MasonryOffice => &[PAIRED, PAIRED, HOODED],
        Apartments => &[CASEMENT, CASEMENT, SHUTTERED],
        Tenement => &[SASH, HOODED],
        RowHouse => &[SASH, HOODED, SHUTTERED, FLOWERED],
        Warehouse => &[INDUSTRIAL],
        Civic => &[ARCHED],
        House => &[SHUTTERED, SHUTTERED, FLOWERED],
    };
    widest(
        [designs[choice % designs.len()], SASH, NARROW, SLIT],
        columns,
    )
}

pub fn door(family: BuildingFamily, columns: i32) -> Option<Stamp> {
    use BuildingFamily::*;
    let own = match family {
        House | RowHouse | Tenement => HOUSE_DOOR,
        _ => LOBBY_DOOR,
    };
    widest([own, HOUSE_DOOR, NARROW_DOOR], columns)
}

fn widest<const COUNT: usize>(stamps: [Stamp; COUNT], columns: i32) -> Option<Stamp> {
    stamps.into_iter().find(|stamp| stamp.size().x <= columns)
}

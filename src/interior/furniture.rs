//! The kinds of furniture. A piece's own frame has x out of its front, and its middle at the
//! origin.

use super::geometry::turned_rectangle;
use crate::base::polygon::Polygon;
use glam::{Vec2, Vec3};

/// What someone does at a piece of furniture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Sitting,
    Standing,
    /// Standing behind a counter, which only staff do.
    Serving,
    /// Asleep, with their feet at the spot.
    Lying,
}

/// A place for one person.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub posture: Posture,
    /// Where their feet are. A sitter's are before their seat.
    pub feet: Vec2,
    pub facing: Vec2,
}

/// Declares the enum and its table from lines of `Kind: [depth, width, height], spots;`.
macro_rules! furnishings {
    ($($(#[$doc:meta])* $kind:ident: $size:expr, $spots:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Furnishing { $($(#[$doc])* $kind,)* }

        impl Furnishing {
            /// Its depth, its width and its height.
            pub fn size_m(self) -> Vec3 {
                match self { $(Self::$kind => Vec3::from($size),)* }
            }

            fn spots(self) -> &'static [Spot] {
                match self { $(Self::$kind => const { &$spots },)* }
            }
        }
    };
}

const AHEAD: Vec2 = Vec2::X;
const BACK: Vec2 = Vec2::NEG_X;

/// The spot of someone on a seat whose middle is at a point.
const fn seat(x: f32, y: f32, facing: Vec2) -> Spot {
    const FEET_M: f32 = 0.5;
    Spot {
        posture: Posture::Sitting,
        feet: Vec2::new(x + facing.x * FEET_M, y + facing.y * FEET_M),
        facing,
    }
}

const fn spot(posture: Posture, x: f32, y: f32, facing: Vec2) -> Spot {
    Spot {
        posture,
        feet: Vec2::new(x, y),
        facing,
    }
}

/// The spot of someone who stands before a piece, and looks at it.
const fn before(x: f32) -> Spot {
    spot(Posture::Standing, x, 0.0, BACK)
}

furnishings! {
    /// With a low table and a rug.
    Sofa: [1.9, 2.1, 0.85], [seat(-0.45, -0.45, AHEAD), seat(-0.45, 0.45, AHEAD)];
    Armchair: [0.9, 0.9, 0.85], [seat(0.05, 0.0, AHEAD)];
    Bookcase: [0.36, 1.2, 2.0], [];
    Television: [0.45, 1.5, 1.3], [];
    Sideboard: [0.45, 1.3, 0.85], [];
    DiningTable: [1.9, 1.5, 0.75], [
        seat(-0.62, -0.35, AHEAD), seat(0.62, 0.35, BACK), seat(0.62, -0.35, BACK), seat(-0.62, 0.35, AHEAD),
    ];
    /// With a table on each side.
    DoubleBed: [2.1, 2.4, 0.9], [spot(Posture::Lying, 0.85, -0.36, AHEAD), spot(Posture::Lying, 0.85, 0.36, AHEAD)];
    SingleBed: [2.05, 1.0, 0.9], [spot(Posture::Lying, 0.85, 0.0, AHEAD)];
    Wardrobe: [0.6, 1.2, 2.05], [];
    KitchenUnits: [0.62, 2.4, 2.15], [before(0.62)];
    Refrigerator: [0.66, 0.66, 1.8], [];
    Bath: [0.76, 1.7, 0.58], [];
    Basin: [0.46, 0.7, 1.8], [];
    Lavatory: [0.68, 0.5, 0.8], [];
    PotPlant: [0.55, 0.55, 1.0], [];
    FloorLamp: [0.42, 0.42, 1.0], [];
    Picture: [0.04, 0.9, 1.9], [];
    Desk: [1.35, 1.4, 0.75], [seat(0.25, 0.0, BACK)];
    /// Four desks, in two pairs that face each other.
    DeskGroup: [2.9, 2.9, 0.75], [
        seat(-1.05, -0.72, AHEAD), seat(1.05, 0.72, BACK), seat(1.05, -0.72, BACK), seat(-1.05, 0.72, AHEAD),
    ];
    MeetingTable: [2.3, 2.6, 0.75], [seat(-0.8, -0.8, AHEAD), seat(0.8, 0.0, BACK), seat(-0.8, 0.8, AHEAD)];
    FilingCabinet: [0.48, 1.6, 1.05], [];
    Whiteboard: [0.04, 1.8, 2.0], [];
    Column: [0.5, 0.5, 3.0], [];
    /// With room behind it for whoever serves.
    Counter: [1.6, 2.4, 1.1], [spot(Posture::Serving, -0.3, 0.0, AHEAD), before(1.2)];
    Letterboxes: [0.2, 1.3, 1.7], [];
    CafeTable: [1.7, 0.8, 0.75], [seat(-0.58, 0.0, AHEAD), seat(0.58, 0.0, BACK)];
    /// A bench along a wall, with a table and a chair.
    Banquette: [1.8, 1.4, 0.95], [seat(-0.55, 0.0, AHEAD), seat(0.62, 0.0, BACK)];
    /// With its shelves, and its stools.
    Bar: [2.3, 3.2, 2.3], [
        spot(Posture::Serving, -0.38, 0.5, AHEAD), spot(Posture::Serving, -0.38, -0.8, AHEAD),
    ];
    Shelves: [0.45, 1.5, 2.1], [before(0.7)];
    Gondola: [0.9, 2.0, 1.4], [before(0.9)];
    DisplayTable: [0.9, 1.5, 0.85], [before(0.85)];
    ClothesRail: [0.6, 1.5, 1.6], [before(0.75)];
    Workbench: [0.8, 2.0, 0.95], [before(0.75)];
    Machine: [1.5, 2.6, 1.9], [before(1.15)];
    Rack: [1.0, 2.7, 2.4], [before(1.0)];
    Crates: [1.0, 1.2, 1.0], [];
    SchoolDesk: [1.1, 1.3, 0.72], [seat(-0.3, -0.32, AHEAD), seat(-0.3, 0.32, AHEAD)];
    Bench: [0.5, 1.8, 0.45], [seat(0.0, -0.45, AHEAD), seat(0.0, 0.45, AHEAD)];
    Pew: [0.62, 3.6, 0.95], [seat(0.02, -1.1, AHEAD), seat(0.02, 0.9, AHEAD)];
    /// With its steps, its candles and its screen.
    Altar: [5.0, 8.0, 9.0], [];
    Pier: [1.3, 1.3, 3.0], [];
    Candles: [0.5, 1.1, 1.0], [before(0.7)];
    Painting: [0.08, 2.0, 3.0], [before(1.8)];
    Statue: [1.0, 1.0, 1.0], [before(1.5)];
    Showcase: [0.9, 1.8, 1.0], [before(0.9)];
    Skeleton: [3.2, 12.0, 1.0], [before(2.2), spot(Posture::Standing, -2.2, 2.0, AHEAD)];
    Stall: [2.4, 3.0, 2.6], [spot(Posture::Serving, -0.45, 0.0, AHEAD), before(1.6)];
    CouncilBench: [1.3, 3.6, 0.95], [seat(-0.35, -1.1, AHEAD), seat(-0.35, 0.0, AHEAD), seat(-0.35, 1.1, AHEAD)];
    /// A platform with a long desk, under an emblem.
    Dais: [3.4, 7.0, 4.0], [];
    Fountain: [3.6, 3.6, 1.0], [before(2.4)];
    Telescope: [0.6, 0.6, 1.0], [before(0.6)];
}

impl Furnishing {
    /// Whether it hangs flat on a wall, so that other things may stand under it.
    pub fn is_hung(self) -> bool {
        self.size_m().x < 0.1
    }

    /// Whether it would hide a window that it stood before.
    pub(super) fn is_tall(self) -> bool {
        self.size_m().z > 1.15
    }

    /// How much floor it needs before it, for someone to use it.
    pub(super) fn working_space_m(self) -> f32 {
        match self {
            Self::PotPlant | Self::FloorLamp | Self::Column | Self::Crates | Self::Banquette => 0.0,
            Self::Pew | Self::SchoolDesk | Self::Sofa | Self::Desk => 0.2,
            _ if self.is_hung() => 0.0,
            _ => 0.55,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: Furnishing,
    pub centre: Vec2,
    pub facing: Vec2,
    /// It tells this piece from the others of its kind, in its colours and its clutter.
    pub seed: u32,
}

impl Piece {
    pub fn footprint(&self) -> Polygon {
        turned_rectangle(self.centre, self.kind.size_m().truncate(), self.facing)
    }

    /// Its spots, in the plan frame.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.kind.spots().iter().map(|spot| Spot {
            feet: self.centre + self.facing.rotate(spot.feet),
            facing: self.facing.rotate(spot.facing),
            ..*spot
        })
    }
}

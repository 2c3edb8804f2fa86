//! Ramps of colour, the inks that they hold, and ordered dither.

use glam::IVec2;

/// The tones of a ramp, from its darkest.
pub const OUTLINE: i32 = 0;
pub const DEEP: i32 = 1;
pub const SHADE: i32 = 2;
pub const MID: i32 = 3;
pub const LIGHT: i32 = 4;
pub const GLINT: i32 = 5;

/// Declares [`Ramp`], with the place in a bank of each ramp's six tones.
macro_rules! ramps {
    ($($(#[$doc:meta])* $ramp:ident = $places:expr,)*) => {
        /// The tones that one material takes between shade and light.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Ramp { $($(#[$doc])* $ramp,)* }

        const PLACES: &[[u8; 6]] = &[$($places,)*];
    };
}

ramps! {
    Iron = [0, 0, 1, 1, 2, 4],
    Slate = [0, 1, 2, 3, 4, 5],
    /// For roofs, which are lighter than the streets between them.
    Lead = [0, 1, 2, 4, 5, 6],
    Concrete = [1, 2, 4, 5, 6, 7],
    White = [2, 4, 6, 7, 8, 8],
    Snow = [3, 5, 6, 7, 8, 8],
    Taupe = [0, 1, 9, 10, 11, 12],
    Stone = [1, 9, 10, 11, 12, 13],
    /// Warm in the sun, and cool in the shade.
    Paving = [2, 4, 5, 12, 13, 14],
    Cream = [9, 10, 11, 13, 14, 8],
    DarkBrick = [0, 15, 21, 16, 17, 18],
    Brick = [0, 15, 16, 17, 18, 19],
    Terracotta = [15, 16, 17, 18, 19, 20],
    Brown = [0, 15, 21, 22, 23, 24],
    Ochre = [21, 22, 23, 24, 25, 26],
    Sand = [9, 22, 11, 25, 26, 14],
    Rose = [15, 16, 48, 49, 50, 51],
    Blossom = [16, 48, 49, 50, 51, 8],
    Grass = [27, 28, 29, 30, 31, 32],
    Leaf = [0, 27, 28, 29, 30, 31],
    Straw = [1, 28, 52, 53, 54, 26],
    Teal = [0, 27, 33, 34, 35, 36],
    Mint = [27, 33, 34, 35, 36, 42],
    Navy = [0, 0, 37, 38, 39, 40],
    Blue = [0, 37, 38, 39, 40, 41],
    Sky = [37, 38, 39, 40, 41, 42],
    Red = [0, 15, 16, 43, 44, 45],
    Orange = [15, 17, 18, 46, 47, 26],
    Yellow = [21, 22, 23, 46, 47, 26],
    /// Whatever a lamp shines on.
    Lamplit = [15, 55, 56, 57, 58, 60],
    /// No ramp of tones, but the lights, which no shade darkens.
    Glow = [58, 59, 60, 61, 62, 63],
}

/// One tone of one ramp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub ramp: Ramp,
    tone: u8,
}

impl Ramp {
    /// Returns one of its tones, or the nearest that it has.
    pub const fn at(self, tone: i32) -> Ink {
        let tone = match tone {
            ..OUTLINE => OUTLINE,
            GLINT.. => GLINT,
            _ => tone,
        };
        Ink {
            ramp: self,
            tone: tone as u8,
        }
    }

    /// Returns the ramp that stands for an sRGB colour of the city. Those colours are restrained,
    /// so the nearest ramp would mostly be a grey; this goes by the hue instead.
    pub fn for_color(color: [u8; 3]) -> Self {
        let [red, green, blue] = color.map(i32::from);
        let value = red.max(green).max(blue);
        let chroma = (value - red.min(green).min(blue)).max(1);
        let saturation_percent = 100 * chroma / value.max(1);
        let hue_deg = if value == red {
            (360 + 60 * (green - blue) / chroma) % 360
        } else if value == green {
            120 + 60 * (blue - red) / chroma
        } else {
            240 + 60 * (red - green) / chroma
        };
        match (hue_deg, saturation_percent, value) {
            (_, _, ..56) => Self::Iron,
            (_, ..9, ..120) | (190..290, ..26, ..125) => Self::Slate,
            (_, ..8, ..196) | (190..290, ..12, ..196) => Self::Concrete,
            (_, ..8, _) => Self::White,
            (25..65, 70.., 190..) if hue_deg > 36 => Self::Yellow,
            (16..65, 70.., 190..) => Self::Orange,
            (25..65, ..27, 204..) => Self::Cream,
            (25..65, ..27, 135..) => Self::Stone,
            (..65, ..27, ..135) => Self::Taupe,
            (25..65, _, 165..) => Self::Ochre,
            (22..65, _, _) => Self::Brown,
            (65..140, ..30, 140..) => Self::Mint,
            (65..140, _, _) => Self::Leaf,
            (140..190, _, 160..) => Self::Mint,
            (140..190, _, _) => Self::Teal,
            (190..290, _, ..125) => Self::Navy,
            (190..290, ..36, 150..) => Self::Sky,
            (190..290, _, _) => Self::Blue,
            (_, 64.., _) => Self::Red,
            (_, ..32, 170..) | (290..345, _, _) => Self::Rose,
            (_, _, 160..) => Self::Terracotta,
            (12..22, ..42, ..125) => Self::Brown,
            (_, _, ..134) => Self::DarkBrick,
            _ => Self::Brick,
        }
    }
}

impl Ink {
    pub const DIM_LIGHT: Self = Ramp::Glow.at(0);
    pub const AMBER_LIGHT: Self = Ramp::Glow.at(1);
    pub const BRIGHT_LIGHT: Self = Ramp::Glow.at(2);
    pub const COOL_LIGHT: Self = Ramp::Glow.at(3);
    pub const RED_LIGHT: Self = Ramp::Glow.at(4);
    pub const GREEN_LIGHT: Self = Ramp::Glow.at(5);

    pub fn tone(self) -> i32 {
        self.tone.into()
    }

    /// Returns the ink so many tones lighter, or darker if below 0. A light stays as it is.
    pub fn shifted(self, tones: i32) -> Self {
        if self.ramp == Ramp::Glow {
            return self;
        }
        self.ramp.at(self.tone() + tones)
    }

    pub fn place_in_bank(self) -> usize {
        PLACES[self.ramp as usize][usize::from(self.tone)].into()
    }
}

/// Whether a pixel is among a `share` of all, by Bayer's matrix of 4 × 4.
pub fn dither(pixel: IVec2, share: f32) -> bool {
    const RANKS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let rank = RANKS[(pixel.y & 3) as usize][(pixel.x & 3) as usize];
    // Only the quarters are used, whose patterns are the even ones.
    f32::from(rank / 4) + 0.5 < 4.0 * share
}

/// Rounds a level to a whole one, with a seam of dither where two meet. The seam takes up
/// `seam_share` of each step.
pub fn dithered_level(pixel: IVec2, level: f32, seam_share: f32) -> i32 {
    let lower = level.floor();
    let share = (level - lower - 0.5) / seam_share + 0.5;
    lower as i32 + i32::from(dither(pixel, share))
}

/// A quick hash of a cell of a grid. `salt` tells one use from another.
pub fn cell_hash(cell: IVec2, salt: u32) -> u32 {
    let key = (cell.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b)
        ^ salt.wrapping_mul(0x27d4_eb2f);
    let key = (key ^ key >> 15).wrapping_mul(0x2c1b_3c6d);
    let key = (key ^ key >> 12).wrapping_mul(0x297a_2d39);
    key ^ key >> 15
}

/// Value noise from 0 to 1, over cells that are twice as wide as `cell_rows`, as a square of ground
/// is.
pub fn ground_noise(pixel: IVec2, cell_rows: i32, salt: u32) -> f32 {
    let cell_size = IVec2::new(2 * cell_rows, cell_rows);
    let cell = pixel.div_euclid(cell_size);
    let share = (pixel - cell * cell_size).as_vec2() / cell_size.as_vec2();
    let eased = share * share * (3.0 - 2.0 * share);
    let corner = |x: i32, y: i32| (cell_hash(cell + IVec2::new(x, y), salt) >> 24) as f32 / 255.0;
    let row = |y: i32| corner(0, y) * (1.0 - eased.x) + corner(1, y) * eased.x;
    row(0) * (1.0 - eased.y) + row(1) * eased.y
}

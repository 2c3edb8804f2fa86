//! Grass, paving, fields, snow and water.

use crate::mesh::{Class, Finish};
use crate::render::pixel::grid::{Dot, DotEffect};
use crate::render::pixel::ink::{
    GLINT, Ink, LIGHT, MID, Ramp, SHADE, cell_hash, dithered_level, ground_noise,
};
use crate::render::pixel::mood::PictureMood;
use crate::render::pixel::raster::TO_LIGHT;
use crate::render::pixel::stamp::{Stamp, Strewing};
use glam::IVec2;

/// Open country that is fewer rows above the sea than this is a beach.
const BEACH_HEIGHT: f32 = 3.5;

// In these, d is a tone darker and l a tone lighter. p is a petal.
#[rustfmt::skip]
const TUFTS: Strewing = Strewing {
    stamps: &[
        Stamp(&["d.d", ".d."]),
        Stamp(&["..d..", "d.d.d", ".d.d."]),
        Stamp(&["l.l", "d.d"]),
        Stamp(&[".l..", ".d.l", "...d"]),
        Stamp(&["dd"]),
    ],
    cell_size: IVec2::new(13, 8),
    percent: 60,
};
#[rustfmt::skip]
const FLOWERS: Strewing = Strewing {
    stamps: &[Stamp(&["p...", "d..p", "...d"]), Stamp(&["..p..", "p.d..", "d...p"])],
    cell_size: IVec2::new(24, 13),
    percent: 22,
};
#[rustfmt::skip]
const PEBBLES: Strewing = Strewing {
    stamps: &[Stamp(&["dd"]), Stamp(&["ll.", ".dd"]), Stamp(&["dd...", "...dd"])],
    cell_size: IVec2::new(12, 7),
    percent: 40,
};
#[rustfmt::skip]
const DRIFTS: Strewing = Strewing {
    stamps: &[Stamp(&["dd...", "..ddd"]), Stamp(&["ddd"]), Stamp(&["...dd", "ddd.."])],
    cell_size: IVec2::new(20, 11),
    percent: 45,
};

#[rustfmt::skip]
const TROUGHS: Strewing = Strewing {
    stamps: &[
        Stamp(&["dddddd.....", "....ddddddd"]),
        Stamp(&["..dddddddd", "dddd......"]),
        Stamp(&["ddddddd"]),
    ],
    cell_size: IVec2::new(22, 6),
    percent: 75,
};

fn shift_for(letter: Option<u8>) -> i32 {
    match letter {
        Some(b'd') => -1,
        Some(b'l') => 1,
        _ => 0,
    }
}

/// Counts quarter metres along the grid's two axes, such that one number holds along a line of
/// clean stairs.
pub fn lattice(pixel: IVec2) -> IVec2 {
    let pair = pixel.x >> 1;
    IVec2::new(pixel.y + pair, pixel.y - pair)
}

/// How many tones lighter a slope is than level ground.
fn relief(lightness: f32) -> f32 {
    const TONES_PER_LIGHTNESS: f32 = 4.5;
    ((lightness - TO_LIGHT.z) * TONES_PER_LIGHTNESS).clamp(-2.0, 0.4)
}

/// Lays bricks of a size in quarter metres, and returns the hash of the one at a pixel, or None in
/// a joint.
pub fn sett(pixel: IVec2, size: IVec2) -> Option<u32> {
    let place = lattice(pixel);
    let course = place.y.div_euclid(size.y);
    let place = place + IVec2::X * (course & 1) * (size.x / 2);
    let is_joint = place.rem_euclid(size).min_element() == 0;
    (!is_joint).then(|| cell_hash(place.div_euclid(size), 4))
}

pub fn ink(
    finish: Finish,
    ramp: Ramp,
    pixel: IVec2,
    height: f32,
    lightness: f32,
    mood: &PictureMood,
) -> Ink {
    let tone = dithered_level(pixel, LIGHT as f32 + relief(lightness), 0.4);
    let place = lattice(pixel);
    match finish {
        Finish::Lawn => grass(pixel, lightness, mood),
        Finish::Country if height < BEACH_HEIGHT => {
            Ramp::Sand.at(dithered_level(pixel, MID as f32 + height.min(1.0), 0.5))
        }
        Finish::Country if ramp == Ramp::Leaf => grass(pixel, lightness, mood),
        Finish::Country => {
            let soil = if mood.is_winter() { Ramp::Brown } else { ramp };
            soil.at(tone - i32::from(place.y.rem_euclid(4) == 0))
        }
        Finish::Paving => {
            const SLAB: IVec2 = IVec2::splat(8);
            let is_joint = place.rem_euclid(SLAB).min_element() == 0;
            ramp.at(tone - i32::from(is_joint))
        }
        Finish::Setts => {
            let ramp = if ramp == Ramp::Brick || ramp == Ramp::Terracotta {
                Ramp::Stone
            } else {
                ramp
            };
            let is_worn = cell_hash(place.div_euclid(IVec2::new(3, 2)), 5).is_multiple_of(4);
            ramp.at(tone - i32::from(is_worn && place.y & 1 == 0))
        }
        Finish::Planks => ramp.at(tone - i32::from(place.x.rem_euclid(3) == 0)),
        _ => ramp.at(tone + shift_for(PEBBLES.letter_at(pixel, 6))),
    }
}

fn grass(pixel: IVec2, lightness: f32, mood: &PictureMood) -> Ink {
    let ramp = if mood.is_winter() {
        Ramp::Straw
    } else {
        Ramp::Grass
    };
    let lushness = 0.7 * ground_noise(pixel, 34, 7) + 0.3 * ground_noise(pixel, 9, 8);
    let level = (LIGHT as f32 + 0.25 - 1.2 * lushness + relief(lightness)).min(LIGHT as f32);
    let tone = dithered_level(pixel, level, 0.12);
    let flower = FLOWERS.letter_at(pixel, 9).filter(|_| !mood.is_winter());
    match flower {
        Some(b'p') if mood.autumn > 0.0 => Ramp::Orange.at(MID),
        Some(b'p') if lushness > 0.5 => Ramp::Yellow.at(GLINT),
        Some(b'p') => Ramp::Blossom.at(GLINT),
        _ => ramp.at(tone + shift_for(flower.or(TUFTS.letter_at(pixel, 10)))),
    }
}

/// Snow lies in drifts, and is trodden on the pavements.
pub fn snow(finish: Finish, pixel: IVec2, lightness: f32) -> Ink {
    let marks = match finish {
        Finish::Paving | Finish::Setts => &PEBBLES,
        _ => &DRIFTS,
    };
    let level = LIGHT as f32 + relief(lightness).clamp(-1.0, 0.0);
    // A roof is one plane, and has one tone.
    let seam_share = if finish >= Finish::Paving { 0.3 } else { 0.001 };
    Ramp::Snow.at(dithered_level(pixel, level, seam_share) + shift_for(marks.letter_at(pixel, 13)))
}

/// Returns water whose `depth` runs from 0 at the shore to 2 in the open.
pub fn water_dot(pixel: IVec2, depth: f32) -> Dot {
    let swell = ground_noise(pixel * IVec2::new(1, 2), 44, 14) - 0.5;
    let level = (LIGHT as f32 - depth + 0.5 * swell).clamp(SHADE as f32, LIGHT as f32);
    let trough = TROUGHS.letter_at(pixel, 17).filter(|_| swell < -0.08);
    let tone = dithered_level(pixel, level, 0.35) + shift_for(trough);
    Dot {
        class: Class::Ground,
        effect: DotEffect::Water,
        ..Dot::new(Ramp::Sky.at(tone), 0.0)
    }
}

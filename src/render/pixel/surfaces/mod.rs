//! What is drawn on a face: its ramp, its tone and its pattern.

mod facade;
mod ground;
mod road;
mod shop;
mod windows;

pub use facade::FacadeLayout;
pub use ground::water_dot;

use super::grid::{Dot, DotEffect};
use super::ink::{GLINT, Ink, LIGHT, MID, Ramp, SHADE, cell_hash};
use super::mood::PictureMood;
use super::raster::{ArtFace, Interpolant, TO_LIGHT};
use super::stamp::{Stamp, Strewing};
use crate::mesh::{Class, Finish, Material, Mesh};
use glam::{IVec2, Vec2};
use road::RoadLayout;
use std::sync::Arc;

/// Snow lies on a face whose normal's z is above this.
const SNOWY_NORMAL_Z: f32 = 0.55;

/// A steep face that is less squarely lit than this takes no shadows, which would be long and ragged.
const GRAZING_LIGHTNESS: f32 = 0.48;

#[derive(Clone)]
pub enum Covering {
    Finished(Finish, Ramp),
    Road(RoadLayout),
    Facade(Arc<FacadeLayout>),
    Water,
}

#[rustfmt::skip]
const FELT_SEAMS: Strewing = Strewing {
    stamps: &[
        Stamp(&["dd....", "..dd..", "....dd"]),
        Stamp(&["..dd", "dd.."]),
        Stamp(&["dd"]),
    ],
    cell_size: IVec2::new(18, 9),
    percent: 45,
};

impl Covering {
    /// The covering at a vertex of a mesh. `tint` is for what takes an instance's colour.
    pub fn of_vertex(material: Material, mesh: &Mesh, vertex: usize, tint: Ramp) -> Self {
        let paint = mesh.paint(vertex);
        let finish = match material {
            Material::Road => return Self::Road(RoadLayout::of_vertex(mesh, vertex)),
            Material::Water => return Self::Water,
            Material::Facade => Finish::Masonry,
            _ => Finish::ALL[usize::from(paint.style)],
        };
        let [red, green, blue] = paint.color;
        let is_grey = red == green && green == blue;
        let ramp = match (finish, Ramp::for_color(paint.color)) {
            (Finish::Bodywork | Finish::Tinted | Finish::Corrugated, _) if is_grey => tint,
            (Finish::Foliage | Finish::Shrub, _) => Ramp::Leaf,
            (Finish::Slates | Finish::Roofing, Ramp::Iron | Ramp::Slate) => Ramp::Lead,
            (Finish::Slates, Ramp::Red) => Ramp::Brick,
            (Finish::Paving | Finish::Gravel, Ramp::Stone | Ramp::Concrete) => Ramp::Paving,
            (Finish::Gravel | Finish::Setts, Ramp::Taupe | Ramp::Brown | Ramp::Ochre) => {
                Ramp::Stone
            }
            (Finish::Sand, _) => Ramp::Sand,
            (_, ramp) => ramp,
        };
        Self::Finished(finish, ramp)
    }
}

/// Returns the dot of a face at one of its pixels, before any edge or shadow.
pub fn face_dot(face: &ArtFace, pixel: IVec2, height: f32, mood: &PictureMood) -> Dot {
    let Some(values) = &face.values else {
        return Dot::CLEAR;
    };
    let lightness = values.at(pixel).y;
    let is_snowy = mood.has_snow && face.normal.z > SNOWY_NORMAL_Z;
    let (ink, effect) = match &face.covering {
        Covering::Facade(layout) => layout.paint(pixel, height),
        Covering::Road(layout) => (layout.ink(pixel, values, mood), DotEffect::None),
        Covering::Water => (water_dot(pixel, 1.0).ink, DotEffect::Water),
        &Covering::Finished(finish, _) if is_snowy => {
            (ground::snow(finish, pixel, lightness), DotEffect::None)
        }
        &Covering::Finished(finish, ramp) if finish >= Finish::Paving => {
            let ink = ground::ink(finish, ramp, pixel, height, lightness, mood);
            (ink, DotEffect::None)
        }
        &Covering::Finished(finish, ramp) => built(finish, ramp, face, values, pixel),
    };
    let is_ground = matches!(face.class, Class::Road | Class::Sidewalk | Class::Terrain);
    let ink = ink.shifted(-i32::from(mood.is_wet && is_ground && !mood.has_snow));
    Dot {
        thing: face.thing,
        class: face.class,
        effect,
        is_in_shadow: face.normal.dot(TO_LIGHT) < GRAZING_LIGHTNESS
            && face.normal.z < SNOWY_NORMAL_Z,
        ..Dot::new(ink, height)
    }
}

/// Tops are light, walls that face left are in the middle, and those that face right in shade.
fn tone_for(lightness: f32) -> i32 {
    match lightness {
        0.68.. => LIGHT,
        0.2.. => MID,
        _ => SHADE,
    }
}

/// Paints anything that is built, other than a facade.
fn built(
    finish: Finish,
    ramp: Ramp,
    face: &ArtFace,
    values: &Interpolant,
    pixel: IVec2,
) -> (Ink, DotEffect) {
    use Finish::*;
    let lightness = values.at(pixel).y;
    let tone = tone_for(lightness);
    let glass = Ramp::Navy.at(if tone > SHADE { tone } else { SHADE });
    let ink = match finish {
        Lamp | Headlight => return (Ramp::Cream.at(GLINT), DotEffect::Lamp),
        Sign | Neon | Beacon | Taillight => return (ramp.at(LIGHT), DotEffect::Neon),
        LitCabin | BusGlass => return (glass, DotEffect::Lamp),
        Glass | CabinGlass => glass,
        Mirror => Ramp::Sky.at(LIGHT),
        Slates => slates(ramp, lightness, values, pixel),
        Roofing => ramp.at(tone - i32::from(FELT_SEAMS.letter_at(pixel, 1).is_some())),
        // An upright wall has the tone of the facade that it goes on from.
        Masonry | Floodlit if face.normal.z.abs() < 0.1 => ramp.at(facade::wall_tone(lightness)),
        Corrugated if face.normal.z < 0.5 => ramp.at(tone - (pixel.x & 1)),
        Awning if pixel.x & 2 == 0 => Ramp::White.at(tone),
        Shrub | Foliage => {
            let leaf = cell_hash(IVec2::new((pixel.x + pixel.y) >> 1, pixel.y), 2) % 5;
            ramp.at(tone + i32::from(leaf == 0) - i32::from(leaf == 1))
        }
        _ => ramp.at(tone),
    };
    (ink, DotEffect::None)
}

/// Lays courses of tiles along a roof's eaves, a whole number of pixels apart.
fn slates(ramp: Ramp, lightness: f32, values: &Interpolant, pixel: IVec2) -> Ink {
    const COURSE_PX: i32 = 3;
    const TILE_PX: i32 = 4;
    const SLOPE_STEPS: f32 = 16.0;
    let tone = match lightness {
        0.72.. => LIGHT,
        0.42.. => MID,
        _ => SHADE,
    };
    let uphill = Vec2::new(values.per_column.x, values.per_row.x);
    let (along, across, slope) = if uphill.y.abs() >= uphill.x.abs() {
        (pixel.x, pixel.y, uphill.x / uphill.y)
    } else {
        (pixel.y, pixel.x, uphill.y / uphill.x)
    };
    if !slope.is_finite() {
        return ramp.at(tone);
    }
    let slope = (slope * SLOPE_STEPS).round() / SLOPE_STEPS;
    let level = across + (slope * along as f32).floor() as i32;
    let course = level.div_euclid(COURSE_PX);
    let tile = (along + 2 * course).div_euclid(TILE_PX);
    let wear = cell_hash(IVec2::new(tile, course), 3) % 16;
    match level.rem_euclid(COURSE_PX) {
        0 if wear > 2 => ramp.at(tone - 1),
        1 if wear == 15 => ramp.at(tone + 1),
        _ => ramp.at(tone),
    }
}

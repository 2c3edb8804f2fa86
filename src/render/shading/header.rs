//! The lines that begin every shader. Constants that the shaders share with the program are written
//! here from the program's own, so that the two cannot disagree.

use super::programs::ShaderFeatures;
use super::{atmosphere, shadows};
use crate::city::{
    BuildingFamily, CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, LANE_WIDTH_M, OpeningRule,
    STOP_LINE_SETBACK_M, STREET_LEVEL_M, ShopInterior,
};
use crate::mesh::interior::Lining;
use crate::mesh::painted_details::{SHARED_CODES, SHARED_COLORS, SHARED_NUMBERS};
use crate::mesh::{Class, Finish, Motion, WALL_FLAGS, figure, looks};
use crate::render::gl::gpu;
use crate::render::quality::Quality;
use crate::render::scene::{building_lights, ground_maps};
use crate::render::shading::header::ground_maps::{LOWEST_RISE_M, RISE_RANGE_M};
use std::fmt::Debug;
use three_d::Context;

/// A face of the reflection probe, at a metre from its eye: half its width and its height, and how
/// far its middle is above the horizon. Neighbouring faces overlap a little.
pub const PROBE_HALF_WIDTH: f32 = 1.1;
pub const PROBE_HALF_HEIGHT: f32 = 1.5;
pub const PROBE_RISE: f32 = 0.85;

/// three-d sets the precision of floats and integers, but not of these.
const SAMPLER_PRECISION: &str = "\
#ifdef GL_ES
precision highp sampler2D;
precision highp sampler2DShadow;
#endif
";

/// The header of all programs of one quality and one set of features.
pub fn shared_header(context: &Context, quality: Quality, features: ShaderFeatures) -> String {
    [
        SAMPLER_PRECISION.to_owned(),
        integer_defines(quality, features),
        float_defines(context, quality),
        code_defines(),
        color_constants(),
        opening_rules(),
        variant_defines("QUALITY", &[Quality::Low, Quality::Medium, Quality::High]),
        variant_defines("FINISH", Finish::ALL),
        variant_defines("LINING", Lining::ALL),
        variant_defines("MOTION", Motion::ALL),
        variant_defines("FAMILY", &BuildingFamily::ALL),
        variant_defines("INTERIOR", &ShopInterior::ALL),
    ]
    .concat()
}

/// The shaders' name for a variant: `GlassTower` becomes `PREFIX_GLASS_TOWER`.
pub fn constant_name(prefix: &str, variant: impl Debug) -> String {
    let mut name = prefix.to_owned();
    for letter in format!("{variant:?}").chars() {
        if letter.is_uppercase() {
            name.push('_');
        }
        name.push(letter.to_ascii_uppercase());
    }
    name
}

/// A float's `Debug` form always has a point or an exponent, as GLSL needs, and loses no digit.
fn define(name: &str, value: impl Debug) -> String {
    format!("#define {name} {value:?}\n")
}

/// Defines each variant of an enum as its place in `variants`.
fn variant_defines<T: Debug>(prefix: &str, variants: &[T]) -> String {
    variants
        .iter()
        .enumerate()
        .map(|(index, variant)| define(&constant_name(prefix, variant), index))
        .collect()
}

fn integer_defines(quality: Quality, features: ShaderFeatures) -> String {
    let integers = [
        ("QUALITY", quality as usize),
        ("LAMPS", features.lamps.into()),
        ("WEATHER", features.weather.into()),
        ("CUTAWAY", features.cutaway.into()),
        ("CLASS_BUILDING", Class::Building as usize),
        ("SKIRT_BIT", figure::SKIRT.into()),
        ("LONG_HAIR_BIT", figure::LONG_HAIR.into()),
        ("COAT_BIT", figure::COAT.into()),
        ("CAP_BIT", figure::CAP.into()),
        ("CASCADES", quality.settings().shadow_radii_m.len()),
        ("FRAMES", figure::FRAMES_PER_CLIP),
        ("FOLDED_WIDTH", gpu::FOLDED_WIDTH),
        ("PERSON_PALETTE_SIZE", looks::PERSON_PALETTE.len()),
        ("BUILDINGS_PER_ROW", building_lights::BUILDINGS_PER_ROW),
        ("OFFICE_FAMILY_BITS", office_family_bits()),
    ];
    integers
        .iter()
        .map(|(name, value)| define(name, value))
        .collect()
}

/// The flags and small numbers that vertices and instances carry.
fn code_defines() -> String {
    let codes = WALL_FLAGS
        .iter()
        .chain(SHARED_CODES)
        .map(|(name, code)| define(name, code));
    // A figure's vertices count their garments from 1, since 0 is a part with its own colour.
    let garments = figure::OUTFIT_SLOTS
        .iter()
        .zip(1..)
        .map(|(slot, number)| define(&format!("GARMENT_{}", slot.to_uppercase()), number));
    codes.chain(garments).collect()
}

/// A mask with the bit of each family of offices set.
fn office_family_bits() -> usize {
    let offices = BuildingFamily::ALL
        .into_iter()
        .filter(|family| family.is_office());
    offices.map(|family| 1 << family as usize).sum()
}

fn float_defines(context: &Context, quality: Quality) -> String {
    let shadow_texels = shadows::cascade_texels(context, &quality.settings());
    let floats = [
        ("SHADOW_TEXELS", shadow_texels as f32),
        ("SHADOW_DEPTH_M", shadows::CASCADE_DEPTH_M),
        ("SKY_TEXELS", atmosphere::SKY_TABLE_TEXELS as f32),
        ("CANYON_RANGE_M", ground_maps::CANYON_RANGE_M),
        ("LAMP_RANGE_M", ground_maps::LAMP_RANGE_M),
        ("ROOF_RANGE_M", ground_maps::ROOF_RANGE_M),
        ("PROBE_HALF_WIDTH", PROBE_HALF_WIDTH),
        ("PROBE_HALF_HEIGHT", PROBE_HALF_HEIGHT),
        ("PROBE_RISE", PROBE_RISE),
        ("STREET_LEVEL_M", STREET_LEVEL_M),
        ("LOWEST_RISE_M", LOWEST_RISE_M),
        ("RISE_RANGE_M", RISE_RANGE_M),
        ("LANE_WIDTH_M", LANE_WIDTH_M),
        ("STOP_LINE_M", STOP_LINE_SETBACK_M),
        ("CROSSING_NEAR_M", CROSSING_NEAR_EDGE_M),
        ("CROSSING_FAR_M", CROSSING_FAR_EDGE_M),
    ];
    floats
        .iter()
        .chain(SHARED_NUMBERS)
        .map(|(name, value)| define(name, value))
        .collect()
}

fn color_constants() -> String {
    SHARED_COLORS
        .iter()
        .map(|(name, color)| {
            let [red, green, blue] = color.to_array();
            format!("const vec3 {name} = vec3({red:?}, {green:?}, {blue:?});\n")
        })
        .collect()
}

/// The struct [`OpeningRule`] in GLSL, with `OPENING_SHOP` and a constant for each family.
fn opening_rules() -> String {
    let constant = |name: &str, rule: OpeningRule| {
        let OpeningRule {
            min_half_width,
            half_width_spread,
            sill,
            head,
            recess_m,
        } = rule;
        format!(
            "const OpeningRule {name} = OpeningRule(\
             {min_half_width:?}, {half_width_spread:?}, {sill:?}, {head:?}, {recess_m:?});\n"
        )
    };
    let mut glsl = String::from(
        "struct OpeningRule { float min_half_width, half_width_spread, sill, head, recess_m; };\n",
    );
    glsl += &constant("OPENING_SHOP", OpeningRule::SHOP);
    for family in BuildingFamily::ALL {
        glsl += &constant(
            &constant_name("OPENING", family),
            OpeningRule::of_family(family),
        );
    }
    glsl
}

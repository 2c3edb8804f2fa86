//! Assembles and compiles the shaders. Constants that they share with the program are written into
//! them from the program's own, so that the two cannot disagree.

use super::quality::Quality;
use super::{atmosphere, ground_maps, shadows};
use crate::city::{CROSSING_M, Family, LANE_WIDTH_M, STOP_LINE_M, STREET_LEVEL_M};
use crate::mesh::{Finish, Material, Motion, WALL_FLAGS, figure, looks};
use anyhow::{Context as _, Result};
use std::collections::BTreeMap;
use std::fmt::Debug;
use three_d::{Blend, Context, DepthTest, Program, RenderStates, VertexBuffer, Viewport};

macro_rules! shader {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../shaders/", $file))),+) };
}

/// How a mesh's vertices find their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placing {
    Fixed,
    Instanced,
    Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Color,
    Shadow,
}

pub struct Programs {
    surfaces: BTreeMap<(Purpose, Placing, Material), Program>,
    pub sky: Program,
    pub bloom: Program,
    pub present: Program,
    /// Of one triangle that covers the picture.
    corners: VertexBuffer<[f32; 2]>,
}

/// `GlassTower` becomes `PREFIX_GLASS_TOWER`.
fn constant_name(prefix: &str, variant: impl Debug) -> String {
    let spaced = |letter: char| [letter.is_uppercase().then_some('_'), Some(letter.to_ascii_uppercase())];
    prefix.chars().chain(format!("{variant:?}").chars().flat_map(spaced).flatten()).collect()
}

fn numbered<T: Debug>(prefix: &str, variants: &[T]) -> String {
    variants
        .iter()
        .enumerate()
        .map(|(number, variant)| format!("#define {} {number}\n", constant_name(prefix, variant)))
        .collect()
}

fn preamble(quality: Quality) -> String {
    let settings = quality.settings();
    let whole = [
        ("QUALITY", quality as usize),
        ("CASCADES", settings.shadow_radii_m.len()),
        ("FRAMES", figure::FRAMES),
        ("WARDROBE_SIZE", looks::WARDROBE.len()),
    ];
    let real = [
        ("SHADOW_TEXELS", settings.shadow_texels as f32),
        ("SHADOW_DEPTH_M", shadows::DEPTH_M),
        ("SKY_TEXELS", atmosphere::TEXELS as f32),
        ("CANYON_RANGE_M", ground_maps::CANYON_RANGE_M),
        ("LAMP_RANGE_M", ground_maps::LAMP_RANGE_M),
        ("STREET_LEVEL_M", STREET_LEVEL_M),
        ("LANE_WIDTH_M", LANE_WIDTH_M),
        ("STOP_LINE_M", STOP_LINE_M),
        ("CROSSING_NEAR_M", CROSSING_M[0]),
        ("CROSSING_FAR_M", CROSSING_M[1]),
    ];
    let whole = whole.into_iter().chain(WALL_FLAGS.map(|(name, bit)| (name, bit.into())));
    let numbers = whole.map(|(name, value)| format!("#define {name} {value}\n"));
    let names = [numbered("FINISH", Finish::ALL), numbered("MOTION", Motion::ALL), numbered("FAMILY", &Family::ALL)];
    numbers.chain(real.map(|(name, value)| format!("#define {name} {value:?}\n"))).chain(names).collect::<String>()
        + shader!("common.glsl")
}

fn surface(
    context: &Context,
    preamble: &str,
    (purpose, placing, material): (Purpose, Placing, Material),
) -> Result<Program> {
    let mut defines = format!("#define {}\n", constant_name("MATERIAL", material));
    defines += match placing {
        Placing::Fixed => "",
        Placing::Instanced => "#define INSTANCED\n",
        Placing::Figure => "#define INSTANCED\n#define FIGURE\n",
    };
    let style = if material == Material::Facade { shader!("facade_style.glsl") } else { "" };
    let fragment = match (purpose, material) {
        (Purpose::Shadow, Material::Leaves) => concat!("#define SHADOW\nin vec4 v_data;\n", shader!("leaves.frag")),
        (Purpose::Shadow, _) => "void main() {}",
        (_, Material::Facade) => shader!("sky.glsl", "lighting.glsl", "room.glsl", "facade.frag"),
        (_, Material::Solid) => shader!("sky.glsl", "lighting.glsl", "solid.frag"),
        (_, Material::Road) => shader!("sky.glsl", "lighting.glsl", "road.frag"),
        (_, Material::Ground) => shader!("sky.glsl", "lighting.glsl", "ground.frag"),
        (_, Material::Leaves) => shader!("sky.glsl", "lighting.glsl", "leaves.frag"),
        (_, Material::Water) => shader!("sky.glsl", "lighting.glsl", "water.frag"),
        (_, Material::Decal) => shader!("sky.glsl", "lighting.glsl", "decal.frag"),
    };
    let vertex = [&defines, preamble, style, shader!("surface.vert")].concat();
    Program::from_source(context, &vertex, &[&defines, preamble, fragment].concat())
        .with_context(|| format!("this driver could not compile the {material:?} shader"))
}

impl Programs {
    pub fn new(context: &Context, quality: Quality) -> Result<Self> {
        use {Material::*, Placing::*, Purpose::*};
        let preamble = preamble(quality);
        let fixed = [Facade, Solid, Road, Ground, Water].map(|material| (Color, Fixed, material));
        let moving = [(Instanced, Solid), (Instanced, Leaves), (Figure, Solid)];
        let others = moving
            .into_iter()
            .flat_map(|(placing, material)| [Color, Shadow].map(|purpose| (purpose, placing, material)));
        let mut surfaces = BTreeMap::new();
        for key in fixed.into_iter().chain(others).chain([(Color, Instanced, Decal), (Shadow, Fixed, Solid)]) {
            surfaces.insert(key, surface(context, &preamble, key)?);
        }
        let screen =
            |fragment: &str| Program::from_source(context, shader!("screen.vert"), &[&preamble, fragment].concat());
        Ok(Self {
            surfaces,
            sky: screen(shader!("sky.glsl", "sky.frag"))?,
            bloom: screen(shader!("bloom.frag"))?,
            present: screen(shader!("present.frag"))?,
            corners: VertexBuffer::new_with_data(context, &[[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]),
        })
    }

    /// Runs one of the screen's programs on every pixel that nothing has been drawn in front of.
    pub fn cover(&self, program: &Program, blend: Blend, viewport: Viewport) {
        program.use_vertex_attribute("corner", &self.corners);
        program.draw_arrays(
            RenderStates { depth_test: DepthTest::LessOrEqual, blend, ..RenderStates::default() },
            viewport,
            3,
        );
    }

    /// None for what that pass does not draw: the ground, for one, casts no shadow.
    pub fn surface(&self, purpose: Purpose, placing: Placing, material: Material) -> Option<&Program> {
        let material =
            if (purpose, material) == (Purpose::Shadow, Material::Facade) { Material::Solid } else { material };
        self.surfaces.get(&(purpose, placing, material))
    }
}

//! Assembles and compiles the shaders. Constants that they share with the program are written into
//! them from the program's own, so that the two cannot disagree.

use super::{atmosphere, shadows};
use crate::city::{CROSSING_M, Family, Fittings, LANE_WIDTH_M, STOP_LINE_M, STREET_LEVEL_M};
use crate::mesh::{Finish, Material, Motion, WALL_FLAGS, figure, looks};
use crate::render::gl::gpu;
use crate::render::quality::Quality;
use crate::render::scene::ground_maps;
use anyhow::{Context as _, Result};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Debug;
use three_d::{
    Blend, Context, DepthTest, Program, RenderStates, VertexBuffer, Viewport, WriteMask,
};

macro_rules! shader {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../../shaders/", $file))),+) };
}

/// How a mesh's vertices find their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    Fixed,
    Instanced,
    Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    /// Every pixel is lit.
    Full,
    /// Only the vertices are, which suits triangles of a few pixels.
    Corners,
    /// For a shadow map.
    Depth,
    /// Which thing is seen, and how far off.
    Ids,
    /// Unlit, into textures.
    Baked,
}

/// The parts of the shaders that the day or the weather may not need. A software renderer pays for
/// a branch whether it is taken or not, so at Low they are left out until they are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Features {
    pub lamps: bool,
    pub weather: bool,
}

pub struct Programs {
    surfaces: BTreeMap<(Shading, Placement, Material), Program>,
    pub features: Features,
    pub sky: Program,
    pub precipitation: Program,
    pub streak: Program,
    pub occlusion: Program,
    pub bloom: Program,
    pub present: Program,
    pub markup: Program,
    /// Of one triangle that covers the picture.
    corners: VertexBuffer<[f32; 2]>,
}

/// `GlassTower` becomes `PREFIX_GLASS_TOWER`.
fn constant_name(prefix: &str, variant: impl Debug) -> String {
    let spaced = |letter: char| {
        [
            letter.is_uppercase().then_some('_'),
            Some(letter.to_ascii_uppercase()),
        ]
    };
    prefix
        .chars()
        .chain(format!("{variant:?}").chars().flat_map(spaced).flatten())
        .collect()
}

fn numbered<T: Debug>(prefix: &str, variants: &[T]) -> String {
    variants
        .iter()
        .enumerate()
        .map(|(number, variant)| format!("#define {} {number}\n", constant_name(prefix, variant)))
        .collect()
}

/// Comments are left out, because some drivers refuse a character outside GLSL's own set even there. Every line stays,
/// so that a driver's line numbers hold.
fn compile(context: &Context, vertex: &str, fragment: &str) -> Result<Program> {
    let without_comments = |source: &str| -> String {
        source
            .lines()
            .flat_map(|line| [line.split_once("//").map_or(line, |(code, _)| code), "\n"])
            .collect()
    };
    Ok(Program::from_source(
        context,
        &without_comments(vertex),
        &without_comments(fragment),
    )?)
}

fn preamble(context: &Context, quality: Quality, features: Features) -> String {
    let settings = quality.settings();
    let whole = [
        ("QUALITY", quality as usize),
        ("LAMPS", features.lamps.into()),
        ("WEATHER", features.weather.into()),
        ("CASCADES", settings.shadow_radii_m.len()),
        ("FRAMES", figure::FRAMES),
        ("FOLDED_WIDTH", gpu::FOLDED_WIDTH),
        ("WARDROBE_SIZE", looks::WARDROBE.len()),
    ];
    let real = [
        (
            "SHADOW_TEXELS",
            shadows::cascade_texels(context, &settings) as f32,
        ),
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
    let whole = whole
        .into_iter()
        .chain(WALL_FLAGS.map(|(name, bit)| (name, bit.into())));
    let numbers = whole.map(|(name, value)| format!("#define {name} {value}\n"));
    let names = [
        numbered("FINISH", Finish::ALL),
        numbered("MOTION", Motion::ALL),
        numbered("FAMILY", &Family::ALL),
        numbered("FITTINGS", &Fittings::ALL),
    ];
    numbers
        .chain(real.map(|(name, value)| format!("#define {name} {value:?}\n")))
        .chain(names)
        .collect::<String>()
        + shader!("common/common.glsl", "common/tone.glsl")
}

fn surface(
    context: &Context,
    quality: Quality,
    preamble: &str,
    (shading, placement, material): (Shading, Placement, Material),
) -> Result<Program> {
    let placed = match placement {
        Placement::Fixed => "",
        Placement::Instanced => "#define INSTANCED\n",
        Placement::Figure => "#define INSTANCED\n#define FIGURE\n",
    };
    let (baked, shading) = if shading == Shading::Baked {
        ("#define BAKED\n", Shading::Full)
    } else {
        ("", shading)
    };
    let head = format!(
        "#define {}\n#define {}\n{placed}{baked}{preamble}",
        constant_name("MATERIAL", material),
        constant_name("SHADING", shading)
    );
    let lighting = shader!(
        "common/varyings.glsl",
        "light/sky.glsl",
        "light/lighting.glsl",
        "weather/wetness.glsl",
        "light/shade.glsl"
    );
    let (own, style) = match material {
        Material::Facade if quality == Quality::Low => (
            shader!("facade/windows.glsl", "facade/facade_low.frag"),
            shader!("facade/facade_style.glsl"),
        ),
        Material::Facade => (
            shader!(
                "facade/windows.glsl",
                "facade/room.glsl",
                "facade/facade.frag"
            ),
            shader!("facade/facade_style.glsl"),
        ),
        Material::Solid => (
            shader!(
                "surface/finishes.glsl",
                "surface/clothes.glsl",
                "surface/solid.frag"
            ),
            shader!("surface/finishes.glsl"),
        ),
        Material::Road => (shader!("surface/road.frag"), ""),
        Material::Ground => (shader!("surface/seasons.glsl", "surface/ground.frag"), ""),
        Material::Leaves => (shader!("surface/leaves.frag"), ""),
        Material::Water => (shader!("surface/water.frag"), ""),
        Material::Decal => (shader!("surface/decal.frag"), ""),
    };
    let fragment = match (shading, material) {
        (Shading::Full | Shading::Baked, _) | (_, Material::Leaves) => [lighting, own].concat(),
        (Shading::Corners, _) => [
            lighting,
            shader!("facade/windows.glsl", "light/corners.frag"),
        ]
        .concat(),
        (Shading::Depth, _) => "void main() {}".into(),
        (Shading::Ids, _) => [lighting, "void main() { o_color = identity(); }"].concat(),
    };
    let vertex = [
        "#define VERTEX\n",
        &head,
        lighting,
        shader!("surface/seasons.glsl"),
        style,
        shader!("light/corners.glsl", "surface/surface.vert"),
    ]
    .concat();
    compile(context, &vertex, &[head, fragment].concat())
        .with_context(|| format!("this driver could not compile the {material:?} shader"))
}

impl Programs {
    pub fn new(context: &Context, quality: Quality, features: Features) -> Result<Self> {
        use {Material::*, Placement::*, Shading::*};
        let preamble = preamble(context, quality, features);
        let casters = [
            (Fixed, Solid),
            (Instanced, Solid),
            (Instanced, Leaves),
            (Figure, Solid),
        ];
        let lit = casters
            .into_iter()
            .chain([Facade, Road, Ground].map(|material| (Fixed, material)));
        let full = lit
            .clone()
            .chain([(Fixed, Water), (Instanced, Decal)])
            .map(|kind| (Full, kind));
        let corners = lit
            .filter(|_| quality == Quality::Low)
            .map(|kind| (Corners, kind));
        let mut surfaces = BTreeMap::new();
        for (shading, (placement, material)) in full
            .chain(corners)
            .chain(
                [Depth, Ids]
                    .into_iter()
                    .flat_map(|shading| casters.map(|kind| (shading, kind))),
            )
            .chain([(Ids, (Fixed, Water))])
        {
            surfaces.insert(
                (shading, placement, material),
                surface(context, quality, &preamble, (shading, placement, material))?,
            );
        }
        let screen = |fragment: &str| {
            compile(
                context,
                shader!("screen/screen.vert"),
                &[&preamble, fragment].concat(),
            )
        };
        let drop = [
            "#define VERTEX\n",
            &preamble,
            shader!(
                "light/sky.glsl",
                "light/lighting.glsl",
                "weather/precipitation.vert"
            ),
        ]
        .concat();
        Ok(Self {
            surfaces,
            features,
            sky: screen(shader!("light/sky.glsl", "weather/sky.frag"))?,
            precipitation: compile(
                context,
                &drop,
                &[&preamble, shader!("weather/precipitation.frag")].concat(),
            )?,
            streak: screen(shader!("weather/streak.frag"))?,
            occlusion: screen(shader!("screen/occlusion.frag"))?,
            bloom: screen(shader!("screen/bloom.frag"))?,
            present: screen(shader!("screen/present.frag"))?,
            markup: screen(shader!("screen/markup.frag"))?,
            corners: VertexBuffer::new_with_data(context, &[[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]),
        })
    }

    /// Compiles a program that most runs never need, unless that has been done.
    pub fn add(
        &mut self,
        context: &Context,
        quality: Quality,
        kind: (Shading, Placement, Material),
    ) -> Result<()> {
        if let Entry::Vacant(place) = self.surfaces.entry(kind) {
            place.insert(surface(
                context,
                quality,
                &preamble(context, quality, self.features),
                kind,
            )?);
        }
        Ok(())
    }

    /// Runs one of the screen's programs on every pixel.
    pub fn cover(&self, program: &Program, blend: Blend, viewport: Viewport) {
        self.draw_screen(program, DepthTest::Always, blend, viewport);
    }

    /// Draws the sky wherever nothing else has been drawn.
    pub fn fill_sky(&self, viewport: Viewport) {
        self.draw_screen(&self.sky, DepthTest::LessOrEqual, Blend::Disabled, viewport);
    }

    fn draw_screen(
        &self,
        program: &Program,
        depth_test: DepthTest,
        blend: Blend,
        viewport: Viewport,
    ) {
        program.use_vertex_attribute("corner", &self.corners);
        let states = RenderStates {
            depth_test,
            blend,
            write_mask: WriteMask::COLOR,
            ..RenderStates::default()
        };
        program.draw_arrays(states, viewport, 3);
    }

    pub fn surface(
        &self,
        shading: Shading,
        placement: Placement,
        material: Material,
    ) -> Option<&Program> {
        let is_plain = matches!(shading, Shading::Depth | Shading::Ids)
            && !matches!(material, Material::Leaves | Material::Water);
        let material = if is_plain { Material::Solid } else { material };
        self.surfaces.get(&(shading, placement, material))
    }
}

//! Which shader programs there are, and the files that each is compiled from.

use super::environment::Environment;
use super::header::{constant_name, shared_header};
use super::sources::StageSource;
use crate::mesh::Material;
use crate::render::quality::Quality;
use crate::render::scene::geometry::MeshSubject;
use anyhow::{Context as _, Result};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use three_d::{
    Blend, Context, DepthTest, Program, RenderStates, VertexBuffer, Viewport, WriteMask,
};

/// How a mesh's vertices find their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    /// They are meshed where they stand.
    Fixed,
    Instanced,
    /// Instanced, and posed by vertex animation.
    Figure,
}

/// What a program writes for each pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    /// Its light, worked out at the pixel.
    PerPixel,
    /// The same, but with only the patterns of one subject. A program with them all would be slower
    /// for each.
    Only(MeshSubject),
    /// Its light, worked out at the vertices, which suits triangles of a few pixels.
    PerVertex,
    /// Only its depth, for a shadow map.
    Depth,
    /// Which thing is seen, and how far off.
    Ids,
    /// Its material with no light on it, for an export's textures.
    Baked,
}

/// Tells one program that draws meshes from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SurfaceVariant {
    pub shading: Shading,
    pub placement: Placement,
    pub material: Material,
}

impl SurfaceVariant {
    /// Every variant that frames of this quality are drawn with.
    fn all_for_frames(quality: Quality) -> Vec<Self> {
        use Material::{Decal, Facade, Ground, Leaves, Road, Solid, Water};
        use Placement::{Figure, Fixed, Instanced};
        // Depth and ids depend on no other material, so a solid's programs serve for the rest.
        let outlines = [
            (Fixed, Solid),
            (Instanced, Solid),
            (Instanced, Leaves),
            (Figure, Solid),
        ];
        let painted = [(Fixed, Facade), (Fixed, Road), (Fixed, Ground)];

        let mut variants = Vec::new();
        let mut add = |shading: Shading, meshes: &[(Placement, Material)]| {
            variants.extend(meshes.iter().map(|&(placement, material)| Self {
                shading,
                placement,
                material,
            }));
        };
        add(Shading::PerPixel, &outlines);
        add(Shading::PerPixel, &painted);
        add(Shading::PerPixel, &[(Fixed, Water), (Instanced, Decal)]);
        if quality == Quality::Low {
            add(Shading::PerVertex, &outlines);
            add(Shading::PerVertex, &painted);
        } else {
            add(Shading::Only(MeshSubject::DistantWalls), &[(Fixed, Facade)]);
            add(Shading::Only(MeshSubject::ShopWindows), &[(Fixed, Facade)]);
        }
        add(Shading::Only(MeshSubject::Country), &[(Fixed, Ground)]);
        add(Shading::Only(MeshSubject::DykedSea), &[(Fixed, Water)]);
        add(
            Shading::Only(MeshSubject::Indoors),
            &[(Fixed, Solid), (Figure, Solid)],
        );
        add(Shading::Depth, &outlines);
        add(Shading::Ids, &outlines);
        add(Shading::Ids, &[(Fixed, Water)]);
        variants
    }

    /// The `#define`s by which the shaders know this variant.
    fn defines(self) -> String {
        let mut names = vec![constant_name("MATERIAL", self.material)];
        let per_pixel = constant_name("SHADING", Shading::PerPixel);
        match self.shading {
            Shading::Baked => names.extend(["BAKED".into(), per_pixel]),
            Shading::Only(subject) => names.extend([constant_name("ONLY", subject), per_pixel]),
            _ => names.push(constant_name("SHADING", self.shading)),
        }
        if self.placement != Placement::Fixed {
            names.push("INSTANCED".into());
        }
        if self.placement == Placement::Figure {
            names.push("FIGURE".into());
        }
        names
            .iter()
            .map(|name| format!("#define {name}\n"))
            .collect()
    }

    fn fragment_file(self, quality: Quality) -> &'static str {
        match (self.shading, self.material) {
            // Leaves are cut out of their cards, whatever is then written.
            (_, Material::Leaves) => "surface/leaves.frag",
            (Shading::Depth, _) => "light/shadow_caster.frag",
            (Shading::Only(MeshSubject::Indoors), _) if self.placement == Placement::Fixed => {
                "interior/room.frag"
            }
            (Shading::Ids, _) => "ids/ids.frag",
            (Shading::PerVertex, Material::Facade) => "facade/facade_distant.frag",
            (Shading::PerVertex, _) => "surface/distant.frag",
            (_, Material::Facade) if quality == Quality::Low => "facade/facade_low.frag",
            (_, Material::Facade) => "facade/facade.frag",
            (_, Material::Solid) => "surface/solid.frag",
            (_, Material::Road) => "surface/road.frag",
            (_, Material::Ground) => "surface/ground.frag",
            (_, Material::Water) => "surface/water.frag",
            (_, Material::Decal) => "surface/decal.frag",
        }
    }

    fn compile(self, context: &Context, quality: Quality, header: &str) -> Result<Program> {
        let files = ProgramFiles {
            vertex: "vertex/surface.vert",
            fragment: self.fragment_file(quality),
        };
        files.compile(context, &(self.defines() + header))
    }
}

/// The files in `shaders/` that hold the `main` of each stage.
struct ProgramFiles {
    vertex: &'static str,
    fragment: &'static str,
}

impl ProgramFiles {
    fn compile(&self, context: &Context, header: &str) -> Result<Program> {
        let stage_text = |header: String, path: &str| -> Result<String> {
            let mut source = StageSource::new(header);
            source.include("common/math.glsl")?;
            source.include(path)?;
            Ok(source.into_text())
        };
        let vertex = stage_text(format!("#define VERTEX\n{header}"), self.vertex)?;
        let fragment = stage_text(header.to_owned(), self.fragment)?;
        Program::from_source(context, &vertex, &fragment)
            .with_context(|| format!("this driver could not compile the {} shader", self.fragment))
    }
}

/// The parts of the shaders that a frame may not need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShaderFeatures {
    pub lamps: bool,
    pub weather: bool,
    pub cutaway: bool,
}

impl ShaderFeatures {
    /// A software renderer pays for a branch whether it is taken or not. There, and at Low, lamps
    /// and weather are left out until they show. Elsewhere they are always in, so that dusk brings
    /// no pause to compile them.
    pub fn for_driver(
        quality: Quality,
        is_software: bool,
        environment: &Environment,
        cutaway: bool,
    ) -> Self {
        let keeps_all = quality != Quality::Low && !is_software;
        let weather = environment.weather;
        Self {
            lamps: keeps_all || environment.has_artificial_light(),
            weather: keeps_all || weather.wetness + weather.snow_cover > 0.0,
            cutaway,
        }
    }
}

/// The compiled programs of one quality and one set of features.
pub struct Programs {
    surfaces: BTreeMap<SurfaceVariant, Program>,
    pub features: ShaderFeatures,
    pub sky: Program,
    pub precipitation: Program,
    pub reflection_blur: Program,
    pub occlusion: Program,
    pub bloom: Program,
    pub lens_blur: Program,
    pub present: Program,
    pub markup: Program,
    pub pixel_blocks: Program,
    /// The vertices of one triangle that covers the picture.
    fullscreen_triangle: VertexBuffer<[f32; 2]>,
}

impl Programs {
    pub fn new(context: &Context, quality: Quality, features: ShaderFeatures) -> Result<Self> {
        let header = shared_header(context, quality, features);
        let mut surfaces = BTreeMap::new();
        for variant in SurfaceVariant::all_for_frames(quality) {
            surfaces.insert(variant, variant.compile(context, quality, &header)?);
        }
        let fullscreen = |fragment: &'static str| {
            let vertex = "screen/screen.vert";
            ProgramFiles { vertex, fragment }.compile(context, &header)
        };
        let precipitation = ProgramFiles {
            vertex: "weather/precipitation.vert",
            fragment: "weather/precipitation.frag",
        };
        let triangle = [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]];
        Ok(Self {
            surfaces,
            features,
            sky: fullscreen("weather/sky.frag")?,
            precipitation: precipitation.compile(context, &header)?,
            reflection_blur: fullscreen("screen/reflection_blur.frag")?,
            occlusion: fullscreen("screen/occlusion.frag")?,
            bloom: fullscreen("screen/bloom.frag")?,
            lens_blur: fullscreen("screen/lens_blur.frag")?,
            present: fullscreen("screen/present.frag")?,
            markup: fullscreen("screen/markup.frag")?,
            pixel_blocks: fullscreen("screen/pixel_blocks.frag")?,
            fullscreen_triangle: VertexBuffer::new_with_data(context, &triangle),
        })
    }

    /// Compiles the program that bakes a material into textures, unless that has been done. Only an
    /// export needs it.
    pub fn prepare_baking(
        &mut self,
        context: &Context,
        quality: Quality,
        material: Material,
    ) -> Result<()> {
        let variant = SurfaceVariant {
            shading: Shading::Baked,
            placement: Placement::Fixed,
            material,
        };
        if let Entry::Vacant(entry) = self.surfaces.entry(variant) {
            // Lit windows are baked whatever the hour.
            let features = ShaderFeatures {
                lamps: true,
                weather: true,
                cutaway: false,
            };
            let header = shared_header(context, quality, features);
            entry.insert(variant.compile(context, quality, &header)?);
        }
        Ok(())
    }

    /// The program that draws meshes of this kind, or `None` if they are not drawn with this
    /// shading.
    pub fn surface(
        &self,
        shading: Shading,
        placement: Placement,
        material: Material,
    ) -> Option<&Program> {
        let writes_no_color = matches!(shading, Shading::Depth | Shading::Ids);
        let has_own_outline = matches!(material, Material::Leaves | Material::Water);
        let material = if writes_no_color && !has_own_outline {
            Material::Solid
        } else {
            material
        };
        self.surfaces.get(&SurfaceVariant {
            shading,
            placement,
            material,
        })
    }

    /// Runs one of the full-screen programs on every pixel.
    pub fn draw_fullscreen(&self, program: &Program, blend: Blend, viewport: Viewport) {
        self.draw_triangle(program, DepthTest::Always, blend, viewport);
    }

    /// Draws the sky wherever nothing else has been drawn.
    pub fn draw_sky(&self, viewport: Viewport) {
        self.draw_triangle(&self.sky, DepthTest::LessOrEqual, Blend::Disabled, viewport);
    }

    fn draw_triangle(
        &self,
        program: &Program,
        depth_test: DepthTest,
        blend: Blend,
        viewport: Viewport,
    ) {
        program.use_vertex_attribute("a_on_screen", &self.fullscreen_triangle);
        let states = RenderStates {
            depth_test,
            blend,
            write_mask: WriteMask::COLOR,
            ..RenderStates::default()
        };
        program.draw_arrays(states, viewport, 3);
    }
}

//! Passes and materials. The same code draws to a window and to a file.
//!
//! A frame is: shadow cascades, the reflections in glass and in water, the scene in linear
//! light, ambient occlusion, bloom, and the tone curve. `pipeline.rs` runs them in that order, and
//! `docs/rendering.md` has the equations.

pub mod baseline;
mod capture;
mod culling;
mod frame;
mod gl;
mod lens_effects;
mod passes;
mod pipeline;
mod pixel;
mod probe;
mod quality;
mod rear_view;
mod reflection;
mod scene;
mod shading;
#[cfg(test)]
pub mod tests;

pub use capture::canvas::Canvas;
pub use capture::ids::Hit;
pub use capture::markup::{HoveredSubject, Markup};
pub use capture::pending_hit::PendingHit;
pub use capture::still::MAX_PICTURE_SIDE;
pub use frame::{Frame, PictureRegion};
pub use gl::driver::{check_driver, driver_name, max_texture_side, wait_for_gpu};
pub use lens_effects::LensEffects;
pub use pixel::{ArtViewport, PixelArtist, PixelPicture, PixelStill};
pub use quality::Quality;
pub use scene::Scene;
pub use scene::geometry::DrawStats;
pub use shading::environment::Environment;

use crate::city::Compass;
use crate::mesh::figure::Figure;
use crate::mesh::{models, precipitation_mesh, sea_mesh};
use crate::sim::environment::sun::Sun;
use anyhow::Result;
use capture::markup::TintTexture;
use gl::buffers::VertexArray;
use gl::driver::is_software_renderer;
use gl::gpu::{self, PatchableTexture, Sampling};
use image::Rgb;
use passes::frame_buffers::FrameBuffers;
use passes::instances::InstancedModels;
use passes::offscreen::OffscreenTarget;
use probe::ReflectionProbe;
use scene::geometry::{DrawMode, GpuMesh};
use shading::lighting::Lighting;
use shading::noise;
use shading::programs::{Programs, ShaderFeatures};
use shading::shadows::Shadows;
use three_d::{Context, Texture2D};

const LEAF_MASK_TEXELS: u32 = 128;
const DEFAULT_PERSONAL_SPACE_M: f32 = 1.3;

/// Everything on the GPU that belongs to no one city: shaders, models, textures and buffers.
pub struct Renderer {
    context: Context,
    quality: Quality,
    /// Whether the driver draws on the CPU.
    is_software: bool,
    programs: Programs,
    /// Features that the driver failed to compile. Frames go on with the programs there were.
    refused_features: Option<ShaderFeatures>,
    shadows: Shadows,
    lighting: Lighting,
    models: InstancedModels,
    sea: GpuMesh,
    /// The particles that are drawn as rain or as snow.
    precipitation: GpuMesh,
    /// This is left bound after a draw, so that three-d alters no mesh's own vertex array.
    scratch_vertex_array: VertexArray,
    noise: Texture2D,
    leaf_mask: Texture2D,
    /// The textures of a figure from a file, and how many lie along each side.
    figure_atlas: Texture2D,
    atlas_tiles_per_side: f32,
    /// What the mirrors of the player's car show, while they are in it.
    rear_view: Option<OffscreenTarget>,
    /// What glass mirrors, while the eye is in a street at High.
    probe: Option<ReflectionProbe>,
    /// They are kept from frame to frame while the size stays the same.
    frame_buffers: Option<FrameBuffers>,
    /// The id buffer that outlines and tints were last drawn from.
    markup_ids: Option<OffscreenTarget>,
    /// The tints that were last shown.
    tint_texture: Option<TintTexture>,
    /// The pixel picture that was last shown.
    pixel_texture: Option<PatchableTexture>,
    /// A factor on the light, beyond what suits the hour.
    pub exposure: f32,
    pub lens_effects: LensEffects,
    /// People nearer to the camera than this are not drawn.
    pub personal_space_m: f32,
    /// It is called with the name of each pass as that ends, so that a benchmark can time them.
    pub on_pass_end: Option<Box<dyn Fn(&'static str)>>,
}

/// Returns the quality to start with: High on a GPU, and Low where the CPU draws.
pub fn automatic_quality(context: &Context) -> Quality {
    if is_software_renderer(context) {
        Quality::Low
    } else {
        Quality::High
    }
}

impl Renderer {
    /// Compiles the shaders and uploads the models, with the built-in figure for people.
    pub fn new(context: &Context, quality: Quality) -> Result<Self> {
        Self::with_figure(context, quality, &Figure::built_in())
    }

    /// Compiles the shaders and uploads the models. Everyone on foot is drawn as `figure`.
    pub fn with_figure(context: &Context, quality: Quality, figure: &Figure) -> Result<Self> {
        let settings = quality.settings();
        let overhead_sun = Sun {
            altitude_deg: 90.0,
            azimuth_deg: 0.0,
        };
        let noon = Environment::clear_summer_day(overhead_sun, Compass::new(0.0));
        let is_software = is_software_renderer(context);
        let features = ShaderFeatures::for_driver(quality, is_software, &noon, false);
        let atlas = figure.atlas.to_image();
        let atlas_texels: Vec<[u8; 4]> = atlas
            .pixels()
            .map(|&Rgb([red, green, blue])| [red, green, blue, 255])
            .collect();
        let noise_texels = noise::generate_texels();
        let leaf_texels = models::foliage_texels(LEAF_MASK_TEXELS);
        let renderer = Self {
            context: context.clone(),
            quality,
            is_software,
            programs: Programs::new(context, quality, features)?,
            shadows: Shadows::new(context, &settings),
            lighting: Lighting::new(context, &noon),
            models: InstancedModels::new(context, figure),
            sea: GpuMesh::new(context, &sea_mesh(), DrawMode::StaticIndices),
            precipitation: GpuMesh::new(
                context,
                &precipitation_mesh(settings.particle_count),
                DrawMode::StaticIndices,
            ),
            scratch_vertex_array: VertexArray::new(context),
            noise: gpu::upload_texture(
                context,
                noise::SIDE_TEXELS,
                &noise_texels,
                Sampling::Repeating,
            ),
            leaf_mask: gpu::upload_texture(
                context,
                LEAF_MASK_TEXELS,
                &leaf_texels,
                Sampling::Repeating,
            ),
            figure_atlas: gpu::upload_texture(
                context,
                atlas.width(),
                &atlas_texels,
                Sampling::Repeating,
            ),
            atlas_tiles_per_side: figure.atlas.tiles_per_side() as f32,
            rear_view: None,
            probe: None,
            refused_features: None,
            lens_effects: LensEffects::default(),
            frame_buffers: None,
            markup_ids: None,
            tint_texture: None,
            pixel_texture: None,
            exposure: 1.0,
            personal_space_m: DEFAULT_PERSONAL_SPACE_M,
            on_pass_end: None,
        };
        check_driver(context)?;
        Ok(renderer)
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Forgets the shadows and the reflections that are kept from frame to frame. It must be called
    /// before drawing another scene than the last.
    pub fn invalidate_shadows(&mut self) {
        self.shadows.invalidate();
        if let Some(probe) = &mut self.probe {
            probe.invalidate();
        }
    }

    /// Tells a benchmark, if one is listening, that the pass of this name has ended.
    fn report_pass_end(&self, name: &'static str) {
        if let Some(listener) = &self.on_pass_end {
            listener(name);
        }
    }
}

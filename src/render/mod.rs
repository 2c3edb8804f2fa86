//! Passes and materials. The same code draws to a window and to a file.
//!
//! A frame is: shadow cascades, the reflection in the water or the wet street, the scene in linear
//! light, contact shade, bloom, and the tone curve. `docs/rendering.md` has the equations.

pub mod baseline;
mod capture;
mod culling;
mod gl;
mod passes;
mod quality;
mod scene;
mod shading;
#[cfg(test)]
pub mod tests;

pub use capture::ids::{Hit, Markup};
pub use capture::probe::Probe;
pub use capture::still::{Canvas, MAX_SIDE};
pub use gl::driver::{check_driver, driver_name, max_texture_side, wait_for_gpu};
pub use quality::Quality;
pub use scene::Scene;
pub use scene::geometry::DrawStats;
pub use shading::lighting::Ambience;

use crate::camera::{Camera, Lens};
use crate::city::{City, Compass, LAKE_LEVEL_M, STREET_LEVEL_M};
use crate::mesh::figure::Figure;
use crate::mesh::{drops, models, sea};
use crate::sim::environment::sun::Sun;
use crate::world::World;
use anyhow::Result;
use culling::view::{LodMetric, View};
use gl::driver::is_software;
use gl::gpu;
use gl::gpu::Sampling;
use glam::{Mat4, UVec2, Vec2};
use passes::frame_buffers;
use passes::frame_buffers::{FrameBuffers, infallible};
use passes::instances::Instances;
use passes::pass::{Pass, PassKind};
use scene::geometry::{Drawn, GpuMesh, VertexArray};
use shading::lighting::Lighting;
use shading::noise;
use shading::programs::{Features, Programs};
use shading::shadows::Shadows;
use three_d::{ClearState, Context, RenderTarget, Texture2D};

const LEAF_TEXELS: u32 = 128;

/// One moment from one camera.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub camera: Camera,
    pub ambience: Ambience,
    /// None for a specimen, where nothing moves.
    pub life: Option<Life<'a>>,
}

#[derive(Clone, Copy)]
pub struct Life<'a> {
    pub world: &'a World,
    /// How many steps (0 to 1) behind the world's state to draw.
    pub step_lag: f32,
}

/// Where a picture, or one tile of it, is drawn.
#[derive(Clone, Copy)]
struct Output<'a> {
    /// It has a depth buffer.
    target: &'a RenderTarget<'a>,
    /// Samples each way for a pixel.
    supersamples: u32,
    /// As [`FrameBuffers::ripple_scale`].
    ripple_scale: Vec2,
}

pub struct Renderer {
    context: Context,
    quality: Quality,
    is_software: bool,
    programs: Programs,
    shadows: Shadows,
    lighting: Lighting,
    cast: Instances,
    sea: GpuMesh,
    drops: GpuMesh,
    spare: VertexArray,
    noise: Texture2D,
    leaf_mask: Texture2D,
    /// Kept from frame to frame while the size stays the same.
    frame_buffers: Option<FrameBuffers>,
    id_target: Option<frame_buffers::OffscreenTarget>,
    /// The tints that were last shown, and their texture.
    tints: Option<(std::sync::Arc<crate::chart::Tints>, Texture2D)>,
    /// A factor on the light, beyond what suits the hour.
    pub exposure: f32,
    /// People nearer to the camera than this are not drawn.
    pub personal_space_m: f32,
    /// Told the name of each pass as it ends, so that a benchmark can time them.
    pub stopwatch: Option<Box<dyn Fn(&'static str)>>,
}

impl<'a> Frame<'a> {
    pub fn of(world: &'a World, camera: Camera, step_lag: f32) -> Self {
        Self {
            camera,
            ambience: Ambience::of(world, step_lag),
            life: Some(Life { world, step_lag }),
        }
    }

    /// `crop` takes the whole picture's clip space to that of the part being drawn.
    fn view(&self, size: UVec2, crop: Mat4) -> View {
        let parallel =
            matches!(self.camera.lens, Lens::Parallel { .. }).then(|| self.camera.pose.forward());
        View::new(
            self.camera.pose.position,
            crop * self.camera.projection(size.x as f32 / size.y as f32),
            parallel,
        )
    }
}

/// The quality to start with: High on a GPU, and Low where the CPU draws.
pub fn automatic_quality(context: &Context) -> Quality {
    if is_software(context) {
        Quality::Low
    } else {
        Quality::High
    }
}

impl Renderer {
    pub fn new(context: &Context, quality: Quality) -> Result<Self> {
        Self::with_figure(context, quality, &Figure::built_in())
    }

    /// Draws everyone on foot as `figure`.
    pub fn with_figure(context: &Context, quality: Quality, figure: &Figure) -> Result<Self> {
        let noon = Ambience::plain(
            Sun {
                altitude_deg: 90.0,
                azimuth_deg: 0.0,
            },
            Compass::new(0.0),
        );
        let features = if quality == Quality::Low {
            noon.features()
        } else {
            Features {
                lamps: true,
                weather: true,
            }
        };
        let renderer = Self {
            context: context.clone(),
            quality,
            is_software: is_software(context),
            programs: Programs::new(context, quality, features)?,
            shadows: Shadows::new(context, &quality.settings()),
            lighting: Lighting::new(context, &noon),
            cast: Instances::new(context, figure),
            sea: GpuMesh::new(context, &sea(), Drawn::Whole),
            drops: GpuMesh::new(context, &drops(quality.settings().drops), Drawn::Whole),
            spare: VertexArray::new(context),
            noise: gpu::texture(context, noise::TEXELS, &noise::texels(), Sampling::Tiled),
            leaf_mask: gpu::texture(
                context,
                LEAF_TEXELS,
                &models::leaf_mask(LEAF_TEXELS),
                Sampling::Tiled,
            ),
            frame_buffers: None,
            id_target: None,
            tints: None,
            exposure: 1.0,
            stopwatch: None,
            personal_space_m: 1.3,
        };
        check_driver(context)?;
        Ok(renderer)
    }

    fn lap(&self, pass: &'static str) {
        self.stopwatch.iter().for_each(|stopwatch| stopwatch(pass));
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Must be called before drawing another scene than the last.
    pub fn change_scene(&mut self) {
        self.shadows.forget();
    }

    /// Draws one of a run of frames. Near detail is built for as long as `has_time` allows.
    pub fn draw(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        target: &RenderTarget,
        has_time: &dyn Fn() -> bool,
    ) -> DrawStats {
        let size = UVec2::new(target.width(), target.height());
        let mut draw_stats = DrawStats::default();
        let lod_metric = self.prepare(scene, frame, size, has_time, &mut draw_stats);
        let output = Output {
            target,
            supersamples: 1,
            ripple_scale: Vec2::ONE,
        };
        self.expose(
            scene,
            frame,
            frame.view(size, Mat4::IDENTITY),
            lod_metric,
            output,
            &mut draw_stats,
        );
        draw_stats
    }

    fn lod_metric(&self, camera: &Camera, size: UVec2) -> LodMetric {
        LodMetric {
            eye: camera.pose.position,
            pixel: camera.pixel_size(size.as_vec2()) * self.quality.settings().coarseness,
        }
    }

    /// What all parts of a picture share: its detail, its light and its shadows.
    fn prepare(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        size: UVec2,
        has_time: &dyn Fn() -> bool,
        draw_stats: &mut DrawStats,
    ) -> LodMetric {
        let camera = &frame.camera;
        let settings = self.quality.settings();
        let lod_metric = self.lod_metric(camera, size);
        scene.stream(
            &self.context,
            &frame.view(size, Mat4::IDENTITY),
            lod_metric,
            has_time,
        );
        if let Some(Life { world, .. }) = frame
            .life
            .filter(|life| scene.lights.follow(&self.context, life.world))
        {
            scene.maps.relight(&self.context, world);
        }
        if self.lighting.is_stale(&frame.ambience) {
            self.lighting = Lighting::new(&self.context, &frame.ambience);
        }
        if self.quality == Quality::Low && self.programs.features != frame.ambience.features() {
            self.programs = Programs::new(&self.context, self.quality, frame.ambience.features())
                .expect("this driver has compiled these shaders before");
        }
        self.cast.pose(
            frame.life,
            lod_metric,
            &frame.ambience,
            self.personal_space_m,
        );
        self.lap("prepare");
        for cascade in self.shadows.follow(
            camera,
            size.x as f32 / size.y as f32,
            frame.ambience.light_direction(),
            &settings,
        ) {
            let view = &cascade.view;
            let viewport = cascade.viewport;
            self.cast.gather(
                scene,
                frame.life.filter(|_| cascade.is_lively),
                view,
                lod_metric,
                cascade.texel_m,
            );
            let mut pass = Pass {
                renderer: self,
                scene,
                ambience: &frame.ambience,
                view,
                lod_metric,
                viewport,
                purpose: PassKind::Shadow(cascade.texel_m),
                draw_stats,
            };
            let target = self.shadows.map.as_depth_target();
            target.clear_partially(viewport.into(), ClearState::depth(1.0));
            let Ok(_) = target.write_partially(
                viewport.into(),
                infallible(|| {
                    pass.opaque(&scene.patches(
                        view,
                        cascade.texel_m * settings.coarseness * settings.coarseness,
                    ))
                }),
            );
        }
        self.lap("shadows");
        lod_metric
    }

    /// Draws a view in full, from its reflection to its tone.
    fn expose(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        mut view: View,
        lod_metric: LodMetric,
        Output {
            target,
            supersamples,
            ripple_scale,
        }: Output,
        draw_stats: &mut DrawStats,
    ) {
        let settings = self.quality.settings();
        let size = UVec2::new(target.width(), target.height());
        let ambience = &frame.ambience;
        let kept = self.frame_buffers.take();
        // Low has no use for film, and a software renderer would spend a tenth of the frame on developing it.
        let frame_buffers = (self.quality != Quality::Low).then(|| {
            let kept = kept.filter(|frame_buffers| {
                (frame_buffers.size, frame_buffers.supersamples) == (size, supersamples)
            });
            let mut frame_buffers = kept
                .unwrap_or_else(|| FrameBuffers::new(&self.context, size, supersamples, &settings));
            frame_buffers.ripple_scale = ripple_scale;
            frame_buffers
        });

        let mirror = frame_buffers.as_ref().and_then(|frame_buffers| {
            Some((
                frame_buffers,
                mirror_level(scene.city.as_ref()?, &view, ambience)?,
            ))
        });
        if let Some((frame_buffers, level)) = mirror {
            let mut view = view.mirrored(level);
            let viewport = gpu::viewport(frame_buffers.mirror.size);
            let is_street = level == STREET_LEVEL_M;
            let pixel_m = if is_street { 0.05 } else { 0.3 };
            let patches = if is_street {
                scene.survey(&mut view, pixel_m)
            } else {
                scene.patches(&view, pixel_m)
            };
            let view = &view;
            self.cast.gather(
                scene,
                frame.life.filter(|_| is_street),
                view,
                lod_metric,
                pixel_m,
            );
            let mut pass = Pass {
                renderer: self,
                scene,
                ambience,
                view,
                lod_metric,
                viewport,
                purpose: PassKind::Reflection,
                draw_stats,
            };
            frame_buffers.mirror.expose(|| pass.opaque(&patches));
            frame_buffers.smear(&self.programs);
        }
        self.lap("reflection");

        view.samples = frame_buffers.is_none().then_some(size.as_vec2());
        let patches = scene.survey(&mut view, 0.0);
        self.cast.gather(scene, frame.life, &view, lod_metric, 0.0);
        let view = &view;
        let viewport = gpu::viewport(size * supersamples);
        let purpose = PassKind::Picture(mirror);
        let mut pass = Pass {
            renderer: self,
            scene,
            ambience,
            view,
            lod_metric,
            viewport,
            purpose,
            draw_stats,
        };
        let draw = || {
            pass.opaque(&patches);
            pass.backdrop(&patches);
        };
        if let Some(frame_buffers) = &frame_buffers {
            frame_buffers.expose(draw);
            frame_buffers.occlude(
                &self.programs,
                view,
                lod_metric.pixel / settings.coarseness,
                ambience.haze(),
            );
            self.lap("contact shade");
            // Damp air spreads more of a lamp's light.
            frame_buffers.develop(
                &self.programs,
                target,
                0.07 + 0.12 * ambience.conditions.murk,
                self.exposure,
            );
        } else {
            let Ok(_) = target
                .clear(ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0))
                .write(infallible(draw));
            self.lap("contact shade");
        }
        self.lap("bloom and tone");
        self.frame_buffers = frame_buffers;
    }
}

/// The height of the one surface that is given a true reflection: a wet street under the eye, a
/// lake nearby or the sea. There is none deep among dry streets.
fn mirror_level(city: &City, view: &View, ambience: &Ambience) -> Option<f32> {
    let spot = view.eye.truncate();
    let height_m = view.eye.z;
    let coast = &city.terrain.island().coast;
    if height_m < 400.0
        && city
            .parks
            .iter()
            .any(|park| park.bounds.depth(spot) > -2.0 * (height_m - 8.0).max(0.0))
    {
        return Some(LAKE_LEVEL_M);
    }
    let is_among_streets = city
        .terrain
        .lands
        .iter()
        .any(|land| land.shore_sidewalk.contains(spot));
    if ambience.conditions.wetness > 0.05 && is_among_streets && height_m < 120.0 {
        return Some(STREET_LEVEL_M);
    }
    let is_inland = coast.contains(spot) && coast.distance_to_outline(spot) > 200.0;
    (view.parallel.is_some() || height_m > 25.0 || !is_inland).then_some(0.0)
}

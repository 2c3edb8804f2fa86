//! The passes of a frame, in their order.

use super::culling::lod::LodMetric;
use super::culling::view::RenderView;
use super::frame::{PreparedFrame, aspect_ratio};
use super::gl::gpu;
use super::passes::frame_buffers::FrameBuffers;
use super::passes::render_pass::{PassKind, RenderPass};
use super::scene::geometry::GpuPatch;
use super::shading::programs::{Programs, ShaderFeatures};
use super::shading::shadows::LevelsUnderEye;
use super::shading::shadows::StaleCascade;
use super::{DrawStats, Frame, Quality, Renderer, Scene};
use crate::base::math::smoothstep;
use crate::camera::{Camera, Lens, PixelSize};
use crate::city::{EYE_HEIGHT_M, STREET_LEVEL_M};
use glam::{UVec2, Vec2};
use three_d::{ClearState, Program, RenderTarget};

/// A pass whose own pixels are given this size leaves out nothing that the camera's would show.
pub const FULL_DETAIL_PIXEL_M: f32 = 0.0;

/// Where a picture, or one tile of it, is drawn.
#[derive(Clone, Copy)]
pub struct PictureOutput<'a> {
    /// It must have a depth buffer.
    pub target: &'a RenderTarget<'a>,
    /// How many samples each way make one pixel.
    pub supersamples: u32,
    /// Takes the shift that ripples give a reflection from a share of the whole picture to a share
    /// of the target.
    pub ripple_scale: Vec2,
}

impl Renderer {
    /// Gathers the models that a view sees, and returns the patches that it sees. The picture and
    /// the id buffer both cull by this, so that they agree.
    pub(super) fn cull<'a>(
        &mut self,
        prepared: PreparedFrame<'a>,
        view: &mut RenderView,
    ) -> Vec<&'a GpuPatch> {
        let PreparedFrame {
            scene,
            frame,
            lod_metric,
            ..
        } = prepared;
        let patches = scene.cull_with_horizon(view, FULL_DETAIL_PIXEL_M);
        self.models.gather_visible(
            scene,
            frame.live_world,
            view,
            lod_metric,
            FULL_DETAIL_PIXEL_M,
        );
        patches
    }

    /// Draws one of a run of frames. Near detail is built for as long as `has_time` allows.
    pub fn draw(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        target: &RenderTarget,
        has_time: &dyn Fn() -> bool,
    ) -> DrawStats {
        let size = gpu::target_size(target);
        let mut draw_stats = DrawStats::default();
        let prepared = self.prepare_frame(scene, frame, size, has_time);
        self.draw_shadows(prepared, size, &mut draw_stats);
        self.draw_probe(prepared, &mut draw_stats);
        self.draw_rear_view(prepared, &mut draw_stats);
        let output = PictureOutput {
            target,
            supersamples: 1,
            ripple_scale: Vec2::ONE,
        };
        self.draw_view(prepared, frame.full_view(size), output, &mut draw_stats);
        draw_stats
    }

    /// Returns the metric that chooses levels of detail for a camera, in a picture of this size and
    /// at this renderer's quality.
    pub(super) fn lod_metric(&self, camera: &Camera, picture_size: UVec2) -> LodMetric {
        let lod_bias = self.quality.settings().lod_bias;
        let true_size = camera.pixel_footprint(picture_size.as_vec2());
        LodMetric {
            eye: camera.pose.position,
            pixel_size: PixelSize {
                base_m: true_size.base_m * lod_bias,
                growth: true_size.growth * lod_bias,
            },
        }
    }

    /// Brings up to date what all passes of a frame share: the scene's detail and lights, the sky,
    /// the shaders and the movers. Detail is built for as long as `has_time` allows.
    pub(super) fn prepare_frame<'a>(
        &mut self,
        scene: &'a mut Scene,
        frame: &'a Frame,
        picture_size: UVec2,
        has_time: &dyn Fn() -> bool,
    ) -> PreparedFrame<'a> {
        let lod_metric = self.lod_metric(&frame.camera, picture_size);
        let utilities = frame
            .live_world
            .map(|live| &live.world.simulation().utilities);
        if scene.catch_up(&self.context, utilities, has_time) {
            self.invalidate_shadows();
        }
        if let Some(city) = &scene.city {
            scene.indoors.update(&self.context, city, frame, has_time);
        }
        scene.stream_detail(
            &self.context,
            &frame.full_view(picture_size),
            lod_metric,
            has_time,
        );
        if let Some(live) = frame.live_world {
            scene.update_lights(&self.context, live.world);
        }
        self.lighting
            .update_if_stale(&self.context, &frame.environment);
        self.update_shader_features(frame);
        self.models
            .update_movers(scene, frame, lod_metric, self.personal_space_m);
        scene.update_undergrowth(lod_metric);
        self.report_pass_end("prepare");
        PreparedFrame {
            shade_gain: shade_gain(scene, frame),
            scene,
            frame,
            lod_metric,
        }
    }

    /// Compiles the shaders again if a frame needs other features than they have.
    fn update_shader_features(&mut self, frame: &Frame) {
        let has_cutaway = self.lens_effects.cutaway_terms(&frame.camera).is_some();
        let needed = ShaderFeatures::for_driver(
            self.quality,
            self.is_software,
            &frame.environment,
            has_cutaway,
        );
        if self.programs.features != needed && self.refused_features != Some(needed) {
            match Programs::new(&self.context, self.quality, needed) {
                Ok(programs) => self.programs = programs,
                Err(error) => {
                    eprintln!("warning: the driver cannot draw an effect: {error:#}");
                    self.refused_features = Some(needed);
                }
            }
        }
    }

    /// Fits the shadow cascades to the frame's camera, and draws those that are stale.
    pub(super) fn draw_shadows(
        &mut self,
        prepared: PreparedFrame,
        picture_size: UVec2,
        draw_stats: &mut DrawStats,
    ) {
        let eye = prepared.frame.camera.pose.position;
        let rise_m = prepared
            .scene
            .city
            .as_ref()
            .map_or(0.0, |city| city.terrain.relief.rise_at(eye.truncate()));
        let stale_cascades = self.shadows.update_cascades(
            &prepared.frame.camera,
            aspect_ratio(picture_size),
            prepared.frame.environment.light_direction(),
            LevelsUnderEye {
                street_m: STREET_LEVEL_M + rise_m,
                floor_m: prepared
                    .scene
                    .indoors
                    .around_eye()
                    .map(|_| eye.z - EYE_HEIGHT_M),
            },
            &self.quality.settings(),
        );
        for cascade in &stale_cascades {
            self.draw_cascade(prepared, cascade, draw_stats);
        }
        self.report_pass_end("shadows");
    }

    /// Draws the depth of whatever casts shadows into one cascade's part of the shadow atlas.
    fn draw_cascade(
        &mut self,
        prepared: PreparedFrame,
        cascade: &StaleCascade,
        draw_stats: &mut DrawStats,
    ) {
        let scene = prepared.scene;
        let view = &cascade.view;
        let texel_m = cascade.texel_m;
        let live_world = prepared.frame.live_world.filter(|_| cascade.is_dynamic);
        self.models
            .gather_visible(scene, live_world, view, prepared.lod_metric, texel_m);
        let lod_bias = self.quality.settings().lod_bias;
        // The bias is applied twice, so lower qualities leave more detail out of their shadows.
        let biased_texel_m = texel_m * lod_bias * lod_bias;
        let patches = scene.patches_in_view(view, biased_texel_m);
        let mut pass = RenderPass {
            renderer: self,
            prepared,
            view,
            viewport: cascade.viewport,
            kind: PassKind::Shadow {
                texel_m,
                has_interior: cascade.is_dynamic,
            },
            draw_stats,
        };
        let atlas = self.shadows.atlas.as_depth_target();
        let scissor = cascade.viewport.into();
        atlas.clear_partially(scissor, ClearState::depth(1.0));
        let Ok(_) = atlas.write_partially(scissor, gpu::infallible(|| pass.draw_opaque(&patches)));
    }

    /// Draws one view of a frame whose shadows are ready: its reflection, the scene itself and the
    /// effects on top.
    pub(super) fn draw_view(
        &mut self,
        prepared: PreparedFrame,
        mut view: RenderView,
        output: PictureOutput,
        draw_stats: &mut DrawStats,
    ) {
        let size = gpu::target_size(output.target);
        let frame_buffers = self.take_frame_buffers(output);

        let reflection = frame_buffers
            .as_ref()
            .and_then(|buffers| self.draw_reflection(prepared, &view, buffers, draw_stats));
        self.report_pass_end("reflection");

        // Without frame buffers there is no anti-aliasing, so a pixel has only its centre sample.
        view.sample_grid = frame_buffers.is_none().then_some(size.as_vec2());
        let patches = self.cull(prepared, &mut view);
        let mut pass = RenderPass {
            renderer: self,
            prepared,
            view: &view,
            viewport: gpu::full_viewport(size * output.supersamples),
            kind: PassKind::Main(reflection),
            draw_stats,
        };
        let draw_scene = || {
            pass.draw_interior_through_door();
            pass.draw_opaque(&patches);
            pass.draw_background_and_blended(&patches);
            pass.draw_interior_around_eye();
        };
        if let Some(buffers) = &frame_buffers {
            buffers.draw_scene(self.lens_effects.blur > 0.0, draw_scene);
            self.post_process(prepared, &view, buffers, output.target);
        } else {
            let opaque_black = ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0);
            gpu::draw_to_target(output.target.clear(opaque_black), draw_scene);
            self.report_pass_end("contact shade");
        }
        self.report_pass_end("bloom and tone");
        self.frame_buffers = frame_buffers;
    }

    /// Returns frame buffers that suit an output: the kept ones if they do, or else new ones.
    ///
    /// Low has none. It has no use for them, and a software renderer would spend a tenth of the
    /// frame on tone mapping them.
    fn take_frame_buffers(&mut self, output: PictureOutput) -> Option<FrameBuffers> {
        if self.quality == Quality::Low {
            return None;
        }
        let size = gpu::target_size(output.target);
        let supersamples = output.supersamples;
        let mut buffers = self
            .frame_buffers
            .take()
            .filter(|kept| kept.size == size && kept.supersamples == supersamples)
            .unwrap_or_else(|| {
                FrameBuffers::new(&self.context, size, supersamples, &self.quality.settings())
            });
        buffers.ripple_scale = output.ripple_scale;
        Some(buffers)
    }

    /// Adds ambient occlusion and bloom to the scene in `buffers`, and tone maps it onto `target`.
    fn post_process(
        &self,
        prepared: PreparedFrame,
        view: &RenderView,
        buffers: &FrameBuffers,
        target: &RenderTarget,
    ) {
        const CLEAR_AIR_BLOOM: f32 = 0.07;
        /// Damp air spreads more of a lamp's light.
        const EXTRA_BLOOM_IN_FOG: f32 = 0.12;

        let environment = &prepared.frame.environment;
        let lod_bias = self.quality.settings().lod_bias;
        let pixel_size = prepared.lod_metric.unbiased_pixel_size(lod_bias);
        let set_light = |program: &Program| {
            self.lighting.set_uniforms(program, environment);
            self.shadows.set_uniforms(program);
        };
        buffers.draw_ambient_occlusion(
            &self.programs,
            view,
            pixel_size,
            environment.haze_per_m(),
            set_light,
        );
        self.report_pass_end("contact shade");

        let bloom_strength = CLEAR_AIR_BLOOM + EXTRA_BLOOM_IN_FOG * environment.weather.murk;
        buffers.draw_bloom(&self.programs);
        let blurred = self
            .lens_effects
            .blur_terms(&prepared.frame.camera, pixel_size)
            .map(|terms| {
                buffers.draw_lens_blur(&self.context, &self.programs, view, pixel_size, terms)
            });
        self.lighting
            .set_uniforms(&self.programs.present, environment);
        buffers.tone_map(
            &self.programs,
            target,
            blurred,
            bloom_strength,
            self.exposure * prepared.eye_gain(),
        );
    }
}

/// How much brighter the shade looks to an eye in a street. It follows the mean height of the
/// buildings round about, each weighted by its nearness, so that it changes smoothly on a walk.
fn shade_gain(scene: &Scene, frame: &Frame) -> f32 {
    const REACH_M: f32 = 90.0;
    const MAX_EXTRA_GAIN: f32 = 1.25;
    /// Walls of this height give half of that.
    const HALF_ENCLOSING_M: f32 = 22.0;
    let is_perspective = matches!(frame.camera.lens, Lens::Perspective { .. });
    let Some(city) = scene.city.as_ref().filter(|_| is_perspective) else {
        return 1.0;
    };
    let eye = frame.camera.pose.position;
    // The open ground counts for one building of no height.
    let mut total_weight = 1.0;
    let mut weighted_height_m = 0.0;
    for building in city.buildings_near(eye.truncate(), REACH_M) {
        let weight = smoothstep(
            REACH_M,
            0.0,
            building.lot.centroid().distance(eye.truncate()),
        );
        total_weight += weight;
        weighted_height_m += weight * (building.eaves_level_m() - eye.z).max(0.0);
    }
    let height_m = weighted_height_m / total_weight;
    let daylight = 1.0 - frame.environment.window_brightness();
    1.0 + daylight * MAX_EXTRA_GAIN * height_m / (height_m + HALF_ENCLOSING_M)
}

//! The buffers that a picture passes through above Low quality, and the full-screen passes between
//! them: linear light, its reflection, its ambient occlusion and its bloom.

use super::offscreen::{CLEAR_TO_EMPTY, OffscreenTarget};
use crate::camera::PixelSize;
use crate::render::culling::view::RenderView;
use crate::render::gl::driver::max_multisamples;
use crate::render::gl::gpu::{self, Sampling, Uniform};
use crate::render::quality::QualitySettings;
use crate::render::shading::programs::Programs;
use glam::{Mat3, UVec2, Vec2, Vec3, Vec4};
use std::cell::OnceCell;
use three_d::{Blend, Context, Program, RenderTarget, RenderTargetMultisample, Texture2D, f16};

const BLOOM_LEVELS: u32 = 5;
/// Light under this level does not bloom, so that a daylit picture stays crisp.
const BLOOM_THRESHOLD: f32 = 0.9;

/// A texel of linear light, which may be brighter than 1.
type HdrTexel = [f16; 4];

pub struct FrameBuffers {
    /// The size of the finished picture, or of one tile of it.
    pub size: UVec2,
    /// How many samples each way make one finished pixel.
    pub supersamples: u32,
    /// Ripples shift a reflection by a share of the whole picture. This factor makes that a share
    /// of these buffers, which may hold only a tile.
    pub ripple_scale: Vec2,
    /// The scene in linear light.
    pub scene: OffscreenTarget,
    /// The mirrored scene, at half the size.
    pub reflection: OffscreenTarget,
    /// The reflection after the first of the two blurs that make the streaks.
    short_streaks: Texture2D,
    /// The reflection drawn out up and down the picture, as ripples and wet asphalt do.
    pub streaks: Texture2D,
    /// Red is the ambient occlusion, and green the light of sunbeams.
    ambient_occlusion: Option<Texture2D>,
    /// What is out of focus, and in alpha how far it covers the sharp scene. It is made when first
    /// needed.
    blurred: OnceCell<Texture2D>,
    /// If there is one, the scene is drawn here and then resolved.
    multisampled: Option<RenderTargetMultisample<HdrTexel, f32>>,
    /// Each level is half the size of the one before it.
    bloom_levels: Vec<Texture2D>,
}

impl FrameBuffers {
    /// Allocates the buffers for a picture of `size` pixels, each of `supersamples` each way.
    pub fn new(
        context: &Context,
        size: UVec2,
        supersamples: u32,
        settings: &QualitySettings,
    ) -> Self {
        let scene_size = size * supersamples;
        let reflection_size = (scene_size / 2).max(UVec2::ONE);
        let multisamples = settings.multisamples.min(max_multisamples(context));
        let hdr_texture =
            |size: UVec2| gpu::empty_texture::<HdrTexel>(context, size, Sampling::Linear);
        Self {
            size,
            supersamples,
            ripple_scale: Vec2::ONE,
            blurred: OnceCell::new(),
            scene: OffscreenTarget::new::<HdrTexel>(context, scene_size, Sampling::Linear),
            reflection: OffscreenTarget::new::<HdrTexel>(
                context,
                reflection_size,
                Sampling::Linear,
            ),
            short_streaks: hdr_texture(reflection_size),
            streaks: hdr_texture(reflection_size),
            ambient_occlusion: settings
                .has_ambient_occlusion
                .then(|| gpu::empty_texture::<[u8; 2]>(context, size, Sampling::Linear)),
            multisampled: (multisamples > 1).then(|| {
                RenderTargetMultisample::new(context, scene_size.x, scene_size.y, multisamples)
            }),
            bloom_levels: (1..=BLOOM_LEVELS)
                .map(|level| hdr_texture((size >> level).max(UVec2::ONE)))
                .collect(),
        }
    }

    /// Fills the scene buffer with what `draw` draws, through the multisampled buffer if there is
    /// one.
    pub fn draw_scene(&self, will_blur: bool, draw: impl FnOnce()) {
        let Some(multisampled) = &self.multisampled else {
            return self.scene.clear_and_draw(draw);
        };
        let Ok(drawn) = multisampled
            .clear(CLEAR_TO_EMPTY)
            .write(gpu::infallible(draw));
        let needs_depth = will_blur || self.ambient_occlusion.is_some();
        if needs_depth {
            drawn.resolve_to(&self.scene.as_render_target());
        } else {
            drawn.resolve_color_to(&self.scene.color.as_color_target(None));
        }
    }

    /// Blurs the reflection up and down the picture, in two steps, to fill the streaks.
    pub fn draw_reflection_streaks(&self, programs: &Programs) {
        /// In pixels of the finished picture. The two together stay within a tile's margin.
        const SHORT_REACH_PX: f32 = 9.0;
        const LONG_REACH_PX: f32 = 56.0;
        /// The blur reaches sideways by this share of its reach up and down.
        const SIDEWAYS_SHARE: f32 = 0.03;

        let blur = |source: &Texture2D, destination: &Texture2D, reach_px: f32| {
            let reach = Vec2::new(SIDEWAYS_SHARE * reach_px, reach_px) / self.size.as_vec2();
            let uniforms: &[(&str, &dyn Uniform)] = &[("u_source", source), ("u_reach", &reach)];
            run_filter(
                programs,
                &programs.reflection_blur,
                uniforms,
                Blend::Disabled,
                destination,
            );
        };
        blur(&self.reflection.color, &self.short_streaks, SHORT_REACH_PX);
        blur(&self.short_streaks, &self.streaks, LONG_REACH_PX);
    }

    /// Finds the creases and corners that the sky does not reach, and the air that the sun does,
    /// from the scene's depth buffer. `set_light` gives a program the sun and the shadows. It does
    /// nothing at a quality that has no ambient occlusion.
    pub fn draw_ambient_occlusion(
        &self,
        programs: &Programs,
        view: &RenderView,
        pixel_size: PixelSize,
        haze_per_m: f32,
        set_light: impl Fn(&Program),
    ) {
        let Some(destination) = &self.ambient_occlusion else {
            return;
        };
        let screen_to_ray = if view.is_perspective() {
            view.ndc_to_ray()
        } else {
            Mat3::IDENTITY
        };
        let uniforms: &[(&str, &dyn Uniform)] = &[
            ("u_depth", &self.scene.depth),
            (
                "u_depth_terms_and_pixel",
                &depth_terms_and_pixel(view, pixel_size),
            ),
            ("u_supersamples", &(self.supersamples as i32)),
            ("u_haze", &haze_per_m),
            ("u_eye", &view.eye),
            ("u_screen_to_ray", &screen_to_ray),
        ];
        set_light(&programs.occlusion);
        run_filter(
            programs,
            &programs.occlusion,
            uniforms,
            Blend::Disabled,
            destination,
        );
    }

    /// Blurs what is out of focus, and returns the result. `blur_terms` are those of the lens
    /// effects.
    pub fn draw_lens_blur(
        &self,
        context: &Context,
        programs: &Programs,
        view: &RenderView,
        pixel_size: PixelSize,
        blur_terms: Vec3,
    ) -> &Texture2D {
        let destination = self
            .blurred
            .get_or_init(|| gpu::empty_texture::<HdrTexel>(context, self.size, Sampling::Linear));
        let uniforms: &[(&str, &dyn Uniform)] = &[
            ("u_scene", &self.scene.color),
            ("u_depth", &self.scene.depth),
            (
                "u_depth_terms_and_pixel",
                &depth_terms_and_pixel(view, pixel_size),
            ),
            ("u_supersamples", &(self.supersamples as i32)),
            ("u_blur_terms", &blur_terms),
        ];
        run_filter(
            programs,
            &programs.lens_blur,
            uniforms,
            Blend::Disabled,
            destination,
        );
        destination
    }

    /// Spreads the scene's brightest light. It is halved level by level, and the levels are then
    /// added back up into the largest.
    pub fn draw_bloom(&self, programs: &Programs) {
        /// The filter's reach, in texels of the smaller of its two textures.
        const REACH_TEXELS: f32 = 0.6;
        const NO_THRESHOLD: f32 = 0.0;

        let filter = |source: &Texture2D, destination: &Texture2D, threshold: f32, blend: Blend| {
            let smaller_size = gpu::texture_size(destination).min(gpu::texture_size(source));
            let reach: Vec2 = REACH_TEXELS / smaller_size.as_vec2();
            let uniforms: &[(&str, &dyn Uniform)] = &[
                ("u_source", source),
                ("u_reach", &reach),
                ("u_threshold", &threshold),
            ];
            run_filter(programs, &programs.bloom, uniforms, blend, destination);
        };
        let levels = &self.bloom_levels;
        filter(
            &self.scene.color,
            &levels[0],
            BLOOM_THRESHOLD,
            Blend::Disabled,
        );
        for level in 1..levels.len() {
            filter(
                &levels[level - 1],
                &levels[level],
                NO_THRESHOLD,
                Blend::Disabled,
            );
        }
        for level in (1..levels.len()).rev() {
            filter(&levels[level], &levels[level - 1], NO_THRESHOLD, Blend::ADD);
        }
    }

    /// Combines the scene with its ambient occlusion and its bloom, and writes it to `target` in
    /// the screen's colours. `bloom_strength` is the share of the spread light that is added.
    pub fn tone_map(
        &self,
        programs: &Programs,
        target: &RenderTarget,
        blurred: Option<&Texture2D>,
        bloom_strength: f32,
        exposure: f32,
    ) {
        let scene = &self.scene.color;
        // A shader with no ambient occlusion never reads this, so any texture can stand in.
        let ambient_occlusion = self.ambient_occlusion.as_ref().unwrap_or(scene);
        gpu::draw_to_target(target, || {
            gpu::set_uniforms(
                &programs.present,
                &[
                    ("u_scene", scene),
                    ("u_bloom", &self.bloom_levels[0]),
                    ("u_occlusion", ambient_occlusion),
                    ("u_blurred", blurred.unwrap_or(scene)),
                    ("u_has_blur", &f32::from(blurred.is_some())),
                    ("u_bloom_strength", &bloom_strength),
                    ("u_exposure", &exposure),
                    ("u_supersamples", &(self.supersamples as i32)),
                ],
            );
            programs.draw_fullscreen(
                &programs.present,
                Blend::Disabled,
                gpu::full_viewport(self.size),
            );
        });
    }
}

/// The two terms by which a shader turns a depth back into a distance, and then a pixel's size.
fn depth_terms_and_pixel(view: &RenderView, pixel_size: PixelSize) -> Vec4 {
    let depth_row = view.projection.row(2);
    Vec4::new(
        depth_row.truncate().length(),
        depth_row.w,
        pixel_size.base_m,
        pixel_size.growth,
    )
}

/// Runs a full-screen program, with these uniforms, on every texel of `destination`.
fn run_filter(
    programs: &Programs,
    program: &Program,
    uniforms: &[(&str, &dyn Uniform)],
    blend: Blend,
    destination: &Texture2D,
) {
    let viewport = gpu::full_viewport(gpu::texture_size(destination));
    gpu::draw_to_texture(destination, || {
        gpu::set_uniforms(program, uniforms);
        programs.draw_fullscreen(program, blend, viewport);
    });
}

//! The buffers that a picture passes through: linear light, its reflection, its contact shade and its bloom.

use crate::render::culling::view::View;
use crate::render::gl::gpu;
use crate::render::gl::gpu::Sampling;
use crate::render::quality::Settings;
use crate::render::shading::programs::Programs;
use glam::{UVec2, Vec2, Vec4};
use std::convert::Infallible;
use three_d::context::{self as gl, HasContext};
use three_d::{
    Blend, ClearState, Context, DepthTexture2D, RenderTarget, RenderTargetMultisample, Texture2D,
    TextureDataType, Wrapping, f16,
};

const BLOOM_LEVELS: u32 = 5;
/// Light under this level does not bloom, so that a daylit picture stays crisp.
const BLOOM_THRESHOLD: f32 = 0.9;

/// A colour texture with a depth buffer.
pub struct OffscreenTarget {
    pub color: Texture2D,
    depth: DepthTexture2D,
    pub size: UVec2,
}

pub struct FrameBuffers {
    /// Of the finished picture.
    pub size: UVec2,
    /// Samples each way for one of its pixels.
    pub supersamples: u32,
    /// Ripples shift a reflection by a share of the picture. This makes that a share of the film, which may be a tile.
    pub ripple_scale: Vec2,
    pub scene: OffscreenTarget,
    pub mirror: OffscreenTarget,
    /// The reflection drawn out downwards as ripples and wet asphalt do, in two steps.
    pub streaks: [Texture2D; 2],
    occlusion: Option<Texture2D>,
    multisampled: Option<RenderTargetMultisample<[f16; 4], f32>>,
    bloom: Vec<Texture2D>,
}

const CLEAR: ClearState = ClearState {
    red: Some(0.0),
    green: Some(0.0),
    blue: Some(0.0),
    alpha: Some(0.0),
    depth: Some(1.0),
};

/// Adapts drawing that cannot fail to three-d's `write`.
pub fn infallible(draw: impl FnOnce()) -> impl FnOnce() -> Result<(), Infallible> {
    || {
        draw();
        Ok(())
    }
}

impl OffscreenTarget {
    pub fn new<T: TextureDataType>(context: &Context, size: UVec2, sampling: Sampling) -> Self {
        let depth = DepthTexture2D::new::<f32>(
            context,
            size.x,
            size.y,
            Wrapping::ClampToEdge,
            Wrapping::ClampToEdge,
        );
        Self {
            color: gpu::empty_texture::<T>(context, size, sampling),
            depth,
            size,
        }
    }

    pub fn target(&self) -> RenderTarget<'_> {
        RenderTarget::new(
            self.color.as_color_target(None),
            self.depth.as_depth_target(),
        )
    }

    pub fn expose(&self, draw: impl FnOnce()) {
        let Ok(_) = self.target().clear(CLEAR).write(infallible(draw));
    }

    /// Calls `read` while this is what OpenGL reads pixels from.
    pub fn as_source(&self, context: &Context, read: impl FnOnce()) {
        let target = self.target();
        // three-d attaches the textures only when it draws.
        let Ok(_) = target.write(infallible(|| {}));
        let framebuffer = target
            .into_framebuffer()
            .expect("a plate is not the screen");
        // SAFETY: the context is current, and three-d has given up the frame buffer.
        unsafe { context.bind_framebuffer(gl::READ_FRAMEBUFFER, Some(framebuffer)) };
        read();
        // SAFETY: as above.
        unsafe { context.delete_framebuffer(framebuffer) };
    }
}

impl FrameBuffers {
    pub fn new(context: &Context, size: UVec2, supersamples: u32, settings: &Settings) -> Self {
        let full = size * supersamples;
        let shrunk = |level: u32| (size >> level).max(UVec2::ONE);
        // SAFETY: the context is current, and this only reads a limit.
        let samples = settings
            .multisamples
            .min(unsafe { context.get_parameter_i32(gl::MAX_SAMPLES) } as u32);
        let mirror_size = (full / 2).max(UVec2::ONE);
        Self {
            size,
            supersamples,
            ripple_scale: Vec2::ONE,
            scene: OffscreenTarget::new::<[f16; 4]>(context, full, Sampling::Smooth),
            mirror: OffscreenTarget::new::<[f16; 4]>(context, mirror_size, Sampling::Smooth),
            streaks: [(); 2]
                .map(|()| gpu::empty_texture::<[f16; 4]>(context, mirror_size, Sampling::Smooth)),
            occlusion: settings
                .has_occlusion
                .then(|| gpu::empty_texture::<u8>(context, size, Sampling::Smooth)),
            multisampled: (samples > 1)
                .then(|| RenderTargetMultisample::new(context, full.x, full.y, samples)),
            bloom: (1..=BLOOM_LEVELS)
                .map(|level| {
                    gpu::empty_texture::<[f16; 4]>(context, shrunk(level), Sampling::Smooth)
                })
                .collect(),
        }
    }

    /// Clears the scene's target and draws on it.
    pub fn expose(&self, draw: impl FnOnce()) {
        let Some(multisampled) = &self.multisampled else {
            return self.scene.expose(draw);
        };
        let Ok(drawn) = multisampled.clear(CLEAR).write(infallible(draw));
        match self.occlusion {
            Some(_) => drawn.resolve_to(&self.scene.target()),
            None => drawn.resolve_color_to(&self.scene.color.as_color_target(None)),
        }
    }

    /// Fills the streaks from the mirror.
    pub fn smear(&self, programs: &Programs) {
        // In pixels of the finished picture; the two together stay within a tile's margin.
        for (source, destination, reach) in [
            (&self.mirror.color, &self.streaks[0], 9.0),
            (&self.streaks[0], &self.streaks[1], 56.0),
        ] {
            let Ok(_) = destination.as_color_target(None).write(infallible(|| {
                gpu::send(
                    &programs.streak,
                    &[
                        ("u_source", source),
                        (
                            "u_reach",
                            &(Vec2::new(0.03 * reach, reach) / self.size.as_vec2()),
                        ),
                    ],
                );
                programs.draw_fullscreen(
                    &programs.streak,
                    Blend::Disabled,
                    gpu::viewport(self.mirror.size),
                );
            }));
        }
    }

    /// Finds the creases and corners that the sky does not reach, from the depth buffer. `pixel` is as
    /// in [`crate::render::culling::view::LodMetric`].
    pub fn occlude(&self, programs: &Programs, view: &View, pixel: Vec2, haze: f32) {
        let Some(occlusion) = &self.occlusion else {
            return;
        };
        let depth_row = view.projection.row(2);
        let lens = Vec4::new(depth_row.truncate().length(), depth_row.w, pixel.x, pixel.y);
        let Ok(_) = occlusion.as_color_target(None).write(infallible(|| {
            gpu::send(
                &programs.occlusion,
                &[
                    ("u_depth", &self.scene.depth),
                    ("u_lens", &lens),
                    ("u_samples", &(self.supersamples as i32)),
                    ("u_haze", &haze),
                ],
            );
            programs.draw_fullscreen(
                &programs.occlusion,
                Blend::Disabled,
                gpu::viewport(self.size),
            );
        }));
    }

    /// Spreads the brightest light, and writes the picture to `target` in the screen's colours.
    /// `glare` is the share of that light that is spread.
    pub fn develop(&self, programs: &Programs, target: &RenderTarget, glare: f32, exposure: f32) {
        let filter = |source: &Texture2D, destination: &Texture2D, threshold: f32, blend: Blend| {
            let size = UVec2::new(destination.width(), destination.height());
            let reach: Vec2 = 0.6
                / size
                    .min(UVec2::new(source.width(), source.height()))
                    .as_vec2();
            let Ok(_) = destination.as_color_target(None).write(infallible(|| {
                gpu::send(
                    &programs.bloom,
                    &[
                        ("u_source", source),
                        ("u_reach", &reach),
                        ("u_threshold", &threshold),
                    ],
                );
                programs.draw_fullscreen(&programs.bloom, blend, gpu::viewport(size));
            }));
        };
        filter(
            &self.scene.color,
            &self.bloom[0],
            BLOOM_THRESHOLD,
            Blend::Disabled,
        );
        self.bloom
            .windows(2)
            .for_each(|pair| filter(&pair[0], &pair[1], 0.0, Blend::Disabled));
        self.bloom
            .windows(2)
            .rev()
            .for_each(|pair| filter(&pair[1], &pair[0], 0.0, Blend::ADD));
        let Ok(_) = target.write(infallible(|| {
            let scene = &self.scene.color;
            let samples = self.supersamples as i32;
            gpu::send(
                &programs.present,
                &[
                    ("u_scene", scene),
                    ("u_bloom", &self.bloom[0]),
                    ("u_occlusion", self.occlusion.as_ref().unwrap_or(scene)),
                    ("u_glare", &glare),
                    ("u_exposure", &exposure),
                    ("u_samples", &samples),
                ],
            );
            programs.draw_fullscreen(&programs.present, Blend::Disabled, gpu::viewport(self.size));
        }));
    }
}

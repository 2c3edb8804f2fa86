//! Pictures for files: complete, supersampled, and drawn in tiles when they are large.

use super::tiling::{MIN_TILE_SIDE, TileLimit, Tiling};
use crate::camera::Camera;
use crate::checks::Photographer;
use crate::city::Compass;
use crate::mesh::Patch;
use crate::render::culling::view::{LodMetric, crop};
use crate::render::gl::driver::{DriverFailure, check_driver, max_texture_side};
use crate::render::gl::gpu::Sampling;
use crate::render::passes::frame_buffers::{OffscreenTarget, infallible};
use crate::render::scene::geometry::DrawStats;
use crate::render::{Ambience, Frame, Output, Quality, Renderer, Scene};
use crate::sim::environment::sun::Sun;
use glam::{Mat4, UVec2};
use image::{Rgb, RgbImage};
use three_d::context::{self as gl, HasContext};
use three_d::{Context, RenderTarget};

/// The longest side of a picture, in pixels.
pub const MAX_SIDE: u32 = 16_384;
/// A tile has at most so many pixels a side, and so many samples in all. Each sample takes about 18 bytes at High.
const MAX_TILE_SIDE: u32 = 2048;
const MAX_TILE_SAMPLES: u32 = 19_000_000;
/// Ripples grow with a picture only up to this many pixels a side, so that they stay within a tile's margin.
const MAX_RIPPLED_SIDE: u32 = 2048;

/// A target off the screen.
pub struct Canvas(OffscreenTarget);

impl Canvas {
    pub fn new(context: &Context, size: UVec2) -> Self {
        Self(OffscreenTarget::new::<[u8; 4]>(
            context,
            size,
            Sampling::Exact,
        ))
    }

    pub fn target(&self) -> RenderTarget<'_> {
        self.0.target()
    }

    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// Copies its colours over the whole of another target.
    pub fn stretch_onto(&self, context: &Context, target: &RenderTarget) {
        let from = self.size().as_ivec2();
        let to = UVec2::new(target.width(), target.height()).as_ivec2();
        // SAFETY: the context is current, and both frame buffers are bound.
        let copy = || unsafe {
            context.blit_framebuffer(
                0,
                0,
                from.x,
                from.y,
                0,
                0,
                to.x,
                to.y,
                gl::COLOR_BUFFER_BIT,
                gl::LINEAR,
            )
        };
        self.0.as_source(context, || {
            let Ok(_) = target.write(infallible(copy));
        });
    }
}

impl Photographer for Renderer {
    fn photograph(
        &mut self,
        specimen: &Patch,
        camera: Camera,
        size: UVec2,
        (sun, compass): (Sun, Compass),
    ) -> Result<RgbImage, String> {
        let ambience = Ambience::plain(sun, compass);
        let picture = self.still(
            &mut Scene::specimen(&self.context, specimen),
            &Frame {
                camera,
                ambience,
                life: None,
            },
            size,
        );
        self.change_scene();
        picture.map_err(|failure| failure.to_string())
    }
}

impl Renderer {
    /// The same frame gives the same picture, whatever was drawn before.
    pub fn still(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        size: UVec2,
    ) -> Result<RgbImage, DriverFailure> {
        let supersamples = self.supersamples();
        let limit = TileLimit {
            side: MAX_TILE_SIDE.min(max_texture_side(&self.context) / supersamples),
            pixels: MAX_TILE_SAMPLES
                / (supersamples * supersamples * self.quality.settings().multisamples),
        };
        self.tiled(scene, frame, size, limit)
    }

    /// Each way, for a pixel of a still.
    fn supersamples(&self) -> u32 {
        if self.quality == Quality::High { 2 } else { 1 }
    }

    /// Whenever the driver runs out of memory, it starts again with tiles half as large.
    pub(crate) fn tiled(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        size: UVec2,
        mut limit: TileLimit,
    ) -> Result<RgbImage, DriverFailure> {
        const MIN_TILE_PIXELS: u32 = MIN_TILE_SIDE * MIN_TILE_SIDE;
        self.change_scene();
        scene.forget_other_views(
            &frame.view(size, Mat4::IDENTITY),
            self.lod_metric(&frame.camera, size),
        );
        scene.lights.forget();
        self.lighting = crate::render::Lighting::new(&self.context, &frame.ambience);
        let lod_metric = self.prepare(scene, frame, size, &|| true, &mut DrawStats::default());
        check_driver(&self.context)?;
        loop {
            let tiling = Tiling::new(size, limit);
            let tile_pixels = tiling.tile_size().element_product();
            let failure = match self.draw_tiles(scene, frame, size, lod_metric, tiling) {
                Ok(picture) => return Ok(picture),
                Err(failure) => failure,
            };
            self.frame_buffers = None;
            if failure != DriverFailure::OutOfMemory || tile_pixels <= MIN_TILE_PIXELS {
                return Err(failure);
            }
            limit.pixels = (tile_pixels / 2).max(MIN_TILE_PIXELS);
        }
    }

    fn draw_tiles(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        size: UVec2,
        lod_metric: LodMetric,
        tiling: Tiling,
    ) -> Result<RgbImage, DriverFailure> {
        let tile_size = tiling.tile_size();
        let canvas = Canvas::new(&self.context, tile_size);
        let output = Output {
            target: &canvas.target(),
            supersamples: self.supersamples(),
            ripple_scale: size.min(UVec2::splat(MAX_RIPPLED_SIDE)).as_vec2() / tile_size.as_vec2(),
        };
        let mut picture = RgbImage::new(size.x, size.y);
        for tile in tiling.tiles() {
            let view = frame.view(size, crop(size, tile.corner.as_ivec2(), tile_size));
            self.expose(
                scene,
                frame,
                view,
                lod_metric,
                output,
                &mut DrawStats::default(),
            );
            let pixels: Vec<[u8; 4]> = output.target.read_color();
            check_driver(&self.context)?;
            for y in tile.kept_from.y..tile.kept_until.y {
                let row = &pixels[((y - tile.corner.y) * tile_size.x) as usize..];
                for x in tile.kept_from.x..tile.kept_until.x {
                    let [red, green, blue, _] = row[(x - tile.corner.x) as usize];
                    picture.put_pixel(x, y, Rgb([red, green, blue]));
                }
            }
        }
        Ok(picture)
    }
}

//! Pictures for files: complete, supersampled, and drawn in tiles when they are large.

use super::canvas::Canvas;
use super::tiling::{MIN_TILE_SIDE, Tile, TileLimit, Tiling};
use crate::camera::Camera;
use crate::checks::SpecimenRenderer;
use crate::city::Compass;
use crate::mesh::Patch;
use crate::render::frame::{PictureRegion, PreparedFrame};
use crate::render::gl::driver::{DriverFailure, check_driver, max_texture_side};
use crate::render::pipeline::PictureOutput;
use crate::render::shading::lighting::Lighting;
use crate::render::{DrawStats, Environment, Frame, Quality, Renderer, Scene};
use crate::sim::environment::sun::Sun;
use glam::UVec2;
use image::{Rgb, RgbImage};

/// The longest side of a picture, in pixels.
pub const MAX_PICTURE_SIDE: u32 = 16_384;
/// The longest side of a tile, in pixels.
const MAX_TILE_SIDE: u32 = 2048;
/// A tile has at most this many samples in all. Each takes about 18 bytes at High.
const MAX_TILE_SAMPLES: u32 = 19_000_000;
const MIN_TILE_PIXELS: u32 = MIN_TILE_SIDE * MIN_TILE_SIDE;
/// Ripples grow with a picture only up to this many pixels a side, so that they stay within a
/// tile's margin.
const MAX_RIPPLED_SIDE: u32 = 2048;

impl SpecimenRenderer for Renderer {
    /// Draws a patch alone on a clear day, for a check to measure.
    fn render_specimen(
        &mut self,
        patch: &Patch,
        camera: Camera,
        size: UVec2,
        sun: Sun,
        compass: Compass,
    ) -> Result<RgbImage, String> {
        let mut scene = Scene::from_lone_patch(&self.context, patch);
        let frame = Frame {
            camera,
            environment: Environment::clear_summer_day(sun, compass),
            live_world: None,
        };
        let picture = self.render_still(&mut scene, &frame, size);
        self.invalidate_shadows();
        picture.map_err(|failure| failure.to_string())
    }
}

impl Renderer {
    /// Draws a frame with all its detail, and reads it back. The same frame gives the same picture,
    /// whatever was drawn before.
    pub fn render_still(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        size: UVec2,
    ) -> Result<RgbImage, DriverFailure> {
        let supersamples = self.still_supersamples();
        let samples_per_pixel = supersamples * supersamples * self.quality.settings().multisamples;
        let limit = TileLimit {
            max_side: MAX_TILE_SIDE.min(max_texture_side(&self.context) / supersamples),
            max_pixels: MAX_TILE_SAMPLES / samples_per_pixel,
        };
        self.render_still_in_tiles(scene, frame, size, limit)
    }

    /// Returns how many samples each way make one pixel of a still.
    fn still_supersamples(&self) -> u32 {
        if self.quality == Quality::High { 2 } else { 1 }
    }

    /// Draws a still in tiles that keep to a limit. Whenever the driver runs out of memory, it
    /// starts again with tiles of half as many pixels, down to the smallest that are of use.
    pub(in crate::render) fn render_still_in_tiles(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        size: UVec2,
        mut limit: TileLimit,
    ) -> Result<RgbImage, DriverFailure> {
        self.forget_earlier_frames(scene, frame, size);
        let always_has_time = || true;
        let prepared = self.prepare_frame(scene, frame, size, &always_has_time);
        self.draw_shadows(prepared, size, &mut DrawStats::default());
        self.draw_probe(prepared, &mut DrawStats::default());
        self.draw_rear_view(prepared, &mut DrawStats::default());
        check_driver(&self.context)?;
        loop {
            let tiling = Tiling::new(size, limit);
            let failure = match self.draw_tiles(prepared, size, tiling) {
                Ok(picture) => return Ok(picture),
                Err(failure) => failure,
            };
            self.frame_buffers = None;
            let tile_pixels = tiling.tile_size().element_product();
            let may_fit_if_smaller =
                failure == DriverFailure::OutOfMemory && tile_pixels > MIN_TILE_PIXELS;
            if !may_fit_if_smaller {
                return Err(failure);
            }
            limit.max_pixels = (tile_pixels / 2).max(MIN_TILE_PIXELS);
        }
    }

    /// Resets all that is kept from one frame to the next, so that it cannot show in this one:
    /// shadows, detail, lit windows and the sky.
    fn forget_earlier_frames(&mut self, scene: &mut Scene, frame: &Frame, size: UVec2) {
        self.invalidate_shadows();
        let lod_metric = self.lod_metric(&frame.camera, size);
        scene.drop_detail_of_other_views(&frame.full_view(size), lod_metric);
        scene.building_lights.invalidate();
        self.lighting = Lighting::new(&self.context, &frame.environment);
    }

    /// Draws each tile of a picture in turn, and joins them.
    fn draw_tiles(
        &mut self,
        prepared: PreparedFrame,
        picture_size: UVec2,
        tiling: Tiling,
    ) -> Result<RgbImage, DriverFailure> {
        let tile_size = tiling.tile_size();
        let canvas = Canvas::new(&self.context, tile_size);
        let rippled_size = picture_size.min(UVec2::splat(MAX_RIPPLED_SIDE));
        let output = PictureOutput {
            target: &canvas.as_render_target(),
            supersamples: self.still_supersamples(),
            ripple_scale: rippled_size.as_vec2() / tile_size.as_vec2(),
        };
        let mut picture = RgbImage::new(picture_size.x, picture_size.y);
        for tile in tiling.tiles() {
            let view = prepared.frame.region_view(PictureRegion {
                picture_size,
                top_left: tile.top_left.as_ivec2(),
                size: tile_size,
            });
            self.draw_view(prepared, view, output, &mut DrawStats::default());
            let pixels: Vec<[u8; 4]> = output.target.read_color();
            check_driver(&self.context)?;
            copy_tile_into(&mut picture, &tile, &pixels, tile_size.x);
        }
        Ok(picture)
    }
}

/// Copies a tile's pixels into the picture, less its margins and its alpha.
fn copy_tile_into(picture: &mut RgbImage, tile: &Tile, pixels: &[[u8; 4]], tile_width: u32) {
    for y in tile.kept_start.y..tile.kept_end.y {
        let row = &pixels[((y - tile.top_left.y) * tile_width) as usize..];
        for x in tile.kept_start.x..tile.kept_end.x {
            let [red, green, blue, _] = row[(x - tile.top_left.x) as usize];
            picture.put_pixel(x, y, Rgb([red, green, blue]));
        }
    }
}

//! Pictures for files: complete, supersampled, and drawn in tiles when they are large.

use super::film::Plate;
use super::geometry::Tally;
use super::gpu::Sampling;
use super::view::crop;
use super::{Ambience, Frame, Quality, Renderer, Scene};
use crate::camera::Camera;
use crate::checks::Photographer;
use crate::city::Compass;
use crate::mesh::Patch;
use crate::sim::sun::Sun;
use glam::{Mat4, UVec2};
use image::{Rgb, RgbImage};
use three_d::{Context, RenderTarget};

/// The longest side of a picture, in pixels.
pub const MAX_SIDE: u32 = 16_384;
/// A picture with a longer side than this is drawn in tiles of this size, margins included.
const TILE: u32 = 2048;
/// Wider than bloom and ripples reach, and a multiple of the coarsest bloom texel.
const MARGIN: u32 = 128;

/// A target off the screen.
pub struct Canvas(Plate);

impl Canvas {
    pub fn new(context: &Context, size: UVec2) -> Self {
        Self(Plate::new::<[u8; 4]>(context, size, Sampling::Exact))
    }

    pub fn target(&self) -> RenderTarget<'_> {
        self.0.target()
    }
}

impl Photographer for Renderer {
    fn photograph(
        &mut self,
        specimen: &Patch,
        camera: Camera,
        size: UVec2,
        (sun, compass): (Sun, Compass),
    ) -> RgbImage {
        let ambience = Ambience::plain(sun, compass);
        let picture =
            self.still(&mut Scene::specimen(&self.context, specimen), &Frame { camera, ambience, life: None }, size);
        self.change_scene();
        picture
    }
}

impl Renderer {
    /// The same frame gives the same picture, whatever was drawn before.
    pub fn still(&mut self, scene: &mut Scene, frame: &Frame, size: UVec2) -> RgbImage {
        self.tiled(scene, frame, size, TILE)
    }

    pub(super) fn tiled(&mut self, scene: &mut Scene, frame: &Frame, size: UVec2, tile: u32) -> RgbImage {
        let (supersamples, tally) = (if self.quality == Quality::High { 2 } else { 1 }, &mut Tally::default());
        self.change_scene();
        scene.forget_other_views(&frame.view(size, Mat4::IDENTITY), self.acuity(&frame.camera, size));
        scene.lights.forget();
        self.lighting = super::Lighting::new(&self.context, &frame.ambience);
        let acuity = self.prepare(scene, frame, size, &|| true, tally);
        let (tile, margin) = if size.max_element() > tile { (UVec2::splat(tile), MARGIN) } else { (size, 0) };
        let (canvas, mut picture, kept) =
            (Canvas::new(&self.context, tile), RgbImage::new(size.x, size.y), tile - 2 * margin);
        for top in (0..size.y).step_by(kept.y as usize) {
            for left in (0..size.x).step_by(kept.x as usize) {
                let corner = UVec2::new(left, top).as_ivec2() - margin as i32;
                let crop = crop(size, corner, tile);
                self.expose(scene, frame, frame.view(size, crop), acuity, (&canvas.target(), supersamples), tally);
                let pixels: Vec<[u8; 4]> = canvas.target().read_color();
                for y in 0..kept.y.min(size.y - top) {
                    for x in 0..kept.x.min(size.x - left) {
                        let [red, green, blue, _] = pixels[((y + margin) * tile.x + x + margin) as usize];
                        picture.put_pixel(left + x, top + y, Rgb([red, green, blue]));
                    }
                }
            }
        }
        picture
    }
}

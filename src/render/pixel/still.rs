//! Pixel art for a file. It needs no graphics context, and is drawn in parts to bound its memory.

use super::PixelArtist;
use super::picture::PixelPicture;
use super::space::{ArtRect, ArtViewport};
use crate::export::Labels;
use crate::mesh::Class;
use crate::mesh::model_bounds::ModelBounds;
use crate::render::capture::labels::is_background;
use crate::world::World;
use glam::{IVec2, UVec2, Vec3};
use image::{Rgba, RgbaImage};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The side of a part, in art pixels.
const PART_PX: i32 = 1024;

/// The moment and the view that a still shows.
#[derive(Clone, Copy)]
pub struct PixelStill<'a> {
    pub world: &'a World,
    pub step_lag: f32,
    pub viewport: ArtViewport,
    /// The point around which the buildings are cut away, if any.
    pub cutaway: Option<Vec3>,
}

impl PixelArtist {
    /// Draws each part of a still, and calls `visit` with it and the picture's pixels that it covers.
    fn for_each_part(&mut self, still: PixelStill, mut visit: impl FnMut(&PixelPicture, ArtRect)) {
        let viewport = still.viewport;
        let whole = viewport.rect();
        let all_pixels = ArtRect::new(IVec2::ZERO, viewport.size_px.as_ivec2());
        let block_px = viewport.block_px as i32;
        for part in whole.moved(-whole.min).squares(PART_PX).pixels() {
            let rect = ArtRect::new(whole.min + part * PART_PX, IVec2::splat(PART_PX));
            let picture = self.draw_part(still, rect.intersection(whole), &|| true);
            let pixels = ArtRect::new(part * PART_PX * block_px, IVec2::splat(PART_PX * block_px));
            visit(&picture, pixels.intersection(all_pixels));
        }
    }

    /// With `is_transparent`, the sea and the open country are left out.
    pub fn draw_still(&mut self, still: PixelStill, is_transparent: bool) -> RgbaImage {
        let UVec2 { x, y } = still.viewport.size_px;
        let mut image = RgbaImage::new(x, y);
        self.for_each_part(still, |picture, pixels| {
            let colors = picture.bank.colors();
            for pixel in pixels.pixels() {
                if !(is_transparent && is_background(still.world.city(), &picture.hit_at(pixel))) {
                    let ink = picture.dots[still.viewport.art_pixel(pixel)].ink;
                    image[(pixel.x as u32, pixel.y as u32)] = Rgba(colors[ink.place_in_bank()]);
                }
            }
        });
        image
    }

    /// Returns the depth, id and class of each pixel of a still.
    pub fn draw_labels(&mut self, still: PixelStill, model_bounds: Arc<ModelBounds>) -> Labels {
        let size = still.viewport.size_px;
        let pixel_count = size.element_product() as usize;
        let mut labels = Labels {
            camera: still.viewport.camera(),
            size,
            depths_m: vec![0.0; pixel_count],
            ids: vec![0; pixel_count],
            classes: vec![Class::Sky; pixel_count],
            movers: Vec::new(),
            model_bounds,
            building_boxes: Arc::default(),
        };
        // What lies between two parts is in both.
        let mut movers = BTreeMap::new();
        self.for_each_part(still, |picture, pixels| {
            movers.extend(
                picture
                    .movers
                    .iter()
                    .map(|&mover| ((mover.thing, mover.model), mover)),
            );
            for pixel in pixels.pixels() {
                let index = pixel.y as usize * size.x as usize + pixel.x as usize;
                let hit = picture.hit_at(pixel);
                labels.depths_m[index] = hit.depth_m;
                labels.ids[index] = hit.thing.0;
                labels.classes[index] = hit.class;
            }
        });
        labels.movers = movers.into_values().collect();
        labels
    }
}

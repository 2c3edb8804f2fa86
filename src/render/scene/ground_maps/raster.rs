//! A grid of texels that is laid over a rectangle of the ground.

use crate::base::polygon::Rect;
use glam::{UVec2, Vec2};

/// A map has no more texels a side than this, even where the driver would take them.
const MAX_SIDE_TEXELS: u32 = 8192;

pub struct Raster<T> {
    /// The ground that it covers, in metres.
    pub area: Rect,
    pub size: UVec2,
    /// Row by row, from the least y.
    pub texels: Vec<T>,
}

impl<T: Copy> Raster<T> {
    /// Covers an area with `blank` texels of about `texel_m`. They are larger if there would
    /// otherwise be more than `max_side` of them each way.
    pub fn new(area: Rect, texel_m: f32, max_side: u32, blank: T) -> Self {
        let min_texel_m = area.size().max_element() / max_side.min(MAX_SIDE_TEXELS) as f32;
        let size = (area.size() / texel_m.max(min_texel_m))
            .as_uvec2()
            .max(UVec2::ONE);
        Self {
            area,
            size,
            texels: vec![blank; size.element_product() as usize],
        }
    }

    /// Calls `visit` for each texel whose centre is in `region`, with that centre in metres.
    pub fn for_each_texel_in(&mut self, region: Rect, mut visit: impl FnMut(Vec2, &mut T)) {
        let texel_size_m = self.area.size() / self.size.as_vec2();
        let nearest_grid_point = |point: Vec2| {
            let in_texels = (point - self.area.min) / texel_size_m;
            in_texels.round().as_uvec2().min(self.size)
        };
        let start = nearest_grid_point(region.min);
        let end = nearest_grid_point(region.max);
        for y in start.y..end.y {
            for x in start.x..end.x {
                let centre = self.area.min + (UVec2::new(x, y).as_vec2() + 0.5) * texel_size_m;
                visit(centre, &mut self.texels[(y * self.size.x + x) as usize]);
            }
        }
    }
}

impl Raster<f32> {
    /// Blurs with three box filters each way, which come close to a Gaussian.
    pub fn blur(&mut self) {
        for _ in 0..3 {
            self.box_blur(1);
            self.box_blur(self.size.x as usize);
        }
    }

    /// Replaces each texel with the mean of five that lie `stride` apart in the list: 1 blurs along
    /// rows, and the width along columns. Only the ends of the whole list are clamped.
    fn box_blur(&mut self, stride: usize) {
        const RADIUS: usize = 2;
        const TAPS: usize = 2 * RADIUS + 1;
        let sharp = self.texels.clone();
        let last = sharp.len() - 1;
        for (index, texel) in self.texels.iter_mut().enumerate() {
            let tap_index = |tap: usize| {
                (index + tap * stride)
                    .saturating_sub(RADIUS * stride)
                    .min(last)
            };
            let sum: f32 = (0..TAPS).map(|tap| sharp[tap_index(tap)]).sum();
            *texel = sum / TAPS as f32;
        }
    }
}

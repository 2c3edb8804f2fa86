//! A grid of texels that is laid over a rectangle of the ground.

use crate::base::polygon::Rect;
use glam::{UVec2, Vec2};

/// A map has no more texels a side than this, even where the driver would take them.
const MAX_SIDE_TEXELS: u32 = 8192;
const BLUR_PASSES: usize = 3;
const BLUR_RADIUS: usize = 2;
/// How many texels to each side a blur draws on.
pub const BLUR_REACH: u32 = (BLUR_PASSES * BLUR_RADIUS) as u32;

/// The texels of a whole map, or of a rectangle within it.
#[derive(Clone, Copy)]
pub struct TexelWindow {
    /// The ground that the whole map covers.
    map_area: Rect,
    texel_size_m: Vec2,
    /// In texels of the whole map.
    pub start: UVec2,
    pub end: UVec2,
}

pub struct Raster<T> {
    pub window: TexelWindow,
    /// Row by row, from the least y.
    pub texels: Vec<T>,
}

impl TexelWindow {
    /// A whole map, with texels of about `texel_m`. They are larger if there would otherwise be
    /// more than `max_side` of them each way.
    pub fn over(area: Rect, texel_m: f32, max_side: u32) -> Self {
        let min_texel_m = area.size().max_element() / max_side.min(MAX_SIDE_TEXELS) as f32;
        let size = (area.size() / texel_m.max(min_texel_m))
            .as_uvec2()
            .max(UVec2::ONE);
        Self {
            map_area: area,
            texel_size_m: area.size() / size.as_vec2(),
            start: UVec2::ZERO,
            end: size,
        }
    }

    pub fn size(&self) -> UVec2 {
        self.end - self.start
    }

    /// The ground that it covers.
    pub fn area(&self) -> Rect {
        let [min, max] = [self.start, self.end]
            .map(|corner| self.map_area.min + corner.as_vec2() * self.texel_size_m);
        Rect::from_corners(min, max)
    }

    /// Those of its texels whose centres are in a region.
    pub fn within(&self, region: Rect) -> Self {
        let [start, end] = [region.min, region.max].map(|point| {
            let in_texels = (point - self.map_area.min) / self.texel_size_m;
            in_texels.round().as_uvec2().clamp(self.start, self.end)
        });
        Self {
            start,
            end,
            ..*self
        }
    }

    /// It with so many more texels to each side, as far as the map goes.
    pub fn grown(&self, count: u32) -> Self {
        let map_size = (self.map_area.size() / self.texel_size_m)
            .round()
            .as_uvec2();
        Self {
            start: self.start.saturating_sub(UVec2::splat(count)),
            end: (self.end + count).min(map_size),
            ..*self
        }
    }

    pub fn centre_of(&self, texel: UVec2) -> Vec2 {
        self.map_area.min + (texel.as_vec2() + 0.5) * self.texel_size_m
    }

    /// Its texels, row by row.
    pub fn texels(&self) -> impl Iterator<Item = UVec2> + use<> {
        let Self { start, end, .. } = *self;
        (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| UVec2::new(x, y)))
    }

    /// Where one of its texels comes among them.
    fn index_of(&self, texel: UVec2) -> usize {
        let offset = texel - self.start;
        (offset.y * self.size().x + offset.x) as usize
    }
}

impl<T: Copy> Raster<T> {
    pub fn new(window: TexelWindow, blank: T) -> Self {
        Self {
            window,
            texels: vec![blank; window.size().element_product() as usize],
        }
    }

    pub fn at(&self, texel: UVec2) -> T {
        self.texels[self.window.index_of(texel)]
    }

    /// Calls `visit` for each texel whose centre is in `region`, with that centre in metres.
    pub fn for_each_texel_in(&mut self, region: Rect, mut visit: impl FnMut(Vec2, &mut T)) {
        let window = self.window;
        window.within(region).texels().for_each(|texel| {
            visit(
                window.centre_of(texel),
                &mut self.texels[window.index_of(texel)],
            )
        });
    }
}

impl Raster<f32> {
    /// Blurs with three box filters each way, which come close to a Gaussian.
    pub fn blur(&mut self) {
        let [width, height] = self.window.size().as_usizevec2().to_array();
        for _ in 0..BLUR_PASSES {
            self.box_blur(1, width);
            self.box_blur(width, height);
        }
    }

    /// Replaces each texel with the mean of those round it, along lines of `length` texels that lie
    /// `stride` apart in the list.
    fn box_blur(&mut self, stride: usize, length: usize) {
        const TAPS: usize = 2 * BLUR_RADIUS + 1;
        let sharp = self.texels.clone();
        for (index, texel) in self.texels.iter_mut().enumerate() {
            let along = index / stride % length;
            let line_start = index - along * stride;
            let tap_index = |tap: usize| {
                line_start + (along + tap).saturating_sub(BLUR_RADIUS).min(length - 1) * stride
            };
            let sum: f32 = (0..TAPS).map(|tap| sharp[tap_index(tap)]).sum();
            *texel = sum / TAPS as f32;
        }
    }
}

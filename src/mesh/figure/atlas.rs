//! A figure's base colour textures, gathered into one.

use glam::Vec3;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

/// Every driver allows a texture of this side.
const SIDE_TEXELS: u32 = 1024;
const MAX_TILES: usize = 16;

/// A square grid of tiles, one for each textured material, filled row by row.
#[derive(Clone, Default)]
pub struct TextureAtlas {
    /// Each with the index of its material. They are no larger than the whole atlas.
    tiles: Vec<(Option<usize>, RgbImage)>,
}

impl TextureAtlas {
    /// Returns the number of a material's tile, counted from 1, or `None` if the atlas is full. A
    /// new tile is the `image` times `factor`, which is in sRGB.
    pub(super) fn tile_for(
        &mut self,
        material: Option<usize>,
        image: &RgbImage,
        factor: Vec3,
    ) -> Option<usize> {
        if let Some(index) = self.tiles.iter().position(|(known, _)| *known == material) {
            return Some(index + 1);
        }
        if self.tiles.len() == MAX_TILES {
            return None;
        }
        let [width, height] = [image.width(), image.height()].map(|side| side.min(SIDE_TEXELS));
        let mut tile = imageops::thumbnail(image, width, height);
        for Rgb(texel) in tile.pixels_mut() {
            *texel = [0, 1, 2].map(|channel| (f32::from(texel[channel]) * factor[channel]) as u8);
        }
        self.tiles.push((material, tile));
        Some(self.tiles.len())
    }

    /// It is a power of two, so that no mipmap blends one tile with the next.
    pub fn tiles_per_side(&self) -> u32 {
        ((self.tiles.len() as f32).sqrt().ceil() as u32).next_power_of_two()
    }

    /// Lays the tiles out. With none, the picture is a single texel.
    pub fn to_image(&self) -> RgbImage {
        if self.tiles.is_empty() {
            return RgbImage::new(1, 1);
        }
        let per_side = self.tiles_per_side();
        let tile_side = SIDE_TEXELS / per_side;
        let mut atlas = RgbImage::new(SIDE_TEXELS, SIDE_TEXELS);
        for ((_, tile), index) in self.tiles.iter().zip(0..) {
            let resized = imageops::resize(tile, tile_side, tile_side, FilterType::Triangle);
            let [left, top] = [index % per_side, index / per_side].map(|cell| cell * tile_side);
            imageops::replace(&mut atlas, &resized, left.into(), top.into());
        }
        atlas
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_material_has_one_tile_that_keeps_its_pattern_until_the_atlas_is_full() {
        let halves = RgbImage::from_fn(64, 64, |x, _| Rgb([if x < 32 { 200 } else { 0 }; 3]));
        let mut atlas = TextureAtlas::default();
        assert_eq!(atlas.tile_for(Some(7), &halves, Vec3::ONE), Some(1));
        assert_eq!(atlas.tile_for(Some(2), &halves, Vec3::X * 0.5), Some(2));
        assert_eq!(atlas.tile_for(Some(7), &halves, Vec3::ONE), Some(1));
        let image = atlas.to_image();
        let texels = [100, 400, 612, 912].map(|x| image.get_pixel(x, 100).0);
        assert_eq!(texels, [[200; 3], [0; 3], [100, 0, 0], [0; 3]]);

        let added =
            (10..40).filter_map(|material| atlas.tile_for(Some(material), &halves, Vec3::ONE));
        assert_eq!(added.max(), Some(MAX_TILES));
    }
}

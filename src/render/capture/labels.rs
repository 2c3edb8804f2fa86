//! What the id buffer adds to a still: each pixel's depth, id and class, or a clear background.
//!
//! Each of these must follow [`Renderer::render_still`] with the same frame and size.

use crate::base::id::{Thing, ThingId};
use crate::city::City;
use crate::export::Labels;
use crate::mesh::Class;
use crate::render::frame::PictureRegion;
use crate::render::{Frame, Hit, Renderer, Scene};
use glam::UVec2;
use image::{Rgb, RgbImage, Rgba, RgbaImage};

/// The longest side of a region that is read at once, in samples.
const MAX_REGION_SAMPLES: u32 = 1024;
/// How many samples each way decide a pixel's alpha when the background is cut away.
const ALPHA_SUPERSAMPLES: u32 = 2;

impl Renderer {
    /// Returns the depth, id and class of each pixel of the still that was just drawn. They come
    /// from one sample at the middle of the pixel, so nothing is blended.
    pub fn render_labels(&mut self, scene: &Scene, frame: &Frame, size: UVec2) -> Labels {
        let pixel_count = size.element_product() as usize;
        let mut labels = Labels {
            camera: frame.camera,
            size,
            depths_m: vec![0.0; pixel_count],
            ids: vec![0; pixel_count],
            classes: vec![Class::Sky; pixel_count],
            movers: self.models.movers().to_vec(),
            model_bounds: self.models.model_bounds.clone(),
            building_boxes: scene.building_boxes.clone(),
        };
        let supersamples = 1;
        self.for_each_hit(scene, frame, size, supersamples, |pixel, hit| {
            let index = (pixel.y * size.x + pixel.x) as usize;
            labels.depths_m[index] = hit.depth_m;
            labels.ids[index] = labelled_id(hit).0;
            labels.classes[index] = hit.class;
        });
        labels
    }

    /// Returns the still that was just drawn, with the sky, the sea and the open country made
    /// transparent.
    pub fn cut_out_background(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        picture: &RgbImage,
    ) -> RgbaImage {
        let size = UVec2::from(picture.dimensions());
        let mut cut_out = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let Rgb([red, green, blue]) = picture[(x, y)];
            Rgba([red, green, blue, 0])
        });
        let alpha_per_sample = 255_u32.div_ceil(ALPHA_SUPERSAMPLES * ALPHA_SUPERSAMPLES) as u8;
        let city = scene.city.as_deref();
        self.for_each_hit(scene, frame, size, ALPHA_SUPERSAMPLES, |pixel, hit| {
            if !city.is_some_and(|city| is_background(city, hit)) {
                let Rgba([.., alpha]) = cut_out.get_pixel_mut(pixel.x, pixel.y);
                *alpha = alpha.saturating_add(alpha_per_sample);
            }
        });
        cut_out
    }

    /// Reads the id buffer of a whole picture, region by region, with `supersamples` each way in a
    /// pixel. It calls `visit` with each sample's pixel and what that sample shows.
    fn for_each_hit(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        picture_size: UVec2,
        supersamples: u32,
        mut visit: impl FnMut(UVec2, &Hit),
    ) {
        let region_side = MAX_REGION_SAMPLES / supersamples;
        for top in (0..picture_size.y).step_by(region_side as usize) {
            for left in (0..picture_size.x).step_by(region_side as usize) {
                let top_left = UVec2::new(left, top);
                let region = PictureRegion {
                    picture_size,
                    top_left: top_left.as_ivec2(),
                    size: (picture_size - top_left).min(UVec2::splat(region_side)),
                };
                let sample_grid = region.size * supersamples;
                let hits = self.read_hits(scene, frame, region, sample_grid);
                for (hit, index) in hits.iter().zip(0..) {
                    let sample = UVec2::new(index % sample_grid.x, index / sample_grid.x);
                    visit(top_left + sample / supersamples, hit);
                }
            }
        }
    }
}

/// Returns the id that a label gives a hit. A click on an umbrella picks whoever holds it, but a
/// label must not count it as them.
fn labelled_id(hit: &Hit) -> ThingId {
    let is_umbrella = hit.thing.decode() == Thing::Person && hit.class != Class::Person;
    if is_umbrella {
        ThingId::NOTHING
    } else {
        hit.thing
    }
}

/// Returns whether a hit is on the sky, the sea, a tunnel, or the mainland's open country.
pub fn is_background(city: &City, hit: &Hit) -> bool {
    const MAX_SEA_HEIGHT_M: f32 = 0.3;
    /// Where the mainland's ground is lower than this, a point is taken to be off it.
    const MIN_MAINLAND_HEIGHT_M: f32 = -1.0;
    let Some(point) = hit.point else {
        return true;
    };
    match hit.class {
        // Water is labelled with this class.
        Class::Ground => point.z < MAX_SEA_HEIGHT_M,
        Class::Tunnel => true,
        Class::Terrain | Class::Vegetation => {
            let terrain = &city.terrain;
            let is_on_mainland =
                terrain.mainland.height_at(point.truncate()) > MIN_MAINLAND_HEIGHT_M;
            is_on_mainland && terrain.land_at(point.truncate()).is_none()
        }
        _ => false,
    }
}

//! What the id buffer adds to a still: its depth, ids and classes, or its outline against nothing.

use crate::base::id::{Thing, ThingId};
use crate::city::City;
use crate::export::Labels;
use crate::mesh::Class;
use crate::render::{Frame, Hit, Renderer, Scene};
use glam::UVec2;
use image::{RgbImage, RgbaImage};

/// The longest side of a part that is read at once, in samples.
const TILE: u32 = 1024;
/// Samples each way for a pixel of an outline.
const OUTLINE_SAMPLES: u32 = 2;

/// All of these must follow [`Renderer::still`] with the same frame and size.
impl Renderer {
    /// Tells `see` of each sample, with the pixel that it is in.
    fn scan(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        size: UVec2,
        samples: u32,
        mut see: impl FnMut(UVec2, &Hit),
    ) {
        let side = TILE / samples;
        for top in (0..size.y).step_by(side as usize) {
            for corner in (0..size.x)
                .step_by(side as usize)
                .map(|left| UVec2::new(left, top))
            {
                let part = (size - corner).min(UVec2::splat(side));
                let hits = self.identify(
                    scene,
                    frame,
                    size,
                    (corner.as_ivec2(), part),
                    part * samples,
                );
                let width = part.x * samples;
                hits.iter().zip(0..).for_each(|(hit, index)| {
                    see(
                        corner + UVec2::new(index % width, index / width) / samples,
                        hit,
                    )
                });
            }
        }
    }

    /// From one sample at the middle of each pixel, so nothing is blended.
    pub fn label(&mut self, scene: &Scene, frame: &Frame, size: UVec2) -> Labels {
        let count = size.element_product() as usize;
        let mut labels = Labels {
            camera: frame.camera,
            size,
            depths_m: vec![0.0; count],
            ids: vec![0; count],
            classes: vec![Class::Sky; count],
            movers: self.cast.movers().to_vec(),
            extents: self.cast.extents.clone(),
            building_boxes: scene.building_boxes.clone(),
        };
        self.scan(scene, frame, size, 1, |pixel, hit| {
            let index = (pixel.y * size.x + pixel.x) as usize;
            // A click on an umbrella picks whoever holds it, but a label must not count it as them.
            let is_umbrella = hit.thing.thing() == Thing::Person && hit.class != Class::Person;
            labels.depths_m[index] = hit.depth_m;
            labels.ids[index] = if is_umbrella {
                ThingId::NOTHING.0
            } else {
                hit.thing.0
            };
            labels.classes[index] = hit.class;
        });
        labels
    }

    /// The picture with nothing in place of the sea and the open country.
    pub fn cut_out(&mut self, scene: &Scene, frame: &Frame, picture: &RgbImage) -> RgbaImage {
        let mut cut = RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
            let [red, green, blue] = picture[(x, y)].0;
            [red, green, blue, 0].into()
        });
        let share = 255_u32.div_ceil(OUTLINE_SAMPLES * OUTLINE_SAMPLES) as u8;
        self.scan(
            scene,
            frame,
            picture.dimensions().into(),
            OUTLINE_SAMPLES,
            |pixel, hit| {
                if scene
                    .city
                    .as_deref()
                    .is_none_or(|city| !is_background(city, hit))
                {
                    let alpha = &mut cut[pixel.into()][3];
                    *alpha = alpha.saturating_add(share);
                }
            },
        );
        cut
    }
}

fn is_background(city: &City, hit: &Hit) -> bool {
    let Some(point) = hit.point else { return true };
    let spot = point.truncate();
    let terrain = &city.terrain;
    match hit.class {
        Class::Ground => point.z < 0.3,
        Class::Tunnel => true,
        Class::Terrain | Class::Vegetation => {
            terrain.mainland.height(spot) > -1.0 && terrain.land_at(spot).is_none()
        }
        _ => false,
    }
}

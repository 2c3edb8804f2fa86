//! Keeps the undergrowth of the squares around the eye.

use crate::city::City;
use crate::mesh::instances::Instance;
use crate::render::culling::lod::LodMetric;
use glam::IVec2;
use std::collections::BTreeMap;

/// It is kept so many squares to each side of the eye's.
const REACH_TILES: i32 = 5;
/// From further above the ground, or with coarser pixels at the edge of its reach, none is kept.
const MAX_HEIGHT_M: f32 = 30.0;
const MAX_PIXEL_M: f32 = 0.2;

#[derive(Default)]
pub struct NearUndergrowth {
    /// By column and row.
    tiles: BTreeMap<[i32; 2], Vec<Instance>>,
}

impl NearUndergrowth {
    /// Grows the squares that have come within reach of the eye, and forgets the others.
    pub fn update(&mut self, city: &City, lod_metric: LodMetric) {
        let eye = lod_metric.eye;
        let reach_m = REACH_TILES as f32 * Instance::UNDERGROWTH_TILE_M;
        let is_near_park = city
            .parks
            .iter()
            .any(|park| park.bounds.distance_outside(eye.truncate()) < reach_m);
        let shows = is_near_park
            && lod_metric.is_perspective()
            && lod_metric.pixel_size.at_distance(reach_m) < MAX_PIXEL_M
            && eye.z - city.ground_height_m(eye.truncate()) < MAX_HEIGHT_M;
        let mut earlier = std::mem::take(&mut self.tiles);
        if !shows {
            return;
        }
        let middle = (eye.truncate() / Instance::UNDERGROWTH_TILE_M)
            .floor()
            .as_ivec2();
        for row in -REACH_TILES..=REACH_TILES {
            for column in -REACH_TILES..=REACH_TILES {
                let tile = middle + IVec2::new(column, row);
                let instances = earlier
                    .remove(&tile.to_array())
                    .unwrap_or_else(|| Instance::undergrowth_in(city, tile));
                self.tiles.insert(tile.into(), instances);
            }
        }
    }

    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.tiles.values().flatten()
    }
}

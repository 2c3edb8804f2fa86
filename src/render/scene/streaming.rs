//! Builds the finer patches that a view needs, and drops those that it no longer does.

use super::Scene;
use super::geometry::{GpuPatch, MeshSubject};
use super::indoors::IndoorScene;
use super::terrain_tree::{SPLIT_NEED, TileBuilder};
use crate::city::City;
use crate::mesh::{Bounds, Detail, Patch, PatchIndex, PatchKey};
use crate::render::culling::lod::LodMetric;
use crate::render::culling::view::RenderView;
use rayon::prelude::*;
use three_d::Context;

/// A level is dropped only when pixels have grown this many times past where it appeared.
const HYSTERESIS: f32 = 1.25;
/// Patches are built for this far outside the view, in readiness for a turn and for their shadows.
const BUILD_MARGIN_M: f32 = 200.0;
/// An orthographic view keeps its patches for this far outside it.
const KEEP_MARGIN_M: f32 = 2.0 * BUILD_MARGIN_M;
/// Patches that may be wanted are looked for in groups of this many.
const PATCHES_PER_GROUP: usize = 32;
/// At most this many patches are meshed, side by side, between two looks at the time.
const MAX_PATCHES_PER_BATCH: usize = 4;

/// Neighbouring patches of one of the finer levels, built or not.
pub struct PatchGroup {
    detail: Detail,
    bounds: Bounds,
    patches: Vec<(PatchKey, Bounds)>,
}

/// A patch that a view needs, and that has not been built.
struct MissingPatch {
    key: PatchKey,
    /// As [`relative_pixel_size`]: the smaller, the more the patch is needed.
    relative_pixel_size: f32,
    distance_m: f32,
}

impl Scene {
    /// Drops the finer patches and terrain tiles that a view no longer needs, and builds those that
    /// it lacks for as long as `has_time` allows.
    pub(in crate::render) fn stream_detail(
        &mut self,
        context: &Context,
        view: &RenderView,
        lod_metric: LodMetric,
        has_time: &dyn Fn() -> bool,
    ) {
        let Some(city) = self.city.clone() else {
            return;
        };
        let tile_builder = TileBuilder {
            context,
            terrain: &city.terrain,
            draw_mode: self.draw_mode,
        };
        self.mainland
            .merge(view, lod_metric, SPLIT_NEED / HYSTERESIS);
        self.mainland
            .split(tile_builder, view, lod_metric, has_time);

        self.detail_patches.retain(|&key, _| {
            should_keep(key.detail, self.patch_index.bounds(key), view, lod_metric)
        });
        let missing = self.missing_patches(view, lod_metric);
        for batch in missing.chunks(batch_size()) {
            self.build_patches(context, &city, batch);
            if !has_time() {
                break;
            }
        }
    }

    /// Returns the patches that a view needs and that are not built, the most needed first.
    fn missing_patches(&self, view: &RenderView, lod_metric: LodMetric) -> Vec<PatchKey> {
        let mut missing = Vec::new();
        for group in &self.detail_groups {
            if !should_build(group.detail, &group.bounds, view, lod_metric) {
                continue;
            }
            for (key, bounds) in &group.patches {
                let is_needed = should_build(key.detail, bounds, view, lod_metric);
                if is_needed && !self.detail_patches.contains_key(key) {
                    missing.push(MissingPatch {
                        key: *key,
                        relative_pixel_size: relative_pixel_size(key.detail, bounds, lod_metric),
                        distance_m: bounds.distance(lod_metric.eye),
                    });
                }
            }
        }
        missing.sort_by(|a, b| {
            let by_need = a.relative_pixel_size.total_cmp(&b.relative_pixel_size);
            by_need.then(a.distance_m.total_cmp(&b.distance_m))
        });
        missing.iter().map(|patch| patch.key).collect()
    }

    /// Meshes patches in parallel, uploads them and adds them to the scene.
    pub(super) fn build_patches(&mut self, context: &Context, city: &City, batch: &[PatchKey]) {
        let meshed: Vec<Patch> = batch
            .par_iter()
            .map(|&key| self.patch_index.build_patch(city, key))
            .collect();
        for (&key, patch) in batch.iter().zip(&meshed) {
            let subject = (key.detail == Detail::Signage).then_some(MeshSubject::ShopWindows);
            let uploaded = GpuPatch::new(context, patch, self.draw_mode).with_subject(subject);
            self.detail_patches.insert(key, uploaded);
        }
    }

    /// Drops every patch and terrain tile that a new scene would not build for this view, so that
    /// earlier views leave no trace in the picture.
    pub(in crate::render) fn drop_detail_of_other_views(
        &mut self,
        view: &RenderView,
        lod_metric: LodMetric,
    ) {
        self.detail_patches.retain(|&key, _| {
            should_build(key.detail, self.patch_index.bounds(key), view, lod_metric)
        });
        self.mainland.merge(view, lod_metric, SPLIT_NEED);
        self.indoors = IndoorScene::default();
    }

    /// Drops every finer patch and terrain tile. It is for when the driver has failed, and may have
    /// left some of them empty.
    pub fn drop_all_detail(&mut self) {
        self.detail_patches.clear();
        self.mainland.merge_all();
        self.indoors = IndoorScene::default();
    }

    #[cfg(test)]
    pub(in crate::render) fn detail_patch_keys(&self) -> Vec<PatchKey> {
        self.detail_patches.keys().copied().collect()
    }
}

pub fn batch_size() -> usize {
    rayon::current_num_threads().min(MAX_PATCHES_PER_BATCH)
}

/// Lists every patch of each level but the coarsest, in groups that can be ruled out together.
pub fn group_detail_patches(patch_index: &PatchIndex) -> Vec<PatchGroup> {
    let mut groups = Vec::new();
    for &detail in &Detail::ALL[1..] {
        let level: Vec<(PatchKey, Bounds)> = patch_index
            .patches_at(detail)
            .map(|(key, bounds)| (key, *bounds))
            .collect();
        for patches in level.chunks(PATCHES_PER_GROUP) {
            let extremes = patches
                .iter()
                .flat_map(|(_, bounds)| [bounds.min, bounds.max]);
            groups.push(PatchGroup {
                detail,
                bounds: Bounds::around(extremes),
                patches: patches.to_vec(),
            });
        }
    }
    groups
}

/// Returns the size of pixel, in metres, under which a level of detail appears.
pub fn max_pixel_m(detail: Detail) -> f32 {
    match detail {
        Detail::Merged => f32::INFINITY,
        Detail::Outline => 8.5,
        Detail::Massing => 2.2,
        Detail::Parts => 0.85,
        Detail::Signage => 0.28,
    }
}

/// Returns the smallest pixel in a box, as a multiple of the size at which a level appears.
fn relative_pixel_size(detail: Detail, bounds: &Bounds, lod_metric: LodMetric) -> f32 {
    lod_metric.min_pixel_m_in(bounds) / max_pixel_m(detail)
}

/// Returns whether a view needs a level of detail within these bounds.
fn should_build(detail: Detail, bounds: &Bounds, view: &RenderView, lod_metric: LodMetric) -> bool {
    let is_near_enough = lod_metric.min_pixel_m_in(bounds) < max_pixel_m(detail);
    let is_wanted_all_round = view.is_perspective() && detail <= Detail::Massing;
    is_near_enough && (is_wanted_all_round || view.may_see_near_box(bounds, BUILD_MARGIN_M))
}

/// Returns whether a patch that is built should stay. It is laxer than [`should_build`], so that a
/// patch at the limit is not built and dropped over and over.
fn should_keep(detail: Detail, bounds: &Bounds, view: &RenderView, lod_metric: LodMetric) -> bool {
    let is_near_enough = relative_pixel_size(detail, bounds, lod_metric) <= HYSTERESIS;
    is_near_enough && (view.is_perspective() || view.may_see_near_box(bounds, KEEP_MARGIN_M))
}

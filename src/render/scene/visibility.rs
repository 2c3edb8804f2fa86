//! Chooses which of a scene's built patches a pass draws.

use super::geometry::{DrawMode, GpuPatch};
use super::streaming::max_pixel_m;
use super::{BasePatch, Scene};
use crate::mesh::{Detail, PatchKey};
use crate::render::culling::horizon::Horizon;
use crate::render::culling::view::RenderView;

/// Walls raise the horizon ring by ring, so that those already hidden are passed over. These are
/// the rings' edges, as distances from the eye.
const OCCLUDER_RINGS_M: &[f32] = &[0.0, 420.0, 1500.0, f32::INFINITY];

impl Scene {
    /// Returns the patches in a view's frustum, nearest first.
    ///
    /// `pass_pixel_m` is the size of the pass's own pixels. Levels that are too fine for them are
    /// left out, so 0 keeps every level.
    pub(in crate::render) fn patches_in_view(
        &self,
        view: &RenderView,
        pass_pixel_m: f32,
    ) -> Vec<&GpuPatch> {
        let mut by_depth: Vec<(f32, &GpuPatch)> = Vec::new();
        for BasePatch { key, patch } in &self.base_patches {
            if view.may_see_box(&patch.bounds) && key.is_none_or(|key| !self.is_replaced(key)) {
                by_depth.push((view.depth_key(&patch.bounds), patch));
            }
        }
        for (&key, patch) in &self.detail_patches {
            if view.may_see_box(&patch.bounds) && self.is_detail_drawn(key, pass_pixel_m) {
                by_depth.push((view.depth_key(&patch.bounds), patch));
            }
        }
        for patch in self.mainland.leaf_patches() {
            if view.may_see_box(&patch.bounds) {
                by_depth.push((view.depth_key(&patch.bounds), patch));
            }
        }
        by_depth.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        by_depth.into_iter().map(|(_, patch)| patch).collect()
    }

    /// Returns whether a finer patch has been built that takes this one's place.
    fn is_replaced(&self, key: PatchKey) -> bool {
        key.finer_replacements()
            .any(|finer| self.detail_patches.contains_key(&finer))
    }

    /// Returns whether a pass with pixels of `pass_pixel_m` draws a built patch. The levels up to
    /// massing replace one another, and the finer ones are added on top, where the pass's pixels
    /// are under half the size at which they appear.
    fn is_detail_drawn(&self, key: PatchKey, pass_pixel_m: f32) -> bool {
        if key.detail <= Detail::Massing {
            !self.is_replaced(key)
        } else {
            pass_pixel_m < max_pixel_m(key.detail) / 2.0
        }
    }

    /// Returns what [`Self::patches_in_view`] does, less the patches that are hidden behind nearer
    /// walls. It also gives the view the horizon of those walls, for culling whatever else is
    /// drawn.
    pub(in crate::render) fn cull_with_horizon(
        &self,
        view: &mut RenderView,
        pass_pixel_m: f32,
    ) -> Vec<&GpuPatch> {
        let mut patches = self.patches_in_view(view, pass_pixel_m);
        let Some(mut horizon) = self.empty_horizon(view) else {
            return patches;
        };
        // Where only whole patches are culled, walls beyond the first ring hide too little to be
        // worth the look.
        let ring_count = match self.draw_mode {
            DrawMode::CpuCulled => OCCLUDER_RINGS_M.len() - 1,
            _ => 1,
        };
        for ring in 0..ring_count {
            let count_nearer_than = |distance_m: f32| {
                patches.partition_point(|patch| view.depth_key(&patch.bounds) < distance_m)
            };
            let start = count_nearer_than(OCCLUDER_RINGS_M[ring]);
            let end = count_nearer_than(OCCLUDER_RINGS_M[ring + 1]);
            let in_ring = patches[start..end].iter();
            horizon.add_walls(in_ring.flat_map(|patch| &patch.occluders));
            patches.retain(|patch| !horizon.hides(&patch.bounds));
        }
        view.horizon = Some(horizon);
        patches
    }

    /// Returns a horizon with no walls yet, or `None` if this view cannot be culled by one.
    fn empty_horizon(&self, view: &RenderView) -> Option<Horizon> {
        // From a tunnel, or from a tier that others stand on, the eye sees under walls.
        let city = self.city.as_ref()?;
        let is_in_top_tier = self.indoors.around_eye().is_some_and(|shown| {
            let mut lower_tiers = shown.interior.building.tiers.iter().rev().skip(1);
            lower_tiers
                .next()
                .is_none_or(|tier| shown.own_storey >= tier.top_floor as usize)
        });
        let is_indoors = city.is_inside_building(view.eye, 0.0) && !is_in_top_tier
            || city.is_below_ground(view.eye);
        if is_indoors || !view.is_perspective() {
            return None;
        }
        Horizon::new(view.eye, view.ndc_to_ray())
    }
}

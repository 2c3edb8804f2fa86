//! Keeps a scene up with a city that is edited or grows.
//!
//! What has changed is meshed and painted again a little in each frame, and until then is drawn as
//! it was. So growth costs no frame much, and leaves no hole.

use super::ground_maps::{GroundMapRasters, GroundMaps, MapTile};
use super::props::{find_flocks, regroup_changed_props};
use super::streaming::{batch_size, group_detail_patches};
use super::undergrowth::NearUndergrowth;
use super::{Scene, build_base_patches};
use crate::base::polygon::Rect;
use crate::city::City;
use crate::mesh::{Detail, PatchKey};
use crate::render::gl::driver::max_texture_side;
use crate::sim::utilities::Utilities;
use std::collections::VecDeque;
use std::sync::Arc;
use three_d::Context;

/// What is out of date, from what has waited longest.
#[derive(Default)]
pub struct Backlog {
    patches: VecDeque<PatchKey>,
    map_tiles: VecDeque<MapTile>,
}

fn enqueue<T: PartialEq>(queue: &mut VecDeque<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !queue.contains(&item) {
            queue.push_back(item);
        }
    }
}

impl Scene {
    /// Takes up another revision of the scene's city, and notes what looks different in it. Returns
    /// false, having done nothing, for an unrelated city.
    pub fn follow_edits(&mut self, context: &Context, city: &Arc<City>) -> bool {
        if self.shows_city(city) {
            return true;
        }
        let Some(former) = self.city.clone() else {
            return false;
        };
        let Some(areas) = city.areas_changed_from(&former) else {
            return false;
        };
        self.city = Some(city.clone());
        if areas.is_empty() {
            return true;
        }
        self.follow_with_patches(&former, city, &areas);
        regroup_changed_props(&mut self.prop_groups, &former, city);
        self.flocks = find_flocks(city);

        if self.ground_maps.suit(city) {
            for &area in &areas {
                enqueue(
                    &mut self.backlog.map_tiles,
                    self.ground_maps.tiles_affected_by(area),
                );
            }
            self.building_lights.invalidate();
        } else {
            let rasters = GroundMapRasters::paint(Some(city), max_texture_side(context));
            self.ground_maps = GroundMaps::new(context, rasters);
            self.backlog.map_tiles.clear();
            self.building_lights = Default::default();
        }
        self.undergrowth = NearUndergrowth::default();
        self.indoors.follow_edit(&areas);
        self.building_boxes = Arc::default();
        true
    }

    /// Revises the index, and queues each patch on show that touched or now touches the `areas`.
    fn follow_with_patches(&mut self, former: &City, city: &City, areas: &[Rect]) {
        self.queue_patches_in(areas);
        self.patch_index.revise(former, city, areas);
        self.queue_patches_in(areas);
        let index = &self.patch_index;
        self.detail_patches.retain(|&key, _| index.contains(key));
        self.base_patches
            .retain(|base| base.key.is_some_and(|key| index.contains(key)));
        self.backlog.patches.retain(|&key| index.contains(key));
        self.detail_groups = group_detail_patches(index);
    }

    fn queue_patches_in(&mut self, areas: &[Rect]) {
        let index = &self.patch_index;
        let base_keys = index.patches_at(Detail::Merged).map(|(key, _)| key);
        let shown_keys = self.detail_patches.keys().copied().chain(base_keys);
        enqueue(
            &mut self.backlog.patches,
            shown_keys.filter(|&key| index.touches(key, areas)),
        );
    }

    /// Renews what is out of date for as long as `has_time` allows, and at least a little. Returns
    /// whether any mesh has changed.
    pub(in crate::render) fn catch_up(
        &mut self,
        context: &Context,
        utilities: Option<&Utilities>,
        has_time: &dyn Fn() -> bool,
    ) -> bool {
        let Some(city) = self.city.clone() else {
            return false;
        };
        let had_patches = !self.backlog.patches.is_empty();
        while !(self.backlog.patches.is_empty() && self.backlog.map_tiles.is_empty()) {
            self.renew_patches(context, &city);
            if let Some(tile) = self.backlog.map_tiles.pop_front() {
                self.ground_maps
                    .repaint_tile(context, &city, utilities, tile);
            }
            if !has_time() {
                break;
            }
        }
        had_patches
    }

    /// Meshes one batch of the backlog's patches, less any that have gone out of sight.
    fn renew_patches(&mut self, context: &Context, city: &City) {
        let count = batch_size().min(self.backlog.patches.len());
        let (base_keys, mut detail_keys): (Vec<PatchKey>, Vec<PatchKey>) = self
            .backlog
            .patches
            .drain(..count)
            .partition(|key| key.detail == Detail::Merged);
        detail_keys.retain(|key| self.detail_patches.contains_key(key));
        self.build_patches(context, city, &detail_keys);
        self.base_patches
            .retain(|base| base.key.is_none_or(|key| !base_keys.contains(&key)));
        self.base_patches.extend(build_base_patches(
            context,
            city,
            &self.patch_index,
            &base_keys,
            self.draw_mode,
        ));
        self.base_patches.sort_by_key(|base| base.key);
    }
}

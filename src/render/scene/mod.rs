//! A city on the GPU: its coarsest level of detail for good, and finer levels around the camera.
//!
//! A *patch* is the meshes of one square of the city at one level of detail.

pub mod building_lights;
mod flood_map;
pub mod geometry;
pub mod ground_maps;
pub mod indoors;
pub mod props;
mod revisions;
mod streaming;
mod terrain_tree;
mod undergrowth;
mod visibility;

use super::culling::lod::LodMetric;
use super::gl::driver::{is_software_renderer, max_texture_side};
use crate::city::City;
use crate::export::BuildingBoxes;
use crate::mesh::instances::Flock;
use crate::mesh::{Detail, Patch, PatchIndex, PatchKey};
use crate::world::World;
use building_lights::BuildingLights;
use flood_map::FloodMap;
use geometry::{DrawMode, GpuPatch};
use ground_maps::{GroundMapRasters, GroundMaps};
use indoors::IndoorScene;
use props::{PropGroup, find_flocks, group_props_by_square};
use rayon::prelude::*;
use revisions::Backlog;
use std::collections::BTreeMap;
use std::sync::Arc;
use streaming::{PatchGroup, group_detail_patches};
use terrain_tree::{TerrainTree, TileBuilder};
use three_d::Context;
use undergrowth::NearUndergrowth;

pub struct Scene {
    /// `None` for a scene of one lone patch.
    pub(super) city: Option<Arc<City>>,
    pub(super) ground_maps: GroundMaps,
    pub(super) building_lights: BuildingLights,
    pub(super) flood_map: FloodMap,
    pub(super) prop_groups: Vec<PropGroup>,
    pub(super) flocks: Vec<Flock>,
    pub(super) undergrowth: NearUndergrowth,
    pub(super) indoors: IndoorScene,
    pub(super) building_boxes: Arc<BuildingBoxes>,
    /// Knows what lies in each patch, and meshes it.
    patch_index: PatchIndex,
    /// Every patch of the finer levels, built or not.
    detail_groups: Vec<PatchGroup>,
    draw_mode: DrawMode<'static>,
    base_patches: Vec<BasePatch>,
    /// The patches of the finer levels that are built at present.
    detail_patches: BTreeMap<PatchKey, GpuPatch>,
    mainland: TerrainTree,
    backlog: Backlog,
}

/// A patch of the coarsest level, which stays on the GPU for as long as the scene does.
struct BasePatch {
    /// `None` for a lone patch, which is no part of a city.
    key: Option<PatchKey>,
    patch: GpuPatch,
}

impl Scene {
    /// Meshes and uploads a city's coarsest level, in the form that suits the driver.
    pub fn new(context: &Context, city: &Arc<City>) -> Self {
        let draw_mode = if is_software_renderer(context) {
            DrawMode::CpuCulled
        } else {
            DrawMode::StaticIndices
        };
        Self::with_draw_mode(context, city, draw_mode)
    }

    /// Meshes and uploads a city's coarsest level, its props and its ground maps.
    pub(super) fn with_draw_mode(
        context: &Context,
        city: &Arc<City>,
        draw_mode: DrawMode<'static>,
    ) -> Self {
        let patch_index = PatchIndex::new(city);
        let max_side = max_texture_side(context);
        let mut rasters = None;
        // Only this thread may use the context, so it takes the meshes while another paints the
        // maps.
        let (base_patches, prop_groups) = rayon::in_place_scope(|scope| {
            scope.spawn(|_| rasters = Some(GroundMapRasters::paint(Some(city), max_side)));
            let keys: Vec<PatchKey> = patch_index
                .patches_at(Detail::Merged)
                .map(|(key, _)| key)
                .collect();
            let base_patches = build_base_patches(context, city, &patch_index, &keys, draw_mode);
            (base_patches, group_props_by_square(city))
        });
        let tile_builder = TileBuilder {
            context,
            terrain: &city.terrain,
            draw_mode,
        };
        Self {
            city: Some(city.clone()),
            ground_maps: GroundMaps::new(context, rasters.expect("the scope waits for it")),
            building_lights: BuildingLights::default(),
            flood_map: FloodMap::default(),
            prop_groups,
            flocks: find_flocks(city),
            undergrowth: NearUndergrowth::default(),
            indoors: IndoorScene::default(),
            detail_groups: group_detail_patches(&patch_index),
            building_boxes: Arc::default(),
            patch_index,
            draw_mode,
            base_patches,
            detail_patches: BTreeMap::new(),
            mainland: TerrainTree::new(tile_builder),
            backlog: Backlog::default(),
        }
    }

    /// Makes a scene of one patch alone, with no city round it, for a check to measure or for
    /// baking.
    pub fn from_lone_patch(context: &Context, patch: &Patch) -> Self {
        let blank_rasters = GroundMapRasters::paint(None, max_texture_side(context));
        Self {
            city: None,
            ground_maps: GroundMaps::new(context, blank_rasters),
            building_lights: BuildingLights::default(),
            flood_map: FloodMap::default(),
            prop_groups: Vec::new(),
            flocks: Vec::new(),
            undergrowth: NearUndergrowth::default(),
            indoors: IndoorScene::default(),
            building_boxes: Arc::default(),
            patch_index: PatchIndex::default(),
            detail_groups: Vec::new(),
            draw_mode: DrawMode::StaticIndices,
            base_patches: vec![BasePatch {
                key: None,
                patch: GpuPatch::new(context, patch, DrawMode::StaticIndices),
            }],
            detail_patches: BTreeMap::new(),
            mainland: TerrainTree::default(),
            backlog: Backlog::default(),
        }
    }

    /// Returns whether this scene was made from this very city, and not only from an equal one.
    pub fn shows_city(&self, city: &Arc<City>) -> bool {
        self.city
            .as_ref()
            .is_some_and(|shown| Arc::ptr_eq(shown, city))
    }

    pub(super) fn update_undergrowth(&mut self, lod_metric: LodMetric) {
        if let Some(city) = &self.city {
            self.undergrowth.update(city, lod_metric);
        }
    }

    /// Brings the lit windows and the floods up to date, and the lamp map too if the power has come or gone.
    pub(super) fn update_lights(&mut self, context: &Context, world: &World) {
        self.flood_map.update(context, world);
        let has_power_changed = self.building_lights.update(context, world);
        if has_power_changed {
            self.ground_maps.repaint_lamps(context, world);
        }
    }
}

/// Meshes patches of the coarsest level in parallel, and uploads each that has anything in it.
fn build_base_patches(
    context: &Context,
    city: &City,
    patch_index: &PatchIndex,
    keys: &[PatchKey],
    draw_mode: DrawMode,
) -> Vec<BasePatch> {
    const PATCHES_PER_BATCH: usize = 64;

    let mut base_patches = Vec::new();
    for batch in keys.chunks(PATCHES_PER_BATCH) {
        let meshed: Vec<Patch> = batch
            .par_iter()
            .map(|&key| patch_index.build_patch(city, key))
            .collect();
        for (&key, patch) in batch.iter().zip(&meshed) {
            let has_meshes = patch.meshes().next().is_some();
            if has_meshes {
                base_patches.push(BasePatch {
                    key: Some(key),
                    patch: GpuPatch::new(context, patch, draw_mode),
                });
            }
        }
    }
    base_patches
}

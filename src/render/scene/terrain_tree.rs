//! The mainland as a tree of tiles, each split until it follows the true ground closely enough for
//! its distance.
//!
//! A player can ride for kilometres, to where one cell of the coarsest tiles spans whole hills and
//! bays. A view's *need* for a tile's children is the tile's height error over what the view
//! tolerates.

use super::geometry::{DrawMode, GpuPatch, MeshSubject};
use crate::base::math::lerp;
use crate::city::Terrain;
use crate::mesh::{CountryMesh, CountryTile, HeightError, Material};
use crate::render::culling::lod::LodMetric;
use crate::render::culling::view::RenderView;
use rayon::prelude::*;
use three_d::Context;

/// A tile is split once the need is over this: its error is more than the view tolerates.
pub const SPLIT_NEED: f32 = 1.0;
/// A tile this many times over its tolerance could bury the player, so it is split even when the
/// frame has no time left.
const URGENT_NEED: f32 = 12.0;
/// The drawn ground may be off by this much under the eye.
const MIN_TOLERANCE_M: f32 = 0.02;
/// Further away it may be off by a share of its distance. The share grows up to [`FAR_M`], so that
/// a view of the city pays little for the hills behind it.
const NEAR_TOLERANCE: f32 = 0.008;
const FAR_TOLERANCE: f32 = 0.016;
const FAR_M: f32 = 2000.0;
/// An orthographic view has no distance, so there the ground may be off by this many pixels.
const ORTHOGRAPHIC_TOLERANCE_PX: f32 = 2.0;
/// Tiles are built for this far outside an orthographic view.
const BUILD_MARGIN_M: f32 = 200.0;
/// Whatever its error, a root is split where pixels are smaller than this, which sharpens its woods
/// and its shore.
const ROOT_SPLIT_PIXEL_M: f32 = 8.5;
/// A tile this small is not split. Its cells are finer than the colliders'.
const MIN_TILE_SIDE_M: f32 = 24.0;

#[derive(Default)]
pub struct TerrainTree {
    roots: Vec<TileNode>,
}

struct TileNode {
    tile: CountryTile,
    patch: GpuPatch,
    /// How far the mesh is from the true ground, in each part of the tile.
    errors: Vec<HeightError>,
    /// The union of the errors. It is `None` if the tile is never split: it is all water, or as
    /// small as tiles get.
    overall_error: Option<HeightError>,
    /// If there are any, they are drawn in this tile's place.
    children: Vec<TileNode>,
}

/// What it takes to mesh and upload tiles.
#[derive(Clone, Copy)]
pub struct TileBuilder<'a> {
    pub context: &'a Context,
    pub terrain: &'a Terrain,
    pub draw_mode: DrawMode<'static>,
}

impl TerrainTree {
    /// Builds the coarsest tiles.
    pub fn new(builder: TileBuilder) -> Self {
        Self {
            roots: builder.build_nodes(CountryTile::roots().collect()),
        }
    }

    /// Undoes every split for which a view's need is no more than `min_need`.
    pub fn merge(&mut self, view: &RenderView, lod_metric: LodMetric, min_need: f32) {
        for root in &mut self.roots {
            root.merge(view, lod_metric, min_need);
        }
    }

    /// Undoes every split.
    pub fn merge_all(&mut self) {
        for root in &mut self.roots {
            root.children.clear();
        }
    }

    /// Splits the tiles that are too coarse for a view, for as long as `has_time` allows.
    pub fn split(
        &mut self,
        builder: TileBuilder,
        view: &RenderView,
        lod_metric: LodMetric,
        has_time: &dyn Fn() -> bool,
    ) {
        for root in &mut self.roots {
            root.split(builder, view, lod_metric, has_time);
        }
    }

    /// Returns the meshes of the tiles that are not split and that have land in them.
    pub fn leaf_patches(&self) -> Vec<&GpuPatch> {
        let mut patches = Vec::new();
        let mut unvisited: Vec<&TileNode> = self.roots.iter().collect();
        while let Some(node) = unvisited.pop() {
            unvisited.extend(&node.children);
            if node.children.is_empty() && node.patch.mesh(Material::Ground).is_some() {
                patches.push(&node.patch);
            }
        }
        patches
    }
}

impl TileBuilder<'_> {
    /// Meshes tiles in parallel, and uploads each as a node with no children.
    fn build_nodes(self, tiles: Vec<CountryTile>) -> Vec<TileNode> {
        let terrain = self.terrain;
        let meshes: Vec<CountryMesh> = tiles
            .par_iter()
            .map(|tile| tile.build_mesh(terrain))
            .collect();
        let meshed_tiles = tiles.into_iter().zip(meshes);
        meshed_tiles
            .map(|(tile, mesh)| self.upload_node(tile, mesh))
            .collect()
    }

    /// Uploads a tile's mesh as a node with no children.
    fn upload_node(self, tile: CountryTile, mesh: CountryMesh) -> TileNode {
        let can_split = tile.area(self.terrain).size().max_element() > MIN_TILE_SIDE_M;
        let overall_error = mesh.errors.iter().copied().reduce(HeightError::union);
        TileNode {
            tile,
            patch: GpuPatch::new(self.context, &mesh.patch, self.draw_mode)
                .with_subject(Some(MeshSubject::Country)),
            errors: mesh.errors,
            overall_error: overall_error.filter(|_| can_split),
            children: Vec::new(),
        }
    }
}

impl TileNode {
    /// Undoes every split, here and below, for which a view's need is no more than `min_need`.
    fn merge(&mut self, view: &RenderView, lod_metric: LodMetric, min_need: f32) {
        if !self.children.is_empty() && !self.needs_children(view, lod_metric, min_need) {
            self.children.clear();
        }
        for child in &mut self.children {
            child.merge(view, lod_metric, min_need);
        }
    }

    /// Splits each tile, here and below, that is too coarse for a view. Once `has_time` says no,
    /// only the urgent ones are split.
    fn split(
        &mut self,
        builder: TileBuilder,
        view: &RenderView,
        lod_metric: LodMetric,
        has_time: &dyn Fn() -> bool,
    ) {
        let should_split =
            self.children.is_empty() && self.needs_children(view, lod_metric, SPLIT_NEED);
        if should_split && (has_time() || self.is_too_inaccurate(view, lod_metric, URGENT_NEED)) {
            self.children = builder.build_nodes(self.tile.split(builder.terrain));
        }
        for child in &mut self.children {
            child.split(builder, view, lod_metric, has_time);
        }
    }

    /// Returns whether a view's need for this tile's children is over `min_need`, either for the
    /// height of the ground or for its looks.
    fn needs_children(&self, view: &RenderView, lod_metric: LodMetric, min_need: f32) -> bool {
        self.is_root_seen_closely(view, lod_metric, min_need)
            || self.is_too_inaccurate(view, lod_metric, min_need)
    }

    /// Returns whether this is a root that a view sees with pixels small enough to show its woods
    /// and its shore as coarse. A lower `min_need` allows larger pixels.
    fn is_root_seen_closely(
        &self,
        view: &RenderView,
        lod_metric: LodMetric,
        min_need: f32,
    ) -> bool {
        let Some(HeightError { bounds, .. }) = &self.overall_error else {
            return false;
        };
        if !self.tile.is_root() {
            return false;
        }
        let is_close = lod_metric.min_pixel_m_in(bounds) * min_need < ROOT_SPLIT_PIXEL_M;
        is_close && (view.is_perspective() || view.may_see_near_box(bounds, BUILD_MARGIN_M))
    }

    /// Returns whether any part of this tile is off the true ground by more than `min_need` times
    /// what a view tolerates.
    fn is_too_inaccurate(&self, view: &RenderView, lod_metric: LodMetric, min_need: f32) -> bool {
        let Some(overall_error) = &self.overall_error else {
            return false;
        };
        let is_excessive =
            |error: &HeightError| error_over_tolerance(error, view, lod_metric) > min_need;
        // The union rules out most tiles at once.
        is_excessive(overall_error) && self.errors.iter().any(is_excessive)
    }
}

/// Returns a height error as a multiple of what a view tolerates in that place.
fn error_over_tolerance(error: &HeightError, view: &RenderView, lod_metric: LodMetric) -> f32 {
    let tolerance_m = if view.is_perspective() {
        let distance_m = error.bounds.distance(lod_metric.eye);
        distance_m * lerp(NEAR_TOLERANCE, FAR_TOLERANCE, (distance_m / FAR_M).min(1.0))
    } else if view.may_see_near_box(&error.bounds, BUILD_MARGIN_M) {
        ORTHOGRAPHIC_TOLERANCE_PX * lod_metric.pixel_size.base_m
    } else {
        f32::INFINITY
    };
    error.error_m / tolerance_m.max(MIN_TOLERANCE_M)
}

//! The mainland as a tree of tiles, each split until it follows the true ground closely enough for its distance.
//!
//! A player can ride for kilometres, to where one cell of the coarsest tiles spans whole hills and bays.

use super::geometry::{Drawn, GpuPatch};
use crate::base::math::lerp;
use crate::city::Terrain;
use crate::mesh::{CountryMesh, CountryTile, HeightError, Material};
use crate::render::culling::view::{LodMetric, View};
use rayon::prelude::*;
use three_d::Context;

/// The drawn ground may be off by this much under the eye, and further off by a share of its distance. The share grows
/// up to [`FAR_M`], so that a view of the city pays little for the hills behind it.
const MIN_TOLERANCE_M: f32 = 0.02;
const NEAR_TOLERANCE: f32 = 0.008;
const FAR_TOLERANCE: f32 = 0.016;
const FAR_M: f32 = 2000.0;
/// A parallel view has no distance, so there it may be off by so many pixels.
const PARALLEL_TOLERANCE_PIXELS: f32 = 2.0;
/// Tiles are built for this far outside a parallel view.
const OUT_OF_VIEW_M: f32 = 200.0;
/// Whatever its error, a root is split where pixels are smaller than this, which sharpens its woods and its shore.
const ROOT_PIXEL_M: f32 = 8.5;
/// A tile this small is not split. Its cells are finer than the colliders'.
const MIN_SIDE_M: f32 = 24.0;
/// A tile this many times over its tolerance could bury the player, so it is split even when the frame has no time
/// left.
const URGENT_NEED: f32 = 12.0;

#[derive(Default)]
pub struct Country {
    roots: Vec<Node>,
}

struct Node {
    tile: CountryTile,
    patch: GpuPatch,
    errors: Vec<HeightError>,
    /// The union of the errors. None if the tile is never split: it is all water, or as small as tiles get.
    worst: Option<HeightError>,
    /// They are drawn in its place.
    children: Vec<Node>,
}

/// What it takes to make tiles.
#[derive(Clone, Copy)]
pub struct TileMaker<'a> {
    pub context: &'a Context,
    pub terrain: &'a Terrain,
    pub drawn: Drawn<'static>,
}

impl TileMaker<'_> {
    fn nodes(self, tiles: Vec<CountryTile>) -> Vec<Node> {
        let terrain = self.terrain;
        let meshes: Vec<CountryMesh> = tiles.par_iter().map(|tile| tile.mesh(terrain)).collect();
        let node = |(tile, mesh): (CountryTile, CountryMesh)| {
            let can_split = tile.area(terrain).size().max_element() > MIN_SIDE_M;
            Node {
                tile,
                patch: GpuPatch::new(self.context, &mesh.patch, self.drawn),
                worst: mesh
                    .errors
                    .iter()
                    .copied()
                    .reduce(HeightError::union)
                    .filter(|_| can_split),
                errors: mesh.errors,
                children: Vec::new(),
            }
        };
        tiles.into_iter().zip(meshes).map(node).collect()
    }
}

/// An error over what a view tolerates in that place.
fn excess(error: &HeightError, view: &View, lod_metric: LodMetric) -> f32 {
    let tolerance_m = match view.parallel {
        None => {
            let distance_m = error.bounds.distance(lod_metric.eye);
            distance_m * lerp(NEAR_TOLERANCE, FAR_TOLERANCE, (distance_m / FAR_M).min(1.0))
        }
        Some(_) if view.sees_near(&error.bounds, OUT_OF_VIEW_M) => {
            PARALLEL_TOLERANCE_PIXELS * lod_metric.pixel.x
        }
        Some(_) => f32::INFINITY,
    };
    error.error_m / tolerance_m.max(MIN_TOLERANCE_M)
}

impl Node {
    /// Whether a view's need for its children is over `min_need`, where 1 is what it takes to make them.
    fn is_too_coarse(&self, view: &View, lod_metric: LodMetric, min_need: f32) -> bool {
        let Some(worst) = &self.worst else {
            return false;
        };
        let is_excessive = |error: &HeightError| excess(error, view, lod_metric) > min_need;
        // The union rules out most tiles at once.
        is_excessive(worst) && self.errors.iter().any(is_excessive)
    }

    /// As [`Self::is_too_coarse`], but a root may also be split for its looks.
    fn wants_children(&self, view: &View, lod_metric: LodMetric, min_need: f32) -> bool {
        let looks_coarse = |worst: HeightError| {
            lod_metric.nearest(&worst.bounds) * min_need < ROOT_PIXEL_M
                && (view.parallel.is_none() || view.sees_near(&worst.bounds, OUT_OF_VIEW_M))
        };
        self.tile.is_root() && self.worst.is_some_and(looks_coarse)
            || self.is_too_coarse(view, lod_metric, min_need)
    }

    fn merge(&mut self, view: &View, lod_metric: LodMetric, min_need: f32) {
        if !self.children.is_empty() && !self.wants_children(view, lod_metric, min_need) {
            self.children.clear();
        }
        self.children
            .iter_mut()
            .for_each(|child| child.merge(view, lod_metric, min_need));
    }

    fn split(
        &mut self,
        maker: TileMaker,
        view: &View,
        lod_metric: LodMetric,
        has_time: &dyn Fn() -> bool,
    ) {
        let is_due = self.children.is_empty() && self.wants_children(view, lod_metric, 1.0);
        if is_due && (has_time() || self.is_too_coarse(view, lod_metric, URGENT_NEED)) {
            self.children = maker.nodes(self.tile.split(maker.terrain));
        }
        self.children
            .iter_mut()
            .for_each(|child| child.split(maker, view, lod_metric, has_time));
    }
}

impl Country {
    pub fn new(maker: TileMaker) -> Self {
        Self {
            roots: maker.nodes(CountryTile::roots().collect()),
        }
    }

    /// Undoes every split that a view needs no more than `min_need`, where 1 is what it takes to make one.
    pub fn merge(&mut self, view: &View, lod_metric: LodMetric, min_need: f32) {
        self.roots
            .iter_mut()
            .for_each(|root| root.merge(view, lod_metric, min_need));
    }

    pub fn merge_all(&mut self) {
        self.roots.iter_mut().for_each(|root| root.children.clear());
    }

    /// Splits the tiles that are too coarse for a view, for as long as `has_time` allows.
    pub fn split(
        &mut self,
        maker: TileMaker,
        view: &View,
        lod_metric: LodMetric,
        has_time: &dyn Fn() -> bool,
    ) {
        self.roots
            .iter_mut()
            .for_each(|root| root.split(maker, view, lod_metric, has_time));
    }

    /// Those of the finest tiles that have land in them.
    pub fn patches(&self) -> Vec<&GpuPatch> {
        let mut patches = Vec::new();
        let mut unvisited: Vec<&Node> = self.roots.iter().collect();
        while let Some(node) = unvisited.pop() {
            unvisited.extend(&node.children);
            if node.children.is_empty() && node.patch.mesh(Material::Ground).is_some() {
                patches.push(&node.patch);
            }
        }
        patches
    }
}

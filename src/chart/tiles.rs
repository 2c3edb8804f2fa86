//! The chart as a pyramid of square tiles. They are rendered a slice of work at a time, and kept
//! while they are of use.

use super::{Basemap, ChartViewport, Tints};
use crate::base::job::Job;
use crate::base::polygon::Rect;
use glam::{IVec2, Vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use tiny_skia::Pixmap;

const TILE_SIDE_PT: f32 = 256.0;
const MAX_LEVEL: u8 = 10;
/// The scale of level 0, in points per metre. Each further level doubles it.
pub const MIN_SCALE: f32 = 1.0 / 128.0;
pub const MAX_SCALE: f32 = MIN_SCALE * (1 << MAX_LEVEL) as f32;
/// A tile is magnified by less than this before the next level takes over.
const MAX_MAGNIFICATION: f32 = 1.25;
/// Beyond the tiles that the last frame showed, at most this many are kept.
const MAX_IDLE_TILES: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TileKey {
    level: u8,
    /// Its x and y, in tiles of its level from the city's origin.
    index: [i32; 2],
}

struct CachedTile<T> {
    picture: T,
    last_shown_frame: u64,
}

/// A tile that is being rendered.
struct TileJob {
    key: TileKey,
    job: Job<'static, Pixmap>,
}

/// `T` is a tile's picture in the form in which it is shown, such as a texture.
pub struct TileCache<T> {
    basemap: Arc<Basemap>,
    tints: Option<Arc<Tints>>,
    /// Pixels per point.
    density: f32,
    tiles: BTreeMap<TileKey, CachedTile<T>>,
    /// Tiles that were rendered with other tints. They are shown until they are rendered again.
    stale: BTreeSet<TileKey>,
    /// The tiles that this frame's viewports lacked.
    requested: Vec<TileKey>,
    in_progress: Option<TileJob>,
    frame: u64,
}

/// Points per metre.
fn level_scale(level: u8) -> f32 {
    MIN_SCALE * (1 << level) as f32
}

/// The tiles that cover a viewport at the level that suits its scale, from its centre outwards.
fn tiles_covering(viewport: &ChartViewport) -> Vec<TileKey> {
    let level = (0..MAX_LEVEL)
        .find(|&level| MAX_MAGNIFICATION * level_scale(level) > viewport.scale)
        .unwrap_or(MAX_LEVEL);
    let index_at = |ground: Vec2| {
        (ground * level_scale(level) / TILE_SIDE_PT)
            .floor()
            .as_ivec2()
    };
    let area = viewport.ground_area(0.0);
    let first = index_at(area.min);
    let last = index_at(area.max);
    let mut keys = Vec::new();
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            keys.push(TileKey {
                level,
                index: [x, y],
            });
        }
    }
    keys.sort_by_key(|key| key.ground_area().centre().distance(viewport.centre) as u32);
    keys
}

impl TileKey {
    fn ground_area(self) -> Rect {
        let index = IVec2::from(self.index).as_vec2();
        let side_m = TILE_SIDE_PT / level_scale(self.level);
        Rect {
            min: index * side_m,
            max: (index + 1.0) * side_m,
        }
    }

    /// The tile of the next coarser level that contains this one.
    fn parent(&self) -> Option<Self> {
        Some(Self {
            level: self.level.checked_sub(1)?,
            index: self.index.map(|index| index >> 1),
        })
    }

    fn self_and_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), Self::parent)
    }
}

impl<T> TileCache<T> {
    pub fn new(basemap: Arc<Basemap>, tints: Option<Arc<Tints>>, density: f32) -> Self {
        Self {
            basemap,
            tints,
            density,
            tiles: BTreeMap::new(),
            stale: BTreeSet::new(),
            requested: Vec::new(),
            in_progress: None,
            frame: 0,
        }
    }

    /// Pixels per point.
    pub fn density(&self) -> f32 {
        self.density
    }

    /// Changes the overlay, which makes every tile stale. Nothing happens if `tints` is the very
    /// one that is in use.
    pub fn set_tints(&mut self, tints: Option<&Arc<Tints>>) {
        if self.tints.as_ref().map(Arc::as_ptr) == tints.map(Arc::as_ptr) {
            return;
        }
        self.tints = tints.cloned();
        self.in_progress = None;
        self.stale = self.tiles.keys().copied().collect();
    }

    /// Whether a tile is missing or stale.
    fn needs_rendering(&self, key: TileKey) -> bool {
        !self.tiles.contains_key(&key) || self.stale.contains(&key)
    }

    /// The pictures that fill a viewport, each with the ground that it covers, the coarser first.
    /// A tile that is missing is requested, and a coarser one stands in for it.
    pub fn visible_tiles(&mut self, viewport: &ChartViewport) -> Vec<(Rect, &T)> {
        let mut shown = BTreeSet::new();
        for key in tiles_covering(viewport) {
            let best_available = key
                .self_and_ancestors()
                .find(|key| self.tiles.contains_key(key));
            if let Some(available) = best_available {
                shown.insert(available);
            } else {
                // With nothing at all to show, the grandparent fills the gap of sixteen tiles.
                self.requested.extend(key.self_and_ancestors().nth(2));
            }
            if self.needs_rendering(key) {
                self.requested.push(key);
            }
        }
        for key in &shown {
            if let Some(tile) = self.tiles.get_mut(key) {
                tile.last_shown_frame = self.frame;
            }
        }
        shown
            .into_iter()
            .map(|key| (key.ground_area(), &self.tiles[&key].picture))
            .collect()
    }

    /// Ends a frame: renders the tiles that it requested, the coarser first, for as long as
    /// `has_time` allows. Returns whether it requested any.
    pub fn render_requested(
        &mut self,
        has_time: &dyn Fn() -> bool,
        mut upload: impl FnMut(Pixmap) -> T,
    ) -> bool {
        let mut requested = std::mem::take(&mut self.requested);
        requested.sort_by_key(|key| key.level);
        self.in_progress
            .take_if(|tile| !requested.contains(&tile.key));
        while let Some(&next) = requested.iter().find(|&&key| self.needs_rendering(key)) {
            let mut tile = self
                .in_progress
                .take()
                .unwrap_or_else(|| self.start_job(next));
            match tile.job.run_slice() {
                Some(picture) => self.store(tile.key, upload(picture)),
                None => self.in_progress = Some(tile),
            }
            if !has_time() {
                break;
            }
        }
        self.evict_idle_tiles();
        self.frame += 1;
        !requested.is_empty()
    }

    /// A job that renders one tile with the present tints and density.
    fn start_job(&self, key: TileKey) -> TileJob {
        let basemap = self.basemap.clone();
        let tints = self.tints.clone();
        let density = self.density;
        let viewport = ChartViewport {
            centre: key.ground_area().centre(),
            size: Vec2::splat(TILE_SIDE_PT),
            scale: level_scale(key.level),
        };
        let job = Job::new(|progress| async move {
            basemap
                .render(&viewport, density, tints.as_deref(), &progress)
                .await
        });
        TileJob { key, job }
    }

    /// Keeps a freshly rendered tile, in place of any stale one.
    fn store(&mut self, key: TileKey, picture: T) {
        let tile = CachedTile {
            picture,
            last_shown_frame: self.frame,
        };
        self.tiles.insert(key, tile);
        self.stale.remove(&key);
    }

    /// Of the tiles that this frame did not show, drops all but the most recently shown.
    fn evict_idle_tiles(&mut self) {
        let mut idle: Vec<(u64, TileKey)> = self
            .tiles
            .iter()
            .filter(|(_, tile)| tile.last_shown_frame < self.frame)
            .map(|(key, tile)| (tile.last_shown_frame, *key))
            .collect();
        idle.sort_unstable();
        for (_, key) in idle.iter().rev().skip(MAX_IDLE_TILES) {
            self.tiles.remove(key);
        }
    }
}

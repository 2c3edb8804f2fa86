//! The chart as an endless pyramid of square tiles. They are rendered a slice of work at a time,
//! and kept while they are of use.

use super::labels::{AnchoredLabel, LabelRank};
use super::{Basemap, ChartViewport, Tints, relief};
use crate::base::job::Job;
use crate::base::polygon::Rect;
use glam::{DVec2, I64Vec2, Vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use tiny_skia::Pixmap;

const TILE_SIDE_PT: f32 = 256.0;
/// The tiles of a level have a scale of 2 to that power, in points per metre.
const MIN_LEVEL: i8 = -12;
const MAX_LEVEL: i8 = 3;
pub const MIN_SCALE: f32 = 1.0 / (1 << -MIN_LEVEL) as f32;
pub const MAX_SCALE: f32 = (1 << MAX_LEVEL) as f32;
/// A tile is magnified by less than this before the next level takes over.
const MAX_MAGNIFICATION: f32 = 1.25;
/// A tile that is so many levels coarser covers sixteen, and is rendered first to stand in for them.
const STAND_IN_LEVELS: i8 = 2;
/// A tile that is coarser by more levels than this is too blurred to stand in.
const MAX_STAND_IN_LEVELS: i8 = 4;
/// Beyond the tiles that the last frame showed, at most this many are kept.
pub const MAX_IDLE_TILES: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TileKey {
    level: i8,
    /// Its x and y, in tiles of its level from the city's origin.
    index: [i64; 2],
}

/// The least finished comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TileState {
    /// A few samples of its tints, with no lines or labels.
    Sketched,
    /// It shows other tints, or the city before an edit.
    Stale,
    Finished,
}

struct CachedTile<T> {
    picture: T,
    annotations: Vec<AnchoredLabel>,
    state: TileState,
    last_shown_frame: u64,
}

/// A tile that is being rendered.
struct TileJob {
    state_when_done: TileState,
    key: TileKey,
    job: Job<'static, (Pixmap, Vec<AnchoredLabel>)>,
}

/// `T` is a tile's picture in the form in which it is shown, such as a texture.
pub struct TileCache<T> {
    basemap: Arc<Basemap>,
    tints: Option<Arc<Tints>>,
    /// Pixels per point.
    density: f32,
    tiles: BTreeMap<TileKey, CachedTile<T>>,
    /// The tiles that this frame's viewports lacked.
    requested: Vec<TileKey>,
    in_progress: Option<TileJob>,
    frame: u64,
    finished_count: u64,
}

/// Points per metre.
fn level_scale(level: i8) -> f32 {
    libm::ldexpf(1.0, level.into())
}

fn tile_side_m(level: i8) -> f64 {
    f64::from(TILE_SIDE_PT / level_scale(level))
}

/// The tiles that cover a viewport at the level that suits its scale, from its centre outwards.
fn tiles_covering(viewport: &ChartViewport) -> Vec<TileKey> {
    let level = (MIN_LEVEL..MAX_LEVEL)
        .find(|&level| MAX_MAGNIFICATION * level_scale(level) > viewport.scale)
        .unwrap_or(MAX_LEVEL);
    let mut keys: Vec<TileKey> = viewport
        .grid_squares(tile_side_m(level))
        .map(|index| TileKey {
            level,
            index: index.into(),
        })
        .collect();
    keys.sort_by_cached_key(|key| key.viewport().centre.distance(viewport.centre) as u64);
    keys
}

impl TileKey {
    /// The ground at a share of the tile's width and height.
    fn ground_at(self, share: f64) -> DVec2 {
        (I64Vec2::from(self.index).as_dvec2() + share) * tile_side_m(self.level)
    }

    fn viewport(self) -> ChartViewport {
        ChartViewport {
            centre: self.ground_at(0.5),
            size: Vec2::splat(TILE_SIDE_PT),
            scale: level_scale(self.level),
        }
    }

    /// The tile that contains this one, and is so many levels coarser.
    fn ancestor(self, levels: i8) -> Self {
        Self {
            level: self.level - levels,
            index: self.index.map(|index| index >> levels),
        }
    }

    fn children(self) -> [Self; 4] {
        let [x, y] = self.index;
        [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[right, up]| Self {
            level: self.level + 1,
            index: [2 * x + right, 2 * y + up],
        })
    }
}

impl<T> TileCache<T> {
    pub fn new(basemap: Arc<Basemap>, tints: Option<Arc<Tints>>, density: f32) -> Self {
        Self {
            basemap,
            tints,
            density,
            tiles: BTreeMap::new(),
            requested: Vec::new(),
            in_progress: None,
            frame: 0,
            finished_count: 0,
        }
    }

    /// Pixels per point.
    pub fn density(&self) -> f32 {
        self.density
    }

    /// How many tiles it has rendered. A viewport's annotations change only when this does.
    pub fn finished_count(&self) -> u64 {
        self.finished_count
    }

    /// Changes the overlay. Nothing happens if `tints` is the very one that is in use.
    pub fn set_tints(&mut self, tints: Option<&Arc<Tints>>) {
        if self.tints.as_ref().map(Arc::as_ptr) != tints.map(Arc::as_ptr) {
            self.tints = tints.cloned();
            let city = self.basemap.city.clone();
            self.make_stale(|key| key.viewport().shows_town_of(&city));
        }
    }

    /// Changes to a revision of the same city.
    pub fn set_basemap(&mut self, basemap: Arc<Basemap>) {
        /// What an edit changes on the chart lies within this distance of its areas.
        const MARGIN_M: f32 = 30.0;
        let areas = basemap.city.areas_changed_from(&self.basemap.city);
        self.basemap = basemap;
        self.make_stale(|key| {
            let ground =
                Rect::from_corners(key.ground_at(0.0).as_vec2(), key.ground_at(1.0).as_vec2())
                    .grown(MARGIN_M);
            areas
                .as_ref()
                .is_none_or(|areas| areas.iter().any(|area| area.touches(&ground)))
        });
    }

    /// Has some tiles rendered again. They are shown as they are until then. One that is under way is
    /// finished first, so that a town that keeps growing is still drawn.
    fn make_stale(&mut self, is_affected: impl Fn(TileKey) -> bool) {
        if let Some(tile) = self
            .in_progress
            .as_mut()
            .filter(|tile| is_affected(tile.key))
        {
            tile.state_when_done = TileState::Stale;
        }
        for (_, tile) in self.tiles.iter_mut().filter(|&(&key, _)| is_affected(key)) {
            tile.state = tile.state.min(TileState::Stale);
        }
    }

    fn state_of(&self, key: TileKey) -> Option<TileState> {
        self.tiles.get(&key).map(|tile| tile.state)
    }

    /// The nearest of a tile and its ancestors that has been rendered.
    fn rendered_cover(&self, key: TileKey) -> Option<TileKey> {
        (0..=MAX_STAND_IN_LEVELS)
            .map(|levels| key.ancestor(levels))
            .find(|&key| self.state_of(key) > Some(TileState::Sketched))
    }

    /// The pictures that fill a viewport, each with its bounds in points, the coarser first. A tile
    /// that is missing is requested. A coarser one stands in for it, or else a sketch that is made
    /// at once, under whichever of its quarters there are.
    pub fn visible_tiles(
        &mut self,
        viewport: &ChartViewport,
        mut upload: impl FnMut(Pixmap) -> T,
    ) -> Vec<(Rect, &T)> {
        let mut shown = BTreeSet::new();
        for key in tiles_covering(viewport) {
            let stand_in = key.ancestor(STAND_IN_LEVELS);
            let rendered = self.rendered_cover(key);
            if rendered.is_none_or(|cover| cover.level < stand_in.level) {
                self.requested.push(stand_in);
            }
            let cover = rendered.unwrap_or_else(|| {
                if self.state_of(stand_in).is_none() {
                    let sketch = upload(relief::sketch(&self.basemap, &stand_in.viewport()));
                    self.store(stand_in, sketch, Vec::new(), TileState::Sketched);
                }
                stand_in
            });
            shown.insert(cover);
            if cover != key {
                let is_rendered = |key: &TileKey| self.state_of(*key) > Some(TileState::Sketched);
                shown.extend(key.children().into_iter().filter(is_rendered));
            }
            if self.state_of(key) != Some(TileState::Finished) {
                self.requested.push(key);
            }
        }
        for key in &shown {
            if let Some(tile) = self.tiles.get_mut(key) {
                tile.last_shown_frame = self.frame;
            }
        }
        let bounds = |key: TileKey| {
            Rect::from_corners(
                viewport.project(key.ground_at(0.0)),
                viewport.project(key.ground_at(1.0)),
            )
        };
        shown
            .into_iter()
            .map(|key| (bounds(key), &self.tiles[&key].picture))
            .collect()
    }

    /// The minor names and the figures of a viewport's tiles. A coarser tile that stands in gives
    /// only its names, since its figures belong to other contours.
    pub fn annotations(&self, viewport: &ChartViewport) -> Vec<&AnchoredLabel> {
        let wanted: BTreeSet<TileKey> = tiles_covering(viewport).into_iter().collect();
        let covers: BTreeSet<TileKey> = wanted
            .iter()
            .filter_map(|&key| self.rendered_cover(key))
            .collect();
        let mut labels = Vec::new();
        for key in covers {
            let is_shown =
                |label: &&AnchoredLabel| label.rank != LabelRank::Figure || wanted.contains(&key);
            labels.extend(self.tiles[&key].annotations.iter().filter(is_shown));
        }
        labels
    }

    /// Ends a frame: renders the tiles that it requested for as long as `has_time` allows. The
    /// coarser come first, and the stale last. Returns whether it requested any.
    pub fn render_requested(
        &mut self,
        has_time: &dyn Fn() -> bool,
        mut upload: impl FnMut(Pixmap) -> T,
    ) -> bool {
        let mut requested = std::mem::take(&mut self.requested);
        requested.sort_by_key(|&key| (key.level, self.state_of(key) == Some(TileState::Stale)));
        self.in_progress
            .take_if(|tile| !requested.contains(&tile.key));
        while let Some(&next) = requested
            .iter()
            .find(|&&key| self.state_of(key) != Some(TileState::Finished))
        {
            let mut tile = self
                .in_progress
                .take()
                .unwrap_or_else(|| self.start_job(next));
            let Some((picture, annotations)) = tile.job.run_while(has_time) else {
                self.in_progress = Some(tile);
                break;
            };
            self.store(tile.key, upload(picture), annotations, tile.state_when_done);
            self.finished_count += 1;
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
        let viewport = key.viewport();
        let job = Job::new(|progress| async move {
            let picture = basemap
                .render(&viewport, density, tints.as_deref(), &progress)
                .await;
            (picture, basemap.annotations(&viewport, &progress).await)
        });
        TileJob {
            key,
            job,
            state_when_done: TileState::Finished,
        }
    }

    /// Keeps a tile, in place of any earlier picture of it.
    fn store(
        &mut self,
        key: TileKey,
        picture: T,
        annotations: Vec<AnchoredLabel>,
        state: TileState,
    ) {
        let tile = CachedTile {
            picture,
            annotations,
            state,
            last_shown_frame: self.frame,
        };
        self.tiles.insert(key, tile);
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

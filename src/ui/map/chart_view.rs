//! The chart's tiles, as textures, and its labels. They are kept from frame to frame, for both the
//! map and the minimap.

use super::canvas::ChartCanvas;
use crate::base::job::Job;
use crate::base::math::pow;
use crate::chart::{
    AnchoredLabel, Basemap, ChartViewport, Label, Layer, NameLayout, PAPER, Territory, TileCache,
    find_territories,
};
use crate::ui::ExplorerStatus;
use crate::ui::common::style::to_color32;
use crate::world::World;
use egui::{Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use std::sync::Arc;
use tiny_skia::Pixmap;

/// Tiles have at most this many pixels per point, however fine the screen.
const MAX_TILE_DENSITY: f32 = 2.0;

pub struct ChartView {
    basemap: Arc<Basemap>,
    tiles: Option<TileCache<TextureHandle>>,
    names: Option<NameLayout>,
    labels: Option<ViewportLabels>,
    territories: TerritorySearch,
}

/// The far territories are sought when they are first asked for, in the time that tiles leave.
enum TerritorySearch {
    NotAskedFor,
    UnderWay(Job<'static, Vec<Territory>>),
    Done {
        territories: Vec<Territory>,
        labels: Vec<AnchoredLabel>,
    },
}

/// The labels of one viewport. They are kept while it and its tiles stay as they are.
struct ViewportLabels {
    viewport: ChartViewport,
    finished_tile_count: u64,
    labels: Vec<Label>,
}

pub fn upload_texture(context: &Context, picture: &Pixmap) -> TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    let image = ColorImage::from_rgba_premultiplied(size, picture.data());
    context.load_texture("chart", image, TextureOptions::LINEAR)
}

impl ChartView {
    pub fn new(world: &World) -> Self {
        Self {
            basemap: Arc::new(Basemap::new(world.shared_city().clone())),
            tiles: None,
            names: None,
            labels: None,
            territories: TerritorySearch::NotAskedFor,
        }
    }

    /// Takes up the edits to its city. The old tiles are shown until the new ones are ready.
    pub fn follow_edits(&mut self, world: &World) {
        self.basemap = Arc::new(self.basemap.revised(world.shared_city().clone()));
        if let Some(tiles) = &mut self.tiles {
            tiles.set_basemap(self.basemap.clone());
        }
        self.names = None;
        self.labels = None;
    }

    /// The far territories. There are none until a few frames after the first call.
    pub fn territories(&mut self) -> &[Territory] {
        if let TerritorySearch::NotAskedFor = self.territories {
            let basemap = self.basemap.clone();
            let job =
                Job::new(|progress| async move { find_territories(&basemap, progress).await });
            self.territories = TerritorySearch::UnderWay(job);
        }
        match &self.territories {
            TerritorySearch::Done { territories, .. } => territories,
            _ => &[],
        }
    }

    /// Seeks the territories for as long as `has_time` allows. Returns whether they were sought.
    fn seek_territories(&mut self, has_time: &dyn Fn() -> bool) -> bool {
        let TerritorySearch::UnderWay(job) = &mut self.territories else {
            return false;
        };
        if let Some(territories) = job.run_while(has_time) {
            let city = &self.basemap.city;
            let labels = territories
                .iter()
                .flat_map(|territory| territory.labels(city))
                .collect();
            self.territories = TerritorySearch::Done {
                territories,
                labels,
            };
            self.labels = None;
        }
        true
    }

    pub fn shows_city_of(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.basemap.city, world.shared_city())
    }

    /// Whether its city differs from the world's by no more than edits.
    pub fn shows_revision_of(&self, world: &World) -> bool {
        world
            .city()
            .areas_changed_from(&self.basemap.city)
            .is_some()
    }

    /// Renders the tiles that this frame lacked and then seeks the territories, for as long as
    /// `has_time` allows. Returns whether there was any of that to do.
    pub fn render_missing_tiles(&mut self, context: &Context, has_time: &dyn Fn() -> bool) -> bool {
        let Some(tiles) = &mut self.tiles else {
            return false;
        };
        let upload = |picture: Pixmap| upload_texture(context, &picture);
        let lacked_tiles = tiles.render_requested(has_time, upload);
        self.seek_territories(has_time) || lacked_tiles
    }

    /// Fills a canvas with the tiles that are ready, and draws the overlay's roads on them.
    pub fn draw_tiles(&mut self, canvas: &ChartCanvas, status: &ExplorerStatus) {
        const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        let density = canvas.painter.pixels_per_point().min(MAX_TILE_DENSITY);
        // Traffic changes too often to be drawn into tiles.
        let tile_tints = status.tints.filter(|tints| tints.layer != Layer::Traffic);
        self.tiles.take_if(|tiles| tiles.density() != density);
        let tiles = self.tiles.get_or_insert_with(|| {
            TileCache::new(self.basemap.clone(), tile_tints.cloned(), density)
        });
        tiles.set_tints(tile_tints);

        canvas
            .painter
            .rect_filled(canvas.rect, 0, to_color32(PAPER));
        let upload = |picture: Pixmap| upload_texture(canvas.painter.ctx(), &picture);
        for (bounds, texture) in tiles.visible_tiles(&canvas.viewport, upload) {
            let rect = Rect::from_min_max(
                canvas.viewport_to_screen(bounds.min),
                canvas.viewport_to_screen(bounds.max),
            );
            canvas
                .painter
                .image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        }
        if let Some(tints) = status.tints.filter(|tints| tints.layer != Layer::Transit)
            && canvas.viewport.shows_town_of(status.world.city())
        {
            canvas.draw_road_tints(status.world.city(), tints);
        }
    }

    /// Draws the names and figures, after placing them afresh if the viewport has changed.
    pub fn draw_labels(&mut self, canvas: &ChartCanvas) {
        let viewport = canvas.viewport;
        let layout_scale = name_layout_scale(viewport.scale);
        self.names.take_if(|names| names.scale != layout_scale);
        let names = self
            .names
            .get_or_insert_with(|| NameLayout::new(&self.basemap.city, layout_scale));

        let Some(tiles) = &self.tiles else {
            return;
        };
        let finished_tile_count = tiles.finished_count();
        self.labels.take_if(|cached| {
            cached.viewport != viewport || cached.finished_tile_count != finished_tile_count
        });
        let cached = self.labels.get_or_insert_with(|| {
            let mut annotations = tiles.annotations(&viewport);
            if let TerritorySearch::Done { labels, .. } = &self.territories {
                annotations.extend(labels);
            }
            ViewportLabels {
                viewport,
                finished_tile_count,
                labels: names.labels_in(&viewport, annotations, &[]),
            }
        });
        for label in &cached.labels {
            canvas.draw_label(label);
        }
    }
}

/// Rounds a scale down to a power of √2, so that names are placed afresh only twice in each
/// doubling.
fn name_layout_scale(scale: f32) -> f32 {
    pow(2.0, (2.0 * libm::log2f(scale)).floor() / 2.0)
}

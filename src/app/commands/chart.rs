//! The `chart` command.

use crate::app::options::{ViewOptions, WorldSource, viewpoint};
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output::{self, ResultFormat, print_result};
use crate::base::job::Job;
use crate::base::polygon::Rect;
use crate::chart::{Basemap, Layer, Page, PageOptions, Tints};
use crate::city::{City, RoadId};
use crate::recipe::InputError;
use anyhow::Result;
use glam::{UVec2, Vec2};
use image::{Rgb, RgbImage};
use serde_json::json;
use std::path::PathBuf;
use tiny_skia::Pixmap;

const DEFAULT_SIZE: UVec2 = UVec2::new(2400, 3000);
/// The width of the area around `--at`, unless `--span` gives one.
const DEFAULT_SPAN_M: f32 = 1500.0;
/// A page that is longer than this for its width has no room for the title.
const MAX_ASPECT_RATIO: u32 = 8;

#[derive(clap::Args)]
pub struct ChartArgs {
    /// The file to write
    #[arg(short, long, value_name = "FILE.svg|FILE.png")]
    pub output: PathBuf,
    /// Tint the buildings or the roads
    #[arg(long, ignore_case = true)]
    overlay: Option<Layer>,
}

impl ChartArgs {
    /// Draws the chart, and writes it as SVG or PNG according to the file's extension.
    pub fn run(&self, source: WorldSource, view: &ViewOptions, format: ResultFormat) -> Result<()> {
        let file = AtomicFile::with_any_extension(&self.output, &["svg", "png"])?;
        let size = page_size(view)?;
        let world = source.into_still_world()?;
        let recipe = world.city().recipe();
        let area = cropped_area(world.city(), view, size)?;

        let chart = Basemap::new(world.shared_city().clone());
        let layer = self.overlay.or(view.overlay);
        let tints = layer.map(|layer| Tints::new(&world, layer));
        let closed_roads: Vec<RoadId> = world.simulation().closures.roads.keys().copied().collect();
        let options = PageOptions {
            area,
            size_px: size,
            tints: tints.as_ref(),
            closed_roads: &closed_roads,
        };
        let page = Job::new(|progress| Page::new(&chart, options, progress)).run_to_end();

        if file.has_extension("svg") {
            let provenance = format!("{}\n{}", output::PROGRAM, recipe.to_toml());
            file.write_text(&page.to_svg(&provenance)?)?;
        } else {
            let pixmap = Job::new(|progress| page.rasterise(progress)).run_to_end();
            file.write_with(|writer| output::write_png(writer, &to_rgb_image(&pixmap), recipe))?;
        }

        let path = self.output.to_string_lossy();
        let result = json!({ "file": path, "width": size.x, "height": size.y });
        print_result(format, &result, || {
            format!("{path} ({}×{})", size.x, size.y)
        })
    }
}

/// The page's size in pixels. One that is too long for its width is refused.
fn page_size(view: &ViewOptions) -> Result<UVec2, InputError> {
    let size = view.size.unwrap_or(DEFAULT_SIZE);
    if size.max_element() > MAX_ASPECT_RATIO * size.min_element() {
        return Err(InputError(format!(
            "the size is {}x{}, but a chart's longer side must be at most {MAX_ASPECT_RATIO} times its shorter",
            size.x, size.y
        )));
    }
    Ok(size)
}

/// The part of the city that `--at` and `--span` choose, in the shape of the page. With neither it
/// is None, for the whole city, and with only `--span` it is centred on the origin.
fn cropped_area(city: &City, view: &ViewOptions, size: UVec2) -> Result<Option<Rect>, InputError> {
    let centre = match viewpoint::named_position(city, view)? {
        Some(position) => position,
        None if view.span.is_some() => Vec2::ZERO,
        None => return Ok(None),
    };
    let span_m = view.span.unwrap_or(DEFAULT_SPAN_M);
    let half_size_m = size.as_vec2() / size.x as f32 * span_m / 2.0;
    Ok(Some(Rect::from_centre(centre, half_size_m)))
}

/// Copies a pixmap without its alpha channel.
fn to_rgb_image(pixmap: &Pixmap) -> RgbImage {
    RgbImage::from_fn(pixmap.width(), pixmap.height(), |x, y| {
        match pixmap.pixel(x, y) {
            Some(pixel) => Rgb([pixel.red(), pixel.green(), pixel.blue()]),
            None => Rgb([0; 3]),
        }
    })
}

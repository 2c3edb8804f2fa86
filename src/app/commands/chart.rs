//! The `chart` command.

use crate::app::options::values::NumberRange;
use crate::app::options::{ViewOptions, WorldSource};
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output::{self, ResultFormat, print_result};
use crate::base::job::Job;
use crate::chart::{
    Basemap, Layer, MAX_REACH_M, Page, PageArea, PageOptions, Territory, Tints, find_territories,
};
use crate::city::{City, RoadId};
use crate::recipe::{InputError, excerpt};
use anyhow::Result;
use glam::{DVec2, UVec2, Vec2};
use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use std::path::PathBuf;
use tiny_skia::Pixmap;

const DEFAULT_SIZE: UVec2 = UVec2::new(2400, 3000);
/// The width of the area around a place of the city or `--centre`, unless `--span` gives one.
const DEFAULT_SPAN_M: f32 = 1500.0;
/// A chart may be far wider than the iso view.
const SPAN_M: NumberRange = NumberRange::new("the span", 10.0, 5_000_000.0);
/// The text of the result lists the territories if the chart is at least this wide.
const REGIONAL_SPAN_M: f32 = 100_000.0;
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
    /// The middle of the chart, in metres from the city's origin. Instead, --at takes a far
    /// territory: range, fjords, isles, lakeland, sea or abyss
    #[arg(long, alias = "center", value_name = "EAST,NORTH", allow_hyphen_values = true, value_parser = parse_centre)]
    centre: Option<DVec2>,
    /// Width of the chart, up to 5000000
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, value_parser = SPAN_M.parser())]
    span: Option<f32>,
}

impl ChartArgs {
    /// Draws the chart, and writes it as SVG or PNG according to the file's extension.
    pub fn run(&self, source: WorldSource, view: &ViewOptions, format: ResultFormat) -> Result<()> {
        let file = AtomicFile::with_any_extension(&self.output, &["svg", "png"])?;
        let size = page_size(view)?;
        if self.centre.is_some() && view.has_at_flag {
            return Err(
                InputError("--centre and --at both give the middle; use one".into()).into(),
            );
        }
        let world = source.into_still_world()?;
        let recipe = world.city().recipe();
        let chart = Basemap::new(world.shared_city().clone());
        let territories = Job::new(|progress| find_territories(&chart, progress)).run_to_end();
        let area = self.area(world.city(), view, &territories)?;

        let layer = self.overlay.or(view.overlay);
        let tints = layer.map(|layer| Tints::new(&world, layer));
        let closed_roads: Vec<RoadId> = world.simulation().closures.roads.keys().copied().collect();
        let options = PageOptions {
            area,
            territories: &territories,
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
        let listed: Value = territories
            .iter()
            .map(|territory| territory_info(world.city(), territory))
            .collect();
        let result =
            json!({ "file": path, "width": size.x, "height": size.y, "territories": listed });
        print_result(format, &result, || {
            let mut text = format!("{path} ({}×{})", size.x, size.y);
            if area.is_some_and(|area| area.width_m >= REGIONAL_SPAN_M) {
                for territory in &territories {
                    text += &format!(
                        "\n  {:<22} {}",
                        territory.name,
                        territory.note(world.city())
                    );
                }
            }
            text
        })
    }

    /// The area that the flags choose. With none it is None, for the whole city, and with only
    /// `--span` it is centred on the origin.
    fn area(
        &self,
        city: &City,
        view: &ViewOptions,
        territories: &[Territory],
    ) -> Result<Option<PageArea>, InputError> {
        let span_by_flag_m = self.span.or(view.span.filter(|_| view.has_span_flag));
        let span_m = span_by_flag_m.or(view.span);
        let around = |centre: DVec2, default_span_m: f32| PageArea {
            centre,
            width_m: span_by_flag_m.unwrap_or(default_span_m),
        };
        if let Some(east_north) = self.centre {
            return Ok(Some(around(
                east_axis(city).rotate(east_north),
                DEFAULT_SPAN_M,
            )));
        }
        let Some(name) = &view.at else {
            return Ok(span_m.map(|span_m| around(DVec2::ZERO, span_m)));
        };
        let territory = territories
            .iter()
            .find(|territory| territory.is_called(name));
        Ok(Some(match (city.find_place(name), territory) {
            (Ok(place), _) => around(
                place.position.truncate().into(),
                span_m.unwrap_or(DEFAULT_SPAN_M),
            ),
            (Err(_), Some(territory)) => around(territory.spot.ground, Territory::SPAN_M),
            (Err(error), None) => return Err(error),
        }))
    }
}

/// The unit vector to the east, in the grid frame.
fn east_axis(city: &City) -> DVec2 {
    city.compass().to_grid(Vec2::X).as_dvec2().normalize()
}

/// Reads `EAST,NORTH` with more digits than an `f32` holds.
fn parse_centre(text: &str) -> Result<DVec2, InputError> {
    let metres = |part: &str| {
        let number: f64 = part.trim().replace(['−', '–'], "-").parse().ok()?;
        (number.abs() <= MAX_REACH_M).then_some(number)
    };
    let centre = text
        .split_once(',')
        .and_then(|(east, north)| Some(DVec2::new(metres(east)?, metres(north)?)));
    centre.ok_or_else(|| {
        InputError(format!(
            "the centre is \"{}\", but must be like 250000,-40000: metres east and north, each at most {MAX_REACH_M:e} either way",
            excerpt(text)
        ))
    })
}

fn territory_info(city: &City, territory: &Territory) -> Value {
    let ground = territory.spot.ground;
    let east = east_axis(city);
    json!({
        "name": territory.name,
        "kind": territory.kind_word(),
        "east_m": ground.dot(east).round(),
        "north_m": ground.dot(east.perp()).round(),
        "elevation_m": territory.spot.elevation_m.round(),
    })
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

/// Copies a pixmap without its alpha channel.
fn to_rgb_image(pixmap: &Pixmap) -> RgbImage {
    RgbImage::from_fn(pixmap.width(), pixmap.height(), |x, y| {
        match pixmap.pixel(x, y) {
            Some(pixel) => Rgb([pixel.red(), pixel.green(), pixel.blue()]),
            None => Rgb([0; 3]),
        }
    })
}

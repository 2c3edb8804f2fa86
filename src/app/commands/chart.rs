//! The `chart` command.

use crate::app::options::ViewOptions;
use crate::app::options::source::Source;
use crate::app::options::viewpoint;
use crate::app::platform::output;
use crate::app::platform::output::{AtomicFile, report};
use crate::base::job::Job;
use crate::base::polygon::Rect;
use crate::chart::{Layer, Page, Survey, Tints};
use crate::city::RoadId;
use crate::recipe::InputError;
use anyhow::Result;
use glam::{UVec2, Vec2};
use image::{Rgb, RgbImage};
use std::path::Path;

const USUAL_SIZE: UVec2 = UVec2::new(2400, 3000);
const USUAL_SPAN_M: f32 = 1500.0;
/// A sheet that is longer than this for its width has no room for the title.
const LONGEST: u32 = 8;

pub fn run(
    source: Source,
    view: &ViewOptions,
    path: &Path,
    layer: Option<Layer>,
    json: bool,
) -> Result<()> {
    let draft = AtomicFile::of_any(path, &["svg", "png"])?;
    let size = view.size.unwrap_or(USUAL_SIZE);
    if size.max_element() > LONGEST * size.min_element() {
        return Err(InputError(format!(
            "the size is {}x{}, but a chart's longer side must be at most {LONGEST} times its shorter",
            size.x, size.y
        ))
        .into());
    }
    let world = source.world()?;
    let recipe = world.city().recipe();
    let centre = viewpoint::named_spot(world.city(), view)?;
    let half_size = size.as_vec2() / size.x as f32 * view.span.unwrap_or(USUAL_SPAN_M) / 2.0;
    let area = centre
        .or(view.span.map(|_| Vec2::ZERO))
        .map(|centre| Rect::around(centre, half_size));
    let survey = Survey::new(world.shared_city().clone());
    let tints = layer
        .or(view.overlay)
        .map(|layer| Tints::new(&world, layer));
    let closed: Vec<RoadId> = world.simulation().closures.roads.keys().copied().collect();
    let page =
        Job::new(|progress| Page::new(&survey, area, size, tints.as_ref(), &closed, progress))
            .finish();
    if draft.is("svg") {
        let svg = page.svg(&format!("{}\n{}", output::PROGRAM, recipe.to_toml()))?;
        draft.finish_text(&svg)?;
    } else {
        let sheet = Job::new(|progress| page.paint(progress)).finish();
        let pixel = |x: u32, y: u32| {
            sheet
                .pixel(x, y)
                .map_or(Rgb([0; 3]), |own| Rgb([own.red(), own.green(), own.blue()]))
        };
        draft.finish(|writer| {
            output::write_png(
                writer,
                &RgbImage::from_fn(sheet.width(), sheet.height(), pixel),
                recipe,
            )
        })?;
    }
    let result =
        serde_json::json!({ "file": path.to_string_lossy(), "width": size.x, "height": size.y });
    report(json, &result, || {
        format!("{} ({}×{})", path.display(), size.x, size.y)
    })
}

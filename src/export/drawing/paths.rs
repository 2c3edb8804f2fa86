//! Turns regions into SVG paths.

use super::region::PictureArea;
use super::shading::{SHADE_STEP_OPACITY, Srgb, css_color};
use super::visible_regions::Fill;
use std::collections::BTreeMap;
use svg::node::element::Path;

/// A path with no style of its own.
pub fn bare_path(region: &PictureArea) -> Path {
    Path::new().set("d", region.to_path_data())
}

pub fn filled_path(region: &PictureArea, fill: Fill) -> Path {
    let fill = match fill {
        Fill::Flat(color) => css_color(color),
        Fill::CurrentColor => "currentColor".into(),
    };
    bare_path(region).set("fill", fill)
}

/// A path with the opacity of so many steps of shade. Its colour is left to the caller.
pub fn shade_path(region: &PictureArea, steps: u8) -> Path {
    let opacity = SHADE_STEP_OPACITY * f32::from(steps);
    bare_path(region).set("fill-opacity", format!("{opacity:.2}"))
}

/// A path for each colour of light.
pub fn glow_paths(glows: &BTreeMap<Srgb, PictureArea>) -> impl Iterator<Item = Path> {
    glows
        .iter()
        .map(|(&color, region)| filled_path(region, Fill::Flat(color)))
}

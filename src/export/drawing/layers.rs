//! The SVG document and its layers.

use super::paths::{filled_path, glow_paths, shade_path};
use super::patterns::PatternKind;
use super::region::{PictureArea, RegionBounds, UNITS_PER_METRE};
use super::shading::{FlatShading, LAMPLIGHT_COLOR, SHADE_COLOR, Srgb, css_color};
use super::visibility::OrthographicView;
use super::visible_regions::{Fill, VisibleRegions};
use crate::base::id::Thing;
use crate::base::polygon::Polygon;
use crate::city::{City, LAMP_REACH_M};
use crate::export::provenance_text;
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::recipe::Recipe;
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;
use svg::node::element::{Description, Group, Path};
use svg::{Document, Node};

const PICTURE_WIDTH_PX: f32 = 2400.0;
const OUTLINE_WIDTH_M: f32 = 0.09;
const WINDOW_COLOR: Srgb = [44, 62, 84];
const WHITE_PAINT_COLOR: Srgb = [214, 214, 208];
const YELLOW_PAINT_COLOR: Srgb = [208, 172, 70];
/// The buildings of a district share so many SVG nodes among them, so that it stays light enough to
/// edit. Each gets from the least to the most of these, one of which is its group.
const BUILDING_NODE_BUDGET: usize = 2200;
const MIN_NODES_PER_BUILDING: usize = 5;
const MAX_NODES_PER_BUILDING: usize = 13;
const UNLIMITED_COLORS: usize = usize::MAX;

/// An empty document, with room for all the fills and a margin around them.
pub fn empty_document(contents: [&VisibleRegions; 2], recipe: &Recipe) -> Document {
    /// The margin is the longer side divided by this, but no less than the minimum.
    const MARGIN_DIVISOR: i32 = 40;
    const MIN_MARGIN_UNITS: i32 = 1500;
    let RegionBounds { min, max } = contents
        .into_iter()
        .flat_map(|regions| regions.fills.values())
        .flat_map(BTreeMap::values)
        .map(PictureArea::bounds)
        .fold(RegionBounds::EMPTY, RegionBounds::union);
    let margin = ((max - min).max_element() / MARGIN_DIVISOR).max(MIN_MARGIN_UNITS);
    let top_left = min - margin;
    let size = max - min + 2 * margin;
    let height_px = (PICTURE_WIDTH_PX * size.y as f32 / size.x as f32).round();
    let description = Description::new().add(svg::node::Text::new(provenance_text(recipe)));
    Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set(
            "xmlns:inkscape",
            "http://www.inkscape.org/namespaces/inkscape",
        )
        .set("viewBox", (top_left.x, top_left.y, size.x, size.y))
        .set("width", PICTURE_WIDTH_PX)
        .set("height", height_px)
        .add(description)
}

/// A group that Inkscape shows as a layer, and that other editors show by its id.
pub fn layer<T: Node>(name: &str, children: impl IntoIterator<Item = T>) -> Group {
    let group = Group::new()
        .set("id", name.to_lowercase().replace(' ', "-"))
        .set("inkscape:groupmode", "layer")
        .set("inkscape:label", name);
    children.into_iter().fold(group, Group::add)
}

/// Gives a group a thin stroke, which its paths inherit.
fn with_outlines(group: Group) -> Group {
    group
        .set("stroke", css_color(SHADE_COLOR))
        .set("stroke-opacity", "0.5")
        .set("stroke-width", OUTLINE_WIDTH_M * UNITS_PER_METRE)
        .set("stroke-linejoin", "round")
}

/// The layer of streets, sidewalks, lawns and water.
pub fn ground_layer(ground: &VisibleRegions) -> Group {
    let objects = ground.fills.values();
    let groups = objects.map(|fills| object_group(fills, UNLIMITED_COLORS));
    with_outlines(layer("Ground", groups))
}

/// The layer with a named group for each building, and one for all other structures.
pub fn buildings_layer(structures: &VisibleRegions, city: &City, building_count: usize) -> Group {
    let nodes_per_building = (BUILDING_NODE_BUDGET / building_count.max(1))
        .clamp(MIN_NODES_PER_BUILDING, MAX_NODES_PER_BUILDING);
    let max_colors = nodes_per_building - 1;
    let groups = structures
        .fills
        .iter()
        .map(|(owner, fills)| match owner.decode() {
            Thing::Building(index) => object_group(fills, max_colors)
                .set("id", format!("building-{}", owner.0))
                .set("inkscape:label", city.dossier(&city.buildings[index]).name),
            _ => object_group(fills, UNLIMITED_COLORS).set("id", "structures"),
        });
    with_outlines(layer("Buildings", groups))
}

/// Draws one object in up to `max_colors` colours. Its whole silhouette is outlined and filled with
/// its main colour, and the other colours lie over that with no outline.
fn object_group(fills: &BTreeMap<Fill, PictureArea>, max_colors: usize) -> Group {
    let mut silhouette = PictureArea::default();
    for region in fills.values() {
        silhouette.append(region);
    }
    let largest_fills = reduce_colors(fills, max_colors);
    let (main_fill, _) = largest_fills[0];
    let mut group = Group::new().add(filled_path(&silhouette.dissolved(), main_fill));
    for (fill, region) in &largest_fills[1..] {
        group.append(filled_path(&region.dissolved(), *fill).set("stroke", "none"));
    }
    group
}

/// The `max_colors` fills that cover most, from the largest down. The region of each other fill is
/// added to that of the most similar of them.
fn reduce_colors(
    fills: &BTreeMap<Fill, PictureArea>,
    max_colors: usize,
) -> Vec<(Fill, PictureArea)> {
    let mut kept: Vec<(Fill, PictureArea)> = fills.clone().into_iter().collect();
    kept.sort_by(|(_, a), (_, b)| b.area_m2().total_cmp(&a.area_m2()));
    let dropped = kept.split_off(max_colors.min(kept.len()));
    for (dropped_fill, dropped_region) in dropped {
        let most_similar = kept
            .iter_mut()
            .min_by_key(|(fill, _)| fill.distance(dropped_fill));
        if let Some((_, region)) = most_similar {
            region.append(&dropped_region);
        }
    }
    kept
}

/// A layer with a translucent path for each depth of shade.
pub fn shade_layer(name: &str, regions: &VisibleRegions) -> Group {
    let shades = regions.shades.iter();
    let paths = shades.map(|(&steps, region)| shade_path(region, steps));
    layer(name, paths).set("fill", css_color(SHADE_COLOR))
}

/// The layer of the markings on the ground's roads.
pub fn road_paint_layer(ground: &VisibleRegions, shading: FlatShading) -> Group {
    let patterns = [PatternKind::WhitePaint, PatternKind::YellowPaint];
    layer("Road paint", pattern_paths(ground, &patterns, shading))
}

/// The layer of the structures' dark windows, which also holds the markings on bridges.
pub fn windows_layer(structures: &VisibleRegions, shading: FlatShading) -> Group {
    let patterns = [
        PatternKind::Window,
        PatternKind::WhitePaint,
        PatternKind::YellowPaint,
    ];
    layer("Windows", pattern_paths(structures, &patterns, shading))
}

/// The layer of what gives light, and so lies over the shade: lit windows, lamps and signs.
pub fn lights_layer(structures: &VisibleRegions, shading: FlatShading) -> Group {
    let mut paths = pattern_paths(structures, &[PatternKind::LitWindow], shading);
    paths.extend(glow_paths(&structures.glows));
    layer("Lights", paths)
}

/// A path for each of `patterns` that shows anywhere.
fn pattern_paths(
    regions: &VisibleRegions,
    patterns: &[PatternKind],
    shading: FlatShading,
) -> Vec<Path> {
    let mut paths = Vec::new();
    for pattern in patterns {
        let Some(region) = regions.patterns.get(pattern) else {
            continue;
        };
        let painted = |color: Srgb| filled_path(region, Fill::Flat(shading.lit_color(color)));
        paths.push(match pattern {
            PatternKind::Window => painted(WINDOW_COLOR).set("fill-opacity", "0.78"),
            PatternKind::LitWindow => filled_path(region, Fill::Flat(LAMPLIGHT_COLOR)),
            PatternKind::WhitePaint => painted(WHITE_PAINT_COLOR),
            PatternKind::YellowPaint => painted(YELLOW_PAINT_COLOR),
        });
    }
    paths
}

/// The pools of light under the lamps among `instances`, clipped to the convex `ground`. Each is
/// three translucent discs, one inside the other, and all discs of one size form one path.
pub fn lamplight_paths(
    instances: &[&Instance],
    eye: &OrthographicView,
    ground: &Polygon,
) -> Vec<Path> {
    const DISC_RADII_M: [f32; 3] = [9.0, 6.5, 4.0];
    const DISC_SIDES: u32 = 20;

    let centres: Vec<Vec3> = instances
        .iter()
        .copied()
        .filter_map(point_under_lantern)
        .collect();
    let discs_path = |radius_m: f32| {
        let mut discs = PictureArea::default();
        for centre in &centres {
            let disc = Polygon::regular(centre.truncate(), radius_m, DISC_SIDES, Vec2::X);
            let on_ground = ground.edges().fold(disc, |part, (start, end)| {
                part.clipped_to_half_plane(start, (end - start).normalize().perp())
            });
            discs.add_outline(
                on_ground
                    .vertices
                    .iter()
                    .map(|vertex| eye.project(vertex.extend(centre.z))),
            );
        }
        filled_path(&discs.dissolved(), Fill::Flat(LAMPLIGHT_COLOR)).set("fill-opacity", "0.1")
    };
    DISC_RADII_M.map(discs_path).into()
}

/// The point of the ground under an instance's lantern, if it is a lamp.
fn point_under_lantern(instance: &Instance) -> Option<Vec3> {
    match instance.model {
        Model::StreetLamp | Model::BannerLamp => {
            Some(instance.position + instance.rotation * Vec3::X * LAMP_REACH_M)
        }
        Model::ParkLamp => Some(instance.position),
        _ => None,
    }
}

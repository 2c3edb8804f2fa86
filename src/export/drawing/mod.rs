//! A district in true 2:1, as SVG. Hidden surfaces are cut away, so its layers can be restyled or
//! taken apart.

mod contents;
mod ink;
mod patterns;
mod region;
mod sheet;
mod sight;
mod symbols;

use super::{Level, Stage};
use crate::base::id::{Thing, ThingId};
use crate::base::job::Progress;
use crate::base::polygon::{Polygon, Rect};
use crate::camera::Camera;
use crate::city::{BlockUse, LAMP_REACH_M, STREET_LEVEL_M};
use crate::mesh::Item;
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::recipe::{InputError, Recipe};
use contents::Contents;
use glam::{IVec2, Vec2, Vec3};
use ink::{Color, Ink, LAMPLIGHT, SHADE, SHADE_STEP, hex};
use patterns::Pattern;
use region::{Region, UNITS_A_METRE};
use sheet::{DrawingContext, Fill, Sheet};
use sight::Visibility;
use std::collections::BTreeMap;
use svg::node::element::{Description, Group, Path};
use svg::{Document, Node};
use symbols::Symbols;

/// More buildings than these, at each level, make a drawing that no editor opens.
const MOST_BUILDINGS: [usize; 3] = [60_000, 25_000, 4000];
/// A district reaches from its blocks to about the far kerb of the streets around it.
const STREET_M: f32 = 13.0;
/// What the buildings of a district share among them, so that it stays light enough to edit.
const BUILDING_NODES: usize = 2200;
const OUTLINE_M: f32 = 0.09;
const WIDTH_PIXELS: f32 = 2400.0;
/// So many faces are drawn in one slice of the job.
const FACES_A_SLICE: usize = 2048;

fn path(region: &Region) -> Path {
    Path::new().set("d", region.path())
}

fn fill_path(region: &Region, fill: Fill) -> Path {
    path(region).set(
        "fill",
        if let Fill::Flat(color) = fill {
            hex(color)
        } else {
            "currentColor".into()
        },
    )
}

fn shade_path(region: &Region, steps: u8) -> Path {
    path(region).set(
        "fill-opacity",
        format!("{:.2}", SHADE_STEP * f32::from(steps)),
    )
}

fn glow_paths(glows: &BTreeMap<Color, Region>) -> impl Iterator<Item = Path> {
    glows
        .iter()
        .map(|(&color, region)| fill_path(region, Fill::Flat(color)))
}

/// A group that Inkscape shows as a layer, and other editors by its id.
fn layer<T: Node>(name: &str, nodes: impl IntoIterator<Item = T>) -> Group {
    let group = Group::new()
        .set("id", name.to_lowercase().replace(' ', "-"))
        .set("inkscape:groupmode", "layer")
        .set("inkscape:label", name);
    nodes.into_iter().fold(group, Group::add)
}

/// The whole blocks that reach into the crop, with their streets.
fn district(stage: &Stage) -> Rect {
    let crop = stage.crop;
    let all = stage.everywhere();
    let blocks = stage
        .city
        .blocks
        .iter()
        .filter(|block| block.usage != BlockUse::Park && crop.keeps(block.interior.bounds()));
    let circle = Rect::around(
        crop.centre,
        Vec2::splat(crop.radius_m.min(all.size().length())),
    );
    let area = blocks
        .map(|block| block.kerb.bounds().grown(STREET_M))
        .fold(circle, |area, block| area.union(block));
    let bounds = all.union(Rect::around(
        crop.centre,
        Vec2::splat(crop.radius_m.min(500.0)),
    ));
    Rect::between(area.min.max(bounds.min), area.max.min(bounds.max))
}

/// The whole of one thing, outlined, and its other colours over that. Beyond the `most` that cover
/// most of it, a colour gives way to the nearest of those.
fn object(fills: &BTreeMap<Fill, Region>, most: usize) -> Group {
    let mut ranked: Vec<(Fill, Region)> = fills.clone().into_iter().collect();
    ranked.sort_by(|a, b| b.1.area_m2().total_cmp(&a.1.area_m2()));
    for (fill, region) in ranked.split_off(most.min(ranked.len())) {
        if let Some((_, nearest)) = ranked.iter_mut().min_by_key(|(own, _)| own.distance(fill)) {
            nearest.join(&region);
        }
    }
    let mut whole = Region::default();
    fills.values().for_each(|region| whole.join(region));
    let others = ranked[1..]
        .iter()
        .map(|(fill, region)| fill_path(&region.merged(), *fill).set("stroke", "none"));
    others.fold(
        Group::new().add(fill_path(&whole.merged(), ranked[0].0)),
        Group::add,
    )
}

/// Where street lamps light the ground.
fn pools(small: &[&Instance], eye: &Visibility, ground: &Polygon) -> Vec<Path> {
    let lamps = small.iter().filter(|own| {
        matches!(
            own.model,
            Model::StreetLamp | Model::BannerLamp | Model::ParkLamp
        )
    });
    let edge = Region::of(
        ground
            .0
            .iter()
            .map(|corner| eye.spot(corner.extend(STREET_LEVEL_M))),
    );
    let ring = |radius_m: f32| {
        let mut region = Region::default();
        for lamp in lamps.clone() {
            let centre = lamp.position
                + lamp.rotation * Vec3::X * LAMP_REACH_M * f32::from(lamp.model != Model::ParkLamp);
            let pool = Polygon::regular(centre.truncate(), radius_m, 20, Vec2::X);
            region.add(pool.0.iter().map(|spot| eye.spot(spot.extend(centre.z))));
        }
        fill_path(&region.and(&edge), Fill::Flat(LAMPLIGHT)).set("fill-opacity", "0.1")
    };
    [9.0, 6.5, 4.0].map(ring).into()
}

fn pattern_paths(sheet: &Sheet, ink: Ink, wanted: &[Pattern]) -> Vec<Path> {
    let one = |(&pattern, region): (&Pattern, &Region)| match pattern {
        Pattern::Window => {
            fill_path(region, Fill::Flat(ink.paint([44, 62, 84]))).set("fill-opacity", "0.78")
        }
        Pattern::LitWindow => fill_path(region, Fill::Flat(LAMPLIGHT)),
        Pattern::WhitePaint => fill_path(region, Fill::Flat(ink.paint([214, 214, 208]))),
        Pattern::YellowPaint => fill_path(region, Fill::Flat(ink.paint([208, 172, 70]))),
    };
    sheet
        .patterns
        .iter()
        .filter(|own| wanted.contains(own.0))
        .map(one)
        .collect()
}

fn shade_layer(name: &str, sheet: &Sheet) -> Group {
    layer(
        name,
        sheet
            .shades
            .iter()
            .map(|(&steps, region)| shade_path(region, steps)),
    )
    .set("fill", hex(SHADE))
}

fn outlined(group: Group) -> Group {
    group
        .set("stroke", hex(SHADE))
        .set("stroke-opacity", "0.5")
        .set("stroke-width", OUTLINE_M * UNITS_A_METRE)
        .set("stroke-linejoin", "round")
}

/// An empty document, with room for the sheets and a margin.
fn page(sheets: [&Sheet; 2], recipe: &Recipe) -> Document {
    let regions = sheets
        .into_iter()
        .flat_map(|sheet| sheet.fills.values())
        .flat_map(BTreeMap::values);
    let [min, max] = regions
        .map(Region::bounds)
        .fold([IVec2::MAX, IVec2::MIN], |all, own| {
            [all[0].min(own[0]), all[1].max(own[1])]
        });
    let margin = ((max - min).max_element() / 40).max(1500);
    let corner = min - margin;
    let size = max - min + 2 * margin;
    let description = format!(
        "Isolario {}\n{}",
        env!("CARGO_PKG_VERSION"),
        recipe.to_toml()
    );
    Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set(
            "xmlns:inkscape",
            "http://www.inkscape.org/namespaces/inkscape",
        )
        .set("viewBox", (corner.x, corner.y, size.x, size.y))
        .set("width", WIDTH_PIXELS)
        .set(
            "height",
            (WIDTH_PIXELS * size.y as f32 / size.x as f32).round(),
        )
        .add(Description::new().add(svg::node::Text::new(description)))
}

/// Its coordinates are centimetres in the picture's plane, from the island's centre at sea level.
pub async fn svg(stage: &Stage<'_>, azimuth: u8, progress: Progress) -> Result<String, InputError> {
    let city = stage.city;
    let area = district(stage);
    let back = Camera::iso(Vec3::ZERO, azimuth, 1.0).axes().z_axis;
    let ground = &area.polygon();
    let pieces = stage.pieces_on(ground, |lot| {
        area.depth(lot.min).min(area.depth(lot.max)) > 0.0
    });
    let count = pieces
        .iter()
        .filter(|piece| matches!(piece.item, Item::Building(_)))
        .count();
    stage
        .level
        .check_buildings(count, MOST_BUILDINGS, "a drawing")?;
    let contents = Contents::gather(stage, &pieces, ground);
    let ink = Ink(stage.light);
    let sun = Visibility::new(stage.light.direction, contents.casters.iter());
    let eyes = [&contents.ground, &contents.standing]
        .map(|faces| Visibility::new(back, faces.iter().map(|face| &face.1)));
    let studios = eyes.each_ref().map(|eye| DrawingContext {
        eye,
        sun: Some(&sun),
        ink,
        has_patterns: stage.level > Level::Low,
        lights: 0,
    });
    let mut sheets: [Sheet; 2] = Default::default();
    for (index, faces) in [&contents.ground, &contents.standing]
        .into_iter()
        .enumerate()
    {
        for (done, group) in faces.chunks(FACES_A_SLICE).enumerate() {
            sheets[index].add(studios[index].draw(group));
            progress
                .reach(0.45 * (index as f32 + (FACES_A_SLICE * done) as f32 / faces.len() as f32))
                .await;
        }
    }
    let [below, above] = sheets.map(Sheet::merged);
    let mut symbols = Symbols::new(stage, &studios[1]);
    let uses = symbols.place(contents.small.clone());

    let colors = (BUILDING_NODES / count.max(1)).clamp(5, 13) - 1;
    let named = |(owner, fills): (&ThingId, &BTreeMap<Fill, Region>)| match owner.thing() {
        Thing::Building(index) => object(fills, colors)
            .set("id", format!("building-{}", owner.0))
            .set("inkscape:label", city.dossier(&city.buildings[index]).name),
        _ => object(fills, usize::MAX).set("id", "structures"),
    };
    let pools = if stage.light.lamps > 0.5 {
        pools(&contents.small, &eyes[0], ground)
    } else {
        Vec::new()
    };
    let windows = pattern_paths(
        &above,
        ink,
        &[Pattern::Window, Pattern::WhitePaint, Pattern::YellowPaint],
    );
    let lights = pattern_paths(&above, ink, &[Pattern::LitWindow])
        .into_iter()
        .chain(glow_paths(&above.glows));
    let document = page([&below, &above], &city.recipe)
        .add(symbols.definitions)
        .add(outlined(layer(
            "Ground",
            below.fills.values().map(|fills| object(fills, usize::MAX)),
        )))
        .add(layer(
            "Road paint",
            pattern_paths(&below, ink, &[Pattern::WhitePaint, Pattern::YellowPaint]),
        ))
        .add(shade_layer("Shadows", &below))
        .add(layer("Lamplight", pools))
        .add(outlined(layer("Buildings", above.fills.iter().map(named))))
        .add(layer("Windows", windows))
        .add(shade_layer("Shade", &above))
        .add(layer("Lights", lights))
        .add(layer("Street life", uses));
    Ok(document.to_string())
}

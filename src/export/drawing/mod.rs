//! A district in true 2:1, as SVG. Hidden surfaces are cut away, so its layers can be restyled or taken apart.

mod ink;
mod patterns;
mod region;
mod sheet;
mod sight;
mod symbols;

use super::color::{takes_tint, tint};
use super::facets::Facet;
use super::{Level, Stage};
use crate::base::id::{Thing, ThingId};
use crate::base::job::Progress;
use crate::base::polygon::{Polygon, Rect};
use crate::camera::Camera;
use crate::city::{BlockUse, City, LAMP_REACH_M, STREET_LEVEL_M};
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::mesh::{Detail, Finish, Item, Material, Patch, Piece};
use crate::recipe::InputError;
use glam::{Affine3A, IVec2, Vec2, Vec3};
use ink::{Color, Ink, LAMPLIGHT, SHADE, SHADE_STEP, hex};
use patterns::Pattern;
use rayon::prelude::*;
use region::{Region, UNITS_A_METRE};
use sheet::{Face, Fill, Sheet, Studio};
use sight::Sight;
use std::collections::BTreeMap;
use svg::node::element::{Description, Group, Path};
use svg::{Document, Node};
use symbols::Symbols;

/// More buildings than these, at each level, make a drawing that no editor opens.
const MOST_BUILDINGS: [usize; 3] = [60_000, 25_000, 4000];
/// A district reaches from its blocks to about the far kerb of the streets around it.
const STREET_M: f32 = 13.0;
/// The slab that it stands on goes down to this level.
const FOOT_M: f32 = -4.0;
/// A model that is larger than this may wrap around others, and so is drawn face by face.
const SYMBOL_M: f32 = 7.2;
/// What the buildings of a district share among them, so that it stays light enough to edit.
const BUILDING_NODES: usize = 2200;
const OUTLINE_M: f32 = 0.09;
const WIDTH_PIXELS: f32 = 2400.0;

/// The faces of a drawing, and the things that become symbols.
#[derive(Default)]
struct Cast<'a> {
    ground: Vec<Face>,
    standing: Vec<Face>,
    /// What casts shadows: the same without its parts, and the trees' crowns.
    casters: Vec<Facet>,
    small: Vec<&'a Instance>,
}

fn path(region: &Region) -> Path {
    Path::new().set("d", region.path())
}

fn fill_path(region: &Region, fill: Fill) -> Path {
    path(region).set("fill", if let Fill::Flat(color) = fill { hex(color) } else { "currentColor".into() })
}

fn shade_path(region: &Region, steps: u8) -> Path {
    path(region).set("fill-opacity", format!("{:.2}", SHADE_STEP * f32::from(steps)))
}

fn glow_paths(glows: &BTreeMap<Color, Region>) -> impl Iterator<Item = Path> {
    glows.iter().map(|(&color, region)| fill_path(region, Fill::Flat(color)))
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
    let (crop, all) = (stage.crop, stage.everywhere());
    let blocks =
        stage.city.blocks.iter().filter(|block| block.usage != BlockUse::Park && crop.keeps(block.interior.bounds()));
    let circle = Rect::around(crop.centre, Vec2::splat(crop.radius_m.min(all.size().length())));
    let area = blocks.map(|block| block.kerb.bounds().grown(STREET_M)).fold(circle, |area, block| area.union(block));
    let bounds = all.union(Rect::around(crop.centre, Vec2::splat(crop.radius_m.min(500.0))));
    Rect::between(area.min.max(bounds.min), area.max.min(bounds.max))
}

impl<'a> Cast<'a> {
    fn gather(stage: &'a Stage, pieces: &[Piece], ground: &'a Polygon) -> Self {
        let (mut cast, finest) =
            (Self::default(), [Detail::Outline, Detail::Massing, Detail::Parts][stage.level as usize]);
        let faces = |piece: &Piece| {
            [finest, finest.min(Detail::Massing)].map(|detail| stage.facets(piece, detail, false, ground))
        };
        for (piece, [facets, massing]) in
            pieces.iter().zip(pieces.par_iter().map(faces).collect::<Vec<[Vec<Facet>; 2]>>())
        {
            let (owner, stands) = match piece.item {
                Item::Building(index) => (stage.city.buildings[index].id, true),
                Item::Road(road) => (ThingId(0), stage.city.bridges.iter().any(|bridge| bridge.road == road)),
                item => (ThingId(0), matches!(item, Item::Bridge(_) | Item::Viaduct(_))),
            };
            cast.casters.extend(massing.into_iter().filter(|_| stands));
            if stands { &mut cast.standing } else { &mut cast.ground }
                .extend(facets.into_iter().map(|facet| (owner, facet)));
        }
        cast.ground.push((ThingId(0), Stage::sea(ground)));
        let sides = plinth(stage.city, ground, &cast.ground);
        cast.ground.extend(sides.into_iter().map(|facet| (ThingId(0), facet)));
        for instance in stage.instances_on(ground) {
            let motion = Affine3A::from_scale_rotation_translation(
                Vec3::splat(instance.scale),
                instance.rotation,
                instance.position,
            );
            if instance.model.radius_m() > SYMBOL_M || instance.model == Model::GarageDoor {
                let own = |mut facet: Facet| {
                    if takes_tint(facet.finish()) {
                        facet.paint = Finish::Matte.of(tint(instance, stage.season));
                    }
                    facet.moved(motion).within(ground)
                };
                let facets: Vec<Facet> = stage.model_facets(instance, 1).into_iter().filter_map(own).collect();
                cast.standing.extend(facets.iter().map(|facet| (ThingId(0), facet.clone())));
                cast.casters.extend(facets);
            } else if stage.level > Level::Low {
                cast.small.push(instance);
            }
        }
        for tree in cast
            .small
            .iter()
            .filter(|own| matches!(own.model, Model::Tree(_) | Model::Conifer) && stage.level == Level::High)
        {
            let cards =
                stage.model_facets(tree, 1).into_iter().filter(|facet| facet.material == Material::Leaves).step_by(2);
            let motion =
                Affine3A::from_scale_rotation_translation(Vec3::splat(tree.scale), Default::default(), tree.position);
            cast.casters.extend(cards.map(|card| symbols::tuft(&card, stage.light.direction).moved(motion)));
        }
        cast
    }
}

/// The cut sides of the ground and the water: down to the sea from each face that was cut, and a slab under that.
fn plinth(city: &City, ground: &Polygon, faces: &[Face]) -> Vec<Facet> {
    let (mut patch, [earth, water]) =
        (Patch::default(), [[122, 106, 90], [44, 86, 108]].map(|color| Finish::Matte.of(color)));
    let is_on_rim = |point: Vec3| ground.bounds().depth(point.truncate()).abs() < 0.01;
    for facet in faces
        .iter()
        .filter_map(|(_, facet)| facet.cut(|corner| corner.position.z))
        .filter(|facet| facet.normal().z > 0.1)
    {
        for (a, b) in facet
            .points()
            .zip(facet.points().cycle().skip(1))
            .filter(|&(a, b)| is_on_rim(a) && is_on_rim(a.midpoint(b)))
        {
            patch[Material::Solid].face(&[a.with_z(0.0), b.with_z(0.0), b, a], earth);
        }
    }
    for (from, to) in ground.edges() {
        let steps = (from.distance(to) / 2.0).ceil().min(600.0);
        for step in 0..steps as u32 {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            let paint = if city.ground_height(a) > 0.0 { earth } else { water };
            patch[Material::Solid].face(&[a.extend(FOOT_M), b.extend(FOOT_M), b.extend(0.0), a.extend(0.0)], paint);
        }
    }
    Facet::of_patch(&patch, false)
}

/// The whole of one thing, outlined, and its other colours over that. Beyond the `most` that cover most of it,
/// a colour gives way to the nearest of those.
fn object(fills: &BTreeMap<Fill, Region>, most: usize) -> Group {
    let mut ranked: Vec<(Fill, Region)> = fills.clone().into_iter().collect();
    ranked.sort_by(|a, b| b.1.area_m2().total_cmp(&a.1.area_m2()));
    for (fill, region) in ranked.split_off(most.min(ranked.len())) {
        ranked
            .iter_mut()
            .min_by_key(|own| own.0.distance(fill))
            .into_iter()
            .for_each(|nearest| nearest.1.join(&region));
    }
    let mut whole = Region::default();
    fills.values().for_each(|region| whole.join(region));
    let others = ranked[1..].iter().map(|(fill, region)| fill_path(&region.merged(), *fill).set("stroke", "none"));
    others.fold(Group::new().add(fill_path(&whole.merged(), ranked[0].0)), Group::add)
}

/// Where street lamps light the ground.
fn pools(small: &[&Instance], eye: &Sight, ground: &Polygon) -> Vec<Path> {
    let lamps = small.iter().filter(|own| matches!(own.model, Model::StreetLamp | Model::BannerLamp | Model::ParkLamp));
    let edge = Region::of(ground.0.iter().map(|corner| eye.spot(corner.extend(STREET_LEVEL_M))));
    let ring = |radius_m: f32| {
        let mut region = Region::default();
        for lamp in lamps.clone() {
            let centre =
                lamp.position + lamp.rotation * Vec3::X * LAMP_REACH_M * f32::from(lamp.model != Model::ParkLamp);
            region.add(
                Polygon::regular(centre.truncate(), radius_m, 20, Vec2::X)
                    .0
                    .iter()
                    .map(|spot| eye.spot(spot.extend(centre.z))),
            );
        }
        fill_path(&region.and(&edge), Fill::Flat(LAMPLIGHT)).set("fill-opacity", "0.1")
    };
    [9.0, 6.5, 4.0].map(ring).into()
}

fn pattern_paths(sheet: &Sheet, ink: Ink, wanted: &[Pattern]) -> Vec<Path> {
    let one = |(&pattern, region): (&Pattern, &Region)| match pattern {
        Pattern::Window => fill_path(region, Fill::Flat(ink.paint([44, 62, 84]))).set("fill-opacity", "0.78"),
        Pattern::LitWindow => fill_path(region, Fill::Flat(LAMPLIGHT)),
        Pattern::WhitePaint => fill_path(region, Fill::Flat(ink.paint([214, 214, 208]))),
        Pattern::YellowPaint => fill_path(region, Fill::Flat(ink.paint([208, 172, 70]))),
    };
    sheet.patterns.iter().filter(|own| wanted.contains(own.0)).map(one).collect()
}

fn shade_layer(name: &str, sheet: &Sheet) -> Group {
    layer(name, sheet.shades.iter().map(|(&steps, region)| shade_path(region, steps))).set("fill", hex(SHADE))
}

/// Its coordinates are centimetres in the picture's plane, from the island's centre at sea level.
pub async fn svg(stage: &Stage<'_>, azimuth: u8, progress: Progress) -> Result<String, InputError> {
    let (city, area, back) = (stage.city, district(stage), Camera::iso(Vec3::ZERO, azimuth, 1.0).axes().z_axis);
    let ground = &area.polygon();
    let pieces = stage.pieces_on(ground, |lot| area.depth(lot.min).min(area.depth(lot.max)) > 0.0);
    let (count, most) = (
        pieces.iter().filter(|piece| matches!(piece.item, Item::Building(_))).count(),
        MOST_BUILDINGS[stage.level as usize],
    );
    if count > most {
        return Err(InputError(format!(
            "that is {count} buildings, but a drawing at this detail holds from 0 to {most}; lower --detail or --radius"
        )));
    }
    let (cast, ink) = (Cast::gather(stage, &pieces, ground), Ink(stage.light));
    let sun = Sight::new(stage.light.direction, cast.casters.iter());
    let eyes = [&cast.ground, &cast.standing].map(|faces| Sight::new(back, faces.iter().map(|face| &face.1)));
    let studios = eyes.each_ref().map(|eye| Studio {
        eye,
        sun: Some(&sun),
        ink,
        has_patterns: stage.level > Level::Low,
        lights: 0,
    });
    let mut sheets: [Sheet; 2] = Default::default();
    for (index, faces) in [&cast.ground, &cast.standing].into_iter().enumerate() {
        for (done, group) in faces.chunks(2048).enumerate() {
            sheets[index].add(studios[index].draw(group));
            progress.reach(0.45 * (index as f32 + (2048 * done) as f32 / faces.len() as f32)).await;
        }
    }
    let ([below, above], mut symbols) = (sheets.map(Sheet::merged), Symbols::new(stage, &studios[1]));
    let uses = symbols.place(cast.small.clone());

    let colors = (BUILDING_NODES / count.max(1)).clamp(5, 13) - 1;
    let named = |(owner, fills): (&ThingId, &BTreeMap<Fill, Region>)| match owner.thing() {
        Thing::Building(index) => object(fills, colors)
            .set("id", format!("building-{}", owner.0))
            .set("inkscape:label", city.dossier(&city.buildings[index]).name),
        _ => object(fills, usize::MAX).set("id", "structures"),
    };
    let outlined = |group: Group| {
        group
            .set("stroke", hex(SHADE))
            .set("stroke-opacity", "0.5")
            .set("stroke-width", OUTLINE_M * UNITS_A_METRE)
            .set("stroke-linejoin", "round")
    };
    let regions = [&below, &above].into_iter().flat_map(|sheet| sheet.fills.values()).flat_map(BTreeMap::values);
    let [min, max] =
        regions.map(Region::bounds).fold([IVec2::MAX, IVec2::MIN], |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
    let margin = ((max - min).max_element() / 40).max(1500);
    let (corner, size) = (min - margin, max - min + 2 * margin);
    let recipe = city.recipe.to_toml();
    let document = Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
        .set("viewBox", (corner.x, corner.y, size.x, size.y))
        .set("width", WIDTH_PIXELS)
        .set("height", (WIDTH_PIXELS * size.y as f32 / size.x as f32).round())
        .add(Description::new().add(svg::node::Text::new(format!("Isolario {}\n{recipe}", env!("CARGO_PKG_VERSION")))))
        .add(symbols.definitions)
        .add(outlined(layer("Ground", below.fills.values().map(|fills| object(fills, usize::MAX)))))
        .add(layer("Road paint", pattern_paths(&below, ink, &[Pattern::WhitePaint, Pattern::YellowPaint])))
        .add(shade_layer("Shadows", &below))
        .add(layer(
            "Lamplight",
            if stage.light.lamps > 0.5 { pools(&cast.small, &eyes[0], ground) } else { Vec::new() },
        ))
        .add(outlined(layer("Buildings", above.fills.iter().map(named))))
        .add(layer(
            "Windows",
            pattern_paths(&above, ink, &[Pattern::Window, Pattern::WhitePaint, Pattern::YellowPaint]),
        ))
        .add(shade_layer("Shade", &above))
        .add(layer(
            "Lights",
            pattern_paths(&above, ink, &[Pattern::LitWindow]).into_iter().chain(glow_paths(&above.glows)),
        ))
        .add(layer("Street life", uses));
    Ok(document.to_string())
}

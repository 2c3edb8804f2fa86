//! The coarsest stand-ins: a run of low neighbours becomes one box, and a tower loses its notches.

use super::builder::Screen;
use super::facades;
use super::paint::Finish;
use super::patches::{Material, Patch};
use super::roofs::{roofing, slates};
use crate::base::polygon::Rect;
use crate::city::Building;
use glam::{Vec3, Vec4};

/// Taller buildings keep their own outline.
pub const TALLEST_M: f32 = 80.0;
const LONGEST_M: f32 = 64.0;
/// Those in a run differ in height from its first by less than this, and their lots fill this share of its box.
const HEIGHT_RANGE_M: f32 = 14.0;
const LEAST_FILL: f32 = 0.9;
/// A tier that falls short of a rectangle by no more than four notches of 2.5 m becomes one.
const NOTCHES_M2: f32 = 25.0;

/// The lowest tier is kept, since its edges are what the building's fronts name.
pub fn squared(tower: &Building) -> Building {
    let mut tower = tower.clone();
    for tier in tower.tiers[1..]
        .iter_mut()
        .filter(|tier| tier.head.is_none())
    {
        let rectangle = tier.outline.bounds().polygon();
        if rectangle.area() - tier.outline.area() <= NOTCHES_M2 {
            tier.outline = rectangle;
        }
    }
    tower
}

/// Splits buildings, in the city's order, into runs whose box is not much larger than they are.
pub fn runs<'a>(buildings: &'a [&'a Building]) -> Vec<&'a [&'a Building]> {
    let mut runs = Vec::new();
    let mut rest = buildings;
    while let Some(first) = rest.first() {
        let mut bounds = first.lot.bounds();
        let mut area = 0.0;
        let joins = |building: &&&Building| {
            bounds = bounds.union(building.lot.bounds());
            area += building.lot.area();
            (building.height_m - first.height_m).abs() < HEIGHT_RANGE_M
                && bounds.size().max_element() < LONGEST_M
                && area > LEAST_FILL * bounds.size().element_product()
        };
        let (run, after) = rest.split_at(rest.iter().take_while(joins).count().max(1));
        runs.push(run);
        rest = after;
    }
    runs
}

/// It takes the first one's colours, and the mean of their heights.
pub fn add(patch: &mut Patch, run: &[&Building]) {
    let first = run[0];
    let count = run.len() as f32;
    let outline = match run {
        [only] => only.tiers[0].outline.clone(),
        _ => run
            .iter()
            .map(|building| building.tiers[0].outline.bounds())
            .reduce(|all: Rect, one| all.union(one))
            .unwrap_or_default()
            .polygon(),
    };
    let ground = first.level(0.0);
    let top = run.iter().map(|building| building.eaves()).sum::<f32>() / count;
    let paint = facades::paint(first);
    let floors = ((top - ground) / first.floor_m()).round();
    patch[Material::Facade].pen.thing = first.id;
    patch[Material::Solid].pen.thing = first.id;
    for (a, b) in outline.edges() {
        let bays = (a.distance(b) / 3.0).ceil();
        let corners: [(Vec3, f32, f32); 4] = [
            (a.extend(ground), 0.0, 0.0),
            (b.extend(ground), bays, 0.0),
            (b.extend(top), bays, floors),
            (a.extend(top), 0.0, floors),
        ];
        let data = |corner: usize| {
            Vec4::new(
                corners[corner].1,
                corners[corner].2,
                a.distance(b) / bays,
                first.floor_m(),
            )
        };
        patch[Material::Facade].face_with(&corners.map(|corner| corner.0), paint, data);
        patch[Material::Facade]
            .screens
            .push(Screen { ends: [a, b], top });
    }
    let roof = if first.roof.is_pitched() {
        slates(first)
    } else {
        roofing(first)
    };
    patch[Material::Solid].lid(&outline, top, Finish::Roofing.of(roof.color));
}

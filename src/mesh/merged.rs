//! The coarsest stand-ins: a run of low neighbours becomes one box, and a tower loses its notches.

use super::builder::WallOccluder;
use super::facades::{WindowGrid, facade_paint};
use super::paint::Finish;
use super::patches::{Material, Patch};
use super::roofs::{flat_roof_paint, pitched_roof_paint};
use crate::base::polygon::{Polygon, Rect};
use crate::city::Building;

/// Taller buildings keep their own outline.
pub const MAX_MERGED_HEIGHT_M: f32 = 80.0;
const MAX_RUN_LENGTH_M: f32 = 64.0;
/// The buildings in a run differ in height from its first by less than this.
const MAX_HEIGHT_DIFFERENCE_M: f32 = 14.0;
/// Their ground floors differ from its first by less than this.
const MAX_STEP_M: f32 = 4.0;
/// The lots of a run fill more than this share of its box.
const MIN_FILL: f32 = 0.9;
/// A tier that falls short of a rectangle by no more than four notches of 2.5 m becomes one.
const MAX_NOTCH_AREA_M2: f32 = 25.0;

/// Returns a copy of a tower whose nearly rectangular tiers are rectangles. The lowest tier is
/// kept, because the building's fronts are indices of its edges.
pub fn without_notches(tower: &Building) -> Building {
    let mut tower = tower.clone();
    let upper_tiers = tower.tiers[1..].iter_mut();
    for tier in upper_tiers.filter(|tier| tier.top_outline.is_none()) {
        let rectangle = tier.outline.bounds().to_polygon();
        if rectangle.area() - tier.outline.area() <= MAX_NOTCH_AREA_M2 {
            tier.outline = rectangle;
        }
    }
    tower
}

/// Splits buildings, in the city's order, into runs whose box is not much larger than they are.
pub fn split_into_runs<'a>(buildings: &'a [&'a Building]) -> Vec<&'a [&'a Building]> {
    let mut runs = Vec::new();
    let mut rest = buildings;
    while !rest.is_empty() {
        let (run, after) = rest.split_at(count_mergeable(rest).max(1));
        runs.push(run);
        rest = after;
    }
    runs
}

/// Counts how many buildings from the start of a list, which is not empty, one box can stand for.
fn count_mergeable(buildings: &[&Building]) -> usize {
    let first = buildings[0];
    let mut bounds = first.lot.bounds();
    let mut lots_m2 = 0.0;
    for (count, building) in buildings.iter().enumerate() {
        bounds = bounds.union(building.lot.bounds());
        lots_m2 += building.lot.area();
        let has_similar_height = (building.height_m - first.height_m).abs()
            < MAX_HEIGHT_DIFFERENCE_M
            && (building.floor_level_m(0.0) - first.floor_level_m(0.0)).abs() < MAX_STEP_M;
        let is_compact = bounds.size().max_element() < MAX_RUN_LENGTH_M;
        let fills_box = lots_m2 > MIN_FILL * bounds.size().element_product();
        if !(has_similar_height && is_compact && fills_box) {
            return count;
        }
    }
    buildings.len()
}

/// Adds one box for a run of buildings, with the first one's id and colours and their mean height.
pub fn add_run_as_box(patch: &mut Patch, run: &[&Building]) {
    const MAX_BAY_WIDTH_M: f32 = 3.0;
    let first = run[0];
    let outline = run_outline(run);
    let ground_z = run
        .iter()
        .map(|building| building.foundation.foot_level_m)
        .fold(f32::MAX, f32::min);
    let top_z = run
        .iter()
        .map(|building| building.eaves_level_m())
        .sum::<f32>()
        / run.len() as f32;
    let floors = ((top_z - ground_z) / first.floor_height_m()).round();

    let walls = &mut patch[Material::Facade];
    walls.pen.thing = first.id;
    for (left, right) in outline.edges() {
        let length_m = left.distance(right);
        let bays = (length_m / MAX_BAY_WIDTH_M).ceil();
        let grid = WindowGrid {
            bays: 0.0..bays,
            floors: 0.0..floors,
            bay_width_m: length_m / bays,
            floor_height_m: first.floor_height_m(),
        };
        let ends = [left, right];
        walls.add_facade_quad(ends, ends, ground_z..top_z, grid, facade_paint(first));
        walls.occluders.push(WallOccluder { ends, top: top_z });
    }

    let roof_paint = if first.roof.is_pitched() {
        pitched_roof_paint(first)
    } else {
        flat_roof_paint(first)
    };
    let roof = &mut patch[Material::Solid];
    roof.pen.thing = first.id;
    roof.add_horizontal_face(&outline, top_z, Finish::Roofing.colored(roof_paint.color));
}

/// Returns a lone building's own outline, or the rectangle around several.
fn run_outline(run: &[&Building]) -> Polygon {
    if let [only] = run {
        return only.tiers[0].outline.clone();
    }
    let bounds = run
        .iter()
        .map(|building| building.tiers[0].outline.bounds())
        .reduce(|all: Rect, one| all.union(one));
    bounds.unwrap_or_default().to_polygon()
}

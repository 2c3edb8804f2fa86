//! Builds works on the nearest frontage that they fit.

use super::clearing::clear_ground;
use super::draft::Draft;
use super::obstacles::{check_land, public_ground_in, rise_across_m};
use super::{Refusal, lots};
use crate::base::polygon::{Polygon, Rect};
use crate::city::{City, KerbSide, Lot, LotCondition, LotFrame, LotUse, RoadClass, WorksKind};
use chrono::Datelike;
use glam::Vec2;

/// A frontage is looked for within this distance of the place.
const REACH_M: f32 = 160.0;
const STEP_M: f32 = 2.0;
/// On a bend, works may stand back from the sidewalk by these.
const SETBACKS_M: [f32; 3] = [0.0, 2.5, 6.0];
/// A harbour's back lies no further than this from the water.
const MAX_QUAY_M: f32 = 45.0;
/// The lots of two wind turbines lie at least this far apart.
const TURBINE_GAP_M: f32 = 30.0;

pub fn build_works(draft: &mut Draft, kind: WorksKind, near: Vec2) -> Result<String, Refusal> {
    let outline = find_site(draft.city, kind, near)?;
    let cleared = clear_ground(draft, std::slice::from_ref(&outline));
    let lot = Lot {
        condition: LotCondition::Standing,
        places: kind.traits().capacity,
        ..Lot::vacant(outline, LotUse::Works(kind))
    };
    let id = draft.add_lot(lot.clone());
    let year = draft.city.recipe.start.date.year() as u16;
    lots::develop(draft, id, lot, year);
    Ok(format!("builds {}{cleared}", kind.with_article()))
}

/// The outline of the nearest site that will do. A refusal says what is wrong with the nearest of
/// all.
fn find_site(city: &City, kind: WorksKind, near: Vec2) -> Result<Polygon, Refusal> {
    let size_m = kind.traits().size_m;
    let area = Rect::from_centre(near, Vec2::splat(REACH_M + size_m.max_element()));
    let mut taken = public_ground_in(city, area);
    let lots = city.lots_in(area).into_iter().map(|id| &city.lots[id]);
    taken.extend(
        lots.filter(|lot| lot.zone().is_none())
            .map(|lot| lot.outline.clone()),
    );
    let mut first_refusal = None;
    for frame in frontages_near(city, size_m, near) {
        for setback_m in SETBACKS_M {
            let plan = Rect::from_corners(Vec2::Y * setback_m, size_m + Vec2::Y * setback_m);
            let outline = frame.polygon_to_grid(&plan.to_polygon());
            match check_fit(city, kind, &outline, &taken) {
                Ok(()) => return Ok(outline),
                Err(refusal) => drop(first_refusal.get_or_insert(refusal)),
            }
        }
    }
    Err(first_refusal.unwrap_or(Refusal::at(
        near,
        format!("it must front a road, and there is none within {REACH_M} m"),
    )))
}

/// The frames of the lots of some size that could front the roads near a point, the nearest first.
fn frontages_near(city: &City, size_m: Vec2, near: Vec2) -> Vec<LotFrame> {
    let mut found: Vec<(f32, LotFrame)> = Vec::new();
    for road in city
        .roads_near(near, REACH_M)
        .map(|id| &city.streets.roads[id])
    {
        let spans = road
            .ground_spans()
            .into_iter()
            .filter(|_| road.class != RoadClass::Bridge);
        for along_m in spans.flat_map(|span| span.steps(STEP_M)) {
            for side in KerbSide::BOTH {
                let front = road.point_at(along_m, side.sign() * road.building_line_m());
                let along = road.direction_at(along_m) * side.sign();
                // The place stands for the middle of the works, or of the front part of deep ones.
                let middle = front + along.perp() * size_m.min_element() / 2.0;
                let frame = LotFrame {
                    origin: front - along * size_m.x / 2.0,
                    along,
                };
                if front.distance(near) < REACH_M {
                    found.push((middle.distance(near), frame));
                }
            }
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, frame)| frame).collect()
}

fn check_fit(
    city: &City,
    kind: WorksKind,
    outline: &Polygon,
    taken: &[Polygon],
) -> Result<(), Refusal> {
    let size_m = kind.traits().size_m;
    let refuse = |reason: String| Err(Refusal::at(outline.centroid(), reason));
    let inner = outline.inset(0.15);
    if taken.iter().any(|other| other.overlaps(&inner)) {
        return refuse(format!(
            "it takes {} by {} m beside a road, clear of streets and other works",
            size_m.x, size_m.y
        ));
    }
    let is_turbine_near = || {
        city.lots_in(outline.bounds().grown(TURBINE_GAP_M))
            .into_iter()
            .any(|id| city.lots[id].works() == Some(kind))
    };
    if kind == WorksKind::WindTurbine && is_turbine_near() {
        return refuse("its blades would strike those of another".into());
    }
    check_land(city, outline)?;
    // Level grounds, such as a pitch or a runway, cannot follow a slope.
    let max_rise_m = match kind {
        WorksKind::Airport | WorksKind::Stadium | WorksKind::Harbour => 1.5,
        _ => 0.2 * size_m.length(),
    };
    if rise_across_m(city, outline) > max_rise_m {
        return refuse("the ground is too steep for it".into());
    }
    if kind == WorksKind::Harbour && !backs_on_to_water(city, outline) {
        return refuse(format!(
            "its back must lie within {MAX_QUAY_M} m of the water"
        ));
    }
    Ok(())
}

fn backs_on_to_water(city: &City, outline: &Polygon) -> bool {
    let [front_left, _, back_right, back_left] = outline.vertices[..] else {
        return false;
    };
    city.terrain.is_at_sea(
        back_left.midpoint(back_right) + (back_left - front_left).normalize() * MAX_QUAY_M,
    )
}

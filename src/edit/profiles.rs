//! How high a road that is built lies: on the ground as far as its grade allows, or else clear over
//! or under all that it crosses.

use glam::Vec2;

use super::draft::Draft;
use super::{Refusal, WayKind};
use crate::base::math::lerp;
use crate::city::{
    City, JunctionId, OverheadRailway, ProfilePoint, Road, RoadId, STREET_LEVEL_M, Span, Structure,
    StructureKind, VIADUCT_DECK_LEVEL_M,
};
use crate::derive::max_rise_m;

/// The grade of the ramps of a bridge or a tunnel.
const RAMP_GRADE: f32 = 0.12;
/// From the ground up to a bridge's asphalt, and down to a tunnel's, where the ramps allow.
const BRIDGE_RISE_M: f32 = 7.2;
const TUNNEL_DEPTH_M: f32 = 8.5;
/// A road that lies deeper than this is roofed over.
const MIN_COVER_M: f32 = 7.0;
/// A road that lies further than this off the ground is a bridge or a cutting.
const MAX_BANK_M: f32 = 0.4;
/// No road on the ground lies further above or below it.
const MAX_EARTHWORKS_M: f32 = 15.0;
/// The heights in the plan lie about this far apart, and begin this far from a junction's reach.
const HEIGHT_SPACING_M: f32 = 20.0;
const END_MARGIN_M: f32 = 4.5;

/// Brings each junction that was made in open ground within the grade of its roads.
pub fn level_free_junctions(draft: &mut Draft, free_junctions: &[JunctionId]) {
    const LENIENCY: f32 = 0.95;
    for (place, &id) in free_junctions.iter().enumerate() {
        let junction = draft.junction(id);
        let mut level_m = junction.level_m;
        for arm in &junction.arms {
            let other = draft.city.streets.far_end(arm);
            if !free_junctions[place..].contains(&other) {
                let rise_m = max_rise_m(draft.road(arm.road), LENIENCY);
                let other_m = draft.junction(other).level_m;
                level_m = level_m.clamp(other_m - rise_m, other_m + rise_m);
            }
        }
        if level_m != junction.level_m {
            draft.alter_junction(id, |junction| junction.level_m = level_m);
        }
    }
    draft.reshape();
}

/// Gives a new road its heights, and the structures that go with them.
pub fn fit_new_road(draft: &mut Draft, id: RoadId, kind: WayKind) -> Result<(), Refusal> {
    if let WayKind::Road(_) = kind {
        follow_ground(draft, id);
        return check_earthworks(draft.city, draft.road(id));
    }
    let city = &*draft.city;
    let road = draft.road(id);
    // With a tunnel upside down, both are a matter of staying above something.
    let up = if kind == WayKind::Bridge { 1.0 } else { -1.0 };
    let ramps = Ramps::new(city, road, RAMP_GRADE);
    let needed_at = |along_m: f32| {
        let point = road.point_at(along_m, 0.0);
        let clear_m = if kind == WayKind::Bridge {
            highest_obstacle_m(city, id, point) + BRIDGE_RISE_M
        } else {
            bed_level_m(city, point) - TUNNEL_DEPTH_M
        };
        (along_m, (up * clear_m).max(up * ramps.chord_m(along_m)))
    };
    let needs: Vec<(f32, f32)> = ramps
        .span
        .steps(HEIGHT_SPACING_M / 4.0)
        .map(needed_at)
        .collect();
    let height_at = |along_m: f32| {
        let ramp_from = |&(at_m, level_m): &(f32, f32)| {
            level_m - RAMP_GRADE * ((at_m - along_m).abs() - HEIGHT_SPACING_M).max(0.0)
        };
        ProfilePoint {
            along_m,
            level_m: ramps.within_reach_m(
                along_m,
                up * needs.iter().map(ramp_from).fold(f32::MIN, f32::max),
            ),
        }
    };
    let heights = ramps.span.steps(HEIGHT_SPACING_M).map(height_at).collect();
    draft.alter_road(id, |road| road.heights = heights);
    draft.reshape();
    let road = draft.road(id);
    let structures = structures_along(draft.city, road, kind);
    if structures
        .iter()
        .all(|structure| structure.kind == StructureKind::Cutting)
    {
        return Err(Refusal::at(
            road.midpoint(),
            "it is too short for its ramps",
        ));
    }
    draft.alter_road(id, |road| road.structures = structures);
    Ok(())
}

/// The levels that a road can reach from its two junctions at one grade.
struct Ramps {
    span: Span,
    end_levels_m: [f32; 2],
    grade: f32,
}

impl Ramps {
    fn new(city: &City, road: &Road, grade: f32) -> Self {
        let free = road.free_span();
        let start_m = free.start_m + END_MARGIN_M;
        let span = Span {
            start_m,
            end_m: (free.end_m - END_MARGIN_M).max(start_m + 1.0),
        };
        let end_levels_m = road.ends.map(|end| city.streets.junctions[end].level_m);
        Self {
            span,
            end_levels_m,
            grade: grade.max((end_levels_m[1] - end_levels_m[0]).abs() / span.length_m()),
        }
    }

    /// The level of the straight line from end to end.
    fn chord_m(&self, along_m: f32) -> f32 {
        lerp(
            self.end_levels_m[0],
            self.end_levels_m[1],
            (along_m - self.span.start_m) / self.span.length_m(),
        )
    }

    /// The nearest to a level that both ramps can get.
    fn within_reach_m(&self, along_m: f32, level_m: f32) -> f32 {
        let ends = self.span.ends_m().into_iter().zip(self.end_levels_m);
        ends.fold(level_m, |level_m, (end_m, end_level_m)| {
            let rise_m = self.grade * (along_m - end_m).abs();
            level_m.clamp(end_level_m - rise_m, end_level_m + rise_m)
        })
    }
}

fn ground_level_m(city: &City, point: Vec2) -> f32 {
    STREET_LEVEL_M + city.terrain.relief.rise_at(point)
}

/// Makes a road rise and fall with the ground between its junctions, within its grade.
pub fn follow_ground(draft: &mut Draft, id: RoadId) {
    const GRADE_SHARE: f32 = 0.9;
    let road = draft.road(id);
    let ramps = Ramps::new(draft.city, road, GRADE_SHARE * road.class.max_grade());
    let mut previous = ProfilePoint {
        along_m: ramps.span.start_m,
        level_m: ramps.end_levels_m[0],
    };
    let mut heights = Vec::new();
    for along_m in ramps.span.steps(HEIGHT_SPACING_M) {
        let rise_m = ramps.grade * (along_m - previous.along_m);
        let wanted_m = ground_level_m(draft.city, road.point_at(along_m, 0.0))
            .clamp(previous.level_m - rise_m, previous.level_m + rise_m);
        previous = ProfilePoint {
            along_m,
            level_m: ramps.within_reach_m(along_m, wanted_m),
        };
        heights.push(previous);
    }
    if heights
        .iter()
        .all(|height| (height.level_m - ramps.chord_m(height.along_m)).abs() < MAX_BANK_M)
    {
        heights.clear();
    }
    if !(heights.is_empty() && road.heights.is_empty()) {
        draft.alter_road(id, |road| road.heights = heights);
    }
}

fn check_earthworks(city: &City, road: &Road) -> Result<(), Refusal> {
    for height in &road.heights {
        let point = road.point_at(height.along_m, 0.0);
        let bank_m = height.level_m - ground_level_m(city, point);
        if bank_m.abs() > MAX_EARTHWORKS_M {
            let (side, remedy) = if bank_m > 0.0 {
                ("above", "bridge")
            } else {
                ("below", "tunnel")
            };
            return Err(Refusal::at(
                point,
                format!(
                    "its grade leaves it over {MAX_EARTHWORKS_M} m {side} the ground, which \
                     takes a {remedy}"
                ),
            ));
        }
    }
    Ok(())
}

/// The level of the ground, or of the bed under the water.
fn bed_level_m(city: &City, point: Vec2) -> f32 {
    match city.terrain.land_at(point) {
        Some(_) => city.pavement_level_m(point),
        None => city.terrain.mainland.height_at(point).min(0.0),
    }
}

/// The level of the ground, or of any other road or railway over it.
fn highest_obstacle_m(city: &City, own: RoadId, point: Vec2) -> f32 {
    let others = city
        .roads_near(point, 0.0)
        .filter(|&id| id != own)
        .map(|id| &city.streets.roads[id]);
    let level_of = |road: &Road| match road.overhead {
        OverheadRailway::Absent => road.level_at(road.offset_of(point).along_m),
        _ => VIADUCT_DECK_LEVEL_M,
    };
    let crossed =
        others.filter(|road| road.distance_to_centre_line_m(point) < road.building_line_m());
    crossed
        .map(level_of)
        .fold(city.natural_level_m(point).max(STREET_LEVEL_M), f32::max)
}

/// The bridge, or the tunnel with a cutting at each end, that a road's profile calls for.
fn structures_along(city: &City, road: &Road, kind: WayKind) -> Vec<Structure> {
    const STEP_M: f32 = 2.0;
    let span_where = |holds: &dyn Fn(f32) -> bool| {
        let bank_at = |along_m: f32| {
            let point = road.point_at(along_m, 0.0);
            road.level_at(along_m)
                - if city.terrain.land_at(point).is_some() {
                    ground_level_m(city, point)
                } else {
                    0.0
                }
        };
        let mut stations_m = road
            .free_span()
            .steps(STEP_M)
            .filter(|&along_m| holds(bank_at(along_m)));
        Some(Span {
            start_m: stations_m.next()?,
            end_m: stations_m.last()?,
        })
    };
    let structure = |kind: StructureKind, span: Span| Structure { kind, span };
    if kind == WayKind::Bridge {
        return Vec::from_iter(
            span_where(&|bank_m| bank_m > MAX_BANK_M)
                .map(|span| structure(StructureKind::Bridge, span)),
        );
    }
    let (Some(sunk), Some(roofed)) = (
        span_where(&|bank_m| bank_m < -MAX_BANK_M),
        span_where(&|bank_m| bank_m < -MIN_COVER_M),
    ) else {
        return Vec::new();
    };
    let mut structures = vec![
        structure(
            StructureKind::Cutting,
            Span {
                end_m: roofed.start_m,
                ..sunk
            },
        ),
        structure(StructureKind::Tunnel, roofed),
        structure(
            StructureKind::Cutting,
            Span {
                start_m: roofed.end_m,
                ..sunk
            },
        ),
    ];
    structures.retain(|structure| !structure.span.is_empty());
    structures
}

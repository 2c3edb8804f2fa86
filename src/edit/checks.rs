//! What must hold of the streets after an edit, or else it is refused.

use glam::Vec2;

use super::draft::{Draft, RoadMeasures};
use super::{Refusal, clusters};
use crate::base::polygon::Polygon;
use crate::base::region::Region;
use crate::city::{
    CentreLine, City, CityFeature, DECK_DEPTH_M, HIGHWAY_LENGTH_M, JunctionId, OverheadRailway,
    PropKind, Road, RoadId, Span, StructureKind, TUNNEL_HEIGHT_M, VIADUCT_DECK_LEVEL_M,
};
use crate::derive::{TrafficFault, traffic_fault};

const MAX_ARMS: usize = 6;
/// The least angle between two arms that leave one node.
const MIN_ARM_ANGLE_DEG: f32 = 19.5;
/// A new junction is level, which steepens the roads beside it. They may exceed their grade by this
/// factor.
pub const GRADE_LENIENCY: f32 = 1.6;
/// Two things that overlap by less than this only touch.
pub const TOUCHING_M: f32 = 0.2;
/// A sidewalk keeps this far from the water.
const COAST_CLEARANCE_M: f32 = 2.0;

/// Checks that a road could follow a line without folding its inner sidewalk.
pub fn check_bends(line: &CentreLine, road: &Road) -> Result<(), Refusal> {
    let needed_m = 2.0 * road.building_line_m();
    let is_kinked = |&along_m: &f32| {
        line.direction_at(along_m - 2.0)
            .angle_to(line.direction_at(along_m + 2.0))
            .abs()
            > 8.0 / needed_m
    };
    let kink_m = line.distances_m().find(is_kinked);
    if kink_m.is_none() && line.min_radius_m() >= needed_m {
        return Ok(());
    }
    let position = line.point_at(kink_m.unwrap_or(line.length_m() / 2.0), 0.0);
    Err(Refusal::at(
        position,
        format!("it bends too sharply: its radius must be {needed_m:.0} m or more"),
    ))
}

/// Checks that vehicles can use every junction and every road that the edit has shaped.
pub fn check_streets(draft: &Draft) -> Result<(), Refusal> {
    let junctions = draft.live_junctions();
    for &id in &junctions {
        check_arms(draft.city, id)?;
    }
    if let Some(link) = clusters::shortest_link(draft) {
        return Err(clusters::too_near(draft, link));
    }
    for (&id, before) in &draft.roads {
        if draft.city.streets.roads.is_live(id.index()) {
            check_alignment(draft.city, id, *before)?;
        }
    }
    junctions
        .into_iter()
        .try_for_each(|id| check_junction(draft.city, id))
}

fn check_arms(city: &City, id: JunctionId) -> Result<(), Refusal> {
    let junction = &city.streets.junctions[id];
    if junction.arms.len() > MAX_ARMS {
        return Err(Refusal::at(
            junction.position,
            format!("more than {MAX_ARMS} roads would meet"),
        ));
    }
    for (index, arm) in junction.arms.iter().enumerate() {
        for other in &junction.arms[..index] {
            if arm.origin == other.origin
                && arm.direction.angle_to(other.direction).abs() < MIN_ARM_ANGLE_DEG.to_radians()
            {
                let [one, other] = [arm, other].map(|arm| city.streets.road_name(arm.road));
                return Err(Refusal::at(
                    junction.position,
                    format!("{one} and {other} would meet at less than 20°"),
                ));
            }
        }
    }
    Ok(())
}

fn check_alignment(city: &City, id: RoadId, before: Option<RoadMeasures>) -> Result<(), Refusal> {
    const ROUNDING: f32 = 1e-6;
    let road = &city.streets.roads[id];
    let refuse = |fault: String| {
        Err(Refusal::at(
            road.midpoint(),
            format!("{} {fault}", city.streets.road_name(id)),
        ))
    };
    let allowed_grade = road.class.max_grade()
        * GRADE_LENIENCY.max(before.map_or(0.0, |before| before.steepness + ROUNDING));
    if road.steepest_grade() > allowed_grade {
        return refuse(format!(
            "would be steeper than {:.0}%",
            100.0 * allowed_grade
        ));
    }
    let free = road.free_span();
    if road.structures.iter().any(|structure| {
        structure.span.start_m < free.start_m - 1.0 || structure.span.end_m > free.end_m + 1.0
    }) {
        return refuse("has its ramp too near to the junction".into());
    }
    let is_folded = |span: Span| !road.line.strip(span, road.building_line_m()).is_simple();
    if !road.line.is_straight()
        && (free.length_m() < 2.0
            || is_folded(road.span_m(0.0))
            || road.line.min_radius_m() < road.building_line_m())
    {
        return refuse("would bend too sharply".into());
    }
    Ok(())
}

fn check_junction(city: &City, id: JunctionId) -> Result<(), Refusal> {
    let streets = &city.streets;
    let junction = &streets.junctions[id];
    let has_shape = junction.outline(0.0).is_simple() && junction.corridor().is_simple();
    let reason = match has_shape.then(|| traffic_fault(city, id)) {
        Some(None) => return Ok(()),
        Some(Some(TrafficFault::NoWayOut(road))) => format!(
            "traffic would have no way out of {}",
            streets.road_name(road)
        ),
        Some(Some(TrafficFault::NoWayIn(road))) => {
            format!("traffic would have no way into {}", streets.road_name(road))
        }
        Some(Some(TrafficFault::TooTight)) | None => {
            format!("vehicles could not turn at {}", streets.junction_name(id))
        }
    };
    Err(Refusal::at(junction.position, reason))
}

/// Checks that the edit's junctions, and whatever of the `built` roads is neither a bridge nor a
/// tunnel, lie on land that can be built on.
pub fn check_ground(draft: &Draft, built: &[RoadId]) -> Result<(), Refusal> {
    const STEP_M: f32 = 10.0;
    let mut points: Vec<Vec2> = Vec::new();
    for road in built.iter().map(|&id| draft.road(id)) {
        let on_ground = |&along_m: &f32| {
            matches!(
                road.structure_at(along_m),
                None | Some(StructureKind::Cutting)
            )
        };
        for along_m in road.span_m(0.0).steps(STEP_M).filter(on_ground) {
            points.extend(
                [-1.0, 1.0].map(|side| road.point_at(along_m, side * road.building_line_m())),
            );
        }
    }
    // Only a circle reaches beyond the roads that meet at it.
    for junction in draft
        .live_junctions()
        .into_iter()
        .map(|id| draft.junction(id))
        .filter(|junction| junction.circle_radius_m.is_some())
    {
        points.extend(junction.corridor().vertices);
    }
    points
        .into_iter()
        .try_for_each(|point| check_site(draft.city, point))
}

/// Checks that a point is on land, and in no park.
pub fn check_site(city: &City, point: Vec2) -> Result<(), Refusal> {
    /// The sidewalks round a park may overlap it by this.
    const PARK_EDGE_M: f32 = 1.0;
    if !city
        .terrain
        .land_at(point)
        .is_some_and(|land| land.coast.distance_to_outline(point) > COAST_CLEARANCE_M)
    {
        let is_wet = city.terrain.has_sea() && city.terrain.mainland.height_at(point) < 0.0;
        return Err(Refusal::at(
            point,
            if is_wet {
                "it runs into the water, which takes a bridge or a tunnel with both ends on land"
            } else {
                "it runs off the land that can be built on"
            },
        ));
    }
    match city
        .parks
        .iter()
        .find(|park| park.bounds.distance_inside(point) > PARK_EDGE_M)
    {
        Some(park) => Err(Refusal::at(
            point,
            format!(
                "it runs into {}, which takes a bridge or a tunnel",
                park.name
            ),
        )),
        None => Ok(()),
    }
}

/// Checks that the edit's junctions and the `built` roads run into no other street.
pub fn check_room(draft: &Draft, built: &[RoadId]) -> Result<(), Refusal> {
    let city = &*draft.city;
    let junctions = draft
        .live_junctions()
        .into_iter()
        .map(CityFeature::Junction);
    for feature in built
        .iter()
        .copied()
        .map(CityFeature::Road)
        .chain(junctions)
    {
        let Some(outline) = ground_taken(city, feature) else {
            continue;
        };
        let region = Region::from(&outline);
        for other in city.street_features_in(outline.bounds()) {
            if !are_joined(city, feature, other)
                && let Some(other_outline) = ground_taken(city, other)
            {
                check_overlap(
                    city,
                    [feature, other],
                    &region.intersection(&Region::from(&other_outline)),
                )?;
            }
        }
        if let CityFeature::Road(_) = feature {
            check_exits(city, &outline)?;
        }
    }
    Ok(())
}

/// The outline of a junction, or of a road between its junctions' reaches, with the sidewalks.
fn ground_taken(city: &City, feature: CityFeature) -> Option<Polygon> {
    match feature {
        CityFeature::Junction(id) => Some(city.streets.junctions[id].corridor()),
        CityFeature::Road(id) => {
            let road = &city.streets.roads[id];
            (road.free_span().length_m() > TOUCHING_M)
                .then(|| road.line.strip(road.free_span(), road.building_line_m()))
        }
        _ => None,
    }
}

/// Whether two features are one, a road and its junction, or the two junctions of a road.
fn are_joined(city: &City, one: CityFeature, other: CityFeature) -> bool {
    let streets = &city.streets;
    match (one, other) {
        (CityFeature::Road(road), CityFeature::Junction(junction))
        | (CityFeature::Junction(junction), CityFeature::Road(road)) => {
            streets.roads[road].ends.contains(&junction)
        }
        (CityFeature::Junction(a), CityFeature::Junction(b)) => {
            a == b
                || streets.junctions[a]
                    .arms
                    .iter()
                    .any(|arm| streets.far_end(arm) == b)
        }
        _ => one == other,
    }
}

/// Checks that two streets which share some ground pass clear of each other there.
fn check_overlap(city: &City, features: [CityFeature; 2], shared: &Region) -> Result<(), Refusal> {
    const HEADROOM_M: f32 = TUNNEL_HEIGHT_M + DECK_DEPTH_M - 0.6;
    if shared.thickness_m() < TOUCHING_M {
        return Ok(());
    }
    for point in shared.pieces().flat_map(|piece| piece.outline.vertices) {
        let [mut lower, mut upper] = features.map(|feature| Deck::at(city, feature, point));
        if lower.level_m > upper.level_m {
            std::mem::swap(&mut lower, &mut upper);
        }
        let is_carried = upper.structure == Some(StructureKind::Bridge)
            || lower.structure == Some(StructureKind::Tunnel);
        if !is_carried || upper.level_m - lower.top_m < HEADROOM_M {
            let name = match features[1] {
                CityFeature::Road(id) => city.streets.road_name(id).into(),
                CityFeature::Junction(id) => city.streets.junction_name(id),
                _ => String::new(),
            };
            let has_structure = lower.structure.or(upper.structure).is_some();
            return Err(Refusal::at(
                point,
                if has_structure {
                    format!("it has no headroom where it crosses {name}; start it further off")
                } else {
                    format!("it runs too near to {name}")
                },
            ));
        }
    }
    Ok(())
}

/// A street at one point.
struct Deck {
    level_m: f32,
    /// The level of the railway over it, or else its own.
    top_m: f32,
    structure: Option<StructureKind>,
}

impl Deck {
    fn at(city: &City, feature: CityFeature, point: Vec2) -> Self {
        let (level_m, structure, road) = match feature {
            CityFeature::Road(id) => {
                let road = &city.streets.roads[id];
                let along_m = road.offset_of(point).along_m;
                (
                    road.level_at(along_m),
                    road.structure_at(along_m),
                    Some(road),
                )
            }
            CityFeature::Junction(id) => (city.streets.junctions[id].level_m, None, None),
            _ => (city.pavement_level_m(point), None, None),
        };
        let has_railway = road.is_some_and(|road| road.overhead != OverheadRailway::Absent);
        Self {
            level_m,
            top_m: if has_railway {
                VIADUCT_DECK_LEVEL_M
            } else {
                level_m
            },
            structure,
        }
    }
}

/// Checks that an outline keeps off the roads that leave the map.
fn check_exits(city: &City, outline: &Polygon) -> Result<(), Refusal> {
    const HALF_WIDTH_M: f32 = 8.0;
    const PORTAL_M: f32 = 25.0;
    for prop in city
        .props_in(outline.bounds())
        .into_iter()
        .map(|index| &city.props[index])
        .filter(|prop| prop.kind == PropKind::Highway)
    {
        let start = prop.position.truncate();
        let line = CentreLine::new(&[
            start + prop.facing * HALF_WIDTH_M,
            start + prop.facing * (HIGHWAY_LENGTH_M + PORTAL_M),
        ]);
        let shared = Region::from(&line.strip(line.whole(), HALF_WIDTH_M))
            .intersection(&Region::from(outline));
        if let Some(piece) = shared.pieces().next() {
            return Err(Refusal::at(
                piece.outline.vertices[0],
                "the road off the map is in the way",
            ));
        }
    }
    Ok(())
}

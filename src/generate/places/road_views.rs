//! Chooses a road that shows a kind of street well, and the place on it to look from.

use crate::base::polygon::Rect;
use crate::city::{
    City, CityFeature, DistrictCharacter, KERB_HEIGHT_M, KerbSide, OverheadRailway, Place,
    PropKind, Road, RoadClass, STOP_LINE_SETBACK_M,
};
use crate::recipe::Pattern;
use glam::{Vec2, Vec3};

/// Returns a road of a class, or failing that any road, that lies about `distance_m` from the
/// nearest centre, close to midtown and away from the parks.
pub fn showcase_road(city: &City, class: RoadClass, distance_m: f32) -> &Road {
    let penalty = |road: &Road| showcase_penalty_m(city, road, class, distance_m) as u32;
    best_typical_road(city, city.streets.roads.iter().collect(), penalty)
        .expect("every city has roads")
}

/// Returns how badly a road stands for its `wanted_class` at `wanted_distance_m` from a centre.
/// Every fault counts as so many metres.
fn showcase_penalty_m(
    city: &City,
    road: &Road,
    wanted_class: RoadClass,
    wanted_distance_m: f32,
) -> f32 {
    const WRONG_CLASS_M: f32 = 1e6;
    const WRONG_SETTING_M: f32 = 1e4;
    const WRONG_WAY_M: f32 = 500.0;
    const PARK_CLEARANCE_M: f32 = 200.0;
    let midtown = city.midtown().position;
    let middle = road.midpoint();
    let to_nearest_centre_m = city
        .centres
        .iter()
        .map(|centre| centre.position.distance(middle))
        .fold(f32::MAX, f32::min);
    let location_m =
        (to_nearest_centre_m - wanted_distance_m).abs() + 0.15 * middle.distance(midtown);

    // An avenue is seen with its traffic, which should run north, towards the towers and with the
    // sun.
    let alignment_m = if wanted_class == RoadClass::Avenue {
        let runs_wrong_way = road.heading().dot(midtown - middle) < 0.0 || road.heading().y < 0.0;
        0.6 * (middle.x - midtown.x).abs() + WRONG_WAY_M * f32::from(runs_wrong_way)
    } else {
        0.0
    };

    let is_near_park = city
        .parks
        .iter()
        .any(|park| park.bounds.distance_outside(middle) < PARK_CLEARANCE_M);
    let is_in_town = city.terrain.mainland.town_index_at(middle).is_some();
    let lacks_brownstones = wanted_class == RoadClass::Street
        && city.recipe.choices.pattern == Pattern::Grid
        && city.district_at(middle).character != DistrictCharacter::Brownstone;
    let has_wrong_setting = is_near_park || is_in_town || lacks_brownstones;
    let mismatch_m = f32::from(road.class != wanted_class) * WRONG_CLASS_M
        + f32::from(has_wrong_setting) * WRONG_SETTING_M;
    location_m + alignment_m + mismatch_m
}

/// Returns the typical road with the least `penalty` among the few dozen best, or else simply the
/// best.
pub fn best_typical_road<'a>(
    city: &City,
    mut roads: Vec<&'a Road>,
    penalty: impl Fn(&Road) -> u32,
) -> Option<&'a Road> {
    const SHORTLIST: usize = 40;
    roads.sort_by_cached_key(|road| penalty(road));
    let typical = roads
        .iter()
        .take(SHORTLIST)
        .find(|road| is_typical(city, road));
    typical.or(roads.first()).copied()
}

/// Whether a road runs between two plain crossroads, or is long where there is no grid, with
/// ordinary buildings on both sides and the sky above.
fn is_typical(city: &City, road: &Road) -> bool {
    const PROBE_ASIDE_M: f32 = 18.0;
    const PROBE_RADIUS_M: f32 = 4.0;
    let has_ordinary_building = |side: KerbSide| {
        let probe = road.point_at(road.length_m / 2.0, side.sign() * PROBE_ASIDE_M);
        city.buildings_near(probe, PROBE_RADIUS_M)
            .any(|building| building.name.is_none())
    };
    let is_grid = city.recipe.choices.pattern == Pattern::Grid;
    let joins_crossroads = road
        .ends
        .iter()
        .all(|&end| city.streets.junctions[end].arms.len() == 4);
    let shows_pattern = if is_grid {
        joins_crossroads
    } else {
        road.length_m > 70.0
    };
    road.overhead == OverheadRailway::Absent
        && shows_pattern
        && KerbSide::BOTH.into_iter().all(has_ordinary_building)
}

/// Where someone stands on a road.
struct RoadStance {
    along_m: f32,
    /// It is 1 on the road's left and -1 on its right.
    side_sign: f32,
    behind_kerb_m: f32,
}

/// Returns a view on foot along a road towards midtown, from its sidewalk.
pub fn viewpoint_along_road(city: &City, road: &Road) -> Place {
    const TARGET_AHEAD_M: f32 = 60.0;
    const TARGET_ACROSS_M: f32 = 5.0;
    const TARGET_HEIGHT_M: f32 = 7.0;
    let heading_sign = road
        .heading()
        .dot(city.midtown().position - road.midpoint())
        .signum();
    let span = road.span_m(STOP_LINE_SETBACK_M);
    let [behind_m, ahead_m] = if heading_sign < 0.0 {
        [span.end_m, span.start_m]
    } else {
        [span.start_m, span.end_m]
    };
    let RoadStance {
        along_m,
        side_sign,
        behind_kerb_m,
    } = sidewalk_stance(city, road, [behind_m, ahead_m], heading_sign);
    let level_m = road.level_at(along_m) + KERB_HEIGHT_M;
    let position = road.point_at(along_m, side_sign * (road.half_width_m() + behind_kerb_m));
    let target = road.sidewalk_at(
        along_m + heading_sign * TARGET_AHEAD_M,
        -side_sign * TARGET_ACROSS_M.min(road.half_width_m() - 1.0),
    );
    Place::on_foot(position.extend(level_m), target + Vec3::Z * TARGET_HEIGHT_M)
}

/// Returns a place on the sidewalk past the corner shops, where for preference no tree stands right
/// ahead. `heading_sign` is 1 for a view along the road's direction and -1 for one against it.
fn sidewalk_stance(
    city: &City,
    road: &Road,
    [behind_m, ahead_m]: [f32; 2],
    heading_sign: f32,
) -> RoadStance {
    const HALF_CLEAR_LENGTH_M: f32 = 4.0;
    // This is the side that the morning sun does not light, so that the lit fronts are in view.
    let side_sign = road.heading().perp().dot(Vec2::new(1.0, -1.0)).signum();
    let has_furniture_ahead = |&along_m: &f32| {
        let centre = road.point_at(
            along_m + heading_sign * HALF_CLEAR_LENGTH_M,
            side_sign * (road.half_width_m() + 1.0),
        );
        let half_size = Vec2::splat(0.2) + road.heading().abs() * HALF_CLEAR_LENGTH_M;
        has_furniture(city, Rect::from_centre(centre, half_size))
    };
    let candidates_m =
        (4..12).map(|twentieths| behind_m + (ahead_m - behind_m) * twentieths as f32 / 20.0);
    RoadStance {
        along_m: candidates_m
            .min_by_key(has_furniture_ahead)
            .unwrap_or(behind_m),
        side_sign,
        behind_kerb_m: 0.45 * road.widths().sidewalk_m,
    }
}

/// Whether any prop but a parked car stands in an area.
fn has_furniture(city: &City, area: Rect) -> bool {
    city.features_in(area)
        .into_iter()
        .any(|feature| match feature {
            CityFeature::Prop(index) => !matches!(city.props[index].kind, PropKind::Parked(_)),
            _ => false,
        })
}

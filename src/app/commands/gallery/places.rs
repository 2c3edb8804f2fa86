//! The gallery's own viewpoints, which are found afresh in each city.

use crate::camera::Camera;
use crate::city::{City, KERB_HEIGHT_M, Place, PlaceKind, Pose, Road, RoadClass};
use anyhow::Result;
use glam::{Vec2, Vec3};

/// The width of an aerial view's place, for the modes that frame an area.
const AERIAL_SPAN_M: f32 = 900.0;

/// The view along a wide cross street among tall buildings, towards the side of x that `x_sign`
/// gives. If it can, it picks a street with no park or bridge in line that way.
pub fn down_cross_street(city: &City, x_sign: f32) -> Place {
    /// The camera stands about this far short of the city's main centre.
    const SETBACK_M: f32 = 100.0;
    const CAMERA_HEIGHT_M: f32 = 1.2;
    /// It looks at a point that is so far ahead and so much higher.
    const AIM_AHEAD_M: f32 = 100.0;
    const AIM_RISE_M: f32 = 13.0;
    const MAX_SKEW_SINE: f32 = 0.1;

    let ideal_position = city.midtown().position - Vec2::X * x_sign * SETBACK_M;
    let cost = |road: &&Road| {
        let is_blocked = has_park_or_bridge_ahead(city, road, x_sign);
        let is_not_boulevard = road.class != RoadClass::Boulevard;
        let distance_m = road.midpoint().distance(ideal_position) as u32;
        let is_askew = road.heading().y.abs() > MAX_SKEW_SINE;
        (is_askew, is_blocked, is_not_boulevard, distance_m)
    };
    let road = city
        .streets
        .roads
        .iter()
        .min_by_key(cost)
        .expect("every city has streets");

    let eye = road.surface_at(road.length_m / 2.0, 0.0) + Vec3::Z * CAMERA_HEIGHT_M;
    let target = eye + Vec3::new(AIM_AHEAD_M * x_sign, 0.0, AIM_RISE_M);
    Place {
        is_aerial: true,
        ..Place::on_foot(eye, target)
    }
}

/// Whether the line of a cross street meets a park or a bridge, on the side that `x_sign` gives.
fn has_park_or_bridge_ahead(city: &City, road: &Road, x_sign: f32) -> bool {
    let parks = city.parks.iter().map(|park| park.bounds);
    let bridges = city.bridges.iter();
    let bridges = bridges.map(|bridge| city.streets.roads[bridge.road].bounds());
    parks.chain(bridges).any(|bounds| {
        let is_ahead = (bounds.centre().x - road.midpoint().x) * x_sign > 0.0;
        let is_in_line = (bounds.min.y..bounds.max.y).contains(&road.start().y);
        is_ahead && is_in_line
    })
}

/// The view from beside the first bridge, past its outer main pier and along it to the island. A
/// city with no great bridge has the view over its roofs instead.
pub fn beside_bridge(city: &City) -> Place {
    /// The camera is behind the pier, off to one side, and above the deck.
    const EYE_BEHIND_M: f32 = 150.0;
    const EYE_ASIDE_M: f32 = 62.0;
    const EYE_ABOVE_M: f32 = 17.0;
    /// It looks at a point beyond the pier, off to the other side, and above the deck.
    const TARGET_BEYOND_M: f32 = 110.0;
    const TARGET_ASIDE_M: f32 = 20.0;
    const TARGET_ABOVE_M: f32 = 18.0;

    let Some(bridge) = city.bridges.first() else {
        return over_roofs(city);
    };
    let road = &city.streets.roads[bridge.road];
    let inward_sign = (city.terrain.island_bounds.centre().x - road.midpoint().x).signum();
    let side_sign = (road.start().y - city.midtown().position.y).signum();
    let main_span = bridge.main_piers_m(road);
    let pier_m = if inward_sign < 0.0 {
        main_span.end_m
    } else {
        main_span.start_m
    };

    let eye_along_m = pier_m - inward_sign * EYE_BEHIND_M;
    let eye = road
        .surface_at(eye_along_m, side_sign * EYE_ASIDE_M)
        .with_z(road.level_at(pier_m) + EYE_ABOVE_M);
    let target_along_m = pier_m + inward_sign * TARGET_BEYOND_M;
    let target =
        road.surface_at(target_along_m, -side_sign * TARGET_ASIDE_M) + Vec3::Z * TARGET_ABOVE_M;
    let view = Pose::looking_at(eye, target);
    Place::from_the_air(
        target.with_z(road.level_at(target_along_m) + KERB_HEIGHT_M),
        AERIAL_SPAN_M,
        view,
    )
}

/// The view from just over the roofs at the foot of midtown's towers, on whichever side of them has
/// the most buildings in front of the camera.
pub fn over_roofs(city: &City) -> Place {
    /// Where the camera may be, from the main centre, in units of the recipe's `lambda_m`.
    const CANDIDATE_OFFSETS: [Vec2; 4] = [
        Vec2::new(-0.25, -1.5),
        Vec2::new(-0.25, 1.5),
        Vec2::new(-1.1, -1.0),
        Vec2::new(1.1, -1.0),
    ];
    /// Buildings are counted around the point at this share of the way to the centre.
    const FOREGROUND_SHARE: f32 = 0.25;
    const FOREGROUND_RADIUS_M: f32 = 300.0;
    /// The camera is this far above the highest roof within this radius.
    const ROOF_CLEARANCE_M: f32 = 22.0;
    const ROOF_RADIUS_M: f32 = 110.0;
    /// It looks to the right of the centre, and a little down.
    const TURN_RAD: f32 = -0.45;
    const VIEW_SLOPE: f32 = -0.2;

    let centre = city.midtown().position;
    let buildings_in_front = |position: &Vec2| {
        let foreground = position.lerp(centre, FOREGROUND_SHARE);
        city.buildings_near(foreground, FOREGROUND_RADIUS_M).count()
    };
    let position = CANDIDATE_OFFSETS
        .into_iter()
        .map(|offset| centre + offset * city.recipe().parameters.lambda_m)
        .max_by_key(buildings_in_front)
        .unwrap_or(centre);

    let eye = position.extend(city.skyline_height_m(position, ROOF_RADIUS_M) + ROOF_CLEARANCE_M);
    let towards_centre = (centre - position).normalize();
    let heading = towards_centre.rotate(Vec2::from_angle(TURN_RAD));
    let view = Pose::looking_at(eye, eye + heading.extend(VIEW_SLOPE));
    Place::from_the_air(city.on_pavement(centre), AERIAL_SPAN_M, view)
}

/// The square, or else the stretch of a park's edge, that the buildings in front of it hide least
/// from the iso view.
pub fn open_place_for_iso(city: &City) -> Result<Place> {
    const SPAN_M: f32 = 170.0;
    const FOREGROUND_M: f32 = 60.0;
    let to_camera = -Camera::iso(Vec3::ZERO, 0, SPAN_M)
        .pose
        .forward()
        .truncate()
        .normalize();
    let squares = city
        .places
        .iter()
        .filter(|place| place.kind == PlaceKind::Square);
    let park_edges = city
        .parks
        .iter()
        .map(|park| park.bounds.centre().with_x(park.bounds.min.x));
    let height_in_front_m = |spot: &Vec2| {
        let roofs_m = city.skyline_height_m(*spot + to_camera * FOREGROUND_M, FOREGROUND_M);
        (roofs_m - city.ground_height_m(*spot)) as u32
    };
    let street = city.find_place("street")?;
    let square = squares
        .map(|place| place.position.truncate())
        .min_by_key(height_in_front_m);
    let spot = square.or(park_edges.min_by_key(height_in_front_m));
    Ok(Place {
        position: spot.map_or(street.position, |spot| city.on_pavement(spot)),
        span_m: SPAN_M,
        ..street
    })
}

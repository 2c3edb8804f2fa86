//! Finds the city's named places and standard viewpoints from its data.

use crate::city::{
    Centre, City, LAKE_LEVEL_M, Park, Place, PlaceKind, Pose, Road, RoadClass, SIDEWALK_LEVEL_M, STOP_LINE_M,
};
use glam::{Vec2, Vec3};

const EYE_LEVEL_M: f32 = SIDEWALK_LEVEL_M + 1.68;
const DISTRICT_SPAN_M: f32 = 260.0;

pub fn find(city: &City) -> Vec<Place> {
    let mut places = vec![avenue(city), street(city)];
    places.extend(city.centres.iter().map(|centre| over_centre(city, centre)));
    if city.centres.len() == 1 {
        // A small city's one centre answers to both names.
        places.push(Place {
            name: "downtown".into(),
            kind: PlaceKind::Viewpoint,
            ..over_centre(city, &city.centres[0])
        });
    }
    places.extend(city.parks.iter().enumerate().map(|(index, park)| in_park(city, index, park)));
    if city.parks.is_empty() {
        places.push(Place { name: "park".into(), ..on_foreshore(city) });
    }
    places.extend([skyline(city), overview(city)]);
    places
}

fn on_foot(name: &str, eye: Vec3, target: Vec3) -> Place {
    let position = eye - Vec3::Z * (EYE_LEVEL_M - SIDEWALK_LEVEL_M);
    Place {
        name: name.into(),
        kind: PlaceKind::Viewpoint,
        position,
        span_m: DISTRICT_SPAN_M,
        view: Pose::looking_at(eye, target),
        aerial: false,
    }
}

fn from_the_air(name: &str, position: Vec2, span_m: f32, view: Pose) -> Place {
    Place {
        name: name.into(),
        kind: PlaceKind::Viewpoint,
        position: position.extend(SIDEWALK_LEVEL_M),
        span_m,
        view,
        aerial: true,
    }
}

/// The road of a class, or failing that any road, that is nearest to being `distance_m` from the
/// nearest centre, close to midtown and away from parks and the shore.
fn road_at(city: &City, class: RoadClass, distance_m: f32) -> &Road {
    let midtown = city.centres[0].position;
    let misfit = |road: &Road| {
        let middle = road.middle();
        let nearest_centre =
            city.centres.iter().map(|centre| centre.position.distance(middle)).fold(f32::MAX, f32::min);
        let exposed = city.parks.iter().any(|park| park.bounds.depth(middle) > -200.0)
            || road
                .ends
                .iter()
                .any(|&end| city.streets.junctions[end].cell.is_none() || city.streets.junctions[end].arms.len() != 4);
        let off_axis = if class == RoadClass::Avenue { 0.6 * (middle.x - midtown.x).abs() } else { 0.0 };
        let penalty = f32::from(road.class != class) * 1e6 + f32::from(exposed) * 1e4;
        (nearest_centre - distance_m).abs() + 0.15 * middle.distance(midtown) + off_axis + penalty
    };
    let rated = city.streets.roads.iter().map(|road| (misfit(road), road));
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).expect("every city has roads").1
}

/// At the kerb just before a crossing, where no car is parked, looking along the road towards midtown.
fn at_the_kerb(city: &City, name: &str, road: &Road, rise: f32) -> Place {
    let heading = road.direction.dot(city.centres[0].position - road.middle()).signum();
    let along = road.span(STOP_LINE_M - 5.0)[usize::from(heading < 0.0)];
    // The side that the morning sun does not light, so that the lit fronts are in view.
    let side = road.direction.perp().dot(Vec2::new(1.0, -1.0)).signum();
    let eye = road.point(along, side * (road.class.half_width_m() - 0.9));
    let target = road.point(along + heading * 60.0, -side * 4.0);
    on_foot(name, eye.extend(EYE_LEVEL_M), target.extend(EYE_LEVEL_M + rise))
}

fn avenue(city: &City) -> Place {
    at_the_kerb(city, "avenue", road_at(city, RoadClass::Avenue, 1.75 * city.recipe.parameters.lambda_m), 8.0)
}

fn street(city: &City) -> Place {
    at_the_kerb(city, "street", road_at(city, RoadClass::Street, 2.45 * city.recipe.parameters.lambda_m), 4.0)
}

fn over_centre(city: &City, centre: &Centre) -> Place {
    let stand_off = centre.position + Vec2::new(0.55, -0.83) * (2.0 * centre.h0_m + 200.0);
    let eye = stand_off.extend((centre.h0_m * 1.25).max(city.skyline_height(stand_off, 250.0) + 60.0));
    let view = Pose::looking_at(eye, centre.position.extend(centre.h0_m * 0.5));
    Place { kind: PlaceKind::Centre, ..from_the_air(&centre.name, centre.position, 4.0 * centre.h0_m + 300.0, view) }
}

/// On the lake's shore, looking over the water to the nearest towers.
fn in_park(city: &City, index: usize, park: &Park) -> Place {
    let centres = city.centres.iter().map(|centre| centre.position);
    let towers = centres
        .min_by(|a, b| a.distance(park.lake_centre).total_cmp(&b.distance(park.lake_centre)))
        .unwrap_or_default();
    let away = (park.lake_centre - towers).normalize();
    let mut shore = park.lake_centre;
    while park.height(shore) < LAKE_LEVEL_M + 0.55 {
        shore += away;
    }
    let eye = shore.extend(park.height(shore) + EYE_LEVEL_M - SIDEWALK_LEVEL_M);
    let name = if index == 0 { "Park".into() } else { format!("Park {}", index + 1) };
    Place { kind: PlaceKind::Park, span_m: 700.0, ..on_foot(&name, eye, (shore - away * 100.0).extend(eye.z + 12.0)) }
}

/// The lawn at the island's northern tip, which stands in for a park where none fits.
fn on_foreshore(city: &City) -> Place {
    let tip = city.terrain.coast.0.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
    on_foot("park", (tip - Vec2::Y * 3.0).extend(EYE_LEVEL_M), city.centres[0].position.extend(80.0))
}

/// From over the western river, with the first two centres in view.
fn skyline(city: &City) -> Place {
    let (first, second) = (city.centres[0].position, city.centres[1.min(city.centres.len() - 1)].position);
    let middle = first.lerp(second, 0.5);
    let west = city
        .terrain
        .coast
        .0
        .iter()
        .filter(|point| (point.y - middle.y).abs() < 700.0)
        .map(|point| point.x)
        .fold(middle.x, f32::min);
    let stand_off =
        Vec2::new((west - 500.0).min(middle.x - 0.85 * first.distance(second).min(3500.0)), middle.y - 500.0);
    let eye = stand_off.extend(city.ground_height(stand_off) + 90.0);
    from_the_air("skyline", middle, 4000.0, Pose::looking_at(eye, middle.extend(170.0)))
}

fn overview(city: &City) -> Place {
    let bounds = city.terrain.bounds;
    let length = bounds.size().y.max(2200.0);
    let eye = (bounds.centre() + Vec2::new(0.46, -0.6) * length).extend(0.36 * length);
    let view = Pose::looking_at(eye, (bounds.centre() - Vec2::Y * 0.11 * length).extend(0.0));
    from_the_air("overview", bounds.centre(), 0.86 * bounds.size().element_sum().max(1.2 * length), view)
}

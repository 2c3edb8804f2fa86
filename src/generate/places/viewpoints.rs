//! The standard viewpoints, found from each city's data.

use crate::base::polygon::Rect;
use crate::city::{
    Bridge, Centre, Character, City, EYE_HEIGHT_M, Feature, KERB_M, Overhead, Park, Place,
    PlaceKind, Pose, PropKind, Road, RoadClass, SIDEWALK_LEVEL_M, STOP_LINE_M,
};
use glam::{Vec2, Vec3};

pub fn find(city: &City) -> Vec<Place> {
    let lambda_m = city.recipe.parameters.lambda_m;
    let park = city
        .parks
        .first()
        .map_or_else(|| on_foreshore(city), |park| by_lake(city, park));
    let views = [
        (
            "avenue",
            at_the_kerb(city, road_at(city, RoadClass::Avenue, 1.35 * lambda_m)),
        ),
        (
            "street",
            at_the_kerb(city, road_at(city, RoadClass::Street, 2.45 * lambda_m)),
        ),
        ("park", park),
        ("bridge", on_bridge(city, &city.bridges[0])),
        ("harbour", off_harbour(city)),
        ("skyline", skyline(city)),
        ("overview", overview(city)),
    ];
    let mut places = views
        .map(|(name, place)| place.called(name, PlaceKind::Viewpoint))
        .to_vec();
    places.extend(
        city.centres
            .iter()
            .map(|centre| over_centre(city, centre).called(&centre.name, PlaceKind::Centre)),
    );
    if let [only] = &city.centres[..] {
        // A small city's one centre answers to both names.
        places.push(over_centre(city, only).called("downtown", PlaceKind::Viewpoint));
    }
    places
}

/// Whether it runs between two plain crossings, with buildings on both sides and the sky above.
fn is_typical(city: &City, road: &Road) -> bool {
    let is_built = |side: f32| {
        city.buildings_near(road.point(road.length_m / 2.0, side * 18.0), 4.0)
            .any(|building| building.name.is_none())
    };
    road.overhead == Overhead::Sky
        && road
            .ends
            .iter()
            .all(|&end| city.streets.junctions[end].arms.len() == 4)
        && is_built(-1.0)
        && is_built(1.0)
}

/// The road of a class, or failing that any road, that is nearest to being `distance_m` from the
/// nearest centre, close to midtown and away from the parks.
fn road_at(city: &City, class: RoadClass, distance_m: f32) -> &Road {
    let midtown = city.centres[0].position;
    let misfit = |road: &Road| {
        let middle = road.middle();
        let nearest_centre = city
            .centres
            .iter()
            .map(|centre| centre.position.distance(middle))
            .fold(f32::MAX, f32::min);
        let is_exposed = city
            .parks
            .iter()
            .any(|park| park.bounds.depth(middle) > -200.0)
            || city.terrain.mainland.town_at(middle).is_some()
            || class == RoadClass::Street
                && city.district_at(middle).character != Character::Brownstone;
        // An avenue is seen with its traffic, which should run north, towards the towers and with the sun.
        let is_against = road.direction.dot(midtown - middle) < 0.0 || road.direction.y < 0.0;
        let off_axis = if class == RoadClass::Avenue {
            0.6 * (middle.x - midtown.x).abs() + 500.0 * f32::from(is_against)
        } else {
            0.0
        };
        let penalty = f32::from(road.class != class) * 1e6 + f32::from(is_exposed) * 1e4;
        ((nearest_centre - distance_m).abs() + 0.15 * middle.distance(midtown) + off_axis + penalty)
            as u32
    };
    best_road(city, city.streets.roads.iter(), misfit).expect("every city has roads")
}

/// The typical road with the least misfit, among the few dozen best; otherwise simply the best.
pub fn best_road<'a>(
    city: &City,
    roads: impl Iterator<Item = &'a Road>,
    misfit: impl Fn(&Road) -> u32,
) -> Option<&'a Road> {
    let mut roads: Vec<&Road> = roads.collect();
    roads.sort_by_cached_key(|road| misfit(road));
    roads
        .iter()
        .take(40)
        .find(|road| is_typical(city, road))
        .or(roads.first())
        .copied()
}

/// On the sidewalk, looking along the road towards midtown: from past the corner shops, where
/// no tree stands right ahead. An avenue is seen from the kerb, just short of a crossing.
pub fn at_the_kerb(city: &City, road: &Road) -> Place {
    let heading = road
        .direction
        .dot(city.centres[0].position - road.middle())
        .signum();
    let [from, to] = road.span(STOP_LINE_M);
    let is_side_street = road.class.is_side_street();
    let (start, end) = if heading < 0.0 {
        (to, from)
    } else {
        (from, to)
    };
    // The side that the morning sun does not light, so that the lit fronts are in view.
    let side = road.direction.perp().dot(Vec2::new(1.0, -1.0)).signum();
    let (along, aside_m, side) = if road.class == RoadClass::Avenue {
        // No car parks so near the stop line, and on the left there is no signal mast.
        (end - heading * 4.5, -1.1, 1.0)
    } else {
        let is_cluttered = |along: &f32| {
            let ahead = road.point(
                along + heading * 4.0,
                side * (road.class.half_width_m() + 1.0),
            );
            has_furniture(
                city,
                Rect::around(ahead, Vec2::splat(0.2) + road.direction.abs() * 4.0),
            )
        };
        let spots = (4..12).map(|step| start + (end - start) * step as f32 / 20.0);
        (
            spots.min_by_key(is_cluttered).unwrap_or(start),
            if is_side_street { 1.8 } else { 2.4 },
            side,
        )
    };
    let position = road
        .point(along, side * (road.class.half_width_m() + aside_m))
        .extend(SIDEWALK_LEVEL_M - KERB_M * f32::from(aside_m < 0.0));
    Place::on_foot(
        position,
        road.point(along + heading * 60.0, -side * 5.0)
            .extend(SIDEWALK_LEVEL_M + 8.5),
    )
}

/// Parked cars do not count.
fn has_furniture(city: &City, area: Rect) -> bool {
    city.features_in(area)
        .into_iter()
        .any(|feature| match feature {
            Feature::Prop(index) => !matches!(city.props[index].kind, PropKind::Parked(_)),
            _ => false,
        })
}

fn over_centre(city: &City, centre: &Centre) -> Place {
    let stand_off = centre.position + Vec2::new(0.55, -0.83) * (2.0 * centre.h0_m + 200.0);
    let eye =
        stand_off.extend((centre.h0_m * 1.25).max(city.skyline_height(stand_off, 250.0) + 60.0));
    Place::from_the_air(
        centre.position,
        4.0 * centre.h0_m + 300.0,
        Pose::looking_at(eye, centre.position.extend(centre.h0_m * 0.5)),
    )
}

/// On the path round the lake, looking over the water to towers that the afternoon sun lights.
pub fn by_lake(city: &City, park: &Park) -> Place {
    let towers = city
        .centres
        .iter()
        .map(|centre| centre.position)
        .min_by_key(|centre| centre.distance(park.lake_centre) as u32);
    let towards = ((towers.unwrap_or_default() - park.lake_centre).normalize() + Vec2::X * 0.9)
        .normalize_or(Vec2::X);
    // Where the path itself runs that way too, with the water to one side.
    let fit = |&(a, b): &(Vec2, Vec2)| {
        (1e3 * ((park.lake_centre - a).normalize().dot(towards)
            + 0.9 * (b - a).normalize().dot(towards).abs())) as i32
    };
    let (a, b) = park.circuits[1].edges().max_by_key(fit).unwrap_or_default();
    let position = a.extend(park.height(a));
    let along = (b - a).normalize() * (b - a).dot(towards).signum();
    Place {
        span_m: 700.0,
        ..Place::on_foot(
            position,
            position + ((towards + 0.5 * along).normalize() * 100.0).extend(13.0),
        )
    }
}

/// The lawn at the island's northern tip, which stands in for a park where none fits.
fn on_foreshore(city: &City) -> Place {
    let tip = city
        .terrain
        .island()
        .coast
        .0
        .iter()
        .copied()
        .max_by(|a, b| a.y.total_cmp(&b.y))
        .unwrap_or_default();
    Place::on_foot(
        (tip - Vec2::Y * 3.0).extend(SIDEWALK_LEVEL_M),
        city.centres[0].position.extend(80.0),
    )
}

/// On the sidewalk short of the main span, looking through it to the island.
pub fn on_bridge(city: &City, bridge: &Bridge) -> Place {
    let road = &city.streets.roads[bridge.road];
    let from_west = city.terrain.mainland.town_at(road.start).is_some();
    let (pier_m, heading) = if from_west {
        (bridge.main_piers(road)[0], 1.0)
    } else {
        (bridge.main_piers(road)[1], -1.0)
    };
    let rise_m = bridge.top(road) - road.level(pier_m);
    let side = (road.start.y - city.centres[0].position.y).signum();
    let position = road.surface(
        pier_m - heading * 1.5 * rise_m,
        side * (road.class.half_width_m() + 1.35),
    ) + Vec3::Z * KERB_M;
    let target = road.surface(pier_m, -side * 6.0) + Vec3::Z * (EYE_HEIGHT_M + 0.25 * rise_m);
    Place {
        span_m: 0.9 * road.length_m,
        ..Place::on_foot(position, target)
    }
}

/// Low over the water beyond the lighthouse, with the whole quay in view.
pub fn off_harbour(city: &City) -> Place {
    let harbour = &city.terrain.harbour;
    let eye = harbour.point(35.0, -245.0).extend(26.0);
    let target = harbour.point(0.4 * harbour.length_m, 0.0);
    let approach = Pose::looking_at(
        harbour
            .point(0.45 * harbour.length_m, 3.0)
            .extend(SIDEWALK_LEVEL_M + EYE_HEIGHT_M),
        harbour.point(0.0, -110.0).extend(14.0),
    );
    Place {
        approach,
        ..Place::from_the_air(
            target,
            1.3 * harbour.length_m,
            Pose::looking_at(eye, target.extend(22.0)),
        )
    }
}

/// From over the western river, with the first two centres in view.
fn skyline(city: &City) -> Place {
    let first = city.centres[0].position;
    let second = city.centres[1.min(city.centres.len() - 1)].position;
    let middle = first.midpoint(second);
    // From the bank opposite the southern one, so that both fit in the view.
    let y = first.y.min(second.y) + 0.2 * (first.y - second.y).abs().min(3200.0) - 150.0;
    let [bank, _] = city.terrain.mainland.banks_at(y);
    let stand_off = Vec2::new(bank.min(middle.x - 1500.0) + 60.0, y);
    let inland_m = (bank - stand_off.x).max(0.0);
    let eye =
        stand_off.extend(city.skyline_height(stand_off, 100.0).max(10.0) + 45.0 + 0.25 * inland_m);
    let between = ((first - stand_off).normalize() + (second - stand_off).normalize()).normalize();
    Place::from_the_air(
        middle,
        4000.0,
        Pose::looking_at(eye, eye + between.extend(0.07)),
    )
}

fn overview(city: &City) -> Place {
    let bounds = city.terrain.bounds;
    let length = bounds.size().y.max(2200.0);
    let eye = (bounds.centre() + Vec2::new(0.46, -0.4) * length).extend(0.33 * length);
    let view = Pose::looking_at(
        eye,
        (bounds.centre() - Vec2::Y * 0.085 * length).extend(0.0),
    );
    Place::from_the_air(
        bounds.centre(),
        0.7 * bounds.size().element_sum().max(1.3 * length),
        view,
    )
}

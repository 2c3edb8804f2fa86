//! The standard viewpoints, found from each city's data. Each view is a place with no name yet.

use super::road_views::{best_typical_road, showcase_road, viewpoint_along_road};
use crate::base::polygon::Rect;
use crate::city::{
    Bridge, City, CityCentre, EYE_HEIGHT_M, Harbour, KERB_HEIGHT_M, Park, Place, PlaceKind, Pose,
    Road, RoadClass, RoadId, SIDEWALK_LEVEL_M, Span,
};
use crate::recipe::Pattern;
use glam::{Vec2, Vec3};

/// Returns the viewpoints that every city has, and a view over each of its centres.
pub fn standard_viewpoints(city: &City) -> Vec<Place> {
    // Land value falls by a factor of e over this distance.
    let decay_m = city.recipe.parameters.lambda_m;
    let [avenue, street] = match city.recipe.choices.pattern {
        Pattern::Organic => [(RoadClass::Street, 0.22), (RoadClass::Lane, 0.36)],
        Pattern::Grid | Pattern::Blank => [(RoadClass::Avenue, 0.6), (RoadClass::Street, 2.45)],
    }
    .map(|(class, decays)| showcase_road(city, class, decays * decay_m));
    // A land with no water shows its first road and its skyline in place of these two.
    let bridge_view = match city.bridges.first() {
        Some(bridge) => viewpoint_on_bridge(city, bridge),
        None => viewpoint_along_road(city, &city.streets.roads[RoadId(0)]),
    };
    let harbour_view = city
        .terrain
        .harbour
        .as_ref()
        .map_or_else(|| viewpoint_of_skyline(city), viewpoint_of_harbour);
    let park_view = match city.parks.first() {
        Some(park) => viewpoint_across_lake(city, park),
        None => viewpoint_from_north_tip(city),
    };
    let views = [
        ("avenue", viewpoint_along_road(city, avenue)),
        ("street", viewpoint_along_road(city, street)),
        ("park", park_view),
        ("bridge", bridge_view),
        ("harbour", harbour_view),
        ("skyline", viewpoint_of_skyline(city)),
        ("overview", viewpoint_of_whole_island(city)),
    ];
    let mut places = views
        .map(|(name, view)| view.named(name, PlaceKind::Viewpoint))
        .to_vec();
    for centre in &city.centres {
        places.push(viewpoint_over_centre(city, centre).named(&centre.name, PlaceKind::Centre));
    }
    if let [only] = &city.centres[..] {
        // A small city's one centre answers to both names.
        places.push(viewpoint_over_centre(city, only).named("downtown", PlaceKind::Viewpoint));
    }
    places
}

/// Returns a view of a centre's towers from the south-east, from above the roofs there.
fn viewpoint_over_centre(city: &City, centre: &CityCentre) -> Place {
    const TO_CAMERA: Vec2 = Vec2::new(0.55, -0.83);
    const APPROACH_M: f32 = 110.0;
    let tower_height_m = centre.median_height_m;
    let ground_m = city.terrain.relief.rise_at(centre.position);
    let camera = centre.position + TO_CAMERA * (2.0 * tower_height_m + 200.0);
    let above_roofs_m = city.skyline_height_m(camera, 250.0) + 60.0;
    let eye = camera.extend((ground_m + tower_height_m * 1.25).max(above_roofs_m));
    let target = centre.position.extend(ground_m + tower_height_m * 0.5);
    let span_m = 4.0 * tower_height_m + 300.0;
    let from_the_air = Place::from_the_air(
        city.on_pavement(centre.position),
        span_m,
        Pose::looking_at(eye, target),
    );
    // Someone on foot arrives on a main street, a block or so short of the middle.
    let main_roads = city
        .roads_in(Rect::from_centre(
            centre.position,
            Vec2::splat(2.0 * APPROACH_M),
        ))
        .map(|id| &city.streets.roads[id])
        .filter(|road| {
            !road.class.is_side_street() && road.structure_at(road.length_m / 2.0).is_none()
        });
    let detour_m =
        |road: &Road| (road.midpoint().distance(centre.position) - APPROACH_M).abs() as u32;
    let approach = best_typical_road(city, main_roads.collect(), detour_m);
    Place {
        view_from_ground: approach.map_or(from_the_air.view_from_ground, |road| {
            viewpoint_along_road(city, road).view
        }),
        ..from_the_air
    }
}

/// Returns a view from the path round a park's lake, over the water to towers that the afternoon
/// sun lights.
pub fn viewpoint_across_lake(city: &City, park: &Park) -> Place {
    let centres = city.centres.iter().map(|centre| centre.position);
    let towers = centres
        .min_by_key(|centre| centre.distance(park.lake_centre) as u32)
        .unwrap_or_default();
    let to_towers = (towers - park.lake_centre).normalize();
    let wanted_direction = (to_towers + Vec2::X * 0.9).normalize_or(Vec2::X);
    // The best step of the path has the lake that way, and itself runs that way too.
    let score = |&(from, to): &(Vec2, Vec2)| {
        let lake_alignment = (park.lake_centre - from).normalize().dot(wanted_direction);
        let path_alignment = (to - from).normalize().dot(wanted_direction).abs();
        (1e3 * (lake_alignment + 0.9 * path_alignment)) as i32
    };
    let (from, to) = park.lake_loop.edges().max_by_key(score).unwrap_or_default();
    let position = city.on_pavement(from);
    let along_path = (to - from).normalize() * (to - from).dot(wanted_direction).signum();
    let direction = (wanted_direction + 0.5 * along_path).normalize();
    let target = position + (direction * 100.0).extend(13.0);
    Place {
        span_m: 700.0,
        ..Place::on_foot(position, target)
    }
}

/// Returns a view of midtown from the island's northern tip, whose lawn stands in for a park where
/// none fits.
fn viewpoint_from_north_tip(city: &City) -> Place {
    let coast = city.terrain.island().coast.vertices.iter().copied();
    let tip = coast.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
    let position = city.on_pavement(tip - Vec2::Y * 3.0);
    Place::on_foot(position, city.midtown().position.extend(80.0))
}

/// Returns a view from a bridge's sidewalk short of the main span, through it to the island.
pub fn viewpoint_on_bridge(city: &City, bridge: &Bridge) -> Place {
    const BEHIND_KERB_M: f32 = 1.35;
    let road = &city.streets.roads[bridge.road];
    let Span {
        start_m: west_pier_m,
        end_m: east_pier_m,
    } = bridge.main_piers_m(road);
    let town_is_west = city.terrain.mainland.town_index_at(road.start()).is_some();
    let (pier_m, heading_sign) = if town_is_west {
        (west_pier_m, 1.0)
    } else {
        (east_pier_m, -1.0)
    };
    let structure_height_m = bridge.top_level_m(road) - road.level_at(pier_m);
    // The view is from the sidewalk that is further from midtown.
    let side_sign = (road.start().y - city.midtown().position.y).signum();
    let along_m = pier_m - heading_sign * 1.5 * structure_height_m;
    let left_m = side_sign * (road.half_width_m() + BEHIND_KERB_M);
    let position = road.surface_at(along_m, left_m) + Vec3::Z * KERB_HEIGHT_M;
    let target_height_m = EYE_HEIGHT_M + 0.25 * structure_height_m;
    let target = road.surface_at(pier_m, -side_sign * 6.0) + Vec3::Z * target_height_m;
    Place {
        span_m: 0.9 * road.length_m,
        ..Place::on_foot(position, target)
    }
}

/// Returns a view from low over the water beyond the lighthouse, with the whole quay in it. Someone
/// on foot looks from the quay towards the breakwater instead.
pub fn viewpoint_of_harbour(harbour: &Harbour) -> Place {
    let over_water = harbour.point_at(35.0, -245.0).extend(26.0);
    let quay_middle = harbour.point_at(0.4 * harbour.length_m, 0.0);
    let view = Pose::looking_at(over_water, quay_middle.extend(22.0));
    let on_quay = harbour
        .point_at(0.45 * harbour.length_m, 3.0)
        .extend(SIDEWALK_LEVEL_M + EYE_HEIGHT_M);
    let breakwater = harbour.point_at(0.0, -110.0).extend(14.0);
    Place {
        view_from_ground: Pose::looking_at(on_quay, breakwater),
        ..Place::from_the_air(
            quay_middle.extend(SIDEWALK_LEVEL_M),
            1.3 * harbour.length_m,
            view,
        )
    }
}

/// Returns a view from over the western river, with the first two centres in it.
fn viewpoint_of_skyline(city: &City) -> Place {
    const MIN_DISTANCE_M: f32 = 1500.0;
    const SPAN_M: f32 = 4000.0;
    const UPWARD_SLOPE: f32 = 0.07;
    let first = city.midtown().position;
    let second = city.centres.get(1).map_or(first, |centre| centre.position);
    let middle = first.midpoint(second);
    // The camera is about opposite the southern centre, so that both fit in the view.
    let y = first.y.min(second.y) + 0.2 * (first.y - second.y).abs().min(3200.0) - 150.0;
    let mainland = &city.terrain.mainland;
    let bank_x = mainland
        .surrounded_plain
        .map_or(mainland.bank_xs_at(y).west, |plain| plain.min.x);
    // Low roofs are seen from nearer than towers are.
    let distance_m = MIN_DISTANCE_M.min(400.0 + 10.0 * city.midtown().median_height_m);
    let camera = Vec2::new(bank_x.min(middle.x - distance_m) + 60.0, y);
    let inland_m = (bank_x - camera.x).max(0.0);
    let roofs_m = city.skyline_height_m(camera, 100.0).max(10.0);
    let eye = camera.extend(roofs_m + 45.0 + 0.25 * inland_m);
    let bisector = ((first - camera).normalize() + (second - camera).normalize()).normalize();
    let view = Pose::looking_at(eye, eye + bisector.extend(UPWARD_SLOPE));
    Place::from_the_air(city.on_pavement(middle), SPAN_M, view)
}

/// Returns a view of the whole island from high in the south-east.
fn viewpoint_of_whole_island(city: &City) -> Place {
    let bounds = city.terrain.island_bounds;
    let length_m = bounds.size().y.max(2200.0);
    let eye = (bounds.centre() + Vec2::new(0.46, -0.4) * length_m).extend(0.33 * length_m);
    let target = (bounds.centre() - Vec2::Y * 0.085 * length_m).extend(0.0);
    let span_m = 0.7 * bounds.size().element_sum().max(1.3 * length_m);
    Place::from_the_air(
        city.on_pavement(bounds.centre()),
        span_m,
        Pose::looking_at(eye, target),
    )
}

/// Returns a view of a point on the water from the air, `distance_m` off, with `backdrop` beyond.
pub fn viewpoint_over_water(city: &City, point: Vec2, backdrop: Vec2, distance_m: f32) -> Place {
    let camera = point + (point - backdrop).normalize_or(Vec2::X) * distance_m;
    let above_roofs_m = city.skyline_height_m(camera, 60.0) + 15.0;
    let rise_m = city.terrain.relief.rise_at(point);
    let eye = camera.extend((rise_m + 0.35 * distance_m).max(above_roofs_m));
    let target = point.extend(rise_m + 0.15 * distance_m);
    Place::from_the_air(
        point.extend(SIDEWALK_LEVEL_M + rise_m),
        3.0 * distance_m,
        Pose::looking_at(eye, target),
    )
}

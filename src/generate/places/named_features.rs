//! The named things of a city: districts, parks, bridges, waters, piers, stations, squares,
//! buildings and streets.

use super::road_views::{best_typical_road, viewpoint_along_road};
use super::viewpoints::{
    viewpoint_across_lake, viewpoint_of_harbour, viewpoint_on_bridge, viewpoint_over_water,
};
use crate::city::{
    Beach, BlockUse, City, EYE_HEIGHT_M, LAKE_LEVEL_M, OverheadRailway, Pier, PierKind, Place,
    PlaceKind, Pose, Road, RoadClass, SIDEWALK_LEVEL_M,
};
use crate::derive::CityContext;
use glam::{Vec2, Vec3};

/// Returns a place for everything that has a name.
pub fn named_features(context: &CityContext, city: &City) -> Vec<Place> {
    let mut places = list_districts(city);
    places.extend(list_parks_and_lakes(context, city));
    for bridge in &city.bridges {
        let name = city.streets.road_name(bridge.road);
        places.push(viewpoint_on_bridge(city, bridge).named(name, PlaceKind::Bridge));
    }
    places.extend(list_waters(context, city));
    places.extend(list_beach_and_piers(context, city));
    places.extend(list_stations(city));
    places.extend(list_squares(context, city));
    for building in city.buildings.iter() {
        if let Some(name) = &building.name {
            places.push(
                city.place_for_building(building)
                    .named(name, PlaceKind::Building),
            );
        }
    }
    places.extend(list_streets(city));
    places
}

/// Returns each district that has blocks, seen from a side street near its middle.
fn list_districts(city: &City) -> Vec<Place> {
    const MAIN_ROAD_PENALTY_M: u32 = 200;
    let mut roads_by_district: Vec<Vec<&Road>> = vec![Vec::new(); city.districts.len()];
    for block in city.blocks.iter() {
        let roads = block.roads.iter().map(|&road| &city.streets.roads[road]);
        roads_by_district[usize::from(block.district_index)].extend(roads);
    }
    let mut places = Vec::new();
    for (district, roads) in city.districts.iter().zip(roads_by_district) {
        let penalty_m = |road: &Road| {
            let distance_m = road.midpoint().distance(district.position) as u32;
            distance_m + MAIN_ROAD_PENALTY_M * u32::from(!road.class.is_side_street())
        };
        if let Some(road) = best_typical_road(city, roads, penalty_m) {
            places
                .push(viewpoint_along_road(city, road).named(&district.name, PlaceKind::District));
        }
    }
    places
}

/// Returns each park, seen across its lake, and that lake, seen from the air.
fn list_parks_and_lakes(context: &CityContext, city: &City) -> Vec<Place> {
    let mut places = Vec::new();
    for (park, number) in city.parks.iter().zip(0..) {
        let whole_park = Place {
            span_m: 1.4 * park.bounds.size().max_element(),
            position: park
                .bounds
                .centre()
                .extend(park.lake_level_m - LAKE_LEVEL_M + SIDEWALK_LEVEL_M),
            ..viewpoint_across_lake(city, park)
        };
        places.push(whole_park.named(&park.name, PlaceKind::Park));
        let backdrop = park.bounds.centre() + Vec2::Y * 300.0;
        let lake = viewpoint_over_water(city, park.lake_centre, backdrop, 250.0);
        places.push(lake.named(context.place_name("Lake", number), PlaceKind::Water));
    }
    places
}

/// Returns the harbour, the two rivers and the bay to the south.
fn list_waters(context: &CityContext, city: &City) -> Vec<Place> {
    let terrain = &city.terrain;
    let mainland = &terrain.mainland;
    let named = |view: Place, suffix: &str, number: i32| {
        view.named(context.place_name(suffix, number), PlaceKind::Water)
    };
    let Some(harbour) = &terrain.harbour else {
        return Vec::new();
    };
    let mut places = vec![named(viewpoint_of_harbour(harbour), "Harbour", 0)];
    for (bank_x, number) in mainland.bank_xs_at(0.0).both().into_iter().zip(0..) {
        let midstream = Vec2::new(bank_x - bank_x.signum() * mainland.river_width_m / 2.0, 0.0);
        let looking_north = viewpoint_over_water(city, midstream, midstream + Vec2::Y, 700.0);
        places.push(named(looking_north, "River", number));
    }
    let bay = Vec2::new(
        terrain.island_bounds.centre().x,
        terrain.island_bounds.min.y - 500.0,
    );
    let midtown = city.midtown().position;
    places.push(named(
        viewpoint_over_water(city, bay, midtown, 600.0),
        "Bay",
        0,
    ));
    places
}

/// Returns the beach, if there is one, every pier but the moorings, and the quay.
fn list_beach_and_piers(context: &CityContext, city: &City) -> Vec<Place> {
    let terrain = &city.terrain;
    let mut places = Vec::new();
    if let Some(view) = viewpoint_along_beach(&terrain.beach) {
        places.push(view.named(context.place_name("Beach", 0), PlaceKind::Beach));
    }
    for (pier, number) in terrain.piers.iter().zip(0..) {
        let suffix = match pier.kind {
            PierKind::Pleasure => "Pier",
            PierKind::Ferry => "Landing",
            PierKind::Breakwater => "Breakwater",
            PierKind::Moorings => continue,
        };
        places.push(
            viewpoint_of_pier(pier).named(context.place_name(suffix, number), PlaceKind::Pier),
        );
    }
    let Some(harbour) = &terrain.harbour else {
        return places;
    };
    let on_quay = |along_m: f32| harbour.point_at(along_m, 3.0);
    let quay = Place::on_foot(
        on_quay(20.0).extend(SIDEWALK_LEVEL_M),
        on_quay(120.0).extend(12.0),
    );
    places.push(quay.named(context.place_name("Quay", 0), PlaceKind::Pier));
    places
}

/// Returns the elevated railway's stations, each named after a cross street.
fn list_stations(city: &City) -> Vec<Place> {
    let roads = city
        .streets
        .roads
        .iter()
        .filter(|road| road.overhead == OverheadRailway::Station);
    let stations = roads.map(|road| {
        let name = format!("{} Station", city.streets.station_name(road));
        viewpoint_of_station(road).named(name, PlaceKind::Station)
    });
    stations.collect()
}

/// Returns the squares that have a fountain, each seen from the path west of that.
fn list_squares(context: &CityContext, city: &City) -> Vec<Place> {
    let mut places = Vec::new();
    for block in city.blocks.iter() {
        let is_market = block.usage == BlockUse::Market;
        let Some(fountain) = block
            .fountain_position()
            .or_else(|| is_market.then(|| block.interior.centroid()))
        else {
            continue;
        };
        let distance_m = if is_market {
            8.5
        } else {
            (0.3 * block.interior.bounds().size().x).min(21.0)
        };
        let middle = city.on_pavement(fountain);
        let view = Place {
            position: middle,
            ..Place::on_foot(
                city.on_pavement(fountain - Vec2::X * distance_m),
                middle + Vec3::Z * 0.18 * distance_m,
            )
        };
        let name = context.place_name(
            if is_market { "Market Place" } else { "Square" },
            places.len() as i32,
        );
        places.push(view.named(name, PlaceKind::Square));
    }
    places
}

/// Returns every street but the bridges, each seen from the middle one of its roads.
fn list_streets(city: &City) -> Vec<Place> {
    let mut roads: Vec<&Road> = city
        .streets
        .roads
        .iter()
        .filter(|road| road.class != RoadClass::Bridge)
        .collect();
    roads.sort_by_key(|road| road.name_index);
    let streets = roads
        .chunk_by(|a, b| a.name_index == b.name_index)
        .map(|street| {
            let middle_road = street[street.len() / 2];
            let name = &city.streets.names[middle_road.name_index as usize];
            viewpoint_along_road(city, middle_road).named(name, PlaceKind::Street)
        });
    streets.collect()
}

/// Returns a view south along the sand from a beach's middle, or none if the city has no beach.
fn viewpoint_along_beach(beach: &Beach) -> Option<Place> {
    let &[head, toe] = beach.sections.get(beach.sections.len() / 2)?;
    let target = head.lerp(toe, 0.42).with_z(4.0) - Vec3::Y * 60.0;
    Some(Place::on_foot(head.lerp(toe, 0.38), target))
}

/// Returns a view along the line from level with a station's roof. Someone on foot looks from the
/// corner opposite its stairs instead.
fn viewpoint_of_station(road: &Road) -> Place {
    const SPAN_M: f32 = 160.0;
    let by_roof = road.point_at(-6.0, 2.5).extend(17.0);
    let view = Pose::looking_at(by_roof, road.midpoint().extend(11.0));
    let at_corner = road
        .point_at(-8.0, road.widths().walking_line_m())
        .extend(SIDEWALK_LEVEL_M + EYE_HEIGHT_M);
    Place {
        view_from_ground: Pose::looking_at(at_corner, road.point_at(22.0, 0.0).extend(10.0)),
        ..Place::from_the_air(road.midpoint().extend(SIDEWALK_LEVEL_M), SPAN_M, view)
    }
}

/// Returns a view on foot out along a pier. A pleasure pier is seen from the air to its south,
/// which shows its big wheel.
fn viewpoint_of_pier(pier: &Pier) -> Place {
    const SPAN_M: f32 = 300.0;
    let root = pier.centre_line[0];
    let end = pier.centre_line[pier.centre_line.len() - 1];
    let on_deck = root.lerp(pier.centre_line[1], 0.3).extend(SIDEWALK_LEVEL_M);
    let on_foot = Place::on_foot(on_deck, end.extend(10.0));
    if pier.kind != PierKind::Pleasure {
        return on_foot;
    }
    let eye = (end + (root - end) * 0.1 - Vec2::Y * 75.0).extend(14.0);
    let from_side = Pose::looking_at(eye, end.lerp(root, 0.25).extend(16.0));
    Place {
        view_from_ground: on_foot.view,
        ..Place::from_the_air(
            end.lerp(root, 0.3).extend(SIDEWALK_LEVEL_M),
            SPAN_M,
            from_side,
        )
    }
}

//! The named things of a city: districts, parks, bridges, waters, piers, stations, buildings and streets.

use super::viewpoints::{at_the_kerb, best_road, by_lake, off_harbour, on_bridge};
use crate::city::{
    City, EYE_HEIGHT_M, Overhead, Pier, PierKind, Place, PlaceKind, Pose, Road, RoadClass,
    SIDEWALK_LEVEL_M,
};
use crate::generate::Site;
use glam::{Vec2, Vec3};

pub fn list(site: &Site, city: &City) -> Vec<Place> {
    let mut places = districts(city);
    for (park, number) in city.parks.iter().zip(0..) {
        let whole = Place {
            span_m: 1.4 * park.bounds.size().max_element(),
            position: park.bounds.centre().extend(SIDEWALK_LEVEL_M),
            ..by_lake(city, park)
        };
        places.push(whole.called(&park.name, PlaceKind::Park));
        let lake = over_water(
            city,
            park.lake_centre,
            park.bounds.centre() + Vec2::Y * 300.0,
            250.0,
        );
        places.push(lake.called(site.name("Lake", number), PlaceKind::Water));
    }
    for bridge in &city.bridges {
        places.push(
            on_bridge(city, bridge).called(city.streets.name(bridge.road), PlaceKind::Bridge),
        );
    }
    places.extend(waterside(site, city));
    let stations = city
        .streets
        .roads
        .iter()
        .filter(|road| road.overhead == Overhead::Station);
    places.extend(stations.map(|road| {
        at_station(road).called(
            format!("{} Station", city.streets.station_name(road)),
            PlaceKind::Station,
        )
    }));
    let squares = city
        .blocks
        .iter()
        .filter_map(|block| Some((block.fountain()?, block.interior.bounds().size())));
    for ((centre, size), number) in squares.zip(0..) {
        places.push(in_square(centre, size).called(site.name("Square", number), PlaceKind::Square));
    }
    for building in &city.buildings {
        places.extend(
            building
                .name
                .as_ref()
                .map(|name| city.view_of(building).called(name, PlaceKind::Building)),
        );
    }
    let mut roads: Vec<&Road> = city
        .streets
        .roads
        .iter()
        .filter(|road| road.class != RoadClass::Bridge)
        .collect();
    roads.sort_by_key(|road| road.name);
    for street in roads.chunk_by(|a, b| a.name == b.name) {
        let middle = street[street.len() / 2];
        places.push(
            at_the_kerb(city, middle)
                .called(&city.streets.names[middle.name as usize], PlaceKind::Street),
        );
    }
    places
}

/// From the path west of its fountain.
fn in_square(fountain: Vec2, size: Vec2) -> Place {
    let spot = fountain - Vec2::X * (0.3 * size.x).min(21.0);
    let view = Place::on_foot(spot.extend(SIDEWALK_LEVEL_M), fountain.extend(7.0));
    Place {
        position: fountain.extend(SIDEWALK_LEVEL_M),
        ..view
    }
}

/// From level with its roof, along the line; or on foot from the corner opposite its stairs.
fn at_station(road: &Road) -> Place {
    let eye = road.point(-6.0, 2.5).extend(17.0);
    let target = road.middle().extend(11.0);
    let corner = road
        .point(-8.0, road.class.walking_line_m())
        .extend(SIDEWALK_LEVEL_M + EYE_HEIGHT_M);
    Place {
        approach: Pose::looking_at(corner, road.point(22.0, 0.0).extend(10.0)),
        ..Place::from_the_air(road.middle(), 160.0, Pose::looking_at(eye, target))
    }
}

/// Each is seen from a side street near its heart.
fn districts(city: &City) -> Vec<Place> {
    let mut streets: Vec<Vec<&Road>> = vec![Vec::new(); city.districts.len()];
    for block in &city.blocks {
        streets[usize::from(block.district)]
            .extend(block.roads.iter().map(|&road| &city.streets.roads[road]));
    }
    let seen = city
        .districts
        .iter()
        .zip(streets)
        .filter_map(|(district, roads)| {
            let misfit = |road: &Road| {
                road.middle().distance(district.position) as u32
                    + 200 * u32::from(!road.class.is_side_street())
            };
            Some(
                at_the_kerb(city, best_road(city, roads.into_iter(), misfit)?)
                    .called(&district.name, PlaceKind::District),
            )
        });
    seen.collect()
}

/// From the air on the far side of `spot` from `backdrop`.
pub fn over_water(city: &City, spot: Vec2, backdrop: Vec2, distance_m: f32) -> Place {
    let stand_off = spot + (spot - backdrop).normalize_or(Vec2::X) * distance_m;
    let eye =
        stand_off.extend((0.35 * distance_m).max(city.skyline_height(stand_off, 60.0) + 15.0));
    Place::from_the_air(
        spot,
        3.0 * distance_m,
        Pose::looking_at(eye, spot.extend(0.15 * distance_m)),
    )
}

fn waterside(site: &Site, city: &City) -> Vec<Place> {
    let terrain = &city.terrain;
    let mainland = &city.terrain.mainland;
    let mut places = vec![off_harbour(city).called(site.name("Harbour", 0), PlaceKind::Water)];
    for (side, bank) in mainland.banks_at(0.0).into_iter().enumerate() {
        let midstream = Vec2::new(bank - bank.signum() * mainland.river_width_m / 2.0, 0.0);
        let river = over_water(city, midstream, midstream + Vec2::Y, 700.0);
        places.push(river.called(site.name("River", side as i32), PlaceKind::Water));
    }
    let bay = Vec2::new(terrain.bounds.centre().x, terrain.bounds.min.y - 500.0);
    places.push(
        over_water(city, bay, city.centres[0].position, 600.0)
            .called(site.name("Bay", 0), PlaceKind::Water),
    );
    if let Some([head, toe]) = terrain.beach.sections.get(terrain.beach.sections.len() / 2) {
        let beach = Place::on_foot(
            head.lerp(*toe, 0.38),
            head.lerp(*toe, 0.42).with_z(4.0) - Vec3::Y * 60.0,
        );
        places.push(beach.called(site.name("Beach", 0), PlaceKind::Beach));
    }
    for (pier, number) in terrain.piers.iter().zip(0..) {
        let kind = match pier.kind {
            PierKind::Pleasure => "Pier",
            PierKind::Ferry => "Landing",
            PierKind::Breakwater => "Breakwater",
            PierKind::Moorings => continue,
        };
        places.push(on_pier(pier).called(site.name(kind, number), PlaceKind::Pier));
    }
    let quay = Place::on_foot(
        terrain.harbour.point(20.0, 3.0).extend(SIDEWALK_LEVEL_M),
        terrain.harbour.point(120.0, 3.0).extend(12.0),
    );
    places.push(quay.called(site.name("Quay", 0), PlaceKind::Pier));
    places
}

/// On foot, looking out along it. A pleasure pier is seen from the side, which shows its big wheel.
fn on_pier(pier: &Pier) -> Place {
    let root = pier.spine[0];
    let next = pier.spine[1];
    let end = pier.spine[pier.spine.len() - 1];
    let on_foot = Place::on_foot(
        root.lerp(next, 0.3).extend(SIDEWALK_LEVEL_M),
        end.extend(10.0),
    );
    if pier.kind != PierKind::Pleasure {
        return on_foot;
    }
    let eye = (end + (root - end) * 0.1 - Vec2::Y * 75.0).extend(14.0);
    let beside = Pose::looking_at(eye, end.lerp(root, 0.25).extend(16.0));
    Place {
        approach: on_foot.view,
        ..Place::from_the_air(end.lerp(root, 0.3), 300.0, beside)
    }
}

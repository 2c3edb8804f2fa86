//! Landmarks are not placed: each is whatever scores highest in the finished city.

use super::gazetteer::over_water;
use crate::base::polygon::Rect;
use crate::city::{Building, City, Place, PlaceKind, Pose, RoadClass, SIDEWALK_LEVEL_M};
use crate::generate::Site;
use glam::Vec2;

/// How far beyond the towns a hill still counts as the city's.
const HINTERLAND_M: f32 = 2500.0;
/// The height at which a wedge shows best: any higher, and towers crowd it.
const FLATIRON_M: f32 = 55.0;

fn best<T>(candidates: impl Iterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<(f32, T)> {
    candidates
        .map(|candidate| (score(&candidate), candidate))
        .max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The best point of a lattice over `area`.
fn best_spot(area: Rect, score: impl Fn(Vec2) -> f32) -> Option<(f32, Vec2)> {
    const STEPS: u32 = 64;
    let spot = |index: u32| {
        area.min
            + area.size() * (Vec2::new((index % STEPS) as f32, (index / STEPS) as f32) + 0.5)
                / STEPS as f32
    };
    best((0..STEPS * STEPS).map(spot), |&spot| score(spot))
}

fn is_wedge(building: &Building) -> bool {
    building.lot.0.len() == 3 && building.bid_rent
}

/// What buildings compete for: the word in the winner's name, the score, and what is said of the winner.
type Contest = (&'static str, fn(&Building) -> f32, fn(&Building) -> String);
const CONTESTS: [Contest; 3] = [
    (
        "Summit",
        |building| building.height_m,
        |winner| format!("the highest roof, at {:.0} m", winner.height_m),
    ),
    (
        "Hall",
        |building| -f32::from(building.year),
        |winner| format!("the oldest building, of {}", winner.year),
    ),
    (
        "Flatiron",
        |building| {
            if is_wedge(building) {
                -(building.height_m - FLATIRON_M).abs()
            } else {
                -1e3 - building.lot.thickness()
            }
        },
        |winner| {
            if is_wedge(winner) {
                "the best-proportioned flatiron"
            } else {
                "the narrowest lot"
            }
            .into()
        },
    ),
];

/// Gives each winning building a name that no other has.
pub fn christen(site: &Site, buildings: &mut [Building]) {
    for (kind, score, _) in CONTESTS {
        if let Some((_, winner)) = best(buildings.iter_mut(), |building| score(building)) {
            winner.name.get_or_insert_with(|| site.name(kind, 0));
        }
    }
}

pub fn find(site: &Site, city: &City) -> Vec<Place> {
    let buildings = CONTESTS.map(|(_, score, note)| {
        let (_, winner) = best(city.buildings.iter(), |building| score(building))?;
        Some(noted(
            city.view_of(winner),
            city.dossier(winner).name,
            note(winner),
        ))
    });
    let others = [hill, deep, knoll, circus, point].map(|find| find(site, city));
    buildings.into_iter().chain(others).flatten().collect()
}

fn noted(place: Place, name: String, note: String) -> Place {
    Place {
        note: Some(note),
        ..place.called(name, PlaceKind::Landmark)
    }
}

/// What most landmarks' views look towards.
fn towers(city: &City) -> Vec2 {
    city.centres[0].position
}

fn hill(site: &Site, city: &City) -> Option<Place> {
    let terrain = &city.terrain;
    let (height_m, top) = best_spot(terrain.built_bounds.grown(HINTERLAND_M), |spot| {
        terrain.mainland.height(spot)
    })?;
    let view = Pose::looking_at(top.extend(height_m + 40.0), towers(city).extend(100.0));
    let place = Place {
        position: top.extend(height_m),
        ..Place::from_the_air(top, 2500.0, view)
    };
    Some(noted(
        place,
        site.name("Hill", 0),
        format!("the highest hill near the city, at {height_m:.0} m"),
    ))
}

fn deep(site: &Site, city: &City) -> Option<Place> {
    let terrain = &city.terrain;
    let coast = &city.terrain.island().coast;
    // A first look is enough to rule out the land and the shallows.
    let depth = |spot: Vec2| {
        if terrain.mainland.height(spot) > -5.0 || coast.contains(spot) {
            0.0
        } else {
            -terrain.bed(spot, coast.distance_to_outline(spot))
        }
    };
    let (depth_m, spot) = best_spot(terrain.built_bounds.grown(300.0), depth)?;
    let place = over_water(city, spot, towers(city), 200.0);
    Some(noted(
        place,
        site.name("Deep", 0),
        format!("the deepest water, at {depth_m:.0} m"),
    ))
}

fn knoll(site: &Site, city: &City) -> Option<Place> {
    let knolls = city.parks.iter().filter_map(|park| {
        best_spot(park.bounds, |spot| {
            park.height(spot) * (1.0 - 0.5 * park.woodedness(spot))
        })
    });
    let (_, top) = knolls.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let place = Place::on_foot(
        top.extend(city.ground_height(top)),
        towers(city).extend(120.0),
    );
    Some(noted(
        place,
        site.name("Knoll", 0),
        "the best lookout in the parks".into(),
    ))
}

fn circus(site: &Site, city: &City) -> Option<Place> {
    let (_, junction) = best(city.streets.junctions.iter(), |junction| {
        junction.arms.len() as f32 + site.land_value(junction.position)
    })?;
    let corner = junction.meeting_point(0, RoadClass::walking_line_m);
    let place = Place::on_foot(
        corner.extend(SIDEWALK_LEVEL_M),
        junction.position.extend(SIDEWALK_LEVEL_M + 4.0),
    );
    let note = format!(
        "the busiest crossing, where {} roads meet",
        junction.arms.len()
    );
    Some(noted(place, site.name("Circus", 0), note))
}

fn point(site: &Site, city: &City) -> Option<Place> {
    let (_, &tip) = best(city.terrain.island().coast.0.iter(), |point| -point.y)?;
    let target = towers(city).extend(0.1 * tip.distance(towers(city)));
    let place = Place::on_foot((tip + Vec2::Y * 3.0).extend(SIDEWALK_LEVEL_M), target);
    Some(noted(
        place,
        site.name("Point", 0),
        "the island's seaward tip".into(),
    ))
}

//! Landmarks are not placed: each is whatever scores highest in the finished city.

use super::viewpoints::viewpoint_over_water;
use crate::base::polygon::Rect;
use crate::city::{
    Building, City, HIGHEST_ROOF_NOTE, KERB_HEIGHT_M, Place, PlaceKind, Pose, SIDEWALK_LEVEL_M,
};
use crate::derive::CityContext;
use glam::Vec2;

/// How far beyond the towns a hill still counts as the city's.
const HINTERLAND_M: f32 = 2500.0;
/// The height at which a wedge shows best: any higher, and towers crowd it.
const IDEAL_FLATIRON_M: f32 = 55.0;

/// A candidate that has scored highest.
struct Winner<T> {
    item: T,
    score: f32,
}

/// Returns the candidate with the highest score, and the last of them if several tie.
fn highest_scoring<T>(
    candidates: impl Iterator<Item = T>,
    score: impl Fn(&T) -> f32,
) -> Option<Winner<T>> {
    let scored = candidates.map(|item| Winner {
        score: score(&item),
        item,
    });
    scored.max_by(|a, b| a.score.total_cmp(&b.score))
}

/// Returns the point with the highest score, of a grid of samples over an area.
fn highest_scoring_point(area: Rect, score: impl Fn(Vec2) -> f32) -> Option<Winner<Vec2>> {
    const SAMPLES_PER_SIDE: u32 = 64;
    let samples = (0..SAMPLES_PER_SIDE * SAMPLES_PER_SIDE).map(|index| {
        let cell = Vec2::new(
            (index % SAMPLES_PER_SIDE) as f32,
            (index / SAMPLES_PER_SIDE) as f32,
        );
        area.min + area.size() * (cell + 0.5) / SAMPLES_PER_SIDE as f32
    });
    highest_scoring(samples, |&point| score(point))
}

/// What makes a building a landmark.
#[derive(Clone, Copy)]
enum Superlative {
    Tallest,
    Oldest,
    /// The best wedge, or the narrowest lot in a city that has no wedge.
    Flatiron,
}

impl Superlative {
    const ALL: [Self; 3] = [Self::Tallest, Self::Oldest, Self::Flatiron];

    fn name_suffix(self) -> &'static str {
        match self {
            Self::Tallest => "Summit",
            Self::Oldest => "Hall",
            Self::Flatiron => "Flatiron",
        }
    }

    /// Returns how well a building earns it. The highest score wins.
    fn score(self, building: &Building) -> f32 {
        const NOT_A_WEDGE: f32 = -1e3;
        match self {
            Self::Tallest => building.height_m,
            Self::Oldest => -f32::from(building.year_built),
            Self::Flatiron if is_wedge(building) => -(building.height_m - IDEAL_FLATIRON_M).abs(),
            Self::Flatiron => NOT_A_WEDGE - building.lot.min_width(),
        }
    }

    /// Returns what users are told of the winner.
    fn note(self, winner: &Building) -> String {
        match self {
            Self::Tallest => format!("{HIGHEST_ROOF_NOTE}, at {:.0} m", winner.height_m),
            Self::Oldest => format!("the oldest building, of {}", winner.year_built),
            Self::Flatiron if is_wedge(winner) => "the best-proportioned flatiron".into(),
            Self::Flatiron => "the narrowest lot".into(),
        }
    }
}

/// Whether it is an ordinary building of the island on a triangular lot.
fn is_wedge(building: &Building) -> bool {
    building.lot.vertices.len() == 3 && building.has_bid_rent_height
}

/// Gives each landmark building that has no name yet a name that no other has.
pub fn name_landmark_buildings(context: &CityContext, buildings: &mut [Building]) {
    for superlative in Superlative::ALL {
        if let Some(winner) =
            highest_scoring(buildings.iter_mut(), |building| superlative.score(building))
        {
            winner
                .item
                .name
                .get_or_insert_with(|| context.place_name(superlative.name_suffix(), 0));
        }
    }
}

/// Returns the landmark buildings, and then the landmarks of the land, the water and the streets.
pub fn find_landmarks(context: &CityContext, city: &City) -> Vec<Place> {
    let buildings = Superlative::ALL.map(|superlative| {
        let winner = highest_scoring(city.buildings.iter(), |building| {
            superlative.score(building)
        })?
        .item;
        Some(as_landmark(
            city.place_for_building(winner),
            city.dossier(winner).name,
            superlative.note(winner),
        ))
    });
    let others = [
        highest_hill(context, city),
        deepest_water(context, city),
        best_park_lookout(context, city),
        busiest_junction(context, city),
        southern_tip(context, city),
    ];
    buildings.into_iter().chain(others).flatten().collect()
}

/// Turns a view into a landmark, with a note that says what makes it one.
fn as_landmark(view: Place, name: String, note: String) -> Place {
    Place {
        note: Some(note),
        ..view.named(name, PlaceKind::Landmark)
    }
}

/// Returns what most landmarks' views look towards.
fn midtown(city: &City) -> Vec2 {
    city.midtown().position
}

/// Returns the highest hill near the city, seen from just above it towards midtown.
fn highest_hill(context: &CityContext, city: &City) -> Option<Place> {
    let terrain = &city.terrain;
    let area = terrain.built_bounds.grown(HINTERLAND_M);
    let Winner {
        item: top,
        score: height_m,
    } = highest_scoring_point(area, |point| terrain.mainland.height_at(point))?;
    let pose = Pose::looking_at(top.extend(height_m + 40.0), midtown(city).extend(100.0));
    let view = Place::from_the_air(top.extend(height_m), 2500.0, pose);
    let note = format!("the highest hill near the city, at {height_m:.0} m");
    Some(as_landmark(view, context.place_name("Hill", 0), note))
}

/// Returns the deepest water near the city, seen from the air with midtown behind it.
fn deepest_water(context: &CityContext, city: &City) -> Option<Place> {
    let terrain = &city.terrain;
    let coast = &terrain.island().coast;
    let depth_at = |point: Vec2| {
        // A first look is enough to rule out the land and the shallows.
        if terrain.mainland.height_at(point) > -5.0 || coast.contains(point) {
            0.0
        } else {
            -terrain.bed_height_m(point, coast.distance_to_outline(point))
        }
    };
    let deepest = highest_scoring_point(terrain.built_bounds.grown(300.0), depth_at)
        .filter(|deepest| deepest.score > 0.0)?;
    let view = viewpoint_over_water(city, deepest.item, midtown(city), 200.0);
    let note = format!("the deepest water, at {:.0} m", deepest.score);
    Some(as_landmark(view, context.place_name("Deep", 0), note))
}

/// Returns the highest ground in any park, where a wood counts for half its height.
fn best_park_lookout(context: &CityContext, city: &City) -> Option<Place> {
    let lookouts = city.parks.iter().filter_map(|park| {
        highest_scoring_point(park.bounds, |point| {
            (SIDEWALK_LEVEL_M + park.rise_at(point) + city.terrain.relief.rise_at(point))
                * (1.0 - 0.5 * park.tree_cover(point))
        })
    });
    let top = lookouts.max_by(|a, b| a.score.total_cmp(&b.score))?.item;
    let view = Place::on_foot(
        top.extend(city.ground_height_m(top)),
        midtown(city).extend(120.0),
    );
    let note = "the best lookout in the parks".into();
    Some(as_landmark(view, context.place_name("Knoll", 0), note))
}

/// Returns the junction with the most arms, and of those the one on the dearest land.
fn busiest_junction(context: &CityContext, city: &City) -> Option<Place> {
    let junctions = city
        .streets
        .junctions
        .iter()
        .filter(|junction| junction.has_crossings());
    let junction = highest_scoring(junctions, |junction| {
        junction.arms.len() as f32 + context.land_value(junction.position)
    })?
    .item;
    let corner = junction.corners[0].walking_line[0];
    let view = Place::on_foot(
        corner.extend(junction.level_m + KERB_HEIGHT_M),
        junction.position.extend(junction.level_m + 4.0),
    );
    let note = format!(
        "the busiest crossing, where {} roads meet",
        junction.arms.len()
    );
    Some(as_landmark(view, context.place_name("Circus", 0), note))
}

/// Returns the island's southernmost point, from which one looks back at midtown.
fn southern_tip(context: &CityContext, city: &City) -> Option<Place> {
    if city.terrain.mainland.surrounded_plain.is_some() {
        return None;
    }
    let coast = city.terrain.island().coast.vertices.iter().copied();
    let tip = highest_scoring(coast, |point| -point.y)?.item;
    let target = midtown(city).extend(0.1 * tip.distance(midtown(city)));
    let view = Place::on_foot((tip + Vec2::Y * 3.0).extend(SIDEWALK_LEVEL_M), target);
    let note = "the island's seaward tip".into();
    Some(as_landmark(view, context.place_name("Point", 0), note))
}

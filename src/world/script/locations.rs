//! Finds where a line of a script says that something happens.

use super::words::strip_quotes;
use crate::city::{City, EYE_HEIGHT_M, Gazetteer, Place, Pose, normalize_loosely};
use crate::recipe::{InputError, parse_number};
use glam::Vec2;

/// The largest size of an east or a north coordinate.
const MAX_COORDINATE_M: f32 = 60_000.0;
/// A point further than this from all that is built is taken for a typing mistake.
const MAX_OUTSIDE_CITY_M: f32 = 3000.0;

/// Where a line says that something happens.
pub enum ScriptLocation {
    Named(Place),
    /// A point in the grid frame.
    Point(Vec2),
}

impl ScriptLocation {
    /// Parses `EAST,NORTH` in metres, anything that `--at` takes, or the name of a block or a
    /// junction.
    pub fn parse(gazetteer: &Gazetteer, text: &str) -> Result<Self, InputError> {
        let city = gazetteer.city;
        let text = strip_quotes(text);
        if text.is_empty() {
            return Err(InputError(
                "it lacks a place: a name, or EAST,NORTH in metres".into(),
            ));
        }
        if let Some((east, north)) = split_coordinates(text) {
            return parse_point(city, east, north).map(Self::Point);
        }
        match gazetteer.find(text) {
            Ok(place) => Ok(Self::Named(place)),
            Err(unknown_place) => find_block_or_junction(city, text)
                .map(Self::Point)
                .ok_or(unknown_place),
        }
    }

    /// Its position on the ground, in the grid frame.
    pub fn position(&self) -> Vec2 {
        match self {
            Self::Named(place) => place.position.truncate(),
            Self::Point(point) => *point,
        }
    }

    /// Returns the pose of the eye of someone on foot who has come to see it.
    pub fn view_on_foot(&self, city: &City) -> Pose {
        match self {
            Self::Named(place) if place.is_aerial => place.view_from_ground,
            Self::Named(place) => place.view,
            Self::Point(point) => Pose {
                position: point.extend(city.ground_height_m(*point) + EYE_HEIGHT_M),
                yaw: 0.0,
                pitch: 0.0,
            },
        }
    }
}

/// Splits `-40,25`, `(-40, 25)` or `-40 25` into its east and its north part. Returns None for a
/// text that is more likely a name.
fn split_coordinates(text: &str) -> Option<(&str, &str)> {
    let is_number = |text: &str| parse_number("east", text, f32::MIN, f32::MAX).is_ok();
    let unbracketed = text.trim_matches(['(', ')', '[', ']']);
    if let Some((east, north)) = unbracketed.split_once(',') {
        return is_number(east).then_some((east, north));
    }
    // With no comma, both parts must be numbers, since an address also starts with one.
    let (east, north) = unbracketed.split_once(' ')?;
    (is_number(east) && is_number(north)).then_some((east, north))
}

/// Parses metres east and north as a point in the grid frame, which must be in or near the city.
pub fn parse_point(city: &City, east: &str, north: &str) -> Result<Vec2, InputError> {
    let east_m = parse_number("east", east, -MAX_COORDINATE_M, MAX_COORDINATE_M)?;
    let north_m = parse_number("north", north, -MAX_COORDINATE_M, MAX_COORDINATE_M)?;
    let point = city.compass().to_grid(Vec2::new(east_m, north_m));
    let outside_m = -city.terrain.built_bounds.distance_inside(point);
    if outside_m > MAX_OUTSIDE_CITY_M {
        return Err(InputError(format!(
            "that is over {MAX_OUTSIDE_CITY_M} m outside the city"
        )));
    }
    Ok(point)
}

/// Returns the middle of the block, or else of the junction, that has the name which a script's
/// outcome would give it, such as "5th Avenue at 12th Street".
fn find_block_or_junction(city: &City, name: &str) -> Option<Vec2> {
    let streets = &city.streets;
    let wanted = normalize_loosely(name);
    let is_wanted = |candidate: String| normalize_loosely(&candidate) == wanted;

    let mut roads = streets.roads.ids();
    if let Some(road) = roads.find(|&road| is_wanted(streets.road_name_with_cross_street(road))) {
        return Some(streets.roads[road].midpoint());
    }
    let mut junctions = streets.junctions.ids();
    let junction = junctions.find(|&junction| is_wanted(streets.junction_name(junction)))?;
    Some(streets.junctions[junction].position)
}

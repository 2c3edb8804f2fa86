//! Parses the verbs that edit the city.

use glam::Vec2;

use super::locations::{ScriptLocation, parse_point};
use super::words::{parse_keyword, split_first_word, strip_quotes};
use crate::base::polygon::Rect;
use crate::city::{City, Control, Gazetteer, Mound, RoadClass, WorksKind, Zone};
use crate::edit::{
    Edit, MAX_FLOORS, MAX_MOUND_HEIGHT_M, MAX_POINTS, MOUND_RADII_M, WOOD_RADII_M, WayKind,
};
use crate::recipe::{InputError, excerpt, parse_number};

const VERBS: [&str; 12] = [
    "road", "remove", "control", "floors", "raise", "level", "plant", "zone", "build", "line",
    "undo", "redo",
];
const WAY_KINDS: [(&str, WayKind); 11] = [
    ("lane", WayKind::Road(RoadClass::Lane)),
    ("street", WayKind::Road(RoadClass::Street)),
    ("one_way", WayKind::Road(RoadClass::OneWay)),
    ("avenue", WayKind::Road(RoadClass::Avenue)),
    ("boulevard", WayKind::Road(RoadClass::Boulevard)),
    ("parkway", WayKind::Road(RoadClass::Parkway)),
    ("busway", WayKind::Road(RoadClass::Busway)),
    ("bridge", WayKind::Bridge),
    ("tunnel", WayKind::Tunnel),
    ("path", WayKind::Path),
    ("stairs", WayKind::Path),
];
const CONTROLS: [Control; 4] = [
    Control::Signals,
    Control::GiveWay,
    Control::Stop,
    Control::Roundabout,
];

pub fn is_edit_verb(word: &str) -> bool {
    VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word))
}

/// Parses a line that has no time, and must be an edit.
pub fn parse_edit_line(city: &City, line: &str) -> Result<Edit, InputError> {
    let (verb, arguments) = split_first_word(super::strip_comment(line).trim());
    let verb = parse_keyword(verb, &VERBS.map(|verb| (verb, verb)))?;
    parse_edit(&Gazetteer::new(city), verb, arguments)
}

/// Parses what follows one of the verbs, which is in lower case.
pub fn parse_edit(gazetteer: &Gazetteer, verb: &str, text: &str) -> Result<Edit, InputError> {
    let place =
        |text: &str| ScriptLocation::parse(gazetteer, text).map(|location| location.position());
    let (first_word, rest) = split_first_word(text);
    let (keyword, after_keyword) = split_keyword(text);
    Ok(match verb {
        "road" => Edit::Build {
            kind: parse_keyword(&keyword, &WAY_KINDS)?,
            points: parse_points(gazetteer.city, after_keyword, "a road")?,
        },
        "remove" => {
            type Removal = fn(Vec2) -> Edit;
            let removals: [(&str, Removal); 4] = [
                ("road", |near| Edit::RemoveRoad { near }),
                ("path", |near| Edit::RemoveRoad { near }),
                ("building", |near| Edit::RemoveBuilding { near }),
                ("line", |near| Edit::RemoveBusLine { near }),
            ];
            parse_keyword(&keyword, &removals)?(place(rest)?)
        }
        "line" => {
            parse_keyword(first_word, &[("bus", ())])?;
            Edit::BusLine {
                stops: parse_points(gazetteer.city, rest, "a line")?,
            }
        }
        "control" => Edit::Control {
            control: parse_keyword(&keyword, &CONTROLS.map(|control| (control.name(), control)))?,
            near: place(after_keyword)?,
        },
        "floors" => {
            let count = parse_number("the number of floors", first_word, 1.0, MAX_FLOORS.into())?;
            if count.fract() != 0.0 {
                return Err(InputError(format!(
                    "the number of floors is {count}, but must be whole"
                )));
            }
            Edit::Floors {
                count: count as u16,
                near: place(rest)?,
            }
        }
        "raise" => {
            let (radius, rest) = split_first_word(rest);
            let [min_radius_m, max_radius_m] = MOUND_RADII_M;
            Edit::Raise(Mound {
                height_m: parse_number(
                    "the height",
                    first_word,
                    -MAX_MOUND_HEIGHT_M,
                    MAX_MOUND_HEIGHT_M,
                )?,
                radius_m: parse_number("the radius", radius, min_radius_m, max_radius_m)?,
                centre: place(rest)?,
            })
        }
        "level" => Edit::Level {
            radius_m: parse_number("the radius", first_word, MOUND_RADII_M[0], MOUND_RADII_M[1])?,
            centre: place(rest)?,
        },
        "plant" => Edit::Plant {
            radius_m: parse_number("the radius", first_word, WOOD_RADII_M[0], WOOD_RADII_M[1])?,
            centre: place(rest)?,
        },
        "zone" => {
            let mut zones = Vec::from_iter(Zone::ALL.map(|zone| (zone.name(), Some(zone))));
            zones.push(("none", None));
            Edit::Zone {
                zone: parse_keyword(first_word, &zones)?,
                outline: parse_outline(gazetteer.city, rest)?,
            }
        }
        "build" => {
            let kinds: Vec<(&str, WorksKind)> = WorksKind::ALL
                .iter()
                .map(|&kind| (kind.traits().name, kind))
                .collect();
            Edit::Works {
                kind: parse_keyword(&keyword, &kinds)?,
                near: place(after_keyword)?,
            }
        }
        _ if !text.is_empty() => return Err(InputError(format!("{verb} takes nothing after it"))),
        "undo" => Edit::Undo,
        _ => Edit::Redo,
    })
}

/// Splits off the first word, spelt as its keyword is. `give way`, `one-way` and `fire station`
/// are one word each.
fn split_keyword(text: &str) -> (String, &str) {
    let (first, rest) = split_first_word(text);
    let (second, after_second) = split_first_word(rest);
    let canonical = |word: &str| match word.to_lowercase().replace('-', "_").as_str() {
        _ if word.starts_with('-') => word.to_owned(),
        "signal" => "signals".into(),
        "police_station" => "police".into(),
        "harbor" => "harbour".into(),
        "theater" => "theatre".into(),
        "solar" => "solar_farm".into(),
        word => word.to_owned(),
    };
    let pair = canonical(&format!("{first}_{second}"));
    let mut works_names = WorksKind::ALL.iter().map(|kind| kind.traits().name);
    if matches!(pair.as_str(), "give_way" | "one_way") || works_names.any(|name| name == pair) {
        (pair, after_second)
    } else {
        (canonical(first), rest)
    }
}

/// Parses the corners of a polygon. Two are the opposite corners of a rectangle along east and
/// north.
fn parse_outline(city: &City, text: &str) -> Result<Vec<Vec2>, InputError> {
    let points = parse_points(city, text, "a zone")?;
    let [one, other] = points[..] else {
        return Ok(points);
    };
    let compass = city.compass();
    let rectangle = Rect::from_corners(compass.to_east_north(one), compass.to_east_north(other));
    Ok(rectangle
        .to_polygon()
        .vertices
        .into_iter()
        .map(|corner| compass.to_grid(corner))
        .collect())
}

/// Parses `EAST,NORTH` pairs with spaces between. Each may be in brackets. An error says
/// that they are those of `subject`.
fn parse_points(city: &City, text: &str, subject: &str) -> Result<Vec<Vec2>, InputError> {
    let unbracketed = strip_quotes(text).replace(['(', ')', '[', ']', ';'], " ");
    let mut rest = unbracketed.trim();
    let mut points = Vec::new();
    while !rest.is_empty() {
        if points.len() == MAX_POINTS {
            return Err(InputError(format!(
                "{subject} has at most {MAX_POINTS} points"
            )));
        }
        let (pair, after) = split_first_word(rest);
        let [east, north] = pair.split(',').collect::<Vec<&str>>()[..] else {
            return Err(InputError(format!(
                "\"{}\" is no point; write EAST,NORTH in metres, with spaces between points",
                excerpt(pair)
            )));
        };
        points.push(parse_point(city, east, north)?);
        rest = after;
    }
    if points.len() < 2 {
        return Err(InputError(format!(
            "{subject} takes two or more points, each as EAST,NORTH in metres"
        )));
    }
    Ok(points)
}

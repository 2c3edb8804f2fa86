//! Parsers for the values of flags. Links and the library use them too, so that all have the same ranges.

use crate::camera::SPAN_RANGE_M;
use crate::recipe::{InputError, parse_number};
use crate::render::MAX_SIDE;
use chrono::{DateTime, Datelike, FixedOffset, NaiveDateTime};
use glam::UVec2;

pub fn radius(text: &str) -> Result<f32, InputError> {
    parse_number("the radius", text, 1.0, 100_000.0)
}

pub fn fov(text: &str) -> Result<f32, InputError> {
    parse_number("the angle", text, 1.0, 150.0)
}

pub fn span(text: &str) -> Result<f32, InputError> {
    parse_number("the span", text, SPAN_RANGE_M[0], SPAN_RANGE_M[1])
}

pub fn number(
    name: &'static str,
    min: f32,
    max: f32,
) -> impl Fn(&str) -> Result<f32, InputError> + Clone {
    move |text| parse_number(name, text, min, max)
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| {
        text.trim()
            .parse::<u32>()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| {
        format!("the size must be like 1920x1080, with each side from 1 to {MAX_SIDE}")
    })
}

/// All five numbers of a pose, or the first three, which are a position.
pub fn pose<const N: usize>(text: &str) -> Result<[f32; N], InputError> {
    const FIELDS: [(&str, f32, f32); 5] = [
        ("east", -60_000.0, 60_000.0),
        ("north", -60_000.0, 60_000.0),
        ("up", 0.0, 60_000.0),
        ("heading", -360.0, 360.0),
        ("pitch", -90.0, 90.0),
    ];
    let parts: Vec<&str> = text.split(',').collect();
    if parts.len() != N {
        let wanted = if N == FIELDS.len() {
            "a pose is five"
        } else {
            "a position is three"
        };
        return Err(InputError(format!(
            "{wanted} numbers between commas, but this has {}",
            parts.len()
        )));
    }
    let mut pose = [0.0; N];
    for ((value, part), (name, min, max)) in pose.iter_mut().zip(parts).zip(FIELDS) {
        *value = parse_number(name, part, min, max)?;
    }
    Ok(pose)
}

pub fn utc(text: &str) -> Result<NaiveDateTime, String> {
    let moment = text
        .trim()
        .parse::<DateTime<FixedOffset>>()
        .ok()
        .map(|moment| moment.naive_utc());
    let refusal = "the moment must have a date, a time and a zone, like 2026-04-27T12:00:00Z, in a year from 1 to 2999";
    moment
        .filter(|moment| (1..3000).contains(&moment.year()))
        .ok_or(refusal.into())
}

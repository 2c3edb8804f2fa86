//! The ranges of values, and parsers for those that come as text. Flags, links and the library all use them.

use crate::camera::SPAN_RANGE_M;
use crate::recipe::{InputError, parse_number};
use crate::render::MAX_SIDE;
use chrono::{DateTime, Datelike, FixedOffset, NaiveDateTime};
use glam::UVec2;

/// A number that must lie within a range.
#[derive(Clone, Copy)]
pub struct Quantity {
    /// What a refusal calls it.
    name: &'static str,
    min: f32,
    max: f32,
}

pub const RADIUS_M: Quantity = Quantity::new("the radius", 1.0, 100_000.0);
pub const FOV_DEG: Quantity = Quantity::new("the angle", 1.0, 150.0);
pub const SPAN_M: Quantity = Quantity::new("the span", SPAN_RANGE_M[0], SPAN_RANGE_M[1]);
/// The numbers of a pose, in the order in which they are written.
const POSE: [Quantity; 5] = [
    Quantity::new("east", -60_000.0, 60_000.0),
    Quantity::new("north", -60_000.0, 60_000.0),
    Quantity::new("up", 0.0, 60_000.0),
    Quantity::new("heading", -360.0, 360.0),
    Quantity::new("pitch", -90.0, 90.0),
];

impl Quantity {
    const fn new(name: &'static str, min: f32, max: f32) -> Self {
        Self { name, min, max }
    }

    pub fn check(self, value: f32) -> Result<f32, InputError> {
        let Self { name, min, max } = self;
        if (min..=max).contains(&value) {
            Ok(value)
        } else {
            Err(InputError(format!(
                "{name} is {value}, but must be from {min} to {max}"
            )))
        }
    }

    pub fn parse(self, text: &str) -> Result<f32, InputError> {
        parse_number(self.name, text, self.min, self.max)
    }
}

pub fn radius(text: &str) -> Result<f32, InputError> {
    RADIUS_M.parse(text)
}

pub fn fov(text: &str) -> Result<f32, InputError> {
    FOV_DEG.parse(text)
}

pub fn span(text: &str) -> Result<f32, InputError> {
    SPAN_M.parse(text)
}

pub fn number(
    name: &'static str,
    min: f32,
    max: f32,
) -> impl Fn(&str) -> Result<f32, InputError> + Clone {
    move |text| parse_number(name, text, min, max)
}

pub fn check_size(size: UVec2) -> Result<UVec2, InputError> {
    let is_in_range = size.min_element() >= 1 && size.max_element() <= MAX_SIDE;
    is_in_range.then_some(size).ok_or_else(size_refusal)
}

pub fn size(text: &str) -> Result<UVec2, InputError> {
    let side = |text: &str| text.trim().parse::<u32>().map_err(|_| size_refusal());
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or_else(size_refusal)?;
    check_size(UVec2::new(side(width)?, side(height)?))
}

fn size_refusal() -> InputError {
    InputError(format!(
        "the size must be like 1920x1080, with each side from 1 to {MAX_SIDE}"
    ))
}

pub fn check_pose(pose: [f32; 5]) -> Result<[f32; 5], InputError> {
    for (value, quantity) in pose.into_iter().zip(POSE) {
        quantity.check(value)?;
    }
    Ok(pose)
}

/// All five numbers of a pose, or the first three, which are a position.
pub fn pose<const N: usize>(text: &str) -> Result<[f32; N], InputError> {
    let parts: Vec<&str> = text.split(',').collect();
    if parts.len() != N {
        let wanted = if N == POSE.len() {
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
    for ((value, part), quantity) in pose.iter_mut().zip(parts).zip(POSE) {
        *value = quantity.parse(part)?;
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

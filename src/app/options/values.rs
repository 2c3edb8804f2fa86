//! The ranges of values, and parsers for those that come as text. Flags, links and the library all
//! use them.

use crate::camera::SPAN_RANGE_M;
use crate::recipe::{InputError, check_range, parse_number};
use crate::render::MAX_PICTURE_SIDE;
use chrono::{DateTime, Datelike, FixedOffset, NaiveDateTime};
use glam::UVec2;
use std::ops::RangeInclusive;

/// The values that a number from the user may take.
#[derive(Clone, Copy)]
pub struct NumberRange {
    /// What an error message calls the number.
    name: &'static str,
    min: f32,
    max: f32,
}

pub const RADIUS_M: NumberRange = NumberRange::new("the radius", 1.0, 100_000.0);
pub const FOV_DEG: NumberRange = NumberRange::new("the angle", 1.0, 150.0);
pub const SPAN_M: NumberRange =
    NumberRange::new("the span", *SPAN_RANGE_M.start(), *SPAN_RANGE_M.end());
const YEARS: RangeInclusive<i32> = 1..=2999;

impl NumberRange {
    pub const fn new(name: &'static str, min: f32, max: f32) -> Self {
        Self { name, min, max }
    }

    /// Returns the value if it is in range.
    pub fn check(self, value: f32) -> Result<f32, InputError> {
        check_range(self.name, value, value, self.min..=self.max)
    }

    /// Reads a number, and refuses one that is out of range.
    pub fn parse(self, text: &str) -> Result<f32, InputError> {
        parse_number(self.name, text, self.min, self.max)
    }

    /// [`Self::parse`] as a value parser for clap.
    pub fn parser(self) -> impl Fn(&str) -> Result<f32, InputError> + Clone {
        move |text| self.parse(text)
    }
}

/// Returns a picture's size in pixels if it can be drawn.
pub fn check_size(size: UVec2) -> Result<UVec2, InputError> {
    let is_in_range = size.min_element() >= 1 && size.max_element() <= MAX_PICTURE_SIDE;
    is_in_range.then_some(size).ok_or_else(size_error)
}

/// Reads a size in pixels, such as `1920x1080`.
pub fn parse_size(text: &str) -> Result<UVec2, InputError> {
    let parse_side = |text: &str| text.trim().parse::<u32>().map_err(|_| size_error());
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or_else(size_error)?;
    check_size(UVec2::new(parse_side(width)?, parse_side(height)?))
}

fn size_error() -> InputError {
    InputError(format!(
        "the size must be like 1920x1080, with each side from 1 to {MAX_PICTURE_SIDE}"
    ))
}

/// Reads an RFC 3339 date and time in any zone, and converts it to UTC.
pub fn parse_utc(text: &str) -> Result<NaiveDateTime, String> {
    const ERROR: &str = "the moment must have a date, a time and a zone, like 2026-04-27T12:00:00Z, \
        in a year from 1 to 2999";
    let zoned = text.trim().parse::<DateTime<FixedOffset>>();
    match zoned.map(|moment| moment.naive_utc()) {
        Ok(utc) if YEARS.contains(&utc.year()) => Ok(utc),
        _ => Err(ERROR.into()),
    }
}

//! What the date does to the trees and the grass.

use crate::base::math::smoothstep;
use chrono::{Datelike, NaiveDate};
use std::ops::Range;

const DAYS_PER_YEAR: f32 = 365.0;
/// The seasons fade in between these latitudes.
const TROPICAL_DEG: f32 = 20.0;
const TEMPERATE_DEG: f32 = 30.0;

const LEAVES: YearlyPulse = YearlyPulse {
    rise_days: 80.0..115.0,
    fall_days: 300.0..338.0,
};
const AUTUMN_COLOUR: YearlyPulse = YearlyPulse {
    rise_days: 258.0..302.0,
    fall_days: 338.0..360.0,
};
const BLOSSOM: YearlyPulse = YearlyPulse {
    rise_days: 85.0..100.0,
    fall_days: 122.0..136.0,
};

/// Each runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Season {
    pub leaves: f32,
    /// How far the leaves have turned.
    pub autumn: f32,
    pub blossom: f32,
}

/// An amount that rises smoothly from 0 to 1 over some days of the northern year, and falls back
/// over others.
struct YearlyPulse {
    rise_days: Range<f32>,
    fall_days: Range<f32>,
}

impl YearlyPulse {
    fn amount_on(&self, day: f32) -> f32 {
        let risen = smoothstep(self.rise_days.start, self.rise_days.end, day);
        let not_yet_fallen = smoothstep(self.fall_days.end, self.fall_days.start, day);
        risen * not_yet_fallen
    }
}

impl Season {
    /// The season on a date at a latitude. The south is half a year on from the north, and the
    /// tropics are always green.
    pub fn at(date: NaiveDate, latitude_deg: f32) -> Self {
        let hemisphere_shift_days = if latitude_deg < 0.0 {
            DAYS_PER_YEAR / 2.0
        } else {
            0.0
        };
        let northern_day = (date.ordinal() as f32 + hemisphere_shift_days) % DAYS_PER_YEAR;
        let seasonality = smoothstep(TROPICAL_DEG, TEMPERATE_DEG, latitude_deg.abs());
        Self {
            leaves: 1.0 - seasonality * (1.0 - LEAVES.amount_on(northern_day)),
            autumn: seasonality * AUTUMN_COLOUR.amount_on(northern_day),
            blossom: seasonality * BLOSSOM.amount_on(northern_day),
        }
    }
}

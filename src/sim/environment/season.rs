//! What the date does to the trees and the grass.

use crate::base::math::smoothstep;
use chrono::{Datelike, NaiveDate};

/// Each runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Season {
    pub leaves: f32,
    /// How far they have turned.
    pub autumn: f32,
    pub blossom: f32,
}

impl Season {
    /// The south is half a year on from the north, and the tropics are always green.
    pub fn at(date: NaiveDate, latitude_deg: f32) -> Self {
        let day = (date.ordinal() as f32 + if latitude_deg < 0.0 { 182.5 } else { 0.0 }) % 365.0;
        let temperate = smoothstep(20.0, 30.0, latitude_deg.abs());
        // Each pair is the days of the northern year over which an amount rises or falls.
        let between = |rise: [f32; 2], fall: [f32; 2]| {
            smoothstep(rise[0], rise[1], day) * smoothstep(fall[1], fall[0], day)
        };
        Self {
            leaves: 1.0 - temperate * (1.0 - between([80.0, 115.0], [300.0, 338.0])),
            autumn: temperate * between([258.0, 302.0], [338.0, 360.0]),
            blossom: temperate * between([85.0, 100.0], [122.0, 136.0]),
        }
    }
}

//! Mean solar time at the site.

use crate::city::TICKS_PER_SECOND;
use crate::recipe::Moment;
use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use serde::Serialize;

pub const SECONDS_PER_DAY: u32 = 86_400;
pub const TICKS_PER_DAY: u32 = SECONDS_PER_DAY * TICKS_PER_SECOND;
pub const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;
/// Mean solar time runs four minutes ahead of UTC for each degree east.
const MS_PER_DEGREE: f64 = 240_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Clock {
    /// Counted from the start of the Common Era.
    pub day: i32,
    pub tick_of_day: u32,
}

/// As much of a moment as people's plans depend on.
#[derive(Clone, Copy, Debug)]
pub struct TimeOfWeek {
    /// Since midnight.
    pub minute: u16,
    pub is_weekend: bool,
}

impl Clock {
    pub fn new(start: Moment) -> Self {
        Self {
            day: start.date.num_days_from_ce(),
            tick_of_day: start.second_of_day * TICKS_PER_SECOND,
        }
    }

    /// Moves on by one tick, and at midnight to the next day.
    pub fn advance(&mut self) {
        self.tick_of_day = (self.tick_of_day + 1) % TICKS_PER_DAY;
        self.day += i32::from(self.tick_of_day == 0);
    }

    /// Moves to a second of the same day.
    pub fn set_time(&mut self, second: u32) {
        self.tick_of_day = second % SECONDS_PER_DAY * TICKS_PER_SECOND;
    }

    /// The hours since midnight, with their fraction.
    pub fn hour(&self) -> f32 {
        self.tick_of_day as f32 / (3600 * TICKS_PER_SECOND) as f32
    }

    /// A number for the night, which changes at noon rather than in the dark.
    pub fn night_number(&self) -> i32 {
        self.day - i32::from(self.hour() < 12.0)
    }

    pub fn date(&self) -> NaiveDate {
        NaiveDate::from_num_days_from_ce_opt(self.day).expect("the clock started on a real date")
    }

    pub fn set_date(&mut self, date: NaiveDate) {
        self.day = date.num_days_from_ce();
    }

    /// The whole seconds since midnight.
    pub fn second_of_day(&self) -> u32 {
        self.tick_of_day / TICKS_PER_SECOND
    }

    pub fn is_weekend(&self) -> bool {
        self.date().weekday().number_from_monday() > 5
    }

    pub fn time_of_week(&self) -> TimeOfWeek {
        TimeOfWeek {
            minute: (self.second_of_day() / 60) as u16,
            is_weekend: self.is_weekend(),
        }
    }

    /// The same moment in UTC, for a site at a longitude.
    pub fn utc(&self, longitude_deg: f32) -> NaiveDateTime {
        let local_ms = i64::from(self.tick_of_day * (1000 / TICKS_PER_SECOND));
        let ahead_ms = (f64::from(longitude_deg) * MS_PER_DEGREE).round() as i64;
        self.date().and_time(NaiveTime::MIN) + TimeDelta::milliseconds(local_ms - ahead_ms)
    }
}

/// A second of the day as `HH:MM`.
pub fn time_text(second: u32) -> String {
    format!("{:02}:{:02}", second / 3600, second / 60 % 60)
}

/// A length of time in round words, such as "40 s", "12 min" or "2 h 05".
pub fn duration_text(seconds: f32) -> String {
    let minutes = (seconds / 60.0).round() as u32;
    if seconds < 90.0 {
        format!("{seconds:.0} s")
    } else if minutes < 60 {
        format!("{minutes} min")
    } else {
        format!("{} h {:02}", minutes / 60, minutes % 60)
    }
}

//! A date, a mean solar time and the weather at the site, and how people write them.

use super::{InputError, excerpt};
use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};

/// The years over which the sun has been checked against its closed form.
const YEARS: std::ops::RangeInclusive<i32> = 1900..=2100;

/// When a world starts, and in what weather.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub date: NaiveDate,
    /// Seconds after mean solar midnight.
    pub second_of_day: u32,
    pub weather: Weather,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Weather {
    Clear,
    Overcast,
    Fog,
    Rain,
    Snow,
}

impl Weather {
    pub const ALL: [Self; 5] = [
        Self::Clear,
        Self::Overcast,
        Self::Fog,
        Self::Rain,
        Self::Snow,
    ];

    /// The name that users write, such as `overcast`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Reads a weather's name, in any letter case.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let is_named = |weather: &Self| weather.name().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            InputError(format!(
                "weather is \"{}\", but must be one of {}",
                excerpt(text),
                Self::ALL.map(Self::name).join(", ")
            ))
        })
    }
}

impl Default for Moment {
    /// The morning rush, with the sun on the east fronts of the avenues.
    fn default() -> Self {
        Self {
            date: NaiveDate::from_ymd_opt(2026, 4, 27).expect("a real date"),
            second_of_day: 9 * 3600,
            weather: Weather::Clear,
        }
    }
}

impl Moment {
    /// Writes the time as `HH:MM`, or as `HH:MM:SS` if it is not a full minute.
    pub fn time_text(&self) -> String {
        let hours = self.second_of_day / 3600;
        let minutes = self.second_of_day / 60 % 60;
        match self.second_of_day % 60 {
            0 => format!("{hours:02}:{minutes:02}"),
            seconds => format!("{hours:02}:{minutes:02}:{seconds:02}"),
        }
    }
}

/// Reads a date in any format that has only one meaning. 01/02/2026 has two, so it is refused.
pub fn parse_date(text: &str) -> Result<NaiveDate, InputError> {
    const FORMATS: [&str; 8] = [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y.%m.%d",
        "%Y%m%d",
        "%d %B %Y",
        "%d-%B-%Y",
        "%B %d, %Y",
        "%B %d %Y",
    ];
    let mut dates = FORMATS
        .iter()
        .filter_map(|format| NaiveDate::parse_from_str(text, format).ok());
    dates.find(|date| YEARS.contains(&date.year())).ok_or_else(|| {
        InputError(format!(
            "date is \"{}\", but must be a real date from {} to {}, year first so that day and month cannot be confused, like 2026-04-27",
            excerpt(text),
            YEARS.start(),
            YEARS.end()
        ))
    })
}

/// Reads a 24-hour or an am/pm time, and returns the seconds after midnight.
pub fn parse_time(text: &str) -> Result<u32, InputError> {
    const FORMATS: [&str; 4] = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"];
    let time = FORMATS
        .iter()
        .find_map(|format| NaiveTime::parse_from_str(text, format).ok());
    time.map(|time| time.num_seconds_from_midnight())
        .ok_or_else(|| {
            InputError(format!(
                "time is \"{}\", but must be HH:MM, from 00:00 to 23:59",
                excerpt(text)
            ))
        })
}

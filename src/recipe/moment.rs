//! A date, a mean solar time and the weather at the site, and how people write them.

use super::{InputError, excerpt};
use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};

/// The years over which the sun has been checked against its closed form.
const YEARS: std::ops::RangeInclusive<i32> = 1900..=2100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub date: NaiveDate,
    /// Seconds after mean solar midnight.
    pub second: u32,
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

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::ALL
            .into_iter()
            .find(|weather| weather.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| {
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
            second: 9 * 3600,
            weather: Weather::Clear,
        }
    }
}

impl Moment {
    /// `HH:MM`, with seconds only if there are any.
    pub fn time_text(&self) -> String {
        let minutes = format!("{:02}:{:02}", self.second / 3600, self.second / 60 % 60);
        match self.second % 60 {
            0 => minutes,
            seconds => format!("{minutes}:{seconds:02}"),
        }
    }
}

/// Takes the spellings that have one meaning. 01/02/2026 has two, so it is refused.
pub fn parse_date(text: &str) -> Result<NaiveDate, InputError> {
    const SPELLINGS: [&str; 8] = [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y.%m.%d",
        "%Y%m%d",
        "%d %B %Y",
        "%d-%B-%Y",
        "%B %d, %Y",
        "%B %d %Y",
    ];
    let mut readings = SPELLINGS
        .iter()
        .filter_map(|spelling| NaiveDate::parse_from_str(text, spelling).ok());
    readings.find(|date| YEARS.contains(&date.year())).ok_or_else(|| {
        InputError(format!(
            "date is \"{}\", but must be a real date from {} to {}, year first so that day and month cannot be confused, like 2026-04-27",
            excerpt(text),
            YEARS.start(),
            YEARS.end()
        ))
    })
}

/// Seconds after midnight, from a 24-hour or an am/pm time.
pub fn parse_time(text: &str) -> Result<u32, InputError> {
    const SPELLINGS: [&str; 4] = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"];
    let time = SPELLINGS
        .iter()
        .find_map(|spelling| NaiveTime::parse_from_str(text, spelling).ok());
    time.map(|time| time.num_seconds_from_midnight())
        .ok_or_else(|| {
            InputError(format!(
                "time is \"{}\", but must be HH:MM, from 00:00 to 23:59",
                excerpt(text)
            ))
        })
}

//! The recipe: the seed, the parameters and the starting moment. Equal recipes give equal worlds.

mod choices;
mod file;
mod moment;
mod parameters;
#[cfg(test)]
mod tests;
mod text;

pub use choices::{
    CHOICE_KEYS, Choices, DIFFICULTIES, Difficulty, LandShape, MAX_RELIEF_M, Pattern, TrafficSide,
};
pub use file::{is_unprintable, parse_toml};
pub use moment::{Moment, Weather};
pub use parameters::{KEYS, ParameterKey, Parameters};
pub use text::{CURLY_QUOTES, normalize_line_endings};

use crate::base::random::Seed;
use std::ops::RangeInclusive;
use unicode_normalization::UnicodeNormalization;

/// The largest recipe file, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 20;
pub const MAX_SEED_CHARACTERS: usize = 1000;
const MAX_PEOPLE: u32 = 2_000_000;
/// The keys that are in neither [`KEYS`] nor [`CHOICE_KEYS`].
const BASIC_KEYS: [&str; 6] = ["seed", "date", "time", "weather", "cars", "people"];
/// What users write for a count that follows the hour.
const AUTO: &str = "auto";

/// Input that was refused; the message names the value and what is allowed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct InputError(pub(crate) String);

/// Everything that decides a world: the seed, the parameters and the starting moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    seed: String,
    pub(crate) parameters: Parameters,
    pub(crate) choices: Choices,
    pub(crate) start: Moment,
    /// A number of vehicles to hold. With `None`, their number follows the hour.
    pub(crate) fixed_vehicle_count: Option<u32>,
    /// The same for people.
    pub(crate) fixed_people_count: Option<u32>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            seed: "isolario".into(),
            parameters: Parameters::default(),
            choices: Choices::default(),
            start: Moment::default(),
            fixed_vehicle_count: None,
            fixed_people_count: None,
        }
    }
}

impl Recipe {
    /// The seed, trimmed and in Unicode normal form C.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// Sets one key of [`Recipe::to_toml`], such as `seed`, `time` or `heights.beta`, from text.
    ///
    /// # Errors
    /// An unknown key or a value out of range; the recipe is then unchanged.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        let key = key.trim().to_lowercase();
        let value = value.trim();
        match key.as_str() {
            "seed" => self.seed = parse_seed(value)?,
            "date" => self.start.date = moment::parse_date(value)?,
            "time" => self.start.second_of_day = moment::parse_time(value)?,
            "weather" => self.start.weather = Weather::parse(value)?,
            "cars" => {
                self.fixed_vehicle_count =
                    parse_count(&key, value, u32::MAX, "what the roads can hold")?
            }
            "people" => {
                self.fixed_people_count = parse_count(&key, value, MAX_PEOPLE, "2,000,000")?
            }
            _ => self.set_parameter(&key, value)?,
        }
        Ok(())
    }

    /// Sets the choice or the numeric parameter with this lower-case name from text.
    fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), InputError> {
        if let Some(key) = CHOICE_KEYS.iter().find(|key| key.name == name) {
            return (key.set)(&mut self.choices, value);
        }
        let Some(key) = KEYS.iter().find(|key| key.name == name) else {
            return Err(unknown_key_error(name));
        };
        *(key.field_mut)(&mut self.parameters) = parse_number(name, value, key.min, key.max)?;
        Ok(())
    }

    /// The seed, and every other key that differs from its default, each with its value as
    /// [`Recipe::set`] takes it.
    pub(crate) fn non_default_entries(&self) -> Vec<(&'static str, String)> {
        let defaults = Self::default().entries();
        let mut changed = Vec::new();
        for ((key, value), (_, default_value)) in self.entries().into_iter().zip(defaults) {
            if key == "seed" || value != default_value {
                changed.push((key, value));
            }
        }
        changed
    }

    /// Every key with its value as text.
    fn entries(&self) -> Vec<(&'static str, String)> {
        let count_text = |count: Option<u32>| count.map_or(AUTO.into(), |count| count.to_string());
        // These are in the order of `BASIC_KEYS`.
        let basic_values = [
            self.seed.clone(),
            self.start.date.to_string(),
            self.start.time_text(),
            self.start.weather.name(),
            count_text(self.fixed_vehicle_count),
            count_text(self.fixed_people_count),
        ];
        let basic_entries = BASIC_KEYS.into_iter().zip(basic_values);
        let numeric_entries = KEYS
            .iter()
            .map(|key| (key.name, key.value_in(self.parameters).to_string()));
        let choice_entries = CHOICE_KEYS
            .iter()
            .map(|key| (key.name, (key.text_of)(&self.choices)));
        basic_entries
            .chain(choice_entries)
            .chain(numeric_entries)
            .collect()
    }

    /// The hashed seed, from which every random stream is derived.
    pub(crate) fn root_seed(&self) -> Seed {
        Seed::from_text(&self.seed)
    }
}

/// Returns a number if it is in range. An error message calls it `name`, and quotes it as
/// `as_given`.
pub fn check_range(
    name: &str,
    number: f32,
    as_given: impl std::fmt::Display,
    range: RangeInclusive<f32>,
) -> Result<f32, InputError> {
    if range.contains(&number) {
        return Ok(number);
    }
    let (min, max) = range.into_inner();
    Err(InputError(format!(
        "{name} is {as_given}, but must be from {min} to {max}"
    )))
}

/// Reads a finite number from `min` to `max`. `name` is what an error message calls it.
pub fn parse_number(name: &str, text: &str, min: f32, max: f32) -> Result<f32, InputError> {
    let text = text.trim();
    // Maps and word processors print a true minus sign, or a dash.
    match text.replace(['−', '–'], "-").parse::<f32>() {
        Ok(number) => check_range(name, number, excerpt(text), min..=max),
        Err(_) => Err(InputError(format!(
            "{name} is \"{}\", but must be a number from {min} to {max}, with a point for decimals and no unit",
            excerpt(text)
        ))),
    }
}

/// The start of a user's text, escaped and short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    let start = text.chars().take(MAX_CHARACTERS);
    let mut excerpt: String = start.flat_map(char::escape_debug).collect();
    let is_cut_short = text.chars().nth(MAX_CHARACTERS).is_some();
    if is_cut_short {
        excerpt.push('…');
    }
    excerpt
}

/// Puts a seed in Unicode normal form C, and refuses one that is empty or too long.
fn parse_seed(text: &str) -> Result<String, InputError> {
    let seed: String = text.nfc().collect();
    match seed.chars().count() {
        1..=MAX_SEED_CHARACTERS => Ok(seed),
        count => Err(InputError(format!(
            "the seed has {count} characters, but must have from 1 to 1,000"
        ))),
    }
}

/// Reads a count up to `max`, or "auto", which gives `None`. An error message calls the count
/// `name` and its limit `max_text`.
fn parse_count(
    name: &str,
    text: &str,
    max: u32,
    max_text: &str,
) -> Result<Option<u32>, InputError> {
    if text.eq_ignore_ascii_case(AUTO) {
        return Ok(None);
    }
    match text.parse::<u32>() {
        Ok(count) if count <= max => Ok(Some(count)),
        _ => Err(InputError(format!(
            "{name} is \"{}\", but must be \"auto\" or a whole number in plain digits, from 0 to {max_text}",
            excerpt(text)
        ))),
    }
}

/// The error for an unknown key, which suggests the most similar known one.
fn unknown_key_error(key: &str) -> InputError {
    let key = excerpt(key);
    let names = KEYS
        .iter()
        .map(|known| known.name)
        .chain(CHOICE_KEYS.map(|known| known.name))
        .chain(BASIC_KEYS);
    let nearest = names
        .max_by(|a, b| key_similarity(&key, a).total_cmp(&key_similarity(&key, b)))
        .unwrap_or_default();
    InputError(format!(
        "unknown key \"{key}\"; the nearest is \"{nearest}\" (`isolario config` lists them all)"
    ))
}

/// Scores how like a known key a typed one is, even if it was typed without its section.
fn key_similarity(typed: &str, known: &str) -> f64 {
    let without_section = known.rsplit('.').next().unwrap_or(known);
    let bigram_similarity =
        strsim::sorensen_dice(typed, known).max(strsim::sorensen_dice(typed, without_section));
    bigram_similarity + strsim::jaro(typed, known) / 4.0
}

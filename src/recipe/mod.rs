//! The recipe: the seed, the parameters and the starting moment. Equal recipes give equal worlds.

mod file;
mod moment;
mod parameters;
#[cfg(test)]
mod tests;
mod text;

pub use file::{is_unprintable, parse_toml};
pub use moment::{Moment, Weather};
pub use parameters::{KEYS, Key, Parameters};
pub use text::{CURLY_QUOTES, with_plain_line_ends};

use crate::base::random::Seed;
use unicode_normalization::UnicodeNormalization;

/// The largest recipe file, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 20;
pub const MAX_SEED_CHARACTERS: usize = 1000;
const MAX_PEOPLE: u32 = 2_000_000;
const PLAIN_KEYS: [&str; 6] = ["seed", "date", "time", "weather", "cars", "people"];

/// Input that was refused; the message names the value and what is allowed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct InputError(pub(crate) String);

/// Everything that decides a world: the seed, the parameters and the starting moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    seed: String,
    pub(crate) parameters: Parameters,
    pub(crate) start: Moment,
    /// A count to hold, in place of following the hour.
    pub(crate) cars: Option<u32>,
    pub(crate) people: Option<u32>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            seed: "isolario".into(),
            parameters: Parameters::default(),
            start: Moment::default(),
            cars: None,
            people: None,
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
            "time" => self.start.second = moment::parse_time(value)?,
            "weather" => self.start.weather = Weather::parse(value)?,
            "cars" => self.cars = parse_count(&key, value, u32::MAX, "what the roads can hold")?,
            "people" => self.people = parse_count(&key, value, MAX_PEOPLE, "2,000,000")?,
            _ => {
                let known = KEYS
                    .iter()
                    .find(|known| known.name == key)
                    .ok_or_else(|| unknown_key(&key))?;
                *(known.field)(&mut self.parameters) =
                    parse_number(&key, value, known.min, known.max)?;
            }
        }
        Ok(())
    }

    /// The seed, and every other key that differs from the default, as [`Recipe::set`] takes them.
    pub(crate) fn changes(&self) -> Vec<(&'static str, String)> {
        let pairs = self.entries().into_iter().zip(Self::default().entries());
        pairs
            .filter(|(own, usual)| own.0 == "seed" || own != usual)
            .map(|(own, _)| own)
            .collect()
    }

    /// Every key with its value as text.
    fn entries(&self) -> Vec<(&'static str, String)> {
        let count = |held: Option<u32>| held.map_or("auto".into(), |count| count.to_string());
        let plain = [
            self.seed.clone(),
            self.start.date.to_string(),
            self.start.time_text(),
            self.start.weather.name(),
            count(self.cars),
            count(self.people),
        ];
        let numeric = KEYS
            .iter()
            .map(|key| (key.name, key.value(self.parameters).to_string()));
        PLAIN_KEYS.into_iter().zip(plain).chain(numeric).collect()
    }

    pub(crate) fn root_seed(&self) -> Seed {
        Seed::from_text(&self.seed)
    }
}

/// Reads a finite number from `min` to `max`; `name` is what the message calls it.
pub fn parse_number(name: &str, text: &str, min: f32, max: f32) -> Result<f32, InputError> {
    let text = text.trim();
    // Maps and word processors print a true minus sign, or a dash.
    match text.replace(['−', '–'], "-").parse::<f32>() {
        Ok(number) if (min..=max).contains(&number) => Ok(number),
        Ok(_) => Err(InputError(format!(
            "{name} is {}, but must be from {min} to {max}",
            excerpt(text)
        ))),
        Err(_) => Err(InputError(format!(
            "{name} is \"{}\", but must be a number from {min} to {max}, with a point for decimals and no unit",
            excerpt(text)
        ))),
    }
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let tail = if text.chars().nth(SHOWN).is_some() {
        "…"
    } else {
        ""
    };
    text.chars()
        .take(SHOWN)
        .flat_map(char::escape_debug)
        .collect::<String>()
        + tail
}

fn parse_seed(text: &str) -> Result<String, InputError> {
    let seed: String = text.nfc().collect();
    match seed.chars().count() {
        1..=MAX_SEED_CHARACTERS => Ok(seed),
        count => Err(InputError(format!(
            "the seed has {count} characters, but must have from 1 to 1,000"
        ))),
    }
}

fn parse_count(name: &str, text: &str, max: u32, limit: &str) -> Result<Option<u32>, InputError> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    match text.parse::<u32>() {
        Ok(count) if count <= max => Ok(Some(count)),
        _ => Err(InputError(format!(
            "{name} is \"{}\", but must be \"auto\" or a whole number in plain digits, from 0 to {limit}",
            excerpt(text)
        ))),
    }
}

fn unknown_key(key: &str) -> InputError {
    let key = excerpt(key);
    // A key typed without its section should still find its way home.
    let likeness = |name: &str| {
        let last_part = name.rsplit('.').next().unwrap_or(name);
        strsim::sorensen_dice(&key, name).max(strsim::sorensen_dice(&key, last_part))
            + strsim::jaro(&key, name) / 4.0
    };
    let names = KEYS.iter().map(|known| known.name).chain(PLAIN_KEYS);
    let nearest = names
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .unwrap_or_default();
    InputError(format!(
        "unknown key \"{key}\"; the nearest is \"{nearest}\" (`isolario config` lists them all)"
    ))
}

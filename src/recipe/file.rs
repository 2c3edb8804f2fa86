//! The recipe as a TOML file.

use super::{CURLY_QUOTES, InputError, KEYS, Recipe, excerpt, with_plain_line_ends};
use toml::{Table, Value};

/// Raised when a key changes its meaning, so that older files can be migrated.
const FORMAT: i64 = 1;

impl Recipe {
    /// Reads a recipe file. Keys that it leaves out keep their defaults.
    ///
    /// # Errors
    /// Text that is not TOML, a newer format, or anything that [`Recipe::set`] refuses.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        let table = parse_toml(text)?;
        let mut entries = Vec::new();
        flatten("", &table, &mut entries)?;
        if let Some((_, format)) = entries
            .iter()
            .find(|(key, format)| key == "format" && *format != FORMAT.to_string())
        {
            return Err(InputError(format!(
                "the recipe has format {format}, but this version reads format {FORMAT}"
            )));
        }
        let mut recipe = Self::default();
        for (key, value) in entries.iter().filter(|(key, _)| key != "format") {
            recipe.set(key, value)?;
        }
        Ok(recipe)
    }

    /// The whole recipe as commented TOML, which [`Recipe::from_toml`] reads back unchanged.
    pub fn to_toml(&self) -> String {
        let count = |held: Option<u32>| held.map_or("\"auto\"".into(), |count| count.to_string());
        let mut text = format!(
            "# An Isolario recipe, written by version {version}.\nformat = {FORMAT}\n\n\
             # Any text of up to 1,000 characters; letter case does not change the city\nseed = {seed}\n\
             # The starting day (1900 to 2100)\ndate = \"{date}\"\n\
             # The starting time, in mean solar time at the site\ntime = \"{time}\"\n\
             # The starting weather: clear, overcast, fog, rain or snow\nweather = \"{weather}\"\n\
             # A number of vehicles to hold, or \"auto\" to follow the hour\ncars = {cars}\n\
             # A number of people to hold (0 to 2000000), or \"auto\" to follow the hour\npeople = {people}\n",
            version = env!("CARGO_PKG_VERSION"),
            seed = quoted(self.seed()),
            date = self.start.date,
            time = self.start.time_text(),
            weather = self.start.weather.name(),
            cars = count(self.cars),
            people = count(self.people),
        );
        let mut open_section = "";
        for key in KEYS {
            let (section, name) = key.name.split_once('.').unwrap_or(("", key.name));
            if section != std::mem::replace(&mut open_section, section) {
                text += &format!("\n[{section}]\n");
            }
            let value = key.value(self.parameters);
            text += &format!(
                "# {} ({} to {})\n{name} = {value:?}\n",
                key.meaning, key.min, key.max
            );
        }
        text
    }
}

/// A refusal quotes the line that is at fault.
pub fn parse_toml(text: &str) -> Result<Table, InputError> {
    let text = with_plain_line_ends(text);
    text.parse().map_err(|error: toml::de::Error| {
        let before = error
            .span()
            .and_then(|span| text.get(..span.start))
            .unwrap_or_default();
        let index = before.matches('\n').count();
        let line = text.lines().nth(index).unwrap_or_default();
        let cause = if line.contains(CURLY_QUOTES) {
            "its quotes are curly; use straight ones (\")"
        } else {
            error.message()
        };
        InputError(format!(
            "not valid TOML at line {} ({}): {cause}",
            index + 1,
            excerpt(line)
        ))
    })
}

/// Lists a table's values as text under their dotted, lower-case keys.
fn flatten(
    prefix: &str,
    table: &Table,
    entries: &mut Vec<(String, String)>,
) -> Result<(), InputError> {
    for (name, value) in table {
        let key = format!("{prefix}{}", name.trim().to_lowercase());
        let text = match value {
            Value::Table(section) => {
                flatten(&format!("{key}."), section, entries)?;
                continue;
            }
            Value::Array(_) => {
                return Err(InputError(format!(
                    "{} is a list, but must be one value",
                    excerpt(&key)
                )));
            }
            Value::String(text) => text.clone(),
            Value::Datetime(moment) => moment.to_string(),
            other => other.to_string(),
        };
        if entries.iter().any(|(earlier, _)| *earlier == key) {
            return Err(InputError(format!("{} is given twice", excerpt(&key))));
        }
        // No valid file has more entries than this, and the search above is quadratic.
        if entries.len() <= 2 * KEYS.len() {
            entries.push((key, text));
        }
    }
    Ok(())
}

/// On one line, and with nothing in it that XML cannot hold, so that a recipe can stand in any output.
fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if is_unprintable(letter) => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// A control character, or one of the two others that XML forbids.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

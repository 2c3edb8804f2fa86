//! The recipe as a TOML file.

use super::{
    AUTO, CHOICE_KEYS, CURLY_QUOTES, InputError, KEYS, Recipe, excerpt, normalize_line_endings,
};
use toml::{Table, Value};

/// The version of the file format. It is raised when a key changes its meaning, so that older files
/// can be migrated.
const FORMAT: i64 = 1;
const FORMAT_KEY: &str = "format";
/// No valid file has more entries than this. Later ones are dropped, since the search for a
/// repeated key is quadratic.
const MAX_ENTRIES: usize = 2 * (KEYS.len() + CHOICE_KEYS.len()) + 1;

/// One value of a file, as [`Recipe::set`] takes it.
struct RecipeEntry {
    /// Dotted and in lower case, such as `heights.beta`.
    key: String,
    value: String,
}

/// One key that follows the basic ones, as it is written.
struct SectionEntry {
    key: &'static str,
    comment: String,
    value: Value,
}

/// Returns a key's section, which may be empty, and its name within that.
fn split_key(key: &str) -> (&str, &str) {
    key.split_once('.').unwrap_or(("", key))
}

impl Recipe {
    /// Reads a recipe file. Keys that it leaves out keep their defaults.
    ///
    /// # Errors
    /// Text that is not TOML, a newer format, or anything that [`Recipe::set`] refuses.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        let table = parse_toml(text)?;
        let mut entries = Vec::new();
        flatten_table("", &table, &mut entries)?;
        check_format(&entries)?;
        let mut recipe = Self::default();
        for entry in entries.iter().filter(|entry| entry.key != FORMAT_KEY) {
            recipe.set(&entry.key, &entry.value)?;
        }
        Ok(recipe)
    }

    /// The whole recipe as commented TOML, which [`Recipe::from_toml`] reads back unchanged.
    pub fn to_toml(&self) -> String {
        self.basic_keys_toml() + &self.parameters_toml()
    }

    /// The keys and values that [`Recipe::to_toml`] writes, as a table.
    pub(crate) fn to_table(&self) -> Table {
        let count_value = |count: Option<u32>| count.map_or(Value::from(AUTO), Value::from);
        let mut table = Table::new();
        table.insert(FORMAT_KEY.into(), FORMAT.into());
        table.insert("seed".into(), self.seed().into());
        table.insert("date".into(), self.start.date.to_string().into());
        table.insert("time".into(), self.start.time_text().into());
        table.insert("weather".into(), self.start.weather.name().into());
        table.insert("cars".into(), count_value(self.fixed_vehicle_count));
        table.insert("people".into(), count_value(self.fixed_people_count));
        for SectionEntry { key, value, .. } in self.section_entries() {
            match key.split_once('.') {
                Some((section, name)) => table
                    .entry(section)
                    .or_insert(Table::new().into())
                    .as_table_mut()
                    .expect("no key has a section's name")
                    .insert(name.into(), value),
                None => table.insert(key.into(), value),
            };
        }
        table
    }

    /// The top of the file: its format, the seed, the starting moment and the counts.
    fn basic_keys_toml(&self) -> String {
        let count_toml = |count: Option<u32>| match count {
            Some(count) => count.to_string(),
            None => toml_string(AUTO),
        };
        format!(
            "# An Isolario recipe, written by version {version}.\nformat = {FORMAT}\n\n\
             # Any text of up to 1,000 characters; letter case does not change the city\nseed = {seed}\n\
             # The starting day (1900 to 2100)\ndate = \"{date}\"\n\
             # The starting time, in mean solar time at the site\ntime = \"{time}\"\n\
             # The starting weather: clear, overcast, fog, rain or snow\nweather = \"{weather}\"\n\
             # A number of vehicles to hold, or \"auto\" to follow the hour\ncars = {cars}\n\
             # A number of people to hold (0 to 2000000), or \"auto\" to follow the hour\npeople = {people}\n",
            version = env!("CARGO_PKG_VERSION"),
            seed = toml_string(self.seed()),
            date = self.start.date,
            time = self.start.time_text(),
            weather = self.start.weather.name(),
            cars = count_toml(self.fixed_vehicle_count),
            people = count_toml(self.fixed_people_count),
        )
    }

    /// The numeric parameters and the choices, with those of each section together.
    fn section_entries(&self) -> Vec<SectionEntry> {
        let numbers = KEYS.iter().map(|key| SectionEntry {
            key: key.name,
            comment: format!("{} ({} to {})", key.description, key.min, key.max),
            value: Value::Float(widen_as_decimal(key.value_in(self.parameters))),
        });
        let choices = CHOICE_KEYS.iter().map(|key| {
            let text = (key.text_of)(&self.choices);
            SectionEntry {
                key: key.name,
                comment: key.description.into(),
                value: text.parse().map_or(Value::String(text), Value::Float),
            }
        });
        let mut entries: Vec<SectionEntry> = numbers.chain(choices).collect();
        let sections: Vec<&str> = entries.iter().map(|entry| split_key(entry.key).0).collect();
        entries.sort_by_key(|entry| {
            sections
                .iter()
                .position(|&section| section == split_key(entry.key).0)
        });
        entries
    }

    /// The keys in their sections, each under a comment with its meaning and its values.
    fn parameters_toml(&self) -> String {
        let mut text = String::new();
        let mut current_section = "";
        for SectionEntry {
            key,
            comment,
            value,
        } in self.section_entries()
        {
            let (section, name) = split_key(key);
            if section != current_section {
                text += &format!("\n[{section}]\n");
                current_section = section;
            }
            text += &format!("# {comment}\n{name} = {value}\n");
        }
        text
    }
}

/// The `f64` that prints with the same digits. A cast would turn 0.28 into 0.2800000011920929.
fn widen_as_decimal(number: f32) -> f64 {
    number
        .to_string()
        .parse()
        .expect("a printed number can be read")
}

/// Refuses a file that declares a format other than this version's.
fn check_format(entries: &[RecipeEntry]) -> Result<(), InputError> {
    match entries.iter().find(|entry| entry.key == FORMAT_KEY) {
        Some(entry) if entry.value != FORMAT.to_string() => Err(InputError(format!(
            "the recipe has format {}, but this version reads format {FORMAT}",
            entry.value
        ))),
        _ => Ok(()),
    }
}

/// Parses TOML with any kind of line ending. An error quotes the line that is at fault.
pub fn parse_toml(text: &str) -> Result<Table, InputError> {
    let text = normalize_line_endings(text);
    text.parse().map_err(|error| syntax_error(&text, &error))
}

/// Words a parser's error for users, with the number and the start of the faulty line.
fn syntax_error(text: &str, error: &toml::de::Error) -> InputError {
    let text_before_fault = error
        .span()
        .and_then(|span| text.get(..span.start))
        .unwrap_or_default();
    let line_index = text_before_fault.matches('\n').count();
    let line = text.lines().nth(line_index).unwrap_or_default();
    let cause = if line.contains(CURLY_QUOTES) {
        "its quotes are curly; use straight ones (\")"
    } else {
        error.message()
    };
    InputError(format!(
        "not valid TOML at line {} ({}): {cause}",
        line_index + 1,
        excerpt(line)
    ))
}

/// Appends the values of a table and its sub-tables to `entries`, with `prefix` before each key. It
/// refuses a list, and a key that is given twice.
fn flatten_table(
    prefix: &str,
    table: &Table,
    entries: &mut Vec<RecipeEntry>,
) -> Result<(), InputError> {
    for (name, value) in table {
        let key = format!("{prefix}{}", name.trim().to_lowercase());
        let value = match value {
            Value::Table(section) => {
                flatten_table(&format!("{key}."), section, entries)?;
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
        if entries.iter().any(|earlier| earlier.key == key) {
            return Err(InputError(format!("{} is given twice", excerpt(&key))));
        }
        if entries.len() < MAX_ENTRIES {
            entries.push(RecipeEntry { key, value });
        }
    }
    Ok(())
}

/// Quotes text as a TOML string on one line. It escapes whatever XML cannot hold, so that a recipe
/// can be embedded in any output.
fn toml_string(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if is_unprintable(letter) => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Whether it is a control character, or one of the two other characters that XML forbids.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

//! What saves are called, such as `harbour-ride-001.isolario`, and which autosaves are too many.

use crate::ui::SaveListEntry;

/// A save's name holds at most this many letters and digits of the seed.
const MAX_SEED_CHARS: usize = 24;
const MAX_AUTOSAVES_PER_CITY: usize = 3;
const MAX_AUTOSAVES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveKind {
    Manual,
    Ride,
    Autosave,
}

/// The names of one city's saves of one kind, which differ only in their numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveSeries {
    city: String,
    pub kind: SaveKind,
}

impl SaveKind {
    const ALL: [Self; 3] = [Self::Manual, Self::Ride, Self::Autosave];

    /// The word that stands for this kind in a file's name.
    fn word(self) -> &'static str {
        match self {
            Self::Manual => "save",
            Self::Ride => "ride",
            Self::Autosave => "autosave",
        }
    }
}

impl SaveSeries {
    /// The series of a seed's city, which is named by the seed's letters and digits in lower case.
    pub fn new(seed: &str, kind: SaveKind) -> Self {
        let mut city: String = seed
            .to_lowercase()
            .chars()
            .filter(|character| character.is_alphanumeric())
            .take(MAX_SEED_CHARS)
            .collect();
        if city.is_empty() {
            city = "city".into();
        }
        Self { city, kind }
    }

    /// The series and the number in a file's name. None for a name that the user has chosen.
    fn parse_file_name(name: &str) -> Option<(Self, u32)> {
        let parts: Vec<&str> = name.strip_suffix(".isolario")?.split('-').collect();
        let [city, word, number] = parts[..] else {
            return None;
        };
        let series = Self {
            city: city.into(),
            kind: SaveKind::ALL.into_iter().find(|kind| kind.word() == word)?,
        };
        Some((series, number.parse().ok()?))
    }

    pub fn file_name(&self, number: u64) -> String {
        format!("{}-{}-{number:03}.isolario", self.city, self.kind.word())
    }

    /// The highest number among those of `saves` that are of this series, if any is.
    pub fn highest_number(&self, saves: &[SaveListEntry]) -> Option<u32> {
        saves
            .iter()
            .filter_map(|save| Self::parse_file_name(&save.name))
            .filter(|(series, _)| series == self)
            .map(|(_, number)| number)
            .max()
    }
}

/// The names of the autosaves that are past the limit for their city or the limit for all cities.
/// `saves` has the newest first.
pub fn surplus_autosaves(saves: &[SaveListEntry]) -> Vec<&str> {
    let mut kept: Vec<SaveSeries> = Vec::new();
    let mut surplus = Vec::new();
    for save in saves {
        let Some((series, _number)) = SaveSeries::parse_file_name(&save.name) else {
            continue;
        };
        if series.kind != SaveKind::Autosave {
            continue;
        }
        let kept_of_city = kept.iter().filter(|other| **other == series).count();
        if kept_of_city < MAX_AUTOSAVES_PER_CITY && kept.len() < MAX_AUTOSAVES {
            kept.push(series);
        } else {
            surplus.push(save.name.as_str());
        }
    }
    surplus
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saves_named(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<SaveListEntry> {
        names
            .into_iter()
            .map(|name| SaveListEntry {
                name: name.into(),
                bytes: 0,
                age_s: 0.0,
            })
            .collect()
    }

    #[test]
    fn a_name_holds_the_city_and_nothing_that_a_path_would_take_as_its_own() {
        for (seed, name) in [
            ("Harbour/1", "harbour1-autosave-007.isolario"),
            ("../-", "city-autosave-007.isolario"),
            ("東京", "東京-autosave-007.isolario"),
        ] {
            let series = SaveSeries::new(seed, SaveKind::Autosave);
            assert_eq!(series.file_name(7), name);
            assert_eq!(
                series.highest_number(&saves_named([name, "other-autosave-009.isolario"])),
                Some(7)
            );
        }
    }

    #[test]
    fn only_the_oldest_autosaves_of_a_city_or_of_all_are_surplus() {
        let of_one_city = saves_named(
            (1..=4)
                .rev()
                .map(|number| format!("a-autosave-00{number}.isolario")),
        );
        assert_eq!(surplus_autosaves(&of_one_city), ["a-autosave-001.isolario"]);

        let others = [
            "a-save-001.isolario",
            "autosave-1.isolario",
            "my-own-autosave-001.isolario",
        ]
        .map(String::from);
        let of_many = saves_named(
            (0..13)
                .map(|city| format!("city{city}-autosave-001.isolario"))
                .chain(others),
        );
        assert_eq!(
            surplus_autosaves(&of_many),
            ["city12-autosave-001.isolario"]
        );
    }
}

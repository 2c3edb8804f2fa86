//! What saves are called, such as `harbour-ride-001.isolario`, and which autosaves are no longer kept.

use crate::ui::Stored;

/// Of the seed, in a save's name.
const NAME_LETTERS: usize = 24;
const AUTOSAVES_OF_A_CITY: usize = 3;
const AUTOSAVES_IN_ALL: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Save,
    Ride,
    Autosave,
}

/// The names of one city's saves of one kind, which differ only in their numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    city: String,
    pub kind: Kind,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Ride => "ride",
            Self::Autosave => "autosave",
        }
    }
}

impl Series {
    pub fn new(seed: &str, kind: Kind) -> Self {
        let letters: String = seed
            .to_lowercase()
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .take(NAME_LETTERS)
            .collect();
        Self {
            city: if letters.is_empty() {
                "city".into()
            } else {
                letters
            },
            kind,
        }
    }

    /// With its number; None for a name that the user has chosen.
    fn of_name(name: &str) -> Option<(Self, u32)> {
        let [city, word, number] = name
            .strip_suffix(".isolario")?
            .split('-')
            .collect::<Vec<&str>>()[..]
        else {
            return None;
        };
        let kind = [Kind::Save, Kind::Ride, Kind::Autosave]
            .into_iter()
            .find(|kind| kind.word() == word)?;
        Some((
            Self {
                city: city.into(),
                kind,
            },
            number.parse().ok()?,
        ))
    }

    pub fn name(&self, number: u64) -> String {
        format!("{}-{}-{number:03}.isolario", self.city, self.kind.word())
    }

    /// The highest number among some saves, if any is of this series.
    pub fn last_number(&self, saves: &[Stored]) -> Option<u32> {
        let numbered = saves.iter().filter_map(|save| Self::of_name(&save.name));
        numbered
            .filter(|(series, _)| series == self)
            .map(|(_, number)| number)
            .max()
    }
}

/// The autosaves that are past what is kept. `saves` has the newest first.
pub fn surplus_autosaves(saves: &[Stored]) -> Vec<&str> {
    let mut kept: Vec<Series> = Vec::new();
    let mut surplus = Vec::new();
    for save in saves {
        let Some((series, _)) =
            Series::of_name(&save.name).filter(|(series, _)| series.kind == Kind::Autosave)
        else {
            continue;
        };
        let of_its_city = kept.iter().filter(|other| **other == series).count();
        if of_its_city < AUTOSAVES_OF_A_CITY && kept.len() < AUTOSAVES_IN_ALL {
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

    fn shelf(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<Stored> {
        names
            .into_iter()
            .map(|name| Stored {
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
            let series = Series::new(seed, Kind::Autosave);
            assert_eq!(series.name(7), name);
            assert_eq!(
                series.last_number(&shelf([name, "other-autosave-009.isolario"])),
                Some(7)
            );
        }
    }

    #[test]
    fn only_the_oldest_autosaves_of_a_city_or_of_all_are_surplus() {
        let of_one_city = shelf(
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
        let of_many = shelf(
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

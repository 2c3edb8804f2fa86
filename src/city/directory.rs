//! Finding a place, or a building by its name or address, as people type it.

use super::{City, Place, PlaceKind, VIEWPOINTS};
use crate::recipe::{InputError, excerpt};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// Other spellings and short forms, each with the word that the city's names use.
const SYNONYMS: [(&str, &str); 28] = [
    ("harbor", "harbour"),
    ("center", "centre"),
    ("theater", "theatre"),
    ("gray", "grey"),
    ("lighthouse", "light"),
    ("ave", "avenue"),
    ("av", "avenue"),
    ("st", "street"),
    ("rd", "road"),
    ("dr", "drive"),
    ("blvd", "boulevard"),
    ("sq", "square"),
    ("n", "north"),
    ("e", "east"),
    ("s", "south"),
    ("w", "west"),
    ("first", "1st"),
    ("second", "2nd"),
    ("third", "3rd"),
    ("fourth", "4th"),
    ("fifth", "5th"),
    ("sixth", "6th"),
    ("seventh", "7th"),
    ("eighth", "8th"),
    ("ninth", "9th"),
    ("tenth", "10th"),
    ("eleventh", "11th"),
    ("twelfth", "12th"),
];
/// A refusal lists at most so many of the places that a word could mean.
const MOST_LISTED: usize = 12;

/// Looks up any number of names in one city.
pub struct Directory<'a> {
    pub city: &'a City,
    /// Each is asked only if the one before has no match, so that a loose spelling never hides an exact one.
    indexes: [Index; 2],
}

/// The city's names, in one way of spelling them.
struct Index {
    spell: fn(&str) -> String,
    /// In the order of the city's places.
    places: OnceCell<Vec<String>>,
    /// By name and by address. It takes every building's dossier, so it waits until it is needed.
    buildings: OnceCell<BTreeMap<String, Vec<usize>>>,
}

/// In lower case, with single spaces.
fn exact_spelling(name: &str) -> String {
    name.split_whitespace()
        .collect::<Vec<&str>>()
        .join(" ")
        .to_lowercase()
}

/// Also without quotes, other punctuation or "the", and with each word as the city spells it.
pub fn loose_spelling(name: &str) -> String {
    let letters: String = name
        .nfkc()
        .filter(|letter| !matches!(letter, '\'' | '’'))
        .collect();
    let letters = letters.to_lowercase();
    let words = letters
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !matches!(*word, "" | "the"));
    let respelt = words.map(|word| {
        SYNONYMS
            .iter()
            .find(|(other, _)| *other == word)
            .map_or(word, |(_, ours)| ours)
    });
    respelt.collect::<Vec<&str>>().join(" ")
}

impl City {
    /// One look-up in a [`Directory`].
    pub(crate) fn place(&self, name: &str) -> Result<Place, InputError> {
        Directory::new(self).find(name)
    }
}

impl<'a> Directory<'a> {
    pub fn new(city: &'a City) -> Self {
        let index = |spell: fn(&str) -> String| Index {
            spell,
            places: OnceCell::new(),
            buildings: OnceCell::new(),
        };
        Self {
            city,
            indexes: [index(exact_spelling), index(loose_spelling)],
        }
    }

    /// A word will do if only one place has it in its name.
    pub fn find(&self, name: &str) -> Result<Place, InputError> {
        let found = self
            .indexes
            .iter()
            .find_map(|index| index.find(self.city, name));
        found.unwrap_or_else(|| Err(self.unknown(name)))
    }

    fn unknown(&self, name: &str) -> InputError {
        let wanted = loose_spelling(name);
        let likeness =
            |place: &&Place| (strsim::jaro(&loose_spelling(&place.name), &wanted) * 1e4) as u32;
        InputError(format!(
            "this city has no place called \"{}\"; the nearest name is \"{}\". Every city has {}, and `isolario info` lists the rest",
            excerpt(name),
            self.city
                .places
                .iter()
                .max_by_key(likeness)
                .map_or("", |place| &place.name),
            VIEWPOINTS.join(", ")
        ))
    }
}

impl Index {
    /// None if nothing matches, and a refusal if several things do.
    fn find(&self, city: &City, name: &str) -> Option<Result<Place, InputError>> {
        let wanted = (self.spell)(name);
        let spellings = self.places.get_or_init(|| {
            city.places
                .iter()
                .map(|place| (self.spell)(&place.name))
                .collect()
        });
        if let Some(index) = spellings.iter().position(|spelling| *spelling == wanted) {
            return Some(Ok(city.places[index].clone()));
        }
        if let Some(buildings) = self
            .buildings
            .get_or_init(|| self.list_buildings(city))
            .get(&wanted)
        {
            return Some(only_building(city, name, buildings));
        }
        let words = format!(" {wanted} ");
        let partial = city
            .places
            .iter()
            .zip(spellings)
            .filter(|(_, spelling)| format!(" {spelling} ").contains(&words));
        let places: Vec<&Place> = partial.map(|(place, _)| place).collect();
        (!places.is_empty()).then(|| only_place(name, &places))
    }

    fn list_buildings(&self, city: &City) -> BTreeMap<String, Vec<usize>> {
        let mut buildings: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, building) in city.buildings.iter().enumerate() {
            let dossier = city.dossier(building);
            if dossier.name != dossier.address {
                buildings
                    .entry((self.spell)(&dossier.name))
                    .or_default()
                    .push(index);
            }
            buildings
                .entry((self.spell)(&dossier.address))
                .or_default()
                .push(index);
        }
        buildings
    }
}

fn only_building(city: &City, name: &str, buildings: &[usize]) -> Result<Place, InputError> {
    if let [index] = *buildings {
        let building = &city.buildings[index];
        return Ok(city
            .view_of(building)
            .called(city.dossier(building).name, PlaceKind::Building));
    }
    let addresses: Vec<String> = buildings
        .iter()
        .map(|&index| city.address(&city.buildings[index]))
        .collect();
    Err(InputError(format!(
        "several buildings are called \"{}\"; give the address of one: {}",
        excerpt(name),
        addresses.join("; ")
    )))
}

fn only_place(name: &str, places: &[&Place]) -> Result<Place, InputError> {
    if let [place] = *places {
        return Ok(place.clone());
    }
    let names: Vec<&str> = places
        .iter()
        .take(MOST_LISTED)
        .map(|place| place.name.as_str())
        .collect();
    Err(InputError(format!(
        "{} places have \"{}\" in their names, such as: {}",
        places.len(),
        excerpt(name),
        names.join(", ")
    )))
}

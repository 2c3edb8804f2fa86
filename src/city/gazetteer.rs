//! Finds a place, or a building by its name or address, from what people type.

use super::{City, EYE_HEIGHT_M, Place, PlaceKind, VIEWPOINT_NAMES};
use crate::recipe::{InputError, excerpt};
use glam::Vec3;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use unicode_normalization::UnicodeNormalization;

/// Other spellings, each with the word that the city's names use.
const OTHER_SPELLINGS: [(&str, &str); 5] = [
    ("harbor", "harbour"),
    ("center", "centre"),
    ("theater", "theatre"),
    ("gray", "grey"),
    ("lighthouse", "light"),
];
/// Short forms and ordinals, each with the word that the city's names use.
const ADDRESS_FORMS: [(&str, &str); 23] = [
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
/// An error lists at most so many of the places that a word could mean.
const MAX_LISTED_PLACES: usize = 12;

/// Looks up any number of names in one city.
pub struct Gazetteer<'a> {
    pub city: &'a City,
    /// A strict index and then a loose one, so that a loose spelling never hides an exact one.
    indexes: [NameIndex; 2],
}

/// The city's names, in one normal form. Each list is made when it is first needed.
struct NameIndex {
    normalize: fn(&str) -> String,
    /// In the order of the city's places.
    place_names: OnceCell<Vec<String>>,
    /// The indices of the buildings, by name and by address. Making it takes every building's
    /// dossier.
    buildings_by_name: OnceCell<BTreeMap<String, Vec<usize>>>,
}

/// Puts a name in lower case, with single spaces between its words.
fn normalize_case_and_spaces(name: &str) -> String {
    name.split_whitespace()
        .collect::<Vec<&str>>()
        .join(" ")
        .to_lowercase()
}

/// Puts a name in lower case, drops its punctuation and "the", and spells each word as the city
/// does.
pub fn normalize_loosely(name: &str) -> String {
    let is_apostrophe = |letter: &char| matches!(letter, '\'' | '’');
    let name: String = name
        .nfkc()
        .filter(|letter| !is_apostrophe(letter))
        .collect();
    let name = name.to_lowercase();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !matches!(*word, "" | "the"))
        .map(canonical_word)
        .collect();
    words.join(" ")
}

/// The city's own word for a synonym, or else the word itself.
fn canonical_word(word: &str) -> &str {
    OTHER_SPELLINGS
        .iter()
        .chain(&ADDRESS_FORMS)
        .find(|(synonym, _)| *synonym == word)
        .map_or(word, |(_, canonical)| canonical)
}

/// The other spellings of the words in a name, in lower case, such as "lighthouse" for "Light".
pub fn other_spellings(name: &str) -> impl Iterator<Item = &'static str> {
    let has_word = move |wanted: &str| {
        name.split_whitespace()
            .any(|word| word.eq_ignore_ascii_case(wanted))
    };
    OTHER_SPELLINGS
        .into_iter()
        .filter(move |(_, canonical)| has_word(canonical))
        .map(|(spelling, _)| spelling)
}

impl City {
    /// Looks up one name. For many names, a [`Gazetteer`] saves indexing the city each time.
    pub(crate) fn find_place(&self, name: &str) -> Result<Place, InputError> {
        Gazetteer::new(self).find(name)
    }

    /// The streets that edits have built, which are none of the city's places. The view of each is
    /// along its longest stretch.
    pub(crate) fn new_streets(&self) -> Vec<Place> {
        const LOOK_AHEAD_M: f32 = 30.0;
        let listed: BTreeSet<&str> = self
            .places
            .iter()
            .map(|place| place.name.as_str())
            .collect();
        let unlisted = self
            .streets
            .names
            .iter()
            .zip(0..)
            .filter(|(name, _)| !listed.contains(name.as_str()));
        let street = |(name, name_index): (&String, u32)| {
            let stretches = self
                .streets
                .roads
                .iter()
                .filter(|road| road.name_index == name_index);
            let road = stretches.max_by(|a, b| a.length_m.total_cmp(&b.length_m))?;
            let on_sidewalk =
                |along_m: f32| road.sidewalk_at(along_m, -road.widths().walking_line_m());
            let middle_m = road.length_m / 2.0;
            let ahead =
                on_sidewalk((middle_m + LOOK_AHEAD_M).min(road.length_m)) + Vec3::Z * EYE_HEIGHT_M;
            Some(Place::on_foot(on_sidewalk(middle_m), ahead).named(name, PlaceKind::Street))
        };
        unlisted.filter_map(street).collect()
    }
}

impl<'a> Gazetteer<'a> {
    pub fn new(city: &'a City) -> Self {
        let index = |normalize: fn(&str) -> String| NameIndex {
            normalize,
            place_names: OnceCell::new(),
            buildings_by_name: OnceCell::new(),
        };
        Self {
            city,
            indexes: [index(normalize_case_and_spaces), index(normalize_loosely)],
        }
    }

    /// The place or the building with this name or address. Part of a name will do, if only one
    /// place has those words in its name.
    pub fn find(&self, name: &str) -> Result<Place, InputError> {
        self.indexes
            .iter()
            .find_map(|index| index.find(self.city, name))
            .unwrap_or_else(|| Err(self.unknown_name_error(name)))
            .map(|place| self.above_ground(place))
    }

    /// Lifts a place's views, if the earthworks of a later road have risen under them.
    fn above_ground(&self, mut place: Place) -> Place {
        const MIN_EYE_HEIGHT_M: f32 = 1.1;
        for eye in [
            &mut place.view.position,
            &mut place.view_from_ground.position,
        ] {
            let ground_m = self.city.standing_height_m(*eye);
            if eye.z < ground_m + MIN_EYE_HEIGHT_M {
                eye.z = ground_m + EYE_HEIGHT_M;
            }
        }
        place
    }

    /// The error for a name that matches nothing, which suggests the most similar one.
    fn unknown_name_error(&self, name: &str) -> InputError {
        let wanted = normalize_loosely(name);
        // It is scaled to an integer, so that it can serve as a key.
        let similarity =
            |place: &&Place| (strsim::jaro(&normalize_loosely(&place.name), &wanted) * 1e4) as u32;
        let most_similar = self.city.places.iter().max_by_key(similarity);
        InputError(format!(
            "this city has no place called \"{}\"; the nearest name is \"{}\". Every city has {}, and `isolario info` lists the rest",
            excerpt(name),
            most_similar.map_or("", |place| &place.name),
            VIEWPOINT_NAMES.join(", ")
        ))
    }
}

impl NameIndex {
    /// Tries a name as that of a place, then as a building's name or address, and then as part of a
    /// place's name. Returns `None` if nothing matches, and an error if several things do.
    fn find(&self, city: &City, name: &str) -> Option<Result<Place, InputError>> {
        let wanted = (self.normalize)(name);

        let place_names = self.place_names.get_or_init(|| self.index_places(city));
        if let Some((place, _)) = city
            .places
            .iter()
            .zip(place_names)
            .find(|(_, name)| **name == wanted)
        {
            return Some(Ok(place.clone()));
        }

        let buildings_by_name = self
            .buildings_by_name
            .get_or_init(|| self.index_buildings(city));
        if let Some(indices) = buildings_by_name.get(&wanted) {
            return Some(expect_one_building(city, name, indices));
        }

        let new_streets = city.new_streets();
        let new_names = Vec::from_iter(
            new_streets
                .iter()
                .map(|street| (self.normalize)(&street.name)),
        );
        if let Some(index) = new_names.iter().position(|name| *name == wanted) {
            return Some(Ok(new_streets[index].clone()));
        }
        let partial_matches: Vec<&Place> = city
            .places
            .iter()
            .zip(place_names)
            .chain(new_streets.iter().zip(&new_names))
            .filter(|(_, place_name)| contains_words(place_name, &wanted))
            .map(|(place, _)| place)
            .collect();
        (!partial_matches.is_empty()).then(|| expect_one_place(name, &partial_matches))
    }

    /// The normalised name of each of the city's places.
    fn index_places(&self, city: &City) -> Vec<String> {
        let normalized_name = |place: &Place| (self.normalize)(&place.name);
        city.places.iter().map(normalized_name).collect()
    }

    /// Lists each building's index under its normalised address, and under its name if it has one.
    fn index_buildings(&self, city: &City) -> BTreeMap<String, Vec<usize>> {
        let mut buildings_by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, building) in city.buildings.indexed() {
            let mut list_under = |name: &str| {
                let key = (self.normalize)(name);
                buildings_by_name.entry(key).or_default().push(index);
            };
            let dossier = city.dossier(building);
            if dossier.name != dossier.address {
                list_under(&dossier.name);
            }
            list_under(&dossier.address);
        }
        buildings_by_name
    }
}

/// Whether `words` occur in `name` together, and as whole words.
fn contains_words(name: &str, words: &str) -> bool {
    format!(" {name} ").contains(&format!(" {words} "))
}

/// The place for the one building that `name` matched, or an error with the addresses of all that
/// did.
fn expect_one_building(city: &City, name: &str, indices: &[usize]) -> Result<Place, InputError> {
    if let [index] = *indices {
        let building = &city.buildings[index];
        return Ok(city
            .place_for_building(building)
            .named(city.dossier(building).name, PlaceKind::Building));
    }
    let addresses: Vec<String> = indices
        .iter()
        .map(|&index| city.address(&city.buildings[index]))
        .collect();
    Err(InputError(format!(
        "several buildings are called \"{}\"; give the address of one: {}",
        excerpt(name),
        addresses.join("; ")
    )))
}

/// The one place that `name` matched, or an error that lists the first few of all that did.
fn expect_one_place(name: &str, places: &[&Place]) -> Result<Place, InputError> {
    if let [place] = *places {
        return Ok(place.clone());
    }
    let names: Vec<&str> = places
        .iter()
        .take(MAX_LISTED_PLACES)
        .map(|place| place.name.as_str())
        .collect();
    Err(InputError(format!(
        "{} places have \"{}\" in their names, such as: {}",
        places.len(),
        excerpt(name),
        names.join(", ")
    )))
}

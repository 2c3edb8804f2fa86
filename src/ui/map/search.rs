//! Finding places from what has been typed so far into the map's search field.

use crate::chart::Territory;
use crate::city::{City, Place, PlaceKind, normalize_loosely, other_spellings};

/// Any more places than this are found by typing more.
const MAX_RESULTS: usize = 120;

/// The places whose name, kind or note has every typed word, the best first. With none, it is the
/// building of that name or address, if there is one.
pub fn find_places(city: &City, typed: &str) -> Vec<Place> {
    let query = SearchQuery::new(typed);
    let new_streets = city.new_streets();
    let matching = city
        .places
        .iter()
        .chain(&new_streets)
        .filter(|place| query.matches(place));
    let mut found: Vec<Place> = matching.cloned().collect();
    found.sort_by_cached_key(|place| query.rank(place));
    found.truncate(MAX_RESULTS);
    if found.is_empty() {
        found.extend(city.find_place(typed));
    }
    found
}

/// The far territories whose names have every typed word.
pub fn matching_territories<'a>(territories: &'a [Territory], typed: &str) -> Vec<&'a Territory> {
    let words = typed.to_lowercase();
    let matches =
        |territory: &&Territory| contains_all_words(&territory.name.to_lowercase(), &words);
    territories.iter().filter(matches).collect()
}

struct SearchQuery<'a> {
    trimmed: &'a str,
    lowercase: String,
    /// Without punctuation, and with each word as the city spells it.
    loose: String,
}

/// Where a place comes among the results. The fields count in order, and false comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SearchRank {
    name_differs: bool,
    loose_name_differs: bool,
    is_viewpoint: bool,
    is_not_landmark: bool,
    kind: PlaceKind,
}

impl<'a> SearchQuery<'a> {
    fn new(typed: &'a str) -> Self {
        Self {
            trimmed: typed.trim(),
            lowercase: typed.to_lowercase(),
            loose: normalize_loosely(typed),
        }
    }

    /// Whether a place's text has every word, either as it was typed or as the city spells it.
    fn matches(&self, place: &Place) -> bool {
        let text = searchable_text(place);
        if contains_all_words(&text.to_lowercase(), &self.lowercase) {
            return true;
        }
        !self.loose.is_empty() && contains_all_words(&normalize_loosely(&text), &self.loose)
    }

    fn rank(&self, place: &Place) -> SearchRank {
        SearchRank {
            name_differs: !place.name.eq_ignore_ascii_case(self.trimmed),
            loose_name_differs: normalize_loosely(&place.name) != self.loose,
            is_viewpoint: place.kind == PlaceKind::Viewpoint,
            is_not_landmark: place.kind != PlaceKind::Landmark,
            kind: place.kind,
        }
    }
}

/// Whether each of `words` is in `text`, if only as a part of a word.
fn contains_all_words(text: &str, words: &str) -> bool {
    words.split_whitespace().all(|word| text.contains(word))
}

/// A place's name, the other spellings of its words, its kind and its note.
fn searchable_text(place: &Place) -> String {
    // Only whole words are respelt, so a half-typed "lighthouse" needs the word spelt out here.
    let spellings = other_spellings(&place.name).collect::<Vec<_>>().join(" ");
    let note = place.note.as_deref().unwrap_or_default();
    format!("{} {spellings} {:?} {note}", place.name, place.kind)
}

//! Every name that `--at` answers to.

mod landmarks;
mod named_features;
mod road_views;
mod viewpoints;

pub use landmarks::name_landmark_buildings;

pub use road_views::{best_typical_road, viewpoint_along_road};

use crate::city::{City, Place};
use crate::derive::CityContext;
use std::collections::BTreeSet;

/// Returns a finished city's named places, ordered by kind. The explorer starts at the first.
pub fn list_places(context: &CityContext, city: &City) -> Vec<Place> {
    let mut places = viewpoints::standard_viewpoints(city);
    places.extend(landmarks::find_landmarks(context, city));
    places.extend(named_features::named_features(context, city));
    // What is listed as a landmark is not listed again.
    let mut names = BTreeSet::new();
    places.retain(|place| names.insert(place.name.clone()));
    places.sort_by_key(|place| place.kind);
    places
}

//! Every name that `--at` answers to.

mod gazetteer;
mod landmarks;
mod viewpoints;

pub use landmarks::christen;

use super::Site;
use crate::city::{City, Place};
use std::collections::BTreeSet;

/// The first is where the explorer starts.
pub fn find(site: &Site, city: &City) -> Vec<Place> {
    let mut places = viewpoints::find(city);
    places.extend(landmarks::find(site, city));
    places.extend(gazetteer::list(site, city));
    // What has won a place as a landmark is not listed again.
    let mut seen = BTreeSet::new();
    places.retain(|place| seen.insert(place.name.clone()));
    places.sort_by_key(|place| place.kind);
    places
}

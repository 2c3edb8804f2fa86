//! Named places and standard viewpoints.

use super::{City, Pose};
use crate::recipe::{InputError, excerpt};
use glam::Vec3;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PlaceKind {
    Centre,
    Park,
    Viewpoint,
}

#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub name: String,
    pub kind: PlaceKind,
    /// The spot that the name stands for, which orbit and iso views circle.
    pub position: Vec3,
    /// The width of an iso picture of it.
    pub span_m: f32,
    /// Where to stand or hover to see it.
    pub view: Pose,
    /// Whether `view` is in the air rather than on foot.
    pub aerial: bool,
}

impl City {
    /// Finds a place by name, whatever the letter case and spacing.
    pub(crate) fn place(&self, name: &str) -> Result<&Place, InputError> {
        let plain = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
        self.places.iter().find(|place| plain(&place.name) == plain(name)).ok_or_else(|| {
            let names: Vec<&str> = self.places.iter().map(|place| place.name.as_str()).collect();
            InputError(format!("this city has no place called \"{}\"; it has: {}", excerpt(name), names.join(", ")))
        })
    }
}

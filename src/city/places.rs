//! Named places, and finding one by its name.

use super::{Building, City, Pose, SIDEWALK_LEVEL_M};
use crate::recipe::{InputError, excerpt};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// The names that every city answers to.
pub const VIEWPOINTS: [&str; 9] =
    ["avenue", "street", "midtown", "downtown", "park", "bridge", "harbour", "skyline", "overview"];
pub const EYE_HEIGHT_M: f32 = 1.68;
const DISTRICT_SPAN_M: f32 = 260.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PlaceKind {
    Viewpoint,
    Centre,
    District,
    Landmark,
    Building,
    Park,
    Square,
    Bridge,
    Water,
    Beach,
    Pier,
    Station,
    Street,
}

#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub name: String,
    pub kind: PlaceKind,
    /// What makes a landmark one.
    pub note: Option<String>,
    /// The spot that the name stands for, which orbit and iso views circle.
    pub position: Vec3,
    /// The width of an iso picture of it.
    pub span_m: f32,
    /// Where to stand or hover to see it.
    pub view: Pose,
    /// Whether `view` is in the air rather than on foot.
    pub aerial: bool,
    /// Where someone on foot sees it from, if `view` is in the air.
    pub approach: Pose,
}

impl Place {
    /// Seen by someone who stands at `position`. It has no name yet.
    pub fn on_foot(position: Vec3, target: Vec3) -> Self {
        let view = Pose::looking_at(position + Vec3::Z * EYE_HEIGHT_M, target);
        Self { aerial: false, position, approach: view, ..Self::from_the_air(Vec2::ZERO, DISTRICT_SPAN_M, view) }
    }

    pub fn from_the_air(position: Vec2, span_m: f32, view: Pose) -> Self {
        let position = position.extend(SIDEWALK_LEVEL_M);
        Self {
            name: String::new(),
            kind: PlaceKind::Viewpoint,
            note: None,
            position,
            span_m,
            view,
            aerial: true,
            approach: Pose { position, pitch: 0.05, ..view },
        }
    }

    pub fn called(self, name: impl Into<String>, kind: PlaceKind) -> Self {
        Self { name: name.into(), kind, ..self }
    }
}

impl City {
    /// Finds a place, or a building by its name or address, whatever the letter case and spacing. A word
    /// will do if only one place has it in its name.
    pub(crate) fn place(&self, name: &str) -> Result<Place, InputError> {
        let plain = |text: &str| text.split_whitespace().collect::<Vec<&str>>().join(" ").to_lowercase();
        let wanted = plain(name);
        if let Some(place) = self.places.iter().find(|place| plain(&place.name) == wanted) {
            return Ok(place.clone());
        }
        let has_words = |place: &&Place| format!(" {} ", plain(&place.name)).contains(&format!(" {wanted} "));
        let partly: Vec<&Place> = self.places.iter().filter(has_words).collect();
        let answers = |building: &&Building| {
            let dossier = self.dossier(building);
            plain(&dossier.address) == wanted || plain(&dossier.name) == wanted
        };
        match self.buildings.iter().filter(answers).collect::<Vec<&Building>>()[..] {
            [building] => Ok(self.view_of(building).called(self.dossier(building).name, PlaceKind::Building)),
            [] if partly.len() == 1 => Ok(partly[0].clone()),
            [] if partly.len() > 1 => {
                let names: Vec<&str> = partly.iter().take(12).map(|place| place.name.as_str()).collect();
                Err(InputError(format!(
                    "{} places have \"{}\" in their names, such as: {}",
                    partly.len(),
                    excerpt(name),
                    names.join(", ")
                )))
            }
            [] => {
                let likeness = |place: &&Place| (strsim::jaro(&plain(&place.name), &wanted) * 1e4) as u32;
                Err(InputError(format!(
                    "this city has no place called \"{}\"; the nearest name is \"{}\". Every city has {}, and `isolario info` lists the rest",
                    excerpt(name),
                    self.places.iter().max_by_key(likeness).map_or("", |place| &place.name),
                    VIEWPOINTS.join(", ")
                )))
            }
            ref several => {
                let addresses: Vec<String> = several.iter().map(|building| self.address(building)).collect();
                let (name, addresses) = (excerpt(name), addresses.join("; "));
                Err(InputError(format!(
                    "several buildings are called \"{name}\"; give the address of one: {addresses}"
                )))
            }
        }
    }
}

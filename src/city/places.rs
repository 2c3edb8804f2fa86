//! Named places and standard viewpoints.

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

    /// From the air, on the side of its door for preference, and from where least stands in the way.
    pub(crate) fn view_of(&self, building: &Building) -> Place {
        let (centre, size_m) =
            (building.lot.centroid(), building.peak_m().max(building.lot.bounds().size().max_element()));
        let target = centre.extend(SIDEWALK_LEVEL_M + building.peak_m() * 0.5);
        // A flatiron is known by its prow.
        let sharpness = |[before, corner, after]: [Vec2; 3]| {
            (1e3 * (before - corner).normalize().dot((after - corner).normalize())) as i32
        };
        let prow =
            building.lot.corners().max_by_key(|&corner| sharpness(corner)).filter(|&corner| sharpness(corner) > 500);
        let (front, outward) = prow.map_or(building.door(), |[_, tip, _]| (tip, (tip - centre).normalize()));
        let eye_towards = |turn: f32| {
            let offset = Vec2::from_angle(turn).rotate(outward) * (1.35 * size_m + 15.0);
            // The sight line to the building's middle passes over the roofs at these shares of the way.
            let clearing =
                |share: f32| target.z + (self.skyline_height(centre + offset * share, 12.0) + 6.0 - target.z) / share;
            (centre + offset)
                .extend([0.45, 0.6, 0.8, 1.0].map(clearing).into_iter().fold(target.z + 0.15 * size_m, f32::max))
        };
        let eyes = [0.0, 0.5, -0.5, 1.2, -1.2, 2.2, -2.2].map(eye_towards).into_iter();
        // Before a prow there is open road.
        let head_on =
            prow.map(|_| (front + outward * 1.1 * size_m).extend(target.z)).filter(|&eye| !self.is_built(eye, 1.0));
        let eye = head_on.or(eyes.min_by(|a, b| a.z.total_cmp(&b.z))).unwrap_or_default();
        let approach = self.stand_back(front, outward, size_m).map(|spot| {
            let pose = Pose::looking_at(spot, target);
            Pose { pitch: pose.pitch.min(0.42), ..pose }
        });
        let place = Place::from_the_air(centre, 3.5 * size_m + 60.0, Pose::looking_at(eye, target));
        Place { approach: approach.unwrap_or(place.approach), ..place }
    }

    /// An eye position off the roadway, as far from `front` as a clear line of sight allows, up to about `wanted_m`.
    fn stand_back(&self, front: Vec2, outward: Vec2, wanted_m: f32) -> Option<Vec3> {
        let spots = [0.0, 0.45, -0.45, 0.8, -0.8].into_iter().flat_map(|turn: f32| {
            let way = Vec2::from_angle(turn).rotate(outward);
            let line = (2..(wanted_m.clamp(30.0, 70.0) / 2.0) as u32)
                .map(move |step| (front + way * 2.0 * step as f32).extend(SIDEWALK_LEVEL_M + EYE_HEIGHT_M));
            line.take_while(|&spot| !self.is_built(spot, 1.2))
        });
        let mut spots: Vec<Vec3> = spots.collect();
        spots.sort_by_key(|spot| -(spot.truncate() - front).dot(outward) as i32);
        spots.into_iter().find(|spot| {
            (self.ground_height(spot.truncate()) - SIDEWALK_LEVEL_M).abs() < 0.1
                && self.buildings_near(spot.truncate(), 0.0).all(|building| !building.lot.contains(spot.truncate()))
        })
    }
}

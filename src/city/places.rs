//! Named places.

use super::{Pose, SIDEWALK_LEVEL_M};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// The names that every city answers to.
pub const VIEWPOINTS: [&str; 9] = [
    "avenue", "street", "midtown", "downtown", "park", "bridge", "harbour", "skyline", "overview",
];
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
        Self {
            aerial: false,
            position,
            approach: view,
            ..Self::from_the_air(Vec2::ZERO, DISTRICT_SPAN_M, view)
        }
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
            approach: Pose {
                position,
                pitch: 0.05,
                ..view
            },
        }
    }

    pub fn called(self, name: impl Into<String>, kind: PlaceKind) -> Self {
        Self {
            name: name.into(),
            kind,
            ..self
        }
    }
}

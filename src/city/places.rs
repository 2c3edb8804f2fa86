//! Named places.

use super::Pose;
use glam::Vec3;
use serde::Serialize;

/// The names of the viewpoints that every city has.
pub const VIEWPOINT_NAMES: [&str; 9] = [
    "avenue", "street", "midtown", "downtown", "park", "bridge", "harbour", "skyline", "overview",
];
pub const EYE_HEIGHT_M: f32 = 1.68;
/// How the note on the tallest building begins.
pub const HIGHEST_ROOF_NOTE: &str = "the highest roof";
/// The width of an isometric picture of a place that is seen on foot.
const ON_FOOT_SPAN_M: f32 = 260.0;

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
    /// What makes a landmark worth seeing.
    pub note: Option<String>,
    /// The point that the name stands for, which orbit and isometric views circle.
    pub position: Vec3,
    /// The width of an isometric picture of it.
    pub span_m: f32,
    /// Where to stand or hover to see it.
    pub view: Pose,
    /// Whether `view` is in the air rather than on foot.
    pub is_aerial: bool,
    /// Where someone on foot sees it from, if `view` is in the air.
    pub view_from_ground: Pose,
}

impl Place {
    /// An unnamed place whose view is that of someone who stands at `position` and looks at
    /// `target`.
    pub fn on_foot(position: Vec3, target: Vec3) -> Self {
        let view = Pose::looking_at(position + Vec3::Z * EYE_HEIGHT_M, target);
        Self {
            is_aerial: false,
            position,
            view_from_ground: view,
            ..Self::from_the_air(Vec3::ZERO, ON_FOOT_SPAN_M, view)
        }
    }

    /// An unnamed place with a view from the air. Someone on foot arrives at the place itself,
    /// facing the same way.
    pub fn from_the_air(position: Vec3, span_m: f32, view: Pose) -> Self {
        const APPROACH_PITCH_RAD: f32 = 0.05;

        Self {
            name: String::new(),
            kind: PlaceKind::Viewpoint,
            note: None,
            position,
            span_m,
            view,
            is_aerial: true,
            view_from_ground: Pose {
                position,
                pitch: APPROACH_PITCH_RAD,
                ..view
            },
        }
    }

    /// Gives it a name and a kind.
    pub fn named(self, name: impl Into<String>, kind: PlaceKind) -> Self {
        Self {
            name: name.into(),
            kind,
            ..self
        }
    }
}

//! What the panels are told of the explorer.

use super::{PhotoSettings, Shelf};
use crate::base::id::ThingId;
use crate::camera::{Camera, Mode, Rig};
use crate::chart::Tints;
use crate::checks::Check;
use crate::recipe::Recipe;
use crate::render::Quality;
use crate::world::{Subject, World};
use std::sync::Arc;
use tiny_skia::Pixmap;

/// A screen that is narrower than this many points is a phone's, and so is a touch screen that is lower.
const PHONE_SIDE: f32 = 500.0;

pub struct Status<'a> {
    pub world: &'a World,
    pub rig: &'a Rig,
    pub camera: Camera,
    /// The player, or what the camera circles.
    pub focus: glam::Vec3,
    /// The point that was last clicked, or else the focus.
    pub spot: glam::Vec3,
    pub quality: Quality,
    pub is_automatic: bool,
    pub is_paused: bool,
    /// Whether a finger was used more lately than a key.
    pub is_touched: bool,
    pub pace: Pace,
    pub shelf: &'a Shelf,
    pub followed: Option<ThingId>,
    /// Some in photo mode.
    pub photo_settings: Option<PhotoSettings>,
    pub checks: &'a [Check],
    /// How far the checks, a new city and an export have come while they are under way.
    pub checking: Option<f32>,
    pub building: Option<f32>,
    pub exporting: Option<f32>,
    pub thumbnail: Option<&'a (Recipe, Pixmap)>,
    pub tints: Option<&'a Arc<Tints>>,
    /// With whether its dossier is open.
    pub chosen: Option<(&'a Subject, bool)>,
}

#[derive(Clone, Copy)]
pub struct Pace {
    /// The world's seconds to a real one as asked for, and as reached if that is well short of it.
    pub speed: f64,
    pub shortfall: Option<f64>,
    /// How far a run at full speed has come.
    pub rushing: Option<f32>,
    /// The first that can be gone back to.
    pub earliest_step: u64,
    pub recording_from: Option<u64>,
}

impl Status<'_> {
    pub fn is_on_phone(&self, context: &egui::Context) -> bool {
        let screen = context.content_rect();
        screen.width() < PHONE_SIDE || self.is_touched && screen.height() < PHONE_SIDE
    }

    /// Whether the left thumb moves the player or the photo camera.
    pub fn has_stick(&self) -> bool {
        self.rig.mode.travel().is_some()
            || self.photo_settings.is_some() && self.rig.mode != Mode::Iso
    }
}

//! What the panels know of the explorer in each frame.

use super::common::key_caps::KeyCaps;
use super::tools::{Ghost, ToolChoice};
use super::{PhotoSettings, SaveList};
use crate::base::id::ThingId;
use crate::camera::{Camera, Mode, Rig};
use crate::chart::{Layer, Tints};
use crate::checks::Check;
use crate::game::{Advice, Game};
use crate::player::IndoorPlace;
use crate::recipe::Recipe;
use crate::render::Quality;
use crate::world::{Subject, World};
use egui::{Context, Rect};
use glam::Vec3;
use std::sync::Arc;
use tiny_skia::Pixmap;

/// A narrower screen than this is a phone's, and so is a touch screen that is lower.
const PHONE_SIDE_PT: f32 = 500.0;

/// A read-only view of the explorer.
pub struct ExplorerStatus<'a> {
    pub world: &'a World,
    pub rig: &'a Rig,
    pub camera: Camera,
    /// The player, or what the camera circles.
    pub focus: Vec3,
    /// The point that was last clicked, or else the focus.
    pub clicked_point: Vec3,
    pub quality: Quality,
    pub is_quality_automatic: bool,
    pub is_paused: bool,
    /// Whether a finger was used more recently than a key.
    pub uses_touch: bool,
    pub pace: Pace,
    pub save_list: &'a SaveList,
    /// The person or vehicle that the camera goes along with.
    pub followed: Option<ThingId>,
    /// Some in photo mode.
    pub photo_settings: Option<PhotoSettings>,
    /// The checks that have ended.
    pub checks: &'a [Check],
    /// How far the checks have come, from 0 to 1, while they are under way.
    pub checks_progress: Option<f32>,
    /// The same for a new city.
    pub build_progress: Option<f32>,
    /// The same for an export.
    pub export_progress: Option<f32>,
    /// The latest thumbnail.
    pub thumbnail: Option<&'a RecipePreview>,
    /// The colours of the overlay that is on.
    pub tints: Option<&'a Arc<Tints>>,
    pub selection: Option<Selection<'a>>,
    /// Some in Build mode.
    pub building: Option<BuildStatus<'a>>,
}

/// What the player is a passenger in.
#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    Line,
    Taxi,
}

/// The state of Build mode.
#[derive(Clone, Copy)]
pub struct BuildStatus<'a> {
    pub game: &'a Game,
    pub choice: ToolChoice,
    /// The points of the road or the zone that is being drawn, so far.
    pub anchors: &'a [glam::Vec2],
    pub ghost: Option<&'a Ghost>,
    /// Whether a finger has marked an edit out, which waits to be confirmed.
    pub awaits_confirmation: bool,
    pub advice: Option<&'a Advice>,
}

/// A small chart of the city that a recipe builds.
pub struct RecipePreview {
    pub recipe: Recipe,
    pub picture: Pixmap,
}

/// The thing that the user has selected.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub subject: &'a Subject,
    pub is_dossier_open: bool,
}

/// How the world's time is running.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The world's seconds per real second, as asked for.
    pub speed: f64,
    /// The speed that is reached, if that is well short of it.
    pub lagging_speed: Option<f64>,
    /// How far a run at full speed has come, from 0 to 1.
    pub fast_forward_progress: Option<f32>,
    /// The first step that can be gone back to.
    pub earliest_step: u64,
    /// The first step of the ride that is being recorded.
    pub recording_from: Option<u64>,
}

impl ExplorerStatus<'_> {
    /// Where in a building the walker is, if the camera is with them.
    pub fn indoor_place(&self) -> Option<IndoorPlace<'_>> {
        let player = self
            .world
            .player()
            .filter(|_| self.rig.mode == Mode::Walk)?;
        player.indoor_place()
    }

    /// Whether the camera is with a passenger who can move about, or one in a taxi.
    pub fn carrier(&self) -> Option<Carrier> {
        let passage = self
            .world
            .player()
            .filter(|_| self.rig.mode == Mode::Walk)?
            .passage?;
        let is_on_line = self
            .world
            .simulation()
            .transit
            .state
            .runs
            .contains_key(&passage.vehicle);
        Some(if is_on_line {
            Carrier::Line
        } else {
            Carrier::Taxi
        })
    }

    pub fn is_in_photo_mode(&self) -> bool {
        self.photo_settings.is_some()
    }

    /// The overlay that is on.
    pub fn layer(&self) -> Option<Layer> {
        self.tints.map(|tints| tints.layer)
    }

    /// Whether the left thumb is a stick, which moves the player or the photo camera.
    pub fn has_stick(&self) -> bool {
        let moves_player = self.rig.mode.travel().is_some();
        let moves_photo_camera = self.is_in_photo_mode() && self.rig.mode != Mode::Iso;
        moves_player || moves_photo_camera
    }
}

/// All that the cards read while one frame is laid out.
pub struct GuiFrame<'a> {
    pub context: &'a Context,
    pub status: &'a ExplorerStatus<'a>,
    pub keys: &'a KeyCaps,
    /// Whether the mouse is taken for looking around.
    pub is_pointer_captured: bool,
}

impl GuiFrame<'_> {
    pub fn screen(&self) -> Rect {
        self.context.content_rect()
    }

    /// Whether the screen is as small as a phone's, upright or on its side.
    pub fn is_on_phone(&self) -> bool {
        let is_narrow = self.screen().width() < PHONE_SIDE_PT;
        let is_low = self.screen().height() < PHONE_SIDE_PT;
        is_narrow || (self.status.uses_touch && is_low)
    }
}

//! What the panels can ask of the explorer.

use super::Action;
use super::tools::ToolChoice;
use crate::base::id::ThingId;
use crate::camera::PixelZoom;
use crate::chart::Layer;
use crate::city::Place;
use crate::export::ExportOrder;
use crate::game::Decree;
use crate::recipe::{Difficulty, Recipe};
use crate::render::Quality;
use crate::world::Command;
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub enum Request {
    Command(Command),
    /// Does whatever the action's key does.
    Act(Action),
    GoTo(Place),
    /// Goes to a position on the ground.
    GoToSpot(glam::Vec2),
    /// Goes along with a person or a vehicle; None stops.
    Follow(Option<ThingId>),
    Time(TimeRequest),
    Saves(SaveRequest),
    /// None leaves the quality to the program.
    SetQuality(Option<Quality>),
    /// Builds a new city in the background.
    Build(Recipe),
    /// Draws a small chart of what a recipe would build.
    Thumbnail(Recipe),
    RunChecks,
    /// None turns the overlay off.
    SetLayer(Option<Layer>),
    SetPhotoSettings(PhotoSettings),
    SetPixelZoom(PixelZoom),
    /// Takes a photo with this many pixels on its longer side.
    Photograph(u32),
    StartExport(ExportOrder),
    /// Cancels the export that is under way.
    CancelExport,
    /// Drops the selection, and stops following.
    Dismiss,
    /// Copies a link to the present view.
    CopyLink,
    /// Copies a link to a city that has not been built.
    CopyLinkTo(Recipe),
    Mayor(MayorRequest),
}

#[derive(Clone, Debug)]
pub enum MayorRequest {
    /// Builds a recipe's land in the background, and starts a game on it.
    NewGame(Recipe),
    /// Starts a game in the present city.
    TakeOver(Difficulty),
    Decree(Decree),
    Choose(ToolChoice),
    /// Makes the edit that a finger has marked out, or gives it up.
    Confirm,
    Cancel,
}

/// The photo camera's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhotoSettings {
    pub fov_deg: f32,
    /// The exposure compensation, in doublings of the light.
    pub stops: f32,
    /// How shallow the focus is, from 0 to 1, and the distance that is sharp.
    pub blur: f32,
    pub focus_m: f32,
}

impl PhotoSettings {
    /// The fields of view that a photo may have.
    pub const FOV_RANGE_DEG: RangeInclusive<f32> = 8.0..=120.0;
    pub const FOCUS_RANGE_M: RangeInclusive<f32> = 0.5..=2000.0;
    pub const DEFAULT_FOCUS_M: f32 = 8.0;
}

/// A change in how the world's time runs.
#[derive(Clone, Copy, Debug)]
pub enum TimeRequest {
    /// Sets the world's seconds per real second.
    Speed(f64),
    /// Runs at full speed to a second of the day.
    FastForward { second: u32 },
    /// Goes to a step that is on record.
    SeekToStep(u64),
    /// Ends a fast-forward or a seek where it is.
    Halt,
    /// Ends a replay, and forgets the rest of it.
    TakeOver,
}

/// A save is known by its name.
#[derive(Clone, Debug)]
pub enum SaveRequest {
    /// Reads the list of saves afresh.
    List,
    Save,
    /// Begins a ride, or ends and saves it.
    ToggleRecording,
    Open(String),
    /// Lets the user pick a file to open.
    PickFile,
    /// Gives the user a copy.
    CopyOut(String),
    Delete(String),
}

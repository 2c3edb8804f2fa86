//! What the panels can ask of the explorer.

use super::Action;
use crate::base::id::ThingId;
use crate::chart::Layer;
use crate::city::Place;
use crate::export::ExportOrder;
use crate::recipe::Recipe;
use crate::render::Quality;
use crate::world::Command;

#[derive(Clone, Debug)]
pub enum Request {
    Command(Command),
    /// Whatever its key does.
    Act(Action),
    GoTo(Place),
    GoToSpot(glam::Vec2),
    /// Goes along with a person or a vehicle; None stops.
    Follow(Option<ThingId>),
    Time(Timing),
    File(SaveRequest),
    /// None for automatic.
    Quality(Option<Quality>),
    Build(Recipe),
    Thumbnail(Recipe),
    Checks,
    Layer(Option<Layer>),
    PhotoSettings(PhotoSettings),
    /// With so many pixels on its longer side.
    Photograph(u32),
    /// None cancels the one that is under way.
    Export(Option<ExportOrder>),
    Dismiss,
    CopyLink,
    /// A city that has not been built.
    CopyLinkTo(Recipe),
}

/// The photo camera's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhotoSettings {
    pub fov_deg: f32,
    /// Doublings of the light.
    pub stops: f32,
}

impl PhotoSettings {
    pub const FOV_RANGE_DEG: [f32; 2] = [8.0, 120.0];
}

#[derive(Clone, Copy, Debug)]
pub enum Timing {
    /// The world's seconds to a real one.
    Speed(f64),
    /// Runs at full speed to a second of the day.
    Advance { second: u32 },
    /// Goes to a step that is on record.
    Step(u64),
    /// Ends either of those where it is.
    Halt,
    /// Ends a replay, and forgets the rest of it.
    TakeOver,
}

/// A save is known by its name.
#[derive(Clone, Debug)]
pub enum SaveRequest {
    List,
    Save,
    /// Begins a ride, or ends and saves it.
    Record,
    Open(String),
    /// Lets the user pick a file to open.
    Choose,
    /// Gives the user a copy.
    HandOver(String),
    Delete(String),
}

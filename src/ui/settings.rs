//! What the user prefers, and its file.

use super::common::bindings::Bindings;
use crate::audio::Volumes;
use crate::recipe::{InputError, parse_toml};
use crate::render::Quality;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// Raised when a key changes its meaning, so that older files can be migrated.
const FORMAT: u32 = 1;
pub const SENSITIVITY_RANGE: RangeInclusive<f32> = 0.2..=5.0;
pub const INTERFACE_SCALE_RANGE: RangeInclusive<f32> = 0.5..=3.0;
pub const VOLUME_RANGE: RangeInclusive<f32> = 0.0..=1.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    /// A factor on how fast the mouse turns the view.
    pub sensitivity: f32,
    /// Whether moving the mouse forward looks down.
    pub invert: bool,
    pub interface_scale: f32,
    /// Whether the camera cuts rather than flies and never sways, and panels do not slide.
    pub reduced_motion: bool,
    /// Frames per second; 0 for as many as the screen shows.
    pub frame_cap: u16,
    pub autosave: bool,
    pub quality: QualityChoice,
    pub sound: Volumes,
    pub keys: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum QualityChoice {
    Auto,
    Low,
    Medium,
    High,
}

impl QualityChoice {
    /// The quality that is chosen, or None if that is left to the program.
    pub fn fixed_quality(self) -> Option<Quality> {
        match self {
            Self::Auto => None,
            Self::Low => Some(Quality::Low),
            Self::Medium => Some(Quality::Medium),
            Self::High => Some(Quality::High),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            sensitivity: 1.0,
            invert: false,
            interface_scale: 1.0,
            reduced_motion: false,
            frame_cap: 0,
            autosave: true,
            quality: QualityChoice::Auto,
            sound: Volumes::default(),
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    /// Parses and checks a settings file. Keys that are left out keep their defaults, and letter
    /// case is ignored.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        let table = parse_toml(&text.to_lowercase())?;
        if let Some(format) = table.get("format")
            && format.as_integer() != Some(FORMAT.into())
        {
            return Err(InputError(format!(
                "it has format {format}, but this version reads format {FORMAT}"
            )));
        }
        let settings: Self = table
            .try_into()
            .map_err(|error: toml::de::Error| InputError(error.message().into()))?;
        settings.check_ranges()?;
        Ok(settings)
    }

    /// Refuses the first number that is outside its range.
    fn check_ranges(&self) -> Result<(), InputError> {
        check_range("sensitivity", self.sensitivity, SENSITIVITY_RANGE)?;
        check_range(
            "interface_scale",
            self.interface_scale,
            INTERFACE_SCALE_RANGE,
        )?;
        let sound = &self.sound;
        for volume in [sound.all, sound.vehicles, sound.surroundings, sound.music] {
            check_range("a volume", volume, VOLUME_RANGE)?;
        }
        Ok(())
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("plain data always serialises")
    }
}

/// Refuses a value that is outside `range`. `name` is what the refusal calls it.
fn check_range(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), InputError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (min, max) = range.into_inner();
    Err(InputError(format!(
        "{name} is {value}, but must be from {min} to {max}"
    )))
}

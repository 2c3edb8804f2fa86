//! What the user prefers, and its file.

use super::common::bindings::Bindings;
use crate::audio::Volumes;
use crate::recipe::{InputError, parse_number, parse_toml};
use crate::render::Quality;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// Raised when a key changes its meaning, so that older files can be migrated.
const FORMAT: u32 = 1;
pub const SENSITIVITIES: RangeInclusive<f32> = 0.2..=5.0;
pub const SCALES: RangeInclusive<f32> = 0.5..=3.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    pub sensitivity: f32,
    /// Whether moving the mouse forward looks down.
    pub invert: bool,
    pub interface_scale: f32,
    /// Cuts in place of flights, and no sliding panels.
    pub reduced_motion: bool,
    /// Frames a second; 0 for as many as the screen shows.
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
    /// None leaves it to the program.
    pub fn fixed(self) -> Option<Quality> {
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
    /// Keys that are left out keep their defaults, and letter case counts for nothing.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        let refuse = |error: toml::de::Error| InputError(error.message().into());
        let table = parse_toml(&text.to_lowercase())?;
        if let Some(format) = table
            .get("format")
            .filter(|format| format.as_integer() != Some(FORMAT.into()))
        {
            return Err(InputError(format!(
                "it has format {format}, but this version reads format {FORMAT}"
            )));
        }
        let settings: Self = table.try_into().map_err(refuse)?;
        let Volumes {
            all,
            vehicles,
            surroundings,
            music,
            ..
        } = settings.sound;
        let volumes =
            [all, vehicles, surroundings, music].map(|volume| ("a volume", volume, 0.0..=1.0));
        let dials = [
            ("sensitivity", settings.sensitivity, SENSITIVITIES),
            ("interface_scale", settings.interface_scale, SCALES),
        ];
        for (name, value, range) in dials.into_iter().chain(volumes) {
            parse_number(name, &value.to_string(), *range.start(), *range.end())?;
        }
        Ok(settings)
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("plain data always serialises")
    }
}

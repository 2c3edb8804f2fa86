//! The settings as they are kept between runs.

use crate::app::platform::storage;
use crate::ui::Settings;
use anyhow::Result;

pub struct SettingsFile {
    /// What is there but cannot be read must not be written over.
    is_writable: bool,
    pub stored: Settings,
}

impl SettingsFile {
    /// With a notice if the file is there but cannot be used.
    pub fn open() -> (Self, Option<String>) {
        let read = storage::read_settings()
            .and_then(|text| text.as_deref().map(Settings::from_toml).transpose());
        let notice = read.as_ref().err().map(|error| {
            format!(
                "{} is left as it is, and the usual settings are used: {error}.",
                storage::settings_name()
            )
        });
        (
            Self {
                is_writable: read.is_ok(),
                stored: read.ok().flatten().unwrap_or_default(),
            },
            notice,
        )
    }

    /// Writes them if they have changed.
    pub fn keep(&mut self, settings: &Settings) -> Result<()> {
        if !self.is_writable || *settings == self.stored {
            return Ok(());
        }
        self.stored = settings.clone();
        storage::write_settings(&settings.to_toml())
    }
}

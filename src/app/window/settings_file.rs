//! The settings as they are kept between runs.

use crate::app::platform::storage;
use crate::recipe::InputError;
use crate::ui::Settings;
use anyhow::Result;

pub struct SettingsFile {
    /// False if the file is there but cannot be read, since it must not then be written over.
    is_writable: bool,
    /// The settings as they were last read or written.
    pub stored: Settings,
}

/// The stored settings, or the defaults if none are stored.
fn read_stored_settings() -> Result<Settings, InputError> {
    match storage::read_settings()? {
        Some(text) => Settings::from_toml(&text),
        None => Ok(Settings::default()),
    }
}

impl SettingsFile {
    /// Reads the settings. If the file cannot be used, it adds a warning and takes the defaults.
    pub fn read(warnings: &mut Vec<String>) -> Self {
        let result = read_stored_settings();
        if let Err(error) = &result {
            warnings.push(format!(
                "{} is left as it is, and the usual settings are used: {error}.",
                storage::settings_location()
            ));
        }
        Self {
            is_writable: result.is_ok(),
            stored: result.unwrap_or_default(),
        }
    }

    /// Writes the settings if they differ from the stored ones. A failed write is not tried again.
    pub fn write_if_changed(&mut self, settings: &Settings) -> Result<()> {
        if !self.is_writable || *settings == self.stored {
            return Ok(());
        }
        self.stored = settings.clone();
        storage::write_settings(&settings.to_toml())
    }
}

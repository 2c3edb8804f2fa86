//! Where the settings are kept between runs.

use super::arguments::read_text;
use super::output::{Draft, make_folder};
use crate::ui::Settings;
use anyhow::Result;
use std::path::PathBuf;

pub struct SettingsFile {
    /// None if there is nowhere to write, or what is there could not be read and must not be written over.
    path: Option<PathBuf>,
    pub stored: Settings,
}

impl SettingsFile {
    /// With a notice if the file is there but cannot be used.
    pub fn open() -> (Self, Option<String>) {
        let path = dirs::config_dir().map(|folder| folder.join("isolario").join("settings.toml"));
        let read = |path: &PathBuf| {
            let refusal =
                |error| format!("{} is left as it is, and the usual settings are used: {error}.", path.display());
            read_text(path).and_then(|text| Settings::from_toml(&text)).map_err(refusal)
        };
        match path.as_ref().filter(|path| path.exists()).map(read).transpose() {
            Ok(stored) => (Self { path, stored: stored.unwrap_or_default() }, None),
            Err(notice) => (Self { path: None, stored: Settings::default() }, Some(notice)),
        }
    }

    /// Writes them if they have changed.
    pub fn keep(&mut self, settings: &Settings) -> Result<()> {
        let Some(path) = self.path.as_ref().filter(|_| *settings != self.stored) else { return Ok(()) };
        self.stored = settings.clone();
        path.parent().map(make_folder).transpose()?;
        Draft::new(path, "toml")?.finish(|writer| Ok(writer.write_all(settings.to_toml().as_bytes())?))
    }
}

//! What is kept between runs: the settings, and the saves, each in the system's folder for such things.

use crate::app::output::{Draft, make_folder};
use crate::app::reading::{self, read_text};
use crate::base::job::Progress;
use crate::recipe::InputError;
use crate::ui::{Shelf, Stored};
use anyhow::{Context, Result};
use std::fs::DirEntry;
use std::path::PathBuf;

fn settings_path() -> Option<PathBuf> {
    dirs::config_dir().map(|folder| folder.join("isolario").join("settings.toml"))
}

pub fn settings_name() -> String {
    settings_path().unwrap_or_default().display().to_string()
}

pub fn read_settings() -> Result<Option<String>, InputError> {
    settings_path().filter(|path| path.exists()).map(|path| read_text(&path)).transpose()
}

pub fn write_settings(text: &str) -> Result<()> {
    let Some(path) = settings_path() else { return Ok(()) };
    path.parent().map(make_folder).transpose()?;
    Draft::new(&path, "toml")?.finish_durably(text.as_bytes())
}

fn saves_folder() -> PathBuf {
    dirs::data_dir().map_or(".".into(), |folder| folder.join("isolario").join("saves"))
}

pub fn shelf() -> Shelf {
    let stored = |entry: DirEntry| {
        let (name, file) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
        let age_s = file.modified().ok()?.elapsed().unwrap_or_default().as_secs_f32();
        name.to_lowercase().ends_with(".isolario").then_some(Stored { name, bytes: file.len(), age_s })
    };
    let saves = saves_folder().read_dir().into_iter().flatten().flatten().filter_map(stored).collect();
    Shelf { saves, folder: Some(saves_folder().display().to_string()) }
}

/// A whole path names a file elsewhere.
pub async fn read_save(name: &str, _: &Progress) -> Result<Vec<u8>> {
    Ok(reading::read_save(&saves_folder().join(name))?)
}

pub async fn write_save(name: &str, bytes: Vec<u8>, _: &Progress) -> Result<()> {
    make_folder(&saves_folder())?;
    Draft::at(&saves_folder().join(name)).finish_durably(&bytes)
}

pub async fn delete_save(name: &str, _: &Progress) -> Result<()> {
    std::fs::remove_file(saves_folder().join(name)).with_context(|| format!("cannot delete {name}"))
}

/// Copies a save to where the user's exports go, and returns what to tell them.
pub async fn hand_over(name: &str, progress: &Progress) -> Result<String> {
    let (bytes, folder) = (read_save(name, progress).await?, super::disk::own_folder()?);
    let copy = |number: u32| folder.join(if number == 1 { name.into() } else { format!("{number}-{name}") });
    let path = (1..).map(copy).find(|path| !path.exists()).context("no name is free")?;
    Draft::at(&path).finish_durably(&bytes).map(|()| format!("Copied to {}", path.display()))
}

/// A file is opened by dropping it on the window, so the panel offers no dialog.
pub fn choose_file() {}

//! What is kept between runs: the settings and the saves, each in the system's folder for such
//! things.

use super::disk;
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output::make_folder;
use crate::app::platform::reading;
use crate::base::job::Progress;
use crate::recipe::InputError;
use crate::ui::{SaveList, SaveListEntry};
use anyhow::{Context, Result, ensure};
use std::fs::DirEntry;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// None if the system has no folder for settings.
fn settings_path() -> Option<PathBuf> {
    dirs::config_dir().map(|folder| folder.join("isolario").join("settings.toml"))
}

/// Where the settings are, as a message to the user puts it.
pub fn settings_location() -> String {
    settings_path().unwrap_or_default().display().to_string()
}

/// The text of the settings file, or None if there is no such file.
pub fn read_settings() -> Result<Option<String>, InputError> {
    match settings_path() {
        Some(path) if path.exists() => reading::read_text(&path).map(Some),
        _ => Ok(None),
    }
}

/// Replaces the settings file. It does nothing if the system has no folder for settings.
pub fn write_settings(text: &str) -> Result<()> {
    let Some(path) = settings_path() else {
        return Ok(());
    };
    if let Some(folder) = path.parent() {
        make_folder(folder)?;
    }
    AtomicFile::with_extension(&path, "toml")?.write_durably(text.as_bytes())
}

fn saves_folder() -> PathBuf {
    dirs::data_dir().map_or(".".into(), |folder| folder.join("isolario").join("saves"))
}

/// The saves in the saves folder, in no order. A folder that cannot be read counts as empty.
pub fn list_saves() -> SaveList {
    let folder = saves_folder();
    let saves = match folder.read_dir() {
        Ok(entries) => entries.flatten().filter_map(describe_save).collect(),
        Err(_) => Vec::new(),
    };
    SaveList {
        saves,
        folder: Some(folder.display().to_string()),
        // winit 0.30 is told of no dropped files under Wayland, which it uses wherever it can.
        accepts_drops: !is_wayland_available(),
    }
}

/// The name, size and age of a file. None if it is not a save, or cannot be examined.
fn describe_save(entry: DirEntry) -> Option<SaveListEntry> {
    let name = entry.file_name().into_string().ok()?;
    if !name.to_lowercase().ends_with(".isolario") {
        return None;
    }
    let metadata = entry.metadata().ok()?;
    let age = metadata.modified().ok()?.elapsed().unwrap_or_default();
    Some(SaveListEntry {
        name,
        bytes: metadata.len(),
        age_s: age.as_secs_f32(),
    })
}

fn is_wayland_available() -> bool {
    ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .into_iter()
        .filter_map(std::env::var_os)
        .any(|value| !value.is_empty())
}

/// Reads a save from the saves folder, or from elsewhere if `name` is an absolute path.
pub async fn read_save(name: &str, _: &Progress) -> Result<Vec<u8>> {
    Ok(reading::read_save(&saves_folder().join(name))?)
}

/// Writes a new save. Returns false, and writes nothing, if the name is taken.
pub async fn create_save(name: &str, bytes: &[u8], _: &Progress) -> Result<bool> {
    make_folder(&saves_folder())?;
    AtomicFile::unchecked(&saves_folder().join(name)).write_if_absent(bytes)
}

pub async fn replace_save(name: &str, bytes: &[u8], _: &Progress) -> Result<()> {
    make_folder(&saves_folder())?;
    AtomicFile::unchecked(&saves_folder().join(name)).write_durably(bytes)
}

pub async fn delete_save(name: &str, _: &Progress) -> Result<()> {
    std::fs::remove_file(saves_folder().join(name)).with_context(|| format!("cannot delete {name}"))
}

/// Copies a save to where the user's exports go, and returns the notice for them. If its name is
/// taken there, the copy gets a number in front.
pub async fn copy_save_for_user(name: &str, progress: &Progress) -> Result<String> {
    let bytes = read_save(name, progress).await?;
    let folder = disk::make_exports_folder()?;
    let path_for = |number: u32| match number {
        1 => folder.join(name),
        _ => folder.join(format!("{number}-{name}")),
    };
    let path = disk::write_numbered(path_for, &bytes)?;
    Ok(format!("Copied to {}", path.display()))
}

/// Shows the system's file dialog, waits for it, and returns the path. None if it is cancelled.
pub fn choose_file() -> Result<Option<String>> {
    /// rfd also answers None when it finds no dialog to show, but sooner than any person could.
    const QUICKEST_CANCEL: Duration = Duration::from_millis(400);
    let shown_at = Instant::now();
    let path = rfd::FileDialog::new()
        .set_title("Open a save")
        .add_filter("Isolario saves", &["isolario"])
        .add_filter("All files", &["*"])
        .pick_file();
    let was_shown = path.is_some() || shown_at.elapsed() > QUICKEST_CANCEL;
    ensure!(
        was_shown,
        "This system has no file dialog. Install xdg-desktop-portal or zenity, or start with --load FILE"
    );
    Ok(path.map(|path| path.display().to_string()))
}

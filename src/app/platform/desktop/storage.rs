//! What is kept between runs: the settings, and the saves, each in the system's folder for such things.

use crate::app::platform::output::{AtomicFile, make_folder};
use crate::app::platform::reading;
use crate::app::platform::reading::read_text;
use crate::base::job::Progress;
use crate::recipe::InputError;
use crate::ui::{Shelf, Stored};
use anyhow::{Context, Result, ensure};
use std::fs::DirEntry;
use std::path::PathBuf;
use std::time::{Duration, Instant};

fn settings_path() -> Option<PathBuf> {
    dirs::config_dir().map(|folder| folder.join("isolario").join("settings.toml"))
}

pub fn settings_name() -> String {
    settings_path().unwrap_or_default().display().to_string()
}

pub fn read_settings() -> Result<Option<String>, InputError> {
    settings_path()
        .filter(|path| path.exists())
        .map(|path| read_text(&path))
        .transpose()
}

pub fn write_settings(text: &str) -> Result<()> {
    let Some(path) = settings_path() else {
        return Ok(());
    };
    path.parent().map(make_folder).transpose()?;
    AtomicFile::new(&path, "toml")?.finish_durably(text.as_bytes())
}

fn saves_folder() -> PathBuf {
    dirs::data_dir().map_or(".".into(), |folder| folder.join("isolario").join("saves"))
}

pub fn shelf() -> Shelf {
    let stored = |entry: DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let file = entry.metadata().ok()?;
        let age_s = file
            .modified()
            .ok()?
            .elapsed()
            .unwrap_or_default()
            .as_secs_f32();
        name.to_lowercase()
            .ends_with(".isolario")
            .then_some(Stored {
                name,
                bytes: file.len(),
                age_s,
            })
    };
    let saves = saves_folder()
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(stored)
        .collect();
    // winit 0.30 is told of no drops under Wayland, which it uses wherever it can.
    let is_wayland = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .into_iter()
        .filter_map(std::env::var_os)
        .any(|value| !value.is_empty());
    Shelf {
        saves,
        folder: Some(saves_folder().display().to_string()),
        takes_drops: !is_wayland,
    }
}

/// A whole path names a file elsewhere.
pub async fn read_save(name: &str, _: &Progress) -> Result<Vec<u8>> {
    Ok(reading::read_save(&saves_folder().join(name))?)
}

/// Returns false, and writes nothing, if the name is taken.
pub async fn create_save(name: &str, bytes: &[u8], _: &Progress) -> Result<bool> {
    make_folder(&saves_folder())?;
    AtomicFile::at(&saves_folder().join(name)).finish_new(bytes)
}

pub async fn replace_save(name: &str, bytes: &[u8], _: &Progress) -> Result<()> {
    make_folder(&saves_folder())?;
    AtomicFile::at(&saves_folder().join(name)).finish_durably(bytes)
}

pub async fn delete_save(name: &str, _: &Progress) -> Result<()> {
    std::fs::remove_file(saves_folder().join(name)).with_context(|| format!("cannot delete {name}"))
}

/// Copies a save to where the user's exports go, and returns what to tell them.
pub async fn hand_over(name: &str, progress: &Progress) -> Result<String> {
    let bytes = read_save(name, progress).await?;
    let folder = super::disk::own_folder()?;
    let copy = |number: u32| {
        folder.join(if number == 1 {
            name.into()
        } else {
            format!("{number}-{name}")
        })
    };
    Ok(format!(
        "Copied to {}",
        super::disk::write_numbered(copy, &bytes)?.display()
    ))
}

/// Shows the system's dialog, and waits for it. None if it is cancelled.
pub fn choose_file() -> Result<Option<String>> {
    /// rfd gives the same answer when it finds no dialog to show, but sooner than any person could.
    const QUICKEST_CANCEL: Duration = Duration::from_millis(400);
    let shown_at = Instant::now();
    let dialog = rfd::FileDialog::new()
        .set_title("Open a save")
        .add_filter("Isolario saves", &["isolario"]);
    let path = dialog.add_filter("All files", &["*"]).pick_file();
    ensure!(
        path.is_some() || shown_at.elapsed() > QUICKEST_CANCEL,
        "This system has no file dialog. Install xdg-desktop-portal or zenity, or start with --load FILE"
    );
    Ok(path.map(|path| path.display().to_string()))
}

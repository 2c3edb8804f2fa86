//! What is kept between visits: the settings in local storage, and the saves in IndexedDB.

use super::page;
use crate::base::job::Progress;
use crate::recipe::InputError;
use crate::ui::{SaveList, SaveListEntry};
use anyhow::Result;

/// What `storage.js` can do with a save.
#[derive(Clone, Copy)]
enum StorageOperation<'a> {
    /// Answers with the save's bytes.
    Read,
    /// Answers with [`CREATED`] unless the name is taken.
    Create(&'a [u8]),
    Replace(&'a [u8]),
    Delete,
}

const CREATED: [u8; 1] = [1];

impl StorageOperation<'_> {
    /// Does this to the save of a name, and yields until the browser has answered.
    async fn run(self, name: &str, progress: &Progress) -> Result<Vec<u8>> {
        let ticket = match self {
            Self::Read => page::begin_storage_operation("read", name, &[]),
            Self::Create(bytes) => page::begin_storage_operation("create", name, bytes),
            Self::Replace(bytes) => page::begin_storage_operation("replace", name, bytes),
            Self::Delete => page::begin_storage_operation("delete", name, &[]),
        };
        loop {
            let answer = page::poll_storage(ticket).map_err(page::js_error)?;
            match answer {
                Some(bytes) => return Ok(bytes),
                None => progress.yield_at(progress.fraction()).await,
            }
        }
    }
}

/// Where the settings are, as a message to the user puts it.
pub fn settings_location() -> String {
    "What this browser has stored".into()
}

pub fn read_settings() -> Result<Option<String>, InputError> {
    Ok(page::read_settings())
}

pub fn write_settings(text: &str) -> Result<()> {
    page::write_settings(text).map_err(page::js_error)
}

/// The saves that this browser has stored for the site.
pub fn list_saves() -> SaveList {
    let rows: Vec<(String, u64, f32)> =
        serde_json::from_str(&page::saves_json()).unwrap_or_default();
    let saves = rows
        .into_iter()
        .map(|(name, bytes, age_s)| SaveListEntry { name, bytes, age_s })
        .collect();
    SaveList {
        saves,
        folder: None,
        accepts_drops: true,
    }
}

pub async fn read_save(name: &str, progress: &Progress) -> Result<Vec<u8>> {
    StorageOperation::Read.run(name, progress).await
}

/// Writes a new save. Returns false, and writes nothing, if the name is taken.
pub async fn create_save(name: &str, bytes: &[u8], progress: &Progress) -> Result<bool> {
    let answer = StorageOperation::Create(bytes).run(name, progress).await?;
    Ok(answer == CREATED)
}

pub async fn replace_save(name: &str, bytes: &[u8], progress: &Progress) -> Result<()> {
    StorageOperation::Replace(bytes).run(name, progress).await?;
    Ok(())
}

pub async fn delete_save(name: &str, progress: &Progress) -> Result<()> {
    StorageOperation::Delete.run(name, progress).await?;
    Ok(())
}

/// Downloads a save, and returns the notice for the user.
pub async fn copy_save_for_user(name: &str, progress: &Progress) -> Result<String> {
    page::download(name, &read_save(name, progress).await?);
    Ok(format!("Downloaded {name}"))
}

/// Shows the browser's file dialog, and returns None at once. The page reports the chosen file
/// later, as it does one that is dropped.
pub fn choose_file() -> Result<Option<String>> {
    page::choose_file();
    Ok(None)
}

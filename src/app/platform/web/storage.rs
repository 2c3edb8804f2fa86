//! What is kept between visits: the settings in local storage, and the saves in IndexedDB.

use super::page;
use crate::base::job::Progress;
use crate::recipe::InputError;
use crate::ui::{Shelf, Stored};
use anyhow::Result;

pub fn settings_name() -> String {
    "What this browser has stored".into()
}

pub fn read_settings() -> Result<Option<String>, InputError> {
    Ok(page::read_settings())
}

pub fn write_settings(text: &str) -> Result<()> {
    page::write_settings(text).map_err(page::error)
}

pub fn shelf() -> Shelf {
    let rows: Vec<(String, u64, f32)> = serde_json::from_str(&page::shelf()).unwrap_or_default();
    let saves = rows
        .into_iter()
        .map(|(name, bytes, age_s)| Stored { name, bytes, age_s })
        .collect();
    Shelf {
        saves,
        folder: None,
        takes_drops: true,
    }
}

async fn ask(verb: &str, name: &str, bytes: &[u8], progress: &Progress) -> Result<Vec<u8>> {
    let ticket = page::begin(verb, name, bytes);
    loop {
        let outcome = page::outcome(ticket).map_err(page::error)?;
        match outcome {
            Some(bytes) => return Ok(bytes),
            None => progress.reach(progress.fraction()).await,
        }
    }
}

pub async fn read_save(name: &str, progress: &Progress) -> Result<Vec<u8>> {
    ask("read", name, &[], progress).await
}

/// Returns false, and writes nothing, if the name is taken.
pub async fn create_save(name: &str, bytes: &[u8], progress: &Progress) -> Result<bool> {
    ask("create", name, bytes, progress)
        .await
        .map(|answer| answer == [1])
}

pub async fn replace_save(name: &str, bytes: &[u8], progress: &Progress) -> Result<()> {
    ask("replace", name, bytes, progress).await.map(drop)
}

pub async fn delete_save(name: &str, progress: &Progress) -> Result<()> {
    ask("delete", name, &[], progress).await.map(drop)
}

/// Returns what to tell the user.
pub async fn hand_over(name: &str, progress: &Progress) -> Result<String> {
    page::download(name, &read_save(name, progress).await?);
    Ok(format!("Downloaded {name}"))
}

/// Shows the browser's dialog. The page tells of a file that is chosen as it does of one that is dropped.
pub fn choose_file() -> Result<Option<String>> {
    page::choose_file();
    Ok(None)
}

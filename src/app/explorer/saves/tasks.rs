//! The work on stored saves that is done in the background.

use super::names::{SaveKind, SaveSeries, surplus_autosaves};
use super::visit::SavePoint;
use crate::app::platform::storage;
use crate::base::job::Progress;
use crate::ui::SaveList;
use crate::world::Save;
use anyhow::{Context, Result};
use std::path::Path;

pub enum StorageTask {
    Write(Box<WriteTask>),
    /// Gives the user a copy of the save of this name.
    CopyForUser(String),
    Delete(String),
}

pub struct WriteTask {
    pub save: Save,
    pub series: SaveSeries,
    /// None for a ride, which opens at an earlier moment.
    pub save_point: Option<SavePoint>,
    /// The save to write over. Without one, the task takes the next free name of the series.
    pub replaces: Option<String>,
    /// The name or path of an autosave that must stay, however many there are.
    pub protected: Option<String>,
}

/// How a task has ended.
pub enum StorageOutcome {
    Written {
        name: String,
        kind: SaveKind,
        save_point: Option<SavePoint>,
    },
    /// A message for the user: where a copy went, or why the task failed.
    Notice(String),
    Deleted,
}

pub fn list_saves_newest_first() -> SaveList {
    let mut list = storage::list_saves();
    list.saves.sort_by(|a, b| a.age_s.total_cmp(&b.age_s));
    list
}

impl StorageTask {
    /// Does the task. A failure becomes a notice for the user.
    pub async fn run(self, progress: Progress) -> StorageOutcome {
        let result = match self {
            Self::Write(task) => task.run(progress).await.context("The city was not saved"),
            Self::CopyForUser(name) => storage::copy_save_for_user(&name, &progress)
                .await
                .map(StorageOutcome::Notice)
                .context("No copy was made"),
            Self::Delete(name) => storage::delete_save(&name, &progress)
                .await
                .map(|()| StorageOutcome::Deleted)
                .context("It was not deleted"),
        };
        result.unwrap_or_else(|error| StorageOutcome::Notice(format!("{error:#}.")))
    }
}

impl WriteTask {
    /// Encodes and stores the save. After an autosave, it deletes those that are too many.
    async fn run(self, progress: Progress) -> Result<StorageOutcome> {
        let bytes = self.save.encode(progress.clone()).await;
        let name = match self.replaces {
            Some(name) => {
                storage::replace_save(&name, &bytes, &progress).await?;
                name
            }
            None => write_under_free_name(&self.series, &bytes, &progress).await?,
        };
        if self.series.kind == SaveKind::Autosave {
            prune_autosaves(&name, self.protected.as_deref(), &progress).await;
        }
        Ok(StorageOutcome::Written {
            name,
            kind: self.series.kind,
            save_point: self.save_point,
        })
    }
}

/// Writes a save under the next free name of a series, and returns that name. Another window or tab
/// may take a name at any moment, so only the storage itself can say that one is free.
async fn write_under_free_name(
    series: &SaveSeries,
    bytes: &[u8],
    progress: &Progress,
) -> Result<String> {
    let highest = series.highest_number(&storage::list_saves().saves);
    let mut number = u64::from(highest.unwrap_or(0)) + 1;
    while !storage::create_save(&series.file_name(number), bytes, progress).await? {
        number += 1;
    }
    Ok(series.file_name(number))
}

/// Deletes the autosaves that are past what is kept, except the newest and the protected one.
async fn prune_autosaves(newest_name: &str, protected_path: Option<&str>, progress: &Progress) {
    let protected_name = protected_path.and_then(|path| Path::new(path).file_name()?.to_str());
    let list = list_saves_newest_first();
    for name in surplus_autosaves(&list.saves) {
        if name != newest_name && Some(name) != protected_name {
            // Another window may have deleted it first, and one too many does no harm.
            storage::delete_save(name, progress).await.ok();
        }
    }
}

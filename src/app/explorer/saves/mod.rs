//! The explorer's saves, which are written, copied and deleted in the background.

mod names;
mod tasks;
mod visit;

pub use names::SaveKind;
pub use visit::CityVisit;

use crate::app::platform::{Background, storage};
use crate::base::job::Progress;
use crate::ui::SaveList;
use crate::world::{Save, SaveContents};
use anyhow::Result;
use names::SaveSeries;
use std::collections::VecDeque;
use tasks::{StorageOutcome, StorageTask, WriteTask, list_saves_newest_first};
use web_time::Instant;

/// While the visit has an autosave, the list is read again this often, since another window may
/// delete that autosave to make room for its own.
const REFRESH_INTERVAL_S: f32 = 5.0;

/// The list of stored saves, and the queue of work on them.
#[derive(Default)]
pub struct SaveManager {
    /// The newest first.
    pub list: SaveList,
    pub visit: CityVisit,
    /// They are done one at a time, in order.
    queue: VecDeque<StorageTask>,
    current_task: Background<StorageOutcome>,
    /// When the ages in the list were last brought up to date.
    ages_updated_at: Option<Instant>,
    since_refresh_s: f32,
}

#[cfg(target_arch = "wasm32")]
pub fn has_autosave_of(seed: &str) -> bool {
    SaveSeries::new(seed, SaveKind::Autosave)
        .highest_number(&storage::list_saves().saves)
        .is_some()
}

/// Reads a save from storage, and returns its world and the link to its view.
pub async fn open_save(name: &str, progress: Progress) -> Result<SaveContents> {
    let bytes = storage::read_save(name, &progress).await?;
    Ok(Save::open(&bytes, progress).await?)
}

impl SaveManager {
    /// Reads the list of saves again. If the visit's autosave has gone, its changes count as
    /// unsaved once more.
    pub fn refresh_list(&mut self) {
        self.list = list_saves_newest_first();
        self.ages_updated_at = Some(Instant::now());
        self.since_refresh_s = 0.0;
        let is_gone = |name: &mut String| self.list.saves.iter().all(|save| save.name != *name);
        let has_lost_autosave = self.visit.autosave_name.take_if(is_gone).is_some();
        if has_lost_autosave && self.visit.is_city_changed() {
            self.visit.note_change();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.current_task.is_running() || !self.queue.is_empty()
    }

    /// Queues a save to be written. An autosave replaces the visit's earlier one, and anything else
    /// gets a new name.
    pub fn queue_write(&mut self, save: Save, kind: SaveKind) {
        let replaces = match kind {
            SaveKind::Autosave => self.visit.autosave_name.clone(),
            SaveKind::Manual | SaveKind::Ride => None,
        };
        let task = WriteTask {
            series: SaveSeries::new(save.seed(), kind),
            save,
            save_point: (kind != SaveKind::Ride).then(|| self.visit.begin_save()),
            replaces,
            protected: self.visit.opened_name.clone(),
        };
        self.queue.push_back(StorageTask::Write(task.into()));
    }

    /// Keeps a save that is being opened from being replaced or pruned by the last autosave of the
    /// visit that it ends.
    pub fn protect_from_autosave(&mut self, name: &str) {
        self.visit
            .autosave_name
            .take_if(|autosave| autosave == name);
        self.visit.opened_name = Some(name.into());
    }

    pub fn queue_copy_for_user(&mut self, name: String) {
        self.queue.push_back(StorageTask::CopyForUser(name));
    }

    pub fn queue_delete(&mut self, name: String) {
        // Another window may take the name once it is free, so no autosave may go to it again.
        self.visit
            .autosave_name
            .take_if(|autosave| *autosave == name);
        self.queue.push_back(StorageTask::Delete(name));
    }

    /// Keeps the list current and the queue moving. Returns the notice for the user, if a task has
    /// just ended with one.
    pub fn poll(&mut self) -> Option<String> {
        self.update_ages();
        if self.visit.autosave_name.is_some() && self.since_refresh_s > REFRESH_INTERVAL_S {
            self.refresh_list();
        }
        let outcome = self.current_task.poll();
        let notice = outcome.and_then(|outcome| self.finish_task(outcome));
        self.start_next_task();
        notice
    }

    /// Adds the time since the last call to the age of each save, and of the list itself.
    fn update_ages(&mut self) {
        let last_update = self.ages_updated_at.replace(Instant::now());
        let elapsed_s = last_update.map_or(0.0, |time| time.elapsed().as_secs_f32());
        for save in &mut self.list.saves {
            save.age_s += elapsed_s;
        }
        self.since_refresh_s += elapsed_s;
    }

    /// Starts the first task in the queue, unless one is still running.
    fn start_next_task(&mut self) {
        if !self.current_task.is_running()
            && let Some(task) = self.queue.pop_front()
        {
            self.current_task = Background::start(|progress| task.run(progress));
        }
    }

    /// Records what a task has done, and returns the notice for the user. An autosave and a
    /// deletion have none.
    fn finish_task(&mut self, outcome: StorageOutcome) -> Option<String> {
        self.refresh_list();
        match outcome {
            StorageOutcome::Written {
                name,
                kind,
                save_point,
            } => {
                if let Some(save_point) = save_point {
                    self.visit.finish_save(save_point, kind, &name);
                }
                (kind != SaveKind::Autosave).then(|| format!("Saved as {name}"))
            }
            StorageOutcome::Notice(notice) => Some(notice),
            StorageOutcome::Deleted => None,
        }
    }
}

impl Drop for SaveManager {
    /// Finishes every task in the queue, so that closing the window loses no save.
    fn drop(&mut self) {
        while self.is_busy() {
            self.start_next_task();
            let outcome = self.current_task.wait();
            if let Some(notice) = outcome.and_then(|outcome| self.finish_task(outcome)) {
                eprintln!("{notice}");
            }
        }
    }
}

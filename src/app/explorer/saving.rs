//! When the explorer saves, and what it does when the Saves panel asks.

use super::Explorer;
use super::saves::{self, CityVisit, SaveKind};
use super::switch_world::{NewWorld, OpenedSave};
use crate::app::platform::{Background, storage};
use crate::base::job::Progress;
use crate::ui::{SaveRequest, Settings};
use crate::world::{Save, SaveContents};
use anyhow::{Context, Result};

impl Explorer {
    pub fn visit(&self) -> &CityVisit {
        &self.saves.visit
    }

    /// Whether anything would be lost if the program ended with no chance to save.
    #[cfg(target_arch = "wasm32")]
    pub fn has_unsaved_work(&self) -> bool {
        let is_recording = self.timeline.ride_start.is_some();
        self.visit().has_unsaved_changes() || self.saves.is_busy() || is_recording
    }

    /// A save of the present world and view, which has not been written anywhere.
    pub(super) fn snapshot(&self) -> Save {
        Save::capture(&self.world, self.link())
    }

    /// Counts a frame towards the next autosave, and starts that if it is due.
    pub(super) fn autosave_if_due(&mut self, frame_s: f64, settings: &Settings) {
        let is_world_running = self.is_world_running();
        self.saves.visit.count_frame(frame_s, is_world_running);
        let is_due = settings.autosave && self.visit().is_autosave_due();
        if is_due && !self.saves.is_busy() {
            self.saves.queue_write(self.snapshot(), SaveKind::Autosave);
        }
    }

    /// Saves what would be lost with this world: a ride that is being recorded, and changes that no
    /// save holds.
    pub fn save_before_leaving(&mut self, settings: &Settings) {
        self.finish_ride();
        self.saves.refresh_list();
        if settings.autosave && self.visit().needs_final_autosave() {
            self.saves.queue_write(self.snapshot(), SaveKind::Autosave);
        }
    }

    /// Stops recording the ride, if there is one, and saves it.
    fn finish_ride(&mut self) {
        if let Some(ride) = self.timeline.finish_ride(&self.world) {
            self.saves.queue_write(ride, SaveKind::Ride);
        }
    }

    /// Does what the Saves panel asks. `Record` begins a ride, or ends and saves the one under way.
    pub(super) fn handle_save_request(&mut self, request: SaveRequest) {
        match request {
            SaveRequest::List => self.saves.refresh_list(),
            SaveRequest::Save => self.saves.queue_write(self.snapshot(), SaveKind::Manual),
            SaveRequest::ToggleRecording if self.timeline.ride_start.is_some() => {
                self.finish_ride()
            }
            SaveRequest::ToggleRecording => self.timeline.ride_start = Some(self.snapshot()),
            SaveRequest::Open(name) => self.start_opening(name),
            SaveRequest::PickFile if self.file_dialog.is_running() => {}
            SaveRequest::PickFile => {
                self.file_dialog = Background::start(|_| async { storage::choose_file() })
            }
            SaveRequest::CopyOut(name) => self.saves.queue_copy_for_user(name),
            SaveRequest::Delete(name) => self.saves.queue_delete(name),
        }
    }

    fn start_opening(&mut self, save_name: String) {
        self.world_job = Background::start(|progress| open_world(save_name, progress));
    }

    /// Starts to open the file that the user has picked, once the dialog has closed.
    pub(super) fn poll_file_dialog(&mut self) {
        match self.file_dialog.poll() {
            Some(Ok(Some(name))) => self.start_opening(name),
            Some(Err(error)) => self.notices.push(format!("{error:#}.")),
            Some(Ok(None)) | None => {}
        }
    }
}

/// Reads and restores the save of this name. An error names the save.
async fn open_world(name: String, progress: Progress) -> Result<NewWorld> {
    let SaveContents { world, view_link } = saves::open_save(&name, progress)
        .await
        .with_context(|| format!("{} cannot be opened", name.trim_start_matches("./")))?;
    Ok(NewWorld {
        world,
        starts_game: false,
        save: Some(OpenedSave { name, view_link }),
    })
}

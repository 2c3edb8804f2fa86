//! When the explorer saves, and what it does when the Saves panel asks.

use super::Explorer;
use super::archive;
use super::archive::Visit;
use crate::app::platform::{Background, storage};
use crate::ui::{SaveRequest, Settings};
use crate::world::Save;
use anyhow::Context;

/// The save that a world has been opened from.
pub struct Origin {
    pub name: String,
    /// The link to what was being looked at.
    pub view: String,
}

impl Explorer {
    pub fn visit(&self) -> &Visit {
        &self.archive.visit
    }

    /// Whether anything would be lost if the program ended with no chance to save.
    #[cfg(target_arch = "wasm32")]
    pub fn has_unsaved_work(&self) -> bool {
        self.visit().has_unsaved_changes() || self.archive.is_busy() || self.timeline.ride.is_some()
    }

    fn save(&self) -> Save {
        Save::of(&self.world, self.link())
    }

    pub(super) fn autosave_if_due(&mut self, seconds: f64, settings: &Settings) {
        self.archive.visit.count_frame(seconds, self.is_running());
        if settings.autosave && self.visit().is_autosave_due() && !self.archive.is_busy() {
            self.archive.autosave(self.save());
        }
    }

    /// Keeps what would be lost with this world: a ride that is being recorded, and changes that no save holds.
    pub fn leave(&mut self, settings: &Settings) {
        self.end_ride();
        self.archive.refresh();
        if settings.autosave && self.visit().needs_last_autosave() {
            self.archive.autosave(self.save());
        }
    }

    /// Saves the ride that is being recorded, if there is one.
    fn end_ride(&mut self) {
        if let Some(ride) = self.timeline.end_ride(&self.world) {
            self.archive.save_ride(ride);
        }
    }

    pub(super) fn file(&mut self, save_request: SaveRequest) {
        match save_request {
            SaveRequest::List => self.archive.refresh(),
            SaveRequest::Save => self.archive.save(self.save()),
            SaveRequest::Record if self.timeline.ride.is_some() => self.end_ride(),
            SaveRequest::Record => self.timeline.ride = Some(self.save()),
            SaveRequest::Open(name) => {
                self.building = Background::start(|progress| async move {
                    let opened = archive::open(&name, progress).await;
                    let (world, view) = opened.with_context(|| {
                        format!("{} cannot be opened", name.trim_start_matches("./"))
                    })?;
                    Ok((world, Some(Origin { name, view })))
                })
            }
            SaveRequest::Choose if self.choosing.fraction().is_some() => {}
            SaveRequest::Choose => {
                self.choosing = Background::start(|_| async { storage::choose_file() })
            }
            SaveRequest::HandOver(name) => self.archive.hand_over(name),
            SaveRequest::Delete(name) => self.archive.delete(name),
        }
    }

    pub(super) fn open_chosen_file(&mut self) {
        match self.choosing.collect() {
            Some(Ok(Some(name))) => self.file(SaveRequest::Open(name)),
            Some(Err(error)) => self.notices.push(format!("{error:#}.")),
            Some(Ok(None)) | None => {}
        }
    }
}

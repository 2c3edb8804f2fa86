//! One visit to a city: what the user has done in it, how much of that is saved, and when an
//! autosave is due.

use super::names::SaveKind;
use crate::app::platform::AUTOSAVE_AFTER_CHANGE_S;
use crate::world::World;

const AUTOSAVE_INTERVAL_S: f64 = 120.0;

#[derive(Default)]
pub struct CityVisit {
    /// Counts the visits of this run, so that a save which ends late is not credited to the next.
    number: u32,
    /// The save that the visit began from. No autosave ever takes its place.
    pub(super) opened_name: Option<String>,
    /// The visit's own autosave, which each later one replaces.
    pub(super) autosave_name: Option<String>,
    latest_save_name: Option<String>,
    /// Whether the city already had changes when the visit began.
    began_changed: bool,
    /// The number of changes to the city in this visit.
    changes: u64,
    /// How many of those are in a save that has been begun, and in one that has been written.
    changes_being_saved: u64,
    changes_saved: u64,
    has_moved_since_save: bool,
    /// The time for which the world has run since the last save was begun.
    played_since_save_s: f64,
    since_change_s: f64,
}

/// How far into which visit a save was taken.
#[derive(Clone, Copy)]
pub struct SavePoint {
    visit_number: u32,
    changes: u64,
}

impl CityVisit {
    /// Ends this visit, and begins one to a world that may have been opened from a save.
    pub fn begin(&mut self, world: &World, save_name: Option<String>) {
        *self = Self {
            number: self.number + 1,
            latest_save_name: save_name.clone(),
            opened_name: save_name,
            began_changed: world.has_city_changes(),
            ..Self::default()
        };
    }

    pub fn note_change(&mut self) {
        self.changes += 1;
        self.since_change_s = 0.0;
    }

    pub fn note_movement(&mut self) {
        self.has_moved_since_save = true;
    }

    /// Advances the autosave timers. Time in which the world stands still does not count as play.
    pub fn count_frame(&mut self, frame_s: f64, is_world_running: bool) {
        self.since_change_s += frame_s;
        if is_world_running {
            self.played_since_save_s += frame_s;
        }
    }

    /// Whether the city differs from what its recipe gives, so that a link would not reproduce it.
    pub fn is_city_changed(&self) -> bool {
        self.began_changed || self.changes > 0
    }

    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only a page is reloaded")
    )]
    pub fn latest_save_name(&self) -> Option<&str> {
        self.latest_save_name.as_deref()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.changes > self.changes_saved
    }

    /// On a platform that autosaves soon after each change, the seconds until it does. None if no
    /// change is waiting: a save that has failed is not tried again.
    pub fn quick_autosave_in_s(&self) -> Option<f64> {
        let delay_s = AUTOSAVE_AFTER_CHANGE_S?;
        let has_new_changes = self.changes > self.changes_being_saved;
        has_new_changes.then_some(delay_s - self.since_change_s)
    }

    /// Whether the periodic or the quick autosave is due. A visit in which the user only looks is
    /// never saved, and so costs no older autosave its place.
    pub fn is_autosave_due(&self) -> bool {
        let has_played = self.has_moved_since_save || self.has_unsaved_changes();
        let is_periodic_due = has_played && self.played_since_save_s >= AUTOSAVE_INTERVAL_S;
        let is_quick_due = self
            .quick_autosave_in_s()
            .is_some_and(|left_s| left_s <= 0.0);
        is_periodic_due || is_quick_due
    }

    /// Whether leaving would lose a change, or leave this visit's autosave out of date.
    pub fn needs_final_autosave(&self) -> bool {
        let is_autosave_stale = self.autosave_name.is_some() && self.has_moved_since_save;
        self.has_unsaved_changes() || is_autosave_stale
    }

    /// Restarts the autosave timer, and returns what to give [`Self::finish_save`] once the save
    /// has been written.
    pub(super) fn begin_save(&mut self) -> SavePoint {
        self.changes_being_saved = self.changes;
        self.has_moved_since_save = false;
        self.played_since_save_s = 0.0;
        SavePoint {
            visit_number: self.number,
            changes: self.changes,
        }
    }

    /// Records that a save has been written, unless it is of an earlier visit.
    pub(super) fn finish_save(&mut self, save_point: SavePoint, kind: SaveKind, name: &str) {
        if save_point.visit_number != self.number {
            return;
        }
        self.changes_saved = save_point.changes;
        self.latest_save_name = Some(name.into());
        if kind == SaveKind::Autosave {
            self.autosave_name = Some(name.into());
        }
    }
}

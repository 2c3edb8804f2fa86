//! One visit to a city: what the user has done in it, how much of that is saved, and when an autosave is due.

use super::names::Kind;
use crate::app::platform::AUTOSAVE_AFTER_CHANGE_S;
use crate::world::World;

const AUTOSAVE_EVERY_S: f64 = 120.0;

#[derive(Default)]
pub struct Visit {
    /// Counts the visits of this run, so that a save which ends late is not credited to the next.
    number: u32,
    /// The save that it began from. No autosave ever takes its place.
    pub(super) opened: Option<String>,
    /// Its own autosave, which each later one replaces.
    pub(super) autosave: Option<String>,
    latest_save: Option<String>,
    began_changed: bool,
    /// Changes to the city: all so far, those in a save that has been begun, and those in one that is written.
    changes: u64,
    changes_being_saved: u64,
    changes_saved: u64,
    /// Whether the player has moved since the last save was begun.
    has_moved: bool,
    played_s: f64,
    since_change_s: f64,
}

/// What a save holds of a visit.
#[derive(Clone, Copy)]
pub struct Stamp {
    visit: u32,
    changes: u64,
}

impl Visit {
    /// Ends this visit, and begins one to a world that may have been opened from a save.
    pub fn begin(&mut self, world: &World, save: Option<String>) {
        *self = Self {
            number: self.number + 1,
            latest_save: save.clone(),
            opened: save,
            began_changed: world.has_been_changed(),
            ..Self::default()
        };
    }

    pub fn note_change(&mut self) {
        self.changes += 1;
        self.since_change_s = 0.0;
    }

    pub fn note_movement(&mut self) {
        self.has_moved = true;
    }

    pub fn count_frame(&mut self, seconds: f64, is_running: bool) {
        self.since_change_s += seconds;
        if is_running {
            self.played_s += seconds;
        }
    }

    /// Whether a link would fall short of the city as it is.
    pub fn is_city_changed(&self) -> bool {
        self.began_changed || self.changes > 0
    }

    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only a page is reloaded")
    )]
    pub fn latest_save(&self) -> Option<&str> {
        self.latest_save.as_deref()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.changes > self.changes_saved
    }

    /// The seconds until a change is saved, where that is done by itself. A save that has failed is not tried again.
    pub fn prompt_autosave_in_s(&self) -> Option<f64> {
        let delay_s =
            AUTOSAVE_AFTER_CHANGE_S.filter(|_| self.changes > self.changes_being_saved)?;
        Some(delay_s - self.since_change_s)
    }

    /// A visit in which the user only looks is never saved, and so costs no older autosave its place.
    pub fn is_autosave_due(&self) -> bool {
        let has_played = self.has_moved || self.has_unsaved_changes();
        (has_played && self.played_s >= AUTOSAVE_EVERY_S)
            || self
                .prompt_autosave_in_s()
                .is_some_and(|left_s| left_s <= 0.0)
    }

    /// Whether leaving would lose a change, or leave this visit's autosave behind.
    pub fn needs_last_autosave(&self) -> bool {
        self.has_unsaved_changes() || (self.autosave.is_some() && self.has_moved)
    }

    pub(super) fn begin_save(&mut self) -> Stamp {
        self.changes_being_saved = self.changes;
        self.has_moved = false;
        self.played_s = 0.0;
        Stamp {
            visit: self.number,
            changes: self.changes,
        }
    }

    pub(super) fn end_save(&mut self, stamp: Stamp, kind: Kind, name: &str) {
        if stamp.visit != self.number {
            return;
        }
        self.changes_saved = stamp.changes;
        self.latest_save = Some(name.into());
        if kind == Kind::Autosave {
            self.autosave = Some(name.into());
        }
    }
}

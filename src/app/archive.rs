//! The explorer's saves: naming them, writing and opening them out of the picture's way, and the autosave.

use super::platform::{Background, storage};
use crate::base::job::Progress;
use crate::ui::Shelf;
use crate::world::{Save, World};
use anyhow::Result;
use std::collections::VecDeque;
use web_time::Instant;

const AUTOSAVE_EVERY_S: f64 = 120.0;
/// Each visit to a city takes the oldest, so a new visit does not cost the last one's.
const AUTOSAVES: [&str; 3] = ["autosave-1.isolario", "autosave-2.isolario", "autosave-3.isolario"];
/// Of the seed, in a save's name.
const NAME_LETTERS: usize = 24;

enum Chore {
    Write { name: String, save: Box<Save> },
    HandOver(String),
    Delete(String),
}

#[derive(Default)]
pub struct Archive {
    pub shelf: Shelf,
    /// They are done one at a time, in order.
    chores: VecDeque<Chore>,
    /// Ends in what to tell the user.
    working: Background<Option<String>>,
    /// Names given out in this run, whose files may not be there yet.
    taken: Vec<String>,
    /// The name that this visit's autosave has, and the seconds that the world has run since it was written.
    autosave: Option<&'static str>,
    unsaved_s: f64,
    /// When the ages on the shelf were last right.
    aged: Option<Instant>,
}

impl Chore {
    async fn perform(self, progress: Progress) -> Option<String> {
        match self {
            Self::Write { name, save } => {
                match storage::write_save(&name, save.encode(progress.clone()).await, &progress).await {
                    Ok(()) => (!AUTOSAVES.contains(&name.as_str())).then(|| format!("Saved as {name}")),
                    Err(error) => Some(format!("The city was not saved: {error:#}.")),
                }
            }
            Self::HandOver(name) => Some(
                storage::hand_over(&name, &progress)
                    .await
                    .unwrap_or_else(|error| format!("No copy was made: {error:#}.")),
            ),
            Self::Delete(name) => storage::delete_save(&name, &progress)
                .await
                .err()
                .map(|error| format!("It was not deleted: {error:#}.")),
        }
    }
}

/// The world, and the link to its view.
pub async fn open(name: &str, progress: Progress) -> Result<(World, String)> {
    Ok(Save::open(&storage::read_save(name, &progress).await?, progress).await?)
}

impl Archive {
    pub fn refresh(&mut self) {
        (self.shelf, self.aged) = (storage::shelf(), Some(Instant::now()));
        self.shelf.saves.sort_by(|a, b| a.age_s.total_cmp(&b.age_s));
    }

    pub fn is_busy(&self) -> bool {
        self.working.fraction().is_some() || !self.chores.is_empty()
    }

    /// Under a name such as `harbour-ride-001.isolario`.
    pub fn keep(&mut self, save: Save, seed: &str, kind: &str) {
        self.refresh();
        let letters = seed.chars().filter(|letter| letter.is_alphanumeric()).take(NAME_LETTERS);
        let stem = letters.collect::<String>().to_lowercase();
        let stem = if stem.is_empty() { "city" } else { &stem };
        let is_free = |name: &String| {
            !self.taken.contains(name) && self.shelf.saves.iter().all(|own| own.name.to_lowercase() != *name)
        };
        let name =
            (1..).map(|number: u32| format!("{stem}-{kind}-{number:03}.isolario")).find(is_free).unwrap_or_default();
        self.taken.push(name.clone());
        self.chores.push_back(Chore::Write { name, save: save.into() });
    }

    pub fn hand_over(&mut self, name: String) {
        self.chores.push_back(Chore::HandOver(name));
    }

    pub fn delete(&mut self, name: String) {
        self.chores.push_back(Chore::Delete(name));
    }

    /// Counts a frame in which the world ran, and returns whether an autosave is due.
    pub fn count_frame(&mut self, seconds: f64) -> bool {
        self.unsaved_s += seconds;
        self.unsaved_s >= AUTOSAVE_EVERY_S && !self.is_busy()
    }

    /// Whether this visit has had an autosave, which is now behind.
    pub fn is_behind(&self) -> bool {
        self.autosave.is_some() && self.unsaved_s > 0.0
    }

    pub fn autosave(&mut self, save: Save) {
        self.refresh();
        let age_s = |name: &&str| {
            self.shelf.saves.iter().find(|own| own.name == *name).map_or(u64::MAX, |own| own.age_s as u64)
        };
        let oldest = AUTOSAVES.into_iter().rev().max_by_key(age_s).unwrap_or(AUTOSAVES[0]);
        let name = *self.autosave.get_or_insert(oldest);
        self.chores.push_back(Chore::Write { name: name.into(), save: save.into() });
        self.unsaved_s = 0.0;
    }

    pub fn begin_visit(&mut self) {
        (self.autosave, self.unsaved_s) = (None, 0.0);
    }

    fn start_next(&mut self) {
        if self.working.fraction().is_none()
            && let Some(chore) = self.chores.pop_front()
        {
            self.working = Background::start(|progress| chore.perform(progress));
        }
    }

    /// What to tell the user, if a chore has just ended.
    pub fn attend(&mut self) -> Option<String> {
        let passed_s = self.aged.replace(Instant::now()).map_or(0.0, |aged| aged.elapsed().as_secs_f32());
        self.shelf.saves.iter_mut().for_each(|save| save.age_s += passed_s);
        let outcome = self.working.collect().inspect(|_| self.refresh());
        self.start_next();
        outcome.flatten()
    }
}

/// A save that is being written is not lost by closing the window.
impl Drop for Archive {
    fn drop(&mut self) {
        while self.is_busy() {
            self.start_next();
            if let Some(notice) = self.working.wait().flatten() {
                eprintln!("{notice}");
            }
        }
    }
}

//! The explorer's saves: writing, opening and deleting them out of the picture's way.

mod names;
mod visit;

pub use visit::Visit;

use crate::app::platform::{Background, storage};
use crate::base::job::Progress;
use crate::ui::Shelf;
use crate::world::{Save, World};
use anyhow::Result;
use names::{Kind, Series, surplus_autosaves};
use std::collections::VecDeque;
use std::path::Path;
use visit::Stamp;
use web_time::Instant;

/// Another window may make room for its own autosaves by deleting this visit's.
const WATCH_AUTOSAVE_EVERY_S: f32 = 5.0;

enum StorageTask {
    Write(Box<Writing>),
    HandOver(String),
    Delete(String),
}

struct Writing {
    save: Save,
    series: Series,
    /// None for a ride, which opens at an earlier moment.
    stamp: Option<Stamp>,
    /// Without this it takes a name that is free.
    replaces: Option<String>,
    /// An autosave that must stay, however many there are.
    spared: Option<String>,
}

/// How a task has ended.
enum Outcome {
    Written {
        name: String,
        kind: Kind,
        stamp: Option<Stamp>,
    },
    Notice(String),
    Deleted,
}

#[derive(Default)]
pub struct Archive {
    pub shelf: Shelf,
    pub visit: Visit,
    /// They are done one at a time, in order.
    tasks: VecDeque<StorageTask>,
    working: Background<Outcome>,
    /// When the ages on the shelf were last right.
    aged: Option<Instant>,
    since_refresh_s: f32,
}

/// The newest first.
fn read_shelf() -> Shelf {
    let mut shelf = storage::shelf();
    shelf.saves.sort_by(|a, b| a.age_s.total_cmp(&b.age_s));
    shelf
}

#[cfg(target_arch = "wasm32")]
pub fn has_autosave_of(seed: &str) -> bool {
    Series::new(seed, Kind::Autosave)
        .last_number(&storage::shelf().saves)
        .is_some()
}

/// The world, and the link to its view.
pub async fn open(name: &str, progress: Progress) -> Result<(World, String)> {
    Ok(Save::open(&storage::read_save(name, &progress).await?, progress).await?)
}

impl Writing {
    async fn perform(self, progress: Progress) -> Result<Outcome> {
        let Self {
            save,
            series,
            stamp,
            replaces,
            spared,
        } = self;
        let bytes = save.encode(progress.clone()).await;
        let name = match replaces {
            Some(name) => storage::replace_save(&name, &bytes, &progress)
                .await
                .map(|()| name)?,
            None => create(&series, &bytes, &progress).await?,
        };
        if series.kind == Kind::Autosave {
            let spared = spared
                .as_deref()
                .and_then(|path| Path::new(path).file_name()?.to_str());
            for surplus in surplus_autosaves(&read_shelf().saves) {
                if surplus != name && Some(surplus) != spared {
                    // Another window may have deleted it first, and one too many does no harm.
                    storage::delete_save(surplus, &progress).await.ok();
                }
            }
        }
        Ok(Outcome::Written {
            name,
            kind: series.kind,
            stamp,
        })
    }
}

/// Another window or tab may take a name at any moment, so only the storage itself can say that one is free.
async fn create(series: &Series, bytes: &[u8], progress: &Progress) -> Result<String> {
    let mut number = u64::from(series.last_number(&storage::shelf().saves).unwrap_or(0)) + 1;
    while !storage::create_save(&series.name(number), bytes, progress).await? {
        number += 1;
    }
    Ok(series.name(number))
}

impl StorageTask {
    async fn perform(self, progress: Progress) -> Outcome {
        let (outcome, failure) = match self {
            Self::Write(writing) => (writing.perform(progress).await, "The city was not saved"),
            Self::HandOver(name) => (
                storage::hand_over(&name, &progress)
                    .await
                    .map(Outcome::Notice),
                "No copy was made",
            ),
            Self::Delete(name) => (
                storage::delete_save(&name, &progress)
                    .await
                    .map(|()| Outcome::Deleted),
                "It was not deleted",
            ),
        };
        outcome.unwrap_or_else(|error| Outcome::Notice(format!("{failure}: {error:#}.")))
    }
}

impl Archive {
    pub fn refresh(&mut self) {
        self.shelf = read_shelf();
        self.aged = Some(Instant::now());
        self.since_refresh_s = 0.0;
        let is_gone = |name: &mut String| self.shelf.saves.iter().all(|save| save.name != *name);
        if self.visit.autosave.take_if(is_gone).is_some() && self.visit.is_city_changed() {
            self.visit.note_change();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.working.fraction().is_some() || !self.tasks.is_empty()
    }

    pub fn save(&mut self, save: Save) {
        self.write(save, Kind::Save);
    }

    pub fn save_ride(&mut self, ride: Save) {
        self.write(ride, Kind::Ride);
    }

    pub fn autosave(&mut self, save: Save) {
        self.write(save, Kind::Autosave);
    }

    fn write(&mut self, save: Save, kind: Kind) {
        let writing = Writing {
            series: Series::new(save.seed(), kind),
            save,
            stamp: (kind != Kind::Ride).then(|| self.visit.begin_save()),
            replaces: self
                .visit
                .autosave
                .clone()
                .filter(|_| kind == Kind::Autosave),
            spared: self.visit.opened.clone(),
        };
        self.tasks.push_back(StorageTask::Write(writing.into()));
    }

    /// Keeps the autosave that is being opened from making way for that of the visit which it ends.
    pub fn spare(&mut self, name: &str) {
        self.visit.autosave.take_if(|own| own == name);
        self.visit.opened = Some(name.into());
    }

    pub fn hand_over(&mut self, name: String) {
        self.tasks.push_back(StorageTask::HandOver(name));
    }

    pub fn delete(&mut self, name: String) {
        // Its name is then free for another window to take.
        self.visit.autosave.take_if(|own| *own == name);
        self.tasks.push_back(StorageTask::Delete(name));
    }

    fn start_next(&mut self) {
        if self.working.fraction().is_none()
            && let Some(task) = self.tasks.pop_front()
        {
            self.working = Background::start(|progress| task.perform(progress));
        }
    }

    /// What to tell the user, if a task has just ended.
    pub fn attend(&mut self) -> Option<String> {
        let passed_s = self
            .aged
            .replace(Instant::now())
            .map_or(0.0, |aged| aged.elapsed().as_secs_f32());
        self.shelf
            .saves
            .iter_mut()
            .for_each(|save| save.age_s += passed_s);
        self.since_refresh_s += passed_s;
        if self.visit.autosave.is_some() && self.since_refresh_s > WATCH_AUTOSAVE_EVERY_S {
            self.refresh();
        }
        let notice = self
            .working
            .collect()
            .and_then(|outcome| self.conclude(outcome));
        self.start_next();
        notice
    }

    fn conclude(&mut self, outcome: Outcome) -> Option<String> {
        self.refresh();
        match outcome {
            Outcome::Written { name, kind, stamp } => {
                if let Some(stamp) = stamp {
                    self.visit.end_save(stamp, kind, &name);
                }
                (kind != Kind::Autosave).then(|| format!("Saved as {name}"))
            }
            Outcome::Notice(notice) => Some(notice),
            Outcome::Deleted => None,
        }
    }
}

/// A save that is being written is not lost by closing the window.
impl Drop for Archive {
    fn drop(&mut self) {
        while self.is_busy() {
            self.start_next();
            if let Some(notice) = self
                .working
                .wait()
                .and_then(|outcome| self.conclude(outcome))
            {
                eprintln!("{notice}");
            }
        }
    }
}

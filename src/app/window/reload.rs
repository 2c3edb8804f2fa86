//! A reload brings back the changes that were made to a city, or says that it could not.

use crate::app::explorer::{Explorer, saves};
use crate::app::platform::page;
use crate::base::digest::Digest;
use crate::base::job::Progress;
use crate::recipe::{Moment, Recipe};
use crate::world::{Command, SaveContents, World};
use serde::{Deserialize, Serialize};

/// What the tab keeps of the visit across a reload. The address has the moment and the view.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredVisit {
    #[serde(rename = "city")]
    city_key: String,
    #[serde(rename = "is_changed")]
    is_city_changed: bool,
    #[serde(rename = "save")]
    latest_save_name: Option<String>,
    #[serde(rename = "is_unsaved")]
    has_unsaved_work: bool,
}

/// The world as it was before the reload, with the name of its save.
pub struct ResumedVisit {
    pub world: World,
    pub save_name: String,
}

/// A digest of a recipe that leaves out its starting moment.
fn city_key(recipe: &Recipe) -> String {
    let mut timeless = recipe.clone();
    timeless.start = Moment::default();
    Digest::of(&timeless.non_default_entries()).to_string()
}

impl StoredVisit {
    /// What the tab stored before it was reloaded, if that can be read.
    fn read() -> Option<Self> {
        serde_json::from_str(&page::stored_visit()?).ok()
    }

    /// Takes up the explorer's state, and stores it in the tab if it has changed.
    pub fn update(&mut self, explorer: &Explorer) {
        let visit = explorer.visit();
        let current = Self {
            city_key: city_key(explorer.world.city().recipe()),
            is_city_changed: visit.is_city_changed(),
            latest_save_name: visit.latest_save_name().map(String::from),
            has_unsaved_work: explorer.has_unsaved_work(),
        };
        if *self != current {
            let json = serde_json::to_string(&current).expect("plain data always serialises");
            page::store_visit(&json, current.has_unsaved_work);
            *self = current;
        }
    }

    /// Opens the visit's latest save. None if it has none, or that is gone or is of another city.
    async fn open_latest_save(&self, progress: Progress) -> Option<ResumedVisit> {
        let save_name = self.latest_save_name.clone()?;
        let SaveContents { world, .. } = saves::open_save(&save_name, progress).await.ok()?;
        let is_same_city = city_key(world.city().recipe()) == self.city_key;
        is_same_city.then_some(ResumedVisit { world, save_name })
    }
}

/// Reopens the changed city that this tab had before a reload, at the recipe's moment. None if the
/// recipe's city must be built afresh. Either way it adds to `notices` what the user should know.
pub async fn resume_visit(
    recipe: &Recipe,
    progress: Progress,
    notices: &mut Vec<String>,
) -> Option<ResumedVisit> {
    let has_changes_to_resume =
        |visit: &StoredVisit| visit.is_city_changed && visit.city_key == city_key(recipe);
    let Some(visit) = StoredVisit::read().filter(has_changes_to_resume) else {
        if saves::has_autosave_of(recipe.seed()) {
            notices.push(
                "This city starts afresh. Your earlier visit to it is in the Saves panel.".into(),
            );
        }
        return None;
    };
    let Some(mut resumed) = visit.open_latest_save(progress).await else {
        notices.push("This city starts afresh: this browser has no save with the changes that were made to it.".into());
        return None;
    };
    resumed.world.apply(Command::SetMoment(recipe.start));
    let what_is_kept = if visit.has_unsaved_work {
        "What you did after that save was not kept"
    } else {
        "Your changes are in force"
    };
    let save_name = &resumed.save_name;
    notices.push(format!("Resumed from {save_name}. {what_is_kept}."));
    Some(resumed)
}

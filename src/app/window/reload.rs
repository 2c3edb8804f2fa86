//! A reload brings back the changes that were made to a city, or says that it could not.

use crate::app::explorer::Explorer;
use crate::app::explorer::archive;
use crate::app::platform::page;
use crate::base::digest::Digest;
use crate::base::job::Progress;
use crate::recipe::{Moment, Recipe};
use crate::world::{Command, World};
use serde::{Deserialize, Serialize};

/// What the tab keeps of the visit. The address has the moment and the view.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    city: String,
    is_changed: bool,
    /// The latest save of the visit, and whether anything has been done since.
    save: Option<String>,
    is_unsaved: bool,
}

/// The world as it was before the reload, with the name of its save.
pub struct Resumed {
    pub world: World,
    pub save: String,
}

/// The same at any moment.
fn city_key(recipe: &Recipe) -> String {
    let mut timeless = recipe.clone();
    timeless.start = Moment::default();
    Digest::of(&timeless.changes()).to_string()
}

impl Bookmark {
    pub fn follow(&mut self, explorer: &Explorer) {
        let visit = explorer.visit();
        let present = Self {
            city: city_key(explorer.world.city().recipe()),
            is_changed: visit.is_city_changed(),
            save: visit.latest_save().map(String::from),
            is_unsaved: explorer.has_unsaved_work(),
        };
        if *self != present {
            page::remember(
                &serde_json::to_string(&present).expect("plain data always serialises"),
                present.is_unsaved,
            );
            *self = present;
        }
    }
}

/// None if the link's city must be built afresh. Either way it adds what the user should know.
pub async fn resume(
    recipe: &Recipe,
    progress: Progress,
    notices: &mut Vec<String>,
) -> Option<Resumed> {
    let city = city_key(recipe);
    let bookmark = page::recall().and_then(|text| serde_json::from_str::<Bookmark>(&text).ok());
    let Some(bookmark) = bookmark.filter(|bookmark| bookmark.city == city && bookmark.is_changed)
    else {
        if archive::has_autosave_of(recipe.seed()) {
            notices.push(
                "This city starts afresh. Your earlier visit to it is in the Saves panel.".into(),
            );
        }
        return None;
    };
    let opened = match bookmark.save {
        Some(save) => archive::open(&save, progress)
            .await
            .ok()
            .map(|(world, _)| Resumed { world, save }),
        None => None,
    };
    let Some(mut resumed) = opened.filter(|opened| city_key(opened.world.city().recipe()) == city)
    else {
        notices.push("This city starts afresh: this browser has no save with the changes that were made to it.".into());
        return None;
    };
    resumed.world.apply(Command::SetMoment(recipe.start));
    let loss = if bookmark.is_unsaved {
        "What you did after that save was not kept"
    } else {
        "Your changes are in force"
    };
    notices.push(format!("Resumed from {}. {loss}.", resumed.save));
    Some(resumed)
}

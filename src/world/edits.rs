//! Edits of a living city: the plan changes, the rest is derived again, and life carries on.

use std::sync::Arc;

use super::{Command, World, script};
use crate::base::id::ThingId;
use crate::derive::{Stale, refresh};
use crate::edit::{self, Edit};
use crate::game::{Quote, money_text};
use crate::recipe::InputError;
use crate::sim::traffic::FormerLanes;
use glam::Vec3;

/// What an edit has changed. The ids are those that exports and labels give to roads, buildings and
/// props.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EditEffects {
    /// What it did in a few words, such as "builds Ashford Terrace".
    pub summary: String,
    /// What is new, or is back after an undo.
    pub added: Vec<u32>,
    /// What is still there, but has changed.
    pub altered: Vec<u32>,
    /// What has gone. An id is never given to anything else.
    pub removed: Vec<u32>,
    /// How many vehicles and people it took off the streets.
    pub evicted: u64,
}

impl World {
    /// Changes the city at once, by a line of a script without its time: `road`, `remove`,
    /// `control`, `floors`, `raise`, `level`, `plant`, `zone`, `build`, `line`, `undo` or `redo`.
    /// The edit is logged, so saves and replays keep it.
    ///
    /// ```
    /// # let mut recipe = isolario::Recipe::default();
    /// recipe.set("plan.pattern", "blank")?;
    /// let mut world = isolario::World::new(&recipe)?;
    /// let effects = world.edit("road street -200,-100 200,-100")?;
    /// assert_eq!(effects.added.len(), 3);
    /// # Ok::<(), isolario::InputError>(())
    /// ```
    ///
    /// # Errors
    /// The line cannot be read, or the edit cannot be made. The message gives the reason and the
    /// place, and the world is unchanged.
    pub fn edit(&mut self, line: &str) -> Result<EditEffects, InputError> {
        let edit = script::parse_edit_line(&self.city, line)?;
        self.make_logged_edit(edit)
    }

    /// Makes an edit for the player, and logs it.
    pub(crate) fn make_logged_edit(&mut self, edit: Edit) -> Result<EditEffects, InputError> {
        let result = self.make_edit(&edit);
        if result.is_ok() {
            self.log_from_player(Command::Edit(edit));
        }
        result
    }

    /// How many vehicles and people all the edits so far have taken off the streets.
    pub fn evicted_count(&self) -> u64 {
        self.evicted_count
    }

    /// Makes an edit without logging it.
    pub(super) fn make_edit(&mut self, edit: &Edit) -> Result<EditEffects, InputError> {
        if self.needs_mayor(edit) {
            self.in_office(|world| world.pay_and_edit(edit))
        } else {
            self.pay_and_edit(edit)
        }
    }

    fn pay_and_edit(&mut self, edit: &Edit) -> Result<EditEffects, InputError> {
        // A snapshot or a picture that still holds the city keeps it as it was.
        let city = Arc::make_mut(&mut self.city);
        let mut quote = Quote::default();
        let made = edit::make_if(city, edit, |proposal| {
            if let Some(game) = &self.game {
                quote = game.quote(edit, &proposal)?;
            }
            Ok(())
        });
        let made = made.map_err(|refusal| InputError(refusal.describe(city)))?;
        let summary = match quote.price {
            0 => made.summary,
            ..0 => format!(
                "{}, and gets {} back",
                made.summary,
                money_text(-quote.price)
            ),
            price => format!("{}, for {}", made.summary, money_text(price)),
        };
        if let Some(game) = &mut self.game {
            game.pay_for(edit, quote, city);
        }
        let evicted = self.follow_plan(&made.stale);
        let numbers = |ids: Vec<ThingId>| ids.into_iter().map(|id| id.0).collect();
        Ok(EditEffects {
            summary,
            added: numbers(made.effects.added),
            altered: numbers(made.effects.altered),
            removed: numbers(made.effects.removed),
            evicted,
        })
    }

    /// Derives what a change of the plan has left stale, and fits all that lives to it. Returns how
    /// many vehicles and people it takes off the streets.
    pub(super) fn follow_plan(&mut self, stale: &Stale) -> u64 {
        let city = Arc::make_mut(&mut self.city);
        let former = FormerLanes::new(city, stale);
        let readmitted = refresh(city, stale);
        let evicted = self
            .simulation
            .follow_edit(city, stale, &former, &readmitted);
        self.evicted_count += evicted;
        if let Some(game) = &mut self.game {
            game.follow_edit(city);
            let register = &self.simulation.residents.register;
            if !stale.buildings.is_empty() || register.is_for_mayor() != city.has_lots() {
                self.simulation.resettle(city, &game.capacities(city));
            }
        }
        self.follow_edit_with_player(stale);
        evicted
    }

    /// Gives the player the new ground. One who is now in it, in a wall or in a building that has
    /// changed is put down nearby.
    fn follow_edit_with_player(&mut self, stale: &Stale) {
        const MAX_SINK_M: f32 = 0.4;
        let Some(player) = &mut self.player else {
            return;
        };
        let building_around = player.indoor_place().map(|place| place.interior.index);
        player.reload_surroundings(&self.city);
        let foot = player.avatar(0.0).position;
        let is_concerned = stale
            .areas
            .iter()
            .any(|area| area.distance_inside(foot.truncate()) > 0.0);
        let is_buried = foot.z < self.city.standing_height_m(foot) - MAX_SINK_M
            || self.city.is_inside_building(foot + Vec3::Z, 0.0);
        let must_move = match building_around {
            Some(index) => stale.buildings.contains(&index),
            None => is_concerned && is_buried && player.passage.is_none(),
        };
        if must_move {
            self.execute(Command::Recover);
        }
    }
}

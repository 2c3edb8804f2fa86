//! The builder's part in a world: it starts, takes decrees, and changes the city as it runs.

use super::{Command, World};
use crate::edit::Edit;
use crate::game::{Decree, Game};
use crate::player::Player;
use crate::recipe::{Difficulty, InputError};
use std::sync::Arc;

impl World {
    /// The builder's game, once the city has a mayor.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    fn take_office(&mut self, difficulty: Difficulty) {
        let (game, stale) = Game::take_over(Arc::make_mut(&mut self.city), difficulty);
        self.game = Some(game);
        self.follow_plan(&stale);
        if let Some(game) = &mut self.game {
            game.settle_in(&self.city, &self.simulation);
        }
    }

    /// Starts the game for the sake of a command, and takes that back if the command is refused.
    pub(super) fn in_office<T>(
        &mut self,
        command: impl FnOnce(&mut Self) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        if self.game.is_some() {
            return command(self);
        }
        let before = self.snapshot();
        self.take_office(self.city.recipe.choices.difficulty);
        command(self).inspect_err(|_| self.rewind_to(&before))
    }

    /// Whether an edit needs a game: it zones or builds works, or it costs money.
    pub(super) fn needs_mayor(&self, edit: &Edit) -> bool {
        self.city.recipe.choices.difficulty != Difficulty::Sandbox
            || matches!(edit, Edit::Zone { .. } | Edit::Works { .. })
    }

    /// Carries out a decree without logging it, and says what it does.
    pub(super) fn make_decree(&mut self, decree: Decree) -> Result<String, InputError> {
        if let (Decree::TakeOffice(difficulty), None) = (decree, &self.game) {
            self.take_office(difficulty);
            return Ok("takes office".into());
        }
        self.in_office(|world| {
            let game = world.game.as_mut().expect("the game has begun");
            let outcome = game.decree(decree, &world.city, world.simulation.raw_tick);
            outcome.map_err(|refusal| InputError(refusal.describe(&world.city)))
        })
    }

    /// Carries out a decree from the player, and logs it. It says what it does, or why it is
    /// refused.
    pub(crate) fn govern(&mut self, decree: Decree) -> Result<String, InputError> {
        self.log_from_player(Command::Govern(decree));
        self.make_decree(decree)
    }

    /// Before the pressures are read, lets each ward's mood rest on how happy its homes are. The
    /// survey that follows the reading then takes the mood back into their happiness.
    pub(super) fn rest_moods_on_happiness(&mut self) {
        if let Some(game) = self
            .game
            .as_mut()
            .filter(|_| self.simulation.is_reading_due())
        {
            game.is_survey_due = true;
            let moods = game.resting_moods(&self.city, &self.simulation);
            for (ward, mood) in self.simulation.civic.wards.iter_mut().zip(moods) {
                ward.resting_mood = mood;
            }
        }
    }

    /// Runs the game's part of a tick, if there is a game.
    pub(super) fn tick_game(&mut self) {
        let Some(game) = &mut self.game else {
            return;
        };
        let player = self.player.as_ref().map(Player::footprint);
        let tick = game.tick(&mut self.city, &mut self.simulation, player);
        if let Some(stale) = tick.stale {
            self.follow_plan(&stale);
        } else if tick.has_closed_month {
            let capacities = game.capacities(&self.city);
            if capacities != self.simulation.residents.register.capacities() {
                self.simulation.resettle(&self.city, &capacities);
            }
        }
    }
}

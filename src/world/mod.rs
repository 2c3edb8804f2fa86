//! The one door to the living city: commands in, fixed steps, read-only views out.
//!
//! The player takes 60 *steps* a second. Traffic and crowd take a *tick* every sixth step.

mod arrivals;
mod commands;
mod history;
mod outcomes;
mod pacer;
mod people;
mod queries;
mod save;
mod script;
mod subjects;
#[cfg(test)]
mod tests;
mod why;

pub use commands::{Command, Gaze, MOST_CROWD};
pub use history::History;
pub use pacer::Pacer;
pub use queries::{Building, Mover};
pub use save::{MAX_SAVE_BYTES, Save};
pub use script::LONGEST_RUN_S;
pub use subjects::Subject;

use crate::base::digest::Digest;
use crate::base::job::{Job, Progress};
use crate::city::{City, TICKS_PER_SECOND};
use crate::generate::generate;
use crate::player::{Avatar, Controls, Player, STEPS_PER_SECOND};
use crate::recipe::{InputError, Recipe};
use crate::sim::Simulation;
use crate::sim::environment::season::Season;
use crate::sim::environment::sun::Sun;
use crate::sim::state::State;
use commands::Log;
use std::sync::Arc;

/// Raised whenever equal worlds and commands stop giving what they gave. Replay is exact within one version.
pub const RULES: u32 = 2;
const STEPS_PER_TICK: u32 = STEPS_PER_SECOND / TICKS_PER_SECOND;

/// A city with its traffic, its people and its clock.
pub struct World {
    city: Arc<City>,
    simulation: Simulation,
    /// Nobody, until a command enters them.
    player: Option<Player>,
    controls: Controls,
    gaze: Gaze,
    steps: u64,
    log: Log,
    /// Is told what each line of a script has done.
    script_listener: Option<fn(&str)>,
}

impl World {
    /// Generates a recipe's city and fills its streets for the starting moment.
    ///
    /// # Errors
    /// The recipe asks for more cars than the roads hold.
    pub fn new(recipe: &Recipe) -> Result<Self, InputError> {
        Job::new(|progress| Self::build(recipe, progress)).finish()
    }

    pub(crate) async fn build(recipe: &Recipe, progress: Progress) -> Result<Self, InputError> {
        let city = generate(recipe, progress.part(0.0, 0.6)).await;
        Self::populate(Arc::new(city), progress.part(0.6, 1.0)).await
    }

    pub(crate) async fn populate(city: Arc<City>, progress: Progress) -> Result<Self, InputError> {
        let simulation = Simulation::populate(&city, progress).await?;
        Ok(Self {
            city,
            simulation,
            player: None,
            controls: Controls::default(),
            gaze: Gaze::default(),
            steps: 0,
            log: Log::default(),
            script_listener: None,
        })
    }

    /// The part that never changes.
    pub fn city(&self) -> &City {
        &self.city
    }

    /// The number of ticks of 0.1 s that have been run.
    pub fn tick(&self) -> u64 {
        self.simulation.tick()
    }

    /// Runs the world on by ticks of 0.1 s.
    pub fn run_ticks(&mut self, ticks: u64) {
        for _ in 0..ticks * u64::from(STEPS_PER_TICK) {
            self.step();
        }
    }

    /// The number of vehicles in traffic; parked ones do not count.
    pub fn vehicle_count(&self) -> usize {
        self.simulation.traffic.count()
    }

    /// The number of people outdoors.
    pub fn people_count(&self) -> usize {
        self.simulation.crowd.people().len()
    }

    /// A fingerprint of everything that moves. Equal recipes and commands give equal digests.
    pub fn digest(&self) -> Digest {
        Digest::of(&self.digests())
    }

    /// A digest for each subsystem, so that a divergence names its source.
    pub(crate) fn digests(&self) -> [(&'static str, Digest); 6] {
        let State {
            raw_tick,
            clock,
            conditions,
            traffic,
            crowd,
            crowd_dial,
            crosswalks,
            whereabouts,
            changes,
        } = self.simulation.state();
        [
            (
                "clock",
                Digest::of(&(
                    self.city.recipe.root_seed(),
                    clock,
                    conditions,
                    raw_tick,
                    self.steps,
                )),
            ),
            ("traffic", Digest::of(&traffic)),
            ("crowd", Digest::of(&(crowd, crosswalks, crowd_dial))),
            ("residents", Digest::of(&whereabouts)),
            ("interventions", Digest::of(&changes)),
            ("player", Digest::of(&self.avatar(0.0))),
        ]
    }

    /// A tick comes first in its six steps, so that the player's steps and the picture can follow
    /// it by interpolation.
    pub(crate) fn step(&mut self) {
        self.play_log();
        if self.steps.is_multiple_of(STEPS_PER_TICK.into()) {
            self.simulation
                .step(&self.city, self.player.as_ref().map(Player::presence));
        }
        self.steps += 1;
        let lag = self.tick_lag(0.0);
        if let Some(player) = &mut self.player {
            player.step(&self.city, &self.simulation, self.controls, lag);
        }
    }

    /// How many ticks behind the simulation's state to draw, when drawing `step_lag` steps (0 to 1)
    /// behind the player's.
    pub(crate) fn tick_lag(&self, step_lag: f32) -> f32 {
        let steps_ahead = self.steps.next_multiple_of(STEPS_PER_TICK.into()) - self.steps;
        (steps_ahead as f32 + step_lag) / STEPS_PER_TICK as f32
    }

    /// Seconds since tick 0, for things that only ripple or blink.
    pub(crate) fn seconds(&self, step_lag: f32) -> f64 {
        (self.steps as f64 - f64::from(step_lag)) / f64::from(STEPS_PER_SECOND)
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// The step at which what is recorded ends.
    pub(crate) fn recorded_until(&self) -> u64 {
        self.log.recorded_until.max(self.steps)
    }

    /// The view's yaw and pitch in radians, as the commands have them, and whether it is from the player's eye.
    pub(crate) fn gaze(&self) -> (f32, f32, bool) {
        (
            self.controls.yaw_radians(),
            f32::from(self.gaze.pitch_mrad) / 1000.0,
            self.gaze.is_within,
        )
    }

    pub(crate) fn shared_city(&self) -> &Arc<City> {
        &self.city
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub(crate) fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    pub(crate) fn avatar(&self, step_lag: f32) -> Option<Avatar> {
        self.player.as_ref().map(|player| player.avatar(step_lag))
    }

    /// The city's recipe, starting at the present moment.
    pub(crate) fn present_recipe(&self) -> Recipe {
        let mut recipe = self.city.recipe.clone();
        recipe.start = self.simulation.moment();
        recipe
    }

    pub(crate) fn season(&self) -> Season {
        Season::at(
            self.simulation.clock.date(),
            self.city.recipe.parameters.latitude_deg,
        )
    }

    pub(crate) fn sun(&self) -> Sun {
        Sun::over_site(&self.city.recipe.parameters, &self.simulation.clock)
    }
}

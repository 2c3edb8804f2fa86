//! The only way to change or query the living city: commands go in, fixed steps run, and read-only
//! views come out.
//!
//! The player takes 60 *steps* a second. Traffic and crowd take a *tick* every sixth step.

mod civic;
mod command_log;
mod commands;
mod edits;
mod explanations;
mod governing;
mod history;
mod journeys;
mod lot_facts;
mod pacer;
mod people;
mod placement;
mod queries;
mod save;
mod script;
mod subjects;
#[cfg(test)]
mod tests;

pub use civic::{Edition, level_word, percent};
pub use commands::{Command, Gaze, MAX_CROWD_MULTIPLE};
pub use edits::EditEffects;
pub use history::History;
pub use pacer::Pacer;
pub use queries::{Building, Mover};
pub use save::{MAX_SAVE_BYTES, Save, SaveContents};
pub use script::MAX_RUN_S;
pub use subjects::Subject;

use crate::base::digest::Digest;
use crate::base::job::{Job, Progress};
use crate::city::{City, TICKS_PER_SECOND};
use crate::game::Game;
use crate::generate::generate;
use crate::player::{Avatar, Controls, Player, STEPS_PER_SECOND};
use crate::recipe::{InputError, Recipe};
use crate::sim::Simulation;
use crate::sim::environment::season::Season;
use crate::sim::environment::sun::Sun;
use crate::sim::state::SimulationState;
use command_log::CommandLog;
use std::sync::Arc;

/// The version of the simulation's rules. It is raised whenever equal worlds and commands stop
/// giving what they gave, so a replay is exact only within one version.
pub const RULES: u32 = 8;
const STEPS_PER_TICK: u32 = STEPS_PER_SECOND / TICKS_PER_SECOND;
const MRAD_PER_RAD: f32 = 1000.0;

/// A city with its traffic, its people and its clock.
pub struct World {
    city: Arc<City>,
    simulation: Simulation,
    /// None until the city has a mayor.
    game: Option<Game>,
    /// None until a command places the player.
    player: Option<Player>,
    /// The controls that are being held.
    controls: Controls,
    gaze: Gaze,
    /// The number of steps that have been run.
    steps: u64,
    /// How many vehicles and people edits have taken off the streets.
    evicted_count: u64,
    log: CommandLog,
    /// Receives a message about what each line of a script has done.
    script_listener: Option<fn(&str)>,
}

/// The player's view, as the commands have set it.
pub(crate) struct CommandedView {
    pub yaw_rad: f32,
    pub pitch_rad: f32,
    pub is_first_person: bool,
}

impl World {
    /// Generates a recipe's city and fills its streets for the starting moment.
    ///
    /// # Errors
    /// The recipe asks for more cars than the roads hold.
    pub fn new(recipe: &Recipe) -> Result<Self, InputError> {
        Job::new(|progress| Self::build(recipe, progress)).run_to_end()
    }

    /// Does the work of [`World::new`] as a resumable job.
    pub(crate) async fn build(recipe: &Recipe, progress: Progress) -> Result<Self, InputError> {
        let city = generate(recipe, progress.subrange(0.0, 0.6)).await;
        Self::populate(Arc::new(city), progress.subrange(0.6, 1.0)).await
    }

    /// Fills the streets of a generated city for its starting moment. The world has no player yet.
    pub(crate) async fn populate(city: Arc<City>, progress: Progress) -> Result<Self, InputError> {
        let simulation = Simulation::populate(&city, progress).await?;
        Ok(Self {
            city,
            simulation,
            game: None,
            player: None,
            controls: Controls::default(),
            gaze: Gaze::default(),
            steps: 0,
            evicted_count: 0,
            log: CommandLog::default(),
            script_listener: None,
        })
    }

    /// The land, the streets and the buildings, which only edits change.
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
        let digest = Digest::of(&self.subsystem_digests());
        match &self.game {
            Some(game) => Digest::of(&(digest, game, &self.city.lots)),
            None => digest,
        }
    }

    /// Returns the name and the digest of each subsystem, so that a divergence names its source.
    pub(crate) fn subsystem_digests(&self) -> [(&'static str, Digest); 8] {
        let SimulationState {
            raw_tick,
            clock,
            conditions,
            traffic,
            crowd,
            crowd_multiplier,
            crosswalks,
            whereabouts,
            changes,
            travel,
            civic,
        } = self.simulation.state();
        let seed = self.city.recipe.root_seed();
        let clock_digest = Digest::of(&(seed, clock, conditions, raw_tick, self.steps));
        let player = self
            .player
            .as_ref()
            .map(|player| (player.avatar(0.0), player.passage, &player.left_vehicles));
        [
            ("clock", clock_digest),
            ("traffic", Digest::of(&traffic)),
            ("crowd", Digest::of(&(crowd, crosswalks, crowd_multiplier))),
            ("residents", Digest::of(&whereabouts)),
            ("travel", Digest::of(&travel)),
            ("interventions", Digest::of(&changes)),
            ("civic", Digest::of(&civic)),
            ("player", Digest::of(&player)),
        ]
    }

    /// Runs one step of 1/60 s: the commands that are due, a tick if one is due, and the player.
    ///
    /// A tick comes first in its six steps, so that the player's steps and the picture can follow
    /// it by interpolation.
    pub(crate) fn step(&mut self) {
        self.execute_due_commands();
        if self.is_tick_due() {
            let player_footprint = self.player.as_ref().map(Player::footprint);
            self.rest_moods_on_happiness();
            self.simulation.step(&self.city, player_footprint);
            self.tick_game();
        }
        self.steps += 1;
        let tick_lag = self.tick_lag(0.0);
        if let Some(player) = &mut self.player {
            player.step(&self.city, &self.simulation, self.controls, tick_lag);
        }
    }

    /// Whether the next step begins with a tick of traffic and crowd.
    fn is_tick_due(&self) -> bool {
        self.steps.is_multiple_of(STEPS_PER_TICK.into())
    }

    /// Returns how many ticks behind the simulation's state to draw, when drawing `step_lag` steps
    /// (0 to 1) behind the player's state.
    pub(crate) fn tick_lag(&self, step_lag: f32) -> f32 {
        let steps_to_next_tick = self.steps.next_multiple_of(STEPS_PER_TICK.into()) - self.steps;
        (steps_to_next_tick as f32 + step_lag) / STEPS_PER_TICK as f32
    }

    /// Returns the seconds since tick 0, as of `step_lag` steps (0 to 1) ago. Unlike the clock, it
    /// cannot be set, which suits things that only ripple or blink.
    pub(crate) fn elapsed_s(&self, step_lag: f32) -> f64 {
        (self.steps as f64 - f64::from(step_lag)) / f64::from(STEPS_PER_SECOND)
    }

    /// The number of steps of 1/60 s that have been run.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// Returns the step at which the recording ends: the present one, except during a replay.
    pub(crate) fn recorded_until(&self) -> u64 {
        self.log.recorded_until.max(self.steps)
    }

    /// Returns the view as the commands have set it.
    pub(crate) fn gaze(&self) -> CommandedView {
        CommandedView {
            yaw_rad: self.controls.yaw_radians(),
            pitch_rad: f32::from(self.gaze.pitch_mrad) / MRAD_PER_RAD,
            is_first_person: self.gaze.is_first_person,
        }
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

    /// Returns the player's pose and motion after the latest step, if there is a player.
    pub(crate) fn current_avatar(&self) -> Option<Avatar> {
        self.avatar(0.0)
    }

    /// Returns the player's pose and motion as of `step_lag` steps (0 to 1) ago, if there is a
    /// player.
    pub(crate) fn avatar(&self, step_lag: f32) -> Option<Avatar> {
        self.player.as_ref().map(|player| player.avatar(step_lag))
    }

    /// Returns the city's recipe, changed to start at the present moment.
    pub(crate) fn present_recipe(&self) -> Recipe {
        let mut recipe = self.city.recipe.clone();
        recipe.start = self.simulation.moment();
        recipe
    }

    /// Returns the season for the present date at the city's latitude.
    pub(crate) fn season(&self) -> Season {
        Season::at(
            self.simulation.clock.date(),
            self.city.recipe.parameters.latitude_deg,
        )
    }

    /// Returns where the sun stands over the city at the present moment.
    pub(crate) fn sun(&self) -> Sun {
        Sun::over_site(&self.city.recipe.parameters, &self.simulation.clock)
    }
}

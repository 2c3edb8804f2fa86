//! The one door to the living city: commands in, fixed steps, read-only views out.
//!
//! The player takes 60 *steps* a second. Traffic and crowd take a *tick* every sixth step.

mod pacer;
mod queries;
mod subjects;
#[cfg(test)]
mod tests;

pub use pacer::Pacer;
pub use queries::{Building, Mover};
pub use subjects::Subject;

use crate::base::digest::Digest;
use crate::base::job::{Job, Progress};
use crate::city::{City, Pose, TICKS_PER_SECOND};
use crate::generate::generate;
use crate::player::{Avatar, Controls, Player, STEPS_PER_SECOND, Travel};
use crate::recipe::{InputError, Recipe, Weather};
use crate::sim::Simulation;
use crate::sim::season::Season;
use crate::sim::sun::Sun;
use crate::sim::traffic::{Driving, Parked, Vehicle};
use chrono::NaiveDate;
use std::sync::Arc;

const STEPS_PER_TICK: u32 = STEPS_PER_SECOND / TICKS_PER_SECOND;

/// The only way to change a world. Commands take effect before the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Holds these controls until the next such command.
    Steer(Controls),
    /// Puts the player at the sensible spot nearest to an eye position.
    Enter {
        travel: Travel,
        near: Pose,
    },
    /// Puts the player in the helicopter, on the tour, which it flies until they steer.
    Tour {
        near: glam::Vec3,
    },
    /// Sets the player upright on the nearest sidewalk or lane.
    Recover,
    /// Moves the clock to a second of the same day; the streets then drift to that hour's numbers.
    SetTime {
        second: u32,
    },
    SetDate(NaiveDate),
    /// The sky changes within seconds, and the ground a little later.
    SetWeather(Weather),
    /// Gives every driver new IDM values.
    SetDriving(Driving),
    /// Multiplies the number of people out; they come and go by doors, so it takes a minute to show.
    SetCrowd(f32),
}

/// A city with its traffic, its people and its clock.
pub struct World {
    city: Arc<City>,
    simulation: Simulation,
    /// Nobody, until a command enters them.
    player: Option<Player>,
    controls: Controls,
    steps: u64,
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
        Ok(Self { city, simulation, player: None, controls: Controls::default(), steps: 0 })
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
    pub(crate) fn digests(&self) -> [(&'static str, Digest); 4] {
        let Simulation { clock, conditions, traffic, crowd, crosswalks, beat, crowd_dial, lines: _ } = &self.simulation;
        [
            ("clock", Digest::of(&(self.city.recipe.root_seed(), clock, conditions, beat, self.steps))),
            (
                "traffic",
                Digest::of(&(
                    traffic.vehicles().collect::<Vec<&Vehicle>>(),
                    traffic.parked().collect::<Vec<Parked>>(),
                    traffic.driving(),
                )),
            ),
            ("crowd", Digest::of(&(crowd.people(), crosswalks, crowd_dial))),
            ("player", Digest::of(&self.avatar(0.0))),
        ]
    }

    pub(crate) fn apply(&mut self, command: Command) {
        match command {
            Command::Steer(controls) => self.controls = controls,
            Command::Enter { travel, near } => {
                self.player = Some(match &self.player {
                    Some(player) => player.change(&self.city, &self.simulation, travel, near),
                    None => Player::enter(&self.city, &self.simulation, travel, near),
                })
            }
            Command::Tour { near } => self.player = Some(Player::on_tour(&self.city, near)),
            Command::Recover => {
                self.player = self.player.as_ref().map(|player| player.recovered(&self.city, &self.simulation))
            }
            Command::SetTime { second } => self.simulation.clock.set_time(second),
            Command::SetDate(date) => self.simulation.clock.set_date(date),
            Command::SetWeather(weather) => self.simulation.conditions.weather = weather,
            Command::SetDriving(driving) => self.simulation.traffic.set_driving(driving),
            Command::SetCrowd(multiple) => self.simulation.crowd_dial = multiple,
        }
    }

    /// A tick comes first in its six steps, so that the player's steps and the picture can follow
    /// it by interpolation.
    pub(crate) fn step(&mut self) {
        if self.steps.is_multiple_of(STEPS_PER_TICK.into()) {
            self.simulation.step(&self.city, self.player.as_ref().map(Player::presence));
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
        Season::at(self.simulation.clock.date(), self.city.recipe.parameters.latitude_deg)
    }

    pub(crate) fn sun(&self) -> Sun {
        Sun::over_site(&self.city.recipe.parameters, &self.simulation.clock)
    }
}

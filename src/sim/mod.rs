//! The city's life: clock, sun, weather, signals, traffic and crowd, in fixed ticks of 0.1 s.
//!
//! Everything is simulated everywhere, whether it is seen or not.

pub mod clock;
pub mod crosswalks;
pub mod crowd;
pub mod demand;
pub mod season;
pub mod signals;
pub mod sun;
#[cfg(test)]
mod tests;
pub mod traffic;
pub mod weather;

use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{City, Feature, LaneId, TICKS_PER_SECOND};
use crate::recipe::{InputError, Moment};
use clock::Clock;
use crosswalks::Crosswalks;
use crowd::Crowd;
use glam::{Vec2, Vec3};
use traffic::Traffic;
use weather::Conditions;

pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Ticks run before tick 0, so that it has queues at red lights and people at the kerbs.
const SETTLING_TICKS: u64 = 150;
/// Nobody appears or vanishes this close to the player, and traffic this close looks out for them.
const NEAR_PLAYER_M: f32 = 90.0;

/// The ground that the player takes up.
#[derive(Clone, Copy, Debug)]
pub struct Presence {
    pub position: Vec3,
    pub radius_m: f32,
}

pub struct Simulation {
    pub clock: Clock,
    pub conditions: Conditions,
    pub traffic: Traffic,
    pub crowd: Crowd,
    pub crosswalks: Crosswalks,
    /// What signals and random decisions count: ticks since settling began.
    pub beat: u64,
}

impl Simulation {
    /// Fills the streets for the recipe's starting moment.
    pub async fn populate(city: &City, progress: Progress) -> Result<Self, InputError> {
        let (recipe, clock) = (&city.recipe, Clock::new(city.recipe.start));
        let mut traffic = Traffic::new(&city.network, &recipe.parameters, recipe.root_seed());
        if let Some(cars) = recipe.cars.filter(|&cars| cars as usize > traffic.capacity()) {
            return Err(InputError(format!(
                "cars is {cars}, but must be from 0 to {}, which is what these roads hold",
                traffic.capacity()
            )));
        }
        traffic.populate(&city.network, demand::vehicles(recipe, clock.hour()));
        let crowd = Crowd::new(city, demand::people(recipe, clock.hour()));
        let mut simulation = Self {
            clock,
            conditions: Conditions::settled(recipe.start.weather),
            traffic,
            crowd,
            crosswalks: Crosswalks::new(&city.network),
            beat: 0,
        };
        while simulation.beat < SETTLING_TICKS {
            simulation.move_agents(city, None);
            progress.reach(simulation.beat as f32 / SETTLING_TICKS as f32).await;
        }
        Ok(simulation)
    }

    /// The present, as a recipe would start at it.
    pub fn moment(&self) -> Moment {
        Moment { date: self.clock.date(), second: self.clock.second(), weather: self.conditions.weather }
    }

    pub fn tick(&self) -> u64 {
        self.beat - SETTLING_TICKS
    }

    pub fn step(&mut self, city: &City, player: Option<Presence>) {
        self.move_agents(city, player);
        self.clock.advance();
        self.conditions.step();
    }

    fn move_agents(&mut self, city: &City, player: Option<Presence>) {
        self.beat += 1;
        let network = &city.network;
        let unseen =
            |point: Vec2| player.is_none_or(|player| player.position.truncate().distance(point) > NEAR_PLAYER_M);
        self.traffic.plan(network, &mut self.crosswalks, self.beat);
        if let Some(player) = player {
            for feature in city.features_in(Rect::around(player.position.truncate(), Vec2::splat(NEAR_PLAYER_M))) {
                if let Feature::Road(road) = feature {
                    network.road_lanes[road.index()]
                        .clone()
                        .for_each(|lane| self.traffic.brake_for(network, LaneId(lane), player));
                }
            }
        }
        self.traffic.drive(network, &mut self.crosswalks, self.beat);
        self.traffic.drift_towards(network, demand::vehicles(&city.recipe, self.clock.hour()), self.beat, unseen);
        self.crowd.step(city, &mut self.crosswalks, self.beat);
        self.crowd.drift_towards(city, demand::people(&city.recipe, self.clock.hour()), self.beat, unseen);
    }
}

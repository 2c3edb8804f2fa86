//! The city's life: clock, sun, weather, signals, traffic, crowd, residents and utilities, in fixed ticks of 0.1 s.
//!
//! Everything is simulated everywhere, whether it is seen or not.

pub mod causes;
pub mod crowd;
pub mod demand;
pub mod environment;
pub mod facts;
pub mod interventions;
pub mod lines;
pub mod market;
pub mod residents;
pub mod state;
pub mod street_control;
#[cfg(test)]
mod tests;
pub mod traffic;
pub mod utilities;

use crate::base::job::Progress;

use crate::base::path::nearest_on_segment;
use crate::city::{City, TICKS_PER_SECOND};
use crate::recipe::{InputError, Moment};
use crowd::Crowd;
use environment::clock::Clock;
use environment::weather::Conditions;
use glam::{Vec2, Vec3};
use residents::{Capacity, Register, Residents};
use street_control::closures::Closures;
use street_control::crosswalks::Crosswalks;
use street_control::signals::Signals;
use traffic::{Traffic, TrafficContext};
use utilities::{Mains, Utilities};

pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Ticks run before tick 0, so that it has queues at red lights and people at the kerbs.
pub const SETTLING_TICKS: u64 = 150;
/// Traffic this close to the player looks out for them.
const NEAR_PLAYER_M: f32 = 90.0;
/// No parked vehicle appears or vanishes this close to the player.
const IN_SIGHT_M: f32 = 220.0;

/// The ground that the player takes up: everything within `radius_m` of a level segment.
#[derive(Clone, Copy, Debug)]
pub struct Presence {
    pub position: Vec3,
    /// From the position to one end of the segment.
    pub half_length: Vec2,
    pub radius_m: f32,
    /// Whether it is standing, and so is something to go round.
    pub is_still: bool,
}

impl Presence {
    pub fn ends(&self) -> [Vec2; 2] {
        [-self.half_length, self.half_length].map(|offset| self.position.truncate() + offset)
    }

    /// From its edge to a point on the ground; infinite if that is on another level.
    pub fn distance(&self, point: Vec3) -> f32 {
        let [one, other] = self.ends();
        let flat = point.truncate();
        if (point.z - self.position.z).abs() > 2.5 {
            f32::INFINITY
        } else {
            nearest_on_segment(flat, one, other).distance(flat) - self.radius_m
        }
    }

    fn is_far_from(&self, point: Vec3) -> bool {
        self.position.distance(point) > IN_SIGHT_M
    }
}

pub struct Simulation {
    pub clock: Clock,
    pub conditions: Conditions,
    pub traffic: Traffic,
    pub crowd: Crowd,
    pub crosswalks: Crosswalks,
    pub residents: Residents,
    pub signals: Signals,
    pub closures: Closures,
    pub utilities: Utilities,
    pub market: Option<market::Market>,
    pub storm: Option<interventions::Storm>,
    pub causes: causes::Causes,
    pub lines: lines::Lines,
    /// How many people are out, as a multiple of what the hour and the weather bring.
    pub crowd_dial: f32,
    /// What signals and random decisions count: ticks since settling began.
    pub raw_tick: u64,
}

impl Simulation {
    /// Fills the streets for the recipe's starting moment.
    pub async fn populate(city: &City, progress: Progress) -> Result<Self, InputError> {
        let recipe = &city.recipe;
        let clock = Clock::new(city.recipe.start);
        let mut traffic = Traffic::new(&city.network, &recipe.parameters, recipe.root_seed());
        let capacity = traffic.capacity(&city.network);
        if let Some(cars) = recipe.cars.filter(|&cars| cars as usize > capacity) {
            return Err(InputError(format!(
                "cars is {cars}, but must be from 0 to {capacity}, which is what these roads hold"
            )));
        }
        let hour = clock.hour();
        let wanted = demand::vehicles(recipe, clock.hour());
        traffic.populate(&TrafficContext {
            hour,
            wanted,
            ..TrafficContext::closed(&city.network, 0)
        });
        progress.reach(0.1).await;
        let capacities: Vec<Capacity> = city.buildings.iter().map(Capacity::of).collect();
        let mut residents = Residents::new(Register::new(city, &capacities).into(), clock.minute());
        progress.reach(0.2).await;
        let signals = Signals::default();
        let closures = Closures::default();
        let context = crowd::CrowdContext {
            city,
            signals: &signals,
            closures: &closures,
            stalls: &[],
            raw_tick: 0,
            minute: clock.minute(),
            player: None,
        };
        let crowd = Crowd::new(
            &context,
            &mut residents,
            demand::people(recipe, hour, recipe.start.weather, 1.0),
        );
        progress.reach(0.3).await;
        let mut simulation = Self {
            clock,
            conditions: Conditions::settled(recipe.start.weather),
            traffic,
            crowd,
            crosswalks: Crosswalks::new(&city.network),
            residents,
            signals,
            closures,
            utilities: Utilities::new(Mains::lay(city).into(), Vec::new()),
            market: None,
            storm: None,
            causes: Default::default(),
            lines: lines::Lines::new(city),
            crowd_dial: 1.0,
            raw_tick: 0,
        };
        while simulation.raw_tick < SETTLING_TICKS {
            simulation.move_agents(city, None);
            progress
                .part(0.3, 1.0)
                .reach(simulation.raw_tick as f32 / SETTLING_TICKS as f32)
                .await;
        }
        Ok(simulation)
    }

    /// The present, as a recipe would start at it.
    pub fn moment(&self) -> Moment {
        Moment {
            date: self.clock.date(),
            second: self.clock.second(),
            weather: self.conditions.weather,
        }
    }

    pub fn tick(&self) -> u64 {
        self.raw_tick - SETTLING_TICKS
    }

    pub fn step(&mut self, city: &City, player: Option<Presence>) {
        self.move_agents(city, player);
        self.clock.advance();
        self.conditions.step();
    }

    fn move_agents(&mut self, city: &City, player: Option<Presence>) {
        self.raw_tick += 1;
        let network = &city.network;
        let raw_tick = self.raw_tick;
        let hour = self.clock.hour();
        let lanes = player
            .map(|player| city.lanes_near(player.position.truncate(), NEAR_PLAYER_M))
            .unwrap_or_default();
        let traffic = &mut self.traffic;
        let crowd = &mut self.crowd;
        let crosswalks = &mut self.crosswalks;
        let signals = &self.signals;
        let closures = &self.closures;
        let wanted = demand::vehicles(&city.recipe, hour);
        let around = &TrafficContext {
            network,
            signals,
            raw_tick,
            hour,
            wanted,
            player: player.map(|player| (player, &lanes[..])),
        };
        // A small crowd is not worth waking a thread for.
        if crowd.people().len() > crowd::BATCH {
            rayon::join(
                || traffic.step(around, crosswalks),
                || crowd.look_around(raw_tick, player),
            );
        } else {
            traffic.step(around, crosswalks);
            crowd.look_around(raw_tick, player);
        }
        let mended = self
            .utilities
            .step(city, around, &mut self.traffic, &mut self.crosswalks);
        let stalls = self
            .market
            .as_ref()
            .map_or(&[][..], |market| &market.stalls);
        let minute = self.clock.minute();
        let wanted = if self.storm.is_some() {
            0
        } else {
            demand::people(&city.recipe, hour, self.conditions.weather, self.crowd_dial)
        };
        let context = &crowd::CrowdContext {
            city,
            signals,
            closures,
            stalls,
            raw_tick,
            minute,
            player,
        };
        self.crowd
            .step(context, &mut self.crosswalks, &mut self.residents, wanted);
        self.residents.step(raw_tick, minute, self.storm.is_some());
        self.follow_interventions(city, &mended);
        self.watch_buses(city);
    }
}

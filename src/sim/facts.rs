//! A simulation in two parts: the facts, which hold under any rules, and what today's solvers make
//! of them.

use super::crowd::facts::CrowdFacts;
use super::environment::clock::Clock;
use super::environment::weather::WeatherConditions;
use super::residents::{Register, Whereabouts};
use super::state::{CityChanges, CivicState, SimulationState, TravelState};
use super::street_control::crosswalks::Crosswalks;
use super::traffic::facts::TrafficFacts;
use super::utilities::Mains;
use super::{CrowdAccess, Simulation, crowd, traffic};
use crate::city::City;
use std::sync::Arc;

/// The part of a simulation's state that holds under any rules.
#[derive(Clone)]
pub struct Facts {
    pub raw_tick: u64,
    pub clock: Clock,
    pub conditions: WeatherConditions,
    pub crowd_multiplier: f32,
    pub traffic: TrafficFacts,
    pub crowd: CrowdFacts,
    pub whereabouts: Whereabouts,
    pub changes: CityChanges,
}

/// Queues, claims, routes and legs, without which a simulation goes on plausibly but not exactly as
/// it would have.
#[derive(Clone)]
pub struct SolverState {
    pub traffic: traffic::state::TrafficState,
    pub crowd: crowd::CrowdState,
    pub crosswalks: Crosswalks,
}

impl SolverState {
    /// The state of streets that have no vehicles and no people.
    fn empty(city: &City) -> Self {
        Self {
            traffic: traffic::state::TrafficState::of_empty_roads(
                &city.network,
                &city.recipe.parameters,
            ),
            crowd: crowd::CrowdState::default(),
            crosswalks: Crosswalks::new(&city.network),
        }
    }
}

impl SimulationState {
    /// Separates what holds under any rules from what only today's solvers need.
    pub fn split(self) -> (Facts, TravelState, CivicState, SolverState) {
        let facts = Facts {
            raw_tick: self.raw_tick,
            clock: self.clock,
            conditions: self.conditions,
            crowd_multiplier: self.crowd_multiplier,
            traffic: self.traffic.facts(),
            crowd: self.crowd.facts(),
            whereabouts: self.whereabouts,
            changes: self.changes,
        };
        let solver = SolverState {
            traffic: self.traffic,
            crowd: self.crowd,
            crosswalks: self.crosswalks,
        };
        (facts, self.travel, self.civic, solver)
    }
}

impl Simulation {
    /// Rebuilds a simulation from its parts. With no solver state, that is worked out again
    /// from the facts.
    pub fn restore(
        city: &City,
        register: Arc<Register>,
        mains: Arc<Mains>,
        facts: Facts,
        travel: TravelState,
        civic: CivicState,
        solver: Option<SolverState>,
    ) -> Self {
        let is_exact = solver.is_some();
        let solver = solver.unwrap_or_else(|| SolverState::empty(city));
        let state = SimulationState {
            raw_tick: facts.raw_tick,
            clock: facts.clock,
            conditions: facts.conditions,
            traffic: solver.traffic,
            crowd: solver.crowd,
            crowd_multiplier: facts.crowd_multiplier,
            crosswalks: solver.crosswalks,
            whereabouts: facts.whereabouts,
            changes: facts.changes,
            travel,
            civic,
        };
        let mut simulation = Self::resume(city, register, mains, state);
        if !is_exact {
            simulation.refill_streets(city, facts.traffic, facts.crowd);
        }
        simulation
    }

    /// Puts vehicles and people back on empty streets, from their facts alone.
    fn refill_streets(&mut self, city: &City, vehicles: TrafficFacts, people: CrowdFacts) {
        let network = &city.network;
        self.traffic
            .restore_from_facts(network, &mut self.crosswalks, self.raw_tick, vehicles);
        // Routes were found for open roads, so drivers must learn of the closures again.
        self.traffic
            .set_shut_lanes(self.closures.shut_lanes(network), self.raw_tick);
        let CrowdAccess {
            crowd,
            context,
            crosswalks,
            ..
        } = self.access_crowd(city, None);
        crowd.restore_from_facts(&context, crosswalks, people);
    }
}

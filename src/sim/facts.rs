//! A simulation in two parts: the facts, which hold under any rules, and what today's solvers make of them.

use super::crowd::facts::CrowdFacts;
use super::environment::clock::Clock;
use super::environment::weather::Conditions;
use super::residents::{Register, Whereabouts};
use super::state::{Changes, State};
use super::street_control::crosswalks::Crosswalks;
use super::traffic::facts::TrafficFacts;
use super::utilities::Mains;
use super::{Simulation, crowd, traffic};
use crate::city::City;
use std::sync::Arc;

#[derive(Clone)]
pub struct Facts {
    pub raw_tick: u64,
    pub clock: Clock,
    pub conditions: Conditions,
    pub crowd_dial: f32,
    pub traffic: TrafficFacts,
    pub crowd: CrowdFacts,
    pub whereabouts: Whereabouts,
    pub changes: Changes,
}

/// Queues, claims, routes and legs, without which a simulation goes on plausibly but not exactly as it would have.
#[derive(Clone)]
pub struct SolverState {
    pub traffic: traffic::state::State,
    pub crowd: crowd::State,
    pub crosswalks: Crosswalks,
}

impl State {
    pub fn split(self) -> (Facts, SolverState) {
        let Self {
            raw_tick,
            clock,
            conditions,
            traffic,
            crowd,
            crowd_dial,
            crosswalks,
            whereabouts,
            changes,
        } = self;
        let facts = Facts {
            raw_tick,
            clock,
            conditions,
            crowd_dial,
            traffic: traffic.facts(),
            crowd: crowd.facts(),
            whereabouts,
            changes,
        };
        (
            facts,
            SolverState {
                traffic,
                crowd,
                crosswalks,
            },
        )
    }
}

impl Simulation {
    /// With no solver state, that is worked out again from the facts.
    pub fn restore(
        city: &City,
        register: Arc<Register>,
        mains: Arc<Mains>,
        facts: Facts,
        solver: Option<SolverState>,
    ) -> Self {
        let Facts {
            raw_tick,
            clock,
            conditions,
            crowd_dial,
            traffic: vehicles,
            crowd: people,
            whereabouts,
            changes,
        } = facts;
        let is_exact = solver.is_some();
        let SolverState {
            traffic,
            crowd,
            crosswalks,
        } = solver.unwrap_or_else(|| SolverState {
            traffic: traffic::state::State::of_empty_roads(&city.network, &city.recipe.parameters),
            crowd: crowd::State::default(),
            crosswalks: Crosswalks::new(&city.network),
        });
        let state = State {
            raw_tick,
            clock,
            conditions,
            traffic,
            crowd,
            crowd_dial,
            crosswalks,
            whereabouts,
            changes,
        };
        let mut simulation = Self::resume(city, register, mains, state);
        if !is_exact {
            simulation.put_back(city, vehicles, people);
        }
        simulation
    }

    fn put_back(&mut self, city: &City, vehicles: TrafficFacts, people: CrowdFacts) {
        self.traffic
            .put_back(&city.network, &mut self.crosswalks, self.raw_tick, vehicles);
        // Routes were found for open roads, so drivers must learn of the closures again.
        self.traffic
            .shut(self.closures.shut_lanes(&city.network), self.raw_tick);
        let context = crowd::CrowdContext {
            city,
            signals: &self.signals,
            closures: &self.closures,
            stalls: self.market.as_ref().map_or(&[], |market| &market.stalls),
            raw_tick: self.raw_tick,
            minute: self.clock.minute(),
            player: None,
        };
        self.crowd.put_back(&context, &mut self.crosswalks, people);
    }
}

//! A simulation as plain data, from which it goes on exactly as it would have.

use super::Simulation;
use super::causes::Causes;
use super::crowd::{self, Crowd};
use super::environment::clock::Clock;
use super::environment::weather::Conditions;
use super::interventions::Storm;
use super::lines::Lines;
use super::market::Market;
use super::residents::{Register, Residents, Whereabouts};
use super::street_control::closures::Closures;
use super::street_control::crosswalks::Crosswalks;
use super::street_control::signals::Signals;
use super::traffic::{self, Traffic};
use super::utilities::{Cut, Mains, Utilities};
use crate::city::{City, RoadId};
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Serialize)]
pub struct State {
    pub raw_tick: u64,
    pub clock: Clock,
    pub conditions: Conditions,
    pub traffic: traffic::state::State,
    pub crowd: crowd::State,
    pub crowd_dial: f32,
    pub crosswalks: Crosswalks,
    pub whereabouts: Whereabouts,
    pub changes: Changes,
}

/// What the player has done to the city, and what is on record of that.
#[derive(Clone, Serialize)]
pub struct Changes {
    pub signals: Signals,
    /// Each with whether its sidewalks have been cleared.
    pub closures: Vec<(RoadId, bool)>,
    pub cuts: Vec<Cut>,
    pub market: Option<Market>,
    pub storm: Option<Storm>,
    pub causes: Causes,
}

impl Simulation {
    pub fn state(&self) -> State {
        // Spelt out, so that a field added later cannot be forgotten.
        let Self {
            clock,
            conditions,
            traffic,
            crowd,
            crosswalks,
            residents,
            signals,
            closures,
            utilities,
            market,
            storm,
            causes,
            lines: _,
            crowd_dial,
            raw_tick,
        } = self;
        State {
            raw_tick: *raw_tick,
            clock: *clock,
            conditions: *conditions,
            traffic: traffic.state(),
            crowd: crowd.state(),
            crowd_dial: *crowd_dial,
            crosswalks: crosswalks.clone(),
            whereabouts: residents.whereabouts.clone(),
            changes: Changes {
                signals: signals.clone(),
                closures: closures.listed(),
                cuts: utilities.cuts().into(),
                market: market.clone(),
                storm: *storm,
                causes: causes.clone(),
            },
        }
    }

    pub fn resume(city: &City, register: Arc<Register>, mains: Arc<Mains>, state: State) -> Self {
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
        } = state;
        let Changes {
            signals,
            closures,
            cuts,
            market,
            storm,
            causes,
        } = changes;
        let closures = Closures::of(city, &closures);
        let recipe = &city.recipe;
        Self {
            clock,
            conditions,
            traffic: Traffic::resume(
                &city.network,
                &recipe.parameters,
                recipe.root_seed(),
                traffic,
                closures.shut_lanes(&city.network),
            ),
            crowd: Crowd::resume(city, crowd),
            crosswalks,
            residents: Residents::resume(register, whereabouts),
            signals,
            closures,
            utilities: Utilities::new(mains, cuts),
            market,
            storm,
            causes,
            lines: Lines::new(city),
            crowd_dial,
            raw_tick,
        }
    }
}

//! A simulation as plain data, from which it goes on exactly as it would have.

use super::Simulation;
use super::causes::CauseLog;
use super::civic::Civic;
use super::crowd::{self, Crowd};
use super::environment::clock::Clock;
use super::environment::weather::WeatherConditions;
use super::interventions::Storm;
use super::market::Market;
use super::ordinances::{Law, Ordinances};
use super::residents::{Register, Residents, Whereabouts};
use super::street_control::closures::Closures;
use super::street_control::crosswalks::Crosswalks;
use super::street_control::signals::Signals;
use super::traffic::{self, Traffic};
use super::transit::{Transit, TransitState};
use super::travel::Journeys;
use super::utilities::{Cut, Mains, Utilities};
use crate::city::City;
use crate::sim::RoadCondition;
use crate::sim::street_control::closures::ClosedRoad;
use serde::Serialize;
use std::sync::Arc;

/// A [`Simulation`] without what follows from its city, or can be worked out again.
#[derive(Clone, Serialize)]
pub struct SimulationState {
    pub raw_tick: u64,
    pub clock: Clock,
    pub conditions: WeatherConditions,
    pub traffic: traffic::state::TrafficState,
    pub crowd: crowd::CrowdState,
    pub crowd_multiplier: f32,
    pub crosswalks: Crosswalks,
    pub whereabouts: Whereabouts,
    pub changes: CityChanges,
    pub travel: TravelState,
    pub civic: CivicState,
}

/// The ordinances that are in force, and what has come of them and of all else.
#[derive(Clone, Serialize)]
pub struct CivicState {
    pub ordinances: Ordinances,
    pub civic: Civic,
}

/// The lines, their vehicles, and everyone who is on a journey.
#[derive(Clone, Serialize)]
pub struct TravelState {
    pub transit: TransitState,
    pub journeys: Journeys,
}

/// What the player has done to the city, and what is on record of that.
#[derive(Clone, Serialize)]
pub struct CityChanges {
    pub signals: Signals,
    /// Each closed road, with whether its sidewalks have been cleared.
    pub closures: Vec<ClosedRoad>,
    pub cuts: Vec<Cut>,
    pub market: Option<Market>,
    pub storm: Option<Storm>,
    pub causes: CauseLog,
}

impl Simulation {
    /// Copies out all that [`Self::resume`] needs.
    pub fn state(&self) -> SimulationState {
        // Every field is named, so that a field added later cannot be forgotten.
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
            transit,
            journeys,
            law,
            civic,
            cast: _,
            crowd_multiplier,
            raw_tick,
        } = self;
        SimulationState {
            raw_tick: *raw_tick,
            clock: *clock,
            conditions: *conditions,
            traffic: traffic.state(),
            crowd: crowd.state(),
            crowd_multiplier: *crowd_multiplier,
            crosswalks: crosswalks.clone(),
            whereabouts: residents.whereabouts.clone(),
            travel: TravelState {
                transit: transit.state.clone(),
                journeys: journeys.clone(),
            },
            civic: CivicState {
                ordinances: law.ordinances,
                civic: civic.clone(),
            },
            changes: CityChanges {
                signals: signals.clone(),
                closures: closures.to_list(),
                cuts: utilities.cuts().into(),
                market: market.clone(),
                storm: *storm,
                causes: causes.clone(),
            },
        }
    }

    /// Rebuilds a simulation from its state. The register and the mains seldom change, so they are
    /// shared rather than worked out again.
    pub fn resume(
        city: &City,
        register: Arc<Register>,
        mains: Arc<Mains>,
        state: SimulationState,
    ) -> Self {
        let recipe = &city.recipe;
        let changes = state.changes;
        let closures = Closures::from_list(city, &changes.closures);
        let shut_lanes = closures.shut_lanes(&city.network);
        let transit = Transit::resume(city, &shut_lanes, state.travel.transit);
        let mut traffic = Traffic::resume(
            &city.network,
            &recipe.parameters,
            recipe.root_seed(),
            state.traffic,
            shut_lanes,
        );
        traffic.set_road_condition(RoadCondition::new(
            state.conditions.wetness,
            state.conditions.snow_cover,
        ));
        let mut simulation = Self {
            clock: state.clock,
            conditions: state.conditions,
            traffic,
            crowd: Crowd::resume(city, state.crowd),
            crosswalks: state.crosswalks,
            residents: Residents::resume(register, state.whereabouts),
            signals: changes.signals,
            closures,
            utilities: Utilities::new(city, mains, changes.cuts),
            market: changes.market,
            storm: changes.storm,
            causes: changes.causes,
            transit,
            journeys: state.travel.journeys,
            crowd_multiplier: state.crowd_multiplier,
            raw_tick: state.raw_tick,
            law: Law::default(),
            civic: state.civic.civic,
            cast: Default::default(),
        };
        simulation.lay_down_law(city, state.civic.ordinances);
        simulation.reseat_envoys();
        simulation
    }
}

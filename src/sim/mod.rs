//! The city's life: clock, sun, weather, signals, traffic, transit, crowd, residents, utilities
//! and civic life, in fixed ticks of 0.1 s.
//!
//! Everything is simulated everywhere, whether it is seen or not.

mod bottlenecks;
pub mod causes;
pub mod civic;
pub mod crowd;
pub mod demand;
mod edits;
pub mod environment;
pub mod facts;
pub mod interventions;
pub mod market;
pub mod ordinances;
mod player_footprint;
pub mod residents;

mod stagger;
pub mod state;
pub mod street_control;
#[cfg(test)]
mod tests;
mod tick;
pub mod traffic;
pub mod transit;
pub mod travel;
pub mod utilities;

pub use player_footprint::{Aboard, PlayerFootprint};

use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::city::{City, RoadId, TICKS_PER_SECOND};
use crate::recipe::{InputError, Moment};
use crate::sim::traffic::Fleet;
use causes::CauseLog;
use civic::{Cast, Civic};
use crowd::{Crowd, CrowdContext, CrowdState};
use environment::clock::Clock;
use environment::weather::WeatherConditions;
use glam::Vec2;
use interventions::Storm;
use market::Market;
use ordinances::Law;
use residents::{Capacity, Register, Residents};
use std::sync::{Arc, OnceLock};
use street_control::closures::Closures;
use street_control::crosswalks::Crosswalks;
use street_control::signals::Signals;
use tick::timetable_tick;
use traffic::{PlayerInTraffic, RoadCondition, Traffic, TrafficContext};
use transit::{CabinPose, Transit};
use travel::Journeys;
use utilities::{Mains, Utilities};

pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// The warm-up: these ticks run before tick 0, so that it has queues at red lights and people at
/// the kerbs.
pub const WARM_UP_TICKS: u64 = 150;

pub struct Simulation {
    pub clock: Clock,
    pub conditions: WeatherConditions,
    pub traffic: Traffic,
    pub crowd: Crowd,
    pub crosswalks: Crosswalks,
    pub residents: Residents,
    pub signals: Signals,
    pub closures: Closures,
    pub utilities: Utilities,
    pub market: Option<Market>,
    pub storm: Option<Storm>,
    pub causes: CauseLog,
    pub transit: Transit,
    pub journeys: Journeys,
    pub law: Law,
    pub civic: Civic,
    cast: OnceLock<Arc<Cast>>,
    /// How many people are out, as a multiple of what the hour and the weather bring.
    pub crowd_multiplier: f32,
    /// What signals and random decisions count: the ticks since the warm-up began.
    pub raw_tick: u64,
}

/// The crowd, with what it reads and what it changes in the rest of the simulation.
struct CrowdAccess<'a> {
    crowd: &'a mut Crowd,
    context: CrowdContext<'a>,
    crosswalks: &'a mut Crosswalks,
    residents: &'a mut Residents,
}

/// The traffic of the starting hour. It fails if the recipe asks for more cars than the roads hold.
fn starting_traffic(
    city: &City,
    clock: &Clock,
    transit: &mut Transit,
) -> Result<Traffic, InputError> {
    let recipe = &city.recipe;
    let mut traffic = Traffic::new(&city.network, &recipe.parameters, recipe.root_seed());
    let capacity = traffic.capacity();
    if let Some(cars) = recipe.fixed_vehicle_count
        && cars as usize > capacity
    {
        return Err(InputError(format!(
            "cars is {cars}, but must be from 0 to {capacity}, which is what these roads hold"
        )));
    }
    let context = TrafficContext {
        hour: clock.hour(),
        target_count: demand::target_vehicles(recipe, None, capacity, clock),
        ..TrafficContext::without_demand(&city.network, 0)
    };
    transit.place_buses(city, &context, &mut traffic, timetable_tick(clock, 0));
    traffic.populate(&context);
    Ok(traffic)
}

impl Simulation {
    /// Fills the streets for the recipe's starting moment, and runs the warm-up.
    pub async fn populate(city: &City, progress: Progress) -> Result<Self, InputError> {
        const PROGRESS_AT_WARM_UP: f32 = 0.3;
        let clock = Clock::new(city.recipe.start);
        let capacities: Vec<Capacity> = city.buildings.slots().map(Capacity::of_building).collect();
        let residents = Residents::new(
            Register::new(city, &capacities).into(),
            clock.time_of_week(),
        );
        let mut transit = Transit::new(city, &residents.register, timetable_tick(&clock, 0));
        progress.yield_at(0.1).await;
        let traffic = starting_traffic(city, &clock, &mut transit)?;
        progress.yield_at(0.2).await;
        let mut simulation = Self {
            clock,
            conditions: WeatherConditions::settled(city.recipe.start.weather),
            traffic,
            crowd: Crowd::resume(city, CrowdState::default()),
            crosswalks: Crosswalks::new(&city.network),
            residents,
            signals: Signals::default(),
            closures: Closures::default(),
            utilities: Utilities::new(city, Mains::new(city).into(), Vec::new()),
            market: None,
            storm: None,
            causes: CauseLog::default(),
            transit,
            journeys: Journeys::default(),
            law: Law::default(),
            civic: Civic::new(city),
            cast: OnceLock::new(),
            crowd_multiplier: 1.0,
            raw_tick: 0,
        };
        simulation.open_streets(city);
        progress.yield_at(PROGRESS_AT_WARM_UP).await;
        while simulation.raw_tick < WARM_UP_TICKS {
            simulation.move_agents(city, None);
            let share_done = simulation.raw_tick as f32 / WARM_UP_TICKS as f32;
            progress
                .subrange(PROGRESS_AT_WARM_UP, 1.0)
                .yield_at(share_done)
                .await;
        }
        Ok(simulation)
    }

    /// The present, as a recipe would start at it.
    pub fn moment(&self) -> Moment {
        Moment {
            date: self.clock.date(),
            second_of_day: self.clock.second_of_day(),
            weather: self.conditions.weather,
        }
    }

    /// The ticks since the warm-up ended.
    pub fn tick(&self) -> u64 {
        self.raw_tick - WARM_UP_TICKS
    }

    /// The population, if the city has a mayor.
    pub fn settlers(&self, city: &City) -> Option<u32> {
        city.has_lots()
            .then(|| self.residents.register.population())
    }

    /// Sends a vehicle of a fleet from near its `base` to work in a road. Returns its id, unless
    /// none can leave just now.
    pub fn send_on_call(
        &mut self,
        city: &City,
        player: Option<PlayerFootprint>,
        fleet: Fleet,
        base: Vec2,
        road: RoadId,
    ) -> Option<ThingId> {
        let context = TrafficContext {
            signals: &self.signals,
            hour: self.clock.hour(),
            player: player.map(|footprint| PlayerInTraffic {
                footprint,
                nearby_lanes: &[],
            }),
            ..TrafficContext::without_demand(&city.network, self.raw_tick)
        };
        self.traffic.prune_callout_routes();
        self.traffic
            .send_on_call(city, &context, &mut self.crosswalks, fleet, base, road)
    }

    /// Where a bus, a train or a ferry that is in service was, or the player's taxi, `lag_ticks` (0
    /// to 1) ago.
    pub fn cabin_pose(&self, city: &City, vehicle: ThingId, lag_ticks: f32) -> Option<CabinPose> {
        if self.journeys.hire.is_some_and(|hire| hire.taxi == vehicle) {
            return Some(CabinPose::of_vehicle(
                self.traffic.find(vehicle)?,
                city,
                lag_ticks,
            ));
        }
        self.transit
            .pose_of(city, &self.traffic, vehicle, lag_ticks)
    }

    /// Advances everything by one tick.
    pub fn step(&mut self, city: &City, player: Option<PlayerFootprint>) {
        self.move_agents(city, player);
        self.clock.advance();
        self.conditions.step();
        self.advance_civic_life(city);
    }

    fn access_crowd<'a>(
        &'a mut self,
        city: &'a City,
        player: Option<PlayerFootprint>,
    ) -> CrowdAccess<'a> {
        CrowdAccess {
            crowd: &mut self.crowd,
            context: CrowdContext {
                city,
                signals: &self.signals,
                closures: &self.closures,
                stalls: self.market.as_ref().map_or(&[], |market| &market.stalls),
                raw_tick: self.raw_tick,
                time: self.clock.time_of_week(),
                is_curfew: self.law.is_curfew_at(self.clock.time_of_week().minute),
                player,
            },
            crosswalks: &mut self.crosswalks,
            residents: &mut self.residents,
        }
    }
}

//! The city's life: clock, sun, weather, signals, traffic, crowd, residents and utilities, in fixed
//! ticks of 0.1 s.
//!
//! Everything is simulated everywhere, whether it is seen or not.

mod bottlenecks;
pub mod causes;
pub mod crowd;
pub mod demand;
mod edits;
pub mod environment;
pub mod facts;
pub mod interventions;
pub mod lines;
pub mod market;
mod player_footprint;
pub mod residents;

mod stagger;
pub mod state;
pub mod street_control;
#[cfg(test)]
mod tests;
pub mod traffic;
pub mod utilities;

pub use player_footprint::PlayerFootprint;

use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::city::{City, RoadId, TICKS_PER_SECOND};
use crate::recipe::{InputError, Moment};
use crate::sim::traffic::Fleet;
use causes::CauseLog;
use crowd::{Crowd, CrowdContext};
use environment::clock::Clock;
use environment::weather::WeatherConditions;
use glam::Vec2;
use interventions::Storm;
use lines::Lines;
use market::Market;
use residents::{Capacity, Register, Residents};
use street_control::closures::Closures;
use street_control::crosswalks::Crosswalks;
use street_control::signals::{AS_BUILT, Signals};
use traffic::{PlayerInTraffic, RoadCondition, Traffic, TrafficContext};
use utilities::{Cut, Mains, Utilities};

pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// The warm-up: these ticks run before tick 0, so that it has queues at red lights and people at
/// the kerbs.
pub const WARM_UP_TICKS: u64 = 150;
/// Traffic this close to the player looks out for them.
const NEAR_PLAYER_M: f32 = 90.0;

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
    pub lines: Lines,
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
fn starting_traffic(city: &City, clock: &Clock) -> Result<Traffic, InputError> {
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
    let hour = clock.hour();
    traffic.populate(&TrafficContext {
        hour,
        target_count: demand::target_vehicles(recipe, None, capacity, hour),
        ..TrafficContext::without_demand(&city.network, 0)
    });
    Ok(traffic)
}

/// The crowd of the starting hour and weather, who are taken out of the residents' buildings.
fn starting_crowd(city: &City, clock: &Clock, residents: &mut Residents) -> Crowd {
    let recipe = &city.recipe;
    let context = CrowdContext {
        city,
        signals: &AS_BUILT,
        closures: &Closures::default(),
        stalls: &[],
        raw_tick: 0,
        minute_of_day: clock.minute_of_day(),
        player: None,
    };
    let count = demand::target_people(recipe, None, clock.hour(), recipe.start.weather, 1.0);
    Crowd::new(&context, residents, count)
}

impl Simulation {
    /// Fills the streets for the recipe's starting moment, and runs the warm-up.
    pub async fn populate(city: &City, progress: Progress) -> Result<Self, InputError> {
        const PROGRESS_AT_WARM_UP: f32 = 0.3;
        let clock = Clock::new(city.recipe.start);
        let traffic = starting_traffic(city, &clock)?;
        progress.yield_at(0.1).await;
        let capacities: Vec<Capacity> = city.buildings.slots().map(Capacity::of_building).collect();
        let mut residents = Residents::new(
            Register::new(city, &capacities).into(),
            clock.minute_of_day(),
        );
        progress.yield_at(0.2).await;
        let crowd = starting_crowd(city, &clock, &mut residents);
        progress.yield_at(PROGRESS_AT_WARM_UP).await;
        let mut simulation = Self {
            clock,
            conditions: WeatherConditions::settled(city.recipe.start.weather),
            traffic,
            crowd,
            crosswalks: Crosswalks::new(&city.network),
            residents,
            signals: Signals::default(),
            closures: Closures::default(),
            utilities: Utilities::new(city, Mains::new(city).into(), Vec::new()),
            market: None,
            storm: None,
            causes: CauseLog::default(),
            lines: Lines::new(city),
            crowd_multiplier: 1.0,
            raw_tick: 0,
        };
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

    /// Advances everything by one tick.
    pub fn step(&mut self, city: &City, player: Option<PlayerFootprint>) {
        self.move_agents(city, player);
        self.clock.advance();
        self.conditions.step();
    }

    /// All of a tick but the clock and the weather, which stand still during the warm-up.
    fn move_agents(&mut self, city: &City, player: Option<PlayerFootprint>) {
        self.raw_tick += 1;
        self.traffic.set_road_condition(RoadCondition::new(
            self.conditions.wetness,
            self.conditions.snow_cover,
        ));
        let mended = self.move_vehicles_and_steer_crowd(city, player);
        self.move_crowd(city, player);
        self.residents.step(
            self.raw_tick,
            self.clock.minute_of_day(),
            self.storm.is_some(),
        );
        self.advance_interventions(city, &mended);
        self.log_bus_delays(city);
    }

    /// Moves the traffic and the repair crews, while the crowd chooses its lines. Returns the cuts
    /// that the crews have just mended.
    fn move_vehicles_and_steer_crowd(
        &mut self,
        city: &City,
        player: Option<PlayerFootprint>,
    ) -> Vec<Cut> {
        let raw_tick = self.raw_tick;
        let hour = self.clock.hour();
        let nearby_lanes = player
            .map(|player| city.lanes_near(player.position.truncate(), NEAR_PLAYER_M))
            .unwrap_or_default();
        let context = &TrafficContext {
            network: &city.network,
            signals: &self.signals,
            raw_tick,
            hour,
            target_count: demand::target_vehicles(
                &city.recipe,
                self.settlers(city),
                self.traffic.capacity(),
                hour,
            ),
            player: player.map(|footprint| PlayerInTraffic {
                footprint,
                nearby_lanes: &nearby_lanes,
            }),
        };
        // A small crowd is not worth waking a thread for.
        if self.crowd.people().len() > crowd::PEOPLE_PER_BATCH {
            rayon::join(
                || self.traffic.step(context, &mut self.crosswalks),
                || self.crowd.steer(raw_tick, player),
            );
        } else {
            self.traffic.step(context, &mut self.crosswalks);
            self.crowd.steer(raw_tick, player);
        }
        self.utilities
            .step(city, context, &mut self.traffic, &mut self.crosswalks)
    }

    /// Moves the crowd, and lets its number follow the hour and the weather. Nobody comes out in a
    /// storm.
    fn move_crowd(&mut self, city: &City, player: Option<PlayerFootprint>) {
        let target_count = if self.storm.is_some() {
            0
        } else {
            demand::target_people(
                &city.recipe,
                self.settlers(city),
                self.clock.hour(),
                self.conditions.weather,
                self.crowd_multiplier,
            )
        };
        let CrowdAccess {
            crowd,
            context,
            crosswalks,
            residents,
        } = self.access_crowd(city, player);
        crowd.step(&context, crosswalks, residents, target_count);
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
                minute_of_day: self.clock.minute_of_day(),
                player,
            },
            crosswalks: &mut self.crosswalks,
            residents: &mut self.residents,
        }
    }
}

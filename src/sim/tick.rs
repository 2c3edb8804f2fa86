//! The order in which the parts of the simulation move in one tick, and what they hand one another.

use super::civic::{Civic, Exposure, Situation};
use super::crowd::{self, Crowd, CrowdContext};
use super::environment::clock::{Clock, TICKS_PER_DAY};
use super::residents::{Activity, Residents};
use super::traffic::{PlayerInTraffic, RoadCondition, TrafficContext};
use super::transit::TransitContext;
use super::travel::{Journeys, StreetTargets, TravelContext};
use super::utilities::{Cut, Utilities};
use super::{PlayerFootprint, Simulation, WARM_UP_TICKS, demand};
use crate::city::{City, LaneId};
use glam::Vec2;

/// Traffic this close to the player looks out for them.
const NEAR_PLAYER_M: f32 = 90.0;
/// Travellers who have been taken off the streets are looked for this often.
const ROLL_CALL_TICKS: u64 = 100;

/// The tick of the day that transit goes by. The clock stands still during the warm-up, so this
/// starts early and catches up with it.
pub(super) fn timetable_tick(clock: &Clock, raw_tick: u64) -> u32 {
    let early_ticks = (WARM_UP_TICKS + 1).saturating_sub(raw_tick) as u32;
    (clock.tick_of_day + TICKS_PER_DAY - early_ticks) % TICKS_PER_DAY
}

/// Whether a count may not pass its target: the recipe fixes it, or the city has yet to open.
fn is_held(fixed_count: Option<u32>, raw_tick: u64) -> bool {
    fixed_count.is_some() || raw_tick <= WARM_UP_TICKS
}

/// How many vehicles or people there may be when those with trips to make have all set out.
fn ceiling(is_held: bool, target_count: usize) -> usize {
    if is_held {
        target_count
    } else {
        target_count + target_count.div_ceil(10)
    }
}

impl Simulation {
    /// How many vehicles and people there should be. Nobody comes out in a storm.
    fn targets(&self, city: &City) -> StreetTargets {
        let settlers = self.settlers(city);
        let people = demand::target_people(
            &city.recipe,
            settlers,
            &self.clock,
            self.conditions.weather,
            self.crowd_multiplier,
        );
        let people = match city.recipe.fixed_people_count {
            Some(_) => people,
            None => self.civic.people_outdoors(people),
        };
        StreetTargets {
            vehicles: demand::target_vehicles(
                &city.recipe,
                settlers,
                self.traffic.capacity(),
                &self.clock,
            ),
            people: if self.storm.is_some() { 0 } else { people },
        }
    }

    /// Lends out the parts that move, with what they read in this tick.
    fn with_streets<T>(
        &mut self,
        city: &City,
        player: Option<PlayerFootprint>,
        work: impl FnOnce(&mut TravelContext, Movers) -> T,
    ) -> T {
        let targets = self.targets(city);
        let exposure = self.exposure(city);
        let time = self.clock.time_of_week();
        let on_road = player.filter(|player| player.aboard.is_none());
        let nearby_lanes: Vec<LaneId> = on_road
            .map(|player| city.lanes_near(player.position.truncate(), NEAR_PLAYER_M))
            .unwrap_or_default();
        let roads = TrafficContext {
            network: &city.network,
            signals: &self.signals,
            raw_tick: self.raw_tick,
            hour: self.clock.hour(),
            target_count: targets.vehicles,
            max_count: ceiling(
                is_held(city.recipe.fixed_vehicle_count, self.raw_tick),
                targets.vehicles,
            ),
            player: player.map(|footprint| PlayerInTraffic {
                footprint,
                nearby_lanes: &nearby_lanes,
            }),
        };
        let mut context = TravelContext {
            streets: CrowdContext {
                city,
                signals: &self.signals,
                closures: &self.closures,
                stalls: self.market.as_ref().map_or(&[], |market| &market.stalls),
                raw_tick: self.raw_tick,
                time,
                is_curfew: self.law.is_curfew_at(time.minute),
                player,
            },
            roads: &roads,
            clock: self.clock,
            is_stormy: self.storm.is_some(),
            law: &self.law,
            traffic: &mut self.traffic,
            transit: &mut self.transit,
            crosswalks: &mut self.crosswalks,
            residents: &mut self.residents,
        };
        self.journeys.renew_shares(&context, targets);
        let movers = Movers {
            crowd: &mut self.crowd,
            journeys: &mut self.journeys,
            utilities: &mut self.utilities,
            civic: &mut self.civic,
            exposure,
            target_people: targets.people,
        };
        work(&mut context, movers)
    }

    /// Fills the sidewalks and the vehicles with those who are on their way at the start.
    pub(super) fn open_streets(&mut self, city: &City) {
        self.with_streets(city, None, |context, movers| {
            movers
                .journeys
                .open(context, movers.crowd, movers.target_people);
            movers
                .crowd
                .populate(&context.streets, context.residents, movers.target_people);
        });
    }

    /// Calls a taxi to take the player to a point.
    pub fn hail_taxi(&mut self, city: &City, player: PlayerFootprint, to: Vec2) {
        self.with_streets(city, Some(player), |context, movers| {
            movers
                .journeys
                .hail_taxi(context, [player.position.truncate(), to]);
        });
    }

    /// All of a tick but the clock and the weather, which stand still during the warm-up.
    pub(super) fn move_agents(&mut self, city: &City, player: Option<PlayerFootprint>) {
        self.raw_tick += 1;
        self.traffic.set_road_condition(RoadCondition::new(
            self.conditions.wetness,
            self.conditions.snow_cover,
        ));
        self.mark_floods(city);
        let mended = self.with_streets(city, player, |context, mut movers| {
            let mended = movers.move_vehicles_and_steer_crowd(context);
            movers.move_people(context);
            mended
        });
        self.advance_interventions(city, &mended);
        self.log_bus_delays(city);
    }
}

/// The parts that move and are not in a [`TravelContext`].
struct Movers<'a> {
    crowd: &'a mut Crowd,
    journeys: &'a mut Journeys,
    utilities: &'a mut Utilities,
    civic: &'a mut Civic,
    exposure: Exposure,
    target_people: usize,
}

impl Movers<'_> {
    /// Moves the traffic, transit and the repair crews, while the crowd chooses its lines. Returns
    /// the cuts that the crews have just mended.
    fn move_vehicles_and_steer_crowd(&mut self, context: &mut TravelContext) -> Vec<Cut> {
        let CrowdContext {
            city,
            raw_tick,
            player,
            ..
        } = context.streets;
        let is_crowd_large = self.crowd.people().len() > crowd::PEOPLE_PER_BATCH;
        let mut drive = || {
            context.traffic.step(context.roads, context.crosswalks);
            context.transit.step(&mut TransitContext {
                city,
                roads: context.roads,
                traffic: context.traffic,
                crosswalks: context.crosswalks,
                tick_of_day: timetable_tick(&context.clock, raw_tick),
            })
        };
        let mut steer = || self.crowd.steer(raw_tick, player);
        // A small crowd is not worth waking a thread for.
        let (alightings, ()) = if is_crowd_large {
            rayon::join(drive, steer)
        } else {
            (drive(), steer())
        };
        for alighting in &alightings {
            self.journeys.alight(context, alighting);
        }
        self.journeys.follow_hire(context);
        self.utilities
            .step(city, context.roads, context.traffic, context.crosswalks)
    }

    /// Makes this tick's part of the round of the residents, and sends off those who are due elsewhere.
    fn start_trips(&mut self, context: &mut TravelContext) {
        let situation = Situation {
            city: context.streets.city,
            law: context.law,
            utilities: self.utilities,
            closures: context.streets.closures,
            clock: context.clock,
            raw_tick: context.streets.raw_tick,
            exposure: self.exposure,
        };
        let is_unusual = situation.is_unusual();
        let has_anything_to_note =
            is_unusual || self.civic.refuge.is_some() || !situation.closures.roads.is_empty();
        let decide = |residents: &Residents, person: u32, scheduled: Activity| {
            if has_anything_to_note {
                self.civic.deliberate(
                    &situation,
                    &context.transit.network,
                    residents,
                    person,
                    scheduled,
                )
            } else {
                scheduled
            }
        };
        for due in context.residents.make_round(
            situation.raw_tick,
            &situation.clock,
            context.is_stormy,
            decide,
        ) {
            if let Some((trip, mode)) = self.journeys.set_out(context, due, is_unusual) {
                self.civic.note_trip(
                    &situation,
                    &context.transit.network,
                    context.residents,
                    &trip,
                    mode,
                );
            }
        }
    }

    /// Moves the crowd. Envoys, and then those with trips to make, have the first claim on any room in it.
    fn move_people(&mut self, context: &mut TravelContext) {
        let streets = context.streets;
        let count = self
            .crowd
            .walk(&streets, context.crosswalks, self.target_people);
        let open_runs = context.transit.open_runs();
        self.crowd
            .hand_over(|person| self.journeys.take_over(context, &open_runs, person));
        for parking in context.traffic.take_parkings() {
            self.journeys.park(context, &parking);
        }
        self.start_trips(context);
        let fixed_count = streets.city.recipe.fixed_people_count;
        let is_held = is_held(fixed_count, streets.raw_tick);
        let max_count = ceiling(is_held, self.target_people);
        let max_in_storm = fixed_count.map_or(usize::MAX, |count| count as usize);
        self.civic
            .send_envoys(context, self.journeys, self.crowd, max_count, max_in_storm);
        self.journeys
            .bring_out(context, self.crowd, max_count, is_held);
        self.civic.outings_forgone[0] +=
            self.crowd
                .refill(&streets, context.residents, count, self.target_people);
        if streets.raw_tick.is_multiple_of(ROLL_CALL_TICKS) {
            self.journeys
                .end_lost_journeys(self.crowd, context.traffic, context.residents);
            self.journeys
                .cut_long_drives_short(context.traffic, streets.raw_tick);
        }
    }
}

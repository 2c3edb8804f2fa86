//! When each part of civic life has its turn, and how it is fitted to the rest of the simulation.

use super::cast::Cast;
use super::conduct::{Exposure, holds_water};
use super::happenings::{Circumstance, Happening, HourlyTally};
use super::wards::{HourlyReading, people_by_ward, ward_of_resident};
use crate::city::{City, RoadId, TICKS_PER_SECOND};
use crate::recipe::Weather;
use crate::sim::Simulation;
use crate::sim::causes::Event;
use crate::sim::environment::clock::TICKS_PER_MINUTE;
use crate::sim::environment::season::Season;
use crate::sim::ordinances::{Law, Ordinance, Ordinances};
use crate::sim::residents::{Activity, ROUND_TICKS};
use crate::sim::utilities::Utility;
use std::sync::Arc;

const TICKS_PER_HOUR: u32 = 60 * TICKS_PER_MINUTE as u32;
/// In a storm, a street with no drain floods once the ground is this wet.
const FLOODING_WETNESS: f32 = 0.8;
/// Homes need heating while the trees have fewer of their leaves than this.
const HEATING_LEAVES: f32 = 0.9;

impl Simulation {
    /// The principals and their venues. They are found when first needed.
    pub fn cast(&self, city: &City) -> &Arc<Cast> {
        self.cast
            .get_or_init(|| Cast::new(city, &self.residents.register).into())
    }

    pub fn exposure(&self, city: &City) -> Exposure {
        let is_stormy = self.storm.is_some();
        let is_heating_season = || {
            Season::at(self.clock.date(), city.recipe.parameters.latitude_deg).leaves
                < HEATING_LEAVES
        };
        Exposure {
            is_stormy,
            is_flooding: is_stormy && self.conditions.wetness > FLOODING_WETNESS,
            is_cold: !self.utilities.cuts().is_empty()
                && (is_stormy || self.conditions.weather == Weather::Snow || is_heating_season()),
        }
    }

    /// The event that leaves the building with an index without a utility, if one does.
    pub fn lack_in(&self, city: &City, building: usize, utility: Utility) -> Option<Event> {
        self.civic
            .lack_in(city, &self.law, &self.utilities, building, utility)
    }

    /// The roads that are under water.
    pub fn flooded_roads<'a>(&'a self, city: &'a City) -> impl Iterator<Item = RoadId> + 'a {
        let roads = self
            .exposure(city)
            .is_flooding
            .then(|| city.streets.roads.ids());
        roads.into_iter().flatten().filter(|&road| {
            self.utilities
                .cut_upstream_of_road(Utility::Drains, road)
                .is_some()
                && holds_water(&city.streets.roads[road])
        })
    }

    /// Tells drivers which lanes are under water.
    pub(in crate::sim) fn mark_floods(&mut self, city: &City) {
        let mut is_flooded = Vec::new();
        if self.utilities.has_cut_in(Utility::Drains) {
            for lane in self
                .flooded_roads(city)
                .flat_map(|road| city.network.lanes_of(road))
            {
                is_flooded.resize(city.network.lanes.slot_count(), false);
                is_flooded[lane.index()] = true;
            }
        }
        self.traffic.street_rules_mut().is_flooded = is_flooded;
    }

    /// Puts some ordinances in force, and works out where they apply.
    pub(in crate::sim) fn lay_down_law(&mut self, city: &City, ordinances: Ordinances) {
        self.law = Law::new(city, &self.utilities.mains.served_by, ordinances);
        let rules = self.traffic.street_rules_mut();
        rules.has_lower_limit = self.law.has(Ordinance::SpeedLimit);
        rules.is_car_free.clear();
        if self.law.has(Ordinance::CarFree) {
            let lanes = city.network.lanes.slots();
            rules
                .is_car_free
                .extend(lanes.map(|lane| self.law.bans_cars_from(lane)));
        }
    }

    /// Enacts or repeals an ordinance, unless that would change nothing.
    pub(in crate::sim) fn legislate(
        &mut self,
        city: &City,
        ordinance: Ordinance,
        is_in_force: bool,
    ) {
        if self.law.has(ordinance) == is_in_force {
            return;
        }
        let mut ordinances = self.law.ordinances;
        ordinances.since_ticks[ordinance as usize] = is_in_force.then_some(self.raw_tick);
        self.lay_down_law(city, ordinances);
        self.proclaim(
            city,
            if is_in_force {
                Event::Enacted(ordinance)
            } else {
                Event::Repealed(ordinance)
            },
        );
    }

    /// Logs a decision, which is news to those who are in the city hall.
    pub(super) fn proclaim(&mut self, city: &City, event: Event) {
        let record = self.log_news(event, None);
        if let Some(hall) = self.cast(city).venues.hall {
            for person in self.residents.present_in(hall) {
                self.residents.whereabouts.news.add_witness(person, record);
            }
        }
    }

    /// Fits civic life to another register, or to a loaded one. Envoys who were waiting inside a
    /// building are still there.
    pub(in crate::sim) fn reseat_envoys(&mut self) {
        self.cast.take();
        let residents = &mut self.residents;
        let population = residents.register.population();
        self.civic.envoys.retain(|&person, _| person < population);
        self.civic
            .tally
            .incidences
            .retain(|_, incidence| incidence.person < population);
        for (&person, envoy) in &self.civic.envoys {
            residents.engage(person);
            let rank = residents.register.ranks[envoy.door as usize];
            if envoy.has_arrived
                && residents
                    .current_rank(person)
                    .is_some_and(|current| current != rank)
            {
                residents.go_out(person);
                residents.go_in(person, rank, None);
            }
        }
    }

    /// Fits civic life to a clock that has jumped from a day. What was counted belongs to no hour now.
    pub fn follow_clock_jump(&mut self, former_day: i32) {
        self.civic.tally = HourlyTally::default();
        let [_, first_of_former_day] = self.civic.first_records;
        match self.clock.day - former_day {
            0 => {}
            1 => self.civic.first_records = [first_of_former_day, self.causes.written],
            _ => self.civic.first_records = [self.causes.written; 2],
        }
    }

    /// Whether the pressures will be read in the next tick.
    pub fn is_reading_due(&self) -> bool {
        (self.clock.tick_of_day + 1).is_multiple_of(TICKS_PER_HOUR)
    }

    /// Civic life's part of a tick, once the clock has moved on.
    pub(in crate::sim) fn advance_civic_life(&mut self, city: &City) {
        let tick_of_day = self.clock.tick_of_day;
        self.civic.tally.ticks = self.civic.tally.ticks.saturating_add(1);
        self.deliver_post();
        self.send_to_refuge(city);
        if self.raw_tick.is_multiple_of(TICKS_PER_SECOND.into())
            && !(self.civic.envoys.is_empty() && self.civic.petitions.is_empty())
        {
            self.receive_envoys(city);
            self.review_petitions(city);
        }
        if tick_of_day.is_multiple_of(ROUND_TICKS) {
            self.close_minute(city);
        }
        if tick_of_day.is_multiple_of(TICKS_PER_HOUR) {
            self.close_hour(city);
        }
    }

    fn close_minute(&mut self, city: &City) {
        let civic = &mut self.civic;
        civic.last_minute = std::mem::take(&mut civic.this_minute);
        civic.outings_forgone.rotate_right(1);
        civic.outings_forgone[0] = 0;
        self.note_those_outdoors(city);
        self.stir_principals(city);
        self.raise_petition(city);
    }

    /// Reads the pressures, and sends the news to the post. Less than a round of the residents is
    /// too little to go by.
    fn close_hour(&mut self, city: &City) {
        self.civic.posted_below = self.causes.written;
        if self.clock.tick_of_day == 0 {
            self.civic.first_records = [self.civic.first_records[1], self.causes.written];
        }
        if self.civic.tally.ticks < ROUND_TICKS {
            return;
        }
        let reading = HourlyReading {
            tally: &self.civic.tally,
            causes: &self.causes,
            second: self.clock.second_of_day(),
        };
        let people = people_by_ward(city, &self.residents.register);
        for ((ward, people), index) in self.civic.wards.iter_mut().zip(people).zip(0..) {
            ward.read_pressures(index, people as f32, &reading);
        }
        self.send_talkers(city);
        self.civic.tally = HourlyTally::default();
    }

    /// Notes a minute for each resident who is out in the curfew, or standing in traffic.
    fn note_those_outdoors(&mut self, city: &City) {
        let register = &self.residents.register;
        let mut found: Vec<(u32, Happening, Option<Event>)> = Vec::new();
        if self.law.is_curfew_at(self.clock.time_of_week().minute) {
            let defiant = self
                .crowd
                .people()
                .iter()
                .filter(|person| person.defies_curfew());
            let origin = Some(Event::Enacted(Ordinance::Curfew));
            found.extend(
                defiant
                    .map(|person| (person.id.person_number(), Happening::BreakingCurfew, origin)),
            );
        }
        for vehicle in self
            .traffic
            .vehicles()
            .filter(|vehicle| vehicle.is_queueing())
        {
            if let Some(driver) = vehicle.body.resident() {
                let origin = self.intervention_behind(city, self.bottleneck(city, vehicle.lane));
                found.push((driver, Happening::HeldUp, origin.map(|record| record.event)));
            }
        }
        for (person, happening, origin) in found {
            if person < register.population() {
                let ward = ward_of_resident(city, register, person);
                self.civic.tally.note(
                    person,
                    Circumstance {
                        ward,
                        happening,
                        origin,
                    },
                );
            }
        }
    }

    /// Brings what was news at the last hour to this tick's share of those at home or at work, if the
    /// post reaches their building. Each building has its own minute of the hour.
    fn deliver_post(&mut self) {
        let residents = &mut self.residents;
        let topics = residents.whereabouts.news.topics.into_iter().flatten();
        let posted = topics.filter(|&record| record < self.civic.posted_below);
        if posted.clone().next().is_none() {
            return;
        }
        let minute = self.clock.second_of_day() / 60 % 60;
        let has_post_now = |&building: &usize| {
            building as u32 % 60 == minute
                && self
                    .utilities
                    .cut_upstream_of_building(Utility::Post, building)
                    .is_none()
        };
        for resident in residents.in_turn(&self.clock) {
            let news = &residents.whereabouts.news;
            let has_news_due = posted
                .clone()
                .any(|record| news.awareness(resident, record).is_none());
            let is_at_address = matches!(
                residents.activity(resident),
                Activity::Home | Activity::Work
            );
            if has_news_due
                && is_at_address
                && residents
                    .current_building(resident)
                    .filter(has_post_now)
                    .is_some()
            {
                for record in posted.clone() {
                    residents.whereabouts.news.tell_of(resident, record);
                }
            }
        }
    }
}

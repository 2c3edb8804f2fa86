//! What the player can do to the city. Each changes one thing, and the rest follows from bodies
//! moving.

use super::causes::Event;
use super::civic::refuge_near;
use super::crowd::{Purpose, WalkPhase};
use super::environment::clock::TICKS_PER_MINUTE;
use super::market::{self, Market};
use super::ordinances::Ordinance;
use super::street_control::closures::Closures;
use super::utilities::{Cut, Utility};
use super::{CrowdAccess, Simulation};
use crate::city::{City, JunctionId, MAX_SIGNAL_PHASES, RoadId, TICKS_PER_SECOND};
use crate::recipe::Weather;
use glam::Vec2;
use serde::Serialize;
use std::ops::RangeInclusive;

/// The green times that a phase may be given.
pub const GREEN_RANGE_S: RangeInclusive<u8> = 8..=90;
/// How long a market or a storm may be asked to last.
pub const DURATION_RANGE_MINUTES: RangeInclusive<u16> = 1..=720;
/// People this near to an event see it.
const WITNESS_RANGE_M: f32 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intervention {
    Close(RoadId),
    Reopen(RoadId),
    Cut(Utility, RoadId),
    /// Calls the crew.
    Mend(Utility, RoadId),
    /// Seconds of green for each phase; those past the signal's last count for nothing.
    Retime {
        junction: JunctionId,
        greens_s: [u8; MAX_SIGNAL_PHASES],
    },
    /// In the park that is nearest to a point. With 0 minutes it ends the market that is on.
    Market {
        near: Vec2,
        minutes: u16,
    },
    /// With 0 minutes it ends the storm that is on.
    Storm {
        minutes: u16,
    },
    Enact(Ordinance),
    Repeal(Ordinance),
    /// The petition with a number, or else the one that has waited longest.
    Answer {
        petition: Option<u32>,
        is_granted: bool,
    },
    /// Makes the public building nearest to a point the storm refuge. With no point it shuts the refuge.
    Refuge {
        near: Option<Vec2>,
    },
}

impl Intervention {
    /// The same thing done to the road, or to the signal, that is nearest to a point.
    pub fn moved_to(self, city: &City, near: Vec2) -> Self {
        let streets = &city.streets;
        match self {
            Self::Close(_) => Self::Close(streets.nearest_road(near)),
            Self::Reopen(_) => Self::Reopen(streets.nearest_road(near)),
            Self::Cut(utility, _) => Self::Cut(utility, streets.nearest_road(near)),
            Self::Mend(utility, _) => Self::Mend(utility, streets.nearest_road(near)),
            Self::Retime { junction, greens_s } => Self::Retime {
                junction: streets.nearest_signalled_junction(near).unwrap_or(junction),
                greens_s,
            },
            Self::Market { .. }
            | Self::Storm { .. }
            | Self::Enact(_)
            | Self::Repeal(_)
            | Self::Answer { .. }
            | Self::Refuge { .. } => self,
        }
    }

    /// Whether the road or the signal that it acts on is there, which an edit may have changed.
    pub fn has_target(self, city: &City) -> bool {
        match self {
            Self::Close(road) | Self::Reopen(road) | Self::Cut(_, road) | Self::Mend(_, road) => {
                city.streets.roads.is_live(road.index())
            }
            Self::Retime { junction, .. } => city
                .network
                .signals
                .get(junction.index())
                .is_some_and(Option::is_some),
            Self::Market { .. }
            | Self::Storm { .. }
            | Self::Enact(_)
            | Self::Repeal(_)
            | Self::Answer { .. }
            | Self::Refuge { .. } => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Storm {
    /// The raw tick at which it ends.
    pub end_tick: u64,
    /// What it clears to.
    pub weather_before: Weather,
}

impl Simulation {
    /// Carries out an intervention, unless it would change nothing. [`Self::apply_closures`] must
    /// come before the next tick.
    pub fn intervene(&mut self, city: &City, intervention: Intervention) {
        if !intervention.has_target(city) {
            return;
        }
        match intervention {
            Intervention::Close(road) => self.close_road(city, road),
            Intervention::Reopen(road) => self.reopen_road(road),
            Intervention::Cut(utility, road) => self.cut_main(city, utility, road),
            Intervention::Mend(utility, road) => self.call_repair_crew(utility, road),
            Intervention::Retime { junction, greens_s } => {
                self.retime_signal(city, junction, greens_s)
            }
            Intervention::Market { near, minutes } => self.call_market(city, near, minutes),
            Intervention::Storm { minutes } => self.call_storm(city, minutes),
            Intervention::Enact(ordinance) => self.legislate(city, ordinance, true),
            Intervention::Repeal(ordinance) => self.legislate(city, ordinance, false),
            Intervention::Answer {
                petition,
                is_granted,
            } => self.answer_petition(city, petition, is_granted),
            Intervention::Refuge { near } => {
                self.set_refuge(near.and_then(|near| refuge_near(city, near)))
            }
        }
    }

    /// Closes a road that is open. Those near its ends or its middle see that happen.
    fn close_road(&mut self, city: &City, road_id: RoadId) {
        if self.closures.roads.contains_key(&road_id) {
            return;
        }
        self.closures.close(road_id);
        let road = &city.streets.roads[road_id];
        let [start, end] = road
            .ends
            .map(|junction| city.streets.junctions[junction].position);
        let record = self.log_news(Event::Closed(road_id), None);
        self.add_witnesses_near(record, &[start, road.midpoint(), end]);
    }

    fn reopen_road(&mut self, road: RoadId) {
        if self.closures.roads.contains_key(&road) {
            self.closures.reopen(road);
            self.log_event(Event::Reopened(road), None);
        }
    }

    /// Cuts a main that is whole. It is news to those nearby, and to everyone in a building that it
    /// cuts off.
    fn cut_main(&mut self, city: &City, utility: Utility, road: RoadId) {
        let is_new_cut = self.utilities.cut(city, utility, road);
        if !is_new_cut {
            return;
        }
        let record = self.log_news(Event::Cut(utility, road), None);
        self.add_witnesses_near(record, &[city.streets.roads[road].midpoint()]);
        for resident in 0..self.residents.register.population() {
            if let Some(building) = self.residents.current_building(resident)
                && self.utilities.cut_upstream_of_building(utility, building) == Some(road)
            {
                self.residents
                    .whereabouts
                    .news
                    .add_witness(resident, record);
            }
        }
        self.update_signal_power(city);
    }

    /// Calls a crew to a cut that has none, and logs that as following from the cut.
    fn call_repair_crew(&mut self, utility: Utility, road: RoadId) {
        if self.utilities.call_crew(utility, road) {
            let cut_record = self.causes.latest_number(Event::Cut(utility, road));
            self.log_event(Event::CrewCalled(utility, road), cut_record);
        }
    }

    /// Gives a junction's signal new green times, if it has a signal.
    fn retime_signal(
        &mut self,
        city: &City,
        junction: JunctionId,
        greens_s: [u8; MAX_SIGNAL_PHASES],
    ) {
        if self
            .signals
            .retime(&city.network, junction, greens_s, self.raw_tick)
        {
            self.traffic.invalidate_signal_aspects();
            self.log_event(Event::Retimed(junction), None);
        }
    }

    /// Ends any market, and starts one in the park nearest to a point. None starts if `minutes` is
    /// 0, if there is a storm, or if the park has no room.
    fn call_market(&mut self, city: &City, near: Vec2, minutes: u16) {
        self.end_market();
        if minutes == 0 || self.storm.is_some() {
            return;
        }
        let stalls = market::lay_out_stalls(city, near);
        if stalls.is_empty() {
            return;
        }
        self.apply_closures(city);
        let record = self.log_news(Event::MarketCalled, None);
        self.market = Some(Market {
            stalls,
            end_tick: self.raw_tick_after(minutes),
            record,
        });
        let CrowdAccess {
            crowd,
            context,
            residents,
            ..
        } = self.access_crowd(city, None);
        crowd.send_vendors(&context, residents);
    }

    pub(super) fn end_market(&mut self) {
        self.market = None;
        self.crowd.leave_market();
    }

    /// Makes a storm last for `minutes` from now. A new one ends the market, and sends everyone who
    /// is outdoors to shelter.
    fn call_storm(&mut self, city: &City, minutes: u16) {
        let until = self.raw_tick_after(minutes);
        if let Some(storm) = &mut self.storm {
            storm.end_tick = until;
        } else if minutes > 0 {
            let weather_before = std::mem::replace(&mut self.conditions.weather, Weather::Rain);
            self.storm = Some(Storm {
                end_tick: until,
                weather_before,
            });
            self.end_market();
            self.crowd.seek_shelter(city);
            let record = self.log_news(Event::StormCalled, None);
            let news = &mut self.residents.whereabouts.news;
            for person in self.crowd.people() {
                news.add_witness(person.id.person_number(), record);
            }
        }
    }

    fn raw_tick_after(&self, minutes: u16) -> u64 {
        self.raw_tick + u64::from(minutes) * TICKS_PER_MINUTE
    }

    /// Works out what follows from the roads that have been closed and reopened, once for any
    /// number of them.
    pub fn apply_closures(&mut self, city: &City) {
        if self.closures.is_stale() {
            self.closures = Closures::from_list(city, &self.closures.to_list());
            let shut_lanes = self.closures.shut_lanes(&city.network);
            self.transit.reroute(city, &shut_lanes, &mut self.traffic);
            self.traffic.set_shut_lanes(shut_lanes, self.raw_tick);
        }
    }

    /// Moves on, by one tick, whatever the player has set going. The `mended` cuts are those that
    /// crews have just finished with.
    pub(super) fn advance_interventions(&mut self, city: &City, mended: &[Cut]) {
        for cut in mended {
            let call_record = self
                .causes
                .latest_number(Event::CrewCalled(cut.utility, cut.road));
            let record = self.log_news(Event::Mended(cut.utility, cut.road), call_record);
            self.add_witnesses_near(record, &[city.streets.roads[cut.road].midpoint()]);
            self.update_signal_power(city);
        }
        let now = self.raw_tick;
        if let Some(storm) = self.storm.take_if(|storm| storm.end_tick <= now) {
            self.conditions.weather = storm.weather_before;
        }
        if self
            .market
            .as_ref()
            .is_some_and(|market| market.end_tick <= now)
        {
            self.end_market();
        }
        if now.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.raise_stalls();
            self.fence_empty_sidewalks();
        }
    }

    /// Marks each closed road as cleared once nobody is on its sidewalks.
    fn fence_empty_sidewalks(&mut self) {
        if self
            .closures
            .roads
            .values()
            .all(|closure| closure.is_cleared)
        {
            return;
        }
        let occupied: Vec<RoadId> = self
            .crowd
            .people()
            .iter()
            .filter_map(|person| self.closures.closed_road_along(person.walk))
            .collect();
        for (road, closure) in &mut self.closures.roads {
            closure.is_cleared |= !occupied.contains(road);
        }
    }

    /// Turns each signal off or on, by whether power reaches its main.
    pub(super) fn update_signal_power(&mut self, city: &City) {
        for (index, plan) in city.network.signals.iter().enumerate() {
            if plan.is_none() {
                continue;
            }
            let junction = JunctionId::new(index);
            let has_cuts = !self.utilities.cuts().is_empty();
            let main = has_cuts
                .then(|| self.utilities.mains.main_feeding_signal(city, junction))
                .flatten();
            let cut_upstream =
                main.and_then(|main| self.utilities.cut_upstream_of_road(Utility::Power, main));
            self.signals
                .set_power(junction, cut_upstream.is_none(), self.raw_tick);
        }
        self.traffic.invalidate_signal_aspects();
    }

    /// Puts up each stall whose vendor has arrived. Those near a stall that is up learn of the
    /// market.
    fn raise_stalls(&mut self) {
        let Some(market) = &mut self.market else {
            return;
        };
        for person in self.crowd.people() {
            if person.phase == WalkPhase::Resting
                && let Purpose::Vending(number) = person.purpose
                && let Some(stall) = market.stalls.get_mut(usize::from(number))
            {
                stall.is_up = true;
            }
        }
        let open_stalls: Vec<Vec2> = market
            .stalls
            .iter()
            .filter(|stall| stall.is_up)
            .map(|stall| stall.position.truncate())
            .collect();
        let record = market.record;
        self.add_witnesses_near(record, &open_stalls);
    }

    /// Logs an event at the present time, as following from the record numbered `because`, and
    /// returns the number of its own record.
    pub(super) fn log_event(&mut self, event: Event, because: Option<u32>) -> u32 {
        self.causes
            .record(self.clock.second_of_day(), event, because)
    }

    /// Logs an event that residents will talk about, and returns the number of its record.
    pub(super) fn log_news(&mut self, event: Event, because: Option<u32>) -> u32 {
        let record = self.log_event(event, because);
        self.residents.add_topic(record);
        record
    }

    /// Makes everyone who is outdoors near any of some spots a witness of a record's event.
    fn add_witnesses_near(&mut self, record: u32, spots: &[Vec2]) {
        let news = &mut self.residents.whereabouts.news;
        for person in self.crowd.people() {
            let position = person.position.truncate();
            let is_in_sight =
                |spot: &Vec2| spot.distance_squared(position) < WITNESS_RANGE_M * WITNESS_RANGE_M;
            if spots.iter().any(is_in_sight) {
                news.add_witness(person.id.person_number(), record);
            }
        }
    }
}

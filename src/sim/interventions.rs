//! What the player can do to the city. Each changes one thing, and the rest follows from bodies moving.

use super::Simulation;
use super::causes::Event;
use super::crowd::{CrowdContext, Purpose, Stage};
use super::market::{self, Market};
use super::street_control::closures::Closures;
use super::utilities::{Cut, Utility};
use crate::city::{City, JunctionId, RoadId, TICKS_PER_SECOND};
use crate::recipe::Weather;
use glam::Vec2;
use serde::Serialize;
use std::ops::RangeInclusive;

pub const GREENS_S: RangeInclusive<u8> = 8..=90;
pub const MINUTES: RangeInclusive<u16> = 1..=720;
const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;
/// People this near to an event see it.
const SIGHT_M: f32 = 70.0;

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
        greens_s: [u8; 3],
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
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Storm {
    pub until: u64,
    /// What it clears to.
    pub weather_before: Weather,
}

impl Simulation {
    /// One that would change nothing is passed over. [`Self::follow_closures`] must come before the next tick.
    pub fn intervene(&mut self, city: &City, intervention: Intervention) {
        match intervention {
            Intervention::Close(road) if !self.closures.roads.contains_key(&road) => {
                self.closures.close(road);
                let [start, end] = city.streets.roads[road]
                    .ends
                    .map(|end| city.streets.junctions[end].position);
                self.announce(
                    Event::Closed(road),
                    None,
                    &[start, city.streets.roads[road].middle(), end],
                );
            }
            Intervention::Reopen(road) if self.closures.roads.contains_key(&road) => {
                self.closures.reopen(road);
                self.causes
                    .record(self.clock.second(), Event::Reopened(road), None);
            }
            Intervention::Cut(utility, road) if self.utilities.cut(utility, road) => {
                self.announce_cut(city, utility, road);
                self.feed_signals(city);
            }
            Intervention::Mend(utility, road) if self.utilities.call_crew(utility, road) => {
                let cut = self
                    .causes
                    .latest(Event::Cut(utility, road))
                    .map(|record| record.number);
                self.causes
                    .record(self.clock.second(), Event::CrewCalled(utility, road), cut);
            }
            Intervention::Retime { junction, greens_s }
                if self
                    .signals
                    .retime(&city.network, junction, greens_s, self.raw_tick) =>
            {
                self.traffic.look_at_signals();
                self.causes
                    .record(self.clock.second(), Event::Retimed(junction), None);
            }
            Intervention::Market { near, minutes } => self.call_market(city, near, minutes),
            Intervention::Storm { minutes } => self.call_storm(city, minutes),
            _ => {}
        }
    }

    fn raw_tick_after(&self, minutes: u16) -> u64 {
        self.raw_tick + u64::from(minutes) * TICKS_PER_MINUTE
    }

    /// It is also news to everyone in a building that it cuts off.
    fn announce_cut(&mut self, city: &City, utility: Utility, road: RoadId) {
        let record = self.announce(
            Event::Cut(utility, road),
            None,
            &[city.streets.roads[road].middle()],
        );
        for resident in 0..self.residents.register.population() {
            let building = self.residents.building_of(resident);
            if building
                .is_some_and(|building| self.utilities.lacks(utility, building) == Some(road))
            {
                self.residents.whereabouts.news.witness(resident, record);
            }
        }
    }

    fn call_market(&mut self, city: &City, near: Vec2, minutes: u16) {
        self.end_market();
        let stalls = if minutes > 0 && self.storm.is_none() {
            market::pitches(city, near)
        } else {
            Vec::new()
        };
        if stalls.is_empty() {
            return;
        }
        self.follow_closures(city);
        let record = self.announce(Event::MarketCalled, None, &[]);
        let context = CrowdContext {
            city,
            signals: &self.signals,
            closures: &self.closures,
            stalls: &stalls,
            raw_tick: self.raw_tick,
            minute: self.clock.minute(),
            player: None,
        };
        self.crowd.send_vendors(&context, &mut self.residents);
        self.market = Some(Market {
            stalls,
            until: self.raw_tick_after(minutes),
            record,
        });
    }

    fn call_storm(&mut self, city: &City, minutes: u16) {
        let until = self.raw_tick_after(minutes);
        if let Some(storm) = &mut self.storm {
            storm.until = until;
        } else if minutes > 0 {
            let weather_before = std::mem::replace(&mut self.conditions.weather, Weather::Rain);
            self.storm = Some(Storm {
                until,
                weather_before,
            });
            self.end_market();
            self.crowd.seek_shelter(city);
            let record = self.announce(Event::StormCalled, None, &[]);
            for person in self.crowd.people() {
                self.residents
                    .whereabouts
                    .news
                    .witness(person.id.person_number(), record);
            }
        }
    }

    /// Moves on whatever the player has set going.
    pub(super) fn follow_interventions(&mut self, city: &City, mended: &[Cut]) {
        for &Cut { utility, road, .. } in mended {
            let call = self
                .causes
                .latest(Event::CrewCalled(utility, road))
                .map(|record| record.number);
            self.announce(
                Event::Mended(utility, road),
                call,
                &[city.streets.roads[road].middle()],
            );
            self.feed_signals(city);
        }
        if let Some(storm) = self.storm.take_if(|storm| storm.until <= self.raw_tick) {
            self.conditions.weather = storm.weather_before;
        }
        if self
            .market
            .as_ref()
            .is_some_and(|market| market.until <= self.raw_tick)
        {
            self.end_market();
        }
        if self.raw_tick.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.raise_stalls();
            self.fence_sidewalks();
        }
    }

    /// Works out what follows from the roads that have been closed and reopened, once for any number of them.
    pub fn follow_closures(&mut self, city: &City) {
        if self.closures.is_stale() {
            self.closures = Closures::of(city, &self.closures.listed());
            self.traffic
                .shut(self.closures.shut_lanes(&city.network), self.raw_tick);
        }
    }

    fn fence_sidewalks(&mut self) {
        if self
            .closures
            .roads
            .values()
            .any(|closure| !closure.is_cleared)
        {
            let occupied: Vec<RoadId> = self
                .crowd
                .people()
                .iter()
                .filter_map(|one| self.closures.barring(one.walk))
                .collect();
            self.closures
                .roads
                .iter_mut()
                .for_each(|(road, closure)| closure.is_cleared |= !occupied.contains(road));
        }
    }

    fn feed_signals(&mut self, city: &City) {
        let signalled =
            (0..city.network.signals.len()).filter(|&index| city.network.signals[index].is_some());
        for junction in signalled.map(JunctionId::new) {
            let main = self.utilities.mains.at_junction(city, junction);
            let has_power =
                main.is_none_or(|main| self.utilities.stopped_at(Utility::Power, main).is_none());
            self.signals.set_power(junction, has_power, self.raw_tick);
        }
        self.traffic.look_at_signals();
    }

    fn raise_stalls(&mut self) {
        let Some(market) = &mut self.market else {
            return;
        };
        for person in self
            .crowd
            .people()
            .iter()
            .filter(|person| person.stage == Stage::Resting)
        {
            if let Purpose::Vending(number) = person.purpose
                && let Some(stall) = market.stalls.get_mut(usize::from(number))
            {
                stall.is_up = true;
            }
        }
        let spots: Vec<Vec2> = market
            .stalls
            .iter()
            .filter(|stall| stall.is_up)
            .map(|stall| stall.position.truncate())
            .collect();
        let record = market.record;
        self.show(record, &spots);
    }

    fn end_market(&mut self) {
        self.market = None;
        self.crowd.leave_market();
    }

    /// Records an event, which becomes news to those who are near any of some spots.
    fn announce(&mut self, event: Event, because: Option<u32>, spots: &[Vec2]) -> u32 {
        let record = self.causes.record(self.clock.second(), event, because);
        self.residents.break_news(record);
        self.show(record, spots);
        record
    }

    fn show(&mut self, record: u32, spots: &[Vec2]) {
        let is_in_sight = |point: Vec2| {
            spots
                .iter()
                .any(|spot| spot.distance_squared(point) < SIGHT_M * SIGHT_M)
        };
        for person in self
            .crowd
            .people()
            .iter()
            .filter(|person| is_in_sight(person.position.truncate()))
        {
            self.residents
                .whereabouts
                .news
                .witness(person.id.person_number(), record);
        }
    }
}

//! What principals do with news: they carry it to those whom they are tied to, and speak out when
//! it touches what they want. And what a ward's people say when its mood has moved.

use super::cast::{Principal, Relation};
use super::envoys::Mission;
use super::happenings::{Circumstance, Pressure};
use super::posts::Want;
use super::wards::ward_of_resident;
use crate::base::random::hashed_fraction;
use crate::city::City;
use crate::sim::Simulation;
use crate::sim::causes::Event;
use crate::sim::ordinances::DailySpan;

const CALLING_HOURS: DailySpan = DailySpan::from_hours(7, 23);
const MAX_CALLERS: usize = 6;
const MAX_CALL_M: f32 = 1200.0;
/// The chance in each minute that someone with news to tell sets out with it.
const CALL_CHANCE: f32 = 0.25;
/// An influence that has moved a ward's mood this far is talked of in its pub.
const MIN_TALKED_OF_SHIFT: f32 = 0.04;

impl Want {
    /// Whether an event pleases the one who has this want. Most events leave them cold.
    pub fn opinion_of(self, event: Event) -> Option<bool> {
        let (ordinance, is_in_force) = match event {
            Event::Enacted(ordinance) => (ordinance, true),
            Event::Repealed(ordinance) => (ordinance, false),
            Event::Refused(plea) => plea
                .want()
                .map(|want| (want.ordinance, !want.is_in_favour))?,
            _ => return None,
        };
        (ordinance == self.ordinance).then_some(is_in_force == self.is_in_favour)
    }
}

impl Simulation {
    /// Whether an event is still news, and has not been undone.
    pub fn is_current(&self, event: Event) -> bool {
        match event {
            Event::Enacted(ordinance) => self.law.has(ordinance),
            Event::Repealed(ordinance) => !self.law.has(ordinance),
            Event::Closed(road) => self.closures.roads.contains_key(&road),
            Event::Reopened(road) => !self.closures.roads.contains_key(&road),
            Event::Cut(utility, road) => self.utilities.cut_at(utility, road).is_some(),
            Event::Refused(plea) => self.is_unmet(plea),
            _ => true,
        }
    }

    /// The records of the topics that someone knows of, with their events.
    fn topics_known_to(&self, person: u32) -> impl Iterator<Item = (u32, Event)> {
        let news = &self.residents.whereabouts.news;
        let known = news
            .topics
            .into_iter()
            .flatten()
            .filter(move |&record| news.awareness(person, record).is_some());
        known
            .filter_map(|record| Some((record, self.causes.get(record)?.event)))
            .filter(|&(_, event)| self.is_current(event))
    }

    /// The records that one principal would tell another, who does not know of them. Kin and friends
    /// tell all, a debtor curries favour, and a rival brings only bad news.
    fn gossip_for(&self, teller: &Principal, listener: &Principal) -> Vec<u32> {
        let tie = teller.ties.iter().find(|tie| tie.person == listener.person);
        let would_tell = |event: Event| match tie.map(|tie| tie.relation) {
            Some(Relation::Cousin | Relation::Friend | Relation::Creditor) => true,
            Some(Relation::Rival) => listener.post.want.opinion_of(event) == Some(false),
            Some(Relation::Debtor) | None => false,
        };
        let news = &self.residents.whereabouts.news;
        let fresh = self
            .topics_known_to(teller.person)
            .filter(|&(record, event)| {
                would_tell(event) && news.awareness(listener.person, record).is_none()
            });
        fresh.map(|(record, _)| record).collect()
    }

    /// Lets one principal tell another, who is in the same building, what they would.
    pub(super) fn pass_on_gossip(&mut self, city: &City, teller: u32, listener: u32) {
        let cast = self.cast(city);
        let pair = cast.principal(teller).zip(cast.principal(listener));
        for record in pair.map_or_else(Vec::new, |(teller, listener)| {
            self.gossip_for(teller, listener)
        }) {
            self.residents.whereabouts.news.tell_of(listener, record);
        }
    }

    /// Has each principal who is free act on what they know.
    pub(super) fn stir_principals(&mut self, city: &City) {
        let topics = self.residents.whereabouts.news.topics;
        self.civic
            .voiced
            .retain(|&(_, record)| topics.contains(&Some(record)));
        if topics.iter().all(Option::is_none)
            || !CALLING_HOURS.contains(self.clock.time_of_week().minute)
        {
            return;
        }
        let cast = self.cast(city).clone();
        for principal in &cast.principals {
            if self.is_free_for_mission(principal.person) && !self.speak_out(city, principal) {
                for tie in &principal.ties {
                    let other = cast
                        .principal(tie.person)
                        .expect("ties are between principals");
                    self.seek_out(city, principal, other);
                }
            }
        }
    }

    /// Sends a principal to voice an opinion that they have not yet, and returns whether they go.
    fn speak_out(&mut self, city: &City, principal: &Principal) -> bool {
        let person = principal.person;
        let unvoiced = self
            .topics_known_to(person)
            .filter(|&(record, _)| !self.civic.voiced.contains(&(person, record)));
        let opinions = unvoiced
            .filter_map(|(record, event)| Some((record, principal.post.want.opinion_of(event)?)));
        let Some((record, is_pleased)) = opinions.min() else {
            return false;
        };
        self.civic.voiced.push((person, record));
        let ward = ward_of_resident(city, &self.residents.register, person);
        self.send_to_voice(city, person, ward, record, is_pleased);
        true
    }

    /// Has a principal with news for another tell it if they are together, or else perhaps set out.
    fn seek_out(&mut self, city: &City, teller: &Principal, listener: &Principal) {
        let Some(door) = self.residents.current_building(listener.person) else {
            return;
        };
        if self.gossip_for(teller, listener).is_empty() {
            return;
        }
        if self.residents.current_building(teller.person) == Some(door) {
            return self.pass_on_gossip(city, teller.person, listener.person);
        }
        let mission = Mission::CallOn(listener.person);
        let missions = self.civic.envoys.values().map(|envoy| envoy.mission);
        let calls =
            Vec::from_iter(missions.filter(|mission| matches!(mission, Mission::CallOn(_))));
        let ends = self
            .position_indoors(teller.person)
            .zip(self.position_indoors(listener.person));
        let goes = calls.len() < MAX_CALLERS
            && !calls.contains(&mission)
            && self.is_free_for_mission(teller.person)
            && ends.is_some_and(|(from, to)| from.distance(to) < MAX_CALL_M)
            && hashed_fraction(teller.person ^ listener.person, self.raw_tick as u32) < CALL_CHANCE;
        if goes {
            self.commission(teller.person, mission, door);
        }
    }

    /// In each ward whose mood has been moved by something that was done, sends one whom it touched
    /// to say so. It must follow a reading, while the tally is still that reading's.
    pub(super) fn send_talkers(&mut self, city: &City) {
        if !CALLING_HOURS.contains(self.clock.time_of_week().minute) {
            return;
        }
        for ward in 0..self.civic.wards.len() as u16 {
            let influences = self.civic.wards[usize::from(ward)].influences_on(Pressure::Mood);
            let talker = influences.iter().find_map(|influence| {
                let circumstance = Circumstance {
                    ward,
                    happening: influence.happening,
                    origin: influence.origin,
                };
                let person = self.civic.tally.incidences.get(&circumstance)?.person;
                let talker = self.spokesperson_for(city, person)?;
                let shift = influence.shift_of(Pressure::Mood);
                (shift.abs() >= MIN_TALKED_OF_SHIFT).then_some((
                    talker,
                    influence.because?,
                    shift > 0.0,
                ))
            });
            if let Some((person, record, is_pleased)) = talker {
                self.send_to_voice(city, person, ward, record, is_pleased);
            }
        }
    }
}

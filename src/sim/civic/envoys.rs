//! Envoys: residents who have something to carry to a door. Each goes on foot and in plain sight,
//! and nothing comes of their mission before they are inside.

use super::Civic;
use super::conduct::closed_road_at_door;
use super::wards::Opinion;
use crate::city::City;
use crate::sim::Simulation;
use crate::sim::causes::Event;
use crate::sim::crowd::{Crowd, Purpose, StreetEntry, Traveller};
use crate::sim::environment::clock::TICKS_PER_MINUTE;
use crate::sim::residents::AgeGroup;
use crate::sim::travel::{Journeys, TravelContext};
use glam::Vec2;
use serde::Serialize;

/// Someone who has been turned back tries again after this long, and gives up after this long.
const RETRY_TICKS: u64 = 2 * TICKS_PER_MINUTE;
const GIVE_UP_TICKS: u64 = 90 * TICKS_PER_MINUTE;
/// Someone this near to the newspaper takes their opinion there, and anyone else to their ward's pub.
const NEWSPAPER_REACH_M: f32 = 700.0;
/// The share of those who thought otherwise whom an opinion wins over: in its speaker's ward, and in
/// the others if it is printed.
const PERSUADED_AT_HOME: f32 = 0.14;
const PERSUADED_BY_PRINT: f32 = 0.04;
const REFUGE_REACH_M: f32 = 600.0;
const REFUGE_M2_PER_PERSON: f32 = 4.0;
const MAX_IN_REFUGE: usize = 300;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Envoy {
    pub mission: Mission,
    /// The index of the building that they are bound for.
    pub door: u32,
    /// Some wait there once they have.
    pub has_arrived: bool,
    /// The raw ticks at which they took it on, and before which they do not set out again.
    pub since_tick: u64,
    pub resting_until_tick: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Mission {
    /// To put the petition with a number, or to speak against it.
    Plead(u32),
    Oppose(u32),
    /// To say what a ward thinks of the event with a record.
    Voice {
        ward: u16,
        record: u32,
        is_pleased: bool,
    },
    /// To pass news to a principal.
    CallOn(u32),
    TakeRefuge,
}

impl Civic {
    pub fn is_in_refuge(&self, person: u32) -> bool {
        self.envoys
            .get(&person)
            .is_some_and(|envoy| envoy.has_arrived && envoy.mission == Mission::TakeRefuge)
    }

    /// Gives a body to each envoy who is still indoors and has a way to go, while the crowd is under
    /// `max_count`. In a storm, only those who make for the refuge go, under `max_in_storm`.
    pub fn send_envoys(
        &mut self,
        context: &mut TravelContext,
        journeys: &Journeys,
        crowd: &mut Crowd,
        max_count: usize,
        max_in_storm: usize,
    ) {
        let streets = &context.streets;
        let walks = &streets.city.walks;
        for (&person, envoy) in &mut self.envoys {
            let limit = match (context.is_stormy, envoy.mission) {
                (false, _) => max_count,
                (true, Mission::TakeRefuge) => max_in_storm,
                (true, _) => 0,
            };
            let is_ready = !envoy.has_arrived
                && envoy.resting_until_tick <= streets.raw_tick
                && crowd.people().len() < limit;
            if !is_ready || journeys.under_way.contains_key(&person) {
                continue;
            }
            let Some(from) = context
                .residents
                .current_building(person)
                .filter(|&from| from != envoy.door as usize)
            else {
                continue;
            };
            envoy.resting_until_tick = streets.raw_tick + RETRY_TICKS;
            let has_way = walks
                .doors
                .get(from)
                .zip(walks.doors.get(envoy.door as usize))
                .is_some_and(|(start, end)| {
                    streets.closures.is_walk_open(start.walk)
                        && streets
                            .closures
                            .can_reach(walks, walks.walks[start.walk].from, end.walk)
                });
            if has_way {
                let traveller = Traveller {
                    number: person,
                    purpose: Purpose::OnMission,
                    destination_door: envoy.door,
                };
                crowd.add_traveller(
                    streets,
                    context.residents,
                    traveller,
                    StreetEntry::Door(from as u32),
                    1,
                );
            }
        }
    }
}

impl Simulation {
    /// Gives a resident a mission to the building with an index, in place of any other.
    pub(super) fn commission(&mut self, person: u32, mission: Mission, door: usize) {
        let envoy = Envoy {
            mission,
            door: door as u32,
            has_arrived: false,
            since_tick: self.raw_tick,
            resting_until_tick: 0,
        };
        self.civic.envoys.insert(person, envoy);
        self.residents.engage(person);
    }

    /// Lets an envoy go back to their own day.
    pub(super) fn release(&mut self, person: u32) {
        self.civic.envoys.remove(&person);
        self.residents.disengage(person);
    }

    /// Whether someone is a grown-up resident who is indoors, with no mission and no trip begun.
    pub(super) fn is_free_for_mission(&self, person: u32) -> bool {
        self.residents.current_rank(person).is_some()
            && self.residents.register.age_group(person) != AgeGroup::Child
            && !self.civic.envoys.contains_key(&person)
            && !self.journeys.under_way.contains_key(&person)
    }

    /// Someone who is free to speak for a resident: they, or else a housemate or a neighbour.
    pub(super) fn spokesperson_for(&self, city: &City, person: u32) -> Option<u32> {
        let register = &self.residents.register;
        // Residents are numbered from door to door.
        const NEIGHBOURS: u32 = 200;
        let first = register.living_in(register.home_rank(person)).start;
        let neighbours = first..(person + NEIGHBOURS).min(register.population());
        let mut candidates = std::iter::once(person)
            .chain(register.housemates(person))
            .chain(neighbours);
        let is_shut_in =
            |building: usize| closed_road_at_door(city, &self.closures, building).is_some();
        candidates.find(|&candidate| {
            self.is_free_for_mission(candidate)
                && !self
                    .residents
                    .current_building(candidate)
                    .is_some_and(is_shut_in)
        })
    }

    /// Where the building stands that someone is in.
    pub(super) fn position_indoors(&self, person: u32) -> Option<Vec2> {
        let rank = self.residents.current_rank(person)?;
        Some(self.residents.register.premises[rank as usize].position)
    }

    /// Sends someone who is indoors to say what they think of an event, for a ward.
    pub(super) fn send_to_voice(
        &mut self,
        city: &City,
        person: u32,
        ward: u16,
        record: u32,
        is_pleased: bool,
    ) {
        let venues = &self.cast(city).venues;
        let here = self.position_indoors(person);
        let is_near = |&building: &usize| {
            here.is_some_and(|here| {
                city.buildings[building].lot.centroid().distance(here) < NEWSPAPER_REACH_M
            })
        };
        let local_pub = venues
            .pubs
            .get(usize::from(ward))
            .and_then(|found| Some(found.as_ref()?.building));
        match venues
            .newspaper
            .filter(is_near)
            .or(local_pub)
            .or(venues.newspaper)
        {
            Some(door) => self.commission(
                person,
                Mission::Voice {
                    ward,
                    record,
                    is_pleased,
                },
                door,
            ),
            None => self.release(person),
        }
    }

    /// Sees which envoys have come in at their doors, and which have tried for too long.
    pub(super) fn receive_envoys(&mut self, city: &City) {
        for (person, envoy) in self.civic.envoys.clone() {
            let is_refuge_shut = envoy.mission == Mission::TakeRefuge
                && (self.storm.is_none() || self.civic.refuge != Some(envoy.door));
            let is_overdue = !envoy.has_arrived && self.raw_tick > envoy.since_tick + GIVE_UP_TICKS;
            if is_refuge_shut || is_overdue || !city.buildings.is_live(envoy.door as usize) {
                self.release(person);
            } else if !envoy.has_arrived
                && self.residents.current_building(person) == Some(envoy.door as usize)
            {
                self.civic.envoys.insert(
                    person,
                    Envoy {
                        has_arrived: true,
                        ..envoy
                    },
                );
                self.fulfil(city, person, envoy);
            }
        }
    }

    /// Does what an envoy has come for.
    fn fulfil(&mut self, city: &City, person: u32, envoy: Envoy) {
        match envoy.mission {
            Mission::Plead(number) => self.lodge_petition(number),
            Mission::Oppose(_) | Mission::TakeRefuge => {}
            Mission::CallOn(host) => {
                if self.residents.current_building(host) == Some(envoy.door as usize) {
                    self.pass_on_gossip(city, person, host);
                }
                self.release(person);
            }
            Mission::Voice {
                ward,
                record,
                is_pleased,
            } => {
                let opinion = Opinion {
                    person,
                    door: envoy.door,
                    is_pleased,
                    record,
                    second: self.clock.second_of_day(),
                    shift: 0.0,
                };
                let is_printed = self.cast(city).venues.newspaper == Some(envoy.door as usize);
                for (hearers, index) in self.civic.wards.iter_mut().zip(0..) {
                    if index == ward {
                        hearers.hear(opinion, PERSUADED_AT_HOME);
                    } else if is_printed {
                        hearers.hear(opinion, PERSUADED_BY_PRINT);
                    }
                }
                self.tell_those_in(envoy.door as usize, record);
                self.release(person);
            }
        }
    }

    /// Lets everyone in the building with an index hear of an event.
    fn tell_those_in(&mut self, building: usize, record: u32) {
        for listener in self.residents.present_in(building) {
            self.residents.whereabouts.news.tell_of(listener, record);
        }
    }

    /// Makes the building with an index the storm refuge, or shuts the refuge.
    pub fn set_refuge(&mut self, building: Option<usize>) {
        let door = building.map(|index| index as u32);
        if std::mem::replace(&mut self.civic.refuge, door) != door
            && let Some(door) = door
        {
            self.log_event(Event::RefugeOpened(door), None);
        }
    }

    /// Sends to the refuge those who have just sought it, if they live near, have no child to mind,
    /// and there is room.
    pub(super) fn send_to_refuge(&mut self, city: &City) {
        let seekers = std::mem::take(&mut self.civic.seeking_refuge);
        let Some(door) = self.civic.refuge.filter(|_| !seekers.is_empty()) else {
            return;
        };
        let refuge = &city.buildings[door as usize];
        let places = ((refuge.floor_area_m2() / REFUGE_M2_PER_PERSON) as usize).min(MAX_IN_REFUGE);
        let mut taken = self
            .civic
            .envoys
            .values()
            .filter(|envoy| envoy.mission == Mission::TakeRefuge)
            .count();
        for person in seekers {
            let register = &self.residents.register;
            let goes = taken < places
                && self.is_free_for_mission(person)
                && self
                    .position_indoors(person)
                    .is_some_and(|home| home.distance(refuge.lot.centroid()) < REFUGE_REACH_M)
                && register
                    .housemates(person)
                    .all(|other| register.age_group(other) != AgeGroup::Child);
            if goes {
                self.commission(person, Mission::TakeRefuge, door as usize);
                taken += 1;
            }
        }
    }
}

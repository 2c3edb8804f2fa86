//! Describes a person: who they are, where they are going and why, and what they know.

use super::World;
use super::subjects::Fact;
use crate::base::id::{Thing, ThingId};
use crate::base::random::hashed_fraction;
use crate::base::text::capitalised;
use crate::city::Service;
use crate::interior::Presence;
use crate::sim::Simulation;
use crate::sim::crowd::{Escort, Person, Purpose, WalkPhase};
use crate::sim::environment::clock::time_text;
use crate::sim::residents::{Activity, AgeGroup, Awareness};
use crate::sim::travel::{TripMode, trips_of};
use crate::sim::utilities::Utility;

impl World {
    pub(super) fn person_name(&self, person: ThingId) -> String {
        let register = &self.simulation.residents.register;
        register.full_name(&self.city, person.person_number())
    }

    /// Returns the building that a resident is in. Returns None if they are in none, or the id is
    /// not a person's.
    pub(crate) fn building_containing(&self, person: ThingId) -> Option<ThingId> {
        if person.decode() != Thing::Person {
            return None;
        }
        let residents = &self.simulation.residents;
        let building_index = residents.current_building(person.person_number())?;
        Some(ThingId::building(building_index))
    }

    /// Whether the building with an index has power, from the mains and from any mayor's works.
    pub(crate) fn has_power_in(&self, building: usize) -> bool {
        let utilities = &self.simulation.utilities;
        let is_starved = self
            .game
            .as_ref()
            .zip(self.city.lot_of_building(building))
            .is_some_and(|(game, id)| {
                self.city.lots[id].road.is_some()
                    && game.lots[id.index()].reading.cover(Service::Power) == 0.0
            });
        !is_starved
            && utilities
                .cut_upstream_of_building(Utility::Power, building)
                .is_none()
    }

    /// Each resident who is in the building with an index, and why.
    pub(crate) fn people_in(&self, building: usize) -> Vec<(u32, Presence)> {
        const BEDTIME_TRAIT: u32 = 82;
        let residents = &self.simulation.residents;
        let households = residents
            .register
            .living_in(residents.register.ranks[building]);
        let hours_since_noon = (self.simulation.clock.hour() + 12.0) % 24.0;
        let presence = |resident: u32| match residents.activity(resident) {
            Activity::Work => Presence::AtWork,
            _ if households.contains(&resident) => {
                let eldest = residents
                    .register
                    .housemates(resident)
                    .fold(resident, u32::min);
                let bedtime = 10.0 + 2.0 * hashed_fraction(resident, BEDTIME_TRAIT);
                Presence::AtHome {
                    share: eldest.saturating_sub(households.start) as f32 / households.len() as f32,
                    is_asleep: (bedtime..bedtime + 7.5).contains(&hours_since_noon),
                }
            }
            _ => Presence::Visiting,
        };
        let present = residents.present_in(building).into_iter();
        present
            .map(|resident| (resident, presence(resident)))
            .collect()
    }

    /// Lists the facts of the dossier of someone who is on foot or in a vehicle. Of a visitor from
    /// out of town, only the present outing is known.
    pub(super) fn person_facts(&self, id: ThingId) -> Vec<Fact> {
        let number = id.person_number();
        let walker = self.simulation.crowd.find(id);
        let journey = self.simulation.journeys.under_way.get(&number);
        let journey = journey.filter(|_| walker.is_none_or(Person::is_travelling));
        let doing = journey
            .and_then(|journey| self.stage_text(journey))
            .unwrap_or_else(|| walker.map_or("Driving", action_text).into());
        let mut facts = vec![Fact::new("Doing", doing)];
        if let Some(journey) = journey {
            facts.extend(self.journey_goal_facts(journey));
            facts.extend(self.means_text(journey).map(|text| Fact::new("By", text)));
        } else if let Some(person) = walker {
            facts.push(Fact::new("Bound for", self.destination_text(person)));
            let mission = self
                .mission_text(number)
                .filter(|_| person.purpose == Purpose::OnMission);
            facts.push(Fact::new(
                "Because",
                mission.unwrap_or_else(|| purpose_text(person.purpose).into()),
            ));
            facts.extend(
                self.company_text(person)
                    .map(|text| Fact::new("With", text)),
            );
        } else if let Some(vehicle) = self
            .vehicle_carrying(id)
            .and_then(|vehicle| self.simulation.traffic.find(vehicle))
        {
            facts.extend(self.errand_facts(number, vehicle));
        }
        let is_visitor = number >= self.simulation.residents.register.population();
        if is_visitor {
            facts.push(Fact::new("Home", "Out of town".into()));
            return facts;
        }
        if let Some(principal) = self.simulation.cast(&self.city).principal(number) {
            facts.extend(self.principal_facts(principal));
        }
        facts.extend(self.resident_facts(number));
        facts.extend(self.news_known_to(number));
        facts.retain(|fact| !fact.value.is_empty());
        facts
    }

    /// Says whom or what a person is out with, unless they are alone.
    fn company_text(&self, person: &Person) -> Option<String> {
        let companions = self.simulation.crowd.companions_of(person);
        let text = match person.company.escort {
            Some(Escort::Dog) => "A dog".into(),
            Some(Escort::Pram) => "A pram".into(),
            Some(Escort::Bicycle) => "A bicycle".into(),
            None => self.list_names(companions.map(|other| other.id.person_number())),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    /// Says where a person is going: to the market, to a building, or in at any door.
    fn destination_text(&self, person: &Person) -> String {
        if person.stall().is_some() {
            return "The market".into();
        }
        let Some(door) = person.destination_door else {
            return "The next door".into();
        };
        let building_name = self.building_name(door as usize);
        if person.is_roaming {
            format!("{building_name}, by a roundabout way")
        } else {
            building_name
        }
    }

    /// Says where a resident lives and works, with whom, and what their day holds. A value is empty
    /// if there is nobody to name.
    fn resident_facts(&self, resident: u32) -> [Fact; 5] {
        let register = &self.simulation.residents.register;
        let premises_name =
            |rank: u32| self.building_name(register.premises[rank as usize].building);
        let workplace = match register.workplace_rank(resident) {
            Some(rank) => premises_name(rank),
            None if register.age_group(resident) == AgeGroup::Child => "Too young".into(),
            None => "From home".into(),
        };
        [
            Fact::new("Home", premises_name(register.home_rank(resident))),
            Fact::new("Lives with", self.list_names(register.housemates(resident))),
            Fact::new("Work", workplace),
            Fact::new("Works with", self.list_names(register.workmates(resident))),
            Fact::new("Sets out for", self.daily_plan_text(resident)),
        ]
    }

    pub(crate) fn building_name(&self, building_index: usize) -> String {
        self.city.dossier(&self.city.buildings[building_index]).name
    }

    /// Joins the names of some residents with commas.
    fn list_names(&self, residents: impl Iterator<Item = u32>) -> String {
        let register = &self.simulation.residents.register;
        let names: Vec<String> = residents
            .map(|resident| register.full_name(&self.city, resident))
            .collect();
        names.join(", ")
    }

    /// Lists a resident's trips of the day, such as "work at 08:10 by car, home at 17:30 by car".
    fn daily_plan_text(&self, resident: u32) -> String {
        let Simulation {
            residents,
            transit,
            clock,
            law,
            ..
        } = &self.simulation;
        let trips = trips_of(&residents.register, resident, clock).map(|trip| {
            let means = match trip.mode(&residents.register, &transit.network, law) {
                TripMode::Walk => "on foot",
                TripMode::Bicycle => "by bicycle",
                TripMode::Car => "by car",
                TripMode::Taxi => "by taxi",
                TripMode::Transit => "by transit",
            };
            format!(
                "{} at {} {means}",
                activity_name(trip.activities[1]),
                time_text(trip.departure_s)
            )
        });
        Vec::from_iter(trips).join(", ")
    }

    /// Gives a fact for each event in the news that a resident was at or has heard of.
    fn news_known_to(&self, resident: u32) -> impl Iterator<Item = Fact> {
        let news = &self.simulation.residents.whereabouts.news;
        let record_numbers = news.topics.iter().flatten();
        record_numbers.filter_map(move |&record_number| {
            let event = self.simulation.causes.get(record_number)?.event;
            let headline = capitalised(&self.topic_name(event)?);
            let label = match news.awareness(resident, record_number)? {
                Awareness::WasThere => "Was there",
                Awareness::WasTold => "Heard of",
            };
            Some(Fact::new(label, headline))
        })
    }
}

/// Names an activity so that it can follow "sets out for".
fn activity_name(activity: Activity) -> &'static str {
    match activity {
        Activity::Home => "home",
        Activity::Work => "work",
        Activity::Lunch => "a meal",
        Activity::Visit => "a call across town",
        Activity::Out | Activity::Elsewhere | Activity::Outdoors => "the shops",
    }
}

/// Says what a person is doing at this moment, such as "Waiting to cross".
fn action_text(person: &Person) -> &'static str {
    match (person.phase, person.purpose) {
        (WalkPhase::ComingOut(_), _) => "Coming out of a door",
        (WalkPhase::Resting, Purpose::Vending(_)) => "Keeping a stall",
        (WalkPhase::Resting, Purpose::Browsing(_)) => "Looking over a stall",
        (WalkPhase::Resting, _) => "Stopping for a while",
        (WalkPhase::Sitting, _) => "Sitting down for a while",
        (WalkPhase::Waiting, _) => "Waiting to cross",
        (phase, _) if phase.is_in_road() => "Crossing the road",
        (WalkPhase::GoingIn(_) | WalkPhase::Indoors, _) => "Going in",
        _ if person.is_jogger => "Jogging",
        _ => "Walking",
    }
}

/// Says why a person is out, as a sentence with no full stop.
fn purpose_text(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Scheduled(activity) => reason_for(Some(activity)),
        Purpose::Errand | Purpose::Travelling(_) => reason_for(None),
        Purpose::Stroll => "They are out for a walk",
        Purpose::Jog => "They are out for a run",
        Purpose::Vending(_) => "They have a stall to keep",
        Purpose::Browsing(_) => "It is market day",
        Purpose::Returning => "They are done with the market",
        Purpose::Shelter => "A storm has caught them out",
        Purpose::CutOff => "They cannot get to where they were going",
        Purpose::EndingEarly => "They have been out long enough",
        Purpose::Accompanying => "They are keeping someone company",
        Purpose::OnMission => "They have business there",
        Purpose::HeedingCurfew => "The curfew has begun",
    }
}

/// The same for someone who is bound for an activity of their day, or for none.
pub(super) fn reason_for(activity: Option<Activity>) -> &'static str {
    match activity {
        Some(Activity::Home) => "It is time to go home",
        Some(Activity::Work) => "They are due at work",
        Some(Activity::Lunch) => "It is time for a meal",
        Some(Activity::Visit) => "They have a call to pay",
        Some(_) => "It is their time for going out",
        None => "They have an errand there",
    }
}

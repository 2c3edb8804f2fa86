//! What can be said of a person: who they are, where they are going and why, and what they know.

use super::World;
use super::subjects::Fact;
use crate::base::id::{Thing, ThingId};
use crate::sim::causes::Event;
use crate::sim::crowd::{Person, Purpose, Stage};
use crate::sim::environment::clock::time_text;
use crate::sim::residents::{Activity, Awareness};

impl World {
    pub(super) fn name_of(&self, person: ThingId) -> String {
        self.simulation
            .residents
            .register
            .name(&self.city, person.person_number())
    }

    /// The building that a resident is in.
    pub(crate) fn building_with(&self, person: ThingId) -> Option<ThingId> {
        match person.thing() {
            Thing::Person => self
                .simulation
                .residents
                .building_of(person.person_number())
                .map(ThingId::building),
            _ => None,
        }
    }

    pub(super) fn facts_of(&self, person: &Person) -> Vec<Fact> {
        let number = person.id.person_number();
        let register = &self.simulation.residents.register;
        let name = |building: usize| self.city.dossier(&self.city.buildings[building]).name;
        let bound_for = match (person.stall(), person.door) {
            (Some(_), _) => "The market".into(),
            (None, Some(door)) if person.is_roaming => {
                format!(
                    "{}, by a roundabout way",
                    name(self.city.walks.doors[door as usize].building)
                )
            }
            (None, Some(door)) => name(self.city.walks.doors[door as usize].building),
            (None, None) => "The next door".into(),
        };
        let mut facts = vec![
            ("Doing", doing(person).into()),
            ("Bound for", bound_for),
            ("Because", reason(person.purpose).into()),
        ];
        if number >= register.population() {
            facts.push(("Home", "Out of town".into()));
            return facts;
        }
        let premises = |rank: u32| name(register.premises[rank as usize].building);
        let day: Vec<String> = register
            .day(number)
            .stops()
            .map(|(minute, activity)| {
                format!(
                    "{} at {}",
                    activity_name(activity),
                    time_text(60 * u32::from(minute))
                )
            })
            .collect();
        let names = |people: Vec<u32>| {
            people
                .into_iter()
                .map(|other| register.name(&self.city, other))
                .collect::<Vec<String>>()
                .join(", ")
        };
        facts.extend([
            ("Home", premises(register.home(number))),
            ("Lives with", names(register.household(number).collect())),
            (
                "Work",
                register
                    .workplace(number)
                    .map_or("From home".into(), premises),
            ),
            ("Works with", names(register.workmates(number).collect())),
            ("Sets out for", day.join(", ")),
        ]);
        facts.extend(self.news_known_to(number));
        facts.retain(|fact| !fact.1.is_empty());
        facts
    }

    fn news_known_to(&self, resident: u32) -> impl Iterator<Item = Fact> {
        let news = &self.simulation.residents.whereabouts.news;
        let streets = &self.city.streets;
        news.topics.iter().flatten().filter_map(move |&number| {
            let topic = match self.simulation.causes.get(number)?.event {
                Event::Closed(road) => format!("The closing of {}", streets.name(road)),
                Event::Cut(utility, road) => {
                    format!("The {} cut on {}", utility.name(), streets.name(road))
                }
                Event::Mended(_, road) => format!("The repair on {}", streets.name(road)),
                Event::MarketCalled => "The market".into(),
                Event::StormCalled => "The storm".into(),
                _ => return None,
            };
            let label = match news.awareness(resident, number)? {
                Awareness::WasThere => "Was there",
                Awareness::WasTold => "Heard of",
            };
            Some((label, topic))
        })
    }
}

fn activity_name(activity: Activity) -> &'static str {
    match activity {
        Activity::Home => "home",
        Activity::Work => "work",
        Activity::Lunch => "a meal",
        Activity::Out | Activity::Elsewhere | Activity::Outdoors => "the shops",
    }
}

fn doing(person: &Person) -> &'static str {
    match (person.stage, person.purpose) {
        (Stage::ComingOut(_), _) => "Coming out of a door",
        (Stage::Resting, Purpose::Vending(_)) => "Keeping a stall",
        (Stage::Resting, Purpose::Browsing(_)) => "Looking over a stall",
        (Stage::Resting, _) => "Stopping for a while",
        (Stage::Waiting, _) => "Waiting to cross",
        (stage, _) if stage.is_in_road() => "Crossing the road",
        (Stage::GoingIn(_) | Stage::Indoors, _) => "Going in",
        _ if person.is_jogger => "Jogging",
        _ => "Walking",
    }
}

fn reason(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Plan(Activity::Home) => "It is time to go home",
        Purpose::Plan(Activity::Work) => "They are due at work",
        Purpose::Plan(Activity::Lunch) => "It is time for a meal",
        Purpose::Plan(_) => "It is their time for the shops",
        Purpose::Errand => "They have an errand there",
        Purpose::Stroll => "They are out for a walk",
        Purpose::Jog => "They are out for a run",
        Purpose::Vending(_) => "They have a stall to keep",
        Purpose::Browsing(_) => "It is market day",
        Purpose::Returning => "They are done with the market",
        Purpose::Shelter => "A storm has caught them out",
        Purpose::Thwarted => "A closure bars their way",
        Purpose::Whim => "They have been out long enough",
    }
}

//! The daily newspaper. It is set as it is opened, from the fragments whose claims hold.

use super::claims::Claim;
use super::names::{counted, level_word, percent};
use crate::base::text::capitalised;
use crate::recipe::Weather;
use crate::sim::causes::{Event, EventRecord};
use crate::sim::civic::Pressure;
use crate::sim::environment::clock::time_text;
use crate::sim::ordinances::Ordinance;
use crate::world::World;
use serde::Serialize;
use std::cmp::Reverse;

const TITLES: [&str; 6] = [
    "Courier",
    "Lantern",
    "Chronicle",
    "Examiner",
    "Bulletin",
    "Observer",
];
const MAX_IN_SECTION: usize = 4;

#[derive(Serialize)]
pub struct Edition {
    pub name: String,
    pub date: String,
    /// From the front page.
    pub stories: Vec<Story>,
}

#[derive(Serialize)]
pub struct Story {
    pub headline: String,
    pub text: String,
    /// What it rests on.
    #[serde(skip)]
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "the tests hold the words to it")
    )]
    pub claim: Claim,
}

impl World {
    pub(crate) fn newspaper_name(&self) -> String {
        let rng = &mut self.city.recipe.root_seed().stream("newspaper").rng(0);
        format!("The Daily {}", rng.pick(&TITLES))
    }

    /// Today's paper, unless the town is too small to have one.
    pub(crate) fn newspaper(&self) -> Option<Edition> {
        self.simulation.cast(&self.city).venues.newspaper?;
        let mut stories = Vec::new();
        for claims in self.candidate_stories() {
            let true_claims = claims.into_iter().filter(|claim| self.holds(claim));
            stories.extend(
                true_claims
                    .filter_map(|claim| self.story(claim))
                    .take(MAX_IN_SECTION),
            );
        }
        Some(Edition {
            name: self.newspaper_name(),
            date: self
                .simulation
                .clock
                .date()
                .format("%A %-d %B %Y")
                .to_string(),
            stories,
        })
    }

    /// What the paper might print, true or not, section by section.
    fn candidate_stories(&self) -> [Vec<Claim>; 10] {
        let simulation = &self.simulation;
        [
            self.emergency_stories(),
            self.outage_stories(),
            simulation
                .causes
                .records
                .iter()
                .rev()
                .copied()
                .map(Claim::Reported)
                .collect(),
            self.pressure_stories(),
            self.opinion_stories(),
            self.support_stories(),
            simulation
                .civic
                .petitions
                .iter()
                .copied()
                .map(Claim::Petitioning)
                .collect(),
            simulation
                .closures
                .roads
                .keys()
                .copied()
                .map(Claim::Closed)
                .collect(),
            Ordinance::ALL
                .map(|ordinance| Claim::Law {
                    ordinance,
                    is_in_force: true,
                })
                .into(),
            self.everyday_stories(),
        ]
    }

    fn emergency_stories(&self) -> Vec<Claim> {
        let simulation = &self.simulation;
        let blocks = simulation.flooded_roads(&self.city).count();
        let refuge = simulation
            .civic
            .refuge
            .filter(|_| simulation.storm.is_some());
        let refuge = refuge.map(|door| Claim::Refuge {
            building: door as usize,
            sheltering: self.count_in_refuge(),
        });
        [Claim::Flood { blocks }, Claim::Storm]
            .into_iter()
            .chain(refuge)
            .collect()
    }

    /// From the largest.
    fn outage_stories(&self) -> Vec<Claim> {
        let cuts = self.simulation.utilities.cuts().iter().map(|cut| {
            let buildings = self.count_cut_off(cut.utility, cut.road);
            (
                buildings,
                Claim::Outage {
                    utility: cut.utility,
                    road: cut.road,
                    buildings,
                },
            )
        });
        let buildings = self.count_overdrawn();
        let mut outages = Vec::from_iter(cuts.chain([(buildings, Claim::Overdrawn { buildings })]));
        outages.sort_by_key(|&(buildings, _)| Reverse(buildings));
        outages.into_iter().map(|(_, claim)| claim).collect()
    }

    /// What somebody has caused comes before what happens every day, and then the largest first.
    fn pressure_stories(&self) -> Vec<Claim> {
        let wards = 0..self.simulation.civic.wards.len() as u16;
        let pressures = wards.flat_map(|ward| Pressure::ALL.map(|pressure| (ward, pressure)));
        let mut swayed = Vec::from_iter(pressures.filter_map(|(ward, pressure)| {
            Some((ward, pressure, self.chief_influence(ward, pressure)?))
        }));
        swayed.sort_by_key(|(_, pressure, influence)| {
            (
                influence.origin.is_none(),
                Reverse(percent(influence.shift_of(*pressure).abs())),
            )
        });
        swayed
            .into_iter()
            .map(|(ward, pressure, influence)| Claim::Swayed {
                ward,
                pressure,
                influence,
            })
            .collect()
    }

    /// The last opinion that each ward has heard, once each, and on the latest events first.
    fn opinion_stories(&self) -> Vec<Claim> {
        let wards = self.simulation.civic.wards.iter().zip(0..);
        let mut opinions =
            Vec::from_iter(wards.filter_map(|(ward, index)| Some((index, *ward.opinions.last()?))));
        opinions.sort_by_key(|(_, opinion)| (Reverse(opinion.record), opinion.person));
        opinions.dedup_by_key(|(_, opinion)| (opinion.record, opinion.person));
        opinions
            .into_iter()
            .map(|(ward, opinion)| Claim::Voiced { ward, opinion })
            .collect()
    }

    /// The wards with the least support and with the most.
    fn support_stories(&self) -> Vec<Claim> {
        let supports = self
            .simulation
            .civic
            .wards
            .iter()
            .map(|ward| percent(ward.support))
            .zip(0..);
        let extremes = [(supports.clone().min(), false), (supports.max(), true)];
        extremes
            .into_iter()
            .filter_map(|(extreme, is_high)| {
                Some(Claim::Support {
                    ward: extreme?.1,
                    is_high,
                })
            })
            .collect()
    }

    fn everyday_stories(&self) -> Vec<Claim> {
        vec![
            Claim::Market {
                stalls: self.count_stalls_up(),
            },
            Claim::Bustle {
                vehicles: self.vehicle_count(),
                passengers: self.simulation.transit.aboard(),
            },
            Claim::NoOrdinances,
            Claim::Weather(self.simulation.conditions.weather),
        ]
    }

    /// Words a claim as a story, if it is of a kind that the paper prints.
    fn story(&self, claim: Claim) -> Option<Story> {
        let streets = &self.city.streets;
        let wards = &self.simulation.civic.wards;
        let (headline, text) = match claim {
            Claim::Flood { blocks } => (
                "Streets under water".into(),
                format!(
                    "With no drain to take the rain, water covers {}.",
                    counted(blocks, "block")
                ),
            ),
            Claim::Storm => (
                "Storm over the city".into(),
                "Readers are advised to stay indoors until it passes.".into(),
            ),
            Claim::Refuge {
                building,
                sheltering,
            } => (
                "Refuge is open".into(),
                match sheltering {
                    0 => format!(
                        "{} stands ready, with nobody in it.",
                        self.building_name(building)
                    ),
                    _ => format!(
                        "{} is sheltering {}.",
                        self.building_name(building),
                        counted(sheltering, "resident")
                    ),
                },
            ),
            Claim::Outage {
                utility,
                road,
                buildings,
            } => (
                format!(
                    "{} without {}",
                    counted(buildings, "building"),
                    utility.name()
                ),
                format!(
                    "The fault is on {}.",
                    streets.road_name_with_cross_street(road)
                ),
            ),
            Claim::Overdrawn { buildings } => (
 format!("Taps run dry in {}", counted(buildings, "building")),
 "Since rationing began, hoarders have drawn so much that no water reaches the tallest.".into(),
),
Claim::Reported(EventRecord { event: event @ (Event::Enacted(_) | Event::Repealed(_)), second, .. }) => (
 self.headline(event)?, format!("The decision was taken at {}, with immediate effect.", time_text(second)),
),
Claim::Reported(record) if record.event == Event::StormCalled => (
                "A storm broke".into(),
                format!("It came down on the city at {}.", time_text(record.second)),
            ),
            Claim::Reported(record) => (
                self.headline(record.event)?,
                self.record_text_naming(&record, "the council") + ".",
            ),
            Claim::Swayed { ward, pressure, influence } => {
 let word = level_word(pressure, wards[usize::from(ward)].level(pressure));
 let headline = match pressure {
   Pressure::Mood | Pressure::Order => format!("{} is {word}", self.ward_name(ward)),
   Pressure::Trade | Pressure::Health => format!("{} is {word} in {}", pressure.name(), self.ward_name(ward)),
 };
 let cause = influence.origin.and_then(|event| self.topic_name(event));
 let cause = cause.map_or_else(String::new, |topic| format!(", because of {topic}"));
 (headline, format!("{}{cause}.", self.influence_text(&influence)))
}
Claim::Voiced { opinion, .. } => (
                format!(
                    "{} {}",
                    self.resident_name(opinion.person),
                    if opinion.is_pleased {
                        "applauds"
                    } else {
                        "protests"
                    }
                ),
                self.opinion_text(&opinion) + ".",
            ),
            Claim::Support { ward, is_high } => (
                format!(
                    "{} {} the council",
                    self.ward_name(ward),
                    if is_high { "backs" } else { "turns against" }
                ),
                format!(
                    "Support there stands at {}%.",
                    percent(wards[usize::from(ward)].support)
                ),
            ),
            Claim::Petitioning(petition) => (format!("A plea from {}", self.ward_name(petition.ward)), self.petition_text(&petition)),
            Claim::Closed(road) => (
                "Road closed".into(),
                format!(
                    "There is no way through {}.",
                    streets.road_name_with_cross_street(road)
                ),
            ),
            Claim::Law {
                ordinance,
                is_in_force: true,
            } => (
                format!("In force: {}", ordinance.wording().title.to_lowercase()),
                format!("{}.", ordinance.wording().rule),
            ),
            Claim::NoOrdinances => ("Notices".into(), "No ordinance is in force.".into()),
            Claim::Market { stalls } => (
                "Market day".into(),
                format!("Shoppers will find {} up.", counted(stalls, "stall")),
            ),
            Claim::Bustle {
                vehicles,
                passengers,
            } => (
                "On the move".into(),
                format!(
                    "As we go to press the streets hold {}, and public transport is carrying {}.",
                    counted(vehicles, "vehicle"),
                    counted(passengers, "passenger")
                ),
            ),
            Claim::Weather(weather) => ("The weather".into(), weather_text(weather).into()),
            Claim::Law { .. }
            | Claim::Knows { .. }
            | Claim::KnowsNothing(_)
            | Claim::Lacks { .. }
            | Claim::Tied { .. } => return None,
        };
        Some(Story {
            headline,
            text,
            claim,
        })
    }

    fn headline(&self, event: Event) -> Option<String> {
        Some(match event {
            Event::Enacted(ordinance) => format!("Council brings in {}", ordinance.wording().noun),
            Event::Repealed(ordinance) => format!("Council drops {}", ordinance.wording().noun),
            Event::Refused(_) => "Council says no".into(),
            Event::Ignored(_) => "Petitioner waits in vain".into(),
            _ => capitalised(self.topic_name(event)?.trim_start_matches("the ")),
        })
    }
}

fn weather_text(weather: Weather) -> &'static str {
    match weather {
        Weather::Clear => "Fair.",
        Weather::Overcast => "Overcast.",
        Weather::Fog => "Fog. Go gently.",
        Weather::Rain => "Rain. Take an umbrella.",
        Weather::Snow => "Snow. Wrap up well.",
    }
}

//! The names and phrases that all civic text shares.

use crate::base::id::ThingId;
use crate::base::text::{capitalised, with_commas};
use crate::sim::causes::Event;
use crate::sim::civic::{Influence, Opinion, Petition, PetitionStage, Plea, Pressure, Reckoning};
use crate::sim::environment::clock::time_text;
use crate::world::World;
use crate::world::explanations::main_name;

/// A level from 0 to 1, as the whole number that users see.
pub fn percent(level: f32) -> u32 {
    (100.0 * level).round() as u32
}

/// A word for a pressure's level.
pub fn level_word(pressure: Pressure, level: f32) -> &'static str {
    let words = match pressure {
        Pressure::Mood => ["angry", "sour", "calm", "cheerful", "elated"],
        Pressure::Order => ["lawless", "unruly", "ordinary", "orderly", "very orderly"],
        Pressure::Trade => ["dead", "slack", "steady", "brisk", "booming"],
        Pressure::Health => ["failing", "poor", "fair", "good", "excellent"],
    };
    words[[31, 47, 54, 70].partition_point(|&least| least <= percent(level))]
}

/// Such as "1 building" or "1,204 buildings".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        with_commas(count as u64),
        if count == 1 { "" } else { "s" }
    )
}

impl World {
    pub(crate) fn ward_name(&self, ward: u16) -> &str {
        &self.city.districts[usize::from(ward)].name
    }

    pub(crate) fn resident_name(&self, person: u32) -> String {
        self.person_name(ThingId::person(person))
    }

    /// Someone's name, after their post if they have one, as in "the baker Ada Thorne".
    pub(crate) fn titled_name(&self, person: u32) -> String {
        let name = self.resident_name(person);
        match self.simulation.cast(&self.city).principal(person) {
            Some(principal) => format!("the {} {name}", principal.post.title.to_lowercase()),
            None => name,
        }
    }

    /// The same for what someone did earlier. In a mayor's town the post may have been another's then.
    fn name_in_the_past(&self, person: u32) -> String {
        match self.game {
            Some(_) => self.resident_name(person),
            None => self.titled_name(person),
        }
    }

    /// The name of the building with an index, or of the pub or the newspaper that is in it.
    pub(crate) fn venue_name(&self, building: usize) -> String {
        let venues = &self.simulation.cast(&self.city).venues;
        if venues.newspaper == Some(building) && venues.hall != Some(building) {
            format!("the office of {}", self.newspaper_name())
        } else {
            venues.pub_in(building).map_or_else(
                || self.building_name(building),
                |public_house| public_house.name.clone(),
            )
        }
    }

    /// Words that follow "asks for", such as "an end to the curfew".
    pub(crate) fn plea_text(&self, plea: Plea) -> String {
        let streets = &self.city.streets;
        match plea {
            Plea::Enact(ordinance) => ordinance.wording().noun.replacen("the ", "a ", 1),
            Plea::Repeal(ordinance) => format!("an end to {}", ordinance.wording().noun),
            Plea::Mend(utility, road) => {
                format!("the repair of {}", main_name(streets, utility, road))
            }
            Plea::Reopen(road) => format!(
                "the reopening of {}",
                streets.road_name_with_cross_street(road)
            ),
        }
    }

    /// Says who asks for what, and how far they have got.
    pub(crate) fn petition_text(&self, petition: &Petition) -> String {
        let who = capitalised(&self.name_in_the_past(petition.petitioner));
        let ward = self.ward_name(petition.ward);
        let plea = self.plea_text(petition.plea);
        let envoy = self.simulation.civic.envoys.get(&petition.petitioner);
        let hall = envoy.map_or_else(
            || "the council".into(),
            |envoy| self.building_name(envoy.door as usize),
        );
        match petition.stage {
            PetitionStage::OnTheWay => {
                format!("{who}, speaking for {ward}, is bound for {hall} to ask for {plea}.")
            }
            PetitionStage::Waiting => {
                format!("{who}, speaking for {ward}, is waiting at {hall} to ask for {plea}.")
            }
            PetitionStage::Granted => {
                format!("{who}, speaking for {ward}, asked for {plea}, and got it.")
            }
            PetitionStage::Refused => {
                format!("{who}, speaking for {ward}, asked for {plea}, and was refused.")
            }
            PetitionStage::Ignored => {
                format!("{who}, speaking for {ward}, asked for {plea} and had no answer.")
            }
            PetitionStage::Withdrawn => {
                format!("{who}, speaking for {ward}, gave up asking for {plea}.")
            }
        }
    }

    /// Names an event as something to talk about, such as "the closing of 5th Avenue". What traffic
    /// does all day has no name.
    pub(crate) fn topic_name(&self, event: Event) -> Option<String> {
        let streets = &self.city.streets;
        Some(match event {
            Event::Closed(road) => format!("the closing of {}", streets.road_name(road)),
            Event::Reopened(road) => format!("the reopening of {}", streets.road_name(road)),
            Event::Cut(utility, road) => format!(
                "the {} cut on {}",
                utility.attribute(),
                streets.road_name(road)
            ),
            Event::CrewCalled(_, road) => {
                format!("the call for a crew on {}", streets.road_name(road))
            }
            Event::Mended(_, road) => format!("the repair on {}", streets.road_name(road)),
            Event::Retimed(junction) => {
                format!("the new timing at {}", streets.junction_name(junction))
            }
            Event::MarketCalled => "the market".into(),
            Event::StormCalled => "the storm".into(),
            Event::Enacted(ordinance) => ordinance.wording().noun.into(),
            Event::Repealed(ordinance) => format!("the end of {}", ordinance.wording().noun),
            Event::Granted(plea) => format!("the granting of {}", self.plea_text(plea)),
            Event::Refused(plea) => format!("the refusal of {}", self.plea_text(plea)),
            Event::Ignored(plea) => format!("the unanswered plea for {}", self.plea_text(plea)),
            Event::RefugeOpened(building) => {
                format!("the refuge in {}", self.building_name(building as usize))
            }
            Event::QueueFormed(_) | Event::BusDelayed { .. } => return None,
        })
    }

    /// Says what was last counted of an influence, as a sentence with no full stop.
    pub(crate) fn influence_text(&self, influence: &Influence) -> String {
        let traits = influence.happening.traits();
        let count = influence.count as usize;
        let phrase = traits.phrase;
        let what = match traits.reckoning {
            Reckoning::Minutes if count < 120 => {
                format!("people spent {} {phrase}", counted(count, "minute"))
            }
            Reckoning::Minutes => format!(
                "people spent {} {phrase}",
                counted((count + 30) / 60, "hour")
            ),
            Reckoning::Times(_) if count == 1 => format!("{phrase} once"),
            Reckoning::Times(_) => format!("{phrase} {}", counted(count, "time")),
        };
        format!("In the hour to {}, {what}", time_text(influence.second))
    }

    /// Says who spoke where, and for or against what, as a sentence with no full stop.
    pub(crate) fn opinion_text(&self, opinion: &Opinion) -> String {
        let record = self.simulation.causes.get(opinion.record);
        let topic = record.and_then(|record| self.topic_name(record.event));
        format!(
            "At {} {} came into {} and {} {}",
            time_text(opinion.second),
            self.name_in_the_past(opinion.person),
            self.venue_name(opinion.door as usize),
            if opinion.is_pleased {
                "praised"
            } else {
                "complained of"
            },
            topic.unwrap_or_else(|| "the council".into()),
        )
    }
}

//! What a fragment of the newspaper or of someone's talk asserts, and whether that is so.

use crate::city::RoadId;
use crate::recipe::Weather;
use crate::sim::causes::{Event, EventRecord};
use crate::sim::civic::{Influence, NEUTRAL_LEVEL, Opinion, Petition, Pressure, Tie};
use crate::sim::ordinances::Ordinance;
use crate::sim::residents::Awareness;
use crate::sim::utilities::Utility;
use crate::world::World;

/// A level this far from neutral is worth a remark.
const REMARKABLE_SHIFT: f32 = 0.04;

/// Buildings are named by their indices, and people by their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    Law {
        ordinance: Ordinance,
        is_in_force: bool,
    },
    NoOrdinances,
    /// It happened today or yesterday, and word of it has reached the newspaper.
    Reported(EventRecord),
    /// Someone knows of an event, in this way.
    Knows {
        person: u32,
        record: EventRecord,
        awareness: Awareness,
    },
    KnowsNothing(u32),
    /// So many buildings, and at least one, are downstream of a cut.
    Outage {
        utility: Utility,
        road: RoadId,
        buildings: usize,
    },
    /// So many tall buildings, and at least one, are dry because water is being hoarded.
    Overdrawn {
        buildings: usize,
    },
    Lacks {
        building: usize,
        utility: Utility,
    },
    Closed(RoadId),
    /// So many blocks, and at least one, are under water.
    Flood {
        blocks: usize,
    },
    Storm,
    Weather(Weather),
    Refuge {
        building: usize,
        sheltering: usize,
    },
    /// So many stalls, and at least one, are up.
    Market {
        stalls: usize,
    },
    /// A pressure is remarkably high or low, and this is the strongest influence that way.
    Swayed {
        ward: u16,
        pressure: Pressure,
        influence: Influence,
    },
    Support {
        ward: u16,
        is_high: bool,
    },
    /// It is the latest opinion to have moved a ward.
    Voiced {
        ward: u16,
        opinion: Opinion,
    },
    /// A petition is open, and at this stage.
    Petitioning(Petition),
    Tied {
        person: u32,
        tie: Tie,
    },
    /// So many vehicles are in the streets, and so many people aboard transit.
    Bustle {
        vehicles: usize,
        passengers: usize,
    },
}

impl World {
    /// Whether a claim is true of the world at this moment.
    pub(crate) fn holds(&self, claim: &Claim) -> bool {
        let simulation = &self.simulation;
        let civic = &simulation.civic;
        let news = &simulation.residents.whereabouts.news;
        let is_news = |record: &EventRecord| {
            simulation.causes.get(record.number) == Some(record)
                && simulation.is_current(record.event)
        };
        match *claim {
            Claim::Law {
                ordinance,
                is_in_force,
            } => simulation.law.has(ordinance) == is_in_force,
            Claim::NoOrdinances => simulation.law.in_force().next().is_none(),
            Claim::Reported(record) => {
                is_news(&record)
                    && record.number >= civic.first_records[0]
                    && self.has_reached_newspaper(&record)
            }
            Claim::Knows {
                person,
                record,
                awareness,
            } => is_news(&record) && news.awareness(person, record.number) == Some(awareness),
            Claim::KnowsNothing(person) => !news.has_anything_to_tell(person),
            Claim::Outage {
                utility,
                road,
                buildings,
            } => buildings > 0 && self.count_cut_off(utility, road) == buildings,
            Claim::Overdrawn { buildings } => buildings > 0 && self.count_overdrawn() == buildings,
            Claim::Lacks { building, utility } => {
                simulation.lack_in(&self.city, building, utility).is_some()
            }
            Claim::Closed(road) => simulation.closures.roads.contains_key(&road),
            Claim::Flood { blocks } => {
                blocks > 0 && simulation.flooded_roads(&self.city).count() == blocks
            }
            Claim::Storm => simulation.storm.is_some(),
            Claim::Weather(weather) => {
                simulation.storm.is_none() && simulation.conditions.weather == weather
            }
            Claim::Refuge {
                building,
                sheltering,
            } => civic.refuge == Some(building as u32) && self.count_in_refuge() == sheltering,
            Claim::Market { stalls } => stalls > 0 && self.count_stalls_up() == stalls,
            Claim::Swayed {
                ward,
                pressure,
                influence,
            } => self.chief_influence(ward, pressure) == Some(influence),
            Claim::Support { ward, is_high } => {
                let shift = civic.wards[usize::from(ward)].support - NEUTRAL_LEVEL;
                shift.abs() >= REMARKABLE_SHIFT && (shift > 0.0) == is_high
            }
            Claim::Voiced { ward, opinion } => {
                civic.wards[usize::from(ward)].opinions.last() == Some(&opinion)
                    && opinion.record >= civic.first_records[0]
            }
            Claim::Petitioning(petition) => {
                petition.is_open() && civic.petitions.contains(&petition)
            }
            Claim::Tied { person, tie } => {
                let principal = simulation.cast(&self.city).principal(person);
                principal.is_some_and(|principal| principal.ties.contains(&tie))
            }
            Claim::Bustle {
                vehicles,
                passengers,
            } => self.vehicle_count() == vehicles && simulation.transit.aboard() == passengers,
        }
    }

    /// The paper has what its editor knows of, and what has gone round by the post if that reaches it.
    fn has_reached_newspaper(&self, record: &EventRecord) -> bool {
        let simulation = &self.simulation;
        let cast = simulation.cast(&self.city);
        let news = &simulation.residents.whereabouts.news;
        let has_post = cast.venues.newspaper.is_some_and(|office| {
            simulation
                .lack_in(&self.city, office, Utility::Post)
                .is_none()
        });
        let editor_knows = cast
            .editor()
            .is_some_and(|editor| news.awareness(editor.person, record.number).is_some());
        let is_newsworthy =
            !record.event.is_routine() && !matches!(record.event, Event::Granted(_));
        is_newsworthy
            && (editor_knows || (has_post && record.number < simulation.civic.posted_below))
    }

    /// The strongest of the influences that push a pressure the way that it has gone, if it has gone
    /// remarkably far.
    pub(super) fn chief_influence(&self, ward: u16, pressure: Pressure) -> Option<Influence> {
        let ward = &self.simulation.civic.wards[usize::from(ward)];
        let shift = ward.shift_of(pressure);
        let mut influences = ward.influences_on(pressure).into_iter();
        influences.find(|influence| {
            shift.abs() >= REMARKABLE_SHIFT && influence.shift_of(pressure) * shift > 0.0
        })
    }

    /// How many buildings go without a utility because of the cut under a road.
    pub(crate) fn count_cut_off(&self, utility: Utility, road: RoadId) -> usize {
        self.count_without(utility, Event::Cut(utility, road))
    }

    pub(super) fn count_overdrawn(&self) -> usize {
        self.count_without(Utility::Water, Event::Enacted(Ordinance::WaterRationing))
    }

    fn count_without(&self, utility: Utility, origin: Event) -> usize {
        let buildings = self.city.buildings.indexed();
        buildings
            .filter(|&(index, _)| {
                self.simulation.lack_in(&self.city, index, utility) == Some(origin)
            })
            .count()
    }

    pub(crate) fn count_in_refuge(&self) -> usize {
        let civic = &self.simulation.civic;
        civic
            .envoys
            .keys()
            .filter(|&&person| civic.is_in_refuge(person))
            .count()
    }

    pub(super) fn count_stalls_up(&self) -> usize {
        let stalls = self
            .simulation
            .market
            .iter()
            .flat_map(|market| &market.stalls);
        stalls.filter(|stall| stall.is_up).count()
    }
}

//! Petitions: who brings one to the city hall and why, and what follows from its answer.

use super::envoys::Mission;
use super::happenings::Pressure;
use super::posts::Want;
use super::wards::ward_of_resident;
use crate::base::random::hashed_fraction;
use crate::city::{City, RoadId};
use crate::sim::Simulation;
use crate::sim::causes::Event;
use crate::sim::environment::clock::TICKS_PER_MINUTE;
use crate::sim::interventions::Intervention;
use crate::sim::ordinances::{DailySpan, Ordinance};
use crate::sim::utilities::{Crew, Utility};
use serde::Serialize;

const MAX_OPEN: usize = 3;
/// The same plea is not made again while it is among this many of the latest.
const MAX_KEPT: usize = 8;
/// How long after one petition a grievance may bring the next, and how long after it a mere want may.
const GRIEVANCE_GAP_TICKS: u64 = 5 * TICKS_PER_MINUTE;
const WANT_GAP_TICKS: u64 = 60 * TICKS_PER_MINUTE;
/// A petitioner goes away after waiting this long.
const PATIENCE_TICKS: u64 = 120 * TICKS_PER_MINUTE;
const OFFICE_HOURS: DailySpan = DailySpan::from_hours(8, 18);
/// The least harm that brings a petition: people's minutes since the last reading, times their effect
/// on the mood.
const MIN_GRIEVANCE: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Plea {
    Enact(Ordinance),
    Repeal(Ordinance),
    Mend(Utility, RoadId),
    Reopen(RoadId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Petition {
    /// From 1.
    pub number: u32,
    pub plea: Plea,
    pub petitioner: u32,
    /// The ward that they speak for.
    pub ward: u16,
    pub stage: PetitionStage,
    /// The raw tick at which the stage began.
    pub since_tick: u64,
    /// The number of the record of what came of it.
    pub outcome: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PetitionStage {
    OnTheWay,
    Waiting,
    Granted,
    Refused,
    Ignored,
    /// The petitioner never came, or has nothing left to ask.
    Withdrawn,
}

impl Plea {
    fn of_want(want: Want) -> Self {
        if want.is_in_favour {
            Self::Enact(want.ordinance)
        } else {
            Self::Repeal(want.ordinance)
        }
    }

    /// The want that it would meet, if it is about an ordinance.
    pub fn want(self) -> Option<Want> {
        match self {
            Self::Enact(ordinance) | Self::Repeal(ordinance) => Some(Want {
                ordinance,
                is_in_favour: self == Self::Enact(ordinance),
            }),
            Self::Mend(..) | Self::Reopen(_) => None,
        }
    }

    /// The plea to undo an event.
    fn against(event: Event) -> Option<Self> {
        match event {
            Event::Enacted(ordinance) => Some(Self::Repeal(ordinance)),
            Event::Cut(utility, road) => Some(Self::Mend(utility, road)),
            Event::Closed(road) => Some(Self::Reopen(road)),
            _ => None,
        }
    }

    /// What granting it does, and the event that this logs.
    fn remedy(self) -> (Intervention, Event) {
        match self {
            Self::Enact(ordinance) => (Intervention::Enact(ordinance), Event::Enacted(ordinance)),
            Self::Repeal(ordinance) => {
                (Intervention::Repeal(ordinance), Event::Repealed(ordinance))
            }
            Self::Mend(utility, road) => (
                Intervention::Mend(utility, road),
                Event::CrewCalled(utility, road),
            ),
            Self::Reopen(road) => (Intervention::Reopen(road), Event::Reopened(road)),
        }
    }
}

impl Petition {
    pub fn is_open(&self) -> bool {
        matches!(self.stage, PetitionStage::OnTheWay | PetitionStage::Waiting)
    }
}

impl Simulation {
    /// Whether what a plea asks for has yet to be done.
    pub fn is_unmet(&self, plea: Plea) -> bool {
        match plea {
            Plea::Enact(ordinance) => !self.law.has(ordinance),
            Plea::Repeal(ordinance) => self.law.has(ordinance),
            Plea::Mend(utility, road) => self
                .utilities
                .cut_at(utility, road)
                .is_some_and(|cut| cut.crew == Crew::NotCalled),
            Plea::Reopen(road) => self.closures.roads.contains_key(&road),
        }
    }

    /// The petition with a number, or else the first, if its petitioner is waiting at the city hall.
    pub fn waiting_petition(&self, number: Option<u32>) -> Option<Petition> {
        let mut petitions = self.civic.petitions.iter().copied();
        petitions.find(|petition| {
            petition.stage == PetitionStage::Waiting
                && number.is_none_or(|number| number == petition.number)
        })
    }

    /// Sends off a petitioner if it is time for one, and a principal who wants the opposite.
    pub(super) fn raise_petition(&mut self, city: &City) {
        let petitions = &self.civic.petitions;
        let open_count = petitions
            .iter()
            .filter(|petition| petition.is_open())
            .count();
        let has_passed = |gap_ticks: u64| {
            petitions.is_empty() || self.raw_tick >= self.civic.last_petition_tick + gap_ticks
        };
        let may_voice_want = open_count == 0
            && has_passed(WANT_GAP_TICKS)
            && OFFICE_HOURS.contains(self.clock.time_of_week().minute);
        if open_count >= MAX_OPEN || !has_passed(GRIEVANCE_GAP_TICKS) {
            return;
        }
        let found = self
            .worst_grievance(city)
            .or_else(|| may_voice_want.then(|| self.next_want(city)).flatten());
        let Some((plea, petitioner)) = found else {
            return;
        };
        let cast = self.cast(city);
        let Some(hall) = cast.venues.hall else {
            return;
        };
        let opponent = cast.principals.iter().find(|principal| {
            let theirs = principal.post.want;
            plea.want()
                .is_some_and(|want| want.ordinance == theirs.ordinance && want != theirs)
                && principal.person != petitioner
                && self.is_free_for_mission(principal.person)
        });
        let opponent = opponent.map(|principal| principal.person);
        let number = petitions
            .last()
            .map_or(1, |last| last.number.wrapping_add(1));
        self.civic.petitions.push(Petition {
            number,
            plea,
            petitioner,
            ward: ward_of_resident(city, &self.residents.register, petitioner),
            stage: PetitionStage::OnTheWay,
            since_tick: self.raw_tick,
            outcome: None,
        });
        self.civic.last_petition_tick = self.raw_tick;
        self.commission(petitioner, Mission::Plead(number), hall);
        if let Some(opponent) = opponent {
            self.commission(opponent, Mission::Oppose(number), hall);
        }
        let petitions = &mut self.civic.petitions;
        if petitions.len() > MAX_KEPT
            && let Some(oldest) = petitions.iter().position(|petition| !petition.is_open())
        {
            petitions.remove(oldest);
        }
    }

    fn is_worth_pleading(&self, plea: Plea, person: u32) -> bool {
        let is_settled = |petition: &Petition| {
            petition.plea == plea
                && !matches!(
                    petition.stage,
                    PetitionStage::Granted | PetitionStage::Withdrawn
                )
        };
        self.is_unmet(plea)
            && self.is_free_for_mission(person)
            && !self.civic.petitions.iter().any(is_settled)
    }

    /// The plea against what has lately done most harm, with one to speak for the last whom it harmed.
    fn worst_grievance(&self, city: &City) -> Option<(Plea, u32)> {
        let grievances =
            self.civic
                .tally
                .incidences
                .iter()
                .filter_map(|(circumstance, incidence)| {
                    let plea = Plea::against(circumstance.origin?)?;
                    let minutes = circumstance.happening.person_minutes(incidence.count);
                    let harm = -minutes * circumstance.happening.effect_on(Pressure::Mood);
                    let person = self.spokesperson_for(city, incidence.person)?;
                    let is_grievance =
                        harm >= MIN_GRIEVANCE && self.is_worth_pleading(plea, person);
                    is_grievance.then_some((harm as u64, plea, person))
                });
        grievances.max().map(|(_, plea, person)| (plea, person))
    }

    /// An unmet want, with the principal who has it. Those near the city hall come more readily.
    fn next_want(&self, city: &City) -> Option<(Plea, u32)> {
        const RELUCTANCE_M: f32 = 800.0;
        let cast = self.cast(city);
        let hall = city.buildings[cast.venues.hall?].lot.centroid();
        let pleas = cast
            .principals
            .iter()
            .map(|principal| (Plea::of_want(principal.post.want), principal.person));
        pleas
            .filter(|&(plea, person)| self.is_worth_pleading(plea, person))
            .min_by_key(|&(_, person)| {
                let distance_m = self
                    .position_indoors(person)
                    .map_or(0.0, |here| here.distance(hall));
                // Those who are in the hall already leave it to others.
                (
                    distance_m < 1.0,
                    (distance_m + RELUCTANCE_M * hashed_fraction(person, self.raw_tick as u32))
                        as u32,
                )
            })
    }

    /// Notes that a petitioner has come in.
    pub(super) fn lodge_petition(&mut self, number: u32) {
        self.set_stage(number, PetitionStage::Waiting, None);
    }

    fn set_stage(&mut self, number: u32, stage: PetitionStage, outcome: Option<u32>) {
        if let Some(petition) = self
            .civic
            .petitions
            .iter_mut()
            .find(|petition| petition.number == number)
        {
            *petition = Petition {
                stage,
                since_tick: self.raw_tick,
                outcome,
                ..*petition
            };
        }
    }

    /// Grants or refuses a petition that is waiting.
    pub fn answer_petition(&mut self, city: &City, number: Option<u32>, is_granted: bool) {
        let Some(petition) = self.waiting_petition(number) else {
            return;
        };
        if is_granted {
            self.log_event(Event::Granted(petition.plea), None);
            self.intervene(city, petition.plea.remedy().0);
            self.close_petition(city, petition, PetitionStage::Granted);
        } else {
            self.proclaim(city, Event::Refused(petition.plea));
            self.close_petition(city, petition, PetitionStage::Refused);
        }
    }

    /// Sends a petitioner off with the answer, which is on record already.
    fn close_petition(&mut self, city: &City, petition: Petition, stage: PetitionStage) {
        let event = match stage {
            PetitionStage::Granted => petition.plea.remedy().1,
            PetitionStage::Refused => Event::Refused(petition.plea),
            _ => Event::Ignored(petition.plea),
        };
        let outcome = self.causes.latest_number(event);
        self.set_stage(petition.number, stage, outcome);
        match outcome {
            Some(record) => {
                self.civic.voiced.push((petition.petitioner, record));
                self.send_to_voice(
                    city,
                    petition.petitioner,
                    petition.ward,
                    record,
                    stage == PetitionStage::Granted,
                );
            }
            None => self.release(petition.petitioner),
        }
    }

    /// Closes the petitions that have been met in another way or have waited in vain. An opponent
    /// who is in the hall learns what came of theirs, and is free to go.
    pub(super) fn review_petitions(&mut self, city: &City) {
        for petition in self
            .civic
            .petitions
            .clone()
            .into_iter()
            .filter(Petition::is_open)
        {
            let envoy = self.civic.envoys.get(&petition.petitioner);
            let is_pleading =
                envoy.is_some_and(|envoy| envoy.mission == Mission::Plead(petition.number));
            let is_waiting = petition.stage == PetitionStage::Waiting;
            if !is_pleading {
                self.set_stage(petition.number, PetitionStage::Withdrawn, None);
            } else if !petition.plea.remedy().0.has_target(city) {
                self.release(petition.petitioner);
            } else if !self.is_unmet(petition.plea) && is_waiting {
                self.close_petition(city, petition, PetitionStage::Granted);
            } else if !self.is_unmet(petition.plea) {
                self.release(petition.petitioner);
            } else if is_waiting && self.raw_tick > petition.since_tick + PATIENCE_TICKS {
                self.log_event(Event::Ignored(petition.plea), None);
                self.close_petition(city, petition, PetitionStage::Ignored);
            }
        }
        for (person, envoy) in self.civic.envoys.clone() {
            let Mission::Oppose(number) = envoy.mission else {
                continue;
            };
            let petition = self
                .civic
                .petitions
                .iter()
                .find(|petition| petition.number == number);
            if envoy.has_arrived && !petition.is_some_and(Petition::is_open) {
                if let Some(record) = petition.and_then(|petition| petition.outcome) {
                    self.residents.whereabouts.news.tell_of(person, record);
                }
                self.release(person);
            }
        }
    }
}

//! A ward's pressures and its support, each with the reasons for it. A *ward* is a district, as
//! its people see the city's government.
//!
//! A pressure is its resting level plus the sum of its *influences*, so "Why?" is exact:
//!
//! ```text
//! P = P₀ + Σ w e,    w ← k w + (1 - k) s,    k = ½ to the power of the hours since the last reading
//! ```
//!
//! Here s is the share of the ward's time that a happening took up, and e is its effect.

use super::happenings::{Happening, HourlyTally, Pressure};
use crate::base::math::pow;
use crate::city::City;
use crate::sim::causes::{CauseLog, Event};
use crate::sim::environment::clock::TICKS_PER_MINUTE;
use crate::sim::residents::Register;
use serde::Serialize;

/// The level of a pressure or of support that nothing has moved.
pub const NEUTRAL_LEVEL: f32 = 0.5;
const HALF_LIFE_MINUTES: f32 = 60.0;
/// An influence that moves no pressure this far is forgotten.
const MIN_SHIFT: f32 = 0.001;
/// A ward counts as having at least this many people, so that one of them cannot swing it.
const MIN_PEOPLE: f32 = 50.0;
const MAX_OPINIONS_KEPT: usize = 6;

#[derive(Clone, Serialize)]
pub struct Ward {
    /// By pressure, from 0 to 1. Only [`Self::read_pressures`] writes them.
    pub pressures: [f32; Pressure::ALL.len()],
    pub influences: Vec<Influence>,
    /// Where the mood rests. With a mayor it is how happy the ward's homes would otherwise be.
    pub resting_mood: f32,
    /// From 0 to 1. Only [`Self::hear`] writes it.
    pub support: f32,
    /// The latest that have moved it, from the earliest.
    pub opinions: Vec<Opinion>,
}

/// What one kind of happening, for one reason, is doing to a ward.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Influence {
    pub happening: Happening,
    pub origin: Option<Event>,
    /// The number of that event's record.
    pub because: Option<u32>,
    /// The fading mean of its share of the ward's time.
    pub weight: f32,
    /// What was counted at the last reading that found any, and that reading's second of the day.
    pub count: u32,
    pub second: u32,
}

/// What someone has said in a pub or at the newspaper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Opinion {
    pub person: u32,
    /// The index of the building.
    pub door: u32,
    pub is_pleased: bool,
    /// The number of the record that it is about.
    pub record: u32,
    /// Of the day.
    pub second: u32,
    /// How far it moved the support of the ward that keeps it.
    pub shift: f32,
}

/// What a reading of the pressures goes by.
pub(super) struct HourlyReading<'a> {
    pub tally: &'a HourlyTally,
    pub causes: &'a CauseLog,
    pub second: u32,
}

impl Default for Ward {
    fn default() -> Self {
        Self {
            pressures: [NEUTRAL_LEVEL; Pressure::ALL.len()],
            influences: Vec::new(),
            resting_mood: NEUTRAL_LEVEL,
            support: NEUTRAL_LEVEL,
            opinions: Vec::new(),
        }
    }
}

impl Influence {
    pub fn shift_of(&self, pressure: Pressure) -> f32 {
        self.weight * self.happening.effect_on(pressure)
    }
}

impl Ward {
    pub fn level(&self, pressure: Pressure) -> f32 {
        self.pressures[pressure as usize]
    }

    /// How far all its influences have moved a pressure.
    pub fn shift_of(&self, pressure: Pressure) -> f32 {
        self.influences
            .iter()
            .map(|influence| influence.shift_of(pressure))
            .sum()
    }

    /// The influences that show in a pressure, from the strongest.
    pub fn influences_on(&self, pressure: Pressure) -> Vec<Influence> {
        /// Half of one point in a hundred.
        const MIN_SHOWN_SHIFT: f32 = 0.005;
        let strength = |influence: &Influence| influence.shift_of(pressure).abs();
        let mut influences = self.influences.clone();
        influences.retain(|influence| strength(influence) >= MIN_SHOWN_SHIFT);
        influences.sort_by(|one, other| strength(other).total_cmp(&strength(one)));
        influences
    }

    /// What its mood and its support add to the happiness of a mayor's homes in it. The builder
    /// counts a lack of power or water by itself.
    pub fn happiness_shift(&self) -> f32 {
        const SUPPORT_WEIGHT: f32 = 0.2;
        let others = self.influences.iter().filter(|influence| {
            let is_outage = matches!(
                influence.happening,
                Happening::WithoutPower | Happening::WithoutWater
            );
            !(is_outage && matches!(influence.origin, Some(Event::Cut(..))))
        });
        let mood: f32 = others
            .map(|influence| influence.shift_of(Pressure::Mood))
            .sum();
        mood + SUPPORT_WEIGHT * (self.support - NEUTRAL_LEVEL)
    }

    /// Takes in what has happened to the `people` of the ward with an index, and logs each cause.
    pub(super) fn read_pressures(&mut self, index: u16, people: f32, reading: &HourlyReading) {
        let minutes = reading.tally.ticks as f32 / TICKS_PER_MINUTE as f32;
        let kept = pow(0.5, minutes / HALF_LIFE_MINUTES);
        for influence in &mut self.influences {
            influence.weight *= kept;
        }
        let incidences = reading.tally.incidences.iter();
        for (circumstance, incidence) in
            incidences.filter(|(circumstance, _)| circumstance.ward == index)
        {
            let (happening, origin) = (circumstance.happening, circumstance.origin);
            let share =
                happening.person_minutes(incidence.count) / (people.max(MIN_PEOPLE) * minutes);
            let earlier = self
                .influences
                .extract_if(.., |old| old.happening == happening && old.origin == origin)
                .next();
            self.influences.push(Influence {
                happening,
                origin,
                because: origin.and_then(|event| reading.causes.latest_number(event)),
                weight: earlier.map_or(0.0, |earlier| earlier.weight)
                    + (1.0 - kept) * share.min(1.0),
                count: incidence.count,
                second: reading.second,
            });
        }
        self.influences.retain(|influence| {
            Pressure::ALL
                .iter()
                .any(|&pressure| influence.shift_of(pressure).abs() > MIN_SHIFT)
        });
        self.pressures = Pressure::ALL.map(|pressure| {
            let resting = if pressure == Pressure::Mood {
                self.resting_mood
            } else {
                NEUTRAL_LEVEL
            };
            (resting + self.shift_of(pressure)).clamp(0.0, 1.0)
        });
    }

    /// Lets an opinion win over a share of those who thought otherwise.
    pub(super) fn hear(&mut self, opinion: Opinion, persuaded_share: f32) {
        let shift = persuaded_share * (f32::from(opinion.is_pleased) - self.support);
        self.support += shift;
        if self.opinions.len() >= MAX_OPINIONS_KEPT {
            self.opinions.remove(0);
        }
        self.opinions.push(Opinion { shift, ..opinion });
    }
}

/// The ward of the building with an index.
pub fn ward_of_building(city: &City, building: usize) -> u16 {
    city.buildings[building].district_index
}

/// The ward in which a resident lives.
pub fn ward_of_resident(city: &City, register: &Register, resident: u32) -> u16 {
    ward_of_building(city, register.building_at(register.home_rank(resident)))
}

/// By ward, those who live in it and those who work in it.
pub fn people_by_ward(city: &City, register: &Register) -> Vec<u32> {
    let mut counts = vec![0; city.districts.len()];
    for (premises, rank) in register.premises.iter().zip(0..) {
        let staff = premises
            .capacity
            .jobs
            .min(register.seats_in(rank).len() as u32);
        counts[usize::from(ward_of_building(city, premises.building))] +=
            register.living_in(rank).len() as u32 + staff;
    }
    counts
}

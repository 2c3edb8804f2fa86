//! The part of the crowd that holds under any rules: who is outdoors, where they are, and what they
//! are about.

use super::person::{Person, Purpose, WalkPhase, WalkingStyle};
use super::{Crowd, CrowdContext, CrowdState};
use crate::base::id::ThingId;
use crate::city::WalkId;
use crate::sim::crowd::Company;
use crate::sim::street_control::crosswalks::{CellMark, Crosswalk, Crosswalks};
use glam::{Vec2, Vec3};

#[derive(Clone)]
pub struct CrowdFacts {
    pub people: Vec<PersonFacts>,
    /// How many visitors there have been.
    pub visitors: u32,
}

/// Each field is the one of the same name in [`Person`].
#[derive(Clone, Copy, Debug)]
pub struct PersonFacts {
    pub id: ThingId,
    pub desired_speed_mps: f32,
    pub lateral_preference: f32,
    pub is_jogger: bool,
    pub purpose: Purpose,
    pub company: Company,
    pub destination_door: Option<u32>,
    pub is_roaming: bool,
    pub phase: WalkPhase,
    pub phase_value: u32,
    pub walk: WalkId,
    pub position: Vec3,
    pub facing: Vec2,
}

impl CrowdState {
    /// The part of the state that holds under any rules.
    pub fn facts(&self) -> CrowdFacts {
        CrowdFacts {
            people: self.people.iter().map(PersonFacts::from_person).collect(),
            visitors: self.visitors,
        }
    }
}

impl PersonFacts {
    pub fn from_person(person: &Person) -> Self {
        Self {
            id: person.id,
            desired_speed_mps: person.desired_speed_mps,
            lateral_preference: person.lateral_preference,
            is_jogger: person.is_jogger,
            purpose: person.purpose,
            company: person.company,
            destination_door: person.destination_door,
            is_roaming: person.is_roaming,
            phase: person.phase,
            phase_value: person.phase_value,
            walk: person.walk,
            position: person.position,
            facing: person.facing,
        }
    }

    /// A person with these facts, on a leg that goes with them.
    fn into_person(self, context: &CrowdContext) -> Person {
        let style = WalkingStyle {
            desired_speed_mps: self.desired_speed_mps,
            lateral_preference: self.lateral_preference,
        };
        let mut person = Person {
            is_jogger: self.is_jogger,
            company: self.company,
            is_roaming: self.is_roaming,
            phase: self.phase,
            phase_value: self.phase_value,
            walk: self.walk,
            position: self.position,
            facing: self.facing,
            ..Person::new(self.id, self.purpose, self.destination_door, style)
        };
        person.restore_leg(context);
        person
    }
}

impl Crowd {
    /// Puts people back on empty sidewalks. Those who are in the road hold their cells before any
    /// driver moves.
    pub fn restore_from_facts(
        &mut self,
        context: &CrowdContext,
        crosswalks: &mut Crosswalks,
        facts: CrowdFacts,
    ) {
        self.visitors = facts.visitors;
        self.people = facts
            .people
            .into_iter()
            .map(|person| person.into_person(context))
            .collect();
        self.going_indoors = self
            .people
            .iter()
            .filter(|person| person.phase.is_going_indoors())
            .count();
        crosswalks.mark_people(
            self.people
                .iter()
                .filter_map(|person| person.held_cells(context)),
        );
    }
}

impl Person {
    /// The cells that they hold, if they are on a strip.
    pub(super) fn held_cells(&self, context: &CrowdContext) -> Option<CellMark> {
        let strip = self.strip?;
        let usage = self.strip_use(
            &context.city.network.strips[strip],
            Crosswalk::default(),
            self.position.truncate(),
        );
        Some(CellMark {
            strip,
            cells: usage.own_and_intended_cells(),
        })
    }
}

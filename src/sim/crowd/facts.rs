//! The part of the crowd that holds under any rules: who is outdoors, where they are, and what they
//! are about.

use super::person::{Person, Purpose, Stage, WalkingStyle};
use super::{Crowd, CrowdContext, State};
use crate::base::id::ThingId;
use crate::city::WalkId;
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
    // RENAME: desired_speed_mps
    pub speed: f32,
    // RENAME: lateral_preference
    pub lean: f32,
    pub is_jogger: bool,
    pub purpose: Purpose,
    // RENAME: destination_door
    pub door: Option<u32>,
    pub is_roaming: bool,
    // RENAME: phase
    pub stage: Stage,
    // RENAME: phase_value
    pub memo: u32,
    pub walk: WalkId,
    pub position: Vec3,
    pub facing: Vec2,
}

impl State {
    /// The part of the state that holds under any rules.
    pub fn facts(&self) -> CrowdFacts {
        CrowdFacts {
            people: self.people.iter().map(PersonFacts::of).collect(),
            visitors: self.visitors,
        }
    }
}

impl PersonFacts {
    // RENAME: from_person
    pub fn of(person: &Person) -> Self {
        Self {
            id: person.id,
            speed: person.speed,
            lean: person.lean,
            is_jogger: person.is_jogger,
            purpose: person.purpose,
            door: person.door,
            is_roaming: person.is_roaming,
            stage: person.stage,
            memo: person.memo,
            walk: person.walk,
            position: person.position,
            facing: person.facing,
        }
    }

    /// A person with these facts, on a leg that goes with them.
    fn into_person(self, context: &CrowdContext) -> Person {
        let style = WalkingStyle {
            desired_speed_mps: self.speed,
            lateral_preference: self.lean,
        };
        let mut person = Person {
            is_jogger: self.is_jogger,
            is_roaming: self.is_roaming,
            stage: self.stage,
            memo: self.memo,
            walk: self.walk,
            position: self.position,
            facing: self.facing,
            ..Person::new(self.id, self.purpose, self.door, style)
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
            .filter(|person| person.stage.is_going_indoors())
            .count();
        let held_cells = |person: &Person| {
            let strip = person.strip?;
            let usage = person.strip_use(
                &context.city.network.strips[strip],
                Crosswalk::default(),
                person.position.truncate(),
            );
            Some(CellMark {
                strip,
                cells: usage.own_and_intended_cells(),
            })
        };
        crosswalks.mark_people(self.people.iter().filter_map(held_cells));
    }
}

//! What any rules of walking must be told: who is outdoors, where they are, and what they are about.

use super::person::{Person, Purpose, Stage};
use super::{Crowd, CrowdContext, State};
use crate::base::id::ThingId;
use crate::city::WalkId;
use crate::sim::street_control::crosswalks::Crosswalks;
use glam::{Vec2, Vec3};

#[derive(Clone)]
pub struct CrowdFacts {
    pub people: Vec<PersonFacts>,
    pub visitors: u32,
}

/// Each field is the one of the same name in [`Person`].
#[derive(Clone, Copy, Debug)]
pub struct PersonFacts {
    pub id: ThingId,
    pub speed: f32,
    pub lean: f32,
    pub is_jogger: bool,
    pub purpose: Purpose,
    pub door: Option<u32>,
    pub is_roaming: bool,
    pub stage: Stage,
    pub memo: u32,
    pub walk: WalkId,
    pub position: Vec3,
    pub facing: Vec2,
}

impl State {
    pub fn facts(&self) -> CrowdFacts {
        CrowdFacts {
            people: self.people.iter().map(PersonFacts::of).collect(),
            visitors: self.visitors,
        }
    }
}

impl PersonFacts {
    pub fn of(person: &Person) -> Self {
        let Person {
            id,
            speed,
            lean,
            is_jogger,
            purpose,
            door,
            is_roaming,
            stage,
            memo,
            walk,
            position,
            facing,
            ..
        } = *person;
        Self {
            id,
            speed,
            lean,
            is_jogger,
            purpose,
            door,
            is_roaming,
            stage,
            memo,
            walk,
            position,
            facing,
        }
    }

    fn person(self, context: &CrowdContext) -> Person {
        let Self {
            id,
            speed,
            lean,
            is_jogger,
            purpose,
            door,
            is_roaming,
            stage,
            memo,
            walk,
            position,
            facing,
        } = self;
        let fresh = Person::new(id, purpose, door, speed, lean);
        let mut person = Person {
            is_jogger,
            is_roaming,
            stage,
            memo,
            walk,
            position,
            facing,
            ..fresh
        };
        person.take_up_stage(context);
        person
    }
}

impl Crowd {
    /// Puts people back on empty sidewalks. Those who are in the road hold their cells before any driver moves.
    pub fn put_back(
        &mut self,
        context: &CrowdContext,
        crosswalks: &mut Crosswalks,
        facts: CrowdFacts,
    ) {
        self.visitors = facts.visitors;
        self.people = facts
            .people
            .into_iter()
            .map(|person| person.person(context))
            .collect();
        self.homebound = self
            .people
            .iter()
            .filter(|person| person.stage.is_homebound())
            .count();
        crosswalks.mark_people(self.people.iter().filter_map(|person| {
            let strip = person.strip?;
            let here = person.position.truncate();
            let (cells, _) = person.share_strip(
                &context.city.network.strips[strip],
                Default::default(),
                here,
                false,
            );
            Some((strip, cells))
        }));
    }
}

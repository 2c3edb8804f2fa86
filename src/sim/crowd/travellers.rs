//! People on the trips of their day. They join the crowd at a door or beside a vehicle, and off the
//! walks they go where their journeys tell them.

use super::person::{Person, Purpose, WalkPhase};
use super::purposes::new_person;
use super::wayfinding::NO_ROUTE;
use super::{Crowd, CrowdContext};
use crate::city::WalkId;
use crate::sim::residents::Residents;
use glam::{Vec2, Vec3};

/// Someone who stands by asks again after this many ticks.
const STANDING_BY_TICKS: u32 = 5;
/// The room to either side on stairs, platforms and gangways.
const OFF_WALK_HALF_WIDTH_M: f32 = 0.25;

/// Someone who is about to be given a body.
pub struct Traveller {
    pub number: u32,
    pub purpose: Purpose,
    pub destination_door: u32,
}

/// Where they join the crowd.
pub enum StreetEntry {
    Door(u32),
    /// Anywhere along it, for the first crowd.
    Walk(WalkId),
    /// Standing by, at a point that is reached from a walk.
    OffWalk(WalkId, Vec3),
}

impl Crowd {
    /// Gives someone a body. From a door they may take others along, up to `room` in all.
    pub fn add_traveller(
        &mut self,
        context: &CrowdContext,
        residents: &mut Residents,
        traveller: Traveller,
        entrance: StreetEntry,
        room: usize,
    ) {
        let rng = &mut self
            .outing_stream
            .rng_at(2 << 32 | u64::from(traveller.number), context.raw_tick);
        let mut person = new_person(
            context,
            traveller.number,
            traveller.purpose,
            Some(traveller.destination_door),
            rng,
        );
        match entrance {
            StreetEntry::Door(door) => {
                let party = self.gather_party(person, context.time, residents, room, rng);
                self.send_out_party(party, residents, context, |person, rng| {
                    person.place_at_door(context, door, rng)
                });
                return;
            }
            StreetEntry::Walk(walk) => person.place_on_walk(context, walk, rng),
            StreetEntry::OffWalk(walk, position) => {
                person.walk = walk;
                person.position = position;
                person.gait_blend = 0.0;
                person.stand_by(Vec2::X);
                person.phase_value = 1;
            }
        }
        residents.go_out(traveller.number);
        self.people.push(person);
    }
}

impl Person {
    /// Whether they are on their way to a vehicle, or have just left one.
    pub fn is_travelling(&self) -> bool {
        matches!(self.purpose, Purpose::Travelling(_))
    }

    /// Whether they are making one of the trips of their day.
    pub(super) fn is_on_trip(&self) -> bool {
        matches!(self.purpose, Purpose::Scheduled(_) | Purpose::Travelling(_))
    }

    /// Puts them in the building whose door they have gone in at.
    pub fn go_in(&self, residents: &mut Residents) {
        let intended = match self.purpose {
            Purpose::Scheduled(activity) => Some(activity),
            _ => None,
        };
        let rank = residents.register.ranks[self.phase_value as usize];
        residents.go_in(self.id.person_number(), rank, intended);
    }

    /// Has them stand where they are, and turn to face a direction.
    pub fn stand_by(&mut self, facing: Vec2) {
        self.head_for(WalkPhase::StandingBy, self.position, 0.0);
        self.leg.direction = facing;
        self.phase_value = STANDING_BY_TICKS;
        self.strip = None;
    }

    pub fn walk_to_point(&mut self, point: Vec3) {
        self.head_for(WalkPhase::ToPoint, point, OFF_WALK_HALF_WIDTH_M);
    }

    /// Has them go on along the walk that they are back on. With no door, any will do.
    pub fn rejoin_walks(&mut self, context: &CrowdContext, purpose: Purpose, door: Option<u32>) {
        self.purpose = purpose;
        self.destination_door = door;
        self.packed_route = NO_ROUTE;
        self.walk = self.orient_towards_goal(context, self.walk);
        self.resume_walk(context);
    }
}

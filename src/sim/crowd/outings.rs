//! Who comes out, and where. Doors are drawn by the appeal of their street, so the lively streets
//! stay lively. Whoever comes out was really inside, unless they are a visitor.
//!
//! Buildings are named by their *rank*, in an order in which near ranks are near on the ground.

use super::person::{Person, Purpose};
use super::purposes::{Outing, OutingPlanner, new_person};
use super::{Crowd, CrowdContext};
use crate::base::random::Rng;
use crate::city::WalkId;
use crate::sim::residents::{Register, Residents};
use glam::Vec2;

/// Visitors' numbers start again after this many, so that they stay within the ids of people.
pub const VISITOR_NUMBERS: u32 = 1 << 29;
/// People are looked for in this many buildings before a visitor comes instead.
const BUILDINGS_TRIED: usize = 12;
/// For the first crowd, the first building that is tried lies within this many ranks.
const FIRST_REACH_RANKS: u32 = 8;

impl Outing {
    /// Takes its person out of their building, and returns them at its door.
    fn start(self, context: &CrowdContext, residents: &mut Residents, rng: &mut Rng) -> Person {
        let mut person = self.person;
        residents.go_out(person.id.person_number());
        person.place_at_door(context, self.from_door, rng);
        person
    }
}

/// The ranks of all the buildings, from the nearest to a point.
fn ranks_by_distance(register: &Register, point: Vec2) -> Vec<u32> {
    let mut ranks: Vec<u32> = (0..register.premises.len() as u32).collect();
    ranks.sort_by_cached_key(|&rank| {
        register.premises[rank as usize].position.distance(point) as u32
    });
    ranks
}

impl Crowd {
    /// Adds up to `room` of the first crowd, who came out of a building near `walk` a while ago.
    /// Each building that is tried may be twice as many ranks away as the last.
    pub(super) fn spawn_on_walk(
        &mut self,
        context: &CrowdContext,
        residents: &mut Residents,
        walk: WalkId,
        room: usize,
        rng: &mut Rng,
    ) {
        let walks = &context.city.walks;
        let (walk_start, _) = walks.end_positions(&walks.walks[walk]);
        let nearest_rank = residents.register.rank_near(walk_start.truncate());
        let planner = OutingPlanner { context, residents };
        let outing = (0..BUILDINGS_TRIED).find_map(|attempt| {
            let rank = planner.draw_rank_around(nearest_rank, FIRST_REACH_RANKS << attempt, rng);
            planner.draw_outing(rank, None, rng)
        });
        let leader = match outing {
            Some(outing) => outing.person,
            None => self.new_visitor(&planner, nearest_rank, rng),
        };
        let party = self.gather_party(leader, context.time, residents, room, rng);
        self.send_out_party(party, residents, context, |person, rng| {
            person.place_on_walk(context, walk, rng)
        });
    }

    /// Draws a resident who would come out of a door, or failing that a visitor. There is nobody if
    /// every door that was tried is on a closed street.
    pub(super) fn draw_outing_at_random_door(
        &mut self,
        context: &CrowdContext,
        residents: &Residents,
        rng: &mut Rng,
    ) -> Option<Outing> {
        let planner = OutingPlanner { context, residents };
        self.draw_residents_outing(&planner, rng)
            .or_else(|| self.draw_visitors_outing(&planner, rng))
    }

    /// Brings someone out of their door, in a party of up to `room`.
    pub(super) fn begin_outing(
        &mut self,
        outing: Outing,
        context: &CrowdContext,
        residents: &mut Residents,
        room: usize,
        rng: &mut Rng,
    ) {
        let party = self.gather_party(outing.person, context.time, residents, room, rng);
        self.send_out_party(party, residents, context, |person, rng| {
            person.place_at_door(context, outing.from_door, rng)
        });
    }

    /// Looks for someone to come out: first in buildings on appealing streets, and in the second
    /// half of the attempts anywhere in the city.
    fn draw_residents_outing(&self, planner: &OutingPlanner, rng: &mut Rng) -> Option<Outing> {
        let citywide_reach = planner.residents.register.premises.len() as u32 - 1;
        (0..BUILDINGS_TRIED).find_map(|attempt| {
            let mut rank = self.draw_rank_by_appeal(planner, rng);
            if 2 * attempt >= BUILDINGS_TRIED {
                rank = planner.draw_rank_around(rank, citywide_reach, rng);
            }
            planner.draw_outing(rank, None, rng)
        })
    }

    /// A new visitor at a door that is drawn by appeal, unless that door is on a closed street.
    fn draw_visitors_outing(&mut self, planner: &OutingPlanner, rng: &mut Rng) -> Option<Outing> {
        let rank = self.draw_rank_by_appeal(planner, rng);
        let from_door = planner.open_door(rank)?;
        Some(Outing {
            person: self.new_visitor(planner, rank, rng),
            from_door,
        })
    }

    /// The building behind a door that is drawn by the appeal of its street. The city must have a
    /// door.
    fn draw_rank_by_appeal(&self, planner: &OutingPlanner, rng: &mut Rng) -> u32 {
        let doors = &planner.context.city.walks.doors;
        // The draw runs past the end if the weights have no finite sum above 0, as in a damaged
        // save.
        let door = self
            .footfall
            .doors_by_appeal
            .sample(rng)
            .min(doors.slot_count() - 1);
        planner.residents.register.ranks[door]
    }

    /// Sends someone from a building near each stall to keep it.
    pub fn send_vendors(&mut self, context: &CrowdContext, residents: &mut Residents) {
        let rng = &mut self.outing_stream.rng_at(1, context.raw_tick);
        for (stall, number) in context.stalls.iter().zip(0_u8..) {
            let planner = OutingPlanner { context, residents };
            // Each stall's search starts one building further out than the last one's.
            let outing = ranks_by_distance(&residents.register, stall.front.truncate())
                .into_iter()
                .skip(number.into())
                .find_map(|rank| planner.draw_outing(rank, Some(Purpose::Vending(number)), rng));
            if let Some(outing) = outing {
                self.people.push(outing.start(context, residents, rng));
            }
        }
    }

    /// Someone from out of town, for when more are wanted outdoors than the residents can supply.
    /// They run an errand near a building if they can, and otherwise stroll.
    fn new_visitor(&mut self, planner: &OutingPlanner, near_rank: u32, rng: &mut Rng) -> Person {
        let number = self.next_visitor_number(&planner.residents.register);
        let destination = planner.draw_errand_door(near_rank, rng);
        let purpose = if destination.is_some() {
            Purpose::Errand
        } else {
            Purpose::Stroll
        };
        new_person(planner.context, number, purpose, destination, rng)
    }

    pub(super) fn next_visitor_number(&mut self, register: &Register) -> u32 {
        let number = register.first_visitor + self.visitors % VISITOR_NUMBERS;
        self.visitors = self.visitors.wrapping_add(1);
        number
    }
}

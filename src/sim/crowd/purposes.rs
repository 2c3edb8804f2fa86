//! Why someone with time to spare comes out of a building, and which door they make for.
//!
//! Buildings are named by their *rank*, in an order in which near ranks are near on the ground.

use super::CrowdContext;
use super::person::{Person, Purpose, WalkingStyle};
use crate::base::id::ThingId;
use crate::base::math::KMH_PER_MPS;
use crate::base::random::Rng;
use crate::sim::residents::{AgeGroup, Residents};
use glam::Vec2;

const JOGGING_SHARE: f32 = 0.035;
const STROLLING_SHARE: f32 = 0.36;
/// The range of a walker's desired speed, as multiples of the recipe's.
const MIN_SPEED_MULTIPLE: f32 = 0.82;
const MAX_SPEED_MULTIPLE: f32 = 1.18;
/// A jogger's speed over a walker's.
const JOGGING_MULTIPLE: f32 = 2.0;
/// Lateral preferences run from this up to 1, so that most people keep to the same side as the
/// traffic.
const MIN_LATERAL_PREFERENCE: f32 = -0.1;
/// Nobody walks further on an errand.
const MAX_ERRAND_M: f32 = 1000.0;
/// Within this distance of a market that is open, this share of outings go to it.
const MARKET_CATCHMENT_M: f32 = 600.0;
const MARKET_SHARE: f32 = 0.3;
/// Where a building has a guest, the chance that they are the first to be asked out.
const GUEST_FIRST_CHANCE: f32 = 0.7;
/// The draws that are made among those who live or work in a building.
const OCCUPANT_DRAWS: usize = 5;
/// An errand leads to one of a few buildings, which lie within this many ranks.
const ERRAND_CHOICES: usize = 5;
const ERRAND_REACH_RANKS: u32 = 260;

/// Someone who is about to step out.
pub(super) struct Outing {
    pub person: Person,
    pub from_door: u32,
}

/// What outings are drawn from.
pub(super) struct OutingPlanner<'a> {
    pub context: &'a CrowdContext<'a>,
    pub residents: &'a Residents,
}

impl OutingPlanner<'_> {
    /// Draws someone who is in a building, and their trip: for `given_purpose`, or for one of their
    /// own. There is none if the building has no open door, or nobody is found in it.
    pub fn draw_outing(
        &self,
        rank: u32,
        given_purpose: Option<Purpose>,
        rng: &mut Rng,
    ) -> Option<Outing> {
        let from_door = self.open_door(rank)?;
        let guest = self
            .residents
            .first_guest_in(rank)
            .filter(|_| rng.chance(GUEST_FIRST_CHANCE));
        let drawn: [Option<u32>; OCCUPANT_DRAWS] =
            std::array::from_fn(|_| self.residents.draw_occupant(rank, rng));
        // A child goes out only with someone older.
        let is_grown_up =
            |&resident: &u32| self.residents.register.age_group(resident) != AgeGroup::Child;
        let mut occupants = guest
            .into_iter()
            .chain(drawn.into_iter().flatten())
            .filter(is_grown_up);
        let resident = occupants
            .find(|&resident| self.residents.is_at_leisure(resident, self.context.time))?;
        let (purpose, to_door) =
            if let Some(purpose) = given_purpose.or(self.draw_leisure(rank, rng)) {
                (purpose, from_door)
            } else if let Some(to_door) = self.draw_errand_door(rank, rng) {
                (Purpose::Errand, to_door)
            } else {
                (Purpose::Stroll, from_door)
            };
        let person = new_person(self.context, resident, purpose, Some(to_door), rng);
        Some(Outing { person, from_door })
    }

    /// Draws whether an outing from a building is a visit to a stall, a jog, a stroll, or none of
    /// those.
    fn draw_leisure(&self, rank: u32, rng: &mut Rng) -> Option<Purpose> {
        let stall_number = rng.index_below(self.context.stalls.len());
        let is_stall_in_reach = self.context.stalls.get(stall_number).is_some_and(|stall| {
            stall.is_up
                && stall.front.truncate().distance(self.position_of(rank)) < MARKET_CATCHMENT_M
        });
        let goes_to_market = is_stall_in_reach && rng.chance(MARKET_SHARE);
        let roll = rng.fraction();
        if goes_to_market {
            Some(Purpose::Browsing(stall_number as u8))
        } else if roll < JOGGING_SHARE {
            Some(Purpose::Jog)
        } else if roll < JOGGING_SHARE + STROLLING_SHARE {
            Some(Purpose::Stroll)
        } else {
            None
        }
    }

    /// Draws the open door of another building not far off, the more likely the livelier its
    /// street.
    pub fn draw_errand_door(&self, from_rank: u32, rng: &mut Rng) -> Option<u32> {
        let walks = &self.context.city.walks;
        let doors_with_appeal: [Option<(u32, f32)>; ERRAND_CHOICES] = std::array::from_fn(|_| {
            let rank = self.draw_rank_around(from_rank, ERRAND_REACH_RANKS, rng);
            let door = self.open_door(rank)?;
            let is_near =
                self.position_of(rank).distance(self.position_of(from_rank)) < MAX_ERRAND_M;
            (rank != from_rank && is_near).then(|| {
                (
                    door,
                    walks.walks[walks.doors[door as usize].walk].attractiveness,
                )
            })
        });
        rng.pick_weighted(doors_with_appeal.into_iter().flatten())
    }

    /// Draws a rank that differs from `rank` by at most `reach`.
    pub fn draw_rank_around(&self, rank: u32, reach: u32, rng: &mut Rng) -> u32 {
        let highest_rank = self.residents.register.premises.len().saturating_sub(1) as u32;
        let first = rank.saturating_sub(reach);
        let last = (rank + reach).min(highest_rank);
        first + rng.index_below((last - first + 1) as usize) as u32
    }

    /// A building's door, if it has one on a sidewalk that is not closed.
    pub fn open_door(&self, rank: u32) -> Option<u32> {
        let building = self
            .residents
            .register
            .premises
            .get(rank as usize)?
            .building;
        let walk = self.context.city.walks.doors.get(building)?.walk;
        self.context
            .closures
            .is_walk_open(walk)
            .then_some(building as u32)
    }

    fn position_of(&self, rank: u32) -> Vec2 {
        self.residents.register.premises[rank as usize].position
    }
}

/// Gives the person with a number a body, with a random speed and side of the sidewalk.
pub(super) fn new_person(
    context: &CrowdContext,
    number: u32,
    purpose: Purpose,
    destination_door: Option<u32>,
    rng: &mut Rng,
) -> Person {
    let gait_multiple = if purpose == Purpose::Jog {
        JOGGING_MULTIPLE
    } else {
        1.0
    };
    let speed_multiple = rng.between(MIN_SPEED_MULTIPLE, MAX_SPEED_MULTIPLE) * gait_multiple;
    let mean_speed_mps = context.city.recipe.parameters.walking_speed_kmh / KMH_PER_MPS;
    let style = WalkingStyle {
        desired_speed_mps: mean_speed_mps * speed_multiple,
        lateral_preference: -context.city.network.side.kerb_sign()
            * rng.between(MIN_LATERAL_PREFERENCE, 1.0),
    };
    Person::new(ThingId::person(number), purpose, destination_door, style)
}

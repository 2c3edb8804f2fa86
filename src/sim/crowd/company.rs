//! Walking in company: with housemates or workmates, or with a dog, a pram or a bicycle.
//!
//! Each member of a party is a whole person, with their own legs and their own steering. They stay
//! together because they draw the same random numbers at each node, and whoever is ahead slows
//! down.

use super::avoidance::Neighbour;
use super::person::{Person, Purpose, WalkPhase};
use super::{Crowd, CrowdContext};
use crate::base::id::ThingId;
use crate::base::random::{RandomStream, Rng};
use crate::base::spatial_hash::SpatialHash;
use crate::sim::environment::clock::TimeOfWeek;
use crate::sim::residents::{Activity, Residents};
use serde::Serialize;

const MAX_PARTY_SIZE: usize = 3;
/// Between the centres of two who walk abreast, and of two in single file.
const ABREAST_M: f32 = 0.6;
const IN_FILE_M: f32 = 0.85;
/// The width that a dog or a bicycle adds at someone's side.
const ESCORT_WIDTH_M: f32 = 0.4;
/// From someone's centre to the front of the pram or the bicycle that they push.
const PUSHED_REACH_M: f32 = 1.25;

/// Whom and what someone is out with.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Company {
    /// The first of their party, who is themselves if they are alone.
    pub leader: ThingId,
    /// Their place in the party, from 0, and how many set out in it.
    pub place: u8,
    pub party_size: u8,
    /// The nodes that they have passed. It keys the party's next choice.
    pub nodes_passed: u16,
    pub escort: Option<Escort>,
}

/// What someone who is alone leads or pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Escort {
    Dog,
    Pram,
    Bicycle,
}

impl Company {
    pub fn alone(person: ThingId) -> Self {
        Self {
            leader: person,
            place: 0,
            party_size: 1,
            nodes_passed: 0,
            escort: None,
        }
    }

    pub fn is_party(self) -> bool {
        self.party_size > 1
    }

    /// How much wider than one person they are.
    #[inline]
    pub(super) fn extra_width_m(self) -> f32 {
        match self.escort {
            Some(Escort::Dog | Escort::Bicycle) => ESCORT_WIDTH_M,
            Some(Escort::Pram) | None => 0.0,
        }
    }

    /// How far ahead of their centre their escort reaches.
    pub(super) fn reach_ahead_m(self) -> f32 {
        self.escort.map_or(0.0, |_| PUSHED_REACH_M)
    }

    /// How far to the left of the party's middle they walk, where there is room.
    pub(super) fn left_of_middle_m(self) -> f32 {
        f32::from(self.place) * ABREAST_M - self.half_spread_m()
    }

    /// From the party's middle to its outermost member.
    #[inline]
    pub(super) fn half_spread_m(self) -> f32 {
        (f32::from(self.party_size) - 1.0) * ABREAST_M / 2.0
    }
}

impl Purpose {
    /// The chance that someone who sets out for this asks others along.
    fn party_chance(self) -> f32 {
        match self {
            Self::Stroll => 0.5,
            Self::Errand => 0.35,
            Self::Scheduled(Activity::Lunch | Activity::Out | Activity::Visit) => 0.35,
            _ => 0.0,
        }
    }

    /// Draws what someone takes with them who sets out for this alone.
    fn draw_escort(self, rng: &mut Rng) -> Option<Escort> {
        match (self, rng.fraction()) {
            (Self::Stroll, ..0.3) => Some(Escort::Dog),
            (Self::Stroll, ..0.4) | (Self::Errand, ..0.06) => Some(Escort::Pram),
            (Self::Errand | Self::Scheduled(_), 0.97..) => Some(Escort::Bicycle),
            _ => None,
        }
    }
}

impl Crowd {
    /// Returns someone who is about to step out, and then any who go with them: at most
    /// `max_size` in all. A resident asks those of their household or team who are in the same
    /// building, and a visitor comes with other visitors.
    pub(super) fn gather_party(
        &mut self,
        mut leader: Person,
        time: TimeOfWeek,
        residents: &Residents,
        max_size: usize,
        rng: &mut Rng,
    ) -> Vec<Person> {
        let number = leader.id.person_number();
        let register = &residents.register;
        let wants_company = rng.chance(leader.purpose.party_chance());
        let wanted = usize::from(wants_company) * (max_size.min(MAX_PARTY_SIZE) - 1);
        let companions: Vec<u32> = if number < register.population() {
            let is_here = |&other: &u32| {
                residents.current_rank(other) == residents.current_rank(number)
                    && residents.is_at_leisure(other, time)
            };
            let mut at_hand: Vec<u32> = register.housemates(number).filter(is_here).collect();
            if at_hand.is_empty() {
                at_hand.extend(register.workmates(number).find(is_here));
            }
            at_hand.truncate(wanted);
            at_hand
        } else {
            (0..wanted.min(1))
                .map(|_| self.next_visitor_number(register))
                .collect()
        };
        leader.company.party_size = 1 + companions.len() as u8;
        if companions.is_empty() {
            leader.company.escort = leader.purpose.draw_escort(rng);
        }
        let companion = |(number, place): (u32, u8)| Person {
            id: ThingId::person(number),
            purpose: Purpose::Accompanying,
            company: Company {
                place,
                ..leader.company
            },
            ..leader
        };
        let others = companions.into_iter().zip(1..).map(companion);
        std::iter::once(leader).chain(others).collect()
    }

    /// Takes a party out of their building, and has `place` put each of them outdoors with the same
    /// random numbers.
    pub(super) fn send_out_party(
        &mut self,
        party: Vec<Person>,
        residents: &mut Residents,
        context: &CrowdContext,
        place: impl Fn(&mut Person, &mut Rng),
    ) {
        for mut person in party {
            residents.go_out(person.id.person_number());
            // Those who take up more room keep well to their own side.
            if person.company.is_party() || person.company.escort.is_some() {
                person.lateral_preference = -0.9 * context.city.network.side.kerb_sign();
            }
            let key = person.company.leader.0.into();
            place(
                &mut person,
                &mut self.outing_stream.rng_at(key, context.raw_tick),
            );
            self.people.push(person);
        }
    }

    /// The others of someone's party who are still outdoors.
    pub fn companions_of<'a>(&'a self, person: &'a Person) -> impl Iterator<Item = &'a Person> {
        // Their speed was drawn for this outing, so it tells it from the same leader's next one.
        self.people.iter().filter(|other| {
            other.company.leader == person.company.leader
                && other.desired_speed_mps == person.desired_speed_mps
                && other.id != person.id
        })
    }
}

impl Person {
    /// The random numbers for what follows their present leg. A party shares those by which it
    /// chooses its way and its rests.
    pub(super) fn rng_for_next_leg(&self, stream: &RandomStream, raw_tick: u64) -> Rng {
        let is_at_node = matches!(self.phase, WalkPhase::Walking | WalkPhase::SteppingUp);
        let is_stopping = matches!(self.phase, WalkPhase::ToRest | WalkPhase::ToSeat);
        if !self.company.is_party() || !(is_at_node || is_stopping) {
            return stream.rng_at(self.id.0.into(), raw_tick);
        }
        // Their speed was drawn for this outing, so the same people's next one differs.
        let outing = u64::from(self.desired_speed_mps.to_bits());
        let choice = 2 * u64::from(self.company.nodes_passed) + u64::from(is_at_node);
        stream.rng_at(outing << 32 | u64::from(self.company.leader.0), choice)
    }

    /// The line, to the left of their leg, that they keep to with nobody in the way. `preference`
    /// runs from -1 at the left edge to 1 at the right.
    pub(super) fn preferred_line_m(&self, preference: f32) -> f32 {
        let company = self.company;
        let half_width_m = self.leg.half_width_m;
        let spread = f32::from(self.has_room_abreast());
        let room_m =
            (half_width_m - spread * company.half_spread_m() - company.extra_width_m()).max(0.0);
        spread * company.left_of_middle_m() - room_m * preference
    }

    /// Whether their party can walk abreast and still leave room for someone to pass.
    fn has_room_abreast(&self) -> bool {
        2.0 * (self.leg.half_width_m - self.company.half_spread_m()) > ABREAST_M
    }

    /// How far short of their leader they stop for a rest.
    pub(super) fn lag_at_rest_m(&self) -> f32 {
        let spacing_m = if self.has_room_abreast() {
            0.35
        } else {
            IN_FILE_M
        };
        f32::from(self.company.place) * spacing_m
    }

    /// Slows down so as not to leave their party behind. Where they cannot walk
    /// abreast, they drop back into single file instead.
    pub(super) fn keep_pace_with_party(
        &mut self,
        neighbours: &SpatialHash<Neighbour>,
        sample_age_s: f32,
    ) {
        const SLOWING_PER_M: f32 = 0.9;
        const MIN_ABREAST_M: f32 = 0.42;
        let min_factor = if self.phase.is_in_road() { 0.6 } else { 0.1 };
        if !self.company.is_party() {
            return;
        }

        let here = self.position.truncate();
        neighbours.for_each_near(here, |other| {
            let is_companion = other.leader == self.company.leader && other.id != self.id;
            if is_companion && !other.is_standing() {
                let offset = other.position + other.velocity * sample_age_s - here;
                let ahead_m = self.leg.direction.dot(offset);
                let is_in_file = self.leg.direction.perp_dot(offset).abs() < MIN_ABREAST_M;
                // Of two who are level, the later in the party gives way.
                let is_behind =
                    ahead_m + 0.05 * (f32::from(self.company.place) - f32::from(other.place)) > 0.0;
                let wanted_m = f32::from(is_in_file)
                    * if is_behind {
                        IN_FILE_M
                    } else {
                        -1.5 * IN_FILE_M
                    };
                let too_far_ahead_m = wanted_m - ahead_m;
                let factor = (1.0 - SLOWING_PER_M * too_far_ahead_m).max(min_factor);
                self.speed_factor = self.speed_factor.min(factor);
            }
        });
    }
}

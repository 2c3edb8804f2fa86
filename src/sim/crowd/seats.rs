//! Places to rest beside a walk: benches, cafés' tables and stoops.

use super::avoidance::{CONTACT_M, Neighbour};
use super::person::{Person, WalkPhase};
use super::{Crowd, CrowdContext};
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::base::spatial_hash::SpatialHash;
use crate::city::{City, Seat, TICKS_PER_SECOND};
use glam::Vec2;
use std::collections::BTreeSet;

/// A seat is beside a walk if it is this near to the walk's edge.
const MAX_ASIDE_M: f32 = 1.2;
/// Someone who has stopped takes a seat this far along the walk, either way.
const MAX_DETOUR_M: f32 = 2.5;
const MIN_SITTING_S: f32 = 50.0;
const MAX_SITTING_S: f32 = 260.0;
/// The share of the first crowd who are sitting, where they find a seat.
const FIRST_SITTING_SHARE: f32 = 0.16;
/// Getting up takes the last ticks of a sitting.
pub(super) const RISING_TICKS: u32 = 7;

impl Person {
    /// How far they have sat down, from 0 to 1, at `lag_ticks` (0 to 1) ago.
    pub fn seatedness(&self, lag_ticks: f32) -> f32 {
        if self.phase != WalkPhase::Sitting {
            return 0.0;
        }
        // They sink as they turn to face the way that the seat does.
        let turned = self.facing.dot(self.leg.direction).max(0.0);
        let until_risen = (self.phase_value as f32 + lag_ticks - 1.0) / (RISING_TICKS - 1) as f32;
        (turned * turned).min(until_risen).clamp(0.0, 1.0)
    }

    /// A seat has room for two, and none for what someone leads or pushes.
    fn may_sit(&self) -> bool {
        self.has_time_to_rest() && self.company.escort.is_none() && self.company.party_size <= 2
    }

    /// The seats beside their leg, between two distances along it.
    fn seats_between(&self, city: &City, from_m: f32, to_m: f32) -> Vec<Seat> {
        let leg = &self.leg;
        let reach_m = leg.half_width_m + MAX_ASIDE_M;
        let point_at = |along_m: f32| leg.origin.truncate() + leg.direction * along_m;
        let is_beside = |seat: &Seat| {
            let along_m = leg.distance_along_m(seat.feet);
            let to_walk = point_at(along_m) - seat.feet.truncate();
            let climb_m = seat.feet.z - leg.origin.z - leg.slope * along_m;
            (from_m..to_m).contains(&along_m)
                && to_walk.length() < reach_m
                && to_walk.dot(seat.facing) > 0.0
                && climb_m.abs() < 0.5
        };
        let area = Rect::from_corners(point_at(from_m), point_at(to_m)).grown(reach_m);
        city.seats_in(area).filter(is_beside).collect()
    }

    /// Draws one of the seats that lie ahead on their leg, and returns how far along it is.
    pub(super) fn draw_seat_ahead_m(&self, city: &City, rng: &mut Rng) -> Option<f32> {
        let seats = self.seats_between(city, self.along_m + MAX_DETOUR_M, self.leg.length_m);
        let seat = seats.get(rng.index_below(seats.len()))?;
        Some(self.leg.distance_along_m(seat.feet))
    }

    /// Makes for a seat beside them that nobody has, and returns whether there is one.
    pub(super) fn head_for_free_seat(
        &mut self,
        city: &City,
        neighbours: &SpatialHash<Neighbour>,
    ) -> bool {
        if !self.may_sit() {
            return false;
        }
        let seats = self.seats_between(
            city,
            self.along_m - MAX_DETOUR_M,
            self.along_m + MAX_DETOUR_M,
        );
        // Two who come together must not make for the same one.
        let free = seats
            .into_iter()
            .filter(|seat| self.free_space_m(neighbours, seat.feet) > CONTACT_M)
            .nth(self.company.place.into());
        if let Some(seat) = free {
            self.head_for(WalkPhase::ToSeat, seat.feet, 0.0);
        }
        free.is_some()
    }

    /// The seat that they are at, unless an edit has taken it away.
    pub(super) fn seat_at_feet(&self, city: &City) -> Option<Seat> {
        const REACH_M: f32 = 0.35;
        let feet = self.position.truncate();
        city.seats_in(Rect::from_centre(feet, Vec2::ONE))
            .find(|seat| seat.feet.distance(self.position) < REACH_M)
    }

    /// Sits down on the seat that they have reached, and returns whether it was still free.
    pub(super) fn take_seat(
        &mut self,
        city: &City,
        neighbours: &SpatialHash<Neighbour>,
        rng: &mut Rng,
    ) -> bool {
        let seat = self
            .seat_at_feet(city)
            .filter(|seat| self.may_sit() && self.free_space_m(neighbours, seat.feet) > CONTACT_M);
        if let Some(seat) = seat {
            self.sit(seat, rng.between(MIN_SITTING_S, MAX_SITTING_S));
        }
        seat.is_some()
    }

    fn sit(&mut self, seat: Seat, duration_s: f32) {
        self.phase = WalkPhase::Sitting;
        self.phase_value = (duration_s * TICKS_PER_SECOND as f32) as u32;
        self.position = seat.feet;
        self.leg.direction = seat.facing;
    }
}

impl Crowd {
    /// Seats a share of the first crowd beside their walks, part of the way through their rests.
    pub(super) fn seat_some(&mut self, context: &CrowdContext, rng: &mut Rng) {
        let mut taken: BTreeSet<[u32; 2]> = BTreeSet::new();
        for person in &mut self.people {
            let may_sit = person.phase == WalkPhase::Walking
                && person.strip.is_none()
                && person.may_sit()
                && !person.company.is_party();
            if !may_sit || !rng.chance(FIRST_SITTING_SHARE) {
                continue;
            }
            let seats = person.seats_between(context.city, 0.0, person.leg.length_m);
            if let Some(&seat) = seats.get(rng.index_below(seats.len()))
                && taken.insert([seat.feet.x, seat.feet.y].map(f32::to_bits))
            {
                person.sit(seat, rng.between(1.0, MAX_SITTING_S));
                person.facing = seat.facing;
                person.gait_blend = 0.0;
            }
        }
    }
}

//! One pedestrian's state.

use super::wayfinding::{NO_ROUTE, WalkGoal};
use crate::base::id::ThingId;
use crate::city::{City, Door, StripId, WalkId};
use crate::sim::crowd::Company;
use crate::sim::residents::Activity;
use glam::{Vec2, Vec3};
use serde::Serialize;

/// What someone's present leg is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum WalkPhase {
    /// Making for a point of a door's way in, by its index, from the building to the sidewalk.
    ComingOut(u8),
    Walking,
    /// Along a walk to a place to stop, or to the front of a stall.
    ToRest,
    Resting,
    /// From the front of a stall to its vendor's place.
    ToStall,
    /// From a corner to a place to wait at a crossing.
    ToKerb,
    Waiting,
    /// From that place to the near kerb, over to the far kerb, and on to the corner.
    SteppingOff,
    Crossing,
    SteppingUp,
    /// Along a walk to the start of a door's way in.
    ToDoor,
    /// Making for a point of a door's way in, by its index, from the sidewalk to the building.
    GoingIn(u8),
    Indoors,
    /// From a walk to a seat beside it.
    ToSeat,
    Sitting,
    /// Along a walk to where they leave the walks, for a stop or a parked vehicle.
    ToWaypoint,
    /// Straight to a point that is off the walks.
    ToPoint,
    /// Off the walks, until their journey tells them what is next.
    StandingBy,
}

impl WalkPhase {
    /// Whether someone has set off over a crossing, and has yet to reach the far corner.
    pub fn is_in_road(self) -> bool {
        matches!(self, Self::SteppingOff | Self::Crossing | Self::SteppingUp)
    }

    /// Whether someone stays where they are until their time is up.
    pub(super) fn is_at_rest(self) -> bool {
        matches!(self, Self::Resting | Self::Sitting | Self::StandingBy)
    }

    /// Whether someone has left the walks, for a stop or a vehicle or from one.
    pub fn is_off_walks(self) -> bool {
        matches!(self, Self::ToPoint | Self::StandingBy)
    }

    /// Whether someone is on the last legs to a door, and so as good as gone.
    pub(super) fn is_going_indoors(self) -> bool {
        matches!(self, Self::ToDoor | Self::GoingIn(_))
    }
}

/// Why someone is outdoors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Purpose {
    /// It is the next thing in their day.
    Scheduled(Activity),
    Errand,
    /// A stroll and a jog end at the door that they began at.
    Stroll,
    Jog,
    /// Keeping or visiting a stall of the market, by its number.
    Vending(u8),
    Browsing(u8),
    /// Going back from the market.
    Returning,
    /// Getting out of a storm, by the next door.
    Shelter,
    /// Closures have cut them off from their destination, so they take the next door.
    CutOff,
    /// The crowd is larger than it should be, so they take the next door.
    EndingEarly,
    /// They go where the leader of their party goes.
    Accompanying,
    /// They have a vehicle to take, and leave the walks for it at a waypoint.
    Travelling(WalkGoal),
    /// They carry a petition, an opinion or news to a door, or make for the storm refuge.
    OnMission,
    /// The curfew has begun, so they take the next door.
    HeedingCurfew,
}

/// A straight stretch of someone's way.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Leg {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec2,
    /// The rise for each metre along it.
    pub slope: f32,
    pub length_m: f32,
    /// How far to either side of it there is nothing in the way.
    pub half_width_m: f32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Person {
    pub id: ThingId,
    pub phase: WalkPhase,
    pub is_jogger: bool,
    pub purpose: Purpose,
    pub company: Company,
    /// The door that their outing ends at, unless any will do.
    pub destination_door: Option<u32>,
    /// Whether they are going where the streets are liveliest, and not yet to that door.
    pub is_roaming: bool,
    /// The exits to take at the next nodes, three bits each under a leading 1. It is 0 until they
    /// have had to search.
    pub packed_route: u64,
    pub walk: WalkId,
    pub position: Vec3,
    /// The change of position in the last tick.
    pub last_step: Vec3,
    /// Follows the direction of travel with a short lag; not quite of unit length in a turn.
    pub facing: Vec2,
    /// Modulo a kilometre.
    pub walked_m: f32,
    /// From 0 for standing to 1 for walking.
    pub gait_blend: f32,
    pub leg: Leg,
    /// How far along the leg they are, and how far to its left.
    pub along_m: f32,
    pub left_m: f32,
    /// How far to the left of the leg they mean to be.
    pub target_left_m: f32,
    /// The speed at which they walk when nobody is in the way.
    pub desired_speed_mps: f32,
    /// The share of that speed which others leave them.
    pub speed_factor: f32,
    /// The line that they like, from -1 at the left edge to 1 at the right.
    pub lateral_preference: f32,
    /// The crossing or the driveway that they share with vehicles on this leg.
    pub strip: Option<StripId>,
    /// By phase: the index of the door that they are using, the ticks that they will still rest
    /// for, how often they may still move to another spot at the kerb, or the ticks until they have
    /// settled there.
    pub phase_value: u32,
}

/// How someone likes to walk.
#[derive(Clone, Copy)]
pub(super) struct WalkingStyle {
    pub desired_speed_mps: f32,
    /// From -1 at the left edge of a sidewalk to 1 at the right.
    pub lateral_preference: f32,
}

impl Person {
    /// From front to back, and across.
    pub const SIZE_M: Vec2 = Vec2::new(1.2 * Self::RADIUS_M, 2.0 * Self::RADIUS_M);
    /// From the centre to the shoulder.
    pub const RADIUS_M: f32 = 0.25;

    /// Someone who has yet to be given a place and a leg.
    pub(super) fn new(
        id: ThingId,
        purpose: Purpose,
        destination: Option<u32>,
        style: WalkingStyle,
    ) -> Self {
        Self {
            id,
            phase: WalkPhase::Walking,
            is_jogger: purpose == Purpose::Jog,
            purpose,
            company: Company::alone(id),
            destination_door: destination,
            is_roaming: matches!(purpose, Purpose::Stroll | Purpose::Jog),
            packed_route: NO_ROUTE,
            walk: WalkId(0),
            position: Vec3::ZERO,
            last_step: Vec3::ZERO,
            facing: Vec2::X,
            walked_m: 0.0,
            gait_blend: 1.0,
            leg: Leg::default(),
            along_m: 0.0,
            left_m: 0.0,
            target_left_m: 0.0,
            desired_speed_mps: style.desired_speed_mps,
            speed_factor: 1.0,
            lateral_preference: style.lateral_preference,
            strip: None,
            phase_value: 0,
        }
    }

    /// Whether they stand of their own accord, and not because someone is in the way.
    #[inline]
    pub(super) fn is_standing(&self) -> bool {
        self.phase == WalkPhase::Waiting || self.phase.is_at_rest()
    }

    /// The number of the stall that they are making for, or are at.
    pub fn stall(&self) -> Option<usize> {
        match self.purpose {
            Purpose::Vending(stall) | Purpose::Browsing(stall) => Some(stall.into()),
            _ => None,
        }
    }

    /// The door that they are coming out of, are walking up to, or are going in at.
    pub(super) fn door_in_use<'a>(&self, city: &'a City) -> &'a Door {
        &city.walks.doors[self.phase_value as usize]
    }

    /// Makes their door their destination again, in place of a stall.
    pub(super) fn turn_back_from_market(&mut self) {
        self.purpose = Purpose::Returning;
        self.packed_route = NO_ROUTE;
    }
}

impl Leg {
    /// How far along the leg a point lies, seen from above.
    pub(super) fn distance_along_m(&self, point: Vec3) -> f32 {
        self.direction.dot((point - self.origin).truncate())
    }
}

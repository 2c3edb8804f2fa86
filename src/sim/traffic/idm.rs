//! The Intelligent Driver Model: dv/dt = a [1 - (v/v0)⁴ - (s*/s)²].

use crate::base::math::{KMH_PER_MPS, lerp, square};
use crate::city::{TICKS_PER_SECOND, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::TICK_S;
use bytemuck::{Pod, Zeroable};
use serde::Serialize;

/// The model overreacts to a leader that appears suddenly. Nobody brakes harder than this unless
/// they would otherwise hit it, m/s².
const FIRMEST_BY_CHOICE_MPS2: f32 = 4.0;
/// Tyres allow no more, m/s².
pub const HARDEST_BRAKING_MPS2: f32 = 8.0;

/// The values for cars, from which those of the other kinds follow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Driving {
    /// a, m/s².
    pub acceleration: f32,
    /// b, m/s².
    pub braking: f32,
    /// The range of T, s.
    pub headways_s: [f32; 2],
    /// s0, m.
    pub standing_gap: f32,
}

/// The values of one kind of vehicle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Idm {
    pub acceleration: f32,
    pub braking: f32,
    pub standing_gap: f32,
    pub top_speed: f32,
    headways_s: [f32; 2],
    /// 1 / (2 √(ab)), s²/m.
    approach_factor: f32,
}

/// The back of whatever a driver follows.
#[derive(Clone, Copy, Debug, Serialize, Pod, Zeroable)]
#[repr(C)]
pub struct Rear {
    pub along_m: f32,
    pub speed: f32,
}

/// Unlike `f32::min` and `max`, these are one instruction, and choose between 0 and -0 alike on every platform.
pub fn least(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

fn most(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

impl Rear {
    pub const NONE: Self = Self {
        along_m: f32::INFINITY,
        speed: 0.0,
    };

    pub fn standing(along_m: f32) -> Self {
        Self {
            along_m,
            speed: 0.0,
        }
    }

    pub fn nearer(self, other: Self) -> Self {
        if other.along_m < self.along_m {
            other
        } else {
            self
        }
    }

    /// It will get at least this far, whatever happens ahead of it.
    pub fn sure_reach_m(self) -> f32 {
        self.along_m + square(self.speed) / (2.0 * FIRMEST_BY_CHOICE_MPS2)
    }
}

impl Driving {
    pub fn of(parameters: &Parameters) -> Self {
        Self {
            acceleration: parameters.acceleration_mps2,
            braking: parameters.braking_mps2,
            headways_s: [parameters.headway_min_s, parameters.headway_max_s],
            standing_gap: parameters.standing_gap_m,
        }
    }

    /// A recipe's values with these in place of its own.
    pub fn within(&self, parameters: &Parameters) -> Parameters {
        let Self {
            acceleration: acceleration_mps2,
            braking: braking_mps2,
            headways_s: [headway_min_s, headway_max_s],
            standing_gap: standing_gap_m,
        } = *self;
        Parameters {
            acceleration_mps2,
            braking_mps2,
            headway_min_s,
            headway_max_s,
            standing_gap_m,
            ..*parameters
        }
    }

    pub(super) fn for_kind(&self, kind: VehicleKind) -> Idm {
        // Multiples of a car's a, b, T and s0, and a top speed in km/h.
        let ([a, b, headway, gap], top_kmh) = match kind {
            VehicleKind::Saloon | VehicleKind::Hatchback | VehicleKind::Estate => {
                ([1.0; 4], f32::INFINITY)
            }
            VehicleKind::Taxi => ([1.2, 1.1, 0.9, 0.9], f32::INFINITY),
            VehicleKind::Van => ([0.85, 1.0, 1.05, 1.0], f32::INFINITY),
            VehicleKind::Lorry => ([0.6, 0.85, 1.25, 1.2], 48.0),
            VehicleKind::Bus => ([0.7, 0.8, 1.2, 1.2], 45.0),
            VehicleKind::Cyclist => ([0.75, 0.9, 0.7, 0.7], 21.0),
        };
        let acceleration = a * self.acceleration;
        let braking = b * self.braking;
        Idm {
            acceleration,
            braking,
            standing_gap: (gap * self.standing_gap).max(1.0),
            top_speed: top_kmh / KMH_PER_MPS,
            headways_s: self.headways_s.map(|seconds| seconds * headway),
            approach_factor: 0.5 / (acceleration * braking).sqrt(),
        }
    }
}

impl Idm {
    pub fn headway_s(&self, temper: f32) -> f32 {
        lerp(self.headways_s[0], self.headways_s[1], temper)
    }

    /// The acceleration on an empty road.
    #[inline]
    pub fn free(&self, speed: f32, desired_speed: f32) -> f32 {
        most(
            self.acceleration
                * (1.0 - square(square(speed / least(desired_speed, self.top_speed)))),
            -self.braking,
        )
    }

    /// What a leader `gap` metres ahead takes off it.
    #[inline]
    pub fn restraint(&self, speed: f32, temper: f32, gap: f32, leader_speed: f32) -> f32 {
        let headway_s = self.headway_s(temper);
        // Without the floor, a driver would brake for a leader that is pulling away.
        let desired_gap = self.standing_gap
            + most(
                speed * headway_s + speed * (speed - leader_speed) * self.approach_factor,
                0.0,
            );
        self.acceleration * square(desired_gap / most(gap, 0.01))
    }

    /// The acceleration behind a leader, for a driver who would otherwise take `free`.
    #[inline]
    pub fn following(&self, free: f32, speed: f32, temper: f32, front_m: f32, leader: Rear) -> f32 {
        let by_model = free - self.restraint(speed, temper, leader.along_m - front_m, leader.speed);
        let needed = square(speed) / (2.0 * most(leader.sure_reach_m() - front_m - 0.4, 0.01));
        most(
            by_model,
            -least(most(needed, FIRMEST_BY_CHOICE_MPS2), HARDEST_BRAKING_MPS2),
        )
    }

    /// The model's answer to a standing obstacle, but never harder than the even braking that stops
    /// in `distance_m`, since a red light appears suddenly.
    #[inline]
    pub fn stopping(&self, free: f32, speed: f32, temper: f32, distance_m: f32) -> f32 {
        let by_model = free - self.restraint(speed, temper, distance_m + self.standing_gap, 0.0);
        let even = if distance_m > 0.01 {
            square(speed) / (2.0 * distance_m)
        } else {
            speed * TICKS_PER_SECOND as f32
        };
        // Nor so softly that it is left too late, as it is by drivers who brake far better than they speed up.
        if even > self.braking || distance_m < 0.1 {
            -even
        } else {
            most(by_model, -even)
        }
    }

    /// Drives at `limit`, but slows evenly so as to pass a point at `slow`, and keeps to that beyond it.
    #[inline]
    pub fn slowing(&self, speed: f32, limit: f32, distance_m: f32, slow: f32) -> f32 {
        let needed = (square(speed) - square(slow)) / (2.0 * most(distance_m, 0.5));
        let free = self.free(speed, if distance_m > 0.0 { limit } else { slow });
        if distance_m > 0.0 && needed > 0.8 * self.braking {
            -least(needed, 1.5 * most(self.braking, 2.0))
        } else {
            free
        }
    }

    /// The distance in which `speed` is lost at the comfortable deceleration.
    pub fn braking_distance(&self, speed: f32) -> f32 {
        square(speed) / (2.0 * self.braking)
    }
}

/// The ballistic update: the new speed, never negative, and the distance covered in one tick.
pub fn advance(speed: f32, acceleration: f32) -> (f32, f32) {
    let next = speed + acceleration * TICK_S;
    if next >= 0.0 {
        (next, (speed + next) / 2.0 * TICK_S)
    } else {
        (0.0, square(speed) / (-2.0 * acceleration))
    }
}

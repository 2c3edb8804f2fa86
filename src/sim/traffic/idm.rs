//! The Intelligent Driver Model (IDM) of car following:
//!
//! ```text
//! dv/dt = a [1 - (v/v0)⁴ - (s*/s)²]        s* = s0 + max(0, vT + v Δv / (2 √(ab)))
//! ```
//!
//! | Symbol | Meaning |
//! |---|---|
//! | v, v0 | The speed, and the desired speed |
//! | Δv | The approach rate: v less the leader's speed |
//! | s, s* | The gap from bumper to bumper, and the desired gap |
//! | s0 | The minimum gap, kept when standing |
//! | T | The time headway |
//! | a, b | The maximum acceleration, and the comfortable deceleration |
//!
//! Every acceleration here is in m/s², and is negative for braking.

use crate::base::math::{KMH_PER_MPS, lerp, square};
use crate::city::{TICKS_PER_SECOND, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::TICK_S;
use bytemuck::{Pod, Zeroable};
use serde::Serialize;

/// The model overreacts to a leader that appears suddenly. Nobody brakes harder than this unless
/// they would otherwise hit it.
const MAX_ORDINARY_BRAKING_MPS2: f32 = 4.0;
/// Tyres allow no more.
pub const EMERGENCY_BRAKING_MPS2: f32 = 8.0;
/// A distance that is divided by counts as at least this.
const MIN_DIVISOR_M: f32 = 0.01;
/// No kind of vehicle has a smaller s0, whatever the recipe says.
const MIN_STANDING_GAP_M: f32 = 1.0;

/// The IDM parameters of cars, from which those of the other kinds follow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct DrivingParameters {
    /// The maximum acceleration a.
    pub acceleration_mps2: f32,
    /// The comfortable deceleration b.
    pub braking_mps2: f32,
    /// The time headway T at one end of the drivers' range.
    pub headway_min_s: f32,
    /// The time headway T at the other end.
    pub headway_max_s: f32,
    /// The minimum gap s0.
    pub standing_gap_m: f32,
}

/// How the weather changes driving, as factors on v0 and on T.
#[derive(Clone, Copy, PartialEq)]
pub struct RoadCondition {
    speed: f32,
    headway: f32,
}

impl RoadCondition {
    pub const DRY: Self = Self {
        speed: 1.0,
        headway: 1.0,
    };
    const WET: Self = Self {
        speed: 0.9,
        headway: 1.15,
    };
    const SNOWY: Self = Self {
        speed: 0.7,
        headway: 1.4,
    };

    /// Both shares run from 0 to 1. Snow hides the water under it.
    pub fn new(wetness: f32, snow_cover: f32) -> Self {
        let blend = |factor: fn(Self) -> f32| {
            lerp(
                lerp(1.0, factor(Self::WET), wetness),
                factor(Self::SNOWY),
                snow_cover,
            )
        };
        Self {
            speed: blend(|condition| condition.speed),
            headway: blend(|condition| condition.headway),
        }
    }
}

/// The IDM parameters of one kind of vehicle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Idm {
    /// The maximum acceleration a.
    pub acceleration_mps2: f32,
    /// The comfortable deceleration b.
    pub braking_mps2: f32,
    /// The minimum gap s0.
    pub standing_gap_m: f32,
    /// The most that v0 can be.
    pub top_speed_mps: f32,
    /// v0 as a share of the speed limit.
    pub limit_share: f32,
    /// The range of T over the drivers.
    min_headway_s: f32,
    max_headway_s: f32,
    /// 1 / (2 √(ab)), in s²/m.
    approach_factor: f32,
}

/// The driver whose acceleration is being worked out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Follower {
    /// The speed v.
    pub speed_mps: f32,
    /// Where T lies in its range, from 0 to 1.
    pub headway_fraction: f32,
    /// From the lane's start to the front bumper.
    pub front_m: f32,
}

/// The back of whatever a driver follows.
#[derive(Clone, Copy, Debug, Serialize, Pod, Zeroable)]
#[repr(C)]
pub struct Rear {
    /// From the lane's start.
    pub along_m: f32,
    pub speed_mps: f32,
}

/// A lower speed that applies from some point ahead, such as that of a curve.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SlowZone {
    /// From the front bumper to the zone's start; negative within the zone.
    pub distance_m: f32,
    pub speed_mps: f32,
}

/// How a kind of vehicle differs from a car: multiples of a car's a, b, T and s0, and a top speed.
struct KindFactors {
    acceleration: f32,
    braking: f32,
    headway: f32,
    standing_gap: f32,
    top_speed_kmh: f32,
}

/// Unlike `f32::min`, this is one instruction, and treats 0 and -0 alike on every platform.
pub fn fast_min(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// Unlike `f32::max`, this is one instruction, and treats 0 and -0 alike on every platform.
fn fast_max(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

impl Rear {
    /// An empty road ahead.
    pub const NONE: Self = Self {
        along_m: f32::INFINITY,
        speed_mps: 0.0,
    };

    pub fn standing(along_m: f32) -> Self {
        Self {
            along_m,
            speed_mps: 0.0,
        }
    }

    /// Whichever of the two a driver from behind meets first.
    pub fn nearer(self, other: Self) -> Self {
        if other.along_m < self.along_m {
            other
        } else {
            self
        }
    }

    /// Where along the lane it would stop if it began the hardest ordinary braking at once.
    pub fn earliest_stop_m(self) -> f32 {
        self.along_m + square(self.speed_mps) / (2.0 * MAX_ORDINARY_BRAKING_MPS2)
    }
}

impl KindFactors {
    const CAR: Self = Self {
        acceleration: 1.0,
        braking: 1.0,
        headway: 1.0,
        standing_gap: 1.0,
        top_speed_kmh: f32::INFINITY,
    };

    fn for_kind(kind: VehicleKind) -> Self {
        match kind {
            VehicleKind::Saloon | VehicleKind::Hatchback | VehicleKind::Estate => Self::CAR,
            VehicleKind::Taxi => Self {
                acceleration: 1.2,
                braking: 1.1,
                headway: 0.9,
                standing_gap: 0.9,
                ..Self::CAR
            },
            VehicleKind::Van => Self {
                acceleration: 0.85,
                headway: 1.05,
                ..Self::CAR
            },
            VehicleKind::Lorry => Self {
                acceleration: 0.6,
                braking: 0.85,
                headway: 1.25,
                standing_gap: 1.2,
                top_speed_kmh: 48.0,
            },
            VehicleKind::Bus => Self {
                acceleration: 0.7,
                braking: 0.8,
                headway: 1.2,
                standing_gap: 1.2,
                top_speed_kmh: 45.0,
            },
            VehicleKind::Cyclist => Self {
                acceleration: 0.75,
                braking: 0.9,
                headway: 0.7,
                standing_gap: 0.7,
                top_speed_kmh: 21.0,
            },
        }
    }
}

impl DrivingParameters {
    /// The parameters that a recipe gives its cars.
    pub fn from_recipe(parameters: &Parameters) -> Self {
        Self {
            acceleration_mps2: parameters.acceleration_mps2,
            braking_mps2: parameters.braking_mps2,
            headway_min_s: parameters.headway_min_s,
            headway_max_s: parameters.headway_max_s,
            standing_gap_m: parameters.standing_gap_m,
        }
    }

    /// A recipe's parameters with these in place of its own.
    pub fn applied_to(&self, parameters: &Parameters) -> Parameters {
        Parameters {
            acceleration_mps2: self.acceleration_mps2,
            braking_mps2: self.braking_mps2,
            headway_min_s: self.headway_min_s,
            headway_max_s: self.headway_max_s,
            standing_gap_m: self.standing_gap_m,
            ..*parameters
        }
    }

    /// Scales a car's parameters for a kind of vehicle, and for the state of the road.
    pub(super) fn idm_for(&self, kind: VehicleKind, condition: RoadCondition) -> Idm {
        let factors = KindFactors::for_kind(kind);
        let acceleration = factors.acceleration * self.acceleration_mps2;
        let braking = factors.braking * self.braking_mps2;
        let min_headway_s = self.headway_min_s * factors.headway * condition.headway;
        let max_headway_s = self.headway_max_s * factors.headway * condition.headway;
        Idm {
            acceleration_mps2: acceleration,
            braking_mps2: braking,
            standing_gap_m: (factors.standing_gap * self.standing_gap_m).max(MIN_STANDING_GAP_M),
            top_speed_mps: factors.top_speed_kmh / KMH_PER_MPS,
            limit_share: condition.speed,
            min_headway_s,
            max_headway_s,
            approach_factor: 0.5 / (acceleration * braking).sqrt(),
        }
    }
}

impl Idm {
    /// The time headway T, for a driver at a fraction (0 to 1) of its range.
    pub fn headway_s(&self, headway_fraction: f32) -> f32 {
        lerp(self.min_headway_s, self.max_headway_s, headway_fraction)
    }

    /// The free-road term, a [1 - (v/v0)⁴], but no lower than -b.
    #[inline]
    pub(super) fn free_road_acceleration(&self, speed_mps: f32, desired_speed_mps: f32) -> f32 {
        let speed_ratio = speed_mps / fast_min(desired_speed_mps, self.top_speed_mps);
        fast_max(
            self.acceleration_mps2 * (1.0 - square(square(speed_ratio))),
            -self.braking_mps2,
        )
    }

    /// The interaction term, a (s*/s)²: what a leader takes off the free-road acceleration.
    #[inline]
    pub(super) fn interaction_term(&self, follower: Follower, leader: Rear) -> f32 {
        self.interaction_at_gap(
            follower,
            leader.along_m - follower.front_m,
            leader.speed_mps,
        )
    }

    /// The interaction term, a (s*/s)², for a gap s.
    #[inline]
    fn interaction_at_gap(&self, follower: Follower, gap_m: f32, leader_speed_mps: f32) -> f32 {
        let speed_mps = follower.speed_mps;
        let approach_rate_mps = speed_mps - leader_speed_mps;
        let headway_s = self.headway_s(follower.headway_fraction);
        // vT + v Δv / (2 √(ab))
        let dynamic_gap_m =
            speed_mps * headway_s + speed_mps * approach_rate_mps * self.approach_factor;
        // Without the floor, a driver would brake for a leader that is pulling away.
        let desired_gap_m = self.standing_gap_m + fast_max(dynamic_gap_m, 0.0);
        self.acceleration_mps2 * square(desired_gap_m / fast_max(gap_m, MIN_DIVISOR_M))
    }

    /// The acceleration behind a leader, for a driver who would otherwise take `free_mps2`. It
    /// goes beyond ordinary braking only as far as is needed to avoid a collision.
    #[inline]
    pub(super) fn following_acceleration(
        &self,
        follower: Follower,
        free_mps2: f32,
        leader: Rear,
    ) -> f32 {
        const COLLISION_MARGIN_M: f32 = 0.4;
        let by_model_mps2 = free_mps2 - self.interaction_term(follower, leader);
        let room_m = leader.earliest_stop_m() - follower.front_m - COLLISION_MARGIN_M;
        let needed_braking_mps2 =
            square(follower.speed_mps) / (2.0 * fast_max(room_m, MIN_DIVISOR_M));
        let allowed_braking_mps2 = fast_min(
            fast_max(needed_braking_mps2, MAX_ORDINARY_BRAKING_MPS2),
            EMERGENCY_BRAKING_MPS2,
        );
        fast_max(by_model_mps2, -allowed_braking_mps2)
    }

    /// The acceleration that stops a driver in `distance_m`. It is the model's answer to a standing
    /// obstacle, but never harder than constant braking would be, since a red light appears
    /// suddenly.
    #[inline]
    pub(super) fn stopping_acceleration(
        &self,
        follower: Follower,
        free_mps2: f32,
        distance_m: f32,
    ) -> f32 {
        const ARRIVED_M: f32 = 0.1;
        let gap_m = distance_m + self.standing_gap_m;
        let by_model_mps2 = free_mps2 - self.interaction_at_gap(follower, gap_m, 0.0);
        let constant_braking_mps2 = if distance_m > MIN_DIVISOR_M {
            square(follower.speed_mps) / (2.0 * distance_m)
        } else {
            // It stops within this tick.
            follower.speed_mps * TICKS_PER_SECOND as f32
        };
        // The model leaves it too late for drivers who brake far better than they speed up.
        if constant_braking_mps2 > self.braking_mps2 || distance_m < ARRIVED_M {
            -constant_braking_mps2
        } else {
            fast_max(by_model_mps2, -constant_braking_mps2)
        }
    }

    /// The free-road acceleration of a driver who keeps to `limit_mps`, brakes evenly so as to
    /// reach `zone` at its speed, and keeps to that speed within it.
    #[inline]
    pub(super) fn approach_acceleration(
        &self,
        speed_mps: f32,
        limit_mps: f32,
        zone: SlowZone,
    ) -> f32 {
        const MIN_BRAKING_DISTANCE_M: f32 = 0.5;
        /// Braking starts once it takes this multiple of b.
        const ONSET_FACTOR: f32 = 0.8;
        /// It is capped at this multiple of b, or of the floor if b is lower.
        const CAP_FACTOR: f32 = 1.5;
        const CAP_FLOOR_MPS2: f32 = 2.0;

        let is_ahead = zone.distance_m > 0.0;
        let needed_braking_mps2 = (square(speed_mps) - square(zone.speed_mps))
            / (2.0 * fast_max(zone.distance_m, MIN_BRAKING_DISTANCE_M));
        let desired_speed_mps = if is_ahead { limit_mps } else { zone.speed_mps };
        let free_mps2 = self.free_road_acceleration(speed_mps, desired_speed_mps);
        if is_ahead && needed_braking_mps2 > ONSET_FACTOR * self.braking_mps2 {
            -fast_min(
                needed_braking_mps2,
                CAP_FACTOR * fast_max(self.braking_mps2, CAP_FLOOR_MPS2),
            )
        } else {
            free_mps2
        }
    }

    /// v² / 2b: the distance in which a driver stops at the comfortable deceleration.
    pub(super) fn braking_distance_m(&self, speed_mps: f32) -> f32 {
        square(speed_mps) / (2.0 * self.braking_mps2)
    }
}

/// What one tick of constant acceleration leads to.
pub struct BallisticStep {
    pub speed_mps: f32,
    pub distance_m: f32,
}

/// The ballistic update for one tick. A vehicle that would reverse stops within the tick instead.
pub fn ballistic_update(speed_mps: f32, acceleration_mps2: f32) -> BallisticStep {
    let new_speed_mps = speed_mps + acceleration_mps2 * TICK_S;
    if new_speed_mps >= 0.0 {
        BallisticStep {
            speed_mps: new_speed_mps,
            distance_m: (speed_mps + new_speed_mps) / 2.0 * TICK_S,
        }
    } else {
        BallisticStep {
            speed_mps: 0.0,
            distance_m: square(speed_mps) / (-2.0 * acceleration_mps2),
        }
    }
}

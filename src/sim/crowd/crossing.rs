//! The legs of a crossing: finding a place to wait, stepping off the kerb, and getting over.

use super::CrowdContext;
use super::avoidance::{CONTACT_M, Neighbour, PERSONAL_SPACE_M};
use super::person::{Person, WalkPhase};
use crate::base::random::Rng;
use crate::base::spatial_hash::SpatialHash;
use crate::city::{City, KERB_HEIGHT_M};
use crate::sim::stagger::StaggeredInterval;
use crate::sim::street_control::crosswalks::Crosswalks;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// The room to either side of the short legs between a corner and its kerb.
pub(super) const CORNER_HALF_WIDTH_M: f32 = 0.35;
/// How far behind the kerb the first row waits, and how much further back each next spot that is
/// tried may be.
const FIRST_ROW_M: f32 = 0.85;
const FURTHER_BACK_M: f32 = 0.3;
/// No spot is nearer to the kerb than this, measured square to it. In a tight turn a van's side
/// passes over the kerb.
const MIN_BEHIND_KERB_M: f32 = 0.8;
/// Someone looks at this many spots for one that is free.
const SPOTS_TRIED: u8 = 12;
/// They move on at most this often if another gets there first.
const MAX_MOVES: u32 = 3;
/// Someone passes a person who waits so much nearer than they would stand by them.
const SQUEEZE_M: f32 = 0.2;
/// Someone who arrives where nobody can stand goes this far back towards the corner.
const RETREAT_M: f32 = 0.5;
/// The back rows spread over this share of the corner's room.
const ROOM_SHARE: f32 = 0.7;
/// For so long after they stop, they notice someone who has stopped on the same spot.
const SETTLING_TICKS: u32 = 8;
/// How often someone who has come to rest looks at the signal, so that a group sets off raggedly.
const SIGNAL_CHECK: StaggeredInterval = StaggeredInterval { ticks: 11 };
/// Someone turns along the far sidewalk up to this share of the corner's room before its middle.
const MAX_CORNER_CUT: f32 = 0.7;

/// The two ends of one line over a crossing.
struct KerbPoints {
    near: Vec3,
    far: Vec3,
}

fn is_in_road_or_furniture(city: &City, feet: Vec3) -> bool {
    const ROOM_M: f32 = 0.15;
    city.is_asphalt(feet.truncate()) || city.is_in_prop(feet, ROOM_M)
}

impl Person {
    /// The ends of a line over their crossing, at a share of the way from its left to its right.
    fn kerb_points(&self, city: &City, share: f32) -> KerbPoints {
        let crossing = city.walks.walks[self.walk]
            .crossing
            .expect("only a crossing has kerbs to wait at");
        let [first, second] = city.network.crossings[crossing].kerbs;
        let point = |[left, right]: [Vec3; 2], share: f32| left.lerp(right, share);
        if self.walk.start_kerb_index() == 0 {
            KerbPoints {
                near: point(first, share),
                far: point(second, share),
            }
        } else {
            // Seen from the second kerb, left and right change places.
            KerbPoints {
                near: point(second, 1.0 - share),
                far: point(first, 1.0 - share),
            }
        }
    }

    /// The ends of the line over their crossing that they like.
    fn preferred_kerb_points(&self, city: &City) -> KerbPoints {
        /// About the width of a crossing.
        const WIDTH_M: f32 = 2.4;
        let room = 0.5 - self.company.half_spread_m() / WIDTH_M;
        let share =
            0.5 + room * self.lateral_preference - self.company.left_of_middle_m() / WIDTH_M;
        self.kerb_points(city, share)
    }

    /// Sets off from a corner for a place to wait at the crossing that they have chosen.
    pub(super) fn approach_crossing(
        &mut self,
        city: &City,
        neighbours: &SpatialHash<Neighbour>,
        rng: &mut Rng,
    ) {
        self.strip = None;
        self.phase_value = MAX_MOVES;
        self.head_for_waiting_place(city, neighbours, rng);
    }

    /// Makes for the first spot behind the kerb that is tried and found free, or else the roomiest.
    fn head_for_waiting_place(
        &mut self,
        city: &City,
        neighbours: &SpatialHash<Neighbour>,
        rng: &mut Rng,
    ) {
        let node = &city.walks.nodes[city.walks.walks[self.walk].from];
        let corner = node.position;
        let mut best_spot = self.position;
        let mut best_space_m = -1.0;
        for attempt in 1..=SPOTS_TRIED {
            let line = if attempt == 1 {
                self.preferred_kerb_points(city)
            } else {
                self.kerb_points(city, rng.fraction())
            };
            let setback_m = FIRST_ROW_M + rng.fraction() * FURTHER_BACK_M * f32::from(attempt);
            // It lies towards the middle of the sidewalk, since straight behind the kerb of a sharp
            // corner is another road.
            let to_corner = (corner - line.near).normalize_or_zero();
            let steepness = to_corner
                .dot((line.near - line.far).normalize())
                .max(f32::EPSILON);
            let room = Vec2::from_angle(rng.between(0.0, TAU)) * ROOM_SHARE * node.clearance_m;
            let spot = line.near.move_towards(
                corner + room.extend(0.0),
                setback_m
                    + self.company.reach_ahead_m()
                    + (MIN_BEHIND_KERB_M / steepness - FIRST_ROW_M).max(0.0),
            );
            let space_at_spot_m = self.free_space_m(neighbours, spot);
            if space_at_spot_m <= best_space_m {
                continue;
            }
            // The way to it must be wide enough to squeeze along.
            let space_on_way_m = |back_m: f32| {
                SQUEEZE_M + self.free_space_m(neighbours, spot.move_towards(self.position, back_m))
            };
            let space_m = [0.6, 1.2]
                .map(space_on_way_m)
                .into_iter()
                .fold(space_at_spot_m, f32::min);
            if space_m > best_space_m {
                best_space_m = space_m;
                best_spot = spot;
            }
            if space_m > PERSONAL_SPACE_M {
                break;
            }
        }
        self.head_for(
            WalkPhase::ToKerb,
            best_spot,
            node.clearance_m
                .min(CORNER_HALF_WIDTH_M.max(0.5 * node.clearance_m)),
        );
    }

    /// Waits where they are, unless stepping round others has taken them somewhere unfit, or
    /// someone has got there first and they may still move on.
    pub(super) fn reach_waiting_place(
        &mut self,
        city: &City,
        neighbours: &SpatialHash<Neighbour>,
        rng: &mut Rng,
    ) {
        let moves_left = self.phase_value;
        let corner = city.walks.nodes[city.walks.walks[self.walk].from].position;
        let is_at_corner = corner.distance(self.position) < RETREAT_M;
        if !is_at_corner && is_in_road_or_furniture(city, self.position) {
            self.head_for(
                WalkPhase::ToKerb,
                self.position.move_towards(corner, RETREAT_M),
                0.0,
            );
        } else if moves_left > 0 && self.free_space_m(neighbours, self.position) < CONTACT_M {
            self.phase_value = moves_left - 1;
            self.head_for_waiting_place(city, neighbours, rng);
        } else {
            self.wait_at_kerb(city);
        }
    }

    /// Two who arrive together each find a spot free. The one with the higher id then steps back,
    /// and looks for another.
    pub(super) fn give_up_shared_spot(&mut self, neighbours: &SpatialHash<Neighbour>) {
        const SHARED_M: f32 = 0.4;
        const STEP_BACK_M: f32 = 0.02;
        if self.phase != WalkPhase::Waiting || self.phase_value == 0 {
            return;
        }
        let here = self.position.truncate();
        let mut is_shared = false;
        neighbours.for_each_near(here, |other| {
            // `&` spares branches that are hard to predict.
            is_shared |= other.is_standing()
                & (other.id < self.id)
                & (other.position.distance(here) < SHARED_M);
        });
        if is_shared {
            let behind = self.position - self.leg.direction.extend(0.0) * STEP_BACK_M;
            self.head_for(WalkPhase::ToKerb, behind, 0.0);
            self.speed_factor = 0.3;
            self.phase_value = 1;
        }
    }

    /// Makes them stand, and turn to face across the road.
    pub(super) fn wait_at_kerb(&mut self, city: &City) {
        let line = self.preferred_kerb_points(city);
        self.phase = WalkPhase::Waiting;
        self.phase_value = SETTLING_TICKS;
        self.leg.direction = (line.far - line.near).truncate().normalize();
    }

    /// Starts across if the signal and the traffic allow it, and returns whether they did.
    pub(super) fn try_to_start_crossing(
        &mut self,
        context: &CrowdContext,
        crosswalks: &Crosswalks,
    ) -> bool {
        let has_come_to_rest = self.gait_blend == 0.0;
        if has_come_to_rest && !SIGNAL_CHECK.is_due(context.raw_tick, self.id) {
            return false;
        }
        let network = &context.city.network;
        let crossing = context.city.walks.walks[self.walk]
            .crossing
            .expect("people wait only at crossings");
        let strip = network.crossings[crossing].strip;
        let is_driver_insisting = crosswalks[strip].yielded != 0;
        let may_go = !is_driver_insisting
            && context
                .signals
                .may_walk(network, &network.crossings[crossing], context.raw_tick);
        if may_go {
            self.head_for_near_kerb(context.city);
            self.strip = Some(strip);
            self.speed_factor = 1.0;
        }
        may_go
    }

    pub(super) fn head_for_near_kerb(&mut self, city: &City) {
        // They step off straight ahead, so that a waiting group does not bunch up.
        let [left, right] = [0.0, 1.0].map(|share| self.kerb_points(city, share).near);
        let share = (self.position - left).dot(right - left)
            / left.distance_squared(right).max(f32::EPSILON);
        let kerb = left.lerp(right, share.clamp(0.0, 1.0));
        self.head_for(WalkPhase::SteppingOff, kerb, CORNER_HALF_WIDTH_M);
    }

    /// Starts the leg from kerb to kerb, at the level of the road and as wide as the narrower end
    /// of the crossing.
    pub(super) fn begin_crossing(&mut self, city: &City) {
        let left = self.kerb_points(city, 0.0);
        let middle = self.kerb_points(city, 0.5);
        let right = self.kerb_points(city, 1.0);
        let across = (left.far - left.near).truncate().normalize();
        let half_width_m =
            |left: Vec3, right: Vec3| across.perp_dot((right - left).truncate()).abs() / 2.0;
        let narrower_m = half_width_m(left.near, right.near).min(half_width_m(left.far, right.far));
        let ends = [middle.near, middle.far].map(|kerb| kerb - Vec3::Z * KERB_HEIGHT_M);
        self.begin_leg(WalkPhase::Crossing, ends, narrower_m);
    }

    pub(super) fn head_for_far_corner(&mut self, city: &City) {
        let corner = &city.walks.nodes[city.walks.walks[self.walk].to];
        self.head_for(WalkPhase::SteppingUp, corner.position, CORNER_HALF_WIDTH_M);
    }

    /// Starts the leg from the far kerb, at the level of the sidewalk, to somewhere short of the
    /// middle of the corner.
    pub(super) fn step_up_from_crossing(&mut self, city: &City, rng: &mut Rng) {
        let corner = &city.walks.nodes[city.walks.walks[self.walk].to];
        self.head_for_far_corner(city);
        self.leg.origin.z = corner.position.z;
        self.leg.slope = 0.0;
        self.leg.length_m -= rng.between(0.0, MAX_CORNER_CUT) * corner.clearance_m;
    }
}

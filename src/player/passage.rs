//! The player as a passenger. In a bus, a train or a ferry they move in the cabin's own frame, and
//! keep to its aisles; the physics plays no part until they are off again.

use super::{Avatar, Controls, STEP_S};
use crate::base::id::ThingId;
use crate::city::{Cabin, CabinKind, City, EYE_HEIGHT_M, FERRY_SALOON_M, VehicleKind};
use crate::sim::Simulation;
use crate::sim::transit::{CabinPose, Run, Stop};
use crate::sim::travel::HireStage;
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Someone who walks at an open door from no further off than this gets on.
const BOARDING_REACH_M: f32 = 1.1;
/// They may be this far to one side of its middle, and are led in.
const AT_DOOR_M: f32 = 1.3;
/// The same from the middle of a taxi.
const TAXI_REACH_M: f32 = 2.9;
const SEAT_REACH_M: f32 = 2.5;
const SEATED_EYE_M: f32 = 1.24;
/// The eye of whoever sits beside a taxi's driver, in the car's frame, with the kerb on the left.
const TAXI_EYE: Vec3 = Vec3::new(-0.12, 0.36, 1.2);
/// The speed of the moves that the player does not steer: in at a door, on to a seat, and out.
const STEPPING_MPS: f32 = 2.2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CabinPassage {
    pub vehicle: ThingId,
    /// Where their feet would be if they stood with their eye where it is, in the vehicle's frame.
    pub local: Vec3,
    /// An index into the cabin's places.
    pub seat: Option<usize>,
    /// Whether they are on their way back from a seat to the aisle.
    pub is_rising: bool,
    /// Where they are stepping off to.
    pub exit: Option<Vec3>,
    /// Of the vehicle, after the latest step and before it.
    pub headings_rad: [f32; 2],
    pub is_moving: bool,
    pub was_button_held: bool,
}

/// How a step of a passage ends.
#[derive(PartialEq)]
pub enum PassageOutcome {
    GoesOn,
    SteppedOff,
    /// The vehicle has gone out of service.
    Stranded,
}

/// What a passage reads in one step. `lag` is how many ticks (0 to 1) the simulation is ahead.
#[derive(Clone, Copy)]
pub struct PassageContext<'a> {
    pub city: &'a City,
    pub simulation: &'a Simulation,
    pub controls: Controls,
    pub walking_mps: f32,
    pub lag: f32,
}

impl PassageContext<'_> {
    fn pose_of(&self, vehicle: ThingId) -> Option<CabinPose> {
        self.simulation.cabin_pose(self.city, vehicle, self.lag)
    }

    /// Whether the player is walking at least roughly in a direction.
    fn is_pushing(&self, direction: Vec2) -> bool {
        self.controls.move_direction().dot(direction) > 0.35
    }
}

/// Whether a point in a cabin's frame is abreast of one of its doors.
fn is_at_door(cabin: &Cabin, local: Vec3) -> bool {
    cabin
        .doors_x
        .iter()
        .any(|door_x| (local.x - door_x).abs() < AT_DOOR_M)
}

impl CabinPassage {
    /// The passage of a walker who is at the open door of a vehicle and walking in, or who has come
    /// up to their taxi.
    pub fn start(context: &PassageContext, foot: Vec3) -> Option<Self> {
        const MAX_STOP_DISTANCE_M: f32 = 60.0;
        let transit = &context.simulation.transit;
        let hire = context.simulation.journeys.hire;
        let taxi = hire
            .filter(|hire| hire.stage == HireStage::Waiting)
            .map(|hire| hire.taxi);
        let taxi = taxi.filter(|&taxi| {
            context
                .pose_of(taxi)
                .is_some_and(|pose| pose.position.distance(foot) < TAXI_REACH_M)
        });
        let is_entered = |&(&id, run): &(&ThingId, &Run)| {
            let stop = transit.stop_of(run);
            let cabin = transit.cabin_kind(run).cabin();
            let is_within_reach = |pose: CabinPose| {
                let local = pose.to_local(foot);
                is_at_door(cabin, local)
                    && local.y.abs() < cabin.half_size.y + BOARDING_REACH_M
                    && (local.z - cabin.floor_z).abs() < 1.0
                    && stop.facing.dot((pose.position - foot).truncate()) > 0.0
            };
            run.dwell.is_some_and(|dwell| dwell.is_open())
                && stop.position.distance(foot) < MAX_STOP_DISTANCE_M
                && context.is_pushing(stop.facing)
                && context.pose_of(id).is_some_and(is_within_reach)
        };
        let vehicle = taxi.or_else(|| Some(*transit.state.runs.iter().find(is_entered)?.0))?;
        let pose = context.pose_of(vehicle)?;
        Some(Self::at(vehicle, pose, pose.to_local(foot)))
    }

    pub fn at(vehicle: ThingId, pose: CabinPose, local: Vec3) -> Self {
        Self {
            vehicle,
            local,
            seat: None,
            is_rising: false,
            exit: None,
            headings_rad: [pose.heading().to_angle(); 2],
            is_moving: false,
            was_button_held: true,
        }
    }

    /// Moves the avatar with the vehicle, and within it.
    pub fn step(&mut self, context: &PassageContext, avatar: &mut Avatar) -> PassageOutcome {
        avatar.velocity = Vec3::ZERO;
        if let Some(exit) = self.exit {
            avatar.position = avatar.position.move_towards(exit, STEPPING_MPS * STEP_S);
            return if avatar.position == exit {
                PassageOutcome::SteppedOff
            } else {
                PassageOutcome::GoesOn
            };
        }
        let Some(pose) = context.pose_of(self.vehicle) else {
            return PassageOutcome::Stranded;
        };
        let transit = &context.simulation.transit;
        let before = self.local;
        self.is_moving = context.controls.move_direction() != Vec2::ZERO;
        match transit.state.runs.get(&self.vehicle) {
            Some(run) => {
                let kind = transit.cabin_kind(run);
                self.choose_seat(context, run, kind.cabin());
                self.move_in_cabin(context, pose, kind.cabin());
                self.exit = self.way_off(context, pose, run, kind, transit.stop_of(run));
            }
            None => self.ride_taxi(context, pose),
        }
        self.headings_rad = [pose.heading().to_angle(), self.headings_rad[0]];
        avatar.position = pose.to_world(self.local);
        avatar.is_grounded = true;
        avatar.rotation = Quat::from_rotation_z(context.controls.yaw_radians());
        // It is their speed through the cabin, which is what moves their legs.
        avatar.velocity = pose.rotation * (self.local - before) / STEP_S;
        avatar.spin += avatar.velocity.length() * STEP_S;
        PassageOutcome::GoesOn
    }

    /// A press of the button takes the nearest free seat. Another, or a step, leaves it.
    fn choose_seat(&mut self, context: &PassageContext, run: &Run, cabin: &Cabin) {
        let is_held = context.controls.up > 0;
        let is_pressed = is_held && !std::mem::replace(&mut self.was_button_held, is_held);
        self.was_button_held = is_held;
        if self.is_moving || (is_pressed && self.seat.is_some()) {
            self.is_rising |= self.seat.take().is_some();
        } else if is_pressed && !self.is_on_open_deck(cabin) {
            let distance_m =
                |seat: usize| cabin.places[seat].position.distance(self.local.truncate());
            let free = (0..cabin.seat_count)
                .filter(|&seat| !run.is_place_taken(seat) && distance_m(seat) < SEAT_REACH_M);
            self.seat = free.min_by_key(|&seat| distance_m(seat).to_bits());
        }
    }

    /// Whether a wall lies between them and the seats, as it does on a ferry.
    fn is_on_open_deck(&self, cabin: &Cabin) -> bool {
        cabin.half_size.y > FERRY_SALOON_M.y
            && self.local.truncate().abs().cmpgt(FERRY_SALOON_M).any()
    }

    fn move_in_cabin(&mut self, context: &PassageContext, pose: CabinPose, cabin: &Cabin) {
        let wanted = match self.seat.and_then(|seat| cabin.seats().get(seat)) {
            Some(seat) => seat
                .position
                .extend(cabin.floor_z + SEATED_EYE_M - EYE_HEIGHT_M),
            None if self.is_rising => cabin
                .nearest_in_main_aisle(self.local.truncate())
                .extend(cabin.floor_z),
            None => {
                let direction =
                    pose.rotation.inverse() * context.controls.move_direction().extend(0.0);
                let step = direction.truncate() * context.walking_mps.min(STEPPING_MPS) * STEP_S;
                cabin
                    .nearest_in_aisles(self.local.truncate() + step)
                    .extend(cabin.floor_z)
            }
        };
        self.local = self.local.move_towards(wanted, STEPPING_MPS * STEP_S);
        self.is_rising &= self.local != wanted;
    }

    /// Where they step off to, if they are walking out of an open door.
    fn way_off(
        &self,
        context: &PassageContext,
        pose: CabinPose,
        run: &Run,
        kind: CabinKind,
        stop: &Stop,
    ) -> Option<Vec3> {
        /// From the vehicle's side to someone who is in its doorway, and from there to the doorstep.
        const IN_DOORWAY_M: f32 = 0.4;
        const MAX_DOORSTEP_M: f32 = 2.0;
        let cabin = kind.cabin();
        let foot = pose.to_world(self.local);
        let is_leaving = run.dwell?.is_open()
            && context.is_pushing(-stop.facing)
            && self.local.y.abs() > cabin.half_size.y - IN_DOORWAY_M;
        let [row, doorstep] = stop
            .doorway_near(foot)
            .filter(|[_, doorstep]| is_leaving && doorstep.distance(foot) < MAX_DOORSTEP_M)?;
        // The player is wider than other people, and must not be put down in a railing.
        Some(doorstep.move_towards(row.with_z(doorstep.z), 0.15))
    }

    fn ride_taxi(&mut self, context: &PassageContext, pose: CabinPose) {
        let kerb_sign = context.city.network.side.kerb_sign();
        let seat = TAXI_EYE.with_y(TAXI_EYE.y * kerb_sign) - Vec3::Z * EYE_HEIGHT_M;
        self.local = self.local.move_towards(seat, STEPPING_MPS * STEP_S);
        let hire = context.simulation.journeys.hire;
        if hire.is_some_and(|hire| hire.stage == HireStage::Arrived) {
            let beside_m = VehicleKind::Taxi.size().y / 2.0 + 0.5;
            self.exit = Some(pose.to_world(Vec3::new(0.0, kerb_sign * beside_m, 0.2)));
        }
    }
}

//! Vehicles on the way into and out of a berth: a place at the kerb, a garage, or a road off the
//! map.
//!
//! Their distances are still measured along the berth's lane. The way in carries on from the
//! lane's `diverge_m`, and the way out leads up to its `merge_m`.

use super::idm::{Rear, SlowZone};
use super::vehicle::{Manoeuvre, RightOfWay, VehicleBody};
use super::{Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{Berth, BerthId, BerthKind, Network, TICKS_PER_SECOND};
use crate::sim::street_control::crosswalks::Crosswalks;
use serde::Serialize;

/// People let a driver by who has stood for this long at a driveway.
const DRIVEWAY_PATIENCE_TICKS: u16 = 2 * TICKS_PER_SECOND as u16;
/// The traffic lets a driver in who has waited this long to join it.
const MERGING_PATIENCE_TICKS: u16 = 20 * TICKS_PER_SECOND as u16;
/// The speed at which a driver turns off the lane, and at which one crosses the sidewalk to it.
const ENTERING_MPS: f32 = 3.6;
const LEAVING_MPS: f32 = ENTERING_MPS + 1.0;
const PARKING_BRAKING_MPS2: f32 = 1.6;
/// A vehicle this near to the end of its way in has got there.
const ARRIVED_M: f32 = 0.1;

/// Who is at a berth.
#[derive(Clone, Copy, Default, Serialize)]
pub struct BerthOccupancy {
    pub parked: Option<VehicleBody>,
    /// How many vehicles are on the way in.
    pub arriving_count: u8,
    /// How many are on the way out.
    pub leaving_count: u8,
}

impl BerthOccupancy {
    /// Whether no vehicle is on its way in or out.
    pub(super) fn is_idle(&self) -> bool {
        self.arriving_count == 0
            && self.leaving_count == 0
            && !self.parked.is_some_and(|parked| parked.is_players())
    }

    /// The count of the vehicles that are going the same way as `vehicle`, in or out.
    fn count_for(&mut self, vehicle: &Vehicle) -> &mut u8 {
        if vehicle.is_leaving_berth() {
            &mut self.leaving_count
        } else {
            &mut self.arriving_count
        }
    }

    /// Stops counting a vehicle that was on its way in or out.
    pub(super) fn remove_mover(&mut self, vehicle: &Vehicle) {
        *self.count_for(vehicle) -= 1;
    }
}

impl Berth {
    /// Where the front of a vehicle is when its trip ends here.
    fn arrival_front_m(&self, body: &VehicleBody) -> f32 {
        let centre_m = self.diverge_m + self.way_in.length_m();
        centre_m + body.length_m / 2.0
    }

    /// Where the front of a vehicle is when its trip begins here.
    pub(super) fn departure_front_m(&self, body: &VehicleBody) -> f32 {
        let centre_m = self.merge_m - self.way_out.length_m();
        centre_m + body.length_m / 2.0
    }

    /// The back of the stretch of lane that a vehicle needs on its way out.
    fn merge_start_m(&self) -> f32 {
        const KERBSIDE_MARGIN_M: f32 = 2.5;
        let margin_m = if self.is_kerbside() {
            KERBSIDE_MARGIN_M
        } else {
            0.0
        };
        self.merge_m - self.clearance.of_lane_m - margin_m
    }

    /// Claims the cells of the sidewalk that its driveway crosses, if it has one.
    fn occupy_driveway(&self, crosswalks: &mut Crosswalks) {
        if let Some(driveway) = self.driveway {
            crosswalks[driveway.strip].vehicles |= driveway.cell_masks.short;
        }
    }
}

/// Returns whether a berth's driveway, if it has one, is clear of people. A driver who has waited
/// long enough also makes them keep out of it.
pub(super) fn request_driveway(
    crosswalks: &mut Crosswalks,
    berth: &Berth,
    vehicle: &Vehicle,
) -> bool {
    let insists = vehicle.waited_ticks > DRIVEWAY_PATIENCE_TICKS;
    berth.driveway.is_none_or(|driveway| {
        crosswalks.request_cells(driveway.strip, driveway.cell_masks.short, insists)
    })
}

impl Vehicle {
    /// The berth that it is entering or leaving. It panics for a vehicle in a lane's queue.
    pub(super) fn berth(&self) -> BerthId {
        match self.manoeuvre {
            Manoeuvre::Arriving(berth) | Manoeuvre::Leaving(berth) => berth,
            Manoeuvre::InLane | Manoeuvre::Swerving(_) => {
                unreachable!("only vehicles at berths are listed apart")
            }
        }
    }

    fn is_leaving_berth(&self) -> bool {
        matches!(self.manoeuvre, Manoeuvre::Leaving(_))
    }

    /// Whether it stands at the end of its way into a berth.
    pub(super) fn has_arrived(&self, network: &Network) -> bool {
        let Manoeuvre::Arriving(berth) = self.manoeuvre else {
            return false;
        };
        self.speed_mps == 0.0
            && self.front_m > network.berths[berth].arrival_front_m(&self.body) - ARRIVED_M
    }

    /// Whether it is leaving a berth, and its tail is in the lane.
    fn has_pulled_out(&self, network: &Network) -> bool {
        self.is_leaving_berth() && self.rear_m() > network.berths[self.berth()].merge_m
    }
}

impl TrafficContext<'_> {
    /// Whether a vehicle could appear or vanish at a berth without the player seeing it.
    pub(super) fn is_out_of_sight(&self, berth: BerthId) -> bool {
        self.player.is_none_or(|player| {
            let parking_spot = self.network.berths[berth].way_out.point_at(0.0);
            player.footprint.is_out_of_sight(parking_spot)
        })
    }
}

impl Traffic {
    /// Lists and counts a vehicle that is on its way into or out of a berth.
    pub(super) fn add_berthing(&mut self, vehicle: Vehicle) {
        *self.berths[vehicle.berth().index()].count_for(&vehicle) += 1;
        self.berthing.push(vehicle);
    }

    /// Gives a vehicle that is leaving a berth the lane and the sidewalk, if both are free, and
    /// returns whether it did.
    pub(super) fn claim_way_out(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        vehicle: &mut Vehicle,
    ) -> bool {
        const MARGIN_M: f32 = 0.5;
        let berth = &network.berths[vehicle.berth()];
        let start_m = berth.merge_start_m();
        let end_m =
            berth.merge_m + vehicle.body.length_m + self.idm(vehicle).standing_gap_m + MARGIN_M;
        let is_lane_free = self.has_safe_gap(berth.lane, start_m..end_m)
            && self
                .occupancies
                .has_storage_for(network, berth.lane, vehicle)
            && self.blockage_ahead(berth.lane, start_m).is_none();
        let may_go = is_lane_free && request_driveway(crosswalks, berth, vehicle);
        if may_go {
            vehicle.right_of_way = RightOfWay::Claimed;
            self.occupancies
                .current
                .obstruct(berth.lane, Rear::standing(start_m));
        }
        may_go
    }

    /// Moves each vehicle at a berth by one tick. The last to set off moves first, so that each
    /// sees its leader as it was before this tick.
    pub(super) fn drive_berthing_vehicles(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
    ) {
        let network = context.network;
        let mut berthing = std::mem::take(&mut self.berthing);
        for index in (0..berthing.len()).rev() {
            let (earlier, [vehicle, ..]) = berthing.split_at_mut(index) else {
                continue;
            };
            let leader = self.leader_at_berth(vehicle, earlier);
            let alone_mps2 = if vehicle.is_leaving_berth() {
                self.negotiate_way_out(network, crosswalks, vehicle)
            } else {
                self.arriving_acceleration(network, vehicle)
            };
            let acceleration_mps2 =
                self.idm(vehicle)
                    .following_acceleration(vehicle.as_follower(), alone_mps2, leader);
            vehicle.advance(acceleration_mps2);
        }
        self.berthing = berthing;
    }

    /// The rear of the last of the `earlier` vehicles that takes the same way at the same berth.
    fn leader_at_berth(&self, vehicle: &Vehicle, earlier: &[Vehicle]) -> Rear {
        let berth = &self.berths[vehicle.berth().index()];
        let on_same_way = if vehicle.is_leaving_berth() {
            berth.leaving_count
        } else {
            berth.arriving_count
        };
        if on_same_way <= 1 {
            return Rear::NONE;
        }
        earlier
            .iter()
            .rfind(|other| other.manoeuvre == vehicle.manoeuvre)
            .map_or(Rear::NONE, Vehicle::rear)
    }

    /// The acceleration on the way into a berth: a driver slows for the fork, and brakes evenly to
    /// a stop at the end. On a road off the map they speed up again in between.
    fn arriving_acceleration(&self, network: &Network, vehicle: &Vehicle) -> f32 {
        const MIN_DIVISOR_M: f32 = 0.02;
        let berth = &network.berths[vehicle.berth()];
        let idm = self.idm(vehicle);
        let limit_mps = self.desired_speed_mps(&network.lanes[berth.lane], vehicle);
        let remaining_m = berth.arrival_front_m(&vehicle.body) - vehicle.front_m;
        let needed_braking_mps2 =
            square(vehicle.speed_mps) / (2.0 * remaining_m.max(MIN_DIVISOR_M));
        let must_brake =
            needed_braking_mps2 > PARKING_BRAKING_MPS2 && vehicle.front_m > berth.diverge_m;
        let is_clear_of_lane = vehicle.rear_m() > berth.diverge_m + berth.clearance.of_lane_m;
        if must_brake || remaining_m < ARRIVED_M {
            -needed_braking_mps2.max(PARKING_BRAKING_MPS2)
        } else if berth.kind == BerthKind::Highway && is_clear_of_lane {
            idm.free_road_acceleration(vehicle.speed_mps, limit_mps)
        } else {
            let way_in = SlowZone {
                distance_m: berth.diverge_m - vehicle.front_m,
                speed_mps: ENTERING_MPS,
            };
            idm.approach_acceleration(vehicle.speed_mps, limit_mps, way_in)
        }
    }

    /// Counts the wait of a driver who is leaving a berth, tries to claim the lane once they are
    /// near the sidewalk, and returns their acceleration. Without a claim they stop at the
    /// sidewalk.
    fn negotiate_way_out(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        vehicle: &mut Vehicle,
    ) -> f32 {
        const SIDEWALK_MARGIN_M: f32 = 0.5;
        const CLAIM_WITHIN_M: f32 = 4.0;
        let berth = &network.berths[vehicle.berth()];
        let lane = &network.lanes[berth.lane];
        let idm = *self.idm(vehicle);
        let follower = vehicle.as_follower();
        let to_sidewalk_m =
            berth.merge_m - berth.clearance.of_sidewalk_m - SIDEWALK_MARGIN_M - vehicle.front_m;
        let sidewalk = SlowZone {
            distance_m: to_sidewalk_m,
            speed_mps: LEAVING_MPS,
        };
        let free_mps2 = idm.approach_acceleration(
            vehicle.speed_mps,
            self.desired_speed_mps(lane, vehicle),
            sidewalk,
        );

        vehicle.waited_ticks = vehicle
            .waited_ticks
            .saturating_add(vehicle.is_stopped().into());
        if vehicle.right_of_way != RightOfWay::Claimed {
            let is_too_far_to_claim = to_sidewalk_m > CLAIM_WITHIN_M;
            if is_too_far_to_claim || !self.claim_way_out(network, crosswalks, vehicle) {
                if !is_too_far_to_claim && vehicle.waited_ticks > MERGING_PATIENCE_TICKS {
                    self.let_out_of_berth(berth, vehicle);
                }
                return idm.stopping_acceleration(follower, free_mps2, to_sidewalk_m);
            }
        }
        let leader = self
            .vehicles_in(berth.lane)
            .iter()
            .rfind(|other| other.rear_m() > berth.merge_m)
            .map_or(Rear::NONE, Vehicle::rear);
        let following_mps2 = idm.following_acceleration(follower, free_mps2, leader);
        let stopping_mps2 =
            idm.stopping_acceleration(follower, free_mps2, vehicle.stop_line_distance_m(lane));
        following_mps2.min(stopping_mps2)
    }

    /// Whether a driver has waited so long to leave a berth that those who arrive let them out
    /// first.
    pub(super) fn is_anyone_overdue_to_leave(&self, berth: BerthId) -> bool {
        let is_overdue = |vehicle: &Vehicle| {
            vehicle.manoeuvre == Manoeuvre::Leaving(berth)
                && vehicle.waited_ticks > MERGING_PATIENCE_TICKS
        };
        self.berths[berth.index()].leaving_count > 0 && self.berthing.iter().any(is_overdue)
    }

    /// Reserves room in a berth's lane for a vehicle that is waiting to leave, and holds back the
    /// first driver there who can stop in comfort.
    fn let_out_of_berth(&mut self, berth: &Berth, waiting: &Vehicle) {
        const MARGIN_M: f32 = 2.0;
        let into_lane = Vehicle {
            next_lane: berth.lane,
            ..*waiting
        };
        let idms = &self.idms;
        self.occupancies
            .reserve_next_lane(&into_lane, &idms[waiting.body.kind as usize]);
        let line_m = berth.merge_start_m().min(berth.diverge_m) - MARGIN_M;
        let can_stop = |driver: &&mut Vehicle| {
            let braking_m = idms[driver.body.kind as usize].braking_distance_m(driver.speed_mps);
            driver.front_m + braking_m < line_m + MARGIN_M / 2.0
        };
        if let Some(driver) = self.queues[berth.lane.index()]
            .vehicles
            .iter_mut()
            .find(can_stop)
        {
            let idm = &idms[driver.body.kind as usize];
            let stopping_mps2 = idm.stopping_acceleration(
                driver.as_follower(),
                idm.acceleration_mps2,
                line_m - driver.front_m,
            );
            driver.acceleration_cap_mps2 = driver.acceleration_cap_mps2.min(stopping_mps2);
        }
    }

    /// Moves the vehicles that have pulled out into their lanes' queues.
    pub(super) fn merge_from_berths(&mut self, network: &Network, crosswalks: &mut Crosswalks) {
        let mut berthing = std::mem::take(&mut self.berthing);
        for vehicle in berthing.extract_if(.., |vehicle| vehicle.has_pulled_out(network)) {
            self.berths[vehicle.berth().index()].remove_mover(&vehicle);
            let merged = Vehicle {
                manoeuvre: Manoeuvre::InLane,
                right_of_way: RightOfWay::Undecided,
                waited_ticks: 0,
                ..vehicle
            };
            self.enqueue_moved(network, crosswalks, merged);
        }
        self.berthing = berthing;
    }

    /// Adds what the vehicles with claims at berths take up, of lanes and of sidewalks, to the
    /// current snapshot.
    pub(super) fn record_berthing_vehicles(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
    ) {
        let snapshot = &mut self.occupancies.current;
        for vehicle in &self.berthing {
            if vehicle.right_of_way != RightOfWay::Claimed {
                continue;
            }
            let berth = &network.berths[vehicle.berth()];
            let rear = vehicle.rear();
            if vehicle.is_leaving_berth() {
                berth.occupy_driveway(crosswalks);
                snapshot.take_room(berth.lane, vehicle, &self.idms[vehicle.body.kind as usize]);
                snapshot.obstruct(berth.lane, obstacle_while_leaving(berth, rear));
            } else {
                if rear.along_m < berth.diverge_m + berth.clearance.of_sidewalk_m {
                    berth.occupy_driveway(crosswalks);
                }
                if rear.along_m < berth.diverge_m + berth.clearance.of_lane_m {
                    snapshot.obstruct(berth.lane, obstacle_while_arriving(berth, rear));
                }
            }
        }
    }
}

/// What the lane's drivers follow while a vehicle pulls out: the start of the stretch that it
/// needs, and its own rear once that is nearly in the lane.
fn obstacle_while_leaving(berth: &Berth, rear: Rear) -> Rear {
    const NEARLY_IN_LANE_M: f32 = 1.0;
    if rear.along_m > berth.merge_m - NEARLY_IN_LANE_M {
        rear
    } else {
        Rear::standing(berth.merge_start_m())
    }
}

/// What the lane's drivers follow while a vehicle turns off: its rear, but no further than a
/// quarter of the way to where it is clear of the lane.
fn obstacle_while_arriving(berth: &Berth, rear: Rear) -> Rear {
    rear.nearer(Rear::standing(
        berth.diverge_m + berth.clearance.of_lane_m / 4.0,
    ))
}

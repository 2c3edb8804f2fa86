//! Where vehicles come from: the first placement, and then one departure for each arrival, more or
//! fewer as the hour asks.

use super::trips::Trips;
use super::vehicle::{Body, Course, Passage};
use super::{Traffic, TrafficContext, Vehicle};
use crate::base::id::ThingId;
use crate::base::math::ln;
use crate::base::random::Rng;
use crate::city::{BerthId, BerthKind, LaneId, Network, TICKS_PER_SECOND, VehicleKind};
use crate::sim::demand::drift_per_tick;
use crate::sim::street_control::crosswalks::Crosswalks;

/// The share of berths at the kerb that begin with a vehicle in them.
const PARKED_SHARE: f32 = 0.4;
/// Berths tried for each departure. Only in the second half may a vehicle appear at an empty kerb.
const ATTEMPTS: usize = 24;
/// An arrival counts as traffic until another vehicle has set off, but for no longer than this.
const LINGERING_TICKS: u16 = 20 * TICKS_PER_SECOND as u16;
const MOST_ON_HIGHWAY: u8 = 5;

impl Traffic {
    /// The room in which any short vehicle can stand.
    fn slot_m(&self) -> f32 {
        self.trips.body(VehicleKind::Van, 0).length_m + self.driving.standing_gap
    }

    fn slots<'a>(&self, network: &'a Network) -> impl Iterator<Item = usize> + use<'a> {
        let slot_m = self.slot_m();
        network
            .lanes
            .iter()
            .map(move |lane| ((lane.length_m - 1.0) / slot_m) as usize)
    }

    /// How many vehicles can stand on the roads at once.
    pub fn capacity(&self, network: &Network) -> usize {
        self.slots(network).sum()
    }

    /// Fills empty roads, busier where lanes appeal more, at speeds from which everyone can stop.
    pub fn populate(&mut self, around: &TrafficContext) {
        let network = around.network;
        let slot_m = self.slot_m();
        let counts = self.slots(around.network).collect::<Vec<usize>>();
        // Exponential keys draw a weighted sample in which no slot is taken twice.
        let mut slots: Vec<(f32, LaneId, usize)> = Vec::new();
        for (index, lane) in network.lanes.iter().enumerate() {
            let mut rng = self.trips.placement.rng(index as u64);
            slots.extend((0..counts[index]).map(|slot| {
                (
                    -ln(1.0 - rng.unit()) / lane.appeal,
                    LaneId::new(index),
                    slot,
                )
            }));
        }
        slots.sort_by(|a, b| a.0.total_cmp(&b.0));
        slots.truncate(around.wanted);
        slots.sort_unstable_by_key(|&(_, lane, slot)| (lane, slot));

        let rng = &mut self.trips.stream.rng(0);
        for (index, &(_, id, slot)) in slots.iter().enumerate() {
            let lane = &network.lanes[id];
            let to_line_m = 1.0 + slot as f32 * slot_m;
            let next_slot = slots
                .get(index + 1)
                .filter(|next| next.1 == id)
                .map_or(counts[id.index()], |next| next.2);
            let fits_long = lane.takes_long
                && (next_slot - slot) as f32 * slot_m > VehicleKind::Bus.size().x + 2.0;
            let kind = Some(self.trips.draw_kind(rng))
                .filter(|kind| fits_long || !kind.is_long())
                .unwrap_or(VehicleKind::Van);
            let mut vehicle = Trips::vehicle(
                self.trips.body(kind, rng.bits()),
                id,
                lane.length_m - to_line_m,
                rng,
            );
            let idm = self.idm(&vehicle);
            let ahead = self.queues[id.index()].vehicles.last();
            let clear_m = ahead.map_or(to_line_m - 1.0, |ahead| {
                (ahead.rear_m() - vehicle.front_m - idm.standing_gap).max(0.0)
            });
            vehicle.speed = (idm.braking * clear_m)
                .sqrt()
                .min(lane.speed_limit_mps)
                .min(idm.top_speed);
            self.trips.plan(
                network,
                &self.navigation,
                &mut vehicle,
                Trips::draw_start(around.hour, rng),
                rng,
            );
            self.add(around, vehicle);
        }
        for (berth, occupancy) in network
            .berths
            .iter()
            .zip(&mut self.berths)
            .filter(|(berth, _)| berth.is_in_the_open())
        {
            let kind = Some(self.trips.draw_kind(rng))
                .filter(|&kind| berth.takes(kind) && rng.chance(PARKED_SHARE));
            occupancy.parked = kind.map(|kind| self.trips.body(kind, rng.bits()));
        }
    }

    /// Puts one vehicle with no goal and a middling driver in a lane.
    pub fn place(
        &mut self,
        around: &TrafficContext,
        kind: VehicleKind,
        lane: LaneId,
        front_m: f32,
        speed: f32,
    ) {
        let vehicle = Vehicle::new(
            Default::default(),
            self.trips.body(kind, 0),
            0.5,
            lane,
            front_m,
        );
        self.add(around, Vehicle { speed, ..vehicle });
    }

    fn add(&mut self, around: &TrafficContext, mut vehicle: Vehicle) {
        self.trips.enrol(&mut vehicle);
        self.enter_lane(around, &mut vehicle);
        self.occupancies.now.take_room(
            vehicle.lane,
            &vehicle,
            &self.idms[vehicle.body.kind as usize],
        );
        self.enqueue(vehicle);
        self.count += 1;
    }

    pub(super) fn turn_over(&mut self, around: &TrafficContext, crosswalks: &mut Crosswalks) {
        let network = around.network;
        let arrived = self
            .berthing
            .iter()
            .filter(|vehicle| vehicle.has_arrived(network))
            .count();
        let floor = around
            .wanted
            .min(self.count + drift_per_tick(self.count, around.wanted));
        let due = (floor + arrived)
            .saturating_sub(self.count)
            .min(4 + around.wanted / 400);
        if due > 0 && !network.berths.is_empty() {
            let rng = &mut self.trips.stream.rng_at(1, around.raw_tick);
            for _ in 0..due {
                let kind = self.trips.draw_kind(rng);
                let start = Trips::draw_start(around.hour, rng);
                for attempt in 0..ATTEMPTS {
                    let Some(berth) = self.trips.draw_berth(kind, start, rng) else {
                        break;
                    };
                    if self.depart(
                        around,
                        crosswalks,
                        (berth, kind, start),
                        2 * attempt >= ATTEMPTS,
                        rng,
                    ) {
                        break;
                    }
                }
            }
        }
        self.berthing.retain_mut(|vehicle| {
            if !vehicle.has_arrived(network) {
                return true;
            }
            vehicle.waited += 1;
            let is_done = self.count > floor || vehicle.waited > LINGERING_TICKS;
            if is_done {
                let (berth, _) = vehicle.at_berth();
                let occupancy = &mut self.berths[berth.index()];
                occupancy.moving[0] -= 1;
                occupancy.parked = network.berths[berth]
                    .is_in_the_open()
                    .then_some(vehicle.body);
                self.count -= 1;
            }
            !is_done
        });
    }

    /// Starts a trip from a berth, if its way out is free.
    fn depart(
        &mut self,
        around: &TrafficContext,
        crosswalks: &mut Crosswalks,
        (id, kind, start): (BerthId, VehicleKind, usize),
        may_appear: bool,
        rng: &mut Rng,
    ) -> bool {
        let berth = &around.network.berths[id];
        let occupancy = self.berths[id.index()];
        let class = |kind: VehicleKind| kind.max(VehicleKind::Van);
        let body = match occupancy.parked {
            _ if !berth.takes(kind) => return false,
            Some(body) if class(body.kind) == class(kind) => body,
            _ if !berth.is_in_the_open() || may_appear && around.is_unseen(id) => {
                self.trips.body(kind, rng.bits())
            }
            _ => return false,
        };
        let mut vehicle = Trips::vehicle(body, berth.lane, berth.ends_m(body.length_m)[1], rng);
        let may_go = !self.navigation.is_shut(berth.lane, &vehicle)
            && self.ask_to_leave(around, crosswalks, id, &mut vehicle)
            && self
                .trips
                .plan(around.network, &self.navigation, &mut vehicle, start, rng);
        if may_go {
            self.pull_out(around, id, vehicle);
        }
        may_go
    }

    /// Sends a crew's van from a berth to work in a lane and come back, if its way out is free.
    pub fn send_crew(
        &mut self,
        around: &TrafficContext,
        crosswalks: &mut Crosswalks,
        id: BerthId,
        callout: LaneId,
    ) -> Option<ThingId> {
        let berth = &around.network.berths[id];
        let body = self.trips.body(VehicleKind::Van, Body::LIVERY);
        let van = Vehicle::new(
            ThingId::default(),
            body,
            0.5,
            berth.lane,
            berth.ends_m(body.length_m)[1],
        );
        let mut van = Vehicle {
            goal: Some(id),
            callout: Some(callout),
            ..van
        };
        if berth.is_in_the_open() && !around.is_unseen(id)
            || !self.ask_to_leave(around, crosswalks, id, &mut van)
        {
            return None;
        }
        self.navigation.call_out(callout);
        Some(self.pull_out(around, id, van))
    }

    fn ask_to_leave(
        &mut self,
        around: &TrafficContext,
        crosswalks: &mut Crosswalks,
        id: BerthId,
        vehicle: &mut Vehicle,
    ) -> bool {
        let moving = self.berths[id.index()].moving;
        vehicle.course = Course::Leaving(id);
        vehicle.passage = Passage::Approaching;
        if around.network.berths[id].kind == BerthKind::Highway {
            let is_clear = |other: &Vehicle| {
                other.course != vehicle.course || other.rear_m() > vehicle.front_m + 20.0
            };
            moving[1] < MOST_ON_HIGHWAY && self.berthing.iter().all(is_clear)
        } else {
            moving == [0; 2] && self.claim_way_out(around.network, crosswalks, vehicle)
        }
    }

    fn pull_out(&mut self, around: &TrafficContext, id: BerthId, mut vehicle: Vehicle) -> ThingId {
        self.trips.enrol(&mut vehicle);
        vehicle.entered = around.raw_tick as u16;
        self.navigation
            .choose_turn(around.network, &mut vehicle, around.raw_tick, |_| true);
        self.berths[id.index()].parked = None;
        self.set_off(vehicle);
        self.count += 1;
        vehicle.id
    }
}

//! The first placement of vehicles: on the roads for the starting hour, and parked at the kerbs.

use super::idm::Rear;
use super::services::anybodys_paint;
use super::trips::{TripEnd, vehicle_with_random_driver};
use super::{Traffic, TrafficContext, Vehicle};
use crate::base::id::ThingId;
use crate::base::math::{ln, square};
use crate::base::random::Rng;
use crate::city::{Lane, LaneId, Network, TurnId, VehicleKind};
use crate::sim::traffic::Parameters;

/// The share of berths at the kerb that begin with a vehicle in them.
const PARKED_SHARE: f32 = 0.4;
/// From a stop line back to the front of the lane's first slot.
const FIRST_SLOT_M: f32 = 1.0;
/// The room that a long vehicle needs beyond the length of a bus.
const LONG_VEHICLE_MARGIN_M: f32 = 2.0;

/// A place in a lane at which any short vehicle could stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LaneSlot {
    lane: LaneId,
    /// Counted back from the stop line.
    number: usize,
}

/// How many vehicles can stand on a network's roads at once, with the gaps that the recipe gives
/// them.
pub(super) fn capacity_of(network: &Network, parameters: &Parameters) -> usize {
    let van_m =
        VehicleKind::Van.size().x * (parameters.car_length_m / VehicleKind::MODEL_CAR_LENGTH_M);
    network
        .lanes
        .iter()
        .map(|lane| slots_in(lane, van_m + parameters.standing_gap_m))
        .sum()
}

fn slots_in(lane: &Lane, slot_length_m: f32) -> usize {
    ((lane.length_m - FIRST_SLOT_M) / slot_length_m) as usize
}

impl Traffic {
    /// The length of a slot, which is that of a van and its standing gap.
    fn slot_length_m(&self) -> f32 {
        self.trips.body(VehicleKind::Van, 0).length_m + self.driving.standing_gap_m
    }

    fn slot_count(&self, lane: &Lane) -> usize {
        slots_in(lane, self.slot_length_m())
    }

    /// How many vehicles can stand on the roads at once.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Fills the empty lanes, busier where lanes appeal more, at speeds from which everyone can stop,
    /// and parks vehicles at some of the kerbs.
    pub fn populate(&mut self, context: &TrafficContext) {
        let network = context.network;
        let slots = self.draw_slots(network, context.target_count.saturating_sub(self.count));
        let rng = &mut self.trips.stream.rng(0);
        for (index, &slot) in slots.iter().enumerate() {
            let next_taken = match slots.get(index + 1) {
                Some(next) if next.lane == slot.lane => next.number,
                _ => self.slot_count(&network.lanes[slot.lane]),
            };
            let room_m = (next_taken - slot.number) as f32 * self.slot_length_m();
            self.fill_slot(context, slot, room_m, rng);
        }
        self.park_at_kerbs(network, rng);
    }

    /// Draws `count` different slots, in proportion to their lanes' appeal. They are returned by
    /// lane, and within a lane from the stop line back.
    fn draw_slots(&self, network: &Network, count: usize) -> Vec<LaneSlot> {
        // The slots with the smallest exponential keys are a weighted sample without replacement.
        let mut keyed: Vec<(f32, LaneSlot)> = Vec::new();
        // A lane that has a bus is left to it.
        for lane in network
            .lanes
            .ids()
            .filter(|&lane| self.vehicles_in(lane).is_empty())
        {
            let mut rng = self.trips.placement.rng(lane.0.into());
            for number in 0..self.slot_count(&network.lanes[lane]) {
                let key = -ln(1.0 - rng.fraction()) / network.lanes[lane].attractiveness;
                keyed.push((key, LaneSlot { lane, number }));
            }
        }
        keyed.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let mut slots: Vec<LaneSlot> = keyed
            .into_iter()
            .take(count)
            .map(|(_, slot)| slot)
            .collect();
        slots.sort_unstable();
        slots
    }

    /// Puts a random vehicle with a destination in a slot. It has `room_m` from its front back, and
    /// a long one that does not fit becomes a van.
    fn fill_slot(&mut self, context: &TrafficContext, slot: LaneSlot, room_m: f32, rng: &mut Rng) {
        let lane = &context.network.lanes[slot.lane];
        let fits_long =
            lane.admits_long_vehicles && room_m > VehicleKind::Bus.size().x + LONG_VEHICLE_MARGIN_M;
        let kind = match self.trips.draw_kind(rng) {
            kind if kind.is_long() && !fits_long => VehicleKind::Van,
            kind => kind,
        };
        let body = self.trips.body(kind, anybodys_paint(rng.next_u32()));
        let to_line_m = FIRST_SLOT_M + slot.number as f32 * self.slot_length_m();
        let mut vehicle =
            vehicle_with_random_driver(body, slot.lane, lane.length_m - to_line_m, rng);
        vehicle.speed_mps = self.safe_starting_speed_mps(lane, &vehicle, to_line_m);
        let origin = TripEnd::draw_origin(context.hour, rng);
        self.trips
            .plan_trip(context.network, &self.navigation, &mut vehicle, origin, rng);
        self.add_to_lane(context, vehicle);
    }

    /// The speed from which a vehicle that joins the back of its lane could stop behind the one
    /// ahead, or at the line, at half its comfortable deceleration.
    fn safe_starting_speed_mps(&self, lane: &Lane, vehicle: &Vehicle, to_line_m: f32) -> f32 {
        let idm = self.idm(vehicle);
        let clear_m = match self.vehicles_in(vehicle.lane).last() {
            Some(leader) => (leader.rear_m() - vehicle.front_m - idm.standing_gap_m).max(0.0),
            None => to_line_m - FIRST_SLOT_M,
        };
        let stoppable_mps = (idm.braking_mps2 * clear_m).sqrt();
        stoppable_mps
            .min(lane.speed_limit_mps)
            .min(idm.top_speed_mps)
    }

    /// Parks a random vehicle at a share of the berths that are at the kerb.
    fn park_at_kerbs(&mut self, network: &Network, rng: &mut Rng) {
        for (index, berth) in network.berths.indexed() {
            let occupancy = &mut self.berths[index];
            if berth.is_kerbside() {
                let kind = self.trips.draw_kind(rng);
                let is_taken = berth.admits(kind) && rng.chance(PARKED_SHARE);
                occupancy.parked =
                    is_taken.then(|| self.trips.body(kind, anybodys_paint(rng.next_u32())));
            }
        }
    }

    /// Puts one vehicle with no destination and a middling driver in a lane.
    pub fn place_vehicle(
        &mut self,
        context: &TrafficContext,
        kind: VehicleKind,
        lane: LaneId,
        front_m: f32,
        speed_mps: f32,
    ) {
        let body = self.trips.body(kind, 0);
        let mut vehicle = Vehicle::new(
            ThingId::default(),
            body,
            Vehicle::MEDIAN_HEADWAY,
            lane,
            front_m,
        );
        vehicle.speed_mps = speed_mps;
        self.add_to_lane(context, vehicle);
    }

    /// Puts a car with a middling driver at the start of a turn's lane, to take that turn, if there
    /// is room. It comes in as fast as it safely can. Returns its id.
    pub fn feed_turn(&mut self, context: &TrafficContext, turn: TurnId) -> Option<ThingId> {
        let network = context.network;
        let lane = network.turns[turn].from;
        let body = self.trips.body(VehicleKind::Saloon, 0);
        let mut vehicle = Vehicle::new(
            ThingId::default(),
            body,
            Vehicle::MEDIAN_HEADWAY,
            lane,
            body.length_m,
        );
        let idm = self.idm(&vehicle);
        let leader = self
            .vehicles_in(lane)
            .last()
            .map_or(Rear::NONE, Vehicle::rear);
        let room_m = leader.along_m - vehicle.front_m - idm.standing_gap_m;
        let limit_mps = network.lanes[lane].speed_limit_mps;
        vehicle.speed_mps = (square(leader.speed_mps) + idm.braking_mps2 * room_m.max(0.0))
            .sqrt()
            .min(limit_mps);
        if room_m < vehicle.speed_mps * idm.headway_s(vehicle.headway_fraction) {
            return None;
        }
        vehicle.id = self.trips.next_id();
        vehicle.set_turn(network, turn);
        self.enqueue_unmoved(vehicle);
        self.count += 1;
        Some(vehicle.id)
    }

    /// Takes the first vehicle off a lane if it is past a point, and returns its id.
    pub fn drain_lane(&mut self, lane: LaneId, past_m: f32) -> Option<ThingId> {
        self.vehicles_in(lane)
            .first()
            .filter(|first| first.front_m > past_m)?;
        self.count -= 1;
        Some(self.queues[lane.index()].remove(0).id)
    }

    /// Gives a new vehicle its id and its plans, and puts it in its lane's queue.
    fn add_to_lane(&mut self, context: &TrafficContext, mut vehicle: Vehicle) {
        vehicle.id = self.trips.next_id();
        self.plan_for_new_lane(context, &mut vehicle);
        self.enqueue_unmoved(vehicle);
        self.count += 1;
    }
}

//! Vehicles that others send on their way: residents' own, line buses and a hailed taxi.

use super::vehicle::{LaneTask, Manoeuvre, RightOfWay, VehicleBody};
use super::{ParkedVehicle, Traffic, TrafficContext, Vehicle};
use crate::base::id::ThingId;
use crate::base::random::hashed_fraction;
use crate::city::{BerthId, City, LaneId, Network, SizeClass, VehicleKind};
use crate::sim::street_control::crosswalks::Crosswalks;
use glam::Vec2;
use std::ops::Range;

/// A body's paint tells whose it is, where it lies in one of these ranges: a resident's, by their
/// number, or a bus line's.
const RESIDENTS_PAINTS: Range<u32> = 0xe000_0000..0xe200_0000;
const LINES_PAINTS: Range<u32> = 0xe200_0000..0xe201_0000;
const PLAYERS_PAINT: u32 = LINES_PAINTS.end;
/// A driver who expects to take longer than this leaves the car where it is.
const MAX_DRIVE_S: f32 = 1200.0;

/// The paint that any number gives, which marks a vehicle as nobody's in particular.
pub(super) fn anybodys_paint(number: u32) -> u32 {
    number % RESIDENTS_PAINTS.start
}

/// Where a line bus is to stop next.
pub struct BusOrders {
    pub stop_lane: LaneId,
    /// From the lane that it is in, to the one after its stop.
    pub itinerary: Vec<LaneId>,
}

/// A trip that has ended in this tick.
#[derive(Clone, Copy)]
pub struct Parking {
    pub vehicle: ThingId,
    pub body: VehicleBody,
    pub berth: BerthId,
}

/// Why a resident's vehicle has not set off.
#[derive(Clone, Copy, PartialEq)]
pub enum Holdup {
    /// It is worth trying again.
    NoGap,
    NoWay,
}

impl VehicleBody {
    /// The resident who owns it, or who has hired it if it is a taxi.
    pub fn resident(&self) -> Option<u32> {
        RESIDENTS_PAINTS
            .contains(&self.paint)
            .then(|| self.paint - RESIDENTS_PAINTS.start)
    }

    /// The number of the line that a bus serves, or last served.
    pub fn line_number(&self) -> Option<u16> {
        (self.kind == VehicleKind::Bus && LINES_PAINTS.contains(&self.paint))
            .then(|| (self.paint - LINES_PAINTS.start) as u16)
    }

    /// Whether it keeps the place of the car that the player has left.
    pub fn is_players(&self) -> bool {
        self.paint == PLAYERS_PAINT
    }

    /// Whether it is a private car, a bicycle or a delivery from out of town.
    pub fn is_visitors(&self) -> bool {
        self.resident().is_none()
            && self.fleet().is_none()
            && !matches!(self.kind, VehicleKind::Bus | VehicleKind::Taxi)
    }

    /// Whether anyone may drive it away once it is parked.
    pub(super) fn is_anybodys(&self) -> bool {
        self.kind == VehicleKind::Taxi || self.resident().is_none()
    }
}

impl Vehicle {
    /// Whether it stands where it was told to stop.
    pub fn is_at_halt(&self) -> bool {
        self.is_making_for_halt() && self.waited_ticks > 0
    }

    pub fn is_making_for_halt(&self) -> bool {
        matches!(self.lane_task, LaneTask::Halt(_))
    }

    /// Whether it is answering a call, and so is let through barriers.
    pub fn is_crew(&self) -> bool {
        self.callout_lane.is_some()
            && !matches!(self.body.kind, VehicleKind::Bus | VehicleKind::Taxi)
    }

    pub(super) fn is_line_bus(&self) -> bool {
        self.callout_lane.is_some() && self.body.kind == VehicleKind::Bus
    }

    /// The lane that it needs a route table to. A line bus has an itinerary instead.
    pub(super) fn lane_to_find(&self) -> Option<LaneId> {
        self.callout_lane.filter(|_| !self.is_line_bus())
    }
}

impl Traffic {
    pub fn residents_body(&self, kind: VehicleKind, resident: u32) -> VehicleBody {
        self.trips.body(kind, RESIDENTS_PAINTS.start + resident)
    }

    pub fn bus_body(&self, line_number: u16) -> VehicleBody {
        self.trips.body(
            VehicleKind::Bus,
            LINES_PAINTS.start + u32::from(line_number),
        )
    }

    pub fn find_in(&self, lane: LaneId, id: ThingId) -> Option<&Vehicle> {
        self.vehicles_in(lane)
            .iter()
            .find(|vehicle| vehicle.id == id)
    }

    /// The trips that have ended since this was last asked.
    pub fn take_parkings(&mut self) -> Vec<Parking> {
        std::mem::take(&mut self.parkings)
    }

    /// Whether a body is at a berth, or could come to be there without the player seeing how.
    pub fn may_start_from(
        &self,
        context: &TrafficContext,
        berth: BerthId,
        body: &VehicleBody,
    ) -> bool {
        let is_there = self.berths[berth.index()].parked.is_some_and(|parked| {
            parked.kind == body.kind
                && (parked.paint == body.paint
                    || matches!(body.kind, VehicleKind::Bus | VehicleKind::Taxi))
        });
        is_there || !context.network.berths[berth].is_kerbside() || context.is_out_of_sight(berth)
    }

    /// Has a body stand at the kerb for its driver, who is on the way, unless the space is in use.
    pub fn bring_to_kerb(&mut self, context: &TrafficContext, berth: BerthId, body: VehicleBody) {
        let is_possible =
            context.network.berths[berth].is_kerbside() && context.is_out_of_sight(berth);
        let occupancy = &mut self.berths[berth.index()];
        if is_possible && occupancy.is_idle() {
            occupancy.parked = Some(body);
        }
    }

    /// Keeps the free place at the kerb that is nearest to a point for the player's car, if one is
    /// near.
    pub fn park_players_car(&mut self, city: &City, near: Vec2) -> Option<ParkedVehicle> {
        const REACH_M: f32 = 150.0;
        let network = &city.network;
        let berths = city
            .lanes_near(near, REACH_M)
            .into_iter()
            .filter_map(|lane| network.lanes[lane].berth);
        let is_free = |berth: &BerthId| {
            let occupancy = &self.berths[berth.index()];
            network.berths[*berth].is_kerbside()
                && occupancy.is_idle()
                && occupancy.parked.is_none()
        };
        let distance_m = |berth: BerthId| {
            network.berths[berth]
                .way_out
                .point_at(0.0)
                .truncate()
                .distance(near)
        };
        let berth = berths
            .filter(is_free)
            .min_by_key(|&berth| distance_m(berth).to_bits())?;
        self.berths[berth.index()].parked =
            Some(self.trips.body(VehicleKind::Saloon, PLAYERS_PAINT));
        self.parked_at(berth)
    }

    pub fn free_players_place(&mut self) {
        for berth in &mut self.berths {
            berth.parked.take_if(|parked| parked.is_players());
        }
    }

    /// Takes a resident's vehicle away from a berth, if it is there and nobody is looking.
    pub fn take_from_kerb(&mut self, context: &TrafficContext, berth: BerthId, resident: u32) {
        if context.network.berths.is_live(berth.index()) && context.is_out_of_sight(berth) {
            self.berths[berth.index()]
                .parked
                .take_if(|parked| parked.resident() == Some(resident));
        }
    }

    /// A vehicle that is about to leave a berth, if the count has room for it and its way out is free.
    fn ready_to_leave(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        berth: BerthId,
        mut vehicle: Vehicle,
    ) -> Option<Vehicle> {
        let network = context.network;
        let has_room = self.count < context.max_count
            || self.berthing.iter().any(|other| other.has_arrived(network));
        let may_leave = has_room
            && self.may_start_from(context, berth, &vehicle.body)
            && self.request_way_out(network, crosswalks, berth, &mut vehicle);
        may_leave.then_some(vehicle)
    }

    /// Adds such a vehicle to the traffic, in place of one that has arrived if the count is full.
    fn start(&mut self, context: &TrafficContext, berth: BerthId, vehicle: Vehicle) -> ThingId {
        let id = self.pull_out(context, berth, vehicle);
        self.end_arrived_trips(context.network, context.max_count, 0);
        id
    }

    fn vehicle_at_berth(
        context: &TrafficContext,
        from: BerthId,
        to: BerthId,
        body: VehicleBody,
    ) -> Vehicle {
        const HEADWAY_TRAIT: u32 = 91;
        let berth = &context.network.berths[from];
        let headway = hashed_fraction(body.paint, HEADWAY_TRAIT);
        Vehicle {
            destination: Some(to),
            ..Vehicle::new(
                ThingId::default(),
                body,
                headway,
                berth.lane,
                berth.departure_front_m(&body),
            )
        }
    }

    /// Starts a resident's drive from one berth to another.
    pub fn start_drive(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        [from, to]: [BerthId; 2],
        body: VehicleBody,
    ) -> Result<ThingId, Holdup> {
        let berths = &context.network.berths;
        if !berths.is_live(from.index()) || !berths.is_live(to.index()) {
            return Err(Holdup::NoWay);
        }
        let vehicle = Self::vehicle_at_berth(context, from, to, body);
        if self.navigation.is_shut(vehicle.lane, &vehicle)
            || self.navigation.travel_time_s(&vehicle, to) > MAX_DRIVE_S
        {
            return Err(Holdup::NoWay);
        }
        let vehicle = self
            .ready_to_leave(context, crosswalks, from, vehicle)
            .ok_or(Holdup::NoGap)?;
        Ok(self.start(context, from, vehicle))
    }

    /// Makes one of the first vehicles near a point a resident's, on its way to a berth.
    pub fn hand_over(
        &mut self,
        city: &City,
        context: &TrafficContext,
        near: Vec2,
        body: VehicleBody,
        to: BerthId,
    ) -> Option<ThingId> {
        const REACH_M: f32 = 110.0;
        let is_spare = |vehicle: &Vehicle| {
            vehicle.body.resident().is_none() && vehicle.body.kind < VehicleKind::Taxi
        };
        let lanes = city.lanes_near(near, REACH_M).into_iter();
        let spare = lanes
            .filter_map(|lane| Some((lane, self.vehicles_in(lane).iter().position(is_spare)?)));
        let (lane, index) = spare.min_by_key(|&(lane, index)| {
            self.navigation
                .travel_time_s(&self.vehicles_in(lane)[index], to) as u32
        })?;
        let mut vehicle = Vehicle {
            body,
            destination: Some(to),
            ..self.vehicles_in(lane)[index]
        };
        vehicle.speed_mps = vehicle.speed_mps.min(self.idm(&vehicle).top_speed_mps);
        self.plan_for_new_lane(context, &mut vehicle);
        self.queues[lane.index()].vehicles[index] = vehicle;
        Some(vehicle.id)
    }

    /// Stands a bus at the start of the first lane of its orders, if that is empty and long enough.
    pub fn place_bus(
        &mut self,
        context: &TrafficContext,
        line_number: u16,
        orders: BusOrders,
    ) -> Option<ThingId> {
        const MIN_LANE_M: f32 = 16.0;
        let lane = orders.itinerary[0];
        let has_room =
            context.network.lanes[lane].length_m > MIN_LANE_M && self.vehicles_in(lane).is_empty();
        if !has_room || self.count >= context.target_count {
            return None;
        }
        let body = self.bus_body(line_number);
        let mut bus = Vehicle::new(
            self.trips.next_id(),
            body,
            Vehicle::MEDIAN_HEADWAY,
            lane,
            body.length_m + 0.5,
        );
        bus.callout_lane = Some(orders.stop_lane);
        self.navigation.itineraries.insert(bus.id, orders.itinerary);
        self.plan_for_new_lane(context, &mut bus);
        self.enqueue_unmoved(bus);
        self.count += 1;
        Some(bus.id)
    }

    pub fn start_bus(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        bay: BerthId,
        body: VehicleBody,
        orders: BusOrders,
    ) -> Option<ThingId> {
        let bus = Vehicle {
            callout_lane: Some(orders.stop_lane),
            ..Self::vehicle_at_berth(context, bay, bay, body)
        };
        let bus = self.ready_to_leave(context, crosswalks, bay, bus)?;
        self.navigation
            .itineraries
            .insert(ThingId::vehicle(self.trips.next_serial), orders.itinerary);
        Some(self.start(context, bay, bus))
    }

    /// Whether a bus is about to turn into a lane of its itinerary.
    pub fn is_on_itinerary(&self, bus: &Vehicle) -> bool {
        self.navigation.next_on_itinerary(bus) == Some(bus.next_lane)
    }

    /// Makes every bus ask for new orders.
    pub fn forget_itineraries(&mut self) {
        self.navigation.itineraries.clear();
    }

    /// Drops the itineraries of the buses that have been taken off the road.
    pub fn prune_itineraries(&mut self, is_running: impl Fn(&ThingId) -> bool) {
        self.navigation.itineraries.retain(|bus, _| is_running(bus));
    }

    /// Sends a bus in a lane on to another stop. With no orders it parks at the next chance.
    pub fn give_orders(
        &mut self,
        context: &TrafficContext,
        lane: LaneId,
        id: ThingId,
        orders: Option<BusOrders>,
    ) {
        let stop_lane = orders.as_ref().map(|orders| orders.stop_lane);
        match orders {
            Some(orders) => self.navigation.itineraries.insert(id, orders.itinerary),
            None => self.navigation.itineraries.remove(&id),
        };
        self.call_to(context, lane, id, stop_lane);
    }

    /// Has a vehicle in a lane end any halt, and stop next in another lane if one is given.
    fn call_to(
        &mut self,
        context: &TrafficContext,
        lane: LaneId,
        id: ThingId,
        stop_lane: Option<LaneId>,
    ) {
        let network = context.network;
        let queue = &mut self.queues[lane.index()];
        queue.wake();
        let mut vehicles = queue.vehicles.iter_mut().chain(&mut self.berthing);
        let Some(vehicle) = vehicles.find(|vehicle| vehicle.id == id) else {
            return;
        };
        let was_halted = vehicle.is_at_halt();
        vehicle.callout_lane = stop_lane;
        if vehicle.lane_task != LaneTask::None {
            vehicle.lane_task = LaneTask::None;
            vehicle.waited_ticks = 0;
        }
        if stop_lane.is_none() {
            vehicle.settle_for_any_berth();
        }
        if was_halted && vehicle.right_of_way != RightOfWay::Claimed {
            self.navigation
                .choose_turn(network, vehicle, context.raw_tick);
        } else {
            vehicle.set_turn(network, vehicle.turn);
        }
    }

    /// Has each driver who `is_weary` take the next free berth in place of their own.
    pub fn cut_drives_short(&mut self, is_weary: impl Fn(u32) -> bool) {
        let vehicles = self.queues.iter_mut().flat_map(|queue| &mut queue.vehicles);
        for vehicle in vehicles.filter(|vehicle| vehicle.body.resident().is_some_and(&is_weary)) {
            vehicle.settle_for_any_berth();
        }
    }

    /// Whether a lane is still there, and not shut by a closure.
    pub fn is_open_to_cars(&self, network: &Network, lane: LaneId) -> bool {
        network.lanes.is_live(lane.index()) && !self.navigation.is_shut_to(lane, SizeClass::Short)
    }

    /// Calls the free taxi that can be soonest in a lane. If there is none on the road, one comes out
    /// of a berth.
    pub fn hail_taxi(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        lane: LaneId,
    ) -> Option<ThingId> {
        let network = context.network;
        let body = self.trips.body(VehicleKind::Taxi, 0);
        self.navigation.add_callout_route(lane, SizeClass::Short);
        let seconds_from =
            |from: LaneId| Some(self.navigation.seconds_to_callout(from, lane)? as u32);
        let free = self.vehicles().filter(|taxi| {
            taxi.body.kind == VehicleKind::Taxi
                && taxi.manoeuvre == Manoeuvre::InLane
                && taxi.lane != lane
                && taxi.next_lane != lane
                && taxi.body.resident().is_none()
        });
        if let Some((_, from, id)) = free
            .filter_map(|taxi| Some((seconds_from(taxi.next_lane)?, taxi.lane, taxi.id)))
            .min()
        {
            self.call_to(context, from, id, Some(lane));
            return Some(id);
        }
        let ranks = network
            .berths
            .entries()
            .filter(|(_, berth)| berth.lane != lane);
        let mut ranks =
            Vec::from_iter(ranks.filter_map(|(id, berth)| Some((seconds_from(berth.lane)?, id))));
        ranks.sort_unstable();
        ranks
            .into_iter()
            .find_map(|(_, rank)| self.send_crew(context, crosswalks, body, rank, lane))
    }

    /// Sends a taxi that has been hailed on to stop in another lane, or lets it go.
    pub fn redirect_taxi(
        &mut self,
        context: &TrafficContext,
        id: ThingId,
        stop_lane: Option<LaneId>,
    ) {
        if let Some(stop_lane) = stop_lane {
            self.navigation
                .add_callout_route(stop_lane, SizeClass::Short);
        }
        if let Some(lane) = self.find(id).map(|taxi| taxi.lane) {
            self.call_to(context, lane, id, stop_lane);
        }
    }
}

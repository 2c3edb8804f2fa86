//! The start and the end of trips. Visitors, taxis and deliveries make up whatever the hour asks
//! beyond the residents' own trips.

use super::services::Parking;
use super::services::anybodys_paint;
use super::trips::{TripEnd, vehicle_with_random_driver};
use super::vehicle::{Manoeuvre, RightOfWay, VehicleBody};
use super::{Traffic, TrafficContext, Vehicle};
use crate::base::id::ThingId;
use crate::base::random::Rng;
use crate::city::{BerthId, BerthKind, LaneId, Network, TICKS_PER_SECOND, VehicleKind};
use crate::sim::demand::max_change_per_tick;
use crate::sim::street_control::crosswalks::Crosswalks;

/// The berths that are tried for each departure.
const ATTEMPTS: usize = 24;
/// An arrival counts as traffic until another vehicle has set off, but for no longer than this.
const MAX_LINGERING_TICKS: u16 = 20 * TICKS_PER_SECOND as u16;
/// For this long its place is kept for a resident or a bus.
const FIRST_REFUSAL_TICKS: u16 = 12;
/// At most this many vehicles come in by one road from off the map at a time, this far apart.
const MAX_ON_HIGHWAY: u8 = 5;
const HIGHWAY_GAP_M: f32 = 20.0;

/// One attempt to start a trip.
#[derive(Clone, Copy)]
struct Departure {
    berth: BerthId,
    kind: VehicleKind,
    origin: TripEnd,
    /// Whether a vehicle may appear at a kerb that has none of the kind, if nobody is looking.
    may_appear_at_kerb: bool,
}

/// Whether a parked vehicle can make a trip that was drawn for another kind. All that come up to
/// the van in the list of kinds, which are the cars, can stand in for one another.
fn are_interchangeable(one: VehicleKind, other: VehicleKind) -> bool {
    one.max(VehicleKind::Van) == other.max(VehicleKind::Van)
}

impl Traffic {
    /// Starts as many trips as bring the count towards its target, and ends those that have
    /// arrived.
    pub(super) fn start_and_end_trips(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
    ) {
        let network = context.network;
        let arrivals = self
            .berthing
            .iter()
            .filter(|vehicle| {
                vehicle.has_arrived(network) && vehicle.waited_ticks >= FIRST_REFUSAL_TICKS
            })
            .count();
        let count_to_keep = context
            .target_count
            .min(self.count + max_change_per_tick(self.count, context.target_count));
        let max_departures = 4 + context.target_count / 400;
        let departures = (count_to_keep + arrivals)
            .saturating_sub(self.count)
            .min(max_departures);
        if departures > 0 && !network.berths.is_empty() {
            let rng = &mut self.trips.stream.rng_at(1, context.raw_tick);
            for _ in 0..departures {
                self.start_random_trip(context, crosswalks, rng);
            }
        }
        self.end_arrived_trips(network, count_to_keep, 1);
    }

    /// Draws a kind of vehicle, and tries random berths until one lets it set off. Only in the
    /// second half of the attempts may a vehicle appear at an empty kerb.
    fn start_random_trip(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        rng: &mut Rng,
    ) {
        let kind = self.trips.draw_kind(rng);
        let origin = TripEnd::draw_origin(context.hour, rng);
        for attempt in 0..ATTEMPTS {
            let Some(berth) = self.trips.draw_berth(kind, origin, rng) else {
                return;
            };
            let departure = Departure {
                berth,
                kind,
                origin,
                may_appear_at_kerb: 2 * attempt >= ATTEMPTS,
            };
            if self.try_to_depart(context, crosswalks, departure, rng) {
                return;
            }
        }
    }

    /// Takes the vehicles that have arrived out of traffic, as long as `count_to_keep` remain or
    /// they have lingered too long. One that is at the kerb stays there, parked. `ticks` have
    /// passed since this was last done.
    pub(super) fn end_arrived_trips(
        &mut self,
        network: &Network,
        count_to_keep: usize,
        ticks: u16,
    ) {
        self.berthing.retain_mut(|vehicle| {
            if !vehicle.has_arrived(network) {
                return true;
            }
            vehicle.waited_ticks += ticks;
            let is_done = self.count > count_to_keep || vehicle.waited_ticks > MAX_LINGERING_TICKS;
            if is_done {
                let berth = vehicle.berth();
                let occupancy = &mut self.berths[berth.index()];
                occupancy.remove_mover(vehicle);
                occupancy.parked = network.berths[berth].is_kerbside().then_some(vehicle.body);
                self.count -= 1;
                self.parkings.push(Parking {
                    vehicle: vehicle.id,
                    body: vehicle.body,
                    berth,
                });
            }
            !is_done
        });
    }

    /// Starts a trip if the berth has a vehicle for it, the way out is free and the driver thinks
    /// it worth making. Returns whether it did.
    fn try_to_depart(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        departure: Departure,
        rng: &mut Rng,
    ) -> bool {
        let berth = &context.network.berths[departure.berth];
        let Some(body) = self.body_for(context, departure, rng) else {
            return false;
        };
        let mut vehicle =
            vehicle_with_random_driver(body, berth.lane, berth.departure_front_m(&body), rng);
        let departs = !self.navigation.is_shut(berth.lane, &vehicle)
            && self.request_way_out(context.network, crosswalks, departure.berth, &mut vehicle)
            && self.trips.plan_trip(
                context.network,
                &self.navigation,
                &mut vehicle,
                departure.origin,
                rng,
            );
        if departs {
            self.pull_out(context, departure.berth, vehicle);
        }
        departs
    }

    /// The body that would make a trip: the one parked at the berth if it will do, or else a new
    /// one if that can appear unseen.
    fn body_for(
        &self,
        context: &TrafficContext,
        departure: Departure,
        rng: &mut Rng,
    ) -> Option<VehicleBody> {
        let berth = &context.network.berths[departure.berth];
        if !berth.admits(departure.kind) {
            return None;
        }
        if let Some(parked) = self.berths[departure.berth.index()].parked
            && are_interchangeable(parked.kind, departure.kind)
            && parked.is_anybodys()
        {
            // A taxi that a resident has left is theirs no longer.
            let paint = parked.resident().map_or(parked.paint, |_| 0);
            return Some(VehicleBody { paint, ..parked });
        }
        let can_appear = !berth.is_kerbside()
            || (departure.may_appear_at_kerb && context.is_out_of_sight(departure.berth));
        can_appear.then(|| {
            self.trips
                .body(departure.kind, anybodys_paint(rng.next_u32()))
        })
    }

    /// Sends a crew from `depot` to work in a lane and come back. Returns its id, or none if
    /// it would appear in the player's sight or its way out is not free.
    pub(super) fn send_crew(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        body: VehicleBody,
        depot: BerthId,
        work_lane: LaneId,
    ) -> Option<ThingId> {
        let berth = &context.network.berths[depot];

        let front_m = berth.departure_front_m(&body);
        let mut van = Vehicle {
            destination: Some(depot),
            callout_lane: Some(work_lane),
            ..Vehicle::new(
                ThingId::default(),
                body,
                Vehicle::MEDIAN_HEADWAY,
                berth.lane,
                front_m,
            )
        };
        let would_be_seen = berth.is_kerbside() && !context.is_out_of_sight(depot);
        if would_be_seen || !self.request_way_out(context.network, crosswalks, depot, &mut van) {
            return None;
        }
        self.navigation
            .add_callout_route(work_lane, van.size_class());
        Some(self.pull_out(context, depot, van))
    }

    /// Sets a new vehicle on a berth's way out, and returns whether it may start. On a road from
    /// off the map it needs only a gap; anywhere else it must claim the lane at once.
    pub(super) fn request_way_out(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        berth: BerthId,
        vehicle: &mut Vehicle,
    ) -> bool {
        let occupancy = self.berths[berth.index()];
        vehicle.manoeuvre = Manoeuvre::Leaving(berth);
        vehicle.right_of_way = RightOfWay::Undecided;
        if network.berths[berth].kind == BerthKind::Highway {
            let leaves_gap = |other: &Vehicle| {
                other.manoeuvre != vehicle.manoeuvre
                    || other.rear_m() > vehicle.front_m + HIGHWAY_GAP_M
            };
            occupancy.leaving_count < MAX_ON_HIGHWAY && self.berthing.iter().all(leaves_gap)
        } else {
            occupancy.is_idle() && self.claim_way_out(network, crosswalks, vehicle)
        }
    }

    /// Adds a vehicle that is leaving a berth to the traffic, and returns its new id.
    pub(super) fn pull_out(
        &mut self,
        context: &TrafficContext,
        berth: BerthId,
        mut vehicle: Vehicle,
    ) -> ThingId {
        vehicle.id = self.trips.next_id();
        vehicle.lane_entry_tick = context.raw_tick as u16;
        self.navigation
            .choose_turn(context.network, &mut vehicle, context.raw_tick);
        self.berths[berth.index()].parked = None;
        self.add_berthing(vehicle);
        self.count += 1;
        vehicle.id
    }
}

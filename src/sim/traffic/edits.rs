//! Carries traffic through an edit. A vehicle stays where it is if there is still a lane under it,
//! and it can stop for whatever is new. Any other is *evicted*, and another sets off in its stead.

use std::collections::BTreeMap;

use super::berthing::BerthOccupancy;
use super::navigation::Navigation;
use super::population::capacity_of;
use super::queue::LaneQueue;
use super::roundabouts::Roundabouts;
use super::trips::{TripEnd, Trips};
use super::vehicle::{LaneTask, RightOfWay};
use super::{FIRM_BRAKING_MPS2, Manoeuvre, STOP_LINE_MARGIN_M, Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{Berth, BerthId, City, JunctionId, Lane, LaneId, Network, Turn, TurnId};
use crate::derive::Stale;
use crate::sim::street_control::closures::ShutLanes;
use crate::sim::street_control::crosswalks::Crosswalks;

/// A vehicle is in a lane if both its ends are this near to the lane's middle.
const MAX_ASIDE_M: f32 = 0.3;
/// A driver keeps a claim into a lane that has been cut short, if it is still this long.
const MIN_RUN_OUT_M: f32 = 45.0;

/// Copies of the lanes, turns and berths that an edit is about to replace.
pub struct FormerLanes {
    lanes: BTreeMap<LaneId, Lane>,
    turns: BTreeMap<TurnId, Turn>,
    berths: BTreeMap<BerthId, Berth>,
    /// The junctions that will have another shape or control.
    rebuilt: Vec<JunctionId>,
}

impl FormerLanes {
    /// Call it after the plan has changed, and before its `stale` parts are derived again.
    pub fn new(city: &City, stale: &Stale) -> Self {
        let network = &city.network;
        let lanes_of_roads = stale
            .roads
            .iter()
            .filter_map(|road| network.road_lanes.get(road.index()))
            .flat_map(Clone::clone);
        let junctions = stale.junctions_with_new_turns(&city.streets);
        let owned = junctions
            .iter()
            .filter_map(|junction| city.ownership.junctions.get(junction.index()));
        let turns: BTreeMap<TurnId, Turn> = owned
            .flat_map(|owned| owned.turns.clone())
            .map(|turn| (TurnId(turn), network.turns[TurnId(turn)].clone()))
            .collect();
        let lane_ids = lanes_of_roads
            .map(LaneId)
            .chain(turns.values().flat_map(|turn| [turn.from, turn.to]));
        let lanes: BTreeMap<LaneId, Lane> = lane_ids
            .map(|lane| (lane, network.lanes[lane].clone()))
            .collect();
        let berths = lanes
            .values()
            .filter_map(|lane| lane.berth)
            .map(|berth| (berth, network.berths[berth].clone()))
            .collect();
        Self {
            lanes,
            turns,
            berths,
            rebuilt: stale.junctions.clone(),
        }
    }

    /// Whether a lane lies just where it did.
    fn keeps_lane(&self, network: &Network, id: LaneId) -> bool {
        let is_as_before = |lane: &Lane| {
            self.lanes
                .get(&id)
                .is_none_or(|former| former.path.points().eq(lane.path.points()))
        };
        network.lanes.get(id.index()).is_some_and(is_as_before)
    }

    fn keeps_berth(&self, network: &Network, id: BerthId) -> bool {
        let is_as_before = |berth: &Berth| {
            self.berths
                .get(&id)
                .is_none_or(|former| former.way_in.points().eq(berth.way_in.points()))
        };
        network.berths.get(id.index()).is_some_and(is_as_before)
    }

    /// The turn that has taken the place of a vehicle's, if it can go on into it as it meant to.
    fn same_turn(&self, network: &Network, vehicle: &Vehicle) -> Option<TurnId> {
        let Some(former) = self.turns.get(&vehicle.turn) else {
            return Some(vehicle.turn);
        };
        let lane = &network.lanes[vehicle.lane];
        let is_same = |&id: &TurnId| {
            let turn = &network.turns[id];
            let has_run_out = self.keeps_lane(network, turn.to)
                || network.lanes[turn.to].length_m > MIN_RUN_OUT_M;
            has_run_out
                && turn
                    .path
                    .point_at(turn.length_m)
                    .distance(former.path.point_at(former.length_m))
                    < 0.01
                && turn.path.point_at(0.0).distance(former.path.point_at(0.0)) < 0.01
        };
        lane.turn_ids()
            .find(is_same)
            .filter(|_| !self.rebuilt.contains(&lane.junction))
    }

    /// Moves a vehicle to the lane that now lies under it, if any does.
    fn find_lane_under(&self, city: &City, vehicle: &mut Vehicle) -> Option<()> {
        let former = self.lanes.get(&vehicle.lane)?;
        let [rear, front] =
            [vehicle.rear_m(), vehicle.front_m].map(|along_m| former.path.point_at(along_m));
        let front_in = |id: LaneId| {
            let lane = &city.network.lanes[id];
            let [rear_offset, front_offset] =
                [rear, front].map(|point| lane.offset_of(point.truncate()));
            let is_in_line = rear_offset.left_m.abs().max(front_offset.left_m.abs()) < MAX_ASIDE_M
                && rear_offset.along_m < front_offset.along_m;
            // On its own road it may have been lifted with the ground.
            let is_on_level = lane.road == former.road
                || (lane.path.point_at(front_offset.along_m).z - front.z).abs() < 2.0;
            let is_within = rear_offset.along_m >= 0.0
                && (rear_offset.along_m < lane.length_m
                    || vehicle.front_m > former.length_m && lane.junction == former.junction);
            (is_in_line && is_on_level && is_within).then_some((id, front_offset.along_m))
        };
        (vehicle.lane, vehicle.front_m) = city
            .lanes_near(rear.truncate(), 0.0)
            .into_iter()
            .find_map(front_in)?;
        Some(())
    }
}

impl Traffic {
    /// Fits the traffic to an edited network, and returns how many vehicles were evicted.
    pub fn follow_edit(
        &mut self,
        city: &City,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        former: &FormerLanes,
        shut_lanes: ShutLanes,
    ) -> usize {
        self.renew_tables(city, former, shut_lanes, context.raw_tick);
        let count_before = self.count;
        let network = context.network;
        let mut displaced: Vec<Vehicle> = Vec::new();
        for lane in former.lanes.keys() {
            displaced.append(&mut std::mem::take(&mut self.queues[lane.index()]).vehicles);
        }
        for vehicle in displaced {
            if let Some(vehicle) = self.reseated(city, context, former, vehicle) {
                self.queues[vehicle.lane.index()].insert(vehicle);
            }
        }
        for vehicle in std::mem::take(&mut self.berthing) {
            self.berths[vehicle.berth().index()].remove_mover(&vehicle);
            let keeps_way = former.keeps_berth(network, vehicle.berth())
                && former.keeps_lane(network, vehicle.lane);
            if keeps_way && let Some(vehicle) = self.reseated(city, context, former, vehicle) {
                self.add_berthing(vehicle);
            }
        }
        for &berth in former.berths.keys() {
            if !former.keeps_berth(network, berth) {
                self.berths[berth.index()].parked = None;
            }
        }
        self.review_trips(context, former);
        self.record_everyone(network, crosswalks);
        count_before - self.count
    }

    /// Works out again all that drivers know of the network.
    fn renew_tables(
        &mut self,
        city: &City,
        former: &FormerLanes,
        shut_lanes: ShutLanes,
        raw_tick: u64,
    ) {
        let network = &city.network;
        let parameters = &city.recipe.parameters;
        let seed = city.recipe.root_seed();
        self.queues
            .resize(network.lanes.slot_count(), LaneQueue::default());
        self.berths
            .resize(network.berths.slot_count(), BerthOccupancy::default());
        self.occupancies.start_again(network);
        self.roundabouts = Roundabouts::new(network);
        self.capacity = capacity_of(network, parameters);
        let next_serial = self.trips.next_serial;
        self.trips = Trips::new(network, parameters, seed);
        self.trips.next_serial = next_serial;
        let changed = former
            .lanes
            .keys()
            .copied()
            .filter(|&lane| !former.keeps_lane(network, lane));
        let travel_times = self.navigation.travel_times_after_edit(network, changed);
        self.navigation = Navigation::new(network, seed, travel_times, ShutLanes::new());
        if !shut_lanes.is_empty() {
            self.navigation.set_shut_lanes(shut_lanes, raw_tick);
        }
    }

    /// A vehicle as it goes on in the edited network, unless it cannot.
    fn reseated(
        &self,
        city: &City,
        context: &TrafficContext,
        former: &FormerLanes,
        mut vehicle: Vehicle,
    ) -> Option<Vehicle> {
        let network = context.network;
        let keeps_lane = former.keeps_lane(network, vehicle.lane);
        if !keeps_lane {
            if vehicle.manoeuvre != Manoeuvre::InLane {
                return None;
            }
            former.find_lane_under(city, &mut vehicle)?;
            let leader = self.queues[vehicle.lane.index()]
                .vehicles
                .iter()
                .find(|other| other.rear_m() < vehicle.front_m && vehicle.rear_m() < other.front_m);
            if leader.is_some() {
                return None;
            }
        }
        let lane = &network.lanes[vehicle.lane];
        if vehicle.body.kind.is_long() && !lane.admits_long_vehicles {
            return None;
        }
        let keeps_task = keeps_lane
            && match vehicle.lane_task {
                LaneTask::Berth(_) => lane.berth.is_some_and(|berth| {
                    former.berths.contains_key(&berth) && former.keeps_berth(network, berth)
                }),
                _ => true,
            };
        if !keeps_task {
            vehicle.lane_task = LaneTask::None;
        }
        vehicle.destination = vehicle
            .destination
            .filter(|&berth| network.berths.is_live(berth.index()));
        if let Some(turn) = former
            .same_turn(network, &vehicle)
            .filter(|&turn| network.turns[turn].from == vehicle.lane)
        {
            vehicle.set_turn(network, turn);
            return Some(vehicle);
        }
        let stopping_m = square(vehicle.speed_mps) / (2.0 * FIRM_BRAKING_MPS2);
        if vehicle.front_m + stopping_m > lane.length_m - STOP_LINE_MARGIN_M / 2.0 {
            return None;
        }
        if matches!(
            vehicle.manoeuvre,
            Manoeuvre::InLane | Manoeuvre::Swerving(_)
        ) {
            vehicle.right_of_way = RightOfWay::Undecided;
        }
        self.navigation
            .choose_turn(network, &mut vehicle, context.raw_tick);
        Some(vehicle)
    }

    /// Sees to those anywhere in the city whom the edit concerns: drivers whose destination has
    /// gone, crews whose work has, and long vehicles that can no longer get out of where they are.
    fn review_trips(&mut self, context: &TrafficContext, former: &FormerLanes) {
        let network = context.network;
        let mut review = |vehicle: &mut Vehicle| {
            let kind = vehicle.body.kind;
            vehicle.callout_lane = vehicle
                .callout_lane
                .filter(|&lane| former.keeps_lane(network, lane));
            if let Some(lane) = vehicle.callout_lane {
                self.navigation.add_callout_route(lane);
            }
            let has_destination = vehicle
                .destination
                .and_then(|berth| network.berths.get(berth.index()))
                .is_some_and(|berth| berth.admits(kind));
            if !has_destination {
                let rng = &mut self
                    .trips
                    .stream
                    .rng_at(vehicle.id.0.into(), context.raw_tick);
                self.trips.plan_trip(
                    network,
                    &self.navigation,
                    vehicle,
                    TripEnd::draw_origin(context.hour, rng),
                    rng,
                );
            }
            !kind.is_long() || network.turns[vehicle.turn].admits_long_vehicles
        };
        for queue in &mut self.queues {
            queue.wake();
            queue.vehicles.retain_mut(&mut review);
        }
        for evicted in self.berthing.extract_if(.., |vehicle| !review(vehicle)) {
            self.berths[evicted.berth().index()].remove_mover(&evicted);
        }
        self.count = self.vehicles().count();
    }

    /// Fills in the current snapshot from where everyone is.
    fn record_everyone(&mut self, network: &Network, crosswalks: &mut Crosswalks) {
        for vehicle in self.queues.iter().flat_map(|queue| &queue.vehicles) {
            self.occupancies.current.record_vehicle(
                network,
                crosswalks,
                vehicle,
                &self.idms[vehicle.body.kind as usize],
            );
        }
        self.record_berthing_vehicles(network, crosswalks);
    }
}

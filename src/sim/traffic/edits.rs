//! Carries traffic through an edit. A vehicle stays where it is if there is still a lane under it,
//! and it can stop for whatever is new. Any other is *evicted*, and another sets off in its stead.

use std::collections::BTreeMap;

use super::berthing::BerthOccupancy;
use super::population::capacity_of;
use super::queue::LaneQueue;
use super::roundabouts::Roundabouts;
use super::routes::Rewiring;
use super::trips::TripEnd;
use super::vehicle::{LaneTask, RightOfWay};
use super::{FIRM_BRAKING_MPS2, Manoeuvre, STOP_LINE_MARGIN_M, Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{Berth, BerthId, City, JunctionId, Lane, LaneId, Network, Turn, TurnId};
use crate::derive::{Stale, sorted};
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
    /// The junctions that will have new turns.
    junctions: Vec<JunctionId>,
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
            junctions,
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

/// The junctions at both ends of some lanes, in order.
fn junctions_at_ends(city: &City, lanes: &[LaneId]) -> Vec<JunctionId> {
    sorted(
        lanes
            .iter()
            .flat_map(|&lane| city.streets.roads[city.network.road_of(lane)].ends),
    )
}

/// The lanes that lead into or out of some junctions, in order.
fn lanes_at(city: &City, junctions: &[JunctionId]) -> Vec<LaneId> {
    let live = junctions
        .iter()
        .filter_map(|junction| city.streets.junctions.get(junction.index()));
    let arms = live.flat_map(|junction| &junction.arms);
    sorted(arms.flat_map(|arm| city.network.lanes_of(arm.road)))
}

/// The lanes that have new turns, or have gone, or have been opened or shut to long vehicles, with
/// all that those lead to.
fn find_rewiring(city: &City, former: &FormerLanes, readmitted: &[LaneId]) -> Rewiring {
    let junctions = [&former.junctions[..], &junctions_at_ends(city, readmitted)].concat();
    let lanes = sorted(
        lanes_at(city, &junctions)
            .into_iter()
            .chain(former.lanes.keys().copied()),
    );
    let turns = junctions_at_ends(city, &lanes)
        .into_iter()
        .flat_map(|junction| city.ownership.junctions[junction.index()].turns.clone())
        .map(TurnId)
        .filter(|&turn| lanes.binary_search(&city.network.turns[turn].to).is_ok());
    Rewiring {
        turns: sorted(turns),
        lanes,
    }
}

impl Traffic {
    /// Fits the traffic to an edited network, and returns how many vehicles were evicted. The
    /// `readmitted` lanes are those that it has opened or shut to long vehicles.
    pub fn follow_edit(
        &mut self,
        city: &City,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        former: &FormerLanes,
        readmitted: &[LaneId],
        shut_lanes: ShutLanes,
    ) -> usize {
        let network = context.network;
        let rewiring = find_rewiring(city, former, readmitted);
        self.fit_tables(city, former, &rewiring);
        if !shut_lanes.is_empty() || self.navigation.is_any_lane_shut() {
            self.navigation.set_shut_lanes(shut_lanes, context.raw_tick);
        }
        let count_before = self.count;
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
        self.record_again(city, crosswalks, &rewiring.lanes, &former.junctions);
        count_before - self.count
    }

    /// Fits all that drivers know of the network to an edit.
    fn fit_tables(&mut self, city: &City, former: &FormerLanes, rewiring: &Rewiring) {
        let network = &city.network;
        self.queues
            .resize(network.lanes.slot_count(), LaneQueue::default());
        self.berths
            .resize(network.berths.slot_count(), BerthOccupancy::default());
        self.occupancies.resize(network);
        self.roundabouts = Roundabouts::new(network);
        self.capacity = capacity_of(network, &city.recipe.parameters);
        self.trips.weigh_berths(network);
        let changed = former
            .lanes
            .keys()
            .copied()
            .filter(|&lane| !former.keeps_lane(network, lane));
        self.navigation.follow_edit(network, rewiring, changed);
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
            if let Some(lane) = vehicle.lane_to_find() {
                self.navigation
                    .add_callout_route(lane, vehicle.size_class());
            }
            let has_destination = vehicle
                .destination
                .is_some_and(|berth| self.navigation.has_route_to(vehicle, berth));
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
            let count = queue.vehicles.len();
            queue.vehicles.retain_mut(&mut review);
            if queue.vehicles.len() < count {
                queue.wake();
            }
        }
        for evicted in self.berthing.extract_if(.., |vehicle| !review(vehicle)) {
            self.berths[evicted.berth().index()].remove_mover(&evicted);
        }
        self.count = self.berthing.len()
            + self
                .queues
                .iter()
                .map(|queue| queue.vehicles.len())
                .sum::<usize>();
    }

    /// Works out again what the current snapshot says of some lanes and junctions, from the
    /// vehicles that are in them or about to come in.
    fn record_again(
        &mut self,
        city: &City,
        crosswalks: &mut Crosswalks,
        lanes: &[LaneId],
        junctions: &[JunctionId],
    ) {
        let network = &city.network;
        // Between ticks the next snapshot is empty, so it serves as a blank sheet.
        self.occupancies.exchange_snapshots();
        for lane in lanes_at(city, &junctions_at_ends(city, lanes)) {
            for vehicle in &self.queues[lane.index()].vehicles {
                let idm = &self.idms[vehicle.body.kind as usize];
                self.occupancies
                    .current
                    .record_vehicle(network, crosswalks, vehicle, idm);
            }
        }
        self.record_berthing_vehicles(network, crosswalks);
        self.occupancies.exchange_snapshots();
        self.occupancies.take_from_next(lanes, junctions);
    }
}

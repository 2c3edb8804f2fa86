//! What drivers know of the network: the measured travel times that route tables follow, and which
//! lanes are shut.

use super::queue::LaneQueue;
use super::routes::{RecentEdits, Rewiring, RouteTable, Routes, TravelTimeHistory};
use super::street_rules::StreetRules;
use super::{TrafficContext, Vehicle};
use crate::base::id::ThingId;
use crate::base::random::{RandomStream, Seed};
use crate::city::{
    BerthId, BySize, Lane, LaneId, Network, SizeClass, TICKS_PER_SECOND, VehicleKind,
};
use crate::sim::TICK_S;
use crate::sim::street_control::closures::ShutLanes;
use serde::Serialize;
use std::collections::BTreeMap;

/// The travel time from a lane that is beyond the route table in use.
pub(super) const OFF_TABLE_S: f32 = 1e4;
/// Each lane's travel time is sampled once in this many ticks.
const SAMPLING_TICKS: usize = 4 * TICKS_PER_SECOND as usize;
/// The weight of a new sample in a lane's moving average, which so remembers about a minute.
const SAMPLE_WEIGHT: f32 = 0.07;
/// The averages are handed to the route tables this often, and every table learns of a closure or
/// an edit within as long.
const SNAPSHOT_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;
/// Otherwise each table is renewed once in this many ticks.
const RENEWAL_TICKS: u64 = 90 * TICKS_PER_SECOND as u64;
/// What is added to the time of a lane that is shut. The lane is not left out, since a table may
/// lead to it or out of it.
const SHUT_PENALTY_S: f32 = 1500.0;

pub(super) struct Navigation {
    routes: BySize<Routes>,
    /// By lane: the travel time with no traffic, and the moving average with it.
    free_flow_s: Vec<f32>,
    average_s: Vec<f32>,
    /// Until this raw tick the tables are renewed quickly, since a road has closed or reopened.
    fast_renewal_until: u64,
    shut_lanes: ShutLanes,
    pub street_rules: StreetRules,
    /// A table to each lane that a crew has been called to.
    callout_routes: BTreeMap<(LaneId, SizeClass), RouteTable>,
    /// The lanes that each line bus is to follow.
    pub itineraries: BTreeMap<ThingId, Vec<LaneId>>,

    /// For the turns of drivers whom no table guides.
    pub random_turns: RandomStream,
}

/// What drivers have learnt of the traffic.
#[derive(Clone, Serialize)]
pub struct TravelTimes {
    /// By lane, the moving average of its travel time.
    pub lane_seconds: Vec<f32>,
    /// By size class.
    pub histories: [TravelTimeHistory; 2],
    /// The raw tick until which route tables are renewed quickly.
    pub fast_renewal_until_tick: u64,
}

/// The time to drive an empty lane at its limit, with a penalty that keeps through traffic off side
/// streets.
fn free_flow_time_s(lane: &Lane) -> f32 {
    const SIDE_STREET_PENALTY_S: f32 = 8.0;
    const MAIN_ROAD_PENALTY_S: f32 = 2.0;
    let penalty_s = if lane.is_side_street {
        SIDE_STREET_PENALTY_S
    } else {
        MAIN_ROAD_PENALTY_S
    };
    lane.length_m / lane.speed_limit_mps + penalty_s
}

/// Estimates a lane's travel time from its present `vehicles`. It takes at least as long as the
/// first of them has been in it.
fn sample_travel_time_s(lane: &Lane, vehicles: &[Vehicle], free_flow_s: f32, raw_tick: u64) -> f32 {
    const STANDING_MPS: f32 = 1.0;
    /// The delay, and the length of lane, for each vehicle that stands in it.
    const DELAY_PER_VEHICLE_S: f32 = 2.5;
    const JAM_SPACING_M: f32 = 6.6;
    /// A full lane holds up those behind it too, and counts for this many times more.
    const SPILLBACK_FACTOR: f32 = 1.5;

    let standing = vehicles
        .iter()
        .filter(|vehicle| vehicle.speed_mps < STANDING_MPS)
        .count() as f32;
    let by_queue_s = free_flow_s + DELAY_PER_VEHICLE_S * standing;
    let by_first_vehicle_s = vehicles.first().map_or(0.0, |first| {
        f32::from(first.ticks_in_lane(raw_tick)) * TICK_S
    });
    let fullness = (standing * JAM_SPACING_M / lane.length_m).min(1.0);
    by_queue_s.max(by_first_vehicle_s) * (1.0 + SPILLBACK_FACTOR * fullness * fullness)
}

impl TravelTimes {
    /// The travel times of empty roads.
    pub fn free_flow(network: &Network) -> Self {
        let lane_seconds: Vec<f32> = network.lanes.slots().map(free_flow_time_s).collect();
        let history = TravelTimeHistory::starting_with(lane_seconds.clone());
        Self {
            lane_seconds,
            histories: [history.clone(), history],
            fast_renewal_until_tick: 0,
        }
    }
}

impl Navigation {
    /// Each route table will follow the travel times and the roads that it last did.
    pub fn new(
        network: &Network,
        seed: Seed,
        travel_times: TravelTimes,
        recent_edits: [RecentEdits; 2],
        shut_lanes: ShutLanes,
    ) -> Self {
        let [short_history, long_history] = travel_times.histories;
        let [short_edits, long_edits] = recent_edits;
        Self {
            routes: BySize {
                short: Routes::new(network, VehicleKind::Saloon, short_history, short_edits),
                long: Routes::new(network, VehicleKind::Bus, long_history, long_edits),
            },
            free_flow_s: network.lanes.slots().map(free_flow_time_s).collect(),
            average_s: travel_times.lane_seconds,
            fast_renewal_until: travel_times.fast_renewal_until_tick,
            shut_lanes,
            street_rules: StreetRules::default(),
            callout_routes: BTreeMap::new(),
            itineraries: BTreeMap::new(),

            random_turns: seed.stream("turning"),
        }
    }

    /// Copies out the times that [`Self::new`] needs.
    pub fn travel_times(&self) -> TravelTimes {
        TravelTimes {
            lane_seconds: self.average_s.clone(),
            histories: SizeClass::BOTH.map(|size_class| self.routes[size_class].history.clone()),
            fast_renewal_until_tick: self.fast_renewal_until,
        }
    }

    /// Copies out, by size class, the edits that [`Self::new`] needs.
    pub fn recent_edits(&self) -> [RecentEdits; 2] {
        SizeClass::BOTH.map(|size_class| self.routes[size_class].recent_edits.clone())
    }

    /// Takes in an edit. Drivers reckon on free flow in new lanes and in the `changed` ones, and
    /// if any lane is rewired, crews must be given their routes again.
    pub fn follow_edit(
        &mut self,
        network: &Network,
        rewiring: &Rewiring,
        changed: impl Iterator<Item = LaneId>,
    ) {
        let old_count = self.free_flow_s.len();
        self.free_flow_s
            .extend(network.lanes.slots().skip(old_count).map(free_flow_time_s));
        self.average_s.extend(&self.free_flow_s[old_count..]);
        for lane in changed {
            self.average_s[lane.index()] = free_flow_time_s(&network.lanes[lane]);
        }
        for &lane in &rewiring.lanes {
            self.free_flow_s[lane.index()] = free_flow_time_s(&network.lanes[lane]);
        }
        for size_class in SizeClass::BOTH {
            let routes = &mut self.routes[size_class];
            for snapshot in &mut routes.history.snapshots {
                snapshot.extend(&self.free_flow_s[old_count..]);
            }
            routes.follow_edit(network, rewiring);
        }
        if !rewiring.lanes.is_empty() {
            self.callout_routes.clear();
        }
    }

    /// Whether a berth is there, and takes a vehicle's size class.
    pub fn has_route_to(&self, vehicle: &Vehicle, berth: BerthId) -> bool {
        self.routes[vehicle.size_class()]
            .hierarchy
            .has_table_to(berth)
    }

    /// Takes a new list of shut lanes. Crews are rerouted at once, and others within seconds.
    pub fn set_shut_lanes(&mut self, shut_lanes: ShutLanes, raw_tick: u64) {
        self.shut_lanes = shut_lanes;
        self.fast_renewal_until = raw_tick + SNAPSHOT_TICKS;
        self.snapshot_travel_times();
        for (lane, size_class) in std::mem::take(&mut self.callout_routes).into_keys() {
            self.add_callout_route(lane, size_class);
        }
    }

    /// Works out a table to a lane that a crew is called to. A crew keeps to open roads where it
    /// can, and reckons on no traffic.
    pub fn add_callout_route(&mut self, lane: LaneId, size_class: SizeClass) {
        if self.callout_routes.contains_key(&(lane, size_class)) {
            return;
        }
        let lane_seconds = self.with_shut_penalties(&self.free_flow_s, size_class);
        let table = self.routes[size_class].citywide_table_to(lane, &lane_seconds);
        self.callout_routes.insert((lane, size_class), table);
    }

    /// The time that a short vehicle takes from one lane to another, which has a table to it.
    pub fn seconds_to_callout(&self, from: LaneId, to: LaneId) -> Option<f32> {
        self.callout_routes
            .get(&(to, SizeClass::Short))?
            .seconds_from(from)
    }

    /// The lane that a line bus is to turn into, unless it has left its itinerary.
    pub fn next_on_itinerary(&self, vehicle: &Vehicle) -> Option<LaneId> {
        let itinerary = self
            .itineraries
            .get(&vehicle.is_line_bus().then_some(vehicle.id)?)?;
        let index = itinerary.iter().position(|&lane| lane == vehicle.lane)?;
        itinerary.get(index + 1).copied()
    }

    pub fn retain_callout_routes(&mut self, lanes: &[LaneId]) {
        self.callout_routes
            .retain(|(lane, _), _| lanes.contains(lane));
    }

    pub fn delay_ratio(&self, lane: LaneId) -> f32 {
        self.average_s[lane.index()] / self.free_flow_s[lane.index()]
    }

    /// A copy of the lanes' times, with a penalty on those that are shut to a size class.
    fn with_shut_penalties(&self, lane_seconds: &[f32], size_class: SizeClass) -> Vec<f32> {
        let mut penalised = lane_seconds.to_vec();
        for (seconds, is_shut) in penalised.iter_mut().zip(&self.shut_lanes) {
            *seconds += SHUT_PENALTY_S * f32::from(is_shut[size_class]);
        }
        penalised
    }

    /// Hands the present averages to the route tables, which take them up as they are renewed.
    fn snapshot_travel_times(&mut self) {
        for size_class in SizeClass::BOTH {
            let mut lane_seconds = self.with_shut_penalties(&self.average_s, size_class);
            if size_class == SizeClass::Short {
                self.street_rules.add_route_penalties(&mut lane_seconds);
            }
            self.routes[size_class].history.push_snapshot(lane_seconds);
        }
    }

    pub fn is_any_lane_shut(&self) -> bool {
        !self.shut_lanes.is_empty()
    }

    /// Whether a lane is shut to a vehicle. A crew is let through the barriers.
    pub fn is_shut(&self, lane: LaneId, vehicle: &Vehicle) -> bool {
        self.is_shut_to(lane, vehicle.size_class()) && !vehicle.is_crew()
    }

    pub fn is_shut_to(&self, lane: LaneId, size: SizeClass) -> bool {
        self.shut_lanes
            .get(lane.index())
            .is_some_and(|is_shut| is_shut[size])
    }

    /// Whether closures lie between a vehicle and its destination, or no road leads there at all.
    pub fn is_destination_cut_off(&self, network: &Network, vehicle: &Vehicle) -> bool {
        let Some(destination) = vehicle.destination else {
            return false;
        };
        let travel_time_s = self.travel_time_s(vehicle, destination);
        if travel_time_s == OFF_TABLE_S {
            // A new lane is off the tables until they have learnt of it.
            return !self.routes[vehicle.size_class()].is_learning_of_edits();
        }
        self.is_any_lane_shut()
            && (self.is_shut(network.berths[destination].lane, vehicle)
                || travel_time_s >= SHUT_PENALTY_S)
    }

    /// Does this tick's share of sampling the lanes' travel times, and of renewing the tables.
    pub fn update_travel_times(&mut self, context: &TrafficContext, queues: &[LaneQueue]) {
        let raw_tick = context.raw_tick;
        let first_due = raw_tick as usize % SAMPLING_TICKS;
        for index in (first_due..queues.len()).step_by(SAMPLING_TICKS) {
            let lane = &context.network.lanes[index];
            let sample_s = sample_travel_time_s(
                lane,
                &queues[index].vehicles,
                self.free_flow_s[index],
                raw_tick,
            );
            self.average_s[index] += SAMPLE_WEIGHT * (sample_s - self.average_s[index]);
        }
        if raw_tick.is_multiple_of(SNAPSHOT_TICKS) {
            self.snapshot_travel_times();
        }
        let period_ticks = if raw_tick <= self.fast_renewal_until {
            SNAPSHOT_TICKS
        } else {
            RENEWAL_TICKS
        };
        for size_class in SizeClass::BOTH {
            self.routes[size_class].renew_due_tables(raw_tick, period_ticks);
            self.routes[size_class].learn_of_edits(raw_tick, SNAPSHOT_TICKS);
        }
    }

    /// The rough time from a vehicle's lane to a berth. From afar, it is the time to an anchor near
    /// that berth.
    pub fn travel_time_s(&self, vehicle: &Vehicle, berth: BerthId) -> f32 {
        self.routes[vehicle.size_class()]
            .tables_to(berth)
            .find_map(|table| table.seconds_from(vehicle.lane))
            .unwrap_or(OFF_TABLE_S)
    }

    /// The tables that could guide a vehicle, best first: that of its callout, and then those of
    /// its destination from the finest to the widest.
    pub fn tables_for(&self, vehicle: &Vehicle) -> impl Iterator<Item = &RouteTable> + use<'_> {
        let routes = &self.routes[vehicle.size_class()];
        let to_callout = vehicle
            .lane_to_find()
            .and_then(|lane| self.callout_routes.get(&(lane, vehicle.size_class())));
        let to_destination = vehicle
            .destination
            .into_iter()
            .flat_map(|berth| routes.tables_to(berth));
        to_callout.into_iter().chain(to_destination)
    }
}

//! The stops, the lines and their timetables, as they follow from the plans and the open roads.

use super::bus_paths::{find_path, is_shut};
use super::planning::LinePlan;
use super::shuttles::Shuttle;
use super::stops::{Stop, StopId};
use super::timetable::Timetable;
use super::waterways::River;
use super::{railway, raptor, waterways};
use crate::city::{CabinKind, City, LaneId, StopSite};
use crate::sim::street_control::closures::ShutLanes;
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// What the timetable allows for each stop of a bus.
const PLANNED_DWELL_S: i32 = 14;
const RAIL_COLOR: [u8; 3] = [176, 40, 34];
const FERRY_COLOR: [u8; 3] = [214, 110, 20];
/// Each is dark enough to bear white figures.
const BUS_COLORS: [[u8; 3]; 9] = [
    [26, 96, 176],
    [20, 128, 84],
    [128, 62, 160],
    [0, 128, 146],
    [190, 48, 116],
    [142, 96, 24],
    [60, 68, 150],
    [96, 122, 20],
    [150, 64, 64],
];

pub struct Line {
    /// Such as "7", "R" or "F1".
    pub short_name: String,
    pub cabin: CabinKind,
    pub color: [u8; 3],
}

pub struct Route {
    pub line: usize,
    pub calls: Vec<Call>,
    pub timetable: Timetable,
}

pub struct Call {
    pub stop: StopId,
    /// From leaving the first stop to reaching this one, and to leaving it.
    pub arrival_offset_s: i32,
    pub offset_s: i32,
    /// A closure or an edit may have put the stop out of the route's reach.
    pub is_served: bool,
    /// A bus's way here from the last stop that is served.
    pub lanes: Vec<LaneId>,
}

/// A call, by its route's index and its own.
#[derive(Clone, Copy)]
pub struct CallIndex {
    pub route: usize,
    pub call: usize,
}

pub struct TransitNetwork {
    pub lines: Vec<Line>,
    /// Two for each shuttle, and then two for each plan of a bus line.
    pub routes: Vec<Route>,
    pub stops: Vec<Stop>,
    pub(super) shuttles: Vec<Shuttle>,
    pub(super) shut_lanes: ShutLanes,
    /// By stop, the calls that serve it.
    pub(super) calls_at: Vec<Vec<CallIndex>>,
    /// By stop, the others that are a short walk away, each with the seconds that it takes.
    pub(super) transfers: Vec<Vec<(StopId, i32)>>,
    /// Of the stops at which anything calls, packed for a quick search.
    pub(super) served_positions: Vec<Vec2>,
}

impl Line {
    /// Such as "Bus 7".
    pub fn name(&self) -> String {
        let noun = match self.cabin {
            CabinKind::Bus(_) => "Bus",
            CabinKind::Train => "Train",
            CabinKind::Ferry => "Ferry",
        };
        format!("{noun} {}", self.short_name)
    }
}

impl Route {
    /// The calls that are served, each with its index.
    pub fn served_calls(&self) -> impl DoubleEndedIterator<Item = (usize, &Call)> + Clone {
        self.calls
            .iter()
            .enumerate()
            .filter(|(_, call)| call.is_served)
    }

    pub fn is_running(&self) -> bool {
        self.served_calls().nth(1).is_some()
    }

    /// The first call after one that is served.
    pub(super) fn call_after(&self, index: usize) -> Option<usize> {
        (index + 1..self.calls.len()).find(|&later| self.calls[later].is_served)
    }
}

impl TransitNetwork {
    pub fn new(city: &City, plans: &[LinePlan], shut_lanes: &ShutLanes) -> Self {
        let mut network = Self {
            lines: Vec::new(),
            routes: Vec::new(),
            stops: Vec::new(),
            shuttles: Vec::new(),
            shut_lanes: shut_lanes.clone(),
            calls_at: Vec::new(),
            transfers: Vec::new(),
            served_positions: Vec::new(),
        };
        network.add_shuttles(city);
        network.add_bus_lines(city, plans);
        network.calls_at = vec![Vec::new(); network.stops.len()];
        for (route_index, route) in network.routes.iter().enumerate() {
            for (index, call) in route.served_calls() {
                network.calls_at[call.stop.0 as usize].push(CallIndex {
                    route: route_index,
                    call: index,
                });
            }
        }
        network.served_positions = network
            .served_stops()
            .map(|(_, stop)| stop.position.truncate())
            .collect();
        network.transfers = raptor::find_transfers(&network.stops);
        network
    }

    fn add_shuttles(&mut self, city: &City) {
        let trains = railway::trains(city);
        let ferries = River::of_city(city).filter_map(|river| waterways::ferry(city, river));
        let mut ferry_count = 0;
        for (shuttle, stops) in trains.into_iter().chain(ferries) {
            let cabin = shuttle.cabin;
            if cabin == CabinKind::Ferry {
                ferry_count += 1;
                self.lines.push(Line {
                    short_name: format!("F{ferry_count}"),
                    cabin,
                    color: FERRY_COLOR,
                });
            } else if self.lines.is_empty() {
                self.lines.push(Line {
                    short_name: "R".into(),
                    cabin,
                    color: RAIL_COLOR,
                });
            }
            self.routes
                .extend(shuttle.routes(self.lines.len() - 1, self.stops.len()));
            self.stops.extend(stops);
            self.shuttles.push(shuttle);
        }
    }

    fn add_bus_lines(&mut self, city: &City, plans: &[LinePlan]) {
        let key_of = |site: &StopSite| site.position.to_array().map(f32::to_bits);
        let mut sites: Vec<StopSite> = Vec::new();
        let mut ids: BTreeMap<[u32; 2], StopId> = BTreeMap::new();
        for site in plans
            .iter()
            .flat_map(|plan| plan.line.directions.iter().flatten())
        {
            ids.entry(key_of(site)).or_insert_with(|| {
                sites.push(*site);
                StopId((self.stops.len() + sites.len() - 1) as u32)
            });
        }
        self.stops.par_extend(
            sites
                .par_iter()
                .with_min_len(64)
                .map(|&site| Stop::for_buses(city, site)),
        );

        for plan in plans {
            let number = plan.line.number;
            for (direction, sites) in plan.line.directions.iter().enumerate() {
                let stops = sites.iter().map(|site| ids[&key_of(site)]);
                // Lines that share a street should not all come at once. Departures are on the minute.
                let first_s = 60 * (i32::from(number) * 7 + 2 * direction as i32);
                self.routes.push(Route {
                    line: self.lines.len(),
                    calls: self.bus_calls(city, stops, plan.is_withdrawn),
                    timetable: Timetable::of_buses(plan.headway_s.into(), first_s),
                });
            }
            self.lines.push(Line {
                short_name: number.to_string(),
                cabin: CabinKind::Bus(city.network.side),
                color: Self::color_of_bus_line(number),
            });
        }
    }

    pub fn color_of_bus_line(number: u16) -> [u8; 3] {
        BUS_COLORS[usize::from(number) % BUS_COLORS.len()]
    }

    /// The calls at some stops in order. Each is served if there is an open way to it.
    fn bus_calls(
        &self,
        city: &City,
        stops: impl Iterator<Item = StopId>,
        is_withdrawn: bool,
    ) -> Vec<Call> {
        let mut last_lane: Option<LaneId> = None;
        let mut offset_s = 0;
        let call_at = |stop: StopId| {
            let mut call = Call {
                stop,
                arrival_offset_s: offset_s,
                offset_s,
                is_served: false,
                lanes: Vec::new(),
            };
            let open_lane = self
                .stop(stop)
                .lane
                .filter(|&lane| !is_withdrawn && !is_shut(&self.shut_lanes, lane));
            let Some(lane) = open_lane.filter(|&lane| Some(lane) != last_lane) else {
                return call;
            };
            if let Some(from) = last_lane {
                let Some(path) = find_path(&city.network, &self.shut_lanes, from, lane) else {
                    return call;
                };
                call.arrival_offset_s += path.duration_s as i32;
                offset_s = call.arrival_offset_s + PLANNED_DWELL_S;
                call.lanes = path.lanes;
            }
            last_lane = Some(lane);
            Call {
                offset_s,
                is_served: true,
                ..call
            }
        };
        let mut calls: Vec<Call> = stops.map(call_at).collect();
        if calls.iter().filter(|call| call.is_served).count() < 2 {
            calls.iter_mut().for_each(|call| call.is_served = false);
        }
        calls
    }

    pub fn stop(&self, id: StopId) -> &Stop {
        &self.stops[id.0 as usize]
    }

    /// The stops at which anything calls.
    pub fn served_stops(&self) -> impl Iterator<Item = (StopId, &Stop)> {
        let stops = (0..).map(StopId).zip(&self.stops);
        stops.filter(|(id, _)| !self.calls_at[id.0 as usize].is_empty())
    }

    /// The indices of the lines that have a route running.
    pub fn running_lines(&self) -> Vec<usize> {
        let running = self.routes.iter().filter(|route| route.is_running());
        let mut lines = Vec::from_iter(running.map(|route| route.line));
        lines.dedup();
        lines
    }

    pub(super) fn shuttle_of(&self, route: usize) -> Option<&Shuttle> {
        self.shuttles.get(route / 2)
    }

    pub fn shuttle_count(&self) -> usize {
        self.shuttles.len()
    }

    /// The stop at which a route ends.
    pub fn terminus(&self, route: &Route) -> &Stop {
        let last = route
            .served_calls()
            .next_back()
            .map_or(&route.calls[0], |(_, call)| call);
        self.stop(last.stop)
    }

    /// The points that a route passes between two of its calls, seen from above.
    pub fn shape(&self, city: &City, route_index: usize, calls: [usize; 2]) -> Vec<Vec2> {
        const SHUTTLE_STEP_M: f32 = 25.0;
        let [first, last] = calls;
        if let Some(shuttle) = self.shuttle_of(route_index) {
            let [from_m, to_m] = calls.map(|call| shuttle.call_m(route_index, call));
            let steps = ((to_m - from_m).abs() / SHUTTLE_STEP_M).ceil().max(1.0);
            let point_at = |step: u32| {
                shuttle
                    .path
                    .point_at(from_m + (to_m - from_m) * step as f32 / steps)
            };
            return (0..=steps as u32)
                .map(point_at)
                .map(Vec3::truncate)
                .collect();
        }
        let route = &self.routes[route_index];
        let lanes = route.calls[first + 1..=last]
            .iter()
            .flat_map(|call| &call.lanes)
            .copied();
        let lanes = Vec::from_iter(
            self.stop(route.calls[first].stop)
                .lane
                .into_iter()
                .chain(lanes),
        );
        let mut points = Vec::new();
        for (index, &id) in lanes.iter().enumerate() {
            let lane = &city.network.lanes[id];
            let from_m = if index == 0 { lane.bus_front_m() } else { 0.0 };
            let to_m = if index + 1 == lanes.len() {
                lane.bus_front_m()
            } else {
                lane.length_m
            };
            let between = lane
                .path
                .distances_m()
                .filter(|&along_m| from_m < along_m && along_m < to_m);
            let distances_m = [from_m].into_iter().chain(between).chain([to_m]);
            points.extend(distances_m.map(|along_m| lane.path.point_at(along_m).truncate()));
        }
        points.dedup_by(|later, earlier| later.distance(*earlier) < 0.5);
        points
    }

    /// The same from its first stop to its last.
    pub fn whole_shape(&self, city: &City, route_index: usize) -> Vec<Vec2> {
        let mut calls = self.routes[route_index]
            .served_calls()
            .map(|(index, _)| index);
        match (calls.next(), calls.next_back()) {
            (Some(first), Some(last)) => self.shape(city, route_index, [first, last]),
            _ => Vec::new(),
        }
    }
}

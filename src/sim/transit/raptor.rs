//! Plans journeys over the timetables by RAPTOR (Delling, Pajor and Werneck, 2012). Round k finds
//! the earliest arrival at each stop with k rides, by scanning each route that calls at a stop
//! which the round before improved.

use super::network::{CallIndex, Line, TransitNetwork};
use super::stops::{Stop, StopId};
use glam::Vec2;
use serde::Serialize;

const MAX_RIDES: usize = 3;
/// Nobody walks further to or from a stop, or between two. These are straight distances.
const MAX_ACCESS_M: f32 = 750.0;
const MAX_TRANSFER_M: f32 = 260.0;
/// The speed along the straight line, with the corners and the crossings on the way.
const WALKING_MPS: f32 = 0.95;
/// Each further ride must save this long.
const CHANGE_PENALTY_S: i32 = 180;
/// People mind a walk this many times as much as a ride.
const WALK_AVERSION: f32 = 1.5;
const NEVER: i32 = i32::MAX;

/// One ride of a journey. Any vehicle that goes from the one stop to the other will do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ride {
    pub from: StopId,
    pub to: StopId,
}

/// A ride on a particular run. Its times are in seconds from midnight.
#[derive(Clone, Copy, Debug)]
pub struct Connection {
    pub ride: Ride,
    pub route: usize,
    /// The indices of the two calls.
    pub calls: [usize; 2],
    pub departure_s: i32,
    pub arrival_s: i32,
}

/// How a stop was reached in one round.
#[derive(Clone, Copy)]
struct StopLabel {
    time_s: i32,
    /// The round's ride, which ends here or a short walk away. The first round has none.
    by: Option<Connection>,
}

pub fn walking_time_s(from: Vec2, to: Vec2) -> i32 {
    (from.distance(to) / WALKING_MPS) as i32
}

/// Where a stop is entered from the walks, if it can be.
fn entrance(stop: &Stop) -> Option<Vec2> {
    Some(stop.access.as_ref()?.points[0].truncate())
}

pub(super) fn find_transfers(stops: &[Stop]) -> Vec<Vec<(StopId, i32)>> {
    let entrances = stops
        .iter()
        .zip(0..)
        .filter_map(|(stop, index)| Some((entrance(stop)?, StopId(index))));
    let mut from_south: Vec<(Vec2, StopId)> = entrances.collect();
    from_south.sort_by(|one, other| one.0.y.total_cmp(&other.0.y));
    let mut transfers = vec![Vec::new(); stops.len()];
    for (index, &(here, one)) in from_south.iter().enumerate() {
        let northward = from_south[index + 1..]
            .iter()
            .take_while(|(there, _)| there.y - here.y < MAX_TRANSFER_M);
        for &(there, other) in northward.filter(|(there, _)| there.distance(here) < MAX_TRANSFER_M)
        {
            transfers[one.0 as usize].push((other, walking_time_s(here, there)));
            transfers[other.0 as usize].push((one, walking_time_s(here, there)));
        }
    }
    transfers
}

/// The stops that a round has improved, in order. Of two labels for one stop, the later is better.
type SearchRound = Vec<(StopId, StopLabel)>;

fn label_of(round: &SearchRound, stop: StopId) -> Option<StopLabel> {
    round
        .iter()
        .rfind(|(labelled, _)| *labelled == stop)
        .map(|&(_, label)| label)
}

/// The state of one search.
struct Search<'a> {
    network: &'a TransitNetwork,
    /// By stop, the earliest arrival in any round so far.
    best_s: Vec<i32>,
    rounds: Vec<SearchRound>,
    /// No arrival after this can be of any use.
    limit_s: i32,
}

impl Search<'_> {
    fn improve(&mut self, round: &mut SearchRound, stop: StopId, label: StopLabel) {
        let best_s = &mut self.best_s[stop.0 as usize];
        if label.time_s < self.limit_s.min(*best_s) {
            *best_s = label.time_s;
            round.push((stop, label));
        }
    }

    /// Rides every route from the stops that the last round improved, and then walks on.
    fn next_round(&mut self) {
        let network = self.network;
        let mut reached_s = vec![NEVER; network.stops.len()];
        let mut first_calls: Vec<Option<usize>> = vec![None; network.routes.len()];
        for (stop, label) in &self.rounds[self.rounds.len() - 1] {
            reached_s[stop.0 as usize] = label.time_s;
            for &CallIndex { route, call } in &network.calls_at[stop.0 as usize] {
                first_calls[route] = Some(first_calls[route].map_or(call, |first| first.min(call)));
            }
        }
        let mut round = SearchRound::with_capacity(network.stops.len());
        for (route, first_call) in first_calls.into_iter().enumerate() {
            if let Some(first_call) = first_call {
                self.scan_route(&mut round, &reached_s, route, first_call);
            }
        }
        round.retain(|(stop, label)| label.time_s == self.best_s[stop.0 as usize]);
        for index in 0..round.len() {
            let (stop, label) = round[index];
            for &(other, walk_s) in &network.transfers[stop.0 as usize] {
                self.improve(
                    &mut round,
                    other,
                    StopLabel {
                        time_s: label.time_s + walk_s,
                        ..label
                    },
                );
            }
        }
        self.rounds.push(round);
    }

    fn scan_route(
        &mut self,
        round: &mut SearchRound,
        reached_s: &[i32],
        route_index: usize,
        first_call: usize,
    ) {
        let network = self.network;
        let route = &network.routes[route_index];
        // The call at which the earliest run so far was boarded, and when that left its first stop.
        let mut boarded: Option<(usize, i32)> = None;
        for (index, call) in route
            .served_calls()
            .skip_while(|&(index, _)| index < first_call)
        {
            if let Some((from, start_s)) = boarded
                && network.stop(call.stop).access.is_some()
            {
                let arrival_s = start_s + call.arrival_offset_s;
                let by = Some(Connection {
                    ride: Ride {
                        from: route.calls[from].stop,
                        to: call.stop,
                    },
                    route: route_index,
                    calls: [from, index],
                    departure_s: start_s + route.calls[from].offset_s,
                    arrival_s,
                });
                self.improve(
                    round,
                    call.stop,
                    StopLabel {
                        time_s: arrival_s,
                        by,
                    },
                );
            }
            let ready_s = reached_s[call.stop.0 as usize];
            if ready_s != NEVER {
                let start_s = route.timetable.next_s(ready_s - call.offset_s);
                // Of two stops that catch the same run, the one that is reached sooner is nearer.
                let is_better = boarded.is_none_or(|(from, earliest_s)| {
                    (start_s, ready_s) < (earliest_s, reached_s[route.calls[from].stop.0 as usize])
                });
                if is_better {
                    boarded = Some((index, start_s));
                }
            }
        }
    }

    /// The rides that lead to a stop in a round, in order.
    fn trace(&self, round: usize, mut stop: StopId) -> Vec<Connection> {
        let mut connections = Vec::new();
        for labels in self.rounds[1..=round].iter().rev() {
            if let Some(connection) = label_of(labels, stop).and_then(|label| label.by) {
                stop = connection.ride.from;
                connections.insert(0, connection);
            }
        }
        connections
    }
}

impl TransitNetwork {
    /// The stops within a walk of a point, each with the seconds that the walk takes.
    fn stops_near(&self, point: Vec2) -> impl Iterator<Item = (StopId, i32)> {
        let is_near = move |stop: &Stop| {
            stop.position.truncate().distance_squared(point) < MAX_ACCESS_M * MAX_ACCESS_M
        };
        let near = (0..)
            .map(StopId)
            .zip(&self.stops)
            .filter(move |(_, stop)| is_near(stop));
        near.filter_map(move |(id, stop)| Some((id, walking_time_s(point, entrance(stop)?))))
    }

    /// How long it takes to walk from a point to a stop. It is infinite if none is within a walk.
    pub fn walk_to_nearest_stop_s(&self, point: Vec2) -> f32 {
        // Positive floats are in the order of their bits, which can be compared several at a time.
        let distances_m2 = self
            .served_positions
            .iter()
            .map(|stop| stop.distance_squared(point).to_bits());
        let distance_m =
            f32::from_bits(distances_m2.fold(f32::INFINITY.to_bits(), u32::min)).sqrt();
        if distance_m < MAX_ACCESS_M {
            distance_m / WALKING_MPS
        } else {
            f32::INFINITY
        }
    }

    /// The best journey for someone who sets out at a time. It has no rides if walking all the way
    /// is better.
    pub fn plan_journey(&self, from: Vec2, to: Vec2, departure_s: i32) -> Vec<Connection> {
        let felt_s = |walk_s: i32| (WALK_AVERSION * walk_s as f32) as i32;
        let mut search = Search {
            network: self,
            best_s: vec![NEVER; self.stops.len()],
            rounds: Vec::new(),
            limit_s: departure_s + felt_s(walking_time_s(from, to)),
        };
        let mut on_foot = SearchRound::new();
        for (stop, walk_s) in self.stops_near(from) {
            search.improve(
                &mut on_foot,
                stop,
                StopLabel {
                    time_s: departure_s + walk_s,
                    by: None,
                },
            );
        }
        search.rounds.push(on_foot);
        let last_stops = Vec::from_iter(self.stops_near(to));
        let mut best = Vec::new();
        for round in 1..=MAX_RIDES {
            search.limit_s -= CHANGE_PENALTY_S;
            search.next_round();
            for &(stop, walk_s) in &last_stops {
                if search.best_s[stop.0 as usize].saturating_add(felt_s(walk_s)) < search.limit_s
                    && let Some(label) = label_of(&search.rounds[round], stop)
                {
                    search.limit_s = label.time_s + felt_s(walk_s);
                    best = search.trace(round, stop);
                }
            }
        }
        best
    }

    /// Whether any route makes a ride, as the roads now are.
    pub fn serves(&self, ride: Ride) -> bool {
        self.line_serving(ride).is_some()
    }

    /// The first line that does.
    pub fn line_serving(&self, ride: Ride) -> Option<&Line> {
        let mut calls = self.calls_at[ride.from.0 as usize].iter();
        let at = calls.find(|at| self.goes_on_to(at.route, at.call, ride.to))?;
        Some(&self.lines[self.routes[at.route].line])
    }

    /// Whether a route serves a stop after one of its calls.
    pub(super) fn goes_on_to(&self, route: usize, call: usize, stop: StopId) -> bool {
        self.routes[route].calls[call + 1..]
            .iter()
            .any(|later| later.stop == stop && later.is_served)
    }
}

//! Sends a bus out for each departure of the timetables, and keeps it to its route. It comes from a
//! bay near its first stop, and parks after its last.

use super::bus_paths::find_path;
use super::runs::{Alighting, Run};
use super::{Transit, TransitContext};
use crate::base::id::ThingId;
use crate::city::{BerthId, City, LaneId, TICKS_PER_SECOND, VehicleKind};
use crate::sim::traffic::{BusOrders, Traffic, TrafficContext, Vehicle};
use serde::Serialize;
use std::collections::BTreeMap;

/// A bus leaves its bay this long before it is due at its first stop.
const LEAD_S: i32 = 100;
/// A run whose bus cannot get out is cancelled once it is this late, and one that is under way once
/// it is this late.
const MAX_DISPATCH_DELAY_S: i32 = 180;
const MAX_DELAY_S: i32 = 3600;
/// A bus comes from the best of this many bays, of those nearest to its first stop that it can leave.
const BAYS_TRIED: usize = 8;
/// Buses are checked against their routes this often, and looked for at their stops this often.
const WATCH_TICKS: u64 = 20;
const ARRIVAL_TICKS: u32 = 4;

/// A run that has no bus yet.
#[derive(Clone, Copy, Serialize)]
pub struct Dispatch {
    pub route: usize,
    /// As in [`Run`].
    pub age_s: i32,
}

impl Transit {
    /// What a run's bus is to do from a lane on. There are no orders if its stop is out of reach.
    fn orders_from(&self, city: &City, run: &Run, lane: LaneId) -> Option<BusOrders> {
        let route = self.route_of(run);
        let call = &route.calls[run.call];
        let stop_lane = self.stop_of(run).lane.filter(|_| call.is_served)?;
        let mut itinerary = vec![lane];
        match call.lanes.iter().position(|&on_route| on_route == lane) {
            Some(index) => itinerary.extend(&call.lanes[index + 1..]),
            None => itinerary
                .extend(find_path(&city.network, &self.network.shut_lanes, lane, stop_lane)?.lanes),
        }
        // The turn after the stop is chosen on the way to it.
        itinerary.extend(
            route
                .call_after(run.call)
                .and_then(|next| route.calls[next].lanes.first()),
        );
        Some(BusOrders {
            stop_lane,
            itinerary,
        })
    }

    fn number_of_route(&self, route: usize) -> u16 {
        self.state.plans[route / 2 - self.network.shuttles.len()]
            .line
            .number
    }

    /// Puts the buses that are under way at a time on empty roads, each where its timetable has it.
    pub fn place_buses(
        &mut self,
        city: &City,
        roads: &TrafficContext,
        traffic: &mut Traffic,
        tick_of_day: u32,
    ) {
        let now_s = (tick_of_day / TICKS_PER_SECOND) as i32;
        for route_index in 2 * self.network.shuttles.len()..self.network.routes.len() {
            let route = &self.network.routes[route_index];
            let Some((_, last_call)) = route.served_calls().next_back() else {
                continue;
            };
            let starts_s = route
                .timetable
                .starting_at(now_s - last_call.arrival_offset_s + 1);
            for age_s in starts_s
                .map(|start_s| now_s - start_s)
                .take_while(|&age_s| age_s >= -LEAD_S)
            {
                let Some((index, call)) = route
                    .served_calls()
                    .find(|(_, call)| call.arrival_offset_s > age_s)
                else {
                    continue;
                };
                let left_s = index
                    .checked_sub(1)
                    .map_or(0, |last| route.calls[last].offset_s);
                let progress =
                    (age_s - left_s).max(0) as f32 / (call.arrival_offset_s - left_s).max(1) as f32;
                let run = Run::new(route_index, index, age_s);
                let ahead = &call.lanes[(progress * call.lanes.len() as f32) as usize..];
                let number = self.number_of_route(route_index);
                let id = ahead.iter().find_map(|&lane| {
                    traffic.place_bus(roads, number, self.orders_from(city, &run, lane)?)
                });
                match id {
                    Some(id) => drop(self.state.runs.insert(id, run)),
                    None if age_s <= 0 => self.state.dispatches.push(Dispatch {
                        route: route_index,
                        age_s,
                    }),
                    None => {}
                }
            }
        }
    }

    /// Once a second, lists the runs that fall due, and tries to find each a bus.
    pub(super) fn dispatch_buses(&mut self, context: &mut TransitContext) {
        if !context.tick_of_day.is_multiple_of(TICKS_PER_SECOND) {
            return;
        }
        let due_s = (context.tick_of_day / TICKS_PER_SECOND) as i32 + LEAD_S;
        let mut dispatches = std::mem::take(&mut self.state.dispatches);
        let bus_routes = self
            .network
            .routes
            .iter()
            .enumerate()
            .skip(2 * self.network.shuttles.len());
        for (index, route) in bus_routes {
            let is_listed = dispatches.iter().any(|dispatch| dispatch.route == index);
            if route.timetable.next_s(due_s) == due_s && route.is_running() && !is_listed {
                dispatches.push(Dispatch {
                    route: index,
                    age_s: -LEAD_S,
                });
            }
        }
        dispatches.retain_mut(|dispatch| {
            dispatch.age_s += 1;
            dispatch.age_s < MAX_DISPATCH_DELAY_S && self.start_run(context, *dispatch).is_none()
        });
        self.state.dispatches = dispatches;
    }

    fn start_run(&mut self, context: &mut TransitContext, dispatch: Dispatch) -> Option<()> {
        let network = &context.city.network;
        let (first_call, _) = self.network.routes[dispatch.route].served_calls().next()?;
        let run = Run::new(dispatch.route, first_call, dispatch.age_s);
        let stop = self.stop_of(&run);
        let body = context
            .traffic
            .bus_body(self.number_of_route(dispatch.route));
        let usable = network.berths.entries().filter(|&(id, berth)| {
            berth.admits(VehicleKind::Bus)
                && context.traffic.may_start_from(context.roads, id, &body)
        });
        let mut bays: Vec<(u32, BerthId)> = usable
            .map(|(id, berth)| {
                (
                    berth.way_in.point_at(0.0).distance(stop.position) as u32,
                    id,
                )
            })
            .collect();
        bays.sort_unstable();
        let mut ways: Vec<(u32, BerthId)> = bays
            .into_iter()
            .take(BAYS_TRIED)
            .filter(|&(_, bay)| Some(network.berths[bay].lane) != stop.lane)
            .filter_map(|(_, bay)| {
                let path = find_path(
                    network,
                    &self.network.shut_lanes,
                    network.berths[bay].lane,
                    stop.lane?,
                )?;
                Some((path.duration_s as u32, bay))
            })
            .collect();
        ways.sort_unstable();
        // A bay that is much further off is worth waiting a little to avoid.
        let &(best_s, _) = ways.first()?;
        let patience_s = (dispatch.age_s + LEAD_S) as u32 + 20;
        let id = ways
            .into_iter()
            .take_while(|&(duration_s, _)| duration_s <= best_s + patience_s)
            .find_map(|(_, bay)| {
                let orders = self.orders_from(context.city, &run, network.berths[bay].lane)?;
                context
                    .traffic
                    .start_bus(context.roads, context.crosswalks, bay, body, orders)
            })?;
        self.state.runs.insert(id, run);
        Some(())
    }

    pub(super) fn has_bus_arrived(&self, context: &TransitContext, id: ThingId, run: &Run) -> bool {
        run.under_way_ticks.is_multiple_of(ARRIVAL_TICKS)
            && self
                .stop_of(run)
                .lane
                .and_then(|lane| context.traffic.find_in(lane, id))
                .is_some_and(Vehicle::is_at_halt)
    }

    /// Lets a bus leave the stop in a lane: for the call that its `run` is now on its way to, or out
    /// of service if it has none.
    pub(super) fn send_bus_on(
        &self,
        context: &mut TransitContext,
        id: ThingId,
        lane: LaneId,
        run: Option<&Run>,
    ) {
        let orders = run.and_then(|run| self.orders_from(context.city, run, lane));
        context.traffic.give_orders(context.roads, lane, id, orders);
    }

    /// Now and then, gives new orders to each bus that has left its route, missed its stop or lost
    /// it. A run ends if its bus has gone or has no stop left, and its passengers are set down.
    pub(super) fn watch_buses(
        &mut self,
        context: &mut TransitContext,
        alightings: &mut Vec<Alighting>,
    ) {
        if !context.roads.raw_tick.is_multiple_of(WATCH_TICKS)
            || self.state.runs.len() == self.network.shuttles.len()
        {
            return;
        }
        let vehicles = context.traffic.vehicles();
        let buses: BTreeMap<ThingId, Vehicle> = vehicles
            .filter(|vehicle| vehicle.body.kind == VehicleKind::Bus)
            .map(|bus| (bus.id, *bus))
            .collect();
        let mut runs = std::mem::take(&mut self.state.runs);
        runs.retain(|id, run| {
            let goes_on = self.network.shuttle_of(run.route).is_some()
                || buses
                    .get(id)
                    .is_some_and(|bus| self.keep_on_route(context, bus, run));
            if !goes_on {
                let set_down = run.passengers.iter();
                alightings.extend(set_down.map(|passenger| Alighting {
                    person: passenger.person,
                    stop: None,
                    ahead_share: 0.0,
                }));
            }
            goes_on
        });
        context
            .traffic
            .prune_itineraries(|bus| runs.contains_key(bus));
        self.state.runs = runs;
    }

    /// Returns whether the run goes on.
    fn keep_on_route(&self, context: &mut TransitContext, bus: &Vehicle, run: &mut Run) -> bool {
        let route = self.route_of(run);
        let stop_lane = self.stop_of(run).lane;
        if run.dwell.is_some() && bus.is_at_halt() && stop_lane == Some(bus.lane) {
            return true;
        }
        run.dwell = None;
        let is_too_late =
            run.age_ticks / TICKS_PER_SECOND as i32 > route.calls[run.call].offset_s + MAX_DELAY_S;
        let is_in_stop_lane = stop_lane == Some(bus.lane);
        let is_on_its_way = bus.callout_lane == stop_lane
            && route.calls[run.call].is_served
            && if is_in_stop_lane {
                bus.is_making_for_halt()
            } else {
                context.traffic.is_on_itinerary(bus)
            };
        if is_on_its_way && !is_too_late {
            return true;
        }
        let mut call = if is_in_stop_lane {
            route.call_after(run.call)
        } else {
            Some(run.call)
        };
        while let Some(index) = call.filter(|_| !is_too_late) {
            run.call = index;
            // Its turn is chosen already.
            if let Some(mut orders) = self.orders_from(context.city, run, bus.next_lane) {
                orders.itinerary.insert(0, bus.lane);
                context
                    .traffic
                    .give_orders(context.roads, bus.lane, bus.id, Some(orders));
                return true;
            }
            call = route.call_after(index);
        }
        context
            .traffic
            .give_orders(context.roads, bus.lane, bus.id, None);
        false
    }
}

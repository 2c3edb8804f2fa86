//! Validates the section `travel`: first its lines, and then all else against the stops and the
//! routes that follow from them.

use crate::base::id::ThingId;
use crate::city::BusLine;
use crate::sim::Simulation;
use crate::sim::transit::{LinePlan, Run, StopId, Transit};
use crate::sim::travel::{Journey, Means};
use crate::world::save::records::{Damage, require};

/// Each is far more than any city has.
const MAX_LINES: usize = 20_000;
const MAX_STOPS: usize = 200;
const MAX_TICKS: u32 = 1 << 30;
const MAX_COUNT: u64 = 1 << 60;
const MAX_DISPATCH_AGE_S: u32 = 3600;

pub fn validate_bus_lines<'a>(
    mut lines: impl ExactSizeIterator<Item = &'a BusLine>,
) -> Result<(), Damage> {
    let has_stops = |line: &BusLine| {
        line.directions
            .iter()
            .all(|stops| (1..MAX_STOPS).contains(&stops.len()))
    };
    require(
        lines.len() < MAX_LINES && lines.all(has_stops),
        "a bus line has no stops, or too many",
    )
}

pub fn validate_line_plans(plans: &[LinePlan]) -> Result<(), Damage> {
    validate_bus_lines(plans.iter().map(|plan| &plan.line))?;
    require(
        plans.iter().all(|plan| plan.headway_s >= 60),
        "a bus line has no timetable",
    )
}

pub fn validate_travel(simulation: &Simulation) -> Result<(), Damage> {
    let transit = &simulation.transit;
    let state = &transit.state;
    let bus_routes = 2 * transit.network.shuttle_count()..transit.network.routes.len();
    let counts = state.counts;
    require(
        state
            .runs
            .iter()
            .all(|(&id, run)| is_valid_run(transit, id, run))
            && state.dispatches.iter().all(|dispatch| {
                bus_routes.contains(&dispatch.route)
                    && dispatch.age_s.unsigned_abs() < MAX_DISPATCH_AGE_S
            })
            && state
                .boats
                .iter()
                .all(|boat| boat.river < transit.river_count())
            && counts
                .boardings
                .max(counts.alightings)
                .max(counts.waited_ticks)
                < MAX_COUNT,
        "a bus, a train or a boat is not on its line",
    )?;
    let is_valid_journey = |journey: &Journey| {
        let has_its_stops = match &journey.means {
            Means::Transit(rides) => {
                !rides.is_empty()
                    && rides
                        .iter()
                        .all(|ride| is_stop(transit, ride.from) && is_stop(transit, ride.to))
            }
            Means::Walk | Means::Road { .. } => true,
        };
        has_its_stops && journey.since_tick <= simulation.raw_tick
    };
    let mut journeys = simulation.journeys.under_way.iter();
    require(
        journeys.all(|(&person, journey)| {
            ThingId::person(person).person_number() == person && is_valid_journey(journey)
        }),
        "someone is not on their way",
    )
}

fn is_stop(transit: &Transit, stop: StopId) -> bool {
    (stop.0 as usize) < transit.network.stops.len()
}

fn is_valid_run(transit: &Transit, id: ThingId, run: &Run) -> bool {
    let network = &transit.network;
    let is_on_route = network
        .routes
        .get(run.route)
        .is_some_and(|route| run.call < route.calls.len());
    let is_shuttle = run.route / 2 < network.shuttle_count();
    let has_shuttles_id = (0..network.shuttle_count()).any(|index| id == ThingId::shuttle(index));
    is_on_route
        && if is_shuttle {
            id == ThingId::shuttle(run.route / 2)
        } else {
            !has_shuttles_id
        }
        && run.age_ticks.unsigned_abs().max(run.under_way_ticks) < MAX_TICKS
        && run.dwell.is_none_or(|dwell| {
            dwell.ticks.max(dwell.doors_free_at).max(dwell.boarding) < MAX_TICKS
                && dwell.closing_since.is_none_or(|since| since <= dwell.ticks)
        })
        && run.passengers.iter().all(|passenger| {
            is_stop(transit, passenger.to)
                && passenger.place < transit.cabin_kind(run).cabin().places.len()
        })
}

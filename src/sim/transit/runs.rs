//! A vehicle in service: its passengers, and its dwell at each stop. The doors stay open for as long
//! as people take to get off and on, and until the timetable's time.

use super::raptor::Ride;
use super::stops::StopId;
use super::{Transit, TransitContext};
use crate::base::id::ThingId;
use crate::base::math::smoothstep;
use crate::base::random::hashed_fraction;
use crate::city::{CabinKind, TICKS_PER_SECOND};
use serde::Serialize;
use std::ops::Range;

const ONE_SECOND_TICKS: u32 = TICKS_PER_SECOND;
/// The doors take this long to open or to close.
const DOOR_TICKS: u32 = 15;
/// They stay open this long after the last person has gone through, who is then out of the road.
const CLEARING_TICKS: u32 = 35;
/// A driver waits this long in all for the player, who is no further from the stop than this.
const COURTESY_TICKS: u32 = 22 * ONE_SECOND_TICKS;
/// Someone who has been let on and has not come in this time is not coming.
const STRAGGLER_TICKS: u32 = 60 * ONE_SECOND_TICKS;
const COURTESY_M: f32 = 14.0;

#[derive(Clone, Serialize)]
pub struct Run {
    pub route: usize,
    /// The index of the call that it is at, or is on its way to.
    pub call: usize,
    /// Since it was due to leave its first stop. Unlike the clock, this cannot be set.
    pub age_ticks: i32,
    /// Since it left the last stop.
    pub under_way_ticks: u32,
    pub dwell: Option<Dwell>,
    pub passengers: Vec<Passenger>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Dwell {
    pub ticks: u32,
    /// When, in those ticks, the doors are free for the next person.
    pub doors_free_at: u32,
    /// How many have been let on, and are still walking to the doors.
    pub boarding: u32,
    /// When the doors began to close.
    pub closing_since: Option<u32>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Passenger {
    pub person: u32,
    pub to: StopId,
    /// An index into the cabin's places.
    pub place: usize,
}

/// Someone who has just got off.
pub struct Alighting {
    pub person: u32,
    /// None if their bus was taken off the road between stops.
    pub stop: Option<StopId>,
    /// How far ahead of the vehicle's middle they were, as a share of its length from -1/2 to 1/2.
    pub ahead_share: f32,
}

/// How a kind of vehicle deals with its passengers. Each time is in ticks.
struct DwellRules {
    /// For each person, with all the doors in use.
    alighting: u32,
    boarding: u32,
    least: u32,
    /// One that is early waits no longer than this, since a bus holds up its lane.
    most_for_timetable: u32,
    most: u32,
}

impl DwellRules {
    fn of(cabin: CabinKind) -> Self {
        let (alighting, boarding, [least_s, most_for_timetable_s, most_s]) = match cabin {
            CabinKind::Bus(_) => (8, 18, [6, 25, 90]),
            CabinKind::Train => (2, 2, [14, 3600, 3600]),
            CabinKind::Ferry => (7, 8, [30, 3600, 3600]),
        };
        Self {
            alighting,
            boarding,
            least: least_s * ONE_SECOND_TICKS,
            most_for_timetable: most_for_timetable_s * ONE_SECOND_TICKS,
            most: most_s * ONE_SECOND_TICKS,
        }
    }
}

impl Dwell {
    /// How far the doors stood open `lag_ticks` (0 to 1) ago, from 0 to 1.
    pub fn openness(&self, lag_ticks: f32) -> f32 {
        let moved = |since: u32| {
            smoothstep(
                0.0,
                DOOR_TICKS as f32,
                (self.ticks - since) as f32 - lag_ticks,
            )
        };
        moved(0) - self.closing_since.map_or(0.0, moved)
    }

    pub fn is_open(&self) -> bool {
        self.ticks >= DOOR_TICKS && self.closing_since.is_none()
    }

    fn are_doors_free(&self) -> bool {
        self.is_open() && self.ticks >= self.doors_free_at
    }
}

impl Run {
    pub(super) fn new(route: usize, call: usize, age_s: i32) -> Self {
        Self {
            route,
            call,
            age_ticks: age_s * TICKS_PER_SECOND as i32,
            under_way_ticks: 0,
            dwell: None,
            passengers: Vec::new(),
        }
    }

    pub fn is_place_taken(&self, place: usize) -> bool {
        self.passengers
            .iter()
            .any(|passenger| passenger.place == place)
    }

    pub fn door_openness(&self, lag_ticks: f32) -> f32 {
        self.dwell.map_or(0.0, |dwell| dwell.openness(lag_ticks))
    }
}

impl Transit {
    /// Moves each run on by one tick.
    pub(super) fn advance_runs(
        &mut self,
        context: &mut TransitContext,
        alightings: &mut Vec<Alighting>,
    ) {
        let mut runs = std::mem::take(&mut self.state.runs);
        runs.retain(|&id, run| {
            run.age_ticks = run.age_ticks.saturating_add(1);
            if run.dwell.is_some() {
                return !self.dwell(context, run, alightings) || self.leave_stop(context, id, run);
            }
            run.under_way_ticks = run.under_way_ticks.saturating_add(1);
            let has_arrived = match self.network.shuttle_of(run.route) {
                Some(shuttle) => shuttle.has_arrived(run),
                None => self.has_bus_arrived(context, id, run),
            };
            run.dwell = has_arrived.then(Dwell::default);
            true
        });
        self.state.runs = runs;
    }

    /// Does one tick of a run's dwell, and returns whether that is over.
    fn dwell(
        &self,
        context: &TransitContext,
        run: &mut Run,
        alightings: &mut Vec<Alighting>,
    ) -> bool {
        let Some(mut dwell) = run.dwell else {
            return true;
        };
        dwell.ticks += 1;
        let rules = DwellRules::of(self.cabin_kind(run));
        if dwell.are_doors_free() {
            if let Some(alighting) = self.let_one_off(run) {
                alightings.push(alighting);
                dwell.doors_free_at = dwell.ticks + rules.alighting;
            } else if self.network.shuttle_of(run.route).is_some()
                && self.route_of(run).call_after(run.call).is_none()
            {
                self.turn_round(run, context.tick_of_day);
            }
        }
        if dwell.is_open() && self.is_ready_to_leave(context, run, dwell, &rules) {
            dwell.closing_since = Some(dwell.ticks);
        }
        run.dwell = Some(dwell);
        dwell
            .closing_since
            .is_some_and(|since| dwell.ticks >= since + DOOR_TICKS)
    }

    /// The index of a passenger who is to get off here: their stop is this one, or is no longer on
    /// the way.
    fn next_to_alight(&self, run: &Run) -> Option<usize> {
        run.passengers
            .iter()
            .position(|passenger| !self.network.goes_on_to(run.route, run.call, passenger.to))
    }

    fn let_one_off(&self, run: &mut Run) -> Option<Alighting> {
        let passenger = run.passengers.swap_remove(self.next_to_alight(run)?);
        let cabin = self.cabin_kind(run).cabin();
        Some(Alighting {
            person: passenger.person,
            stop: Some(self.route_of(run).calls[run.call].stop),
            ahead_share: cabin.places[passenger.place].position.x / (2.0 * cabin.half_size.x),
        })
    }

    /// Makes a shuttle at the end of its route take up the way back. If it is late it leaves as
    /// soon as it can, unless the next departure is nearer.
    fn turn_round(&self, run: &mut Run, tick_of_day: u32) {
        run.route ^= 1;
        run.call = 0;
        let timetable = &self.route_of(run).timetable;
        let now_s = (tick_of_day / TICKS_PER_SECOND) as i32;
        let next_s = timetable.next_s(now_s);
        let period_s = timetable.next_s(next_s + 1) - next_s;
        let due_s = timetable.next_s(now_s - 2 * period_s / 5);
        run.age_ticks = tick_of_day as i32 - due_s * TICKS_PER_SECOND as i32;
    }

    fn is_ready_to_leave(
        &self,
        context: &TransitContext,
        run: &Run,
        dwell: Dwell,
        rules: &DwellRules,
    ) -> bool {
        let route = self.route_of(run);
        let is_last_call = route.call_after(run.call).is_none();
        let due_ticks = route.calls[run.call].offset_s * TICKS_PER_SECOND as i32;
        let is_early = run.age_ticks + (DOOR_TICKS as i32) < due_ticks
            && dwell.ticks < rules.most_for_timetable;
        let stop = self.stop_of(run);
        let waits_for_player = dwell.ticks < COURTESY_TICKS
            && context.roads.player.is_some_and(|player| {
                let footprint = player.footprint;
                // A passenger who sits or stands still is not getting off.
                (footprint.aboard.is_none() || !footprint.is_still)
                    && stop
                        .doorways
                        .iter()
                        .any(|&[_, doorstep]| footprint.position.distance(doorstep) < COURTESY_M)
            });
        let is_anyone_boarding = dwell.boarding > 0
            && dwell.ticks < rules.most.min(dwell.doors_free_at + STRAGGLER_TICKS);
        dwell.ticks >= rules.least.max(dwell.doors_free_at + CLEARING_TICKS)
            && !is_anyone_boarding
            && (is_last_call || !(is_early || waits_for_player))
            && self.next_to_alight(run).is_none()
    }

    /// Sends a run on to its next call. Returns whether it has one.
    fn leave_stop(&self, context: &mut TransitContext, id: ThingId, run: &mut Run) -> bool {
        let lane = self.stop_of(run).lane;
        let next_call = self.route_of(run).call_after(run.call);
        run.dwell = None;
        run.under_way_ticks = 0;
        run.call = next_call.unwrap_or(run.call);
        if self.network.shuttle_of(run.route).is_some() {
            return true;
        }
        if let Some(lane) = lane {
            self.send_bus_on(context, id, lane, next_call.map(|_| &*run));
        }
        // Anyone whom a closure has just left aboard is set down when the run is next looked at.
        next_call.is_some() || !run.passengers.is_empty()
    }

    /// Lets someone on who waits for a ride, if a vehicle that makes it stands at their stop and has
    /// room. They must then walk to its door and [`Self::board`].
    pub fn admit(
        &mut self,
        open_runs: &[(StopId, ThingId)],
        ride: Ride,
        waited_ticks: u64,
    ) -> Option<ThingId> {
        let mut here = open_runs
            .iter()
            .filter(|&&(stop, _)| stop == ride.from)
            .map(|&(_, id)| id);
        let id = here.find(|id| {
            let run = &self.state.runs[id];
            let kind = self.cabin_kind(run);
            let lets_on = |dwell: Dwell| {
                dwell.are_doors_free()
                    && dwell.ticks + 10 * ONE_SECOND_TICKS < DwellRules::of(kind).most
                    && run.passengers.len() + (dwell.boarding as usize) < kind.cabin().places.len()
            };
            run.dwell.is_some_and(lets_on)
                && self.network.goes_on_to(run.route, run.call, ride.to)
                && self.next_to_alight(run).is_none()
        })?;
        let boarding_ticks = DwellRules::of(self.cabin_kind(&self.state.runs[&id])).boarding;
        let dwell = self.state.runs.get_mut(&id)?.dwell.as_mut()?;
        dwell.boarding += 1;
        dwell.doors_free_at = dwell.ticks + boarding_ticks;
        self.state.counts.waited_ticks += waited_ticks;
        Some(id)
    }

    /// The runs whose doors are open, each with its stop.
    pub fn open_runs(&self) -> Vec<(StopId, ThingId)> {
        let open = self
            .state
            .runs
            .iter()
            .filter(|(_, run)| run.dwell.is_some_and(|dwell| dwell.is_open()));
        open.map(|(&id, run)| (self.route_of(run).calls[run.call].stop, id))
            .collect()
    }

    /// Takes someone aboard who has been let on, unless the doors have shut in the meantime.
    pub fn board(
        &mut self,
        id: ThingId,
        person: u32,
        ride: Ride,
        player_place: Option<usize>,
    ) -> bool {
        let Some(run) = self.state.runs.get_mut(&id) else {
            return false;
        };
        let is_at_stop = self.network.routes[run.route].calls[run.call].stop == ride.from;
        let Some(dwell) = run
            .dwell
            .as_mut()
            .filter(|dwell| dwell.is_open() && is_at_stop)
        else {
            return false;
        };
        dwell.boarding = dwell.boarding.saturating_sub(1);
        let has_boarded = self.seat(id, person, ride.to, player_place);
        self.state.counts.boardings += u64::from(has_boarded);
        has_boarded
    }

    /// Gives someone a free seat, or else standing room, and returns whether there was any.
    pub fn seat(
        &mut self,
        id: ThingId,
        person: u32,
        to: StopId,
        player_place: Option<usize>,
    ) -> bool {
        const PLACE_TRAIT: u32 = 90;
        let Some(run) = self.state.runs.get_mut(&id) else {
            return false;
        };
        let cabin = self.network.lines[self.network.routes[run.route].line]
            .cabin
            .cabin();
        let from_favourite = |places: Range<usize>| {
            let favourite = places.start
                + (hashed_fraction(person, PLACE_TRAIT) * places.len() as f32) as usize;
            (favourite..places.end).chain(places.start..favourite)
        };
        let mut places = from_favourite(0..cabin.seat_count)
            .chain(from_favourite(cabin.seat_count..cabin.places.len()));
        let free = places.find(|&place| !run.is_place_taken(place) && Some(place) != player_place);
        run.passengers
            .extend(free.map(|place| Passenger { person, to, place }));
        free.is_some()
    }
}

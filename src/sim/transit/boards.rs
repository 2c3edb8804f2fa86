//! The next departures from a stop, by where the vehicles are and not by the timetable alone.

use super::Transit;
use super::network::Line;
use super::runs::Run;
use super::stops::StopId;
use crate::city::TICKS_PER_SECOND;

/// A vehicle that is overdue at its next stop is expected this soon.
const SOON_S: i32 = 15;

pub struct StopDeparture<'a> {
    pub line: &'a Line,
    /// The name of its last stop.
    pub towards: &'a str,
    /// It is 0 while the vehicle stands at the stop.
    pub in_s: i32,
}

impl Transit {
    /// How long a run should take to get to one of the calls that it has yet to make.
    pub fn seconds_to_call(&self, run: &Run, call: usize) -> i32 {
        let calls = &self.route_of(run).calls;
        let age_s = run.age_ticks / TICKS_PER_SECOND as i32;
        let present = &calls[run.call];
        if run.dwell.is_some() {
            let still_here_s = (present.offset_s - age_s).max(0);
            return if call == run.call {
                0
            } else {
                still_here_s + calls[call].arrival_offset_s - present.offset_s
            };
        }
        let hop_s = match run.call.checked_sub(1) {
            Some(last) => {
                present.arrival_offset_s
                    - calls[last].offset_s
                    - (run.under_way_ticks / TICKS_PER_SECOND) as i32
            }
            None => -age_s,
        };
        hop_s.max(SOON_S) + calls[call].arrival_offset_s - present.arrival_offset_s
    }

    /// The next `count` departures from a stop, soonest first.
    pub fn departures(
        &self,
        stop: StopId,
        second_of_day: u32,
        count: usize,
    ) -> Vec<StopDeparture<'_>> {
        let now_s = second_of_day as i32;
        let mut departures = Vec::new();
        for at in &self.network.calls_at[stop.0 as usize] {
            let route = &self.network.routes[at.route];
            if route.call_after(at.call).is_none() {
                continue;
            }
            let runs = self.state.runs.values().filter(|run| run.route == at.route);
            let coming = runs.clone().filter(|run| run.call <= at.call);
            let mut times_s = Vec::from_iter(coming.map(|run| self.seconds_to_call(run, at.call)));
            // The rest are those that have yet to start.
            let youngest_s = runs
                .map(|run| run.age_ticks / TICKS_PER_SECOND as i32)
                .fold(0, i32::min);
            let starts_s = route
                .timetable
                .starting_at(now_s - youngest_s + 2)
                .take(count);
            times_s.extend(
                starts_s.map(|start_s| start_s + route.calls[at.call].arrival_offset_s - now_s),
            );
            departures.extend(times_s.into_iter().map(|in_s| StopDeparture {
                line: &self.network.lines[route.line],
                towards: &self.network.terminus(route).name,
                in_s,
            }));
        }
        departures.sort_by_key(|departure| departure.in_s);
        departures.truncate(count);
        departures
    }
}

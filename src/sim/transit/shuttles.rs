//! How a train or a ferry moves from stop to stop, and the timetable that follows from that.

use super::network::{Call, Route};
use super::runs::{Dwell, Run};
use super::stops::StopId;
use super::timetable::{Timetable, period_at_least};
use super::{CabinPose, Transit};
use crate::base::id::ThingId;
use crate::base::math::square;
use crate::base::polyline::Polyline;
use crate::city::{CabinKind, TICKS_PER_SECOND};
use crate::sim::TICK_S;

/// A vehicle faces along the chord between the points of its way that lie this far ahead and behind.
const HALF_CHORD_M: f32 = 6.0;

/// Its two routes follow one another in the network's list. The first runs along its path.
pub struct Shuttle {
    pub cabin: CabinKind,
    pub path: Polyline,
    /// How far along the path each stop lies.
    pub stops_m: Vec<f32>,
    /// How far into a round trip its first departure of the day is, as a share.
    pub head_start: f32,
}

/// The move from one stop to the next, with a trapezoidal profile of speed.
struct ShuttleHop {
    start_m: f32,
    /// Negative for a move back along the path.
    displacement_m: f32,
    /// For braking too.
    acceleration_mps2: f32,
    cruising_mps: f32,
    /// The time that it takes to reach that speed, or to lose it.
    ramp_s: f32,
    duration_s: f32,
}

impl ShuttleHop {
    /// The distance along the path, `elapsed_s` after leaving the stop.
    fn position_m(&self, elapsed_s: f32) -> f32 {
        let time_s = elapsed_s.clamp(0.0, self.duration_s);
        let covered_m = if time_s < self.ramp_s {
            self.acceleration_mps2 * square(time_s) / 2.0
        } else if time_s > self.duration_s - self.ramp_s {
            let still_to_go_m = self.acceleration_mps2 * square(self.duration_s - time_s) / 2.0;
            self.displacement_m.abs() - still_to_go_m
        } else {
            self.cruising_mps * (time_s - self.ramp_s / 2.0)
        };
        self.start_m + covered_m.copysign(self.displacement_m)
    }
}

impl Shuttle {
    /// What the timetable allows for each stop.
    fn planned_dwell_s(&self) -> i32 {
        if self.cabin == CabinKind::Ferry {
            70
        } else {
            20
        }
    }

    /// How far along the path a call of one of its routes is made.
    pub(super) fn call_m(&self, route: usize, call: usize) -> f32 {
        let is_forward = route.is_multiple_of(2);
        self.stops_m[if is_forward {
            call
        } else {
            self.stops_m.len() - 1 - call
        }]
    }

    /// The move to a call, which is not the first, from the one before.
    fn hop_to(&self, route: usize, call: usize) -> ShuttleHop {
        let (top_speed_mps, acceleration_mps2): (f32, f32) = match self.cabin {
            CabinKind::Ferry => (7.0, 0.12),
            _ => (16.0, 1.0),
        };
        let start_m = self.call_m(route, call - 1);
        let displacement_m = self.call_m(route, call) - start_m;
        let length_m = displacement_m.abs();
        // On a short move it must start braking before it reaches its top speed.
        let cruising_mps = top_speed_mps.min((acceleration_mps2 * length_m).sqrt());
        let ramp_s = cruising_mps / acceleration_mps2;
        ShuttleHop {
            start_m,
            displacement_m,
            acceleration_mps2,
            cruising_mps,
            ramp_s,
            duration_s: length_m / cruising_mps + ramp_s,
        }
    }

    pub(super) fn has_arrived(&self, run: &Run) -> bool {
        run.call == 0
            || run.under_way_ticks as f32 * TICK_S >= self.hop_to(run.route, run.call).duration_s
    }

    /// How far along its path a run is, `later_s` from now. It goes no further than its next stop.
    pub(super) fn position_m(&self, run: &Run, later_s: f32) -> f32 {
        if run.dwell.is_some() || run.call == 0 {
            return self.call_m(run.route, run.call);
        }
        self.hop_to(run.route, run.call)
            .position_m(run.under_way_ticks as f32 * TICK_S + later_s)
    }

    /// The furthest that a run could be from its stop `under_way_s` after leaving it for the other end.
    pub(super) fn position_after_turning_m(&self, run: &Run, under_way_s: f32) -> f32 {
        let route = if run.call == 0 {
            run.route
        } else {
            run.route ^ 1
        };
        self.hop_to(route, 1).position_m(under_way_s)
    }

    pub(super) fn pose(&self, run: &Run, lag_ticks: f32) -> CabinPose {
        let middle_m = self.position_m(run, -lag_ticks * TICK_S);
        let speed_mps = (self.position_m(run, TICK_S) - self.position_m(run, 0.0)) / TICK_S;
        let [rear, front] =
            [-HALF_CHORD_M, HALF_CHORD_M].map(|ahead_m| self.path.point_at(middle_m + ahead_m));
        CabinPose::new(
            front.midpoint(rear),
            (front - rear).truncate(),
            0.0,
            speed_mps,
        )
    }

    /// Its two routes, for a line whose stops are numbered from `first_stop`. Time that is left
    /// over in a round trip is spent at the ends.
    pub(super) fn routes(&self, line: usize, first_stop: usize) -> [Route; 2] {
        let count = self.stops_m.len();
        let calls_of = |route: usize| {
            let mut offset_s = 0;
            let call = |index: usize| {
                if index > 0 {
                    offset_s +=
                        self.hop_to(route, index).duration_s.ceil() as i32 + self.planned_dwell_s();
                }
                let stop = first_stop + [index, count - 1 - index][route];
                Call {
                    stop: StopId(stop as u32),
                    offset_s,
                    arrival_offset_s: (offset_s - self.planned_dwell_s()).max(0),
                    is_served: true,
                    lanes: Vec::new(),
                }
            };
            Vec::from_iter((0..count).map(call))
        };
        let period_s = period_at_least(2 * calls_of(0)[count - 1].offset_s);
        // Departures are on the half minute.
        let first_s = (self.head_start * period_s as f32) as i32 / 30 * 30;
        [0, 1].map(|route| Route {
            line,
            calls: calls_of(route),
            timetable: Timetable::regular(period_s, first_s + route as i32 * period_s / 2),
        })
    }
}

impl Transit {
    /// Puts each train and ferry where its timetable has it.
    pub(super) fn place_shuttles(&mut self, tick_of_day: u32) {
        let now_s = (tick_of_day / TICKS_PER_SECOND) as i32;
        for (index, shuttle) in self.network.shuttles.iter().enumerate() {
            // Its run is the one that is due to end soonest.
            let (age_s, route_index) = [2 * index, 2 * index + 1]
                .map(|route_index| {
                    let route = &self.network.routes[route_index];
                    let end_s = route.calls[route.calls.len() - 1].arrival_offset_s;
                    (
                        now_s - route.timetable.next_s(now_s - end_s + 1),
                        route_index,
                    )
                })
                .into_iter()
                .fold((i32::MIN, 0), Ord::max);
            let calls = &self.network.routes[route_index].calls;
            let call = calls.partition_point(|call| call.offset_s < age_s);
            let mut run = Run::new(route_index, call, age_s);
            if call > 0 {
                run.under_way_ticks = (age_s - calls[call - 1].offset_s) as u32 * TICKS_PER_SECOND;
            }
            run.dwell = shuttle.has_arrived(&run).then(Dwell::default);
            self.state.runs.insert(ThingId::shuttle(index), run);
        }
    }
}

//! One train or vessel, and where its timetable puts it.

use crate::base::math::square;
use crate::base::polyline::Polyline;
use glam::{Vec2, Vec3};

pub const CARRIAGE_LENGTH_M: f32 = 14.0;
const CARRIAGES_PER_TRAIN: i32 = 3;
/// Each service has this many numbers for its carriages.
const NUMBERS_PER_SERVICE: u32 = 8;
/// A vehicle faces along the chord between the points of its line that lie this far ahead and
/// behind.
const HALF_CHORD_M: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineVehicleKind {
    Carriage,
    Ferry,
    Launch,
    Yacht,
}

/// A carriage or a vessel at one moment.
#[derive(Clone, Copy, Debug)]
pub struct LineVehicle {
    pub kind: LineVehicleKind,
    /// No other carriage or vessel has the same number.
    pub number: u32,
    pub position: Vec3,
    pub facing: Vec2,
    /// Negative if it is going against the way that it faces.
    pub speed_mps: f32,
}

/// One train or vessel, which calls at each stop in turn and then starts again.
pub(super) struct LineService {
    pub kind: LineVehicleKind,
    pub path: Polyline,
    /// Distances along the path. They may run back; the last is the same place as the first.
    pub stops_m: Vec<f32>,
    /// How far into its round trip it is at time 0, as a share.
    pub head_start: f32,
}

/// How a kind of vehicle runs between stops.
struct Performance {
    top_speed_mps: f32,
    /// For braking too.
    acceleration_mps2: f32,
    dwell_s: f32,
}

/// The run from one stop to the next, with a trapezoidal speed profile, and the dwell after it.
struct StopToStopRun {
    start_m: f32,
    /// Negative for a run back along the path.
    displacement_m: f32,
    acceleration_mps2: f32,
    cruising_mps: f32,
    /// The time that it takes to reach that speed, or to lose it.
    ramp_s: f32,
    moving_s: f32,
    /// From leaving one stop to leaving the next.
    total_s: f32,
}

impl LineVehicleKind {
    fn performance(self) -> Performance {
        match self {
            Self::Carriage => Performance {
                top_speed_mps: 16.0,
                acceleration_mps2: 1.0,
                dwell_s: 20.0,
            },
            Self::Ferry => Performance {
                top_speed_mps: 7.0,
                acceleration_mps2: 0.12,
                dwell_s: 60.0,
            },
            // These never stop.
            Self::Launch | Self::Yacht => Performance {
                top_speed_mps: 4.0,
                acceleration_mps2: f32::MAX,
                dwell_s: 0.0,
            },
        }
    }
}

impl StopToStopRun {
    fn new(start_m: f32, end_m: f32, performance: Performance) -> Self {
        let Performance {
            top_speed_mps,
            acceleration_mps2,
            dwell_s,
        } = performance;
        let displacement_m = end_m - start_m;
        let length_m = displacement_m.abs();
        // On a short run it must start braking before it reaches its top speed.
        let cruising_mps = top_speed_mps.min((acceleration_mps2 * length_m).sqrt());
        let ramp_s = cruising_mps / acceleration_mps2;
        let moving_s = length_m / cruising_mps + ramp_s;
        Self {
            start_m,
            displacement_m,
            acceleration_mps2,
            cruising_mps,
            ramp_s,
            moving_s,
            total_s: moving_s + dwell_s,
        }
    }

    /// The distance along the path, `elapsed_s` after leaving the stop.
    fn position_m(&self, elapsed_s: f32) -> f32 {
        let time_s = elapsed_s.min(self.moving_s);
        let covered_m = if time_s < self.ramp_s {
            self.acceleration_mps2 * square(time_s) / 2.0
        } else if time_s > self.moving_s - self.ramp_s {
            let still_to_go_m = self.acceleration_mps2 * square(self.moving_s - time_s) / 2.0;
            self.displacement_m.abs() - still_to_go_m
        } else {
            self.cruising_mps * (time_s - self.ramp_s / 2.0)
        };
        self.start_m + covered_m.copysign(self.displacement_m)
    }
}

impl LineService {
    /// The runs of one round trip, in order.
    fn runs(&self) -> impl Iterator<Item = StopToStopRun> {
        self.stops_m
            .windows(2)
            .map(|pair| StopToStopRun::new(pair[0], pair[1], self.kind.performance()))
    }

    /// The distance of its middle along the path at a time.
    fn position_m(&self, time_s: f64) -> f32 {
        let round_trip_s: f32 = self.runs().map(|run| run.total_s).sum();
        let head_start_s = f64::from(self.head_start * round_trip_s);
        let mut elapsed_s = (time_s + head_start_s).rem_euclid(round_trip_s.into()) as f32;
        for run in self.runs() {
            if elapsed_s < run.total_s {
                return run.position_m(elapsed_s);
            }
            elapsed_s -= run.total_s;
        }
        self.stops_m[0]
    }

    /// Its signed speed at a time when it is at `position_m`, from where it is a tenth of a second
    /// later.
    fn speed_mps(&self, time_s: f64, position_m: f32) -> f32 {
        /// It seems to go back faster than this only where a closed path begins again from 0.
        const WRAP_AROUND_MPS: f32 = -100.0;
        let speed_mps = (self.position_m(time_s + 0.1) - position_m) / 0.1;
        if speed_mps < WRAP_AROUND_MPS {
            self.kind.performance().top_speed_mps
        } else {
            speed_mps
        }
    }

    /// Its one vessel, or each of its carriages, at a time.
    pub fn vehicles_at(
        &self,
        time_s: f64,
        service_number: u32,
    ) -> impl Iterator<Item = LineVehicle> {
        let middle_m = self.position_m(time_s);
        let speed = self.speed_mps(time_s, middle_m);
        let count = if self.kind == LineVehicleKind::Carriage {
            CARRIAGES_PER_TRAIN
        } else {
            1
        };
        (0..count).map(move |index| {
            let centre_m = middle_m + (index - count / 2) as f32 * CARRIAGE_LENGTH_M;
            let front = self.path.point_at(centre_m + HALF_CHORD_M);
            let rear = self.path.point_at(centre_m - HALF_CHORD_M);
            LineVehicle {
                kind: self.kind,
                number: service_number * NUMBERS_PER_SERVICE + index as u32,
                position: front.midpoint(rear),
                facing: (front - rear).truncate().normalize(),
                speed_mps: speed,
            }
        })
    }
}

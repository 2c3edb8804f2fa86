//! The explorer's time: its speed, its past, and the ride that is being recorded.

use crate::player::STEPS_PER_SECOND;
use crate::sim::environment::clock::SECONDS_PER_DAY;
use crate::ui::Pace;
use crate::world::{History, Pacer, Save, World};
use web_time::{Duration, Instant};

/// Stepping the world may take this share of a frame, within the limits below.
const FRAME_SHARE: f64 = 0.6;
const MIN_BUDGET_S: f64 = 0.008;
const MAX_BUDGET_S: f64 = 0.25;
/// During a fast-forward the picture matters less, so the world gets more time.
const MIN_FAST_FORWARD_BUDGET_S: f64 = 0.04;

pub struct Timeline {
    pub pacer: Pacer,
    pub is_paused: bool,
    /// While a ride is being recorded, the world as it was when the recording began.
    pub ride_start: Option<Save>,
    history: History,
}

impl Timeline {
    /// A timeline that can be rewound as far as the world's present moment.
    pub fn starting_at(world: &World) -> Self {
        let mut history = History::default();
        history.snapshot_if_due(world);
        Self {
            pacer: Pacer::default(),
            is_paused: false,
            ride_start: None,
            history,
        }
    }

    pub fn is_fast_forwarding(&self, world: &World) -> bool {
        self.pacer.fast_forward_progress(world).is_some()
    }

    /// What the panels show of the timeline.
    pub fn pace(&self, world: &World) -> Pace {
        Pace {
            speed: self.pacer.speed(),
            lagging_speed: self.pacer.achieved_speed_if_behind(),
            fast_forward_progress: self.pacer.fast_forward_progress(world),
            earliest_step: self.history.earliest_step(),
            recording_from: self.ride_start.as_ref().map(Save::step),
        }
    }

    /// Runs the world on for a frame of `frame_s`, or as far as the frame's time budget allows.
    pub fn run_frame(&mut self, world: &mut World, frame_s: f64) {
        let min_budget_s = if self.is_fast_forwarding(world) {
            MIN_FAST_FORWARD_BUDGET_S
        } else {
            MIN_BUDGET_S
        };
        let budget_s = (FRAME_SHARE * frame_s).clamp(min_budget_s, MAX_BUDGET_S);
        let deadline = Instant::now() + Duration::from_secs_f64(budget_s);
        let has_time = || Instant::now() < deadline;
        self.history.snapshot_if_due(world);
        self.pacer.run_frame(world, frame_s, &has_time);
    }

    /// Starts to run as fast as it can until the clock next shows this second of the day.
    pub fn fast_forward_to(&mut self, world: &World, second_of_day: u32) {
        let now_s = world.simulation().clock.second_of_day();
        let ahead_s = (second_of_day + SECONDS_PER_DAY - now_s) % SECONDS_PER_DAY;
        let target_step = world.steps() + u64::from(ahead_s * STEPS_PER_SECOND);
        self.pacer.fast_forward_to(world, Some(target_step));
    }

    /// Starts to go to any recorded step, earlier or later. A ride that began after it is dropped.
    pub fn seek_to_step(&mut self, world: &mut World, step: u64) {
        if step < world.steps() {
            self.history.rewind(world, step);
        }
        self.ride_start.take_if(|start| start.step() > step);
        self.pacer.fast_forward_to(world, Some(step));
    }

    /// Ends a fast-forward where it is. A rewind runs forward from a snapshot, which may be from
    /// before the ride began, and stopping there drops the ride.
    pub fn stop_fast_forward(&mut self, world: &World) {
        self.ride_start
            .take_if(|start| start.step() > world.steps());
        self.pacer.fast_forward_to(world, None);
    }

    /// Stops recording, and returns the ride so far.
    pub fn finish_ride(&mut self, world: &World) -> Option<Save> {
        let start = self.ride_start.take()?;
        (start.step() <= world.steps()).then(|| start.with_ride(world))
    }
}

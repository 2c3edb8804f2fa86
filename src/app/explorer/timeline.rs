//! The explorer's time: its pace, its past, and the ride that is being recorded.

use crate::player::STEPS_PER_SECOND;
use crate::sim::environment::clock::SECONDS_PER_DAY;
use crate::ui::Pace;
use crate::world::{History, Pacer, Save, World};
use web_time::{Duration, Instant};

/// The world may take this share of a frame, but never less or more than these seconds.
const FRAME_SHARE: f64 = 0.6;
const BUDGET_S: [f64; 2] = [0.008, 0.25];
/// While rushing, the picture matters less.
const RUSH_BUDGET_S: f64 = 0.04;

pub struct Timeline {
    pub pacer: Pacer,
    pub is_paused: bool,
    /// The world as it was when the recording began.
    pub ride: Option<Save>,
    history: History,
}

impl Timeline {
    /// Nothing before the world's present moment can be gone back to.
    pub fn starting_at(world: &World) -> Self {
        let mut history = History::default();
        history.keep(world);
        Self {
            pacer: Pacer::default(),
            is_paused: false,
            ride: None,
            history,
        }
    }

    pub fn pace(&self, world: &World) -> Pace {
        Pace {
            speed: self.pacer.speed(),
            shortfall: self.pacer.shortfall(),
            rushing: self.pacer.rushing(world),
            earliest_step: self.history.earliest_step(),
            recording_from: self.ride.as_ref().map(Save::step),
        }
    }

    pub fn run(&mut self, world: &mut World, seconds: f64) {
        let least_s = if self.pacer.rushing(world).is_some() {
            RUSH_BUDGET_S
        } else {
            BUDGET_S[0]
        };
        let deadline = Instant::now()
            + Duration::from_secs_f64((FRAME_SHARE * seconds).clamp(least_s, BUDGET_S[1]));
        self.history.keep(world);
        self.pacer
            .run(world, seconds, &|| Instant::now() < deadline);
    }

    /// Runs as fast as it can until the clock next shows a second of the day.
    pub fn advance_to(&mut self, world: &World, second: u32) {
        let ahead_s =
            (second + SECONDS_PER_DAY - world.simulation().clock.second()) % SECONDS_PER_DAY;
        self.pacer.rush_to(
            world,
            Some(world.steps() + u64::from(ahead_s * STEPS_PER_SECOND)),
        );
    }

    /// To any step that is on record, earlier or later.
    pub fn go_to(&mut self, world: &mut World, step: u64) {
        if step < world.steps() {
            self.history.rewind(world, step);
        }
        self.ride.take_if(|ride| ride.step() > step);
        self.pacer.rush_to(world, Some(step));
    }

    /// A rewind starts from a snapshot, which may be from before the ride began. Stopping there loses the ride.
    pub fn halt(&mut self, world: &World) {
        self.ride.take_if(|ride| ride.step() > world.steps());
        self.pacer.rush_to(world, None);
    }

    /// The ride so far, which then is no longer recorded.
    pub fn end_ride(&mut self, world: &World) -> Option<Save> {
        self.ride
            .take()
            .filter(|start| start.step() <= world.steps())
            .map(|start| start.with_ride(world))
    }
}

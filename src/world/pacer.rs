//! Turns frames of any length into the world's fixed steps.

use super::{STEPS_PER_TICK, World};
use crate::player::STEPS_PER_SECOND;

/// A longer frame than this slows the world down rather than making the next frame longer still.
const MAX_FRAME_S: f64 = 0.5;
/// The achieved speed is averaged over about this long.
const AVERAGING_S: f64 = 3.0;
/// The world is falling behind if it achieves less than this share of the wanted speed.
const MIN_SPEED_SHARE: f64 = 0.8;

/// A fixed-timestep accumulator, with a variable speed and fast-forwarding.
pub struct Pacer {
    /// The seconds that the world should run for each real second.
    wanted_speed: f64,
    /// The seconds that it has lately run for each real second.
    achieved_speed: f64,
    fast_forward: Option<FastForward>,
    /// The time that is not yet simulated, in steps. It is under 1 between frames.
    owed_steps: f64,
}

/// A stretch of steps that is being run as fast as it can be.
#[derive(Clone, Copy)]
struct FastForward {
    start_step: u64,
    end_step: u64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self {
            wanted_speed: 1.0,
            achieved_speed: 1.0,
            fast_forward: None,
            owed_steps: 0.0,
        }
    }
}

impl Pacer {
    /// The seconds that the world should run for each real second.
    pub fn speed(&self) -> f64 {
        self.wanted_speed
    }

    /// Sets the wanted speed, and assumes that it is achieved until frames show otherwise.
    pub fn set_speed(&mut self, speed: f64) {
        self.wanted_speed = speed;
        self.achieved_speed = speed;
    }

    /// Returns the achieved speed, if it has fallen well short of the wanted one.
    pub fn achieved_speed_if_behind(&self) -> Option<f64> {
        let is_behind = self.achieved_speed < MIN_SPEED_SHARE * self.wanted_speed;
        is_behind.then_some(self.achieved_speed)
    }

    /// Starts to fast-forward to a step. None, or a step that is not in the future, ends any
    /// fast-forwarding where it is.
    pub fn fast_forward_to(&mut self, world: &World, step: Option<u64>) {
        let future_step = step.filter(|&step| step > world.steps);
        self.fast_forward = future_step.map(|end_step| FastForward {
            start_step: world.steps,
            end_step,
        });
    }

    /// Returns the share (0 to 1) of the fast-forwarding that is done, if any is under way.
    pub fn fast_forward_progress(&self, world: &World) -> Option<f32> {
        let stretch = self.fast_forward?;
        let done_steps = world.steps - stretch.start_step;
        let total_steps = stretch.end_step - stretch.start_step;
        Some(done_steps as f32 / total_steps as f32)
    }

    /// Runs the steps that are owed after a frame of `frame_s` seconds. It starts a second tick
    /// only while `has_time`, so a world that cannot keep up slows down and the picture does not.
    pub fn run_frame(&mut self, world: &mut World, frame_s: f64, has_time: &dyn Fn() -> bool) {
        let frame_s = frame_s.min(MAX_FRAME_S);
        self.owed_steps += match self.fast_forward {
            Some(stretch) => (stretch.end_step - world.steps) as f64,
            None => frame_s * self.wanted_speed * f64::from(STEPS_PER_SECOND),
        };
        self.run_owed_steps(world, has_time);
        if self.fast_forward.is_none() {
            self.update_achieved_speed(frame_s);
        }
        // Whole steps that there was no time for are dropped, and not carried to the next frame.
        self.owed_steps = self.owed_steps.fract();
        self.fast_forward
            .take_if(|stretch| world.steps >= stretch.end_step);
    }

    /// Steps the world until no whole step is owed, or there is no time for a further tick.
    fn run_owed_steps(&mut self, world: &mut World, has_time: &dyn Fn() -> bool) {
        let first_step = world.steps;
        while self.owed_steps >= 1.0 {
            let has_ticked = world.steps - first_step >= u64::from(STEPS_PER_TICK);
            let starts_further_tick = has_ticked && world.is_tick_due();
            if starts_further_tick && !has_time() {
                break;
            }
            self.owed_steps -= 1.0;
            world.step();
        }
    }

    /// Adds a frame to the moving average of the speed. Whole steps that are still owed count as
    /// lost.
    fn update_achieved_speed(&mut self, frame_s: f64) {
        let lost_s = self.owed_steps.floor() / f64::from(STEPS_PER_SECOND);
        let simulated_s = frame_s * self.wanted_speed - lost_s;
        self.achieved_speed += (simulated_s - self.achieved_speed * frame_s) / AVERAGING_S;
    }

    /// Returns how many steps (0 to 1) behind the world's state to draw, for even motion.
    pub fn step_lag(&self) -> f32 {
        (1.0 - self.owed_steps) as f32
    }
}

//! Turns frames of any length into the world's fixed steps.

use super::{STEPS_PER_TICK, World};
use crate::player::STEPS_PER_SECOND;

/// A longer frame than this slows the world down rather than making the next frame longer still.
const LONGEST_FRAME_S: f64 = 0.5;
/// The pace is averaged over about this long.
const MEMORY_S: f64 = 3.0;
/// A pace under this share of the speed is a shortfall.
const KEEPING_UP: f64 = 0.8;

pub struct Pacer {
    /// The seconds that the world should run for each real one, and those that it lately has.
    speed: f64,
    pace: f64,
    /// The first and the last step of a stretch that is being run as fast as it can be.
    rush: Option<[u64; 2]>,
    /// Time not yet simulated, in steps; under 1 between frames.
    owed: f64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self {
            speed: 1.0,
            pace: 1.0,
            rush: None,
            owed: 0.0,
        }
    }
}

impl Pacer {
    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
        self.pace = speed;
    }

    /// The pace, if it has fallen well short of the speed.
    pub fn shortfall(&self) -> Option<f64> {
        (self.pace < KEEPING_UP * self.speed).then_some(self.pace)
    }

    /// None ends a rush where it is.
    pub fn rush_to(&mut self, world: &World, step: Option<u64>) {
        self.rush = step
            .filter(|&step| step > world.steps)
            .map(|step| [world.steps, step]);
    }

    /// How far a rush has come.
    pub fn rushing(&self, world: &World) -> Option<f32> {
        self.rush
            .map(|[from, to]| (world.steps - from) as f32 / (to - from) as f32)
    }

    /// Takes the steps that a frame of `seconds` has earned. It takes a second tick only while `has_time`, so a
    /// world that cannot keep up slows down and the picture does not.
    pub fn run(&mut self, world: &mut World, seconds: f64, has_time: &dyn Fn() -> bool) {
        let first = world.steps;
        let seconds = seconds.min(LONGEST_FRAME_S);
        self.owed += match self.rush {
            Some([_, last]) => (last - first) as f64,
            None => seconds * self.speed * f64::from(STEPS_PER_SECOND),
        };
        let is_free = |steps: u64| {
            !steps.is_multiple_of(STEPS_PER_TICK.into()) || steps - first < STEPS_PER_TICK.into()
        };
        while self.owed >= 1.0 && (is_free(world.steps) || has_time()) {
            self.owed -= 1.0;
            world.step();
        }
        if self.rush.is_none() {
            let earned_s = seconds * self.speed - self.owed.floor() / f64::from(STEPS_PER_SECOND);
            self.pace += (earned_s - self.pace * seconds) / MEMORY_S;
        }
        self.owed = self.owed.fract();
        self.rush.take_if(|[_, last]| world.steps >= *last);
    }

    /// How many steps (0 to 1) behind the world's state to draw, for even motion.
    pub fn lag(&self) -> f32 {
        (1.0 - self.owed) as f32
    }
}

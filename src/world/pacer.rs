//! Turns frames of any length into the world's fixed steps.

use super::World;
use crate::player::STEPS_PER_SECOND;

/// A longer frame than this slows the world down rather than making the next frame longer still.
const LONGEST_FRAME_S: f64 = 0.5;

#[derive(Default)]
pub struct Pacer {
    /// Real time not yet simulated, in steps; under 1 between frames.
    owed: f64,
}

impl Pacer {
    /// Takes the steps that a frame of `seconds` has earned.
    pub fn run(&mut self, world: &mut World, seconds: f64) {
        self.owed += seconds.min(LONGEST_FRAME_S) * f64::from(STEPS_PER_SECOND);
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            world.step();
        }
    }

    /// How many steps (0 to 1) behind the world's state to draw, for even motion.
    pub fn lag(&self) -> f32 {
        (1.0 - self.owed) as f32
    }
}

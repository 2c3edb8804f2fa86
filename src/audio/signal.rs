//! The few pieces that every sound is built of. Phases are in turns, from 0 to 1.

use glam::Vec2;
use std::f32::consts::TAU;

/// The sine of a phase to within 0.1%, at a fraction of the cost.
pub fn fast_sine(turns: f32) -> f32 {
    let x = 1.0 - 2.0 * (turns - turns.floor());
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// One step of a one-pole smoother: moves `value` a share of the way to `target`. It snaps to the
/// target when very near, since denormal numbers are slow to compute with.
pub fn smooth_towards(value: &mut f32, target: f32, share: f32) {
    if (target - *value).abs() < 1e-6 {
        *value = target;
    } else {
        *value += (target - *value) * share;
    }
}

/// The left and right gains of equal-power panning, for a side from -1 (left) to 1 (right).
pub fn pan_gains(side: f32) -> Vec2 {
    Vec2::new(0.5 - 0.5 * side, 0.5 + 0.5 * side).map(f32::sqrt)
}

/// A phase accumulator.
#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    pub phase: f32,
}

impl Oscillator {
    /// Advances the phase, and returns whether it wrapped around.
    pub fn advance(&mut self, turns: f32) -> bool {
        self.phase += turns;
        let wraps = self.phase.floor();
        self.phase -= wraps;
        wraps > 0.0
    }

    /// Advances the phase, and returns its sine.
    pub fn next_sine(&mut self, turns: f32) -> f32 {
        self.advance(turns);
        fast_sine(self.phase)
    }
}

/// White noise, which also serves as random numbers. It hashes a counter.
#[derive(Clone, Copy, Default)]
pub struct Noise {
    counter: u32,
}

impl Noise {
    /// The next sample, from -1 to 1.
    pub fn white(&mut self) -> f32 {
        self.counter = self.counter.wrapping_add(0x9e37_79b9);
        let mixed = (self.counter ^ (self.counter >> 16)).wrapping_mul(0x85eb_ca6b);
        let hash = (mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35);
        hash as i32 as f32 / i32::MAX as f32
    }

    /// A uniform random number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (0.5 + 0.5 * self.white())
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        let index = self.between(0.0, options.len() as f32) as usize;
        options[index % options.len()]
    }
}

/// A two-pole state-variable filter.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    /// Filters one sample. `cutoff` is in turns per sample, and `damping` is 1/Q.
    pub fn low_pass(&mut self, input: f32, cutoff: f32, damping: f32) -> f32 {
        /// The filter is unstable much beyond this.
        const MAX_COEFFICIENT: f32 = 0.8;
        /// Keeps a silent filter's state from decaying into denormal numbers.
        const OFFSET: f32 = 1e-9;
        let coefficient = (TAU * cutoff).min(MAX_COEFFICIENT);
        self.low += coefficient * self.band;
        self.band += coefficient * (input + OFFSET - self.low - damping * self.band);
        self.low
    }

    /// Filters one sample. `centre` is in turns per sample, and `damping` is 1/Q.
    pub fn band_pass(&mut self, input: f32, centre: f32, damping: f32) -> f32 {
        self.low_pass(input, centre, damping);
        self.band * damping
    }
}

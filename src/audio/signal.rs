//! The few pieces that every sound is built of. Phases are in turns.

use glam::Vec2;

/// A sine to within 0.1%, at a fraction of the cost.
pub fn sine(turns: f32) -> f32 {
    let x = 1.0 - 2.0 * (turns - turns.floor());
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// Moves a share of the way, and stops short of the tiny numbers that are slow to compute with.
pub fn glide(value: &mut f32, goal: f32, share: f32) {
    *value = if (goal - *value).abs() < 1e-6 {
        goal
    } else {
        *value + (goal - *value) * share
    };
}

/// Gains of equal power for a side from -1 (left) to 1 (right).
pub fn pan(side: f32) -> Vec2 {
    Vec2::new(0.5 - 0.5 * side, 0.5 + 0.5 * side).map(f32::sqrt)
}

#[derive(Clone, Copy, Default)]
pub struct Phase(pub f32);

impl Phase {
    /// Returns whether it has come round.
    pub fn turn(&mut self, turns: f32) -> bool {
        self.0 += turns;
        let whole = self.0.floor();
        self.0 -= whole;
        whole > 0.0
    }

    pub fn sine(&mut self, turns: f32) -> f32 {
        self.turn(turns);
        sine(self.0)
    }
}

/// White noise, which also serves as random numbers.
#[derive(Clone, Copy, Default)]
pub struct Noise(pub u32);

impl Noise {
    /// From -1 to 1.
    pub fn white(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x85eb_ca6b);
        (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35) as i32 as f32 / i32::MAX as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (0.5 + 0.5 * self.white())
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.between(0.0, options.len() as f32) as usize % options.len()]
    }
}

/// A two-pole state-variable filter. `cutoff` is in turns a sample, and `damping` is 1/Q.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    pub fn low(&mut self, input: f32, cutoff: f32, damping: f32) -> f32 {
        // It is unstable much beyond this rate. The offset keeps a silent filter's state from vanishing slowly.
        let rate = (std::f32::consts::TAU * cutoff).min(0.8);
        self.low += rate * self.band;
        self.band += rate * (input + 1e-9 - self.low - damping * self.band);
        self.low
    }

    pub fn band(&mut self, input: f32, cutoff: f32, damping: f32) -> f32 {
        self.low(input, cutoff, damping);
        self.band * damping
    }
}

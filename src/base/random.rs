//! Random decisions with no running cursor: each is keyed by seed, stream, entity and tick.

use super::math::{cos, lerp, ln};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};
use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The root of all randomness in one city.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Seed(u64);

impl Seed {
    /// Letter case and the amount of white space do not matter, so a seed survives being retyped.
    pub fn from_text(text: &str) -> Self {
        let words: Vec<&str> = text.split_whitespace().collect();
        Self(xxh3_64(words.join(" ").to_lowercase().as_bytes()))
    }

    pub fn stream(self, name: &str) -> Stream {
        Stream {
            seed: self.0,
            name: xxh3_64_with_seed(name.as_bytes(), self.0),
        }
    }
}

/// The randomness of one kind of decision, independent of all others.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stream {
    seed: u64,
    name: u64,
}

impl Stream {
    /// The generator for a decision that is made once for `entity`.
    pub fn rng(&self, entity: u64) -> Rng {
        self.rng_at(entity, 0)
    }

    /// Eight random bytes for an entity, for what is derived so often that a generator would be too slow.
    pub fn bytes(&self, entity: u64) -> [u8; 8] {
        xxh3_64_with_seed(&entity.to_le_bytes(), self.name).to_le_bytes()
    }

    pub fn rng_at(&self, entity: u64, tick: u64) -> Rng {
        let mut key = [0; 32];
        for (bytes, word) in key
            .chunks_exact_mut(8)
            .zip([self.seed, self.name, entity, tick])
        {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Rng(ChaCha8Rng::from_seed(key))
    }
}

/// The draws of one decision.
pub struct Rng(ChaCha8Rng);

impl Rng {
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Uniform from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.unit())
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// One of `options` with a chance in proportion to its weight; `None` if there are none.
    pub fn weighted<T>(&mut self, options: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        let mut remaining = self.unit() * options.clone().map(|(_, weight)| weight).sum::<f32>();
        let mut chosen = None;
        for (option, weight) in options {
            chosen = Some(option);
            remaining -= weight;
            if remaining < 0.0 {
                break;
            }
        }
        chosen
    }

    /// A standard normal variate, by the Box-Muller transform.
    pub fn normal(&mut self) -> f32 {
        (-2.0 * ln(1.0 - self.unit())).sqrt() * cos(std::f32::consts::TAU * self.unit())
    }
}

/// Draws indices in proportion to fixed weights, in logarithmic time.
#[derive(Clone)]
pub struct WeightedIndex {
    running_totals: Vec<f64>,
}

impl WeightedIndex {
    pub fn new(weights: impl Iterator<Item = f32>) -> Self {
        let mut total = 0.0;
        let add = |weight: f32| {
            total += f64::from(weight);
            total
        };
        Self {
            running_totals: weights.map(add).collect(),
        }
    }

    pub fn draw(&self, rng: &mut Rng) -> usize {
        let total = self.running_totals.last().copied().unwrap_or_default();
        let ticket = f64::from(rng.unit()) * total;
        self.running_totals.partition_point(|&sum| sum <= ticket)
    }
}

/// A quick hash from 0 to 1 for looks that are derived anew each frame. `trait_index` picks one
/// of an entity's independent values.
pub fn hashed_unit(entity: u32, trait_index: u32) -> f32 {
    (xxh3_64_with_seed(&entity.to_le_bytes(), trait_index.into()) >> 40) as f32 / (1 << 24) as f32
}

/// One of `options`, by [`hashed_unit`].
pub fn hashed_pick<T: Copy>(entity: u32, trait_index: u32, options: &[T]) -> T {
    options[(hashed_unit(entity, trait_index) * options.len() as f32) as usize]
}

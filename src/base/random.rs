//! Random decisions with no running cursor: each is keyed by seed, stream, entity and tick.

use super::math::{cos, lerp, ln};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};
use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// How many random bits make a number from 0 to 1: as many as an `f32` holds exactly.
const FRACTION_BITS: u32 = 24;

/// The root of all randomness in one city.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Seed(u64);

impl Seed {
    /// Hashes a seed's text. Letter case and the amount of white space do not matter, so a seed
    /// survives being retyped.
    pub fn from_text(text: &str) -> Self {
        let words: Vec<&str> = text.split_whitespace().collect();
        Self(xxh3_64(words.join(" ").to_lowercase().as_bytes()))
    }

    /// The random stream for one kind of decision. Changing `name` changes every draw from it.
    pub fn stream(self, name: &str) -> RandomStream {
        RandomStream {
            seed: self.0,
            name_hash: xxh3_64_with_seed(name.as_bytes(), self.0),
        }
    }
}

/// The randomness of one kind of decision, independent of all others.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RandomStream {
    seed: u64,
    name_hash: u64,
}

impl RandomStream {
    /// The generator for a decision that is made once for `entity`.
    pub fn rng(&self, entity: u64) -> Rng {
        self.rng_at(entity, 0)
    }

    /// Eight random bytes for an entity. They serve for values that are derived so often that a
    /// generator would be too slow.
    pub fn hash_bytes(&self, entity: u64) -> [u8; 8] {
        xxh3_64_with_seed(&entity.to_le_bytes(), self.name_hash).to_le_bytes()
    }

    /// The generator for the decision that is made for `entity` at `tick`.
    pub fn rng_at(&self, entity: u64, tick: u64) -> Rng {
        let words = [self.seed, self.name_hash, entity, tick];
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip(words) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Rng(ChaCha8Rng::from_seed(key))
    }
}

/// The random number generator of one decision.
pub struct Rng(ChaCha8Rng);

impl Rng {
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A uniform number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f32 {
        let top_bits = self.next_u32() >> (u32::BITS - FRACTION_BITS);
        top_bits as f32 / (1 << FRACTION_BITS) as f32
    }

    /// A uniform number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.fraction())
    }

    /// A uniform integer from 0 up to, but not including, `count`.
    pub fn index_below(&mut self, count: usize) -> usize {
        ((u64::from(self.next_u32()) * count as u64) >> 32) as usize
    }

    /// Returns true with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// One of `options`, all of which are equally likely.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index_below(options.len())]
    }

    /// One of `options`, with a chance in proportion to its weight, or `None` if there are none.
    pub fn pick_weighted<T>(
        &mut self,
        options: impl Iterator<Item = (T, f32)> + Clone,
    ) -> Option<T> {
        let total_weight: f32 = options.clone().map(|(_, weight)| weight).sum();
        let mut remaining = self.fraction() * total_weight;
        // If rounding leaves some weight over, the last option is chosen.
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
        let radius = (-2.0 * ln(1.0 - self.fraction())).sqrt();
        let angle_rad = std::f32::consts::TAU * self.fraction();
        radius * cos(angle_rad)
    }
}

/// Draws indices in proportion to fixed weights, in logarithmic time.
#[derive(Clone, Default)]
pub struct WeightedIndex {
    running_totals: Vec<f64>,
}

impl WeightedIndex {
    pub fn new(weights: impl Iterator<Item = f32>) -> Self {
        let mut total = 0.0;
        let accumulate = |weight: f32| {
            total += f64::from(weight);
            total
        };
        Self {
            running_totals: weights.map(accumulate).collect(),
        }
    }

    /// A random index, with a chance in proportion to its weight.
    pub fn sample(&self, rng: &mut Rng) -> usize {
        let total = self.running_totals.last().copied().unwrap_or_default();
        let threshold = f64::from(rng.fraction()) * total;
        self.running_totals.partition_point(|&sum| sum <= threshold)
    }
}

/// A quick hash from 0 up to 1, for appearances that are derived anew each frame. `trait_index`
/// picks one of an entity's independent values.
pub fn hashed_fraction(entity: u32, trait_index: u32) -> f32 {
    let hash = xxh3_64_with_seed(&entity.to_le_bytes(), trait_index.into());
    let top_bits = hash >> (u64::BITS - FRACTION_BITS);
    top_bits as f32 / (1 << FRACTION_BITS) as f32
}

/// Picks one of `options` by [`hashed_fraction`], so always the same one for an entity and a trait.
pub fn hashed_pick<T: Copy>(entity: u32, trait_index: u32, options: &[T]) -> T {
    options[(hashed_fraction(entity, trait_index) * options.len() as f32) as usize]
}

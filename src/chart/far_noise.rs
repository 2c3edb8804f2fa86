//! Noise for land without end. `base::noise` repeats after 256 wavelengths and takes `f32`
//! positions; this hashes a 64-bit lattice, so it neither repeats nor coarsens far from the city.

use crate::base::math::{lerp, smoothstep, square};
use glam::{DVec2, Vec2};

/// No octave has a shorter wavelength, so the land is smooth from close up and has true summits.
const FINEST_WAVELENGTH_M: f32 = 40.0;
/// Doubles the frequency from one octave to the next, and turns the lattice off the last one's.
const OCTAVE_TURN: DVec2 = DVec2::new(1.6, 1.2);

/// A field's value at a point, and how it changes per wavelength.
#[derive(Clone, Copy, Default)]
struct SlopedValue {
    value: f32,
    slope: Vec2,
}

/// A sum of octaves, each of half the wavelength of the one before.
#[derive(Clone, Copy)]
pub struct Octaves {
    pub seed: u64,
    /// That of the first octave.
    pub wavelength_m: f32,
    /// The most that are summed.
    pub count: u32,
    /// Each octave's amplitude, as a share of that of the one before.
    pub persistence: f32,
}

/// One octave at one point.
struct Octave {
    seed: u64,
    /// In wavelengths, on the octave's own lattice.
    position: DVec2,
    amplitude: f32,
}

impl Octaves {
    /// The octaves at a point, less those that samples `spacing_m` apart could not show.
    fn at(self, ground: DVec2, spacing_m: f32) -> impl Iterator<Item = Octave> {
        let mut position = ground / f64::from(self.wavelength_m);
        let mut wavelength_m = self.wavelength_m;
        let mut amplitude = 1.0;
        (0..self.count).map_while(move |index| {
            if wavelength_m < FINEST_WAVELENGTH_M.max(spacing_m) {
                return None;
            }
            let fade = (wavelength_m / spacing_m - 1.0).min(1.0);
            let octave = Octave {
                seed: self.seed.wrapping_add(index.into()),
                // Gradient noise is zero on its lattice, which must not pass through the city.
                position: position + 0.37,
                amplitude: amplitude * fade,
            };
            position = OCTAVE_TURN.rotate(position);
            wavelength_m /= 2.0;
            amplitude *= self.persistence;
            Some(octave)
        })
    }

    /// Rolling noise, mostly between -1 and 1.
    pub fn rolling(self, ground: DVec2, spacing_m: f32) -> f32 {
        self.at(ground, spacing_m)
            .map(|octave| octave.amplitude * gradient_noise(&octave).value)
            .sum()
    }

    /// Worn mountains, mostly between -1 and 1. The first octaves are their masses. Each further
    /// one cuts gullies down the slopes that the others have left, so that spurs branch.
    pub fn eroded(self, ground: DVec2, spacing_m: f32) -> f32 {
        const MASS_OCTAVES: usize = 2;
        const GULLY_DEPTH: f32 = 0.7;
        // The slope is kept in the frame of the octave in hand.
        let into_next_octave = OCTAVE_TURN.as_vec2() / 2.0;
        let mut sum = SlopedValue::default();
        let mut frequency = 1.0;
        for (index, octave) in self.at(ground, spacing_m).enumerate() {
            let (layer, amplitude) = if index < MASS_OCTAVES {
                (crested(gradient_noise(&octave)), octave.amplitude)
            } else {
                (gullies(&octave, sum.slope), GULLY_DEPTH * octave.amplitude)
            };
            sum.value += amplitude * layer.value;
            sum.slope = into_next_octave.rotate(sum.slope + amplitude * frequency * layer.slope);
            frequency *= 2.0;
        }
        sum.value
    }
}

/// The square of an octave's lattice that its position lies in.
struct LatticeSquare {
    /// Random bits for each of [`Self::CORNERS`].
    hashes: [u64; 4],
    /// The position within the square, from 0 to 1.
    offset: Vec2,
}

impl LatticeSquare {
    const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

    #[inline]
    fn of(octave: &Octave) -> Self {
        // `floor` is a slow library call on the plainest x86-64.
        let floor = |value: f64| value as i64 - i64::from(value < (value as i64) as f64);
        let x = floor(octave.position.x);
        let y = floor(octave.position.y);
        let hash = |x: i64, y: i64| hash_lattice_point(octave.seed, x, y);
        Self {
            hashes: [
                hash(x, y),
                hash(x + 1, y),
                hash(x, y + 1),
                hash(x + 1, y + 1),
            ],
            offset: (octave.position - DVec2::new(x as f64, y as f64)).as_vec2(),
        }
    }

    /// Eases between a value at each corner, and gives the slope that the easing alone causes.
    #[inline]
    fn blend(&self, [a, b, c, d]: [f32; 4]) -> SlopedValue {
        let t = self.offset;
        let eased = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let rate = 30.0 * t * t * (t - 1.0) * (t - 1.0);
        let lower = lerp(a, b, eased.x);
        let upper = lerp(c, d, eased.x);
        SlopedValue {
            value: lerp(lower, upper, eased.y),
            slope: rate * Vec2::new(lerp(b - a, d - c, eased.y), upper - lower),
        }
    }
}

/// Random bits for a point of an endless lattice. The high ones are the best mixed.
#[inline]
pub fn hash_lattice_point(seed: u64, x: i64, y: i64) -> u64 {
    const ODD_MULTIPLIERS: [u64; 3] = [
        0x9e37_79b9_7f4a_7c15,
        0xc2b2_ae3d_27d4_eb4f,
        0xd6e8_feb8_6659_fd93,
    ];
    let [for_x, for_y, mixer] = ODD_MULTIPLIERS;
    let bits = (x as u64).wrapping_mul(for_x) ^ (y as u64).wrapping_mul(for_y).wrapping_add(seed);
    let bits = (bits ^ bits >> 32).wrapping_mul(mixer);
    (bits ^ bits >> 32).wrapping_mul(mixer)
}

/// Two numbers from -1 to 1 out of a hash.
#[inline]
pub fn signed_pair(hash: u64) -> Vec2 {
    Vec2::new(
        f32::from((hash >> 48) as i16),
        f32::from((hash >> 32) as i16),
    ) / 32_768.0
}

#[inline]
fn gradient_noise(octave: &Octave) -> SlopedValue {
    /// Brings the noise's usual extremes to about -1 and 1.
    const GAIN: f32 = 1.8;
    let cell = LatticeSquare::of(octave);
    let gradients = cell.hashes.map(|hash| GAIN * signed_pair(hash));
    let ramp = |corner: usize| gradients[corner].dot(cell.offset - LatticeSquare::CORNERS[corner]);
    let blended = cell.blend([0, 1, 2, 3].map(ramp));
    let mean_gradient = Vec2::new(
        cell.blend(gradients.map(|gradient| gradient.x)).value,
        cell.blend(gradients.map(|gradient| gradient.y)).value,
    );
    SlopedValue {
        value: blended.value,
        slope: blended.slope + mean_gradient,
    }
}

/// Folds noise, so that the lines where it was 0 become long crests.
#[inline]
fn crested(noise: SlopedValue) -> SlopedValue {
    const STEEPNESS: f32 = 1.7;
    const ROUNDING: f32 = 0.06;
    /// The slope turns round more gently than the crest does, or its gullies would crowd there.
    const SLOPE_ROUNDING: f32 = 0.25;
    let from_crest = |rounding: f32| (square(noise.value) + square(rounding)).sqrt();
    SlopedValue {
        value: 0.6 - STEEPNESS * from_crest(ROUNDING),
        slope: -STEEPNESS * noise.value / from_crest(SLOPE_ROUNDING) * noise.slope,
    }
}

/// Ribs and gullies that run down a slope. Where the ground is level they turn into knolls.
#[inline]
fn gullies(octave: &Octave, slope: Vec2) -> SlopedValue {
    /// On a slope of this steepness, the gullies have half of their depth.
    const GENTLE_SLOPE: f32 = 0.9;
    let cell = LatticeSquare::of(octave);
    let across = slope.perp() / (slope.length_squared() + GENTLE_SLOPE * GENTLE_SLOPE).sqrt();
    // Each corner has a wave of its own, as a sawtooth from -1 to 1 between two gullies.
    let sawteeth = [0, 1, 2, 3].map(|corner: usize| {
        let from_corner = cell.offset - LatticeSquare::CORNERS[corner];
        let phase = 4.0 + from_corner.dot(across) + signed_pair(cell.hashes[corner]).x;
        2.0 * (phase - (phase as i32) as f32) - 1.0
    });
    let height = |tooth: f32| 1.0 - 2.0 * lerp(tooth.abs(), smoothstep(0.0, 1.0, tooth.abs()), 0.3);
    let rise = |tooth: f32| -10.0 * tooth * (1.0 - tooth * tooth);
    let strength = across.length_squared();
    let knolls = 0.6
        * cell
            .blend(cell.hashes.map(|hash| signed_pair(hash).y))
            .value;
    SlopedValue {
        value: lerp(knolls, cell.blend(sawteeth.map(height)).value, strength),
        slope: strength * cell.blend(sawteeth.map(rise)).value * across,
    }
}

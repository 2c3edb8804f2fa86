//! Fractal noise for coasts and relief.

use super::random::RandomStream;
use glam::{DVec2, Vec2};
use noise::{NoiseFn, Perlin};
use serde::Serialize;

const FIRST_AMPLITUDE: f64 = 0.75;
/// The frequency and the amplitude of each octave, as multiples of those of the one before.
const LACUNARITY: f64 = 2.03;
const PERSISTENCE: f64 = 0.5;
/// Perlin noise is zero on its lattice, so each octave is shifted off the one before by this.
const OCTAVE_SHIFT: DVec2 = DVec2::new(17.37, 5.81);
/// How far away the two samples that warp the domain are taken, and how far they move a point.
const WARP_SAMPLE_WAVELENGTHS: f32 = 9.3;
const WARP_STRENGTH_WAVELENGTHS: f32 = 0.35;

/// Octaves of Perlin noise: a smooth random field over the plane, roughly within -1 to 1.
#[derive(Clone, Debug, Serialize)]
pub struct FractalNoise {
    seed: u32,
    wavelength_m: f32,
    octaves: u32,
    #[serde(skip)]
    perlin: Box<Perlin>,
}

impl FractalNoise {
    /// Seeds it from a random stream. `wavelength_m` is that of the first, coarsest octave.
    pub fn new(stream: &RandomStream, wavelength_m: f32, octaves: u32) -> Self {
        Self::from_seed(stream.rng(0).next_u32(), wavelength_m, octaves)
    }

    pub fn from_seed(seed: u32, wavelength_m: f32, octaves: u32) -> Self {
        Self {
            seed,
            wavelength_m,
            octaves,
            perlin: Box::new(Perlin::new(seed)),
        }
    }

    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The wavelength of the first, coarsest octave.
    pub fn wavelength_m(&self) -> f32 {
        self.wavelength_m
    }

    pub fn octaves(&self) -> u32 {
        self.octaves
    }

    /// The noise's value at a point. The octaves are summed here because `noise::Fbm` calls `powi`,
    /// which differs by platform.
    pub fn sample(&self, point: Vec2) -> f32 {
        let mut position = (point / self.wavelength_m).as_dvec2();
        let mut sum = 0.0;
        let mut amplitude = FIRST_AMPLITUDE;
        for _ in 0..self.octaves {
            position += OCTAVE_SHIFT;
            sum += amplitude * self.perlin.get(position.to_array());
            position *= LACUNARITY;
            amplitude *= PERSISTENCE;
        }
        sum as f32
    }

    /// The value at a point after the noise has warped its own domain, which turns blobs into
    /// ridges and valleys.
    pub fn sample_warped(&self, point: Vec2) -> f32 {
        let offset = Vec2::splat(WARP_SAMPLE_WAVELENGTHS * self.wavelength_m);
        let warp = Vec2::new(self.sample(point + offset), self.sample(point - offset));
        self.sample(point + warp * WARP_STRENGTH_WAVELENGTHS * self.wavelength_m)
    }
}

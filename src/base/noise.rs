//! Fractal noise for coasts and relief.

use super::random::Stream;
use glam::Vec2;
use noise::{NoiseFn, Perlin};
use serde::Serialize;

/// A smooth random field over the plane, roughly within -1 to 1.
#[derive(Clone, Debug, Serialize)]
pub struct Field {
    seed: u32,
    wavelength_m: f32,
    octaves: u32,
    #[serde(skip)]
    perlin: Box<Perlin>,
}

impl Field {
    pub fn new(stream: &Stream, wavelength_m: f32, octaves: u32) -> Self {
        Self::seeded(stream.rng(0).bits(), wavelength_m, octaves)
    }

    pub fn seeded(seed: u32, wavelength_m: f32, octaves: u32) -> Self {
        Self {
            seed,
            wavelength_m,
            octaves,
            perlin: Box::new(Perlin::new(seed)),
        }
    }

    /// What [`Field::seeded`] takes.
    pub fn parts(&self) -> (u32, f32, u32) {
        (self.seed, self.wavelength_m, self.octaves)
    }

    /// The octaves are summed here because `noise::Fbm` calls `powi`, which differs by platform.
    pub fn at(&self, point: Vec2) -> f32 {
        let mut sample = (point / self.wavelength_m).as_dvec2();
        let mut sum = 0.0;
        let mut amplitude = 0.75;
        for _ in 0..self.octaves {
            // Perlin noise is zero on its lattice, so each octave is shifted off the last.
            sample += glam::dvec2(17.37, 5.81);
            sum += amplitude * self.perlin.get(sample.to_array());
            sample *= 2.03;
            amplitude *= 0.5;
        }
        sum as f32
    }

    /// The field with its domain bent by itself, which turns blobs into ridges and valleys.
    pub fn warped(&self, point: Vec2) -> f32 {
        let far = Vec2::splat(9.3 * self.wavelength_m);
        let bend = Vec2::new(self.at(point + far), self.at(point - far));
        self.at(point + bend * 0.35 * self.wavelength_m)
    }
}

//! The one tiling noise texture, which every weathered surface, wave and cloud reads.

use crate::base::math::{lerp, smoothstep};
use crate::base::random::hashed_fraction;
use glam::UVec2;
use rayon::prelude::*;

/// The side of the square texture.
pub const SIDE_TEXELS: u32 = 256;
/// For each channel, how many lattice cells span the texture in its coarsest octave. The last
/// channel is white noise.
const COARSEST_CELL_COUNTS: [u32; 4] = [8, 16, 32, SIDE_TEXELS];
const FIRST_AMPLITUDE: f32 = 0.68;
/// Each octave has this share of the amplitude of the one before it.
const PERSISTENCE: f32 = 0.55;

/// Returns the texture's texels, row by row, with a different noise in each channel.
pub fn generate_texels() -> Vec<[u8; 4]> {
    (0..SIDE_TEXELS * SIDE_TEXELS)
        .into_par_iter()
        .map(|index| {
            let texel = UVec2::new(index % SIDE_TEXELS, index / SIDE_TEXELS);
            [0, 1, 2, 3].map(|channel| (fractal_noise(texel, channel) * 255.0) as u8)
        })
        .collect()
}

/// Sums one channel's octaves of value noise, down to cells of one texel. The mean is 0.5.
fn fractal_noise(texel: UVec2, channel: u32) -> f32 {
    let mut sum = 0.5;
    let mut amplitude = FIRST_AMPLITUDE;
    let mut cell_count = COARSEST_CELL_COUNTS[channel as usize];
    while cell_count <= SIDE_TEXELS {
        // Each octave is shifted, so that their lattices do not line up.
        let shift = UVec2::new(3 * cell_count / 8, 5 * cell_count / 8);
        sum += amplitude * (value_noise(texel + shift, cell_count, channel) - 0.5);
        amplitude *= PERSISTENCE;
        cell_count *= 2;
    }
    sum
}

/// Returns value noise from 0 to 1, on a lattice of `cell_count` cells each way that wraps at the
/// texture's edge.
fn value_noise(texel: UVec2, cell_count: u32, channel: u32) -> f32 {
    let cell_texels = SIDE_TEXELS / cell_count;
    let cell = texel / cell_texels;
    let lattice_value = |dx: u32, dy: u32| {
        let column = (cell.x + dx) % cell_count;
        let row = (cell.y + dy) % cell_count;
        hashed_fraction(column + row * SIDE_TEXELS, cell_count + channel)
    };
    let within_cell = (texel % cell_texels).as_vec2();
    let across = smoothstep(0.0, cell_texels as f32, within_cell.x);
    let up = smoothstep(0.0, cell_texels as f32, within_cell.y);
    let bottom = lerp(lattice_value(0, 0), lattice_value(1, 0), across);
    let top = lerp(lattice_value(0, 1), lattice_value(1, 1), across);
    lerp(bottom, top, up)
}

//! The one tiling noise texture, which every weathered surface, wave and cloud reads.

use crate::base::math::{lerp, smoothstep};
use crate::base::random::hashed_unit;
use rayon::prelude::*;

pub const TEXELS: u32 = 256;
/// The lattice cells across the tile in each channel's coarsest octave. The last is white noise.
const COARSEST: [u32; 4] = [8, 16, 32, TEXELS];

/// Value noise on a lattice of `cells` that wraps at the tile's edge.
fn octave(x: u32, y: u32, cells: u32, channel: u32) -> f32 {
    let step = TEXELS / cells;
    let corner = |dx: u32, dy: u32| {
        hashed_unit(
            (x / step + dx) % cells + (y / step + dy) % cells * TEXELS,
            cells + channel,
        )
    };
    let [across, up] = [x, y].map(|texel| smoothstep(0.0, step as f32, (texel % step) as f32));
    lerp(
        lerp(corner(0, 0), corner(1, 0), across),
        lerp(corner(0, 1), corner(1, 1), across),
        up,
    )
}

pub fn texels() -> Vec<[u8; 4]> {
    let value = |texel: u32, channel: u32| {
        let mut sum = 0.5;
        let mut amplitude = 0.68;
        let mut cells = COARSEST[channel as usize];
        while cells <= TEXELS {
            // Each octave is shifted, so that their lattices do not line up.
            sum += amplitude
                * (octave(
                    texel % TEXELS + 3 * cells / 8,
                    texel / TEXELS + 5 * cells / 8,
                    cells,
                    channel,
                ) - 0.5);
            amplitude *= 0.55;
            cells *= 2;
        }
        (sum * 255.0) as u8
    };
    (0..TEXELS * TEXELS)
        .into_par_iter()
        .map(|texel| [0, 1, 2, 3].map(|channel| value(texel, channel)))
        .collect()
}

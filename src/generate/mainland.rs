//! The banks across the two rivers, and the country behind them.

use super::outline::{Outline, max_town_depth_m};
use super::sides::ShoreSide;
use crate::base::math::square;
use crate::base::noise::FractalNoise;
use crate::base::polygon::Polygon;
use crate::city::{BankXs, Mainland};
use crate::recipe::Recipe;
use glam::Vec2;

/// A bank's greatest slant, in metres across per metre along. It is gentler than the shore drive
/// needs, so that the back of a town can always follow its front.
const MAX_BANK_SLANT: f32 = 0.6;
/// The ground stays flat for this far behind the deepest town.
const PLAIN_MARGIN_M: f32 = 260.0;

/// Returns the mainland, whose banks keep at least a river's width from the island's `coast`.
pub fn shape_mainland(recipe: &Recipe, island: &Outline, coast: &Polygon) -> Mainland {
    let seed = recipe.root_seed();
    let parameters = &recipe.parameters;
    let street_pitch_m = island.pitch.y;
    // The banks are listed to beyond the island's rounded ends.
    let coast_half_rows = (coast.bounds().size().y / 2.0 / street_pitch_m).ceil() as i32;
    let extra_rows = coast_half_rows - island.last_row + 2;
    let rows = island.first_row - extra_rows..=island.last_row + extra_rows;
    let row_ys: Vec<f32> = rows.map(|row| row as f32 * street_pitch_m).collect();

    let [west_m, east_m] = ShoreSide::BOTH.map(|side| {
        let mut reaches_m = bank_reaches_m(recipe, coast, side, &row_ys);
        limit_bank_slant(&mut reaches_m, street_pitch_m);
        reaches_m
    });
    Mainland {
        bank_xs: west_m
            .into_iter()
            .zip(east_m)
            .map(|(west, east)| BankXs { west: -west, east })
            .collect(),
        south_y: row_ys[0],
        north_y: row_ys[row_ys.len() - 1],
        river_width_m: parameters.river_width_m,
        plain_width_m: max_town_depth_m(recipe) + PLAIN_MARGIN_M,
        hill_scale: parameters.hills,
        tree_scale: parameters.trees,
        shore_noise: FractalNoise::new(&seed.stream("far shore"), 1700.0, 4),
        hill_noise: FractalNoise::new(&seed.stream("hills"), 3600.0, 4),
        wood_noise: FractalNoise::new(&seed.stream("far woods"), 900.0, 3),
        surrounded_plain: None,
        waters: None,
    }
}

/// Returns how far out from x = 0 the bank on one side lies at each of `ys`: a river's width from
/// the coast, and further where the river bends.
fn bank_reaches_m(recipe: &Recipe, coast: &Polygon, side: ShoreSide, ys: &[f32]) -> Vec<f32> {
    /// The two banks read the noise this far to either side, so that they bend independently.
    const NOISE_OFFSET_M: f32 = 5000.0;
    let parameters = &recipe.parameters;
    let river_width_m = parameters.river_width_m;
    let bend_noise = FractalNoise::new(&recipe.root_seed().stream("banks"), 1500.0, 3);
    let reach_m = |&y: &f32| {
        let noise = bend_noise.sample(Vec2::new(side.sign() * NOISE_OFFSET_M, y));
        let bend_m = river_width_m * 0.3 * parameters.water * (0.5 + noise).max(0.0);
        reach_clear_of_coast_m(coast, side, y, river_width_m) + bend_m
    };
    ys.iter().map(reach_m).collect()
}

/// Returns how far out from x = 0 a point at `y` must lie to be `clearance_m` from the coast in
/// every direction. A river is then wide across its flow, and not only along x.
fn reach_clear_of_coast_m(coast: &Polygon, side: ShoreSide, y: f32, clearance_m: f32) -> f32 {
    let near = coast
        .vertices
        .iter()
        .filter(|point| (point.y - y).abs() < clearance_m);
    near.map(|point| side.sign() * point.x + (square(clearance_m) - square(point.y - y)).sqrt())
        .reduce(f32::max)
        .unwrap_or(-clearance_m)
}

/// Pushes a bank outwards wherever it would close in faster than [`MAX_BANK_SLANT`].
fn limit_bank_slant(reaches_m: &mut [f32], row_pitch_m: f32) {
    // One pass runs northwards and the other southwards.
    for _ in 0..2 {
        for row in 1..reaches_m.len() {
            reaches_m[row] = reaches_m[row].max(reaches_m[row - 1] - MAX_BANK_SLANT * row_pitch_m);
        }
        reaches_m.reverse();
    }
}

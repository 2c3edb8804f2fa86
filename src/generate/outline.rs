//! Where each street begins and ends, on the island and in the towns across the rivers.

use crate::base::math::{exp, lerp, pow, square};
use crate::base::noise::Field;
use crate::base::random::Rng;
use crate::city::Mainland;
use crate::recipe::Recipe;
use glam::{IVec2, Vec2};
use std::ops::RangeInclusive;

/// Signs of x for the west and east side.
pub const SIDES: [f32; 2] = [-1.0, 1.0];
/// The shore drive's greatest slant, in metres across per metre along. It keeps every street's
/// junction with the drive wider than 50°.
const MAX_SLANT: f32 = 0.8;
/// An avenue stops this far short of the shore drive, which leaves a block that can be built on.
const AVENUE_CLEARANCE_M: f32 = 58.0;
const SHORTEST_STREET_M: f32 = 180.0;
/// The smallest island that has room for a harbour and a bridge on one side.
const LEAST_HALF_LENGTH_M: f32 = 480.0;
/// The share of its width times its length that the island's streets cover.
const FULLNESS: f32 = 0.77;

/// The west and east end of every street. Rows are numbered from the island's centre.
pub struct Outline {
    pub pitch: Vec2,
    pub first_row: i32,
    pub last_row: i32,
    ends: Vec<[f32; 2]>,
}

/// A bite out of one side of the island.
struct Cove {
    side: usize,
    y: f32,
    half_width_m: f32,
    /// As a share of the island's half width.
    depth: f32,
}

impl Cove {
    fn draw(size: Vec2, water: f32, rng: &mut Rng) -> Self {
        let side = rng.below(2);
        let y = size.y * rng.between(-0.38, 0.38);
        Self {
            side,
            y,
            half_width_m: size.x.min(3000.0) * rng.between(0.1, 0.24),
            depth: water * rng.between(0.2, 0.45),
        }
    }
}

impl Outline {
    pub fn island(recipe: &Recipe) -> Self {
        let parameters = &recipe.parameters;
        let seed = recipe.root_seed();
        let rng = &mut seed.stream("outline").rng(0);
        let pitch = Vec2::new(parameters.avenue_pitch_m, parameters.street_pitch_m);
        let stretch = rng.between(0.86, 1.08);
        let size = Vec2::new(
            parameters.island_width_m / stretch,
            parameters.island_length_m * stretch,
        ) * parameters.scale.sqrt();
        let last_row =
            ((size.y * 0.48 / pitch.y) as i32).max((LEAST_HALF_LENGTH_M / pitch.y).ceil() as i32);
        let spine = Field::new(&seed.stream("spine"), size.y * 0.6, 2);
        let bays = Field::new(&seed.stream("bays"), size.y * 0.24, 4);
        // Each end of the island has its own bluntness and its own width at the last street.
        let tips = [(); 2].map(|()| {
            (
                rng.between(1.6, 5.0),
                (size.x * rng.between(0.05, 0.16)).clamp(100.0, 330.0),
            )
        });
        let taper = rng.between(-0.42, 0.42);
        let bow = rng.between(-0.085, 0.085);
        let coves: Vec<Cove> = (0..2 + rng.below(3))
            .map(|_| Cove::draw(size, parameters.water, rng))
            .collect();

        let half_widths = |row: i32| {
            let y = row as f32 * pitch.y;
            let along = row as f32 / last_row as f32;
            let (bluntness, tip_m) = tips[usize::from(row > 0)];
            let fullness = (1.0 - pow(along.abs(), bluntness)).max(0.0).sqrt();
            [0, 1].map(|side| {
                let bite =
                    |cove: &Cove| cove.depth * exp(-square((y - cove.y) / cove.half_width_m));
                let bitten = coves
                    .iter()
                    .filter(|cove| cove.side == side)
                    .map(bite)
                    .fold(0.0, f32::max);
                let ragged = 0.36 * parameters.water * bays.at(Vec2::new(SIDES[side] * size.y, y));
                let half_width =
                    size.x * 0.47 * (1.0 + taper * along) * (1.0 + ragged - bitten).max(0.25);
                lerp(tip_m, half_width.max(tip_m), fullness)
            })
        };
        let widths: Vec<[f32; 2]> = (-last_row..=last_row).map(half_widths).collect();
        // Whatever its shape, the island keeps its area.
        let swell = FULLNESS * size.x * widths.len() as f32 / widths.iter().flatten().sum::<f32>();
        let row_ends = |(row, half_widths): (i32, [f32; 2])| {
            let along = row as f32 / last_row as f32;
            let wander =
                0.075 * spine.at(Vec2::new(0.0, row as f32 * pitch.y)) * along.abs().sqrt();
            [0, 1].map(|side| {
                size.y * (wander + bow * square(along)) + SIDES[side] * half_widths[side] * swell
            })
        };
        let mut island = Self {
            pitch,
            first_row: -last_row,
            last_row,
            ends: (-last_row..).zip(widths).map(row_ends).collect(),
        };
        island.trim(0);
        island
    }

    /// A strip along one bank, whose depth comes and goes.
    pub fn town(
        recipe: &Recipe,
        mainland: &Mainland,
        pitch: Vec2,
        side: usize,
        rows: RangeInclusive<i32>,
    ) -> Self {
        let first_row = *rows.start();
        let last_row = *rows.end();
        let depths = Field::new(&recipe.root_seed().stream("towns"), 1300.0, 2);
        let row_ends = |row: i32| {
            let y = row as f32 * pitch.y;
            let bank = mainland.banks_at(y)[side];
            let from_end_m = (row - first_row).min(last_row - row) as f32 * pitch.y;
            let wanted_m = Self::deepest_town_m(recipe)
                * (0.68 + 0.6 * depths.at(Vec2::new(bank, y))).min(1.0);
            let back = bank
                + SIDES[side]
                    * wanted_m
                        .min(SHORTEST_STREET_M + from_end_m)
                        .max(SHORTEST_STREET_M);
            [bank.min(back), bank.max(back)]
        };
        let mut town = Self {
            pitch,
            first_row,
            last_row,
            ends: rows.map(row_ends).collect(),
        };
        town.trim(1 - side);
        town
    }

    pub fn deepest_town_m(recipe: &Recipe) -> f32 {
        760.0 * recipe.parameters.scale.sqrt().clamp(0.35, 1.3)
    }

    /// Cuts back whatever juts out faster than the shore drive can follow, and then widens any
    /// neck on the side that is not `kept`.
    fn trim(&mut self, kept: usize) {
        let step_m = MAX_SLANT * self.pitch.y;
        for _ in 0..2 {
            for row in 1..self.ends.len() {
                let [west, east] = self.ends[row - 1];
                let [own_west, own_east] = self.ends[row];
                self.ends[row] = [own_west.max(west - step_m), own_east.min(east + step_m)];
            }
            self.ends.reverse();
        }
        for ends in &mut self.ends {
            ends[1 - kept] += SIDES[1 - kept] * (SHORTEST_STREET_M - (ends[1] - ends[0])).max(0.0);
        }
    }

    /// Makes the shore drive run straight along y between two rows.
    pub fn straighten(&mut self, side: usize, [first, last]: [i32; 2]) {
        let ends =
            &mut self.ends[(first - self.first_row) as usize..=(last - self.first_row) as usize];
        let innermost = ends
            .iter()
            .map(|ends| SIDES[side] * ends[side])
            .fold(f32::MAX, f32::min);
        ends.iter_mut()
            .for_each(|ends| ends[side] = SIDES[side] * innermost);
        self.trim(side);
    }

    pub fn rows(&self) -> RangeInclusive<i32> {
        self.first_row..=self.last_row
    }

    pub fn ends(&self, row: i32) -> [f32; 2] {
        self.ends[(row - self.first_row) as usize]
    }

    /// Where a street meets the shore drive.
    pub fn end(&self, side: usize, row: i32) -> Vec2 {
        Vec2::new(self.ends(row)[side], row as f32 * self.pitch.y)
    }

    /// A point among the streets; `along` runs from -1 in the south to 1, `across` from 0 in the west to 1.
    pub fn spot(&self, along: f32, across: f32) -> Vec2 {
        let row = lerp(
            self.first_row as f32,
            self.last_row as f32,
            (along + 1.0) / 2.0,
        );
        let [west, east] = self.ends(row.round() as i32);
        Vec2::new(lerp(west, east, across), row * self.pitch.y)
    }

    /// The avenues that may meet a street.
    pub fn columns(&self, row: i32) -> RangeInclusive<i32> {
        let [west, east] = self.ends(row);
        ((west + AVENUE_CLEARANCE_M) / self.pitch.x).ceil() as i32
            ..=((east - AVENUE_CLEARANCE_M) / self.pitch.x).floor() as i32
    }

    pub fn has(&self, cell: IVec2) -> bool {
        self.rows().contains(&cell.y) && self.columns(cell.y).contains(&cell.x)
    }

    pub fn position(&self, cell: IVec2) -> Vec2 {
        cell.as_vec2() * self.pitch
    }

    /// The shore drive's x on one side, at any y.
    pub fn drive_x(&self, side: usize, y: f32) -> f32 {
        let row = (y / self.pitch.y).clamp(self.first_row as f32, self.last_row as f32);
        let below = (row.floor() as i32).min(self.last_row - 1);
        lerp(
            self.ends(below)[side],
            self.ends(below + 1)[side],
            row - below as f32,
        )
    }
}

//! Where each street begins and ends, on the island and in the towns across the rivers.
//!
//! Streets run along x and are numbered by row. Avenues run along y and are numbered by column. A
//! cell is a column and a row, and so the point where an avenue would cross a street.

use super::sides::ShoreSide;
use crate::base::math::{exp, lerp, pow, square};
use crate::base::noise::FractalNoise;
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::Mainland;
use crate::recipe::Recipe;
use glam::{IVec2, Vec2};
use std::ops::RangeInclusive;

/// The shore drive's greatest slant, in metres across per metre along. It keeps every street's
/// junction with the drive wider than 50°.
const MAX_SLANT: f32 = 0.8;
/// An avenue stops this far short of the shore drive, which leaves a block that can be built on.
const AVENUE_CLEARANCE_M: f32 = 58.0;
const MIN_STREET_LENGTH_M: f32 = 180.0;
/// The smallest island that has room for a harbour and a bridge on one side.
const MIN_HALF_LENGTH_M: f32 = 480.0;
/// The share of its width times its length that the island's streets cover.
const COVERED_SHARE: f32 = 0.77;

/// The west and east end of every street of one land. Rows are numbered from the island's centre.
pub struct Outline {
    /// The spacing of avenues (x) and of streets (y), in metres.
    pub pitch: Vec2,
    pub first_row: i32,
    pub last_row: i32,
    /// The x of each street's `[west, east]` ends, from `first_row` on.
    street_ends: Vec<[f32; 2]>,
}

/// A bay in one side of the island, shaped like a bell curve.
struct Cove {
    side: ShoreSide,
    y: f32,
    half_width_m: f32,
    /// How far it cuts in at its middle, as a share of the island's half width.
    depth_share: f32,
}

impl Cove {
    /// Draws a cove on either side. `water` is the recipe's dial, which deepens it.
    fn random(island_size: Vec2, water: f32, rng: &mut Rng) -> Self {
        let side = ShoreSide::random(rng);
        let y = island_size.y * rng.between(-0.38, 0.38);
        let half_width_m = island_size.x.min(3000.0) * rng.between(0.1, 0.24);
        let depth_share = water * rng.between(0.2, 0.45);
        Self {
            side,
            y,
            half_width_m,
            depth_share,
        }
    }

    /// Returns how far it cuts in at some y, as a share of the island's half width.
    fn depth_share_at(&self, y: f32) -> f32 {
        self.depth_share * exp(-square((y - self.y) / self.half_width_m))
    }
}

/// The shape of the island's south or north end.
struct IslandTip {
    /// The higher this exponent, the closer to its end the island keeps its full width.
    bluntness: f32,
    /// Half the length of the last street.
    half_width_m: f32,
}

impl IslandTip {
    fn random(island_width_m: f32, rng: &mut Rng) -> Self {
        let bluntness = rng.between(1.6, 5.0);
        let half_width_m = (island_width_m * rng.between(0.05, 0.16)).clamp(100.0, 330.0);
        Self {
            bluntness,
            half_width_m,
        }
    }
}

/// The random choices that give the island its shape.
struct IslandShape {
    /// Its nominal width and length, in metres.
    size: Vec2,
    street_pitch_m: f32,
    /// Rows run from `-last_row` to `last_row`.
    last_row: i32,
    /// The recipe's dial, which roughens the shores.
    water: f32,
    centre_line_noise: FractalNoise,
    shore_noise: FractalNoise,
    south_tip: IslandTip,
    north_tip: IslandTip,
    /// How much wider the north end is than the middle, as a share.
    taper: f32,
    /// How far both ends curve to the east, as a share of the length.
    bow: f32,
    coves: Vec<Cove>,
}

impl IslandShape {
    fn random(recipe: &Recipe) -> Self {
        let parameters = &recipe.parameters;
        let seed = recipe.root_seed();
        let rng = &mut seed.stream("outline").rng(0);
        let elongation = rng.between(0.86, 1.08);
        let size = Vec2::new(
            parameters.island_width_m / elongation,
            parameters.island_length_m * elongation,
        ) * parameters.scale.sqrt();
        let south_tip = IslandTip::random(size.x, rng);
        let north_tip = IslandTip::random(size.x, rng);
        let taper = rng.between(-0.42, 0.42);
        let bow = rng.between(-0.085, 0.085);
        let cove_count = 2 + rng.index_below(3);
        let coves = (0..cove_count)
            .map(|_| Cove::random(size, parameters.water, rng))
            .collect();

        let street_pitch_m = parameters.street_pitch_m;
        let half_length_m = size.y * 0.48;
        let min_last_row = (MIN_HALF_LENGTH_M / street_pitch_m).ceil() as i32;
        Self {
            size,
            street_pitch_m,
            last_row: ((half_length_m / street_pitch_m) as i32).max(min_last_row),
            water: parameters.water,
            centre_line_noise: FractalNoise::new(&seed.stream("spine"), size.y * 0.6, 2),
            shore_noise: FractalNoise::new(&seed.stream("bays"), size.y * 0.24, 4),
            south_tip,
            north_tip,
            taper,
            bow,
            coves,
        }
    }

    /// Returns how far a street reaches from the centre line on one side, before the island is
    /// scaled to its area.
    fn half_width_m(&self, side: ShoreSide, row: i32) -> f32 {
        /// Coves and noise leave at least this share of the half width.
        const MIN_SHARE_LEFT: f32 = 0.25;
        let y = row as f32 * self.street_pitch_m;
        let northing = row as f32 / self.last_row as f32;
        let coves = self.coves.iter().filter(|cove| cove.side == side);
        let cove_share = coves.map(|cove| cove.depth_share_at(y)).fold(0.0, f32::max);
        let noise = self
            .shore_noise
            .sample(Vec2::new(side.sign() * self.size.y, y));
        let roughness = 0.36 * self.water * noise;
        let tapered_m = self.size.x * 0.47 * (1.0 + self.taper * northing);
        let body_m = tapered_m * (1.0 + roughness - cove_share).max(MIN_SHARE_LEFT);

        // The body's width gives way to the tip's towards the last street.
        let tip = if row > 0 {
            &self.north_tip
        } else {
            &self.south_tip
        };
        let body_share = (1.0 - pow(northing.abs(), tip.bluntness)).max(0.0).sqrt();
        lerp(tip.half_width_m, body_m.max(tip.half_width_m), body_share)
    }

    /// Returns the x of the island's centre line, which wanders and bows away from 0 towards the
    /// ends.
    fn centre_line_x(&self, row: i32) -> f32 {
        let northing = row as f32 / self.last_row as f32;
        let noise = self
            .centre_line_noise
            .sample(Vec2::new(0.0, row as f32 * self.street_pitch_m));
        let wander = 0.075 * noise * northing.abs().sqrt();
        self.size.y * (wander + self.bow * square(northing))
    }

    /// Returns the x of each street's `[west, east]` ends, from south to north. The widths are
    /// scaled so that the island keeps its area, whatever its shape.
    fn street_ends(&self) -> Vec<[f32; 2]> {
        let rows = -self.last_row..=self.last_row;
        let half_widths_m: Vec<[f32; 2]> = rows
            .clone()
            .map(|row| ShoreSide::BOTH.map(|side| self.half_width_m(side, row)))
            .collect();
        let total_width_m: f32 = half_widths_m.iter().flatten().sum();
        let scale = COVERED_SHARE * self.size.x * half_widths_m.len() as f32 / total_width_m;
        let mut street_ends = Vec::new();
        for (row, half_width_m) in rows.zip(half_widths_m) {
            let centre_x = self.centre_line_x(row);
            street_ends.push(
                ShoreSide::BOTH
                    .map(|side| centre_x + side.sign() * half_width_m[side.index()] * scale),
            );
        }
        street_ends
    }
}

/// Returns how far inland from its bank a town may reach.
pub fn max_town_depth_m(recipe: &Recipe) -> f32 {
    const AT_SCALE_ONE_M: f32 = 760.0;
    AT_SCALE_ONE_M * recipe.parameters.scale.sqrt().clamp(0.35, 1.3)
}

impl Outline {
    /// Returns the island's outline: a random shape, trimmed so that the shore drive can follow it.
    pub fn of_island(recipe: &Recipe) -> Self {
        let parameters = &recipe.parameters;
        let shape = IslandShape::random(recipe);
        let mut island = Self {
            pitch: Vec2::new(parameters.avenue_pitch_m, parameters.street_pitch_m),
            first_row: -shape.last_row,
            last_row: shape.last_row,
            street_ends: shape.street_ends(),
        };
        island.limit_slant();
        island.lengthen_short_streets(ShoreSide::East);
        island
    }

    /// Returns the outline of the town on one `side` of the island: a strip along the bank, whose
    /// depth varies and shrinks towards both ends.
    pub fn of_town(
        recipe: &Recipe,
        mainland: &Mainland,
        pitch: Vec2,
        side: ShoreSide,
        rows: RangeInclusive<i32>,
    ) -> Self {
        let first_row = *rows.start();
        let last_row = *rows.end();
        let depth_noise = FractalNoise::new(&recipe.root_seed().stream("towns"), 1300.0, 2);
        let street_ends = |row: i32| {
            let y = row as f32 * pitch.y;
            let bank_x = mainland.bank_xs_at(y).both()[side.index()];
            let from_end_m = (row - first_row).min(last_row - row) as f32 * pitch.y;
            let depth_share = (0.68 + 0.6 * depth_noise.sample(Vec2::new(bank_x, y))).min(1.0);
            let depth_m = (max_town_depth_m(recipe) * depth_share)
                .min(MIN_STREET_LENGTH_M + from_end_m)
                .max(MIN_STREET_LENGTH_M);
            let back_x = bank_x + side.sign() * depth_m;
            [bank_x.min(back_x), bank_x.max(back_x)]
        };
        let mut town = Self {
            pitch,
            first_row,
            last_row,
            street_ends: rows.map(street_ends).collect(),
        };
        town.limit_slant();
        town.lengthen_short_streets(side);
        town
    }

    /// Cuts back the streets that jut out faster than the shore drive can follow.
    fn limit_slant(&mut self) {
        let max_step_m = MAX_SLANT * self.pitch.y;
        let ends = &mut self.street_ends;
        // One pass runs northwards and the other southwards.
        for _ in 0..2 {
            for row in 1..ends.len() {
                let [previous_west, previous_east] = ends[row - 1];
                let [west, east] = ends[row];
                ends[row] = [
                    west.max(previous_west - max_step_m),
                    east.min(previous_east + max_step_m),
                ];
            }
            ends.reverse();
        }
    }

    /// Moves the end on one `side` of each street outwards, until the street has the least length.
    fn lengthen_short_streets(&mut self, side: ShoreSide) {
        for ends in &mut self.street_ends {
            let [west, east] = *ends;
            let shortfall_m = (MIN_STREET_LENGTH_M - (east - west)).max(0.0);
            ends[side.index()] += side.sign() * shortfall_m;
        }
    }

    /// Makes the shore drive run straight along y over some rows, by cutting their streets back to
    /// the innermost end.
    pub fn straighten_shore_drive(&mut self, side: ShoreSide, rows: RangeInclusive<i32>) {
        let indices = self.row_index(*rows.start())..=self.row_index(*rows.end());
        let streets = &mut self.street_ends[indices];
        let reaches_m = streets.iter().map(|ends| side.sign() * ends[side.index()]);
        let innermost_m = reaches_m.fold(f32::MAX, f32::min);
        for ends in streets {
            ends[side.index()] = side.sign() * innermost_m;
        }
        self.limit_slant();
        self.lengthen_short_streets(side.opposite());
    }

    pub fn rows(&self) -> RangeInclusive<i32> {
        self.first_row..=self.last_row
    }

    fn row_index(&self, row: i32) -> usize {
        (row - self.first_row) as usize
    }

    /// Returns the x of a street's `[west, east]` ends.
    fn street_ends_x(&self, row: i32) -> [f32; 2] {
        self.street_ends[self.row_index(row)]
    }

    /// Returns the point where a street meets the shore drive.
    pub fn street_end(&self, side: ShoreSide, row: i32) -> Vec2 {
        Vec2::new(
            self.street_ends_x(row)[side.index()],
            row as f32 * self.pitch.y,
        )
    }

    /// Returns the line through the ends of all the streets, anticlockwise from the south-east.
    pub fn ring(&self) -> Polygon {
        let east = self.rows().map(|row| self.street_end(ShoreSide::East, row));
        let west = self
            .rows()
            .rev()
            .map(|row| self.street_end(ShoreSide::West, row));
        Polygon {
            vertices: east.chain(west).collect(),
        }
    }

    /// Returns roughly how far a point lies inside the ring. It is negative outside.
    pub fn distance_inside_m(&self, point: Vec2) -> f32 {
        let [west_x, east_x] = ShoreSide::BOTH.map(|side| self.shore_drive_x(side, point.y));
        let [south_y, north_y] =
            [self.first_row, self.last_row].map(|row| row as f32 * self.pitch.y);
        Rect {
            min: Vec2::new(west_x, south_y),
            max: Vec2::new(east_x, north_y),
        }
        .distance_inside(point)
    }

    /// Returns a point among the streets. `northing` runs from -1 in the south to 1 in the north,
    /// and `easting` from 0 in the west to 1 in the east.
    pub fn relative_point(&self, northing: f32, easting: f32) -> Vec2 {
        let row = lerp(
            self.first_row as f32,
            self.last_row as f32,
            (northing + 1.0) / 2.0,
        );
        let [west, east] = self.street_ends_x(row.round() as i32);
        Vec2::new(lerp(west, east, easting), row * self.pitch.y)
    }

    /// Returns the avenues that may meet a street.
    pub fn columns(&self, row: i32) -> RangeInclusive<i32> {
        let [west, east] = self.street_ends_x(row);
        let first = ((west + AVENUE_CLEARANCE_M) / self.pitch.x).ceil() as i32;
        let last = ((east - AVENUE_CLEARANCE_M) / self.pitch.x).floor() as i32;
        first..=last
    }

    /// Returns every cell where an avenue may meet a street, row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + '_ {
        self.rows()
            .flat_map(|row| self.columns(row).map(move |column| IVec2::new(column, row)))
    }

    pub fn contains_cell(&self, cell: IVec2) -> bool {
        self.rows().contains(&cell.y) && self.columns(cell.y).contains(&cell.x)
    }

    /// Whether it contains the rectangle of cells from `origin` to `origin + size`, and one more
    /// row of them to the south and to the north.
    pub fn contains_with_margin(&self, origin: IVec2, size: IVec2) -> bool {
        let has_both_edges = |row: i32| {
            self.contains_cell(origin + IVec2::new(0, row))
                && self.contains_cell(origin + IVec2::new(size.x, row))
        };
        (-1..=size.y + 1).all(has_both_edges)
    }

    /// Returns a cell's position in metres.
    pub fn cell_position(&self, cell: IVec2) -> Vec2 {
        cell.as_vec2() * self.pitch
    }

    /// Returns the x of the shore drive on one side, at any y.
    pub fn shore_drive_x(&self, side: ShoreSide, y: f32) -> f32 {
        let row = (y / self.pitch.y).clamp(self.first_row as f32, self.last_row as f32);
        let south_row = (row.floor() as i32).min(self.last_row - 1);
        let south_x = self.street_ends_x(south_row)[side.index()];
        let north_x = self.street_ends_x(south_row + 1)[side.index()];
        lerp(south_x, north_x, row - south_row as f32)
    }
}

//! The island's outline: where each street ends, the coast beyond, and the far banks.

use super::blocks::Shore;
use crate::base::math::{lerp, pow, smoothstep};
use crate::base::noise::Field;
use crate::base::polygon::Polygon;
use crate::city::Terrain;
use crate::recipe::Recipe;
use glam::{IVec2, Vec2};
use std::ops::RangeInclusive;

/// The shore drive's greatest slant, in metres across per metre along. It keeps every street's
/// junction with the drive wider than 50°.
const MAX_SLANT: f32 = 0.8;
/// An avenue stops this far short of the shore drive, which leaves a block that can be built on.
const AVENUE_CLEARANCE_M: f32 = 58.0;
/// The least distance along a street from the shore drive's centre line to the water.
const MIN_FORESHORE_M: f32 = 30.0;
const COAST_STEP_M: f32 = 14.0;
/// Signs of x for the west and east side.
const SIDES: [f32; 2] = [-1.0, 1.0];

/// The west and east end of every street. Rows are numbered from the island's centre.
pub struct Outline {
    pub pitch: Vec2,
    pub last_row: i32,
    ends: Vec<[f32; 2]>,
}

impl Outline {
    pub fn new(recipe: &Recipe) -> Self {
        let parameters = &recipe.parameters;
        let seed = recipe.root_seed();
        let pitch = Vec2::new(parameters.avenue_pitch_m, parameters.street_pitch_m);
        let size = Vec2::new(parameters.island_width_m, parameters.island_length_m) * parameters.scale.sqrt();
        let last_row = ((size.y * 0.48 / pitch.y) as i32).max(3);
        let spine = Field::new(&seed.stream("spine"), size.y * 0.6, 2);
        let bays = Field::new(&seed.stream("bays"), size.y * 0.24, 4);
        let mut dice = seed.stream("outline").dice(0);
        // Each end of the island has its own bluntness and its own width at the last street.
        let tips = [(); 2].map(|()| (dice.between(2.0, 4.5), (size.x * dice.between(0.06, 0.15)).clamp(100.0, 330.0)));

        let row_ends = |row: i32| {
            let (y, along) = (row as f32 * pitch.y, row as f32 / last_row as f32);
            let (bluntness, tip_m) = tips[usize::from(row > 0)];
            let fullness = (1.0 - pow(along.abs(), bluntness)).max(0.0).sqrt();
            let middle = spine.at(Vec2::new(0.0, y)) * size.y * 0.075 * along.abs().sqrt();
            SIDES.map(|side| {
                let half_width = size.x * 0.47 * (1.0 + 0.38 * bays.at(Vec2::new(side * size.y, y)));
                middle + side * lerp(tip_m, half_width.max(tip_m), fullness)
            })
        };
        let mut ends: Vec<[f32; 2]> = (-last_row..=last_row).map(row_ends).collect();
        // Trim whatever juts out faster than the shore drive can follow, from both directions.
        for _ in 0..2 {
            for row in 1..ends.len() {
                let [west, east] = ends[row - 1];
                ends[row] =
                    [ends[row][0].max(west - MAX_SLANT * pitch.y), ends[row][1].min(east + MAX_SLANT * pitch.y)];
            }
            ends.reverse();
        }
        Self { pitch, last_row, ends }
    }

    pub fn rows(&self) -> RangeInclusive<i32> {
        -self.last_row..=self.last_row
    }

    pub fn ends(&self, row: i32) -> [f32; 2] {
        self.ends[(row + self.last_row) as usize]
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
    fn drive_x(&self, side: usize, y: f32) -> f32 {
        let row = (y / self.pitch.y).clamp(-self.last_row as f32, self.last_row as f32);
        let below = (row.floor() as i32).min(self.last_row - 1);
        lerp(self.ends(below)[side], self.ends(below + 1)[side], row - below as f32)
    }

    pub fn terrain(&self, recipe: &Recipe, shore: Shore) -> Terrain {
        let seed = recipe.root_seed();
        let coast = self.coast(&Field::new(&seed.stream("foreshore"), 420.0, 4));
        let bounds = coast.bounds();
        let river_width_m = recipe.parameters.river_width_m;
        const BANK_SAMPLES: usize = 200;
        let bank = |sample: usize| {
            let y = lerp(bounds.min.y, bounds.max.y, sample as f32 / BANK_SAMPLES as f32);
            // The outermost coast nearby, so that a river is wide across its flow and not only along x.
            let reach = |side: usize, step: i32| {
                let away = step as f32 / 8.0;
                SIDES[side] * self.drive_x(side, y + away * river_width_m) + river_width_m * (1.0 - away * away).sqrt()
            };
            [0, 1].map(|side| SIDES[side] * ((-7..=7).map(|step| reach(side, step)).fold(f32::MIN, f32::max) + 80.0))
        };
        Terrain {
            coast,
            shore_kerb: shore.kerb,
            shore_sidewalk: shore.sidewalk,
            bounds,
            banks: (0..=BANK_SAMPLES).map(bank).collect(),
            river_width_m,
            shore_noise: Field::new(&seed.stream("far shore"), 1700.0, 4),
            hill_noise: Field::new(&seed.stream("hills"), 4200.0, 4),
        }
    }

    /// Each side is a function of y and each cap a function of angle, so the line cannot cross itself.
    fn coast(&self, noise: &Field) -> Polygon {
        let half_length = self.last_row as f32 * self.pitch.y;
        let edge = |side: usize, y: f32| {
            let x = self.drive_x(side, y);
            let foreshore = MIN_FORESHORE_M + 120.0 * pow(smoothstep(-0.6, 0.9, noise.at(Vec2::new(x, y))), 1.5);
            Vec2::new(x + SIDES[side] * foreshore, y)
        };
        let steps = (2.0 * half_length / COAST_STEP_M) as usize;
        let mut points = Vec::new();
        for (side, heading) in [(1, 1.0), (0, -1.0)] {
            points.extend(
                (0..=steps)
                    .map(|step| edge(side, heading * lerp(-half_length, half_length, step as f32 / steps as f32))),
            );
            let (from, to) = (edge(side, heading * half_length), edge(1 - side, heading * half_length));
            let (centre, radius) = ((from + to) / 2.0, (from - to) / 2.0);
            let cap_steps = (radius.length() * 2.5 / COAST_STEP_M) as usize;
            points.extend((1..cap_steps).map(|step| {
                let turn = Vec2::from_angle(std::f32::consts::PI * step as f32 / cap_steps as f32);
                let spoke = radius * turn.x + radius.perp() * turn.y * 0.55;
                centre + spoke * (1.0 + turn.y * 0.45 * smoothstep(-0.6, 0.8, noise.at(centre + spoke)))
            }));
        }
        Polygon(points)
    }
}

//! The land: the island, its blocks and parks, and the mainland across the rivers.

use crate::base::math::{lerp, smoothstep, square};
use crate::base::noise::Field;
use crate::base::polygon::{Polygon, Rect};
use glam::Vec2;
use serde::Serialize;

/// Heights above the sea.
pub const STREET_LEVEL_M: f32 = 3.0;
pub const KERB_M: f32 = 0.15;
pub const SIDEWALK_LEVEL_M: f32 = STREET_LEVEL_M + KERB_M;
pub const LAKE_LEVEL_M: f32 = 2.4;
/// Height of the parapet along the coast.
pub const SEA_WALL_M: f32 = 0.95;

#[derive(Clone, Debug, Serialize)]
pub struct Terrain {
    /// The island's edge, a sea wall.
    pub coast: Polygon,
    /// The seaward kerb of the shore drive, and the back of its sidewalk.
    pub shore_kerb: Polygon,
    pub shore_sidewalk: Polygon,
    /// The island's extent, which the far banks keep clear of.
    pub bounds: Rect,
    /// The west and east coast's x at even steps of y, smoothed and pushed out by a river's width.
    pub banks: Vec<[f32; 2]>,
    pub river_width_m: f32,
    pub shore_noise: Field,
    pub hill_noise: Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BlockUse {
    Lots,
    /// Too small or too pointed to build on.
    Square,
    Park,
}

#[derive(Clone, Debug, Serialize)]
pub struct Block {
    pub kerb: Polygon,
    /// What the sidewalks leave: convex, and empty on a mere traffic island.
    pub interior: Polygon,
    pub usage: BlockUse,
}

#[derive(Clone, Debug, Serialize)]
pub struct Park {
    pub bounds: Rect,
    pub relief: Field,
    pub woods: Field,
    pub lake_centre: Vec2,
    pub lake_radii: Vec2,
    /// The path that circles the park, and the straight ones that lead to it from the gates.
    pub circuit: Polygon,
    pub approaches: Vec<[Vec2; 2]>,
}

impl Terrain {
    /// The height of the mainland, and of the sea bed where it is negative.
    pub fn mainland_height(&self, point: Vec2) -> f32 {
        let inland = self.distance_inland(point);
        if inland < 0.0 {
            return (inland * 0.05).max(-14.0);
        }
        // Hills begin far enough back to leave the sunset down the cross streets in view.
        let hills = square(0.6 + 0.8 * self.hill_noise.warped(point)) * (inland * 0.022).min(240.0);
        (inland * 0.05).min(5.0) + hills
    }

    /// Roughly how far a point lies behind the far banks; negative on the water and the island.
    fn distance_inland(&self, point: Vec2) -> f32 {
        let Rect { min, max } = self.bounds;
        let last = self.banks.len() - 1;
        let row = ((point.y - min.y) / (max.y - min.y)).clamp(0.0, 1.0) * last as f32;
        let (below, above) = (self.banks[row as usize], self.banks[(row as usize + 1).min(last)]);
        let [west, east] = [0, 1].map(|side| lerp(below[side], above[side], row.fract()));
        let (upstream, seaward) = ((point.y - max.y).max(0.0), (min.y - point.y).max(0.0));
        // South of the island the banks open into a harbour and then the sea.
        let flare = seaward * 0.25 + square(seaward) / 9000.0;
        // North of it the rivers part around a headland, and wind away inland.
        let parting = upstream * 0.45;
        let meander = self.hill_noise.at(Vec2::new(0.0, point.y)) * (upstream * 0.35).min(1200.0);
        let x = point.x + meander;
        let beyond_banks = (west - flare - parting - x).max(x - east - flare - parting);
        let between_rivers = (-beyond_banks - self.river_width_m).min(upstream - 0.7 * self.river_width_m);
        beyond_banks.max(between_rivers) + self.shore_noise.warped(point) * 0.35 * self.river_width_m
    }
}

impl Park {
    pub const PATH_HALF_WIDTH_M: f32 = 2.4;

    /// Level with the sidewalk at the edge, rolling inside, and below the water in the lake.
    pub fn height(&self, point: Vec2) -> f32 {
        let rise =
            smoothstep(0.0, 110.0, self.bounds.depth(point)) * 9.0 * square(0.55 + 0.7 * self.relief.warped(point));
        let lake = self.lake_distance(point);
        SIDEWALK_LEVEL_M + rise * smoothstep(1.05, 2.2, lake) - 1.5 * smoothstep(1.15, 0.85, lake)
    }

    /// 0 in the middle of the lake and 1 on its shore.
    pub fn lake_distance(&self, point: Vec2) -> f32 {
        ((point - self.lake_centre) / self.lake_radii).length() * (1.1 + 0.45 * self.woods.at(point * 1.3)).max(0.85)
    }

    /// 0 on open lawn and 1 in the woods.
    pub fn woodedness(&self, point: Vec2) -> f32 {
        let belt = smoothstep(45.0, 15.0, self.bounds.depth(point));
        smoothstep(-0.08, 0.12, self.woods.at(point)).max(belt) * smoothstep(1.1, 1.3, self.lake_distance(point))
    }
}

//! Blocks and parks.

use super::streets::RoadId;
use crate::base::math::{smoothstep, square};
use crate::base::noise::Field;
use crate::base::polygon::{Polygon, Rect};
use glam::Vec2;
use serde::Serialize;

pub const KERB_M: f32 = 0.15;
/// Heights above the sea.
pub const STREET_LEVEL_M: f32 = 3.0;
pub const SIDEWALK_LEVEL_M: f32 = STREET_LEVEL_M + KERB_M;
pub const LAKE_LEVEL_M: f32 = 2.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BlockUse {
    Lots,
    /// Open ground: a district's own square, or a wedge too small to build on.
    Square,
    Park,
}

#[derive(Clone, Debug, Serialize)]
pub struct Block {
    pub kerb: Polygon,
    /// What the sidewalks leave: convex, and empty on a mere traffic island.
    pub interior: Polygon,
    pub usage: BlockUse,
    /// Those that bound it.
    pub roads: Vec<RoadId>,
    /// An index into the city's districts.
    pub district: u16,
}

#[derive(Clone, Debug, Serialize)]
pub struct Park {
    pub name: String,
    pub bounds: Rect,
    pub relief: Field,
    /// The height of a typical hill.
    pub relief_m: f32,
    pub woods: Field,
    pub lake_centre: Vec2,
    pub lake_radii: Vec2,
    /// The paths that circle the park and the lake, and the straight ones that lead to them.
    pub circuits: [Polygon; 2],
    pub approaches: Vec<[Vec2; 2]>,
}

impl Block {
    /// The signs of x and y in each quarter of a square, from its fountain.
    pub const QUARTERS: [Vec2; 4] = [
        Vec2::ONE,
        Vec2::new(-1.0, 1.0),
        Vec2::NEG_ONE,
        Vec2::new(1.0, -1.0),
    ];

    /// A square's raised lawns. A large one has four, around a cross of paths.
    pub fn beds(&self) -> Vec<Polygon> {
        let whole = self.interior.inset(1.0);
        let pieces = if let Some(centre) = self.fountain() {
            let quarter = |way: Vec2| {
                let sides = whole
                    .clipped(centre + way * 2.6, way * Vec2::X)
                    .clipped(centre + way * 2.6, way * Vec2::Y);
                sides.clipped(centre + way * 8.0, way.normalize())
            };
            Self::QUARTERS.map(quarter).to_vec()
        } else {
            vec![whole]
        };
        pieces
            .into_iter()
            .filter(|bed| self.usage == BlockUse::Square && bed.thickness() > 1.5)
            .collect()
    }

    pub fn fountain(&self) -> Option<Vec2> {
        (self.usage == BlockUse::Square && self.interior.thickness() > 22.0)
            .then(|| self.interior.centroid())
    }
}

impl Park {
    pub const PATH_HALF_WIDTH_M: f32 = 2.4;

    /// Level with the sidewalk at the edge, rolling inside, and below the water in the lake.
    pub fn height(&self, point: Vec2) -> f32 {
        let rise = smoothstep(0.0, 110.0, self.bounds.depth(point))
            * self.relief_m
            * square(0.55 + 0.7 * self.relief.warped(point));
        let lake = self.lake_distance(point);
        SIDEWALK_LEVEL_M + rise * smoothstep(1.05, 2.2, lake) - 1.5 * smoothstep(1.15, 0.85, lake)
    }

    /// 0 in the middle of the lake and 1 on its shore.
    pub fn lake_distance(&self, point: Vec2) -> f32 {
        // The shore's reach depends on the direction alone, so each ray from the middle crosses it once.
        let (way, reach) = ((point - self.lake_centre) / self.lake_radii).normalize_and_length();
        reach * (1.1 + 0.4 * self.woods.at(self.lake_centre + way * 130.0)).max(0.88)
    }

    /// 0 on open lawn and 1 in the woods.
    pub fn woodedness(&self, point: Vec2) -> f32 {
        let grove = 0.4 * smoothstep(2.0, 1.5, self.lake_distance(point));
        let belt = smoothstep(45.0, 15.0, self.bounds.depth(point));
        smoothstep(-0.08, 0.12, self.woods.at(point))
            .max(belt)
            .max(grove)
            * smoothstep(1.1, 1.3, self.lake_distance(point))
    }
}

//! Blocks and parks.

use super::RoadId;
use crate::base::math::{smoothstep, square};
use crate::base::noise::FractalNoise;
use crate::base::polygon::{Polygon, Rect};
use glam::Vec2;
use serde::Serialize;

pub const KERB_HEIGHT_M: f32 = 0.15;
/// The heights above the sea of the asphalt, the sidewalks and the parks' lakes, where the land is
/// flat.
pub const STREET_LEVEL_M: f32 = 3.0;
pub const SIDEWALK_LEVEL_M: f32 = STREET_LEVEL_M + KERB_HEIGHT_M;
pub const LAKE_LEVEL_M: f32 = 2.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BlockUse {
    Lots,
    /// Open ground: a district's own square, or a wedge too small to build on.
    Square,
    Park,
    /// Open paving, with market stalls.
    Market,
}

/// Ground that is given to one use. A road that is built through it later only covers part of it.
#[derive(Clone, Debug, Serialize)]
pub struct Block {
    /// What the sidewalks left when it was laid out. It may be concave, and is empty on a mere
    /// traffic island.
    pub interior: Polygon,
    pub usage: BlockUse,
    /// The roads that bounded it then.
    pub roads: Vec<RoadId>,
    /// An index into the city's districts.
    pub district_index: u16,
}

#[derive(Clone, Debug, Serialize)]
pub struct Park {
    pub name: String,
    pub bounds: Rect,
    pub relief_noise: FractalNoise,
    /// The height of a typical hill.
    pub hill_height_m: f32,
    pub wood_noise: FractalNoise,
    pub lake_centre: Vec2,
    pub lake_radii: Vec2,
    /// The height of the water above the sea.
    pub lake_level_m: f32,
    /// The path that circles the park.
    pub outer_loop: Polygon,
    /// The path that circles the lake.
    pub lake_loop: Polygon,
    /// The straight paths that lead to those.
    pub approach_paths: Vec<[Vec2; 2]>,
}

impl Block {
    /// The signs of x and y in each quadrant of a square, seen from its fountain.
    pub const QUADRANTS: [Vec2; 4] = [
        Vec2::ONE,
        Vec2::new(-1.0, 1.0),
        Vec2::NEG_ONE,
        Vec2::new(1.0, -1.0),
    ];

    /// The outlines of a square's raised lawns. A square with a fountain has four, around a cross
    /// of paths. Any other kind of block has none.
    pub fn lawn_beds(&self) -> Vec<Polygon> {
        const BORDER_M: f32 = 1.0;
        const MIN_BED_WIDTH_M: f32 = 1.5;
        if self.usage != BlockUse::Square {
            return Vec::new();
        }
        let lawn = self.interior.inset(BORDER_M);
        let mut beds = match self.fountain_position() {
            Some(fountain) => Self::QUADRANTS
                .map(|quadrant| quadrant_bed(&lawn, fountain, quadrant))
                .to_vec(),
            None => vec![lawn],
        };
        beds.retain(|bed| bed.min_width() > MIN_BED_WIDTH_M);
        beds
    }

    /// Where its fountain stands, if it is a square that is wide enough for one.
    pub fn fountain_position(&self) -> Option<Vec2> {
        const MIN_SQUARE_WIDTH_M: f32 = 22.0;
        let has_fountain =
            self.usage == BlockUse::Square && self.interior.min_width() > MIN_SQUARE_WIDTH_M;
        // The centroid of a concave square may lie near its edge, or beyond.
        let has_room = |&centre: &Vec2| {
            self.interior.contains(centre)
                && self.interior.distance_to_outline(centre) > MIN_SQUARE_WIDTH_M / 3.0
        };
        has_fountain
            .then(|| self.interior.centroid())
            .filter(has_room)
    }
}

/// The part of a lawn in one quadrant, less the paths along both axes and the paving around the
/// fountain. `quadrant` holds the signs of x and y.
fn quadrant_bed(lawn: &Polygon, fountain: Vec2, quadrant: Vec2) -> Polygon {
    const PATH_HALF_WIDTH_M: f32 = 2.6;
    /// The bed's inner corner is cut off through the point this far from the fountain on each axis.
    const CHAMFER_M: f32 = 8.0;
    let inner_corner = fountain + quadrant * PATH_HALF_WIDTH_M;
    lawn.clipped_to_half_plane(inner_corner, quadrant * Vec2::X)
        .clipped_to_half_plane(inner_corner, quadrant * Vec2::Y)
        .clipped_to_half_plane(fountain + quadrant * CHAMFER_M, quadrant.normalize())
}

impl Park {
    /// The path that circles the park, and then the one that circles the lake.
    pub fn loop_paths(&self) -> [&Polygon; 2] {
        [&self.outer_loop, &self.lake_loop]
    }

    /// The middle line of each straight stretch of its paths.
    pub(crate) fn path_stretches(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let loops = self.loop_paths().into_iter().flat_map(Polygon::edges);
        loops.chain(self.approach_paths.iter().map(|&[from, to]| (from, to)))
    }

    pub const PATH_HALF_WIDTH_M: f32 = 2.4;

    /// How far its own hills rise above the land. That is 0 at the park's edge, and takes the
    /// ground below the water in the lake.
    pub fn rise_at(&self, point: Vec2) -> f32 {
        /// The hills reach their full height this far inside the park.
        const HILL_FADE_M: f32 = 110.0;
        const LAKE_BASIN_DEPTH_M: f32 = 1.5;
        let edge_fade = smoothstep(0.0, HILL_FADE_M, self.bounds.distance_inside(point));
        let hill_shape = square(0.55 + 0.7 * self.relief_noise.sample_warped(point));
        let hill_m = edge_fade * self.hill_height_m * hill_shape;

        let lake_distance = self.relative_lake_distance(point);
        let lakeside_fade = smoothstep(1.05, 2.2, lake_distance);
        let in_basin = smoothstep(1.15, 0.85, lake_distance);
        hill_m * lakeside_fade - LAKE_BASIN_DEPTH_M * in_basin
    }

    /// How far a point is from the middle of the lake, on a scale where the shore is at 1.
    pub fn relative_lake_distance(&self, point: Vec2) -> f32 {
        /// The noise that bends the shore is sampled on a circle of this radius.
        const NOISE_RADIUS_M: f32 = 130.0;
        let (direction, elliptic_distance) =
            ((point - self.lake_centre) / self.lake_radii).normalize_and_length();
        // The noise depends on the direction alone, so each ray from the middle crosses the shore
        // once.
        let noise = self
            .wood_noise
            .sample(self.lake_centre + direction * NOISE_RADIUS_M);
        let shrinkage = (1.1 + 0.4 * noise).max(0.88);
        elliptic_distance * shrinkage
    }

    /// How densely trees cover a point: 0 on open lawn and 1 in the woods.
    pub fn tree_cover(&self, point: Vec2) -> f32 {
        let lake_distance = self.relative_lake_distance(point);
        let woods = smoothstep(-0.08, 0.12, self.wood_noise.sample(point));
        let boundary_belt = smoothstep(45.0, 15.0, self.bounds.distance_inside(point));
        let lakeside_grove = 0.4 * smoothstep(2.0, 1.5, lake_distance);
        let clear_of_shore = smoothstep(1.1, 1.3, lake_distance);
        woods.max(boundary_belt).max(lakeside_grove) * clear_of_shore
    }
}

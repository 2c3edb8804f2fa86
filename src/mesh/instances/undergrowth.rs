//! Scatters grass, flowers, reeds and rocks over the lawns of parks.

use super::Instance;
use crate::base::polygon::Rect;
use crate::base::polyline::distance_to_segment;
use crate::base::random::hashed_fraction;
use crate::city::{City, Park};
use crate::mesh::models::{Model, Undergrowth};
use crate::mesh::parks::{lawn_paint, sunk_lawn};
use glam::{IVec2, Vec2};
use std::f32::consts::TAU;

/// Each cell of a grid of this size holds one patch at most.
const CELL_M: f32 = 1.0;
const CELLS_PER_TILE: i32 = 8;
/// A patch's middle keeps this far from the middle of a path, so that it frays the path's edge.
const PATH_CLEARANCE_M: f32 = Park::PATH_HALF_WIDTH_M + 0.35;
const REED_GREEN: [u8; 3] = [128, 140, 76];

impl Instance {
    /// The side of the squares by which undergrowth is made.
    pub const UNDERGROWTH_TILE_M: f32 = CELL_M * CELLS_PER_TILE as f32;

    /// Returns what grows in one square, by its column and row. It depends on nothing but the city.
    pub fn undergrowth_in(city: &City, tile: IVec2) -> Vec<Self> {
        const INSIDE_PARK_M: f32 = 6.0;
        let corner = tile.as_vec2() * Self::UNDERGROWTH_TILE_M;
        let area = Rect::from_corners(corner, corner + Self::UNDERGROWTH_TILE_M);
        let Some(park) = city.park_at(area.centre()) else {
            return Vec::new();
        };
        let surface = city.surface_in(area);
        let paths = paths_near(park, area.grown(PATH_CLEARANCE_M));
        let has_roads = !city.lanes_near(area.centre(), 0.0).is_empty();
        let patch_in = |cell: IVec2| {
            let key = (cell.x as u32)
                .wrapping_mul(65_537)
                .wrapping_add(cell.y as u32);
            let random = |trait_index: u32| hashed_fraction(key, trait_index);
            let point = (cell.as_vec2() + Vec2::new(random(0), random(1))) * CELL_M;
            let on_ground = point.extend(surface.level_at(point));
            let is_on_path = paths
                .iter()
                .any(|&(from, to)| distance_to_segment(point, from, to) < PATH_CLEARANCE_M);
            if is_on_path
                || park.bounds.distance_inside(point) < INSIDE_PARK_M
                || (has_roads && city.is_roadway(on_ground))
            {
                return None;
            }
            let kind = choose_kind(park, point, on_ground.z - park.lake_level_m, random(2))?;
            let color = match kind {
                Undergrowth::Reeds => REED_GREEN,
                _ => lawn_paint(park, on_ground).shaded(1.24).color,
            };
            let facing = Vec2::from_angle(TAU * random(3));
            let patch = Self::upright(Model::Undergrowth(kind), sunk_lawn(park, on_ground), facing);
            Some(patch.with_scale(0.7 + 0.6 * random(4)).with_color(color))
        };
        let cells = (0..CELLS_PER_TILE * CELLS_PER_TILE)
            .map(|index| IVec2::new(index % CELLS_PER_TILE, index / CELLS_PER_TILE));
        cells
            .filter_map(|cell| patch_in(tile * CELLS_PER_TILE + cell))
            .collect()
    }
}

/// The middle lines of the stretches of a park's paths that may cross an area.
fn paths_near(park: &Park, area: Rect) -> Vec<(Vec2, Vec2)> {
    park.path_stretches()
        .filter(|&(from, to)| Rect::from_corners(from, to).touches(&area))
        .collect()
}

/// What grows at a point that is so far above the lake's water. `roll` is random, from 0 to 1.
fn choose_kind(park: &Park, point: Vec2, above_lake_m: f32, roll: f32) -> Option<Undergrowth> {
    // It is broad noise, so that reeds and flowers grow in drifts.
    let drift = park.wood_noise.sample(point * 9.0);
    match above_lake_m {
        ..-0.3 => None,
        ..0.2 if roll < 0.08 => Some(Undergrowth::Rock),
        ..0.2 => (drift > -0.05).then_some(Undergrowth::Reeds),
        _ if roll < 0.002 => Some(Undergrowth::Rock),
        _ if roll < drift => Some(Undergrowth::Flowers),
        _ => Some(Undergrowth::Grass),
    }
}

//! A park's lawn, paths and lake.

use super::builder::Mesh;
use super::ground::LAWN;
use super::height_field::{HeightField, grid_indices};
use super::paint::{Finish, Paint};
use super::patches::{Detail, Material, Patch};
use crate::base::math::{lerp, smoothstep};
use crate::base::polygon::Rect;
use crate::city::{LAKE_LEVEL_M, Park};
use glam::{UVec2, Vec2, Vec3};

/// The side of a cell of the lawn's finest grid.
const LAWN_CELL_M: f32 = 5.0;
/// A lawn is cut into equal tiles of at most this side, so that what is out of sight is not drawn.
const LAWN_TILE_M: f32 = 300.0;
/// The lawn is drawn this far under its true height, so that paths lie clear of it.
const LAWN_SINK_M: f32 = 0.07;

/// Returns the number of tiles each way that a park's lawn is cut into.
fn lawn_tile_counts(park: &Park) -> UVec2 {
    (park.bounds.size() / LAWN_TILE_M).ceil().as_uvec2()
}

/// Returns the column and row of each tile of a park's lawn.
pub fn lawn_tiles(park: &Park) -> impl Iterator<Item = [u32; 2]> {
    grid_indices(lawn_tile_counts(park)).map(Into::into)
}

/// Adds one tile of a park's rolling ground, less what lies under its lake.
pub fn add_lawn_tile(mesh: &mut Mesh, park: &Park, tile: [u32; 2], detail: Detail) {
    let bounds = park.bounds;
    let tiles = lawn_tile_counts(park);
    let cell_m = if detail == Detail::Merged {
        6.0 * LAWN_CELL_M
    } else {
        LAWN_CELL_M
    };
    let cells = (bounds.size() / tiles.as_vec2() / cell_m).ceil().as_uvec2();
    let grid_point = |index_in_tile: UVec2| {
        let index_in_park = UVec2::from(tile) * cells + index_in_tile;
        bounds.min + bounds.size() * index_in_park.as_vec2() / (tiles * cells).as_vec2()
    };
    // At the park's edge the lawn keeps its true height, to meet the sidewalk.
    let height_at = |point: Vec2| {
        park.height_at(point)
            - LAWN_SINK_M * smoothstep(0.0, LAWN_CELL_M, bounds.distance_inside(point))
    };
    let lawn = HeightField {
        cells,
        grid_point: &grid_point,
        height_at: &height_at,
        paint_at: &|point| lawn_paint(park, point),
        water_z: LAKE_LEVEL_M,
    };
    lawn.add_to(mesh);
}

/// Returns the grass at a point, which is darker in the woods and turns to mud on the lake's bank.
fn lawn_paint(park: &Park, point: Vec3) -> Paint {
    const MUD: [f32; 3] = [112.0, 102.0, 76.0];
    const BANK_HEIGHT_M: f32 = 0.45;
    let muddiness = smoothstep(LAKE_LEVEL_M + BANK_HEIGHT_M, LAKE_LEVEL_M, point.z);
    let grass = LAWN.shaded(1.06 - 0.3 * park.tree_cover(point.truncate()));
    let mix = |channel: usize| lerp(grass.color[channel].into(), MUD[channel], muddiness) as u8;
    Finish::Lawn.colored([0, 1, 2].map(mix))
}

/// Adds a park's gravel paths, and a rectangle of water that shows wherever the lawn dips under it.
pub fn add_paths_and_lake(patch: &mut Patch, park: &Park) {
    const LAKE: Paint = Finish::Glass.colored([34, 56, 44]);
    add_circuit_paths(&mut patch[Material::Ground], park);
    add_approach_paths(&mut patch[Material::Ground], park);
    let water = Rect::from_centre(park.lake_centre, park.lake_radii * 1.4).to_polygon();
    patch[Material::Water].add_horizontal_face(&water, LAKE_LEVEL_M, LAKE);
}

/// Adds the paths that run in closed loops.
fn add_circuit_paths(mesh: &mut Mesh, park: &Park) {
    const LIFT_M: f32 = 0.02;
    for circuit in park.loop_paths() {
        let outer = circuit.mitred_offset(-Park::PATH_HALF_WIDTH_M);
        let inner = circuit.mitred_offset(Park::PATH_HALF_WIDTH_M);
        for ((outer_from, outer_to), (inner_from, inner_to)) in outer.edges().zip(inner.edges()) {
            let corners = [outer_from, outer_to, inner_to, inner_from];
            add_path_quad(mesh, park, corners, LIFT_M);
        }
    }
}

/// Adds the straight paths that lead into the park, in short pieces that follow the ground.
fn add_approach_paths(mesh: &mut Mesh, park: &Park) {
    const MAX_PIECE_M: f32 = 5.0;
    /// Lower than the circuits, which so cover them where they meet.
    const LIFT_M: f32 = 0.005;
    for &[start, end] in &park.approach_paths {
        let pieces = (start.distance(end) / MAX_PIECE_M).ceil();
        let left = (end - start).normalize().perp() * Park::PATH_HALF_WIDTH_M;
        for piece in 0..pieces as u32 {
            let from = start.lerp(end, piece as f32 / pieces);
            let to = start.lerp(end, (piece + 1) as f32 / pieces);
            let corners = [from - left, to - left, to + left, from + left]
                .map(|corner| corner.clamp(park.bounds.min, park.bounds.max));
            add_path_quad(mesh, park, corners, LIFT_M);
        }
    }
}

/// Adds a quad of gravel, `lift_m` above the park's true ground.
fn add_path_quad(mesh: &mut Mesh, park: &Park, corners: [Vec2; 4], lift_m: f32) {
    const GRAVEL: Paint = Finish::Gravel.colored([186, 170, 140]);
    let corners = corners.map(|corner| corner.extend(park.height_at(corner) + lift_m));
    mesh.add_face(&corners, GRAVEL);
}

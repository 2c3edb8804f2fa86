//! The colliders of what one walks on: blocks, the waterside and rolling ground.

use super::shapes::{FOUNDATION_LEVEL_M, hull_between, quad_mesh, sidewalk_level_mesh, wall_mesh};
use crate::base::polygon::Rect;
use crate::city::{Block, BlockUse, City, CoastKind, SEA_WALL_HEIGHT_M, SIDEWALK_LEVEL_M, Terrain};
use glam::{UVec2, Vec2};
use rapier3d::prelude::ColliderBuilder;

const HEIGHT_FIELD_STEP_M: f32 = 5.0;

/// Returns a slab as high as the kerb. A park's ground dips below the street, so a park has only
/// the sidewalk around it.
pub fn block_colliders(block: &Block) -> Vec<ColliderBuilder> {
    let mut colliders = Vec::new();
    if block.usage == BlockUse::Park {
        colliders.extend(sidewalk_level_mesh(&block.kerb, &[&block.interior]));
        colliders.extend(wall_mesh(block.kerb.edges(), SIDEWALK_LEVEL_M));
    } else {
        colliders.extend(hull_between(
            &block.kerb,
            FOUNDATION_LEVEL_M,
            &block.kerb,
            SIDEWALK_LEVEL_M,
        ));
    }
    colliders
}

/// Returns the beach, each land's foreshore with its kerb, verges and sea wall, and the piers with
/// their railings.
pub fn waterside_colliders(terrain: &Terrain) -> Vec<ColliderBuilder> {
    const SEA_WALL_THICKNESS_M: f32 = 0.4;
    const PIER_RAILING_M: f32 = 1.0;
    let mut colliders = Vec::new();
    colliders.extend(quad_mesh(terrain.beach.surface_quads()));
    for land in &terrain.lands {
        colliders.extend(sidewalk_level_mesh(&land.coast, &[&land.shore_kerb]));
        colliders.extend(wall_mesh(land.shore_kerb.edges(), SIDEWALK_LEVEL_M));
        colliders.extend(quad_mesh(land.verge_quads()));
        let inner_faces = land.coast_edges_of(CoastKind::SeaWall).map(|(start, end)| {
            let inland = (end - start).normalize().perp() * SEA_WALL_THICKNESS_M;
            (start + inland, end + inland)
        });
        let both_faces = inner_faces.chain(land.coast_edges_of(CoastKind::SeaWall));
        colliders.extend(wall_mesh(both_faces, SIDEWALK_LEVEL_M + SEA_WALL_HEIGHT_M));
    }
    for pier in &terrain.piers {
        colliders.extend(sidewalk_level_mesh(&pier.outline, &[]));
        colliders.extend(wall_mesh(
            pier.railed_edges(),
            SIDEWALK_LEVEL_M + PIER_RAILING_M,
        ));
    }
    colliders
}

/// Returns the rolling ground of the parks and the mainland that lies in `area`.
pub fn terrain_colliders(city: &City, area: Rect) -> Vec<ColliderBuilder> {
    const MAINLAND_REACH_M: f32 = 20_000.0;
    /// The mainland is left out where it is all further under water than this.
    const MAX_WATER_DEPTH_M: f32 = 3.0;
    let mut colliders = Vec::new();
    for park in &city.parks {
        colliders.extend(height_field_mesh(park.bounds, area, |point| {
            park.height_at(point)
        }));
    }
    let mainland = &city.terrain.mainland;
    let touches_mainland = area
        .to_polygon()
        .vertices
        .iter()
        .any(|&vertex| mainland.height_at(vertex) > -MAX_WATER_DEPTH_M);
    if touches_mainland {
        let bounds = city.terrain.island_bounds.grown(MAINLAND_REACH_M);
        colliders.extend(height_field_mesh(bounds, area, |point| {
            mainland.height_at(point)
        }));
    }
    colliders
}

/// Returns the part of a height field over `bounds` that lies in `area`, if any does. Its grid is
/// fixed to `bounds`, so that loading another area does not move the ground.
fn height_field_mesh(
    bounds: Rect,
    area: Rect,
    height_at: impl Fn(Vec2) -> f32,
) -> Option<ColliderBuilder> {
    let grid_coordinates = |point: Vec2| {
        let from_corner = point.clamp(bounds.min, bounds.max) - bounds.min;
        (from_corner / HEIGHT_FIELD_STEP_M).ceil().as_uvec2()
    };
    let first = grid_coordinates(area.min);
    let cells = grid_coordinates(area.max) - first;
    let mut vertices = Vec::new();
    for row in 0..=cells.y {
        for column in 0..=cells.x {
            let from_corner = (first + UVec2::new(column, row)).as_vec2() * HEIGHT_FIELD_STEP_M;
            let point = (bounds.min + from_corner).min(bounds.max);
            vertices.push(point.extend(height_at(point)));
        }
    }
    let vertices_per_row = cells.x + 1;
    let mut triangles = Vec::new();
    for row in 0..cells.y {
        for column in 0..cells.x {
            let south_west = row * vertices_per_row + column;
            let north_west = south_west + vertices_per_row;
            triangles.push([south_west, south_west + 1, north_west + 1]);
            triangles.push([south_west, north_west + 1, north_west]);
        }
    }
    ColliderBuilder::trimesh(vertices, triangles).ok()
}

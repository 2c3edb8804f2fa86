//! The colliders of what one walks on: the lands' ground, the waterside and the mainland.

use super::shapes::{quad_mesh, sidewalk_level_mesh, wall_mesh};
use crate::base::polygon::Rect;
use crate::city::{City, CoastKind, GroundTile, SEA_WALL_HEIGHT_M, SIDEWALK_LEVEL_M, Terrain};
use glam::{UVec2, Vec2, Vec3};
use rapier3d::prelude::ColliderBuilder;

const HEIGHT_FIELD_STEP_M: f32 = 5.0;

/// Returns the ground of one square of the lands: all that is not asphalt, with its kerbs.
pub fn tile_colliders(city: &City, area: Rect) -> Vec<ColliderBuilder> {
    const KERB_DEPTH: Vec3 = Vec3::new(0.0, 0.0, 1.0);
    let tile = GroundTile::new(city, area);
    let mut colliders = Vec::new();
    for piece in tile.raised_ground().pieces() {
        let draped = tile.drape(&piece, HEIGHT_FIELD_STEP_M);
        colliders.extend(ColliderBuilder::trimesh(draped.vertices, draped.triangles).ok());
    }
    let kerbs = tile.kerbs(HEIGHT_FIELD_STEP_M);
    let faces = kerbs
        .iter()
        .flat_map(|kerb| kerb.windows(2))
        .map(|pair| [pair[0] - KERB_DEPTH, pair[1] - KERB_DEPTH, pair[1], pair[0]]);
    colliders.extend(quad_mesh(faces));
    colliders
}

/// Returns the beach, each land's verges and sea wall, and the piers with
/// their railings.
pub fn waterside_colliders(terrain: &Terrain) -> Vec<ColliderBuilder> {
    const SEA_WALL_THICKNESS_M: f32 = 0.4;
    const PIER_RAILING_M: f32 = 1.0;
    let mut colliders = Vec::new();
    colliders.extend(quad_mesh(terrain.beach.surface_quads()));
    for land in &terrain.lands {
        colliders.extend(quad_mesh(land.verge_quads()));
        let inner_faces = land.coast_edges_of(CoastKind::SeaWall).map(|(start, end)| {
            let inland = (end - start).normalize().perp() * SEA_WALL_THICKNESS_M;
            (start + inland, end + inland)
        });
        let both_faces = inner_faces.chain(land.coast_edges_of(CoastKind::SeaWall));
        colliders.extend(wall_mesh(both_faces, SIDEWALK_LEVEL_M + SEA_WALL_HEIGHT_M));
    }
    for pier in &terrain.piers {
        colliders.extend(sidewalk_level_mesh(&pier.outline));
        colliders.extend(wall_mesh(
            pier.railed_edges(),
            SIDEWALK_LEVEL_M + PIER_RAILING_M,
        ));
    }
    colliders
}

/// Returns the rolling ground of the mainland that lies in `area`.
pub fn terrain_colliders(city: &City, area: Rect) -> Vec<ColliderBuilder> {
    const MAINLAND_REACH_M: f32 = 20_000.0;
    /// The mainland is left out where it is all further under water than this.
    const MAX_WATER_DEPTH_M: f32 = 3.0;
    let mut colliders = Vec::new();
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

//! Boxes, meshes and hulls. Those that return an option give none for empty geometry.

use crate::base::polygon::Polygon;
use crate::city::{SIDEWALK_LEVEL_M, STREET_LEVEL_M};
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, Pose};

/// Walls and slabs reach down to this height above the sea, which is well under the street.
pub const FOUNDATION_LEVEL_M: f32 = STREET_LEVEL_M - 1.0;

/// Returns a box of `size` whose base has its middle at the origin.
pub fn box_on_origin(size: Vec3) -> ColliderBuilder {
    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
        .translation(Vec3::Z * size.z / 2.0)
}

/// Returns a box of `size` whose base has its middle at `base`, and whose length lies along
/// `facing`.
pub fn upright_box(base: Vec3, facing: Vec2, size: Vec3) -> ColliderBuilder {
    let centre = base + Vec3::Z * size.z / 2.0;
    let rotation = Quat::from_rotation_z(facing.to_angle());
    box_on_origin(size).position(Pose::from_parts(centre, rotation))
}

/// Returns a mesh with two triangles for each quad.
pub fn quad_mesh(quads: impl IntoIterator<Item = [Vec3; 4]>) -> Option<ColliderBuilder> {
    let vertices: Vec<Vec3> = quads.into_iter().flatten().collect();
    let triangles = (0..vertices.len() as u32)
        .step_by(4)
        .flat_map(|first| [[first, first + 1, first + 2], [first, first + 2, first + 3]])
        .collect();
    ColliderBuilder::trimesh(vertices, triangles).ok()
}

/// Returns an upright wall along some edges, from under the street to `top_level_m` above the sea.
pub fn wall_mesh(
    edges: impl Iterator<Item = (Vec2, Vec2)>,
    top_level_m: f32,
) -> Option<ColliderBuilder> {
    quad_mesh(edges.map(|(start, end)| {
        [
            start.extend(FOUNDATION_LEVEL_M),
            end.extend(FOUNDATION_LEVEL_M),
            end.extend(top_level_m),
            start.extend(top_level_m),
        ]
    }))
}

/// Returns a flat floor, level with the sidewalks, that covers an outline.
pub fn sidewalk_level_mesh(outline: &Polygon) -> Option<ColliderBuilder> {
    let triangulation = outline.triangulate(&[]);
    let vertices = triangulation
        .vertices
        .iter()
        .map(|point| point.extend(SIDEWALK_LEVEL_M))
        .collect();
    ColliderBuilder::trimesh(vertices, triangulation.triangles).ok()
}

/// Returns the convex hull of a bottom and a top outline, each at its height above the sea. It is
/// built around one of its own vertices, for precision.
pub fn hull_between(
    bottom: &Polygon,
    bottom_level_m: f32,
    top: &Polygon,
    top_level_m: f32,
) -> Option<ColliderBuilder> {
    let origin = bottom.vertices.first()?.extend(0.0);
    let bottom_vertices = bottom
        .vertices
        .iter()
        .map(|point| point.extend(bottom_level_m));
    let top_vertices = top.vertices.iter().map(|point| point.extend(top_level_m));
    let vertices: Vec<Vec3> = bottom_vertices
        .chain(top_vertices)
        .map(|vertex| vertex - origin)
        .collect();
    Some(ColliderBuilder::convex_hull(&vertices)?.translation(origin))
}

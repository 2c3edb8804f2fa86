//! A park's lawn, paths and lake.

use super::builder::Mesh;
use super::ground::LAWN;
use super::paint::{Finish, Paint};
use super::patches::{Material, Patch};
use super::vertex_data::PathVertex;
use crate::base::math::{lerp, smoothstep};
use crate::base::polygon::Polygon;
use crate::base::polyline::distance_to_segment;
use crate::city::{City, GroundSurface, LAKE_LEVEL_M, Park, SIDEWALK_LEVEL_M};
use glam::{Vec2, Vec3};

/// The lawn is drawn this far under its true height, so that paths lie clear of it.
const LAWN_SINK_M: f32 = 0.07;
/// What a path's vertices hold at its edges. The shader frays it from about 0.7 on.
const FRAYED: f32 = 1.0;
const UNFRAYED: f32 = 0.68;

/// Returns where a point of a park's lawn is drawn. At the park's edge it keeps its true height, to
/// meet the sidewalk.
pub fn sunk_lawn(park: &Park, position: Vec3) -> Vec3 {
    const FADE_M: f32 = 5.0;
    position
        - Vec3::Z
            * LAWN_SINK_M
            * smoothstep(
                0.0,
                FADE_M,
                park.bounds.distance_inside(position.truncate()),
            )
}

/// Returns the grass at a point, which is darker in the woods and turns to mud on the lake's bank.
pub fn lawn_paint(park: &Park, point: Vec3) -> Paint {
    const MUD: [f32; 3] = [112.0, 102.0, 76.0];
    const BANK_HEIGHT_M: f32 = 0.45;
    let muddiness = smoothstep(
        LAKE_LEVEL_M + BANK_HEIGHT_M,
        LAKE_LEVEL_M,
        SIDEWALK_LEVEL_M + park.rise_at(point.truncate()),
    );
    let grass = LAWN.shaded(1.06 - 0.3 * park.tree_cover(point.truncate()));
    let mix = |channel: usize| lerp(grass.color[channel].into(), MUD[channel], muddiness) as u8;
    Finish::Lawn.colored([0, 1, 2].map(mix))
}

/// Adds a park's gravel paths, and a sheet of water that shows wherever the lawn dips under it.
pub fn add_paths_and_lake(patch: &mut Patch, city: &City, park: &Park) {
    /// No path to the park starts further outside its bounds.
    const MAX_APPROACH_M: f32 = 250.0;
    const LAKE: Paint = Finish::Glass.colored([34, 56, 44]);
    let surface = city.surface_in(park.bounds.grown(MAX_APPROACH_M));
    add_circuit_paths(&mut patch[Material::Ground], &surface, park);
    add_approach_paths(&mut patch[Material::Ground], &surface, park);
    let water = Polygon {
        vertices: park.lake_loop.vertices.iter().copied().step_by(2).collect(),
    };
    patch[Material::Water].add_horizontal_face(&water, park.lake_level_m, LAKE);
}

/// Adds the paths that run in closed loops.
fn add_circuit_paths(mesh: &mut Mesh, surface: &GroundSurface, park: &Park) {
    const LIFT_M: f32 = 0.02;
    for circuit in park.loop_paths() {
        let outer = circuit.mitred_offset(-Park::PATH_HALF_WIDTH_M);
        let inner = circuit.mitred_offset(Park::PATH_HALF_WIDTH_M);
        for ((outer_from, outer_to), (inner_from, inner_to)) in outer.edges().zip(inner.edges()) {
            let corners = [outer_from, outer_to, inner_to, inner_from];
            let middle = outer_from.midpoint(inner_to);
            let reach_m = outer_from.distance(inner_to) / 2.0 + Park::PATH_HALF_WIDTH_M;
            let mut approaches = park.approach_paths.iter();
            let is_joined =
                approaches.any(|&[from, to]| distance_to_segment(middle, from, to) < reach_m);
            // A frayed edge would lay grass across the path that joins it.
            add_path_quad(
                mesh,
                surface,
                corners,
                LIFT_M,
                if is_joined { UNFRAYED } else { FRAYED },
            );
        }
    }
}

/// Adds the straight paths that lead into the park, in short pieces that follow the ground.
fn add_approach_paths(mesh: &mut Mesh, surface: &GroundSurface, park: &Park) {
    const MAX_PIECE_M: f32 = 5.0;
    /// Lower than the circuits, which so cover them where they meet.
    const LIFT_M: f32 = 0.005;
    /// A path from a gate is drawn from about the back of the sidewalk.
    const GATE_M: f32 = 1.4;
    for &[start, end] in &park.approach_paths {
        let start = start.move_towards(end, GATE_M);
        let pieces = (start.distance(end) / MAX_PIECE_M).ceil();
        let left = (end - start).normalize().perp() * Park::PATH_HALF_WIDTH_M;
        for piece in 0..pieces as u32 {
            let from = start.lerp(end, piece as f32 / pieces);
            let to = start.lerp(end, (piece + 1) as f32 / pieces);
            let corners = [from - left, to - left, to + left, from + left];
            add_path_quad(mesh, surface, corners, LIFT_M, FRAYED);
        }
    }
}

/// Adds a quad of gravel, `lift_m` above the park's true ground. Its first two corners are on one
/// edge of the path.
fn add_path_quad(
    mesh: &mut Mesh,
    surface: &GroundSurface,
    corners: [Vec2; 4],
    lift_m: f32,
    edge: f32,
) {
    const GRAVEL: Paint = Finish::Gravel.colored([170, 154, 128]);
    let corners = corners.map(|corner| corner.extend(surface.level_at(corner) + lift_m));
    mesh.add_face_with_data(&corners, GRAVEL, |corner| {
        PathVertex {
            across: if corner < 2 { -edge } else { edge },
        }
        .pack()
    });
}

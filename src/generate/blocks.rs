//! The blocks of a grid, which are all convex.

use super::faces::{HalfEdge, all_faces, face_ring};
use super::layout::Layout;
use crate::base::polygon::Polygon;
use crate::city::{Block, BlockUse, Streets};
use crate::derive::CityContext;
use glam::Vec2;

/// An interior smaller or thinner than this becomes a square.
const MIN_BUILT_AREA_M2: f32 = 420.0;
const MIN_BUILT_THICKNESS_M: f32 = 15.0;

/// Returns a block for each inner face of the road graph.
pub fn trace_grid_blocks(context: &CityContext, streets: &Streets, layout: &Layout) -> Vec<Block> {
    let faces = all_faces(streets);
    let inner_faces = faces
        .iter()
        .filter(|face| face_ring(streets, face).area() > 0.0);
    inner_faces
        .map(|face| new_block(context, streets, layout, face))
        .collect()
}

/// Returns the block of an inner face. It is a park where the layout has one, a square if it is too
/// small to build on, and otherwise lots. On a mere traffic island its interior is empty.
fn new_block(
    context: &CityContext,
    streets: &Streets,
    layout: &Layout,
    face: &[HalfEdge],
) -> Block {
    let mut arms = Vec::new();
    let mut kerb_points: Vec<Vec2> = Vec::new();
    for edge in face {
        let junction = &streets.junctions[edge.junction(streets)];
        let index = junction.arm_index_of(edge.road);
        arms.push(&junction.arms[index]);
        kerb_points.extend(junction.corners[index].kerb.iter().rev());
    }
    let kerb = Polygon::welded(kerb_points);
    let mut interior = kerb.bounds().to_polygon();
    for arm in arms {
        interior = interior.clipped_to_half_plane(
            arm.point_at(0.0, arm.widths.building_line_m()),
            arm.direction.perp(),
        );
    }
    let usage = if layout.is_in_park(kerb.centroid()) {
        BlockUse::Park
    } else if is_too_small_to_build_on(&interior) {
        BlockUse::Square
    } else {
        BlockUse::Lots
    };
    Block {
        district_index: context.district_index_at(kerb.centroid()),
        interior,
        usage,
        roads: face.iter().map(|edge| edge.road).collect(),
    }
}

pub fn is_too_small_to_build_on(interior: &Polygon) -> bool {
    interior.area() < MIN_BUILT_AREA_M2 || interior.min_width() < MIN_BUILT_THICKNESS_M
}

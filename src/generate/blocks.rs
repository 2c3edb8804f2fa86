//! Blocks, and each land's outer kerb: the faces of the road graph.

use super::context::CityContext;
use super::junctions::arm_index_of_road;
use super::layout::Layout;
use super::sides::KerbSide;
use crate::base::polygon::Polygon;
use crate::city::{
    Arm, Block, BlockUse, Junction, JunctionId, Land, RoadClass, SAG_CURVE_M, STOP_LINE_SETBACK_M,
    Streets,
};
use glam::Vec2;

/// An interior smaller or thinner than this becomes a square.
const MIN_BUILT_AREA_M2: f32 = 420.0;
const MIN_BUILT_THICKNESS_M: f32 = 15.0;

/// A junction, and the arm by which a walk around a face leaves it. The face's corner at that
/// junction has the same index as the arm.
#[derive(Clone, Copy)]
struct HalfEdge<'a> {
    junction: &'a Junction,
    arm_index: usize,
}

impl HalfEdge<'_> {
    fn arm(&self) -> Arm {
        self.junction.arms[self.arm_index]
    }

    /// Returns the two corners of a notch around a bridge's ramp, for as far as the ramp is near
    /// the ground and `extra_length_m` more. Other roads have no notch.
    fn ramp_notch(&self, half_width_m: f32, extra_length_m: f32) -> Vec<Vec2> {
        let arm = self.arm();
        if arm.class != RoadClass::Bridge {
            return Vec::new();
        }
        let along_m = arm.mouth_m + STOP_LINE_SETBACK_M + SAG_CURVE_M + extra_length_m;
        let corner = |side: KerbSide| {
            self.junction.position + arm.offset_at(along_m, side.sign() * half_width_m)
        };
        vec![corner(KerbSide::Left), corner(KerbSide::Right)]
    }
}

/// Returns a block for each inner face of the road graph, and gives each land the kerb and the
/// sidewalk of its outer face. `lands` are in the order in which their roads were made.
pub fn trace_blocks(
    context: &CityContext,
    streets: &Streets,
    layout: &Layout,
    lands: &mut [Land],
) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lands = lands.iter_mut();
    for face in trace_faces(streets) {
        let mut kerb = kerb_line(&face);
        // An inner face runs anticlockwise, and an outer one clockwise.
        if kerb.area() > 0.0 {
            blocks.push(new_block(context, layout, &face, kerb));
        } else if let Some(land) = lands.next() {
            let mut sidewalk_back = building_line(&face);
            sidewalk_back.vertices.reverse();
            kerb.vertices.reverse();
            land.shore_sidewalk = sidewalk_back;
            land.shore_kerb = kerb;
        }
    }
    blocks
}

/// Returns every face of the road graph, as the half-edges that have it on their left.
fn trace_faces(streets: &Streets) -> Vec<Vec<HalfEdge<'_>>> {
    let mut is_visited: Vec<Vec<bool>> = streets
        .junctions
        .iter()
        .map(|junction| vec![false; junction.arms.len()])
        .collect();
    let mut faces = Vec::new();
    for (index, junction) in streets.junctions.iter().enumerate() {
        for arm_index in 0..junction.arms.len() {
            if !is_visited[index][arm_index] {
                faces.push(walk_around_face(
                    streets,
                    JunctionId::new(index),
                    arm_index,
                    &mut is_visited,
                ));
            }
        }
    }
    faces
}

/// Walks out along an arm, round the corner at its far end and so on, with the face on the left,
/// until it is back. A bridge counts as a dead end. `is_visited` is by junction and then by arm.
fn walk_around_face<'a>(
    streets: &'a Streets,
    mut junction_id: JunctionId,
    mut arm_index: usize,
    is_visited: &mut [Vec<bool>],
) -> Vec<HalfEdge<'a>> {
    let mut face = Vec::new();
    while !is_visited[junction_id.index()][arm_index] {
        is_visited[junction_id.index()][arm_index] = true;
        let half_edge = HalfEdge {
            junction: &streets.junctions[junction_id],
            arm_index,
        };
        face.push(half_edge);
        let arm = half_edge.arm();
        if arm.class != RoadClass::Bridge {
            junction_id = streets.roads[arm.road].ends[1 - arm.end];
        }
        let reached = &streets.junctions[junction_id];
        arm_index = reached.previous_arm(arm_index_of_road(reached, arm.road));
    }
    face
}

/// Returns the kerb around a face, with its rounded corners and a notch for each bridge's ramp.
fn kerb_line(face: &[HalfEdge]) -> Polygon {
    let mut points: Vec<Vec2> = Vec::new();
    for half_edge in face {
        let corner = &half_edge.junction.corners[half_edge.arm_index];
        points.extend(corner.kerb.iter().rev());
        points.extend(half_edge.ramp_notch(RoadClass::Bridge.half_width_m(), 0.0));
    }
    Polygon::welded(points)
}

/// Returns the back of the sidewalk around a face, with a notch for each bridge's ramp.
fn building_line(face: &[HalfEdge]) -> Polygon {
    const BEYOND_KERB_NOTCH_M: f32 = 1.0;
    let mut points = Vec::new();
    for half_edge in face {
        points.push(
            half_edge
                .junction
                .corner_point(half_edge.arm_index, RoadClass::building_line_m),
        );
        points
            .extend(half_edge.ramp_notch(RoadClass::Bridge.building_line_m(), BEYOND_KERB_NOTCH_M));
    }
    Polygon::welded(points)
}

/// Returns the block of an inner face. It is a park where the layout has one, a square if it is
/// too small to build on, and otherwise lots.
fn new_block(context: &CityContext, layout: &Layout, face: &[HalfEdge], kerb: Polygon) -> Block {
    let mut interior = kerb.bounds().to_polygon();
    for half_edge in face {
        let arm = half_edge.arm();
        let on_building_line =
            half_edge.junction.position + arm.offset_at(0.0, arm.class.building_line_m());
        interior = interior.clipped_to_half_plane(on_building_line, arm.direction.perp());
    }
    let usage = if layout.is_in_park(kerb.centroid()) {
        BlockUse::Park
    } else if interior.area() < MIN_BUILT_AREA_M2 || interior.min_width() < MIN_BUILT_THICKNESS_M {
        BlockUse::Square
    } else {
        BlockUse::Lots
    };
    Block {
        district_index: context.district_index_at(kerb.centroid()),
        kerb,
        interior,
        usage,
        roads: face.iter().map(|half_edge| half_edge.arm().road).collect(),
    }
}

//! Asphalt, kerbs, sidewalks and yards. The pieces tile the land: none lies on another.

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use super::painted_details::{CROSSING_AT_END, CROSSING_AT_START};
use super::patches::Detail;
use super::vertex_data::RoadVertex;
use crate::base::polygon::Polygon;
use crate::city::{
    Block, BlockUse, DistrictCharacter, Junction, Road, RoadClass, RoadId, SIDEWALK_LEVEL_M,
    STOP_LINE_SETBACK_M, STREET_LEVEL_M, Streets,
};
use glam::Vec2;

pub const PAVING: Paint = Finish::Paving.colored([160, 156, 148]);
pub const LAWN: Paint = Finish::Lawn.colored([92, 124, 56]);
const YARD: Paint = Finish::Gravel.colored([116, 114, 102]);
const FLAGSTONES: Paint = Finish::Paving.colored([192, 174, 150]);
const BRICK_PAVING: Paint = Finish::Setts.colored([158, 116, 98]);
const KERB_FACE: Paint = Finish::Gravel.colored([140, 138, 134]);
const DISTANT_GARDENS: Paint = Finish::Lawn.colored([112, 130, 84]);
/// Asphalt with no lanes, and so no markings.
pub const UNMARKED: Paint = Paint {
    color: [0; 3],
    style: 0,
};
/// A kerb's face runs on below the asphalt, down to this height.
const KERB_FOOT_Z: f32 = STREET_LEVEL_M - 0.3;

/// Which side of a kerb's outline its sidewalk lies on.
#[derive(Clone, Copy, PartialEq)]
pub enum SidewalkSide {
    Inside,
    Outside,
}

/// Adds a road's asphalt between the mouths of its junctions, with what the shader needs to draw
/// the markings: the lanes in its paint, the crossings in its flags, and distances in its data.
pub fn add_marked_road(mesh: &mut Mesh, streets: &Streets, id: RoadId) {
    let road = &streets.roads[id];
    let span = road.span_m(0.0);
    let half_width_m = road.class.half_width_m();
    let paint = lane_layout_paint(road.class);
    let [crossing_at_start, crossing_at_end] = road
        .ends
        .map(|end| u8::from(streets.junctions[end].is_signalled()));
    mesh.pen.flags = (crossing_at_start * CROSSING_AT_START) | (crossing_at_end * CROSSING_AT_END);
    for stretch in road.profile_samples_m(0.0).windows(2) {
        let corners = stretch_corners(stretch[0], stretch[1], half_width_m);
        let positions = corners.map(|corner| road.surface_at(corner.x, corner.y));
        mesh.add_face_with_data(&positions, paint, |corner| {
            RoadVertex {
                along_m: corners[corner].x - span.start_m,
                left_m: corners[corner].y,
                length_m: span.length_m(),
                half_width_m,
            }
            .pack()
        });
    }
}

/// Packs a road's lanes each way, and whether it has parking, where other surfaces have a colour.
fn lane_layout_paint(class: RoadClass) -> Paint {
    let lanes = class.lane_counts();
    Paint {
        color: [
            lanes.along as u8,
            lanes.against as u8,
            class.has_parking().into(),
        ],
        style: 0,
    }
}

/// Returns the corners of a stretch of road, with x along the road and y to its left.
fn stretch_corners(from_m: f32, to_m: f32, half_width_m: f32) -> [Vec2; 4] {
    [
        Vec2::new(from_m, -half_width_m),
        Vec2::new(to_m, -half_width_m),
        Vec2::new(to_m, half_width_m),
        Vec2::new(from_m, half_width_m),
    ]
}

/// Adds a road as it is seen from afar: plain asphalt from junction centre to junction centre, a
/// metre wider on each side.
pub fn add_unmarked_road(mesh: &mut Mesh, road: &Road) {
    let half_width_m = road.class.half_width_m() + 1.0;
    let mut stations_m = vec![0.0];
    if road.class == RoadClass::Bridge {
        stations_m.extend(road.profile_samples_m(STOP_LINE_SETBACK_M));
    }
    stations_m.push(road.length_m);
    for stretch in stations_m.windows(2) {
        let corners = stretch_corners(stretch[0], stretch[1], half_width_m);
        let positions = corners.map(|corner| road.surface_at(corner.x, corner.y));
        mesh.add_face(&positions, UNMARKED);
    }
}

/// Adds the asphalt of a junction.
pub fn add_junction(mesh: &mut Mesh, junction: &Junction) {
    for piece in junction.asphalt_triangles().iter() {
        mesh.add_horizontal_face(piece, STREET_LEVEL_M, UNMARKED);
    }
}

/// Adds a block's sidewalk, the ground inside it, and its flower beds. `character` is that of its
/// district.
pub fn add_block_ground(
    mesh: &mut Mesh,
    block: &Block,
    character: DistrictCharacter,
    detail: Detail,
) {
    const COARSE_SIDEWALK_WIDTH_M: f32 = 4.6;
    const BED_HEIGHT_M: f32 = 0.12;
    let has_interior = !block.interior.vertices.is_empty();
    let kerb = if detail < Detail::Massing && has_interior {
        block.interior.mitred_offset(-COARSE_SIDEWALK_WIDTH_M)
    } else {
        block.kerb.clone()
    };
    if detail > Detail::Outline {
        mesh.add_band(&kerb, &kerb, KERB_FOOT_Z..SIDEWALK_LEVEL_M, KERB_FACE);
    }
    let sidewalk = if character == DistrictCharacter::OldTown {
        BRICK_PAVING
    } else {
        PAVING
    };
    if detail == Detail::Merged && block.usage == BlockUse::Lots {
        // One colour stands in for the sidewalk and all that it encloses.
        let paint = if character == DistrictCharacter::Suburb {
            DISTANT_GARDENS
        } else {
            sidewalk.shaded(0.85)
        };
        mesh.add_horizontal_face(&kerb, SIDEWALK_LEVEL_M, paint);
        return;
    }
    mesh.add_horizontal_face_with_holes(&kerb, &[&block.interior], SIDEWALK_LEVEL_M, sidewalk);
    let interior = match (block.usage, character) {
        // A park's lawn is an item of its own.
        (BlockUse::Park, _) => return,
        (BlockUse::Square, _) => FLAGSTONES,
        (
            _,
            DistrictCharacter::Suburb | DistrictCharacter::Brownstone | DistrictCharacter::Painted,
        ) => LAWN.shaded(0.92),
        (_, DistrictCharacter::Tenements | DistrictCharacter::Lofts | DistrictCharacter::Docks) => {
            YARD
        }
        _ => sidewalk.shaded(0.9),
    };
    mesh.add_horizontal_face(&block.interior, SIDEWALK_LEVEL_M, interior);
    let bed_top_z = SIDEWALK_LEVEL_M + BED_HEIGHT_M;
    for bed in block.lawn_beds() {
        mesh.add_prism(&bed, SIDEWALK_LEVEL_M..bed_top_z, PAVING, LAWN);
    }
}

/// Adds a bevelled granite edge along a kerb's outline, a little proud of the sidewalk.
pub fn add_kerbstones(mesh: &mut Mesh, kerb: &Polygon, sidewalk: SidewalkSide) {
    const WIDTH_M: f32 = 0.22;
    let mut kerb = kerb.clone();
    if sidewalk == SidewalkSide::Outside {
        kerb.vertices.reverse();
    }
    let top_z = SIDEWALK_LEVEL_M + 0.015;
    let profile = [
        [0.03, KERB_FOOT_Z],
        [0.02, top_z - 0.02],
        [0.0, top_z],
        [-WIDTH_M, top_z],
    ];
    mesh.add_moulding(&kerb, &profile, Paint::GRANITE);
}

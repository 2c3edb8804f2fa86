//! Asphalt, kerbs, sidewalks and yards. The pieces tile the land: none lies on another.

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use super::patches::Detail;
use crate::base::polygon::Polygon;
use crate::city::{
    Block, BlockUse, Character, Junction, Road, RoadClass, RoadId, SIDEWALK_LEVEL_M, STOP_LINE_M,
    STREET_LEVEL_M, Streets,
};
use glam::Vec4;

pub const PAVING: Paint = Finish::Paving.of([160, 156, 148]);
pub const LAWN: Paint = Finish::Lawn.of([92, 124, 56]);
const YARD: Paint = Finish::Gravel.of([116, 114, 102]);
const FLAGSTONES: Paint = Finish::Paving.of([192, 174, 150]);
/// Asphalt with no lanes, and so no paint.
pub const UNMARKED: Paint = Paint {
    color: [0; 3],
    style: 0,
};

/// The paint is drawn by the shader. A road's "colour" is its lanes each way and whether it has
/// parking; its flags say which ends have crossings; its data is the distance from the first mouth,
/// the distance to the left, the length between the mouths and the half width.
pub fn road(mesh: &mut Mesh, streets: &Streets, id: RoadId) {
    let road = &streets.roads[id];
    let [from, to] = road.span(0.0);
    let half = road.class.half_width_m();
    let [along, against] = road.class.lanes();
    let [first, second] = road
        .ends
        .map(|end| u8::from(streets.junctions[end].is_signalled()));
    mesh.pen.flags = first | second << 1;
    let paint = Paint {
        color: [along as u8, against as u8, road.class.has_parking().into()],
        style: 0,
    };
    for pair in road.stations(0.0).windows(2) {
        let corners = [
            (pair[0], -half),
            (pair[1], -half),
            (pair[1], half),
            (pair[0], half),
        ];
        mesh.face_with(
            &corners.map(|(along, left)| road.surface(along, left)),
            paint,
            |corner| Vec4::new(corners[corner].0 - from, corners[corner].1, to - from, half),
        );
    }
}

/// From junction centre to junction centre, with no paint.
pub fn road_outline(mesh: &mut Mesh, road: &Road) {
    let half = road.class.half_width_m() + 1.0;
    let stations = [
        vec![0.0],
        road.stations(STOP_LINE_M)
            .into_iter()
            .filter(|_| road.class == RoadClass::Bridge)
            .collect(),
        vec![road.length_m],
    ]
    .concat();
    for pair in stations.windows(2) {
        let corners = [
            (pair[0], -half),
            (pair[1], -half),
            (pair[1], half),
            (pair[0], half),
        ];
        mesh.face(
            &corners.map(|(along, left)| road.surface(along, left)),
            UNMARKED,
        );
    }
}

pub fn junction(mesh: &mut Mesh, junction: &Junction) {
    junction
        .asphalt()
        .iter()
        .for_each(|piece| mesh.lid(piece, STREET_LEVEL_M, UNMARKED));
}

pub fn block(mesh: &mut Mesh, block: &Block, character: Character, detail: Detail) {
    let kerb = if detail < Detail::Massing && !block.interior.0.is_empty() {
        block.interior.mitred(-4.6)
    } else {
        block.kerb.clone()
    };
    if detail > Detail::Outline {
        mesh.band(
            (&kerb, STREET_LEVEL_M - 0.3),
            (&kerb, SIDEWALK_LEVEL_M),
            Finish::Gravel.of([140, 138, 134]),
        );
    }
    // The old town's sidewalks are of brick.
    let sidewalk = if character == Character::OldTown {
        Finish::Setts.of([158, 116, 98])
    } else {
        PAVING
    };
    if detail == Detail::Merged && block.usage == BlockUse::Lots {
        return mesh.lid(
            &kerb,
            SIDEWALK_LEVEL_M,
            if character == Character::Suburb {
                Finish::Lawn.of([112, 130, 84])
            } else {
                sidewalk.shaded(0.85)
            },
        );
    }
    mesh.sheet(&kerb, &[&block.interior], SIDEWALK_LEVEL_M, sidewalk);
    let inside = match (block.usage, character) {
        (BlockUse::Park, _) => return,
        (BlockUse::Square, _) => FLAGSTONES,
        (_, Character::Suburb | Character::Brownstone | Character::Painted) => LAWN.shaded(0.92),
        (_, Character::Tenements | Character::Lofts | Character::Docks) => YARD,
        _ => sidewalk.shaded(0.9),
    };
    mesh.lid(&block.interior, SIDEWALK_LEVEL_M, inside);
    for bed in block.beds() {
        mesh.prism(
            &bed,
            [SIDEWALK_LEVEL_M, SIDEWALK_LEVEL_M + 0.12],
            PAVING,
            LAWN,
        );
    }
}

/// `inward` is 1 if the sidewalk lies inside the outline and -1 if outside.
pub fn kerbstones(mesh: &mut Mesh, kerb: &Polygon, inward: f32) {
    let mut kerb = kerb.clone();
    if inward < 0.0 {
        kerb.0.reverse();
    }
    let top = SIDEWALK_LEVEL_M + 0.015;
    mesh.moulding(
        &kerb,
        &[
            [0.03, STREET_LEVEL_M - 0.3],
            [0.02, top - 0.02],
            [0.0, top],
            [-0.22, top],
        ],
        Paint::GRANITE,
    );
}

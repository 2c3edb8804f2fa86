//! Asphalt, kerbs, sidewalks and the shore. The pieces tile the island: none lies on another.

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use super::patches::{Material, Patch};
use crate::base::polygon::Polygon;
use crate::city::{Block, BlockUse, Junction, RoadId, SEA_WALL_M, SIDEWALK_LEVEL_M, STREET_LEVEL_M, Streets, Terrain};
use glam::Vec4;

pub const PAVING: Paint = Finish::Paving.of([170, 166, 158]);
pub const LAWN: Paint = Finish::Lawn.of([92, 124, 56]);
const YARD: Paint = Finish::Gravel.of([116, 114, 102]);
const PROMENADE: Paint = Finish::Paving.of([178, 160, 138]);
const PROMENADE_M: f32 = 6.0;
/// Asphalt with no lanes, and so no paint.
const UNMARKED: Paint = Paint { color: [0; 3], style: 0 };

/// The paint is drawn by the shader. A road's "colour" is its lanes each way and whether it has
/// parking; its flags say which ends have crossings; its data is the distance from the first mouth,
/// the distance to the left, the length between the mouths and the half width.
pub fn road(mesh: &mut Mesh, streets: &Streets, id: RoadId) {
    let road = &streets.roads[id];
    let ([from, to], half, [along, against]) = (road.span(0.0), road.class.half_width_m(), road.class.lanes());
    let [first, second] = road.ends.map(|end| u8::from(streets.junctions[end].is_signalled()));
    mesh.pen.flags = first | second << 1;
    let corners = [(from, -half), (to, -half), (to, half), (from, half)];
    mesh.face_with(
        &corners.map(|(along, left)| road.point(along, left).extend(STREET_LEVEL_M)),
        Paint { color: [along as u8, against as u8, road.class.has_parking().into()], style: 0 },
        |corner| Vec4::new(corners[corner].0 - from, corners[corner].1, to - from, half),
    );
}

/// The asphalt between the mouths, and the slivers that rounding takes off each corner.
pub fn junction(mesh: &mut Mesh, junction: &Junction) {
    let mut rim = Vec::new();
    for (arm, corner) in junction.arms.iter().zip(&junction.corners) {
        rim.extend(
            [-1.0, 1.0].map(|side| junction.position + arm.offset(arm.mouth_m, side * arm.class.half_width_m())),
        );
        rim.push(corner.apex);
        for piece in corner.kerb.windows(2) {
            mesh.lid(&Polygon(vec![corner.apex, piece[0], piece[1]]), STREET_LEVEL_M, UNMARKED);
        }
    }
    for (a, b) in Polygon::welded(rim).edges() {
        let wedge = Polygon(vec![junction.position, a, b]);
        if wedge.area() > 1e-3 {
            mesh.lid(&wedge, STREET_LEVEL_M, UNMARKED);
        }
    }
}

pub fn block(patch: &mut Patch, block: &Block) {
    let mesh = &mut patch[Material::Ground];
    mesh.band((&block.kerb, STREET_LEVEL_M - 0.3), (&block.kerb, SIDEWALK_LEVEL_M), Finish::Gravel.of([140, 138, 134]));
    mesh.sheet(&block.kerb, Some(&block.interior), SIDEWALK_LEVEL_M, PAVING);
    match block.usage {
        BlockUse::Lots => mesh.lid(&block.interior, SIDEWALK_LEVEL_M, YARD),
        BlockUse::Square => mesh.lid(&block.interior, SIDEWALK_LEVEL_M, LAWN),
        BlockUse::Park => {}
    }
}

/// `inward` is 1 if the sidewalk lies inside the outline and -1 if outside.
pub fn kerbstones(mesh: &mut Mesh, kerb: &Polygon, inward: f32) {
    let mut kerb = kerb.clone();
    if inward < 0.0 {
        kerb.0.reverse();
    }
    let top = SIDEWALK_LEVEL_M + 0.015;
    mesh.moulding(&kerb, &[[0.03, STREET_LEVEL_M - 0.3], [0.02, top - 0.02], [0.0, top], [-0.22, top]], Paint::GRANITE);
}

/// From the shore drive's kerb outwards: sidewalk, lawn, promenade and sea wall.
pub fn shore(patch: &mut Patch, terrain: &Terrain) {
    let lawn_edge = terrain.coast.mitred(PROMENADE_M);
    let ground = &mut patch[Material::Ground];
    ground.sheet(&terrain.shore_sidewalk, Some(&terrain.shore_kerb), SIDEWALK_LEVEL_M, PAVING);
    ground.sheet(&lawn_edge, Some(&terrain.shore_sidewalk), SIDEWALK_LEVEL_M, LAWN);
    ground.band((&terrain.coast, SIDEWALK_LEVEL_M), (&lawn_edge, SIDEWALK_LEVEL_M), PROMENADE);
    let (solid, top) = (&mut patch[Material::Solid], SIDEWALK_LEVEL_M + SEA_WALL_M);
    kerbstones(solid, &terrain.shore_kerb, -1.0);
    solid.moulding(&terrain.coast, &[[0.5, -1.0], [0.0, top], [-0.4, top], [-0.4, SIDEWALK_LEVEL_M]], Paint::GRANITE);
}

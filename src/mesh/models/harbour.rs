//! What stands on a quay, and the beam of the lighthouse.

use super::boats::{PORTHOLES, WHITE};
use super::lod::ModelLod;
use crate::base::polygon::Rect;
use crate::city::CONTAINER_SIZE_M;
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};

const CRANE_ORANGE: Paint = Finish::Matte.colored([200, 84, 38]);
/// The legs of a crane stand this far to each side of its middle.
const CRANE_LEG_X: f32 = 7.0;
const CRANE_LEG_Y: f32 = 8.0;
const BOOM_Z: f32 = 30.0;
const TOP_BEAM_Z: f32 = BOOM_Z - 0.6;
const APEX_X: f32 = 5.0;
const SPREADER_TOP_Z: f32 = 19.0;

/// Adds a ribbed shipping container in the instance's colour, and from near its corner posts.
pub fn add_container(mesh: &mut Mesh, lod: ModelLod) {
    const SHEET_METAL: Paint = Finish::Corrugated.colored([255; 3]);
    const POST: Paint = Finish::Tinted.colored([190; 3]);
    const HALF_POST_M: f32 = 0.1;
    let half_size = CONTAINER_SIZE_M.truncate() / 2.0;
    mesh.add_box(
        (-half_size).extend(0.04),
        half_size.extend(CONTAINER_SIZE_M.z - 0.02),
        SHEET_METAL,
    );
    if lod.is_near() {
        for corner in Rect::from_centre(Vec2::ZERO, half_size - 0.07)
            .to_polygon()
            .vertices
        {
            let foot = (corner - HALF_POST_M).extend(0.0);
            let head = (corner + HALF_POST_M).extend(CONTAINER_SIZE_M.z);
            mesh.add_box(foot, head, POST);
        }
    }
}

/// Adds an iron mooring post with a waist and a rounded head.
pub fn add_bollard(mesh: &mut Mesh, lod: ModelLod) {
    const PROFILE: [[f32; 2]; 5] = [
        [0.24, 0.0],
        [0.17, 0.45],
        [0.28, 0.55],
        [0.22, 0.68],
        [0.0, 0.7],
    ];
    mesh.add_lathe(Vec3::ZERO, &PROFILE, lod.sides(), Paint::IRON);
}

/// Adds a gantry crane whose boom reaches out along x, over the ship.
pub fn add_crane(mesh: &mut Mesh) {
    const CROSS_BEAM: BeamSection = BeamSection::new(1.0, 1.3);
    const SPREADER: Paint = Finish::Matte.colored([224, 180, 40]);
    for y in [-CRANE_LEG_Y, CRANE_LEG_Y] {
        add_crane_side_frame(mesh, y);
        add_crane_boom_half(mesh, y);
    }
    for z in [4.0, TOP_BEAM_Z] {
        for x in [-CRANE_LEG_X, CRANE_LEG_X] {
            let from = [x, -CRANE_LEG_Y, z];
            let to = [x, CRANE_LEG_Y, z];
            mesh.add_beam(from, to, CROSS_BEAM, CRANE_ORANGE);
        }
    }
    // The machinery house on the boom, the driver's cab under it, and the spreader that holds a
    // load.
    mesh.add_box(
        [-17.0, -3.5, BOOM_Z + 1.9],
        [-6.0, 3.5, BOOM_Z + 6.4],
        WHITE,
    );
    mesh.add_box([18.0, -1.3, BOOM_Z - 2.8], [21.0, 1.3, BOOM_Z], PORTHOLES);
    mesh.add_box([22.0, -6.0, 18.4], [24.0, 6.0, SPREADER_TOP_Z], SPREADER);
    mesh.add_sphere([APEX_X, 0.0, BOOM_Z + 17.8], 0.5, Sides(4), Paint::BEACON);
}

/// Adds the two legs at `y` on their bogies, joined by two beams and a diagonal.
fn add_crane_side_frame(mesh: &mut Mesh, y: f32) {
    const LOW_BEAM_Z: f32 = 12.0;
    const BEAM: BeamSection = BeamSection::new(1.0, 1.2);
    const DIAGONAL: BeamSection = BeamSection::square(0.7);
    for x in [-CRANE_LEG_X, CRANE_LEG_X] {
        mesh.add_box(
            [x - 0.6, y - 0.6, 1.0],
            [x + 0.6, y + 0.6, BOOM_Z],
            CRANE_ORANGE,
        );
        mesh.add_box(
            [x - 0.5, y - 2.4, 0.0],
            [x + 0.5, y + 2.4, 1.2],
            Paint::IRON,
        );
    }
    let landward = |z: f32| Vec3::new(-CRANE_LEG_X, y, z);
    let seaward = |z: f32| Vec3::new(CRANE_LEG_X, y, z);
    for z in [LOW_BEAM_Z, TOP_BEAM_Z] {
        mesh.add_beam(landward(z), seaward(z), BEAM, CRANE_ORANGE);
    }
    mesh.add_beam(
        seaward(LOW_BEAM_Z),
        landward(BOOM_Z - 1.0),
        DIAGONAL,
        CRANE_ORANGE,
    );
}

/// Adds one of the boom's two girders, on the side of the legs at `leg_y`, with the mast and the
/// stays that hold it up and the rope that hangs from it.
fn add_crane_boom_half(mesh: &mut Mesh, leg_y: f32) {
    const MAST: BeamSection = BeamSection::square(0.8);
    const GIRDER: BeamSection = BeamSection::new(0.8, 1.8);
    const STAY: BeamSection = BeamSection::square(0.3);
    const ROPE_X: f32 = 23.0;
    let apex = Vec3::new(APEX_X, leg_y / 8.0, BOOM_Z + 17.0);
    let girder_y = leg_y / 4.0;
    mesh.add_beam([CRANE_LEG_X, leg_y, BOOM_Z], apex, MAST, CRANE_ORANGE);
    let on_girder = |x: f32| Vec3::new(x, girder_y, BOOM_Z + 1.0);
    mesh.add_beam(on_girder(-20.0), on_girder(42.0), GIRDER, WHITE);
    for stay_x in [-19.0, -7.0, 22.0, 39.0] {
        mesh.add_beam(apex, [stay_x, girder_y, BOOM_Z + 1.8], STAY, CRANE_ORANGE);
    }
    let rope_top = [ROPE_X, girder_y / 2.0, BOOM_Z];
    let rope_end = [ROPE_X, girder_y, SPREADER_TOP_Z];
    mesh.add_tube(rope_top, rope_end, 0.06, Sides(3), Paint::IRON);
}

/// Adds two cones of light, back to back along x. The first number of their vertex data runs from 0
/// at the lamp to 1 at their far ends.
pub fn add_lighthouse_beam(mesh: &mut Mesh) {
    const LENGTH_M: f32 = 300.0;
    const CONE: [[f32; 2]; 2] = [[1.0, 0.0], [34.0, LENGTH_M]];
    const LIGHT: Paint = Finish::Beacon.colored([255, 238, 200]);
    let first_vertex = mesh.positions.len();
    for direction in [Vec3::X, Vec3::NEG_X] {
        mesh.add_lathe_about(Vec3::ZERO, direction, &CONE, Sides(48), LIGHT);
    }
    for vertex in first_vertex..mesh.positions.len() {
        let [x, ..] = mesh.positions[vertex];
        let [share_along, ..] = &mut mesh.data[vertex];
        *share_along = x.abs() / LENGTH_M;
    }
}

//! Shelters, fountains, parasols, the railway's legs and stairs, and the pier's big wheel.

use super::lod::ModelLod;
use crate::city::PLATFORM_LEVEL_M;
use crate::city::{FURNITURE_LINE_M, RoadClass, SIDEWALK_LEVEL_M, STAIRS_RUN_M};
use crate::mesh::parts::add_railing;
use crate::mesh::railway::{CANOPY, GIRDER, UNDERSIDE_Z};
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

const BIG_WHEEL_HUB: Vec3 = Vec3::new(0.0, 0.0, 21.0);
const BIG_WHEEL_RADIUS_M: f32 = 18.0;
const BIG_WHEEL_GONDOLAS: u32 = 20;
const BIG_WHEEL_STEEL: Paint = Finish::Floodlit.colored([236, 236, 232]);

/// Adds a shelter that is open towards the road, with a bench, a lit poster at one end and the pole
/// for its flag at the other.
pub fn add_bus_stop(mesh: &mut Mesh) {
    const FRAME: Paint = Finish::Metal.colored([70, 76, 80]);
    const POSTER: Paint = Finish::Sign.colored([226, 176, 104]);
    const CEILING_Z: f32 = 2.42;
    const END_Y: f32 = 1.9;
    // The roof, and the posts and the rail along the back.
    mesh.add_box([-0.55, -2.0, CEILING_Z], [0.6, 2.0, 2.52], FRAME);
    for post_y in [-END_Y, -0.63, 0.63, END_Y] {
        mesh.add_box(
            [-0.45, post_y - 0.035, 0.0],
            [-0.38, post_y + 0.035, CEILING_Z],
            FRAME,
        );
    }
    mesh.add_box([-0.43, -END_Y, 1.0], [-0.4, END_Y, 1.08], FRAME);
    // The poster shows through both faces of its case.
    mesh.add_box([-0.42, -1.96, 0.2], [0.45, -1.84, 2.3], FRAME);
    mesh.add_box([-0.35, -1.97, 0.5], [0.38, -1.83, 2.2], POSTER);
    // The bench, and the pole.
    mesh.add_box([-0.38, -1.3, 0.46], [-0.05, 1.0, 0.51], Paint::TIMBER);
    mesh.add_tube([0.0, END_Y, 0.0], [0.0, END_Y, 2.8], 0.035, Sides(5), FRAME);
}

/// Adds a round stone basin of water, with a floodlit stem of two bowls in its middle.
pub fn add_fountain(mesh: &mut Mesh, lod: ModelLod) {
    const WATER: Paint = Finish::Glass.colored([60, 110, 118]);
    const VERDIGRIS: Paint = Finish::Floodlit.colored([96, 140, 124]);
    const POOL_RADIUS_M: f32 = 2.75;
    let basin = [
        [3.1, 0.0],
        [3.0, 0.45],
        [3.15, 0.6],
        [POOL_RADIUS_M, 0.6],
        [POOL_RADIUS_M, 0.4],
    ];
    let pool = [[POOL_RADIUS_M, 0.45], [0.0, 0.45]];
    let stem = [
        [0.6, 0.4],
        [0.3, 1.3],
        [1.4, 1.8],
        [0.25, 1.75],
        [0.16, 2.7],
        [0.7, 3.0],
        [0.14, 2.95],
        [0.0, 3.9],
    ];
    mesh.add_lathe(Vec3::ZERO, &basin, 2 * lod.sides(), Paint::LIMESTONE);
    mesh.add_lathe(Vec3::ZERO, &pool, 2 * lod.sides(), WATER);
    mesh.add_lathe(Vec3::ZERO, &stem, lod.sides() + 2, VERDIGRIS);
}

/// Adds a parasol in the instance's colour, with a lounger beside its pole.
pub fn add_parasol(mesh: &mut Mesh) {
    const CANVAS: Paint = Finish::Tinted.colored([255; 3]);
    const LOUNGER: Paint = Finish::Matte.colored([232, 228, 216]);
    const POLE_TOP_Z: f32 = 2.3;
    mesh.add_tube(
        Vec3::NEG_Z * 0.2,
        Vec3::Z * POLE_TOP_Z,
        0.03,
        Sides(4),
        Paint::STEEL,
    );
    let canopy = [[0.0, POLE_TOP_Z], [1.3, 1.95], [0.0, 2.4]];
    mesh.add_lathe(Vec3::ZERO, &canopy, Sides(8), CANVAS);
    mesh.add_box([0.3, -0.9, 0.15], [0.95, 0.9, 0.22], LOUNGER);
}

/// Adds one leg of the elevated railway: a column on a plinth, and the braced half of a cross beam
/// that reaches to the road's centre line.
pub fn add_trestle(mesh: &mut Mesh) {
    const PLINTH_TOP_Z: f32 = 0.6;
    const BRACE: BeamSection = BeamSection::new(0.2, 0.25);
    let top_z = UNDERSIDE_Z - SIDEWALK_LEVEL_M;
    let centre_line_x = RoadClass::Avenue.widths().half_width_m + FURNITURE_LINE_M;
    mesh.add_box(
        [-0.35, -0.35, 0.0],
        [0.35, 0.35, PLINTH_TOP_Z],
        Paint::GRANITE,
    );
    mesh.add_box([-0.22, -0.22, PLINTH_TOP_Z], [0.22, 0.22, top_z], GIRDER);
    mesh.add_box(
        [-0.4, -0.18, top_z - 0.7],
        [centre_line_x, 0.18, top_z + 0.5],
        GIRDER,
    );
    let on_column = [0.0, 0.0, top_z - 2.6];
    let on_cross_beam = [2.0, 0.0, top_z - 0.6];
    mesh.add_beam(on_column, on_cross_beam, BRACE, GIRDER);
}

/// Adds a roofed flight of stairs that rises along x from the sidewalk to a landing at the height
/// of a station's platform.
pub fn add_station_stairs(mesh: &mut Mesh, lod: ModelLod) {
    const STEPS: u32 = 44;
    const HALF_WIDTH_M: f32 = 0.5;
    const UP_TO_ROOF: Vec3 = Vec3::new(0.0, 0.0, 2.5);
    const ROOF: BeamSection = BeamSection::new(1.2, 0.08);
    const STRINGER: BeamSection = BeamSection::new(0.06, 0.4);
    const POST: BeamSection = BeamSection::square(0.09);
    let foot = Vec3::NEG_X * STAIRS_RUN_M / 2.0;
    let head = Vec3::new(STAIRS_RUN_M / 2.0, 0.0, PLATFORM_LEVEL_M - SIDEWALK_LEVEL_M);
    mesh.add_beam(foot + UP_TO_ROOF, head + UP_TO_ROOF, ROOF, CANOPY);
    // The landing.
    mesh.add_box(
        head + Vec3::new(0.0, -0.7, -0.2),
        head + Vec3::new(1.4, 0.7, 0.0),
        GIRDER,
    );
    for to_side in [Vec3::Y * HALF_WIDTH_M, Vec3::NEG_Y * HALF_WIDTH_M] {
        mesh.add_beam(foot + to_side, head + to_side, STRINGER, GIRDER);
        for share in [0.0, 0.5, 1.0] {
            let on_stringer = foot.lerp(head, share) + to_side;
            mesh.add_beam(
                on_stringer.with_z(0.0),
                on_stringer + UP_TO_ROOF,
                POST,
                GIRDER,
            );
        }
        if lod.is_near() {
            add_railing(mesh, &[foot + to_side, head + to_side]);
        }
    }
    if lod.is_far() {
        return;
    }
    for step in 1..=STEPS {
        let tread_back = foot.lerp(head, step as f32 / STEPS as f32);
        mesh.add_box(
            tread_back - Vec3::new(0.3, HALF_WIDTH_M, 0.04),
            tread_back + Vec3::Y * HALF_WIDTH_M,
            Paint::STEEL.shaded(0.6),
        );
    }
}

/// Adds a Ferris wheel that stands in the x-z plane: two spoked sides on one axle, and gondolas in
/// four colours.
pub fn add_big_wheel(mesh: &mut Mesh) {
    const COLORS: [[u8; 3]; 4] = [
        [196, 48, 44],
        [232, 180, 48],
        [44, 120, 176],
        [60, 150, 104],
    ];
    /// A tub, a central pole and a roof, which hang below the rim.
    const GONDOLA: [[f32; 2]; 7] = [
        [0.0, -2.4],
        [0.8, -2.3],
        [0.9, -1.5],
        [0.05, -1.6],
        [0.05, -0.6],
        [0.95, -0.6],
        [0.0, -0.1],
    ];
    for outward in [Vec3::Y, Vec3::NEG_Y] {
        add_big_wheel_side(mesh, outward);
    }
    let half_axle = Vec3::Y * 1.6;
    mesh.add_tube(
        BIG_WHEEL_HUB - half_axle,
        BIG_WHEEL_HUB + half_axle,
        0.7,
        Sides(8),
        BIG_WHEEL_STEEL,
    );
    for spoke in 0..BIG_WHEEL_GONDOLAS {
        let pivot = point_on_spoke(spoke, BIG_WHEEL_RADIUS_M);
        let paint = Finish::Metal.colored(COLORS[spoke as usize % COLORS.len()]);
        mesh.add_lathe(pivot, &GONDOLA, Sides(6), paint);
    }
}

/// Adds the two legs, the spokes, the two rings and the lamps of the big wheel's side that lies
/// towards the unit vector `outward`.
fn add_big_wheel_side(mesh: &mut Mesh, outward: Vec3) {
    const INNER_RING_RADIUS_M: f32 = 14.0;
    const LAMP: Paint = Finish::Lamp.colored([255, 200, 150]);
    let bearing = BIG_WHEEL_HUB + outward * 1.4;
    for foot_x in [-6.5, 6.5] {
        let foot = Vec3::X * foot_x + outward * 1.9;
        mesh.add_tapered_tube(foot, bearing, [0.35, 0.25], Sides(6), BIG_WHEEL_STEEL);
    }
    let spoke_root = BIG_WHEEL_HUB + outward * 0.6;
    for spoke in 0..BIG_WHEEL_GONDOLAS {
        let on_rim = point_on_spoke(spoke, BIG_WHEEL_RADIUS_M);
        mesh.add_tube(
            spoke_root,
            on_rim + outward,
            0.08,
            Sides(3),
            BIG_WHEEL_STEEL,
        );
        for ring_radius_m in [BIG_WHEEL_RADIUS_M, INNER_RING_RADIUS_M] {
            let from = point_on_spoke(spoke, ring_radius_m) + outward;
            let to = point_on_spoke(spoke + 1, ring_radius_m) + outward;
            mesh.add_tube(from, to, 0.13, Sides(4), BIG_WHEEL_STEEL);
        }
        mesh.add_sphere(on_rim + outward * 1.2, 0.2, Sides(4), LAMP);
    }
}

/// Returns the point of the big wheel's middle plane that is `radius_m` out along one of its
/// spokes.
fn point_on_spoke(spoke: u32, radius_m: f32) -> Vec3 {
    let angle = 0.1 + TAU * spoke as f32 / BIG_WHEEL_GONDOLAS as f32;
    let offset = Vec2::from_angle(angle) * radius_m;
    BIG_WHEEL_HUB + Vec3::new(offset.x, 0.0, offset.y)
}

//! Street furniture: lamps, signals, benches, hydrants and bins.

use super::lod::ModelLod;
use crate::city::LAMP_REACH_M;
use crate::mesh::vertex_data::ClothVertex;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_3;

const POST: Paint = Finish::Metal.colored([62, 72, 70]);

/// Adds a tapering post on the origin, which has a thicker base except from afar.
fn add_post(mesh: &mut Mesh, height_m: f32, lod: ModelLod, paint: Paint) {
    const BASE: [[f32; 2]; 3] = [[0.17, 0.0], [0.15, 0.7], [0.09, 0.9]];
    if !lod.is_far() {
        mesh.add_lathe(Vec3::ZERO, &BASE, lod.sides(), paint);
    }
    let top = Vec3::Z * height_m;
    mesh.add_tapered_tube(Vec3::ZERO, top, [0.1, 0.06], lod.sides(), paint);
}

/// Adds a tall post with a curved arm that holds a hooded lamp out along x, over the road.
pub fn add_street_lamp(mesh: &mut Mesh, lod: ModelLod) {
    const ARM: [[f32; 3]; 4] = [
        [0.0, 0.0, 7.15],
        [0.35, 0.0, 7.75],
        [1.0, 0.0, 8.05],
        [LAMP_REACH_M - 0.3, 0.0, 8.1],
    ];
    const BOWL_RADII_M: [f32; 3] = [0.34, 0.19, 0.13];
    add_post(mesh, 7.2, lod, POST);
    let arm_sides = lod.sides().min(5);
    for segment in ARM.windows(2) {
        mesh.add_tapered_tube(segment[0], segment[1], [0.055, 0.05], arm_sides, POST);
    }
    // The hood.
    mesh.add_box(
        [LAMP_REACH_M - 0.45, -0.17, 8.06],
        [LAMP_REACH_M + 0.4, 0.17, 8.17],
        POST,
    );
    let bowl = [LAMP_REACH_M, 0.0, 8.03];
    mesh.add_ellipsoid(bowl, BOWL_RADII_M, lod.sides().max(4), Paint::LANTERN);
}

/// Adds a street lamp with a banner behind its post. The cloth takes the instance's colour, and has
/// a pale stripe.
pub fn add_banner_lamp(mesh: &mut Mesh, lod: ModelLod) {
    const CLOTH: Paint = Finish::Tinted.colored([255; 3]);
    const STRIPE: Paint = Finish::Matte.colored([232, 220, 180]);
    add_street_lamp(mesh, lod);
    for (heights, paint) in [
        ([4.1, 4.35], CLOTH),
        ([4.35, 4.5], STRIPE),
        ([4.5, 5.2], CLOTH),
        ([5.2, 5.9], CLOTH),
    ] {
        let [low_z, high_z] = heights;
        let panel = [
            (-0.85, low_z),
            (-0.14, low_z),
            (-0.14, high_z),
            (-0.85, high_z),
        ]
        .map(|(x, z)| Vec3::new(x, 0.0, z));
        // Its outer edge is free.
        mesh.add_cloth(&panel, paint, |corner| ClothVertex {
            along_m: 0.0,
            is_free: corner.x < -0.5,
        });
    }
    if lod.is_near() {
        // The words hang clear of the cloth's flutter, on both its sides.
        for along in [Vec2::X, Vec2::NEG_X] {
            mesh.set_frame(Vec3::new(-0.47, 0.0, 0.0), along);
            for (word, z) in [("CITY", 5.55), ("ARTS", 5.2), ("WEEK", 4.85)] {
                mesh.add_text(word, Vec3::new(0.0, -0.06, z), Vec2::new(0.5, 0.24), STRIPE);
            }
        }
        mesh.reset_frame();
    }
    mesh.add_tube([0.0, 0.0, 5.9], [-0.9, 0.0, 5.9], 0.018, Sides(3), POST);
}

/// Adds an iron post with a capped lantern on top, whose glazing bars show only from near.
pub fn add_park_lamp(mesh: &mut Mesh, lod: ModelLod) {
    const LANTERN_FOOT_Z: f32 = 3.6;
    const LANTERN_TOP_Z: f32 = 4.1;
    const LANTERN: [[f32; 2]; 3] = [[0.0, 0.0], [0.12, 0.0], [0.22, 0.5]];
    const CAP: [[f32; 2]; 3] = [[0.0, 0.0], [0.28, 0.0], [0.0, 0.24]];
    let sides = lod.sides().clamp(4, 6);
    add_post(mesh, LANTERN_FOOT_Z, lod, Paint::IRON);
    mesh.add_lathe(Vec3::Z * LANTERN_FOOT_Z, &LANTERN, sides, Paint::LANTERN);
    if lod.is_near() {
        for bar in 0..6 {
            let outward = Vec2::from_angle(bar as f32 * FRAC_PI_3);
            let foot = (outward * 0.125).extend(LANTERN_FOOT_Z);
            let top = (outward * 0.225).extend(LANTERN_TOP_Z);
            mesh.add_tube(foot, top, 0.012, Sides(3), Paint::IRON);
        }
    }
    mesh.add_lathe(Vec3::Z * LANTERN_TOP_Z, &CAP, sides, Paint::IRON);
}

/// Adds a traffic signal: a mast on one side of the traffic that it faces, with one head on an arm
/// over the road and one on the mast itself.
pub fn add_traffic_signal(mesh: &mut Mesh, side: TrafficSide, lod: ModelLod) {
    const MAST_HEIGHT_M: f32 = 6.2;

    const HEAD_ON_MAST: Vec3 = Vec3::new(0.22, 0.0, 3.2);
    add_post(mesh, MAST_HEIGHT_M, lod, POST);
    let arm_root = [0.0, 0.0, 5.6];
    let arm_tip = [0.0, 5.4 * side.kerb_sign(), MAST_HEIGHT_M];
    mesh.add_tapered_tube(arm_root, arm_tip, [0.07, 0.045], lod.sides().min(5), POST);
    add_signal_head(mesh, Vec3::new(0.05, 5.1 * side.kerb_sign(), 5.6), lod);
    add_signal_head(mesh, HEAD_ON_MAST, lod);
}

/// Adds a dark housing with three lenses that face x, on a board with a yellow border, and from
/// near a visor over each lens.
fn add_signal_head(mesh: &mut Mesh, centre: Vec3, lod: ModelLod) {
    const HOUSING: Paint = Finish::Matte.colored([38, 40, 40]);
    const BORDER: Paint = Finish::Matte.colored([222, 172, 36]);
    const HALF_SIZE: Vec3 = Vec3::new(0.13, 0.18, 0.52);
    const LENS_SPACING_M: f32 = 0.33;
    const LENS: [[f32; 2]; 2] = [[0.125, 0.0], [0.0, 0.04]];
    const LENS_PAINTS: [Paint; 3] = [
        Finish::SignalRed.colored([255, 44, 28]),
        Finish::SignalAmber.colored([255, 168, 20]),
        Finish::SignalGreen.colored([30, 255, 150]),
    ];
    mesh.add_box(centre - HALF_SIZE, centre + HALF_SIZE, HOUSING);
    if !lod.is_far() {
        for (half_size, paint) in [
            (Vec3::new(0.014, 0.25, 0.6), HOUSING),
            (Vec3::new(0.008, 0.28, 0.63), BORDER),
        ] {
            mesh.add_box(centre - half_size, centre + half_size, paint);
        }
    }
    for (row, paint) in LENS_PAINTS.into_iter().enumerate() {
        let up_m = LENS_SPACING_M - LENS_SPACING_M * row as f32;
        let lens_centre = centre + Vec3::new(HALF_SIZE.x, 0.0, up_m);
        mesh.add_lathe_about(lens_centre, Vec3::X, &LENS, lod.sides().max(4), paint);
        if lod.is_near() {
            // The hood is cut away underneath, and shows from both sides.
            let rim = [-0.25, 0.4, 1.15, 1.99, 2.74, 3.39]
                .map(|angle_rad| Vec2::from_angle(angle_rad) * 0.14);
            for edge in rim.windows(2) {
                let at = |end: usize, reach: f32| {
                    lens_centre + Vec3::new(reach * (0.1 + edge[end].y), edge[end].x, edge[end].y)
                };
                let panel = [at(0, 0.0), at(1, 0.0), at(1, 1.0), at(0, 1.0)];
                mesh.add_face(&panel, HOUSING.shaded(1.5));
                mesh.add_back_face(&panel, HOUSING);
            }
        }
    }
}

/// Adds a wooden bench on iron legs, facing x. Its seat and back are slatted only from near.
pub fn add_bench(mesh: &mut Mesh, lod: ModelLod) {
    const HALF_LENGTH_M: f32 = 0.9;
    const SEAT_Z: f32 = 0.42;
    /// The share of its space that a slat fills.
    const SLAT_FILL: f32 = 0.82;
    let seat_x = |share: f32| -0.2 + 0.5 * share;
    let back_z = |share: f32| 0.52 + 0.38 * share;
    let slats = if lod.is_near() { 3 } else { 1 };
    for slat in 0..slats {
        let from = slat as f32 / slats as f32;
        let to = (slat as f32 + SLAT_FILL) / slats as f32;
        mesh.add_box(
            [seat_x(from), -HALF_LENGTH_M, SEAT_Z],
            [seat_x(to), HALF_LENGTH_M, 0.46],
            Paint::TIMBER,
        );
        mesh.add_box(
            [-0.26, -HALF_LENGTH_M, back_z(from)],
            [-0.22, HALF_LENGTH_M, back_z(to)],
            Paint::TIMBER,
        );
    }
    for y in [-0.75, 0.75] {
        // The back leg runs up behind the backrest, and the front one ends under the seat.
        mesh.add_box(
            [-0.3, y - 0.025, 0.0],
            [-0.26, y + 0.025, 0.88],
            Paint::IRON,
        );
        mesh.add_box(
            [0.19, y - 0.025, 0.0],
            [0.24, y + 0.025, SEAT_Z],
            Paint::IRON,
        );
    }
}

/// Adds a red fire hydrant with an outlet on each side.
pub fn add_hydrant(mesh: &mut Mesh, lod: ModelLod) {
    const RED: Paint = Finish::Metal.colored([168, 40, 32]);
    const BARREL: [[f32; 2]; 7] = [
        [0.15, 0.0],
        [0.15, 0.06],
        [0.1, 0.08],
        [0.1, 0.55],
        [0.14, 0.58],
        [0.1, 0.7],
        [0.0, 0.78],
    ];
    const OUTLET: [[f32; 2]; 4] = [[0.045, 0.05], [0.058, 0.17], [0.02, 0.175], [0.0, 0.21]];
    mesh.add_lathe(Vec3::ZERO, &BARREL, lod.sides(), RED);
    for outward in [Vec3::Y, Vec3::NEG_Y, Vec3::X]
        .into_iter()
        .filter(|_| !lod.is_far())
    {
        mesh.add_lathe_about(
            Vec3::Z * 0.44,
            outward,
            &OUTLET,
            lod.sides().min(7),
            RED.shaded(0.85),
        );
    }
}

/// Adds a green litter bin that is dark inside.
pub fn add_bin(mesh: &mut Mesh, lod: ModelLod) {
    const GREEN: Paint = Finish::Metal.colored([44, 76, 58]);
    const DARKNESS: Paint = Finish::Matte.colored([16; 3]);
    let inner_rim = [0.22, 0.92];
    let outside = [[0.23, 0.0], [0.28, 0.85], [0.3, 0.92], inner_rim];
    let inside = [inner_rim, [0.0, 0.7]];
    mesh.add_lathe(Vec3::ZERO, &outside, lod.sides(), GREEN);
    mesh.add_lathe(Vec3::ZERO, &inside, lod.sides(), DARKNESS);
    for slat in (0..20_u8).filter(|_| lod.is_near()) {
        let outward = Vec2::from_angle(FRAC_PI_3 * 0.3 * f32::from(slat));
        let [foot, top] =
            [(0.235, 0.04), (0.285, 0.86)].map(|(radius_m, z)| (outward * radius_m).extend(z));
        mesh.add_tube(foot, top, 0.02, Sides(3), GREEN.shaded(1.2));
    }
}

/// Adds the pole of a street sign. Its name plates are lettered, and so belong to the signage.
pub fn add_sign_post(mesh: &mut Mesh, lod: ModelLod) {
    let top = Vec3::Z * 3.0;
    mesh.add_tapered_tube(Vec3::ZERO, top, [0.05, 0.04], lod.sides().min(6), POST);
}

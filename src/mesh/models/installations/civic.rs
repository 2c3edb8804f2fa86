//! What a stadium, a fire station, a theatre and the other services are known by.

use super::{CONCRETE, FOOTING_Z, SAFETY_RED, WHITE};
use crate::base::polygon::Polygon;
use crate::city::Service;
use crate::mesh::builder::{Mesh, SQUARE};
use crate::mesh::paint::{Finish, Paint};
use crate::mesh::shapes::{BeamSection, Sides};
use glam::{Vec2, Vec3};

const LETTERING: Paint = Finish::Sign.colored([246, 244, 236]);

/// Adds a bowl of seats under a canopy, round a pitch that lies along x, with a mast of floodlights
/// at each corner.
pub fn add_stands(mesh: &mut Mesh) {
    const HALF_PITCH_M: Vec2 = Vec2::new(44.0, 27.0);
    const CORNER_M: f32 = 5.0;
    const DEPTH_M: f32 = 17.0;
    const TOP_Z: f32 = 13.0;
    const TIERS: u32 = 8;
    const SEATS: [Paint; 2] = [
        Finish::Matte.colored([170, 44, 40]),
        Finish::Matte.colored([214, 210, 200]),
    ];
    let chamfered = SQUARE.iter().flat_map(|&corner| {
        [Vec2::X, Vec2::Y].map(|axis| corner * (HALF_PITCH_M - axis * CORNER_M))
    });
    let inner = Polygon::convex_hull(chamfered.collect());
    // A moulding faces outwards as it rises, so the seats are listed from the top down.
    for tier in 0..TIERS {
        let edge = |tier: u32| {
            [
                DEPTH_M * tier as f32 / TIERS as f32,
                1.0 + (TOP_Z - 1.0) * tier as f32 / TIERS as f32,
            ]
        };
        let [[front_m, low_z], [back_m, high_z]] = [edge(tier), edge(tier + 1)];
        mesh.add_moulding(
            &inner,
            &[[back_m, high_z], [back_m, low_z], [front_m, low_z]],
            SEATS[usize::from(tier % 4 == 3)],
        );
    }
    mesh.add_moulding(&inner, &[[0.0, 1.0], [0.0, FOOTING_Z]], WHITE);
    mesh.add_moulding(
        &inner,
        &[[DEPTH_M - 3.0, FOOTING_Z], [DEPTH_M - 3.0, 4.5]],
        Finish::LitCabin.colored([30, 38, 46]),
    );
    let back = [
        [DEPTH_M - 3.0, 4.5],
        [DEPTH_M + 0.6, 8.0],
        [DEPTH_M + 0.6, TOP_Z],
        [DEPTH_M, TOP_Z],
    ];
    mesh.add_moulding(&inner, &back, CONCRETE);
    let eaves = [DEPTH_M + 1.5, TOP_Z + 3.0];
    mesh.add_moulding(
        &inner,
        &[
            eaves,
            [DEPTH_M + 1.5, TOP_Z + 3.6],
            [9.0, TOP_Z + 5.0],
            eaves,
        ],
        WHITE,
    );
    for (start, end) in inner.mitred_offset(-DEPTH_M - 0.8).edges() {
        let bays = (start.distance(end) / 9.0).ceil();
        for post in (0..bays as u32).map(|bay| start.lerp(end, bay as f32 / bays)) {
            mesh.add_beam(
                post.extend(FOOTING_Z),
                post.extend(TOP_Z + 3.2),
                BeamSection::square(0.6),
                WHITE,
            );
        }
    }
    for corner in SQUARE {
        add_floodlights(mesh, corner * (HALF_PITCH_M + DEPTH_M - 1.0));
    }
}

/// Adds a mast with a bank of lamps, which faces the origin.
fn add_floodlights(mesh: &mut Mesh, foot: Vec2) {
    mesh.set_frame(foot.extend(0.0), -foot.normalize());
    mesh.add_tapered_tube(
        [0.0, 0.0, FOOTING_Z],
        [0.0, 0.0, 32.0],
        [0.8, 0.35],
        Sides(6),
        Paint::STEEL,
    );
    mesh.add_box([-0.3, -3.2, 30.0], [0.3, 3.2, 34.0], Paint::IRON);
    mesh.add_box(
        [0.3, -2.9, 30.3],
        [0.45, 2.9, 33.7],
        Finish::Lamp.colored([250, 250, 240]),
    );
    mesh.reset_frame();
}

pub fn add_goal(mesh: &mut Mesh) {
    const BAR: BeamSection = BeamSection::square(0.13);
    for y in [-3.0, 3.0] {
        mesh.add_beam([0.0, y, FOOTING_Z], [0.0, y, 2.3], BAR, WHITE);
        mesh.add_beam(
            [0.0, y, 2.3],
            [-1.8, y, -0.2],
            BeamSection::square(0.06),
            WHITE,
        );
    }
    mesh.add_beam([0.0, -3.06, 2.3], [0.0, 3.06, 2.3], BAR, WHITE);
}

/// Sets the frame in which text faces along the model's x.
fn face_forwards(mesh: &mut Mesh) {
    mesh.set_frame(Vec3::ZERO, Vec2::Y);
}

/// Adds four red doors in a stone surround, with a gap in the middle for the station's own door.
pub fn add_engine_doors(mesh: &mut Mesh) {
    const HEAD_Z: f32 = 4.3;
    for y in [-9.6, -5.0, 5.0, 9.6] {
        mesh.add_box(
            [0.0, y - 2.3, FOOTING_Z],
            [0.4, y + 2.3, HEAD_Z + 0.5],
            Paint::LIMESTONE,
        );
        mesh.add_box(
            [0.4, y - 1.9, FOOTING_Z],
            [0.45, y + 1.9, HEAD_Z],
            SAFETY_RED,
        );
        for pane_y in [-1.2, 0.0, 1.2] {
            mesh.add_box(
                [0.45, y + pane_y - 0.45, 2.5],
                [0.47, y + pane_y + 0.45, 3.7],
                Paint::GLAZING,
            );
        }
    }
}

/// Adds a canopy with a row of bulbs, under a tall sign.
pub fn add_marquee(mesh: &mut Mesh) {
    const CRIMSON: Paint = Finish::Matte.colored([128, 24, 36]);
    const BULB: Paint = Finish::Neon.colored([255, 206, 120]);
    mesh.add_box([0.0, -7.0, 4.0], [3.6, 7.0, 5.4], CRIMSON);
    mesh.add_box([0.3, -0.2, 6.2], [2.2, 0.2, 13.6], CRIMSON);
    for bulb in 0..=20 {
        mesh.add_sphere([3.65, 0.7 * bulb as f32 - 7.0, 4.05], 0.11, Sides(4), BULB);
    }
    face_forwards(mesh);
    mesh.add_text(
        "TONIGHT AT EIGHT",
        Vec3::new(0.0, -3.62, 4.8),
        Vec2::new(12.0, 0.7),
        LETTERING,
    );
    for direction in [Vec2::X, Vec2::NEG_X] {
        mesh.set_frame(Vec3::X * 1.25, direction);
        for (index, letter) in "THEATRE".chars().enumerate() {
            mesh.add_text(
                &letter.to_string(),
                Vec3::new(0.0, -0.22, 12.9 - index as f32),
                Vec2::splat(0.8),
                BULB,
            );
        }
    }
    mesh.reset_frame();
}

/// Adds a pylon in a service's colour, with its emblem and its name on both sides.
pub fn add_service_sign(mesh: &mut Mesh, service: Service) {
    const EMBLEM: Vec3 = Vec3::new(0.0, -0.17, 3.45);
    let (name, color) = match service {
        Service::Police => ("POLICE", [24, 60, 170]),
        Service::Fire => ("FIRE", [200, 36, 28]),
        _ => ("HEALTH", [16, 140, 84]),
    };
    mesh.add_box([-0.1, -0.4, FOOTING_Z], [0.1, 0.4, 2.1], Paint::STEEL);
    mesh.add_box(
        [-0.15, -0.65, 2.1],
        [0.15, 0.65, 4.2],
        Finish::Sign.colored(color),
    );
    for direction in [Vec2::Y, Vec2::NEG_Y] {
        mesh.set_frame(Vec3::ZERO, direction);
        mesh.add_text(name, EMBLEM.with_z(2.5), Vec2::new(1.15, 0.3), LETTERING);
        let shapes: &[&[[f32; 2]]] = match service {
            Service::Police => &[&[
                [0.0, -0.5],
                [0.4, -0.1],
                [0.4, 0.45],
                [-0.4, 0.45],
                [-0.4, -0.1],
            ]],
            Service::Fire => &[&[
                [-0.2, -0.48],
                [0.2, -0.48],
                [0.36, -0.15],
                [0.05, 0.52],
                [-0.36, -0.15],
            ]],
            _ => &[
                &[[-0.45, -0.15], [0.45, -0.15], [0.45, 0.15], [-0.45, 0.15]],
                &[[-0.15, -0.45], [0.15, -0.45], [0.15, 0.45], [-0.15, 0.45]],
            ],
        };
        for shape in shapes {
            mesh.add_face(
                &Vec::from_iter(shape.iter().map(|&[x, z]| EMBLEM + Vec3::new(x, 0.0, z))),
                LETTERING,
            );
        }
    }
    mesh.reset_frame();
}

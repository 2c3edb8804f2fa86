//! Cranes, and heaps of coal, refuse and rubble.

use super::{CONCRETE, FOOTING_Z, SAFETY_YELLOW, WHITE};
use crate::base::polygon::Polygon;
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::mesh::builder::Mesh;
use crate::mesh::paint::{Finish, Paint};
use crate::mesh::shapes::{BeamSection, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// The first colour of each is the heap's own, and all are those of what lies on it.
pub const REFUSE: [[u8; 3]; 6] = [
    [104, 94, 78],
    [200, 200, 194],
    [34, 34, 36],
    [62, 98, 140],
    [150, 120, 80],
    [150, 66, 52],
];
pub const RUBBLE: [[u8; 3]; 4] = [[92, 84, 78], [134, 78, 60], [30, 28, 28], [150, 146, 138]];

/// Adds an uneven cone of a radius and a height, with `piece_count` things strewn over it.
pub fn add_heap(
    mesh: &mut Mesh,
    [radius_m, height_m]: [f32; 2],
    colors: &[[u8; 3]],
    piece_count: u32,
) {
    const POINTS: u32 = 11;
    /// Shares of the radius and of the height, from the foot up.
    const PROFILE: [[f32; 2]; 5] = [
        [1.15, -0.25],
        [0.9, 0.1],
        [0.55, 0.6],
        [0.25, 0.93],
        [0.01, 1.0],
    ];
    let ring = |([out, up], ring): ([f32; 2], u32)| {
        let point = |index: u32| {
            let unevenness = 0.85 + 0.3 * hashed_fraction(index, ring);
            (Vec2::from_angle(TAU * index as f32 / POINTS as f32) * out * radius_m * unevenness)
                .extend(up * height_m)
        };
        (0..POINTS).map(point).collect()
    };
    let rings: Vec<Vec<Vec3>> = PROFILE.into_iter().zip(0..).map(ring).collect();
    mesh.add_loft(&rings, |_, _| Finish::Rough.colored(colors[0]));
    for piece in 0..piece_count {
        let random = |trait_index: u32| hashed_fraction(piece, 10 + trait_index);
        let out = random(0).sqrt();
        let centre =
            (Vec2::from_angle(TAU * random(1)) * out * radius_m).extend((1.05 - out) * height_m);
        let half_length =
            Vec2::from_angle(TAU * random(2)).extend(random(3) - 0.5) * (0.2 + 0.4 * random(4));
        let paint = Finish::Matte.colored(hashed_pick(piece, 15, colors));
        mesh.add_beam(
            centre - half_length,
            centre + half_length,
            BeamSection::new(0.45, 0.3),
            paint,
        );
    }
}

/// Adds a lattice mast with a cab, a jib along x, and a counterweight behind.
pub fn add_tower_crane(mesh: &mut Mesh) {
    const JIB_Z: f32 = 30.0;
    const HALF_MAST_M: f32 = 0.6;
    const PANEL_M: f32 = 2.0;
    const CHORD: BeamSection = BeamSection::square(0.17);
    const BRACE: BeamSection = BeamSection::square(0.1);
    for (corner, next) in Polygon::regular(Vec2::ZERO, HALF_MAST_M * 1.41, 4, Vec2::X).edges() {
        mesh.add_beam(
            corner.extend(FOOTING_Z),
            corner.extend(JIB_Z),
            CHORD,
            SAFETY_YELLOW,
        );
        mesh.add_beam(
            corner.extend(JIB_Z),
            [0.0, 0.0, JIB_Z + 5.0],
            CHORD,
            SAFETY_YELLOW,
        );
        for panel in 0..(JIB_Z / PANEL_M) as u32 {
            let [from, to] = if panel % 2 == 0 {
                [corner, next]
            } else {
                [next, corner]
            };
            mesh.add_beam(
                from.extend(PANEL_M * panel as f32),
                to.extend(PANEL_M * (panel + 1) as f32),
                BRACE,
                SAFETY_YELLOW,
            );
        }
    }
    for y in [-0.45, 0.45] {
        mesh.add_beam([-7.5, y, JIB_Z], [22.0, y, JIB_Z], CHORD, SAFETY_YELLOW);
        for panel in 0..21 {
            let [low_x, high_x] = if panel % 2 == 0 {
                [panel + 1, panel + 2]
            } else {
                [panel + 2, panel + 1]
            };
            mesh.add_beam(
                [low_x as f32, y, JIB_Z],
                [high_x as f32, 0.0, JIB_Z + 1.0],
                BRACE,
                SAFETY_YELLOW,
            );
        }
    }
    mesh.add_beam(
        [0.6, 0.0, JIB_Z + 1.0],
        [22.0, 0.0, JIB_Z + 1.0],
        CHORD,
        SAFETY_YELLOW,
    );
    for x in [-7.0, 15.0] {
        mesh.add_beam(
            [0.0, 0.0, JIB_Z + 5.0],
            [x, 0.0, JIB_Z + 0.9],
            BeamSection::square(0.07),
            Paint::IRON,
        );
    }
    mesh.add_box(
        [-7.6, -0.6, JIB_Z - 1.6],
        [-5.6, 0.6, JIB_Z + 0.6],
        CONCRETE,
    );
    mesh.add_box([0.2, 0.6, JIB_Z - 1.7], [1.6, 1.7, JIB_Z - 0.1], WHITE);
    mesh.add_tube(
        [13.0, 0.0, JIB_Z],
        [13.0, 0.0, JIB_Z - 5.0],
        0.04,
        Sides(3),
        Paint::IRON,
    );
    mesh.add_box(
        [12.2, -0.4, JIB_Z - 5.6],
        [13.8, 0.4, JIB_Z - 5.0],
        Paint::TIMBER,
    );
    mesh.add_sphere([0.0, 0.0, JIB_Z + 5.2], 0.25, Sides(4), Paint::BEACON);
}

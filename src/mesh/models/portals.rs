//! Where vehicles leave the streets: a garage's door, and a road into a tunnel. Both are black inside, so a
//! vehicle that drives in is lost in the dark.

use crate::base::polygon::Polygon;
use crate::city::{DRIVEWAY_LANE_M, HIGHWAY_M};
use crate::mesh::ground::LAWN;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};

const DARK: Paint = Finish::Matte.of([2, 2, 3]);
const CONCRETE: Paint = Finish::Masonry.of([170, 166, 156]);
const ASPHALT: Paint = Finish::Roofing.of([74, 74, 76]);
const WHITE: Paint = Finish::Matte.of([214, 214, 206]);

/// The dark mouth and its frame, standing at `x` and facing along `way`.
fn mouth(mesh: &mut Mesh, x: f32, way: f32, [half_m, height_m]: [f32; 2], frame_m: f32) {
    mesh.cuboid([x, -half_m, 0.0], [x + way * 0.3, half_m, height_m], DARK);
    for side in [-1.0, 1.0] {
        mesh.cuboid(
            [x, side * half_m, 0.0],
            [x + way * 0.42, side * (half_m + frame_m), height_m],
            CONCRETE,
        );
    }
    mesh.cuboid(
        [x, -half_m - frame_m, height_m],
        [x + way * 0.42, half_m + frame_m, height_m + frame_m * 1.4],
        CONCRETE,
    );
}

pub fn garage_door(mesh: &mut Mesh) {
    let half_m = DRIVEWAY_LANE_M + 1.6;
    mouth(mesh, 0.0, 1.0, [half_m, 2.6], 0.4);
    mesh.cuboid(
        [0.3, -half_m, 0.0],
        [4.0, half_m, 0.012],
        Finish::Roofing.of([128, 126, 122]),
    );
    mesh.cuboid(
        [0.0, -0.12, 0.0],
        [0.4, 0.12, 2.6],
        Finish::Matte.of([224, 184, 40]),
    );
    mesh.cuboid(
        [0.4, -1.3, 2.68],
        [0.48, 1.3, 3.1],
        Finish::Sign.of([30, 80, 190]),
    );
    mesh.stand_at(Vec3::X * 0.49, Vec2::Y);
    mesh.write(
        "PARKING",
        Vec3::Z * 2.89,
        [2.2, 0.28],
        Finish::Sign.of([255; 3]),
    );
    mesh.stand_at_origin();
}

pub fn highway(mesh: &mut Mesh) {
    const SIDEWALK_M: f32 = 5.0;
    let half_m = 2.0 * DRIVEWAY_LANE_M + 0.6;
    let flare = [
        (-SIDEWALK_M, -half_m - 3.5),
        (0.0, -half_m),
        (HIGHWAY_M, -half_m),
        (HIGHWAY_M, half_m),
        (0.0, half_m),
        (-SIDEWALK_M, half_m + 3.5),
    ];
    mesh.lid(&Polygon(flare.map(Vec2::from).into()), 0.03, ASPHALT);
    for dash in 0..(HIGHWAY_M / 9.0) as u32 {
        mesh.cuboid(
            [9.0 * dash as f32, -0.07, 0.0],
            [9.0 * dash as f32 + 4.0, 0.07, 0.045],
            WHITE,
        );
    }
    for side in [-1.0, 1.0] {
        mesh.cuboid(
            [0.5, side * half_m, -1.5],
            [HIGHWAY_M, side * (half_m + 0.4), 0.7],
            CONCRETE,
        );
        mesh.cuboid(
            [0.0, side * (half_m - 0.5), 0.0],
            [HIGHWAY_M, side * (half_m - 0.38), 0.045],
            WHITE,
        );
    }
    mouth(mesh, HIGHWAY_M, -1.0, [half_m, 4.8], 1.2);
    let hill = |x: f32, scale: f32| -> Vec<Vec3> {
        let section = [
            (26.0, 0.0),
            (15.0, 0.62),
            (7.0, 0.95),
            (0.0, 1.0),
            (-7.0, 0.95),
            (-15.0, 0.62),
            (-26.0, 0.0),
        ];
        section
            .map(|(y, z)| {
                Vec3::new(
                    HIGHWAY_M + x,
                    y * (0.4 + 0.6 * scale),
                    z * 10.0 * scale - 1.5,
                )
            })
            .into()
    };
    let rings = [
        hill(0.0, 0.85),
        hill(14.0, 1.0),
        hill(34.0, 0.85),
        hill(54.0, 0.4),
        hill(66.0, 0.05),
    ];
    mesh.loft(&rings, |_, _| Finish::Rough.of(LAWN.shaded(0.8).color));
    mesh.back_face(&rings[0], CONCRETE.shaded(0.85));
}

//! A newsstand. It faces x, and runs along the kerb in y.

use super::lod::ModelLod;
use crate::base::random::hashed_pick;
use crate::mesh::{BeamSection, Finish, Mesh, Paint};
use glam::{Vec2, Vec3};

const GREEN: Paint = Finish::Metal.colored([34, 70, 56]);
const COVERS: [[u8; 3]; 7] = [
    [216, 212, 200],
    [216, 212, 200],
    [186, 56, 48],
    [222, 180, 70],
    [60, 110, 160],
    [200, 130, 150],
    [50, 54, 60],
];

/// Adds a booth with a hatch and a canopy, and from near its lettering and its magazines.
pub fn add_kiosk(mesh: &mut Mesh, lod: ModelLod) {
    const LIT_INSIDE: Paint = Finish::Sign.colored([96, 78, 54]);
    const LETTERS: Paint = Finish::Sign.colored([240, 214, 140]);
    mesh.add_box([-0.42, -0.92, -0.1], [0.34, 0.92, 2.3], GREEN);
    mesh.add_box([-0.47, -0.98, 2.3], [0.47, 0.98, 2.38], GREEN.shaded(0.8));
    mesh.add_box([0.3, -0.5, 1.1], [0.345, 0.5, 1.92], LIT_INSIDE);
    if lod.is_far() {
        return;
    }
    mesh.add_box([0.3, -0.55, 1.04], [0.43, 0.55, 1.1], Paint::TIMBER);
    mesh.add_beam(
        [0.34, 0.0, 2.0],
        [0.8, 0.0, 2.12],
        BeamSection::new(1.8, 0.03),
        GREEN,
    );
    if !lod.is_near() {
        return;
    }
    // The front, and then each end.
    for (outward, out_m, columns) in [
        (Vec2::X, 0.35, 7),
        (Vec2::Y, 0.925, 2),
        (Vec2::NEG_Y, 0.925, 2),
    ] {
        mesh.set_frame((outward * out_m).extend(0.0), outward.perp());
        mesh.add_text(
            "NEWS",
            Vec3::new(0.0, -0.004, 2.2),
            Vec2::new(0.6, 0.13),
            LETTERS,
        );
        for place in 0..5 * columns {
            let x = 0.245 * ((place % columns) as f32 - (columns - 1) as f32 / 2.0);
            let z = 0.38 + 0.32 * (place / columns) as f32;
            let is_in_hatch = outward == Vec2::X && x.abs() < 0.6 && z > 0.9;
            if !is_in_hatch {
                add_magazine(mesh, Vec2::new(x, z), place + columns);
            }
        }
    }
    mesh.reset_frame();
}

/// Adds a cover with a masthead, which faces -y. `foot` is the middle of its lower edge.
fn add_magazine(mesh: &mut Mesh, foot: Vec2, number: u32) {
    for (layer, (heights, half_width_m)) in (0..).zip([([0.0, 0.28], 0.105), ([0.2, 0.26], 0.09)]) {
        let corners = [(-1.0, 0), (1.0, 0), (1.0, 1), (-1.0, 1)].map(|(side, end)| {
            Vec3::new(
                foot.x + side * half_width_m,
                -0.004 * (layer + 1) as f32,
                foot.y + heights[end],
            )
        });
        mesh.add_face(
            &corners,
            Finish::Matte.colored(hashed_pick(number, layer, &COVERS)),
        );
    }
}

//! What is put up for a while: a road's barriers and a market's stalls.

use super::lod::ModelLod;
use crate::base::random::hashed_pick;
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::Vec3;

const COUNTER_TOP_Z: f32 = 0.82;

/// Returns the y at which a stripe begins, of `stripes` equal ones that span a width about y = 0.
fn stripe_edge_y(stripe: u32, stripes: u32, half_width_m: f32) -> f32 {
    half_width_m * (2.0 * stripe as f32 / stripes as f32 - 1.0)
}

/// Adds two chequered boards on posts, as wide as a lane, with a blinking lamp on each post.
pub fn add_road_barrier(mesh: &mut Mesh) {
    const HALF_WIDTH_M: f32 = 1.45;
    const STRIPES: u32 = 7;
    const BOARD_HEIGHT_M: f32 = 0.24;
    const RED: Paint = Finish::Sign.colored([214, 44, 30]);
    const WHITE: Paint = Finish::Sign.colored([236, 234, 226]);
    const FOOT: Paint = Finish::Matte.colored([36, 36, 38]);
    const LAMP: Paint = Finish::Beacon.colored([255, 150, 20]);
    for stripe in 0..STRIPES {
        let from_y = stripe_edge_y(stripe, STRIPES, HALF_WIDTH_M);
        let to_y = stripe_edge_y(stripe + 1, STRIPES, HALF_WIDTH_M);
        for (board, bottom_z) in (0..).zip([0.42, 0.84]) {
            let paint = if (stripe + board) % 2 == 0 {
                WHITE
            } else {
                RED
            };
            mesh.add_box(
                [0.03, from_y, bottom_z],
                [0.07, to_y, bottom_z + BOARD_HEIGHT_M],
                paint,
            );
        }
    }
    let post_y = HALF_WIDTH_M - 0.2;
    for y in [-post_y, post_y] {
        mesh.add_box([-0.03, y - 0.03, 0.0], [0.03, y + 0.03, 1.16], Paint::STEEL);
        mesh.add_box([-0.36, y - 0.11, 0.0], [0.36, y + 0.11, 0.1], FOOT);
        mesh.add_ellipsoid([0.0, y, 1.25], [0.05, 0.1, 0.1], Sides(6), LAMP);
    }
}

/// Adds a counter of crates, facing x, under a lamp and a striped canopy in the instance's colour.
/// Its vendor stands behind the counter.
pub fn add_market_stall(mesh: &mut Mesh, lod: ModelLod) {
    const SKIRT: Paint = Finish::Tinted.colored([170; 3]);
    const BULB: Paint = Finish::Lamp.colored([255, 214, 150]);
    const FOOT_Z: f32 = -0.3;
    const SKIRT_TOP_Z: f32 = 0.76;
    const SIDE_Y: f32 = 1.42;
    mesh.add_box([-0.45, -1.35, FOOT_Z], [0.45, 1.35, SKIRT_TOP_Z], SKIRT);
    mesh.add_box(
        [-0.52, -SIDE_Y, SKIRT_TOP_Z],
        [0.52, SIDE_Y, COUNTER_TOP_Z],
        Paint::TIMBER,
    );
    for pole_x in [0.55, -1.45] {
        for pole_y in [SIDE_Y, -SIDE_Y] {
            let foot = Vec3::new(pole_x, pole_y, FOOT_Z);
            mesh.add_tube(foot, foot.with_z(2.25), 0.03, Sides(4), Paint::STEEL);
        }
    }
    add_stall_canopy(mesh);
    mesh.add_sphere([-0.1, 0.0, 2.3], 0.06, Sides(4), BULB);
    if !lod.is_far() {
        add_crates_of_produce(mesh, lod);
    }
}

/// Adds a ridged canvas roof in stripes, with a valance along its front and its back.
fn add_stall_canopy(mesh: &mut Mesh) {
    const HALF_WIDTH_M: f32 = 1.5;
    const STRIPES: u32 = 9;
    const DYED: Paint = Finish::Tinted.colored([255; 3]);
    const CREAM: Paint = Finish::Matte.colored([238, 232, 216]);
    let edge_y = |stripe: u32| stripe_edge_y(stripe, STRIPES, HALF_WIDTH_M);
    let strip = BeamSection::new(edge_y(1) - edge_y(0), 0.02);
    for stripe in 0..STRIPES {
        let paint = if stripe % 2 == 0 { DYED } else { CREAM };
        let from_y = edge_y(stripe);
        let to_y = edge_y(stripe + 1);
        let middle_y = (from_y + to_y) / 2.0;
        let ridge = [-0.45, middle_y, 2.72];
        for eaves_x in [0.85, -1.75] {
            mesh.add_beam([eaves_x, middle_y, 2.16], ridge, strip, paint);
            mesh.add_box(
                [eaves_x - 0.01, from_y, 1.98],
                [eaves_x + 0.01, to_y, 2.17],
                paint,
            );
        }
    }
}

/// Adds two rows of crates to a stall's counter, the back row higher. From near each holds single
/// fruits, and otherwise a slab of their colour.
fn add_crates_of_produce(mesh: &mut Mesh, lod: ModelLod) {
    const PRODUCE_COLORS: [[u8; 3]; 6] = [
        [200, 48, 36],
        [238, 150, 30],
        [96, 150, 52],
        [232, 200, 70],
        [110, 50, 104],
        [186, 140, 84],
    ];
    const CRATES_PER_ROW: u32 = 4;
    const HALF_CRATE: Vec3 = Vec3::new(0.21, 0.29, 0.0);
    const HALF_SLAB: Vec3 = Vec3::new(0.18, 0.26, 0.0);
    for crate_index in 0..2 * CRATES_PER_ROW {
        let row = (crate_index / CRATES_PER_ROW) as f32;
        let column = (crate_index % CRATES_PER_ROW) as f32;
        let base = Vec3::new(0.24 - 0.48 * row, 0.66 * column - 0.99, COUNTER_TOP_Z);
        let top = base + Vec3::Z * (0.1 + 0.1 * row);
        mesh.add_box(base - HALF_CRATE, top + HALF_CRATE, Paint::TIMBER);
        let produce = Finish::Matte.colored(hashed_pick(crate_index, 3, &PRODUCE_COLORS));
        if lod.is_near() {
            add_fruit(mesh, top, produce);
        } else {
            mesh.add_box(top - HALF_SLAB, top + HALF_SLAB.with_z(0.07), produce);
        }
    }
}

/// Adds three rows of four round fruits, in slightly different shades, about the middle of a
/// crate's top.
fn add_fruit(mesh: &mut Mesh, crate_top: Vec3, paint: Paint) {
    const PER_ROW: u32 = 4;
    const RADIUS_M: f32 = 0.066;
    for fruit in 0..3 * PER_ROW {
        let row = (fruit / PER_ROW) as f32;
        let column = (fruit % PER_ROW) as f32;
        let offset = Vec3::new(0.125 * row - 0.125, 0.13 * column - 0.195, 0.02);
        let shade = 0.85 + 0.05 * (fruit * 7 % 4) as f32;
        mesh.add_sphere(crate_top + offset, RADIUS_M, Sides(5), paint.shaded(shade));
    }
}

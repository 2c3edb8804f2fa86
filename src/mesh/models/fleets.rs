//! What marks out a police car, an ambulance, a fire engine and a refuse lorry.

use super::ModelLod;
use super::vehicle_parts::add_side_lettering;
use crate::mesh::builder::{Bounds, Mesh};
use crate::mesh::paint::{Finish, Paint};
use crate::mesh::shapes::BeamSection;
use glam::{Vec2, Vec3};

const BLUE_LAMP: Paint = Finish::Neon.colored([40, 90, 255]);
const REFLECTIVE: Paint = Finish::Matte.colored([226, 222, 60]);

/// Adds a bar of blue lamps across a roof. `foot` is the middle of its underside.
pub fn add_light_bar(mesh: &mut Mesh, foot: Vec3) {
    mesh.add_box(
        foot + Vec3::new(-0.12, -0.2, -0.05),
        foot + Vec3::new(0.12, 0.2, 0.07),
        Paint::STEEL,
    );
    for side in [-1.0, 1.0] {
        mesh.add_box(
            foot + Vec3::new(-0.13, 0.2 * side, -0.05),
            foot + Vec3::new(0.13, 0.55 * side, 0.09),
            BLUE_LAMP,
        );
    }
}

/// Adds a band of blue and yellow squares along both sides, between two corners on the left.
pub fn add_chequered_band(mesh: &mut Mesh, back_bottom: Vec3, front_top: Vec3) {
    const SQUARES: u32 = 6;
    let x_at = |square: u32| {
        back_bottom.x + (front_top.x - back_bottom.x) * square as f32 / SQUARES as f32
    };
    for square in 0..SQUARES {
        let paint = if square % 2 == 0 {
            Finish::Matte.colored([28, 62, 160])
        } else {
            REFLECTIVE
        };
        mesh.add_box(
            [x_at(square), -back_bottom.y, back_bottom.z],
            front_top.with_x(x_at(square + 1)),
            paint,
        );
    }
}

/// Adds lockers with roller shutters in the room of a lorry's `load`, and a ladder on top.
pub fn add_pump_body(mesh: &mut Mesh, load: Bounds, lod: ModelLod) {
    const TOP_Z: f32 = 2.75;
    mesh.add_box(
        load.min.with_z(0.6),
        load.max.with_z(TOP_Z),
        Paint::BODYWORK,
    );
    let side_y = load.max.y + 0.01;
    let locker_m = (load.max.x - load.min.x) / 3.0;
    for back_x in (0..3).map(|locker| load.min.x + locker_m * locker as f32) {
        mesh.add_box(
            [back_x + 0.15, -side_y, 1.4],
            [back_x + locker_m - 0.15, side_y, 2.55],
            Paint::STEEL.shaded(1.25),
        );
    }
    mesh.add_box(
        [load.min.x - 0.01, -side_y, 1.08],
        [load.max.x, side_y, 1.28],
        REFLECTIVE,
    );
    add_light_bar(mesh, Vec3::new(load.max.x + 1.0, 0.0, 2.64));
    let [foot, head] = [
        Vec3::new(load.min.x + 0.1, 0.0, TOP_Z + 0.12),
        Vec3::new(load.max.x + 0.6, 0.0, TOP_Z + 0.4),
    ];
    for aside in [Vec3::Y * -0.3, Vec3::Y * 0.3] {
        mesh.add_beam(
            foot + aside,
            head + aside,
            BeamSection::new(0.06, 0.16),
            Paint::STEEL,
        );
    }
    if lod.is_near() {
        for rung in (0..16).map(|rung| foot.lerp(head, rung as f32 / 15.0)) {
            mesh.add_beam(
                rung - Vec3::Y * 0.3,
                rung + Vec3::Y * 0.3,
                BeamSection::square(0.04),
                Paint::STEEL,
            );
        }
    }
}

/// Adds a compactor in the room of a lorry's `load`, with a hopper at its back.
pub fn add_compactor(mesh: &mut Mesh, load: Bounds, lod: ModelLod) {
    const HOPPER_M: f32 = 1.3;
    let body = Bounds {
        min: load.min + Vec3::X * HOPPER_M,
        ..load
    };
    let centre = body.min.midpoint(body.max);
    mesh.add_rounded_box(centre, body.max - centre, 0.25, Paint::BODYWORK);
    mesh.add_box(
        [load.min.x, load.min.y + 0.05, 0.7],
        [body.min.x, load.max.y - 0.05, 1.8],
        Paint::IRON,
    );
    mesh.add_beam(
        [load.min.x + 0.55, 0.0, 1.8],
        [body.min.x + 0.3, 0.0, 2.9],
        BeamSection::new(2.1, 0.8),
        Paint::STEEL,
    );
    if lod.is_near() {
        add_side_lettering(
            mesh,
            "CITY CLEANSING",
            centre.with_y(load.max.y + 0.005),
            Vec2::new(3.4, 0.4),
            Finish::Matte.colored([240; 3]),
        );
    }
}

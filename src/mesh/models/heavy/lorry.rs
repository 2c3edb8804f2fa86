//! Lorries: one cab, with a box, a tank or a tipping body behind it.

use super::{CREAM, Chassis, PLASTIC, RoundedShell, ShellBand, place_cabin};
use crate::base::math::lerp;
use crate::city::VehicleKind;
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::{CABIN_GLASS, CHROME, RUBBER, add_side_lettering};
use crate::mesh::models::{BodyStyle, fleets};
use crate::mesh::{BeamSection, Bounds, Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};

/// Adds a lorry with a rounded cab in front of its load.
pub fn add_lorry(mesh: &mut Mesh, style: BodyStyle, lod: ModelLod) {
    const CAB_LENGTH_M: f32 = 1.85;
    let size = VehicleKind::Lorry.size();
    let half = size / 2.0;
    let cab_back_x = half.x - CAB_LENGTH_M;
    let cab = RoundedShell {
        span_x: cab_back_x..half.x,
        half_width_m: half.y - 0.03,
        floor_z: 0.5,
        bands: &[
            ShellBand::up_to(0.68, PLASTIC),
            ShellBand::up_to(1.56, Paint::BODYWORK),
            ShellBand::up_to(1.62, RUBBER).inset_by(0.005),
            ShellBand::up_to(2.28, CABIN_GLASS).inset_by(0.07),
            ShellBand::up_to(2.32, RUBBER).inset_by(0.075),
            ShellBand::up_to(2.5, Paint::BODYWORK).inset_by(0.1),
            ShellBand::up_to(2.6, Paint::BODYWORK).inset_by(0.25),
        ],
    };
    let chassis = Chassis {
        half_size: half,
        front_axle_x: 2.65,
        rear_axle_x: -2.1,
        underbody_top_z: 1.0,
    };
    cab.add_to(mesh, lod);
    place_cabin(mesh, CABIN_GLASS, Vec3::new(half.x - 1.0, 0.0, 2.02));
    let load = Bounds {
        min: Vec3::new(-half.x, -half.y, 1.05),
        max: Vec3::new(cab_back_x - 0.1, half.y, size.z),
    };
    match style {
        BodyStyle::Tanker => add_tank(mesh, load, lod),
        BodyStyle::Tipper => add_tipping_body(mesh, load, lod),
        BodyStyle::FireEngine => fleets::add_pump_body(mesh, load, lod),
        BodyStyle::RefuseLorry => fleets::add_compactor(mesh, load, lod),
        _ => add_cargo_box(mesh, load, lod),
    }
    chassis.add_to(mesh, lod);
    if !lod.is_far() {
        add_lorry_trim(mesh, size, cab_back_x);
    }
    if lod.is_near() {
        add_cab_fittings(mesh, half);
    }
}

/// Adds the small parts of a lorry whose cab ends at `cab_back_x`.
fn add_lorry_trim(mesh: &mut Mesh, size: Vec3, cab_back_x: f32) {
    let half = size / 2.0;
    // A panel covers the back of the cab's band of windows.
    mesh.add_box(
        [cab_back_x - 0.02, 0.02 - half.y, 1.55],
        [cab_back_x + 0.7, half.y - 0.02, 2.42],
        Paint::BODYWORK,
    );
    // The grille.
    mesh.add_box(
        [half.x - 0.1, -0.65, 1.0],
        [half.x + 0.012, 0.65, 1.4],
        RUBBER,
    );

    // The tanks between the axles.
    mesh.add_box(
        [-0.9, 0.05 - half.y, 0.45],
        [1.2, half.y - 0.05, 0.95],
        Paint::STEEL.shaded(0.6),
    );
}

/// Adds the grille's bars, the wipers and the visor, and each side's pillar, door and step.
fn add_cab_fittings(mesh: &mut Mesh, half: Vec3) {
    for bar in 0..4_u8 {
        let centre = [half.x, 0.0, 1.05 + 0.095 * f32::from(bar)];
        mesh.add_box(
            Vec3::from(centre) - Vec3::new(0.0, 0.62, 0.012),
            Vec3::from(centre) + Vec3::new(0.03, 0.62, 0.018),
            CHROME,
        );
    }
    mesh.add_beam(
        [half.x - 0.14, 0.0, 2.44],
        [half.x + 0.02, 0.0, 2.3],
        BeamSection::new(2.0 * half.y - 0.5, 0.03),
        PLASTIC,
    );
    for side in [-1.0, 1.0] {
        let at = |behind_m: f32, in_m: f32, z: f32| {
            Vec3::new(half.x - behind_m, side * (half.y - in_m), z)
        };
        mesh.add_tube(
            at(0.085, 0.115, 1.56),
            at(0.155, 0.185, 2.34),
            0.06,
            Sides(6),
            Paint::BODYWORK,
        );
        let wiper = [(0.0, -0.4, 1.6), (0.01, 0.3, 1.72)]
            .map(|(behind_m, y, z)| Vec3::new(half.x - behind_m, 0.45 * side + y, z));
        mesh.add_tube(wiper[0], wiper[1], 0.012, Sides(3), RUBBER);
        for seam_m in [0.32, 1.16] {
            mesh.add_box(
                at(seam_m, 0.1, 1.05),
                at(seam_m + 0.015, 0.027, 1.56),
                RUBBER,
            );
        }
        mesh.add_box(at(0.95, 0.1, 1.36), at(1.1, 0.015, 1.41), PLASTIC);
        mesh.add_box(at(0.25, 0.2, 0.36), at(0.62, 0.02, 0.4), Paint::STEEL);
    }
}

/// Adds a cream box with a lettered stripe, and locking bars on its rear doors.
fn add_cargo_box(mesh: &mut Mesh, load: Bounds, lod: ModelLod) {
    mesh.add_box(load.min, load.max, CREAM);
    if lod.is_far() {
        return;
    }
    let side_y = load.max.y + 0.006;
    mesh.add_box(
        [load.min.x + 0.3, -side_y, 1.7],
        [load.max.x - 0.3, side_y, 2.7],
        Finish::Metal.colored([46, 110, 62]),
    );
    for bar_y in [-0.02, -0.5, 0.46] {
        mesh.add_box(
            [load.min.x - 0.02, bar_y, 1.1],
            [load.min.x, bar_y + 0.04, load.max.z - 0.08],
            Paint::STEEL,
        );
    }
    if lod.is_near() {
        let centre = Vec3::new(f32::midpoint(load.min.x, load.max.x), side_y + 0.004, 2.2);
        add_side_lettering(mesh, "FRESH PRODUCE", centre, Vec2::new(4.4, 0.5), CREAM);
        // Aluminium caps its edges.
        let corners = load.corners();
        for (from, axis) in (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))) {
            if from & axis == 0 {
                mesh.add_beam(
                    corners[from],
                    corners[from | axis],
                    BeamSection::square(0.07),
                    Paint::STEEL,
                );
            }
        }
    }
}

/// Adds a steel tank with domed ends, on a flat bed.
fn add_tank(mesh: &mut Mesh, load: Bounds, lod: ModelLod) {
    const RADIUS_M: f32 = 0.98;
    let length_m = load.max.x - load.min.x;
    let rear = Vec3::new(load.min.x, 0.0, load.min.z + RADIUS_M);
    let tank = [
        [0.0, 0.0],
        [0.6 * RADIUS_M, 0.08],
        [RADIUS_M, 0.3],
        [RADIUS_M, length_m - 0.3],
        [0.0, length_m],
    ];
    mesh.add_lathe_about(rear, Vec3::X, &tank, 2 * lod.sides(), CHROME);
    mesh.add_box(load.min, load.max.with_z(load.min.z + 0.3), Paint::BODYWORK);
    if lod.is_far() {
        return;
    }
    for share in [0.25, 0.5, 0.75] {
        let middle = rear + Vec3::X * share * length_m;
        mesh.add_tube(
            middle - Vec3::X * 0.06,
            middle + Vec3::X * 0.06,
            RADIUS_M + 0.015,
            2 * lod.sides(),
            Paint::BODYWORK,
        );
        mesh.add_lathe(
            middle + Vec3::Z * (RADIUS_M - 0.05),
            &[[0.25, 0.0], [0.25, 0.2], [0.0, 0.22]],
            lod.sides(),
            Paint::STEEL,
        );
    }
}

/// Adds a ribbed steel body, heaped with gravel.
fn add_tipping_body(mesh: &mut Mesh, load: Bounds, lod: ModelLod) {
    const RIM_Z: f32 = 2.3;
    const RIBS: u32 = 7;
    const GRAVEL: Paint = Finish::Rough.colored([136, 126, 112]);
    let steel = Paint::STEEL.shaded(0.7);
    let inset = Vec3::new(0.0, 0.06, 0.0);
    mesh.add_box(load.min + inset, load.max.with_z(RIM_Z) - inset, steel);
    let heap = load.min.midpoint(load.max).with_z(RIM_Z - 0.1);
    mesh.add_ellipsoid(heap, [2.5, 1.0, 0.55], lod.sides().max(4), GRAVEL);
    if lod.is_far() {
        return;
    }
    mesh.add_box(
        load.min.with_z(RIM_Z - 0.12),
        load.max.with_z(RIM_Z - 0.01),
        Paint::BODYWORK,
    );
    for rib in 0..RIBS {
        let x = lerp(
            load.min.x,
            load.max.x - 0.12,
            rib as f32 / (RIBS - 1) as f32,
        );
        mesh.add_box(
            load.min.with_x(x),
            [x + 0.12, load.max.y, RIM_Z - 0.12],
            steel.shaded(0.8),
        );
    }
}

//! The city bus.

use super::{CREAM, Chassis, PassengerCabin, RoundedShell, ShellBand, place_cabin};
use crate::city::{BUS_DOORS_X, VehicleKind};
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::{CHROME, RUBBER, add_side_lettering};

use crate::mesh::{Finish, Mesh, Paint, Sides};
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};
use std::ops::Range;

const GLASS: Paint = Finish::BusGlass.colored([255, 226, 170]);
const LIT_LETTERS: Paint = Finish::Sign.colored([255, 176, 40]);
/// The middle of the driver's row, at the height of the heads.
const HEAD_POSITION: Vec3 = Vec3::new(4.2, 0.0, 1.72);

pub(super) const WINDOW_Z: Range<f32> = 1.25..2.42;
/// The paints under the windows, each with the height at which it starts.
pub(super) const LOWER_BANDS: [(f32, Paint); 4] = [
    (0.3, RUBBER),
    (0.42, Paint::BODYWORK),
    (1.06, CREAM),
    (1.19, RUBBER),
];
/// The middle of the sign over the windscreen, on which the line's number stands.
const SIGN_Z: f32 = 2.58;
/// From one numeral of a line's number to the next.
pub const NUMERAL_PITCH_M: f32 = 0.17;

pub(super) fn chassis(underbody_top_z: f32) -> Chassis {
    Chassis {
        half_size: VehicleKind::Bus.size() / 2.0,
        front_axle_x: 2.75,
        rear_axle_x: -2.7,
        underbody_top_z,
    }
}

/// Adds a single-decker bus, with two doors by the kerb and an air conditioner on its roof.
pub fn add_bus(mesh: &mut Mesh, side: TrafficSide, lod: ModelLod) {
    let size = VehicleKind::Bus.size();
    let half = size / 2.0;
    let cabin = PassengerCabin {
        size,
        door_sill_z: 0.36,
        window_sill_z: WINDOW_Z.start,
        window_head_z: WINDOW_Z.end,
        glass: GLASS,
    };
    let mut bands = Vec::from_iter(
        LOWER_BANDS
            .windows(2)
            .map(|pair| ShellBand::up_to(pair[1].0, pair[0].1)),
    );
    bands.extend([
        ShellBand::up_to(WINDOW_Z.start, RUBBER),
        ShellBand::up_to(WINDOW_Z.end - 0.08, GLASS),
        ShellBand::up_to(WINDOW_Z.end, RUBBER),
    ]);
    let body = RoundedShell {
        span_x: -half.x..half.x,
        half_width_m: half.y,
        floor_z: LOWER_BANDS[0].0,
        bands: &bands,
    };
    body.add_to(mesh, lod);
    chassis(1.0).add_to(mesh, lod);
    add_roof_and_ends(mesh, lod);
    if !lod.is_far() {
        cabin.add_window_pillars(mesh, RUBBER);
        for door_x in BUS_DOORS_X {
            cabin.add_door(mesh, door_x, side.kerb_sign());
        }
        let edge_y = half.y - 0.17;
        mesh.add_box(
            [half.x - 0.1, -edge_y, 0.98],
            [half.x + 0.008, edge_y, WINDOW_Z.end],
            RUBBER,
        );
        mesh.add_box(
            [half.x - 0.1, 0.05 - edge_y, 1.08],
            [half.x + 0.014, edge_y - 0.05, 2.36],
            GLASS,
        );
    }
    place_cabin(mesh, GLASS, HEAD_POSITION);
}

/// Adds all that is the same whether or not the bus can be looked into, but for its chassis.
pub(super) fn add_roof_and_ends(mesh: &mut Mesh, lod: ModelLod) {
    let size = VehicleKind::Bus.size();
    let half = size / 2.0;
    let roof_z = size.z - 0.2;
    let roof = RoundedShell {
        span_x: -half.x..half.x,
        half_width_m: half.y,
        floor_z: WINDOW_Z.end,
        bands: &[
            ShellBand::up_to(roof_z - 0.14, Paint::BODYWORK).inset_by(0.01),
            ShellBand::up_to(roof_z - 0.04, Paint::BODYWORK).inset_by(0.07),
            ShellBand::up_to(roof_z, CREAM).inset_by(0.22),
        ],
    };
    roof.add_to(mesh, lod);
    if !lod.is_far() {
        add_front(mesh, half, lod);
        add_back(mesh, half, lod);
        let air_conditioner = RoundedShell {
            span_x: -3.6..-0.8,
            half_width_m: 0.8,
            floor_z: roof_z,
            bands: &[ShellBand::up_to(size.z, CREAM.shaded(0.85)).inset_by(0.08)],
        };
        air_conditioner.add_to(mesh, lod);
    }
    if lod.is_near() {
        add_side_lettering(
            mesh,
            "CITY TRANSIT",
            Vec3::new(1.6, half.y + 0.005, 0.76),
            Vec2::new(1.0, 0.2),
            CREAM,
        );
    }
}

/// Adds a lit numeral where the first of a line's number stands, in the frame of its bus.
pub fn add_numeral(mesh: &mut Mesh, digit: u8) {
    let centre = Vec3::new(VehicleKind::Bus.size().x / 2.0 + 0.016, -0.86, SIGN_Z);
    mesh.set_frame(centre, Vec2::Y);
    mesh.add_text(
        &digit.to_string(),
        Vec3::ZERO,
        Vec2::new(NUMERAL_PITCH_M, 0.26),
        LIT_LETTERS,
    );
    mesh.reset_frame();
}

/// Adds the wipers, and the lit sign over the windscreen.
fn add_front(mesh: &mut Mesh, half_size: Vec3, lod: ModelLod) {
    let inner_x = half_size.x - 0.1;
    let edge_y = half_size.y - 0.17;
    mesh.add_box(
        [inner_x, -edge_y, WINDOW_Z.end],
        [half_size.x + 0.008, edge_y, 2.74],
        RUBBER,
    );
    mesh.set_frame(Vec3::new(half_size.x + 0.014, 0.3, SIGN_Z), Vec2::Y);
    mesh.add_text(
        "CITY TRANSIT",
        Vec3::ZERO,
        Vec2::new(1.3, 0.16),
        LIT_LETTERS,
    );
    mesh.reset_frame();
    if lod.is_near() {
        let on_glass = |y: f32, z: f32| Vec3::new(half_size.x + 0.025, y, z);
        for side in [-1.0, 1.0] {
            mesh.add_tube(
                on_glass(side * 0.7, 1.02),
                on_glass(side * 0.1, 1.5),
                0.012,
                Sides(3),
                RUBBER,
            );
            mesh.add_tube(
                on_glass(side * 0.1, 1.2),
                on_glass(side * 0.1, 1.95),
                0.014,
                Sides(3),
                RUBBER,
            );
        }
        mesh.add_box(
            [inner_x, -0.35, 0.8],
            [half_size.x + 0.012, 0.35, 0.84],
            CHROME,
        );
    }
}

/// Adds the engine's cover with its louvres, under the rear window.
fn add_back(mesh: &mut Mesh, half_size: Vec3, lod: ModelLod) {
    let inner_x = 0.1 - half_size.x;
    let edge_y = half_size.y - 0.2;
    mesh.add_box(
        [-half_size.x - 0.008, -edge_y, 1.05],
        [inner_x, edge_y, 1.7],
        Paint::BODYWORK,
    );
    let louvres = if lod.is_near() { 6 } else { 0 };
    for louvre in 0..louvres {
        let z = 1.16 + 0.07 * louvre as f32;
        mesh.add_box(
            [-half_size.x - 0.016, -0.7, z],
            [inner_x, 0.7, z + 0.035],
            RUBBER,
        );
    }
}

//! A bus that can be looked into and ridden in.

use super::bus::{LOWER_BANDS, WINDOW_Z, add_roof_and_ends, chassis};
use super::fittings::*;
use super::open_sides::{OpenSide, SKIN_M, add_door_leaf};
use super::{RoundedShell, ShellBand};
use crate::city::{BUS_DOORS_X, Cabin, CabinKind, CabinPlace};
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::RUBBER;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};

const CLOTH: Paint = Finish::Moquette.colored([30, 104, 110]);
const FLOOR: Paint = Finish::Linoleum.colored([78, 86, 98]);
const DADO: Paint = Finish::Lining.colored([128, 134, 140]);
/// The length of the rounded nose, and of the tail.
const END_M: f32 = 0.44;

/// Where the driver of a bus sits.
pub fn bus_drivers_place(side: TrafficSide) -> CabinPlace {
    CabinPlace {
        position: Vec2::new(3.95, -0.62 * side.kerb_sign()),
        facing: Vec2::X,
    }
}

pub fn add_bus_door_leaf(mesh: &mut Mesh) {
    let floor_z = CabinKind::Bus(TrafficSide::Right).cabin().floor_z;
    add_door_leaf(mesh, WINDOW_Z.end - floor_z, 0.25, TRIM.shaded(0.6));
}

pub fn add_open_bus(mesh: &mut Mesh, traffic_side: TrafficSide) {
    let cabin = CabinKind::Bus(traffic_side).cabin();
    let half = cabin.half_size;
    let [front_door_x, rear_door_x] = BUS_DOORS_X;
    add_roof_and_ends(mesh, ModelLod::Near);
    chassis(cabin.floor_z - 0.06).add_to(mesh, ModelLod::Near);
    add_inside(mesh, cabin.floor_z, |mesh| {
        let inner = half - 2.0 * SKIN_M;
        mesh.add_box(
            [0.2 - half.x, SKIN_M - half.y, 0.4],
            [half.x - 0.2, half.y - SKIN_M, cabin.floor_z],
            FLOOR,
        );
        mesh.add_box(
            (Vec2::X * 0.1 - inner).extend(cabin.ceiling_z),
            (inner - Vec2::X * 0.1).extend(cabin.ceiling_z + 0.03),
            PANEL,
        );
        for side in [-1.0, 1.0] {
            let doors_x = [rear_door_x, front_door_x];
            let wall = OpenSide {
                span_x: 0.22 - half.x..half.x - 0.22,
                outer_y: side * half.y,
                bands: &LOWER_BANDS,
                floor_z: cabin.floor_z,
                window_z: WINDOW_Z,
                ceiling_z: cabin.ceiling_z,
                pillars: RUBBER,
                dado: DADO,
                doors_x: if side == traffic_side.kerb_sign() {
                    &doors_x
                } else {
                    &[]
                },
            };
            wall.add_to(mesh);
            add_end(mesh, cabin, side);
            add_rails_and_lamps(mesh, cabin, side);
        }
        for &seat in cabin.seats() {
            add_seat(mesh, seat, cabin.floor_z, 0.44, CLOTH);
            let grip =
                |y: f32, z: f32| (seat.position + Vec2::new(-0.2, y)).extend(cabin.floor_z + z);
            add_handrail(
                mesh,
                &[
                    grip(-0.15, 0.92),
                    grip(-0.13, 1.04),
                    grip(0.13, 1.04),
                    grip(0.15, 0.92),
                ],
                HANDRAIL,
            );
        }
        add_cab(mesh, cabin, bus_drivers_place(traffic_side));
    });
}

/// Adds the nose or the tail up to its window, the posts at that window's sides, and the lining
/// above it.
fn add_end(mesh: &mut Mesh, cabin: &Cabin, end: f32) {
    let half = cabin.half_size;
    let [outer_x, inner_x] = [half.x, half.x - END_M].map(|x| end * x);
    let sill_z = if end > 0.0 { 1.06 } else { 1.7 };
    let below_sill = LOWER_BANDS.windows(2).filter(|pair| pair[1].0 <= sill_z);
    let mut bands = Vec::from_iter(below_sill.map(|pair| ShellBand::up_to(pair[1].0, pair[0].1)));
    bands.push(ShellBand::up_to(sill_z + 0.01, Paint::BODYWORK));
    let shell = RoundedShell {
        span_x: outer_x.min(inner_x)..outer_x.max(inner_x),
        half_width_m: half.y,
        floor_z: LOWER_BANDS[0].0,
        bands: &bands,
    };
    shell.add_to(mesh, ModelLod::Near);
    let inner_y = half.y - 2.0 * SKIN_M;
    mesh.add_box(
        [inner_x - end * 0.01, -inner_y, cabin.floor_z],
        [end * (half.x - 0.08), inner_y, sill_z + 0.05],
        TRIM,
    );
    mesh.add_box(
        [end * (half.x - 0.2), -inner_y, WINDOW_Z.end - 0.04],
        [end * (half.x - 0.12), inner_y, cabin.ceiling_z],
        PANEL,
    );
    for side in [-1.0, 1.0] {
        let foot = Vec3::new(end * (half.x - 0.14), side * (half.y - 0.11), sill_z);
        mesh.add_tube(foot, foot.with_z(WINDOW_Z.end), 0.07, Sides(8), RUBBER);
    }
}

fn add_rails_and_lamps(mesh: &mut Mesh, cabin: &Cabin, side: f32) {
    const RAIL_Z: f32 = 2.46;
    let at = |x: f32, z: f32| Vec3::new(x, side * 0.27, z);
    add_handrail(mesh, &[at(-4.05, RAIL_Z), at(3.3, RAIL_Z)], HANDRAIL);
    for x in [-4.05, -2.41, 0.05, 1.69, 3.3] {
        add_handrail(
            mesh,
            &[at(x, cabin.floor_z), at(x, cabin.ceiling_z)],
            HANDRAIL,
        );
        mesh.add_rounded_box(
            at(x, 1.9),
            [0.03, 0.03, 0.05],
            0.012,
            Finish::Lining.colored([200, 30, 26]),
        );
    }
    for (x, number) in [-3.9, -2.4, -0.9, 0.6, 2.1]
        .into_iter()
        .zip(usize::from(side > 0.0) * 3..)
    {
        add_tube_light(mesh, Vec3::new(x, side * 0.7, cabin.ceiling_z - 0.01), 1.1);
        add_advertisement(
            mesh,
            Vec3::new(x, side * (cabin.half_size.y - 2.0 * SKIN_M), 2.56),
            number,
        );
    }
}

/// Adds the driver's seat, wheel and dashboard, and the screen behind them.
fn add_cab(mesh: &mut Mesh, cabin: &Cabin, place: CabinPlace) {
    add_seat(mesh, place, cabin.floor_z, 0.5, CLOTH.shaded(0.4));
    mesh.set_frame(place.position.extend(cabin.floor_z), place.facing);
    mesh.add_box([-0.42, -0.4, 0.0], [-0.39, 0.4, 1.25], DADO);
    mesh.add_rounded_box([0.8, 0.0, 0.62], [0.16, 0.42, 0.14], 0.06, TRIM);
    let hub = Vec3::new(0.52, 0.0, 0.8);
    let rim = Vec::from_iter((0..=12).map(|step| {
        let around = Vec2::from_angle(std::f32::consts::TAU * step as f32 / 12.0) * 0.21;
        hub + Vec3::new(0.9 * around.x, around.y, 0.4 * around.x)
    }));
    add_handrail(mesh, &rim, TRIM.shaded(0.4));
    add_handrail(mesh, &[rim[3], hub, rim[9]], TRIM.shaded(0.4));
    add_handrail(mesh, &[hub, Vec3::new(0.72, 0.0, 0.5)], TRIM.shaded(0.4));
    mesh.reset_frame();
}

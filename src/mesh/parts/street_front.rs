//! The ground floor: doors, stoops, shopfronts and awnings, in the wall's frame.

use super::Taste;
use super::trim::{course, railing};
use crate::city::{Building, Family};
use crate::mesh::roofs::masonry;
use crate::mesh::walls::Wall;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec3, Vec4};

const SHOP_COLORS: [[u8; 3]; 8] = [
    [28, 72, 54],
    [122, 32, 36],
    [30, 48, 88],
    [34, 34, 36],
    [176, 124, 42],
    [36, 96, 104],
    [92, 44, 72],
    [150, 66, 38],
];
const DOOR_COLORS: [[u8; 3]; 5] = [[52, 34, 26], [28, 52, 44], [104, 30, 30], [30, 40, 66], [26, 26, 28]];
/// The height of the board above a shop window.
const FASCIA_M: f32 = 0.62;

pub fn add(mesh: &mut Mesh, building: &Building, wall: &Wall, has_door: bool, taste: Taste) {
    let door_bay = if building.family == Family::RowHouse || building.has_shops { 0 } else { wall.bays / 2 };
    let door_x = (door_bay as f32 + 0.5) * wall.bay_m();
    if building.has_shops {
        shops(mesh, building, wall, u32::from(has_door), taste);
    }
    match building.family {
        Family::RowHouse if has_door => stoop(mesh, building, wall, door_x, taste),
        Family::RowHouse => {}
        _ => {
            let trim = if building.family == Family::GlassTower { Paint::STEEL } else { Paint::LIMESTONE };
            course(mesh, wall, building.level(1.0) + 0.2, [0.22, 0.24], trim);
            if has_door {
                door(mesh, [door_x, building.level(0.0)], [wall.bay_m() - 0.1, building.floor_m() - 0.05], trim, taste);
            }
        }
    }
}

/// A surround of `size` that covers the bay's window, with a door in it.
fn door(mesh: &mut Mesh, [x, sill]: [f32; 2], size: [f32; 2], surround: Paint, taste: Taste) {
    let (half, leaf, head) = (size[0] / 2.0, (size[0] / 2.0 - 0.35).clamp(0.45, 1.0), sill + (size[1] - 0.4).min(2.7));
    for side in [-1.0, 1.0] {
        mesh.cuboid([x + side * leaf, -0.2, sill], [x + side * half, 0.0, head], surround);
        mesh.cuboid([x + side * 0.1, -0.07, sill + 1.0], [x + side * (leaf - 0.14), 0.0, head - 0.62], Paint::GLAZING);
    }
    mesh.cuboid([x - half, -0.28, head], [x + half, 0.0, sill + size[1]], surround);
    mesh.cuboid([x - leaf, -0.05, sill], [x + leaf, 0.0, head], Finish::Metal.of(taste.pick(20, &DOOR_COLORS)));
    mesh.cuboid(
        [x - leaf + 0.1, -0.07, head - 0.45],
        [x + leaf - 0.1, 0.0, head - 0.1],
        Finish::Sign.of([150, 130, 96]),
    );
}

/// Steps up to a row house's door, and the railing along its forecourt.
fn stoop(mesh: &mut Mesh, building: &Building, wall: &Wall, x: f32, taste: Taste) {
    const STEPS: u32 = 4;
    const STEP: [f32; 2] = [0.3, 0.16];
    let (stone, street) = (masonry(building).shaded(0.9), building.level(0.0));
    let landing = street + STEPS as f32 * STEP[1];
    door(mesh, [x, landing], [wall.bay_m().min(2.2) - 0.2, 2.7], stone, taste);
    for step in 0..STEPS {
        let (out, top) = (0.9 + step as f32 * STEP[0], landing - step as f32 * STEP[1]);
        mesh.cuboid([x - 0.85, -out, top - STEP[1]], [x + 0.85, 0.0, top], stone);
    }
    for x in [x - 0.8, x + 0.8] {
        railing(mesh, &[Vec3::new(x, 0.0, landing), Vec3::new(x, -0.85, landing), Vec3::new(x, -2.05, street)]);
    }
    if wall.length_m > x + 2.0 {
        railing(mesh, &[Vec3::new(x + 0.85, -2.05, street), Vec3::new(wall.length_m, -2.05, street)]);
        if taste.unit(21) < 0.6 {
            let hedge = Finish::Masonry.of([58, 88, 44]);
            mesh.cuboid([x + 1.2, -1.85, street], [wall.length_m - 0.3, -1.2, street + 0.8], hedge);
        }
    }
}

/// A board over each group of bays from `first_bay` on, and an awning over some.
fn shops(mesh: &mut Mesh, building: &Building, wall: &Wall, first_bay: u32, taste: Taste) {
    let bays = wall.bays - first_bay;
    let count = bays.div_ceil(4);
    for shop in 0..count {
        let edge = |shop: u32| (first_bay + bays * shop / count) as f32 * wall.bay_m();
        let (left, right, top) = (edge(shop) + 0.12, edge(shop + 1) - 0.12, building.level(1.0) - 0.04);
        let question = 100 + 2 * (shop + wall.length_m as u32);
        let color = taste.pick(question, &SHOP_COLORS);
        mesh.cuboid([left, -0.14, top - FASCIA_M], [right, 0.0, top], Finish::Matte.of(color));
        if taste.unit(question + 1) < 0.55 && building.family != Family::GlassTower {
            awning(mesh, [left + 0.1, right - 0.1], top - FASCIA_M, color, taste.unit(question + 1) < 0.22);
        }
    }
}

/// An awning's data is the distance along it, which its stripes follow.
fn awning(mesh: &mut Mesh, [left, right]: [f32; 2], top: f32, color: [u8; 3], is_striped: bool) {
    let canvas = if is_striped { Finish::Awning } else { Finish::Matte }.of(color);
    let section = |x: f32| [(0.0, top), (-1.35, top - 0.45), (-1.35, top - 0.65)].map(|(y, z)| Vec3::new(x, y, z));
    let (a, b) = (section(left), section(right));
    for sheet in [&[a[1], b[1], b[0], a[0]][..], &[a[2], b[2], b[1], a[1]], &a, &b] {
        for corners in [sheet.to_vec(), sheet.iter().rev().copied().collect()] {
            mesh.face_with(&corners, canvas, |corner| Vec4::X * (corners[corner].x - left));
        }
    }
}

//! The ground floor: doors, stoops, shopfronts and awnings, in the wall's frame.

use super::Variation;
use super::garden::hedge;
use super::trim::{course, railing};
use crate::city::{Building, Family, Wall};
use crate::mesh::roofs::masonry;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3, Vec4};

const SHOP_COLORS: [[u8; 3]; 8] = [
    [36, 68, 54],
    [104, 40, 42],
    [38, 52, 82],
    [36, 36, 38],
    [150, 116, 62],
    [48, 86, 92],
    [52, 44, 42],
    [128, 70, 50],
];
const DOOR_COLORS: [[u8; 3]; 5] = [
    [52, 34, 26],
    [28, 52, 44],
    [104, 30, 30],
    [30, 40, 66],
    [26, 26, 28],
];
/// The height of the board above a shop window.
pub const FASCIA_M: f32 = 0.62;

const STOOP_STEPS: u32 = 4;
/// A step's going and rise.
const STEP_M: [f32; 2] = [0.3, 0.16];

fn sill_level(building: &Building) -> f32 {
    building.level(0.0)
        + if building.family == Family::RowHouse {
            STOOP_STEPS as f32 * STEP_M[1]
        } else {
            0.0
        }
}

/// The top of the door, above the sea.
pub fn lintel_level(building: &Building) -> f32 {
    sill_level(building)
        + match building.family {
            Family::RowHouse | Family::House => 2.3,
            Family::Civic => 3.4,
            _ => (building.floor_m() - 0.45).min(2.7),
        }
}

pub fn add(mesh: &mut Mesh, building: &Building, wall: &Wall, variation: Variation) {
    let trim = match building.family {
        Family::GlassTower => Paint::STEEL,
        Family::RowHouse if !building.is_stuccoed => masonry(building).shaded(1.12),
        _ => Paint::LIMESTONE,
    };
    if !matches!(
        building.family,
        Family::RowHouse | Family::House | Family::Civic | Family::Garage
    ) {
        course(mesh, wall, building.level(1.0) + 0.2, [0.22, 0.24], trim);
    }
    let Some(x) = wall.door_m else { return };
    mesh.finely(|mesh| {
        let levels = [sill_level(building), lintel_level(building)];
        let (width_m, top) = match building.family {
            Family::RowHouse | Family::House => (wall.bay_m().min(2.2) - 0.2, levels[1] + 0.4),
            _ => (
                wall.bay_m() - 0.1,
                (building.level(1.0) - 0.05).min(levels[1] + 1.0),
            ),
        };
        door(mesh, x, width_m, levels, top, trim, variation);
        if building.has_stoop() {
            stoop(mesh, building, wall, x, variation);
        }
    });
}

/// A surround that covers the bay's window up to `top`, with a door in it.
fn door(
    mesh: &mut Mesh,
    x: f32,
    width_m: f32,
    [sill, head]: [f32; 2],
    top: f32,
    surround: Paint,
    variation: Variation,
) {
    let half = width_m / 2.0;
    let leaf = (width_m / 2.0 - 0.35).clamp(0.45, 1.2);
    for side in [-1.0, 1.0] {
        mesh.cuboid(
            [x + side * leaf, -0.2, sill],
            [x + side * half, 0.0, head],
            surround,
        );
        mesh.cuboid(
            [x + side * 0.1, -0.07, sill + 1.0],
            [x + side * (leaf - 0.14), 0.0, head - 0.62],
            Paint::GLAZING,
        );
    }
    mesh.cuboid([x - half, -0.28, head], [x + half, 0.0, top], surround);
    mesh.cuboid(
        [x - leaf, -0.05, sill],
        [x + leaf, 0.0, head],
        Finish::Metal.of(variation.pick(20, &DOOR_COLORS)),
    );
    mesh.cuboid(
        [x - leaf + 0.1, -0.07, head - 0.45],
        [x + leaf - 0.1, 0.0, head - 0.1],
        Finish::Sign.of([74, 62, 44]),
    );
}

/// Steps up to a row house's door, and the railing along its forecourt.
fn stoop(mesh: &mut Mesh, building: &Building, wall: &Wall, x: f32, variation: Variation) {
    let stone = masonry(building).shaded(0.9);
    let street = building.level(0.0);
    let landing = sill_level(building);
    for step in 0..STOOP_STEPS {
        let out = 0.9 + step as f32 * STEP_M[0];
        let top = landing - step as f32 * STEP_M[1];
        mesh.cuboid(
            [x - 0.85, -out, top - STEP_M[1]],
            [x + 0.85, 0.0, top],
            stone,
        );
    }
    for x in [x - 0.8, x + 0.8] {
        railing(
            mesh,
            &[
                Vec3::new(x, 0.0, landing),
                Vec3::new(x, -0.85, landing),
                Vec3::new(x, -2.05, street),
            ],
        );
    }
    if wall.length_m > x + 2.0 {
        railing(
            mesh,
            &[
                Vec3::new(x + 0.85, -2.05, street),
                Vec3::new(wall.length_m, -2.05, street),
            ],
        );
        if variation.unit(21) < 0.6 {
            hedge(
                mesh,
                [x + 1.3, wall.length_m - 0.4],
                Vec2::new(-1.4, street),
                variation,
            );
        }
    }
}

/// A board over a shop's window, and for some an awning.
pub fn shop(
    mesh: &mut Mesh,
    building: &Building,
    span_m: [f32; 2],
    variation: Variation,
    number: u32,
) {
    let left = span_m[0] + 0.12;
    let right = span_m[1] - 0.12;
    let top = building.level(1.0) - 0.04;
    let color = variation.pick(100 + 2 * number, &SHOP_COLORS);
    let shelter = variation.unit(101 + 2 * number);
    mesh.cuboid(
        [left, -0.14, top - FASCIA_M],
        [right, 0.0, top],
        Finish::Matte.of(color),
    );
    mesh.finely(|mesh| {
        for x in [left, right - 0.16] {
            mesh.cuboid(
                [x, -0.1, building.level(0.0)],
                [x + 0.16, 0.0, top - FASCIA_M],
                Finish::Matte.of(color),
            );
        }
        mesh.cuboid(
            [left, -0.06, building.level(0.0)],
            [right, 0.0, building.level(0.13)],
            Finish::Matte.of(color),
        );
    });
    if shelter < 0.5 && building.family != Family::GlassTower {
        awning(
            mesh,
            [left + 0.1, right - 0.1],
            top - FASCIA_M,
            color,
            shelter < 0.2,
        );
    }
}

/// An awning's data is the distance along it, which its stripes follow.
fn awning(mesh: &mut Mesh, [left, right]: [f32; 2], top: f32, color: [u8; 3], is_striped: bool) {
    let canvas = if is_striped {
        Finish::Awning
    } else {
        Finish::Matte
    }
    .of(color);
    let section = |x: f32| {
        [(0.0, top), (-1.35, top - 0.45), (-1.35, top - 0.65)].map(|(y, z)| Vec3::new(x, y, z))
    };
    let a = section(left);
    let b = section(right);
    for sheet in [
        &[a[1], b[1], b[0], a[0]][..],
        &[a[2], b[2], b[1], a[1]],
        &a,
        &b,
    ] {
        for corners in [sheet.to_vec(), sheet.iter().rev().copied().collect()] {
            mesh.face_with(&corners, canvas, |corner| {
                Vec4::X * (corners[corner].x - left)
            });
        }
    }
}

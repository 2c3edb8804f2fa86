//! A public building's order: plinth, pilasters, cornice and portico, in the wall's frame.

use super::trim::{cornice, course, piers};
use crate::city::{Building, Roof, Use, Wall};
use crate::mesh::roofs::{masonry, slates};
use crate::mesh::{Mesh, Paint};
use glam::Vec3;

/// How far a portico stands out from its wall.
pub const PORTICO_M: f32 = 4.6;

pub fn has_portico(building: &Building) -> bool {
    matches!(building.usage, Use::Government | Use::Museum | Use::School)
}

pub fn add(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    let [bottom, top] =
        [wall.floors.start, wall.floors.end].map(|floor| building.level(floor as f32));
    if building.roof == Roof::Steeples {
        return piers(
            mesh,
            wall,
            [bottom, top - 2.0],
            1,
            [0.9, if wall.is_front { 0.3 } else { 1.6 }],
            masonry(building),
        );
    }
    piers(mesh, wall, [bottom, top], 1, [0.8, 0.22], Paint::LIMESTONE);
    if wall.door_m.is_none() {
        course(mesh, wall, bottom + 0.9, [0.9, 0.3], Paint::GRANITE);
    }
    match wall.door_m {
        Some(x) if has_portico(building) => {
            cornice(mesh, wall, top, 0.8, Paint::LIMESTONE);
            portico(mesh, building, x, wall.bay_m(), [bottom, top]);
        }
        Some(_) => course(
            mesh,
            wall,
            top + 0.5,
            [1.2, 0.23],
            masonry(building).shaded(0.6),
        ),
        None => cornice(mesh, wall, top, 0.8, Paint::LIMESTONE),
    }
}

/// Columns under a pediment; six for a tall front, and four for a low one.
fn portico(
    mesh: &mut Mesh,
    building: &Building,
    middle_m: f32,
    bay_m: f32,
    [bottom, top]: [f32; 2],
) {
    let columns = if top - bottom > 14.0 { 6 } else { 4 };
    let height_m = top - 1.5 - bottom;
    let half_m = (columns - 1) as f32 * bay_m / 2.0;
    let radius_m = height_m / 20.0;
    for column in 0..columns {
        let foot = Vec3::new(
            middle_m - half_m + column as f32 * bay_m,
            radius_m + 0.2 - PORTICO_M,
            bottom,
        );
        let shaft = [
            [1.35, 0.0],
            [1.35, 0.03],
            [1.0, 0.05],
            [1.0, 0.33],
            [0.82, 0.94],
            [1.3, 0.98],
            [1.3, 1.0],
        ];
        mesh.lathe(
            foot,
            &shaft.map(|[out, up]| [out * radius_m, up * height_m]),
            12,
            Paint::LIMESTONE,
        );
    }
    let left = middle_m - half_m - 1.0;
    let right = middle_m + half_m + 1.0;
    mesh.cuboid(
        [left, -PORTICO_M, top - 1.5],
        [right, 0.0, top],
        Paint::LIMESTONE,
    );
    mesh.cuboid(
        [left - 0.4, -PORTICO_M - 0.4, top],
        [right + 0.4, 0.0, top + 0.4],
        Paint::LIMESTONE,
    );
    let apex = Vec3::new(middle_m, 0.1 - PORTICO_M, top + 0.4 + 0.36 * half_m);
    mesh.face(
        &[
            Vec3::new(left, apex.y, top + 0.4),
            Vec3::new(right, apex.y, top + 0.4),
            apex,
        ],
        Paint::LIMESTONE.shaded(0.92),
    );
    for eaves_m in [left - 0.5, right + 0.5] {
        let [eaves, ridge] = [Vec3::new(eaves_m, 0.0, top + 0.4), apex]
            .map(|point| point.with_y(-0.2 - PORTICO_M / 2.0));
        mesh.beam(eaves, ridge, [PORTICO_M + 0.4, 0.4], Paint::LIMESTONE);
        mesh.beam(
            eaves + Vec3::Z * 0.25,
            ridge + Vec3::Z * 0.25,
            [PORTICO_M + 0.5, 0.1],
            slates(building),
        );
    }
}

//! A house's porch, its garden path and its hedge or fence, in the frame of its front wall.

use super::Variation;
use crate::city::{Building, Use, Wall};
use crate::mesh::roofs::slates;
use crate::mesh::{Class, Finish, Mesh, Paint};
use glam::Vec2;

const WOODWORK: Paint = Finish::Matte.of([232, 230, 222]);

pub fn add(mesh: &mut Mesh, building: &Building, wall: &Wall, variation: Variation) {
    let Some(door_m) = wall.door_m.filter(|_| building.usage == Use::Homes) else {
        return;
    };
    let ground = building.level(0.0);
    let lot = &building.lot;
    let lawn_m = lot.reach(wall.start, wall.outward());
    if lawn_m < 3.0 {
        return;
    }
    mesh.apart(Class::Sidewalk, |mesh| {
        mesh.cuboid(
            [door_m - 0.6, -lawn_m, ground - 0.1],
            [door_m + 0.6, 0.0, ground + 0.03],
            Paint::GRANITE.shaded(1.15),
        );
    });
    let half_m = if variation.unit(10) < 0.4 {
        door_m.min(wall.length_m - door_m)
    } else {
        1.4
    };
    mesh.beam(
        [door_m, -2.0, ground + 2.7],
        [door_m, 0.0, ground + 3.3],
        [2.0 * half_m + 0.3, 0.14],
        slates(building),
    );
    mesh.cuboid(
        [door_m - half_m - 0.1, -1.9, ground + 2.45],
        [door_m + half_m + 0.1, 0.0, ground + 2.7],
        WOODWORK,
    );
    for x in [door_m - half_m, door_m + half_m] {
        mesh.cuboid(
            [x - 0.07, -1.85, ground],
            [x + 0.07, -1.71, ground + 2.72],
            WOODWORK,
        );
    }
    // Only as far as the lot's own frontage, which may end on a slant.
    let reach = |way: f32| {
        let is_inside = |&step: &u32| {
            lot.contains(
                wall.start
                    + wall.direction * (door_m + way * step as f32)
                    + wall.outward() * (lawn_m - 0.5),
            )
        };
        door_m + way * (1..30).take_while(is_inside).last().unwrap_or(1) as f32
    };
    for (from_m, to_m) in [(reach(-1.0), door_m - 0.8), (door_m + 0.8, reach(1.0))] {
        if variation.unit(11) < 0.5 {
            hedge(
                mesh,
                [from_m, to_m],
                Vec2::new(0.6 - lawn_m, ground),
                variation,
            );
        } else {
            mesh.apart(Class::Wall, |mesh| {
                fence(mesh, [from_m, to_m], lawn_m, ground)
            });
        }
    }
}

/// Two rails on posts, along the far edge of the lawn.
fn fence(mesh: &mut Mesh, [from_m, to_m]: [f32; 2], lawn_m: f32, ground: f32) {
    for level in [0.35, 0.75] {
        mesh.cuboid(
            [from_m, 0.2 - lawn_m, ground + level],
            [to_m, 0.24 - lawn_m, ground + level + 0.12],
            WOODWORK,
        );
    }
    let posts = ((to_m - from_m) / 1.8).ceil();
    for x in (0..=posts as u32).map(|post| from_m + (to_m - from_m) * post as f32 / posts) {
        mesh.cuboid(
            [x - 0.05, 0.17 - lawn_m, ground],
            [x + 0.05, 0.27 - lawn_m, ground + 1.0],
            WOODWORK,
        );
    }
}

/// A row of bushes grown together. `line` is its distance from the wall and the ground's height.
pub fn hedge(mesh: &mut Mesh, [from_m, to_m]: [f32; 2], line: Vec2, variation: Variation) {
    let bushes = ((to_m - from_m) / 0.8).ceil().max(1.0) as u32;
    for bush in 0..bushes {
        let x = from_m + (to_m - from_m) * (bush as f32 + 0.5) / bushes as f32;
        let size = 0.8 + 0.35 * variation.unit(300 + bush);
        let green = Finish::Rough
            .of([58, 86, 44])
            .shaded(0.8 + 0.4 * variation.unit(400 + bush));
        let centre = [x, line.x, line.y + 0.42 * size];
        let radii = [0.62, 0.42 * size, 0.55 * size];
        mesh.apart(Class::Vegetation, |mesh| {
            mesh.finely(|mesh| mesh.ellipsoid(centre, radii, 6, green))
        });
    }
}

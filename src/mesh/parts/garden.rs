//! A house's porch, its garden path and its hedge or fence, in the frame of its front wall.

use super::Taste;
use crate::city::{Building, Use, Wall};
use crate::mesh::roofs::slates;
use crate::mesh::{Finish, Mesh, Paint};

const WOODWORK: Paint = Finish::Matte.of([232, 230, 222]);

pub fn add(mesh: &mut Mesh, building: &Building, wall: &Wall, taste: Taste) {
    let Some(door_m) = wall.door_m.filter(|_| building.usage == Use::Homes) else { return };
    let (ground, lot) = (building.level(0.0), &building.lot);
    let lawn_m = lot.reach(wall.start, wall.outward());
    if lawn_m < 3.0 {
        return;
    }
    mesh.cuboid([door_m - 0.6, -lawn_m, ground - 0.1], [door_m + 0.6, 0.0, ground + 0.03], Paint::GRANITE.shaded(1.15));
    let half_m = if taste.unit(10) < 0.4 { door_m.min(wall.length_m - door_m) } else { 1.4 };
    mesh.beam([door_m, -2.0, ground + 2.7], [door_m, 0.0, ground + 3.3], [2.0 * half_m + 0.3, 0.14], slates(building));
    for x in [door_m - half_m, door_m + half_m] {
        mesh.cuboid([x - 0.07, -1.85, ground], [x + 0.07, -1.71, ground + 2.72], WOODWORK);
    }
    // Only as far as the lot's own frontage, which may end on a slant.
    let reach = |way: f32| {
        let is_inside = |&step: &u32| {
            lot.contains(wall.start + wall.direction * (door_m + way * step as f32) + wall.outward() * (lawn_m - 0.5))
        };
        door_m + way * (1..30).take_while(is_inside).last().unwrap_or(1) as f32
    };
    for (from_m, to_m) in [(reach(-1.0), door_m - 0.8), (door_m + 0.8, reach(1.0))] {
        if taste.unit(11) < 0.5 {
            mesh.cuboid(
                [from_m, 0.2 - lawn_m, ground],
                [to_m, 0.9 - lawn_m, ground + 1.0],
                Finish::Rough.of([58, 88, 44]),
            );
            continue;
        }
        for level in [0.35, 0.75] {
            mesh.cuboid([from_m, 0.2 - lawn_m, ground + level], [to_m, 0.24 - lawn_m, ground + level + 0.12], WOODWORK);
        }
        let posts = ((to_m - from_m) / 1.8).ceil();
        for x in (0..=posts as u32).map(|post| from_m + (to_m - from_m) * post as f32 / posts) {
            mesh.cuboid([x - 0.05, 0.17 - lawn_m, ground], [x + 0.05, 0.27 - lawn_m, ground + 1.0], WOODWORK);
        }
    }
}

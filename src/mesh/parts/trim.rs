//! What stands out from a wall above the street: cornices, piers, balconies and fire escapes.
//! Each is drawn in the wall's frame, where -y points outwards.

use super::Variation;
use crate::base::polygon::Polygon;
use crate::city::{Building, Family, Roof, Wall};
use crate::mesh::roofs::{masonry, slates};
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};

pub fn add(mesh: &mut Mesh, building: &Building, wall: &Wall, variation: Variation) {
    let stone = masonry(building);
    let level = |floor: u32| building.level(floor as f32);
    let bottom = wall.floors.start;
    let top = wall.floors.end;
    let upper_floors = [level(bottom.max(1)), level(top)];
    // The backs and sides of low buildings are left plain.
    let shows = wall.is_front || bottom > 0 || building.floors() > 12;
    match building.family {
        Family::GlassTower if variation.unit(10) < 0.5 => {
            mesh.finely(|mesh| piers(mesh, wall, upper_floors, 1, [0.14, 0.3], Paint::STEEL))
        }
        Family::ConcreteOffice if variation.unit(10) < 0.55 => {
            piers(mesh, wall, upper_floors, 1, [0.5, 0.45], stone)
        }
        Family::DecoTower => {
            let every = variation.pick(10, &[1, 1, 2, 3]);
            piers(
                mesh,
                wall,
                [upper_floors[0], upper_floors[1] + 1.7],
                every,
                [0.72, 0.36],
                stone.shaded(1.03),
            );
        }
        Family::MasonryOffice if shows => {
            cornice(mesh, wall, level(top), 1.0, stone.shaded(1.04));
            for floor in [bottom + 2, top.saturating_sub(2)]
                .into_iter()
                .filter(|_| top - bottom > 5)
            {
                course(mesh, wall, level(floor), [0.4, 0.3], stone.shaded(1.05));
            }
            if variation.unit(10) < 0.6 && top - bottom > 5 {
                piers(
                    mesh,
                    wall,
                    [level(bottom + 2), level(top - 2)],
                    1,
                    [0.6, 0.2],
                    stone,
                );
            }
        }
        Family::Apartments if shows => {
            course(mesh, wall, level(top), [0.5, 0.25], Paint::LIMESTONE);
            if variation.unit(10) < 0.65 && wall.bays > 2 {
                balconies(mesh, building, wall, variation);
            }
        }
        Family::Tenement | Family::RowHouse if wall.is_front => {
            let paints = [
                Paint::IRON.shaded(1.5),
                Paint::LIMESTONE,
                stone.shaded(0.7),
                slates(building).shaded(0.8),
            ];
            let paint = Finish::Matte.of(variation.pick(11, &paints).color);
            cornice(
                mesh,
                wall,
                level(top),
                if building.family == Family::Tenement {
                    0.8
                } else {
                    0.55
                },
                paint,
            );
            if building.family == Family::RowHouse
                && !building.is_stuccoed
                && wall.bays > 2
                && variation.unit(14) < 0.45
            {
                bay_window(mesh, building, wall);
            }
            if building.is_stuccoed {
                mesh.finely(|mesh| window_boxes(mesh, building, wall, variation));
            }
            if building.family == Family::Tenement
                && !building.is_stuccoed
                && wall.door_m.is_some()
                && wall.bays > 2
                && variation.unit(10) < 0.75
            {
                mesh.finely(|mesh| fire_escape(mesh, building, wall));
            }
        }
        Family::Warehouse => {
            piers(
                mesh,
                wall,
                [level(bottom), level(top)],
                1,
                [0.7, 0.18],
                stone.shaded(0.94),
            );
            course(mesh, wall, level(top) + 0.5, [1.2, 0.23], stone.shaded(0.8));
        }
        Family::Garage => {
            piers(mesh, wall, [level(0), level(top)], 1, [0.5, 0.12], stone);
            (1..=top).for_each(|floor| {
                course(
                    mesh,
                    wall,
                    level(floor) + 0.7,
                    [1.2, 0.23],
                    stone.shaded(if floor == top { 0.5 } else { 1.04 }),
                )
            });
        }
        _ => {}
    }
    let has_dormers = match building.roof {
        Roof::Mansard => true,
        Roof::Gable => wall.door_m.is_some() && building.family != Family::Warehouse,
        _ => false,
    };
    if has_dormers && top == building.floors() && shows {
        dormers(mesh, building, wall);
    }
}

/// Upright strips between bays, `size` wide and deep.
pub fn piers(
    mesh: &mut Mesh,
    wall: &Wall,
    [bottom, top]: [f32; 2],
    every: u32,
    size: [f32; 2],
    paint: Paint,
) {
    for edge in (0..=wall.bays).filter(|&edge| edge % every == 0 || edge == wall.bays) {
        let x = (edge as f32 * wall.bay_m()).clamp(size[0] / 2.0, wall.length_m - size[0] / 2.0);
        mesh.cuboid(
            [x - size[0] / 2.0, -size[1], bottom],
            [x + size[0] / 2.0, 0.02, top],
            paint,
        );
    }
}

/// A level band, `size` high and deep, whose top is at `level`.
pub fn course(mesh: &mut Mesh, wall: &Wall, level: f32, size: [f32; 2], paint: Paint) {
    // A front shares its ends with the neighbours' fronts, so only a free wall's band turns the corner.
    // It runs on past one end only, so that two walls' bands fill their corner once.
    let overrun = if wall.is_front { 0.0 } else { size[1] };
    mesh.cuboid(
        [0.0, -size[1], level - size[0]],
        [wall.length_m + overrun, 0.0, level],
        paint,
    );
}

/// A stepped ledge on brackets.
pub fn cornice(mesh: &mut Mesh, wall: &Wall, level: f32, depth_m: f32, paint: Paint) {
    course(mesh, wall, level + 0.75, [0.22, depth_m], paint);
    course(mesh, wall, level + 0.53, [0.2, depth_m * 0.75], paint);
    course(mesh, wall, level + 0.33, [0.65, 0.14], paint);
    let brackets = wall.bays * if wall.floors.end < 9 { 2 } else { 1 };
    for bracket in 0..=brackets {
        let x = 0.15 + (wall.length_m - 0.3) * bracket as f32 / brackets as f32;
        mesh.finely(|mesh| {
            mesh.cuboid(
                [x - 0.1, -depth_m * 0.6, level - 0.15],
                [x + 0.1, -0.14, level + 0.33],
                paint,
            )
        });
    }
}

fn balconies(mesh: &mut Mesh, building: &Building, wall: &Wall, variation: Variation) {
    const DEPTH_M: f32 = 1.2;
    let every = variation.pick(12, &[2, 3, 3]);
    let is_solid = variation.unit(13) < 0.5 || building.floors() > 14;
    // Counted from the nearer end, so that the pattern is symmetrical.
    for bay in (0..wall.bays).filter(|&bay| bay.min(wall.bays - 1 - bay) % every == 1) {
        let [left, right] = [0.08, 0.92].map(|share| (bay as f32 + share) * wall.bay_m());
        for floor in wall.floors.start.max(1) + 1..wall.floors.end {
            let deck = building.level(floor as f32) + 0.3;
            if is_solid {
                mesh.cuboid(
                    [left, -DEPTH_M, deck - 0.2],
                    [right, 0.0, deck + 0.8],
                    Paint::LIMESTONE.shaded(0.95),
                );
            } else {
                mesh.cuboid(
                    [left, -DEPTH_M, deck - 0.16],
                    [right, 0.0, deck],
                    Paint::LIMESTONE,
                );
                railing(mesh, &u_shape(left, right, DEPTH_M - 0.04, deck));
            }
        }
    }
}

/// From the wall, out, along and back.
fn u_shape(left: f32, right: f32, depth_m: f32, level: f32) -> [Vec3; 4] {
    [
        (left, 0.0),
        (left, -depth_m),
        (right, -depth_m),
        (right, 0.0),
    ]
    .map(|(x, y)| Vec3::new(x, y, level))
}

/// An iron handrail above a line, on flat bars that show from both sides.
pub fn railing(mesh: &mut Mesh, line: &[Vec3]) {
    mesh.finely(|mesh| rail_and_bars(mesh, line));
}

pub fn rail_and_bars(mesh: &mut Mesh, line: &[Vec3]) {
    const RAIL: Vec3 = Vec3::new(0.0, 0.0, 0.95);
    for piece in line.windows(2) {
        mesh.beam(
            piece[0] + RAIL,
            piece[1] + RAIL,
            [0.045, 0.045],
            Paint::IRON,
        );
        let bars = (piece[0].distance(piece[1]) / 0.32).ceil();
        let width = (piece[1] - piece[0]).with_z(0.0).normalize() * 0.028;
        for bar in 0..bars as u32 {
            let foot = piece[0].lerp(piece[1], bar as f32 / bars);
            mesh.face(
                &[foot, foot + width, foot + width + RAIL, foot + RAIL],
                Paint::IRON,
            );
            mesh.face(
                &[foot, foot + RAIL, foot + width + RAIL, foot + width],
                Paint::IRON,
            );
        }
    }
}

/// Landings across the two middle bays, joined by ladders.
fn fire_escape(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    let [left, right] = [-0.85, 0.85].map(|bays| ((wall.bays / 2) as f32 + bays) * wall.bay_m());
    for floor in 1..wall.floors.end {
        let deck = building.level(floor as f32) + 0.6;
        mesh.cuboid([left, -1.05, deck - 0.06], [right, 0.0, deck], Paint::IRON);
        railing(mesh, &u_shape(left, right, 1.03, deck));
        if floor + 1 < wall.floors.end {
            let foot = Vec3::new(left + 0.7, -0.65, deck);
            let head = Vec3::new(right - 0.9, -0.65, deck + building.floor_m());
            for side in [-0.25, 0.25] {
                mesh.beam(
                    foot + Vec3::Y * side,
                    head + Vec3::Y * side,
                    [0.03, 0.14],
                    Paint::IRON,
                );
            }
            for tread in (1..9).map(|step| foot.lerp(head, step as f32 / 9.0)) {
                mesh.cuboid(
                    tread - Vec3::new(0.1, 0.25, 0.015),
                    tread + Vec3::new(0.1, 0.25, 0.015),
                    Paint::IRON,
                );
            }
        }
    }
}

fn dormers(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    let sill = building.eaves() + 0.85;
    let set_back_m = if building.roof == Roof::Gable {
        0.9
    } else {
        0.0
    };
    mesh.stand_at(
        (wall.start - wall.outward() * set_back_m).extend(0.0),
        wall.direction,
    );
    for x in (0..wall.bays)
        .map(|bay| (bay as f32 + 0.5) * wall.bay_m())
        .filter(|&x| x.min(wall.length_m - x) > 1.6)
    {
        mesh.cuboid(
            [x - 0.6, 0.2, sill - 0.2],
            [x + 0.6, 1.8 + 2.0 * set_back_m, sill + 1.5],
            Paint::LIMESTONE,
        );
        mesh.cuboid(
            [x - 0.72, 0.08, sill + 1.5],
            [x + 0.72, 1.9 + 2.0 * set_back_m, sill + 1.64],
            slates(building),
        );
        mesh.cuboid(
            [x - 0.4, 0.17, sill + 0.1],
            [x + 0.4, 0.2, sill + 1.3],
            Paint::GLAZING,
        );
    }
    mesh.stand_on(wall);
}

/// A canted bay over the last of a row house's windows, from the street to the floor under the top.
fn bay_window(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    const SASH: Paint = Finish::Matte.of([226, 222, 210]);
    let right = wall.length_m - 0.1;
    let floors = building.floors().max(2) - 1;
    let left = right - wall.bay_m() + 0.1;
    let plan = Polygon(
        [
            (left, 0.0),
            (left + 0.5, -0.8),
            (right - 0.5, -0.8),
            (right, 0.0),
        ]
        .map(Vec2::from)
        .to_vec(),
    );
    let [street, top] = [0, floors].map(|floor| building.level(floor as f32));
    mesh.prism(&plan, [street, top], masonry(building), slates(building));
    mesh.moulding(
        &plan,
        &[[0.0, top - 0.3], [0.12, top - 0.1], [0.0, top + 0.05]],
        Paint::LIMESTONE,
    );
    for (floor, (a, b)) in
        (0..floors).flat_map(|floor| plan.edges().take(3).map(move |edge| (floor, edge)))
    {
        let along = (b - a).normalize();
        let [sill, head] = [0.27, 0.8].map(|share| building.level(floor as f32 + share));
        let [left, right] =
            [a + along * 0.12, b - along * 0.12].map(|end| end.extend(f32::midpoint(sill, head)));
        mesh.finely(|mesh| mesh.beam(left, right, [0.08, 0.06], SASH));
        for (margin_m, out_m, paint) in [(0.1, 0.01, SASH), (0.17, 0.02, Paint::GLAZING)] {
            let [a, b] =
                [a + along * margin_m, b - along * margin_m].map(|end| end - along.perp() * out_m);
            let sill = sill + margin_m - 0.1;
            let head = head - margin_m + 0.1;
            mesh.face(
                &[
                    a.extend(sill),
                    b.extend(sill),
                    b.extend(head),
                    a.extend(head),
                ],
                paint,
            );
        }
    }
}

/// Flowers under some of the upper windows.
fn window_boxes(mesh: &mut Mesh, building: &Building, wall: &Wall, variation: Variation) {
    let flowers = Finish::Rough.of(variation.pick(
        15,
        &[[190, 52, 70], [208, 96, 140], [84, 124, 56], [84, 124, 56]],
    ));
    for (bay, floor) in
        (0..wall.bays).flat_map(|bay| (1..wall.floors.end.min(4)).map(move |floor| (bay, floor)))
    {
        if variation.unit(200 + 8 * bay + floor) < 0.4 {
            let x = (bay as f32 + 0.5) * wall.bay_m();
            let sill = building.level(floor as f32 + 0.24);
            mesh.cuboid(
                [x - 0.55, -0.26, sill - 0.2],
                [x + 0.55, 0.0, sill],
                Paint::IRON,
            );
            mesh.ellipsoid([x, -0.16, sill + 0.06], [0.6, 0.17, 0.16], 5, flowers);
        }
    }
}

//! Cranes, containers and boats. A boat's origin is on the water.

use crate::base::polygon::{Polygon, Rect};
use crate::base::random::hashed_unit;
use crate::city::CONTAINER_M;
use crate::mesh::looks::container_tint;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};

const WHITE: Paint = Finish::Metal.of([236, 236, 230]);
const PORTHOLES: Paint = Finish::Sign.of([52, 62, 72]);
const DECK: Paint = Finish::Matte.of([176, 150, 112]);

pub fn container(mesh: &mut Mesh, level: usize) {
    let half = CONTAINER_M.truncate() / 2.0;
    mesh.cuboid(
        (-half).extend(0.04),
        half.extend(CONTAINER_M.z - 0.02),
        Finish::Corrugated.of([255; 3]),
    );
    for corner in Rect::around(Vec2::ZERO, half - 0.07)
        .polygon()
        .0
        .into_iter()
        .filter(|_| level == 0)
    {
        mesh.cuboid(
            (corner - 0.1).extend(0.0),
            (corner + 0.1).extend(CONTAINER_M.z),
            Finish::Dyed.of([190; 3]),
        );
    }
}

pub fn bollard(mesh: &mut Mesh, sides: u32) {
    mesh.lathe(
        Vec3::ZERO,
        &[
            [0.24, 0.0],
            [0.17, 0.45],
            [0.28, 0.55],
            [0.22, 0.68],
            [0.0, 0.7],
        ],
        sides,
        Paint::IRON,
    );
}

/// A gantry whose boom reaches out along x, over the ship.
pub fn crane(mesh: &mut Mesh) {
    const STEEL: Paint = Finish::Matte.of([200, 84, 38]);
    const BOOM_M: f32 = 30.0;
    for y in [-8.0_f32, 8.0] {
        for x in [-7.0, 7.0] {
            mesh.cuboid([x - 0.6, y - 0.6, 1.0], [x + 0.6, y + 0.6, BOOM_M], STEEL);
            mesh.cuboid(
                [x - 0.5, y - 2.4, 0.0],
                [x + 0.5, y + 2.4, 1.2],
                Paint::IRON,
            );
        }
        for level in [12.0, BOOM_M - 0.6] {
            mesh.beam([-7.0, y, level], [7.0, y, level], [1.0, 1.2], STEEL);
        }
        mesh.beam([7.0, y, 12.0], [-7.0, y, BOOM_M - 1.0], [0.7, 0.7], STEEL);
        let apex = Vec3::new(5.0, y / 8.0, BOOM_M + 17.0);
        let rail = y / 4.0;
        mesh.beam([7.0, y, BOOM_M], apex, [0.8, 0.8], STEEL);
        mesh.beam(
            [-20.0, rail, BOOM_M + 1.0],
            [42.0, rail, BOOM_M + 1.0],
            [0.8, 1.8],
            WHITE,
        );
        for x in [-19.0, -7.0, 22.0, 39.0] {
            mesh.beam(apex, [x, rail, BOOM_M + 1.8], [0.3, 0.3], STEEL);
        }
        mesh.tube(
            [23.0, rail / 2.0, BOOM_M],
            [23.0, rail, 19.0],
            [0.06; 2],
            3,
            Paint::IRON,
        );
    }
    for (x, level) in [
        (-7.0, 4.0),
        (7.0, 4.0),
        (-7.0, BOOM_M - 0.6),
        (7.0, BOOM_M - 0.6),
    ] {
        mesh.beam([x, -8.0, level], [x, 8.0, level], [1.0, 1.3], STEEL);
    }
    mesh.cuboid(
        [-17.0, -3.5, BOOM_M + 1.9],
        [-6.0, 3.5, BOOM_M + 6.4],
        WHITE,
    );
    mesh.cuboid([18.0, -1.3, BOOM_M - 2.8], [21.0, 1.3, BOOM_M], PORTHOLES);
    mesh.cuboid(
        [22.0, -6.0, 18.4],
        [24.0, 6.0, 19.0],
        Finish::Matte.of([224, 180, 40]),
    );
    mesh.ellipsoid(
        [5.0, 0.0, BOOM_M + 17.8],
        Vec3::splat(0.5),
        4,
        Paint::BEACON,
    );
}

/// Pointed towards x, and narrower at the water than at the deck.
fn hull(mesh: &mut Mesh, size: Vec3, sides: Paint, deck: Paint) {
    let port = [
        (0.5, 0.0),
        (0.42, 0.24),
        (0.3, 0.42),
        (0.12, 0.5),
        (-0.35, 0.5),
        (-0.5, 0.38),
    ]
    .map(Vec2::from);
    let starboard = port[1..]
        .iter()
        .rev()
        .map(|point| Vec2::new(point.x, -point.y));
    let plan = Polygon(
        port.into_iter()
            .chain(starboard)
            .map(|point| point * size.truncate())
            .collect(),
    );
    let [keel, boot] = [0.9, 0.93].map(|share| plan.scaled(Vec2::ZERO, share));
    mesh.band(
        (&keel, -0.3),
        (&boot, 0.22 * size.z),
        Finish::Matte.of([120, 40, 34]),
    );
    mesh.band((&boot, 0.22 * size.z), (&plan, size.z), sides);
    mesh.lid(&plan, size.z, deck);
}

/// A white deckhouse from `x[0]` to `x[1]`, with a band of windows on each floor.
fn deckhouse(mesh: &mut Mesh, x: [f32; 2], half_m: f32, [bottom, top]: [f32; 2], floors: u32) {
    mesh.cuboid([x[0], -half_m, bottom], [x[1], half_m, top], WHITE);
    let floor_m = (top - bottom) / floors as f32;
    for sill in (0..floors).map(|floor| bottom + (floor as f32 + 0.45) * floor_m) {
        mesh.cuboid(
            [x[0] + 0.3, -half_m - 0.02, sill],
            [x[1] - 0.3, half_m + 0.02, sill + 0.33 * floor_m],
            PORTHOLES,
        );
        mesh.cuboid(
            [x[0] - 0.02, -half_m * 0.85, sill],
            [x[1] + 0.02, half_m * 0.85, sill + 0.33 * floor_m],
            PORTHOLES,
        );
    }
}

pub fn ship(mesh: &mut Mesh) {
    hull(
        mesh,
        Vec3::new(110.0, 18.0, 6.5),
        Finish::Matte.of([30, 48, 76]),
        Finish::Matte.of([122, 62, 50]),
    );
    deckhouse(mesh, [-47.0, -37.0], 7.0, [6.5, 20.5], 5);
    deckhouse(mesh, [-43.0, -36.5], 9.0, [20.5, 23.3], 1);
    mesh.cuboid(
        [-52.0, -2.0, 6.5],
        [-47.5, 2.0, 24.0],
        Finish::Matte.of([200, 150, 44]),
    );
    for (x, bottom) in [(-40.0, 23.3), (46.0, 6.5)] {
        mesh.tube(
            [x, 0.0, bottom],
            [x, 0.0, bottom + 9.0],
            [0.3, 0.12],
            5,
            WHITE,
        );
    }
    for (stack, (bay, row)) in (0..5)
        .flat_map(|bay| (0..6).map(move |row| (bay, row)))
        .enumerate()
    {
        let corner = Vec3::new(-34.0 + 13.0 * bay as f32, -7.7 + 2.58 * row as f32, 6.5);
        for level in 0..1 + (bay * 7 + row / 2) % 3 {
            let corner = corner + Vec3::Z * CONTAINER_M.z * level as f32;
            let color = container_tint(4 * stack as u32 + level);
            mesh.cuboid(
                corner,
                corner + CONTAINER_M - 0.04,
                Finish::Corrugated.of(color),
            );
        }
    }
}

/// Both its ends are alike, so it need not turn round.
pub fn ferry(mesh: &mut Mesh) {
    const ORANGE: Paint = Finish::Matte.of([224, 128, 36]);
    for way in [Vec2::X, Vec2::NEG_X] {
        mesh.stand_at((way * 6.0).extend(0.0), way);
        hull(mesh, Vec3::new(22.0, 9.0, 2.2 + 0.01 * way.x), ORANGE, DECK);
        deckhouse(mesh, [0.5, 3.0], 1.8, [4.9, 7.1], 1);
    }
    mesh.stand_at_origin();
    deckhouse(mesh, [-10.0, 10.0], 3.6, [2.2, 4.7], 1);
    mesh.cuboid(
        [-11.5, -4.0, 4.7],
        [11.5, 4.0, 4.9],
        Finish::Matte.of([30, 48, 76]),
    );
    mesh.tube([0.0, 0.0, 4.9], [0.0, 0.0, 8.0], [1.0, 0.85], 8, ORANGE);
}

pub fn yacht(mesh: &mut Mesh) {
    hull(mesh, Vec3::new(9.0, 2.9, 1.0), Paint::BODYWORK, DECK);
    deckhouse(mesh, [-1.6, 1.6], 0.85, [1.0, 1.55], 1);
    mesh.tube([1.0, 0.0, 1.0], [1.0, 0.0, 11.5], [0.08, 0.05], 4, WHITE);
    mesh.tube(
        [1.0, 0.0, 2.3],
        [-3.2, 0.0, 2.2],
        [0.2, 0.12],
        5,
        Finish::Matte.of([36, 62, 120]),
    );
    for foot in [
        [4.4, 0.0, 1.0],
        [-4.4, 0.0, 1.0],
        [0.7, 1.4, 1.0],
        [0.7, -1.4, 1.0],
    ] {
        mesh.tube(foot, [1.0, 0.0, 11.2], [0.015; 2], 3, Paint::STEEL);
    }
}

pub fn launch(mesh: &mut Mesh) {
    hull(mesh, Vec3::new(8.5, 3.0, 1.2), Paint::BODYWORK, WHITE);
    deckhouse(mesh, [-0.8, 1.8], 1.05, [1.2, 2.7], 1);
    mesh.cuboid([-2.4, -1.15, 2.7], [2.0, 1.15, 2.8], WHITE);
    mesh.tube(
        [0.0, 0.0, 2.8],
        [-0.2, 0.0, 4.4],
        [0.05, 0.03],
        4,
        Paint::STEEL,
    );
}

/// Two cones of light, back to back. Their data is the share of the way along.
pub fn beam(mesh: &mut Mesh) {
    const REACH_M: f32 = 300.0;
    for way in [Vec3::X, Vec3::NEG_X] {
        let first = mesh.positions.len();
        mesh.lathe_about(
            Vec3::ZERO,
            way,
            &[[1.0, 0.0], [20.0, REACH_M]],
            20,
            Finish::Beacon.of([255, 238, 200]),
        );
        (first..mesh.positions.len())
            .for_each(|vertex| mesh.data[vertex][0] = mesh.positions[vertex][0].abs() / REACH_M);
    }
}

/// Flecks of foam that spread behind the bow of a boat 9 m long.
pub fn wake(mesh: &mut Mesh) {
    for fleck in 0..150 {
        let unit = |part: u32| hashed_unit(fleck, part);
        let astern = unit(0) * unit(0);
        let side = [-1.0, 0.0, 1.0][fleck as usize % 3];
        let centre = Vec2::new(
            if side == 0.0 { -4.0 } else { 3.5 } - 28.0 * astern,
            side * (0.9 + 7.0 * astern) + (unit(1) - 0.5) * (0.5 + 2.0 * astern),
        );
        let half = Vec2::new(0.4 + unit(2), 0.1 + 0.16 * unit(3)) * (1.1 - 0.8 * astern);
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|way| (centre + way * half).extend(0.05));
        mesh.face(&corners, Finish::Matte.of([206, 218, 220]));
    }
}

//! Buses, lorries and railway carriages: boxes with rounded edges.

use super::vehicles::{HEADLIGHT, INDICATOR, NUMBER_PLATE, RUBBER, TAILLIGHT, wheel};
use crate::base::polygon::Polygon;
use crate::city::VehicleKind;
use crate::mesh::{Finish, Mesh, Motion, Paint};
use crate::sim::lines::CARRIAGE_M;
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

pub const HEAVY_WHEEL_RADIUS_M: f32 = 0.48;
const CREAM: Paint = Finish::Metal.of([232, 230, 220]);
/// Windows with a lit saloon behind them.
const SALOON: Paint = Finish::Saloon.of([255, 226, 170]);
const DESTINATION: Paint = Finish::Sign.of([255, 170, 30]);

/// A box from `x[0]` to `x[1]` with rounded upright corners, in bands from the floor up. Each band is its
/// top, how far it is drawn in there, and its paint.
fn shell(
    mesh: &mut Mesh,
    x: [f32; 2],
    half_m: f32,
    floor: f32,
    bands: &[(f32, f32, Paint)],
    level: usize,
) {
    const ROUND_M: f32 = 0.22;
    let middle = (x[0] + x[1]) / 2.0;
    let steps = [3, 1, 0][level];
    let plan = |inset_m: f32| {
        let half = Vec2::new((x[1] - x[0]) / 2.0, half_m) - inset_m;
        let point = |corner: u32, step: u32| {
            let way = |share: f32| Vec2::from_angle(FRAC_PI_2 * (corner as f32 + share));
            let out = way(if steps == 0 {
                0.5
            } else {
                step as f32 / steps as f32
            });
            Vec2::X * middle + way(0.5).signum() * (half - ROUND_M) + out * ROUND_M
        };
        Polygon(
            (0..4)
                .flat_map(|corner| (0..=steps).map(move |step| point(corner, step)))
                .collect(),
        )
    };
    let mut below = (plan(0.0), floor);
    for &(top, inset_m, paint) in bands {
        let above = (plan(inset_m), top);
        mesh.band((&below.0, below.1), (&above.0, top), paint);
        below = above;
    }
    mesh.lid(&below.0, below.1, bands[bands.len() - 1].2);
}

/// Wheels in dark arches, lights, bumpers and mirrors. `axles` are the front one's x and the rear one's.
fn running_gear(mesh: &mut Mesh, size: Vec3, axles: [f32; 2], level: usize) {
    let half = size / 2.0;
    let radius = HEAVY_WHEEL_RADIUS_M;
    mesh.cuboid(
        [0.3 - half.x, 0.35 - half.y, 0.28],
        [half.x - 0.3, half.y - 0.35, 1.0],
        Finish::Matte.of([10; 3]),
    );
    for side in [-1.0, 1.0] {
        for (way, lamp) in [(1.0, HEADLIGHT), (-1.0, TAILLIGHT)] {
            let mut panel = |[inner, outer]: [f32; 2], paint: Paint| {
                mesh.cuboid(
                    [way * (half.x - 0.1), side * (half.y - inner), 0.72],
                    [way * (half.x + 0.01), side * (half.y - outer), 0.92],
                    paint,
                );
            };
            panel([0.72, 0.38], lamp);
            if level < 2 {
                panel([0.36, 0.18], INDICATOR);
            }
        }
        for (x, motion) in axles
            .into_iter()
            .zip([Motion::RollingAndSteering, Motion::Rolling])
            .filter(|_| level < 2)
        {
            let hub = Vec3::new(x, side * (half.y - 0.29), radius);
            let outward = Vec3::Y * side;
            mesh.lathe_about(
                hub,
                outward,
                &[[radius + 0.09, 0.0], [radius + 0.09, 0.295], [0.0, 0.295]],
                [16, 7][level],
                Finish::Matte.of([6; 3]),
            );
            wheel(mesh, hub, radius, motion, level);
        }
        if level == 0 {
            mesh.cuboid(
                [half.x - 0.12, side * (half.y + 0.02), 1.95],
                [half.x - 0.04, side * (half.y + 0.2), 2.35],
                RUBBER,
            );
        }
    }
    for way in [-1.0, 1.0].into_iter().filter(|_| level < 2) {
        mesh.cuboid(
            [way * (half.x - 0.2), 0.15 - half.y, 0.36],
            [way * (half.x + 0.03), half.y - 0.15, 0.6],
            RUBBER,
        );
        mesh.cuboid(
            [way * half.x, -0.25, 0.42],
            [way * (half.x + 0.04), 0.25, 0.54],
            NUMBER_PLATE,
        );
    }
}

/// Posts between the windows of both sides, and doors on those of `door_sides`.
fn posts_and_doors(
    mesh: &mut Mesh,
    size: Vec3,
    [floor, sill, head]: [f32; 3],
    doors: &[f32],
    door_sides: &[f32],
    post: Paint,
) {
    let half = size / 2.0;
    let bays = (size.x / 1.45) as u32;
    for bay in 0..=bays {
        let x = (size.x - 0.6) * (bay as f32 / bays as f32 - 0.5);
        mesh.cuboid(
            [x - 0.06, -half.y - 0.004, sill],
            [x + 0.06, half.y + 0.004, head],
            post,
        );
    }
    for (&x, &side) in doors
        .iter()
        .flat_map(|x| door_sides.iter().map(move |side| (x, side)))
    {
        mesh.cuboid(
            [x - 0.62, side * (half.y - 0.1), floor],
            [x + 0.62, side * (half.y + 0.008), head],
            RUBBER,
        );
        for leaf in [-1.0, 1.0] {
            mesh.cuboid(
                [x + leaf * 0.04, side * (half.y - 0.1), floor + 0.35],
                [x + leaf * 0.55, side * (half.y + 0.014), head - 0.1],
                SALOON,
            );
        }
    }
}

pub fn bus(mesh: &mut Mesh, level: usize) {
    let size = VehicleKind::Bus.size();
    let half = size / 2.0;
    let roof = size.z - 0.2;
    let bands = [
        (1.15, 0.0, Paint::BODYWORK),
        (1.3, 0.0, CREAM),
        (2.4, 0.0, SALOON),
        (roof - 0.12, 0.0, CREAM),
        (roof, 0.16, CREAM),
    ];
    shell(mesh, [-half.x, half.x], half.y, 0.32, &bands, level);
    running_gear(mesh, size, [2.9, -2.7], level);
    if level < 2 {
        posts_and_doors(mesh, size, [0.36, 1.3, 2.4], &[4.2, -0.6], &[-1.0], RUBBER);
        mesh.cuboid(
            [half.x - 0.1, 0.2 - half.y, 1.08],
            [half.x + 0.008, half.y - 0.2, 2.42],
            Paint::GLAZING,
        );
        mesh.cuboid(
            [half.x - 0.1, -0.9, 2.44],
            [half.x + 0.008, 0.9, 2.7],
            RUBBER,
        );
        mesh.cuboid(
            [-half.x - 0.008, 0.2 - half.y, 1.3],
            [0.1 - half.x, half.y - 0.2, 1.8],
            Paint::BODYWORK,
        );
        for [from, to] in [[-0.82, -0.55], [-0.42, 0.1], [0.2, 0.78]] {
            mesh.cuboid(
                [half.x - 0.1, from, 2.51],
                [half.x + 0.014, to, 2.63],
                DESTINATION,
            );
        }
        shell(
            mesh,
            [-3.6, -0.8],
            0.8,
            roof,
            &[(size.z, 0.08, CREAM.shaded(0.85))],
            level,
        );
    }
}

pub fn lorry(mesh: &mut Mesh, level: usize) {
    let size = VehicleKind::Lorry.size();
    let half = size / 2.0;
    let cab_m = size.x / 2.0 - 1.85;
    shell(
        mesh,
        [cab_m, half.x],
        half.y - 0.03,
        0.5,
        &[
            (1.6, 0.0, Paint::BODYWORK),
            (2.3, 0.07, Paint::GLAZING),
            (2.5, 0.1, Paint::BODYWORK),
            (2.6, 0.25, Paint::BODYWORK),
        ],
        level,
    );
    mesh.cuboid(
        [-half.x, -half.y, 1.05],
        [cab_m - 0.1, half.y, size.z],
        CREAM,
    );
    running_gear(mesh, size, [2.65, -2.1], level);
    if level < 2 {
        mesh.cuboid(
            [cab_m - 0.02, 0.02 - half.y, 1.55],
            [cab_m + 0.7, half.y - 0.02, 2.42],
            Paint::BODYWORK,
        );
        mesh.cuboid(
            [half.x - 0.1, -0.65, 1.0],
            [half.x + 0.012, 0.65, 1.4],
            RUBBER,
        );
        mesh.cuboid(
            [0.4 - half.x, -half.y - 0.006, 1.5],
            [cab_m - 0.5, half.y + 0.006, 2.1],
            Paint::BODYWORK,
        );
        mesh.cuboid(
            [-0.9, 0.05 - half.y, 0.45],
            [1.2, half.y - 0.05, 0.95],
            Paint::STEEL.shaded(0.6),
        );
        for y in [-0.02, -0.5, 0.46] {
            mesh.cuboid(
                [-half.x - 0.02, y, 1.1],
                [-half.x, y + 0.04, size.z - 0.08],
                Paint::STEEL,
            );
        }
    }
}

pub fn carriage(mesh: &mut Mesh, level: usize) {
    const STEEL: Paint = Finish::Metal.of([186, 190, 194]);
    let size = Vec3::new(CARRIAGE_M - 0.5, 2.9, 3.5);
    let half = size / 2.0;
    let bands = [
        (1.35, 0.0, STEEL),
        (1.7, 0.0, Finish::Matte.of([176, 40, 34])),
        (2.7, 0.0, SALOON),
        (3.15, 0.04, STEEL),
        (size.z, 0.5, STEEL.shaded(0.75)),
    ];
    shell(mesh, [-half.x, half.x], half.y, 0.7, &bands, level);
    mesh.cuboid(
        [-CARRIAGE_M / 2.0, -0.45, 0.8],
        [CARRIAGE_M / 2.0, 0.45, 2.85],
        RUBBER,
    );
    for way in [-1.0, 1.0] {
        mesh.cuboid([way * 3.2, -1.0, 0.05], [way * 5.8, 1.0, 0.72], Paint::IRON);
        for side in [-1.0, 1.0].into_iter().filter(|_| level < 2) {
            mesh.cuboid(
                [way * (half.x - 0.1), side * 0.75, 1.0],
                [way * (half.x + 0.01), side * 1.05, 1.2],
                HEADLIGHT,
            );
        }
    }
    if level < 2 {
        posts_and_doors(
            mesh,
            size,
            [0.75, 1.7, 2.7],
            &[-4.3, 0.0, 4.3],
            &[-1.0, 1.0],
            STEEL,
        );
    }
}

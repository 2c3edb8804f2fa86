//! Towers and cables, arches and trusses.

use super::{STONE, Span};
use crate::base::math::{lerp, square};
use crate::base::polygon::Rect;
use crate::city::BRIDGE_FRAME_M;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};

const PLANES: [f32; 2] = [-BRIDGE_FRAME_M, BRIDGE_FRAME_M];
const NECKLACE: Paint = Finish::Lamp.of([255, 236, 200]);
/// Nothing crosses the road lower than this.
const HEADROOM_M: f32 = 7.5;

/// Even steps from one end to the other, about `panel_m` apart; their number is even.
fn panels([from_m, to_m]: [f32; 2], panel_m: f32) -> Vec<f32> {
    let count = 2.0 * ((to_m - from_m) / panel_m / 2.0).round().max(1.0);
    (0..=count as u32)
        .map(|panel| lerp(from_m, to_m, panel as f32 / count))
        .collect()
}

/// Two chords in each plane, with posts and a zigzag between them. The chords are heights by distance.
fn girder(
    mesh: &mut Mesh,
    stations: &[f32],
    chords: [&dyn Fn(f32) -> f32; 2],
    size_m: f32,
    paint: Paint,
) {
    for y in PLANES {
        let node = |station: usize, chord: usize| {
            Vec3::new(stations[station], y, chords[chord](stations[station]))
        };
        for station in 0..stations.len() {
            mesh.beam(
                node(station, 0),
                node(station, 1),
                [size_m * 0.55; 2],
                paint,
            );
            if station > 0 {
                (0..2).for_each(|chord| {
                    mesh.beam(
                        node(station - 1, chord),
                        node(station, chord),
                        [size_m; 2],
                        paint,
                    )
                });
                mesh.beam(
                    node(station - 1, station % 2),
                    node(station, 1 - station % 2),
                    [size_m * 0.5; 2],
                    paint,
                );
            }
        }
    }
}

/// Struts and crosses between the two planes, wherever they clear the road, and a light on each node.
fn wind_bracing(mesh: &mut Mesh, span: Span, stations: &[f32], height: &dyn Fn(f32) -> f32) {
    let node = |along_m: f32, plane: usize| Vec3::new(along_m, PLANES[plane], height(along_m));
    let is_clear = |along_m: f32| height(along_m) > span.road.level(along_m) + HEADROOM_M;
    for &along_m in stations.iter().filter(|&&along_m| is_clear(along_m)) {
        mesh.beam(node(along_m, 0), node(along_m, 1), [0.6, 0.7], span.steel);
        (0..2).for_each(|plane| {
            mesh.ellipsoid(
                node(along_m, plane) + Vec3::Z,
                Vec3::splat(0.32 * span.coarseness),
                4,
                NECKLACE,
            )
        });
    }
    for pair in stations
        .windows(2)
        .filter(|pair| is_clear(pair[0]) && is_clear(pair[1]))
    {
        (0..2).for_each(|plane| {
            mesh.beam(
                node(pair[0], plane),
                node(pair[1], 1 - plane),
                [0.35, 0.35],
                span.steel,
            )
        });
    }
}

pub fn suspension(mesh: &mut Mesh, span: Span) {
    let Span {
        bridge,
        road,
        steel,
        ..
    } = span;
    let towers = bridge.main_piers(road);
    let ends = bridge.carried(road);
    let top = bridge.top(road);
    for along_m in towers {
        tower(mesh, span, along_m, top);
    }
    let middle_m = (towers[0] + towers[1]) / 2.0;
    let saddle = top - 2.0;
    let main_cable = |along_m: f32| {
        lerp(
            road.level(middle_m) + 4.0,
            saddle,
            square((along_m - middle_m) / (towers[1] - middle_m)),
        )
    };
    hang(mesh, span, towers, &main_cable);
    for (tower_m, end_m) in towers.into_iter().zip(ends) {
        let back_stay = |along_m: f32| {
            let share = (along_m - end_m) / (tower_m - end_m);
            lerp(
                road.level(end_m) + 1.0,
                saddle,
                0.45 * share + 0.55 * square(share),
            )
        };
        hang(
            mesh,
            span,
            [tower_m.min(end_m), tower_m.max(end_m)],
            &back_stay,
        );
        span.pier(
            mesh,
            end_m,
            Vec2::new(6.0, BRIDGE_FRAME_M + 1.5),
            road.level(end_m) - 1.0,
        );
        for y in PLANES {
            mesh.cuboid(
                [end_m - 6.0, y - 1.1, road.level(end_m) - 1.0],
                [end_m + 6.0, y + 1.1, road.level(end_m) + 3.4],
                STONE,
            );
        }
    }
    let clear_of_ground = |along_m: f32| {
        (road.level(along_m) - 4.6)
            .max(4.0)
            .min(road.level(along_m) - 1.6)
    };
    girder(
        mesh,
        &panels(ends, 7.0 * span.coarseness),
        [&clear_of_ground, &|along_m| road.level(along_m) - 0.4],
        0.6,
        steel,
    );
}

/// Two stepped legs, with portals above the road and a cross below it.
fn tower(mesh: &mut Mesh, span: Span, along_m: f32, top: f32) {
    let deck = span.road.level(along_m);
    let steel = span.steel;
    span.pier(mesh, along_m, Vec2::new(5.5, BRIDGE_FRAME_M + 4.5), 7.0);
    let levels = [7.0, lerp(deck, top, 0.36), lerp(deck, top, 0.7), top];
    for (stage, pair) in levels.windows(2).enumerate() {
        let half_m = 2.9 - 0.5 * stage as f32;
        for y in PLANES {
            let leg = Rect::between(
                Vec2::new(along_m - half_m, y - 1.05 * y.signum()),
                Vec2::new(along_m + half_m, y + (half_m - 0.4) * y.signum()),
            );
            mesh.prism(&leg.polygon(), [pair[0], pair[1]], steel, steel);
            mesh.cuboid(
                [along_m - half_m - 0.25, y - 0.4, pair[0]],
                [along_m + half_m + 0.25, y + 0.7, pair[1] + 0.8],
                steel.shaded(0.88),
            );
            let corner = Vec3::new(along_m, y, pair[1] - 4.0);
            mesh.beam(
                corner - Vec3::Z * 5.0,
                corner - Vec3::Y * 5.5 * y.signum() + Vec3::Z * 0.5,
                [2.0 * half_m - 1.8, 1.6],
                steel,
            );
        }
        mesh.cuboid(
            [along_m - half_m + 0.7, PLANES[0], pair[1] - 4.6],
            [along_m + half_m - 0.7, PLANES[1], pair[1] - 0.8],
            steel,
        );
    }
    for y in PLANES {
        mesh.beam(
            [along_m, y, 7.0],
            [along_m, -y, (deck - 3.0).max(8.0)],
            [2.0, 1.4],
            steel,
        );
        mesh.ellipsoid([along_m, y, top + 1.4], Vec3::splat(0.7), 4, Paint::BEACON);
    }
}

/// A cable in each plane, with its hangers and lights.
fn hang(mesh: &mut Mesh, span: Span, ends: [f32; 2], height: &dyn Fn(f32) -> f32) {
    for y in PLANES {
        let nodes: Vec<Vec3> = panels(ends, 11.0 * span.coarseness)
            .into_iter()
            .map(|along_m| Vec3::new(along_m, y, height(along_m)))
            .collect();
        nodes
            .windows(2)
            .for_each(|pair| mesh.tube(pair[0], pair[1], [0.45; 2], 6, span.steel));
        for &node in &nodes[1..nodes.len() - 1] {
            mesh.tube(
                span.at(node.x, y, -0.6),
                node,
                [0.08; 2],
                3,
                span.steel.shaded(0.8),
            );
            mesh.ellipsoid(
                node + Vec3::Z * 0.7,
                Vec3::splat(0.3 * span.coarseness),
                4,
                NECKLACE,
            );
        }
    }
}

/// A braced arch that springs from the water, passes through the deck and ends between stone pylons.
pub fn arch(mesh: &mut Mesh, span: Span) {
    let Span {
        bridge,
        road,
        steel,
        ..
    } = span;
    let ends = bridge.main_piers(road);
    let top = bridge.top(road);
    let off_middle = |along_m: f32| square(2.0 * (along_m - ends[0]) / (ends[1] - ends[0]) - 1.0);
    let lower = |along_m: f32| lerp(top - 7.0, 6.0, off_middle(along_m));
    let upper = |along_m: f32| lerp(top, road.level(ends[0]) + 4.0, off_middle(along_m));
    let stations = panels(ends, 13.0 * span.coarseness);
    girder(mesh, &stations, [&lower, &upper], 1.5, steel);
    wind_bracing(mesh, span, &stations, &upper);
    for (&along_m, y) in stations
        .iter()
        .filter(|&&along_m| lower(along_m) > road.level(along_m) + 1.0)
        .flat_map(|along_m| PLANES.map(|y| (along_m, y)))
    {
        mesh.beam(
            span.at(along_m, y, -1.8),
            [along_m, y, lower(along_m)],
            [0.35, 0.35],
            steel,
        );
    }
    for (end_m, outward) in ends.into_iter().zip([-1.0, 1.0]) {
        let along_m = end_m + outward * 5.0;
        let deck = road.level(end_m);
        span.pier(
            mesh,
            along_m,
            Vec2::new(6.0, BRIDGE_FRAME_M + 6.0),
            deck - 1.4,
        );
        for y in PLANES {
            let pylon = Rect::around(
                Vec2::new(along_m, y + 2.4 * y.signum()),
                Vec2::new(5.0, 3.1),
            )
            .polygon();
            let profile = [
                [0.0, -1.4],
                [-0.5, 17.0],
                [0.0, 17.2],
                [0.0, 18.2],
                [-0.9, 18.4],
                [-1.0, 22.0],
                [-2.9, 24.0],
            ];
            mesh.moulding(
                &pylon,
                &profile.map(|[out_m, up_m]| [out_m, deck + up_m]),
                STONE,
            );
            mesh.lid(&pylon.mitred(2.9), deck + 24.0, STONE);
        }
    }
}

/// A cantilever truss, deepest over its two piers.
pub fn truss(mesh: &mut Mesh, span: Span) {
    let Span {
        bridge,
        road,
        steel,
        ..
    } = span;
    let piers = bridge.main_piers(road);
    let ends = bridge.carried(road);
    let arm_m = (piers[1] - piers[0]) / 2.0;
    let nearness = |along_m: f32| {
        square((1.0 - (along_m - piers[0]).abs().min((along_m - piers[1]).abs()) / arm_m).max(0.0))
    };
    let lower = |along_m: f32| road.level(along_m) - 1.0 - 7.0 * square(nearness(along_m));
    let upper = |along_m: f32| {
        lerp(
            road.level(along_m) + 10.0,
            bridge.top(road),
            nearness(along_m),
        )
    };
    let mut stations = [[ends[0], piers[0]], piers, [piers[1], ends[1]]]
        .map(|part| panels(part, 12.0 * span.coarseness))
        .concat();
    stations.dedup_by(|a, b| (*a - *b).abs() < 0.1);
    girder(mesh, &stations, [&lower, &upper], 1.2, steel);
    wind_bracing(mesh, span, &stations, &upper);
    for along_m in piers {
        span.pier(
            mesh,
            along_m,
            Vec2::new(3.5, BRIDGE_FRAME_M + 2.5),
            lower(along_m),
        );
        for y in PLANES {
            mesh.lathe(
                [along_m, y, upper(along_m)],
                &[[1.2, 0.0], [0.9, 2.0], [0.0, 8.0]],
                4,
                steel,
            );
        }
    }
    for along_m in ends {
        span.pier(
            mesh,
            along_m,
            Vec2::new(2.0, BRIDGE_FRAME_M + 1.0),
            road.level(along_m) - 1.4,
        );
    }
}

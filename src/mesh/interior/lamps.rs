//! The lamps that hang from ceilings.

use super::decor::{BLACK_METAL, BRASS, Lining, WARM_LAMP};
use crate::interior::{FloorPlan, RoomKind};
use crate::mesh::{Mesh, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

#[derive(Clone, Copy, PartialEq)]
pub enum LampKind {
    /// A drum of cloth.
    Shade,
    Globe,
    /// A cone of enamel on a long flex.
    Cone,
    /// Flush with the ceiling.
    Panel,
    Chandelier,
}

/// Where the lamps of a room hang: evenly over it.
pub fn lamps_of(plan: &FloorPlan, index: usize, kind: LampKind) -> Vec<Vec2> {
    let room = &plan.rooms[index];
    if !room.is_reached || matches!(room.kind, RoomKind::Stairs | RoomKind::Lift) {
        return Vec::new();
    }
    let pitch_m = match kind {
        LampKind::Panel => 3.0,
        LampKind::Cone => 0.85 * plan.storey.height_m,
        LampKind::Globe => 3.8,
        LampKind::Shade => 5.5,
        LampKind::Chandelier => 8.5,
    };
    let bounds = room.outline.bounds();
    let counts = (bounds.size() / pitch_m).round().max(Vec2::ONE);
    let cells = (0..counts.x as u32)
        .flat_map(|x| (0..counts.y as u32).map(move |y| Vec2::new(x as f32, y as f32)));
    cells
        .map(|cell| bounds.min + (cell + 0.5) / counts * bounds.size())
        .filter(|&lamp| {
            room.outline.contains(lamp) && room.outline.distance_to_outline(lamp) > 0.45
        })
        .collect()
}

impl LampKind {
    /// Adds it under the origin, which is on a ceiling of some height.
    pub fn add_to(self, mesh: &mut Mesh, ceiling_m: f32) {
        const HEADROOM_M: f32 = 2.15;
        let drop_m = (ceiling_m - HEADROOM_M).max(0.25);
        let mut hang = |drop_m: f32, radius_m: f32| {
            let foot = Vec3::NEG_Z * drop_m;
            mesh.add_tube(foot, Vec3::ZERO, radius_m, Sides(4), BLACK_METAL);
            foot
        };
        match self {
            Self::Panel => {
                let light = Lining::Lamp.colored([244, 246, 250]);
                mesh.add_box([-0.6, -0.15, -0.025], [0.6, 0.15, 0.0], light);
            }
            Self::Shade => {
                let foot = hang(drop_m.min(0.5), 0.006);
                let drum = [[0.0, 0.0], [0.24, 0.0], [0.2, 0.22], [0.0, 0.22]];
                mesh.add_lathe(foot, &drum, Sides(14), WARM_LAMP.shaded(0.7));
            }
            Self::Globe => {
                let foot = hang(0.55 * drop_m, 0.008);
                mesh.add_sphere(foot, 0.14, Sides(12), WARM_LAMP);
                mesh.add_lathe(foot, &[[0.07, 0.11], [0.03, 0.2]], Sides(8), BRASS);
            }
            Self::Cone => {
                let foot = hang((0.8 * drop_m).min(0.4 * ceiling_m), 0.006);
                let outside = [[0.21, -0.02], [0.17, 0.08], [0.05, 0.15], [0.03, 0.24]];
                mesh.add_lathe(foot, &outside, Sides(14), BLACK_METAL);
                mesh.add_lathe(
                    foot,
                    &[[0.0, 0.06], [0.21, -0.02]],
                    Sides(14),
                    WARM_LAMP.shaded(0.75),
                );
                mesh.add_sphere(foot, 0.05, Sides(8), WARM_LAMP);
            }
            Self::Chandelier => {
                let foot = hang((ceiling_m - 3.6 - 0.15 * ceiling_m).max(0.8), 0.015);
                add_chandelier(mesh, foot);
            }
        }
    }
}

/// Adds a hoop of candles on chains, with its top at a point.
fn add_chandelier(mesh: &mut Mesh, top: Vec3) {
    const CANDLES: u8 = 12;
    const RADIUS_M: f32 = 0.75;
    let centre = top - Vec3::Z * 0.7;
    let hoop = [
        [RADIUS_M, -0.04],
        [RADIUS_M + 0.03, 0.0],
        [RADIUS_M, 0.04],
        [RADIUS_M - 0.03, 0.0],
        [RADIUS_M, -0.04],
    ];
    mesh.add_lathe(centre, &hoop, Sides(20), BRASS);
    for candle in 0..CANDLES {
        let outward = Vec2::from_angle(TAU * f32::from(candle) / f32::from(CANDLES));
        let socket = centre + (outward * RADIUS_M).extend(0.0);
        mesh.add_tube(
            socket,
            socket + Vec3::Z * 0.16,
            0.016,
            Sides(4),
            super::decor::CHINA,
        );
        mesh.add_sphere(socket + Vec3::Z * 0.21, 0.05, Sides(6), WARM_LAMP);
        if candle % 3 == 0 {
            mesh.add_tube(socket, top, 0.01, Sides(3), BRASS);
        }
    }
}

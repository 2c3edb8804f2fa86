//! Cars and vans: a smooth body over cross-sections, with glass, lights and turning wheels.

use crate::city::VehicleKind;
use crate::mesh::{Finish, Mesh, Motion, Paint};
use glam::{Vec2, Vec3};

pub const WHEEL_RADIUS_M: f32 = 0.33;
const BODY: Paint = Finish::Bodywork.of([255; 3]);
const RUBBER: Paint = Finish::Matte.of([24, 24, 26]);
const HEADLIGHT: Paint = Finish::Headlight.of([255, 244, 220]);
const TAILLIGHT: Paint = Finish::Taillight.of([220, 18, 12]);
const SILL_M: f32 = 0.2;

/// What the body does between a section and the next one forwards.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    Panel,
    /// A windscreen or rear window.
    Screen,
    SideWindow,
}
use Run::{Panel, Screen, SideWindow};

/// From the tail: the position as a share of the length, the heights of the waist and of the top
/// as shares of the height, and the width as a share of the greatest.
type Section = (f32, f32, f32, f32, Run);

#[rustfmt::skip]
fn sections(kind: VehicleKind) -> &'static [Section] {
    match kind {
        VehicleKind::Saloon | VehicleKind::Taxi => &[
            (0.0, 0.45, 0.48, 0.8, Panel), (0.015, 0.62, 0.67, 0.92, Panel), (0.15, 0.66, 0.71, 1.0, Screen),
            (0.29, 0.65, 0.98, 1.0, SideWindow), (0.44, 0.64, 1.0, 1.0, Panel), (0.46, 0.64, 1.0, 1.0, SideWindow),
            (0.585, 0.63, 0.98, 1.0, Screen), (0.735, 0.62, 0.68, 1.0, Panel), (0.93, 0.53, 0.58, 0.96, Panel),
            (0.985, 0.45, 0.49, 0.86, Panel), (1.0, 0.33, 0.35, 0.74, Panel),
        ],
        VehicleKind::Hatchback | VehicleKind::Estate => &[
            (0.0, 0.4, 0.43, 0.84, Panel), (0.015, 0.62, 0.66, 0.95, Screen), (0.1, 0.64, 0.97, 0.99, Panel),
            (0.14, 0.64, 0.99, 1.0, SideWindow), (0.39, 0.62, 1.0, 1.0, Panel), (0.415, 0.62, 1.0, 1.0, SideWindow),
            (0.59, 0.61, 0.98, 1.0, Screen), (0.75, 0.6, 0.66, 1.0, Panel), (0.93, 0.53, 0.58, 0.96, Panel),
            (0.985, 0.45, 0.49, 0.87, Panel), (1.0, 0.31, 0.33, 0.76, Panel),
        ],
        VehicleKind::Van => &[
            (0.0, 0.5, 0.94, 0.95, Panel), (0.012, 0.54, 0.99, 1.0, Panel), (0.3, 0.54, 1.0, 1.0, Panel),
            (0.6, 0.54, 1.0, 1.0, SideWindow), (0.73, 0.53, 0.95, 1.0, Screen), (0.86, 0.51, 0.56, 1.0, Panel),
            (0.975, 0.41, 0.45, 0.93, Panel), (1.0, 0.26, 0.28, 0.82, Panel),
        ],
    }
}

pub fn vehicle(mesh: &mut Mesh, kind: VehicleKind, level: usize) {
    let size = kind.size();
    let half = size / 2.0;
    if level == 2 {
        mesh.cuboid([-half.x, -half.y, 0.1], [half.x, half.y, size.z * 0.62], BODY);
        let cabin =
            crate::base::polygon::Rect::around(Vec2::X * -0.3, Vec2::new(half.x * 0.55, half.y * 0.85)).polygon();
        mesh.prism(&cabin, [size.z * 0.62, size.z], if kind == VehicleKind::Van { BODY } else { Paint::GLAZING }, BODY);
        for (x, paint) in [(half.x, HEADLIGHT), (-half.x, TAILLIGHT)] {
            let corners = [(-0.8, 0.55), (0.8, 0.55), (0.8, 0.8), (-0.8, 0.8)];
            mesh.face(&corners.map(|(y, z)| Vec3::new(x * 1.01, y * x.signum(), z)), paint);
        }
        return;
    }
    body(mesh, kind, level);
    let [nose, tail] = [sections(kind).len() - 2, 1].map(|section| sections(kind)[section].1 * size.z);
    for side in [-1.0, 1.0] {
        let (inner, outer) = (side * half.y * 0.46, side * half.y * 0.82);
        mesh.cuboid([half.x - 0.3, inner, nose - 0.09], [half.x - 0.03, outer, nose + 0.03], HEADLIGHT);
        mesh.cuboid(
            [-0.01 - half.x, inner, tail - 0.18],
            [0.25 - half.x, side * half.y * 0.88, tail - 0.05],
            TAILLIGHT,
        );
        for (x, motion) in [(0.31, Motion::RollingAndSteering), (-0.3, Motion::Rolling)] {
            wheel(mesh, Vec3::new(x * size.x, side * (half.y - 0.2), WHEEL_RADIUS_M), motion, level);
        }
        if level == 0 {
            let mirror = Vec3::new(
                size.x * if kind == VehicleKind::Van { 0.32 } else { 0.19 },
                side * (half.y + 0.04),
                size.z * 0.67,
            );
            mesh.ellipsoid(mirror, [0.06, 0.11, 0.06], 6, BODY);
        }
    }
    if level == 0 {
        mesh.cuboid([half.x - 0.2, -half.y * 0.42, 0.34], [half.x + 0.005, half.y * 0.42, nose - 0.04], RUBBER);
        for end in [-1.0, 1.0] {
            let plate = Finish::Matte.of([220, 216, 196]);
            mesh.cuboid([end * (half.x - 0.05), -0.2, 0.38], [end * (half.x + 0.015), 0.2, 0.5], plate);
        }
    }
    if kind == VehicleKind::Taxi {
        mesh.cuboid([-0.3, -0.26, size.z - 0.02], [-0.12, 0.26, size.z + 0.14], Finish::Sign.of([255, 240, 190]));
    }
}

fn body(mesh: &mut Mesh, kind: VehicleKind, level: usize) {
    let (size, sections) = (kind.size(), sections(kind));
    let ring = |&(along, waist, top, width, _): &Section| {
        let (waist, top, half) = (waist * size.z, top * size.z, width * size.y / 2.0);
        // The sides lean inwards above the waist.
        let roof = half * 0.95 - ((top - waist) * 0.4).min(0.2);
        let side = [
            (half * 0.92, SILL_M),
            (half, (SILL_M + 0.14).min(waist - 0.16)),
            (half, waist - 0.12),
            (half * 0.96, waist),
            (roof, top - ((top - waist) * 0.5).min(0.08)),
            (roof * 0.86, top - 0.015),
        ];
        let left = side.into_iter().chain([(0.0, top + 0.012)]);
        left.chain(side.into_iter().rev().map(|(y, z)| (-y, z)))
            .map(|(y, z)| Vec3::new((along - 0.5) * size.x, y, z))
            .collect()
    };
    let rings: Vec<Vec<Vec3>> = sections.iter().map(ring).collect();
    // Cells are counted up either side from the sill; the last is the floor.
    mesh.loft(&rings, |section, place| match (sections[section].4, place.min(11_usize.abs_diff(place))) {
        _ if place == 12 => RUBBER,
        (_, 0) if level == 0 => RUBBER,
        (SideWindow, 3) | (Screen, 5..) => Paint::GLAZING,
        (Screen, 3) if section > 2 => Paint::GLAZING,
        _ => BODY,
    });
    mesh.face(&rings[0].iter().rev().copied().collect::<Vec<Vec3>>(), BODY);
    mesh.face(&rings[rings.len() - 1], BODY);
}

/// A wheel's data is its hub.
fn wheel(mesh: &mut Mesh, hub: Vec3, motion: Motion, level: usize) {
    let (outward, sides, radius) = (Vec3::Y * hub.y.signum(), [14, 7][level], WHEEL_RADIUS_M);
    if level == 0 {
        // The dark of the wheel arch, which stops at the sill.
        let arch = |step: u32| {
            let rim = Vec2::from_angle(-0.3 + 3.74 * step as f32 / 8.0) * (radius + 0.06);
            hub + Vec3::new(-rim.x * outward.y, 0.204 * outward.y, rim.y)
        };
        mesh.face(&(0..=8).map(arch).collect::<Vec<Vec3>>(), Finish::Matte.of([8; 3]));
    }
    (mesh.pen.flags, mesh.pen.data) = (motion as u8, hub.extend(0.0));
    mesh.lathe_about(hub, outward, &[[0.0, -0.02], [radius, -0.02], [radius, 0.2], [0.21, 0.225]], sides, RUBBER);
    let rim = if level == 0 { Paint::IRON } else { Paint::STEEL };
    mesh.lathe_about(hub, outward, &[[0.21, 0.225], [0.0, 0.215]], sides, rim);
    if level == 0 {
        mesh.lathe_about(hub, outward, &[[0.22, 0.228], [0.185, 0.232]], sides, Paint::STEEL.shaded(1.3));
        for spoke in (0..5).map(|spoke| Vec2::from_angle(std::f32::consts::TAU * spoke as f32 / 5.0) * 0.2) {
            let face = hub + outward * 0.222;
            mesh.tube(face, face + Vec3::new(spoke.x, 0.0, spoke.y), [0.035, 0.022], 4, Paint::STEEL.shaded(1.3));
        }
    }
    (mesh.pen.flags, mesh.pen.data) = Default::default();
}

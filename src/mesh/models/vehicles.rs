//! Cars and vans: a smooth body over cross-sections, with glass, lights and turning wheels.

use crate::base::math::lerp;
use crate::base::polygon::Rect;
use crate::city::{VehicleKind, WHEEL_RADIUS_M};
use crate::mesh::{Finish, Mesh, Motion, Paint};
use glam::{Vec2, Vec3};

pub const RUBBER: Paint = Finish::Matte.of([24, 24, 26]);
pub const HEADLIGHT: Paint = Finish::Headlight.of([255, 244, 220]);
pub const TAILLIGHT: Paint = Finish::Taillight.of([200, 14, 10]);
pub const INDICATOR: Paint = Finish::Indicator.of([255, 140, 10]);
pub const NUMBER_PLATE: Paint = Finish::Matte.of([222, 218, 200]);
const SILL_M: f32 = 0.2;
const ARCH_M: f32 = 0.385;
/// From the middle, as shares of the length.
const AXLES: [f32; 2] = [0.31, -0.3];

/// What the body does between a section and the next one forwards.
#[derive(Clone, Copy, PartialEq)]
enum Segment {
    Panel,
    /// A windscreen or rear window.
    Screen,
    SideWindow,
    /// The dark post between two side windows.
    Pillar,
    /// The lights wrap round the corner here.
    Lights,
}
use Segment::{Lights, Panel, Pillar, Screen, SideWindow};

/// From the tail: the position as a share of the length, the heights of the waist and of the top
/// as shares of the height, and the width as a share of the greatest.
type Section = (f32, f32, f32, f32, Segment);

#[rustfmt::skip]
fn sections(kind: VehicleKind) -> &'static [Section] {
    match kind {
        VehicleKind::Saloon | VehicleKind::Taxi => &[
            (0.0, 0.62, 0.645, 0.8, Lights), (0.012, 0.655, 0.69, 0.91, Lights), (0.045, 0.67, 0.71, 0.97, Panel),
            (0.14, 0.67, 0.72, 1.0, Screen), (0.285, 0.66, 0.965, 1.0, Panel), (0.3, 0.66, 0.98, 1.0, SideWindow),
            (0.44, 0.645, 1.0, 1.0, Pillar), (0.465, 0.645, 1.0, 1.0, SideWindow),
            (0.565, 0.635, 0.985, 1.0, SideWindow),
            (0.585, 0.635, 0.965, 1.0, Screen), (0.73, 0.625, 0.685, 1.0, Panel), (0.88, 0.585, 0.625, 0.99, Panel),
            (0.955, 0.54, 0.575, 0.94, Lights), (0.988, 0.5, 0.53, 0.84, Lights), (1.0, 0.47, 0.49, 0.68, Panel),
        ],
        VehicleKind::Hatchback | VehicleKind::Estate => &[
            (0.0, 0.59, 0.61, 0.83, Lights), (0.012, 0.63, 0.655, 0.93, Lights), (0.03, 0.645, 0.68, 0.97, Screen),
            (0.11, 0.65, 0.955, 0.99, Panel), (0.145, 0.65, 0.985, 1.0, SideWindow), (0.255, 0.64, 0.995, 1.0, Pillar),
            (0.275, 0.64, 0.995, 1.0, SideWindow), (0.44, 0.63, 1.0, 1.0, Pillar), (0.465, 0.63, 1.0, 1.0, SideWindow),
            (0.575, 0.62, 0.985, 1.0, SideWindow), (0.595, 0.62, 0.965, 1.0, Screen), (0.745, 0.61, 0.665, 1.0, Panel),
            (0.88, 0.58, 0.62, 0.99, Panel), (0.955, 0.54, 0.575, 0.94, Lights), (0.988, 0.5, 0.53, 0.85, Lights),
            (1.0, 0.47, 0.49, 0.7, Panel),
        ],
        VehicleKind::Van | VehicleKind::Lorry | VehicleKind::Bus | VehicleKind::Cyclist => &[
            (0.0, 0.52, 0.97, 0.96, Lights), (0.012, 0.53, 0.995, 1.0, Panel), (0.04, 0.53, 1.0, 1.0, Panel),
            (0.58, 0.53, 1.0, 1.0, Panel), (0.6, 0.53, 1.0, 1.0, SideWindow), (0.715, 0.53, 0.975, 1.0, SideWindow),
            (0.735, 0.53, 0.94, 1.0, Screen), (0.855, 0.52, 0.57, 1.0, Panel), (0.955, 0.46, 0.495, 0.96, Lights),
            (0.99, 0.42, 0.44, 0.88, Lights), (1.0, 0.39, 0.405, 0.74, Panel),
        ],
    }
}

pub fn vehicle(mesh: &mut Mesh, kind: VehicleKind, level: usize) {
    match kind {
        VehicleKind::Bus => super::heavy::bus(mesh, level),
        VehicleKind::Lorry => super::heavy::lorry(mesh, level),
        VehicleKind::Cyclist => super::bicycle::bicycle(mesh, level),
        _ => car(mesh, kind, level),
    }
}

fn car(mesh: &mut Mesh, kind: VehicleKind, level: usize) {
    let size = kind.size();
    let half = size / 2.0;
    if level == 2 {
        mesh.cuboid(
            [-half.x, -half.y, 0.1],
            [half.x, half.y, size.z * 0.62],
            Paint::BODYWORK,
        );
        let cabin = Rect::around(Vec2::X * -0.3, Vec2::new(half.x * 0.55, half.y * 0.85)).polygon();
        mesh.prism(
            &cabin,
            [size.z * 0.62, size.z],
            if kind == VehicleKind::Van {
                Paint::BODYWORK
            } else {
                Paint::GLAZING
            },
            Paint::BODYWORK,
        );
        for (x, paint) in [(half.x, HEADLIGHT), (-half.x, TAILLIGHT)] {
            let corners = [(-0.8, 0.55), (0.8, 0.55), (0.8, 0.8), (-0.8, 0.8)];
            mesh.face(
                &corners.map(|(y, z)| Vec3::new(x * 1.01, y * x.signum(), z)),
                paint,
            );
        }
        return;
    }
    body(mesh, kind, level);
    [true, false]
        .into_iter()
        .for_each(|is_nose| fascia(mesh, kind, is_nose, level));
    for side in [-1.0, 1.0] {
        for (x, motion) in AXLES
            .into_iter()
            .zip([Motion::RollingAndSteering, Motion::Rolling])
        {
            let hub = Vec3::new(
                x * size.x,
                side * (half.y - [0.23, 0.2][level]),
                WHEEL_RADIUS_M,
            );
            wheel(mesh, hub, WHEEL_RADIUS_M, motion, level);
        }
        if level == 0 {
            let (forward, up) = if kind == VehicleKind::Van {
                (0.32, 0.58)
            } else {
                (0.19, 0.67)
            };
            let mirror = Vec3::new(size.x * forward, side * (half.y + 0.04), size.z * up);
            mesh.ellipsoid(mirror, [0.055, 0.12, 0.065], 8, Paint::BODYWORK);
        }
    }

    if kind == VehicleKind::Taxi {
        mesh.cuboid(
            [-0.3, -0.26, size.z - 0.02],
            [-0.12, 0.26, size.z + 0.14],
            Finish::Sign.of([255, 240, 190]),
        );
    }
}

/// The sections, with more between them at the finest level, where the sill rises over each wheel.
fn stations(kind: VehicleKind, level: usize) -> Vec<Section> {
    let own = sections(kind);
    let length_m = kind.size().x;
    let arches = AXLES.into_iter().flat_map(|axle| {
        [-1.04, -0.98, -0.8, -0.45, 0.0, 0.45, 0.8, 0.98, 1.04]
            .map(|step| 0.5 + axle + step * ARCH_M / length_m)
    });
    let mut all = own.to_vec();
    for along in arches
        .filter(|along| level == 0 && own.iter().all(|section| (section.0 - along).abs() > 0.002))
    {
        let next = own.partition_point(|section| section.0 < along);
        let a = own[next - 1];
        let b = own[next];
        let between = |from: f32, to: f32| lerp(from, to, (along - a.0) / (b.0 - a.0));
        all.push((
            along,
            between(a.1, b.1),
            between(a.2, b.2),
            between(a.3, b.3),
            a.4,
        ));
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all
}

/// Its data is the share of the way from the tail, the height, the waist's height, and 1 for a car or 2 for a van.
/// The shader draws the doors by these.
fn body(mesh: &mut Mesh, kind: VehicleKind, level: usize) {
    let size = kind.size();
    let sections = stations(kind, level);
    let ring = |&(along, waist, top, width, _): &Section| {
        let waist = waist * size.z;
        let top = top * size.z;
        let half = width * size.y / 2.0;
        let from_axle_m = AXLES
            .map(|axle| (along - 0.5 - axle).abs() * size.x)
            .into_iter()
            .fold(f32::MAX, f32::min);
        let arch = (level == 0 && from_axle_m < ARCH_M)
            .then(|| WHEEL_RADIUS_M + (ARCH_M * ARCH_M - from_axle_m * from_axle_m).sqrt());
        // The ends sweep up, and the sides lean inwards above the waist.
        let sill = arch.unwrap_or(SILL_M + 0.08 * f32::from(along < 0.15) + 0.4 * (1.0 - width));
        let glass_m = top - waist;
        let roof =
            half * 0.93 - (glass_m * 0.36).min(if kind == VehicleKind::Van { 0.1 } else { 0.2 });
        let side = [
            (half * 0.992, sill),
            (half, (sill + 0.025).max(0.38)),
            (half, (waist - 0.17).max(sill + 0.05)),
            (half * 0.985, waist - 0.04),
            (half * 0.95, waist),
            (roof, top - (glass_m * 0.5).min(0.07)),
            (roof * 0.9, top - (glass_m * 0.2).min(0.018)),
        ];
        let left = side.into_iter().chain([(0.0, top + 0.014)]);
        left.chain(side.into_iter().rev().map(|(y, z)| (-y, z)))
            .map(|(y, z)| Vec3::new((along - 0.5) * size.x, y, z))
            .collect()
    };
    let rings: Vec<Vec<Vec3>> = sections.iter().map(ring).collect();
    let first: usize = mesh.positions.len();
    // Cells are counted up either side from the sill; the last is the floor.
    const LIGHTS: usize = 2;
    const WINDOWS: usize = 4;
    const ROOF: usize = 6;
    const FLOOR: usize = 14;
    mesh.loft(&rings, |section, place| {
        let (along, .., run) = sections[section];
        let cell = place.min((FLOOR - 1).abs_diff(place));
        let is_front = along > 0.5;
        match (run, cell) {
            _ if place == FLOOR => RUBBER,
            (SideWindow, WINDOWS) | (Screen, ROOF..) => Paint::GLAZING,
            (Screen, WINDOWS) if is_front => Paint::GLAZING,
            (Pillar, WINDOWS) => Finish::Metal.of([14; 3]),
            (Lights, LIGHTS) if is_front => HEADLIGHT,
            (Lights, LIGHTS) => TAILLIGHT,
            _ => Paint::BODYWORK,
        }
    });
    for vertex in first..mesh.positions.len() {
        let [x, _, z] = mesh.positions[vertex];
        mesh.data[vertex] = [
            0.5 + x / size.x,
            z,
            sections[sections.len() / 2].1 * size.z,
            1.0 + f32::from(kind == VehicleKind::Van),
        ];
    }
    mesh.back_face(&rings[0], Paint::BODYWORK);
    mesh.face(&rings[rings.len() - 1], Paint::BODYWORK);
    mesh.cuboid(
        [-0.42 * size.x, 0.3 - size.y / 2.0, 0.16],
        [0.42 * size.x, size.y / 2.0 - 0.3, 0.72],
        Finish::Matte.of([6; 3]),
    );
}

/// What is fixed to the flat of the nose or the tail: lights, grille, bumper and number plate.
fn fascia(mesh: &mut Mesh, kind: VehicleKind, is_nose: bool, level: usize) {
    let size = kind.size();
    let sections = sections(kind);
    let ((_, waist, _, width, _), way) = if is_nose {
        (sections[sections.len() - 1], 1.0)
    } else {
        (sections[0], -1.0)
    };
    let waist = waist * size.z;
    let half = width * size.y / 2.0;
    let mut panel = |[left, right]: [f32; 2], [low, high]: [f32; 2], proud_m: f32, paint: Paint| {
        mesh.cuboid(
            [way * (size.x / 2.0 - 0.06), left * half, low],
            [way * (size.x / 2.0 + proud_m), right * half, high],
            paint,
        );
    };
    for side in [-1.0, 1.0] {
        panel(
            [side * 0.56, side * 0.99],
            [waist - 0.16, waist - 0.04],
            0.004,
            if is_nose { HEADLIGHT } else { TAILLIGHT },
        );
        panel(
            [side * 0.72, side * 1.0],
            [waist - 0.23, waist - 0.165],
            0.008,
            INDICATOR,
        );
    }
    panel(
        [-0.52, 0.52],
        [waist - 0.17, waist - 0.05],
        0.004,
        if is_nose {
            RUBBER
        } else {
            Paint::BODYWORK.shaded(0.8)
        },
    );
    if level > 0 {
        return;
    }
    panel([-0.98, 0.98], [0.33, 0.39], 0.02, RUBBER);
    panel([-1.0, 1.0], [0.4, 0.49], 0.035, Paint::BODYWORK);
    let plate = if is_nose { 0.39 } else { 0.53 };
    panel([-0.3, 0.3], [plate, plate + 0.115], 0.042, NUMBER_PLATE);
    for digit in [-2.5, -1.5, -0.7, 0.7, 1.5, 2.5] {
        panel(
            [0.09 * digit - 0.025, 0.09 * digit + 0.025],
            [plate + 0.025, plate + 0.09],
            0.044,
            Finish::Matte.of([60; 3]),
        );
    }
    if is_nose {
        panel(
            [-0.52, 0.52],
            [waist - 0.12, waist - 0.1],
            0.012,
            Paint::STEEL.shaded(1.4),
        );
    } else if kind == VehicleKind::Van {
        panel([-0.008, 0.008], [0.5, size.z * 0.94], 0.006, RUBBER);
        [-1.0, 1.0].into_iter().for_each(|side| {
            panel(
                [side * 0.08, side * 0.74],
                [1.35, 1.85],
                0.004,
                Paint::GLAZING,
            )
        });
    }
}

/// A wheel's data is its hub.
pub fn wheel(mesh: &mut Mesh, hub: Vec3, radius_m: f32, motion: Motion, level: usize) {
    let outward = Vec3::Y * hub.y.signum();
    let sides = [18, 7][level];
    let scale = radius_m / WHEEL_RADIUS_M;
    let lathe = |mesh: &mut Mesh, profile: &[[f32; 2]], paint: Paint| {
        let scaled: Vec<[f32; 2]> = profile
            .iter()
            .map(|point| point.map(|metres| metres * scale))
            .collect();
        mesh.lathe_about(hub, outward, &scaled, sides, paint);
    };
    mesh.pen.flags = motion as u8;
    mesh.pen.data = hub.extend(0.0);
    lathe(
        mesh,
        &[
            [0.0, -0.02],
            [WHEEL_RADIUS_M, -0.02],
            [WHEEL_RADIUS_M, 0.2],
            [0.21, 0.225],
        ],
        RUBBER,
    );
    lathe(
        mesh,
        &[[0.21, 0.225], [0.0, 0.215]],
        if level == 0 {
            Paint::IRON
        } else {
            Paint::STEEL
        },
    );
    if level == 0 {
        lathe(
            mesh,
            &[[0.22, 0.228], [0.185, 0.232]],
            Paint::STEEL.shaded(1.1),
        );
        for spoke in (0..5)
            .map(|spoke| Vec2::from_angle(std::f32::consts::TAU * spoke as f32 / 5.0) * 0.2 * scale)
        {
            let face = hub + outward * 0.222 * scale;
            mesh.tube(
                face,
                face + Vec3::new(spoke.x, 0.0, spoke.y),
                [0.035, 0.022],
                4,
                Paint::STEEL.shaded(1.1),
            );
        }
    }
    (mesh.pen.flags, mesh.pen.data) = Default::default();
}

//! A light helicopter on skids.

use crate::mesh::{BeamSection, Finish, Mesh, Motion, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

const TRIM: Paint = Finish::Metal.colored([232, 232, 228]);

/// An elliptical cross-section of the fuselage.
struct FuselageSection {
    x: f32,
    centre_z: f32,
    half_width_m: f32,
    half_height_m: f32,
}

/// From the tip of the tail to the nose.
#[rustfmt::skip]
const FUSELAGE: [FuselageSection; 10] = [
    FuselageSection { x: -5.9, centre_z: 1.95, half_width_m: 0.03, half_height_m: 0.04 },
    FuselageSection { x: -5.7, centre_z: 1.95, half_width_m: 0.11, half_height_m: 0.13 },
    FuselageSection { x: -2.4, centre_z: 1.75, half_width_m: 0.24, half_height_m: 0.27 },
    FuselageSection { x: -1.4, centre_z: 1.5,  half_width_m: 0.65, half_height_m: 0.7 },
    FuselageSection { x: -0.5, centre_z: 1.38, half_width_m: 0.85, half_height_m: 0.88 },
    FuselageSection { x: 0.3,  centre_z: 1.36, half_width_m: 0.87, half_height_m: 0.88 },
    FuselageSection { x: 0.42, centre_z: 1.36, half_width_m: 0.87, half_height_m: 0.88 },
    FuselageSection { x: 1.3,  centre_z: 1.28, half_width_m: 0.76, half_height_m: 0.77 },
    FuselageSection { x: 2.0,  centre_z: 1.08, half_width_m: 0.46, half_height_m: 0.46 },
    FuselageSection { x: 2.3,  centre_z: 0.98, half_width_m: 0.02, half_height_m: 0.02 },
];

impl FuselageSection {
    /// Returns 16 points round the ellipse, from the left side over the top.
    fn ring(&self) -> Vec<Vec3> {
        const POINTS: usize = 16;
        let point_at = |index: usize| {
            let on_circle = Vec2::from_angle(TAU * index as f32 / POINTS as f32);
            let y = on_circle.x * self.half_width_m;
            let z = self.centre_z + on_circle.y * self.half_height_m;
            Vec3::new(self.x, y, z)
        };
        (0..POINTS).map(point_at).collect()
    }
}

/// Adds the whole helicopter, whose main rotor turns about the z axis.
pub fn add_helicopter(mesh: &mut Mesh) {
    let rings: Vec<Vec<Vec3>> = FUSELAGE.iter().map(FuselageSection::ring).collect();
    mesh.add_loft(&rings, fuselage_paint);
    let engine_cowling = [-0.6, 0.0, 2.2];
    mesh.add_ellipsoid(engine_cowling, [1.15, 0.42, 0.36], Sides(10), TRIM);
    add_tail(mesh);
    for side in [-1.0, 1.0] {
        add_skid(mesh, side);
    }
    mesh.add_moving_part(Motion::Rotor, Vec3::ZERO, add_main_rotor);
}

/// Returns the paint of the quad that runs forwards from a section of [`FUSELAGE`], at one point of
/// its ring. Points 0 to 7 are the upper half, from left to right.
fn fuselage_paint(section: usize, point: usize) -> Paint {
    const REAR_DOORS: usize = 4;
    const FRONT_DOORS: usize = 6;
    const WINDSCREEN: usize = 7;
    match (section, point) {
        (REAR_DOORS | FRONT_DOORS, 0 | 1 | 6 | 7) | (WINDSCREEN, 0..=7) => Paint::GLAZING,
        // A stripe runs along each side, just under the middle.
        (_, 8 | 15) => TRIM,
        _ => Paint::BODYWORK,
    }
}

/// Adds the fin with its beacon, the tailplane and the tail rotor.
fn add_tail(mesh: &mut Mesh) {
    const FIN: BeamSection = BeamSection::new(0.06, 0.45);
    const ROTOR_HUB: [[f32; 2]; 3] = [[0.0, 0.0], [0.12, 0.0], [0.0, 0.1]];
    const ROTOR_BLADE: BeamSection = BeamSection::new(0.02, 0.1);
    let fin_tip = Vec3::new(-6.05, 0.0, 3.0);
    mesh.add_beam([-5.5, 0.0, 1.9], fin_tip, FIN, Paint::BODYWORK);
    // The tailplane.
    mesh.add_box([-4.9, -0.9, 1.88], [-4.45, 0.9, 1.93], TRIM);
    let rotor_centre = Vec3::new(-5.75, 0.16, 2.0);
    mesh.add_lathe_about(rotor_centre, Vec3::Y, &ROTOR_HUB, Sides(8), Paint::IRON);
    mesh.add_beam([-6.1, 0.2, 1.5], [-5.4, 0.2, 2.5], ROTOR_BLADE, Paint::IRON);
    mesh.add_sphere(fin_tip.with_z(3.08), 0.08, Sides(6), Paint::BEACON);
}

/// Adds the skid at `y`, with its upturned tip and two struts.
fn add_skid(mesh: &mut Mesh, y: f32) {
    const RADIUS_M: f32 = 0.05;
    let on_skid = |x: f32| Vec3::new(x, y, RADIUS_M);
    let front = on_skid(1.5);
    mesh.add_tube(on_skid(-1.3), front, RADIUS_M, Sides(6), Paint::STEEL);
    mesh.add_tube(front, [1.85, y, 0.22], RADIUS_M, Sides(6), Paint::STEEL);
    for strut_x in [-0.7, 0.9] {
        let on_fuselage = [strut_x, y * 0.5, 0.75];
        mesh.add_tube(on_skid(strut_x), on_fuselage, 0.04, Sides(6), Paint::STEEL);
    }
}

/// Adds the mast with its hub, and four blades that rise a little towards their tips.
fn add_main_rotor(mesh: &mut Mesh) {
    const MAST: [[f32; 2]; 4] = [[0.08, 0.0], [0.07, 0.5], [0.22, 0.52], [0.0, 0.7]];
    const BLADES: u32 = 4;
    const RADIUS_M: f32 = 4.6;
    mesh.add_lathe(Vec3::Z * 2.3, &MAST, Sides(8), Paint::IRON);
    for blade in 0..BLADES {
        let direction = Vec2::from_angle(0.5 + TAU * blade as f32 / BLADES as f32);
        let root = (direction * 0.15).extend(2.87);
        let tip = (direction * RADIUS_M).extend(2.97);
        mesh.add_beam(root, tip, BeamSection::new(0.1, 0.02), Paint::IRON);
    }
}

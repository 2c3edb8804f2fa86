//! The wheels of road vehicles. Each profile is for a car's wheel, and is scaled for a larger one.

use super::heavy::HEAVY_WHEEL_RADIUS_M;
use super::lod::ModelLod;
use super::vehicle_parts::{CHROME, RUBBER, WHEEL_WELL};
use crate::city::WHEEL_RADIUS_M;
use crate::mesh::{Mesh, Motion, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// Where the tyre meets the rim: a radius, and a distance out from the hub.
const BEAD: [f32; 2] = [0.228, 0.22];

#[derive(Clone, Copy, PartialEq)]
pub enum Wheel {
    /// A car's, with five pairs of spokes.
    Alloy,
    /// A bus's or a lorry's, dished and with a ring of nuts.
    Steel,
}

/// One wheel that is being built.
struct Hub {
    centre: Vec3,
    outward: Vec3,
    scale: f32,
    sides: Sides,
}

impl Hub {
    fn add_turned(&self, mesh: &mut Mesh, profile: &[[f32; 2]], paint: Paint) {
        let scaled = Vec::from_iter(profile.iter().map(|point| point.map(|m| m * self.scale)));
        mesh.add_lathe_about(self.centre, self.outward, &scaled, self.sides, paint);
    }

    /// A point at a share of a turn, a radius and a distance out from the hub.
    fn point(&self, turns: f32, radius_m: f32, out_m: f32) -> Vec3 {
        let radial = Vec2::from_angle(TAU * turns * -self.outward.y) * radius_m;
        self.centre + (Vec3::new(radial.x, 0.0, radial.y) + self.outward * out_m) * self.scale
    }

    fn add_alloy(&self, mesh: &mut Mesh, lod: ModelLod) {
        const SPOKES: u8 = 5;
        let metal = CHROME.shaded(0.72);
        self.add_turned(mesh, &[BEAD, [0.226, 0.226], [0.212, 0.224]], metal);
        self.add_turned(
            mesh,
            &[[0.212, 0.224], [0.2, 0.15], [0.0, 0.15]],
            WHEEL_WELL,
        );
        self.add_turned(mesh, &[[0.07, 0.18], [0.05, 0.204], [0.0, 0.208]], metal);
        if lod.is_close() {
            let brake_disc = [[0.155, 0.16], [0.07, 0.16]];
            self.add_turned(mesh, &brake_disc, Paint::STEEL.shaded(0.55));
        }
        for spoke in 0..SPOKES {
            let turns = f32::from(spoke) / f32::from(SPOKES);
            for splay in [-0.022, 0.022] {
                let root = self.point(turns + splay, 0.04, 0.178);
                let tip = self.point(turns + splay, 0.218, 0.214);
                let sides = Sides(if lod.is_close() { 6 } else { 3 });
                mesh.add_tapered_tube(root, tip, [0.024, 0.015], sides, metal);
            }
        }
    }

    fn add_steel(&self, mesh: &mut Mesh, lod: ModelLod) {
        const NUTS: u8 = 8;
        let paint = Paint::STEEL;
        let dish = [
            BEAD,
            [0.2, 0.215],
            [0.185, 0.17],
            [0.125, 0.205],
            [0.07, 0.205],
        ];
        self.add_turned(mesh, &dish, paint);
        self.add_turned(
            mesh,
            &[[0.07, 0.205], [0.06, 0.225], [0.0, 0.225]],
            Paint::IRON,
        );
        for nut in 0..NUTS * u8::from(lod.is_close()) {
            let centre = self.point(f32::from(nut) / f32::from(NUTS), 0.1, 0.208);
            mesh.add_sphere(centre, 0.016, Sides(4), Paint::IRON);
        }
    }
}

/// Adds a wheel that turns about `centre`, which is near its inner face.
pub fn add_wheel(mesh: &mut Mesh, centre: Vec3, wheel: Wheel, motion: Motion, lod: ModelLod) {
    const TREAD_M: f32 = WHEEL_RADIUS_M;
    let radius_m = match wheel {
        Wheel::Alloy => WHEEL_RADIUS_M,
        Wheel::Steel => HEAVY_WHEEL_RADIUS_M,
    };
    let (sides, wall): (u32, &[[f32; 2]]) = match lod {
        ModelLod::Close => (
            30,
            &[[TREAD_M - 0.012, 0.215], [0.285, 0.228], [0.25, 0.228]],
        ),
        ModelLod::Near => (14, &[[0.295, 0.225]]),
        ModelLod::Middle | ModelLod::Far => (7, &[]),
    };
    let hub = Hub {
        centre,
        outward: Vec3::Y * centre.y.signum(),
        scale: radius_m / WHEEL_RADIUS_M,
        sides: Sides(sides),
    };
    let tread = [[0.0, -0.02], [TREAD_M, -0.02], [TREAD_M, 0.19]];
    mesh.add_moving_part(motion, centre, |mesh| {
        hub.add_turned(mesh, &[&tread, wall, &[BEAD]].concat(), RUBBER.shaded(1.6));
        match wheel {
            _ if !lod.is_near() => {
                hub.add_turned(mesh, &[BEAD, [0.0, 0.215]], Paint::STEEL.shaded(0.7))
            }
            Wheel::Alloy => hub.add_alloy(mesh, lod),
            Wheel::Steel => hub.add_steel(mesh, lod),
        }
    });
}

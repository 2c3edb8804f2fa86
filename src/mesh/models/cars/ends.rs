//! What is fitted to the flat nose and tail of a car: lamps, grille, bumper and number plate.

use super::TRIM;
use super::shapes::CarShape;
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::{
    CHROME, HEADLIGHT, INDICATOR, TAILLIGHT, WHEEL_WELL, add_number_plate,
};
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::Vec3;
use std::ops::Range;

/// The shader knows it from an indicator by its colour.
const REVERSING_LAMP: Paint = Finish::Indicator.colored([255; 3]);

/// The flat face at one end of a car.
struct CarEnd {
    /// 1 at the nose, and -1 at the tail.
    outward: f32,
    face_x: f32,
    half_width_m: f32,
    sill_z: f32,
    belt_z: f32,
}

impl CarEnd {
    /// `along` is 0 for the tail, and 1 for the nose.
    fn new(shape: &CarShape, along: f32) -> Self {
        Self {
            outward: 2.0 * along - 1.0,
            face_x: shape.x_at(along),
            half_width_m: shape.half_width_at(along),
            sill_z: shape.sill_at(along),
            belt_z: shape.belt_at(along),
        }
    }

    /// A point `proud_m` out from the face. `across` runs from -1 at its right edge to 1 at its
    /// left.
    fn point(&self, across: f32, z: f32, proud_m: f32) -> Vec3 {
        Vec3::new(
            self.face_x + self.outward * proud_m,
            across * self.half_width_m,
            z,
        )
    }

    /// Adds a box that stands `proud_m` out from the face.
    fn add_panel(
        &self,
        mesh: &mut Mesh,
        across: Range<f32>,
        heights: Range<f32>,
        proud_m: f32,
        paint: Paint,
    ) {
        const SUNK_M: f32 = 0.05;
        mesh.add_box(
            self.point(across.start, heights.start, -SUNK_M),
            self.point(across.end, heights.end, proud_m),
            paint,
        );
    }

    /// Adds a round lens, which lies deep in a bright rim.
    fn add_round_lamp(&self, mesh: &mut Mesh, across: f32, z: f32, radius_m: f32) {
        let centre = self.point(across, z, 0.006);
        let axis = Vec3::X * self.outward;
        let rim = [
            [1.25 * radius_m, -0.03],
            [1.2 * radius_m, 0.016],
            [radius_m, 0.004],
        ];
        let lens = [[radius_m, 0.004], [0.6 * radius_m, 0.016], [0.0, 0.02]];
        mesh.add_lathe_about(centre, axis, &rim, Sides(10), CHROME);
        mesh.add_lathe_about(centre, axis, &lens, Sides(10), HEADLIGHT);
    }

    /// Adds a bumper that bulges in the middle, between two heights.
    fn add_bumper(&self, mesh: &mut Mesh, heights: Range<f32>, paint: Paint) {
        const PLAN: [[f32; 2]; 6] = [
            [-1.03, -0.05],
            [-0.95, 0.022],
            [-0.5, 0.04],
            [0.5, 0.04],
            [0.95, 0.022],
            [1.03, -0.05],
        ];
        const BEVEL_M: f32 = 0.025;
        let ring = |[across, proud_m]: [f32; 2]| {
            let at = |z: f32, sunk_m: f32| self.point(self.outward * across, z, proud_m - sunk_m);
            vec![
                at(heights.start, 0.06),
                at(heights.end, 0.06),
                at(heights.end - BEVEL_M, 0.0),
                at(heights.start + BEVEL_M, 0.0),
            ]
        };
        mesh.add_loft(&PLAN.map(ring), |_, _| paint);
    }
}

fn bumper_paint(shape: &CarShape) -> Paint {
    if shape.has_cladding {
        TRIM
    } else {
        Paint::BODYWORK
    }
}

/// Adds the headlamps and the grille, and from near the bumper, the air intake and the plate.
pub fn add_nose(mesh: &mut Mesh, shape: &CarShape, lod: ModelLod) {
    let nose = CarEnd::new(shape, 1.0);
    let lamps_z = nose.belt_z - 0.21..nose.belt_z - 0.075;
    let bumper_z = nose.sill_z + 0.12..(lamps_z.start - 0.015).min(nose.sill_z + 0.3);
    let grille_z = bumper_z.end + 0.01..lamps_z.end + 0.01;
    nose.add_panel(mesh, -0.46..0.46, grille_z.clone(), 0.004, WHEEL_WELL);
    for side in [-1.0, 1.0] {
        let housing = side * 0.5..side * 0.995;
        let lamp_z = f32::midpoint(lamps_z.start, lamps_z.end);
        if !lod.is_near() {
            nose.add_panel(mesh, housing, lamps_z.clone(), 0.004, HEADLIGHT);
        } else if shape.has_round_lamps {
            nose.add_round_lamp(mesh, side * 0.76, lamp_z + 0.01, 0.078);
        } else {
            nose.add_panel(mesh, housing, lamps_z.clone(), 0.003, TRIM);
            for across in [0.63, 0.84] {
                nose.add_round_lamp(mesh, side * across, lamp_z, 0.042);
            }
        }
        nose.add_panel(
            mesh,
            side * 0.7..side * 0.93,
            nose.sill_z + 0.06..nose.sill_z + 0.1,
            0.008,
            INDICATOR,
        );
    }
    nose.add_panel(
        mesh,
        -0.62..0.62,
        nose.sill_z + 0.015..bumper_z.start,
        0.006,
        WHEEL_WELL,
    );
    if !lod.is_near() {
        return;
    }
    let bar_count = ((grille_z.end - grille_z.start) / 0.045) as u32;
    for bar in 1..=bar_count {
        let z = grille_z.start + 0.045 * bar as f32;
        nose.add_panel(mesh, -0.45..0.45, z - 0.01..z, 0.014, CHROME.shaded(0.6));
    }
    let plate_z = f32::midpoint(bumper_z.start, bumper_z.end);
    nose.add_bumper(mesh, bumper_z, bumper_paint(shape));
    add_number_plate(mesh, nose.point(0.0, plate_z, 0.046));
}

/// Adds the tail lamps, and from near the bumper, the plate and the exhaust.
pub fn add_tail(mesh: &mut Mesh, shape: &CarShape, lod: ModelLod) {
    let tail = CarEnd::new(shape, 0.0);
    let lamps_z = tail.belt_z - 0.21..tail.belt_z - 0.09;
    for side in [-1.0, 1.0] {
        if shape.has_upright_back() {
            tail.add_panel(mesh, side * 0.86..side * 0.98, 0.85..1.15, 0.012, TAILLIGHT);
            tail.add_panel(mesh, side * 0.86..side * 0.98, 0.74..0.84, 0.012, INDICATOR);
            tail.add_panel(
                mesh,
                side * 0.06..side * 0.72,
                1.32..1.8,
                0.004,
                Paint::GLAZING,
            );
        } else {
            let surround_z = lamps_z.start - 0.012..lamps_z.end + 0.012;
            tail.add_panel(mesh, side * 0.48..side * 0.995, surround_z, 0.002, TRIM);
            tail.add_panel(
                mesh,
                side * 0.5..side * 0.995,
                lamps_z.start + 0.04..lamps_z.end,
                0.012,
                TAILLIGHT,
            );
            tail.add_panel(
                mesh,
                side * 0.72..side * 0.995,
                lamps_z.start..lamps_z.start + 0.032,
                0.01,
                INDICATOR,
            );
            tail.add_panel(
                mesh,
                side * 0.5..side * 0.7,
                lamps_z.start..lamps_z.start + 0.032,
                0.01,
                REVERSING_LAMP,
            );
        }
    }
    tail.add_panel(
        mesh,
        -0.9..0.9,
        tail.sill_z - 0.02..tail.sill_z + 0.08,
        0.012,
        TRIM,
    );
    if !lod.is_near() {
        return;
    }
    let bumper_z = tail.sill_z + 0.08..tail.sill_z + 0.25;
    let plate_z = lamps_z.start.min(0.72).max(bumper_z.end + 0.075);
    tail.add_bumper(mesh, bumper_z, bumper_paint(shape));
    tail.add_panel(
        mesh,
        -0.4..0.4,
        plate_z + 0.065..plate_z + 0.085,
        0.018,
        CHROME,
    );
    add_number_plate(mesh, tail.point(0.0, plate_z, 0.008));
    let pipe = [-0.1, 0.03].map(|proud_m| tail.point(0.6, tail.sill_z, proud_m));
    mesh.add_tube(pipe[0], pipe[1], 0.032, Sides(6), CHROME);
    if shape.has_upright_back() {
        tail.add_panel(
            mesh,
            -0.008..0.008,
            plate_z + 0.1..shape.roof_m - 0.12,
            0.006,
            TRIM,
        );
    }
}

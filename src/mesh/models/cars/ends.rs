//! What is fitted to the nose and the tail of a car: lamps, grille, bumper and number plate. Both
//! ends are built flat, and from near are then bent with the body.

use super::shapes::CarShape;
use super::{LAMP_GLASS, TRIM};
use crate::base::math::{lerp, square};
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::{
    CHROME, HEADLIGHT, INDICATOR, REVERSING_LAMP, TAILLIGHT, WHEEL_WELL, add_number_plate,
};
use crate::mesh::{Mesh, Paint, Sides};
use glam::Vec3;
use std::ops::Range;

const BUMPER_PROUD_M: f32 = 0.03;

/// The flat face at one end of a car.
struct CarEnd {
    /// 1 at the nose, and -1 at the tail.
    outward: f32,
    face_x: f32,
    half_width_m: f32,
    sill_z: f32,
    belt_z: f32,
    lod: ModelLod,
}

/// Something that lies on a car's end.
struct Fitting {
    /// From -1 at the face's right edge to 1 at its left.
    across: Range<f32>,
    heights: Range<f32>,
    proud_m: f32,
    /// How much of its height it loses from below at the start of `across`, and at the end.
    taper: [f32; 2],
}

impl Fitting {
    fn new(across: Range<f32>, heights: Range<f32>, proud_m: f32) -> Self {
        Self {
            across,
            heights,
            proud_m,
            taper: [0.0; 2],
        }
    }

    fn tapered(self, taper: [f32; 2]) -> Self {
        Self { taper, ..self }
    }
}

impl CarEnd {
    /// `along` is 0 for the tail, and 1 for the nose.
    fn new(shape: &CarShape, along: f32, lod: ModelLod) -> Self {
        Self {
            outward: 2.0 * along - 1.0,
            face_x: shape.x_at(along),
            half_width_m: shape.half_width_at(along),
            sill_z: shape.sill_at(along),
            belt_z: shape.belt_at(along),
            lod,
        }
    }

    /// A point `proud_m` out from the face.
    fn point(&self, across: f32, z: f32, proud_m: f32) -> Vec3 {
        Vec3::new(
            self.face_x + self.outward * proud_m,
            across * self.half_width_m,
            z,
        )
    }

    fn lamps_z(&self) -> Range<f32> {
        self.belt_z - 0.21..self.belt_z - 0.085
    }

    fn bumper_z(&self) -> Range<f32> {
        self.sill_z + 0.13..(self.lamps_z().start - 0.015).min(self.sill_z + 0.28)
    }

    /// Adds a fitting as a strip of quads, whose upper and lower edges slope back to the face.
    fn add(&self, mesh: &mut Mesh, fitting: Fitting, paint: Paint) {
        const BEVEL_M: f32 = 0.006;
        let Fitting {
            across,
            heights,
            proud_m,
            taper,
        } = fitting;
        let span = across.end - across.start;
        let per_unit = match self.lod {
            ModelLod::Close => 12.0,
            ModelLod::Near => 3.0,
            ModelLod::Middle | ModelLod::Far => 0.1,
        };
        let columns = (span.abs() * per_unit).ceil();
        let section = |column: u32| {
            let share = column as f32 / columns;
            let to_end = square(square(2.0 * share - 1.0));
            let lost = to_end * if share < 0.5 { taper[0] } else { taper[1] };
            let low_z = lerp(
                heights.start,
                heights.end,
                lost * f32::from(self.lod.is_near()),
            );
            let at = |z: f32, out_m: f32| self.point(across.start + span * share, z, out_m);
            // A bumper slopes more gently, and melts into the corners.
            let is_bumper = f32::from(proud_m >= BUMPER_PROUD_M);
            let skirt_m = BEVEL_M + 0.5 * proud_m * is_bumper;
            let proud_m = proud_m * (1.0 - 0.85 * is_bumper * square(to_end));
            [
                at(low_z - skirt_m, -BEVEL_M),
                at(low_z, proud_m),
                at(heights.end, proud_m),
                at(heights.end + skirt_m, -BEVEL_M),
            ]
        };
        let mut sections: Vec<[Vec3; 4]> = (0..=columns as u32).map(section).collect();
        if span * self.outward < 0.0 {
            sections.reverse();
        }
        let bands = if proud_m >= BUMPER_PROUD_M || self.lod.is_close() {
            0..3
        } else {
            1..2
        };
        for pair in sections.windows(2) {
            for band in bands.clone() {
                let [left, right] = [pair[0], pair[1]];
                mesh.add_face(
                    &[left[band], right[band], right[band + 1], left[band + 1]],
                    paint,
                );
            }
        }
        if bands.len() > 1 {
            mesh.add_face(&sections[0], paint);
            mesh.add_back_face(&sections[sections.len() - 1], paint);
        }
    }

    /// Adds a round lens, which lies deep in a bright rim.
    fn add_round_lamp(&self, mesh: &mut Mesh, across: f32, z: f32, radius_m: f32) {
        let centre = self.point(across, z, 0.012);
        let axis = Vec3::X * self.outward;
        let rim = [
            [1.22 * radius_m, -0.02],
            [1.18 * radius_m, 0.008],
            [radius_m, 0.002],
        ];
        let lens = [[radius_m, 0.002], [0.74 * radius_m, 0.006], [0.0, 0.016]];
        let sides = Sides(if self.lod.is_close() { 16 } else { 8 });
        mesh.add_lathe_about(centre, axis, &rim, sides, CHROME);
        mesh.add_lathe_about(centre, axis, &lens[..2], sides, HEADLIGHT);
        // The projector in its middle is dark glass.
        mesh.add_lathe_about(
            centre,
            axis,
            &lens[1..],
            sides,
            if self.lod.is_close() {
                LAMP_GLASS
            } else {
                HEADLIGHT
            },
        );
    }

    fn add_bumper(&self, mesh: &mut Mesh, shape: &CarShape) {
        let paint = if shape.has_cladding {
            TRIM
        } else {
            Paint::BODYWORK
        };
        let Range { start, end } = self.bumper_z();
        let bar = Fitting::new(-0.97..0.97, start + 0.02..end - 0.02, BUMPER_PROUD_M);
        self.add(mesh, bar, paint);
    }

    /// Adds a swept cluster of two lenses under a strip of light, or else one round lamp.
    fn add_headlamp(&self, mesh: &mut Mesh, shape: &CarShape, side: f32) {
        let Range {
            start: low_z,
            end: high_z,
        } = self.lamps_z();
        let housing = Fitting::new(side * 0.46..side * 0.995, self.lamps_z(), 0.008);
        let middle_z = f32::midpoint(low_z, high_z);
        if !self.lod.is_near() {
            self.add(mesh, housing, HEADLIGHT);
        } else if shape.has_round_lamps {
            self.add_round_lamp(mesh, side * 0.74, middle_z + 0.01, 0.078);
        } else {
            self.add(mesh, housing.tapered([0.65, 0.0]), LAMP_GLASS);
            let brow = Fitting::new(
                side * 0.5..side * 0.98,
                high_z - 0.02..high_z - 0.008,
                0.013,
            );
            self.add(mesh, brow, HEADLIGHT);
            for across in [0.69, 0.87] {
                self.add_round_lamp(mesh, side * across, middle_z - 0.008, 0.038);
            }
        }
    }

    /// Adds a van's upright lamps and its back window, or a car's cluster that wraps its corner.
    fn add_tail_lamp(&self, mesh: &mut Mesh, shape: &CarShape, side: f32) {
        let mut add = |across: Range<f32>, heights: Range<f32>, proud_m: f32, paint: Paint| {
            let across = side * across.start..side * across.end;
            let taper = if paint == TRIM { [0.4, 0.0] } else { [0.0; 2] };
            self.add(
                mesh,
                Fitting::new(across, heights, proud_m).tapered(taper),
                paint,
            );
        };
        if shape.has_upright_back() {
            add(0.86..0.98, 0.85..1.15, 0.012, TAILLIGHT);
            add(0.86..0.98, 0.74..0.84, 0.012, INDICATOR);
            add(0.06..0.72, 1.32..1.8, 0.004, Paint::GLAZING);
            return;
        }
        let Range {
            start: low_z,
            end: high_z,
        } = self.lamps_z();
        add(0.44..0.995, low_z - 0.008..high_z + 0.004, 0.007, TRIM);
        add(0.47..0.995, low_z + 0.05..high_z - 0.004, 0.014, TAILLIGHT);
        add(0.78..0.995, low_z + 0.004..low_z + 0.036, 0.014, INDICATOR);
        add(
            0.58..0.75,
            low_z + 0.004..low_z + 0.036,
            0.014,
            REVERSING_LAMP,
        );
    }

    fn rear_plate_z(&self) -> f32 {
        self.lamps_z()
            .start
            .min(0.72)
            .max(self.bumper_z().end + 0.075)
    }
}

/// Adds the headlamps, the grille and the air intake, and from near the bumper.
pub fn add_nose(mesh: &mut Mesh, shape: &CarShape, lod: ModelLod) {
    const BAR_SPACING_M: f32 = 0.034;
    let nose = CarEnd::new(shape, 1.0, lod);
    let sill_z = nose.sill_z;
    let grille_z = nose.bumper_z().end + 0.012..nose.lamps_z().end;
    let grille = Fitting::new(-0.43..0.43, grille_z.clone(), 0.008);
    nose.add(mesh, grille.tapered([0.45; 2]), WHEEL_WELL);
    let intake = Fitting::new(-0.58..0.58, sill_z + 0.02..sill_z + 0.115, 0.008);
    nose.add(mesh, intake.tapered([0.6; 2]), WHEEL_WELL);
    for side in [-1.0, 1.0] {
        nose.add_headlamp(mesh, shape, side);
        let indicator = Fitting::new(side * 0.7..side * 0.92, sill_z + 0.075..sill_z + 0.1, 0.012);
        nose.add(mesh, indicator, INDICATOR);
    }
    if !lod.is_near() {
        return;
    }
    for bar in 0..((grille_z.end - grille_z.start) / BAR_SPACING_M) as u32 {
        let z = grille_z.end - BAR_SPACING_M * bar as f32;
        let reach = 0.43 - 0.02 * bar as f32;
        let paint = if bar == 0 { CHROME } else { CHROME.shaded(0.4) };
        nose.add(
            mesh,
            Fitting::new(-reach..reach, z - 0.006..z, 0.016),
            paint,
        );
    }
    if lod.is_close() {
        let badge = nose.point(0.0, f32::midpoint(grille_z.start, grille_z.end), 0.018);
        mesh.add_ellipsoid(badge, [0.008, 0.045, 0.03], Sides(10), CHROME);
    }
    // It carries the dark sill round the nose.
    let lip = Fitting::new(-0.97..0.97, sill_z..sill_z + 0.064, 0.004);
    nose.add(mesh, lip, TRIM);
    nose.add_bumper(mesh, shape);
}

/// Adds the tail lamps, and from near the bumper and the exhaust.
pub fn add_tail(mesh: &mut Mesh, shape: &CarShape, lod: ModelLod) {
    let tail = CarEnd::new(shape, 0.0, lod);
    for side in [-1.0, 1.0] {
        tail.add_tail_lamp(mesh, shape, side);
    }
    let valance = Fitting::new(-0.9..0.9, tail.sill_z..tail.sill_z + 0.1, 0.012);
    tail.add(mesh, valance, TRIM);
    if !lod.is_near() {
        return;
    }
    tail.add_bumper(mesh, shape);
    let plate_z = tail.rear_plate_z();
    tail.add(
        mesh,
        Fitting::new(-0.4..0.4, plate_z + 0.07..plate_z + 0.085, 0.018),
        CHROME,
    );
    let pipe = [-0.1, 0.03].map(|proud_m| tail.point(0.6, tail.sill_z, proud_m));
    mesh.add_tube(pipe[0], pipe[1], 0.032, Sides(6), CHROME);
    if shape.has_upright_back() {
        let seam = Fitting::new(-0.008..0.008, plate_z + 0.1..shape.roof_m - 0.12, 0.006);
        tail.add(mesh, seam, TRIM);
    }
}

/// Adds both number plates, which stay flat when the ends have been bent.
pub fn add_plates(mesh: &mut Mesh, shape: &CarShape) {
    let [tail, nose] = [0.0, 1.0].map(|along| CarEnd::new(shape, along, ModelLod::Near));
    let Range { start, end } = nose.bumper_z();
    add_number_plate(
        mesh,
        nose.point(0.0, f32::midpoint(start, end), BUMPER_PROUD_M + 0.004),
    );
    let on_tail = tail.point(0.0, tail.rear_plate_z(), 0.016);
    add_number_plate(mesh, shape.with_rounded_ends(on_tail));
}

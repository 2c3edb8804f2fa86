//! Builds surfaces by lofting: a skin is stretched over a stack of rings.

use crate::surface::{FigureBuilder, Level, Vertex, Weights, blend_weights, shared_by};
use glam::{Quat, Vec2, Vec3};
use libm::{powf, sinf};
use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

/// A cross-section: an ellipse, or something squarer.
#[derive(Clone, Copy)]
pub struct Ring {
    centre: Vec3,
    /// Along x and along y.
    radii: Vec2,
    weights: Weights,
    /// How far it is turned from level, about x.
    roll_rad: f32,
    /// From 0 for an ellipse to 1 for a rectangle.
    squareness: f32,
    /// The depth of the creases round a limb, and of the pleats that hang down it.
    crease_m: f32,
    pleat_m: f32,
}

/// Returns a level ellipse that two joints share equally. They may be the same joint.
pub fn ring(centre: [f32; 3], radii: [f32; 2], joints: [usize; 2]) -> Ring {
    Ring {
        centre: centre.into(),
        radii: radii.into(),
        weights: shared_by(joints),
        roll_rad: 0.0,
        squareness: 0.0,
        crease_m: 0.0,
        pleat_m: 0.0,
    }
}

/// A cubic from `b` to `c` that bends towards their neighbours. It is slacker than Catmull and
/// Rom's, which would overshoot where rings are unevenly spaced.
fn spline<T>([a, b, c, d]: [T; 4], share: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    const TENSION: f32 = 0.38;
    let rest = 1.0 - share;
    let eased = share * share * (3.0 - 2.0 * share);
    b + (c - b) * eased + ((c - a) * rest - (d - b) * share) * (TENSION * share * rest)
}

impl Ring {
    pub fn rolled(self, roll_rad: f32) -> Self {
        Self { roll_rad, ..self }
    }

    pub fn squared(self, squareness: f32) -> Self {
        Self { squareness, ..self }
    }

    pub fn creased(self, crease_m: f32) -> Self {
        Self { crease_m, ..self }
    }

    pub fn pleated(self, pleat_m: f32) -> Self {
        Self { pleat_m, ..self }
    }

    /// Returns the ring at a share of the way from the second of four to the third.
    fn between(rings: [Ring; 4], share: f32) -> Self {
        let [_, from, to, _] = rings;
        let linear = |value: fn(Ring) -> f32| value(from) + (value(to) - value(from)) * share;
        let curved = spline(rings.map(|ring| ring.centre), share);
        Self {
            centre: curved.with_z(linear(|ring| ring.centre.z)),
            radii: spline(rings.map(|ring| ring.radii), share),
            weights: blend_weights(from.weights, to.weights, share),
            roll_rad: linear(|ring| ring.roll_rad),
            squareness: linear(|ring| ring.squareness),
            crease_m: linear(|ring| ring.crease_m),
            pleat_m: linear(|ring| ring.pleat_m),
        }
    }

    /// How far the cloth stands out from the ring, at an angle round it. Folds are waves that
    /// wander, and are sharper at their crests than in their troughs.
    fn fold_m(&self, angle: f32) -> f32 {
        let Vec3 { y, z, .. } = self.centre;
        let wander = 1.9 * sinf(2.0 * angle + 19.0 * z + 31.0 * y) + 1.3 * sinf(angle - 11.0 * z);
        let crease = 1.0 - 2.0 * sinf(36.0 * z + wander).abs();
        let pleat = sinf(7.0 * angle + 1.6 * sinf(3.0 * angle + 5.0 * z));
        self.crease_m * (crease + 0.27) + self.pleat_m * pleat
    }

    /// Returns the polygon that stands for this ring.
    fn vertices(&self, side_count: usize, has_folds: bool) -> Vec<Vertex> {
        // Fewer sides make a thinner shape, unless they stand further out.
        let inflation = 1.0 + 3.0 / (side_count * side_count) as f32;
        let vertex = |side: usize| {
            let angle = TAU * side as f32 / side_count as f32;
            let direction = Vec2::from_angle(angle);
            let to_square = 1.0 / direction.abs().max_element();
            let fold_m = if has_folds { self.fold_m(angle) } else { 0.0 };
            let bulge = powf(to_square, self.squareness * (1.0 - 0.6 * (to_square - 1.0)));
            let offset = direction * (self.radii * inflation * bulge + fold_m);
            Vertex {
                position: self.centre + Quat::from_rotation_x(self.roll_rad) * offset.extend(0.0),
                weights: self.weights,
            }
        };
        (0..side_count).map(vertex).collect()
    }
}

/// Adds rings between the given ones, until they are close enough together to show folds.
fn subdivided(rings: &[Ring]) -> Vec<Ring> {
    const SPACING_M: f32 = 0.024;
    let last = rings.len() - 1;
    let mut finer = vec![rings[0]];
    for index in 0..last {
        let around = [
            index.saturating_sub(1),
            index,
            index + 1,
            last.min(index + 2),
        ];
        let length_m = rings[index].centre.distance(rings[index + 1].centre);
        let steps = (length_m / SPACING_M).round().max(1.0);
        finer.extend(
            (1..=steps as u32)
                .map(|step| Ring::between(around.map(|index| rings[index]), step as f32 / steps)),
        );
    }
    finer
}

impl FigureBuilder {
    /// Adds a tube with a capped top, through rings that are listed from the bottom up.
    ///
    /// It has `side_count` sides from near. From closer it has twice as many, and more rings; from
    /// further off it has fewer of both.
    pub fn add_tube(&mut self, material_name: &str, side_count: usize, rings: &[Ring]) {
        let (sides, stride) = match self.level {
            Level::Close => (2 * side_count, 1),
            Level::Near => (side_count, 1),
            Level::Middle => ((side_count * 2 / 3).max(4), 2),
            Level::Far => (if side_count > 9 { 4 } else { 3 }, 4),
        };
        let is_close = self.level == Level::Close;
        let rings = if is_close {
            subdivided(rings)
        } else {
            rings.to_vec()
        };
        let last = rings.len() - 1;
        let loops: Vec<Vec<Vertex>> = (0..=last)
            .filter(|&index| index % stride == 0 || index == last)
            .map(|index| rings[index].vertices(sides, is_close))
            .collect();
        self.add_skin(material_name, &loops);
    }

    /// Adds a tube through exactly these rings, for what is stiff or small.
    pub fn add_plain_tube(&mut self, material_name: &str, side_count: usize, rings: &[Ring]) {
        let sides = match self.level {
            Level::Close => 2 * side_count,
            _ => side_count,
        };
        let loops: Vec<Vec<Vertex>> = rings
            .iter()
            .map(|ring| ring.vertices(sides, false))
            .collect();
        self.add_skin(material_name, &loops);
    }

    /// Adds a rounded box that moves with one joint.
    pub fn add_cushion(&mut self, material_name: &str, centre: Vec3, radii: Vec3, joint: usize) {
        /// Each ring's height and width, as shares of the radii.
        const PROFILE: [[f32; 2]; 6] = [
            [-1.0, 0.1],
            [-0.98, 0.7],
            [-0.7, 1.0],
            [0.6, 1.0],
            [0.9, 0.8],
            [1.0, 0.4],
        ];
        let rings = PROFILE.map(|[height, width]| {
            let middle = centre + Vec3::Z * height * radii.z;
            ring(middle.into(), (radii.truncate() * width).into(), [joint; 2]).squared(0.7)
        });
        let side_count = if self.level == Level::Middle { 4 } else { 8 };
        self.add_plain_tube(material_name, side_count, &rings);
    }
}

//! Culling by the buildings in front: how steeply they rise above the eye, across the picture and at each depth.
//!
//! Everything is projected onto an upright plane ahead of the eye, on which walls stay upright and their tops straight.

use crate::mesh::{Bounds, Screen};
use glam::{Mat3, Vec2, Vec3, Vec4};

/// Across the picture. A gap between two buildings that is narrower than one ray's share may be taken as closed.
const RAYS: usize = 1280;
/// The part of a wall that is nearer hides nothing, since the camera's near plane may cut it.
const NEAREST_WALL_M: f32 = 1.0;
/// Nothing nearer is hidden.
const FIRST_BAND_M: f32 = 8.0;
/// The leading bits of a float are its logarithm: these give 16 bands each time the depth doubles.
const BAND_SHIFT: u32 = 19;

pub struct Horizon {
    eye: Vec3,
    /// From a level offset to its depth, and to its depth times the number of the ray that it lies on.
    ahead: Vec2,
    across: Vec2,
    /// By band and then ray: the steepest rise over depth of any wall that is wholly nearer than the next band.
    slopes: Vec<[f32; RAYS]>,
}

fn band(depth_m: f32) -> usize {
    (depth_m.to_bits() >> BAND_SHIFT).saturating_sub(FIRST_BAND_M.to_bits() >> BAND_SHIFT) as usize
}

impl Horizon {
    /// `rays` takes a point of the picture, from -1 to 1 and with a z of 1, to the ray through it. A picture that holds
    /// the zenith or the nadir has no horizon.
    pub fn new(eye: Vec3, rays: Mat3) -> Option<Self> {
        let ahead = rays.z_axis.truncate().try_normalize()?;
        let corners = crate::mesh::SQUARE.map(|corner| (rays * corner.extend(1.0)).truncate());
        let depths = Vec4::from(corners.map(|ray| ahead.dot(ray)));
        let sides = Vec4::from(corners.map(|ray| ahead.perp_dot(ray))) / depths;
        let first = sides.min_element();
        let width = sides.max_element() - sides.min_element();
        // Beyond this width the rays are several pixels apart.
        if depths.min_element() <= 0.0 || !(1e-3..6.0).contains(&width) {
            return None;
        }
        let across = (ahead.perp() - ahead * first) * ((RAYS - 1) as f32 / width);
        Some(Self {
            eye,
            ahead,
            across,
            slopes: Vec::new(),
        })
    }

    pub fn add<'a>(&mut self, screens: impl Iterator<Item = &'a Screen>) {
        screens.for_each(|screen| self.raise(screen));
        for band in 1..self.slopes.len() {
            let [nearer, own] = self
                .slopes
                .get_disjoint_mut([band - 1, band])
                .expect("they are two bands");
            own.iter_mut()
                .zip(nearer)
                .for_each(|(own, nearer)| *own = steeper(*own, *nearer));
        }
    }

    fn raise(&mut self, screen: &Screen) {
        let [start, end] = screen.ends.map(|end| end - self.eye.truncate());
        let rise_m = screen.top - self.eye.z;
        // A building's outline is its near walls' tops from below, and its far walls' from above.
        let ends = match (end.perp_dot(start) > 0.0, rise_m > 0.0) {
            (true, true) => [end, start],
            (false, false) => [start, end],
            _ => return,
        };
        let depths = ends.map(|end| self.ahead.dot(end));
        let furthest_m = depths[0].max(depths[1]);
        if furthest_m <= NEAREST_WALL_M {
            return;
        }
        let [from, to] = [0, 1].map(|own| {
            let cut =
                (NEAREST_WALL_M - depths[own]).max(0.0) / (furthest_m - depths[own]).max(1e-6);
            let depth_m = depths[own].max(NEAREST_WALL_M);
            Vec2::new(self.across.dot(ends[own].lerp(ends[1 - own], cut)), rise_m) / depth_m
        });
        let rays = (from.x + 1.0) as usize..((to.x + 1.0) as usize).min(RAYS);
        if rays.is_empty() {
            return;
        }
        let band = band(furthest_m);
        let step = (to.y - from.y) / (to.x - from.x);
        if band >= self.slopes.len() {
            self.slopes.resize(band + 1, [f32::NEG_INFINITY; RAYS]);
        }
        let first = from.y + step * (rays.start as f32 - from.x);
        for (slope, ray) in self.slopes[band][rays].iter_mut().zip(0_i32..) {
            *slope = steeper(*slope, first + step * ray as f32);
        }
    }

    /// Whether as much of a box as is in the picture is behind walls.
    pub fn hides(&self, bounds: &Bounds) -> bool {
        let min = bounds.min - self.eye;
        let max = bounds.max - self.eye;
        let xs = Vec4::new(min.x, max.x, min.x, max.x);
        let ys = Vec4::new(min.y, min.y, max.y, max.y);
        let depths = xs * self.ahead.x + ys * self.ahead.y;
        let nearest_m = depths.min_element();
        let Some(band) = band(nearest_m.max(0.0))
            .min(self.slopes.len())
            .checked_sub(1)
        else {
            return false;
        };
        let rays = (xs * self.across.x + ys * self.across.y) / depths;
        let [first, last] =
            [rays.min_element(), rays.max_element() + 1.0].map(|ray| (ray as usize).min(RAYS - 1));
        let slope = max.z
            / if max.z > 0.0 {
                nearest_m
            } else {
                depths.max_element()
            };
        self.slopes[band][first..=last]
            .iter()
            .all(|&wall| wall > slope)
    }
}

/// Unlike `f32::max`, this is one vector instruction.
fn steeper(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

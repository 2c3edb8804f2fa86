//! Occlusion culling by the buildings in front: how steeply they rise above the eye, across the
//! picture and at each depth.
//!
//! Everything is projected onto an upright plane ahead of the eye, on which walls stay upright and
//! their tops straight. A fan of level rays crosses that plane, numbered from right to left. Depth
//! is the level distance ahead of the eye, and a slope is a rise above the eye over a depth.

use crate::mesh::{Bounds, WallOccluder};
use glam::{Mat3, Vec2, Vec3, Vec4};
use std::ops::Range;

/// How many rays span the picture. A gap between two buildings that is narrower than one ray's
/// share may be taken as closed.
const RAY_COUNT: usize = 1280;
/// The part of a wall that is nearer hides nothing, since the camera's near plane may cut it.
const MIN_WALL_DEPTH_M: f32 = 1.0;
/// The depth bands are counted from here, and nothing nearer is hidden.
const FIRST_BAND_M: f32 = 8.0;
/// The leading bits of a float are its logarithm: these give 16 bands each time the depth doubles.
const BAND_SHIFT: u32 = 19;
/// The widths of picture, at unit depth, that are given a horizon. In a wider picture the rays
/// would be several pixels apart.
const USABLE_WIDTHS: Range<f32> = 1e-3..6.0;

pub struct Horizon {
    eye: Vec3,
    /// Its dot product with a level offset from the eye is that offset's depth.
    depth_axis: Vec2,
    /// Its dot product with a level offset is the offset's depth times the number of its ray.
    ray_axis: Vec2,
    /// For each depth band and ray, the steepest slope of any wall that is wholly nearer than the
    /// next band.
    slopes_by_band: Vec<[f32; RAY_COUNT]>,
}

/// A point of a wall's top edge, as the eye sees it.
struct SkylinePoint {
    /// The number of the ray that it lies on, with a fraction.
    ray: f32,
    slope: f32,
}

impl Horizon {
    /// Makes a horizon with no walls in it. `ndc_to_ray` takes (x, y, 1), in normalised device
    /// coordinates, to the ray through that point.
    ///
    /// Returns `None` for a picture that holds the zenith or the nadir, or is too wide or narrow.
    pub fn new(eye: Vec3, ndc_to_ray: Mat3) -> Option<Self> {
        let ahead = ndc_to_ray.z_axis.truncate().try_normalize()?;
        let corner_rays = crate::mesh::SQUARE.map(|ndc| (ndc_to_ray * ndc.extend(1.0)).truncate());
        let depths = Vec4::from(corner_rays.map(|ray| ahead.dot(ray)));
        // How far to the left each corner of the picture lies, at unit depth.
        let leftwards = Vec4::from(corner_rays.map(|ray| ahead.perp_dot(ray))) / depths;
        let right_edge = leftwards.min_element();
        let width = leftwards.max_element() - right_edge;
        if depths.min_element() <= 0.0 || !USABLE_WIDTHS.contains(&width) {
            return None;
        }
        let rays_per_unit = (RAY_COUNT - 1) as f32 / width;
        Some(Self {
            eye,
            depth_axis: ahead,
            ray_axis: (ahead.perp() - ahead * right_edge) * rays_per_unit,
            slopes_by_band: Vec::new(),
        })
    }

    /// Raises the horizon to the tops of these walls, in each one's depth band and all behind it.
    pub fn add_walls<'a>(&mut self, walls: impl Iterator<Item = &'a WallOccluder>) {
        walls.for_each(|wall| self.add_wall(wall));
        for band in 1..self.slopes_by_band.len() {
            let [nearer_slopes, slopes] = self
                .slopes_by_band
                .get_disjoint_mut([band - 1, band])
                .expect("they are two bands");
            for (slope, nearer_slope) in slopes.iter_mut().zip(nearer_slopes) {
                *slope = fast_max(*slope, *nearer_slope);
            }
        }
    }

    /// Raises the horizon to one wall's top edge, in the depth band of the wall's further end.
    fn add_wall(&mut self, wall: &WallOccluder) {
        let [start, end] = wall.ends.map(|end| end - self.eye.truncate());
        let rise_m = wall.top - self.eye.z;
        let faces_eye = end.perp_dot(start) > 0.0;
        let is_above_eye = rise_m > 0.0;
        // A building's outline is its near walls' tops from below, and its far walls' from above.
        let [right_end, left_end] = match (faces_eye, is_above_eye) {
            (true, true) => [end, start],
            (false, false) => [start, end],
            _ => return,
        };
        let furthest_m = self
            .depth_axis
            .dot(right_end)
            .max(self.depth_axis.dot(left_end));
        if furthest_m <= MIN_WALL_DEPTH_M {
            return;
        }
        // An end that is too near is first moved along the wall, to the least depth that counts.
        let project = |end: Vec2, other_end: Vec2| {
            let depth_m = self.depth_axis.dot(end);
            let clipped_share =
                (MIN_WALL_DEPTH_M - depth_m).max(0.0) / (furthest_m - depth_m).max(1e-6);
            let clipped_end = end.lerp(other_end, clipped_share);
            let clipped_depth_m = depth_m.max(MIN_WALL_DEPTH_M);
            SkylinePoint {
                ray: self.ray_axis.dot(clipped_end) / clipped_depth_m,
                slope: rise_m / clipped_depth_m,
            }
        };
        let right = project(right_end, left_end);
        let left = project(left_end, right_end);
        self.raise_to_line(depth_band(furthest_m), right, left);
    }

    /// Raises one depth band's slopes to the straight line between two points, on every ray that
    /// passes between them.
    fn raise_to_line(&mut self, band: usize, from: SkylinePoint, to: SkylinePoint) {
        let rays = (from.ray + 1.0) as usize..((to.ray + 1.0) as usize).min(RAY_COUNT);
        if rays.is_empty() {
            return;
        }
        if band >= self.slopes_by_band.len() {
            self.slopes_by_band
                .resize(band + 1, [f32::NEG_INFINITY; RAY_COUNT]);
        }
        let change_per_ray = (to.slope - from.slope) / (to.ray - from.ray);
        let first_slope = from.slope + change_per_ray * (rays.start as f32 - from.ray);
        for (slope, step) in self.slopes_by_band[band][rays].iter_mut().zip(0_i32..) {
            *slope = fast_max(*slope, first_slope + change_per_ray * step as f32);
        }
    }

    /// Returns whether as much of a box as is in the picture is behind walls.
    pub fn hides(&self, bounds: &Bounds) -> bool {
        let min = bounds.min - self.eye;
        let max = bounds.max - self.eye;
        // Each lane holds one corner of the box's footprint.
        let xs = Vec4::new(min.x, max.x, min.x, max.x);
        let ys = Vec4::new(min.y, min.y, max.y, max.y);
        let depths_m = xs * self.depth_axis.x + ys * self.depth_axis.y;
        let nearest_m = depths_m.min_element();

        let own_band = depth_band(nearest_m.max(0.0)).min(self.slopes_by_band.len());
        let Some(band_in_front) = own_band.checked_sub(1) else {
            return false;
        };
        let rays = (xs * self.ray_axis.x + ys * self.ray_axis.y) / depths_m;
        let first_ray = (rays.min_element() as usize).min(RAY_COUNT - 1);
        let last_ray = ((rays.max_element() + 1.0) as usize).min(RAY_COUNT - 1);
        // A top above the eye looks highest where it is nearest, and one below where it is
        // furthest.
        let box_slope = if max.z > 0.0 {
            max.z / nearest_m
        } else {
            max.z / depths_m.max_element()
        };
        let wall_slopes = &self.slopes_by_band[band_in_front][first_ray..=last_ray];
        wall_slopes.iter().all(|&wall_slope| wall_slope > box_slope)
    }
}

/// Returns the number of the band that a depth is in. The bands are spaced logarithmically.
fn depth_band(depth_m: f32) -> usize {
    let coarse_logarithm = |value: f32| value.to_bits() >> BAND_SHIFT;
    coarse_logarithm(depth_m).saturating_sub(coarse_logarithm(FIRST_BAND_M)) as usize
}

/// Returns the greater value. Unlike `f32::max`, this is one vector instruction.
fn fast_max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

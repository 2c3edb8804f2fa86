//! What one pass can see.

use super::horizon::Horizon;
use crate::mesh::Bounds;
use glam::{IVec2, Mat3, Mat4, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

pub struct View {
    pub eye: Vec3,
    /// From offsets from the eye to clip space.
    pub projection: Mat4,
    /// The direction of view, if all rays are parallel.
    pub parallel: Option<Vec3>,
    /// The height of the water, if this view is a reflection in it.
    pub mirror: Option<f32>,
    pub horizon: Option<Horizon>,
    /// The picture's size, if its pixels are sampled only at their centres.
    pub samples: Option<Vec2>,
    /// In its rows, the left, right, bottom and top planes, with unit normals that point inwards.
    sides: Mat4,
}

/// How large a pixel of the picture is at any place, which decides levels of detail in every pass.
#[derive(Clone, Copy)]
pub struct LodMetric {
    pub eye: Vec3,
    /// A pixel covers `x + y × distance` metres.
    pub pixel: Vec2,
}

impl LodMetric {
    pub fn at(&self, point: Vec3) -> f32 {
        self.pixel.x + self.pixel.y * self.eye.distance(point)
    }

    pub fn nearest(&self, bounds: &Bounds) -> f32 {
        self.pixel.x + self.pixel.y * bounds.distance(self.eye)
    }
}

impl View {
    pub fn new(eye: Vec3, projection: Mat4, parallel: Option<Vec3>) -> Self {
        let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].map(|(row, sign): (usize, f32)| {
            let plane = projection.row(3) + projection.row(row) * sign;
            (plane / plane.truncate().length()).to_array()
        });
        Self {
            eye,
            projection,
            parallel,
            mirror: None,
            horizon: None,
            samples: None,
            sides: Mat4::from_cols_array_2d(&sides).transpose(),
        }
    }

    /// The view from as far under water at `level` as this one is above it.
    pub fn mirrored(&self, level: f32) -> Self {
        const FLIP: Vec3 = Vec3::new(1.0, 1.0, -1.0);
        let eye = self.eye.with_z(2.0 * level - self.eye.z);
        let view = Self::new(
            eye,
            self.projection * Mat4::from_scale(FLIP),
            self.parallel.map(|ray| ray * FLIP),
        );
        Self {
            mirror: Some(level),
            ..view
        }
    }

    /// From a point of a perspective picture, from -1 to 1 and with a z of 1, to the ray through it.
    pub fn rays(&self) -> Mat3 {
        let rows = [0, 1, 3].map(|row| self.projection.row(row).truncate().to_array());
        Mat3::from_cols_array_2d(&rows).transpose().inverse()
    }

    pub fn sees_sphere(&self, centre: Vec3, radius_m: f32) -> bool {
        self.may_see(
            centre,
            Vec4::splat(radius_m),
            &Bounds {
                min: centre - radius_m,
                max: centre + radius_m,
            },
        )
    }

    pub fn sees(&self, bounds: &Bounds) -> bool {
        let centre = (bounds.min + bounds.max) / 2.0;
        let half = (bounds.max - bounds.min) / 2.0;
        self.may_see(centre, self.sides.abs() * half.extend(0.0), bounds)
    }

    /// Whether anything within `margin_m` of a box may be seen.
    pub fn sees_near(&self, bounds: &Bounds, margin_m: f32) -> bool {
        self.sees(&Bounds {
            min: bounds.min - margin_m,
            max: bounds.max + margin_m,
        })
    }

    /// Whether a box falls between two rows or two columns of samples, and so leaves no mark.
    pub fn slips_through(&self, bounds: &Bounds) -> bool {
        /// In pixels: more than a rasteriser moves a corner by rounding it.
        const MARGIN: f32 = 0.01;
        let Some(size) = self.samples else {
            return false;
        };
        let centre = (bounds.min + bounds.max) / 2.0;
        let half = (bounds.max - bounds.min) / 2.0;
        let clip = self.projection * (centre - self.eye).extend(1.0);
        let middle = clip / clip.w;
        let reach = |axis: Vec4| (axis - middle.with_w(0.0) * axis.w).abs();
        let Mat4 {
            x_axis,
            y_axis,
            z_axis,
            ..
        } = self.projection;
        let reach = reach(x_axis) * half.x + reach(y_axis) * half.y + reach(z_axis) * half.z;
        let nearest = clip.w - reach.w;
        let pixel = (middle.xy() + 1.0) * size / 2.0;
        let from_edge = (pixel - (pixel + 0.5).as_ivec2().as_vec2()).abs();
        nearest > 0.0
            && (from_edge + reach.xy() * size / (2.0 * nearest)).min_element() < 0.5 - MARGIN
    }

    /// `reach_m` is how far the thing extends from its centre towards each side.
    fn may_see(&self, centre: Vec3, reach_m: Vec4, bounds: &Bounds) -> bool {
        (self.sides * (centre - self.eye).extend(1.0))
            .cmpgt(-reach_m)
            .all()
            && self
                .horizon
                .as_ref()
                .is_none_or(|horizon| !horizon.hides(bounds))
    }

    /// Whether triangles that face `way`, as in [`crate::mesh::Facing`], may show their front from so far along it.
    pub fn faces(&self, way: Vec3, along_m: f32) -> bool {
        way == Vec3::ZERO
            || self
                .parallel
                .map_or(way.dot(self.eye) > along_m - 0.5, |ray| way.dot(ray) < 0.0)
    }

    /// A key that sorts nearer things first.
    pub fn depth(&self, bounds: &Bounds) -> f32 {
        self.parallel.map_or_else(
            || bounds.distance(self.eye),
            |ray| ray.dot(bounds.min + bounds.max),
        )
    }
}

/// From the clip space of a picture of `size` to that of a `part` of it, whose top left pixel is `corner`.
pub fn crop(size: UVec2, corner: IVec2, part: UVec2) -> Mat4 {
    let middle = ((2 * corner + part.as_ivec2() - size.as_ivec2()) * IVec2::new(1, -1)).as_vec2()
        / size.as_vec2();
    Mat4::from_scale((size.as_vec2() / part.as_vec2()).extend(1.0))
        * Mat4::from_translation(-middle.extend(0.0))
}

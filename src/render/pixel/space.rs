//! Art space: the city measured in art pixels, as one side of the iso view sees it.
//!
//! x runs to the right. y runs down the picture over level ground, and z is the height. A point is
//! therefore drawn at column x and row y - z, and of two points at one pixel the higher is nearer.

use crate::camera::{ART_PIXELS_PER_M, Camera};
use crate::mesh::Bounds;
use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};

/// A metre along a street of the grid crosses this many columns, and half as many rows.
pub const COLUMNS_PER_M: f32 = ART_PIXELS_PER_M * FRAC_1_SQRT_2;
/// A metre of height, seen from 30° above.
pub const ROWS_PER_M: f32 = ART_PIXELS_PER_M * 0.866_025_4;
/// Points are rounded to this fraction of a pixel, which floats hold exactly.
const SNAPS_PER_PIXEL: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtSpace {
    pub azimuth: u8,
}

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtRect {
    pub min: IVec2,
    pub max: IVec2,
}

/// A way to flatten art space. Both keep the higher of two points that fall together.
#[derive(Clone, Copy)]
pub enum Flattening {
    Picture,
    /// To where a point's shadow falls at sea level: so many columns to the right for each row of
    /// its height.
    Shadow(f32),
}

/// The part of art space that a picture shows, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArtViewport {
    pub space: ArtSpace,
    /// The art pixel at the top left.
    pub corner: IVec2,
    /// The side of an art pixel, and the size of the picture, in the picture's own pixels.
    pub block_px: u32,
    pub size_px: UVec2,
    /// The height of the camera's focus, from which depths are measured.
    focus_level_m: f32,
}

impl ArtSpace {
    /// The unit vectors along the ground that run down to the right and down to the left.
    fn axes(self) -> [Vec2; 2] {
        let first = [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y][usize::from(self.azimuth % 4)];
        [first, -first.perp()]
    }

    /// Converts a point or an offset of the grid frame. It is rounded along the grid's own axes, so
    /// a line that follows one of them has a slope of exactly a half.
    pub fn to_art(self, point: Vec3) -> Vec3 {
        let snap = |pixels: f32| (pixels * SNAPS_PER_PIXEL).round() / SNAPS_PER_PIXEL;
        let [rightward, leftward] = self
            .axes()
            .map(|axis| snap(axis.dot(point.xy()) * COLUMNS_PER_M));
        Vec3::new(
            rightward - leftward,
            (rightward + leftward) / 2.0,
            snap(point.z * ROWS_PER_M),
        )
    }

    pub fn to_grid(self, point: Vec3) -> Vec3 {
        let [rightward, leftward] = self.axes();
        let ground = rightward * (point.y + point.x / 2.0) + leftward * (point.y - point.x / 2.0);
        (ground / COLUMNS_PER_M).extend(point.z / ROWS_PER_M)
    }

    /// Turns a direction so that x is to the right and y towards the viewer, and keeps its length.
    pub fn turned(self, direction: Vec3) -> Vec3 {
        let [rightward, leftward] = self.axes().map(|axis| axis.dot(direction.xy()));
        (Vec2::new(rightward - leftward, rightward + leftward) * FRAC_1_SQRT_2).extend(direction.z)
    }

    /// Returns the pixels that a box of the grid frame may cover.
    pub fn rect_of(self, bounds: &Bounds, flattening: Flattening) -> ArtRect {
        let corners = bounds.corners();
        ArtRect::around(corners.map(|corner| flattening.apply(self.to_art(corner))))
    }
}

/// Returns the point of art space that is drawn at the middle of a pixel, at a height.
pub fn point_at(pixel: IVec2, height: f32) -> Vec3 {
    Flattening::Picture.undo(pixel.as_vec2() + 0.5, height)
}

impl Flattening {
    pub fn apply(self, point: Vec3) -> Vec2 {
        match self {
            Self::Picture => Vec2::new(point.x, point.y - point.z),
            Self::Shadow(length) => Vec2::new(point.x + length * point.z, point.y),
        }
    }

    /// Returns the point at a height that falls on `flat`.
    pub fn undo(self, flat: Vec2, height: f32) -> Vec3 {
        (flat - self.apply(Vec3::Z * height)).extend(height)
    }

    pub fn pixel_of(self, point: Vec3) -> IVec2 {
        self.apply(point).floor().as_ivec2()
    }
}

impl ArtRect {
    pub fn new(min: IVec2, size: IVec2) -> Self {
        Self {
            min,
            max: min + size,
        }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points = points.into_iter().map(|point| point.floor().as_ivec2());
        let first = points.next().unwrap_or_default();
        points.fold(Self::new(first, IVec2::ONE), |all, pixel| Self {
            min: all.min.min(pixel),
            max: all.max.max(pixel + 1),
        })
    }

    pub fn size(self) -> IVec2 {
        (self.max - self.min).max(IVec2::ZERO)
    }

    pub fn moved(self, offset: IVec2) -> Self {
        Self::new(self.min + offset, self.size())
    }

    pub fn grown(self, margin: i32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    pub fn touches(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub fn contains(self, pixel: IVec2) -> bool {
        self.min.cmple(pixel).all() && pixel.cmplt(self.max).all()
    }

    /// In rows from the top.
    pub fn pixels(self) -> impl Iterator<Item = IVec2> {
        let Self { min, max } = self;
        (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| IVec2::new(x, y)))
    }

    /// Returns the columns and rows of the squares of a grid that it touches.
    pub fn squares(self, side: i32) -> Self {
        let side = IVec2::splat(side);
        Self {
            min: self.min.div_euclid(side),
            max: (self.max - 1).div_euclid(side) + 1,
        }
    }
}

impl ArtViewport {
    /// The viewport around an iso camera's focus. It starts at a whole art pixel, wherever that is.
    pub fn new(camera: &Camera, size_px: UVec2, block_px: u32) -> Self {
        let quarter_turns = ((FRAC_PI_2 + FRAC_PI_4 - camera.pose.yaw) / FRAC_PI_2).round() as i32;
        let space = ArtSpace {
            azimuth: quarter_turns.rem_euclid(4) as u8,
        };
        let focus = Flattening::Picture.apply(space.to_art(camera.pose.position));
        Self {
            space,
            corner: focus.round().as_ivec2() - (size_px / (2 * block_px)).as_ivec2(),
            block_px,
            size_px,
            focus_level_m: camera.pose.position.z,
        }
    }

    /// The art pixels that show. Those at the right and the bottom may be cut short.
    pub fn rect(&self) -> ArtRect {
        let size = (self.size_px + self.block_px - 1) / self.block_px;
        ArtRect::new(self.corner, size.as_ivec2())
    }

    /// The art pixel that covers a pixel of the picture.
    pub fn art_pixel(&self, pixel: IVec2) -> IVec2 {
        self.corner + pixel.div_euclid(IVec2::splat(self.block_px as i32))
    }

    /// The camera that sees exactly this part of the city.
    pub fn camera(&self) -> Camera {
        let size = self.size_px.as_vec2() / self.block_px as f32;
        let height = self.focus_level_m * ROWS_PER_M;
        let middle = self.corner.as_vec2() + size / 2.0 + Vec2::Y * height;
        let focus = self.space.to_grid(middle.extend(height));
        Camera::iso(focus, self.space.azimuth, size.x / ART_PIXELS_PER_M)
    }
}

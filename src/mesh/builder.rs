//! A triangle mesh, one array an attribute, and the pen that adds to it.

use super::class::Class;
use super::paint::Paint;
use crate::base::id::ThingId;
use glam::{Affine3A, BVec3, Quat, Vec2, Vec3, Vec4};

/// A square about the origin, anticlockwise.
pub const SQUARE: [Vec2; 4] = [
    Vec2::NEG_ONE,
    Vec2::new(1.0, -1.0),
    Vec2::ONE,
    Vec2::new(-1.0, 1.0),
];

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

/// The top edge of an upright wall with solid building all the way under it, which so hides whatever is behind and
/// below. Its outside is on the right, going from the first end to the second.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub ends: [Vec2; 2],
    pub top: f32,
}

/// Triangles wind anticlockwise, seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    /// The unit normal times 127, and the vertex's flags.
    pub normals: Vec<[i8; 4]>,
    /// The paint's colour and style.
    pub paints: Vec<[u8; 4]>,
    /// Whatever else the material needs; each says what.
    pub data: Vec<[f32; 4]>,
    pub things: Vec<u32>,
    pub indices: Vec<u32>,
    /// Further triangles, too thin to be worth drawing except from close by.
    pub fine_indices: Vec<u32>,
    pub screens: Vec<Screen>,
    pub pen: Pen,
}

/// What the next vertices are given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pen {
    /// A rigid motion from the coordinates that shapes are given in to the mesh's.
    pub frame: Affine3A,
    pub thing: ThingId,
    pub flags: u8,
    pub data: Vec4,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vec3::INFINITY,
        max: Vec3::NEG_INFINITY,
    };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| Self {
            min: all.min.min(point),
            max: all.max.max(point),
        })
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            min: self.min.lerp(other.min, share),
            max: self.max.lerp(other.max, share),
        }
    }

    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            Vec3::select(
                BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0),
                self.min,
                self.max,
            )
        })
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        point.max(self.min).min(self.max).distance(point)
    }
}

impl Mesh {
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.positions.iter().map(|&position| position.into())
    }

    pub fn paint(&self, vertex: usize) -> Paint {
        let [red, green, blue, style] = self.paints[vertex];
        Paint {
            color: [red, green, blue],
            style,
        }
    }

    pub fn flags(&self, vertex: usize) -> u8 {
        self.normals[vertex][3] as u8
    }

    /// Files what `draw` adds under [`Mesh::fine_indices`].
    pub fn finely(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.indices.len();
        draw(self);
        self.fine_indices.extend(self.indices.drain(first..));
    }

    /// What `draw` adds is of a class of its own, and no part of the thing that is being drawn.
    pub fn apart(&mut self, class: Class, draw: impl FnOnce(&mut Self)) {
        let thing = std::mem::replace(&mut self.pen.thing, class.mark());
        draw(self);
        self.pen.thing = thing;
    }

    /// Draws from now on with x along the unit vector `ahead`, y to its left and z up.
    pub fn stand_at(&mut self, origin: Vec3, ahead: Vec2) {
        self.pen.frame =
            Affine3A::from_rotation_translation(Quat::from_rotation_z(ahead.to_angle()), origin);
    }

    /// Draws from now on in the mesh's own coordinates.
    pub fn stand_at_origin(&mut self) {
        self.pen.frame = Affine3A::IDENTITY;
    }

    pub fn vertex(&mut self, position: Vec3, normal: Vec3, paint: Paint, data: Vec4) -> u32 {
        let normal = (self.pen.frame.transform_vector3(normal) * 127.0).round();
        self.positions
            .push(self.pen.frame.transform_point3(position).into());
        self.normals.push([
            normal.x as i8,
            normal.y as i8,
            normal.z as i8,
            self.pen.flags as i8,
        ]);
        self.paints
            .push([paint.color[0], paint.color[1], paint.color[2], paint.style]);
        self.data.push(data.into());
        self.things.push(self.pen.thing.0);
        self.positions.len() as u32 - 1
    }

    /// A flat convex face; one without area is left out.
    pub fn face(&mut self, corners: &[Vec3], paint: Paint) {
        let data = self.pen.data;
        self.face_with(corners, paint, |_| data);
    }

    /// The other side of the face with these corners.
    pub fn back_face(&mut self, corners: &[Vec3], paint: Paint) {
        self.face(&corners.iter().rev().copied().collect::<Vec<Vec3>>(), paint);
    }

    /// A face whose data is given by the corner's index.
    pub fn face_with(&mut self, corners: &[Vec3], paint: Paint, data: impl Fn(usize) -> Vec4) {
        let twice_area = |i: usize| (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);
        let Some(normal) = (2..corners.len())
            .map(twice_area)
            .sum::<Vec3>()
            .try_normalize()
        else {
            return;
        };
        let first = self.positions.len() as u32;
        for (index, &corner) in corners.iter().enumerate() {
            self.vertex(corner, normal, paint, data(index));
        }
        for last in (2..corners.len()).filter(|&last| twice_area(last).length_squared() > 1e-12) {
            self.indices
                .extend([first, first + last as u32 - 1, first + last as u32]);
        }
    }

    /// Joins rows of `width` vertices, added from index `first` on, where `keep` accepts the cell.
    /// Seen from outside, a row runs to the right and the next row is above it.
    pub fn join_rows(&mut self, first: u32, width: u32, keep: impl Fn(&Self, [u32; 4]) -> bool) {
        for corner in first..self.positions.len() as u32 - width {
            let cell = [corner, corner + 1, corner + width + 1, corner + width];
            if (corner - first) % width + 1 < width && keep(self, cell) {
                self.quad(cell);
            }
        }
    }

    /// Two triangles over four vertices, less any that has collapsed.
    pub fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        for triangle in [[a, b, c], [a, c, d]] {
            let [p, q, r] = triangle.map(|index| Vec3::from(self.positions[index as usize]));
            if (q - p).cross(r - p).length_squared() > 1e-14 {
                self.indices.extend(triangle);
            }
        }
    }
}

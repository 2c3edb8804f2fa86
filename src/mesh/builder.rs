//! A triangle mesh with one array for each attribute, and the basic ways to add to it.

use super::class::Class;
use super::paint::{Motion, Paint};
use super::vertex_data::ClothVertex;
use crate::base::id::ThingId;
use glam::{Affine3A, BVec3, Quat, Vec2, Vec3, Vec4};

/// A face's triangle is dropped if the square of twice its area is no more than this.
const DEGENERATE_FACE_TRIANGLE: f32 = 1e-12;
/// The same limit for the triangles of a quad of shared vertices.
const DEGENERATE_QUAD_TRIANGLE: f32 = 1e-14;
/// A normal's components are stored as signed bytes, scaled by this.
pub(super) const NORMAL_SCALE: f32 = 127.0;

/// The corners of the square from -1 to 1, anticlockwise from the bottom left.
pub const SQUARE: [Vec2; 4] = [
    Vec2::NEG_ONE,
    Vec2::new(1.0, -1.0),
    Vec2::ONE,
    Vec2::new(-1.0, 1.0),
];

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

/// An occluder for culling: the top edge of an upright wall with solid building all the way under
/// it, which hides whatever is behind and below. Its outside is on the right, going from the first
/// end to the second.
#[derive(Clone, Copy, Debug)]
pub struct WallOccluder {
    pub ends: [Vec2; 2],
    /// The height above the sea, in metres.
    pub top: f32,
}

/// An indexed triangle mesh. Triangles wind anticlockwise, seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    /// The unit normal times 127, and the vertex's flags.
    pub normals: Vec<[i8; 4]>,
    /// The paint's colour and style.
    pub paints: Vec<[u8; 4]>,
    /// Four more numbers whose meaning depends on the material. `vertex_data.rs` has the layouts.
    pub data: Vec<[f32; 4]>,
    /// For each vertex, the [`ThingId`] of what it is part of.
    pub thing_ids: Vec<u32>,
    pub indices: Vec<u32>,
    /// Further triangles, too thin to be worth drawing except from close by.
    pub fine_indices: Vec<u32>,
    pub occluders: Vec<WallOccluder>,
    pub pen: Pen,
}

/// The drawing state: what is applied to each vertex that is added.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pen {
    /// A rigid transform from the coordinates that shapes are given in to the mesh's.
    pub transform: Affine3A,
    pub thing: ThingId,
    pub flags: u8,
    pub data: Vec4,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vec3::INFINITY,
        max: Vec3::NEG_INFINITY,
    };

    /// Returns the smallest box that holds all the points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| Self {
            min: all.min.min(point),
            max: all.max.max(point),
        })
    }

    /// Returns the smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Blends the corners, from this box at a `share` of 0 to the other at 1.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            min: self.min.lerp(other.min, share),
            max: self.max.lerp(other.max, share),
        }
    }

    /// Returns the eight corners of the box.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            Vec3::select(
                BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0),
                self.min,
                self.max,
            )
        })
    }

    /// Returns the distance from `point` to the box, which is 0 inside it.
    pub fn distance(&self, point: Vec3) -> f32 {
        point.max(self.min).min(self.max).distance(point)
    }
}

impl Mesh {
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Returns each vertex's position.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.positions.iter().map(|&position| position.into())
    }

    /// Unpacks a vertex's colour and style.
    pub fn paint(&self, vertex: usize) -> Paint {
        let [red, green, blue, style] = self.paints[vertex];
        Paint {
            color: [red, green, blue],
            style,
        }
    }

    /// Returns a vertex's flags, which are stored as the fourth component of its normal.
    pub fn flags(&self, vertex: usize) -> u8 {
        let [_, _, _, flags] = self.normals[vertex];
        flags as u8
    }

    pub(super) fn vertex_position(&self, vertex: u32) -> Vec3 {
        self.positions[vertex as usize].into()
    }

    /// Returns the index that the next vertex to be added will have.
    pub(super) fn next_vertex(&self) -> u32 {
        self.positions.len() as u32
    }

    /// Runs `draw`, and moves the triangles that it adds to [`Mesh::fine_indices`], so that they
    /// are drawn only from close by.
    pub fn add_fine_detail(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.indices.len();
        draw(self);
        self.fine_indices.extend(self.indices.drain(first..));
    }

    /// Runs `draw`, and labels what it adds as `class` instead of as part of the thing that is
    /// being drawn. A hedge, for example, is vegetation and no part of its house.
    pub fn with_class(&mut self, class: Class, draw: impl FnOnce(&mut Self)) {
        let outer_thing = std::mem::replace(&mut self.pen.thing, class.anonymous_id());
        draw(self);
        self.pen.thing = outer_thing;
    }

    /// Sets the local frame for the shapes that follow: x runs from `origin` along the unit vector
    /// `ahead`, y to its left and z up.
    pub fn set_frame(&mut self, origin: Vec3, ahead: Vec2) {
        let rotation = Quat::from_rotation_z(ahead.to_angle());
        self.pen.transform = Affine3A::from_rotation_translation(rotation, origin);
    }

    /// Returns to the mesh's own coordinates for the shapes that follow.
    pub fn reset_frame(&mut self) {
        self.pen.transform = Affine3A::IDENTITY;
    }

    /// Adds a vertex, given in the local frame, with the pen's flags and id. Returns its index.
    pub fn add_vertex(&mut self, position: Vec3, normal: Vec3, paint: Paint, data: Vec4) -> u32 {
        let index = self.next_vertex();
        let position = self.pen.transform.transform_point3(position);
        let normal = (self.pen.transform.transform_vector3(normal) * NORMAL_SCALE).round();
        let [red, green, blue] = paint.color;
        self.positions.push(position.into());
        self.normals.push([
            normal.x as i8,
            normal.y as i8,
            normal.z as i8,
            self.pen.flags as i8,
        ]);
        self.paints.push([red, green, blue, paint.style]);
        self.data.push(data.into());
        self.thing_ids.push(self.pen.thing.0);
        index
    }

    /// Adds a flat convex face whose corners run anticlockwise. One without area is left out.
    pub fn add_face(&mut self, corners: &[Vec3], paint: Paint) {
        let data = self.pen.data;
        self.add_face_with_data(corners, paint, |_| data);
    }

    /// Adds the other side of the face with these corners.
    pub fn add_back_face(&mut self, corners: &[Vec3], paint: Paint) {
        let reversed: Vec<Vec3> = corners.iter().rev().copied().collect();
        self.add_face(&reversed, paint);
    }

    /// Adds a flat convex face as a triangle fan. `data_at` gives the vertex data for each index
    /// into `corners`. A face without area is left out.
    pub fn add_face_with_data(
        &mut self,
        corners: &[Vec3],
        paint: Paint,
        data_at: impl Fn(usize) -> Vec4,
    ) {
        // The normal of the fan's triangle that ends at corner `last`, as long as twice its area.
        let area_normal =
            |last: usize| (corners[last - 1] - corners[0]).cross(corners[last] - corners[0]);
        let total: Vec3 = (2..corners.len()).map(area_normal).sum();
        let Some(normal) = total.try_normalize() else {
            return;
        };
        let first = self.next_vertex();
        for (index, &corner) in corners.iter().enumerate() {
            self.add_vertex(corner, normal, paint, data_at(index));
        }
        for last in 2..corners.len() {
            if area_normal(last).length_squared() > DEGENERATE_FACE_TRIANGLE {
                self.indices
                    .extend([first, first + last as u32 - 1, first + last as u32]);
            }
        }
    }

    /// Adds both sides of a flat face of cloth, with the vertex data that `data_at` gives each
    /// corner.
    pub fn add_cloth(
        &mut self,
        corners: &[Vec3],
        paint: Paint,
        data_at: impl Fn(Vec3) -> ClothVertex,
    ) {
        let outer_flags = std::mem::replace(&mut self.pen.flags, Motion::Fluttering as u8);
        let reversed: Vec<Vec3> = corners.iter().rev().copied().collect();
        for side in [corners, &reversed] {
            self.add_face_with_data(side, paint, |index| data_at(side[index]).pack());
        }
        self.pen.flags = outer_flags;
    }

    /// Triangulates the grid of vertices that were added from index `first` on, in rows of
    /// `row_length`. Seen from outside, a row runs to the right and the next row is above it.
    pub fn triangulate_grid(&mut self, first: u32, row_length: u32) {
        self.triangulate_grid_where(first, row_length, |_, _| true);
    }

    /// As [`Mesh::triangulate_grid`], but only for the cells whose four vertices `keep` accepts.
    pub fn triangulate_grid_where(
        &mut self,
        first: u32,
        row_length: u32,
        keep: impl Fn(&Self, [u32; 4]) -> bool,
    ) {
        for lower_left in first..self.next_vertex() - row_length {
            let upper_left = lower_left + row_length;
            let cell = [lower_left, lower_left + 1, upper_left + 1, upper_left];
            let column = (lower_left - first) % row_length;
            if column + 1 < row_length && keep(self, cell) {
                self.add_quad(cell);
            }
        }
    }

    /// Adds two triangles over four existing vertices, less any that has collapsed.
    pub fn add_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        for triangle in [[a, b, c], [a, c, d]] {
            let [p, q, r] = triangle.map(|vertex| self.vertex_position(vertex));
            if (q - p).cross(r - p).length_squared() > DEGENERATE_QUAD_TRIANGLE {
                self.indices.extend(triangle);
            }
        }
    }
}

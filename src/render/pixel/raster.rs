//! Triangles in art space, and which pixels they cover.
//!
//! Coverage is worked out in whole numbers. So an edge has the same stairs all along, whichever
//! triangles and tiles share it.

use super::grid::ArtGrid;
use super::ink::Ramp;
use super::space::{ArtRect, ArtSpace, Flattening};
use super::surfaces::Covering;
use crate::base::id::ThingId;
use crate::mesh::{Class, Finish, Material, Mesh, Motion};
use glam::{IVec2, Vec2, Vec3};

/// The fraction of a pixel in which corners are given.
const SUBPIXELS: i64 = 16;
/// Towards the light, which comes from the upper left as pixel art's does. See
/// [`ArtSpace::turned`].
pub const TO_LIGHT: Vec3 = Vec3::new(-0.62, 0.25, 0.74);

/// Three values that change evenly over a triangle as it is drawn.
#[derive(Clone, Copy)]
pub struct Interpolant {
    origin: Vec2,
    at_origin: Vec3,
    pub per_column: Vec3,
    pub per_row: Vec3,
}

/// A triangle, and what covers it.
#[derive(Clone)]
pub struct ArtFace {
    pub corners: [Vec3; 3],
    pub rect: ArtRect,
    /// The height, and then two values that its covering reads: on a road the metres along it and
    /// to the left, and elsewhere how squarely it faces the light. None if it faces away.
    pub values: Option<Interpolant>,
    /// As [`ArtSpace::turned`] gives it.
    pub normal: Vec3,
    pub covering: Covering,
    pub thing: ThingId,
    pub class: Class,
}

/// The nearest face at a pixel.
#[derive(Clone, Copy)]
pub struct NearestFace<'a> {
    pub face: Option<&'a ArtFace>,
    pub height: f32,
}

impl Interpolant {
    fn new(points: [Vec2; 3], values: [Vec3; 3]) -> Self {
        let [first, second] = [1, 2].map(|corner| points[corner] - points[0]);
        let [first_gain, second_gain] = [1, 2].map(|corner| values[corner] - values[0]);
        let area = first.perp_dot(second);
        Self {
            origin: points[0],
            at_origin: values[0],
            per_column: (first_gain * second.y - second_gain * first.y) / area,
            per_row: (second_gain * first.x - first_gain * second.x) / area,
        }
    }

    /// Returns the values at the middle of a pixel.
    pub fn at(&self, pixel: IVec2) -> Vec3 {
        let offset = pixel.as_vec2() + 0.5 - self.origin;
        self.at_origin + self.per_column * offset.x + self.per_row * offset.y
    }
}

impl ArtFace {
    /// `corners` are in the grid frame, anticlockwise from outside, each with its two `values`.
    pub fn new(space: ArtSpace, corners: [Vec3; 3], values: [Vec2; 3], covering: Covering) -> Self {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let corners = corners.map(|corner| space.to_art(corner));
        let points = corners.map(|corner| Flattening::Picture.apply(corner));
        let faces_viewer = (points[1] - points[0]).perp_dot(points[2] - points[0]) < 0.0;
        let values = [0, 1, 2].map(|at| Vec3::new(corners[at].z, values[at].x, values[at].y));
        Self {
            corners,
            rect: ArtRect::around(points),
            values: faces_viewer.then(|| Interpolant::new(points, values)),
            normal: space.turned(normal.normalize_or_zero()),
            covering,
            thing: ThingId::NOTHING,
            class: Class::Static,
        }
    }

    /// Returns the faces of a mesh, less its fine triangles and its smoke. `place` takes its points
    /// to the grid frame, and `tint` is for the surfaces that take an instance's colour.
    pub fn all_of<'a>(
        space: ArtSpace,
        (material, mesh): (Material, &'a Mesh),
        place: glam::Affine3A,
        tint: Ramp,
        class: Class,
    ) -> impl Iterator<Item = Self> + 'a {
        let (triangles, _) = mesh.indices.as_chunks::<3>();
        triangles.iter().filter_map(move |triangle| {
            let vertices = triangle.map(|vertex| vertex as usize);
            let first = vertices[0];
            if material == Material::Solid && mesh.flags(first) >= Motion::Steaming as u8 {
                return None;
            }
            let corners = vertices.map(|at| place.transform_point3(mesh.positions[at].into()));
            let values = vertices.map(|at| {
                if material == Material::Road {
                    return Vec2::from_slice(&mesh.data[at]);
                }
                let normal = Vec3::from_slice(&mesh.normals[at].map(f32::from));
                let normal = place.transform_vector3(normal).normalize_or_zero();
                Vec2::X * space.turned(normal).dot(TO_LIGHT)
            });
            let covering = Covering::of_vertex(material, mesh, first, tint);
            let thing = ThingId(mesh.thing_ids[first]);
            Some(Self {
                thing,
                class: class.refined(mesh.paint(first).style, thing),
                ..Self::new(space, corners, values, covering)
            })
        })
    }

    pub fn has_finish(&self, finish: Finish) -> bool {
        matches!(self.covering, Covering::Finished(own, _) if own == finish)
    }

    /// Calls `visit` with each pixel of `clip` whose middle it covers, and its height there.
    pub fn rasterise(
        &self,
        flattening: Flattening,
        clip: ArtRect,
        mut visit: impl FnMut(IVec2, f32),
    ) {
        let points = self.corners.map(|corner| flattening.apply(corner));
        let rect = ArtRect::around(points);
        if !rect.touches(clip) {
            return;
        }
        let rect = rect.intersection(clip);
        let mut fixed = points.map(|point| (point * SUBPIXELS as f32).as_i64vec2());
        match (fixed[1] - fixed[0]).perp_dot(fixed[2] - fixed[0]) {
            0 => return,
            ..0 => fixed.swap(1, 2),
            _ => {}
        }
        let heights = self.corners.map(|corner| corner.z);
        let plane = Interpolant::new(points, heights.map(Vec3::splat));
        let lowest = Vec3::from(heights).min_element();
        let highest = Vec3::from(heights).max_element();
        for y in rect.min.y..rect.max.y {
            let mut columns = i64::from(rect.min.x)..i64::from(rect.max.x);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                let edge = fixed[to] - fixed[from];
                let first_middle = glam::I64Vec2::new(0, y.into()) * SUBPIXELS + SUBPIXELS / 2;
                // A middle that lies on the edge goes to just one of the triangles that share it.
                let owns_ties = edge.y < 0 || (edge.y == 0 && edge.x > 0);
                let margin = edge.perp_dot(first_middle - fixed[from]) - i64::from(!owns_ties);
                let loss_per_column = edge.y * SUBPIXELS;
                if loss_per_column > 0 {
                    columns.end = columns.end.min(margin.div_euclid(loss_per_column) + 1);
                } else if loss_per_column < 0 {
                    columns.start = columns.start.max(-margin.div_euclid(-loss_per_column));
                } else if margin < 0 {
                    columns.end = columns.start;
                }
            }
            for x in columns {
                let pixel = IVec2::new(x as i32, y);
                visit(pixel, plane.at(pixel).x.clamp(lowest, highest));
            }
        }
    }
}

/// Finds the nearest face at each pixel of a rectangle. Where there is none, the height is `floor`.
pub fn nearest_faces<'a>(
    faces: impl Iterator<Item = &'a ArtFace>,
    rect: ArtRect,
    floor: f32,
) -> ArtGrid<NearestFace<'a>> {
    /// Of two faces in one plane, the later shows.
    const SAME_HEIGHT: f32 = 0.04;
    let nothing = NearestFace {
        face: None,
        height: floor,
    };
    let mut nearest = ArtGrid::filled(rect, nothing);
    for face in faces.filter(|face| face.rect.touches(rect) && face.values.is_some()) {
        face.rasterise(Flattening::Picture, rect, |pixel, height| {
            if height + SAME_HEIGHT > nearest[pixel].height {
                nearest[pixel] = NearestFace {
                    face: Some(face),
                    height,
                };
            }
        });
    }
    nearest
}

/// Returns the pixels of a line that is one pixel thick, each with its share of the way.
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = (IVec2, f32)> {
    let way = to - from;
    let steps = way.abs().max_element().max(1);
    (0..=steps).map(move |step| {
        let offset = (2 * way * step + steps).div_euclid(IVec2::splat(2 * steps));
        (from + offset, step as f32 / steps as f32)
    })
}

//! A mesh as facets: flat convex faces, which are easy to clip.

use crate::base::polygon::Polygon;
use crate::mesh::{Finish, Material, Mesh, Paint, Patch};
use glam::{Affine3A, Vec2, Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub struct FacetVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// In sRGB, from 0 to 255.
    pub color: Vec3,
    /// The mesh's extra data, whose meaning depends on the material. On a facade, x counts bays and
    /// y counts floors. On a road, x is the distance along it, y the distance to the left, z its
    /// length and w its half width, in metres. On leaves, x and y are texture coordinates.
    pub data: Vec4,
}

/// A flat convex face of one material.
#[derive(Clone, Debug)]
pub struct Facet {
    pub material: Material,
    pub paint: Paint,
    pub flags: u8,
    /// In anticlockwise order, seen from outside.
    pub vertices: Vec<FacetVertex>,
}

#[derive(Clone, Copy)]
pub struct RoadSize {
    pub length_m: f32,
    pub half_width_m: f32,
}

/// Whether to take a mesh's fine triangles, which are too thin to show except from close by.
#[derive(Clone, Copy)]
pub enum FineTriangles {
    Include,
    Omit,
}

/// Clips a convex outline to the side of a plane where `signed_distance` is not negative, by the
/// Sutherland-Hodgman algorithm. `lerp` makes the vertex at a fraction of the way along an edge.
pub fn clip_convex<T: Copy>(
    vertices: &[T],
    signed_distance: impl Fn(&T) -> f32,
    lerp: impl Fn(T, T, f32) -> T,
) -> Vec<T> {
    let mut kept = Vec::with_capacity(vertices.len() + 1);
    for (start, end) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
        let start_distance = signed_distance(start);
        let end_distance = signed_distance(end);
        if start_distance >= 0.0 {
            kept.push(*start);
        }
        let crosses_plane = start_distance * end_distance < 0.0;
        if crosses_plane {
            let fraction = start_distance / (start_distance - end_distance);
            kept.push(lerp(*start, *end, fraction));
        }
    }
    kept
}

/// The vector along a flat outline's normal whose length is twice its area.
pub fn area_vector(points: impl Iterator<Item = Vec3> + Clone) -> Vec3 {
    let first = points.clone().next().unwrap_or_default();
    let edges = points.clone().zip(points.skip(1));
    edges
        .map(|(start, end)| (start - first).cross(end - first))
        .sum()
}

impl FacetVertex {
    fn from_mesh(mesh: &Mesh, index: u32) -> Self {
        let index = index as usize;
        let [x, y, z, _flags] = mesh.normals[index];
        Self {
            position: mesh.positions[index].into(),
            normal: Vec3::from([x, y, z].map(f32::from)).normalize_or_zero(),
            color: Vec3::from(mesh.paint(index).color.map(f32::from)),
            data: mesh.data[index].into(),
        }
    }

    fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            position: self.position + (other.position - self.position) * fraction,
            normal: self.normal.lerp(other.normal, fraction).normalize_or_zero(),
            color: self.color.lerp(other.color, fraction),
            data: self.data + (other.data - self.data) * fraction,
        }
    }

    /// Its coordinates on the surface, which are the x and y of its data.
    pub fn uv(&self) -> Vec2 {
        Vec2::new(self.data.x, self.data.y)
    }
}

impl Facet {
    /// A facet that faces up, at a height above the sea.
    pub fn horizontal(outline: &Polygon, level_m: f32, material: Material, paint: Paint) -> Self {
        let vertex_at = |point: &Vec2| FacetVertex {
            position: point.extend(level_m),
            normal: Vec3::Z,
            color: Vec3::from(paint.color.map(f32::from)),
            data: Vec4::ZERO,
        };
        Self {
            material,
            paint,
            flags: 0,
            vertices: outline.vertices.iter().map(vertex_at).collect(),
        }
    }

    /// The facets of all a patch's meshes, except its decals.
    pub fn from_patch(patch: &Patch, fine_triangles: FineTriangles) -> Vec<Self> {
        patch
            .meshes()
            .filter(|&(material, _)| material != Material::Decal)
            .flat_map(|(material, mesh)| Self::from_mesh(mesh, material, fine_triangles))
            .collect()
    }

    /// The facets of a mesh. Consecutive triangles that fan out in one plane are joined again.
    pub fn from_mesh(mesh: &Mesh, material: Material, fine_triangles: FineTriangles) -> Vec<Self> {
        let fine_indices: &[u32] = match fine_triangles {
            FineTriangles::Include => &mesh.fine_indices,
            FineTriangles::Omit => &[],
        };
        let (main_triangles, _) = mesh.indices.as_chunks::<3>();
        let (extra_triangles, _) = fine_indices.as_chunks::<3>();

        let mut facets: Vec<Self> = Vec::new();
        // The next triangle of a fan starts with the first and last vertices of the one before.
        let mut fan_edge = None;
        for &[a, b, c] in main_triangles.iter().chain(extra_triangles) {
            let continues_fan = fan_edge == Some([a, b]);
            fan_edge = Some([a, c]);
            let new_vertex = FacetVertex::from_mesh(mesh, c);
            match facets.last_mut() {
                Some(last) if continues_fan && last.can_append(new_vertex.position) => {
                    last.vertices.push(new_vertex);
                }
                _ => facets.push(Self::from_triangle(mesh, material, [a, b, c])),
            }
        }
        facets
    }

    /// One triangle of a mesh, with the paint and the flags of its first vertex.
    fn from_triangle(mesh: &Mesh, material: Material, indices: [u32; 3]) -> Self {
        let first = indices[0] as usize;
        Self {
            material,
            paint: mesh.paint(first),
            flags: mesh.flags(first),
            vertices: indices
                .map(|index| FacetVertex::from_mesh(mesh, index))
                .into(),
        }
    }

    /// Whether it would still be flat and convex with one more vertex at its end.
    fn can_append(&self, point: Vec3) -> bool {
        const FLATNESS_TOLERANCE_M: f32 = 2e-3;
        let normal = self.normal();
        let count = self.vertices.len();
        let [first, second, before_last, last] =
            [0, 1, count - 2, count - 1].map(|index| self.vertices[index].position);
        let is_in_plane = (point - first).dot(normal).abs() < FLATNESS_TOLERANCE_M;
        let turns_left = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - b).dot(normal) > 0.0;
        is_in_plane && turns_left(before_last, last, point) && turns_left(point, first, second)
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec3> + Clone + '_ {
        self.vertices.iter().map(|vertex| vertex.position)
    }

    /// The unit normal of its plane, which points outwards.
    pub fn normal(&self) -> Vec3 {
        area_vector(self.positions()).normalize_or_zero()
    }

    /// The mean of its vertices.
    pub fn centre(&self) -> Vec3 {
        self.positions().sum::<Vec3>() / self.vertices.len() as f32
    }

    /// The finish that its paint's style stands for. A facade and a road use their style for
    /// something else, and are matte.
    pub fn finish(&self) -> Finish {
        if matches!(self.material, Material::Facade | Material::Road) {
            Finish::Matte
        } else {
            Finish::ALL[usize::from(self.paint.style)]
        }
    }

    /// The length and the half width of the road that it is part of.
    pub fn road_size(&self) -> RoadSize {
        let data = self.vertices[0].data;
        RoadSize {
            length_m: data.z,
            half_width_m: data.w,
        }
    }

    /// The part where `signed_distance` is not negative, if there is one.
    pub fn clipped(&self, signed_distance: impl Fn(&FacetVertex) -> f32) -> Option<Self> {
        let vertices = clip_convex(&self.vertices, signed_distance, FacetVertex::lerp);
        (vertices.len() > 2).then_some(Self { vertices, ..*self })
    }

    /// The part whose first surface coordinate lies between two values.
    pub fn clipped_to_u(&self, [min, max]: [f32; 2]) -> Option<Self> {
        self.clipped(|vertex| vertex.uv().x - min)?
            .clipped(|vertex| max - vertex.uv().x)
    }

    /// The part whose second surface coordinate lies between two values.
    pub fn clipped_to_v(&self, [min, max]: [f32; 2]) -> Option<Self> {
        self.clipped(|vertex| vertex.uv().y - min)?
            .clipped(|vertex| max - vertex.uv().y)
    }

    /// The part that lies within a convex outline, seen from above.
    pub fn clipped_to_outline(mut self, outline: &Polygon) -> Option<Self> {
        for (start, end) in outline.edges() {
            let leftness =
                |vertex: &FacetVertex| (end - start).perp_dot(vertex.position.truncate() - start);
            let is_all_inside = self.vertices.iter().all(|vertex| leftness(vertex) >= 0.0);
            if !is_all_inside {
                self = self.clipped(leftness)?;
            }
        }
        Some(self)
    }

    pub fn transformed(mut self, transform: Affine3A) -> Self {
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = transform
                .transform_vector3(vertex.normal)
                .normalize_or_zero();
        }
        self
    }
}

//! A mesh as flat convex faces, which can be cut.

use crate::base::polygon::Polygon;
use crate::mesh::{Finish, Material, Mesh, Paint, Patch};
use glam::{Affine3A, Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB, from 0 to 255.
    pub color: Vec3,
    pub data: Vec4,
}

/// Its corners run anticlockwise, seen from outside.
#[derive(Clone, Debug)]
pub struct Facet {
    pub material: Material,
    pub paint: Paint,
    pub flags: u8,
    pub corners: Vec<Corner>,
}

/// The part of a convex outline where `height` is positive.
pub fn clip<T: Copy>(
    corners: &[T],
    height: impl Fn(&T) -> f32,
    between: impl Fn(T, T, f32) -> T,
) -> Vec<T> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let before = height(from);
        let after = height(to);
        kept.extend((before >= 0.0).then_some(*from));
        kept.extend((before * after < 0.0).then(|| between(*from, *to, before / (before - after))));
    }
    kept
}

/// Along a flat outline's normal, and twice as long as its area.
pub fn area_vector(points: impl Iterator<Item = Vec3> + Clone) -> Vec3 {
    let first = points.clone().next().unwrap_or_default();
    points
        .clone()
        .zip(points.skip(1))
        .map(|(from, to)| (from - first).cross(to - first))
        .sum()
}

impl Facet {
    /// A level face that looks up.
    pub fn level(outline: &Polygon, level: f32, material: Material, paint: Paint) -> Self {
        let color = Vec3::from(paint.color.map(f32::from));
        let corner = |point: &glam::Vec2| Corner {
            position: point.extend(level),
            normal: Vec3::Z,
            color,
            data: Vec4::ZERO,
        };
        Self {
            material,
            paint,
            flags: 0,
            corners: outline.0.iter().map(corner).collect(),
        }
    }

    /// Everything but decals, with or without the fine detail.
    pub fn of_patch(patch: &Patch, with_fine: bool) -> Vec<Self> {
        let solid = patch
            .meshes()
            .filter(|&(material, _)| material != Material::Decal);
        solid
            .flat_map(|(material, mesh)| Self::of_mesh(mesh, material, with_fine))
            .collect()
    }

    /// Triangles that fan out in one plane are joined again.
    pub fn of_mesh(mesh: &Mesh, material: Material, with_fine: bool) -> Vec<Self> {
        let corner = |index: u32| {
            let [x, y, z, _] = mesh.normals[index as usize];
            Corner {
                position: mesh.positions[index as usize].into(),
                normal: Vec3::from([x, y, z].map(f32::from)).normalize_or_zero(),
                color: Vec3::from(mesh.paint(index as usize).color.map(f32::from)),
                data: mesh.data[index as usize].into(),
            }
        };
        let fine: &[u32] = if with_fine { &mesh.fine_indices } else { &[] };
        let mut facets: Vec<Self> = Vec::new();
        let mut open_edge = [u32::MAX; 2];
        for &[a, b, c] in mesh.indices.as_chunks().0.iter().chain(fine.as_chunks().0) {
            let continues = std::mem::replace(&mut open_edge, [a, c]) == [a, b];
            match facets
                .last_mut()
                .filter(|last| continues && last.takes(corner(c).position))
            {
                Some(last) => last.corners.push(corner(c)),
                None => {
                    let paint = mesh.paint(a as usize);
                    let flags = mesh.flags(a as usize);
                    facets.push(Self {
                        material,
                        paint,
                        flags,
                        corners: [a, b, c].map(corner).into(),
                    });
                }
            }
        }
        facets
    }

    /// Whether it would still be flat and convex with one more corner at its end.
    fn takes(&self, point: Vec3) -> bool {
        let normal = self.normal();
        let count = self.corners.len();
        let [first, second, before_last, last] =
            [0, 1, count - 2, count - 1].map(|index| self.corners[index].position);
        let turns_left = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - b).dot(normal) > 0.0;
        (point - first).dot(normal).abs() < 2e-3
            && turns_left(before_last, last, point)
            && turns_left(point, first, second)
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone + '_ {
        self.corners.iter().map(|corner| corner.position)
    }

    pub fn normal(&self) -> Vec3 {
        area_vector(self.points()).normalize_or_zero()
    }

    pub fn middle(&self) -> Vec3 {
        self.points().sum::<Vec3>() / self.corners.len() as f32
    }

    /// A facade and a road use their style for something else, and are matte.
    pub fn finish(&self) -> Finish {
        if matches!(self.material, Material::Facade | Material::Road) {
            Finish::Matte
        } else {
            Finish::ALL[usize::from(self.paint.style)]
        }
    }

    /// The part where `height` is positive, if there is one.
    pub fn cut(&self, height: impl Fn(&Corner) -> f32) -> Option<Self> {
        let corners = clip(&self.corners, height, |from, to, share| Corner {
            position: from.position + (to.position - from.position) * share,
            normal: from.normal.lerp(to.normal, share).normalize_or_zero(),
            color: from.color.lerp(to.color, share),
            data: from.data + (to.data - from.data) * share,
        });
        (corners.len() > 2).then_some(Self { corners, ..*self })
    }

    /// The part whose data lies between two values along one axis.
    pub fn band(&self, axis: usize, [from, to]: [f32; 2]) -> Option<Self> {
        self.cut(|corner| corner.data[axis] - from)?
            .cut(|corner| to - corner.data[axis])
    }

    /// The part over a convex outline.
    pub fn within(self, outline: &Polygon) -> Option<Self> {
        outline.edges().try_fold(self, |facet, (a, b)| {
            let inside = |corner: &Corner| (b - a).perp_dot(corner.position.truncate() - a);
            if facet.corners.iter().all(|corner| inside(corner) >= 0.0) {
                Some(facet)
            } else {
                facet.cut(inside)
            }
        })
    }

    pub fn moved(mut self, motion: Affine3A) -> Self {
        for corner in &mut self.corners {
            corner.position = motion.transform_point3(corner.position);
            corner.normal = motion.transform_vector3(corner.normal).normalize_or_zero();
        }
        self
    }
}

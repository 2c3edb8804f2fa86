//! Builds surfaces by lofting: a skin is stretched over an upright stack of ellipses.

use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

pub struct Material {
    /// The crowd recolours a material whose name begins with top, bottom, skin or hair. One with a
    /// second word is given to only some people.
    pub name: &'static str,
    pub linear_color: [f32; 3],
}

#[rustfmt::skip]
pub const MATERIALS: [Material; 17] = [
    Material { name: "top", linear_color: [0.2, 0.3, 0.5] },
    Material { name: "bottom", linear_color: [0.05, 0.05, 0.08] },
    Material { name: "skin", linear_color: [0.6, 0.35, 0.25] },
    Material { name: "hair", linear_color: [0.04, 0.02, 0.01] },
    Material { name: "shoes", linear_color: [0.02, 0.016, 0.014] },
    Material { name: "soles", linear_color: [0.3, 0.28, 0.25] },
    Material { name: "whites", linear_color: [0.6, 0.56, 0.52] },
    Material { name: "plastic phone", linear_color: [0.01, 0.01, 0.012] },
    Material { name: "bottom coat", linear_color: [0.05, 0.05, 0.08] },
    Material { name: "eyes", linear_color: [0.02, 0.012, 0.01] },
    Material { name: "hair long", linear_color: [0.04, 0.02, 0.01] },
    Material { name: "top coat", linear_color: [0.2, 0.3, 0.5] },
    Material { name: "canvas pack", linear_color: [0.03, 0.04, 0.06] },
    Material { name: "leather bag", linear_color: [0.12, 0.05, 0.02] },
    Material { name: "bottom cap", linear_color: [0.05, 0.05, 0.08] },
    Material { name: "bottom umbrella", linear_color: [0.05, 0.05, 0.08] },
    Material { name: "bottom skirt", linear_color: [0.05, 0.05, 0.08] },
];

/// A level ellipse.
pub struct Ring {
    centre: Vec3,
    /// Along x and along y.
    radii: Vec2,
    /// The two joints that share it equally. They may be the same joint.
    joints: [usize; 2],
}

pub fn ring(centre: [f32; 3], radii: [f32; 2], joints: [usize; 2]) -> Ring {
    Ring {
        centre: centre.into(),
        radii: radii.into(),
        joints,
    }
}

impl Ring {
    /// Returns one vertex of the polygon that stands for this ellipse.
    fn vertex(&self, side: usize, side_count: usize) -> Vec3 {
        // Fewer sides make a thinner shape, unless they stand further out.
        let inflation = 1.0 + 3.0 / (side_count * side_count) as f32;
        let direction = Vec2::from_angle(TAU * side as f32 / side_count as f32);
        self.centre + (direction * self.radii * inflation).extend(0.0)
    }
}

/// All triangles of one material, with the joints that move each vertex.
#[derive(Default)]
pub struct SkinnedMesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub joints: Vec<[usize; 2]>,
    pub indices: Vec<u16>,
}

/// One level of detail of the figure: a mesh for each of [`MATERIALS`].
pub type MeshesByMaterial = [SkinnedMesh; MATERIALS.len()];

impl SkinnedMesh {
    /// Adds `side_count` vertices for each ring, with smooth normals.
    fn add_tube_vertices(&mut self, rings: &[&Ring], side_count: usize) {
        for (index, ring) in rings.iter().enumerate() {
            let below = rings[index.saturating_sub(1)];
            let above = rings[(index + 1).min(rings.len() - 1)];
            for side in 0..side_count {
                let around = ring.vertex(side + 1, side_count)
                    - ring.vertex(side + side_count - 1, side_count);
                let upwards = above.vertex(side, side_count) - below.vertex(side, side_count);
                self.positions.push(ring.vertex(side, side_count));
                self.normals.push(around.cross(upwards).normalize());
                self.joints.push(ring.joints);
            }
        }
    }

    /// Joins the rings whose vertices start at `first_vertex` with quads, and caps the top one.
    fn add_tube_triangles(&mut self, first_vertex: usize, ring_count: usize, side_count: usize) {
        let vertex = |ring: usize, side: usize| {
            (first_vertex + ring * side_count + side % side_count) as u16
        };
        for ring in 1..ring_count {
            for side in 0..side_count {
                let a = vertex(ring - 1, side);
                let b = vertex(ring - 1, side + 1);
                let c = vertex(ring, side + 1);
                let d = vertex(ring, side);
                self.indices.extend([a, b, c, a, c, d]);
            }
        }
        let top = ring_count - 1;
        for side in 2..side_count {
            self.indices
                .extend([vertex(top, 0), vertex(top, side - 1), vertex(top, side)]);
        }
    }
}

/// Collects the shapes of one level of detail.
pub struct FigureBuilder {
    pub meshes: MeshesByMaterial,
    /// From 0 for the finest to 2 for the coarsest.
    pub level: usize,
}

impl FigureBuilder {
    /// Adds a tube with a capped top, through rings that are listed from the bottom up.
    ///
    /// `finest_side_count` is the number of sides at the finest level. Coarser levels have fewer,
    /// and skip rings between the ends.
    pub fn add_tube(&mut self, material_name: &str, finest_side_count: usize, rings: &[Ring]) {
        let side_count = match self.level {
            0 => finest_side_count,
            1 => (finest_side_count * 5 / 9).max(4),
            _ if finest_side_count > 9 => 4,
            _ => 3,
        };
        let ring_stride = [1, 2, 4][self.level];
        let last = rings.len() - 1;
        let kept_rings: Vec<&Ring> = (0..=last)
            .filter(|&index| index % ring_stride == 0 || index == last)
            .map(|index| &rings[index])
            .collect();

        let material = MATERIALS
            .iter()
            .position(|material| material.name == material_name)
            .expect("a listed material");
        let mesh = &mut self.meshes[material];
        let first_vertex = mesh.positions.len();
        mesh.add_tube_vertices(&kept_rings, side_count);
        mesh.add_tube_triangles(first_vertex, kept_rings.len(), side_count);
    }

    /// Adds a rounded shape, nearly an ellipsoid, that moves with one joint.
    pub fn add_blob(
        &mut self,
        material_name: &str,
        finest_side_count: usize,
        centre: [f32; 3],
        radii: [f32; 3],
        joint: usize,
    ) {
        /// Each ring's height and width, as shares of the radii.
        const PROFILE: [(f32, f32); 5] = [
            (-1.0, 0.45),
            (-0.65, 0.88),
            (0.0, 1.0),
            (0.65, 0.88),
            (1.0, 0.45),
        ];
        let [x, y, z] = centre;
        let [radius_x, radius_y, radius_z] = radii;
        let rings = PROFILE.map(|(height, width)| {
            ring(
                [x, y, z + height * radius_z],
                [radius_x * width, radius_y * width],
                [joint; 2],
            )
        });
        self.add_tube(material_name, finest_side_count, &rings);
    }
}

//! The figure's materials, and the skinned grids of vertices that all its parts are made of.

use crate::skeleton::JOINTS;
use glam::Vec3;

pub struct Material {
    /// The crowd recolours a material whose name begins with top, bottom, skin or hair. One with a
    /// second word is given to only some people.
    pub name: &'static str,
    pub linear_color: [f32; 3],
}

#[rustfmt::skip]
pub const MATERIALS: [Material; 15] = [
    Material { name: "top", linear_color: [0.2, 0.3, 0.5] },
    Material { name: "bottom", linear_color: [0.05, 0.05, 0.08] },
    Material { name: "skin", linear_color: [0.6, 0.35, 0.25] },
    Material { name: "hair", linear_color: [0.04, 0.02, 0.01] },
    Material { name: "shoes", linear_color: [0.03, 0.024, 0.02] },
    Material { name: "soles", linear_color: [0.3, 0.28, 0.25] },
    Material { name: "plastic phone", linear_color: [0.01, 0.01, 0.012] },
    Material { name: "bottom coat", linear_color: [0.05, 0.05, 0.08] },
    Material { name: "hair long", linear_color: [0.04, 0.02, 0.01] },
    Material { name: "top coat", linear_color: [0.2, 0.3, 0.5] },
    Material { name: "canvas pack", linear_color: [0.035, 0.045, 0.06] },
    Material { name: "leather bag", linear_color: [0.1, 0.045, 0.022] },
    Material { name: "bottom cap", linear_color: [0.05, 0.05, 0.08] },
    Material { name: "bottom umbrella", linear_color: [0.05, 0.05, 0.08] },
    Material { name: "bottom skirt", linear_color: [0.05, 0.05, 0.08] },
];

/// A level of detail, named for the distance from which it is seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Close,
    Near,
    Middle,
    Far,
}

/// Each joint's share of a vertex.
pub type Weights = [f32; JOINTS.len()];

/// Returns the weights of a vertex that two joints share equally. They may be the same joint.
pub fn shared_by(joints: [usize; 2]) -> Weights {
    let mut weights = Weights::default();
    for joint in joints {
        weights[joint] += 0.5;
    }
    weights
}

pub fn blend_weights(from: Weights, to: Weights, share: f32) -> Weights {
    std::array::from_fn(|joint| from[joint] + (to[joint] - from[joint]) * share)
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub weights: Weights,
}

/// All triangles of one material.
#[derive(Default)]
pub struct SkinnedMesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
    /// The share of the sky that each vertex sees. It is empty unless that has been baked.
    pub openness: Vec<f32>,
}

/// One level of detail of the figure: a mesh for each of [`MATERIALS`].
pub type MeshesByMaterial = [SkinnedMesh; MATERIALS.len()];

impl SkinnedMesh {
    /// Returns each vertex's normal, as long as the area of the surface that it stands for.
    pub fn area_normals(&self) -> Vec<Vec3> {
        let mut normals = vec![Vec3::ZERO; self.vertices.len()];
        for triangle in self.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| usize::from(triangle[corner]));
            let [a, b, c] = corners.map(|vertex| self.vertices[vertex].position);
            for vertex in corners {
                normals[vertex] += (b - a).cross(c - a) / 6.0;
            }
        }
        normals
    }
}

/// Collects the shapes of one level of detail.
pub struct FigureBuilder {
    pub meshes: MeshesByMaterial,
    pub level: Level,
}

impl FigureBuilder {
    pub fn new(level: Level) -> Self {
        Self {
            meshes: Default::default(),
            level,
        }
    }

    pub fn mesh_of(&mut self, material_name: &str) -> &mut SkinnedMesh {
        let material = MATERIALS
            .iter()
            .position(|material| material.name == material_name)
            .expect("a listed material");
        &mut self.meshes[material]
    }

    /// Stretches a skin over closed loops of equally many vertices, each anticlockwise about the
    /// way to the next, and caps the last.
    pub fn add_skin(&mut self, material_name: &str, loops: &[Vec<Vertex>]) {
        /// Positions are rounded to this, so that the file compresses well.
        const STEP_M: f32 = 1.0 / 4096.0;
        let mesh = self.mesh_of(material_name);
        let first = mesh.vertices.len();
        mesh.vertices
            .extend(loops.iter().flatten().map(|vertex| Vertex {
                position: (vertex.position / STEP_M).round() * STEP_M,
                ..*vertex
            }));
        let sides = loops[0].len();
        let index = |row: usize, side: usize| (first + row * sides + side % sides) as u16;
        for row in 1..loops.len() {
            for side in 0..sides {
                let [a, b] = [side, side + 1].map(|side| index(row - 1, side));
                let [d, c] = [side, side + 1].map(|side| index(row, side));
                mesh.indices.extend([a, b, c, a, c, d]);
            }
        }
        let last = loops.len() - 1;
        for side in 2..sides {
            mesh.indices
                .extend([0, side - 1, side].map(|side| index(last, side)));
        }
    }
}

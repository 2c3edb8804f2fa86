//! Coarser levels of a figure that came with only one.

use super::body::SkinnedMesh;
use glam::{Vec3, Vec4};
use std::collections::BTreeMap;

impl SkinnedMesh {
    /// Returns a copy with at most `max_vertices`, made by vertex clustering. `standing` is where
    /// each vertex is, in metres, when the figure stands upright. A copy that is too coarse for its
    /// texture keeps only its vertices' colours.
    pub fn simplified(&self, standing: &[Vec3], max_vertices: usize) -> Self {
        const MIN_TEXTURED_VERTICES: usize = 500;
        // The seams of a texture split clusters again, so a textured copy may need fewer of them.
        let textured = [1, 2, 4]
            .into_iter()
            .filter(|_| max_vertices >= MIN_TEXTURED_VERTICES)
            .map(|divisor| self.clustered(standing, max_vertices / divisor, true))
            .find(|copy| copy.vertices.len() <= max_vertices);
        textured.unwrap_or_else(|| self.clustered(standing, max_vertices, false))
    }

    fn clustered(&self, standing: &[Vec3], max_clusters: usize, keeps_texture: bool) -> Self {
        /// Vertices of one cluster merge only within one cell of a grid of this many over their
        /// tile.
        const TEXTURE_CELLS: Vec4 = Vec4::new(32.0, 32.0, 1.0, 0.0);
        let representatives = cluster_vertices(standing, max_clusters);
        let mut coarse = Self {
            bones: self.bones.clone(),
            ..Self::default()
        };
        let mut coarse_indices = BTreeMap::new();
        for triangle in self.mesh.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| triangle[corner] as usize);
            let [a, b, c] = corners.map(|vertex| representatives[vertex]);
            let has_collapsed = a == b || b == c || c == a;
            if has_collapsed {
                continue;
            }
            for corner in corners {
                let vertex = representatives[corner];
                let data = Vec4::from(self.mesh.data[corner]) * f32::from(keeps_texture);
                let key = (vertex, (data * TEXTURE_CELLS).as_ivec4().to_array());
                let coarse_index = *coarse_indices.entry(key).or_insert_with(|| {
                    coarse.vertices.push(self.vertices[vertex]);
                    let paint = self.mesh.paint(vertex);
                    coarse
                        .mesh
                        .add_vertex(standing[vertex], Vec3::Z, paint, data)
                });
                coarse.mesh.indices.push(coarse_index);
            }
        }
        coarse
    }
}

/// Sorts vertices into ever larger cubic cells, until no more than `max_cells` are occupied.
/// Returns, for each vertex, the index of the first one in its cell.
fn cluster_vertices(positions: &[Vec3], max_cells: usize) -> Vec<usize> {
    const FIRST_CELL_M: f32 = 0.002;
    const CELL_GROWTH: f32 = 1.25;
    let mut representatives: Vec<usize> = (0..positions.len()).collect();
    let mut occupied_cells = positions.len();
    let mut cell_m = FIRST_CELL_M;
    while occupied_cells > max_cells {
        let mut first_in_cell: BTreeMap<[i32; 3], usize> = BTreeMap::new();
        for (vertex, &position) in positions.iter().enumerate() {
            // The middle of the body is a boundary of the cells, so the legs stay apart.
            let cell = (position / cell_m).floor().as_ivec3();
            representatives[vertex] = *first_in_cell.entry(cell.into()).or_insert(vertex);
        }
        occupied_cells = first_in_cell.len();
        cell_m *= CELL_GROWTH;
    }
    representatives
}

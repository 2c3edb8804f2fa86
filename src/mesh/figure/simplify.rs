//! Coarser levels of a figure that came with only one.

use super::body::Body;
use glam::{Vec3, Vec4};
use std::collections::BTreeMap;

impl Body {
    /// Merges vertices that share a cell, in ever larger cells, until no more than `most` are left. `standing`
    /// is where each is, in metres.
    pub fn simplified(&self, standing: &[Vec3], most: usize) -> Self {
        let mut keepers: Vec<usize> = (0..standing.len()).collect();
        let mut count = keepers.len();
        let mut cell_m = 0.002;
        while count > most {
            let mut cells: BTreeMap<[i32; 3], usize> = BTreeMap::new();
            // The middle of the body is a boundary of the cells, so the legs stay apart.
            keepers = (0..standing.len())
                .map(|index| {
                    *cells
                        .entry((standing[index] / cell_m).floor().as_ivec3().into())
                        .or_insert(index)
                })
                .collect();
            count = cells.len();
            cell_m *= 1.25;
        }
        let mut coarse = Self {
            bones: self.bones.clone(),
            ..Self::default()
        };
        let mut numbers = BTreeMap::new();
        for triangle in self.mesh.indices.chunks_exact(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| keepers[triangle[corner] as usize]);
            for keeper in [a, b, c].into_iter().filter(|_| a != b && b != c && c != a) {
                let number = *numbers.entry(keeper).or_insert_with(|| {
                    coarse.vertices.push(self.vertices[keeper]);
                    coarse.mesh.vertex(
                        standing[keeper],
                        Vec3::Z,
                        self.mesh.paint(keeper),
                        Vec4::ZERO,
                    )
                });
                coarse.mesh.indices.push(number);
            }
        }
        coarse
    }
}

//! Meshes rolling ground over a grid, for the parks and the mainland.

use super::builder::Mesh;
use super::paint::Paint;
use glam::{UVec2, Vec2, Vec3, Vec4};

/// Ground whose height is known everywhere, and the grid at which to sample it.
pub struct HeightField<'a> {
    /// The number of cells each way.
    pub cells: UVec2,
    /// Where a grid point, given by its column and row, lies on the map.
    pub grid_point: &'a dyn Fn(UVec2) -> Vec2,
    pub height_at: &'a dyn Fn(Vec2) -> f32,
    pub paint_at: &'a dyn Fn(Vec3) -> Paint,
    /// Cells that lie wholly under this height are left out.
    pub water_z: f32,
}

impl HeightField<'_> {
    /// Adds a vertex for each grid point, row by row, and triangles for the cells above water.
    pub fn add_to(&self, mesh: &mut Mesh) {
        let first = mesh.next_vertex();
        for grid_index in grid_indices(self.cells + 1) {
            let point = (self.grid_point)(grid_index);
            let position = point.extend((self.height_at)(point));
            let cell_diagonal_m = point.distance((self.grid_point)(grid_index + 1));
            let normal = self.normal_at(position, cell_diagonal_m.max(1.0) / 3.0);
            mesh.add_vertex(position, normal, (self.paint_at)(position), Vec4::ZERO);
        }
        mesh.triangulate_grid_where(first, self.cells.x + 1, |mesh, cell| {
            cell.iter()
                .any(|&vertex| mesh.vertex_position(vertex).z > self.water_z)
        });
    }

    /// Returns the unit normal at a point of the ground, by forward differences over `step_m`.
    fn normal_at(&self, position: Vec3, step_m: f32) -> Vec3 {
        let fall_along =
            |axis: Vec2| position.z - (self.height_at)(position.truncate() + axis * step_m);
        Vec3::new(fall_along(Vec2::X), fall_along(Vec2::Y), step_m).normalize()
    }
}

/// Returns the column and row of each entry of a grid, row by row.
pub fn grid_indices(counts: UVec2) -> impl Iterator<Item = UVec2> {
    (0..counts.element_product()).map(move |index| UVec2::new(index % counts.x, index / counts.x))
}

//! The mainland, as tiles of a height field that are split as the camera nears them.

use super::builder::{Bounds, Mesh};
use super::height_field::{HeightField, grid_indices};
use super::paint::{Finish, Paint};
use super::patches::{Detail, Material, Patch};
use crate::base::math::{lerp, pow, smoothstep};
use crate::base::polygon::Rect;
use crate::city::Terrain;
use glam::{UVec2, Vec2, Vec3, Vec4};

/// The mainland's lattice has even cells around the island, and cells that grow beyond them.
const EVEN_CELLS: UVec2 = UVec2::new(112, 144);
/// The number of growing cells on each side.
const GROWING_CELLS: u32 = 24;
/// The number of the lattice's cells along a side of a root tile.
const TILE_CELLS: u32 = 16;
/// How far the even cells reach beyond what is built.
const EVEN_MARGIN_M: f32 = 1400.0;
/// A tile's error is recorded in square blocks with this many cells along a side.
const BLOCK_CELLS: u32 = 2;
/// Ground under this height is hidden by the sea, so its shape does not matter.
const SHALLOWS_M: f32 = -0.5;
/// A cell with a longer diagonal than this could hold a river or an islet between its samples, so
/// its error is taken to be at least this share of that diagonal.
const WIDE_CELL_M: f32 = 250.0;
const WIDE_CELL_ERROR: f32 = 0.003;
/// Further than haze lets anyone see.
pub const HORIZON_M: f32 = 90_000.0;

/// Returns the column and row of each of the coarsest tiles.
pub fn root_tile_indices() -> impl Iterator<Item = [u32; 2]> {
    grid_indices((EVEN_CELLS + 2 * GROWING_CELLS) / TILE_CELLS).map(Into::into)
}

/// Returns the part of the map that one of the coarsest tiles covers.
pub fn root_tile_area(terrain: &Terrain, tile: [u32; 2]) -> Rect {
    CountryTile::unsplit(tile, Detail::Merged).area(terrain)
}

/// Adds a tile's ground for an export, where all tiles have the same level and so meet without
/// skirts.
pub fn add_tile_without_skirt(mesh: &mut Mesh, terrain: &Terrain, tile: [u32; 2], detail: Detail) {
    CountryTile::unsplit(tile, detail).add_surface(mesh, terrain);
}

/// Returns the part of the map in which the lattice's cells are even.
fn even_area(terrain: &Terrain) -> Rect {
    terrain.built_bounds.grown(EVEN_MARGIN_M)
}

/// Returns the mainland's paint at a point. In place of a colour it holds how wooded the point is,
/// and how far the lattice is fine enough there to say so.
fn country_paint(terrain: &Terrain, point: Vec2) -> Paint {
    /// Over this distance beyond the even cells, the woods fade to their mean.
    const FADE_M: f32 = 1200.0;
    let mainland = &terrain.mainland;
    let confidence = smoothstep(-FADE_M, 0.0, even_area(terrain).distance_inside(point));
    let tree_cover = lerp(
        0.5 * mainland.tree_scale,
        mainland.tree_cover(point),
        confidence,
    );
    Finish::Country.colored([tree_cover, confidence, 0.0].map(|share| (share * 255.0) as u8))
}

/// A rectangle of the mainland's lattice, with its own grid of heights. It can be split into finer
/// tiles until those follow the true ground.
#[derive(Clone, Copy, Debug)]
pub struct CountryTile {
    /// This and the span are in cells of the lattice, or binary fractions of them, which floats
    /// hold exactly.
    corner: Vec2,
    span: Vec2,
    /// The number of cells along each side of its own grid.
    cells: u32,
}

/// A tile's ground, and how far that is from the truth.
pub struct CountryMesh {
    pub patch: Patch,
    /// One for each block of cells in which the tile, or a finer one, may have land.
    pub errors: Vec<HeightError>,
}

/// The largest difference between the drawn and the true ground that was found in a box.
#[derive(Clone, Copy)]
pub struct HeightError {
    pub bounds: Bounds,
    pub error_m: f32,
}

impl HeightError {
    /// Returns the larger error, in a box that holds both boxes.
    pub fn union(self, other: Self) -> Self {
        let corners = [
            self.bounds.min,
            self.bounds.max,
            other.bounds.min,
            other.bounds.max,
        ];
        Self {
            bounds: Bounds::around(corners),
            error_m: self.error_m.max(other.error_m),
        }
    }
}

impl CountryTile {
    /// Returns the coarsest tiles, which together reach the horizon.
    pub fn roots() -> impl Iterator<Item = Self> {
        root_tile_indices().map(|tile| Self::unsplit(tile, Detail::Merged))
    }

    /// Returns the tile at a column and row of the coarsest tiles. At the coarsest level of detail,
    /// its grid is half as fine as the lattice.
    fn unsplit(tile: [u32; 2], detail: Detail) -> Self {
        Self {
            corner: (UVec2::from(tile) * TILE_CELLS).as_vec2(),
            span: Vec2::splat(TILE_CELLS as f32),
            cells: if detail == Detail::Merged {
                TILE_CELLS / 2
            } else {
                TILE_CELLS
            },
        }
    }

    /// Whether it is one of the coarsest tiles, which alone have a half-size grid.
    pub fn is_root(&self) -> bool {
        self.cells < TILE_CELLS
    }

    /// Returns where a point of the tile's own grid, given by its column and row, lies on the map.
    fn grid_point(&self, terrain: &Terrain, grid_index: Vec2) -> Vec2 {
        let even = even_area(terrain);
        // In cells of the lattice, from the corner of the even ones.
        let on_lattice =
            self.corner + self.span * grid_index / self.cells as f32 - GROWING_CELLS as f32;
        let cells_beyond = on_lattice - on_lattice.clamp(Vec2::ZERO, EVEN_CELLS.as_vec2());
        let share_beyond = cells_beyond / GROWING_CELLS as f32;
        let growth_m = share_beyond.map(|share| share.signum() * pow(share.abs(), 4.0) * HORIZON_M);
        even.min + even.size() * on_lattice / EVEN_CELLS.as_vec2() + growth_m
    }

    /// Returns the part of the map that the tile covers.
    pub fn area(&self, terrain: &Terrain) -> Rect {
        Rect::from_corners(
            self.grid_point(terrain, Vec2::ZERO),
            self.grid_point(terrain, Vec2::splat(self.cells as f32)),
        )
    }

    /// Returns the finer tiles that take its place. A root doubles its grid. Any other is halved
    /// across its longer side, or across both if it is nearly square.
    pub fn split(&self, terrain: &Terrain) -> Vec<Self> {
        if self.is_root() {
            return vec![Self {
                cells: TILE_CELLS,
                ..*self
            }];
        }
        let size = self.area(terrain).size();
        let is_long_side = size.cmpgt(Vec2::splat(size.max_element() / 2.0));
        let parts = UVec2::select(is_long_side, UVec2::splat(2), UVec2::ONE);
        let span = self.span / parts.as_vec2();
        grid_indices(parts)
            .map(|part| Self {
                corner: self.corner + span * part.as_vec2(),
                span,
                ..*self
            })
            .collect()
    }

    /// Builds the tile's ground with its skirt, and measures how far it is from the true ground.
    pub fn build_mesh(&self, terrain: &Terrain) -> CountryMesh {
        let mut patch = Patch::default();
        let ground = &mut patch[Material::Ground];
        self.add_surface(ground, terrain);
        let errors = self.measure_errors(ground, terrain);
        self.add_skirt(ground);
        // A tile that is all sea has vertices but no triangles.
        if ground.indices.is_empty() {
            *ground = Mesh::default();
        }
        CountryMesh { patch, errors }
    }

    /// Adds the tile's height field, less the cells that are under the sea.
    fn add_surface(&self, mesh: &mut Mesh, terrain: &Terrain) {
        let surface = HeightField {
            cells: UVec2::splat(self.cells),
            grid_point: &|index| self.grid_point(terrain, index.as_vec2()),
            height_at: &|point| terrain.mainland.height_at(point),
            paint_at: &|position| country_paint(terrain, position.truncate()),
            water_z: 0.0,
        };
        surface.add_to(mesh);
    }

    /// Returns the largest error in each block of the meshed `surface` that may hold land.
    fn measure_errors(&self, surface: &Mesh, terrain: &Terrain) -> Vec<HeightError> {
        let block_error = |block: UVec2| {
            let cells =
                grid_indices(UVec2::splat(BLOCK_CELLS)).map(|cell| block * BLOCK_CELLS + cell);
            cells
                .filter_map(|cell| self.cell_error(surface, terrain, cell))
                .reduce(HeightError::union)
        };
        grid_indices(UVec2::splat(self.cells / BLOCK_CELLS))
            .filter_map(block_error)
            .collect()
    }

    /// Compares the middle of one of the surface's cells with the true ground. None if the cell is
    /// surely all water.
    fn cell_error(&self, surface: &Mesh, terrain: &Terrain, cell: UVec2) -> Option<HeightError> {
        let row_length = self.cells + 1;
        let vertex_at = |index: UVec2| surface.vertex_position(index.y * row_length + index.x);
        let south_west = vertex_at(cell);
        let south_east = vertex_at(cell + UVec2::X);
        let north_west = vertex_at(cell + UVec2::Y);
        let north_east = vertex_at(cell + UVec2::ONE);
        // The cell's two triangles meet along this diagonal.
        let drawn = south_west.midpoint(north_east);
        let truth = drawn.with_z(terrain.mainland.height_at(drawn.truncate()));
        let bounds = Bounds::around([south_west, south_east, north_west, north_east, truth]);
        let error_m = (truth.z.max(SHALLOWS_M) - drawn.z.max(SHALLOWS_M)).abs();
        let diagonal_m = south_west.truncate().distance(north_east.truncate());
        if diagonal_m > WIDE_CELL_M {
            return Some(HeightError {
                bounds,
                error_m: error_m.max(WIDE_CELL_ERROR * diagonal_m),
            });
        }
        (bounds.max.z > SHALLOWS_M).then_some(HeightError { bounds, error_m })
    }

    /// Returns the vertices round the edge of the tile's grid, anticlockwise and back to the first.
    fn boundary_vertices(&self) -> Vec<u32> {
        let last = self.cells;
        let row_length = last + 1;
        let south = 0..last;
        let east = (0..last).map(|row| row * row_length + last);
        let north = (0..last).map(|step| last * row_length + last - step);
        let west = (0..last).map(|step| (last - step) * row_length);
        south
            .chain(east)
            .chain(north)
            .chain(west)
            .chain([0])
            .collect()
    }

    /// Hangs an outward-facing wall from each edge of the surface down to the sea. It closes the
    /// gap to a neighbour of any other level.
    fn add_skirt(&self, mesh: &mut Mesh) {
        let boundary = self.boundary_vertices();
        let first_foot = mesh.next_vertex();
        for &top in &boundary {
            let top_position = mesh.vertex_position(top);
            let foot_position = top_position.with_z(top_position.z.min(SHALLOWS_M));
            // It is lit and painted as the ground above it, so that it passes for that.
            let normal = Vec3::from_slice(&mesh.normals[top as usize].map(f32::from)).normalize();
            mesh.add_vertex(foot_position, normal, mesh.paint(top as usize), Vec4::ZERO);
        }
        for (tops, foot) in boundary.windows(2).zip(first_foot..) {
            let is_above_sea = tops.iter().any(|&top| mesh.vertex_position(top).z > 0.0);
            if is_above_sea {
                mesh.add_quad([foot, foot + 1, tops[1], tops[0]]);
            }
        }
    }
}

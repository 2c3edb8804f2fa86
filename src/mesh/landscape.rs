//! Rolling ground and water: the parks, the mainland and the sea.

use super::builder::{Bounds, Mesh};
use super::ground::LAWN;
use super::paint::{Finish, Paint};
use super::patches::{Detail, Material, Patch};
use crate::base::math::{lerp, pow, smoothstep};
use crate::base::polygon::Rect;
use crate::city::{LAKE_LEVEL_M, Park, Terrain};
use glam::{UVec2, Vec2, Vec3, Vec4};

const PARK_STEP_M: f32 = 5.0;
/// A lawn is cut into equal tiles of at most this side, so that what is out of sight is not drawn.
const LAWN_TILE_M: f32 = 300.0;
/// The lawn is drawn this far under its true height, so that paths lie clear of it.
const PATH_LIFT_M: f32 = 0.07;
const PATH: Paint = Finish::Gravel.of([186, 170, 140]);
pub const SEA: Paint = Finish::Glass.of([26, 58, 66]);
const LAKE: Paint = Finish::Glass.of([34, 56, 44]);
/// The mainland's lattice has even cells around the island, and cells that grow beyond them.
const EVEN_CELLS: UVec2 = UVec2::new(112, 144);
const GROWING_CELLS: u32 = 24;
const TILE_CELLS: u32 = 16;
const EVEN_MARGIN_M: f32 = 1400.0;
/// Each way of the blocks in which a tile's error is recorded.
const BLOCK_CELLS: u32 = 2;
/// Ground under this height is hidden by the sea, so its shape does not matter.
const SHALLOWS_M: f32 = -0.5;
/// A cell with a longer diagonal than this could hold a river or an islet between its samples, so its error is taken to
/// be at least this share of that diagonal.
const WIDE_CELL_M: f32 = 250.0;
const WIDE_CELL_ERROR: f32 = 0.003;
/// Further than haze lets anyone see.
const HORIZON_M: f32 = 90_000.0;

/// A height field over a lattice of points. Cells that lie wholly under `flooded_m` are left out.
fn relief(
    mesh: &mut Mesh,
    cells: UVec2,
    point: impl Fn(UVec2) -> Vec2,
    height: impl Fn(Vec2) -> f32,
    paint: impl Fn(Vec3) -> Paint,
    flooded_m: f32,
) {
    let first = mesh.positions.len() as u32;
    for row in 0..=cells.y {
        for column in 0..=cells.x {
            let here = point(UVec2::new(column, row));
            let step_m = here
                .distance(point(UVec2::new(column + 1, row + 1)))
                .max(1.0)
                / 3.0;
            let position = here.extend(height(here));
            let fall = [Vec2::X, Vec2::Y].map(|axis| position.z - height(here + axis * step_m));
            mesh.vertex(
                position,
                Vec2::from(fall).extend(step_m).normalize(),
                paint(position),
                Vec4::ZERO,
            );
        }
    }
    mesh.join_rows(first, cells.x + 1, |mesh, cell| {
        cell.iter()
            .any(|&i| mesh.positions[i as usize][2] > flooded_m)
    });
}

/// The column and the row of each square of a grid, row by row.
fn squares(counts: UVec2) -> impl Iterator<Item = UVec2> {
    (0..counts.element_product()).map(move |index| UVec2::new(index % counts.x, index / counts.x))
}

fn lawn_tile_counts(park: &Park) -> UVec2 {
    (park.bounds.size() / LAWN_TILE_M).ceil().as_uvec2()
}

pub fn lawn_tiles(park: &Park) -> impl Iterator<Item = [u32; 2]> {
    squares(lawn_tile_counts(park)).map(Into::into)
}

pub fn lawn(ground: &mut Mesh, park: &Park, tile: [u32; 2], detail: Detail) {
    let bounds = park.bounds;
    let tiles = lawn_tile_counts(park);
    let step_m = if detail == Detail::Merged {
        6.0 * PARK_STEP_M
    } else {
        PARK_STEP_M
    };
    let cells = (bounds.size() / tiles.as_vec2() / step_m).ceil().as_uvec2();
    relief(
        ground,
        cells,
        |cell| {
            bounds.min
                + bounds.size() * (UVec2::from(tile) * cells + cell).as_vec2()
                    / (tiles * cells).as_vec2()
        },
        |point| {
            park.height(point) - PATH_LIFT_M * smoothstep(0.0, PARK_STEP_M, bounds.depth(point))
        },
        |point| {
            let bank = smoothstep(LAKE_LEVEL_M + 0.45, LAKE_LEVEL_M, point.z);
            let grass = LAWN
                .shaded(1.06 - 0.3 * park.woodedness(point.truncate()))
                .color;
            let mix = |channel: usize| {
                lerp(grass[channel].into(), [112.0, 102.0, 76.0][channel], bank) as u8
            };
            Finish::Lawn.of([0, 1, 2].map(mix))
        },
        LAKE_LEVEL_M,
    );
}

pub fn paths_and_lake(patch: &mut Patch, park: &Park) {
    let ground = &mut patch[Material::Ground];
    let bounds = park.bounds;
    let mut pave = |corners: [Vec2; 4], lift_m: f32| {
        ground.face(&corners.map(|p| p.extend(park.height(p) + lift_m)), PATH)
    };
    for circuit in &park.circuits {
        let [outer, inner] = [-1.0, 1.0].map(|side| circuit.mitred(side * Park::PATH_HALF_WIDTH_M));
        for ((a, b), (c, d)) in outer.edges().zip(inner.edges()) {
            pave([a, b, d, c], 0.02);
        }
    }
    for &[from, to] in &park.approaches {
        let steps = (from.distance(to) / 5.0).ceil();
        let left = (to - from).normalize().perp() * Park::PATH_HALF_WIDTH_M;
        for step in 0..steps as u32 {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            pave(
                [a - left, b - left, b + left, a + left]
                    .map(|point| point.clamp(bounds.min, bounds.max)),
                0.005,
            );
        }
    }
    patch[Material::Water].lid(
        &Rect::around(park.lake_centre, park.lake_radii * 1.4).polygon(),
        LAKE_LEVEL_M,
        LAKE,
    );
}

pub fn mainland_tiles() -> impl Iterator<Item = [u32; 2]> {
    squares((EVEN_CELLS + 2 * GROWING_CELLS) / TILE_CELLS).map(Into::into)
}

pub fn tile_bounds(terrain: &Terrain, tile: [u32; 2]) -> Rect {
    CountryTile::whole(tile, Detail::Merged).area(terrain)
}

/// For an export, where all tiles have the same level and so meet without skirts.
pub fn mainland(patch: &mut Patch, terrain: &Terrain, tile: [u32; 2], detail: Detail) {
    CountryTile::whole(tile, detail).add_surface(&mut patch[Material::Ground], terrain);
}

/// A rectangle of the mainland's lattice, with its own grid of heights. It can be split into finer tiles until those
/// follow the true ground.
#[derive(Clone, Copy, Debug)]
pub struct CountryTile {
    /// In cells of the lattice, or binary fractions of them, which floats hold exactly.
    corner: Vec2,
    span: Vec2,
    /// Each way of its own grid.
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
    /// The coarsest tiles, which together reach the horizon.
    pub fn roots() -> impl Iterator<Item = Self> {
        mainland_tiles().map(|tile| Self::whole(tile, Detail::Merged))
    }

    fn whole(tile: [u32; 2], detail: Detail) -> Self {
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

    pub fn is_root(&self) -> bool {
        self.cells < TILE_CELLS
    }

    /// The point so many of its own cells from its corner.
    fn point(&self, terrain: &Terrain, cell: Vec2) -> Vec2 {
        let even = terrain.built_bounds.grown(EVEN_MARGIN_M);
        let cell = self.corner + self.span * cell / self.cells as f32 - GROWING_CELLS as f32;
        let beyond = (cell - cell.clamp(Vec2::ZERO, EVEN_CELLS.as_vec2())) / GROWING_CELLS as f32;
        let growth_m = beyond.map(|share| share.signum() * pow(share.abs(), 4.0) * HORIZON_M);
        even.min + even.size() * cell / EVEN_CELLS.as_vec2() + growth_m
    }

    pub fn area(&self, terrain: &Terrain) -> Rect {
        Rect::between(
            self.point(terrain, Vec2::ZERO),
            self.point(terrain, Vec2::splat(self.cells as f32)),
        )
    }

    /// The tiles that take its place. A root doubles its grid. Any other is halved across its longer side, or across
    /// both if it is nearly square.
    pub fn split(&self, terrain: &Terrain) -> Vec<Self> {
        if self.is_root() {
            return vec![Self {
                cells: TILE_CELLS,
                ..*self
            }];
        }
        let size = self.area(terrain).size();
        let parts = UVec2::select(
            size.cmpgt(Vec2::splat(size.max_element() / 2.0)),
            UVec2::splat(2),
            UVec2::ONE,
        );
        let span = self.span / parts.as_vec2();
        squares(parts)
            .map(|part| Self {
                corner: self.corner + span * part.as_vec2(),
                span,
                ..*self
            })
            .collect()
    }

    pub fn mesh(&self, terrain: &Terrain) -> CountryMesh {
        let mut patch = Patch::default();
        let ground = &mut patch[Material::Ground];
        self.add_surface(ground, terrain);
        let errors = self.errors(ground, terrain);
        self.add_skirt(ground);
        if ground.indices.is_empty() {
            *ground = Mesh::default();
        }
        CountryMesh { patch, errors }
    }

    fn add_surface(&self, mesh: &mut Mesh, terrain: &Terrain) {
        let mainland = &terrain.mainland;
        let even = terrain.built_bounds.grown(EVEN_MARGIN_M);
        // The country's "colour" is how wooded it is, and how far the lattice is fine enough to say so.
        let paint = |point: Vec3| {
            let surety = smoothstep(-1200.0, 0.0, even.depth(point.truncate()));
            let woods = lerp(
                0.5 * mainland.trees,
                mainland.woodedness(point.truncate()),
                surety,
            );
            Finish::Country.of([woods, surety, 0.0].map(|share| (share * 255.0) as u8))
        };
        let point = |cell: UVec2| self.point(terrain, cell.as_vec2());
        relief(
            mesh,
            UVec2::splat(self.cells),
            point,
            |spot| mainland.height(spot),
            paint,
            0.0,
        );
    }

    fn errors(&self, surface: &Mesh, terrain: &Terrain) -> Vec<HeightError> {
        let block_error = |block: UVec2| {
            let cells = squares(UVec2::splat(BLOCK_CELLS)).map(|cell| block * BLOCK_CELLS + cell);
            cells
                .filter_map(|cell| self.cell_error(surface, terrain, cell))
                .reduce(HeightError::union)
        };
        squares(UVec2::splat(self.cells / BLOCK_CELLS))
            .filter_map(block_error)
            .collect()
    }

    /// Compares the middle of one of the surface's cells with the true ground. None if the cell is surely all water.
    fn cell_error(&self, surface: &Mesh, terrain: &Terrain, cell: UVec2) -> Option<HeightError> {
        let vertex =
            |at: UVec2| Vec3::from(surface.positions[(at.y * (self.cells + 1) + at.x) as usize]);
        let [first, right, above, last] =
            [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| vertex(cell + step));
        // The cell's two triangles meet along this diagonal.
        let drawn = first.midpoint(last);
        let truth = drawn.with_z(terrain.mainland.height(drawn.truncate()));
        let bounds = Bounds::around([first, right, above, last, truth]);
        let error_m = (truth.z.max(SHALLOWS_M) - drawn.z.max(SHALLOWS_M)).abs();
        let diagonal_m = first.truncate().distance(last.truncate());
        if diagonal_m > WIDE_CELL_M {
            return Some(HeightError {
                bounds,
                error_m: error_m.max(WIDE_CELL_ERROR * diagonal_m),
            });
        }
        (bounds.max.z > SHALLOWS_M).then_some(HeightError { bounds, error_m })
    }

    /// Hangs a wall from each edge down to the sea. It closes the gap to a neighbour of any other level.
    fn add_skirt(&self, mesh: &mut Mesh) {
        let last = self.cells;
        let width = last + 1;
        // Anticlockwise, so that the walls face outwards.
        let south = 0..last;
        let east = (0..last).map(|row| row * width + last);
        let north = (0..last).map(|step| last * width + last - step);
        let west = (0..last).map(|step| (last - step) * width);
        let rim: Vec<u32> = south
            .chain(east)
            .chain(north)
            .chain(west)
            .chain([0])
            .collect();
        let first_foot = mesh.positions.len() as u32;
        for top in rim.iter().map(|&top| top as usize) {
            let position = Vec3::from(mesh.positions[top]);
            // Lit and painted as the ground above it, so that it passes for that.
            let normal = Vec3::from_slice(&mesh.normals[top].map(f32::from)).normalize();
            mesh.vertex(
                position.with_z(position.z.min(SHALLOWS_M)),
                normal,
                mesh.paint(top),
                Vec4::ZERO,
            );
        }
        for (tops, foot) in rim.windows(2).zip(first_foot..) {
            if tops
                .iter()
                .any(|&top| mesh.positions[top as usize][2] > 0.0)
            {
                mesh.quad([foot, foot + 1, tops[1], tops[0]]);
            }
        }
    }
}

/// A disc that follows the eye, in rings so that no triangle is too large to interpolate well.
pub fn sea() -> Mesh {
    let mut mesh = Mesh::default();
    let rings = [4.0 * HORIZON_M, 30_000.0, 6000.0, 1200.0, 200.0, 0.0].map(|radius| [radius, 0.0]);
    mesh.lathe(Vec3::ZERO, &rings, 12, SEA);
    mesh
}

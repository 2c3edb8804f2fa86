//! Rolling ground and water: the parks, the mainland and the sea.

use super::builder::Mesh;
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
            let step_m = here.distance(point(UVec2::new(column + 1, row + 1))).max(1.0) / 3.0;
            let position = here.extend(height(here));
            let fall = [Vec2::X, Vec2::Y].map(|axis| position.z - height(here + axis * step_m));
            mesh.vertex(position, Vec2::from(fall).extend(step_m).normalize(), paint(position), Vec4::ZERO);
        }
    }
    mesh.join_rows(first, cells.x + 1, |mesh, cell| cell.iter().any(|&i| mesh.positions[i as usize][2] > flooded_m));
}

fn lawn_tile_counts(park: &Park) -> UVec2 {
    (park.bounds.size() / LAWN_TILE_M).ceil().as_uvec2()
}

pub fn lawn_tiles(park: &Park) -> impl Iterator<Item = [u32; 2]> {
    let tiles = lawn_tile_counts(park);
    (0..tiles.element_product()).map(move |tile| [tile % tiles.x, tile / tiles.x])
}

pub fn lawn(ground: &mut Mesh, park: &Park, tile: [u32; 2], detail: Detail) {
    let (bounds, tiles) = (park.bounds, lawn_tile_counts(park));
    let step_m = if detail == Detail::Lumps { 6.0 * PARK_STEP_M } else { PARK_STEP_M };
    let cells = (bounds.size() / tiles.as_vec2() / step_m).ceil().as_uvec2();
    relief(
        ground,
        cells,
        |cell| bounds.min + bounds.size() * (UVec2::from(tile) * cells + cell).as_vec2() / (tiles * cells).as_vec2(),
        |point| park.height(point) - PATH_LIFT_M * smoothstep(0.0, PARK_STEP_M, bounds.depth(point)),
        |point| {
            let bank = smoothstep(LAKE_LEVEL_M + 0.45, LAKE_LEVEL_M, point.z);
            let grass = LAWN.shaded(1.06 - 0.3 * park.woodedness(point.truncate())).color;
            let mix = |channel: usize| lerp(grass[channel].into(), [112.0, 102.0, 76.0][channel], bank) as u8;
            Finish::Lawn.of([0, 1, 2].map(mix))
        },
        LAKE_LEVEL_M,
    );
}

pub fn paths_and_lake(patch: &mut Patch, park: &Park) {
    let (ground, bounds) = (&mut patch[Material::Ground], park.bounds);
    let mut pave =
        |corners: [Vec2; 4], lift_m: f32| ground.face(&corners.map(|p| p.extend(park.height(p) + lift_m)), PATH);
    for circuit in &park.circuits {
        let [outer, inner] = [-1.0, 1.0].map(|side| circuit.mitred(side * Park::PATH_HALF_WIDTH_M));
        for ((a, b), (c, d)) in outer.edges().zip(inner.edges()) {
            pave([a, b, d, c], 0.02);
        }
    }
    for &[from, to] in &park.approaches {
        let (steps, left) =
            ((from.distance(to) / 5.0).ceil(), (to - from).normalize().perp() * Park::PATH_HALF_WIDTH_M);
        for step in 0..steps as u32 {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            pave([a - left, b - left, b + left, a + left].map(|point| point.clamp(bounds.min, bounds.max)), 0.005);
        }
    }
    patch[Material::Water].lid(&Rect::around(park.lake_centre, park.lake_radii * 1.4).polygon(), LAKE_LEVEL_M, LAKE);
}

pub fn mainland_tiles() -> impl Iterator<Item = [u32; 2]> {
    let tiles = (EVEN_CELLS + 2 * GROWING_CELLS) / TILE_CELLS;
    (0..tiles.element_product()).map(move |tile| [tile % tiles.x, tile / tiles.x])
}

/// A point of a tile's lattice.
fn lattice_point(terrain: &Terrain, tile: [u32; 2], cell: UVec2) -> Vec2 {
    let even = terrain.built_bounds.grown(EVEN_MARGIN_M);
    let cell = (UVec2::from(tile) * TILE_CELLS + cell).as_vec2() - GROWING_CELLS as f32;
    let beyond = (cell - cell.clamp(Vec2::ZERO, EVEN_CELLS.as_vec2())) / GROWING_CELLS as f32;
    even.min + even.size() * cell / EVEN_CELLS.as_vec2() + beyond.map(|b| b.signum() * pow(b.abs(), 4.0) * HORIZON_M)
}

pub fn tile_bounds(terrain: &Terrain, tile: [u32; 2]) -> Rect {
    Rect::between(lattice_point(terrain, tile, UVec2::ZERO), lattice_point(terrain, tile, UVec2::splat(TILE_CELLS)))
}

pub fn mainland(patch: &mut Patch, terrain: &Terrain, tile: [u32; 2], detail: Detail) {
    let (even, stride) = (terrain.built_bounds.grown(EVEN_MARGIN_M), if detail == Detail::Lumps { 2 } else { 1 });
    let point = |cell: UVec2| lattice_point(terrain, tile, cell * stride);
    // Along a tile's edge the ground follows the coarser lattice, so that tiles meet at any level.
    let tile_area = tile_bounds(terrain, tile);
    let height = |spot: Vec2| {
        let on_edge = |axis: UVec2| {
            let line = |step: u32| lattice_point(terrain, tile, axis * step).dot(axis.as_vec2());
            let odd = (1..TILE_CELLS).step_by(2).find(|&step| line(step) == spot.dot(axis.as_vec2()))?;
            let [before, after] = [odd - 1, odd + 1]
                .map(|step| terrain.mainland.height(spot + axis.as_vec2() * (line(step) - line(odd))));
            Some(lerp(before, after, (line(odd) - line(odd - 1)) / (line(odd + 1) - line(odd - 1))))
        };
        (tile_area.depth(spot) == 0.0)
            .then(|| on_edge(UVec2::X).or_else(|| on_edge(UVec2::Y)))
            .flatten()
            .unwrap_or_else(|| terrain.mainland.height(spot))
    };
    // The country's "colour" is how wooded it is, and how far the lattice is fine enough to say so.
    let paint = |point: Vec3| {
        let surety = smoothstep(-1200.0, 0.0, even.depth(point.truncate()));
        let woods = lerp(0.5 * terrain.mainland.trees, terrain.mainland.woodedness(point.truncate()), surety);
        Finish::Country.of([woods, surety, 0.0].map(|share| (share * 255.0) as u8))
    };
    relief(&mut patch[Material::Ground], UVec2::splat(TILE_CELLS / stride), point, height, paint, 0.0);
}

/// A disc that follows the eye, in rings so that no triangle is too large to interpolate well.
pub fn sea() -> Mesh {
    let mut mesh = Mesh::default();
    let rings = [4.0 * HORIZON_M, 30_000.0, 6000.0, 1200.0, 200.0, 0.0].map(|radius| [radius, 0.0]);
    mesh.lathe(Vec3::ZERO, &rings, 12, SEA);
    mesh
}

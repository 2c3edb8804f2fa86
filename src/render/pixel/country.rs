//! The mainland around the city, in squares of ground with the trees of their woods.

use super::ink::cell_hash;
use super::scenery::{SceneryPiece, patch_faces};
use super::space::{ArtRect, ArtSpace, Flattening, ROWS_PER_M};
use crate::base::polygon::Rect;
use crate::city::{City, Prop, PropFooting, PropKind};
use crate::mesh::instances::Instance;
use crate::mesh::{Bounds, Finish, Material, Patch};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use std::collections::{BTreeMap, BTreeSet};

const SQUARE_M: f32 = 96.0;
/// The cells along a side of a square. Each has room for one tree.
const CELLS: i32 = 12;
const CELL_M: f32 = SQUARE_M / CELLS as f32;
/// A line of sight is followed up to so many steps of this height, which is over every hill.
const SIGHT_STEP_M: f32 = 50.0;
const SIGHT_STEPS: u8 = 18;
/// Trees and the ground between samples reach no further than this from the sampled ground.
const MARGIN_M: f32 = 20.0;
const FIELD_CELLS: IVec2 = IVec2::new(10, 7);
const PASTURE: [u8; 3] = [90, 130, 60];
/// Wheat, and ploughed soil.
const CROPS: [[u8; 3]; 2] = [[200, 170, 90], [120, 90, 55]];
const HEDGEROW_SHARE: f32 = 0.2;
const MIN_WOODED_LEVEL_M: f32 = 1.5;
/// No wood is drawn this near to a road or a prop.
const CLEARING_M: f32 = 6.0;

/// The box around each square that has been looked at. None for one that is all under water.
#[derive(Default)]
pub struct CountrySquares(BTreeMap<[i32; 2], Option<Bounds>>);

fn square_area(square: [i32; 2]) -> Rect {
    let min = IVec2::from(square).as_vec2() * SQUARE_M;
    Rect::from_corners(min, min + SQUARE_M)
}

/// The points of a square's ground, `stride` cells apart, in rows from the south.
fn ground_points(city: &City, square: [i32; 2], stride: i32) -> impl Iterator<Item = Vec3> {
    let corners = ArtRect::new(IVec2::ZERO, IVec2::splat(CELLS / stride + 1)).pixels();
    corners.map(move |corner| {
        let spot = square_area(square).min + (corner * stride).as_vec2() * CELL_M;
        spot.extend(city.terrain.mainland.height_at(spot))
    })
}

impl CountrySquares {
    /// Returns the squares that may reach into a rectangle.
    pub fn in_view(
        &mut self,
        city: &City,
        space: ArtSpace,
        rect: ArtRect,
        flattening: Flattening,
    ) -> Vec<[i32; 2]> {
        let (min, max) = (rect.min.as_vec2(), rect.max.as_vec2());
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)];
        let mut candidates = BTreeSet::new();
        for step in 0..SIGHT_STEPS {
            let heights = [step, step + 1].map(|step| f32::from(step) * SIGHT_STEP_M * ROWS_PER_M);
            let points =
                heights.map(|height| corners.map(|corner| flattening.undo(corner, height)));
            let spots = points
                .as_flattened()
                .iter()
                .map(|&point| space.to_grid(point).xy());
            let area = Rect::around(spots).grown(MARGIN_M);
            let squares = ArtRect::around([area.min / SQUARE_M, area.max / SQUARE_M]);
            candidates.extend(squares.pixels().map(<[i32; 2]>::from));
        }
        let is_in_view = |square: &[i32; 2]| {
            let bounds = self.0.entry(*square).or_insert_with(|| {
                let ground = Bounds::around(ground_points(city, *square, 3));
                (ground.max.z > -CELL_M / 2.0).then_some(Bounds {
                    min: ground.min - MARGIN_M,
                    max: ground.max + MARGIN_M,
                })
            });
            bounds.is_some_and(|bounds| space.rect_of(&bounds, flattening).touches(rect))
        };
        candidates.into_iter().filter(is_in_view).collect()
    }
}

pub fn country_square(city: &City, space: ArtSpace, square: [i32; 2]) -> SceneryPiece {
    let mainland = &city.terrain.mainland;
    let mut patch = Patch::default();
    let ground = &mut patch[Material::Ground];
    let corners = ArtRect::new(IVec2::from(square) * CELLS, IVec2::splat(CELLS + 1));
    // A cell takes the paint of its first corner.
    for (cell, point) in corners.pixels().zip(ground_points(city, square, 1)) {
        let fall = |axis: Vec2| point.z - mainland.height_at(point.xy() + axis * CELL_M);
        let normal = Vec3::new(fall(Vec2::X), fall(Vec2::Y), CELL_M).normalize();
        ground.add_vertex(
            point,
            normal,
            Finish::Country.colored(crop_in(city, cell).unwrap_or(PASTURE)),
            Vec4::ZERO,
        );
    }
    ground.triangulate_grid(0, CELLS as u32 + 1);
    let cells = ArtRect::new(IVec2::from(square) * CELLS, IVec2::splat(CELLS));
    SceneryPiece {
        faces: patch_faces(space, &patch),
        trees: cells
            .pixels()
            .filter_map(|cell| woodland_tree(city, cell))
            .collect(),
        area: square_area(square),
    }
}

/// The colour of the crop in one cell, if it is in a field that is open, dry and tilled.
fn crop_in(city: &City, cell: IVec2) -> Option<[u8; 3]> {
    const MAX_TREE_COVER: f32 = 0.35;
    const MIN_LEVEL_M: f32 = 4.0;
    let field = cell.div_euclid(FIELD_CELLS);
    let crop = *CROPS.get(cell_hash(field, 21) as usize % 6)?;
    let middle = (field.as_vec2() + 0.5) * FIELD_CELLS.as_vec2() * CELL_M;
    let mainland = &city.terrain.mainland;
    let is_tilled = !is_headland(cell)
        && mainland.tree_cover(middle) < MAX_TREE_COVER
        && mainland.height_at(middle) > MIN_LEVEL_M;
    is_tilled.then_some(crop)
}

/// Whether a cell is in the strip between two fields.
fn is_headland(cell: IVec2) -> bool {
    cell.rem_euclid(FIELD_CELLS).min_element() == 0
}

/// The tree in one cell of the mainland, if the cell is in a wood or a hedgerow.
fn woodland_tree(city: &City, cell: IVec2) -> Option<Instance> {
    let mainland = &city.terrain.mainland;
    let hash = cell_hash(cell, 20);
    let [east, north, rank, size] = hash.to_le_bytes().map(|byte| f32::from(byte) / 256.0);
    let spot = (cell.as_vec2() + 0.8 * Vec2::new(east, north)) * CELL_M;
    let is_in_hedgerow = is_headland(cell) && rank < HEDGEROW_SHARE;
    let is_in_wood = mainland.tree_cover(spot) > 0.35 + 0.9 * rank;
    if !(is_in_hedgerow || is_in_wood) || crop_in(city, cell).is_some() {
        return None;
    }
    let foot = spot.extend(mainland.height_at(spot));
    let is_free = foot.z > MIN_WOODED_LEVEL_M
        && city.terrain.land_at(spot).is_none()
        && city.features_near(spot, CLEARING_M).is_empty();
    let kind = if hash.is_multiple_of(3) {
        PropKind::Conifer
    } else {
        PropKind::Tree
    };
    let tree = Prop {
        scale: 1.0 + 0.5 * size,
        ..Prop::new(kind, foot, Vec2::X, PropFooting::Fixed)
    };
    is_free.then(|| Instance::from_prop(&tree, hash))
}

//! A house's porch, its garden path and its hedge or fence, in the frame of its front wall.

use super::{Variation, choice};
use crate::city::{Building, BuildingUse, Wall};
use crate::mesh::roofs::pitched_roof_paint;
use crate::mesh::{BeamSection, Class, Finish, Mesh, Paint, Sides};
use glam::Vec3;
use std::ops::Range;

const WOODWORK: Paint = Finish::Matte.colored([232, 230, 222]);

/// The ground between a house's door and the street.
struct FrontGarden<'a> {
    house: &'a Building,
    wall: &'a Wall,
    door_x: f32,
    /// From the wall to the far edge of the lot.
    depth_m: f32,
    ground_z: f32,
}

/// Adds a path, a porch and a boundary, if this wall has the door of a home and there is room in
/// front of it.
pub fn add_front_garden(mesh: &mut Mesh, house: &Building, wall: &Wall, variation: Variation) {
    const MIN_DEPTH_M: f32 = 3.0;
    let Some(door_x) = wall.door_m else { return };
    let depth_m = house.lot.extent_along(wall.start, wall.outward());
    if house.usage != BuildingUse::Homes || depth_m < MIN_DEPTH_M {
        return;
    }
    let garden = FrontGarden {
        house,
        wall,
        door_x,
        depth_m,
        ground_z: house.floor_level_m(0.0),
    };
    mesh.with_class(Class::Sidewalk, |mesh| garden.add_path(mesh));
    garden.add_porch(mesh, variation);
    garden.add_boundary(mesh, variation);
}

impl FrontGarden<'_> {
    /// Adds a stone path from the door to the street.
    fn add_path(&self, mesh: &mut Mesh) {
        const HALF_WIDTH_M: f32 = 0.6;
        mesh.add_box(
            [
                self.door_x - HALF_WIDTH_M,
                -self.depth_m,
                self.ground_z - 0.1,
            ],
            [self.door_x + HALF_WIDTH_M, 0.0, self.ground_z + 0.03],
            Paint::GRANITE.shaded(1.15),
        );
    }

    /// Adds a lean-to roof on two posts over the door. On some houses it reaches the nearer corner.
    fn add_porch(&self, mesh: &mut Mesh, variation: Variation) {
        let Self {
            door_x, ground_z, ..
        } = *self;
        let is_wide = variation.chance(choice::MAIN_FEATURE, 0.4);
        let half_width_m = if is_wide {
            door_x.min(self.wall.length_m - door_x)
        } else {
            1.4
        };
        let left_x = door_x - half_width_m;
        let right_x = door_x + half_width_m;
        let eaves_z = ground_z + 2.7;

        let eaves = [door_x, -2.0, eaves_z];
        let against_wall = [door_x, 0.0, ground_z + 3.3];
        let roof = BeamSection::new(2.0 * half_width_m + 0.3, 0.14);
        mesh.add_beam(eaves, against_wall, roof, pitched_roof_paint(self.house));
        // The ceiling.
        mesh.add_box(
            [left_x - 0.1, -1.9, ground_z + 2.45],
            [right_x + 0.1, 0.0, eaves_z],
            WOODWORK,
        );
        for post_x in [left_x, right_x] {
            mesh.add_box(
                [post_x - 0.07, -1.85, ground_z],
                [post_x + 0.07, -1.71, ground_z + 2.72],
                WOODWORK,
            );
        }
    }

    /// Adds a hedge or a fence along the street, on both sides of the path.
    fn add_boundary(&self, mesh: &mut Mesh, variation: Variation) {
        const HALF_GATEWAY_M: f32 = 0.8;
        let left_stretch = self.frontage_end_x(-1.0)..self.door_x - HALF_GATEWAY_M;
        let right_stretch = self.door_x + HALF_GATEWAY_M..self.frontage_end_x(1.0);
        for stretch_x in [left_stretch, right_stretch] {
            if variation.chance(choice::HEDGE_OR_FENCE, 0.5) {
                let start = Vec3::new(stretch_x.start, 0.6 - self.depth_m, self.ground_z);
                add_hedge(mesh, start, stretch_x.end, variation);
            } else {
                mesh.with_class(Class::Wall, |mesh| self.add_fence(mesh, stretch_x));
            }
        }
    }

    /// Returns where the lot's frontage ends, to the left of the door for a `side` of -1 and to the
    /// right for 1. The lot may end on a slant, so this steps along it a metre at a time.
    fn frontage_end_x(&self, side: f32) -> f32 {
        let wall = self.wall;
        let x_at = |metres: u32| self.door_x + side * metres as f32;
        let is_on_lot = |&metres: &u32| {
            let point =
                wall.start + wall.direction * x_at(metres) + wall.outward() * (self.depth_m - 0.5);
            self.house.lot.contains(point)
        };
        x_at((1..30).take_while(is_on_lot).last().unwrap_or(1))
    }

    /// Adds two rails on posts, along a stretch of the far edge of the lawn.
    fn add_fence(&self, mesh: &mut Mesh, stretch_x: Range<f32>) {
        const MAX_POST_SPACING_M: f32 = 1.8;
        let Self {
            depth_m, ground_z, ..
        } = *self;
        for rail_z in [ground_z + 0.35, ground_z + 0.75] {
            mesh.add_box(
                [stretch_x.start, 0.2 - depth_m, rail_z],
                [stretch_x.end, 0.24 - depth_m, rail_z + 0.12],
                WOODWORK,
            );
        }
        let length_m = stretch_x.end - stretch_x.start;
        let gaps = (length_m / MAX_POST_SPACING_M).ceil();
        for post in 0..=gaps as u32 {
            let post_x = stretch_x.start + length_m * post as f32 / gaps;
            mesh.add_box(
                [post_x - 0.05, 0.17 - depth_m, ground_z],
                [post_x + 0.05, 0.27 - depth_m, ground_z + 1.0],
                WOODWORK,
            );
        }
    }
}

/// Adds a row of bushes grown together, which runs along x from `start`, on the ground, to `end_x`.
pub fn add_hedge(mesh: &mut Mesh, start: Vec3, end_x: f32, variation: Variation) {
    const MAX_BUSH_SPACING_M: f32 = 0.8;
    const LEAVES: Paint = Finish::Rough.colored([58, 86, 44]);
    let length_m = end_x - start.x;
    let bushes = (length_m / MAX_BUSH_SPACING_M).ceil().max(1.0) as u32;
    for bush in 0..bushes {
        let x = start.x + length_m * (bush as f32 + 0.5) / bushes as f32;
        let scale = 0.8 + 0.35 * variation.unit(choice::BUSH_SIZE + bush);
        let paint = LEAVES.shaded(0.8 + 0.4 * variation.unit(choice::BUSH_SHADE + bush));
        let centre = [x, start.y, start.z + 0.42 * scale];
        let radii = [0.62, 0.42 * scale, 0.55 * scale];
        mesh.with_class(Class::Vegetation, |mesh| {
            mesh.add_fine_detail(|mesh| mesh.add_ellipsoid(centre, radii, Sides(6), paint))
        });
    }
}

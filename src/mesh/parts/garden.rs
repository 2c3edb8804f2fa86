//! A house's porch, its path, its driveway and its hedge or fence, in the frame of its front wall.

use super::{Variation, choice};
use crate::city::{Building, BuildingUse, Wall};
use crate::mesh::roofs::pitched_roof_paint;
use crate::mesh::{BeamSection, Class, Finish, Mesh, Paint, Sides};
use glam::Vec3;
use std::ops::Range;

const WOODWORK: Paint = Finish::Matte.colored([232, 230, 222]);
/// How far back from the front wall a driveway reaches.
const DRIVEWAY_BEYOND_FRONT_M: f32 = 3.0;

/// The ground between a house's door and the street.
struct FrontGarden<'a> {
    house: &'a Building,
    wall: &'a Wall,
    door_x: f32,
    /// From the wall to the far edge of the lot.
    depth_m: f32,
    ground_z: f32,
}

/// Adds what lies in front of one wall of a home: a border and, by the street, a boundary. The wall
/// with the door also gets a path, a porch and a driveway.
pub fn add_front_garden(mesh: &mut Mesh, house: &Building, wall: &Wall, variation: Variation) {
    const MIN_DEPTH_M: f32 = 2.0;
    let depth_m = house.lot.extent_along(wall.start, wall.outward());
    if house.usage != BuildingUse::Homes || depth_m < MIN_DEPTH_M {
        return;
    }
    let garden = FrontGarden {
        house,
        wall,
        door_x: wall.door_m.unwrap_or(wall.length_m / 2.0),
        depth_m,
        ground_z: house.floor_level_m(0.0),
    };
    if wall.door_m.is_some() {
        garden.add_approach(mesh, variation);
    } else if wall.faces_street {
        garden.add_boundary(
            mesh,
            garden.frontage_end_x(-1.0)..garden.frontage_end_x(1.0),
            variation,
        );
    } else {
        return;
    }
    mesh.with_class(Class::Vegetation, |mesh| {
        mesh.add_fine_detail(|mesh| garden.add_border(mesh, variation))
    });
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

    /// Where a driveway runs past the right end of the house, if it has one and the lot has room.
    fn driveway_x(&self, variation: Variation) -> Option<Range<f32>> {
        const WIDTH_M: f32 = 2.6;
        let wall = self.wall;
        let x = wall.length_m + 0.15..wall.length_m + 0.15 + WIDTH_M;
        let is_on_lot = |out_m: f32| {
            let point = wall.start + wall.direction * x.end + wall.outward() * out_m;
            self.house.lot.contains(point)
        };
        let has_room = is_on_lot(self.depth_m - 0.5) && is_on_lot(-DRIVEWAY_BEYOND_FRONT_M);
        (has_room && variation.chance(choice::DRIVEWAY, 0.85)).then_some(x)
    }

    fn add_driveway(&self, mesh: &mut Mesh, x: &Range<f32>) {
        const CONCRETE: Paint = Finish::Roofing.colored([136, 132, 124]);
        mesh.add_box(
            [x.start, -self.depth_m, self.ground_z - 0.1],
            [x.end, DRIVEWAY_BEYOND_FRONT_M, self.ground_z + 0.03],
            CONCRETE,
        );
    }

    /// Adds a row of small shrubs under the front windows, some of them in flower.
    fn add_border(&self, mesh: &mut Mesh, variation: Variation) {
        const SPACING_M: f32 = 1.1;
        const COLORS: [[u8; 3]; 6] = [
            [58, 86, 44],
            [76, 98, 46],
            [48, 76, 52],
            [168, 84, 110],
            [120, 110, 170],
            [190, 186, 160],
        ];
        for shrub in 0..(self.wall.length_m / SPACING_M) as u32 {
            let x = (shrub as f32 + 0.5) * SPACING_M;
            let radius_m = 0.3 + 0.25 * variation.unit(choice::BUSH_SIZE + shrub);
            let paint = Finish::Shrub.colored(variation.pick(choice::BUSH_SHADE + shrub, &COLORS));
            if self
                .wall
                .door_m
                .is_none_or(|door_x| (x - door_x).abs() > 1.5)
            {
                let centre = [x, -0.6, self.ground_z + 0.6 * radius_m];
                mesh.add_sphere(centre, radius_m, Sides(5), paint);
            }
        }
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

    /// Adds the path, the porch, any driveway, the letter box, and the boundary on both sides of
    /// the gate.
    fn add_approach(&self, mesh: &mut Mesh, variation: Variation) {
        const HALF_GATEWAY_M: f32 = 0.8;
        mesh.with_class(Class::Sidewalk, |mesh| self.add_path(mesh));
        self.add_porch(mesh, variation);
        let driveway_x = self.driveway_x(variation);
        if let Some(x) = &driveway_x {
            mesh.with_class(Class::Sidewalk, |mesh| self.add_driveway(mesh, x));
        }
        let right_end_x = driveway_x.map_or_else(|| self.frontage_end_x(1.0), |x| x.start);
        self.add_boundary(
            mesh,
            self.frontage_end_x(-1.0)..self.door_x - HALF_GATEWAY_M,
            variation,
        );
        self.add_boundary(mesh, self.door_x + HALF_GATEWAY_M..right_end_x, variation);
        let post = Vec3::new(
            self.door_x + HALF_GATEWAY_M - 0.08,
            0.12 - self.depth_m,
            self.ground_z,
        );
        mesh.with_class(Class::Static, |mesh| {
            mesh.add_fine_detail(|mesh| add_letter_box(mesh, post))
        });
    }

    /// Adds a hedge or a fence along a stretch of the street.
    fn add_boundary(&self, mesh: &mut Mesh, stretch_x: Range<f32>, variation: Variation) {
        if variation.chance(choice::HEDGE_OR_FENCE, 0.5) {
            let start = Vec3::new(stretch_x.start, 0.6 - self.depth_m, self.ground_z);
            add_hedge(mesh, start, stretch_x.end, variation);
        } else {
            mesh.with_class(Class::Wall, |mesh| self.add_fence(mesh, stretch_x));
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

    /// Adds two rails on posts, and from near their pickets, along a stretch of the far edge of the
    /// lawn.
    fn add_fence(&self, mesh: &mut Mesh, stretch_x: Range<f32>) {
        const MAX_POST_SPACING_M: f32 = 1.8;
        const PICKET_SPACING_M: f32 = 0.19;
        const PICKET: [[f32; 2]; 4] = [[0.0, 0.06], [0.1, 0.06], [0.1, 0.98], [0.0, 1.04]];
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
        mesh.add_fine_detail(|mesh| {
            for picket in 0..(length_m / PICKET_SPACING_M) as u32 {
                let foot = Vec3::new(
                    stretch_x.start + PICKET_SPACING_M * picket as f32,
                    0.195 - depth_m,
                    ground_z,
                );
                let corners = PICKET.map(|[x, z]| foot + Vec3::new(x, 0.0, z));
                mesh.add_face(&corners, WOODWORK);
                mesh.add_back_face(&corners, WOODWORK);
            }
        });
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

/// Adds a box with a red flag, on a post at the gate.
fn add_letter_box(mesh: &mut Mesh, foot: Vec3) {
    const FLAG: Paint = Finish::Matte.colored([190, 44, 36]);
    let mut add = |from: [f32; 3], to: [f32; 3], paint: Paint| {
        mesh.add_box(foot + Vec3::from(from), foot + Vec3::from(to), paint)
    };
    add([-0.04, -0.04, -0.2], [0.04, 0.04, 1.05], WOODWORK);
    add([-0.09, -0.15, 1.05], [0.09, 0.28, 1.25], Paint::IRON);
    add([0.09, 0.0, 1.2], [0.1, 0.06, 1.38], FLAG);
}

/// Adds a clipped hedge, which runs along x from `start`, on the ground, to `end_x`.
pub fn add_hedge(mesh: &mut Mesh, start: Vec3, end_x: f32, variation: Variation) {
    const MAX_RING_SPACING_M: f32 = 0.7;
    const UNEVENNESS_M: f32 = 0.24;
    const LEAVES: Paint = Finish::Shrub.colored([76, 98, 54]);
    /// Across the hedge and up it, anticlockwise about x.
    const SECTION: [[f32; 2]; 6] = [
        [0.2, -0.1],
        [0.32, 0.55],
        [0.1, 0.86],
        [-0.1, 0.86],
        [-0.32, 0.55],
        [-0.2, -0.1],
    ];
    let length_m = end_x - start.x;
    if length_m < MAX_RING_SPACING_M {
        return;
    }
    let last_ring = (length_m / MAX_RING_SPACING_M).ceil() as u32;
    let growth = 0.85 + 0.4 * variation.unit(choice::BUSH_SIZE);
    let ring_at = |ring: u32| -> Vec<Vec3> {
        let x = length_m * ring as f32 / last_ring as f32;
        let corner = |([y, z], corner): ([f32; 2], u32)| {
            let bulge_m = UNEVENNESS_M * variation.unit(choice::BUSH_SIZE + 6 * ring + corner);
            start + Vec3::new(x, y + 0.7 * y.signum() * bulge_m, z * (growth + bulge_m))
        };
        SECTION.into_iter().zip(0..).map(corner).collect()
    };
    let rings: Vec<Vec<Vec3>> = (0..=last_ring).map(ring_at).collect();
    let paint = LEAVES.shaded(0.85 + 0.3 * variation.unit(choice::BUSH_SHADE));
    mesh.with_class(Class::Vegetation, |mesh| {
        mesh.add_fine_detail(|mesh| {
            mesh.add_loft(&rings, |_, _| paint);
            mesh.add_back_face(&rings[0], paint);
            mesh.add_face(&rings[last_ring as usize], paint);
        })
    });
}

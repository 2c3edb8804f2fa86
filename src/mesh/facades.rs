//! One quad for each wall, on which the facade shader draws the windows.

use super::builder::{Mesh, WallOccluder};
use super::paint::Paint;
use super::vertex_data::FacadeVertex;
use crate::city::{Building, Foundation, SIDEWALK_LEVEL_M, ShopInterior, Shopfront, Wall};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// A facade's flag: its ground floor has shop windows.
pub const WALL_SHOPS: u8 = 1;
/// A facade's flag: it has no windows.
pub const WALL_BLANK: u8 = 2;
/// A facade's flag: it is covered in stucco.
const WALL_STUCCO: u8 = 4;
/// The number of those flags. The bits above them hold a shop's fittings.
const WALL_FLAG_BITS: u8 = 3;
/// The names under which the shaders know these constants.
pub const WALL_FLAGS: [(&str, u8); 4] = [
    ("WALL_SHOPS", WALL_SHOPS),
    ("WALL_BLANK", WALL_BLANK),
    ("WALL_STUCCO", WALL_STUCCO),
    ("WALL_FLAG_BITS", WALL_FLAG_BITS),
];

/// A rectangle of a facade's grid of windows.
pub struct WindowGrid {
    pub bays: Range<f32>,
    pub floors: Range<f32>,
    pub bay_width_m: f32,
    pub floor_height_m: f32,
}

impl Mesh {
    /// Sets the local frame to a wall's: x runs along it from its left end, -y out of it, and z up
    /// from sea level.
    pub fn set_wall_frame(&mut self, wall: &Wall) {
        self.set_frame(wall.start.extend(0.0), wall.direction);
    }

    /// In a wall's frame, adds a flat panel that faces the street, `out_m` in front of the wall. It
    /// has no back, and so is not in the way of a view from indoors.
    pub fn add_wall_panel(&mut self, x: Range<f32>, z: Range<f32>, out_m: f32, paint: Paint) {
        let corners = [
            (x.start, z.start),
            (x.end, z.start),
            (x.end, z.end),
            (x.start, z.end),
        ];
        self.add_face(&corners.map(|(x, z)| Vec3::new(x, -out_m, z)), paint);
    }

    /// Adds a quad that shows part of a grid of windows. `foot` and `head` are the left and right
    /// ends of its bottom and top edges, seen from outside.
    pub(super) fn add_facade_quad(
        &mut self,
        foot: [Vec2; 2],
        head: [Vec2; 2],
        heights: Range<f32>,
        grid: WindowGrid,
        paint: Paint,
    ) {
        let [foot_left, foot_right] = foot.map(|end| end.extend(heights.start));
        let [head_left, head_right] = head.map(|end| end.extend(heights.end));
        let data_at = |bay: f32, floor: f32| {
            FacadeVertex {
                bay,
                floor,
                bay_width_m: grid.bay_width_m,
                floor_height_m: grid.floor_height_m,
            }
            .pack()
        };
        let data = [
            data_at(grid.bays.start, grid.floors.start),
            data_at(grid.bays.end, grid.floors.start),
            data_at(grid.bays.end, grid.floors.end),
            data_at(grid.bays.start, grid.floors.end),
        ];
        let corners = [foot_left, foot_right, head_right, head_left];
        self.add_face_with_data(&corners, paint, |corner| data[corner]);
    }
}

/// Returns the paint of a building's facades. Its style is the building's family.
pub fn facade_paint(building: &Building) -> Paint {
    Paint {
        color: building.wall_color,
        style: building.family as u8,
    }
}

/// Adds a quad for each wall of a building that none of `neighbours` hides. If no tier leans, each
/// wall is also recorded as an occluder.
pub fn add_walls(mesh: &mut Mesh, building: &Building, neighbours: [Option<&Building>; 2]) {
    let paint = facade_paint(building);
    let is_upright = building.tiers.iter().all(|tier| tier.top_outline.is_none());
    for wall in building.walls() {
        if is_hidden_by_neighbour(&wall, building, neighbours) {
            continue;
        }
        let foot = [wall.start, wall.start + wall.direction * wall.length_m];
        let head = wall.top_ends.map_or(foot, <[Vec2; 2]>::from);
        let floors = wall.floors.start as f32..wall.floors.end as f32;
        let bottom_z = building.floor_level_m(floors.start);
        let top_z = building.floor_level_m(floors.end);
        let grid = WindowGrid {
            bays: 0.0..wall.bay_count as f32,
            floors,
            bay_width_m: wall.bay_width_m(),
            floor_height_m: building.floor_height_m(),
        };
        mesh.pen.flags = wall_flags(&wall, building);
        mesh.add_facade_quad(foot, head, bottom_z..top_z, grid, paint);
        if is_upright {
            mesh.occluders.push(WallOccluder {
                ends: foot,
                top: top_z,
            });
        }
    }
}

/// Adds the stone that carries a building's walls down to the ground, where that falls away.
pub fn add_plinth(mesh: &mut Mesh, building: &Building) {
    const FOOTING_M: f32 = 0.6;
    let Foundation {
        base_level_m,
        foot_level_m,
        ..
    } = building.foundation;
    if foot_level_m < base_level_m || base_level_m != SIDEWALK_LEVEL_M {
        let outline = &building.tiers[0].outline;
        mesh.add_band(
            outline,
            outline,
            foot_level_m - FOOTING_M..base_level_m,
            Paint::GRANITE.shaded(0.85),
        );
    }
}

/// Whether another building holds the point just outside the middle of a wall, near its top.
fn is_hidden_by_neighbour(
    wall: &Wall,
    building: &Building,
    neighbours: [Option<&Building>; 2],
) -> bool {
    const OUTSIDE_M: f32 = 0.3;
    const BELOW_TOP_M: f32 = 0.5;
    let middle = wall.start + wall.direction * wall.length_m / 2.0;
    let top_z = building.floor_level_m(wall.floors.end as f32);
    let probe = (middle + wall.outward() * OUTSIDE_M).extend(top_z - BELOW_TOP_M);
    neighbours
        .into_iter()
        .flatten()
        .any(|other| other.id != building.id && other.encloses(probe, 0.0))
}

/// Returns the flags that tell the facade shader what kind of wall this is.
fn wall_flags(wall: &Wall, building: &Building) -> u8 {
    let mut flags = 0;
    if wall.has_shops {
        flags |= WALL_SHOPS;
    }
    if wall.is_blank {
        flags |= WALL_BLANK;
    }
    if building.is_stuccoed {
        flags |= WALL_STUCCO;
    }
    flags
}

/// Adds a shop's own windows just in front of the wall's, which show the fittings of its trade.
/// `shop_number` counts the building's shops from 0.
pub fn add_shop_windows(
    mesh: &mut Mesh,
    building: &Building,
    front: &Shopfront,
    interior: ShopInterior,
    shop_number: u32,
) {
    const PROUD_OF_WALL_M: f32 = 0.03;
    const HEIGHT_FLOORS: f32 = 0.9;
    let wall = &front.wall;
    let ends = front
        .span_m
        .ends_m()
        .map(|along_m| wall.start + wall.direction * along_m + wall.outward() * PROUD_OF_WALL_M);
    // The shader takes every third bay, from the second, as the start of a shop.
    let first_bay = 3.0 * shop_number as f32 + 1.0;
    let grid = WindowGrid {
        bays: first_bay..first_bay + front.span_m.length_m() / wall.bay_width_m(),
        floors: 0.0..HEIGHT_FLOORS,
        bay_width_m: wall.bay_width_m(),
        floor_height_m: building.floor_height_m(),
    };
    let heights = building.floor_level_m(0.0)..building.floor_level_m(HEIGHT_FLOORS);
    mesh.pen.flags = WALL_SHOPS | (interior as u8) << WALL_FLAG_BITS;
    mesh.add_facade_quad(ends, ends, heights, grid, facade_paint(building));
}

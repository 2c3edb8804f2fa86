//! One quad for each wall, on which the facade shader draws the windows.

use super::builder::{Mesh, Screen};
use super::paint::Paint;
use crate::city::{Building, Fittings, Shopfront, Wall};
use glam::Vec4;

pub const SHOPS: u8 = 1;
pub const BLANK: u8 = 2;
const STUCCO: u8 = 4;
/// The flags above these hold a shop's fittings.
const FLAG_BITS: u8 = 3;
pub const WALL_FLAGS: [(&str, u8); 4] = [
    ("WALL_SHOPS", SHOPS),
    ("WALL_BLANK", BLANK),
    ("WALL_STUCCO", STUCCO),
    ("WALL_FLAG_BITS", FLAG_BITS),
];

impl Mesh {
    /// Draws from now on with x along a wall, z from sea level, and -y out of it.
    pub fn stand_on(&mut self, wall: &Wall) {
        self.stand_at(wall.start.extend(0.0), wall.direction);
    }
}

/// A facade's style is its building's family.
pub fn paint(building: &Building) -> Paint {
    Paint {
        color: building.wall_color,
        style: building.family as u8,
    }
}

/// A facade's data is its position in bays and floors, and the size of a bay and a floor.
/// Walls whose middle is covered by one of `neighbours` are left out.
pub fn add(mesh: &mut Mesh, building: &Building, neighbours: &[Building]) {
    let paint = paint(building);
    let is_upright = building.tiers.iter().all(|tier| tier.head.is_none());
    for wall in building.walls() {
        let outside = (wall.start + wall.direction * wall.length_m / 2.0 + wall.outward() * 0.3)
            .extend(building.level(wall.floors.end as f32) - 0.5);
        if neighbours
            .iter()
            .any(|other| other.id != building.id && other.encloses(outside, 0.0))
        {
            continue;
        }
        let flags = [
            (SHOPS, wall.is_front && building.has_shops),
            (BLANK, wall.is_blank),
            (STUCCO, building.is_stuccoed),
        ];
        mesh.pen.flags = flags
            .into_iter()
            .map(|(flag, is_set)| flag * u8::from(is_set))
            .sum();
        let foot = (wall.start, wall.start + wall.direction * wall.length_m);
        let head = wall.head.unwrap_or(foot);
        let bays = wall.bays as f32;
        let [bottom, top] = [wall.floors.start, wall.floors.end].map(|floor| floor as f32);
        let corners = [
            (foot.0, 0.0, bottom),
            (foot.1, bays, bottom),
            (head.1, bays, top),
            (head.0, 0.0, top),
        ];
        mesh.face_with(
            &corners.map(|(point, _, floor)| point.extend(building.level(floor))),
            paint,
            |corner| {
                Vec4::new(
                    corners[corner].1,
                    corners[corner].2,
                    wall.bay_m(),
                    building.floor_m(),
                )
            },
        );
        mesh.screens.extend(is_upright.then(|| Screen {
            ends: foot.into(),
            top: building.level(top),
        }));
    }
}

/// A shop's own windows, just in front of the wall's, with the inside that its trade has.
pub fn shop(
    mesh: &mut Mesh,
    building: &Building,
    front: &Shopfront,
    fittings: Fittings,
    number: u32,
) {
    let wall = &front.wall;
    let paint = paint(building);
    mesh.pen.flags = SHOPS | (fittings as u8) << FLAG_BITS;
    // The shader takes every third bay, from the second, as the start of a shop.
    let [left_m, right_m] = front.span_m;
    let first_bay = 3.0 * number as f32 + 1.0;
    let corners = [(left_m, 0.0), (right_m, 0.0), (right_m, 0.9), (left_m, 0.9)];
    let place = |(along_m, floor): (f32, f32)| {
        (wall.start + wall.direction * along_m + wall.outward() * 0.03)
            .extend(building.level(floor))
    };
    mesh.face_with(&corners.map(place), paint, |corner| {
        let (along_m, floor) = corners[corner];
        Vec4::new(
            first_bay + (along_m - left_m) / wall.bay_m(),
            floor,
            wall.bay_m(),
            building.floor_m(),
        )
    });
}

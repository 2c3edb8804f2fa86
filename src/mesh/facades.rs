//! One quad for each wall, on which the facade shader draws the windows.

use super::builder::Mesh;
use super::paint::Paint;
use crate::city::{Building, Wall};
use glam::Vec4;

const SHOPS: u8 = 1;
const BLANK: u8 = 2;
const STUCCO: u8 = 4;
pub const WALL_FLAGS: [(&str, u8); 3] = [("WALL_SHOPS", SHOPS), ("WALL_BLANK", BLANK), ("WALL_STUCCO", STUCCO)];

impl Mesh {
    /// Draws from now on with x along a wall, z from sea level, and -y out of it.
    pub fn stand_on(&mut self, wall: &Wall) {
        self.stand_at(wall.start.extend(0.0), wall.direction);
    }
}

/// A facade's data is its position in bays and floors, and the size of a bay and a floor.
pub fn add(mesh: &mut Mesh, building: &Building) {
    let paint = Paint { color: building.wall_color, style: building.family as u8 };
    for wall in building.walls() {
        let flags =
            [(SHOPS, wall.is_front && building.has_shops), (BLANK, wall.is_blank), (STUCCO, building.is_stuccoed)];
        mesh.pen.flags = flags.into_iter().map(|(flag, is_set)| flag * u8::from(is_set)).sum();
        let foot = (wall.start, wall.start + wall.direction * wall.length_m);
        let (head, bays) = (wall.head.unwrap_or(foot), wall.bays as f32);
        let [bottom, top] = [wall.floors.start, wall.floors.end].map(|floor| floor as f32);
        let corners = [(foot.0, 0.0, bottom), (foot.1, bays, bottom), (head.1, bays, top), (head.0, 0.0, top)];
        mesh.face_with(&corners.map(|(point, _, floor)| point.extend(building.level(floor))), paint, |corner| {
            Vec4::new(corners[corner].1, corners[corner].2, wall.bay_m(), building.floor_m())
        });
    }
}

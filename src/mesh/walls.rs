//! A building's walls, divided into bays that fit exactly. The facade shader and the parts both
//! follow this division, so balconies meet their windows.

use super::builder::Mesh;
use super::paint::Paint;
use crate::base::random::hashed_unit;
use crate::city::{Building, Family};
use glam::{Vec2, Vec4};
use std::ops::Range;

const SHOPS: u8 = 1;
const BLANK: u8 = 2;
pub const WALL_FLAGS: [(&str, u8); 2] = [("WALL_SHOPS", SHOPS), ("WALL_BLANK", BLANK)];
/// Taller buildings have windows even on their lot line.
const TALLEST_PARTY_WALL_FLOORS: u32 = 11;
const NARROWEST_GLAZED_M: f32 = 2.2;

#[derive(Clone, Debug)]
pub struct Wall {
    /// Its left end, seen from outside.
    pub start: Vec2,
    pub direction: Vec2,
    pub length_m: f32,
    pub floors: Range<u32>,
    pub bays: u32,
    /// Whether it stands on a street.
    pub is_front: bool,
    /// A party wall, or one too narrow for a window.
    pub is_blank: bool,
}

impl Wall {
    pub fn bay_m(&self) -> f32 {
        self.length_m / self.bays as f32
    }

    /// Draws from now on with x along the wall, z from sea level, and -y out of it.
    pub fn stand(&self, mesh: &mut Mesh) {
        mesh.stand_at(self.start.extend(0.0), self.direction);
    }
}

/// The width that a building's bays come closest to.
fn wanted_bay_m(building: &Building) -> f32 {
    let usual = match building.family {
        Family::GlassTower | Family::ConcreteOffice => 3.0,
        Family::DecoTower => 2.7,
        Family::MasonryOffice => 3.5,
        Family::Apartments => 3.1,
        Family::Tenement | Family::RowHouse => 2.45,
        Family::Warehouse => 4.2,
    };
    usual * (0.92 + 0.2 * hashed_unit(building.id.0, 0))
}

pub fn walls(building: &Building) -> Vec<Wall> {
    let (mut walls, mut bottom) = (Vec::new(), 0);
    for tier in &building.tiers {
        for (edge, (a, b)) in tier.outline.edges().enumerate() {
            let (direction, length_m) = (b - a).normalize_and_length();
            let is_front = bottom == 0 && building.is_front(edge);
            let is_party = bottom == 0
                && !is_front
                && tier.top_floor <= TALLEST_PARTY_WALL_FLOORS
                && building.lot.distance_to_outline((a + b) / 2.0) < 0.1;
            walls.push(Wall {
                start: a,
                direction,
                length_m,
                floors: bottom..tier.top_floor,
                bays: ((length_m / wanted_bay_m(building)).round() as u32).max(1),
                is_front,
                is_blank: is_party || length_m < NARROWEST_GLAZED_M,
            });
        }
        bottom = tier.top_floor;
    }
    walls
}

/// A facade's data is its position in bays and floors, and the size of a bay and a floor.
pub fn facades(mesh: &mut Mesh, building: &Building) {
    let paint = Paint { color: building.wall_color, style: building.family as u8 };
    for wall in walls(building) {
        mesh.pen.flags = (SHOPS * u8::from(wall.is_front && building.has_shops)) | (BLANK * u8::from(wall.is_blank));
        let Range { start: bottom, end: top } = wall.floors;
        let corners = [(0, bottom), (wall.bays, bottom), (wall.bays, top), (0, top)].map(|(u, v)| (u as f32, v as f32));
        mesh.face_with(
            &corners
                .map(|(bay, floor)| (wall.start + wall.direction * bay * wall.bay_m()).extend(building.level(floor))),
            paint,
            |corner| Vec4::new(corners[corner].0, corners[corner].1, wall.bay_m(), building.floor_m()),
        );
    }
}

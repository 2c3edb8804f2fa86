//! A building's walls, divided into bays that fit exactly. Windows, balconies, the door and the
//! shops all follow this division, so they meet.

use super::{Building, Family};
use crate::base::random::hashed_unit;
use glam::Vec2;
use std::ops::Range;

/// Taller buildings have windows even on their lot line.
const TALLEST_PARTY_WALL_FLOORS: u32 = 11;
const NARROWEST_GLAZED_M: f32 = 1.9;
const BAYS_PER_SHOP: u32 = 3;

#[derive(Clone, Debug)]
pub struct Wall {
    /// Its left end, seen from outside.
    pub start: Vec2,
    pub direction: Vec2,
    pub length_m: f32,
    /// The ends of its top, if it leans.
    pub head: Option<(Vec2, Vec2)>,
    pub floors: Range<u32>,
    pub bays: u32,
    /// Whether it stands on a street.
    pub is_front: bool,
    /// A party wall, or one too narrow for a window.
    pub is_blank: bool,
    /// How far along it the building's door is.
    pub door_m: Option<f32>,
}

pub struct Shopfront {
    pub wall: Wall,
    pub span_m: [f32; 2],
}

impl Wall {
    pub fn bay_m(&self) -> f32 {
        self.length_m / self.bays as f32
    }

    pub fn outward(&self) -> Vec2 {
        -self.direction.perp()
    }
}

impl Family {
    /// The usual width of its bays.
    pub fn bay_m(self) -> f32 {
        match self {
            Family::GlassTower | Family::ConcreteOffice => 3.0,
            Family::DecoTower => 2.7,
            Family::MasonryOffice => 3.5,
            Family::Apartments | Family::House => 3.1,
            Family::Tenement | Family::RowHouse => 2.45,
            Family::Warehouse | Family::Civic => 4.2,
            Family::Garage => 6.0,
        }
    }
}

impl Building {
    /// The width that its bays come closest to.
    fn wanted_bay_m(&self) -> f32 {
        self.family.bay_m() * (0.92 + 0.2 * hashed_unit(self.id.0, 0))
    }

    /// The longest wall on a street, which has the door.
    pub fn entrance_edge(&self) -> (usize, (Vec2, Vec2)) {
        let fronts = self.tiers[0]
            .outline
            .edges()
            .enumerate()
            .filter(|&(edge, _)| self.is_front(edge));
        fronts
            .max_by_key(|(_, (a, b))| (a.distance(*b) * 10.0) as u32)
            .expect("every building fronts a street")
    }

    pub fn walls(&self) -> Vec<Wall> {
        let mut walls = Vec::new();
        let mut bottom = 0;
        let entrance = self.entrance_edge().0;
        for tier in &self.tiers {
            for (edge, (a, b)) in tier.outline.edges().enumerate() {
                let (direction, length_m) = (b - a).normalize_and_length();
                let is_front = bottom == 0 && self.is_front(edge);
                let is_party = bottom == 0
                    && !is_front
                    && tier.top_floor <= TALLEST_PARTY_WALL_FLOORS
                    && self.lot.distance_to_outline((a + b) / 2.0) < 0.1;
                let bays = ((length_m / self.wanted_bay_m()).round() as u32).max(1);
                // A public front has a middle bay for its door.
                let bays = bays | u32::from(self.family == Family::Civic);
                let door_bay = if self.family == Family::RowHouse || self.has_shops {
                    0
                } else {
                    bays / 2
                };
                walls.push(Wall {
                    start: a,
                    direction,
                    length_m,
                    head: tier.head.as_ref().and_then(|head| head.edges().nth(edge)),
                    floors: bottom..tier.top_floor,
                    bays,
                    is_front,
                    is_blank: is_party || length_m < NARROWEST_GLAZED_M && tier.head.is_none(),
                    door_m: (bottom == 0 && edge == entrance)
                        .then(|| (door_bay as f32 + 0.5) * length_m / bays as f32),
                });
            }
            bottom = tier.top_floor;
        }
        walls
    }

    /// The middle of the threshold, and the unit vector out of it.
    pub fn door(&self) -> (Vec2, Vec2) {
        let wall = &self.walls()[self.entrance_edge().0];
        (
            wall.start + wall.direction * wall.door_m.unwrap_or_default(),
            wall.outward(),
        )
    }

    pub fn shopfronts(&self) -> Vec<Shopfront> {
        let mut fronts = Vec::new();
        for wall in self
            .walls()
            .into_iter()
            .filter(|wall| self.has_shops && wall.is_front && !wall.is_blank)
        {
            let first = u32::from(wall.door_m.is_some());
            let bays = wall.bays - first;
            let count = bays.div_ceil(BAYS_PER_SHOP);
            let edge = |shop: u32| (first + bays * shop / count) as f32 * wall.bay_m();
            for shop in 0..count {
                fronts.push(Shopfront {
                    wall: wall.clone(),
                    span_m: [edge(shop), edge(shop + 1)],
                });
            }
        }
        fronts
    }
}

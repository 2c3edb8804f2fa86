//! A building's walls, divided into bays that fit exactly. Windows, balconies, the door and the
//! shops all follow this division, so they meet.

use super::{Building, BuildingFamily, Span, Tier, WallEnd};
use crate::base::random::hashed_fraction;
use glam::Vec2;
use std::ops::Range;

/// Taller buildings have windows even on their lot line.
const MAX_PARTY_WALL_FLOORS: u32 = 11;
/// A shorter wall has no room for a window.
const MIN_GLAZED_LENGTH_M: f32 = 1.9;
const BAYS_PER_SHOP: u32 = 3;

/// A wall this near to the edge of its lot stands on the lot line.
const LOT_LINE_TOLERANCE_M: f32 = 0.1;

/// One flat side of one tier of a building.
#[derive(Clone, Debug)]
pub struct Wall {
    /// Its left end, seen from outside.
    pub start: Vec2,
    /// The unit vector from its left end to its right.
    pub direction: Vec2,
    pub length_m: f32,
    /// The ends of its top, if it leans.
    pub top_ends: Option<(Vec2, Vec2)>,
    pub floors: Range<u32>,
    pub bay_count: u32,
    /// Whether it stands on a street.
    pub faces_street: bool,
    /// Whether its ground floor is shops.
    pub has_shops: bool,
    /// Whether it has no windows, being a party wall or too narrow for one.
    pub is_blank: bool,
    /// How far along it the building's door is, if it is in this wall.
    pub door_m: Option<f32>,
}

/// The part of a wall's ground floor that one shop takes.
pub struct Shopfront {
    pub wall: Wall,
    /// How far along the wall it starts and ends.
    pub span_m: Span,
}

/// The edge of a building's lowest tier that has the door.
#[derive(Clone, Copy, Debug)]
pub struct EntranceEdge {
    /// Its place among the tier's edges, and so among the building's walls.
    pub index: usize,
    pub start: Vec2,
    pub end: Vec2,
}

/// Where a building's door is, seen from above.
#[derive(Clone, Copy, Debug)]
pub struct Entrance {
    /// The middle of the threshold.
    pub threshold: Vec2,
    /// The unit vector out of the door.
    pub outward: Vec2,
}

impl Wall {
    pub fn bay_width_m(&self) -> f32 {
        self.length_m / self.bay_count as f32
    }

    /// Shares the wall's bays evenly among shops. The first bay is left to the door, if it has one.
    fn shopfronts(&self) -> impl Iterator<Item = Shopfront> {
        let first_bay = u32::from(self.door_m.is_some());
        let shop_bays = self.bay_count - first_bay;
        let shop_count = shop_bays.div_ceil(BAYS_PER_SHOP);
        let start_m = move |shop: u32| {
            (first_bay + shop_bays * shop / shop_count) as f32 * self.bay_width_m()
        };
        (0..shop_count).map(move |shop| Shopfront {
            wall: self.clone(),
            span_m: Span {
                start_m: start_m(shop),
                end_m: start_m(shop + 1),
            },
        })
    }

    /// The unit normal that points out of the building.
    pub fn outward(&self) -> Vec2 {
        -self.direction.perp()
    }
}

impl BuildingFamily {
    /// The usual width of its bays.
    pub fn usual_bay_width_m(self) -> f32 {
        match self {
            BuildingFamily::GlassTower | BuildingFamily::ConcreteOffice => 3.0,
            BuildingFamily::DecoTower => 2.7,
            BuildingFamily::MasonryOffice => 3.5,
            BuildingFamily::Apartments | BuildingFamily::House => 3.1,
            BuildingFamily::Tenement | BuildingFamily::RowHouse => 2.45,
            BuildingFamily::Warehouse | BuildingFamily::Civic => 4.2,
            BuildingFamily::Garage => 6.0,
        }
    }
}

impl Building {
    /// The width that its bays come closest to: its family's, varied by up to about a tenth.
    fn preferred_bay_width_m(&self) -> f32 {
        let variation = 0.92 + 0.2 * hashed_fraction(self.id.0, 0);
        self.family.usual_bay_width_m() * variation
    }

    /// How many bays a wall of this length is divided into.
    fn bay_count_for(&self, length_m: f32) -> u32 {
        let count = ((length_m / self.preferred_bay_width_m()).round() as u32).max(1);
        // A civic building has an odd number, so that there is a middle bay for its door.
        if self.family == BuildingFamily::Civic {
            count | 1
        } else {
            count
        }
    }

    /// The edge of the lowest tier that has the door. It is the longest that faces a street, to the
    /// decimetre.
    pub fn entrance_edge(&self) -> EntranceEdge {
        let edges = self.tiers[0].outline.edges().enumerate();
        let (index, (start, end)) = edges
            .filter(|&(index, _)| self.is_street_edge(index))
            .max_by_key(|(_, (start, end))| (start.distance(*end) * 10.0) as u32)
            .expect("every building fronts a street");
        EntranceEdge { index, start, end }
    }

    /// A wall for each edge of each tier, from the lowest tier up.
    pub fn walls(&self) -> Vec<Wall> {
        let mut walls = Vec::new();
        let mut bottom_floor = 0;
        let entrance_index = self.entrance_edge().index;
        for tier in &self.tiers {
            for (index, ends) in tier.outline.edges().enumerate() {
                let mut wall = self.doorless_wall(tier, bottom_floor, index, ends);
                if bottom_floor == 0 && index == entrance_index {
                    wall.door_m = Some(self.door_offset_m(&wall, self.foundation.door_end));
                }
                walls.push(wall);
            }
            bottom_floor = tier.top_floor;
        }
        walls
    }

    /// The wall on one edge of a tier that starts at `bottom_floor`.
    fn doorless_wall(
        &self,
        tier: &Tier,
        bottom_floor: u32,
        edge_index: usize,
        (start, end): (Vec2, Vec2),
    ) -> Wall {
        let (direction, length_m) = (end - start).normalize_and_length();
        let is_on_ground = bottom_floor == 0;
        let faces_street = is_on_ground && self.is_street_edge(edge_index);
        let is_party_wall = is_on_ground
            && !faces_street
            && tier.top_floor <= MAX_PARTY_WALL_FLOORS
            && self.lot.distance_to_outline((start + end) / 2.0) < LOT_LINE_TOLERANCE_M;
        let top_outline = tier.top_outline.as_ref();
        let is_too_narrow = length_m < MIN_GLAZED_LENGTH_M && top_outline.is_none();
        Wall {
            start,
            direction,
            length_m,
            top_ends: top_outline.and_then(|outline| outline.edges().nth(edge_index)),
            floors: bottom_floor..tier.top_floor,
            bay_count: self.bay_count_for(length_m),
            faces_street,
            has_shops: is_on_ground && self.is_shop_edge(edge_index),
            is_blank: is_party_wall || is_too_narrow,
            door_m: None,
        }
    }

    /// How far along the entrance wall the door is. A row house or a building with shops has it in
    /// the first bay, and any other in the middle one, unless the ground slopes.
    fn door_offset_m(&self, wall: &Wall, door_end: Option<WallEnd>) -> f32 {
        let door_bay = match door_end {
            Some(WallEnd::Left) => 0,
            Some(WallEnd::Right) => wall.bay_count - 1,
            None if self.family == BuildingFamily::RowHouse || self.has_shops => 0,
            None => wall.bay_count / 2,
        };
        (door_bay as f32 + 0.5) * wall.length_m / wall.bay_count as f32
    }

    /// Where its door is, and which way that faces.
    pub fn door(&self) -> Entrance {
        self.door_at(self.foundation.door_end)
    }

    /// Where its door would be, if the slope moved it to one end of its wall or left it alone.
    pub fn door_at(&self, door_end: Option<WallEnd>) -> Entrance {
        let EntranceEdge { index, start, end } = self.entrance_edge();
        let wall = self.doorless_wall(&self.tiers[0], 0, index, (start, end));
        Entrance {
            threshold: wall.start + wall.direction * self.door_offset_m(&wall, door_end),
            outward: wall.outward(),
        }
    }

    /// Its shops, which fill the ground floor of every wall that faces a street and has windows.
    pub fn shopfronts(&self) -> Vec<Shopfront> {
        if !self.has_shops {
            return Vec::new();
        }
        self.walls()
            .iter()
            .filter(|wall| wall.has_shops && !wall.is_blank)
            .flat_map(Wall::shopfronts)
            .collect()
    }
}

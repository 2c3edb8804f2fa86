//! The insides of buildings. Nothing here is stored: a floor's plan follows from its building and
//! its dossier, and is worked out when somebody comes near.
//!
//! Plans are in metres in the building's *plan frame*, and heights are above the storey's floor.
//!
//! | Word | Meaning |
//! |---|---|
//! | storey | One level that can be walked: a floor, a hall of several floors, or the stairs' head |
//! | core | The stairs and the lift, which stand at one place on every storey |
//! | room | A convex piece of a storey |
//! | space | Rooms with no wall between them |
//! | suite | The rooms of one flat, shop or firm |
//! | border | Where two rooms meet |
//! | route | A strip of a room that is kept free of furniture |
//! | piece | One item of furniture, or a group that stands together |

mod borders;
mod core;
mod furnishing;
mod furniture;
mod geometry;
mod nearby;
mod occupants;
mod partition;
mod plan;
mod room_kinds;
mod shell;
#[cfg(test)]
pub mod tests;
mod views;

pub use self::core::{Core, Stairs, bulkhead_outline};
pub use borders::{Border, Passage};
pub use furnishing::Arcade;
pub use furniture::{Furnishing, Piece, Posture};
pub use geometry::PlanFrame;
pub use nearby::NearbyInteriors;
pub use occupants::{Occupant, Presence};
pub use plan::{DOORSTEP_LANDING_M, DOORSTEPS_END_M, Entry, FloorPlan, PARTITION_M, Room};
pub use room_kinds::{RoomKind, StoreyUse};
pub use shell::{DoorKind, Hole, HoleKind, OUTER_WALL_M, OuterDoor, OuterWall};

use crate::base::polygon::{Polygon, Rect};
use crate::city::{Building, BuildingUse, City, ShopInterior, Shopfront};
use glam::{Vec2, Vec3};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// From a ceiling to the floor above it.
const SLAB_M: f32 = 0.3;

/// What all the storeys of a building share.
pub struct Interior {
    /// Its index among the city's buildings.
    pub index: usize,
    pub building: Building,
    pub frame: PlanFrame,
    /// A building has none if it has one storey, or is too small for stairs.
    pub core: Option<Core>,
    /// From the ground up.
    pub storeys: Vec<Storey>,
    /// Those that lead outside, from the building's own on.
    pub doors: Vec<OuterDoor>,
    pub shops: Vec<Shop>,
}

#[derive(Clone, Debug)]
pub struct Storey {
    /// Its place among the storeys, which is also the number of its floor.
    pub number: usize,
    pub usage: StoreyUse,
    /// Its floor, above the sea.
    pub level_m: f32,
    /// Up to the next floor.
    pub height_m: f32,
}

pub struct Shop {
    pub name: String,
    pub trade: ShopInterior,
    front: Shopfront,
}

impl Storey {
    pub fn ceiling_m(&self) -> f32 {
        match self.usage {
            StoreyUse::Roof => self.height_m - SLAB_M / 2.0,
            _ => self.height_m - SLAB_M,
        }
    }
}

impl Interior {
    /// That of the building with an index. One that is gone or unfinished has none.
    pub fn new(city: &City, index: usize) -> Option<Self> {
        let building = city.buildings.get(index)?;
        if building.usage == BuildingUse::BuildingSite {
            return None;
        }
        let core = Core::of(building);
        let names = city.dossier(building).shops;
        let shop = |(front, name): (Shopfront, String)| Shop {
            trade: ShopInterior::from_shop_name(&name),
            name,
            front,
        };
        let mut interior = Self {
            index,
            building: building.clone(),
            frame: core.map_or_else(|| PlanFrame::at_entrance(building), |core| core.frame),
            core,
            storeys: room_kinds::storeys_of(city, building, core.is_some()),
            doors: Vec::new(),
            shops: building
                .shopfronts()
                .into_iter()
                .zip(names)
                .map(shop)
                .collect(),
        };
        interior.doors = interior.find_doors(city);
        Some(interior)
    }

    /// The interior that a point is in.
    pub fn around(city: &City, point: Vec3) -> Option<Arc<Self>> {
        NearbyInteriors::default().around(city, point)
    }

    /// The storey whose floor is nearest below a level, or the lowest.
    pub fn storey_at(&self, level_m: f32) -> &Storey {
        let count_below = self
            .storeys
            .partition_point(|storey| storey.level_m <= level_m);
        &self.storeys[count_below.saturating_sub(1)]
    }

    /// Whether a point of the city is within its outer walls, and under its roof.
    pub fn holds(&self, point: Vec3) -> bool {
        const BELOW_GROUND_M: f32 = 0.5;
        let storey = self.storey_at(point.z);
        let height_m = point.z - storey.level_m;
        (-BELOW_GROUND_M..storey.height_m).contains(&height_m)
            && self
                .outline_at(storey, height_m.max(0.0))
                .contains(point.truncate())
    }

    /// A number for the random choices of one part of one storey.
    pub fn seed_of(&self, storey: usize, part: u16) -> u32 {
        const GOLDEN_MULTIPLIER: u32 = 0x9e37_79b1;
        let part = (storey as u32) << 16 | u32::from(part);
        self.building.id.0.wrapping_mul(GOLDEN_MULTIPLIER) ^ part
    }

    /// Whether a point of the city is in the stairs, or near enough to see up and down them.
    fn is_by_stairs(&self, point: Vec3) -> bool {
        const SIGHT_M: f32 = 9.0;
        let in_plan = self.frame.to_plan(point.truncate());
        self.core
            .is_some_and(|core| core.stairs.area().distance_outside(in_plan) < SIGHT_M)
    }

    /// The numbers of the storeys that someone at a point of one can see, or is about to reach.
    pub fn storeys_in_reach(&self, number: usize, point: Vec3) -> RangeInclusive<usize> {
        let reach = usize::from(self.is_by_stairs(point));
        number.saturating_sub(reach)..=(number + reach).min(self.storeys.len() - 1)
    }

    /// How many of its storeys are floors, which the stairs' head is not.
    pub fn floor_count(&self) -> usize {
        self.storeys
            .partition_point(|storey| storey.usage != StoreyUse::Roof)
    }

    pub fn is_top(&self, storey: &Storey) -> bool {
        storey.number + 1 == self.storeys.len()
    }

    /// The wall between the flights of a storey's stairs, and one across any flight that it lacks.
    /// Each comes with its height.
    pub fn stair_walls(&self, storey: &Storey) -> Vec<(Rect, f32)> {
        const HALF_M: f32 = 0.05;
        let Some(Core { stairs, .. }) = self.core else {
            return Vec::new();
        };
        let middle_m = stairs.width_m / 2.0;
        let wall = |xs: [f32; 2], depth_m: f32| {
            let corner = |x: f32, y: f32| Vec2::new(x, stairs.landing_m + y);
            Rect::from_corners(corner(xs[0], 0.0), corner(xs[1], depth_m))
        };
        let between = wall([middle_m - HALF_M, middle_m + HALF_M], stairs.run_m);
        let mut walls = vec![(between, storey.height_m)];
        if storey.number == 0 {
            // It ends under the first flight that comes back over it.
            let across = wall([middle_m + HALF_M, stairs.width_m], 2.0 * HALF_M);
            walls.push((across, 2.0 * stairs.rise_m - 2.0 * HALF_M));
        }
        if self.is_top(storey) {
            walls.push((
                wall([0.0, middle_m - HALF_M], 2.0 * HALF_M),
                storey.height_m,
            ));
        }
        walls
    }

    /// The storeys that the lift stops at, which are none if there is no lift.
    pub fn lift_stops(&self) -> &[Storey] {
        let has_lift = self.core.is_some_and(|core| core.lift.is_some());
        &self.storeys[..if has_lift { self.floor_count() } else { 0 }]
    }

    /// What users are told that a room of a kind is.
    pub fn name_of(&self, kind: RoomKind) -> &str {
        match kind {
            RoomKind::Shop(number) => &self.shops[number].name,
            _ => kind.name(),
        }
    }

    /// The outside of a storey's walls at a height above its floor, in the grid frame.
    pub fn outline_at(&self, storey: &Storey, height_m: f32) -> Polygon {
        let building = &self.building;
        if storey.usage == StoreyUse::Roof {
            return bulkhead_outline(building, self.core.as_ref());
        }
        let floor = storey.number as u32;
        let index = building
            .tiers
            .partition_point(|tier| tier.top_floor <= floor);
        let tier = &building.tiers[index];
        let Some(top) = &tier.top_outline else {
            return tier.outline.clone();
        };
        let bottom_floor = building.tiers[index - 1].top_floor;
        let share = ((floor - bottom_floor) as f32 + height_m / storey.height_m)
            / (tier.top_floor - bottom_floor) as f32;
        let pairs = tier.outline.vertices.iter().zip(&top.vertices);
        Polygon {
            vertices: pairs.map(|(foot, &head)| foot.lerp(head, share)).collect(),
        }
    }
}

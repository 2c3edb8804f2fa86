//! The parts that give a building its silhouette near the camera.
//!
//! What is fixed to a wall is drawn in that wall's frame: x runs along it from its left end, -y
//! points out of it, and z is the height above the sea.

mod balconies;
mod civic;
mod entrance;
mod garden;
mod gothic;
mod mouldings;
mod railings;
mod roof_plant;
mod rooftop;
mod scaffolding;
mod shop_fittings;
mod shop_joinery;
mod shopfronts;
mod sills;
mod trim;
mod windows;

pub use civic::{PORTICO_DEPTH_M, has_portico};
pub use railings::{add_fine_railing, add_railing};
pub use shop_fittings::add_shop_fittings;
pub use shopfronts::{FASCIA_HEIGHT_M, fascia_top_z, shop_lettering_paint};
pub use sills::MAX_CLOSE_TRIM_HEIGHT_M;

use super::builder::Mesh;
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::city::{Building, BuildingFamily, BuildingUse};
pub use windows::add_basements;

/// One building's random choices, which are the same each time that it is meshed.
#[derive(Clone, Copy)]
struct Variation {
    seed: u32,
}

/// The numbers that keep a building's choices independent. Those under 10 belong to the massing.
mod choice {
    /// The main choice of each family: whether it has piers, balconies, a fire escape or a wide
    /// porch, or how far apart its piers are.
    pub const MAIN_FEATURE: u32 = 10;
    pub const CORNICE_COLOR: u32 = 11;
    /// Only a house makes this choice, and it has no cornice.
    pub const HEDGE_OR_FENCE: u32 = 11;
    pub const BALCONY_SPACING: u32 = 12;
    pub const SOLID_BALCONIES: u32 = 13;
    pub const BAY_WINDOW: u32 = 14;
    pub const FLOWER_COLOR: u32 = 15;
    pub const WINDOW_HOODS: u32 = 16;
    pub const BALCONY_PANELS: u32 = 17;
    pub const DOOR_COLOR: u32 = 20;
    pub const FORECOURT_HEDGE: u32 = 21;
    pub const DRIVEWAY: u32 = 22;
    pub const SCAFFOLDING: u32 = 23;
    pub const CHIMNEY_END: u32 = 30;
    pub const WATER_TANK: u32 = 31;
    // Each of these is the first of a series, for things of which a building has several.
    pub const SHOP_COLOR: u32 = 100;
    pub const SHOP_AWNING: u32 = 101;
    pub const WINDOW_BOX: u32 = 200;
    pub const BUSH_SIZE: u32 = 300;
    pub const BUSH_SHADE: u32 = 400;
    pub const SHOP_DESIGN: u32 = 700;
    pub const ROOF_EQUIPMENT: u32 = 1000;
    pub const ROOF_FITTING: u32 = 1500;
    pub const AIR_CONDITIONER: u32 = 2000;
}

impl Variation {
    fn of(building: &Building) -> Self {
        Self {
            seed: building.id.0,
        }
    }

    /// Returns the building's value from 0 to 1 for one of the [`choice`]s.
    fn unit(self, choice: u32) -> f32 {
        hashed_fraction(self.seed, choice)
    }

    /// Returns true for about `probability` of all buildings.
    fn chance(self, choice: u32, probability: f32) -> bool {
        self.unit(choice) < probability
    }

    fn pick<T: Copy>(self, choice: u32, options: &[T]) -> T {
        hashed_pick(self.seed, choice, options)
    }

    /// Returns an unrelated set of choices for the same building.
    fn alternative(self) -> Self {
        Self { seed: !self.seed }
    }
}

/// Adds the trim of each upright wall that has windows, the shopfronts, and what is on the roof.
pub fn add_building_parts(mesh: &mut Mesh, building: &Building) {
    if building.usage == BuildingUse::BuildingSite {
        for wall in &building.walls() {
            mesh.set_wall_frame(wall);
            scaffolding::add_site_scaffolding(mesh, building, wall);
        }
        return mesh.reset_frame();
    }
    let variation = Variation::of(building);
    for wall in &building.walls() {
        let leans = wall.top_ends.is_some();
        if wall.is_blank || leans {
            continue;
        }
        mesh.set_wall_frame(wall);
        match building.family {
            BuildingFamily::Civic => civic::add_civic_trim(mesh, building, wall),
            BuildingFamily::House => garden::add_front_garden(mesh, building, wall, variation),
            _ => trim::add_wall_trim(mesh, building, wall, variation),
        }
        if wall.faces_street {
            entrance::add_ground_floor_trim(mesh, building, wall, variation);
            mesh.add_fine_detail(|mesh| {
                scaffolding::add_any_scaffolding(mesh, building, wall, variation)
            });
        }
    }
    for (front, shop_number) in building.shopfronts().iter().zip(0..) {
        mesh.set_wall_frame(&front.wall);
        shopfronts::add_shopfront(mesh, building, front, variation, shop_number);
    }
    mesh.reset_frame();
    rooftop::add_rooftop_parts(mesh, building, variation);
}

/// Adds only those of a building's parts that are no trim of its walls: scaffolding, porticos,
/// gardens, dormers and what is on the roof.
pub fn add_free_standing_parts(mesh: &mut Mesh, building: &Building) {
    if building.usage == BuildingUse::BuildingSite {
        return add_building_parts(mesh, building);
    }
    let variation = Variation::of(building);
    for wall in &building.walls() {
        if wall.is_blank || wall.top_ends.is_some() {
            continue;
        }
        mesh.set_wall_frame(wall);
        match building.family {
            BuildingFamily::Civic => civic::add_civic_trim(mesh, building, wall),
            BuildingFamily::House => garden::add_front_garden(mesh, building, wall, variation),
            _ => trim::add_any_dormers(mesh, building, wall),
        }
    }
    mesh.reset_frame();
    rooftop::add_rooftop_parts(mesh, building, variation);
}

/// Adds what shows only from close by: the trim of the lower windows, and the shops' joinery.
pub fn add_close_parts(mesh: &mut Mesh, building: &Building) {
    sills::add_close_trim(mesh, building);
    for (front, shop_number) in building.shopfronts().iter().zip(0..) {
        mesh.set_wall_frame(&front.wall);
        mesh.add_fine_detail(|mesh| {
            shop_joinery::add_shop_joinery(mesh, building, front, shop_number)
        });
    }
    mesh.reset_frame();
}

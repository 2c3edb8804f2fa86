//! The tops by which a building is known from afar: spires, domes, steeples, stacks and the like.

mod civic;
mod towers;
mod utilities;

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use crate::city::{Building, BuildingFamily, Roof};
use glam::Vec3;

/// Adds what stands on a building's top tier, if its roof is one of the uncommon kinds.
pub fn add_crown(mesh: &mut Mesh, building: &Building) {
    match building.roof {
        Roof::Pyramid => towers::add_pyramid(mesh, building),
        Roof::Spire => towers::add_stepped_spire(mesh, building),
        Roof::Mast => towers::add_mast(mesh, building),
        Roof::Dome if building.family == BuildingFamily::GlassTower => {
            towers::add_glass_dome(mesh, building)
        }
        Roof::Needle => towers::add_broadcasting_tower(mesh, building),
        Roof::Dome => civic::add_colonnaded_dome(mesh, building),
        Roof::Vault => civic::add_barrel_vault(mesh, building),
        Roof::Steeples => civic::add_church_front(mesh, building),
        Roof::Clock => civic::add_clock_stage(mesh, building),
        Roof::Stacks => utilities::add_smokestacks(mesh, building),
        Roof::Tank => utilities::add_water_tower(mesh, building),
        Roof::Sawtooth => utilities::add_sawtooth_roof(mesh, building),
        Roof::Lantern => utilities::add_lighthouse(mesh, building),
        Roof::Flat | Roof::Gable | Roof::Hip | Roof::Mansard => {}
    }
}

/// Returns the middle of a building's top tier, at the height of its roof.
fn roof_centre(building: &Building) -> Vec3 {
    building
        .top_tier()
        .outline
        .centroid()
        .extend(building.eaves_level_m())
}

/// Returns the diameter of the largest circle about the middle of the top tier that fits in it.
fn roof_width_m(building: &Building) -> f32 {
    let outline = &building.top_tier().outline;
    2.0 * outline.distance_to_outline(outline.centroid())
}

/// Returns the colour of a building's walls, lit from below after dusk.
fn floodlit_paint(building: &Building) -> Paint {
    Finish::Floodlit.colored(building.wall_color)
}

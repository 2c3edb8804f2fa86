//! The plant of works and factories, and the gear of building sites.

mod aviation;
mod building_sites;
mod civic;
mod industry;
mod utilities;

pub use industry::CHIMNEY_HEIGHT_M;
pub use utilities::COOLING_TOWER_HEIGHT_M;

use super::ModelLod;
use crate::city::Installation;
use crate::mesh::builder::Mesh;
use crate::mesh::paint::{Finish, Paint};

const WHITE: Paint = Finish::Matte.colored([224, 224, 218]);
const CONCRETE: Paint = Finish::Roofing.colored([178, 174, 166]);
const SAFETY_RED: Paint = Finish::Matte.colored([178, 48, 38]);
const SAFETY_YELLOW: Paint = Finish::Matte.colored([226, 176, 40]);
/// Everything reaches this far into the ground, so that a slope leaves no gap under it.
const FOOTING_Z: f32 = -1.0;

/// As [`super::Model::radius_m`], with room for any plume or blades.
pub fn bounding_radius_m(kind: Installation) -> f32 {
    match kind {
        Installation::Chimney => 38.0,
        Installation::CoolingTower | Installation::WindTurbine => 50.0,
        Installation::Stands => 92.0,
        Installation::TowerCrane => 36.0,
        _ => {
            1.5 + 1.25
                * kind
                    .radius_m()
                    .max(0.7 * kind.size().map_or(0.0, |size| size.z))
        }
    }
}

pub fn add_installation(mesh: &mut Mesh, kind: Installation, lod: ModelLod) {
    use Installation::*;
    // These are large, so they stay rounder than other models from afar.
    let sides = if lod.is_near() { 20 } else { 10 };
    match kind {
        Chimney => industry::add_chimney(mesh, sides),
        Tank => industry::add_tank(mesh, sides, lod),
        Silo => industry::add_silo(mesh, sides),
        GasSphere => industry::add_gas_sphere(mesh, sides),
        Pallets => industry::add_pallets(mesh),
        CoalHeap => building_sites::add_heap(mesh, [5.2, 3.4], &[[40, 38, 38], [50, 48, 48]], 0),
        RefuseHeap => building_sites::add_heap(mesh, [5.4, 3.0], &building_sites::REFUSE, 60),
        RubbleHeap => building_sites::add_heap(mesh, [3.4, 1.4], &building_sites::RUBBLE, 26),
        TowerCrane => building_sites::add_tower_crane(mesh),
        CoolingTower => utilities::add_cooling_tower(mesh, sides),
        Transformer => utilities::add_transformer(mesh),
        WindTurbine => utilities::add_wind_turbine(mesh, sides),
        SolarPanels => utilities::add_solar_panels(mesh, lod),
        WaterTower => utilities::add_water_tower(mesh, sides),
        SettlingBasin => utilities::add_settling_basin(mesh, sides),
        Helipad => aviation::add_helipad(mesh),
        ControlTower => aviation::add_control_tower(mesh),
        Airliner => aviation::add_airliner(mesh, sides),
        Stands => civic::add_stands(mesh),
        Goal => civic::add_goal(mesh),
        EngineDoors => civic::add_engine_doors(mesh),
        Marquee => civic::add_marquee(mesh),
        ServiceSign(service) => civic::add_service_sign(mesh, service),
    }
}

//! Instances of the builder's fires and aircraft.

use super::Instance;
use super::state::RunningVehicleState;
use crate::city::Installation;
use crate::game::{AircraftKind, aircraft_at};
use crate::mesh::models::Model;
use crate::world::World;
use glam::Vec2;

impl Instance {
    /// Returns the flames of each burning building. They grow at first, and sink under a hose.
    pub(super) fn fires(world: &World) -> impl Iterator<Item = Self> {
        const GROWING_TICKS: f32 = 200.0;
        /// The model's flames suit a roof of this width.
        const MODEL_WIDTH_M: f32 = 11.0;
        let city = world.city();
        let fires = world.game().into_iter().flat_map(|game| game.fires());
        fires.filter_map(move |fire| {
            let building = city.buildings.get(city.lots[fire.lot].building?)?;
            let roof = &building.top_tier().outline;
            let age_ticks = world.simulation().raw_tick.saturating_sub(fire.start_tick) as f32;
            let strength = if fire.is_attended() {
                0.55
            } else {
                (0.6 + age_ticks / GROWING_TICKS).min(1.0)
            };
            let position = roof.centroid().extend(building.eaves_level_m() + 1.0);
            let scale = strength * roof.area().sqrt() / MODEL_WIDTH_M;
            Some(Self::upright(Model::Fire, position, Vec2::X).with_scale(scale))
        })
    }

    /// Returns the planes and the helicopters, at a time in the world.
    pub(super) fn aircraft(world: &World, seconds: f64) -> impl Iterator<Item = Self> {
        const ROTOR_RAD_PER_S: f64 = 31.0;
        const HELICOPTER_COLOR: [u8; 3] = [28, 76, 150];
        let spin_rad = (seconds * ROTOR_RAD_PER_S % std::f64::consts::TAU) as f32;
        aircraft_at(world.city(), seconds)
            .into_iter()
            .map(move |aircraft| {
                let model = match aircraft.kind {
                    AircraftKind::Plane => Model::Installation(Installation::Airliner),
                    AircraftKind::Helicopter => Model::Helicopter,
                };
                let upright = Self::upright(model, aircraft.position, aircraft.facing)
                    .with_color(HELICOPTER_COLOR);
                Self {
                    state: RunningVehicleState {
                        spin_rad,
                        ..Default::default()
                    }
                    .pack(),
                    ..upright.on_grade(aircraft.grade)
                }
            })
    }
}

//! Instances of the builder's fires and aircraft.

use super::Instance;
use super::state::RunningVehicleState;
use crate::city::{EntranceEdge, Installation};
use crate::game::{AircraftKind, Response, aircraft_at};
use crate::mesh::models::Model;
use crate::world::World;
use glam::{Vec2, Vec3};

impl Instance {
    /// Returns the flames of each burning building. They grow at first, and sink under a hose.
    pub(super) fn fires(world: &World) -> impl Iterator<Item = Self> {
        const GROWING_TICKS: f32 = 200.0;
        /// The model's flames suit a roof of this width.
        const MODEL_WIDTH_M: f32 = 11.0;
        /// Smaller ones come out of the front, each at a share of its length and so many floors up.
        const WINDOWS: [(f32, f32); 3] = [(0.2, 1.3), (0.55, 2.3), (0.8, 1.3)];
        const WINDOW_SCALE: f32 = 0.3;
        let city = world.city();
        let fires = world.game().into_iter().flat_map(|game| game.fires());
        let flames = fires.filter_map(move |fire| {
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
            let EntranceEdge { start, end, .. } = building.entrance_edge();
            let outward = -(end - start).normalize().perp();
            let at_window = |(share, floor): (f32, f32)| {
                let level_m = building.foundation.base_level_m + floor * building.floor_height_m();
                (
                    (start.lerp(end, share) + 0.6 * outward)
                        .extend(level_m.min(building.eaves_level_m() - 2.0)),
                    WINDOW_SCALE,
                )
            };
            let [first, second, third] = WINDOWS.map(at_window);
            Some(
                [(position, scale), first, second, third].map(|(position, scale)| {
                    Self::upright(Model::Fire, position, Vec2::X).with_scale(scale)
                }),
            )
        });
        flames.flatten()
    }

    /// Returns a jet of water from each engine that is at work, to the front of its fire.
    pub(super) fn hose_jets(world: &World) -> impl Iterator<Item = Self> {
        const NOZZLE_HEIGHT_M: f32 = 3.2;
        const MAX_RISE_M: f32 = 24.0;
        const MAX_THROW_M: f32 = 45.0;
        let city = world.city();
        let fires = world.game().into_iter().flat_map(|game| game.fires());
        fires.filter_map(move |fire| {
            let Response::Working(id) = fire.response else {
                return None;
            };
            let engine = world.simulation().traffic.find(id)?;
            let building = city.buildings.get(city.lots[fire.lot].building?)?;
            let nozzle = Self::from_driving_vehicle(engine, &city.network, 0.0, 0.0).position
                + Vec3::Z * NOZZLE_HEIGHT_M;
            let level_m = building.eaves_level_m().min(nozzle.z + MAX_RISE_M);
            let throw = building.door().threshold.extend(level_m) - nozzle;
            Some(Self {
                state: throw.clamp_length_max(MAX_THROW_M).extend(0.0),
                ..Self::upright(Model::HoseJet, nozzle, Vec2::X)
            })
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

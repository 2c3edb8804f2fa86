//! Instances of people on foot and on bicycles.

use super::Instance;
use super::state::FigureState;
use crate::city::VehicleKind;
use crate::mesh::figure::{Figure, SPORTING_ACCESSORIES};
use crate::mesh::looks::{Appearance, DressWeather};
use crate::mesh::models::Model;
use crate::sim::crowd::Person;
use std::f32::consts::TAU;

/// The ground that the figure covers in one cycle of each animation. Playing them at this rate
/// keeps feet from sliding.
#[derive(Clone, Copy)]
pub struct StrideLengths {
    pub walk_m: f32,
    pub jog_m: f32,
}

impl StrideLengths {
    pub fn of_figure(figure: &Figure) -> Self {
        Self {
            walk_m: figure.walker.cycle_m,
            jog_m: figure.jogger.cycle_m,
        }
    }

    /// Returns the model of someone on foot, and the length of its cycle in metres.
    pub(super) fn model_and_cycle_m(self, is_jogging: bool) -> (Model, f32) {
        if is_jogging {
            (Model::Jogger, self.jog_m)
        } else {
            (Model::Person, self.walk_m)
        }
    }
}

impl Instance {
    /// Returns someone of the crowd as they were `lag_ticks` (0 to 1) ago, dressed for the weather.
    pub(in crate::mesh) fn from_person(
        person: &Person,
        lag_ticks: f32,
        strides: StrideLengths,
        weather: DressWeather,
    ) -> Self {
        let appearance = Appearance::new(person.id.0, weather);
        let (model, cycle_m) = strides.model_and_cycle_m(person.is_jogger);
        let accessories = if person.is_jogger {
            appearance.accessories & SPORTING_ACCESSORIES
        } else {
            appearance.accessories
        };
        let walked_m = person.walked_m - person.last_step.truncate().length() * lag_ticks;
        let cycles = walked_m / (cycle_m * appearance.stature);
        let state = FigureState {
            phase: (appearance.start_phase + cycles).rem_euclid(1.0),
            motion_blend: person.gait_blend,
            accessories,
            girth: appearance.girth,
        };
        let position = person.position - person.last_step * lag_ticks;
        Self {
            thing: person.id,
            scale: appearance.stature,
            tint: appearance.outfit.pack(),
            state: state.pack(),
            ..Self::upright(model, position, person.facing)
        }
    }

    /// Returns whoever rides this instance, if it is a bicycle. `appearance_seed` picks their
    /// clothes and build, and they pedal in time with its wheels.
    pub(super) fn rider(&self, appearance_seed: u32) -> Option<Self> {
        const WHEEL_TURNS_PER_PEDAL_TURN: f32 = 2.2;
        if self.model != Model::Vehicle(VehicleKind::Cyclist) {
            return None;
        }
        let appearance = Appearance::new(appearance_seed, DressWeather::FAIR);
        let [wheel_spin_rad, ..] = self.state.to_array();
        let state = FigureState {
            phase: (wheel_spin_rad / TAU / WHEEL_TURNS_PER_PEDAL_TURN).rem_euclid(1.0),
            motion_blend: 1.0,
            accessories: appearance.accessories & SPORTING_ACCESSORIES,
            girth: appearance.girth,
        };
        Some(Self {
            model: Model::Rider,
            tint: appearance.outfit.pack(),
            state: state.pack(),
            ..*self
        })
    }
}

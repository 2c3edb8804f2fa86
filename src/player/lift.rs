//! A ride in a lift. With its doors shut nobody can tell that it stands still, so the rider stays
//! where they are until it arrives.

use super::{Controls, STEP_S};
use crate::base::math::move_towards;
use crate::interior::Storey;
use serde::{Deserialize, Serialize};

const DOORS_S: f32 = 0.7;
const ACCELERATION_MPS2: f32 = 3.5;
const TOP_SPEED_MPS: f32 = 16.0;
/// Hurrying multiplies both.
const EXPRESS_FACTOR: f32 = 4.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LiftRide {
    /// The car's floor, above the sea.
    pub level_m: f32,
    /// The number of the storey that it will stop at.
    pub target: usize,
    /// How far its doors stand open, from 0 to 1.
    pub openness: f32,
    speed_mps: f32,
    is_going_up: bool,
    was_button_held: bool,
}

impl LiftRide {
    /// A ride from a storey, if the controls ask for one and there is a stop that way.
    pub fn start(stops: &[Storey], from: usize, controls: Controls) -> Option<Self> {
        let target = from.checked_add_signed(controls.up.signum().into())?;
        (target != from && target < stops.len()).then(|| Self {
            level_m: stops[from].level_m,
            target,
            openness: 1.0,
            speed_mps: 0.0,
            is_going_up: target > from,
            was_button_held: true,
        })
    }

    pub fn has_arrived(&self, stops: &[Storey]) -> bool {
        self.level_m == stops[self.target].level_m
    }

    /// Shuts the doors, moves the car or opens them again. Each press of the button adds a floor,
    /// and while it is held the car passes every floor.
    pub fn step(&mut self, stops: &[Storey], controls: Controls) {
        if self.has_arrived(stops) {
            self.openness = move_towards(self.openness, 1.0, STEP_S / DOORS_S);
            return;
        }
        self.openness = move_towards(self.openness, 0.0, STEP_S / DOORS_S);
        let factor = if controls.hurry { EXPRESS_FACTOR } else { 1.0 };
        let acceleration_mps2 = factor * ACCELERATION_MPS2;
        let stopping_mps = |target: usize| {
            (2.0 * acceleration_mps2 * (stops[target].level_m - self.level_m).abs()).sqrt()
        };
        let faster_mps = (self.speed_mps + acceleration_mps2 * STEP_S).min(factor * TOP_SPEED_MPS);
        let is_held = controls.up != 0 && (controls.up > 0) == self.is_going_up;
        if is_held && (!self.was_button_held || stopping_mps(self.target) < faster_mps) {
            let next = if self.is_going_up {
                self.target + 1
            } else {
                self.target.saturating_sub(1)
            };
            self.target = next.min(stops.len() - 1);
        }
        self.was_button_held = is_held;
        if self.openness == 0.0 {
            self.speed_mps = faster_mps.min(stopping_mps(self.target));
            let target_m = stops[self.target].level_m;
            let step_m = self.speed_mps * STEP_S;
            let is_there = (target_m - self.level_m).abs() <= step_m.max(0.01);
            self.level_m = if is_there {
                target_m
            } else {
                move_towards(self.level_m, target_m, step_m)
            };
        }
    }
}
